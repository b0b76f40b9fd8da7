"""Only an answer that is plainly untouched is zero unseen, and the marker sees all of every other."""

import base64
import copy
import io
import re

import pytest
from homework_tools import SET, SETS, cell_of, grade, hand_in, master_of, sheet_rows, solved, submission
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image

WORDS = "A cycle cannot fall for ever."


def png(colour):
    content = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(content, "png")
    return content.getvalue()


def stripped(notebook, *, ids):
    for number, cell in enumerate(notebook.cells):
        cell.metadata, cell.id = {}, cell.id if ids else f"cell-{number}"
    notebook.metadata = {}
    return notebook


def place_of(notebook, question, offset):
    """Counted from the question's prompt."""
    return offset + next(n for n, cell in enumerate(notebook.cells) if question.title in cell.source)


def in_the_cell(notebook, question):
    notebook.cells[place_of(notebook, question, 1)].source = WORDS


def after_the_stub(notebook, question):
    notebook.cells[place_of(notebook, question, 1)].source += " " + WORDS


def in_the_prompt(notebook, question):
    notebook.cells[place_of(notebook, question, 0)].source += " " + WORDS


def in_a_new_cell(notebook, question):
    notebook.cells.insert(place_of(notebook, question, 1), new_markdown_cell(WORDS))


def in_place_of_the_cell(notebook, question):
    notebook.cells[place_of(notebook, question, 1)] = new_code_cell(f"# {WORDS}")


def in_a_copy_of_a_check(notebook, question):
    duplicate = copy.deepcopy(notebook.cells[5])
    duplicate.id, duplicate.source = "duplicate", f"# {WORDS}"
    notebook.cells.insert(place_of(notebook, question, 2), duplicate)


def with_the_prompt_deleted(notebook, question):
    in_the_cell(notebook, question)
    del notebook.cells[place_of(notebook, question, 0)]


def below_a_coded_answer(notebook, question):
    notebook.cells[4].source += f"\n# {WORDS}"


def at_the_top(notebook, question):
    notebook.cells.insert(0, new_markdown_cell(WORDS))


def at_the_end(notebook, question):
    notebook.cells.append(new_markdown_cell(WORDS))


UNDER_IT = [
    in_the_cell,
    after_the_stub,
    in_the_prompt,
    in_a_new_cell,
    in_place_of_the_cell,
    in_a_copy_of_a_check,
]


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("loss", ["nothing", "metadata", "metadata and ids"])
def test_an_answer_reaches_its_marker_wherever_it_was_typed(name, loss):
    blank = solved(name, 5, answer="YOUR ANSWER HERE")
    blank = blank if loss == "nothing" else stripped(blank, ids=loss == "metadata")
    for question in master_of(name).written:
        if loss != "metadata and ids":  # where the coded answers can no longer be told from stray cells
            assert submission(blank, name).writing.answer(question.name).untouched
        for write in [*UNDER_IT, with_the_prompt_deleted, below_a_coded_answer, at_the_top, at_the_end]:
            write(notebook := copy.deepcopy(blank), question)
            answer = submission(notebook, name).writing.answer(question.name)
            seen = answer.own if write in UNDER_IT else answer.own + answer.elsewhere
            assert not answer.untouched and any(WORDS in cell.source for cell in seen), (question.name, write)
            assert (
                "YOUR ANSWER" not in answer.text and "*Marks:*" not in answer.text or write is in_the_prompt
            )


@pytest.mark.parametrize(
    ("cell", "text"),
    [("q6-answer", "6. At 0.7. 7. No."), ("scratch-6", "# 第7题：不能"), ("q5-answer", "    # Q7: no")],
)
def test_an_answer_that_names_its_question_is_not_missed_in_anothers_cell(cell, text):
    notebook = solved(answer="YOUR ANSWER HERE")
    cell_of(notebook, cell).source += f"\n{text}"
    answer = submission(notebook).writing.answer("q7_energy")
    assert not answer.untouched and text in answer.elsewhere[0].source


def test_a_scan_with_no_name_keeps_every_untouched_answer_waiting(tmp_path):
    blank = solved(answer="YOUR ANSWER HERE")
    rows = grade(
        hand_in(tmp_path / "in", {"ann.ipynb": blank, "bo.ipynb": blank, "scan001.pdf": b""}),
        tmp_path / "out",
    )
    assert [row["q7_energy"] for row in rows.values()] == ["", "", ""]


def test_answering_one_question_leaves_the_other_untouched():
    notebook, (first, second) = solved(answer="YOUR ANSWER HERE", who=("Ann", "1")), master_of(SET).written
    in_the_cell(notebook, first)
    cell_of(notebook, "scratch-6").source += "\nprint(1)"
    assert submission(notebook).writing.answer(second.name).untouched


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    long = solved(answer="word " * 20_000 + "CONCLUSION")
    pasted = solved(
        answer=f"![](data:image/png;base64,{base64.b64encode(png('red')).decode()}) After the picture."
    )
    cell_of(pasted, "q7-answer").attachments = {
        "a.png": {"image/png": base64.b64encode(png("blue")).decode()}
    }
    plotted = solved(answer="YOUR ANSWER HERE")
    cell_of(plotted, "scratch-6").source += "\nplot(rates)"
    cell_of(plotted, "scratch-6").outputs = [
        new_output("stream", name="stdout", text="rate 0.93"),
        new_output("display_data", {"image/png": base64.b64encode(png("green")).decode()}),
    ]
    copied = "The network comes back to its first state, so nothing can always fall."
    files = {
        "long.ipynb": long,
        "pasted.ipynb": pasted,
        "plotted.ipynb": plotted,
        "paper/hw2.ipynb": solved(answer="YOUR ANSWER HERE"),
        "paper/answers.pdf": b"%PDF my answers",
        "silent.ipynb": solved(answer="YOUR ANSWER HERE"),
        "markup.ipynb": solved(
            answer="=1+1 <script>alert(1)</script> <!-- hidden --> ![](http://localhost/a) $a<b$\x07"
        ),
        "ann.ipynb": solved(answer=copied),
        "bo.ipynb": solved(answer=copied.upper().replace(",", " ")),
        "cy.ipynb": solved(answer=master_of(SET).written[1].model_answer),
    }
    out = tmp_path_factory.mktemp("results")
    rows = grade(hand_in(tmp_path_factory.mktemp("export"), files), out)
    return {row["student"]: row for row in rows.values()}, out


def section(out, question, student):
    page = (out / "answers" / f"{question}.html").read_text("utf-8")
    return next(part for part in page.split("<section") if f"<h2>{student} " in part)


def pictures(out, question, student):
    return [
        (out / "answers" / name).read_bytes()
        for name in re.findall(r'src="([^"]+png)"', section(out, question, student))
    ]


def test_the_marker_sees_all_of_an_answer(marked):
    _, out = marked
    assert section(out, "q7_energy", "long").partition("<details")[0].count("word") == 20_000
    row = next(row for row in sheet_rows(out / "marking.xlsx") if row["student"] == "long")
    assert "cut here" in row["answer"] and row["answer"].endswith("CONCLUSION") and "more text" in row["note"]
    assert "After the picture." in section(out, "q7_energy", "pasted")
    assert pictures(out, "q7_energy", "pasted")[:2] == [png("blue"), png("red")]
    assert pictures(out, "q6_experiment", "plotted") == [png("green")]
    assert "rate 0.93" in section(out, "q6_experiment", "plotted")


def test_a_file_beside_the_notebook_keeps_its_answers_waiting(marked):
    rows, out = marked
    assert [
        (rows[name]["q6_experiment"], rows[name]["q7_energy"]) for name in ("paper", "plotted", "silent")
    ] == [
        ("", ""),
        ("", "0"),
        ("0", "0"),
    ]
    (link,) = re.findall(r'href="([^"]+)">paper/answers.pdf', section(out, "q7_energy", "paper"))
    assert (out / "answers" / link).read_bytes() == b"%PDF my answers"


def test_a_students_text_stays_text(marked):
    _, out = marked
    page = section(out, "q7_energy", "markup")
    assert (
        "&lt;script&gt;" in page and "&lt;!-- hidden" in page and r"\(a&lt;b\)" in page and "<img" not in page
    )
    row = next(row for row in sheet_rows(out / "marking.xlsx") if row["student"] == "markup")
    assert row["answer"].startswith("=1+1")


def test_identical_answers_are_flagged_to_the_lecturer_alone(marked):
    rows, out = marked
    assert (
        "q7_energy: identical to bo" in rows["ann"]["status"] and "identical to ann" in rows["bo"]["status"]
    )
    assert "q7_energy: identical to the model answer" in rows["cy"]["status"]
    assert "identical" not in rows["silent"]["status"] + (out / rows["ann"]["feedback"]).read_text("utf-8")


@pytest.mark.parametrize(
    "file",
    [
        "reports/Ann Lee.pdf",
        "sent later/Ann Lee.pdf",
        "Ann Lee_files/plot.png",
        "20231001.xlsx",
        "lee on energy.pdf",
        "ann_q6.xlsx",
    ],
)
def test_a_file_that_may_be_hers_keeps_a_students_answers_waiting(file, tmp_path):
    files = {
        "lee.ipynb": solved(answer="YOUR ANSWER HERE", who=("Ann Lee", "20231001")),
        "Bo Chen.ipynb": solved(answer="YOUR ANSWER HERE"),
        file: b"",
    }
    rows = grade(hand_in(tmp_path / "in", files), tmp_path / "out")
    assert (rows["lee.ipynb"]["q7_energy"], rows["Bo Chen.ipynb"]["q7_energy"]) == ("", "0")
