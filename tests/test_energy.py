import doctest

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import every_state, random_energy

import tcnn_lib.core.builder
from tcnn_lib import Energy, EnergyBuilder

neuron = st.integers(0, 5)
price = st.floats(-5, 5)


@given(
    st.lists(
        st.tuples(st.lists(neuron, min_size=2, unique=True), st.integers(0, 2), st.floats(0, 5)), max_size=3
    ),
    st.lists(st.tuples(neuron, neuron, price), max_size=5),
    st.lists(st.tuples(neuron, price), max_size=3),
)
def test_built_energy_is_the_sum_of_its_rules_on_every_state(groups, pairs, singles):
    builder, v, wanted = EnergyBuilder(6), every_state(6), np.zeros(64)
    for group, count, weight in groups:
        builder.exactly(count, group, weight)
        wanted += weight / 2 * (v[:, group].sum(axis=1) - count) ** 2
    for i, j, cost in pairs:
        builder.pair_cost(i, j, cost)
        wanted += cost * v[:, i] * v[:, j]
    for i, cost in singles:
        builder.cost(i, cost)
        wanted += cost * v[:, i]
    energy = builder.build()
    assert energy(v) == pytest.approx(wanted, abs=1e-9)
    assert not energy.W.diagonal().any()


def test_net_input_is_minus_the_gradient():
    energy, v = random_energy(5, seed=0, diagonal=True), np.linspace(0.1, 0.9, 5)
    slope = (energy(v + 1e-5 * np.eye(5)) - energy(v - 1e-5 * np.eye(5))) / 2e-5
    assert energy.net_input(v) == pytest.approx(-slope, abs=1e-7)


def test_docstring_example():
    assert doctest.testmod(tcnn_lib.core.builder) == (0, 6)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Energy([[0, 1], [2, 0]], [0, 0]), "symmetric"),
        (lambda: Energy(np.zeros((2, 2)), [0, 0, 0]), "3 x 3"),
        (lambda: Energy([[np.nan]], [0]), "finite"),
        (lambda: Energy(np.zeros((2, 2)), [0, 0])([1, 0, 1]), "shape"),
        (lambda: EnergyBuilder(3).exactly_one([0, 3]), "from 0 to 2"),
        (lambda: EnergyBuilder(3).exactly_one([0, -1]), "from 0 to 2"),
        (lambda: EnergyBuilder(3).exactly_one([1, 1]), "twice"),
        (lambda: EnergyBuilder(3).exactly(3, [0, 1]), "count"),
        (lambda: EnergyBuilder(0), "at least 1"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
