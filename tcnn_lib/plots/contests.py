"""The figure of a contest."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from tcnn_lib.core.rates import rate
from tcnn_lib.plots.canvas import figure
from tcnn_lib.plots.estimates import bars, strips
from tcnn_lib.plots.style import AS_TYPED
from tcnn_lib.studies.intervals import mean_interval


def contest_figure(
    values: pd.DataFrame, summary: pd.DataFrame, label: str, mark: float | None = None
) -> Figure:
    """`values` has a column per method, and NaN for no dot. A method with no dot at all still has its row."""
    dots = {str(name): column.dropna() for name, column in values.items()}
    means = {name: mean_interval(x) if len(x) > 1 else (x.mean(), np.nan, np.nan) for name, x in dots.items()}
    fig, (left, right) = figure(2, height=1.6 + 0.55 * len(dots), widths=[3, 1], sharey=True)
    strips(dots, means, ax=left, mark=mark).set_xlabel(label, **AS_TYPED)
    valid = {str(name): rate(int(row["valid"]), int(row["runs"])) for name, row in summary.iterrows()}
    bars(valid, ax=right, xlabel="valid runs (%)", xlim=(0, 100))
    return fig
