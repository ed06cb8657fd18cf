"""The pieces that pictures are made of."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Any, NamedTuple

from knn_lesson.checks import as_list
from knn_lesson.encoding import categories_of
from knn_lesson.knn import Row
from knn_lesson.models import KNNClassifier
from knn_lesson.preparation import preparer_for
from knn_lesson.support.text import short

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442"]
MARKERS = "os^DvPX<>h"
MOST_NAMES = 40
MOST_LEGEND_ENTRIES = 20
GRID = 80  # cells along each side of a picture of regions


def literal(value: object) -> str:
    """Keep matplotlib from reading text between dollar signs as a formula."""
    return short(value).replace("$", r"\$")


def label_axes(ax: Axes, features: Sequence[str] | None, usual: Sequence[str] = ()) -> None:
    """Name both axes. Where no name was given, the usual one serves."""
    names = [] if features is None else as_list(features, "features")
    names += usual[len(names) :]
    ax.set(xlabel=literal(names[0]), ylabel=literal(names[1]))


def draw_classes(ax: Axes, points: Sequence[Any], labels: Sequence[Any], size: int = 45) -> None:
    """Draw each class in a colour and a marker of its own."""
    members: dict[Any, list[Any]] = {label: [] for label in categories_of(labels)}
    for point, label in zip(points, labels):
        members[label].append(point)
    for (label, group), colour, marker in zip(members.items(), cycle(COLOURS), cycle(MARKERS)):
        style: dict[str, Any] = {"edgecolors": "white", "linewidths": 0.5, "zorder": 2}
        # The space keeps a label that starts with _ from being hidden.
        ax.scatter(*_xy(group), size, colour, marker=marker, label=f" {literal(label)}", **style)


def draw_targets(ax: Axes, points: Sequence[Any], target: Sequence[float], name: str) -> None:
    """Draw rows coloured by their target."""
    dots = ax.scatter(*_xy(points), 45, target, cmap="viridis", zorder=2)
    ax.figure.colorbar(dots, ax=ax, label=literal(name))


def draw_names(ax: Axes, points: Sequence[Any], names: Sequence[object] | None) -> None:
    """Write each row's name beside it, unless there are too many to read."""
    if names is None or len(points) > MOST_NAMES:
        return
    at: dict[tuple[Any, Any], list[str]] = {}
    for point, name in zip(zip(*_xy(points)), names):
        at.setdefault(point, []).append(literal(name))
    ax.margins(0.08)
    for point, together in at.items():
        ax.annotate(
            ", ".join(together), point, (0, 8), textcoords="offset points", ha="center", size=9
        )


def draw_query(ax: Axes, query: Any, neighbors: Sequence[Any]) -> list[Artist]:
    """Draw a query as a star, with a line to each neighbour."""
    ends = [end for neighbor in neighbors for end in (query, neighbor)]
    return [
        *ax.plot(*_xy(ends), color="0.3", linewidth=1, zorder=1),
        ax.scatter(*_xy(neighbors), 140, facecolors="none", edgecolors="0.3", zorder=3),
        ax.scatter(*_xy([query]), 220, "black", marker="*", label=" query", zorder=4),
    ]


def draw_legend(ax: Axes, beside: bool = True) -> None:
    """Give the axes a legend: beside them, where it hides nothing, or else in their best corner."""
    marks, labels = ax.get_legend_handles_labels()
    entries = dict(zip(labels, marks))  # several queries share one entry
    if len(entries) <= MOST_LEGEND_ENTRIES:
        place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1)} if beside else {}
        ax.legend(list(entries.values()), list(entries), **place)


class Plane(NamedTuple):
    """A grid of queries that covers two features, and their predictions for each k."""

    extent: tuple[float, float, float, float]
    predictions: dict[int, Sequence[Any]]


def survey(points: Sequence[Row], labels: Sequence[Any], ks: Sequence[int], scale: str) -> Plane:
    """Predict the middle of every cell."""
    (left, right), (bottom, top) = map(_span, zip(*points))
    steps = [(i + 0.5) / GRID for i in range(GRID)]
    cells = [[left + (right - left) * x, bottom + (top - bottom) * y] for y in steps for x in steps]

    preparer = preparer_for("euclidean", scale, "onehot")
    model = KNNClassifier(max(ks)).fit(preparer.fit_transform(points), labels)
    answers = model.predict_each_k(preparer.transform(cells), ks)
    return Plane((left, right, bottom, top), dict(zip(ks, zip(*answers))))


def draw_regions(ax: Axes, plane: Plane, labels: Sequence[Any], k: int) -> Artist:
    """Tint each cell with the colour of the class that is predicted there."""
    from matplotlib.colors import to_rgba

    tint = {label: to_rgba(c, 0.25) for label, c in zip(categories_of(labels), cycle(COLOURS))}
    cells = [tint[label] for label in plane.predictions[k]]
    image = [cells[start : start + GRID] for start in range(0, len(cells), GRID)]
    regions = ax.imshow(image, extent=plane.extent, origin="lower", aspect="auto", zorder=0)
    regions.set_mouseover(False)  # or the toolbar would show the tint's numbers
    return regions


def draw_boundaries(ax: Axes, plane: Plane, k: int) -> None:
    """Outline the region of each class."""
    answers = plane.predictions[k]
    rows = [answers[start : start + GRID] for start in range(0, len(answers), GRID)]
    for label in set(answers):
        inside = [[float(answer == label) for answer in row] for row in rows]
        ax.contour(inside, [0.5], extent=plane.extent, origin="lower", colors="0.4", linewidths=0.5)


def _span(column: Sequence[float]) -> tuple[float, float]:
    margin = (max(column) - min(column)) * 0.08 or 1.0
    return min(column) - margin, max(column) + margin


def _xy(points: Sequence[Any]) -> tuple[list[Any], list[Any]]:
    """Return the first two features as columns. A category becomes a tick on its axis."""
    xs, ys = ([literal(p[j]) if isinstance(p[j], str) else p[j] for p in points] for j in (0, 1))
    return xs, ys
