"""Which columns are features, and how a column is read as a feature or as the outcome."""

import re
from collections.abc import Sequence
from typing import Any

from knn_lesson.encoding import Category
from knn_lesson.support.text import listed
from knn_lesson.tables import cells
from knn_lesson.tables.table import Table

ROW_NAMES = "row names"
DATES = "dates or times"
TOY_ROWS = 20  # in fewer rows than this, a real feature may well count up or match the label
MOSTLY = 0.85
YEARS = range(1700, 2101)

# A name is never the proof. It only lowers the proof that the values must give.
ID_NAME = (
    r".*I[Dd]|(?i:#|index|number|id[\W_].*|(.*[\W_])?(id|n[or]\.?)|"
    r"(row|obs|case|sample|student|subject|patient|user|roll|serial).?(id|no|num(ber)?|names?)?)"
)
DATE_NAME = r"(?i)(.*[\W_])?(date|timestamp)|date[\W_].*"


def choose_features(
    table: Table,
    predicted: str,
    labels: list[Any] | None,
    features: Sequence[str] | None,
    exclude: list[str],
    categorical: list[str],
) -> tuple[list[str], dict[str, str]]:
    """Return the features, and the columns that were passed over with the reason for each."""
    named = own_names(table, features, "features")
    if predicted in named or predicted in exclude:
        raise ValueError(
            f"{predicted!r} is what we predict, so it cannot also be a feature. "
            f"Take it out of {'--exclude' if predicted in exclude else '--features'}."
        )
    unused = dict.fromkeys(exclude, "excluded")
    candidates = named
    if features is None:
        candidates = [name for name in dict.fromkeys(table.names) if name != predicted]
        for name in candidates:
            if name not in unused and name not in categorical:
                unused[name] = why_unused(table, name, labels)
        unused = {name: unused[name] for name in candidates if unused.get(name)}
    chosen = [name for name in candidates if name not in unused]

    if idle := [name for name in categorical if name not in {*chosen, *exclude, predicted}]:
        raise ValueError(
            f"{idle[0]!r} is said to hold categories, but is not among the features. "
            f"Add {option('--features', idle[0])}, or {option('--exclude', idle[0])}."
        )
    if not chosen:
        spare = [name for name in table.names if name not in (predicted, *exclude)]
        cure = f"To use one, add {option('--features', spare[0])}." if spare else ""
        passed_over = listed(f"{name} ({reason})" for name, reason in unused.items()) or "none"
        raise ValueError(
            f"{table.path}: there is no feature to predict {predicted!r} from. Columns passed "
            f"over: {passed_over}. {cure or 'Exclude fewer columns, or add one to the file.'}"
        )
    return chosen, unused


def own_names(table: Table, names: Sequence[str] | None, setting: str) -> list[str]:
    """Return column names as the table spells them, each once."""
    if isinstance(names, str):
        raise TypeError(f"{setting} must be a list of column names, such as {names.split(',')}.")
    found = [table.positions(name) or [table.position(name)] for name in names or []]
    return list(dict.fromkeys(table.names[j] for positions in found for j in positions))


def why_unused(table: Table, name: str, labels: list[Any] | None = None) -> str:
    """Say why a column would mislead as a feature. If it would not, return no reason."""
    position = table.positions(name)[0]
    column: list[Any] | None = table.plain_numbers(position)
    is_numeric = bool(column)
    if not column:
        text = table.cells(position)
        if cells.is_dates(text) and table.header[position]:
            return DATES
        is_numeric = cells.is_numeric(text)
        column = list(map({cell: cell for cell in cells.filled_counts(text)}.get, text))

    if 2 * column.count(None) > len(column):
        return "mostly empty"
    if not table.header[position]:
        return ROW_NAMES if position == 0 else "no name"
    if not is_numeric and _too_varied(column):
        return ROW_NAMES
    if is_numeric and _are_date_codes(name, table.any_numbers(position)):
        return DATES
    if is_numeric and _are_row_numbers(name, table.any_numbers(position)):
        return ROW_NAMES
    if labels and len(column) >= TOY_ROWS and _is_code_for(labels, column):
        return "a code for the label"
    return ""


def row_names(table: Table, unused: dict[str, str], used: set[str]) -> list[str] | None:
    """Return the first spare column that can name the rows in an explanation."""
    for name in table.names:
        if name not in used and len(table.positions(name)) == 1:
            reason = unused.get(name, "excluded")
            if (why_unused(table, name) if reason == "excluded" else reason) == ROW_NAMES:
                return table.text(name)
    return None


def read_feature(table: Table, name: str, categorical: bool, has_others: bool) -> list[Any]:
    """Read a column as numbers or as categories. None marks a gap."""
    try:
        if not categorical:
            return table.column(name)
        column = table.categories(name, as_typed=True)
    except ValueError as error:
        holds_numbers = not categorical and not table.positions(name)[1:] and table.is_numeric(name)
        cures = [str(error)]
        if has_others and not (holds_numbers and table.may_be_second_header(name)):
            cures.append(f"Or leave the column out, with {option('--exclude', name)}.")
        if holds_numbers:
            cures.append(f"If the column holds categories, add {option('--categorical', name)}.")
        raise ValueError(" ".join(cures)) from None
    marked = {word: word and Category(word) for word in set(column)}
    return [marked[word] for word in column]


def read_labels(table: Table, name: str) -> list[Any]:
    """Read a column of classes. If all are numbers they stay so, and whole ones are ints."""
    column, mark = table.categories(name), table.mark(table.position(name))
    number = {word: _label(word, mark) for word in set(column) if word}
    if any(isinstance(label, str) for label in number.values()):
        return column
    return list(map(number.get, column))


def read_targets(table: Table, name: str) -> list[Any]:
    """Read a column of numbers to predict."""
    if not table.is_numeric(name):
        raise ValueError(
            f"{table.path}: the target {name!r} holds no numbers to average. "
            f"To predict a category, use {option('--label', name)} instead."
        )
    return table.numbers(name)


def spelled_like(table: Table, name: str, known: Sequence[Any]) -> list[Any]:
    """Read the categories or labels of new rows. Those in `known` are spelled as there."""
    text, mark = table.text(name), table.mark(table.position(name))
    words = [value for value in dict.fromkeys(known) if isinstance(value, str)]
    spellings: dict[float | str, list[str]] = {}
    for word in words:
        spellings.setdefault(cells.meaning(word, mark), []).append(word)

    def spelled(cell: str) -> float | str:
        alike = spellings.setdefault(cells.meaning(cell, mark), [cell])
        if cell not in alike and len(alike) > 1:
            raise ValueError(
                f"{table.place(name, cell)}: {cell!r} could be {listed(alike, between=' or ')}. "
                "Write it as the training rows do."
            )
        return cell if cell in alike else alike[0]

    value = {c: spelled(c) if words else _label(c, mark) for c in cells.filled_counts(text)}
    return list(map(value.get, text))


def option(flag: str, name: str) -> str:
    """Return an option that names a column, ready to be pasted into a command."""
    from knn_lesson.support.advice import typed

    return f"{flag}{'=' if name.startswith('-') else ' '}{typed(name)}"


def _label(cell: str, mark: str | None) -> float | str:
    number = cells.meaning(cell, mark)
    if isinstance(number, str):
        return cell
    return int(number) if number % 1 == 0 else number


def _are_row_numbers(name: str, column: list[float | None]) -> bool:
    """Tell whether whole numbers hardly repeat and, unless the name is an id's, hardly skip."""
    if not all(map(float.is_integer, filter(None, column))):
        return False
    known = [number for number in column if number is not None]
    if len(distinct := set(known)) < max(1, MOSTLY * len(known)):
        return False
    if re.fullmatch(ID_NAME, name):
        return True
    first, last = int(min(distinct)), int(max(distinct))
    are_years = first in YEARS and last in YEARS
    fill_their_range = len(distinct) >= MOSTLY * (last - first + 1)
    return len(column) >= TOY_ROWS and fill_their_range and not are_years


def _are_date_codes(name: str, column: list[float | None]) -> bool:
    """Tell whether numbers under a date's name are too large for years, as 20240131 is."""
    return bool(re.fullmatch(DATE_NAME, name)) and min(filter(None, column), default=0) > 9999


def _too_varied(column: list[str | None]) -> bool:
    """Tell whether words repeat too seldom to be categories."""
    distinct, filled = len(set(column) - {None}), len(column) - column.count(None)
    return distinct > max(1, filled * (0.5 if distinct > 15 else 0.8))


def _is_code_for(labels: list[Any], column: list[Any]) -> bool:
    """Tell whether each class has a word or whole number of its own, and the classes repeat."""
    label_of: dict[Any, Any] = {}
    code_of: dict[Any, Any] = {}
    for label, code in zip(labels, column):
        if label is None or code is None:
            continue
        if label_of.setdefault(code, label) != label or code_of.setdefault(label, code) != code:
            return False
    are_codes = all(isinstance(code, str) or code % 1 == 0 for code in label_of)
    return are_codes and 2 <= len(code_of) == len(set(labels) - {None}) <= len(labels) / 2
