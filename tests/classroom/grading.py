"""Fixtures that mark a class. A second conftest.py here would clash with the one above.

PYTEST_DONT_REWRITE: the search for doctests has imported this file already.
"""

import csv
import io

import pytest
from solutions import zipped

from knn_lesson.classroom.running import supervisor


@pytest.fixture
def download(tmp_path):
    """Save files as a class, and return its path."""

    def save(files, as_zip=False):
        path = tmp_path / ("class.zip" if as_zip else "class")
        for name, content in ({"": zipped(files)} if as_zip else files).items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content if type(content) is bytes else content.encode())
        return path

    return save


@pytest.fixture
def grade(cli, download):
    """Mark a class, by default on exercises 1 and 2, and return the rows and the notes."""

    def run(files, *words, as_zip=False, only="1-2"):
        status, output, notes = cli("grade", download(files, as_zip), "--only", only, *words)
        assert status == 0, notes
        return list(csv.DictReader(io.StringIO(output))), notes

    return run


@pytest.fixture
def shorten(monkeypatch):
    """Cut some of the worker's time limits to a third of a second."""

    def cut(*limits):
        cuts = "".join(f"w.SECONDS_{limit} = 0.3; " for limit in limits)
        cuts = f"import knn_lesson.classroom.running.{{}} as w; {cuts}"
        first = cuts.format("watchdog") + cuts.format("worker") + "from knn_lesson"
        start = supervisor.START_WORKER.replace("from knn_lesson", first)
        monkeypatch.setattr(supervisor, "START_WORKER", start)

    return cut
