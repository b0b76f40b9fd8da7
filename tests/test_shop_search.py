import numpy as np
import practice
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import HARD, JSPLIB, needs_hard, needs_jsplib, published_optima

from tcnn_lib import jobshop, solve
from tcnn_lib.jobshop import shifts, swaps

KINDS = [jobshop.ChaoticSwaps, jobshop.TabuSwaps, jobshop.NoisySwaps]
operation = st.tuples(st.integers(0, 2), st.sampled_from([0, 0, 1, 2, 5, 0.1, 7.3]))


def shops(jobs, steps):
    return st.lists(st.lists(operation, min_size=1, max_size=steps), min_size=1, max_size=jobs).map(
        jobshop.Shop
    )


def queues_of(shop, orders):
    return [
        [op for op in orders.order if shop.operations.machine[op] == m]
        for m in range(shop.operations.machines)
    ]


@given(shops(7, 5), st.integers(0, 10**6))
def test_no_shift_deadlocks_and_the_times_stay_right(shop, seed):
    rng, rows = np.random.default_rng(seed), np.empty((4 * len(shop), 3), np.int64)
    orders = shifts.Orders.of(shop, solve(shop, jobshop.SPT(), runs=1, seed=seed).best.times)
    for _ in range(30):
        last = shifts.last_to_end(orders, shop.operations.first[1:] - 1, rng)
        count = shifts.list_shifts(orders, last, rows, rng)
        if not count:
            break
        op, passed, way = rows[rng.integers(count)]
        wanted = queues_of(shop, orders)
        queue = wanted[shop.operations.machine[op]]
        queue.remove(op)
        queue.insert(queue.index(passed) + 1 - way, op)
        shifts.shift(orders, op, passed, way, np.empty(len(shop), np.int64))
        schedule = shop.from_queues(wanted)  # which refuses a deadlock
        assert queues_of(shop, orders) == wanted and np.array_equal(orders.starts, schedule.times)
        assert orders.chain.max(axis=1) == pytest.approx([schedule.makespan] * 2)


def test_the_estimate_is_exact_on_one_machine_between_two_waits():
    """Each job has a machine of its own before and after, so that a shift changes no other chain."""
    rng = np.random.default_rng(0)
    shop = jobshop.Shop([list(zip((1 + j, 0, 7 + j), rng.integers(1, 30, 3), strict=True)) for j in range(6)])
    start = shop.from_queues(
        [[1 + 3 * j for j in range(6)], *([3 * j] for j in range(6)), *([3 * j + 2] for j in range(6))]
    )
    for op, passed, way in (1, 16, 0), (16, 1, 1):
        orders = shifts.Orders.of(shop, start.times)
        guess = shifts.estimate(orders, op, passed, way)
        shifts.shift(orders, op, passed, way, np.empty(len(shop), np.int64))
        assert guess == orders.chain[0].max()


@given(shops(4, 3))
def test_the_bound_that_stops_a_search_is_never_above_the_optimum(shop):
    optimum = solve(shop, jobshop.Exact(), runs=1).optimum
    assert swaps.lower_bound(shop) <= optimum + 1e-9
    assert solve(shop, runs=3).best.makespan == pytest.approx(optimum)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("make", practice.SHOPS)
def test_no_run_is_worse_than_a_dispatch_rule(kind, make):
    shop = make(12, 6, 0)
    rules = [solve(shop, rule, runs=8).costs for rule in (jobshop.MWKR(), jobshop.SPT())]
    assert (solve(shop, kind(steps=1), runs=8).costs <= np.minimum(*rules)).all()


@pytest.mark.parametrize("kind", KINDS[:2])
def test_a_shop_of_many_jobs_keeps_its_busiest_machine_busy(kind):
    shop = jobshop.random_shop(80, 10)
    load = np.bincount(shop.operations.machine, shop.operations.duration).max()
    assert solve(shop, kind(steps=50_000), runs=2).costs.max() <= 1.005 * load


@needs_jsplib
@pytest.mark.parametrize(
    ("names", "limit"), [([f"la{number:02}" for number in range(1, 16)], 0.1), (["ft10"], 0.6), (["ta01"], 1)]
)
def test_chaotic_swaps_on_published_shops(names, limit):
    gaps = [
        solve(jobshop.read(JSPLIB / name), runs=2, optimum=published_optima("jsplib")[name]).gaps
        for name in names
    ]
    assert np.min(gaps) >= 0 and np.mean(gaps) <= limit


@needs_hard
@pytest.mark.parametrize(
    ("name", "limit"), {"ta71": 0.5, "la29": 1.5, "ta21": 2, "swv01": 4, "ta41": 4}.items()
)
def test_chaotic_swaps_on_hard_shops(name, limit):
    assert (
        solve(jobshop.read(HARD / name), runs=1, optimum=published_optima("hard")[name]).gaps.mean() <= limit
    )
