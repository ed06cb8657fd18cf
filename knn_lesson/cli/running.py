"""What every command shares: how arguments are read, and how trouble is reported."""

import argparse
import gc
import io
import re
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any, NoReturn

from knn_lesson.support.console import note


class Store(argparse.Action):
    """Keep an option's value. Given again, a list grows and anything else is refused."""

    is_given = False

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        if self.nargs == 0:
            value = self.const
        if self.is_given and not isinstance(value, list):
            parser.error(f"{flag} is given twice. Keep only the one that you mean")
        setattr(options, self.dest, getattr(options, self.dest) + value if self.is_given else value)
        self.is_given = True


class Parser(argparse.ArgumentParser):
    """An argument parser whose complaints are short, and whose values may be negative."""

    def __init__(self, **settings: Any):
        super().__init__(allow_abbrev=False, **settings)
        self.register("action", None, Store)
        self.register("action", "store_const", partial(Store, nargs=0))
        self.register("action", "store_true", partial(Store, nargs=0, const=True, default=False))

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")

    def read(self, words: list[str]) -> argparse.Namespace:
        """Parse the words. argparse alone would take "-1,2" or "-1e3" for an option."""
        joined: list[str] = []
        for word in words:
            if re.match(r"-[\d.]", word) and joined and re.fullmatch(r"-[-a-zA-Z]+", joined[-1]):
                joined[-1] += "=" + word
            else:
                joined.append(word)
        for word in takewhile("--".__ne__, joined):
            self._refuse_abbreviation(word.partition("=")[0])
        options, left_over = self.parse_known_args(joined)
        if left_over:
            advice = "Check the spelling, and join a list with commas and no spaces"
            self.error(f"did not expect {' '.join(left_over)}. {advice}")
        return options

    def _refuse_abbreviation(self, flag: str) -> None:
        """A guess could overwrite a file, and argparse guesses at -predict whatever we tell it."""
        known = self._option_string_actions
        meant = [name for name in known if name.startswith(flag)]
        if meant and flag.strip("-") and flag not in known:
            self.error(f"there is no option {flag}. Write it in full: {' or '.join(meant)}")


def number_list(text: str) -> list[int]:
    """Read whole numbers and ranges.

    >>> number_list("1-3,7")
    [1, 2, 3, 7]
    """
    numbers: set[int] = set()
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d{1,6})\s*(?:[-:]\s*(\d{1,6})\s*)?", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise argparse.ArgumentTypeError(f"write it like 5, 1-7 or 1,3,5, not {text!r}")
        numbers.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(numbers)


def guarded(name: str, command: Callable[[], int]) -> int:
    """Run a command and return its exit status. Bad input gets one message and no traceback."""
    gc.set_threshold(50_000)  # a table is many small objects, and none of them is garbage
    try:
        _prepare_output()
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: note(f"Note: {message}")
            try:
                return command()
            finally:
                _flush_output()
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        note(f"{name}: {error.filename or 'the output is incomplete'}: {error.strerror or error}.")
    except MemoryError as error:
        error.__traceback__ = None  # it holds the data, and even a message needs some room
        note(f"{name}: the memory ran out. Use fewer rows or columns, or close other programs.")
    except (ValueError, ModuleNotFoundError) as error:
        note(f"{name}: {error}")
    return 1


def _prepare_output() -> None:
    """Write UTF-8, through a buffer: without one, Python does not notice a half-done write."""
    sys.stderr = sys.stderr or io.StringIO()
    if sys.stdout is None:
        raise OSError("standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.FileIO) and sys.stdout is sys.__stdout__:
            sys.stdout = open(sys.stdout.fileno(), "w", buffering=1, closefd=False)  # noqa: SIM115
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def _flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()  # or Python would fail to flush it again on its way out
        raise
