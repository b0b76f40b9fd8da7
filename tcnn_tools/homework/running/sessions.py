"""A student's programs, kept running, and stand-ins for their functions that the tests can call.

The tests run here, in the grader. The functions run in the sandbox, and only arguments and results cross over. So
student code can neither read a hidden test nor award itself a mark.
"""

import builtins
import inspect
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from tcnn_tools.homework.handed_in.programs import Program
from tcnn_tools.homework.running.process import Limits, Process, Stopped

IMPORT_SECONDS = 300  # a library's import is not the student's doing
LIMITS_PER_SUBMISSION = 20
STOPS_PER_FUNCTION = 2  # one input may hang an answer that is right on the others


class Failure(Exception):
    """The student's code raised an error, or was stopped. `kind` is all of it that cannot carry a hidden input."""

    def __init__(self, kind: str, description: str = "", *, stopped: bool = False) -> None:
        super().__init__(description or kind)
        self.kind, self.stopped = kind, stopped


class GraderFault(BaseException):
    """Not the student's doing, so it must pass through the handlers that turn errors into lost marks."""


class Session:
    """After a stop it starts again, without any statement that was to blame."""

    def __init__(self, limits: Limits, check_in: Callable[[], object]) -> None:
        self.limits, self.check_in = limits, check_in
        self.failed_statements: dict[str, Failure] = {}
        self.was_stopped = False
        self._process: Process | None = None
        self._loaded: dict[Program, int] = {}
        self._stops: Counter[str] = Counter()
        self._last_stop: dict[str, Failure] = {}
        self._seconds_used = 0.0

    def load(self, program: Program) -> int:
        while program not in self._loaded:
            number = len(self._loaded)
            if all(self._run(number, statement) for statement in program):
                self._loaded[program] = number
        return self._loaded[program]

    def call(self, program: Program, name: str, probe: Any, arguments: tuple[Any, ...]) -> dict[str, Any]:
        if self._stops[name] >= STOPS_PER_FUNCTION:
            raise self._last_stop[name]
        try:
            return self._ask("call", self.load(program), name, probe, arguments)
        except Failure as failure:
            if failure.stopped:
                self._stops[name] += 1
                self._last_stop[name] = failure
            raise

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _run(self, number: int, statement: str) -> bool:
        """Whether the process is still running afterwards."""
        if (earlier := self.failed_statements.get(statement)) and earlier.stopped:
            return True
        try:
            seconds = IMPORT_SECONDS if statement.startswith(("import ", "from ")) else None
            self._ask("run", number, statement, seconds=seconds)
        except Failure as failure:
            self.failed_statements[statement] = failure
            return not failure.stopped
        return True

    def _ask(self, *request: Any, seconds: float | None = None) -> dict[str, Any]:
        self._process = self._process or self._start()
        share = LIMITS_PER_SUBMISSION * self.limits.seconds + 60
        if request[0] == "call" and self._seconds_used + self._process.seconds_used > share:
            self.was_stopped = True
            raise Failure(
                f"was stopped: all its answers together computed for more than {share:g} s", stopped=True
            )
        try:
            reply = self._process.ask(*request, seconds=seconds)
        except Stopped as reason:
            self._seconds_used += self._process.seconds_used
            self._process, self._loaded, self.was_stopped = None, {}, True
            raise Failure(f"was stopped: {reason}", stopped=True) from None
        if "error" not in reply:
            return reply
        name, detail, line = (str(reply.get(part) or "")[:300] for part in ("error", "detail", "line"))
        self.was_stopped |= name == "MemoryError"  # which may depend on the machine, as a stop does
        known = name.endswith("Error") and hasattr(builtins, name)
        where = f"\nIt came from this line: {line}" if line else ""
        raise Failure(f"raised {name if known else 'an error'}", f"{name}: {detail}{where}")

    def _start(self) -> Process:
        self._process = process = Process(self.limits, self.check_in)
        try:
            process.ask("run", -1, "", seconds=IMPORT_SECONDS)
        except Stopped as reason:
            raise GraderFault(
                f"Python did not start for the students' code ({reason}). Is --megabytes too low?"
            ) from None
        return process


class StandIn:
    """Calling it is like calling the student's function: what that does to its arguments happens here too."""

    def __init__(self, session: Session, program: Program, name: str, parameters: list[str]) -> None:
        self.session, self.program, self.__name__ = session, program, name
        self.__signature__ = inspect.Signature(
            [inspect.Parameter(each, inspect.Parameter.POSITIONAL_OR_KEYWORD) for each in parameters]
        )
        self.failure: Failure | None = None
        self.returned_nothing = False
        self.changed_arguments: set[int] = set()

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.through(
            None, *(self.__signature__.bind(*arguments, **named).args if named else arguments)
        )

    def through(self, probe: Any, *arguments: Any) -> Any:
        """Call `probe(function, *arguments)` beside the function, in the sandbox."""
        try:
            reply = self.session.call(self.program, self.__name__, probe, arguments)
        except Failure as failure:
            self.failure = failure
            raise
        for number, argument in enumerate(() if probe else arguments):
            if (new := reply.get("changed", {}).get(str(number))) is None:
                continue
            if isinstance(argument, np.random.Generator):
                argument.bit_generator.state = new
            else:
                self.changed_arguments.add(number)
                argument[:] = np.reshape(new, argument.shape) if isinstance(argument, np.ndarray) else new
        self.returned_nothing |= reply.get("value") is None
        return reply.get("value", ...)
