"""Writing files so that nothing is lost, and a failure says which file and why."""

import errno
import hashlib
import time
from pathlib import Path

from tcnn_lib.files.saving import replace_whole

CURES = {
    errno.ENOSPC: "the disk is full. Make room",
    errno.EDQUOT: "your quota on this disk is used up. Make room",
    errno.EACCES: "it is open in another program, or is read-only. Close it",
    errno.EBUSY: "it is open in another program. Close it",
}


def digest(content: bytes | str) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_bytes() != content:
            replace_whole(path, content)
    except OSError as error:
        cure = CURES.get(error.errno or 0, f"{error.strerror or error}. Mend that")
        raise ValueError(f"could not write {path.absolute()}: {cure}, and run the command again") from None


def keep_a_copy(path: Path) -> Path:
    """In the folder `earlier` beside it, unless that already has this version."""
    content, folder = path.read_bytes(), path.parent / "earlier"
    mark = digest(content)[:8]
    copy = next(folder.glob(f"* {mark}{path.suffix}"), None)
    copy = copy or folder / f"{path.stem} {time.strftime('%Y-%m-%d %H%M%S')} {mark}{path.suffix}"
    write(copy, content)
    return copy


def require_closed(path: Path) -> None:
    """A spreadsheet that has it open would hold marks that we cannot see, and then save over ours."""
    for lock in (f"~${path.name}", f"~${path.name[2:]}", f".~lock.{path.name}#"):  # Excel's and LibreOffice's
        if path.with_name(lock).exists():
            raise ValueError(
                f"{path.absolute()} is open in a spreadsheet. Save it, close it, and run the command again. "
                f"If it is not open, delete the hidden file {lock} beside it"
            )
