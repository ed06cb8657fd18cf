"""knn-lesson check: tell a student how their exercises are going."""

from collections import Counter
from importlib.util import find_spec
from pathlib import Path

from knn_lesson.classroom.exercises import EXERCISES
from knn_lesson.classroom.submissions import WHAT_COUNTS, find_exercises
from knn_lesson.classroom.supervisor import check_files
from knn_lesson.classroom.verdicts import PASSED
from knn_lesson.cli.running import Parser
from knn_lesson.console import note


def main(words: list[str]) -> int:
    parser = Parser(prog="knn-lesson check", description="Check solutions to the exercises.")
    parser.add_argument("work", metavar="FILE_OR_FOLDER", type=Path)
    work = parser.read(words).work

    work.stat()  # reports a mistyped name
    files = find_exercises(work)
    if not files:
        raise ValueError(
            f"{work} holds no exercise. Give a .py file from lessons/exercises, or that folder. "
            f"{WHAT_COUNTS} To get your own copy, run: knn-lesson init DIR"
        )
    if not find_spec("hypothesis"):
        note(
            "Note: only the worked examples are tried. To try the random cases that marking uses "
            "too, run: python3 -m pip install hypothesis"
        )

    verdicts = check_files(files)
    for number, (status, details) in verdicts.items():
        print(f"{EXERCISES[number - 1].name:<22} {status}")
        if details:
            where = (
                [] if files[number].stem == EXERCISES[number - 1].name else [f"In {files[number]}"]
            )
            print(f"    Hint: {details[0]}", *details[1:], *where, sep="\n    ", end="\n\n")
    counts = Counter(verdict.status for verdict in verdicts.values())
    print(f"Summary: {', '.join(f'{count} {status}' for status, count in counts.items())}.")
    return 0 if counts[PASSED] == len(verdicts) else 1
