"""The whole search takes over an hour, and is tests/benchmarks/tuning.py. These are its quick checks."""

import math
from dataclasses import fields, is_dataclass

import pytest
from tuning_plan import PLANS

from tcnn_lib import chaos, dynamics, graphs, jobshop, tsp
from tcnn_lib.core.method import Method
from tcnn_lib.studies.tuning import EDGE

LENGTHS = {"sweeps", "steps"}  # the budget, and no setting
NOT_TUNED = {"Exact", "AdachiAihara"}  # a time limit, and a memory that is no optimiser
METHODS = [
    kind
    for family in (dynamics, tsp, jobshop, graphs)
    for kind in map(vars(family).get, family.__all__)
    if is_dataclass(kind) and issubclass(kind, Method) and kind.__name__ not in NOT_TUNED
]


@pytest.mark.parametrize("kind", METHODS, ids=lambda kind: kind.__name__)
def test_every_setting_is_searched_or_is_held_for_a_reason(kind):
    settings = {each.name for each in fields(kind)} - LENGTHS
    if "schedule" in settings:
        settings ^= {"schedule", *(each.name for each in fields(kind().schedule) if each.name not in LENGTHS)}
    if settings - {"depth"}:
        plan = PLANS[kind.__name__]
        assert {*plan.ranges, *plan.held} == settings


@pytest.mark.parametrize("name", PLANS)
def test_no_default_is_on_the_edge_of_its_range(name):
    for setting, value in PLANS[name].defaults.items():
        low, high = PLANS[name].ranges[setting]
        share = math.log(value / low) / math.log(high / low) if low else value / high
        assert EDGE < share < 1 - EDGE, setting


def test_the_search_reproduces_the_defaults_of_its_quickest_method():
    plan = PLANS["MaxCut"]
    assert plan.search().settings == plan.defaults


@pytest.mark.parametrize("rule", [dynamics.ChenAihara(), dynamics.NoisyChenAihara(), dynamics.Nozawa()])
def test_tuning_left_the_self_inhibiting_networks_chaotic(rule):
    quiet = dynamics.ChenAihara(k=rule.k, alpha=rule.alpha, i0=rule.i0, epsilon=rule.epsilon)
    assert (
        chaos.network_exponents(tsp.encode(tsp.ten_cities(), rule), quiet, rule.control(0), count=1)[0] > 0.1
    )
