"""The exercises: where each one's answer lives, its worked examples, and a general hint."""

from typing import Any, NamedTuple

Arguments = tuple[Any, ...]


class Exercise(NamedTuple):
    """A function for the student to write."""

    number: int
    function: str
    home: str  # the module of knn_lesson that has the answer
    hint: str  # for a wrong answer that matches none of the usual mistakes
    examples: list[Arguments]  # between them, they show up every usual mistake

    @property
    def name(self) -> str:
        """The exercise's file name, without .py."""
        return f"{self.number:02}_{self.function}"


LINE = [[1], [2], [9], [4]]
TWINS = [[1], [-1], [1]]
PLANE = [[3, 3], [0, 5], [-4, 4]]

EXERCISES = [
    Exercise(
        1,
        "knn_mode",
        "knn",
        "Count how often each value occurs, then pick the value with the largest count.",
        [
            (["a", "b", "b"],),
            (["b", "a"],),
            (["a", "b"],),
            (["b", "a", "a", "b"],),
            (["a", "c", "b", "c", "b", "c", "d"],),
            ([3, 1, 2],),
        ],
    ),
    Exercise(
        2,
        "knn_avg",
        "knn",
        "Add up every number, then divide by how many there are.",
        [([1, 2, 6],), ([2, 1],), ([-1.5],), ([1, 0, 0],)],
    ),
    Exercise(
        3,
        "knn_dist",
        "knn",
        "Square the difference in every feature, add the squares, and take the root.",
        [([0, 0], [3, 4]), ([1], [-2]), ([1, 2, 3], [2, 0, 4.5]), ([2, 2], [2, 2])],
    ),
    Exercise(
        4,
        "knn_neighbors",
        "knn",
        "Give one distance for every row, from that row to u.",
        [([[3, 4], [0, 1], [6, 8]], [0, 0]), ([[1, 2, 3]], [0, 1, 1]), (TWINS, [1])],
    ),
    Exercise(
        5,
        "k_closest",
        "knn",
        "Keep track of each distance's position while you put the distances in order.",
        [([5.0, 1.0, 10.0], 2), ([2.0, 1.0, 2.0, 1.0], 3), ([3e12, 2.0, 0.5], 3), ([7.0], 1)],
    ),
    Exercise(
        6,
        "knn_classification",
        "knn",
        "Measure, choose the k nearest, and let their labels vote, nearest first.",
        [
            (LINE, ["a", "a", "b", "c"], [4], 3),
            (LINE, ["a", "b", "c", "d"], [3.5], 2),
            (LINE, ["d", "c", "b", "a"], [3.5], 2),
            (LINE, ["a", "b", "a", "b"], [0], 4),
            (TWINS, ["b", "c", "a"], [0], 1),
            (PLANE, ["a", "b", "b"], [0, 0], 1),
        ],
    ),
    Exercise(
        7,
        "knn_regression",
        "knn",
        "Measure, choose the k nearest, and average their targets.",
        [
            (LINE, [10, 20, 90, 45], [1], 2),
            (LINE, [10, 20, 90, 45], [3], 3),
            (TWINS, [2, 5, 1], [0], 2),
            (PLANE, [1, 2, 3], [0, 0], 1),
        ],
    ),
    Exercise(
        8,
        "frequency_encode",
        "classroom.answers",
        "For each value, find how much of train it makes up.",
        [(["a", "a", "a", "b"], ["b", "a"]), (["a", "b", "b"], ["c", "b", "b", "a"])],
    ),
    Exercise(
        9,
        "standardize",
        "classroom.answers",
        "Subtract train's mean from each value, then divide by train's standard deviation.",
        [([2, 4, 6], [4, 8]), ([1, 0], [3, -1, 0]), ([5, 5], [7, 5])],
    ),
    Exercise(
        10,
        "weighted_vote",
        "voting",
        "Add up the weights label by label. Neighbours at distance 0 silence all the others.",
        [
            (["a", "b", "b"], [1.0, 4.0, 4.0]),
            (["a", "b", "b"], [1.0, 1.5, 1.5]),
            (["b", "a"], [2.0, 2.0]),
            (["a", "b"], [2.0, 2.0]),
            (["a", "b", "b"], [0.0, 0.5, 0.5]),
            (["a", "b", "b"], [0.0, 0.0, 0.0]),
        ],
    ),
    Exercise(
        11,
        "leave_one_out",
        "classroom.answers",
        "For each row, take it out of train and its label out of labels, and then predict it.",
        [
            (LINE, ["a", "a", "b", "b"], 1),
            (TWINS, ["a", "b", "a"], 1),
            ([[0], [0], [5], [6], [7]], ["a", "b", "b", "b", "a"], 3),
        ],
    ),
    Exercise(
        12,
        "kernel_distance",
        "kernel",
        "It takes three cells: each example with itself, and the two with each other.",
        [([[1, 2], [2, 12]], 0, 1), ([[4, 2, 0], [2, 2, 3], [0, 3, 9]], 2, 1), ([[5]], 0, 0)],
    ),
    Exercise(
        13,
        "shrinking_vote",
        "kernel",
        "Count all the votes first. Only on a tie, drop the last one and count again.",
        [([1, -1, -1, 1],), ([-1, 1, 1, -1],), ([1, -1],), ([1, 1, -1, -1, -1],), ([-1],)],
    ),
]
