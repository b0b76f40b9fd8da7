"""What the students' edition holds. Only what is listed here can reach a student."""

import posixpath
import re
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
    return {
        # A shell script with the line ends of Windows would break Binder's build.
        name.as_posix(): path.read_bytes()
        if name.suffix == ".png"
        else path.read_bytes().replace(b"\r\n", b"\n")
        for name, path in sorted(paths.items())
        if path.is_file() and ".ipynb_checkpoints" not in name.parts
    }


def for_students(files: Files, repository: Repository | None) -> Files:
    """The manual loses what is for lecturers, and the README gains the Binder link."""
    pages = {
        name: _page(name, files)
        for name in files
        if name.endswith(".md") and not name.startswith("notebooks/")
    }
    if repository:
        title, _, rest = pages["README.md"].partition("\n")
        pages["README.md"] = (
            f"{title}\n\n**[Open the first lesson on Binder]({repository.binder_link})**, with nothing to install. "
            f"Binder saves nothing, so download your notebooks before you leave.\n{rest}"
        )
    return files | {name: text.encode() for name, text in pages.items()}


def write_out(files: Files, folder: Path) -> None:
    for name, content in files.items():
        write(folder / name, content)
        if content.startswith(b"#!"):
            (folder / name).chmod(0o755)


def _page(name: str, files: Files) -> str:
    """A link to a page that is left out becomes plain text, and a table's row that opens with one goes."""

    def is_dead(link: re.Match[str] | None) -> bool:
        return bool(
            link and posixpath.normpath(posixpath.join(posixpath.dirname(name), link[2])) not in files
        )

    lines = NOT_FOR_STUDENTS.sub("", files[name].decode()).splitlines(keepends=True)
    text = "".join(line for line in lines if not (line.startswith("| ") and is_dead(LINK.match(line, 2))))
    return LINK.sub(lambda link: link[1] if is_dead(link) else link[0], text)
