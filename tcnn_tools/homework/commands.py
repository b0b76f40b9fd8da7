"""`tcnn homework release` and `tcnn homework grade`."""

import argparse
import sys
from pathlib import Path

import nbformat

from tcnn_lib.files.saving import save
from tcnn_tools.homework.grading import grade
from tcnn_tools.homework.masters import DEFAULT_FOLDER, Master
from tcnn_tools.homework.sandbox import Limits


def add_to(parser: argparse.ArgumentParser) -> None:
    commands, limits = parser.add_subparsers(required=True, metavar="COMMAND"), Limits()
    release = commands.add_parser("release", help="write this term's student copy")
    grading = commands.add_parser("grade", help="grade a learning platform's export")
    for command in (release, grading):
        command.add_argument("set", metavar="SET", help="the student notebook's name, without .ipynb")
        command.add_argument(
            "--masters", type=Path, default=DEFAULT_FOLDER, help="default: notebooks/instructor"
        )

    release.add_argument("--seed", type=int, required=True, help="any whole number; it chooses the instances")
    release.add_argument("--out", type=Path, default="release", help="a folder; default: %(default)s")
    release.add_argument("--overwrite", action="store_true", help="replace a different copy that is there")
    release.set_defaults(run=_release)

    grading.add_argument("folder", metavar="FOLDER", type=Path, help="a folder or a zip file of submissions")
    grading.add_argument(
        "--out", metavar="RESULTS", type=Path, required=True, help="a folder for the results"
    )
    grading.add_argument(
        "--seconds", type=float, default=limits.seconds, help="per cell or call; default: %(default)s"
    )
    grading.add_argument("--megabytes", type=int, default=limits.megabytes, help="default: %(default)s")
    grading.add_argument(
        "--trust-student-code",
        action="store_true",
        help="use no sandbox: submissions get your files and network",
    )
    grading.set_defaults(run=_grade)


def _release(arguments: argparse.Namespace) -> None:
    master = Master.load(arguments.set, arguments.masters)
    content = nbformat.writes(master.student_copy(arguments.seed)) + "\n"
    if arguments.out.resolve() == arguments.masters.resolve():
        raise ValueError("--out must not be the folder of masters")
    master.prove(arguments.seed)
    arguments.out.mkdir(parents=True, exist_ok=True)
    path = arguments.out / f"{master.name}.ipynb"
    try:
        save(path, content.encode(), overwrite=arguments.overwrite)
    except ValueError:
        raise ValueError(f"{path} is a different copy: choose another --out, or pass --overwrite") from None
    print(f"Wrote {path}")


def _grade(arguments: argparse.Namespace) -> None:
    limits = Limits(arguments.seconds, arguments.megabytes, sandboxed=not arguments.trust_student_code)
    try:
        results, waiting = grade(
            Master.load(arguments.set, arguments.masters), arguments.folder, arguments.out, limits
        )
    except KeyboardInterrupt:
        sys.exit("Interrupted. The same command will go on from here.")
    graded = sum(not result.problem for result in results)
    print(
        f"Graded {graded} of {len(results)} files. Every file's status is in {arguments.out / 'grades.csv'}"
    )
    if waiting:
        print(
            f"{waiting} written answers wait in {arguments.out / 'written.csv'}. Mark them, and run this again."
        )
