"""Turn the tracer's events into steps: where Python is, and which variables have changed."""

import dis
from types import CodeType, FrameType
from typing import Any, NamedTuple

from knn_lesson.stepping.listing import Listing, is_for_students, listing
from knn_lesson.stepping.picture import Picture
from knn_lesson.stepping.values import fingerprint, shown
from knn_lesson.support.tracer import TooLong

MOST_STEPS = 10_000
MOST_DRAWS = 20
# Python runs these as functions, or not, by its version. To a reader they are part of a line.
COMPREHENSIONS = ("<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>")


class Step(NamedTuple):
    """The moment before a statement runs, or at which a function returns or raises."""

    function: int  # a position in Recorder.listings
    depth: int  # how many calls led here
    line: int
    before: int | None  # the previous step of the same call
    changes: dict[str, str | None]  # since that step. None is a variable that has gone.
    outcome: str  # such as "returns 5.0", or nothing if the statement has yet to run
    view: dict[str, Any]  # what has changed in the picture


class Call:
    """A function that is running, and its variables as they were at its latest step."""

    def __init__(self, function: int):
        self.function = function
        self.latest: int | None = None
        self.variables: dict[str, tuple[str, object]] = {}


class Recorder:
    """Gives `trace` its `follows` and its `watch`, and keeps what they see."""

    def __init__(self, own_file: str | None, picture: Picture):
        self.own_file, self.picture = own_file, picture
        self.steps: list[Step] = []
        self.listings: list[Listing] = []
        self.functions: dict[tuple[str, CodeType], int] = {}
        self.calls: list[Call] = []
        self.skipped: FrameType | None = None  # a call that is passed over, with all that it calls
        self.raised: tuple[BaseException | None, int] = None, 0  # the latest error, and its step

    def follows(self, frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        return not self.skipped and (file == self.own_file or is_for_students(file))

    def watch(self, frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if code.co_name in COMPREHENSIONS:
            return
        if self.skipped or (event == "call" and self.calls and _draws_too_many(frame)):
            self.skipped = None if event == "return" else frame
        elif event == "call":
            key = code.co_filename, code
            if key not in self.functions:
                self.functions[key] = len(self.listings)
                self.listings.append(listing(code))
            self.calls.append(Call(self.functions[key]))
            self.picture.enter(frame)
        elif event == "line":
            if not self._is_same_statement(frame):
                self._add(frame, "")
        elif event == "exception":
            error = value[1]
            is_routine = isinstance(error, (StopIteration, GeneratorExit))  # how a loop ends
            if not is_routine and error is not self.raised[0]:
                self._add(frame, f"raises {type(error).__name__}")
                self.raised = error, len(self.steps)
        else:  # Python also reports a yield, and leaving with an error, as a return
            if dis.opname[code.co_code[frame.f_lasti]].startswith("RETURN"):
                self._add(frame, f"returns {shown(value)}", value)
            elif value is not None:
                self._add(frame, f"yields {shown(value)}")
            self.calls.pop()
            self.picture.leave(frame)

    def end_at(self, error: BaseException) -> None:
        """Drop the tidying up that came after the line which raised this error."""
        if error is self.raised[0]:
            del self.steps[self.raised[1] :]

    def _line(self, frame: FrameType) -> int:
        source = self.listings[self.calls[-1].function]
        line = frame.f_lineno or frame.f_code.co_firstlineno
        return source.starts.get(line, line)

    def _is_same_statement(self, frame: FrameType) -> bool:
        """A long statement or a comprehension sends many events. So does a loop on one line."""
        call, line = self.calls[-1], self._line(frame)
        is_repeat = call.latest is not None and self.steps[call.latest].line == line
        return is_repeat and (line, line) not in self.listings[call.function].loops

    def _add(self, frame: FrameType, outcome: str, returned: Any = None) -> None:
        if len(self.steps) == MOST_STEPS:
            raise TooLong
        call = self.calls[-1]
        now = {name: (shown(value), fingerprint(value)) for name, value in _variables(frame)}
        changes: dict[str, str | None] = {name: None for name in call.variables if name not in now}
        changes |= {name: now[name][0] for name in now if now[name] != call.variables.get(name)}
        view = self.picture.update(frame, returned)
        place = call.function, len(self.calls) - 1, self._line(frame)
        self.steps.append(Step(*place, call.latest, changes, outcome, view))
        call.latest, call.variables = len(self.steps) - 1, now


def _draws_too_many(frame: FrameType) -> bool:
    """The thousands of random classes behind kknn's p-value would fill any walk."""
    is_test = frame.f_globals.get("__name__") == "knn_lesson.kernel.significance"
    return is_test and frame.f_locals.get("permutations", 0) > MOST_DRAWS


def _variables(frame: FrameType) -> list[tuple[str, Any]]:
    """Return a function's variables. What a method keeps in `self` counts too."""
    variables = []
    for name, value in frame.f_locals.items():
        if name == "self" and hasattr(value, "__dict__"):
            variables += [(f"self.{key}", item) for key, item in vars(value).items()]
        elif name.isidentifier() and not name.startswith("__"):
            variables.append((name, value))
    return variables
