"""kknn itself: predict each example from the others, and count how that goes, class by class."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from knn_lesson import checks
from knn_lesson.kernel import fast
from knn_lesson.kernel.inputs import check_enough_voters, check_named, class_signs
from knn_lesson.kernel.kernels import Kernel, Space, space_for_ranking
from knn_lesson.kernel.significance import p_value
from knn_lesson.kernel.voters import Voters
from knn_lesson.knn import Row

LINEAR = Kernel()
MOST_SHARERS_KEPT = 20  # thousands of examples may share the last place


class ClassResult(NamedTuple):
    """How one class fared."""

    tp: int  # true positives: members that were found
    fn: int  # false negatives: members that were missed
    tn: int  # true negatives: non-members that were rejected
    fp: int  # false positives: non-members that were taken for members
    p_value: float
    predictions: list[int]  # 1 or -1 for every example, the unclassified too
    neighbors: list[list[int]] | None  # every example's voters, if they were asked for
    negative_distances: bool  # which only a kernel that is not positive semi-definite has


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
    check_named(classes)
    k = checks.whole_number(k, "K", 1)
    permutations = checks.whole_number(permutations, "permutations", 1)
    seed = checks.whole_number(seed, "seed", 0)
    space = space_for_ranking(examples, kernel)
    columns = [class_signs(name, values, len(space.rows)) for name, values in classes.items()]
    for name, signs in zip(classes, columns):
        check_enough_voters(name, signs, k)

    test = ClassTest(space, permutations, seed, keep_neighbors)
    if fast.is_large(space):  # the same results, sooner
        results = fast.for_each_class(test.run, space, columns, k, permutations)
    else:
        results = []
        for signs in columns:
            results.append(test.run(Voters(space, signs, k)))

    if any(result.negative_distances for result in results):
        warnings.warn(
            "Some squared distances are negative, which real ones never are: the kernel is not "
            "positive semi-definite. They are ranked as they are.",
            stacklevel=2,
        )
    return dict(zip(classes, results))


class ClassTest:
    """The test that every class is put to."""

    def __init__(self, space: Space, permutations: int, seed: int, keep_neighbors: bool):
        self.space = space
        self.permutations = permutations
        self.seed = seed
        self.keep_neighbors = keep_neighbors

    def run(self, voters: Voters) -> ClassResult:
        """Count one class's hits and errors, and ask whether luck could have done as well."""
        predictions = voters.predictions()
        outcomes = Counter(zip(voters.signs, predictions))
        tp, fn, tn, fp = outcomes[1, 1], outcomes[1, -1], outcomes[-1, -1], outcomes[-1, 1]

        p = 1.0  # a class with no member found was not learned, however few its errors
        if tp > 0:
            p = p_value(voters, fn + fp, self.permutations, self.seed)

        neighbors = None
        if self.keep_neighbors:
            most = voters.k + MOST_SHARERS_KEPT
            neighbors = [voters.of(i, most) for i in range(len(predictions))]
        negative = False
        for i, rings in voters.rings.items():
            if rings and self.space.is_negative(i, rings[0].distance):
                negative = True
        return ClassResult._make([tp, fn, tn, fp, p, predictions, neighbors, negative])
