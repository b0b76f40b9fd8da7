"""A classical method for each problem on a graph: the controls for any network."""

from collections.abc import Iterator
from dataclasses import dataclass

import networkx as nx
import numpy as np

from tcnn_lib.core.batches import Progress
from tcnn_lib.core.method import Search
from tcnn_lib.core.problem import Broken
from tcnn_lib.graphs.problems import Clique, Colouring, Labels, MaxCut


@dataclass(frozen=True)
class OneFlip(Search):
    """From random sides, move the node whose move adds most to the cut, until no move adds anything."""

    solves = MaxCut

    def search(self, problem: MaxCut, rng: np.random.Generator, progress: Progress) -> tuple[Labels, int]:
        A, spins, moves = problem.adjacency, rng.choice([-1, 1], len(problem.nodes)), 0
        pull, rounding = A @ spins, 1e-9 * np.abs(problem.weights).max(initial=0)
        while (gains := spins * pull).max() > rounding:
            progress.report()
            node = int(gains.argmax())
            spins[node], moves = -spins[node], moves + 1
            row = slice(*A.indptr[node : node + 2])
            pull[A.indices[row]] += 2 * spins[node] * A.data[row]
        return (spins + 1) // 2, moves


@dataclass(frozen=True)
class DSatur(Search):
    """Brélaz's rule, from networkx: colour next the node whose neighbours show the most different colours.

    Ties go to the node with most neighbours, and then to chance. A run that needs too many colours is not valid.
    """

    solves = Colouring

    def search(
        self, problem: Colouring, rng: np.random.Generator, progress: Progress
    ) -> tuple[list[int] | Broken, int]:
        shuffled = nx.empty_graph(rng.permutation(len(problem.nodes)).tolist())
        shuffled.add_edges_from(problem.edges.tolist())

        def order(graph: nx.Graph, colours: dict[int, int]) -> Iterator[int]:
            for node in nx.coloring.strategy_saturation_largest_first(graph, colours):
                progress.report()
                yield node

        colours = nx.greedy_color(shuffled, order)
        if (needed := max(colours.values()) + 1) > problem.colours:
            return Broken(f"it needed {needed} colours"), 1
        return [colours[node] for node in range(len(colours))], 1


@dataclass(frozen=True)
class GreedyClique(Search):
    """From a random node, keep adding the node that leaves the most others that could still join."""

    solves = Clique

    def search(self, problem: Clique, rng: np.random.Generator, progress: Progress) -> tuple[Labels, int]:
        neighbours, labels = problem.adjacency.astype(bool), np.zeros(len(problem.nodes), dtype=np.int64)
        node, could_join = int(rng.integers(len(labels))), np.ones(len(labels), dtype=np.int64)
        while True:
            progress.report()
            labels[node] = 1
            could_join *= neighbours[[node]].toarray()[0]
            if not could_join.any():
                return labels, 1
            node = int((could_join * (1 + neighbours @ could_join + rng.random(len(labels)))).argmax())
