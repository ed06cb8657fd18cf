"""The separate process in which students' code runs. supervisor.py starts it."""

import json
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import knn_lesson
from knn_lesson.classroom.running.guard import guard
from knn_lesson.classroom.running.hints import doubt_about
from knn_lesson.classroom.running.judge import Judge
from knn_lesson.classroom.running.loading import enter, load
from knn_lesson.classroom.running.program import Program
from knn_lesson.classroom.running.sources import Source
from knn_lesson.classroom.running.verdicts import PASSED, WALKED, WRONG, Verdict
from knn_lesson.classroom.running.watchdog import (
    SECONDS_PER_CALL,
    SECONDS_TO_LOAD,
    Watchdog,
    is_importing,
)
from knn_lesson.classroom.setting import Exercise, read_exercise

MOST_BYTES = 4 * 1024**3


class Trial(NamedTuple):
    """An exercise, by name, and a file to try it in."""

    exercise: str
    source: Source
    lost: tuple[str, ...] = ()  # if any, ask only which of these exercises are to blame
    replayed: Verdict | None = None  # if given, ask only for a walk through its case


class Worker:
    """Judges the files of one folder. It logs each step at once, since any may be its last."""

    def __init__(self, desk: Path, folder: str, exercises: dict[str, Exercise]):
        self.folder, self.exercises = folder, exercises
        self.cases = {name: exercise.cases() for name, exercise in exercises.items()}
        self.file = (desk / "log").open("w")
        self.watchdog = Watchdog(desk, folder)
        self.programs: dict[Path, Program] = {}

    def log(self, kind: str, value: Any) -> None:
        print(json.dumps([kind, value]), file=self.file, flush=True)

    def log_blocked(self, text: str) -> None:
        # A library may try things while it loads. If that matters, the import fails.
        if not is_importing(sys._getframe(), self.folder):
            self.log("blocked", text)

    def verdict(self, trial: Trial) -> Verdict:
        name, source, lost, replayed = trial
        self.watchdog.restart()
        exercise, program = self.exercises[name], self._program(source)
        if source.path.resolve() == exercise.file:  # a teacher's answer may be one of ours
            exercise = exercise._replace(forbidden=())
        self.log("case", 0)
        self.log("doubt", doubt_about(program, exercise.function))
        judge = Judge(exercise, self.cases[name], self._timed)
        if replayed:
            return self._walk(judge, program, replayed)
        if not lost:
            return judge.of_program(program)
        excuses = judge.excuses(program, [self.exercises[other] for other in lost])
        return Verdict(PASSED if excuses else WRONG, excuses)

    def _walk(self, judge: Judge, program: Program, verdict: Verdict) -> Verdict:
        from knn_lesson.classroom.running.walking import remember, walk_case

        function, number = program.function(judge.exercise.function), verdict.case or 0
        for earlier in range(number):  # the fault may lie in what they leave behind
            judge.run(function, earlier)
        remember(program.source)
        record = partial(walk_case, judge.exercise, judge.cases[number], function, verdict)
        walk = self.watchdog.timed(record, SECONDS_TO_LOAD)
        return Verdict(WALKED, [walk.page(), walk.title, *walk.ending])

    def _program(self, source: Source) -> Program:
        if source.path not in self.programs:
            self.log("case", None)
            enter(self.folder)
            self.programs[source.path] = self.watchdog.timed(partial(load, source), SECONDS_TO_LOAD)
        return self.programs[source.path]

    def _timed(self, run: Callable[[], Any], case: int) -> Any:
        self.log("case", case)
        return self.watchdog.timed(run, SECONDS_PER_CALL)


def main(desk: str) -> None:
    """Judge the trials that lie on the desk."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    needed, trials, writable = pickle.loads(Path(desk, "trials").read_bytes())
    exercises = {n: read_exercise(e) if isinstance(e, Path) else e for n, e in needed.items()}
    worker = Worker(Path(desk), str(trials[0].source.path.parent), exercises)
    # A student's own checks and walks would only use up the time in which their file must load.
    vars(knn_lesson).update(dict.fromkeys(["check", "step"], lambda *_, **__: True))
    guard(writable, worker.log_blocked)
    for trial in trials:
        worker.log("verdict", worker.verdict(trial))
    os._exit(0)  # without waiting for any thread that a student started
