"""Numbers as a person writes them. `vector`, `signs`, `factor` and `added` go between dollars."""

from collections.abc import Iterable, Sequence


def vector(values: Iterable[float]) -> str:
    return "(" + ", ".join(f"{value + 0:g}" for value in values) + ")"


def signs(values: Iterable[int]) -> str:
    return "(" + ", ".join(f"{value:+d}" for value in values) + ")"


def factor(value: float) -> str:
    """A number that may follow a sign: a negative one gets brackets."""
    return f"({value:g})" if value < 0 else f"{value + 0:g}"


def added(values: Sequence[float], symbols: Sequence[str] = ()) -> str:
    """A sum such as `2 - 3`, or with symbols `2 x - y`. A number past the last symbol stands alone."""
    text = ""
    for index, value in enumerate(values):
        symbol = symbols[index] if index < len(symbols) else ""
        size = "" if symbol and abs(value) == 1 else f"{abs(value):g}"
        text += f" {'-' if value < 0 else '+'} {size}{symbol}"
    return text.removeprefix(" + ").strip()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
