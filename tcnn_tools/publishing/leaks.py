"""The last check before publishing: that no solution has strayed into a file that students get."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

from tcnn_tools.homework.masters import CODE_STUB, HIDDEN, TERM, TEXT_STUB, role
from tcnn_tools.publishing.contents import Files

PRIVATE = "notebooks/instructor"
SOLUTION = re.compile(r"BEGIN SOLUTION[^\n]*$(.*?)^[^\n]*END SOLUTION", re.MULTILINE | re.DOTALL)
SHORTEST_SECRET = 60  # characters, without spaces. A lesson may well share a shorter line with a solution


def require_none(files: Files, checkout: Path) -> None:
    masters = {
        path.name: _cells(path.name, path.read_bytes()) for path in (checkout / PRIVATE).glob("*.ipynb")
    }
    secrets = {_squeezed(secret): name for name, cells in masters.items() for secret in _secrets(cells)}
    secrets |= {_squeezed(path.read_text("utf-8")): path.name for path in (checkout / PRIVATE).rglob("*.py")}
    for name, content in files.items():
        cells = _cells(name, content) if name.endswith(".ipynb") else []
        text = _squeezed("".join(cell.source for cell in cells) or content.decode(errors="replace"))
        for secret, home in secrets.items():
            if len(secret) >= SHORTEST_SECRET and secret in text:
                raise ValueError(
                    f"{name} holds a solution or a hidden test from {home}. Take it out, or move the file to {PRIVATE}"
                )
        if name.startswith("notebooks/homework/") and not _is_blank(
            cells, masters.get(Path(name).name, cells)
        ):
            raise ValueError(
                f"{name} is not a blank copy of its master, so it may hold answers. Move it elsewhere, and run: "
                f"tcnn homework release {Path(name).stem} --seed 0 --out notebooks/homework"
            )


def _cells(name: str, content: bytes) -> list[Any]:
    try:
        return list(nbformat.reads(content.decode(), as_version=4).cells)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{name} cannot be read as a notebook: mend it, or move it elsewhere") from None


def _secrets(master: list[Any]) -> Iterator[str]:
    for cell in master:
        marked = [*SOLUTION.findall(cell.source), *HIDDEN.findall(cell.source)]
        yield from marked or [cell.source] * bool(role(cell, "solution"))


def _is_blank(copy: list[Any], master: list[Any]) -> bool:
    """Nothing was run, each answer still has its stub, and no other line is there that the master lacks."""
    answers = [cell.source for cell in copy if role(cell, "solution")]
    return (
        not any(cell.get("execution_count") or cell.get("outputs") for cell in copy)
        and all(CODE_STUB in answer or TEXT_STUB in answer for answer in answers)
        and _lines(copy) <= {*_lines(master), CODE_STUB, TEXT_STUB, f"# {TEXT_STUB}"}
    )


def _lines(cells: list[Any]) -> set[str]:
    return {line.strip() for cell in cells for line in TERM.sub("", cell.source).splitlines()}


def _squeezed(text: str) -> str:
    return "".join(text.split())
