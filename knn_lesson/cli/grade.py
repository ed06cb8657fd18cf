"""knn-lesson grade: mark a class's submissions."""

import io
import os
import re
import sys
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory

from knn_lesson.classroom.marks import Marked, feedback, mark_student, read_download, rows
from knn_lesson.classroom.setting import Exercise, read_exercises
from knn_lesson.cli.running import Parser, number_list
from knn_lesson.cli.saving import check_destination, save_new
from knn_lesson.cli.spreadsheet import write_csv
from knn_lesson.support.console import note, progress
from knn_lesson.support.text import counted, listed, short

WARNING = "This runs the students' code with your rights: it can read or change any file of yours."


def main(words: list[str]) -> int:
    parser = Parser(prog="knn-lesson grade", description=f"Mark submissions, as CSV. {WARNING}")
    add = parser.add_argument
    add(
        "download",
        metavar="FOLDER_OR_ZIP",
        type=Path,
        help="from Canvas or Moodle, or with a file or folder for each student",
    )
    add("--exercises", metavar="DIR", type=Path, help="your own exercises, in place of ours")
    add("--only", type=number_list, metavar="RANGE", help="the exercises that were set, as in 1-7")
    add("--output", metavar="FILE", type=Path, help="a new file for the marks (default: print)")
    add("--feedback", metavar="DIR", type=Path, help="a new folder, for a file to each student")
    options = parser.read(words)

    exercises = read_exercises(options.exercises)
    wanted = _chosen(exercises, options.only)
    _check_destinations(options.output, options.feedback)

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        students = read_download(options.download, [e.name for e in exercises], Path(scratch))
        note(f"Marking {counted(len(students), 'student')}. {WARNING}")
        with ThreadPool(min(4, os.cpu_count() or 1)) as pool:
            work = pool.imap(
                partial(mark_student, exercises, wanted, Path(scratch)), students.values()
            )
            marked = [next(work) for _ in progress(students, "Marking student")]

    status = 0
    if options.output:
        table = io.StringIO()
        write_csv(table, rows(marked))
        # The byte-order mark makes Excel read accented names correctly.
        saved = _save_beside(options.output, table.getvalue().encode("utf-8-sig", "replace"))
        if saved != options.output:
            note(f"{options.output} appeared during marking and is kept. The marks are in {saved}.")
            status = 1
    else:
        write_csv(sys.stdout, rows(marked))
        sys.stdout.flush()
    if options.feedback:
        _write_feedback(marked, options.feedback)
    _list_for_review(marked)
    return status


def _chosen(exercises: list[Exercise], only: list[int] | None) -> list[Exercise]:
    numbers = [exercise.number for exercise in exercises]
    if unknown := [number for number in only or [] if number not in numbers]:
        raise ValueError(f"There is no exercise {unknown[0]}. --only takes {listed(numbers, 30)}.")
    return [exercise for exercise in exercises if exercise.number in (only or numbers)]


def _check_destinations(output: Path | None, folder: Path | None) -> None:
    """Refuse to write where there may be marks or comments that the teacher has adjusted."""
    if folder and os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(f"{folder} already exists. --feedback needs a new or empty folder.")
    if output:
        check_destination(output, [folder] if folder else [])
        if os.path.lexists(output):
            raise ValueError(f"{output} already exists. Delete it, or choose another name.")


def _save_beside(path: Path, content: bytes) -> Path:
    """Save under this name or, if it is taken, with a number added."""
    free, number = path, 1
    while not save_new(free, content):
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def _write_feedback(marked: list[Marked], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for one in marked:
        name = re.sub(r'[<>:"/\\|?*]', "_", short("_".join(filter(None, one.student))))
        _save_beside(folder / f"{name}.txt", feedback(one).encode(errors="replace"))


def _list_for_review(marked: list[Marked]) -> None:
    doubtful = [one for one in marked if one.review]
    if not doubtful:
        note("Nobody needs a look.")
        return
    note(f"\nMarks are left empty for {counted(len(doubtful), 'student')}. Please look at:")
    for one in doubtful:
        note(f"  {one.title}: {one.review}")
