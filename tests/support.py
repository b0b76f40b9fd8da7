"""Paths, and the brute-force truths that the tests compare the library with."""

import csv
import ctypes
import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tcnn_lib import Energy, dynamics
from tcnn_lib.dynamics import AdachiAihara, Dynamics

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")

EVERY_RULE = [
    rule for rule in vars(dynamics).values() if isinstance(rule, type) and Dynamics in rule.__mro__[1:]
]
OPTIMISERS = [rule for rule in EVERY_RULE if rule is not AdachiAihara]

# The public benchmark files carry no licence, so they are not part of the project.
DATA = Path(os.environ.get("TCNN_DATA", ROOT.parent / "shared" / "data"))
TSPLIB = DATA / "tsplib"
needs_tsplib = pytest.mark.skipif(
    not TSPLIB.is_dir(), reason="the TSPLIB files are absent: see docs/testing.md"
)


JSPLIB = DATA / "jsplib"
needs_jsplib = pytest.mark.skipif(
    not JSPLIB.is_dir(), reason="the JSPLIB files are absent: see docs/testing.md"
)


HARD = DATA / "hard"
needs_hard = pytest.mark.skipif(
    not HARD.is_dir(), reason="the hard instances are absent: see docs/testing.md"
)


needs_graphs = pytest.mark.skipif(
    not all((DATA / folder).is_dir() for folder in ("dimacs", "gset", "qaplib")),
    reason="the DIMACS, Gset and QAPLIB files are absent: see docs/testing.md",
)

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def skip_under_wine(reason):
    if UNDER_WINE:
        pytest.skip(f"Wine is not Windows here: {reason}")


def require_dask():
    skip_under_wine("Dask waits for ever to synchronise with its clock")


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", *identity, *arguments], cwd=folder, encoding="utf-8")


def published_optima(folder):
    with (DATA / folder / "optima.csv").open() as file:
        return {row["name"]: int(row["optimum"]) for row in csv.DictReader(file)}


def case(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))


def tsplib_optima(largest=np.inf):
    with (TSPLIB / "optima.csv").open() as file:
        return {
            row["name"]: int(row["optimum"]) for row in csv.DictReader(file) if int(row["size"]) <= largest
        }


def every_state(neurons):
    return np.array(list(itertools.product([0, 1], repeat=neurons)))


def shortest_by_enumeration(d):
    orders = np.array([(0, *rest) for rest in itertools.permutations(range(1, len(d)))])
    return np.asarray(d)[orders, np.roll(orders, 1, axis=1)].sum(axis=1).min()


def random_energy(neurons, seed, diagonal=False):
    rng = np.random.default_rng(seed)
    W = np.triu(rng.normal(size=(neurons, neurons)), k=0 if diagonal else 1) / neurons**0.5
    return Energy(W + W.T, rng.normal(size=neurons) / 2, c=1.5)
