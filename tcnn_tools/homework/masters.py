"""A master in nbgrader's format: its questions, and the student copy that it generates."""

import ast
import copy
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tcnn_lib.core.validation import require_whole

DEFAULT_FOLDER = Path(__file__).parents[2] / "notebooks" / "instructor"
FORMAT = 2
TERM = re.compile(r"^TERM *= *(\d{1,9})\b", re.MULTILINE)
# As in nbgrader, a delimiter may stand anywhere in its line.
HIDDEN = re.compile(r"^[^\n]*BEGIN HIDDEN TESTS[^\n]*$(.*?)^[^\n]*END HIDDEN TESTS[^\n]*$", re.M | re.S)
GROUP = re.compile(r"^# *\[(\d+(?:\.\d+)?)\] *(.*)$", re.MULTILINE)
HEADING = re.compile(r"^##+ +(?P<title>.+?)(?: *[(（](?P<points>\d+(?:\.\d+)?)\D*[)）])? *$", re.MULTILINE)
CODE_STUB, TEXT_STUB = "return ...", "YOUR ANSWER HERE"


class Group(NamedTuple):
    """Hidden tests that earn their points together. The student who loses them reads the message."""

    points: float
    message: str
    code: str


class Question(NamedTuple):
    """A written question has no tests. `functions` are those that its tests call, its own first."""

    name: str
    title: str
    points: float
    prompt: str
    model_answer: str = ""
    functions: tuple[str, ...] = ()
    visible: str = ""
    groups: tuple[Group, ...] = ()


def role(cell: Any, name: str) -> Any:
    """One of nbgrader's settings for this cell, such as grade, solution or grade_id."""
    return cell.metadata.get("nbgrader", {}).get(name)


def is_check(cell: Any) -> bool:
    return cell.cell_type == "code" and bool(role(cell, "grade")) and not role(cell, "solution")


def is_coded_answer(cell: Any) -> bool:
    return cell.cell_type == "code" and bool(role(cell, "solution")) and not role(cell, "grade")


def carries_marks(cell: Any) -> bool:
    return bool(role(cell, "grade") or role(cell, "task"))


def defined_in(cell: Any) -> list[ast.FunctionDef]:
    return [node for node in ast.parse(cell.source).body if isinstance(node, ast.FunctionDef)]


def groups_in(cell: Any) -> tuple[Group, ...]:
    """Whatever stands above the first group's comment prepares each of them."""
    preparation, *parts = GROUP.split("".join(HIDDEN.findall(cell.source)))
    if not parts:
        return (Group(role(cell, "points"), "", preparation),)
    return tuple(
        Group(float(points), message, preparation + code)
        for points, message, code in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    )


def issued(cell: Any, term: int) -> Any:
    """The cell as a student gets it: with no solution, hidden test or output, and with this term's seed."""
    from nbgrader import preprocessors  # only lecturers install it

    stub = CODE_STUB if is_coded_answer(cell) else f"# {TEXT_STUB}"
    cell = copy.deepcopy(cell)
    for step in (
        preprocessors.LockCells(),
        preprocessors.ClearSolutions(code_stub={"python": stub}, text_stub=TEXT_STUB),
        preprocessors.ClearOutput(),
        preprocessors.ClearHiddenTests(),
        preprocessors.ClearMarkScheme(),
    ):
        cell, _ = step.preprocess_cell(cell, {"language": "python"}, 0)
    cell.source = TERM.sub(f"TERM = {term}", cell.source).rstrip()
    # By its checksum, the Validate button knows a written answer that is untouched.
    return preprocessors.ComputeChecksums().preprocess_cell(cell, {}, 0)[0]


@dataclass(frozen=True)
class Master:
    name: str
    notebook: Any

    @property
    def title(self) -> str:
        first = self.notebook.cells[0].source.partition("\n")[0]
        return first.removeprefix("# ") if first.startswith("# ") else self.name

    def setup(self, term: int) -> list[str]:
        """The locked cells that every answer and test may rely on."""
        return [
            TERM.sub(f"TERM = {term}", cell.source)
            for cell in self.notebook.cells
            if cell.cell_type == "code"
            and role(cell, "locked")
            and not (role(cell, "grade") or role(cell, "solution"))
        ]

    @cached_property
    def functions(self) -> dict[str, list[str]]:
        """What the student is asked to define, with the names of the parameters."""
        return {
            function.name: [parameter.arg for parameter in function.args.args]
            for cell in filter(is_coded_answer, self.notebook.cells)
            for function in defined_in(cell)
        }

    @cached_property
    def starts(self) -> dict[int, int]:
        """For each cell that carries marks, the cell at which its question begins."""
        cells, starts, after = self.notebook.cells, {}, 0
        for end in (number for number, cell in enumerate(cells) if carries_marks(cell)):
            texts = [
                n
                for n in range(after, end + 1)
                if cells[n].cell_type == "markdown" and not role(cells[n], "solution")
            ]
            named = [
                n for n in texts if role(cells[n], "grade_id") == f"{role(cells[end], 'grade_id')}-prompt"
            ]
            headed = [n for n in texts if HEADING.search(cells[n].source)]
            starts[end], after = (named or headed or texts or [end])[-1], end + 1
        return starts

    @cached_property
    def questions(self) -> list[Question]:
        """The coded ones come first, as the columns of grades.csv do."""
        found = [self._question(self.notebook.cells[start : end + 1]) for end, start in self.starts.items()]
        return sorted(found, key=lambda question: not question.groups)

    @property
    def coded(self) -> list[Question]:
        return [question for question in self.questions if question.groups]

    @property
    def written(self) -> list[Question]:
        return [question for question in self.questions if not question.groups]

    @cached_property
    def blank(self) -> Any:
        return self.student_copy(0)

    def student_copy(self, term: int) -> Any:
        require_whole("the seed", term, at_least=0, at_most=10**9 - 1)
        notebook = copy.deepcopy(self.notebook)
        notebook.cells = [issued(cell, term) for cell in notebook.cells]
        notebook.metadata.pop("widgets", None)  # saved with the outputs of the solutions
        notebook.metadata["tcnn"] = {"format": FORMAT, "set": self.name, "term": term}
        return notebook

    def _question(self, cells: list[Any]) -> Question:
        last = cells[-1]
        prompt = "\n\n".join(c.source for c in cells if c.cell_type == "markdown" and not role(c, "solution"))
        name, heading = role(last, "grade_id"), HEADING.search(prompt)
        question = Question(name, heading["title"] if heading else name, role(last, "points"), prompt)
        if not is_check(last):
            return question._replace(model_answer=last.source if role(last, "solution") else "")
        names = [node for node in ast.walk(ast.parse(last.source)) if isinstance(node, ast.Name)]
        in_order = (node.id for node in sorted(names, key=lambda node: (node.lineno, node.col_offset)))
        return question._replace(
            functions=tuple(name for name in dict.fromkeys(in_order) if name in self.functions),
            visible=HIDDEN.sub("", last.source).strip(),
            groups=groups_in(last),
        )
