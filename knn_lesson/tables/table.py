"""A table whose columns are found by name, and read as numbers or words when asked for."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import compress
from typing import Any
from unicodedata import normalize

from knn_lesson.support.text import aligned, counted, html_table, listed, r_column
from knn_lesson.tables import cells
from knn_lesson.tables.records import FilePath

END = "\0"  # follows each cell. One long text takes a tenth of the memory of many short ones.
ROWS_SHOWN = 6


class Table:
    """The cells of a file, kept as text until a column is asked for."""

    def __init__(self, path: FilePath, header: list[str], separator: str, has_header: bool = True):
        self.path, self.separator, self.has_header = path, separator, has_header
        self.rename(header)
        self.lines = array("l")  # where each row stands in the file
        self.empty_lines = array("l")
        self.repeated_headers: list[int] = []
        self._columns = [""] * len(header)
        self._plain: dict[int, list[float | None] | None] = {}

    def __len__(self) -> int:
        return len(self.lines)

    def __repr__(self) -> str:
        return f"<Table of {counted(len(self), 'row')}: {listed(self.names)}>"

    def _repr_html_(self) -> str:
        columns = [self.cells(j, ROWS_SHOWN) for j in range(len(self.names))]
        return preview(self.names, list(zip(*columns)), len(self))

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

    def head(self, count: int = ROWS_SHOWN) -> str:
        """Return the first rows, laid out as R's head() prints them."""
        columns = [r_column(self.column(name)[:count]) for name in self.names]
        numbered = [[number, *row] for number, row in enumerate(zip(*columns), 1)]
        return aligned([["", *self.names], *numbered], gap=" ")

    # Finding a column.

    def rename(self, header: list[str]) -> None:
        """Give the columns these names."""
        self.header = header
        self.names = [name or f"column {number}" for number, name in enumerate(header, 1)]
        self._positions: dict[str, list[int]] = {}
        for position, name in enumerate(self.names):
            self._positions.setdefault(name, []).append(position)

    def positions(self, name: str) -> list[int]:
        """Find the columns of this name. Case, or a leading #, matters only if two differ in it."""
        if name in self._positions:
            return self._positions[name]
        wanted = cells.folded(str(name)).lstrip("# ")
        return [j for j, own in enumerate(self.names) if cells.folded(own).lstrip("# ") == wanted]

    def position(self, name: str) -> int:
        """Find the one column of this name."""
        found = self.positions(name)
        if not found:
            doubt = ""
            if not self.has_header:
                doubt = f" Line {self.lines[0]} is data, not names; if that is wrong, add --header."
            elif any(map(cells.readings, self.names)) or str(name).lstrip("Vv").isdecimal():
                doubt = " If those are data, add --no-header, and they become V1, V2 and so on."
            raise ValueError(
                f"{self.path}: there is no column {name!r}. "
                f"The columns are: {listed(self.names, most=40)}.{doubt}"
            )
        if len(found) > 1:
            raise ValueError(
                f"{self.path}: columns {found[0] + 1} and {found[1] + 1} are both called "
                f"{name!r}. Rename one, or leave both out with --exclude."
            )
        return found[0]

    def place(self, name: str, cell: str) -> str:
        """Say where a column first holds this text."""
        line = self.lines[self.text(name).index(cell)]
        return f"{self.path}, line {line}, column {self.names[self.position(name)]!r}"

    # Reading a column.

    def cells(self, position: int, most: int = -1) -> list[str]:
        """Return a column as it was typed, without padding, and with accents stored one way."""
        return list(map(str.strip, normalize("NFC", self._columns[position]).split(END, most)[:-1]))

    def text(self, name: str) -> list[str]:
        """Return the cells of the column that has this name."""
        return self.cells(self.position(name))

    def is_numeric(self, name: str) -> bool:
        """Tell whether a column is meant to hold numbers."""
        return bool(self.plain_numbers(self.position(name))) or cells.is_numeric(self.text(name))

    def plain_numbers(self, position: int) -> list[float | None] | None:
        """Return a column if it holds only ordinary numbers and gaps, as most do."""
        if position not in self._plain:
            self._plain[position] = cells.plain_numbers(self._columns[position], END, self._usual)
        return self._plain[position]

    def numbers(self, name: str) -> list[Any]:
        """Return a column as floats. None marks a gap."""
        if plain := self.plain_numbers(self.position(name)):
            del self._plain[self.position(name)]  # it is the caller's now; a copy costs memory
            return plain
        text, place = self.text(name), partial(self.place, name)
        number = {cell: cells.to_number(cell, self.mark, place) for cell in dict.fromkeys(text)}
        return [number[cell] for cell in text]

    def categories(self, name: str) -> list[Any]:
        """Return a column as words. Equal numbers get one spelling, and None marks a gap."""
        return cells.to_categories(self.text(name), self.meaning, partial(self.place, name))

    def meaning(self, cell: str) -> float | str:
        """Return what all spellings of a cell have in common: its number, or its folded text."""
        if cell.isdecimal() and len(cell) < 100:
            return int(cell)  # a float would round a long code
        mark = self.mark(cell)
        return cells.readings(cell)[mark] if mark else cells.folded(cell)

    # Which mark is the decimal one.

    def mark(self, cell: str) -> str | None:
        """Return a number's decimal mark. For one such as 1,234, the other cells must settle it."""
        found = cells.readings(cell)
        if len(set(found.values())) < 2:
            return next(iter(found), None)
        if len(self._marks) == 1:
            return self._marks[0]
        return self._usual if self._usual in cell else None

    def read_numbers_like(self, training: "Table") -> None:
        """Read 45.000 as the training table would.

        Our own cells may prove another decimal mark, but only if that table has no thousands.
        """
        marks = [(mark, cell) for mark in ".," for cell in training._numbers_with(mark, most=20)]
        has_thousands = any(training.mark(cell) != mark for mark, cell in marks)
        if has_thousands or (marks and not self._marks):
            self._marks, self._usual = training._marks, training._usual

    @cached_property
    def _marks(self) -> list[str]:
        """The decimal marks that some cell uses beyond doubt."""
        return [
            mark
            for mark in ".,"
            if any(list(cells.readings(cell)) == [mark] for cell in self._numbers_with(mark))
        ] or [  # 1.234.567 shows the decimal mark too, by ruling out the other
            other
            for mark, other in (".,", ",.")
            if any(cell.count(mark) > 1 for cell in self._numbers_with(mark))
        ]

    @cached_property
    def _usual(self) -> str:
        """The decimal mark that goes with the separator. Tabs and spaces go with either."""
        if self.separator.isspace():
            return "," if "," in self._marks else "."
        return "," if self.separator == ";" else "."

    def _numbers_with(self, mark: str, most: int = 1000) -> Iterator[str]:
        """Yield the numbers that hold this mark, from each column's first cells that do."""
        for column in self._columns:
            if (found := column.find(mark)) >= 0:
                start = column.rfind(END, 0, found) + 1
                first = column[start : start + 40 * most].split(END, most)[:-1]
                yield from (cell for cell in first if mark in cell and cells.readings(cell))

    # Adding and removing rows.

    def add_rows(self, rows: Sequence[Sequence[str]]) -> None:
        """Store the cells of more rows. The caller adds their `lines`."""
        for position, column in zip(range(len(self.names)), zip(*rows)):
            self._columns[position] += END.join(column) + END

    def without(self, positions: Collection[int]) -> "Table":
        """Return a table that lacks the rows at these positions."""
        if not positions:
            return self
        kept = [position not in positions for position in range(len(self))]
        table = copy(self)
        table.lines, table._plain = array("l", compress(self.lines, kept)), {}
        table._columns = [END.join([*compress(c.split(END), kept), ""]) for c in self._columns]
        return table


def preview(names: Sequence[str], rows: Sequence[Sequence[Any]], count: int) -> str:
    """Show the first rows of a table in a notebook, and say how many there are."""
    shown = [names, *(["NA" if cell is None else cell for cell in row] for row in rows)]
    if len(names) > 20:
        shown = [[*row[:18], "...", row[-1]] for row in shown]
    return f"{html_table(shown)}<p>{counted(count, 'row')}, {counted(len(names), 'column')}</p>"
