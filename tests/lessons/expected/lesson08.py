import numpy as np
from pytest import approx

from tcnn_lib import chaos

SLIPS = {
    "fatigue": [("[::-1]", "", "oldest"), ("z * np", "k * z * np", "not faded")],
    "in_mind": [("np.abs(m)", "m", "negative counts"), (">=", ">", "equal to the threshold")],
    "locking_coupling": [(" / 2", "", "1 + 2J"), ("np.exp", "", "exp(exponent)")],
    "best_so_far": [("fmin", "minimum", "wipe out"), ("fmin", "fmax", "shortest")],
}


def claims(lesson):
    assert [lesson.neuron_exponent(a) for a in (0.35, 0.5)] == approx([0.356, -0.357], abs=0.03)
    tired, rested, steep = lesson.visits.values()
    assert min(tired) >= 3 and max(rested) == 1 and min(steep) >= 3
    assert min(lesson.largest["tired"]) > 0 > max(lesson.largest["tired and steep"])

    def pair(D):
        def step(state):
            F, G = [[4], [3.9]] * state * (1 - state)
            return np.array([F + D * (F + G), G + D * (F + G)]) / (1 + 2 * D)

        return chaos.map_exponents(step, [0.2, 0.7])[0]

    assert min(pair(0.05), pair(4)) > 0.2 and pair(0.25) < 0
    assert lesson.firing[0] < 0.05 and lesson.firing[-1] == 1
    assert lesson.nozawa_exponent > 0.05
    nozawa, inoue, rested = (np.nanmedian(runs.costs) for runs in lesson.results.values())
    assert nozawa < inoue < lesson.by_chance < rested
    visited, on_a_tour, _ = lesson.shares.values()
    assert visited[-1].value > 0.7 and np.mean([one.value for one in on_a_tour]) == approx(0.1, abs=0.05)
