"""Time whole processes, as a user meets them. Needs Linux or macOS."""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

from knn_lesson.bundled import bundled


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def environment(folder):
    """Let every Python keep compiled files, as an installed package does, and use its defaults."""
    tuning = ("PYTHON", "OPENBLAS_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(tuning)}
    paths = {"PYTHONPATH": str(bundled("")), "PYTHONPYCACHEPREFIX": str(folder / "compiled")}
    return kept | paths | {"TMPDIR": str(folder), "MPLBACKEND": "Agg"}


def run_once(command, folder):
    started = time.perf_counter()
    with open(folder / "errors", "w+") as errors:
        options = {"cwd": folder, "env": environment(folder), "stderr": errors, "text": True}
        process = subprocess.Popen(command, stdout=subprocess.PIPE, **options)
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{output}{errors.read()}")
    return Timing(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output)


def side_by_side(commands, folder, repeats):
    """Warm each command up, run them in turns, and return each one's median timing."""
    first = {name: run_once(command, folder) for name, command in commands.items()}
    runs = {name: [] for name in commands}
    for _ in range(repeats):
        for name, command in commands.items():
            if first[name].seconds < 20:
                runs[name].append(run_once(command, folder))
    return {name: statistics.median_low(runs[name] or [first[name]]) for name in commands}
