"""The cells of a submitted notebook, read without trust in their form."""

import base64
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

PICTURE_KINDS = ("png", "jpeg", "gif", "webp", "bmp", "svg+xml")
PASTED_PICTURE = re.compile(r"data:image/([\w+]+);base64,([A-Za-z0-9+/=]+)")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class Picture(NamedTuple):
    kind: str
    content: bytes


class Cell(NamedTuple):
    """`printed` and `pictures` are what a reader sees besides its source."""

    is_code: bool
    id: str
    grade_id: str
    source: str
    printed: str = ""
    pictures: tuple[Picture, ...] = ()


class Notebook(NamedTuple):
    """`label` is what the release wrote into it: its format, set and term."""

    cells: list[Cell]
    label: dict[str, Any]

    @property
    def code(self) -> str:
        return "\n".join(cell.source for cell in self.cells if cell.is_code)

    def typed(self, variable: str) -> str:
        """What the student put after NAME = or STUDENT_ID =, even in the wrong quotes or none."""
        values = re.findall(rf"^[ \t]*{variable}[ \t]*[=＝]([^\n#]*)", self.code, re.MULTILINE)
        bare = (value.strip(" \t\r\"'“”‘’;,") for value in values)
        return next((value[:100] for value in bare if value and "input(" not in value), "")


def read_notebook(content: bytes) -> Notebook:
    try:
        notebook = json.loads(content)
        label = dict((notebook.get("metadata") or {}).get("tcnn", {}))
        return Notebook([read_cell(cell) for cell in notebook["cells"]], label)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("it is not a readable notebook (the file is corrupt, or of another kind)") from None


def read_cell(cell: Any) -> Cell:
    source, is_code = _text(cell["source"]), cell["cell_type"] == "code"
    outputs = cell.get("outputs") or []
    bundles = [*(cell.get("attachments") or {}).values(), *(output.get("data", {}) for output in outputs)]
    pictures = [picture for bundle in bundles if (picture := next(_pictures(bundle), None))]
    if not is_code:
        pictures += [_decoded(kind, data) for kind, data in PASTED_PICTURE.findall(source)]
        source = PASTED_PICTURE.sub("the picture below", source)
    return Cell(
        is_code,
        str(cell.get("id", "")),
        str((cell.get("metadata") or {}).get("nbgrader", {}).get("grade_id", "")),
        source.replace("\r\n", "\n"),
        COLOUR_CODE.sub("", "".join(map(_printed, outputs))),
        tuple(pictures),
    )


def _text(lines: str | list[str]) -> str:
    return "".join(lines).encode(errors="replace").decode()


def _printed(output: Any) -> str:
    if "ename" in output:
        return _text(f"{output['ename']}: {output.get('evalue', '')}\n")
    bundle = output.get("data", {})
    if next(_pictures(bundle), None):
        return ""
    kind = next((kind for kind in ("text/markdown", "text/latex", "text/plain") if kind in bundle), None)
    if "text/html" in bundle and _text(bundle.get("text/plain", "<")).startswith("<"):
        kind = "text/html"  # a styled table has no other text than its class's name
    return _text(bundle[kind]) + "\n" if kind else _text(output.get("text", ""))


def _pictures(bundle: Any) -> Iterator[Picture]:
    for kind in PICTURE_KINDS:
        if data := _text(bundle.get(f"image/{kind}", "")):
            yield Picture(kind, data.encode()) if data.lstrip().startswith("<") else _decoded(kind, data)


def _decoded(kind: str, data: str) -> Picture:
    """A damaged picture shows as a broken one, and must not cost the notebook its marks."""
    letters = re.sub(r"[^A-Za-z0-9+/]", "", data)
    return Picture(kind, base64.b64decode(letters + ("A==" if len(letters) % 4 == 1 else "==")))
