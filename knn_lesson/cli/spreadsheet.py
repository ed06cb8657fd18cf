"""CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable
from typing import TextIO

from knn_lesson.tables.cells import readings


def as_text(cell: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would run as a formula.

    >>> as_text("=1+1"), as_text("-1.5"), as_text("pear")
    ("'=1+1", '-1.5', 'pear')
    """
    could_run = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if could_run and not readings(cell) else cell


def write_csv(file: TextIO, rows: Iterable[Iterable[str]]) -> None:
    """Write rows of cells."""
    csv.writer(file, lineterminator="\n").writerows(map(as_text, row) for row in rows)
