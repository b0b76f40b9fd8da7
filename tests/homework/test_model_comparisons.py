"""Where a model answer ranks methods, the rival gets its best chance here: restarts, or equal simulated time."""

import nbformat
import numpy as np
from support import ROOT


def master(name, says):
    """The master's setup and reference solutions, once it is known to make the claim."""
    (path,) = (ROOT / "notebooks" / "instructor").glob(f"{name}_*.ipynb")
    cells, names = nbformat.read(path, as_version=4).cells, {}
    assert any(says in cell.source for cell in cells)
    for cell in cells:
        if cell.cell_type == "code" and ("BEGIN SOLUTION" in cell.source or "TERM =" in cell.source):
            exec(cell.source, names)
    return names


def test_cold_restarts_beat_annealing_on_eight_queens():
    hw = master("hw3", says="the same 200 sweeps find eight queens in over 90% of runs")
    table, rng, cold = hw["queens_network"](8), np.random.default_rng(0), [1e-3] * 3

    def solved(v, temperatures):
        for T in temperatures:
            v = hw["metropolis_sweep"](v, table[:-1], table[-1], T, rng)
        return (v.sum(axis=1) == 8) & (np.sum(v * (v @ table[:-1]), axis=1) == 0)

    restarts = solved(1.0 * (rng.random((100 * 66, 64)) < 3 / 64), cold).reshape(100, 66).any(axis=1)
    annealed = solved(np.zeros((100, 64)), [*np.geomspace(0.2, 0.08, 197), *cold])
    assert restarts.mean() > 0.9 and 0.3 < annealed.mean() < 0.75


def test_restarts_and_quarter_steps_match_the_chaotic_network():
    hw = master("hw5", says="the best of ten such descents, of 50 sweeps each, is about as good")
    rng = np.random.default_rng(0)

    def sizes(W, b, runs, zs, rho=1):
        v = 1.0 * (hw["run_network"](rng.uniform(-1, 1, (runs, 60)), W, b, zs, 0.5, rho) > 0)
        return np.ma.array(v.sum(axis=1), mask=np.sum(v * (v @ W), axis=1) != 0)

    leads, fading = [], 0.08 * 0.992 ** np.arange(500)
    for _ in range(8):
        W, b = hw["independent_set"](60, rng)
        descents = sizes(W, b, 200, np.zeros(50)).reshape(20, 10)
        rivals = [descents, descents.max(axis=1), sizes(W, b, 20, fading, rho=0.25)]
        steady = sizes(W, b, 20, fading)
        if steady.count():  # on some graphs it leaves two neighbours tied, and gives no valid set
            leads.append([steady.mean() - one.mean() for one in rivals])
    one_descent, restarts, quarter_steps = np.mean(leads, axis=0)
    assert len(leads) >= 5 and one_descent > 1 and abs(restarts) < 1 and abs(quarter_steps) < 1


def test_restarted_hill_climbs_match_the_timetable_network():
    hw = master("hw6", says="a hill climb with restarts")
    rng, closeness = np.random.default_rng(0), np.eye(6) + (np.eye(6, k=1) + np.eye(6, k=-1)) / 4

    def climbed(shared):
        slots = rng.integers(6, size=20)
        for exam in list(range(20)) * 6:
            slots[exam] = np.argmin(closeness[:, slots] @ shared[exam])
        return hw["timetable_cost"](slots, shared)

    costs = []
    for shared in (hw["university"](rng) for _ in range(4)):
        network = hw["timetable_cost"](hw["network_timetable"](shared, 6, rng), shared)
        costs.append((network, min(climbed(shared) for _ in range(300))))
    network, climbs = np.mean(costs, axis=0)
    assert climbs <= network
