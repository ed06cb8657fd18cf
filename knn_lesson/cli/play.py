"""knn-lesson play: open the window of playground.py on a table."""

from knn_lesson.bundled import bundled
from knn_lesson.cli.modelling import add_table_options, rows_left_out
from knn_lesson.cli.playground import Playground
from knn_lesson.cli.running import Parser
from knn_lesson.dataset import training_data, why_unused
from knn_lesson.drawing import MOST_LEGEND_ENTRIES, has_display, pyplot
from knn_lesson.tables import read_table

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

    table = read_table(options.file, options.encoding, MOST_ROWS)
    usable = [name for name in table.names if not why_unused(table, name)]
    label = options.label or next((name for name in usable if not table.is_numeric(name)), None)
    if label is None:
        raise ValueError(f"{table.path}: no column holds words. Name the classes with --label.")
    others = [name for name in usable if table.position(name) != table.position(label)]
    features = options.features or list(filter(table.is_numeric, others))[:2]
    if len(features) != 2 or not all(map(table.is_numeric, features)):
        raise ValueError("The window needs two columns of numbers. Name them with --features A,B.")
    data = training_data(table, label=label, features=features)
    if not 2 <= len(set(data.outcomes)) < MOST_LEGEND_ENTRIES:
        raise ValueError(
            f"The window shows from 2 to {MOST_LEGEND_ENTRIES - 1} classes, but {label!r} has "
            f"{len(set(data.outcomes))}. Choose another column with --label."
        )

    print(f"Predicting {data.predicted} from {' and '.join(data.features)}.")
    for remark in rows_left_out(data):
        print(remark)
    if not has_display():
        raise ValueError(
            "There is no display to open a window on (or this Python lacks tkinter). "
            "To save a picture instead, use predict with --plot FILE."
        )
    names = [data.row_name(i) for i in range(len(data.lines))]
    window = Playground(data.rows, data.outcomes, names, data.features)
    pyplot().show()
    del window  # until here it had to stay alive, or its controls would have stopped answering
    return 0
