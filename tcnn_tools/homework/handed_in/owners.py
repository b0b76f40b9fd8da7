"""Whose is each file? A folder is one student's, unless it holds the work of several."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tcnn_tools.homework.handed_in import names
from tcnn_tools.homework.handed_in.exports import File

SPREADSHEETS = (".csv", ".xls", ".xlsx", ".ods")


class Typed(NamedTuple):
    """What the student put at the top of a notebook."""

    name: str = ""
    id: str = ""


@dataclass
class Owner:
    """A platform's `number` is kept, because two students can share a name."""

    name: str
    number: str = ""
    platform: str = ""
    files: list[File] = field(default_factory=list)

    @property
    def notebooks(self) -> list[File]:
        return [file for file in self.files if file.is_notebook]


def owners(files: list[File], typed: dict[str, Typed], set_name: str) -> list[Owner]:
    """Each file goes to one owner, but for a loose spreadsheet that names no student. `typed` has every notebook."""
    merged: dict[object, Owner] = {}
    for place, owner in _Sorter(typed, set_name).group(files, 0, ""):
        known = merged.setdefault(
            (place, owner.name, owner.number), Owner(owner.name, owner.number, owner.platform)
        )
        known.files += owner.files
    students = [each for each in merged.values() if not _is_a_loose_spreadsheet(each, set_name)]
    clues = [*(each.name for each in students), *(clue for who in typed.values() for clue in who)]
    people = {names.personal(clue, set_name) for clue in clues}
    return [
        each
        for each in merged.values()
        if each in students
        or any(names.is_part(names.personal(each.name, set_name), name) for name in people)
    ]


def _is_spreadsheet(file: File) -> bool:
    return file.parts[-1].lower().endswith(SPREADSHEETS)


def _is_a_loose_spreadsheet(owner: Owner, set_name: str) -> bool:
    own_name = names.label(names.stem(owner.files[0].parts[-1]), set_name)
    return all(map(_is_spreadsheet, owner.files)) and not owner.platform and owner.name == own_name


class _Sorter:
    def __init__(self, typed: dict[str, Typed], set_name: str) -> None:
        self.typed, self.set_name = typed, set_name
        clues = (clue for path, who in typed.items() for clue in (*map(names.stem, path.split("/")), *who))
        self._writers = set(filter(None, map(self._personal, clues)))

    def group(self, files: list[File], depth: int, title: str) -> Iterator[tuple[object, Owner]]:
        """The students in a folder that holds several, each with the place in which their name is theirs alone."""
        entries = _entries(files, depth)
        given = names.from_platforms(list(entries), self.set_name)
        folders = [
            inside
            for entry, inside in entries.items()
            if entry not in given and len(inside[0].parts) > depth + 1
        ]
        among_groups = 2 * sum(self._holds_several(each, depth + 1) for each in folders) >= len(folders)
        students: list[Owner] = []
        loose = []
        for entry, inside in entries.items():
            is_file = len(inside[0].parts) == depth + 1
            if entry in given:
                yield None, Owner(*given[entry], inside)
            elif is_file and not inside[0].is_notebook:
                loose += inside
            elif not is_file and self._holds_several(inside, depth + 1, among_groups=among_groups):
                yield from self.group(inside, depth + 1, _stem(inside[0], depth))
            else:
                students.append(Owner(self._name(inside, depth, title), files=inside))
        for file in loose:
            self._place(file, students)
        place = files[0].parts[:depth]
        # Notebooks that carry different ids are different students', whatever their files are called.
        yield from (((place, self._ids(each.files)), each) for each in students)

    def _holds_several(self, files: list[File], depth: int, *, among_groups: bool = False) -> bool:
        """The evidence, best first: a platform's names, the folder's name, what was typed, and the names around."""
        title = _stem(files[0], depth - 1)
        folder = self._personal(title)
        if any(self._has_a_platforms_name(file.parts[depth:]) for file in files):
            return True
        if not folder and names.own_words(title, self.set_name) != set(names.words(title)):
            return True
        typed = {self._personal(" ".join(self.typed.get(file.path, ()))) for file in files} - {frozenset()}
        if len(self._ids(files)) > 1 or any(not one & other for one in typed for other in typed):
            return True
        if any(folder & person for person in typed):
            return False
        if names.PART_OF_A_CLASS.search(title):
            return True
        named = [(self._first_personal(file, depth), file) for file in files]
        people = {person for person, _ in named if person and not person & folder}
        if typed:
            return any(person & other for person in people for other in typed)
        if among_groups:
            return bool(people)
        # It may hold the reports of students whose notebooks lie elsewhere.
        if not any(file.is_notebook for file in files):
            return any(person in self._writers for person in people)
        return len(people) > 1 and any(file.is_notebook for person, file in named if person in people)

    def _first_personal(self, file: File, depth: int) -> frozenset[str]:
        levels = (self._personal(_stem(file, level)) for level in range(depth, len(file.parts)))
        return next(filter(None, levels), frozenset())

    def _has_a_platforms_name(self, parts: tuple[str, ...]) -> bool:
        return bool(names.from_platforms(list(parts), self.set_name))

    def _name(self, files: list[File], depth: int, title: str) -> str:
        """By the file or folder. If that says nothing, by what was typed, or else by the folder above."""
        name = _stem(files[0], depth)
        label = names.label(name, self.set_name)
        if self._personal(name):
            return label
        typed = self.typed.get(files[0].path, Typed())
        return typed.name or typed.id or (label if names.own_words(name, self.set_name) else title or label)

    def _place(self, file: File, students: list[Owner]) -> None:
        """A file such as a PDF goes with the notebook of the same name, or else gets a row of its own."""
        name = names.stem(file.parts[-1])
        person, writers = self._personal(name), [each for each in students if each.notebooks]
        same = [each for each in students if names.label(name, self.set_name) == each.name] or [
            each for each in students if person and self._personal(each.name) == person
        ]
        if same:
            same[0].files.append(file)
        elif not person and len({each.name for each in writers}) == 1 and not _is_spreadsheet(file):
            writers[0].files.append(file)
        else:
            students.append(Owner(names.label(name, self.set_name), files=[file]))

    def _ids(self, files: list[File]) -> frozenset[str]:
        return frozenset(self.typed.get(file.path, Typed()).id for file in files) - {""}

    def _personal(self, name: str) -> frozenset[str]:
        return names.personal(name, self.set_name)


def _entries(files: list[File], depth: int) -> dict[str, list[File]]:
    entries = defaultdict(list)
    for file in files:
        entries[file.parts[depth]].append(file)
    return entries


def _stem(file: File, depth: int) -> str:
    """A folder keeps its dots."""
    name = file.parts[depth]
    return names.stem(name) if depth == len(file.parts) - 1 or name.lower().endswith(".zip") else name
