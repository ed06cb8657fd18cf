import csv
import math
import random
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest

from knn_lesson.kernel import (
    Kernel,
    kernel_distance,
    kernel_matrix,
    kknn,
    read_classes,
    read_examples,
)
from knn_lesson.kernel.significance import p_value

REFERENCE = Path(__file__).parents[1] / "reference/kknn"
EXAMPLES = read_examples(REFERENCE / "examples.rdb")
CLASSES = read_classes(REFERENCE / "classes.rdb")
EXACT_P_VALUES = (REFERENCE / "exact-p-values.tsv").read_text().splitlines()

pytestmark = pytest.mark.filterwarnings("ignore:Some squared distances")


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
        found = kknn(matrix, {"c": [1, -1, 1]}, 1, Kernel(matrix=True), keep_neighbors=True)
    assert found["c"].neighbors[0] == [2]
    assert len(caught) == 1


def test_a_distance_that_rounds_below_zero_is_zero():
    assert kernel_distance([[0.3, 0.1 + 0.2], [0.1 + 0.2, 0.3]], 0, 1) == 0
    with pytest.raises(ValueError, match="square would be -8"):
        kernel_distance([[1, 5], [5, 1]], 0, 1)


@pytest.mark.parametrize("classes", [None, {}])
def test_a_radial_matrix_asks_for_a_class(classes):
    with pytest.raises(ValueError, match="needs classes"):
        kernel_matrix([[1], [2]], Kernel(radial=True), classes)


@pytest.mark.parametrize("kernel", [Kernel(coefficient=2, adddiag=3), Kernel(power=2)])
def test_a_large_radial_matrix_follows_the_formula(kernel):
    rows = np.random.default_rng(0).normal(size=(21, 3))
    signs = np.array([1] * 5 + [-1] * 15 + [0])
    base = (kernel.coefficient * (rows @ rows.T + kernel.adddiag * np.eye(21) + 1)) ** kernel.power
    squared = np.diag(base)[:, None] - 2 * base + np.diag(base)
    width = 3 * np.median(np.sqrt(squared[:5, 5:20].min(axis=1)))
    matrix = kernel_matrix(rows, kernel._replace(radial=True, widthfactor=3), {"c": signs})
    assert np.allclose(matrix, np.exp(-squared / (2 * width**2)))


@pytest.mark.parametrize("padding", [0, 20])
def test_unclassified_examples_do_not_set_the_width(padding):
    examples, signs = [[0], [1], [3]] + [[50]] * padding, [1, 0, -1] + [0] * padding
    matrix = kernel_matrix(examples, Kernel(radial=True), {"c": signs})
    assert matrix[0][1] == pytest.approx(math.exp(-1 / (2 * 3**2)))


class Scripted:
    """Voters whose random classes make these errors, over and over."""

    def __init__(self, *errors):
        self.errors = cycle(errors)

    def errors_of_a_random_class(self, generator):
        return next(self.errors)


def test_an_early_stop_divides_by_the_draws_made_and_a_full_run_adds_the_real_class():
    assert p_value(Scripted(9, 9, 9, 3), 3, 9999, 0) == 500 / 2000
    assert p_value(Scripted(3, 9), 3, 99, 0) == 20 / 39
    assert p_value(Scripted(3, 9), 3, 999, 0) == 50 / 99
    assert p_value(Scripted(3, *[4] * 49), 3, 999, 0) == (20 + 1) / (999 + 1)
