"""Rows that a spreadsheet computed from the others. The arithmetic proves it; a name only helps."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from math import fsum, isclose

from knn_lesson.scaling import mean_and_sd
from knn_lesson.tables.table import Table

Column = list[float | None]

EXACTLY = 1e-4  # the rows may have been rounded after they were added up
LEAST, MOST = 1 - EXACTLY, 1 + EXACTLY
TOTAL = r"(.*\W)?((sub)?totals?|sum)\b.*|overall|all"
# What a name may stand for, given the numbers in order. Some rows of totals mix in a mean.
FIGURES: dict[str, Callable[[list[float]], list[float]]] = {
    TOTAL: lambda x: [fsum(x), fsum(x) / len(x)],
    r"(.*\W)?(mean|averages?|avg)\b.*": lambda x: [fsum(x) / len(x)],
    r"median": lambda x: [(x[len(x) // 2] + x[(len(x) - 1) // 2]) / 2],
    r"sd|std|st.*dev.*|variance": lambda x: [mean_and_sd(x)[1], mean_and_sd(x)[1] ** 2],
    r"min(imum)?|lowest|max(imum)?|highest": lambda x: [x[0], x[-1]],
    r"count": lambda x: [len(x)],
}
ANY_NAME = "|".join(FIGURES)


def summary_rows(table: Table) -> set[int]:
    """Return the positions of totals, averages and the like."""
    columns = list(filter(any, map(table.any_numbers, range(len(table.names)))))
    found = _totals(columns) if len(columns) > 1 else set()
    everyone, rows_called = range(len(table)), _rows_by_name(table)
    named = found.union(*rows_called.values())
    for name, rows in sorted(rows_called.items(), key=lambda item: item[1][-1]):
        above = (list(takewhile(lambda i: i not in named, everyone[:row][::-1])) for row in rows)
        hits = [_has_figures(name, columns, row, others) for row, others in zip(rows, above)]
        if not hits[-1] and rows[-1] not in everyone[10:-10]:  # at an end, it may speak for all
            # An earlier row may have had only the name, as South Dakota does.
            rest = [i for i in everyone if i not in named or (i < rows[0] and i not in found)]
            hits[-1] = _has_figures(name, columns, rows[-1], rest)
        # A name that lacks the arithmetic elsewhere is a category, such as a rating of "average".
        if all(hits) or (re.fullmatch(TOTAL, name) and 2 * sum(hits) > len(hits)):
            found.update(rows)
    return found if len(found) < len(table) else set()


def _totals(columns: list[Column]) -> set[int]:
    """Find the sums of five or more rows: those since the last sum, or all the others."""
    # One full and varied column is enough to point out the rows that are worth checking.
    guide = min(columns, key=lambda c: (c[-1] is None, None in c[:100], -len(set(c[:100]))))
    found: set[int] = set()
    start, above, whole = 0, 0.0, fsum(filter(None, guide))
    for row, value in enumerate(guide):
        if not value:
            continue
        others: Sequence[int] = ()
        if LEAST < above / value < MOST:
            others = range(start, row)
        elif LEAST < whole / value - 1 < MOST and guide.index(value) == row:
            others = [i for i in range(len(guide)) if i != row and i not in found]
        above += value
        if others and _is_sum(columns, row, others):
            found.update([row] if len(others) >= 5 else [])
            start, above, whole = row + 1, 0.0, whole - value
    return found


def _is_sum(columns: list[Column], row: int, others: Sequence[int]) -> bool:
    """Small counts add up by chance, so two of the sums must be values that no other row has."""
    own = [(column, value) for column in columns if (value := column[row]) is not None]
    return sum(all(c[i] != value for i in others) for c, value in own) >= 2 and all(
        isclose(value, fsum(c[i] or 0 for i in others), rel_tol=EXACTLY, abs_tol=1e-9)
        for c, value in own
    )


def _has_figures(name: str, columns: list[Column], row: int, others: list[int]) -> bool:
    """Tell whether most of a row's numbers are about what its name says of the other rows."""
    figures = next(FIGURES[pattern] for pattern in FIGURES if re.fullmatch(pattern, name))
    agreeing = []
    for column in columns:
        if value := column[row]:
            known = sorted(number for i in others if (number := column[i]) is not None)
            agreeing.append(bool(known) and any(_is_about(value, x, known) for x in figures(known)))
    return 2 * sum(agreeing) > len(agreeing)


def _is_about(value: float, result: float, known: list[float]) -> bool:
    size = min(abs(result), known[-1] - known[0])  # any year is within 2% of the mean year
    return isclose(value, result, abs_tol=size / 50) or value == round(result, int(size < 10))


def summary_name(cell: str) -> str:
    """Return a cell's plain text if it is a name such as Total, and else nothing."""
    name = cell[:60].lower().strip(":*(). ")
    return name if re.fullmatch(ANY_NAME, name) else ""


def _rows_by_name(table: Table) -> dict[str, list[int]]:
    rows_called: dict[str, list[int]] = {}
    for position in range(len(table.names)):
        cells = [] if table.plain_numbers(position) else table.cells(position)
        names = {cell: name for cell in set(cells) if (name := summary_name(cell))}
        for row, cell in enumerate(cells if names else []):
            if cell in names:
                rows_called.setdefault(names[cell], []).append(row)
    return rows_called
