"""Put a failure into words: a hint first, then the case that shows it."""

import dis
import inspect
import re
import traceback
from itertools import islice, starmap
from typing import NamedTuple

from knn_lesson.classroom.running.attempts import Attempt, attempt
from knn_lesson.classroom.running.program import Program, codes_in
from knn_lesson.classroom.running.sources import STUDENT, Source
from knn_lesson.classroom.running.verdicts import (
    ERROR,
    NOT_CHECKED,
    TOO_SLOW,
    WRONG,
    Verdict,
    clipped,
)
from knn_lesson.classroom.setting import Case, Exercise, Function, agree
from knn_lesson.support.text import listed

CARET = "In Python a power is x ** 2. The ^ of R means something else here."
REBOUND = "A later line gives {} another value, which may be the cause. Use a new name there."
SLOW = "It ran out of time. Look for an endless loop: can its condition change?"
CLUES = {  # patterns in the quoted line or in Python's message. The first that fits counts
    r"for \^:": CARET,
    r"for -: 'list'": "Python cannot subtract whole lists as R does. Loop over their items.",
    r"indices must .* not list|only integer scalar arrays": (
        "A list takes one position at a time, unlike in R. "
        "To pick several, write [labels[i] for i in positions]."
    ),
    r"indices must .* not tuple": "Write train[i] for a row and train[i][j] for a cell: no comma.",
    r"\d: (from|import)\s+[\w.]*\b\d": (
        "Python cannot import a file whose name starts with a digit. Paste your function in, "
        "or use ours, as in: from knn_lesson import knn_dist"
    ),
    r"U\+FFFD": "The file is not UTF-8 text. Save it as that.",
    r"\d: %%": "A cell that starts with this magic is not run.",
    "'NoneType'": "Something is None. x.sort() gives None, and so does a function without return.",
    "^SyntaxError": "Python cannot read this line. Check its brackets, quotes and colons.",
    "^IndentationError": "Lines of one block must start with the same number of spaces.",
    "^TabError": "Tabs and spaces are mixed. Indent every line with spaces.",
    "^IndexError": "A position is past the end. Lists vary in length, and Python counts from 0.",
    "^KeyError": "A value is looked up that was never stored. Has it been seen before?",
    "^NameError": "Python does not know this name. Check its spelling, and define or import it.",
    "^ZeroDivisionError": "Something is divided by 0. Is that the right divisor for this input?",
    "^RecursionError": "A function keeps calling itself and never stops.",
    "^EOFError": "Do not ask for input(). The values arrive as the function's arguments.",
    "^ModuleNotFoundError": "This module is not installed here, nor among the files.",
    "^MemoryError": "Something keeps growing. Look for an endless loop.",
}


class Result(NamedTuple):
    """A case, and what the student's function made of it."""

    number: int
    case: Case
    got: Attempt
    failed: bool


def shown_call(exercise: Exercise, case: Case) -> str:
    """Show a case's input as a call."""
    shown = list(map(repr, case.arguments))
    names = list(inspect.signature(exercise.answer).parameters) if exercise.answer else []
    if len(names) >= len(shown):
        shown = [f"{name}={value}" for name, value in zip(names, shown)]
    return f"Input:    {exercise.function}({clipped(', '.join(shown), 2000)})"


def explain_failure(
    exercise: Exercise, function: Function, source: Source, results: list[Result], again: Attempt
) -> Verdict:
    """Explain the first failure. `again` is a second run of its case."""
    failures = [result for result in results if result.failed]
    for number, _, got, _ in failures:
        if got.borrowed:
            hint = (
                f"Your call to {got.borrowed} runs the package's own answer. Write that yourself."
            )
            return Verdict(WRONG, [hint], case=number)

    number, case, got, _ = failures[0]
    lines = [shown_call(exercise, case), f"Expected: {clipped(repr(case.expected), 2000)}"]
    if got.error is not None:
        hint, *place = _explain_error(got.error, source)
        if isinstance(got.error, ArithmeticError):
            hint = _pitfall(exercise, failures) or hint
        status = NOT_CHECKED if _may_be_our_system(got.error) else ERROR
        return Verdict(status, [hint, *place, *lines], case=number)

    if got.changed_input:
        lines.append(f"Left as:  {clipped(', '.join(map(repr, got.changed_input)))}")
    hint = CARET if _has_caret(function) else _hint(exercise, results, failures, again)
    return Verdict(WRONG, [hint, *lines, f"Actual:   {clipped(got.shown)}"], case=number)


def explain_slowness(exercise: Exercise, source: Source, result: Result) -> Verdict:
    """Explain a call that was stopped."""
    assert result.got.error
    quote = _students_line(result.got.error, source)
    return Verdict(TOO_SLOW, [SLOW, shown_call(exercise, result.case), *quote], case=result.number)


def doubt_about(program: Program, name: str) -> list[str]:
    """Say how our way of running a file may have affected a function, if it may."""
    if skipped := program.skipped_for(name):
        if skipped.error is not None:
            return _explain_error(skipped.error, program.source)
        hint = "The checker does not run this, and the function may need it."
        return [hint, program.source.quote(skipped.cell, skipped.line)]
    earlier = program.rebound_since(name)
    return [REBOUND.format(listed(earlier))] if earlier else []


def _hint(exercise: Exercise, results: list[Result], failures: list[Result], again: Attempt) -> str:
    """Choose the hint for a wrong answer. The surest signs come first."""
    _, (_, expected), got, _ = failures[0]
    if isinstance(got.value, (list, float)) and repr(got.value) != repr(again.value):
        return "The same input gives different answers. Start lists and totals inside the function."
    if got.printed and all(result.got.value is None for result in results):
        return "The answer is printed, but not returned. Use return to hand it back."
    if got.value is None and expected is not None:
        return "Nothing is returned for this input. Follow it to the end of the function."
    if isinstance(expected, list) and not isinstance(got.value, list):
        return _pitfall(exercise, failures) or "The answer must be a list, in every case."
    if got.changed_input:
        return "Your function changes its input in place. Copy the list or row that it changes."
    if mistake := _mistake(exercise, results, len(failures)):
        return mistake
    if all(agree(f.got.value, f.case.expected, tolerance=0.051) for f in failures):
        return "Nearly. Do not round the answer, or any step on the way to it."
    return _pitfall(exercise, failures) or exercise.hint


def _has_caret(function: Function) -> bool:
    codes = codes_in(function.__code__) if inspect.isfunction(function) else []
    steps = [step for code in codes for step in dis.get_instructions(code)]
    return any(step.opname == "BINARY_XOR" or step.argrepr == "^" for step in steps)


def _mistake(exercise: Exercise, results: list[Result], failures: int) -> str | None:
    """Return the hint of the usual mistake that behaves most like the student's function."""
    best, allowed = None, failures // 5
    for hint, mistake in exercise.mistakes:
        if (count := _differences(mistake, results, allowed)) <= allowed:
            best, allowed = hint, count - 1
    return best


def _differences(mistake: Function, results: list[Result], allowed: int) -> int:
    """Count the cases that a mistake answers otherwise, and give up once they are too many."""
    count, explains = 0, False
    for result in sorted(results, key=lambda result: not result.failed):
        if count > allowed:
            break
        # A case on which either of the two crashes says nothing about this mistake.
        if not result.got.error and not (wrong := attempt(mistake, result.case.arguments)).error:
            is_same = agree(result.got.value, wrong.value)
            count += not is_same
            explains |= is_same and result.failed
    return count if explains else allowed + 1


def _pitfall(exercise: Exercise, failures: list[Result]) -> str | None:
    """Return the hint of the first kind of input that every failure belongs to."""
    for hint, applies in exercise.pitfalls:
        if all(attempt(applies, failure.case.arguments).value for failure in failures):
            return hint
    return None


def _may_be_our_system(error: BaseException) -> bool:
    """Tell whether the student's computer may have a library, a name in one or a file we lack."""
    is_not_in_module = isinstance(error, AttributeError) and inspect.ismodule(error.obj)
    return is_not_in_module or isinstance(error, (ImportError, OSError, SyntaxError, UnicodeError))


def _explain_error(error: BaseException, source: Source) -> list[str]:
    """Return a hint, the student's line, and Python's message."""
    message = str(error)
    if isinstance(error, SyntaxError) and re.fullmatch(STUDENT, error.filename or ""):
        message = error.msg  # without the place, which is quoted
    lines = [*_students_line(error, source), clipped(f"{type(error).__name__}: {message}")]
    hints = (hint for clue, hint in CLUES.items() if any(re.search(clue, line) for line in lines))
    return [next(hints, "Your code stopped with an error."), *lines]


def _students_line(error: BaseException, source: Source) -> list[str]:
    """Quote the student's last line that the error came through, if it came through any."""
    places = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    return list(islice(filter(None, starmap(source.find, reversed(places))), 1))
