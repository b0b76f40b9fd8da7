import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx

from tcnn_lib.dynamics import first_noise


def per_cent(estimate):
    return 100 * estimate[2]


class TestOtherRoutesToChaos(BuiltLesson):
    number = "10"

    @says("Chaos finds the best tour far more often than noise does.")
    def test_chaos_seems_to_win(self, lesson):
        chaotic, noisy = map(per_cent, lesson.first_test.values())
        assert chaotic > noisy + 25

    @says(r"So it fires whenever $\xi$ is above 0.6.")
    def test_one_shaken_neuron(self, lesson, solved):
        for xi, fires in [(1, True), (0.62, True), (0.58, False), (0.2, False)]:
            _, v = solved.shaken_sweep(
                np.array([-0.3]),
                np.zeros(1),
                np.zeros((1, 1)),
                np.array([-0.3]),
                np.array([xi * 0.5 / lesson.SIGMA]),
            )
            assert (v[0] > 0.5) == fires
        start = np.zeros(100)
        theirs = lesson.solve(
            lesson.ten, lesson.shaken, runs=1, start=start, max_sweeps=1, trace=True
        ).traces[0]
        _, ours = solved.shaken_sweep(
            start, start + 0.5, lesson.ten_W, lesson.ten_b, first_noise(lesson.shaken, 100, 0)
        )
        assert ours == approx(theirs.v[1].ravel(), abs=1e-3)

    @says("For the logistic values below, the result is over three times too strong.")
    def test_the_variance_is_not_the_deviation(self, lesson, solved):
        assert np.std(lesson.standardised(lesson.values)) > 3 and np.std(
            solved.standardised(lesson.values)
        ) == approx(1)

    @says("The same values in the order 1, 1, −1, −1 give 1, −1 and 1, whose mean is ⅓.")
    def test_autocorrelation_by_hand(self, lesson):
        assert [lesson.autocorrelation(np.array(xi), 1) for xi in ([1, -1, 1, -1], [1, 1, -1, -1])] == approx(
            [-1, 1 / 3]
        )

    @says(
        "Shuffling gives the right values, and the surrogate also has the right autocorrelation, "
        "which is about −0.5 at lag 1.",
        "Only the last panel tells it from the orbit, whose points lie on a parabola.",
    )
    def test_each_rung_adds_one_property(self, lesson):
        white, shuffled, surrogate, orbit = lesson.ladder.values()
        assert np.array_equal(np.sort(shuffled), np.sort(orbit)) and np.array_equal(
            np.sort(surrogate), np.sort(orbit)
        )
        lags = {
            name: np.array([lesson.autocorrelation(xi, lag) for lag in range(1, 7)])
            for name, xi in lesson.ladder.items()
        }
        assert lags["surrogate"] == approx(lags["logistic"], abs=0.03) and lags["logistic"][0] == approx(
            -0.5, abs=0.05
        )
        assert np.abs([lags["white"], lags["shuffled"]]).max() < 0.06
        misfits = [np.polyfit(xi[:-1], xi[1:], 2, full=True)[1][0] / len(xi) for xi in (orbit, surrogate)]
        assert misfits[0] < 1e-9 and misfits[1] > 0.5

    @says("So the result is 0.5, −1, 2, 0.")
    def test_ranks_by_hand(self, solved):
        assert solved.with_values_of(np.array([2, -1, 0.5, 0]), np.array([0.3, -1.4, 0.9, 0.1])).tolist() == [
            0.5,
            -1,
            2,
            0,
        ]

    @says(
        "At stage 1 the values fit, and the autocorrelation does not.",
        "At stage 2 it is the other way round.",
        "Stage 3 is already close in both, and the further rounds remove most of the small error that is left.",
    )
    def test_the_stages_of_a_surrogate(self, lesson, solved):
        def misfit(xi):
            return max(
                abs(lesson.autocorrelation(xi, lag) - lesson.autocorrelation(lesson.orbit, lag))
                for lag in range(1, 7)
            )

        first, second, third, last = map(misfit, lesson.stages.values())
        assert first > 0.4 and second < 0.01 and 2 * last < third < 0.1
        assert [np.allclose(np.sort(xi), np.sort(lesson.orbit)) for xi in lesson.stages.values()] == [
            True,
            False,
            True,
            True,
        ]
        assert solved.surrogate(lesson.orbit, lesson.shuffled, 30) == approx(lesson.ladder["surrogate"])

    @says(
        "White noise is several points behind, and gives fewer valid runs too.",
        "Most of that is gone at the very first step up, when the noise gets the orbit's *values*.",
        "The surrogate, which has no chaos in it, is within about a point of the orbit.",
        r"The orbit never rises above 1.3, so at $\sigma = 0.5$ it never wakes a neuron that rests "
        "below −0.65.",
    )
    def test_the_jump_is_at_the_first_rung(self, lesson):
        table = lesson.untuned.differences("logistic")
        behind = table["difference"]
        assert table["low"]["white"] > 2 and table["valid"]["white"] < table["valid"]["logistic"] - 0.02
        assert behind["shuffled"] < 0.35 * behind["white"] and abs(behind["surrogate"]) < 1.2
        assert 1.2 < lesson.orbit.max() < 1.3 and lesson.white.max() > 3

    @says(
        "Each signal has a narrow best range: too weak and the network stays trapped, too strong and "
        "it seldom forms a good tour.",
        "Our first test stood on the orbit's peak, and past that of the noise.",
    )
    def test_each_signal_has_its_own_peak(self, lesson):
        orbit, white = (np.array([per_cent(one) for one in rates]) for rates in lesson.by_amplitude.values())
        assert (
            lesson.amplitudes[orbit.argmax()] == lesson.SIGMA
            and white.argmax() < orbit.argmax()
            and white[4] < white.max() - 5
        )
        assert all(max(curve[0], curve[-1]) < curve.max() / 2 for curve in (orbit, white))

    @says(
        "Once each is tuned, the mean gaps of all three controls are within about a point of the "
        "orbit's, and that includes plain white noise.",
        "By that measure too, these maps show no clear lead of the orbit over its surrogate.",
    )
    def test_tuned_noise_is_as_good(self, lesson):
        table = lesson.tuned.differences("logistic")
        assert table["difference"].abs().max() < 1.3 and lesson.leads["surrogate"][1] < 0

    @says(
        "Only the largest step gives chaos.",
        "But its tours are about as poor as those from 1.5, which is calm, and far worse than those "
        "from the smallest step.",
        "It is worst near 1, where a neuron jumps straight to $u = h$, so that the network freezes at once.",
    )
    def test_large_steps_choose_badly(self, lesson):
        gaps = lesson.by_step.means().mean()
        assert (
            lesson.step_exponents[-1] > 0.05 > max(lesson.step_exponents[:-1])
            and gaps["1.9"] > gaps["0.1"] + 15
        )
        assert abs(gaps["1.9"] - gaps["1.5"]) < 12 and gaps.idxmax() == "1.0"

    @says(
        "The chaos ends when the step has shrunk to about 1.5, and the network then freezes, while its "
        "steps are still far too large to choose well."
    )
    def test_it_freezes_as_the_chaos_ends(self, lesson):
        rule = lesson.from_each["1.9"]
        for trace in lesson.solve(lesson.ten, rule, runs=8, seed=lesson.SEED, trace=True).traces:
            last_flip = np.flatnonzero(np.diff(trace.v > 0.5, axis=0).any(axis=(1, 2)))[-1]
            assert 1.25 < rule.control(last_flip) < 1.6

    @says(
        "Now there is room to improve, as the printed gaps show.",
        "A little noise moves both the typical run and the best by less than a point.",
        "More of it makes the typical run clearly worse, because it blurs the moment of choice.",
    )
    def test_a_little_noise_changes_little(self, lesson):
        assert lesson.typical["no noise"].mean() > 2 and lesson.best["no noise"].mean() > 0.5
        assert all(abs(rows["σ₀ = 0.001"][0]) < 1 for rows in lesson.changes.values())
        assert lesson.changes["typical run"]["σ₀ = 0.008"][1] > 0
