"""For each rule that a task states, a solution that breaks only that rule must fail."""

import pytest
from judging import verdict_on
from solutions import FUNCTIONS, PLAIN

# Wrong values of some function f, in terms of its arguments and of the right function.
VOTES = [
    "right(sorted(x))",
    "right(sorted(x, reverse=True))",
    "right(x[::-1])",
    "right(x) if len(statistics.multimode(x)) < 3 else min(statistics.multimode(x))",
    "right(x) if len(statistics.multimode(x)) < 2 else x[0]",
    "right(x) if isinstance(x[0], str) else right(sorted(x))",
    "right(x) if isinstance(x[0], str) else right(sorted(x, reverse=True))",
    "str(right(x))",
    "right([v for v in x if v] or x)",
]
CHOICES = [
    "sorted(range(len(neighbors)), key=lambda i: (neighbors[i], -i))[:k]",
    "sorted(range(len(neighbors)), key=lambda i: (neighbors[i], i if neighbors[i] else -i))[:k]",
    "right([round(d, 4) for d in neighbors], k)",
    "right([d or 1e99 for d in neighbors], k)",
    "right(neighbors, min(k, len(neighbors) - 1) or 1)",
]
DISTANCES = [
    "sum(abs(a - b) for a, b in zip(p, q))",
    "max(abs(a - b) for a, b in zip(p, q))",
    "right(p[:2], q[:2])",
    "right(p[:3], q[:3])",
    "round(right(p, q), 4)",
]
AT_ZERO = "right(labels, distances) if distances[0] else "
BROKEN = {  # by the exercise that must notice, and the function that is changed
    ("knn_mode", "knn_mode"): VOTES,
    ("knn_avg", "knn_avg"): ["round(right(x), 5)", "right(list(set(x)))", "abs(right(x))"],
    ("knn_dist", "knn_dist"): [*DISTANCES, "right(p[:10], q[:10])", "right(p, q) or 1"],
    ("knn_neighbors", "knn_dist"): [*DISTANCES, "right(p[:10], q[:10])"],
    ("knn_neighbors", "knn_neighbors"): [
        "sorted(right(train, u))",
        "[d for d in right(train, u) if d]",
        "list(dict.fromkeys(right(train, u)))",
    ],
    ("k_closest", "k_closest"): [
        *CHOICES,
        "right([round(d, 10) for d in neighbors], k)",
        "sorted(right(neighbors, k))",
    ],
    ("knn_classification", "knn_mode"): VOTES,
    ("knn_classification", "k_closest"): [*CHOICES, "sorted(right(neighbors, k))"],
    ("knn_classification", "knn_dist"): DISTANCES,
    ("knn_regression", "k_closest"): CHOICES,
    ("knn_regression", "knn_dist"): DISTANCES,
    ("knn_regression", "knn_regression"): ["round(right(train, target, u, k), 5)"],
    ("frequency_encode", "frequency_encode"): [
        "[round(share, 5) for share in right(train, values)]",
        "[share or None for share in right(train, values)]",
        "right(train, list(dict.fromkeys(values)))",
        "right(train + values, values)",
    ],
    ("standardize", "standardize"): [
        "[round(z, 5) for z in right(train, values)]",
        "[abs(z) for z in right(train, values)]",
        "right(train, values) if len(set(train)) > 1 else [x - train[0] for x in values]",
        "right(train, values) if len(set(train)) > 1 else [0] * len(train)",
        "right(train, values) if statistics.stdev(train) > 1e-3 else [0] * len(values)",
        "right(train, values) if train[0] != train[1] else [0] * len(values)",
        "right(train, values) if train[0] != train[-1] else [0] * len(values)",
    ],
    ("weighted_vote", "weighted_vote"): [
        AT_ZERO + "knn_mode(sorted(labels[: distances.count(0)]))",
        AT_ZERO + "knn_mode(sorted(labels[: distances.count(0)], reverse=True))",
        AT_ZERO + "knn_mode(labels[: distances.count(0)][::-1])",
        AT_ZERO + "knn_mode(labels)",
        AT_ZERO + "labels[0]",
        "right(labels, [d or 1e-9 for d in distances])",
        "right(labels, [d or 1e-3 for d in distances])",
        "right(labels, [d if d > 1e-9 else 0 for d in distances])",
        "right(labels, [d * d for d in distances])",
        "right(labels, [d and 1 / round(1 / d, 3) for d in distances])",
        "right(labels, [d and d + 1 for d in distances])",
        "right(labels, distances) if 0 in distances else right(labels[::-1], distances[::-1])",
        "right(*zip(*sorted(zip(labels, distances), key=lambda p: -labels.count(p[0]))))",
    ],
    ("leave_one_out", "knn_mode"): VOTES[:5],
    ("leave_one_out", "k_closest"): [*CHOICES, "sorted(right(neighbors, k))"],
    ("leave_one_out", "knn_dist"): DISTANCES,
    ("leave_one_out", "leave_one_out"): [
        "round(right(train, labels, k), 5)",
        "right([*zip(*[standardize(c, c) for c in zip(*train)])], labels, k)",
    ],
    ("kernel_distance", "kernel_distance"): [
        "round(right(matrix, i, j), 5)",
        "right([[abs(x) for x in row] for row in matrix], i, j)",
        "right(matrix, i, j) if i >= j else 0",
    ],
    ("shrinking_vote", "shrinking_vote"): [
        "right(votes) if sum(votes) else votes[0]",
        "right(votes) if sum(votes) else right(votes[1:])",
        "right(votes) if sum(votes) else right(votes[:-2] or votes)",
        "right(votes[:-1] or votes)",
    ],
}


@pytest.mark.parametrize(
    ("name", "changed", "value"),
    [(*key, value) for key, values in BROKEN.items() for value in values],
)
def test_a_solution_that_breaks_one_rule_fails(name, changed, value):
    right, head = FUNCTIONS[changed], FUNCTIONS[changed].partition("\n")[0]
    wrong = f"{right.replace(changed, 'right')}\n{head}\n    return {value}\n"
    code = "import statistics\n" + PLAIN.replace(right, wrong)
    assert verdict_on(name, code).status == "wrong"
