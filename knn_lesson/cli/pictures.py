"""The --plot option of predict and evaluate."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from knn_lesson import drawing
from knn_lesson.cli.modelling import gaps_filled
from knn_lesson.cli.saving import check_destination, draft_of
from knn_lesson.dataset import Dataset
from knn_lesson.folds import pick
from knn_lesson.models import KNNModel, KNNRegressor
from knn_lesson.plots import neighbors_title
from knn_lesson.support import shapes
from knn_lesson.support.columns import holds_words

FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
MOST_QUERIES = 20
MOST_CLASSES = 70  # then colours and markers would repeat


def check_picture(path: str, inputs: list[str]) -> None:
    """Find out before the work starts whether the picture can be saved."""
    check_destination(path, inputs)
    if Path(path).suffix.lower() not in FORMATS:
        raise ValueError(f"{path}: a picture's name must end in {' or '.join(FORMATS)}.")
    drawing.pyplot().switch_backend("agg")


@contextmanager
def picture_saved_as(path: str) -> Iterator[Any]:
    """Give axes to draw on, and then save them."""
    ax: Any = drawing.new_axes(None)
    try:
        yield ax
        with draft_of(path) as draft:
            ax.figure.savefig(draft, format=Path(path).suffix[1:], dpi=120)
    finally:
        drawing.pyplot().close(ax.figure)


def draw_predictions(
    ax: Any,
    data: Dataset,
    rows: Sequence[Sequence[Any]],
    answers: Sequence[Any],
    closest: list[list[int]],
    model: KNNModel,
) -> None:
    """Draw queries and their neighbours in the table's own units."""
    regression, k = isinstance(model, KNNRegressor), model.k
    queries = [[*row, answer] for row, answer in zip(gaps_filled(rows, data), answers)]
    names = [*data.features, data.predicted]
    columns = [*zip(*gaps_filled(data.rows, data)), data.outcomes]
    numbers_first = sorted(range(len(data.features)), key=lambda j: holds_words(columns[j]))
    shown = [*numbers_first, len(data.features)][:2]  # a lone feature is drawn against the answer
    points = list(zip(*pick(columns, shown)))

    if regression:
        shapes.draw_targets(ax, points, data.outcomes, data.predicted)
    elif len(set(data.outcomes)) > MOST_CLASSES:
        raise ValueError(f"A picture can tell at most {MOST_CLASSES} classes apart.")
    else:
        shapes.draw_classes(ax, points, data.outcomes)
    shapes.draw_names(ax, points, data.row_names)
    for query, neighbors in zip(queries, closest):
        shapes.draw_query(ax, pick(query, shown), pick(points, neighbors))
    shapes.label_axes(ax, pick(names, shown))
    shapes.draw_legend(ax, beside=not regression)  # there, the colour bar has that place
    title = neighbors_title(k, len(data.features)) if closest else "No complete query"
    ax.set_title(
        title + (f"\n(the first {len(closest)} queries)" if queries[len(closest) :] else "")
    )
