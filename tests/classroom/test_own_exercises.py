import shutil
from pathlib import Path

import pytest

from knn_lesson.bundled import bundled
from knn_lesson.classroom.setting.exercise import OURS

MANUAL = Path(__file__).parents[2] / "docs/exercises.md"
EXAMPLE = MANUAL.read_text(encoding="utf-8").split("```python\n")[1].split("```")[0]
IN_2_0_0 = '''"""The average

Return the average of the numbers in the list x. There is at least one. Do not round.

For example:

    >>> knn_avg([1, 2, 6])
    3.0
"""

from knn_lesson import knn_avg  # noqa: F401 (the answer)
from knn_lesson.classroom import usual

CASES = [[2, 1], [-1.5], [1, 0, 0], [2, 2, 5], *(usual.decimals(count) for count in range(1, 31))]

HINT = "Add up every number, then divide by how many there are."
MISTAKES = [
    *usual.WRONG_AVERAGES,
    (usual.FROM_ONE, lambda x: sum(x[1:]) / len(x)),
    ("Only the first number counts. Is return inside the loop?", lambda x: x[0] / len(x)),
]
'''


@pytest.fixture
def sheet(cli, write, tmp_path):
    write(EXAMPLE, "mine/14_chebyshev.py")
    assert cli("init", tmp_path / "class/ann", "--exercises", tmp_path / "mine")[0] == 0
    (only,) = (tmp_path / "class/ann/lessons/exercises").iterdir()
    return only


def solve(sheet, body):
    sheet.write_text(sheet.read_text().replace("    ...", f"    return {body}"))


def test_a_blank_holds_the_task_but_no_answer_case_or_hint(sheet):
    text = sheet.read_text()
    assert text.startswith('"""Exercise 14: The Chebyshev distance')
    assert "def chebyshev(p, q):" in text
    assert not any(secret in text for secret in ["max(", "CASES", "[2, 2]", "should you keep"])


def test_a_student_is_checked_on_the_examples_without_the_teachers_folder(cli, sheet, tmp_path):
    shutil.rmtree(tmp_path / "mine")
    assert "1 not started" in cli("check", sheet)[1]
    solve(sheet, "5")
    assert "chebyshev([4, 6], [1, 2])\n    Expected: 4" in cli("check", sheet)[1]
    sheet.write_text(sheet.read_text().replace("return 5", "return 4"))
    status, _, notes = cli("check", sheet.rename(tmp_path / "renamed.py"))
    assert status == 0
    assert "only the worked examples" in notes


@pytest.mark.parametrize(
    ("body", "mark", "hint"),
    [
        ("max(map(lambda a, b: abs(b - a), p, q))", 1, ""),
        ("max(a - b for a, b in zip(p, q))", 0, "Use abs"),
        ("max(abs(a - b) for a, b in zip(p, q)) or 1", 0, "Two equal points"),
        ("4", 0, "should you keep"),
    ],
)
def test_the_teacher_marks_on_every_case(body, mark, hint, cli, sheet, tmp_path):
    solve(sheet, body)
    output = cli("grade", tmp_path / "class", "--exercises", tmp_path / "mine")[1]
    assert output.startswith("student,total,14_chebyshev,14_chebyshev_reason,id,late,review\n")
    assert f"\nann,{mark},{mark}," in output
    assert hint in output
    assert cli("check", sheet, "--exercises", tmp_path / "mine")[0] == 1 - mark


def test_copies_of_ours_pass_their_own_check_but_are_no_answer(cli, tmp_path):
    mine = shutil.copytree(OURS, tmp_path / "mine")
    assert "Summary: 13 passed." in cli("check", mine, "--exercises", mine)[1]
    handed_in = shutil.copy(mine / "02_knn_avg.py", tmp_path)
    assert "own answer" in cli("check", handed_in, "--exercises", mine)[1]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_copy_from_an_earlier_release_is_still_ours(ending, cli, write, tmp_path):
    mine = write(IN_2_0_0.replace("\n", ending), "mine/02_knn_avg.py").parent
    cli("init", tmp_path / "class/ann", "--exercises", mine)
    sheet = tmp_path / "class/ann/lessons/exercises/02_knn_avg.py"
    assert sheet.read_text() == bundled("lessons/exercises/02_knn_avg.py").read_text()
    solve(sheet, "3")
    assert "1 wrong" in cli("check", sheet)[1]
    sheet.write_text(sheet.read_text().replace("return 3", "return sum(x) / len(x)"))
    assert "\nann,1,1," in cli("grade", tmp_path / "class", "--exercises", mine)[1]
    assert cli("check", mine, "--exercises", mine)[0] == 0


def test_a_teacher_says_what_is_forbidden(cli, write, sheet, tmp_path):
    solve(sheet, "max(manhattan([a], [b]) for a, b in zip(p, q))\nfrom knn_lesson import manhattan")
    assert cli("check", sheet, "--exercises", tmp_path / "mine")[0] == 0
    mine = write(EXAMPLE + 'FORBIDDEN = ["manhattan"]', "mine/14_chebyshev.py").parent
    assert "Your call to manhattan" in cli("check", sheet, "--exercises", mine)[1]


def test_a_changed_copy_of_ours_is_the_teachers(cli, write, tmp_path):
    task = '"""Total\n\n>>> knn_avg([1, 2])\n3\n"""\ndef knn_avg(x): return sum(x)\nCASES = [[4]]'
    folder = write(task, "mine/02_knn_avg.py").parent
    shutil.copy(OURS / "03_knn_dist.py", folder)
    cli("init", tmp_path / "class/ann", "--exercises", folder)
    solve(tmp_path / "class/ann/lessons/exercises/02_knn_avg.py", "sum(x)")
    solve(tmp_path / "class/ann/lessons/exercises/03_knn_dist.py", "5.0")
    assert "Summary: 1 passed, 1 wrong." in cli("check", tmp_path / "class")[1]
    assert "Mark it with --exercises" in cli("grade", tmp_path / "class")[2]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("chebyshev.py", "", "", "named by a number"),
        ("14_other.py", "", "", "a function called other"),
        ("14_chebyshev.py", "    4\n", "    5\n", "should be 5, but the answer gives 4"),
        ("14_chebyshev.py", "[1, 2])", "q)", "one call on plain values"),
        ("14_chebyshev.py", "CASES", "cases", "needs CASES"),
        ("14_chebyshev.py", "([0], [3])", "([], [])", "line 16: ValueError"),
        ("14_chebyshev.py", "import random", "import", "line 12"),
        ("14_chebyshev.py", "lambda p, q: p == q", "1", "(hint, function) pairs"),
        ("14_chebyshev.py", "HINT =", "FORBIDDEN =", "list of names"),
    ],
)
def test_a_fault_in_an_exercise_stops_the_command(name, old, new, message, cli, write, tmp_path):
    file = write(EXAMPLE.replace(old, new), f"mine/{name}")
    status, _, notes = cli("init", tmp_path / "course", "--exercises", file.parent)
    assert status == 1
    assert name in notes
    assert message in notes
    assert not (tmp_path / "course").exists()


def test_a_folder_needs_exercises_that_can_be_told_apart(cli, write, tmp_path):
    assert "holds no exercise" in cli("grade", tmp_path, "--exercises", tmp_path)[2]
    write(EXAMPLE, "1_chebyshev.py")
    write(EXAMPLE, "2_chebyshev.py")
    assert "different numbers" in cli("grade", tmp_path, "--exercises", tmp_path)[2]


def test_a_teachers_task_may_hold_backslashes_and_ask_for_the_package(cli, write, tmp_path):
    task = 'r"""Lines\n\n>>> lines([1, 2])\n"1\\n2"\n"""\nCASES = [[3]]\n'
    folder = write(task + "lines = lambda x: '\\n'.join(map(str, x))", "mine/1_lines.py").parent
    cli("init", tmp_path / "course", "--exercises", folder)
    sheet = tmp_path / "course/lessons/exercises/1_lines.py"
    solve(sheet, "text.listed(x, between='\\n')\nfrom knn_lesson.support import text")
    assert cli("check", sheet)[0] == cli("check", sheet, "--exercises", folder)[0] == 0
