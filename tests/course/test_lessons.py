import re
from pathlib import Path

import pytest

from knn_lesson.cli.run import lesson_scripts

R_HEAD = """\
  ingredient sweetness crunchiness saltiness      type cost
1      apple        10           9         0     fruit  2.3
2      bacon         1           4         8   protein  1.8
3     banana        10           1         0     fruit  2.8
4     carrot         7          10         0 vegetable  2.1
5     celery         3          10         0 vegetable  1.2
6     cheese         1           1         5   protein  3.2
"""


def test_a_bare_clone_prints_what_r_prints(bare_python):
    output = bare_python("-m", "knn_lesson", "run", 1, 2, 3).stdout
    assert R_HEAD in output
    assert [line for line in output.splitlines() if line.startswith("[1]")] == [
        "[1] \"food type is 'protein'\"",
        "[1] \"food type is 'fruit'\"",
        "[1] \"food price is '4.95'\"",
        "[1] \"food price is '4.95'\"",
    ]


@pytest.mark.parametrize("script", lesson_scripts().values(), ids=lambda script: script.stem)
def test_each_lesson_runs_as_a_script_from_any_folder(script, bare_python, tmp_path):
    result = bare_python(script, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Things to try" in result.stdout


def test_the_first_three_lessons_load_only_what_they_use(bare_python):
    imports = bare_python("-v", "-m", "knn_lesson", "run", 1, 2, 3).stderr
    assert "'knn_lesson.knn'" in imports
    assert "'knn_lesson.evaluation'" not in imports


def test_lessons_draw_when_asked_and_say_what_to_see(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    output = cli("run", "1-10", "--plots")[1]
    saved = re.findall(r"saved as (.*)", output)
    assert [Path(path).stat().st_size > 0 for path in saved] == [True] * 9
    assert re.findall("In the picture|saved as", output) == ["In the picture", "saved as"] * 9


def test_no_arguments_lists_lessons_and_commands(cli):
    status, output, _ = cli()
    assert status == 0
    assert "3  Frequency encoding" in output
    assert "  run " in output


@pytest.mark.parametrize(
    ("words", "message"),
    [(["run", 1, 99], "no lesson 99"), (["run", "one"], "like 5"), (["rnu"], "no command 'rnu'")],
)
def test_mistakes_are_named_before_anything_runs(cli, words, message):
    status, output, notes = cli(*words)
    assert status != 0
    assert output == ""
    assert message in notes
