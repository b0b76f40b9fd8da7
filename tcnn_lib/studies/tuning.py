"""Choosing a method's settings by trial, with one budget for every method."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from functools import partial
from itertools import cycle, islice
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from tcnn_lib.core.batches import check_batch
from tcnn_lib.core.energy import Array
from tcnn_lib.core.method import Method
from tcnn_lib.core.problem import Problem
from tcnn_lib.core.progress import progress_bar
from tcnn_lib.core.runs import as_html
from tcnn_lib.core.validation import require_choice, require_number, require_whole
from tcnn_lib.studies.contests import checked_optima, contest

FIRST_STEP, GROWTH, SHRINKAGE = 0.25, 1.5, 0.65  # a step is a share of its range
LEAST_STEP = 0.005
PATIENCE = 10  # times the budget: where there are few settings to try, the search runs out of new ones
EDGE = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class Tuning:
    """What `tune` found. Its figures flatter the winner, so judge that in a contest on other problems.

    method:    the method with the best settings, ready for `solve` or `contest`.
    settings:  those settings, by name.
    trials:    a table of every trial, best first: its settings, its share of valid runs, and their mean gap.
               With `within`, it also has the share of good runs.
    on_edge:   the settings that ended at an end of their range, beyond which there may be better ones.
    """

    method: Any
    settings: dict[str, Any]
    trials: pd.DataFrame
    on_edge: list[str]

    def __repr__(self) -> str:
        best = self.trials.iloc[0]
        gap = f", and their mean gap was {best['gap']:.2f}%" if best["valid"] else ""
        lines = [
            f"Best of {len(self.trials)} trials: {self.settings}",
            f"{best['valid']:.0%} of its runs were valid{gap}.",
        ]
        if "good" in best:
            lines.append(f"{best['good']:.0%} of all its runs were good.")
        return "\n".join(
            lines + [f"{name} is at the edge of its range: widen that." for name in self.on_edge]
        )

    def _repr_html_(self) -> str:
        return as_html(repr(self))


def tune(
    method: Any,
    ranges: Mapping[str, Any],
    problems: Sequence[Problem],
    *,
    budget: int = 40,
    runs: int = 8,
    seed: int = 0,
    valid: float = 0.95,
    within: float | None = None,
    max_sweeps: int | None = None,
    best_visited: bool | None = None,
    optima: Sequence[float | None] | None = None,
) -> Tuning:
    """Search for a method's best settings. Give every method of a comparison the same budget, runs and problems.

    method:    one like ChenAihara(), whose other settings stay as they are; or your own function
               (problem, rng, settings...); or a class or function that makes a method from the settings alone.
    ranges:    for each setting, a pair (low, high), or a list of choices. Two whole numbers give whole numbers,
               unless the setting is a float in `method`. A range above zero is searched on a log scale.
    problems:  a list, which should not hold those on which the method will be judged.
    budget:    how many settings to try. The first is the middle of the ranges, a third are spread over them, and
               the rest each change one setting of the best so far.
    runs:      of each trial on each problem.
    seed:      fixes the search and the runs. Every trial meets the same random numbers.
    valid:     the share of runs that must be valid. Among trials that reach it, the lowest mean gap wins. If none
               does, the highest share wins.
    within:    to tune for the share of good runs, the largest gap of a good run, in per cent. The trial with most
               good runs then wins, and the rule above only breaks ties.
    best_visited:  as in `contest`. Left out, runs are scored as `solve` would score them, so that the result suits it.
    max_sweeps, optima:  as in `contest`. With no optima, gaps are measured from the best run of any trial.
    """
    check_batch(runs, seed)
    require_whole("budget", budget, at_least=1, at_most=100_000)
    require_number("valid", valid, at_least=0, at_most=1)
    if within is not None:
        require_number("within", within, at_least=0)
    known = checked_optima(problems, optima)
    if not isinstance(ranges, Mapping) or not ranges:
        raise ValueError('ranges must be a dictionary such as {"alpha": (0.01, 0.1)}')
    ranges = {name: _checked_range(name, span, getattr(method, name, None)) for name, span in ranges.items()}
    make, rng = _maker(method, ranges), np.random.default_rng(seed)

    points: list[Array] = []
    tried: list[dict[str, Any]] = []
    costs, refusals = np.full((budget, len(problems), runs), np.nan), {}
    with progress_bar("Tuning") as show:
        search = _points(
            len(ranges), -(-budget // 3), rng, lambda: points[_ranking(costs, known, valid, within).index[0]]
        )
        for point in islice(search, PATIENCE * budget):
            settings = {name: _value(ranges[name], x) for name, x in zip(ranges, point, strict=True)}
            if (trial := len(tried)) == budget:
                break
            if settings in tried:
                continue
            points.append(point)
            tried.append(settings)
            try:
                entry = make(**settings)
            except ValueError as refusal:  # such as a last temperature above the first
                refusals[trial] = str(refusal)
                continue
            best = getattr(entry, "best_visited_alone", False) if best_visited is None else best_visited
            table = contest(
                {"": entry},
                problems,
                runs=runs,
                seed=seed,
                max_sweeps=max_sweeps,
                best_visited=best,
                prove=False,
            )
            costs[trial] = table["cost"].to_numpy().reshape(-1, runs)
            if not table["valid"].any():
                refusals[trial] = table["why"].iloc[0]
            show((trial + 1) / budget)
    if len(refusals) == len(tried):
        raise ValueError(f"no setting gave a valid run. With {tried[0]}: {refusals[0]}")

    ranking = _ranking(costs[: len(tried)], known, valid, within)
    winner = ranking.index[0]
    on_edge = [
        name
        for name, x in zip(ranges, points[winner], strict=True)
        if isinstance(ranges[name], tuple)
        and (not EDGE < x < 1 - EDGE or tried[winner][name] in ranges[name])
    ]
    trials = pd.concat([pd.DataFrame(tried).loc[ranking.index], ranking], axis=1)
    return Tuning(make(**tried[winner]), tried[winner], trials, on_edge)


def _points(
    settings: int, spread: int, rng: np.random.Generator, best: Callable[[], Array]
) -> Iterator[Array]:
    """A point has a number from 0 to 1 for each setting. The middle, a Latin hypercube, then a compass search."""
    yield np.full(settings, 0.5)
    yield from (rng.permuted(np.tile(np.arange(spread), (settings, 1)), axis=1).T + 0.5) / spread
    steps = FIRST_STEP * rng.choice([-1.0, 1.0], settings)
    for setting in cycle(range(settings)):
        point = np.clip(best() + steps * (np.arange(settings) == setting), 0, 1)
        yield point
        steps[setting] *= GROWTH if best() is point else -SHRINKAGE
        if abs(steps[setting]) < LEAST_STEP:  # nothing more is to be had close by, so look further again
            steps[setting] = rng.uniform(-1, 1)


def _ranking(costs: Any, known: Any, valid: float, within: float | None) -> pd.DataFrame:
    """A row per trial, best first. `costs` is by trial, problem and run."""
    best = np.where(np.isnan(known), np.fmin.reduce(costs, axis=(0, 2)), known)[:, None]
    gaps = np.ma.masked_invalid(100 * (costs - best) / np.where(best == 0, 1, np.abs(best)))
    table = pd.DataFrame(
        {"valid": (~np.isnan(costs)).mean(axis=(1, 2)), "gap": gaps.mean(axis=2).mean(axis=1).filled(np.nan)}
    )
    ranked = table.iloc[np.lexsort((table["gap"].round(9), -table["valid"].clip(upper=valid)))]
    if within is None:
        return ranked
    good = pd.Series((gaps.filled(np.inf).round(6) <= within).mean(axis=(1, 2)))
    return ranked.assign(good=good).sort_values("good", ascending=False, kind="stable")


def _maker(method: Any, ranges: Mapping[str, Any]) -> Callable[..., Any]:
    """A function from the settings to a method."""
    make = type(method) if isinstance(method, Method) else method
    if not callable(make):
        raise ValueError(f"method must be one like ChenAihara(), or a function, not {method!r}")
    parameters = inspect.signature(make).parameters.values()
    named = [each for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)]
    if all(each.kind is not each.VAR_KEYWORD for each in parameters):
        for name in ranges:
            require_choice("the name of a setting", name, [each.name for each in named])
    if isinstance(method, Method) and is_dataclass(method):
        return partial(replace, method)
    if inspect.isclass(make) or all(each.name in ranges or each.default is not each.empty for each in named):
        return make
    return lambda **settings: partial(method, **settings)  # it still wants a problem and an rng


def _checked_range(name: str, span: Any, present_value: Any) -> Any:
    if isinstance(span, tuple) and len(span) == 2:
        require_number(f"the low end of {name}", span[0])
        require_number(f"the high end of {name}", span[1], above=span[0])
        return tuple(map(float, span)) if isinstance(present_value, float) else span
    if not isinstance(span, list) or not span:
        raise ValueError(
            f"the range of {name} must be a pair (low, high), or a list of choices, not {span!r}"
        )
    return span


def _value(span: Any, x: float) -> Any:
    if isinstance(span, list):
        return span[min(int(x * len(span)), len(span) - 1)]
    low, high = span
    value = low * (high / low) ** x if low > 0 else low + (high - low) * x
    if isinstance(low, Integral) and isinstance(high, Integral):
        return round(value)
    scale = min(abs(value) or np.inf, high - low)
    digits = 2 - int(np.floor(np.log10(scale)))  # three that tell values apart
    return float(np.clip(round(value, digits), low, high))
