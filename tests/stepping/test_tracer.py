"""The tracer ends whatever Python code would not end by itself, and leaves nothing behind."""

import contextlib
import itertools
import sys

import pytest

from knn_lesson import step
from knn_lesson.support.tracer import TooLong, trace


def in_this_file(frame):
    return frame.f_code.co_filename == __file__


def on_one_line():
    while True: pass  # fmt: skip # noqa: E701


def behind_a_bare_except():
    while True:
        try:  # noqa: SIM105
            on_one_line()
        except:  # noqa: E722
            pass


def behind_two():
    while True:
        with contextlib.suppress(BaseException):
            behind_a_bare_except()


def with_an_answer_anyway():
    try:
        on_one_line()
    except BaseException:
        return 0


def in_a_comprehension():
    return [0 for _ in itertools.count()]


def recursing_after_each_error():
    try:
        recursing_after_each_error()
    except RecursionError:
        recursing_after_each_error()


@pytest.mark.parametrize(
    "endless",
    [
        on_one_line,
        behind_a_bare_except,
        behind_two,
        with_an_answer_anyway,
        in_a_comprehension,
        recursing_after_each_error,
    ],
)
def test_an_endless_call_is_ended(endless):
    with pytest.raises(TooLong):
        trace(endless, in_this_file, most_lines=5000)
    walk = step(endless)
    assert walk.ending[0].startswith("Stopped at line")
    with pytest.raises(RuntimeError, match="no result"):
        _ = walk.result
    assert sys.exc_info() == (None, None, None)


def test_the_limit_counts_only_the_lines_that_are_followed():
    def three_lines():
        total = 1
        total += contextlib.nullcontext(1).enter_result
        return total

    assert trace(three_lines, in_this_file, most_lines=3) == 2
    with pytest.raises(TooLong):
        trace(three_lines, in_this_file, most_lines=2)


def test_a_stopped_call_may_tidy_up():
    done, watched = [], []

    def careful():
        try:
            on_one_line()
        finally:
            done.append("tidied")

    with pytest.raises(TooLong):
        trace(careful, in_this_file, 100, watch=lambda *_: watched.append(len(done)))
    assert done == ["tidied"]
    assert set(watched) == {0}


@pytest.mark.parametrize("function", [lambda: 1, lambda: 1 / 0, behind_two])
def test_a_debugger_is_put_back(function):
    def debugger(*_):
        return None

    before = sys.gettrace()
    sys.settrace(debugger)
    try:
        step(function)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)


def test_an_import_is_passed_over(write, monkeypatch):
    module = write("def f():\n    return 7\nfor _ in range(999):\n    x = f()\n", "slow_start.py")
    monkeypatch.syspath_prepend(module.parent)

    def importing():
        import slow_start

        return slow_start.f()

    walk = step(importing)
    assert [listing.name for listing in walk.listings] == ["importing", "f"]
    assert (walk.result, len(walk.steps)) == (7, 5)
