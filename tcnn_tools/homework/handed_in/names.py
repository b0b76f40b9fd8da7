"""What the name of a file or a folder says about whose it is."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from tcnn_tools.homework.handed_in.exports import is_notebook

EXTENSION = re.compile(r"(\.ipynb)?\.[a-z][a-z0-9]{0,4}$|\.7z$", re.I)
SECOND_COPY = re.compile(r"(\s*[(（]\d+[)）]|[-\s]+(copy|副本)\d*)+$", re.I)
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<number>\d+))?_assignsubmission.*", re.I)
BLACKBOARD = re.compile(r"(?P<name>.+?)_attempt_\d{4}-\d\d-\d\d.*", re.I)
CANVAS_ANONYMOUS = re.compile(r"(LATE_)?(?P<name>anon_[A-Za-z0-9]{5})_(\d+_.*|text|link)")
CANVAS = re.compile(r"(?P<name>.+?)(_LATE|_late)?_(?P<number>\d+)_(\d+_.*|text|link)")
UNMISTAKABLE = {"Moodle": MOODLE, "Blackboard": BLACKBOARD, "Canvas": CANVAS_ANONYMOUS}

# What people call a piece of work, or a part of a class. Nobody is called this.
IMPERSONAL = set(
    """hw homework assignment submission submissions solution solutions answer answers written notebook untitled
    report reports pdf pdfs scans photos pictures
    work my final draft old new copy version fixed late resubmission code src main test scan img image images photo
    picture plot plots fig figure figures screenshot page part question task notes data output results files archive
    export exports download downloads gradebook grades group groups class section lab tutorial week ipynb
    monday tuesday wednesday thursday friday saturday sunday morning afternoon evening""".split()
)
NUMBERED_WORK = re.compile(r"(?<![a-z])(hw|homework|v|q)[ _-]?\d\d?(?!\d)", re.I)
PART_OF_A_CLASS = re.compile(
    r"\b((mon|tues|wednes|thurs|fri|satur|sun)day|group|section|tutorial)\b|[班组]$", re.I
)
IMPERSONAL_CHINESE = re.compile(
    r"第.{1,2}[次周章题]|(周|星期)[一二三四五六日]|[一二三四五六七八九十\d]+[班组]|作业|实验|报告|答案|最终版?|副本|补交|截图|图片"
)


class Given(NamedTuple):
    name: str
    number: str
    platform: str


def stem(name: str) -> str:
    return EXTENSION.sub("", name)


def label(name: str, set_name: str) -> str:
    """A typed name, without the set's name or the mark of a second download."""
    return SECOND_COPY.sub("", name).replace(set_name, "").strip(" _-") or name


def words(text: str) -> list[str]:
    """Runs of letters or of digits, with no case and no accents."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return re.findall(r"\d+|[^\W\d_]+", bare)


def own_words(name: str, set_name: str) -> set[str]:
    """What is left of a name without the words that anybody might use, as in "hw2 final" or "Monday"."""
    plain = IMPERSONAL_CHINESE.sub(" ", NUMBERED_WORK.sub(" ", SECOND_COPY.sub("", name)))
    return set(words(plain)) - IMPERSONAL - set(words(set_name))


@cache
def personal(name: str, set_name: str) -> frozenset[str]:
    """Its own words, if they are enough to name somebody: more than an initial or a short number."""
    found = own_words(name, set_name)
    telling = any(len(word) > (4 if word.isdigit() else word.isascii()) for word in found)
    return frozenset(found if telling else ())


def is_part(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether two names may be one person's, as "ann" and "20231001 ann" may."""
    return bool(one and other) and (one <= other or other <= one)


def from_platforms(names: list[str], set_name: str) -> dict[str, Given]:
    """For each name in one folder that a learning platform gave, whose it says that it is."""
    found = {
        name: Given(match["name"], match.groupdict().get("number") or "", platform)
        for name in names
        for platform, pattern in UNMISTAKABLE.items()
        if (match := pattern.fullmatch(stem(name)))
    }
    return _from_canvas([name for name in names if name not in found], set_name) | found


def _from_canvas(names: list[str], set_name: str) -> dict[str, Given]:
    """A typed name such as ai_101_20231234_ann fits its pattern too, but gives many students one number."""
    matches = {name: CANVAS.fullmatch(stem(name)) for name in names}
    found = {
        name: Given(m["name"], m["number"], "Canvas")
        for name, m in matches.items()
        if m and personal(m["name"], set_name)
    }
    holders = defaultdict(set)
    for given in found.values():
        holders[given.number].add(given.name)
    if len(holders) == 1 and sum(map(is_notebook, found)) > 1:
        return {}
    return {name: given for name, given in found.items() if len(holders[given.number]) == 1}
