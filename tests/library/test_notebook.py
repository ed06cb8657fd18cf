"""The library among pandas and scikit-learn, used as students use those."""

import json
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn import metrics
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import knn_lesson as knn

GENERATOR = np.random.default_rng(1)
POINTS = GENERATOR.normal(size=(80, 2))
CLASSES = (POINTS.sum(axis=1) + GENERATOR.normal(size=80) > 0.8).astype(int)
ROWS, LABELS = POINTS.tolist(), CLASSES.tolist()
WORDS = ["yes" if label else "no" for label in LABELS]
FRAME = pd.DataFrame(POINTS, columns=["width", "mass"], index=range(180, 100, -1))
SERIES = pd.Series(WORDS, index=FRAME.index, name="kind")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_a_split_returns_the_kind_of_thing_that_it_was_given():
    train, test, train_labels, test_labels = knn.train_test_split(FRAME, SERIES)
    assert train.index.equals(train_labels.index)
    assert test.equals(FRAME.loc[test_labels.index])
    model = knn.KNNClassifier().fit(train, train_labels)
    expected = KNeighborsClassifier().fit(train, train_labels).score(test, test_labels)
    assert np.mean(model.predict(test) == test_labels) == expected
    assert {type(part) for part in knn.train_test_split(POINTS, CLASSES)} == {np.ndarray}
    assert knn.train_test_split(ROWS, WORDS)[3] == list(test_labels)


@pytest.mark.parametrize("seed", range(5))
def test_a_stratified_split_gives_each_class_its_share(seed):
    labels = ["a"] * 60 + ["b"] * 16 + ["c"] * 4
    split = knn.train_test_split(ROWS, labels, seed=seed, stratify=True)
    assert split[3] == ["a"] * 15 + ["b"] * 4 + ["c"]
    assert split == knn.train_test_split(ROWS, labels, seed=seed, stratify=labels)
    assert split != knn.train_test_split(ROWS, labels, seed=seed + 1, stratify=True)


@pytest.mark.parametrize("tool", [knn.KNNClassifier, knn.ZScoreScaler, knn.Preparer])
def test_other_column_names_are_refused_but_no_names_are_fine(tool):
    fitted = tool().fit(FRAME, SERIES)
    use = getattr(fitted, "predict", None) or fitted.transform
    with pytest.raises(ValueError, match=r"has the columns \['age', 'pay'\]"):
        use(FRAME.set_axis(["age", "pay"], axis=1))
    assert (use(pd.DataFrame(POINTS)) == use(FRAME)).all()


def test_the_confusion_matrix_keeps_its_bearings():
    actual, predicted = ["ill"] * 3 + ["<well>"], ["ill", "<well>", "<well>", "<well>"]
    matrix = knn.confusion_matrix(actual, predicted)
    assert matrix == {"<well>": {"<well>": 1, "ill": 0}, "ill": {"<well>": 2, "ill": 1}}
    assert pd.DataFrame(matrix).to_numpy().tolist() == [[1, 0], [2, 1]]
    frame = matrix.to_frame()
    assert (frame.index.name, frame.columns.name) == ("actual", "predicted")
    assert frame.loc["ill", "<well>"] == 2
    assert str(matrix).splitlines()[2].split() == ["ill", "2", "1", "33.3%"]
    assert "<td>&lt;well&gt;</td><td>1</td><td>0</td><td>100.0%</td>" in matrix._repr_html_()
    assert "other" not in matrix


def test_with_many_classes_only_the_commonest_mistakes_are_shown():
    matrix = knn.confusion_matrix([*range(30), 1, 3, 3], [*range(30), 2, 4, 4])
    assert [line.split() for line in str(matrix).splitlines()[1:]] == [list("342"), list("121")]


def test_f1_and_specificity_agree_with_scikit_learn():
    guess = np.roll(CLASSES, 1) | (POINTS[:, 0] > 1)
    assert knn.f1_score(CLASSES, guess, 1) == pytest.approx(metrics.f1_score(CLASSES, guess))
    assert knn.specificity(CLASSES, guess, 1) == metrics.recall_score(CLASSES, guess, pos_label=0)
    assert knn.f1_score([0, 1], [0, 0], 1) == 0


def test_a_pandas_categorical_is_a_category_whatever_it_holds():
    ages = pd.cut([1, 5, 9], [0, 6, 10])
    frame = pd.DataFrame({"zone": pd.Categorical([3, 1, None]), "age": ages})
    preparer = knn.Preparer().fit(frame)
    assert preparer.transform(frame).tolist() == [[0, 0, 1, 1, 0], [0, 1, 0, 1, 0], [1, 0, 0, 0, 1]]
    assert preparer.transform([[3.0, ages[2]]]) == [[0, 0, 1, 0, 1]]
    assert knn.evaluate(frame, target=[1, 2, 3], ks=1).predictions[1] == [2, 1, 1.5]


def test_labels_that_mix_numbers_and_words_stay_as_they_are():
    model = knn.KNNClassifier(1).fit(np.array([[0], [9]]), pd.Series([1, "many"]))
    assert model.predict(np.array([[1], [8]])).tolist() == model.classes_.tolist() == [1, "many"]


@pytest.mark.parametrize(
    "tool",
    [knn.ZScoreScaler, knn.MinMaxScaler, knn.Preparer, knn.FrequencyEncoder, knn.OneHotEncoder],
)
def test_fit_transform_is_fit_and_then_transform(tool):
    data = WORDS if "Encoder" in tool.__name__ else ROWS
    assert tool().fit_transform(data) == tool().fit(data).transform(data)


@pytest.mark.parametrize("rows", [12, 70])
def test_kneighbors_gives_distances_and_then_positions(rows):
    ours = knn.KNNRegressor(4).fit(ROWS[:rows], LABELS[:rows]).kneighbors(ROWS[70:])
    theirs = KNeighborsRegressor(4).fit(ROWS[:rows], LABELS[:rows]).kneighbors(ROWS[70:])
    assert np.allclose(ours[0], theirs[0])
    assert ours[1] == theirs[1].tolist()


def test_kneighbors_lists_the_earliest_of_rows_that_tie():
    model = knn.KNNRegressor(2).fit([[0.3], [0.1], [0.2], [0.1]], range(4))
    assert model.kneighbors([[0.2]])[1] == [[2, 0]]


def fitted():
    return knn.KNNClassifier().fit(FRAME, SERIES)


def gappy():
    return FRAME.assign(mass=[np.nan, *POINTS[1:, 1]])


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: knn.KNNClassifier(n_neighbors=3), "Here it is k="),
        (lambda: knn.KNNRegressor().set_params(n_neighbors=3), "Here it is k="),
        (lambda: knn.KNNRegressor(colour=3), "Choose from: k, weights, distance"),
        (lambda: knn.train_test_split(ROWS, WORDS, test_size=0.2), "Here it is test_share="),
        (lambda: knn.train_test_split(ROWS, WORDS, random_state=1), "Here it is seed="),
        (lambda: fitted().predict([FRAME.iloc[0, ::-1]]), "same order"),
        (lambda: fitted().predict([FRAME.iloc[0], FRAME.iloc[1, ::-1]]), "same order"),
        (lambda: fitted().kneighbors(ROWS, 3), "model's own k"),
        (lambda: knn.KNNClassifier().fit(FRAME.astype("category"), WORDS), "Use Preparer"),
        (lambda: knn.plot_regions(FRAME.astype("category"), WORDS), "Use Preparer"),
        (lambda: knn.Preparer().fit([["?"], ["1"]]), "such as '1'"),
        (lambda: knn.kknn(ROWS, {"c": [1, -1] * 40}, kernel="radial"), "must be a Kernel"),
        (lambda: knn.kknn(ROWS, pd.Series([1, -1] * 40)), "give each class a name"),
        (lambda: knn.plot_scores({1: 0.5}), "whole result"),
        (lambda: knn.plot_kernel([[1]], ax=plt.subplots(2)[1]), "choose one"),
        (lambda: knn.plot_regression([[1]], [1], [1], features="mass"), "must be a list"),
        (lambda: knn.evaluate(ROWS, WORDS), r"evaluate\(X, labels=y\)"),
        (lambda: knn.evaluate(ROWS, labels=WORDS, n_neighbors=3), "Here it is ks="),
        (lambda: knn.KNNClassifier().fit(ROWS, POINTS[:, 0]), "use KNNRegressor"),
        (lambda: knn.evaluate(ROWS, labels=POINTS[:, 0]), "80 of the 80 labels.*target="),
        (lambda: knn.KNNClassifier().fit(pl.DataFrame(POINTS), WORDS), "polars frame"),
        (lambda: knn.Preparer().fit(sparse.csr_matrix(POINTS)), "sparse matrix"),
        (lambda: knn.KNNClassifier().fit(sparse.csr_array(POINTS), WORDS), "sparse matrix"),
        (lambda: knn.KNNClassifier().fit(gappy(), WORDS), r"train\[0\]\['mass'\] is missing"),
        (lambda: knn.Preparer().fit(FRAME.astype(str)), "Column 'width' of train"),
        (lambda: knn.Preparer().fit(FRAME.assign(mass=np.inf)), r"\['mass'\] is inf"),
        (lambda: knn.ZScoreScaler().fit(FRAME.astype("category")), r"\['width'\] holds categ"),
    ],
)
def test_habits_from_elsewhere_get_our_way(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_a_few_fractions_are_still_classes():
    labels = [0.5, 1.5] * 40
    assert knn.KNNClassifier(1).fit(ROWS, labels).predict(ROWS) == labels


def both():
    ours = make_pipeline(knn.Preparer(), knn.KNNClassifier())
    return ours, make_pipeline(StandardScaler(), KNeighborsClassifier())


@pytest.mark.parametrize(
    ("labels", "scoring"),
    [
        *((LABELS, name) for name in ["f1", "roc_auc", "average_precision", "neg_brier_score"]),
        *((WORDS, name) for name in ["f1_macro", "roc_auc", "neg_log_loss"]),
        ([i % 3 for i in range(80)], "roc_auc_ovr"),
    ],
)
def test_scorers_work_on_lists(labels, scoring):
    ours, theirs = (
        cross_val_score(model, ROWS, labels, scoring=scoring, error_score="raise")
        for model in both()
    )
    assert np.allclose(ours, theirs)


@pytest.mark.parametrize("method", ["predict", "predict_proba"])
def test_cross_val_predict_works_on_lists(method):
    ours, theirs = (cross_val_predict(model, ROWS, WORDS, method=method) for model in both())
    assert ours.tolist() == theirs.tolist()


@pytest.mark.parametrize("labels", [LABELS, WORDS])
def test_displays_work_on_lists(labels):
    models = [model.fit(ROWS, labels) for model in both()]
    ours, theirs = (metrics.RocCurveDisplay.from_estimator(m, ROWS, labels) for m in models)
    assert ours.roc_auc == theirs.roc_auc
    ours, theirs = (metrics.ConfusionMatrixDisplay.from_estimator(m, ROWS, labels) for m in models)
    assert ours.confusion_matrix.tolist() == theirs.confusion_matrix.tolist()


@pytest.mark.parametrize("method", ["auto", "predict"])
@pytest.mark.parametrize("labels", [LABELS, WORDS, [["a", "b", "c"][i % 3] for i in range(80)]])
def test_decision_boundaries_can_be_drawn_for_a_model_fitted_on_lists(labels, method):
    ours, theirs = (
        DecisionBoundaryDisplay.from_estimator(
            model.fit(ROWS, labels), POINTS, grid_resolution=9, response_method=method
        ).response
        for model in (knn.KNNClassifier(1), KNeighborsClassifier(1))
    )
    assert np.array_equal(ours, theirs)


def test_lists_in_give_lists_out_though_numpy_is_loaded():
    model = knn.KNNClassifier(1).fit([[0], [9]], ["a", "b"])
    for result in [model.predict([[1], [8]]), model.classes_]:
        assert (result == ["a", "b"]) is (["a", "b"] == result) is True  # noqa: SIM300
        assert (result != ["a", "b"]) is (result == ["b", "a"]) is False
        assert repr(result) == "['a', 'b']"
        assert json.dumps(result) == '["a", "b"]'
        assert pickle.loads(pickle.dumps(result))[::-1] == ["b", "a"]
        assert result[np.int64(1)] == "b"


def test_shares_of_lists_compare_as_lists_whatever_the_model_was_fitted_on():
    for labels in [["a", "b"], np.array(["a", "b"])]:
        shares = knn.KNNClassifier(2).fit([[0], [9]], labels).predict_proba([[1]])
        assert (shares == [[0.5, 0.5]]) is True
        assert repr(shares) == "[[0.5, 0.5]]"


def test_an_evaluation_shows_as_a_table():
    result = knn.evaluate([[1], [2], [8], [9]], labels=list("aabb"), ks=[1, 3], folds="loo")
    assert [line.split() for line in repr(result).splitlines()] == [
        ["k", "accuracy", "std.", "error"],
        ["1", "100.0%", "0.0%", "<-", "best"],
        ["3", "0.0%", "0.0%"],
        ["baseline", "50.0%"],
    ]
    assert "<td>100.0%</td><td>0.0%</td><td>&lt;- best</td></tr>" in result._repr_html_()


def test_pictures_take_a_frames_names_and_keep_their_legends_to_themselves():
    figure, (left, right) = plt.subplots(1, 2)
    knn.plot_neighbors(FRAME, SERIES, [0, 0], 3, ax=left)
    knn.plot_regression(FRAME[["width"]], FRAME["mass"], ax=right)
    for ax in (left, right, knn.plot_regions(FRAME, SERIES, [1], scales=["none"])[0][0]):
        assert (ax.get_xlabel(), ax.get_ylabel()) == ("width", "mass")
        assert ax.get_legend() is not None
    assert figure.legends == []


def test_every_name_is_offered_but_loaded_only_when_used(bare_python):
    assert all(getattr(knn, name) for name in knn._HOME_OF)
    assert "KNNClassifier" in dir(knn)
    assert not hasattr(knn, "KNeighborsClassifier")
    script = "import sys; from knn_lesson import accuracy; print(*sys.modules)"
    loaded = bare_python("-c", script).stdout.split()
    assert "knn_lesson.scores" in loaded
    assert not {"knn_lesson.models", "knn_lesson.kernel", "knn_lesson.plots"} & set(loaded)


def test_axes_take_their_names_in_any_form():
    ax = knn.plot_neighbors(ROWS, WORDS, [0, 0], 1, features=FRAME.columns)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("width", "mass")
    ax = knn.plot_regression([[1], [2]], [1, 2], [1], features=["x"])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("x", "target")


def test_prediction_errors_can_be_drawn_from_lists():
    model = knn.KNNRegressor(2).fit([[0], [1]], [1.0, 5.0])
    display = metrics.PredictionErrorDisplay.from_estimator(model, [[0], [1]], [1.0, 5.0])
    assert display.scatter_.get_offsets().tolist() == [[3, -2], [3, 2]]


def test_a_kernel_matrix_in_a_frame_is_read_by_position():
    frame = pd.DataFrame([[1, 2, 0], [2, 12, 0], [0, 0, 9]], index=[2, 1, 0], columns=[2, 1, 0])
    assert knn.kernel_distance(frame, 0, 1) == 3
