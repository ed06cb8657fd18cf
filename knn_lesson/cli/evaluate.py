"""knn-lesson evaluate: how well does kNN predict a column, and with which k?"""

from argparse import ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterator
from typing import Any

from knn_lesson.cli import modelling
from knn_lesson.cli.describing import describe, gap_counts, remarks
from knn_lesson.cli.giveaways import giveaways, warning
from knn_lesson.cli.held_back import read_test_rows, set_aside
from knn_lesson.cli.running import number_list
from knn_lesson.dataset import Dataset
from knn_lesson.encoding import categories_of
from knn_lesson.evaluation import Evaluation, evaluate
from knn_lesson.fast import all_cores
from knn_lesson.metric import SCORES
from knn_lesson.scores import confusion_matrix, mae, r_squared
from knn_lesson.support.console import note
from knn_lesson.support.text import aligned, counted, listed, short
from knn_lesson.tables.cells import meaning
from knn_lesson.tables.features import option
from knn_lesson.voting import ROUNDING

MOST_ROWS = 100_000
SETTINGS = ("scale", "encode", "weights", "distance")


def main(words: list[str]) -> int:
    parser = modelling.model_parser("evaluate", "Score each k on rows that are held out in turn.")
    add = parser.add_argument
    add("-k", type=number_list, metavar="RANGE", help="as in 5, 1,3,5 or 1-25 (the default)")
    add("--folds", type=_fold_count, metavar="N|loo", help="loo leaves one out (default 10)")
    add("--seed", type=int, default=0, metavar="N", help="for folds and splits (default 0)")
    add("--score", choices=SCORES, help="chooses a classifier's k (default accuracy)")
    add("--positive", metavar="LABEL", help="the label to find, for --score f1")
    tested = parser.add_mutually_exclusive_group().add_argument
    tested("--test", metavar="FILE", help="score the best k once, on these rows")
    tested("--test-share", type=_share, metavar="X", help="or on this share of FILE, such as 0.25")
    add("--json", action="store_true", help="print the results as JSON")
    options = parser.read(words)
    if options.plot:
        from knn_lesson import plots
        from knn_lesson.cli import pictures

        pictures.check_picture(options.plot, [options.file, options.test or options.file])

    data, test, description = _load(options)
    positive = _positive(data, options)
    say = note if options.json else print
    say(description)
    settings = {name: getattr(options, name) for name in SETTINGS}
    outcomes: dict[str, Any] = {"labels" if options.target is None else "target": data.outcomes}
    outcomes |= {"score": options.score, "positive": positive}
    with all_cores():
        result = evaluate(
            data.rows, ks=options.k, folds=options.folds, seed=options.seed, **outcomes, **settings
        )
        result.trial.names = data.features  # for the notes about unseen categories
        answers = list(result.predict(test.rows)) if test else []
        if options.plot:
            with pictures.picture_saved_as(options.plot) as ax:
                plots.plot_scores(result, ax=ax)

    lone_scores = giveaways(data) if options.target is None else {}
    if options.json:
        import json

        report = _figures(data, result, {**settings, "missing": options.missing}, options.seed)
        report["giveaways"] = list(lone_scores)
        if test:
            report["test"] = _test_figures(test, answers, result)
        print(json.dumps(report, indent=2))
    else:
        print(_scores(result, options.seed))
        if test:
            print(_test_score(test, answers, result))
        print(_mistakes(test or data, answers or result.predictions[result.best_k], result))
    if doubts := list(_doubts(result)):
        say("\n".join(["", *doubts]))
    if lone_scores:
        say(warning(lone_scores, data))
    return 0


def _load(options: Namespace) -> tuple[Dataset, Dataset | None, str]:
    """Return the training rows, any test rows, and what there is to say about both."""
    table, data = modelling.load(options, MOST_ROWS)
    if options.test_share:
        data, test = set_aside(data, options)
        source = f"set aside at random, seed {options.seed}"
        said = remarks(None, test, data)
    elif options.test is not None:
        test_table, test = read_test_rows(table, data, options, MOST_ROWS)
        source = f"of {options.test}"
        said = remarks(test_table, test, data)
    else:
        return data, None, describe(table, data, options)
    lines = [
        describe(table, data, options),
        f"Testing on {counted(len(test.rows), 'row')} {source}.",
    ]
    return data, test, "\n".join([*lines, *(f"  {remark}" for remark in said)])


def _positive(data: Dataset, options: Namespace) -> Any:
    """Return the label that --positive names, however it was typed."""
    if (options.score or options.positive) and options.target is not None:
        raise ValueError("A --target is scored by its RMSE. Leave out --score and --positive.")
    if options.score != "f1":
        if options.positive is not None:
            raise ValueError("--positive goes only with --score f1.")
        return None
    classes = categories_of(data.outcomes)
    alike = [x for x in classes if meaning(str(x), ".") == meaning(options.positive or "", ".")]
    alike = [x for x in alike if x == options.positive] or alike
    if len(alike) != 1:
        raise ValueError(f"--score f1 needs --positive, with the label to find: {listed(classes)}.")
    return alike[0]


def _share(text: str) -> float:
    try:
        share = float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        share = 0
    if not 0 < share < 1:
        raise ArgumentTypeError(f"give a share between 0 and 1, such as 0.25, not {text!r}")
    return share


def _fold_count(text: str) -> int | str:
    if text.lower() == "loo":
        return "loo"
    if not text.isdecimal():
        raise ArgumentTypeError(f"give a number of folds or loo, not {text!r}")
    return int(text)


def _scores(result: Evaluation, seed: int) -> str:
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


def _test_score(test: Dataset, answers: list[Any], result: Evaluation) -> str:
    figures, shown = _test_figures(test, answers, result), result.metric.shown
    return (
        f"\nTest: k = {result.best_k} has {result.metric.title} {shown(figures['score'])} on the "
        f"{counted(len(answers), 'test row')}, where the baseline has "
        f"{shown(figures['baseline'])}. The rest is about those rows."
    )


def _doubts(result: Evaluation) -> Iterator[str]:
    """Say plainly if the best k has learned nothing, or overlooks a class."""
    k, metric = result.best_k, result.metric.name
    gain = (result.scores[k] - result.baseline) * (-1 if metric == "rmse" else 1)
    gain -= ROUNDING * result.baseline
    if gain <= (result.standard_errors[k] or 0):
        but = ", but for less than its standard error" if gain > 0 else ""
        yield f"The best k does no better than the baseline{but}. Try other --features or --scale."
    if metric != "rmse" and (never := set(result.actual) - set(result.predictions[k])):
        classes = categories_of(never)
        cure = "a smaller -k, or find more rows of that kind"
        if metric == "accuracy":
            cure = f"--score balanced, or --score f1 {option('--positive', str(classes[0]))}"
        yield f"The best k never predicts {listed(classes, 5)}. Try {cure}."


def _mistakes(data: Dataset, predicted: list[Any], result: Evaluation) -> str:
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


def _figures(
    data: Dataset, result: Evaluation, settings: dict[str, str], seed: int
) -> dict[str, Any]:
    return {
        "predicted": data.predicted,
        "features": data.features,
        "unused": data.unused,
        **_row_figures(data),
        **settings,
        "folds": len(result.folds),
        "seed": seed,
        "metric": result.metric.name,
        "positive": result.metric.positive,
        "scores": result.scores,
        "standard_errors": result.standard_errors,
        "best_k": result.best_k,
        "baseline": result.baseline,
        **_mistake_figures(result.actual, result.predictions[result.best_k], result),
    }


def _test_figures(test: Dataset, answers: list[Any], result: Evaluation) -> dict[str, Any]:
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
