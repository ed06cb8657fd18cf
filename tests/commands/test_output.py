"""A standard output that is closed or full."""

import os
import subprocess
import sys

import pytest

from knn_lesson.bundled import bundled

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")

KKNN = (
    "knn_lesson.kernel -examples data/iris-examples.rdb -classes data/iris-classes.rdb -verbose 1"
)


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("where", [">&-", ">/dev/full"])
@pytest.mark.parametrize("words", ["knn_lesson run 1", "knn_lesson evaluate --help", KKNN])
def test_it_gets_one_line_and_a_failing_status(words, where, unbuffered):
    done = shell(f"{words} {where}", unbuffered)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "the output is incomplete" in done.stderr


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_file_that_fills_up_midway_is_not_cut_in_silence(unbuffered, tmp_path):
    done = shell(f"knn_lesson worksheet --count 9 >'{tmp_path}/out'", unbuffered, "ulimit -f 1;")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_the_results_survive_a_closed_standard_error():
    done = shell("knn_lesson evaluate data/iris.csv --label species --json 2>&-", "")
    assert (done.returncode, done.stdout[0]) == (0, "{")


def shell(words, unbuffered, before=""):
    command = ["sh", "-c", f"{before} '{sys.executable}' -B -m {words}"]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    return subprocess.run(command, cwd=bundled(""), env=environment, capture_output=True, text=True)
