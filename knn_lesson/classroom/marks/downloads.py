"""Sort a class's download by student, and give each a copy of their work to run in."""

import re
import shutil
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from knn_lesson.classroom.marks.gradebook import Gradebook
from knn_lesson.classroom.marks.mixups import answers_in, mixups, rivals
from knn_lesson.classroom.marks.owners import (
    Owned,
    by_gradebook,
    by_layout,
    is_stray,
    without_strays,
)
from knn_lesson.classroom.marks.sites import CANVAS, MOODLE, Entry, Student, site_entry
from knn_lesson.classroom.running import (
    Files,
    Source,
    free_path,
    named_files,
    read_submission,
    unpack,
)
from knn_lesson.classroom.setting import Exercise

MOST_BYTES = 4_000_000_000
MOST_FILES = 200_000
MOST_WRAPPERS = 100  # so that a zip that holds itself comes to an end


class Work(NamedTuple):
    """What one student handed in."""

    student: Student
    entries: list[Entry]
    sources: list[Source]
    scratch: Path  # which holds a copy of it
    doubt: str  # why it gets no total, however right it is

    @property
    def site(self) -> str:
        return self.entries[0].site if self.entries else ""


def read_download(
    download: Path, exercises: list[Exercise], gradebook: Gradebook | None, scratch: Path
) -> list[Work]:
    """Return each student's work, in order of their names."""
    wrappers, files = _unwrapped(download, scratch)
    if not files:
        raise ValueError(f"{download} is empty. It needs a file or folder for each student.")
    if gradebook:
        return _on_the_roll(by_gradebook(wrappers, files, gradebook), gradebook, exercises, scratch)
    works = _gathered(by_layout(wrappers, files, [e.name for e in exercises]), {}, scratch)
    # Names such as lab_3_1201_work.py look like Canvas's, but they all start alike.
    starts_alike = len({work.student.name for work in works}) == 1
    unsure = [work for work in works if not work.site or (work.site == CANVAS and starts_alike)]
    doubts = mixups({work.student: answers_in(work.sources, exercises) for work in unsure})
    return [work._replace(doubt=doubts.get(work.student, work.doubt)) for work in works]


def _unwrapped(download: Path, scratch: Path) -> tuple[list[str], Files]:
    """Return the folders and zips that hold everything, and the files inside them."""
    wrappers: list[str] = []
    files = _opened(download, download.name, scratch)
    while len(wrappers) < MOST_WRAPPERS:
        tops = {"".join(name.partition("/")[:2]): path for path, name in files.items()}
        kept = [top for top, path in tops.items() if not is_stray(path, top)]
        if len(kept) != 1 or not kept[0].lower().endswith(("/", ".zip")):
            break
        top, entry = kept[0], site_entry(download, kept[0])
        if entry and (entry.site == MOODLE or not top.endswith("/")):
            break  # a class of one
        files = {path: name.removeprefix(top) for path, name in without_strays(files).items()}
        if not top.endswith("/"):
            files = _opened(tops[top], top, scratch)
        wrappers.append(top[:-1] if top.endswith("/") else Path(top).stem)
    return wrappers, files


def _opened(path: Path, name: str, scratch: Path) -> Files:
    """Return what a folder or zip holds. A folder in it is listed only if it is empty."""
    path.stat()  # reports a mistyped name
    try:
        folder = Path(mkdtemp(dir=scratch))
        files = named_files(path) if path.is_dir() else unpack(path, folder, MOST_BYTES, MOST_FILES)
    except ValueError as error:
        raise ValueError(f"{name} {error}. Give a folder, or a zip of one.") from None
    in_use = {n[: slash.end()] for n in files.values() for slash in re.finditer("/(?=.)", n)}
    return {path: name for path, name in files.items() if name not in in_use}


def _on_the_roll(
    owners: list[Owned], gradebook: Gradebook, exercises: list[Exercise], scratch: Path
) -> list[Work]:
    """Return a work for each row of the gradebook, and for what names no row or several."""
    if not any(named for _, named in owners):
        raise ValueError(
            f"No file names anyone in {gradebook.path}, by id or by full name. Is it this class's? "
            "Mark an anonymous or a group download without --gradebook."
        )
    entries, doubts = [], dict.fromkeys(gradebook.students, "")
    for entry, named in owners:
        entries.append(entry._replace(student=min(named)) if len(named) == 1 else entry)
        if len(named) != 1:
            whom = " and ".join(map(str, sorted(named))) or "nobody in the gradebook"
            doubt = f"The files under {entry.student} name {whom}."
            doubts |= dict.fromkeys([entry.student, *named], doubt)
    works = _gathered(entries, doubts | _rival_claims(owners, exercises, scratch), scratch)
    first, *others = [work for work in works if work.entries] or works
    if not others and not first.site and (two := rivals(answers_in(first.sources, exercises))):
        raise ValueError(f"Every file names {first.student}, but {two}. Sort them by student.")
    return works


def _rival_claims(
    owners: list[Owned], exercises: list[Exercise], scratch: Path
) -> dict[Student, str]:
    """Find rows that get one exercise under two names, as from a namesake not on the roll."""
    claims: dict[Student, dict[Student, Files]] = {}
    for entry, named in owners:
        if len(named) == 1 and not entry.site:
            claims.setdefault(min(named), {}).setdefault(entry.student, {})[entry.path] = entry.name
    doubts = {}
    for row, names in claims.items():
        first_under: dict[str, Student] = {}
        for name, files in names.items() if len(names) > 1 else []:
            for answer in answers_in(read_submission(files, scratch), exercises):
                for exercise in answer.exercises:
                    if (other := first_under.setdefault(exercise, name)) != name:
                        doubts[row] = f"{other} and {name} both answer {exercise}. Are both theirs?"
    return doubts


def _gathered(entries: list[Entry], doubts: dict[Student, str], scratch: Path) -> list[Work]:
    students: dict[Student, list[Entry]] = {student: [] for student in doubts}
    for entry in entries:
        students.setdefault(entry.student, []).append(entry)
    works = []
    for student in sorted(students, key=lambda s: (s.name.casefold(), s.name, s.id)):
        files = [entry for entry in students[student] if entry.path.is_file()]
        doubt = doubts.get(student) or ("" if files else "Handed in nothing.")
        own = Path(mkdtemp(dir=scratch))
        works.append(Work(student, files, _copied(files, own), own, doubt))
    return works


def _copied(entries: list[Entry], scratch: Path) -> list[Source]:
    """Copy a student's work, so that it cannot change the download and can import its own files."""
    copies, unread = {}, []
    # Canvas adds -1, -2, ... to a name that it has seen before. The latest gets the name back.
    latest_first = sorted(entries, key=lambda entry: (len(entry.name), entry.name), reverse=True)
    for path, name, _, site, *_ in latest_first:
        first_name = re.sub(r"-\d+(?=\.\w+$)", "", name) if site == CANVAS else name
        try:
            copies[Path(shutil.copyfile(path, free_path(scratch / "work", first_name)))] = name
        except OSError as error:
            unread.append(Source(name, path, [], f"cannot be opened ({error.strerror})"))
    return read_submission(copies, scratch) + unread
