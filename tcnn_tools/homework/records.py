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
    platform: str = ""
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
        return bool(self.path) and not self.source


@dataclass
class Record:
    """`entered` is what the markers had put into the workbook at the last run."""

    set: str
    points: dict[str, float]
    seed: int | None = None
    roster: list[Person] = field(default_factory=list)
    hand_ins: list[HandIn] = field(default_factory=list)
    unowned: dict[str, str] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    entered: dict[str, Any] = field(default_factory=dict)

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
        moved = {(each.source, path) for each in new for path in each.others}
        staying = [
            old
            for old in earlier
            if not any(_may_be_withdrawn(old, each) for each in new)
            and (old.source, old.path) not in moved
            and not (old.from_format_1 and any(_ends_with(path, old.path) for path in paths))
        ]
        self.hand_ins = sorted([*staying, *new], key=lambda each: (each.path, each.student))
        return replaced


def _ends_with(path: str, ending: str) -> bool:
    """Release 0.1.0 left out the folder that an export was wrapped in."""
    return f"/{path}".endswith(f"/{ending}")


def _may_be_withdrawn(old: HandIn, new: HandIn) -> bool:
    """The same student, from the same place. Two downloads of one name may well be two students'."""
    if (old.source, old.student) != (new.source, new.student):
        return False
    if old.platform or (old.student_id and new.student_id):
        return bool(old.platform) or old.student_id == new.student_id
    return not _was_graded_alone(old) or bool(old.name and old.name == new.name)


def _was_graded_alone(hand_in: HandIn) -> bool:
    return _ends_with(Path(hand_in.source).as_posix(), hand_in.path)


def _same_content(old: HandIn, new: HandIn) -> bool:
    return bool(old.copy) and old.copy.partition(".")[0] == new.copy.partition(".")[0]


def _same_file_name(old: HandIn, new: HandIn) -> bool:
    return old.path.rpartition("/")[2] == new.path.rpartition("/")[2]


# The ways in which a hand-in can be one that we know, surest first.
_LIKENESSES: tuple[Callable[[HandIn, HandIn], object], ...] = (
    lambda old, new: old.path == new.path and _may_be_withdrawn(old, new),
    lambda old, new: _same_content(old, new) and old.student == new.student,
    lambda old, new: _same_content(old, new) and old.source == new.source,
    lambda old, new: (
        _same_content(old, new) and new.student_id and _was_graded_alone(old)
    ),  # and is now in the export
    lambda old, new: old.from_format_1 and old.path == new.path,
    lambda old, new: old.from_format_1 and _ends_with(new.path, old.path),
    lambda old, new: old.from_format_1 and old.student == new.student and _same_file_name(old, new),
    lambda old, new: old.from_format_1 and new.student_id and old.student_id == new.student_id,
)
