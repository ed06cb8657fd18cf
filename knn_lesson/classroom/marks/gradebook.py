"""The CSV that a course site exports: who is on the roll, and where their marks go."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from knn_lesson.classroom.marks.sites import Student
from knn_lesson.support.text import listed
from knn_lesson.tables.layout import find_separator
from knn_lesson.tables.records import BOM

MOST_BYTES = 20_000_000
ID = r"(?i)(.*[ _]|orgdefined|user|student)?(id|id number|identifier)|user ?name|login|e-?mail.*"
SITES_OWN_IDS = ("id", "identifier")  # these come before any others
NAME = r"(?i)student|((full|first|last|given|family|sur|student)[ _]?)?name"
MOST_WORDS = 8  # in a name


class Gradebook:
    """Every cell of the file as it was, and the students in it."""

    def __init__(self, path: Path):
        self.path, self.text = path, _read(path)
        self.separator = find_separator(self.text.splitlines(keepends=True)[:50])
        self.rows = _split(self.text.removeprefix(BOM), self.separator, path)
        top, self.ids, self.names, self.prefix = _columns(self.rows, path)
        self.header = self.rows[top]
        self.students: list[Student] = []
        self.called: dict[str, set[Student]] = defaultdict(set)  # by each name and id
        for number in range(top + 1, len(self.rows)):
            self._enrol(number)

    def _enrol(self, number: int) -> None:
        cells = dict(enumerate(cell.strip() for cell in self.rows[number]))
        ids = [cells[column] for column in self.ids if cells.get(column)]
        name = " ".join(cells.get(column, "") for column in self.names).strip()
        if not ids and not (name and (self.students or not self.ids)):
            return  # above the first id stand rows such as Canvas's Points Possible
        id = "".join(ids[:1]).removeprefix(self.prefix)
        student = Student(name or id, id, number)
        self.students.append(student)
        parts = words(name)
        orders = [parts[i:] + parts[:i] for i in range(len(parts))]
        for way in [*orders, *map(words, [id, *ids])]:
            self.called[_key(way)].add(student)

    def named_in(self, text: str) -> set[Student]:
        """Return whom a text names by a whole id, or by a full name in either order."""
        parts = words(text)
        found = {}
        for start in range(len(parts)):
            for stop in range(start + 1, min(start + MOST_WORDS, len(parts)) + 1):
                key = _key(parts[start:stop])
                is_small_number = key.isdigit() and len(key) < 3 and len(parts) > 1  # week 3
                if key in self.called and not is_small_number:
                    found[start, stop] = self.called[key]
        # Mary Ann Roe is not also Ann Roe, and an id tells namesakes apart.
        longest = [found[a, b] for a, b in found if sum(c <= a and b <= d for c, d in found) == 1]
        named = set().union(*longest)
        return named.intersection(*longest) or named

    def column(self, name: str) -> int:
        """Find the column for the marks. Canvas's number after a title may be left off."""
        titles = [title.strip() for title in self.header]
        loosely = rf"(?i){re.escape(name.strip())}( \(\d+\))?"
        found = [i for i, title in enumerate(titles) if title == name]
        found = found or [i for i, title in enumerate(titles) if re.fullmatch(loosely, title)]
        if len(found) == 1 and found[0] not in self.ids + self.names:
            return found[0]
        others = [title for i, title in enumerate(titles) if i not in self.ids + self.names]
        raise ValueError(
            f"{self.path} has {'several columns' if found[1:] else 'no column for marks'} called "
            f"{name!r}. --column takes one of: {listed(others, 50)}."
        )

    def filled(self, column: int, marks: dict[Student, float]) -> str:
        """Return the file with these marks in it, and every other cell as it was."""
        rows = [list(row) for row in self.rows]
        numbers = (re.fullmatch(r"\d+([.,])\d\d?", cell) for row in rows for cell in row)
        decimals = [number[1] for number in numbers if number]
        point = max(".,", key=decimals.count)  # the site reads numbers as it writes them
        for student, mark in marks.items():
            if student.row is not None:
                row = rows[student.row]
                row += [""] * (column + 1 - len(row))
                row[column] = f"{round(mark, 2):.15g}".replace(".", point)
        file = io.StringIO()
        ending = "\r\n" if "\r" in self.text else "\n"
        csv.writer(file, delimiter=self.separator, lineterminator=ending).writerows(rows)
        return BOM * self.text.startswith(BOM) + file.getvalue()


@lru_cache(maxsize=10_000)
def words(text: str) -> list[str]:
    """Return the words of a text, without case, accents or apostrophes.

    >>> words("O'Núñez, Bob_12.py")
    ['onunez', 'bob', '12', 'py']
    """
    letters = [c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)]
    return re.findall(r"[^\W_]+", re.sub("['\u2019]", "", "".join(letters)).casefold())


def _key(parts: list[str]) -> str:
    """Words may run together, as in AnnRoe.py. Numbers may not."""
    joined = "".join(parts)
    return " ".join(parts) if joined.isdigit() else joined


def _read(path: Path) -> str:
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is above the limit of {MOST_BYTES // 10**6} MB for a gradebook.")
    text = path.read_bytes().decode(errors="replace")
    if "\0" in text or "\ufffd" in text:
        raise ValueError(f"{path} is not UTF-8 text. Export it as CSV, or save it as CSV UTF-8.")
    return text


def _split(text: str, separator: str, path: Path) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    try:
        return list(reader)
    except csv.Error as error:
        raise ValueError(f"{path}, line {reader.line_num}: {error}. Export it again.") from None


def _columns(rows: list[list[str]], path: Path) -> tuple[int, list[int], list[int], str]:
    """Return the header's row, the columns of ids and of names, and what comes before each id."""
    filled = [number for number, row in enumerate(rows) if sum(map(bool, row)) > 1]
    for place, top in enumerate(filled[:20]):
        titles = [title.strip() for title in rows[top]]
        names = [i for i, title in enumerate(titles) if re.fullmatch(NAME, title)]
        ids = [i for i, title in enumerate(titles) if re.fullmatch(ID, title)]
        ids.sort(key=lambda i: titles[i].lower() not in SITES_OWN_IDS)
        # Moodle's titles are in the teacher's language, but its ids run: Participant 12, ...
        below = [rows[number] for number in filled[place + 1 :]]
        for i in [0, *ids[:1]]:
            if i not in names and (prefix := _prefix(below, i)):
                return top, [i, *ids], names or [i + 1], prefix
        if ids or names:
            return top, ids, names, ""
    raise ValueError(f"{path} has no column of names or ids. Give the CSV that your site exports.")


def _prefix(rows: list[list[str]], column: int) -> str:
    """Return the words that come before a number in every cell, if they are always the same."""
    cells = ["".join(row[column : column + 1]).strip() for row in rows]
    starts = {cell.rstrip("0123456789") for cell in cells}
    return starts.pop() if len(starts) == 1 and starts.isdisjoint(cells) else ""
