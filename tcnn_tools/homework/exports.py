"""The files in a learning platform's export. Nothing is unpacked or changed on disk."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from tcnn_lib.files.source import detected
from tcnn_tools.homework.names import from_a_platform, owners

MAX_FILE_BYTES = 50_000_000
MAX_FILES_PER_STUDENT = 200
UTF8_FLAG = 0x800
CLUTTER = re.compile(r"__MACOSX|__pycache__|\..*|Thumbs\.db|desktop\.ini", re.I)
UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


class File(NamedTuple):
    """`read` raises ValueError with the reason if the file cannot be had."""

    path: str
    student: str
    read: Callable[[], bytes]


Found = tuple[tuple[str, ...], Callable[[], bytes]]


def submitted_files(source: Path, set_name: str, closing: ExitStack) -> list[File]:
    """Every notebook, and one file for each student who sent something else."""
    if source.is_dir():
        paths = sorted(path for path in source.rglob("*") if not path.is_dir())
        found: list[Found] = [(path.relative_to(source).parts, partial(_from_disk, path)) for path in paths]
    elif zipfile.is_zipfile(source):
        found = list(_members(closing.enter_context(zipfile.ZipFile(source))))
    else:
        raise ValueError(f"{source} is not a folder or a zip file")
    found = _without_clutter(found)
    if not found:
        raise ValueError(f"{source} holds no files")

    # An export often wraps everything in one folder, which is nobody's name.
    shared = len(os.path.commonprefix([parts[:-1] for parts, _ in found])) if len(found) > 1 else 0
    shared -= bool(shared and from_a_platform(found[0][0][shared - 1]))
    owner = owners([parts[shared] for parts, _ in found], set_name)
    files = [
        File("/".join(inner), owner[parts[shared]], read)
        for parts, outer in found
        for inner, read in _opened(parts[shared:], outer)
    ]
    with_notebook = {file.student for file in files if _is_notebook(file.path)}
    others = {file.student: file for file in files[::-1] if file.student not in with_notebook}
    return sorted(
        [file for file in files if _is_notebook(file.path)] + list(others.values()), key=lambda f: f.path
    )


def _is_notebook(path: str) -> bool:
    return ".ipynb" in PurePosixPath(path).name.lower()


def _without_clutter(found: list[Found]) -> list[Found]:
    return [(parts, read) for parts, read in found if not any(map(CLUTTER.fullmatch, parts))]


def _opened(parts: tuple[str, ...], read: Callable[[], bytes]) -> list[Found]:
    """A student's own zip stands for the notebooks inside it."""
    if not parts[-1].lower().endswith(".zip"):
        return [(parts, read)]
    try:
        with zipfile.ZipFile(io.BytesIO(read())) as archive:
            inside = [name for name, _ in _without_clutter(list(_members(archive))) if _is_notebook(name[-1])]
    except (ValueError, *UNREADABLE):
        inside = []

    def read_inner(name: tuple[str, ...]) -> bytes:
        with zipfile.ZipFile(io.BytesIO(read())) as archive:
            return dict(_members(archive))[name]()

    return [((*parts, *name), partial(read_inner, name)) for name in inside[:MAX_FILES_PER_STUDENT]] or [
        (parts, read)
    ]


def _members(archive: zipfile.ZipFile) -> Iterator[Found]:
    """Unless a name is marked as UTF-8, zipfile takes it for an old DOS encoding. All are decoded together."""
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    unmarked = [entry for entry in entries if not entry.flag_bits & UTF8_FLAG]
    decoded = str(detected(b"//\n".join(entry.orig_filename.encode("cp437") for entry in unmarked)) or "")
    names = dict(zip(unmarked, decoded.split("//\n"), strict=False))
    for entry in entries:
        name = names.get(entry) or entry.filename
        yield (
            tuple(part for part in re.split(r"[/\\]", name) if part),
            partial(_limited, partial(archive.open, entry)),
        )


def _from_disk(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise ValueError("it is a link or a device, and not a file")
    return _limited(lambda: path.open("rb"))


def _limited(opener: Callable[[], IO[bytes]]) -> bytes:
    try:
        with opener() as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
    except UNREADABLE as error:
        raise ValueError(f"it cannot be read ({error})") from None
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than {MAX_FILE_BYTES // 10**6} MB")
    return content
