"""Rows become checked columns, each of them all numbers or all categories."""

import math
from collections.abc import Sequence
from typing import Any

from knn_lesson import checks
from knn_lesson.encoding import Category
from knn_lesson.support.text import in_full

Column = Sequence[Any]  # words, or else numbers in which None marks a gap

GAP = "(missing)"  # among words, a gap is one more category


def holds_words(column: Column) -> bool:
    """Tell a column of categories from a column of numbers, by its first known value."""
    return isinstance(next((value for value in column if not checks.is_missing(value)), 0), str)


def columns_of(rows: Any, name: str, trained: Sequence[object] | None = None) -> list[Column]:
    """Split rows into columns. `trained` has one value of each training column, to set its kind.

    >>> columns_of([[1, None], [None, "red"]], "rows")
    [[1.0, None], ['(missing)', 'red']]
    """
    categorical = categorical_columns(rows)
    columns: list[Column] = []
    for j, column in enumerate(zip(*checks.rows_of(rows, name))):
        is_marked, is_words = j in categorical, holds_words(column)
        if trained:
            is_marked, is_words = isinstance(trained[j], Category), isinstance(trained[j], str)
        if is_marked:
            columns.append([Category(GAP if checks.is_missing(x) else in_full(x)) for x in column])
        elif is_words:
            columns.append(_words(column, rows, name, j))
            if not trained:
                _refuse_numbers_as_text(column, rows, name, j)
        else:
            columns.append(_numbers(column, rows, name, j))
    return columns


def categorical_columns(values: Any) -> list[int]:
    """Return the positions of the columns that a pandas frame calls categories."""
    kinds = values.dtypes if hasattr(values, "iloc") and values.ndim == 2 else []
    return [j for j, kind in enumerate(kinds) if kind.name == "category"]


def no_categories(values: Any, name: str) -> None:
    """Refuse to treat categories as amounts, though they are written in digits."""
    for j in categorical_columns(values):
        place = checks.column_place(values, j)
        raise TypeError(f"{name}{place} holds categories. Use Preparer for it.")


def _numbers(column: Column, rows: Any, name: str, j: int) -> Column:
    if set(map(type, column)) == {float} and math.hypot(*column) <= checks.LARGEST:
        return column
    place = checks.column_place(rows, j)
    return [
        None if checks.is_missing(value) else checks.number(value, f"{name}[{i}]{place}")
        for i, value in enumerate(column)
    ]


def _words(column: Column, rows: Any, name: str, j: int) -> Column:
    for i, value in enumerate(column):
        if not isinstance(value, str) and not checks.is_missing(value):
            raise ValueError(
                f"{name}[{i}]{checks.column_place(rows, j)} is {value!r}, but that column holds "
                "words. Write it as a word, or as None if it is unknown."
            )
    return [value if isinstance(value, str) else GAP for value in column]


def _refuse_numbers_as_text(column: Column, rows: Any, name: str, j: int) -> None:
    from knn_lesson.tables.cells import is_numeric
    from knn_lesson.tables.numbers import readings

    words = [value for value in column if isinstance(value, str)]
    if not isinstance(words[0], Category) and is_numeric(words):
        raise TypeError(
            f"Column {checks.column_place(rows, j)[1:-1]} of {name} holds numbers as text, such "
            f"as {next(filter(readings, words), words[0])!r}. Convert them with float(), and gaps "
            "to None. Or, if they are categories, write them as words."
        )
