"""From a Markdown file to a deck: its cover, sections and slides. docs/slides.md describes the file."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from tcnn_tools.lessons import lesson_numbered
from tcnn_tools.slides.content import fill
from tcnn_tools.slides.deck import OPENING, Deck, Section, Slide
from tcnn_tools.slides.equations import add_sizes
from tcnn_tools.slides.markup import Node, add_spellings, division, node, nodes_in, text_of
from tcnn_tools.slides.source import document_in

NUMBERED = re.compile(r"(\d\d?)\. +(.*)")
UNDER_THE_TITLE = ["subtitle", "author", "institute", "date"]


def read_deck(path: Path) -> Deck:
    try:
        document = document_in(path)
        add_sizes(document)
        add_spellings(document)
        meta = {key.lower(): value for key, value in document["meta"].items()}
        lesson = lesson_numbered(text_of(meta["lesson"])) if "lesson" in meta else None
        pieces = [_cover(meta, path.stem), *_cut(document["blocks"])]
        cover, *slides = (fill(slide, blocks, lesson, path.parent) for slide, blocks in pieces)
        if not any(slide.parts for slide in slides):
            raise ValueError("the deck is empty. A slide is a line '## Its title', with something under it")
        return Deck(path, path.stem, cover, slides)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None


def _cover(meta: dict[str, Node], fallback: str) -> tuple[Slide, list[Node]]:
    def paragraphs(key: str) -> list[Node]:
        return [node("Para", each["c"]) for each in nodes_in(meta.get(key), "MetaInlines", "Para", "Plain")]

    title, *_ = *paragraphs("title"), node("Para", [node("Str", fallback)])
    under = [paragraph for key in UNDER_THE_TITLE for paragraph in paragraphs(key)]
    return Slide(title["c"], OPENING, is_cover=True), [*under, division("notes", paragraphs("notes"))]


def _level(block: Node) -> int | None:
    return block["c"][0] if block["t"] == "Header" else None


def _slide_level(blocks: Sequence[Node]) -> int:
    """2, unless only headings of other levels have anything right under them."""
    used = {level for block, after in pairwise(blocks) if (level := _level(block)) and not _level(after)}
    return 2 if 2 in used else min(used, default=2)


def _cut(blocks: Sequence[Node]) -> Iterator[tuple[Slide, list[Node]]]:
    """A heading above the slides' level begins a section. It is a slide too, unless another heading takes over."""
    slide_level = _slide_level(blocks)
    groups: list[list[Node]] = []
    for block in blocks:
        if not groups or block["t"] == "HorizontalRule" or (_level(block) or slide_level + 1) <= slide_level:
            groups.append([])
        groups[-1].append(block)
    section = OPENING
    title: list[Node] = []
    for group, following in zip(groups, [*groups[1:], None], strict=False):
        level = _level(group[0]) or slide_level + 1
        content = group[1:] if level <= slide_level or group[0]["t"] == "HorizontalRule" else group
        if level <= slide_level:
            title = group[0]["c"][2]
        if level < slide_level:
            found = NUMBERED.fullmatch(text_of(title))
            section = (
                Section(int(found[1]), found[2]) if found else Section(section.number + 1, text_of(title))
            )
        stands_alone = following is None or (_level(following[0]) or slide_level) <= level
        if content or level == slide_level or (level < slide_level and stands_alone):
            yield Slide(title, section), content
