"""The judge of a model: rules and costs that the student wrote with the builder, tried on every state."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.builder import EnergyBuilder
from tcnn_lib.teaching import wording
from tcnn_lib.teaching.calling import returned
from tcnn_lib.teaching.feedback import Answer, Feedback, Status, require
from tcnn_lib.teaching.judges import Case

NOT_A_BUILDER = "Return the builder itself, as in: return builder. We call its .build() for you."


@dataclass(frozen=True)
class Model:
    """A function that returns an `EnergyBuilder`. Any rules pass that allow the right states, at the right costs.

    right:   a right answer. Its name and the names of its parameters are the exercise's.
    cases:   arguments that give so few neurons that all their states can be listed.
    fault:   from a state that is not valid, and a case's arguments, to the rule that it breaks, in words.
    slips:   near misses: from a message to a wrong function.
    remark:  follows "Correct."
    """

    right: Answer
    _: KW_ONLY
    cases: Sequence[Case]
    fault: Answer
    slips: Mapping[str, Answer]
    remark: str

    @property
    def name(self) -> str:
        return self.right.__name__

    @property
    def near_misses(self) -> dict[str, Answer]:
        return dict(self.slips)

    def judge(self, answer: Answer) -> Answer:
        tables = [self._costs(answer, case) for case in self.cases]
        for case, yours in zip(self.cases, tables, strict=True):
            ours = self._costs(self.right, case)
            if (wrong := np.flatnonzero(~_agree(yours, ours))).size:
                for message, slip in self.slips.items():
                    same = (
                        _agree(t, self._costs(slip, c)).all() for t, c in zip(tables, self.cases, strict=True)
                    )
                    require(not all(same), message)
                raise self._example(case, wrong[0], yours[wrong[0]], ours[wrong[0]])
        return lambda *arguments: returned(answer, arguments)

    def _states(self, case: Case) -> NDArray[Any]:
        neurons = self.right(*case).neurons
        return np.reshape(list(product([0, 1], repeat=neurons.size)), (-1, *neurons.shape))

    def _costs(self, function: Answer, case: Case) -> NDArray[Any]:
        """Of every state, with NaN for one that is not valid."""
        try:
            builder = returned(function, copy.deepcopy(case))
        except Feedback as feedback:
            feedback.message += wording.inputs(self.right, case) * (feedback.status is not Status.NOT_STARTED)
            raise
        require(isinstance(builder, EnergyBuilder), NOT_A_BUILDER, Status.WRONG_SHAPE)
        states = self._states(case)
        shapes = f"Your neurons have the shape {builder.neurons.shape}, and we expected {states.shape[1:]}."
        require(
            builder.neurons.shape == states.shape[1:],
            shapes + wording.inputs(self.right, case),
            Status.WRONG_SHAPE,
        )
        return builder.build().costs(states)

    def _example(self, case: Case, number: int, yours: float, ours: float) -> Feedback:
        state = self._states(case)[number]
        if np.isnan(ours):
            words = f"Your rules allow this state, although {self.fault(state, *case)}:"
        elif np.isnan(yours):
            words = "Your rules forbid this state, although nothing is wrong with it:"
        else:
            words = f"This state costs {yours:.10g} in your model, and it should cost {ours:.10g}:"
        return Feedback(Status.WRONG, f"{words}\n{state}{wording.inputs(self.right, case)}")


def _agree(one: NDArray[Any], other: NDArray[Any]) -> NDArray[np.bool_]:
    return np.isclose(one, other, equal_nan=True)
