"""One prediction, step by step."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from knn_lesson import checks
from knn_lesson.distances import Distance, distance_function, distances_to, manhattan
from knn_lesson.knn import Row, k_closest, knn_dist
from knn_lesson.support.text import aligned, counted, html_table, html_text, in_full, listed, short
from knn_lesson.voting import ROUNDING, WEIGHTS, Ring, decide, leaders, nearest_rings, poll, tally

MOST_NEIGHBORS_SHOWN = 10
RUNNERS_UP_SHOWN = 3
MOST_TERMS_SHOWN = 6
MOST_RIVALS_TRIED = 30


class Explanation:
    """A prediction with its working. It prints as text, and shows as a table in a notebook."""

    def __init__(self, answer: Any, closest: list[int], table: list[list[Any]], steps: list[str]):
        self.prediction = answer
        self.closest = closest
        self.table = table
        self.steps = steps

    def __repr__(self) -> str:
        return "\n".join([aligned(self.table), "", *self.steps])

    def _repr_html_(self) -> str:
        return html_table(self.table) + "".join(f"<p>{html_text(s)}</p>" for s in self.steps)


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
) -> Explanation:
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
    checks.choice(weights, "weights", WEIGHTS)
    names = checks.row_names(train) if names is None else checks.labels(names, "names", len(rows))
    measure = distance_function(distance)
    case = Case(rows, outcomes, names, query, k, weights, measure, regression=target is not None)

    distances = distances_to(rows, query, measure)
    ranking = k_closest(distances, min(k + RUNNERS_UP_SHOWN, len(rows)))
    # The seven functions share nothing, so each row is a ring of its own.
    explanation = case.explained([Ring(distances[i], [i]) for i in ranking])
    *working, conclusion = explanation.steps
    ties = case.ties_settled_by_order(distances, explanation.prediction)
    explanation.steps = [*working, *ties, conclusion]
    return explanation


class Case(NamedTuple):
    """Everything that goes into one prediction."""

    rows: Sequence[Row]
    outcomes: list[Any]
    names: Sequence[object]
    query: Row
    k: int
    weights: str
    measure: Distance
    regression: bool

    def explained(self, ranking: list[Ring]) -> Explanation:
        """Return the working, given the nearest rings and a few runners-up."""
        rings = []
        votes: dict[int, float] = {}
        for distance, positions in ranking:
            if (places := self.k - len(votes)) > 0:
                rings.append(Ring(distance, sorted(positions)))
                votes.update(dict.fromkeys(sorted(positions), min(1.0, places / len(positions))))
        closest, last = list(votes), rings[-1].positions
        answer = self._answer(rings)

        nearest = _distance_working(self.rows[closest[0]], self.query, self.measure)
        steps = [
            f"Distance to {self._named(closest[:1])}: {nearest} = {short(rings[0].distance)}",
            f"With k = {self.k}, the {'neighbours are' if closest[1:] else 'neighbour is'} "
            f"{self._named(closest, MOST_NEIGHBORS_SHOWN)}.",
        ]
        if len(closest) > self.k:
            left = counted(self.k - len(closest) + len(last), "vote").removeprefix("1 ")
            steps.append(
                f"Tie in distance: {self._named(last)} are equally far, so these {len(last):,} "
                f"share the last {left}: {short(votes[last[0]])} each."
            )
            if not self.regression:
                counts = Counter(self.outcomes[i] for i in last).most_common()
                steps.append(f"Their labels: {listed(_count(y, n) for y, n in counts)}")
        steps += self._average(rings, votes) if self.regression else self._vote(rings)
        steps.append(f"Prediction: {short(in_full(answer))}")
        return Explanation(answer, closest, self._table(ranking, votes), steps)

    def ties_settled_by_order(self, distances: list[float], answer: Any) -> list[str]:
        """Say whether the seven functions' answer hangs on row order, or on rounding."""
        rings = nearest_rings(dict(enumerate(distances)), self.k)
        tied = sorted(rings[-1].positions)
        places = self.k - sum(len(ring.positions) for ring in rings[:-1])
        shared = self._answer(rings)
        mattered = any(not self._same(other, answer) for other in [shared, *self._rivals(rings)])

        steps = []
        if len(tied) > places:
            steps.append(
                f"Tie in distance: {self._named(tied)} are equally far, and only "
                f"{counted(places, 'place')} remained."
                + ("" if mattered else " Any choice gives the same answer.")
            )
        if mattered:
            exact = all(distances[i] == ring.distance for ring in rings for i in ring.positions)
            cause = "Row order" if exact else "Rounding in the last digit of equal distances"
            steps.append(
                f"{cause} decided the answer. The models let tied rows share their votes, which "
                f"gives {short(shared)}."
            )
        return steps

    def _rivals(self, rings: list[Ring]) -> list[Any]:
        """Return the answers that come of putting each ring's rows in the most telling orders."""
        outcome = {i: self.outcomes[i] for ring in rings for i in ring.positions}
        orders: list[dict[int, Any]]
        if self.regression:  # the lowest targets first, or the highest
            orders = [outcome, {i: -outcome[i] for i in outcome}]
        else:  # a label's best chance: its own rows first, and the favourite's last
            favourite = self._answer(rings)
            orders = [
                {i: (outcome[i] != label, outcome[i] == favourite) for i in outcome}
                for label, _ in Counter(outcome.values()).most_common(MOST_RIVALS_TRIED)
            ]
        answers = []
        for order in orders:
            ranking = [
                Ring(d, [i]) for d, tied in rings for i in sorted(tied, key=order.__getitem__)
            ]
            answers.append(self._answer(ranking[: self.k]))
        return answers

    def _answer(self, rings: list[Ring]) -> Any:
        ballots, weights = poll(rings, self.outcomes, self.k, self.weights, self.regression)
        return decide(ballots, weights, self.regression)

    def _same(self, one: Any, other: Any) -> bool:
        return math.isclose(one, other, rel_tol=ROUNDING) if self.regression else bool(one == other)

    def _named(self, positions: list[int], most: int = 5) -> str:
        names = [self.names[i] if self.names else f"row {i}" for i in positions]
        return listed(names, most)

    def _table(self, ranking: list[Ring], votes: dict[int, float]) -> list[list[Any]]:
        rows = [(i, distance) for distance, positions in ranking for i in sorted(positions)]
        rows = rows[: len(votes) + RUNNERS_UP_SHOWN]
        outcome = "target" if self.regression else "label"
        table: list[list[Any]] = [["rank", "row", "distance", outcome, "neighbour"]]
        for rank, (i, distance) in enumerate(rows, 1):
            if rank <= MOST_NEIGHBORS_SHOWN or rank >= len(votes):
                vote = votes.get(i, 0)
                say = "yes" if vote == 1 else f"{short(vote)} of a vote" if vote else ""
                table.append([rank, self._named([i]), distance, self.outcomes[i], say])
            elif rank == len(votes) - 1:
                table.append(["...", "", "", "", ""])
        if len(self.rows) > len(rows):
            table.append(["...", f"{len(self.rows) - len(rows):,} more", "", "", ""])
        return table

    def _average(self, rings: list[Ring], votes: dict[int, float]) -> list[str]:
        _, weights = poll(rings, self.outcomes, self.k, self.weights, regression=True)
        terms = []
        for rank, (i, vote) in enumerate(votes.items()):
            weight = vote * weights[min(rank, self.k - 1)]  # beyond k, all share the last place
            is_whole = vote == 1 and self.weights == "uniform"
            terms.append(("" if is_whole else f"{short(weight)} * ") + _operand(self.outcomes[i]))
        result = f"({_added(terms)}) / {short(sum(weights))} = {short(self._answer(rings))}"
        return [f"Average{self._weighting(rings)}: {result}"]

    def _vote(self, rings: list[Ring]) -> list[str]:
        totals = tally(*poll(rings, self.outcomes, self.k, self.weights, regression=False))
        ranked = sorted(totals, key=lambda label: -totals[label])
        counts = listed(_count(label, short(totals[label])) for label in ranked)
        steps = [f"Vote{self._weighting(rings)}: {counts}"]
        if len(level := leaders(totals)) > 1:
            first, second = (
                next(ring for ring in rings if any(self.outcomes[i] == x for i in ring.positions))
                for x in level[:2]
            )
            reason = "it has the nearest member"
            if first is second:
                reason = "the nearest members tie in distance too, and it sorts first"
            elif first.distance == second.distance:
                reason = "the nearest members tie in distance too, and its row is the earlier one"
            steps.append(
                f"Tie in the vote: {listed(level)}. {short(level[0])} wins because {reason}."
            )
        return steps

    def _weighting(self, rings: list[Ring]) -> str:
        if self.weights == "uniform":
            return ""
        return (
            ", weighted by 1 / distance" if rings[0].distance else ", among the rows at distance 0"
        )


def _count(label: object, votes: object) -> str:
    return f"{label} {votes}" if isinstance(label, str) else f"{label} has {votes}"


def _distance_working(row: Row, u: Row, measure: Distance) -> str:
    pairs = list(zip(row, u))
    if len(pairs) > MOST_TERMS_SHOWN:  # not all will be shown, so put the zeros last
        pairs.sort(key=lambda pair: pair[0] == pair[1])
    differences = []
    for a, b in pairs:
        in_short = a == b or _operand(a) != _operand(b)  # or else 1 - 1 would not come to 0
        differences.append(f"{_operand(a, in_short)} - {_operand(b, in_short)}")
    if measure is knn_dist:
        return f"sqrt({_added([f'({difference})^2' for difference in differences])})"
    if measure is manhattan:
        return _added([f"|{difference}|" for difference in differences])
    return f"distance([{listed(row, MOST_TERMS_SHOWN)}], [{listed(u, MOST_TERMS_SHOWN)}])"


def _operand(value: float, in_short: bool = True) -> str:
    # Four digits would make 1000.1 - 1000.2 look like 1000 - 1000.
    text = in_full(round(value, 4)) if abs(value) >= 1 else short(value)
    if not in_short:
        text = in_full(value)
    return f"({text})" if value < 0 else text


def _added(terms: list[str]) -> str:
    return listed(terms, MOST_TERMS_SHOWN, between=" + ")
