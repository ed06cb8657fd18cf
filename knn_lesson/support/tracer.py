"""Watch a call line by line, and end it if it runs too long. This needs no thread or process."""

import dis
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

LINES_TO_TIDY_UP = 1000  # for `finally` and `with`, once the call has been told to stop
SPARE_DEPTH = 100  # of Python's recursion limit, kept free for the watcher's own calls


class TooLong(BaseException):
    """Ends a traced call. Like KeyboardInterrupt, it passes through `except Exception`."""


def trace(
    call: Callable[[], Any],
    follows: Callable[[FrameType], bool],
    most_lines: int,
    watch: Callable[[FrameType, str, Any], None] | None = None,
) -> Any:
    """Return call(), or raise TooLong once it has run `most_lines`. Any debugger is put back.

    `follows` is asked about every Python function that starts, except during an import. Only the
    lines of those that it accepts are counted. `watch` gets their events, as sys.settrace names
    them, and may raise TooLong itself.

    >>> trace(lambda: sum(1 for _ in iter(int, 1)), lambda frame: True, most_lines=100)
    Traceback (most recent call last):
    knn_lesson.support.tracer.TooLong
    """
    tracer = _Tracer(follows, most_lines, watch)
    [(answer, error)] = tracer.run(call)
    if tracer.stop:  # even if the call caught it, and went on to an answer or another error
        raise tracer.stop from None
    if error is not None:
        raise error
    return answer


class _Tracer:
    def __init__(self, follows: Callable[[FrameType], bool], most_lines: int, watch: Any):
        self.follows, self.lines_left, self.watch = follows, most_lines, watch
        self.is_importing = False
        self.deepest: FrameType | None = None
        self.stop: TooLong | None = None

    def run(self, call: Callable[[], Any]) -> Iterator[tuple[Any, BaseException | None]]:
        """Yield the call's answer and its error.

        A stop inside an `except` can leave Python believing that it is still handling an error.
        A generator keeps that belief to itself.
        """
        answer = error = None
        debugger = sys.gettrace()
        sys.settrace(self.on_call)
        try:
            answer = call()
        except BaseException as caught:
            error = caught
        sys.settrace(debugger)
        yield answer, error

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        if self.is_importing:
            return None
        if frame.f_globals.get("__name__") == "importlib._bootstrap":
            self.is_importing = True
            return self.on_import
        if not self.follows(frame):
            return None
        if _is_too_deep():
            self.deepest = frame
        if sys.version_info < (3, 12):
            frame.f_trace_opcodes = bool(_jumps_on_the_spot(frame.f_code))
        return self.on_event(frame, event, value)

    def on_import(self, _frame: FrameType, event: str, _value: Any) -> Any:
        self.is_importing = event != "return"
        return self.on_import

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "opcode":
            if frame.f_lasti not in _jumps_on_the_spot(frame.f_code):
                return self.on_event
            event = "line"
        try:
            if event == "line":
                self._count_line(frame)
            if self.watch and not self.stop:
                self.watch(frame, event, value)
        except (TooLong, RecursionError) as error:
            if isinstance(error, TooLong) and not self.stop:
                self.stop, self.lines_left = error, LINES_TO_TIDY_UP
            frame.f_trace = _Restart(self, frame)
            raise
        return self.on_event

    def _count_line(self, frame: FrameType) -> None:
        self.lines_left -= 1
        # A bare `except` may swallow the first stop. Then every line raises another, the lines of
        # the `except` among them.
        if self.lines_left < 0:
            raise TooLong
        if frame is self.deepest:
            raise RecursionError("maximum recursion depth exceeded")


class _Restart:
    """When a tracer raises, Python turns tracing off and drops f_trace. That turns it on again."""

    def __init__(self, tracer: _Tracer, frame: FrameType):
        self.tracer, self.frame = tracer, frame

    def __call__(self, *_: Any) -> None:
        """Only something that can be called may be an f_trace."""

    def __del__(self) -> None:
        sys.settrace(self.tracer.on_call)
        self.frame.f_trace = self.tracer.on_event


def _is_too_deep() -> bool:
    try:
        return bool(sys._getframe(sys.getrecursionlimit() - SPARE_DEPTH))
    except ValueError:
        return False


@lru_cache
def _jumps_on_the_spot(code: CodeType) -> set[int]:
    """Find each `while True: pass`, which sends no line events before Python 3.12."""
    jumps = [i for i in dis.get_instructions(code) if "JUMP" in i.opname]
    return {jump.offset for jump in jumps if jump.argval == jump.offset}
