"""One prediction, step by step."""

import math
from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import Any

from knn_lesson import checks
from knn_lesson.distances import Distance, distances_to
from knn_lesson.knn import Row, k_closest
from knn_lesson.models import KNNClassifier, KNNModel, KNNRegressor
from knn_lesson.support.arithmetic import added, distance_working, operand
from knn_lesson.support.text import aligned, counted, html_table, html_text, in_full, listed, short
from knn_lesson.voting import ROUNDING, Ring, leaders, nearest_rings, share_votes, tally

MOST_NAMED = 10
RUNNERS_UP_SHOWN = 3


def explain(
    train: Sequence[Row],
    u: Row,
    k: int,
    *,
    labels: Sequence[Any] | None = None,
    target: Sequence[float] | None = None,
    names: Sequence[object] | None = None,
    weights: str = "uniform",
    distance: str | Distance = "euclidean",
) -> "Explanation":
    """Show how the seven functions classify u (give `labels`) or predict its `target`.

    >>> explain([[1, 4], [3, 1], [9, 9]], [3, 2], k=2, target=[2, 7, 1], names=["a", "b", "c"])
    rank  row  distance  target  neighbour
    1       b         1       7        yes
    2       a     2.828       2        yes
    3       c      9.22       1
    <BLANKLINE>
    Distance to b: sqrt((3 - 3)^2 + (1 - 2)^2) = 1
    With k = 2, the neighbours are b, a.
    Average: (7 + 2) / 2 = 4.5
    Prediction: 4.5
    """
    rows, query = checks.table_and_query(train, u)
    outcomes = checks.labels_or_target(labels, target, len(rows))
    k = checks.k_within(k, len(rows))
    kind = KNNClassifier if target is None else KNNRegressor
    model = kind(k, weights, distance).fit(rows, checks.Labels(outcomes))
    names = checks.row_names(train) if names is None else checks.labels(names, "names", len(rows))

    distances = distances_to(rows, query, model.measure_)
    ranking = k_closest(distances, min(k + RUNNERS_UP_SHOWN, len(rows)))
    # The seven functions share nothing, so each row is a ring of its own.
    explanation = Explanation(model, query, [Ring(distances[i], [i]) for i in ranking], names)
    explanation.compare_with_shared_votes(distances)
    return explanation


def explain_model(model: KNNModel, query: Row, names: Sequence[object] | None) -> "Explanation":
    """Show how a fitted model answers one query."""
    checks.fitted(model.fitted_with_)
    checks.same_order(checks.column_names(query), "query", model.names_)
    (query,) = model.checked_queries([checks.numbers(query, "query")], quietly=True)
    if names is not None and (type(names) is not list or len(names) != len(model.rows_)):
        names = checks.labels(names, "names", len(model.rows_))
    ranking = model.neighbors(query, model.k_ + RUNNERS_UP_SHOWN)
    return Explanation(model, query, ranking, names or model.row_names_)


class Explanation:
    """A prediction with its working. It prints as text, and shows as a table in a notebook."""

    def __init__(self, model: KNNModel, query: Row, ranking: list[Ring], names: Sequence[object]):
        """`ranking` has the nearest rings, and a few runners-up."""
        self.model, self.names = copy(model), names  # the model may be fitted again later
        self.ranking = [Ring(ring.distance, sorted(ring.positions)) for ring in ranking]
        self.shares = share_votes(self.ranking, model.k_)  # the votes, before any weighting
        self.votes = share_votes(self.ranking, model.k_, model.weights)
        self.rings = [ring for ring in self.ranking if ring.positions[0] in self.votes]
        self.closest = list(self.votes)
        self.prediction = model.answer(self.rings, model.k_)

        neighbours_are = "neighbours are" if len(self.closest) > 1 else "neighbour is"
        self.steps = [
            self.first_distance(model.rows_[self.closest[0]], query),
            f"With k = {model.k_}, the {neighbours_are} {self._named(self.closest, MOST_NAMED)}.",
            *self._sharing(),
            *(self._vote() if isinstance(model, KNNClassifier) else self._average()),
            f"Prediction: {short(in_full(self.prediction))}",
        ]

    def first_distance(self, row: Row, query: Row) -> str:
        """Write out the distance to the nearest row."""
        working = distance_working(row, query, self.model.measure_)
        name, distance = self._named(self.closest[:1]), self.rings[0].distance
        return f"Distance to {name}: {working} = {short(distance)}"

    def _sharing(self) -> list[str]:
        tied = self.rings[-1].positions
        places = self.model.k_ - (len(self.closest) - len(tied))
        if places == len(tied):
            return []
        steps = [
            f"Tie in distance: {self._named(tied)} are equally far, so these {len(tied):,} share "
            f"the last {counted(places, 'vote').removeprefix('1 ')}: "
            f"{short(self.shares[tied[0]])} each."
        ]
        if isinstance(self.model, KNNClassifier):
            counts = Counter(self.model.outcomes_[position] for position in tied).most_common()
            steps.append(f"Their labels: {listed(_count(label, n) for label, n in counts)}")
        return steps

    def _average(self) -> list[str]:
        terms = []
        for position, vote in self.votes.items():
            term = operand(self.model.outcomes_[position])
            is_whole = vote == 1 and self.model.weights == "uniform"
            terms.append(term if is_whole else f"{short(vote)} * {term}")
        total = math.fsum(self.votes.values())
        return [
            f"Average{self._weighting()}: "
            f"({added(terms)}) / {short(total)} = {short(self.prediction)}"
        ]

    def _vote(self) -> list[str]:
        totals = tally(self.rings, self.votes, self.model.outcomes_)
        ranked = sorted(totals, key=lambda label: -totals[label])
        counts = listed(_count(label, short(totals[label])) for label in ranked)
        steps = [f"Vote{self._weighting()}: {counts}"]

        level = leaders(totals)
        if len(level) > 1:
            first, second = self._first_ring_with(level[0]), self._first_ring_with(level[1])
            reason = "it has the nearest member"
            if first is second:
                reason = "the nearest members tie in distance too, and it sorts first"
            elif first.distance == second.distance:
                reason = "the nearest members tie in distance too, and its row is the earlier one"
            steps.append(
                f"Tie in the vote: {listed(level)}. {short(level[0])} wins because {reason}."
            )
        return steps

    def compare_with_shared_votes(self, distances: list[float]) -> None:
        """Say where row order settled a tie for the seven functions, and what a model answers."""
        k, outcomes = self.model.k_, self.model.outcomes_
        rings = nearest_rings(dict(enumerate(distances)), k)
        shared = self.model.answer(rings, k)
        agrees = shared == self.prediction
        if isinstance(self.model, KNNRegressor):
            agrees = math.isclose(shared, self.prediction, rel_tol=ROUNDING)

        tied = sorted(rings[-1].positions)
        places = k - sum(len(ring.positions) for ring in rings[:-1])
        if len(tied) > places:
            step = f"Tie in distance: {self._named(tied)} are equally far, and only "
            step += f"{counted(places, 'place')} remained."
            if len({outcomes[position] for position in tied}) == 1:
                step += " Any choice gives the same answer."
            elif agrees:
                step += " Row order chose among them. Sharing their votes gives the same answer."
            self.steps.insert(-1, step)
        if not agrees:
            exact = all(distances[i] == ring.distance for ring in rings for i in ring.positions)
            cause = "Row order" if exact else "Rounding in the last digit of equal distances"
            sharing = f"The models let tied rows share their votes, which gives {short(shared)}."
            self.steps.insert(-1, f"{cause} decided the answer. {sharing}")

    def table(self) -> list[list[Any]]:
        """Return the neighbours and the runners-up, nearest first."""
        outcome = "label" if isinstance(self.model, KNNClassifier) else "target"
        table: list[list[Any]] = [["rank", "row", "distance", outcome, "neighbour"]]
        rows = [(i, ring.distance) for ring in self.ranking for i in ring.positions]
        rows = rows[: len(self.closest) + RUNNERS_UP_SHOWN]
        for rank, (i, distance) in enumerate(rows, 1):
            if rank <= MOST_NAMED or rank >= len(self.closest):
                share = self.shares.get(i, 0)
                say = "yes" if share == 1 else f"{short(share)} of a vote" if share else ""
                table.append([rank, self._named([i]), distance, self.model.outcomes_[i], say])
            elif rank == len(self.closest) - 1:
                table.append(["...", "", "", "", ""])
        if len(self.model.rows_) > len(rows):
            table.append(["...", f"{len(self.model.rows_) - len(rows):,} more", "", "", ""])
        return table

    def __repr__(self) -> str:
        return "\n".join([aligned(self.table()), "", *self.steps])

    def _repr_html_(self) -> str:
        return html_table(self.table()) + "".join(f"<p>{html_text(s)}</p>" for s in self.steps)

    def _first_ring_with(self, label: Any) -> Ring:
        labels = self.model.outcomes_
        return next(ring for ring in self.rings if label in [labels[i] for i in ring.positions])

    def _named(self, positions: list[int], most: int = 5) -> str:
        return listed([self.names[i] if self.names else f"row {i}" for i in positions], most)

    def _weighting(self) -> str:
        if self.model.weights == "uniform":
            return ""
        if self.rings[0].distance == 0:
            return ", among the rows at distance 0"
        return ", weighted by 1 / distance"


def _count(label: object, votes: object) -> str:
    return f"{label} {votes}" if isinstance(label, str) else f"{label} has {votes}"
