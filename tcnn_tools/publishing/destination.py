"""The folder that an edition is written to. A later edition replaces only what an earlier one put there."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from tcnn_tools.publishing.leaks import PRIVATE
from tcnn_tools.storage import digest, write

RECORD = ".published.json"
SOURCES = ("notebooks", "docs", "binder", "tcnn_lib", "tcnn_tools")
BEGINS_A_REPOSITORY = (".", "LICEN")
MADE_BY_TOOLS = (".git", ".uv", ".venv", "__pycache__")


class Record(NamedTuple):
    """An edition's address, and the digest of each file that it wrote."""

    url: str
    files: dict[str, str]


def require_safe(folder: Path, checkout: Path) -> None:
    checkout = checkout.resolve()
    if checkout.is_relative_to(folder) or any(folder.is_relative_to(checkout / name) for name in SOURCES):
        raise ValueError(f"{folder} holds the course's own files. Name a new folder, such as ../students")
    if (folder / PRIVATE).exists() or _history_has_masters(folder):
        raise ValueError(
            f"{folder} has a master, in its files or in its git history, so students could read them. "
            "Name a new folder, and push that to a new repository, which is not a fork"
        )
    if folder.exists() and not (folder / RECORD).exists():
        for path in folder.iterdir():
            if not path.name.startswith(BEGINS_A_REPOSITORY):
                raise ValueError(
                    f"{folder} already holds {path.name}, which would be published too. Name a new folder"
                )


def last_edition(folder: Path) -> Record:
    path = folder / RECORD
    try:
        record = Record(**json.loads(path.read_bytes())) if path.exists() else Record("", {})
    except (ValueError, TypeError):
        raise ValueError(f"{path} is damaged. Restore it with git, or name a new folder") from None
    # Whoever can push to the public repository can edit the record, and what it names may be deleted.
    inside = {
        name: mark for name, mark in record.files.items() if (folder / name).resolve().is_relative_to(folder)
    }
    return record._replace(files=inside)


def added_by_hand(folder: Path) -> list[str]:
    """Files that no edition wrote. They are shared with it, whether it is pushed, zipped or copied to a stick."""
    names = []
    for place, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name not in MADE_BY_TOOLS]
        names += [Path(place, name).relative_to(folder).as_posix() for name in files]
    return sorted(set(names) - {RECORD, *last_edition(folder).files})


def update(folder: Path, draft: Path, url: str) -> list[str]:
    """Make `folder` hold the files of `draft`. Return the names of those that only the last edition had."""
    new = {path.relative_to(draft).as_posix(): _digest(path) for path in draft.rglob("*") if path.is_file()}
    old = last_edition(folder).files
    there = {name: _digest(folder / name) for name in sorted({*old, *new}) if (folder / name).exists()}
    if edited := [name for name in there if there[name] not in (old.get(name), new.get(name))]:
        raise ValueError(
            f"nothing was written, because these files in {folder} are not as they were published: {', '.join(edited)}. "
            "Make any change that you want to keep in the folder that you publish from, and delete them here"
        )
    _write_record(folder, url, old)  # so that an interrupted first edition is known as ours
    for name in new:
        if there.get(name) != new[name]:
            write(folder / name, (draft / name).read_bytes())
            shutil.copymode(draft / name, folder / name)
    removed = [name for name in there if name not in new]
    for name in removed:
        (folder / name).unlink()
    _write_record(folder, url, new)
    return removed


def _history_has_masters(folder: Path) -> bool:
    """In their own folder, or in a notebook of any name."""
    searches = [["--", PRIVATE], ["-G", "BEGIN (SOLUTION|HIDDEN TESTS)", "--", "*.ipynb"]]
    for search in searches if (folder / ".git").exists() else ():
        log = subprocess.run(["git", "log", "--all", "--format=%h", *search], cwd=folder, capture_output=True)
        if log.returncode:
            raise ValueError(
                f"git cannot search the history of {folder}: {log.stderr.decode(errors='replace')}"
            )
        if log.stdout:
            return True
    return False


def _digest(path: Path) -> str:
    return digest(path.read_bytes())


def _write_record(folder: Path, url: str, files: dict[str, str]) -> None:
    write(folder / RECORD, json.dumps(Record(url, files)._asdict(), indent=0, sort_keys=True).encode())
