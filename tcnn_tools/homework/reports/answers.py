"""The written answers: a row for each in the marking workbook, and what its marker should know."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from tcnn_tools.homework.handed_in import names
from tcnn_tools.homework.handed_in.submissions import Submission
from tcnn_tools.homework.handed_in.writing import Answer
from tcnn_tools.homework.masters import Master, Question
from tcnn_tools.homework.reports.migration import inherited_key
from tcnn_tools.homework.reports.records import FILES, HandIn
from tcnn_tools.homework.reports.sheets import MOST_LINES, lines_needed
from tcnn_tools.homework.reports.tally import Entry
from tcnn_tools.homework.reports.workbook import ANSWER_COLUMNS, MarkingBook
from tcnn_tools.storage import digest

LONGEST_IN_A_CELL = 1500
NO_ANSWER = "No answer was found."
SHORTEST_COPY = 25  # bytes. Two students may both write "No."
MODEL = "the model answer"


@dataclass(eq=False)
class Written:
    """`files` are the student's other files, by their paths. `same_as` names the holders of an identical answer."""

    entry: Entry
    question: Question
    answer: Answer
    files: dict[str, str]
    notes: list[str] = field(default_factory=list)
    same_as: list[str] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.entry.hand_in.answers[self.question.name]

    @property
    def untouched(self) -> bool:
        return self.answer.untouched and not self.files


def written_answers(found: list[Entry], submissions: dict[int, Submission], master: Master) -> list[Written]:
    """In the order of marking: by question, and then by student."""
    answers = []
    for question in master.written:
        for entry in sorted(found, key=lambda entry: entry.hand_in.student.casefold()):
            if submission := submissions.get(id(entry.hand_in)):
                answer = submission.writing.answer(question.name)
                files = _other_files(entry, found, master.name, nameless_too=answer.untouched)
                answers.append(Written(entry, question, answer, files))
    _find_copies(answers, master)
    return answers


def give_rows(answers: list[Written], replaced: dict[int, HandIn], book: MarkingBook, out: Path) -> None:
    """An answer keeps its row for as long as it stays the same, whatever its student comes to be called."""
    for written in answers:
        hand_in, name = written.entry.hand_in, written.question.name
        before = replaced.get(id(hand_in), hand_in)
        fingerprint = digest(written.answer.fingerprint() + " ".join(sorted(written.files.values())))
        last_key = before.answers.get(name, "")
        key = last_key if before.fingerprints.get(name) == fingerprint else ""
        if not key and name not in before.fingerprints:
            key = _key_from_format_1(written, before, book, out)
        key = key or "k" + digest(f"{hand_in.student} {hand_in.student_id} {name} {fingerprint}")[:12]
        hand_in.answers[name], hand_in.fingerprints[name] = key, fingerprint
        if key in before.partly_seen:
            hand_in.partly_seen = before.partly_seen
            written.notes.append("it was marked when release 0.1.0 showed only a part of it")
        if key != last_key and (marks := book.answers.text(last_key, "marks")):
            written.notes.append(f"an earlier version got {marks}")
        _put(written, book)


def mark_disused(found: list[Entry], book: MarkingBook) -> list[str]:
    """Rows that belong to no hand-in stay, with a note. Return the student of each that holds a marker's work."""
    used = {key for entry in found for key in (entry.hand_in.key, *entry.hand_in.answers.values())}
    with_work = []
    for table, note, typed in (
        (book.answers, "note", ("marks", "comment")),
        (book.hand_ins, "status", ("extra marks", "right id")),
    ):
        for key in table.rows.keys() - used:
            table.put(key, {note: "does not count: it was replaced or withdrawn"})
            if any(table.value(key, heading) not in (None, 0, NO_ANSWER) for heading in typed):
                with_work.append(table.text(key, "student"))
    return sorted(with_work)


def _other_files(entry: Entry, found: list[Entry], set_name: str, *, nameless_too: bool) -> dict[str, str]:
    """Any of them may hold an answer, and so may a file with a row of its own that could be this student's."""
    ours, files = entry.hand_in, dict(entry.hand_in.others)
    clues = [names.personal(clue, set_name) for clue in (ours.owner, ours.name, ours.student_id)]
    for other in (each for each in found if each.hand_in.problem and not each.is_absent):
        theirs, name = other.hand_in, names.personal(other.hand_in.owner, set_name)
        is_settled = other.match.person or theirs.platform or other.id or other.left_out
        could_be = any(names.is_part(name, clue) for clue in clues) if name else nameless_too
        if entry.is_by_the_student_of(other) or (could_be and not is_settled):
            files |= {theirs.path: theirs.copy} | theirs.others
    return files


def _key_from_format_1(written: Written, before: HandIn, book: MarkingBook, out: Path) -> str:
    hand_in = written.entry.hand_in
    notebook = (out / FILES / hand_in.copy).read_bytes()
    key, shown = inherited_key([before.student, hand_in.student], written.question.name, notebook, book)
    if book.answers.text(key, "marks") and not set(written.answer.text.split()) <= set(shown.split()):
        before.partly_seen.append(key)
    return key


def _put(written: Written, book: MarkingBook) -> None:
    answer, question = written.answer, written.question
    text = answer.text
    is_long = len(text) > LONGEST_IN_A_CELL or lines_needed(text, ANSWER_COLUMNS["answer"]) > MOST_LINES
    unseen = ["more text"] * is_long + ["pictures"] * any(cell.pictures for cell in answer.own)
    unseen += ["code"] * any(cell.is_code for cell in answer.own) + list(written.files)
    if not text and not written.untouched and answer.elsewhere:
        unseen.append("what was written elsewhere in the notebook")
    notes = ["untouched"] * written.untouched + [f"open it for {', '.join(unseen)}"] * bool(unseen)
    notes += [f"identical to {', '.join(written.same_as[:5])}"] * bool(written.same_as)
    notes += written.notes + ["its file is left out"] * written.entry.left_out
    if len(text) > LONGEST_IN_A_CELL:
        text = f"{text[: LONGEST_IN_A_CELL - 500]}\n[…cut here: open the whole answer…]\n{text[-400:]}"
    cells = {"student": written.entry.hand_in.student, "question": question.name, "out of": question.points}
    cells |= {"answer": text, "note": "; ".join(notes)}
    at_first = {"marks": 0, "comment": NO_ANSWER} if written.untouched else {}
    is_new = written.key not in book.answers.rows
    book.answers.put(
        written.key,
        cells,
        at_first=at_first if is_new else {},
        link=f"answers/{question.name}.html#{written.key}",
    )


def _find_copies(answers: list[Written], master: Master) -> None:
    def key(question: Question, text: str) -> tuple[str, str]:
        return question.name, "".join(names.words(text))

    alike = defaultdict(list)
    for written in answers:
        text = written.answer.text or "\n".join(cell.source for cell in written.answer.own)
        alike[key(written.question, text)].append(written)
    models = {key(question, question.model_answer) for question in master.written}
    for (question, text), group in alike.items():
        for written in group if len(text.encode()) >= SHORTEST_COPY else ():
            others = [each.entry for each in group if not each.entry.is_by_the_student_of(written.entry)]
            written.same_as = [MODEL] * ((question, text) in models) + [
                each.hand_in.student for each in others
            ]
