"""A feature that all but gives the label away by itself is a strong one, or a leak."""

import random
from collections import Counter
from collections.abc import Sequence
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
    allowed, classes = MOST_ERRORS_LEFT * (len(labels) - count), len(set(labels))
    sample, found = _sample(labels, usual), {}
    sample_labels = pick(labels, sample)
    unusual = len(sample) - sample_labels.count(usual)
    for j, sampled in enumerate(zip(*pick(data.rows, sample)) if unusual else []):
        # An error changes the label at most twice, so counting changes rules most features out.
        if _changes(sampled, sample_labels) <= unusual / 4 + classes:
            values = [row[j] for row in data.rows]
            if _changes(values, labels) <= 3 * allowed + 2 * classes:
                errors = _errors(values, labels, usual)
                if errors <= allowed:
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


def _changes(values: Sequence[Any], labels: list[Any]) -> int:
    """Count how often the label changes along a feature, other than from category to category."""
    known = sorted((i for i, x in enumerate(values) if x is not None), key=values.__getitem__)
    return sum(
        labels[i] != labels[j] and (type(values[i]) is float or values[i] == values[j])
        for i, j in pairwise(known)
    )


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
