"""A lecturer's own set: what is accepted, and that a refusal names its cell."""

import copy
import re

import nbformat
import pytest
from homework_tools import FULL, SET, cell_of, enter, grade, hand_in, master_of, tcnn
from nbformat.v4 import new_code_cell, new_markdown_cell
from support import ROOT

from tcnn_tools.homework.validation import load_master


def typed(cell, name, points=None, **flags):
    """As nbgrader's Create Assignment panel sets a cell's type."""
    settings = dict.fromkeys(["grade", "solution", "locked", "task"], False) | flags
    cell.metadata["nbgrader"] = settings | {"grade_id": name, "schema_version": 3}
    cell.metadata["nbgrader"].update({} if points is None else {"points": points})
    return cell


def copied(master, *ids):
    return [nbformat.from_dict(copy.deepcopy(cell_of(master, each)) | {"id": f"copy-{each}"}) for each in ids]


def adding(*cells):
    return lambda master: master.cells.extend(cells)


def replacing(cell_id, old, new):
    def edit(master):
        cell = cell_of(master, cell_id)
        assert re.search(old, cell.source)
        cell.source = re.sub(old, new, cell.source)

    return edit


def edited(folder, edit):
    edit(master := copy.deepcopy(master_of(SET).notebook))
    return hand_in(folder / "masters", {f"{SET}.ipynb": master})


SOLUTION = "### BEGIN SOLUTION\nx = 1\n### END SOLUTION"
FAULTS = {
    "a copied question": (
        lambda master: master.cells.extend(copied(master, "q2-check")),
        r"cell 24 \(q2_tune\): cell 9 already has the id q2_tune",
    ),
    "a copied function": (
        lambda master: master.cells.append(typed(copied(master, "q2-answer")[0], "q8-answer", solution=True)),
        r"cell 24 \(q8-answer\): cell 8 already has the function sequence_weights",
    ),
    "a solution in a plain cell": (adding(new_code_cell(SOLUTION)), "cell 24 .*set its type to"),
    "a solution outside a function": (
        adding(typed(new_code_cell(SOLUTION), "q8-answer", solution=True)),
        "cell 24 .*inside a function",
    ),
    "a solution with no end": (replacing("q2-answer", "### END SOLUTION", ""), "cell 8 .*no end solution"),
    "no points": (adding(typed(new_markdown_cell("a"), "q8", grade=True, solution=True)), "cell 24 .*points"),
    "an id with a space": (
        adding(typed(new_markdown_cell("a"), "q 8", locked=True)),
        "cell 24 .*does not match",
    ),
    "no hidden tests": (replacing("q2-check", "(?s)### BEGIN.*", ""), "cell 9 .*no hidden tests"),
    "hidden tests with no end": (replacing("q2-check", "### END HIDDEN TESTS", ""), "cell 9 .*No end hidden"),
    "groups that do not add up": (replacing("q2-check", r"\[1\] Keep", "[2] Keep"), "cell 9 .*add up to 4"),
    "a group with no message": (replacing("q2-check", "Keep the diagonal.", ""), "cell 9 .*needs a message"),
    "a syntax error": (replacing("q2-check", "apart =", "apart ?"), "cell 9 .*invalid syntax"),
    "a faulty test": (
        replacing("q2-check", "apart =", "other ="),
        "hidden tests of q2_tune are faulty.*apart",
    ),
    "a wrong solution": (replacing("q2-answer", "-1", "1"), "own answer fails q2_tune"),
    "a test that anything passes": (
        replacing("q1-check", "assert gives.*4, 4.*", "pass"),
        "returns nothing earns",
    ),
    "a heading with other marks": (
        replacing("q2-prompt", "3 marks", "5 marks"),
        "worth 3, and its heading says 5",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_master_is_not_released(tmp_path, fault):
    edit, words = FAULTS[fault]
    with pytest.raises(SystemExit, match=words):
        tcnn("release", SET, "--seed", "1", "--masters", edited(tmp_path, edit), "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_hidden_tests_are_found_as_nbgrader_finds_them(tmp_path):
    spaced = edited(tmp_path, replacing("q2-check", "HIDDEN TESTS", "HIDDEN TESTS ###  "))
    assert load_master(SET, spaced).coded == master_of(SET).coded


def test_the_manuals_new_question_and_every_other_kind_of_cell_are_released_and_graded(tmp_path):
    manual = (ROOT / "docs" / "own-homework.md").read_text("utf-8")
    prompt, answer, check = re.findall(r"```(?:markdown|ipython3)\n(.*?)\n```", manual, re.DOTALL)
    by_hand = typed(new_code_cell(f"# Draw it\n{SOLUTION}"), "q10_plot", 1, grade=True, solution=True)
    old_style = "check_example(overlap, np.ones(2), np.ones(2), gives=1)\n### BEGIN HIDDEN TESTS\n"
    old_style += (
        "assert check_example(overlap, np.ones(2), -np.ones(2), gives=-1).correct\n### END HIDDEN TESTS"
    )
    cells = [
        typed(new_markdown_cell(prompt), "q8_overlap-prompt", locked=True),
        typed(new_code_cell(answer), "q8_overlap-answer", solution=True),
        typed(new_code_cell(check), "q8_overlap", 2, grade=True, locked=True),
        typed(new_code_cell(old_style), "q8_again", 1, grade=True, locked=True),
        typed(new_markdown_cell("## 9. Sing the tune (5 marks)"), "q9_task", 5, task=True, locked=True),
        by_hand,
    ]
    masters = edited(tmp_path, adding(*cells))
    tcnn("release", SET, "--seed", "1", "--masters", masters, "--out", tmp_path)
    notebook = nbformat.read(tmp_path / f"{SET}.ipynb", 4)
    for cell, original in zip(notebook.cells, load_master(SET, masters).notebook.cells, strict=True):
        if cell.cell_type == "code" and "BEGIN SOLUTION" in original.source:
            assert "BEGIN SOLUTION" not in cell.source and compile(cell.source, "", "exec")
            cell.source = original.source.replace("np.mean(x * y)", "abs(np.mean(x * y))")
    notebook.cells.insert(-1, new_markdown_cell("La la la."))

    source, out = hand_in(tmp_path / "in", {"ann.ipynb": notebook}), tmp_path / "out"
    grade(source, out, "--masters", masters)
    enter(out, {"question": "q9_task", "answer": "La la la."}, {"marks": 4})
    (row,) = grade(source, out, "--masters", masters).values()
    assert [row[name] for name in ("q8_overlap", "q8_again", "q9_task", "q10_plot", "out of")] == [
        "1",
        "0",
        "4",
        "",
        "39",
    ]
    assert float(row["total"]) == FULL + 5
