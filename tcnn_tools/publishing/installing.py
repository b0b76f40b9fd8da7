"""Run by a start file, on a student's laptop: install the course from the wheels beside it.

Everything goes to the student's home folder, so that no work is left on a USB stick that is passed round.
Like systems.py, it runs under any Python from 3.7, and uses the standard library alone.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from tcnn_tools.systems import SYSTEMS, either, is_running_on, python_problem

WHEELS, CONTENTS = "wheels", "contents.json"
HOME = Path.home() / "tcnn"  # the start files name it too
ENVIRONMENT = "course-python"
# They name no folder but their own, so that a Chinese user name never has to be written in a console's encoding.
WINDOWS_START = (
    f'@echo off\r\npushd "%~dp0"\r\n{ENVIRONMENT}\\Scripts\\tcnn.exe start %*\r\nif errorlevel 1 pause\r\n'
)
POSIX_START = f'#!/bin/sh\ncd "$(dirname "$0")" && exec {ENVIRONMENT}/bin/tcnn start "$@"\n'


def install(wheels: Path, home: Path) -> None:
    problem = _problem(wheels)
    if problem:
        sys.exit(problem)
    (course,) = wheels.glob("tcnn_course-*.whl")
    environment, is_windows = home / ENVIRONMENT, sys.platform == "win32"
    python = environment / ("Scripts/python.exe" if is_windows else "bin/python")
    # Written last, so that an interrupted install is done again.
    receipt = environment / "installed.txt"
    wanted = (
        f"{hashlib.sha256(course.read_bytes()).hexdigest()} {sys.version} {sys.base_prefix} {home}".encode()
    )
    if not receipt.exists() or receipt.read_bytes() != wanted:
        print(f"Installing the course into {home}. This takes a few minutes, once.", flush=True)
        venv.create(environment, clear=True, symlinks=not is_windows)
        _install_packages(python, course)
        shutil.copytree(wheels.parent / "docs", home / "docs", dirs_exist_ok=True)  # the lessons refer to it
        receipt.write_bytes(wanted)
    start = home / ("open-course.cmd" if is_windows else "open-course.command")
    start.write_bytes((WINDOWS_START if is_windows else POSIX_START).encode())
    start.chmod(0o755)
    print(
        f"The course is installed, and the USB stick is no longer needed. Next time, open {start}", flush=True
    )


def _install_packages(python: Path, course: Path) -> None:
    """pip runs from inside its own wheel, which is a zip. It installs itself too, so that %pip works in a notebook."""
    settings = {"PYTHONPATH": max(course.parent.glob("pip-*.whl")).name, "PIP_CONFIG_FILE": os.devnull}
    options = "--isolated --no-index --find-links=. --ignore-installed --no-warn-script-location --quiet"
    command = [str(python), "-m", "pip", "install", *options.split(), f"{course.name}[tested]", "pip"]
    if subprocess.run(command, cwd=course.parent, env={**os.environ, **settings}).returncode:
        sys.exit(
            "The install failed, and pip's reason is above. It needs 1.5 GB of free space. Then try again."
        )


def _problem(wheels: Path) -> str:
    contents = json.loads((wheels / CONTENTS).read_bytes())
    systems = [SYSTEMS[name] for name in contents["systems"]]
    if not any(map(is_running_on, systems)):
        titles = either([system.title for system in systems])
        return f"This copy installs only on {titles}. Ask your lecturer for one that suits this computer."
    return python_problem(contents["pythons"])


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        if sys.argv[1:] == ["--would-do"]:  # the start file asks each Python that it can find
            sys.exit(bool(_problem(Path(WHEELS))))
        install(Path(WHEELS).absolute(), HOME)
    except OSError as error:
        sys.exit(
            f"The install failed: {error}\nIf the course is open in another window, close it, and try again."
        )
