"""Right answers to the exercises in two styles, and ways to hand them in."""

import io
import json
import zipfile

PLAIN = """
import math

def knn_mode(x):
    best = x[0]
    for value in x:
        if x.count(value) > x.count(best):
            best = value
    return best

def knn_avg(x):
    print("debug", x)
    return sum(x) / len(x)

def knn_dist(p, q):
    return sum((a - b) ** 2 for a, b in zip(p, q)) ** 0.5

def knn_neighbors(train, u):
    return [knn_dist(row, u) for row in train]

def k_closest(neighbors, k):
    return sorted(range(len(neighbors)), key=lambda i: neighbors[i])[:k]

def knn_classification(train, labels, u, k):
    return knn_mode([labels[i] for i in k_closest(knn_neighbors(train, u), k)])

def knn_regression(train, target, u, k):
    return sum(target[i] / k for i in k_closest(knn_neighbors(train, u), k))

def frequency_encode(train, values):
    return [train.count(value) / len(train) for value in values]

def standardize(train, values):
    mean = sum(train) / len(train)
    sd = math.sqrt(sum((x - mean) ** 2 for x in train) / (len(train) - 1))
    return [(x - mean) / sd if sd else 0 for x in values]

def weighted_vote(labels, distances):
    if 0 in distances:
        return knn_mode(labels[: distances.count(0)])
    return max(labels, key=lambda c: sum(1 / d for v, d in zip(labels, distances) if v == c))

def leave_one_out(train, labels, k):
    right = 0
    for i in range(len(train)):
        rows, classes = list(train), list(labels)
        row, label = rows.pop(i), classes.pop(i)
        right += knn_classification(rows, classes, row, k) == label
    return right / len(train)

def kernel_distance(matrix, i, j):
    return math.sqrt(matrix[i][i] + matrix[j][j] - 2 * matrix[i][j])

def shrinking_vote(votes):
    while sum(votes) == 0:
        votes = votes[:-1]
    return 1 if sum(votes) > 0 else -1
"""

WITH_LIBRARIES = """
import collections, fractions, heapq, math, statistics
import numpy as np
import knn_lesson as ours

knn_mode = statistics.mode

def knn_avg(numbers):
    return sum(map(fractions.Fraction, numbers)) / len(numbers)

def knn_dist(p, q):
    return round(math.dist(p, q), 8)

def knn_neighbors(train, u):
    return np.linalg.norm(np.array(train) - u, axis=1)

def k_closest(neighbors, k):
    return tuple(i for _, i in heapq.nsmallest(k, zip(neighbors, range(99))))

def knn_classification(train, labels, u, k):
    return ours.knn_mode([labels[i] for i in ours.k_closest(ours.knn_neighbors(train, u), k)])

def knn_regression(train, target, u, k):
    return np.array(target)[np.argsort(knn_neighbors(train, u), kind="stable")[:k]].mean()

def frequency_encode(train, values):
    for value in values:
        yield collections.Counter(train)[value] / len(train)

def standardize(train, values):
    return (np.array(values) - np.mean(train)) / (np.std(train, ddof=1) or np.inf)

def weighted_vote(labels, distances):
    totals = collections.Counter()
    for label, distance in zip(labels, distances):
        totals[label] += (distance == 0) if distances[0] == 0 else distances[0] / distance
    return totals.most_common(1)[0][0]

def leave_one_out(t, y, k):
    guess = lambda i: ours.knn_classification(t[:i] + t[i + 1 :], y[:i] + y[i + 1 :], t[i], k)
    return statistics.fmean(guess(i) == y[i] for i in range(len(t)))

def kernel_distance(matrix, i, j):
    step = np.eye(len(matrix))[i] - np.eye(len(matrix))[j]
    return np.sqrt(step @ np.array(matrix) @ step)

def shrinking_vote(votes):
    return np.sign(sum(votes)) or shrinking_vote(votes[:-1])
"""

# Each function of PLAIN by itself, in the order of the exercises.
FUNCTIONS = {part.partition("(")[0]: f"def {part}" for part in PLAIN.split("\ndef ")[1:]}


def zipped(files):
    """Return the bytes of a zip."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def notebook(*cells):
    """Return the text of a notebook that has a heading, and then these cells of code."""
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "My work"}, *code]})
