"""Schedules and moves: lessons 12 and 15."""

import math
from random import Random

from tcnn_tools.quizzes.questions import Part, Question, question, require
from tcnn_tools.quizzes.wording import listed, vector

WHOLE_DIAGONALS = [(3, 4), (6, 8), (5, 12), (9, 12), (8, 15), (12, 16)]


@question("12a", "A shop")
def shop(rng: Random) -> Question:
    # The times differ, so that there is only one critical path.
    early, late = rng.sample(range(2, 10), 2), rng.sample(range(2, 10), 2)
    opener, closer = early.index(max(early)), late.index(max(late))
    total, best = sum(early) + sum(late), max(early) + max(late)
    return Question(
        f"Job 1 takes {early[0]} hours on machine 1, and then {late[0]} on machine 2. Job 2 takes {early[1]} "
        f"hours on machine 2, and then {late[1]} on machine 1. A machine does one operation at a time, with "
        "no break, and each operation starts as early as it can. The *makespan* is the time at which the last "
        "one ends.",
        Part(
            "Each machine may take either job first. Give the makespan, if there is one, for each of the "
            "four choices.",
            f"Job 1 first on both: nothing overlaps, so it is ${early[0]} + {late[0]} + {early[1]} + {late[1]} = {total}$.",
            f"Job 2 first on both gives {total} too.",
            f"Each job first on its own first machine: both second operations start at {max(early)}, so it is "
            f"${max(early)} + {max(late)} = {best}$. This is the best.",
            "Job 2 first on machine 1, and job 1 first on machine 2, is a deadlock: each waits for the other.",
        ),
        Part(
            "Give a critical path of the best schedule: a chain of operations with no waiting in it, from "
            "time 0 to the end.",
            f"Job {opener + 1} on machine {opener + 1}, and then job {closer + 1} on machine {2 - closer}.",
        ),
    )


@question("15a", "A move")
def move(rng: Random) -> Question:
    width, height = rng.sample(rng.choice(WHOLE_DIAGONALS), 2)
    T, zeta = rng.choice([1, 2, 4, 5, 8, 10]), -rng.randint(1, 6)
    diagonal = math.hypot(width, height)
    gain, length = 2 * (diagonal - width), 2 * (diagonal + height)
    require(0.4 <= gain / T <= 4)
    cities = [(0, 0), (width, height), (width, 0), (0, height)]
    return Question(
        f"A tour visits the cities {listed(f'${vector(city)}$' for city in cities)} in that order, and returns "
        "to the first. A 2-opt move cuts two legs, and joins the pieces the other way. Its *gain* is the "
        "old length minus the new one.",
        Part(
            "Find the best 2-opt move, and its gain.",
            f"The tour has two diagonals of {diagonal:g} and two sides of {height}, so its length is {length:g}.",
            f"Replace the two diagonals by the two sides of {width}. The only other move, which replaces the "
            f"sides, gains ${2 * (height - width)}$.",
            f"The best move gains {gain:g}: the length falls to {length - gain:g}.",
        ),
        Part(
            rf"Annealing at the temperature $T = {T}$ accepts a move that loses with the chance "
            r"$e^{\text{gain}/T}$. With what chance does it undo the best move, when that is proposed?",
            rf"Undoing it gains ${-gain:g}$, so the chance is $e^{{{-gain:g}/{T}}} \approx {math.exp(-gain / T):.3f}$.",
        ),
        Part(
            r"A tiring search scores a move by its gain, plus the freshness $\zeta$ of each leg that it would "
            rf"add. Each leg that the best move cut now has $\zeta = {zeta}$. What does undoing that move score?",
            f"It would add both cut legs again, so it scores ${-gain:g} - {-zeta} - {-zeta} = {2 * zeta - gain:g}$.",
        ),
    )
