"""Search for every method's defaults again, as tests/tuning_plan.py lays down, and compare them with the library's.

python tests/benchmarks/tuning.py [METHOD ...]

It ends with an error if a default differs from what the search finds, or lies on the edge of its range.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))


def main():
    from tuning_plan import PLANS

    names, wrong = sys.argv[1:] or list(PLANS), []
    if unknown := set(names) - set(PLANS):
        sys.exit(f"There is no plan for {', '.join(sorted(unknown))}. Choose from {', '.join(PLANS)}.")
    for name in names:
        plan = PLANS[name]
        tuning = plan.search()
        print(f"{name}\n{tuning}")
        for setting, reason in plan.held.items():
            print(f"{setting} was not searched: {reason}.")
        same = tuning.settings == plan.defaults
        print("These are its defaults.\n" if same else f"Its defaults differ: {plan.defaults}\n", flush=True)
        wrong += [name] * (not same or bool(tuning.on_edge))
    sys.exit(f"Not reproduced, or on an edge: {', '.join(wrong)}" if wrong else 0)


if __name__ == "__main__":
    main()
