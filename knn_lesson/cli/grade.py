"""knn-lesson grade: mark a class's submissions."""

import argparse
import io
import math
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from knn_lesson.classroom.marks import (
    Gradebook,
    Marked,
    mark_student,
    read_download,
    rows,
    upload_name,
)
from knn_lesson.classroom.running import Room, safe_name
from knn_lesson.classroom.setting import Exercise, read_exercises
from knn_lesson.cli.running import Parser, number_list
from knn_lesson.cli.saving import check_new, save_new
from knn_lesson.cli.spreadsheet import as_csv
from knn_lesson.support.advice import refuse_in_a_browser
from knn_lesson.support.console import note, progress
from knn_lesson.support.text import counted, listed
from knn_lesson.tables.records import BOM

WARNING = "This runs the students' code with your rights. It stops accidents, but not malice."


def main(words: list[str]) -> int:
    options = _read_options(words)
    refuse_in_a_browser("Marking", "Use a Python that is installed on your computer.")
    exercises = read_exercises(options.exercises)
    wanted = _chosen(exercises, options.only)
    gradebook = Gradebook(options.gradebook) if options.gradebook else None
    column = gradebook.column(options.column) if gradebook and options.column is not None else None
    _check_destinations(options.output, options.feedback)

    marked = _mark_class(options.download, exercises, wanted, gradebook)
    if gradebook and column is not None:
        each = options.points / len(wanted) if options.points else 1.0
        marks = {one.work.student: int(one.total) * each for one in marked if one.total}
        table = gradebook.filled(column, marks)
    else:
        # The byte-order mark makes Excel read accented names correctly.
        table = (BOM if options.output else "") + as_csv(rows(marked))

    is_as_asked = True
    if options.output:
        is_as_asked = _save(options.output, table.encode(errors="replace"))
    else:
        print(table.replace("\r\n", "\n"), end="", flush=True)
    if options.feedback and _is_zip(options.feedback):
        is_as_asked &= _save(options.feedback, _zipped_feedback(marked))
    elif options.feedback:
        _write_feedback(marked, options.feedback)
    _list_for_review(marked, "left empty" if column is None else "left as they were")
    return 0 if is_as_asked else 1


def _read_options(words: list[str]) -> argparse.Namespace:
    parser = Parser(prog="knn-lesson grade", description=f"Mark submissions, as CSV. {WARNING}")
    add = parser.add_argument
    add("download", metavar="FOLDER_OR_ZIP", type=Path, help="the class's work, as it comes")
    add("--exercises", metavar="DIR", type=Path, help="your own exercises, in place of ours")
    add("--only", type=number_list, metavar="RANGE", help="the exercises that were set, as in 1-7")
    add("--gradebook", metavar="FILE", type=Path, help="your site's CSV, which says who is who")
    add("--column", metavar="NAME", help="give the gradebook back, with the totals in this column")
    add("--points", metavar="N", type=float, help="what full marks are worth in that column")
    add("--output", metavar="FILE", type=Path, help="a new file for the marks (default: print)")
    add("--feedback", metavar="DIR_OR_ZIP", type=Path, help="a new place for each student's page")
    options = parser.read(words)
    if options.column is not None and not options.gradebook:
        parser.error("--column needs --gradebook FILE")
    if options.points is not None and (options.column is None or not 0 < options.points < math.inf):
        parser.error("--points takes a number above 0, and needs --column NAME")
    return options


def _mark_class(
    download: Path, exercises: list[Exercise], wanted: list[Exercise], gradebook: Gradebook | None
) -> list[Marked]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        works = read_download(download, exercises, gradebook, Path(scratch))
        note(f"Marking {counted(sum(bool(w.entries) for w in works), 'student')}. {WARNING}")
        mark = partial(mark_student, exercises, wanted, Room.under(Path(scratch)))
        pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
        try:
            marked = pool.map(mark, works)
            return [next(marked) for _ in progress(works, "Marking student")]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # so that Ctrl+C need not wait


def _chosen(exercises: list[Exercise], only: list[int] | None) -> list[Exercise]:
    numbers = [exercise.number for exercise in exercises]
    if unknown := [number for number in only or [] if number not in numbers]:
        raise ValueError(f"There is no exercise {unknown[0]}. --only takes {listed(numbers, 30)}.")
    return [exercise for exercise in exercises if exercise.number in (only or numbers)]


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _check_destinations(output: Path | None, pages: Path | None) -> None:
    """Refuse to write where there may be marks or comments that the teacher has adjusted."""
    if pages and _is_zip(pages):
        check_new(pages)
    elif pages and os.path.lexists(pages) and (not pages.is_dir() or any(pages.iterdir())):
        raise ValueError(f"{pages} already exists. --feedback needs a new or empty folder.")
    if output:
        check_new(output, [pages] if pages else [])


def _save(path: Path, content: bytes) -> bool:
    """Save a result, and tell whether it went where it should."""
    if (saved := _save_beside(path, content)) != path:
        note(f"{path} appeared during marking and is kept. Ours is {saved}.")
    return saved == path


def _save_beside(path: Path, content: bytes) -> Path:
    """Save under this name or, if it is taken, with a number added."""
    free, number = path, 1
    while not save_new(free, content):
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def _page_name(one: Marked) -> str:
    return safe_name("_".join(filter(None, one.work.student[:2])) + ".txt")


def _write_feedback(marked: list[Marked], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for one in marked:
        if one.work.entries:
            _save_beside(folder / _page_name(one), one.feedback)


def _zipped_feedback(marked: list[Marked]) -> bytes:
    """Zip a page for each student whose work is surely theirs."""
    sure = [one for one in marked if not one.work.doubt]
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for one in sure:
            archive.writestr(upload_name(one.work.entries) or _page_name(one), one.feedback)
    if by_hand := [one.title for one in sure if not upload_name(one.work.entries)]:
        note(
            f"Note: a site's upload will not know the feedback for {listed(by_hand, between='; ')}."
        )
    return content.getvalue()


def _list_for_review(marked: list[Marked], left: str) -> None:
    doubtful = [one for one in marked if one.review]
    if not doubtful:
        note("Nobody needs a look.")
        return
    note(f"\nMarks are {left} for {counted(len(doubtful), 'student')}. Please look at:")
    for one in doubtful:
        note(f"  {one.title}: {one.review}")
