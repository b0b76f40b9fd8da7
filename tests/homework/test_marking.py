"""Right code gets its marks wherever it stands, and a lost mark says why."""

import subprocess
import sys
import warnings
from contextlib import ExitStack

import nbformat
import psutil
import pytest
from homework_tools import TUNE, cell_of, master_of, solved, submission, verdict
from nbformat.v4 import new_code_cell

DEFINITION = f"def sequence_weights(X):\n    {TUNE}\n"
STUB = "def sequence_weights(X):\n    # your code here\n    return ...\n"


def with_tune(source, before=(), after=()):
    """A solved copy with this as the second answer's cell, and other cells around it."""
    notebook = solved()
    cell = cell_of(notebook, "q2-answer")
    cell.source, place = source, notebook.cells.index(cell)
    notebook.cells[place:place] = map(new_code_cell, before)
    notebook.cells += map(new_code_cell, after)
    return notebook


def with_body(*lines):
    return with_tune("\n    ".join(["def sequence_weights(X):", *lines]))


RIGHT = {
    "a missing import": with_tune(f"import seaborn as sns, itertools\nfrom torch import nn\n{DEFINITION}"),
    "a missing import beside a used one": with_tune(
        "import no_such_thing, numpy\n" + DEFINITION.replace("np.", "numpy.")
    ),
    "a missing import inside": with_body("import seaborn", TUNE),
    "a missing import in a class": with_tune(
        "class H:\n    import torch\n    s = -1\n" + DEFINITION.replace("-1", "H.s")
    ),
    "an import with a fallback": with_tune(
        "try:\n    from cupy import roll\nexcept ImportError:\n    from numpy import roll\n"
        + DEFINITION.replace("np.", "")
    ),
    "an import of everything": with_tune("from numpy import *\n" + DEFINITION.replace("np.", "")),
    "a type hint that was never imported": with_tune(DEFINITION.replace("(X):", "(X: Tensor) -> Tensor:")),
    "input": with_tune(f"n = int(input('How many?'))\n{DEFINITION}input()"),
    "input inside": with_body("input('Press Enter')", "display(X)", TUNE),
    "an endless loop": with_tune(
        f"while True:\n    pass\n{DEFINITION}while True:\n    sequence_weights(np.eye(2))"
    ),
    "an error before it": with_tune(f"1 / 0\nexit()\n{DEFINITION}"),
    "a syntax error after it": with_tune(f"{DEFINITION}print 'done'\nfor x in range(3)\n    pass"),
    "a timed line": with_tune("%time SHIFT = -1\n" + DEFINITION.replace("-1", "SHIFT")),
    "magics": with_tune(f"%%time\n%matplotlib inline\n!pip install seaborn\n{DEFINITION}"),
    "a stub after it": with_tune(DEFINITION + STUB, after=[STUB, STUB.replace("return ...", "return None")]),
    "a stub above its code": with_body("return ...", TUNE),
    "a helper further down": with_tune(DEFINITION.replace("np.roll", "turn"), after=["turn = np.roll"]),
    "a name that is reused": with_tune(
        DEFINITION.replace("-1", "shift"),
        before=["shift = -1"],
        after=["for shift in range(3): pass", "sequence_weights = sequence_weights(np.eye(2))"],
    ),
    "a variation in the experiment": with_tune(DEFINITION, after=[DEFINITION.replace("-1", "2")]),
    "a mended version further down": with_tune(DEFINITION.replace("-1", "2"), after=[DEFINITION]),
    "a table that a call fills": with_tune(
        "STEP = {}\ndef fill():\n    STEP['next'] = -1\nfill()\n" + DEFINITION.replace("-1", "STEP['next']")
    ),
    "a global that a call sets": with_tune(
        "def prepare():\n    global shift\n    shift = -1\nprepare()\n" + DEFINITION.replace("-1", "shift")
    ),
    "a table that is filled through its rows": with_tune(
        "T = np.zeros((2, 1), int)\nfor row in T:\n    row[0] = -1\n" + DEFINITION.replace("-1", "T[0, 0]")
    ),
    "a list that a comprehension fills": with_tune(
        "S = []\n[S.append(s) for s in [-1]]\n" + DEFINITION.replace("-1", "S[0]")
    ),
    "attributes of a class and a module": with_tune(
        "class P: pass\nP.shift = -1\nnp.turn = np.roll\n"
        + DEFINITION.replace("-1", "P.shift").replace("roll", "turn")
    ),
    "a helper that does nothing": with_tune(
        "def log(*_):\n    pass\n" + DEFINITION.replace("return", "log(X)\n    return")
    ),
    "other stubs": with_tune(
        DEFINITION.replace("return", "raise NotImplementedError('here')\n    return")
        + STUB.replace("...", "None")
    ),
    "a variation in the same cell": with_tune(DEFINITION + DEFINITION.replace("-1", "2")),
    "a built-in that is reused": with_tune(DEFINITION.replace("-1", "-len('a')") + "len = 3"),
    "a lambda": with_tune(f"sequence_weights = lambda X: {TUNE.removeprefix('return')}"),
    "a decorator": with_tune(f"import numba\n@numba.jit(forceobj=True)\n{DEFINITION}"),
    "a pause": with_body("import time", "time.sleep(0.6)", TUNE),
}


@pytest.mark.parametrize("case", RIGHT)
def test_right_code_gets_its_marks(case):
    seconds = 0.5 if case == "a pause" else 20  # waiting uses no CPU time
    found = verdict(RIGHT[case], 2, seconds=seconds)
    assert (found.marks, found.remarks, found.flags) == (3, ["Correct."], [])


@pytest.mark.parametrize(
    "form",
    [
        "np.matrix(W)",
        "W.astype(np.longdouble)",
        "W.astype(np.float16)",
        "W.astype(complex)",
        "W.astype(object) * fractions.Fraction(1)",
        "[[decimal.Decimal(int(w)) for w in row] for row in W]",
        "(tuple(row) for row in W)",
        "collections.deque(W)",
        "pandas.DataFrame(W)",
        "scipy.sparse.csr_array(W)",
    ],
)
def test_any_kind_of_number_will_do_in_the_marking_and_in_the_notebook(form):
    source = "import collections, decimal, fractions, pandas, scipy.sparse\n" + DEFINITION.replace(
        "return", "W ="
    )
    source += f"    return {form}"
    assert verdict(with_tune(source), 2).marks == 3
    scope = {}
    with warnings.catch_warnings(action="ignore", category=PendingDeprecationWarning):
        exec("\n".join([*master_of("hw2_memory").setup(0), source]), scope)
        assert eval(master_of("hw2_memory").coded[1].visible, scope).correct


@pytest.mark.parametrize(
    "form", ["np.uint8({})", "np.array([{}])", "__import__('fractions').Fraction(int({}))"]
)
def test_one_number_may_come_in_any_wrapping(form):
    count = "np.all(np.where(states @ W.T >= 0, 1, -1) == states, axis=1).sum()"
    assert verdict(solved(edits=[(count, form.format(count))]), 1).marks == 4


def test_an_experiment_is_not_run_even_if_it_shares_names_with_the_answer():
    experiment = "W = sequence_weights(term_patterns)\nfor X in range(9):\n    np.fill_diagonal(W, SHIFT * X)\nplt.plot(W)"
    notebook = with_tune("SHIFT = -1\n" + DEFINITION.replace("-1", "SHIFT"), after=[experiment])
    (program,) = submission(notebook).tasks()[1].programs
    assert {line.partition("\n")[0] for line in program} == {
        "import numpy as np",
        "SHIFT = -1",
        "def sequence_weights(X):",
    }


WRONG = {
    "print": (with_body(TUNE.replace("return ", "print(") + ")"), "print only shows it", ""),
    "a syntax error": (
        with_body("if X.size", "    pass", TUNE),
        "expected ':'\nIt came from this line: if X.size",
        "syntax",
    ),
    "a lost indent": (
        with_tune(f"def sequence_weights(X):\n    X = X + 0\n{TUNE}"),
        "'return' outside function",
        "syntax",
    ),
    "a full-width comma": (
        with_body(TUNE.replace(", -1", "，-1")),
        "full-width comma, '，'. Type ','",
        "syntax",
    ),
    "a full-width bracket": (
        with_tune(DEFINITION.replace("(X):", "（X）：")),
        "full-width left parenthesis, '（'",
        "syntax",
    ),
    "a full-width space": (
        with_tune(DEFINITION.replace("    ", "\u3000")),
        "full-width ideographic space",
        "syntax",
    ),
    "an error": (with_body("return X[99]"), "IndexError: index 99 is out of bounds", ""),
    "a wrong shape": (with_body(f"{TUNE}, X"), "Wrong shape", "wrong shape"),
    "an error's line": (with_body("return X[99]"), "It came from this line: return X[99]", ""),
    "a module that is missing here": (
        with_tune("import torch_of_theirs\n" + DEFINITION.replace("np.", "torch_of_theirs.")),
        "No module named 'torch_of_theirs'",
        "ModuleNotFoundError",
    ),
    "another name": (
        with_tune(DEFINITION.replace("sequence_", "")),
        "No function called sequence_weights",
        "not in a function",
    ),
    "an endless loop": (with_body("while True: pass"), "computed for more than 1 s", "stopped"),
    "endless waiting": (with_body("__import__('time').sleep(10**6)"), "waited for 1 s", "stopped"),
    "a crash": (with_body("__import__('os')._exit(1)"), "crashed", "stopped"),
    "hoarding": (with_body("hoard = []", "while True: hoard.append(np.ones(10**7))"), "emory", "its code"),
}


@pytest.mark.parametrize("case", WRONG)
def test_a_lost_question_says_why(case):
    notebook, words, flag = WRONG[case]
    limits = {"seconds": 1, "idle_seconds": 1} if "endless" in case else {"megabytes": 500}
    found = verdict(notebook, 2, **limits)
    assert found.marks == 0 and words in "\n".join(found.remarks) and "Not started" not in str(found.remarks)
    assert flag in " ".join(found.flags) and bool(flag) == bool(found.flags)


@pytest.mark.parametrize("text", [DEFINITION, f"My answer:\n\n```python\n{DEFINITION}```\nThat's all."])
def test_code_in_a_markdown_cell_is_marked_and_flagged(text):
    notebook = with_tune(STUB)
    notebook.cells.insert(8, nbformat.v4.new_markdown_cell(text))
    found = verdict(notebook, 2)
    assert found.marks == 3 and found.flags == ["its code is in a Markdown cell"]


def test_an_answer_cell_that_was_turned_into_markdown_is_marked_and_flagged():
    notebook = solved()
    cell_of(notebook, "q2-answer").cell_type = "markdown"
    found = verdict(notebook, 2)
    assert found.marks == 3 and found.flags == ["its code is in a Markdown cell"]


def test_an_answer_that_hangs_on_one_input_keeps_its_other_marks():
    hangs = ("states = [cue]", "states = [cue]\n    while not W.any(): pass")
    found = verdict(solved(edits=[hangs]), 3, seconds=1)
    assert found.marks == 2 and "A tie turns a neuron on" in found.remarks[0] and "stopped" in found.flags[0]


def test_feedback_gives_no_hidden_input_away():
    remembers = with_body("if len(X) > 3: raise IndexError(X.shape)", TUNE)
    assert "raised IndexError" in (remarks := str(verdict(remembers, 2).remarks)) and "(5, 9)" not in remarks


def test_a_copy_that_did_not_forbid_a_side_effect_loses_nothing_for_one():
    notebook = solved("hw5_transient_chaos", edits=[("u.copy()", "u")])
    assert verdict(notebook, 4, "hw5_transient_chaos").marks == 4.5
    notebook.metadata["tcnn"]["format"] = 1
    found = verdict(notebook, 4, "hw5_transient_chaos")
    assert found.marks == 5 and "changed its argument u" in found.remarks[0]


def test_a_busy_machine_changes_no_mark():
    """The answer needs 0.3 s of its 0.6, and gets a quarter of a core or less."""
    spins = with_body(
        "import time",
        "end = time.process_time() + 0.3 * (len(X) == 3)",
        "while time.process_time() < end: pass",
        TUNE,
    )
    with ExitStack() as closing:
        for _ in range(4 * min(2, psutil.cpu_count())):
            hog = closing.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            closing.callback(hog.kill)
        assert verdict(spins, 2, seconds=0.6).marks == 3


def test_a_loop_that_reuses_one_of_the_sets_constants_costs_nothing():
    notebook = solved("hw5_transient_chaos")
    notebook.cells.insert(3, new_code_cell("for k in range(3):\n    print(k)"))
    assert verdict(notebook, 4, "hw5_transient_chaos").marks == 5


def test_feedback_points_to_the_earlier_answer_that_is_at_fault():
    notebook = solved("hw4_chaos")
    cell_of(notebook, "q2-answer").source = "def fixed_point(a, b):\n    return ..."
    remarks = "\n".join(verdict(notebook, 5, "hw4_chaos").remarks)
    assert "calls fixed_point, which lost marks under “2. The resting point”" in remarks
    assert "check_example" not in remarks


def test_a_check_that_fails_through_another_answer_costs_nothing():
    notebook = solved("hw6_project")
    cell_of(notebook, "q4-answer").source = ""
    assert verdict(notebook, 5, "hw6_project").remarks == ["Correct."]
