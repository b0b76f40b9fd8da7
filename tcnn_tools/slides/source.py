"""A Markdown file as people type it, made into one that pandoc reads as they meant."""

import json
import re
from pathlib import Path

from tcnn_lib.files.source import detected
from tcnn_tools import pandoc
from tcnn_tools.slides.markup import Node, parse

MAX_BYTES = 1_000_000
FORM = f"{pandoc.MARKDOWN}+tex_math_single_backslash+east_asian_line_breaks-blank_before_blockquote"
HEADER = re.compile(r"\s*---\n.*?\n(?:---|\.\.\.) *$", re.DOTALL | re.MULTILINE)
UNQUOTED = re.compile(r"""^(\w+): +(?!(?:"[^"]*"|'.*'|\[.*\]|[|>][-+]?) *$)(\S.*)""", re.MULTILINE)
CODE = r"(?s:^(?:```|~~~).*?^(?:```|~~~))|`[^`\n]*`"
# Outside code, each of these patterns gives way to its replacement, in this order.
MENDS = {
    r"(?s:<!--.*?-->)|^\. \. \.$": "",  # comments and pauses
    r"^：：：": ":::",
    r"^(##+)(?=[^#\s])": r"\2 ",
    # With no empty line above, a heading would join a list, a table would be text, and notes would be on the wall.
    r"^ {0,3}(:::.*)|^(#+ .*)": r"\n\2\3\n",
    r"^(?=.*\|.*\n[ :|]*-[-: ]*\|[-: |]*$)": r"\n",
}


def document_in(path: Path) -> Node:
    text = _text(path)
    header = found[0] if (found := HEADER.match(text)) else ""
    body = text[len(header) :]
    for pattern, replacement in MENDS.items():
        body = _outside_code(pattern, replacement, body)
    # Unquoted, "Lecture #3" would end at the #, 1.10 would be a number, and a colon would be an error.
    header = UNQUOTED.sub(
        lambda found: f"{found[1]}: {json.dumps(found[2].strip(), ensure_ascii=False)}", header
    )
    return parse(f"{header.lstrip()}\n{body}", FORM)


def _outside_code(pattern: str, replacement: str, text: str) -> str:
    """The pattern's own groups count from 2."""
    return re.sub(
        f"({CODE})|{pattern}", lambda found: found[1] or found.expand(replacement), text, flags=re.MULTILINE
    )


def _text(path: Path) -> str:
    if not path.is_file():
        raise ValueError(f"there is no such file (looked for {path.absolute()})")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"the file is too large: the limit is {MAX_BYTES // 10**6} MB")
    if (text := detected(path.read_bytes())) is None:
        raise ValueError("this is no text that can be read: save it as UTF-8")
    return "\n".join(str(text).splitlines())
