"""The builder's rules against a plain reading of each, on every state; and QUBOs against dimod."""

import tracemalloc

import dimod
import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from own_problems import assignment
from support import EVERY_RULE, every_state, random_energy

from tcnn_lib import Energy, EnergyBuilder, graphs, minimise, solve
from tcnn_lib.dynamics import Boltzmann, ChenAihara, Geometric, Nozawa

V = every_state(5)
neuron = st.integers(0, 4)
group = st.lists(neuron, min_size=1, unique=True)
sizes = st.none() | st.lists(st.integers(-4, 9), min_size=5, max_size=5)
rules = st.lists(
    st.tuples(st.just("exactly"), st.integers(0, 2), group)
    | st.tuples(st.sampled_from(["at_most", "at_least"]), st.integers(-1, 9), group, sizes)
    | st.tuples(st.just("never_both"), neuron, neuron)
    | st.tuples(st.just("fix"), neuron, st.integers(0, 1)),
    max_size=4,
)


def written(rules, seed):
    """The problem, and each state's true cost, with NaN where it breaks a rule."""
    builder, holds, rng = EnergyBuilder(5), np.full(32, True), np.random.default_rng(seed)
    for kind, first, second, *rest in rules:
        amounts = np.ones(5) if not rest or rest[0] is None else np.array(rest[0])
        try:
            getattr(builder, kind)(first, second, *[each and amounts[second] for each in rest])
        except ValueError:
            assume(False)
        if kind == "never_both":
            holds &= V[:, first] * V[:, second] == 0
        elif kind == "fix":
            holds &= V[:, first] == second
        else:
            compare = {"exactly": np.equal, "at_most": np.less_equal, "at_least": np.greater_equal}[kind]
            holds &= compare(V[:, second] @ amounts[second], first)
    prices, pairs = rng.normal(size=5), rng.normal(size=(5, 5))
    builder.cost(builder.neurons, prices).pair_cost(builder.neurons[:, None], builder.neurons, pairs)
    return (
        builder.build(),
        np.where(holds, V @ prices + np.einsum("si,ij,sj->s", V, pairs, V), np.nan),
        prices,
        pairs,
    )


@given(rules, st.integers(0, 99))
def test_a_state_is_valid_and_free_of_penalty_just_if_it_keeps_every_rule(rules, seed):
    problem, truth, prices, pairs = written(rules, seed)
    states = iter(V)
    runs = solve(problem, lambda problem, rng: next(states), runs=32)
    np.testing.assert_allclose(runs.costs, truth, atol=1e-9)
    np.testing.assert_allclose(problem.costs(V.repeat(3, axis=0)), truth.repeat(3), atol=1e-9)
    penalty = problem(V) - V @ prices - np.einsum("si,ij,sj->s", V, pairs, V)
    assert np.allclose(penalty[runs.valid], 0) and (penalty[~runs.valid] > 0.49).all()
    assert runs.optimum == (pytest.approx(np.nanmin(truth)) if runs.valid.any() else None)


@given(rules, st.integers(0, 99))
def test_rescaling_keeps_the_order_of_valid_states(rules, seed):
    problem, truth, *_ = written(rules, seed)
    valid = ~np.isnan(truth)
    assume(valid.sum() > 2)
    scaled = problem.landscape(0.7).energy(V[valid])
    assert np.corrcoef(scaled, truth[valid])[0, 1] == pytest.approx(1)


@given(rules, st.integers(0, 99))
def test_the_net_input_is_what_a_flip_saves_in_python_and_in_the_kernel(rules, seed):
    energy = written(rules, seed)[0]
    saved = np.column_stack([energy(V * (1 - unit)) - energy(V | unit) for unit in np.eye(5, dtype=int)])
    np.testing.assert_allclose(energy.net_input(V), saved, atol=1e-8)
    cold = Boltzmann(Geometric(0, 0, sweeps=1))
    runs = minimise(energy, cold, start=2 * V - 1, synchronous=True, max_sweeps=1, trace=True)
    np.testing.assert_allclose([trace.u[1] for trace in runs.traces], saved, rtol=1e-4, atol=1e-3)


@given(rules, st.integers(0, 99))
def test_a_qubo_with_its_helpers_at_their_best_is_the_energy(rules, seed):
    energy = written(rules, seed)[0]
    Q = energy.to_qubo()
    model = dimod.BinaryQuadraticModel.from_qubo(Q, Q.offset)
    assume(len(model.variables) <= 14)
    values = model.energies((every_state(len(model.variables)), range(len(model.variables))))
    np.testing.assert_allclose(values.reshape(32, -1).min(axis=1), energy(V), atol=1e-8)


@pytest.mark.parametrize("labels", [range(5), "abcde", [(0, 1), 7, "x", -1, 2.5]])
def test_a_qubo_makes_the_round_trip_through_dimod(labels):
    theirs = dimod.generators.gnp_random_bqm(list(labels), 0.7, "BINARY", random_state=1)
    theirs.offset = 2.5
    energy = Energy.from_qubo(*theirs.to_qubo())
    np.testing.assert_allclose(energy(V), theirs.energies((V, energy.labels)))
    Q = energy.to_qubo()
    assert dimod.BinaryQuadraticModel.from_qubo(Q, Q.offset).is_almost_equal(theirs)


def test_a_qubo_keeps_a_diagonal_a_constant_an_idle_neuron_and_both_orders_of_a_pair():
    energy = random_energy(5, seed=0, diagonal=True)
    np.testing.assert_allclose(Energy.from_qubo(energy.to_qubo())(V), energy(V))
    assert Energy.from_qubo(EnergyBuilder(3).cost(0, 1).build().to_qubo()).size == 3
    assert Energy.from_qubo({(2, 0): 1, (0, 2): 2, (2, 2): -5})([1, 0, 1]) == -2


def test_decimal_sizes_fill_a_limit_exactly():
    energy = EnergyBuilder(3).at_most(0.3, [0, 1, 2], [0.1, 0.2, 0.25]).cost([0, 1, 2], -1).build()
    assert energy.judge([1, 1, 0])[1] == -2
    assert Energy.from_qubo(energy.to_qubo())([1, 1, 0, 0, 0, 0]) == pytest.approx(-2)


@pytest.mark.parametrize("dynamics", [ChenAihara(), Nozawa()])
@pytest.mark.parametrize("score", [None, lambda states: states.sum(axis=(1, 2))])
def test_minimise_never_calls_a_broken_state_valid(dynamics, score):
    problem, _ = assignment([[10, 30, 20], [30, 20, 5], [20, 5, 30]])
    runs = minimise(problem, dynamics, score=score)
    on = runs.states > 0.5
    assert runs.valid.tolist() == ((on.sum(axis=1) == 1) & (on.sum(axis=2) == 1)).all(axis=1).tolist()
    assert " x exactly_one(neurons[0, :])" in repr(runs) and "largest single cost is 30" in repr(runs)


@pytest.mark.parametrize("rule", EVERY_RULE)
def test_every_dynamics_keeps_fixed_neurons_against_any_cost(rule):
    builder = EnergyBuilder(4).cost([0, 1], [500, -500]).pair_cost(0, [2, 3], 900).fix([0, 1], [1, 0])
    assert minimise(builder.build(), rule(), runs=4, max_sweeps=60).valid.all()


def test_the_report_names_each_rule_as_it_was_written():
    builder = EnergyBuilder(3, 4)
    x = builder.neurons
    builder.exactly(2, x[:2, 1:3]).at_most(1.5, x.diagonal()).never_both(x[0], x[1]).fix(x[2, 3], 0)
    builder.at_least(0, x[:, 0], -1, name="<b>$5 budget$</b>")
    runs = solve(builder.build(), lambda problem, rng: np.ones((3, 4)), runs=1)
    assert runs.broken[0] == (
        "exactly(2, neurons[0:2, 1:3])",
        "at_most(1.5, neurons [0, 0] [1, 1] [2, 2])",
        "never_both(neurons[0, 0], neurons[1, 0])",
        "fix(neurons[2, 3], 0)",
        "<b>$5 budget$</b>",
    )
    assert "&lt;b&gt;$5" in runs._repr_html_()


def test_a_built_problem_does_not_follow_later_changes():
    builder, amounts = EnergyBuilder(2), np.array([1.0, 1.0])
    problem = builder.at_most(2, builder.neurons, amounts).build()
    amounts += 5
    builder.never_both(0, 1).cost(0, 7)
    assert problem.judge([1, 1])[1] == 0


EVERYONE, PATH = np.arange(10_000), nx.path_graph(6000)


@pytest.mark.parametrize(
    "make",
    [
        lambda: EnergyBuilder(10_000).exactly_one(EVERYONE),
        lambda: EnergyBuilder(10_000).at_most(5, EVERYONE, EVERYONE),
        lambda: EnergyBuilder(10_000).at_least(5, EVERYONE),
        lambda: EnergyBuilder(10_000).never_both(EVERYONE[:, None], EVERYONE),
        lambda: EnergyBuilder(10_000).pair_cost(EVERYONE[:, None], EVERYONE, 1),
        lambda: EnergyBuilder(10_000).exactly_one(EVERYONE[:4000]).exactly_one(EVERYONE[4000:8000]),
        lambda: EnergyBuilder(10**5, 10**5),
        lambda: Energy(np.broadcast_to(1.0, (5000, 5000)), np.zeros(5000)),
        lambda: Energy.from_qubo({(0, 10**12): 1}),
        lambda: solve(graphs.Clique(PATH)),
        lambda: solve(graphs.Colouring(PATH, colours=150)),
    ],
)
def test_too_large_an_energy_is_refused_before_it_takes_memory(make):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="the limit is 10?,000,000"):
            make()
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: EnergyBuilder(3).at_least(4, [0, 1, 2]), "largest possible sum is 3"),
        (lambda: EnergyBuilder(3).at_most(-1, [0, 1]), "least possible sum is 0"),
        (lambda: EnergyBuilder(3).at_most(2, [0, 1], [1, 2, 3]), "a size for each neuron"),
        (lambda: EnergyBuilder(3).at_most(2, [0, 1], [1, np.nan]), "finite"),
        (lambda: EnergyBuilder(3).never_both([0, 1], [0, 1, 2]), "do not broadcast"),
        (lambda: (b := EnergyBuilder(3)).exactly_one(b.neurons[0], b.neurons[1]), "as one list"),
        (lambda: (b := EnergyBuilder(2, 3)).at_most(1, b.neurons[0], b.neurons[1]), "as one list"),
        (lambda: EnergyBuilder(2).at_least(1, [0, 1], [1e15, 1]).build().judge([0, 0]), "at_least"),
        (lambda: EnergyBuilder(3).fix(0, 2), "only at 0 or 1"),
        (lambda: EnergyBuilder(3).fix([0, 1], 1).fix(1, 0), r"neurons\[1\] is fixed at both"),
        (lambda: EnergyBuilder(2).at_most(1, [0, 1], [np.pi, 1]).build().to_qubo(), "round its sizes"),
        (lambda: Energy.from_qubo({0: 1}), "dictionary of pairs"),
        (lambda: Energy.from_qubo({(0, 1): np.inf}), "finite"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
