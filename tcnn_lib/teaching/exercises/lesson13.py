"""Does chaos help?"""

import math
from functools import partial
from typing import Any

import numpy as np
from scipy.stats import binom

from tcnn_lib import tsp
from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.entries import Entry
from tcnn_lib.teaching.judges import Exercise, Question


def good_share(gaps: Any) -> Any:
    return 100 * np.mean(gaps < 2)


def best_setting(trials: Any) -> Any:
    return trials.mean(axis=1).argmax()


def lead_over(mine: Any, theirs: Any, *, ddof: int = 1, errors: float = 2) -> tuple[float, float, float]:
    mean, error = np.mean(mine - theirs), np.std(mine - theirs, ddof=ddof) / math.sqrt(len(mine))
    return mean, mean - errors * error, mean + errors * error


def sign_test(differences: Any) -> float:
    return binom.sf(sum(differences < 0) - 1, len(differences), 0.5)


check = Checks(
    Exercise(
        good_share,
        cases=[(np.array(gaps),) for gaps in ([0, 1.5, 6, np.nan], [np.nan, 0.4, np.nan, 3, 9], [1.0, 2.5])],
        planted=lambda gaps: good_share(np.nan_to_num(gaps)),
        slips={
            "Now the failed runs are left out. They must count, as runs that were not good.": (
                lambda gaps: good_share(gaps[~np.isnan(gaps)])
            ),
            "That is the share of runs that are not good.": lambda gaps: 100 - good_share(gaps),
        },
        remark="A run with no tour now counts against its method.",
    ),
    Question(
        "fair_claim",
        right="d",
        reasons={
            "a": "We tried one problem, one size and one budget. No experiment can show 'never'.",
            "b": "Those two differ in far more than chaos and noise. Nozawa is chaotic too, and is behind the calm ones.",
            "c": "Overlapping intervals are no proof of a tie. With 200 maps, a lead appears.",
            "d": "It says what was found, and under which conditions.",
        },
    ),
    Entry(
        "my_method",
        maps=[tsp.random_cities(16, seed=800_000 + number) for number in range(6)],
        remark="Your entry gives tours, and can be repeated. Step 3 shows how good they are.",
    ),
    Exercise(
        best_setting,
        cases=[
            (np.array(trials, float),)
            for trials in (
                [[100, 0, 0], [50, 50, 50]],
                [[0, 50], [100, 0], [50, 100], [100, 50]],
                [[50, 50, 50, 50], [100, 100, 100, 0], [0, 0, 0, 50]],
            )
        ],
        slips={
            "More good runs are better. Take the largest mean.": lambda trials: best_setting(-trials),
            "That is the easiest map. Each setting is a row, so take the mean along axis=1.": (
                lambda trials: best_setting(trials.T)
            ),
            "That is the best mean itself. Return the number of its row.": lambda trials: trials.mean(
                axis=1
            ).max(),
            "That row has the best single map. Compare the means.": lambda trials: trials.max(
                axis=1
            ).argmax(),
        },
        remark="Its score on the practice maps flatters it. That is why step 3 uses other maps.",
    ),
    Exercise(
        lead_over,
        cases=[
            (np.array([100.0, 50, 75, 25]), np.array([75.0, 50, 25, 50])),
            (np.array([0.0, 50, 100]), np.array([50.0, 75, 100])),
        ],
        returns=("mean", "low", "high"),
        slips={
            "Use ddof=1 in np.std.": partial(lead_over, ddof=0),
            "Go two standard errors to each side, and not one.": partial(lead_over, errors=1),
            "That is the spread of single maps. Divide it by the square root of their number.": (
                lambda mine, theirs: lead_over(mine, theirs, errors=2 * math.sqrt(len(mine)))
            ),
            "It is mine minus theirs, so that a lead of yours is positive.": (
                lambda mine, theirs: lead_over(theirs, mine)
            ),
        },
        remark="Your entry is the row YOURS.",
    ),
    Exercise(
        sign_test,
        cases=[(np.array([-1, -0.2, 0.4, -3, -1, -2]),), (np.array([1, -1, 2.0, -5]),)],
        slips={
            "That is the chance of exactly so many. We want so many or more.": (
                lambda differences: binom.pmf(sum(differences < 0), len(differences), 0.5)
            ),
            "Include the number that was seen itself.": (
                lambda differences: binom.sf(sum(differences < 0), len(differences), 0.5)
            ),
        },
        remark="Five wins out of six happen by luck one time in nine. Six maps prove very little.",
    ),
)
