"""The ways in: requirements.txt, Binder, a wheel and a git URL."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from support import ROOT
from uv import find_uv_bin

LESSONS = sorted(["homework", *(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))])


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    shutil.copytree(
        ROOT, copy, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "__pycache__", "my-lessons")
    )
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "copy"]):
        run("git", *arguments, cwd=copy)
    return copy


def test_the_tests_run_on_the_versions_in_requirements():
    pins = [
        Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines() if "==" in line
    ]
    assert {"jupyterlab", "numba", "nbval"} <= {pin.name for pin in pins}
    for pin in pins:
        if pin.marker is None or pin.marker.evaluate():
            assert version(pin.name) in pin.specifier, pin


def test_ci_calls_the_readmes_test_command():
    (command,) = [
        line for line in (ROOT / "README.md").read_text("utf-8").splitlines() if line.endswith(" pytest")
    ]
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()


@pytest.mark.skipif(sys.platform == "win32", reason="repo2docker does not support Windows")
def test_repo2docker_understands_the_binder_folder(repository):
    dockerfile = run(
        sys.executable, "-m", "repo2docker", "--no-build", "--user-id=1000", "--user-name=student", repository
    )
    assert "py-2d3-2e11-2dlinux" in dockerfile  # "py-3.11-linux", as repo2docker escapes it
    assert '-r "binder/requirements.txt"' in dockerfile
    assert "./binder/postBuild" in dockerfile
    # The requirements install the checkout itself, so it must be in the image before pip runs.
    assert dockerfile.index("src/ ${REPO_DIR}/") < dockerfile.index('-r "binder/requirements.txt"')
    assert (ROOT / "binder" / "requirements.txt").read_text().split() == ["-r", "../requirements.txt"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_start_works_when_installed_outside_the_checkout(repository, tmp_path, source):
    uv, site = find_uv_bin(), tmp_path / "site"
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(uv, "build", "-q", "--out-dir", tmp_path, repository)
        (package,) = tmp_path.glob("*.whl")
    run(
        uv,
        "pip",
        "install",
        "-q",
        "--python",
        sys.executable,
        "--no-deps",
        "--target",
        site,
        package,
        cwd=tmp_path,
    )
    assert sorted(path.name for path in (site / "tcnn_lib" / "lessons").iterdir()) == [*LESSONS, "slides"]
    assert not any(b"BEGIN SOLUTION" in path.read_bytes() for path in site.rglob("*") if path.is_file())
    (site / "tcnn_lib" / "lessons" / LESSONS[0]).write_text("the installed copy")

    run(
        site / "bin" / "tcnn",
        "start",
        "--no-launch",
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
    )
    assert sorted(path.name for path in (tmp_path / "my-lessons").iterdir()) == LESSONS
    assert (tmp_path / "my-lessons" / LESSONS[0]).read_text() == "the installed copy"
