import os
import signal
from pathlib import Path

import nbval.kernel
import pytest
from hypothesis import settings

# As under `tcnn start`. The test processes and the notebooks' kernels inherit it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A shell ignores Ctrl+C in a background job, and the tests of interrupting would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Seeded, and with no deadline: speed belongs in the benchmarks.
settings.register_profile("course", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("course")


def start_kernel_twice(start=nbval.kernel.start_new_kernel, **options):
    """Now and then a new kernel never answers. No cell has run yet, so a second try hides no fault of a notebook."""
    try:
        return start(**options)
    except RuntimeError:
        return start(**options)


nbval.kernel.start_new_kernel = start_kernel_twice


@pytest.fixture
def saved(tmp_path):
    """Write text to a file, and return its path."""

    def save(text, name="cities.csv", encoding="utf-8"):
        path = Path(tmp_path, name)
        path.write_bytes(text.encode(encoding))
        return path

    return save
