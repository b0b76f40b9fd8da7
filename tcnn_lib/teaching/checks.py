"""A lesson's `check`: it finds the judge of an exercise, and draws with the code that passes."""

import inspect
from collections.abc import Iterator, Mapping
from types import CodeType
from typing import Any, Protocol

from tcnn_lib.plots.canvas import show
from tcnn_lib.teaching.calling import require_readable
from tcnn_lib.teaching.feedback import Answer, Feedback, Status
from tcnn_lib.widgets import Explorer


class Judge(Protocol):
    """`judge` raises Feedback, or returns the function that passed."""

    @property
    def name(self) -> str: ...

    @property
    def remark(self) -> str: ...

    def judge(self, answer: Answer) -> Answer: ...


class Checks:
    """The judges of one lesson. Call it with the function that an exercise asked for."""

    def __init__(self, *judges: Judge) -> None:
        self.judges = {judge.name: judge for judge in judges}

    def __call__(self, answer: Answer, draw: Answer | None = None) -> Feedback:
        """Judge the function. Its name says which exercise it answers.

        If it passes, `draw` is called. Each of its parameters names an exercise, and is given the student's function
        for it. It returns a figure, which its docstring describes, or a live figure that has shown itself.
        """
        if not callable(answer):
            raise ValueError("give check the function itself, with no brackets after its name")
        name = getattr(answer, "__name__", "")
        if name not in self.judges:
            return no_exercise(name)
        notebook = getattr(inspect.unwrap(answer), "__globals__", {})
        try:
            passed = self._passed(name, answer, notebook)
        except Feedback as feedback:
            return feedback
        remark = self.judges[name].remark
        return (
            Feedback(Status.CORRECT, remark)
            if draw is None
            else self._drawn(draw, {name: passed}, notebook, remark)
        )

    def _passed(self, name: str, answer: Answer, notebook: Mapping[str, Any]) -> Answer:
        """If the function fails, and calls an earlier step that fails too, that step is the one to mend."""
        require_readable(answer)
        try:
            return self.judges[name].judge(answer)
        except Feedback as feedback:
            if feedback.status is Status.STOPPED:
                raise
            order = list(self.judges)
            used = set(_names_in(getattr(answer, "__code__", None)))
            for earlier in order[: order.index(name)]:
                if earlier in used and not self._step(earlier, notebook):
                    message = (
                        f"This step calls `{earlier}`, which does not pass its own check yet. Finish that one"
                    )
                    raise Feedback(Status.EARLIER_STEP, f"{message}, and then run this cell again.") from None
            raise

    def _step(self, name: str, notebook: Mapping[str, Any]) -> Answer | None:
        try:
            return self._passed(name, notebook[name], notebook) if callable(notebook.get(name)) else None
        except Feedback:
            return None

    def _drawn(
        self, draw: Answer, passed: dict[str, Answer], notebook: Mapping[str, Any], remark: str
    ) -> Feedback:
        steps = {
            name: passed.get(name) or self._step(name, notebook)
            for name in inspect.signature(draw).parameters
        }
        if missing := " and ".join(f"`{name}`" for name, step in steps.items() if step is None):
            return Feedback(
                Status.CORRECT, f"The picture also needs {missing}. When that passes, run this cell again."
            )
        try:
            drawing = draw(**steps)
        except Feedback as feedback:
            message = f"Your code passed our small examples, but not the large one for the picture.\n{feedback.message}"
            return Feedback(feedback.status, message)
        if not isinstance(drawing, Explorer):
            show(drawing, inspect.getdoc(draw) or "")
        return Feedback(Status.CORRECT, remark)


def no_exercise(name: str) -> Feedback:
    return Feedback(
        Status.NO_EXERCISE,
        f"There is no exercise called {name!r} here. If you renamed the function, give it the lesson's name again. "
        "If your notebook is from an earlier edition, the exercise no longer exists: your work is unharmed, "
        "and you can compare it with the solution below it.",
    )


def _names_in(code: CodeType | None) -> Iterator[str]:
    """The global names that a function uses, in its comprehensions too."""
    if code:
        yield from code.co_names
        for inner in code.co_consts:
            yield from _names_in(inner if isinstance(inner, CodeType) else None)
