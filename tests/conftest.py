import os
from pathlib import Path

import pytest
from hypothesis import settings

# As under `tcnn start`. The test processes and the notebooks' kernels inherit it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Seeded, and with no deadline: speed belongs in the benchmarks.
settings.register_profile("course", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("course")


@pytest.fixture
def saved(tmp_path):
    """Write text to a file, and return its path."""

    def save(text, name="cities.csv", encoding="utf-8"):
        path = Path(tmp_path, name)
        path.write_bytes(text.encode(encoding))
        return path

    return save
