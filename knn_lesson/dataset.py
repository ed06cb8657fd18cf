"""From a table to training data: which columns are features, and which rows are complete."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from knn_lesson.folds import pick
from knn_lesson.tables import Table, cells
from knn_lesson.text import listed

ID_NAME = r"(?i:(.*[\W_])?id|id[\W_].*|row.?(names?|id)|unnamed: 0|\.\.\.1)|.*[a-z](Id|ID)"
COUNTER_NAME = (
    r"(?i)#|index|number|(.*[\W_])?n[or]\.?|"
    r"(row|obs|case|sample|student|subject|patient|roll|serial)(.?num(ber)?)?"
)
SUMMARY_ROW = r"(?i)(grand |sub)?totals?:?|(sum|average|avg|mean|median|minimum|maximum|sd):?"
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
    with_gaps: list[str]  # the columns in which those values are missing
    summaries: list[int]  # the lines of rows such as "Total", which are left out too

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
    if not isinstance(table, Table):
        raise TypeError("training_data takes a table. Read the file first, with read_table.")
    wanted = label if target is None else target
    if wanted is None or (label is not None and target is not None):
        raise TypeError("Give either label=... to classify or target=... to predict a number.")
    predicted = table.names[table.position(wanted)]
    summaries = [] if table.position(predicted) == 0 and label else _summary_lines(table)
    if summaries:
        table = table.first(len(table) - len(summaries))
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

    used = dict(zip([predicted, *chosen], [outcomes, *columns]))
    with_gaps = [name for name, column in used.items() if None in column]
    gaps = rows_with_gaps([used[name] for name in with_gaps])
    complete = [i for i in range(len(table)) if i not in gaps]
    if not complete:
        raise ValueError(
            f"{table.path}: no row is complete. Fill in the gaps in {listed(with_gaps)}, or "
            "choose other columns with --features."
        )
    if gaps:
        outcomes, *columns = (pick(column, complete) for column in used.values())
    names = _row_names(table, set(used))
    return Dataset(
        predicted=predicted,
        outcomes=outcomes,
        features=chosen,
        columns=columns,
        row_names=names and pick(names, complete),
        lines=pick(table.lines, complete),
        unused=unused,
        left_out=pick(table.lines, sorted(gaps)),
        with_gaps=with_gaps,
        summaries=summaries,
    )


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


def _summary_lines(table: Table) -> list[int]:
    """Return the lines at the bottom that a spreadsheet computed from the rest."""
    names, end = table.cells[0], len(table)
    # A word that also occurs higher up is a category, such as a rating of "average".
    while (
        end > 1
        and re.fullmatch(SUMMARY_ROW, names[end - 1].strip())
        and names.count(names[end - 1]) == 1
    ):
        end -= 1
    return table.lines[end:]


def _targets(table: Table, name: str) -> list[Any]:
    if not table.is_numeric(name):
        raise ValueError(
            f"{table.path}: the target {name!r} holds no numbers to average. "
            "To predict a category, make it the label (--label)."
        )
    return table.numbers(name)


def _named_features(table: Table, features: Sequence[str], predicted: str) -> list[str]:
    if isinstance(features, str):
        raise TypeError(f"features must be a list of column names, such as {features.split(',')}.")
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
    if 2 * sum(map(cells.MISSING.__contains__, map(str.strip, column))) > len(column):
        return "mostly empty"
    if not table.header[position]:
        return "row names" if position == 0 else "no name"
    if re.fullmatch(DATE_NAME, name) or cells.is_dates(column):
        return "dates or times"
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
