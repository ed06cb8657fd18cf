"""Put a failure into words: a hint first, then the case that shows it."""

import ast
import inspect
import re
import traceback
from typing import NamedTuple

from knn_lesson.classroom.running.attempts import Attempt, attempt
from knn_lesson.classroom.running.loading import Program
from knn_lesson.classroom.running.sources import STUDENT
from knn_lesson.classroom.running.verdicts import ERROR, NOT_CHECKED, WRONG, Verdict, clipped
from knn_lesson.classroom.setting import Case, Exercise, Function, agree

CARET = "In Python a power is x ** 2. The ^ of R means something else here."
CLUES = {  # patterns in the error's message or in the line that caused it
    r"for \^:": CARET,
    r"for -: 'list'": "Python cannot subtract whole lists as R does. Loop over their items.",
    r"indices must .* not list|only integer scalar arrays": (
        "A list takes one position at a time, unlike in R. "
        "To pick several, write [labels[i] for i in positions]."
    ),
    r"indices must .* not tuple": "Write train[i] for a row and train[i][j] for a cell: no comma.",
    r"^\s*(from|import)\s+[\w.]*\b\d": (
        "Python cannot import a file whose name starts with a digit. Paste your function in, "
        "or use ours, as in: from knn_lesson import knn_dist"
    ),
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


class Result(NamedTuple):
    """A case, and what the student's function made of it."""

    case: Case
    got: Attempt

    @property
    def failed(self) -> bool:
        went_wrong = self.got.error is not None or self.got.changed_input is not None
        return went_wrong or not agree(self.got.value, self.case.expected)


def explain_failure(
    exercise: Exercise, program: Program, holds_several: bool, results: list[Result], again: Result
) -> Verdict:
    """Explain the first failure. `again` is a second run of its case."""
    failures = [result for result in results if result.failed]
    (arguments, expected), got = failures[0]
    shown = list(map(repr, arguments))
    if exercise.answer:
        names = inspect.signature(exercise.answer).parameters
        if len(names) >= len(shown):
            shown = [f"{name}={value}" for name, value in zip(names, shown)]
    case = [
        f"Input:    {exercise.function}({clipped(', '.join(shown), 2000)})",
        f"Expected: {clipped(repr(expected), 2000)}",
    ]

    if got.error is not None:
        status, (hint, *error), *_ = explain_error(got.error, program, holds_several)
        if isinstance(got.error, ArithmeticError):
            hint = _pitfall(exercise, failures) or hint
        return Verdict(status, [hint, *(case if status == ERROR else []), *error])

    definition, _ = program.find(exercise.function)
    if definition and any(isinstance(node, ast.BitXor) for node in ast.walk(definition)):
        hint = CARET
    elif isinstance(got.value, (list, float)) and repr(got.value) != repr(again.got.value):
        hint = "The same input gives different answers. Start lists and totals inside the function."
    elif got.value is None and got.printed:
        hint = "The answer is printed, but not returned. Use return to hand it back."
    elif got.value is None and expected is not None:
        hint = "Nothing is returned. Every path through the function must end in return."
    elif isinstance(expected, list) and not isinstance(got.value, list):
        hint = _pitfall(exercise, failures) or "The answer must be a list, in every case."
    elif got.changed_input:
        hint = "Your function changes its input in place. Work on a copy, such as list(x)."
        case.append(f"Left as:  {clipped(', '.join(map(repr, got.changed_input)))}")
    elif mistake := _mistake(exercise, results, len(failures)):
        hint = mistake
    elif all(agree(f.got.value, f.case.expected, tolerance=0.051) for f in failures):
        hint = "Nearly. Do not round the answer, or any step on the way to it."
    else:
        hint = _pitfall(exercise, failures) or exercise.hint
    return Verdict(WRONG, [hint, *case, f"Actual:   {clipped(repr(got.value))}"])


def _mistake(exercise: Exercise, results: list[Result], failures: int) -> str | None:
    """Return the hint of the usual mistake that behaves most like the student's function."""

    def differences(mistake: Function) -> int:
        # A case on which either of the two crashes says nothing about this mistake.
        tries = [(r, attempt(mistake, r.case.arguments)) for r in results if not r.got.error]
        compared = [(r, agree(r.got.value, wrong.value)) for r, wrong in tries if not wrong.error]
        explained = sum(same and result.failed for result, same in compared)
        return sum(not same for _, same in compared) if explained else len(results)

    scored = [(differences(mistake), hint) for hint, mistake in exercise.mistakes]
    count, hint = min(scored, key=lambda pair: pair[0], default=(0, None))
    return hint if count <= failures / 5 else None


def _pitfall(exercise: Exercise, failures: list[Result]) -> str | None:
    """Return the hint of the first kind of input that every failure belongs to."""
    for hint, applies in exercise.pitfalls:
        if all(attempt(applies, failure.case.arguments).value for failure in failures):
            return hint
    return None


def explain_error(error: BaseException, program: Program, holds_several: bool) -> Verdict:
    """Explain an exception. Where it may not be the student's fault, a person must look."""
    error = program.cause_of(error)
    kind = type(error).__name__
    message = str(error)
    if isinstance(error, SyntaxError) and re.fullmatch(STUDENT, error.filename or ""):
        message = error.msg  # without the place, which is quoted
    place = _students_line(error)
    line = program.source.line(*place) if place else ""
    details = [*([program.source.quote(*place)] if place else []), clipped(f"{kind}: {message}")]

    if isinstance(error, ModuleNotFoundError) and not str(error.name).startswith("knn_lesson"):
        hint = f"{clipped(str(error.name))} is not installed here, nor among the files."
        return Verdict(NOT_CHECKED, [hint, *details])
    if isinstance(error, SyntaxError) and "U+FFFD" in message:
        return Verdict(NOT_CHECKED, ["The file is not UTF-8 text. Save it as that.", *details])
    if isinstance(error, SyntaxError) and line.startswith("%%"):
        return Verdict(NOT_CHECKED, ["A cell that starts with this magic is not run.", *details])

    clues = (hint for clue, hint in CLUES.items() if re.search(clue, f"{line}\n{message}"))
    hint = next(clues, ERROR_HINTS.get(kind, "Your code stopped with an error."))
    is_unread = isinstance(error, SyntaxError) and holds_several
    return Verdict(NOT_CHECKED if is_unread else ERROR, [hint, *details])


def _students_line(error: BaseException) -> tuple[int, int] | None:
    """Return the last cell and line of the student's file that the error came through."""
    places = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    for file, line in reversed(places):
        if cell := re.fullmatch(STUDENT, file):
            return int(cell[1]), line
    return None
