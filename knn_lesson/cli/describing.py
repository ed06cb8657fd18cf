"""The words with which predict, evaluate and play say what they made of a table."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from knn_lesson.cli.modelling import word_features
from knn_lesson.dataset import Dataset
from knn_lesson.support.text import counted, listed
from knn_lesson.tables import Table
from knn_lesson.tables.numbers import readings
from knn_lesson.tables.summaries import summary_name

SCALE_WORDS = {"zscore": "as z-scores", "minmax": "scaled from 0 to 1", "none": "not scaled"}


def describe(table: Table, data: Dataset, options: Namespace) -> str:
    """Say which columns and rows were used, and how."""
    words = dict.fromkeys(data.features[j] for j in word_features(data))
    numbers = [name for name in data.features if name not in words]
    scaled = SCALE_WORDS[options.scale]
    encoded = "one-hot" if options.encode == "onehot" else f"by frequency, then {scaled}"

    lines = [f"Predicting {data.predicted} from {counted(len(data.rows), 'row')} of {table.path}."]
    if numbers:
        lines.append(f"Numbers, {scaled}: {listed(numbers, 30)}")
    if words:
        lines.append(f"Categories, {encoded}: {listed(words, 30)}")
    if data.unused:
        reasons = [f"{name} ({why})" for name, why in data.unused.items()]
        lines.append(f"Not used: {listed(reasons, 30)}")
    if set(data.unused.values()) - {"excluded"}:
        lines.append("  To use one, list it with the others in --features, or in --categorical.")
    lines += remarks(table, data)
    lines.append(f"Distance: {options.distance}. Weights: {options.weights}.")
    if options.label and len(set(data.outcomes)) > max(5, len(data.outcomes) / 2):
        lines.append("Note: most labels occur only once. If they are amounts, use --target.")
    return "\n".join(lines)


def remarks(table: Table | None, data: Dataset, training: Dataset | None = None) -> Iterator[str]:
    """Say which gaps were filled, and which rows were not used."""
    if table:
        yield from reading_remarks(table)
    yield from filled_in(data.rows, training or data, "Gaps")
    if data.left_out:
        yield f"Left out for missing values: {rows_and_lines(data.left_out)}"
        yield f"  The gaps are in: {listed(data.with_gaps)}"
    if data.row_names and summary_name(last := data.row_names[-1]):
        yield f"Kept as data, since its numbers do not fit its name: {last} (line {data.lines[-1]})"
    if data.summaries:
        yield f"Left out as totals or averages: {rows_and_lines(data.summaries)}"


def reading_remarks(table: Table) -> Iterator[str]:
    """Say what was unusual about a file."""
    if table.titles:
        yield f"Left out as a title or comment: {rows_and_lines(table.titles)}"
    if not table.has_header:
        yield (
            f"No header in {table.path}: line {table.lines[0]} is data, and the columns are "
            f"called {listed(table.names, 3)}."
        )
    elif sum("." in name and bool(readings(name)) for name in table.names) > 1:
        yield f"The column names of {table.path} are numbers. If they are data, add --no-header."
    if table.repeated_headers:
        yield f"Left out as the header again: {rows_and_lines(table.repeated_headers)}"
    for name, pairs in table.merged.items():
        yield f"Read as one in {name}: {listed(pairs, 5, '; ')}. --categorical keeps them apart."


def filled_in(rows: Sequence[list[Any]], training: Dataset, gaps: str) -> Iterator[str]:
    """Say how many gaps each feature has in these rows, and what takes their place."""
    counts = gap_counts(rows, training.features)
    words = {training.features[j] for j in word_features(training)} if counts else set()
    for are_words, how in (False, "filled with the training mean"), (True, "taken as a category"):
        found = [f"{name} ({n:,})" for name, n in counts.items() if (name in words) == are_words]
        if found:
            yield f"{gaps} {how}: {listed(found, 30)}"


def gap_counts(rows: Sequence[list[Any]], features: list[str]) -> dict[str, int]:
    """Count the gaps of each feature that has any.

    >>> gap_counts([[1, None], [2, None]], ["x", "y"])
    {'y': 2}
    """
    counts = Counter(j for row in rows if None in row for j, x in enumerate(row) if x is None)
    return {features[j]: counts[j] for j in sorted(counts)}


def rows_and_lines(lines: list[int]) -> str:
    """Count some rows, and say where they are.

    >>> rows_and_lines([5, 10])
    '2 rows (lines 5, 10)'
    """
    return f"{counted(len(lines), 'row')} (line{'s' if lines[1:] else ''} {listed(lines, 30)})"
