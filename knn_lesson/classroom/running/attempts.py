"""Run a student's code, and observe what it does."""

import copy
import io
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from knn_lesson.classroom.setting import Arguments, plain

PACKAGE = Path(__file__).parents[2]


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
