from dataclasses import replace

import numpy as np
from every_lesson import Lesson, says
from pytest import approx

from tcnn_lib import chaos, minimise, tsp
from tcnn_lib.dynamics import HopfieldTank


def broken(lesson, limit=None, **changes):
    rule = replace(lesson.tcnn, **changes)
    return tsp.solve(lesson.ten, rule, distance_weight=1, runs=64, seed=lesson.SEED, max_sweeps=limit)


def period(lesson, z):
    """Of the lone neuron's orbit, or None if it is longer than 50."""
    v = lesson.f(lesson.neuron_orbit(z, 3000)[-200:])
    return next((lag for lag in range(1, 51) if np.allclose(v[lag:], v[:-lag], atol=1e-4)), None)


class TestTransientChaos(Lesson):
    number = "09"

    @says(
        r"But $\varepsilon = 0.004$ makes $f$ very steep, and the output jumps to $0.95$.",
        r"That is far too high, so $u$ falls to $0.0108 - 0.08 \times 0.30 = -0.013$, and the output crashes to $0.03$.",
        "The code agrees with our hand calculation.",
    )
    def test_the_neuron_by_hand(self, lesson):
        u = lesson.neuron_orbit(0.08, 2)
        assert u.round(3).tolist() == [0, 0.012, -0.013] and lesson.f(u).round(2).tolist() == [
            0.5,
            0.95,
            0.03,
        ]

    @says(
        "At 0.075 the orange orbit never repeats, though 0.08 happens to lie in a calm window.",
        "At 0.045 it alternates between two values.",
        "At 0.03 it rests on one, close to the dotted line at $I_0$.",
    )
    def test_the_neuron_calms_in_stages(self, lesson):
        assert lesson.neuron_exponent(0.075) > 0 > lesson.neuron_exponent(0.08)
        assert [period(lesson, z) for z in (0.075, 0.045, 0.03)] == [None, 2, 1]
        assert lesson.f(lesson.neuron_orbit(0.03, 260)[-1]) == approx(lesson.i0, abs=0.02)

    @says(
        "It is positive only for $z$ above about 0.06, and even there calm windows interrupt it.",
        "The last two branches meet near it, so the bound was a close one.",
    )
    def test_where_the_chaos_and_the_branches_end(self, lesson):
        exponents = lesson.neuron_exponent(lesson.z_decay)
        assert lesson.z_decay[exponents > 0.01].min() == approx(0.06, abs=0.005)
        assert exponents[lesson.z_decay > 0.065].min() < 0
        assert [period(lesson, z) for z in (0.035, 0.0304)] == [2, 1]

    @says("Our code has found the shortest of the three tours.")
    def test_our_code_solves_four_cities(self, lesson):
        assert tsp.decode(lesson.four, lesson.ours[-1].reshape(4, 4)).length == approx(1.3418, abs=1e-4)

    @says("On the right, the two programs agree at first, and then drift completely apart.")
    def test_rounding_parts_two_programs(self, lesson):
        assert lesson.difference[:16].max() < 1e-3 and lesson.difference.max() > 0.5

    @says("Only near sweep 370 does the blur sharpen into a tour.")
    def test_the_tour_appears_late(self, lesson):
        first = next(t for t, v in enumerate(lesson.ten_run.v) if tsp.decode(lesson.ten, v))
        assert first == approx(370, abs=40)

    @says(
        "Even the fastest cooling finds the best of the 181,440 tours in more than 97% of runs.",
        "The two slowest almost never miss, and pay for that in sweeps.",
        "On the classic ten cities it finds the best tour almost every time.",
    )
    def test_every_cooling_rate_is_reliable(self, lesson):
        optimal = [runs.optimal.mean() for runs in lesson.by_beta.values()]
        assert min(optimal) > 0.97 and min(optimal[2:]) > 0.99
        assert np.all(np.diff([runs.sweeps.mean() for runs in lesson.by_beta.values()]) > 0)

    @says("Compare that with lesson 05, where descent missed it in most runs.")
    def test_descent_mostly_misses(self, lesson):
        assert tsp.solve(lesson.ten, HopfieldTank(), runs=100, seed=lesson.SEED).optimal.mean() < 0.5

    @says(
        "Either change is ruinous.",
        r"From $z_0 = 0.03$ most runs miss the best tour, and so do most runs from $z_0 = 0.08$ with $\beta = 0.05$.",
    )
    def test_weak_feedback_or_fast_cooling_is_ruinous(self, lesson):
        assert broken(lesson, z0=0.03, beta=0.005).optimal.mean() < 0.2
        assert broken(lesson, beta=0.05).optimal.mean() < 0.2

    @says(
        "But now try $z_0 = 0.03$ with the slowest cooling: most runs succeed again.",
        "What the network needs is *time* to forget its random start before it chooses, and either strong "
        "feedback or slow cooling gives it that.",
    )
    def test_time_mends_it(self, lesson):
        assert broken(lesson, z0=0.03, beta=0.001, limit=700).optimal.mean() > 0.5
        assert "optimal 100%" in lesson.break_it.draw(z0=0.12, beta=0.001).get_title()

    @says("At $z_0 = 0$, which is plain descent, most runs give no tour at all.")
    def test_no_feedback_gives_no_tour(self, lesson):
        assert broken(lesson, z0=0).valid.mean() < 0.5

    @says("Noise fills the plane.", "The chaotic set is more than a curve, and much less than an area.")
    def test_the_chaotic_set_is_thin(self, lesson):
        assert list(lesson.counts) == ["chaos: dimension 1.4", "noise: dimension 2.0"]

    @says(
        "As $z$ falls, the set shrinks from about half of the 100 dimensions to a single point.",
        "The last column says otherwise: it wanders among *blurs* of tours, and visits no tour at all.",
    )
    def test_the_set_shrinks_and_holds_no_tour(self, lesson):
        strong, weak = (
            chaos.lyapunov_dimension(
                chaos.network_exponents(lesson.ten_energy, lesson.tcnn, z, seed=lesson.SEED)
            )
            for z in (0.08, 0.035)
        )
        assert strong == approx(50, abs=10) and weak < 0.5
        for z in (0.08, 0.06, 0.05, 0.035):
            held = replace(lesson.tcnn, z0=z, beta=0)
            runs = minimise(lesson.ten_energy, held, runs=3, seed=lesson.SEED, max_sweeps=500, trace=True)
            assert not any(tsp.decode(lesson.ten, v) for trace in runs.traces for v in trace.v[1:])

    @says(
        "None of the four exponents is above zero, where full steps gave up to +0.4.",
        "So we find no sign of chaos in quarter steps.",
    )
    def test_quarter_steps_are_calm(self, lesson):
        assert max(lesson.exponents) < 0.005
        full = chaos.network_exponents(lesson.ten_energy, lesson.tcnn, 0.08, count=1, seed=lesson.SEED)
        assert full[0] == approx(0.4, abs=0.1)

    @says(
        "Yet they find the best tour in over 90% of runs, where $z = 0$ almost never does.",
        "**Most of the gain comes from the fading bowl.**",
    )
    def test_the_bowl_does_most_of_the_work(self, lesson):
        assert lesson.on_ten["z = 0"].optimal.mean() < 0.01
        assert lesson.on_ten["quarter steps"].optimal.mean() > 0.9

    @says(
        "The full steps add the last few points, and that gap is real: the intervals do not overlap.",
        "Synchronous updates lose a few points too.",
    )
    def test_full_steps_in_turn_add_a_few_points(self, lesson):
        optimal = {name: runs.optimal_rate for name, runs in lesson.on_ten.items()}
        assert max(optimal["quarter steps"].high, optimal["synchronous"].high) < optimal["TCNN"].low

    @says(
        "The near-perfect score is gone.",
        "The TCNN tends to solve a map nearly always or nearly never, because every start leads to the same blur.",
    )
    def test_other_maps_are_all_or_nothing(self, lesson):
        shares = np.array(lesson.shares["TCNN"])
        assert shares.mean() < 85 and np.mean((shares <= 25) | (shares >= 75)) > 0.6

    @says(
        "On several maps that blur is not even a tour: with $W_2 = 1$, a remote city's two legs can cost more "
        "than the penalty for dropping it.",
        "The library's defaults repair that.",
    )
    def test_the_defaults_keep_tours_valid(self, lesson):
        assert sum(one["TCNN"].valid.mean() < 0.5 for one in lesson.others) >= 2
        assert np.mean([one["TCNN, defaults"].valid for one in lesson.others]) > 0.97

    @says("Compared map by map, we find no clear lead for the TCNN over its chaos-free control.")
    def test_chaos_has_no_clear_lead(self, lesson):
        mean, low, _ = lesson.lead
        assert low < 0 and abs(mean) < 15

    @says("And 2-opt, in three or so sweeps, beats both on average.")
    def test_two_opt_beats_both(self, lesson):
        optimal = {name: np.mean(shares) for name, shares in lesson.shares.items()}
        assert max(optimal["TCNN"], optimal["quarter steps"]) < optimal["2-opt"]
        assert np.mean([one["2-opt"].sweeps for one in lesson.others]) == approx(3, abs=1)

    @says(
        "The first two rows look like a triumph for chaos.",
        "With $I_0 = 0.65$ that is the point $(0.3, 0.3)$, in the right valley.",
        "With $I_0 = 0.35$ it is $(-0.3, -0.3)$, and every run falls into the trap.",
    )
    def test_the_bowl_chooses_the_valley(self, lesson):
        plain, chaotic, calm, misled = (
            np.mean(lesson.E(*lesson.descend(lesson.starts, *settings)[-1]) < 0.01)
            for settings in [(0, 0.65), (0.08, 0.65), (0.08, 0.65, 0.25), (0.08, 0.35)]
        )
        assert plain < 0.6 and (chaotic, calm, misled) == (1, 1, 0)
