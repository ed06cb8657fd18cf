"""knn-lesson predict: answer one query, or a file of them."""

import sys
from argparse import Namespace
from typing import Any

from knn_lesson import checks
from knn_lesson.cli.modelling import describe, load, model_parser, rows_and_lines, split_values
from knn_lesson.cli.spreadsheet import write_csv
from knn_lesson.console import note
from knn_lesson.dataset import Dataset, query_columns, rows_with_gaps
from knn_lesson.fast import all_cores
from knn_lesson.folds import pick
from knn_lesson.models import KNNClassifier, KNNRegressor
from knn_lesson.preparation import Preparer
from knn_lesson.tables import Table, read_table
from knn_lesson.tables.cells import MISSING
from knn_lesson.text import counted, in_full, listed, short


def main(words: list[str]) -> int:
    parser = model_parser("predict", "Predict a column for new rows, from the rows of FILE.")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--query", metavar="VALUES", help="one value per feature, as in 3,1,2")
    source.add_argument("--queries", metavar="FILE", help="a CSV file; columns match by name")
    parser.add_argument("-k", type=int, default=5, metavar="N", help="neighbours (default 5)")
    parser.add_argument("--explain", action="store_true", help="show the working")
    options = parser.read(words)
    if options.plot:
        from knn_lesson.cli import pictures

        pictures.check_picture(options.plot, [options.file, options.queries or options.file])

    data = load(options)
    k = checks.k_within(options.k, len(data.outcomes))
    regression = options.target is not None
    say = note if options.queries else print  # with --queries, standard output is the CSV alone
    asked = _asked(data, options)
    columns = query_columns(asked, data)
    gaps = rows_with_gaps(columns)
    say(describe(data, options))
    if gaps:
        note(
            f"No prediction, for missing values: {rows_and_lines(pick(asked.lines, sorted(gaps)))}"
        )

    complete = [i for i in range(len(asked)) if i not in gaps]
    rows = pick(list(zip(*columns)), complete)
    preparer = Preparer(options.scale, options.encode)
    model = (KNNRegressor if regression else KNNClassifier)(k, options.weights, options.distance)
    model.fit(preparer.fit_transform(data.rows), data.outcomes)
    preparer.names_ = data.features  # for its notes about unseen categories
    queries = preparer.transform(rows) if rows else []
    with all_cores():
        answers = model.predict(queries) if rows else []

    if options.plot:
        closest = [model.explain(query).closest for query in queries[: pictures.MOST_QUERIES]]
        answered = [[*row, answer] for row, answer in zip(rows, answers)]
        with pictures.picture_saved_as(options.plot) as ax:
            pictures.draw_predictions(ax, data, answered, closest, k, regression)
    if options.explain:
        names = [data.row_name(i) for i in range(len(data.lines))]
        for i, query in zip(complete, queries):
            say(f"\nThe query on line {asked.lines[i]}:" if options.queries else "")
            say(f"After scaling and encoding, the query is [{listed(query)}].\n")
            say(str(model.explain(query, names)))
    if options.queries:
        _write_answers(asked, f"predicted_{data.predicted}", dict(zip(complete, answers)))
    else:
        print(f"\nPredicted {data.predicted} (k = {k}): {short(in_full(answers[0]))}")
    return 0


def _asked(data: Dataset, options: Namespace) -> Table:
    """Return the queries as a table. --query makes a table of one row."""
    if options.query is None:
        return read_table(options.queries, options.encoding)
    values = split_values(options.query.strip("[]"))  # as the lessons write a query
    if len(values) != len(data.features):
        raise ValueError(
            f"--query has {counted(len(values), 'value')}, but needs {len(data.features)}, "
            f"separated by commas and in this order: {listed(data.features, 100)}. "
            "For other columns use --features, and for a file of queries --queries."
        )
    if missing := [name for name, value in zip(data.features, values) if value in MISSING]:
        raise ValueError(f"--query has no value for {listed(missing)}.")
    return Table("--query", data.features, [(1, values)], ";" if ";" in options.query else ",")


def _write_answers(asked: Table, heading: str, answers: dict[int, Any]) -> None:
    rows = enumerate(zip(*asked.cells))
    answered = ([*map(str.strip, row), in_full(answers.get(i, ""))] for i, row in rows)
    write_csv(sys.stdout, [[*asked.header, heading], *answered])
