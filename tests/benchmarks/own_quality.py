"""`solve(problem)` with no settings, on problems written in their own units. Times include the pilots."""

import networkx as nx
import numpy as np
import own_problems as own
import pandas as pd
from support import DATA, published_optima

from tcnn_lib import graphs, solve


def row(name, cases, baseline=None):
    """`cases` are pairs of a problem and its optimum."""
    batches = [solve(problem, optimum=optimum) for problem, optimum in cases]
    cells = {
        "problems": name,
        "with a valid run": f"{sum(runs.valid.any() for runs in batches)} of {len(batches)}",
        "valid runs": f"{np.mean([runs.valid for runs in batches]):.0%}",
        "gap of the best run": best_gap(batches),
        "longest time (s)": f"{max(runs.seconds for runs in batches):.1f}",
        "baseline": "",
    }
    if baseline:
        rivals = [solve(problem, baseline, optimum=optimum) for problem, optimum in cases]
        solved = sum(runs.valid.any() for runs in rivals)
        cells["baseline"] = f"{baseline.name}: {solved} of {len(rivals)}, {best_gap(rivals)}"
    return cells


def best_gap(batches):
    gaps = [np.nanmin(runs.gaps) for runs in batches if runs.valid.any()]
    return f"{np.mean(gaps):.2f}%" if gaps else "none"


def compile_kernels():
    for problem in (own.set_cover(5, 8, seed=0)[0], own.assignment(np.eye(3))[0]):
        solve(problem)


def generated():
    compile_kernels()
    items = np.linspace(30, 50, 10).round().astype(int)
    plain, correlated = (
        [own.knapsack(*own.knapsack_items(n, seed, alike)) for seed, n in enumerate(items)]
        for alike in (False, True)
    )
    dense = [nx.gnp_random_graph(200, 0.5, seed=seed) for seed in range(5)]
    cliques = [(graphs.Clique(graph), -own.largest_clique(graph)) for graph in dense]
    return pd.DataFrame(
        [
            row("knapsacks, 30 to 50 items", plain),
            row("the same, with value close to size", correlated),
            row("easy Sudokus", [(own.sudoku(own.easy_sudoku(seed)[0]), 0) for seed in range(10)]),
            row("cliques, 200 nodes", cliques, graphs.GreedyClique()),
            row("set covers, 120 sets", [own.set_cover(80, 120, seed) for seed in range(1, 6)]),
            row("30 jobs on 5 tight machines", [own.jobs_to_machines(30, 5, seed) for seed in range(1, 6)]),
        ]
    )


def published():
    compile_kernels()
    layouts = [(own.qaplib(name), best) for name, best in published_optima("qaplib").items()]
    colourings = [
        (graphs.Colouring(graphs.read(DATA / "dimacs" / f"{name}.col"), colours), 0)
        for name, colours in published_optima("dimacs").items()
    ]
    return pd.DataFrame(
        [
            row("QAPLIB, 12 to 20 places", layouts),
            row("DIMACS, with the fewest colours", colourings, graphs.DSatur()),
        ]
    )
