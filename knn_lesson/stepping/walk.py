"""step, and the walk that it returns."""

import inspect
import json
import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from knn_lesson import checks
from knn_lesson.stepping.picture import Picture
from knn_lesson.stepping.recorder import MOST_STEPS, Recorder
from knn_lesson.stepping.table import trace_rows
from knn_lesson.stepping.values import shown
from knn_lesson.support.text import in_full, short
from knn_lesson.support.tracer import TooLong, trace

MOST_LINES = 1_000_000  # a comprehension is one step, however many turns it takes
ROWS_OF_A_STOPPED_WALK = 30
PAGE = Path(__file__).parent / "page"


def step(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> "Walk":
    """Call a function, and record every line that runs. `names=` names the rows in the picture.

    Given an exercise's function alone, it walks through the case that `check` shows.

    >>> from knn_lesson import knn_dist
    >>> walk = step(knn_dist, [0, 0], [3, 4])
    >>> walk.result
    5.0
    """
    if not callable(function):
        raise TypeError(
            f"step needs a function, but it got {shown(function, 60)}. Give the function and then "
            "its arguments, as in step(knn_dist, p, q) and not step(knn_dist(p, q))."
        )
    if not arguments and not keywords and _needs_arguments(function):
        from knn_lesson.classroom.running.walking import walk_function

        return walk_function(function)
    names = None
    if "names" in keywords and "names" not in inspect.signature(function).parameters:
        names = keywords.pop("names")
    picture = Picture(None if names is None else checks.as_list(names, "names"))
    code = getattr(inspect.unwrap(function), "__code__", None)
    recorder = Recorder(code and code.co_filename, picture)
    name = getattr(function, "__name__", type(function).__name__)

    answer = error = None
    try:
        call = partial(function, *arguments, **keywords)
        answer = trace(call, recorder.follows, MOST_LINES, recorder.watch)
    except (Exception, SystemExit, TooLong) as caught:
        if not recorder.steps:  # the call itself was wrong
            raise
        error = caught
        recorder.end_at(error)
    if not recorder.steps:
        raise TypeError(f"{name} ran no line of Python that step can show.")
    sizes = [scene["size"] for scene in picture.scenes if "size" in scene]
    if picture.names and sizes and len(picture.names) not in sizes:
        checks.labels(picture.names, "names", rows=sizes[0])
    return Walk(name, recorder, answer, error)


def _needs_arguments(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind()
    except TypeError:
        return True
    return False


class Walk:
    """A recorded call. It prints as a trace table, and shows as a page in a notebook."""

    def __init__(self, name: str, recorder: Recorder, answer: Any, error: BaseException | None):
        self.steps, self.listings = recorder.steps, recorder.listings
        self.scenes = recorder.picture.scenes
        self._answer, self.error = answer, error
        self.title = f"A walk through {name}"
        self.ending = [self._how_it_ended()]

    @property
    def result(self) -> Any:
        """The function's answer. If it gave none, this raises the reason."""
        if isinstance(self.error, TooLong):
            raise RuntimeError(f"There is no result. {self._how_it_ended()}")
        if self.error is not None:
            raise self.error
        return self._answer

    def _how_it_ended(self) -> str:
        if self.error is None:
            is_float = isinstance(self._answer, float)
            return f"Result: {float(in_full(self._answer)) if is_float else shown(self._answer)}"
        line = self.steps[-1].line
        if not isinstance(self.error, TooLong):
            return f"Line {line} raised {type(self.error).__name__}: {short(self.error)[:500]}"
        limit = f"{MOST_STEPS:,} steps"
        if len(self.steps) < MOST_STEPS:
            limit = f"{MOST_LINES:,} turns of its loops"
        return (
            f"Stopped at line {line}, after {limit}. Look for an endless loop, or use fewer rows."
        )

    def __repr__(self) -> str:
        rows = trace_rows(self.steps, self.listings)
        most = ROWS_OF_A_STOPPED_WALK
        if isinstance(self.error, (TooLong, RecursionError)) and len(rows) > 2 * most:
            rows[most:-10] = [f"      ... {len(rows) - most - 10:,} more rows ..."]
        return "\n".join([*rows, "", *self.ending])

    def page(self) -> str:
        """Return the page, which holds its own style, script and recording."""
        recording = {
            "title": self.title,
            "ending": self.ending,
            "trouble": "" if self.error is None else self._how_it_ended(),
            "listings": [source._asdict() for source in self.listings],
            "steps": self.steps,
            "scenes": self.scenes,
        }
        # With no < in it, nothing in the recording can end its <script> or open a tag.
        data = json.dumps(recording, separators=(",", ":")).replace("<", "\\u003c")

        def part(name: str) -> str:
            return data if name == "recording" else (PAGE / name).read_text(encoding="utf-8")

        return re.sub(r"\{\{(.+?)\}\}", lambda match: part(match[1]), part("page.html"))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page to a file, which any browser can open."""
        Path(path).write_text(self.page(), encoding="utf-8")

    def _repr_html_(self) -> str:
        # A frame keeps the page's keys and styles apart from the notebook's and from other pages'.
        page = self.page().replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
        style = "width: 100%; height: 640px; border: 0"
        return f"<iframe title='A walk through the code' style='{style}' srcdoc='{page}'></iframe>"
