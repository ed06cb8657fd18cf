"""Exercise 8: Frequency encoding

train and values are lists of categories. Return a list that gives, for each item of
values, its share of train: a number from 0 to 1. A category that is not in train gets
0. Do not round.

For example:

    >>> frequency_encode(["fruit", "fruit", "fruit", "nut"], ["nut", "fruit"])
    [0.25, 0.75]

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/08_frequency_encode.py
"""


def frequency_encode(train, values):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(frequency_encode(["fruit", "fruit", "fruit", "nut"], ["nut", "fruit"]))
