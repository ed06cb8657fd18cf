"""Call a student's function, and observe what it does."""

import inspect
import io
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from knn_lesson.classroom.setting import Arguments, Function, copied, plain

PACKAGE = Path(__file__).parents[2]


class Attempt(NamedTuple):
    """What came of one call."""

    value: Any  # in plain form, to compare
    shown: str  # as it was returned
    error: BaseException | None
    changed_input: Arguments | None  # the arguments afterwards, if they differ
    printed: bool
    borrowed: str  # the call that ran something forbidden, if any did


class Listener(io.TextIOWrapper):
    """Notices printing, but keeps none of it, so that a loop of prints cannot fill the memory."""

    heard = False

    def write(self, text: str) -> int:
        self.heard = True
        return len(text)


def attempt(function: Function, arguments: Arguments, forbidden: Collection[str] = ()) -> Attempt:
    """Call a function on a copy of the arguments."""
    given = copied(arguments)
    value, shown, error = None, "", None
    with redirect_stdout(Listener(io.BytesIO(), "utf-8")) as listener:
        try:
            with _watching(forbidden) as calls:
                returned = function(*given)
                value = plain(returned)  # a generator does its work only now
            shown = repr(value if isinstance(returned, Iterator) else returned)
        except BaseException as caught:
            error = caught
    changed = given if repr(given) != repr(arguments) else None
    return Attempt(value, shown, error, changed, listener.heard, "".join(calls[:1]))


@contextmanager
def _watching(forbidden: Collection[str]) -> Iterator[list[str]]:
    """Collect the student's calls into this package that run something forbidden."""
    calls: list[str] = []

    def note(frame: FrameType, _event: str, _value: Any) -> None:
        if _is_ours(frame) and _called(frame) in forbidden:
            while frame.f_back and _is_ours(frame.f_back):
                frame = frame.f_back
            calls[:] = calls or [_called(frame)]

    tracer = sys.gettrace()
    sys.settrace(note if forbidden else tracer)
    try:
        yield calls
    finally:
        sys.settrace(tracer)


def _is_ours(frame: FrameType) -> bool:
    """Tell whether a frame is a call to one of the package's functions."""
    module = str(frame.f_globals.get("__name__"))  # asking for f_code would wake the guard
    is_inside = module.startswith("knn_lesson.") and not module.startswith("knn_lesson.classroom")
    return is_inside and bool(frame.f_code.co_flags & inspect.CO_OPTIMIZED)


def _called(frame: FrameType) -> str:
    """Name a function, or the class of a method."""
    code = frame.f_code
    is_method = code.co_varnames[:1] == ("self",)
    return type(frame.f_locals.get("self")).__name__ if is_method else code.co_name
