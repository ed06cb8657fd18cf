"""From a table to training data: which columns are features, and which rows are complete."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from knn_lesson import cells
from knn_lesson.folds import pick
from knn_lesson.tables import Table
from knn_lesson.text import listed

ID_NAME = r"(?i:(.*[\W_])?id|id[\W_].*|row.?(names?|id)|unnamed: 0|\.\.\.1)|.*[a-z](Id|ID)"
COUNTER_NAME = r"(?i)#|(.*[\W_])?(index|no\.?|nr\.?)|row|number|obs|case|sample|student|subject"
DATE_NAME = r"(?i)(.*[\W_])?(date|timestamp)|date[\W_].*"


class Dataset(NamedTuple):
    """The complete rows of a table, ready to learn from."""

    predicted: str
    outcomes: list[Any]
    features: list[str]
    columns: list[list[Any]]
    row_names: Sequence[str] | None
    lines: list[int]
    unused: dict[str, str]  # columns that were passed over, and why
    left_out: list[int]  # the lines of rows that have a missing value

    @property
    def rows(self) -> list[list[Any]]:
        """The features, row by row."""
        return [list(row) for row in zip(*self.columns)]

    def row_name(self, position: int) -> str:
        """Return a row's name, or else its line in the file."""
        name = self.row_names[position] if self.row_names else ""
        return name or f"line {self.lines[position]}"


def training_data(
    table: Table,
    *,
    label: str | None = None,
    target: str | None = None,
    features: Sequence[str] | None = None,
) -> Dataset:
    """Split a table into features and the column to predict, and leave out rows with gaps.

    >>> from knn_lesson.bundled import bundled
    >>> from knn_lesson.tables import read_table
    >>> foods = training_data(read_table(bundled("data/foods.csv")), target="cost")
    >>> foods.rows[0], foods.unused
    ([10.0, 9.0, 0.0, 'fruit'], {'ingredient': 'row names'})
    """
    wanted = label if target is None else target
    if wanted is None or (label is not None and target is not None):
        raise TypeError("Give either label=... to classify or target=... to predict a number.")
    predicted = table.names[table.position(wanted)]
    outcomes = table.categories(predicted) if target is None else _targets(table, predicted)

    if features is None:
        others = [name for name in table.names if name != predicted]
        unused = {name: reason for name in others if (reason := why_unused(table, name))}
        chosen = [name for name in others if name not in unused]
    else:
        unused, chosen = {}, _named_features(table, features, predicted)
    if not chosen:
        passed_over = listed(f"{name} ({reason})" for name, reason in unused.items()) or "none"
        raise ValueError(
            f"{table.path}: there is no feature to predict {predicted!r} from. Columns passed "
            f"over: {passed_over}. Name any that should count with --features."
        )
    columns = [table.column(name) for name in chosen]

    gaps = rows_with_gaps([outcomes, *columns])
    if len(gaps) == len(table):
        emptiest = max(
            zip([predicted, *chosen], [outcomes, *columns]), key=lambda c: c[1].count(None)
        )
        raise ValueError(
            f"{table.path}: every row has a missing value, most often in {emptiest[0]!r}. "
            "Fill it in, or choose other columns with --features."
        )
    names, lines = _row_names(table, {predicted, *chosen}), table.lines
    if gaps:
        complete = [i for i in range(len(table)) if i not in gaps]
        outcomes, lines, *columns = (
            pick(column, complete) for column in [outcomes, lines, *columns]
        )
        names = names and pick(names, complete)
    left_out = pick(table.lines, sorted(gaps))
    return Dataset(predicted, outcomes, chosen, columns, names, lines, unused, left_out)


def query_columns(table: Table, data: Dataset) -> list[list[Any]]:
    """Read a table's columns as the training data's features. None marks a gap."""
    columns = []
    for name, trained in zip(data.features, data.columns):
        if isinstance(trained[0], str):
            spelling = {cells.folded(category): category for category in set(trained)}
            words = [None if cell in cells.MISSING else cell for cell in table.text(name)]
            columns.append([word and spelling.get(cells.folded(word), word) for word in words])
        else:
            columns.append(table.numbers(name))
    return columns


def rows_with_gaps(columns: list[list[Any]]) -> set[int]:
    """Return the positions at which any column has a gap."""
    gappy = [column for column in columns if None in column]
    return {i for column in gappy for i, value in enumerate(column) if value is None}


def _targets(table: Table, name: str) -> list[Any]:
    if not table.is_numeric(name):
        raise ValueError(
            f"{table.path}: the target {name!r} holds no numbers to average. "
            "To predict a category, make it the label (--label)."
        )
    return table.numbers(name)


def _named_features(table: Table, features: Sequence[str], predicted: str) -> list[str]:
    if isinstance(features, str):
        raise TypeError(f"features must be a list of column names, such as [{features!r}].")
    chosen = [table.names[table.position(name)] for name in features]
    if predicted in chosen:
        raise ValueError(f"{predicted!r} is what we predict, so it cannot also be a feature.")
    for name in chosen:
        if chosen.count(name) > 1:
            raise ValueError(f"The feature {name!r} is named twice. Name it once.")
    return chosen


def why_unused(table: Table, name: str) -> str | None:
    """Say why a column would mislead as a feature, if it would."""
    position = table.position(name)
    column = table.cells[position]
    if all(cell.strip() in cells.MISSING for cell in column):
        return "empty"
    if not table.header[position]:
        return "row names" if position == 0 else "no name"
    if re.fullmatch(DATE_NAME, name) or cells.is_dates(column):
        return "dates"
    return "row names" if _holds_row_names(table, name) else None


def _holds_row_names(table: Table, name: str) -> bool:
    if re.fullmatch(ID_NAME, name):
        return True
    if table.is_numeric(name):
        counts_up = re.fullmatch(COUNTER_NAME, name) and all(map(str.isdigit, table.text(name)))
        return bool(counts_up) and len(set(table.text(name))) == len(table)
    filled = [cell for cell in table.text(name) if cell not in cells.MISSING]
    return len(set(filled)) > max(1, 0.8 * len(filled))


def _row_names(table: Table, used: set[str]) -> list[str] | None:
    """Return the first spare column that can name the rows in an explanation."""
    for name in table.names:
        is_spare = name not in used and table.names.count(name) == 1
        if is_spare and why_unused(table, name) == "row names":
            return table.text(name)
    return None
