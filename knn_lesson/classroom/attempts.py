"""Run a student's code, and observe what it does."""

import copy
import io
import math
import os
import sys
from collections.abc import Callable, Iterator, KeysView, Mapping, ValuesView
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

PACKAGE = Path(__file__).parent.parent

Arguments = tuple[Any, ...]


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
            value = plain(function(*given))
        except BaseException as caught:
            error = caught
    return Attempt(value, error, given if repr(given) != repr(arguments) else None, listener.heard)


def agree(actual: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Compare two plain answers, allowing for the last digits."""
    if isinstance(expected, list):
        return (
            isinstance(actual, list)
            and len(actual) == len(expected)
            and all(agree(a, b, tolerance) for a, b in zip(actual, expected))
        )
    if isinstance(expected, dict):
        return (
            isinstance(actual, dict)
            and actual.keys() == expected.keys()
            and all(agree(actual[key], expected[key], tolerance) for key in expected)
        )
    if {type(actual), type(expected)} in ({float}, {int, float}):
        if actual != actual or expected != expected:  # NaN agrees only with NaN
            return bool(actual != actual and expected != expected)
        is_near = abs(actual) < 1e300 and math.isclose(
            actual, expected, rel_tol=1e-6, abs_tol=tolerance
        )
        return is_near or bool(actual == expected)
    return (actual == expected) is True


def plain(value: Any) -> Any:
    """Let tuples, generators, arrays and fractions stand for lists and floats."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, range, Iterator, KeysView, ValuesView)):
        return [plain(item) for item in islice(value, 100_000)]
    is_fraction = hasattr(value, "as_integer_ratio") and not isinstance(value, int)
    return float(value) if is_fraction else value


class Use(NamedTuple):
    """A function of this package that a student's code ran."""

    file: str
    function: str
    directly: bool  # rather than through another of the package's functions


def watched(function: Callable[..., Any], uses: set[Use]) -> Callable[..., Any]:
    """Return a function that does the same, and notes what it uses of this package."""
    package = os.path.join(PACKAGE, "")

    def note(frame: FrameType, _event: str, _value: Any) -> None:
        file = frame.f_code.co_filename
        if file.startswith(package) and file != __file__ and frame.f_back:
            caller = frame.f_back.f_code.co_filename
            directly = caller == __file__ or not caller.startswith(package)
            uses.add(Use(os.path.basename(file), frame.f_code.co_name, directly))

    def call(*arguments: Any) -> Any:
        sys.settrace(note)
        try:
            return plain(function(*arguments))
        finally:
            sys.settrace(None)

    return call
