"""Generated maps, shops and graphs of several kinds, for tuning and for tests."""

import networkx as nx
import numpy as np

from tcnn_lib import graphs, jobshop, tsp


def clustered_map(n, seed):
    """Tight towns of unlike sizes, far apart."""
    rng = np.random.default_rng(seed)
    towns = max(3, round(n**0.5 / 1.5))
    town, widths = rng.integers(towns, size=n), rng.uniform(0.02, 0.25, towns) / towns**0.5
    return tsp.Cities.from_coordinates(
        rng.random((towns, 2))[town] + widths[town, None] * rng.normal(size=(n, 2))
    )


def drilled_map(n, seed):
    """Some of the holes of a grid, so that many legs tie."""
    side = round((1.6 * n) ** 0.5)
    holes = np.random.default_rng(seed).choice(side**2, n, replace=False)
    return tsp.Cities.from_coordinates(np.column_stack(np.divmod(holes, side)))


def board_map(n, seed):
    """A circuit board: single and double rows of close pins, with wide spaces between them."""
    rng, pins = np.random.default_rng(seed), {}
    while len(pins) < n:
        corner, turn = rng.integers(15 * round(n**0.5), size=2), rng.choice([-1, 1])
        for place in np.ndindex(rng.integers(1, 3), rng.integers(1, 2 * round(n**0.5))):
            pins[tuple(corner + (place * np.array([3, 1]))[::turn])] = True
    return tsp.Cities.from_coordinates(rng.permutation(list(pins)[:n]))


MAPS = [tsp.random_cities, clustered_map, drilled_map, board_map, tsp.random_airports]


def staged_shop(jobs, machines, seed, stages=2):
    """Every job visits one group of machines before the next. With a stage per machine, it is a flow shop."""
    rng, groups = np.random.default_rng(seed), np.array_split(np.arange(machines), stages)
    routes = [np.concatenate([rng.permutation(group) for group in groups]) for _ in range(jobs)]
    return jobshop.Shop([list(zip(route, rng.integers(1, 100, machines), strict=True)) for route in routes])


def uneven_shop(jobs, machines, seed):
    """Jobs of unlike lengths, which may come back to a machine, with a few long operations among short ones."""
    rng = np.random.default_rng(seed)
    lengths = rng.integers(machines // 2, 3 * machines // 2 + 1, jobs)
    return jobshop.Shop(
        [
            list(zip(rng.permutation(2 * machines)[:k] % machines, 1 + rng.geometric(0.05, k), strict=True))
            for k in lengths
        ]
    )


SHOPS = [jobshop.random_shop, staged_shop, uneven_shop]


def cuts(n, seed):
    """Sparse and dense graphs, a torus, and one with hubs, with weights of 1, of either sign, and Gaussian."""
    rng, side = np.random.default_rng(seed), round(n**0.5)
    weights = {"one": lambda: 1, "sign": lambda: int(rng.choice([-1, 1])), "normal": rng.normal}
    kinds = [
        (nx.gnm_random_graph(n, 3 * n, seed), "one"),
        (nx.gnm_random_graph(n, 20 * n, seed), "one"),
        (nx.gnm_random_graph(n, 6 * n, seed), "normal"),
        (nx.grid_2d_graph(side, side, periodic=True), "sign"),
        (nx.barabasi_albert_graph(n, 6, seed), "one"),
        (nx.barabasi_albert_graph(n, 6, seed + 1), "sign"),
    ]
    for graph, weight in kinds:
        nx.set_edge_attributes(graph, {edge: weights[weight]() for edge in graph.edges}, "weight")
    return [graphs.MaxCut(graph) for graph, _ in kinds]
