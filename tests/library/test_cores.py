"""The commands share long jobs among processes."""

import os
import random
import signal
import subprocess
import sys
from multiprocessing import get_all_start_methods, parent_process
from unittest.mock import patch

import pytest

from knn_lesson.bundled import bundled
from knn_lesson.fast import spread

# Every job counts as long, there are two cores, and the start of a pool is announced.
SCRIPT = """
import multiprocessing, os, sys
from knn_lesson.cli import kknn, main
from knn_lesson.fast import cores

method, command, *words = sys.argv[1:]
if method != "alone":
    multiprocessing.set_start_method(method)
cores.LONG_SECONDS = 1e9 if method == "alone" else 1e-9
os.sched_getaffinity = lambda _: [0, 1]
start = multiprocessing.Process.start
multiprocessing.Process.start = lambda helper: (start(helper), print("pool", file=sys.stderr))
sys.exit(kknn.main(words) if command == "kknn" else main([command, *words]))
"""
METHODS = [method for method in ("spawn", "fork") if method in get_all_start_methods()]
KKNN = "kknn -examples data/iris-examples.rdb -classes data/iris-classes.rdb -permutations 99"


def start(method, words):
    command = [sys.executable, "-c", SCRIPT, method, *words.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=bundled(""), start_new_session=True, **pipes)


@pytest.mark.parametrize(
    "words",
    [
        "evaluate data/wine.csv --target alcohol --weights distance --json",
        "evaluate data/iris.csv --label species --folds loo",
        "predict data/iris.csv --label species --queries data/iris.csv",
        f"{KKNN} -K 4",
        f"{KKNN} -normalize",
        f"{KKNN} -constant -28 -power 0.5",  # an error that only a helper meets
    ],
)
def test_the_output_is_the_same_however_the_work_is_shared(words):
    output, notes = start("alone", words).communicate()
    assert "pool" not in notes
    for method in METHODS:
        shared_output, shared_notes = start(method, words).communicate()
        assert shared_output == output
        assert shared_notes.replace("pool\n", "") == notes
        assert output == "" or "pool" in shared_notes


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups")
@pytest.mark.parametrize("method", METHODS)
def test_ctrl_c_stops_every_process_quietly(method, write):
    generator = random.Random(0)
    lines = [",".join(map(str, generator.choices(range(99), k=13))) for _ in range(20_000)]
    table = write("a,b,c,d,e,f,g,h,i,j,k,l,y\n" + "\n".join(lines))
    process = start(method, f"evaluate {table} --target y")
    assert process.stderr.readline() == "pool\n"
    os.killpg(process.pid, signal.SIGINT)
    output, notes = process.communicate()  # which ends only when no process holds the pipes
    assert (process.returncode, notes.replace("pool\n", "")) == (130, "")
    assert "Best" not in output


def die_in_a_helper(number):
    return os._exit(1) if parent_process() else number


def test_the_work_of_a_helper_that_dies_is_done_again():
    assert spread(die_in_a_helper, [1, 2, 3], "Row", helpers=2) == [1, 2, 3]


@pytest.mark.parametrize("refusal", [BlockingIOError, PermissionError, NotImplementedError])
def test_one_core_carries_on_where_no_process_can_start(refusal):
    with patch("multiprocessing.Process.start", side_effect=refusal):
        assert spread(abs, [-1, -2, -3], "Row", helpers=2) == [1, 2, 3]
