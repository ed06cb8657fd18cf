"""A column's recipe without some of its rows, without going through all the others again."""

import math
from bisect import bisect
from collections import ChainMap, Counter
from functools import cached_property
from typing import Any

from knn_lesson.preparation import Preparer, Recipe, snapped
from knn_lesson.support.columns import Column, holds_words


class Relearner:
    """One column. Its recipes give the plain code's distances, though not always its centres."""

    def __init__(self, column: Column, preparer: Preparer):
        self.column, self.preparer = column, preparer
        self.whole = preparer.learn(column)
        self.counts = Counter(column)
        self.has_gaps, self.has_words = None in self.counts, holds_words(column)
        self.learned: dict[Any, Recipe] = {}
        if not self.has_words:
            mean, known = self.whole.mean, [(x, n) for x, n in self.counts.items() if x is not None]
            self.known = len(column) - self.counts[None]
            self.squares = math.fsum([n * (x - mean) * (x - mean) for x, n in known])

    @cached_property
    def numbers(self) -> list[float]:
        return sorted(self.counts.keys() - {None})

    @cached_property
    def ends(self) -> list[float]:
        return [self.numbers[0], self.numbers[-1]]

    def without(self, values: list[Any]) -> Recipe:
        """Return the recipe that the other rows would teach."""
        recipe = self._words_without(values) if self.has_words else self._numbers_without(values)
        return recipe or self._learned(values, key=values[0] if len(values) == 1 else object())

    def _learned(self, values: list[Any], key: object) -> Recipe:
        if key not in self.learned:
            recipe = self.preparer.learn(list((self.counts - Counter(values)).elements()))
            if self.preparer.keeps_digits and not self.has_words:
                recipe.scale = self.whole.scale[0], recipe.scale[1]
            self.learned[key] = recipe
        return self.learned[key]

    def _words_without(self, values: list[Any]) -> Recipe | None:
        if not self.whole.shares:
            return None if self._loses(values, values) else self.whole
        if len(values) > 1:
            return None
        # Equally common categories leave the same scale, and the others' shares stay as they are.
        count = self.counts[values[0]]
        own = {values[0]: (count - 1) / (len(self.column) - 1)}
        return Recipe(scale=self._learned(values, count).scale, shares=ChainMap(own, self.shares))

    @cached_property
    def shares(self) -> dict[Any, float]:
        return {word: count / (len(self.column) - 1) for word, count in self.counts.items()}

    def _numbers_without(self, values: list[Any]) -> Recipe | None:
        """Take numbers out of the mean and the sum of squares, where that loses no digits."""
        gaps = [value - self.whole.mean for value in values if value is not None]
        known, (centre, spread) = self.known - len(gaps), self.whole.scale
        if not spread and self.squares == 0 and known:
            return self.whole
        if known < 2 or not spread or math.sqrt(self.squares / known) < 1e-6 * abs(self.whole.mean):
            return None
        shift = math.fsum(gaps) / known
        squares = self.squares - math.fsum([gap * gap for gap in gaps]) - known * shift * shift
        if squares < self.squares / 100:
            return None
        if self.preparer.scale == "zscore":
            spread = math.sqrt(squares / (len(self.column) - len(values) - 1))
            centre = centre if self.preparer.keeps_digits else self.whole.mean - shift
        elif self.preparer.scale == "minmax" and self._loses(values, self.ends):
            return None
        mean = self.whole.mean
        if self.has_gaps:
            at = bisect(self.numbers, mean - shift)
            mean = snapped(mean - shift, [*self.numbers[max(0, at - 1) : at + 1], *self.ends])
        return Recipe(scale=(centre, spread), mean=mean)

    def _loses(self, values: list[Any], wanted: list[Any]) -> bool:
        """Tell whether taking these values out leaves none of some wanted one."""
        taken = Counter(values)
        return any(taken[value] == self.counts[value] for value in wanted)

    def factors(self, recipe: Recipe) -> list[float] | None:
        """Return what a recipe multiplies the whole table's columns by, if it does no more."""
        before, after = self.whole.scale[1], recipe.scale[1]
        if recipe.categories:
            return [1.0] * len(recipe.categories) if recipe == self.whole else None
        if self.whole.shares or self.has_gaps or (after and not before):
            return None
        if recipe.scale[0] != self.whole.scale[0]:
            return None
        return [before / after if after else 0.0]
