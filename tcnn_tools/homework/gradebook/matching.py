"""Which student on the roster is a hand-in's? Where the evidence conflicts or fits several, nobody is guessed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import permutations
from typing import NamedTuple

from tcnn_tools.homework.gradebook.rosters import Person
from tcnn_tools.homework.handed_in import names
from tcnn_tools.homework.reports.records import HandIn

SHORTEST_ID = 4  # in a file's name, where the 2 of hw_2 is not one


class Match(NamedTuple):
    """`note` says why there is no person, or what disagrees with the one that there is."""

    person: Person | None = None
    note: str = ""


@cache
def id_key(text: str) -> str:
    """A spreadsheet drops the zeros in front."""
    return "".join(names.words(text)).lstrip("0") or text


def name_keys(words: list[str]) -> set[str]:
    """A name in any order, and with or without its spaces, as Canvas writes it."""
    letters = [word for word in words if not word.isdigit()]
    return {"".join(order) for order in (permutations(letters) if len(letters) <= 5 else [letters])} - {""}


class Matcher:
    def __init__(self, roster: list[Person], set_name: str) -> None:
        self.roster, self.set_name = roster, set_name
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for number, person in enumerate(roster):
            ids = [part for each in person.ids for part in (each, each.partition("@")[0])]
            keys = [("id", id_key(each)) for each in ids] + [("number", person.number)]
            for key in [*keys, *(("name", each) for each in name_keys(names.words(person.name)))]:
                self._index[key].add(number)

    def match(self, hand_in: HandIn, right_id: str = "") -> Match:
        """`right_id` is the lecturer's word, and outranks all else."""
        if right_id:
            found = self._with("id", [id_key(right_id)]) or self._with("number", [right_id])
            found = found or self._with("name", ["".join(names.words(right_id))])
            return self._decide(found, f"the right id {right_id} is not on the roster")
        by_number, by_file_id, by_file_name, by_typed_id, _ = clues = self._clues(hand_in)
        evidence = list(filter(None, clues))
        agreed = set.intersection(*evidence) if evidence else set()
        if evidence and not agreed:
            # The platform knows who logged in, whatever they typed.
            vouched = by_number or ((by_file_id or by_file_name) if hand_in.platform else set())
            others = " and ".join(str(self.roster[n]) for n in sorted(set.union(*evidence) - vouched)[:3])
            if len(vouched) == 1:
                return Match(self.roster[min(vouched)], f"the name or id in it points to {others}")
            return Match(None, f"matches nobody on the roster: its names and ids point to {others}")
        match = self._decide(agreed, "matches nobody on the roster")
        if not match.person:
            return match
        if (
            hand_in.platform == "Canvas"
            and hand_in.number
            and match.person.number
            and not (by_number or by_typed_id)
        ):
            return Match(None, f"matches nobody on the roster: its number is not that of {match.person}")
        if (
            hand_in.student_id
            and not by_typed_id
            and any(map(str.isdigit, match.person.id))
            and "@" not in match.person.id
        ):
            return match._replace(note=f"the id typed in it, {hand_in.student_id}, is not on the roster")
        return match

    def could_be_anybody(self, hand_in: HandIn) -> bool:
        return any(self._clues(hand_in))

    def _clues(self, hand_in: HandIn) -> tuple[set[int], ...]:
        """Those who fit the platform's number, an id or a name in the file's name, and the id or name that was typed."""
        return (
            self._with("number", [hand_in.number]),
            self._with("id", map(id_key, _possible_ids(hand_in.owner))),
            self._with("name", self._names_in(hand_in.owner)),
            self._with("id", [id_key(hand_in.student_id)]),
            self._with("name", ["".join(names.words(hand_in.name))]),
        )

    def _decide(self, found: set[int], otherwise: str) -> Match:
        if len(found) == 1:
            return Match(self.roster[min(found)])
        fits = " and ".join(str(self.roster[number]) for number in sorted(found)[:3])
        return Match(
            None, f"matches nobody on the roster for certain: it fits {fits}" if found else otherwise
        )

    def _with(self, kind: str, keys: Iterable[str]) -> set[int]:
        return set().union(*(self._index.get((kind, key), ()) for key in keys if key))

    def _names_in(self, owner: str) -> list[str]:
        letters = [word for word in names.words(owner) if not word.isdigit()]
        return [
            "".join(letters),
            "".join(sorted(w for w in names.personal(owner, self.set_name) if not w.isdigit())),
        ]


def _possible_ids(owner: str) -> set[str]:
    """Blackboard puts the assignment's title before the user name, and students put anything around their number."""
    endings = [owner[edge.end() :] for edge in re.finditer("_", owner)]
    parts = {owner, *endings, *re.findall(r"[A-Za-z]*\d+[A-Za-z]?", owner), *re.findall(r"\d+", owner)}
    return {
        part
        for part in parts
        if len(part) >= SHORTEST_ID or (part == owner or part in endings) and not part.isdigit()
    }
