import numpy as np

SLIPS = {
    "boltzmann_distribution": [
        ("np.exp(-(", "np.exp((", "sign"),
        (" / weights.sum()", "", "add up to 1"),
        (" - energies.min()", "", "overflows"),
    ],
    "cauchy_neurons": [
        ("rng.random(h.shape) < ", "", "Toss the coin"),
        ("rng.random", "np.random.random", "same seed"),
        ("(h.shape)", "()", "separate number"),
        ("0.5 + np.arctan(h / T) / np.pi", "expit(h / T)", "Boltzmann"),
        (" / T", "", "temperature is missing"),
    ],
    "logarithmic_wait": [("2 **", "np.e **", "base 2"), (" - 2", "", "Take off the 2")],
    "log_likelihood": [
        ("np.exp(-energies)", "np.exp(-energies[seen])", "all the states"),
        (".mean()", ".sum()", "mean"),
        (" - np.log(np.exp(-energies).sum())", "", "add up to 1"),
    ],
}


def claims(lesson):
    exact = lesson.softmax(-lesson.small(lesson.states) / 0.5)
    assert np.abs(lesson.after_100_sweeps(0.5) - exact).max() < 0.04 and lesson.after_100_sweeps(0.1)[3] > 0.8
    median = {name: np.nanmedian(runs.costs) for name, runs in lesson.by_schedule.items()}
    assert median["logarithmic"] < median["geometric"] < median["fast"] < median["T = 0"]
    by_last, by_best = lesson.gaps.values()
    assert by_last[-1][2] < by_last[0][1] and -0.5 < by_best[0][0] - by_best[-1][0] < 1.3
    last, best = ({name: np.nanmean(x[..., k]) for name, x in lesson.scores.items()} for k in (0, 1))
    assert all(last[name] < last["T = 0"] / 2 for name in lesson.machines)
    first, *next_two = sorted(best, key=best.get)[:3]
    assert first == "Boltzmann, Cauchy's W₂" and set(next_two) == {"Boltzmann", "Cauchy"}
    assert np.isnan(lesson.scores["Cauchy"][..., 0]).mean() > 0.5
    assert last["mean field"] < 2 * last["Boltzmann"]
    assert last["soft descent"] < max(last[name] for name in lesson.machines)
    assert (
        lesson.deep["Cauchy"][2] > 40 and max(lesson.deep[name][2] for name in ("Boltzmann", "Gaussian")) < 2
    )
    assert lesson.deep["Gaussian"][4] < 5 < lesson.lost["Cauchy"][2] and lesson.lost["Boltzmann"][2] < 1
    data, rng = lesson.frequencies(lesson.lamps), np.random.default_rng(0)
    with_weights, without = (
        np.abs(lesson.learn(lesson.lamps, rng, pairs) - data).sum() / 2 for pairs in (1, 0)
    )
    assert with_weights < 0.15 and without > 0.4
