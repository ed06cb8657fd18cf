"""The separate process in which students' code runs. supervisor.py starts it."""

import faulthandler
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from knn_lesson.classroom.exercises import EXERCISES
from knn_lesson.classroom.judge import Timed, judge

SECONDS_TO_LOAD = 6  # importing a large library takes a while
SECONDS_PER_CALL = 3
SECONDS_PER_EXERCISE = 15
MOST_BYTES = 4 * 1024**3


def stopwatch(alarm: TextIO) -> Timed:
    """Return a way to run code that, on overrunning, records its line and ends the process."""
    left: float = SECONDS_PER_EXERCISE
    limit = SECONDS_TO_LOAD

    def stop() -> None:
        # Unlike an exception, this cannot be swallowed by a student's `except`.
        faulthandler.dump_traceback(alarm)
        os._exit(1)

    def timed(run: Callable[[], Any]) -> Any:
        nonlocal left, limit
        started = time.monotonic()
        seconds = max(0, min(limit, left))
        timer = threading.Timer(seconds, stop)
        timer.start()
        # One endless operation, such as 9 ** 9 ** 9, never lets the timer's thread run.
        faulthandler.dump_traceback_later(seconds + 1, exit=True, file=alarm)
        try:
            return run()
        finally:
            timer.cancel()
            faulthandler.cancel_dump_traceback_later()
            left, limit = left - (time.monotonic() - started), SECONDS_PER_CALL

    return timed


def main(scratch: str) -> None:
    """Judge the tasks that are listed in a folder, and write each verdict there at once."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    folder = Path(scratch)
    with open(folder / "verdicts", "w") as verdicts, open(folder / "alarm", "w") as alarm:
        for number, path in json.loads((folder / "tasks").read_text()):
            # A student's helpers, data and output all belong beside their work.
            os.chdir(Path(path).parent)
            sys.path.append(os.getcwd())
            verdict = judge(EXERCISES[number - 1], Path(path), stopwatch(alarm))
            print(json.dumps(verdict), file=verdicts, flush=True)
    os._exit(0)  # without waiting for any thread that a student started
