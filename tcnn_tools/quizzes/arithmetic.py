"""Rounding as a student does it, so that a key can be followed on a calculator."""

import math
from decimal import ROUND_HALF_UP, Decimal

from tcnn_tools.quizzes.questions import require


def rounded(value: float, places: int) -> float:
    """Halves go away from zero, whereas Python's `round` takes 0.125 to 0.12. The result is never -0.0."""
    without_float_noise = Decimal(f"{value:.12g}")
    return float(without_float_noise.quantize(Decimal(10) ** -places, ROUND_HALF_UP)) + 0.0


def agreed(exact: float, by_hand: float, places: int) -> float:
    """The rounded result. The question is drawn again if the key's rounded steps would lead to another."""
    require(rounded(exact, places) == rounded(by_hand, places))
    return rounded(exact, places)


def whole_steps(steps: float) -> int:
    """Round up. The question is drawn again if a little rounding on the way would change the count."""
    require(0.15 < steps % 1 < 0.85)
    return math.ceil(steps)
