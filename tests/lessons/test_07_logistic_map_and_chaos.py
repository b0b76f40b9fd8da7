import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx

from tcnn_lib import chaos


def values_visited(r):
    x, seen = 0.4, set()
    for t in range(3000):
        x = r * x * (1 - x)
        seen |= {round(x, 5)} if t > 2700 else set()
    return seen


class TestLogisticMap(BuiltLesson):
    number = "07"

    @says("For 25 steps you cannot tell them apart.", "Ten steps later they are strangers.")
    def test_the_twins_part(self, lesson):
        apart = np.abs(np.subtract(*lesson.twins.values()))
        assert apart[:26].max() < 0.03 and apart[30:36].max() > 0.3

    @says(
        r"By hand, with $r = 2$: from 0.1 we get $2 \times 0.1 \times 0.9 = 0.18$, and then 0.295, "
        "0.416, 0.486 and 0.4996.",
        "Below $r = 3$ it does.",
        "At 3.2 it jumps to and fro across the fixed point (dotted), and repeats every 2 steps.",
        "At 3.5 the period is 4, and at 3.9 it never repeats.",
    )
    def test_the_period_doubles(self, lesson):
        assert lesson.orbit(2, 0.1, 5) == approx([0.1, 0.18, 0.295, 0.416, 0.486, 0.4996], abs=5e-4)
        assert values_visited(2.8) == {round(1 - 1 / 2.8, 5)}
        assert [len(values_visited(r)) for r in (3.2, 3.5)] == [2, 4] and len(values_visited(3.9)) > 250

    @says("So a fixed point is **stable** if its slope lies between −1 and 1, and ours passes −1 at $r = 3$.")
    def test_the_slope_multiplies_a_small_error(self, lesson):
        for r, errors in [(2.8, [-0.008, 0.0064, -0.0051]), (3.2, [-0.012, 0.0144, -0.0173])]:
            assert lesson.orbit(r, 1 - 1 / r + 1e-6, 3)[1:] - (1 - 1 / r) == approx(
                np.array(errors) / 1e4, rel=0.005
            )
        assert [len(values_visited(r)) for r in (2.99, 3.01)] == [1, 2]

    @says("For example, `long_run(2, 0.1, 2, 3)` is 0.295, 0.416 and 0.486.")
    def test_the_example_of_a_long_run(self, solved):
        assert solved.long_run(2, 0.1, 2, 3) == approx([0.295, 0.416, 0.486], abs=5e-4)

    @says(
        "One branch splits into 2, then 4, then 8.",
        "These **period doublings** come faster and faster, and by $r = 3.57$ there have been "
        "infinitely many.",
        "The widest window has three branches, so its period is 3.",
        "Each of those branches then doubles in its turn.",
    )
    def test_doublings_and_the_widest_window(self, lesson):
        assert [len(values_visited(r)) for r in (2.9, 3.3, 3.5, 3.555)] == [1, 2, 4, 8]
        assert chaos.doubling_points(8)[-1] == approx(3.5699, abs=1e-4)
        assert [len(values_visited(r)) for r in (3.835, 3.845)] == [3, 6]
        (low, high), (bottom, top) = lesson.VIEWS["the widest window"]
        assert low < 3.835 < high and all(bottom < x < top for x in values_visited(3.835))

    @says(
        "The mean of the last column is 0.73, so on these three steps the error grew by a factor of "
        "$e^{0.73} = 2.1$ per step."
    )
    def test_three_slopes_by_hand(self, lesson):
        x = lesson.orbit(4, 0.2, 2)
        slopes = 4 * (1 - 2 * x)
        assert x == approx([0.2, 0.64, 0.9216]) and slopes == approx([2.4, -1.12, -3.37], abs=0.005)
        assert np.cumprod(abs(slopes)) == approx([2.4, 2.7, 9.1], abs=0.05)
        assert np.log(abs(slopes)) == approx([0.875, 0.113, 1.216], abs=5e-4)
        assert np.log(abs(slopes)).mean() == approx(0.73, abs=0.005)

    @says(
        r"At 2.8 the exponent is $\ln 0.8 = -0.22$, from the slope at the fixed point.",
        "It is negative on the cycle at 3.2, and in the window at 3.835.",
        "In the cloud it is positive, so the cloud is chaos.",
        r"At $r = 4$ it is $\ln 2 = 0.69$: on average, errors double at every step.",
        "A billionth needs 30 doublings to reach 1, and that is when our twins parted.",
    )
    def test_the_cloud_is_chaos(self, lesson, solved):
        assert [lesson.exponents[r] for r in (2.8, 4.0)] == approx(np.log([0.8, 2]), abs=0.005)
        assert (
            max(lesson.exponents[3.2], lesson.exponents[3.835]) < 0 < lesson.exponents[3.9]
            and 2**29 < 1e9 < 2**30
        )
        yours = [lesson.your_exponent(solved.long_run, solved.lyapunov_exponent, r) for r in (3.2, 3.9)]
        assert yours == approx([lesson.exponents[3.2], lesson.exponents[3.9]], abs=0.06)

    @says("At $r = 4$ this function should give about 0.7, and it gives about 19.")
    def test_a_twin_that_is_never_pulled_back(self, lesson, solved):
        assert lesson.twin_exponent(4, 0.2, 2000) == approx(19, abs=0.5)
        assert solved.twin_exponent(4, 0.2, 2000) == approx(0.7, abs=0.02)

    @says(
        "NumPy finds the same two eigenvalues.",
        "The circle becomes an ellipse, stretched along one eigenvector and squeezed along the other.",
        "Lower $r$ to 2.8, and the whole ellipse shrinks.",
    )
    def test_the_eigenvalues_decide(self, lesson):
        J, rest = lesson.jacobian_at_rest(3.2), np.full(2, 1 - 1 / 3.2)
        assert approx(np.array([[-0.9, -0.3], [-0.3, -0.9]])) == J
        assert approx([-1.2, -1.2]) == J @ [1, 1] and approx([-0.6, 0.6]) == J @ [1, -1]
        x = np.array([0.3, 0.8])
        measured = [
            (lesson.islands(3.2, x + 1e-7 * row) - lesson.islands(3.2, x)) / 1e-7 for row in np.eye(2)
        ]
        assert np.transpose(measured) == approx(lesson.jacobian(3.2, x), abs=1e-5) and lesson.islands(
            3.2, rest
        ) == approx(rest)
        assert np.linalg.norm(lesson.jacobian_at_rest(2.8), 2) < 1

    @says(
        "The largest is 0.5, as for one island, so the pair is chaotic.",
        "It is negative, so the difference dies away, and the two islands end up on the very same "
        "chaotic orbit.",
    )
    def test_two_islands_have_two_exponents(self, lesson):
        one_island = lesson.exponents[3.9]
        assert [lesson.ours, *lesson.both] == approx(
            [one_island, one_island, one_island + np.log(0.5)], abs=0.03
        )
        x = lesson.start
        for _ in range(2000):
            x = lesson.islands(3.9, x)
        assert x[0] == approx(x[1])

    @says(
        "On the left, the orbit passes for a fair coin.",
        "On the right, one orbit agrees with the crowd, and leaves out no part of the range.",
        "But ergodic does not mean *even*: this orbit crowds towards the two ends.",
        "The orbit's pairs lie on the graph of $F$, while the shuffled pairs fill the square.",
    )
    def test_chaos_looks_random_roams_and_follows_a_rule(self, lesson):
        assert lesson.pattern_shares(lesson.long_orbit) == approx([1 / 8] * 8, abs=0.015)
        exact = np.diff(2 / np.pi * np.arcsin(np.sqrt(lesson.edges)))
        assert (
            all(shares == approx(exact, rel=0.15) for shares in lesson.histograms.values())
            and exact[0] > 4 * exact[10]
        )
        assert lesson.long_orbit[1:] == approx(4 * lesson.long_orbit[:-1] * (1 - lesson.long_orbit[:-1]))
        assert np.histogram2d(lesson.shuffled[:-1], lesson.shuffled[1:], 10)[0].all()

    @says(
        "Not all chaos is a fair coin: at $r = 3.9$, three tails in a row never happen.",
        "Even two ways of writing the same formula, $4x(1 - x)$ and $4x - 4x^2$, part after some "
        "fifty steps.",
    )
    def test_the_limits_of_a_computed_orbit(self, lesson):
        assert lesson.pattern_shares(lesson.orbit(3.9, 0.2, 30_000)[1:])[0] == 0
        one = other = 0.2
        apart = []
        for _ in range(60):
            one, other = 4 * one * (1 - one), 4 * other - 4 * other * other
            apart.append(abs(one - other) > 0.1)
        assert 45 < np.argmax(apart) < 58

    @says(r"Two different maps give the same number, $\delta_\text{F} = 4.669$.")
    def test_two_maps_share_feigenbaums_constant(self, lesson):
        assert [ratios[-1] for ratios in lesson.ratios.values()] == approx([4.669202] * 2, abs=1e-3)

    @says(
        "At 3.5, the only point that returns after an odd number of steps is the fixed point itself.",
        "The counts for 5 and 7 steps are above 1 too, so there are cycles of those periods, as the "
        "theorem says.",
        "And yet section 3 found a *negative* exponent there.",
    )
    def test_period_three_brings_every_period(self, lesson):
        assert (
            lesson.returning[3.5][::2] == [1] * 4
            and min(lesson.returning[3.835][2::2]) > 1
            and lesson.exponents[3.835] < 0
        )

    @says(
        "One direction stretches, one is neutral, and one is squeezed hard.",
        r"On average each hundredfold gain buys only $\ln(100)/0.9 = 5$ more units of time.",
    )
    def test_better_measurements_buy_little_time(self, lesson):
        assert lesson.lorenz_exponents == approx([0.9056, 0, -14.5723], abs=0.04)
        good_until = [
            0.02 * np.argmax(np.abs(one - lesson.weather)[:, 0] > 5) for one in lesson.forecasts.values()
        ]
        assert np.diff(good_until).mean() == approx(5, abs=1.5)
