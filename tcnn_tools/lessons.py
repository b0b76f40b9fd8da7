"""The lessons as files: where they are, and refreshing them for a commit."""

from pathlib import Path

import nbformat
from jupyter_core.utils import ensure_event_loop
from nbclient import NotebookClient

import tcnn_lib

PATTERN = "[0-9][0-9]_*.ipynb"
PRIMER = "numpy_primer.ipynb"
MAX_LESSON_BYTES = 1_000_000


def course_lessons() -> list[Path]:
    """A wheel carries the lessons inside the package. A checkout has them beside it."""
    package = Path(tcnn_lib.__file__).parent
    return sorted((package / "lessons").glob(PATTERN)) or sorted((package.parent / "notebooks").glob(PATTERN))


def lesson_numbered(number: object) -> Path:
    """The lesson that people call 3 or 03."""
    paths = {path.name[:2]: path for path in course_lessons()}
    if str(number).zfill(2) not in paths:
        raise ValueError(f"there is no lesson {number}: they go from {min(paths)} to {max(paths)}")
    return paths[str(number).zfill(2)]


def course_notebooks() -> dict[str, Path]:
    """The lessons, the primer and the homework for self-learners, by their names in a student's folder."""
    folder = course_lessons()[0].parent
    paths = [*course_lessons(), folder / PRIMER, *sorted(folder.glob("homework/*.ipynb"))]
    return {path.relative_to(folder).as_posix(): path for path in paths}


def execute(notebook: nbformat.NotebookNode, folder: Path) -> None:
    """Run every cell in a fresh kernel, which starts in `folder`."""
    ensure_event_loop(prefer_selector_loop=True)  # the default loop of Windows makes ZeroMQ warn
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": folder}},
        timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()


def clean(notebook: nbformat.NotebookNode) -> None:
    """Drop what only a live kernel can show, and what differs between authors. The pictures stay."""
    notebook.metadata = nbformat.from_dict(
        {
            "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
            "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
        }
    )
    for cell in notebook.cells:
        for key in ("execution", "collapsed", "scrolled", "trusted"):
            cell.metadata.pop(key, None)
        if cell.cell_type == "code":
            for output in cell.outputs:
                for kind in [kind for kind in output.get("data", {}) if "jupyter.widget" in kind]:
                    del output.data[kind]
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]


def apply_tags(notebook: nbformat.NotebookNode) -> None:
    """Tell JupyterLab what the author's tags mean."""
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if "exercise" in tags and "raises-exception" not in tags:
            tags.append("raises-exception")  # Run All then goes on past a student's syntax error
        cell.metadata.pop("jupyter", None)
        if "hide-input" in tags:
            cell.metadata["jupyter"] = {"source_hidden": True}


def refresh(path: Path) -> int:
    """Re-execute and clean a lesson in place, and return its size. A fault leaves the file as it was."""
    notebook = nbformat.read(path, as_version=4)
    execute(notebook, path.absolute().parent)
    clean(notebook)
    apply_tags(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                raise ValueError(f"{path.name} raised {output.ename} in an exercise: {output.evalue}")
            if output.get("name") == "stderr":
                raise ValueError(f"{path.name} printed a warning:\n{output.text}")
    content = (nbformat.writes(notebook) + "\n").encode()
    if len(content) >= MAX_LESSON_BYTES:
        raise ValueError(
            f"{path.name} would take {len(content):,} bytes, and the limit is {MAX_LESSON_BYTES:,}"
        )
    path.write_bytes(content)
    return len(content)
