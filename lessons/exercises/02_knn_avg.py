"""Exercise 2: The average

Return the average of the numbers in the list x. There is at least one. Do not round.

For example:

    >>> knn_avg([1, 2, 6])
    3.0

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/02_knn_avg.py
"""


def knn_avg(x):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(knn_avg([1, 2, 6]))
