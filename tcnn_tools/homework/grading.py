"""Grading a whole export. Each finished submission is kept, so an interrupted batch resumes."""

import hashlib
import json
from contextlib import ExitStack
from pathlib import Path

from tcnn_lib.core.batches import Progress, in_parallel
from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.files.saving import replace_whole
from tcnn_tools.homework.exports import File, submitted_files
from tcnn_tools.homework.marking import GraderFault, mark
from tcnn_tools.homework.masters import FORMAT, Master
from tcnn_tools.homework.reports import Result, write_reports
from tcnn_tools.homework.sandbox import Limits, bubblewrap, sandbox_problem
from tcnn_tools.homework.submissions import parse
from tcnn_tools.homework.written import Sheet


def grade(master: Master, source: Path, out: Path, limits: Limits) -> tuple[list[Result], int]:
    """Write the results to `out`. Return them, and the number of written answers that wait for a mark."""
    require_number("the time limit", limits.seconds, above=0)
    require_whole("the memory limit", limits.megabytes, at_least=1)
    if limits.sandboxed:
        if problem := sandbox_problem():
            raise ValueError(
                f"student code needs a sandbox, and {problem}. If you trust every submission with your files "
                "and your network, pass --trust-student-code"
            )
        bubblewrap(hidden=(source, out))
    if out.resolve().is_relative_to(source.resolve()):
        raise ValueError("--out must lie outside the folder of submissions, which is never changed")

    with ExitStack() as closing:
        files = submitted_files(source, master.name, closing)
        _claim(out, master.name)
        Sheet(out / "written.csv")  # a fault in it should show now, and not after the batch
        try:
            results = in_parallel(
                lambda file, link: _grade_file(file, master, out, limits, link), files, "Grading"
            )
        except GraderFault as fault:
            raise ValueError(str(fault)) from None
    return results, write_reports(results, master, Sheet(out / "written.csv"), out)


def _claim(out: Path, set_name: str) -> None:
    label = out / "progress" / "set.json"
    label.parent.mkdir(parents=True, exist_ok=True)
    if label.exists() and (other := json.loads(label.read_bytes())["set"]) != set_name:
        raise ValueError(f"{out} holds the results of {other}: choose another folder")
    replace_whole(label, json.dumps({"format": FORMAT, "set": set_name}).encode())


def _grade_file(file: File, master: Master, out: Path, limits: Limits, link: Progress) -> Result:
    path, student = (text.encode(errors="replace").decode() for text in (file.path, file.student))
    try:
        submission = parse(file.read(), master)
        recipe = json.dumps(
            [submission.code, master.coded, master.functions, limits.seconds, limits.megabytes]
        )
        kept = out / "progress" / f"{hashlib.sha256(recipe.encode()).hexdigest()[:32]}.json"
        if not kept.exists():
            replace_whole(kept, json.dumps(mark(submission, master, limits, link.report)).encode())
    except ValueError as problem:
        return Result(path, student, str(problem))
    code = json.loads(kept.read_bytes())
    return Result(
        path, student, "", submission.name, submission.student_id, submission.term, code, submission.answers
    )
