"""From a Markdown file to a deck. docs/slides.md describes the file."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

from tcnn_lib.files.source import detected
from tcnn_tools.frames.running import figure_names
from tcnn_tools.lessons import lesson_numbered
from tcnn_tools.slides.deck import OPENING, Deck, Equation, Named, Part, Picture, Section, Slide, Table, Text
from tcnn_tools.slides.equations import add_sizes
from tcnn_tools.slides.markup import Node, add_spellings, node, nodes_in, parse, text_of

MAX_BYTES = 1_000_000
FIGURE = re.compile(r"figure:(?:(\d+)/)?(.*)", re.IGNORECASE)
NUMBERED = re.compile(r"(\d+)\.? +(.*)")
PICTURE_KINDS = (".png", ".jpg", ".jpeg", ".gif")
BY_LINE = ["title", "subtitle", "author", "institute", "date"]


def read_deck(path: Path) -> Deck:
    try:
        document = parse(_text(path))
        add_sizes(document)
        add_spellings(document)
        meta = {key.lower(): value for key, value in document["meta"].items()}
        lesson = lesson_numbered(text_of(meta["lesson"])) if "lesson" in meta else None
        slides = list(_slides(document["blocks"], lesson, path.parent))
        if not any(slide.parts for slide in slides):
            raise ValueError("the deck is empty. A slide is a line '## Its title', with something under it")
        return Deck(path, path.stem, _cover(meta, path.stem), slides)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None


def _text(path: Path) -> str:
    if not path.is_file():
        raise ValueError(f"there is no such file (looked for {path.absolute()})")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"the file is too large: the limit is {MAX_BYTES // 10**6} MB")
    if (text := detected(path.read_bytes())) is None:
        raise ValueError("this is no text that can be read: save it as UTF-8")
    return "\n".join(str(text).splitlines())


def _cover(meta: dict[str, Node], fallback: str) -> Slide:
    def paragraphs(key: str) -> list[Node]:
        return [node("Para", each["c"]) for each in nodes_in(meta.get(key), "MetaInlines", "Para", "Plain")]

    title, *_ = *paragraphs("title"), node("Para", [node("Str", fallback)])
    under = [paragraph for key in BY_LINE[1:] for paragraph in paragraphs(key)]
    return Slide(title["c"], OPENING, [Text(under)] if under else [], paragraphs("notes"))


def _slides(blocks: Sequence[Node], lesson: Path | None, folder: Path) -> Iterator[Slide]:
    for slide, content in _cut(blocks):
        try:
            for block in content:
                _add(slide, block, lesson, folder)
        except ValueError as error:
            raise ValueError(f"on {slide}, {error}") from None
        yield slide


def _cut(blocks: Sequence[Node]) -> list[tuple[Slide, list[Node]]]:
    """With headings of two levels, the higher are sections. Whatever stands right under one is a slide too."""
    levels = sorted({block["c"][0] for block in blocks if block["t"] == "Header"})
    section_level, slide_level = [0, 0, *levels[:2]][-2:]
    cut: list[tuple[Slide, list[Node]]] = []
    section, is_open = OPENING, False
    title: list[Node] = []
    for block in blocks:
        level = block["c"][0] if block["t"] == "Header" else None
        if level in (section_level, slide_level):
            title = block["c"][2]
        if level == section_level:
            found = NUMBERED.fullmatch(text_of(title))
            section = (
                Section(int(found[1]), found[2]) if found else Section(section.number + 1, text_of(title))
            )
        if level == section_level or block["t"] == "HorizontalRule":
            is_open = False
            continue
        if level == slide_level or not is_open:
            cut.append((Slide(title, section), []))
            is_open = True
        if level != slide_level:
            cut[-1][1].append(block)
    return cut


def _add(slide: Slide, block: Node, lesson: Path | None, folder: Path) -> None:
    kind, content = block["t"], block.get("c", [])
    if kind == "Div" and {"note", "notes"} & {name.lower() for name in content[0][1]}:
        slide.notes += content[1]
    elif kind == "Div":
        raise ValueError(f"there is a block '::: {' '.join(content[0][1])}', and only '::: notes' is known")
    elif kind == "Header":
        _append(slide, Text([node("Para", [node("Strong", content[2])])]))
    elif kind in ("Para", "Plain"):
        for part in _split_paragraph(content, lesson, folder):
            _append(slide, part)
    elif any(nodes_in(block, "Image")):
        raise ValueError("a picture is inside a list or a table: put an empty line above it")
    else:
        _append(slide, Table(block) if kind == "Table" else Text([block]))


def _append(slide: Slide, part: Part) -> None:
    if isinstance(part, Text) and slide.parts and isinstance(slide.parts[-1], Text):
        slide.parts[-1].blocks += part.blocks
    else:
        slide.parts.append(part)


def _split_paragraph(inlines: Sequence[Node], lesson: Path | None, folder: Path) -> Iterator[Part]:
    def stands_alone(inline: Node) -> bool:
        return inline["t"] == "Image" or (inline["t"] == "Math" and inline["c"][0]["t"] == "DisplayMath")

    for is_alone, run in groupby(inlines, stands_alone):
        some = list(run)
        words = text_of(some).strip()
        if is_alone:
            yield from (
                Equation(one, one["size"]) if one["t"] == "Math" else _image(one, lesson, folder)
                for one in some
            )
        elif words.startswith(":::"):  # or the speaker's notes would be on the wall
            raise ValueError("notes need an empty line and '::: notes' above them, and ':::' below them")
        elif "![" in words or any(nodes_in(some, "Image")) or re.match(r"\{.*=", words):
            raise ValueError(
                f"this cannot be read: {words[:40]}. Write a figure as ![](figure:name){{a=1 b=2}}"
            )
        elif words:
            yield Text([node("Para", some)])


def _image(image: Node, lesson: Path | None, folder: Path) -> Named | Picture:
    (_, _, settings), alt, (address, _) = image["c"]
    if found := FIGURE.fullmatch(address):
        return _named(lesson_numbered(found[1]) if found[1] else lesson, found[2], dict(settings))
    path = folder / unquote(address)
    if path.suffix.lower() not in PICTURE_KINDS or not path.is_file():
        raise ValueError(
            f"{address} is no PNG, JPEG or GIF file beside the deck. A lesson's figure is ![](figure:name)"
        )
    return Picture(path, text_of(alt))


def _named(lesson: Path | None, name: str, settings: dict[str, str]) -> Named:
    if lesson is None:
        raise ValueError(f"the figure {name} needs its lesson, as in figure:09/{name}")
    if name.lower() not in (known := figure_names(lesson)):
        raise ValueError(f"lesson {lesson.name[:2]} has no figure {name}. It has: {', '.join(known)}")
    return Named(lesson, name.lower(), settings)
