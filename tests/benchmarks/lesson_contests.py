"""The contests of lessons 10 and 13, on enough maps to see a lead of a few points."""

import course
import pandas as pd

from tcnn_lib import contest, mean_interval, tsp

MAPS = 200


def variables_of(number):
    lesson = {}
    for source in course.code(number, seed=0):
        course.run(source, lesson)
    return lesson


def compared(entries, cities, runs, success, is_success):
    """An entry is a method and its sweeps. Each is compared with the first."""
    maps = [tsp.random_cities(cities, seed=10_000 + number) for number in range(MAPS)]
    optima = [one.prove_optimum(patient=True) for one in maps]
    first, shares, gaps, rows = next(iter(entries)), {}, {}, []
    for name, (method, sweeps) in entries.items():
        table = contest({name: method}, maps, runs=runs, max_sweeps=sweeps, optima=optima)
        shares[name], gaps[name] = (
            100 * is_success(table).groupby(table["problem"]).mean(),
            table.means()[name],
        )
        more_share, more_gap = (mean_interval((by[name] - by[first]).dropna()) for by in (shares, gaps))
        rows.append(
            {
                "method": name,
                "valid": f"{table['valid'].mean():.1%}",
                success: f"{shares[name].mean():.1f}%",
                f"minus {first}": "{:+.1f} ({:+.1f} to {:+.1f})".format(*more_share) * (name != first),
                "mean gap": f"{gaps[name].mean():.2f}%",
                f"gap minus {first}": "{:+.2f} ({:+.2f} to {:+.2f})".format(*more_gap) * (name != first),
            }
        )
    return pd.DataFrame(rows)


def signals():
    entries = {name: (method, 300) for name, method in reversed(variables_of("10")["own_settings"].items())}
    return compared(entries, 12, 16, "optimal", lambda table: table["optimal"])


def networks():
    lesson = variables_of("13")
    entries = {name: (method, 500) for name, method in lesson["methods"].items()}
    entries["mean field"] = lesson["the_rest"]["mean field"], 500
    entries |= {f"calm twin, {name}": entry for name, entry in lesson["budgets"].items()}
    return compared(entries, 16, 8, "good", lambda table: table["gap"] < 2)
