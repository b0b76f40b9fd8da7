"""Problems written as energies: lessons 04, 05, 06 and 17."""

import math
from itertools import combinations
from random import Random

from tcnn_tools.quizzes.arithmetic import agreed, rounded
from tcnn_tools.quizzes.questions import Part, Question, question, require
from tcnn_tools.quizzes.wording import added, listed


@question("04a", "From a rule to weights")
def rule_to_weights(rng: Random) -> Question:
    costs = [tenths / 10 for tenths in rng.sample(range(1, 10), 3)]
    least, middle, _ = sorted(costs)
    best = least + middle
    return Question(
        f"Three neurons have outputs $v_i$ of 0 or 1. When on, they cost $c_i$: {listed(costs)}. A state is "
        r"*valid* if exactly two are on. The energy is $E = \sum_i c_i v_i + "
        r"\frac{A}{2} \left(v_1 + v_2 + v_3 - 2\right)^2$, "
        "with a penalty weight $A > 0$.",
        Part(
            r"Write it as $E = -\frac{1}{2} \sum_{i,j} W_{ij} v_i v_j - \sum_i b_i v_i$ plus a constant, with "
            "symmetric weights $W_{ij}$ and $W_{ii} = 0$. Give the weights and the biases $b_i$ in terms of $A$.",
            "Since $v_i^2 = v_i$, the penalty is "
            "$A (v_1 v_2 + v_1 v_3 + v_2 v_3) - 1.5 A (v_1 + v_2 + v_3) + 2A$.",
            "So $W_{ij} = -A$ between any two neurons.",
            f"And $b_i = 1.5A - c_i$, which is {listed(f'$1.5A - {cost:g}$' for cost in costs)}.",
        ),
        Part(
            "For which $A$ does the best valid state lie below every state that is not valid?",
            f"The best valid state costs ${least:g} + {middle:g} = {best:g}$.",
            f"Its rivals are the cheapest neuron alone, at ${least:g} + A/2$, and none, at $2A$. "
            "All three on is always higher.",
            f"The first needs $A > {2 * middle:g}$ and the second $A > {best / 2:g}$. So $A > {2 * middle:g}$.",
        ),
    )


@question("05a", "Stable tours")
def stable_tours(rng: Random) -> Question:
    short, long = sorted(tenths / 10 for tenths in rng.sample(range(2, 17), 2))
    exact_diagonal = math.hypot(short, long)
    diagonal, best_limit = rounded(exact_diagonal, 3), rounded(1 / (short + long), 3)
    limits = [agreed(1 / (side + exact_diagonal), 1 / (side + diagonal), 3) for side in (short, long)]
    require(best_limit - limits[0] > 0.03)
    return Question(
        f"Four cities stand on the corners of a rectangle with the sides {short:g} and {long:g}. A "
        "Hopfield–Tank network has the weight $W_1 = 1$ on its penalties and $W_2$ on the length. When it "
        r"holds a tour, the neuron that places a city has the net input $h = 1 - W_2 \times \text{legs}$, "
        "where *legs* is the sum of the two legs that meet at that city. The tour is *stable* if $h > 0$ "
        "for every city.",
        Part(
            "There are three different tours: the best one, and two that cross themselves. For each, find "
            "the sum of the legs at a city.",
            f"Each city of the best tour has ${short:g} + {long:g} = {short + long:g}$.",
            rf"A diagonal is $\sqrt{{{short:g}^2 + {long:g}^2}} \approx {diagonal:.3f}$. Each city of a crossed "
            f"tour has a diagonal and a side: {short + diagonal:.3f} in one, and {long + diagonal:.3f} in the other.",
        ),
        Part(
            "For which $W_2$ is the best tour stable, while neither crossed tour is?",
            rf"The best tour is stable below $1/{short + long:g} \approx {best_limit:.3f}$.",
            rf"The crossed tours are stable below $1/{short + diagonal:.3f} \approx {limits[0]:.3f}$ and "
            rf"$1/{long + diagonal:.3f} \approx {limits[1]:.3f}$.",
            f"Both must go, so $W_2$ lies between {limits[0]:.3f} and {best_limit:.3f}.",
        ),
    )


@question("06a", "Temperature")
def temperature(rng: Random) -> Question:
    W, b1, b2, T = rng.randint(-7, -2), rng.randint(1, 4), rng.randint(1, 4), rng.choice([1, 2, 4])
    require(max(b1, b2) < -W)  # so that 10 and 01 are both valleys
    energies = [0, -b1, -b2, -W - b1 - b2]
    exact = [math.exp(-E / T) for E in energies]
    factors = [rounded(each, 3) for each in exact]
    one_on, total = factors[1] + factors[2], sum(factors)
    chance = agreed((exact[1] + exact[2]) / sum(exact), one_on / total, 3)
    climbs = [energies[0] + b1, energies[3] + b1]
    winner = (
        "shared equally by 10 and 01" if b1 == b2 else f"and all of it goes to {'10' if b1 > b2 else '01'}"
    )
    return Question(
        f"Two noisy 0/1 neurons have the weight $W_{{12}} = {W}$ and the biases $b_1 = {b1}$ and $b_2 = {b2}$. "
        "Their energy is $E = -W_{12} v_1 v_2 - b_1 v_1 - b_2 v_2$. A sweep updates each in turn. In the long "
        "run at the temperature $T$, the chance of a state $v_1 v_2$ is in proportion to $e^{-E/T}$.",
        Part(
            f"At $T = {T}$, what is the chance that exactly one neuron is on?",
            f"The energies of 00, 10, 01 and 11 are {listed(f'${E}$' for E in energies)}.",
            f"The factors $e^{{-E/T}}$ are {listed(f'{each:.3f}' for each in factors)}.",
            rf"The chance is ${one_on:.3f}/{total:.3f} \approx {chance:.3f}$.",
        ),
        Part(
            "What becomes of that chance as $T$ falls to 0, and which states share it?",
            f"Only the lowest energy counts in the cold. The chance tends to 1, {winner}.",
        ),
        Part(
            "At a low $T$, the network is in the state 10. How high must it climb to reach 01, and how does "
            "the wait depend on $T$?",
            f"It must pass through 00, a climb of {climbs[0]}, or through 11, a climb of {climbs[1]}. "
            f"So the barrier is {min(climbs)}.",
            f"Crossing takes about $e^{{{min(climbs)}/T}}$ sweeps, which grows without limit in the cold.",
        ),
    )


@question("17a", "A model and its weights")
def knapsack(rng: Random) -> Question:
    kilos, worths, limit = rng.sample(range(2, 8), 3), rng.sample(range(2, 10), 3), rng.randint(5, 10)
    bags = [bag for size in (1, 2, 3) for bag in combinations(range(3), size)]
    worth = {bag: sum(worths[i] for i in bag) for bag in bags}
    excess = {bag: sum(kilos[i] for i in bag) - limit for bag in bags}
    require(max(kilos) <= limit)
    best, runner_up, *_ = sorted((bag for bag in bags if excess[bag] <= 0), key=lambda bag: -worth[bag])
    burst = [bag for bag in bags if excess[bag] > 0]
    require(len(best) == 2 and worth[best] > worth[runner_up] and len(burst) >= 2)
    bounds = [2 * (worth[bag] - worth[best]) / excess[bag] ** 2 for bag in burst]
    require(max(bounds) == rounded(max(bounds), 2))
    slack = [2**power for power in range(limit.bit_length())]
    tight = [*slack[:-1], limit - sum(slack[:-1])]
    v = [f"v_{i}" for i in range(3 + len(slack))]
    rivals = [f"${added([-worth[bag], excess[bag] ** 2 / 2], ['', 'A'])}$" for bag in burst]
    return Question(
        f"The items 0, 1 and 2 weigh {listed(kilos)} kg, and are worth {listed(worths)}. A bag holds at most "
        f"{limit} kg, and should be worth as much as possible. The 0/1 neuron $v_i$ is on if item $i$ is packed.",
        Part(
            "Write an energy $E$ that is a QUBO, a quadratic in 0/1 neurons: minus the worth, plus $A/2$ times "
            "a square that can be 0 just when the load fits. Add slack neurons for the spare room.",
            f"Slack neurons of {listed(slack)} kg can make any spare room from 0 to {limit}."
            + (f" Slack of {listed(tight)} is right too." if tight != slack else ""),
            rf"$E = {added([-each for each in worths], v)} + \frac{{A}}{{2}} "
            rf"\left({added([*kilos, *slack, -limit], v)}\right)^2$.",
        ),
        Part(
            "Above which penalty weight $A$ is the lowest state the best valid bag?",
            f"The best valid bag holds the items {listed(best)}, at $E = {-worth[best]}$.",
            f"The bags that burst are too heavy by {listed(excess[bag] for bag in burst)} kg. They are lowest "
            "with all the slack off.",
            f"Their energies are then {listed(rivals)}.",
            f"None of them falls to ${-worth[best]}$ if $A > {max(bounds):g}$.",
        ),
    )
