import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx

from tcnn_lib.feedforward import Network


class TestBackpropagation(BuiltLesson):
    number = "02"

    @says(
        "The network below has 2,410 weights and biases.",
        "They began as random numbers, and were nudged 300 times.",
        "It reads more than 95% of such digits correctly.",
    )
    def test_the_reader_reads(self, lesson):
        assert sum(W.size + b.size for W, b in lesson.reader.layers) == 2410
        assert np.mean(lesson.guesses == lesson.labels[lesson.unseen]) > 0.95

    @says(
        r"From $w = 1$ with $\eta = 0.3$, the first step leads to $1 - 0.3 \times 1 = 0.7$, and the "
        r"second to $0.7 - 0.3 \times 0.7 = 0.49$.",
        r"Each step multiplies $w$ by $1 - \eta$.",
        r"Above $\eta = 1$ they **overshoot**, and land on the far side.",
        "Above 2 each lands higher than the last, and they climb out of the valley.",
    )
    def test_a_large_step_overshoots(self, lesson):
        assert lesson.walk_downhill(0.3)[:3] == approx([1, 0.7, 0.49])
        assert lesson.walk_downhill(1.5) == approx((-0.5) ** np.arange(13))
        assert (np.diff(np.abs(lesson.walk_downhill(2.1))) > 0).all()

    @says(
        "Going **forward**, $h_1 = 0.5$, $v_1 = 0.462$ and $h_2 = 1.386$.",
        "Both agree with our hand calculation.",
        "They need two runs of the network *per weight*: 4,820 runs for the digit reader.",
    )
    def test_the_chain_by_hand(self, lesson):
        v1 = np.tanh(0.5)
        assert [v1, 3 * v1, 3 * (3 * v1 - 1), 1 - v1**2] == approx([0.462, 1.386, 1.159, 0.786], abs=5e-4)
        assert [lesson.along_w1, lesson.along_w2, lesson.chain_loss(0.5, 3)] == approx(
            [0.912, 0.179, 0.075], abs=5e-4
        )
        assert 2 * sum(W.size + b.size for W, b in lesson.reader.layers) == 4820

    @says("The second is right, but the first comes out as 0.943, where we measured 0.912.")
    def test_the_faulty_gradient_is_almost_right(self, lesson):
        assert lesson.chain_slopes(0.5, 3, 1, 1) == approx((0.943, 0.179), abs=5e-4)

    @says(
        r"The blame that arrives is $2 \times 0.3 - 1 \times 0.1 = 0.5$, and after the slope of tanh "
        r"it is $0.5 \times (1 - 0.5^2) = 0.375$."
    )
    def test_a_neuron_with_two_listeners(self):
        def loss(h):
            v = np.tanh(h)
            return ((2 * v - 0.7) ** 2 + (-v + 0.6) ** 2) / 2  # at v = 0.5 the blames are 0.3 and 0.1

        h = np.arctanh(0.5)
        assert (loss(h + 1e-6) - loss(h - 1e-6)) / 2e-6 == approx(0.375)

    @says("A right answer starts near 10%, which is guessing, and ends above 90%.")
    def test_the_students_network_reads_digits(self, solved):
        _, scores = solved.train_your_reader(solved.forward, solved.learn)
        assert scores[0] < 22 and scores[-1] > 90

    @says(
        "At first the loss swings, because momentum overshoots.",
        "The dotted line, 0.125, is what a network scores by answering ½ to everything.",
        "As the shaded region bends round the two blue discs, the loss passes that line, and falls "
        "almost to zero.",
    )
    def test_xor_is_learned(self, lesson):
        assert np.diff(lesson.xor_losses[:30]).max() > 0 and lesson.xor_losses[150] < 0.01
        assert np.mean((0.5 - lesson.xor) ** 2 / 2) == 0.125

    @says(
        "With no hidden layer no start works, and with six hidden neurons all of ours do.",
        "With two, some starts get stuck.",
    )
    def test_spare_neurons_escape_hollows(self, lesson):
        none, two, six = (one.value for one in lesson.xor_rates.values())
        assert none == 0 and 0.4 < two < 1 and six == 1

    @says(
        "For example, the net inputs $(2, 1, 0)$ become $(7.39, 2.72, 1)$ and then $(0.67, 0.24, 0.09)$.",
        "It turns out that the blame on each output is again output minus target, so the rest of "
        "backpropagation does not change.",
    )
    def test_the_softmax_and_its_blame(self):
        network = Network([(np.zeros((3, 1)), np.array([2.0, 1, 0]))], classifier=True)
        x, y = [[0.0]], np.array([[0.0, 1, 0]])
        assert network(x)[0] == approx([0.67, 0.24, 0.09], abs=0.005)
        nudged = [Network([(np.zeros((3, 1)), [2, 1, 0] + 1e-6 * row)], True) for row in np.eye(3)]
        slopes = [(one.loss(x, y) - network.loss(x, y)) / 1e-6 for one in nudged]
        assert slopes == approx((network(x) - y)[0], abs=1e-5)

    @says(
        "The network knows its training set almost by heart.",
        "The honest figure is the second row, about 97%.",
        "On these small, tidy digits, the hidden layer adds only about one percentage point, and "
        "nearest neighbour beats both networks.",
    )
    def test_the_controls_are_close_or_better(self, lesson):
        on_training, deep, flat, nearest = map(np.mean, lesson.accuracy.values())
        assert on_training > 99.3 and deep == approx(97, abs=1) and 0 < deep - flat < 1.6
        assert nearest > max(deep, flat)

    @says(
        "On the left, the training errors fall all the way, and pass the dotted line, which is the "
        "laboratory's noise.",
        "Their test errors stay far above it, and most end higher than they were earlier.",
        "On the right, the test error comes almost down to the dotted line, and stays there.",
    )
    def test_few_results_are_overfitted(self, lesson):
        training, test = (
            np.array([errors[part] for errors in lesson.with_few]) for part in ("training", "test")
        )
        assert (
            (np.diff(training.mean(axis=0)) < 0).all()
            and training[:, -1].max() < 0.05
            and training[:, -1].mean() < 0.025
        )
        assert test[:, -1].mean() > 0.1 and lesson.got_worse > 5
        assert np.array([errors["test"][-2:] for errors in lesson.with_many]) == approx(0.05, abs=0.01)
