"""A notebook is enough: check and step in the running Python, and notebooks that stand alone."""

import csv
import io
import json
import random
import re
import shutil
import sys
from types import SimpleNamespace

import pytest
from solutions import FUNCTIONS, PLAIN, WITH_LIBRARIES

import knn_lesson
from knn_lesson import check, step
from knn_lesson.bundled import bundled
from knn_lesson.classroom.running import attempts
from knn_lesson.cli.run import lesson_scripts
from knn_lesson.support import advice

SLIPS = [
    "def k_closest(d, k):\n    return sorted(range(len(d)), key=lambda i: (d[i], -i))[:k]",
    "def k_closest(d, k):\n    d.sort()\n    return d[:k]",
    "def knn_avg(x):\n    print(sum(x) / len(x))",
    "def knn_avg(x):\n    return 0",
    "def knn_avg(x):\n    return",
    "def knn_avg(x):\n    'Soon.'\n    ...",
    "def knn_avg(x):\n    raise NotImplementedError('soon')",
    "def knn_avg(x):\n    return x[len(x)]",
    "def knn_avg(x):\n    return float(input())",
    "def knn_avg(x):\n    raise SystemExit",
    "import knn_lesson\ndef knn_avg(x):\n    return knn_lesson.knn_avg(x)",
    "def knn_avg(x):\n    while x: pass",
]


def defined(code, file="<string>"):
    names = {}
    exec(compile(code, str(file), "exec"), names)
    return names


def cells(path, kind="code"):
    found = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in found if cell["cell_type"] == kind]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_right_answers_pass(name, capsys):
    assert check(defined(PLAIN)[name]) is True
    assert capsys.readouterr().out.split()[1:] == ["passed"]
    assert name == "knn_mode" or check(defined(WITH_LIBRARIES)[name])


@pytest.mark.parametrize("code", SLIPS)
def test_the_report_is_the_commands(code, cli, write, capsys):
    file, name = write(code, "work.py"), re.search(r"def (\w+)", code)[1]
    report = cli("check", file)[1].partition("In work.py")[0].partition("Summary")[0]
    assert check(defined(code, file)[name]) is False
    printed, _, advised = capsys.readouterr().out.partition("To watch")
    assert printed.strip() == report.replace("work.py, line", "Line").strip()
    assert (f"step({name})" in advised) == ("not started" not in report)


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True:\n        try:\n            x = 1\n        except:\n            pass",
        "import time\n    while True:\n        time.sleep(0.05)",
    ],
)
def test_an_endless_loop_is_too_slow_and_leaves_python_as_it_was(loop, capsys, monkeypatch):
    monkeypatch.setattr(attempts, "LONGEST_TRACED_SECONDS", 0.3 if "sleep" in loop else 1e9)
    random.seed(loop)
    before = sys.gettrace(), input, random.getstate()
    assert not check(defined(f"def knn_avg(x):\n    {loop}")["knn_avg"])
    assert "too slow" in capsys.readouterr().out
    assert (sys.gettrace(), input, random.getstate()) == before


def test_an_interruption_ends_the_check():
    with pytest.raises(KeyboardInterrupt):
        check(defined("def knn_avg(x):\n    x = 1\n    raise KeyboardInterrupt")["knn_avg"])


def test_a_beginners_calls_get_the_cure():
    with pytest.raises(TypeError, match=r"got 3\.0.*name alone"):
        check(3.0)
    with pytest.raises(ValueError, match=r"no exercise called cells.*knn_mode, knn_avg"):
        check(cells)


def test_step_alone_walks_through_the_failing_case_or_an_example():
    walk = step(defined("def knn_avg(x):\n    return sum(x) // len(x)")["knn_avg"])
    assert walk.title == "knn_avg(x=[-1.5])"
    assert walk.ending[:2] == ["Expected: -1.5", "Actual:   -2.0"]
    assert step(defined(PLAIN)["knn_avg"]).ending == [
        "Expected: 3.0",
        "Actual:   3.0",
        "It passes.",
    ]
    assert step(defined(SLIPS[4])["knn_avg"]).ending == ["Expected: 3.0", "Actual:   None"]
    assert step(lambda: 7).result == 7


def test_each_notebook_runs_alone_and_draws(cli, tmp_path, monkeypatch, capsys):
    cli("init", tmp_path / "made", "--notebooks")
    monkeypatch.setitem(sys.modules, "course", None)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    for script in lesson_scripts().values():
        defined("\n".join(cells(tmp_path / f"made/lessons/{script.stem}.ipynb")))
        printed = capsys.readouterr().out
        assert "Things to try" in printed
        assert (".png" in printed) == ("pictures_wanted()" in script.read_text(encoding="utf-8"))


def test_a_kernel_that_matplotlib_does_not_know_still_gets_the_picture(monkeypatch, tmp_path):
    shown, shell = [], SimpleNamespace(kernel=None)
    knn_lesson.plot_neighbors([[0, 0], [1, 1]], ["a", "b"], [0, 1], 1)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    page = SimpleNamespace(display=shown.append, Image=lambda filename: filename)
    monkeypatch.setitem(sys.modules, "IPython.display", page)
    knn_lesson.show()
    assert shown[-1].endswith(".png")
    assert advice.install_command("matplotlib") == "%pip install matplotlib"


def handed_in(notebook, answers, folder):
    """Replace some blanks' dots, as a student would, and put the notebook in their folder."""
    content = json.loads(notebook.read_text(encoding="utf-8"))
    for cell in content["cells"]:
        text = "".join(cell["source"])
        for name, body in answers.items():
            if text.startswith(f"def {name}("):
                cell["source"] = text.replace("    ...", body)
    folder.mkdir(parents=True)
    (folder / "exercises.ipynb").write_text(json.dumps(content), encoding="utf-8")
    return folder / "exercises.ipynb"


def totals(cli, *words):
    return {r["student"]: r["total"] for r in csv.DictReader(io.StringIO(cli("grade", *words)[1]))}


def test_the_exercises_come_in_teaching_order_and_are_marked_as_handed_in(cli, tmp_path):
    cli("init", tmp_path, "--notebooks", "--install-from", "https://example.org/knn.whl")
    notebook = tmp_path / "lessons/exercises.ipynb"
    taught = re.findall(r"\d+ `(\w+)`", bundled("lessons/README.md").read_text(encoding="utf-8"))
    assert re.findall(r"(?m)^check\((\w+)\)$", "\n".join(cells(notebook))) == taught
    assert "Return the average of the numbers" in "".join(cells(notebook, "markdown"))

    right = {name: code.partition(":\n")[2] for name, code in FUNCTIONS.items()}
    right["knn_mode"] = "    import math\n" + right["knn_mode"]
    del right["standardize"], right["kernel_distance"]
    handed_in(notebook, right, tmp_path / "class/ann")
    handed_in(
        notebook, {"knn_avg": right["knn_avg"], "knn_dist": "    return 1"}, tmp_path / "class/bob"
    )
    handed_in(notebook, {}, tmp_path / "class/cy")
    assert totals(cli, tmp_path / "class") == {"ann": "11", "bob": "1", "cy": "0"}


def test_a_teachers_exercise_is_checked_by_its_examples_and_marked_in_full(cli, write, capsys):
    example = r"""    >>> twice("a\\\\")""" + "\n" + r"""    'a\\\\a\\\\'"""
    task = f'"""Twice <b>$1$\n\nDouble it.\n\n{example}\n"""\n'
    mine = write(f"{task}def twice(x):\n    return 2 * x\nCASES = ['b']", "mine/14_twice.py").parent
    shutil.copy(attempts.PACKAGE / "classroom/exercises/02_knn_avg.py", mine)
    home = mine.parent
    assert cli("init", home / "course", "--notebooks", "--exercises", mine)[0] == 0
    notebook = home / "course/lessons/exercises.ipynb"
    assert r"Twice \<b\>\$1\$" in cells(notebook, "markdown")[-1]
    assert "2 * x" not in notebook.read_text(encoding="utf-8")

    for name, body, status in [
        ("ann", "x + x", "passed"),
        ("bob", "x + 'a\\\\'", "passed"),
        ("cy", "x", "wrong"),
    ]:
        work = handed_in(notebook, {"twice": f"    return {body}"}, home / "class" / name)
        defined("\n".join(cells(work)))
        assert re.search(f"02_knn_avg +not started\n14_twice +{status}", capsys.readouterr().out)
    sheet = defined(
        (home / "course/lessons/exercises/14_twice.py")
        .read_text()
        .replace("...\n", "return x + x\n")
    )
    assert check(sheet["twice"])
    assert "Only the worked examples" in capsys.readouterr().out
    assert totals(cli, home / "class", "--exercises", mine) == {"ann": "1", "bob": "0", "cy": "0"}
    assert set(totals(cli, home / "class").values()) == {""}


@pytest.mark.parametrize(
    ("source", "typed"),
    [
        ("https://example.org/a%20b.whl", "https://example.org/a%20b.whl"),
        ("a b&c.whl", '"a b&c.whl"'),
    ],
)
def test_every_notebook_can_start_by_installing_the_package(source, typed, cli, tmp_path):
    cli("init", tmp_path, "--notebooks", "--install-from", source)
    firsts = {cells(notebook)[0] for notebook in tmp_path.rglob("*.ipynb")}
    assert firsts == {f"%pip install -q {typed} matplotlib"}


@pytest.mark.parametrize("words", [["x.whl"], ["$(x).whl", "--notebooks"], ["a\nb", "--notebooks"]])
def test_a_source_that_cannot_be_used_is_refused_with_nothing_written(words, cli, tmp_path):
    assert cli("init", tmp_path, "--install-from", *words)[0] != 0
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("words", ["check lessons", "grade lessons", "step lessons", "play"])
def test_a_browser_is_told_in_a_line_what_it_cannot_do(words, cli, monkeypatch):
    monkeypatch.setattr(advice, "IN_A_BROWSER", True)
    status, _, notes = cli(*words.split())
    assert (status, notes.count("\n"), "in a browser" in notes) == (1, 1, True)


def test_a_browser_gets_notebooks_and_no_commands(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("knn_lesson.cli.init.IN_A_BROWSER", True)
    assert cli("init", tmp_path)[1].splitlines()[1].startswith("In Jupyter, open")
    assert (tmp_path / "lessons/exercises.ipynb").exists()


def test_marking_does_not_run_a_students_own_checks(cli, write):
    slow = "def knn_mode(x):\n    import time\n    time.sleep(99)\n"
    work = f"from knn_lesson import check\n{slow}check(knn_mode)\n{FUNCTIONS['knn_avg']}"
    assert totals(cli, write(work, "class/al.py").parent, "--only", 2) == {"al": "1"}


def test_on_windows_a_command_never_starts_with_a_quote(monkeypatch):
    monkeypatch.setattr(advice, "os", SimpleNamespace(name="nt"))
    assert advice.typed(r"C:\A B\py.exe", "x y", "z") == r'C:"\A B\py.exe" "x y" z'
