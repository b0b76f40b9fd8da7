"""Marking a class's code. Finished work is kept, so an interrupted batch resumes."""

import json
import sys
from dataclasses import asdict
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from tcnn_lib.core.batches import Progress, in_parallel
from tcnn_tools.homework.masters import FORMAT, Master
from tcnn_tools.homework.running.kernels import compiled_for
from tcnn_tools.homework.running.marking import Task, Verdict, mark
from tcnn_tools.homework.running.process import Limits
from tcnn_tools.storage import digest, write


def mark_all(
    everybody: list[list[Task]], master: Master, limits: Limits, progress: Path
) -> list[dict[str, Verdict]]:
    """Equal code is run once. What met a limit is not kept, so the next run tries it again."""
    paths = [progress / _name(tasks, limits) for tasks in everybody]
    to_run = {path: tasks for path, tasks in zip(paths, everybody, strict=True) if not path.exists()}

    def mark_one(path: Path, link: Progress) -> dict[str, Verdict]:
        verdicts, final = mark(to_run[path], master, limits._replace(kernels=kernels), link.report)
        if final:
            write(path, json.dumps({name: asdict(verdict) for name, verdict in verdicts.items()}).encode())
        return verdicts

    users = sum("tcnn_lib" in str([task.programs for task in tasks]) for tasks in to_run.values())
    with compiled_for(users) as kernels:
        fresh = dict(zip(to_run, in_parallel(mark_one, list(to_run), "Grading"), strict=True))
    return [fresh[path] if path in fresh else _kept(path) for path in paths]


def _kept(path: Path) -> dict[str, Verdict]:
    return {name: Verdict(**verdict) for name, verdict in json.loads(path.read_bytes()).items()}


def _name(tasks: list[Task], limits: Limits) -> str:
    """Made of all that the marks depend on, so that new tests or a newly installed package take effect."""
    return digest(json.dumps([FORMAT, _installed(), tasks, limits.seconds, limits.megabytes]))[:32] + ".json"


@cache
def _installed() -> str:
    return digest(" ".join([sys.version, *sorted(f"{each.name} {each.version}" for each in distributions())]))
