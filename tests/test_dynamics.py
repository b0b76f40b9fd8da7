"""Every update rule against its equation, written again in NumPy, and against what its theory promises."""

import math
from dataclasses import fields

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, softmax
from support import EVERY_RULE, OPTIMISERS, every_state, random_energy

from tcnn_lib import Energy, dynamics, minimise, tsp
from tcnn_lib.core.batches import random_stream
from tcnn_lib.dynamics import (
    AdachiAihara,
    Boltzmann,
    Cauchy,
    Fast,
    Gaussian,
    Geometric,
    Hayakawa,
    HopfieldTank,
    Inoue,
    Logarithmic,
    MeanField,
    NoisyChenAihara,
    Nozawa,
    WangSmith,
    YangChenHuang,
    hayakawa,
)

ENERGY = random_energy(7, seed=0, diagonal=True)
W, START = ENERGY.W.toarray(), np.linspace(-0.3, 0.3, 7)


def f(u):
    return expit(u / 0.3)


def g(x):
    return 3 * x * np.exp(-4 * abs(x))


# Each maps (sweep, u, the u before that, v, h, noise) to the new u and v of one neuron.
EQUATIONS = [
    (HopfieldTank(epsilon=0.3, dt=0.2, tau=2), lambda t, u, p, v, h, n: (x := u + 0.2 * (h - u / 2), f(x))),
    (
        WangSmith(epsilon=0.3, dt0=1.5, beta=0.1),
        lambda t, u, p, v, h, n: (x := (1 - 1.5 * 0.9**t) * u + 1.5 * 0.9**t * h, f(x)),
    ),
    (
        Nozawa(epsilon=0.3, k=0.8, alpha=0.1, z=0.4, i0=0.6),
        lambda t, u, p, v, h, n: (x := 0.8 * u + 0.1 * h - 0.4 * (v - 0.6), f(x)),
    ),
    (
        NoisyChenAihara(epsilon=0.3, k=0.8, alpha=0.1, z0=0.4, beta=0.1, i0=0.6, noise0=0.5, noise_beta=0.2),
        lambda t, u, p, v, h, n: (x := 0.8 * u + 0.1 * h - 0.4 * 0.9**t * (v - 0.6) + 0.5 * 0.8**t * n, f(x)),
    ),
    (
        Hayakawa(epsilon=0.3, dt=0.4, amplitude=0.2),
        lambda t, u, p, v, h, n: (x := u + 0.4 * (h - u), f(x + 0.2 * n)),
    ),
    (
        YangChenHuang(epsilon=0.3, k=0.7, alpha=0.1, z0=0.5, beta=0.1, p1=3, p2=4),
        lambda t, u, p, v, h, n: (x := 0.7 * u + 0.1 * h + 0.5 * 0.9**t * g(u - p), f(x)),
    ),
    (MeanField(Fast(2)), lambda t, u, p, v, h, n: (h, expit(h * (1 + t) / 2))),
    (Boltzmann(Logarithmic(0.5)), lambda t, u, p, v, h, n: (h, h + 0.5 / math.log2(2 + t) * n >= 0)),
    (Cauchy(Fast(1)), lambda t, u, p, v, h, n: (h, h + n / (1 + t) >= 0)),
    (
        Gaussian(Geometric(0.2, 0.2, sweeps=10), dt=0.3, epsilon=0.3, last_epsilon=0.03),
        lambda t, u, p, v, h, n: (
            x := u + 0.3 * (h - u + math.sqrt(8 / math.pi) * 0.2 * n),
            expit(x / (0.3 * 0.1 ** (t / 10))),
        ),
    ),
]


@pytest.mark.parametrize("synchronous", [False, True])
@pytest.mark.parametrize(("rule", "equation"), EQUATIONS, ids=[type(rule).__name__ for rule, _ in EQUATIONS])
def test_a_rule_follows_its_equation(rule, equation, synchronous):
    trace = minimise(
        ENERGY, rule, runs=1, start=START, synchronous=synchronous, max_sweeps=6, trace=True
    ).traces[0]
    supply = rule.noise_supply([random_stream(0, 0)], 7)
    noise = np.array([supply(np.arange(1), 1)[:, 0] if supply else np.zeros(7) for _ in range(6)])
    u, before, v = START.copy(), START.copy(), trace.v[0].astype(float)
    for t in range(6):
        heard = v.copy() if synchronous else v
        for i in range(7):
            (u[i], v[i]), before[i] = (
                equation(t, u[i], before[i], v[i], W[i] @ heard + ENERGY.b[i], noise[t, i]),
                u[i],
            )
        assert trace.u[t + 1] == pytest.approx(u, abs=1e-4)
        assert trace.v[t + 1] == pytest.approx(v, abs=1e-4)


def test_adachi_aihara_follows_its_equation():
    rule = AdachiAihara(k_input=0.2, k_fatigue=0.9, z=0.5, a=0.1, epsilon=0.3)
    trace = minimise(ENERGY, rule, runs=1, start=START, synchronous=True, max_sweeps=6, trace=True).traces[0]
    eta, zeta = START, 0
    for u in trace.u[1:]:
        v = f(eta + zeta)
        eta, zeta = 0.2 * eta + W @ v + ENERGY.b, 0.9 * zeta - 0.5 * v + 0.1
        assert u == pytest.approx(eta + zeta, abs=1e-4)


def test_inoue_fires_as_often_as_two_coupled_logistic_maps_agree():
    D = np.array([0, 1, 2, 3, 50])
    x, y, close = np.full(5, 0.2), np.full(5, 0.7), []
    for _ in range(8000):
        F, G = 4 * x * (1 - x), 3.9 * y * (1 - y)
        x, y = (F + D * (F + G)) / (1 + 2 * D), (G + D * (F + G)) / (1 + 2 * D)
        close.append(abs(x - y) < 0.005)
    alone = Energy(np.zeros((5, 5)), [-1, 0.1, 0.2, 0.3, 5])
    trace = minimise(alone, Inoue(gain=10, tolerance=0.005), runs=1, max_sweeps=8000, trace=True).traces[0]
    assert trace.v.mean(axis=0) == pytest.approx(np.mean(close, axis=0), abs=0.03)


def test_the_boltzmann_machine_samples_the_boltzmann_distribution():
    energy = random_energy(4, seed=2)
    states = minimise(energy, Boltzmann(Geometric(0.7, 0.7)), runs=20_000, max_sweeps=30).states
    shares = np.bincount(states.astype(int) @ [8, 4, 2, 1], minlength=16) / len(states)
    assert shares == pytest.approx(softmax(-energy(every_state(4)) / 0.7), abs=0.01)


def test_the_boltzmann_machines_noise_is_logistic_and_independent():
    supply = Boltzmann().noise_supply([random_stream(0, run) for run in range(16)], 5000)
    noise = np.array([supply(np.arange(16), 16) for _ in range(4)], dtype=float)
    assert stats.kstest(noise.ravel(), "logistic").pvalue > 0.001
    assert noise.std() == pytest.approx(math.pi / math.sqrt(3), rel=0.01) and np.abs(noise).max() > 10
    for axis in range(3):  # from sweep to sweep, neuron to neuron, and run to run
        assert abs(np.corrcoef(noise.ravel(), np.roll(noise, 1, axis).ravel())[0, 1]) < 0.01


def test_the_cauchy_machine_fires_by_the_arctangent():
    h = np.array([-3, -0.3, 0, 1])
    trace = minimise(
        Energy(np.zeros((4, 4)), h), Cauchy(Geometric(0.5, 0.5, 10_000)), runs=1, trace=True
    ).traces[0]
    assert trace.v.mean(axis=0) == pytest.approx(0.5 + np.arctan(h / 0.5) / np.pi, abs=0.015)


def test_hayakawas_noise_is_a_logistic_orbit_and_its_control_has_the_same_values():
    logistic, shuffled = (
        next(Hayakawa(source=source).noise(np.random.default_rng(0), (2**17, 1))).ravel()
        for source in ("logistic", "shuffled")
    )
    assert np.array_equal(np.sort(logistic), np.sort(shuffled))
    assert (logistic.mean(), logistic.std()) == pytest.approx((0, 1), abs=1e-3)
    misfit = [np.polyfit(eta[:300], eta[1:301], 2, full=True)[1][0] for eta in (logistic, shuffled)]
    assert misfit[0] < 1e-6 and misfit[1] > 100


def test_the_surrogate_does_not_depend_on_the_processors_rounding(monkeypatch):
    def surrogate():
        return hayakawa._signal.__wrapped__(Hayakawa().r, "surrogate")

    plain, exact = surrogate(), np.fft.irfft
    monkeypatch.setattr(np.fft, "irfft", lambda *arguments: last_bits_changed(exact(*arguments)))
    assert np.array_equal(plain, surrogate())


def last_bits_changed(values):
    return values + np.spacing(values) * np.random.default_rng(0).integers(-2, 3, len(values)).astype(
        values.dtype
    )


def test_the_surrogate_keeps_the_values_and_the_autocorrelation_but_not_the_rule():
    logistic, surrogate = (
        next(Hayakawa(source=source).noise(np.random.default_rng(0), (2**17, 1))).ravel()
        for source in ("logistic", "surrogate")
    )
    assert np.array_equal(np.sort(logistic), np.sort(surrogate))
    for lag in range(1, 8):
        assert np.mean(surrogate[lag:] * surrogate[:-lag]) == pytest.approx(
            np.mean(logistic[lag:] * logistic[:-lag]), abs=0.02
        )
    assert np.polyfit(surrogate[:300], surrogate[1:301], 2, full=True)[1][0] > 100


@pytest.mark.parametrize("rule", EVERY_RULE)
def test_a_run_does_not_depend_on_its_batch(rule):
    many, few = (tsp.solve(tsp.four_cities(), rule(), runs=runs, seed=2) for runs in (70, 3))
    assert np.array_equal(many.states[:3], few.states) and np.array_equal(many.sweeps[:3], few.sweeps)


@pytest.mark.parametrize("rule", OPTIMISERS)
def test_defaults_run_on_any_energy(rule):
    energy = random_energy(8, seed=3)
    every = energy(every_state(8))
    assert every.min() - 1e-9 <= minimise(energy, rule()).costs.min() <= np.quantile(every, 0.03)


@pytest.fixture(scope="module")
def unseen_maps():
    maps = [tsp.random_cities(10, seed=7000 + number) for number in range(40)]
    orders = np.random.default_rng(0).random((200, 10)).argsort(axis=1)
    return maps, np.mean(
        [cities.lengths(orders).mean() / tsp.solve(cities, runs=1).optimum - 1 for cities in maps]
    )


@pytest.mark.parametrize("rule", OPTIMISERS)
def test_defaults_give_good_tours_on_maps_that_they_were_not_tuned_on(rule, unseen_maps):
    maps, random_gap = unseen_maps
    batches = [tsp.solve(cities, rule(), runs=16) for cities in maps]
    assert np.mean([runs.valid for runs in batches]) >= 0.9
    assert np.nanmean([runs.costs / runs.optimum - 1 for runs in batches]) <= random_gap / 2


def test_the_1985_energy_is_its_four_terms_on_every_state():
    cities, v = tsp.random_cities(4), every_state(16).reshape(-1, 4, 4)
    rows, columns = ((v.sum(axis=axis) ** 2 - v.sum(axis=axis)).sum(axis=1) for axis in (2, 1))
    legs = np.einsum("im,sij,smj->s", cities.distances, v, np.roll(v, 1, axis=2) + np.roll(v, -1, axis=2))
    wanted = (3 * rows + 5 * columns + 2 * (v.sum(axis=(1, 2)) - 6) ** 2 + 7 * legs) / 2
    np.testing.assert_allclose(tsp.encode_1985(cities, A=3, B=5, C=2, D=7)(v), wanted, atol=1e-9)


def test_the_1985_settings_seldom_give_a_tour():
    ten = tsp.ten_cities()
    start = 0.01 * -np.log(9) + np.random.default_rng(1).uniform(-0.002, 0.002, (400, 10, 10))
    options = {"energy": tsp.encode_1985(ten), "start": start, "synchronous": True, "max_sweeps": 1000}
    assert 0.1 < tsp.solve(ten, HopfieldTank(epsilon=0.01, dt=1e-5), runs=400, **options).valid.mean() < 0.3


@pytest.mark.parametrize("synchronous", [False, True])
@pytest.mark.parametrize("beta", [0.005, 0.0035, 0.0015])
def test_yang_chen_huang_settles_on_four_cities_when_the_theory_says(beta, synchronous):
    rule = YangChenHuang(k=0.9, alpha=0.05, epsilon=0.004, z0=5, beta=beta)
    runs = tsp.solve(tsp.four_cities(), rule, distance_weight=0.25, synchronous=synchronous, trace=True)
    assert runs.valid.all() and runs.best.length == pytest.approx(1.3418, abs=1e-4)
    assert runs.sweeps == pytest.approx(math.log(25) / beta, rel=0.25)
    assert max(np.ptp(trace.u[-10:], axis=0).max() for trace in runs.traces) < 1e-3


def test_the_readings_of_equation_11():
    divided, logarithmic = (YangChenHuang(z0=5, decay=decay) for decay in ("divide", "logarithmic"))
    assert [divided.control(t) for t in range(3)] == pytest.approx(
        [5, 5 / np.log(2), 5 / np.log(2) / np.log(3)]
    )
    assert logarithmic.control(8) == pytest.approx(5 / np.log(10))
    assert logarithmic.cooling_sweeps is None


@pytest.mark.parametrize("rule", EVERY_RULE)
def test_every_bad_setting_is_named(rule):
    for field in fields(rule):
        for value in (np.nan, "much"):
            with pytest.raises(ValueError, match=field.name):
                tsp.solve(tsp.four_cities(), rule(**{field.name: value}))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Geometric(0.1, 0.5), "last must be"),
        (lambda: Fast(1, sweeps=0), "sweeps"),
        (lambda: WangSmith(dt0=2.5), "without limit"),
        (lambda: tsp.encode_1985(tsp.random_cities(51)), "limit is 50"),
        (lambda: tsp.solve(tsp.ten_cities(), energy=ENERGY), "10 x 10"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize("discrete", [False, True])
def test_simulated_bifurcation_follows_its_equation(discrete):
    rule = dynamics.SimulatedBifurcation(dt=0.6, coupling=0.5, sweeps=12, discrete=discrete)
    trace = minimise(ENERGY, rule, runs=1, start=START, synchronous=True, trace=True).traces[0]
    u, y, c = START, 0, 0.5 / np.sqrt(np.sum((W / 4) ** 2) / 42 * 7)
    for t in range(12):
        y = y + 0.6 * (-(1 - t / 12) * u + c * ENERGY.net_input(u > 0 if discrete else (u + 1) / 2) / 2)
        u, y = np.clip(u + 0.6 * y, -1, 1), np.where(abs(u + 0.6 * y) > 1, 0, y)
        assert trace.u[t + 1] == pytest.approx(u, abs=1e-4)
    assert abs(u).max() == 1
