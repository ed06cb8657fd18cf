"""Running one submission. marking.py sends it to a worker, in which judge.py tries the cases."""

from knn_lesson.classroom.running.attempts import PACKAGE
from knn_lesson.classroom.running.checking import check_work, walk_work
from knn_lesson.classroom.running.in_place import check
from knn_lesson.classroom.running.marking import is_named_for, mark, unreadable
from knn_lesson.classroom.running.sources import STUDENT, Source, defined_names, read_source
from knn_lesson.classroom.running.submissions import (
    Files,
    free_path,
    may_answer,
    named_files,
    read_submission,
    safe_name,
    unpack,
)
from knn_lesson.classroom.running.supervisor import Room, new_cache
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
    "Files",
    "Room",
    "Source",
    "Verdict",
    "check",
    "check_work",
    "clipped",
    "defined_names",
    "free_path",
    "is_named_for",
    "mark",
    "may_answer",
    "named_files",
    "new_cache",
    "read_source",
    "read_submission",
    "report",
    "safe_name",
    "unpack",
    "unreadable",
    "walk_work",
]
