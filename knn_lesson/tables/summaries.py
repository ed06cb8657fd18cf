"""Rows that a spreadsheet computed from the others. Each has both the name and the arithmetic."""

import math
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from knn_lesson.scaling import mean_and_sd
from knn_lesson.tables.table import Table

Arithmetic = Callable[[list[float]], float]

TOLERANCE = 0.02
MOST_CHECKED = 20  # rows of one name, and rows that are compared with the whole table


def _mean(values: list[float]) -> float:
    return math.fsum(values) / len(values)


def _median(values: list[float]) -> float:
    return _mean(sorted(values)[(len(values) - 1) // 2 : len(values) // 2 + 1])


def _sd(values: list[float]) -> float:
    return mean_and_sd(values)[1]


TOTALS = {"total", "totals", "subtotal", "subtotals", "sum", "grand total", "sub total"}
ARITHMETIC: dict[str, Arithmetic] = {
    **dict.fromkeys(TOTALS, math.fsum),
    **dict.fromkeys(["mean", "average", "averages", "avg"], _mean),
    **dict.fromkeys(["sd", "std", "stdev", "deviation"], _sd),
    **dict.fromkeys(["min", "minimum"], min),
    **dict.fromkeys(["max", "maximum"], max),
    "median": _median,
    "count": len,
}


def summary_rows(table: Table) -> set[int]:
    """Return the positions of totals, averages and the like."""
    rows_called = _rows_by_name(table)
    named = sorted({row for rows in rows_called.values() for row in rows})
    unnamed = sorted(set(range(len(table))).difference(named)) if named else []
    found: set[int] = set()

    @cache
    def columns() -> list[list[float | None]]:
        return [_numbers(table, position) for position in range(len(table.names))]

    def blocks(row: int) -> Iterator[Sequence[int]]:
        """Yield the sets of rows that this one may sum up."""
        after = bisect(unnamed, row)
        if after:
            yield _run(unnamed[after - 1], named)
        if after < len(unnamed):
            yield _run(unnamed[after], named, len(table))
        if row == named[0] or row in named[-MOST_CHECKED:]:
            # These hold any row that only has a summary's name, as South Dakota does.
            yield range(max((other + 1 for other in found if other < row), default=0), row)
            yield [other for other in range(row) if other not in found]
            yield [other for other in range(len(table)) if other not in found and other != row]
            yield unnamed

    def sums_up(row: int, name: str) -> bool:
        # Max, SD and Total Recall also name ordinary rows, where one column may agree by chance.
        at_an_end = bisect(unnamed, row) in (0, len(unnamed))
        one_is_enough = name in TOTALS or (at_an_end and name not in ("min", "max"))
        own = [(value, column) for column in columns() if (value := column[row])]
        for block in blocks(row):
            agreeing = sum(_agrees(value, name, column, block) for value, column in own)
            if agreeing > (0 if one_is_enough and len(block) > 1 else len(own) / 2):
                return True
        return False

    for name, rows in sorted(rows_called.items(), key=lambda item: item[1][-1]):
        # A name that mostly lacks the arithmetic is a category, such as a rating of "average".
        checked = rows[-MOST_CHECKED:]
        allowed_misses = (len(checked) - 1) // 2 if name in TOTALS else 0
        if sum(not sums_up(row, name) for row in checked) <= allowed_misses:
            found.update(rows)
    return found if len(found) < len(table) else set()


def _rows_by_name(table: Table) -> dict[str, list[int]]:
    """Find the rows in which a cell starts or ends with a word such as "total"."""
    rows_called: dict[str, list[int]] = {}
    for position in range(len(table.names)):
        if not table.plain_numbers(position):
            cells = table.cells(position)
            names = {cell: name for cell in set(cells) if _arithmetic(name := _plainly(cell))}
            for row, cell in enumerate(cells if names else []):
                if cell in names:
                    rows_called.setdefault(names[cell], []).append(row)
    return {name: sorted(set(rows)) for name, rows in rows_called.items()}


def _plainly(cell: str) -> str:
    return cell.lower().replace("-", " ").strip(":.*() ")


def _arithmetic(name: str) -> Arithmetic | None:
    return ARITHMETIC.get(name.partition(" ")[0]) or ARITHMETIC.get(name.rpartition(" ")[2])


def _run(row: int, named: list[int], end: int = 0) -> range:
    """Return the unbroken run of unnamed rows that this one is in."""
    after = bisect(named, row)
    return range(named[after - 1] + 1 if after else 0, named[after] if after < len(named) else end)


def _numbers(table: Table, position: int) -> list[float | None]:
    """Read whichever cells of a column are numbers."""
    if plain := table.plain_numbers(position):
        return plain
    cells = table.cells(position)
    meanings = {cell: table.meaning(cell) for cell in set(cells)}
    number = {cell: x for cell, x in meanings.items() if not isinstance(x, str) and abs(x) < 1e150}
    return list(map(number.get, cells))


def _agrees(value: float, name: str, column: list[float | None], block: Sequence[int]) -> bool:
    """Tell whether a value is about what its name says of these rows."""
    values = [other for row in block if (other := column[row]) is not None]
    arithmetic = _arithmetic(name)
    if not values or not arithmetic:
        return False
    expected = arithmetic(values)
    if arithmetic in (math.fsum, len):
        return math.isclose(value, expected, rel_tol=TOLERANCE)
    # Any year is within 2% of the mean year, so the spread counts too.
    spread = max(values) - min(values)
    is_rounded = value == round(expected, 0 if abs(expected) >= 10 else 1)
    return spread > 0 and (
        is_rounded or abs(value - expected) <= TOLERANCE * min(abs(expected), spread)
    )
