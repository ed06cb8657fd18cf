"""Compare a student's function with the package's, and explain the difference."""

import inspect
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
    student_line,
    watched,
)
from knn_lesson.classroom.exercises import Arguments, Exercise
from knn_lesson.classroom.loading import is_blank, load, uses_caret
from knn_lesson.classroom.mistakes import MISTAKES, VOTE_TIE, Function, picks_a_tied_class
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

Timed = Callable[[Callable[[], Any]], Any]  # runs something under the time limit

BORROWED = (
    "This runs the package's own answer, or an import of it has replaced yours. Write it yourself. "
    "Of the package, only the seven functions of other exercises may help."
)
CARET = "In Python a power is x ** 2. The ^ of R means something else here."
MESSAGE_HINTS = {
    "for ^:": CARET,
    "for -: 'list'": "Python cannot subtract whole lists as R does. Loop over their items.",
    "'NoneType'": "Something is None. x.sort() gives None, and so does a function without return.",
}
ERROR_HINTS = {
    "SyntaxError": "Python cannot read this line. Check its brackets, quotes and colons.",
    "IndentationError": "Lines of one block must start with the same number of spaces.",
    "TabError": "Tabs and spaces are mixed. Indent every line with spaces.",
    "IndexError": "A position is past the end. Lists vary in length, and Python counts from 0.",
    "KeyError": "A value is looked up that was never stored. Has it been seen before?",
    "NameError": "Python does not know this name. Check its spelling, and define or import it.",
    "ZeroDivisionError": "Something is divided by 0. The task says what to do in that case.",
    "RecursionError": "A function keeps calling itself and never stops.",
    "EOFError": "Do not ask for input(). The values arrive as the function's arguments.",
    "MemoryError": "Something keeps growing. Look for an endless loop.",
}


def judge(exercise: Exercise, path: Path, timed: Timed) -> Verdict:
    """Load a student's file, and test one function in it."""
    if exercise.home == "kernel" and not (PACKAGE / "kernel/classify.py").exists():
        return Verdict(MISSING, ["This exercise needs the kernel module, which has been removed."])
    if is_blank(path.read_bytes(), exercise.function):
        return Verdict(NOT_STARTED, [])
    module, load_errors = timed(lambda: load(path))
    if not callable(getattr(module, exercise.function, None)):
        if load_errors:
            return _error(load_errors[0], path, [])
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
        return _error(load_errors[0], path, [])
    return _explain_failure(exercise, path, answer, run, smallest)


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
        return _error(result.error, path, case)

    if uses_caret(path.read_bytes(), exercise.function):
        hint = CARET
    elif not agree(result.value, run(arguments).value) and isinstance(result.value, (list, float)):
        hint = "The same input gives different answers. Start lists and totals inside the function."
    elif result.value is None and result.printed:
        hint = "The answer is printed, but not returned. Use return to hand it back."
    elif result.value is None:
        hint = "Nothing is returned. Every path through the function must end in return."
    elif isinstance(expected, list) and not isinstance(result.value, list):
        hint = "The answer must be a list, in every case."
    elif result.changed_input:
        hint = "Your function changes its input in place. Work on a copy, such as list(x)."
        case.append(f"Left as:  {clipped(', '.join(map(repr, result.changed_input)))}")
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
    if all(picks_a_tied_class(exercise.function, case, value) for case, value in seen):
        return f"{VOTE_TIE} A set does not keep the order."
    return exercise.hint


def _error(error: BaseException, path: Path, case: list[str]) -> Verdict:
    kind = type(error).__name__
    hint = ERROR_HINTS.get(kind, "Your code stopped with an error.")
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    hint = next((advice for clue, advice in MESSAGE_HINTS.items() if clue in message), hint)
    line = quote_line(path, student_line(error))
    return Verdict(ERROR, [hint, *case, *line, clipped(f"{kind}: {message}")])
