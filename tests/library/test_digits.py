"""No answer comes from lost digits."""

import pytest

import knn_lesson as knn


@pytest.mark.parametrize("rows", [16, 60], ids=["plain", "quick"])
@pytest.mark.parametrize("fill", [1e20, -1e20, 99999999])
@pytest.mark.parametrize("scale", ["zscore", "minmax"])
@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
def test_a_fill_value_erases_neither_ranks_nor_ties(rows, fill, scale, distance, cli, write):
    values = [*range(rows), fill]
    result = knn.evaluate(
        [[x] for x in values],
        target=range(rows + 1),
        ks=1,
        folds="loo",
        scale=scale,
        distance=distance,
    )
    assert result.predictions[1][1 : rows - 1] == list(range(1, rows - 1))  # both sides tie
    table = write("x,y\n" + "".join(f"{x},{y}\n" for y, x in enumerate(values)))
    words = ["--features", "x", "--scale", scale, "--distance", distance, "--query", 4.5, "-k", 1]
    assert cli("predict", table, "--target", "y", *words)[1].endswith(": 4.5\n")


def test_fill_values_that_cancel_do_not_make_every_value_the_mean():
    rows = [[1], [2], [8], [9], [None], [1e20], [-1e20]]
    result = knn.evaluate(rows, target=range(7), ks=1, folds="loo", scale="none")
    assert result.predictions[1][0] == 1


def test_the_working_still_shows_z_scores(cli, write):
    table = write("x,y\n2,a\n4,b\n6,c\n")
    output = cli("predict", table, "--label", "y", "--query", 7, "-k", 1, "--explain")[1]
    assert "the query is [1.5]" in output
    assert "sqrt((1 - 1.5)^2) = 0.5" in output


def test_a_distance_of_your_own_sees_centred_rows():
    seen = set()
    knn.evaluate(
        [[2], [4], [6], [4]],
        target=range(4),
        ks=1,
        folds="loo",
        distance=lambda p, q: seen.add(p[0]) or 1,
    )
    assert {-1, 0, 1} <= seen


@pytest.mark.parametrize("scaler", [knn.ZScoreScaler, knn.MinMaxScaler, knn.Preparer])
def test_a_last_digit_is_not_scaled_up_but_a_whole_number_is(scaler):
    assert scaler().fit_transform([[0.1 + 0.2], [0.3], [0.3]]) == [[0], [0], [0]]
    assert scaler().fit_transform([[1e15], [1e15 + 1], [1e15 + 2]])[2] == [1]
    assert scaler().fit_transform([[1e-30], [2e-30], [3e-30]])[2] == [pytest.approx(1)]


def test_a_gap_ties_with_the_value_that_is_the_mean_on_paper():
    rows = knn.Preparer("none").fit_transform([[0.1], [0.2], [0.3], [None]])
    assert rows[3] == rows[1]
