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
from knn_lesson.classroom.setting.notebooks import exercises_notebook, lesson_notebook
from knn_lesson.classroom.setting.sheets import (
    blank_sheet,
    escaped,
    teachers_exercises,
    teachers_tasks,
)

__all__ = [
    "Arguments",
    "Case",
    "Exercise",
    "Function",
    "Hints",
    "agree",
    "blank_sheet",
    "copied",
    "escaped",
    "exercises_notebook",
    "lesson_notebook",
    "plain",
    "read_exercise",
    "read_exercises",
    "teachers_exercises",
    "teachers_tasks",
]
