"""From a paper's or a key's Markdown to a Word file that is ready to print."""

import io
import zipfile
from datetime import datetime
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from tcnn_tools.pandoc import MARKDOWN, convert
from tcnn_tools.quizzes.papers import FIELD, LINE, STEP, TASK, TITLE

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = Cm(21), Cm(29.7), Cm(2)  # A4
FONT = "Cambria"  # which matches Word's equations
# With no clock in it, the same quiz is the same bytes, so a file that differs has been edited.
NO_DATE = datetime(2000, 1, 1)


def word_file(markdown: str, title: str, *, page_per_question: bool) -> bytes:
    document = docx.Document(io.BytesIO(convert(markdown, "--from", MARKDOWN, "--to", "docx")))
    _set_styles(document.styles)
    _set_page(document.sections[0], title)
    paragraphs = document.paragraphs
    styles = [paragraph.style.name if paragraph.style else "" for paragraph in paragraphs]
    headings = 0
    for paragraph, style, following in zip(paragraphs, styles, [*styles[1:], None], strict=True):
        if style in (FIELD, LINE):
            paragraph.add_run("\t")  # which the style fills with dots
        if style == "Heading 1":
            headings += 1
            paragraph.paragraph_format.page_break_before = page_per_question and headings > 1
        elif headings and following not in ("Heading 1", None):
            # A key's question stays on one page. A paper's parts may part, if they outgrow theirs.
            stays = not (page_per_question and style == LINE and following == TASK)
            paragraph.paragraph_format.keep_with_next = stays
    properties = document.core_properties
    properties.title, properties.created, properties.modified = title, NO_DATE, NO_DATE
    saved = io.BytesIO()
    document.save(saved)
    return _without_dates(saved)


def _set_styles(styles: Any) -> None:
    by_name = {style.name: style for style in styles}
    for name, size in {"Normal": 11, TITLE: 18, "Heading 1": 13}.items():
        font = by_name[name].font
        by_name[name].element.get_or_add_rPr()._remove_rFonts()  # a theme's font would overrule ours
        font.name, font.size, font.bold, font.color.rgb = FONT, Pt(size), name != "Normal", RGBColor(0, 0, 0)
    by_name[TITLE].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.LEFT
    spacing = {"Body Text": (4, 4), TASK: (8, 2), STEP: (2, 2), FIELD: (14, 4), LINE: (0, 0)}
    for name in spacing.keys() & by_name.keys():  # a paper has no steps, and a key no lines
        layout = by_name[name].paragraph_format
        layout.space_before, layout.space_after = map(Pt, spacing[name])
        layout.keep_together = True
        if name in (FIELD, LINE):
            layout.tab_stops.add_tab_stop(PAGE_WIDTH - 2 * MARGIN, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
        if name == LINE:
            layout.line_spacing, by_name[name].font.color.rgb = Pt(23), RGBColor(150, 150, 150)
        if name == STEP:
            layout.left_indent, layout.first_line_indent = Cm(1.3), Cm(-0.6)


def _set_page(section: Any, title: str) -> None:
    section.page_width, section.page_height = PAGE_WIDTH, PAGE_HEIGHT
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = MARGIN
    section.header_distance = section.footer_distance = Cm(1)
    section.gutter = 0
    footer = section.footer.paragraphs[0]
    footer.style, footer.alignment = "Normal", WD_ALIGN_PARAGRAPH.CENTER
    for words, field in [(f"{title} · page ", "PAGE"), (" of ", "NUMPAGES")]:
        footer.add_run(words)
        number = OxmlElement("w:fldSimple", {qn("w:instr"): field})
        number.append(footer.add_run("1")._r)
        footer._p.append(number)


def _without_dates(archive: io.BytesIO) -> bytes:
    result = io.BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(result, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return result.getvalue()
