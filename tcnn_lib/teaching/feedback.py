"""How an answer is judged, and what the student is told."""

import copy
import html
import inspect
import os
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tcnn_lib.teaching.syntax import failed_definition

Answer = Callable[..., Any]


class Status(Enum):
    NOT_STARTED = "Not started"
    UNREADABLE = "Python could not read your code"
    ERROR = "Your code raised an error"
    NO_RESULT = "No result"
    WRONG_SHAPE = "Wrong shape"
    NEAR_MISS = "Nearly"
    WRONG = "Not yet"
    SIDE_EFFECT = "Right result, with a side effect"
    CORRECT = "Correct"


@dataclass(repr=False)
class Feedback(Exception):
    """A verdict. A judge raises one at the first fault that it finds."""

    status: Status
    message: str

    def __repr__(self) -> str:
        return f"{self.status.value}. {self.message}"

    @property
    def correct(self) -> bool:
        return self.status in (Status.CORRECT, Status.SIDE_EFFECT)

    def _repr_html_(self) -> str:
        colour = {Status.NOT_STARTED: "#0072B2", Status.CORRECT: "#009E73"}.get(self.status, "#E69F00")
        return (
            f'<div style="border-left: 5px solid {colour}; padding: 6px 10px; white-space: pre-wrap">'
            f"<b>{self.status.value}.</b> {html.escape(self.message)}</div>"
        )


def result_of(answer: Answer, *arguments: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """Call the student's function on a copy of the arguments, and insist on numbers of this shape."""
    return _numbers(_returned(answer, copy.deepcopy(arguments)), shape)


def _returned(answer: Answer, arguments: tuple[Any, ...]) -> Any:
    if explanation := failed_definition(getattr(answer, "__name__", "")):
        raise Feedback(Status.UNREADABLE, explanation)
    try:
        value = answer(*arguments)
        value = list(value) if isinstance(value, Iterator) else value
    except NotImplementedError:
        value = ...
    except Exception as error:
        line = [
            frame for frame in traceback.extract_tb(error.__traceback__) if "tcnn_lib" not in frame.filename
        ]
        where = f"\nIt came from this line: {line[0].line}" if line and line[0].line else ""
        raise Feedback(Status.ERROR, f"{type(error).__name__}: {error}{where}") from None
    if value is Ellipsis:
        raise Feedback(
            Status.NOT_STARTED,
            "Write your code in place of the dots, return the result, and run the cell again.",
        )
    if value is None:
        raise Feedback(
            Status.NO_RESULT,
            "Your function returned nothing. Hand the result back with return, since print only shows it, "
            "and make sure that the function always reaches a return.",
        )
    return value


def _numbers(value: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    wanted = "one number" if shape == () else f"an array of shape {shape}"
    try:
        result = np.array(value.toarray() if sparse.issparse(value) else value, dtype=complex)
    except (TypeError, ValueError):
        raise Feedback(Status.WRONG_SHAPE, f"Return {wanted}, not this {type(value).__name__}.") from None
    if np.any(abs(result.imag) > 1e-9):
        raise Feedback(Status.WRONG, "Your result has an imaginary part, and it should be real.")
    if result.shape != shape and not (shape == () and result.size == 1):
        got = "one number" if result.shape == () else f"shape {result.shape}"
        raise Feedback(Status.WRONG_SHAPE, f"Return {wanted}. Your function gave {got}.")
    return result.real.reshape(shape).copy()


def match(
    answer: Answer,
    right: Answer,
    cases: Iterable[tuple[Any, ...]],
    near_misses: Mapping[str, Answer],
    tolerance: float = 1e-6,
) -> None:
    """Judge a function with no randomness. A near miss must explain the answer on every case."""
    trials = list(cases)

    def results(function: Answer) -> list[Any]:
        return [np.asarray(function(*copy.deepcopy(case)), dtype=float) for case in trials]

    def same(one: Any, other: Any) -> bool:
        return bool(np.allclose(one, other, rtol=tolerance, atol=1e-9, equal_nan=True))

    expected = results(right)
    got = [result_of(answer, *case, shape=value.shape) for case, value in zip(trials, expected, strict=True)]
    if all(map(same, got, expected)):
        return
    for message, mistake in near_misses.items():
        if all(map(same, got, results(mistake))):
            raise Feedback(Status.NEAR_MISS, message)
    case, yours, ours = next(row for row in zip(trials, got, expected, strict=True) if not same(*row[1:]))
    inputs = ", ".join(map(_brief, case))
    raise Feedback(
        Status.WRONG, f"For the input ({inputs}) you gave {_brief(yours)}, and we expected {_brief(ours)}."
    )


def check_example(
    answer: Answer, *arguments: Any, gives: Any, slips: Mapping[str, Any] | None = None, within: float = 1e-6
) -> Feedback:
    """Judge one worked example. Homework uses this, because a judge would have to contain the solution.

    `slips` maps a message to the wrong result that earns it.
    """
    wanted = np.asarray(gives, dtype=float)

    def judge(result: NDArray[np.float64]) -> str:
        if np.allclose(result, wanted, rtol=0, atol=within, equal_nan=True):
            return "That is one example. The marking tries others."
        for message, slip in (slips or {}).items():
            require(not np.allclose(result, slip, rtol=0, atol=within, equal_nan=True), message)
        raise Feedback(Status.WRONG, f"You gave {_brief(result)}, and we expected {_brief(wanted)}.")

    return _verdict(answer, arguments, wanted.shape, judge)


def check_rules(
    answer: Answer, *arguments: Any, shape: tuple[int, ...], rules: Mapping[str, Answer]
) -> Feedback:
    """Judge an answer that has no one right value. `rules` maps a complaint to the test that avoids it."""

    def judge(result: NDArray[np.float64]) -> str:
        for message, holds in rules.items():
            require(holds(result), message)
        return "It passes these checks. The marking makes others."

    return _verdict(answer, arguments, shape, judge)


def _verdict(answer: Answer, arguments: tuple[Any, ...], shape: tuple[int, ...], judge: Answer) -> Feedback:
    handed = copy.deepcopy(arguments)
    try:
        verdict = Feedback(Status.CORRECT, judge(_numbers(_returned(answer, handed), shape)))
        for number, (before, after) in enumerate(zip(arguments, handed, strict=True)):
            if isinstance(before, np.ndarray | list) and not np.array_equal(before, after):
                raise Feedback(Status.SIDE_EFFECT, side_effect(answer, number))
    except Feedback as feedback:
        verdict = feedback
    # nbgrader's Validate button takes any cell that raises nothing for a pass.
    if os.environ.get("NBGRADER_VALIDATING") and verdict.status is not Status.CORRECT:
        raise AssertionError(repr(verdict))
    return verdict


def side_effect(answer: Answer, number: int) -> str:
    """What to tell a student whose function changed the argument with this number."""
    names = list(inspect.signature(answer).parameters)
    name = names[min(number, len(names) - 1)]
    return (
        f"Your function changed its argument {name}, so whoever called it has lost the original. "
        f"Start with {name} = {name}.copy()."
    )


def require(holds: Any, message: str, status: Status = Status.NEAR_MISS) -> None:
    """Judge one property, as is needed for a random algorithm."""
    if not holds:
        raise Feedback(status, message)


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return " ".join(np.array2string(value, precision=5, threshold=16, separator=", ").split())
    return str(value)
