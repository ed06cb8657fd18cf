import shutil
import socket
import sys
import time
from contextlib import suppress

import pytest
from solutions import FUNCTIONS, PLAIN, WITH_LIBRARIES, notebook, zipped

from knn_lesson.bundled import bundled

pytest_plugins = ["grading"]

AVG = "def knn_avg(x):\n    return sum(x) / len(x)\n"
WRONG_AVG = "def knn_avg(x):\n    return sum(x)\n"

SOLVED_IN_1_0_0 = '''"""Exercise 4: The distance to every row

Return a list with the distance from the query u to each row of train, in row order.

For example:

    >>> knn_neighbors([[3, 4], [0, 1], [6, 8]], [0, 0])
    [5.0, 1.0, 10.0]

You may build on earlier work. Paste in your own, or use ours:

    from knn_lesson import knn_dist

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/04_knn_neighbors.py
"""

from knn_lesson import knn_dist


def knn_neighbors(train, u):
    # Replace the dots with your code.
    return [knn_dist(row, u) for row in train]


if __name__ == "__main__":
    print(knn_neighbors([[3, 4], [0, 1], [6, 8]], [0, 0]))
'''


@pytest.fixture
def short_limits(shorten):
    shorten("TO_LOAD", "PER_CALL")


@pytest.mark.parametrize("source", [PLAIN, WITH_LIBRARIES], ids=["plain", "with libraries"])
def test_right_solutions_pass(source, cli, write):
    status, output, notes = cli("check", write(source, "mine.py"))
    assert (status, notes) == (0, ""), output
    assert "13 passed" in output
    assert "debug" not in output


def test_a_sheet_of_the_first_release_is_checked_on_every_case(cli, write):
    assert cli("check", write(SOLVED_IN_1_0_0, "04_knn_neighbors.py"))[0] == 0
    rounded = SOLVED_IN_1_0_0.replace("knn_dist(row, u)", "round(knn_dist(row, u), 3)")
    assert "Do not round" in cli("check", write(rounded, "04_knn_neighbors.py"))[1]


def test_a_failure_gives_a_hint_then_the_smallest_case(cli, write):
    status, output, _ = cli("check", write("def k_closest(d, k):\n    return d[1:k]\n", "a.py"))
    assert status == 1
    assert [line.strip() for line in output.splitlines()[2:5]] == [
        "Input:    k_closest(neighbors=[7.0], k=1)",
        "Expected: [0]",
        "Actual:   []",
    ]


def test_an_error_shows_the_students_own_cell_and_line(cli, write):
    code = "def knn_avg(x):\n    return totl / len(x)\n"
    assert "a.py, line 2: return totl / len(x)" in cli("check", write(code, "a.py"))[1]
    output = cli("check", write(notebook("x = 1", code), "a.ipynb"))[1]
    assert "a.ipynb, cell 3, line 2: return totl / len(x)" in output


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ([WRONG_AVG, AVG], "passed"),
        ([AVG, WRONG_AVG], "wrong"),
        ([AVG, "from knn_lesson import knn_avg"], "passed"),
        (["def knn_avg(x): ...", "from knn_lesson import *"], "not started"),
        (["knn_avg = 1", "from knn_lesson import knn_avg"], "wrong"),
        ([AVG, "def knn_avg(x) return 1"], "passed"),
        ([WRONG_AVG, "def knn_avg(x) return 1"], "not checked"),
        (["def knn_avg(x): ...", "from statistics import mean as knn_avg"], "passed"),
        (["this is not Python", AVG, "print(knn_avg(["], "passed"),
        (["%%time\n" + AVG], "passed"),
        (["%%writefile mine.py\n" + AVG], "not checked"),
        (["!pip install a \\\n  b\nfiles = !ls\n%time 1\nlen?\npip install c\n" + AVG], "passed"),
        (["if True:\n    !echo it's\n" + AVG], "passed"),
        (
            ["!ls\ndef knn_avg(x):\n    return sum(x) / (len(x) + 1000\n%len(x * 0 + [1]))"],
            "passed",
        ),
    ],
)
def test_a_notebook_runs_cell_by_cell(cells, status, cli, write):
    output = cli("check", write(notebook(*cells), "work.ipynb"))[1]
    assert output.endswith(f"Summary: 1 {status}.\n")


def test_magics_are_never_run(cli, write, tmp_path):
    work = write(notebook("!touch made", "%%bash\ntouch made", "%mkdir made", AVG), "a.ipynb")
    assert cli("check", work)[0] == 0
    assert not (tmp_path / "made").exists()


def test_a_broken_cell_stops_only_the_answers_that_need_it(cli, write):
    cells = [AVG, "def knn_dist(p, q) pass", FUNCTIONS["knn_neighbors"]]
    assert (
        "Summary: 1 passed, 2 not checked." in cli("check", write(notebook(*cells), "a.ipynb"))[1]
    )


def test_a_zip_from_windows_is_checked(cli, tmp_path):
    files = {
        "week\\02_knn_avg.py": "from utils import mean as knn_avg",
        "week\\utils.py": AVG.replace("knn_avg", "mean").encode("utf-8-sig"),
    }
    (tmp_path / "work.zip").write_bytes(zipped(files))
    assert cli("check", tmp_path / "work.zip")[0] == 0


def test_what_cannot_be_read_is_named(cli, write, tmp_path):
    assert "a.py is not UTF-8" in cli("check", write(AVG, "a.py", "utf-16"))[2]
    assert "a.ipynb is a damaged notebook" in cli("check", write("[]", "a.ipynb"))[2]
    assert "big.py is larger than 1 MB" in cli("check", write("#" * 1_000_001, "big.py"))[2]
    in_r = '{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}'
    assert "in R, not Python" in cli("check", write(in_r, "r.ipynb"))[2]
    assert "holds no exercise" in cli("check", write("print(1)", "b.py"))[2]
    write(AVG, "good.py")
    assert "a.py is not UTF-8" in cli("check", tmp_path)[2]


def test_a_helper_may_have_a_stray_byte_and_be_imported_late(cli, write):
    write('"""Résumé"""\ntotal = sum', "utils.py", "cp1252")
    code = "def knn_avg(x):\n    import utils\n    return utils.total(x) / len(x)"
    assert cli("check", write(code, "a.py"))[0] == 0


def test_a_pasted_helper_can_earn_a_mark_but_not_lose_it(cli, write, tmp_path):
    write("def knn_dist(p, q): ...", "03_knn_dist.py")
    sheet = write(
        "def knn_dist(p, q): return 0\ndef knn_neighbors(t, u): ...", "04_knn_neighbors.py"
    )
    assert "Summary: 2 not started." in cli("check", tmp_path)[1]
    sheet.write_text(FUNCTIONS["knn_dist"] + FUNCTIONS["knn_neighbors"])
    assert "passed\n    In 04_knn_neighbors.py" in cli("check", tmp_path)[1]
    assert "Summary: 1 passed." in cli("check", sheet)[1]


def test_an_endless_loop_or_a_crash_does_not_stop_the_rest(cli, write, tmp_path, short_limits):
    write("def knn_mode(x):\n    while True: print(x)\n", "01_knn_mode.py")
    write("import os\ndef knn_avg(x):\n    os._exit(0)\n", "02_knn_avg.py")
    write("from math import dist as knn_dist", "03_knn_dist.py")
    write("while True: pass", "helper.py")
    write("import helper\ndef knn_neighbors(t, u): return 1", "04_knn_neighbors.py")
    write("def k_closest(d, k): return 9 ** 9 ** 9", "05_k_closest.py")
    status, output, _ = cli("check", tmp_path)
    assert status == 1
    assert "01_knn_mode.py, line 2" in output
    assert "Input:    knn_mode(x=" in output
    assert "Summary: 2 too slow, 1 error, 1 passed, 1 not checked." in output


def test_a_hang_while_loading_several_answers_is_not_a_miss(cli, write, short_limits):
    output = cli("check", write(PLAIN + "while True: pass", "a.py"))[1]
    assert "Summary: 13 not checked." in output
    assert output.count("endless loop") == 1


@pytest.mark.parametrize("code", ["import slow\n" + AVG, AVG.replace(":", ":\n    import slow")])
def test_a_slow_import_is_not_an_endless_loop(code, cli, write, monkeypatch, short_limits):
    library = write("import time; time.sleep(1)", "libraries/slow.py")
    monkeypatch.setenv("PYTHONPATH", str(library.parent))
    assert cli("check", write(code, "work/a.py"))[0] == 0


@pytest.mark.parametrize(
    ("limit", "line", "status"),
    [("OF_IMPORTS", "import slow", "not checked"), ("PER_EXERCISE", "time.sleep(0.1)", "too slow")],
)
def test_imports_and_whole_exercises_have_limits_too(
    limit, line, status, cli, write, monkeypatch, shorten
):
    shorten(limit)
    library = write("import time; time.sleep(5)", "libraries/slow.py")
    monkeypatch.setenv("PYTHONPATH", str(library.parent))
    code = "import time\n" + AVG.replace(":", f":\n    {line}")
    assert f"Summary: 1 {status}." in cli("check", write(code, "work/a.py"))[1]


def test_sets_are_in_the_same_order_every_time(cli, write):
    work = write("def knn_mode(x): return hash('a')", "a.py")
    assert cli("check", work) == cli("check", work)


@pytest.mark.skipif(sys.platform == "win32", reason="no process groups")
def test_processes_end_with_the_submission_that_started_them(cli, write):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    holds_port = f"import os, socket, time\nheld = socket.create_server(('127.0.0.1', {port}))\n"
    child = "if not os.fork():\n    time.sleep(20)\n    os._exit(0)\n"
    assert cli("check", write(holds_port + child + AVG, "a.py"))[0] == 0
    for _ in range(100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    pytest.fail("the child still holds its port")


def test_every_name_that_one_import_gives_is_an_answer(cli, write):
    work = write("from statistics import mean as knn_avg, mode as knn_mode", "a.py")
    assert "Summary: 2 passed." in cli("check", work)[1]


def test_work_in_a_zip_can_be_walked_at_the_case_that_fails(cli, tmp_path):
    work = tmp_path / "work.zip"
    work.write_bytes(zipped({"a.py": "def knn_avg(x): return x[0]\nknn_avg = knn_avg([1])"}))
    output = cli("step", work, "--output", tmp_path / "walk.html")[1]
    assert output.startswith("knn_avg(x=[2, 1])\nExpected: 1.5\nActual:   2\n")


def test_everything_else_works_without_the_kernel_module(tmp_path, write, bare_python):
    for part in ["knn_lesson", "lessons", "data"]:
        shutil.copytree(bundled(part), tmp_path / part, ignore=shutil.ignore_patterns("kernel"))
    write(PLAIN, "mine.py")
    for command in ["run 1-6", "evaluate data/iris.csv --label species", "init course"]:
        assert bare_python("-m", "knn_lesson", *command.split(), cwd=tmp_path).returncode == 0
    checked = bare_python("-m", "knn_lesson", "check", "mine.py", cwd=tmp_path)
    assert "Summary: 11 passed." in checked.stdout


def test_a_byte_order_mark_does_not_hide_the_first_function(cli, write):
    assert cli("check", write(AVG, "a.py", "utf-8-sig"))[0] == 0
