"""`tcnn publish`: the students' edition is complete, holds no solution, and destroys nothing."""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from support import ROOT, git, needs_git

from tcnn_tools.cli import main
from tcnn_tools.lessons import course_notebooks
from tcnn_tools.publishing import commands, destination, installing
from tcnn_tools.publishing.addresses import Repository
from tcnn_tools.publishing.wheels import start_files
from tcnn_tools.systems import PYTHONS, SYSTEMS, is_running_on

LESSON = "?urlpath=lab/tree/notebooks/00_start_here.ipynb"
MASTER = "notebooks/instructor/hw2_memory.ipynb"
COPY = "notebooks/homework/hw2_memory.ipynb"


def publish(folder, *options):
    main(["publish", str(folder), *options])
    return folder


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("课程"), "--url", "https://github.com/owner/name")


@pytest.fixture
def checkout(edition, tmp_path, monkeypatch):
    """A small checkout, with its masters, that a test may spoil."""
    copy = tmp_path / "checkout"
    shutil.copytree(edition, copy, ignore=shutil.ignore_patterns("tcnn_*", "0[1-9]_*", "1?_*"))
    shutil.copytree(ROOT / "notebooks/instructor", copy / "notebooks/instructor")
    shutil.copy(ROOT / "README.md", copy)
    monkeypatch.setattr(commands, "CHECKOUT", copy)
    return copy


def plain(path):
    """As one could search it: a notebook's cells and outputs without their escapes, and no spaces."""
    text = path.read_bytes().decode(errors="replace")
    if path.suffix == ".ipynb":
        cells = nbformat.reads(text, 4).cells
        text = "".join(
            cell.source + "".join(o.get("text", "") for o in cell.get("outputs", [])) for cell in cells
        )
    return "".join(text.split())


def private_passages():
    """Every two lines in a row of each master that its student copy lacks, and each sentence of the exam bank."""
    for master in (ROOT / "notebooks/instructor").glob("*.ipynb"):
        public = plain(ROOT / "notebooks/homework" / master.name)
        for cell in nbformat.read(master, 4).cells:
            lines = ["".join(line.split()) for line in cell.source.splitlines() if "###" not in line]
            lines = [line for line in lines if line not in public and not re.match(r"(from\S+)?import", line)]
            yield from (first + second for first, second in zip(lines, lines[1:], strict=False))
            yield from (line for line in lines if len(line) > 50 or len(lines) == 1)
    for bank in (ROOT / "notebooks/instructor/questions").glob("*.py"):
        texts = (
            node.value for node in ast.walk(ast.parse(bank.read_bytes())) if isinstance(node, ast.Constant)
        )
        yield from ("".join(text.split()) for text in texts if isinstance(text, str) and len(text) > 60)


def test_no_solution_hidden_test_model_answer_or_exam_answer_is_anywhere_in_it(edition):
    passages = set(private_passages())
    assert len(passages) > 800 and "returnnp.roll(X,-1,axis=0).T@X" in "".join(passages)
    everything = "".join(plain(edition / name) for name in files_in(edition) if not name.endswith(".png"))
    assert [passage for passage in passages if passage in everything] == []
    assert not any(part in name for name in files_in(edition) for part in ("instructor", "tests/", ".git/"))


def test_it_has_every_notebook_and_deck_and_the_whole_of_both_packages(edition):
    wanted = [*course_notebooks().values(), *ROOT.glob("notebooks/slides/*"), *ROOT.glob("binder/*")]
    wanted += [
        path for path in ROOT.glob("tcnn_*/**/*") if path.is_file() and "__pycache__" not in path.parts
    ]
    there = files_in(edition)
    assert [
        path for path in wanted if there.get(path.relative_to(ROOT).as_posix()) != path.read_bytes()
    ] == []


def test_its_manual_has_the_binder_link_no_dead_link_and_no_word_of_the_tests(edition):
    readme = (edition / "README.md").read_text("utf-8")
    assert f"(https://mybinder.org/v2/gh/owner/name/HEAD{LESSON})" in readme and "uv run tcnn start" in readme
    assert not re.search("pytest|tcnn publish|OWNER|<!--", readme)
    for page in [*edition.glob("*.md"), *edition.glob("docs/*.md")]:
        links = re.findall(r"\]\(([^)#:]+)[)#]", re.sub(r"`[^`\n]+`", "", page.read_text("utf-8")))
        assert [link for link in links if not (page.parent / link).exists()] == []
    for lesson in edition.glob("notebooks/*.ipynb"):
        assert all(
            (edition / page).exists() for page in re.findall(r"docs/[\w-]+\.md", lesson.read_text("utf-8"))
        )


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("https://github.com/Owner/my.course", "gh/Owner/my.course/HEAD"),
        (" https://www.GitHub.com/o/n.git/ ", "gh/o/n/HEAD"),
        ("github.com/o/n?tab=readme-ov-file#start", "gh/o/n/HEAD"),
        ("git@github.com:o/n.git", "gh/o/n/HEAD"),
        ("ssh://git@github.com:22/o/n.git", "gh/o/n/HEAD"),
        ("https://me:secret@github.com/o/n", "gh/o/n/HEAD"),
        ("https://github.com/o/n/tree/term/2027", "gh/o/n/term%2F2027"),
        ("https://gitlab.com/group/sub/n/-/tree/main", "gl/group%2Fsub%2Fn/main"),
        ("https://git.example.org/o/n.git", "git/https%3A%2F%2Fgit.example.org%2Fo%2Fn.git/HEAD"),
    ],
)
def test_an_address_as_people_copy_it_gives_its_binder_link(url, source):
    repository = Repository.from_url(url)
    assert repository.binder_link == f"https://mybinder.org/v2/{source}{LESSON}"
    assert Repository.from_url(repository.url) == repository and "secret" not in repository.url


@pytest.mark.parametrize(
    "url",
    [
        "o/n",
        "https://github.com/o",
        "https://github.com/o/n/blob/main/README.md",
        "file:///o/n",
        "github.com/o/n)[x](y",
    ],
)
def test_anything_else_is_refused_before_a_file_is_written(tmp_path, url):
    with pytest.raises(SystemExit, match="repository's address"):
        publish(tmp_path / "out", "--url", url)
    assert not (tmp_path / "out").exists()


def test_what_a_lecturer_leaves_lying_in_the_checkout_stays_there(checkout, tmp_path, capsys):
    strays = [
        "results/hw2/grades.csv",
        "quiz/key.docx",
        "notebooks/hw2 copy.ipynb",
        "docs/answers.md",
        ".env",
    ]
    strays += [
        "notebooks/slides/exam review.md",
        "my-lessons/homework/hw2.ipynb",
        "notebooks/homework/.ipynb_checkpoints/hw2.ipynb",
    ]
    for name in strays:
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(checkout / MASTER, checkout / name)
    assert not set(strays) & set(files_in(publish(tmp_path / "out")))
    assert re.search("Left out.*\n  notebooks/hw2 copy.ipynb", capsys.readouterr().out)


def test_a_zip_is_searched_too(checkout, tmp_path):
    out = publish(tmp_path / "out")
    shutil.make_archive(out / "blank", "zip", checkout / "notebooks", "homework")
    publish(out)
    shutil.make_archive(out / "week 3", "zip", checkout / "notebooks", "instructor")
    with pytest.raises(SystemExit, match="week 3.zip.instructor.* holds a solution"):
        publish(out)


def test_a_duplicate_of_a_lesson_stops_it(checkout, tmp_path):
    shutil.copy(checkout / "notebooks/00_start_here.ipynb", checkout / "notebooks/00_start_here-Copy1.ipynb")
    with pytest.raises(SystemExit, match="two lessons with one number.*Copy1"):
        publish(tmp_path / "out")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("out/week 3/extra.ipynb", "holds a solution"),
        ("out/my-lessons/homework/solved.ipynb", "not a blank copy"),
        ("checkout/notebooks/18_solved.ipynb", "not a blank copy"),
        ("out/exam/ABCDEF-key.docx", "an exam's key"),
        ("out/results/grades.csv", "a list of marks"),
    ],
)
def test_a_secret_stops_it_under_any_name_and_among_files_added_by_hand(
    checkout, tmp_path, capsys, name, cause
):
    out = publish(tmp_path / "out")
    (out / "this term.ipynb").write_bytes((checkout / COPY).read_bytes().replace(b"TERM = 0", b"TERM = 2027"))
    publish(out)
    assert "which students get too (1):\n  this term.ipynb" in capsys.readouterr().out
    solved = (checkout / COPY).read_bytes().replace(b"return ...", b"return my_own_way()")
    content = (checkout / MASTER).read_bytes() if "extra" in name else solved if "solved" in name else b""
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SystemExit, match=f"{Path(name).name} .*{cause}"):
        publish(out)


@pytest.mark.parametrize("name", [COPY, "notebooks/18_solutions.ipynb", "notebooks/slides/00_start_here.md"])
def test_a_solution_in_a_students_file_stops_it(checkout, tmp_path, name):
    master = nbformat.read(checkout / MASTER, 4)
    text = (
        nbformat.writes(master) if name.endswith("ipynb") else "\n".join(cell.source for cell in master.cells)
    )
    (checkout / name).write_text(text.replace("    ", "  "), "utf-8")
    with pytest.raises(SystemExit, match=f"{Path(name).name} holds a solution .* from hw2_memory"):
        publish(tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("work", ["answered", "answered above the stub", "answered below", "run"])
def test_a_homework_copy_that_was_worked_in_stops_it(checkout, tmp_path, work):
    copy = nbformat.read(checkout / COPY, 4)
    answer = next(cell for cell in copy.cells if cell.source.endswith("return ..."))
    if work == "answered":
        answer.source = answer.source.replace("...", "my_own_way()")
    elif work == "answered above the stub":
        answer.source = answer.source.replace("return ...", "return my_own_way()\n    return ...")
    elif work == "run":
        answer.execution_count = 1
    else:
        copy.cells.append(nbformat.v4.new_code_cell("def tune(X): return my_own_way()"))
    nbformat.write(copy, checkout / COPY)
    with pytest.raises(SystemExit, match="hw2_memory.ipynb is homework and not a blank copy"):
        publish(tmp_path / "out")


def test_a_second_edition_changes_only_its_own_files_and_remembers_the_address(checkout, tmp_path):
    out = publish(tmp_path / "out", "--url", "github.com/o/n")
    (out / "syllabus.md").write_bytes(b"mine")
    (checkout / COPY).unlink()
    (checkout / "docs/glossary.md").write_bytes(b"new\r\n")
    before, after = files_in(out), files_in(publish(out))
    changed = {name for name in before if before[name] != after.get(name)}
    assert changed == {COPY, "docs/glossary.md", destination.RECORD} and after["docs/glossary.md"] == b"new\n"

    (out / "README.md").write_bytes(b"edited on the website")
    (checkout / "docs/glossary.md").write_bytes(b"newer")
    before = files_in(out)
    with pytest.raises(SystemExit, match="nothing was written.*README.md"):
        publish(out)
    assert files_in(out) == before


def test_a_record_cannot_reach_outside_its_folder(checkout, tmp_path):
    out = publish(tmp_path / "out")
    record = json.loads((out / destination.RECORD).read_bytes())
    record["files"][f"../checkout/{COPY}"] = record["files"][COPY]
    (out / destination.RECORD).write_text(json.dumps(record), "utf-8")
    publish(out)
    assert (checkout / COPY).exists()


@pytest.mark.parametrize(
    ("folder", "cause"),
    [
        ("checkout", "own files"),
        (".", "own files"),
        ("checkout/notebooks/out", "own files"),
        ("papers", "already holds"),
    ],
)
def test_a_folder_that_is_in_other_use_is_refused(checkout, tmp_path, folder, cause):
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / "marks.xlsx").touch()
    with pytest.raises(SystemExit, match=cause):
        publish(tmp_path / folder)


@needs_git
@pytest.mark.parametrize("name", [MASTER, "old.ipynb"])
def test_an_empty_clone_will_do_but_not_one_whose_history_has_a_master(checkout, tmp_path, name):
    git(tmp_path, "init", "-q", "out")
    out = publish(tmp_path / "out")
    git(out, "add", "-A")
    assert sorted(git(out, "ls-files").split()) == sorted(
        each for each in files_in(out) if ".git/" not in each
    )
    (out / name).parent.mkdir(exist_ok=True)
    shutil.copy(checkout / MASTER, out / name)
    for step in (["add", "-A"], ["commit", "-qm", "all"], ["rm", "-q", name], ["commit", "-qm", "less"]):
        git(out, *step)
    with pytest.raises(SystemExit, match="git history"):
        publish(out)


@needs_git
def test_the_printed_commands_point_git_at_the_address_as_last_given(checkout, tmp_path, capsys):
    for url, remote in [
        ("github.com/o/typo", "https://github.com/o/typo.git"),
        ("git@github.com:o/n.git",) * 2,
    ]:
        out = publish(tmp_path / "out", "--url", url)
        *steps, push = re.findall(r'^  git -C ".*?" (.*)', capsys.readouterr().out, re.MULTILINE)
        for step in steps:
            git(out, *shlex.split(step))
        assert push.startswith("push") and git(out, "remote", "get-url", "origin").strip() == remote
        assert not git(out, "status", "--short")


@pytest.mark.weekly
def test_the_wheels_install_the_course_with_no_registry(tmp_path):
    """Runs the start file as a student would, on this system. It takes a minute, and 2 GB of scratch space."""
    (system,) = [name for name in SYSTEMS if is_running_on(SYSTEMS[name])]
    python = "{}.{}".format(*sys.version_info)
    stick = publish(tmp_path / "课程 A&B (1)", "--wheels", system, "--python", python)
    before, home = files_in(stick).keys(), tmp_path / "张 伟"
    home.mkdir()
    environment = os.environ | dict.fromkeys(("HOME", "USERPROFILE"), str(home))
    environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), environment["PATH"]])
    start = {"cwd": stick, "env": environment, "shell": True, "check": True, "stdin": subprocess.DEVNULL}
    subprocess.run(f"{os.path.join('.', start_files([system])[0])} --no-launch", **start)
    assert files_in(home / "tcnn/my-lessons").keys() >= course_notebooks().keys()
    assert files_in(stick).keys() == before and (home / "tcnn/docs/files.md").exists()
    assert list(home.glob("tcnn/course-python/**/site-packages/pip"))


@pytest.mark.parametrize(
    ("elsewhere", "pythons", "message"),
    [
        (True, PYTHONS, "installs only on"),
        (False, ["3.99"], r"the course needs 3\.99\. Install Python 3\.99"),
    ],
)
def test_a_stick_for_another_laptop_says_so_and_installs_nothing(tmp_path, elsewhere, pythons, message):
    systems = [name for name in SYSTEMS if is_running_on(SYSTEMS[name]) != elsewhere]
    (tmp_path / installing.CONTENTS).write_text(json.dumps({"systems": systems, "pythons": pythons}), "utf-8")
    with pytest.raises(SystemExit, match=message):
        installing.install(tmp_path, tmp_path / "home")
    assert not (tmp_path / "home").exists()
