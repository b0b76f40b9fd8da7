"""Each hand-in's marks, from the machine's verdicts and what the markers have entered."""

from dataclasses import dataclass, field

from tcnn_tools.homework.gradebook.matching import Match, Matcher, id_key
from tcnn_tools.homework.handed_in import names
from tcnn_tools.homework.reports.records import HandIn, Record
from tcnn_tools.homework.reports.workbook import MarkingBook
from tcnn_tools.storage import digest

ABSENT = "handed in nothing"
YES, NO = {"x", "y", "yes", "true", "1", "是", "✓", "√"}, {"", "n", "no", "false", "0", "否"}


@dataclass(eq=False)
class Entry:
    """`twins` are the same student's other hand-ins that have not been left out. A mark of None is still to come."""

    hand_in: HandIn
    match: Match
    right_id: str
    left_out: bool
    extra: float | None
    reason: str
    twins: list["Entry"] = field(default_factory=list)
    marks: dict[str, float | None] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """An email address is all that some rosters have, and says less than the id that was typed."""
        listed, typed = (
            self.match.person.id if self.match.person else "",
            self.right_id or self.hand_in.student_id,
        )
        return (typed or listed) if "@" in listed else (listed or typed)

    @property
    def is_absent(self) -> bool:
        """A student on the roster who handed in nothing has a row too, for marks by hand or an excuse."""
        return not self.hand_in.path

    @property
    def has_marks(self) -> bool:
        """A file that could not be graded has them once the lecturer gives it extra marks."""
        return not self.hand_in.problem or self.extra is not None

    @property
    def total(self) -> float | None:
        return round(sum(filter(None, [*self.marks.values(), self.extra])), 6) if self.has_marks else None

    @property
    def waiting(self) -> int:
        return 0 if self.hand_in.problem else list(self.marks.values()).count(None)

    def is_by_the_student_of(self, other: "Entry") -> bool:
        """By the best evidence that both have."""
        ours, theirs = self.hand_in, other.hand_in
        if self.match.person and other.match.person:
            return self.match.person is other.match.person
        if ours.platform and theirs.platform:
            return ours.account == theirs.account
        if self.id and other.id:
            return id_key(self.id) == id_key(other.id)
        return names.words(ours.owner) == names.words(theirs.owner)


def entries(record: Record, book: MarkingBook) -> list[Entry]:
    """Who handed in what, and who nothing. `add_marks` completes them."""
    matcher, found = Matcher(record.roster, record.set), []
    for hand_in in record.hand_ins:
        right_id = book.hand_ins.text(hand_in.key, "right id")
        found.append(
            _entry(hand_in, matcher.match(hand_in, right_id) if record.roster else Match(), record, book)
        )
    for entry in found:
        entry.twins = [
            each
            for each in found
            if each is not entry and not each.left_out and entry.is_by_the_student_of(each)
        ]
    present = {id(entry.match.person) for entry in found}
    for person in (each for each in record.roster if id(each) not in present):
        key = "p" + digest(id_key(person.id or person.number or person.name))[:12]
        nothing = HandIn(
            "", person.name or str(person), key=key, problem=ABSENT, name=person.name, student_id=person.id
        )
        found.append(_entry(nothing, Match(person), record, book))
    return found


def _entry(hand_in: HandIn, match: Match, record: Record, book: MarkingBook) -> Entry:
    right_id, leave_out, reason = (
        book.hand_ins.text(hand_in.key, each) for each in ("right id", "leave out", "reason")
    )
    if leave_out.casefold() not in YES | NO:
        raise ValueError(
            f"{book.path.absolute()}: for {hand_in.student}, leave out must be x or empty, not {leave_out!r}"
        )
    most = sum(record.points.values())
    extra = book.hand_ins.number(hand_in.key, "extra marks", -most, most)
    return Entry(hand_in, match, right_id, leave_out.casefold() in YES, extra, reason)


def add_marks(found: list[Entry], record: Record, book: MarkingBook) -> list[Entry]:
    for entry in found:
        verdicts, keys = entry.hand_in.verdicts, entry.hand_in.answers
        for name, points in record.points.items():
            if name in verdicts:
                entry.marks[name], entry.comments[name] = (
                    verdicts[name].marks,
                    "\n".join(verdicts[name].remarks),
                )
            else:
                entry.marks[name] = book.answers.number(keys.get(name, ""), "marks", 0, points)
                entry.comments[name] = book.answers.text(keys.get(name, ""), "comment")
    return found
