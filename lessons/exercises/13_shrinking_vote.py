"""Exercise 13: The vote of kknn

votes holds the neighbours' classes, 1 or -1, nearest first. There is at least one.
Return the class that has the majority. While the vote is tied, kknn shrinks K: the
farthest neighbour loses its vote.

For example:

    >>> shrinking_vote([1, -1, -1, 1])
    -1

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/13_shrinking_vote.py
"""


def shrinking_vote(votes):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(shrinking_vote([1, -1, -1, 1]))
