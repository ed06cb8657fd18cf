"""Give every feature an equal say. A scaler learns from training rows and applies to any rows."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from knn_lesson import checks
from knn_lesson.knn import Row
from knn_lesson.support.columns import no_categories
from knn_lesson.support.estimator import Estimator, like

Scale = tuple[float, float]  # what to subtract from a column, and what to divide it by

LAST_DIGIT = 1e-14  # of a float, as a share of its size


def is_constant(column: Sequence[float]) -> bool:
    """Tell whether values differ only in a float's last digit, which scaling must not magnify.

    >>> is_constant([0.3, 0.1 + 0.2]), is_constant([0.3, 0.31])
    (True, False)
    """
    first = column[0]
    blur = min(LAST_DIGIT * abs(first), 0.5)  # whole numbers are exact, however large
    return all(abs(value - first) <= blur for value in column)


def mean_and_sd(column: Sequence[float]) -> Scale:
    """Return the mean and the standard deviation, which divides by n - 1 as R does.

    >>> mean_and_sd([2, 4, 6])
    (4.0, 2.0)
    """
    if is_constant(column):
        return column[0], 0.0  # exactly 0, where rounding could leave a trace

    mean = math.fsum(column) / len(column)
    squares = [(value - mean) * (value - mean) for value in column]
    return mean, math.sqrt(math.fsum(squares) / (len(column) - 1))


def min_and_range(column: Sequence[float]) -> Scale:
    """Return the smallest value, and how far above it the largest lies.

    >>> min_and_range([2, 4, 6])
    (2, 4)
    """
    smallest = min(column)
    return smallest, 0.0 if is_constant(column) else max(column) - smallest


def rescaled(column: Sequence[float], scale: Scale) -> list[float]:
    """Apply a scale. A column that never varied tells no rows apart, so it becomes 0.

    >>> rescaled([2, 8], (4, 2))
    [-1.0, 2.0]
    """
    centre, spread = scale
    if spread == 0:
        return [0.0] * len(column)
    return [(value - centre) / spread for value in column]


class Scaler(Estimator):
    """Learn one scale per column."""

    measure: Callable[[Sequence[float]], Scale]
    scales_: list[Scale] | None = None

    def fit(self, train: Sequence[Row], y: object = None) -> "Scaler":
        """Measure each column of the training rows. scikit-learn passes a y, which is unused."""
        no_categories(train, "train")
        columns = zip(*checks.table(train, "train"))
        self.scales_ = [self.measure(column) for column in columns]
        self.names_ = checks.column_names(train)
        return self

    def transform(self, rows: Sequence[Row]) -> Any:
        """Return the rows, scaled as the training rows were."""
        scales = checks.fitted(self.scales_)
        columns = list(zip(*checks.table(rows, "rows")))
        checks.same_columns(rows, len(columns), len(scales), self.names_)
        scaled = [rescaled(column, scale) for column, scale in zip(columns, scales)]
        return like(rows, [list(row) for row in zip(*scaled)], list)

    def fit_transform(self, train: Sequence[Row], y: object = None) -> Any:
        """Learn from the training rows, and return them scaled. For test rows, use transform."""
        return self.fit(train).transform(train)


class ZScoreScaler(Scaler):
    """Express each value in standard deviations from its column's mean."""

    measure = staticmethod(mean_and_sd)


class MinMaxScaler(Scaler):
    """Map each column's smallest training value to 0 and its largest to 1.

    >>> MinMaxScaler().fit([[10], [30]]).transform([[15], [40]])
    [[0.25], [1.5]]
    """

    measure = staticmethod(min_and_range)
