import re
from datetime import datetime
from itertools import permutations, product

import course
import numpy as np
from every_lesson import Lesson, says
from pytest import approx

from tcnn_lib import jobshop


def printed_table():
    (table,) = re.findall(r"```text\n(.*?)```", "\n".join(course.prose("12")), re.DOTALL)
    return table.encode()


class TestJobShopScheduling(Lesson):
    number = "12"

    def before_trying(self, lesson):
        about = {"name": "shop.csv", "type": "", "size": 0, "last_modified": datetime(2026, 1, 1)}
        lesson.box.upload.value = [about | {"content": memoryview(printed_table())}]

    @says(
        'The upper plan follows a sensible rule, "shortest task first".',
        "The lower one comes from the network at the end of this lesson.",
        "Now ft06, whose best makespan is known to be 55.",
    )
    def test_the_network_finds_the_best_plan_and_the_rule_does_not(self, lesson):
        assert lesson.careful.makespan == 55 < lesson.hasty.makespan

    @says(
        "The best makespan is 22.",
        "Three of the eight choices give a **deadlock**: each job waits for the other, for ever.",
        "The small shop hid this, since it has just five schedules.",
    )
    def test_the_eight_choices(self, lesson):
        spans, deadlocks = [], 0
        for queues in product(*map(permutations, lesson.SHARING)):
            try:
                spans.append(lesson.shop.from_queues(queues).makespan)
            except ValueError:
                deadlocks += 1
        assert (min(spans), len(spans), deadlocks) == (22, 5, 3)

    @says(
        "We write the energy straight from the formula, and compare it with the library's on all 4,096 states."
    )
    def test_our_energy_agrees_with_the_library(self, lesson):
        assert len(lesson.states) == 4096 and np.allclose(
            lesson.energies, lesson.network.energy(lesson.states)
        )

    @says("Here are all twelve matrices of zero energy.", "Ten of them are not.")
    def test_zero_energy_is_seldom_feasible(self, lesson):
        assert len(lesson.perfect) == 12 and sum(one.overlap for one in lesson.decodings) == 10

    @says("Operation 111 goes back to time 0, and then one overlap remains to be pushed apart.")
    def test_the_knot_needs_both_repairs(self, lesson):
        assert len(lesson.knot.trees) == 2 and lesson.knot.trees[1][0] == -1 and lesson.knot.overlap

    @says(
        "Every run is valid here, because the decoder repairs it.",
        "The networks reach zero energy, and the best makespan of 22 turns up often.",
    )
    def test_the_networks_solve_the_small_shop(self, lesson):
        for runs in lesson.small.values():
            assert (
                runs.valid.all() and np.mean(runs.details["energy"] == 0) > 0.9 and runs.optimal.mean() > 0.4
            )

    @says(
        "The networks do their job: the energy reaches zero almost every time.",
        "And the schedules are terrible.",
        "Two of the three are no better than random, and *all* lose to the empty matrix.",
    )
    def test_zero_energy_does_not_make_a_short_schedule(self, lesson):
        assert all(np.mean(runs.details["energy"] == 0) > 0.9 for runs in lesson.large.values())
        deterministic, chaotic, annealed, random, empty = map(np.mean, lesson.spans.values())
        assert empty + 10 < min(deterministic, chaotic, annealed) and min(chaotic, annealed) > 0.9 * random

    @says(
        "Now the schedules are good.",
        "But they are just as good with the energy switched off, and the hill climb gets most of the way with "
        "a thirtieth of the work.",
    )
    def test_the_feedback_helps_and_the_energy_does_not(self, lesson):
        fed_back, no_energy, climbed = map(np.mean, lesson.guided.values())
        assert fed_back < 58 and no_energy == approx(fed_back, abs=1.5) and climbed < 65

    @says("That chain is a **critical path**, and its length is the makespan.")
    def test_the_critical_path_is_as_long_as_the_schedule(self, lesson):
        assert lesson.ft06.operations.duration[lesson.path].sum() == lesson.hasty.makespan

    @says(
        "It falls fast, and never stops wandering.",
        "Its exponent is only just above zero, which is weak chaos at most.",
    )
    def test_tiring_swaps_wander_near_the_optimum(self, lesson):
        assert lesson.history.min() <= 57 and np.ptp(lesson.history[-200:]) > 0
        assert 0 < lesson.swap_exponent < 0.05

    @says("Without fatigue, the search improves on the dispatch rules, and then sticks far above the rest.")
    def test_descent_sticks(self, lesson):
        gap = {name: np.mean(values) for name, values in lesson.gaps.items()}
        assert 4 < gap["no fatigue"] < min(gap["MWKR"], gap["SPT"])

    @says(
        "The three methods with memory come within about a per cent, with chaos or without, and well-tuned "
        "noise is within a point of them.",
        "**Climbing matters, memory adds little here, and chaos adds nothing that we can measure.**",
    )
    def test_any_way_to_climb_will_do(self, lesson):
        gap = {name: np.mean(values) for name, values in lesson.gaps.items()}
        with_memory = [gap[name] for name in ("chaotic swaps", "non-chaotic limit", "tabu search")]
        assert max(with_memory) < 1.5 and np.ptp(with_memory) < 0.6
        assert gap["noise"] == approx(np.mean(with_memory), abs=1)

    @says("Make a table with a row per operation, and each job's rows in order.")
    def test_the_printed_table_is_read_and_solved(self, lesson):
        assert lesson.solve_mine(jobshop.read("own.csv", content=printed_table())).best.makespan == 75
