"""`tcnn start`."""

import argparse
import os
from pathlib import Path

import tcnn_lib
from tcnn_tools import own_copies
from tcnn_tools.lessons import course_lessons


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default="my-lessons", help="default: %(default)s")
    parser.add_argument("--no-launch", action="store_true", help="only copy")
    parser.add_argument(
        "--no-browser", action="store_true", help="print JupyterLab's address, and open no window"
    )
    parser.set_defaults(run=_start)


def _start(arguments: argparse.Namespace) -> None:
    home = arguments.folder.expanduser().absolute()
    delivery = own_copies.deliver(home)
    if delivery.rewritten:
        print(f"There is a new edition of the course. It is in {delivery.folder}")
    elif delivery.copied:
        print(f"Copied {len(delivery.copied)} notebooks to {delivery.folder}")
    else:
        print(f"Your lessons are in {delivery.folder}")
    if delivery.folder != home:
        print(f"Your work on earlier editions is untouched, in {home}")
    if delivery.kept:
        print(f"Kept your {', '.join(delivery.kept)}. For a fresh copy, rename yours and run this again.")
    if not arguments.no_launch:
        first = delivery.folder / (own_copies.NEWS if delivery.rewritten else course_lessons()[0].name)
        _open_lab(home, first, browser=not arguments.no_browser)


def _open_lab(home: Path, first: Path, *, browser: bool) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and only needed here

    print(
        "Starting JupyterLab. Leave this window open while you work, and press Ctrl+C here to stop.",
        flush=True,
    )
    # Containers often have only root. Lab still listens on localhost alone, with a token.
    options = [
        f"--ServerApp.root_dir={home}",
        f"--LabApp.default_url=/lab/tree/{first.relative_to(home).as_posix()}",
        "--allow-root",
    ]
    ours = Path(tcnn_lib.__file__).parent / "teaching" / "jupyter"
    theirs = os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [theirs, str(ours)]))
    LabApp.launch_instance(options + ["--no-browser"] * (not browser))
