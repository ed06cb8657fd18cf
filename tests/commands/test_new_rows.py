"""Queries and test rows: how they are read, filled, scored and written."""

import json
import random
import re
import sys

import pytest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from knn_lesson import knn_dist
from knn_lesson.cli.spreadsheet import as_text
from knn_lesson.fast import parts

DOTS = "age;pay;y\n30,5;1.200;low\n40;1.300;low\n30;45.000;high\n40;50.000;high\n35;900;low\n"
COMMAS = 'age,pay,y\n30.5,"1,200",low\n40,"1,300",low\n30,"45,000",high\n40,"50,000",high\n'
LINE = "x,y\n1,a\n2,a\n3,a\n7,b\n8,b\n9,b\n"


def random_rows(count, seed):
    """Return rows with gaps, and their file. No two rows have a gap in the same column."""
    draw = random.Random(seed).random
    rows = [[draw(), 50 * draw(), draw(), 100 * draw()] for _ in range(count)]
    for i in range(3):
        rows[i][i] = float("nan")
    return rows, "p,q,r,y\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def peer(k):
    return make_pipeline(SimpleImputer(), MinMaxScaler(), KNeighborsRegressor(k))


def rmse(rows, answers):
    return (sum((row[3] - y) ** 2 for row, y in zip(rows, answers)) / len(rows)) ** 0.5


def test_gaps_and_a_test_file_score_as_in_scikit_learn(cli, write):
    (train, train_text), (test, test_text) = random_rows(25, 1), random_rows(9, 2)
    x, y = [row[:3] for row in train], [row[3] for row in train]
    scores = {k: rmse(train, cross_val_predict(peer(k), x, y, cv=LeaveOneOut())) for k in (1, 4, 9)}
    best = min(scores, key=scores.get)
    answers = peer(best).fit(x, y).predict([row[:3] for row in test])

    words = ["evaluate", write(train_text), "--test", write(test_text, "test.csv"), "--target", "y"]
    words += ["--scale", "minmax", "--folds", "loo", "-k", "1,4,9"]
    report = json.loads(cli(*words, "--json")[1])
    assert list(report["scores"].values()) == pytest.approx(list(scores.values()))
    assert report["filled"] == report["test"]["filled"] == {"p": 1, "q": 1, "r": 1}
    assert (report["rows"], report["test"]["rows"], report["test"]["k"]) == (25, 9, best)
    assert report["test"]["score"] == pytest.approx(rmse(test, answers))
    assert report["test"]["baseline"] == pytest.approx(rmse(test, [sum(y) / 25] * 9))
    mae = sum(abs(row[3] - answer) for row, answer in zip(test, answers)) / 9
    assert report["test"]["mae"] == pytest.approx(mae)

    output = cli(*words)[1]
    assert f"Test: k = {best} has RMSE {rmse(test, answers):.4g} on the 9 test rows" in output
    assert f"where the baseline has {rmse(test, [sum(y) / 25] * 9):.4g}." in output
    assert f"MAE is {mae:.4g}" in output
    assert output.count("Gaps filled with the training mean: p (1), q (1), r (1)") == 2
    dropped = json.loads(cli(*words, "--json", "--missing", "drop")[1])
    assert dropped["left_out_lines"] == dropped["test"]["left_out_lines"] == [2, 3, 4]


def test_a_test_file_gets_its_own_confusion_table(cli, write):
    test = write("Y;x\nA;0\na;1,5\na;8\nb;9\n;5\nTotal;23,5\n", "test.csv")
    words = ["evaluate", write(LINE), "--label", "y", "--test", test]
    report = json.loads(cli(*words, "--json")[1])["test"]
    assert report["confusion"] == {"a": {"a": 2, "b": 1}, "b": {"b": 1}}
    assert (report["score"], report["left_out_lines"], report["summary_lines"]) == (0.75, [6], [7])
    output = cli(*words)[1]
    assert "accuracy 75.0% on the 4 test rows" in output
    assert "a 2 1 66.7%" in " ".join(output.split())


def test_a_share_is_set_aside_by_class_and_by_seed(cli):
    words = ["evaluate", "data/iris.csv", "--json", "-k", 3, "--test-share", "0.2"]
    report = json.loads(cli(*words, "--label", "species")[1])
    assert [sum(row.values()) for row in report["confusion"].values()] == [40] * 3
    assert [sum(row.values()) for row in report["test"]["confusion"].values()] == [10] * 3
    runs = [cli(*words, "--target", "petal_width", "--seed", seed)[1] for seed in (0, 0, 1)]
    first, again, other = (json.loads(run)["test"]["score"] for run in runs)
    assert first == again != other
    assert len({json.loads(run)["test"]["baseline"] for run in runs}) == 2  # other rows


def test_rows_set_aside_keep_their_lines_and_what_was_left_out_is_said_once(cli, write):
    table = write("x,y\n7,\n" + "".join(f"{line},{line}\n" for line in range(3, 15)))
    output = cli("evaluate", table, "--target", "y", "--test-share", "0.25")[1]
    assert output.count("Left out") == 1
    named = re.findall(r"^line (\d+) +(\d+)", output, re.MULTILINE)
    assert [line == actual for line, actual in named] == [True] * 3


def test_a_picture_never_replaces_the_test_file(cli, write):
    test = write(LINE, "test.png")
    assert cli("evaluate", write(LINE), "--label", "y", "--test", test, "--plot", test)[0] == 1
    assert test.read_text() == LINE


def test_a_carriage_return_in_a_query_starts_no_new_row(cli, write):
    queries = write('note,x\n"a\rb",1\n', "q.csv")
    output = cli("predict", write(LINE), "--label", "y", "--queries", queries)[1]
    assert output == 'note,x,predicted_y\n"a\nb",1,a\n'


def test_rows_set_aside_are_not_learned_from(cli, write):
    table = write("x,y\n" + "".join(f"{i * i},name {i}\n" for i in range(8)))
    output = cli("evaluate", table, "--label", "y", "--test-share", "25%", "--json")[1]
    assert json.loads(output)["test"]["score"] == 0


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--test", "x\n1\n", "predict with --queries"),
        ("--test", "x,y\n1,0\n2,1\n", "none of its labels"),
        ("--test-share", "25", "between 0 and 1"),
        ("--test-share", "0.01", "set aside 0 of 6"),
    ],
)
def test_unusable_test_rows_are_refused(option, value, message, cli, write):
    value = write(value, "test.csv") if option == "--test" else value
    status, _, notes = cli("evaluate", write(LINE), "--label", "y", option, value)
    assert status != 0
    assert message in notes


@pytest.mark.parametrize(
    ("training", "query", "answer"),
    [
        (DOTS, "30,45.000", "high"),
        (DOTS, "30.5,45.000", "high"),
        (DOTS, "30;45,000", "low"),
        (COMMAS, "30;45,000", "high"),
        (COMMAS, "30,45.000", "low"),
        ("age,pay,y\n30,1.5,low\n30,1200,high\n", "30;1,250", "high"),
        ("age,pay,y\n30,1.5,low\n30,1200,high\n", "30,5;1,250", "low"),
    ],
)
def test_a_querys_numbers_are_read_as_the_training_files(training, query, answer, cli, write):
    ask = ["predict", write(training), "--label", "y", "-k", 1]
    assert cli(*ask, "--query", query)[1].endswith(f": {answer}\n")
    queries = write(f"age{';' if ';' in query else ','}pay\n{query}\n", "queries.csv")
    assert cli(*ask, "--queries", queries)[1].endswith(f",{answer}\n")


def test_answers_have_one_separator_one_mark_and_a_row_per_query(cli, write):
    queries = (
        "id;pay;age;fee;note\n007;45.000;30,5;1.000,5;a, b\n;;;;\n8;;;2;\n9;900;;0,5;x\n;;;;\n"
    )
    ask = ["predict", write(DOTS), "--label", "y", "-k", 1, "--queries", write(queries, "q.csv")]
    _, output, notes = cli(*ask)
    assert output.splitlines() == [
        "id,pay,age,fee,note,predicted_y",
        '007,45000,30.5,1000.5,"a, b",high',
        ",,,,,",
        "8,,,2,,",
        "9,900,,0.5,x,low",
    ]
    assert "No prediction, for missing values: 1 row (line 4)" in notes
    assert cli(*ask, "--missing", "drop")[1].endswith("9,900,,0.5,x,\n")


def test_one_column_of_queries_may_hold_commas_and_gaps(cli, write):
    queries = write("x\n1,5\n\n8,5\n", "q.csv")
    output = cli("predict", write(LINE), "--label", "y", "-k", 1, "--queries", queries)[1]
    assert output == "x,predicted_y\n1.5,a\n,\n8.5,b\n"


@pytest.mark.parametrize("queries", ["9,1\n", "?,9,1\n", "V3,V2\n1,9\n"])
def test_queries_for_a_table_without_a_header(queries, cli, write):
    ask = ["predict", write("a,1,9\na,2,8\nb,9,1\n"), "--label", "V1", "-k", 1, "--queries"]
    _, output, notes = cli(*ask, write(queries, "q.csv"))
    assert output.endswith(",b\n")
    assert "line 1 is data" in notes
    assert "must be those of" in cli(*ask, write("1,2,3,4\n", "q.csv"))[2]


def test_a_missing_category_is_one_of_its_own_in_a_query_too(cli, write, tmp_path):
    table = write("region,x,y\nEU,1,a\nNA,1,b\nEU,1,a\nNA,2,b\nEU,,a\n")
    ask = ["predict", table, "--label", "y", "-k", 1, "--query", "NA,1"]
    output = cli(*ask, "--plot", tmp_path / "gaps.png")[1]
    assert "Gaps taken as a category: region (2)" in output
    assert output.endswith(": b\n")
    assert (tmp_path / "gaps.png").exists()


def test_codes_are_no_amounts_with_categorical(cli, write):
    ask = [
        "predict",
        write("zone,y\n1,0\n2,10\n9,50\n"),
        "--target",
        "y",
        "-k",
        2,
        "--query",
        "1.0",
    ]
    assert cli(*ask)[1].endswith(": 5\n")
    assert cli(*ask, "--categorical", "zone")[1].endswith(": 15\n")  # 0, and half each of the rest


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
def test_a_large_table_is_handled_in_parts_to_the_same_answers(distance, cli, write, monkeypatch):
    queries = write("island,sex,bill_depth_mm\nDream,male,18\nBiscoe,NA,14.5\n", "q.csv")
    ask = ["predict", "data/penguins.csv", "--target", "body_mass_g", "--queries", queries]
    ask += ["--features", "island,sex,bill_depth_mm", "--distance", distance, "--explain"]
    whole = cli(*ask)
    assert "of a vote" in whole[2]
    monkeypatch.setattr(parts, "CELLS_AT_ONCE", 100)
    monkeypatch.setattr(parts, "CELLS_SEARCHED_AT_ONCE", 2000)
    in_parts = cli(*ask)
    assert in_parts[1] == whole[1]
    counts = r"The working counts only .*\n|\.\.\. +\d+ more\n"
    assert re.sub(counts, "", in_parts[2]) == re.sub(counts, "", whole[2])
    assert "The working counts only" in in_parts[2]
    line = [(float(x),) for x in range(1000)]
    assert len(parts.rows_that_matter(line, line[:1], 1, knn_dist)) < 100


@pytest.mark.parametrize("text", ["+", "-", "++", "+/-", "=", "-1.5", "-5%", "A+", "a=b"])
def test_harmless_text_is_left_alone(text):
    assert as_text(text) == text


@pytest.mark.parametrize("text", ["=A1", "+ve", "-1+2", "@SUM(A1)", " \t=1", "=()"])
def test_formulas_become_text(text):
    assert as_text(text) == "'" + text


def test_output_saves_what_excel_can_read_and_replaces_nothing(cli, write, tmp_path):
    table, saved = write("x,y\n1,crème\n9,b\n"), tmp_path / "answers.csv"
    ask = ["predict", table, "--label", "y", "-k", 1, "--output", saved]
    assert cli(*ask, "--queries", write("x\n2\n", "q.csv"))[:2] == (0, "")
    assert "already exists" in cli(*ask, "--query", 8)[2]
    assert saved.read_bytes() == "x,predicted_y\n2,crème\n".encode("utf-8-sig")
    saved.unlink()
    assert cli(*ask, "--query", 8)[1].endswith(": b\n")
    assert saved.read_text(encoding="utf-8-sig") == "x,predicted_y\n8,b\n"


def test_a_file_that_another_program_holds_open_is_named_with_the_cure(cli, write, monkeypatch):
    def refuse(draft, _):
        raise PermissionError(13, "Access is denied", str(draft))

    picture = write("old", "knn.png")
    with picture.open():  # which is enough on Windows
        if sys.platform != "win32":
            monkeypatch.setattr("pathlib.Path.replace", refuse)
        notes = cli("evaluate", write(LINE), "--label", "y", "--plot", picture)[2]
    assert f"{picture} cannot be written. If it is open in another program" in notes
    assert sorted(path.name for path in picture.parent.iterdir()) == ["knn.png", "table.csv"]
