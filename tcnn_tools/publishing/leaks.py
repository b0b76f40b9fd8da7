"""The last check before publishing: that no solution has strayed into a file that students get."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

from tcnn_tools.homework.masters import CODE_STUB, HIDDEN, TERM, TEXT_STUB, role

PRIVATE = "notebooks/instructor"
SOLUTION = re.compile(r"BEGIN SOLUTION[^\n]*$(.*?)^[^\n]*END SOLUTION", re.MULTILINE | re.DOTALL)
SHORTEST_SECRET = 60  # characters, without spaces. A lesson may well share a shorter line with a solution
ONLY_FOR_LECTURERS = {
    "*-key.docx": "an exam's key",
    "marking.xlsx": "a marking workbook",
    "grades.csv": "a list of marks",
}


class Secrets:
    """All that the masters and the exam bank of a checkout hold."""

    def __init__(self, checkout: Path) -> None:
        folder = checkout / PRIVATE
        self._masters = {path.name: _cells(path, path.read_bytes()) for path in folder.glob("*.ipynb")}
        passages = {each: name for name, cells in self._masters.items() for each in _private_parts(cells)}
        passages |= {path.read_text("utf-8"): path.name for path in folder.rglob("*.py")}
        self._passages = {
            _squeezed(each): name
            for each, name in passages.items()
            if len(_squeezed(each)) >= SHORTEST_SECRET
        }

    def require_none_in(self, path: Path, content: bytes) -> None:
        for name, member in _unzipped(path, content) if path.suffix.lower() == ".zip" else ():
            self.require_none_in(path / name, member)
        cells = _cells(path, content) if path.suffix.lower() == ".ipynb" else []
        if finding := self._finding(path, content, cells):
            raise ValueError(
                f"nothing was written, because {path} {finding}. Move it elsewhere, and publish again"
            )
        if any(role(cell, "solution") for cell in cells) and not self._is_blank(cells):
            is_ours = path.name in self._masters and path.parent.name == "homework"
            raise ValueError(
                f"nothing was written, because {path} is homework and not a blank copy of a master, so it may hold answers. "
                "Move it elsewhere, and publish again"
                + f". For a blank one, run: tcnn homework release {path.stem} --seed 0 --out notebooks/homework"
                * is_ours
            )

    def _finding(self, path: Path, content: bytes, cells: list[Any]) -> str:
        text = _squeezed("".join(cell.source for cell in cells) or content.decode(errors="replace"))
        findings = [f"is {what}" for pattern, what in ONLY_FOR_LECTURERS.items() if path.match(pattern)]
        findings += [
            f"holds a solution or a hidden test from {name}"
            for each, name in self._passages.items()
            if each in text
        ]
        return next(iter(findings), "")

    def _is_blank(self, copy: list[Any]) -> bool:
        """Nothing was run, each answer still has its stub, and no other line is there that its master lacks."""
        answers = [cell.source for cell in copy if role(cell, "solution")]
        own_lines = _lines(copy) - {CODE_STUB, TEXT_STUB, f"# {TEXT_STUB}"}
        return (
            not any(cell.get("execution_count") or cell.get("outputs") for cell in copy)
            and all(CODE_STUB in answer or TEXT_STUB in answer for answer in answers)
            and any(own_lines <= _lines(master) for master in self._masters.values() or [copy])
        )


def _cells(path: Path, content: bytes) -> list[Any]:
    try:
        return list(nbformat.reads(content.decode(), as_version=4).cells)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} cannot be read as a notebook: mend it, or move it elsewhere") from None


def _unzipped(path: Path, content: bytes) -> Iterator[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = (name for name in archive.namelist() if not name.startswith("__MACOSX/"))
            yield from ((name, archive.read(name)) for name in names)
    except (zipfile.BadZipFile, RuntimeError):  # the second is for a password
        raise ValueError(f"{path} cannot be opened, and so cannot be searched: move it elsewhere") from None


def _private_parts(master: list[Any]) -> Iterator[str]:
    for cell in master:
        marked = [*SOLUTION.findall(cell.source), *HIDDEN.findall(cell.source)]
        yield from marked or [cell.source] * bool(role(cell, "solution"))


def _lines(cells: list[Any]) -> set[str]:
    return {line.strip() for cell in cells for line in TERM.sub("", cell.source).splitlines()}


def _squeezed(text: str) -> str:
    return "".join(text.split())
