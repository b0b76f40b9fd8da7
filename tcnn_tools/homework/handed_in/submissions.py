"""A submitted notebook as an attempt at one set: its seed, its code to be tested, and its writing."""

import re
import textwrap
from typing import Any

from tcnn_lib.teaching.feedback import Status
from tcnn_tools.homework.handed_in.cells import Notebook
from tcnn_tools.homework.handed_in.programs import DEFINITION, Code
from tcnn_tools.homework.handed_in.writing import Writing
from tcnn_tools.homework.masters import TERM, Master, Question
from tcnn_tools.homework.running.marking import Task, Verdict

FENCED = re.compile(r"^ *(?:```|~~~).*$", re.MULTILINE)


class Submission:
    """Raises ValueError, with the reason, for a notebook that cannot be graded as this set."""

    def __init__(self, notebook: Notebook, master: Master, issued_seed: int | None = None) -> None:
        self.notebook, self.master = notebook, master
        self.writing = Writing(notebook.cells, master)
        self._check_the_set()
        self.term = _term(notebook, issued_seed)
        self._setup = master.setup(self.term)
        cells = [cell.source for cell in notebook.cells if cell.is_code]
        self.code = Code(self._setup, cells, master.functions)
        # A function that stands only in a text cell never ran for the student, but it may well be right.
        texts = [each.cell.source for each in self.writing.additions if not each.cell.is_code]
        self._in_text = {name for text in texts for name in DEFINITION.findall(text)}
        if missing := {name for name in self._in_text if not self.code.defines(name)}:
            parts = [textwrap.dedent(part) for text in texts for part in FENCED.split(text)]
            cells += [part for part in parts if missing.intersection(DEFINITION.findall(part))]
            self.code = Code(self._setup, cells, master.functions)

    def tasks(self) -> list[Task]:
        """One for each coded question that has an answer to run."""
        # Copies in format 1 did not tell the student to leave arguments alone.
        was_told = self.notebook.label.get("format", 1) != 1
        return [
            Task(question, programs, self._setup, was_told)
            for question in self.master.coded
            if (programs := self.code.programs(question.functions))
        ]

    def verdicts(self, tested: dict[str, Verdict]) -> dict[str, Verdict]:
        """The verdicts of the tests, with what can be told from the notebook's text alone."""
        verdicts = {q.name: self._explained(q, tested.get(q.name)) for q in self.master.coded}
        faulty = [
            question for question in self.master.coded if verdicts[question.name].marks < question.points
        ]
        for question in faulty:
            needs = self.code.names_needed(question.functions[0])
            verdicts[question.name].remarks += [
                f"It calls {other.functions[0]}, which lost marks under “{other.title}”. The fault may lie there."
                for other in faulty
                if other.functions[0] in needs - {question.functions[0]}
            ]
        return verdicts

    def _explained(self, question: Question, tested: Verdict | None) -> Verdict:
        function = question.functions[0]
        verdict = Verdict(tested.marks, [*tested.remarks], [*tested.flags]) if tested else Verdict(0)
        if verdict.marks < question.points and (error := self.code.unreadable.get(function)):
            unreadable = f"{Status.UNREADABLE.value}. {error}"
            verdict.remarks = [unreadable, *verdict.remarks] if verdict.marks else [unreadable]
            verdict.flags.append("its code has a syntax error")
        elif not tested and self.writing.under(question.name):
            verdict.remarks = [
                f"No function called {function} holds any code. Keep its name, and write inside it."
            ]
            verdict.flags.append(f"something was written, but not in a function {function}")
        elif not tested:
            verdict.remarks = [f"{Status.NOT_STARTED.value}."]
        if function in self._in_text:
            verdict.remarks.append(f"{function} stands in a Markdown cell, where Jupyter does not run it.")
            verdict.flags.append("its code is in a Markdown cell")
        return verdict

    def _check_the_set(self) -> None:
        everything = "\n".join(cell.source for cell in self.notebook.cells)
        if self.master.functions.keys() & set(DEFINITION.findall(everything)):
            return
        if (other := self.notebook.label.get("set", self.master.name)) != self.master.name:
            raise ValueError(f"it is another set ({str(other)[:40]})")
        if not any(question.title in everything for question in self.master.questions):
            raise ValueError("it holds none of this set's questions")


def _term(notebook: Notebook, issued_seed: int | None) -> int:
    candidates: list[Any] = [*TERM.findall(notebook.code), notebook.label.get("term"), issued_seed]
    for candidate in candidates:
        if re.fullmatch(r"[0-9]{1,9}", str(candidate)):
            return int(candidate)
    raise ValueError("its line TERM = ... is missing, so its instances are unknown: pass --seed")
