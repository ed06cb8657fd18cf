"""Run a student's code, and observe what it does."""

import copy
import io
import math
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from knn_lesson.classroom.exercises import Arguments
from knn_lesson.classroom.loading import STUDENT

PACKAGE = Path(__file__).resolve().parent.parent


class Attempt(NamedTuple):
    """What came of one call."""

    value: Any
    error: BaseException | None
    changed_input: Arguments | None  # the arguments afterwards, if they differ
    printed: bool


class Listener(io.TextIOWrapper):
    """Notices printing, but keeps none of it, so that a loop of prints cannot fill the memory."""

    heard = False

    def write(self, text: str) -> int:
        self.heard = True
        return len(text)


def attempt(function: Callable[..., Any], arguments: Arguments) -> Attempt:
    """Call a function on a copy of the arguments."""
    given = copy.deepcopy(arguments)
    value = error = None
    with redirect_stdout(Listener(io.BytesIO(), "utf-8")) as listener:
        try:
            value = _plain(function(*given))
        except (Exception, SystemExit) as caught:
            error = caught
    return Attempt(value, error, given if repr(given) != repr(arguments) else None, listener.heard)


def agree(actual: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Compare two answers, allowing for rounding."""
    if isinstance(expected, list):
        return (
            isinstance(actual, list)
            and len(actual) == len(expected)
            and all(agree(a, b, tolerance) for a, b in zip(actual, expected))
        )
    if isinstance(expected, float) and isinstance(actual, (int, float)):
        return abs(actual) < 1e300 and math.isclose(
            actual, expected, rel_tol=1e-6, abs_tol=tolerance
        )
    return isinstance(actual, (str, int, float)) and bool(actual == expected)


def watched(function: Callable[..., Any], entered: set[CodeType]) -> Callable[..., Any]:
    """Return a function that does the same, and notes all the code that it enters."""

    def call(*arguments: Any) -> Any:
        sys.setprofile(lambda frame, _event, _value: entered.add(frame.f_code))
        try:
            return _plain(function(*arguments))
        finally:
            sys.setprofile(None)

    return call


def is_borrowed(code: CodeType, exercise: str) -> bool:
    """Tell whether this is package code that may not be used: all but the other six functions."""
    if code.co_filename.startswith("<"):
        return False
    path = Path(code.co_filename).resolve()
    is_allowed = path.stem in ("knn", "checks", "attempts") and code.co_name != exercise
    return path.is_relative_to(PACKAGE) and not is_allowed


def student_line(error: BaseException) -> int | None:
    """Return the last line of the student's file that ran before the error."""
    if isinstance(error, SyntaxError) and error.filename == STUDENT:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    return next(reversed([n for frame, n in frames if frame.f_code.co_filename == STUDENT]), None)


def _plain(value: Any) -> Any:
    """Let tuples, generators, arrays and fractions stand for lists and floats."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple, range, Iterator)):
        return [_plain(item) for item in islice(value, 1000)]
    return (
        float(value) if hasattr(value, "as_integer_ratio") and not isinstance(value, int) else value
    )
