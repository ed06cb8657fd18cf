"""Compare a student's function with the package's."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import Any

from knn_lesson.classroom.attempts import (
    PACKAGE,
    Attempt,
    agree,
    attempt,
    is_borrowed,
    watched,
)
from knn_lesson.classroom.exercises import Arguments, Exercise
from knn_lesson.classroom.hints import explain_error, explain_failure
from knn_lesson.classroom.loading import is_blank, load
from knn_lesson.classroom.verdicts import (
    MISSING,
    NOT_STARTED,
    PASSED,
    WRONG,
    Verdict,
)

Timed = Callable[[Callable[[], Any]], Any]  # runs something under the time limit

BORROWED = (
    "This runs the package's own answer, or an import of it has replaced yours. Write it yourself. "
    "Of the package, only the seven functions of other exercises may help."
)


def judge(exercise: Exercise, path: Path, timed: Timed) -> Verdict:
    """Load a student's file, and test one function in it."""
    if exercise.home == "kernel" and not (PACKAGE / "kernel/classify.py").exists():
        return Verdict(MISSING, ["This exercise needs the kernel module, which has been removed."])
    if is_blank(path.read_bytes(), exercise.function):
        return Verdict(NOT_STARTED, [])
    module, load_errors = timed(lambda: load(path))
    if not callable(getattr(module, exercise.function, None)):
        if load_errors:
            return explain_error(load_errors[0], path, [])
        return Verdict(MISSING, [f"The file has no function {exercise.function}. Keep that name."])
    answer = getattr(import_module(f"knn_lesson.{exercise.home}"), exercise.function)

    entered: set[CodeType] = set()
    function = watched(getattr(module, exercise.function), entered)

    def run(arguments: Arguments) -> Attempt:
        result: Attempt = timed(lambda: attempt(function, arguments))
        return result

    def fails(arguments: Arguments) -> bool:
        result = run(arguments)
        return bool(result.changed_input) or not agree(result.value, answer(*arguments))

    failures = list(filter(fails, exercise.examples))
    if any(is_borrowed(code, exercise.function) for code in entered):
        return Verdict(WRONG, [BORROWED])

    if find_spec("hypothesis"):
        from knn_lesson.classroom.cases import smallest_failure

        failures += filter(None, [smallest_failure(exercise.function, fails)])
    if not failures:
        return Verdict(PASSED, [])
    smallest = min(reversed(failures), key=lambda arguments: repr(arguments).count(","))
    # An import that failed explains an unknown name better than the name does.
    if load_errors and isinstance(run(smallest).error, NameError):
        return explain_error(load_errors[0], path, [])
    return explain_failure(exercise, path, answer, run, smallest)
