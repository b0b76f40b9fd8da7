"""Lesson 13's contest and its ablation, on enough maps to see a lead of a few points."""

import course
import pandas as pd

from tcnn_lib import contest, mean_interval, tsp

MAPS = 200
REFERENCE = "Chen–Aihara"


def measure():
    lesson = {}
    for source in course.code("13", seed=0):
        course.run(source, lesson)
    maps = [tsp.random_cities(16, seed=10_000 + number) for number in range(MAPS)]
    optima = [cities.prove_optimum(patient=True) for cities in maps]
    entries = {name: (method, 500) for name, method in lesson["methods"].items()}
    entries |= {f"calm twin, {name}": entry for name, entry in lesson["budgets"].items()}

    good, gaps, rows = {}, {}, []
    for name, (method, sweeps) in entries.items():
        table = contest({name: method}, maps, runs=8, max_sweeps=sweeps, optima=optima)
        good[name], gaps[name] = lesson["good_runs"](table)[name], table.means()[name]
        more_good, more_gap = (mean_interval((by[name] - by[REFERENCE]).dropna()) for by in (good, gaps))
        rows.append(
            {
                "method": name,
                "valid": f"{table['valid'].mean():.1%}",
                "good": f"{good[name].mean():.1f}%",
                f"minus {REFERENCE}": "{:+.1f} ({:+.1f} to {:+.1f})".format(*more_good),
                "mean gap": f"{gaps[name].mean():.2f}%",
                f"gap minus {REFERENCE}": "{:+.2f} ({:+.2f} to {:+.2f})".format(*more_gap),
            }
        )
    return pd.DataFrame(rows)
