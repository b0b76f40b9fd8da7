"""The systems and Pythons for which every pinned package has a wheel.

It runs before anything is installed, and under any Python from 3.7, so it uses the standard library alone.
"""

from __future__ import annotations

import platform
import sys
import sysconfig
from collections.abc import Sequence
from typing import NamedTuple

PYTHONS = ("3.11", "3.12", "3.13", "3.14")


class System(NamedTuple):
    """`platform` and `machine` are as Python reports them there. `tags` end the names of its wheels."""

    title: str
    platform: str
    machine: str
    tags: tuple[str, ...]


def _manylinux(machine: str) -> tuple[str, ...]:
    """pip adds the older tags for macOS, but not for Linux."""
    return (*(f"manylinux_2_{glibc}_{machine}" for glibc in range(28, 4, -1)), f"manylinux2014_{machine}")


SYSTEMS = {
    "windows": System("Windows", "win32", "AMD64", ("win_amd64",)),
    "mac": System("Macs with Apple silicon", "darwin", "arm64", ("macosx_12_0_arm64",)),
    "intel-mac": System("Intel Macs", "darwin", "x86_64", ("macosx_12_0_x86_64",)),
    "linux": System("Linux", "linux", "x86_64", _manylinux("x86_64")),
    "arm-linux": System("Linux on ARM", "linux", "aarch64", _manylinux("aarch64")),
}


def is_running_on(system: System) -> bool:
    # Windows on ARM runs the x64 Python too, so there the kind of Python matters, and not the processor.
    return sys.platform == system.platform and (
        sys.platform == "win32" or platform.machine() == system.machine
    )


def python_problem(pythons: Sequence[str] = PYTHONS) -> str:
    """Why this Python will not do, with the cure. Nothing if it will."""
    version = ".".join(map(str, sys.version_info[:2]))
    if version not in pythons:
        return (
            f"This is Python {version}, and the course needs {either(pythons)}. "
            f"Install Python {pythons[-1]} from python.org, beside the one that you have, and use that."
        )
    if sysconfig.get_platform() in ("win32", "win-arm64"):
        return (
            "This Python is for 32-bit or ARM Windows, for which some of the course's packages are not made. "
            f'Install Python {pythons[-1]} from python.org with the "Windows installer (64-bit)", which also runs on ARM. '
            "Then delete the folder .venv, if there is one, and use that Python."
        )
    return ""


def either(choices: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))
