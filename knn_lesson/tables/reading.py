"""Read a file: find its layout from the opening lines, then gather the rows into columns."""

from collections.abc import Iterator
from itertools import chain, dropwhile, islice

from knn_lesson.support.text import counted, listed
from knn_lesson.tables import layout
from knn_lesson.tables.cells import folded
from knn_lesson.tables.records import FilePath, Record, read_lines, split_records
from knn_lesson.tables.table import Table

MOST_MEGABYTES = 100
MOST_ROWS = 5_000_000
MOST_COLUMNS = 100_000
TOO_LARGE = "For tables this large, use scikit-learn."
CELLS_AT_ONCE = 500_000


def read_table(
    path: FilePath,
    encoding: str = "utf-8",
    most_rows: int = MOST_ROWS,
    *,
    header: bool | None = None,
    like: Table | None = None,
) -> Table:
    """Read a table from a CSV or other text file.

    `header` settles whether the first line holds names. For a file of queries or test rows,
    `like` is the training table, whose way of writing numbers then holds here too.

    >>> from knn_lesson.bundled import bundled
    >>> foods = read_table(bundled("data/foods.csv"))
    >>> foods.column("type")[0], foods.rows(["sweetness", "cost"])[0]
    ('fruit', [10.0, 2.3])
    """
    lines = read_lines(path, encoding, MOST_MEGABYTES, TOO_LARGE)
    first_lines = _first_lines(path, lines)
    separator = layout.find_separator(first_lines[:100])
    if like and first_lines and first_lines[0].strip() in like.names:
        separator = "\t"  # one column, whose cells may hold spaces or decimal commas
    if any(layout.cell_count(line, separator) > MOST_COLUMNS for line in first_lines[:10]):
        raise ValueError(f"{path}: the limit is {MOST_COLUMNS:,} columns. {TOO_LARGE}")
    records = split_records(chain(first_lines, lines), separator, path)
    opening = list(islice(dropwhile(_is_empty, records), len(first_lines)))

    filled = [record for record in opening if not _is_empty(record)]
    titles = filled[: layout.count_titles([row for _, row in filled], separator)] if filled else []
    del filled[: len(titles)]
    first, *below = [row for _, row in filled] or [[]]
    if header is None and like:
        header = like.has_header or any(cell.strip() in like.names for cell in first)
    elif header is None:
        header = not layout.is_data(first, below)
    if not (below if header else first):
        raise ValueError(f"{path}: a table needs a line of column names and at least one row.")

    if header:
        names = [name.strip() for name in layout.uncommented(first, separator)]
        has_quotes = any(line.startswith('"') for line in first_lines)
        if layout.has_row_names(layout.uncommented(first, separator), below, separator, has_quotes):
            names.insert(0, "")
        del names[layout.width(names) :]
    else:
        count = min(len(first), max(map(layout.width, [first, *below])))
        names = [f"V{number}" for number in range(1, count + 1)]

    table = Table(path, names, separator, header)
    table.titles = [line for line, _ in titles]
    body = [record for record in opening if record[0] >= filled[0][0] + header]
    rows = _rows(table, chain(body, records), first if header else [], most_rows)
    # Small batches stay in the processor's cache. They grow, since each copies the columns so far.
    while batch := list(
        islice(rows, min(1000 + len(table) // 10, 1 + CELLS_AT_ONCE // len(names)))
    ):
        table.add_rows(batch)
    if not table:
        raise ValueError(f"{path}: there is no row below the column names.")
    if like:
        table.read_numbers_like(like)
    return table


def _first_lines(path: FilePath, lines: Iterator[str]) -> list[str]:
    """Take enough lines to show the layout, unless they show that this is no plain table."""
    taken, size = [], 0
    for line in lines:
        if line[:10].lower() in ("@relation ", "@relation\t"):
            raise ValueError(
                f"{path}: this is Weka's ARFF format. Save it as CSV, or replace everything "
                "down to @data with one line of column names."
            )
        taken.append(line or "\n")
        size += len(line)
        if len(taken) >= (1000 if size < CELLS_AT_ONCE else 10):
            break
    return taken


def _rows(
    table: Table, records: Iterator[Record], header: list[str], most_rows: int
) -> Iterator[list[str]]:
    """Yield the rows of data, and tell the table on which lines they and the other rows stand."""
    count, lines = len(table.names), table.lines
    last_name = header[-1].strip().lower() if header else None
    for line, row in records:
        if not (row and row[0].strip()) and _is_empty((line, row)):
            if (row or count == 1) and len(table.empty_lines) < most_rows:
                table.empty_lines.append(line)
        elif row[-1].strip().lower() == last_name and _same(row, header):
            table.repeated_headers.append(line)
        elif len(row) != count and not layout.width(row) <= count <= len(row):
            raise ValueError(
                f"{table.path}, line {line}: this row has {counted(len(row), 'cell')}, but the "
                f"table has {counted(count, 'column')} ({listed(table.names)}). Delete the line "
                "if it is a note. If not, give it one cell per column, and quote any cell that "
                "holds the separator."
            )
        elif len(lines) == most_rows:
            raise ValueError(
                f"{table.path}: there are more than {most_rows:,} rows, the limit. {TOO_LARGE}"
            )
        else:
            lines.append(line)
            yield row


def _is_empty(record: Record) -> bool:
    return not any(map(str.strip, record[1]))


def _same(row: list[str], header: list[str]) -> bool:
    return len(row) == len(header) and all(folded(a) == folded(b) for a, b in zip(row, header))
