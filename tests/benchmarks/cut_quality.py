"""`solve` on published cuts, beside D-Wave's simulated annealing where dwave-samplers is installed."""

import time
from importlib.util import find_spec

import networkx as nx
import pandas as pd
from support import DATA, published_optima

from tcnn_lib import graphs, solve

RUNS, HANDICAP, TRIAL_SWEEPS = 32, 4, 1000


def timed(call, *arguments):
    began = time.process_time()
    return call(*arguments), time.process_time() - began


def our_mean_cut(graph):
    return -solve(graphs.MaxCut(graph), runs=RUNS).costs.mean()


def their_mean_cut(graph, sweeps):
    from dwave.samplers import SimulatedAnnealingSampler

    J = {(a, b): weight for a, b, weight in graph.edges(data="weight", default=1)}
    samples = SimulatedAnnealingSampler().sample_ising({}, J, num_reads=RUNS, num_sweeps=sweeps, seed=1)
    return (sum(J.values()) - samples.record.energy.mean()) / 2


def sweeps_that_fill(graph, seconds):
    setting_up = timed(their_mean_cut, graph, 1)[1]
    per_sweep = (timed(their_mean_cut, graph, TRIAL_SWEEPS)[1] - setting_up) / TRIAL_SWEEPS
    return round((seconds - setting_up) / per_sweep)


def measure():
    our_mean_cut(nx.petersen_graph())  # compile
    rows = {}
    for name, best in published_optima("gset").items():
        graph = graphs.read(DATA / "gset" / name)
        cut, seconds = timed(our_mean_cut, graph)
        rows[name] = {"our gap (%)": 100 * (1 - cut / best), "our time (s)": seconds}
        if find_spec("dwave"):
            cut, seconds = timed(their_mean_cut, graph, sweeps_that_fill(graph, HANDICAP * seconds))
            rows[name] |= {"D-Wave gap (%)": 100 * (1 - cut / best), "D-Wave time (s)": seconds}
    table = pd.DataFrame.from_dict(rows, orient="index")
    table.loc["mean"] = table.mean()
    return table.map("{:.2f}".format).reset_index(names="graph")
