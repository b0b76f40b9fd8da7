"""From an export to hand-ins. Each file is copied to the results, so that a later run needs no export."""

import re
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from tcnn_tools.homework.handed_in.cells import read_notebook
from tcnn_tools.homework.handed_in.exports import File, files_in
from tcnn_tools.homework.handed_in.owners import Typed, owners
from tcnn_tools.homework.reports.records import FILES, HandIn
from tcnn_tools.storage import digest, write

MAX_OTHER_FILES = 50
CLUTTER, NOBODYS = (
    "ignored: left by an editor or an operating system",
    "ignored: a spreadsheet that is no student's",
)


class Intake(NamedTuple):
    """`unowned` says why each remaining file is in no hand-in."""

    hand_ins: list[HandIn]
    unowned: dict[str, str]
    paths: list[str]


def take_in(source: Path, out: Path, set_name: str) -> Intake:
    with ExitStack() as closing:
        everything = files_in(source, closing)
        files = [file for file in everything if not file.is_clutter]
        typed = {file.path: _typed(file) for file in files if file.is_notebook}
        hand_ins = []
        for owner in owners(files, typed, set_name):
            rows = owner.notebooks or owner.files[:1]
            extras = [file for file in owner.files if not file.is_notebook]
            others = {
                file.path: _copy(file, out)[0] if number < MAX_OTHER_FILES else ""
                for number, file in enumerate(extras)
            }
            for file in rows:
                copy, problem = _copy(file, out)
                name, student_id = typed.get(file.path, Typed())
                hand_ins.append(
                    HandIn(
                        file.path,
                        owner.name,
                        owner.number,
                        owner.platform,
                        str(source.resolve()),
                        copy,
                        {path: kept for path, kept in others.items() if path != file.path},
                        problem=problem or ("" if file.is_notebook else _no_notebook(file)),
                        name=name,
                        student_id=student_id,
                    )
                )
    owned = {path for each in hand_ins for path in (each.path, *each.others)}
    unowned = {
        file.path: CLUTTER if file.is_clutter else NOBODYS for file in everything if file.path not in owned
    }
    return Intake(hand_ins, unowned, [file.path for file in everything])


def _typed(file: File) -> Typed:
    with suppress(ValueError):
        notebook = read_notebook(file.read())
        return Typed(notebook.typed("NAME"), notebook.typed("STUDENT_ID"))
    return Typed()


def _copy(file: File, out: Path) -> tuple[str, str]:
    """The name of its copy, or else why it has none. The student chose its name, so only the ending is kept."""
    try:
        content = file.read()
    except ValueError as problem:
        return "", str(problem)
    ending = re.search(r"\.[A-Za-z0-9]{1,5}$", file.parts[-1])
    name = digest(content)[:20] + (ending[0].lower() if ending else "")
    write(out / FILES / name, content)
    return name, ""


def _no_notebook(file: File) -> str:
    if file.path.lower().endswith((".zip", ".rar", ".7z", ".gz", ".tar", ".tgz")):
        return "it is an archive that could not be opened: unpack it, and grade what it holds"
    return "it is a file of another kind, and no notebook came with it"
