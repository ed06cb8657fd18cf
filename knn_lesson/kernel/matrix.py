"""The whole kernel matrix, and the radial step, which shows nowhere else."""

import math
import statistics
from array import array
from collections.abc import Mapping, Sequence
from functools import partial

from knn_lesson.console import progress
from knn_lesson.kernel.classify import LINEAR
from knn_lesson.kernel.inputs import BadClass, BadExample, class_signs
from knn_lesson.kernel.kernels import Kernel, Space, space_for_distances
from knn_lesson.kernel.ruler import ruler_for
from knn_lesson.knn import Row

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
        if classes is None:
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
        values, diagonal = partial(space.values), space.own_values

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
    everyone = range(len(space.rows))
    signs_of = {name: class_signs(name, values, len(everyone)) for name, values in classes.items()}
    gaps: dict[str, list[float]] = {name: [] for name in signs_of}
    ruler = ruler_for(space)
    for i in progress(everyone, "Measuring widths at row"):
        memberships = [name for name, signs in signs_of.items() if signs[i] > 0]
        if not memberships:
            continue
        others = [j for j in everyone if j != i]
        ranking = sorted(zip(ruler.rough(i, others), others))
        for name in memberships:
            for j in (j for _, j in ranking if signs_of[name][j] < 0):
                squared = space.squared_distances(i, [j])[0]
                if squared > space.noise(i, j, 1e-15):
                    gaps[name].append(math.sqrt(squared))
                    break
    factor = space.kernel.widthfactor
    return {
        name: statistics.median(found) * factor if found else None for name, found in gaps.items()
    }


def _radial_values(space: Space, width: float, i: int, others: Sequence[int]) -> list[float]:
    try:
        return [
            math.exp(-squared / width / width / 2) for squared in space.squared_distances(i, others)
        ]
    except OverflowError:
        raise BadExample(
            i, "a negative squared distance makes the radial kernel overflow"
        ) from None
