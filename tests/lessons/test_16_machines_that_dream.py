import course
import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx
from scipy.special import logsumexp

from tcnn_lib import memory


class TestMachinesThatDream(BuiltLesson):
    number = "16"

    @says(
        "The memory has one blot to offer, and its negative.",
        "The machine makes a different picture each time, and most look like digits.",
    )
    def test_the_memory_has_a_blot_and_the_machine_has_digits(self, lesson):
        blots = 2 * np.array(lesson.rows["memory"]) - 1
        assert np.abs(blots @ blots.T).min() >= 60
        dreams = lesson.rows["machine"].round()
        assert len(np.unique(dreams, axis=0)) == 10
        assert (
            np.median(lesson.pixels_apart(dreams, lesson.digits).min(axis=1))
            <= 5
            < lesson.pixels_apart(lesson.noise, lesson.digits).min()
        )

    @says("It is highest for 0.75, the model that is on as often as the lamp.")
    def test_one_lamp_by_hand(self):
        chances = np.array([0.5, 0.75, 0.9])
        assert chances**3 * (1 - chances) == approx([0.063, 0.105, 0.073], abs=6e-4)
        assert np.log(chances**3 * (1 - chances)) / 4 == approx([-0.69, -0.56, -0.65], abs=6e-3)

    @says(
        "The machine's log-likelihood is well above the control's, so the weights have learned "
        "something that biases cannot."
    )
    def test_weights_beat_biases(self, lesson):
        assert lesson.seen @ np.log(lesson.lamp_history[-1] / lesson.independent) > 0.7
        products = lesson.mean_products(lesson.four_lamps, lesson.seen)
        assert [products[0, 1], products[0, 3]] == approx([0.30, 0.03], abs=0.045)

    @says("At first all 16 states are equally likely.", "By the end the diamonds lie close to the bars.")
    def test_the_lamps_are_learned(self, lesson):
        assert lesson.lamp_history[0] == approx(1 / 16) and lesson.lamp_history[-1] == approx(
            lesson.seen, abs=0.04
        )
        assert (np.diff(np.log(lesson.lamp_history) @ lesson.seen) > 0).all()

    @says("It learns nothing at all: the eight states stay equally likely.")
    def test_pairs_cannot_see_parity(self, lesson):
        assert lesson.learn_lamps(lesson.three_lamps, lesson.parity)[-1] == approx(1 / 8)
        for W in np.random.default_rng(0).normal(size=(200, 3, 3)):
            assert lesson.parity @ np.log(lesson.chances_of(lesson.three_lamps, W + W.T, W[0])) < np.log(
                1 / 8
            )

    @says("Each even state is over fifty times as likely as each odd one.")
    def test_parity_by_hand(self, lesson):
        patterns = lesson.three_lamps[lesson.is_even]
        machine = memory.RestrictedMachine(16 * patterns - 8, np.zeros(3), 4 - 8 * patterns.sum(axis=1))
        assert (machine.W[-1].tolist(), machine.b[-1]) == ([8, 8, -8], -12)
        assert (machine.W @ [1, 1, 1] + machine.b).tolist() == [-20, -4, -4, -4]
        chances = np.exp(machine.log_chances(lesson.three_lamps))
        assert chances[lesson.is_even] / chances[~lesson.is_even] == approx(55.6 / 1.06, rel=0.01)

    @says("With four of them, it is typically above 0.9.")
    def test_hidden_neurons_learn_parity(self, lesson):
        assert np.median(lesson.even_shares) > 0.9 and lesson.even_shares.min() > 0.6

    @says("So our derivation is right.")
    def test_the_formula_is_the_slope(self, lesson):
        assert lesson.by_formula == approx(np.array(lesson.by_nudging), abs=1e-5)

    @says(
        "After one step the dots are near the diagonal but not on it, so a move along these slopes "
        "still leads uphill.",
        "Longer dreams bring them closer, until only the luck of the coins is left.",
    )
    def test_cd_points_uphill_and_becomes_exact(self, lesson):
        errors = {steps: np.abs(slopes - lesson.by_formula).max() for steps, slopes in lesson.by_cd.items()}
        assert errors[20] < 0.012 and errors[1] > 2 * errors[20]
        assert np.sum(lesson.by_cd[1] * lesson.by_formula) > 0.8 * np.linalg.norm(
            lesson.by_cd[1]
        ) * np.linalg.norm(lesson.by_formula)

    @says("After a while, nearly all are dreaming the very same picture.")
    def test_shared_coins_merge_the_dreams(self, lesson):
        assert len(np.unique(lesson.copies, axis=0)) < 30

    @says(
        "The weights start as a flat grey, and grow into patches: ink here, and a gap there.",
        "A typical digit turns on several hidden neurons at once, and a typical neuron serves more "
        "than one kind of digit.",
    )
    def test_the_code_is_distributed(self, lesson):
        first, last = lesson.digit_history[0], lesson.digit_history[-1]
        assert np.abs(first.W).max() < 0.05 and last.W.std() > 1
        images, labels = lesson.feedforward.digits()
        is_on = last.hidden_chances(images > 0.5) > 0.5
        kinds = np.sum([is_on[labels == digit].mean(axis=0) > 0.4 for digit in range(10)], axis=0)
        assert np.median(is_on.sum(axis=1)) >= 3 and np.median(kinds) >= 2

    @says(
        "Within a few steps the noise is gone.",
        "But the picture never settles: it wobbles around one digit for a while, and then slides into "
        "another.",
    )
    def test_dreams_form_and_wander(self, lesson):
        images, labels = lesson.feedforward.digits()
        apart = [lesson.pixels_apart(frame.round(), images > 0.5) for frame in lesson.frames]
        assert apart[0].min() > 10 and np.median(apart[10].min(axis=1)) <= 5
        kinds = labels[np.argmin(apart[10:], axis=2)]
        assert np.mean(kinds[1:] == kinds[:-1]) > 0.4 and np.mean((kinds != kinds[0]).any(axis=0)) > 0.8

    @says("The seven completions keep your half, and differ in the other.")
    def test_completions_keep_the_half_and_fit_it(self, lesson):
        known = lesson.halves["top half"]
        finished = lesson.completions(lesson.test[0], known)
        assert (finished[:, known] == lesson.test[0, known]).all() and len(np.unique(finished, axis=0)) > 3
        guesses = np.array([lesson.completions(digit, known).mean(axis=0) for digit in lesson.test[:60]])
        assert (
            np.abs(guesses - lesson.test[:60])[:, ~known].mean()
            < np.abs(lesson.average - lesson.test[:60])[:, ~known].mean()
        )

    @says(
        "The machine leads independent pixels by about 6, which is a factor of some hundreds.",
        "The templates of its own size come within half a point of it.",
        "But it does not win: the blurred memory is slightly ahead.",
    )
    def test_the_machine_is_good_for_its_size_and_does_not_win(self, lesson):
        lead = {name: interval[0] for name, interval in lesson.leads.items()}
        assert -6.9 < lead["independent pixels"] < -5.3 and abs(lead["17 templates"]) < 0.5
        assert 0 < lead["blurred memory"] < 1
        assert 16 * 64 + 64 + 16 == 1104 == 17 * 65 - 1 and lesson.training.size / 1104 == approx(70, abs=1)

    @says(
        "The memory of 1982 has almost no variety, as we saw at the top.",
        "The dense memory gives almost nothing but exact copies.",
        "The blurred memory looks right in the first two panels, but the third gives it away: its "
        "dreams are training digits in disguise.",
        "Independent pixels do not copy, but their dreams are far from any digit.",
        "The machine and the 17 templates are a little rougher than real digits, and favour the "
        "training digits only slightly.",
    )
    def test_small_models_make_digits_without_copying(self, lesson):
        far, share = (
            {name: one[0] for name, one in table.items()}
            for table in (lesson.distances, lesson.from_training)
        )
        assert (
            lesson.variety["memory of 1982"] <= 6
            and min(lesson.variety["the machine"], lesson.variety["blurred memory"]) > 280
        )
        assert far["dense memory"] < 0.3 and share["dense memory"] > 95
        assert abs(far["blurred memory"] - lesson.real_distance) < 0.6 and share["blurred memory"] > 85
        assert far["independent pixels"] > 2 * lesson.real_distance and share["independent pixels"] < 73
        for name in ("the machine", "17 templates"):
            assert 0 < far[name] - lesson.real_distance < 2 and 64 < share[name] < 77

    @says(
        "With little noise, each example has a valley of its own.",
        "With more, they merge into two valleys, and at last into one wide bowl.",
        "**That is the energy of lesson 14's memory for grey pictures, at the temperature $T = \\sigma^2$.**",
    )
    def test_noise_merges_the_valleys_of_lesson_14(self, lesson):
        def valleys(sigma):
            E = np.array([lesson.smoothed_energy(s, lesson.five, sigma) for s in np.linspace(-1.3, 1.3, 201)])
            return np.sum((E[1:-1] < E[:-2]) & (E[1:-1] < E[2:]))

        assert [valleys(sigma) for sigma in (0.05, 0.3, 1)] == [5, 2, 1]
        X, s = 2 * lesson.training - 1, np.random.default_rng(0).normal(size=64)
        assert lesson.smoothed_energy(s, X, 2) == approx(-4 * logsumexp(X @ s / 4) + s @ s / 2 + 32)
        slopes = [
            (lesson.smoothed_energy(s + nudge, X, 2) - lesson.smoothed_energy(s, X, 2)) / 1e-6
            for nudge in 1e-6 * np.eye(64)
        ]
        assert slopes == approx(s - memory.attend(X, s, 4), abs=1e-4)

    @says("Clean digits come out of pure noise, but they are copies.")
    def test_exact_denoising_copies(self, lesson):
        assert lesson.copied.mean() >= 0.97 and np.abs(np.abs(lesson.path[-1]) - 1).mean() < 0.05
        assert lesson.sigmas[1:] / lesson.sigmas[:-1] == approx(0.9, abs=0.003)

    @says(
        "Four more hidden neurons narrow the gap to the blurred memory.",
        "But 21 templates, which keep as many numbers, stay close behind, and 60 pass the larger machine.",
    )
    def test_four_more_neurons_narrow_the_gap(self, lesson):
        scope = dict(vars(lesson))
        course.run(course.lines_to_try("16")[0], scope)
        assert scope["larger"].log_chances(lesson.test).mean() > lesson.scores["the machine"].mean() + 0.1
        same, more = (lesson.in_groups(0.03, 0, count).log_chances(lesson.test).mean() for count in (21, 60))
        assert (
            -0.6 < same - scope["larger"].log_chances(lesson.test).mean() < 0.1
            and more > scope["larger"].log_chances(lesson.test).mean()
        )

    @says(
        "The chances are the same, and the two steps differ only by as much as different coins would cause."
    )
    def test_scikit_learn_agrees(self, lesson):
        again = lesson.machine.learn(lesson.many, 1, np.random.default_rng(99)).W - lesson.machine.W
        assert lesson.same_chances and np.std(lesson.our_step - lesson.their_step) < 1.3 * np.std(
            lesson.our_step - again
        )
        assert np.corrcoef(lesson.our_step.ravel(), lesson.their_step.ravel())[0, 1] > 0.99
