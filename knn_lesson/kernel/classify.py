"""kknn itself: predict each example from the others, and count how that goes, class by class."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from knn_lesson import checks
from knn_lesson.console import progress
from knn_lesson.kernel.inputs import check_enough_voters, class_signs
from knn_lesson.kernel.kernels import Kernel, Space, space_for_distances
from knn_lesson.kernel.neighbors import first_voters, rankings
from knn_lesson.kernel.significance import p_value
from knn_lesson.knn import Row

LINEAR = Kernel()


class ClassResult(NamedTuple):
    """How one class fared."""

    tp: int  # true positives: members that were found
    fn: int  # false negatives: members that were missed
    tn: int  # true negatives: non-members that were rejected
    fp: int  # false positives: non-members that were taken for members
    p_value: float
    predictions: list[int]  # 1 or -1 for every example, the unclassified too
    neighbors: list[list[int]] | None  # every example's voters, if they were asked for


def shrinking_vote(votes: Sequence[int]) -> int:
    """Return the majority of votes of 1 and -1, nearest first. A tie drops the farthest vote.

    >>> shrinking_vote([1, -1, -1, 1])
    -1
    """
    for k in range(len(votes), 0, -1):
        lead = sum(votes[:k])
        if lead != 0:
            return 1 if lead > 0 else -1
    return 0  # nobody voted


def kknn(
    examples: Sequence[Row],
    classes: Mapping[str, Sequence[float]],
    k: int = 1,
    kernel: Kernel = LINEAR,
    permutations: int = 9999,
    seed: int = 0,
    keep_neighbors: bool = False,
) -> dict[str, ClassResult]:
    """Cross-validate each class. Its values are above 0, below 0, or 0 for unclassified.

    >>> result = kknn([[1], [2], [8], [9], [3]], {"low": [1, 1, -1, -1, 0]})["low"]
    >>> result.tp, result.fn, result.tn, result.fp, result.predictions
    (2, 0, 2, 0, [1, 1, -1, -1, 1])
    """
    if not hasattr(classes, "items"):
        raise TypeError('classes must give each class a name, as in {"fruit": [1, -1, 0]}.')
    k = checks.whole_number(k, "K", 1)
    permutations = checks.whole_number(permutations, "permutations", 1)
    seed = checks.whole_number(seed, "seed", 0)

    # The radial step keeps distances in order, so we rank before it, where nothing underflows.
    space = space_for_distances(examples, kernel)
    signs_of = {
        name: class_signs(name, values, len(space.rows)) for name, values in classes.items()
    }
    for name, signs in signs_of.items():
        check_enough_voters(name, signs, k)
    ranked = rankings(space, signs_of.values(), k)
    _warn_of_negative_distances(space, ranked)

    results = {}
    for name, signs in progress(signs_of.items(), "Class"):
        neighbors = [first_voters(ranking, signs, k) for ranking in ranked]
        predictions = [shrinking_vote([signs[j] for j in nearest]) for nearest in neighbors]

        outcomes = Counter(zip(signs, predictions))
        tp, fn, tn, fp = outcomes[1, 1], outcomes[1, -1], outcomes[-1, -1], outcomes[-1, 1]

        p = 1.0  # a class with no member found was not learned, however few its errors
        if tp > 0:
            classified = {i: neighbors[i] for i, sign in enumerate(signs) if sign != 0}
            p = p_value(classified, {i for i in classified if signs[i] > 0}, permutations, seed)
        results[name] = ClassResult(
            tp, fn, tn, fp, p, predictions, neighbors if keep_neighbors else None
        )
    return results


def _warn_of_negative_distances(space: Space, ranked: list[list[int]]) -> None:
    for i, ranking in enumerate(ranked):
        nearest = ranking[:1]
        if nearest and space.squared_distances(i, nearest)[0] < -space.noise(i, nearest[0], 1e-7):
            warnings.warn(
                "The kernel is not positive semi-definite: some squared distances are negative. "
                "They are ranked as they are.",
                stacklevel=3,
            )
            return
