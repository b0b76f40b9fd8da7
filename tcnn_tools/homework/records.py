"""What a folder of results remembers between runs: every hand-in, with a copy of its files."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tcnn_tools.homework.marking import Verdict
from tcnn_tools.homework.masters import FORMAT
from tcnn_tools.homework.rosters import Person
from tcnn_tools.homework.storage import write

RECORD, FILES = "record.json", "files"


@dataclass
class HandIn:
    """One row of grades.csv: a notebook, or the first file of a student who sent none.

    `copy` is its name in the folder of files, and `others` has those of the student's other files, by their paths.
    `answers` has each written question's key in the marking sheet. `partly_seen` are the keys of those that
    were marked when release 0.1.0 showed only a part of them. `problem` says why it could not be graded.
    """

    path: str
    owner: str
    number: str = ""
    source: str = ""
    copy: str = ""
    others: dict[str, str] = field(default_factory=dict)
    key: str = ""
    problem: str = ""
    name: str = ""
    student_id: str = ""
    term: int | None = None
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    fingerprints: dict[str, str] = field(default_factory=dict)
    partly_seen: list[str] = field(default_factory=list)
    page: str = ""

    @property
    def student(self) -> str:
        return f"{self.owner} ({self.number})" if self.number else self.owner

    @property
    def from_format_1(self) -> bool:
        """Release 0.1.0 kept no files, so such a row holds its marks until its file is graded again."""
        return not self.source


@dataclass
class Record:
    """`computed` has the values of the marker's formulas, which are lost from the workbook when we add a row."""

    set: str
    points: dict[str, float]
    seed: int | None = None
    roster: list[Person] = field(default_factory=list)
    hand_ins: list[HandIn] = field(default_factory=list)
    unowned: dict[str, str] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    computed: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, folder: Path) -> "Record":
        try:
            saved = json.loads((folder / RECORD).read_bytes())
            if (found := saved.pop("format")) != FORMAT:
                raise ValueError(f"it has format {found}, from a later release")
            record = cls(**saved)
            record.roster = [Person(**person) for person in saved["roster"]]
            record.hand_ins = [
                HandIn(**each | {"verdicts": {name: Verdict(**v) for name, v in each["verdicts"].items()}})
                for each in saved["hand_ins"]
            ]
        except (ValueError, TypeError, KeyError) as error:
            raise ValueError(f"{folder / RECORD} cannot be read: {error}") from None
        return record

    def save(self, folder: Path) -> None:
        write(folder / RECORD, json.dumps({"format": FORMAT} | asdict(self), indent=1).encode())

    def take_in(self, new: list[HandIn], paths: list[str]) -> dict[int, HandIn]:
        """Add a run's hand-ins, from files with these paths. Return the row that each one replaces, by its id().

        A student who is not in this run stays. One who is loses only the files that have left the same folder.
        """
        earlier, replaced = list(self.hand_ins), {}
        for is_the_same in _LIKENESSES:
            for hand_in in (each for each in new if id(each) not in replaced):
                if old := next((each for each in earlier if is_the_same(each, hand_in)), None):
                    replaced[id(hand_in)] = earlier.pop(earlier.index(old))
        present = {(each.source, each.student) for each in new}
        moved = {(each.source, path) for each in new for path in each.others}
        staying = [
            old
            for old in earlier
            if (old.source, old.student) not in present
            and (old.source, old.path) not in moved
            and not (old.from_format_1 and any(_ends_with(path, old.path) for path in paths))
        ]
        self.hand_ins = sorted([*staying, *new], key=lambda each: (each.path, each.student))
        return replaced


def _ends_with(path: str, ending: str) -> bool:
    """Release 0.1.0 left out the folder that an export was wrapped in."""
    return f"/{path}".endswith(f"/{ending}")


def _same_content(old: HandIn, new: HandIn) -> bool:
    return bool(old.copy) and old.copy.partition(".")[0] == new.copy.partition(".")[0]


def _same_file_name(old: HandIn, new: HandIn) -> bool:
    return old.path.rpartition("/")[2] == new.path.rpartition("/")[2]


# The ways in which a hand-in can be one that we know, surest first.
_LIKENESSES: tuple[Callable[[HandIn, HandIn], object], ...] = (
    lambda old, new: (
        (old.source, old.path, old.student) == (new.source, new.path, new.student)
        and (old.student_id == new.student_id or not old.student_id or not new.student_id or old.number)
    ),
    lambda old, new: _same_content(old, new) and old.student == new.student,
    lambda old, new: _same_content(old, new) and old.source == new.source,
    # A late notebook that was graded alone, and is now in the export.
    lambda old, new: (
        _same_content(old, new) and new.student_id and _ends_with(Path(old.source).as_posix(), old.path)
    ),
    lambda old, new: old.from_format_1 and old.path == new.path,
    lambda old, new: old.from_format_1 and _ends_with(new.path, old.path),
    lambda old, new: old.from_format_1 and old.student == new.student and _same_file_name(old, new),
    lambda old, new: old.from_format_1 and new.student_id and old.student_id == new.student_id,
)
