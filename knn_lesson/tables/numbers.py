"""How numbers are written: 1,234.5 or 1.234,5, and what a column's cells prove about that."""

import math
import re
from contextlib import suppress

from knn_lesson.checks import LARGEST

END = "\0"  # a column is one long text, in which this follows each cell
MISSING = {"", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?"}

OTHER_MARK = {".": ",", ",": "."}
_NUMBER = r"[+-]?(?:(?:\d+|[1-9]\d?\d?(?:[{0} ']\d\d\d)+)(?:[{1}]\d*)?|[{1}]\d+)(?:[eE][+-]?\d+)?"
NUMBER = {mark: _NUMBER.format(other, mark) for mark, other in OTHER_MARK.items()}
EITHER_WAY = rf"(?:[+-]?[1-9]\d?\d?[.,]\d\d\d|[^.,{END}]*)"
LOOKALIKES = str.maketrans("\u2212\u00a0\u202f\u2019", "-  '")  # a true minus, fixed spaces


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


def mark_in(cell: str, usual: str | None) -> str | None:
    """Return a number's decimal mark. For one such as 1,234, that is its column's usual one."""
    found = readings(cell)
    return usual if len(set(found.values())) > 1 else next(iter(found), None)


def with_point(cell: str, mark: str) -> str:
    """Respell a number with a decimal point, and without thousands separators.

    >>> with_point("1.234,50", ",")
    '1234.50'
    """
    return re.sub(rf"[^\d{mark}eE+-]", "", cell.translate(LOOKALIKES)).replace(",", ".")


def proven_marks(column: str) -> set[str]:
    """Return the decimal marks that some cell needs, as 45.5 needs a point and 1.250 does not."""
    # 1.234.567 needs a decimal comma too, though it has none.
    return {
        mark
        for mark, other in OTHER_MARK.items()
        if (mark in column or re.search(rf"\{other}\d\d\d\{other}", column))
        and _has_cell(column, rf"(?!{EITHER_WAY} *{END}){NUMBER[mark]}")
    }


def customary_mark(column: str, separator: str) -> str | None:
    """Return the mark that goes with the separator, unless the column may as well hold thousands.

    It may if it has the other mark, or if whole numbers such as 950 stand beside its 1,250.
    """
    mark = "," if separator == ";" else "."
    has_whole = column.count(mark) < column.count(END) and _has_cell(column, r"[+-]?[1-9]\d*")
    if has_whole or has_number_with(OTHER_MARK[mark], column):
        return None
    return mark


def has_number_with(mark: str, column: str) -> bool:
    """Tell whether any number in a column holds this mark, whatever it means there."""
    either = "|".join(NUMBER.values())
    return mark in column and _has_cell(column, rf"(?=[^{END}]*\{mark})(?:{either})")


def plain_numbers(column: str, mark: str) -> list[float | None] | None:
    """Read a column of ordinary numbers and gaps quickly. For any other, return None."""
    if "_" in column or OTHER_MARK[mark] in column:
        return None  # float() would take 1_0 for ten, and 1.234 might be thousands
    cells = column.replace(mark, ".").split(END)[:-1]
    try:
        if len(cells) > 1000 and len(set(cells[:1000])) < 980:  # equal cells share one float
            number = {cell: None if cell in MISSING else float(cell) for cell in set(cells)}
            numbers = list(map(number.__getitem__, cells))
        else:
            numbers = _floats(cells)
    except ValueError:
        return None
    return numbers if math.hypot(*filter(None, numbers)) <= LARGEST else None


def _floats(cells: list[str]) -> list[float | None]:
    with suppress(ValueError):  # most columns have no gap, and then need no look at each cell
        if not math.isnan(sum(numbers := list(map(float, cells)))):
            return list(numbers)
    return [None if cell in MISSING else float(cell) for cell in cells]


def _has_cell(column: str, pattern: str) -> bool:
    text = END + (column if column.isascii() else column.translate(LOOKALIKES))
    return bool(re.search(rf"{END}{pattern} *{END}", text))
