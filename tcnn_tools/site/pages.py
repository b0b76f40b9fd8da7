"""A notebook as a page for a reader with no Python: its figures move, its questions answer, and the rest says why not."""

import html
import re
from collections.abc import Mapping
from math import prod
from pathlib import Path
from typing import Any

from nbformat import v4

from tcnn_lib.teaching.exercises import by_lesson
from tcnn_lib.teaching.judges import Question
from tcnn_tools.exercises import CODE_BLOCK, exercises_in
from tcnn_tools.frames.figures import Figure
from tcnn_tools.frames.player import player_html

FRAMES = "frames"
MAKES_A_BOX = re.compile(r"\b(Problem|File)Box\(")


def adapt(notebook: Any, lesson: Path, figures: Mapping[str, Figure]) -> None:
    """With no `figures`, the saved pictures stay."""
    cells = notebook.cells
    names = {exercise.stub: exercise.name for exercise in exercises_in(cells)}
    for cell, after in zip(cells, [*cells[1:], None], strict=True):
        if "explain" in _tags(cell):
            _ask(cell, after, _question(lesson, names[cell.source]))
        elif cell.cell_type == "code":
            _adapt_code(cell, lesson, figures)
        elif "needs-python" in _tags(cell) or (CODE_BLOCK.search(cell.source) and not _is_folded(cell)):
            cell.source += f"\n\n{_needs_python('Trying this yourself', lesson)}"
    title, rest = cells[0].source.split("\n", 1)
    welcome = "On this page the figures work as they are, so skip any step that tells you to run their cells. Changing code"
    cells[0].source = f"{title}\n\n{_needs_python(welcome, lesson)}\n{rest}"


def is_played(cell: Any) -> bool:
    """A still figure keeps its saved picture. An exercise has none, since nobody has solved it yet."""
    return "figure" in cell.metadata and bool({"explore", "exercise"} & _tags(cell))


def _is_folded(cell: Any) -> bool:
    return cell.source.startswith("<details>")


def _tags(cell: Any) -> set[str]:
    return set(cell.metadata.get("tags", []))


def _adapt_code(cell: Any, lesson: Path, figures: Mapping[str, Figure]) -> None:
    figure = figures.get(cell.metadata.figure.name) if is_played(cell) else None
    shown = []
    if "exercise" in _tags(cell):
        cell.outputs = [output for output in cell.outputs if output.output_type == "stream"]
        shown.append(_needs_python("Checking your answer", lesson))
        shown += ["<p>With the right answer, this cell draws:</p>"] * bool(figure)
    elif MAKES_A_BOX.search(cell.source):
        cell.outputs = []
        shown.append(_needs_python("The box for your own file", lesson))
    if figure:
        cell.outputs = [output for output in cell.outputs if "image/png" not in output.get("data", {})]
        shown.append(player_html(figure, figure.frame({}), f"{FRAMES}/{lesson.stem}"))
        if figure.takes_input:
            shown.append(_needs_python("This shows our example. Drawing or entering your own", lesson))
        elif len(figure.frames) < prod(len(control.options) for control in figure.controls):
            shown.append(_needs_python("This page has only some of the settings. Trying the others", lesson))
    if shown:
        # A picture that loads late must know it before the browser meets its address.
        markup = "".join(shown).replace("<img ", '<img loading="lazy" ')
        cell.outputs.append(v4.new_output("display_data", {"text/html": markup}))
    for output in cell.outputs:
        if "image/png" in output.get("data", {}):
            cell.metadata["mystnb"] = {"image": {"alt": output.metadata["image/png"]["alt"]}}


def _needs_python(subject: str, lesson: Path) -> str:
    return (
        f'<p class="needs-python">{subject} needs Python: <a href="{lesson.name}" download>download this notebook</a>, '
        'and <a href="../docs/install.html">see how to run it</a>.</p>'
    )


def _question(lesson: Path, name: str) -> Question:
    question = by_lesson()[f"lesson{lesson.name[:2]}"].judges[name]
    if not isinstance(question, Question):
        raise ValueError(f"in {lesson.name}, {name} has the tag explain, but is no Question")
    return question


def _ask(cell: Any, solution: Any, question: Question) -> None:
    """A button for each letter takes the place of the code."""
    buttons = "".join(
        f'<button type="button" data-right="{int(letter == question.right)}" '
        f'data-reason="{html.escape(reason)}">({letter})</button>'
        for letter, reason in question.reasons.items()
    )
    asking = v4.new_markdown_cell(f'<div class="question">Your answer: {buttons}<p role="status"></p></div>')
    cell.clear()
    cell.update(asking)
    solution.source = CODE_BLOCK.sub(f"The answer is **({question.right})**.", solution.source)
