"""The kknn command."""

import io
import sys
import time
import warnings
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, redirect_stderr

from knn_lesson.checks import LARGEST
from knn_lesson.cli.running import Parser, guarded
from knn_lesson.cli.saving import check_destination, draft_of
from knn_lesson.fast import all_cores
from knn_lesson.kernel import ClassResult, Kernel, kernel_matrix, kknn, rdb
from knn_lesson.kernel.classify import MOST_SHARERS_KEPT
from knn_lesson.kernel.inputs import BadClass, BadExample
from knn_lesson.kernel.kernels import check_options, space_for_distances
from knn_lesson.kernel.matrix import radial_widths
from knn_lesson.knn import Row
from knn_lesson.support.console import note, progress
from knn_lesson.support.text import counted


def main(words: list[str] | None = None) -> int:
    return guarded("kknn", lambda: _run(_parser().read(sys.argv[1:] if words is None else words)))


def _parser() -> Parser:
    parser = Parser(
        prog="kknn",
        usage="kknn [options] -examples FILE -classes FILE",
        description="Leave-one-out kernel k-nearest neighbours, with a p-value for each class.",
        add_help=False,
    )
    add = parser.add_argument
    add("-h", "-help", "--help", action="help", help="show this help")
    add("-examples", metavar="FILE", required=True, help="RDB file: a name, then features")
    add("-classes", metavar="FILE", required=True, help="RDB file: a name, then 1, -1 or 0")
    add("-K", "-k", type=int, default=1, metavar="N", help="how many neighbours vote (default 1)")
    add("-matrix", action="store_true", help="the examples file is a kernel matrix")
    add("-zeromean", action="store_true", help="subtract each row's mean from it")
    add("-adddiag", type=float, default=0.0, metavar="X", help="add X to each K(x,x)")
    add("-normalize", action="store_true", help="divide K(x,y) by sqrt(K(x,x) K(y,y))")
    add("-constant", type=float, default=1.0, metavar="X", help="add X to K (default 1)")
    add("-coefficient", type=float, default=1.0, metavar="X", help="multiply K by X (default 1)")
    add("-power", type=float, default=1.0, metavar="X", help="raise K to the power X (default 1)")
    add("-radial", action="store_true", help="make K a radial basis function")
    add("-widthfactor", type=float, default=1.0, metavar="X", help="scale its width (default 1)")
    add("-noformatline", action="store_true", help="read and write no format lines")
    add("-verbose", type=int, choices=range(1, 6), default=2, help="how much to say (default 2)")
    add("-predictions", metavar="FILE", help="write every example's prediction for every class")
    add("-kernelout", metavar="FILE", help="write the transformed kernel matrix")
    add("-permutations", type=int, default=9999, metavar="N", help="for p-values (default 9999)")
    add("-seed", type=int, default=0, metavar="N", help="for the permutations (default 0)")
    add("--encoding", default="utf-8", metavar="NAME", help="of the input (default utf-8)")
    return parser


def _run(options: Namespace) -> int:
    kernel = Kernel(*(getattr(options, name) for name in Kernel._fields))
    check_options(kernel)
    used = [options.examples, options.classes]
    for path in filter(None, [options.predictions, options.kernelout]):
        check_destination(path, used)
        used.append(path)

    with redirect_stderr(io.StringIO() if options.verbose == 1 else sys.stderr), all_cores():
        format_line = not options.noformatline
        classes = rdb.read_rdb(options.classes, format_line, options.encoding)
        largest = 1e300 if kernel.matrix else LARGEST
        examples = rdb.read_rdb(options.examples, format_line, options.encoding, largest)
        if kernel.matrix:
            rdb.check_matrix_names(examples)
        rdb.check_same_names(examples, classes)
        try:
            results = _classify_and_save(examples, classes, kernel, options)
        except BadExample as error:
            line, name = examples.lines[error.position], examples.names[error.position]
            raise ValueError(f"{examples.path}, line {line} ({name}): {error.cause}.") from None
        except BadClass as error:
            raise ValueError(f"{classes.path}, line {classes.header_line}: {error}") from None

    rows = [(name, [r.tp, r.fn, r.tn, r.fp, f"{r.p_value:.6g}"]) for name, r in results.items()]
    rdb.write_rdb(sys.stdout, ["class", "TP", "FN", "TN", "FP", "p-value"], rows, format_line)
    return 0


def _classify_and_save(
    examples: rdb.Rdb, class_file: rdb.Rdb, kernel: Kernel, options: Namespace
) -> dict[str, ClassResult]:
    started = time.perf_counter()
    names, classes = examples.names, rdb.classes_in(class_file)
    matrix = kernel_matrix(examples.rows, kernel, classes) if options.kernelout else []
    results = kknn(
        examples.rows,
        classes,
        options.K,
        kernel,
        options.permutations,
        options.seed,
        keep_neighbors=options.verbose == 5,
    )
    remarks = list(_remarks(examples, classes, kernel, results, options))
    if options.kernelout and not _reads_back(matrix, classes, results, options.K):
        cause, cure = "has too few digits to tell some distances apart", "Centre the features"
        if kernel.radial:
            cause, cure = "has underflowed towards 0", "Use a larger -widthfactor"
        remarks.append(
            f"Note: the matrix in {options.kernelout} {cause}, so reading it back with -matrix "
            f"gives other predictions. {cure}."
        )

    with ExitStack() as drafts:  # both files appear, or neither does

        def save(path: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
            with open(drafts.enter_context(draft_of(path)), "w", encoding="utf-8") as file:
                header = ["example", *columns]
                rdb.write_rdb(file, header, zip(names, rows), not options.noformatline)

        if options.predictions:
            save(options.predictions, results, zip(*(r.predictions for r in results.values())))
        if options.kernelout:
            save(options.kernelout, names, progress(matrix, "Writing matrix row"))

    for remark in remarks:
        note(remark)
    if options.verbose >= 4:
        note(f"Computing took {time.perf_counter() - started:.2f} s.")
    return results


def _reads_back(
    matrix: Sequence[Row], classes: dict[str, Row], results: dict[str, ClassResult], k: int
) -> bool:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they have been given once
        try:
            again = kknn(matrix, classes, k, Kernel(matrix=True), permutations=1)
        except BadExample:
            return False
    return all(again[name].predictions == results[name].predictions for name in results)


def _remarks(
    examples: rdb.Rdb,
    classes: dict[str, Row],
    kernel: Kernel,
    results: dict[str, ClassResult],
    options: Namespace,
) -> Iterator[str]:
    """Yield what the chosen level of verbosity has to say."""
    names, level = examples.names, options.verbose
    width = "a kernel matrix" if kernel.matrix else counted(len(examples.columns), "feature")
    tested = counted(len(results), "class column")
    yield f"{counted(len(names), 'example')}, {width}, {tested}, K = {options.K}."
    if kernel.radial:
        yield "-radial keeps distances in the same order, so it cannot change a count or p-value."
    elif kernel.widthfactor != 1:
        yield "-widthfactor does nothing without -radial."
    if kernel.power == 0 or kernel.coefficient == 0:
        yield "This kernel is the same for every pair, so all the examples share the vote."
    if examples.columns == names and not kernel.matrix:
        yield "The columns have the rows' names. If this is a kernel matrix, add -matrix."
    if level < 3:
        return

    yield f"{kernel}, {options.permutations} permutations, seed {options.seed}."
    widths = (
        radial_widths(space_for_distances(examples.rows, kernel), classes) if kernel.radial else {}
    )
    for name, result in results.items():
        positive, negative = result.tp + result.fn, result.tn + result.fp
        unclassified = len(names) - positive - negative
        yield f"{name}: {positive} positive, {negative} negative, {unclassified} unclassified."
        if kernel.radial:
            yield f"{name}: radial width {f'{widths[name]:.10g}' if widths[name] else 'undefined'}."
        if level >= 4:
            outcomes = zip(names, classes[name], result.predictions)
            wrong = [example for example, truth, guess in outcomes if truth * guess < 0]
            yield f"{name}: misclassified: {', '.join(wrong) or 'none'}."
        for example, guess, nearest in zip(names, result.predictions, result.neighbors or []):
            voters = ", ".join(names[j] for j in nearest)
            if len(nearest) > options.K:
                more = len(nearest) == options.K + MOST_SHARERS_KEPT
                voters += f"{', ...' if more else ''} (the farthest tie, and share)"
            yield f"{name}: {example} is {guess:+d}, from {voters}."
