"""Pictures of one's own answer, measured as they are drawn."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.collections import PolyCollection

from tcnn_lib import jobshop, plots, solve, tsp
from tcnn_lib.plots.canvas import to_png


def drawn(ax, texts):
    to_png(ax.figure)
    boxes = [
        (text.get_text(), text.get_window_extent())
        for text in texts
        if text.get_visible() and text.get_text()
    ]
    assert not [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.fully_overlaps(other)]
    assert all(ax.figure.bbox.contains(*corner) for _, box in boxes for corner in box.get_points())
    return [words for words, _ in boxes]


def two_clusters():
    points = np.random.default_rng(0).normal(size=(30, 2)) + np.repeat([[0, 0], [60, 30]], 15, axis=0)
    return tsp.Cities.from_coordinates(points, [f"Village {number}" for number in range(30)])


@pytest.mark.parametrize(
    "make", [two_clusters, lambda: tsp.random_airports(45), lambda: tsp.random_airports(60, 1)]
)
def test_every_town_is_named_and_no_name_covers_another(make):
    cities = make()
    ax = plots.tour(solve(cities, tsp.TwoOpt(), runs=1).best)
    assert sorted(drawn(ax, ax.texts)) == sorted(plots.canvas.drawable_labels(cities.names))
    assert ax.figure.bbox.height <= 500


def test_a_name_that_no_font_has_is_explained():
    ax = plots.tour(
        tsp.Cities.from_coordinates([[0, 0], [1, 0], [0, 1]], ["A", "\U0010fffd", "C"]).tour([0, 1, 2])
    )
    *names, note = drawn(ax, ax.texts)
    assert sorted(names) == ["1", "A", "C"] and "numbers, from 0" in note


def test_a_full_map_says_how_many_names_it_shows():
    ax = plots.tour(solve(tsp.random_airports(200), tsp.TwoOpt(), runs=1).best)
    *names, note = drawn(ax, ax.texts)
    assert len(names) > 20 and note == f"{len(names)} of 200 names shown"


@pytest.mark.parametrize(("jobs", "machines"), [(8, 5), (14, 25), (25, 4)])
def test_every_job_has_its_own_look_and_every_machine_its_name(jobs, machines):
    job_names = ["$\\oops$", "_spare", *(f"Housing of gearbox {number}" for number in range(2, jobs))]
    machine_names = [f"Five-axis milling centre in hall B, number {number}" for number in range(machines)]
    shop = jobshop.Shop(jobshop.random_shop(jobs, machines, seed=1).jobs, job_names, machine_names)
    schedule = solve(shop, jobshop.MWKR(), runs=1).best
    ax = plots.gantt(schedule)
    assert len(set(drawn(ax, ax.get_yticklabels()))) == machines
    keys = [key.split(": ") for key in drawn(ax, ax.get_legend().get_texts())]
    assert [name for _, name in keys] == job_names

    looks = [
        (tuple(patch.get_facecolor()), patch.get_hatch() or "") for patch in ax.get_legend().get_patches()
    ]
    bars = [each for each in ax.collections if isinstance(each, PolyCollection) and len(each.get_facecolor())]
    starts = {
        (tuple(each.get_facecolor()[0]), each.get_hatch() or ""): [p.vertices[0, 0] for p in each.get_paths()]
        for each in bars
    }
    assert len(set(looks)) == jobs and [starts[look] for look in looks] == schedule.starts

    assert len(drawn(ax, ax.texts)) > 0.6 * len(shop)
    for text in ax.texts:
        time, machine = text.xy
        ops = shop.operations
        (job,) = ops.job[
            (ops.machine == machine) & (schedule.times < time) & (time < schedule.times + ops.duration)
        ]
        assert text.get_text() in keys[job]
