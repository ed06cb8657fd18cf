"""Share a long job among the processor's cores. Only the commands allow it."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from knn_lesson.support.console import progress

Task = TypeVar("Task")
Result = TypeVar("Result")

# A shorter job is over before the processes have paid for their start. Forking one is cheap.
LONG_SECONDS = 0.08 if sys.platform == "linux" and sys.version_info < (3, 14) else 0.5
MOST_CELLS = 20_000_000  # in all the processes together, since each has a copy of the table

_cores = 1
_job: Callable[[Any], Any]  # in a helper process: what it does with each task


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
    helpers = min(helpers, len(tasks))
    if helpers < 2:
        return [job(task) for task in progress(tasks, doing)]

    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children

    try:
        pool = ProcessPoolExecutor(helpers, initializer=_start_helper, initargs=(job,))
    except (NotImplementedError, OSError):  # some sandboxes have no semaphores
        return spread(job, tasks, doing, 1)
    size = 1 + len(tasks) // (25 * helpers)
    others = set(active_children())
    try:
        with _ctrl_c_postponed():
            shares = [pool.submit(_work, tasks[i : i + size]) for i in range(0, len(tasks), size)]
        results = (result for share in shares for result in share.result())
        return [next(results) for _ in progress(tasks, doing)]
    except BrokenProcessPool:
        raise ChildProcessError("A helper process was stopped. Memory may have run out.") from None
    finally:
        for process in set(active_children()) - others:
            process.terminate()  # the pool itself would wait for the tasks in hand
        pool.shutdown()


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


def _start_helper(job: Callable[[Any], Any]) -> None:
    import gc
    import multiprocessing
    import signal
    import threading

    def end_with_the_command() -> None:
        if command := multiprocessing.parent_process():
            command.join()
            os._exit(1)

    global _job, _cores
    _job, _cores = job, 1
    sys.stderr = io.StringIO()  # only the command shows progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()  # the table is no garbage, and need not be searched for any
    threading.Thread(target=end_with_the_command, daemon=True).start()


def _work(tasks: Sequence[Any]) -> list[Any]:
    return [_job(task) for task in tasks]
