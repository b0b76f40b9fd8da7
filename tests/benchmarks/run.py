"""Print the tables of docs/performance.md, measured on one core. Linux only.

python tests/benchmarks/run.py [PART ...] [--lessons 00 09]
"""

import argparse
import os
import sys
from pathlib import Path

os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # before NumPy counts the cores; kernels inherit it
sys.path[:0] = [str(Path(__file__).parents[1] / folder) for folder in (".", "lessons")]


def main():
    import cut_quality
    import grading_speed
    import kernel_speed
    import lesson_budgets
    import lesson_contests
    import lesson_rivals
    import own_quality
    import shop_quality
    import tour_quality

    parts = {
        "kernel": kernel_speed.measure,
        "defaults": tour_quality.defaults,
        "small-tours": tour_quality.small,
        "large-tours": tour_quality.large,
        "hard-tours": tour_quality.hard,
        "rivals": tour_quality.rivals,
        "scaling": tour_quality.scaling,
        "shops": shop_quality.measure,
        "shop-rivals": shop_quality.rivals,
        "cuts": cut_quality.measure,
        "own-problems": own_quality.generated,
        "published-problems": own_quality.published,
        "grading": grading_speed.measure,
        "lesson-rivals": lesson_rivals.measure,
        "signals": lesson_contests.signals,
        "networks": lesson_contests.networks,
        "lessons": lambda: lesson_budgets.measure(arguments.lessons),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    parser.add_argument("--lessons", nargs="+", default=(), help="only these lessons")
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        try:
            table = parts[name]()
        except FileNotFoundError as error:
            print(f"\n{name}: skipped, because {error.filename} is absent (see docs/testing.md)")
            continue
        rows = [table.columns, ["---"] * table.shape[1], *table.to_numpy()]
        print(f"\n{name}\n", *(f"| {' | '.join(map(str, row))} |" for row in rows), sep="\n", flush=True)


if __name__ == "__main__":
    main()
