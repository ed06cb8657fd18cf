"""A text file becomes records: each row's line number and cells."""

import csv
import os
import re
from collections.abc import Iterable, Iterator
from io import BufferedReader
from pathlib import Path
from typing import cast

FilePath = str | os.PathLike[str]
Record = tuple[int, list[str]]

BOM = "\ufeff"
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
UTF_16_STARTS = (b"\xff\xfe", b"\xfe\xff")


def read_lines(path: FilePath, encoding: str, most_megabytes: int, cure: str) -> Iterator[str]:
    """Yield the lines of a file. `cure` says what to do about one that is too large."""
    if os.path.getsize(path) > most_megabytes * 1_000_000:
        raise ValueError(f"{path}: the file is above the limit of {most_megabytes:,} MB. {cure}")
    try:
        with open(path, encoding=encoding, newline="") as file:
            _refuse_other_formats(path, cast(BufferedReader, file.buffer).peek(), encoding)
            while lines := file.readlines(100_000):
                if "\0" in (text := "".join(lines)):
                    raise UnicodeError
                yield from [line.removeprefix(BOM) for line in lines] if BOM in text else lines
    except LookupError:
        raise ValueError(f"There is no encoding called {encoding!r}. Try cp1252.") from None
    except UnicodeError:
        content = Path(path).read_bytes().decode(encoding, errors="replace")
        line = re.split("[\0\ufffd]", content, maxsplit=1)[0].count("\n") + 1
        example = ", as in --encoding cp1252" if encoding == "utf-8" else ""
        raise ValueError(
            f"{path}, line {line}: this is not {encoding.upper()} text. Save it as "
            f"{encoding.upper()} text, or name its encoding{example}."
        ) from None


def split_records(lines: Iterable[str], separator: str, path: FilePath) -> Iterator[Record]:
    """Yield each row with the line on which it starts. A separator of " " is any run of spaces.

    >>> list(split_records(['a,"b, c" ', "1,2"], ",", "demo.csv"))
    [(1, ['a', 'b, c']), (2, ['1', '2'])]
    """
    start = 1

    def unpadded() -> Iterator[str]:
        # Strict reading catches a quote left open, but would refuse padding after a closed one.
        quoted_cell = f'((?:^|[{separator}]) *"[^"]*(?:""[^"]*)*"?) *'
        for number, line in enumerate(lines, 1):
            if separator == " ":
                line = line.replace("\t", " ").strip() + "\n"
            elif '" ' in line:
                still_open = '"' if number > start else ""
                line = re.sub(quoted_cell, r"\1", still_open + line).removeprefix(still_open)
            yield line

    reader = csv.reader(unpadded(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        cause = 'a quotation mark (") has no partner. Add it, or delete this one'
        if "limit" in str(error):
            cause = f"a cell is longer than {csv.field_size_limit():,} characters. Shorten it"
            if reader.line_num > start:
                cause += ', or close the quotation mark (") that makes it run over several lines'
        raise ValueError(f"{path}, line {start}: {cause}.") from None


def _refuse_other_formats(path: FilePath, start: bytes, encoding: str) -> None:
    """Say what a file is, where its first bytes show that reading it would give nonsense."""
    if start.startswith(WORKBOOK_STARTS):
        raise ValueError(
            f"{path}: this is a workbook or a zip archive, not text. Open it, and save the "
            "sheet as CSV (for kknn, as tab-separated text)."
        )
    is_utf_16 = start.startswith(UTF_16_STARTS) or start[:4].count(0) == 2
    if is_utf_16 and b"\0" not in "a".encode(encoding):
        name = "utf-16" if 0 not in start[:2] else "utf-16-le" if start[0] else "utf-16-be"
        raise ValueError(f"{path}: this is UTF-16 text. Add --encoding {name}.")
