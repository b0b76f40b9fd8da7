import pickle
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from own_problems import assignment
from scipy.stats import ttest_rel
from support import random_energy, shortest_by_enumeration

from tcnn_lib import Contest, Problem, contest, dynamics, graphs, jobshop, solve, tsp, tune
from tcnn_lib.dynamics import ChenAihara
from tcnn_lib.plots.canvas import to_png

MAPS = [tsp.random_cities(n, seed=n) for n in (6, 7, 8, 9)]


def guess(d, rng):
    return rng.permutation(len(d))


def unreliable(d, rng):
    if len(d) == 7:
        raise IndexError("seven")
    return guess(d, rng) if rng.random() < 0.5 else [0] * len(d)


@pytest.fixture(scope="module")
def table():
    methods = {
        "guess": guess,
        "greedy": tsp.NearestNeighbour(),
        "$half$": unreliable,
        "never": lambda d, rng: None,
    }
    return contest(methods, MAPS, runs=8)


def test_means_and_paired_differences_agree_with_scipy(table):
    optima = [shortest_by_enumeration(cities.distances) for cities in MAPS]
    gaps = {
        name: [
            100 * (solve(cities, method, runs=8).costs.mean() / best - 1)
            for cities, best in zip(MAPS, optima, strict=True)
        ]
        for name, method in {"guess": guess, "greedy": tsp.NearestNeighbour()}.items()
    }
    assert table.means()["guess"].tolist() == pytest.approx(gaps["guess"])
    test, row = ttest_rel(gaps["guess"], gaps["greedy"]), table.differences("greedy").loc["guess"]
    assert row[["low", "high", "p"]].tolist() == pytest.approx([*test.confidence_interval(), test.pvalue])
    assert table.differences("greedy").loc["greedy", ["difference", "p"]].tolist() == [0, 1]


def test_a_method_that_fails_never_vanishes_and_the_table_says_why(table):
    names = ["guess", "greedy", "$half$", "never"]
    assert (
        list(table.means()) == list(table.summary().index) == list(table.differences("guess").index) == names
    )
    assert table.differences("guess")["problems"].tolist() == [4, 4, 3, 0]
    assert table.summary()["valid"].tolist() == [32, 32, table.query("method == '$half$'")["cost"].count(), 0]
    assert (table["valid"] == (table["why"] == "")).all()
    for shown in (repr(table), table._repr_html_(), repr(pickle.loads(pickle.dumps(table)))):
        assert "8 x it raised IndexError: seven" in shown and "32 x no answer was returned" in shown
    for figure in (table.figure(), table.figure("greedy"), Contest(table.query("problem == 0")).figure()):
        assert to_png(figure) and [label.get_text() for label in figure.axes[0].get_yticklabels()] == names


def test_a_contest_takes_any_problems_and_any_number_of_processes():
    problems = [
        assignment([[1, 5], [5, 2]])[0],
        jobshop.two_by_three(),
        graphs.MaxCut(nx.cycle_graph(5)),
        MAPS[0],
    ]
    run = partial(contest, {"network": ChenAihara(beta=0.01)}, problems, runs=4)
    table = run()
    assert table["proved"].all() and (table["gap"].dropna() >= 0).all()
    assert (table["cost"] / (1 + np.sign(table["cost"]) * table["gap"] / 100))[
        [0, 4, 8]
    ].tolist() == pytest.approx([3, 22, -4])
    pd.testing.assert_frame_equal(run(n_jobs=2).drop(columns="seconds"), table.drop(columns="seconds"))


def test_with_no_proof_the_best_run_stands_in_and_that_is_said():
    table = contest({"guess": guess}, MAPS[:2], runs=3, prove=False, optima=[None, 1.0])
    assert table["proved"].tolist() == [False] * 3 + [True] * 3 and table["gap"][:3].min() == 0
    assert "On 1 of 2 problems" in repr(table)


class Bowl(Problem):
    """The cost is `floor` at x = 0.03 and y = 7, and no x above `wall` is valid."""

    def __init__(self, floor=1.0, wall=1.0):
        self.floor, self.wall = floor, wall

    def judge(self, proposal):
        x, y = proposal
        if x > self.wall:
            raise ValueError("past the wall")
        return proposal, self.floor + np.log(x / 0.03) ** 2 + np.log(y / 7) ** 2


def always(x=0.03, y=7):
    return lambda problem, rng: (x, y)


def test_an_optimum_of_zero_gives_no_mean_gap_in_silence():
    table = contest({"exact": always(), "off": always(y=8)}, [Bowl(floor=0)] * 2, runs=1)
    with pytest.raises(ValueError, match='measure="cost"'):
        table.differences("exact")
    assert table.differences("exact", "cost").loc["off", "difference"] == pytest.approx(np.log(8 / 7) ** 2)


@pytest.mark.parametrize("floor", [1, 0, -5])
def test_tune_finds_the_bottom_of_a_bowl_within_its_budget(floor):
    tuning = tune(always, {"x": (0.001, 0.5), "y": (1, 50)}, [Bowl(floor)], budget=60, runs=1)
    assert tuning.settings == pytest.approx({"x": 0.03, "y": 7}, rel=0.2) and isinstance(
        tuning.settings["y"], int
    )
    assert len(tuning.trials) == 60 and not tuning.on_edge


def test_tune_prefers_valid_runs_and_points_out_an_edge():
    tuning = tune(always, {"x": (0.001, 0.5), "y": (10, 50)}, [Bowl(wall=0.01), Bowl()], runs=1)
    assert (
        0.006 < tuning.settings["x"] <= 0.01
        and tuning.on_edge == ["y"]
        and "y is at the edge" in repr(tuning)
    )


def test_tune_can_count_good_runs_in_place_of_the_gap():
    def entry(problem, rng, style):
        if style == "steady":
            return 0.03, 9
        return (0.03, 7) if rng.random() < 0.5 else None

    def winner(**options):
        return tune(entry, {"style": ["steady", "bold"]}, [Bowl()], runs=40, optima=[1], **options)

    assert winner().settings == winner(within=10).settings == {"style": "steady"}  # whose gap is 6.3%
    bold = winner(within=0)
    assert bold.settings == {"style": "bold"} and "were good" in repr(bold)
    assert bold.trials["good"].tolist() == [bold.trials["valid"].iloc[0], 0]


def test_tune_takes_a_function_with_settings_and_repeats_no_trial():
    tuning = tune(lambda problem, rng, y: (0.03, y), {"y": (5, 9)}, [Bowl()], runs=1)
    assert sorted(tuning.trials["y"]) == [5, 6, 7, 8, 9] and solve(Bowl(), tuning.method).costs[0] == 1
    assert (
        tune(tsp.Genetic(sweeps=1), {"mutation": (0, 1)}, MAPS[:1], budget=9).trials["mutation"].nunique()
        == 9
    )


def test_tune_keeps_the_other_settings_and_repeats():
    run = partial(
        tune, tsp.ChaoticTwoOpt(sweeps=5), {"k": (0.1, 3.0), "shuffled": [False, True]}, MAPS, budget=8
    )
    tuning = run()
    assert tuning.method == tsp.ChaoticTwoOpt(sweeps=5, **tuning.settings) == run().method


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: contest({"a": guess}, MAPS[0]), "must be a list"),
        (lambda: contest([guess], MAPS), "must be a dictionary"),
        (lambda: contest({"a": tsp.TwoOpt}, MAPS), "with brackets"),
        (lambda: contest({"a": guess}, MAPS, optima=[1]), "4 problems but 1 optima"),
        (lambda: contest({"a": guess}, MAPS[:1]).differences("b"), "one of 'a'"),
        (lambda: tune(ChenAihara(), {"alfa": (0.1, 1)}, MAPS), "not 'alfa'"),
        (lambda: contest({"a": None}, MAPS, max_sweeps=5), "cannot limit a method of None"),
        (lambda: tune(always, {"z": (1, 2)}, MAPS), "not 'z'"),
        (lambda: tune(ChenAihara(), {"k": (1, 0.1)}, MAPS), "high end of k"),
        (lambda: tune(ChenAihara(), {"k": (2, 3)}, MAPS), "k must be"),
        (lambda: tune(always, {"x": (2.0, 3.0)}, [Bowl()]), "past the wall"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


RESTLESS = {
    "settles": (tsp.random_cities(8), dynamics.Boltzmann(dynamics.Geometric(0.14, 0.14, 200))),
    "never settles": (tsp.random_cities(8), dynamics.Nozawa()),
    "heavy tails": (tsp.random_cities(8), dynamics.Cauchy()),
    "tour search": (
        tsp.random_cities(80),
        tsp.AnnealedTwoOpt(sweeps=30, first_temperature=3, last_temperature=3),
    ),
    "shop search": (jobshop.random_shop(8, 8), jobshop.ChaoticSwaps(steps=300)),
    "shop network": (jobshop.ft06(), jobshop.AnnealedNetwork(dynamics.Geometric(1, 1, 10), feedback=1)),
}


@pytest.mark.parametrize(("problem", "method"), RESTLESS.values(), ids=RESTLESS)
def test_the_contest_and_not_the_method_says_how_a_run_is_scored(problem, method):
    tables = [
        contest({"": method}, [problem], runs=8, prove=False, best_visited=best) for best in (True, False)
    ]
    best, last = (table["cost"].fillna(np.inf) for table in tables)
    assert (best <= last).all() and (best < last).any()
    assert "every method: best visited" in repr(tables[0]) and "every method: last state" in repr(tables[1])


def test_the_scoring_reaches_a_method_that_solve_chooses():
    problems = [tsp.random_cities(6), tsp.random_cities(51), jobshop.two_by_two(), random_energy(6, 0)]
    for best in True, False:
        assert contest({"": None}, problems, runs=2, prove=False, best_visited=best)["valid"].all()


def test_the_summary_of_a_contest_with_mixed_methods_has_one_scoring():
    table = contest({"a": dynamics.Nozawa(), "b": dynamics.Boltzmann()}, [tsp.random_cities(7)], runs=4)
    alone = solve(tsp.random_cities(7), dynamics.Boltzmann(), runs=4, best_visited=True)
    assert set(table["scored"]) == {"best visited"} and table["cost"].tolist()[4:] == alone.costs.tolist()


def test_softassign_takes_either_scoring_and_keeps_the_tour_that_it_forms():
    best, last = (solve(MAPS[2], tsp.SoftAssign(), runs=4, best_visited=each) for each in (True, False))
    assert last.valid.all() and best.costs.tolist() == last.costs.tolist()
