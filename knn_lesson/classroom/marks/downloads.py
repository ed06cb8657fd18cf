"""Sort a class's download by student: Canvas's, Moodle's, or a file or folder for each."""

import re
import shutil
import unicodedata
import zipfile
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from knn_lesson.classroom.running import Source, is_clutter, named_files, read_submission, unpack

MOST_BYTES = 4_000_000_000
MOST_FILES = 200_000

MOODLE = r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"
# A typed answer or a link has no number of its own.
CANVAS = (
    r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_"
    r"(?:[1-9]\d*_|(?=(?:text|link)\.html))(?P<file>.+\.\w+)"
)


class Student(NamedTuple):
    """Who handed something in. The id tells namesakes apart."""

    name: str
    id: str


class Entry(NamedTuple):
    """A file or folder at the top of the download."""

    path: Path
    student: Student
    late: bool
    file: str  # what the student called it


def read_download(download: Path, sheets: list[str], scratch: Path) -> dict[Student, list[Entry]]:
    """Return what each student handed in, in order of their names. `sheets` are the exercises'."""
    entries = _entries(download, scratch)
    # Zipping or unzipping a download often wraps it in one more folder.
    if len(entries) == 1 and not entries[0].student.id and _can_be_opened(entries[0].path):
        inside = _entries(entries[0].path, scratch)
        if any(entry.student.id for entry in inside) or entries[0].path.name == download.stem:
            entries = inside
    if not entries:
        raise ValueError(f"{download} is empty. It needs a file or folder for each student.")
    entries = [_without_sheet_name(entry, sheets) for entry in entries]

    students: dict[Student, list[Entry]] = {}
    for entry in sorted(entries, key=lambda e: (e.student.name.casefold(), e.student, e.path)):
        students.setdefault(entry.student, []).append(entry)
    return students


def copy_of_work(entries: list[Entry], scratch: Path) -> list[Source]:
    """Copy a student's work, so that it cannot change the download and can import its own files."""
    folder = Path(mkdtemp(dir=scratch))
    copies = {}
    # Canvas adds -1, -2, ... to a name that it has seen before. The latest gets the name back.
    for entry in sorted(entries, key=lambda entry: (len(entry.file), entry.file), reverse=True):
        if entry.path.is_dir():
            files = [(file, name, name) for file, name in named_files(entry.path).items()]
        else:
            files = [(entry.path, entry.file, re.sub(r"-\d+(?=\.\w+$)", "", entry.file))]
        for file, name, original_name in files:
            copy = folder / original_name
            while copy.exists():
                copy = copy.with_stem(copy.stem + "_")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
            copies[copy] = name
    return read_submission(copies, scratch)


def _without_sheet_name(entry: Entry, sheets: list[str]) -> Entry:
    """The files jane_01_knn_mode.py and jane_02_knn_avg.py are both Jane's."""
    match = re.match(rf"(.+?)[-_ ]+(?:{'|'.join(sheets)})", entry.student.name)
    return (
        entry._replace(student=Student(match[1], "")) if match and not entry.student.id else entry
    )


def _can_be_opened(path: Path) -> bool:
    return path.is_dir() or (path.suffix.lower() == ".zip" and zipfile.is_zipfile(path))


def _entries(download: Path, scratch: Path) -> list[Entry]:
    folder = download
    if download.is_file():
        folder = Path(mkdtemp(dir=scratch))
        try:
            unpack(download, folder, MOST_BYTES, MOST_FILES)
        except ValueError as error:
            raise ValueError(f"{download} {error}. Give a folder, or a zip of one.") from None
    return [_entry(path) for path in folder.iterdir() if not is_clutter(path)]


def _entry(path: Path) -> Entry:
    text = unicodedata.normalize("NFC", path.name)
    match = re.fullmatch(MOODLE, text) or re.fullmatch(CANVAS, text)
    if not match:
        return Entry(path, Student(text if path.is_dir() else Path(text).stem, ""), False, text)
    is_late = bool(match.groupdict().get("late"))
    return Entry(path, Student(match["name"].strip(), match["id"]), is_late, match["file"] or text)
