"""End the worker when a student's code runs out of time. Importing a library is not counted."""

import faulthandler
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

SECONDS_TO_LOAD = 6
SECONDS_PER_CALL = 3
SECONDS_PER_EXERCISE = 30
SECONDS_OF_IMPORTS = 120
TICK = 0.05
SLOW_IMPORT = "slow import"


class Watchdog:
    """Looks in on the main thread at every tick. On overrunning, it writes where that was."""

    def __init__(self, desk: Path, folder: str):
        self.alarm, self.folder = (desk / "alarm").open("w"), folder
        self.trials = desk / "trials"
        self.parent = os.getppid()
        self.spent = self.spent_importing = 0.0  # two clocks, which run only for students' code
        self.deadline: float | None = None  # of the student's code that is running, if any is
        self.restart()
        self._wind_up(SECONDS_TO_LOAD)  # the thread may never get its first turn
        threading.Thread(target=self._watch, daemon=True).start()

    def restart(self) -> None:
        """Start on another exercise."""
        self.last_deadline = self.spent + SECONDS_PER_EXERCISE

    def timed(self, run: Callable[[], Any], seconds: float) -> Any:
        """Run a student's code."""
        self.deadline = min(self.spent + seconds, self.last_deadline)
        try:
            return run()
        finally:
            self.deadline = None

    def _wind_up(self, seconds: float) -> None:
        """One endless operation, such as 9 ** 9 ** 9, never lets the watching thread run again."""
        faulthandler.dump_traceback_later(seconds + 2, exit=True, file=self.alarm)

    def _watch(self) -> None:
        while os.getppid() == self.parent and self.trials.exists():
            deadline = self.deadline
            left: float = SECONDS_TO_LOAD
            if deadline is not None:
                innermost = sys._current_frames()[threading.main_thread().ident or 0]
                if importing := is_importing(innermost, self.folder):
                    self.spent_importing += TICK
                    left = SECONDS_OF_IMPORTS - self.spent_importing
                else:
                    self.spent += TICK
                    left = deadline - self.spent
                if left <= 0:
                    print(SLOW_IMPORT if importing else "", file=self.alarm, flush=True)
                    faulthandler.dump_traceback(self.alarm)
                    os._exit(1)  # unlike an exception, a student's `except` cannot swallow this
            self._wind_up(left)
            time.sleep(TICK)
        # The marking was interrupted, so nobody else will end us.
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)


def is_importing(innermost: FrameType, folder: str) -> bool:
    """Tell whether an import is under way, with none of the student's own code inside it."""
    for frame, _ in traceback.walk_stack(innermost):
        file = frame.f_code.co_filename
        if file.startswith("<frozen importlib"):
            return True
        if file.startswith("<student") or os.path.dirname(file) == folder:
            break
    return False
