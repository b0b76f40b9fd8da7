"""Neurons that choose moves."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, pairwise
from typing import Any

import numpy as np

from tcnn_lib import tsp
from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Question

Pair = tuple[int, int]

MACHINE, JOB = np.array([0, 0, 1, 1, 1, 2]), np.array([0, 1, 1, 2, 2, 2])
ORDER = np.array([3, 0, 5, 1, 7, 4, 2, 6])
MAPS = [tsp.random_cities(len(ORDER), seed).distances for seed in range(3)]


def two_opt_move(order: Any, i: int, j: int) -> Any:
    return np.concatenate([order[: i + 1], order[i + 1 : j + 1][::-1], order[j + 1 :]])


def _legs(order: Any) -> list[Pair]:
    return [(int(min(pair)), int(max(pair))) for pair in pairwise([*order, order[0]])]


def _cut(order: Any, move: Pair) -> list[Pair]:
    return [_legs(order)[place] for place in move]


def _joined(order: Any, move: Pair) -> list[Pair]:
    return _cut(two_opt_move(order, *move), move)


def _best(order: Any, d: Any, bonus: Callable[[Pair], float]) -> Pair:
    """The move with the largest gain plus bonus."""
    n = len(order)
    moves = [(i, j) for i in range(n) for j in range(i + 2, n - (i == 0))]
    return max(moves, key=lambda move: bonus(move) - _length(two_opt_move(order, *move), d))


def _length(order: Any, d: Any) -> float:
    return sum(d[leg] for leg in _legs(order))


def best_allowed(order: Any, d: Any, tabu: Sequence[Pair], *, barred: Any = any, legs: Any = _joined) -> Pair:
    return _best(order, d, lambda move: -1e3 * barred(leg in tabu for leg in legs(order, move)))


def tabu_search(
    order: Any, d: Any, tenure: int, steps: int, *, each: int = 2, legs: Any = _cut
) -> list[float]:
    tabu: list[Pair] = []
    lengths = []
    for _ in range(steps):
        move = best_allowed(order, d, tabu)
        tabu, order = (tabu + legs(order, move))[-each * tenure :], two_opt_move(order, *move)
        lengths.append(_length(order, d))
    return lengths


def may_join(a: int, b: int, tabu: Sequence[Pair]) -> bool:
    return {a, b} not in map(set, tabu)


def freshest_move(order: Any, d: Any, zeta: Any, *, legs: Any = _joined) -> Pair:
    return _best(order, d, lambda move: sum(zeta[leg] for leg in legs(order, move)))


def tiring_search(
    order: Any, d: Any, k: float, z: float, steps: int, *, legs: Any = _cut, earlier: float = 1
) -> list[float]:
    """`earlier` is the share of its earlier fatigue that a leg keeps when it is cut again."""
    zeta, lengths = np.zeros(d.shape), []
    for _ in range(steps):
        move, zeta = freshest_move(order, d, zeta), k * zeta
        for leg in legs(order, move):
            zeta[leg] = earlier * zeta[leg] - z
        order = two_opt_move(order, *move)
        lengths.append(_length(order, d))
    return lengths


def _tempting(d: Any) -> list[Pair]:
    """The legs of the best move, which a case then forbids or tires."""
    return _joined(ORDER, best_allowed(ORDER, d, []))


def _tired(d: Any) -> Any:
    zeta = np.triu(-np.random.default_rng(0).random(d.shape), 1).round(1)
    zeta[_tempting(d)[1]] = -2
    return zeta


def _descended(d: Any) -> Any:
    order = ORDER
    for _ in range(9):
        order = min(order, two_opt_move(order, *best_allowed(order, d, [])), key=partial(_length, d=d))
    return order


def most_cities(memory: float) -> int:
    return next(n for n in count(1) if 32 * (n + 1) ** 2 * n > memory)


def swappable(path: Any, machine: Any, job: Any) -> int:
    return sum(machine[a] == machine[b] and job[a] != job[b] for a, b in pairwise(path))


def barred_for(gain: float, k: float, z: float) -> float:
    return math.log(gain / z) / math.log(k)


AFTER_THE_MOVE = "You noted the legs that the move joins. Find `cut_legs` before you change the order."

check = Checks(
    Exercise(
        two_opt_move,
        cases=[(np.array([3, 0, 5, 1, 4, 2]), i, j) for i, j in [(0, 3), (1, 5)]],
        slips={
            "Place j belongs to the stretch.": lambda order, i, j: two_opt_move(order, i, j - 1),
            "Place i stays where it is.": lambda order, i, j: two_opt_move(order, i - 1, j),
        },
        remark="Only two legs changed, so pricing a move takes four distances, however long the tour.",
    ),
    Exercise(
        best_allowed,
        cases=[(ORDER, MAPS[0], [])]
        + [(ORDER, d, [_tempting(d)[which]]) for which, d in enumerate(MAPS[:2])]
        + [(_descended(MAPS[2]), MAPS[2], [(0, 1)])],
        slips={
            "You chose a move that joins a tabu leg. One tabu leg among its two new legs forbids a move.": (
                partial(best_allowed, barred=all)
            ),
            "When every move loses, take the one that loses least. Do not start your record at a gain of 0.": (
                lambda order, d, tabu: (
                    move
                    if _length(two_opt_move(order, *(move := best_allowed(order, d, tabu))), d)
                    < _length(order, d)
                    else (0, 2)
                )
            ),
        },
        remark="It makes a move even when every move loses. That is how the search climbs.",
    ),
    Exercise(
        tabu_search,
        cases=[(ORDER, MAPS[0], 1, 3), (ORDER, MAPS[1], 2, 12), (ORDER, MAPS[2], 3, 12)],
        slips={
            "Each move cuts two legs, so the list must keep twice as many legs as the tenure.": (
                partial(tabu_search, each=1)
            ),
            "Your list never forgets. Keep only the legs of the last `tenure` moves.": (
                partial(tabu_search, each=0)
            ),
            AFTER_THE_MOVE: partial(tabu_search, legs=_joined),
            "Your list forbids nothing. Add the two legs one by one, with + or extend: append adds them as one item.": (
                partial(tabu_search, legs=lambda order, move: [])
            ),
            "Note the present length at each step, and not the best so far.": (
                lambda *a: np.minimum.accumulate(tabu_search(*a))
            ),
        },
        remark="The dotted line is the shortest tour. The title gives the best gap of each walk.",
    ),
    Exercise(
        may_join,
        cases=[(a, b, [(5, 2), (0, 7)]) for a, b in [(2, 5), (5, 2), (0, 7), (7, 0), (0, 2)]],
        planted=lambda a, b, tabu: (a, b) not in tabu,
        slips={
            "Now the other direction slips through. Test both.": lambda a, b, tabu: (b, a) not in tabu,
            "The list may hold a pair in either direction, so sorting only a and b is not enough.": (
                lambda a, b, tabu: (min(a, b), max(a, b)) not in tabu
            ),
            "It must be absent in both directions: use `and`.": lambda a, b, tabu: True,
        },
        remark="One leg, one entry in the list, whichever way you meet it.",
    ),
    Exercise(
        freshest_move,
        cases=[(ORDER, d, _tired(d)) for d in MAPS] + [(_descended(d), d, _tired(d)) for d in MAPS],
        slips={
            "A tired leg has a negative zeta already. Add it to the gain, and do not subtract it.": (
                lambda order, d, zeta: freshest_move(order, d, -zeta)
            ),
            "Add the zeta of the legs that the move joins, and not of those that it cuts.": (
                partial(freshest_move, legs=_cut)
            ),
            "That is the largest gain. The freshness of the two new legs must count too.": (
                lambda order, d, zeta: freshest_move(order, d, 0 * zeta)
            ),
        },
        remark="With zeta at minus infinity for some legs, and 0 for the rest, this is tabu search.",
    ),
    Exercise(
        tiring_search,
        cases=[(ORDER, MAPS[0], 0.5, 1.0, 3), (ORDER, MAPS[1], 0.7, 0.3, 16), (ORDER, MAPS[2], 0.9, 0.1, 16)],
        slips={
            "The fatigue never fades. Multiply the whole table by k at each step.": (
                lambda order, d, k, z, steps: tiring_search(order, d, 1, z, steps)
            ),
            "Let the table fade first, and take z off afterwards.": (
                lambda order, d, k, z, steps: tiring_search(order, d, k, k * z, steps)
            ),
            AFTER_THE_MOVE: partial(tiring_search, legs=_joined),
            "Take z off the leg's zeta. Setting it to -z forgets its earlier fatigue.": (
                partial(tiring_search, earlier=0)
            ),
            "Firing must lower zeta. Subtract z.": (
                lambda order, d, k, z, steps: tiring_search(order, d, k, -z, steps)
            ),
        },
        remark="You have built a network whose neurons choose moves.",
    ),
    Question(
        "why_no_penalties",
        right="b",
        reasons={
            "a": "Fatigue stops the search from going back. With z = 0 it zigzags, but still between valid tours.",
            "b": "Reversing a stretch keeps every city in the tour exactly once, whatever the neurons do.",
            "c": "There are none to throw away. The observer only keeps the shortest of the tours.",
            "d": "It has one for each leg, which is about half as many as lesson 05's network had.",
        },
    ),
    Exercise(
        most_cities,
        cases=[(1e6,), (2e9,), (28_800,)],
        slips={
            "That is the first size that does not fit.": lambda memory: most_cities(memory) + 1,
            "Each weight takes 8 bytes.": lambda memory: most_cities(8 * memory),
        },
        remark="A memory of 2 GB would hold 397 cities, and nothing else.",
    ),
    Exercise(
        swappable,
        cases=[(path, MACHINE, JOB) for path in ([0, 1, 2, 3, 4, 5], [1, 0], [3, 4, 5])],
        slips={
            "Two steps of one job can share a machine, but their order is fixed.": (
                lambda path, machine, job: swappable(path, machine, range(len(job)))
            ),
            "Neighbours that share a job and not a machine cannot be swapped.": (
                lambda path, machine, job: len(path) - 1
            ),
        },
        remark="Of ft06's 90 pairs on a machine, only a handful are ever worth a look.",
    ),
    Exercise(
        barred_for,
        cases=[(0.5, 0.95, 1.0), (0.2, 0.8, 2.0)],
        slips={
            "The fatigue starts at z, not at 1.": lambda gain, k, z: barred_for(gain, k, 1),
            "The ratio is upside down: a time must be positive.": lambda gain, k, z: barred_for(z, k, gain),
        },
        remark="With a gain of a half, k = 0.9 and z = 1, that is about 7 steps: a tabu list "
        "whose length adapts to the temptation.",
    ),
)
