"""About how large an equation is. LibreOffice stretches one to fill its box, so the box must have its shape."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring

from tcnn_tools.slides.markup import node, nodes_in, write

INDEX = 0.7  # the size of an index, beside its letter
SPACED, LARGE = "=<>≤≥≈≠←→+−×⋅±∝∈", "∑∏∫"


class Size(NamedTuple):
    """In units of the font's size."""

    width: float
    height: float


def add_sizes(tree: Any) -> None:
    """Under "size", give each formula its size. TeX that pandoc cannot read gets none."""
    formulas = list(nodes_in(tree, "Math"))
    page = write([node("Para", [each]) for each in formulas], "--to=html", "--mathml", strict=False).decode()
    for formula, paragraph in zip(formulas, fromstring(f"<all>{page}</all>"), strict=True):
        if paragraph.find("{*}math") is not None:
            formula["size"] = _size(paragraph)


def _size(element: Element) -> Size:
    kind, text = element.tag.rpartition("}")[2], element.text or ""
    if kind == "mtable":
        rows = [[_size(cell) for cell in row] for row in element]
        columns = [[row[at].width for row in rows if at < len(row)] for at in range(max(map(len, rows)))]
        return Size(sum(max(each) + 0.3 for each in columns), sum(_beside(row).height + 0.2 for row in rows))
    parts = [_size(child) for child in element]
    match kind:
        case "annotation":
            return Size(0, 0)
        case "mspace":
            return Size(float(element.get("width", "0").removesuffix("em")), 0)
        case "mi" | "mn" | "mtext":
            return Size(len(text) * (0.6 if len(text) == 1 else 0.48), 1.15)
        case "mo":
            return (
                Size(1.4, 1.6) if text in LARGE else Size(1.15 if text in SPACED else 0.4 * len(text), 1.15)
            )
        case "mfrac":
            return Size(max(part.width for part in parts) + 0.3, sum(part.height for part in parts))
        case "msub" | "msup" | "msubsup":
            base, *indices = parts
            return Size(
                base.width + INDEX * max(one.width for one in indices), base.height + 0.15 * len(indices)
            )
        case "munder" | "mover" | "munderover":
            base, *marks = parts
            added = 0.25 if element[1].get("accent") == "true" else 0.6 * sum(mark.height for mark in marks)
            return Size(max(base.width, *(INDEX * mark.width for mark in marks)), base.height + added)
        case "msqrt":
            return _beside([*parts, Size(0.8, 1.3)])
    return _beside(parts)


def _beside(parts: Sequence[Size]) -> Size:
    return Size(sum(part.width for part in parts), max((part.height for part in parts), default=0))
