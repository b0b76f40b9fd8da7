"""Three ways to give each node of a graph a label."""

import math
from abc import abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from tcnn_lib.core.builder import EnergyBuilder
from tcnn_lib.core.energy import Energy
from tcnn_lib.core.problem import Broken, Landscape, Outputs, Problem
from tcnn_lib.core.runs import format_cost
from tcnn_lib.core.validation import require_number, require_size, require_whole

Labels = NDArray[np.int64]

PROVED_CLIQUE_NODES, PATIENTLY_PROVED_CLIQUE_NODES = 30, 60


@dataclass(frozen=True, eq=False, repr=False)
class Labelling:
    """An answer to a problem on a graph. `plots.labelling` draws it.

    problem:  the problem that it answers.
    labels:   {node: its side (0 or 1), its colour (from 0), or 1 if it is in the clique}.
    size:     the weight of the cut, the number of colours used, or the number of nodes in the clique.
    """

    problem: "GraphProblem"
    labels: dict[Hashable, int]
    size: float

    def __repr__(self) -> str:
        return self.problem.caption.format(format_cost(self.size))

    def table(self) -> pd.DataFrame:
        """A row per node, with its label."""
        return pd.DataFrame(self.labels.items(), columns=["node", self.problem.label_name], dtype=object)


class GraphProblem(Problem[Labelling]):
    """It keeps a frozen copy of the graph. `nodes` lists the nodes, and `edges` holds pairs of places in that list."""

    caption: str
    label_name: str
    label_count = 2

    def __init__(self, graph: nx.Graph) -> None:
        if not isinstance(graph, nx.Graph):
            raise ValueError(f"graph must come from graphs.read or networkx, not be a {type(graph).__name__}")
        if graph.is_directed():
            raise ValueError("this graph is directed: pass graph.to_undirected(), if that is what you mean")
        if not len(graph):
            raise ValueError("this graph has no nodes")
        self.graph, self.nodes = nx.freeze(graph.copy()), list(graph)
        place = {node: number for number, node in enumerate(self.nodes)}
        self.edges = np.array([(place[a], place[b]) for a, b in graph.edges() if a != b], int).reshape(-1, 2)
        self.weights = np.ones(len(self.edges))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self.nodes):,} nodes, {len(self.edges):,} edges)"

    @cached_property
    def adjacency(self) -> Any:
        """The symmetric, sparse matrix of the edges' weights."""
        one_way = sparse.csr_array((self.weights, self.edges.T), shape=(len(self.nodes),) * 2)
        return one_way + one_way.T

    def judge(self, proposal: Any) -> tuple[Labelling, float]:
        """A proposal is {node: label}, a `Labelling`, or a list of labels in the order of `nodes`."""
        proposal = proposal.labels if isinstance(proposal, Labelling) else proposal
        if isinstance(proposal, Mapping) and proposal.keys() == set(self.nodes):
            proposal = [proposal[node] for node in self.nodes]
        labels = np.asarray(proposal)
        if labels.shape != (len(self.nodes),) or labels.dtype.kind not in "biuf":
            raise Broken(f"the answer must give a number to each of the {len(self.nodes):,} nodes")
        if ((labels < 0) | (labels >= self.label_count) | (labels != np.round(labels + 0.0))).any():
            raise Broken(f"it uses a label other than 0 to {self.label_count - 1}")
        labels = labels.astype(np.int64)
        size, cost = self._measure(labels)
        return Labelling(self, dict(zip(self.nodes, labels.tolist(), strict=True)), size), cost

    def for_compiled(self) -> NDArray[np.float64]:
        require_size(len(self.nodes), math.comb(len(self.nodes), 2))
        return self.adjacency.toarray()

    @abstractmethod
    def _measure(self, labels: Labels) -> tuple[float, float]:
        """The answer's size and its cost. Raise `Broken` if it breaks a rule."""


class MaxCut(GraphProblem):
    """Put each node on one of two sides, so that the edges between the sides weigh the most. The cost is minus that.

    graph:  a networkx graph. An edge weighs its attribute "weight", which may be negative, or else 1.
    """

    caption, label_name = "Cut of size {}", "side"

    def __init__(self, graph: nx.Graph) -> None:
        super().__init__(graph)
        weighted = [(a, b, weight) for a, b, weight in graph.edges(data="weight", default=1) if a != b]
        for a, b, weight in weighted:
            require_number(f"the weight between {a!r} and {b!r}", weight)
        self.weights = np.array([weight for _, _, weight in weighted], dtype=float)

    @cached_property
    def energy(self) -> Energy:
        """An edge is cut if v_i + v_j - 2 v_i v_j is 1."""
        (i, j), w = self.edges.T, self.weights
        return EnergyBuilder(len(self.nodes)).cost(i, -w).cost(j, -w).pair_cost(i, j, 2 * w).build()

    def landscape(self, cost_weight: float, *, weights: Mapping[str, float] | None = None) -> Landscape:
        """The unit is a typical node's stake, the root mean square length of a row of weights, and not a hub's."""
        if weights is not None:
            return super().landscape(cost_weight, weights=weights)
        require_number("cost_weight", cost_weight, at_least=0, at_most=1e6)
        W = super().landscape(1).energy.W
        stake = math.sqrt(math.fsum(W.data**2) / max(1, int(np.count_nonzero(np.diff(W.indptr))))) / 2
        return super().landscape(cost_weight / (stake or 1))

    def prove_optimum(self, patient: bool = False) -> float | None:
        return self.energy.prove_optimum(patient)

    def _measure(self, labels: Labels) -> tuple[float, float]:
        first, second = labels[self.edges.T]
        cut = float(self.weights[first != second].sum())
        return cut, 0 - cut


class Colouring(GraphProblem):
    """Give each node a colour that none of its neighbours has. Every valid colouring costs 0.

    graph:    a networkx graph.
    colours:  how many there are to choose from. To find the fewest, lower it until no run is valid.
    """

    caption, label_name = "Colouring with {} colours", "colour"
    lowest_cost = 0

    def __init__(self, graph: nx.Graph, colours: int) -> None:
        super().__init__(graph)
        require_whole("colours", colours, at_least=1)
        for node in nx.nodes_with_selfloops(graph):
            raise ValueError(f"node {node!r} is its own neighbour, so no colouring exists: remove that edge")
        self.colours = self.label_count = colours

    @cached_property
    def energy(self) -> Energy:
        """Neuron (i, c) is on if node i has colour c."""
        nodes = len(self.nodes)
        require_size(
            nodes * self.colours, nodes * math.comb(self.colours, 2) + self.colours * len(self.edges)
        )
        builder = EnergyBuilder(nodes, self.colours)
        for colours_of_one_node in builder.neurons:
            builder.exactly_one(colours_of_one_node)
        return builder.never_both(*builder.neurons[self.edges.T]).build()

    def read(self, v: Outputs) -> Labels:
        counts = (v > 0.5).sum(axis=1)
        if (counts != 1).any():
            raise Broken(
                *(
                    f"node {self.nodes[i]!r} has {'several colours' if counts[i] else 'no colour'}"
                    for i in np.flatnonzero(counts != 1)
                )
            )
        return v.argmax(axis=1)

    def prove_optimum(self, patient: bool = False) -> float:
        return 0.0

    def _measure(self, labels: Labels) -> tuple[float, float]:
        first, second = labels[self.edges.T]
        if (clashes := self.edges[first == second]).size:
            pairs = ((self.nodes[i], self.nodes[j]) for i, j in clashes)
            raise Broken(*(f"the neighbours {a!r} and {b!r} share a colour" for a, b in pairs))
        return len(np.unique(labels)), 0.0


class Clique(GraphProblem):
    """Choose as many nodes as possible that are all neighbours of each other. The cost is minus their number.

    graph:  a networkx graph. Its weights play no part.
    """

    caption, label_name = "Clique of {} nodes", "chosen"

    @cached_property
    def energy(self) -> Energy:
        nodes = len(self.nodes)
        require_size(nodes, math.comb(nodes, 2) - self.adjacency.nnz // 2)
        builder = EnergyBuilder(nodes)
        first, second = np.nonzero(np.triu(~self.adjacency.astype(bool).toarray(), k=1))
        return builder.never_both(first, second).cost(builder.neurons, -1).build()

    def prove_optimum(self, patient: bool = False) -> float | None:
        if len(self.nodes) > (PATIENTLY_PROVED_CLIQUE_NODES if patient else PROVED_CLIQUE_NODES):
            return None
        return -float(nx.max_weight_clique(nx.Graph(self.adjacency), weight=None)[1])

    def _measure(self, labels: Labels) -> tuple[float, float]:
        chosen = np.flatnonzero(labels)
        among = self.adjacency[chosen][:, chosen]
        for i in np.flatnonzero(np.diff(among.indptr) < len(chosen) - 1)[:1]:
            j = np.setdiff1d(np.arange(len(chosen)), [i, *among[[i]].indices])[0]
            raise Broken(f"{self.nodes[chosen[i]]!r} and {self.nodes[chosen[j]]!r} are not neighbours")
        return len(chosen), 0.0 - len(chosen)
