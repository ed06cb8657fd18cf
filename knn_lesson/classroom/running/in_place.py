"""Check a function in the Python that is running, as a notebook or a browser must."""

import builtins
import linecache
import random
from pathlib import Path
from typing import Any, NoReturn

from knn_lesson.classroom.running.attempts import PACKAGE
from knn_lesson.classroom.running.judge import Judge
from knn_lesson.classroom.running.program import Program, is_ours
from knn_lesson.classroom.running.sources import Source
from knn_lesson.classroom.running.verdicts import PASSED, Verdict, clipped, report
from knn_lesson.classroom.setting import (
    Exercise,
    Function,
    escaped,
    read_exercises,
    teachers_exercises,
)
from knn_lesson.support.text import listed

MOST_LINES = 2_000_000  # in one call


def check(function: Function) -> bool:
    """Try your answer to an exercise on every case, print how it went, and tell if it passed.

    >>> def knn_avg(x):
    ...     return sum(x) / len(x)
    >>> check(knn_avg)
    02_knn_avg             passed
    True
    """
    exercise, verdict = judged(function)
    print(report({exercise.name: verdict}, with_summary=False))
    if verdict.case is not None:
        print(f"To watch the failing case, run step({exercise.function}).")
    elif verdict.status == PASSED and not exercise.file:
        print("Only the worked examples were tried. Your teacher will try more cases.")
    return verdict.status == PASSED


def judged(function: Function) -> tuple[Exercise, Verdict]:
    """Return the exercise that a function is named for, and the verdict on it."""
    if not callable(function):
        raise TypeError(
            f"This needs a function, but it got {clipped(repr(function), 60)}. Give its name "
            "alone, as in check(knn_dist) and not check(knn_dist(p, q))."
        )
    chance, asking = random.getstate(), builtins.input
    builtins.input = _no_input
    try:
        exercises = _exercises_for(function)
        exercise = exercises[function.__name__]
        verdict = _verdict(exercise, function)
        if verdict.case is not None:
            verdict = verdict._replace(details=_weak_helpers(function, exercises) + verdict.details)
        return exercise, verdict
    finally:
        random.setstate(chance)  # the exercises seed it
        builtins.input = asking


def _verdict(exercise: Exercise, function: Function) -> Verdict:
    judge = Judge(exercise, exercise.cases(), lambda run, _: run(), MOST_LINES)
    return judge.of_function(function, Running("", Path(), []))


def _weak_helpers(function: Function, exercises: dict[str, Exercise]) -> list[str]:
    """Point to the student's other answers that this one uses, if they fail too."""
    names = getattr(function, "__globals__", {})
    used = Program(Running("", Path(), []), names, {}, {}, {}).needs(function.__name__)[1:]
    own = [
        name for name in used if name in exercises and name in names and not is_ours(names[name])
    ]
    weak = [name for name in own if _verdict(exercises[name], names[name]).status != PASSED]
    return [f"First mend {listed(weak)}, which this uses. The fault may lie there."] if weak else []


class Running(Source):
    """The code of this Python, whose text is wherever Python has kept it."""

    def find(self, file: str, number: int) -> str | None:
        from knn_lesson.stepping.listing import is_for_students

        if Path(file).is_relative_to(PACKAGE) or not is_for_students(file):
            return None
        return f"Line {number}: {clipped(linecache.getline(file, number).strip())}"


def _exercises_for(function: Function) -> dict[str, Exercise]:
    """A teacher's task stands in the function's docstring, or at the top of its sheet."""
    name = getattr(function, "__name__", "")
    tasks = filter(None, [function.__doc__, getattr(function, "__globals__", {}).get("__doc__")])
    theirs = [e for task in tasks for e in teachers_exercises(f'"""{escaped(task)}"""', name)]
    exercises = {exercise.function: exercise for exercise in read_exercises(None) + theirs}
    if name not in exercises:
        raise ValueError(
            f"There is no exercise called {name}. Keep the name and any docstring of its blank. "
            f"The exercises are: {listed(exercises, 30)}. For step, any other function needs its "
            "arguments, as in step(f, 3, 4)."
        )
    return exercises


def _no_input(*_: Any) -> NoReturn:
    raise EOFError("EOF when reading a line")
