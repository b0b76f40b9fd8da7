"""Marking one submission's code.

The tests run here, in the grader. The student's functions run in the sandbox, and only their arguments and
results cross over. So student code can neither read a hidden test nor award itself a mark.
"""

import builtins
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from tcnn_tools.homework.masters import Master, Question
from tcnn_tools.homework.sandbox import Limits, Stopped, Worker
from tcnn_tools.homework.submissions import Submission

STARTING_SECONDS = 300  # the locked cells are ours, and only a very slow machine needs long for them
LIMITS_PER_SUBMISSION = 20


class StudentError(Exception):
    pass


class GraderFault(BaseException):
    """Not the student's doing, so it must pass through the handlers that turn errors into lost marks."""


class _Session:
    """The student's notebook, kept running. After a crash it starts again without the cell that was to blame."""

    def __init__(self, cells: list[str], ours: int, limits: Limits, check_in: Callable[[], object]) -> None:
        self.cells, self.ours, self.limits, self.check_in = dict(enumerate(cells)), ours, limits, check_in
        self.troubles: dict[str, str] = {}
        self.stopped: dict[str, str] = {}
        self.last_error = ""
        self.deadline = time.monotonic() + LIMITS_PER_SUBMISSION * limits.seconds + STARTING_SECONDS
        self.worker: Worker | None = None

    def call(self, name: str, as_defined: bool, *arguments: Any) -> Any:
        if name in self.stopped:
            raise StudentError(self.stopped[name])
        self.start()
        try:
            reply = self._ask(name, (as_defined, arguments), self.limits.seconds)
        except Stopped as reason:
            self.stopped[name] = f"{name} was stopped: {reason}"
            raise StudentError(self.stopped[name]) from None
        if "error" in reply:
            self.last_error = str(reply["error"]).partition(":")[0]
            raise StudentError(str(reply["error"])[:300])
        return reply.get("value")

    def start(self) -> None:
        while self.worker is None:
            self.worker = Worker(self.limits)
            for number, source in list(self.cells.items()):
                try:
                    trouble = self._ask(
                        None, source, STARTING_SECONDS if number < self.ours else self.limits.seconds
                    ).get("error")
                except Stopped as reason:
                    trouble = f"stopped, because {reason}"
                    del self.cells[number]
                if trouble and number < self.ours:
                    raise GraderFault(
                        f"the set's own locked cell failed ({trouble}). Is the memory limit too low?"
                    )
                if trouble:
                    self.troubles.setdefault(source.strip().partition("\n")[0][:60], str(trouble)[:300])
                if self.worker is None:
                    break

    def close(self) -> None:
        if self.worker:
            self.worker.close()

    def _ask(self, name: str | None, arguments: Any, seconds: float) -> dict[str, Any]:
        assert self.worker is not None
        if time.monotonic() > self.deadline:
            raise OutOfTime
        try:
            return self.worker.ask(name, arguments, seconds, self.check_in)
        except Stopped:
            self.worker = None
            raise


class OutOfTime(BaseException):
    """The submission as a whole has had its share."""


def mark(
    submission: Submission, master: Master, limits: Limits, check_in: Callable[[], object]
) -> dict[str, Any]:
    """Per question, its marks and a remark. Also the cells and functions that gave trouble."""
    setup = master.setup(submission.term)
    ours: dict[str, Any] = {}
    exec("\n".join(setup), ours)
    with closing(_Session(submission.code, len(setup), limits, check_in)) as session:
        # An answer counts if it works at the end of the notebook, or where it was written.
        scopes = [
            ours | {name: partial(session.call, name, as_defined) for name in master.functions}
            for as_defined in (False, True)
        ]
        try:
            # Whatever the student's code can put into words is gathered before it has seen a hidden input.
            session.start()
            checks = {question.name: _visible(question, scopes) for question in master.coded}
            troubles = dict(session.troubles)
            faults = {question.name: _hidden_fault(question, scopes, session) for question in master.coded}
        except OutOfTime:
            raise ValueError("its cells together ran far past the time limit") from None
    return {
        "marks": {q.name: 0 if faults[q.name] else q.points for q in master.coded},
        "remarks": {name: _remark(checks[name], faults[name]) for name in faults},
        "troubles": troubles,
        "stopped": list(session.stopped.values()),
    }


def _visible(question: Question, scopes: list[dict[str, Any]]) -> str:
    """What is wrong by the check in the notebook, or nothing."""
    for scope in scopes:
        try:
            feedback = question.check(scope)
        except Exception:
            complaint = "The check could not make sense of the result."
            continue
        if feedback.correct:
            return ""
        complaint = repr(feedback).replace("StudentError: ", "")[:600]
    return complaint


def _hidden_fault(question: Question, scopes: list[dict[str, Any]], session: _Session) -> str:
    """Why the hidden tests fail, or nothing. The words are the master's or Python's, and never the student's."""
    for scope in scopes:
        session.last_error, fault = "", "Read the question again."
        try:
            question.test(scope)
            return ""
        except Exception as error:
            if session.last_error:
                known = session.last_error.endswith("Error") and hasattr(builtins, session.last_error)
                fault = f"On one of them, your code raised {session.last_error if known else 'an error'}."
            elif isinstance(error, AssertionError) and error.args:
                fault = str(error)
    return fault


def _remark(complaint: str, fault: str) -> str:
    if not fault:
        return "Correct."
    return complaint or f"It passes the check in your notebook, but not all the other cases. {fault}"
