"""The matrices and trees that schedules come from."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from tcnn_lib.jobshop import Shop
from tcnn_lib.jobshop.shop import clashes
from tcnn_lib.plots.canvas import axes, figure
from tcnn_lib.plots.diagrams import arrow, node, sheet
from tcnn_lib.plots.planes import heatmap
from tcnn_lib.plots.style import RED
from tcnn_lib.plots.timetables import JOB_COLOURS, timetable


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
