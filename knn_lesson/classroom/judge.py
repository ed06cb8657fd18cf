"""Compare a student's function with the package's, and explain the difference."""

import ast
import inspect
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import Any

from knn_lesson.classroom.attempts import (
    STUDENT,
    Attempt,
    agree,
    attempt,
    is_borrowed,
    student_line,
    watched,
)
from knn_lesson.classroom.exercises import Arguments, Exercise
from knn_lesson.classroom.mistakes import MISTAKES, VOTE_TIE, Function
from knn_lesson.classroom.verdicts import (
    ERROR,
    MISSING,
    NOT_STARTED,
    PASSED,
    WRONG,
    Verdict,
    clipped,
    quote_line,
)

Timed = Callable[[Callable[[], Attempt]], Attempt]  # runs something under the time limit

ERROR_HINTS = {
    "SyntaxError": "Python cannot read this line. Check its brackets, quotes and colons.",
    "IndentationError": "Lines of one block must start with the same number of spaces.",
    "IndexError": "A position is past the end. Python counts from 0, not from 1 as R does.",
    "KeyError": "A value is looked up that was never stored. Has it been seen before?",
    "NameError": "Python does not know this name. Check its spelling, and define or import it.",
    "ZeroDivisionError": "Something is divided by 0. The task says what to do in that case.",
    "RecursionError": "A function keeps calling itself and never stops.",
    "EOFError": "Do not ask for input(). The values arrive as the function's arguments.",
    "MemoryError": "Something keeps growing. Look for an endless loop.",
}


def judge(exercise: Exercise, path: Path, timed: Timed) -> Verdict:
    """Load a student's file, and test one function in it."""
    if not find_spec(f"knn_lesson.{exercise.home}"):
        return Verdict(MISSING, ["This exercise needs the kernel module, which has been removed."])
    names: dict[str, Any] = {"__name__": "__student__", "__file__": str(path)}
    source = path.read_bytes()
    loading = timed(lambda: attempt(lambda: exec(compile(source, STUDENT, "exec"), names), ()))
    if is_blank(source, exercise.function):
        return Verdict(NOT_STARTED, [])
    if loading.error:
        return Verdict(ERROR, [_error_hint(loading.error), *_error_lines(loading.error, path)])
    if not callable(names.get(exercise.function)):
        return Verdict(MISSING, [f"The file has no function {exercise.function}. Keep that name."])
    answer = getattr(import_module(f"knn_lesson.{exercise.home}"), exercise.function)

    entered: set[CodeType] = set()
    function = watched(names[exercise.function], entered)

    def run(arguments: Arguments) -> Attempt:
        return timed(lambda: attempt(function, arguments))

    def fails(arguments: Arguments) -> bool:
        result = run(arguments)
        return result.changed_input or not agree(result.value, answer(*arguments))

    failures = list(filter(fails, exercise.examples))
    if any(is_borrowed(code, exercise.function) for code in entered):
        hint = (
            "This calls the package's own answer. Write it yourself, from earlier exercises only."
        )
        return Verdict(WRONG, [hint])

    if find_spec("hypothesis"):
        from knn_lesson.classroom.cases import smallest_failure

        failures += filter(None, [smallest_failure(exercise.function, fails)])
    if not failures:
        return Verdict(PASSED, [])
    smallest = min(reversed(failures), key=lambda arguments: repr(arguments).count(","))
    return _explain_failure(exercise, path, answer, run, smallest)


def is_blank(source: bytes, function: str) -> bool:
    """Tell whether a file defines the function with nothing but a placeholder in it."""
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    found = [s for s in statements if isinstance(s, ast.FunctionDef) and s.name == function]
    return bool(found) and all(map(_is_placeholder, found[-1].body))


def _is_placeholder(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in ast.unparse(statement)
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def _explain_failure(
    exercise: Exercise,
    path: Path,
    answer: Function,
    run: Callable[[Arguments], Attempt],
    arguments: Arguments,
) -> Verdict:
    result, expected = run(arguments), answer(*arguments)
    named = zip(inspect.signature(answer).parameters, arguments)
    case = [
        f"Input:    {exercise.function}({', '.join(f'{name}={value!r}' for name, value in named)})",
        f"Expected: {expected!r}",
    ]
    if result.error:
        return Verdict(ERROR, [_error_hint(result.error), *case, *_error_lines(result.error, path)])

    if result.value is None and result.printed:
        hint = "The answer is printed, but not returned. Use return to hand it back."
    elif result.value is None:
        hint = "Nothing is returned. Every path through the function must end in return."
    elif result.changed_input:
        hint = "Your function changes its input in place. Work on a copy: sorted(x), not x.sort()."
    else:
        hint = _recognise(exercise, answer, run, arguments)
    return Verdict(WRONG, [hint, *case, f"Actual:   {clipped(repr(result.value))}"])


def _recognise(
    exercise: Exercise, answer: Function, run: Callable[[Arguments], Attempt], failing: Arguments
) -> str:
    """Return the hint of the first usual mistake that behaves just like the student's function."""
    cases = [failing, *exercise.examples]
    # A case on which the student's function crashes says nothing about this mistake.
    seen = [(case, result.value) for case in cases if not (result := run(case)).error]
    for hint, mistake in MISTAKES[exercise.function]:
        wrong = [attempt(mistake, case) for case, _ in seen]
        compared = [agree(value, w.value) for (_, value), w in zip(seen, wrong) if not w.error]
        if len(compared) > 1 and all(compared):
            return hint
    if all(agree(value, answer(*case), tolerance=0.051) for case, value in seen):
        return "Nearly. Do not round the answer."
    if exercise.function == "knn_mode" and all(
        x.count(value) == x.count(answer(x)) for (x,), value in seen
    ):
        return f"{VOTE_TIE} A set does not keep the order."
    return exercise.hint


def _error_hint(error: BaseException) -> str:
    return ERROR_HINTS.get(type(error).__name__, "Your code stopped with an error.")


def _error_lines(error: BaseException, path: Path) -> list[str]:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return [*quote_line(path, student_line(error)), clipped(f"{type(error).__name__}: {message}")]
