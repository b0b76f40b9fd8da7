"""The verdict on an answer, as the student sees it."""

import html
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

Answer = Callable[..., Any]


class Status(Enum):
    NOT_STARTED = "Not started"
    NOT_MENDED = "Not mended"
    NO_EXERCISE = "Not checked"
    UNREADABLE = "Python could not read your code"
    ERROR = "Your code raised an error"
    STOPPED = "Stopped"
    EARLIER_STEP = "An earlier step comes first"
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
        colours = {Status.NOT_STARTED: "#0072B2", Status.NOT_MENDED: "#0072B2", Status.CORRECT: "#009E73"}
        colour = colours.get(self.status, "#E69F00")
        return (
            f'<div style="border-left: 5px solid {colour}; padding: 6px 10px; white-space: pre-wrap">'
            f"<b>{self.status.value}.</b> {html.escape(self.message)}</div>"
        )


def require(holds: Any, message: str, status: Status = Status.NEAR_MISS) -> None:
    if not holds:
        raise Feedback(status, message)


def side_effect(answer: Answer, number: int) -> str:
    """What to tell a student whose function changed the argument with this number."""
    names = list(inspect.signature(answer).parameters)
    name = names[min(number, len(names) - 1)]
    return (
        f"Your function changed its argument {name}, so whoever called it has lost the original. "
        f"Start with {name} = {name}.copy()."
    )
