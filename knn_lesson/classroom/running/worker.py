"""The separate process in which students' code runs. supervisor.py starts it."""

import json
import os
import pickle
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from knn_lesson.classroom.running.judge import judge
from knn_lesson.classroom.running.loading import Program, enter, load
from knn_lesson.classroom.running.sources import Source
from knn_lesson.classroom.running.watchdog import SECONDS_PER_CALL, SECONDS_TO_LOAD, Watchdog
from knn_lesson.classroom.setting import read_exercise

MOST_BYTES = 4 * 1024**3


class Trial(NamedTuple):
    """An exercise, by name, and a file to try it in."""

    exercise: str
    source: Source
    holds_several: bool  # answers, which one slip should not turn into zeros


def main(desk_name: str) -> None:
    """Judge the trials that lie on the desk, and write each verdict there at once."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    desk = Path(desk_name)
    needed, trials = pickle.loads((desk / "trials").read_bytes())
    exercises = {n: read_exercise(e) if isinstance(e, Path) else e for n, e in needed.items()}
    cases = {name: exercise.cases() for name, exercise in exercises.items()}

    folder = str(trials[0].source.path.parent)
    programs: dict[Path, Program] = {}
    with open(desk / "verdicts", "w") as verdicts, open(desk / "alarm", "w") as alarm:
        watchdog = Watchdog(alarm, folder)
        for name, source, holds_several in trials:
            watchdog.restart()
            if source.path not in programs:
                (desk / "loading").touch()
                enter(folder)
                programs[source.path] = watchdog.timed(partial(load, source), SECONDS_TO_LOAD)
                (desk / "loading").unlink()
            timed = partial(watchdog.timed, seconds=SECONDS_PER_CALL)
            program = programs[source.path]
            verdict = judge(exercises[name], cases[name], program, holds_several, timed)
            print(json.dumps(verdict), file=verdicts, flush=True)
    os._exit(0)  # without waiting for any thread that a student started
