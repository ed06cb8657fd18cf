"""Check a submission in a process of its own, which may hang or crash without harming us."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import knn_lesson
from knn_lesson.classroom.verdicts import ERROR, TOO_SLOW, Verdict, quote_line

START_WORKER = (
    "import sys; sys.path[0] = sys.argv[1]; "
    "from knn_lesson.classroom.worker import main; main(sys.argv[2])"
)
LAST_RESORT_SECONDS = 60  # per exercise, should the worker's own time limits fail


def check_files(files: dict[int, Path]) -> dict[int, Verdict]:
    """Judge each exercise, by number, in its file. A worker that stops is replaced."""
    verdicts: dict[int, Verdict] = {}
    while waiting := [number for number in sorted(files) if number not in verdicts]:
        finished, alarm = _run_worker(
            [(number, str(files[number].resolve())) for number in waiting]
        )
        verdicts.update(zip(waiting, finished))
        unfinished = waiting[len(finished) :]
        if unfinished:
            path = files[unfinished[0]]
            # A file that hangs while it loads would do so again for every exercise in it.
            hung_loading = re.search(r'"<student>", line \d+ in <module>', alarm)
            for number in unfinished if hung_loading else unfinished[:1]:
                if files[number] == path:
                    verdicts[number] = _stopped(path, alarm)
    return dict(sorted(verdicts.items()))


def _run_worker(tasks: list[tuple[int, str]]) -> tuple[list[Verdict], str]:
    """Return the verdicts that a worker reached, and its traceback if it ran out of time."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        (folder / "tasks").write_text(json.dumps(tasks))
        settings = {
            "PYTHONHASHSEED": "0",  # so that a solution that uses sets gets the same mark each time
            "PYTHONDONTWRITEBYTECODE": "1",
            "HYPOTHESIS_STORAGE_DIRECTORY": scratch,
            "MPLBACKEND": "Agg",
            "OPENBLAS_NUM_THREADS": "1",
        }
        home = Path(knn_lesson.__file__).resolve().parent.parent
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                [sys.executable, "-c", START_WORKER, str(home), scratch],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | settings,
                timeout=LAST_RESORT_SECONDS * len(tasks),
            )
        if not (folder / "alarm").exists():
            raise ValueError("The checker could not start. Try installing the package again.")
        lines = (folder / "verdicts").read_text().splitlines()
        return [Verdict(*json.loads(line)) for line in lines], (folder / "alarm").read_text()


def _stopped(path: Path, alarm: str) -> Verdict:
    if not alarm:
        return Verdict(ERROR, ["Your code ended the whole program, or made it crash."])
    line = re.search(r'"<student>", line (\d+)', alarm)
    hint = "It ran out of time and was stopped. Look for an endless loop: can its condition change?"
    return Verdict(TOO_SLOW, [hint, *quote_line(path, int(line[1]) if line else None)])
