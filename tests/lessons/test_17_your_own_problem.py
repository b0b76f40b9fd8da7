from datetime import datetime

import course
import numpy as np
from every_lesson import BuiltLesson, says
from own_problems import knapsack, linear_optimum
from pytest import approx

from tcnn_lib import sudoku


class TestYourOwnProblem(BuiltLesson):
    number = "17"

    @says("With eight channels there are $8^{16}$ plans, or about 280 million million.")
    def test_the_number_of_plans(self, lesson):
        assert len(lesson.rents) ** len(lesson.places) == approx(280e12, rel=0.01)

    @says("The model, the checker and our hand agree on the same four plans, and the cheapest costs 50.")
    def test_the_model_agrees_with_the_words(self, lesson):
        assert (
            lesson.by_model == lesson.by_words == {(0, 2, 0): 50, (0, 2, 1): 60, (2, 0, 1): 60, (2, 0, 2): 70}
        )
        assert np.isfinite(lesson.tiny.costs(lesson.states)).sum() == 4

    @says("With their table, not one of the 512 states is valid.")
    def test_a_diagonal_forbids_everything(self, lesson):
        assert np.isnan(
            lesson.mast_problem(lesson.spacings_needed(lesson.road), lesson.rents[:3]).costs(lesson.states)
        ).all()

    @says(
        "None.",
        'The broken rules are all of one kind, "has one channel", and our count shows how they broke: '
        "every neuron is off.",
    )
    def test_the_first_try_switches_everything_off(self, lesson):
        assert not lesson.first_try.valid.any() and (lesson.first_try.states < 0.5).all()
        assert all(rule.endswith("has one channel") for rules in lesson.first_try.broken for rule in rules)

    @says(
        "In euros, the lowest state of the tiny case is empty.",
        "In units of 200 euros, it is the plan (0, 2, 0) that we found by hand.",
    )
    def test_the_unit_decides_the_lowest_state(self, lesson):
        assert not lesson.lowest[1].any() and lesson.lowest[200].tolist() == [[1, 0, 0], [0, 0, 1], [1, 0, 0]]

    @says(
        "With a unit of 200, every mast has a channel, but some crowd onto the cheap ones, because a "
        "clash costs less than the rent that it saves.",
        "Raise the weight to 0.3, and the runs are valid.",
        "More is not better: at a weight of 1 the plans are dearer, and with a unit of 10,000 as well "
        "they are dearer still.",
    )
    def test_mending_by_hand(self, lesson):
        crowded, mended, numb = lesson.by_hand(200, 0.1), lesson.by_hand(200, 0.3), lesson.by_hand(10000, 1)
        assert {rule[-5:] for rules in crowded.broken for rule in rules} == {
            "apart"
        } and not crowded.valid.any()
        assert all("one channel" in rule for rule in lesson.by_hand(10, 0.1).broken[0])
        assert mended.valid.sum() >= 15 and numb.valid.sum() >= 15
        assert (
            50 * np.nanmean(numb.costs) > np.nanmean(lesson.by_hand(200, 1).costs) > np.nanmean(mended.costs)
        )

    @says("The plan keeps every rule, and is at least as cheap as the best that we mended by hand.")
    def test_solve_chooses_the_weights(self, lesson):
        assert lesson.is_valid_plan(lesson.plan, lesson.spacings) and set(lesson.runs.chosen["weights"]) == {
            "cost",
            "count",
            "clash",
        }
        assert lesson.rents[lesson.plan].sum() <= 200 * np.nanmin(lesson.by_hand(200, 0.3).costs) + 1e-6

    @says(
        "The exact solver's gap is 0 on every map, as it must be.",
        "The networks and the greedy rule are all within a few per cent of it, on average.",
    )
    def test_the_exact_solver_wins_on_masts(self, lesson):
        means = lesson.on_masts.means()
        assert (means["exact"] == 0).all() and lesson.on_masts.query("method == 'exact'")["valid"].all()
        assert means.mean().max() < 6 and lesson.on_masts["valid"].mean() > 0.85

    @says(
        "The networks do well: on average both come within 1% of the best value, and the better one "
        "is hardly ever wrong.",
        "But the greedy rule, which makes just one try, is within 2% too, and not far from the weaker "
        "network.",
    )
    def test_classical_methods_win_on_knapsacks(self, lesson):
        means = lesson.on_bags.means().mean()
        assert lesson.on_bags["valid"].mean() > 0.95 and means["dynamic programming"] == 0
        networks = means[["transient chaos", "annealing"]]
        assert networks.max() < 1 and networks.min() < 0.1 and means["greedy"] < 2
        assert abs(means["greedy"] - networks.max()) < 1
        for bag in lesson.bags:
            assert bag.judge(lesson.by_table(bag, None))[1] == knapsack(*bag.items)[1]
        table = [
            lesson.by_table(lesson.knapsack_problem([3, 4, 5], [4, 5, 7], kg), None) @ [4, 5, 7]
            for kg in range(2, 8)
        ]
        assert table == [0, 4, 5, 7, 7, 9] and lesson.best_per_kg_first(lesson.small_bag, None).tolist() == [
            0,
            0,
            1,
        ]

    @says(
        "The network solves the easy puzzles in most runs, and the hard ones far less often.",
        "Backtracking solves them all.",
    )
    def test_the_network_solves_easy_sudokus(self, lesson):
        assert lesson.successes["easy", "transient chaos"] > max(
            8, lesson.successes["hard", "transient chaos"] + 6
        )
        assert lesson.successes["easy", "backtracking"] == lesson.successes["hard", "backtracking"] == 16

    @says("At first the digits flicker and clash.", "As the self-feedback fades, they fall into place.")
    def test_the_film_ends_on_the_solution(self, lesson):
        puzzle, outputs, is_solved = lesson.film_of(lesson.my_puzzle.value)
        assert is_solved and (outputs[-1].argmax(axis=2) + 1 == lesson.backtrack(puzzle)).all()
        assert sudoku.clashes(outputs[10].argmax(axis=2) + 1).sum() > 5

    @says(
        "So the rule's weight must be above 4.",
        "At 1 the solver returns a bag that bursts, and at 5 the right one.",
        "We take the best of 100, and the lines print our best bag, with the cost −9.",
    )
    def test_a_qubo_needs_its_weights(self, lesson):
        assert lesson.their_answers == {1: (1, 0, 1), 5: (1, 1, 0)}
        for weight, items in [(3.9, (1, 0, 1)), (4.1, (1, 1, 0))]:
            assert (
                lesson.lowest_of(lesson.knapsack_problem([3, 4, 5], [4, 5, 7], 7, weight).to_qubo())[:3]
                == items
            )
        (block,) = (lines for lines in course.lines_to_try("17") if "dimod" in lines)
        assert course.run(block, dict(vars(lesson)))[0] == "(array([1, 1, 0]), -9.0)\n"
        v = np.array([1, 0, 0, 1, 1, 0])
        Q = lesson.small_bag.to_qubo()
        assert sum(x * v[i] * v[j] for (i, j), x in Q.items()) + Q.offset == 5 / 2 * (3 + 1 + 2 - 7) ** 2 - 4

    @says(
        "The five exams above need three colours, since maths, physics and Chinese all clash with each other."
    )
    def test_the_box_colours_the_printed_table(self, lesson, tmp_path, monkeypatch):
        table = (
            next(text for text in course.prose("17") if "```text" in text)
            .split("```text\n")[1]
            .split("```")[0]
        )
        monkeypatch.chdir(tmp_path)
        about = {"name": "exams.csv", "type": "", "size": 0, "last_modified": datetime(2026, 1, 1)}
        lesson.box.upload.value = [about | {"content": memoryview(table.encode())}]
        shown = lesson.box.outputs["text"]["text/plain"]
        assert "5 nodes and 5 edges" in shown and "DSatur. Colouring with 3 colours" in shown
        colours = dict(lesson.box.answer.table().to_numpy())
        assert len({colours[exam] for exam in ("maths", "physics", "Chinese")}) == 3

        own_headings = table.replace("from,to", "Exam 1,Exam 2")
        lesson.box.upload.value = [about | {"content": memoryview(own_headings.encode())}]
        assert "choose in the menus" in lesson.box.message.value
        lesson.box.menus.columns["source"].value, lesson.box.menus.columns["target"].value = (
            "Exam 1",
            "Exam 2",
        )
        lesson.box.menus.button.click()
        assert "5 nodes and 5 edges" in lesson.box.outputs["text"]["text/plain"]

    @says(
        "We gave this week to an exact solver beforehand, and it proved that the lowest possible total is 38."
    )
    def test_the_best_rota(self, lesson, solved):
        each_day, each_person = np.tile(np.eye(7), 6), np.kron(np.eye(6), np.ones(7))
        in_a_row = np.kron(np.eye(6), np.eye(6, 7) + np.eye(6, 7, 1))
        away = np.eye(42)[[7 * person + day for person, day in lesson.week_away]]
        best = linear_optimum(
            lesson.week_dislikes, (each_day, 2, 2), (each_person, 0, 3), (in_a_row, 0, 1), (away, 0, 0)
        )
        runs = lesson.solve(
            solved.rota_model(lesson.week_dislikes, lesson.week_away, 2, 3).build(), seed=lesson.SEED
        )
        assert best == np.nanmin(runs.costs) == 38
