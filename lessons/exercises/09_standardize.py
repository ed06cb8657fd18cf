"""Exercise 9: Standardizing

train and values are lists of numbers, and train has at least two. Return a list with
the z-score of each item of values: how many of train's standard deviations it lies
above train's mean. The standard deviation divides by n - 1, as in R. If train never
varies, every z-score is 0. Do not round.

For example:

    >>> standardize([2, 4, 6], [4, 8])
    [0.0, 2.0]

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/09_standardize.py
"""


def standardize(train, values):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(standardize([2, 4, 6], [4, 8]))
