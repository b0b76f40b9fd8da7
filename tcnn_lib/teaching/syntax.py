"""Syntax errors, in words that say what to change."""

import re
import unicodedata

from IPython.core.getipython import get_ipython

# Unicode knows the plain twins of the full-width signs, but not of these.
_LOOKALIKES = dict(zip("。、“”‘’【】《》−–—×", ".,\"\"''[]<>---*", strict=True))


def explain_syntax(error: SyntaxError, source: str) -> str:
    """The error and its line. Signs from a Chinese keyboard or a word processor are named."""
    lines = source.split("\n")
    line = lines[min(error.lineno or 1, len(lines)) - 1]
    explanation = f"{type(error).__name__}: {error.msg}\nIt came from this line: {line.strip()}"
    if "U+" not in error.msg:  # such signs are harmless in a comment or a string
        return explanation
    for sign in dict.fromkeys(line.partition("#")[0]):
        plain = _LOOKALIKES.get(sign) or unicodedata.normalize("NFKC", sign)
        if plain != sign and plain.isascii():
            kind = "full-width" if unicodedata.east_asian_width(sign) in "FW" else "typographic"
            name = unicodedata.name(sign).lower().removeprefix("fullwidth ")
            explanation += (
                f"\nIt has a {kind} {name}, '{sign}'. Type {plain!r} there, on an English keyboard."
            )
    return explanation


def failed_definition(name: str) -> str:
    """Why the last cell that tried to define this function did not run, or nothing. Python kept the old one."""
    shell = get_ipython()
    cells = shell.user_ns.get("In", []) if shell else []
    defines = re.compile(rf"^\s*def\s+{re.escape(name)}\b", re.MULTILINE)
    source = next(filter(defines.search, reversed(cells)), "")
    try:
        compile(source, "cell", "exec")
    except SyntaxError as error:
        return explain_syntax(error, source)
    return ""
