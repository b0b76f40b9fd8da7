"""Where a table's header is, and where its data begins. Lines count from 1, and line 0 means no header."""

import re
import unicodedata
from collections.abc import Collection, Sequence

import pandas as pd

from tcnn_lib.files.numbers import FAILED_NUMBER, is_number
from tcnn_lib.files.tables import TITLE_ROWS, name_key, rows_of

SEARCHED_COLUMNS = 200
QUANTITY = re.compile(
    r"([NSEW]|[北南东西][纬经])?\s*[-+−]?[.,]?\d", re.I
)  # how a number, an angle or a time begins
UNITS = re.compile(
    r"|[-–—:]+|[(\[].*[)\]]|[kcm]?m|mi|miles?|"
    r"(°|deg|degrees?)[ _]?([NSEW]|north|east)?|rad|s|h|min|minutes|hours|度|米|公里|千米|分钟|小时",
    re.I,
)


def words(heading: str) -> str:
    """A heading in lower case, without accents or signs: decimalLatitude2 becomes "decimal latitude 2"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200])
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced).casefold())
    return " ".join(re.findall(r"[a-z]+|\d+|[^\W\d_a-z]+", plain))


def holds_numbers(column: pd.Series) -> bool:
    """Judged by the last cells that hold anything, since titles come first."""
    sample = [cell for cell in column.iloc[-4 * TITLE_ROWS :] if cell]
    return bool(sample) and 2 * sum(bool(QUANTITY.match(cell)) for cell in sample) >= len(sample)


def known_header(cells: pd.DataFrame, patterns: Sequence[str], chosen: Collection[str]) -> int:
    """The line with the most headings that we know or the reader chose, if it has two. Of equals, the best fit."""
    top, keys = cells.iloc[:TITLE_ROWS, :SEARCHED_COLUMNS], set(map(name_key, chosen))
    width = _filled(cells.iloc[-1, :SEARCHED_COLUMNS])
    scores = {0: (1, 1)}
    for line, row in rows_of(top):
        said = [words(cell) for cell in row if name_key(cell) not in keys]
        known = {each for pattern in patterns for each in [w for w in said if re.fullmatch(pattern, w)][:1]}
        scores[line] = (len(known) + len(keys & set(map(name_key, row))), -abs(_filled(row) - width))
    return max(scores, key=scores.__getitem__)


def unknown_header(cells: pd.DataFrame, *, spaced: bool) -> int:
    """The fullest line above the data that has words where the data has numbers."""
    numeric, fullness = _numeric(cells), {0: 1}
    for line, row in cells.iloc[:TITLE_ROWS].iterrows():
        if numeric and all(map(QUANTITY.match, row[numeric])):
            break
        is_sentence = spaced and _filled(row) > _filled(cells.iloc[-1])
        if sum(map(_is_word, row[numeric])) >= min(2, len(numeric)) and not is_sentence:
            fullness[line] = _filled(row)
    return max(fullness, key=fullness.__getitem__)


def split(cells: pd.DataFrame, line: int) -> tuple[pd.Series, pd.DataFrame]:
    """The headings, with any row of units joined to them, and the rows of data."""
    if not line:
        return pd.Series("", cells.columns), without_titles(cells)
    header, body = cells.loc[line], cells.loc[line + 1 :]
    body = body[(body != header).any(axis=1)]  # files that were joined repeat the header
    if len(body) and all(map(UNITS.fullmatch, body.iloc[0])):
        return (header + " " + body.iloc[0]).str.strip(), body.iloc[1:]
    return header, body


def without_titles(cells: pd.DataFrame) -> pd.DataFrame:
    """A first row whose numbers are broken is no title: it stays, and will be reported."""
    numeric = _numeric(cells)
    for above, (line, row) in enumerate(cells.iloc[:TITLE_ROWS].iterrows(), start=1):
        counts_the_rest = [cell for cell in row if cell] == [str(len(cells) - above)]
        is_broken = _filled(row) > 1 and not any(map(_is_word, row[numeric]))
        if is_broken or (any(map(is_number, row[numeric])) and not counts_the_rest):
            return cells.loc[line:]
    return cells


def _numeric(cells: pd.DataFrame) -> list[int]:
    return [column for column in cells.columns[:SEARCHED_COLUMNS] if holds_numbers(cells[column])]


def _is_word(cell: str) -> bool:
    return not QUANTITY.match(cell) and not FAILED_NUMBER.fullmatch(cell)


def _filled(row: Collection[str]) -> int:
    return sum(map(bool, row))
