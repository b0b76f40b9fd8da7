"""Student copies and results in format 1, as release 0.1.0 wrote them."""

import csv
import io
import json
import re
from pathlib import Path
from typing import NamedTuple

from tcnn_lib.files.numbers import small_number
from tcnn_lib.files.saving import without_guard
from tcnn_lib.files.source import detected, opened
from tcnn_tools.storage import digest

OLD_SHEET = "written.csv"
LONGEST_ANSWER = 10_000
# Lines that those copies hold and today's do not. No student wrote them.
RETIRED_LINES = (
    "Run every cell from the top. Write your code in place of each `return ...`, and keep the names of the functions. "
    "The check under each answer tries one example, and the marking tries others. Add as many cells as you like, but "
    "keep each **under 30 seconds**: the marking stops a slower one, and whatever it would have defined is lost. "
    "Draw all randomness from the `rng` that you are given.",
    "np.array([[1, 1, -1]]),",
    "np.array([[-1, 1]]),",
    "np.array([1, -1, -1]),",
    "gives=[1, 1, -1, -1, 1],",
    'slips={"The cue must be mended too.": [1, -1, -1, -1, 1]},',
)


class OldTable(NamedTuple):
    """A row's cells are under the headings as they were typed. Its number is under "", which no heading can be."""

    rows: list[dict[str, str]]
    encoding: str


def answer_as_shown(content: bytes, question: str) -> str:
    """What the marker was shown of an answer. A row's key was made from it, so this must never change."""
    texts, code, inside = [], [], False
    for cell in json.loads(content)["cells"]:
        source = "".join(cell["source"]).encode(errors="replace").decode()
        grade_id = str((cell.get("metadata") or {}).get("nbgrader", {}).get("grade_id", ""))
        if grade_id == f"{question}-prompt":
            inside = True
        elif grade_id == question or (inside and not grade_id and cell["cell_type"] != "code"):
            inside = True
            texts.append(source.replace("YOUR ANSWER HERE", "").strip())
        elif grade_id:
            inside = False
        elif inside and source.strip() not in ("", "# Your experiment"):
            code.append(source)
    if code and not any(texts):
        texts = ["(Only code. Open the notebook.)", *code]
    return "\n\n".join(dict.fromkeys(filter(None, texts)))[:LONGEST_ANSWER]


def old_key(student: str, question: str, shown: str) -> str:
    return "k" + digest("\0".join([student, question, shown]))[:12]


def read_old_table(path: Path, essential: tuple[str, ...], ours: tuple[str, ...]) -> OldTable:
    """One of the two CSV files, as a spreadsheet saved it. Our columns get their own headings back."""
    # Long English answers would outvote a short Chinese comment, so the library sees only the rest.
    foreign = detected(re.sub(rb"(?<=[ -~]{2})[ -~]+(?=[ -~]{2})", b"", path.read_bytes()))
    with opened(path, encoding=foreign.encoding if foreign else None) as source:
        text = "\n".join(source.lines) + "\n"
        for separator in ",;\t":
            table = list(csv.reader(io.StringIO(text), delimiter=separator))
            for top, cells in enumerate(table):
                if set(essential) <= {cell.strip().lower() for cell in cells}:
                    header = _header(cells + [""] * (max(map(len, table[top:])) - len(cells)), ours)
                    rows = [
                        {"": str(number)}
                        | {name: without_guard(c.strip()) for name, c in zip(header, row, strict=False)}
                        for number, row in enumerate(table[top + 1 :], start=top + 2)
                        if "".join(row).strip()
                    ]
                    return OldTable(rows, source.reading.encoding)
        raise ValueError(
            f"the columns {' and '.join(essential)} are missing: put them back, or move this file away"
        )


def number_in(row: dict[str, str], column: str) -> float | None:
    return small_number(row[column], int(row[""])) if row.get(column) else None


def _header(cells: list[str], ours: tuple[str, ...]) -> list[str]:
    """A second marker's Marks stands beside our marks. Without ours, it is ours in another case."""
    typed = [cell.strip() or f"column {number}" for number, cell in enumerate(cells, start=1)]
    header = [name.lower() if name.lower() in ours and name.lower() not in typed else name for name in typed]
    if twice := [name for name in ("marks", "comment") if header.count(name) > 1]:
        raise ValueError(f"two columns are headed {twice[0]}. Rename the one that should not count")
    return [
        name if header.index(name) == number else f"{name} {number + 1}" for number, name in enumerate(header)
    ]
