"""`tcnn publish`."""

import argparse
import tempfile
from pathlib import Path

from tcnn_tools.publishing import contents, destination, wheels
from tcnn_tools.publishing.addresses import Repository
from tcnn_tools.publishing.leaks import Secrets
from tcnn_tools.systems import PYTHONS, SYSTEMS
from tcnn_tools.terminal import print_list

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
    last = destination.last_edition(folder)
    url = arguments.url or last.url
    repository = Repository.from_url(url) if url else None
    edition = contents.for_students(files, repository, wheels.start_files(systems))
    added = destination.added_by_hand(folder)

    secrets = Secrets(CHECKOUT)
    for name, content in edition.items():
        secrets.require_none_in(CHECKOUT / name, content)
    for name in added:
        secrets.require_none_in(folder / name, (folder / name).read_bytes())

    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        contents.write_out(edition, draft)
        if systems:
            wheels.add(draft, systems, pythons)
        removed = destination.update(folder, draft, repository.url if repository else "")

    print(f"Wrote the students' edition to {folder}. No master's solution and no exam key was found in it.")
    print_list(
        "New since the last edition", [name for name in edition if last.files and name not in last.files]
    )
    print_list("Removed, since only the last edition had them", removed)
    print_list("Your own files in that folder, which students get too", added)
    print_list("Left out, since they are no lesson, deck or homework", contents.left_out(CHECKOUT, files))
    for name in wheels.start_files(systems):
        print(f"For a class with no network, copy the folder to a USB stick. Students open {name}.")
    _say_how_to_push(
        folder, repository, is_new_address=bool(repository and last.url and last.url != repository.url)
    )


def _say_how_to_push(folder: Path, repository: Repository | None, *, is_new_address: bool) -> None:
    if not repository:
        print(
            "It has no Binder link. For one, run this again with --url and the address of a new, empty repository."
        )
        return
    steps = ["add -A", 'commit -m "Publish the course"', "push -u origin HEAD"]
    if not (folder / ".git").exists():
        steps = [f"init -b {repository.branch or 'main'}", f"remote add origin {repository.remote}", *steps]
    elif is_new_address:
        steps = [f"remote set-url origin {repository.remote}", *steps]
    print("To put it online, run:", *(f'  git -C "{folder}" {step}' for step in steps), sep="\n")
    print(f"Its README will then have this Binder link:\n  {repository.binder_link}")
    if repository.path == "OWNER/NAME":
        print(
            "But OWNER/NAME is only the manual's example. First run this again, with your repository's address."
        )
