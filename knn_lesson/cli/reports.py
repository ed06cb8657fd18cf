"""What evaluate says about its result: as text, and as figures for --json."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from typing import Any

from knn_lesson.cli.describing import gap_counts
from knn_lesson.dataset import Dataset
from knn_lesson.encoding import categories_of
from knn_lesson.evaluation import Evaluation
from knn_lesson.scores import confusion_matrix, mae, r_squared
from knn_lesson.support.text import aligned, counted, listed, short
from knn_lesson.tables.features import option
from knn_lesson.voting import ROUNDING

SETTINGS = ("scale", "encode", "weights", "distance", "missing", "seed")


def scores_text(result: Evaluation, seed: int) -> str:
    """Give each k's score, the best, and the baseline."""
    title, shown, best = result.metric.title, result.metric.shown, result.best_k
    how = f"{len(result.folds)}-fold cross-validation, seed {seed}"
    if len(result.folds) == len(result.actual):
        how = "Leave-one-out cross-validation"
    parts = [
        f"\n{how}:\n{result}",
        f"\nBest: k = {best}, with {title} {shown(result.scores[best])}.",
        f"Baseline: always answering {short(result.baseline_answer)} has {title} "
        f"{shown(result.baseline)}.",
    ]
    if len(result.scores) > 1:
        parts.append("Scores within a standard error or two of each other may differ only by luck.")
        parts.append("The best of many scores is a little lucky: expect new rows to do no better.")
    return "\n".join(parts)


def test_text(test: Dataset, answers: list[Any], result: Evaluation) -> str:
    """Give the score on the test rows."""
    found, shown = test_figures(test, answers, result), result.metric.shown
    lacking = categories_of(result.metric.needs(result.actual) - set(test.outcomes))
    caution = f"\nNo test row is {listed(lacking)}, so this score misleads." if lacking else ""
    return (
        f"\nTest: k = {result.best_k} has {result.metric.title} {shown(found['score'])} on the "
        f"{counted(len(answers), 'test row')}, where the baseline has "
        f"{shown(found['baseline'])}. The rest is about those rows.{caution}"
    )


def doubts(result: Evaluation) -> Iterator[str]:
    """Say plainly if the best k has learned nothing, or overlooks a class."""
    k, metric = result.best_k, result.metric.name
    gain = (result.scores[k] - result.baseline) * (-1 if metric == "rmse" else 1)
    gain -= ROUNDING * result.baseline
    if gain <= (result.standard_errors[k] or 0):
        why = ": its lead is within its standard error" if gain > 0 else ""
        yield f"The best k does no better than the baseline{why}. Try other --features or --scale."
    if metric != "rmse" and (never := set(result.actual) - set(result.predictions[k])):
        classes = categories_of(never)
        cure = "a smaller -k, or more such rows" if k > 1 else "to find more such rows"
        if metric == "accuracy":
            cure = f"--score balanced, or --score f1 {option('--positive', str(classes[0]))}"
        yield f"The best k never predicts {listed(classes, 5)}. Try {cure}."


def mistakes_text(data: Dataset, predicted: list[Any], result: Evaluation) -> str:
    """Show the confusion matrix, or for a regression the largest errors."""
    actual, k = data.outcomes, result.best_k
    if result.metric.name != "rmse":
        return f"\nConfusion matrix at k = {k}:\n{confusion_matrix(actual, predicted)}"
    worst = sorted(range(len(actual)), key=lambda i: -abs(predicted[i] - actual[i]))[:5]
    table = [[data.row_name(i), actual[i], predicted[i], predicted[i] - actual[i]] for i in worst]
    return (
        f"\nAt k = {k}, MAE is {short(mae(actual, predicted))} and R squared is "
        f"{r_squared(actual, predicted):.3f}. The largest errors:\n"
        + aligned([["row", "actual", "predicted", "error"], *table])
    )


def figures(data: Dataset, result: Evaluation, options: Namespace) -> dict[str, Any]:
    """Return the settings and the results of cross-validation."""
    return {
        "predicted": data.predicted,
        "features": data.features,
        "unused": data.unused,
        **_row_figures(data),
        **{name: getattr(options, name) for name in SETTINGS},
        "folds": len(result.folds),
        "metric": result.metric.name,
        "positive": result.metric.positive,
        "scores": result.scores,
        "standard_errors": result.standard_errors,
        "best_k": result.best_k,
        "baseline": result.baseline,
        **_mistake_figures(result.actual, result.predictions[result.best_k], result),
    }


def test_figures(test: Dataset, answers: list[Any], result: Evaluation) -> dict[str, Any]:
    """Return the results on the test rows."""
    return {
        "k": result.best_k,
        "score": result.metric.of(test.outcomes, answers),
        "baseline": result.metric.of(test.outcomes, [result.baseline_answer] * len(answers)),
        **_row_figures(test),
        **_mistake_figures(test.outcomes, answers, result),
    }


def _row_figures(data: Dataset) -> dict[str, Any]:
    return {
        "rows": len(data.rows),
        "filled": gap_counts(data.rows, data.features),
        "left_out_lines": data.left_out,
        "summary_lines": data.summaries,
    }


def _mistake_figures(actual: list[Any], predicted: list[Any], result: Evaluation) -> dict[str, Any]:
    if result.metric.name == "rmse":
        return {"mae": mae(actual, predicted), "r_squared": r_squared(actual, predicted)}
    confusion: dict[str, dict[str, int]] = {}
    for (truth, guess), count in sorted(
        Counter(zip(map(str, actual), map(str, predicted))).items()
    ):
        confusion.setdefault(truth, {})[guess] = count
    return {"confusion": confusion}
