"""One prediction, step by step."""

from collections.abc import Sequence
from typing import Any

from knn_lesson import checks
from knn_lesson.distances import Distance, distance_function, distances_to, manhattan
from knn_lesson.knn import Row, k_closest, knn_dist
from knn_lesson.text import aligned, counted, in_full, listed, short
from knn_lesson.voting import WEIGHTS, decide, inverse_weights, tally

MOST_NEIGHBORS_SHOWN = 10
RUNNERS_UP_SHOWN = 3
MOST_TERMS_SHOWN = 6


class Explanation:
    """A prediction with its working. It prints as text, and shows as a table in a notebook."""

    def __init__(self, answer: Any, closest: list[int], table: list[list[str]], steps: list[str]):
        self.prediction = answer
        self.closest = closest
        self.table = table
        self.steps = steps

    def __repr__(self) -> str:
        return "\n".join([aligned(self.table), "", *self.steps])

    def _repr_html_(self) -> str:
        from html import escape

        def row(cells: list[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        rows = row(self.table[0], "th") + "".join(row(cells, "td") for cells in self.table[1:])
        steps = "".join(f"<p>{escape(step)}</p>" for step in self.steps)
        return f"<table>{rows}</table>{steps}"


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
    """Show how u is classified (give `labels`) or its number predicted (give `target`).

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
    regression = target is not None
    if names is None:
        names = getattr(train, "index", []) if hasattr(train, "iloc") else range(len(rows))
        names = [name if isinstance(name, str) else f"row {name}" for name in names]
    row_names = [short(name) for name in checks.labels(names, "names", len(rows))]

    measure = distance_function(distance)
    distances = distances_to(rows, query, measure)
    ranking = k_closest(distances, len(rows))
    closest = ranking[:k]
    votes = [outcomes[i] for i in closest]
    weigh_by = [distances[i] for i in closest] if weights == "distance" else None
    answer = decide(votes, weigh_by, regression)

    table = [["rank", "row", "distance", "target" if regression else "label", "neighbour"]]
    for rank, i in enumerate(ranking[: k + RUNNERS_UP_SHOWN], 1):
        if rank <= MOST_NEIGHBORS_SHOWN or rank >= k:
            cells = [rank, row_names[i], distances[i], outcomes[i], "yes" if rank <= k else ""]
            table.append([short(cell) for cell in cells])
        elif rank == k - 1:
            table.append(["...", "", "", "", ""])
    if len(rows) > k + RUNNERS_UP_SHOWN:
        table.append(["...", f"{len(rows) - k - RUNNERS_UP_SHOWN:,} more", "", "", ""])

    nearest = closest[0]
    working = _distance_working(rows[nearest], query, measure)
    steps = [
        f"Distance to {row_names[nearest]}: {working} = {short(distances[nearest])}",
        f"With k = {k}, the {'neighbour is' if k == 1 else 'neighbours are'} "
        f"{listed([row_names[i] for i in closest], MOST_NEIGHBORS_SHOWN)}.",
    ]
    tied = [i for i in ranking if distances[i] == distances[closest[-1]]]
    if tied[-1] != closest[-1]:
        mattered = _tie_mattered(votes, weigh_by, regression, tied, closest, outcomes)
        steps.append(
            f"Tie in distance: {listed([row_names[i] for i in tied], 5)} are equally far, and only "
            f"{counted(len(set(tied) & set(closest)), 'place')} remained. Earlier rows go first. "
            + ("That decided the answer." if mattered else "Any choice gives the same answer.")
        )
    if regression:
        steps.append(f"{_average_working(votes, weigh_by)} = {short(answer)}")
    else:
        steps += _vote_working(votes, weigh_by, [distances[i] for i in closest])
    steps.append(f"Prediction: {short(in_full(answer))}")
    return Explanation(answer, closest, table, steps)


def _distance_working(row: Row, u: Row, measure: Distance) -> str:
    differences = [f"{_operand(a)} - {_operand(b)}" for a, b in zip(row, u)]
    if measure is knn_dist:
        return f"sqrt({_added([f'({difference})^2' for difference in differences])})"
    if measure is manhattan:
        return _added([f"|{difference}|" for difference in differences])
    return f"distance([{listed(row, MOST_TERMS_SHOWN)}], [{listed(u, MOST_TERMS_SHOWN)}])"


def _average_working(values: list[float], weigh_by: list[float] | None) -> str:
    if weigh_by is None:
        return f"Average: ({_added([_operand(value) for value in values])}) / {len(values)}"
    weights = inverse_weights(weigh_by)
    products = [f"{short(weight)} * {_operand(value)}" for weight, value in zip(weights, values)]
    return f"Average, {_weighting(weigh_by)}: ({_added(products)}) / {short(sum(weights))}"


def _vote_working(votes: list[Any], weigh_by: list[float] | None, far: list[float]) -> list[str]:
    totals = tally(votes, inverse_weights(weigh_by) if weigh_by else None)
    ranked = sorted(totals, key=lambda label: -totals[label])
    heading = f"Vote, {_weighting(weigh_by)}" if weigh_by else "Vote"
    steps = [f"{heading}: {listed(f'{label} {short(totals[label])}' for label in ranked)}"]
    level = [label for label in ranked if totals[label] == totals[ranked[0]]]
    if len(level) > 1:
        reason = "it has the nearest member"
        if far[votes.index(level[0])] == far[votes.index(level[1])]:
            reason = "the nearest members tie in distance too, and its row is the earlier one"
        steps.append(f"Tie in the vote: {listed(level)}. {short(level[0])} wins because {reason}.")
    return steps


def _tie_mattered(
    votes: list[Any],
    weigh_by: list[float] | None,
    regression: bool,
    tied: list[int],
    closest: list[int],
    outcomes: list[Any],
) -> bool:
    """Tell whether filling the last places with other tied rows could change the answer."""
    candidates = [outcomes[i] for i in tied]
    if regression:
        return len(set(candidates)) > 1 and (not weigh_by or inverse_weights(weigh_by)[-1] > 0)
    places = len(set(tied) & set(closest))
    winner = decide(votes, weigh_by, regression)
    counts = tally(candidates, None)
    winner_last = sorted(candidates, key=lambda label: label == winner)
    for rival, count in counts.items():
        # The rival's best chance: its own rows first, and the winner's only if places remain.
        others = [label for label in winner_last[: places + int(count)] if label != rival]
        chosen = ([rival] * int(count) + others)[:places]
        if decide(votes[:-places] + chosen, weigh_by, regression) != winner:
            return True
    return False


def _weighting(distances: list[float]) -> str:
    return "among the rows at distance 0" if distances[0] == 0 else "weighted by 1 / distance"


def _operand(value: float) -> str:
    # Four digits would make 1000.1 - 1000.2 look like 1000 - 1000.
    text = in_full(round(value, 4)) if abs(value) >= 1 else short(value)
    return f"({text})" if value < 0 else text


def _added(terms: list[str]) -> str:
    return listed(terms, MOST_TERMS_SHOWN, between=" + ")
