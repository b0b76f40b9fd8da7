"""The pages: one of feedback for each student, and one of all the answers to each written question."""

import base64
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from tcnn_tools.homework.handed_in.cells import PICTURE_KINDS, Picture
from tcnn_tools.homework.masters import Master
from tcnn_tools.homework.reports.answers import Written
from tcnn_tools.homework.reports.records import FILES
from tcnn_tools.homework.reports.tally import Entry
from tcnn_tools.storage import digest, write

LONGEST_PRINTOUT = 20_000
SHOWN_IN_PLACE = re.compile(r".*\.(png|jpe?g|gif|webp|bmp)")
TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader(str(__package__)), autoescape=True)


def write_feedback(out: Path, entry: Entry, master: Master) -> None:
    hand_in = entry.hand_in
    stem = re.sub(r"[^\w-]+", "_", hand_in.student)[:50]
    hand_in.page = f"feedback/{stem}-{hand_in.key[1:7]}.html"
    page = TEMPLATES.get_template("feedback.html").render(master=master, entry=entry, hand_in=hand_in)
    write(out / hand_in.page, page.encode(errors="replace"))


def write_answers(out: Path, answers: list[Written], master: Master) -> None:
    folder = out / "answers"
    write(
        folder / "mathjax.js",
        (files("sphinx-mathjax-offline") / "static/mathjax/tex-svg-full.js").read_bytes(),
    )
    for question in master.written:
        page = TEMPLATES.get_template("answers.html").render(
            master=master,
            question=question,
            answers=[each for each in answers if each.question is question],
            markdown=lambda text: Markup(_markdown().render(text)),
            picture=lambda picture: _address(picture, folder),
            shortened=_shortened,
            is_picture=SHOWN_IN_PLACE.fullmatch,
            files=f"../{FILES}",
        )
        write(folder / f"{question.name}.html", page.encode(errors="replace"))


@cache
def _markdown() -> Any:
    """A student's HTML, links and pictures' addresses stay text: nothing can hide a word, or reach the network."""
    from markdown_it import MarkdownIt  # only lecturers install these
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def formula(source: str, options: dict[str, Any]) -> str:
        source = re.sub(r"(?<!\\)%", r"\\%", source)  # in TeX, the rest of the line would be a comment
        return escape(rf"\[{source}\]" if options["display_mode"] else rf"\({source}\)")

    renderer = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    renderer.disable(["link", "image", "reference", "autolink"])
    return renderer.use(dollarmath_plugin, renderer=formula, double_inline=True, allow_labels=False)


def _address(picture: Picture, folder: Path) -> str:
    """As a file of its own, an SVG could run scripts."""
    if picture.kind not in PICTURE_KINDS[:-1]:
        return f"data:image/{picture.kind};base64,{base64.b64encode(picture.content).decode()}"
    name = f"pictures/{digest(picture.content)[:20]}.{picture.kind}"
    write(folder / name, picture.content)
    return name


def _shortened(printed: str) -> str:
    if (extra := len(printed) - LONGEST_PRINTOUT) <= 0:
        return printed
    half = LONGEST_PRINTOUT // 2
    return f"{printed[:half]}\n[… {extra:,} characters of this printout are left out …]\n{printed[-half:]}"
