"""Exercise 10: A weighted vote

labels and distances describe the neighbours, nearest first. Each neighbour's vote
weighs 1 / distance. Return the label with the most weight, and on a tie the one that
comes first. If any distance is 0, only the neighbours at distance 0 vote, and they have
one vote each. Do not round the weights.

For example:

    >>> weighted_vote(["a", "b", "b"], [1.0, 4.0, 4.0])
    'a'

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/10_weighted_vote.py
"""


def weighted_vote(labels, distances):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(weighted_vote(["a", "b", "b"], [1.0, 4.0, 4.0]))
