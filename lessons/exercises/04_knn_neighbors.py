"""Exercise 4: The distance to every row

Return a list with the distance from the query u to each row of train, in row order. It
is the distance of exercise 3, for any number of features. Do not round.

For example:

    >>> knn_neighbors([[3, 4], [0, 1], [6, 8]], [0, 0])
    [5.0, 1.0, 10.0]

You may build on earlier work. Paste in your own, or use ours:

    from knn_lesson import knn_dist

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/04_knn_neighbors.py
"""


def knn_neighbors(train, u):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(knn_neighbors([[3, 4], [0, 1], [6, 8]], [0, 0]))
