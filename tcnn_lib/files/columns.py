"""Which column is which. A column is used only if its heading, or the reader, says what it is."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple, NoReturn

import pandas as pd

from tcnn_lib.files import headers
from tcnn_lib.files.numbers import Row, is_number
from tcnn_lib.files.saving import without_guard
from tcnn_lib.files.source import Source
from tcnn_lib.files.tables import name_key, rows_of

MOST_LISTED = 30


class Doubt(NamedTuple):
    """A way in which a column that nothing uses could change the meaning. `cause` has a {} for that column."""

    arises: Callable[["Columns", int], object]
    cause: str


class Role(NamedTuple):
    """What a column can be. The patterns match the whole of a heading's `words`."""

    clear: str
    vague: str = "(?!)"  # counts only if no heading is clear
    numeric: bool = False
    doubts: Sequence[Doubt] = ()


def counts_rows(cells: Iterable[str]) -> bool:
    listed = list(cells)
    return any(listed == [str(n) for n in range(first, first + len(listed))] for first in (0, 1))


class Columns:
    """A table, split into its headings and its body. `keys` are the roles by which a header is known."""

    def __init__(
        self, cells: pd.DataFrame, source: Source, roles: Mapping[str, Role], keys: Sequence[str]
    ) -> None:
        self.source, self.roles, self.reading = source, roles, source.reading
        if unknown := [role for role in source.columns if role not in roles]:
            raise ValueError(f"the keys of columns= are {', '.join(roles)}, and not {unknown[0]!r}")
        patterns = [f"{roles[key].clear}|{roles[key].vague}" for key in keys]
        chosen = [choice for choice in source.columns.values() if isinstance(choice, str)]
        self.known = headers.known_header(cells, patterns, chosen)
        self.line = self.known or headers.unknown_header(cells, spaced=self.reading.separator == " ")
        header, self.body = headers.split(cells, self.line)
        filled = (self.body.to_numpy() != "").any(axis=0)
        self.filled: list[int] = cells.columns[filled].tolist()
        self.headings: dict[int, str] = header[filled | (header != "")].to_dict()
        self.words = {column: headers.words(heading) for column, heading in self.headings.items()}
        self.used: dict[str, int] = {}

    def candidates(self, role: str) -> list[int]:
        """The column that the reader chose for this role, or else those that are headed as it."""
        if role in self.source.columns:
            return self._chosen(role)
        taken = {
            *self.used.values(),
            *(column for other in self.source.columns for column in self._chosen(other)),
        }
        for pattern in (self.roles[role].clear, self.roles[role].vague):
            found = [c for c, said in self.words.items() if c not in taken and re.fullmatch(pattern, said)]
            if self.roles[role].numeric:  # "Long name" is no rival to "Long"
                found = [column for column in found if headers.holds_numbers(self.body[column])] or found
            if found:
                return [column for column in found if column in self.filled] or found
        return []

    def choose(self, needed: Sequence[str], optional: Sequence[str] = (), *, advice: str = "") -> None:
        """Give each role its column, or refuse. `advice` is for a reader who has no column, or two, for a needed role."""
        self._record()
        self._require_equal_widths()
        for role in [*needed, *optional]:
            found = [c for c in self.candidates(role) if role in needed or c in self.filled]
            if len(found) > 1 and not (
                role in needed and not self.roles[role].numeric and self.are_one(*found)
            ):
                clash = " and ".join(map(self.reading.label, found))
                cause = f"the columns {clash} could each be the {role}"
                self.refuse(cause, advice if role in needed else "", {role: ...})
            if found and found[0] in self.used.values():
                self.refuse(f"{self.reading.label(found[0])} cannot be both the {role} and something else")
            if found:
                self.used[role] = found[0]
        if missing := [role for role in needed if role not in self.used]:
            cause = f"no heading says which column is the {' or the '.join(missing)}"
            cause += ", apart from the columns that you chose for something else" * bool(self.source.columns)
            if not self.line:
                cause = f"no line names the columns: add a header with {', '.join(needed)}"
            self.refuse(cause, advice, dict.fromkeys(missing, ...))
        if self.body.empty:
            raise ValueError(f"line {self.line}: no rows follow the header")

    def settle_doubts(self, roles: Sequence[str]) -> None:
        """Refuse if an unused column could change the meaning. A role that the reader chose is in no doubt."""
        self._require_headings()
        for role in [role for role in roles if role not in self.source.columns]:
            for column, doubt in product(self.unused, self.roles[role].doubts):
                if doubt.arises(self, column):
                    cause = doubt.cause.format(self.reading.label(column))
                    to_use = {**self.source.columns, role: self.reading.choice(column)}
                    advice = "" if role in self.used else f"To use it, pass columns={to_use!r}"
                    self.refuse(cause, advice, {role: self.used.get(role)}, "To leave it out")

    def are_one(self, *columns: int) -> bool:
        """Such as a machine's id and its name: under different headings, they group the rows alike."""
        groupings = {tuple(self.body[column].factorize()[0]) for column in columns}
        return len(groupings) == 1 and len({self.words[column] for column in columns}) == len(columns)

    def _require_equal_widths(self) -> None:
        """Between spaces, an empty cell or a name of two words would move the rest of its row unseen."""
        width = sum(map(bool, self.headings.values()))
        for line, cells in rows_of(self.body) if self.line and self.reading.separator == " " else ():
            if (count := sum(map(bool, cells))) != width:
                raise ValueError(
                    f"line {line} has {count} cells between its spaces, and the header {width}. Is one missing, or "
                    "does a name hold a space? Then separate the columns with commas"
                )

    def _require_headings(self) -> None:
        """A separator inside a cell pushes the rest of its row along. Only a note after the numbers is harmless."""
        last = max((column for column, heading in self.headings.items() if heading), default=0)
        cuts_a_name = last in self.used.values() and not headers.holds_numbers(self.body[last])
        for column in [column for column in self.unused if column > last > 0]:
            for line, cell in self.body[column].items():
                if is_number(cell) or (cell and cuts_a_name):
                    raise ValueError(
                        f"line {line} has more cells than the header. Does a name or a number hold the separator? "
                        f"If not, give column {column} a heading"
                    )

    @property
    def unused(self) -> list[int]:
        return [column for column in self.filled if column not in self.used.values()]

    def text(self, role: str) -> list[str]:
        return [without_guard(cell) for cell in self.body[self.used[role]]]

    def rows(self, *roles: str) -> list[Row]:
        return rows_of(self.body[[self.used[role] for role in roles]])

    def refuse(
        self,
        cause: str,
        advice: str = "",
        example: Mapping[str, Any] | None = None,
        purpose: str = "To choose",
    ) -> NoReturn:
        """With a list of the columns, and an example of the argument that settles it."""
        self._record()
        listed = [
            f"{column} {heading[:40]!r}"
            if heading
            else f"{column} (from {self.body[column].iloc[0][:20]!r} down)"
            for column, heading in self.headings.items()
        ]
        sentences = [f"line {self.line}: {cause}" if self.line else cause, advice]
        sentences.append(
            f"The columns are {', '.join(listed[:MOST_LISTED])}{' and more' * (len(listed) > MOST_LISTED)}"
        )
        if example:
            choices = {**self.source.columns, **{role: self.reading.choice(c) for role, c in example.items()}}
            dots = ", with a heading or a number for the dots" * (... in example.values())
            sentences.append(f"{purpose}, pass columns={choices!r}{dots}".replace(": Ellipsis", ": ..."))
        raise ValueError(".\n".join(filter(None, sentences)).replace("?.\n", "?\n"))

    def _chosen(self, role: str) -> list[int]:
        choice = self.source.columns[role]
        found = [column for column, heading in self.headings.items() if choice in (column, heading)]
        if isinstance(choice, str) and not found:
            found = [
                column for column, heading in self.headings.items() if name_key(heading) == name_key(choice)
            ]
        if choice is not None and not found:
            self.refuse(f"there is no column {choice!r} for the {role}")
        return found

    def _record(self) -> None:
        self.reading.roles, self.reading.headings = list(self.roles), self.headings
        self.reading.columns = self.used
