"""`tcnn publish`."""

import argparse
import tempfile
from pathlib import Path

from tcnn_tools.publishing import contents, destination, leaks, wheels
from tcnn_tools.publishing.addresses import Repository
from tcnn_tools.systems import PYTHONS, SYSTEMS

CHECKOUT = Path(__file__).parents[2]


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="FOLDER", type=Path, help="a new folder, or one that this command wrote"
    )
    parser.add_argument("--url", help="the repository that you will push it to, for the Binder link")
    parser.add_argument(
        "--wheels",
        metavar="SYSTEM",
        type=str.lower,
        choices=SYSTEMS,
        action="append",
        default=[],
        help="add all that installing with no network needs, for one of %(choices)s; may be repeated",
    )
    parser.add_argument(
        "--python",
        metavar="VERSION",
        choices=PYTHONS,
        action="append",
        help="only the wheels for one of %(choices)s; may be repeated; default: all",
    )
    parser.set_defaults(run=_publish)


def _publish(arguments: argparse.Namespace) -> None:
    if arguments.python and not arguments.wheels:
        raise ValueError("--python chooses among the wheels: name their system too, as in --wheels windows")
    folder = arguments.folder.expanduser().resolve()
    systems = [name for name in SYSTEMS if name in arguments.wheels]
    pythons = [version for version in PYTHONS if version in (arguments.python or PYTHONS)]
    files = contents.files_of(CHECKOUT)
    destination.require_safe(folder, CHECKOUT)
    url = arguments.url or destination.last_url(folder)
    repository = Repository.from_url(url) if url else None
    edition = contents.for_students(files, repository)
    leaks.require_none(edition, CHECKOUT)

    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        contents.write_out(edition, draft)
        if systems:
            wheels.add(draft, systems, pythons)
        removed = destination.update(folder, draft, repository.url if repository else "")

    print(f"Wrote the students' edition to {folder}. It holds no homework solution and no exam question.")
    if removed:
        print(f"Removed {len(removed)} files that only the last edition had, such as {removed[-1]}.")
    for name in dict.fromkeys(map(wheels.start_file, systems)):
        print(f"For a class with no network, copy the folder to a USB stick. Students open {name}.")
    _say_how_to_push(folder, repository)


def _say_how_to_push(folder: Path, repository: Repository | None) -> None:
    if not repository:
        print(
            "It has no Binder link. For one, run this again with --url and the address of a new, empty repository."
        )
        return
    steps = ["git add -A", 'git commit -m "Publish the course"', "git push -u origin HEAD"]
    if not (folder / ".git").exists():
        steps = [
            f"git init -b {repository.branch or 'main'}",
            f"git remote add origin {repository.remote}",
            *steps,
        ]
    print("To put it online, run:", *(f"  {step}" for step in [f'cd "{folder}"', *steps]), sep="\n")
    print(f"Its README will then have this Binder link:\n  {repository.binder_link}")
