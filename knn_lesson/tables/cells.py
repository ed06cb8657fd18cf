"""A column of text becomes numbers or categories, or a message says why it cannot."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence

from knn_lesson.checks import LARGEST

Place = Callable[[str], str]  # a cell's text -> its file, line and column, for messages

MISSING = {"", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?"}

# How a number is written under each decimal mark: 1,234.5 or 1.234,5.
_NUMBER = r"[+-]?(?:(?:\d+|[1-9]\d?\d?(?:[{0} ']\d\d\d)+)(?:[{1}]\d*)?|[{1}]\d+)(?:[eE][+-]?\d+)?"
NUMBER = {".": _NUMBER.format(",", "."), ",": _NUMBER.format(".", ",")}
LOOKALIKES = str.maketrans("\u2212\u00a0\u202f\u2019", "-  '")  # a true minus, fixed spaces
# Meant as numbers, so they must not pass for categories: $5, 5%, 5kg, 5 minutes, (5), <5, Inf.
# Any word after a space is a unit. With no space, only the usual ones are, since 3rd is none.
WITH_UNIT = (
    r"[-(]?[$€£¥<>~] ?-?[\d.,]+\)?|\([\d.,]+\)|-?[Ii]nf|\d' ?\d+\W*|-?[\d.,]+"
    r"( ?[%$€£¥]| ?°[CF]?|[kcm]?[mgl]|(lb|min|sec|hr|yr)s?|oz|ft| (sq\.? )?[^\W\d][^\s\d]*[23]?)"
)

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(st|nd|rd|th)?"
DATE = (
    r"(?i)([a-z]+,? )?("
    r"\d{4}([-/.])\d\d?\3\d\d?|\d\d?([-/.]) ?\d\d?\4 ?\d{2,4}|\d{4}-\d\d|"
    rf"{_DAY}[-/. ]*{_MONTH}([-/, ]*\d{{2,4}})?|{_MONTH}[-/ ]({_DAY},? ?)?\d{{2,4}}"
    r")([T, ]+\d\d?:\d\d.*)?|\d\d?:\d\d(:\d\d)?( ?[ap]m)?"
)


def readings(cell: str) -> dict[str, float]:
    """Return the number that a cell spells under each decimal mark that fits it.

    >>> readings("2,5"), readings("1,234"), readings("pear")
    ({',': 2.5}, {'.': 1234.0, ',': 1.234}, {})
    """
    if cell[:1].isalpha():
        return {}
    cell = cell.strip().translate(LOOKALIKES)
    fitting = [mark for mark, pattern in NUMBER.items() if re.fullmatch(pattern, cell)]
    return {mark: float(with_point(cell, mark)) for mark in fitting}


def with_point(cell: str, mark: str) -> str:
    """Respell a number with a decimal point, and without thousands separators.

    >>> with_point("1.234,50", ",")
    '1234.50'
    """
    return re.sub(rf"[^\d{mark}eE+-]", "", cell.translate(LOOKALIKES)).replace(",", ".")


def plain_numbers(column: str, end: str, usual_mark: str) -> list[float | None] | None:
    """Read ordinary numbers and gaps, each followed by `end`, quickly. Otherwise return None."""
    if "_" in column or (usual_mark == "," and "." in column):
        return None  # float() would take 1_0 for ten, and 1.234 might be thousands
    cells = column.replace(usual_mark, ".").split(end)[:-1]
    try:
        if len(cells) > 1000 and len(set(cells[:1000])) < 980:  # equal cells share one float
            number = {cell: None if cell in MISSING else float(cell) for cell in set(cells)}
            numbers = list(map(number.__getitem__, cells))
        else:
            numbers = [None if cell in MISSING else float(cell) for cell in cells]
    except ValueError:
        return None
    return numbers if math.hypot(*filter(None, numbers)) <= LARGEST else None


def is_numeric(cells: Sequence[str]) -> bool:
    """Tell whether a column is meant to hold numbers, though a few cells may be wrong.

    >>> is_numeric(["1", "2", "three"]), is_numeric(["red", "green", "7"])
    (True, False)
    """
    filled = [cell for cell in cells if cell not in MISSING]
    distinct = set(filled)
    with_digits = list(filter(re.compile(r"\d|[Ii]nf").search, distinct))
    numeric = {cell for cell in with_digits if readings(cell) or re.fullmatch(WITH_UNIT, cell)}
    # A few words among numbers are slips. Many like "PC 17599", that hardly repeat, are codes.
    codes = [cell for cell in with_digits if cell[0].isalpha() and any(map(str.isdigit, cell))]
    if len(codes) > max(1, len(distinct) / 20) and 2 * len(distinct) > len(filled):
        return False
    most_cells = 2 * sum(map(numeric.__contains__, filled)) >= len(filled)
    return bool(numeric) and (most_cells or 2 * len(numeric) > len(distinct))


def is_dates(cells: Sequence[str]) -> bool:
    """Tell whether most of a column's first cells are dates or times.

    >>> is_dates(["2024-01-31", "31/01/2024", "31 Jan 2024"]), is_dates(["1.5", "may"])
    (True, False)
    """
    filled = [cell for cell in map(str.strip, cells[:200]) if cell not in MISSING]
    suspects = [cell for cell in filled if not cell.lstrip("-").replace(".", "", 1).isdigit()]
    dates = [cell for cell in suspects if re.search(r"\d", cell) and re.fullmatch(DATE, cell)]
    return 2 * len(dates) > len(filled)


def to_number(cell: str, mark: Callable[[str], str | None], place: Place) -> float | None:
    """Read one cell. `mark` gives its decimal mark, if that can be known."""
    if cell in MISSING:
        return None
    found = readings(cell)
    if not found:
        raise ValueError(
            f"{place(cell)}: {cell!r} is not a number, but this column must hold numbers. "
            "Write the number alone, or NA if it is unknown."
        )
    chosen = next(iter(found)) if len(set(found.values())) == 1 else mark(cell)
    if chosen is None:
        raise ValueError(
            f"{place(cell)}: {cell!r} could be {min(found.values()):g} or "
            f"{max(found.values()):g}. Save the numbers without thousands separators, "
            "or with four decimals."
        )
    if abs(found[chosen]) > LARGEST:
        raise ValueError(f"{place(cell)}: {cell} is too large. The limit is {LARGEST:g}.")
    return found[chosen]


def to_categories(
    cells: Sequence[str], meaning: Callable[[str], float | str], place: Place
) -> list[str | None]:
    """Read a column of words, and refuse two spellings that may or may not mean the same."""
    if "-" in cells and "+" not in cells:
        raise ValueError(f"{place('-')}: '-' may be a category or a gap. Write a word, or NA.")
    first_spelling: dict[float | str, str] = {}
    category: dict[str, str | None] = dict.fromkeys(cells)
    for cell in category:
        if cell not in MISSING:
            first = category[cell] = first_spelling.setdefault(meaning(cell), cell)
            if first != cell and isinstance(meaning(cell), str):
                raise ValueError(
                    f"{place(cell)}: {cell!r} and {first!r} ({place(first)}) may be one category "
                    "or two. Spell them alike, or give them clearly different names."
                )
    return list(map(category.__getitem__, cells))


def folded(text: str) -> str:
    """Return a spelling that ignores case, spacing, invisible characters and a final stop.

    >>> folded(" Green  Bean.")
    'green bean'
    """
    words = unicodedata.normalize("NFKC", text).casefold().split()
    return "".join(filter(str.isprintable, " ".join(words))).removesuffix(".")
