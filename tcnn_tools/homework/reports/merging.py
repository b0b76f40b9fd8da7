"""Adding a run's hand-ins to those of earlier runs. In doubt both rows stay, and the lecturer chooses."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tcnn_tools.homework.gradebook.matching import id_key, name_keys
from tcnn_tools.homework.handed_in.exports import is_notebook
from tcnn_tools.homework.handed_in.names import words
from tcnn_tools.homework.reports.records import HandIn


class Merged(NamedTuple):
    """`replaced` has the earlier row of each new hand-in that had one, by the new one's id()."""

    hand_ins: list[HandIn]
    replaced: dict[int, HandIn]
    news: list[str]


def merge(known: list[HandIn], new: list[HandIn], paths: list[str]) -> Merged:
    """A student who is not in this run stays. `paths` are those of all its files."""
    earlier, replaced = list(known), {}
    for is_the_same in _LIKENESSES:
        for hand_in in (each for each in new if id(each) not in replaced):
            if old := next(
                (each for each in earlier if _may_agree(each, hand_in) and is_the_same(each, hand_in)), None
            ):
                replaced[id(hand_in)] = earlier.pop(earlier.index(old))

    pairs = [(replaced[id(each)], each) for each in new if id(each) in replaced and replaced[id(each)].copy]
    news = [
        f"{now.path} has changed since the last run." for old, now in pairs if not _same_content(old, now)
    ]
    news += [
        f"{old.student} is now called {now.student}." for old, now in pairs if old.student != now.student
    ]
    staying = []
    for old in earlier:
        if any(_takes_its_place(old, each) for each in new):
            news.append(f"{old.path} is gone, and {old.student}'s other file counts.")
        elif not _was_regrouped(old, new, paths):
            staying.append(old)
    return Merged(sorted([*staying, *new], key=lambda each: (each.path, each.student)), replaced, news)


def _may_agree(old: HandIn, new: HandIn) -> bool:
    """Neither a platform nor the typed ids say that these are two students."""
    if old.platform:
        return old.account == new.account
    ours, theirs = old.student_id, new.student_id
    # In a format 1 table, a spreadsheet may have rounded the id.
    return not (ours and theirs) or id_key(ours) == id_key(theirs) or "E+" in ours


def _takes_its_place(old: HandIn, new: HandIn) -> bool:
    """The same student's newer file, from the same place. Two downloads of one name may well be two students'."""
    if (old.source, old.student) != (new.source, new.student) or not _may_agree(old, new):
        return False
    if is_notebook(old.path) and not is_notebook(new.path):
        return False
    if _was_graded_alone(old):
        return bool(old.platform or old.student_id or old.name) and old.name == new.name
    return (
        bool(old.platform or old.student_id)
        or PurePosixPath(old.path).parent == PurePosixPath(new.path).parent
    )


def _was_regrouped(old: HandIn, new: list[HandIn], paths: list[str]) -> bool:
    """A file with no notebook had a row of its own, and now goes with one."""
    if old.from_format_1:
        return bool(old.problem) and any(_ends_with(path, old.path) for path in paths)
    return any(each.source == old.source and old.path in each.others for each in new)


def _ends_with(path: str, ending: str) -> bool:
    return f"/{path}".endswith(f"/{ending}")


def _was_graded_alone(hand_in: HandIn) -> bool:
    return _ends_with(Path(hand_in.source).as_posix(), hand_in.path)


def _same_content(old: HandIn, new: HandIn) -> bool:
    return bool(old.copy) and old.copy == new.copy


def _is_named_as_typed(hand_in: HandIn) -> bool:
    letters = "".join(word for word in words(hand_in.owner) if not word.isdigit())
    return letters in name_keys(words(hand_in.name)) or bool(
        hand_in.student_id and hand_in.student_id in hand_in.owner
    )


# The ways in which a hand-in can be one that we know, surest first.
_LIKENESSES: tuple[Callable[[HandIn, HandIn], object], ...] = (
    lambda old, new: old.path == new.path and _takes_its_place(old, new),
    lambda old, new: _same_content(old, new) and old.student == new.student,
    # It was renamed, or was late and is now in the export.
    lambda old, new: _same_content(old, new) and old.source == new.source,
    lambda old, new: _same_content(old, new) and _was_graded_alone(old) and _is_named_as_typed(new),
    # Release 0.1.0 kept no files, and left out the folder that an export was wrapped in.
    lambda old, new: old.from_format_1 and old.path == new.path,
    lambda old, new: old.from_format_1 and _ends_with(new.path, old.path),
    lambda old, new: (
        old.from_format_1 and old.student == new.student and Path(old.path).name == Path(new.path).name
    ),
    lambda old, new: old.from_format_1 and old.student_id and old.student_id == new.student_id,
)
