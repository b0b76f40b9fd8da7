"""Marking one submission's code: part marks by group of tests, and the reason for each mark that is lost."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from tcnn_lib.teaching.feedback import Status, side_effect
from tcnn_tools.homework.masters import Group, Master, Question
from tcnn_tools.homework.probes import Doubt
from tcnn_tools.homework.process import Limits
from tcnn_tools.homework.programs import Program
from tcnn_tools.homework.sessions import Failure, GraderFault, Session, StandIn

# For an answer that passes every hidden test, but fails its own notebook's check or changes an argument.
SLIP = 0.5
# Code that fails in these ways may well have worked on the student's own machine.
DOUBTFUL = (
    "raised NameError",
    "raised ImportError",
    "raised ModuleNotFoundError",
    "raised FileNotFoundError",
    "raised MemoryError",
)


@dataclass
class Verdict:
    """`remarks` are for the student. `flags` ask the lecturer to look."""

    marks: float
    remarks: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


class Task(NamedTuple):
    """All that the marks of one question depend on, so that equal tasks need be marked only once."""

    question: Question
    programs: list[Program]
    setup: list[str]
    forbids_side_effects: bool


class Outcome(NamedTuple):
    """It is not `final` if a limit played a part."""

    verdicts: dict[str, Verdict]
    final: bool


def mark(tasks: list[Task], master: Master, limits: Limits, check_in: Callable[[], object]) -> Outcome:
    try:
        return _mark(tasks, master, Session(limits, check_in))
    except GraderFault as fault:
        raise ValueError(str(fault)) from None


def _mark(tasks: list[Task], master: Master, session: Session) -> Outcome:
    with closing(session):
        attempts = [[_Attempt(task, program, master, session) for program in task.programs] for task in tasks]
        # Whatever the student's code can put into words is gathered before it has seen a hidden input.
        for each in attempts:
            any(attempt.check(in_words=True) for attempt in each)
        verdicts = {task.question.name: _best(each) for task, each in zip(tasks, attempts, strict=True)}
    return Outcome(verdicts, final=not session.was_stopped)


def _best(attempts: list["_Attempt"]) -> Verdict:
    verdicts = []
    for attempt in attempts:
        verdicts.append(attempt.verdict())
        if verdicts[-1].marks == attempt.task.question.points:
            break
    return max(reversed(verdicts), key=lambda verdict: (verdict.marks, not verdict.flags))


class _Attempt:
    """One question, tried on one of its programs."""

    def __init__(self, task: Task, program: Program, master: Master, session: Session) -> None:
        self.task, self.program, self.session = task, program, session
        self.functions = [
            StandIn(session, program, name, master.functions[name]) for name in task.question.functions
        ]
        self.complaints: list[str] | None = None
        self.flags: list[str] = []

    def check(self, *, in_words: bool) -> bool:
        """Run the check that the notebook shows. Only `in_words` may the complaints quote the student's code."""
        try:
            feedback = self._run(self.task.question.visible, "eval")
            passed, complaint = feedback.correct, f"The check in your notebook says: {feedback!r}"
        except Exception:
            passed, complaint = False, "The check in your notebook could not make sense of the result."
        if failure := self._failure():
            complaint = (
                f"Your code {failure.kind}." if failure.stopped else f"{Status.ERROR.value}. {failure}"
            )
        self.complaints = (
            [] if passed else [complaint[:800] if in_words else "It fails the check in your notebook."]
        )
        for statement in self.program:
            if not passed and (failure := self.session.failed_statements.get(statement)):
                self._flag(failure)
                self.complaints += [
                    f"Before that, `{statement.splitlines()[0][:80]}` failed. {failure}"
                ] * in_words
        return passed

    def verdict(self) -> Verdict:
        question = self.task.question
        if self.complaints is None:
            self.check(in_words=False)
        remarks = list(self.complaints or [])
        faults = [(group, fault) for group in question.groups if (fault := self._fault(group))]
        marks = question.points - sum(group.points for group, _ in faults)
        # An answer that never gets as far as a result has one fault, and not one for each group.
        if marks or not remarks or not (self._failure() or self.functions[0].returned_nothing):
            remarks += [f"−{group.points:g}: {fault}" for group, fault in faults]
        side_effects = [
            side_effect(each, number)
            for each in self.functions[:1]
            for number in sorted(each.changed_arguments)
        ]
        if marks == question.points and (
            self.complaints or (side_effects and self.task.forbids_side_effects)
        ):
            marks = max(0, marks - SLIP)
            reason = "It must pass that check too." if self.complaints else side_effects.pop(0)
            remarks.append(f"−{question.points - marks:g}: {reason}")
        remarks += side_effects
        return Verdict(round(marks, 6), remarks or ["Correct."], list(dict.fromkeys(self.flags)))

    def _fault(self, group: Group) -> str:
        """Why these tests fail, or nothing. The words are the master's or Python's, and never the student's."""
        try:
            self._run(group.code, "exec")
            return ""
        except (NameError, ImportError) as error:  # no result can cause these
            raise GraderFault(
                f"the hidden tests of {self.task.question.name} are faulty: {error!r}"
            ) from None
        except Exception as error:
            detail = str(error) if isinstance(error, AssertionError) else ""
            self.flags += [detail] * isinstance(error, Doubt)
        if failure := self._failure():
            detail = f"In this test your code {failure.kind}."
        return (
            f"{group.message} {detail}".strip()
            or "It gives a wrong result for another input than the example's."
        )

    def _run(self, source: str, mode: str) -> Any:
        scope: dict[str, Any] = {}
        exec("\n".join(self.task.setup), scope)
        for function in self.functions:
            scope[function.__name__], function.failure = function, None
        with np.errstate(all="ignore"):
            return eval(compile(source, self.task.question.name, mode, optimize=0), scope)

    def _failure(self) -> Failure | None:
        failure = next((function.failure for function in self.functions if function.failure), None)
        if failure:
            self._flag(failure)
        return failure

    def _flag(self, failure: Failure) -> None:
        if failure.stopped or failure.kind in DOUBTFUL:
            self.flags.append(f"its code {failure.kind}")
