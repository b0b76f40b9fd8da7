import numpy as np

from tcnn_lib import chaos, mean_interval

SLIPS = {
    "safe_step": [("2 /", "1 /", "down to -1"), ("1 - w", "-w", "leak")],
    "shuffle_in_time": [
        ("axis=0", "axis=None", "own values"),
        ("rng.permuted", "np.random.default_rng().permuted", "same seed"),
        ("rng.permuted(xi, axis=0)", "xi[::-1]", "still together"),
        ("permuted", "permutation", "same new order"),
    ],
    "noise_left": [
        ("(1 - noise_beta)", "(1 - beta)", "of its own"),
        ("** t", "** np.ceil(t)", "Do not round"),
    ],
    "paired_lead": [(" / np.sqrt(len(difference))", "", "single maps"), ("ddof=1", "", "ddof=1")],
}


def claims(lesson):
    assert lesson.step_exponents.max() > 0.2 and lesson.step_exponents[lesson.steps < 0.03].max() < 0
    assert [low > 0 for _, low, _ in lesson.network_exponents] == [dt > 1.6 for dt in lesson.first_steps]
    assert lesson.by_step[0][0] > 15 and max(mean for mean, _, _ in lesson.by_step[2:]) < 6

    assert chaos.logistic_lyapunov(3.9) > 0.3
    usual, flat = lesson.signals(3.9), lesson.signals(4)["logistic"]
    lag_one = [lesson.autocorrelation(xi, 1) for xi in (usual["logistic"], usual["surrogate"], flat)]
    assert max(lag_one[:2]) < -0.4 and abs(lag_one[2]) < 0.05 and usual["logistic"].max() < 1.3
    assert lesson.best["white"] < lesson.best["logistic"]
    white, shuffled, surrogate = map(mean_interval, lesson.behind.values())
    assert white[1] > 0 and max(shuffled[0], surrogate[0]) < min(8, white[0] / 2)
    assert surrogate[1] < 2

    little, much = map(mean_interval, lesson.changes["mean run"].values())
    assert abs(little[0]) < 1 and much[1] > 0
    assert all(mean_interval(x)[2] >= 0 for x in lesson.changes["best run"].values())
    assert np.nanmin(lesson.quiet, axis=1).mean() < 1

    large, injected, *self_feedback, calm, descent, mean_field = map(np.mean, lesson.final.values())
    assert large > 1.5 * max(descent, mean_field) and min(descent, mean_field) > injected > max(self_feedback)
    assert np.ptp(self_feedback) < 0.5 and calm < min(self_feedback) + 2
