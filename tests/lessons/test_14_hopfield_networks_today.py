import numpy as np
from every_lesson import Lesson, says


def unit_rows(digits):
    return digits / np.linalg.norm(digits, axis=1, keepdims=True)


class TestHopfieldNetworksToday(Lesson):
    number = "14"

    @says(
        "The memory of 1982 turns every cue into the same blot, and the new one, called *dense*, gives the digits back."
    )
    def test_only_the_dense_memory_holds_a_hundred_digits(self, lesson):
        assert len(np.unique(lesson.rows["1982"], axis=0)) == 1
        assert np.all(lesson.rows["dense"] == lesson.stored[:8], axis=1).sum() >= 7

    @says("At high powers, each end is a pit of its own.")
    def test_a_high_power_parts_the_valleys(self, lesson):
        blunt, sharp = (lesson.dense_energy(lesson.walk, lesson.stored, q) for q in (2, 20))
        assert blunt[-1] > blunt[-2]
        assert sharp[0] < sharp[1] and sharp[-1] < sharp[-2]

    @says(
        "The classical memory is lost by four digits.",
        "Each rise in the power multiplies the capacity, until the memory is nearly as good as the look-up.",
    )
    def test_capacity_rises_with_the_power(self, lesson):
        recalls = np.array(list(lesson.capacity.values()))[:, :, 0]
        assert recalls[0, lesson.counts.index(4)] < 25 and np.all(np.diff(recalls.sum(axis=1)) > 0)

    @says("For stored digits, cold is best: that is *remembering*.")
    def test_stored_digits_like_it_cold(self, lesson):
        errors = np.array(lesson.guessing["stored digits"])[:, 0]
        assert np.all(np.diff(errors[1:]) > 0)

    @says(
        "New digits are harder, and they do best at a middling temperature, where several similar digits each have a say."
    )
    def test_new_digits_like_a_blend(self, lesson):
        mean, low, high = np.transpose(lesson.guessing["new digits"])
        assert high.min() < min(low[0], low[-1])
        assert mean.min() > np.array(lesson.guessing["stored digits"])[:, 0].min()

    @says(
        "We check that this is the same thing, and that the step really goes downhill.",
        "So an attention layer is one step of recall.",
    )
    def test_attention_is_one_step_downhill(self, lesson):
        assert np.allclose(lesson.attention(800 * lesson.masked, lesson.X, lesson.X), lesson.ours)
        assert lesson.falls.all()

    def test_the_classifier_reads_most_new_digits_as_its_remark_says(self, solved):
        new, labels = unit_rows(solved.pixels[-300:]), solved.labels
        guesses = solved.classify(new, solved.X, np.eye(10)[labels[:500]], 0.01)
        assert np.mean(guesses == labels[-300:]) > 0.8

    @says("An edge is cut when $v_i + v_j - 2 v_i v_j = 1$, so")
    def test_the_energy_is_minus_the_cut(self, lesson):
        assert np.allclose(lesson.small(lesson.splits), -lesson.cuts)

    @says("Later, because the bowl must be flatter before the weights can win.")
    def test_a_weak_coupling_chooses_later(self, lesson):
        W, b = lesson.small.W.toarray(), lesson.small.b
        paths = (lesson.bifurcate(lesson.start, W, b, 200, coupling=coupling) for coupling in (0.1, 0.3, 1))
        first_at_a_wall = [np.any(np.abs(path) == 1, axis=1).argmax() for path in paths]
        assert np.all(np.diff(first_at_a_wall) < 0)

    @says(
        "Descent falls far short.",
        "The three that anneal all come within a few edges of the best, whether they use noise, self-feedback "
        "or momentum.",
    )
    def test_annealing_of_any_kind_beats_descent(self, lesson):
        descent, *annealed = map(np.mean, lesson.shortfall.values())
        assert descent > 15 and max(annealed) < 6
