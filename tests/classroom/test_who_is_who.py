"""Nobody is merged or split, and the marks go back to the course site."""

import csv
import io
import unicodedata
import zipfile

import pytest
from solutions import FUNCTIONS, zipped

pytest_plugins = ["grading"]

MODE, AVG = FUNCTIONS["knn_mode"], FUNCTIONS["knn_avg"]
BOTH = MODE + AVG
SHEETS = {"01_knn_mode.py": MODE, "02_knn_avg.py": AVG}
WORK = [  # Cy Poe hands in nothing
    ("Ann", "Roe", 1201, SHEETS),
    ("Bob", "Núñez", 1202, SHEETS | {"02_knn_avg.py": "def knn_avg(x): return 0"}),
    ("Di", "Lee", 1204, {"work.docx": "PK"}),
]
ROLL = [("Ann", "Roe", 1201), ("Bob", "Núñez", 1202), ("Cy", "Poe", 1203), ("Di", "Lee", 1204)]
CANVAS = (
    "Student,ID,SIS Login ID,Quiz (4710),kNN (4711)\n    Points Possible,,,5.00,7.00\n"
    + "".join(
        f'"{last}, {first}",{id},{first}{id % 10}@example.edu,-,3.00\n' for first, last, id in ROLL
    )
)
MOODLE = "\ufeffID;Vollständiger Name;Bewertung;Bestwertung\r\n" + "".join(
    f"Teilnehmer/in{id};{first} {last};;7,00\r\n" for first, last, id in ROLL
)
LAYOUTS = {
    "canvas": "{squashed}_{id}_7{n}_{file}",
    "moodle": "{first} {last}_{id}_assignsubmission_file/{file}",
    "wrapped": "term 2/week 3/{first} {last}/{file}",
    "in front": "{last}_{first}_{file}",
    "anonymous": "anon_x{digit}QzK_7{n}_{file}",
    "groups": "Team {digit}_{id}_assignsubmission_file_{file}",
    "numbered": "export/submission_9{id}/{file}",
    "dated": "27{id} - {first} {last} - Jan 4 11{n} AM - {file}",
    "sections": "section {section}/{first} {last}/{file}",
    "by exercise": "{file} folder/{id}/{file}",
    "logins": "lab_3_2027_{first}{digit}@example.edu_{file}",
}


def laid_out(layout):
    files = {}
    for first, last, id, work in WORK:
        names = {"first": first, "last": last, "squashed": (last + first).lower(), "id": id}
        for file, text in work.items():
            numbers = {"digit": id % 10, "section": id // 1204, "n": len(files)}
            files[LAYOUTS[layout].format(file=file, **names, **numbers)] = text
    return files


def totals(rows):
    return {row["student"]: row["total"] for row in rows}


@pytest.mark.parametrize("layout", list(LAYOUTS)[:7])
def test_a_known_layout_needs_no_gradebook(layout, grade):
    rows, _ = grade(laid_out(layout), as_zip=True)
    assert sorted(row["total"] for row in rows) == ["", "1", "2"]


@pytest.mark.parametrize(
    "files",
    [
        *map(laid_out, list(LAYOUTS)[7:]),
        {"a/ann.py": BOTH, "a/bob.py": BOTH, "b/cy.py": BOTH, "b/di.py": BOTH},
        {"a/ann.py": BOTH, "a/bob.py": MODE, "b/cy/01_knn_mode.py": MODE, "b/di/a.py": BOTH},
        {"week/ann.py": BOTH, "week/bob.py": BOTH, "notes.txt": ""},
        {"ann/work.py": BOTH, "ann/report.pdf": ""},
        {"ann part 1.py": MODE, "ann part 2.py": AVG},
        SHEETS,
    ],
)
def test_any_other_layout_asks_for_the_gradebook(files, cli, download):
    status, output, notes = cli("grade", download(files))
    assert (status, output) == (1, "")
    assert "Add --gradebook FILE" in notes


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.zip": zipped({"b/ann.py": BOTH, "b/bo.py": MODE})}, {"ann": "2", "bo": "1"}),
        ({"a/ann.py": BOTH, "a/bo.py": MODE, "marks.csv": ""}, {"ann": "2", "bo": "1"}),
        ({"ann.py": BOTH, "marks.csv": ""}, {"ann": "2"}),
        ({"week/ann/work.py": BOTH}, {"ann": "2"}),
        ({"ann/work.py": "import utils\n" + BOTH, "ann/utils.py": ""}, {"ann": "2"}),
        ({"ann/hw_3_2027_a.py": BOTH, "bo/hw_3_2027_a.py": MODE}, {"ann": "2", "bo": "1"}),
        ({"a_1_2_b.py": BOTH, "c.py": BOTH, "d.py": MODE}, {"a_1_2_b": "2", "c": "2", "d": "1"}),
        (
            {"Lab_3_1201_a.py": BOTH, "Lab_3_1202_a.py": MODE},
            {"Lab_3_1201_a": "2", "Lab_3_1202_a": "1"},
        ),
        ({"ann/work.py": MODE, "ann/work (1).py": MODE, "bo.py": BOTH}, {"ann": "1", "bo": "2"}),
        ({"late/al.py": BOTH, "late/cy.py": BOTH, "bo.py": BOTH}, {"late": "", "bo": "2"}),
        ({"al.py": BOTH, "al (1).py": BOTH, "bo.py": BOTH}, {"al": "", "al (1)": "", "bo": "2"}),
        ({"al_a.py": MODE, "al_b.py": AVG, "bo.py": BOTH}, {"al_a": "", "al_b": "", "bo": "2"}),
        ({"al.py": MODE, "ann.py": AVG, "bo.py": BOTH}, {"al": "1", "ann": "1", "bo": "2"}),
        ({"al/ex1.py": MODE, "al/ex2.py": BOTH, "bo.py": BOTH}, {"al": "2", "bo": "2"}),
        ({"a/s1.py": BOTH, "a/s2.py": BOTH, "bo.py": BOTH}, {"a": "", "bo": "2"}),
        ({"al/x/01_knn_mode.py": "", "al/a.py": BOTH, "bo.py": BOTH}, {"al": "2", "bo": "2"}),
        ({"al_1_2_a.py": BOTH, "al_1_3_b.py": BOTH, "bo_4_5_a.pdf": ""}, {"al": "2", "bo": ""}),
        ({"al/": "", "bo/": "", "bo/a.py": BOTH}, {"al": "", "bo": "2"}),
        ({"al_1_2_a.py": BOTH, "bo_3_4_work": BOTH}, {"al": "2", "bo": ""}),
        ({"Default group_assignsubmission_file_a.py": BOTH}, {"Default group": "2"}),
    ],
)
def test_students_are_told_from_wrappers_and_parts(files, expected, grade):
    assert totals(grade(files, as_zip=True)[0]) == expected


def test_an_accent_survives_a_zip_from_a_mac(cli, tmp_path):
    name = unicodedata.normalize("NFD", "Núñez.py").encode()
    stand_in = "x" * len(name)  # zipfile itself would flag the name as UTF-8
    (tmp_path / "a.zip").write_bytes(zipped({stand_in: MODE}).replace(stand_in.encode(), name))
    assert "\nNúñez,1," in cli("grade", tmp_path / "a.zip")[1]


@pytest.mark.parametrize("book", [CANVAS, MOODLE], ids=["Canvas's", "Moodle's"])
@pytest.mark.parametrize("layout", [*list(LAYOUTS)[:4], *list(LAYOUTS)[7:10]])
def test_the_gradebook_says_who_is_who(layout, book, grade, write):
    rows, notes = grade(laid_out(layout), "--gradebook", write(book), as_zip=True)
    assert {row["id"]: row["total"] for row in rows} == {
        "1201": "2",
        "1202": "1",
        "1203": "",
        "1204": "",
    }
    assert "(1203): Handed in nothing." in notes


@pytest.mark.parametrize("layout", ["anonymous", "groups", "numbered"])
def test_a_gradebook_that_matches_nothing_stops_the_marking(layout, cli, download, write):
    status, _, notes = cli("grade", download(laid_out(layout)), "--gradebook", write(MOODLE))
    assert status == 1
    assert "No file names anyone" in notes


NAMESAKES = """\
Our class
First name,Last name,Student ID,Username,Mark
Ann,Roe,3,aroe,
Ann,Roe,1305,aroe2,
Mary Ann,Roe,1306,mroe,
Bob,Núñez,101,bn,
"""


@pytest.mark.parametrize(
    ("names", "marked"),
    [
        (["Ann Roe.py", "bn.py"], ["101"]),
        (["Ann Roe.py", "aroe.py"], []),
        (["Ann Roe 1305.py", "ROE_Mary-Ann.py", "NunezBob.py"], ["101", "1305", "1306"]),
        (["mroe/for Bob Núñez.py", "aroe2/a.py"], ["1305", "1306"]),
        (["mroe and bn.py", "aroe2.py"], ["1305"]),
        (["lab 3 mroe.py", "lab 3 stranger.py", "13050.py"], ["1306"]),
        (["CS 101/mroe.py", "CS 101/3/a.py"], ["3", "1306"]),
        (["Bob Núñez/work.py"], ["101"]),
        (["nunezbob_101_1_a.py", "roemaryann_1305_2_a.py", "roeann_9_3_mroe.py"], ["101", "1305"]),
        (["Bob Núñez_3_assignsubmission_file/a.py"], ["101"]),
    ],
)
def test_a_file_goes_to_the_one_row_that_it_names(names, marked, grade, write):
    rows, notes = grade(dict.fromkeys(names, MODE), "--gradebook", write(NAMESAKES), only="1")
    assert {row["id"] for row in rows if row["total"]} == set(marked)
    for row in rows:
        assert bool(row["total"]) != (f"\n  {row['student']}" in notes and bool(row["review"]))
    assert sum(row["01_knn_mode"] == "1" for row in rows) == len(names)


def test_a_class_under_one_students_name_is_refused(cli, download, write):
    files = {"Ann Roe/x.py": BOTH, "Ann Roe/y.py": BOTH}
    assert "Every file names" in cli("grade", download(files), "--gradebook", write(CANVAS))[2]


@pytest.mark.parametrize(
    "book",
    [
        "E-mail,ID,Student\na@example.edu,12,Ann Roe\n",
        "Grade,Identifier,Full name\n,Participant 12,Ann Roe\n",
        "Kennung,Wer,E-Mail-Adresse\nTeilnehmer/in12,Ann Roe,a@example.edu\n",
    ],
)
def test_the_sites_own_id_is_found_in_any_column(book, grade, write):
    (row,), _ = grade({"roeann_12_1_a.py": BOTH}, "--gradebook", write(book))
    assert (row["student"], row["id"], row["total"]) == ("Ann Roe", "12", "2")


def test_hidden_names_go_by_the_identifier(grade, write):
    book = write("Identifier,Status,Grade\nParticipant 7,Submitted,\nParticipant 8,Submitted,\n")
    rows, _ = grade({"Participant_8_assignsubmission_file/a.py": BOTH}, "--gradebook", book)
    assert {row["id"]: row["total"] for row in rows} == {"7": "", "8": "2"}


@pytest.mark.parametrize(
    ("book", "words", "ann", "bob"),
    [
        (
            CANVAS,
            ["knn"],
            ("1@example.edu,-,3.00", "1@example.edu,-,2"),
            ("2@example.edu,-,3.00", "2@example.edu,-,1"),
        ),
        (MOODLE, ["Bewertung", "--points", "7.5"], ("Roe;;", "Roe;7,5;"), ("ez;;", "ez;3,75;")),
    ],
)
def test_the_gradebook_comes_back_with_only_the_marks_changed(book, words, ann, bob, grade, write):
    output = write(book).with_name("back.csv")
    words = ["--gradebook", write(book), "--output", output, "--column", *words]
    _, notes = grade(laid_out("wrapped"), *words)
    assert output.read_bytes().decode() == book.replace(*ann).replace(*bob)
    assert "Marks are left as they were for 2 students." in notes


def test_a_scaled_mark_has_two_decimals(cli, download, write):
    words = [
        "--gradebook",
        write("Name,Mark\nAl Poe\nBo Li,5\n"),
        "--column",
        "Mark",
        "--points",
        "10",
    ]
    output = cli("grade", download({"Al Poe.py": MODE, "Bo Li.py": ""}), "--only", "1-3", *words)[1]
    assert list(csv.reader(io.StringIO(output))) == [
        ["Name", "Mark"],
        ["Al Poe", "3.33"],
        ["Bo Li", "0"],
    ]


@pytest.mark.parametrize(
    ("book", "words", "message"),
    [
        (CANVAS, ["--column", "Exam"], "one of: Quiz (4710), kNN (4711)"),
        (CANVAS, ["--column", "ID"], "no column for marks"),
        (CANVAS.replace("Quiz", "kNN"), ["--column", "kNN"], "several columns"),
        (CANVAS, ["--points", "5"], "needs --column"),
        (CANVAS, ["--column", "kNN", "--points", "0"], "above 0"),
        (CANVAS, ["--column", "kNN", "--points", "nan"], "above 0"),
        (CANVAS + '"Open,1', [], "line 7"),
        ("a,b\n1,2\n", [], "no column of names or ids"),
        ("", [], "no column of names or ids"),
        ("\0S\0t", [], "not UTF-8"),
        (None, ["--column", "kNN"], "needs --gradebook"),
    ],
)
def test_a_gradebook_that_will_not_do_is_refused(book, words, message, cli, download, write):
    words = words if book is None else ["--gradebook", write(book), *words]
    status, _, notes = cli("grade", download({"Ann Roe.py": MODE}), *words)
    assert status
    assert message in notes


def test_feedback_is_named_as_each_site_wants_it(grade, tmp_path):
    files = {
        "roeann_LATE_1201_text.html": "",
        "roeann_LATE_1201_71_work.py": BOTH,
        "LATE_anon_x1QzK_72_work.py": BOTH,
        "Bob de_Nuit_1202_assignsubmission_onlinetext/a.py": MODE,
        "cy.py": BOTH,
    }
    _, notes = grade(files, "--feedback", tmp_path / "pages.zip")
    with zipfile.ZipFile(tmp_path / "pages.zip") as pages:
        assert {name: pages.read(name).split(b"\n")[0][-6:] for name in pages.namelist()} == {
            "roeann_LATE_1201_71_feedback.txt": b"2 of 2",
            "LATE_anon_x1QzK_72_feedback.txt": b"2 of 2",
            "Bob de Nuit_1202_assignsubmission_file/feedback.txt": b"1 of 2",
            "cy.txt": b"2 of 2",
        }
    assert "will not know the feedback for cy." in notes


def test_only_work_that_is_surely_a_students_gets_feedback(grade, write, cli, tmp_path):
    files = {"roeann_1201_71_a.py": BOTH, "gone_99_72_a.py": BOTH}
    words = ["--gradebook", write(CANVAS), "--feedback", tmp_path / "pages.zip"]
    assert "gone (99) name nobody in the gradebook" in grade(files, *words)[1]
    with zipfile.ZipFile(tmp_path / "pages.zip") as pages:
        assert pages.namelist() == ["roeann_1201_71_feedback.txt"]
    assert "already exists" in cli("grade", tmp_path / "class", *words)[2]
