"""How a temperature, or any other control parameter, is lowered."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.dynamics.base import LARGEST_SETTING, SMALLEST_SETTING


class Cooling(ABC):
    """Call it with a sweep's number to get T. After `sweeps` sweeps T is 0, so that the network settles."""

    first: float
    sweeps: int

    def __post_init__(self) -> None:
        require_number("first", self.first, at_least=0, at_most=LARGEST_SETTING)
        require_whole("sweeps", self.sweeps, at_least=1)

    def __call__(self, t: int) -> float:
        return self.temperature(t) if t < self.sweeps else 0.0

    @abstractmethod
    def temperature(self, t: int) -> float: ...


@dataclass(frozen=True)
class Geometric(Cooling):
    """T falls by the same factor at every sweep, from `first` to `last`. If they are equal, T is constant.

    first:   T in the first sweep.
    last:    T in the last.
    sweeps:  how many sweeps it lasts. After them T is 0.
    """

    first: float
    last: float
    sweeps: int = 1000

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("last", self.last, at_least=min(self.first, SMALLEST_SETTING), at_most=self.first)

    def temperature(self, t: int) -> float:
        return self.first and self.first * (self.last / self.first) ** (t / max(1, self.sweeps - 1))


@dataclass(frozen=True)
class Logarithmic(Cooling):
    """T = first / log2(2 + t).

    first:   T in the first sweep, where t is 0.
    sweeps:  how many sweeps it lasts. After them T is 0.
    """

    first: float
    sweeps: int = 1000

    def temperature(self, t: int) -> float:
        return self.first / math.log2(2 + t)


@dataclass(frozen=True)
class Fast(Cooling):
    """T = first / (1 + t).

    first:   T in the first sweep, where t is 0.
    sweeps:  how many sweeps it lasts. After them T is 0.
    """

    first: float
    sweeps: int = 1000

    def temperature(self, t: int) -> float:
        return self.first / (1 + t)


def require_schedule(schedule: object) -> None:
    if not isinstance(schedule, Cooling):
        raise ValueError(f"schedule must be one like Geometric(0.3, 0.03, sweeps=1000), not {schedule!r}")


def require_decay_rate(name: str, beta: float) -> None:
    require_number(name, beta, at_least=0, below=1)
    if 0 < beta < SMALLEST_SETTING:
        raise ValueError(
            f"{name} must be 0 or at least {SMALLEST_SETTING}, not {beta}: the run would never end"
        )


def decayed(first: float, beta: float, t: int) -> float:
    """What is left of `first` after losing a share `beta`, t times."""
    value = first * (1 - beta) ** t
    return value if value > 1e-20 else 0.0  # denormal float32 numbers are many times slower


def sweeps_to_decay(first: float, beta: float, target: float) -> int | None:
    """When `decayed` reaches the target, or None if it never does."""
    if first <= target:
        return 0
    return math.ceil(math.log(target / first) / math.log1p(-beta)) if beta else None
