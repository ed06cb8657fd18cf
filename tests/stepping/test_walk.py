"""What step records, read from the trace table."""

import linecache
import re
import statistics
import sys
from collections import namedtuple

import numpy as np
import pandas as pd
import pytest

from knn_lesson import KNNClassifier, evaluate, kknn, knn_classification, knn_dist, step
from knn_lesson.explain import explain
from knn_lesson.stepping.values import shown

ROWS, LABELS = [[1], [2], [8], [9]], ["low", "low", "high", "high"]


def cell(source, name="f"):
    """Define a function as a notebook does: its source is in no file."""
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    names = {}
    exec(compile(source, file, "exec"), names)
    return names[name]


def table(walk):
    return [re.sub(" +", " ", line.strip()) for line in str(walk).splitlines()[1:] if line]


def files(walk):
    return {listing.file for listing in walk.listings}


def test_the_table_gives_each_line_and_what_it_changed():
    f = cell(
        "def square(x):\n    return x * x\n"
        "def f(xs):\n    total = 0\n    for x in xs:\n        total += square(x)\n"
        "    del x\n    return total\n"
    )
    walk = step(f, xs=[3])
    assert walk.result == 9
    assert table(walk) == [
        "call f xs = [3]",
        "4 total = 0 total = 0",
        "5 for x in xs: x = 3",
        "6 total += square(x)",
        "| call square x = 3",
        "2 | return x * x returns 9",
        "6 total += square(x) total = 9",
        "5 for x in xs:",
        "7 del x x is gone",
        "8 return total returns 9",
        "Result: 9",
    ]


def test_a_long_statement_or_a_comprehension_is_one_step():
    f = cell("def f():\n    a = [\n        x + 1\n        for x in (1, 2)\n    ]\n    return a\n")
    assert table(step(f))[1:-1] == ["2 a = [ a = [2, 3]", "6 return a returns [2, 3]"]


def test_a_loop_on_one_line_shows_each_turn():
    f = cell("def f(n):\n    while n: n -= 1\n")
    assert re.findall(r"n = (\d)", str(step(f, 3))) == ["3", "2", "1", "0"]


def test_a_generator_yields():
    f = cell("def g():\n    yield 5\ndef f():\n    for x in g():\n        pass\n")
    assert "2 | yield 5 yields 5" in table(step(f))
    assert "raises" not in str(step(f))


def test_the_end_of_an_iterator_is_no_error():
    f = cell("def g():\n    return 1\n    yield\ndef f():\n    yield from g()\n")
    assert "raises Stop" not in str(step(cell("def f(g):\n    return list(g())\n"), f))


def test_like_functions_keep_their_own_source_and_fold_their_docstrings():
    source = 'def f():\n    """Title.\n\n    More.\n    """\n    return 1  # '
    one, two = cell(source + "one"), cell(source + "two")
    assert [listing.lines for listing in step(lambda: one() + two()).listings[1:]] == [
        {1: "def f():", 2: '    """Title. ..."""', 6: f"    return 1  # {word}"}
        for word in ("one", "two")
    ]


def test_a_change_that_the_short_text_hides_is_still_marked():
    f = cell("def f(xs, y):\n    xs[250] = 'new'\n    y += 1e-9\n")
    assert [list(s.changes) for s in step(f, [0] * 500, 1 / 3).steps][1:] == [["xs"], ["y"]]


def test_a_walk_ends_at_the_line_that_raised():
    f = cell(
        "def g(xs):\n    return xs[1]\n"
        "def f():\n    try:\n        return g([0])\n    finally:\n        done = True\n"
    )
    walk = step(f)
    assert table(walk)[-2:] == [
        "2 | return xs[1] raises IndexError",
        "Line 2 raised IndexError: list index out of range",
    ]
    with pytest.raises(IndexError):
        _ = walk.result


def test_a_caught_error_is_shown_and_the_walk_goes_on():
    f = cell(
        "def g():\n    1 / 0\n"
        "def f():\n    try:\n        g()\n    except ArithmeticError:\n        return 1\n"
    )
    assert re.findall("(?:raises|returns) .*", str(step(f))) == [
        "raises ZeroDivisionError",
        "returns 1",
    ]


def test_exit_and_endless_recursion_end_only_the_walk():
    assert "raised SystemExit" in str(step(lambda: sys.exit(3)))
    walk = step(cell("def f():\n    return f()\n"))
    assert "raised RecursionError" in walk.ending[0]
    assert len(table(walk)) < 50


def test_a_large_table_stops_at_the_stated_step():
    walk = step(knn_classification, [[i] for i in range(5000)], [0] * 5000, [0], 1)
    assert len(walk.steps) == 10_000
    assert "after 10,000 steps" in walk.ending[0]
    assert len(table(walk)) < 50
    assert len(walk.page()) < 1_000_000


def test_checks_and_libraries_are_passed_over():
    assert files(step(knn_classification, ROWS, LABELS, [3], k=3)) == {"knn.py"}
    walk = step(lambda: statistics.median(pd.Series([1, 2]).tolist()) + namedtuple("P", "x")(1).x)
    assert (files(walk), walk.result) == ({"test_walk.py"}, 2.5)


def test_a_model_an_evaluation_and_kknn_run_to_their_answers():
    model = KNNClassifier(k=1)
    assert "self.k = 1" in str(step(model.fit, ROWS, LABELS))
    predicted = step(model.predict, [[7]])
    evaluated = step(evaluate, ROWS, labels=LABELS, folds="loo")
    tested = step(kknn, ROWS, {"low": [1, 1, -1, -1]})
    assert predicted.result == ["high"]
    assert evaluated.result.scores[1] == 1
    assert tested.result["low"].p_value == pytest.approx(2 / 6, abs=0.05)
    assert "voting.py" in files(predicted) & files(evaluated)
    assert "significance.py" not in files(tested)
    assert "significance.py" in files(step(kknn, ROWS, {"low": [1, 1, -1, -1]}, permutations=20))
    machinery = {"checks.py", "inputs.py", "estimator.py", "console.py", "search.py", "__init__.py"}
    assert not machinery & (files(predicted) | files(evaluated) | files(tested))


def test_a_function_without_source_still_shows_its_variables():
    names = {}
    exec("def f(x):\n    y = x + 1\n    return y\n", names)
    assert "2 (Python kept no source for this line) y = 2" in table(step(names["f"], 1))


def test_iterators_are_left_for_the_function():
    walk = step(knn_classification, iter(ROWS), iter(LABELS), iter([7]), 1)
    assert walk.result == "high"


def test_names_go_to_a_function_that_takes_them():
    walk = step(explain, ROWS, [7], 1, labels=LABELS, names=list("abcd"))
    assert "the neighbour is c." in str(walk.result)


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        ((5.0,), {}, r"not step\(knn_dist\(p, q\)\)"),
        ((len, []), {}, "len ran no line of Python"),
        ((knn_dist, [1]), {}, "missing 1 required"),
        ((knn_classification, ROWS, LABELS, [1], 1), {"names": ["a"]}, "length 1, but there are 4"),
        ((knn_classification, ROWS, LABELS, [1], 1), {"names": "abcd"}, "must be a list"),
    ],
)
def test_a_wrong_call_of_step_is_refused(arguments, keywords, message):
    with pytest.raises((TypeError, ValueError), match=message):
        step(*arguments, **keywords)


class Broken:
    def __repr__(self):
        raise AttributeError


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ((1,), "(1,)"),
        ({"a": {2}}, "{'a': {2}}"),
        (-2 / 3, "-0.666..."),
        (1e-7 / 3, "3.333...e-08"),
        (0.1 + 0.2, "0.300..."),
        (np.array([[1.5, 2]]), "array([[1.5, 2.0]])"),
        (np.int64(3), "3"),
        (pd.DataFrame([[1, 2]] * 3), "<DataFrame of 3 by 2>"),
        (namedtuple("Pair", "a b")(1, 2), "Pair(a=1, b=2)"),
        (knn_dist, "<function knn_dist>"),
        (iter([]), "<list_iterator>"),
        (Broken(), "<Broken>"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_are_written_as_a_reader_expects(value, text):
    assert shown(value) == text


def test_long_values_are_shortened():
    circular = [0]
    circular.append(circular)
    table = [[0.5] * 1000] * 1000
    for value in ["x" * 10**6, table, dict.fromkeys(range(999)), set(range(999)), circular]:
        assert len(shown(value)) < 250
        assert "..." in shown(value)
