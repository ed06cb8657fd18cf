"""Leave-one-out without scaling the whole table afresh for every row.

The answers are those of holdout.py with one row per fold. Leaving a row out changes each scale
only a little, so distances on the whole table's scales serve as the rough ones of shortlist.py.
Where they are too close to call, the fold's own scales are applied to those few rows.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from knn_lesson.console import progress
from knn_lesson.folds import pick
from knn_lesson.holdout import Found, Method
from knn_lesson.preparation import Column, Recipe, holds_words, learn, prepare
from knn_lesson.scaling import from_sums
from knn_lesson.search import Search, without_spare_copies


def neighbors_of_each(columns: Sequence[Column], k: int, method: Method) -> Iterator[Found]:
    """Leave out each row in turn, and search the others."""
    raw = list(zip(*columns))
    kept = without_spare_copies(raw, k + 1)
    whole = [learn(column, method.scale, method.encode) for column in columns]
    without = [_relearner(column, recipe, method) for column, recipe in zip(columns, whole)]

    def nearest(i: int, search: Search) -> Found:
        recipes = [relearn(i) for relearn in without]
        factor, floor = _stretch(whole, recipes), 1e-150 if method.scale == "none" else 1e-9

        def reach(distance: float) -> float:
            return (distance + floor) * factor

        candidates = [pair for pair in search.candidates(search.rows[i], reach) if pair[1] != i]
        too_close = any(b <= reach(a) for (a, _), (b, _) in pairwise(candidates))
        if method.weights == "uniform" and not too_close:
            return i, [position for _, position in candidates[:k]], None

        few = sorted(position for _, position in candidates)
        query, *rows = prepare(list(zip(raw[i], *pick(raw, few))), recipes)
        closest, distances = Search(rows, k, method.distance).neighbors(query, method.weights)
        return i, pick(few, closest), distances

    # A frequency column can change a lot, but alike for all rows that share their categories.
    counted = [j for j, recipe in enumerate(whole) if recipe.shares]
    groups: dict[tuple[str, ...], list[int]] = {}
    for i, row in enumerate(raw):
        groups.setdefault(tuple(pick(row, counted)), []).append(i)
    for group in progress(groups.values(), "Group"):
        recipes = whole.copy()
        for j in counted:
            recipes[j] = without[j](group[0])
        search = Search(prepare(columns, recipes), k + 1, method.distance, among=kept)
        for i in progress(group, "Leaving out row"):
            yield nearest(i, search)


def _stretch(whole: list[Recipe], fold: list[Recipe]) -> float:
    """Bound how much a fold's recipes can change one rough distance relative to another."""
    ratios = [1.0]
    for before, after in zip(whole, fold):
        (_, old_spread), (_, new_spread) = before.scale, after.scale
        if before.categories != after.categories:
            return math.inf
        if new_spread != old_spread and not before.shares:
            ratios.append(new_spread / old_spread if old_spread else 0.0)
    return max(ratios) / min(ratios) * (1 + 1e-9) if min(ratios) > 0 else math.inf


def _relearner(column: Column, whole: Recipe, method: Method) -> Callable[[int], Recipe]:
    """Return a quick way to get the column's recipe without row i, exact to the last digit."""
    first, *rest = column
    without_first = learn(rest, method.scale, method.encode)

    @cache
    def afresh(value: Any) -> Recipe:
        others = rest.copy()
        others.remove(value)
        return learn([first, *others], method.scale, method.encode)

    if holds_words(column):
        without: Callable[[Any], Recipe] = afresh
    elif method.scale == "zscore":
        offsets = _exact_sum([value - first for value in column])
        squares = _exact_sum([(value - first) * (value - first) for value in column])

        def without(value: Any) -> Recipe:
            offset = value - first
            sums = math.fsum([*offsets, -offset]), math.fsum([*squares, -offset * offset])
            return Recipe(from_sums(first, *sums, len(rest)))
    else:
        ends = (min(column), max(column))

        def without(value: Any) -> Recipe:
            return afresh(value) if value in ends else whole

    return lambda i: without(column[i]) if i else without_first


def _exact_sum(values: list[float]) -> list[float]:
    """Return a few floats whose sum is that of the values, with no rounding at all.

    >>> _exact_sum([1e20, 1.0, 2.0])
    [1e+20, 3.0]
    """
    parts: list[float] = []
    while remainder := math.fsum([*values, *(-part for part in parts)]):
        parts.append(remainder)
    return parts
