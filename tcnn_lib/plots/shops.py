"""Schedules, and the matrices and trees that they come from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from tcnn_lib.core.runs import format_cost
from tcnn_lib.jobshop import Schedule, Shop
from tcnn_lib.jobshop.shop import clashes
from tcnn_lib.plots.canvas import axes, drawable_labels, figure
from tcnn_lib.plots.diagrams import arrow, node, sheet
from tcnn_lib.plots.planes import heatmap
from tcnn_lib.plots.style import AS_TYPED, RED

# Pale, so that black labels read on them. Past six jobs they repeat, and the label tells jobs apart.
JOB_COLOURS = ("#8CC3E6", "#F3C966", "#7FCEB9", "#EAAE80", "#E5BCD3", "#C4C4C4")
MOST_LABELS = 120


def gantt(schedule: Schedule, *, marked: Sequence[int] = (), ax: Axes | None = None, **settings: Any) -> Axes:
    """A row per machine, and a bar per operation, labelled with its job. `marked` operations get a thick edge."""
    title = f"makespan {format_cost(schedule.makespan)}"
    settings.setdefault("title", title)
    return timetable(schedule.shop, schedule.times, marked=marked, ax=ax, **settings)


def timetable(
    shop: Shop,
    times: ArrayLike,
    *,
    marked: Sequence[int] = (),
    codes: bool = False,
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """A Gantt chart of any start times. Bars that overlap on a machine step aside, so that both show."""
    ops, begin = shop.operations, np.asarray(times, dtype=float)
    end, row, half = begin + ops.duration, ops.machine.astype(float), np.full(len(shop), 0.4)
    order = np.lexsort((end, begin, ops.machine))
    for a, b in zip(order, order[1:], strict=False):
        if ops.machine[a] == ops.machine[b] and begin[b] < end[a]:
            row[a], row[b], half[[a, b]] = ops.machine[a] - 0.2, ops.machine[b] + 0.2, 0.2
    limits = {"xlim": (0, end.max() * 1.01 or 1), "ylim": (ops.machines - 0.4, -0.6)}
    ax = axes(ax, **{"xlabel": "time", "ylabel": "machine"} | limits | settings)
    corners = np.array(
        [[begin, row - half], [end, row - half], [end, row + half], [begin, row + half]]
    ).transpose(2, 0, 1)
    colours = [JOB_COLOURS[job % len(JOB_COLOURS)] for job in ops.job]
    ax.add_collection(PolyCollection(list(corners), facecolors=colours, edgecolors="black", linewidths=0.5))
    ax.add_collection(
        PolyCollection(list(corners[list(marked)]), facecolors="none", edgecolors="black", linewidths=3)
    )
    if ops.machines <= 20:
        ax.set_yticks(range(ops.machines), drawable_labels(shop.machine_names), **AS_TYPED)
    jobs = drawable_labels(shop.job_names)
    names = shop.codes if codes else [jobs[job] for job in ops.job]
    for op in range(len(shop)) if len(shop) <= MOST_LABELS else ():
        if ops.duration[op] >= 0.011 * len(names[op]) * ax.get_xlim()[1]:
            place = ((begin[op] + end[op]) / 2, row[op])
            ax.text(*place, names[op], ha="center", va="center", fontsize=11, **AS_TYPED)
    return ax


def shop_matrix(
    shop: Shop, values: ArrayLike, *, digits: int | None = None, ax: Axes | None = None, **settings: Any
) -> Axes:
    labels: dict[str, Any] = {"xlabel": "starts after", "ylabel": "operation"} | settings
    ax = heatmap(values, ["0", *shop.codes], shop.codes, digits=digits, ax=ax, **labels)
    ax.tick_params(axis="x", labelrotation=90 if digits is None else 0)
    return ax


def cost_tree(shop: Shop, parents: ArrayLike, *, ax: Axes | None = None, title: str = "cost tree") -> Axes:
    """An arrow leads from each parent to the operation that starts when it ends. Red ones never hear from time 0."""
    ops, above = shop.operations, np.asarray(parents)
    jobs, steps = len(shop.jobs), int(ops.step.max()) + 1
    ax = sheet(ax, (-0.9, 1.6 * (jobs - 1) + 0.9), (-steps + 0.55, 1.45), title)
    places = np.vstack(
        [np.column_stack([1.6 * ops.job, -ops.step]), [0.8 * (jobs - 1), 1]]
    )  # the last is time 0
    ancestor = np.append(above, -1)
    for _ in range(len(shop)):
        ancestor = ancestor[ancestor]
    for op, code in enumerate(shop.codes):
        arrow(ax, places[above[op]], places[op], "black" if ancestor[op] < 0 else RED, gap=18)
        node(ax, places[op], code, size=34, colour=JOB_COLOURS[ops.job[op] % len(JOB_COLOURS)])
    node(ax, places[-1], "0", size=34, colour="white")
    return ax


def shop_frame(shop: Shop, parents: ArrayLike, times: ArrayLike | None, title: str, longest: float) -> Figure:
    """Matrix, cost tree and Gantt chart, which outlines what starts too early. With no times, it is empty."""
    fig, (left, middle, right) = figure(3, widths=[3, 3, 5])
    shop_matrix(shop, np.eye(len(shop) + 1)[np.add(parents, 1)], ax=left, title="matrix")
    cost_tree(shop, parents, ax=middle)
    if times is None:
        axes(right, title=title, xlabel="time", ylabel="machine", xlim=(0, longest), yticks=[])
    else:
        too_early = [later for _, later in clashes(shop, np.asarray(times))]
        timetable(shop, times, marked=too_early, codes=True, ax=right, title=title, xlim=(0, longest))
    return fig
