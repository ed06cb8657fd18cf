"""CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable
from typing import TextIO

from knn_lesson.tables.numbers import readings


def as_text(cell: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would run as a formula.

    >>> as_text("=1+1"), as_text("-1.5"), as_text("+"), as_text("pear")
    ("'=1+1", '-1.5', '+', 'pear')
    """
    text = cell.strip()
    has_formula = text.startswith(("=", "+", "-", "@")) and text.strip("=+-@/ ")
    return f"'{cell}" if has_formula and not readings(text.removesuffix("%")) else cell


def write_csv(file: TextIO, rows: Iterable[Iterable[str]]) -> None:
    """Write rows of cells."""
    writer = csv.writer(file, lineterminator="\n")
    for row in rows:
        # Some Pythons would leave a carriage return unquoted, where it would end the row.
        writer.writerow([as_text(cell).replace("\r\n", "\n").replace("\r", "\n") for cell in row])
