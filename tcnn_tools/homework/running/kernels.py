"""The library's kernels, compiled once for a whole class. No sandbox can keep what it compiles."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WORTH_IT_FROM = 15  # submissions. It takes about as long as six of them would spend compiling
RUN_EVERY_RULE = """
import numpy as np
from tcnn_lib import Energy, dynamics, minimise

for rule in vars(dynamics).values():
    if isinstance(rule, type) and dynamics.Dynamics in rule.__mro__[1:]:
        minimise(Energy(np.eye(4) - 1, np.full(4, 0.5)), rule(), runs=2)
"""


@contextmanager
def compiled_for(users: int) -> Iterator[Path | None]:
    """A folder with numba's cache, if so many submissions use the library that it pays. Each gets a copy."""
    if users < WORTH_IT_FROM:
        yield None
        return
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        subprocess.run(
            [sys.executable, "-c", RUN_EVERY_RULE], env=environment, capture_output=True, check=True
        )
        yield Path(folder)
