import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, every_state, needs_graphs, published_optima

from tcnn_lib import graphs, plots, solve
from tcnn_lib.plots.canvas import to_png


def small_graphs(nodes, kind=nx.Graph):
    node = st.sampled_from(nodes)
    edges = st.lists(
        st.tuples(node, node, st.fixed_dictionaries({"weight": st.integers(-3, 5)})), max_size=12
    )
    return edges.map(lambda edges: nx.compose(nx.empty_graph(nodes, kind), kind(edges)))


def judged(problem, states):
    proposals = iter(states)
    return solve(problem, lambda problem, rng: next(proposals), runs=len(states))


NAMES = ["b", 3, (0, 1), "a", -1]


@given(small_graphs(NAMES) | small_graphs(NAMES, nx.MultiGraph))
def test_cuts_and_cliques_agree_with_networkx_on_every_state(graph):
    states = every_state(5)
    groups = [list(itertools.compress(graph, state)) for state in states]
    cuts = [-nx.cut_size(graph, group, weight="weight") for group in groups]
    cliques = [
        -len(group) if all(graph.has_edge(*pair) for pair in itertools.combinations(group, 2)) else np.nan
        for group in groups
    ]
    for problem, truth in [(graphs.MaxCut(graph), cuts), (graphs.Clique(graph), cliques)]:
        runs = judged(problem, states)
        np.testing.assert_array_equal(runs.costs, truth)
        np.testing.assert_allclose(problem.energy.costs(states), truth, atol=1e-12)
        assert runs.optimum == pytest.approx(np.nanmin(truth))


@given(small_graphs(range(4)))
def test_the_valid_colourings_are_counted_by_brute_force(graph):
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    problem, labels = graphs.Colouring(graph, 3), list(itertools.product(range(3), repeat=4))
    proper = [all(each[a] != each[b] for a, b in graph.edges) for each in labels]
    assert judged(problem, labels).valid.tolist() == proper
    assert np.sum(problem.energy(every_state(12)) < 0.25) == sum(proper)


@pytest.mark.parametrize("seed", range(3))
def test_each_baseline_keeps_its_promise(seed):
    graph = nx.gnp_random_graph(25, 0.4, seed=seed)
    sides = solve(graphs.MaxCut(graph), graphs.OneFlip(), runs=1).best.labels
    assert all(2 * sum(sides[a] != sides[b] for b in graph[a]) >= len(graph[a]) for a in graph)
    chosen = solve(graphs.Clique(graph), graphs.GreedyClique(), runs=1).best.labels
    assert {node for node in graph if chosen[node]} in map(set, nx.find_cliques(graph))
    two_sided = nx.bipartite.random_graph(10, 10, 0.3, seed=seed)  # on these, Brélaz's rule is exact
    assert solve(graphs.Colouring(two_sided, 2), graphs.DSatur()).valid.all()
    assert "it needed 3 colours" in solve(graphs.Colouring(nx.cycle_graph(5), 2), graphs.DSatur()).note


@pytest.mark.parametrize(
    "graph", [nx.Graph([("$a", "b$"), ("b$", "$\\x$")]), nx.empty_graph(1), nx.wheel_graph(60)]
)
def test_a_picture_shows_every_node_and_edge(graph):
    for problem, method in [
        (graphs.MaxCut(graph), graphs.OneFlip()),
        (graphs.Colouring(graph, 4), graphs.DSatur()),
        (graphs.Clique(graph), graphs.GreedyClique()),
    ]:
        ax = plots.labelling(solve(problem, method, runs=1).best)
        assert sum(len(line.get_xdata()) for line in ax.lines) == len(graph)
        assert sum(len(lines.get_segments()) for lines in ax.collections) == len(graph.edges)
        assert to_png(ax.figure).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: graphs.MaxCut([(0, 1)]), "networkx"),
        (lambda: graphs.MaxCut(nx.DiGraph([(0, 1)])), "directed"),
        (lambda: graphs.MaxCut(nx.Graph([(0, 1, {"weight": "2"})])), "weight between 0 and 1"),
        (lambda: graphs.Clique(nx.Graph()), "no nodes"),
        (lambda: graphs.Colouring(nx.Graph([(0, 0)]), 2), "its own neighbour"),
        (lambda: graphs.Colouring(nx.path_graph(2), 0), "colours"),
        (lambda: plots.labelling(None), "nothing to draw"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def edges_of(graph):
    return {(frozenset([a, b]), weight) for a, b, weight in graph.edges(data="weight")}


PLAIN = nx.Graph([(1, 2), (2, 3), (1, 4)])
WEIGHTED = nx.Graph([(1, 2, {"weight": 1.5}), (2, 3, {"weight": -1}), (1, 4, {"weight": 2})])
NAMED = nx.Graph([("New York", "天津"), ("天津", "São Paulo"), ("New York", "007")])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("c a comment\np edge 4 3\ne 1 2\ne 2 3\n\ne 1 4\n", PLAIN),
        ("Title\r\nP COL 4 6 2\r\nE 1 2\r\ne 2 1\r\ne 2 3\r\ne 3 2\r\ne\t1\t4\r\ne 4 1", PLAIN),
        ("p edge 4 3\ne 1 2 1.5\ne 2 3 -1\ne 1 4 2", WEIGHTED),
        ("4 3 \n1 2 1.5\n2 3 -1\n1 4 2\n", WEIGHTED),
        ("Graph G0\n4 3\n\n1  2  1,5\n2 3 -1\n1 4 2\n", WEIGHTED),
        ("source,target\n1,2\n2,3\nsource,target\n1,4\n2,1", PLAIN),
        ("1,2\n2,3\n1,4", PLAIN),
        ("１，2\n2，３\n1，4", PLAIN),
        ("# a comment\n1 2\n2 3\n1 4", PLAIN),
        ("1.0, 2.0\n2.0, 3.0\n1.0, 4.0", PLAIN),
        ("My graph;;\n\nWeight;TO;From\n1,5;2;1\n;;\n-1;3;2\n2;4;1", WEIGHTED),
        ("id\tnode1\tnode2\tweight\n0\t1\t2\t1.5\n1\t2\t3\t-1\n2\t1\t4\t2", WEIGHTED),
        ("Flights of this week\nfrom, to\nNew York, 天津\n天津, São Paulo\nnew  york, 007", NAMED),
        ("New York;天津\n天津;São Paulo\nNew York;007", NAMED),
        ("u,v\nv,w", nx.Graph([("u", "v"), ("v", "w")])),
        ("u,v\nx,w", nx.Graph([("x", "w")])),
    ],
)
def test_a_graph_is_read_however_it_was_saved(saved, text, wanted, encoding):
    assert edges_of(graphs.read(saved(text, "graph", encoding))) == edges_of(wanted)


@pytest.mark.parametrize("text", ["p edge 5 1\ne 4 2", "5 1\n4 2 1"])
def test_nodes_with_no_edge_are_kept_in_order(text):
    assert list(graphs.read("upload", content=text.encode())) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p edge 3 2\ne 1 2\ne 2 4", "line 3: a node must be a whole number from 1 to 3"),
        ("p edge 3 2\ne 1 2\ne 0 1", "line 3: a node must"),
        ("p edge 3 2\ne 1 2\ne 2", "line 3: an edge is two nodes"),
        ("c\np edge 3 2\ne 1 2", "line 2 promises 2 edges, but 1 follow"),
        ("e 1 2\np edge 3 1", "line 1: expected 'p edge"),
        ("p edge 3 1\nn 1 5\ne 1 2", "line 2: expected 'e NODE"),
        ("p edge 3 1\np edge 3 1\ne 1 2", "line 2: expected"),
        ("p edge x 1\ne 1 2", "line 1: the number of nodes"),
        ("p edge 999999999999 0", "line 1: the number of nodes"),
        ("3 3\n1 2 1\n2 3 1", "line 1 promises 3 edges"),
        ("3 2", "line 1 promises 2 edges"),
        ("3 2\n1 2 1\n2 x 1", "line 3: a node must"),
        ("3 2\n1 2 1\n2 3 nan", "line 3: 'nan' is not a finite number"),
        ("3 2\n1 2 1\n2 3", "line 3: either every edge has a weight"),
        ("3 2\n1 2\n2 3 1", "line 1 may be an edge, or count"),
        ("3 x\n1 2 1\n2 3 1", "line [12]"),
        ("3 2\n1 2\n2 3", "line 1 may be an edge, or count"),
        ("1,2,1\n2,1,5", "line 2: the edge from 2 to 1 came before"),
        ("0,1\n5,6\n6,7", "line 1 may be an edge, or a header"),
        ("0 1 {}\n1 2 {}", "line 1: .* read_edgelist"),
        ("source,target,length\nA,B,3 km", "line 1: is 'length' the weight"),
        ("about 1,2\n2,3\n3,1", "line 1: 'about 1'"),
        ("from,to\n1,2\n#DIV/0!,1", "line 3: '#DIV/0!'"),
        ("1,2\n2,x\n3,1", "line 2: 'x'"),
        ("0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0", "line 1: an edge is two nodes"),
        ("0,1,1\n1,0,1\n1,1,0", "line 1: .* matrix"),
        ("mast,other mast\nA,B\nB,C", "line 1: this may be an edge, or a header"),
        ("0,5,6\n1,6,7\n2,7,5\n3,5,8", "line 1: the first column may hold nodes, or count"),
        ("source,target\nA,B\nC,", "line 3: a node is missing"),
        ("source,target\nA,B\nC,D,E", "line 3 has more cells"),
        ("source,target,weight\nA,B,1\nB,C,", "line 3: a number is missing"),
        ("source,target,km\nA,B,12", "line 1: is 'km' the weight"),
        ("source,target", "line 1: no edges"),
    ],
)
def test_a_malformed_file_names_its_line(saved, text, cause):
    with pytest.raises(ValueError, match=f"^graph.txt: {cause}"):
        graphs.read(saved(text, "graph.txt"))


@needs_graphs
def test_published_graphs_have_their_published_sizes():
    sizes = {"gset/G1": (800, 19176), "gset/G11": (800, 1600), "dimacs/huck.col": (74, 301)}
    for name, size in sizes.items():
        graph = graphs.read(DATA / name)
        assert (len(graph), len(graph.edges)) == size


@needs_graphs
def test_published_cuts_are_nearly_reached_by_the_average_run():
    gaps = [
        solve(graphs.MaxCut(graphs.read(DATA / "gset" / name)), optimum=-best).gaps
        for name, best in published_optima("gset").items()
    ]
    assert np.min(gaps) >= 0 and np.mean(gaps) <= 0.45


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_a_cut_with_a_known_best_is_found_in_any_unit(unit):
    """The edges that should be cut weigh more than zero, and the others less."""
    graph, rng = nx.barabasi_albert_graph(300, 4, seed=0), np.random.default_rng(0)
    side, sizes = rng.integers(2, size=300), unit * rng.exponential(size=len(graph.edges))
    weights = [size if side[a] != side[b] else -size for (a, b), size in zip(graph.edges, sizes, strict=True)]
    nx.set_edge_attributes(graph, dict(zip(graph.edges, weights, strict=True)), "weight")
    graph.add_nodes_from(range(300, 900))  # lone nodes must not change the scale
    assert solve(graphs.MaxCut(graph), runs=8).best.size == pytest.approx(np.maximum(weights, 0).sum())


def test_a_reading_counts_the_graph_and_tells_of_merged_names(saved):
    graph = graphs.read(saved("from,to\nMaths,physics\nmaths,art"))
    assert "3 nodes and 2 edges" in repr(graph.reading) and "'maths' and 'Maths'" in repr(graph.reading)
    table = solve(graphs.MaxCut(graph), graphs.OneFlip()).best.table()
    assert list(table) == ["node", "side"] and list(table["node"]) == ["Maths", "physics", "art"]
    assert table["side"][0] != table["side"][1] == table["side"][2]
