"""Exercise 6: Classification

Return the most common label among the k rows of train that are nearest to u. Among
equally distant rows, the earlier one counts as nearer. A tied vote goes to the tied
class that has the nearest member. Use the distance of exercise 3, and do not round it.
k is from 1 to the number of rows.

For example:

    >>> knn_classification([[1], [2], [9]], ["low", "low", "high"], [3], 3)
    'low'

You may build on earlier work. Paste in your own, or use ours:

    from knn_lesson import k_closest, knn_mode, knn_neighbors

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/06_knn_classification.py
"""


def knn_classification(train, labels, u, k):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(knn_classification([[1], [2], [9]], ["low", "low", "high"], [3], 3))
