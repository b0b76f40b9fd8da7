import _thread
import os
import subprocess
import sys
import threading
import tracemalloc
from dataclasses import replace

import numba
import numpy as np
import pytest
from scipy.special import expit
from support import EXPECTED, case, random_energy

from tcnn_lib import minimise, tsp
from tcnn_lib.core import batches, progress
from tcnn_lib.dynamics import ChenAihara
from tcnn_lib.dynamics.kernels import outputs

ENERGY = random_energy(11, seed=0, diagonal=True)


def test_logistic_is_accurate_and_never_overflows():
    x = np.linspace(-40, 40, 20001, dtype="f4")[None]
    assert outputs(x, np.float32(1)) == pytest.approx(expit(x.astype(float)), abs=2e-6)
    extremes = np.array([case("sigmoid.json")["x"]], dtype="f4")
    assert outputs(extremes, np.float32(1))[0] == pytest.approx(EXPECTED["sigmoid.json"]["y"], abs=1e-12)


@pytest.mark.parametrize("synchronous", [False, True])
def test_chen_aihara_follows_its_equation(synchronous):
    rule = ChenAihara(k=0.8, alpha=0.02, epsilon=0.05, i0=0.6, z0=0.09, beta=0.1)
    u, z, W = np.linspace(-0.1, 0.1, 11), 0.09, ENERGY.W.toarray()
    trace = minimise(ENERGY, rule, runs=1, start=u, synchronous=synchronous, trace=True).traces[0]
    for sweep in range(1, 9):
        before = expit(u / 0.05)
        for i in range(11):
            v = before if synchronous else expit(u / 0.05)
            u[i] = 0.8 * u[i] + 0.02 * (W[i] @ v + ENERGY.b[i]) - z * (v[i] - 0.6)
        z *= 0.9
        assert trace.u[sweep] == pytest.approx(u, abs=1e-5)
        assert trace.energy[sweep] == pytest.approx(ENERGY(expit(u / 0.05)), abs=1e-4)
        assert trace.control[sweep] == pytest.approx(z)


def test_a_run_depends_on_neither_threads_nor_batch_size(monkeypatch):
    many = tsp.solve(tsp.ten_cities(), ChenAihara(beta=0.02), runs=300, seed=3)
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 1)
    few = tsp.solve(tsp.ten_cities(), ChenAihara(beta=0.02), runs=21, seed=3)
    assert np.array_equal(many.states[:21], few.states)
    assert np.array_equal(many.sweeps[:21], few.sweeps)
    assert len(set(few.sweeps)) > 1


def test_a_chaotic_run_repeats_on_another_processor(tmp_path):
    code = "from tcnn_lib import tsp; print(tsp.solve(tsp.ten_cities(), runs=20, max_sweeps=200).states.tolist())"
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    elsewhere = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert elsewhere.strip() == str(tsp.solve(tsp.ten_cities(), runs=20, max_sweeps=200).states.tolist())


def test_a_stopped_run_would_not_have_changed():
    cities, rule = tsp.random_cities(8, seed=1), ChenAihara(beta=0.01)
    energy = tsp.encode(cities)
    for trace in minimise(energy, rule, runs=12, trace=True).traces:
        onward = minimise(energy, replace(rule, z0=trace.control[-1]), runs=1, start=trace.u[-1])
        assert np.array_equal(onward.states[0] > 0.5, trace.v[-1] > 0.5)


def test_a_rule_that_never_settles_is_scored_on_its_best_visit():
    runs = minimise(ENERGY, ChenAihara(beta=0), runs=3, max_sweeps=60, trace=True)
    assert runs.costs == pytest.approx([ENERGY(trace.v[1:] > 0.5).min() for trace in runs.traces])
    assert "never settles" in repr(runs)


def test_a_run_cut_short_says_so():
    assert "2 of 2 runs had not settled" in minimise(ENERGY, ChenAihara(), runs=2, max_sweeps=5).note


def test_memory_does_not_grow_with_sweeps():
    def peak(sweeps):
        tracemalloc.start()
        minimise(ENERGY, ChenAihara(beta=1e-8), runs=16, max_sweeps=sweeps)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(10_000) < peak(100) + 50_000


def test_interrupt_stops_work_that_would_take_days():
    cities, threads = tsp.random_cities(30), threading.active_count()
    energy = tsp.encode(cities)
    timer = threading.Timer(0.5, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        minimise(energy, ChenAihara(beta=1e-9), runs=1000)
    timer.join()
    assert threading.active_count() <= threads + 1  # tqdm keeps one thread of its own


def test_long_work_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    batches.in_parallel(lambda job, link: (link.report(0.5), threading.Event().wait(0.5)), [0], "Patience")
    assert "Patience  50%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"runs": 0}, "runs"),
        ({"runs": 2.5}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"max_sweeps": 0}, "max_sweeps"),
        ({"start": np.zeros(3)}, "start must have shape"),
        ({"start": np.full(11, np.nan)}, "finite"),
        ({"runs": 100_000, "trace": True}, "limit is 500 MB"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        minimise(ENERGY, ChenAihara(), **options)


@pytest.mark.parametrize(
    "setting", [{"k": 1.1}, {"epsilon": 0}, {"beta": 1}, {"z0": -1}, {"alpha": np.nan}, {"i0": "0.5"}]
)
def test_bad_parameters_are_named(setting):
    with pytest.raises(ValueError, match=f"^{next(iter(setting))} must"):
        ChenAihara(**setting)
