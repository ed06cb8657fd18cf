"""Share a long job among the processor's cores. Only the commands allow it."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from knn_lesson.support.console import progress

Task = TypeVar("Task")
Result = TypeVar("Result")

# A shorter job is over before the processes have paid for their start. Forking one is cheap.
LONG_SECONDS = 0.08 if sys.platform == "linux" and sys.version_info < (3, 14) else 0.5
MOST_CELLS = 20_000_000  # in all the processes together, since each has a copy of the table

_cores = 1


@contextmanager
def all_cores() -> Iterator[None]:
    """Allow processes to be started meanwhile."""
    global _cores
    usable = getattr(os, "sched_getaffinity", None)
    _cores = min(16, len(usable(0)) if usable else os.cpu_count() or 1)
    try:
        yield
    finally:
        _cores = 1


def helpers_for(seconds: float, cells: int) -> int:
    """Return how many processes suit a job of about this length, on a table of this size."""
    return max(1, min(_cores, int(2 * seconds / LONG_SECONDS), MOST_CELLS // cells))


def spread(
    job: Callable[[Task], Result], tasks: Sequence[Task], doing: str, helpers: int
) -> list[Result]:
    """Return the result of each task, in order, whichever process worked it out."""
    if (helpers := min(helpers, len(tasks))) > 1:
        # Whatever goes wrong, one process will either manage or meet the first error itself.
        with suppress(Exception):
            return _shared(job, tasks, doing, helpers)
    return [job(task) for task in progress(tasks, doing)]


def _shared(job: Callable[[Any], Any], tasks: Sequence[Any], doing: str, count: int) -> list[Any]:
    """Deal the tasks out like cards, and keep the first hand for this process."""
    from multiprocessing import Pipe, Process

    global _cores
    cores, _cores = _cores, 1
    helpers, results = [], list(tasks)
    try:
        with _ctrl_c_postponed():
            for first in range(1, count):
                ours, theirs = Pipe(duplex=False)
                helper = Process(target=_help, args=(job, tasks[first::count], theirs), daemon=True)
                helper.start()
                helpers.append((helper, ours))
                theirs.close()
        for number in progress(range(len(tasks)), doing):
            if number % count == 0:
                results[number] = job(tasks[number])
        for first, (_, ours) in enumerate(helpers, 1):
            results[first::count] = ours.recv()
        return results
    finally:
        _cores = cores
        for helper, _ in helpers:
            helper.kill()


@contextmanager
def _ctrl_c_postponed() -> Iterator[None]:
    """A process that starts meanwhile never hears Ctrl-C, so it cannot print a traceback."""
    import signal

    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def _help(job: Callable[[Any], Any], tasks: Sequence[Any], results: Any) -> None:
    import gc
    import multiprocessing
    import signal
    import threading

    def end_with_the_command() -> None:
        if command := multiprocessing.parent_process():
            command.join()
            os._exit(1)

    sys.stderr = io.StringIO()  # only the command shows progress, or an error
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()  # the table is no garbage, and need not be searched for any
    threading.Thread(target=end_with_the_command, daemon=True).start()
    results.send([job(task) for task in tasks])
