"""A student's own copies of the lessons, and how a new edition reaches them without touching their work."""

import json
from importlib.metadata import version
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import nbformat

from tcnn_tools.lessons import course_notebooks
from tcnn_tools.storage import digest, write

RECORD = ".edition.json"
NEWS = "NEW_EDITION.ipynb"


class Given(NamedTuple):
    """Digests of a notebook as it was handed over. New `cells` make a new edition, and new outputs do not."""

    file: str
    cells: str


class Delivery(NamedTuple):
    """`folder` holds the present edition. If `rewritten` names any notebooks, it was made just now for their sake."""

    folder: Path
    copied: list[str]
    kept: list[str]
    rewritten: list[str]


def deliver(home: Path) -> Delivery:
    """Bring the present edition into `home`. Only a copy that is still byte for byte as we gave it is replaced."""
    home.mkdir(parents=True, exist_ok=True)
    contents = {name: path.read_bytes() for name, path in course_notebooks().items()}
    present = {name: _as_given(content) for name, content in contents.items()}
    folder, record = _read_record(home)
    theirs = {name: _as_given((folder / name).read_bytes()) for name in contents if (folder / name).exists()}
    # With no record, as in a folder of release 0.1.0, a copy can only be judged by what it holds now.
    outdated = [
        name
        for name in theirs
        if present[name].cells not in (theirs[name].cells, record.get(name, theirs[name]).cells)
    ]
    rewritten = outdated if any(theirs[name] != record.get(name) for name in outdated) else []
    if rewritten:
        news = _news([name for name in contents if name in rewritten or name not in theirs], folder.name)
        folder, theirs = _free_folder(home), {}
        write(folder / NEWS, news)
    untouched = [name for name in theirs if theirs[name] == record.get(name) != present[name]]
    copied = [name for name in contents if name in untouched or name not in theirs]
    for name in copied:
        write(folder / name, contents[name])
    write(
        home / RECORD, json.dumps({"folder": folder.relative_to(home).as_posix(), "given": present}).encode()
    )
    kept = [name for name in theirs if name not in copied and theirs[name].cells != present[name].cells]
    return Delivery(folder, copied, kept, rewritten)


def _as_given(content: bytes) -> Given:
    try:
        cells = json.dumps(["".join(cell["source"]) for cell in json.loads(content)["cells"]])
    except (ValueError, KeyError, TypeError):  # a damaged copy is still the student's
        cells = ""
    return Given(digest(content), digest(cells))


def _read_record(home: Path) -> tuple[Path, dict[str, Given]]:
    try:
        record = json.loads((home / RECORD).read_bytes())
        return home / record["folder"], {name: Given(*given) for name, given in record["given"].items()}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return home, {}


def _free_folder(home: Path) -> Path:
    """The whole edition goes there, because the lessons link to each other by name."""
    name = f"edition-{version('tcnn-course')}"
    folders = (home / each for each in chain([name], (f"{name}-{number}" for number in count(2))))
    return next(folder for folder in folders if not folder.exists())


def _news(changed: list[str], earlier: str) -> bytes:
    """The terminal's message scrolls away under Jupyter's own, so JupyterLab opens this page."""
    lines = [
        "# There is a new edition of the course",
        "",
        f"**Your own work is untouched.** It is where you left it, in the folder `{earlier}`, with any files that you "
        "uploaded, and it still runs. To find it, click the folder icon just above the list of files on the left.",
        "",
        "This page is in a new folder, with a fresh copy of every lesson. From now on `tcnn start` opens this folder. "
        "If you have begun a homework, finish and hand in the copy that you began.",
        "",
        "These are new, or have changed since you got your copies. Click one to open it.",
        "",
        *(f"- [{name}](<{name}>)" for name in changed),
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("\n".join(lines))])
    notebook.metadata.kernelspec = {"display_name": "Python 3 (ipykernel)", "name": "python3"}
    return nbformat.writes(notebook).encode()
