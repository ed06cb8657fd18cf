"""Filling gaps, scaling and encoding together, for a table that mixes numbers and words."""

import math
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from knn_lesson import checks
from knn_lesson.distances import Distance, cosine, distance_function, manhattan
from knn_lesson.encoding import (
    categories_of,
    frequency_column,
    one_hot_columns,
    shares_of,
    warn_of_unseen,
)
from knn_lesson.knn import Row, knn_dist
from knn_lesson.scaling import LAST_DIGIT, Scale, mean_and_sd, min_and_range, rescaled
from knn_lesson.support.columns import Column, columns_of, holds_words
from knn_lesson.support.estimator import Estimator, like

UNSCALED = (0.0, 1.0)
SCALES: dict[str, Callable[[Column], Scale]] = {
    "zscore": mean_and_sd,
    "minmax": min_and_range,
    "none": lambda column: UNSCALED,
}
ENCODINGS = ("onehot", "frequency")


class Recipe(SimpleNamespace):
    """What the training rows taught us about one column."""

    scale: Scale = UNSCALED
    mean: float = 0.0  # for filling the gaps among numbers
    categories: list[str] | None = None  # for one-hot encoding
    shares: Mapping[str, float] | None = None  # for frequency encoding


def snapped(mean: float, known: Column) -> float:
    """If the mean is a hair off one of the values, return that value, so that the two tie.

    >>> snapped((0.1 + 0.2 + 0.3) / 3, [0.1, 0.2, 0.3])
    0.2
    """
    nearest: float = min(known, key=lambda value: abs(value - mean))
    hair = LAST_DIGIT * max(map(abs, known))  # how far rounding can move a mean
    hair = min(hair, 1e-9 * (1 + abs(mean)))  # but a stray 1e20 must not make that a long way
    return nearest if abs(nearest - mean) <= hair else mean


def filled(column: Column, mean: float) -> Column:
    """Put the mean into each gap.

    >>> filled([1.0, None, 4.0], 2.5)
    [1.0, 2.5, 4.0]
    """
    return [mean if value is None else value for value in column]


def prepare_column(column: Column, recipe: Recipe) -> list[list[float]]:
    """Follow a recipe. It gives one column of numbers, or one for each category."""
    if recipe.categories:
        return one_hot_columns(column, recipe.categories)
    if recipe.shares:
        return [rescaled(frequency_column(column, recipe.shares), recipe.scale)]
    return [rescaled(filled(column, recipe.mean), recipe.scale)]


def prepare(columns: Sequence[Column], recipes: Sequence[Recipe]) -> list[Row]:
    """Follow each column's recipe, and return rows of numbers."""
    prepared = []
    for column, recipe in zip(columns, recipes):
        prepared += prepare_column(column, recipe)
    return list(map(checks.Point, zip(*prepared)))  # a Point is a row that needs no more checks


class Preparer(Estimator):
    """Fill and scale the columns of numbers, and encode the columns of words. None is a gap.

    >>> Preparer(scale="minmax").fit([[10, "red"], [30, "green"]]).transform([[15, "red"]])
    [[0.25, 0.0, 1.0]]
    """

    settings = ("scale", "encode")
    keeps_digits = False  # see preparer_for, below
    recipes_: list[Recipe] | None = None

    def __init__(self, scale: str = "zscore", encode: str = "onehot"):
        self.scale = scale
        self.encode = encode

    def learn(self, column: Column) -> Recipe:
        """Learn how to prepare one column."""
        measure = SCALES[self.scale]
        if holds_words(column):
            if self.encode == "frequency":
                shares = shares_of(column)
                return Recipe(scale=measure(frequency_column(column, shares)), shares=shares)
            # Zeros and ones are not scaled: a z-score would give a rare category an enormous say.
            return Recipe(categories=categories_of(column))

        known = [value for value in column if value is not None]
        if not known:
            return Recipe(scale=(0.0, 0.0))  # with no spread, it tells no rows apart
        mean = math.fsum(known) / len(known)
        if len(known) < len(column):
            mean = snapped(mean, known)
            column = filled(column, mean)
        centre, spread = measure(column)
        if self.keeps_digits:  # distances do not depend on the centre: see preparer_for
            centre = min(known, key=abs)
        elif self.scale == "zscore":
            centre = mean  # the same but for rounding, and a gap's z-score should be exactly 0
        return Recipe(scale=(centre, spread), mean=mean)

    def fit(self, train: Sequence[Sequence[Any]], y: object = None) -> "Preparer":
        """Learn from the training rows. scikit-learn passes a y, which is unused."""
        self.fit_columns(columns_of(train, "train"), checks.column_names(train))
        return self

    def fit_transform(self, train: Sequence[Sequence[Any]], y: object = None) -> Any:
        """Learn from the training rows, and return them prepared. For test rows, use transform."""
        columns = columns_of(train, "train")
        recipes = self.fit_columns(columns, checks.column_names(train))
        return like(train, list(map(list, prepare(columns, recipes))), list)

    def transform(self, rows: Sequence[Sequence[Any]]) -> Any:
        """Return rows of numbers, prepared as the training rows were."""
        recipes = checks.fitted(self.recipes_)
        checks.same_columns(rows, len(checks.rows_of(rows, "rows")[0]), len(recipes), self.names_)
        columns = columns_of(rows, "rows", self.samples_)
        for name, column, recipe in zip(self.names_ or range(len(recipes)), columns, recipes):
            if known := recipe.categories or recipe.shares:
                warn_of_unseen(column, known, f"Column {name!r}")
        return like(rows, list(map(list, prepare(columns, recipes))), list)

    def fit_columns(self, columns: list[Column], names: list[str]) -> list[Recipe]:
        """Learn a recipe for each column, and note what new rows must be like."""
        self.check_settings()
        self.recipes_ = [self.learn(column) for column in columns]
        self.samples_ = [column[0] for column in columns]  # each shows its column's kind
        self.names_ = names
        return self.recipes_

    def check_settings(self) -> None:
        """Refuse a way of scaling or encoding that does not exist."""
        checks.choice(self.scale, "scale", SCALES)
        checks.choice(self.encode, "encode", ENCODINGS)


def preparer_for(distance: str | Distance, scale: str | None, encode: str) -> Preparer:
    """Return a Preparer for rows that will only be measured against each other."""
    measure = distance_function(distance)
    if scale is None:  # centring would part a row from its multiples, which cosine keeps together
        scale = "none" if measure is cosine else "zscore"
    preparer = Preparer(scale, encode)
    preparer.check_settings()
    # One value of 1e20 drags the mean so far that subtracting it rounds all the others together.
    # These distances do not depend on what is subtracted, so they take the value nearest to 0.
    preparer.keeps_digits = measure in (knn_dist, manhattan) and scale != "none"
    return preparer
