"""The test rows of evaluate: a file of their own, or a share of the table."""

from argparse import Namespace
from copy import copy

from knn_lesson.cli.modelling import features_like, read_new_rows
from knn_lesson.dataset import Dataset, gathered, without_summaries
from knn_lesson.folds import pick, train_test_split
from knn_lesson.support.text import listed
from knn_lesson.tables import Table
from knn_lesson.tables.features import spelled_like


def read_test_rows(
    training: Table, data: Dataset, options: Namespace, most_rows: int
) -> tuple[Table, Dataset]:
    """Read the file of --test as the training file was read."""
    table = read_new_rows(options.test, training, data, options.encoding, most_rows)
    if not table.positions(data.predicted) or not any(table.text(data.predicted)):
        raise ValueError(
            f"{table.path}: there is no {data.predicted!r} to compare the predictions with. "
            "To get answers for these rows, use predict with --queries."
        )
    table, summaries = without_summaries(table)
    if options.target is not None:
        outcomes = table.numbers(data.predicted)
    else:
        outcomes = spelled_like(table, data.predicted, data.outcomes)
        classes = dict.fromkeys(label for label in outcomes if label is not None)
        if classes and set(data.outcomes).isdisjoint(classes):
            raise ValueError(
                f"{table.path}: none of its labels ({listed(classes)}) is in {training.path} "
                f"({listed(dict.fromkeys(data.outcomes))}). Write them alike in both files."
            )
    columns, keep_gaps = features_like(table, data), options.missing == "fill"
    return table, gathered(table, data.predicted, outcomes, columns, keep_gaps, {}, summaries)


def set_aside(data: Dataset, options: Namespace) -> tuple[Dataset, Dataset]:
    """Split the rows at random. Each class gives its fair share of the test rows."""
    count, share = len(data.rows), options.test_share
    if not 0 < round(count * share) < count - 1:
        raise ValueError(
            f"--test-share {share:g} would set aside {round(count * share)} of {count} rows. "
            "Leave at least 1 to test, and 2 to learn from."
        )
    positions = [[position] for position in range(count)]
    split = train_test_split(positions, data.outcomes, share, options.seed, options.target is None)
    train, test = (_part(data, [position for (position,) in rows]) for rows in split[:2])
    test.left_out, test.summaries = [], []  # they are reported once, with the training rows
    return train, test


def _part(data: Dataset, positions: list[int]) -> Dataset:
    part = copy(data)
    part.rows, part.outcomes = pick(data.rows, positions), pick(data.outcomes, positions)
    part.lines = pick(data.lines, positions)
    part.row_names = data.row_names and pick(data.row_names, positions)
    return part
