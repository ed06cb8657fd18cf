"""knn-lesson predict: answer one query, or a file of them."""

import sys
from argparse import Namespace
from typing import Any

from knn_lesson import checks
from knn_lesson.cli.modelling import describe, load, model_parser, rows_and_lines, split_values
from knn_lesson.cli.spreadsheet import write_csv
from knn_lesson.console import note
from knn_lesson.dataset import Dataset, query_columns, rows_with_gaps
from knn_lesson.explain import explain
from knn_lesson.folds import pick
from knn_lesson.knn import Row
from knn_lesson.models import ballots
from knn_lesson.preparation import learn, prepare, prepare_queries
from knn_lesson.search import Search
from knn_lesson.tables import Table, read_table
from knn_lesson.text import counted, in_full, listed, short
from knn_lesson.voting import decide


def main(words: list[str]) -> int:
    parser = model_parser("predict", "Predict a column for new rows, from the rows of FILE.")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--query", metavar="VALUES", help="one value per feature, as in 3,1,2")
    source.add_argument("--queries", metavar="FILE", help="a CSV file; columns match by name")
    parser.add_argument("-k", type=int, default=5, metavar="N", help="neighbours (default 5)")
    parser.add_argument("--explain", action="store_true", help="show the working")
    options = parser.read(words)

    data = load(options)
    say = note if options.queries else print  # with --queries, standard output is the CSV alone
    k = checks.k_within(options.k, len(data.outcomes))
    asked = (
        read_table(options.queries, options.encoding)
        if options.queries
        else _typed(options.query, data)
    )
    columns = query_columns(asked, data)
    gaps = rows_with_gaps(columns)
    if gaps and not options.queries:
        missing = [name for name, column in zip(data.features, columns) if None in column]
        raise ValueError(f"--query has no value for {listed(missing)}.")
    say(describe(data, options))
    if gaps:
        note(
            f"No prediction, for missing values: {rows_and_lines(pick(asked.lines, sorted(gaps)))}"
        )

    complete = [i for i in range(len(asked)) if i not in gaps]
    columns = [pick(column, complete) for column in columns]
    recipes = [learn(column, options.scale, options.encode) for column in data.columns]
    search = Search(prepare(data.columns, recipes), k, options.distance)
    queries = prepare_queries(columns, recipes, data.features) if complete else []

    answers = [""] * len(asked)
    for i, ballot in zip(complete, ballots(search, data.outcomes, queries, options.weights)):
        answers[i] = in_full(decide(*ballot, regression=options.target is not None))

    if options.explain:
        for i, query in zip(complete, queries):
            say(f"\nThe query on line {asked.lines[i]}:" if options.queries else "")
            say(_working(data, search, query, options))
    if options.queries:
        header = [*asked.header, f"predicted_{data.predicted}"]
        write_csv(
            sys.stdout, [header, *(map(str.strip, row) for row in zip(*asked.cells, answers))]
        )
    else:
        print(f"\nPredicted {data.predicted} (k = {k}): {short(answers[0])}")
    return 0


def _typed(query: str, data: Dataset) -> Table:
    """Turn --query into a table of one row."""
    values = split_values(query)
    if len(values) != len(data.features):
        raise ValueError(
            f"--query has {counted(len(values), 'value')}, but needs {len(data.features)}, "
            f"separated by commas and in this order: {listed(data.features, 100)}. "
            "To use other columns, name them with --features."
        )
    return Table("--query", data.features, [(1, values)], ";" if ";" in query else ",")


def _working(data: Dataset, search: Search, query: Row, options: Namespace) -> str:
    outcomes: dict[str, Any] = {"labels" if options.target is None else "target": data.outcomes}
    explanation = explain(
        search.rows,
        query,
        search.k,
        names=[data.row_name(i) for i in range(len(data.lines))],
        weights=options.weights,
        distance=options.distance,
        **outcomes,
    )
    return f"After scaling and encoding, the query is [{listed(query)}].\n\n{explanation}"
