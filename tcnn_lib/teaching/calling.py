"""Calling a student's function, and turning whatever happens into numbers or into feedback."""

import re
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tcnn_lib.teaching.feedback import Answer, Feedback, Status
from tcnn_lib.teaching.syntax import failed_definition

NOT_STARTED = "Write your code in place of the dots, return the result, and run the cell again."
ADVICE = {
    "broadcast|matmul": "Two arrays have shapes that do not fit. Print the .shape of each. Mind the brackets too: "
    "a * B @ c means (a * B) @ c.",
    "Cannot cast ufunc": "An array of whole numbers cannot take fractions. Make it with np.zeros, or add .astype(float).",
    "'tuple' object does not support item": "A tuple is a list that cannot be changed. Make a new one, or use list(...).",
    "operand.*'list'|multiply sequence|'list' object has no attribute": "Something here is a list, and is used as an "
    "array. An earlier step may have returned it. np.array(...) turns a list of numbers into an array. "
    "A list of arrays of different shapes must be handled one array at a time.",
}
LIBRARY = Path(__file__).parents[1]


def require_readable(answer: Answer) -> None:
    if explanation := failed_definition(getattr(answer, "__name__", "")):
        raise Feedback(Status.UNREADABLE, explanation)


def returned(answer: Answer, arguments: tuple[Any, ...]) -> Any:
    """What the function gives back, which is neither nothing nor the stub's dots."""
    try:
        with np.errstate(
            all="ignore"
        ):  # an overflow shows in the result, and its warning would hide the feedback
            value = answer(*arguments)
            value = list(value) if isinstance(value, Iterator) else value
    except NotImplementedError:
        value = ...
    except KeyboardInterrupt as stop:
        message = f"It was still running. Does every loop in it come to an end?{_where(stop, answer)}"
        raise Feedback(Status.STOPPED, message) from None
    except Exception as error:
        raise Feedback(Status.ERROR, _explained(error, answer)) from None
    if value is Ellipsis:
        raise Feedback(Status.NOT_STARTED, NOT_STARTED)
    if value is None:
        raise Feedback(
            Status.NO_RESULT,
            "Your function returned nothing. Hand the result back with return, since print only shows it, "
            "and make sure that the function always reaches a return. Calls that change their argument, "
            "such as np.fill_diagonal and append, give nothing back to return.",
        )
    return value


def _explained(error: Exception, answer: Answer) -> str:
    advice = [words for sign, words in ADVICE.items() if re.search(sign, str(error))]
    return "\n".join([f"{type(error).__name__}: {error}{_where(error, answer)}", *advice])


def _where(error: BaseException, answer: Answer) -> str:
    """The innermost line that the student wrote and, if that is in another function, the line that led there."""
    theirs = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is getattr(answer, "__globals__", None)
        and not Path(frame.f_code.co_filename).is_relative_to(LIBRARY)
    ]
    lines = [frame.line for frame in traceback.StackSummary.extract(theirs) if frame.line]
    if not lines:
        return ""
    return f"\nIt came from this line: {lines[-1]}" + f"\nwhich was reached from: {lines[0]}" * (
        lines[0] != lines[-1]
    )


def numbers(value: Any, shape: tuple[int, ...] | None, what: str = "The result") -> NDArray[Any]:
    """An array of this shape, or of any if that is None. Truth values and whole numbers keep their kind."""
    wanted = "numbers" if shape is None else _in_words(shape)
    try:
        result = np.array(value.toarray() if sparse.issparse(value) else value)
        if result.dtype.kind in "SU":
            raise TypeError
        result = result if result.dtype.kind in "biuf" else result.astype(complex)
    except (TypeError, ValueError):
        kind = "text" if isinstance(value, str) else f"this {type(value).__name__}"
        raise Feedback(Status.WRONG_SHAPE, f"{what} should be {wanted}, not {kind}.") from None
    if np.iscomplexobj(result) and np.any(abs(result.imag) > 1e-9):
        raise Feedback(Status.WRONG, f"{what} has an imaginary part, and it should be real.")
    if shape is not None and result.shape != shape and not (shape == () and result.size == 1):
        message = f"{what} should be {wanted}. Your function gave {_in_words(result.shape)}."
        raise Feedback(Status.WRONG_SHAPE, message)
    return result.real.reshape(result.shape if shape is None else shape).copy()


def _in_words(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"an array of shape {shape}"
    return f"a list or array of length {shape[0]}" if shape else "one number"


def as_given(value: Any) -> Any:
    return value.copy() if isinstance(value, np.ndarray) else _each_part(as_given, value)


def as_array(value: Any) -> Any:
    is_flat_list = isinstance(value, list) and all(map(np.isscalar, value))
    return np.array(value) if is_flat_list else as_given(value)


def orders_as_lists(value: Any) -> Any:
    is_order = isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind == "i"
    return value.tolist() if is_order else as_given(value)


def as_list(value: Any) -> Any:
    is_vector = isinstance(value, np.ndarray) and value.ndim == 1
    return value.tolist() if is_vector else as_given(value)


def as_nested_lists(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else _each_part(as_nested_lists, value)


def _each_part(convert: Answer, value: Any) -> Any:
    return type(value)(map(convert, value)) if type(value) in (list, tuple) else value


# `order[1:] + order[:1]` is right for a list and `order + 1` for an array, so an answer may suit any one of these.
# Each makes a copy, which the function is free to change.
STYLES = (as_given, as_array, orders_as_lists, as_list, as_nested_lists)
