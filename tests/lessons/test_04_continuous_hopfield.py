import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx
from scipy.optimize import linear_sum_assignment
from scipy.special import expit


class TestContinuousHopfield(BuiltLesson):
    number = "04"

    @says("The neurons begin in doubt, lean, and only then commit.")
    def test_the_neurons_begin_in_doubt(self, lesson):
        assert np.abs(lesson.deciding.at(0) - 0.5).max() < 0.2 < np.abs(lesson.deciding.at(400) - 0.5).min()

    @says(
        "The first line is our table's.",
        "The first person's lead pushed the second one down, and after 40 steps the matter is settled.",
    )
    def test_one_euler_step_by_hand(self, lesson):
        assert expit(1) == approx(0.731, abs=5e-4) and lesson.at_the_door.u[1] == approx(
            [0.09, -0.023], abs=5e-4
        )
        assert lesson.at_the_door.v[40] == approx([1, 0], abs=0.02)

    @says(
        "It is zero when a neuron is decided, at 0 or 1, and lowest at ½, so it rewards doubt.",
        r"The bowl pulls the lowest point in from 1 towards ½, and the larger $\varepsilon$ is, the "
        "further.",
        r"With a tiny $\varepsilon$ the bowl is flat, and the soft energy is just $E$.",
    )
    def test_the_bowl_rewards_doubt(self, lesson):
        v = np.linspace(0, 1, 401)
        assert lesson.bowl(v, 1)[[0, -1]].tolist() == [0, 0] and v[lesson.bowl(v, 1).argmin()] == 0.5
        lowest = [v[np.argmin(-0.2 * v + lesson.bowl(v, epsilon))] for epsilon in (0.02, 0.2, 0.5)]
        assert lowest == approx(expit(0.2 / np.array([0.02, 0.2, 0.5])), abs=0.003)

    @says(
        "At a gain of 0.6, neither person goes through.",
        "At low gain the bowl wins, and every path ends in the middle.",
        "As the gain passes 1, that valley splits into two, and they move out towards the corners "
        "$(1, 0)$ and $(0, 1)$.",
    )
    def test_the_valley_splits_at_a_gain_of_one(self, lesson):
        def ends(gain):
            return np.array([trace.v[-1] for trace in lesson.paths_at_the_door(lesson.around, gain, 0)[2]])

        assert np.abs(ends(0.6) - 0.5).max() < 0.001 and np.abs(ends(0.8) - 0.5).max() < 0.001
        assert np.ptp(ends(1.2)[:, 0]) > 0.6 and np.abs(ends(4) - 0.5).min() > 0.49

    @says(
        "On the left, the fork opens just where we predicted.",
        "Up to a gain of about 1.2, *only the better valley exists*, and every start finds it.",
        "At higher gain the worse valley appears too, as a trap.",
    )
    def test_soft_neurons_smooth_a_trap_away(self, lesson):
        even, eager = (np.ptp(ends, axis=1) for ends in lesson.endings.values())
        assert even[lesson.gains < 0.9].max() < 0.01 and even[lesson.gains > 1.1].min() > 0.3
        assert eager[lesson.gains < 1.31].max() < 0.01 and eager[lesson.gains > 1.55].min() > 0.7

    @says("It inhibits the rest of its row and its column, and each bias is 1 minus the cost.")
    def test_the_builder_follows_the_rule(self, lesson):
        assert lesson.office.W.toarray()[0].tolist() == [0, -1, -1, -1, 0, 0, -1, 0, 0]
        assert lesson.office.b == approx(1 - lesson.hours.ravel() / 10)
        misses = [((lesson.tables.sum(axis=axis) - 1) ** 2).sum(axis=1) / 2 for axis in (1, 2)]
        assert lesson.office(lesson.tables) == approx(
            (lesson.tables * lesson.hours / 10).sum(axis=(1, 2)) + sum(misses)
        )

    @says("But one neuron on comes out no better than none.")
    def test_a_diagonal_cancels_the_bias(self, lesson):
        assert lesson.one_of_three([1, 0, 0]) == lesson.one_of_three([0, 0, 0])

    @says(
        "The large blue dots are the six valid answers (two are equal), and $A$ does not move them.",
        "With a small $A$ it pays to leave jobs undone.",
        "Once $A$ is above 0.4, dropping it no longer pays, and the best valid answer is the lowest of all.",
    )
    def test_a_small_fine_rewards_shirking(self, lesson):
        weak, strong = lesson.energies_of_all(0.25), lesson.energies_of_all(0.45)
        assert not lesson.valid[lesson.energies_of_all(0.35).argmin()]
        assert lesson.valid.sum() == 6 and len(set(weak[lesson.valid].round(9))) == 5
        assert weak[lesson.valid] == approx(strong[lesson.valid])
        assert lesson.tables[weak.argmin()].sum() < 3 and lesson.valid[strong.argmin()]

    @says(
        "It found the best answer.",
        "To do so it passed over the cheapest single entry, worker 0 on job 0.",
        "A *greedy* manager, who always takes the cheapest entry that is left, would start with that "
        "one, and end with 14 hours.",
    )
    def test_the_network_beats_greed_here(self, lesson):
        assert not lesson.answer[0, 0] and lesson.hours[lesson.answer].sum() == 10 == lesson.lowest_cost(
            lesson.hours
        )
        assert lesson.greedy(lesson.hours.astype(float)) == 14

    @says(
        "The state $v = (1, 0, 1)$ covers every square once.",
        "The state $(1, 1, 0)$ covers square 1 twice and square 3 not at all.",
        "For the two states above, you should get 0 and 1.",
    )
    def test_the_strip_by_hand(self, solved):
        strip = np.array([[1, 0, 0], [1, 1, 0], [0, 1, 1], [0, 0, 1]])
        assert (strip @ [1, 0, 1]).tolist() == [1, 1, 1, 1] and (strip @ [1, 1, 0]).tolist() == [1, 2, 1, 0]
        assert [solved.cover_energy(np.array(v), strip) for v in ([1, 0, 1], [1, 1, 0])] == [0, 1]

    @says("With right weights, the board is tiled from almost any start.")
    def test_the_students_network_tiles_the_board(self, lesson, solved):
        for seed in range(8):
            v = lesson.lay_dominoes(solved.cover_network, solved.settle, 1500, seed=8 * lesson.SEED + seed)
            assert (lesson.board_covers @ (v > 0.5) == 1).all()

    @says(
        "Very sharp neurons commit before they have heard from the others.",
        "Softer ones weigh the whole table first, and find the best answer more often than the greedy"
        " manager does, though far from always.",
        "Too soft, and the bowl wins: the outputs stay grey, and there is no answer at all.",
        r"The best $\varepsilon$ lies near the start of that collapse.",
    )
    def test_some_doubt_helps_and_too_much_fails(self, lesson):
        valid, best = ([one.value for one in rates] for rates in lesson.outcomes.values())
        assert lesson.softness[np.argmax(best)] in (0.3, 0.35, 0.4)
        assert 0.9 > max(best) > max(best[0], lesson.by_greed.value) + 0.12
        assert valid[0] > 0.95 and valid[-1] < 0.1

    @says("SciPy's `linear_sum_assignment` solves that problem exactly.")
    def test_an_exact_method_solves_every_problem(self, lesson):
        assert [costs[linear_sum_assignment(costs)].sum() for costs in lesson.problems] == approx(lesson.best)

    @says(
        "With symmetric weights the soft energy never rose, although $E$ alone often did.",
        "Without symmetry there is no promise, and it rose in most networks.",
    )
    def test_only_the_soft_energy_of_a_symmetric_network_never_rises(self, lesson):
        (E, soft), (_, asymmetric) = lesson.rises.values()
        assert soft == 0 and E > 25 and asymmetric > 80
