import csv
import io
import json
import re
import subprocess
import sys

import pytest

from knn_lesson.bundled import bundled
from knn_lesson.support import console

FOODS = "data/foods.csv"
TASTES = ["--features", "sweetness,crunchiness,saltiness", "--scale", "none", "-k", 4]


def test_predict_gives_the_lessons_price(cli):
    status, output, _ = cli(
        "predict", FOODS, "--target", "Cost", *TASTES, "--query", "3,1,2", "--explain"
    )
    assert status == 0
    assert "Numbers, not scaled: sweetness, crunchiness, saltiness" in output
    assert "(7.4 + 7.1 + 3.2 + 2.1) / 4 = 4.95" in output
    assert output.endswith(": 4.95\n")


def test_a_query_may_be_negative_or_use_decimal_commas(cli, write):
    table = write("x,y,c\n-1.5,0,left\n1.5,0,right\n")
    for query in ["-1,0", "-0,5;0"]:
        assert cli("predict", table, "--label", "c", "-k", 1, "--query", query)[1].endswith(
            "left\n"
        )


def test_queries_match_by_name_and_keep_their_places(cli, write):
    queries = write(
        "note;SALTINESS;sweetness;crunchiness\n=1+1;2;3;1\ngap;;1;1\n@x;2;10;8\nneg;-1;10;8\n"
    )
    _, output, notes = cli("predict", FOODS, "--label", "type", *TASTES, "--queries", queries)
    assert list(csv.reader(io.StringIO(output))) == [
        ["note", "SALTINESS", "sweetness", "crunchiness", "predicted_type"],
        ["'=1+1", "2", "3", "1", "protein"],
        ["gap", "", "1", "1", "protein"],
        ["'@x", "2", "10", "8", "fruit"],
        ["neg", "-1", "10", "8", "fruit"],
    ]
    assert "Query gaps filled with the training mean: saltiness (1)" in notes


def test_query_categories_ignore_case_and_unseen_ones_are_reported(cli):
    ask = ["predict", FOODS, "--target", "cost", "--query"]
    assert cli(*ask, "3,1,2,FRUIT") == cli(*ask, "3,1,2,fruit")
    assert "'grain', never seen" in cli(*ask, "3,1,2,grain")[2]


def test_names_and_dates_are_not_features(cli, write):
    rows = [
        f"{i},{i + 7},n{i},{i % 2 + 1} Jan 2024,,{i % 3},{'ab'[i % 2]},{i % 2}\n" for i in range(12)
    ]
    table = write(",StudentID,name,when,blank,x,kind,y\n" + "".join(rows))
    report = json.loads(cli("evaluate", table, "--label", "y", "--json")[1])
    assert report["features"] == ["x", "kind"]
    assert list(report["scores"]) == [str(k) for k in range(1, 11)]


def test_totals_and_sparse_notes_do_not_spoil_the_table(cli, write):
    table = write(
        "Name,Student Number,x,Notes,y\na,71,1,late,10\nb,72,2,,20\nc,73,3,,60\nTotal,,6,,90\n"
    )
    output = cli("predict", table, "--target", "y", "--query", "[9]", "-k", 2)[1]
    assert "totals or averages: 1 row (line 5)" in output
    assert output.endswith(": 40\n")


def test_penguins_without_their_gaps(cli):
    output = cli("evaluate", "data/penguins.csv", "--label", "species", "--missing", "drop")[1]
    assert "11 rows (lines 5, 10, 11, 12, 13, 49," in output
    assert f"always answering Adelie has accuracy {146 / 333:.1%}" in output
    assert float(re.search(r"with accuracy ([\d.]+)%", output)[1]) > 98
    assert "Confusion matrix" in output


def test_json_scores_are_unrounded_and_over_all_predictions(cli, write):
    table = write("x,y\n0,1\n1,2\n3,6\n")
    report = json.loads(
        cli("evaluate", table, "--target", "y", "--folds", "loo", "-k", 1, "--json")[1]
    )
    assert report["scores"] == {"1": ((1 + 1 + 16) / 3) ** 0.5}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            "predict data/foods.csv --label type --query 1,2",
            "sweetness, crunchiness, saltiness, cost",
        ),
        ("predict data/foods.csv --label type --query 1,2,x,4", "'x' is not a number"),
        (
            "predict data/foods.csv --label type --query 1,2,,4 --missing drop",
            "no value for saltiness",
        ),
        ("predict data/foods.csv --label type --query 1,2,3,4 -k 19", "from 1 to 18"),
        ("predict data/foods.csv --label type --queries data/iris.csv", "no column 'sweetness'"),
        ("predict data/foods.csv --query 1", "--label --target is required"),
        ("evaluate data/foods.csv --target type", "--label"),
        ("evaluate data/foods.csv --label typ", "no column 'typ'"),
        ("evaluate data/foods.csv --label type --features type,cost", "cannot also be a feature"),
        ("evaluate data/foods.csv --label type -k 17", "from 1 to 16"),
        ("evaluate data/foods.csv --label type --folds 1", "from 2 to 18"),
        ("evaluate data/foods.csv --label type --encoding klingon", "no encoding"),
        ("evaluate data/none.csv --label type", "data/none.csv: "),
    ],
)
def test_mistakes_get_one_line(cli, words, message):
    status, _, notes = cli(*words.split())
    assert status != 0
    assert message in notes
    assert len(notes.splitlines()) == 1


def test_too_many_rows_are_refused(cli, write):
    notes = cli("evaluate", write("x,y\n" + "1,a\n" * 100_001), "--label", "y")[2]
    assert "100,000 rows" in notes
    assert "scikit-learn" in notes


def test_a_closed_pipe_gets_one_line(write):
    table = write("x,y\n" + "1,a\n" * 20_000)
    command = [
        sys.executable,
        "-m",
        "knn_lesson",
        "predict",
        table,
        "--label",
        "y",
        "--queries",
        table,
    ]
    with subprocess.Popen(
        command, cwd=bundled(""), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        notes = process.stderr.read()
    assert (b"Error" in notes, notes.count(b"the output is incomplete")) == (False, 1)
    assert process.returncode != 0


def test_ctrl_c_ends_quietly(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("knn_lesson.cli.modelling.load", interrupt)
    assert cli("evaluate", FOODS, "--label", "type") == (130, "", "")


def test_progress_shows_on_a_terminal_and_clears_itself(capsys, monkeypatch):
    clock = iter(range(0, 1000, 5))
    monkeypatch.setattr(console.time, "monotonic", lambda: next(clock))
    assert list(console.progress("ab", "Row")) == ["a", "b"]
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for _ in console.progress("ab", "Fold"):
        list(console.progress("abc", "Row"))
    shown = capsys.readouterr().err
    assert "Fold 2 of 2: Row 3 of 3" in shown
    assert shown.endswith(" \r")


def test_penguins_with_gaps_all_count(cli):
    output = cli("evaluate", "data/penguins.csv", "--label", "species", "-k", 1)[1]
    assert "from 344 rows" in output
    assert "Gaps taken as a category: sex (11)" in output


def test_the_header_options_settle_a_doubt(cli, write):
    ask = ["evaluate", write("1,5,0\n2,4,0\n8,1,1\n9,3,1\n")]
    assert "from 4 rows" in cli(*ask, "--label", "V3")[1]
    assert "from 3 rows" in cli(*ask, "--label", "0", "--header")[1]
    assert (
        "from 3 rows" in cli("evaluate", write("1,a\n2,b\n3,b\n"), "--label=V2", "--no-header")[1]
    )


def test_what_is_passed_over_is_reported_with_the_way_back(cli, write):
    table = write("id,x,z,y\n1,1,1,a\nid,x,z,y\n2,2,2,b\n")
    output = cli("evaluate", table, "--label", "y", "--exclude", "z")[1]
    assert "z-scores: x\nNot used: id (row names), z (excluded)\n" in output
    assert "--features" in output
    assert "header again: 1 row (line 3)" in output


def test_a_label_of_amounts_points_to_target(cli):
    status, _, notes = cli("evaluate", FOODS, "--label", "cost")
    assert (status, "--target" in notes) == (1, True)
    assert cli("evaluate", FOODS, "--label", "cost", "--categorical", "cost")[0] == 0


@pytest.mark.parametrize("limit", ["MOST_ONE_HOT_CATEGORIES", "MOST_ONE_HOT_CELLS"])
def test_too_many_categories_are_refused_with_the_cures(limit, cli, monkeypatch):
    monkeypatch.setattr(f"knn_lesson.cli.modelling.{limit}", 2)
    ask = ["evaluate", FOODS, "--target", "cost"]
    assert re.search("'type'.*--encode frequency.*--exclude", cli(*ask)[2])
    assert cli(*ask, "--encode", "frequency")[0] == 0


def test_running_out_of_memory_gets_one_line(cli, monkeypatch):
    def exhaust(*_):
        raise MemoryError

    monkeypatch.setattr("knn_lesson.cli.modelling.load", exhaust)
    status, _, notes = cli("evaluate", FOODS, "--label", "type")
    assert (status, notes.count("\n"), "memory ran out" in notes) == (1, 1, True)


def test_play_fills_gaps_and_names_unnamed_rows_by_their_class(cli, write, monkeypatch):
    shown = []
    monkeypatch.setattr("knn_lesson.cli.play.has_display", lambda: True)
    monkeypatch.setattr("knn_lesson.cli.play.Playground", lambda *parts: shown.append(parts))
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    table = write("w,x,z,kind\n0,1,5,ash\n0,,6,ash\n0,4,7,elm\n")
    assert "training mean: x (1)" in cli("play", table, "--exclude", "w")[1]
    kinds = ["ash", "ash", "elm"]
    assert shown == [([[1, 5], [2.5, 6], [4, 7]], kinds, kinds, ["x", "z"])]
    assert "1 row (line 3)" in cli("play", table, "--exclude", "w", "--missing", "drop")[1]
    assert "V3 from V1 and V2" in cli("play", write("1,5,a\n2,6,b\n3,4,b\n"), "--no-header")[1]
    cli("play")
    assert shown[-1][2][0] == "apple"


def test_prices_that_recur_are_still_no_classes(cli, write):
    table = write("x,y\n" + "".join(f"{i % 7},{i % 21}.5\n" for i in range(100)))
    assert "--target" in cli("evaluate", table, "--label", "y")[2]


def test_decimals_as_column_names_raise_a_doubt(cli, write):
    table = write("5.1,3.5,ash\n4.9,3.0,elm\n4.7,3.2,oak\n")
    assert "If they are data, add --no-header." in cli("evaluate", table, "--label", "ash")[1]


def test_the_version_is_the_packages(cli):
    assert cli("--version")[1] == "knn-lesson 3.0.0\n"
