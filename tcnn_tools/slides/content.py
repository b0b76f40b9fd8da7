"""What is on one slide. Whatever either format would lose or garble is refused here."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

from PIL import Image, ImageOps

from tcnn_tools.frames.running import figure_names
from tcnn_tools.lessons import lesson_numbered
from tcnn_tools.slides.deck import Equation, Named, Part, Picture, Slide, Table, Text
from tcnn_tools.slides.markup import Node, node, nodes_in, text_of

FIGURE = re.compile(r"figure:(?:(\d+)/)?(.*)", re.IGNORECASE)
# Markup that pandoc took for words. Most of it would put on the wall what was meant for the speaker.
STRAY = {
    ":::": "notes need '::: notes' above them and ':::' below them, each on a line of its own",
    "<aside": "notes are written between '::: notes' and ':::', and not in HTML",
    "<!–": "a comment has no --> at its end",
    r"\begin{": r"there is a \begin with no $$ around it",
}
LARGEST_PICTURE = (3840, 2160)


def fill(slide: Slide, blocks: Sequence[Node], lesson: Path | None, folder: Path) -> Slide:
    """`lesson` lends its figures, and `folder` holds the lecturer's own pictures."""
    try:
        _require_portable([slide.title, blocks])
        for block in blocks:
            if block["t"] == "Div":
                slide.notes += _notes(block)
            else:
                for part in _parts(block, lesson, folder):
                    _append(slide, part)
        if sum(isinstance(part, Named) for part in slide.parts) > 1:
            raise ValueError("there are two figures, and only one fits: give each a slide")
    except ValueError as error:
        raise ValueError(f"on {slide}, {error}") from None
    return slide


def _require_portable(tree: object) -> None:
    if any(nodes_in(tree, "Note")):
        raise ValueError("there is a footnote: put its words on the slide, or in its notes")
    for formula in nodes_in(tree, "Math"):
        if "size" not in formula or r"\tag" in formula["c"][1]:
            raise ValueError(f"this is no formula that PowerPoint can hold: {formula['c'][1].strip()[:60]}")
    for word in nodes_in(tree, "Str"):
        for sign, fault in STRAY.items():
            if sign in word["c"]:
                raise ValueError(fault)
    for link in nodes_in(tree, "Link"):
        if link["c"][2][0][:1] in ("", "#") or any(nodes_in(link["c"], "Image")):
            raise ValueError("a link must be words that lead to an address outside the deck")


def _notes(block: Node) -> list[Node]:
    (_, names, _), content = block["c"]
    if not {"note", "notes"} & {name.lower() for name in names}:
        raise ValueError(f"there is a block '::: {' '.join(names)}', and only '::: notes' is known")
    if any(nodes_in(content, "Table", "Image", "Header")):
        raise ValueError(
            "the notes hold a table, a picture or a heading. They can only hold text, and end with ':::'"
        )
    return content


def _append(slide: Slide, part: Part) -> None:
    if isinstance(part, Text) and slide.parts and isinstance(slide.parts[-1], Text):
        slide.parts[-1].blocks += part.blocks
    else:
        slide.parts.append(part)


def _parts(block: Node, lesson: Path | None, folder: Path) -> Iterator[Part]:
    if block["t"] in ("Para", "Plain"):
        yield from _split_paragraph(block["c"], lesson, folder)
    elif any(nodes_in(block, "Image")):
        raise ValueError("a picture is inside a list or a table: put an empty line above it")
    elif block["t"] == "Header":
        yield Text([node("Para", [node("Strong", block["c"][2])])])
    elif block["t"] == "Table":
        yield from _table(block)
    elif any(nodes_in(block, "Table", "Div")):
        raise ValueError("a table or the notes are inside a list or a quotation: do not indent them")
    else:
        yield Text([block])


def _table(block: Node) -> Iterator[Part]:
    """Its caption becomes a line above it, and its columns get their widths from their words."""
    _, (_, caption), columns, *_ = block["c"]
    if caption:
        yield Text([node("Para", paragraph["c"]) for paragraph in caption])
    block["c"][1:3] = [None, []], [[alignment, {"t": "ColWidthDefault"}] for alignment, _ in columns]
    if any(len(row) != len(columns) for row in Table(block).rows):
        raise ValueError("a table has merged cells: give every row all its columns")
    yield Table(block)


def _split_paragraph(inlines: Sequence[Node], lesson: Path | None, folder: Path) -> Iterator[Part]:
    def stands_alone(inline: Node) -> bool:
        return inline["t"] == "Image" or (inline["t"] == "Math" and inline["c"][0]["t"] == "DisplayMath")

    for is_alone, run in groupby(inlines, stands_alone):
        some = list(run)
        words = text_of(some).strip()
        if is_alone:
            for one in some:
                yield Equation(one, one["size"]) if one["t"] == "Math" else _image(one, lesson, folder)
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
    if settings:
        raise ValueError(
            f"{address} has a setting {settings[0][0]}, but a picture fills the room that is left"
        )
    try:
        return _picture(folder / unquote(address), text_of(alt))
    except (OSError, Image.DecompressionBombError):
        raise ValueError(
            f"{address} is no PNG, JPEG, WebP or GIF file beside the deck. A lesson's figure is ![](figure:name)"
        ) from None


def _picture(path: Path, alt: str) -> Picture:
    """A photograph is saved again, upright, since not every program heeds its camera's note on which way is up."""
    with Image.open(path) as opened:
        if opened.format == "GIF":
            return Picture(path.read_bytes(), "gif", opened.width / opened.height, alt)
        upright, saved = ImageOps.exif_transpose(opened), io.BytesIO()
        kind, mode = ("jpeg", "RGB") if opened.format in ("JPEG", "MPO") else ("png", "RGBA")
    upright.thumbnail(LARGEST_PICTURE)
    upright.convert(mode).save(saved, kind, quality=92)
    return Picture(saved.getvalue(), kind, upright.width / upright.height, alt)


def _named(lesson: Path | None, name: str, settings: dict[str, str]) -> Named:
    if lesson is None:
        raise ValueError(f"the figure {name} needs its lesson, as in figure:09/{name}")
    if name.lower() not in (known := figure_names(lesson)):
        raise ValueError(f"lesson {lesson.name[:2]} has no figure {name}. It has: {', '.join(known)}")
    return Named(lesson, name.lower(), settings)
