"""The files in a learning platform's export. Nothing is unpacked or changed on disk."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

import charset_normalizer

MAX_FILE_BYTES = 50_000_000
MAX_FILES, MAX_ZIP_BYTES, MAX_ZIPS_DEEP = 20_000, 5_000_000_000, 3
UTF8_FLAG = 0x800
NAME_ENCODINGS = ["utf_8", "gb18030", "cp850"]  # zips from macOS, and from a Chinese or a Western Windows
CLUTTER = re.compile(r"__MACOSX|__pycache__|\.(?!ipynb$).*|~\$.*|Thumbs\.db|desktop\.ini", re.I)
UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


class File(NamedTuple):
    """`read` raises ValueError with the reason if the file cannot be had."""

    parts: tuple[str, ...]
    read: Callable[[], bytes]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        return is_notebook(self.parts[-1])

    @property
    def is_clutter(self) -> bool:
        """What an operating system or an editor leaves behind."""
        return any(map(CLUTTER.fullmatch, self.parts))


def is_notebook(name: str) -> bool:
    """A platform or a browser may have added an ending, as in hw.ipynb.json."""
    return bool(re.search(r"\.ipynb(\.json|\.txt)?$", name, re.I))


def files_in(source: Path, closing: ExitStack) -> list[File]:
    """Every file of a folder or a zip, or the one file that `source` is. A zip counts as a folder, wherever it lies."""
    if not source.exists():
        raise ValueError(f"there is no folder or file {source.absolute()}")
    if source.suffix.lower() == ".zip" and source.is_file():
        try:
            files = list(_members(closing.enter_context(zipfile.ZipFile(source)), (), closing, 1))
        except (ValueError, *UNREADABLE) as error:
            raise ValueError(f"{source} cannot be opened as a zip: {error}") from None
    else:
        top, paths = (source, sorted(source.rglob("*"))) if source.is_dir() else (source.parent, [source])
        paths = [path for path in paths if path.is_symlink() or not path.is_dir()]
        names = _on_disk([path.relative_to(top).as_posix() for path in paths])
        files = [
            file
            for name, path in zip(names, paths, strict=True)
            for file in _opened(tuple(name.split("/")), partial(_from_disk, path), closing, 0)
        ]
    if len(files) > MAX_FILES:
        raise ValueError(f"{source} holds more than {MAX_FILES:,} files. Is it the right folder?")
    if all(file.is_clutter for file in files):
        raise ValueError(f"{source} holds no files")
    return _told_apart(sorted(files, key=lambda file: file.parts))


def _opened(
    parts: tuple[str, ...], opener: Callable[[], IO[bytes]], closing: ExitStack, depth: int
) -> list[File]:
    """The files in a zip. Anything else stands for itself, and so does a zip that is damaged, empty or too large."""
    itself = File(parts, partial(_limited, opener))
    if not parts[-1].lower().endswith(".zip") or depth >= MAX_ZIPS_DEEP or itself.is_clutter:
        return [itself]
    try:
        stream = io.BytesIO(itself.read()) if depth else closing.enter_context(opener())
        inside = list(_members(closing.enter_context(zipfile.ZipFile(stream)), parts, closing, depth + 1))
    except (ValueError, *UNREADABLE):
        return [itself]
    return [itself] if all(file.is_clutter for file in inside) else inside


def _members(
    archive: zipfile.ZipFile, above: tuple[str, ...], closing: ExitStack, depth: int
) -> Iterator[File]:
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > MAX_ZIP_BYTES / 10 ** (
        depth > 1
    ):
        raise ValueError("it holds too much")
    # Unless a name is marked as UTF-8, zipfile takes it for an old DOS encoding.
    unmarked = [entry for entry in entries if not entry.flag_bits & UTF8_FLAG]
    names = dict(
        zip(unmarked, _decoded([entry.orig_filename.encode("cp437") for entry in unmarked]), strict=True)
    )
    for entry in entries:
        if parts := tuple(
            part for part in re.split(r"[/\\]", names.get(entry, entry.filename)) if part not in "."
        ):
            yield from _opened((*above, *parts), partial(archive.open, entry), closing, depth)


def _decoded(names: list[bytes]) -> list[str]:
    """All together, since one name is too short to tell its encoding."""
    foreign = b"\n".join(name for name in names if not name.isascii())
    reading = charset_normalizer.from_bytes(foreign, cp_isolation=NAME_ENCODINGS, threshold=1).best()
    return [name.decode(reading.encoding if reading else "cp850", errors="replace") for name in names]


def _on_disk(names: list[str]) -> list[str]:
    """Unpacking a Chinese zip on Linux leaves names that are not text in this machine's encoding."""
    raw = [name for name in names if name.encode(errors="replace").decode() != name]
    mended = dict(zip(raw, _decoded(list(map(os.fsencode, raw))), strict=True))
    return [mended.get(name, name) for name in names]


def _told_apart(files: list[File]) -> list[File]:
    """A zip can hold two files of one name."""
    seen: dict[str, int] = {}
    for number, file in enumerate(files):
        if (copies := seen.setdefault(file.path, number)) != number:
            stem, dot, ending = file.parts[-1].partition(".")
            files[number] = file._replace(
                parts=(*file.parts[:-1], f"{stem} ({number - copies}){dot}{ending}")
            )
    return files


def _from_disk(path: Path) -> IO[bytes]:
    if path.is_symlink() or not path.is_file():
        raise ValueError("it is a link or a device, and not a file")
    return path.open("rb")


def _limited(opener: Callable[[], IO[bytes]]) -> bytes:
    try:
        with opener() as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
    except UNREADABLE as error:
        raise ValueError(f"it cannot be read ({error})") from None
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than {MAX_FILE_BYTES // 10**6} MB")
    return content
