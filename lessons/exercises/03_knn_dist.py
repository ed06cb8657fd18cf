"""Exercise 3: The distance between two points

Return the straight-line (Euclidean) distance between the points p and q. They are lists
of equal length, and may have any number of features. Pythagoras knew how. Do not round.

For example:

    >>> knn_dist([0, 0], [3, 4])
    5.0

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/03_knn_dist.py
"""


def knn_dist(p, q):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(knn_dist([0, 0], [3, 4]))
