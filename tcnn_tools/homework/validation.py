"""Loading a master, and refusing one that would give wrong marks. Every refusal names its cell."""

import ast
import math
import re
from pathlib import Path
from typing import Any

import nbformat

from tcnn_tools.homework.masters import (
    DEFAULT_FOLDER,
    HIDDEN,
    TERM,
    Master,
    carries_marks,
    defined_in,
    groups_in,
    is_check,
    is_coded_answer,
    issued,
    role,
)


def load_master(name: str, folder: Path = DEFAULT_FOLDER) -> Master:
    from nbgrader.nbgraderformat import MetadataValidator, ValidationError  # only lecturers install it

    known = {path.stem: path for path in sorted(folder.glob("*.ipynb"))}
    if not known:
        raise ValueError("found no homework masters. Run this in a checkout that has them, or pass --masters")
    if (name := name.removesuffix(".ipynb")) not in known:
        raise ValueError(f"there is no set called {name!r}. The sets are: {', '.join(known)}")
    try:
        notebook = nbformat.read(known[name], as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise ValueError(f"{known[name]} is not a readable notebook ({str(error)[:80]})") from None

    validator, claimed = MetadataValidator(), dict[str, int]()
    for number, cell in enumerate(notebook.cells, start=1):
        try:
            validator.validate_cell(cell)
            _claim_names(cell, number, claimed)
            _check_cell(cell, claimed)
        except (ValueError, ValidationError, RuntimeError, SyntaxError) as error:
            cause = str(getattr(error, "message", error)).partition("\n")[0]
            raise ValueError(f"{known[name].name}, {describe(cell, number)}: {cause}") from None

    master = Master(name, notebook)
    if not master.questions:
        raise ValueError(f"{known[name].name} has no cell that carries marks")
    if not TERM.search("\n".join(master.setup(0))):
        raise ValueError(f"{known[name].name} needs a read-only code cell with the line TERM = 0")
    return master


def describe(cell: Any, number: int) -> str:
    return f"cell {number} ({role(cell, 'grade_id') or cell.source.strip().partition(chr(10))[0][:40]})"


def _claim_names(cell: Any, number: int, claimed: dict[str, int]) -> None:
    """A copied question keeps its id and its function's name, and would be marked as the original."""
    names = [f"the id {role(cell, 'grade_id')}"] if role(cell, "grade_id") else []
    names += [f"the function {node.name}" for node in defined_in(cell)] if is_coded_answer(cell) else []
    for name in names:
        if claimed.setdefault(name, number) != number:
            raise ValueError(f"cell {claimed[name]} already has {name}. Give this one a name of its own")


def _check_cell(cell: Any, claimed: dict[str, int]) -> None:
    from nbgrader.preprocessors import ClearSolutions

    begin, end = ClearSolutions().begin_solution_delimeter, ClearSolutions().end_solution_delimeter
    if begin in cell.source and not role(cell, "solution"):
        raise ValueError(
            'it holds a solution, so set its type to "Autograded answer" or "Manually graded answer"'
        )
    if "BEGIN HIDDEN TESTS" in cell.source and not is_check(cell):
        raise ValueError('it holds hidden tests, so set its type to "Autograded tests"')
    if carries_marks(cell) and not (role(cell, "grade_id") and role(cell, "points") is not None):
        raise ValueError("it needs an id and its points")
    blank = issued(cell, 0)
    if is_coded_answer(cell) and not _compiles(blank.source):
        raise ValueError(f"its solution must lie inside a function, between ### {begin} and ### {end}")
    if is_check(cell):
        _check_tests(cell, claimed)


def _compiles(source: str) -> bool:
    try:
        compile(source, "the student's copy", "exec")
    except SyntaxError:
        return False
    return True


def _check_tests(cell: Any, claimed: dict[str, int]) -> None:
    groups = groups_in(cell)
    if not all(ast.parse(group.code).body for group in groups):
        raise ValueError(
            "it has no hidden tests, so copying the example would earn the marks. Add some, or make it a written question"
        )
    if not math.isclose(total := sum(group.points for group in groups), role(cell, "points")):
        raise ValueError(f"its groups of tests add up to {total:g}, and it is worth {role(cell, 'points'):g}")
    if len(groups) > 1 and not all(group.message for group in groups):
        raise ValueError("each group of tests needs a message after its [points]")
    shown = ast.parse(HIDDEN.sub("", cell.source)).body
    if len(shown) != 1 or not isinstance(shown[0], ast.Expr):
        raise ValueError("above the hidden tests it must hold one call of check_example or check_rules")
    if not any(f"the function {word}" in claimed for word in re.findall(r"\w+", ast.unparse(shown[0]))):
        raise ValueError('its check names no function from an "Autograded answer" cell above it')
