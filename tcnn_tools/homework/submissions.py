"""What a submitted notebook holds. Its cells may have been copied, deleted, moved or edited."""

import json
import re
from typing import Any, NamedTuple

from tcnn_tools.homework.masters import CODE_STUB, EXPERIMENT_STUB, TERM, TEXT_STUB, Master

LONGEST_ANSWER = 10_000
CHECK_CELL = re.compile(r"\s*check_(example|rules)\(")


class Submission(NamedTuple):
    name: str
    student_id: str
    term: int
    code: list[str]
    answers: dict[str, str]


def parse(content: bytes, master: Master) -> Submission:
    """Raises ValueError, with the reason, for a file that cannot be graded as this set."""
    try:
        notebook = json.loads(content)
        cells = [_cell(cell) for cell in notebook["cells"]]
        label = dict(notebook.get("metadata", {}).get("tcnn", {}))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("it is not a readable notebook (the file is corrupt, or of another kind)") from None

    code = [source for kind, _, source in cells if kind == "code"]
    everything = "\n".join(code)
    if not any(re.search(rf"\bdef {name}\b", everything) for name in master.functions):
        other = label.get("set", master.name)
        raise ValueError(
            f"it is another set ({str(other)[:40]})"
            if other != master.name
            else "it holds none of this set's functions"
        )
    found = TERM.search(everything) or TERM.search(f"TERM = {label.get('term')}")
    if not found:
        raise ValueError("its line TERM = ... is missing, so its instances are unknown")

    setup = master.setup(int(found[1]))
    # An untouched copy of a stub would replace the answer above it.
    blank = re.compile(rf'\s*def \w+\([^\n]*\):\s*(""".*?"""\s*)?{re.escape(CODE_STUB)}\s*', re.DOTALL)
    own = [text for text in code if text.strip() and text not in setup and not blank.fullmatch(text)]
    own = [text for text in own if not CHECK_CELL.match(text) or "\ndef " in text]
    answers = {question.name: _written(cells, question.name) for question in master.written}
    return Submission(
        _declared("NAME", everything),
        _declared("STUDENT_ID", everything),
        int(found[1]),
        setup + own,
        answers,
    )


def _cell(cell: Any) -> tuple[str, str, str]:
    source = "".join(cell["source"]).encode(errors="replace").decode()
    return cell["cell_type"], str(cell.get("metadata", {}).get("nbgrader", {}).get("grade_id", "")), source


def _written(cells: list[tuple[str, str, str]], name: str) -> str:
    """All the text between the question's heading and the next, since students add and replace cells."""
    texts, code, inside = [], [], False
    for kind, grade_id, source in cells:
        if grade_id == f"{name}-prompt":
            inside = True
        elif grade_id == name or (inside and not grade_id and kind != "code"):
            inside = True
            texts.append(source.replace(TEXT_STUB, "").strip())
        elif grade_id:
            inside = False
        elif inside and source.strip() not in ("", EXPERIMENT_STUB):
            code.append(source)
    if code and not any(texts):  # an experiment earns marks even with no report
        texts = ["(Only code. Open the notebook.)", *code]
    return "\n\n".join(dict.fromkeys(filter(None, texts)))[:LONGEST_ANSWER]


def _declared(variable: str, code: str) -> str:
    found = re.search(
        rf"""^{variable}[ \t]*=[ \t]*(?:(["'])(.{{0,100}}?)\1|(\d{{1,30}}))""", code, re.MULTILINE
    )
    return (found[2] or found[3] or "").strip() if found else ""
