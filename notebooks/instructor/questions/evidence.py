"""What an experiment shows: lessons 05, 10 and 13."""

import math
from itertools import pairwise
from random import Random
from statistics import fmean, pstdev

from scipy.special import stdtrit

from tcnn_lib import rate
from tcnn_tools.quizzes.arithmetic import agreed, rounded
from tcnn_tools.quizzes.questions import Part, Question, question, require
from tcnn_tools.quizzes.wording import added, listed


@question("05b", "Rates")
def rates(rng: Random) -> Question:
    runs = rng.choice([40, 60, 80, 100, 200])
    A, B = (rate(runs * percent // 100, runs) for percent in rng.sample(range(20, 81, 5), 2))
    lead, spreads = abs(A.value - B.value), [each.value * (1 - each.value) for each in (A, B)]
    exact_error = math.sqrt(sum(spreads) / runs)
    error = rounded(exact_error, 4)
    errors = agreed(lead / exact_error, lead / error, 1)
    shown, overlap = errors > 2, max(A.low, B.low) < min(A.high, B.high)
    require(lead < 0.31 and not 1.6 < errors < 3 and shown != overlap)  # either argument gives one verdict
    intervals = listed(f"{100 * each.low:.1f} to {each.high:.1%}" for each in (A, B))
    needed = 4 * sum(spreads) / lead**2
    return Question(
        f"Method A succeeds in {A.hits} of {runs} runs, and method B in {B.hits} of {runs}. The runs are "
        r"independent. A rate $p$ from $R$ runs has the standard error $\sqrt{p (1 - p)/R}$. For a difference "
        "of two rates, the squares of the standard errors add.",
        Part(
            "Do these runs show, with 95% confidence, that one method is better?",
            f"The rates are {A.value:g} and {B.value:g}, which differ by {lead:g}.",
            rf"The difference has the standard error $\sqrt{{({added(spreads)})/{runs}}} \approx {error:.4f}$. "
            f"Wilson's intervals will do instead: {intervals}.",
            rf"It is ${lead:g}/{error:.4f} \approx {errors:.1f}$ standard errors, where about 2 are needed, and "
            + (
                f"the intervals lie apart. So {'A' if A.hits > B.hits else 'B'} is better."
                if shown
                else "the intervals overlap. So neither is shown to be better."
            ),
        ),
        Part(
            "With about how many runs of each would a difference between the same two rates be two standard "
            "errors? With how many would it be three?",
            rf"Two need $R = 2^2 \times {sum(spreads):g}/{lead:g}^2 \approx {rounded(needed, 0):.0f}$.",
            rf"Three need $R = 3^2 \times {sum(spreads):g}/{lead:g}^2 \approx {rounded(needed * 9 / 4, 0):.0f}$.",
        ),
    )


@question("10a", "Controls")
def controls(rng: Random) -> Question:
    r, orbit = rng.choice([3.7, 3.75, 3.8, 3.9]), [rng.uniform(0.1, 0.9)]
    for _ in range(300):
        orbit.append(r * orbit[-1] * (1 - orbit[-1]))
    mean, spread = fmean(orbit), pstdev(orbit)
    xi = [rounded((x - mean) / spread, 1) for x in orbit[-6:]]
    products = [earlier * later for earlier, later in pairwise(xi)]
    require(all(xi) and fmean(products) < -0.3)
    return Question(
        r"A network does better when it is shaken by a signal $\xi$ from the logistic map than by Gaussian "
        "noise, whose values are independent. Both signals are scaled to the mean 0 and the variance 1. Six "
        rf"successive values of $\xi$ are {listed(f'${value:g}$' for value in xi)}.",
        Part(
            r"The autocorrelation at lag 1 is the mean of $\xi(t)\,\xi(t+1)$ over the time $t$. Estimate it from "
            "these values. What would the Gaussian noise give, on average?",
            f"The five products have the mean $({added(products)})/5 = {fmean(products):g}$.",
            "The Gaussian noise would give 0. Unlike it, this signal tends to change sign at each step.",
        ),
        Part(
            "Give two explanations of the better results that need no chaos, and a test for each.",
            "The values are distributed differently.",
            "Test: shuffle the logistic signal, which keeps its values and destroys their order.",
            "The settings suit only one source.",
            "Test: tune them for each. In place of either pair, accept the autocorrelation, with the test of a "
            "surrogate that keeps it.",
        ),
    )


@question("13a", "A lead")
def lead(rng: Random) -> Question:
    maps, trials = rng.choice([4, 5]), rng.randrange(40, 201, 10)
    gaps_A, differences = rng.choices(range(1, 13), k=maps), rng.choices(range(-1, 7), k=maps)
    gaps_B = [gap + difference for gap, difference in zip(gaps_A, differences, strict=True)]
    mean = fmean(differences)
    squares = sum((each - mean) ** 2 for each in differences)
    require(mean >= 1 and mean.is_integer() and squares > 0)
    exact_deviation = math.sqrt(squares / (maps - 1))
    deviation, factor = rounded(exact_deviation, 3), rounded(stdtrit(maps - 1, 0.975), 2)
    exact_error = exact_deviation / math.sqrt(maps)
    error = agreed(exact_error, deviation / math.sqrt(maps), 3)
    radius, rough = (agreed(each * exact_error, each * error, 2) for each in (factor, 2))
    require(abs(radius - mean) > 0.15 * mean)
    return Question(
        f"A *gap* is the percentage by which a tour is longer than the best one. On {maps} maps, method A has "
        f"the gaps {listed(gaps_A)}. On the same maps, in the same order, method B has {listed(gaps_B)}. With "
        f"{maps} values, a 95% interval reaches {factor:g} standard errors to each side of their mean.",
        Part(
            "Do these maps show that A is better? For the standard deviation, divide the sum of squares by "
            "one less than the number of values.",
            f"Map by map, B minus A is {listed(f'${each}$' for each in differences)}, with the mean {mean:g}.",
            rf"The standard deviation is $\sqrt{{{squares:g}/{maps - 1}}} \approx {deviation:.3f}$, so the "
            rf"standard error is ${deviation:.3f}/\sqrt{{{maps}}} \approx {error:.3f}$.",
            rf"The interval reaches ${factor:g} \times {error:.3f} \approx {radius:.2f}$ to each side, from "
            f"${mean - radius:.2f}$ to ${mean + radius:.2f}$. Two standard errors, from ${mean - rough:.2f}$ to "
            f"${mean + rough:.2f}$, are too few for so few maps, but earn this mark if they are called rough.",
            "The 95% interval lies above 0, so on this evidence A is better."
            if mean > radius
            else "The 95% interval holds 0, so the lead is not shown.",
        ),
        Part(
            f"A's settings were the best of {trials} that were tried on these same maps. Does that matter, and "
            "what would you do?",
            f"Yes: the winner of {trials} trials was partly lucky on these maps, so its lead is overstated.",
            "Keep its settings, and test on fresh maps.",
        ),
    )
