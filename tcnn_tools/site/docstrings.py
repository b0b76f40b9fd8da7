"""Our docstrings are plain text, laid out for `help`. This gives each of their paragraphs its markup."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

PARAMETER = re.compile(r"^(\w+(?:, \w+)*): +", re.MULTILINE)
BETWEEN_EQUATIONS = re.compile('(?<=[^ "]) {8,}')  # and not in a table of quoted names
CODE = re.compile(r"(`[^`]+`)")


def rewrite(_app: Any, _kind: str, _name: str, _object: Any, _options: Any, lines: list[str]) -> None:
    paragraphs = re.split(r"\n\s*\n", "\n".join(lines).strip("\n"))
    lines[:] = [
        line for paragraph in paragraphs if paragraph.strip() for line in (*_marked_up(paragraph), "")
    ]


def _marked_up(paragraph: str) -> Iterator[str]:
    if paragraph.startswith(">>>"):
        yield from paragraph.splitlines()
    elif re.search(r"^\w+(, \w+)*:  ", paragraph, re.MULTILINE):
        before, *pieces = PARAMETER.split(paragraph)
        yield from (_prose(before), "")
        for name, meaning in zip(pieces[::2], pieces[1::2], strict=True):
            yield from (f"``{name}``", f"   {_prose(meaning)}")
    elif paragraph.startswith(" ") or BETWEEN_EQUATIONS.search(paragraph):
        equations = BETWEEN_EQUATIONS.sub("\n", textwrap.dedent(paragraph))
        yield from (".. code-block:: text", "", *textwrap.indent(equations, "   ").splitlines())
    else:
        yield _prose(paragraph)


def _prose(text: str) -> str:
    """What is in backticks is code, and no other sign is markup."""
    pieces = CODE.split(" ".join(text.split()))
    return "".join(
        rf"\ `{piece}`\ " if CODE.match(piece) else re.sub(r"([*|_\\])", r"\\\1", piece) for piece in pieces
    )
