"""Which columns are features, and how a column is read as a feature or as the outcome."""

import re
from collections.abc import Sequence
from typing import Any

from knn_lesson.encoding import Category
from knn_lesson.support.text import listed
from knn_lesson.tables import cells
from knn_lesson.tables.table import Table

ROW_NAMES = "row names"
TOY_ROWS = 20  # in fewer rows than this, a real feature may well count up or match the label

ID_NAME = r"(?i:(.*[\W_])?id|id[\W_].*|row.?(names?|id)|unnamed: 0|\.\.\.1)|.*[a-z](Id|ID)"
COUNTER_NAME = (
    r"(?i)#|index|number|(.*[\W_])?n[or]\.?|"
    r"(row|obs|case|sample|student|subject|patient|roll|serial)(.?num(ber)?)?"
)
WORDS_IN_ID = ("acid", "paid", "lipid", "fluid", "liquid", "solid", "humid", "_bid", " bid")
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
    unused = dict.fromkeys(exclude, "excluded")
    if features is None:
        candidates = [name for name in table.names if name != predicted]
        for name in candidates:
            if name not in unused and name not in categorical:
                unused[name] = why_unused(table, name, labels)
        unused = {name: unused[name] for name in candidates if unused.get(name)}
    else:
        candidates = own_names(table, features, "features")
    chosen = [name for name in candidates if name not in unused]

    if predicted in chosen or predicted in exclude:
        raise ValueError(
            f"{predicted!r} is what we predict, so it cannot also be a feature. "
            f"Take it out of {'--exclude' if predicted in exclude else '--features'}."
        )
    if features and len(set(chosen)) < len(chosen):
        twice = max(chosen, key=chosen.count)
        raise ValueError(f"The feature {twice!r} is named twice. Name it once in --features.")
    if idle := set(categorical) - {*chosen, predicted}:
        raise ValueError(
            f"--categorical names {listed(sorted(idle))}, which --features or --exclude leaves out."
        )
    if not chosen:
        passed_over = listed(f"{name} ({reason})" for name, reason in unused.items()) or "none"
        raise ValueError(
            f"{table.path}: there is no feature to predict {predicted!r} from. Columns passed "
            f"over: {passed_over}. Name any that should count with --features."
        )
    return chosen, unused


def own_names(table: Table, names: Sequence[str] | None, option: str) -> list[str]:
    """Return column names as the table spells them."""
    if isinstance(names, str):
        raise TypeError(f"{option} must be a list of column names, such as {names.split(',')}.")
    found = [table.positions(name) or [table.position(name)] for name in names or []]
    return [table.names[position] for positions in found for position in positions]


def why_unused(table: Table, name: str, labels: list[Any] | None = None) -> str:
    """Say why a column would mislead as a feature. If it would not, return no reason."""
    position = table.position(name)
    numbers = table.plain_numbers(position)
    column: list[Any] = numbers or table.cells(position)
    gaps = column.count(None) if numbers else sum(map(cells.MISSING.__contains__, column))
    if 2 * gaps > len(column):
        return "mostly empty"
    if not table.header[position]:
        return ROW_NAMES if position == 0 else "no name"
    if re.fullmatch(DATE_NAME, name) or (not numbers and cells.is_dates(column)):
        return "dates or times"
    if re.fullmatch(ID_NAME, name) or (
        _numbers_rows(name, numbers) if numbers else _too_varied(column)
    ):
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


def read_feature(table: Table, name: str, categorical: bool) -> list[Any]:
    """Read a column as numbers or as categories. None marks a gap."""
    table.position(name)
    try:
        if not categorical:
            return table.column(name)
        column = table.categories(name)
    except ValueError as error:
        cure = f"Or leave the column out, with --exclude {_typed(name)}."
        if not categorical and table.is_numeric(name):
            cure += f" If it holds categories, add --categorical {_typed(name)}."
        raise ValueError(f"{error} {cure}") from None
    marked = {word: word and Category(word) for word in set(column)}
    return [marked[word] for word in column]


def read_labels(table: Table, name: str) -> list[Any]:
    """Read a column of classes. If all are numbers they stay so, and whole ones are ints."""
    column = table.categories(name)
    number = {word: _label(table, word) for word in set(column) if word}
    if any(isinstance(label, str) for label in number.values()):
        return column
    return list(map(number.get, column))


def read_targets(table: Table, name: str) -> list[Any]:
    """Read a column of numbers to predict."""
    if not table.is_numeric(name):
        raise ValueError(
            f"{table.path}: the target {name!r} holds no numbers to average. "
            "To predict a category, make it the label (--label)."
        )
    return table.numbers(name)


def spelled_like(table: Table, name: str, known: Sequence[Any]) -> list[Any]:
    """Read the categories or labels of new rows. Those in `known` are spelled as there."""
    has_words = any(isinstance(value, str) for value in set(known))
    spelling = {table.meaning(x) if has_words else x: x for x in set(known) - {None}}
    text = table.text(name)
    value = {
        cell: spelling.setdefault(table.meaning(cell), cell if has_words else _label(table, cell))
        for cell in dict.fromkeys(text)
        if cell not in cells.MISSING
    }
    return list(map(value.get, text))


def _label(table: Table, cell: str) -> float | str:
    number = table.meaning(cell)
    if isinstance(number, str) or abs(number) > 1e150:
        return cell
    return int(number) if number % 1 == 0 else number


def _typed(name: str) -> str:
    return name if name.replace("_", "").isalnum() else f'"{name}"'


def _numbers_rows(name: str, numbers: list[Any]) -> bool:
    """Tell whether a column counts the rows, or is distinct whole numbers under a telling name."""
    is_toy, start = len(numbers) < TOY_ROWS, numbers[0]
    if not is_toy and start in (0, 1) and all(x == start + i for i, x in enumerate(numbers)):
        return True
    ends_in_id = name.lower().endswith("id") and not f" {name}".lower().endswith(WORDS_IN_ID)
    if not (re.fullmatch(COUNTER_NAME, name) or (ends_in_id and not is_toy)):
        return False
    known = [number for number in numbers if number is not None]
    return len(set(known)) == len(known) and all(x >= 0 and x % 1 == 0 for x in known)


def _too_varied(column: list[str]) -> bool:
    """Tell whether a column holds words that repeat too seldom to be categories."""
    distinct = len(set(column) - cells.MISSING)
    filled = len(column) - sum(map(cells.MISSING.__contains__, column))
    most = max(1, filled * (0.5 if distinct > 15 else 0.8))
    return distinct > most and not cells.is_numeric(column)


def _is_code_for(labels: list[Any], column: list[Any]) -> bool:
    """Tell whether each class has a word or whole number of its own, and the classes repeat."""
    label_of: dict[Any, Any] = {}
    code_of: dict[Any, Any] = {}
    for label, code in zip(labels, column):
        if label is None or code is None or code in cells.MISSING:
            continue
        if label_of.setdefault(code, label) != label or code_of.setdefault(label, code) != code:
            return False
    are_codes = all(isinstance(code, str) or code % 1 == 0 for code in label_of)
    return are_codes and 2 <= len(code_of) == len(set(labels) - {None}) <= len(labels) / 2
