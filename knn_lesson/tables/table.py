"""A file becomes a table whose columns are found by name."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any
from unicodedata import normalize

from knn_lesson.tables import cells
from knn_lesson.tables.records import FilePath, Record, find_separator, read_lines, split_records
from knn_lesson.text import aligned, counted, listed, r_column

MOST_MEGABYTES = 100
TOO_LARGE = "For tables this large, use scikit-learn."


class Table:
    """The cells of a file, kept as text until a column is asked for."""

    def __init__(self, path: FilePath, header: list[str], records: list[Record], separator: str):
        self.path = path
        self.header = header
        self.names = [name or f"column {number}" for number, name in enumerate(header, 1)]
        self.separator = separator
        self._plain: dict[int, list[float | None] | None] = {}
        self.lines = [line for line, _ in records]
        self.cells: list[Sequence[str]] = [
            [row[position] for _, row in records] for position in range(len(header))
        ]
        self.usual_mark = cells.usual_mark(separator, self.cells)
        self._positions: dict[str, list[int]] = {}
        for position, name in enumerate(self.names):
            self._positions.setdefault(name, []).append(position)

    def __len__(self) -> int:
        return len(self.lines)

    def __repr__(self) -> str:
        return f"<Table of {counted(len(self), 'row')}: {listed(self.names)}>"

    def column(self, name: str) -> list[Any]:
        """Return a column as numbers or as words, whichever it holds. None marks a gap."""
        if self.is_numeric(name):
            return self.numbers(name)
        return self.categories(name)

    def rows(self, names: Sequence[str]) -> list[list[Any]]:
        """Return the named columns, row by row."""
        if isinstance(names, str):
            raise TypeError(f"rows() takes a list of column names, such as [{names!r}].")
        return [list(row) for row in zip(*map(self.column, names))]

    def head(self, count: int = 6) -> str:
        """Return the first rows, laid out as R's head() prints them."""
        columns = [r_column(self.column(name)[:count]) for name in self.names]
        numbered = [[number, *row] for number, row in enumerate(zip(*columns), 1)]
        return aligned([["", *self.names], *numbered], gap=" ")

    def first(self, count: int) -> "Table":
        """Return a table of the first rows."""
        records = list(zip(self.lines[:count], map(list, zip(*self.cells))))
        return Table(self.path, self.header, records, self.separator)

    def position(self, name: str) -> int:
        """Find a column. Letter case matters only if it tells two columns apart."""
        found = self._positions.get(name)
        if not found:
            wanted = cells.folded(str(name))
            found = [i for i, other in enumerate(self.names) if cells.folded(other) == wanted]
        if not found:
            raise ValueError(
                f"{self.path}: there is no column {name!r}. "
                f"The columns are: {listed(self.names, most=40)}."
            )
        if len(found) > 1:
            raise ValueError(
                f"{self.path}: columns {found[0] + 1} and {found[1] + 1} are both called "
                f"{name!r}. Rename one."
            )
        return found[0]

    def text(self, name: str) -> list[str]:
        """Return a column as it was typed, without padding, and with accents stored one way."""
        return [normalize("NFC", cell.strip()) for cell in self.cells[self.position(name)]]

    def is_numeric(self, name: str) -> bool:
        """Tell whether a column is meant to hold numbers."""
        return self._plain_numbers(name) is not None or cells.is_numeric(self.text(name))

    def numbers(self, name: str) -> list[Any]:
        """Return a column as floats. None marks a gap."""
        if plain := self._plain_numbers(name):
            return plain.copy()
        text, place = self.text(name), partial(self.place, name)
        number = {cell: cells.to_number(cell, self._mark, place) for cell in dict.fromkeys(text)}
        return [number[cell] for cell in text]

    def categories(self, name: str) -> list[Any]:
        """Return a column as words. None marks a gap."""
        return cells.to_categories(self.text(name), partial(self.place, name))

    def place(self, name: str, cell: str) -> str:
        """Say where a column first holds this text."""
        line = self.lines[self.text(name).index(cell)]
        return f"{self.path}, line {line}, column {self.names[self.position(name)]!r}"

    def _plain_numbers(self, name: str) -> list[float | None] | None:
        position = self.position(name)
        if position not in self._plain:
            self._plain[position] = cells.plain_numbers(self.cells[position], self.usual_mark)
        return self._plain[position]

    def _mark(self, cell: str) -> str | None:
        """Choose the decimal mark for a cell such as 1,234: the one that the other cells use."""
        if len(self._marks_in_use) == 1:
            return next(iter(self._marks_in_use))
        return self.usual_mark if self.usual_mark in cell else None

    @cached_property
    def _marks_in_use(self) -> set[str]:
        return cells.decimal_marks({cell for column in self.cells for cell in column[:1000]})


def read_table(path: FilePath, encoding: str = "utf-8", most_rows: int | None = None) -> Table:
    """Read a CSV file as spreadsheets save it.

    >>> from knn_lesson.bundled import bundled
    >>> foods = read_table(bundled("data/foods.csv"))
    >>> foods.column("type")[0], foods.rows(["sweetness", "cost"])[0]
    ('fruit', [10.0, 2.3])
    """
    lines = read_lines(path, encoding, MOST_MEGABYTES, TOO_LARGE)
    opening = list(islice(lines, 100))
    separator = find_separator(opening)
    stream = split_records(chain(opening, lines), separator, path)
    records = list(islice(stream, None if most_rows is None else most_rows + 100))
    if len(records) < 2:
        raise ValueError(f"{path}: a table needs a line of column names and at least one row.")

    (_, header), *records = records[_count_titles([row for _, row in records[:100]]) :]
    if most_rows is not None and len(records) > most_rows:
        raise ValueError(f"{path}: there are more than {most_rows:,} rows, the limit. {TOO_LARGE}")
    names = [name.strip() for name in header]
    if separator == "\t" and all(_width(row) == len(names) + 1 for _, row in records[:100]):
        names.insert(0, "")  # R's write.table puts nothing above the row names
    while not names[-1]:
        names.pop()

    for line, row in records:
        if len(row) != len(names) and not _width(row) <= len(names) <= len(row):
            raise ValueError(
                f"{path}, line {line}: this row has {counted(len(row), 'cell')}, but the header "
                f"names {counted(len(names), 'column')} ({listed(names)}). Delete the line if it "
                "is a note. If not, give it one cell per column, and quote any cell that holds "
                "the separator."
            )
    return Table(path, names, records, separator)


def _width(row: list[str]) -> int:
    """Count the cells up to the last one that is filled."""
    return max(position for position, cell in enumerate(row, 1) if cell.strip())


def _count_titles(rows: list[list[str]]) -> int:
    """Count the lines above the header: those narrower than the table that follows them."""
    widths = list(map(_width, rows))
    usual = sorted(widths)[len(widths) // 2]
    for position, row in enumerate(rows[:-1]):
        filled = sum(1 for cell in row if cell.strip())
        is_note = row[0].startswith("# ") or (filled == 1 and usual > 2) or widths[position] == 1
        numbers_below = [bool(cells.readings(cell)) for cell in rows[position + 1]]
        if usual > 1 and is_note and not all(numbers_below):
            continue
        # A narrow line with numbers right below it is still the header, though a faulty one.
        if widths[position] >= usual or any(numbers_below):
            return position
    return 0
