"""How far a rate can be trusted."""

from typing import NamedTuple

from tcnn_lib.core.validation import require_whole

NORMAL_QUANTILE_95 = 1.959963984540054


class Rate(NamedTuple):
    """`hits` out of `trials`, with Wilson's 95% interval, which stays honest near 0% and 100%."""

    hits: int
    trials: int
    value: float
    low: float
    high: float

    def __repr__(self) -> str:
        # Enough digits that 4,999 of 5,000 does not read as 100%.
        digits = 0 if self.trials <= 100 else 1 if self.trials <= 1000 else 2
        return f"{self.value:.{digits}%} ({100 * self.low:.{digits}f}–{100 * self.high:.{digits}f})"


def rate(hits: int, trials: int) -> Rate:
    require_whole("trials", trials, at_least=1)
    require_whole("hits", hits, at_least=0, at_most=trials)
    z2 = NORMAL_QUANTILE_95**2
    centre = (hits + z2 / 2) / (trials + z2)
    radius = (z2 * (hits * (trials - hits) / trials + z2 / 4)) ** 0.5 / (trials + z2)
    return Rate(int(hits), int(trials), hits / trials, max(0.0, centre - radius), min(1.0, centre + radius))
