"""Each check reads the numbers off the printed question, solves it another way, and reads the printed key."""

import math
import re
from itertools import count, permutations, product

import numpy as np
import pytest
from scipy import special, stats

from tcnn_lib import jobshop, memory, tsp
from tcnn_tools.quizzes import bank

RECIPES = {recipe.name: recipe for recipe in bank.load(bank.BANK)}
NUMBER = r"[-+]?\d+(?:\.\d+)?"


class Text(str):
    """In a pattern, # is a number and ~ is any text. Dollars are left out."""

    def match(self, pattern):
        return re.search(
            re.escape(pattern).replace(r"\#", f"({NUMBER})").replace(r"\~", ".*?"), self
        ).groups()

    def __call__(self, pattern):
        return [float(each) if "." in each else int(each) for each in self.match(pattern)]

    def between(self, start, end):
        return np.array(re.findall(NUMBER, self.split(start)[1].split(end)[0]), float)

    def says(self, pattern, *truths):
        for printed, truth in zip(self.match(pattern), truths, strict=True):
            places = len(printed.partition(".")[2])
            assert abs(float(printed) - truth) <= (0.5 * 10**-places if places else 0) + 1e-6, (pattern, self)


def slope(function, x):
    return (function(x + 1e-6) - function(x - 1e-6)) / 2e-6


def first(condition):
    return next(filter(condition, count()))


def check_01a(q, key):
    n, m, w = q("has # inputs~least # inputs~weight is #")
    biases = [b for b in range(-60, 1) if all((w * on + b >= 0) == (on >= m) for on in range(n + 1))]
    key.says(r"Together, # \le b < #", min(biases), max(biases) + 1)


def check_01b(q, key):
    examples = np.c_[np.reshape(q("x = (#, #)~x = (#, #)"), (2, 2)), [1, 1]]
    w, history = np.zeros(3), []
    for y in (0, 1, 0):
        w = w + (y - int(w @ examples[y] >= 0)) * examples[y]
        history += list(w)
    key.says("w = (#, #) and b = #~" * 3, *history)
    assert ("No:" in key) == (list(examples @ w >= 0) == [False, True])


def check_02a(q, key):
    x, y, w1, w2 = q("x = # and y = #~w_1 = # and w_2 = #")

    def loss(a, b):
        return (b * math.tanh(a * x) - y) ** 2 / 2

    truths = slope(lambda b: loss(w1, b), w2), *(slope(lambda a: loss(a, w2), at) for at in (w1, 0))
    key.says(r"Along w_2~\approx #~\approx #~w_1 it is~= #", *truths)


def check_03a(q, key):
    patterns = [q.between(f"x^{p} = (", ")") for p in (1, 2)]
    run = memory.HopfieldMemory(patterns).recall(q.between("cue (", ")"))
    assert list(key.between("ends at (", ")")) == list(run.state)
    key.says("starts at #~It ends at #", run.energies[0], run.energies[-1])
    assert list(run.state) == list(patterns["second" in key] * (-1 if "negative" in key else 1))


def check_03b(q, key):
    W, b, s = q("W_{11} = #~b_1 = #~from s_1 = #")
    assert all(np.sign(W * state + b) == -state for state in (-1, 1))
    key.says(r"goes from # to #~\times~= #", -W / 2 - b * s, -W / 2 + b * s, (W * s + b) * 2 * s)


def check_04a(q, key):
    costs, (A,) = q("c_i: #, # and #"), key("So A > #")
    for weight in (A - 0.01, A + 0.01):
        lowest = min(
            product((0, 1), repeat=3), key=lambda v: np.dot(costs, v) + weight / 2 * (sum(v) - 2) ** 2
        )
        assert (sum(lowest) == 2) == (weight > A)


def check_05a(q, key):
    a, b = q("sides # and #")
    corners = np.array([(0, 0), (a, 0), (a, b), (0, b)], float)
    cities, limits = tsp.Cities(corners, np.linalg.norm(corners[:, None] - corners, axis=2)), []
    energy = tsp.encode(cities, distance_weight=1)
    for order in [(0, 1, 2, 3), (0, 1, 3, 2), (0, 2, 1, 3)]:
        v = np.eye(4)[:, order].ravel()
        limits.append(1 / (1 - energy.net_input(v).ravel()[v == 1]).max())
    key.says("between # and #", max(limits[1:]), limits[0])


def check_05b(q, key):
    a, runs, b = q("in # of # runs~B in #")
    assert ("is better" in key) == (stats.fisher_exact([[a, runs - a], [b, runs - b]]).pvalue < 0.05)
    assert ("A is better" not in key or a > b) and ("B is better" not in key or b > a)
    variance = stats.bernoulli.var([a / runs, b / runs]).sum()
    key.says(r"standard error~\approx #", math.sqrt(variance / runs))
    assert abs(a - b) / runs / math.sqrt(variance / key(r"Two need~\approx #")[0]) == pytest.approx(2, 0.03)


def check_06a(q, key):
    W, b1, b2, T = q("W_{12} = #~b_1 = #~b_2 = #~At T = #")
    E = np.array([-W * v1 * v2 - b1 * v1 - b2 * v2 for v1, v2 in product((0, 1), repeat=2)])
    key.says(r"chance is~\approx #~barrier is #", special.softmax(-E / T)[1:3].sum(), min(E[0], E[3]) - E[2])
    assert ("equally" in key, "goes to 10" in key) == (E[1] == E[2], E[2] < E[1])


def check_07a(q, key):
    top, r, power = q("F(x) = # - #~10^{#}")
    for x in key(r"\approx #~\approx #"):
        assert top - r * abs(x) == pytest.approx(x, abs=0.006)
    key.says("takes # steps", first(lambda t: 10.0**power * r**t > 0.1))


def check_08a(q, key):
    k, epsilon, z, start = q(r"k = #~\varepsilon = #~Take z = #~from u = #")

    def step(u, z):
        return k * u - z * special.expit(u / epsilon) + z / 2

    assert slope(lambda u: step(u, key("(1 + k) = #")[0]), 0) == pytest.approx(-1)
    assert key("almost 1~= #~= #") == pytest.approx([step(start, z), step(step(start, z), z)], abs=1e-4)


def check_09a(q, key):
    z0, k, epsilon, beta = q(r"z_0 = #~k = #~\varepsilon = #~\beta = #")
    steepest = slope(lambda u: special.expit(u / epsilon), 0)
    key.says("takes # sweeps", first(lambda t: k - z0 * (1 - beta) ** t * steepest > -1))


def check_10a(q, key):
    xi = q("are #, #, #, #, # and #")
    key.says("/5 = #", np.correlate(xi, xi, "full")[4] / 5)


def check_11a(q, key):
    gain, k, z, z0, percent = q("(k + #z)~k = #~at z = #~starts at # and loses #")

    def growth(z):
        return abs(np.roots([1, -k - gain * z, gain * z])).max()

    key.says("That is~= #", growth(z))
    assert ("grows" in key) == (growth(z) > 1)
    before, after = (growth(z0 * (1 - percent / 100) ** (key("after # steps")[0] - back)) for back in (1, 0))
    assert before > 1 > after


def check_12a(q, key):
    a, b, c, d = q("takes #~then #~takes #~then #")
    shop = jobshop.Shop([[(0, a), (1, b)], [(1, c), (0, d)]])
    plans = [shop.from_queues(queues) for queues in ([[0, 3], [1, 2]], [[3, 0], [2, 1]], [[0, 3], [2, 1]])]
    key.says("= #~gives # too~= #", *(plan.makespan for plan in plans))
    path = [int(shop.codes[operation][place]) for operation in plans[2].critical_path() for place in (0, 2)]
    key.says("other. Job # on machine #, and then job # on machine #", *path)


def check_13a(q, key):
    test = stats.ttest_rel(q.between("B has", "With"), q.between("the gaps", "On the same"))
    assert key("side, from # to #") == pytest.approx(list(test.confidence_interval()), abs=0.02)
    assert ("A is better" in key) == (test.pvalue < 0.05)


def check_14a(q, key):
    *cue, warm, cold = q("is s = (#, #)~T = #~T = #")
    states = [memory.attend(np.eye(2), cue, T) for T in (warm, cold)]
    key.says("shares: (#, #)~" * 2, *np.ravel(states))
    assert ("recalls the first" in key) == (states[1][0] > 0.9)


def check_15a(q, key):
    cities = np.reshape(q("(#, #)~" * 4), (4, 2))
    lengths = [
        np.hypot(*(tour - np.roll(tour, 1, 0)).T).sum() for tour in map(np.array, permutations(cities))
    ]
    gain, (T, zeta) = lengths[0] - min(lengths), q(r"T = #~\zeta = #")
    key.says(r"best move gains #~\approx #~scores~= #", gain, math.exp(-gain / T), 2 * zeta - gain)


def check_16a(q, key):
    *w, b, data, eta = q(r"w = (#, #) and b = #~always #~\eta = #")

    def log_chances(w):
        return memory.RestrictedMachine([w], [0, 0], [b]).log_chances(list(product((0, 1), repeat=2)))

    key.says("chances are #, #, # and #", *np.exp(log_chances(w)))
    changes = [eta * slope(lambda t, e=e: log_chances(w + t * e)[int(str(data), 2)], 0) for e in np.eye(2)]
    key.says(r"\Delta w_1~\approx #~\Delta w_2~\approx #", *changes)
    assert re.findall("rises|falls", key) == ["rises" if change > 0 else "falls" for change in changes]


def check_16b(q, key):
    pictures, pixels, percent = Text(q.replace(",", ""))("its # training~has # pixels~in #%")
    key.says(r"\approx #~\approx #", math.log(1 / pictures), math.log(percent / 100 * 0.5**pixels))


def check_17a(q, key):
    kilos, worths, (limit,) = q("weigh #, # and #"), q("worth #, # and #"), q("at most #")
    sizes, (A,) = [*kilos, *key.between("Slack neurons of", "kg")], key("if A > #")
    v = np.array(list(product((0, 1), repeat=len(sizes))))
    worth, fits = v[:, :3] @ worths, v[:, :3] @ kilos <= limit
    key.says("at E = #", -worth[fits].max())
    for weight in (A - 0.005, A + 0.005):
        assert fits[np.argmin(weight / 2 * (v @ sizes - limit) ** 2 - worth)] == (weight > A)


@pytest.mark.parametrize("name", [name.removeprefix("check_") for name in dir() if name.startswith("check_")])
def test_the_printed_key_solves_the_printed_question(name):
    for seed in range(60):
        drawn = RECIPES[name].draw(seed)
        asked = " ".join([drawn.setting, *(part.task for part in drawn.parts)])
        answered = " ".join(step for part in drawn.parts for step in part.steps)
        globals()[f"check_{name}"](Text(asked.replace("$", "")), Text(answered.replace("$", "")))
