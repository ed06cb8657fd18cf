"""From a table to training data: rows of features, and the outcome of each."""

from collections.abc import Sequence
from itertools import compress
from types import SimpleNamespace
from typing import Any

from knn_lesson.support.text import counted, listed
from knn_lesson.tables import Table
from knn_lesson.tables import features as rules
from knn_lesson.tables.summaries import summary_rows
from knn_lesson.tables.table import ROWS_SHOWN, preview


class Dataset(SimpleNamespace):
    """The rows of a table, ready to learn from. They are ordinary lists, and yours to change."""

    rows: list[list[Any]]
    outcomes: list[Any]  # each row's label or target
    features: list[str]  # what the values in a row are called
    predicted: str  # what the outcomes are called
    row_names: list[str] | None
    lines: list[int]  # where each row stands in the file
    unused: dict[str, str]  # the columns that were passed over, and why
    left_out: list[int]  # the lines of rows that were left out for their gaps
    with_gaps: list[str]  # the columns that have those gaps
    summaries: list[int]  # the lines of rows such as "Total", which are left out too

    def row_name(self, position: int) -> str:
        """Return a row's name, or else its line in the file."""
        name = self.row_names[position] if self.row_names else ""
        return name or f"line {self.lines[position]}"

    def __repr__(self) -> str:
        size = counted(len(self.rows), "row")
        return f"<Dataset of {size}: {self.predicted} from {listed(self.features)}>"

    def _repr_html_(self) -> str:
        first = [[*row, outcome] for row, outcome in zip(self.rows[:ROWS_SHOWN], self.outcomes)]
        return preview([*self.features, self.predicted], first, len(self.rows))


def training_data(
    table: Table,
    *,
    label: str | None = None,
    target: str | None = None,
    features: Sequence[str] | None = None,
    exclude: Sequence[str] | None = None,
    categorical: Sequence[str] | None = None,
    keep_gaps: bool = False,
) -> Dataset:
    """Split a table into features and the column to predict.

    Rows with gaps are left out. With `keep_gaps` they stay, and hold None for Preparer to fill.

    >>> from knn_lesson.bundled import bundled
    >>> from knn_lesson.tables import read_table
    >>> foods = training_data(read_table(bundled("data/foods.csv")), target="cost")
    >>> foods.rows[0], foods.unused
    ([10.0, 9.0, 0.0, 'fruit'], {'ingredient': 'row names'})
    """
    if not isinstance(table, Table):
        raise TypeError("training_data takes what read_table returns. A frame needs neither.")
    wanted = label if target is None else target
    if wanted is None or (label is not None and target is not None):
        raise TypeError("Give either label=... to classify or target=... to predict a number.")
    predicted = table.names[table.position(wanted)]
    exclude = rules.own_names(table, exclude, "exclude")
    categorical = rules.own_names(table, categorical, "categorical")
    table, summaries = without_summaries(table)

    if target is not None:
        outcomes = rules.read_targets(table, predicted)
    elif predicted in categorical:
        outcomes = table.categories(predicted, as_typed=True)
    else:
        outcomes = rules.read_labels(table, predicted)
    labels = outcomes if target is None else None
    chosen, unused = rules.choose_features(table, predicted, labels, features, exclude, categorical)
    columns = {}
    for name in chosen:
        columns[name] = rules.read_feature(table, name, name in categorical, len(chosen) > 1)
    return gathered(table, predicted, outcomes, columns, keep_gaps, unused, summaries)


def without_summaries(table: Table) -> tuple[Table, list[int]]:
    """Return the table without its totals and averages, and the lines on which they stood."""
    positions = summary_rows(table)
    return table.without(positions), [table.lines[position] for position in sorted(positions)]


def can_be_used(row: list[Any], keep_gaps: bool) -> bool:
    """Tell whether a row is complete or, if gaps may stay, has at least one known feature."""
    return None not in row or (keep_gaps and row.count(None) < len(row))


def gathered(
    table: Table,
    predicted: str,
    outcomes: list[Any],
    columns: dict[str, list[Any]],
    keep_gaps: bool,
    unused: dict[str, str],
    summaries: list[int],
) -> Dataset:
    """Turn columns into rows, and leave out those that lack too much."""
    rows = list(map(list, zip(*columns.values())))
    everything = {predicted: outcomes, **columns}
    gappy = {i for column in everything.values() for i, x in enumerate(column) if x is None}
    lost = [i for i in sorted(gappy) if outcomes[i] is None or not can_be_used(rows[i], keep_gaps)]
    kept = [True] * len(rows)
    for position in lost:
        kept[position] = False
    with_gaps = [name for name in everything if any(everything[name][i] is None for i in lost)]
    if not any(kept):
        cure = "" if keep_gaps else ", or use --missing fill"
        raise ValueError(
            f"{table.path}: no row is complete. Fill in the gaps in {listed(with_gaps)}{cure}."
        )
    names = rules.row_names(table, unused, set(everything))
    return Dataset(
        rows=list(compress(rows, kept)),
        outcomes=list(compress(outcomes, kept)),
        features=list(columns),
        predicted=predicted,
        row_names=names and list(compress(names, kept)),
        lines=list(compress(table.lines, kept)),
        unused=unused,
        left_out=[table.lines[position] for position in lost],
        with_gaps=with_gaps,
        summaries=summaries,
    )
