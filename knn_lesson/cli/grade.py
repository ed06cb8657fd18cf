"""knn-lesson grade: mark a class's submissions."""

import os
import re
import sys
from functools import partial
from importlib.util import find_spec
from multiprocessing.pool import ThreadPool
from pathlib import Path

from knn_lesson.classroom.exercises import EXERCISES, Exercise
from knn_lesson.classroom.submissions import WHAT_COUNTS, find_exercises, is_clutter
from knn_lesson.classroom.supervisor import check_files
from knn_lesson.classroom.verdicts import ERROR, MISSING, PASSED, Verdict
from knn_lesson.cli.running import Parser, number_list
from knn_lesson.cli.saving import check_destination, draft_of
from knn_lesson.cli.spreadsheet import write_csv
from knn_lesson.console import note, progress
from knn_lesson.text import counted

WARNING = "This runs the students' code with your rights: it can read or change any file of yours."


def main(words: list[str]) -> int:
    parser = Parser(prog="knn-lesson grade", description=f"Mark submissions, as CSV. {WARNING}")
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, help="holds a folder or a .py file per student")
    add("--only", type=number_list, metavar="RANGE", help="the exercises that were set, as in 1-7")
    add("--output", metavar="FILE", help="a new file for the marks (default: standard output)")
    options = parser.read(words)

    if not find_spec("hypothesis"):
        raise ModuleNotFoundError("Marking needs hypothesis: python3 -m pip install hypothesis")
    exercises = [e for e in EXERCISES if not options.only or e.number in options.only]
    if options.only and len(exercises) < len(options.only):
        raise ValueError(f"--only takes exercises from 1 to {len(EXERCISES)}.")
    if options.output:
        check_destination(options.output, [])
        if Path(options.output).exists():  # it may hold marks that were adjusted by hand
            raise ValueError(f"{options.output} already exists. Delete it, or choose another name.")
    submissions = [path for path in sorted(options.folder.iterdir()) if not is_clutter(path)]
    if not submissions:
        raise ValueError(f"{options.folder} is empty. It needs a folder or .py file per student.")

    note(f"Marking {counted(len(submissions), 'submission')}. {WARNING}")
    names = [exercise.name for exercise in exercises]
    rows = [["student", "total", *names, *(f"{name}_reason" for name in names)]]
    with ThreadPool(min(4, os.cpu_count() or 1)) as pool:
        marked = pool.imap(partial(_marks, exercises), submissions)
        rows += [next(marked) for _ in progress(submissions, "Marking submission")]

    if options.output:
        # The byte-order mark makes Excel read accented names correctly.
        with (
            draft_of(options.output) as draft,
            draft.open("w", encoding="utf-8-sig", errors="replace") as file,
        ):
            write_csv(file, rows)
    else:
        write_csv(sys.stdout, rows)
    return 0


def _marks(exercises: list[Exercise], submission: Path) -> list[str]:
    """Return one student's row."""
    numbers = [exercise.number for exercise in exercises]
    absent = Verdict(MISSING, [f"No file has this exercise. {WHAT_COUNTS}"])
    try:
        files = find_exercises(submission)
        found = check_files({number: files[number] for number in numbers if number in files})
        for number, verdict in found.items():
            verdict.details.append(f"In {files[number].relative_to(submission.parent)}")
    except (OSError, ValueError) as error:
        found, absent = {}, Verdict(ERROR, [str(error)])

    verdicts = [found.get(number, absent) for number in numbers]
    credits = [int(verdict.status == PASSED) for verdict in verdicts]
    reasons = [
        "" if status == PASSED else " | ".join([status, *details]) for status, details in verdicts
    ]
    return [_student(submission), str(sum(credits)), *map(str, credits), *reasons]


def _student(submission: Path) -> str:
    """Return a name that no other row has, and that a spreadsheet will not turn into a number."""
    name = submission.name.removesuffix(".py")
    if (submission.parent / name).exists():
        name = submission.name
    looks_like_a_value = re.fullmatch(r"(?i)[-+.,:%\d ]+(e[-+]?\d+)?|true|false", name)
    survives = re.fullmatch(r"[1-9]\d{0,10}", name)
    return f"'{name}" if looks_like_a_value and not survives else name
