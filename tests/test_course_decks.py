"""What each of the course's decks says, beside its lesson."""

import re
from functools import cache

import nbformat
import pytest
from support import ROOT

from tcnn_tools.lessons import course_lessons, lesson_numbered
from tcnn_tools.slides.commands import chosen_deck
from tcnn_tools.slides.deck import Equation, Named, Table, Text
from tcnn_tools.slides.markup import nodes_in, text_of

NUMBERS = [lesson.name[:2] for lesson in course_lessons()[1:]]
LECTURE_MINUTES = range(75, 91)
NO_RESULTS = {*map(str, range(21)), "95"}  # counting, and the level of every interval
deck_numbered = cache(chosen_deck)
every_deck = pytest.mark.parametrize("number", NUMBERS)
TEACHING = (ROOT / "docs" / "teaching.md").read_text("utf-8")


def cells_of(number):
    return nbformat.read(lesson_numbered(number), 4).cells


def numbers_in(text):
    plain = re.sub(r"(?<=\d)(,|\{,\})(?=\d{3}\b)", "", text)
    return {f"{float(found):.10g}" for found in re.findall(r"\d+(?:\.\d+)?", plain)}


def words_on(slide):
    """Each formula as its TeX, and with a space after each cell and paragraph."""
    parts = [vars(part) for part in slide.parts if isinstance(part, Text | Table | Equation)]
    leaves = nodes_in([slide.title, parts], "Str", "Math", "Code")
    return " ".join(leaf["c"] if leaf["t"] == "Str" else leaf["c"][1] for leaf in leaves)


@every_deck
def test_it_fills_one_lecture_and_every_slide_has_notes(number):
    deck = deck_numbered(number)
    assert 25 <= len(deck.slides) < 45
    assert [str(slide) for slide in deck.slides if not slide.minutes or len(text_of(slide.notes)) < 50] == []
    assert (
        sum(minutes for one, minutes in deck.sections.items() if one.name != "Going further")
        in LECTURE_MINUTES
    )
    assert deck.cover.notes and len({str(slide) for slide in deck.slides}) == len(deck.slides)


@every_deck
def test_its_sections_are_the_lessons(number):
    prose = "\n".join(cell.source for cell in cells_of(number) if cell.cell_type == "markdown")
    numbered = re.findall(r"^## (\d+\. .*)", prose.replace("$", ""), re.MULTILINE)
    closing = [f"{len(numbered) + 1}. What to remember", f"{len(numbered) + 2}. Going further"]
    sections = [str(section).replace("’", "'") for section in deck_numbered(number).sections]
    assert sections in (["", *numbered, *closing], ["", *numbered, closing[0]])


@every_deck
def test_every_number_on_a_slide_stands_in_the_lesson(number):
    """So a deck claims nothing that the lesson did not compute, and fails when the lesson's results change."""
    texts = []
    for cell in cells_of(number):
        outputs = cell.get("outputs", [])
        texts += [
            cell.source,
            *(one.get("text") or one.get("data", {}).get("text/plain", "") for one in outputs),
        ]
    known = numbers_in("\n".join(texts)) | NO_RESULTS
    for slide in deck_numbered(number).slides:
        settings = [
            value for part in slide.parts if isinstance(part, Named) for value in part.settings.values()
        ]
        assert numbers_in(words_on(slide)) - known - numbers_in(" ".join(settings)) == set(), str(slide)


@every_deck
def test_it_asks_for_predictions_and_shows_each_of_the_main_live_figures(number):
    slides = deck_numbered(number).slides
    shown = {part.name for slide in slides for part in slide.parts if isinstance(part, Named)}
    for cell in cells_of(number):
        if cell.source.startswith("## What to remember"):
            break
        assert "explore" not in cell.metadata.get("tags", []) or cell.metadata.figure.name in shown
    answers = [after for slide, after in zip(slides, slides[1:], strict=False) if "'Predict" in str(slide)]
    assert len(answers) >= 2
    for answer in answers:
        assert any(isinstance(part, Named | Table) for part in answer.parts), f"{answer} shows no result"


@every_deck
def test_no_formula_is_lost_in_libreoffice_or_in_the_speakers_view(number):
    deck = deck_numbered(number)
    for slide in [deck.cover, *deck.slides]:
        in_sentences = [vars(part) for part in slide.parts if isinstance(part, Text | Table)]
        formulas = nodes_in([slide.title, slide.notes, in_sentences], "Math")
        assert [one["c"][1] for one in formulas if "spelt" not in one] == [], str(slide)


@every_deck
def test_the_manual_has_its_minutes(number):
    sections = deck_numbered(number).sections
    minutes = [
        f"{sections[one]:g}" for one in sections if one.name not in ("", "What to remember", "Going further")
    ]
    assert f"| {number} | {', '.join(minutes)} |" in TEACHING


def test_each_of_the_six_periods_fits_45_minutes():
    periods = re.findall(r"^\| \d \| [^|]+ \| `(.+)` \| (\d+) \|", TEACHING, re.MULTILINE)
    assert len(periods) == 6
    for choices, stated in periods:
        assert (
            sum(slide.minutes for one in choices.split() for slide in chosen_deck(one).slides)
            == int(stated)
            <= 45
        )
