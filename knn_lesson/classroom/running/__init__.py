"""Running one submission. marking.py sends it to a worker, in which judge.py tries the cases."""

from knn_lesson.classroom.running.attempts import PACKAGE
from knn_lesson.classroom.running.checking import check_work, walk_work
from knn_lesson.classroom.running.in_place import check
from knn_lesson.classroom.running.marking import mark
from knn_lesson.classroom.running.sources import Source, read_source
from knn_lesson.classroom.running.submissions import (
    Files,
    free_path,
    may_answer,
    named_files,
    read_submission,
    safe_name,
    unpack,
)
from knn_lesson.classroom.running.supervisor import Room
from knn_lesson.classroom.running.verdicts import NOT_CHECKED, PASSED, Verdict, clipped, report

__all__ = [
    "NOT_CHECKED",
    "PACKAGE",
    "PASSED",
    "Files",
    "Room",
    "Source",
    "Verdict",
    "check",
    "check_work",
    "clipped",
    "free_path",
    "mark",
    "may_answer",
    "named_files",
    "read_source",
    "read_submission",
    "report",
    "safe_name",
    "unpack",
    "walk_work",
]
