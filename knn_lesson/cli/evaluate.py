"""knn-lesson evaluate: how well does kNN predict a column, and with which k?"""

from argparse import ArgumentTypeError
from collections import Counter
from typing import Any

from knn_lesson.cli.modelling import describe, load, model_parser
from knn_lesson.cli.running import number_list
from knn_lesson.console import note
from knn_lesson.dataset import Dataset
from knn_lesson.evaluation import Evaluation, evaluate
from knn_lesson.fast import all_cores
from knn_lesson.scores import confusion_matrix, mae, r_squared
from knn_lesson.text import aligned, short

MOST_ROWS = 100_000
SETTINGS = ("scale", "encode", "weights", "distance")


def main(words: list[str]) -> int:
    parser = model_parser("evaluate", "Score each k on rows that are held out in turn.")
    add = parser.add_argument
    add("-k", type=number_list, metavar="RANGE", help="as in 5, 1,3,5 or 1-25 (the default)")
    add("--folds", type=_fold_count, metavar="N|loo", help="loo leaves one out (default 10)")
    add("--seed", type=int, default=0, metavar="N", help="for dealing the folds (default 0)")
    add("--json", action="store_true", help="print the results as JSON")
    options = parser.read(words)
    if options.plot:
        from knn_lesson import plots
        from knn_lesson.cli import pictures

        pictures.check_picture(options.plot, [options.file])

    data = load(options, MOST_ROWS)
    (note if options.json else print)(describe(data, options))
    settings = {name: getattr(options, name) for name in SETTINGS}
    outcomes: dict[str, Any] = {"labels" if options.target is None else "target": data.outcomes}
    with all_cores():
        result = evaluate(
            data.rows, ks=options.k, folds=options.folds, seed=options.seed, **outcomes, **settings
        )
        if options.plot:
            with pictures.picture_saved_as(options.plot) as ax:
                plots.plot_scores(result, ax=ax)
    if options.json:
        print(_as_json(data, result, settings, options.seed))
    else:
        print(_report(data, result, options.seed))
    return 0


def _fold_count(text: str) -> int | str:
    if text.lower() == "loo":
        return "loo"
    if not text.isdecimal():
        raise ArgumentTypeError(f"give a number of folds or loo, not {text!r}")
    return int(text)


def _report(data: Dataset, result: Evaluation, seed: int) -> str:
    metric = "RMSE" if result.regression else "accuracy"
    shown = short if result.regression else "{:.1%}".format
    how = f"{len(result.folds)}-fold cross-validation, seed {seed}"
    if len(result.folds) == len(result.actual):
        how = "Leave-one-out cross-validation"
    best = result.best_k
    table = [
        [k, shown(score), "<- best" if k == best else ""] for k, score in result.scores.items()
    ]
    parts = [
        f"\n{how}:",
        aligned([["k", metric, ""], *table]),
        f"\nBest: k = {best}, with {metric} {shown(result.scores[best])}.",
        f"Baseline: always answering {short(result.baseline_answer)} has {metric} "
        f"{shown(result.baseline)}.",
    ]
    if len(result.scores) > 1:
        parts.append("The best of many scores is a little lucky: expect new rows to do no better.")
    parts.append(_errors(data, result) if result.regression else _confusions(result))
    return "\n".join(parts)


def _errors(data: Dataset, result: Evaluation) -> str:
    actual, predicted = result.actual, result.predictions[result.best_k]
    worst = sorted(range(len(actual)), key=lambda i: -abs(predicted[i] - actual[i]))[:5]
    table = [[data.row_name(i), actual[i], predicted[i], predicted[i] - actual[i]] for i in worst]
    return (
        f"\nAt k = {result.best_k}, MAE is {short(mae(actual, predicted))} and R squared is "
        f"{r_squared(actual, predicted):.3f}. The largest errors:\n"
        + aligned([["row", "actual", "predicted", "error"], *table])
    )


def _confusions(result: Evaluation) -> str:
    matrix = confusion_matrix(result.actual, result.predictions[result.best_k])
    return f"\nConfusion matrix at k = {result.best_k}:\n{matrix}"


def _as_json(data: Dataset, result: Evaluation, settings: dict[str, str], seed: int) -> str:
    import json

    actual, predicted = result.actual, result.predictions[result.best_k]
    report: dict[str, Any] = {
        "predicted": data.predicted,
        "features": data.features,
        "unused": data.unused,
        "rows": len(actual),
        "left_out_lines": data.left_out,
        "summary_lines": data.summaries,
        **settings,
        "folds": len(result.folds),
        "seed": seed,
        "metric": "rmse" if result.regression else "accuracy",
        "scores": result.scores,
        "best_k": result.best_k,
        "baseline": result.baseline,
    }
    if result.regression:
        report.update(mae=mae(actual, predicted), r_squared=r_squared(actual, predicted))
    else:
        confusion: dict[str, dict[str, int]] = {}
        for (truth, guess), count in sorted(Counter(zip(actual, predicted)).items()):
            confusion.setdefault(truth, {})[guess] = count
        report["confusion"] = confusion
    return json.dumps(report, indent=2)
