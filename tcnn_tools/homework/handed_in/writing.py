"""What a student added to their copy, and under which question. Cells may be copied, moved, or stripped of their ids."""

import json
import re
from typing import NamedTuple

from tcnn_tools.homework.handed_in.cells import Cell, read_cell
from tcnn_tools.homework.masters import TERM, TEXT_STUB, Master, role
from tcnn_tools.homework.reports.format1 import RETIRED_LINES
from tcnn_tools.storage import digest

# In the cell of a coded answer, a line with no indent that is not part of one: perhaps an experiment, or a note.
BEYOND_AN_ANSWER = re.compile(r"^(?![\s)@]|def |import |from |NAME\b|STUDENT_ID\b|$)", re.MULTILINE)
COMMENT = re.compile(r"#[^\n]*|'{3}.*?'{3}|\"{3}.*?\"{3}", re.DOTALL)


class Addition(NamedTuple):
    """A cell, less what was issued in it. It is `expected` if the copy offered that cell for the purpose."""

    cell: Cell
    questions: frozenset[str]
    expected: bool


class Answer(NamedTuple):
    """`elsewhere` is all that the student added under other headings, except their coded answers."""

    own: list[Cell]
    elsewhere: list[Cell]
    untouched: bool

    @property
    def text(self) -> str:
        return "\n\n".join(cell.source for cell in self.own if not cell.is_code and cell.source)

    def fingerprint(self) -> str:
        """Running the notebook again does not make it another answer."""
        cells = self.own if self.text else self.own + self.elsewhere
        pasted = [digest(p.content) for c in cells if not c.is_code for p in c.pictures]
        written = [" ".join(cell.source.split()) for cell in cells]
        return digest(json.dumps([written, pasted, self.untouched]))


class _Issued(NamedTuple):
    cell: Cell
    question: str
    opens: bool
    editable: bool


class Writing:
    def __init__(self, cells: list[Cell], master: Master) -> None:
        self._written = {question.name: question.title for question in master.written}
        self._issued = _issued_cells(master)
        originals = [self._original(cell) for cell in cells]
        self.headings = {original.question for original in originals if original and original.opens}
        self.additions: list[Addition] = []
        under = ""
        for cell, original in zip(cells, originals, strict=True):
            if original and (original.opens or original.question not in self.headings | {""}):
                under = original.question
            if added := _without(cell, original):
                # An answer cell that was dragged away still belongs to its question.
                home = {original.question} & self._written.keys() if original and not cell.is_code else set()
                expected = bool(original and original.editable and original.question == under)
                if (
                    cell.is_code
                    and under not in self._written
                    and (cell.pictures or BEYOND_AN_ANSWER.search(cell.source))
                ):
                    expected = False
                self.additions.append(Addition(added, frozenset({under} | home), expected))

    def under(self, question: str) -> list[Cell]:
        return list(dict.fromkeys(each.cell for each in self.additions if question in each.questions))

    def answer(self, question: str) -> Answer:
        """It is untouched only if nothing was added under it, and nothing elsewhere could be meant for it."""
        others = [each for each in self.additions if question not in each.questions]
        strays = [each for each in others if not each.expected or _cites(each.cell, self._written[question])]
        elsewhere = [each.cell for each in others if each in strays or each.questions & self._written.keys()]
        own = self.under(question)
        return Answer(own, elsewhere, untouched=question in self.headings and not own and not strays)

    def _original(self, cell: Cell) -> _Issued | None:
        """The issued cell that this one came from: by nbgrader's id, Jupyter's id, its text, or its heading."""
        heading = _lines(cell.source)[:1]
        tests = (
            lambda issued: cell.grade_id and issued.grade_id == cell.grade_id,
            lambda issued: cell.id and issued.id == cell.id,
            lambda issued: issued.is_code and cell.is_code and _lines(issued.source) == _lines(cell.source),
            lambda issued: not cell.is_code and not issued.is_code and _lines(issued.source)[:1] == heading,
        )
        for test in tests:
            if len(found := [each for each in self._issued if test(each.cell)]) == 1:
                return found[0]
        return None


def _issued_cells(master: Master) -> list[_Issued]:
    cells, question, issued = master.blank.cells, "", []
    opened = {start: role(cells[end], "grade_id") for end, start in master.starts.items()}
    for number, cell in enumerate(cells):
        question = opened.get(number, question)
        editable = bool(role(cell, "solution") or (cell.cell_type == "code" and not role(cell, "locked")))
        issued.append(_Issued(read_cell(cell), question, number in opened, editable))
    return issued


def _without(cell: Cell, original: _Issued | None) -> Cell | None:
    """The cell without what was issued in it, if anything is left. Code that has changed is kept whole."""
    given = {*_lines(original.cell.source), *RETIRED_LINES} if original else set()
    lines = cell.source.replace(TEXT_STUB, "").split("\n")
    added = "\n".join(line for line in lines if not given.intersection(_lines(line))).strip()
    if cell.is_code or (original and original.cell.is_code):
        return cell if re.search(r"\w", added) else None
    pictures = tuple(each for each in cell.pictures if not original or each not in original.cell.pictures)
    return cell._replace(source=added, pictures=pictures) if added or pictures else None


def _cites(cell: Cell, title: str) -> bool:
    """Whether it names the question by its number, as "Q7", "第7题" and a sentence that starts with "7." do."""
    if not (number := re.match(r"\d+", title)):
        return False
    label = rf"(\bq|question|answer|第) ?{number[0]}(?!\d)|(^|[\s#*\"']){number[0]}[.):：、](?!\d)"
    prose = "\n".join(COMMENT.findall(cell.source)) if cell.is_code else cell.source
    return bool(re.search(label, prose, re.IGNORECASE))


def _lines(source: str) -> list[str]:
    return [" ".join(line.split()) for line in TERM.sub("TERM = 0", source).split("\n") if line.strip()]
