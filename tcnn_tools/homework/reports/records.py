"""What a folder of results remembers between runs: every hand-in, with a copy of its files."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tcnn_tools.homework.gradebook.rosters import Person
from tcnn_tools.homework.masters import FORMAT
from tcnn_tools.homework.running.marking import Verdict
from tcnn_tools.storage import write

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
    def account(self) -> tuple[str, str]:
        """Who the platform says that it is. A number stays when anonymous marking ends, and a name does not."""
        return self.platform, self.number or self.owner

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
