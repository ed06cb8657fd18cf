"""knn-lesson predict: answer one query, or a file of them."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import chain
from pathlib import Path
from typing import Any

from knn_lesson import checks
from knn_lesson.cli import modelling
from knn_lesson.cli.describing import describe, filled_in, reading_remarks, rows_and_lines
from knn_lesson.cli.saving import check_new, deliver
from knn_lesson.cli.spreadsheet import as_csv
from knn_lesson.dataset import Dataset, can_be_used
from knn_lesson.distances import DISTANCES
from knn_lesson.fast import all_cores, prepare_in_place, rows_that_matter
from knn_lesson.folds import pick
from knn_lesson.models import KNNClassifier, KNNModel, KNNRegressor
from knn_lesson.preparation import Preparer, preparer_for
from knn_lesson.support.console import note
from knn_lesson.support.text import counted, in_full, listed, short
from knn_lesson.tables import Table
from knn_lesson.tables.cells import is_gap, is_numeric
from knn_lesson.tables.numbers import mark_in, readings, with_point


def main(words: list[str]) -> int:
    options = _read_options(words)
    table, data = modelling.load(options)
    k = checks.k_within(options.k, len(data.outcomes))
    say = note if options.queries else print  # with --queries, standard output is the CSV alone
    asked = _asked(table, data, options)
    answerable, rows = _answerable(asked, data, options.missing == "fill")
    say(describe(table, data, options))
    for remark in _remarks(asked, data, answerable, rows):
        say(remark)
    del table  # for millions of rows, this and the lines take much memory
    data.lines = data.lines if options.explain else []

    # The rows are prepared in place, so they are copied first if they are to be shown.
    train: list[Any] = list(data.rows) if options.plot or options.explain else data.rows
    preparer = preparer_for(options.distance, options.scale, options.encode)
    prepare_in_place(train, preparer, data.features)
    queries = checks.table(preparer.transform(rows), "the scaled queries") if rows else []
    near = rows_that_matter(train, queries, k, DISTANCES[options.distance])
    kind = KNNClassifier if options.target is None else KNNRegressor
    model = kind(k, options.weights, options.distance)
    model.fit(pick(train, near), pick(data.outcomes, near))
    with all_cores():
        answers = model.predict(queries) if rows else []

    if options.plot:
        from knn_lesson.cli import pictures

        closest = [pick(near, model.explain(x).closest) for x in queries[: pictures.MOST_QUERIES]]
        with pictures.picture_saved_as(options.plot) as ax:
            pictures.draw_predictions(ax, data, rows, answers, closest, model)
    if options.explain and rows:
        if len(near) < len(train):
            say(f"The working counts only the {counted(len(near), 'row')} that could be near.")
        for i, working in zip(answerable, _workings(model, preparer, data, near, rows)):
            say(f"\nThe query on line {asked.lines[i]}:" if options.queries else "")
            say(working)
    if options.queries or options.output:
        text = _with_answers(asked, f"predicted_{data.predicted}", dict(zip(answerable, answers)))
        deliver(text, options.output, for_excel=True)
    if not options.queries:
        print(f"\nPredicted {data.predicted} (k = {k}): {short(in_full(answers[0]))}")
    return 0


def _read_options(words: list[str]) -> Namespace:
    parser = modelling.model_parser("predict", "Predict a column for new rows, from those of FILE.")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--query", metavar="VALUES", help="one value per feature, as in 3,1,2")
    source.add_argument("--queries", metavar="FILE", help="a CSV file; columns match by name")
    add = parser.add_argument
    add("-k", type=int, default=5, metavar="N", help="neighbours (default 5)")
    add("--explain", action="store_true", help="show the working")
    add("--output", metavar="FILE", type=Path, help="a new CSV file for the answers")
    options = parser.read(words)
    if options.output:
        check_new(options.output, filter(None, [options.plot]))
    if options.plot:
        from knn_lesson.cli import pictures

        pictures.check_picture(options.plot, [options.file, options.queries or options.file])
    return options


def _workings(
    model: KNNModel, preparer: Preparer, data: Dataset, near: Sequence[int], rows: list[list[Any]]
) -> Iterator[str]:
    """Explain each query. The model's rows are not centred, but a reader expects z-scores."""
    textbook = Preparer(preparer.scale, preparer.encode).fit(data.rows)
    textbook.names_, names = data.features, list(map(data.row_name, near))
    for query, shown in zip(preparer.transform(rows), textbook.transform(rows)):
        working = model.explain(query, names)
        (nearest,) = textbook.transform([data.rows[near[working.closest[0]]]])
        working.steps[0] = working.first_distance(nearest, shown)
        yield f"After scaling and encoding, the query is [{listed(shown)}].\n\n{working}"


def _asked(training: Table, data: Dataset, options: Namespace) -> Table:
    """Return the queries as a table. --query makes a table of one row."""
    if options.query is None:
        return modelling.read_new_rows(options.queries, training, data, options.encoding)
    text = options.query.strip("[]")  # as the lessons write a query
    values = modelling.split_values(text)
    if len(data.features) == 1 and readings(text):  # then a comma belongs to the number
        values = [text]
    if len(values) != len(data.features):
        raise ValueError(
            f"--query has {counted(len(values), 'value')}, but needs {len(data.features)}, in this "
            f"order: {listed(data.features, 100)}. Separate them by commas or, if they hold any, "
            "by semicolons. For other columns use --features, and for a file of queries --queries."
        )
    missing = [name for name, value in zip(data.features, values) if is_gap(value)]
    if missing and (options.missing == "drop" or missing == data.features):
        raise ValueError(f"--query has no value for {listed(missing)}.")
    table = Table("--query", data.features, ";" if ";" in options.query else ",")
    table.lines.append(1)
    table.add_rows([values])
    table.read_numbers_like(training)
    return table


def _answerable(asked: Table, data: Dataset, keep_gaps: bool) -> tuple[list[int], list[list[Any]]]:
    """Return the positions of the queries that can be answered, and their features."""
    rows = list(map(list, zip(*modelling.features_like(asked, data).values())))
    positions = [i for i, row in enumerate(rows) if can_be_used(row, keep_gaps)]
    return positions, pick(rows, positions)


def _remarks(
    asked: Table, data: Dataset, answerable: list[int], rows: list[list[Any]]
) -> Iterator[str]:
    """Say what was done about the queries' gaps."""
    yield from reading_remarks(asked)
    yield from filled_in(rows, data, "Query gaps")
    if lines := sorted(set(asked.lines).difference(asked.lines[i] for i in answerable)):
        yield f"No prediction, for missing values: {rows_and_lines(lines)}"


def _with_answers(asked: Table, heading: str, answers: dict[int, Any]) -> str:
    """Return each query and its answer. Empty rows between queries stay, so that all line up."""
    columns = [_with_points(asked, position) for position in range(len(asked.names))]
    columns.append([in_full(answers.get(i, "")) for i in range(len(asked))])
    empty = [(line, ("",) * len(columns)) for line in asked.empty_lines if line < asked.lines[-1]]
    body = (row for _, row in merge(zip(asked.lines, zip(*columns)), empty))
    return as_csv(chain([[*asked.header, heading]], body))


def _with_points(asked: Table, position: int) -> list[str]:
    """Return a column's cells. Numbers get a decimal point, as the answers have."""
    cells = asked.cells(position)
    if asked.plain_numbers(position):
        return [cell.replace(",", ".") for cell in cells]
    if not is_numeric(cells):
        return cells
    usual = asked.mark(position)
    marks = {cell: mark_in(cell, usual) for cell in set(cells) if "," in cell or "." in cell}
    return [with_point(cell, mark) if (mark := marks.get(cell)) else cell for cell in cells]
