import json
import os
import shlex
import subprocess
import sys

import pytest

from knn_lesson.bundled import bundled
from knn_lesson.classroom.setting import lesson_notebook
from knn_lesson.cli.run import lesson_scripts
from knn_lesson.cli.saving import draft_of
from knn_lesson.support import advice

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell and permissions")


def test_init_makes_a_course_that_runs_and_never_overwrites(cli, tmp_path, bare_python):
    assert cli("init", tmp_path)[0] == 0
    assert "'4.95'" in bare_python("lessons/02_regression.py", cwd=tmp_path).stdout
    assert bare_python("lessons/exercises/05_k_closest.py", cwd=tmp_path).stdout == "None\n"
    assert not list(tmp_path.rglob("*.ipynb"))
    status, output, notes = cli("check", tmp_path)
    assert (status, output.splitlines()[-1], notes) == (1, "Summary: 13 not started.", "")
    mine = tmp_path / "lessons/exercises/02_knn_avg.py"
    mine.write_text("mine")
    assert "Copied 0 files" in cli("init", tmp_path)[1]
    assert mine.read_text() == "mine"


@posix_only
def test_the_suggested_commands_work_from_a_bare_clone(bare_python, tmp_path):
    output = bare_python("-m", "knn_lesson", "init", tmp_path).stdout
    lesson, check = (
        subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True).stdout
        for line in output.splitlines()[-2:]
    )
    assert "food type is 'protein'" in lesson
    assert "13 not started" in check


def test_each_lesson_becomes_a_notebook_that_prints_the_same(cli, tmp_path, bare_python):
    cli("init", tmp_path, "--notebooks")
    folder = tmp_path / "lessons"
    assert {s.stem for s in lesson_scripts().values()} <= {n.stem for n in folder.glob("*.ipynb")}
    first = folder / "01_classification.ipynb"
    cells = json.loads(first.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    printed = bare_python("-c", code, cwd=folder).stdout
    assert printed == bare_python(first.with_suffix(".py"), "--plots").stdout != ""
    first.write_text("mine")
    cli("init", tmp_path, "--notebooks")
    assert first.read_text() == "mine"


def test_prose_and_code_become_their_own_cells():
    script = "# %% [markdown]\n# # Title\n#\n# Words\n\n# %%\n# why\nx = 1\n"
    cells = json.loads(lesson_notebook(script))["cells"]
    assert [(cell["cell_type"], "".join(cell["source"])) for cell in cells] == [
        ("markdown", "# Title\n\nWords"),
        ("code", "# why\nx = 1"),
    ]


@posix_only
@pytest.mark.parametrize(
    ("file", "has_pip", "expected"),
    [
        ("pyvenv.cfg", True, "{python} -m pip install matplotlib"),
        ("pyvenv.cfg", False, "uv pip install --python {python} matplotlib"),
        ("pipx_metadata.json", False, "pipx inject 'my tool' matplotlib"),
    ],
)
def test_the_advice_names_the_environment_that_lacks_a_library(
    file, has_pip, expected, write, monkeypatch
):
    environment = write("home = /usr/bin\nuv = 0.5\n", f"my tool/{file}").parent
    monkeypatch.setattr(sys, "prefix", str(environment))
    monkeypatch.setattr(sys, "executable", str(environment / "bin/python"))
    monkeypatch.setattr(advice, "find_spec", lambda _: has_pip)
    python = shlex.quote(sys.executable)
    assert advice.install_command("matplotlib") == expected.format(python=python)


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions(mode, write):
    path = write("old")
    path.chmod(mode)
    with draft_of(path) as draft:
        draft.write_text("new")
        assert draft.stat().st_mode & 0o077 == 0
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", mode)


def test_a_python_that_refuses_libraries_is_not_given_one(write, monkeypatch):
    library = write("", "EXTERNALLY-MANAGED").parent
    monkeypatch.setattr(sys, "prefix", sys.base_prefix)
    monkeypatch.setattr(advice, "find_spec", lambda _: True)
    monkeypatch.setattr(advice.sysconfig, "get_path", lambda _: library)
    assert "-m venv .venv and then " in advice.install_command("matplotlib")


def test_the_sheets_in_a_clone_set_the_tasks_that_init_hands_out(cli, tmp_path):
    def tasks(folder):
        return {path.name: path.read_text().split('"""')[1] for path in folder.glob("*.py")}

    cli("init", tmp_path)
    assert tasks(bundled("lessons/exercises")) == tasks(tmp_path / "lessons/exercises")
