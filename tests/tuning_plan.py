"""What was searched for each method's defaults, on which problems, and what was held, and why."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import practice

from tcnn_lib import dynamics as rules
from tcnn_lib import jobshop, tsp, tune
from tcnn_lib.graphs.solving import cut_annealer

BUDGET = 90
SEED = 900_000  # lessons, tests and benchmarks draw their problems from lower seeds


def maps(*kinds_and_sizes):
    return [kind(n, SEED + number) for number, (kind, n) in enumerate(kinds_and_sizes)]


def small_maps():
    """A network with little noise fails on a map in all its runs or in none, so this needs many maps."""
    uniform = [(tsp.random_cities, n) for n in [10] * 16 + [12] * 7 + [15, 20]]
    others = [
        (kind, n)
        for kind in (tsp.random_airports, practice.clustered_map, practice.drilled_map)
        for n in (8, 10, 12)
    ]
    return maps(*uniform, *others, (tsp.random_airports, 15), (practice.drilled_map, 20))


def maps_up_to_fifty():
    larger = [
        (tsp.random_cities, 30),
        (tsp.random_airports, 30),
        (tsp.random_cities, 50),
        (tsp.random_airports, 45),
    ]
    return small_maps() + maps(*larger)


def large_maps():
    return maps(*zip([*practice.MAPS, tsp.random_cities], (600, 200, 600, 200, 400, 200), strict=True))


def shops(*kinds_and_sizes):
    return [kind(*size, SEED + number) for number, (kind, size) in enumerate(kinds_and_sizes)]


def large_shops():
    plain = [(jobshop.random_shop, size) for size in ((15, 10), (15, 15), (20, 15), (20, 20))]
    staged = [(practice.staged_shop, size) for size in ((12, 10), (20, 10))]
    return shops(*plain, *staged, (practice.uneven_shop, (15, 15)))


@dataclass(frozen=True)
class Plan:
    """`make` turns settings into a method, and `held` gives the reason for each setting that is not searched."""

    make: Callable[..., Any]
    ranges: dict[str, tuple]
    held: dict[str, str] = field(default_factory=dict)
    problems: Callable[[], list] = small_maps
    runs: int = 16

    @property
    def defaults(self):
        """The library's present value of each setting that is searched."""
        method = self.make()
        schedule = vars(method.schedule) if hasattr(method, "schedule") else {}
        return {name: schedule[name] if name in schedule else getattr(method, name) for name in self.ranges}

    def search(self):
        return tune(
            self.make,
            self.ranges,
            self.problems(),
            budget=BUDGET,
            runs=self.runs,
            valid=0.98,
            max_sweeps=1100,
        )


def cooled(kind):
    """Let `first` and `last` stand for those of the method's schedule."""

    def make(**settings):
        ends = {name: settings.pop(name) for name in ("first", "last") if name in settings}
        return kind(schedule=replace(kind().schedule, **ends), **settings)

    return make


def tour_search(kind, ranges, **held):
    return Plan(partial(kind, sweeps=400), ranges, held | {"depth": SHARED}, large_maps, runs=1)


def shop_search(kind, ranges, **held):
    return Plan(partial(kind, steps=200_000), ranges | {"patience": (3.0, 2000.0)}, held, large_shops, runs=1)


SHARED = "it defines the moves, which all the searches share"
UNIT = "it only sets a unit, which the other settings make up for"
CHAOTIC = "held in the chaotic range on purpose"
PAPER = "it is the paper's value. Left free, it runs to the end of its range, where the neuron is another one"
FORGOTTEN = "the chaos at the start of a run forgets it"
VARIANT = "it chooses another rule, and does not tune this one"

PLANS = {
    "ChenAihara": Plan(
        rules.ChenAihara,
        {
            "k": (0.82, 0.99),
            "alpha": (0.01, 0.09),
            "i0": (0.25, 1.0),
            "z0": (0.033, 0.3),
            "beta": (0.0003, 0.0033),
            "cost_weight": (0.35, 1.4),
        },
        {"epsilon": UNIT, "spread": FORGOTTEN},
        maps_up_to_fifty,
    ),
    "NoisyChenAihara": Plan(
        rules.NoisyChenAihara,
        {
            "k": (0.82, 0.99),
            "alpha": (0.007, 0.063),
            "i0": (0.25, 1.0),
            "z0": (0.06, 0.54),
            "beta": (0.0005, 0.0045),
            "noise0": (0.001, 0.06),
            "noise_beta": (0.001, 0.016),
            "cost_weight": (0.22, 1.0),
        },
        {"epsilon": UNIT, "spread": FORGOTTEN},
    ),
    "HopfieldTank": Plan(
        rules.HopfieldTank,
        {"epsilon": (0.05, 0.4), "dt": (0.01, 1.0), "cost_weight": (0.25, 1.3)},
        {"tau": UNIT},
    ),
    "WangSmith": Plan(
        rules.WangSmith,
        {"epsilon": (0.08, 0.5), "beta": (0.00005, 0.03), "cost_weight": (0.3, 1.3)},
        {"tau": UNIT, "dt0": CHAOTIC},
    ),
    "Boltzmann": Plan(
        cooled(rules.Boltzmann), {"first": (0.04, 0.4), "last": (0.025, 0.25), "cost_weight": (0.3, 2.2)}
    ),
    "MeanField": Plan(
        cooled(rules.MeanField), {"first": (0.1, 3.6), "last": (0.003, 0.3), "cost_weight": (0.3, 1.5)}
    ),
    "Gaussian": Plan(
        cooled(rules.Gaussian),
        {
            "first": (0.003, 0.24),
            "last": (0.0003, 0.06),
            "dt": (0.06, 1.0),
            "epsilon": (0.08, 0.9),
            "last_epsilon": (0.003, 0.24),
            "cost_weight": (0.3, 1.4),
        },
    ),
    "Cauchy": Plan(
        cooled(rules.Cauchy),
        {"first": (1.0, 45.0), "cost_weight": (0.5, 5.0)},
    ),
    "Nozawa": Plan(
        rules.Nozawa,
        {
            "k": (0.82, 0.99),
            "alpha": (0.02, 0.19),
            "i0": (0.26, 1.0),
            "z": (0.04, 0.36),
            "cost_weight": (0.4, 1.9),
        },
        {"epsilon": UNIT},
    ),
    "Inoue": Plan(
        rules.Inoue,
        {"gain": (6.0, 5000.0), "tolerance": (0.0001, 0.08), "cost_weight": (0.4, 3.6)},
        {"r_x": CHAOTIC, "r_y": CHAOTIC},
    ),
    "Hayakawa": Plan(
        rules.Hayakawa,
        {"dt": (0.15, 1.0), "amplitude": (0.18, 1.6), "epsilon": (0.0002, 0.17), "cost_weight": (0.2, 1.6)},
        {"r": CHAOTIC, "source": VARIANT},
    ),
    "YangChenHuang": Plan(
        rules.YangChenHuang,
        {"beta": (0.0004, 0.02), "cost_weight": (0.4, 2.0)},
        {
            "k": PAPER,
            "epsilon": PAPER,
            "alpha": CHAOTIC,
            "z0": CHAOTIC,
            "p1": UNIT,
            "p2": UNIT,
            "decay": VARIANT,
        },
    ),
    "SimulatedBifurcation": Plan(
        rules.SimulatedBifurcation,
        {"dt": (0.05, 2.0), "coupling": (0.4, 9.0), "cost_weight": (0.3, 1.7)},
        {"discrete": VARIANT},
    ),
    "ChaoticTwoOpt": tour_search(
        tsp.ChaoticTwoOpt,
        {
            "k": (0.0, 0.9),
            "theta": (0.25, 4.0),
            "epsilon": (0.0001, 0.5),
            "first_kappa": (0.03, 2.0),
            "last_kappa": (0.5, 12.0),
        },
        z=UNIT,
        shuffled=VARIANT,
    ),
    "AnnealedTwoOpt": tour_search(
        tsp.AnnealedTwoOpt, {"first_temperature": (0.15, 4.0), "last_temperature": (0.02, 0.8)}
    ),
    "TabuTwoOpt": tour_search(
        tsp.TabuTwoOpt,
        {"tenure": (1.0, 100.0), "sample": (2, 150), "climb": (0.05, 8.0), "lure": (0.003, 3.0)},
    ),
    "Genetic": tour_search(tsp.Genetic, {"population": (3, 200), "mutation": (0.01, 1.0)}),
    "SoftAssign": Plan(
        cooled(tsp.SoftAssign),
        {
            "first": (0.05, 0.8),
            "last": (0.01, 0.3),
            "gamma": (0.04, 1.2),
            "step": (0.06, 1.0),
            "normalisations": (2, 50),
        },
    ),
    "ChaoticSwaps": shop_search(
        jobshop.ChaoticSwaps, {"k": (0.8, 0.999), "z": (0.15, 10.0)}, softness=CHAOTIC
    ),
    "TabuSwaps": shop_search(jobshop.TabuSwaps, {"tenure": (1, 50)}),
    "NoisySwaps": shop_search(jobshop.NoisySwaps, {"noise": (0.05, 5.0)}),
    "AnnealedNetwork": Plan(
        cooled(jobshop.AnnealedNetwork),
        {"first": (0.1, 40.0), "last": (0.001, 0.3), "feedback": (0.5, 1500.0)},
        problems=lambda: shops(*zip(practice.SHOPS * 2, [(5, 5)] * 3 + [(6, 4)] * 3, strict=True)),
        runs=4,
    ),
    "MaxCut": Plan(
        partial(cut_annealer, 1000),
        {"first": (0.15, 1.5), "last": (0.015, 0.3)},
        problems=lambda: practice.cuts(600, SEED),
    ),
}
