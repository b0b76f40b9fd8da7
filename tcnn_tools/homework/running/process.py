"""The process that runs a student's code, and the limits that it is held to."""

import contextlib
import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from tcnn_tools.homework.running.sandbox import HOME_OF_PACKAGES, SCRATCH_BYTES, bubblewrap, library_folders

MAX_REPLY_BYTES, MAX_PROCESSES = 20_000_000, 16
POLL_SECONDS = 0.05
IDLE_SHARE = 0.02  # of a core. Even a very busy machine gives a working process more


class Limits(NamedTuple):
    """`seconds` is CPU time, for one statement or one call. `idle_seconds` is for code that waits, and uses none.

    `kernels` is a folder of compiled code that the process may copy.
    """

    seconds: float = 30
    megabytes: int = 2000
    sandboxed: bool = True
    idle_seconds: float = 60
    kernels: Path | None = None


class Stopped(Exception):
    """The process broke a limit, or died. It is no longer running."""


class Process:
    def __init__(self, limits: Limits, check_in: Callable[[], object]) -> None:
        """`check_in` is called often, and may raise."""
        self.limits, self.check_in = limits, check_in
        self.seconds_used = 0.0
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        home = "/tmp" if limits.sandboxed else self._scratch.name
        environment = {
            name: os.environ[name] for name in ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ
        }
        environment |= {
            "HOME": home,
            "USERPROFILE": home,
            "NUMBA_CACHE_DIR": os.path.join(home, "kernels"),
            "MPLBACKEND": "agg",
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
        }
        environment |= {"PYTHONPATH": os.pathsep.join([str(HOME_OF_PACKAGES), *library_folders()])}
        environment |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
        start = f"from {__package__}.worker import serve; serve()"
        self._process: Any = psutil.Popen(
            [
                *(bubblewrap(lent=limits.kernels) if limits.sandboxed else []),
                sys.executable,
                "-c",
                start,
                str(limits.megabytes * 10**6),
                str(limits.kernels or ""),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._scratch.name,
            env=environment,
            start_new_session=True,  # Ctrl+C must stop the grader, and not look like the student's crash
        )
        self._pipe = ThreadPoolExecutor(1)
        self._known = [self._process]

    def ask(self, action: str, *arguments: Any, seconds: float | None = None) -> dict[str, Any]:
        """Call a method of worker.Notebooks."""
        began = self._count_seconds()
        exchange = self._pipe.submit(self._exchange, pickle.dumps((action, arguments)))
        self._watch(exchange, began, seconds or self.limits.seconds)
        try:
            return dict(json.loads(exchange.result()))
        except (ValueError, TypeError, OSError, RecursionError):
            raise self._stop("Python crashed, or the result was too large") from None

    def close(self) -> None:
        for process in self._family():
            with contextlib.suppress(psutil.Error):
                process.kill()
        self._process.wait()
        self._pipe.shutdown(wait=self.limits.sandboxed)  # with no sandbox, an escaped child may hold the pipe
        for stream in (self._process.stdin, self._process.stdout) if self.limits.sandboxed else ():
            with contextlib.suppress(OSError):
                stream.close()
        self._scratch.cleanup()

    def _watch(self, exchange: Future[bytes], began: float, seconds: float) -> None:
        idle, used_by_then = 0.0, began
        while True:
            clock = time.monotonic()
            if not wait([exchange], POLL_SECONDS).not_done:
                return
            self.check_in()
            self._known = self._family()
            used = self._count_seconds()
            idle += min(time.monotonic() - clock, 10 * POLL_SECONDS)  # a laptop that sleeps is not waiting
            if used - used_by_then > IDLE_SHARE * self.limits.idle_seconds:
                idle, used_by_then = 0.0, used
            if used - began > seconds:
                raise self._stop(f"it computed for more than {seconds:g} s")
            if idle > self.limits.idle_seconds:
                raise self._stop(f"it waited for {self.limits.idle_seconds:g} s, and did next to nothing")
            if self._too_large():
                raise self._stop("it used too much memory or disk, or too many processes")

    def _exchange(self, request: bytes) -> bytes:
        self._process.stdin.write(request)
        self._process.stdin.flush()
        return self._process.stdout.readline(MAX_REPLY_BYTES)

    def _stop(self, reason: str) -> Stopped:
        self.close()
        return Stopped(reason)

    def _family(self) -> list[Any]:
        try:
            return [self._process, *self._process.children(recursive=True)]
        except psutil.Error:
            return []

    def _count_seconds(self) -> float:
        """The CPU time of the process and its children, living or dead."""
        used = 0.0
        for process in self._known:
            with contextlib.suppress(psutil.Error):
                used += sum(process.cpu_times()[:4])
        self.seconds_used = max(self.seconds_used, used)
        return self.seconds_used

    def _too_large(self) -> bool:
        memory = disk = 0
        for process in self._known:
            with contextlib.suppress(psutil.Error):
                memory += process.memory_info().rss
        if self.limits.sandboxed and len(self._known) > 2:  # the first two are bubblewrap's own
            with contextlib.suppress(OSError):
                disk = psutil.disk_usage(f"/proc/{self._known[-1].pid}/root/tmp").used
        return (
            len(self._known) > MAX_PROCESSES or memory > self.limits.megabytes * 10**6 or disk > SCRATCH_BYTES
        )
