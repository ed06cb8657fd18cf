"""Rows that a spreadsheet computed from the others. Each has both the name and the arithmetic."""

import math
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from knn_lesson.scaling import mean_and_sd
from knn_lesson.tables.table import Table

Arithmetic = Callable[[list[float]], float]

TOLERANCE = 0.02
MOST_CHECKED = 10  # rows of one name, and rows that are compared with the whole table


def _mean(values: list[float]) -> float:
    return math.fsum(values) / len(values)


def _median(values: list[float]) -> float:
    return _mean(sorted(values)[(len(values) - 1) // 2 : len(values) // 2 + 1])


def _sd(values: list[float]) -> float:
    return mean_and_sd(values)[1]


TOTALS = {"total", "totals", "subtotal", "subtotals", "sum", "grand total", "sub total"}
# These may also start or end a longer name, such as "North total" or "Mean score".
WORDS: dict[str, Arithmetic] = {
    **dict.fromkeys(TOTALS, math.fsum),
    **dict.fromkeys(["mean", "average", "averages", "avg"], _mean),
}
NAMES: dict[str, Arithmetic] = {
    **dict.fromkeys(["sd", "std", "stdev", "std dev", "standard deviation"], _sd),
    **dict.fromkeys(["min", "minimum", "lowest"], min),
    **dict.fromkeys(["max", "maximum", "highest"], max),
    **dict.fromkeys(["overall", "all"], math.fsum),
    "variance": lambda values: _sd(values) ** 2,
    "median": _median,
    "count": len,
}


def summary_rows(table: Table) -> set[int]:
    """Return the positions of totals, averages and the like."""
    rows_called = _rows_by_name(table)
    if not rows_called:
        return set()
    sheet = Sheet(table, sorted(set().union(*rows_called.values())))
    for name, rows in sorted(rows_called.items(), key=lambda item: item[1][-1]):
        # A name that lacks the arithmetic elsewhere is a category, such as a rating of "average".
        checked = rows[:MOST_CHECKED]
        allowed = (len(checked) - 1) // 2 if name in TOTALS else 0
        misses = (row for row in checked if not sheet.sums_up(row, name, row == rows[-1]))
        if not any(True for _ in islice(misses, allowed, None)):
            sheet.found.update(rows)
    return sheet.found if len(sheet.found) < len(table) else set()


class Sheet:
    """A table's numbers, the rows that have a summary's name, and those found to be one."""

    def __init__(self, table: Table, named: list[int]):
        self.columns = [_numbers(table, position) for position in range(len(table.names))]
        self.everyone = range(len(table))
        self.named = named
        self.unnamed = sorted(set(self.everyone).difference(named))
        self.found: set[int] = set()
        self.figures = lru_cache(8)(self._figures)

    def sums_up(self, row: int, name: str, is_last_of_name: bool) -> bool:
        """Tell whether a row's numbers are about what its name says of some other rows."""
        # Max, SD and Mean Girls also name ordinary rows, where one column may agree by chance.
        at_an_end = bisect(self.unnamed, row) in (0, len(self.unnamed))
        is_plain = (name in WORDS or name in NAMES) and _arithmetic(name) not in (min, max)
        one_is_enough = name in TOTALS or (at_an_end and is_plain)
        own = {j: value for j, column in enumerate(self.columns) if (value := column[row])}
        for block in self._blocks(row, is_last_of_name, _arithmetic(name) is math.fsum):
            figures = self.figures(block, _arithmetic(name))
            agreeing = sum(_is_about(own[j], *figures[j]) for j in own if j in figures)
            if agreeing > (0 if one_is_enough and len(block) > 1 else len(own) / 2):
                return True
        return False

    def _blocks(self, row: int, is_last_of_name: bool, is_total: bool) -> Iterator[Sequence[int]]:
        """Yield the sets of rows that this one may sum up: those next to it, and then more."""
        after = bisect(self.unnamed, row)
        if after:
            yield self._run(self.unnamed[after - 1])
        if after < len(self.unnamed) and (is_total or not after):
            yield self._run(self.unnamed[after])
        if row == 0 or (is_last_of_name and row in self.named[-MOST_CHECKED:]):
            yield tuple(self.unnamed)
            # These also hold any row that only has a summary's name, as South Dakota does.
            yield range(max((other + 1 for other in self.found if other < row), default=0), row)
            yield tuple(i for i in self.everyone if i != row and i not in self.found)

    def _run(self, row: int) -> range:
        """Return the unbroken run of unnamed rows that this one is in."""
        after = bisect(self.named, row)
        start = self.named[after - 1] + 1 if after else 0
        return self.everyone[start : self.named[after] if after < len(self.named) else None]

    def _figures(self, block: Sequence[int], arithmetic: Arithmetic) -> dict[int, list[float]]:
        """Return each column's result for these rows, and the size by which to judge an error."""
        figures = {}
        for j, column in enumerate(self.columns):
            if values := [value for row in block if (value := column[row]) is not None]:
                result = arithmetic(values)
                # Any year is within 2% of the mean year, so there the spread counts too.
                spread = math.inf if arithmetic in (math.fsum, len) else max(values) - min(values)
                if spread:
                    figures[j] = [result, min(abs(result), spread)]
        return figures


def _is_about(value: float, result: float, size: float) -> bool:
    is_rounded = value == round(result, 0 if size >= 10 else 1)
    return is_rounded or abs(value - result) <= TOLERANCE * size


def _rows_by_name(table: Table) -> dict[str, list[int]]:
    """Find the rows in which any cell has a summary's name."""
    rows_called: dict[str, set[int]] = {}
    for position in range(len(table.names)):
        if not table.plain_numbers(position):
            cells = table.cells(position)
            names = {cell: name for cell in set(cells) if _arithmetic(name := _plainly(cell))}
            for row, cell in enumerate(cells if names else []):
                if cell in names:
                    rows_called.setdefault(names[cell], set()).add(row)
    return {name: sorted(rows) for name, rows in rows_called.items()}


def _plainly(cell: str) -> str:
    return cell.lower().replace("-", " ").replace(".", "").strip(":*() ")


def _arithmetic(name: str) -> Arithmetic | None:
    first, last = name.partition(" ")[0], name.rpartition(" ")[2]
    return NAMES.get(name) or WORDS.get(first) or WORDS.get(last)


def _numbers(table: Table, position: int) -> list[float | None]:
    """Read whichever cells of a column are numbers."""
    if plain := table.plain_numbers(position):
        return plain
    cells = table.cells(position)
    meanings = {cell: table.meaning(cell) for cell in set(cells)}
    number = {cell: x for cell, x in meanings.items() if not isinstance(x, str) and abs(x) < 1e150}
    return list(map(number.get, cells))
