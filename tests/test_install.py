"""The ways in: requirements.txt, Binder, a wheel and a git URL."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import version
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement
from support import ROOT, git, needs_git
from uv import find_uv_bin

from tcnn_tools.cli import main

LESSONS = sorted(["homework", *(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))])


def run(*command, **options):
    return subprocess.run(
        command, check=True, encoding="utf-8", errors="replace", stdout=subprocess.PIPE, **options
    ).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The students' edition, as a git repository. What installs from it also installs from the whole project."""
    folder = tmp_path_factory.mktemp("课程")
    main(["publish", str(folder)])
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "copy"]):
        git(folder, *arguments)
    return folder


def install(package, site, *options):
    run(
        find_uv_bin(),
        "pip",
        "install",
        "-q",
        "--python",
        sys.executable,
        "--no-deps",
        "--target",
        site,
        *options,
        package,
        cwd=site.parent,
    )


def test_the_tests_run_on_the_versions_in_requirements():
    pins = [
        Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines() if "==" in line
    ]
    assert {"jupyterlab", "numba", "nbval"} <= {pin.name for pin in pins}
    for pin in pins:
        if pin.marker is None or pin.marker.evaluate():
            assert version(pin.name) in pin.specifier, pin


def test_ci_and_the_workflow_call_the_readmes_test_commands():
    readme = (ROOT / "README.md").read_text("utf-8")
    posix, windows = re.findall(r"```\w+\n([^`]* pytest)\n```", readme)
    assert posix in (ROOT / ".ci" / "run").read_text("utf-8").splitlines()
    workflow = (ROOT / ".github/workflows/tests.yml").read_text("utf-8")
    assert all(line in workflow for line in [posix, *windows.splitlines()]) and "PYTHONUTF8" not in workflow


def test_the_windows_commands_are_the_others_with_nothing_that_powershell_5_lacks():
    blocks = re.findall(r"```(sh|bat)\n([^`]* --target [^`]*)\n```", (ROOT / "README.md").read_text("utf-8"))
    assert [kind for kind, _ in blocks] == ["sh", "bat"] * 2
    for (_, posix), (_, windows) in zip(blocks[::2], blocks[1::2], strict=True):
        assert windows == posix.replace("python3", "py").replace(" && .uv/bin/uv", "\n.\\.uv\\bin\\uv")


@needs_git
def test_under_a_chinese_folder_name_python_can_start_in_any_locale(repository, tmp_path):
    """Python 3.11 reads .pth files in the locale's encoding. ASCII is the same in all of them."""
    install(repository, tmp_path / "site", "editables", "-e")
    assert [path.read_bytes().isascii() for path in (tmp_path / "site").glob("*.pth")] == [True]
    code = "import site, importlib.util as u; site.addsitedir('site'); print(ascii(u.find_spec('tcnn_lib').origin))"
    found = run(sys.executable, "-S", "-c", code, cwd=tmp_path)
    assert found.strip() == ascii(str(repository / "tcnn_lib" / "__init__.py"))


@pytest.mark.skipif(sys.platform == "win32", reason="repo2docker does not support Windows")
def test_binders_image_holds_no_master_even_from_the_whole_project(tmp_path, monkeypatch):
    from repo2docker.buildpacks import PythonBuildPack

    for name in ("binder", "notebooks/instructor", "notebooks/homework", "tests/homework"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "requirements.txt", tmp_path)
    shutil.copytree(ROOT / "notebooks/instructor", tmp_path / ".git")
    monkeypatch.chdir(tmp_path)
    engine = Mock(**{"build.return_value": []})
    pack = PythonBuildPack("base")
    pack.platform = "linux/amd64"
    list(pack.build(engine, "image", 0, {}, [], {}))
    names = tarfile.open(fileobj=engine.build.call_args.kwargs["fileobj"]).getnames()  # noqa: SIM115
    assert "src/notebooks/homework/hw2_memory.ipynb" in names
    assert [name for name in names if re.search(r"instructor|tests|src/\.git", name)] == []


@needs_git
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


@needs_git
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_start_works_when_installed_outside_the_checkout(repository, tmp_path, source):
    site, package = tmp_path / "site", f"git+{repository.as_uri()}"
    if source == "wheel":  # of the whole project, whose masters must stay behind
        run(find_uv_bin(), "build", "-q", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    install(package, site)
    assert sorted(path.name for path in (site / "tcnn_lib" / "lessons").iterdir()) == [*LESSONS, "slides"]
    assert not any(b"### BEGIN SOLUTION" in path.read_bytes() for path in site.rglob("*") if path.is_file())
    (site / "tcnn_lib" / "lessons" / LESSONS[0]).write_text("the installed copy")

    run(
        shutil.which("tcnn", path=os.pathsep.join(str(site / name) for name in ("bin", "Scripts"))),
        "start",
        "--no-launch",
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
    )
    assert sorted(path.name for path in (tmp_path / "my-lessons").glob("[!.]*")) == LESSONS
    assert (tmp_path / "my-lessons" / LESSONS[0]).read_text() == "the installed copy"
