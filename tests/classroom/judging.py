"""Judge code in this process, which is quicker than the command."""

from pathlib import Path

from knn_lesson.classroom.running.judge import Judge
from knn_lesson.classroom.running.loading import load
from knn_lesson.classroom.running.sources import Source
from knn_lesson.classroom.setting import read_exercises

EXERCISES = {exercise.function: exercise for exercise in read_exercises(None)}


def judge_of(function):
    exercise = EXERCISES[function]
    return Judge(exercise, exercise.cases(), lambda call, _: call())


def source_of(*cells):
    return Source("mine.py", Path("mine.py"), list(cells))


def verdict_on(function, *cells):
    return judge_of(function).of_program(load(source_of(*cells)))
