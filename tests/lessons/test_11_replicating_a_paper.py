import numpy as np
from every_lesson import Lesson, says
from pytest import approx


class TestReplicatingAPaper(Lesson):
    number = "11"

    @says("Wild motion narrows, and ends near sweep 1,000.")
    def test_the_first_run_ends_near_sweep_1000(self, lesson):
        assert len(lesson.run.u) == approx(1000, abs=60)

    @says(
        r"By hand: a change of 0.2 gives $g = 5 \times 0.2 \times e^{-1} = 0.37$, so at $z = 5$ it is answered "
        "by a kick of 1.8."
    )
    def test_the_kick_by_hand(self, lesson):
        assert (round(lesson.g(0.2), 2), round(5 * lesson.g(0.2), 1)) == (0.37, 1.8)

    @says(
        "Most of claim A holds: there is real chaos, in bursts, and it fades to rest.",
        "The chaos ends near step 250, and after that the exponent is zero: the neuron only *oscillates*.",
    )
    def test_the_chaos_ends_early(self, lesson):
        assert lesson.exponents[lesson.times < 250].max() > 0.3
        assert lesson.exponents[lesson.times >= 400].max() < 0.03

    @says("The exponent turns negative near step 920, and section 4 explains that number.")
    def test_the_swing_dies_where_the_formula_says(self, lesson):
        assert lesson.times[lesson.exponents > -0.02][-1] == approx(920, abs=25)
        assert np.log(25) / 0.0035 == approx(920, abs=1)

    @says("Next we write the whole network, and check it against the library before we trust either.")
    def test_our_network_agrees_with_the_library(self, lesson):
        assert np.allclose(lesson.ours[:6], lesson.run.u[:6].reshape(6, 16), atol=1e-3)

    @says("The motion of $u$ ends a little after our bound, since a swing takes time to die.")
    def test_the_motion_ends_after_the_bound(self, lesson):
        assert [runs.sweeps.mean() for runs in lesson.by_beta.values()] == approx([730, 1020, 2290], abs=10)
        assert all(1 < runs.sweeps.mean() * beta / np.log(25) < 1.2 for beta, runs in lesson.by_beta.items())

    @says(
        "The energy (averaged over 100 runs) stops sooner.",
        r"For claim C, the trend reproduces: the times grow like $1/\beta$.",
        "But ours are shorter than the paper's, by up to a third.",
        "| C | 800; over 1,000; over 2,000 | about 550; 780; 1,800 | the trend reproduces |",
    )
    def test_the_energy_stops_sooner_than_in_the_paper(self, lesson):
        assert list(lesson.energy_stops.values()) == approx([550, 780, 1840], rel=0.03)

    @says(
        "Claim B is true as stated: the network does find 1.342.",
        "But it does so in only half of its runs or fewer, and four cities have just three tours.",
        "| B | finds 1.342 | finds it in 40 to 50% of runs | reproduces |",
    )
    def test_four_cities_are_solved_half_of_the_time(self, lesson):
        for runs in lesson.by_beta.values():
            assert runs.best.length == approx(1.342, abs=5e-4)
            assert runs.valid.all() and 0.36 < runs.optimal.mean() < 0.52

    @says("We can explain that number: it is a quarter of 1.80, the length of the worst of the three tours.")
    def test_the_pause_is_at_the_worst_tour(self, lesson):
        orders = [0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 1, 3]
        assert max(lesson.four.tour(order).length for order in orders) == approx(4 * 0.45, abs=0.005)

    @says("The two literal readings fail: one almost never finds the best tour, and the other never settles.")
    def test_the_literal_readings_fail(self, lesson):
        divided, unsettled, _, _ = lesson.readings.values()
        assert divided.optimal.mean() < 0.003 and "never settles" in unsettled.note

    @says(
        "The last reading comes close, with every run valid and over 95% optimal.",
        "Its interval still excludes the published rate.",
    )
    def test_the_last_reading_comes_close(self, lesson):
        *_, closest = lesson.readings.values()
        assert closest.valid.mean() > 0.999
        assert closest.optimal.mean() > 0.95 and closest.optimal_rate.high < 4976 / 5000

    @says("Its motion ends after about 60 sweeps, and below we find that its outputs stop after about 11.")
    def test_two_meanings_of_converged(self, lesson):
        assert lesson.controls["closest reading"].sweeps.mean() == approx(60, abs=4)
        assert np.mean(lesson.last_flips) == approx(11, abs=2)

    @says(
        "With *no feedback at all*, the rate falls by only a point or two.",
        "With a random start, it falls to nothing.",
        "The result is fragile, too: a start one tenth as strong, or updates in turn, lose most of it.",
    )
    def test_the_start_matters_and_the_feedback_hardly_does(self, lesson):
        optimal = {name: runs.optimal.mean() for name, runs in lesson.controls.items()}
        assert optimal["closest reading"] - optimal["no feedback"] < 0.03 and optimal["random start"] < 0.005
        assert (
            max(optimal["weaker angular start"], optimal["updates in turn"]) < optimal["closest reading"] / 2
        )

    @says(
        "The last line explains the role of the start: sorting these ten cities by angle already gives the best tour."
    )
    def test_the_start_holds_the_answer(self, lesson):
        assert lesson.ten.tour(lesson.angles(lesson.ten).argsort()).length == approx(2.690671)

    @says(
        "The near-perfect rate does not travel, and the feedback adds little or nothing.",
        "On these maps the network even does worse than the sorting that it started from.",
    )
    def test_the_rate_does_not_travel(self, lesson):
        assert lesson.lead[0] < 10
        assert np.mean(lesson.shares["closest reading"]) < np.mean(lesson.shares["sort by angle"]) < 90
