"""The whole kernel matrix, and the radial step, which shows nowhere else."""

import math
from array import array
from collections.abc import Mapping, Sequence
from functools import partial

from knn_lesson.kernel import digits, fast
from knn_lesson.kernel.classify import LINEAR
from knn_lesson.kernel.inputs import BadClass, BadExample, class_signs
from knn_lesson.kernel.kernels import Kernel, Space, space_for_distances
from knn_lesson.knn import Row
from knn_lesson.support.console import progress

MOST_EXAMPLES = 6000  # more could make a file above the 1 GB that -matrix reads


def kernel_matrix(
    examples: Sequence[Row],
    kernel: Kernel = LINEAR,
    classes: Mapping[str, Sequence[float]] | None = None,
) -> Sequence[Row]:
    """Return K(x,y) for every pair. A radial kernel takes its width from the first class.

    >>> [list(row) for row in kernel_matrix([[1, 0], [1, 2]], Kernel(power=2))]
    [[4.0, 4.0], [4.0, 36.0]]
    """
    if len(examples) > MOST_EXAMPLES:
        raise ValueError(
            f"A kernel matrix is limited to {MOST_EXAMPLES:,} examples, but there are "
            f"{len(examples):,}."
        )
    if kernel.radial:
        if classes is None or len(classes.keys()) == 0:
            raise ValueError("A radial kernel needs classes=..., because they set its width.")
        space = space_for_distances(examples, kernel)
        name = next(iter(classes))
        width = radial_widths(space, {name: classes[name]})[name]
        if not width:
            raise BadClass(
                f"class {name!r} gives no radial width, because it has no positive at a distance "
                "from a negative. Put another class first."
            )
        values, diagonal = partial(_radial_values, space, width), [1.0] * len(examples)
    else:
        space = Space(examples, kernel)
        values, diagonal = partial(_values, space), space.own_values

    matrix: list[array[float]] = []
    for i in progress(range(len(examples)), "Computing matrix row"):
        row = array("d", values(i, range(i)))
        for earlier, value in zip(matrix, row):
            earlier.append(value)
        row.append(diagonal[i])
        matrix.append(row)
    return matrix


def radial_widths(space: Space, classes: Mapping[str, Sequence[float]]) -> dict[str, float | None]:
    """Return each class's median distance from a positive to the nearest negative, scaled.

    Distances of zero are passed over. A class that has no others has no width.
    """
    from statistics import median

    everyone = range(len(space.rows))
    signs_of = {name: class_signs(name, values, len(everyone)) for name, values in classes.items()}
    gaps: dict[str, list[float]] = {name: [] for name in signs_of}
    for i in progress(everyone, "Measuring widths at row"):
        memberships = [name for name, signs in signs_of.items() if signs[i] > 0]
        distances = _squared_distances(space, i, everyone) if memberships else []
        noise = digits.noise(space, i) if memberships else 0.0
        for name in memberships:
            apart = [d for d, sign in zip(distances, signs_of[name]) if sign < 0 and d > noise]
            if apart:
                gaps[name].append(math.sqrt(min(apart)))
    factor = space.kernel.widthfactor
    return {name: median(found) * factor if found else None for name, found in gaps.items()}


def _values(space: Space, i: int, others: Sequence[int]) -> list[float]:
    return [space.value(i, j) for j in others]


def _squared_distances(space: Space, i: int, others: Sequence[int]) -> list[float]:
    if fast.is_large(space) and space.kernel.is_linear:
        return fast.linear_distances(space, i, others)
    return [space.squared_distance(i, j) for j in others]


def _radial_values(space: Space, width: float, i: int, others: Sequence[int]) -> list[float]:
    try:
        return [math.exp(-d / width / width / 2) for d in _squared_distances(space, i, others)]
    except OverflowError:
        raise BadExample(
            i, "a negative squared distance makes the radial kernel overflow"
        ) from None
