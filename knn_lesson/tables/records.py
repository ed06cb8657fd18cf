"""A text file becomes records: each row's line number and cells. Every table is read this way."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator

FilePath = str | os.PathLike[str]
Record = tuple[int, list[str]]

SEPARATORS = "\t;,|"  # on a draw the earlier one wins, because commas also occur in numbers


def read_lines(path: FilePath, encoding: str, most_megabytes: int, cure: str) -> Iterator[str]:
    """Yield the lines of a file. `cure` says what to do about one that is too large."""
    if os.path.getsize(path) > most_megabytes * 1_000_000:
        raise ValueError(f"{path}: the file is above the limit of {most_megabytes:,} MB. {cure}")
    count = 0
    try:
        with open(path, encoding=encoding) as file:
            for count, line in enumerate(file, 1):
                yield line.removeprefix("\ufeff") if count == 1 else line
    except LookupError:
        raise ValueError(f"There is no encoding called {encoding!r}. Try cp1252.") from None
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            count += error.object[: error.start].count(b"\n")
        raise ValueError(
            f"{path}, line {count + 1}: this is not {encoding.upper()} text. If it is a workbook, "
            "save it as CSV or other plain text. If it is text, name its encoding, as in "
            "--encoding cp1252 or --encoding utf-16."
        ) from None


def split_records(lines: Iterable[str], separator: str, path: FilePath) -> Iterator[Record]:
    """Yield each row that is not empty, with the line on which it starts.

    >>> list(split_records(['a,"b, c"', ",", "1,2"], ",", "demo.csv"))
    [(1, ['a', 'b, c']), (3, ['1', '2'])]
    """
    # Strict reading catches a quote left open, but would also refuse padding after a closed one.
    padding = re.compile(f'" +(?=[{separator}]|$)')
    tidy = (padding.sub('"', line) if '" ' in line else line for line in lines)
    reader = csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"{path}, line {line}: this row cannot be split into cells ({error}). "
            'Look for a quotation mark (") without its partner.'
        ) from None


def find_separator(lines: list[str]) -> str:
    """Return the separator that splits the most lines into the same number of cells.

    >>> find_separator(["sweetness;cost", "10;2,3", "1;1,8"])
    ';'
    """

    def lines_agreeing(separator: str) -> int:
        unquoted = re.sub(r'"[^"]*"', "", "".join(line.rstrip("\n") + "\n" for line in lines))
        counts = Counter(line.count(separator) for line in unquoted.split("\n"))
        return max((n for count, n in counts.items() if count > 0), default=0)

    best = max(SEPARATORS, key=lines_agreeing)
    return best if lines_agreeing(best) else ","
