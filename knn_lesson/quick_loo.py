"""Leave-one-out without scaling the whole table afresh for every row.

The answers are those of holdout.py with one row per fold. Leaving a row out changes each scale
only a little, so distances on the whole table's scales serve as the rough ones of shortlist.py.
Where they are too close to call, the fold's own scales are learned, and applied to a few rows.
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
from knn_lesson.search import Search, without_spare_copies


def neighbors_of_each(columns: Sequence[Column], k: int, method: Method) -> Iterator[Found]:
    """Leave out each row in turn, and search the others."""
    raw = list(zip(*columns))
    kept = without_spare_copies(raw, k + 1)
    whole = [learn(column, method.scale, method.encode) for column in columns]
    without = [_relearner(column, recipe, method) for column, recipe in zip(columns, whole)]

    def stretch(i: int) -> float:
        """Bound how much leaving out row i changes one distance relative to another."""
        ratios = [1.0]
        for j, value in enumerate(raw[i]):
            if not whole[j].shares:
                ratios.append(_shrinkage(value, whole[j], without[j], len(raw), method.scale))
        return max(ratios) / min(ratios) * (1 + 1e-9) if min(ratios) > 0 else math.inf

    def nearest(i: int, search: Search) -> Found:
        factor, floor = stretch(i), 1e-150 if method.scale == "none" else 1e-9

        def reach(distance: float) -> float:
            return (distance + floor) * factor

        candidates = [pair for pair in search.candidates(search.rows[i], reach) if pair[1] != i]
        too_close = any(b <= reach(a) for (a, _), (b, _) in pairwise(candidates))
        if method.weights == "uniform" and not too_close:
            return i, [position for _, position in candidates[:k]], None

        few = sorted(position for _, position in candidates)
        recipes = [relearn(value) for relearn, value in zip(without, raw[i])]
        query, *rows = prepare(list(zip(raw[i], *pick(raw, few))), recipes)
        final = Search(rows, k, method.distance)
        closest = final.nearest(query)
        weighed = method.weights == "distance"
        return i, pick(few, closest), final.distances(closest, query) if weighed else None

    # A frequency column can change a lot, but alike for all rows that share their categories.
    counted = [j for j, recipe in enumerate(whole) if recipe.shares]
    groups: dict[tuple[str, ...], list[int]] = {}
    for i, row in enumerate(raw):
        groups.setdefault(tuple(pick(row, counted)), []).append(i)
    for group in progress(groups.values(), "Group"):
        recipes = whole.copy()
        for j in counted:
            recipes[j] = without[j](raw[group[0]][j])
        search = Search(prepare(columns, recipes), k + 1, method.distance, among=kept)
        for i in progress(group, "Leaving out row"):
            yield nearest(i, search)


def _relearner(column: Column, whole: Recipe, method: Method) -> Callable[[Any], Recipe]:
    """Return a function that gives the column's recipe when one value is left out."""
    ends = (min(column), max(column))

    @cache
    def without(value: Any) -> Recipe:
        changes_nothing = method.scale == "none" or (method.scale == "minmax" and value not in ends)
        if changes_nothing and not holds_words(column):
            return whole
        rest = list(column)
        rest.remove(value)
        return learn(rest, method.scale, method.encode)

    return without


def _shrinkage(
    value: Any, whole: Recipe, without: Callable[[Any], Recipe], n: int, scale: str
) -> float:
    """Return a column's spread without this value, as a share of its whole spread."""
    if whole.categories:
        return 1.0 if len(without(value).categories or []) == len(whole.categories) else 0.0
    centre, spread = whole.scale
    if spread == 0:
        return 1.0
    if scale == "zscore" and abs(centre) < 1e4 * spread:  # farther out, the mean is too coarse
        z = (value - centre) / spread
        squares_left = 1 - n * z * z / (n - 1) ** 2
        if squares_left > 0.5:
            return math.sqrt(squares_left * (n - 1) / (n - 2))
    return without(value).scale[1] / spread
