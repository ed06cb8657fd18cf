"""Work on a table a part at a time, so that one of 100 MB fits in 2 GB of memory."""

from typing import Any

from knn_lesson import checks
from knn_lesson.distances import Distance
from knn_lesson.fast.cosine import search_for
from knn_lesson.preparation import Preparer, prepare
from knn_lesson.support.columns import columns_of
from knn_lesson.voting import Ring

CELLS_AT_ONCE = 500_000
CELLS_SEARCHED_AT_ONCE = 10_000_000
CELLS_PER_ROW = 12  # what a search spends on a row, besides its cells
SPARE_NEIGHBORS = 10  # an explanation also shows some runners-up


def prepare_in_place(rows: list[Any], preparer: Preparer, names: list[str]) -> None:
    """Fit the preparer, and put each prepared row in the place of the original."""
    columns = columns_of(rows, "rows")
    recipes = preparer.fit_columns(columns, names)
    step = 1 + CELLS_AT_ONCE // len(columns)
    if len(rows) <= step:
        rows[:] = prepare(columns, recipes)
        return
    del columns
    for start in range(0, len(rows), step):
        part = prepare(columns_of(rows[start : start + step], "rows", preparer.samples_), recipes)
        shared: dict[float, float] = {}  # equal floats become one
        rows[start : start + step] = [checks.Point(map(shared.setdefault, x, x)) for x in part]


def rows_that_matter(
    rows: list[checks.Point], queries: list[checks.Point], k: int, measure: Distance
) -> list[int] | range:
    """Return the positions of some rows, among them every query's neighbours."""
    step = 1 + CELLS_SEARCHED_AT_ONCE // (len(rows[0]) + CELLS_PER_ROW)
    k += SPARE_NEIGHBORS
    if len(rows) <= step or not 0 < len(queries) * k < step:
        return range(len(rows))  # few enough already, or nearly all would matter
    near: set[int] = set()

    def keep(rings: list[Ring], k: int) -> None:
        near.update(start + position for ring in rings for position in ring.positions)

    for start in range(0, len(rows), step):
        part = rows[start : start + step]
        search_for(part, measure).for_each(queries, min(k, len(part)), keep)
    return sorted(near)
