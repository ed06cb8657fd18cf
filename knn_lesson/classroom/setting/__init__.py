"""Setting exercises: their files, and the sheets that are handed out. Start at exercise.py."""

from knn_lesson.classroom.setting.answers import agree, copied, plain
from knn_lesson.classroom.setting.exercise import (
    Arguments,
    Case,
    Exercise,
    Function,
    Hints,
    read_exercise,
    read_exercises,
)
from knn_lesson.classroom.setting.notebooks import as_notebook
from knn_lesson.classroom.setting.sheets import TEACHERS, blank_sheet, teachers_exercises

__all__ = [
    "TEACHERS",
    "Arguments",
    "Case",
    "Exercise",
    "Function",
    "Hints",
    "agree",
    "as_notebook",
    "blank_sheet",
    "copied",
    "plain",
    "read_exercise",
    "read_exercises",
    "teachers_exercises",
]
