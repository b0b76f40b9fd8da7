"""A deck as a PowerPoint file, whose text, tables and equations can be edited.

Pandoc converts well, but puts at most one text and one picture on a slide, side by side. So it writes the titles and
notes into one file, and each part onto a slide of another. The parts are then moved to their places.
"""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN

from tcnn_tools.frames.figures import CONTROL_ROW, WIDTH
from tcnn_tools.slides import layout, office_maths, shapes, stills
from tcnn_tools.slides.deck import Deck, Equation, Part, Picture, Shown, Slide, Table, Text
from tcnn_tools.slides.layout import FOOTER_COLOUR, TITLE_COLOUR, Box
from tcnn_tools.slides.markup import Node, division, heading, node, spelt_out, text_of, write


def powerpoint(deck: Deck, frames: Path) -> bytes:
    """`frames` has a folder for each lesson."""
    slides = [deck.cover, *deck.slides]
    presentation = _from_pandoc(
        [block for s in slides for block in (heading(s.title), division("notes", s.notes))]
    )
    shapes.widen(presentation)
    presentation.core_properties.title = text_of(deck.cover.title)
    converted = _converted([part for slide in slides for part in slide.parts])
    for number, (slide, sheet) in enumerate(zip(slides, presentation.slides, strict=True), start=1):
        _title(sheet, layout.title_box(slide), layout.title_size(slide))
        for part, box in zip(slide.parts, layout.boxes(slide), strict=True):
            _place(part, box, slide, sheet, converted, frames)
        if not slide.is_cover:
            _footer(sheet, slide.footer, number)
        shapes.set_formulas_in_serif(sheet)
    saved = io.BytesIO()
    presentation.save(saved)
    return saved.getvalue()


def _from_pandoc(blocks: list[Node]) -> Any:
    package = write(spelt_out(blocks), "--to=pptx", "--slide-level=2", "--variable=monofont=Consolas")
    return Presentation(office_maths.declared(package))


def _converted(parts: list[Part]) -> Iterator[Any]:
    """A slide for each text, equation and table, in their order."""
    blocks: list[Node] = []
    for part in parts:
        match part:
            case Text(content):
                blocks += [heading([]), *content]
            case Equation(maths):
                blocks += [heading([]), node("Para", [office_maths.with_columns(maths)])]
            case Table(block):
                blocks += [heading([]), block]
    return iter(_from_pandoc(blocks).slides)


def _title(sheet: Any, box: Box, size: int) -> None:
    title = sheet.shapes.title
    for shape in list(sheet.placeholders):
        if shape != title:
            shape.element.getparent().remove(shape.element)
    if title is not None:
        title.left, title.top, title.width, title.height = shapes.emu(layout.LEFT, box.top, WIDTH, box.height)
        shapes.restyle(title.text_frame, size, anchor=MSO_ANCHOR.BOTTOM, colour=TITLE_COLOUR, bold=True)


def _place(part: Part, box: Box, slide: Slide, sheet: Any, converted: Iterator[Any], frames: Path) -> None:
    match part:
        case Text():
            shapes.add_text(sheet, next(converted), box, layout.text_size(slide), layout.gap(slide))
        case Equation(_, size):
            shapes.add_equation(sheet, next(converted), box, size.width * layout.EQUATION_SIZE)
        case Table():
            shapes.add_table(
                sheet, next(converted), box, layout.column_widths(part), layout.row_heights(part)
            )
        case Picture(content, _, shape, alt):
            shapes.add_picture(sheet, io.BytesIO(content), alt, box.top, min(WIDTH, box.height * shape))
        case Shown():
            _figure(part, box, sheet, frames / part.lesson.stem)


def _figure(shown: Shown, box: Box, sheet: Any, folder: Path) -> None:
    """The settings stand in a strip above it. A film brings that strip along."""
    if shown.plays:
        shapes.add_picture(sheet, stills.gif(shown, folder), shown.figure.alt, box.top, WIDTH)
    else:
        top = box.top + CONTROL_ROW * bool(shown.figure.controls)
        shapes.add_picture(sheet, stills.jpeg(shown, folder), shown.figure.alt, top, WIDTH)
    if words := stills.settings_of(shown, shown.frame, time=False):
        _label(sheet, words, Box(box.top, CONTROL_ROW), TITLE_COLOUR)


def _footer(sheet: Any, section: str, number: int) -> None:
    box = Box(layout.BOTTOM, 34)
    if section:
        _label(sheet, section, box, FOOTER_COLOUR, width=WIDTH - 100)
    counter = _label(sheet, str(number), box, FOOTER_COLOUR, left=layout.LEFT + WIDTH - 100, width=100)
    counter.text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT
    shapes.make_slide_number(counter)


def _label(sheet: Any, words: str, box: Box, colour: str, left: int = layout.LEFT, width: int = WIDTH) -> Any:
    label = sheet.shapes.add_textbox(*shapes.emu(left, box.top, width, box.height))
    label.text_frame.text = words
    shapes.restyle(label.text_frame, layout.SMALLEST_SIZE, anchor=MSO_ANCHOR.MIDDLE, colour=colour)
    return label
