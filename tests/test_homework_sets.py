"""Each set: its student copy, and the marks that right, blank and plausibly wrong answers earn."""

import re

import nbformat
import pytest
from homework_tools import SETS, hand_in, solved, table
from nbgrader.nbgraderformat import MetadataValidator
from support import ROOT

from tcnn_tools.cli import main
from tcnn_tools.homework.masters import Master
from tcnn_tools.homework.sandbox import sandbox_problem

# Per set: edits that a student might make, and the questions that they should cost.
MISTAKES = {
    "hw1": (
        {
            "return best": "return w",
            "rng.permutation(np.arange(count) % k)": "np.arange(count) % k",
            "blame.sum(axis=0)": "blame.sum(axis=0) + decay * b",
        },
        [1, 3, 5],
    ),
    "hw2": (
        {
            "np.roll(X, -1": "np.roll(X, 1",
            "W @ states[-1] >= 0": "W @ states[-1] > 0",
            "np.array_equal(x, before)": "True",
            ">= share": "< share",
        },
        [2, 3, 4, 5],
    ),
    "hw3": (
        {
            "abs(across)), k=1)": "abs(across)) & (down != -across), k=1)",
            "np.full(n * n, 0.5)": "np.full(n * n, -0.5)",
            "np.exp(-np.maximum(cost, 0) / T)": "1 / (1 + np.exp(cost / T))",
        },
        [1, 2, 4],
    ),
    "hw4": (
        {
            "len(x) // 2 + 1": "len(x) // 2",
            "np.log(abs(b)) - ": "-",
            "abs(goal - x) <= limit": "goal - x <= limit",
        },
        [3, 4, 5],
    ),
    "hw5": (
        {"zs[-1] > switch": "zs[-1] >= switch", "+= rho * (": "+= (", "np.abs(means) >=": "means >="},
        [3, 4, 5],
    ),
    "hw6": (
        {"== 1, on.argmax": ">= 1, on.argmax", "(apart == 1)) @ shared": "(apart == 2)) @ shared"},
        [3, 4],
    ),
}


@pytest.mark.parametrize("name", SETS)
def test_the_student_copy_is_what_its_master_generates(name, tmp_path):
    main(["homework", "release", name, "--seed", "0", "--out", str(tmp_path)])
    assert nbformat.read(tmp_path / f"{name}.ipynb", 4) == nbformat.read(
        ROOT / "notebooks" / "homework" / f"{name}.ipynb", 4
    )
    assert sorted(path.stem for path in (ROOT / "notebooks" / "homework").glob("*.ipynb")) == SETS


@pytest.mark.parametrize("name", SETS)
def test_no_secret_reaches_the_student_copy(name):
    master = Master.load(name)
    MetadataValidator().validate_nb(master.notebook)
    text = "\n".join(cell.source for cell in master.student_copy(5).cells)
    secrets = [question.hidden for question in master.coded]
    for cell in master.notebook.cells:
        if cell.id.endswith("-answer"):
            secrets.append(cell.source.partition("BEGIN SOLUTION")[2] or cell.source)
    lines = [line.strip() for secret in secrets for line in secret.splitlines() if len(line.strip()) > 30]
    assert len(lines) > 15 and [line for line in lines if line in text] == []
    assert not re.search("assert|SOLUTION|HIDDEN", text) and "TERM = 5" in text
    assert sum(question.points for question in master.coded + master.written) == 30


@pytest.mark.parametrize("name", SETS)
def test_right_blank_and_wrong_answers_earn_the_right_marks(name, tmp_path):
    master, (edits, lost) = Master.load(name), MISTAKES[name[:3]]
    files = {
        "right.ipynb": solved(name, 2027),
        "blank.ipynb": master.student_copy(3),
        "wrong.ipynb": solved(name, 0, edits.items()),
    }
    trust = ["--trust-student-code"] * bool(sandbox_problem())
    main(
        [
            "homework",
            "grade",
            name,
            str(hand_in(tmp_path / "in", files)),
            "--out",
            str(tmp_path / "out"),
            *trust,
        ]
    )
    blank, right, wrong = table(tmp_path / "out" / "grades.csv")

    def missed(row):
        return [number for number, q in enumerate(master.coded, start=1) if float(row[q.name]) != q.points]

    assert (missed(right), missed(wrong), float(blank["total"])) == ([], lost, 0)
    assert (tmp_path / "out" / blank["feedback"]).read_text("utf-8").count("Not started") == len(master.coded)


@pytest.mark.parametrize("name", SETS)
def test_the_visible_checks_accept_the_reference_solutions(name):
    scope = {}
    for cell in solved(name, 11).cells:
        if cell.id.endswith("-check"):
            assert (feedback := eval(cell.source, scope)).correct, (cell.id, feedback)
        elif cell.cell_type == "code":
            exec(cell.source, scope)
