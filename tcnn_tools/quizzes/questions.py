"""What a question is, and how its numbers are drawn."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

MOST_DRAWS = 10_000
REGISTER = "__recipes__"


class Part:
    """One thing that is asked, and the steps of its worked answer. Each step earns one mark."""

    def __init__(self, task: str, *steps: str) -> None:
        if not steps:
            raise ValueError(f"a part needs at least one step of its answer, and this has none: {task}")
        self.task, self.steps, self.marks = task, steps, len(steps)


class Question:
    """The setting that the parts share, and the parts. All text is Markdown, with maths between dollars."""

    def __init__(self, setting: str, *parts: Part) -> None:
        if not parts:
            raise ValueError(f"a question needs at least one part, and this has none: {setting}")
        self.setting, self.parts, self.marks = setting, parts, sum(part.marks for part in parts)


class UnsuitableNumbers(Exception):
    """The question is to be drawn again."""


def require(condition: object) -> None:
    """Draw the question's numbers again unless the condition holds."""
    if not condition:
        raise UnsuitableNumbers


Writer = Callable[[Random], Question]


@dataclass(frozen=True)
class Recipe:
    name: str
    title: str
    write: Writer

    @property
    def lesson(self) -> str:
        return self.name[:2]

    def draw(self, seed: int) -> Question:
        # Each question has a generator of its own, so that choosing others does not change its numbers.
        rng = Random(f"{seed} {self.name}")
        for _ in range(MOST_DRAWS):
            try:
                return self.write(rng)
            except UnsuitableNumbers:
                continue
        raise ValueError(f"question {self.name} met its requirements in none of {MOST_DRAWS:,} draws")


def question(name: str, title: str) -> Callable[[Writer], Writer]:
    """Put a function in the bank. `name` is its lesson and a letter, such as "03a"."""
    if not re.fullmatch("[0-9]{2}[a-z]", name):
        raise ValueError(f"a question's name is two digits and a small letter, such as 03a, and not {name!r}")

    def register(write: Writer) -> Writer:
        # A list in the function's own file, so that a copy which keeps its Python name hides no question.
        write.__globals__.setdefault(REGISTER, []).append(Recipe(name, title, write))
        return write

    return register
