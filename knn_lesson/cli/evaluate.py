"""knn-lesson evaluate: how well does kNN predict a column, and with which k?"""

from argparse import ArgumentTypeError, Namespace
from typing import Any

from knn_lesson.cli import modelling, reports
from knn_lesson.cli.describing import describe, remarks
from knn_lesson.cli.giveaways import giveaways, warning
from knn_lesson.cli.held_back import read_test_rows, set_aside
from knn_lesson.cli.running import number_list
from knn_lesson.dataset import Dataset
from knn_lesson.encoding import categories_of
from knn_lesson.evaluation import evaluate
from knn_lesson.fast import all_cores
from knn_lesson.metric import SCORES
from knn_lesson.support.console import note
from knn_lesson.support.text import counted, listed
from knn_lesson.tables.cells import meaning

MOST_ROWS = 100_000
SETTINGS = ("folds", "seed", "scale", "encode", "weights", "distance", "score")


def main(words: list[str]) -> int:
    options = _read_options(words)
    if options.plot:
        from knn_lesson import plots
        from knn_lesson.cli import pictures

        pictures.check_picture(options.plot, [options.file, options.test or options.file])

    data, test, description = _load(options)
    settings = {name: getattr(options, name) for name in SETTINGS}
    settings["positive"] = _positive(data, options)
    settings["labels" if options.target is None else "target"] = data.outcomes
    say = note if options.json else print
    say(description)
    with all_cores():
        result = evaluate(data.rows, ks=options.k, **settings)
        result.trial.names = data.features  # for the notes about unseen categories
        answers = list(result.predict(test.rows)) if test else result.predictions[result.best_k]
        if options.plot:
            with pictures.picture_saved_as(options.plot) as ax:
                plots.plot_scores(result, ax=ax)

    lone_scores = giveaways(data) if options.target is None else {}
    if options.json:
        import json

        report = reports.figures(data, result, options) | {"giveaways": list(lone_scores)}
        if test:
            report["test"] = reports.test_figures(test, answers, result)
        print(json.dumps(report, indent=2))
    else:
        print(reports.scores_text(result, options.seed))
        if test:
            print(reports.test_text(test, answers, result))
        print(reports.mistakes_text(test or data, answers, result))
    if doubts := list(reports.doubts(result)):
        say("\n".join(["", *doubts]))
    if lone_scores:
        say(warning(lone_scores, data))
    return 0


def _read_options(words: list[str]) -> Namespace:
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
    return parser.read(words)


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
