"""A column of text becomes numbers or categories, or a message says why it cannot."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from knn_lesson.checks import LARGEST

Place = Callable[[str], str]  # a cell's text -> its file, line and column, for messages

MISSING = {"", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?"}

# How a number is written under each decimal mark: 1,234.5 or 1.234,5.
_NUMBER = r"[+-]?(?:(?:\d+|[1-9]\d?\d?(?:[{0} ']\d\d\d)+)(?:[{1}]\d*)?|[{1}]\d+)(?:[eE][+-]?\d+)?"
NUMBER = {".": _NUMBER.format(",", "."), ",": _NUMBER.format(".", ",")}
LOOKALIKES = str.maketrans("\u2212\u00a0\u202f\u2019", "-  '")  # a true minus, fixed spaces
# Meant as numbers, so they must not pass for categories: $5, 5%, 5kg, 5 min, (5), <5, Inf.
WITH_UNIT = (
    r"[-(]?[$€£¥<>~] ?-?[\d.,]+\)?|\([\d.,]+\)|-?[Ii]nf|\d' ?\d+\W*|"
    r"-?[\d.,]+( ?[%$€£¥]| ?°[CF]?|[kcm]?[mgl]|lbs?| [^\W\d]{1,3})"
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
    cell = cell.strip().translate(LOOKALIKES)
    found = {}
    for mark, pattern in NUMBER.items():
        if re.fullmatch(pattern, cell):
            found[mark] = float(re.sub(rf"[^\d{mark}eE+-]", "", cell).replace(",", "."))
    return found


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """Return the decimal marks that these cells use beyond doubt."""
    return {mark for found in map(readings, cells) if len(found) == 1 for mark in found}


def usual_mark(separator: str, columns: Iterable[Sequence[str]]) -> str:
    """Return the decimal mark that goes with a separator. Tabs go with either, so we look."""
    if separator == "\t":
        with_commas = [cell for column in columns for cell in column[:1000] if "," in cell]
        return "," if "," in decimal_marks(with_commas) else "."
    return "," if separator == ";" else "."


def plain_numbers(cells: Sequence[str], usual_mark: str) -> list[float | None] | None:
    """Read a column of ordinary numbers and gaps, quickly. For any other column, return None."""
    everything = "".join(cells)
    if "_" in everything or (usual_mark == "," and "." in everything):
        return None  # float() would take 1_0 for ten, and 1.234 might be thousands
    if usual_mark == ",":
        cells = [cell.replace(",", ".") for cell in cells]
    try:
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
    with_digits = filter(re.compile(r"\d|[Ii]nf").search, distinct)
    numeric = {cell for cell in with_digits if readings(cell) or re.fullmatch(WITH_UNIT, cell)}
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
    """Read one cell. `mark` is asked for the decimal mark only if the cell allows both."""
    if cell in MISSING:
        return None
    found = readings(cell)
    if not found:
        raise ValueError(
            f"{place(cell)}: {cell!r} is not a number, but this column must hold numbers. "
            "Write the number alone, or NA if it is unknown, or leave the column out."
        )
    number = next(iter(found.values()))
    if len(set(found.values())) > 1:
        chosen = mark(cell)
        if chosen is None:
            raise ValueError(
                f"{place(cell)}: {cell!r} could be {min(found.values()):g} or "
                f"{max(found.values()):g}. Save the numbers without thousands separators, "
                "or with four decimals."
            )
        number = found[chosen]
    if abs(number) > LARGEST:
        raise ValueError(f"{place(cell)}: {cell} is too large. The limit is {LARGEST:g}.")
    return number


def to_categories(cells: Sequence[str], place: Place) -> list[str | None]:
    """Read a column of words, and refuse two spellings that may or may not mean the same."""
    if "-" in cells and "+" not in cells:
        raise ValueError(f"{place('-')}: '-' may be a category or a gap. Write a word, or NA.")
    spellings: dict[str, str] = {}
    for cell in dict.fromkeys(cells):
        if cell not in MISSING and (first := spellings.setdefault(folded(cell), cell)) != cell:
            raise ValueError(
                f"{place(cell)}: {cell!r} and {first!r} ({place(first)}) may be one category or "
                "two. Spell them alike, or give them clearly different names."
            )
    return [None if cell in MISSING else cell for cell in cells]


def folded(text: str) -> str:
    """Return a spelling that ignores case, spacing, invisible characters and a final stop.

    >>> folded(" Green  Bean."), folded("1.0")
    ('green bean', '1')
    """
    words = unicodedata.normalize("NFKC", text).casefold().split()
    text = "".join(filter(str.isprintable, " ".join(words))).removesuffix(".")
    return text[:-2] if text.endswith(".0") and text[:-2].lstrip("-").isdigit() else text
