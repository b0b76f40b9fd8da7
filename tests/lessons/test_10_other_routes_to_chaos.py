import numpy as np
from every_lesson import Lesson, says
from pytest import approx

from tcnn_lib import chaos, mean_interval
from tcnn_lib.dynamics import first_noise


class TestOtherRoutesToChaos(Lesson):
    number = "10"

    @says("It is the familiar picture: chaotic bands, reverse bifurcations, rest.")
    def test_a_shrinking_step_calms_one_neuron(self, lesson):
        assert lesson.step_exponents.max() > 0.2 and lesson.step_exponents[lesson.steps < 0.03].max() < 0

    @says("We write one sweep, and check it against the library from the same start.")
    def test_each_sweep_agrees_with_the_library(self, lesson):
        start, large = lesson.start, lesson.large
        assert lesson.agrees(lesson.wang_smith_sweep(start, *lesson.weights(large), large), large)
        for sweep, rule in [(lesson.hayakawa_sweep, lesson.injected), (lesson.noisy_sweep, lesson.noisy)]:
            xi = first_noise(rule, 100, lesson.SEED)
            assert lesson.agrees(sweep(start, *lesson.weights(rule), rule, xi), rule)

    @says("The network is chaotic only while the step is above about 1.6.")
    def test_only_the_largest_steps_are_chaotic(self, lesson):
        assert [low > 0 for _, low, _ in lesson.network_exponents] == [dt > 1.6 for dt in lesson.first_steps]

    @says(
        "The good runs are all but gone by a step of 1, where there is no chaos at all, and chaos does not "
        "bring them back.",
        "**Chaos without the bowl did not help.**",
    )
    def test_large_steps_lose_the_good_runs(self, lesson):
        assert lesson.by_step[0][0] > 15 and max(mean for mean, _, _ in lesson.by_step[2:]) < 6

    @says(
        "At $r = 3.9$ both have a *negative* autocorrelation at lag 1: a push is usually followed by a pull.",
        "Shuffling removes that, and so changes *when* the neuron fires, but not how often.",
    )
    def test_the_surrogate_keeps_the_autocorrelation_and_the_shuffle_does_not(self, lesson):
        signals = lesson.signals(3.9)
        lag_one = {name: lesson.autocorrelation(xi, 1) for name, xi in signals.items()}
        assert chaos.logistic_lyapunov(3.9) > 0.3
        assert max(lag_one["logistic"], lag_one["surrogate"]) < -0.4 and abs(lag_one["shuffled"]) < 0.06
        assert np.sum(signals["shuffled"] > 0.6) == np.sum(signals["logistic"] > 0.6)

    @says("At $r = 4$ the orbit is chaotic, and yet has no autocorrelation at all.")
    def test_chaos_need_have_no_autocorrelation(self, lesson):
        assert chaos.logistic_lyapunov(4) > 0.3
        assert abs(lesson.autocorrelation(lesson.signals(4)["logistic"], 1)) < 0.05

    @says(
        "The signal never exceeds about 1.3, so a neuron below −0.65 never fires.",
        "White noise has a tail, and now and then wakes any of them.",
    )
    def test_the_orbit_has_an_edge(self, lesson):
        assert lesson.signals(3.9)["logistic"].max() < 1.3
        orbit, white = (shares[lesson.resting < -0.65] for shares in lesson.firing.values())
        assert not orbit.any() and white.all()

    @says("At the orbit's best amplitude, white noise is far past its own best.")
    def test_white_noise_needs_a_smaller_amplitude(self, lesson):
        assert lesson.best["white"] < lesson.best["logistic"]

    @says(
        "The orbit still beats white noise clearly.",
        "But most of that lead goes on the first rung, when the noise is given the orbit's values.",
        "Injected chaos beats white noise, mostly through its values.",
    )
    def test_the_orbit_leads_by_its_values(self, lesson):
        (white, white_low, _), (shuffled, _, _), _ = map(mean_interval, lesson.behind.values())
        assert white_low > 0 and shuffled < min(8, white / 2)

    @says(
        "What is left for the rule itself, which is the only part that is chaos, is a few points at most, "
        "which is as little as 20 maps can detect.",
        "**The logistic map is a good source of noise, but noise with the same statistics does nearly as well.**",
    )
    def test_the_rule_adds_little(self, lesson):
        mean, low, _ = mean_interval(lesson.behind["surrogate"])
        assert mean < min(8, np.mean(lesson.behind["white"]) / 2) and low < 2

    @says(
        "A little changes almost nothing.",
        "A lot makes the typical run worse, because it blurs the moment of choice.",
    )
    def test_noise_does_not_help_the_typical_run(self, lesson):
        little, much = map(mean_interval, lesson.changes["mean run"].values())
        assert little[0] == approx(0, abs=1) and much[1] > 0

    @says(
        "Nor does the best run clearly gain.", "At this size it has little room to, as the printed gap shows."
    )
    def test_noise_does_not_help_the_best_run(self, lesson):
        assert all(mean_interval(x)[2] >= 0 for x in lesson.changes["best run"].values())
        assert np.nanmin(lesson.quiet, axis=1).mean() < 1

    @says(
        "The two chaotic networks with self-feedback come first, and are level.",
        "Their calm twin is within two points of them, though it may fail on an odd map.",
    )
    def test_self_feedback_leads_with_chaos_or_without(self, lesson):
        _, injected, *self_feedback, calm, _, _ = map(np.mean, lesson.final.values())
        assert max(self_feedback) < injected and np.ptp(self_feedback) < 0.5
        assert calm < min(self_feedback) + 2

    @says(
        "Then come the other two controls.",
        "Large steps are last, far behind the very same network with small ones.",
    )
    def test_large_steps_are_last(self, lesson):
        large, injected, *_, descent, mean_field = map(np.mean, lesson.final.values())
        assert injected < min(descent, mean_field) and large > 1.5 * max(descent, mean_field)
