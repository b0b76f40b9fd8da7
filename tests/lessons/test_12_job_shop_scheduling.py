import re
from datetime import datetime

import course
import numpy as np
from every_lesson import BuiltLesson, says
from pytest import approx

from tcnn_lib import jobshop


def printed_table():
    (table,) = re.findall(r"```text\n(.*?)```", "\n".join(course.prose("12")), re.DOTALL)
    return table.encode()


class TestJobShopScheduling(BuiltLesson):
    number = "12"

    def before_trying(self, lesson):
        about = {"name": "shop.csv", "type": "", "size": 0, "last_modified": datetime(2026, 1, 1)}
        lesson.box.upload.value = [about | {"content": memoryview(printed_table())}]

    @says("The lower plan is about a third shorter, and it comes from this lesson's network.")
    def test_the_careful_plan_is_shorter(self, lesson):
        assert lesson.careful.makespan / lesson.hasty.makespan == approx(2 / 3, abs=0.06)

    @says(
        "The best makespan is 22.",
        "Three of the eight choices give a **deadlock**, in which each job waits for the other, for ever.",
        "For ft06 that is $10^{17}$.",
    )
    def test_the_eight_choices(self, lesson):
        spans = {}
        for firsts in lesson.product(["job 1", "job 2"], repeat=3):
            try:
                spans[firsts] = lesson.chosen_schedule(firsts).makespan
            except ValueError:
                continue
        assert sorted(spans.values()) == [22, 29, 29, 32, 34] and round(np.log10(720.0**6)) == 17
        assert not any(one == "job 2" and three == "job 1" for one, _, three in spans)

    @says(
        "So $E = 0$.",
        "That makes a pair in one row, and a seventh neuron, so $E = 1 + 0.15 = 1.15$.",
        "The code agrees.",
    )
    def test_the_energy_by_hand(self, lesson):
        assert (lesson.shop_energy(lesson.example), lesson.shop_energy(lesson.spoilt)) == approx((0, 1.15))

    @says(
        r"On the left, the possible cells have the bias $0.3 \times 5.5 = 1.65$, or 3.15 in the first "
        "column, and the impossible ones are pale.",
        "On the right, one neuron inhibits every other a little.",
        "It inhibits more strongly its own row, the operations in its column that share a job or a "
        'machine with 122, and its mirror image, "232 after 122".',
    )
    def test_biases_and_weights(self, lesson):
        assert (
            lesson.biases[1, 1] == approx(1.65)
            and lesson.biases[0, 0] == approx(3.15)
            and lesson.biases[0, 1:4] == approx(1.65 - 4.8)
        )
        strong = {(1, column) for column in range(6)} | {(0, 6), (2, 6), (5, 6), (5, 2)}
        assert (
            set(zip(*np.nonzero(lesson.inhibition > 1), strict=True)) == strong
            and np.sum(lesson.inhibition >= 0.299) == 41
        )

    @says("Twelve matrices break no rule.")
    def test_twelve_matrices_break_no_rule(self, lesson):
        assert len(lesson.perfect) == 12 and lesson.energies == approx(lesson.network.energy(lesson.states))

    @says(
        "The chart has two faults, which it marks with thick edges.",
        "Operation 221 starts at 5, before its own job's first step has ended, at 7.",
        "And 232 starts at 8, while machine 2 is busy until 13.",
        "Two operations have been pushed later, and the makespan is 22: the best schedule of section 1.",
    )
    def test_one_matrix_decoded_by_hand(self, lesson, solved):
        assert lesson.decoded.tree_starts.tolist() == [0, 5, 13, 0, 5, 8]
        assert jobshop.shop.clashes(lesson.shop, lesson.decoded.tree_starts) == [(3, 4), (1, 5)]
        assert (
            lesson.decoded.schedule.times.tolist() == [0, 5, 13, 0, 7, 13]
            and lesson.decoded.schedule.makespan == 22
        )
        for matrix in lesson.perfect:
            theirs, starts = (
                jobshop.decode(lesson.shop, matrix),
                solved.tree_starts(solved.parents_of(matrix), lesson.durations),
            )
            order = solved.placing_order(starts, lesson.job)
            assert solved.real_starts(order, lesson.job, lesson.machine, lesson.durations) == approx(
                theirs.schedule.times
            )

    @says("For the schedule that we decoded by hand it says 15, although job 2 alone takes 19.")
    def test_a_makespan_below_the_floor(self, lesson, solved):
        assert (
            lesson.makespan_of(lesson.decoded.schedule.times, lesson.durations)
            == 15
            < solved.lower_bound(lesson.shop.jobs)
            == 19
        )

    @says(
        "Five of the red arrows form a loop, and the sixth hangs from it.",
        "Operation 111 goes back to time 0, and then one overlap remains: 232 starts before its job's"
        " previous step, 221.",
        "And repairs are the rule: as the printed line says, ten of the twelve perfect matrices need one.",
    )
    def test_a_loop_is_repaired(self, lesson):
        assert lesson.knot.trees[0].tolist() == [4, 0, 1, 2, 3, 1] and lesson.knot.trees[-1].tolist() == [
            -1,
            0,
            1,
            2,
            3,
            1,
        ]
        assert len(jobshop.shop.clashes(lesson.shop, lesson.knot.tree_starts)) == 1 and lesson.repairs == 10

    @says(
        "While it is hot, the energy jumps about, and now and then so does the makespan.",
        "As it cools, all four runs freeze at zero energy and the best makespan.",
        "But that is a small feat, since even the empty matrix that we started from decodes to the best makespan.",
    )
    def test_the_annealer_freezes_on_the_best_schedule(self, lesson):
        assert lesson.makespan(np.zeros(12)) == 22
        visited = np.array([list(history.values()) for history in lesson.histories])
        hot = visited[:, :12].reshape(-1, 12)
        assert len(set(map(lesson.makespan, hot))) > 1 and lesson.network.energy(hot).max() > 1
        assert set(map(lesson.makespan, visited[:, -1])) == {22} and lesson.network.energy(
            visited[:, -1]
        ) == approx(0, abs=1e-9)

    @says(
        "The networks do their job, and reach zero energy in all or nearly all runs.",
        "And the schedules are terrible.",
        "Two of the three are about as poor as random matrices, and on average all three lose to the "
        "*empty* matrix.",
    )
    def test_zero_energy_is_a_poor_schedule(self, lesson):
        *nets, random, empty = (x.mean() for x in lesson.spans.values())
        assert (
            min(lesson.at_zero.values()) >= 28 and min(nets) > empty + 10 and sorted(nets)[1] > 0.88 * random
        )

    @says("**No duration appears in $E$.**")
    def test_the_energy_ignores_the_durations(self, lesson):
        slower = jobshop.Shop([[(place, 100 - time) for place, time in steps] for steps in lesson.ft06.jobs])
        other = jobshop.encode(slower).energy
        assert (other.W != lesson.cells.energy.W).nnz == 0 and np.array_equal(other.b, lesson.cells.energy.b)

    @says(
        "With the makespan, the schedules are good: on average they are within a unit or two of the best.",
        "But both controls do about as well, or better, with no energy at all.",
    )
    def test_the_makespan_does_the_work(self, lesson):
        both, alone, climb = (x.mean() for x in lesson.guided.values())
        assert both < 57.2 and max(alone, climb) < both + 1.5

    @says(
        "In the chart, the bars with thick edges are a **critical path**: a chain with no waiting in "
        "it, from time 0 to the end."
    )
    def test_the_box_marks_a_critical_path(self, lesson):
        plan = lesson.solve_mine(lesson.ft06).best
        assert plan.makespan == 55 == lesson.ft06.operations.duration[plan.critical_path()].sum()

    @says("A best order goes from the lightest colour to the darkest, and spends 13 on cleaning.")
    def test_one_machine_is_a_salesman(self, lesson):
        assert list(lesson.cheapest.order) == [0, 1, 2, 3, 4] and lesson.cheapest.length == 13
