"""One search that serves every class, though each class has its own unclassified examples."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import compress, islice

from knn_lesson.console import progress
from knn_lesson.kernel.kernels import Space
from knn_lesson.kernel.ruler import Ruler, ranks_like_knn_dist, ruler_for
from knn_lesson.search import Search, tree_pays, without_spare_copies
from knn_lesson.shortlist import nearest_to_each, settle, shortlist

Voters = Sequence[int]  # one entry per example, not 0 where it may vote


def first_voters(ranking: list[int], voters: Voters, k: int) -> list[int]:
    """Return the first k examples of a ranking that may vote.

    >>> first_voters([2, 0, 1], voters=[1, -1, 0], k=1)
    [0]
    """
    return list(islice(filter(voters.__getitem__, ranking), k))


def rankings(space: Space, classes: Collection[Voters], k: int) -> list[list[int]]:
    """Rank each example's neighbours, far enough to hold the k nearest voters of every class."""
    everyone = range(len(space.rows))
    electorates = {bytes(map(bool, voters)) for voters in classes if any(voters)}
    if not electorates:
        return [[] for _ in everyone]
    classified = list(compress(everyone, map(any, zip(*electorates))))
    ruler = ruler_for(space)
    if len(electorates) == 1:
        return _nearest(space, ruler, classified, k)

    # A few spare neighbours nearly always make up for the ones that a class must skip.
    found = _nearest(space, ruler, classified, 2 * k + 16)
    for i in progress(everyone, "Finding the voters of row"):
        if any(len(first_voters(found[i], voters, k)) < k for voters in electorates):
            found[i] = _look_further(ruler, i, classified, electorates, k)
    return found


def _nearest(space: Space, ruler: Ruler, classified: list[int], depth: int) -> list[list[int]]:
    """Return each example's nearest classified examples, leaving out itself."""
    rows, everyone = space.rows, range(len(space.rows))
    if not space.kernel.matrix:
        kept = without_spare_copies([rows[i] for i in classified], depth + 1)
        classified = [classified[i] for i in kept]

    # Without a tree each pair is measured once, so the tree must beat a scan of half the rows.
    if ranks_like_knn_dist(space) and tree_pays([rows[i] for i in classified[::2]], depth):
        search = Search([rows[i] for i in classified], depth + 1)
        return [
            [classified[j] for j in search.nearest(rows[i]) if classified[j] != i][:depth]
            for i in progress(everyone, "Finding the neighbours of row")
        ]

    found = dict(zip(classified, nearest_to_each(classified, depth, *ruler)))
    for i in progress(everyone, "Completing row"):
        if i not in found:
            found[i] = _rank(ruler, i, classified, ruler.rough(i, classified), depth)
    return [found[i] for i in everyone]


def _look_further(
    ruler: Ruler, i: int, classified: list[int], electorates: set[bytes], k: int
) -> list[int]:
    """Measure one example again, rank as deep as it takes, and keep only the voters needed."""
    others = [j for j in classified if j != i]
    rough = ruler.rough(i, others)
    depth = 2 * k + 16
    while True:
        depth *= 4
        ranking = _rank(ruler, i, others, rough, depth)
        chosen = [first_voters(ranking, voters, k) for voters in electorates]
        if min(map(len, chosen)) == k or depth >= len(others):
            needed = {j for neighbors in chosen for j in neighbors}
            return [j for j in ranking if j in needed]


def _rank(ruler: Ruler, i: int, others: list[int], rough: list[float], depth: int) -> list[int]:
    candidates = shortlist(rough, others, depth, ruler.reach)
    return [j for _, j in settle(candidates, depth, partial(ruler.exact, i), ruler.reach)]
