import course
import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx

from tcnn_lib import contest


class TestDoesChaosHelp(BuiltLesson):
    number = "13"

    @says("It is tempting to read a ranking from these lengths, but another map often gives another order.")
    def test_one_map_decides_nothing(self, lesson):
        orders = {
            tuple(row.round(6).rank())
            for _, row in lesson.results.query("run == 0")
            .pivot(index="problem", columns="method", values="gap")
            .fillna(99)
            .iterrows()
        }
        assert len(orders) > 8

    @says("The first is chaotic, and the exponent of the second is not measurably above 0.")
    def test_only_one_is_chaotic(self, lesson):
        assert (
            lesson.exponents["Chen–Aihara"] > 0.15
            and lesson.exponents["calm feedback"] < 0.03
            and lesson.calm.z0 < 4 * 0.004 * (1 + lesson.calm.k)
        )

    @says(
        "The winner reports about 80%, by luck alone.",
        "Their mean gap is 2.5%, and their share of good runs is 50%.",
    )
    def test_the_winners_curse(self, lesson, solved):
        assert lesson.winning_scores.mean() == approx(0.8, abs=0.02)
        four = np.array([0, 1.5, 6, np.nan])
        assert np.nanmean(four) == 2.5 and solved.good_share(four) == 50

    @says("On our four runs it says 75.")
    def test_a_failure_was_not_bad(self, lesson):
        assert lesson.good_share(np.array([0, 1.5, 6, np.nan])) == 75

    @says(
        "Three methods lead: Chen–Aihara, the calm feedback and softassign are good in most runs, "
        "with mean gaps near 1%.",
        "Their intervals overlap, and two of them have neither chaos nor noise.",
        "Nozawa is behind them, although it is chaotic all the time, and Boltzmann is last.",
    )
    def test_two_groups(self, lesson):
        mean, gaps = lesson.scores.mean(), lesson.results.means().mean()
        leaders, others = ["softassign", "Chen–Aihara", "calm feedback"], ["Nozawa", "Boltzmann"]
        assert mean[leaders].min() > max(60, mean[others].max() + 4) and gaps[leaders].max() < 1.8
        _, low, high = np.transpose([lesson.mean_interval(lesson.scores[name]) for name in leaders])
        assert low.max() < high.min() and mean.idxmin() == "Boltzmann"

    @says(
        "The mean difference is 12.5, and the standard deviation of the differences is 32.",
        r"Divide that by $\sqrt 4$, and the standard error is 16.",
    )
    def test_a_lead_by_hand(self, solved):
        mine, theirs = np.array([100, 50, 75, 25]), np.array([75, 50, 25, 50])
        assert np.std(mine - theirs, ddof=1) == approx(32, abs=0.5)
        assert solved.lead_over(mine, theirs) == approx((12.5, -20, 45), abs=0.3)

    @says(
        "Against Boltzmann, ten maps are plenty: the band soon leaves the dotted line at 0 for good.",
        "Against softassign, it still holds 0 after all 32.",
    )
    def test_large_leads_need_few_maps(self, lesson):
        assert all(lesson.lead_after(count, "Boltzmann")[1] > 0 for count in range(10, 33))
        _, low, high = lesson.lead_after(32, "softassign")
        assert low < 0 < high

    @says(
        "You will find that Chen–Aihara does lead the calm feedback, by about eleven points.",
        "Against softassign the interval still holds 0.",
    )
    def test_every_line_that_the_prose_offers_runs(self, lesson):
        (block,) = course.lines_to_try(self.number)
        scope = dict(vars(lesson))
        course.run(block, scope)
        finals = scope["finals"]
        over_calm, over_soft = (
            lesson.mean_interval(finals["Chen–Aihara"] - finals[name])
            for name in ("calm feedback", "softassign")
        )
        assert over_calm[1] > 0 and over_calm[0] == approx(11, abs=2)
        assert -3 < over_soft[1] < 0 < over_soft[2] < 9

    @says(
        "At equal sweeps the chaotic network is far ahead, since the twin is rushed.",
        "At equal simulated time its lead is smaller, and twelve maps cannot tell it from 0.",
    )
    def test_the_ablation(self, lesson):
        rushed, patient = lesson.behind.values()
        assert (
            lesson.twin_exponent < 0.05 and rushed[0] > max(0, patient[0]) and patient[1] <= 0 <= patient[2]
        )

    @says("An entry that fails stays in the ranking, with its failures counted.")
    def test_a_failing_entry_stays_in_the_ranking(self, lesson, solved):
        def half_hearted(distances, rng):
            return solved.my_method(distances, rng) if rng.random() < 0.5 else None

        def crashing(distances, rng):
            return 1 / 0

        table = contest(
            {"half": half_hearted, "crash": crashing}, lesson.maps[:4], runs=4, optima=lesson.optima[:4]
        )
        left, right = lesson.draw_ranking(lesson.results, table).axes
        assert [label.get_text() for label in left.get_yticklabels()][-1] == "crash"
        assert [text.get_text() for text in right.texts][-2:] == ["0%", "none"]
        assert (
            0
            < lesson.good_runs(table)["half"].mean()
            <= 100 * table.query("method == 'half'")["valid"].mean()
            < 100
        )

    @says(
        "The noisy Chen–Aihara network is close to the plain one, and those two lead.",
        "Five plain descents have more good runs than several of the cleverer networks.",
        "For Wang and Smith's network, the tuning chose a first time step of 0.618, which is far too "
        "small for chaos.",
        "Plain mean field is a blur that sharpens, too, but it gives no tour in about half of its runs.",
    )
    def test_the_rest_are_behind(self, lesson):
        good = lesson.good_runs(lesson.also_ran).mean()
        pair = ["Chen–Aihara, again", "noisy Chen–Aihara"]
        assert (
            good[pair].min() > good.drop(pair).max()
            and np.ptp(good[pair]) < 20
            and np.sum(good < good["five descents"]) >= 3
        )
        assert good["mean field"] > 12 and lesson.the_rest["Wang–Smith"].dt0 == 0.618
        assert lesson.also_ran.query("method == 'mean field'")["valid"].mean() == approx(0.5, abs=0.2)
