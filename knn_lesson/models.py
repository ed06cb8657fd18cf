"""Fit once, then predict many rows, in the style of scikit-learn."""

from collections.abc import Sequence
from typing import Any

from knn_lesson import checks
from knn_lesson.console import progress
from knn_lesson.distances import Distance
from knn_lesson.encoding import categories_of
from knn_lesson.estimator import Estimator, like
from knn_lesson.folds import pick
from knn_lesson.knn import Row
from knn_lesson.scores import accuracy, r_squared
from knn_lesson.search import Search
from knn_lesson.voting import WEIGHTS, decide, inverse_weights, tally

Ballot = tuple[list[Any], list[float] | None]  # the neighbours' outcomes, and distances if weighed


def ballots(
    search: Search, outcomes: list[Any], queries: Sequence[Row], weights: str
) -> list[Ballot]:
    """Find what each query's neighbours have to say."""
    found = []
    for query in progress(queries, "Predicting row"):
        closest, distances = search.neighbors(query, weights)
        found.append((pick(outcomes, closest), distances))
    return found


class KNNModel(Estimator):
    """What the classifier and the regressor share."""

    settings = ("k", "weights", "distance")
    search_: Search | None = None

    def __init__(
        self, k: int = 5, weights: str = "uniform", distance: str | Distance = "euclidean"
    ):
        self.k = k
        self.weights = weights
        self.distance = distance

    def fit(self, train: Sequence[Row], y: Sequence[Any]) -> Any:
        """Remember the training rows and their labels or targets. kNN learns nothing more."""
        rows = checks.table(train, "train")
        checks.choice(self.weights, "weights", WEIGHTS)
        search = Search(rows, checks.k_within(self.k, len(rows)), self.distance)
        if self.role == "regressor":
            self.outcomes_ = list(checks.numbers(y, "target", len(rows)))
        else:
            self.outcomes_ = list(checks.labels(y, "labels", len(rows)))
            self.classes_ = like(y, categories_of(self.outcomes_))
        self.search_ = search
        self.names_ = checks.column_names(train)
        self.fitted_with_ = self.get_params()
        return self

    def predict(self, rows: Sequence[Row]) -> Any:
        """Return one prediction per row."""
        regression = self.role == "regressor"
        answers = [decide(votes, distances, regression) for votes, distances in self._ballots(rows)]
        return like(rows, answers)

    def _ballots(self, rows: Sequence[Row]) -> list[Ballot]:
        search = checks.fitted(self.search_)
        if self.get_params() != self.fitted_with_:
            raise ValueError("A setting has changed since fit was called. Call fit again.")
        queries = checks.table(rows, "rows")
        checks.same_columns(rows, len(queries[0]), len(search.rows[0]), self.names_)
        return ballots(search, self.outcomes_, queries, self.weights)


class KNNClassifier(KNNModel):
    """Predict a class by the neighbours' vote.

    >>> model = KNNClassifier(k=2).fit([[1], [2], [9]], ["low", "low", "high"])
    >>> model.predict([[0], [8]])
    ['low', 'high']
    >>> model.classes_, model.predict_proba([[8]])
    (['high', 'low'], [[0.5, 0.5]])
    """

    role = "classifier"

    def predict_proba(self, rows: Sequence[Row]) -> Any:
        """Return each class's share of the vote, in the order of `classes_`."""
        shares = []
        for votes, distances in self._ballots(rows):
            totals = tally(votes, inverse_weights(distances) if distances else None)
            whole = sum(totals.values())
            shares.append([totals.get(label, 0.0) / whole for label in self.classes_])
        return like(rows, shares)

    def score(self, rows: Sequence[Row], y: Sequence[Any]) -> float:
        """Return the accuracy on these rows."""
        return accuracy(y, self.predict(rows))


class KNNRegressor(KNNModel):
    """Predict a number by the neighbours' average.

    >>> KNNRegressor(k=2).fit([[1], [2], [9]], [10, 20, 90]).predict([[0]])
    [15.0]
    """

    role = "regressor"

    def score(self, rows: Sequence[Row], y: Sequence[float]) -> float:
        """Return R squared on these rows."""
        return r_squared(y, self.predict(rows))
