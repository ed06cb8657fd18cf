"""A pencil-and-paper question, and its key, as Markdown."""

import random
from functools import cache
from itertools import combinations_with_replacement, pairwise
from typing import Any, NamedTuple

from knn_lesson.explain import Explanation, explain
from knn_lesson.knn import knn_dist, knn_neighbors
from knn_lesson.preparation import SCALES, Preparer
from knn_lesson.support.arithmetic import distance_working
from knn_lesson.support.text import listed, short

NAMES = "ABCDEF"
# Whether k changes the answer, and whether scaling does. With two classes, one pattern is guessed.
PATTERNS = [(True, True), (True, False), (False, True)]
SCALINGS = {
    "minmax": "Scale each feature from 0 to 1 (min-max), using only the rows of the table.",
    "zscore": "Turn each feature into z-scores, using only the rows of the table. For the "
    "standard deviation, divide by n - 1.",
}


class Story(NamedTuple):
    """What the numbers stand for. The second feature is in much larger units than the first."""

    thing: str
    features: tuple[str, str]
    label: str
    classes: tuple[str, str]  # for low values, and for high ones
    target: str


STORIES = [
    Story("fruit", ("girth (cm)", "mass (g)"), "kind", ("lime", "orange"), "price (cents)"),
    Story("fish", ("length (cm)", "mass (g)"), "species", ("roach", "perch"), "age (months)"),
    Story("walk", ("length (km)", "climb (m)"), "grade", ("easy", "hard"), "effort (points)"),
    Story("tree", ("age (years)", "height (cm)"), "crop", ("light", "heavy"), "yield (kg)"),
]


class Question(NamedTuple):
    """Six rows, and a query."""

    story: Story
    rows: list[list[float]]
    outcomes: list[Any]
    query: list[float]
    regression: bool
    scale: str

    def scaled(self) -> "Question":
        """Return the same question in scaled units."""
        *rows, query = Preparer(self.scale).fit(self.rows).transform([*self.rows, self.query])
        return self._replace(rows=rows, query=query)

    def working(self, k: int) -> Explanation:
        """Explain the answer for this k."""
        outcomes: dict[str, Any] = {"target" if self.regression else "labels": self.outcomes}
        return explain(self.rows, self.query, k, names=list(NAMES), **outcomes)


def make_question(seed: int, variant: int, regression: bool, scale: str) -> Question:
    """Draw questions until one is worth asking. The same arguments give the same question."""
    generator = random.Random(f"{seed} {variant}")
    changes = (True, True) if regression else generator.choice(PATTERNS)
    while not _is_telling(question := _draw(generator, regression, scale), changes):
        pass
    return question


def _draw(generator: random.Random, regression: bool, scale: str) -> Question:
    story = generator.choice(STORIES)
    small, large = (generator.sample(generator.choice(_friendly(scale)), 6) for _ in range(2))
    start = generator.randint(2, 6), generator.choice([50, 100, 150])
    *rows, query = (
        [float(start[0] + a), float(start[1] + 10 * b)]
        for a, b in [*zip(small, large), [generator.randint(0, max(c)) for c in (small, large)]]
    )
    # The outcome grows with both features, give or take some noise.
    sizes = [a + b + generator.randint(0, 6) for a, b in zip(small, large)]
    outcomes: list[Any] = [story.classes[size > sorted(sizes)[2]] for size in sizes]
    if regression:
        outcomes = [3 * (size + 4) for size in sizes]  # so that three of them average neatly
    return Question(story, rows, outcomes, query, regression, scale)


@cache
def _friendly(scale: str) -> list[tuple[int, ...]]:
    """Return the columns of six small whole numbers that scale to tenths, halves or quarters."""
    found: list[tuple[int, ...]] = []
    for rest in combinations_with_replacement(range(13), 5):
        column = (0, *rest)
        if len(set(column)) >= 4 and (scale == "zscore" or column[-1] == 10):
            centre, spread = SCALES[scale](column)
            if centre % 1 == 0 and spread in (2, 4, 10):
                found.append(column)
    return found


def _is_telling(question: Question, changes: tuple[bool, bool]) -> bool:
    """Tell whether the answers follow a pattern, with no two distances even close."""
    scaled = question.scaled()
    for version in (question, scaled):
        distances = sorted([0.0, *knn_neighbors(version.rows, version.query)])
        if any(farther - nearer < 0.02 for nearer, farther in pairwise(distances)):
            return False
    one, three, three_scaled = question.working(1), question.working(3), scaled.working(3)
    found = one.prediction != three.prediction, three.prediction != three_scaled.prediction
    return found == changes and set(three.closest) != set(three_scaled.closest)


def sheet(question: Question, title: str) -> str:
    """Return the question as the student gets it."""
    story, (first, second) = question.story, question.story.features
    predicted = story.target if question.regression else story.label
    table = [[name, *row, y] for name, row, y in zip(NAMES, question.rows, question.outcomes)]
    return f"""\
# {title}

{_markdown([[story.thing, first, second, predicted], *table, ["new", *question.query, "?"]])}

Predict the {predicted} of the new {story.thing} from its nearest neighbours. Use Euclidean \
distance, and give distances to two decimals.

1. Work out the distance from the new {story.thing} to each of A to F, without scaling.
2. What is the prediction with k = 1? And with k = 3?
3. {SCALINGS[question.scale]} Scale the new {story.thing} in the same way.
4. Work out the distances again. What is the prediction now, with k = 3?
5. Why did scaling change the neighbours? Which prediction would you trust more?
"""


def key(question: Question) -> str:
    """Return the full working."""
    story, scaled = question.story, question.scaled()
    figures = [
        f"- {feature}: {_scale_working(column, question.scale)}"
        for feature, column in zip(story.features, zip(*question.rows))
    ]
    table = [[name, *row] for name, row in zip([*NAMES, "new"], [*scaled.rows, scaled.query])]
    before, after = (sorted(NAMES[i] for i in q.working(3).closest) for q in (question, scaled))
    parts = [
        "## Key",
        "### 1. Distances, not scaled",
        _distances(question),
        "### 2. Predictions",
        _steps(question.working(1)),
        _steps(question.working(3)),
        "### 3. Scaling",
        "\n".join(figures),
        _markdown([[story.thing, *story.features], *table]),
        "### 4. Distances and prediction, scaled",
        _distances(scaled),
        _steps(scaled.working(3)),
        "### 5. Why",
        f"Unscaled, {story.features[1]} has much larger differences than {story.features[0]}, so "
        f"it all but chooses the neighbours alone: {listed(before)}. Scaled, both features have a "
        f"say, and the neighbours are {listed(after)}. Trust the scaled prediction more, because "
        "it does not depend on the units.",
    ]
    return "\n\n".join(parts) + "\n"


def _scale_working(column: tuple[float, ...], scale: str) -> str:
    centre, spread = map(short, SCALES[scale](column))
    figures = f"smallest {centre}, largest {short(max(column))}, range {spread}"
    if scale == "zscore":
        squares = [(value - float(centre)) ** 2 for value in column]
        figures = (
            f"mean `{short(sum(column))} / 6 = {centre}`, standard deviation "
            f"`sqrt(({listed(squares, between=' + ')}) / 5) = {spread}`"
        )
    return f"{figures}. A value x becomes `(x - {centre}) / {spread}`."


def _distances(question: Question) -> str:
    lines = []
    for name, row, distance in zip(
        NAMES, question.rows, knn_neighbors(question.rows, question.query)
    ):
        arithmetic = distance_working(row, question.query, knn_dist)
        lines.append(f"- {name}: `{arithmetic} = {distance:.2f}`")
    return "\n".join(lines)


def _steps(working: Explanation) -> str:
    neighbours, combined, prediction = working.steps[1:]
    return f"{neighbours} {combined}. **{prediction}**"


def _markdown(table: list[list[Any]]) -> str:
    header, *rows = (f"| {' | '.join(map(short, row))} |" for row in table)
    return "\n".join([header, "|---" * len(table[0]) + "|", *rows])
