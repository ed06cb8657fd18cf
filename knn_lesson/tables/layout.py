"""What a file's opening lines show: the separator, where the table starts, and its header."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from knn_lesson.tables.cells import is_dates, is_gap, is_numeric
from knn_lesson.tables.numbers import readings

Rows = Sequence[list[str]]

SEPARATORS = "\t;,|"  # on a draw the earlier one wins, because commas also occur in numbers


def find_separator(lines: list[str]) -> str:
    """Return the separator that splits the most lines into the same number of cells.

    >>> find_separator(["sweetness;cost\\n", "10;2,3\\n"]), find_separator(["x  y\\n", "1  2\\n"])
    (';', ' ')
    """
    unquoted = re.sub(r'"[^"]*"', "_", "".join([line for line in lines if line[0] != "#"] or lines))
    lines = [line for line in unquoted.splitlines() if line.strip()]

    def agreeing(separator: str) -> int:
        widths = Counter(cell_count(line, separator) for line in lines)
        return max((count for width, count in widths.items() if width > 1), default=0)

    def most_hold(pattern: str) -> bool:
        return 2 * sum(1 for line in lines if re.search(pattern, line)) > len(lines)

    best = max(SEPARATORS, key=agreeing) if any(map(agreeing, SEPARATORS)) else ","
    if best == "\t":  # tabs may be mere alignment, alone or among spaces
        lines = [line for line in lines if "\t" in line]
        if most_hold(r"\d  +\d"):
            return " "
    elif lines and cell_count(lines[0], " ") == 1 and not most_hold(r"\d"):
        return best  # one column of phrases
    # Spaces also stand between words, so they must do better, and leave no separator unexplained.
    if agreeing(" ") > agreeing(best) and not most_hold(r"[;|]|\D,|,\D"):
        return " "
    return best


def cell_count(line: str, separator: str) -> int:
    """Count a line's cells, as if it had no quotes."""
    return len(line.split()) if separator == " " else line.count(separator) + 1


def count_titles(rows: Rows, separator: str) -> int:
    """Count the lines above the table: comments, and lines that lack its width.

    Such a line is still the header if it could name the data that comes right below it.
    """
    usual = sorted(map(width, rows[:100]))[len(rows[:100]) // 2]
    for position, row in enumerate(rows[:-1]):
        is_comment = row[0].startswith("#")
        spare = width(uncommented(row, separator)) - usual
        is_alone = sum(1 for cell in row if cell.strip()) == 1 and usual > 2
        if is_alone and len(row) >= usual and _starts_data(rows[position:]):
            return position
        fits = spare == 0 or (spare > 0 and separator != " ")
        if is_alone or (is_comment and spare not in (0, -1)):
            continue
        below = rows[position + 1]
        if (fits and not is_comment) or (
            len(below) >= usual
            and not below[0].startswith("# ")
            and (any(map(readings, below)) or _recurs(below, rows[position + 2 :]))
        ):
            return position
    return 0


def uncommented(row: list[str], separator: str) -> list[str]:
    """Drop the # of "# x y", which is no column's name."""
    return row[1:] if separator == " " and row[0] == "#" and row[1:] else row


def is_data(row: list[str], below: Rows) -> bool:
    """Tell whether a line is plainly a row: numbers above numbers, and words that recur below.

    >>> is_data(["1", "cat"], [["2", "cat"]]), is_data(["400", "kind"], [["2", "cat"]])
    (True, False)
    """
    if not any(map(readings, row)):
        below = [other for other in below if other != row]  # a header may be repeated
    below = [other for other in below if len(other) >= width(row)]
    fresh = 0  # how many cells do not recur
    names: list[str] = []  # those of them that are names above other names
    for position, cell in enumerate(map(str.strip, row[: width(row)])):
        column = [other[position].strip() for other in below]
        if cell in column or (is_gap(cell) and (cell or position)):  # but not an empty corner
            continue
        fresh += 1
        if readings(cell):
            if not is_numeric(column):
                return False
        elif not (is_dates([cell]) and is_dates(column)):
            if names or not cell or 2 * len(set(column)) <= len(column) or is_numeric(column):
                return False
            names.append(cell)
    if names and (len(row) < 4 or 2 * fresh >= len(row)):
        return False  # a name proves nothing, so most of the other cells must recur
    numbers = [cell for cell in row if cell.strip() not in names]
    return bool(below) and (not fresh or not _in_steps(numbers) or _in_steps(below[0]))


def has_row_names(header: list[str], below: Rows, separator: str, has_quotes: bool) -> bool:
    """Tell whether each row starts with a name that has nothing above it, as R writes them."""
    below = [row for row in below if row != header]
    names = [row[0].strip() for row in below]
    are_digits = all(name.lstrip("-").isdigit() for name in names)
    count_up = len(header) > 1 and names == [str(number + 1) for number in range(len(names))]
    if separator == "," and are_digits and not (has_quotes or count_up):
        return False  # the extra cell may come from a decimal comma
    return (
        all(len(row) == len(header) + 1 for row in below)
        and any(row[-1].strip() for row in below[:10])
        and (separator == "\t" or len(set(names)) == len(names))
    )


def width(row: list[str]) -> int:
    """Count the cells up to the last one that is filled."""
    count = len(row)
    while count and not row[count - 1].strip():
        count -= 1
    return count


def _starts_data(rows: Rows) -> bool:
    """Tell whether a line that is mostly gaps is a row like the next, and so no title."""
    return is_data(rows[0], rows[1:]) and is_data(rows[1], rows[2:])


def _recurs(row: list[str], below: Rows) -> bool:
    """Tell whether some word of a row comes again in its column."""
    return any(a == b != "" for other in below if other != row for a, b in zip(row, other))


def _in_steps(row: list[str]) -> bool:
    """Tell whether cells rise in equal steps, as the column names 0, 1, 2 or 1990, 1995 do."""
    if len(row) < 3 or not all(cell.strip().isdecimal() for cell in row):
        return False
    steps = {float(second) - float(first) for first, second in pairwise(row)}
    return len(steps) == 1 and min(steps) > 0
