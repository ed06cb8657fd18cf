"""The names that Canvas and Moodle give to files, in a download and in a zip of feedback."""

import re
from pathlib import Path
from typing import NamedTuple

CANVAS, MOODLE = "Canvas", "Moodle"
# A typed answer or a link has no number of its own.
CANVAS_FILE = r"_(?:[1-9]\d*_|(?=(?:text|link)\.html)))(?P<file>.+)"
LAYOUTS = [
    # The default group has no id.
    (MOODLE, r"(?P<tag>(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_)[a-z]+_?(?P<file>.*)"),
    (CANVAS, r"(?P<tag>(?P<late>LATE_)?(?P<name>anon_[A-Za-z\d]+)" + CANVAS_FILE),
    (CANVAS, r"(?P<tag>(?P<name>[^A-Z ]+?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)" + CANVAS_FILE),
]


class Student(NamedTuple):
    """Who handed something in. The id tells namesakes apart."""

    name: str
    id: str = ""
    row: int | None = None  # in the gradebook

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


class Entry(NamedTuple):
    """One file of a download, and what its path says about it."""

    path: Path
    name: str  # what the student called it
    student: Student
    site: str = ""
    tag: str = ""  # what the site put before the name
    late: bool = False


def site_entry(path: Path, name: str) -> Entry | None:
    """Read a name that starts as a site writes it.

    >>> site_entry(Path(), "doejane_LATE_12_345_work.py")[1:]
    ('work.py', Student(name='doejane', id='12', row=None), 'Canvas', 'doejane_LATE_12_345_', True)
    """
    top, slash, rest = name.partition("/")
    for site, pattern in LAYOUTS:
        if match := re.fullmatch(pattern, top):
            found = match.groupdict("")
            student = Student(found["name"].strip(), found.get("id", ""))
            file = rest if slash else found["file"] or top
            return Entry(path, file, student, site, found["tag"], bool(found.get("late")))
    return None


def upload_name(entries: list[Entry]) -> str | None:
    """Return the name under which the site's bulk upload takes a student's feedback."""
    for entry in entries:
        if entry.site == MOODLE:  # which splits the name at each underscore
            return re.sub(r"_(?!\d+_assign|assign|$)", " ", entry.tag) + "file/feedback.txt"
        if entry.site == CANVAS and entry.name not in ("text.html", "link.html"):
            return f"{entry.tag}feedback.txt"  # with the number of a file that was handed in
    return None
