"""The `tcnn` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from tcnn_tools import lessons, starting
from tcnn_tools.homework import commands as homework_commands
from tcnn_tools.publishing import commands as publish_commands
from tcnn_tools.quizzes import commands as quiz_commands
from tcnn_tools.slides import commands as slides_commands


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="tcnn", description="How neural networks remember and optimise.")
    parser.add_argument("--version", action="version", version=version("tcnn-course"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    starting.add_to(
        commands.add_parser("start", help="copy the lessons to a folder and open JupyterLab there")
    )

    refresh = commands.add_parser("refresh", help="for authors: re-execute and clean lessons for a commit")
    refresh.add_argument("notebooks", nargs="+", type=Path)
    refresh.set_defaults(run=_refresh)

    publish_commands.add_to(
        commands.add_parser("publish", help="for lecturers: write the students' edition, with no solutions")
    )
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
        sys.exit(f"tcnn: this needs {error.name}. Run it with `uv run --group teach`: see docs/install.md")
    except (ValueError, OSError, CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        sys.exit(f"tcnn: {error}")


def _refresh(arguments: argparse.Namespace) -> None:
    for path in arguments.notebooks:
        print(f"{path.name}: {lessons.refresh(path) // 1000} kB")
