from itertools import product

import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx

from tcnn_lib import rate, tsp


class TestHopfieldTank(BuiltLesson):
    number = "05"

    @says("At first it holds every leg a little, and in the end it holds one tour.")
    def test_a_haze_becomes_a_tour(self, lesson):
        run = lesson.first_runs.traces[0]
        assert run.at(0).min() > 0.3 and tsp.decode(lesson.ten, run.at(1000))

    @says("Twenty cities take 19 years, and thirty take far longer than the age of the universe.")
    def test_trying_all_tours_takes_too_long(self, lesson):
        assert round(lesson.years[20]) == 19 and lesson.years[30] > 1000 * 13.8e9

    @says("They can: ABCDE, BCDEA and EDCBA are three tables, and one tour.")
    def test_several_tables_spell_one_tour(self, lesson):
        orders = [[0, 1, 2, 3, 4], [1, 2, 3, 4, 0], [4, 3, 2, 1, 0]]
        assert np.ptp([tsp.decode(lesson.five, lesson.table_of(order)).length for order in orders]) < 1e-12

    @says("So the sum is $0.4 + 0.3 + 0.4 + 0.3 = 1.4$, which is the length of that tour.")
    def test_the_length_is_a_sum_of_products(self, lesson):
        d, v = lesson.rectangle.distances, lesson.table_of([0, 1, 2, 3])
        assert sum(
            d[i, m] * v[i, j] * v[m, (j + 1) % 4] for i, m, j in product(range(4), repeat=3)
        ) == approx(1.4)
        assert d[0].tolist() == approx([0, 0.4, 0.5, 0.3])

    @says(
        "The dark cross is the rules: it inhibits its own row and its own column.",
        "The distances are in the two columns beside it: the further a city is from the starred one, "
        "the less welcome it is next to it.",
        "Move the position to 0, and one of those columns wraps round to 9.",
    )
    def test_a_neuron_inhibits_its_cross_and_its_neighbours(self, lesson):
        expected = np.zeros((10, 10))
        expected[:, [1, 9]] = -0.5 * lesson.ten.distances[2][:, None]
        expected[2, :] = expected[:, 0] = -1
        expected[2, 0] = 0
        assert lesson.all_weights[2, 0] == approx(expected)

    @says(
        "Our two numbers are in the column of position 1, in the rows of B and D.",
        "The four neurons of the tour have positive net inputs, and all the others have negative ones.",
    )
    def test_the_net_inputs_by_hand(self, lesson):
        assert lesson.net_inputs[[1, 3], 1] == approx([0.65, -1.35])
        assert np.array_equal(lesson.net_inputs > 0, np.eye(4))

    @says("With right code, all ten runs end on a tour.")
    def test_the_students_network_ends_on_tours(self, lesson, solved):
        assert all(solved.is_tour(lesson.your_outputs(solved.plan_tour, run)) for run in range(10))
        start = np.random.default_rng(lesson.SEED).uniform(-0.1, 0.1, 100)
        yours = solved.plan_tour(lesson.ten.distances, 0.7, start, 0.15, 0.04, 200)
        assert yours == approx(lesson.first_runs.traces[0].v[200], abs=1e-3)

    @says(
        "First all the neurons sink to low outputs, since each has many rivals.",
        "Different starts end on different tours.",
    )
    def test_the_neurons_sink_and_then_choose(self, lesson):
        assert all(run.v[25].mean() < 0.15 and run.v[25].max() < 0.4 for run in lesson.first_runs.traces)
        assert len(set(lesson.first_runs.costs.round(6))) > 5

    @says(
        "On the rectangle, every city of the good tour ABCD has the legs $0.4 + 0.3$, so its limit is"
        " $1/0.7 = 1.43$.",
        "The crossed tour ABDC has $0.4 + 0.5$, and its limit is only 1.11.",
        r"On our ten cities $d_{\max} = 0.84$, which makes this **safe bound** 0.59.",
        "On the rectangle, $W_2 = 1.3$ would destroy the crossed tours and keep the good one.",
    )
    def test_each_tour_has_a_limit(self, lesson):
        lengths, limits = lesson.lengths_and_limits(lesson.rectangle)
        assert lengths == approx([1.4, 1.8, 1.6]) and limits == approx([1.43, 1.11, 1.25], abs=0.005)
        for order, stable in [([0, 1, 2, 3], True), ([0, 1, 3, 2], False), ([0, 2, 1, 3], False)]:
            v = lesson.table_of(order)
            assert (
                np.array_equal(tsp.encode(lesson.rectangle, distance_weight=1.3).net_input(v) > 0, v)
                == stable
            )
        assert (round(lesson.ten.distances.max(), 2), round(0.5 / lesson.ten.distances.max(), 2)) == (
            0.84,
            0.59,
        )

    @says(
        "At 0.55 every tour is stable.",
        "The long tours go first.",
        "At $W_2 = 1$ only about one tour in a hundred is left, and the best one, of length 2.69, is "
        "among them.",
        "At 1.3 none is left.",
    )
    def test_long_tours_lose_their_stability_first(self, lesson):
        assert len(lesson.limits) == 181_440 and lesson.limits.min() > 0.55 and lesson.limits.max() < 1.3
        assert np.mean(lesson.limits > 1) == approx(0.01, abs=0.003)
        assert lesson.all_lengths[lesson.limits > 1].min() == approx(2.690671)
        assert (
            np.diff([lesson.all_lengths[lesson.limits > W2].mean() for W2 in (0.55, 0.7, 0.9, 1.1)]).max() < 0
        )

    @says(
        "Inside the bound, every run ends on a tour.",
        "Beyond it, more and more runs fail, and the tours of the others keep getting shorter.",
        "For comparison, a random tour has a mean length of 4.8.",
        "In nearly all of those runs some city has an output below ½, and it still counts as on "
        "because it is above the mean.",
    )
    def test_shorter_tours_cost_failed_runs(self, lesson):
        valid, lengths = [one.value for one in lesson.valid_rates], np.array(lesson.mean_lengths)[:, 0]
        assert valid[:2] == [1, 1] and valid[3] > valid[4] > valid[5] > valid[6]
        heavy = lesson.by_weight[-1]
        assert np.mean(heavy.states[heavy.valid].max(axis=2).min(axis=1) < 0.5) > 0.9
        assert (
            np.diff(lengths).max() < 0.01 and lengths[0] < 4.1 and round(lesson.all_lengths.mean(), 1) == 4.8
        )

    @says(
        "Its three tours are ABDC with 100 km, ACBD with 101 km and ABCD with 105 km.",
        "But the tours become 2.08, 2.10 and 2.19, and the network can hardly tell them apart.",
        "So the radii are 2, 2, 4 and 40.",
        "The order of the tours is the same as before, and the worst is now 1.25 above the best, "
        "where it was 0.1.",
    )
    def test_the_rescaling_by_hand(self, lesson):
        orders = list(lesson.three_tours.values())
        assert [lesson.towns.tour(order).length for order in orders] == [100, 101, 105]
        assert np.round(np.array([100, 101, 105]) / 48, 2).tolist() == [2.08, 2.10, 2.19]
        radii = np.array([2, 2, 4, 40])
        between = (np.array(lesson.km) - radii - radii[:, None]) * (1 - np.eye(4)) / 4
        assert -lesson.rescaled.W.toarray().reshape(4, 4, 4, 4)[:, 0, :, 1] == approx(
            between + np.eye(4), abs=1e-5
        )
        assert [lesson.rescaled(lesson.table_of(order)) for order in orders] == approx(
            [1, 1.25, 2.25], abs=1e-5
        )

    @says(
        "For $p = 0.2$ and 100 runs, that is 0.04.",
        "The luckiest reports 35% or more, and the unluckiest 10% or less.",
        "In the long run about one interval in twenty misses the truth (the orange ones), which is "
        "what 95% means.",
        "To halve the width takes four times the runs.",
    )
    def test_intervals_cover_the_truth(self, lesson):
        assert np.sqrt(0.2 * 0.8 / 100) == approx(0.04)
        values = [one.value for one in lesson.reports_of_40_laboratories(20)]
        assert max(values) >= 0.35 and min(values) <= 0.1
        reports = [rate(count, 80) for count in np.random.default_rng(0).binomial(80, 0.2, 2000)]
        assert np.mean([not one.low <= 0.2 <= one.high for one in reports]) == approx(0.05, abs=0.02)
        few, many = rate(16, 80), rate(64, 320)
        assert (few.high - few.low) / (many.high - many.low) == approx(2, abs=0.05)

    @says("Every tour in the two batches below is 20% too long, and yet the second batch seems far better.")
    def test_failures_flatter_the_faulty_summary(self, lesson):
        assert lesson.summarise(np.array([3.0] * 4), 2.5)[1] == approx(0.2)
        assert lesson.summarise(np.array([3.0, *[np.nan] * 3]), 2.5)[1] == approx(0.05)

    @says(
        "The network, with a gap of about 9%, is far better than chance, and much the same as going "
        "to the nearest city.",
        "But 2-opt beats it clearly: the interval of their difference, printed above the figure, is "
        "far from 0.",
    )
    def test_the_network_beats_chance_and_loses_to_two_opt(self, lesson):
        gap = lesson.gaps.mean()
        assert gap["random tour"] > 4 * gap["network"] and gap["network"] == approx(9, abs=1.5)
        assert gap["network"] == approx(gap["nearest city"], abs=4.5) and lesson.low > 4

    @says(
        "The shorter tour lies lower, but every way to it leads over a ridge.",
        "Section 5 showed that this holds for every tour, however bad: inside the safe bound, each is"
        " a local minimum.",
    )
    def test_a_ridge_lies_between_two_tours(self, lesson):
        assert lesson.easiest[-1] < lesson.easiest[0] and all(way[1] > way[0] + 0.3 for way in lesson.ways)
        rng = np.random.default_rng(0)
        for v in (lesson.table_of(rng.permutation(10)) for _ in range(200)):
            assert np.array_equal(lesson.energy.net_input(v) > 0, v)

    @says(
        "On ten cities, fewer than one run in four gives a tour, and hardly any gives the best one.",
        "On thirty cities, none of our runs gives a tour, so we could not confirm the textbook's report.",
        "So most failed runs have a city twice.",
        "Even on five cities, many runs fail.",
    )
    def test_the_experiment_of_1985_mostly_fails(self, lesson):
        five, ten, thirty = lesson.sizes.values()
        assert five.valid.mean() < 0.7
        assert np.mean(["a city has several positions" in rules for rules in ten.broken if rules]) > 0.7
        assert 0.08 < ten.valid.mean() < 0.25 and ten.optimal.mean() < 0.02 and not thirty.valid.any()

    @says(
        "Both weaknesses are real: many nudged runs end elsewhere, and two units of $n'$ decide "
        "between more tours and none at all."
    )
    def test_the_answer_is_unstable_and_the_settings_are_delicate(self, lesson):
        assert lesson.by_target[13].valid.mean() > lesson.by_target[15].valid.mean() > 0
        assert lesson.differ.mean() > 0.3 and not lesson.by_target[17].valid.any()
