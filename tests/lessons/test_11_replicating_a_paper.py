import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx


def per_cent(estimate):
    return 100 * estimate[2]


class TestReplicatingAPaper(BuiltLesson):
    number = "11"

    @says("Wild motion narrows, and is over by about step 1,000.")
    def test_the_motion_narrows_and_ends(self, lesson):
        u = lesson.one_run.u[:, 0, 0]
        assert np.ptp(u[:200]) > 2 * np.ptp(u[600:700]) and np.ptp(u[960:]) < 0.02 and 920 < len(u) < 1150

    @says(
        r"At $z = 5$ its next state is $0.9 \times 0.3 + 5 \times 0.368 = 2.11$.",
        "That was a large change, of 1.81, for which $g$ is only 0.001.",
    )
    def test_two_steps_by_hand(self, solved):
        alone = np.zeros((1, 1)), np.zeros(1)
        first = solved.yang_step(np.array([0.3]), np.array([0.1]), 5, *alone)
        assert first == approx(2.11, abs=0.005) and solved.g(first - 0.3) == approx(0.001, abs=1e-4)
        second = solved.yang_step(first, np.array([0.3]), 5, *alone)
        assert second == approx(1.90, abs=0.005) and 5 * solved.g(second - first) < -1.8

    @says(
        "$p_2$ sets where the peak is, and so how widely the neuron swings.",
        "$p_1$ is the slope at zero, and a smaller one gives a narrower swing that ends sooner.",
    )
    def test_what_the_two_settings_do(self, lesson):
        usual, wide, brief = (lesson.lone_neuron(lesson.fading, *p) for p in [(5, 5), (5, 2.5), (2, 5)])
        assert np.ptp(wide) / np.ptp(usual) == approx(2, abs=0.3)
        assert np.ptp(brief[740:800]) < 0.01 < 0.1 < np.ptp(usual[740:800])

    @says(
        "Two programs for a chaotic rule agree only for the first steps, because each rounds "
        "differently, and chaos magnifies the difference."
    )
    def test_the_library_agrees_only_at_first(self, lesson, solved):
        ours = np.array(
            solved.yang_run(
                lesson.one_run.u[0].ravel().astype(float), lesson.four_W, lesson.four_b, 5, 0.0035, 200
            )
        )
        apart = np.abs(ours - lesson.one_run.u[1:201].reshape(200, 16)).max(axis=1)
        assert apart[:4].max() < 1e-3 and apart[150:].max() > 0.5

    @says("Its first step is right, and from then on it only fades, whatever $z$ is.")
    def test_the_faulty_neuron_only_fades(self, lesson, solved):
        for z in (1, 5):
            faulty = lesson.lone_states(0.1, 0.3, z, 5)
            assert faulty[0] == solved.lone_states(0.1, 0.3, z, 5)[0] and faulty[1:] == approx(
                0.9 * faulty[:-1]
            )

    @says(
        "Much of claim A holds: there is real chaos, in bursts during the first 300 steps, and it "
        "fades to rest.",
        "From step 400 to step 900 the exponent is never clearly positive, and the neuron only "
        "*oscillates*, in a swing that shrinks.",
        "Near step 920 the swing dies, and the exponent turns negative for good.",
    )
    def test_bursts_of_chaos_then_a_swing(self, lesson):
        assert (
            lesson.exponents[lesson.times < 300].max() > 0.1
            and lesson.exponents[lesson.times < 300].min() < 0.02
        )
        assert (
            lesson.exponents[lesson.times >= 400].max() < 0.03
            and lesson.exponents[lesson.times > 930].max() < 0
        )
        u = lesson.lone_neuron(lesson.fading)
        assert np.ptp(u[400:450]) > np.ptp(u[600:650]) > np.ptp(u[850:900]) > 0.01 > np.ptp(u[1000:])

    @says(r"For $\beta = 0.0035$ that is step 920, just as we saw.")
    def test_the_limit_by_hand(self, solved):
        assert np.log(25) / 0.0035 == approx(920, abs=1) and solved.swing_growth(0.9, 0.19) == approx(
            np.sqrt(0.95)
        )
        assert solved.swing_growth(0.9, 0.21) > 1

    @says(
        "The motion of $u$ ends a little after our limit, since a swing takes time to die.",
        "The energy settles sooner, while $u$ still swings behind the pinned outputs.",
        "For claim C the trend reproduces: the slower the cooling, the later the end.",
        "But our times are shorter than the paper's, by up to about a third.",
        "Claim B is true as stated: the network does find 1.342, whose energy is a quarter of that, 0.34.",
        "But it does so in only about 40 to 50% of its runs.",
    )
    def test_claims_b_and_c(self, lesson):
        table = lesson.four_cities
        settles, limit, rests = (table.loc[row].to_numpy(float) for row in table.index[1:4])
        assert (settles < limit).all() and (limit < rests).all() and (rests < 1.2 * limit).all()
        assert (np.diff(settles) > 0).all() and 0.62 < min(settles / [800, 1000, 2000]) <= max(
            settles / [800, 1000, 2000]
        ) < 1
        assert set(table.loc["shortest tour"]) == {1.342} and all(
            35 < float(one[:4]) < 56 for one in table.loc["optimal runs"]
        )

    @says("We can explain that number: it is a quarter of 1.80, the length of the worst of the three tours.")
    def test_the_pause_is_the_worst_tour(self, lesson):
        assert lesson.energy(np.eye(4)[:, [0, 1, 3, 2]]) == approx(0.45, abs=1e-3)

    @says("Three schedules times three values make nine **readings** of the paper.")
    def test_the_three_schedules(self, lesson):
        firsts = [
            (5, "divide", [7.2, 6.6, 4.7, 2.9]),
            (5 * np.log(2), "divide", [5, 4.6, 3.3, 2.0]),
            (5, "logarithmic", [4.6, 3.6, 3.1, 2.8]),
        ]
        for z0, decay, values in firsts:
            assert [lesson.YangChenHuang(z0=z0, decay=decay).control(t) for t in (1, 2, 3, 4)] == approx(
                values, abs=0.051
            )
        assert len(lesson.readings) == 9 and np.mean(
            [runs.optimal.mean() for runs in lesson.readings.values()]
        ) == approx(0.5, abs=0.04)

    @says(
        "Five pages leave room for anything from 0% to about 99%.",
        "With $z = 5$, as printed, we get almost nothing under schedule 1, and about a third under "
        "schedule 2.",
        "Under schedule 3 that $z$ never lets the network settle, since it would take 72 billion "
        "steps to reach the limit.",
        "But with $z = 1$ and schedule 2, every run is valid, and the optimal rate is within a point "
        "of the paper's.",
    )
    def test_nine_readings(self, lesson, solved):
        optimal = {name: 100 * runs.optimal.mean() for name, runs in lesson.readings.items()}
        assert optimal["z = 5, schedule 1"] < 1 and optimal["z = 5, schedule 2"] == approx(34, abs=5)
        assert optimal["z = 1, schedule 1"] == approx(70, abs=5) and min(optimal.values()) == 0
        assert (lesson.readings["z = 5, schedule 3"].sweeps == 300).all() and solved.time_to_limit(
            5
        ) == approx(72e9, rel=0.01)
        assert max(optimal, key=optimal.get) == "z = 1, schedule 2" and optimal[
            "z = 1, schedule 2"
        ] == approx(99.52, abs=1)
        assert lesson.readings["z = 1, schedule 2"].valid.all()

    @says(
        "With *no feedback at all*, the rate falls by only about four points.",
        "With a weaker start, or a random one, it falls to almost nothing.",
        "The second printed line shows why: sorting these ten cities by their angle already gives the"
        " best tour, of 2.6907.",
        'The first printed line gives our two meanings of "converged", and the paper\'s 39 steps lie '
        "between them.",
    )
    def test_the_start_holds_the_answer(self, lesson):
        closest, bare, weak, random = map(per_cent, lesson.rates.values())
        assert closest - bare == approx(4, abs=2) and weak < 6 and random < 2
        assert lesson.by_angle.length == approx(2.690671) and (lesson.flips, lesson.rests) == approx(
            (11, 51), abs=2
        )

    @says(
        "On most of these maps, no run at all is optimal, and the feedback adds little or nothing.",
        "The network even does worse than the sorting that it started from.",
    )
    def test_the_rate_does_not_travel(self, lesson):
        full, _, by_angle = map(np.mean, lesson.shares.values())
        assert (
            np.median(lesson.shares["closest reading"]) == 0 and lesson.lead[0] < 7 and full < by_angle - 10
        )

    @says(
        "Half of the idea works: near $z = 0.28$, most of the 100 shortest tours still hold, and "
        "nearly all the others are lost.",
        "But several wrong tours last as long as the best, so no value of $z$ singles it out.",
    )
    def test_no_feedback_singles_out_the_best_tour(self, lesson):
        assert (
            np.isfinite(lesson.lost_at).all()
            and np.mean(lesson.lost_at[:100] > 0.28) > 0.75
            and np.mean(lesson.lost_at[100:] > 0.28) < 0.05
        )
        assert lesson.rivals >= 3
        legs = lesson.ten.distances[lesson.tried, np.roll(lesson.tried, 1, axis=1)]
        longest_pair = (legs + np.roll(legs, 1, axis=1)).max(axis=1)
        assert np.corrcoef(longest_pair, lesson.lost_at)[0, 1] < min(
            -0.9, np.corrcoef(lesson.lengths, lesson.lost_at)[0, 1]
        )

    @says(
        "While short tours still hold, up to $z = 0.29$, throwing out the long ones helps, but at "
        "best about as much as restarting does, and the best tour is hardly ever found.",
        "The network does best near $z = 0.31$, where it wanders among short tours and none holds, "
        "but even there only about one run in five sees the best tour in 2,000 steps.",
    )
    def test_holding_z_filters_but_does_not_find(self, lesson):
        gaps = {z: np.nanmean(runs.gaps) for z, runs in lesson.held.items()}
        assert gaps[0.29] < gaps[0] / 2 and gaps[0.29] == approx(lesson.restarts, abs=8)
        assert lesson.held[0.29].optimal.sum() < 6 and min(gaps, key=gaps.get) == 0.31 > lesson.lost_at.max()
        assert max(runs.optimal.mean() for runs in lesson.held.values()) == approx(0.2, abs=0.07)
