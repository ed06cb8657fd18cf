"""Filling gaps, scaling and encoding together, for a table that mixes numbers and words."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from knn_lesson import checks
from knn_lesson.encoding import (
    categories_of,
    frequency_column,
    one_hot_columns,
    shares_of,
    warn_of_unseen,
)
from knn_lesson.knn import Row
from knn_lesson.scaling import Scale, mean_and_sd, min_and_range, rescaled
from knn_lesson.support.columns import Column, columns_of, holds_words
from knn_lesson.support.estimator import Estimator, like

UNSCALED = (0.0, 1.0)
SCALES: dict[str, Callable[[Column], Scale]] = {
    "zscore": mean_and_sd,
    "minmax": min_and_range,
    "none": lambda column: UNSCALED,
}
ENCODINGS = ("onehot", "frequency")


class Recipe(NamedTuple):
    """What the training rows taught us about one column."""

    scale: Scale
    mean: float = 0.0  # for filling the gaps among numbers
    categories: list[str] | None = None  # for one-hot encoding
    shares: dict[str, float] | None = None  # for frequency encoding


def learn(column: Column, scale: str, encode: str) -> Recipe:
    """Learn how to prepare one column."""
    measure = SCALES[scale]
    if holds_words(column):
        if encode == "frequency":
            shares = shares_of(column)
            return Recipe(measure(frequency_column(column, shares)), shares=shares)
        # Zeros and ones stay as they are: a z-score would give a rare category an enormous say.
        return Recipe(UNSCALED, categories=categories_of(column))

    known = [value for value in column if value is not None]
    if not known:
        return Recipe((0.0, 0.0))  # with no spread, it tells no rows apart
    mean = math.fsum(known) / len(known)
    centre, spread = measure(filled(column, mean))
    # Filling in the mean keeps the mean, but for rounding. A gap's z-score should be exactly 0.
    return Recipe((centre, spread), centre if scale == "zscore" else mean)


def filled(column: Column, mean: float) -> Column:
    """Put the mean into each gap.

    >>> filled([1.0, None, 4.0], 2.5)
    [1.0, 2.5, 4.0]
    """
    if None not in column:
        return column
    # The mean of 0.1, 0.2 and 0.3 comes out a hair off 0.2. So that the two still tie, a value
    # that differs from the mean only in the last of a float's 15 digits becomes the mean too.
    sizes = [abs(value) for value in column if value is not None]
    blur = 1e-14 * max(sizes, default=0.0)
    return [mean if value is None or abs(value - mean) <= blur else value for value in column]


def prepare(columns: Sequence[Column], recipes: Sequence[Recipe]) -> list[Row]:
    """Follow each column's recipe, and return rows of numbers."""
    prepared = []
    for column, recipe in zip(columns, recipes):
        if recipe.categories:
            prepared += one_hot_columns(column, recipe.categories)
        elif recipe.shares:
            prepared.append(rescaled(frequency_column(column, recipe.shares), recipe.scale))
        else:
            prepared.append(rescaled(filled(column, recipe.mean), recipe.scale))
    return list(map(checks.Point, zip(*prepared)))  # a Point is a row that needs no more checks


def check_settings(scale: str, encode: str) -> None:
    """Refuse a way of scaling or encoding that does not exist."""
    checks.choice(scale, "scale", SCALES)
    checks.choice(encode, "encode", ENCODINGS)


class Preparer(Estimator):
    """Fill and scale the columns of numbers, and encode the columns of words. None is a gap.

    >>> Preparer(scale="minmax").fit([[10, "red"], [30, "green"]]).transform([[15, "red"]])
    [[0.25, 0.0, 1.0]]
    """

    settings = ("scale", "encode")
    recipes_: list[Recipe] | None = None

    def __init__(self, scale: str = "zscore", encode: str = "onehot"):
        self.scale = scale
        self.encode = encode

    def fit(self, train: Sequence[Sequence[Any]], y: object = None) -> "Preparer":
        """Learn from the training rows. scikit-learn passes a y, which is unused."""
        self._learn(train)
        return self

    def fit_transform(self, train: Sequence[Sequence[Any]], y: object = None) -> Any:
        """Learn from the training rows, and return them prepared. For test rows, use transform."""
        columns, recipes = self._learn(train)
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

    def _learn(self, train: Sequence[Sequence[Any]]) -> tuple[list[Column], list[Recipe]]:
        check_settings(self.scale, self.encode)
        columns = columns_of(train, "train")
        self.recipes_ = [learn(column, self.scale, self.encode) for column in columns]
        self.samples_ = [column[0] for column in columns]
        self.names_ = checks.column_names(train)
        return columns, self.recipes_
