"""Lists in a command's output."""

from collections.abc import Sequence

LONGEST_LIST = 25


def print_list(title: str, lines: Sequence[str]) -> None:
    """A student's file name must not steer the terminal."""
    if lines:
        print(f"{title} ({len(lines)}):")
        for line in [*lines[:LONGEST_LIST], *["and so on"] * (len(lines) > LONGEST_LIST)]:
            print("  " + "".join(sign if sign.isprintable() else "?" for sign in line))
