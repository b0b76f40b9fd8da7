"""A process that runs untrusted code, under limits of time and memory, inside bubblewrap."""

import contextlib
import json
import os
import pickle
import shutil
import site
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple

import psutil

HOME_OF_PACKAGES = Path(__file__).parents[2]
PACKAGES = [HOME_OF_PACKAGES / name for name in ("tcnn_lib", "tcnn_tools")]
MAX_REPLY_BYTES, MAX_PROCESSES, SCRATCH_BYTES = 20_000_000, 16, 200_000_000
POLL_SECONDS = 0.05


class Limits(NamedTuple):
    """`seconds` is for one cell or one call."""

    seconds: float = 30
    megabytes: int = 2000
    sandboxed: bool = True


class Stopped(Exception):
    """The process broke a limit, or died. It is no longer running."""


def bubblewrap(hidden: tuple[Path, ...] = ()) -> list[str]:
    """No network, no other processes, and no files but the system's, Python's and this library's."""
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    command += ["--proc", "/proc", "--dev", "/dev", "--size", str(SCRATCH_BYTES), "--tmpfs", "/tmp"]
    system = [
        Path("/", name) for name in ("usr", "lib", "lib64", "bin", "etc/ld.so.cache", "etc/alternatives")
    ]
    python = [
        Path(prefix, part)
        for prefix in (sys.prefix, sys.base_prefix)
        for part in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
    # A virtual environment's python is a link, perhaps by way of a folder that is itself one.
    link = (
        [Path(sys.executable).parent / Path(sys.executable).readlink()]
        if Path(sys.executable).is_symlink()
        else []
    )
    python += [target.parents[1] / part for target in link for part in ("bin", "lib")]
    shown: list[Path] = []
    for path in [*system, *python, *map(Path, _library_folders()), *PACKAGES]:
        if path.exists() and not any(path.is_relative_to(other) for other in shown):
            shown.append(path)
            command += ["--ro-bind", str(path), str(path)]
    for path in hidden:
        if any(path.resolve().is_relative_to(other.resolve()) for other in shown):
            raise ValueError(
                f"student code could read {path}, because it lies among Python's own files: move it"
            )
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]


def sandbox_problem() -> str:
    """Why there is no sandbox on this machine, or nothing if there is one."""
    if not shutil.which("bwrap"):
        return "bubblewrap (bwrap) is not installed"
    trial = subprocess.run([*bubblewrap(), sys.executable, "-c", ""], capture_output=True, text=True)
    return f"bubblewrap does not start: {trial.stderr.strip()}" if trial.returncode else ""


def _library_folders() -> list[str]:
    return site.getsitepackages() + [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)


class Worker:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        home = "/tmp" if limits.sandboxed else self._scratch.name
        environment = {
            name: os.environ[name] for name in ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ
        }
        environment |= {
            "HOME": home,
            "USERPROFILE": home,
            "MPLBACKEND": "agg",
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
        }
        environment |= {"PYTHONPATH": os.pathsep.join([str(HOME_OF_PACKAGES), *_library_folders()])}
        environment |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
        program = [sys.executable, "-m", f"{__package__}.worker", str(limits.megabytes * 10**6)]
        self._process: Any = psutil.Popen(
            (bubblewrap() if limits.sandboxed else []) + program,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._scratch.name,
            env=environment,
            start_new_session=True,  # Ctrl+C must stop the grader, and not look like the student's crash
        )
        self._pipe = ThreadPoolExecutor(1)

    def ask(self, name: str | None, arguments: Any, seconds: float, check_in: Any) -> dict[str, Any]:
        """Run a cell (`name` is None) or call a function. `check_in` is called often, and may raise."""
        exchange, deadline = (
            self._pipe.submit(self._exchange, pickle.dumps((name, arguments))),
            time.monotonic() + seconds,
        )
        while wait([exchange], POLL_SECONDS).not_done:
            check_in()
            if time.monotonic() > deadline:
                raise self._stop(f"it ran for more than {seconds:g} s")
            if self._too_large():
                raise self._stop("it used too much memory, or too many processes")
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

    def _too_large(self) -> bool:
        family, used = self._family(), 0
        for process in family:
            with contextlib.suppress(psutil.Error):
                used += process.memory_info().rss
        return len(family) > MAX_PROCESSES or used > self.limits.megabytes * 10**6
