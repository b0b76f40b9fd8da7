"""Seeded batches: a random stream per run, and work spread over the cores with progress and Interrupt."""

import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from typing import TypeVar

import joblib
import numba
import numpy as np

from tcnn_lib.core.progress import progress_bar
from tcnn_lib.core.validation import require_whole

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_RUNS = 1_000_000
POLL_SECONDS = 0.1


def check_batch(runs: int, seed: int) -> None:
    require_whole("runs", runs, at_least=1, at_most=MAX_RUNS)
    require_whole("seed", seed, at_least=0)


def random_stream(seed: int, run: int) -> np.random.Generator:
    """Run number `run` draws the same numbers in a batch of any size, on any number of threads."""
    return np.random.default_rng([seed, run])


def cores() -> int:
    """The cores that this process may use, or NUMBA_NUM_THREADS if that is lower.

    joblib knows about a container's quota: Binder shows dozens of cores and grants one.
    """
    return int(min(joblib.cpu_count(), numba.config.NUMBA_NUM_THREADS))  # type: ignore[attr-defined]


class Cancelled(BaseException):
    """Raised inside a worker to unwind it after Interrupt."""


class Progress:
    """A worker's link to its batch."""

    def __init__(self) -> None:
        self.fraction = 0.0
        self.cancelled = False

    def report(self, fraction: float | None = None) -> None:
        """Say how much of this job is done. Call it often: it is also where Interrupt takes effect."""
        if self.cancelled:
            raise Cancelled
        if fraction is not None:
            self.fraction = fraction


def in_parallel(work: Callable[[Job, Progress], Result], jobs: Sequence[Job], label: str) -> list[Result]:
    """Do every job on a pool of threads, and return the results in the jobs' order.

    Threads are enough because compiled kernels release the interpreter's lock. The calling thread only
    waits, so it hears Interrupt at once and tells the workers to stop.
    """
    links = [Progress() for _ in jobs]
    with progress_bar(label) as show, ThreadPoolExecutor(cores()) as pool:
        try:
            futures = [pool.submit(work, job, link) for job, link in zip(jobs, links, strict=True)]
            while True:
                done, waiting = wait(futures, POLL_SECONDS, FIRST_EXCEPTION)
                results = [future.result() for future in futures if future in done]
                if not waiting:
                    return results
                fractions = [
                    1 if f in done else link.fraction for f, link in zip(futures, links, strict=True)
                ]
                show(sum(fractions) / len(jobs))
        finally:
            for link in links:
                link.cancelled = True
            pool.shutdown(cancel_futures=True)


def each_run(
    run_once: Callable[[np.random.Generator, Progress], Result], runs: int, seed: int, label: str
) -> list[Result]:
    """Call `run_once` for every run, in parallel, with that run's random stream."""

    def run_some(numbers: range, progress: Progress) -> list[Result]:
        results: list[Result] = []
        for run in numbers:
            progress.report(len(results) / len(numbers))
            results.append(run_once(random_stream(seed, run), progress))
        return results

    size = math.ceil(runs / (4 * cores()))
    jobs = [range(first, min(first + size, runs)) for first in range(0, runs, size)]
    return [result for some in in_parallel(run_some, jobs, label) for result in some]


def wait_for(call: Callable[[], Result], while_waiting: Callable[[], object]) -> Result:
    """Make a call into compiled code that cannot be stopped, and still hear Interrupt.

    After Interrupt the call runs on unseen until it returns, so it should have a time limit of its own.
    """
    future: Future[Result] = Future()

    def work() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    while wait([future], POLL_SECONDS).not_done:
        while_waiting()
    return future.result()
