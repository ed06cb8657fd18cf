"""Cross-validation on a large table: folds side by side, and a quick leave-one-out."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from knn_lesson.fast.cores import helpers_for, spread
from knn_lesson.fast.search import Search, copies_of, tying, within_reach
from knn_lesson.folds import pick
from knn_lesson.preparation import Recipe, learn, prepare
from knn_lesson.support.columns import Column, holds_words
from knn_lesson.voting import Ring, nearest_rings

if TYPE_CHECKING:
    from knn_lesson.evaluation import Trial

LONGEST_SHARED_FOLD_SECONDS = 5  # a longer fold shares out its own rows, and shows their progress


def hold_out_each(trial: Trial, folds: list[list[int]]) -> dict[int, list[Any]]:
    """Return what holding out each fold in turn would."""
    rows, k = len(trial.actual), max(trial.ks)
    if len(folds) == rows and not callable(trial.model.distance):
        return LeaveOneOut(trial).answers()

    one_hot = trial.encode == "onehot"
    width = sum(len(set(c)) if one_hot and holds_words(c) else 1 for c in trial.columns)
    costs = Search.costs(rows, width, k, trial.model.distance == "euclidean").values()
    searching = min(start + len(folds[0]) * each for start, each in costs)
    seconds = searching + len(folds[0]) * 2e-6 * k + rows * width * 2e-7
    helpers = helpers_for(seconds * len(folds), rows * width)
    if searching > LONGEST_SHARED_FOLD_SECONDS:
        helpers = 1
    results = spread(trial.hold_out, folds, "Fold", helpers)
    return {i: answers for fold in results for i, answers in fold.items()}


class LeaveOneOut:
    """Leaving out a row changes each scale only a little.

    So one search, on the whole table's scales and with room for that change, finds the few rows
    that matter. Only those are prepared again with the scales of the row's own fold.
    """

    def __init__(self, trial: Trial):
        self.trial = trial
        self.raw = list(zip(*trial.columns))
        self.columns = [Relearner(column, trial.scale, trial.encode) for column in trial.columns]
        self.recipes = [column.whole for column in self.columns]
        rows = prepare(trial.columns, self.recipes)
        self.search = Search(rows, trial.model.fit(rows, trial.actual).measure_, keys=self.raw)
        self.depth = max(trial.ks) + 1  # the row itself is among them

    def answers(self) -> dict[int, list[Any]]:
        alike = copies_of(zip(self.raw, self.trial.actual))
        helpers = self.search.plan(len(alike), 3 * self.depth)
        results = spread(self.leave_out, list(alike), "Leaving out row", helpers)
        return {i: answers for group, answers in zip(alike.values(), results) for i in group}

    def leave_out(self, i: int) -> list[Any]:
        recipes = [column.without(value) for column, value in zip(self.columns, self.raw[i])]
        search, query = self.search, self.search.rows[i]
        if recipes == self.recipes:
            distances = search.near(query, self.depth)
        else:
            few = self._candidates(query, recipes)
            query, *rows = prepare(list(zip(self.raw[i], *pick(self.raw, few))), recipes)
            distances = {j: search.measure(query, row) for j, row in zip(few, rows)}

        rings = search.with_copies(nearest_rings(distances, self.depth), self.depth)
        others = rings[0].positions.copy()
        others.remove(i)  # it lies at distance 0 from itself
        rings[:1] = [Ring(0.0, others)] if others else []
        return self.trial.model.answer_each_k(rings, self.trial.ks)

    def _candidates(self, query: Any, recipes: list[Recipe]) -> list[int]:
        changes = [column.change(recipe) for column, recipe in zip(self.columns, recipes)]
        ratios, shifts = zip(*changes)
        stretch, shift = max(1.0, *ratios) / min(1.0, *ratios), sum(shifts)
        if shift == math.inf:
            return list(self.search.firsts)

        def reach(distance: float) -> float:
            return tying((distance + shift) * stretch + shift)

        found = self.search.near(query, self.depth, reach)
        return list(within_reach(found, list(found.values()), self.depth, reach))


class Relearner:
    """One column, whose recipe is wanted without each of its values in turn."""

    def __init__(self, column: Column, scale: str, encode: str):
        self.column, self.scale, self.encode = column, scale, encode
        self.whole = learn(column, scale, encode)
        self.learned: dict[Any, Recipe] = {}
        known = [] if holds_words(column) else [value for value in column if value is not None]
        self.known, self.has_gaps = len(known), None in column
        self.squares = math.fsum([(value - self.whole.mean) ** 2 for value in known])
        self.ends = (min(known), max(known)) if known else ()

    def without(self, value: Any) -> Recipe:
        """Take a number out of the mean and the sum of squares, where that loses no digits."""
        if self.known > 2 and not (self.scale == "minmax" and value in self.ends):
            gap = 0.0 if value is None else value - self.whole.mean
            mean = self.whole.mean - gap / (self.known - 1)
            squares = self.squares - gap * gap * self.known / (self.known - 1)
            if squares > self.squares / 100 and self.whole.scale[1]:
                scale = self.whole.scale
                if self.scale == "zscore":
                    scale = (mean, math.sqrt(squares / (len(self.column) - 2)))
                return Recipe(scale, mean if self.has_gaps else self.whole.mean)
        if value not in self.learned:
            others = list(self.column)
            others.remove(value)
            self.learned[value] = learn(others, self.scale, self.encode)
        return self.learned[value]

    def change(self, recipe: Recipe) -> tuple[float, float]:
        """Return what a fold's recipe multiplies differences by, and how far it moves one first."""
        before, after = self.whole.scale[1], recipe.scale[1]
        if not before or not after:
            # A column that only the row left out varied in added the same to every distance.
            return 1.0, math.inf if after or (before and self.whole.shares) else 0.0
        if self.whole.shares:  # one category's count falls by 1
            rows = len(self.column)
            return before * rows / (after * (rows - 1)), 1 / rows / before
        moved = abs(recipe.mean - self.whole.mean) if self.has_gaps else 0.0
        return before / after, moved / before
