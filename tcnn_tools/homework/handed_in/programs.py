"""The part of a notebook's code that an answer needs.

Nothing else is run. So an experiment, an input(), an endless loop or an unused import costs neither time nor marks,
wherever it stands.
"""

import ast
import re
import symtable
import warnings
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from tcnn_lib.teaching.syntax import explain_syntax

MOST_STATEMENTS = 2000
DEFINITION = re.compile(r"^\s*def\s+(\w+)", re.MULTILINE)
MAGIC_AROUND_CODE = re.compile(r"\A\s*%%.*|%time +")
ONLY_SHOWS = re.compile(r"(check_example|check_rules|print|display)\(")
# Between two blocks of a cell: before a line with no indent that neither closes a bracket nor goes on from above.
BLOCK_EDGE = re.compile(r"^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)
STUB = re.compile(r"\.\.\.|pass|return( \.\.\.| None)?|raise NotImplementedError(\(.*\))?")
ALWAYS_NEEDED = {"*", "sys"}  # an import of every name, and Python's own settings

Program = tuple[str, ...]


class Statement(NamedTuple):
    """One statement at the top level of a cell, and what it does to the notebook's global names."""

    cell: int
    node: ast.stmt
    binds: set[str]
    uses: set[str]
    changes: set[str]

    @property
    def is_definition(self) -> bool:
        """Its changes happen only when something calls it."""
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef)

    @property
    def binds_a_literal(self) -> bool:
        """A number or a string, which nothing can change in place."""
        plain = ast.Constant | ast.Tuple | ast.UnaryOp | ast.BinOp | ast.unaryop | ast.operator | ast.Load
        return isinstance(self.node, ast.Assign) and all(
            isinstance(each, plain) for each in ast.walk(self.node.value)
        )

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)


class Code:
    """`unreadable` has the syntax error of each function whose last definition has one."""

    def __init__(self, setup: list[str], cells: list[str], asked_for: Collection[str]) -> None:
        self.unreadable: dict[str, str] = {}
        self._asked_for = asked_for
        self.statements = [
            each for number, source in enumerate(setup + cells) for each in self._read(number, source)
        ]
        if len(self.statements) > MOST_STATEMENTS:
            raise ValueError(f"it has more than {MOST_STATEMENTS:,} statements of code")
        given = [each for each in self.statements if each.cell < len(setup)]
        constants, as_given = _bound_by(given), {ast.dump(each.node) for each in given}
        own = {
            number: each
            for number, each in enumerate(self.statements)
            if not (each.is_definition or each.is_import or ast.dump(each.node) in as_given)
        }
        self._overwriting = {number for number, each in own.items() if each.binds & constants}
        # Whatever touches a list or an array of the student's own may be filling it.
        containers = _bound_by(each for each in own.values() if not each.binds_a_literal) - constants
        self._effects = [
            _effects(each, self.statements) | (each.uses & containers if number in own else set())
            for number, each in enumerate(self.statements)
        ]

    def defines(self, name: str) -> bool:
        return any(name in statement.binds for statement in self.statements)

    def names_needed(self, function: str) -> set[str]:
        needed = self._needed((function,), range(len(self.statements)))
        return set().union(*(self.statements[number].uses for number in needed))

    def programs(self, functions: tuple[str, ...]) -> list[Program]:
        """What these functions need, as the notebook stood at the points that made a difference to them.

        They go from the answer as it was first written to the answer at the end of the notebook. Before them comes
        one in which the set's constants are as they were given, since a student's loop may have reused a name such as k.
        """
        everything = range(len(self.statements))
        needed = self._needed(functions, everything)
        if (first := next((n for n in needed if functions[0] in self.statements[n].binds), None)) is None:
            return []
        cell_ends = list({self.statements[n].cell: n for n in needed if n >= first}.values())
        stages = [set(everything) - self._overwriting] if self._overwriting else []
        stages += [set(range(end + 1)) for end in [first, *cell_ends[:2], *cell_ends[-2:]]]
        programs = (
            tuple(ast.unparse(self.statements[n].node) for n in self._needed(functions, each))
            for each in stages
        )
        return list(dict.fromkeys(programs))

    def _read(self, number: int, source: str) -> list[Statement]:
        source = MAGIC_AROUND_CODE.sub("", source)
        try:
            statements = _statements(number, source, self._asked_for)
        except SyntaxError:
            return self._sound_blocks(number, source)
        for name in _bound_by(statements):
            self.unreadable.pop(name, None)
        return statements

    def _sound_blocks(self, number: int, source: str) -> list[Statement]:
        statements = []
        for block in BLOCK_EDGE.split(source):
            try:
                statements += _statements(number, block, self._asked_for)
            except SyntaxError as error:
                explanation = explain_syntax(error, block)
                # A line that lost its indent is a block of its own, and belongs to the function above it.
                above = source[: source.index(block) + len(block)]
                self.unreadable |= {
                    name: explanation
                    for name in DEFINITION.findall(above)[-1:]
                    if name not in self.unreadable
                }
        return statements

    def _needed(self, functions: tuple[str, ...], among: Collection[int]) -> list[int]:
        names, kept = {*functions, *ALWAYS_NEEDED}, set[int]()
        while more := {n for n in among if self._effects[n] & names} - kept:
            kept |= more
            names = names.union(*(self.statements[n].uses for n in more))
        return sorted(kept)


def _bound_by(statements: Iterable[Statement]) -> set[str]:
    return set().union(*(statement.binds for statement in statements))


def _effects(statement: Statement, statements: list[Statement]) -> set[str]:
    """The names that running this statement may bind or change, through the notebook's own functions too."""
    if statement.is_definition or statement.is_import:
        return statement.binds
    definitions = [other for other in statements if other.is_definition]
    reached, changes = set(statement.uses), set(statement.changes)
    while called := [other for other in definitions if other.binds & reached]:
        definitions = [other for other in definitions if not other.binds & reached]
        reached = reached.union(*(other.uses for other in called))
        changes = changes.union(*(other.changes for other in called))
    modules = _bound_by(other for other in statements if other.is_import)
    # A setting, such as np.seterr(all="ignore") or play.calls = 0.
    if reached <= modules or (isinstance(statement.node, ast.Assign) and not statement.binds):
        return statement.binds | statement.changes | (changes - modules)
    fixed = modules | _bound_by(other for other in statements if other.is_definition)
    return statement.binds | (changes - fixed)


def _statements(cell: int, source: str, asked_for: Collection[str]) -> list[Statement]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(TransformerManager().transform_cell(source))
            # Some errors, such as a return outside its function, show only here.
            compile(tree, "cell", "exec")
            nodes = [tidy for node in tree.body for tidy in _tidied(node, asked_for)]
            return [Statement(cell, node, *_names(node)) for node in nodes]
    except (ValueError, RuntimeError, MemoryError) as error:
        raise SyntaxError(str(error) or "the code is nested too deeply") from None


def _tidied(node: ast.stmt, asked_for: Collection[str]) -> list[ast.stmt]:
    """An import becomes one for each name. An answer loses its stubs, and is nothing if that was all it had."""
    if isinstance(node, ast.Import):
        return [ast.Import([name]) for name in node.names]
    if isinstance(node, ast.ImportFrom):
        return [ast.ImportFrom(node.module, [name], node.level) for name in node.names]
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [] if isinstance(node, ast.Expr) and ONLY_SHOWS.match(ast.unparse(node)) else [node]
    if node.name in asked_for:
        body = node.body[ast.get_docstring(node) is not None :]
        node.body = [line for line in body if not STUB.fullmatch(ast.unparse(line))]
        if not node.body:
            return []
    return [_WithoutImports({name.id for name in ast.walk(node) if isinstance(name, ast.Name)}).visit(node)]


class _WithoutImports(ast.NodeTransformer):
    """Drops the imports inside a function or a class that it never uses."""

    def __init__(self, used: set[str]) -> None:
        self.used = used

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.stmt:
        node.names = [name for name in node.names if (name.asname or name.name).split(".")[0] in self.used]
        return node if node.names else ast.Pass()

    visit_ImportFrom = visit_Import


def _names(node: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    top = symtable.symtable(ast.unparse(node), "cell", "exec")
    binds = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds = {"*"}
    inner = [symbol for table in _nested(top) for symbol in table.get_symbols() if symbol.is_global()]
    uses = {symbol.get_name() for symbol in [*top.get_symbols(), *inner] if symbol.is_referenced()}
    rebound = {symbol.get_name() for symbol in inner if symbol.is_assigned()}
    return binds, uses | rebound, rebound | (uses & set(_changed_in_place(node)))


def _nested(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    for child in table.get_children():
        yield child
        yield from _nested(child)


def _changed_in_place(statement: ast.stmt) -> Iterator[str]:
    """x in x[0] = 1 and x.y = 1, and in a call whose result is thrown away: x.append(1), fill(x)."""
    for node in ast.walk(statement):
        targets: list[ast.expr] = []
        if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            targets = [node]
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            targets = [node.value.func, *node.value.args]
        for target in targets:
            while isinstance(target, ast.Subscript | ast.Attribute):
                target = target.value
            if isinstance(target, ast.Name):
                yield target.id
