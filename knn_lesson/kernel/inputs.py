"""What kknn accepts as classes and as a kernel matrix."""

import math
from array import array
from collections.abc import Sequence
from typing import Any

from knn_lesson import checks
from knn_lesson.knn import Row
from knn_lesson.support.text import counted


class BadExample(ValueError):
    """Trouble with one example. The command turns its position into a line of the file."""

    def __init__(self, position: int, cause: str):
        super().__init__(position, cause)
        self.position = position
        self.cause = cause

    def __str__(self) -> str:
        return f"examples[{self.position}]: {self.cause}."


class BadClass(ValueError):
    """Trouble with one class as a whole."""


def check_named(classes: Any) -> None:
    """Refuse one class that is given alone, as a list or a pandas series."""
    if not hasattr(classes, "items") or getattr(classes, "ndim", 2) == 1:
        raise TypeError('classes must give each class a name, as in {"fruit": [1, -1, 0]}.')


def class_signs(name: str, values: Any, rows: int) -> list[int]:
    """Return 1 for each positive example, -1 for each negative and 0 for each unclassified.

    >>> class_signs("demo", [2, -1, 0], rows=3)
    [1, -1, 0]
    """
    signs = [(value > 0) - (value < 0) for value in checks.numbers(values, name, rows)]
    if 1 in signs and -1 not in signs:
        raise BadClass(
            f"class {name!r} has positives but no negatives. Give each class a column of its own, "
            "with 1 for members, -1 for non-members, and 0 only for the unclassified."
        )
    return signs


def check_enough_voters(name: str, signs: list[int], k: int) -> None:
    """Refuse a K that the class cannot supply. A class with nobody classified asks for no vote."""
    classified = len(signs) - signs.count(0)
    if 0 < classified <= k:
        raise BadClass(
            f"K is {k}, but class {name!r} has {counted(classified, 'classified example')}, so "
            f"each has only {counted(classified - 1, 'neighbour')}. Use a smaller K."
        )


def checked_matrix(matrix: Any) -> Sequence[Row]:
    """Return a square, symmetric matrix, at 8 bytes a cell."""
    rows = [
        row
        if isinstance(row, array)
        else array("d", checks.numbers(row, f"examples[{i}]", None, 1e300))
        for i, row in enumerate(checks.as_list(matrix, "examples"))
    ]
    for i, row in enumerate(rows):
        if len(row) != len(rows):
            raise BadExample(
                i, f"the matrix is not square: {len(rows)} rows, but {len(row)} values in this one"
            )
        mirror = array("d", [earlier[i] for earlier in rows[:i]])
        if row[:i] == mirror:
            continue
        # A printed matrix may differ from its mirror image in the last digits.
        for j, (below, above) in enumerate(zip(row, mirror)):
            size = max(abs(row[i]), abs(rows[j][j]))
            if not math.isclose(below, above, rel_tol=1e-6, abs_tol=1e-12 * size):
                raise BadExample(
                    i,
                    f"the matrix is not symmetric: value {j + 1} of this row is {below:.9g}, but "
                    f"value {i + 1} of row {j + 1} is {above:.9g}",
                )
        rows[i] = mirror + row[i:]
    return rows
