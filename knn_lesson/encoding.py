"""Categories become numbers. An encoder learns from training rows and applies to any rows."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from knn_lesson import checks
from knn_lesson.support.console import warn
from knn_lesson.support.text import listed


class Category(str):
    """Text that names a category though it may look like a number, as a postcode does."""

    __slots__ = ()


class FrequencyEncoder:
    """Replace each category by its share of the training rows. An unseen one gets 0.

    >>> encoder = FrequencyEncoder().fit(["fruit", "fruit", "fruit", "protein"])
    >>> encoder.transform(["protein", "fruit"])
    [0.25, 0.75]
    """

    shares: dict[Any, float] | None = None

    def fit(self, column: Sequence[Any]) -> "FrequencyEncoder":
        """Learn how common each category is."""
        self.shares = shares_of(checks.labels(column, "column"))
        return self

    def transform(self, column: Sequence[Any]) -> list[float]:
        """Return one number per value."""
        shares = checks.fitted(self.shares)
        column = checks.labels(column, "column")
        warn_of_unseen(column, shares)
        return frequency_column(column, shares)

    def fit_transform(self, column: Sequence[Any]) -> list[float]:
        """Learn from the training column, and return it encoded."""
        return self.fit(column).transform(column)


class OneHotEncoder:
    """Give each category a column of its own, holding 1 or 0. An unseen one gets all zeros.

    >>> encoder = OneHotEncoder().fit(["protein", "fruit", "fruit"])
    >>> encoder.categories, encoder.transform(["protein"])
    (['fruit', 'protein'], [[0.0, 1.0]])
    """

    categories: list[Any] | None = None

    def fit(self, column: Sequence[Any]) -> "OneHotEncoder":
        """Learn which categories there are."""
        self.categories = categories_of(checks.labels(column, "column"))
        return self

    def transform(self, column: Sequence[Any]) -> list[list[float]]:
        """Return one row of zeros and ones per value."""
        categories = checks.fitted(self.categories)
        column = checks.labels(column, "column")
        warn_of_unseen(column, categories)
        return [list(row) for row in zip(*one_hot_columns(column, categories))]

    def fit_transform(self, column: Sequence[Any]) -> list[list[float]]:
        """Learn from the training column, and return it encoded."""
        return self.fit(column).transform(column)


def shares_of(column: Sequence[Any]) -> dict[Any, float]:
    """Return the fraction of the column that each category makes up."""
    return {category: count / len(column) for category, count in Counter(column).items()}


def frequency_column(column: Sequence[Any], shares: Mapping[Any, float]) -> list[float]:
    """Look up each value's share."""
    return [shares.get(value, 0.0) for value in column]


def categories_of(column: Iterable[Any]) -> list[Any]:
    """Return the distinct values in order: numbers first, then words."""
    return sorted(set(column), key=lambda value: (isinstance(value, str), value))


def one_hot_columns(column: Sequence[Any], categories: list[Any]) -> list[list[float]]:
    """Return one column per category, with a 1 wherever that category stood."""
    columns = {category: [0.0] * len(column) for category in categories}
    for position, value in enumerate(column):
        if value in columns:
            columns[value][position] = 1.0
    return list(columns.values())


def warn_of_unseen(column: Sequence[Any], known: Any, name: str = "The column") -> None:
    """Report the categories that the training rows did not have."""
    unseen = [repr(value) for value in dict.fromkeys(column) if value not in known]
    if unseen:
        warn(f"{name} holds {listed(unseen)}, never seen in training, and so encoded as 0.")
