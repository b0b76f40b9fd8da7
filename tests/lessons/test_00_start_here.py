from itertools import combinations
from math import factorial

import numpy as np
from every_lesson import Lesson, says
from pytest import approx

from tcnn_lib import tsp


class TestStartHere(Lesson):
    number = "00"

    def before_trying(self, lesson):
        lesson.box._take("cities.csv", b"name,x,y\nA,0,0\nB,3,4\nC,3,0\nD,0,4")

    @says(
        "There are about 60 million billion different round trips, and she wants a short one.",
        "The plain descent (orange) falls into the first valley that it meets, and stays there.",
        "What it holds is a tangle, and sometimes not even a tour.",
        "The chaotic network (blue) keeps changing its mind for hundreds of sweeps, at a much higher energy.",
        "Then it freezes, and it freezes lower.",
    )
    def test_chaos_wanders_and_then_freezes_lower(self, lesson):
        assert factorial(19) / 2 == approx(60e15, rel=0.02)
        assert np.array_equal(lesson.wandering.v[0], lesson.falling.v[0]) and np.array_equal(
            lesson.falling.at(100) > 0.5, lesson.falling.v[-1] > 0.5
        )
        assert (
            lesson.wandering.energy[100:300].mean()
            > 1.5 * lesson.falling.energy[-1]
            > 1.5 * lesson.wandering.energy[-1]
        )
        assert (
            tsp.decode(lesson.europe, lesson.wandering.v[-1])
            and lesson.results["plain descent"].valid.mean() < 0.9
        )

    @says(
        "It was not luck: the plain descent's typical tour is about twice as long as the chaotic network's.",
        "Tuning the descent closes most of that gap, but not all of it.",
        "The simple 2-opt comes within 3% of our network's typical tour in a handful of sweeps, and "
        "finds the very best one about as often.",
    )
    def test_it_was_not_luck_and_the_controls_come_close(self, lesson):
        network, plain, tuned, two_opt = (np.nanmedian(runs.costs) for runs in lesson.results.values())
        assert plain / network == approx(2, abs=0.3) and 1.03 < tuned / network < 1.3
        assert two_opt / network == approx(1, abs=0.03) and lesson.results["2-opt"].sweeps.mean() < 8
        ours, theirs = (lesson.results[name].optimal_rate for name in ("chaos that fades", "2-opt"))
        assert theirs.high >= ours.low and ours.high >= theirs.low

    @says("The network's best tour never crosses itself, although nobody told it that crossings are bad.")
    def test_the_best_tour_never_crosses_itself(self, lesson):
        x, y = lesson.europe.coordinates[list(lesson.best.order)].T
        legs = list(zip(x + 1j * y, np.roll(x + 1j * y, -1), strict=True))

        def separates(leg, other):
            return np.prod(((np.array(other) - leg[0]) / (leg[1] - leg[0])).imag) < -1e-9

        assert not any(
            separates(one, other) and separates(other, one) for one, other in combinations(legs, 2)
        )
