"""RDB files: tab-separated, with a header, a format line, and a name at the start of each row."""

import math
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice
from typing import NamedTuple, TextIO

from knn_lesson.checks import LARGEST
from knn_lesson.knn import Row
from knn_lesson.support.text import counted
from knn_lesson.tables.numbers import MISSING
from knn_lesson.tables.records import FilePath, Record, read_lines

MOST_EXAMPLES = 100_000
MOST_MEGABYTES = 1000
# A column's width, type and alignment, which a description may follow: "5N length in cm".
DEFINITION = r"(?i)(\d+[SNDM]?|[SNDM])[<>]?( .*)?|[<>]?|-+"
COMMENT = r" *#.*|\s*"  # above the header
# RDB has no quoting, but R and spreadsheets put quotes round a whole cell.
QUOTED = r'"((?:[^"]|"")*)"'
CELL = rf"\t(?: *{QUOTED} *(?=\t|\Z)|([^\t]*))"
ENDS_IN_OPEN_QUOTE = r'(?:^|\t)"(?:[^"\t]|"")*\Z'
CLASS_VALUE = re.compile(r"[+-]?[01](\.0*)?")


class Rdb(NamedTuple):
    """The contents of one file."""

    path: FilePath
    header_line: int
    columns: list[str]  # without the corner cell
    names: list[str]
    lines: list[int]
    rows: list[Row]


def read_examples(path: FilePath, format_line: bool = True) -> Sequence[Row]:
    """Return the rows of an examples file."""
    return read_rdb(path, format_line).rows


def read_classes(path: FilePath, format_line: bool = True) -> dict[str, Row]:
    """Return the columns of a classes file, by name."""
    return classes_in(read_rdb(path, format_line))


def read_rdb(
    path: FilePath, format_line: bool, encoding: str = "utf-8", largest: float = LARGEST
) -> Rdb:
    """Read a file of numbers, and keep them at 8 bytes each."""
    lines = read_lines(path, encoding, MOST_MEGABYTES, "kknn reads files of up to 1 GB.")
    records = _records(lines)
    opening = [(line, _trimmed(cells)) for line, cells in islice(records, 4)]
    if len(opening) < 2:
        raise ValueError(f"{path}: an RDB file needs a header and at least one example.")
    header_line, header = opening.pop(0)
    if not any(cells[1:] for _, cells in opening):
        raise ValueError(
            f"{path}, line {opening[0][0]}: there is no tab here, or no value after it. An RDB row "
            "is a name and then its values, separated by tabs."
        )
    _check_format_line(path, opening, format_line)
    if format_line:
        opening.pop(0)
    if not opening:
        raise ValueError(f"{path}: there are no examples below the format line.")

    # R writes nothing above the row names.
    columns = header if all(len(cells) == len(header) + 1 for _, cells in opening) else header[1:]
    is_numbered = columns == [str(number) for number in range(len(columns))]  # as pandas does
    if not format_line and not is_numbered and all(map(CLASS_VALUE.fullmatch, columns)):
        raise ValueError(f"{path}, line {header_line}: this looks like an example. Add a header.")
    rdb = Rdb(path, header_line, columns, [], [], [])
    for line, cells in chain(opening, records):
        if len(rdb.rows) == MOST_EXAMPLES:
            raise ValueError(f"{path}, line {line}: the limit is {MOST_EXAMPLES:,} examples.")
        if len(cells) <= len(columns) or len(_trimmed(cells[len(columns) + 1 :])) or not columns:
            raise ValueError(
                f"{path}, line {line}: this row has {counted(len(cells) - 1, 'value')} after its "
                f"name, but the header on line {header_line} names {len(columns)}. "
                "A value is missing or extra, or a title lacks its leading #."
            )
        rdb.names.append(cells[0].strip())
        rdb.lines.append(line)
        rdb.rows.append(
            _numbers(cells[1 : len(columns) + 1], columns, f"{path}, line {line}", largest)
        )
    return rdb


def classes_in(rdb: Rdb) -> dict[str, Row]:
    """Return a classes file's columns, which must be named and hold whole numbers."""
    header = f"{rdb.path}, line {rdb.header_line}"
    classes: dict[str, Row] = {}
    for name, values in zip(rdb.columns, zip(*rdb.rows)):
        if name in classes:
            raise ValueError(f"{header}: two classes are called {name!r}. Rename one.")
        for line, value in zip(rdb.lines, values):
            if not value.is_integer():
                raise ValueError(
                    f"{rdb.path}, line {line}, column {name!r}: {value:g} is not a whole number. "
                    "Use 1 for members, -1 for non-members and 0 for the unclassified."
                )
        classes[name] = array("d", values)
    return classes


def check_same_names(examples: Rdb, classes: Rdb) -> None:
    """Refuse two files that do not list the same examples in the same order."""
    for i, (ours, theirs) in enumerate(zip(examples.names, classes.names)):
        if ours != theirs:
            shuffled = sorted(examples.names) == sorted(classes.names)
            raise ValueError(
                f"{classes.path}, line {classes.lines[i]}: the row is named {theirs!r}, but "
                f"{examples.path}, line {examples.lines[i]} has {ours!r}. "
                + ("Put the rows in the same order." if shuffled else "The row names must match.")
            )
    shorter, longer = sorted([examples, classes], key=lambda rdb: len(rdb.names))
    if (count := len(shorter.names)) < len(longer.names):
        raise ValueError(
            f"{longer.path}, line {longer.lines[count]}: {longer.names[count]!r} has no row in "
            f"{shorter.path}, which ends after {counted(count, 'example')}."
        )


def check_matrix_names(matrix: Rdb) -> None:
    """Refuse a kernel matrix whose columns are not its rows."""
    header = f"{matrix.path}, line {matrix.header_line}"
    if len(matrix.columns) != len(matrix.names):
        raise ValueError(
            f"{header}: a kernel matrix must be square, but this has "
            f"{counted(len(matrix.names), 'row')} and {counted(len(matrix.columns), 'column')}."
        )
    for line, row, column in zip(matrix.lines, matrix.names, matrix.columns):
        if row != column:
            raise ValueError(
                f"{header}: the column {column!r} stands where the row on line {line} is {row!r}. "
                "A kernel matrix lists the same names in the same order both ways."
            )


def write_rdb(
    file: TextIO, header: list[str], rows: Iterable[tuple[str, Iterable[object]]], format_line: bool
) -> None:
    """Write rows that each have a name and some numbers."""
    print(*map(_written, header), sep="\t", file=file)
    if format_line:
        print("10S", *["10N"] * (len(header) - 1), sep="\t", file=file)
    for name, values in rows:
        file.write("\t".join([_written(name), *map(str, values)]) + "\n")


def _written(name: str) -> str:
    """Return a name as it is, unless it would then be read back as another."""
    if "\t" in name or "\n" in name or re.fullmatch(QUOTED, name):
        return '"' + name.replace('"', '""') + '"'
    return name


def _records(lines: Iterator[str]) -> Iterator[Record]:
    """Yield each row that is not empty, from the header on, with the line on which it starts."""
    numbered: Iterator[tuple[int, str]] = enumerate((line.rstrip("\r\n") for line in lines), 1)
    numbered = dropwhile(lambda row: re.fullmatch(COMMENT, row[1]), numbered)
    while row := next(numbered, None):
        line, text = row
        if '"' not in text:
            cells = text.split("\t")
        else:
            while re.search(ENDS_IN_OPEN_QUOTE, text):  # a name may hold line breaks
                ahead = list(islice(numbered, 20))
                texts = [more for _, more in ahead]
                closing = next((i for i, more in enumerate(texts, 1) if '"' in more), 0)
                rest = "\n".join(["", *texts[:closing]])
                used = closing if re.match(r'(?:[^"\t]|"")*"(\t|\Z)', rest) else 0
                numbered = chain(ahead[used:], numbered)
                if not used:
                    break
                text += rest
            cells = [
                quoted.replace('""', '"') or plain
                for quoted, plain in re.findall(CELL, "\t" + text)
            ]
        if any(map(str.strip, cells)):
            yield line, cells


def _trimmed(cells: list[str]) -> list[str]:
    """Drop the padding, and the empty cells at the end."""
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _check_format_line(path: FilePath, opening: list[Record], expected: bool) -> None:
    (line, cells), *below = opening
    is_format = all(re.fullmatch(DEFINITION, cell) for cell in cells)
    if is_format and all(map(str.isdigit, cells[1:])):
        # Widths alone could be an example, if they are class values or the rows have such names.
        is_format = (
            expected
            and cells[0][:1].isdigit()
            and not all(map(CLASS_VALUE.fullmatch, cells[1:]))
            and not any(row[0][:1].isdigit() for _, row in below)
        )
    if expected and not is_format:
        raise ValueError(
            f"{path}, line {line}: expected a format line, with a letter after each width as in "
            "10S, 6N, 6N. If this is an example, and neither file has one, add -noformatline."
        )
    if is_format and not expected:
        raise ValueError(
            f"{path}, line {line}: this is a format line. Delete it or, if both files have one, "
            "leave out -noformatline."
        )


def _numbers(cells: list[str], columns: list[str], place: str, largest: float) -> Row:
    try:
        values = list(map(float, cells))
        if math.hypot(*values) <= largest and "_" not in "".join(cells):
            return array("d", values)
    except ValueError:
        pass
    for cell, column in zip(map(str.strip, cells), columns):
        if cell in MISSING:
            cause = f"the value is missing ({cell or 'empty'}). Fill it in, or remove the example"
        elif not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", cell):
            cause = f"{cell!r} is not a finite number, written like -1234.5"
        elif abs(float(cell)) > largest:
            cause = f"{cell} would overflow. The limit is {largest:g}"
        else:
            continue
        raise ValueError(f"{place}, column {column!r}: {cause}.")
    return array("d", map(float, cells))
