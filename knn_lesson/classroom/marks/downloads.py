"""Sort a class's download by student, and make sure that nobody is merged or split."""

import re
import shutil
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from knn_lesson.classroom.marks.gradebook import Gradebook
from knn_lesson.classroom.marks.owners import (
    Owned,
    by_gradebook,
    by_layout,
    is_stray,
    unknown_layout,
    without_strays,
)
from knn_lesson.classroom.marks.sites import CANVAS, MOODLE, Entry, Student, site_entry
from knn_lesson.classroom.running import (
    Files,
    Source,
    answered_in,
    free_path,
    is_named_for,
    named_files,
    read_submission,
    unpack,
)
from knn_lesson.classroom.setting import Exercise

MOST_BYTES = 4_000_000_000
MOST_FILES = 200_000
MOST_WRAPPERS = 100  # so that a zip that holds itself comes to an end
COPY = r" ?\(\d+\)$| (- )?[cC]opy$"  # as a browser or a desktop names a second file


class Work(NamedTuple):
    """What one student handed in."""

    student: Student
    entries: list[Entry]
    sources: list[Source]
    scratch: Path  # which holds a copy of it
    doubt: str  # why it gets no total, however right it is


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
    _refuse_merged([work for work in works if _site(work) != MOODLE], exercises)
    _refuse_split([work for work in works if not _site(work)], exercises)
    return [work._replace(doubt=work.doubt or _doubt(work, works, exercises)) for work in works]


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
    works = _gathered(entries, doubts, scratch)
    handed_in = [work for work in works if work.entries]
    if (
        len(handed_in) == 1
        and not _site(handed_in[0])
        and (two := _rivals(handed_in[0], exercises))
    ):
        raise ValueError(
            f"Every file names {handed_in[0].student}, but {two}. Sort them by student."
        )
    return works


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
    for path, name, _, site, *_ in sorted(
        entries, key=lambda e: (len(e.name), e.name), reverse=True
    ):
        first_name = re.sub(r"-\d+(?=\.\w+$)", "", name) if site == CANVAS else name
        try:
            copies[Path(shutil.copyfile(path, free_path(scratch / "work", first_name)))] = name
        except OSError as error:
            unread.append(Source(name, path, [], f"cannot be opened ({error.strerror})"))
    return read_submission(copies, scratch) + unread


def _site(work: Work) -> str:
    return work.entries[0].site if work.entries else ""


def _answers(work: Work, exercises: list[Exercise]) -> frozenset[str]:
    return frozenset(name for source in work.sources for name in answered_in(source, exercises))


def _rivals(work: Work, exercises: list[Exercise]) -> str:
    """Describe two files that do the same job, unless their names make them versions of one."""
    jobs = defaultdict(list)
    for source in work.sources:
        if answered := answered_in(source, exercises):  # earlier ones may be pasted helpers
            is_sheet = any(is_named_for(source, exercise) for exercise in exercises)
            jobs[answered[-1], is_sheet].append(source.name)
    for (exercise, _), names in jobs.items():
        stems = sorted((re.sub(COPY, "", name.rpartition(".")[0] or name), name) for name in names)
        if others := [name for stem, name in stems if not stem.startswith(stems[0][0])]:
            return f"{stems[0][1]} and {others[0]} both answer {exercise}"
    return ""


def _refuse_merged(works: list[Work], exercises: list[Exercise]) -> None:
    """Where most students seem to have done the work twice, they are sections or classes."""
    signs = [f"under {w.student}, {two}" for w in works if (two := _rivals(w, exercises))]
    if 2 * len(signs) > sum(bool(_answers(work, exercises)) for work in works):
        raise unknown_layout(signs[0])


def _refuse_split(works: list[Work], exercises: list[Exercise]) -> None:
    """Where two students' answers would fit together as nobody else's do, they may be one's."""
    answers = {found: work.student for work in works if (found := _answers(work, exercises))}
    for one, other in combinations(answers, 2):
        if one.isdisjoint(other) and not any(one | other <= whole for whole in answers):
            raise unknown_layout(f"{answers[one]} and {answers[other]} may be parts of one's work")


def _doubt(work: Work, works: list[Work], exercises: list[Exercise]) -> str:
    """Say why a plain name may stand for several students, or for a part of one."""
    if _site(work):
        return ""
    name = re.sub(COPY, "", work.student.name)
    if any(other is not work and re.sub(COPY, "", other.student.name) == name for other in works):
        return f"There is more than one {name}. If they are one student, give them one folder."
    two = _rivals(work, exercises)
    return f"This may be several students' work: {two}. Add --gradebook." if two else ""
