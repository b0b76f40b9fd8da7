import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx

from tcnn_lib import tsp


class TestNeuronsThatChooseMoves(BuiltLesson):
    number = "15"

    @says("A random scribble becomes a rough loop within three sweeps, and is then slowly polished.")
    def test_a_scribble_becomes_a_loop(self, lesson):
        first, third, last = (lesson.untangling[frame].length for frame in (0, 3, -1))
        assert third < 0.12 * first and last < third < 1.4 * last

    @says("For 500 cities that makes half a billion weights.")
    def test_half_a_billion_weights(self, solved):
        assert approx(0.5e9, rel=0.01) == 4 * 500**2 * 499 and solved.most_cities(8 * 4 * 500**2 * 499) == 500

    @says("Here the gain is $5 + 5 - 4 - 4 = 2$, and the tour shrinks from 24 to 22.")
    def test_one_move_by_hand(self, lesson):
        crossed = np.array([0, 1, 3, 2, 4, 5])
        assert (
            lesson.six.tour(crossed).length == 24 and lesson.gain(crossed, lesson.six.distances, (1, 3)) == 2
        )
        assert (
            lesson.moved(crossed, (1, 3)).tolist() == list(range(6))
            and lesson.six.tour(range(6)).length == 22
        )

    @says("No: each walk falls, and then zigzags between two tours for ever.")
    def test_the_best_move_undoes_the_last(self, lesson):
        for walk in lesson.walks:
            assert walk[-12:] == approx(walk[-2:] * 6) and walk[0] > 1.5 * walk[-1]

    @says(
        "The other six moves lose at least 3.5 each.",
        "So the search cannot go back, and it makes the move `(0, 4)`.",
    )
    def test_a_tabu_step_by_hand(self, lesson, solved):
        order, d = np.arange(6), lesson.six.distances
        gains = {move: lesson.gain(order, d, move) for move in lesson.all_moves(6)}
        assert [gains.pop(move) for move in [(1, 3), (0, 4), (0, 2)]] == [-2, -2, -6]
        assert (
            len(gains) == 6
            and max(gains.values()) <= -3.5
            and lesson.new_legs(order, (0, 2)) == [(0, 2), (1, 3)]
        )
        assert solved.best_allowed(order, d, [(1, 3), (2, 4)]) == (0, 4)

    @says(
        "With a tenure of 1 the walks soon go round in small circles.",
        "With 10 they keep exploring, and with 40 so many good legs are forbidden that they are "
        "pushed far uphill.",
    )
    def test_the_tenure_sets_the_range(self, lesson, solved):
        brief, good, long = (
            [solved.tabu_search(order, lesson.thirty.distances, tenure, 120)[60:] for order in lesson.starts]
            for tenure in (1, 10, 40)
        )
        assert (
            max(len(set(np.round(walk, 9))) for walk in brief)
            < 15
            < min(len(set(np.round(walk, 9))) for walk in good)
        )
        assert np.mean(long) > 1.05 * np.mean(good)

    @says("It has just cut the leg between cities 5 and 2, and yet it may join 2 and 5 at once.")
    def test_a_leg_has_no_direction(self, lesson, solved):
        assert lesson.may_join(2, 5, [(5, 2)]) and not solved.may_join(2, 5, [(5, 2)])

    @says("The way back, `(1, 3)`, now scores $-2 - 1 - 1 = -4$, while `(0, 4)` still scores −2, and wins.")
    def test_fatigue_makes_the_same_choice(self, lesson, solved):
        zeta = np.zeros((6, 6))
        zeta[1, 3] = zeta[2, 4] = -1
        assert solved.freshest_move(np.arange(6), lesson.six.distances, zeta) == (0, 4)

    @says("At $z = 0$ it shows the zigzag again, and a larger $z$ acts like a longer tenure.")
    def test_more_fatigue_is_a_longer_tenure(self, lesson, solved):
        d = lesson.thirty.distances
        assert solved.tiring_search(lesson.starts[0], d, 0.9, 0, 60) == approx(lesson.walks[0])
        heights = [
            np.mean([solved.tiring_search(order, d, 0.9, z, 120)[60:] for order in lesson.starts])
            for z in (0.3, 10)
        ]
        assert heights[1] > heights[0]

    @says(
        "On average, all seven lie within about one point of each other.",
        "The tiring neurons are about as good as annealing and tabu search, and a step for $f$ "
        "changes little.",
        "The genetic algorithm is the best, and with a third fewer sweeps it is still ahead of the "
        "neurons on average.",
        "Even plain restarts do about as well as the neurons.",
    )
    def test_the_neurons_are_a_fair_rival(self, lesson):
        lead = lesson.on_tours.differences("tiring neurons")["difference"]
        assert np.ptp(lead) < 1.2 and lead[["annealing", "tabu search", "restarts"]].abs().max() < 0.75
        assert abs(lead["the same, with a step"]) < 0.4
        assert lead.idxmin().startswith("genetic") and lead["genetic, 100 sweeps"] < 0

    @says(
        "In the upper chart the path is 213, 221, 232, 122, 133, and $7 + 3 + 9 + 8 + 2 = 29$.",
        "Here there is one such pair, 232 and 122, and swapping it gives the lower chart, with a gain of 7.",
        r"With $\varepsilon = 0.03$, two swaps with $u = 0.50$ and 0.47 share the fatigue as 0.73 to "
        "0.27.",
    )
    def test_one_swap_by_hand(self, lesson, solved):
        path, ops = lesson.before.critical_path(), lesson.shop.operations
        assert [lesson.shop.codes[op] for op in path] == ["213", "221", "232", "122", "133"]
        assert (lesson.before.makespan, lesson.after.makespan) == (29, 22) and solved.swappable(
            path, ops.machine, ops.job
        ) == 1
        assert lesson.expit((0.5 - 0.47) / 0.03) == approx(0.73, abs=0.005)

    @says(
        "The neurons shorten the simple rule's schedules by over a tenth.",
        "The three searches with a memory are within half a point of each other, with the softmax or "
        "without.",
        "Tuned noise is a little behind on average, but by less than a point.",
    )
    def test_memory_helps_a_little(self, lesson):
        lead = lesson.on_shops.differences("tiring neurons")["difference"]
        assert (
            lesson.saved.mean() > 0.1
            and np.ptp(lead.iloc[:3]) < 0.5
            and lead.iloc[:3].max() < lead["noise"] < 1
        )

    @says("All three runs have a negative exponent.")
    def test_the_tuned_network_is_not_chaotic(self, lesson):
        tuned = tsp.ChaoticTwoOpt()
        assert max(lesson.exponents) < 0 and lesson.city_sweep.__defaults__ == (
            tuned.k,
            tuned.theta,
            tuned.epsilon,
        )
        assert (tuned.first_kappa, tuned.last_kappa) == (0.46, 1.37)
