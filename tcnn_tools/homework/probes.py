"""What a master's hidden tests may ask of an answer. Each works on a plain function too, as in JupyterLab."""

import copy
import sys
from collections.abc import Callable, Collection
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import NDArray

Answer = Callable[..., Any]


class Doubt(AssertionError):
    """A failure that a right answer could cause too, so that the lecturer is told of it."""


def result(answer: Answer, *arguments: Any) -> NDArray[np.float64]:
    """The answer's result as an array. It works on copies, so the test's own inputs are safe."""
    value = answer(*copy.deepcopy(arguments))
    assert value is not None and value is not Ellipsis
    return np.array(value, dtype=float)


def gives(answer: Answer, *arguments: Any, wanted: Any, within: float = 1e-5) -> bool:
    got, right = result(answer, *arguments), np.asarray(wanted, dtype=float)
    fits = got.shape == right.shape or (right.shape == () and got.size == 1)
    return fits and np.allclose(got, right, rtol=0, atol=within)


def follows_rng(answer: Answer, *arguments: Any, one_best: bool = False) -> bool:
    """Given a generator as its last argument, it repeats itself for one seed, and differs for some other.

    An optimiser may find the `one_best` answer from every seed. Then it need only draw from the generator.
    """

    def with_seed(seed: int) -> tuple[NDArray[np.float64], bool]:
        rng = np.random.default_rng(seed)
        value = result(lambda *copies: answer(*copies, rng), *arguments)
        return value, rng.bit_generator.state != np.random.default_rng(seed).bit_generator.state

    def repeats(seed: int) -> bool:
        return np.allclose(first, with_seed(seed)[0], rtol=1e-9, atol=0, equal_nan=True)

    first, drew = with_seed(0)
    return ((one_best and drew) or not all(map(repeats, range(1, 6)))) and repeats(0)


def calls(names: Collection[str], answer: Answer, *arguments: Any) -> bool:
    """Whether it calls any of these: functions such as "my_network" and "Energy.__init__", or whole packages."""
    through = getattr(answer, "through", lambda probe, *rest: probe(answer, *rest))
    return bool(through(_calls, list(names), *copy.deepcopy(arguments)))


def must_call(names: Collection[str], answer: Answer, *arguments: Any) -> None:
    """A student may have pasted that function's code into the answer, so a failure is a Doubt."""
    if not calls(names, answer, *arguments):
        raise Doubt(f"It never calls {next(iter(names))}.")


class _Seen(BaseException):
    pass


def _calls(answer: Answer, names: list[str], *arguments: Any) -> bool:
    def watch(frame: FrameType, event: str, _: Any) -> None:
        if frame.f_code.co_qualname in names or frame.f_globals.get("__package__") in names:
            seen.append(True)
            raise _Seen  # the rest of the run has nothing to add

    seen: list[bool] = []
    sys.setprofile(watch)
    try:
        answer(*arguments)
    except _Seen:
        pass
    finally:
        sys.setprofile(None)
    return bool(seen)
