"""`tcnn quiz`."""

import argparse
import secrets
from collections.abc import Mapping
from pathlib import Path

from tcnn_lib.files.saving import replace_whole
from tcnn_tools.quizzes import bank
from tcnn_tools.quizzes.papers import Quiz
from tcnn_tools.quizzes.wording import counted

FRESH_SEEDS = range(10**11, 10**12)  # too many to try them all against a paper


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "choices", metavar="NN", nargs="*", help="lessons such as 3, or questions such as 03a; default: all"
    )
    parser.add_argument(
        "--seed", metavar="N", type=int, help="any whole number; it chooses the numbers; default: a fresh one"
    )
    parser.add_argument("--out", metavar="FOLDER", type=Path, default="quiz", help="default: %(default)s")
    parser.set_defaults(run=_quiz)


def _quiz(arguments: argparse.Namespace) -> None:
    recipes = bank.choose(bank.load(bank.BANK), arguments.choices)
    quiz = Quiz(recipes, secrets.choice(FRESH_SEEDS) if arguments.seed is None else arguments.seed)

    from tcnn_tools.quizzes.word import word_file  # only the group `teach` has what it needs

    folder = arguments.out.expanduser()
    paper, key = folder / f"{quiz.code}-paper.docx", folder / f"{quiz.code}-key.docx"
    _write_all_or_none(
        {
            paper: word_file(quiz.paper(), f"Paper {quiz.code}", page_per_question=True),
            key: word_file(quiz.key(), f"Key to paper {quiz.code}", page_per_question=False),
        }
    )
    size = f"{counted(len(recipes), 'question')}, {counted(quiz.marks, 'mark')}, {quiz.minutes} minutes"
    print(f"Paper: {paper} ({size})\nKey:   {key}")
    print(f"Seed:  {quiz.seed}. It is in the key. Keep both from the students.")


def _write_all_or_none(files: Mapping[Path, bytes]) -> None:
    for path, content in files.items():
        if path.parent.is_file():
            raise ValueError(f"--out must be a folder, and {path.parent} is a file")
        if path.exists() and path.read_bytes() != content:
            raise ValueError(
                f"{path} already holds something else, perhaps your edits, so nothing was written. "
                "Move it, or choose another folder with --out"
            )
    missing = [path for path in files if not path.exists()]
    try:
        for path in missing:
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_whole(path, files[path])
    except BaseException:
        for path in filter(Path.is_file, missing):
            path.unlink()
        raise
