import numpy as np
from every_lesson import Lesson, says

from tcnn_lib import chaos, mean_interval, tsp


class TestDoesChaosHelp(Lesson):
    number = "13"

    @says(
        "A scribble becomes a rough loop within a sweep or two, and is then polished.",
        "Two or three sweeps remove the long legs.",
        "All the rest go into slow, local polishing.",
    )
    def test_the_first_sweeps_do_most_of_the_work(self, lesson):
        assert lesson.untangling[3].length < 1.15 * lesson.untangling[-1].length

    @says(
        "The counts are a little below $4n^2(n-1)$, because the library's scaling makes the shortest distances zero."
    )
    def test_the_number_of_weights(self, lesson):
        for n in lesson.sizes:
            weights = tsp.encode(tsp.random_cities(n, seed=lesson.SEED)).W.nnz
            assert 0.9 < weights / (4 * n**2 * (n - 1)) < 1

    @says("The runs roam, and then sink towards the dotted optimum.")
    def test_our_runs_near_the_optimum(self, lesson):
        assert lesson.curves[-50:].mean() < lesson.curves[:50].mean()
        assert max(lesson.curves.min(), lesson.library.best.length) < 1.02 * lesson.shortest

    @says(
        "The exponents are *negative*: these neurons are so steep that they seldom land on the slope of $f$.",
        'The network carries the name "chaotic", and at the settings that our tuning chose, it is not.',
    )
    def test_chaotic_two_opt_is_not_chaotic(self, lesson):
        assert max(exponent for _, exponent in lesson.ours) < 0

    @says("**True optima,** proved by the exact solver.")
    def test_every_optimum_is_proved(self, lesson):
        assert lesson.first_round["proved"].all() and None not in lesson.optima

    @says(
        "Among the $n^2$ networks, the leaders are chaotic: those with Chen and Aihara's kind of self-feedback, "
        "and Hayakawa's.",
        "But so is the network in last place.",
    )
    def test_chaotic_networks_are_first_and_last(self, lesson):
        leaders = [name for name in lesson.ranked if name in lesson.networks][:3]
        assert set(leaders) < {"Chen–Aihara", "noisy Chen–Aihara", "Nozawa", "Hayakawa"}
        assert lesson.ranked.columns[-1] == "Wang–Smith"

    @says("Every method that works on tours solves these maps almost every time.")
    def test_twelve_cities_are_easy_for_tour_searches(self, lesson):
        for name in lesson.searches(1):
            assert lesson.ranked[name].mean() < 0.5 and lesson.rows["optimal"].mean()[name] > 0.9

    @says(
        "The moves are so strong that all five are within a point or two of the optimum after three sweeps, "
        "and within half a point after 100."
    )
    def test_all_five_searches_are_close(self, lesson):
        assert lesson.gaps[3].mean().max() < 2 and lesson.gaps[100].mean().max() < 0.5

    @says(
        "From ten sweeps on, plain restarts are at or near the front.",
        "On 60 cities, plain descent with restarts did as well as anything.",
    )
    def test_restarts_are_near_the_front(self, lesson):
        for sweeps in lesson.budgets[1:]:
            means = lesson.gaps[sweeps].mean()
            assert means["restarts"] < means.min() + 0.5

    @says(
        "At 100 sweeps the chaotic network has *no lead* over annealing, plain restarts or the genetic algorithm."
    )
    def test_the_chaotic_network_has_no_lead(self, lesson):
        gaps = lesson.gaps[100]
        for rival in ("annealing", "restarts", "genetic"):
            assert mean_interval(gaps[rival] - gaps["chaotic 2-opt"])[1] <= 0

    @says("| Chen–Aihara | small steps, as in lesson 09 | chaos |")
    def test_small_steps_lose_the_chaos(self, lesson):
        full, gentle = (
            chaos.network_exponents(lesson.twelve, rule, rule.z0, count=1, seed=lesson.SEED)[0]
            for rule in (lesson.chen_aihara, lesson.gentle)
        )
        assert gentle < 0.05 and full > 0.5

    @says(
        "On the left, taking the chaos out of Chen and Aihara's network costs a point at most.",
        "Mean field is much worse than either, so *how* the fading is done does matter.",
    )
    def test_the_fading_matters_more_than_the_chaos(self, lesson):
        extra = lesson.ablations["Chen–Aihara, 12 cities"].mean()
        assert extra["small steps"] < 1 and extra["mean field"] > 4

    @says(
        "On the right, a step for $f$ does no harm, as we expected from the exponents.",
        "More surprising, shuffling the fatigue does none either.",
        r"Even holding $\kappa$ costs little.",
        "What does cost is to stop climbing.",
    )
    def test_only_climbing_matters_to_the_small_network(self, lesson):
        extra = lesson.ablations["chaotic 2-opt, 150 cities"].mean()
        assert max(extra["step for f"], extra["shuffled"], extra["κ held"]) < 0.5 < extra["descent"]

    @says("An order that is no tour counts as an invalid run.", "Here is a weak entry, to show the form.")
    def test_a_function_can_enter_the_contest(self, lesson):
        entries = lesson.entries | {"no tour": lambda d, rng: np.zeros(len(d), int)}
        table = tsp.contest(
            entries, lesson.medium_maps[:1], runs=1, seed=lesson.SEED, optima=lesson.optima[:1]
        )
        row = table.set_index("method")
        assert row["gap"]["mine"] > row["gap"]["annealing"] + 5 and not row["valid"]["no tour"]
