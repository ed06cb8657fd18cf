"""Running one submission. marking.py sends it to a worker, in which judge.py tries the cases."""

from knn_lesson.classroom.running.attempts import PACKAGE
from knn_lesson.classroom.running.checking import check_work
from knn_lesson.classroom.running.loading import load_function
from knn_lesson.classroom.running.marking import is_named_for, mark, unreadable
from knn_lesson.classroom.running.sources import STUDENT, Source, is_clutter
from knn_lesson.classroom.running.submissions import named_files, read_submission, unpack
from knn_lesson.classroom.running.verdicts import (
    MISSING,
    NOT_CHECKED,
    NOT_STARTED,
    PASSED,
    Verdict,
    clipped,
    report,
)

__all__ = [
    "MISSING",
    "NOT_CHECKED",
    "NOT_STARTED",
    "PACKAGE",
    "PASSED",
    "STUDENT",
    "Source",
    "Verdict",
    "check_work",
    "clipped",
    "is_clutter",
    "is_named_for",
    "load_function",
    "mark",
    "named_files",
    "read_submission",
    "report",
    "unpack",
    "unreadable",
]
