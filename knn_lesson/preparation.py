"""Scaling and encoding together, for a table that mixes numbers and words."""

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
from knn_lesson.estimator import Estimator, like
from knn_lesson.knn import Row
from knn_lesson.scaling import Scale, mean_and_sd, min_and_range, rescaled
from knn_lesson.tables.cells import is_numeric

Column = Sequence[Any]  # all numbers, or all words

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
    categories: list[str] | None = None  # for one-hot encoding
    shares: dict[str, float] | None = None  # for frequency encoding


def holds_words(column: Column) -> bool:
    """Tell a column of categories from a column of numbers."""
    return isinstance(column[0], str)


def learn(column: Column, scale: str, encode: str) -> Recipe:
    """Learn how to prepare one column."""
    measure = SCALES[scale]
    if not holds_words(column):
        return Recipe(measure(column))
    if encode == "frequency":
        shares = shares_of(column)
        return Recipe(measure(frequency_column(column, shares)), shares=shares)
    # Zeros and ones stay as they are: a z-score would give a rare category an enormous say.
    return Recipe(UNSCALED, categories=categories_of(column))


def prepare(columns: Sequence[Column], recipes: Sequence[Recipe]) -> list[Row]:
    """Follow each column's recipe, and return rows of numbers."""
    prepared = []
    for column, recipe in zip(columns, recipes):
        if recipe.categories:
            prepared += one_hot_columns(column, recipe.categories)
        elif recipe.shares:
            prepared.append(rescaled(frequency_column(column, recipe.shares), recipe.scale))
        else:
            prepared.append(rescaled(column, recipe.scale))
    return list(zip(*prepared))


def prepare_queries(
    columns: Sequence[Column], recipes: Sequence[Recipe], names: Column
) -> list[Row]:
    """Prepare new rows, and report the categories that the training rows did not have."""
    for column, recipe, name in zip(columns, recipes, names):
        if known := recipe.categories or recipe.shares:
            warn_of_unseen(column, known, f"Column {name!r}")
    return list(checks.table(prepare(columns, recipes), "the scaled queries"))


def columns_of(rows: Any, name: str, words: Sequence[bool] | None = None) -> list[Column]:
    """Split rows into checked columns. `words` says which hold words; by default, row 0 does."""
    rows = checks.rows_of(rows, name)
    columns: list[Column] = []
    for j, column in enumerate(zip(*rows)):
        types = set(map(type, column))
        if words[j] if words and j < len(words) else holds_words(column):
            if not all(issubclass(kind, str) for kind in types):
                i = next(i for i, value in enumerate(column) if not isinstance(value, str))
                raise ValueError(
                    f"{name}[{i}][{j}] is {column[i]!r}, but that column holds words. "
                    "Fill it in with a word, or leave its row out."
                )
            if not words and is_numeric(column):
                raise TypeError(
                    f"Column {j} of {name} holds numbers as text, such as {column[0]!r}. Convert "
                    "them with float() or, if they are categories, write them as words."
                )
            columns.append(column)
        else:
            columns.append([checks.number(x, f"{name}[{i}][{j}]") for i, x in enumerate(column)])
    return columns


def check_settings(scale: str, encode: str) -> None:
    """Refuse a way of scaling or encoding that does not exist."""
    checks.choice(scale, "scale", SCALES)
    checks.choice(encode, "encode", ENCODINGS)


class Preparer(Estimator):
    """Scale the columns of numbers, and encode the columns of words.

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
        check_settings(self.scale, self.encode)
        columns = columns_of(train, "train")
        self.recipes_ = [learn(column, self.scale, self.encode) for column in columns]
        self.words_ = [holds_words(column) for column in columns]
        self.names_ = checks.column_names(train)
        return self

    def transform(self, rows: Sequence[Sequence[Any]]) -> Any:
        """Return rows of numbers, prepared as the training rows were."""
        recipes = checks.fitted(self.recipes_)
        checks.same_columns(rows, len(checks.rows_of(rows, "rows")[0]), len(recipes), self.names_)
        columns = columns_of(rows, "rows", self.words_)
        prepared = prepare_queries(columns, recipes, self.names_ or range(len(recipes)))
        return like(rows, [list(row) for row in prepared])
