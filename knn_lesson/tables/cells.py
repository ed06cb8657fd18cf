"""A column of text becomes numbers or categories, or a message says why it cannot."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

from knn_lesson.checks import LARGEST
from knn_lesson.tables.numbers import MISSING, mark_in, readings

Place = Callable[[str], str]  # a cell's text -> its file, line and column, for messages

ERROR_VALUE = r"#[^\sa-z]+[!?]"  # what a spreadsheet writes for a formula that failed: #DIV/0!
AMOUNT = r"([^\w]*|\D*[$€£¥]\W*)(\d[\d.,]*)(\D*[23]?)"  # a sign, a number and a unit

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(st|nd|rd|th)?"
DATE = (
    r"(?i)([a-z]+,? )?("
    r"\d{4}([-/.])\d\d?\3\d\d?|\d\d?([-/.]) ?\d\d?\4 ?\d{2,4}|\d{4}-\d\d|"
    rf"{_DAY}[-/. ]*{_MONTH}([-/, ]*\d{{2,4}})?|{_MONTH}[-/ ]({_DAY},? ?)?\d{{2,4}}"
    r")([T, ]+\d\d?:\d\d.*)?|\d\d?:\d\d(:\d\d)?( ?[ap]m)?"
)


def is_gap(cell: str) -> bool:
    """Tell whether a cell stands for "unknown".

    >>> is_gap("NA"), is_gap("#REF!"), is_gap("#1")
    (True, True, False)
    """
    return cell in MISSING or (cell[0] == "#" and bool(re.fullmatch(ERROR_VALUE, cell)))


def filled_counts(cells: Sequence[str]) -> dict[str, int]:
    """Count how often each cell occurs, apart from the gaps."""
    return {cell: count for cell, count in Counter(cells).items() if not is_gap(cell)}


def is_numeric(cells: Sequence[str]) -> bool:
    """Tell whether a column is meant to hold numbers, though a few cells may be wrong.

    >>> is_numeric(["1", "2", "three"]), is_numeric(["red", "green", "7"])
    (True, False)
    """
    counts = filled_counts(cells)
    filled, with_digits = sum(counts.values()), list(filter(re.compile(r"\d").search, counts))
    numeric = set(filter(readings, with_digits))
    others = [cell for cell in with_digits if cell not in numeric]
    if are_amounts(others):
        numeric.update(others)
    # A few words among numbers are slips. Many like "PC 17599", that hardly repeat, are codes.
    codes = [cell for cell in others if cell[0].isalpha() and cell not in numeric]
    if len(codes) > max(1, len(counts) / 20) and 2 * len(counts) > filled:
        return False
    most_cells = 2 * sum(counts[cell] for cell in numeric) >= filled
    return bool(numeric) and (most_cells or 2 * len(numeric) > len(counts))


def are_amounts(cells: Sequence[str]) -> bool:
    """Tell whether all cells have the same sign or unit, on three or more different numbers.

    >>> are_amounts(["1 min", "2 mins", "9 mins"]), are_amounts(["1st", "2nd", "3rd"])
    (True, False)
    """
    units, numbers = set(), set()
    for cell in cells:
        if not (parts := re.fullmatch(AMOUNT, cell)):
            return False
        sign, number, unit = parts.groups()
        units.add(folded(sign + unit).strip("+-() ").removesuffix("s"))
        numbers.add(number)
    return len(units) == 1 and len(numbers) >= 3


def is_dates(cells: Sequence[str]) -> bool:
    """Tell whether most of a column's first cells are dates or times.

    >>> is_dates(["2024-01-31", "31/01/2024", "31 Jan 2024"]), is_dates(["1.5", "may"])
    (True, False)
    """
    filled = [cell for cell in map(str.strip, cells[:200]) if not is_gap(cell)]
    suspects = [cell for cell in filled if not cell.lstrip("-").replace(".", "", 1).isdigit()]
    dates = [cell for cell in suspects if re.search(r"\d", cell) and re.fullmatch(DATE, cell)]
    return 2 * len(dates) > len(filled)


def meaning(cell: str, usual_mark: str | None) -> float | str:
    """Return what all spellings of a cell have in common: its number, or its folded text."""
    if cell.isdecimal() and len(cell) < 100:
        return int(cell)  # a float would round a long code
    if (mark := mark_in(cell, usual_mark)) and abs(number := readings(cell)[mark]) <= LARGEST:
        return number
    return folded(cell)


def to_number(cell: str, usual_mark: str | None, place: Place) -> float | None:
    """Read one cell as a number, or as None if it is a gap."""
    if is_gap(cell):
        return None
    found, mark = readings(cell), mark_in(cell, usual_mark)
    if not found:
        raise ValueError(
            f"{place(cell)}: {cell!r} is not a number, but this column must hold numbers. "
            "Write the number alone, or NA if it is unknown."
        )
    if mark is None:
        raise ValueError(
            f"{place(cell)}: {cell!r} could be {min(found.values()):g} or "
            f"{max(found.values()):g}. If these are thousands, save them without the separator. "
            f"If they are decimals, write this one as {cell}0."
        )
    if abs(found[mark]) > LARGEST:
        raise ValueError(f"{place(cell)}: {cell} is too large. The limit is {LARGEST:g}.")
    return found[mark]


def first_spellings(cells: Sequence[str], usual_mark: str | None, place: Place) -> dict[str, str]:
    """Give equal numbers one spelling, and refuse two words that may or may not mean the same."""
    distinct = [cell for cell in dict.fromkeys(cells) if not is_gap(cell)]
    if "-" in distinct and "+" not in distinct:
        raise ValueError(f"{place('-')}: '-' may be a category or a gap. Write a word, or NA.")
    first_with: dict[float | str, str] = {}
    spellings = {}
    for cell in distinct:
        meant = meaning(cell, usual_mark)
        first = spellings[cell] = first_with.setdefault(meant, cell)
        if first != cell and isinstance(meant, str):
            raise ValueError(
                f"{place(cell)}: {cell!r} and {first!r} ({place(first)}) may be one category "
                "or two. Spell them alike, or give them clearly different names."
            )
    return spellings


def folded(text: str) -> str:
    """Return a spelling that ignores case, spacing, invisible characters and a final stop.

    >>> folded(" Green  Bean.")
    'green bean'
    """
    words = unicodedata.normalize("NFKC", text).casefold().split()
    return "".join(filter(str.isprintable, " ".join(words))).removesuffix(".")
