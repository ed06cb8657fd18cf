"""The benchmark's input files. Real data where it is at hand, else seeded data of its shape."""

import csv
import math
import pickle
import random
from collections import Counter
from importlib.util import find_spec

from knn_lesson.bundled import bundled
from knn_lesson.dataset import training_data
from knn_lesson.folds import stratified_k_fold
from knn_lesson.kernel import read_examples
from knn_lesson.tables import read_table

COURSE_TABLES = {"caravan": "Purchase", "mushrooms": "type", "letters": "letter"}


def save(path, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file, delimiter="," if path.suffix == ".csv" else "\t").writerows(rows)


def clusters(rows, columns, classes, seed=0):
    """Return rows scattered around one centre per class, and their classes."""
    generator = random.Random(seed)
    centres = [[generator.gauss(0, 0.5) for _ in range(columns)] for _ in range(classes)]
    labels = generator.choices(range(classes), k=rows)
    return [[round(generator.gauss(x, 1), 4) for x in centres[c]] for c in labels], labels


def save_table(path, rows, labels):
    header = [f"x{j}" for j in range(len(rows[0]))]
    save(path, [[*header, "y"], *([*row, label] for row, label in zip(rows, labels))])


def save_with_folds(folder, name, rows, labels):
    """Save a table, and for the peers the folds that `evaluate` will deal."""
    save_table(folder / f"{name}.csv", rows, labels)
    fold_of = {i: n for n, fold in enumerate(stratified_k_fold(labels)) for i in fold}
    save(folder / f"{name}-folds.csv", [[fold_of[i]] for i in range(len(rows))])


def save_rdb(path, columns, rows):
    save(path, [["gene", *columns], *([f"g{i}", *row] for i, row in enumerate(rows))])


def save_classes(path, memberships, rows, unclassified=0.0):
    generator = random.Random(1)
    table = [
        [1 if i in members else -int(generator.random() >= unclassified) for members in memberships]
        for i in range(rows)
    ]
    save_rdb(path, [f"class{n}" for n in range(len(memberships))], table)


def around(genes, centre, size):
    """Return a class that can be learned: the genes that are nearest to one of them."""
    return set(sorted(range(len(genes)), key=lambda i: math.dist(genes[i], genes[centre]))[:size])


def word_counts(messages, seed):
    """Return sparse counts of 1,454 words, and which of two kinds each message is."""
    generator, rows, words = random.Random(seed), [], range(1454)
    labels = generator.choices([0, 1], [6, 1], k=messages)
    commonness = [[1 / (10 + (word + 500 * kind) % 1454) for word in words] for kind in (0, 1)]
    for kind in labels:
        counts = Counter(generator.choices(words, commonness[kind], k=generator.randint(0, 20)))
        rows.append([counts[word] for word in words])
    return rows, labels


def make_tables(folder):
    (folder / "words.pickle").write_bytes(
        pickle.dumps([word_counts(4169, 0), word_counts(1405, 1)])
    )
    iris = read_table(bundled("data/iris.csv"))
    save_with_folds(folder, "iris", iris.rows(iris.names[:4]), iris.column("species"))
    cancer, digits = clusters(569, 30, 2), clusters(1797, 54, 10)
    if find_spec("sklearn"):
        from sklearn import datasets

        cancer = [part.tolist() for part in datasets.load_breast_cancer(return_X_y=True)]
        pixels, labels = datasets.load_digits(return_X_y=True)
        digits = pixels[:, sorted(pixels.std(axis=0).argsort()[-54:])].tolist(), labels.tolist()
    save_with_folds(folder, "cancer", *cancer)
    save_with_folds(folder, "digits", *digits)
    save_table(folder / "large.csv", *clusters(100_000, 3, 3))
    save_table(folder / "queries.csv", *clusters(1000, 3, 3, seed=1))
    rows, labels = clusters(10_000, 4, 3)
    save_table(folder / "long.csv", rows, labels)
    save_table(folder / "copies.csv", [[round(x / 2) for x in row] for row in rows], labels)
    save_table(folder / "words.csv", [[f"word{i % 200}"] for i in range(1000)], labels)
    save_table(folder / "zones.csv", [[f"z{i * i % 1499}", *rows[i]] for i in range(6000)], labels)
    yes_no = [[int(x > 0) for x in row[:2]] for row in rows]
    save_table(folder / "yes-no.csv", yes_no, [row[2] for row in rows])
    save_table(folder / "thousand.csv", rows[:1000], labels)


def copy_course_tables(folder, source):
    """Save each published table with its label last, and without row names."""
    for name, label in COURSE_TABLES.items():
        data = training_data(read_table(source / f"{name}.csv"), label=label, keep_gaps=True)
        rows = [
            [f"{x:g}" if isinstance(x, float) else x or "gap" for x in row] for row in data.rows
        ]
        save_with_folds(folder, name, rows, data.outcomes)


def make_genes(folder, yeast):
    if yeast:
        genes = read_examples(yeast[0], format_line=False)
        members = {i for i, row in enumerate(read_examples(yeast[1], False)) if row[0] > 0}
    else:
        genes = clusters(1644, 79, 40)[0]
        members = around(genes, 0, 24)
    n, columns, generator = len(genes), [f"t{j}" for j in range(len(genes[0]))], random.Random(0)
    points = clusters(50_000, 2, 1)[0]
    save_rdb(folder / "points.rdb", ["x", "y"], points)
    save_classes(folder / "tiny.rdb", [around(points, 0, 10)], len(points))
    save_rdb(folder / "genes.rdb", columns, genes)
    save_classes(folder / "one.rdb", [members], n)
    save_classes(folder / "balanced.rdb", [around(genes, 0, n // 2)], n)
    sizes = [generator.randint(10, 100) for _ in range(100)]
    many = [around(genes, generator.randrange(n), size) for size in sizes[:10]]
    many += [set(generator.sample(range(n), size)) for size in sizes[10:]]
    save_classes(folder / "hundred.rdb", many, n)
    save_classes(folder / "patchy.rdb", many, n, unclassified=0.3)

    noisy = [[round(generator.gauss(x, 0.2), 2) for x in row] for row in list(genes) * 10]
    save_rdb(folder / "genes10.rdb", columns, noisy)
    save_classes(folder / "one10.rdb", [{i for i in range(10 * n) if i % n in members}], 10 * n)
