"""Grading an export into a folder of results."""

from pathlib import Path
from typing import NamedTuple

from tcnn_lib.core.validation import require_number, require_whole
from tcnn_tools.homework.gradebook.rosters import Person
from tcnn_tools.homework.handed_in.cells import read_notebook
from tcnn_tools.homework.handed_in.exports import is_notebook
from tcnn_tools.homework.handed_in.intake import Intake, take_in
from tcnn_tools.homework.handed_in.submissions import Submission
from tcnn_tools.homework.masters import Master
from tcnn_tools.homework.reports import pages, tables
from tcnn_tools.homework.reports.answers import give_rows, mark_disused, written_answers
from tcnn_tools.homework.reports.folders import open_book, open_record, put_away_format_1
from tcnn_tools.homework.reports.merging import merge
from tcnn_tools.homework.reports.records import FILES, HandIn, Record
from tcnn_tools.homework.reports.tally import Entry, add_marks, entries
from tcnn_tools.homework.reports.workbook import MARKING
from tcnn_tools.homework.running.batches import mark_all
from tcnn_tools.homework.running.process import Limits
from tcnn_tools.homework.running.sandbox import bubblewrap, sandbox_problem
from tcnn_tools.storage import digest, require_closed, write

IGNORED_BY_GIT = b"""# Students' work and marks do not belong in a repository.
/.gitignore
/*.csv
/*.xlsx
/record.json
/answers/
/earlier/
/feedback/
/files/
/progress/
"""


class Graded(NamedTuple):
    """`concerns` has every entry. `news` is what else the lecturer should hear of this run."""

    record: Record
    concerns: dict[Entry, list[str]]
    news: list[str]


def grade(
    master: Master,
    source: Path | None,
    out: Path,
    limits: Limits,
    seed: int | None = None,
    roster: list[Person] | None = None,
) -> Graded:
    """Add the files in `source` to the results in `out`, and bring all of them up to date."""
    _check_the_request(source, out, limits, seed)
    record = open_record(out, master)
    if not source and not record.hand_ins:
        raise ValueError(f"{out} holds no results yet: name the folder of submissions")
    record.seed, record.roster = record.seed if seed is None else seed, roster or record.roster
    # A fault in the workbook should show now, and not after the batch.
    add_marks(entries(record, book := open_book(out, record)), record, book)
    if not (out / ".gitignore").exists():
        write(out / ".gitignore", IGNORED_BY_GIT)
    old_pages = {hand_in.page for hand_in in record.hand_ins}

    intake = take_in(source, out, master.name) if source else Intake([], {}, [])
    record.hand_ins, replaced, changes = merge(record.hand_ins, intake.hand_ins, intake.paths)
    record.unowned |= intake.unowned
    _give_keys(record.hand_ins, replaced)
    submissions = _read(record, master, out)
    readable = [(each, submissions[id(each)]) for each in record.hand_ins if id(each) in submissions]
    tested = mark_all([submission.tasks() for _, submission in readable], master, limits, out / "progress")
    for (hand_in, submission), verdicts in zip(readable, tested, strict=True):
        hand_in.verdicts = submission.verdicts(verdicts)
    graded = _report(record, submissions, replaced, master, out)
    # Otherwise a student might be sent a page with outdated marks.
    for page in old_pages - {"", *(hand_in.page for hand_in in record.hand_ins)}:
        (out / "feedback" / Path(page).name).unlink(missing_ok=True)
    return graded._replace(news=graded.news + changes)


def _check_the_request(source: Path | None, out: Path, limits: Limits, seed: int | None) -> None:
    require_number("the time limit", limits.seconds, above=0)
    require_whole("the memory limit", limits.megabytes, at_least=1)
    require_whole("the seed", seed or 0, at_least=0, at_most=10**9 - 1)
    if source and not source.exists():
        raise ValueError(f"there is no folder or file {source.absolute()}")
    if source and out.resolve().is_relative_to(source.resolve()):
        raise ValueError("--out must lie outside the folder of submissions, which is never changed")
    if limits.sandboxed:
        if problem := sandbox_problem():
            raise ValueError(
                f"student code needs a sandbox, and {problem}\n"
                "If you trust every submission with your files and your network, pass --trust-student-code"
            )
        bubblewrap(hidden=(source or out, out))
    for name in (MARKING, tables.GRADES):
        require_closed(out / name)


def _give_keys(hand_ins: list[HandIn], replaced: dict[int, HandIn]) -> None:
    """What the lecturer entered for a file holds for that file, and not for a new version of it."""
    for hand_in in hand_ins:
        before = replaced.get(id(hand_in), hand_in)
        hand_in.key = before.key if before.copy in ("", hand_in.copy) else ""
    taken = {hand_in.key for hand_in in hand_ins}
    for hand_in in hand_ins:
        key = f"{hand_in.student} {hand_in.path} {hand_in.copy}"
        while not hand_in.key:
            key = "h" + digest(key)[:12]
            hand_in.key = "" if key in taken else key


def _read(record: Record, master: Master, out: Path) -> dict[int, Submission]:
    """The notebooks that can be graded, by the id() of their hand-ins."""
    submissions = {}
    for hand_in in record.hand_ins:
        if hand_in.copy and is_notebook(hand_in.path):
            if not (copy := out / FILES / hand_in.copy).exists():
                raise ValueError(f"{copy} is missing. To restore it, grade {hand_in.source} again")
            try:
                notebook = read_notebook(copy.read_bytes())
                submissions[id(hand_in)] = submission = Submission(notebook, master, record.seed)
                hand_in.problem, hand_in.term = "", submission.term
            except ValueError as problem:
                hand_in.problem = str(problem)
    return submissions


def _report(
    record: Record, submissions: dict[int, Submission], replaced: dict[int, HandIn], master: Master, out: Path
) -> Graded:
    book = open_book(out, record)  # afresh, since a marker may have saved it meanwhile
    found = entries(record, book)
    answers = written_answers(found, submissions, master)
    give_rows(answers, replaced, book, out)
    add_marks(found, record, book)
    concerns = {entry: tables.concerns(entry, found, answers, record) for entry in found}
    statuses = {entry: tables.status(entry, its_concerns) for entry, its_concerns in concerns.items()}
    for entry, its_concerns in concerns.items():
        hand_in = entry.hand_in
        notes = [tables.outcome(hand_in)] * bool(hand_in.problem) + its_concerns
        book.hand_ins.put(
            hand_in.key, {"student": hand_in.student, "file": hand_in.path, "status": "; ".join(notes)}
        )

    news = book.news()
    if disused := mark_disused(found, book):
        news.append(
            f"Rows that you filled in, and that no longer count: {len(disused)}, for {', '.join(dict.fromkeys(disused))}. "
            f"In {MARKING}, a newer file has rows of its own, at the bottom."
        )
    pages.write_answers(out, answers, master)
    for entry in found:
        if not entry.hand_in.from_format_1 and not entry.is_absent:
            pages.write_feedback(out, entry, master)
    record.digests[MARKING], record.entered = book.save(), book.entered
    record.save(out)  # the workbook's new keys mean nothing without it
    news += put_away_format_1(out)
    if copy := tables.write_grades(out, record, statuses):
        news.append(f"The last {tables.GRADES} is kept as {copy}")
    tables.write_files(out, record)
    record.save(out)
    return Graded(record, concerns, news)
