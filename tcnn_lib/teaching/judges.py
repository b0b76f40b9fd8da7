"""The two kinds of judge: of a function that the student wrote or mended, and of a letter that they chose."""

import copy
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.teaching import wording
from tcnn_lib.teaching.calling import STYLES, numbers, returned
from tcnn_lib.teaching.feedback import Answer, Feedback, Status, require

Case = tuple[Any, ...]
Parts = list[NDArray[Any]]

REPEATS = 25
STILL_THERE = (
    "It gives the same results as the faulty function. Find the fault, mend it, and run the cell again."
)
OWN_DICE = (
    "The same seed gave different results. Draw every random number from `rng`, and not from np.random "
    "or a new generator."
)


class Rule(NamedTuple):
    """Something that must be true of an answer, beyond its results on the cases.

    complaint:  what the student is told if it is not.
    holds:      from the answer, as a function that returns arrays, to whether it is.
    broken_by:  a wrong answer that earns this complaint. The tests try it.
    """

    complaint: str
    holds: Answer
    broken_by: Answer


class Observation(NamedTuple):
    """How to compare answers that may rightly differ, such as random ones.

    what:     names the thing that is compared, as the start of a sentence.
    measure:  from the answer and a case's arguments to that thing, as numbers.
    within:   how far it may be from ours.
    """

    what: str
    measure: Answer
    within: float


@dataclass(frozen=True)
class Exercise:
    """A function to write, or to mend.

    right:     a right answer. Its name and the names of its parameters are the exercise's.
    cases:     the arguments on which answers are compared, the simplest first.
    slips:     near misses: from a message to a wrong function. It is given if they agree on every case.
    remark:    follows "Correct."
    returns:   if the function returns several things, their names.
    planted:   for an exercise in debugging, the faulty function that the lesson prints.
    rules:     are tried once the cases agree.
    observed:  what to compare in place of the results.
    """

    right: Answer
    _: KW_ONLY
    cases: Sequence[Case]
    slips: Mapping[str, Any]
    remark: str
    returns: tuple[str, ...] = ()
    planted: Answer | None = None
    rules: Sequence[Rule] = ()
    observed: Observation | None = None

    @property
    def name(self) -> str:
        return self.right.__name__

    @property
    def near_misses(self) -> dict[str, Answer]:
        return {**self.slips, **{rule.complaint: rule.broken_by for rule in self.rules}}

    def judge(self, answer: Answer) -> Answer:
        """Raise Feedback, or return the answer as a function that takes and returns arrays, whatever its style."""
        complaints = []
        for style in STYLES[:1] if self.planted else STYLES:  # code to be mended has its style already
            try:
                return self._judge_in(style, answer)
            except Feedback as complaint:
                if complaint.status in (Status.NOT_STARTED, Status.STOPPED):
                    raise
                complaints.append(complaint)
        raise next((one for one in complaints if one.status is Status.NEAR_MISS), complaints[0])

    def _judge_in(self, style: Answer, answer: Answer) -> Answer:
        function = self._on_arrays(answer, style)
        results = [
            self._result(function, case, shapes)
            for case, shapes in zip(self.cases, self._shapes, strict=True)
        ]
        if not self._same(results, self._expected):
            if self.planted and self._same(results, self._results_of(self.planted)):
                raise Feedback(Status.NOT_MENDED, STILL_THERE)
            for message, mistaken in self._mistaken.items():
                require(not self._same(results, mistaken), message)
            raise self._first_difference(results)
        for rule in self.rules:
            require(rule.holds(function), rule.complaint)
        return lambda *arguments: function(*map(_like, arguments, self.cases[0]))

    def _on_arrays(self, answer: Answer, style: Answer = STYLES[0]) -> Answer:
        def function(*arguments: Any) -> Any:
            value = returned(answer, tuple(map(style, arguments)))
            if not self.returns:
                return numbers(value, None)[()]
            names = ", ".join(self.returns)
            message = f"Return {len(self.returns)} things, with commas between them, as in: return {names}"
            is_several = isinstance(value, tuple | list | np.ndarray) and np.iterable(value)
            require(is_several and len(value) == len(self.returns), message, Status.WRONG_SHAPE)
            return tuple(
                numbers(part, None, name)[()] for name, part in zip(self.returns, value, strict=True)
            )

        return function

    def _parts(self, function: Answer, case: Case) -> Parts:
        value = function(*copy.deepcopy(case))
        return [np.asarray(part) for part in (value if self.returns else [value])]

    def _result(self, function: Answer, case: Case, shapes: Sequence[tuple[int, ...]]) -> Parts:
        """A result of the wrong shape is kept, since a near miss may explain it."""
        try:
            parts = self._parts(function, case)
            if any(isinstance(argument, np.random.Generator) for argument in case):
                for _ in range(REPEATS if parts[0].size < REPEATS else 1):  # a few coins can agree by luck
                    require(self._same([parts], [self._parts(function, case)], within=0), OWN_DICE)
            parts = [
                part.reshape(()) if shape == () and part.size == 1 else part
                for part, shape in zip(parts, shapes, strict=True)
            ]
            if self.observed:
                numbers(parts[0], shapes[0])
                return [np.asarray(self.observed.measure(function, *copy.deepcopy(case)))]
            return parts
        except Feedback as feedback:
            if feedback.status in (Status.ERROR, Status.NO_RESULT, Status.STOPPED):
                feedback.message += wording.inputs(self.right, case)
            raise

    def _results_of(self, ours: Answer) -> list[Parts]:
        function = self._on_arrays(ours)
        return [
            self._result(function, case, shapes)
            for case, shapes in zip(self.cases, self._shapes, strict=True)
        ]

    @cached_property
    def _shapes(self) -> list[list[tuple[int, ...]]]:
        return [
            [part.shape for part in self._parts(self._on_arrays(self.right), case)] for case in self.cases
        ]

    @cached_property
    def _expected(self) -> list[Parts]:
        return self._results_of(self.right)

    @cached_property
    def _mistaken(self) -> dict[str, list[Parts]]:
        return {message: self._results_of(slip) for message, slip in self.slips.items()}

    def _agree(
        self, one: NDArray[Any], other: NDArray[Any], within: float | None = None
    ) -> NDArray[np.bool_]:
        if within is None:
            within = self.observed.within if self.observed else 1e-9
        return np.asarray(np.isclose(one * 1.0, other * 1.0, rtol=1e-6, atol=within, equal_nan=True))

    def _same(self, results: list[Parts], others: list[Parts], within: float | None = None) -> bool:
        return all(
            one.shape == other.shape and self._agree(one, other, within).all()
            for parts, other_parts in zip(results, others, strict=True)
            for one, other in zip(parts, other_parts, strict=True)
        )

    def _first_difference(self, results: list[Parts]) -> Feedback:
        names = [self.observed.what] if self.observed else self.returns or ["The result"]
        case, name, yours, ours = next(
            (case, name, yours, ours)
            for case, parts, expected in zip(self.cases, results, self._expected, strict=True)
            for name, yours, ours in zip(names, parts, expected, strict=True)
            if not self._same([[yours]], [[ours]])
        )
        try:
            numbers(yours, ours.shape, name)
        except Feedback as wrong_shape:
            return Feedback(wrong_shape.status, wrong_shape.message + wording.inputs(self.right, case))
        how = wording.difference(yours, ours, self._agree(yours, ours)) + wording.cut_fractions(yours, ours)
        return Feedback(Status.WRONG, f"{name} is not right: {how}{wording.inputs(self.right, case)}")


def _like(argument: Any, tested: Any) -> Any:
    """An answer that was tested on floats may write into its argument, and whole numbers would cut its fractions off."""
    is_floats = isinstance(tested, np.ndarray) and tested.dtype.kind == "f"
    return np.asarray(argument, dtype=float) if is_floats else argument


@dataclass(frozen=True)
class Question:
    """A question in words. The answer is a function that returns the letter of an option.

    name:     that function's name.
    right:    the right letter.
    reasons:  for every letter, why that option is right or wrong.
    """

    name: str
    right: str
    reasons: Mapping[str, str]

    @property
    def remark(self) -> str:
        return self.reasons[self.right]

    def judge(self, answer: Answer) -> Answer:
        how = f'Return one of the letters {", ".join(self.reasons)} in quotes, as in: return "a"'
        try:
            choice = returned(answer, ())
        except Feedback as feedback:
            message = how if feedback.status is Status.NOT_STARTED else f"{feedback.message}\n{how}"
            raise Feedback(feedback.status, message) from None
        letter = (
            unicodedata.normalize("NFKC", choice).lower().strip(" ().") if isinstance(choice, str) else ""
        )
        require(letter in self.reasons, how, Status.WRONG_SHAPE)
        require(letter == self.right, self.reasons[letter], Status.WRONG)
        return answer
