"""Exercise 7: Regression

Return the average target of the k rows of train that are nearest to u. Among equally
distant rows, the earlier one counts as nearer. Use the distance of exercise 3, and
round neither it nor the average. k is from 1 to the number of rows.

For example:

    >>> knn_regression([[1], [2], [9]], [10, 20, 90], [3], 2)
    15.0

You may build on earlier work. Paste in your own, or use ours:

    from knn_lesson import k_closest, knn_avg, knn_neighbors

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/07_knn_regression.py
"""


def knn_regression(train, target, u, k):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(knn_regression([[1], [2], [9]], [10, 20, 90], [3], 2))
