import pytest

from knn_lesson.dataset import training_data
from knn_lesson.evaluation import evaluate
from knn_lesson.scores import recall
from knn_lesson.tables import read_table


@pytest.fixture
def load(write):
    return lambda text, **options: training_data(read_table(write(text)), **options)


def beside_noise(name, cell, rows=30):
    lines = [f"{cell(i)},{i * 7 % 11}.5,{'abc'[i % 3]}\n" for i in range(rows)]
    return f"{name},noise,kind\n" + "".join(lines)


def test_rows_are_the_students_to_change(load):
    data = load("mass,kind\n3000,a\n5000,b\n", label="kind")
    for row in data.rows:
        row[0] /= 1000
    assert data.rows == [[3], [5]]
    data.rows = [[7], [8]]
    assert "<td>7</td><td>a</td>" in data._repr_html_()
    assert repr(data) == "<Dataset of 2 rows: kind from mass>"


def test_gaps_stay_only_when_asked_for(load):
    text = "x,region,y\n1,EU,a\n,EU,a\n3,NA,b\n,,b\n5,EU,\n6,EU,b\n"
    complete, gappy = load(text, label="y"), load(text, label="y", keep_gaps=True)
    assert (complete.lines, complete.left_out) == ([2, 7], [3, 4, 5, 6])
    assert gappy.rows == [[1, "EU"], [None, "EU"], [3, None], [6, "EU"]]
    assert (gappy.outcomes, gappy.left_out) == (["a", "a", "b", "b"], [5, 6])


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        ("1 01 1.00 0", [1, 1, 1, 0]),
        ("+1 1 2.5 2.50", [1, 1, 2.5, 2.5]),
        ("1 1.0 3+ 2", ["1", "1", "3+", "2"]),
        ("9007199254740993 9007199254740992", [9007199254740993, 9007199254740992]),
    ],
)
def test_equal_numbers_are_one_class(cells, labels, load):
    outcomes = load("x,y\n" + "".join(f"5,{y}\n" for y in cells.split()), label="y").outcomes
    assert list(map(repr, outcomes)) == list(map(repr, labels))


def test_a_whole_number_label_can_be_named_as_one(load):
    assert recall(load("x,y\n1,1\n2,1\n3,0\n", label="y").outcomes, [1, 0, 0], 1) == 0.5


SIX = "a,1,10\nb,2,20\nc,4,30\nd,8,40\ne,16,50\nf,32,60\n"
FOUR = "a,1,10\nb,2,20\nc,3,40\nd,4,90\n"


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        (FOUR + "Total,10,160\nCount,4,4\n", [6, 7]),
        (FOUR + "TOTAL:,,161\n", [6]),
        (FOUR + "Total,2.5,160\n", [6]),
        (FOUR + ",Total,160\n", [6]),
        ("Total,10,160\n" + FOUR, [2]),
        (FOUR + "Mean,2.5,40\nMedian,,30\nSD,1.29,\nMin,1,10\nMax,4,90\n", [6, 7, 8, 9, 10]),
        (FOUR + "Class average,,40\n", [6]),
        ("N,1,1\nN,2,2\nTotal,3,3\nS,3,3\nS,4,4\nTotal,7,7\nGrand Total,10,10\n", [4, 7, 8]),
        ("N,1,1\nN,2,2\nN Total,3,3\nS,5,4\nS Total,5,4\nTotal,8,7\n", [4, 6, 7]),
        ("N,1,1\nN,2,3\nAverage,1.5,2\nS,3,3\nS,5,9\nAverage,4,6\n", [4, 7]),
        ("Total,10,10\nN,1,1\nN,2,2\nSubtotal,3,3\nS,3,3\nS,4,4\nSubtotal,7,7\n", [2, 5, 8]),
        (SIX + ",63,210\n", [8]),
        ("Gesamt,63,210\n" + SIX, [2]),
        (SIX.replace("d,", "Summe,63,210\nd,"), [5]),
        (SIX + "Summe,63,210\n" + SIX + "Summe,63,210\nAlles,126,420\n", [8, 15, 16]),
        (SIX + "s,63,210\ng,1,2\nh,3,5\ns,4,7\n" + SIX + "s,63,210\n", [8, 18]),
        (SIX + "Gesamt,63,210\nMean,10.5,35\n", [8, 9]),
        (FOUR + "e,5,0\nGesamt,15,160\n", [7]),
        (FOUR + "Gesamt,10,160\n", []),
        (SIX + "Gesamt,63,210.01\n", [8]),
        (SIX + "Gesamt,63,211\n", []),
        ("a,0,0\nb,1,0\nc,0,0\nd,0,1\ne,0,0\nf,1,1\n", []),
        ("good,9,88\npoor,2,41\npoor,3,62\naverage,6,64\n", []),
        (
            "a,1,1\nb,2,2\nTotal,3,3\nc,1,4\nd,5,2\nTotal,90,90\ne,1,1\nf,1,3\nTotal,2,4\n",
            [4, 7, 10],
        ),
        ("a,1,1\nb,2,2\nc,2,2\nMean,1.7,\n", [5]),
        (FOUR + "All,10,160\nHighest,4,90\nVariance,1.67,\n", [6, 7, 8]),
        (FOUR + "Mean Girls,2.5,77\n", []),
        (FOUR + "Total,11,175\n", []),
        ("CA,1,1\nSD,20,30\nTX,3,3\nTotal,24,34\n", [5]),
        ("CA,1,1\nNY,2,2\nND,3,3\nSD,4,4\n", []),
        ("CA,1,1\nNY,2,2\nND,3,3\nSD,1,70\nTX,9,9\n", []),
        ("Ann,1,10\nBob,4,20\nMax,4,15\n", []),
        ("Up,1,10\nHer,2,20\nTotal Recall,3,95\nJaws,9,9\n", []),
        ("Shell,1,10\nBP,2,20\nTotal,7,15\n", []),
        ("good,2019,1\npoor,2021,3\naverage,2021,9\n", []),
        ("poor,1,1\naverage,2,2\ngood,3,3\n" * 4, []),
        ("partial,1,5\npartial,2,6\ntotal,3,7\npartial,1,9\ntotal,8,8\ntotal,6,1\n", []),
    ],
)
def test_a_summary_has_the_arithmetic_and_a_name_lowers_the_proof(rows, lines, load):
    data = load("name,x,y\n" + rows, target="y", keep_gaps=True)
    assert data.summaries == lines
    assert data.lines == [n for n in range(2, 2 + rows.count("\n")) if n not in lines]


@pytest.mark.parametrize(("last", "summaries"), [("", [7]), ("35", [7]), ("8", [])])
def test_a_total_adds_up_in_every_column_that_it_fills(last, summaries, load):
    rows = "".join(f"{i}.5,{10 * i},{i + 4}\n" for i in range(1, 6))
    assert load(f"x,y,z\n{rows}17.5,150,{last}\n", target="y").summaries == summaries


def test_one_column_that_adds_up_is_no_proof(load):
    assert load("x,y\n1,a\n2,a\n4,b\n8,b\n16,a\n31,b\n", label="y").summaries == []
    assert load("name,x,y\n" + SIX + "g,,210\n", target="y").summaries == []


@pytest.mark.parametrize("cell", [lambda i: i + 0.5, lambda i: "pq"[i % 2]])
def test_a_column_goes_only_when_more_than_half_is_empty(cell, load):
    for gaps, unused in (15, {}), (16, {"x": "mostly empty"}):
        text = beside_noise("x", lambda i, gaps=gaps: "" if i < gaps else cell(i))
        assert load(text, label="kind").unused == unused


@pytest.mark.parametrize(
    ("rows", "distinct", "stays"), [(10, 8, True), (10, 9, False), (32, 16, True), (32, 17, False)]
)
def test_words_go_only_past_the_stated_share(rows, distinct, stays, load):
    text = beside_noise("x", lambda i: "w" + "o" * (i % distinct), rows)
    assert ("x" in load(text, label="kind").features) == stays


def test_error_values_are_gaps(load):
    data = load("x,y\n1,a\n#DIV/0!,b\n2,#REF!\n3,#1\n4,#NAME?\n", label="y")
    assert (data.outcomes, data.left_out) == (["a", "#1"], [3, 4, 6])


def test_a_second_header_is_called_one(load):
    with pytest.raises(ValueError, match="line 2, so that may be a second header") as refusal:
        load("x,z,y\ncm,kg,\n1,2,a\n3,4,b\n5,6,a\n", label="y")
    assert "--exclude" not in str(refusal.value)
    with pytest.raises(ValueError, match=r"'\(3\)' is not a number, but"):
        load("x,y\n(3),a\n1,a\n3,b\n5,a\n", label="y")
    with pytest.raises(ValueError, match="'cm' is not a number, but"):
        load("x,z,y\ncm,7,a\n1,2,a\n3,4,b\n5,6,a\n", label="y")


def test_a_total_is_no_class(load):
    assert load("x,kind\n1,a\n2,a\n4,b\n7,Total\n", label="kind").outcomes == ["a", "a", "b"]


@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [
        ("Order", lambda i: i + 1, "row names"),
        ("X", lambda i: i, "row names"),
        ("PID", lambda i: 5263 + 70 * i, "row names"),
        ("studentid", lambda i: 900 - 7 * i, "row names"),
        ("car", lambda i: f"ford mark {i % 23}", "row names"),
        ("ticket", lambda i: f"PC {i}" if i % 4 == 0 else 7000 + i % 25, "row names"),
        ("code", lambda i: i % 3 + 1, "a code for the label"),
        ("latin", lambda i: ["ash", "elm", "oak"][i % 3], "a code for the label"),
        ("year", lambda i: 1990 + i, None),
        ("area", lambda i: 5 * i, None),
        ("rank", lambda i: (i + 1) * 7 % 30, "row names"),
        ("customer", lambda i: 1001 + i, "row names"),
        ("customer", lambda i: f'"1,{i:03}"', "row names"),
        ("repeats", lambda i: min(i, 25), "row names"),  # 26 of 30 are distinct
        ("repeats", lambda i: min(i, 24), None),
        ("skips", lambda i: i + 5 * (i > 9), "row names"),  # 30 in a range of 35
        ("skips", lambda i: i + 6 * (i > 9), None),
        ("customer", lambda i: 2090 + i, "row names"),
        ("date", lambda i: 1990 + i % 7, None),
        ("covid", lambda i: 7 * i, None),
        ("Price Index", lambda i: 7 * i, None),
        ("StudentNo", lambda i: 7 * i, "row names"),
        ("halves", lambda i: i + 0.5, None),
        ("ID", lambda i: 3.9 + i / 7, None),
        ("patient id", lambda i: i % 7, None),
        ("up-to-date", lambda i: ["yes", "no"][i % 2], None),
        ("days_since_date", lambda i: 3 * i, None),
        ("date", lambda i: 20240101 + i % 7, "dates or times"),
        ("income", lambda i: 20240101 + i % 7, None),
        ("style", lambda i: ["1Story", "2Story", "1Fam", "3Story"][i % 4], None),
        ("floors", lambda i: f"{i % 2 + 1}Story", None),
        ("quarter", lambda i: f"Q{i % 4 + 1}", None),
        ("paid", lambda i: 100 + 3 * i, None),
        ("grid", lambda i: i % 7, None),
        ("pid", lambda i: i + 0.5, None),
        ("town", lambda i: f"town {i % 14}", None),
        ("dose", lambda i: i % 3 + 0.5, None),
        ("finer", lambda i: i % 6, None),
        ("coarser", lambda i: i % 3 // 2, None),
        ("class", lambda i: ["1st", "2nd", "3rd", "1st"][i % 4], None),
    ],
)
def test_which_columns_are_passed_over(name, cell, reason, load):
    text = beside_noise(name, cell)
    assert load(text, label="kind").unused.get(name) == reason
    assert load(text, label="kind", categorical=[name]).features == [name, "noise"]


@pytest.mark.parametrize(("name", "cell"), [("x", lambda i: i), ("code", lambda i: i % 3)])
def test_a_toy_table_keeps_its_features(name, cell, load):
    assert load(beside_noise(name, cell, rows=19), label="kind").unused == {}
    assert list(load(beside_noise(name, cell, rows=20), label="kind").unused) == [name]


def test_a_toy_table_keeps_categories_that_seldom_repeat(load):
    assert load("c,y\nred,a\nred,b\nblue,a\ngreen,b\n", label="y").features == ["c"]


def test_a_target_may_have_a_twin_and_so_may_labels_that_never_repeat(load):
    text = "x,y\n" + "".join(f"{i % 3},{i % 3 * 10}\n" for i in range(30))
    assert load(text, target="y").features == ["x"]
    text = "x,y\n" + "".join(f"{i * 3},name {i}\n" for i in range(30))
    assert load(text, label="y").features == ["x"]


@pytest.mark.parametrize("odd", ["{} mins", "{}mph", "{} km/h", "{} m2", "₹{}", "R$ {}", "{}%"])
def test_numbers_with_units_are_refused_with_the_cures(odd, load):
    with pytest.raises(ValueError, match=r"line 2.*--exclude w\b.*--categorical w\b"):
        load(beside_noise("w", lambda i: odd.format(i + 5)), label="kind")


def test_a_slip_among_distinct_numbers_is_refused_and_not_passed_over(load):
    with pytest.raises(ValueError, match="'l2' is not a number"):
        load(beside_noise("w", lambda i: "l2" if i == 4 else 3 * i), label="kind")


def test_columns_can_be_excluded_or_made_categories(load):
    text = "zone,x,x,note,y\n1,0,0,-,a\n01,0,0,p,a\n9,0,0,p,b\n9,0,0,p,b\n"
    data = load(text, label="y", exclude=["X", "note"], categorical=["Zone"])
    assert data.rows == [["1"], ["01"], ["9"], ["9"]]
    assert data.unused == {"x": "excluded", "note": "excluded"}
    assert evaluate(data.rows, labels=data.outcomes, ks=1).predictions[1][2:] == ["b", "b"]
    assert load(text, label="y", features=["zone", "note"], exclude=["note"]).features == ["zone"]
    for exclude in ["x"], ["note"]:
        with pytest.raises(ValueError, match="--exclude"):
            load(text, label="y", exclude=exclude)
