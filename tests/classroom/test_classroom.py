import csv
import doctest
import io
import shutil
from importlib import import_module

import pytest
from solutions import PLAIN, WITH_LIBRARIES

from knn_lesson.bundled import bundled
from knn_lesson.classroom.attempts import agree, attempt
from knn_lesson.classroom.exercises import EXERCISES
from knn_lesson.classroom.judge import judge
from knn_lesson.classroom.mistakes import MISTAKES

BY_FUNCTION = {exercise.function: exercise for exercise in EXERCISES}
RANKED = "sorted(range(len(d)), key=lambda i: d[i])"


@pytest.mark.parametrize("source", [PLAIN, WITH_LIBRARIES], ids=["plain", "with libraries"])
def test_right_solutions_pass(source, cli, write):
    status, output, notes = cli("check", write(source, "mine.py"))
    assert (status, notes) == (0, ""), output
    assert "13 passed" in output
    assert "debug" not in output


@pytest.mark.parametrize(
    ("source", "status", "hint"),
    [
        ("knn_dist(p, q): return sum((a - b) ** 2 for a, b in zip(p, q))", "wrong", "square root"),
        ("knn_dist(p, q): return round(__import__('math').dist(p, q), 2)", "wrong", "not round"),
        (f"k_closest(d, k): return [i + 1 for i in {RANKED}[:k]]", "wrong", "from 1, as R"),
        ("knn_dist(p, q): return sum((a - b) ^ 2 for a, b in zip(p, q)) ** 0.5", "wrong", "x ** 2"),
        ("knn_dist(p, q): return sum((p - q) ** 2) ** 0.5", "error", "whole lists"),
        ("k_closest(d, k): return sorted(d)[:k]", "wrong", "positions instead"),
        (f"k_closest(d, k): return {RANKED}[::-1][:k]", "wrong", "farthest k"),
        (f"k_closest(d, k): return {RANKED}[-k:]", "wrong", "farthest k"),
        ("k_closest(d, k): return [d.index(x) for x in sorted(d)[:k]]", "wrong", "tie"),
        ("knn_mode(x): return max(sorted(x), key=x.count)", "wrong", "tie rule"),
        ("knn_mode(x): return max(set(x), key=x.count)", "wrong", "tie rule"),
        ("knn_avg(x): x.sort(); return sum(x) / len(x)", "wrong", "in place"),
        ("knn_avg(x): print(sum(x) / len(x))", "wrong", "printed, but not returned"),
        ("knn_avg(x): sum(x) / len(x)", "wrong", "Nothing is returned"),
        ("knn_avg(x): return sum(x) / len(x) if len(x) < 5 else 0", "wrong", "Add up"),
        ("knn_avg(x): return x[len(x)]", "error", "counts from 0"),
        ("knn_avg(x) return 1", "error", "cannot read"),
        ("knn_avg(x): exit()", "error", "stopped"),
        ("knn_avg(x): from knn_lesson import knn_avg as f; return f(x)", "wrong", "own answer"),
        (
            "standardize(t, v): from knn_lesson import scaling as s; "
            "return s.rescaled(v, s.mean_and_sd(t))",
            "wrong",
            "own answer",
        ),
        ("shrinking_vote(v): return max(v, key=v.count)", "wrong", "tie rule"),
        ("knn_avg(x): pass", "not started", ""),
        ("knn_avg(x): raise NotImplementedError", "not started", ""),
    ],
)
def test_mistakes_are_recognised_by_behaviour(source, status, hint, write):
    exercise = BY_FUNCTION[source.partition("(")[0]]
    verdict = judge(exercise, write(f"def {source}", "mine.py"), lambda run: run())
    assert verdict.status == status
    assert hint in "".join(verdict.details[:1])


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
def test_the_sheet_and_the_worked_examples_fit_the_answer(exercise):
    answer = getattr(import_module(f"knn_lesson.{exercise.home}"), exercise.function)
    sheet = bundled(f"lessons/exercises/{exercise.name}.py").read_text().split('"""')[1]
    (example,) = doctest.DocTestParser().get_examples(sheet)
    assert agree(eval(example.source, {exercise.function: answer}), eval(example.want))
    for hint, mistake in MISTAKES[exercise.function]:
        results = [agree(attempt(mistake, case).value, answer(*case)) for case in exercise.examples]
        assert not all(results), hint


@pytest.mark.parametrize(
    "line", ["assert knn_dist([0], [1]) == 2", "exit()", "import sys; sys.stdout.reconfigure()"]
)
def test_a_line_outside_the_functions_does_not_cost_them(line, write):
    path = write(f"from __future__ import annotations\n{line}\n{PLAIN}\n{line}", "mine.py")
    assert judge(BY_FUNCTION["knn_dist"], path, lambda run: run()).status == "passed"


def test_a_failure_gives_a_hint_then_the_smallest_case(cli, write):
    output = cli("check", write("def k_closest(d, k):\n    return sorted(d)[1:k]\n", "a.py"))[1]
    assert [line.strip() for line in output.splitlines()[2:5]] == [
        "Input:    k_closest(neighbors=[0.0], k=1)",
        "Expected: [0]",
        "Actual:   []",
    ]


def test_an_error_shows_the_students_own_line(cli, write):
    output = cli("check", write("def knn_avg(x):\n    return totl / len(x)\n", "a.py"))[1]
    assert "a.py, line 2: return totl / len(x)" in output
    assert "Traceback" not in output


def test_an_endless_loop_or_a_crash_does_not_stop_the_rest(cli, write, tmp_path):
    write("def knn_mode(x):\n    while True: print(x)\n", "01_knn_mode.py")
    write("import os\ndef knn_avg(x):\n    os._exit(0)\n", "02_knn_avg.py")
    write("from math import dist as knn_dist", "03_knn_dist.py")
    status, output, _ = cli("check", tmp_path)
    assert status == 1
    assert "endless loop" in output
    assert "01_knn_mode.py, line 2" in output
    assert "Summary: 1 too slow, 1 error, 1 passed." in output


def test_init_makes_a_course_that_runs_and_never_overwrites(cli, tmp_path, bare_python):
    assert cli("init", tmp_path)[0] == 0
    assert "'4.95'" in bare_python("lessons/02_regression.py", cwd=tmp_path).stdout
    status, output, _ = cli("check", tmp_path)
    assert (status, output.splitlines()[-1]) == (1, "Summary: 13 not started.")
    mine = tmp_path / "lessons/exercises/02_knn_avg.py"
    mine.write_text("mine")
    assert "Copied 0 files" in cli("init", tmp_path)[1]
    assert mine.read_text() == "mine"


def test_grade_marks_everyone_whatever_they_hand_in(cli, write, tmp_path):
    write(PLAIN, "class/=right.py")
    write("def knn_mode(x): return x[0]", "class/half/work/01_knn_mode.py")
    write(PLAIN, "class/half/work/02_knn_avg.py")
    write("def knn_mode(x:\n\0", "class/broken.py")
    write("PK", "class/packed.zip")
    write(PLAIN + "open('notes.txt', 'w')", "class/007/01_knn_mode.py")
    status, output, notes = cli("grade", tmp_path / "class", "--only", "1-2")
    rows = {row["student"]: row for row in csv.DictReader(io.StringIO(output))}
    assert status == 0
    assert "with your rights" in notes
    totals = {student: row["total"] for student, row in rows.items()}
    assert totals == {"'007": "2", "'=right": "2", "broken": "0", "half": "1", "packed.zip": "0"}
    assert (tmp_path / "class/007/notes.txt").exists()
    assert rows["half"]["01_knn_mode_reason"].startswith("wrong")
    assert rows["broken"]["02_knn_avg_reason"].startswith("missing")


def test_grade_keeps_existing_marks(cli, write, tmp_path):
    marks = write("adjusted", "marks.csv")
    assert "already exists" in cli("grade", tmp_path, "--output", marks)[2]
    assert marks.read_text() == "adjusted"


def test_everything_else_works_without_the_kernel_module(tmp_path, write, bare_python):
    for part in ["knn_lesson", "lessons", "data"]:
        shutil.copytree(bundled(part), tmp_path / part, ignore=shutil.ignore_patterns("kernel"))
    write(PLAIN, "mine.py")
    assert bare_python("-m", "knn_lesson", "run", "1-6", cwd=tmp_path).returncode == 0
    words = ["-m", "knn_lesson", "evaluate", "data/iris.csv", "--label", "species"]
    assert bare_python(*words, cwd=tmp_path).returncode == 0
    script = "from knn_lesson.cli import main; main(['check', 'mine.py'])"
    assert "11 passed, 2 missing" in bare_python("-c", script, cwd=tmp_path).stdout
