import re
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def opened(monkeypatch, tmp_path):
    """Stand in for a browser, and list what it is asked to open."""
    pages = []
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", lambda address: pages.append(address) or True)
    monkeypatch.setenv("DISPLAY", ":0")
    return pages


@pytest.mark.parametrize(("options", "result"), [([], "'protein'"), (["--regression"], "4.95")])
def test_the_foods_example_gives_the_lessons_answer(cli, tmp_path, opened, options, result):
    status, output, _ = cli("step", *options, "--output", tmp_path / "walk.html")
    page = (tmp_path / "walk.html").read_bytes()
    assert (status, opened) == (0, [])
    assert f"Result: {result}\n" in output
    assert b'"green bean"' in page
    assert len(page) < 300_000


def test_the_page_opens_in_a_browser(cli, opened):
    saved = re.search("in your browser. It is saved as (.*)", cli("step")[1])[1]
    assert opened == [Path(saved).as_uri()]


def test_without_a_display_no_browser_is_tried(cli, opened, monkeypatch):
    cli("step", "--help")  # so that everything is imported for the real system
    monkeypatch.setattr("sys.platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    saved = re.search("no browser to open, so the page is saved as (.*)", cli("step")[1])[1]
    assert "knn_classification" in Path(saved).read_text(encoding="utf-8")
    assert opened == []


def test_a_missing_browser_or_folder_is_named(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("webbrowser.open", lambda _: False)
    assert "no browser to open" in cli("step")[1]
    status, _, notes = cli("step", "--output", tmp_path / "gone" / "walk.html")
    assert (status, "there is no folder" in notes) == (1, True)
