"""The one place that checks a call, runs a method, judges what it proposes, and reports."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import singledispatch
from typing import Any

import numpy as np

from tcnn_lib.core.batches import check_batch
from tcnn_lib.core.method import Method, as_method
from tcnn_lib.core.problem import Answer, Broken, Problem
from tcnn_lib.core.runs import Runs
from tcnn_lib.core.validation import require_number, require_options

MOST_REASONS = 5


def solve(
    problem: Problem[Answer],
    method: Any = None,
    *,
    runs: int = 32,
    seed: int = 0,
    optimum: float | None = None,
    **options: Any,
) -> Runs[Answer]:
    """Run a method on a problem, many times, and judge every run by the problem's own rules.

    problem:  `builder.build()`, an `Energy`, cities, a shop, or a problem from `graphs`.
    method:   a dynamics such as ChenAihara(), a search such as tsp.TwoOpt(), or any callable
              (problem, rng) -> answer. Left out, one is chosen and tuned, and the result says what it was.
    runs:     how many times to run it.
    seed:     fixes every random choice. Run number r is the same in a batch of any size, on any machine.
    optimum:  the lowest cost, if you know it. For a small problem it is proved when it is first needed.
    options:  for a dynamics: `start`, `synchronous`, `max_sweeps`, `trace` and `best_visited`, as in `minimise`.
              Also `weights` for an energy or a graph, `distance_weight` or `energy` for cities, and `encoding`
              for a shop.
    """
    began = time.perf_counter()
    require_problem(problem)
    check_batch(runs, seed)
    if optimum is not None:
        require_number("optimum", optimum, at_least=problem.lowest_cost)
    choice = None
    if method is None:
        choice = choose(problem, seed, options)
        method, options = choice.method, {**choice.options, **options}
    method = as_method(method, problem)
    require_options(method.name, options, method.attempt)

    attempts = method.attempt(problem, runs, seed, **options)
    answers, costs, broken = zip(*(_verdict(problem, each) for each in attempts.proposals), strict=True)
    notes = [choice.note if choice else "", attempts.note]
    if any(broken):
        advice = choice.advice if choice and choice.advice else attempts.advice
        notes += [failures(broken), advice if 2 * sum(map(bool, broken)) > runs else ""]
    optimum = optimum if attempts.optimum is None else attempts.optimum
    return Runs(
        method=method.name,
        costs=np.array(costs, dtype=float),
        sweeps=np.broadcast_to(attempts.sweeps, runs).astype(np.int64),
        seconds=time.perf_counter() - began,
        decode=answers.__getitem__,
        optimum=problem.prove_optimum if optimum is None else optimum,
        states=attempts.states,
        traces=attempts.traces,
        note="\n".join(filter(None, notes)),
        details=attempts.details,
        broken=broken,
        chosen={"method": method, **options} if choice else {},
    )


@dataclass(frozen=True)
class Choice:
    """A method and its options for `solve`, a note that says so, and advice in case it fails."""

    method: Method
    note: str
    options: Mapping[str, Any] = field(default_factory=dict)
    advice: str = ""


@singledispatch
def choose(problem: Problem, seed: int, options: Mapping[str, Any]) -> Choice:
    """What to run if the caller names no method. Each family of methods registers the problems that it suits."""
    raise ValueError(f"name a method for {problem!r}")


def require_problem(problem: Any) -> None:
    if not isinstance(problem, Problem):
        raise ValueError(
            "a problem must come from builder.build(), tsp.read, jobshop.read, graphs.MaxCut(graph) or the like, "
            f"and this is of type {type(problem).__name__}"
        )


def failures(broken: Iterable[tuple[str, ...]]) -> str:
    """How many runs were not valid, and the most common reasons."""
    every = list(broken)
    counts = Counter(rule for rules in every for rule in rules)
    lines = [f"  {count:,} x {rule}" for rule, count in counts.most_common(MOST_REASONS)]
    if len(counts) > MOST_REASONS:
        lines.append(f"  and {len(counts) - MOST_REASONS:,} more, none of them more often")
    return "\n".join([f"{sum(map(bool, every)):,} of {len(every):,} runs were not valid:", *lines])


def _verdict(problem: Problem, proposal: Any) -> tuple[Any, float, tuple[str, ...]]:
    """The answer, its cost, and the rules that it breaks."""
    if proposal is None or proposal is Ellipsis:
        proposal = Broken("no answer was returned")
    if not isinstance(proposal, Broken):
        try:
            answer, cost = problem.judge(proposal)
            require_number("the cost", cost)
            return answer, cost, ()
        except ValueError as error:
            proposal = error if isinstance(error, Broken) else Broken(str(error))
    return None, np.nan, proposal.args or ("no reason was given",)
