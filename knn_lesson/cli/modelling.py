"""What predict, evaluate and play share: the options for a table, and the words about it."""

from argparse import Namespace
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from knn_lesson import checks
from knn_lesson.cli.running import Parser
from knn_lesson.dataset import Dataset, training_data
from knn_lesson.distances import DISTANCES
from knn_lesson.preparation import ENCODINGS, SCALES, Preparer, preparer_for
from knn_lesson.support.columns import GAP
from knn_lesson.tables import Table, read_table
from knn_lesson.tables.features import option, spelled_like
from knn_lesson.tables.reading import MOST_ROWS
from knn_lesson.tables.records import split_records
from knn_lesson.voting import WEIGHTS

MOST_ONE_HOT_CATEGORIES = 200  # each one becomes a column
MOST_ONE_HOT_CELLS = 100_000_000


def split_values(text: str) -> list[str]:
    """Split an option's values at commas, or at semicolons if it has any. Quotes keep both.

    >>> split_values('3, 1,"a, b"'), split_values("3,5;1")
    (['3', '1', 'a, b'], ['3,5', '1'])
    """
    records = split_records([text], ";" if ";" in text else ",", "the command")
    return [cell.strip() for _, cells in records for cell in cells]


def column_names(table: Table, texts: list[str] | None) -> list[str] | None:
    """Split what was given to an option such as --exclude, unless it is one column's name."""
    lists = [[text] if table.positions(text) else split_values(text) for text in texts or []]
    return texts and [name for names in lists for name in names]


def add_table_options(parser: Parser) -> None:
    """Add the options that say how to read a file and which columns to use."""
    add = parser.add_argument
    add("--features", type=_as_list, metavar="A,B", help="the columns to compare rows by")
    add("--exclude", type=_as_list, metavar="A,B", help="columns to leave out")
    add("--missing", choices=["fill", "drop"], default="fill", help="rows with gaps (default fill)")
    header = parser.add_mutually_exclusive_group().add_argument
    header("--header", action="store_const", const=True, help="the first line holds names")
    header("--no-header", action="store_const", const=False, dest="header", help="it is data")
    add("--encoding", default="utf-8", metavar="NAME", help="of the text (default utf-8)")


def model_parser(command: str, description: str) -> Parser:
    """Return a parser with the options of both predict and evaluate."""
    parser = Parser(prog=f"knn-lesson {command}", description=description)
    add = parser.add_argument
    add("file", metavar="FILE", help="a table, as CSV or other text")
    predicted = parser.add_mutually_exclusive_group(required=True)
    predicted.add_argument("--label", metavar="COLUMN", help="predict this category, by vote")
    predicted.add_argument("--target", metavar="COLUMN", help="predict this number, by average")
    add_table_options(parser)
    add("--categorical", type=_as_list, metavar="A,B", help="columns of codes, not amounts")
    add("--scale", choices=SCALES, help="for numbers (default zscore, but none for cosine)")
    add("--encode", choices=ENCODINGS, default="onehot", help="for categories (default onehot)")
    add("--weights", choices=WEIGHTS, default="uniform", help="of neighbours (default uniform)")
    add("--distance", choices=DISTANCES, default="euclidean", help="(default euclidean)")
    add("--plot", metavar="FILE", help="save a picture, such as knn.png (needs matplotlib)")
    return parser


def load(options: Namespace, most_rows: int = MOST_ROWS) -> tuple[Table, Dataset]:
    """Read the training data that the options describe."""
    options.scale = preparer_for(options.distance, options.scale, options.encode).scale
    table = read_table(options.file, options.encoding, most_rows, header=options.header)
    data = training_data(
        table,
        label=options.label,
        target=options.target,
        features=column_names(table, options.features),
        exclude=column_names(table, options.exclude),
        categorical=column_names(table, options.categorical),
        keep_gaps=options.missing == "fill",
    )
    if options.target is None:
        data.outcomes = _as_classes(table, data)
    if options.encode == "onehot":
        _refuse_too_many_categories(table, data)
    return table, data


def read_new_rows(
    path: str, training: Table, data: Dataset, encoding: str, most_rows: int = MOST_ROWS
) -> Table:
    """Read queries or test rows. If they have no header, their columns match by position."""
    table = read_table(path, encoding, most_rows, like=training)
    if not table.has_header:
        others = [name for name in training.names if name != data.predicted]
        choices = (training.names, others, data.features)
        names = next((names for names in choices if len(names) == len(table.names)), None)
        if names is None:
            raise ValueError(
                f"{path}: there is no header, so the columns must be those of {training.path}, "
                f"with or without {data.predicted}. But it has {len(training.names)}, and this "
                f"file has {len(table.names)}."
            )
        table.rename(names)
    return table


def column_of(rows: Sequence[Sequence[Any]], position: int) -> list[Any]:
    """Return one feature's values."""
    return list(map(itemgetter(position), rows))


def features_like(table: Table, data: Dataset) -> dict[str, list[Any]]:
    """Read the training data's features from a table of new rows."""
    words = set(word_features(data))
    return {
        name: spelled_like(table, name, column_of(data.rows, j))
        if j in words
        else table.numbers(name)
        for j, name in enumerate(data.features)
    }


def word_features(data: Dataset) -> list[int]:
    """Return the positions of the features that are categories."""
    return [
        j
        for j in range(len(data.features))
        if isinstance(next((row[j] for row in data.rows if row[j] is not None), 0), str)
    ]


def gaps_filled(rows: Sequence[Sequence[Any]], data: Dataset) -> list[list[Any]]:
    """Return rows as a picture needs them: in their own units, with gaps filled as a model does."""
    recipes = checks.fitted(Preparer("none", "frequency").fit(data.rows).recipes_)
    fillers = [GAP if recipe.shares else recipe.mean for recipe in recipes]
    return [[filler if x is None else x for x, filler in zip(row, fillers)] for row in rows]


def _as_list(text: str) -> list[str]:
    return [text]


def _as_classes(table: Table, data: Dataset) -> checks.Labels:
    try:  # in a file, a price may well be whole
        return checks.classes(data.outcomes, len(data.outcomes), whole_numbers_too=True)
    except ValueError as error:
        cure = (
            f"Predict them with {option('--target', data.predicted)} instead. If they really are "
            f"classes, add {option('--categorical', data.predicted)}."
        )
        cause = str(error).replace(checks.AMOUNTS_CURE, cure)
        raise ValueError(f"{table.path}, column {data.predicted!r}: {cause}") from None


def _refuse_too_many_categories(table: Table, data: Dataset) -> None:
    counts = {data.features[j]: len(set(column_of(data.rows, j))) for j in word_features(data)}
    name = max(counts, key=counts.__getitem__, default="")
    if counts and counts[name] > MOST_ONE_HOT_CATEGORIES:
        cause = f"takes at most {MOST_ONE_HOT_CATEGORIES} categories"
    elif len(data.rows) * sum(counts.values()) > MOST_ONE_HOT_CELLS:
        cause = f"makes at most {MOST_ONE_HOT_CELLS:,} cells in all"
    else:
        return
    or_exclude = f", or {option('--exclude', name)}" if len(data.features) > 1 else ""
    raise ValueError(
        f"{table.path}: column {name!r} has {counts[name]:,} categories, but one-hot encoding "
        f"{cause}. Use --encode frequency{or_exclude}."
    )
