"""Call a student's function, and observe what it does."""

import inspect
import io
import time
from collections.abc import Collection, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from knn_lesson.classroom.setting import Arguments, Function, copied, plain
from knn_lesson.support.tracer import TooLong, trace

PACKAGE = Path(__file__).parents[2]
LONGEST_TRACED_SECONDS = 10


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


def attempt(
    function: Function, arguments: Arguments, forbidden: Collection[str] = (), most_lines: int = 0
) -> Attempt:
    """Call a function on a copy of the arguments. With `most_lines`, TooLong may end it."""
    given, calls = copied(arguments), []
    deadline = time.monotonic() + LONGEST_TRACED_SECONDS

    def call() -> tuple[Any, Any]:
        returned = function(*given)
        return returned, plain(returned)  # a generator does its work only now

    def follows(frame: FrameType) -> bool:
        if not _is_ours(frame):
            return most_lines > 0
        if _called(frame) in forbidden:
            while frame.f_back and _is_ours(frame.f_back):
                frame = frame.f_back
            calls.append(_called(frame))
        return False

    def watch(*_: object) -> None:
        if time.monotonic() > deadline:  # a loop's every turn may be slow
            raise TooLong

    value, shown, error = None, "", None
    with redirect_stdout(Listener(io.BytesIO(), "utf-8")) as listener:
        try:
            is_traced = forbidden or most_lines
            returned, value = trace(call, follows, most_lines, watch) if is_traced else call()
            shown = repr(value if isinstance(returned, Iterator) else returned)
        except (Exception, SystemExit, TooLong) as caught:
            error = caught
    changed = given if repr(given) != repr(arguments) else None
    return Attempt(value, shown, error, changed, listener.heard, "".join(calls[:1]))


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
