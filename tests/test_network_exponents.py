import numpy as np
import pytest
from scipy.special import expit

from tcnn_lib import Energy, EnergyBuilder, chaos, tsp
from tcnn_lib.dynamics import ChenAihara, NoisyChenAihara, YangChenHuang

RULE = ChenAihara(k=0.9, alpha=0.015, i0=0.65)


def test_uncoupled_saturated_neurons_forget_at_the_rate_k():
    exponents = chaos.network_exponents(Energy(np.zeros((3, 3)), [5, -5, 5]), RULE, z=0)
    assert exponents == pytest.approx([np.log(0.9)] * 3)


def test_largest_exponent_matches_two_diverging_orbits():
    def sweep(u):
        u = u.copy()
        for i in (0, 1):
            v = expit(u / 0.004)
            u[i] = 0.9 * u[i] + 0.015 * (0.5 - v[1 - i]) - 0.05 * (v[i] - 0.65)
        return u

    u, offset, growth = np.array([0.001, 0.004]), np.array([1e-10, 0]), []
    for _ in range(6000):
        u, offset = sweep(u), sweep(u + offset) - sweep(u)
        growth.append(np.log(np.linalg.norm(offset) / 1e-10))
        offset /= np.exp(growth[-1])
    pair = EnergyBuilder(2).exactly_one([0, 1]).build()
    measured = chaos.network_exponents(pair, RULE, z=0.05, sweeps=5000)[0]
    assert measured > 0.05
    assert measured == pytest.approx(np.mean(growth[500:]), abs=0.02)


@pytest.mark.parametrize(
    ("exponents", "dimension"), [([0.9056, 0, -14.5723], 2.062), ([-1, -2], 0), ([1, 1], 2)]
)
def test_lyapunov_dimension(exponents, dimension):
    assert chaos.lyapunov_dimension(exponents) == pytest.approx(dimension, abs=1e-3)


def test_the_noisy_network_of_lesson_10_is_chaotic_without_its_noise():
    rule = NoisyChenAihara(noise0=0)
    assert chaos.network_exponents(tsp.encode(tsp.ten_cities(), rule), rule, rule.z0, count=1)[0] > 0.3


def test_the_default_network_of_yang_chen_and_huang_starts_in_chaos():
    rule = YangChenHuang()
    energy = tsp.encode(tsp.ten_cities(), rule)
    W = energy.W.toarray()

    def sweep(state):
        u, before = state[:100].copy(), state[100:]
        kick = rule.z0 * rule.p1 * (u - before) * np.exp(-rule.p2 * np.abs(u - before))
        for i in range(100):
            u[i] = rule.k * u[i] + rule.alpha * (W[i] @ expit(u / rule.epsilon) + energy.b[i]) + kick[i]
        return np.concatenate([u, state[:100]])

    start = np.tile(np.random.default_rng(0).uniform(-1, 1, 100), 2)
    assert chaos.map_exponents(sweep, start, steps=200, burn_in=50)[0] > 0.2
