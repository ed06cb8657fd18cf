"""Exercise 1: The most common value

Return the value that occurs most often in the list x. If several are equally common,
return the one of them that comes first in x. The list is never empty, and holds words
or numbers.

For example:

    >>> knn_mode(["fruit", "protein", "protein"])
    'protein'

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/01_knn_mode.py
"""


def knn_mode(x):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(knn_mode(["fruit", "protein", "protein"]))
