from itertools import product

import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx
from scipy.special import expit

from tcnn_lib import solve, tsp
from tcnn_lib.dynamics import Geometric


class TestStochasticMachines(BuiltLesson):
    number = "06"

    @says(
        "The descent stops within a few sweeps.",
        "The annealed network climbs again and again, and usually ends lower.",
    )
    def test_the_annealed_network_usually_ends_lower(self, lesson):
        assert np.array_equal(lesson.unshaken.at(6), lesson.unshaken.v[-1])
        assert np.sum(np.diff(lesson.shaken.energy) > 0) > 20
        warm, cold = (
            solve(lesson.ten, rule, runs=32, seed=lesson.SEED, trace=True).traces
            for rule in (lesson.cooled, lesson.cold)
        )
        assert (
            np.mean([one.energy[-1] < other.energy[-1] for one, other in zip(warm, cold, strict=True)]) > 0.8
        )

    @says("At any temperature above 0, the network can climb, and so it never stops.")
    def test_the_table_of_chances(self):
        assert expit(-0.2 / np.array([10, 1, 0.2])) == approx([0.5, 0.45, 0.27], abs=0.006)
        assert expit(-0.2 / 0.02) == approx(5e-5, abs=5e-6)

    @says(
        'Its coin then comes up "on" three times in four.',
        "In our example, $e^{0.55/0.5} = 3.0$.",
        'In our example all 100 would move to "on", and of the 300 a share of $e^{-0.55/0.5} = 1/3$ '
        'would move to "off".',
    )
    def test_the_flows_cancel(self, lesson):
        assert expit(0.55 / 0.5) == approx(0.75, abs=0.001) and round(np.exp(0.55 / 0.5), 1) == 3
        assert 300 * np.exp(-0.55 / 0.5) == approx(100, abs=0.5)
        chances = lesson.boltzmann_distribution(0.5)
        for i, off in product(range(4), range(16)):
            if not lesson.states[off, i]:
                coin = expit(lesson.small.net_input(lesson.states[off])[i] / 0.5)
                assert chances[off] * coin == approx(chances[off + 2 ** (3 - i)] * (1 - coin))

    @says(
        "To get from one valley to the other, a copy must climb to an energy of 0, for instance by "
        "way of 0000."
    )
    def test_the_ridge_between_the_valleys(self, lesson):
        energy = {tuple(state): lesson.small(state) for state in lesson.states}
        reached = {(0, 0, 1, 1)}
        for _ in range(4):
            reached |= {
                s for s in energy for r in reached if np.sum(np.not_equal(s, r)) == 1 and energy[s] < -1e-9
            }
        assert (1, 1, 0, 0) not in reached and max(
            energy[s] for s in [(0, 0, 1, 0), (0, 0, 0, 0), (1, 0, 0, 0)]
        ) == 0

    @says(
        "At $T = 0.5$ the two valleys stand out, and the bars match the diamonds.",
        "At $T = 3$ they still match, and no state is much more likely than another.",
        "But at $T = 0.1$ they disagree completely.",
        'The formula says "nearly always 1100", while the copies are still where they began.',
    )
    def test_the_copies_match_the_formula_unless_it_is_cold(self, lesson):
        for T in (0.5, 3):
            assert lesson.after_100_sweeps[T] == approx(lesson.boltzmann_distribution(T), abs=0.05)
        assert (
            lesson.boltzmann_distribution(3).max() < 0.12
            and lesson.boltzmann_distribution(0.5)[[3, 12]].sum() > 0.65
        )
        assert lesson.after_100_sweeps[0.1][3] > 0.95 and lesson.boltzmann_distribution(0.1)[12] > 0.95

    @says("For our ridge of 1.2, that is about 11 sweeps at $T = 0.5$, and 160,000 at $T = 0.1$.")
    def test_climbing_takes_exponential_time(self):
        assert np.exp(1.2 / np.array([0.5, 0.1])) == approx([11, 160_000], rel=0.02)

    @says(
        "A steady temperature works best near 0.2 to 0.25.",
        "Annealing does about as well as the best steady temperature, and we did not have to know "
        "which one that was.",
    )
    def test_annealing_matches_the_best_steady_temperature(self, lesson):
        steady = [one.value for one in lesson.steady]
        assert np.argmax(steady) in (2, 3) and steady[0] < 0.05 and steady[-1] < max(steady) - 0.15
        assert lesson.annealed.value == approx(max(steady), abs=0.09)

    @says(
        "For example, 4 temperatures from 1 to 0.125 are 1, 0.5, 0.25 and 0.125.",
        "With right code, most or all of the five runs find the very best of the 181,440 tours.",
    )
    def test_the_students_annealer_solves_ten_cities(self, lesson, solved):
        assert solved.temperatures(1, 0.125, 4) == approx([1, 0.5, 0.25, 0.125])
        tables = np.array(
            [lesson.your_annealing(solved.temperatures, solved.anneal, run) for run in range(5)]
        )
        assert np.sum(tsp.tour_lengths(lesson.ten, tables) < 2.691) >= 3

    @says("With this sweep, two of the four never come up at all.")
    def test_one_coin_ties_the_neurons_together(self, lesson):
        assert {tuple(toss) for toss in lesson.tosses} == {(0, 0), (1, 1)}

    @says(
        "In the middle they are alike.",
        r"Against a net input of $-10\,T$, a Boltzmann neuron turns on once in 22,000 tries, and a "
        "Cauchy neuron once in 32.",
    )
    def test_the_cauchy_coin_has_heavy_tails(self, lesson):
        assert np.ptp(list(lesson.chances_of_on(0.5).values())) < 0.03
        far = lesson.chances_of_on(-10.0)
        assert [1 / far["Boltzmann"], 1 / far["Cauchy"]] == approx([22_000, 32], rel=0.02)

    @says(
        "After a few rounds, the rows and the columns all add up to 1.",
        "An even haze gathers into a rough loop, and then freezes into a short tour.",
    )
    def test_softassign_freezes_into_a_short_tour(self, lesson):
        scores = np.array([[4.0, 2], [3, 1]])
        rows = scores / scores.sum(axis=1, keepdims=True)
        assert (rows / rows.sum(axis=0)).round(2).tolist() == [[0.47, 0.57], [0.53, 0.43]]
        assert lesson.balanced(scores).sum(axis=1) == approx(1)
        assert lesson.blends[0].max() < 0.13 and tsp.decode(lesson.ten, lesson.blends[-1]).length < 2.8

    @says(
        "The Boltzmann and Gaussian machines come within half a per cent of the best tour, and so "
        "does softassign.",
        "The heavy tails do not help here: the Cauchy machine is behind the other two noisy ones.",
        "Plain mean field is far behind softassign.",
        "It and the Cauchy machine also sometimes find no tour, as the bars on the right show.",
        "Ten short descents come within 1 or 2%, with no heat at all, and beat the Cauchy machine and"
        " plain mean field.",
        "The Boltzmann machine is still ahead, as the paired difference above the figure shows, but "
        "by less than two points.",
    )
    def test_three_annealers_are_almost_perfect(self, lesson):
        gap = lesson.watched.means().mean()
        leaders = gap[["Boltzmann", "Gaussian", "softassign"]]
        assert (
            leaders.max() < 0.5
            and gap["ten descents"] < min(2.2, gap["Cauchy"], gap["mean field"])
            and 0 < lesson.low < lesson.lead < 2
        )
        assert gap["Cauchy"] > leaders.max() + 0.5 and gap["mean field"] > gap["softassign"] + 2
        assert lesson.watched.groupby("method").valid.mean()[["mean field", "Cauchy"]].max() < 1

    @says(
        "With these settings, the Boltzmann machine often ends on no tour at all, and its last tour "
        "is clearly worse than its best one.",
        "Softassign needs no observer.",
    )
    def test_the_boltzmann_machine_needs_its_observer(self, lesson):
        valid, gap = lesson.unwatched.groupby("method").valid.mean(), lesson.unwatched.means().mean()
        assert valid["Boltzmann"] < 0.75 and gap["Boltzmann"] > 1.5
        assert valid["softassign"] > 0.97 and gap["softassign"] < 0.5

    @says(
        "Each of the three comes within 1% from its own best start, and from a wrong one, the "
        "logarithmic and fast ones do not even find a tour in every run.",
        "All three winners spend most of their sweeps between $T = 0.1$ and 0.3.",
    )
    def test_every_schedule_works_from_the_right_start(self, lesson):
        assert all(np.nanmin(row) < 1 for row in lesson.by_schedule.values())
        assert all(np.isnan(lesson.by_schedule[name]).any() for name in ("logarithmic", "fast"))
        for schedule in (lesson.Logarithmic(1.5), Geometric(0.3, 0.1), lesson.Fast(100)):
            assert np.mean([0.1 <= schedule(t) <= 0.3 for t in range(1000)]) > 0.6
        assert [np.nanargmin(lesson.by_schedule[name]) for name in ("logarithmic", "fast")] == [1, 3]

    @says(
        "Splitting the budget into four costs little or nothing, which is good news for parallel hardware.",
        "But 64 runs, of only 25 sweeps each, do worse.",
    )
    def test_splitting_is_cheap_until_runs_are_too_short(self, lesson):
        one, four, _, many = (mean for mean, _, _ in lesson.by_split)
        assert four < one + 1 and many > four + 0.5
