"""One export full of trouble, and what a lecturer does with the results."""

import hashlib
import io
import re
import socket
import zipfile

import nbformat
import pytest
from homework_tools import hand_in, solved, table
from nbformat.v4 import new_code_cell, new_markdown_cell

from tcnn_tools.cli import main
from tcnn_tools.homework import grading
from tcnn_tools.homework.masters import DEFAULT_FOLDER, Master
from tcnn_tools.homework.sandbox import sandbox_problem

SET, FULL = "hw2_memory", 18
PROBLEM = sandbox_problem()
needs_sandbox = pytest.mark.skipif(bool(PROBLEM), reason=f"no sandbox: {PROBLEM}")


def grade(source, out, *options):
    main(
        [
            "homework",
            "grade",
            SET,
            str(source),
            "--out",
            str(out),
            *options,
            *["--trust-student-code"] * bool(PROBLEM),
        ]
    )
    return {row["file"]: row for row in table(out / "grades.csv")}


def with_cell(source):
    notebook = solved(SET)
    notebook.cells.insert(4, new_code_cell(source))
    return notebook


def with_tune(body):
    return solved(SET, edits=[("return np.roll(X, -1, axis=0).T @ X", body)])


def rearranged():
    notebook, blank = solved(SET), Master.load(SET).student_copy(0)
    notebook.cells = [cell for cell in notebook.cells if cell.id not in ("setup", "q1-check", "q7-answer")]
    notebook.cells += [new_markdown_cell("Typed in a new cell.")]
    for number, cell in enumerate([notebook.cells[3], *[c for c in blank.cells if c.id == "q2-answer"]]):
        notebook.cells.append(nbformat.from_dict(cell | {"id": f"copy-{number}"}))
    return notebook


def with_names_reused():
    notebook = with_tune("return np.roll(X, shift, axis=0).T @ X")
    notebook.cells.insert(3, new_code_cell("shift = -1"))
    notebook.cells.append(new_code_cell("for shift in range(3): pass"))
    notebook.cells.append(new_code_cell("play = play(np.eye(2), np.ones(2), 1)"))
    return notebook


def with_edited_check():
    notebook = with_tune("return X")
    next(cell for cell in notebook.cells if cell.id == "q2-check").source = "pass"
    return notebook


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, notebook in files.items():
            archive.writestr(name, nbformat.writes(notebook))
    return content.getvalue()


# File: (notebook, code marks or None, words in its status)
TROUBLE = {
    "张三_101_assignsubmission_file_/作业 2.ipynb": (solved(SET), FULL, "graded"),
    "=cmd.ipynb": (
        with_cell("%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"),
        FULL,
        "graded; 2 written",
    ),
    "loop.ipynb": (
        with_tune("while True: pass"),
        FULL - 3,
        "sequence_weights was stopped: it ran for more than",
    ),
    "input.ipynb": (with_cell("input('Name?')"), FULL, "1 of its cells"),
    "memory.ipynb": (
        with_cell("hoard = []\nwhile True: hoard.append(np.ones(10**7))"),
        FULL,
        "1 of its cells",
    ),
    "output.ipynb": (with_cell("while True: print('x' * 1000)"), FULL, "1 of its cells"),
    "dead.ipynb": (with_tune("import os; os._exit(1)"), FULL - 3, "crashed"),
    "rearranged.ipynb": (rearranged(), FULL, "graded; 2 written"),
    "reused.ipynb": (with_names_reused(), FULL, "graded; 2 written"),
    "edited.ipynb": (with_edited_check(), FULL - 3, "graded"),
    "corrupt.ipynb": (b'{"cells": [', None, "corrupt"),
    "odd.ipynb": (b'{"cells": [7]}', None, "corrupt"),
    "other.ipynb": (solved("hw4_chaos"), None, "another set (hw4_chaos)"),
    "scan.pdf": (b"%PDF", None, "another kind"),
    "old.ipynb": (solved(SET, term=9), FULL, "another term"),
    "ann.ipynb": (solved(SET), FULL, "one of 2 files"),
    "ann (1).ipynb": (with_tune("return 0"), FULL - 3, "one of 2 files"),
    "bo.zip/work/hw.ipynb": (None, FULL, "graded"),
}


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    source, out = tmp_path_factory.mktemp("export"), tmp_path_factory.mktemp("results")
    files = {name: notebook for name, (notebook, *_) in TROUBLE.items() if notebook}
    hand_in(
        source, files | {"bo.zip": zipped({"work/hw.ipynb": solved(SET)}), ".ipynb_checkpoints/a.ipynb": b""}
    )

    def fingerprint():
        return {
            path: hashlib.sha256(path.read_bytes()).digest() for path in source.rglob("*") if path.is_file()
        }

    before = fingerprint()
    rows = grade(source, out, "--seconds", "5", "--megabytes", "1200")
    assert fingerprint() == before
    return {name.lstrip("'"): row for name, row in rows.items()}, out


@pytest.mark.parametrize("name", TROUBLE)
def test_each_file_gets_its_marks_and_a_status(batch, name):
    (rows, out), (_, marks, words) = batch, TROUBLE[name]
    assert len(rows) == len(TROUBLE) and words in rows[name]["status"]
    assert (float(rows[name]["total"]) if rows[name]["total"] else None) == marks
    assert "<h1>" in (out / rows[name]["feedback"]).read_text("utf-8")


def test_names_stay_text_and_feedback_holds_no_secret(batch):
    rows, out = batch
    assert {"张三 (101)", "'=cmd", "bo"} <= {row["student"] for row in rows.values()}
    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    pages = "".join(path.read_text("utf-8") for path in (out / "feedback").iterdir())
    assert "assert" not in pages and "np.roll" not in pages and "crosstalk" not in pages


def test_regrading_keeps_written_marks_as_excel_saves_them(tmp_path, monkeypatch):
    source, out = (
        hand_in(tmp_path / "in", {"李四.ipynb": solved(SET, answer="<b>因为</b>; so")}),
        tmp_path / "out",
    )
    grade(source, out)
    first, second = table(out / "written.csv")
    lines = [
        "Key;Marks;Comment;Out of;Mine",
        f"{first['key']};6,5;论证清楚，但是缺少对照实验 <i>;8;note",
        "",
        f"{second['key']};;;4;",
    ]
    (out / "written.csv").write_bytes("\r\n".join(lines).encode("gbk"))
    (out / "grades.csv").write_text("typed over")

    monkeypatch.setattr(grading, "mark", None)  # a finished submission is not run again
    for _ in range(2):
        (row,) = grade(source, out).values()
        assert float(row["total"]) == FULL + 6.5 and "1 written" in row["status"]
    assert "对照实验 &lt;i&gt;" in (out / row["feedback"]).read_text("utf-8")
    assert table(out / "written.csv")[0]["mine"] == "note"
    assert [path.read_text() for path in out.glob("grades-*")] == ["typed over"]

    hand_in(source, {"李四.ipynb": solved(SET, answer="A new answer.")})
    assert float(grade(source, out)["李四.ipynb"]["total"]) == FULL
    assert "6.5" in [row["marks"] for row in table(out / "written.csv")]

    damaged = (out / "written.csv").read_bytes().replace(b"6.5", b"65")
    (out / "written.csv").write_bytes(damaged)
    with pytest.raises(SystemExit, match="written.csv: line .*outside 0 to 8"):
        grade(source, out)
    assert (out / "written.csv").read_bytes() == damaged


def test_an_interrupted_batch_resumes(tmp_path, monkeypatch):
    source = hand_in(tmp_path / "in", {"a.ipynb": solved(SET), "b.ipynb": with_cell("stop = 1")})
    real, marked = grading.mark, []

    def mark(submission, *rest):
        if "stop = 1" in submission.code and not marked:
            while not list((tmp_path / "out" / "progress").glob("?" * 32 + ".json")):
                rest[-1]()
            raise KeyboardInterrupt
        return real(submission, *rest)

    monkeypatch.setattr(grading, "mark", mark)
    with pytest.raises(SystemExit, match="Interrupted"):
        grade(source, tmp_path / "out")
    monkeypatch.setattr(grading, "mark", lambda *arguments: marked.append(1) or real(*arguments))
    assert [float(row["total"]) for row in grade(source, tmp_path / "out").values()] == [FULL, FULL]
    assert len(marked) == 1


def test_a_zip_from_a_chinese_windows(tmp_path):
    names = ["第二次作业/王小明.ipynb", "第二次作业/李华.ipynb"]
    placeholders = ["x" * (len(name.encode("gbk")) - 1) + str(number) for number, name in enumerate(names)]
    content = zipped(dict.fromkeys(placeholders, solved(SET)))
    for placeholder, name in zip(placeholders, names, strict=True):
        content = content.replace(placeholder.encode(), name.encode("gbk"))
    (tmp_path / "export.zip").write_bytes(content)
    assert {row["student"] for row in grade(tmp_path / "export.zip", tmp_path / "out").values()} == {
        "王小明",
        "李华",
    }


@needs_sandbox
def test_student_code_sees_no_files_no_network_and_no_hidden_input(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURER_TOKEN", "secret")
    source, private = tmp_path / "in", hand_in(tmp_path, {"private.txt": b"x"}) / "private.txt"
    with socket.create_server(("127.0.0.1", 0)) as ours:
        probes = [
            *(
                f"open({str(path)!r})"
                for path in (private, source / "spy.ipynb", DEFAULT_FOLDER / f"{SET}.ipynb")
            ),
            f"__import__('socket').create_connection({ours.getsockname()}, 2)",
            "__import__('os').environ['LECTURER_TOKEN']",
            "open(__import__('tcnn_lib').__file__, 'a')",
        ]
        spy = with_tune("raise ValueError(X.shape)")
        spy.cells += map(new_code_cell, [f"# probe {number}\n{probe}" for number, probe in enumerate(probes)])
        row = grade(hand_in(source, {"spy.ipynb": spy}), tmp_path / "out")["spy.ipynb"]
    assert f"{len(probes)} of its cells" in row["status"]
    page = (tmp_path / "out" / row["feedback"]).read_text("utf-8")
    assert "(3, 2)" in page and "(5, 7)" not in page


def test_with_no_sandbox_grading_waits_for_trust(tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "sandbox_problem", lambda: "there is none")
    command = [
        "homework",
        "grade",
        SET,
        str(hand_in(tmp_path / "in", {"a.ipynb": solved(SET)})),
        "--out",
        str(tmp_path / "out"),
    ]
    with pytest.raises(SystemExit, match="--trust-student-code"):
        main(command)
    assert not (tmp_path / "out").exists()
    main([*command, "--trust-student-code"])
    assert float(table(tmp_path / "out" / "grades.csv")[0]["total"]) == FULL


def test_mistaken_commands_are_refused(tmp_path):
    source = hand_in(tmp_path / "in", {"a.ipynb": b""})
    with pytest.raises(SystemExit, match="outside the folder"):
        grade(source, source / "results")
    with pytest.raises(SystemExit, match="The sets are: hw1"):
        main(["homework", "release", "hw9", "--seed", "1"])
    main(["homework", "release", SET, "--seed", "1", "--out", str(tmp_path)])
    with pytest.raises(SystemExit, match="--overwrite"):
        main(["homework", "release", SET, "--seed", "2", "--out", str(tmp_path)])


def test_a_lost_mark_says_why_and_gives_no_hidden_input_away(tmp_path):
    right = "return np.roll(X, -1, axis=0).T @ X"
    files = {
        "raises.ipynb": with_tune(f"if len(X) > 3: raise IndexError(X.shape)\n    {right}"),
        "signs.ipynb": solved(SET, edits=[("np.array_equal(x, before)", "True")]),
    }
    rows = grade(hand_in(tmp_path / "in", files), tmp_path / "out")
    raises, signs = ((tmp_path / "out" / rows[name]["feedback"]).read_text("utf-8") for name in files)
    assert "raised IndexError" in raises and "(5, 7)" not in raises
    assert "until x no longer changes" in signs


def test_an_experiment_with_no_report_still_reaches_the_lecturer(tmp_path):
    notebook = solved(SET, answer="YOUR ANSWER HERE")
    next(cell for cell in notebook.cells if cell.id.startswith("scratch")).source += "\nresult = 1"
    grade(hand_in(tmp_path / "in", {"a.ipynb": notebook}), tmp_path / "out")
    (row,) = table(tmp_path / "out" / "written.csv")
    assert row["question"] == "q6_experiment" and "result = 1" in row["answer"]


def edited_master(folder, old, new):
    text = (DEFAULT_FOLDER / f"{SET}.ipynb").read_text("utf-8")
    return hand_in(folder, {f"{SET}.ipynb": re.sub(old, new, text).encode()})


def test_hidden_tests_are_found_as_nbgrader_finds_them(tmp_path):
    spaced = Master.load(SET, edited_master(tmp_path, "HIDDEN TESTS", "HIDDEN TESTS ###  "))
    assert spaced.coded == Master.load(SET).coded


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("HIDDEN TESTS", "TESTS", "no hidden tests"), (r"np.roll\(X, -1", "np.roll(X, 1", "fails q2_tune")],
)
def test_a_faulty_master_is_not_released(tmp_path, old, new, words):
    folders = ["--masters", str(edited_master(tmp_path, old, new)), "--out", str(tmp_path / "out")]
    with pytest.raises(SystemExit, match=words):
        main(["homework", "release", SET, "--seed", "1", *folders])
    assert not (tmp_path / "out").exists()
