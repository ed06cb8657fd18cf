"""Exercise 5: The k smallest distances

neighbors is a list of distances. Return the positions of the k smallest, nearest first.
Positions count from 0. Among equal distances, the earlier position comes first, however
long the list is. Distances that differ only a little are not equal. k is from 1 to the
length of the list.

For example:

    >>> k_closest([5.0, 1.0, 10.0], 2)
    [1, 0]

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/05_k_closest.py
"""


def k_closest(neighbors, k):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(k_closest([5.0, 1.0, 10.0], 2))
