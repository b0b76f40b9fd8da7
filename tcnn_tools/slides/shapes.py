"""Shapes on a PowerPoint slide, measured in pixels. Some of this is beyond python-pptx, and edits the XML."""

import copy
import re
from collections.abc import Sequence
from typing import IO, Any

from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.text.text import Font
from pptx.util import Emu

from tcnn_tools.frames.figures import WIDTH
from tcnn_tools.slides import layout, office_maths
from tcnn_tools.slides.layout import Box

EMU_PER_PIXEL = 9525
FONT, FORMULA_FONT = "Arial", "Times New Roman"
MATHS = f"{{{office_maths.DRAWING_2010}}}m"
NEEDS_MATHS = (
    '<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
    f'<mc:Choice xmlns:a14="{office_maths.DRAWING_2010}" Requires="a14"/>'
    "<mc:Fallback/></mc:AlternateContent>"
)
RULED_ROWS = "{3B4B98B0-60AC-42C2-AFA5-B58CD77FA1E5}"  # PowerPoint's "Light Style 1, Accent 1"


def emu(*pixels: float) -> list[Emu]:
    return [Emu(round(length * EMU_PER_PIXEL)) for length in pixels]


def widen(presentation: Any) -> None:
    """To 1280 x 720 pixels and our font, with the layouts that new slides will take."""
    width, height = emu(layout.SLIDE_WIDTH, layout.SLIDE_HEIGHT)
    scale, master = width / presentation.slide_width, presentation.slide_master
    presentation.slide_width, presentation.slide_height = width, height
    for sheet in [master, *master.slide_layouts]:
        for measure in sheet.element.xpath(".//a:xfrm/*"):
            measure.attrib.update({name: str(round(int(value) * scale)) for name, value in measure.items()})
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme.blob = re.sub(rb'(<a:latin typeface=")[^"]*', rb"\1" + FONT.encode(), theme.blob)


def restyle(frame: Any, size: float, *, anchor: MSO_ANCHOR, colour: str = "", bold: bool = False) -> None:
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.word_wrap, frame.auto_size, frame.vertical_anchor = True, MSO_AUTO_SIZE.NONE, anchor
    for paragraph in frame.paragraphs:
        paragraph.alignment = PP_ALIGN.LEFT
    _emphasise(frame, colour, bold=bold)
    _set_size(frame, size)


def _emphasise(frame: Any, colour: str, *, bold: bool) -> None:
    for run in (run for paragraph in frame.paragraphs for run in paragraph.runs):
        run.font.bold = bold or run.font.bold
        if colour:
            run.font.color.rgb = RGBColor.from_string(colour)


def _set_size(frame: Any, size: float) -> None:
    for paragraph in frame.paragraphs:
        is_code = all(run.font.name for run in paragraph.runs)
        for run in paragraph.runs:
            (run.font.size,) = emu(layout.SMALLEST_SIZE if is_code else size)
    office_maths.restyle(frame._txBody, size)


def add_text(sheet: Any, source: Any, box: Box, size: int, gap: int) -> None:
    shape = _box_with_body_of(source, sheet, box, WIDTH)
    restyle(shape.text_frame, size, anchor=MSO_ANCHOR.TOP)
    for number, paragraph in enumerate(shape.text_frame.paragraphs):
        (paragraph.space_before,) = emu(gap if number else 0)
        _bullet(paragraph)
    _finish(shape, sheet, source)


def add_equation(sheet: Any, source: Any, box: Box, width: float) -> None:
    shape = _box_with_body_of(source, sheet, box, width)
    restyle(shape.text_frame, layout.EQUATION_SIZE, anchor=MSO_ANCHOR.MIDDLE)
    shape.text_frame.word_wrap = False  # the width is only an estimate
    shape.text_frame.paragraphs[0].alignment = PP_ALIGN.CENTER
    _finish(shape, sheet, source)


def _box_with_body_of(source: Any, sheet: Any, box: Box, width: float) -> Any:
    shape = sheet.shapes.add_textbox(*emu((layout.SLIDE_WIDTH - width) / 2, box.top, width, box.height))
    body = shape.text_frame._txBody
    body.remove(body.p_lst[0])
    body.extend(map(copy.deepcopy, source.element.xpath(".//p:sp[.//p:ph[@idx]]//a:p")))
    return shape


def _bullet(paragraph: Any) -> None:
    """Pandoc leaves a list's look to the placeholder, which a text box lacks."""
    look = paragraph._p.get_or_add_pPr()
    if look.find(qn("a:buNone")) is None:
        margin, hanging = emu(layout.INDENT * (paragraph.level + 1), -layout.INDENT)
        look.attrib.update({"marL": str(margin), "indent": str(hanging)})
        if look.find(qn("a:buAutoNum")) is None:
            look.append(parse_xml(f'<a:buChar {nsdecls("a")} char="•"/>'))


def add_table(sheet: Any, source: Any, box: Box, widths: Sequence[float], heights: Sequence[float]) -> None:
    place = emu((layout.SLIDE_WIDTH - sum(widths)) / 2, box.top, sum(widths), box.height)
    shape = sheet.shapes.add_table(1, 1, *place)
    (converted,) = source.element.xpath(".//a:tbl")
    shape.table._tbl.getparent().replace(shape.table._tbl, copy.deepcopy(converted))
    shape.table._tbl.tblPr.find(qn("a:tableStyleId")).text = RULED_ROWS
    for column, width in zip(shape.table.columns, emu(*widths), strict=True):
        column.width = width
    for row, height in zip(shape.table.rows, emu(*heights), strict=False):
        row.height = height
        for cell in row.cells:
            cell.margin_left, cell.margin_top, cell.margin_right, cell.margin_bottom = emu(
                *layout.CELL_PADDING * 2
            )
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            _set_size(cell.text_frame, layout.TABLE_SIZE)
    for cell in shape.table.rows[0].cells if shape.table.first_row else []:
        _emphasise(cell.text_frame, "000000", bold=True)
    _finish(shape, sheet, source)


def _finish(shape: Any, sheet: Any, source: Any) -> None:
    """Bring the links along, and wrap a shape with maths as PowerPoint requires."""
    for link in shape.element.iter(qn("a:hlinkClick")):
        address = source.part.target_ref(link.rId)
        link.rId = sheet.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    if shape.element.find(f".//{MATHS}") is not None:
        wrapper, plain = parse_xml(NEEDS_MATHS), copy.deepcopy(shape.element)
        for maths in list(plain.iter(MATHS)):  # for a program that knows no equations
            maths.getparent().replace(maths, _run("[an equation: open this in PowerPoint]"))
        shape.element.addprevious(wrapper)
        wrapper[0].append(shape.element)
        wrapper[1].append(plain)


def _run(words: str) -> Any:
    return parse_xml(f'<a:r {nsdecls("a")}><a:rPr sz="{75 * layout.SMALLEST_SIZE}"/><a:t>{words}</a:t></a:r>')


def set_formulas_in_serif(sheet: Any) -> None:
    """Those that were spelt out, and marked as small capitals. In Arial, I and l look alike."""
    for page in [sheet, sheet.notes_slide]:
        for look in page.element.xpath(".//a:rPr[@cap='small']"):
            del look.attrib["cap"]
            Font(look).name = FORMULA_FONT


def add_picture(sheet: Any, file: IO[bytes], alt: str, top: float, width: float) -> None:
    picture = sheet.shapes.add_picture(file, *emu((layout.SLIDE_WIDTH - width) / 2, top, width))
    picture.element.nvPicPr.cNvPr.set("descr", alt)


def make_slide_number(shape: Any) -> None:
    """A field, which stays right when slides are added."""
    (run,) = shape.element.iter(qn("a:r"))
    run.tag = qn("a:fld")
    run.attrib.update({"id": "{C1FF6DA9-008F-8B48-92A6-B652298478BF}", "type": "slidenum"})
