"""All the sets together, on a scale of 100. A total that still depends on somebody's decision is left empty."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tcnn_tools.homework.gradebook.matching import Matcher, id_key
from tcnn_tools.homework.gradebook.rosters import Person
from tcnn_tools.homework.reports.folders import open_book, open_record, set_in
from tcnn_tools.homework.reports.records import Record
from tcnn_tools.homework.reports.sheets import set_cell, workbook_bytes
from tcnn_tools.homework.reports.tally import ABSENT, Entry, add_marks, entries
from tcnn_tools.homework.validation import load_master
from tcnn_tools.storage import keep_a_copy, require_closed, write


@dataclass
class Total:
    """`marks` is by set, without any that the student is excused from. None means not yet known, and the notes say why."""

    person: Person
    marks: dict[str, float | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    took_part: bool = False


class Totals(NamedTuple):
    """`out_of` is by set. `unmatched` are the hand-ins that count for nobody, each with its set."""

    students: list[Total]
    out_of: dict[str, float]
    unmatched: list[tuple[str, Entry]]

    def of_100(self, total: Total) -> float | None:
        if not total.marks or None in total.marks.values():
            return None
        return 100 * sum(filter(None, total.marks.values())) / sum(self.out_of[name] for name in total.marks)


def add_up(folders: list[Path], masters: Path, roster: list[Person] | None) -> Totals:
    """It reads the marking workbooks as they are now, and changes nothing in the folders."""
    sets = _open_sets(folders, masters)
    roster = roster or next((record.roster for record, _ in reversed(sets.values()) if record.roster), None)
    roster = roster or _everybody_in(
        [each for _, found in sets.values() for each in found if not each.left_out]
    )
    out_of = {name: sum(record.points.values()) for name, (record, _) in sets.items()}
    totals = Totals([Total(person) for person in roster], out_of, [])
    for name, (_, found) in sets.items():
        matcher = Matcher(roster, name)
        for entry in found:
            # What the set's own roster settled still holds, if this one knows that id.
            settled = matcher.match(entry.hand_in, entry.match.person.id) if entry.match.person else None
            entry.match = (
                settled if settled and settled.person else matcher.match(entry.hand_in, entry.right_id)
            )
        # A student who is only on the set's own roster has left the class.
        strays = [
            each
            for each in found
            if not (each.match.person or each.left_out or (each.is_absent and not each.has_marks))
        ]
        totals.unmatched.extend((name, entry) for entry in strays)
        for total in totals.students:
            theirs = [entry for entry in found if entry.match.person is total.person]
            if theirs and all(entry.is_absent and entry.left_out for entry in theirs):
                total.notes.append(f"{name}: excused")
                continue
            theirs = [entry for entry in theirs if entry.has_marks or not entry.is_absent]
            total.marks[name], note = _marks(theirs, bool(strays))
            total.notes += [f"{name}: {note}"] * bool(note)
            total.took_part |= bool(theirs)
    return totals


def write_totals(totals: Totals, path: Path) -> None:
    import openpyxl  # only lecturers install it

    header = [
        "id",
        "name",
        *(f"{name} (of {most:g})" for name, most in totals.out_of.items()),
        "total (of 100)",
        "notes",
    ]
    rows = [
        [
            each.person.id,
            each.person.name,
            *map(each.marks.get, totals.out_of),
            _rounded(totals.of_100(each)),
            "; ".join(each.notes),
        ]
        for each in totals.students
    ]
    strays = [
        [each.id, each.hand_in.student, name, each.hand_in.path, each.total, each.match.note]
        for name, each in totals.unmatched
    ]
    book = openpyxl.Workbook()
    book.remove(book.active)
    tables = {
        "totals": [header, *rows],
        "matched nobody": [["id", "student", "set", "file", "marks", "why"], *strays],
    }
    for title, table in tables.items():
        sheet = book.create_sheet(title)
        for column, cells in enumerate(zip(*table, strict=True), start=1):
            for row, value in enumerate(cells, start=1):
                set_cell(cell := sheet.cell(row, column), value, bold=row == 1)
                cell.number_format = "@" if column == 1 else "General"
            sheet.column_dimensions[cell.column_letter].width = min(
                90, max(len(str(value)) for value in cells) + 4
            )
        sheet.freeze_panes = "C2"
    replace_keeping_a_copy(path, workbook_bytes(book))


def replace_keeping_a_copy(path: Path, content: bytes) -> None:
    require_closed(path)
    if path.exists() and path.read_bytes() != content:
        keep_a_copy(path)
    write(path, content)


def _open_sets(folders: list[Path], masters: Path) -> dict[str, tuple[Record, list[Entry]]]:
    """A folder that holds no results itself stands for the folders in it that do."""
    sets, places = {}, dict[str, Path]()
    for given in folders:
        inside = [given] if set_in(given) else [each for each in sorted(given.glob("*")) if set_in(each)]
        if not inside:
            raise ValueError(f"{given} holds no results of tcnn homework grade")
        for folder in inside:
            name = set_in(folder)
            if places.setdefault(name, folder).resolve() != folder.resolve():
                raise ValueError(f"{places[name]} and {folder} both hold {name}: name only one of them")
            record = open_record(folder, load_master(name, masters))
            if not record.hand_ins:
                raise ValueError(f"{folder} has lost its list of hand-ins: grade its export again")
            book = open_book(folder, record)
            sets[name] = record, add_marks(entries(record, book), record, book)
    return dict(sorted(sets.items()))


def _everybody_in(found: list[Entry]) -> list[Person]:
    """With no roster, the students are those who handed something in: by id, by Canvas's number, or else by name."""
    people: dict[str, Person] = {}
    for entry in sorted(found, key=lambda each: not each.id):
        hand_in = entry.hand_in
        number = hand_in.number if hand_in.platform == "Canvas" else ""  # Moodle's is new for each assignment
        known = next((person for person in people.values() if number and person.number == number), None)
        if entry.id and not known:
            known = people.setdefault(id_key(entry.id), Person(hand_in.name or hand_in.owner, [entry.id]))
            known.number = known.number or number
        elif not known and (number or not Matcher(list(people.values()), "").could_be_anybody(hand_in)):
            people[f"no id {len(people)}"] = Person(hand_in.owner, number=number)
    return sorted(people.values(), key=lambda person: (person.id, person.name))


def _marks(theirs: list[Entry], some_matched_nobody: bool) -> tuple[float | None, str]:
    counting = [entry for entry in theirs if not entry.left_out]
    graded = [entry for entry in counting if entry.has_marks]
    if not counting and some_matched_nobody:
        return None, "nothing, unless a hand-in that matched nobody is theirs"
    if not counting:
        return 0, "their files are left out" if theirs else ABSENT
    if not graded:
        return None, f"not graded: {counting[0].hand_in.problem}"
    if len(graded) > 1:
        return None, f"choose one of {len(graded)} files, or give each its right id"
    if graded[0].waiting:
        return None, f"{graded[0].waiting} written answers to mark"
    return graded[0].total, graded[0].match.note


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 2)
