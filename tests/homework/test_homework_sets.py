"""Each set: its student copy, and the marks that right, blank and wrong answers earn."""

import ast
import re

import nbformat
import pytest
from homework_tools import SETS, cell_of, grade, hand_in, master_of, solved, tcnn, verdict
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell
from nbgrader.validator import Validator
from support import ROOT
from wrong_answers import WRONG

NAMED = {name[:3]: name for name in SETS}


@pytest.mark.parametrize("name", SETS)
def test_the_student_copy_is_what_its_master_generates(name, tmp_path):
    tcnn("release", name, "--seed", "0", "--out", tmp_path)
    assert nbformat.read(tmp_path / f"{name}.ipynb", 4) == nbformat.read(
        ROOT / "notebooks" / "homework" / f"{name}.ipynb", 4
    )
    assert sorted(path.stem for path in (ROOT / "notebooks" / "homework").glob("*.ipynb")) == SETS


@pytest.mark.parametrize("name", SETS)
def test_no_secret_reaches_the_student_copy(name):
    master = master_of(name)
    text = "\n".join(cell.source for cell in master.student_copy(5).cells)
    secrets = [group.code for question in master.coded for group in question.groups]
    for cell in master.notebook.cells:
        if cell.id.endswith("-answer"):
            secrets.append(cell.source.partition("BEGIN SOLUTION")[2] or cell.source)
    lines = [line.strip() for secret in secrets for line in secret.splitlines() if len(line.strip()) > 30]
    assert len(lines) > 15 and [line for line in lines if line in text] == []
    assert not re.search("assert|SOLUTION|HIDDEN", text) and "TERM = 5" in text
    assert sum(question.points for question in master.questions) == 30


@pytest.mark.parametrize("name", SETS)
def test_every_question_has_part_marks_messages_and_wrong_answers(name):
    for number, question in enumerate(master_of(name).coded, start=1):
        assert len(question.groups) > 1 and all(len(group.message) > 15 for group in question.groups)
        assert question.title.startswith(f"{number}. ") and len(WRONG[name[:3], number]) > 1


def copying_the_example(name):
    """Each function returns what its visible check wants, or what the reference solution gave to it."""
    notebook, scope = solved(name), {}
    for cell in notebook.cells:
        if cell.cell_type == "code" and not cell.id.endswith("-check"):
            exec(cell.source, scope)
    for number, question in enumerate(master_of(name).coded, start=1):
        call, function = ast.parse(question.visible).body[0].value, question.functions[0]
        value = scope[function](*(eval(ast.unparse(each), scope) for each in call.args[1:]))
        constant = scope["np"].asarray(value).tolist()
        cell_of(notebook, f"q{number}-answer").source = f"def {function}(*arguments):\n    return {constant}"
    return notebook


@pytest.mark.parametrize("name", SETS)
def test_right_answers_earn_all_the_marks_and_blank_or_constant_ones_none(name, tmp_path):
    master = master_of(name)
    files = {
        "right": solved(name, 2027),
        "blank": master.student_copy(3),
        "constant": copying_the_example(name),
    }
    source = hand_in(tmp_path / "in", {f"{key}.ipynb": notebook for key, notebook in files.items()})
    blank, constant, right = grade(source, tmp_path / "out", name=name).values()

    assert [float(right[q.name]) for q in master.coded] == [q.points for q in master.coded]
    assert [blank[q.name] for q in master.questions] == ["0"] * len(master.questions)
    assert (tmp_path / "out" / blank["feedback"]).read_text("utf-8").count("Not started") == len(master.coded)
    # A colouring of this term's graph, found elsewhere and pasted in, does colour this term's graph.
    earned = {q.name: constant[q.name] for q in master.coded if constant[q.name] != "0"}
    assert earned == {"hw3": {"q5_solve": "1"}, "hw6": {"q5_solve": "0.5"}}.get(name[:3], {})


@pytest.mark.parametrize(
    ("short", "number", "old", "new", "marks"),
    [(*key, *case) for key, cases in WRONG.items() for case in cases],
    ids=lambda value: str(value)[-24:],
)
def test_a_wrong_answer_keeps_only_the_marks_for_what_it_does_right(short, number, old, new, marks):
    notebook = solved(NAMED[short])
    cell = cell_of(notebook, f"q{number}-answer")
    assert old in cell.source
    cell.source = cell.source.replace(old, new)
    found = verdict(notebook, number, NAMED[short])
    assert found.marks == marks < master_of(NAMED[short]).coded[number - 1].points, found.remarks
    assert found.remarks != ["Correct."]


@pytest.mark.parametrize("name", SETS)
def test_the_visible_checks_accept_the_reference_solutions(name):
    scope = {}
    for cell in solved(name, 11).cells:
        if cell.id.endswith("-check"):
            assert repr(eval(cell.source, scope)).startswith("Correct"), cell.id
        elif cell.cell_type == "code":
            exec(cell.source, scope)


def test_nbgraders_validate_button_fails_a_blank_copy_and_passes_a_solved_one(tmp_path):
    master = master_of("hw2_memory")
    hand_in(tmp_path, {"blank.ipynb": master.student_copy(1), "solved.ipynb": solved(term=1)})
    blank, right = (Validator().validate(str(tmp_path / name)) for name in ("blank.ipynb", "solved.ipynb"))
    assert len(blank["failed"]) == len(master.questions) and "Not started" in blank["failed"][0]["raw_error"]
    assert right == {}


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("term", [1, 6, 7])
def test_a_master_passes_its_hidden_tests_in_one_namespace_as_in_jupyterlab(name, term):
    scope = {}
    for cell in master_of(name).notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source.replace("TERM = 0", f"TERM = {term}"), scope)
    assert scope["TERM"] == term and master_of(name).functions.keys() <= scope.keys()


def test_the_check_in_the_notebook_names_a_syntax_error_a_print_and_a_side_effect():
    notebook = master_of("hw2_memory").student_copy(0)
    check, start = cell_of(notebook, "q2-check").source, "def sequence_weights(X):\n    "
    answers = {
        "return np.roll(X，-1, axis=0).T @ X": "Python could not read your code.*full-width comma, '，'",
        "print(np.roll(X, -1, axis=0).T @ X)": "No result.*print only shows",
        "W = np.roll(X, -1, axis=0).T @ X; X *= 0; return W": "Right result, with a side effect.*X = X.copy",
        "return np.roll(X, -1, axis=0).T @ X  # 对，": "Correct",
    }
    notebook.cells = notebook.cells[:9] + [
        new_code_cell(text) for body in answers for text in (start + body, check)
    ]
    NotebookClient(notebook, allow_errors=True).execute()
    said = [cell.outputs[-1].data["text/plain"] for cell in notebook.cells[8::2]]
    for text, pattern in zip(said, ["Not started", *answers.values()], strict=True):
        assert re.match(pattern, text, re.DOTALL), text
