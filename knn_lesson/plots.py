"""Pictures of kNN. Each function returns its axes, and those that draw one picture accept `ax`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from itertools import cycle, groupby
from typing import TYPE_CHECKING, Any

from knn_lesson import checks
from knn_lesson.drawing import has_display, in_a_notebook, new_axes, pyplot
from knn_lesson.folds import pick
from knn_lesson.knn import Row, k_closest, knn_neighbors
from knn_lesson.models import KNNRegressor
from knn_lesson.preparation import SCALES
from knn_lesson.support import shapes
from knn_lesson.support.columns import no_categories
from knn_lesson.support.shapes import COLOURS, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from knn_lesson.evaluation import Evaluation

MOST_TICKS = 12
UNNAMED = ("feature 0", "feature 1")
SCALE_TITLES = {"none": "not scaled", "zscore": "z-scores", "minmax": "min-max"}


def plot_neighbors(
    train: Sequence[Row],
    labels: Sequence[Any],
    u: Row,
    k: int,
    *,
    names: Sequence[object] | None = None,
    features: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the query with a line to each of its neighbours, on the first two features."""
    rows, query = checks.table_and_query(train, u)
    labels = checks.labels(labels, "labels", len(rows))
    if len(query) < 2:
        raise ValueError("This picture needs two features. For one, use plot_regression.")
    closest = k_closest(knn_neighbors(rows, query), k)

    has_room = ax is None
    ax = new_axes(ax)
    shapes.draw_classes(ax, rows, labels)
    shapes.draw_names(ax, rows, None if names is None else checks.labels(names, "names", len(rows)))
    shapes.draw_query(ax, query, pick(rows, closest))
    shapes.label_axes(ax, features, checks.column_names(train) or UNNAMED)
    shapes.draw_legend(ax, beside=has_room)
    ax.set_title(neighbors_title(k, len(query)))
    return ax


def neighbors_title(k: int, features: int) -> str:
    """Return a title that owns up to the features that a flat picture leaves out."""
    hidden = f"\n(found with all {features} features, of which 2 are drawn)" if features > 2 else ""
    return f"The nearest neighbours, k = {k}{hidden}"


def plot_regions(
    train: Sequence[Row],
    labels: Sequence[Any],
    ks: Sequence[int] = (1, 5, 15),
    *,
    scales: Sequence[str] = ("none", "zscore"),
    features: Sequence[str] | None = None,
) -> list[list[Axes]]:
    """Colour the plane of two features by the prediction: a row per scaling, a column per k."""
    no_categories(train, "train")
    rows = checks.table(train, "train")
    labels = checks.labels(labels, "labels", len(rows))
    ks = [checks.k_within(k, len(rows)) for k in checks.as_list(ks, "ks")]
    if len(rows[0]) != 2:
        raise ValueError(f"Regions need exactly 2 features, but each row has {len(rows[0])}.")
    for scale in checks.as_list(scales, "scales"):
        checks.choice(scale, "scale", SCALES)

    size = (3.4 * len(ks) + 1.5, 3.2 * len(scales))
    _, grid = pyplot().subplots(
        len(scales), len(ks), figsize=size, layout="constrained", squeeze=False
    )
    for scale, strip in zip(scales, grid):
        plane = shapes.survey(rows, labels, ks, scale)
        for k, ax in zip(ks, strip):
            shapes.draw_regions(ax, plane, labels, k)
            shapes.draw_boundaries(ax, plane, k)
            shapes.draw_classes(ax, rows, labels, size=18)
            shapes.label_axes(ax, features, checks.column_names(train) or UNNAMED)
            ax.set_title(f"k = {k}, {SCALE_TITLES[scale]}")
    shapes.draw_legend(grid[0][-1])
    return [list(strip) for strip in grid]


def plot_scores(result: Evaluation, *, ax: Axes | None = None) -> Axes:
    """Draw the score against k: on the training rows, and on the held-out ones."""
    if not hasattr(result, "training_scores"):
        raise TypeError("plot_scores takes the whole result of evaluate.")
    ax = new_axes(ax)
    ks = list(result.scores)
    ax.plot(ks, list(result.training_scores().values()), "s--", color=COLOURS[1], label="training")
    ax.plot(ks, list(result.scores.values()), "o-", color=COLOURS[0], label="held out")
    errors = [result.standard_errors[k] or 0 for k in ks]
    ax.errorbar(ks, list(result.scores.values()), errors, fmt="none", color=COLOURS[0], alpha=0.4)
    ax.axvline(result.best_k, color="0.5", linestyle=":", label=f"best k = {result.best_k}")
    if len(ks) <= MOST_TICKS < ks[-1] - ks[0]:  # such as 1, 3, 9, 99: give the small ones room
        ax.set_xscale("log")
        ax.set_xticks(ks, [str(k) for k in ks])
        ax.minorticks_off()
    else:
        ax.locator_params(axis="x", integer=True, min_n_ticks=1)
    metric = "RMSE (lower is better)" if result.metric.name == "rmse" else result.metric.title
    ax.set(xlabel="k", ylabel=literal(metric), title="The score against k, with standard errors")
    ax.legend()
    return ax


def plot_regression(
    train: Sequence[Row],
    target: Sequence[float],
    ks: Sequence[int] = (1, 5, 15),
    *,
    features: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the prediction along a single feature, for each k. `features` names both axes."""
    rows = checks.table(train, "train")
    if len(rows[0]) != 1:
        raise ValueError(f"A curve needs exactly 1 feature, but each row has {len(rows[0])}.")
    models = [KNNRegressor(k).fit(rows, target) for k in checks.as_list(ks, "ks")]
    xs = [row[0] for row in rows]
    low, high = min(xs), max(xs)
    along = [low + (high - low) * step / 400 for step in range(401)]

    ax = new_axes(ax)
    ax.scatter(xs, models[0].outcomes_, 20, "0.45", label="training rows", zorder=3)
    for model, colour, dashes in zip(models, cycle(COLOURS), cycle(["-", "--", "-.", ":"])):
        curve = model.predict([[x] for x in along])
        ax.plot(along, curve, dashes, color=colour, linewidth=2, label=f"k = {model.k}")
    named = [*checks.column_names(train), "feature"][0], getattr(target, "name", None) or "target"
    shapes.label_axes(ax, features, named)
    ax.set_title("The prediction as k grows")
    ax.legend()
    return ax


def plot_kernel(
    matrix: Sequence[Row], *, names: Sequence[object] | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a kernel matrix. The brighter a cell, the more alike its two examples.

    A run of examples with one name, such as their class, is labelled once.
    """
    ax = new_axes(ax)
    image = ax.imshow(matrix, cmap="viridis")
    ax.figure.colorbar(image, ax=ax, label="K(x, y)")
    if names is not None:
        names = checks.labels(names, "names", len(matrix))
        runs = [list(run) for _, run in groupby(range(len(names)), names.__getitem__)]
        if len(runs) <= shapes.MOST_NAMES:
            middles = [(run[0] + run[-1]) / 2 for run in runs]
            ticks = [literal(names[run[0]]) for run in runs]
            ax.set_xticks(middles, ticks, rotation=90 if len(runs) > 4 else 0)
            ax.set_yticks(middles, ticks)
    ax.set(xlabel="example y", ylabel="example x", title="The kernel matrix")
    return ax


def show() -> None:
    """Show the pictures drawn so far. Without a display, save them and say where."""
    from tempfile import NamedTemporaryFile

    plt = pyplot()
    if has_display():
        plt.show()
        return
    for number in plt.get_fignums():
        with NamedTemporaryFile(prefix="knn-lesson-", suffix=".png", delete=False) as file:
            plt.figure(number).savefig(file)
        if in_a_notebook():  # whose kernel has not told matplotlib about itself
            page = sys.modules["IPython.display"]
            page.display(page.Image(filename=file.name))
        else:
            print(f"\nThere is no display, so the picture is saved as {file.name}")
    plt.close("all")
