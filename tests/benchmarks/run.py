"""Time knn_lesson beside R and scikit-learn, and check that their answers agree."""

import argparse
import json
import shutil
import subprocess
import sys
from importlib.util import find_spec
from multiprocessing import Process
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent))

import inputs  # noqa: E402
from timing import side_by_side  # noqa: E402

PYTHON = sys.executable
ONE_CALL = """
import statistics, timeit
from knn_lesson import knn_classification
from knn_lesson.tables import read_table
iris = read_table("iris.csv")
rows, labels = iris.rows(iris.names[:4]), iris.column("y")
classify = lambda: knn_classification(rows, labels, [6, 3, 5, 1.7], 5)
print(statistics.median(timeit.repeat(classify, number=1, repeat=999)), classify())
"""
ESTIMATOR = """
from knn_lesson.models import KNNClassifier
from knn_lesson.tables import read_table
train, queries, names = read_table("large.csv"), read_table("queries.csv"), ["x0", "x1", "x2"]
KNNClassifier().fit(train.rows(names), train.column("y")).predict(queries.rows(names))
"""
WORDS = """
import pickle
from knn_lesson import KNNClassifier, accuracy
(train, labels), (queries, actual) = pickle.load(open("words.pickle", "rb"))
print(accuracy(actual, KNNClassifier(5, distance="cosine").fit(train, labels).predict(queries)))
"""


def ours(words):
    return [PYTHON, "-m", "knn_lesson", *words.split()]


def kknn(classes="one.rdb", options="", examples="genes.rdb"):
    words = f"-noformatline -examples {examples} -classes {classes} {options}"
    return [PYTHON, "-m", "knn_lesson.kernel", *words.split()]


def has_r():
    probe = ["Rscript", "-e", "library(class); library(FNN)"]
    return shutil.which("Rscript") and subprocess.run(probe, capture_output=True).returncode == 0


def numbers(text):
    return [float(word) for word in text.split()]


def same_lines(our_output, theirs):
    return set(theirs.splitlines()) <= set(our_output.splitlines())


def same_class(our_output, theirs):
    return our_output.split()[1] == theirs.split()[1]


def same_scores(our_output, theirs):
    # The peers let row order settle equal distances, which can change a row or two.
    pairs = zip(json.loads(our_output)["scores"].values(), numbers(theirs), strict=True)
    return all(abs(a - b) < 0.01 for a, b in pairs)


def same_accuracy(our_output, theirs):
    return abs(float(our_output) - float(theirs)) < 0.01


def same_predictions(our_output, theirs):
    return [float(line.split(",")[-1]) for line in our_output.split()[1:]] == numbers(theirs)


def same_counts(our_output, theirs):
    counts = [float(n) for line in our_output.splitlines()[1:] for n in line.split("\t")[1:5]]
    # knn.cv takes distances within 0.01% as tied, and settles such ties at random.
    return all(abs(a - b) <= 2 for a, b in zip(counts, numbers(theirs), strict=True))


def contests(r_lesson, tables):
    """Yield a title, our command, the peers' arguments, and how to compare the answers."""
    foods = HERE.parent.parent / "data/foods.csv"
    yield "`run 1 2 3`", ours("run 1 2 3"), {"R": ["lessons", foods]}, same_lines
    once = {"R": r_lesson and ["once", r_lesson]}
    yield "One `knn_classification` on iris, in process", [PYTHON, "-c", ONE_CALL], once, same_class

    def both(words):
        return {"R": words.split(), "scikit-learn": words.split()}

    for name in ["iris", "cancer", "digits", *(inputs.COURSE_TABLES if tables else [])]:
        command = ours(f"evaluate {name}.csv --label y -k 1-25 --json")
        yield (
            f"`evaluate`, {name}",
            command,
            both(f"evaluate {name}.csv {name}-folds.csv"),
            same_scores,
        )
    command = ours("predict large.csv --label y --queries queries.csv")
    yield (
        "`predict`, 100,000 by 3",
        command,
        both("predict large.csv queries.csv"),
        same_predictions,
    )
    peers = {"scikit-learn": ["cosine", "words.pickle"]}
    yield "Cosine, 4,169 by 1,454 word counts", [PYTHON, "-c", WORDS], peers, same_accuracy
    for name, title in [("one", "1 class"), ("hundred", "100 classes")]:
        yield (
            f"`kknn`, {title}",
            kknn(f"{name}.rdb"),
            both(f"kknn genes.rdb {name}.rdb"),
            same_counts,
        )


def variations():
    """Yield a title and a command for the work that has no peer."""
    kernels = "-K 5, -zeromean, -adddiag 5 -normalize, -power 3, -constant 200 -power 0.5"
    for options in ["-K 1", *kernels.split(", "), "-radial -verbose 3", "-kernelout matrix.rdb"]:
        yield f"`kknn {options}`", kknn(options=options)
    yield "`kknn -matrix`", kknn(options="-matrix", examples="matrix.rdb")
    yield "`kknn`, a balanced class", kknn("balanced.rdb")
    yield "`kknn`, 100 classes with different unclassified rows", kknn("patchy.rdb")
    yield "`kknn`, ten times the rows", kknn("one10.rdb", examples="genes10.rdb")
    settings = ["--folds loo", "--distance manhattan", "--weights distance"]
    for table in ["cancer", "long"]:
        for options in ["--label y", *(f"--label y {option}" for option in settings), "--target y"]:
            yield f"`evaluate {options}`, {table}", ours(f"evaluate {table}.csv {options}")
    yield "`evaluate --label y`, long with many copies", ours("evaluate copies.csv --label y")
    yield "`evaluate`, 1,000 rows of 200 categories", ours("evaluate words.csv --label y")
    yield "`kknn`, a tiny class among 50,000", kknn("tiny.rdb", examples="points.rdb")
    for words in ["zones.csv --label y --encode frequency", "yes-no.csv --target y"]:
        for folds in ["10", "loo"]:
            yield f"`evaluate {words} --folds {folds}`", ours(f"evaluate {words} --folds {folds}")
    explained = ours("predict long.csv --label y --queries thousand.csv --explain")
    yield "`predict --explain`, 1,000 queries", explained
    yield "`step`", ours("step --output walk.html")
    for ks in ["1-90", "1-900"]:
        yield f"`evaluate -k {ks}`, 1,000 rows", ours(f"evaluate thousand.csv --label y -k {ks}")
    yield "`worksheet --count 30 --key`", ours("worksheet --count 30 --key")
    yield "`KNNClassifier`, 100,000 by 3", [PYTHON, "-c", ESTIMATOR]
    yield "`check`, 13 right solutions", ours("check solutions.py")
    for lesson in range(1, 11):
        yield f"`run {lesson}`", ours(f"run {lesson}")
        if find_spec("matplotlib") and lesson != 3:
            yield f"`run {lesson} --plots`", ours(f"run {lesson} --plots")


def compare(folder, options):
    """Print the table of contests, and return whether all the answers agreed."""
    programs = {
        "R": has_r() and ["Rscript", HERE / "peer.R"],
        "scikit-learn": find_spec("sklearn") and [PYTHON, HERE / "peer.py"],
    }
    print("| Work | Ours | R | scikit-learn | Answers |\n|---|---|---|---|---|")
    all_agree = True
    for title, command, peers, agree in contests(options.r_lesson, options.tables):
        if options.only not in title:
            continue
        present = {
            peer: programs[peer] + words
            for peer, words in peers.items()
            if programs[peer] and words
        }
        timings = side_by_side({"ours": command, **present}, folder, options.repeats)
        seconds = {
            name: float(timing.output.split()[0]) if "in process" in title else timing.seconds
            for name, timing in timings.items()
        }
        cells = dict.fromkeys(programs, "") | dict.fromkeys(peers, "missing")
        for peer in present:
            cells[peer] = f"{seconds[peer]:.3g} s ({seconds[peer] / seconds['ours']:.3g}x)"
        agreed = all(agree(timings["ours"].output, timings[peer].output) for peer in present)
        all_agree &= agreed
        answers = "unchecked" if not present else "agree" if agreed else "DIFFER"
        print(
            f"| {title} | {seconds['ours']:.3g} s | {' | '.join(cells.values())} | {answers} |",
            flush=True,
        )
    return all_agree


def make_inputs(folder, yeast, tables):
    sys.path.append(str(HERE.parent))
    from solutions import PLAIN

    (folder / "solutions.py").write_text(PLAIN)
    inputs.make_tables(folder)
    inputs.make_genes(folder, yeast)
    if tables:
        inputs.copy_course_tables(folder, tables)


def main():
    def whole_path(name):
        return Path(name).resolve(strict=True)

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--yeast", nargs=2, type=whole_path, metavar=("EXAMPLES", "CLASSES"), help="Gist's samples")
    add("--tables", type=whole_path, metavar="FOLDER", help="has caravan, mushrooms, letters.csv")
    add("--r-lesson", type=whole_path, metavar="FILE", help="the text of the R lesson")
    add("--repeats", type=int, default=5)
    add("--all", action="store_true", help="also time the work that has no peer")
    add("--only", default="", metavar="TEXT", help="time only the work whose title has this text")
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # In another process, because a child's peak memory starts from that of its parent.
        maker = Process(target=make_inputs, args=(folder, options.yeast, options.tables))
        maker.start()
        maker.join()
        all_agree = compare(folder, options)
        if options.all:
            print("\n| Work | Time | Memory |\n|---|---|---|")
            for title, command in variations():
                if options.only in title:
                    timing = side_by_side({title: command}, folder, options.repeats)[title]
                    print(
                        f"| {title} | {timing.seconds:.2f} s | {timing.megabytes:.0f} MB |",
                        flush=True,
                    )
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
