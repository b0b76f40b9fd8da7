import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx

from tcnn_lib import feedforward


class TestNeurons(BuiltLesson):
    number = "01"

    @says(
        "A stronger current makes the spikes more frequent, and not taller.",
        "At a current of 0.9 the voltage never reaches the threshold, and the cell is silent.",
        "The curve on the right has the shape that matters: nothing below a threshold, then a steep "
        "rise, then a slower one.",
    )
    def test_the_message_is_in_the_rate(self, lesson):
        (weak, slow), (strong, fast), (_, silent) = (lesson.charge_and_fire(c, 1000) for c in (1.5, 3, 0.9))
        assert fast > 1.5 * slow and max(strong) == approx(max(weak), abs=0.02) and silent == 0
        rates = lesson.firing_rates
        assert not any(rates[:10]) and rates[20] - rates[10] > 5 * (rates[80] - rates[70]) > 0

    @says(
        "Throughout this course, a tie ($h = 0$) turns a neuron on.",
        "It fires only when both inputs are on, so this neuron computes AND.",
        "The code agrees with the table.",
    )
    def test_the_neuron_by_hand_computes_and(self, lesson):
        assert lesson.step(lesson.corners @ [1, 1] - 1.5).tolist() == [0, 0, 0, 1]
        assert [lesson.step(h) for h in (-0.1, 0.0, 0.1)] == [0, 1, 1]

    @says(r"The smaller $\varepsilon$ is, the closer the sigmoid comes to the step.")
    def test_a_smaller_epsilon_is_nearer_the_step(self, lesson):
        soft, sharp = (np.abs(curve - lesson.step(lesson.h)).mean() for curve in lesson.sigmoids.values())
        assert sharp < soft / 2

    @says(
        "Raising $b$ to −0.5 solves OR.",
        "XOR never gets past three of four, and section 5 proves that this is not your fault.",
    )
    def test_the_bias_turns_and_into_or_and_nothing_solves_xor(self, lesson):
        assert lesson.boundary.draw(w1=1, w2=1, b=-0.5).axes[1].get_title() == "OR: 4 of 4 right"
        settings = np.random.default_rng(0).integers(-20, 21, (3000, 3)) / 10
        assert max(lesson.corners_right(w, b, lesson.TASKS["XOR"]) for *w, b in settings) == 3

    @says(
        "The last correction has spoilt the first: with $b = 0$, the neuron again fires on $(0, 0)$.",
        "The first two lines are those of our table.",
        "It ends with $h = 2 x_1 + x_2 - 3$, which reaches 0 only when both inputs are on.",
    )
    def test_the_perceptron_by_hand(self, lesson):
        assert lesson.learning_and.history[[1, 2, -1]].tolist() == [[0, 0, -1], [1, 1, 0], [2, 1, -3]]
        assert (
            lesson.corners_right([2, 1], -3, lesson.TASKS["AND"]) == 4
            and lesson.step(lesson.corners[0] @ [1, 1] + 0) == 1
        )

    @says(
        "In most runs the count sometimes rises, because mending one mistake can cause others.",
        "Yet it reaches zero.",
        "The narrower the gap between the classes, the more corrections it tends to need.",
    )
    def test_the_count_goes_up_and_down_and_reaches_zero(self, lesson):
        assert lesson.wrong[-1] == 0
        rose = []
        for seed in range(20):
            X, y = feedforward.two_classes(40, 0.03, np.random.default_rng(seed))
            history = feedforward.train_perceptron(X, y, 1000).history
            rose.append(np.diff([np.sum(lesson.step(X @ w + b) != y) for *w, b in history]).max() > 0)
        assert np.mean(rose) > 0.7 and lesson.effort[0][0] > lesson.effort[-1][0]

    @says("Only XOR and its opposite fail.", "More epochs cannot help.")
    def test_only_xor_and_its_opposite_fail(self, lesson):
        assert lesson.unlearned == [(0, 1, 1, 0), (1, 0, 0, 1)]
        assert not feedforward.train_perceptron(lesson.corners, lesson.TASKS["XOR"], 5000).learned

    @says(
        'Three neurons can do it, because XOR means "OR, but not AND".',
        "The hidden neurons have moved both blue discs to one spot, and now a single line is enough.",
    )
    def test_hidden_neurons_solve_xor(self, lesson):
        assert lesson.xor_outputs.tolist() == lesson.TASKS["XOR"]
        assert lesson.hidden_outputs(lesson.corners)[1:3].tolist() == [[1, 0], [1, 0]]

    @says(
        "Moving together, both step forward, both step back, and so on for ever.",
        "Taking turns, the first goes, the second waits, and the matter is settled.",
    )
    def test_the_door(self, lesson):
        assert np.array_equal(lesson.at_the_door(lesson.together), [[0, 0], [1, 1]] * 3)
        assert np.array_equal(lesson.at_the_door(lesson.in_turn)[1:], [[1, 0]] * 5)

    @says("But run it, and the two people step to and fro for ever.")
    def test_the_classmates_sweep_cycles(self, lesson):
        assert np.array_equal(lesson.at_the_door(lesson.take_turns), [[0, 0], [1, 1]] * 3)

    @says(
        "Three of the four kinds end in a cycle more often than not.",
        "The fourth came to rest 500 times out of 500.",
        "So neither symmetric weights nor taking turns is enough alone, but together they never failed.",
    )
    def test_only_symmetric_networks_in_turn_always_rest(self, lesson):
        *others, symmetric_in_turn = lesson.resting.values()
        assert symmetric_in_turn.value == 1 and max(one.high for one in others) < 0.5

    @says(
        "One neuron draws one straight boundary.",
        "The perceptron rule finds a separating one whenever it exists.",
        "XOR has none.",
        "When no line separates the classes, the perceptron rule keeps correcting for ever.",
    )
    def test_the_summary(self, lesson):
        assert all(one.learned for batch in lesson.trials.values() for one in batch)
        short, long = (
            feedforward.train_perceptron(lesson.corners, lesson.TASKS["XOR"], n) for n in (50, 500)
        )
        assert long.corrections > 9 * short.corrections

    @says("Every problem was learned, and the narrowest margin took many times the work of the widest.")
    def test_a_narrow_margin_is_harder(self, lesson):
        assert all(one.learned for batch in lesson.trials.values() for one in batch)
        assert lesson.effort[0][0] > 4 * lesson.effort[-1][0]
