"""Marking one submission's code: part marks by group of tests, and the reason for each mark that is lost."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from tcnn_lib.teaching.feedback import Feedback, Status, side_effect
from tcnn_tools.homework.handed_in.programs import Program
from tcnn_tools.homework.masters import Group, Master, Question
from tcnn_tools.homework.probes import Doubt
from tcnn_tools.homework.running.process import Limits
from tcnn_tools.homework.running.sessions import Failure, GraderFault, Session, StandIn

# For an answer that passes every hidden test, but fails its own notebook's check or changes an argument.
SLIP = 0.5
NO_USABLE_RESULT = (Status.ERROR, Status.NO_RESULT, Status.NOT_STARTED, Status.WRONG_SHAPE)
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
        self.status: Status | None = None
        self.complaints: list[str] = []
        self.flags: list[str] = []

    def check(self, *, in_words: bool) -> bool:
        """Run the check that the notebook shows. Only `in_words` may the complaints quote the student's code."""
        try:
            feedback = self._run(self.task.question.visible, "eval")
        except Exception:
            feedback = Feedback(Status.ERROR, "The check could not make sense of the result.")
        self.status, failure = feedback.status, self._failure()
        if feedback.correct:
            return True
        complaints = [f"The check in your notebook says: {feedback!r}"[:800]]
        if failure:
            complaints = [
                f"Your code {failure.kind}." if failure.stopped else f"{Status.ERROR.value}. {failure}"
            ]
        for statement in self.program:
            if failure := self.session.failed_statements.get(statement):
                self._flag(failure)
                complaints.append(f"Before that, `{statement.splitlines()[0][:80]}` failed. {failure}")
        self.complaints = complaints if in_words else ["It fails the check in your notebook."]
        return False

    def verdict(self) -> Verdict:
        question, answer = self.task.question, self.functions[0]
        if self.status is None:
            self.check(in_words=False)
        faults = [(group, fault) for group in question.groups if (fault := self._fault(group))]
        marks = round(question.points - sum(group.points for group, _ in faults), 6)
        side_effects = [side_effect(answer, number) for number in sorted(answer.changed_arguments)]
        if not marks and self.status in NO_USABLE_RESULT:  # which is one fault, and not one for each group
            self.flags += ["its code gives a result of the wrong shape"] * (self.status is Status.WRONG_SHAPE)
            remarks = self.complaints
        elif faults:
            remarks = [
                *self.complaints,
                *(f"−{group.points:g}: {fault}" for group, fault in faults),
                *side_effects,
            ]
        # A check that calls other answers too may fail through their fault.
        elif self.complaints and len(self.functions) == 1:
            marks, remarks = (
                max(0, marks - SLIP),
                [*self.complaints, f"−{SLIP}: It must pass that check too."],
            )
        elif side_effects and self.task.forbids_side_effects:
            marks, remarks = max(0, marks - SLIP), [f"−{SLIP}: {' '.join(side_effects)}"]
        else:
            return Verdict(marks, side_effects or ["Correct."])
        return Verdict(marks, remarks, list(dict.fromkeys(self.flags)))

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
        elif self.functions[0].returned_nothing:
            detail = "In this test your function returned nothing."
        return (
            f"{group.message} {detail}".strip()
            or "It gives a wrong result for another input than the example's."
        )

    def _run(self, source: str, mode: str) -> Any:
        scope: dict[str, Any] = {}
        exec("\n".join(self.task.setup), scope)
        for function in self.functions:
            scope[function.__name__], function.failure, function.returned_nothing = function, None, False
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
