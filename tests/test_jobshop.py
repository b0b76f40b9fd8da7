from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EVERY_RULE, every_state

from tcnn_lib import jobshop
from tcnn_lib.dynamics import Geometric, HopfieldTank

SEARCHES = [
    jobshop.ChaoticSwaps(steps=300),
    jobshop.ChaoticSwaps(steps=300, softness=0),
    jobshop.TabuSwaps(steps=300),
    jobshop.NoisySwaps(steps=300, noise=100),
    jobshop.SPT(),
    jobshop.MWKR(),
    jobshop.AnnealedNetwork(Geometric(0.5, 0.02, 10)),
]
operation = st.tuples(st.integers(0, 2), st.sampled_from([0, 0, 1, 2, 5, 0.1, 7.3]))
irregular_shops = st.lists(st.lists(operation, min_size=1, max_size=4), min_size=1, max_size=4).map(
    jobshop.Shop
)
tiny_shops = st.lists(st.lists(operation, min_size=1, max_size=2), min_size=1, max_size=3).map(jobshop.Shop)


def checked_makespan(jobs, starts):
    """Written from the rules alone, with nothing from the library."""
    bars = []
    for job, times in zip(jobs, starts, strict=True):
        free = 0
        for (machine, duration), start in zip(job, times, strict=True):
            assert start >= free
            free = start + duration
            bars.append((machine, start, free))
    for one, other in combinations(bars, 2):
        assert one[0] != other[0] or one[2] <= other[1] or other[2] <= one[1]
    return max(end for *_, end in bars)


def check_every_run(shop, method, **options):
    runs = jobshop.solve(shop, method, runs=3, **options)
    for run in range(3):
        assert (
            checked_makespan(shop.jobs, runs.answer(run).starts)
            == runs.costs[run]
            == runs.answer(run).makespan
        )
    return runs


def all_makespans(shop):
    """Deal the jobs' operations out in every possible order."""
    found = {}
    for turns in set(permutations(shop.operations.job.tolist())):
        job_free, machine_free, starts = {}, {}, [[] for _ in shop.jobs]
        for job in turns:
            machine, duration = shop.jobs[job][len(starts[job])]
            starts[job].append(max(job_free.get(job, 0), machine_free.get(machine, 0)))
            job_free[job] = machine_free[machine] = starts[job][-1] + duration
        found[str(starts)] = max(job_free.values())
    return sorted(found.values())


@given(irregular_shops)
def test_every_search_gives_feasible_schedules(shop):
    for method in SEARCHES:
        check_every_run(shop, method)


@settings(max_examples=8)
@given(irregular_shops, st.booleans())
def test_every_dynamics_gives_feasible_schedules(shop, every_cell):
    for rule in EVERY_RULE:
        check_every_run(shop, rule(), max_sweeps=20, encoding=jobshop.encode(shop, every_cell=every_cell))


@given(tiny_shops)
def test_exact_agrees_with_enumeration(shop):
    assert check_every_run(shop, jobshop.Exact()).optimum == pytest.approx(all_makespans(shop)[0])


@given(irregular_shops, st.integers(0, 10**6))
def test_any_matrix_decodes_to_a_feasible_schedule_with_a_critical_path(shop, seed):
    schedule = jobshop.decode(
        shop, np.random.default_rng(seed).random((len(shop), len(shop) + 1)) ** 3
    ).schedule
    path = schedule.critical_path()
    assert checked_makespan(shop.jobs, schedule.starts) == pytest.approx(shop.operations.duration[path].sum())


def test_the_two_by_three_shop_has_five_schedules_and_three_deadlocks():
    shop, found = jobshop.two_by_three(), []
    for queues in product(*[permutations(pair) for pair in ([0, 4], [1, 5], [2, 3])]):
        try:
            found.append(shop.from_queues(queues).makespan)
        except ValueError as error:
            assert "deadlock" in str(error)
    assert sorted(found) == all_makespans(shop) == [22, 29, 29, 32, 34]


@pytest.mark.parametrize(
    ("shop", "every_cell"),
    [(jobshop.two_by_three(), False), (jobshop.Shop([[(0, 1), (1, 1)], [(1, 1)]]), True)],
)
def test_the_energy_is_its_formula_on_every_state(shop, every_cell):
    encoding, N = jobshop.encode(shop, A=2, B=0.3, C=1.5, D=0.7, every_cell=every_cell), len(shop)
    job, step, machine, *_ = shop.operations
    for state in every_state(12):
        v = encoding.matrix(state)
        cells = np.argwhere(v).tolist()
        if any(step[x] > 0 if i == 0 else job[x] == job[i - 1] and step[x] <= step[i - 1] for x, i in cells):
            assert encoding.energy(state) > 3
            continue
        wanted = 0.15 * (len(cells) - N) ** 2 + 0.35 * (v[:, 0].sum() - 2) ** 2
        for (x, i), (z, j) in combinations(cells, 2):
            wanted += 2 * (x == z) + 1.5 * (i == z + 1 and j == x + 1)
            wanted += 0.7 * (i == j and (job[x] == job[z] or machine[x] == machine[z]))
        assert encoding.energy(state) == pytest.approx(wanted, abs=1e-9)


def test_the_textbooks_two_by_two_matrix_has_zero_energy():
    shop, matrix = jobshop.two_by_two(), np.eye(5)[[0, 3, 0, 2]]  # 122 follows 212, and 221 follows 122
    assert shop.codes == ["111", "122", "212", "221"]
    assert jobshop.encode(shop, every_cell=True).energy(matrix.ravel()) == pytest.approx(0, abs=1e-9)
    decoding = jobshop.decode(shop, matrix)
    assert decoding.tree_starts.tolist() == [0, 4, 0, 6] and not decoding.deadlock and not decoding.overlap


@pytest.mark.parametrize("rule", [HopfieldTank(), HopfieldTank(epsilon=0.05, dt=0.05)])
def test_the_deterministic_network_solves_the_two_by_three_shop(rule):
    runs = jobshop.solve(jobshop.two_by_three(), rule, runs=200, seed=1)
    assert np.mean(runs.details["energy"] == 0) >= 0.95 and runs.costs[:10].min() == 22


def test_chaotic_swaps_always_solve_ft06_in_any_unit_of_time():
    runs = jobshop.solve(jobshop.ft06())
    assert runs.costs.tolist() == [55] * 10 and jobshop.solve(jobshop.ft06(), jobshop.Exact()).optimum == 55
    shop, search = jobshop.random_shop(8, 8), jobshop.ChaoticSwaps(steps=500)
    slower = jobshop.Shop([[(machine, 64 * time) for machine, time in job] for job in shop.jobs])
    assert np.array_equal(jobshop.solve(slower, search).costs, 64 * jobshop.solve(shop, search).costs)


def test_exact_out_of_time_says_so():
    one_busy_machine = jobshop.Shop([[(0, 9), (1 + job % 3, 5), (4, 1)] for job in range(20)])
    assert jobshop.solve(one_busy_machine, jobshop.Exact(time_limit=0.01)).optimum == 20 * 9 + 5 + 1
    runs = check_every_run(jobshop.random_shop(10, 10), jobshop.Exact(time_limit=0.01))
    assert runs.optimum is None and "Not proved" in runs.note


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: jobshop.Shop([]), "at least 1"),
        (lambda: jobshop.Shop([[(0, 1)], []]), "job 1"),
        (lambda: jobshop.Shop([[(0, -1)]]), "duration of job 0"),
        (lambda: jobshop.Shop([[(0.5, 1)]]), "machine of job 0"),
        (lambda: jobshop.Shop([[(0, 1)] * 10_001]), "at most 10,000"),
        (lambda: jobshop.Shop([1, 2]), "list of jobs"),
        (lambda: jobshop.Schedule(jobshop.two_by_two(), [0, 3, 0, 4]), "122 starts before 212"),
        (lambda: jobshop.solve(jobshop.random_shop(100, 100), HopfieldTank()), "limit is 2,500"),
        (lambda: jobshop.solve(jobshop.random_shop(20, 20), jobshop.Exact()), "limit is 250"),
        (lambda: jobshop.solve(jobshop.ft06(), jobshop.SPT), "with brackets"),
        (lambda: jobshop.solve(jobshop.ft06(), trace=True), "no option called trace"),
        (lambda: jobshop.ChaoticSwaps(k=1), "k must"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
