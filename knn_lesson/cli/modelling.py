"""What predict, evaluate and play share: the options for a table, and the words about it."""

from argparse import Namespace

from knn_lesson.cli.running import Parser
from knn_lesson.columns import holds_words
from knn_lesson.dataset import Dataset, training_data
from knn_lesson.distances import DISTANCES
from knn_lesson.preparation import ENCODINGS, SCALES
from knn_lesson.tables import Table, read_table
from knn_lesson.tables.records import split_records
from knn_lesson.text import counted, listed
from knn_lesson.voting import WEIGHTS

MOST_ONE_HOT_CATEGORIES = 200  # each one becomes a column
SCALE_WORDS = {"zscore": "as z-scores", "minmax": "scaled from 0 to 1", "none": "not scaled"}


def split_values(text: str) -> list[str]:
    """Split an option's values at commas, or at semicolons if it has any. Quotes keep both.

    >>> split_values('3, 1,"a, b"'), split_values("3,5;1")
    (['3', '1', 'a, b'], ['3,5', '1'])
    """
    records = split_records([text], ";" if ";" in text else ",", "the command")
    return [cell.strip() for _, cells in records for cell in cells]


def add_table_options(parser: Parser) -> None:
    """Add the options that say how to read a file and which columns to use."""
    add = parser.add_argument
    add("--features", type=split_values, metavar="A,B", help="the columns to compare rows by")
    add("--encoding", default="utf-8", metavar="NAME", help="of the text (default utf-8)")


def model_parser(command: str, description: str) -> Parser:
    """Return a parser with the options of both predict and evaluate."""
    parser = Parser(prog=f"knn-lesson {command}", description=description)
    add = parser.add_argument
    add("file", metavar="FILE", help="a CSV file with a line of column names")
    predicted = parser.add_mutually_exclusive_group(required=True)
    predicted.add_argument("--label", metavar="COLUMN", help="predict this category, by vote")
    predicted.add_argument("--target", metavar="COLUMN", help="predict this number, by average")
    add_table_options(parser)
    add("--scale", choices=SCALES, default="zscore", help="for numbers (default zscore)")
    add("--encode", choices=ENCODINGS, default="onehot", help="for categories (default onehot)")
    add("--weights", choices=WEIGHTS, default="uniform", help="of neighbours (default uniform)")
    add("--distance", choices=DISTANCES, default="euclidean", help="(default euclidean)")
    add("--plot", metavar="FILE", help="save a picture, such as knn.png (needs matplotlib)")
    return parser


def load(options: Namespace, most_rows: int | None = None) -> Dataset:
    """Read the training data that the options describe."""
    table = read_table(options.file, options.encoding, most_rows)
    data = training_data(
        table, label=options.label, target=options.target, features=options.features
    )
    if options.encode == "onehot":
        _check_category_counts(table, data)
    return data


def describe(data: Dataset, options: Namespace) -> str:
    """Say which columns and rows were used, and how."""
    words = [name for name, column in zip(data.features, data.columns) if holds_words(column)]
    numbers = [name for name in data.features if name not in words]
    scaled = SCALE_WORDS[options.scale]
    encoded = "one-hot" if options.encode == "onehot" else f"by frequency, then {scaled}"

    lines = [
        f"Predicting {data.predicted} from {counted(len(data.outcomes), 'row')} of {options.file}."
    ]
    if numbers:
        lines.append(f"Numbers, {scaled}: {listed(numbers, 30)}")
    if words:
        lines.append(f"Categories, {encoded}: {listed(words, 30)}")
    if data.unused:
        lines.append(f"Not used: {listed(f'{name} ({why})' for name, why in data.unused.items())}")
    lines += rows_left_out(data)
    lines.append(f"Distance: {options.distance}. Weights: {options.weights}.")
    if options.label and len(set(data.outcomes)) > max(5, len(data.outcomes) / 2):
        lines.append("Note: most labels occur only once. If they are amounts, use --target.")
    return "\n".join(lines)


def rows_left_out(data: Dataset) -> list[str]:
    """Say which rows were not used, and why."""
    lines = []
    if data.left_out:
        lines.append(f"Left out for missing values: {rows_and_lines(data.left_out)}")
        lines.append(f"  The gaps are in: {listed(data.with_gaps)}")
    if data.summaries:
        lines.append(f"Left out as totals or averages: {rows_and_lines(data.summaries)}")
    return lines


def rows_and_lines(lines: list[int]) -> str:
    """Count some rows, and say where they are.

    >>> rows_and_lines([5, 10])
    '2 rows (lines 5, 10)'
    """
    return f"{counted(len(lines), 'row')} (line{'s' if lines[1:] else ''} {listed(lines, 30)})"


def _check_category_counts(table: Table, data: Dataset) -> None:
    for name, column in zip(data.features, data.columns):
        if holds_words(column) and len(set(column)) > MOST_ONE_HOT_CATEGORIES:
            raise ValueError(
                f"{table.path}: column {name!r} has {len(set(column)):,} categories, and one-hot "
                f"encoding takes at most {MOST_ONE_HOT_CATEGORIES}. Use --encode frequency, or "
                "leave the column out with --features."
            )
