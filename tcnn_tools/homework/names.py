"""Whose file is this? A platform's number for a student is kept, because two students can share a name."""

import re

EXTENSION = re.compile(r"(\.(ipynb|zip|json|txt|pdf|py|html|docx?|rar))+$", re.I)
SECOND_COPY = re.compile(r"(\s*[(（]\d+[)）]|[-\s]+(copy|副本)\d*)+$", re.I)
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission.*", re.I)
BLACKBOARD = re.compile(r"(?P<name>.+?)_attempt_\d{4}-\d\d-\d\d.*", re.I)
CANVAS_ANONYMOUS = re.compile(r"(LATE_)?(?P<name>anon_[A-Za-z0-9]{5})_(\d+_.*|text|link)")
CANVAS = re.compile(r"(?P<name>[^_A-Z]+)(_LATE)?_(?P<id>\d+)_(\d+_.*|text|link)")
UNMISTAKABLE = (MOODLE, BLACKBOARD, CANVAS_ANONYMOUS)


def from_a_platform(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in UNMISTAKABLE)


def owners(names: list[str], set_name: str) -> dict[str, str]:
    """The student for each file or folder at the top of an export."""
    stems = {name: EXTENSION.sub("", name) for name in names}
    # A typed name such as hw_2_20231234_ann fits Canvas's pattern too, but gives a whole class one number.
    numbers = [found["id"] for stem in stems.values() if (found := CANVAS.fullmatch(stem))]
    canvas = len(numbers) > len(stems) / 2 and (len(set(numbers)) > 1 or len(stems) == 1)
    patterns = (*UNMISTAKABLE, CANVAS) if canvas else UNMISTAKABLE
    return {name: _owner(stem, patterns, set_name) for name, stem in stems.items()}


def _owner(stem: str, patterns: tuple[re.Pattern[str], ...], set_name: str) -> str:
    for pattern in patterns:
        if found := pattern.fullmatch(stem):
            number = found.groupdict().get("id")
            return f"{found['name']} ({number})" if number else found["name"]
    return SECOND_COPY.sub("", stem).replace(set_name, "").strip(" _-") or stem
