"""What the students' edition holds. Only what is listed here can reach a student."""

import posixpath
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from tcnn_tools import lessons
from tcnn_tools.publishing.addresses import Repository
from tcnn_tools.storage import write

Files = dict[str, bytes]

PAGES = ["install", "library", "contests", "files", "notation", "glossary", "performance"]
PATTERNS = [
    *("README.md", "CHANGELOG.md", "LICEN[CS]E*", "pyproject.toml", "requirements.txt", "hatch_build.py"),
    *(".gitignore", ".gitattributes", "binder/*", "docs/*.png", *(f"docs/{page}.md" for page in PAGES)),
    *(f"notebooks/{name}" for name in (lessons.PATTERN, lessons.PRIMER, "homework/*.ipynb", "slides/*.md")),
    *(
        f"{package}/**/*.{kind}"
        for package in ("tcnn_lib", "tcnn_tools")
        for kind in "py typed js css html cmd sh".split()
    ),
]
NOT_FOR_STUDENTS = re.compile(r"^<!-- not for students -->$.*?^<!-- end -->$\n*", re.DOTALL | re.MULTILINE)
LINK = re.compile(r"\[([^\]]+)\]\(([^)#:]+)(?:#[^)]*)?\)")


def files_of(checkout: Path) -> Files:
    if not (checkout / "notebooks").is_dir():
        raise ValueError(
            "the installed package is not the whole project: run this in a checkout of the course's repository"
        )
    paths = {path.relative_to(checkout): path for pattern in PATTERNS for path in checkout.glob(pattern)}
    _require_one_lesson_per_number(sorted(checkout.glob(f"notebooks/{lessons.PATTERN}")))
    return {
        name.as_posix(): _content(path)
        for name, path in sorted(paths.items())
        if path.is_file() and ".ipynb_checkpoints" not in name.parts and not _is_a_deck_without_a_lesson(path)
    }


def left_out(checkout: Path, files: Files) -> list[str]:
    """What lies among the lessons and is not published, such as a picture that a lecturer's own lesson shows."""
    paths = (
        path for folder in ("", "slides/", "homework/") for path in checkout.glob(f"notebooks/{folder}[!.]*")
    )
    return sorted({path.relative_to(checkout).as_posix() for path in paths if path.is_file()} - files.keys())


def for_students(files: Files, repository: Repository | None, start_files: Sequence[str]) -> Files:
    """The manual loses what is for lecturers, and the README gains this edition's ways in."""
    pages = {
        name: _page(name, files)
        for name in files
        if name.endswith(".md") and not name.startswith("notebooks/")
    }
    title, _, rest = pages["README.md"].partition("\n\n")
    ways_in = []
    if repository:
        ways_in.append(
            f"**[Open the first lesson on Binder]({repository.binder_link})**, with nothing to install. "
            "Binder saves nothing, so download your notebooks before you leave."
        )
    if start_files:
        ways_in.append(
            f"**If this is on a USB stick,** open `{'` or `'.join(start_files)}`. That "
            "[installs the course with no network](docs/install.md#from-a-usb-stick), and you need none of the commands below."
        )
    pages["README.md"] = "\n\n".join([title, *ways_in, rest])
    return files | {name: text.encode() for name, text in pages.items()}


def write_out(files: Files, folder: Path) -> None:
    for name, content in files.items():
        write(folder / name, content)
        if content.startswith(b"#!"):
            (folder / name).chmod(0o755)


def _content(path: Path) -> bytes:
    """A shell script with the line ends of Windows would break Binder's build."""
    return path.read_bytes() if path.suffix == ".png" else path.read_bytes().replace(b"\r\n", b"\n")


def _require_one_lesson_per_number(paths: list[Path]) -> None:
    """JupyterLab's Duplicate makes 01_neurons-Copy1.ipynb, which every student would then get."""
    for first, second in pairwise(paths):
        if first.name[:2] == second.name[:2]:
            raise ValueError(
                f"notebooks/ has two lessons with one number, {first.name} and {second.name}. "
                "Move one elsewhere, or give it a free number"
            )


def _is_a_deck_without_a_lesson(path: Path) -> bool:
    return (
        path.parent.name == "slides"
        and path.suffix == ".md"
        and not (path.parents[1] / f"{path.stem}.ipynb").exists()
    )


def _page(name: str, files: Files) -> str:
    """A link to a page that is left out becomes plain text, and a table's row that opens with one goes."""

    def is_dead(link: re.Match[str] | None) -> bool:
        return bool(
            link and posixpath.normpath(posixpath.join(posixpath.dirname(name), link[2])) not in files
        )

    lines = NOT_FOR_STUDENTS.sub("", files[name].decode()).splitlines(keepends=True)
    text = "".join(line for line in lines if not (line.startswith("| ") and is_dead(LINK.match(line, 2))))
    return LINK.sub(lambda link: link[1] if is_dead(link) else link[0], text)
