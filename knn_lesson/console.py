"""Notes and progress. Both go to standard error, so that results can be piped or saved alone."""

import sys
import time
from collections.abc import Collection, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_loops: list[str] = []  # how far each running loop has come, the outermost first
_shown = ""
_due = 0.0


def note(text: str) -> None:
    """Tell the user something that is not the result."""
    _show("")
    print(text, file=sys.stderr)


def progress(items: Collection[Item], doing: str) -> Iterator[Item]:
    """Yield the items. On a terminal, once a second has passed, show how many are done."""
    global _due
    if len(items) < 2 or not sys.stderr.isatty():
        yield from items
        return
    depth = len(_loops)
    if depth == 0:
        _due = time.monotonic() + 1
    try:
        for number, item in enumerate(items, 1):
            _loops[depth:] = [f"{doing} {number:,} of {len(items):,}"]
            if time.monotonic() > _due:
                _due = time.monotonic() + 0.2
                _show(": ".join(_loops))
            yield item
    finally:
        del _loops[depth:]
        if depth == 0:
            _show("")


def _show(line: str) -> None:
    """Write over the line of progress."""
    global _shown
    if line or _shown:
        print(f"\r{' ' * len(_shown)}\r{line}", end="", file=sys.stderr, flush=True)
    _shown = line
