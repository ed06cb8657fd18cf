"""What the commands report about a table, and that their advice leads somewhere."""

import json
import random
import re
import shlex

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def test_a_first_row_of_gaps_and_a_title_are_both_reported(cli, write):
    table = write("Pets\n5.1,,,\n3.3,8.5,2.1,a\n1.2,2.1,6.5,b\n7.3,1.1,1.4,a\n4.4,1.9,7.4,b\n")
    output = cli("evaluate", table, "--label", "V4", "--no-header")[1]
    assert "title or comment: 1 row (line 1)" in output
    assert "missing values: 1 row (line 2)" in output


def test_equal_numbers_merge_with_a_remark_and_not_under_categorical(cli, write):
    ask = ["predict", write("x,v\n1,3.1\n2,3.1\n9,3.10\n"), "--label", "v", "-k", 1, "--query", 9]
    assert "Read as one in v: 3.1 and 3.10." in cli(*ask)[1]
    output = cli(*ask, "--categorical", "v")[1]
    assert output.endswith(": 3.10\n")
    assert "Read as one" not in output


def test_a_query_names_one_of_two_equal_codes_or_is_refused(cli, write):
    table = write("v,y\n3.1,old\n3.10,new\n3.9,mid\n")
    ask = ["predict", table, "--label", "y", "--categorical", "v", "-k", 1, "--query"]
    assert [cli(*ask, v)[1].split()[-1] for v in ("3.1", "3.10", "3.90")] == ["old", "new", "mid"]
    assert "could be 3.1 or 3.10" in cli(*ask, "3.100")[2]


def test_a_repeated_list_grows(cli):
    words = ["evaluate", "data/iris.csv", "--label", "species", "--json", "-k", 1, "-k3"]
    report = json.loads(cli(*words, "--exclude", "sepal_length", "--exclude=petal_width")[1])
    assert report["features"] == ["sepal_width", "petal_length"]
    assert list(report["scores"]) == ["1", "3"]


@pytest.mark.parametrize(
    "words",
    [
        "evaluate data/iris.csv --label species --label species",
        "evaluate data/iris.csv --label species --json --json",
        "evaluate data/iris.csv --label species --header --header",
        "predict data/iris.csv --label species --query 1,2,3,4 -k 1 -k3",
        "worksheet --seed 0 --seed 1",
    ],
)
def test_any_other_repeated_option_is_refused(words, cli):
    status, output, notes = cli(*words.split())
    assert (status, output, "is given twice" in notes) == (2, "", True)


def leaky(wrong, cell=lambda i: i + 0.5):
    """Return 200 rows whose `leak` tells the label, but for so many scattered ones."""
    noise = random.Random(0).random
    slips = range(4, 4 + 10 * wrong, 10)
    rows = [f"{noise()},{cell(i)},{'ab'[(i < 100) == (i in slips)]}\n" for i in range(200)]
    return "noise,leak,y\n" + "".join(rows)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (leaky(0, lambda i: i + 0.5 + 9 * (i > 99)), "100.0%"),
        (leaky(4, lambda i: i + 0.5 + 9 * (i > 99)), "98.0%"),  # 4 of the baseline's 96 errors
        (leaky(5, lambda i: i + 0.5 + 9 * (i > 99)), None),  # 5 of 95
        (leaky(2, lambda i: "pqrs"[i // 50]), "99.0%"),
        (leaky(2, lambda i: "" if i < 100 else i + 0.5), "99.0%"),
    ],
    ids=range(5),
)
def test_a_feature_that_removes_95_percent_of_the_errors_is_named(text, said, cli, write):
    ask = ["evaluate", write(text), "--label", "y", "-k", 3]
    assert json.loads(cli(*ask, "--json")[1])["giveaways"] == (["leak"] if said else [])
    pattern = r"leak alone has accuracy (\S+%)\.\n.*strong feature, or a leak.*--exclude leak\."
    assert re.findall(pattern, cli(*ask)[1]) == ([said] if said else [])


def test_exactly_95_percent_is_enough_and_no_row_votes_on_itself(cli, write):
    rows = "p,a\n" * 40 + "q,b\n" * 19
    ask = ["evaluate", "--label", "y", "--json", "-k", 1]
    assert json.loads(cli(*ask, write(f"c,y\n{rows}p,b\n"))[1])["giveaways"] == ["c"]
    assert json.loads(cli(*ask, write(f"c,y\n{rows}r,b\ns,b\n"))[1])["giveaways"] == []


def test_a_cure_for_a_name_like_an_option_can_be_typed(cli, write):
    assert "--exclude=-f." in cli("evaluate", write("-f,x,y\n-,1,a\n-,2,b\n"), "--label", "y")[2]


def test_neither_iris_nor_a_regression_has_giveaways(cli):
    for outcome in ["--label", "species"], ["--target", "petal_width"]:
        assert not json.loads(cli("evaluate", "data/iris.csv", *outcome, "--json")[1])["giveaways"]


KINDS = [
    lambda i: i % 5 + 0.5,
    lambda i: f"{i % 6} kg",
    lambda i: ["Red", "red", "blue"][i % 3],
    lambda i: ["-", "p", "q"][i % 3],
    lambda i: ["950", "1,250", "870"][i % 3],
    lambda i: "oops" if i == 3 else i % 7,
    lambda i: "cm" if i == 0 else i % 7,
    lambda i: i,
    lambda i: f"name {i}",
    lambda i: i % 4 if i % 3 == 0 else "",
    lambda i: "1e999" if i == 5 else i % 3,
]
NAMES = ["a", "a", "b c", "d,e", "-f", "it's", "$g", "#", "id"]
CURE = r"""(--[a-z]+)[ =]((?:'.*?'|".*?")+|\S*[^\s.,])"""


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(KINDS)), max_size=4), st.data())
def test_following_the_cures_leads_to_a_result(cli, write, monkeypatch, columns, data):
    monkeypatch.setattr("knn_lesson.cli.modelling.MOST_ONE_HOT_CATEGORIES", 10)
    outcome = data.draw(st.sampled_from([lambda i: "uv"[i % 2], lambda i: i + 0.25]))
    columns = [*columns, ("fine", lambda i: i * 7 % 11 + 0.25 * (i == 99)), ("y", outcome)]
    rows = [[name for name, _ in columns], *([c(i) for _, c in columns] for i in range(24))]
    table = write("".join(";".join(map(str, row)) + "\n" for row in rows))
    predicted = data.draw(st.sampled_from(["--label=y", "--target=y"]))
    flags = st.sampled_from(["--categorical", "--exclude", "--features"])
    pairs = data.draw(
        st.lists(st.tuples(flags, st.sampled_from(rows[0][:-2] or ["fine"])), max_size=2)
    )
    words = [f"{flag}={name}" for flag, name in pairs if name != "fine"]

    for _ in range(12):
        status, _, notes = cli("evaluate", table, "-k", 1, predicted, *words)
        if status == 0:
            return
        cures = [f"{flag}={shlex.split(value)[0]}" for flag, value in re.findall(CURE, notes)]
        if not cures:  # the one feature that was asked for is faulty, and only an edit mends it
            assert any(word.startswith("--features") for word in words)
            assert re.search(r"line \d+, column.*(Write|Spell)|Rename one", notes)
            return
        cure = data.draw(st.sampled_from(cures))
        if cure.startswith(("--label", "--target")):
            predicted = cure
        else:
            assert cure not in words, notes
            words.append(cure)
    pytest.fail(f"The cures go round in circles: {words}")


def test_a_last_row_with_only_the_name_of_a_total_is_pointed_out(cli, write):
    table = write("name,x,y\nA,1,10\nB,2,20\nC,4,30\nD,7,45\nTotal,7,60\n")
    assert "do not fit its name: Total (line 6)" in cli("evaluate", table, "--target", "y")[1]


def test_a_lone_query_keeps_its_comma_and_text_is_not_saved_as_a_workbook(cli, write, tmp_path):
    ask = ["predict", write("x;y\n2;a\n2,5;b\n"), "--label", "y", "-k", 1, "--query", "2,4"]
    assert cli(*ask)[1].endswith(": b\n")
    assert "end its name in .csv" in cli(*ask, "--output", tmp_path / "answers.xlsx")[2]
