"""Notes and progress. Both go to standard error, so that results can be piped or saved alone."""

import sys
import time
import warnings
from collections.abc import Collection, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_loops: list[tuple[str, int, int]] = []  # what, how many done, of how many; the outermost first
_shown = ""
_started = _due = 0.0


def note(text: str) -> None:
    """Tell the user something that is not the result."""
    _show("")
    print(text, file=sys.stderr)


def warn(text: str) -> None:
    """Warn from the user's own line: Python shows a warning only once for each line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("knn_lesson."):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, stacklevel=level)


def progress(items: Collection[Item], doing: str) -> Iterator[Item]:
    """Yield the items. On a terminal, once a second has passed, show how long is left."""
    global _started, _due
    if len(items) < 2 or not sys.stderr.isatty():
        yield from items
        return
    depth = len(_loops)
    if depth == 0:
        _started = time.monotonic()
        _due = _started + 1
    try:
        for number, item in enumerate(items):
            _loops[depth:] = [(doing, number, len(items))]
            # Helpers finish a short list in bursts, and only a burst's last item shows the pace.
            if (now := time.monotonic()) > _due or (_shown and depth == 0 and len(items) < 100):
                _due = now + 0.2
                _show(_status(now - _started))
            yield item
    finally:
        del _loops[depth:]
        if depth == 0:
            _show("")


def _status(seconds: float) -> str:
    """Say how far each loop has come, and how long the rest will take at this pace."""
    line = ": ".join(f"{doing} {done + 1:,} of {count:,}" for doing, done, count in _loops)
    share = 0.0
    for _, done, count in reversed(_loops):
        share = (done + share) / count
    if share == 0:
        return line
    left = seconds * (1 - share) / share
    amount = f"{left / 60:.0f} min" if left > 100 else f"{max(1, left):.0f} s"
    return f"{line}, about {amount} left"


def _show(line: str) -> None:
    """Write over the line of progress."""
    global _shown
    if line or _shown:
        print(f"\r{' ' * len(_shown)}\r{line}", end="", file=sys.stderr, flush=True)
    _shown = line
