"""Opening a folder of results, whichever release wrote it."""

from pathlib import Path

from tcnn_tools.homework.masters import Master
from tcnn_tools.homework.reports.format1 import OLD_SHEET, read_old_table
from tcnn_tools.homework.reports.migration import import_old_sheet, old_record, old_set
from tcnn_tools.homework.reports.records import RECORD, Record
from tcnn_tools.homework.reports.workbook import MARKING, MarkingBook
from tcnn_tools.storage import keep_a_copy, require_closed


def set_in(folder: Path) -> str:
    """The set whose results the folder holds, or nothing."""
    return Record.load(folder).set if (folder / RECORD).exists() else old_set(folder)


def open_record(folder: Path, master: Master) -> Record:
    if (other := set_in(folder)) not in ("", master.name):
        raise ValueError(f"{folder} holds the results of {other}: choose another folder")
    if (folder / RECORD).exists():
        record = Record.load(folder)
    elif (folder / MARKING).exists() and not (folder / OLD_SHEET).exists():  # the record was deleted
        record = Record(master.name, {})
    else:
        record = old_record(folder, master)
    record.points = {question.name: question.points for question in master.questions}
    return record


def open_book(folder: Path, record: Record) -> MarkingBook:
    """The workbook, with the marks from any written.csv that lies beside it."""
    for name in (MARKING, OLD_SHEET):
        require_closed(folder / name)
    book = MarkingBook(folder, record.digests.get(MARKING, ""), record.entered)
    answers = {(key, each.student, name) for each in record.hand_ins for name, key in each.answers.items()}
    book.answers.require_in_place(answers, ("student", "question"))
    files = {(each.key, each.student, each.path) for each in record.hand_ins}
    book.hand_ins.require_in_place(files, ("student", "file"))
    import_old_sheet(folder, book)
    return book


def put_away_format_1(folder: Path) -> list[str]:
    """Call it once the workbook is saved. Return what to tell the lecturer."""
    if not (path := folder / OLD_SHEET).exists():
        return []
    encoding, copy = read_old_table(path, ("key",), ()).encoding, keep_a_copy(path)
    path.unlink()
    return [f"{OLD_SHEET} was read as {encoding}, and its marks are now in {MARKING}. It is kept as {copy}"]
