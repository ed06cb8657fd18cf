import contextlib
import functools
import io
import sys
from types import SimpleNamespace

import pytest

from knn_lesson.bundled import bundled
from knn_lesson.cli.run import lesson_scripts


@functools.cache
def _run(source):
    names, printed = {"__name__": "__main__"}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(source, names)
    return SimpleNamespace(**names, output=printed.getvalue())


@pytest.fixture
def lesson(monkeypatch):
    """Run a lesson after some (old, new) edits, and return its variables and its `output`."""
    monkeypatch.syspath_prepend(bundled("lessons"))
    monkeypatch.setattr(sys, "argv", ["lesson"])

    def run(number, *edits):
        source = lesson_scripts()[number].read_text(encoding="utf-8")
        for old, new in edits:
            assert source.count(old) == 1, f"Lesson {number} must hold {old!r} once."
            source = source.replace(old, new)
        return _run(source)

    return run
