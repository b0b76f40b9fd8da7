"""The command `tcnn slides`."""

import argparse
import re
from pathlib import Path

from tcnn_tools.frames.figures import Figure
from tcnn_tools.frames.store import Store
from tcnn_tools.lessons import course_lessons, lesson_numbered
from tcnn_tools.slides.deck import Deck
from tcnn_tools.slides.reading import read_deck

WITH_SECTIONS = re.compile(r"(\d+|.+\.\w+):([^\\/]*)")  # and not C:\deck.md
SECTIONS = re.compile(r"(\d{1,3})(?:[-–](\d{1,3}))?")


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "decks",
        nargs="*",
        metavar="DECK",
        help="a lesson's number, or your own Markdown file. For some sections only, write 03:1,3-4. Default: all lessons",
    )
    parser.add_argument("--out", type=Path, default="slides", help="default: %(default)s")
    parser.add_argument(
        "--list", action="store_true", help="only list the sections, and the lesson's figures"
    )
    parser.set_defaults(run=_run)


def deck_of(lesson: Path) -> Path:
    return lesson.parent / "slides" / f"{lesson.stem}.md"


def chosen_deck(choice: str) -> Deck:
    """The deck for 03, for 03:1,3-4, or for a file's path."""
    found = WITH_SECTIONS.fullmatch(choice)
    name = found[1] if found else choice
    path = deck_of(lesson_numbered(name)) if name.isdecimal() else Path(name).expanduser()
    if name.isdecimal() and not path.exists():
        raise ValueError(f"lesson {name} is for reading, and has no deck")
    if path.suffix.lower() not in (".md", ".markdown", ".txt"):
        raise ValueError(f"{choice} is no deck: give a lesson's number, such as 03, or a Markdown file (.md)")
    return read_deck(path).only(_sections(found[2])) if found else read_deck(path)


def _sections(text: str) -> set[int]:
    numbers: set[int] = set()
    for piece in re.split(r"[,， ]+", text.strip()):
        found = SECTIONS.fullmatch(piece)
        if not (found and (span := range(int(found[1]), int(found[2] or found[1]) + 1))):
            raise ValueError(f"'{text}' is no choice of sections: write it like 1,3-4")
        numbers.update(span)
    return numbers


def _run(arguments: argparse.Namespace) -> None:
    every = [lesson.name[:2] for lesson in course_lessons() if deck_of(lesson).exists()]
    decks, store = [chosen_deck(choice) for choice in arguments.decks or every], Store(Path.cwd())
    if arguments.list:
        figures = store.figures(sorted({lesson for deck in decks for lesson in deck.lessons}))
        for deck in decks:
            print(deck.name)
            for section, minutes in deck.sections.items():
                print(
                    f"  {section.number}. {section.name or 'Opening'}"
                    + f" ({minutes:g} minutes)" * bool(minutes)
                )
            for lesson in deck.lessons:
                print(*(_described(lesson, figure) for figure in figures[lesson].values()), sep="\n")
        return
    from tcnn_tools.slides.building import build  # which needs the group `teach`

    for path in build(decks, arguments.out.expanduser(), store):
        print(path)


def _described(lesson: Path, figure: Figure) -> str:
    lines = [f"  figure:{lesson.name[:2]}/{figure.name}  {figure.alt}"]
    return "\n".join(lines + [f"      {c.name} ({c.label}): {c.in_brief}" for c in figure.controls])
