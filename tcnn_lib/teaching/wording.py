"""Inputs and results, written out for feedback."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

FEWEST_DIGITS, MOST_DIGITS = 5, 17
SHOWN_WHOLE = 25  # entries


def brief(value: Any, digits: int = FEWEST_DIGITS) -> str:
    """A function is shown by its docstring, which should be its formula."""
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if callable(value):
        return inspect.getdoc(value) or "a function"
    if isinstance(value, np.ndarray | np.generic):
        if value.size > SHOWN_WHOLE:
            return f"an array of shape {value.shape}"
        value = value.tolist()
    if isinstance(value, list | tuple):
        inside = ", ".join(brief(part, digits) for part in value)
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return f"{value + 0:.{digits}g}" if isinstance(value, float) else str(value)


def inputs(function: Callable[..., Any], case: Sequence[Any]) -> str:
    names = inspect.signature(function).parameters
    lines = [f"    {name} = {brief(value)}" for name, value in zip(names, case, strict=False)]
    return "\n".join(["", "We called it with:", *lines]) if lines else ""


def cut_fractions(yours: NDArray[Any], ours: NDArray[Any]) -> str:
    """A warning, if whole numbers came where fractions were due."""
    warning = (
        "\nYour result can hold only whole numbers. An array that is made of whole numbers cuts off any fraction that "
        "you write into it. np.zeros and .astype(float) give arrays that keep them."
    )
    return warning if yours.ndim and yours.dtype.kind == "i" and np.any(np.nan_to_num(ours * 1.0) % 1) else ""


def difference(yours: NDArray[Any], ours: NDArray[Any], agree: NDArray[np.bool_]) -> str:
    """'you gave ..., and we expected ...', with as many digits as tell the two apart."""
    place = tuple(np.argwhere(~agree)[0].tolist())
    if ours.dtype == bool and np.isin(yours, (0, 1)).all():
        yours = yours.astype(bool)
    digits = next(
        (n for n in range(FEWEST_DIGITS, MOST_DIGITS) if brief(yours[place], n) != brief(ours[place], n)),
        MOST_DIGITS,
    )
    if ours.size > SHOWN_WHOLE:
        return (
            f"{np.sum(~agree)} of the {ours.size} entries differ. At {list(place)} "
            f"you gave {brief(yours[place], digits)}, and we expected {brief(ours[place], digits)}."
        )
    first = f" They first differ at {list(place)}." if ours.size > 4 else ""
    return f"you gave {brief(yours, digits)}, and we expected {brief(ours, digits)}.{first}"
