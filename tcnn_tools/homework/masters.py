"""A master in nbgrader's format: its questions, and the student copy that it generates."""

import copy
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
import numpy as np

from tcnn_lib.core.validation import require_whole
from tcnn_lib.teaching.feedback import Feedback

DEFAULT_FOLDER = Path(__file__).parents[2] / "notebooks" / "instructor"
FORMAT = 1
TERM = re.compile(r"^TERM = (\d{1,9})\b", re.MULTILINE)
# As in nbgrader, a delimiter may stand anywhere in its line.
HIDDEN = re.compile(r"^[^\n]*BEGIN HIDDEN TESTS[^\n]*$(.*?)^[^\n]*END HIDDEN TESTS[^\n]*$", re.M | re.S)
CODE_STUB, TEXT_STUB, EXPERIMENT_STUB = "return ...", "YOUR ANSWER HERE", "# Your experiment"


class Question(NamedTuple):
    """A written question has no tests."""

    name: str
    points: float
    visible: str = ""
    hidden: str = ""

    def check(self, scope: dict[str, Any]) -> Feedback:
        """What the check in the notebook says of the functions in `scope`."""
        with np.errstate(all="ignore"):
            return eval(self.visible.strip(), dict(scope))

    def test(self, scope: dict[str, Any]) -> None:
        """Raises if the hidden tests fail."""
        with np.errstate(all="ignore"):
            exec(compile(self.hidden, self.name, "exec", optimize=0), dict(scope))


@dataclass(frozen=True)
class Master:
    name: str
    notebook: Any

    @classmethod
    def load(cls, name: str, folder: Path = DEFAULT_FOLDER) -> "Master":
        known = {path.stem: path for path in sorted(folder.glob("*.ipynb"))}
        if not known:
            raise ValueError(
                "found no homework masters. Run this in a checkout that has them, or pass --masters"
            )
        if (name := name.removesuffix(".ipynb")) not in known:
            raise ValueError(f"there is no set called {name!r}. The sets are: {', '.join(known)}")
        master = cls(name, nbformat.read(known[name], as_version=4))
        for question in master.coded:
            if not re.search(r"^\s*[^#\s]", question.hidden, re.MULTILINE):
                raise ValueError(
                    f"{known[name].name}: {question.name} has no hidden tests, so even a blank answer would pass. "
                    "Add some, or make it a written question"
                )
        return master

    def prove(self, term: int) -> None:
        """Refuse instances on which the master's own solutions would lose marks."""
        scope: dict[str, Any] = {}
        exec(
            "\n".join(self.setup(term) + [cell.source for cell in self._cells("code", solution=True)]), scope
        )
        for question in self.coded:
            try:
                if not (feedback := question.check(scope)).correct:
                    raise feedback
                question.test(scope)
            except Exception as error:
                raise ValueError(
                    f"with seed {term}, the master's own answer fails {question.name} ({error!r}). "
                    "Choose another seed, or mend the master"
                ) from None

    def _cells(self, kind: str, **flags: bool) -> list[Any]:
        return [
            cell
            for cell in self.notebook.cells
            if cell.cell_type == kind
            and all(cell.metadata.get("nbgrader", {}).get(k) == v for k, v in flags.items())
        ]

    def setup(self, term: int) -> list[str]:
        """The locked cells that every answer and test may rely on."""
        return [
            TERM.sub(f"TERM = {term}", cell.source) for cell in self._cells("code", locked=True, grade=False)
        ]

    @property
    def functions(self) -> list[str]:
        """The names that the student is asked to define."""
        answers = "\n".join(cell.source for cell in self._cells("code", solution=True))
        return re.findall(r"^def (\w+)", answers, re.MULTILINE)

    @property
    def coded(self) -> list[Question]:
        return [
            Question(
                *_name_and_points(cell), HIDDEN.sub("", cell.source), "".join(HIDDEN.findall(cell.source))
            )
            for cell in self._cells("code", grade=True)
        ]

    @property
    def written(self) -> list[Question]:
        return [Question(*_name_and_points(cell)) for cell in self._cells("markdown", grade=True)]

    def student_copy(self, term: int) -> Any:
        """Without solutions, hidden tests, model answers or outputs, and with this term's instances."""
        from nbgrader import preprocessors  # only lecturers install it

        require_whole("the seed", term, at_least=0, at_most=10**9 - 1)
        notebook = copy.deepcopy(self.notebook)
        for step in (
            preprocessors.LockCells(),
            preprocessors.ClearSolutions(code_stub={"python": CODE_STUB}, text_stub=TEXT_STUB),
            preprocessors.ClearOutput(),
            preprocessors.ClearHiddenTests(),
            preprocessors.ClearMarkScheme(),
        ):
            notebook, _ = step.preprocess(notebook, {})
        for cell in notebook.cells:
            cell.source = TERM.sub(f"TERM = {term}", cell.source).rstrip()
        notebook.metadata["tcnn"] = {"format": FORMAT, "set": self.name, "term": term}
        return notebook


def _name_and_points(cell: Any) -> tuple[str, float]:
    return cell.metadata.nbgrader.grade_id, cell.metadata.nbgrader.points
