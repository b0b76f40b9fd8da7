"""What a contest found: means per problem, paired differences, a test, and a figure."""

from typing import Any

import numpy as np
import pandas as pd

from tcnn_lib.core.runs import as_html
from tcnn_lib.core.solve import failures
from tcnn_lib.core.validation import require_choice
from tcnn_lib.studies.intervals import paired

MEASURES = ("gap", "cost", "sweeps", "seconds")


class Contest(pd.DataFrame):
    """A pandas table with a row per method, problem and run, which prints as a summary. `contest` makes one.

    table:  the rows. `Contest(table.query(...))` turns a selection back into a contest.

    The columns are method, problem (its place in the list), run, valid, cost, gap (per cent above the optimum),
    optimal, proved (False where the contest's best run stands in for the optimum), sweeps, seconds, why (the
    reason that a run is not valid), and scored ("best visited" or "last state").
    The cost and the gap of an invalid run are NaN, and enter no mean.
    """

    def __init__(self, table: pd.DataFrame) -> None:
        super().__init__(table)

    def means(self, measure: str = "gap") -> pd.DataFrame:
        """The mean over the valid runs, with a row per problem and a column per method. NaN where none was valid."""
        require_choice("measure", measure, MEASURES)
        values = self[measure].where(self["valid"])
        if np.isinf(values).any():
            raise ValueError('a problem has an optimum of 0, so its gaps are infinite: pass measure="cost"')
        means = values.groupby([self["problem"], self["method"]], sort=False).mean().unstack()
        return means[self["method"].unique()]

    def summary(self) -> pd.DataFrame:
        """A row per method: its runs, the valid and the optimal ones, and its mean gap.

        Each problem counts once in the mean, and "problems" says on how many the method had a valid run.
        """
        methods = self.groupby("method", sort=False)
        per_problem = (
            self.groupby(["method", "problem"], sort=False)["gap"].mean().groupby("method", sort=False)
        )
        return pd.DataFrame(
            {
                "runs": methods.size(),
                "valid": methods["valid"].sum(),
                "optimal": methods["optimal"].sum(),
                "problems": per_problem.count(),
                "mean gap": per_problem.mean(),
            }
        )

    def differences(self, reference: str, measure: str = "gap") -> pd.DataFrame:
        """Each method minus `reference`, problem by problem. Below zero, that method is the better one.

        A row has the mean difference, its 95% interval (low, high), and p from a two-sided paired t-test. These use
        the "problems" on which both had a valid run, and need two. Beside them stands the share of valid runs.
        """
        self._require_method(reference)
        means = self.means(measure)
        rows = {name: paired(column, means[reference])._asdict() for name, column in means.items()}
        return pd.DataFrame.from_dict(rows, orient="index").assign(
            valid=self.groupby("method")["valid"].mean()
        )

    def figure(self, reference: str | None = None, measure: str = "gap") -> Any:
        """A dot per method and problem, or its difference from `reference`, beside each method's valid runs."""
        from tcnn_lib.plots.contests import contest_figure  # as in pandas: only drawing loads matplotlib

        means, label = self.means(measure), {"gap": "gap (%)"}.get(measure, measure)
        if reference is None:
            return contest_figure(means, self.summary(), f"mean {label} of valid runs")
        self._require_method(reference)
        lead = means.sub(means[reference], axis=0)
        return contest_figure(lead, self.summary(), f"{label} minus that of {reference}", mark=0)

    def why_not_valid(self) -> str:
        """For each method with an invalid run: how many, and the most common reasons."""
        return "\n".join(
            f"{name}: {failures(tuple(filter(None, why.split('; '))) for why in rows['why'])}"
            for name, rows in self.groupby("method", sort=False)
            if not rows["valid"].all()
        )

    def __repr__(self) -> str:
        return f"{self.summary().to_string(float_format='{:.2f}%'.format, na_rep='none')}\n{self._note()}"

    def _repr_html_(self) -> str:
        return self.summary().to_html(float_format="{:.2f}%".format, na_rep="none") + as_html(self._note())

    def _note(self) -> str:
        unproved = self.loc[~self["proved"], "problem"].nunique()
        lines = [
            self.why_not_valid(),
            f"On {unproved} of {self['problem'].nunique()} problems, the contest's best run stands in for the optimum."
            * bool(unproved),
            "A run costs less than its problem's optimum, so that is not the optimum."
            * bool((self["gap"] < 0).any()),
            f"Scoring, for every method: {' or '.join(self['scored'].unique())}.",
            f"This sums up a table of {len(self):,} runs. Its .head() shows the first rows.",
        ]
        return "\n".join(filter(None, lines))

    def _require_method(self, name: str) -> None:
        if name not in (names := list(self["method"].unique())):
            raise ValueError(f"reference must be one of {', '.join(map(repr, names))}, not {name!r}")
