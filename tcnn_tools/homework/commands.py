"""`tcnn homework release`, `grade` and `totals`."""

import argparse
import sys
from pathlib import Path

from tcnn_tools.homework.gradebook.filling import fill
from tcnn_tools.homework.gradebook.rosters import Person, how_it_was_read, read_roster
from tcnn_tools.homework.gradebook.totals import add_up, replace_keeping_a_copy, write_totals
from tcnn_tools.homework.grading import Graded, grade
from tcnn_tools.homework.handed_in.intake import NOBODYS
from tcnn_tools.homework.masters import DEFAULT_FOLDER
from tcnn_tools.homework.release import release
from tcnn_tools.homework.reports.tally import ABSENT
from tcnn_tools.homework.reports.workbook import MARKING
from tcnn_tools.homework.running.process import Limits
from tcnn_tools.homework.validation import load_master
from tcnn_tools.terminal import print_list


def add_to(parser: argparse.ArgumentParser) -> None:
    commands, limits = parser.add_subparsers(required=True, metavar="COMMAND"), Limits()
    releasing = commands.add_parser("release", help="write this term's student copy")
    grading = commands.add_parser("grade", help="grade a learning platform's export")
    totalling = commands.add_parser("totals", help="total all the sets on a scale of 100")
    for command in (releasing, grading):
        command.add_argument("set", metavar="SET", help="the student notebook's name, without .ipynb")
    for command in (releasing, grading, totalling):
        command.add_argument(
            "--masters", type=Path, default=DEFAULT_FOLDER, help="default: notebooks/instructor"
        )
    for command in (grading, totalling):
        command.add_argument(
            "--roster", metavar="FILE", type=Path, help="the class list, or the platform's grade sheet"
        )

    releasing.add_argument(
        "--seed", type=int, required=True, help="any whole number; it chooses the instances"
    )
    releasing.add_argument("--out", type=Path, default="release", help="a folder; default: %(default)s")
    releasing.add_argument("--overwrite", action="store_true", help="replace a different copy that is there")
    releasing.set_defaults(run=_release)

    grading.add_argument(
        "folder",
        metavar="FOLDER",
        type=Path,
        nargs="?",
        help="a folder, a zip or one notebook; leave it out to take in the marks that you have entered",
    )
    grading.add_argument(
        "--out", metavar="RESULTS", type=Path, required=True, help="a folder for this set's results"
    )
    grading.add_argument(
        "--seed", metavar="N", type=int, help="the seed that you issued; any other is flagged"
    )
    grading.add_argument(
        "--seconds",
        type=float,
        default=limits.seconds,
        help="of CPU time, for one call; default: %(default)s",
    )
    grading.add_argument("--megabytes", type=int, default=limits.megabytes, help="default: %(default)s")
    grading.add_argument(
        "--trust-student-code",
        action="store_true",
        help="use no sandbox: submissions get your files and network",
    )
    grading.set_defaults(run=_grade)

    totalling.add_argument(
        "results",
        metavar="RESULTS",
        type=Path,
        nargs="+",
        help="each set's results, or the folder that holds them",
    )
    totalling.add_argument("--out", type=Path, default="results/totals.xlsx", help="default: %(default)s")
    totalling.add_argument(
        "--column", help="fill this column in a copy of the roster, for the platform to import"
    )
    totalling.set_defaults(run=_totals)


def _release(arguments: argparse.Namespace) -> None:
    master = load_master(arguments.set, arguments.masters)
    if arguments.out.resolve() == arguments.masters.resolve():
        raise ValueError("--out must not be the folder of masters")
    print(f"Wrote {release(master, arguments.seed, arguments.out, overwrite=arguments.overwrite)}")


def _grade(arguments: argparse.Namespace) -> None:
    master = load_master(arguments.set, arguments.masters)
    limits = Limits(arguments.seconds, arguments.megabytes, sandboxed=not arguments.trust_student_code)
    roster = _roster(arguments.roster)
    try:
        graded = grade(master, arguments.folder, arguments.out, limits, arguments.seed, roster)
    except KeyboardInterrupt:
        sys.exit("Interrupted. The same command will go on from here.")
    _summarise(graded, arguments.out)


def _roster(path: Path | None) -> list[Person] | None:
    if not path:
        return None
    people = read_roster(path)
    print(f"{how_it_was_read(path)} Students: {len(people)}.")
    return people


def _summarise(graded: Graded, out: Path) -> None:
    record, concerns, news = graded
    counting = [entry for entry in concerns if not entry.left_out and not entry.is_absent]
    failed = [entry.hand_in for entry in counting if not entry.has_marks]
    print(
        f"Graded {len(counting) - len(failed)} of {len(counting)} files. The marks are in {out / 'grades.csv'}"
    )
    print_list("Not graded", [f"{each.student}: {each.path}: {each.problem}" for each in failed])
    strays = [entry for entry in counting if record.roster and not entry.match.person]
    print_list("Matched nobody", [f"{entry.hand_in.student}: {entry.hand_in.path}" for entry in strays])
    print_list("Handed in nothing", [str(entry.match.person) for entry in concerns if entry.is_absent])
    print_list(
        "Not a student's, so ignored", [path for path, why in record.unowned.items() if why == NOBODYS]
    )
    if flagged := sum(map(bool, concerns.values())):
        print(f"Files that need a look: {flagged}. The sheet hand-ins of {out / MARKING} says why.")
    seeds = {entry.hand_in.term for entry in counting} - {None}
    if record.seed is None and seeds:
        print(
            f"Seeds in the notebooks: {', '.join(map(str, seeds))}. Pass --seed, and any but yours is flagged."
        )
    print_list("Worth knowing", news)
    if waiting := sum(entry.waiting for entry in counting):
        print(
            f"Written answers to mark: {waiting}. Mark them in {out / MARKING}, close it, and run this again."
        )


def _totals(arguments: argparse.Namespace) -> None:
    if arguments.out.suffix.lower() != ".xlsx":
        raise ValueError(f"--out is a workbook: call it {arguments.out.with_suffix('.xlsx')}")
    if arguments.column and not arguments.roster:
        raise ValueError("--column needs the platform's grade sheet: pass it as --roster")
    if arguments.out.name == MARKING or (
        arguments.roster and arguments.out.resolve() == arguments.roster.resolve()
    ):
        raise ValueError("--out must not be a marking workbook or the roster")
    totals = add_up(arguments.results, arguments.masters, _roster(arguments.roster))
    filled = fill(arguments.roster, arguments.column, totals) if arguments.column else None
    write_totals(totals, arguments.out)
    print(f"Wrote {arguments.out}: {len(totals.students)} students, in {', '.join(totals.out_of)}")
    unfinished = [total for total in totals.students if totals.of_100(total) is None]
    missed = [total for total in totals.students if any(note.endswith(ABSENT) for note in total.notes)]
    print_list("With a 0 for a set that they did not hand in", [str(total.person) for total in missed])
    print_list("No total yet", [f"{total.person}: {'; '.join(total.notes)}" for total in unfinished])
    print_list("Matched nobody", [f"{name}: {entry.hand_in.path}" for name, entry in totals.unmatched])
    if filled:
        path = arguments.out.with_name(f"{arguments.roster.stem}-filled{filled.suffix}")
        replace_keeping_a_copy(path, filled.content)
        print(f"Wrote {path}, with the column {filled.heading} out of {filled.out_of:g}. Import that file.")
        print_list("That column was not empty for", filled.notes)
