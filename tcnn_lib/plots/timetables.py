"""Gantt charts, in which every job can be told apart and every machine has its name."""

from collections.abc import Sequence
from itertools import chain, islice, product
from string import ascii_uppercase
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from tcnn_lib.core.runs import format_cost
from tcnn_lib.jobshop import Schedule, Shop
from tcnn_lib.plots.canvas import DPI, WIDTH_INCHES, axes, drawable_labels, figure, font_note
from tcnn_lib.plots.labels import BarLabels
from tcnn_lib.plots.style import AS_TYPED, FONTS, GREY

# Light enough for black labels. The first six suit colour-blind readers, who have the labels for the rest.
JOB_COLOURS = (
    *(
        "#8CC3E6",
        "#F3C966",
        "#7FCEB9",
        "#EAAE80",
        "#E5BCD3",
        "#C4C4C4",
        "#F7F75A",
        "#F2706B",
        "#A98BE8",
        "#5DBB46",
    ),
    *(
        "#2FA39A",
        "#3D8FE0",
        "#B08D57",
        "#F56FCF",
        "#C8F5A0",
        "#35E5F0",
        "#FF9412",
        "#8A8A8A",
        "#A8B01E",
        "#D9E3FF",
    ),
)
HATCHES = ("", "///", "...", "\\\\\\", "xxx")  # a new one each time that the colours run out
MOST_IN_LEGEND = len(JOB_COLOURS) * len(HATCHES)
MOST_MACHINE_NAMES = 250
ROW_INCHES, LETTER_PIXELS, LEGEND_LETTERS = 0.21, 5, 110
LONGEST_TAG = 3


def gantt(
    schedule: Schedule,
    *,
    marked: Sequence[int] = (),
    codes: bool = False,
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """A row per machine, and a bar per operation, labelled with its job. `marked` operations get a thick edge.

    A bar too short for its job's name has the job's letter, and the legend gives each job's letter and colour.
    With `codes`, a bar is labelled with its job, step and machine, such as 122.
    """
    shop = schedule.shop
    names = drawable_labels(shop.job_names)
    keys = [name if tag == name else f"{tag}: {name}" for tag, name in zip(_tags(names), names, strict=True)]
    needs_legend = len(keys) <= MOST_IN_LEGEND and (len(keys) > 6 or keys != names)
    columns = max(1, LEGEND_LETTERS // (max(map(len, keys)) + 7))
    if ax is None:
        rows = min(len(shop.machine_names), MOST_MACHINE_NAMES)
        ax = figure(
            height=max(3.8, 1.1 + ROW_INCHES * rows) + needs_legend * 0.22 * -(-len(keys) // columns)
        )[1]
    settings.setdefault("title", f"makespan {format_cost(schedule.makespan)}")
    timetable(shop, schedule.times, marked=marked, codes=codes, ax=ax, **settings)
    ax.set_title(font_note([*shop.job_names, *shop.machine_names]), loc="right", fontsize=8, color=GREY)
    if needs_legend:
        swatches = [Patch(**_look(job)) for job in range(len(keys))]
        place: Any = {
            "loc": "upper center",
            "bbox_to_anchor": (0.5, 0),
            "borderaxespad": 4.2,
            "columnspacing": 1,
        }
        legend = ax.legend(swatches, keys, ncols=columns, prop={"family": FONTS, "size": 10}, **place)
        for text in legend.get_texts():
            text.set_parse_math(False)
    return ax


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
    kinds = ops.job % MOST_IN_LEGEND
    for kind in np.unique(kinds):
        ax.add_collection(PolyCollection(list(corners[kinds == kind]), **_look(kind)))
    pixels = ops.duration / np.ptp(ax.get_xlim()) * WIDTH_INCHES * DPI  # at the most
    edges = np.minimum(
        pixels[list(marked)] / 4, 3 if len(shop) <= 100 else 1.5
    )  # which must not hide a short bar
    ax.add_collection(
        PolyCollection(list(corners[list(marked)]), facecolors="none", edgecolors="black", linewidths=edges)
    )
    roomy = ops.machines <= 10
    if ops.machines <= MOST_MACHINE_NAMES:
        ax.set_yticks(
            range(ops.machines), drawable_labels(shop.machine_names), fontsize=13 if roomy else 10, **AS_TYPED
        )

    names = drawable_labels(shop.job_names)
    by_job = list(zip(names, _tags(names), strict=True))
    wordings = [(code,) for code in shop.codes] if codes else [by_job[job] for job in ops.job]
    wide = np.flatnonzero(pixels >= LETTER_PIXELS)
    BarLabels(
        ax,
        np.column_stack([begin, end, row])[wide],
        [wordings[op] for op in wide],
        (11, 8) if roomy else (9, 7),
    )
    return ax


def _look(job: int) -> dict[str, Any]:
    turn, colour = divmod(job, len(JOB_COLOURS))
    return {
        "facecolor": JOB_COLOURS[colour],
        "hatch": HATCHES[turn],
        "hatchcolor": "#0000004D",
        "edgecolor": "black",
        "linewidth": 0.5,
    }


def _tags(names: list[str]) -> list[str]:
    """The names themselves if all are short, and otherwise A, B, ..., AA, skipping any that is a name."""
    if max(map(len, names)) <= LONGEST_TAG:
        return names
    letters = map("".join, chain.from_iterable(product(ascii_uppercase, repeat=n) for n in (1, 2, 3, 4)))
    used = set(names)
    return list(islice((tag for tag in letters if tag not in used), len(names)))
