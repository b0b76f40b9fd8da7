"""The equations that pandoc writes for Office: at our size, true to the schema, and fit for LibreOffice too."""

import io
import re
import zipfile
from typing import Any

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from tcnn_tools.slides.markup import Node, node

NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/math"
DRAWING_2010 = "http://schemas.microsoft.com/office/drawing/2010/main"
M = f"{{{NAMESPACE}}}"
# LibreOffice parses these, and so fails on (a + b)^2, on x^* and on a row that begins with =, unless they are literal.
NEED_A_PARTNER, NEED_A_LEFT_SIDE = set("()[]{}|‖∥*∗"), set("=<>≤≥≈≠←→×⋅")
ALIGNED = re.compile(r"\\(begin|end)\{(?:align\*?|aligned|split)\}")


def with_columns(maths: Node) -> Node:
    """Aligned rows as an array, because LibreOffice knows no points of alignment."""
    tex = ALIGNED.sub(
        lambda found: rf"\{found[1]}{{array}}" + "{rlll}" * (found[1] == "begin"), maths["c"][1]
    )
    return node("Math", [maths["c"][0], tex])


def declared(package: bytes) -> io.BytesIO:
    """Inside a table, pandoc leaves a formula's namespace undeclared."""
    mended = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(package)) as old, zipfile.ZipFile(mended, "w") as new:
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(b"<a14:m>", f'<a14:m xmlns:a14="{DRAWING_2010}">'.encode())
            )
    return mended


def restyle(body: Any, pixels: float) -> None:
    _fill_gaps(body)
    for run in body.iter(f"{M}r"):
        letters = run[-1]
        sign, is_first = letters.text or "", run.getprevious() is None
        if sign in NEED_A_PARTNER or sign.isspace() or (is_first and sign in NEED_A_LEFT_SIDE):
            run[:] = [parse_xml(f'<m:rPr xmlns:m="{NAMESPACE}"><m:lit/><m:sty m:val="p"/></m:rPr>'), letters]
        look = f'<a:rPr {nsdecls("a")} sz="{round(75 * pixels)}"><a:latin typeface="Cambria Math"/></a:rPr>'
        letters.addprevious(parse_xml(look))
    for accent in body.iter(f"{M}chr"):
        if accent.get(f"{M}val") == "‾":  # which LibreOffice would draw as an acute accent
            accent.set(f"{M}val", "\N{COMBINING OVERLINE}")
    for plain_text in list(body.iter(f"{M}nor")):  # the schema allows no style beside it
        plain_text.getparent()[:] = [plain_text]
    for count in list(body.iter(f"{M}count")):  # and wants this first
        count.getparent().insert(0, count)


def _fill_gaps(body: Any) -> None:
    """LibreOffice takes a short row of a matrix, or an empty cell, for a fault."""
    for matrix in list(body.iter(f"{M}m")):
        rows = matrix.findall(f"{M}mr")
        for row in rows:
            row.extend([row.makeelement(f"{M}e") for _ in range(max(map(len, rows)) - len(row))])
    for cell in [cell for cell in body.iter(f"{M}e") if len(cell) == 0]:
        cell.append(parse_xml(f'<m:r xmlns:m="{NAMESPACE}"><m:t>&#x200A;</m:t></m:r>'))
