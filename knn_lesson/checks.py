"""What a valid input is, and the message when it is not.

Each check returns its input as plain Python values, so the algorithm never meets a NumPy integer
that wraps around or a pandas index that is out of order.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Set
from itertools import chain, starmap
from typing import Any, TypeVar

Label = TypeVar("Label")
Learned = TypeVar("Learned")

LARGEST = 1e150  # the square of a much larger number does not fit in a float
AMOUNTS_CURE = "To predict a number, use KNNRegressor or evaluate(rows, target=...)."


class Point(tuple[float, ...]):
    """Numbers that have passed the checks, and need not pass them again."""

    __slots__ = ()


class Labels(list[Any]):
    """Labels that have passed for classes as a whole, so that no part of them is judged again."""


def as_list(values: Any, name: str) -> list[Any]:
    """Return the items of a list, tuple, NumPy array or pandas object, by position."""
    if hasattr(values, "iloc"):
        values = values.to_numpy(dtype=object)
    elif hasattr(values, "toarray"):
        raise TypeError(f"{name} is a sparse matrix. Make it an ordinary one with .toarray().")
    elif hasattr(values, "iter_rows"):
        raise TypeError(f"{name} is a polars frame. Give its rows instead: frame.rows().")
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, (str, bytes, Mapping, Set)) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, but it is {_brief(values)}.")
    items = list(values)
    if not items:
        raise ValueError(f"{name} is empty. It needs at least one value.")
    return items


def is_missing(value: Any) -> bool:
    """Tell whether a value stands for "unknown": None, NaN or pandas' NA."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def number(value: Any, place: str, largest: float = LARGEST) -> float:
    """Return one finite number as a float."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (str, bytes)):
        raise TypeError(
            f"{place} is the text {_brief(value)}, not a number. Convert digits with float(); "
            "leave a category out, or encode it first (lesson 3 shows how, and Preparer does it)."
        )
    if isinstance(value, (list, tuple)):
        raise TypeError(
            f"{place} is {_brief(value)}, not one number. Use one pair of brackets fewer."
        )
    if is_missing(value):
        raise ValueError(
            f"{place} is missing ({value}). Leave its row out, or fill it in, as Preparer does "
            "for features."
        )
    if not hasattr(value, "__float__"):
        raise TypeError(f"{place} is {_brief(value)}, not a number.")
    if not abs(value) <= largest:
        raise ValueError(
            f"{place} is {_brief(value)}. Use a finite number between -{largest:g} and {largest:g}."
        )
    return float(value)


def numbers(values: Any, name: str, rows: int | None = None, largest: float = LARGEST) -> Point:
    """Return finite numbers as floats. With `rows`, there must be that many."""
    if type(values) not in (list, tuple, Point) or not values:
        values = as_list(values, name)
    _one_per_row(values, name, rows)
    if _all_within([values], largest):
        return Point(map(float, values))
    return Point(number(value, f"{name}[{i}]", largest) for i, value in enumerate(values))


def labels(values: Iterable[Label], name: str, rows: int | None = None) -> list[Label]:
    """Return class labels or categories. With `rows`, there must be that many."""
    items = values if isinstance(values, list) and values else as_list(values, name)
    _one_per_row(items, name, rows)
    try:
        distinct = set(items)
    except TypeError:
        raise TypeError(
            f"{name} must hold one word or number per row, but it is {_brief(items)}. "
            "Use one pair of brackets fewer."
        ) from None
    if any(map(is_missing, distinct)):
        i = next(i for i, value in enumerate(items) if is_missing(value))
        raise ValueError(f"{name}[{i}] is missing ({items[i]}). Fill it in, or leave its row out.")
    return items


def classes(values: Any, rows: int, whole_numbers_too: bool = False) -> Labels:
    """Return labels for a classifier, unless they are plainly amounts."""
    items: list[Any] = labels(values, "labels", rows)
    amounts = {label for label in set(items) if isinstance(label, (int, float))}
    fractions = [label for label in amounts if label % 1]
    hardly_repeat = len(amounts) > max(10, rows / 2) and (fractions or whole_numbers_too)
    if (hardly_repeat or len(fractions) > 20) and type(values) is not Labels:
        raise ValueError(
            f"{len(amounts):,} of the {rows:,} labels differ, and they look like amounts, such as "
            f"{max(fractions or amounts)}. {AMOUNTS_CURE}"
        )
    return Labels(items)


def labels_and_distances(values: Iterable[Label], distances: Any) -> tuple[list[Label], Point]:
    """Return the labels of some neighbours, and a distance for each."""
    items = labels(values, "labels")
    distances = numbers(distances, "distances", len(items), largest=1e300)
    if min(distances) < 0:
        raise ValueError(f"distances holds {min(distances)}, but a distance is never negative.")
    return items, distances


def rows_of(values: Any, name: str) -> list[Any]:
    """Return the rows of a table, all of one length, without looking at their cells."""
    rows = as_list(values, name)
    if not set(map(type, rows)) <= {list, tuple, Point}:
        if isinstance(rows[0], (str, int, float)):
            raise TypeError(
                f"{name} must be a list of rows, such as [[1, 2], [3, 4]] or [[1], [3]], "
                f"but {name}[0] is {_brief(rows[0])}. Put each row in its own brackets."
            )
        for i, row in enumerate(rows):
            same_order(column_names(row), f"{name}[{i}]", column_names(rows[0]))
        rows = [as_list(row, f"{name}[{i}]") for i, row in enumerate(rows)]
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        same_width(len(rows[i]), f"{name}[{i}]", len(rows[0]), f"{name}[0]")
    if not rows[0]:
        raise ValueError(f"The rows of {name} are empty. Each needs at least one feature.")
    return rows


def table(values: Any, name: str) -> list[Point]:
    """Return a table of numbers."""
    rows = rows_of(values, name)
    if set(map(type, rows)) == {Point}:
        return rows
    if not _all_within(rows, LARGEST):
        places = [column_place(values, j) for j in range(len(rows[0]))]
        for i, row in enumerate(rows):
            rows[i] = [number(value, f"{name}[{i}]{place}") for value, place in zip(row, places)]
    kinds = set(map(type, chain.from_iterable(rows)))
    if kinds == {float}:
        return list(map(Point, rows))
    if kinds == {int}:  # counts repeat, so equal ones can share a float
        as_float = {count: float(count) for count in set().union(*rows)}
        return [Point(map(as_float.__getitem__, row)) for row in rows]
    return [Point(map(float, row)) for row in rows]


def two_points(p: Any, q: Any) -> tuple[Point, Point]:
    """Return two rows of numbers that have the same length."""
    if type(p) is not Point or type(q) is not Point or len(p) != len(q):
        p, q = numbers(p, "p"), numbers(q, "q")
        same_width(len(q), "q", len(p), "p")
    return p, q


def table_and_query(train: Any, u: Any) -> tuple[list[Point], Point]:
    """Return training rows and a query that has the same features."""
    rows, query = table(train, "train"), numbers(u, "u")
    same_width(len(query), "u", len(rows[0]), "each row of train")
    same_order(column_names(u), "u", column_names(train))
    return rows, query


def distances_and_k(neighbors: Any, k: Any) -> tuple[Point, int]:
    """Return distances, and a k that they can supply."""
    distances = numbers(neighbors, "neighbors", largest=1e300)
    return distances, k_within(k, len(distances))


def k_within(k: Any, rows: int) -> int:
    """Return k as an int from 1 to the number of training rows."""
    return whole_number(k, "k", 1, rows, " (the number of training rows)")


def whole_number(value: Any, name: str, least: int, most: float = math.inf, why: str = "") -> int:
    """Return a whole number from `least` to `most`."""
    span = f"of {least} or more" if most == math.inf else f"from {least} to {most}{why}"
    if hasattr(value, "tolist"):
        value = value.tolist()
    message = f"{name} must be a whole number {span}, but it is {_brief(value)}."
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        raise TypeError(message)
    if not least <= value <= most or value % 1 != 0:
        raise ValueError(message)
    return int(value)


def labels_or_target(classes: Any, target: Any, rows: int) -> list[Any]:
    """Return whichever was given: the labels to vote on, or the target to average."""
    if (classes is None) == (target is None):
        raise TypeError("Give either labels=... to classify or target=... to predict a number.")
    if target is None:
        return labels(classes, "labels", rows)
    return list(numbers(target, "target", rows))


def choice(value: Any, name: str, options: Collection[str]) -> None:
    """Refuse a setting that is not one of the options."""
    if not isinstance(value, str) or value not in options:
        listed = " or ".join(map(repr, options))
        raise ValueError(f"{name} must be {listed}, but it is {_brief(value)}.")


def fitted(learned: Learned | None) -> Learned:
    """Return what `fit` learned, or say that it has not been called."""
    if learned is None:
        raise ValueError("Nothing has been learned yet. Call fit with the training rows first.")
    return learned


def same_width(width: int, name: str, expected: int, other: str) -> None:
    """Refuse a row that has the wrong number of features."""
    if width != expected:
        raise ValueError(
            f"{name} has length {width}, but {other} has length {expected}. "
            "Both need one value per feature."
        )


def same_columns(rows: Any, width: int, trained_width: int, trained_names: list[str]) -> None:
    """Refuse new rows that do not have the features of the training rows."""
    same_width(width, "Each row", trained_width, "each training row")
    same_order(column_names(rows), "rows", trained_names)


def column_names(values: Any) -> list[str]:
    """Return the feature names of a pandas frame, row or list of rows. Other inputs have none."""
    if isinstance(values, (list, tuple)) and values:
        values = values[0]
    return list(map(str, values.axes[-1])) if hasattr(values, "iloc") else []


def column_place(values: Any, j: int) -> str:
    """Say which column this is, by name if it has one: "['mass']", or else "[2]"."""
    return f"[{values.columns[j]!r}]" if hasattr(values, "iloc") else f"[{j}]"


def row_names(values: Any) -> list[str]:
    """Return the row names of a pandas frame. Other inputs have none."""
    index = values.index if hasattr(values, "iloc") else []
    return [name if isinstance(name, str) else f"row {name}" for name in index]


def same_order(names: list[str], name: str, expected: list[str]) -> None:
    """Refuse named features that would be compared with other features."""
    numbered = list(map(str, range(len(names))))  # what pandas calls columns that have no names
    unnamed = numbered in (names, expected) and not set(names) & set(expected)
    if names and expected and names != expected and not unnamed:
        raise ValueError(
            f"{name} has the columns {names}, but the training rows have {expected}. "
            "Put the same columns in the same order."
        )


def _all_within(rows: Iterable[Any], largest: float) -> bool:
    """One quick call meets any text, None, NaN or infinity. Only then do we look for the place."""
    try:
        return sum(starmap(math.hypot, rows)) <= largest
    except (TypeError, OverflowError):
        return False


def _one_per_row(values: Collection[Any], name: str, rows: int | None) -> None:
    if rows is not None and len(values) != rows:
        raise ValueError(
            f"{name} has length {len(values)}, but there are {rows} rows. Give one value per row."
        )


def _brief(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
