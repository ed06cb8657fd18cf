"""Notes and progress. Both go to standard error, so that results can be piped or saved alone."""

import sys
import time
from collections.abc import Collection, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_showing = False  # a loop inside a loop leaves the line to the outer one


def note(text: str) -> None:
    """Tell the user something that is not the result."""
    print(text, file=sys.stderr)


def progress(items: Collection[Item], doing: str) -> Iterator[Item]:
    """Yield the items. On a terminal, once a second has passed, show how many are done."""
    global _showing
    if _showing or not sys.stderr.isatty():
        yield from items
        return
    _showing = True
    line, due = "", time.monotonic() + 1
    try:
        for done, item in enumerate(items):
            if time.monotonic() > due:
                line, due = f"{doing}: {done:,} of {len(items):,}", time.monotonic() + 0.2
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        _showing = False
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
