"""Shared votes in kknn, by the plain code and by the quick code."""

import csv
import math
import random
from fractions import Fraction
from itertools import product
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_lesson import Kernel, kernel_matrix, kknn, read_classes, read_examples
from knn_lesson.bundled import bundled
from knn_lesson.kernel import shrinking_vote
from knn_lesson.kernel.fast.voters import Points, PointVoters
from knn_lesson.kernel.kernels import Space
from knn_lesson.kernel.voters import Voters

REFERENCE = Path(__file__).parents[1] / "reference/kknn"
CASES = list(csv.DictReader((REFERENCE / "tied-counts.tsv").open(), delimiter="\t"))

pytestmark = pytest.mark.filterwarnings("ignore:Some squared distances")


def by(code, *arguments, **options):
    with patch("knn_lesson.kernel.fast.nearest.TOY_EXAMPLES", 0 if code == "quick" else math.inf):
        return kknn(*arguments, **options)


@pytest.mark.parametrize("code", ["plain", "quick"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['class']} {case['K']}")
def test_counts_and_p_values_agree_with_exact_fractions(case, code):
    folder = REFERENCE if case["data"] == "tied" else bundled("data")
    examples = read_examples(folder / f"{case['data']}-examples.rdb")
    signs = read_classes(folder / f"{case['data']}-classes.rdb")[case["class"]]
    draws = 1 if case["exact_p"] == "NA" else 99_999
    result = by(code, examples, {"c": signs}, int(case["K"]), permutations=draws)["c"]
    assert result[:4] == tuple(int(case[count]) for count in ["TP", "FN", "TN", "FP"])
    if case["exact_p"] != "NA":
        assert result.p_value == pytest.approx(float(case["exact_p"]), abs=0.01)


@st.composite
def problems(draw, sizes=(6, 20, 45)):
    """Whole numbers full of ties, and classes that differ in how many rows are unclassified."""
    generator = random.Random(draw(st.integers(0, 10**6)))
    rows, width = draw(st.sampled_from(sizes)), draw(st.integers(1, 4))
    examples = [generator.choices(range(draw(st.sampled_from([2, 4, 40]))), k=width)]
    examples += [generator.choices(range(max(examples[0]) + 2), k=width) for _ in range(rows - 1)]
    classes = {}
    for name, zeros in enumerate(draw(st.lists(st.sampled_from([0, 1, 40]), max_size=3))):
        signs = [1, -1, 1, -1, -1, *generator.choices([1, 1, -1] + [0] * zeros, k=rows - 5)]
        classes[str(name)] = generator.sample(signs, rows)
    return examples, classes, draw(st.integers(1, 4))


def exact_prediction(distances, signs, k):
    for places in range(k, 0, -1):
        edge = sorted(distances.values())[places - 1]
        nearer = [signs[j] for j in distances if distances[j] < edge]
        tied = [signs[j] for j in distances if distances[j] == edge]
        if lead := sum(nearer) + Fraction(sum(tied), len(tied)) * (places - len(nearer)):
            return 1 if lead > 0 else -1
    return -1


def exact_squared_distance(x, y, kernel):
    if kernel.zeromean:
        x, y = ([v - Fraction(sum(row), len(row)) for v in row] for row in (x, y))
    xx, xy, yy = (sum(a * b for a, b in zip(p, q)) for p, q in [(x, x), (x, y), (y, y)])
    if kernel.normalize:  # the signed square of the cosine ranks the same way, and is a fraction
        return -Fraction(xy * abs(xy), xx * yy) if xx and yy else -int(xx == yy)
    return (xx + 1) ** kernel.power - 2 * (xy + 1) ** kernel.power + (yy + 1) ** kernel.power


# A kernel, and a change of the whole numbers that cannot change its ranks or ties on paper.
EXACT = [
    (Kernel(power=1), lambda x: x / 10),
    (Kernel(power=1), lambda x: x + 1e9),
    (Kernel(power=1), lambda x: x / 10 + 1000),
    (Kernel(power=1, adddiag=1e12, constant=1e15, coefficient=3), lambda x: x * 1e-9),
    (Kernel(power=1, zeromean=True), lambda x: x / 10 + 3),
    (Kernel(normalize=True), lambda x: x / 10),
    (Kernel(zeromean=True, normalize=True), lambda x: x / 10),
    (Kernel(power=2, constant=0.01), lambda x: x / 10),
    (Kernel(normalize=True), lambda x: x * 1e-100),
]


@settings(max_examples=200)
@given(problems(), st.sampled_from(EXACT), st.sampled_from(["plain", "quick"]))
def test_predictions_are_those_of_exact_arithmetic(problem, exact, code):
    (examples, classes, k), (kernel, change) = problem, exact
    changed = [list(map(change, row)) for row in examples]
    results = by(code, changed, classes, k, kernel, permutations=1)
    for i, x in list(enumerate(examples))[:10]:
        distances = [exact_squared_distance(x, y, kernel) for y in examples]
        for name, signs in classes.items():
            voters = {j: d for j, d in enumerate(distances) if signs[j] and j != i}
            assert results[name].predictions[i] == exact_prediction(voters, signs, k)


@pytest.mark.parametrize("code", ["plain", "quick"])
@pytest.mark.parametrize(
    ("kernel", "row"),
    [
        (Kernel(normalize=True), lambda r: [1.7e9 + r(999), r(20), r(20)]),
        (Kernel(normalize=True), lambda r: [1.7e18, r(999), r(999)]),
        (Kernel(normalize=True, zeromean=True), lambda r: [1.7e9 + 999 * r(999), r(99), r(99)]),
        (Kernel(zeromean=True), lambda r: [1.7e12, r(9999) / 1e5, r(9999) / 1e5]),
        (Kernel(zeromean=True), lambda r: [1.7e18, r(9999), r(9999)]),
        (Kernel(power=2), lambda r: [r(999) * 1e-12, r(999) * 1e-12]),
        (Kernel(power=2), lambda r: [r(999) * 1e-10, r(999) * 1e-10]),
        (Kernel(power=3), lambda r: [r(999) * 1e-60, r(999) * 1e-60]),
        (Kernel(power=2), lambda r: [1e12 + r(999), 1e12 + r(999)]),
    ],
)
def test_ranks_survive_where_floats_would_cancel(kernel, row, code):
    generator = random.Random(0)
    examples = [row(generator.randrange) for _ in range(30)]
    result = by(code, examples, {"c": [1, -1] * 15}, 3, kernel, 1, keep_neighbors=True)["c"]
    exact = [list(map(Fraction, example)) for example in examples]
    kernel = kernel._replace(power=int(kernel.power))
    for i, x in enumerate(exact):
        ranked = sorted((exact_squared_distance(x, y, kernel), j) for j, y in enumerate(exact))
        assert result.neighbors[i] == [j for _, j in ranked if j != i][:3]


def test_more_digits_keep_the_added_diagonal():
    # Normalized, x is (1, 1e-9), and adding 8 to its K(x,x) of 1e18 puts it 16e-18 from its twin.
    space = Space([[1e9, 1], [1e9, 1]], Kernel(adddiag=8, normalize=True))
    assert space.squared_distance(0, 1) == pytest.approx(16e-18, abs=0)


def test_a_matrix_ties_what_differs_only_in_its_last_digit():
    examples = [[0.1 * n, 0.7 * n, 1.3 * n] for n in range(1, 15)]
    matrix = kernel_matrix(examples, Kernel(normalize=True, constant=0.1))
    result = kknn(matrix, {"c": [1, -1] * 7}, 1, Kernel(matrix=True), keep_neighbors=True)["c"]
    assert list(map(len, result.neighbors)) == [13] * 14


def test_what_cannot_be_ranked_is_refused_with_the_cure():
    generator, classes = random.Random(0), {"c": [1, -1] * 10}
    examples = [[1e9 + generator.randrange(9999) / 7] for _ in range(20)]
    with pytest.raises(ValueError, match=r"too few digits.*Centre the features"):
        kknn(kernel_matrix(examples), classes, 1, Kernel(matrix=True))
    for kernel, size in (Kernel(), 1e-200), (Kernel(power=4, constant=0), 1e-100):
        with pytest.raises(ValueError, match=r"too small.*Multiply the features"):
            kknn([[size * i] for i in range(20)], classes, 1, kernel)
    stamps = [[1.7e9, generator.random()] for _ in range(800)]
    with pytest.raises(ValueError, match=r"floats cannot rank.*z-scores"):
        kknn(stamps, {"c": [1, -1] * 400}, 1, Kernel(normalize=True))


@pytest.mark.parametrize("code", ["plain", "quick"])
def test_a_far_first_example_blurs_nothing(code):
    examples = [[0], [1e9], [1e9 + 1], [1e9 + 3], [1e9 + 4]]
    result = by(code, examples, {"c": [0, 1, 1, -1, -1]})["c"]
    assert result.predictions == [1, 1, 1, -1, -1]


KERNELS = [
    Kernel(adddiag=adddiag, normalize=normalize, constant=constant, power=power)
    for adddiag, normalize, constant, power in product([0, 2], [False, True], [0, 1], [0.5, 1, 3])
]
ODD_KERNELS = [
    Kernel(coefficient=-1),
    Kernel(adddiag=-2),
    Kernel(constant=-3, power=2),
    Kernel(power=-1),
    Kernel(power=0),
]


@settings(max_examples=200)
@given(problems(), st.sampled_from(KERNELS) | st.sampled_from(ODD_KERNELS), st.booleans())
def test_the_quick_code_gives_the_plain_results(problem, kernel, as_matrix):
    examples, classes, k = problem
    if as_matrix:
        examples, kernel = kernel_matrix(examples, Kernel(constant=0)), kernel._replace(matrix=True)
    plain, quick = (
        by(code, examples, classes, k, kernel, 25, 3, keep_neighbors=len(examples) <= 20)
        for code in ["plain", "quick"]
    )
    for name in classes:
        assert plain[name]._replace(neighbors=0) == quick[name]._replace(neighbors=0)
        for ours, theirs in zip(plain[name].neighbors or [], quick[name].neighbors or []):
            assert sorted(ours) == sorted(theirs)


@pytest.mark.parametrize(("values", "k"), [(3, 4), (1000, 2)])
def test_many_permutations_of_a_longer_table_agree_too(values, k):
    generator = random.Random(1)
    examples = [[generator.randrange(values), generator.randrange(3)] for _ in range(140)]
    classes = {"c": generator.choices([1, -1], k=140)}
    plain = by("plain", examples, classes, k, permutations=700)
    assert 0 < plain["c"].p_value < 1
    assert by("quick", examples, classes, k, permutations=700) == plain


@given(problems(), st.sampled_from(KERNELS), st.randoms(use_true_random=True))
def test_no_prediction_depends_on_the_order_of_rows_or_columns(problem, kernel, generator):
    examples, classes, k = problem
    order = generator.sample(range(len(examples)), len(examples))
    examples = [[value / 10 for value in row] for row in examples]
    shuffled = {name: [signs[i] for i in order] for name, signs in classes.items()}
    before = kknn(examples, classes, k, kernel, permutations=1)
    after = kknn([examples[i][::-1] for i in order], shuffled, k, kernel, permutations=1)
    for name in classes:
        assert after[name].predictions == [before[name].predictions[i] for i in order]


def test_an_even_split_at_one_neighbour_is_not_a_member():
    for signs in [[0, 1, -1], [0, -1, 1]]:
        assert kknn([[0], [1], [-1]], {"c": signs})["c"].predictions[0] == -1


def test_a_crowd_votes_by_its_majority():
    examples = [[0]] * 3000 + [[1]] * 3000
    signs = [-1] * 1000 + [1] * 2000 + [1] * 500 + [-1] * 2500
    result = kknn(examples, {"c": signs}, k=5, permutations=99)["c"]
    assert result[:5] == (2000, 500, 2500, 1000, 0.01)


@pytest.mark.parametrize(("rows", "values", "k"), [(620, 10**6, 1), (150, 4, 9), (150, 12, 30)])
def test_no_count_overflows_its_lane(rows, values, k):
    generator = random.Random(0)
    space = Space([[generator.randrange(values)] for _ in range(rows)], Kernel())
    signs = [1, -1] * (rows // 2)
    errors = []
    for voters in PointVoters(Points(space, [signs], k, 20), signs), Voters(space, signs, k):
        drawing = random.Random(1)
        errors.append([voters.errors_of_a_random_class(drawing) for _ in range(20)])
    assert errors[0] == errors[1]


@pytest.mark.parametrize("code", ["plain", "quick"])
@pytest.mark.parametrize(
    ("kernel", "alike"),
    [
        (Kernel(zeromean=True), lambda n: [0.1 + n / 10, 0.4 + n / 10, 0.9 + n / 10]),
        (Kernel(normalize=True), lambda n: [0.1 * n, 0.7 * n, 1.3 * n]),
    ],
)
def test_examples_that_the_kernel_makes_equal_all_tie(kernel, alike, code):
    examples = [alike(n) for n in range(1, 15)]
    result = by(code, examples, {"c": [1, -1] * 7}, 1, kernel, keep_neighbors=True)["c"]
    assert list(map(len, result.neighbors)) == [13] * 14


def test_shares_that_cancel_on_paper_are_a_tied_vote():
    assert sum([-0.3, 0.1 + 0.2]) > 0
    assert shrinking_vote([-0.3, 0.1 + 0.2]) == -1
