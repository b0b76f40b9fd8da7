"""Your own problem."""

from functools import partial
from typing import Any

import numpy as np

from tcnn_lib.core.builder import EnergyBuilder
from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Question
from tcnn_lib.teaching.models import Model

PLACES = np.array([[0.0, 0], [3, 0], [12, 0], [12, 4], [22, 0]])
ROTAS = [
    ([[1, 0, 1, 0], [0, 1, 0, 1]], 1, 2),
    ([[1, 0, 1, 0], [0, 1, 0, 0]], 1, 2),
    ([[1, 0, 1, 0], [0, 1, 0, 1], [1, 0, 0, 0]], 1, 2),
    ([[1, 0, 1, 0, 1], [0, 1, 0, 1, 0]], 1, 2),
    ([[1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]], 1, 2),
    ([[1, 0, 0], [0, 1, 1]], 1, 2),
    ([[1, 0, 1], [0, 1, 0], [1, 0, 1], [0, 1, 0], [0, 0, 0]], 2, 2),
]
NO_RING = "The last day is not followed by the first, so one person may work on both."
DISLIKES = np.array([[1.0, 5, 2, 0], [3, 0, 4, 7], [2, 6, 1, 3]])


def spacings_needed(places: Any, *, own_spacing: int = 0) -> Any:
    km = np.linalg.norm(places[:, None] - places, axis=2)
    spacings = np.select([km < 4, km < 10], [2, 1])
    np.fill_diagonal(spacings, own_spacing)
    return spacings


def slack_sizes(limit: int) -> Any:
    return 2 ** np.arange(int(limit).bit_length())


def _faults(rota: Any, needed: int, most: int) -> dict[str, Any]:
    """For each rule, the days or the people that break it."""
    return {
        "too few people work on day {}": rota.sum(axis=0) < needed,
        "too many people work on day {}": rota.sum(axis=0) > needed,
        "person {} works on too many days": rota.sum(axis=1) > most,
        "person {} works on two days in a row": (rota[:, 1:] * rota[:, :-1]).any(axis=1),
    }


def _first_fault(rota: Any, needed: int, most: int, away: Any = ()) -> str:
    found = [words.format(who.argmax()) for words, who in _faults(rota, needed, most).items() if who.any()]
    found += [f"person {person} is away on day {day}" for person, day in away if rota[person, day]]
    return found[0]


def keeps_the_rules(rota: Any, needed: int, most: int, *, ignoring: str = "no rule") -> bool:
    return not any(who.any() for words, who in _faults(rota, needed, most).items() if ignoring not in words)


def rota_rules(
    people: int,
    days: int,
    needed: int,
    most: int,
    *,
    daily: str = "exactly",
    each: str = "at_most",
    rest: int = 1,
) -> EnergyBuilder:
    builder = EnergyBuilder(people, days)
    works = builder.neurons
    for day in works.T:
        getattr(builder, daily)(needed, day)
    for person in works:
        getattr(builder, each)(most, person)
    return builder.never_both(works[:, :-1], works[:, 1:]) if rest else builder


def _in_a_ring(people: int, days: int, needed: int, most: int) -> EnergyBuilder:
    builder = rota_rules(people, days, needed, most)
    return builder.never_both(builder.neurons[:, 0], builder.neurons[:, -1])


def _fixing_the_pairs(dislikes: Any, away: Any, *rest: int) -> EnergyBuilder:
    builder = rota_model(dislikes, [], *rest)
    for pair in away:
        builder.fix(pair, 0)
    return builder


def rota_model(dislikes: Any, away: Any, needed: int, most: int, *, held_at: int = 0) -> EnergyBuilder:
    people, days = dislikes.shape
    builder = rota_rules(people, days, needed, most)
    for person, day in away:
        builder.fix(builder.neurons[person, day], held_at)
    return builder.cost(builder.neurons, dislikes)


check = Checks(
    Exercise(
        spacings_needed,
        cases=[(PLACES[:3],), (PLACES,)],
        planted=partial(spacings_needed, own_spacing=2),
        slips={
            "A spacing of 1 from itself still forbids every channel. A mast needs no spacing from itself.": (
                partial(spacings_needed, own_spacing=1)
            ),
            "That cures the model, but it also drops half of the table. Keep both (i, m) and (m, i), "
            "since the classical methods below read both.": lambda places: np.triu(spacings_needed(places)),
        },
        remark="No weight could have mended that. When nothing is ever valid, list the states of a tiny case.",
    ),
    Question(
        "no_valid_run",
        right="d",
        reasons={
            "a": "A network searches, and proves nothing. It found no valid run in section 3 too, where plans exist.",
            "b": "That is possible, but the rules may be right and the problem too tight, or the search too weak.",
            "c": "If the rules contradict each other, no number of runs will help.",
            "d": "Read the report, try a tiny or looser case, and ask an exact solver, which can prove that there is none.",
        },
    ),
    Exercise(
        keeps_the_rules,
        cases=[(np.array(rota), needed, most) for rota, needed, most in ROTAS],
        slips={
            message: partial(keeps_the_rules, ignoring=rule)
            for rule, message in {
                "too few": "You accept a day with too few people. Each day needs exactly `needed`.",
                "too many people": "You accept a day with too many people. Each day needs exactly `needed`.",
                "too many days": "You accept a person who works on more than `most` days.",
                "in a row": "You accept a person who works on two days in a row.",
            }.items()
        }
        | {
            NO_RING: lambda rota, *rest: (
                keeps_the_rules(rota, *rest) and not (rota[:, 0] * rota[:, -1]).any()
            ),
            "A person may work on exactly `most` days.": lambda rota, needed, most: keeps_the_rules(
                rota, needed, most - 1
            ),
        },
        remark="This function knows nothing of energies. That is what makes it a fair check of one.",
    ),
    Model(
        rota_rules,
        cases=[(3, 4, 1, 2), (4, 3, 2, 2), (4, 3, 1, 1)],
        fault=lambda rota, people, days, needed, most: _first_fault(rota, needed, most),
        slips={
            "The rule against two days in a row is missing.": partial(rota_rules, rest=0),
            "A person may work on fewer than `most` days. Use at_most.": partial(rota_rules, each="exactly"),
            "A day needs exactly `needed` people, and you allow fewer.": partial(rota_rules, daily="at_most"),
            "A day needs exactly `needed` people, and you allow more.": partial(rota_rules, daily="at_least"),
            NO_RING: _in_a_ring,
        },
        remark="On three tiny cases, your rules agree with the words on every one of 4,096 states.",
    ),
    Model(
        rota_model,
        cases=[(DISLIKES, [(0, 1), (2, 3)], 1, 2), (DISLIKES.T, [], 2, 2)],
        fault=lambda rota, dislikes, away, needed, most: _first_fault(rota, needed, most, away),
        slips={
            "Somebody works while they are away. Fix those neurons at 0.": (
                lambda dislikes, away, *rest: rota_model(dislikes, [], *rest)
            ),
            "`fix` takes neurons, and not a person and a day. Write builder.neurons[person, day].": (
                _fixing_the_pairs
            ),
            "You fixed those neurons at 1, so people must work when they are away.": partial(
                rota_model, held_at=1
            ),
            "A dislike is a cost, so it needs no minus.": lambda dislikes, *rest: rota_model(
                -dislikes, *rest
            ),
            "The costs are missing.": lambda dislikes, *rest: rota_model(0 * dislikes, *rest),
        },
        remark="You wrote only rules and costs, and solve did the rest.",
    ),
    Exercise(
        slack_sizes,
        cases=[(7,), (8,), (100,)],
        slips={
            "Those would do, but it takes far fewer neurons if each size is twice the one before.": np.ones,
            "For a limit of 8, the sizes 1, 2 and 4 reach only 7, so an empty bag would pay a penalty.": (
                lambda limit: slack_sizes(limit - 1)
            ),
        },
        remark="A limit of a million needs only 20 of them, and not a million.",
    ),
)
