"""All that a laptop with only Python needs to install the course: the wheels, and a file to double-click."""

import json
import subprocess
import sys
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from packaging.requirements import Requirement

from tcnn_tools.publishing.installing import CONTENTS, WHEELS
from tcnn_tools.systems import SYSTEMS, System

START_FILES = {"win32": "windows-start.cmd", "darwin": "mac-start.command", "linux": "linux-start.sh"}


def start_files(systems: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(START_FILES[SYSTEMS[name].platform] for name in systems))


def pins_for(requirements: Path, system: System, python: str) -> list[str]:
    """pip would judge each pin's condition by the computer that it runs on, and not by the one that it fetches for."""
    environment = {
        "sys_platform": system.platform,
        "os_name": "nt" if system.platform == "win32" else "posix",
        "platform_system": {"win32": "Windows", "darwin": "Darwin", "linux": "Linux"}[system.platform],
        "platform_machine": system.machine,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    lines = (line.partition("#")[0].strip() for line in requirements.read_text("utf-8").splitlines())
    pins = [Requirement(line) for line in lines if line and not line.startswith("-")]
    return [
        f"{pin.name}{pin.specifier}" for pin in pins if not pin.marker or pin.marker.evaluate(environment)
    ]


def add(edition: Path, systems: Sequence[str], pythons: Sequence[str]) -> None:
    folder = edition / WHEELS
    _pip("build the course's own wheel", "wheel", "--wheel-dir", folder, edition)
    for name in systems:
        system = SYSTEMS[name]
        for python in pythons:
            _pip(
                f"fetch the wheels for {system.title} and Python {python}",
                *("download", "--dest", folder, "--only-binary", ":all:", "--python-version", python),
                *(f"--platform={tag}" for tag in system.tags),
                *pins_for(edition / "requirements.txt", system, python),
                "pip",  # Debian and Ubuntu ship Python without it
            )
    for name in start_files(systems):
        _write_start_file(edition / name)
    (folder / CONTENTS).write_text(json.dumps({"systems": systems, "pythons": pythons}), "utf-8")


def _write_start_file(path: Path) -> None:
    is_batch = path.suffix == ".cmd"
    template = files(__package__) / "start_files" / ("start.cmd" if is_batch else "start.sh")
    path.write_text(template.read_text("ascii"), "ascii", newline="\r\n" if is_batch else "\n")
    path.chmod(0o755)


def _pip(purpose: str, *arguments: str | Path) -> None:
    print(f"Asking pip to {purpose}", flush=True)
    if subprocess.run([sys.executable, "-B", "-m", "pip", *arguments, "--no-deps", "--quiet"]).returncode:
        raise ValueError(
            f"pip could not {purpose}, so nothing was written. Its reason is above. "
            "This step needs a network or a mirror, and `uv run --group teach`: see docs/install.md"
        )
