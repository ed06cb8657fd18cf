"""Run students' code in a process of its own, which may hang or crash without harming us."""

import json
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from threading import Timer
from typing import Any, NamedTuple

from knn_lesson.classroom.running.attempts import PACKAGE
from knn_lesson.classroom.running.hints import SLOW, shown_call
from knn_lesson.classroom.running.sources import STUDENT, Source, troubles
from knn_lesson.classroom.running.verdicts import (
    ERROR,
    NOT_CHECKED,
    PASSED,
    TOO_SLOW,
    Verdict,
    clipped,
)
from knn_lesson.classroom.running.watchdog import SLOW_IMPORT
from knn_lesson.classroom.running.worker import Trial
from knn_lesson.classroom.setting import Exercise

START_WORKER = (
    "import sys; sys.path[0] = sys.argv[1]; "
    "from knn_lesson.classroom.running.worker import main; main(sys.argv[2])"
)
SETTINGS = {  # so that a mark is the same each time, and on every system
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONWARNINGS": "ignore",
    "PYTHONOPTIMIZE": "",
    "PYTHONDONTWRITEBYTECODE": "1",
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
}
LAST_RESORT_SECONDS = 200  # per trial, should the worker's own time limits fail


class Room(NamedTuple):
    """The folders that a submission may write in."""

    scratch: Path  # its own
    cache: Path  # for libraries, and shared by the class

    @classmethod
    def under(cls, scratch: Path) -> "Room":
        """Make a run's cache. It starts with matplotlib's list of fonts, which is slow to build."""
        cache = Path(mkdtemp(dir=scratch))
        for folder in ("~/.matplotlib", "~/.cache/matplotlib"):
            for fonts in Path(os.path.expanduser(folder)).glob("fontlist-*.json"):
                with suppress(OSError):
                    shutil.copyfile(fonts, cache / fonts.name)
        return cls(scratch, cache)


def run_trials(trials: list[Trial], exercises: list[Exercise], room: Room) -> list[Verdict]:
    """Return a verdict on each trial. A worker that stops is replaced."""
    by_name = {exercise.name: exercise for exercise in exercises}
    unread = {i: troubles([trial.source]) for i, trial in enumerate(trials)}
    verdicts = {i: Verdict(NOT_CHECKED, trouble) for i, trouble in unread.items() if trouble}
    while waiting := [i for i in range(len(trials)) if i not in verdicts]:
        # A worker serves one folder, so that two modules with one name never meet.
        folder = trials[waiting[0]].source.path.parent
        batch = [i for i in waiting if trials[i].source.path.parent == folder]
        log, alarm = _run_worker([trials[i] for i in batch], by_name, room)
        found = dict(zip(batch, [Verdict(*value) for kind, value in log if kind == "verdict"]))
        last = dict(log)
        if unfinished := batch[len(found) :]:
            name, source, *_ = trials[unfinished[0]]
            verdict = _stopped(by_name[name], source, alarm, last)
            # A file that stops while it loads would do so again for every exercise in it.
            alike = unfinished if verdict.case is None else unfinished[:1]
            found |= {i: verdict for i in alike if trials[i].source == source}
        verdicts |= {i: _after_block(verdict, last.get("blocked")) for i, verdict in found.items()}
    return [verdicts[i] for i in range(len(trials))]


def _run_worker(
    trials: list[Trial], exercises: dict[str, Exercise], room: Room
) -> tuple[list[Any], str]:
    """Return a worker's log, and its alarm if it ran out of time. We speak through files."""
    desk = Path(mkdtemp(dir=room.scratch))
    names = {name for trial in trials for name in (trial.exercise, *trial.lost)}
    needed = {name: exercises[name].file or exercises[name] for name in names}
    (desk / "trials").write_bytes(pickle.dumps((needed, trials, list(room))))
    folders = dict.fromkeys(["TMPDIR", "TEMP", "TMP"], mkdtemp(dir=room.scratch))
    folders |= dict.fromkeys(["MPLCONFIGDIR", "XDG_CACHE_HOME"], str(room.cache))
    worker = subprocess.Popen(
        [sys.executable, "-c", START_WORKER, str(PACKAGE.parent), str(desk)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | SETTINGS | folders,
        start_new_session=True,
    )
    _see_out(worker, LAST_RESORT_SECONDS * len(trials))
    if not (desk / "trials").exists():
        raise OSError("the work deleted the folder that it ran in")
    if not (desk / "alarm").exists():
        raise ValueError("The checker could not start. Try installing the package again.")
    log = [json.loads(line) for line in (desk / "log").read_text().splitlines()]
    return log, (desk / "alarm").read_text()


def _see_out(worker: "subprocess.Popen[bytes]", seconds: float) -> None:
    timer = Timer(seconds, worker.kill)  # wait's own timeout polls, and so wakes late
    timer.daemon = True
    timer.start()
    try:
        worker.wait()
    finally:
        timer.cancel()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(worker.pid, signal.SIGKILL)  # and whatever the student forked
        worker.kill()
        worker.wait()


def _stopped(exercise: Exercise, source: Source, alarm: str, last: dict[str, Any]) -> Verdict:
    """Judge the trial that ended a worker, from the last entries in its log."""
    place = re.search(rf'"{STUDENT}", line (\d+)', alarm)
    quote = [source.quote(int(place[1]), int(place[2]))] if place else []
    status, hint = ERROR, "Your code ended the whole program, or made it crash."
    if alarm:
        status, hint = TOO_SLOW, SLOW
    case = last.get("case")
    if SLOW_IMPORT in alarm:
        return Verdict(NOT_CHECKED, ["A library took too long to load here.", *quote], case=case)
    if case is None:  # the file was still loading, so the function never ran
        return Verdict(NOT_CHECKED, [hint, *quote])
    call = shown_call(exercise, exercise.cases()[case])
    return Verdict(status, [hint, call, *quote], case=case).doubted(last["doubt"])


def _after_block(verdict: Verdict, blocked: str | None) -> Verdict:
    """A blocked call is always told of, and a function that then fails needs a look."""
    if blocked and verdict.status == PASSED:
        return verdict._replace(details=[*verdict.details, clipped(blocked)])
    return verdict.doubted([clipped(blocked)]) if blocked and verdict.case is not None else verdict
