"""What `check` says to answers as students write them. Each lesson's own near misses are tried in tests/lessons."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tcnn_lib import EnergyBuilder, plots
from tcnn_lib.teaching import check, check_example, exercises
from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.exercises import lesson17
from tcnn_lib.teaching.feedback import Status
from tcnn_lib.teaching.judges import Exercise

SWEEP = """
def sweep(W, s, order):
    for i in order:
        s[i] = 1 if W[i] @ s >= 0 else -1
    return s
"""
RECALL = """
def recall(W, cue, order):
    for _ in range(20):
        cue = sweep(W, cue, order)
    return cue
"""


def verdict(source, draw=None):
    """On the last function in the source."""
    notebook = {"np": np}
    exec(source, notebook)
    name = re.findall(r"^def (\w+)", source, re.M)[-1]
    if draw:
        return exercises.by_lesson()["lesson03"](notebook[name], draw=draw)
    return check(notebook[name])


@pytest.mark.parametrize(
    "source",
    [
        "def tour_length(order, d): return sum(d[a, b] for a, b in zip(order, order[1:] + order[:1]))",
        "def tour_length(order, d): return d[order, order[(np.arange(order.size) + 1) % order.size]].sum()",
        "def leg_lengths(order, d): return [d[a][b] for a, b in zip(order, order[1:] + order[:1])]",
        "def read_order(v): return [[row[j] for row in v].index(1) for j in range(len(v))]",
        "def read_order(v): return (int(np.flatnonzero(column)[0]) for column in v.T)",
        "def two_opt_move(order, i, j): return order[: i + 1] + order[i + 1 : j + 1][::-1] + order[j + 1 :]",
        "def predict(w, b, x): return sum(p * q for p, q in zip(w, x)) + b >= 0",
        "def correct(w, b, x, y):\n    e = y - (w @ x + b >= 0)\n    w += e * x\n    return [list(w), np.array([b + e])]",
        "def veto_neuron(): return np.array([3, 5, -100, -1])",
        "def gibbs_sweep(v, W, b, T, rng):\n    for i in range(len(v)):\n"
        "        v[i] = W[i] @ v + b[i] + T * rng.logistic() >= 0\n    return v > 0",
        "def without_tanh(): return ' (B) '",
        "def without_tanh(): return 'ｂ'",
    ],
)
def test_a_right_answer_passes_in_any_ordinary_style(source):
    assert verdict(source).status is Status.CORRECT


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        ("def critical_epsilon(a, b): return 7", Status.WRONG, ["you gave 7", "0.25", "w = 1\n", "tau = 1"]),
        (
            "def is_fixed_point(v, W, b): return True",
            Status.WRONG,
            ["gave True", "expected False", "v = [0, 0, 0]"],
        ),
        (
            "def is_fixed_point(v, W, b):\n    if all((W @ v + b >= 0) == v): return True",
            Status.NO_RESULT,
            ["v = "],
        ),
        ("def numerical_gradient(f, w, size): return w", Status.WRONG, ["function = the cube of w[0]"]),
        (
            "def tour_network(d, W2): return np.zeros((d.size, d.size)), np.ones(d.size)",
            Status.WRONG,
            ["At [0, 1]"],
        ),
        (
            "def correct(w, b, x, y): return w",
            Status.WRONG_SHAPE,
            ["w should be a list or array of length 2"],
        ),
        ("def forward(net, x): return 1", Status.WRONG_SHAPE, ["return hidden, out"]),
        (
            "def row_shares(t):\n    t[:] = t / t.sum(axis=1)[:, None]\n    return t",
            Status.WRONG,
            ["cuts off any fraction"],
        ),
        ("def weighted_sums(W, v, b): return W @ v[1:]", Status.ERROR, ["shapes that do not fit"]),
        (
            "def row_softmax(H):\n    e = np.exp(H.T - H.mean(1))\n    return (e / e.sum(0)).T",
            Status.NEAR_MISS,
            ["largest"],
        ),
        (
            "def weighted_sums(W, v, b): return -[1, 2]",
            Status.ERROR,
            ["turns a list of numbers into an array"],
        ),
        ("def predict(w, b, x): return 'on'", Status.WRONG_SHAPE, ["not text"]),
        ("def hebb(patterns): return patterns[9]", Status.ERROR, ["IndexError", "patterns = [[1, -1, 1]"]),
        ("def hebb(patterns): raise KeyboardInterrupt", Status.STOPPED, ["every loop"]),
        (
            "def toss_coins(chances, rng): return np.random.default_rng().random(4) < chances",
            Status.NEAR_MISS,
            ["rng"],
        ),
        ("def without_tanh(): return b", Status.ERROR, ["in quotes"]),
        ("def without_tanh(): return 'ab'", Status.WRONG_SHAPE, ["one of the letters a, b, c, d"]),
        ("def sweep(W, s, order): return ...\n" + RECALL, Status.EARLIER_STEP, ["`sweep`"]),
        ("def add_pattern(W, x): return W", Status.NO_EXERCISE, ["'add_pattern'", "no longer exists"]),
    ],
)
def test_feedback_names_the_fault_and_shows_the_input(source, status, words):
    feedback = verdict(source)
    assert feedback.status is status and all(word in feedback.message for word in words), feedback
    assert "0x" not in feedback.message


@given(st.floats(1e-3, 1e9), st.floats(2e-6, 1e-3))
def test_two_numbers_that_differ_are_never_printed_alike(right, miss):
    def number():
        return right

    def answer():
        return right * (1 + miss) + 1e-8

    answer.__name__ = "number"
    in_a_lesson = Checks(Exercise(number, cases=[()], slips={}, remark=""))(answer)
    for feedback in (in_a_lesson, check_example(answer, gives=right, within=0)):
        yours, ours = re.search(r"you gave (\S+), and we expected (\S+)\.", feedback.message).groups()
        assert yours != ours


def test_a_judge_belongs_to_its_lesson(monkeypatch):
    def hebb(patterns):
        return 0

    lessons = exercises.by_lesson()
    assert lessons["lesson01"](hebb).status is Status.NO_EXERCISE
    other = Checks(Exercise(hebb, cases=[(1,)], slips={}, remark=""))
    assert other(hebb).correct and not lessons["lesson03"](hebb).correct
    monkeypatch.setattr(exercises, "by_lesson", lambda: lessons | {"lesson99": other})
    assert "exercises.lesson03 import check" in check(hebb).message


def test_the_picture_is_drawn_with_the_students_code_and_only_when_it_passes(capsys):
    def draw(sweep, recall):
        """A state."""
        cue = np.array([1, 1])
        ends.append(recall(np.array([[0, -1], [-1, 0]]), cue, [0, 1]).tolist())
        assert cue.tolist() == [1, 1]
        return plots.lines([0, 1], ends[-1])

    ends = []
    assert not verdict(SWEEP + RECALL.replace("20", "1"), draw).correct
    alone = "def recall(W, s, order):\n    for i in list(order) * 9: s[i] = 1 if W[i] @ s >= 0 else -1\n    return s"
    assert "also needs `sweep`" in verdict(alone, draw).message and not capsys.readouterr().out
    assert (
        verdict(SWEEP + RECALL, draw).correct and ends == [[-1, 1]] and "image/png" in capsys.readouterr().out
    )
    fragile = RECALL.replace("    for _", "    assert len(cue) > 2\n    for _")
    assert "not the large one for the picture" in verdict(SWEEP + fragile, draw).message


def test_an_answer_that_writes_into_its_argument_keeps_its_fractions_in_the_picture():
    def halve(x):
        x[:] = x / 2
        return x

    def draw(halve):
        drawn.extend(halve(np.array([1, 3])))
        return plots.lines([0, 1], drawn)

    drawn = []
    assert Checks(Exercise(halve, cases=[(np.ones(2),)], slips={}, remark=""))(halve, draw).correct
    assert drawn == [0.5, 1.5]


def test_a_model_passes_in_any_form_and_a_wrong_one_is_shown_a_state():
    def verdict(more=lambda builder: builder, rest=1):
        def rota_rules(people, days, needed, most):
            builder = EnergyBuilder(people, days)
            for day in builder.neurons.T:
                builder.at_least(needed, day).at_most(needed, day)
            for person in builder.neurons:
                builder.at_most(most, person)
                for day in range(days - rest):
                    builder.at_most(1, person[day : day + 2])
            return more(builder)

        return lesson17.check(rota_rules)

    assert verdict().correct
    assert re.search(
        r"allow this state, although person \d works on two days in a row:\n\[\[", verdict(rest=2).message
    )
    assert "forbid this state" in verdict(lambda builder: builder.fix(0, 0)).message
    assert (
        "costs 3 in your model, and it should cost 0" in verdict(lambda builder: builder.cost(0, 3)).message
    )
    assert "Return the builder itself" in verdict(EnergyBuilder.build).message
    assert "shape (12,), and we expected (3, 4)" in verdict(lambda builder: EnergyBuilder(12)).message
