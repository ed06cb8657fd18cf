import csv
import math
import random
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_lesson import k_closest, knn_neighbors
from knn_lesson.kernel import Kernel, kernel_matrix, kknn, read_classes, read_examples
from knn_lesson.kernel.kernels import space_for_distances

REFERENCE = Path(__file__).parents[1] / "reference/kknn"
EXAMPLES = read_examples(REFERENCE / "examples.rdb")
CLASSES = read_classes(REFERENCE / "classes.rdb")
EXACT_P_VALUES = (REFERENCE / "exact-p-values.tsv").read_text().splitlines()

pytestmark = pytest.mark.filterwarnings("ignore:The kernel is not positive")


def voters(examples, classes, k, kernel):
    results = kknn(examples, classes, k, kernel, permutations=1, keep_neighbors=True)
    return {name: result.neighbors for name, result in results.items()}


def ranked_voters(distances, signs, i, k):
    order = k_closest(distances, len(distances))
    return [j for j in order if j != i and signs[j] != 0][:k]


@st.composite
def problems(draw):
    """Rows full of ties, and classes that differ in how many rows are unclassified."""
    generator = random.Random(draw(st.integers(0, 10**6)))
    rows, width = draw(st.sampled_from([6, 20, 70])), draw(st.integers(1, 4))
    values = draw(st.sampled_from([[0, 1, 2], [0, 0.1, 0.2, 0.3, 0.7], range(40)]))
    examples = [generator.choices(values, k=width) for _ in range(rows)]
    classes = {}
    for name, zeros in enumerate(
        draw(st.lists(st.sampled_from([0, 1, 40]), min_size=1, max_size=3))
    ):
        signs = [1, -1, 1, -1, -1, *generator.choices([1, -1] + [0] * zeros, k=rows - 5)]
        classes[str(name)] = generator.sample(signs, rows)
    return examples, classes, draw(st.integers(1, 4))


@given(problems(), st.sampled_from([0, 1e9]))
def test_the_default_kernel_has_the_neighbours_of_the_seven_functions(problem, offset):
    examples, classes, k = problem
    examples = [[value + offset for value in row] for row in examples]
    found = voters(examples, classes, k, Kernel())
    for i, row in enumerate(examples):
        distances = knn_neighbors(examples, row)
        for name, signs in classes.items():
            assert found[name][i] == ranked_voters(distances, signs, i, k)


def test_the_tree_has_them_too():
    generator = random.Random(0)
    examples = [[generator.randrange(40) / 10 for _ in range(2)] for _ in range(600)]
    signs = generator.choices([1, -1, -1, 0], k=600)
    found = voters(examples, {"c": signs}, 3, Kernel())["c"]
    for i, row in enumerate(examples):
        assert found[i] == ranked_voters(knn_neighbors(examples, row), signs, i, 3)


KERNELS = [
    Kernel(adddiag=adddiag, normalize=normalize, constant=constant, power=power)
    for adddiag, normalize, constant, power in product([0, 2], [False, True], [0, 1], [0.5, 2, 3])
]
ODD_KERNELS = [
    Kernel(zeromean=True, normalize=True),
    Kernel(coefficient=-1),
    Kernel(power=-1),
    Kernel(power=0),
]


@given(problems(), st.sampled_from(KERNELS) | st.sampled_from(ODD_KERNELS))
def test_shortcuts_never_change_a_kernel_ranking(problem, kernel):
    examples, classes, k = problem
    found, space = voters(examples, classes, k, kernel), space_for_distances(examples, kernel)
    for i in range(0, len(examples), 3):
        distances = space.squared_distances(i, range(len(examples)))
        for name, signs in classes.items():
            assert found[name][i] == ranked_voters(distances, signs, i, k)


@pytest.mark.parametrize(
    ("name", "kernel"),
    [
        ("default", Kernel()),
        ("adddiag2-normalize", Kernel(adddiag=2, normalize=True)),
        ("constant2-coefficient0.5-power3", Kernel(constant=2, coefficient=0.5, power=3)),
        ("radial-widthfactor2", Kernel(radial=True, widthfactor=2)),
    ],
)
def test_matrices_agree_with_gist(name, kernel):
    expected = read_examples(REFERENCE / f"gist-{name}.rdb")
    assert np.allclose(kernel_matrix(EXAMPLES, kernel, CLASSES), expected, rtol=1e-6, atol=1e-7)


def test_zero_vectors_are_like_each_other_and_nothing_else():
    kernel = Kernel(zeromean=True, normalize=True, constant=0)
    matrix = kernel_matrix([[0.1] * 3, [0.7] * 3, [1, 2, 3]], kernel)
    assert [list(row) for row in matrix] == [[1, 1, 0], [1, 1, 0], [0, 0, 1]]


def test_the_width_passes_over_distances_of_zero():
    matrix = kernel_matrix([[0], [0], [2]], Kernel(radial=True), {"c": [1, -1, -1]})
    assert matrix[0][2] == pytest.approx(math.exp(-4 / (2 * 2**2)))


@pytest.mark.parametrize("case", list(csv.DictReader(EXACT_P_VALUES, delimiter="\t")))
def test_p_values_agree_with_full_enumeration(case):
    result = kknn(EXAMPLES, CLASSES, k=int(case["options"].split()[1]))[case["class"]]
    exact = float(case["p"])
    assert result.fn + result.fp == int(case["errors"])
    assert abs(result.p_value - exact) <= 3 * exact * math.sqrt((1 - exact) / 500)


def test_random_classes_are_rarely_significant():
    generator, p_values = random.Random(0), []
    for k, members in [(1, 8), (4, 25), (3, 45)]:
        examples = [[generator.random(), generator.random()] for _ in range(60)]
        signs = [1] * members + [-1] * (60 - members)
        classes = {str(i): generator.sample(signs, 60) for i in range(700)}
        p_values += [r.p_value for r in kknn(examples, classes, k, permutations=399).values()]
    assert 0.01 < sum(p < 0.05 for p in p_values) / len(p_values) <= 0.05


def test_p_is_never_zero():
    examples = [[i] for i in range(20)] + [[100 + i] for i in range(20)]
    assert kknn(examples, {"c": [1] * 20 + [-1] * 20}, permutations=99)["c"].p_value == 1 / 100


def test_a_class_does_not_depend_on_the_others():
    for name, values in CLASSES.items():
        assert kknn(EXAMPLES, {name: values})[name] == kknn(EXAMPLES, CLASSES)[name]


def test_a_class_without_positives_keeps_its_row():
    results = kknn([[1], [2], [3]], {"none": [-1, -1, 0], "blank": [0, 0, 0]})
    assert results["none"][:6] == (0, 0, 2, 0, 1, [-1, -1, -1])
    assert results["blank"][:6] == (0, 0, 0, 0, 1, [0, 0, 0])


def test_a_negative_squared_distance_ranks_first_with_one_warning():
    matrix = [[1, 1, 5], [1, 1, 0], [5, 0, 1]]
    with pytest.warns(UserWarning, match="not positive semi-definite") as caught:
        found = voters(matrix, {"c": [1, -1, 1]}, 1, Kernel(matrix=True))
    assert found["c"][0] == [2]
    assert len(caught) == 1
