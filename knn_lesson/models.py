"""Fit once, then predict many rows, in the style of scikit-learn. Tied rows share their votes.

You can read past `fast` and `search_`. On a large table, they give the same answers sooner.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from knn_lesson import checks, fast
from knn_lesson.distances import Distance, distance_function, distances_to
from knn_lesson.encoding import categories_of
from knn_lesson.knn import Row
from knn_lesson.scores import accuracy, r_squared
from knn_lesson.support.columns import no_categories
from knn_lesson.support.estimator import Classes, Estimator, like, no_other_settings, shares_like
from knn_lesson.voting import WEIGHTS, Ring, decide, nearest_rings, poll, tally

if TYPE_CHECKING:
    from knn_lesson.explain import Explanation


class KNNModel(Estimator):
    """What the classifier and the regressor share."""

    settings = ("k", "weights", "distance")
    regression: bool
    rows_: Sequence[Row] | None = None

    def __init__(
        self,
        k: int = 5,
        weights: str = "uniform",
        distance: str | Distance = "euclidean",
        **unknown: object,
    ):
        no_other_settings(unknown, self.settings)
        self.k = k
        self.weights = weights
        self.distance = distance

    def fit(self, train: Sequence[Row], y: Sequence[Any]) -> Any:
        """Remember the training rows and their labels or targets. kNN learns nothing more."""
        no_categories(train, "train")
        rows = checks.table(train, "train")
        k = checks.k_within(self.k, len(rows))
        checks.choice(self.weights, "weights", WEIGHTS)
        measure = distance_function(self.distance)
        if self.regression:
            self.outcomes_ = list(checks.numbers(y, "target", len(rows)))
        else:
            self.outcomes_ = list(checks.classes(y, len(rows)))
            self.classes_ = like(y, categories_of(self.outcomes_), Classes)

        self.rows_, self.k_, self.measure_ = rows, k, measure
        self.search_ = fast.Search(rows, measure)
        self.names_, self.row_names_ = checks.column_names(train), checks.row_names(train)
        self.fitted_with_ = self.get_params()
        return self

    def predict(self, rows: Sequence[Row]) -> Any:
        """Return one prediction per row."""
        return like(rows, self._ask_neighbors(rows, self.answer))

    def _ask_neighbors(
        self, rows: Sequence[Row], question: Callable[[list[Ring]], Any], spare: int = 0
    ) -> list[Any]:
        """Find each row's k nearest neighbours, and `spare` more, and put a question to them.

        The question is a function, such as `answer` below, which says what their vote gives.
        """
        train, queries = checks.fitted(self.rows_), checks.table(rows, "rows")
        checks.same_columns(rows, len(queries[0]), len(train[0]), self.names_)
        if self.get_params() != self.fitted_with_:
            raise ValueError("A setting has changed since fit was called. Call fit again.")
        if self.search_.pays(queries):
            return self.search_.ask_neighbors(queries, self.k_ + spare, question)

        answers = []
        for query in queries:
            distances = distances_to(train, query, self.measure_)  # measure
            rings = nearest_rings(dict(enumerate(distances)), self.k_ + spare)  # choose
            answers.append(question(rings))  # vote
        return answers

    def answer(self, rings: list[Ring]) -> Any:
        """Let one query's neighbours vote, or take their average."""
        ballots, weights = poll(rings, self.outcomes_, self.k_, self.weights, self.regression)
        return decide(ballots, weights, self.regression)

    def predict_each_k(self, rows: Sequence[Row], ks: Sequence[int]) -> list[list[Any]]:
        """Return each row's predictions for several values of k, none above the model's own."""
        ks = [checks.whole_number(k, "k", 1, self.k, " (the model's own k)") for k in ks]
        return self._ask_neighbors(rows, partial(self.answer_each_k, ks=ks))

    def answer_each_k(self, rings: list[Ring], ks: Sequence[int]) -> list[Any]:
        """One search serves every k, because a smaller k's places are the first of a larger's."""
        ballots, weights = poll(rings, self.outcomes_, self.k_, self.weights, self.regression)
        if fast.is_large(self.outcomes_):
            return fast.decide_each_k(ballots, weights, self.regression, ks)
        return [decide(ballots[:k], weights[:k], self.regression) for k in ks]

    def kneighbors(self, rows: Sequence[Row], *extra: object, **unknown: object) -> tuple[Any, Any]:
        """Return the distances of each row's k nearest training rows, and then their positions.

        Of rows that tie for the last place, the earlier ones are listed, though all of them vote.
        """
        if extra or unknown:
            raise TypeError("kneighbors takes only the rows. It uses the model's own k=.")
        found = self._ask_neighbors(rows, self._first_k)
        distances = [[distance for distance, _ in nearest] for nearest in found]
        positions = [[position for _, position in nearest] for nearest in found]
        return like(rows, distances), like(rows, positions)

    def _first_k(self, rings: list[Ring]) -> list[tuple[float, int]]:
        nearest = [(ring.distance, i) for ring in rings for i in sorted(ring.positions)[: self.k_]]
        return nearest[: self.k_]

    def explain(self, query: Row, names: Sequence[object] | None = None) -> Explanation:
        """Show one prediction with its working, and who shared a vote."""
        from knn_lesson.explain import RUNNERS_UP_SHOWN, Case

        train = checks.fitted(self.rows_)
        checks.same_order(checks.column_names(query), "query", self.names_)
        query = checks.numbers(query, "query")
        (rings,) = self._ask_neighbors([query], lambda rings: rings, spare=RUNNERS_UP_SHOWN)
        names = self.row_names_ if names is None else checks.labels(names, "names", len(train))
        rule = (self.k_, self.weights, self.measure_, self.regression)
        return Case(train, self.outcomes_, names, query, *rule).explained(rings)


class KNNClassifier(KNNModel):
    """Predict a class by the neighbours' vote.

    >>> model = KNNClassifier(k=2).fit([[1], [2], [9]], ["low", "low", "high"])
    >>> model.predict([[0], [8]])
    ['low', 'high']
    >>> model.classes_, model.predict_proba([[8]])
    (['high', 'low'], [[0.5, 0.5]])
    """

    role, regression = "classifier", False

    def predict_proba(self, rows: Sequence[Row]) -> Any:
        """Return each class's share of the vote, in the order of `classes_`."""
        shares = []
        for totals in self._ask_neighbors(rows, self._totals):
            whole = sum(totals.values())
            shares.append([totals.get(label, 0.0) / whole for label in self.classes_])
        return shares_like(rows, shares, self.classes_)

    def _totals(self, rings: list[Ring]) -> dict[Any, float]:
        ballots, weights = poll(rings, self.outcomes_, self.k_, self.weights, regression=False)
        return tally(ballots, weights)

    def score(self, rows: Sequence[Row], y: Sequence[Any]) -> float:
        """Return the accuracy on these rows."""
        return accuracy(y, self.predict(rows))


class KNNRegressor(KNNModel):
    """Predict a number by the neighbours' average.

    >>> KNNRegressor(k=2).fit([[1], [2], [9]], [10, 20, 90]).predict([[0]])
    [15.0]
    """

    role, regression = "regressor", True

    def score(self, rows: Sequence[Row], y: Sequence[float]) -> float:
        """Return R squared on these rows."""
        return r_squared(y, self.predict(rows))
