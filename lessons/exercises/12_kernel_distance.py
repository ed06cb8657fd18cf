"""Exercise 12: A kernel distance

matrix[x][y] is the kernel value K(x,y) between examples x and y, counting from 0.
Return the distance between examples i and j. For plain numbers, the squared distance
(x - y)^2 expands to xx - 2xy + yy. A kernel stands in for each of those products. Do
not round.

For example:

    >>> kernel_distance([[1, 2], [2, 12]], 0, 1)
    3.0

Leave the arguments unchanged, and return your answer. Then check it:

    knn-lesson check lessons/exercises/12_kernel_distance.py
"""


def kernel_distance(matrix, i, j):
    # Replace the dots with your code.
    ...


if __name__ == "__main__":
    print(kernel_distance([[1, 2], [2, 12]], 0, 1))
