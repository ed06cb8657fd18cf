"""The glue that lets our models and scalers work inside scikit-learn's tools.

Nothing here imports NumPy or scikit-learn. Whoever needs them has loaded them already.
"""

import sys
from collections import UserList
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from knn_lesson import checks
from knn_lesson.distances import Distance, cosine
from knn_lesson.support.columns import no_categories
from knn_lesson.support.console import warn
from knn_lesson.voting import WEIGHTS

# scikit-learn's names for settings, and ours.
OUR_SPELLING = {
    "n_neighbors": ["k", "ks"],
    "k": ["ks"],
    "metric": ["distance"],
    "test_size": ["test_share"],
    "random_state": ["seed"],
    "cv": ["folds"],
    "scoring": ["score"],
    "pos_label": ["positive"],
}


def no_other_settings(
    unknown: Iterable[str], known: Collection[str], error: type[Exception] = TypeError
) -> None:
    """Refuse a setting that we do not have, and give our name for it if there is one."""
    for name in unknown:
        ours = [f"{other}=" for other in OUR_SPELLING.get(name, []) if other in known]
        advice = f"Here it is {ours[0]}" if ours else f"Choose from: {', '.join(known)}"
        raise error(f"There is no setting {name}=. {advice}.")


class Estimator:
    """Something with settings and a `fit`. What `fit` learns has a name that ends in _."""

    settings: tuple[str, ...] = ()
    role = "transformer"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings by name."""
        return {name: getattr(self, name) for name in self.settings}

    def set_params(self, **changes: Any) -> Any:
        """Change settings. They take effect at the next `fit`."""
        no_other_settings(changes.keys() - self.settings, self.settings, ValueError)
        vars(self).update(changes)
        return self

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({settings})"

    def __sklearn_tags__(self) -> Any:
        utils = sys.modules["sklearn.utils"]
        tags = utils.Tags(self.role, utils.TargetTags(required=self.role != "transformer"))
        setattr(tags, f"{self.role}_tags", getattr(utils, f"{self.role.title()}Tags")())
        return tags


class Model(Estimator):
    """The checks that a classifier or regressor makes, so that its own code can show the idea."""

    settings = ("k", "weights", "distance")
    k: int
    weights: str
    measure_: Distance
    rows_: Sequence[Sequence[float]]
    outcomes_: list[Any]
    fitted_with_: dict[str, Any] | None = None

    def checked_training(self, train: Any, y: Any) -> tuple[list[checks.Point], list[Any], int]:
        """Return the rows, their outcomes and k. Note what queries must agree with."""
        no_categories(train, "train")
        rows = checks.table(train, "train")
        k = checks.k_within(self.k, len(rows))
        checks.choice(self.weights, "weights", WEIGHTS)
        if self.role == "classifier":
            outcomes: list[Any] = checks.classes(y, len(rows))
        else:
            outcomes = list(checks.numbers(y, "target", len(rows)))
        self.names_, self.row_names_ = checks.column_names(train), checks.row_names(train)
        self.fitted_with_ = self.get_params()
        self.ranges_: list[tuple[float, float]] = []
        return rows, outcomes, k

    def checked_queries(self, rows: Any, quietly: bool = False) -> list[checks.Point]:
        """Return queries that have the features of the training rows."""
        if checks.fitted(self.fitted_with_) != self.get_params():
            raise ValueError("A setting has changed since fit was called. Call fit again.")
        queries = checks.table(rows, "rows")
        checks.same_columns(rows, len(queries[0]), len(self.rows_[0]), self.names_)
        if not quietly and self.measure_ is not cosine and self._are_far(queries):
            warn(
                "The queries lie far outside the training rows. Are they in other units, or was "
                "only one of the two scaled?"
            )
        return queries

    def _are_far(self, queries: Sequence[Sequence[float]]) -> bool:
        """Tell whether the middle query is ten times a column's range away from that range.

        Half a range is enough if there are plenty of rows, and it is outside half of the columns.
        """
        if not self.ranges_:
            sample = self.rows_[:: 1 + len(self.rows_) // 500]
            self.ranges_ = [(min(column), max(column)) for column in zip(*sample)]
        middles = [sorted(x)[len(x) // 2] for x in zip(*queries[:: 1 + len(queries) // 50])]
        outside = [
            max(low - middle, middle - high) / (high - low)
            for middle, (low, high) in zip(middles, self.ranges_)
            if low < high
        ]
        has_plenty = len(self.rows_) >= 10 and len(queries) >= 5
        is_clear = has_plenty and 2 * sum(far > 0 for far in outside) >= len(outside)
        return max(outside, default=0) > (0.5 if is_clear else 10)


class ArrayManners:
    """Lets a list answer the few questions that scikit-learn puts to an array."""

    def __getattr__(self, name: str) -> Any:
        if name not in ("shape", "ndim", "dtype", "astype") or "numpy" not in sys.modules:
            raise AttributeError(f"A list has no attribute {name!r}.")
        return getattr(_array(self), name)

    def __getitem__(self, index: Any) -> Any:
        if hasattr(index, "__len__") and "numpy" in sys.modules:  # as in shares[:, 1]
            return _array(self)[index]
        return super().__getitem__(index)  # type: ignore[misc]

    def tolist(self: Any) -> list[Any]:
        return list(self)


class Results(ArrayManners, list[Any]):
    """A list of predictions."""

    def __rsub__(self, actual: Any) -> Any:
        """scikit-learn gets the errors as `actual - predicted`."""
        return _array(actual) - _array(self) if "numpy" in sys.modules else NotImplemented


class Shares(ArrayManners, UserList[Any]):
    """Vote shares for cross_val_predict, which takes a true list to mean several outputs."""


class Matches(list[bool]):
    """Where a label is among the classes. As an answer to "is the list that label?" it is no."""

    def __bool__(self) -> bool:
        return False


class Classes(Results):
    """The list of classes, in which scikit-learn finds one by `classes == label`."""

    def __eq__(self, other: object) -> Any:
        matches = [] if getattr(other, "shape", None) else [label == other for label in self]
        return Matches(matches) if any(matches) else super().__eq__(other)


def like(given: object, result: list[Any], kind: Callable[[Any], Any] = Results) -> Any:
    """Return a kind of list for a list. Whoever passed NumPy or pandas data gets an array."""
    return _array(result) if _is_array(given) else kind(result)


def shares_like(given: object, shares: list[Any], classes: object) -> Any:
    """Do what `like` does for vote shares. cross_val_predict always fits on an array of labels."""
    return like(given, shares, Shares if _is_array(classes) else Results)


def _is_array(given: object) -> bool:
    return hasattr(given, "__array__") and "numpy" in sys.modules


def _array(values: Any) -> Any:
    # Left to itself, NumPy would turn the 1 of [1, "a"] into text.
    is_mixed = len({isinstance(value, str) for value in values}) > 1
    return sys.modules["numpy"].array(list(values), dtype=object if is_mixed else None)
