import json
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


@pytest.fixture
def walk(cli, write, tmp_path):
    """Step through a student's file, and return the status, what is said, and the page."""

    def run(code, name="02_knn_avg.py", *options):
        page = tmp_path / "walk.html"
        status, output, notes = cli("step", write(code, name), "--output", page, *options)
        return status, output + notes, page.read_text(encoding="utf-8") if page.exists() else None

    return run


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("05_k_closest.py", "def k_closest(d, k):\n    return [i + 1 for i in range(k)]\n"),
        ("01_knn_mode.py", "def knn_mode(x):\n    return max(set(x), key=x.count)\n"),
        ("02_knn_avg.py", "s = []\ndef knn_avg(x):\n    s.extend(x)\n    return sum(s) / len(s)"),
    ],
)
def test_a_walk_shows_the_case_that_check_shows(cli, write, walk, name, code):
    file = write(code, name)
    _, checked, advice = cli("check", file)
    shown = dict(re.findall(r"(Hint|Input|Expected|Actual): +(.*)", checked))
    status, output, page = walk(code, name)
    assert status == 0
    assert output.splitlines()[:4] == [
        shown["Input"],
        f"Expected: {shown['Expected']}",
        f"Actual:   {shown['Actual']}",
        f"Hint: {shown['Hint']}",
    ]
    assert code.splitlines()[-1] in page
    assert f'"file":"{name}"' in page
    assert re.search(f"step '?{re.escape(str(file))}", advice)


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("return x[len(x)]", "Line 2 raised IndexError"),
        ("while True: pass", "Stopped at line 2, after 10,000 steps"),
        ("return sum(x) / len(x)", "Expected: 3.0\nActual:   3.0\nIt passes."),
    ],
)
def test_a_walk_says_how_it_ended(walk, body, ending):
    assert ending in walk(f"def knn_avg(x):\n    {body}\nprint(input())\n")[1]


def test_the_page_never_replaces_a_script(cli, write):
    file = write("mine = 1", "work.py")
    assert "ends in .html" in cli("step", "--output", file)[2]
    assert file.read_text() == "mine = 1"


def test_check_suggests_no_walk_after_a_pass(cli, write):
    file = write("def knn_avg(x):\n    return sum(x) / len(x)\n", "02_knn_avg.py")
    assert "To watch" not in cli("check", file)[2]


def test_a_notebook_is_walked_at_its_first_failure(walk):
    codes = ["def knn_avg(x):\n    return sum(x) / len(x)", "def knn_dist(p, q):\n    return -1"]
    cells = [{"cell_type": "code", "source": code} for code in codes]
    _, output, page = walk(json.dumps({"cells": cells}), "work.ipynb")
    assert output.startswith("knn_dist(")
    assert "work.ipynb, cell 2" in page


def test_a_teachers_exercise_is_walked(walk, write):
    task = '"""Double\n\n>>> double(2)\n4\n"""\nCASES = [3]\ndef double(x):\n    return 2 * x\n'
    folder = write(task, "set/14_double.py").parent
    output = walk("def double(x):\n    return x * x\n", "14_double.py", "--exercises", folder)[1]
    assert "Expected: 6\nActual:   9" in output


@pytest.mark.parametrize(
    ("code", "options", "cause"),
    [
        ("def knn_avg(x):\n    ...\n", [], "not started"),
        ("def knn_avg(x)\n    return 1\n", [], "SyntaxError"),
        ("def knn_avg():\n    return 1\n", [], "TypeError"),
        ("", ["--regression"], "is for the foods example"),
    ],
)
def test_what_cannot_be_walked_is_refused_with_the_cause(walk, code, options, cause):
    status, output, page = walk(code, "02_knn_avg.py", *options)
    assert (bool(status), page) == (True, None)
    assert cause in output
