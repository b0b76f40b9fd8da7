"""Read the lessons, and run one in this process, so that tests can see its variables."""

import ast
import io
import re
from contextlib import redirect_stdout
from functools import cache

import nbformat
from support import ROOT

from tcnn_tools.exercises import CODE_BLOCK, exercises_in

PATHS = {
    path.name[:2] if path.name[0].isdigit() else path.stem: path
    for path in sorted((ROOT / "notebooks").glob("*.ipynb"))
}


@cache
def cells(number):
    return nbformat.read(PATHS[number], as_version=4).cells


def tags(cell):
    return cell.metadata.get("tags", [])


def flat(text):
    return " ".join(text.split())


def prose(number):
    return [cell.source for cell in cells(number) if cell.cell_type == "markdown"]


def code(number, seed):
    sources = [cell.source for cell in cells(number) if cell.cell_type == "code"]
    return [re.sub(r"^SEED = 0\b", f"SEED = {seed}", source, flags=re.MULTILINE) for source in sources]


def run(source, variables):
    """What the cell prints, its live pictures, and its last line's value. With no kernel, still pictures are printed."""
    *statements, last = ast.parse(source).body
    is_value = isinstance(last, ast.Expr)
    with redirect_stdout(io.StringIO()) as shown:
        exec(compile(ast.Module(statements + [last] * (not is_value), []), "cell", "exec"), variables)
        value = eval(compile(ast.Expression(last.value), "cell", "eval"), variables) if is_value else None
    live = [
        variables[name].panel.image.value
        for name in re.findall(r"^@explore.*?^def (\w+)", source, re.M | re.S)
    ]
    return re.sub(r" at 0x\w+", "", shown.getvalue()), live, value


def exercises(number):
    return exercises_in(cells(number))


def lines_to_try(number):
    """The blocks of code in the prose, apart from hints and solutions."""
    return [
        block
        for text in prose(number)
        if not text.startswith("<details>")
        for block in CODE_BLOCK.findall(text)
    ]
