"""A feature that all but gives the label away by itself is a strong one, or a leak."""

import random
from collections import Counter
from itertools import pairwise
from typing import Any

from knn_lesson.dataset import Dataset
from knn_lesson.folds import pick
from knn_lesson.tables.features import option

MOST_ERRORS_LEFT = 0.05  # of the baseline's
VOTERS = 3
SAMPLED = 100


def giveaways(data: Dataset) -> dict[str, float]:
    """Return the accuracy of each feature that alone removes nearly all the baseline's errors."""
    labels = data.outcomes
    usual, count = Counter(labels).most_common(1)[0]
    if count == len(labels):
        return {}
    sample, found = _sample(labels, usual), {}
    sample_labels = pick(labels, sample)
    most_changes = (len(sample) - sample_labels.count(usual)) / 4 + len(set(sample_labels))
    for j, values in enumerate(zip(*pick(data.rows, sample))):
        if _changes(values, sample_labels) <= most_changes:  # most features stop here, cheaply
            errors = _errors([row[j] for row in data.rows], labels, usual)
            if errors <= MOST_ERRORS_LEFT * (len(labels) - count):
                found[data.features[j]] = 1 - errors / len(labels)
    return found


def warning(accuracies: dict[str, float], data: Dataset) -> str:
    """Name each giveaway with its score, and say what to do."""
    lines = [f"\n{name} alone has accuracy {x:.1%}." for name, x in accuracies.items()]
    advice = "\nThat is either a strong feature, or a leak: something not known until the label is."
    if len(data.features) > 1:
        advice += f" To leave it out, add {option('--exclude', next(iter(accuracies)))}."
    return "".join(lines) + advice


def _sample(labels: list[Any], usual: Any) -> list[int]:
    """Draw some rows of the commonest class and some of the others, in random order."""
    generator, sample = random.Random(0), []
    for is_usual in (True, False):
        rows = [i for i, label in enumerate(labels) if (label == usual) == is_usual]
        sample += generator.sample(rows, min(SAMPLED, len(rows)))
    generator.shuffle(sample)
    return sample


def _changes(values: tuple[Any, ...], labels: list[Any]) -> int:
    """Count how often the label changes along a feature."""
    known = sorted((i for i, x in enumerate(values) if x is not None), key=values.__getitem__)
    return sum(labels[i] != labels[j] for i, j in pairwise(known))


def _errors(values: list[Any], labels: list[Any], usual: Any) -> int:
    """Let the other rows with the same value vote on each row, and the nearest if those are few."""
    piles: dict[Any, list[Any]] = {}
    for value, label in zip(values, labels):
        piles.setdefault(value, []).append(label)
    numbers = sorted(value for value in piles if isinstance(value, float))
    rank = {number: at for at, number in enumerate(numbers)}

    errors = 0
    for value, own in piles.items():
        voters = own
        if value in rank:
            around = numbers[max(0, rank[value] - VOTERS) : rank[value] + VOTERS + 1]
            for _, number in sorted([(abs(number - value), number) for number in around])[1:]:
                voters = voters if len(voters) > VOTERS else voters + piles[number]
        for label in set(own):
            others = voters.copy()
            others.remove(label)
            if max(dict.fromkeys(others), key=others.count, default=usual) != label:
                errors += own.count(label)
    return errors
