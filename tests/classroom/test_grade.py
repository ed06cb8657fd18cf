import os
from textwrap import indent

import pytest
from solutions import FUNCTIONS, PLAIN, notebook, zipped

from knn_lesson.classroom.running import marking, submissions
from knn_lesson.classroom.setting.sheets import TEACHERS

pytest_plugins = ["grading"]

MODE, AVG = FUNCTIONS["knn_mode"], FUNCTIONS["knn_avg"]
SHEETS = {"01_knn_mode.py": MODE, "02_knn_avg.py": AVG}
WRONG_AVG = "def knn_avg(x): return 0"

MOODLE = {  # what was handed in, and the marks for exercises 1 and 2; ? is for review
    "Plain Files": (SHEETS, "11"),
    "Zoë de_Zip": ({"work.zip": zipped({"a/b.zip": zipped(SHEETS)})}, "11"),
    "One Notebook": ({"work.ipynb": notebook("%matplotlib inline", MODE, AVG)}, "11"),
    "Colab Export": ({"work.py": "!pip install numpy\n" + PLAIN}, "11"),
    "Windows Accents": ({"work.py": ('"""Résumé"""\r\n' + PLAIN).encode("cp1252")}, "11"),
    "Second Try": (SHEETS | {"02_knn_avg.py": WRONG_AVG, "02_knn_avg (1).py": AVG}, "11"),
    "Own Helpers": (
        {
            "a/utils.py": MODE.replace("knn_mode", "mode"),
            "a/01_knn_mode.py": "from utils import mode as knn_mode",
            "b/utils/__init__.py": AVG.replace("knn_avg", "mean"),
            "b/02_knn_avg.py": "from utils import mean as knn_avg",
        },
        "11",
    ),
    "Blank Twin": (
        {
            "02_knn_avg.py": "def knn_avg(x): ...",
            "02_knn_avg2.py": "import no\ndef knn_avg(x): no.f()",
        },
        "0?",
    ),
    "Half Done": ({"01_knn_mode.py": MODE, "foods.csv": "a", "README.md": "", ".x": ""}, "10"),
    "With Report": (SHEETS | {"02_knn_avg.py": WRONG_AVG, "report.pdf": "%PDF"}, "10"),
    "Copied Package": ({"knn_lesson/bundled.py": "", "knn_lesson/knn.py": PLAIN}, "00"),
    "Broken Sheet": (SHEETS | {"02_knn_avg.py": MODE + "def knn_avg(x)"}, "1?"),
    "One Sheet": ({"01_knn_mode.py": "def knn_mode(x): ...", "02_knn_avg.py": MODE + "("}, "?0"),
    "Missing Colon": ({"work.py": MODE + "def knn_avg(x)"}, "??"),
    "Absent Library": (SHEETS | {"02_knn_avg.py": "from absent import mean as knn_avg"}, "1?"),
    "Wide Text": ({"work.py": PLAIN.encode("utf-16")}, "??"),
    "Wrong Format": ({"01_knn_mode.py": MODE, "work.docx": "PK"}, "1?"),
    "Blank Beside": ({"01_knn_mode.py": "def knn_mode(x): ...", "work.pdf": ""}, "??"),
    "Indented Cells": ({"work.ipynb": notebook(indent(MODE, "  "), indent(AVG, "  "))}, "11"),
    "Inside Class": ({"work.py": MODE + "\nclass Mine:\n" + indent(AVG, "    ")}, "1?"),
    "Above Blank": ({"work.py": f"{MODE}\n{AVG}\ndef knn_avg(x): ..."}, "11"),
    "Compared After": ({"work.py": f"{MODE}\nfrom knn_lesson.knn import knn_mode"}, "10"),
    "Renamed Import": ({"work.py": "from statistics import mean as knn_avg"}, "01"),
    "Commented Out": ({"work.py": MODE + indent(AVG, "# ")}, "1?"),
    "Blank And Comment": ({"work.py": "def knn_avg(x): ...\n" + indent(AVG, "# ")}, "0?"),
    "In Prose": ({"work.ipynb": notebook(MODE).replace("My work", "KNN_avg")}, "1?"),
    "Uses Ours": ({"work.py": f"from knn_lesson import knn_avg\n{MODE}\nknn_avg([1])"}, "10"),
    "Left Blank": ({"work.py": MODE + "def knn_avg(x): ...\nknn_avg([1])"}, "10"),
    "Damaged Zip": ({"work.zip": "PK"}, "??"),
}


@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
def test_a_moodle_class_is_marked_as_it_comes(as_zip, grade):
    files = {
        f"{student}_{id}_assignsubmission_file_/{name}": content
        for id, (student, (work, _)) in enumerate(MOODLE.items(), 101)
        for name, content in work.items()
    }
    rows, notes = grade(files, as_zip=as_zip)
    assert [row["student"] for row in rows] == sorted(MOODLE)
    listed = notes.partition("Marks are left empty for 13 students. Please look at:\n")[2]
    for row in rows:
        marks = MOODLE[row["student"]][1]
        assert (row["01_knn_mode"] or "?") + (row["02_knn_avg"] or "?") == marks, row
        assert row["total"] == ("" if "?" in marks else str(marks.count("1")))
        assert bool(row["review"]) == (row["student"] in listed) == ("?" in marks)
        assert row["id"] == str(101 + list(MOODLE).index(row["student"]))
    reasons = {row["student"]: row["02_knn_avg_reason"] for row in rows}
    assert reasons["Second Try"] == "passed | In 02_knn_avg (1).py"
    assert reasons["Plain Files"] == ""
    assert "work.docx" in reasons["Wrong Format"]
    assert "with your rights" in notes


@pytest.mark.parametrize("wrapper", ["", "submissions/"])
def test_files_are_gathered_by_student(wrapper, grade):
    files = {
        "doejane_11_901_01_knn_mode.py": MODE,
        "doejane_LATE_11_902_02_knn_avg-1.py": "from utils import mean as knn_avg",
        "doejane_11_903_utils-2.py": AVG.replace("knn_avg", "mean"),
        "doejane_11_900_utils.py": "mean = sum",
        "doejane_12_904_work.py": MODE,
        "roe_13_text.html": "<p>See my email</p>",
        "Sam Poe_14_assignsubmission_file_work.py": PLAIN,
        "Sam Poe_14_assignsubmission_onlinetext/onlinetext.html": "Thanks",
    }
    rows, _ = grade({wrapper + name: text for name, text in files.items()}, as_zip=True)
    assert [(row["student"], row["id"], row["late"], row["total"]) for row in rows] == [
        ("doejane", "11", "yes", "2"),
        ("doejane", "12", "", "1"),
        ("roe", "13", "", ""),
        ("Sam Poe", "14", "", "2"),
    ]


def test_plain_names_stay_text_and_the_download_is_left_alone(grade, tmp_path):
    files = {"=right.py": PLAIN, "007/a.py": PLAIN + "open('made', 'w')", "ann.zip": zipped(SHEETS)}
    rows, notes = grade(files)
    assert [list(row.values())[:4] for row in rows] == [
        [student, "2", "1", "1"] for student in ["'007", "'=right", "ann"]
    ]
    assert os.listdir(tmp_path / "class/007") == ["a.py"]
    assert notes.endswith("Nobody needs a look.\n")


def test_a_zipped_folder_of_plain_names_is_not_one_student(grade):
    rows, _ = grade({"class/ann.py": PLAIN, "class/bo.py": MODE}, as_zip=True)
    assert [(row["student"], row["total"]) for row in rows] == [("ann", "2"), ("bo", "1")]


def test_zips_keep_to_their_folder_and_their_limits(grade, tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_BYTES", 10_000)
    monkeypatch.setattr(submissions, "MOST_FILES", 3)
    monkeypatch.setattr(submissions, "MOST_ZIPS", 2)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    half = zipped({"padding.csv": " " * 6_000})
    files = {
        "climbs.zip": zipped({"../../../../out.py": MODE, f"{tmp_path}/also.py": AVG}),
        "deep.zip": zipped({"a.zip": zipped({"b.zip": zipped(SHEETS)})}),
        "large/a.zip": half,
        "large/b.zip": half,
        "many.zip": zipped(dict.fromkeys(["a.py", "b.py", "c.py", "d.py"], "")),
    }
    rows, _ = grade(files)
    assert [row["total"] for row in rows] == ["2", "", "", ""]
    assert os.listdir(tmp_path) == ["class"]


def test_feedback_is_a_page_for_each_student(grade, tmp_path):
    files = {"ann_1_11_a.py": MODE + WRONG_AVG, "ann_2_12_a.docx": ""}
    grade(files, "--feedback", tmp_path / "pages")
    page = (tmp_path / "pages/ann_1.txt").read_text()
    assert page.startswith("ann (1): 1 of 2\n")
    assert "Expected: -1.5" in page
    assert "a.docx is not" in (tmp_path / "pages/ann_2.txt").read_text()


def test_nothing_of_the_teachers_is_replaced(cli, write, tmp_path):
    marks = write("adjusted", "marks.csv")
    assert "already exists" in cli("grade", tmp_path, "--output", marks)[2]
    assert "already exists" in cli("grade", tmp_path, "--feedback", tmp_path)[2]
    assert marks.read_text() == "adjusted"


def test_a_file_that_appears_during_marking_is_kept(cli, write, tmp_path, monkeypatch):
    marks = tmp_path / "marks.csv"
    monkeypatch.setattr(marking, "mark_answers", lambda *_: marks.write_text("theirs") and {})
    status, _, notes = cli("grade", write(PLAIN, "class/zoë.py").parent, "--output", marks)
    assert (status, marks.read_text()) == (1, "theirs")
    assert "marks-2.csv" in notes
    assert (tmp_path / "marks-2.csv").read_text("utf-8").startswith("\ufeffstudent,total,01_")


def test_a_bad_download_or_range_is_refused(cli, write, tmp_path):
    assert "is empty" in cli("grade", tmp_path)[2]
    assert "Give a folder, or a zip" in cli("grade", write(PLAIN, "a.py"))[2]
    assert "no exercise 14" in cli("grade", tmp_path, "--only", "13-14")[2]


def test_sheets_with_a_name_in_front_are_one_students(grade):
    rows, _ = grade({f"{who}_{name}": SHEETS[name] for who in ("al", "bo b") for name in SHEETS})
    assert [(row["student"], row["total"]) for row in rows] == [("al", "2"), ("bo b", "2")]


def test_forgetting_the_teachers_folder_gives_no_zeros(grade):
    task = f'"""Exercise 14: Median\n\nlessons/exercises/14_median.py\n\n{TEACHERS}\n"""'
    rows, notes = grade({"al/14_median.py": f"{task}\ndef median(x): return x[0]"})
    assert rows[0]["total"] == ""
    assert "--exercises DIR" in notes


def test_names_that_windows_cannot_keep_are_marked_all_the_same(grade):
    inner = zipped({"aux.py": MODE, "why?.py": AVG})
    files = {"al/Work.py": MODE, "al/work.py": AVG, "bo/a.zip": inner, "con.py": PLAIN}
    assert [row["total"] for row in grade(files, as_zip=True)[0]] == ["2", "2", "2"]


def test_a_zip_with_a_password_says_so(grade):
    locked = bytearray(zipped(SHEETS))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    assert (
        "a.zip cannot be unpacked (it has a password)"
        in grade({"al/a.zip": bytes(locked), "bo.py": PLAIN})[1]
    )


def test_marking_needs_no_semaphores(download, bare_python):
    code = "import sys; sys.modules['_multiprocessing'] = None\n"
    code += "from knn_lesson.cli import main; main()"
    assert "al,1," in bare_python("-c", code, "grade", download({"al.py": MODE})).stdout


def test_a_label_of_0_is_a_label(grade):
    falsy = "def knn_mode(x):\n    best = None\n    for v in x:\n"
    falsy += "        if not best or x.count(v) > x.count(best): best = v\n    return best"
    assert grade({"al.py": falsy})[0][0]["01_knn_mode"] == "0"
