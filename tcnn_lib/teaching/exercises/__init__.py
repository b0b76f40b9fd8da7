"""The judges of the lessons' exercises. Each lesson imports its own `check` from its own module."""

import importlib
import pkgutil

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.feedback import Answer, Feedback, Status


def by_lesson() -> dict[str, Checks]:
    modules = [found.name for found in pkgutil.iter_modules(__path__)]
    return {name: importlib.import_module(f"{__name__}.{name}").check for name in modules}


def check(answer: Answer) -> Feedback:
    """Judge the function that an exercise asked for, in whichever lesson has an exercise of its name."""
    name = getattr(answer, "__name__", "")
    lessons = {lesson: checks for lesson, checks in by_lesson().items() if name in checks.judges}
    if len(lessons) > 1:
        lines = [f"from {__name__}.{lesson} import check" for lesson in lessons]
        message = f"Several lessons have an exercise called {name!r}. First run the line that names yours:"
        return Feedback(Status.NO_EXERCISE, "\n".join([message, *lines]))
    return next(iter(lessons.values()), Checks())(answer)
