"""The benchmark's work in scikit-learn, with one neighbour search for every k and class."""

import pickle
import sys
from pathlib import Path

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors


def read(path):
    cells = np.loadtxt(path, delimiter=",", skiprows=1, dtype=str)
    labels = np.unique(cells[:, -1], return_inverse=True)[1]
    if not cells[0, 0].isalpha():
        return cells[:, :-1].astype(float), labels
    return np.hstack([column[:, None] == np.unique(column) for column in cells.T[:-1]]), labels


def winners(train, labels, queries, k):
    """Return each query's class for every k up to this one; a tied vote goes to the nearest."""
    mean, sd = train.mean(axis=0), train.std(axis=0, ddof=1)
    sd[sd == 0] = np.inf
    if train.dtype == bool:  # one-hot, and not scaled
        mean, sd = 0.0, 1.0
    search = NearestNeighbors(n_neighbors=k).fit((train - mean) / sd)
    nearest = search.kneighbors((queries - mean) / sd, return_distance=False)
    votes = labels[nearest][:, :, None] == np.arange(labels.max() + 1)
    return (votes.cumsum(axis=1) - votes.argmax(axis=1)[:, None, :] / k).argmax(axis=2)


def evaluate(table, folds):
    (rows, labels), folds = read(table), np.loadtxt(folds)
    right = 0
    for fold in np.unique(folds):
        test = folds == fold
        guesses = winners(rows[~test], labels[~test], rows[test], 25)
        right += (guesses == labels[test, None]).sum(axis=0)
    return right / len(rows)


def predict(table, queries):
    table, queries = (np.loadtxt(path, delimiter=",", skiprows=1) for path in (table, queries))
    return winners(table[:, :-1], table[:, -1].astype(int), queries[:, :-1], 5)[:, -1]


def cosine(path):
    (train, labels), (queries, actual) = pickle.loads(Path(path).read_bytes())
    return [KNeighborsClassifier(5, metric="cosine").fit(train, labels).score(queries, actual)]


def kknn(examples, classes):
    genes, truth = (
        np.loadtxt(path, skiprows=1, converters={0: len}, ndmin=2)[:, 1:]
        for path in (examples, classes)
    )
    nearest = NearestNeighbors(n_neighbors=1).fit(genes).kneighbors(return_distance=False)
    guess = truth[nearest[:, 0]]
    pairs = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
    return np.array([((truth == a) & (guess == b)).sum(axis=0) for a, b in pairs]).T.ravel()


if __name__ == "__main__":
    print(*globals()[sys.argv[1]](*sys.argv[2:]))
