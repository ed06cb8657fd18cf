"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from knn_lesson.tables.numbers import readings


def as_text(cell: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would run as a formula.

    >>> as_text("=1+1"), as_text("-1.5"), as_text("+"), as_text("pear")
    ("'=1+1", '-1.5', '+', 'pear')
    """
    text = cell.strip()
    has_formula = text.startswith(("=", "+", "-", "@")) and text.strip("=+-@/ ")
    return f"'{cell}" if has_formula and not readings(text.removesuffix("%")) else cell


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    """Return rows of cells as the text of a file."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    for row in rows:
        # Some Pythons would leave a carriage return unquoted, where it would end the row.
        writer.writerow([as_text(cell).replace("\r\n", "\n").replace("\r", "\n") for cell in row])
    return file.getvalue()
