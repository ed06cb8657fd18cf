"""A table whose columns are found by name, and read as numbers or words when asked for."""

import re
from array import array
from collections.abc import Collection, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import compress
from typing import Any
from unicodedata import normalize

from knn_lesson.support.text import aligned, counted, html_table, listed, r_column
from knn_lesson.tables import cells, numbers
from knn_lesson.tables.numbers import END
from knn_lesson.tables.records import FilePath

ROWS_SHOWN = 6


class Table:
    """The cells of a file, kept as text until a column is asked for."""

    def __init__(self, path: FilePath, header: list[str], separator: str, has_header: bool = True):
        self.path, self.separator, self.has_header = path, separator, has_header
        self.rename(header)
        self.lines = array("l")  # where each row stands in the file
        self.empty_lines = array("l")
        self.titles: list[int] = []
        self.repeated_headers: list[int] = []
        self.merged: dict[str, list[str]] = {}  # by column, the spellings that were read as one
        self._columns = [""] * len(header)  # one long text takes a tenth of the memory of a list
        self._trained_marks: set[str] = set()  # for new rows: how the training rows write numbers
        self._trained_has_thousands = False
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
                doubt = f" Line {self.lines[0]} is data, not names."
                if cells.folded(str(name)) in map(cells.folded, self._first_row()):
                    doubt += " If that is wrong, add --header."
            elif any(map(numbers.readings, self.names)) or str(name).lstrip("Vv").isdecimal():
                doubt = " If those are data, add --no-header, and they become V1, V2 and so on."
            raise ValueError(
                f"{self.path}: there is no column {name!r}. "
                f"The columns are: {listed(self.names, most=40)}.{doubt}"
            )
        if len(found) > 1:
            raise ValueError(
                f"{self.path}: columns {found[0] + 1} and {found[1] + 1} are both called "
                f"{name!r}. Rename one."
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
            mark = self.mark(position)
            column = numbers.plain_numbers(self._columns[position], mark) if mark else None
            self._plain[position] = column
        return self._plain[position]

    def any_numbers(self, position: int) -> list[float | None]:
        """Return whichever cells of a column are numbers, and None for all the others."""
        if plain := self.plain_numbers(position):
            return plain
        if not any(digit in self._columns[position] for digit in "0123456789"):
            return [None] * len(self)
        text, mark = self.cells(position), self.mark(position)
        meant = {cell: cells.meaning(cell, mark) for cell in set(text) if not cell[:1].isalpha()}
        number = {cell: float(x) for cell, x in meant.items() if not isinstance(x, str)}
        return list(map(number.get, text))

    def numbers(self, name: str) -> list[Any]:
        """Return a column as floats. None marks a gap."""
        position = self.position(name)
        if plain := self.plain_numbers(position):
            del self._plain[position]  # it is the caller's now; a copy costs memory
            return plain
        text, mark, place = self.text(name), self.mark(position), partial(self.place, name)
        if self.may_be_second_header(name):
            raise ValueError(
                f"{place(text[0])}: {text[0]!r} is not a number, nor is anything else on line "
                f"{self.lines[0]}, so that may be a second header. If it is, keep just one, which "
                "names every column."
            )
        number = {cell: cells.to_number(cell, mark, place) for cell in dict.fromkeys(text)}
        return [number[cell] for cell in text]

    def categories(self, name: str, as_typed: bool = False) -> list[Any]:
        """Return a column as words. None marks a gap, and 1.0 is 1 unless `as_typed`."""
        text, mark = self.text(name), self.mark(self.position(name))
        spellings = cells.first_spellings(text, mark, partial(self.place, name))
        if as_typed:
            spellings = {cell: cell for cell in spellings}
        elif merged := [f"{first} and {c}" for c, first in spellings.items() if c != first]:
            self.merged[name] = merged
        return list(map(spellings.get, text))

    def may_be_second_header(self, name: str) -> bool:
        """Tell whether the first row has no number, and a word of its own above these numbers."""
        first, *below = self.text(name)
        if not self.has_header or cells.is_gap(first) or first in below:
            return False
        has_number = any(re.match(r"\W*\d", cell) for cell in self._first_row())
        return not has_number and any(map(numbers.readings, below))

    def _first_row(self) -> list[str]:
        return [column[: column.find(END)].strip() for column in self._columns]

    # Which mark is the decimal one.

    def mark(self, position: int) -> str | None:
        """Return what 1,250 means in a column: the nearest proof decides, and only then custom."""
        column = self._columns[position]
        if "." not in column and "," not in column:
            return "."
        if self._trained_has_thousands and len(self._trained_marks) == 1:
            return min(self._trained_marks)
        own, in_file = self._proven_marks
        proven = own[position] or in_file or self._trained_marks
        return min(proven) if len(proven) == 1 else numbers.customary_mark(column, self.separator)

    @cached_property
    def _proven_marks(self) -> tuple[list[set[str]], set[str]]:
        by_column = list(map(numbers.proven_marks, self._columns))
        return by_column, set().union(*by_column)

    def read_numbers_like(self, training: "Table") -> None:
        """Read 45.000 as the training table would.

        Our own cells may prove another decimal mark, but only if that table has no thousands.
        """
        for position, column in enumerate(training._columns):
            used = {mark for mark in ".," if numbers.has_number_with(mark, column)}
            if used and (mark := training.mark(position)):
                self._trained_marks.add(mark)
                self._trained_has_thousands |= used != {mark}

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
