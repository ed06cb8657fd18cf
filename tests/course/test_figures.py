"""What the lessons print, worked out again with NumPy and scikit-learn."""

import functools
import random
import re
import runpy

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import sem
from sklearn import metrics
from sklearn.datasets import load_digits
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import StandardScaler

from knn_lesson import k_fold, stratified_k_fold, train_test_split
from knn_lesson.bundled import bundled

FOODS, IRIS, PENGUINS, WINE = (
    pd.read_csv(bundled(f"data/{name}.csv")) for name in ["foods", "iris", "penguins", "wine"]
)
MEASURED = PENGUINS.dropna(subset="body_mass_g")
TASTES = FOODS[["sweetness", "crunchiness", "saltiness"]].to_numpy()


def says(output, *lines):
    for line in lines:
        assert " ".join(line.split()) in " ".join(output.split())


def votes(train, test, k, scale=True, metric="euclidean", weights="uniform"):
    """Return each training row's share of the say on each test row. Tied rows share."""
    if scale is not False:
        scaler = StandardScaler().fit(train if scale is True else scale)
        train, test = scaler.transform(train), scaler.transform(test)
    distances = cdist(test, train, metric)
    last = np.sort(distances)[:, [k - 1]]
    tied = np.isclose(distances, last, rtol=1e-9, atol=0)
    nearer = (distances < last) & ~tied
    say = nearer + tied * ((k - nearer.sum(1)) / tied.sum(1))[:, None]
    if weights == "distance":
        say = say / distances
    return say / say.sum(1, keepdims=True), distances


def predict(train, y, test, k, **settings):
    y = np.array(y)
    say, distances = votes(train, test, k, **settings)
    if y.dtype.kind == "f":
        return say @ y
    classes = np.unique(y)
    shares = np.array([say[:, y == c].sum(1) for c in classes]).round(9)
    nearest = np.array([distances[:, y == c].min(1) for c in classes]).round(9)
    return classes[np.where(shares == shares.max(0), nearest, np.inf).argmin(0)]


def score(train, y, test, truth, k, **settings):
    return metrics.accuracy_score(truth, predict(train, y, test, k, **settings))


def held_out(rows, y, k, folds=None, **settings):
    rows, y = np.array(rows), np.array(list(y))
    predicted = y.copy()
    for fold in folds or stratified_k_fold(y.tolist()):
        others = np.delete(rows, fold, 0), np.delete(y, fold)
        predicted[fold] = predict(*others, rows[fold], k, **settings)
    return predicted


def cv(rows, y, k, **settings):
    return metrics.accuracy_score(list(y), held_out(rows, y, k, **settings))


def standard_error(y, predicted, metric):
    return sem([metric(y[fold], predicted[fold]) for fold in stratified_k_fold(y.tolist())])


def in_row_order(rows, query, k):
    return np.argsort(cdist([query], rows)[0], kind="stable")[:k]


def test_lesson_1(lesson):
    distances, nearest = cdist([[3, 1, 2]], TASTES)[0], in_row_order(TASTES, [3, 1, 2], 4)
    says(
        lesson(1).output,
        f"the apple is {distances[0]:.2f} away",
        " ".join(f"{distances[i]:.2f} {FOODS.ingredient[i]} ({FOODS.type[i]})" for i in nearest),
        "{'protein': 3, 'fruit': 1} elects protein.",
        f"the rows at {nearest.tolist()} elect protein.",
    )


def test_lesson_2(lesson):
    birds = MEASURED.drop_duplicates("flipper_length_mm")
    rows, masses = birds[["flipper_length_mm"]], birds.body_mass_g.to_numpy()
    output = lesson(2).output
    says(output, "7.40 fish 7.10 shrimp 3.20 cheese 2.10 orange Their average is 4.95.")
    says(output, f"from {len(birds)} penguins, whose average is {masses.mean():.0f}")
    for x in [180, 200, 221, 222]:
        means = [f"k = {k}: {masses[in_row_order(rows, [x], k)].mean():.0f}" for k in [1, 9, 55]]
        says(output, f"flipper {x} mm {' '.join(means)}")


def test_lesson_3(lesson):
    output = lesson(3).output
    shares = FOODS.type.map(FOODS.type.value_counts(normalize=True)).to_numpy()
    for stretch in [1, 10, 100]:
        rows = np.c_[TASTES, shares * stretch]
        nearest = FOODS.iloc[in_row_order(rows, [3, 1, 2, 7 / 18 * stretch], 4)]
        names = ", ".join(nearest.ingredient)
        says(output, f"share x {stretch} price {nearest.cost.mean():.2f} from {names}")
    says(output, "7 of 18 = 0.389", "0 of 18 = 0.000", "fruit 0.5 vegetable 0.25 protein 0.25")


def test_lesson_4(lesson):
    rows = MEASURED[["bill_length_mm", "body_mass_g"]].to_numpy()
    train, test, y, truth = train_test_split(rows, MEASURED.species.to_numpy(str))
    mean, sd = train[:, 1].mean(), train[:, 1].std(ddof=1)
    leaked = np.r_[train, test[1:], test[:1] * [1, 1000]]
    says(
        lesson(4).output,
        f"Mass makes up {50**2 / (50**2 + 0.4**2):.3%}",
        f"not scaled: {score(train, y, test, truth, 5, scale=False):.1%}",
        f"a mean of {mean:.1f} and an sd of {sd:.1f}",
        f"a z-score of {(train[0, 1] - mean) / sd:.2f}",
        f"with z-scores: {score(train, y, test, truth, 5):.1%}",
        f"rows only {score(train, y, test[1:], truth[1:], 5):.1%}",
        f"a leak {score(train, y, test[1:], truth[1:], 5, scale=leaked):.1%}",
    )


def test_lesson_5(lesson):
    rows = WINE[["alcohol", "malic_acid"]].to_numpy()
    train, test, y, truth = train_test_split(rows, WINE.cultivar.to_numpy(str), stratify=True)
    scores = {k: cv(train, y, k) for k in [1, 3, 5, 9, 15, 25, 45, 120]}
    errors = {k: standard_error(y, held_out(train, y, k), metrics.accuracy_score) for k in scores}
    best = max(scores, key=scores.get)
    assert all(scores[best] - scores[k] < errors[k] for k in [5, 9, 15, 25, 45])
    assert "C" not in predict(train, y, np.mgrid[11:15:0.1, 0.5:6:0.1].reshape(2, -1).T, 120)
    says(
        lesson(5).output,
        *(
            f"{k} {score(train, y, train, y, k):.1%} {scores[k]:.1%} +/- {errors[k]:.1%}"
            for k in scores
        ),
        f"k = {best} scores {score(train, y, test, truth, best):.1%}",
        f"Always answering B scores {np.mean(truth == 'B'):.1%}",
        "One wine is worth 2.3 points",
    )


def test_lesson_6(lesson):
    generator, ran = random.Random(0), lesson(6)

    def noise(rows, columns):
        return np.reshape([generator.random() for _ in range(rows * columns)], (rows, columns))

    for extra in [0, 4, 20, 100]:
        rows = np.c_[IRIS.iloc[:, :4], noise(150, extra)]
        says(ran.output, f"{extra} more columns: {cv(rows, IRIS.species, 5):.1%}")
    for columns in [2, 10, 100]:
        distances = cdist(noise(300, columns), noise(1, columns))
        says(
            ran.output, f"{columns} columns: the nearest is {distances.min() / distances.max():.0%}"
        )
    counts = [int(count) for count in re.findall(r"rows of +\d+ columns: (\d+)", ran.output)]
    assert 5 <= min(counts) <= max(counts[:3]) < 100 < counts[3] < counts[4] == 2000


def test_the_code_to_paste_from_lesson_6_scores_about_the_same(lesson, capsys):
    ran = lesson(6)
    exec(re.search(r"from sklearn.*?\n\n", ran.output, re.DOTALL)[0], {"iris": ran.iris})
    theirs = float(re.search(r"[\d.]+(?=%)", capsys.readouterr().out)[0])
    assert theirs == pytest.approx(float(re.search(r"[\d.]+(?=%)", ran.output)[0]), abs=1.5)


def test_lesson_7(lesson, bare_python):
    output, flowers = lesson(7).output, IRIS.iloc[:, :4].to_numpy()
    x, y = flowers[:2]
    cosine = cdist([x], [x + 1], "cosine")[0, 0]
    says(
        output,
        f"K(x,x) = {x @ x:.2f}, K(x,y) = {x @ y:.2f} and K(y,y) = {y @ y:.2f}",
        f"from the kernel: {np.linalg.norm(x - y):.4f}",
        f"from the features: {np.linalg.norm(x - y):.4f}",
        "add up to 0. Without the last, to -1. The shrinking vote gives -1",
        f"-normalize doubled 0.000 -normalize plus 1 cm {2 * cosine:.3f}",
        f"-zeromean doubled {4 * x.var():.3f} -zeromean plus 1 cm 0.000",
    )

    def neighbours(rows):
        distances = cdist(rows, rows) + np.diag([np.inf] * 150)
        distances[:, 24::25] = np.inf  # the unclassified
        return distances <= np.sort(distances)[:, [2]] * (1 + 1e-9)

    padded = np.c_[flowers, np.ones(150)]
    spaces = dict.fromkeys(["-constant 10", "-coefficient 3", "-adddiag 5", "-radial"], flowers) | {
        "-power 2": np.array([np.outer(row, row).ravel() for row in padded]),
        "-zeromean": flowers - flowers.mean(1, keepdims=True),
        "-normalize": flowers / np.linalg.norm(flowers, axis=1, keepdims=True),
    }
    for option, rows in spaces.items():
        says(output, f"{option} {(neighbours(rows) != neighbours(flowers)).any(1).sum()} ")

    command = re.search(r"^kknn (.*)", output, re.MULTILINE)[1].split()
    table = bare_python("-m", "knn_lesson.kernel", *command).stdout.splitlines()[2:]
    assert len(table) == 3
    says(output, *table)


def test_lesson_8(lesson):
    output = lesson(8).output
    rows = MEASURED[["flipper_length_mm", "body_mass_g"]].to_numpy()
    labels = np.where(MEASURED.species == "Chinstrap", "Chinstrap", "other")
    train, test, y, truth = train_test_split(rows, labels, 0.5, stratify=True)
    tn, fp, fn, tp = metrics.confusion_matrix(
        y != "other", held_out(train, y, 45) != "other"
    ).ravel()
    says(output, f"k = 45: {(tp + tn) / 171:.1%}", f"'other': {(tn + fp) / 171:.1%}")
    says(output, f"Chinstrap {tp} {fn} {tp / (tp + fn):.1%} other {fp} {tn} {tn / (tn + fp):.1%}")
    says(output, f"precision {tp / (tp + fp):.1%} {tn / (tn + fn):.1%}")

    f1, f1s = functools.partial(metrics.f1_score, pos_label="Chinstrap"), {}
    for k in [1, 3, 5, 9, 15, 25, 45]:
        guesses = held_out(train, y, k)
        f1s[k], error = f1(y, guesses), standard_error(y, guesses, f1)
        says(output, f"{k} {np.mean(y == guesses):.1%} {f1s[k]:.1%} +/- {error:.1%}")
    k = max(f1s, key=f1s.get)
    says(output, f"chooses k = {k}.", f"its F1 is {f1(truth, predict(train, y, test, k)):.1%}")
    says(output, f"'Chinstrap' has an F1 of {f1(y, ['Chinstrap'] * 171):.1%}")

    share, positive = votes(train, test, 15)[0] @ (y == "Chinstrap"), truth == "Chinstrap"
    for threshold in [0.5, 0.3, 0.1]:
        said = share >= threshold
        scores = metrics.recall_score(positive, said), metrics.precision_score(positive, said)
        says(output, f"{threshold} {scores[0]:.1%} {scores[1]:.1%}")

    flippers, masses = rows[:, :1], rows[:, 1]
    errors = held_out(flippers, masses, 15, [[i] for i in range(342)]) - masses
    true_mass = masses[abs(flippers[:, 0] - 220) <= 2].mean()
    says(
        output,
        "[12, 8, 12, 8]: MAE 2.0, RMSE 2.0 [10, 10, 10, 18]: MAE 2.0, RMSE 4.0",
        f"others predict {masses[1:][in_row_order(flippers[1:], flippers[0], 15)].mean():.0f} g",
        f"MAE {abs(errors).mean():.0f} g, RMSE {np.sqrt(np.mean(errors**2)):.0f} g",
        f"the mean: RMSE {masses.std():.0f} g",
        f"weigh {true_mass:.0f} g on average",
    )
    generator = random.Random(0)
    for k in [1, 5, 30]:
        catches = [generator.sample(range(342), 40) for _ in range(100)]
        guesses = np.array([masses[i][in_row_order(flippers[i], [220], k)].mean() for i in catches])
        says(
            output, f"bias {guesses.mean() - true_mass:.0f} g, scatter {guesses.std(ddof=1):.0f} g"
        )

    coins, best, new = ["heads", "tails"] * 20, [], []
    for _ in range(10):
        old_rows, new_rows = np.reshape([generator.random() for _ in range(160)], (2, 40, 2))
        scores = [cv(old_rows, coins, k, scale=False) for k in range(1, 26)]
        best.append(max(scores))
        new.append(score(old_rows, coins, new_rows, coins, np.argmax(scores) + 1, scale=False))
    printed = [float(figure) for figure in re.findall(r"([\d.]+)% (?:in the|on new)", output)]
    assert printed == pytest.approx([100 * np.mean(best), 100 * np.mean(new)], abs=0.051)


def test_lesson_9(lesson):
    output = lesson(9).output
    tied = MEASURED.species[MEASURED.flipper_length_mm == 195]
    says(
        output,
        f"{len(tied)} penguins have a flipper of 195",
        f"says {tied[:5].mode()[0]} and upside down {tied[-5:].mode()[0]}",
        f"Vote: Adelie {5 * (tied == 'Adelie').mean():.3f}",
        "Prediction: Adelie Upside down: Adelie",
        "red 1, blue 0.45 Prediction: red",
        "[3, 3]: Euclidean 4.24, Manhattan 6.00",
        "Of 344 penguins, 342 have",
    )
    for distance, metric in [("euclidean", "euclidean"), ("manhattan", "cityblock")]:
        for weights in ["uniform", "distance"]:
            settings = {"metric": metric, "weights": weights}
            small, large = (cv(WINE.iloc[:, :13], WINE.cultivar, k, **settings) for k in [5, 101])
            says(output, f"{distance} {weights} {small:.1%} {large:.1%}")

    rows, masses = MEASURED.iloc[:, 2:5].to_numpy(), MEASURED.body_mass_g.to_numpy()
    errors = held_out(rows, masses, 5, k_fold(342)) - masses
    flippers, species = rows[:, 2:], MEASURED.species.tolist()
    tagged = np.c_[flippers, 1:343]
    says(
        output,
        f"really weighs {masses[200]:.0f} g",
        f"fill in {np.delete(masses, 200).mean():.0f} g",
        f"its neighbours {held_out(rows, masses, 5, [[200]])[200]:.0f} g",
        f"the mean {masses.std():.0f} g, neighbours {np.sqrt(np.mean(errors**2)):.0f} g",
        f"from the flipper {cv(flippers, species, 5):.1%}",
        f"and tag {cv(tagged, species, 5):.1%}",
        f"next year's tags {score(tagged, species, np.c_[flippers, 343:685], species, 5):.1%}",
    )


def test_lesson_10_digits(lesson):
    ran, digits = lesson(10), load_digits()
    assert ran.digits.rows == digits.data[::4].tolist()
    assert ran.digits.outcomes == digits.target[::4].tolist()
    train, test, y, truth = train_test_split(digits.data[::4], digits.target[::4])
    predicted = predict(train, y, test, 3, scale=False)
    says(ran.output, f"this is a {truth[0]} ", " ".join(str(int(ink) or ".") for ink in test[0]))
    says(ran.output, f"on {len(test)} test digits: {np.mean(predicted == truth):.1%}")
    assert ran.grid(ran.test[0]) == test[0].reshape(8, 8).tolist()
    for i in [np.argmax(predicted == truth), np.argmax(predicted != truth)]:
        labels = y[in_row_order(train, test[i], 3)].tolist()
        says(ran.output, f"is {truth[i]}. Its neighbours {labels} elect {predicted[i]}.")


def test_lesson_10_words(lesson):
    ran, table = lesson(10), pd.read_csv(bundled("data/sentences.csv"))
    counter = CountVectorizer(token_pattern="[a-z]+", stop_words=ran.stop_words)
    rows = counter.fit_transform(table.sentence).toarray()
    lengths, each_alone = rows.sum(1), [[i] for i in range(60)]
    says(
        ran.output,
        f"60 sentences make a table of {rows.shape[1]} columns",
        "rain' 2.00 0.00 'goal' 1.41 1.00",
        f"The average sentence has {lengths.mean():.1f} words",
    )
    for metric in ["euclidean", "cosine"]:
        right = cv(rows, table.topic, 3, folds=each_alone, scale=False, metric=metric)
        nearest = np.argsort(cdist(rows, rows, metric).round(9), kind="stable")[:, 1:4]
        says(ran.output, f"{metric} {right:.1%} {lengths[nearest].mean():.1f}")


def test_the_model_answer(capsys, monkeypatch, pytestconfig):
    monkeypatch.chdir(pytestconfig.rootpath)
    runpy.run_path("docs/model_answer.py", run_name="__main__")
    output = capsys.readouterr().out
    known, unknown = MEASURED.dropna(), MEASURED[MEASURED.sex.isna()]
    rows, queries = known.iloc[:, 2:6].to_numpy(), unknown.iloc[:, 2:6].to_numpy()
    train, test, y, truth = train_test_split(rows, known.sex.to_numpy(str), stratify=True)
    for name, scale in [("not scaled", False), ("z-scores", True)]:
        scores = {k: cv(train, y, k, scale=scale) for k in range(1, 26, 2)}
        k = max(scores, key=scores.get)
        error = standard_error(y, held_out(train, y, k, scale=scale), metrics.accuracy_score)
        says(output, f"{name}: k = {k} scores {scores[k]:.1%} +/- {error:.1%}")
    says(output, f"test accuracy: {score(train, y, test, truth, k):.1%}")
    for index, sex in zip(unknown.index, predict(train, y, queries, k)):
        says(output, f"line {index + 2}: {sex},")
