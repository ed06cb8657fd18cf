"""A 0 needs evidence, and one slip costs one mark."""

import pytest
from judging import verdict_on
from solutions import FUNCTIONS, PLAIN

pytest_plugins = ["grading"]

AVG = FUNCTIONS["knn_avg"]
WRONG = "def knn_avg(x):\n    return sum(x)\n"
WITH_MATH = "def knn_avg(x):\n    return math.fsum(x) / len(x)\n"
WITH_HELPER = "def knn_avg(x):\n    return total(x) / len(x)\n"
TIE_SLIP = PLAIN.replace("i: neighbors[i]", "i: (neighbors[i], -i)")
PASSED, REVIEW = "passed", "not checked"


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ([AVG.replace("print", "display")], PASSED),
        ([AVG.replace("(x):", "(x: List[float]) -> Nothing:")], PASSED),
        # Code that we skip
        (["%time import math", WITH_MATH], REVIEW),
        (["%time import math", "import math", WITH_MATH.replace("/", "*")], "wrong"),
        (["%run helpers.py", WITH_HELPER], REVIEW),
        (["%%script python\ntotal = sum", WITH_HELPER], REVIEW),
        (["if __name__ == '__main__':\n    import math", WITH_MATH], REVIEW),
        (["total = max", "%time total = sum", WITH_HELPER], REVIEW),
        (["n = []", "n.append(int('one'))", AVG.replace("len(x)", "len(x * len(n))")], REVIEW),
        (["def knn_avg(x):\n    y = []\n    %time y += x\n    return sum(y) / len(x)"], REVIEW),
        ([">>> def knn_avg(x):\n...     return 1", "def knn_avg(x): ..."], REVIEW),
        (["%time total = 1", "total = max", WITH_HELPER], "wrong"),
        (["%matplotlib inline\n!pip install numpy", WRONG, "%timeit knn_avg([1])"], "wrong"),
        (
            ["import math", WITH_MATH.replace("/", "*"), "assert knn_avg([2, 2]) == math.pi"],
            "wrong",
        ),
        (["%matplotlib inline", WITH_HELPER], "error"),
        # Names that are rebound later
        ([AVG, "knn_avg = knn_avg([1])"], PASSED),
        ([AVG, "for knn_avg in [knn_avg, max]: pass"], PASSED),
        ([AVG, "sum = 9 - 1"], PASSED),
        (["total = sum", WITH_HELPER, "del total"], PASSED),
        ([WITH_HELPER, "def total(x): return sum(x)", "total = total([1])"], PASSED),
        ([WRONG, "sum = 9 - 1"], REVIEW),
        ([WRONG, "x = 1\nlen = 2"], "wrong"),
        (["def total(x): return 1", WITH_HELPER, "def total(x): return 1"], "wrong"),
        ([WRONG, "from statistics import mean as knn_avg"], PASSED),
        # What another computer may have
        (["import math", WITH_MATH.replace("fsum", "sum_of_next_year")], REVIEW),
        (["def knn_avg(x): return len(open('absent.csv').read())"], REVIEW),
        (["def knn_avg(x): return x.mean()"], "error"),
    ],
)
def test_a_miss_that_may_be_our_doing_is_no_zero(cells, status):
    assert verdict_on("knn_avg", *cells).status == status


def test_a_review_quotes_the_first_cause():
    details = verdict_on(
        "knn_avg", "x = 1\nimport absent\ntotal = absent.sum\n" + WITH_HELPER
    ).details
    assert details[1] == "mine.py, line 2: import absent"


def test_an_endless_loop_is_no_evidence_after_a_skipped_line(cli, write, shorten):
    shorten("PER_CALL")
    loop = "step = 0\n{}\ndef knn_avg(x):\n    while not step: pass\n"
    assert "1 not checked" in cli("check", write(loop.format("%time step = 1"), "a.py"))[1]
    rebound = "step = 1\ndef knn_avg(x):\n    while not step: pass\nstep = 0"
    assert "1 not checked" in cli("check", write(rebound, "a.py"))[1]
    assert "1 too slow" in cli("check", write(loop.format("%time 1"), "a.py"))[1]


def test_a_helper_is_read_alike_on_every_system(cli, write, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setenv("PYTHONWARNINGS", "error")
    helper = "import warnings\nwarnings.warn('old')\nprint('✓')\ndisplay(1)\n"
    helper += "import sys\nassert sys.flags.utf8_mode\n"
    write(helper + "def total(x: List[float]): return sum(x)", "utils.py")
    assert cli("check", write("from utils import total\n" + WITH_HELPER, "a.py"))[0] == 0


def lost(row):
    assert row["total"], row["review"]
    return [int(name[:2]) for name, mark in row.items() if name[0].isdigit() and mark == "0"]


def test_one_slip_costs_one_mark(grade):
    right = FUNCTIONS["k_closest"]
    by_keyword = TIE_SLIP.replace("neighbors, k", "ds, k").replace("neighbors[", "ds[")
    by_keyword = by_keyword.replace("len(neighbors)", "len(ds)")
    by_keyword = by_keyword.replace(
        "k_closest(knn_neighbors(train, u), k)", "k_closest(k=k, ds=knn_neighbors(train, u))"
    )
    pairs = PLAIN.replace(right, "def k_closest(d, k): return sorted(zip(d, range(99)))[:k]")
    pairs = pairs.replace("for i in k_closest", "for _, i in k_closest")
    files = {
        "a.py": TIE_SLIP,
        "b.py": by_keyword,
        "c.py": PLAIN.replace(right, "def k_closest(d, k): ..."),
        "d.py": TIE_SLIP.replace("target[i] / k", "target[i]"),
        "e.py": pairs.replace("> x.count(best)", ">= x.count(best)"),
        "f.py": TIE_SLIP + "k_closest = k_closest([1], 1)",
    }
    rows, _ = grade(files, only="1-13")
    assert [lost(row) for row in rows] == [[5], [5], [5], [5, 7], [1, 5], [5]]
    assert "only through your answer to 05_k_closest" in rows[0]["11_leave_one_out_reason"]


def test_a_slip_is_excused_only_where_its_own_mark_is_lost(grade):
    files = {
        "again/05_k_closest.py": FUNCTIONS["k_closest"],
        "again/06_knn_classification.py": TIE_SLIP,
        "no import/05_k_closest.py": "def k_closest(d, k): return []",
        "no import/06_knn_classification.py": PLAIN.replace(FUNCTIONS["k_closest"], ""),
        "via module/mine.py": TIE_SLIP.partition("def knn_classification")[0],
        "via module/06_knn_classification.py": "import mine\nfrom mine import *\n"
        + FUNCTIONS["knn_classification"].replace("k_closest", "mine.k_closest"),
    }
    assert [lost(row) for row in grade(files, only="5-6")[0]] == [[6], [5, 6], [5]]
    assert [lost(row) for row in grade(files, only="6")[0]] == [[6], [6], [6]]


def test_only_lost_answers_are_put_right_whatever_their_parameters(grade):
    two_slips = TIE_SLIP.replace("> x.count(best)", ">= x.count(best)")
    with_root = PLAIN.replace("(p, q):", "(p, q, root=True):").replace("** 0.5", "")
    files = {
        "al/01_knn_mode.py": FUNCTIONS["knn_mode"],
        "al/06_knn_classification.py": two_slips,
        "bo.py": with_root.replace("(row, u)", "(row, u, root=True)"),
    }
    assert [lost(row) for row in grade(files, only="1,3-6")[0]] == [[5, 6], [3]]


def test_each_excused_function_has_a_note(cli, write):
    output = cli("check", write(TIE_SLIP, "a.py"))[1]
    assert "06_knn_classification  passed\n    Note: This fails only through" in output
    assert "07_knn_regression      passed\n    As above." in output


def test_an_endless_helper_costs_one_mark(grade, shorten):
    shorten("PER_CALL")
    code = PLAIN.replace(FUNCTIONS["k_closest"], "def k_closest(d, k):\n    while True: pass")
    assert lost(grade({"al.py": code}, only="5-6")[0][0]) == [5]


def test_two_answers_cannot_excuse_each_other(cli, write, tmp_path):
    for name in ["1_one", "2_two"]:
        task = f'"""Task\n\n>>> {name[2:]}(1)\n1\n"""\n{name[2:]} = abs\nCASES = [2]'
        mine = write(task.replace("abs", "lambda x: x"), f"mine/{name}.py").parent
    work = write("def one(x): return two(x)\ndef two(x): return one(x)", "a.py")
    assert "Summary: 1 passed, 1 error." in cli("check", work, "--exercises", mine)[1]
