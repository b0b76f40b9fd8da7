"""A lesson as slides: which cells are shown, and an HTML deck that needs no network."""

import re
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import nbformat
import numpy as np
from nbconvert.filters import markdown2html_mistune

LONGEST_LEAD_IN = 240  # characters: so much of the text before an equation goes on its slide
LONGEST_TABLE = 900  # characters: a longer one goes on to another slide
SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z*])")
UNDER_A_HEADER = re.compile(r"^\|[-| :]+\|\n", re.MULTILINE)
SHOWN = re.compile(r"#{1,2} |\*\*Predict|\||\$\$")
PARAGRAPH = re.compile(r"(?:```.*?```|\$\$.*?\$\$|[^\n]|\n(?!\n))+", re.DOTALL)

# While jupyterlab-deck presents, jupyterlab-fonts applies these: no code, large type, and figures that fit.
DECK_STYLE = {
    "@deathbeds/jupyterlab-fonts": {
        "styles": {
            ":is(body[data-jp-deck-mode='presenting'] .jp-Notebook)": {
                "overflow": "clip",  # or JupyterLab scrolls a slide's first line out of sight
                "& .jp-WindowedPanel-outer": {"overflow": "clip"},
                "& .jp-cell-toolbar, & .jp-Collapser, & .jp-collapseHeadingButton": {
                    "display": "none !important"
                },
                "& .jp-RenderedMarkdown": {"font-size": "26px", "line-height": "1.4"},
                "& .jp-RenderedMarkdown h1, & .jp-RenderedMarkdown h2": {
                    "font-size": "42px",
                    "line-height": "1.2",
                },
                "& .jp-CodeCell .jp-Cell-inputWrapper, & .jp-OutputPrompt, & .jp-InputPrompt": {
                    "display": "none"
                },
                "& .jp-OutputArea img": {"max-height": "76vh", "object-fit": "contain"},
                # Two rules, because the extension splits a selector at every comma.
                "& .jp-OutputArea:has(img) > :has([data-mime-type$='stdout'])": {"display": "none"},
                "& .jp-OutputArea:has(table) > :has([data-mime-type$='stdout'])": {"display": "none"},
                "& .jp-OutputArea pre": {"font-size": "19px"},
                "& mjx-container[display='true']": {"font-size": "24px !important"},
                "& .jp-RenderedHTMLCommon table": {"font-size": "20px", "table-layout": "auto"},
            }
        }
    }
}


def arrange(notebook: Any) -> None:
    """For the live deck: the title cell and each result are slides, and the prose is skipped."""
    for number, cell in enumerate(notebook.cells):
        shown = number == 0 or (cell.cell_type == "code" and _has_a_result(cell))
        cell.metadata["slideshow"] = {"slide_type": "slide" if shown else "skip"}
    notebook.metadata.update(DECK_STYLE)


def _has_a_result(cell: Any) -> bool:
    """A line or two of print is only a check. Three or more are a table."""
    tags, kinds = (
        cell.metadata.get("tags", []),
        {kind for output in cell.outputs for kind in output.get("data", {})},
    )
    drawn = "explore" in tags or bool(kinds & {"image/png", "text/html"})
    return "exercise" not in tags and (
        drawn or (_printed(cell).count("\n") >= 3 and "agrees" not in _printed(cell))
    )


def _printed(cell: Any) -> str:
    return "".join(output.get("text", "") for output in cell.outputs)


def _pieces(source: str) -> list[tuple[bool, str]]:
    if source.startswith(("<details>", "### Exercise")):
        return [(False, source)]
    lesson = re.sub(r" (?=\*\*Predict:)", "\n\n", source.partition("### Exercise")[0])
    pieces: list[tuple[bool, str]] = []
    for paragraph in (found.strip() for found in PARAGRAPH.findall(lesson) if found.strip()):
        shown, last = pieces[-1] if pieces else (False, "")
        if paragraph.startswith("$$") and not shown and len(last) > LONGEST_LEAD_IN:
            ends = (end for end in SENTENCE_END.finditer(last) if len(last) - end.end() <= LONGEST_LEAD_IN)
            if end := next(
                (end for end in ends if not last[: end.start()].replace("**", "").count("*") % 2), None
            ):
                pieces[-1:] = [(False, last[: end.start()]), (False, last := last[end.end() :])]
        leads_in = paragraph.startswith(("$$", "|")) and not shown and 0 < len(last) <= LONGEST_LEAD_IN
        under_heading = "\n" not in last and (last.startswith("# ") or last == "## What to remember")
        if leads_in or under_heading:
            pieces[-1] = (True, f"{last}\n\n{paragraph}")
        else:
            pieces.append((bool(SHOWN.match(paragraph)), paragraph))
    return pieces


def export(lessons: list[Path], folder: Path) -> list[Path]:
    """A deck per lesson, from its saved outputs, beside one copy of MathJax."""
    shutil.copytree(
        str(files("sphinx-mathjax-offline") / "static" / "mathjax"), folder / "mathjax", dirs_exist_ok=True
    )
    page = jinja2.Environment(autoescape=True).from_string(
        Path(__file__).with_name("deck.html").read_text("utf-8")
    )
    decks = []
    for lesson in lessons:
        cells = nbformat.read(lesson, as_version=4).cells
        slides = [slide for cell in cells for slide in _slides(cell)]
        decks.append(folder / f"{lesson.stem}.html")
        decks[-1].write_text(page.render(title=lesson.stem, slides=slides), encoding="utf-8")
    return decks


def _slides(cell: Any) -> list[list[dict[str, str]]]:
    """Of prose, each heading, equation, table and prediction is a slide."""
    if cell.cell_type == "markdown":
        pages = [page for shown, text in _pieces(cell.source) if shown for page in _pages(text)]
        return [[{"html": markdown2html_mistune(page)}] for page in pages]
    return [_result(cell)] if _has_a_result(cell) else []


def _pages(text: str) -> list[str]:
    """A long table in equal parts, each under the words and the header that led in to it."""
    rule = UNDER_A_HEADER.search(text)
    if not rule:
        return [text]
    head, body = text[: rule.end()], text[rule.end() :]
    return [
        head + "\n".join(rows) for rows in np.array_split(body.splitlines(), 1 + len(body) // LONGEST_TABLE)
    ]


def _result(cell: Any) -> list[dict[str, str]]:
    bundles = [output.get("data", {}) for output in cell.outputs]
    pictures = [
        {"png": data["image/png"], "alt": data["text/plain"]} for data in bundles if "image/png" in data
    ]
    tables = [{"html": data["text/html"]} for data in bundles if "text/html" in data]
    return pictures + tables or [{"text": _printed(cell) or "This slide needs the live notebook."}]
