"""Layouts and habits that must never give a wrong mark in silence."""

import pytest
from solutions import FUNCTIONS, notebook

from knn_lesson import check

pytest_plugins = ["grading"]

MODE, AVG = FUNCTIONS["knn_mode"], FUNCTIONS["knn_avg"]
RIGHT, WRONG = MODE + AVG, "def knn_mode(x): return 0\ndef knn_avg(x): return 0\n"
ROLL = "Name,ID,Login,Quiz,kNN\nAnn Roe,{0}1,ann,,\nBob Li,{0}2,bob,,\nCy Fox,{0}3,cy,,\n"


@pytest.mark.parametrize(
    ("ids", "files"),
    [
        ("70", {"Ann Roe/a.py": WRONG, "Mary Ann Roe/a.py": RIGHT, "Bob Li/a.py": RIGHT}),
        ("70", {"Ann Roe.py": WRONG, "Ann Smith.py": RIGHT, "Bob Li.py": RIGHT}),
        ("10", {"CS 101/Ann Roe/a.py": WRONG, "CS 101/Cy Fox/a.py": RIGHT, "Bob Li.py": RIGHT}),
        (
            "",
            {"ann_roe_1_10_2026.py": WRONG, "cy_fox_1_10_2026.py": RIGHT, "bob_li_2_1_2.py": RIGHT},
        ),
    ],
)
def test_nobody_gets_anothers_marks(ids, files, grade, write):
    rows, _ = grade(files, "--gradebook", write(ROLL.format(ids)))
    totals = {row["student"]: row["total"] for row in rows}
    assert (totals["Ann Roe"], totals["Bob Li"], totals["Cy Fox"]) == ("", "2", "")


def test_a_row_without_an_id_goes_by_name_and_marks_keep_the_decimal_comma(grade, write):
    roll = write("Name;Email;Quiz;kNN\nAnn Roe;a@example.org;7,5;\nCy Fox;;;\n")
    files = {"Ann Roe.py": MODE + WRONG.partition("\n")[2], "Cy Fox.py": RIGHT}
    rows, _ = grade(files, "--gradebook", roll, "--column", "kNN", "--points", 5)
    assert rows[0][None] == ["5;2", "5"]  # as cut at the commas
    assert list(rows[1].values()) == ["Cy Fox;;;5"]


@pytest.mark.parametrize(
    "files",
    [
        {"ann_01_knn_mode.py": MODE, "Ann_02_knn_avg.py": AVG},
        {"ann.py": WRONG, "ann_v2.py": RIGHT},
        {"ex1_ann.py": MODE, "ex2_ann.py": AVG},
        {"late/Dan.py": WRONG, "late/Daniela.py": RIGHT},
    ],
)
def test_nobody_is_split_or_merged_in_silence(files, grade):
    rows, _ = grade(files | {"zo.py": RIGHT, "zed.py": RIGHT})
    assert {row["student"]: row["total"] for row in rows if row["total"]} == {"zo": "2", "zed": "2"}


BLANK = "def knn_avg(x):\n    ...\n"
GUARDED = "try:\n    from absent import mean\nexcept ImportError:\n    pass\n"
OURS = "from knn_lesson import knn_avg\n"


@pytest.mark.parametrize(
    ("files", "mark"),
    [
        ({"a.py": GUARDED + "def knn_avg(x): return mean(x)"}, ""),
        ({"a.py": "knn_avg = lambda x: sum(x) / len(x)\n" + BLANK}, "1"),
        ({"a.py": OURS + BLANK}, "0"),
        ({"a.ipynb": notebook("%pip install knn_lesson.whl", WRONG, OURS)}, "0"),
        ({"knn/a.py": AVG, "knn/pyvenv.cfg": "", "knn/Scripts/b.exe": "MZ"}, "1"),
        ({"README.md": AVG, "a.py": MODE}, ""),
    ],
)
def test_a_0_has_evidence(files, mark, grade):
    rows, _ = grade(
        {f"al/{name}": text for name, text in files.items()} | {"bo/a.py": RIGHT}, only="2"
    )
    assert rows[0]["02_knn_avg"] == mark


def test_a_blank_does_not_take_an_imported_helper_away(grade):
    work = "from knn_lesson import knn_dist\ndef knn_dist(p, q): ...\n" + FUNCTIONS["knn_neighbors"]
    assert grade({"al.py": work}, only="4")[0][0]["total"] == "1"


def test_a_function_renamed_in_the_notebook_needs_a_look(cli, grade, tmp_path):
    cli("init", tmp_path / "course", "--notebooks")
    text = (tmp_path / "course/lessons/exercises.ipynb").read_text(encoding="utf-8")
    assert grade({"al.ipynb": text.replace("def knn_dist", "def mine")}, only="3")[0][0]["review"]


def test_check_points_to_a_faulty_helper(capsys):
    names = {}
    exec("def knn_dist(p, q): return 0\n" + FUNCTIONS["knn_neighbors"], names)
    assert not check(names["knn_neighbors"])
    assert "Hint: First mend knn_dist, which this uses." in capsys.readouterr().out
