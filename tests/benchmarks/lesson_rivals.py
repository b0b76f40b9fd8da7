"""The settings that the lessons print for their methods and controls: one equal search for each."""

from dataclasses import replace
from functools import partial

import pandas as pd
from support import ROOT
from tuning_plan import PLANS, SEED, cooled

from tcnn_lib import contest, jobshop, solve, tsp, tune
from tcnn_lib import dynamics as rules

TRIALS, GOOD_GAP = 90, 2
COST = {"cost_weight": (0.3, 3.0)}
DESCENT = {"epsilon": (0.03, 0.4), "dt": (0.005, 1.0)} | COST


def ten_descents(distances, rng, epsilon, dt, cost_weight, count=10):
    """As in lessons 06 and 13."""
    rule, cities = (
        rules.HopfieldTank(epsilon=epsilon, dt=dt, cost_weight=cost_weight),
        tsp.Cities.from_distances(distances),
    )
    return solve(cities, rule, runs=count, max_sweeps=100, seed=rng.integers(10**9)).best


ON_TEN_CITIES = {
    "ten descents": (ten_descents, DESCENT | {"dt": (0.1, 1.5)}),
    "soft descent": (rules.HopfieldTank, DESCENT),
    "Boltzmann": (cooled(rules.Boltzmann), {"first": (0.05, 0.6), "last": (0.03, 0.3)} | COST),
    "Cauchy": (cooled(rules.Cauchy), {"first": (0.5, 60.0)} | COST),
    "Gaussian": (
        cooled(rules.Gaussian),
        {"first": (0.01, 0.6), "last": (0.001, 0.4), "dt": (0.05, 1.0), "epsilon": (0.03, 0.5)}
        | {"last_epsilon": (0.01, 0.2)}
        | COST,
    ),
    "mean field": (cooled(rules.MeanField), {"first": (0.1, 0.8), "last": (0.03, 0.3)} | COST),
    "softassign": (PLANS["SoftAssign"].make, PLANS["SoftAssign"].ranges),
    "Nozawa": (rules.Nozawa, PLANS["Nozawa"].ranges | COST),
}


SHAKING = {"dt": (0.6, 1.0), "amplitude": (0.28, 0.65), "epsilon": (0.03, 0.35), "cost_weight": (0.8, 2.2)}
# Lesson 10 turns on small differences between its signals, so they get narrower ranges, and more maps and runs.
SIGNALS = {"dt": (0.65, 1.0), "amplitude": (0.33, 0.55), "epsilon": (0.05, 0.3), "cost_weight": (1.0, 1.9)}
FADING = {"k": (0.8, 0.995), "alpha": (0.003, 0.09), "i0": (0.2, 1.0), "beta": (0.0003, 0.02)}
FADING |= {"cost_weight": (0.35, 1.6), "z0": (0.06, 0.3)}
# A neuron is calm below z = 4 epsilon (1 + k). Under so shallow a bowl, alpha must be small too.
CALM = FADING | {"z0": (0.02, 0.029), "k": (0.85, 0.99), "alpha": (0.004, 0.025), "beta": (0.0002, 0.004)}
CALM |= {"i0": (0.08, 1.0)}
NOISE = {"noise0": (0.0005, 0.06), "noise_beta": (0.001, 0.03)}


def cooled_in(kind, sweeps):
    def make(**settings):
        method = cooled(kind)(**settings)
        return replace(method, schedule=replace(method.schedule, sweeps=sweeps))

    return make


ON_SIXTEEN_CITIES = {
    "Chen-Aihara": (rules.ChenAihara, FADING),
    "calm feedback": (rules.ChenAihara(spread=0.004), CALM),
    "softassign": (
        partial(
            cooled_in(tsp.SoftAssign, 450), normalisations=20
        ),  # more would make its sweeps the dearest by far
        {"first": (0.05, 0.6), "last": (0.005, 0.15), "gamma": (0.005, 0.8), "step": (0.1, 1.0)},
    ),
    "Boltzmann": (cooled_in(rules.Boltzmann, 500), ON_TEN_CITIES["Boltzmann"][1]),
    "Nozawa": (
        rules.Nozawa,
        {
            "k": (0.84, 0.96),
            "alpha": (0.035, 0.11),
            "i0": (0.35, 0.75),
            "z": (0.07, 0.2),
            "cost_weight": (0.35, 0.9),
        },
    ),
    "Hayakawa": (rules.Hayakawa, SHAKING),
    "five descents": (partial(ten_descents, count=5), DESCENT | {"dt": (0.1, 1.5)}),
    "noisy Chen-Aihara": (  # the settings that the search above finds, with noise on top
        rules.NoisyChenAihara(k=0.87, alpha=0.0174, i0=0.546, beta=0.00241, z0=0.0616, cost_weight=1.03),
        NOISE,
    ),
    "mean field": (cooled_in(rules.MeanField, 500), ON_TEN_CITIES["mean field"][1]),
    "Gaussian": (cooled_in(rules.Gaussian, 500), ON_TEN_CITIES["Gaussian"][1]),
    "Cauchy": (cooled_in(rules.Cauchy, 500), ON_TEN_CITIES["Cauchy"][1]),
    "Wang-Smith": (
        rules.WangSmith,
        {"epsilon": (0.1, 0.3), "dt0": (0.02, 1.99), "beta": (0.0001, 0.01), "cost_weight": (0.35, 1.2)},
    ),
    "Inoue": (rules.Inoue, PLANS["Inoue"].ranges | {"tolerance": (0.000001, 0.05)}),
    "Yang-Chen-Huang": (
        rules.YangChenHuang,
        {
            "k": (0.25, 0.95),
            "alpha": (0.1, 1.6),
            "z0": (0.2, 4.0),
            "beta": (0.00003, 0.006),
            "cost_weight": (0.7, 2.6),
        },
    ),
}
ON_SHOPS = {
    "tiring neurons": (jobshop.ChaoticSwaps, {"k": (0.8, 0.999), "z": (0.15, 10.0)}),
    "only the winner tires": (
        partial(jobshop.ChaoticSwaps, softness=0),
        {"k": (0.8, 0.999), "z": (0.15, 10.0)},
    ),
    "tabu search": (jobshop.TabuSwaps, {"tenure": (1, 50)}),
    "noise": (jobshop.NoisySwaps, {"noise": (0.05, 5.0)}),
}


def maps(count, cities, kind=tsp.random_cities):
    return [kind(cities, SEED + number) for number in range(count)]


def searches():
    """For each: the lessons that print it, its name, and the arguments of `tune`."""
    for name, plan in ON_TEN_CITIES.items():
        yield "0[689]", name, (*plan, maps(16, 10)), {"max_sweeps": 1000}
    on_airports = (rules.HopfieldTank, DESCENT, maps(8, 20, tsp.random_airports))
    yield "00", "descent", on_airports, {"max_sweeps": 1000, "best_visited": False}
    for source in ("white", "shuffled", "surrogate", "logistic"):
        yield (
            "10",
            source,
            (rules.Hayakawa(source=source), SIGNALS, maps(48, 12)),
            {"max_sweeps": 300, "runs": 16},
        )
    yield "10", "Chen-Aihara", (rules.ChenAihara, FADING, maps(6, 30)), {"max_sweeps": 500, "runs": 16}
    for name, plan in ON_SIXTEEN_CITIES.items():
        yield "13", name, (*plan, maps(16, 16)), {"max_sweeps": 500}
    shops = [jobshop.random_shop(10, 10, SEED + number) for number in range(8)]
    for name, (make, ranges) in ON_SHOPS.items():
        yield "15", name, (partial(make, steps=5000), ranges | {"patience": (1.0, 100.0)}, shops), {"runs": 4}


def for_good_runs(method, ranges, problems, **options):
    """Lesson 13 ranks by good runs. That score is coarse, so the winner of a search for the gap competes too."""
    optima = [one.prove_optimum(patient=True) for one in problems]
    winners = [
        tune(method, ranges, problems, budget=TRIALS, **options),
        tune(method, ranges, problems, budget=TRIALS, within=GOOD_GAP, optima=optima, **options),
    ]

    def good_share(found):
        return (contest({"": found.method}, problems, optima=optima, **options)["gap"] <= GOOD_GAP).mean()

    return max(winners, key=good_share)


def search(lessons, name, arguments, options):
    tuner = for_good_runs if lessons == "13" else partial(tune, budget=TRIALS)
    found = tuner(*arguments, **{"runs": 8, "best_visited": True} | options)
    text = "".join(path.read_text("utf-8") for path in (ROOT / "notebooks").glob(f"{lessons}_*.ipynb"))
    return {
        "lessons": lessons,
        "method": name,
        "settings": found.settings,
        "valid": f"{found.trials['valid'].iloc[0]:.0%}",
        "gap": f"{found.trials['gap'].iloc[0]:.2f}%",
        "on the edge": ", ".join(found.on_edge),
        "as printed": all(f"{value:g}" in text for value in found.settings.values()),
    }


def measure():
    return pd.DataFrame(search(*one) for one in searches())
