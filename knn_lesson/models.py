"""Fit once, then predict many rows, in the style of scikit-learn. Tied rows share their votes.

You can read past `search_`, which gives the same answers sooner on a large table, and past
`like`, which hands a NumPy array to whoever gave us one.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from knn_lesson import fast
from knn_lesson.distances import Distance, distance_function, distances_to
from knn_lesson.encoding import categories_of
from knn_lesson.knn import Row
from knn_lesson.scores import accuracy, r_squared
from knn_lesson.support.estimator import Classes, Model, like, no_other_settings, shares_like
from knn_lesson.voting import Ring, average, nearest_rings, share_votes, tally, winner

if TYPE_CHECKING:
    from knn_lesson.explain import Explanation


class KNNModel(Model):
    """What the classifier and the regressor share. They differ only in their `answer`."""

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
        measure = distance_function(self.distance)
        self.rows_, self.outcomes_, self.k_ = self.checked_training(train, y)
        self.measure_ = measure
        self.search_ = fast.search_for(self.rows_, measure)
        return self

    def predict(self, rows: Sequence[Row]) -> Any:
        """Return one prediction per row."""
        queries = self.checked_queries(rows)
        if self.search_.pays(queries):
            return like(rows, self.search_.for_each(queries, self.k_, self.answer))

        answers = []
        for query in queries:
            rings = self.neighbors(query, self.k_)  # measure and choose
            answers.append(self.answer(rings, self.k_))  # vote
        return like(rows, answers)

    def neighbors(self, query: Row, k: int) -> list[Ring]:
        """Measure how far every training row is from the query, and choose the k nearest."""
        if self.search_.pays([query]):
            return self.search_.rings(query, k)

        distances = distances_to(self.rows_, query, self.measure_)
        return nearest_rings(dict(enumerate(distances)), k)

    def answer(self, rings: list[Ring], k: int) -> Any:
        """Let the k nearest of these neighbours decide."""
        raise NotImplementedError("Use KNNClassifier or KNNRegressor.")

    def predict_each_k(self, rows: Sequence[Row], ks: Sequence[int]) -> list[list[Any]]:
        """Return each row's prediction for several values of k, none above the model's own."""
        queries = self.checked_queries(rows, quietly=True)
        if self.search_.pays(queries):
            return fast.answers_for_each_k(self, queries, ks)

        answers = []
        for query in queries:
            rings = self.neighbors(query, self.k_)  # a smaller k's neighbours are among these
            answers.append([self.answer(rings, k) for k in ks])
        return answers

    def kneighbors(self, rows: Sequence[Row], *extra: object, **unknown: object) -> tuple[Any, Any]:
        """Return the distances of each row's k nearest training rows, and then their positions.

        Of rows that tie for the last place, the earlier ones are listed, though all of them vote.
        """
        if extra or unknown:
            raise TypeError("kneighbors takes only the rows. It uses the model's own k=.")
        queries = self.checked_queries(rows)
        if self.search_.pays(queries):
            found = self.search_.for_each(queries, self.k_, first_k)
        else:
            found = [first_k(self.neighbors(query, self.k_), self.k_) for query in queries]
        distances = [list(nearest.values()) for nearest in found]
        positions = [list(nearest) for nearest in found]
        return like(rows, distances), like(rows, positions)

    def explain(self, query: Row, names: Sequence[object] | None = None) -> Explanation:
        """Show one prediction with its working, and who shared a vote."""
        from knn_lesson.explain import explain_model

        return explain_model(self, query, names)


class KNNClassifier(KNNModel):
    """Predict a class by the neighbours' vote.

    >>> model = KNNClassifier(k=2).fit([[1], [2], [9]], ["low", "low", "high"])
    >>> model.predict([[0], [8]])
    ['low', 'high']
    >>> model.classes_, model.predict_proba([[8]])
    (['high', 'low'], [[0.5, 0.5]])
    """

    role = "classifier"

    def fit(self, train: Sequence[Row], y: Sequence[Any]) -> Any:
        """Remember the training rows, and note which classes there are."""
        super().fit(train, y)
        self.classes_ = like(y, categories_of(self.outcomes_), Classes)
        return self

    def answer(self, rings: list[Ring], k: int) -> Any:
        """Return the label that wins the neighbours' vote."""
        votes = share_votes(rings, k, self.weights)
        return winner(tally(rings, votes, self.outcomes_))

    def predict_proba(self, rows: Sequence[Row]) -> Any:
        """Return each class's share of the vote, in the order of `classes_`."""
        queries = self.checked_queries(rows)
        if self.search_.pays(queries):
            shares = self.search_.for_each(queries, self.k_, self.shares)
        else:
            shares = [self.shares(self.neighbors(query, self.k_), self.k_) for query in queries]
        return shares_like(rows, shares, self.classes_)

    def shares(self, rings: list[Ring], k: int) -> list[float]:
        """Return how these neighbours' vote divides among the classes."""
        totals = tally(rings, share_votes(rings, k, self.weights), self.outcomes_)
        whole = sum(totals.values())
        return [totals.get(label, 0.0) / whole for label in self.classes_]

    def score(self, rows: Sequence[Row], y: Sequence[Any]) -> float:
        """Return the accuracy on these rows."""
        return accuracy(y, self.predict(rows))


class KNNRegressor(KNNModel):
    """Predict a number by the neighbours' average.

    >>> KNNRegressor(k=2).fit([[1], [2], [9]], [10, 20, 90]).predict([[0]])
    [15.0]
    """

    role = "regressor"

    def answer(self, rings: list[Ring], k: int) -> float:
        """Return the neighbours' average."""
        votes = share_votes(rings, k, self.weights)
        return average(votes, self.outcomes_)

    def score(self, rows: Sequence[Row], y: Sequence[float]) -> float:
        """Return R squared on these rows."""
        return r_squared(y, self.predict(rows))


def first_k(rings: list[Ring], k: int) -> dict[int, float]:
    """Return the distances of exactly k rows, by position. In a tie, the earlier rows get in."""
    nearest: dict[int, float] = {}
    for ring in rings:
        for position in sorted(ring.positions)[: k - len(nearest)]:
            nearest[position] = ring.distance
    return nearest
