"""Run students' code in a process of its own, which may hang or crash without harming us."""

import json
import os
import pickle
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from knn_lesson.classroom.running.attempts import PACKAGE
from knn_lesson.classroom.running.sources import STUDENT
from knn_lesson.classroom.running.verdicts import ERROR, NOT_CHECKED, TOO_SLOW, Verdict
from knn_lesson.classroom.running.watchdog import SLOW_IMPORT
from knn_lesson.classroom.running.worker import Trial
from knn_lesson.classroom.setting import Exercise

START_WORKER = (
    "import sys; sys.path[0] = sys.argv[1]; "
    "from knn_lesson.classroom.running.worker import main; main(sys.argv[2])"
)
SETTINGS = {
    "PYTHONHASHSEED": "0",  # so that a solution that uses sets gets the same mark each time
    "PYTHONDONTWRITEBYTECODE": "1",
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
}
LAST_RESORT_SECONDS = 200  # per trial, should the worker's own time limits fail


def run_trials(trials: list[Trial], exercises: list[Exercise], scratch: Path) -> list[Verdict]:
    """Return a verdict on each trial. A worker that stops is replaced."""
    verdicts: dict[int, Verdict] = {}
    while waiting := [i for i in range(len(trials)) if i not in verdicts]:
        # A worker serves one folder, so that two modules with one name never meet.
        folder = trials[waiting[0]].source.path.parent
        batch = [i for i in waiting if trials[i].source.path.parent == folder]
        desk = Path(mkdtemp(dir=scratch))
        finished = _run_worker([trials[i] for i in batch], exercises, desk)
        verdicts.update(zip(batch, finished))

        if unfinished := batch[len(finished) :]:
            trial = trials[unfinished[0]]
            # A file that stops while it loads would do so again for every exercise in it.
            was_loading = (desk / "loading").exists()
            for i in unfinished if was_loading else unfinished[:1]:
                if trials[i].source == trial.source:
                    verdicts[i] = _stopped(trial, (desk / "alarm").read_text(), was_loading)
    return [verdicts[i] for i in range(len(trials))]


def _run_worker(trials: list[Trial], exercises: list[Exercise], desk: Path) -> list[Verdict]:
    """Return the verdicts that a worker reached. We speak to it through files in `desk`."""
    names = {trial.exercise for trial in trials}
    needed = {e.name: e.file or e for e in exercises if e.name in names}
    (desk / "trials").write_bytes(pickle.dumps((needed, trials)))
    worker = subprocess.Popen(
        [sys.executable, "-c", START_WORKER, str(PACKAGE.parent), str(desk)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | SETTINGS,
        start_new_session=True,
    )
    try:
        with suppress(subprocess.TimeoutExpired):
            worker.wait(LAST_RESORT_SECONDS * len(trials))
    finally:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(worker.pid, signal.SIGKILL)  # and whatever the student started
        worker.kill()
        worker.wait()
    if not (desk / "alarm").exists():
        raise ValueError("The checker could not start. Try installing the package again.")
    return [Verdict(*json.loads(line)) for line in (desk / "verdicts").read_text().splitlines()]


def _stopped(trial: Trial, alarm: str, was_loading: bool) -> Verdict:
    place = re.search(rf'"{STUDENT}", line (\d+)', alarm)
    quote = [trial.source.quote(int(place[1]), int(place[2]))] if place else []
    if SLOW_IMPORT in alarm:
        return Verdict(NOT_CHECKED, ["A library took too long to load on this computer.", *quote])
    if alarm:
        status = TOO_SLOW
        hint = "It ran out of time. Look for an endless loop: can its condition change?"
    else:
        status, hint = ERROR, "Your code ended the whole program, or made it crash."
    return Verdict(NOT_CHECKED if was_loading and trial.holds_several else status, [hint, *quote])
