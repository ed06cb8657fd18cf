import hashlib
import re
from fractions import Fraction
from itertools import combinations

import pytest
from judging import EXERCISES, judge_of, source_of, verdict_on
from solutions import FUNCTIONS, PLAIN

from knn_lesson.classroom.running.attempts import attempt
from knn_lesson.classroom.setting import agree, read_exercises
from knn_lesson.classroom.setting.exercise import OURS, worked_examples

RANKED = "sorted(range(len(d)), key=lambda i: d[i])"
SD = "statistics.stdev(t)"


@pytest.mark.parametrize(
    ("source", "status", "hint"),
    [
        ("knn_dist(p, q): return sum((a - b) ** 2 for a, b in zip(p, q))", "wrong", "square root"),
        ("knn_dist(p, q): return round(math.dist(p, q), 4)", "wrong", "not round"),
        (f"k_closest(d, k): return [i + 1 for i in {RANKED}[:k]]", "wrong", "from 1, as R"),
        ("knn_dist(p, q): return sum((a - b) ^ 2 for a, b in zip(p, q)) ** 0.5", "wrong", "x ** 2"),
        ("knn_dist(p, q): return sum((p - q) ** 2) ** 0.5", "error", "whole lists"),
        ("k_closest(d, k): return sorted(d)[:k]", "wrong", "positions instead"),
        (f"k_closest(d, k): return {RANKED}[::-1][:k]", "wrong", "farthest k"),
        (f"k_closest(d, k): return {RANKED}[-k:]", "wrong", "farthest k"),
        ("k_closest(d, k): return [d.index(x) for x in sorted(d)[:k]]", "wrong", "twice"),
        ("k_closest(d, k): return numpy.argsort(d)[:k]", "wrong", "stable"),
        ("knn_mode(x): return max(sorted(x), key=x.count)", "wrong", "tie rule"),
        ("knn_mode(x): return max(set(x), key=x.count)", "wrong", "tie rule"),
        ("knn_avg(x): x.sort(); return sum(x) / len(x)", "wrong", "in place"),
        ("knn_avg(x): print(sum(x) / len(x))", "wrong", "printed, but not returned"),
        ("knn_avg(x): sum(x) / len(x)", "wrong", "Nothing is returned"),
        ("knn_avg(x, s=[]): s += x; return sum(s) / len(s)", "wrong", "different answers"),
        ("knn_avg(x): return sum(x) / len(x) if len(x) < 5 else 0", "wrong", "your total"),
        ("knn_avg(x): return x[len(x)]", "error", "counts from 0"),
        ("knn_avg(x) return 1", "not checked", "cannot read"),
        ("knn_avg(x): exit()", "error", "stopped"),
        ("knn_avg(x): import absent_library", "not checked", "not installed"),
        ("knn_avg(x): from knn_lesson import knn_avg as f; return f(x)", "wrong", "own answer"),
        ("knn_dist(p, q): return knn_lesson.knn_neighbors([p], q)[0]", "wrong", "own answer"),
        (
            "standardize(t, v): from knn_lesson import scaling as s; "
            "return s.rescaled(v, s.mean_and_sd(t))",
            "wrong",
            "own answer",
        ),
        (f"standardize(t, v): return [(x - sum(t) / len(t)) / {SD} for x in v]", "error", "never"),
        (f"standardize(t, v): return (v - numpy.mean(t, keepdims=True)) / {SD}", "wrong", "never"),
        ("knn_classification(t, y, u, k): return y[list(range(k))]", "error", "unlike in R"),
        ("knn_regression(t, y, u, k): return y[numpy.arange(k + 1)]", "error", "unlike in R"),
        (
            "knn_neighbors(t, u):\n    from 03_knn_dist import knn_dist",
            "not checked",
            "with a digit",
        ),
        ("shrinking_vote(v): return max(v, key=v.count)", "wrong", "tie rule"),
        ("k_closest(d, k): return sorted(zip(d, range(999)))[:k]", "wrong", "right pairs"),
        ("k_closest(d, k): return sorted(enumerate(d), key=lambda p: p[1])[:k]", "wrong", "pairs"),
        ("knn_mode(x): return max({v: x.count(v) for v in x})", "wrong", "its keys"),
        ("weighted_vote(y, d): return max(dict(zip(y, d)))", "wrong", "its keys"),
        (
            "k_closest(d, k): m = dict(zip(d, range(999))); return [m[x] for x in sorted(m)[:k]]",
            "wrong",
            "keyed by distance",
        ),
        ("knn_avg(x): print(x); return x[0] if len(x) < 2 else None", "wrong", "for this input"),
        ("knn_dist(p, q): return sum(int(a) ^ 2 for a in p)", "wrong", "x ** 2"),
        ("knn_avg(x): pass", "not started", ""),
        ("knn_avg(x): raise NotImplementedError", "not started", ""),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_mistakes_are_recognised_by_behaviour(source, status, hint):
    code = f"import knn_lesson, math, numpy, statistics\ndef {source}"
    verdict = verdict_on(source.partition("(")[0], code)
    assert verdict.status == status
    assert hint in "".join(verdict.details[:1])


@pytest.mark.parametrize(
    "function", ["k_closest", "knn_classification", "knn_regression", "leave_one_out"]
)
@pytest.mark.parametrize(
    ("key", "hint"),
    [
        ("round(neighbors[i], 3)", "round"),
        ("(neighbors[i], str(i))", "tie rule|stable"),
        ("(neighbors[i], i * 7 % 11 if len(neighbors) > 16 else i)", "stable"),
    ],
    ids=["rounded", "positions as text", "unstable past 16 rows"],
)
def test_a_subtly_wrong_choice_of_neighbours_is_caught(function, key, hint):
    verdict = verdict_on(function, PLAIN.replace("i: neighbors[i]", f"i: {key}"))
    assert verdict.status == "wrong"
    assert any(word in verdict.details[0] for word in hint.split("|"))


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=lambda exercise: exercise.name)
def test_each_usual_mistake_is_caught_and_gets_its_own_hint(exercise):
    cases = exercise.cases()
    for hint, mistake in exercise.mistakes:
        results = [(attempt(mistake, case.arguments), case.expected) for case in cases]
        assert not all(agree(got.value, expected) for got, expected in results), hint
        # The results are replayed, since the mistakes themselves call the package.
        table = {repr(c.arguments): got.value for c, (got, _) in zip(cases, results)}
        if not any(got.error for got, _ in results):
            judge = judge_of(exercise.function)
            verdict = judge.of_function(lambda *given, table=table: table[repr(given)], source_of())
            assert verdict.details[0] == hint


def test_taking_a_label_out_by_its_value_gets_its_own_hint():
    code = PLAIN.replace("classes.pop(i)", "labels[i]\n        classes.remove(label)")
    assert "first equal item" in verdict_on("leave_one_out", code).details[0]
    code = code.replace("rows.pop(i)", "train[i]").replace(
        "classes.remove", "rows.remove(row); classes.remove"
    )
    assert "first equal item" in verdict_on("leave_one_out", code).details[0]
    code = "def k_closest(d, k):\n    d, found = list(d), []\n    for _ in range(k):\n"
    code += "        found.append(d.index(min(d)))\n        d.remove(min(d))\n    return found"
    assert "changes the positions" in verdict_on("k_closest", code).details[0]


@pytest.mark.parametrize(
    ("value", "shown"),
    [("[(7.0, 0)]", "[(7.0, 0)]"), ("(1,)", "(1,)"), ("{0}", "{0}"), ("iter([5])", "[5]")],
)
def test_a_wrong_value_is_shown_as_it_is(value, shown):
    verdict = verdict_on("k_closest", f"def k_closest(d, k): return {value}")
    assert verdict.details[-1] == f"Actual:   {shown}"


def test_the_package_may_help_with_all_but_the_job_itself():
    ending = "from knn_lesson import accuracy\n    return accuracy([1] * len(train), hits)"
    right = FUNCTIONS["leave_one_out"].replace("right = 0", "hits = []")
    right = right.replace("right += ", "hits += [").replace("== label", "== label]")
    code = PLAIN + right.replace("return right / len(train)", ending)
    assert verdict_on("leave_one_out", code).status == "passed"


@pytest.mark.parametrize(
    ("source", "call"),
    [
        ("knn_dist(p, q): return ours.knn_neighbors([p], q)[0]", "knn_neighbors"),
        ("standardize(t, v): return ours.ZScoreScaler().fit([[x] for x in t])", "ZScoreScaler"),
        ("knn_regression(t, y, u, k): return ours.KNNRegressor(k).fit(t, y)", "KNNRegressor"),
        ("leave_one_out(t, y, k): return ours.evaluate(t, y)", "evaluate"),
        ("frequency_encode(t, v): return ours.FrequencyEncoder().fit(t)", "FrequencyEncoder"),
        ("shrinking_vote(v): return ours.shrinking_vote(v)", "shrinking_vote"),
    ],
)
def test_a_call_that_does_the_job_is_named(source, call):
    verdict = verdict_on(source.partition("(")[0], f"import knn_lesson as ours\ndef {source}")
    assert verdict.status == "wrong"
    assert f"Your call to {call} " in verdict.details[0]


def test_all_that_an_exercise_forbids_exists():
    source = "".join(path.read_text("utf-8") for path in OURS.parents[1].rglob("*.py"))
    for name in {name for exercise in EXERCISES.values() for name in exercise.forbidden}:
        assert re.search(rf"(?m)^(def|class) {name}\b", source), name


def test_a_worked_example_may_run_over_several_lines():
    task = "  >>> f([1,\n  ...    2], k=3)\n  [[1],\n   [2]]\n  >>> f(0)\n\n  Words."
    assert worked_examples(task, "f") == [(([1, 2], 3), [[1], [2]]), ((0,), None)]


def test_ours_keep_the_rules_that_a_teachers_must():
    assert [exercise.number for exercise in read_exercises(OURS)] == list(range(1, 14))


def test_the_cases_are_the_same_on_every_machine():
    inputs = repr([exercise.inputs for exercise in read_exercises(None)])
    assert hashlib.sha256(inputs.encode()).hexdigest()[:12] == "0e35d47ef63d"


def test_no_choice_of_neighbours_hangs_on_a_last_digit():
    problems = [(case[0], case[2]) for case in EXERCISES["knn_classification"].inputs]
    problems += [(case[0], case[2]) for case in EXERCISES["knn_regression"].inputs]
    problems += [(case[0], row) for case in EXERCISES["leave_one_out"].inputs for row in case[0]]
    for train, u in problems:
        gaps = {tuple(abs(Fraction(a) - Fraction(b)) for a, b in zip(row, u)) for row in train}
        distances = [sum(gap**2 for gap in row) ** 0.5 for row in gaps]
        assert all(abs(a - b) > 5e-6 for a, b in combinations(distances, 2))


def test_no_weighted_vote_hangs_on_a_last_digit():
    for labels, distances in EXERCISES["weighted_vote"].inputs:
        groups = {tuple(d for y, d in zip(labels, distances) if y == label) for label in labels}
        if 0 not in distances:
            totals = [sum(1 / Fraction(d) for d in group) for group in groups]
            is_exact = set(distances) <= {1, 2}  # floats hold ones and halves exactly
            assert is_exact or all(abs(a - b) > 1e-5 for a, b in combinations(totals, 2))


@pytest.mark.parametrize(
    "line",
    [
        "assert knn_dist([0], [1]) == 2",
        "exit()",
        "import absent_library",
        "import sys; sys.stdout.reconfigure()",
    ],
)
def test_a_line_outside_the_functions_does_not_cost_them(line):
    code = f"from __future__ import annotations\n{line}\ndef f(x: Unknown): ...\n{PLAIN}\n{line}"
    assert verdict_on("knn_dist", code).status == "passed"


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("import absent as a\nmean = a.mean\ndef knn_avg(x): return mean(x)", "not checked"),
        ("from absent import *\ndef knn_avg(x): return mean(x)", "not checked"),
        ("import absent\n@absent.jit\ndef knn_avg(x): return 1", "not checked"),
        ("import absent\ndef knn_avg(x): return totl", "error"),
        ("from math import mean\ndef knn_avg(x): return mean(x)", "not checked"),
        ("def knn_avg(gr\ufffd\ufffde): return 1", "not checked"),
    ],
)
def test_an_absent_library_is_blamed_only_where_it_is_the_cause(code, status):
    assert verdict_on("knn_avg", code).status == status


@pytest.mark.parametrize(
    ("actual", "expected", "same"),
    [
        (2.9999999999, 3, True),
        (3.0001, 3.0, False),
        (float("nan"), 0.0, False),
        (10**400, 1.0, False),
        ({"a": 0.1 + 0.2}, {"a": 0.3}, True),
        ({"a": 1, "b": 1}, {"a": 1}, False),
        ([1], [1, 2], False),
        ("1", 1, False),
    ],
)
def test_answers_agree_up_to_their_last_digits(actual, expected, same):
    assert agree(actual, expected) is same
