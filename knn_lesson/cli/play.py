"""knn-lesson play: open the window of playground.py on a table."""

from argparse import Namespace
from itertools import repeat

from knn_lesson.bundled import bundled
from knn_lesson.cli.describing import remarks
from knn_lesson.cli.modelling import add_table_options, column_names, gaps_filled
from knn_lesson.cli.playground import Playground
from knn_lesson.cli.running import Parser
from knn_lesson.dataset import training_data, without_summaries
from knn_lesson.drawing import has_display, pyplot
from knn_lesson.support.advice import refuse_in_a_browser
from knn_lesson.support.shapes import MOST_LEGEND_ENTRIES
from knn_lesson.tables import Table, read_table
from knn_lesson.tables.features import own_names, read_labels, why_unused

MOST_ROWS = 10_000


def main(words: list[str]) -> int:
    parser = Parser(prog="knn-lesson play", description="Explore two features in a window.")
    add = parser.add_argument
    add(
        "file", nargs="?", default=bundled("data/foods.csv"), metavar="FILE", help="(default foods)"
    )
    add("--label", metavar="COLUMN", help="the classes (default: the first column of categories)")
    add_table_options(parser)
    options = parser.read(words)
    refuse_in_a_browser("Opening a window", "Use plot_regions or plot_neighbors in a notebook.")

    table = read_table(options.file, options.encoding, MOST_ROWS, header=options.header)
    label, features = _choose_columns(without_summaries(table)[0], options)
    data = training_data(table, label=label, features=features, keep_gaps=options.missing == "fill")
    if not 2 <= len(set(data.outcomes)) < MOST_LEGEND_ENTRIES:
        raise ValueError(
            f"The window shows from 2 to {MOST_LEGEND_ENTRIES - 1} classes, but {label!r} has "
            f"{len(set(data.outcomes))}. Choose another column with --label."
        )

    print(f"Predicting {data.predicted} from {' and '.join(data.features)}.")
    for remark in remarks(table, data):
        print(remark)
    if not has_display():
        raise ValueError(
            "There is no display to open a window on (or this Python lacks tkinter). "
            "To save a picture instead, use predict with --plot FILE."
        )
    names = [name or str(y) for name, y in zip(data.row_names or repeat(""), data.outcomes)]
    window = Playground(gaps_filled(data.rows, data), data.outcomes, names, data.features)
    pyplot().show()
    del window  # until here it had to stay alive, or its controls would have stopped answering
    return 0


def _choose_columns(table: Table, options: Namespace) -> tuple[str, list[str]]:
    """Unless told otherwise, take the first column of categories and the first two of numbers."""
    excluded = own_names(table, column_names(table, options.exclude), "exclude")
    names = [name for name in table.names if name not in excluded]
    words = (name for name in names if not table.is_numeric(name) and not why_unused(table, name))
    label = options.label or next(words, None)
    if label is None:
        raise ValueError(f"{table.path}: no column holds words. Name the classes with --label.")
    labels = read_labels(table, label)
    numbers = [
        name
        for name in names
        if table.position(name) != table.position(label)
        and table.is_numeric(name)
        and not why_unused(table, name, labels)
    ]
    named = own_names(table, column_names(table, options.features), "features")
    features = [name for name in named if name not in excluded] if named else numbers[:2]
    if len(features) != 2 or not all(map(table.is_numeric, features)):
        raise ValueError("The window needs two columns of numbers. Name them with --features A,B.")
    return label, features
