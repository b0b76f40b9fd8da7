import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx
from scipy.special import expit

from tcnn_lib import chaos


class TestChaoticNeurons(BuiltLesson):
    number = "08"

    @says("Pictures and their negatives come, dissolve and give way to others, like thoughts in a daydream.")
    def test_pictures_come_and_go(self, lesson):
        m = lesson.overlaps(lesson.dreams[0, :96])
        assert (
            np.sum((np.abs(m) >= 0.8).any(axis=0)) >= 2
            and m.min() <= -0.8
            and np.abs(m).max(axis=1).min() < 0.6
        )

    @says(
        "The drive never changes, and yet the neuron fires, rests, and fires again.",
        "The first line is the column $u$ of our table.",
        "The second agrees until the neuron lands close to its threshold, at $u = 0.01$.",
        "There the sigmoid gives only a partial spike, of 0.62, and so the neuron tires less.",
    )
    def test_the_tiring_neuron_by_hand(self, lesson):
        by_step, graded = (lesson.tiring_neuron(0.5, 5, f) for f in (lesson.step, lesson.sigmoid))
        assert by_step == approx([0.5, -0.5, -0.2, 0.01, -0.843]) and lesson.step(by_step).tolist() == [
            1,
            0,
            0,
            1,
            0,
        ]
        assert graded[:4] == approx(by_step[:4], abs=1e-3) and graded[4] > by_step[4] + 0.3
        assert lesson.sigmoid(graded[3]) == approx(0.62, abs=0.005)

    @says(
        r"Check it on the table, where $a = 0.3 \times 0.5 = 0.15$: from $u = 0.5$ we get $0.35 - 1 + "
        "0.15 = -0.5$."
    )
    def test_the_map_is_the_tiring_neuron(self, lesson, solved):
        assert solved.aihara_step(0.5, 0.15, 0.7, 1, 0.02) == approx(-0.5)
        assert solved.aihara_outputs(0.5, 0.15, 0.7, 1, 0.02, 9) == approx(
            lesson.sigmoid(lesson.tiring_neuron(0.5, 10, lesson.sigmoid)[1:])
        )

    @says(
        r"When the neuron is firmly on or firmly off, $v\,(1 - v)$ is 0, and the slope is a gentle "
        "0.7, which shrinks errors.",
        r"At the threshold, $v = \tfrac12$, it is $0.7 - 12.5 = -11.8$.",
        "No: chaos comes and goes.",
        "At $a = 0.35$ the orbit often lands on the cliff, and the exponent is positive.",
        "At 0.3 and at 0.5 it keeps away from the steep part, and the neuron fires once in three "
        "steps and once in two.",
    )
    def test_chaos_comes_and_goes(self, lesson):
        assert approx((-11.8, 0.7)) == (lesson.K - lesson.Z * 0.25 / lesson.EPSILON, lesson.K)
        regular, chaotic, alternating = (lesson.long_orbit(a) for a in (0.3, 0.35, 0.5))
        assert lesson.exponent_of(chaotic) == approx(0.356, abs=0.03)
        assert max(lesson.exponent_of(regular), lesson.exponent_of(alternating)) < 0
        assert [np.mean(u > 0) for u in (regular, alternating)] == approx([1 / 3, 1 / 2], abs=0.002)
        assert (
            min(np.abs(regular).min(), np.abs(alternating).min()) > 0.07
            and np.mean(np.abs(chaotic) < 0.07) > 0.3
        )

    @says(
        "The firing rate climbs a staircase.",
        "Most of the chaos lives *between* the flat parts, where the neuron cannot choose a rhythm.",
        "There is also chaos at the two ends, where the output varies without ever crossing ½, so "
        "that the rate is 0 or 1.",
    )
    def test_the_firing_rate_is_a_staircase(self, lesson):
        for rhythm in (1 / 4, 1 / 3, 1 / 2, 2 / 3):
            assert np.sum(np.abs(lesson.firing_rates - rhythm) < 0.001) > 20
        locked = (
            np.min(np.abs(lesson.firing_rates[:, None] - [0, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1]), axis=1)
            < 0.001
        )
        assert all(lesson.exponents[lesson.firing_rates == end].max() > 0.3 for end in (0, 1))
        assert np.mean(~locked[lesson.exponents > 0.05]) > 0.5 > np.mean(~locked)

    @says(
        r"Each of the heart's 56 black pixels then hears all the others, and its $\bar h$ soon lies "
        "between about 10 and 22.",
        r"While it keeps firing, its $\zeta$ goes from 0 to $-10 + 4 = -6$, then to $-5.4 - 6 = "
        "-11.4$, and then to $-16.3$.",
        "So the heart breaks up within four sweeps.",
    )
    def test_the_heart_tires_within_four_sweeps(self, lesson):
        states, black = (
            [np.concatenate([lesson.stored[0], np.zeros(100)])],
            np.flatnonzero(lesson.stored[0] > 0),
        )
        for _ in range(4):
            states.append(lesson.memory_map(states[-1]))
        assert len(black) == 56 and [states[2][black].min(), states[2][black].max()] == approx(
            [10, 22], abs=0.6
        )
        assert [state[100 + black].min() for state in states[1:4]] == approx([-6, -11.4, -16.3], abs=0.06)
        assert lesson.overlaps(expit((states[4][:100] + states[4][100:]) / 0.1))[0] < 0.3

    @says(
        "After a few mixed sweeps comes the heart's negative, since it needs just the neurons that "
        "have rested."
    )
    def test_the_negative_comes_next(self, lesson, solved):
        m = lesson.overlaps(lesson.dreams[0, :12])[:, 0]
        assert m[1] > 0.95 and m.min() < -0.8
        assert np.array(solved.daydream(lesson.hebb_W, lesson.hearts[0], 5)) == approx(
            lesson.dreams[0, 1:6], abs=0.01
        )

    @says(
        "Without fatigue, the network stays with the heart.",
        "With it, the network visits all four pictures in most runs, and its exponent is positive: "
        "this is chaos.",
        "But the steep network wanders almost as widely, with a *negative* exponent.",
    )
    def test_the_wandering_comes_from_the_fatigue(self, lesson):
        tired, rested, steep = lesson.visits.values()
        assert np.mean(tired == 4) > 0.6 and max(rested) == 1 and min(steep) >= 3
        assert min(lesson.largest["tired"]) > 0 > max(lesson.largest["tired, steep"])

    @says(
        "The exponent, in the title on the right, is positive, so this is chaos.",
        "At most sweeps it is no tour at all, even if the map on the left lacks only one detail.",
        "The network finds short tours again and again, and throws each one away.",
    )
    def test_the_network_finds_short_tours_and_leaves_them(self, lesson):
        first = lesson.lengths[0]
        assert lesson.nozawa_sweep(lesson.some_state.astype(float)) == approx(
            lesson.searches[0].u[101].ravel(), abs=1e-4
        )
        assert lesson.exponent > 0.02 and np.isnan(first).mean() > 0.5
        assert np.sum((first[:-1] < 2.8) & np.isnan(first[1:])) > 5

    @says("On the example it reports nothing but NaN.")
    def test_a_record_of_nan_is_never_beaten(self, lesson):
        assert np.isnan(lesson.best_so_far(np.array([np.nan, 3.5, np.nan, 3.9, 2.8]))).all()

    @says(
        "Nozawa's network comes within about half a per cent of the best tour, with no dice at all.",
        "That is far better than guessing, and within two points of both rivals.",
    )
    def test_fatigue_searches_as_well_as_noise(self, lesson):
        gap = lesson.results.means().mean()
        assert gap["Nozawa"] < 0.7 and all(abs(mean) < 2 for mean, _, _ in lesson.behind.values())
        assert gap["1,000 random tours"] > 5

    @says(
        "Nearly all the runs have *seen* the best tour, but at any one moment most of them are on no "
        "tour at all.",
        "Waiting longer does not help.",
    )
    def test_it_searches_but_cannot_stop(self, lesson):
        assert (
            lesson.is_best.any(axis=1).mean() >= 0.85
            and lesson.is_tour[:, [250, 500, 1000]].mean(axis=0).max() < 0.5
        )
        assert lesson.is_tour[:, 800:].mean() == approx(lesson.is_tour[:, 200:400].mean(), abs=0.04)

    @says(
        "Weak coupling leaves a cloud, with a calm window near 0.25.",
        "With strong coupling the cloud collapses onto the diagonal, but it still fills that line: "
        "the pair is chaotic *together*.",
        "On the right, the firing rate rises with the input, from rarely to always.",
    )
    def test_two_oscillators_are_chaotic_together(self, lesson):
        def exponent(omega):
            def step(x):
                F = [[4], [3.9]] * x * (1 - x)
                return (F + omega * F.sum(axis=0)) / (1 + 2 * omega)

            return chaos.map_exponents(step, [0.2, 0.7])[0]

        assert min(exponent(0.05), exponent(4)) > 0.2 and exponent(0.25) < 0
        assert lesson.in_step_rates[0] < 0.05 and lesson.in_step_rates[-1] == 1
