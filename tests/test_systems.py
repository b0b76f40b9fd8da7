"""Each system and Python that the manual names has a wheel for every pin, and any other is told what to do."""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib

import pytest
from packaging.specifiers import SpecifierSet
from support import ROOT
from uv import find_uv_bin

from tcnn_tools.publishing.wheels import pins_for
from tcnn_tools.systems import PYTHONS, SYSTEMS, python_problem

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
AS_UV_CALLS_THEM = {
    "windows": "x86_64-pc-windows-msvc",
    "mac": "aarch64-apple-darwin",
    "intel-mac": "x86_64-apple-darwin",
    "linux": "x86_64-manylinux_2_28",
    "arm-linux": "aarch64-manylinux_2_28",
}


def resolved(system, python, more=()):
    """What uv would install there from wheels alone, for the pins and the project's own ranges."""
    pins = (ROOT / "requirements.txt").read_text("utf-8").replace("-e .", "")
    options = [
        "--python-platform",
        AS_UV_CALLS_THEM[system],
        "--python-version",
        python,
        "--python",
        sys.executable,
    ]
    done = subprocess.run(
        [
            find_uv_bin(),
            "pip",
            "compile",
            "-",
            "--only-binary=:all:",
            "--no-header",
            "--no-annotate",
            *options,
        ],
        input="\n".join([pins, *PROJECT["project"]["dependencies"], *more]),
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "12.0"},
        capture_output=True,
        encoding="utf-8",
    )
    assert not done.returncode, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_pins_are_complete_and_have_wheels(system, python):
    assert sorted(resolved(system, python)) == sorted(
        pins_for(ROOT / "requirements.txt", SYSTEMS[system], python)
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_lecturers_tools_have_wheels(system):
    assert "pypandoc-binary" in str(resolved(system, PYTHONS[-1], PROJECT["dependency-groups"]["teach"]))


def test_the_project_and_its_manual_allow_just_these_pythons_and_name_these_systems():
    allowed = SpecifierSet(PROJECT["project"]["requires-python"])
    assert tuple(allowed.filter(f"3.{minor}" for minor in range(30))) == PYTHONS
    for page in ("README.md", "docs/install.md"):
        assert f"Python {PYTHONS[0]} to {PYTHONS[-1]}" in (ROOT / page).read_text("utf-8")
    assert all(f"| `{name}` |" in (ROOT / "docs/publishing.md").read_text("utf-8") for name in SYSTEMS)


@pytest.mark.parametrize(
    ("version", "kind", "message"),
    [
        (
            (3, 15, 0),
            "linux-x86_64",
            r"This is Python 3\.15, .* needs 3\.11, 3\.12, 3\.13 or 3\.14\. Install Python 3\.14",
        ),
        ((3, 9, 6), "macosx-10.9-universal2", r"This is Python 3\.9,"),
        ((3, 12, 0), "win32", "64-bit"),
        ((3, 12, 0), "win-arm64", "64-bit"),
        ((3, 12, 0), "win-amd64", "^$"),
    ],
)
def test_an_unsupported_python_is_told_what_to_install(monkeypatch, version, kind, message):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", version)
        patch.setattr(sysconfig, "get_platform", lambda: kind)
        problem = python_problem()
    assert re.search(message, problem)
