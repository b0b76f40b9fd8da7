"""The `tcnn` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

import tcnn_lib
from tcnn_tools import lessons
from tcnn_tools.homework import commands as homework_commands
from tcnn_tools.quizzes import commands as quiz_commands
from tcnn_tools.slides import commands as slides_commands


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="tcnn", description="How neural networks remember and optimise.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    start = commands.add_parser("start", help="copy the lessons to a folder and open JupyterLab there")
    start.add_argument("folder", nargs="?", type=Path, default="my-lessons", help="default: %(default)s")
    start.add_argument("--no-launch", action="store_true", help="only copy")
    start.add_argument(
        "--no-browser", action="store_true", help="print JupyterLab's address, and open no window"
    )
    start.set_defaults(run=_start)

    refresh = commands.add_parser("refresh", help="for authors: re-execute and clean lessons for a commit")
    refresh.add_argument("notebooks", nargs="+", type=Path)
    refresh.set_defaults(run=_refresh)

    slides_commands.add_to(
        commands.add_parser("slides", help="for lecturers: build decks, as pages and for PowerPoint")
    )
    quiz_commands.add_to(commands.add_parser("quiz", help="for lecturers: write an exam paper and its key"))
    homework_commands.add_to(
        commands.add_parser("homework", help="for lecturers: release and grade homework")
    )

    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a student's name may have letters that the terminal lacks
        sys.stdout.reconfigure(errors="replace")
    try:
        arguments.run(arguments)
    except ModuleNotFoundError as error:
        sys.exit(f"tcnn: this needs {error.name}. Run it with `uv run --group teach`: see docs/teaching.md")
    except (ValueError, OSError, CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        sys.exit(f"tcnn: {error}")


def _start(arguments: argparse.Namespace) -> None:
    folder = arguments.folder.expanduser().absolute()
    copied, different = lessons.copy_lessons(folder)
    print(f"Copied {len(copied)} notebooks to {folder}")
    for name in different:
        print(f"Kept your {name}. For a fresh copy, rename yours and run this again.")
    if not arguments.no_launch:
        from jupyterlab.labapp import LabApp  # slow to import, and only needed here

        first = folder / lessons.course_lessons()[0].name
        # Containers often have only root. Lab still listens on localhost alone, with a token.
        options = [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{first.name}",
            "--allow-root",
        ]
        ours = Path(tcnn_lib.__file__).parent / "teaching" / "jupyter"
        theirs = os.environ.get("JUPYTER_CONFIG_PATH")
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [theirs, str(ours)]))
        LabApp.launch_instance(options + ["--no-browser"] * arguments.no_browser)


def _refresh(arguments: argparse.Namespace) -> None:
    for path in arguments.notebooks:
        print(f"{path.name}: {lessons.refresh(path) // 1000} kB")
