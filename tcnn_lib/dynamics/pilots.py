"""How `solve` chooses a dynamics and its weights when the caller names no method: by short pilot runs.

Two rules compete, since neither wins everywhere: transient chaos is far better on permutations, and the Boltzmann
machine on most else. Effort is counted in arithmetic and never by the clock, so a seed always gives one choice.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from tcnn_lib.core.energy import Energy
from tcnn_lib.core.problem import Problem
from tcnn_lib.core.progress import progress_bar
from tcnn_lib.core.ruled import RuledEnergy
from tcnn_lib.core.solve import Choice, choose
from tcnn_lib.dynamics.base import Dynamics
from tcnn_lib.dynamics.chen_aihara import ChenAihara
from tcnn_lib.dynamics.engine import descend
from tcnn_lib.dynamics.schedules import Geometric
from tcnn_lib.dynamics.stochastic import Boltzmann

RUNS, JUDGED_RUNS = 16, 4  # the caller will keep the best run, so a pilot is judged on its best few
SHORTEST_PILOT, LONGEST_PILOT = 100, 400
SHORTEST_RUN, LONGEST_RUN = 1000, 4000
# Work is in microseconds of a typical core, as estimated from the energy's size.
PILOT_WORK, SEARCH_WORK, RUN_WORK = 0.2e6, 3.6e6, 0.9e6
FIRST_WEIGHTS = {"cost": 0.25, "count": 0.7, "clash": 0.5, "limit": 4.0}
# In each round, each weight is multiplied by these in turn, and so are all of them together.
ROUNDS = [((1 / 4, 4, 1 / 16, 16), (1 / 2, 2)), ((1 / 2, 2), (1 / 2, 2)), *[((0.7, 1.4), (0.7, 1.4))] * 2]
FINALISTS = 3

ADVICE = (
    "No weights that were tried keep these rules reliably. Check that the rules can all hold at once, and try a "
    "smaller or looser case. If they can, ask for more runs, or try another seed."
)


def chaotic(sweeps: int) -> Dynamics:
    """Not the defaults, which are tuned for tours: the weights above were chosen together with these settings."""
    beta = _two_digits(1.8 / sweeps)  # by the end z is a sixth of z0, and the run has frozen
    return ChenAihara(k=0.9, alpha=0.03, i0=0.5, z0=0.1, beta=beta)


def noisy(sweeps: int) -> Dynamics:
    return Boltzmann(Geometric(0.25, 0.03, sweeps))


@dataclass(frozen=True)
class Trial:
    rule: Callable[[int], Dynamics]
    sweeps: int
    weights: tuple[tuple[str, float], ...]

    @property
    def max_sweeps(self) -> int:
        return self.sweeps + self.sweeps // 10

    def times(self, factor: float, terms: tuple[str, ...]) -> "Trial":
        weights = tuple((t, _two_digits(w * factor) if t in terms else w) for t, w in self.weights)
        return Trial(self.rule, self.sweeps, weights)


class Rank(NamedTuple):
    """How a trial went. Lower is better, and an earlier field decides before a later one."""

    short_of_valid_runs: int
    cost_of_best_runs: float
    invalid: int
    mean_cost: float
    broken_rules: float


def refuse_weights(options: Mapping[str, Any]) -> None:
    if "weights" in options:
        raise ValueError("weights belong to one dynamics: name it as the method, or leave both to solve")


@choose.register
def by_pilots(problem: Problem, seed: int, options: Mapping[str, Any]) -> Choice:
    refuse_weights(options)
    pilots = _Pilots(problem.energy, seed)
    with progress_bar("Choosing the weights") as show:
        for trial in pilots.plan():
            pilots.fly(trial)
            show(pilots.spent / (SEARCH_WORK + FINALISTS * RUN_WORK))
    best = pilots.ranked()[0]
    method, weights = best.rule(best.sweeps), dict(best.weights)
    note = (
        f"solve chose {method.name} over {best.sweeps:,} sweeps, and scaled the energy with the weights {weights} "
        f"(pilot trials: {len(pilots.ranks)}).\nsolve(problem, **runs.chosen) uses them again, with no pilots."
    )
    chosen = {"weights": weights, "max_sweeps": best.max_sweeps, "best_visited": True}
    return Choice(method, note, chosen, ADVICE)


class _Pilots:
    def __init__(self, energy: Energy, seed: int) -> None:
        self.energy = energy
        self.seed = seed + 1  # the runs that are reported must not be the ones that were picked
        self.sweep_work = _sweep_work(energy)
        self.ranks: dict[Trial, Rank] = {}
        self.spent = 0.0

    def plan(self) -> Iterator[Trial]:
        """Search with short runs. Then try the best at full length, where slow cooling can find another end."""
        for trial in self._search():
            yield trial
            if "cost" not in self.energy.terms and self.ranks[trial].invalid <= RUNS / 2:
                return  # any valid answer is as good as any other
            if self.spent > SEARCH_WORK:
                break
        sweeps = self._sweeps(RUN_WORK, SHORTEST_RUN, LONGEST_RUN)
        affordable = round(FINALISTS * RUN_WORK / (self.sweep_work * sweeps))
        finalists = dict.fromkeys([*self.leaders(), *self.ranked()])
        for trial in list(finalists)[: np.clip(affordable, 1, FINALISTS)]:
            yield Trial(trial.rule, sweeps, trial.weights)

    def fly(self, trial: Trial) -> None:
        if trial in self.ranks:
            return
        dynamics = trial.rule(trial.sweeps)
        landscape = self.energy.landscape(dynamics.cost_weight, weights=dict(trial.weights))
        states: Any = descend(
            landscape, dynamics, RUNS, self.seed, max_sweeps=trial.max_sweeps, best_visited=True
        ).states
        costs = landscape.score(states)
        best = np.sort(costs[~np.isnan(costs)]).round(9)
        self.ranks[trial] = Rank(
            max(0, JUDGED_RUNS - len(best)),
            best[:JUDGED_RUNS].mean() if len(best) else 0,
            RUNS - len(best),
            best.mean() if len(best) else 0,
            self.energy.faults(states).mean(),
        )
        self.spent += self.sweep_work * trial.sweeps

    def ranked(self) -> list[Trial]:
        return sorted(self.ranks, key=self.ranks.__getitem__)

    def leaders(self) -> list[Trial]:
        """The best trial of each rule, and the better one first."""
        leaders: dict[Any, Trial] = {}
        for trial in self.ranked():
            leaders.setdefault(trial.rule, trial)
        return list(leaders.values())

    def _search(self) -> Iterator[Trial]:
        """Change one thing at a time, and go on from the best so far."""
        terms, sweeps = self.energy.terms, self._sweeps(PILOT_WORK, SHORTEST_PILOT, LONGEST_PILOT)
        first = tuple((term, FIRST_WEIGHTS[term] if len(terms) > 1 else 0.7) for term in terms)
        yield from (Trial(rule, sweeps, first) for rule in (chaotic, noisy))
        for number, (own_factors, common_factors) in enumerate(ROUNDS):
            # Until the last rounds, moving the counts alone would only repeat moving the others and then all.
            moves = [((term,), own_factors) for term in terms if term != "count" or number > 1]
            for changed, factors in [*moves, (terms, common_factors)]:
                for centre in self.leaders()[: 2 if number < 2 else 1]:
                    yield from (centre.times(factor, changed) for factor in factors)

    def _sweeps(self, work: float, fewest: int, most: int) -> int:
        return int(np.clip(_two_digits(work / self.sweep_work), fewest, most))


def _sweep_work(energy: Energy) -> float:
    """To sweep and check RUNS runs: a fixed part, and a part for each neuron, weight and entry of a rule."""
    weights = energy.W.nnz + (
        0 if energy.limits is None else np.sum(np.diff(energy.limits.sizes.indptr) ** 2)
    )
    checks, cost = (energy.rules.sizes.nnz, energy.cost) if isinstance(energy, RuledEnergy) else (0, energy)
    # Scoring skips the neurons that are off, and counts keep most of them off.
    scored = 0 if "count" in energy.terms else cost.W.nnz
    return float(110 + 0.2 * energy.size + 0.005 * weights + 0.005 * checks + 0.03 * scored)


def _two_digits(number: float) -> float:
    return float(f"{number:.2g}")
