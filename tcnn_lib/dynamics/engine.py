"""The one loop that runs any dynamics on any energy: it batches, traces and stops."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.batches import Progress, cores, in_parallel, random_stream
from tcnn_lib.core.energy import Energy
from tcnn_lib.core.method import Attempts
from tcnn_lib.core.problem import Broken, Landscape, Score
from tcnn_lib.core.runs import Trace
from tcnn_lib.core.validation import finite_array, require_whole
from tcnn_lib.dynamics.kernels import LARGEST_WEIGHT, Block, State, Wiring
from tcnn_lib.dynamics.lanes import LANES
from tcnn_lib.dynamics.stopping import PATIENCE, count_calm

if TYPE_CHECKING:
    from tcnn_lib.dynamics.base import Dynamics

WIDEST_BLOCK = 240  # with rows of 256, all neurons would compete for the same few places in the cache
BLOCK_VALUES = 2**19  # keeps a sweep of a large network short, so that Interrupt is heard
MEMORY_LIMIT = 500e6


def descend(
    landscape: Landscape,
    dynamics: "Dynamics",
    runs: int,
    seed: int,
    start: ArrayLike | None = None,
    synchronous: bool = False,
    max_sweeps: int | None = None,
    trace: bool = False,
    best_visited: bool = False,
) -> Attempts:
    """Make the runs, and read a proposal from each. `minimise` explains the options."""
    energy = landscape.energy
    max_sweeps = dynamics.longest_run if max_sweeps is None else max_sweeps
    require_whole("max_sweeps", max_sweeps, at_least=1)
    _check_memory(energy.size, runs, max_sweeps if trace else 0)
    batch = _Batch(
        energy,
        Wiring.of(energy),
        dynamics,
        seed,
        None if start is None else _starts(start, energy, runs),
        synchronous,
        max_sweeps,
        trace,
        landscape.score if best_visited else None,
    )
    blocks = in_parallel(batch.run_block, _split(runs, energy.size), dynamics.name)
    states = np.concatenate([block.states for block in blocks])
    details, remarks = landscape.review(states)
    scoring = _note(dynamics, best_visited, sum(block.unsettled for block in blocks), runs, max_sweeps)
    return Attempts(
        proposals=(_read(landscape, v) for v in states),
        sweeps=np.concatenate([block.sweeps for block in blocks]),
        note=f"{remarks} {scoring}".strip(),
        advice=landscape.advice,
        states=states,
        traces=tuple(each for block in blocks for each in block.traces),
        details=details,
    )


def _read(landscape: Landscape, v: Block) -> Any:
    try:
        return landscape.read(v)
    except Broken as reasons:
        return reasons


class _BlockResult(NamedTuple):
    states: NDArray[np.float32]
    sweeps: NDArray[np.int64]
    traces: list[Trace]
    unsettled: int


@dataclass(frozen=True)
class _Batch:
    energy: Energy
    network: Wiring
    dynamics: "Dynamics"
    seed: int
    starts: NDArray[np.float64] | None
    synchronous: bool
    max_sweeps: int
    trace: bool
    score: Score | None  # if there is one, a run keeps the best state that it visits, and not its last

    def run_block(self, runs: range, progress: Progress) -> _BlockResult:
        """Advance these runs side by side, each in a column of the state, until all have stopped."""
        cooling_sweeps, earliest_stop = self.dynamics.cooling_sweeps, self.dynamics.earliest_stop
        states = np.empty((len(runs), *self.energy.shape), dtype=np.float32)
        lowest = np.full(len(runs), np.inf)
        sweeps = np.zeros(len(runs), dtype=np.int64)
        # u and v by run and sweep. Sweeps that a run never reaches are never touched, and take no memory.
        film = np.empty((2, len(runs), self.max_sweeps + 1 if self.trace else 0, *self.energy.shape), "f4")
        unsettled = 0

        active = np.arange(len(runs))  # the first columns of the state belong to these runs
        streams = [random_stream(self.seed, run) for run in runs]
        state = _keep_columns(self._initial_state(runs, streams), active)
        noise = self.dynamics.noise_supply(streams, self.energy.size)
        self._record(film, 0, active, state)
        for done in range(1, self.max_sweeps + 1):
            progress.report(done / self.max_sweeps)
            u, v = state["u"], state["v"]
            heard = v.copy() if self.synchronous else v
            if noise is not None:
                state["noise"] = noise(active, u.shape[-1])
            self.dynamics.sweep(self.network, state, heard, done - 1)
            self._record(film, done, active, state)

            if self.score is not None:
                visited = self._by_run(v)[: len(active)]
                now = self.score(visited)
                better = now < lowest[active]
                if better.any():
                    states[active[better]], lowest[active[better]] = visited[better], now[better]

            if cooling_sweeps is not None and done > earliest_stop:
                count_calm(u, v, state["last_u"], state["last_v"], done < cooling_sweeps, state["calm"])
            stopping = state["calm"][: len(active)] >= PATIENCE
            if done == self.max_sweeps:
                unsettled, stopping = int((~stopping).sum()), np.full(len(active), True)
            if stopping.any():
                as_it_ends = stopping & (lowest[active] == np.inf)
                states[active[as_it_ends]] = self._by_run(v)[: len(active)][as_it_ends]
                sweeps[active[stopping]] = done
                active = active[~stopping]
                if not active.size:
                    break
                state = _keep_columns(state, np.flatnonzero(~stopping))

        return _BlockResult(states, sweeps, self._traces(film, sweeps), unsettled)

    def _initial_state(self, runs: range, streams: list[np.random.Generator]) -> State:
        if self.starts is None:
            u = np.array([self.dynamics.random_start(self.energy.size, rng) for rng in streams])
        else:
            u = self.starts[runs.start : runs.stop]
        state = self.dynamics.initial_state(np.ascontiguousarray(u.T, dtype=np.float32))
        return state | {"last_u": state["u"], "last_v": state["v"], "calm": np.zeros(len(runs), np.int32)}

    def _by_run(self, v: Block) -> NDArray[np.float32]:
        return v.T.reshape(-1, *self.energy.shape)

    def _record(self, film: NDArray[np.float32], sweep: int, active: NDArray[Any], state: State) -> None:
        if self.trace:
            film[:, active, sweep] = [self._by_run(state[name])[: len(active)] for name in "uv"]

    def _traces(self, film: NDArray[np.float32], sweeps: NDArray[np.int64]) -> list[Trace]:
        if not self.trace:
            return []
        control = np.array([self.dynamics.control(sweep) for sweep in range(sweeps.max() + 1)])
        return [
            Trace(u[:rows], v[:rows], self.energy(v[:rows]), control[:rows])
            for u, v, rows in zip(film[0], film[1], sweeps + 1, strict=True)
        ]


def _keep_columns(state: State, columns: NDArray[Any]) -> State:
    """A copy of these columns, padded with repeats to a whole number of vectors."""
    padded = np.resize(columns, LANES * math.ceil(len(columns) / LANES))
    return {name: np.take(array, padded, axis=-1) for name, array in state.items()}


def _split(runs: int, neurons: int) -> list[range]:
    width = min(WIDEST_BLOCK, BLOCK_VALUES / neurons, runs / cores())
    width = LANES * math.ceil(width / LANES)
    return [range(first, min(first + width, runs)) for first in range(0, runs, width)]


def _starts(start: ArrayLike, energy: Energy, runs: int) -> NDArray[np.float64]:
    u = finite_array("start", start)
    if u.shape not in (energy.shape, (energy.size,), (runs, *energy.shape), (runs, energy.size)):
        raise ValueError(f"start must have shape {energy.shape} or {(runs, *energy.shape)}, not {u.shape}")
    if np.abs(u).max() > LARGEST_WEIGHT:
        raise ValueError(f"start must be at most {LARGEST_WEIGHT:g} in size")
    return np.broadcast_to(u.reshape(-1, energy.size), (runs, energy.size))


def _check_memory(neurons: int, runs: int, traced_sweeps: int) -> None:
    needed = 4 * neurons * runs * (1 + 2 * traced_sweeps)
    if needed > MEMORY_LIMIT:
        kept, advice = ("traces", " or a lower max_sweeps") if traced_sweeps else ("final states", "")
        raise ValueError(
            f"the {kept} could take {needed / 1e6:,.0f} MB, and the limit is {MEMORY_LIMIT / 1e6:.0f} MB: "
            f"ask for fewer runs{advice}"
        )


def _note(dynamics: "Dynamics", best_visited: bool, unsettled: int, runs: int, max_sweeps: int) -> str:
    if dynamics.cooling_sweeps is None:
        scored = "the best valid state that it visited" if best_visited else "its last state"
        return f"This dynamics never settles: each run is scored on {scored}."
    if best_visited:
        return "Each run is scored on the best valid state that it visited."
    if unsettled:
        return (
            f"{unsettled:,} of {runs:,} runs had not settled by sweep {max_sweeps:,}, and were scored there."
        )
    return ""
