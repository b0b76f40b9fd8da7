import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx

from tcnn_lib import memory


class TestHopfieldNetworksToday(BuiltLesson):
    number = "14"

    @says(
        "The memory of 1982 turns every cue into much the same blot.",
        "The new one, called *dense*, gives the digits back.",
    )
    def test_the_dense_memory_holds_a_hundred_digits(self, lesson):
        blots = np.array(lesson.rows["1982"])
        assert (blots @ blots.T).min() > 0.85 * 64 and not (blots == lesson.stored[:8]).all(axis=1).any()
        assert np.sum((np.array(lesson.rows["dense"]) == lesson.stored[:8]).all(axis=1)) >= 7

    @says(
        "At the low power the crowd drowns the right digit, and at the high power the right digit "
        "drowns the crowd."
    )
    def test_the_crowd_by_hand(self, lesson):
        assert approx((0.12, 0.0004), rel=0.1) == (0.9**20, 10 * 0.6**20) and 10 * 0.6**2 > 0.9**2
        assert lesson.dense_energy(lesson.cues[0], lesson.stored, 40) == approx(
            lesson.dense.energy(lesson.cues[0])
        )

    @says(
        "At $q = 2$ no digit is a valley.",
        "The lowest point of the walk is at neither end, because the crowd of other digits shapes the "
        "landscape.",
        "At $q = 10$ half of the digits are valleys, and at 40 there are 95.",
        "Each of the other five differs from another stored digit by a single pixel, so the two share"
        " one pit.",
        "At 40, each end of the walk is a narrow pit, with a flat plain between.",
    )
    def test_higher_powers_make_valleys(self, lesson):
        assert lesson.valley_count[2] == 0 and lesson.valley_count[10] == 50 and lesson.valley_count[40] == 95
        lost = [s for s in lesson.stored if not lesson.is_valley(s, lesson.stored, 40)]
        assert all(1 in (lesson.stored != s).sum(axis=1) for s in lost)
        low, high = (lesson.dense_energy(np.array(lesson.walk), lesson.stored, q) for q in (2, 40))
        assert low.max() > max(low[0], low[-1]) and 0 < low.argmin() < len(low) - 1
        assert high[[0, -1]].max() < -0.99 and high[4:-4].min() > -0.05 and list(lesson.labels[:2]) == [0, 1]

    @says(
        "The slopes rise by about 1 for each step in $q$, as the law says.",
        "On the right only $P$ is logarithmic, so the rising line is an exponential: each further "
        "neuron multiplies the capacity.",
        "Just 14 neurons hold hundreds of patterns.",
    )
    def test_the_capacity_laws(self, lesson):
        for q, slope in lesson.slopes.items():
            assert q - 1.65 < slope < q - 0.8
        assert (np.diff(np.log(lesson.exponential)) > 0.4).all() and lesson.exponential[-1] >= 200

    @says("A warm memory returns a blend, and a cold one returns the best match.")
    def test_one_step_by_hand(self, solved):
        for T, share in [(1, 0.62), (0.1, 0.993)]:
            assert solved.recalled(np.array([0.8, 0.3]), np.eye(2), T) == approx([share, 1 - share], abs=3e-3)

    @says("**An attention layer is one step of a Hopfield memory.**")
    def test_attention_is_recall(self, lesson, solved):
        assert lesson.by_memory == approx(lesson.by_formula) and lesson.falls.all()
        assert np.array(solved.attention(800 * lesson.wiped, lesson.X, lesson.X)) == approx(lesson.by_memory)

    @says("One cue alone comes back as it should, but in company it comes back faint.")
    def test_a_softmax_with_no_axis(self, lesson):
        alone, together = (
            lesson.recall_all(cues, np.eye(2), 0.1)[0] for cues in (lesson.two_cues[:1], lesson.two_cues)
        )
        assert alone[0] > 0.99 and together.sum() < 0.3

    @says(
        "A high $T$ returns the average of everything.",
        "A low one returns a single stored digit, which is usually the right one.",
    )
    def test_the_temperature_blends(self, lesson):
        assert np.abs(memory.attend(lesson.X, lesson.wiped, 1) - lesson.X.mean(axis=0)).max() < 0.02
        assert (
            np.mean(np.abs(memory.attend(lesson.X, lesson.wiped, 0.001) - lesson.X).max(axis=1) < 0.02) > 0.7
        )

    @says(
        "For stored digits, cold is best: that is *remembering*.",
        "New digits are harder, and they do best at a middling temperature, where several similar "
        "digits each have a say.",
    )
    def test_remembering_and_generalising(self, lesson):
        old, new = (np.array(errors)[:, 0] for errors in lesson.guessing.values())
        assert (
            old.argmin() <= 1
            and new.argmin() in (3, 4)
            and (new[:4] > old[:4]).all()
            and new.min() < new[0] - 0.01
        )

    @says("The best split cuts 17 of the 20 marriages, and the three red ones are left.")
    def test_the_best_seating(self, lesson):
        assert (
            lesson.seating(lesson.best_split) == -17
            and lesson.answer.size == 17
            and lesson.florence.number_of_edges() == 20
        )

    @says(
        "Later, because the bowl must be flatter before the weights can win.",
        "The balls find the best split, or come within one marriage of it.",
    )
    def test_the_balls_choose(self, lesson):
        paths = [
            lesson.bifurcate(lesson.near_zero, lesson.seating.W.toarray(), lesson.seating.b, alpha)
            for alpha in np.arange(2, 9) / 20
        ]
        walls = [np.argmax(np.abs(path).max(axis=1) == 1) for path in paths]
        assert (
            walls == sorted(walls, reverse=True)
            and max(lesson.seating(path[-1] > 0) for path in paths) <= -16
        )

    @says(
        "Simulated bifurcation and annealing are within half a point of each other.",
        "Transient chaos is a little behind those two, and repeated descents are last.",
    )
    def test_three_ways_to_anneal(self, lesson):
        *annealed, descents = lesson.results.means().mean()
        assert (
            abs(annealed[0] - annealed[2]) < 0.5
            and annealed[1] == max(annealed)
            and np.ptp(annealed) < 1.2
            and descents > max(annealed) + 0.3
        )
