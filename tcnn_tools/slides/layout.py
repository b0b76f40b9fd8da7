"""How much room each part of a slide takes, in the pixels of 1280 x 720. course.css has the same measures.

PowerPoint needs a place for every box, and neither format may cut a slide off in silence.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from matplotlib import font_manager
from PIL import ImageFont

from tcnn_tools.frames.figures import WIDTH
from tcnn_tools.slides.deck import Equation, Part, Picture, Shown, Slide, Table, Text
from tcnn_tools.slides.markup import Node, nodes_in, text_of

SLIDE_WIDTH, SLIDE_HEIGHT = 1280, 720
LEFT, TOP, BOTTOM = 40, 18, 682
TITLE_SIZE, EQUATION_SIZE, TABLE_SIZE, SMALLEST_SIZE = 36, 40, 30, 24
COVER_TOP, COVER_SIZE = 180, 60
LINE, TITLE_LINE = 1.25, 1.2
INDENT, CELL_PADDING = 52, (14, 6)
TITLE_COLOUR, FOOTER_COLOUR = "005A8C", "666666"
LEAST_PICTURE = 200
ARIAL = 0.89  # its width beside DejaVu Sans, which comes with matplotlib and so can be measured anywhere
BOLD, BOLD_WITH_SLACK, MONOSPACE = 1.07, 1.18, 0.6


class Box(NamedTuple):
    top: float
    height: float


def text_size(slide: Slide) -> int:
    return 28 if slide.has_a_picture else 34


def gap(slide: Slide) -> int:
    return 10 if slide.has_a_picture else 24


def title_size(slide: Slide) -> int:
    return COVER_SIZE if slide.is_cover else TITLE_SIZE


def title_box(slide: Slide) -> Box:
    lines = _lines(text_of(slide.title), title_size(slide) * BOLD, WIDTH)
    return Box(COVER_TOP if slide.is_cover else TOP, lines * title_size(slide) * TITLE_LINE)


def boxes(slide: Slide) -> list[Box]:
    """A box for each part. The lecturer's own pictures share what the rest leaves."""
    heights = [_height(part, slide) for part in slide.parts]
    top = sum(title_box(slide))
    spare = BOTTOM - top - sum(heights) - gap(slide) * len(heights)
    if spare < 0:
        lines = -int(spare // (text_size(slide) * LINE + gap(slide)))
        raise ValueError(
            f"there is too much, by about {lines} line{'s' * (lines > 1)}: shorten it, or split it"
        )
    pictures = sum(isinstance(part, Picture) for part in slide.parts)
    placed = []
    for part, height in zip(slide.parts, heights, strict=True):
        placed.append(Box(top + gap(slide), height + (spare / pictures if isinstance(part, Picture) else 0)))
        top = sum(placed[-1])
    return placed


def column_widths(table: Table) -> list[float]:
    """Each as wide as its longest cell. If that is too much, the long ones wrap."""
    columns = list(zip(*table.rows, strict=True))
    wanted = [
        max(_width(cell, TABLE_SIZE * BOLD_WITH_SLACK) for cell in column) + 3 * CELL_PADDING[0]
        for column in columns
    ]
    fair = WIDTH / len(wanted)
    long = sum(width for width in wanted if width > fair)
    shrunk = min(1, (WIDTH - sum(wanted) + long) / long) if long else 1
    widths = [width * shrunk if width > fair else width for width in wanted]
    for width, column in zip(widths, columns, strict=True):
        words = re.findall(r"[!-~]+", " ".join(column))  # which cannot be broken, as Chinese can
        if any(_width(word, TABLE_SIZE) > width - 2 * CELL_PADDING[0] for word in words):
            raise ValueError("a table is too wide: give it fewer columns, or shorter words")
    return widths


def row_heights(table: Table) -> list[float]:
    widths = [width - 2 * CELL_PADDING[0] for width in column_widths(table)]
    lines = [max(map(_lines, row, [TABLE_SIZE * BOLD] * len(row), widths)) for row in table.rows]
    return [count * TABLE_SIZE * LINE + 2 * CELL_PADDING[1] + 1 for count in lines]


def _height(part: Part, slide: Slide) -> float:
    match part:
        case Text(blocks):
            heights = [
                height for block in blocks for height in _paragraph_heights(block, text_size(slide), WIDTH)
            ]
            return sum(heights) + gap(slide) * (len(heights) - 1)
        case Equation(_, size) if size.width * EQUATION_SIZE > WIDTH:
            raise ValueError("an equation is too wide: break it in two")
        case Equation(_, size):
            return size.height * EQUATION_SIZE
        case Table():
            return sum(row_heights(part))
        case Shown(figure=figure):
            return figure.height + figure.controls_height
    return LEAST_PICTURE


def _paragraph_heights(block: Node, size: float, width: float) -> Iterator[float]:
    if block["t"] == "CodeBlock":
        letters = int(width / (MONOSPACE * SMALLEST_SIZE))
        yield sum(1 + len(line) // letters for line in block["c"][1].split("\n")) * SMALLEST_SIZE * LINE
    elif block["t"] in ("Para", "Plain"):
        breaks = len(list(nodes_in(block, "LineBreak")))
        yield (_lines(text_of(block), size, width) + breaks) * size * LINE
    else:
        for inner in nodes_in(block["c"], "Para", "Plain", "CodeBlock", "BulletList", "OrderedList"):
            yield from _paragraph_heights(inner, size, width - INDENT)


def _lines(text: str, size: float, width: float) -> int:
    lines, used = 1, 0.0
    for word in text.split(" "):
        if used and used + _width(word, size) > width:
            lines, used = lines + 1, 0
        wrapped, used = divmod(used + _width(word, size), width)  # Chinese has no spaces
        lines, used = lines + int(wrapped), used + _width(" ", size)
    return lines


def _width(text: str, size: float) -> float:
    narrow = "".join(letter for letter in text if unicodedata.east_asian_width(letter) not in "WF")
    return size * (len(text) - len(narrow) + ARIAL * font(100).getlength(narrow) / 100)


@cache
def font(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_manager.findfont("DejaVu Sans"), pixels)
