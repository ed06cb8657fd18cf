import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from knn_lesson.cli import main

HOME = Path(__file__).resolve().parent.parent

os.environ["MPLBACKEND"] = "Agg"
settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("quick")


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run knn-lesson in the checkout, and return its status, output and notes."""
    monkeypatch.chdir(HOME)

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def bare_python():
    """Run a Python that sees no installed package."""

    def run(*words, cwd=HOME):
        command = [sys.executable, "-S", "-E", *map(str, words)]
        return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture
def write(tmp_path):
    """Save text exactly as given, and return its path."""

    def save(text, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return save
