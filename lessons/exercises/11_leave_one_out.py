"""Exercise 11: Leave-one-out

Classify each row of train from all the other rows, by the rules of exercise 6 and
without scaling. Return the share of rows that get their own label: a number from 0 to
1. A row never votes on itself, but another row with the same values does. k is less
than the number of rows. Do not round.

For example:

    >>> leave_one_out([[1], [2], [4], [9]], ["a", "a", "b", "b"], 1)
    0.75

You may build on earlier work. Paste in your own, or use ours:

    from knn_lesson import knn_classification, knn_neighbors

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/11_leave_one_out.py
"""


def leave_one_out(train, labels, k):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(leave_one_out([[1], [2], [4], [9]], ["a", "a", "b", "b"], 1))
