from dataclasses import replace

import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx

from tcnn_lib import chaos, tsp


def per_cent(estimate):
    return 100 * estimate[2]


class TestTransientChaos(BuiltLesson):
    number = "09"

    @says("A haze of possible legs condenses into one tour, and it is the shortest of all 181,440.")
    def test_the_haze_becomes_the_best_tour(self, lesson):
        assert [tsp.decode(lesson.ten, lesson.one_run.at(t)) for t in (40, 140, 320)] == [None] * 3
        assert tsp.decode(lesson.ten, lesson.one_run.at(600)).length == approx(2.690671)

    @says("The code agrees with our table.")
    def test_the_first_steps_by_hand(self, lesson):
        assert lesson.lone_orbit([0.08] * 3) == approx([0, 0.012, -0.013], abs=5e-4)
        assert lesson.f(lesson.lone_orbit([0.08] * 3)) == approx([0.5, 0.953, 0.03], abs=4e-3)

    @says(
        "At 0.075 the orbit never repeats.",
        "At 0.045 it alternates between two values.",
        "At 0.03 it rests on one, close to the dotted line at $I_0$.",
        "(At 0.08 a lone neuron happens to be in a very narrow calm window, like those of the logistic map.)",
    )
    def test_the_chaos_ends_in_stages(self, lesson):
        def values(z):
            return np.unique(lesson.f(lesson.lone_orbit([z] * 900)[800:]).round(4))

        assert lesson.lone_exponent(0.075) > 0.1 > 0 > lesson.lone_exponent(0.08) and len(values(0.075)) > 50
        assert len(values(0.045)) == 2 and values(0.03) == approx([0.65], abs=0.02)

    @says(
        "The cloud gathers into four branches, then two, then one: these are **reverse bifurcations**.",
        "It is positive only for $z$ above about 0.06, and even there calm windows interrupt it.",
        "The last two branches meet near it, so our limit is close to the true one. (That is about "
        "0.033, where the exponent touches zero. The branches meet a little later, since the swings "
        "need time to die away.)",
    )
    def test_reverse_bifurcations(self, lesson):
        periods = [
            len(np.unique(lesson.lone_orbit([z] * 1100)[1000:].round(6)))
            for z in (0.057, 0.045, 0.034, 0.032)
        ]
        assert periods == [4, 2, 2, 1]
        assert lesson.fading[lesson.fading_exponents > 0.01].min() == approx(0.06, abs=0.003)
        assert lesson.fading_exponents[lesson.fading > 0.063].min() < 0

    @says(
        "So the neuron turns off, and the push from its own self-feedback is about three times that "
        "from all the others."
    )
    def test_one_update_by_hand(self, lesson, solved):
        assert lesson.f(0.01) == approx(0.92, abs=0.005) and solved.new_state(
            0.01, 0.92, -0.5, 0.08
        ) == approx(-0.0201)
        assert lesson.f(-0.0201) < 0.01 and approx(3, abs=0.2) == 0.0216 / 0.0075
        start = lesson.one_run.u[0].ravel().astype(float)
        ours = solved.tcnn_run(start, lesson.ten_W, lesson.ten_b, 0.08, 0.003, 12)
        assert np.array(ours) == approx(lesson.one_run.v[1:13].reshape(12, 100), abs=1e-2)

    @says(
        "For over 200 sweeps the energy jumps about, and the grid flickers.",
        "By sweep 260 the curve is smooth, but the grid is a blur, in which each city is spread over "
        "several positions.",
        "Between sweeps 320 and 420 the blur sharpens into a tour, which stays.",
    )
    def test_three_acts(self, lesson):
        jumps = np.abs(np.diff(lesson.one_run.energy))
        assert (
            jumps[50:150].mean() > 0.3
            and jumps[190:210].mean() > 0.05
            and jumps[260:310].mean() < 0.03
            and lesson.one_run.at(280).max() < 0.7
        )
        is_tour = ~np.isnan(tsp.tour_lengths(lesson.ten, lesson.one_run.v))
        assert 320 < is_tour.argmax() < 420 and is_tour[420:].all()

    @says(
        "Even the fastest cooling finds the best of the 181,440 tours in more than 95% of runs, where"
        " the descent misses it in most.",
        "The two slowest hardly ever miss.",
    )
    def test_the_triumph(self, lesson):
        descent, *by_beta = (runs.optimal.mean() for runs in lesson.results.values())
        assert descent < 0.5 and min(by_beta) > 0.95 and min(by_beta[2:]) > 0.993

    @says(
        "Either change is ruinous, since most runs then miss the best tour, but fast cooling is "
        "worse: it often gives no tour at all.",
        "At $z_0 = 0$, which is a plain descent, most runs give no tour at all.",
    )
    def test_either_change_is_ruinous(self, lesson):
        assert (
            max(lesson.short_runs(0.03, 0.005).optimal.mean(), lesson.short_runs(0.08, 0.1).optimal.mean())
            < 0.5
        )
        assert lesson.short_runs(0, 0.005).valid.mean() < 0.5
        assert lesson.short_runs(0.08, 0.1).valid.mean() < 0.6 < lesson.short_runs(0.03, 0.005).valid.mean()

    @says(
        "With full steps the network is chaotic down to about $z = 0.05$.",
        "With quarter steps no exponent is above 0.0.",
        "An exponent that rounds to 0.0 could still hide weak chaos, but the last line rules that out: with $z$ held "
        "fixed, the twin stops flickering.",
    )
    def test_the_twin_is_calm(self, lesson):
        full, quarter = np.transpose(list(lesson.largest.values()))
        assert full[:3].min() > 0.05 and full[3] < 0.01 and quarter.max() < 0.02
        run = lesson.on_ten(
            replace(lesson.tcnn, z0=0.035, beta=0), runs=1, max_sweeps=800, trace=True
        ).traces[0]
        assert max(*lesson.flickers, np.abs(np.diff(run.v[-50:], axis=0)).max()) < 0.01

    @says(
        "With no chaos, the twin still finds the best tour in over 90% of runs.",
        "But the TCNN leads by some six points, and the two intervals do not overlap.",
    )
    def test_the_twin_is_a_little_behind(self, lesson):
        chaotic, calm = (runs.optimal_rate for runs in lesson.first_try.values())
        assert (
            per_cent(calm) > 90
            and per_cent(chaotic) - per_cent(calm) == approx(6, abs=2)
            and chaotic[3] > calm[4]
        )

    @says("It is not: the twin's bowl is far flatter.")
    def test_the_twin_was_cooled_too_fast(self, lesson, solved):
        wanted = lesson.bowl_depth(0.9, 0.015, 0.08, 0.003, 100)
        assert lesson.bowl_depth(*lesson.twin_settings(0.9, 0.015, 0.08, 0.003, 0.25), 400) < wanted / 2
        assert lesson.bowl_depth(*solved.twin_settings(0.9, 0.015, 0.08, 0.003, 0.25), 400) == approx(
            wanted, rel=1e-3
        )

    @says("The six points are gone: with no chaos, the twin finds the best tour in over 99% of runs.")
    def test_the_fair_twin_is_level(self, lesson):
        chaotic, calm = lesson.second_try.values()
        assert calm.optimal.mean() > 0.99 and calm.sweeps.mean() == approx(4 * chaotic.sweeps.mean(), rel=0.1)

    @says(
        "At equal sweeps, on the left, the TCNN is far ahead when the budget is small.",
        "At equal simulated time, on the right, the twin is never more than about ten points behind, "
        "and from a time of 400 on the two are level.",
    )
    def test_full_steps_buy_speed(self, lesson):
        full, quarter = (
            np.array([per_cent(one) for one in rates]) for rates in (lesson.full_steps, lesson.quarter_steps)
        )
        assert (full - quarter)[:2].min() > 40
        assert (full[:4] - quarter[2:]).max() < 13 and np.abs(full[2:4] - quarter[4:]).max() < 3

    @says(
        "From the old, firm start, 100 sweeps are too few for the calm network, though 400 are enough.",
        "From a grey start it does as well as the chaotic one, in the same 100 sweeps.",
    )
    def test_strong_feedback_erases_a_bad_start(self, lesson):
        chaotic, calm, grey_chaotic, grey_calm, patient = map(per_cent, lesson.skipping.values())
        assert calm < 30 and min(chaotic, grey_chaotic, grey_calm) > 95 and patient > 90
        shallow_twin = lesson.replace(lesson.twin, z0=lesson.rho * 0.035)
        assert per_cent(lesson.success(shallow_twin, 400, 0.015 / 0.035)) < 30
        assert per_cent(lesson.success(lesson.twin, 400)) > 85

    @says(r"Slower cooling rescues much of the calm start: try $z_0 = 0.03$ with $\beta = 0.002$.")
    def test_time_rescues_the_calm_start(self, lesson):
        assert lesson.short_runs(0.03, 0.002).optimal.mean() > 0.4
        assert lesson.ALPHA == 0.015 and lesson.tcnn.i0 == 0.65  # as in the spring that is worked by hand

    @says(
        "The near-perfect score is gone.",
        "Our TCNN tends to solve a map nearly always or nearly never, because every start leads to "
        "the same blur.",
        "On several maps it mostly gives no tour at all.",
        "The library's settings repair that.",
        "The printed difference is small beside the differences between maps, so here too we find no "
        "clear lead for chaos.",
    )
    def test_the_settings_fit_one_map(self, lesson):
        ours = lesson.optimal["our TCNN"]
        assert ours.mean() < 75 and np.mean((ours <= 25) | (ours >= 75)) >= 0.7
        assert np.sum(lesson.valid["our TCNN"] < 50) >= 2 and lesson.valid["library's TCNN"].mean() > 98
        assert abs(lesson.lead) < 12 and lesson.low < 2

    @says("The states lie on a thin loop, and most of the plane is never visited.")
    def test_the_attractor_is_thin(self, lesson):
        assert lesson.boxes_filled(lesson.visited, 128) < 0.15 * 128**2
        assert (
            lesson.lone_exponent(0.05)
            < 0.05
            < chaos.network_exponents(lesson.pair.build(), lesson.tcnn, 0.05, sweeps=2000)[0]
        )

    @says("Noise fills the plane.", "The chaotic set is more than a curve, and much less than an area.")
    def test_a_fractional_dimension(self, lesson):
        assert (
            lesson.box_dimension(lesson.noise) == approx(2, abs=0.02)
            and 1.2 < lesson.box_dimension(lesson.visited) < 1.55
        )

    @says(
        "So the **Lyapunov dimension** is $3 + 0.3/0.6 = 3.5$.",
        "As $z$ falls, the set shrinks from about half of the 100 dimensions to a single point.",
        "But in 1,000 sweeps it visits no tour at all.",
    )
    def test_the_set_shrinks_and_holds_no_tour(self, lesson):
        assert chaos.lyapunov_dimension([0.4, 0.1, -0.2, -0.6]) == approx(3.5)
        sizes = list(lesson.dimensions.values())
        assert (
            sizes == sorted(sizes, reverse=True)
            and 40 < sizes[0] < 65
            and sizes[-1] < 0.5
            and not any(lesson.tours_seen.values())
        )

    @says(
        "On the right, plain descent reaches the minimum from a little over half of 500 random "
        "starts, and chaos from all of them.",
        "The calm twin does as well, and with $I_0 = 0.35$ the same chaos falls into the trap every time.",
    )
    def test_the_bowl_chooses_the_valley(self, lesson):
        assert list(map(per_cent, lesson.reached.values())) == approx([55, 100, 100, 0], abs=10)
        assert [one[0] for one in lesson.reached.values()][1:] == [500, 500, 0] and lesson.path[-1] == approx(
            [0.7, 0.5], abs=0.02
        )
