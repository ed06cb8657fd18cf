"""The errors of many random classes at once. Each has a lane in very long integers."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from knn_lesson.fast import packed, unpacked
from knn_lesson.voting import Ring

MOST_BYTES = 30_000_000  # for one batch of classes
Crowd = tuple[int, int]  # how many voters a ring has, and in each lane how many are members


def errors_of_each(
    classes: Iterable[set[int]],
    size: int,
    residents: dict[int, list[int]],
    rings: dict[int, list[Ring]],
    k: int,
) -> Iterator[int]:
    """Yield each class's errors. `residents` has each point's examples; the rings hold points."""
    # An example that has a lone voter needs no lane: it is wrong if just one of them is a member.
    followers: dict[int, list[int]] = defaultdict(list)
    sizes: dict[int, list[int]] = {}
    for point, own in residents.items():
        voters = rings[point][0].positions
        is_lone = len(own) == len(rings[point]) == len(voters) == len(residents[voters[0]]) == 1
        if is_lone and 10 * size < len(residents):  # a large class fills its lanes well
            followers[residents[voters[0]][0]] += own
        else:
            sizes[point] = [sum(len(residents[q]) for q in r.positions) for r in rings[point]]
    following = set(chain.from_iterable(followers.values()))

    def followers_errors(members: set[int]) -> int:
        if not following:
            return 0
        called = set(chain.from_iterable(filter(None, map(followers.get, members))))
        return len(called ^ (members & following))

    if not sizes:
        yield from map(followers_errors, classes)
        return
    votes_on: dict[int, list[int]] = defaultdict(list)
    for point in sizes:
        for voter in chain([point], *(ring.positions for ring in rings[point])):
            votes_on[voter].append(point)
    point_of = {i: point for point in votes_on for i in residents[point]}
    most_residents = max(map(len, residents.values()))
    largest = max(most_residents, 2 * k * max(map(max, sizes.values())))
    kind = next(kind for kind in "BHIQ" if largest < 2 ** (8 * array(kind).itemsize - 1))
    width = array(kind).itemsize

    def errors_at(point: int) -> int:
        members = batch.members
        crowds = [
            (voters, sum([members[p] for p in ring.positions if p in members]))
            for voters, ring in zip(sizes[point], rings[point])
        ]
        own = members.get(point, 0)
        others = len(residents[point]) * batch.ones - own
        with_self = [point in ring.positions for ring in rings[point]]
        if any(with_self):  # an example must not vote on itself, whichever it is
            as_member = batch.called(_without(crowds, with_self, batch.ones), k)
            as_other = batch.called(_without(crowds, with_self, 0), k)
        else:
            as_member = as_other = batch.called(crowds, k)
        return own - (own & as_member) + (others & as_other)

    # A batch must be worth a visit to every point, but the test may stop before it is used up.
    least = 20 * len(residents) // size + 10
    most = max(MOST_BYTES // width // len(residents), math.isqrt(MOST_BYTES // width // size))
    classes, drawn = iter(classes), 0
    while drawing := list(islice(classes, min(most, max(least, drawn // 4), 200_000 // size + 50))):
        batch = Batch(drawing, kind, point_of)
        # A point that has no members, and that none vote on, has no errors.
        points = list({other for voter in batch.members for other in votes_on[voter]})
        step = (256**width - 1) // most_residents  # the errors of this many points fit in a lane
        parts = [sum(map(errors_at, points[i : i + step])) for i in range(0, len(points), step)]
        lanes = [unpacked(part, len(drawing), kind) for part in parts]
        yield from map(sum, zip(map(followers_errors, drawing), *lanes))
        drawn += len(drawing)


def _without(crowds: list[Crowd], with_self: list[bool], own: int) -> list[Crowd]:
    return [(n - 1, m - own) if there else (n, m) for (n, m), there in zip(crowds, with_self)]


class Batch:
    """Some classes, as the number of members that each has at each point."""

    def __init__(self, classes: list[set[int]], kind: str, point_of: dict[int, int]):
        lanes: dict[int, array[int]] = defaultdict((array(kind, [0]) * len(classes)).__copy__)
        for lane, members in enumerate(classes):
            for i in members:
                if i in point_of:
                    lanes[point_of[i]][lane] += 1
        self.members = {point: packed(lanes.pop(point)) for point in list(lanes)}
        self.ones = packed(array(kind, [1]) * len(classes))
        self.top_bit = 8 * array(kind).itemsize - 1
        self.tops = self.ones << self.top_bit

    def called(self, crowds: list[Crowd], k: int) -> int:
        """Fill the lanes in which the shrinking vote says "member" with ones."""
        before = nearer = 0
        rings = []
        for size, members in crowds:
            if size and before < k:
                rings.append((before, nearer, size, members))
                before, nearer = before + size, nearer + members

        called, undecided = 0, self.tops
        while undecided and k:
            before, nearer, size, members = rings[-1]
            # Counted in shares of a vote, k * size is the whole, and its half may be a fraction.
            votes = nearer + members if size == 1 else nearer * size + (k - before) * members
            half, is_odd = divmod(k * size, 2)
            beyond_half = votes + self.tops - (half + 1) * self.ones
            called |= beyond_half & undecided
            undecided &= 0 if is_odd else (beyond_half + self.ones) ^ beyond_half
            k -= 1
            if k == before:
                rings.pop()
        return called - (called >> self.top_bit)
