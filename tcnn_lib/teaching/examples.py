"""The checks in a homework copy. They hold one example or some rules, since a judge would contain the solution."""

import copy
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.teaching.calling import numbers, require_readable, returned
from tcnn_lib.teaching.feedback import Answer, Feedback, Status, require, side_effect
from tcnn_lib.teaching.wording import difference


def check_example(
    answer: Answer, *arguments: Any, gives: Any, slips: Mapping[str, Any] | None = None, within: float = 1e-6
) -> Feedback:
    """Judge one worked example. `slips` maps a message to the wrong result that earns it."""
    wanted = np.asarray(gives, dtype=float)

    def judge(result: NDArray[np.float64]) -> str:
        agree = np.isclose(result, wanted, rtol=0, atol=within, equal_nan=True)
        if agree.all():
            return "That is one example. The marking tries others."
        for message, slip in (slips or {}).items():
            require(not np.allclose(result, slip, rtol=0, atol=within, equal_nan=True), message)
        raise Feedback(Status.WRONG, f"On this example, {difference(result, wanted, agree)}")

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
        require_readable(answer)
        verdict = Feedback(Status.CORRECT, judge(numbers(returned(answer, handed), shape).astype(float)))
        for number, (before, after) in enumerate(zip(arguments, handed, strict=True)):
            if isinstance(before, np.ndarray | list) and not np.array_equal(before, after):
                raise Feedback(Status.SIDE_EFFECT, side_effect(answer, number))
    except Feedback as feedback:
        verdict = feedback
    # nbgrader's Validate button takes any cell that raises nothing for a pass.
    if os.environ.get("NBGRADER_VALIDATING") and verdict.status is not Status.CORRECT:
        raise AssertionError(repr(verdict))
    return verdict
