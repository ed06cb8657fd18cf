# %% [markdown]
# # Lesson 7: Kernels and p-values
#
# **Objective:** run the `kknn` command, read its p-value, and learn which of its options matter.
#
# This lesson is optional. Take it after lesson 8, whose words it uses.
#
# A **kernel** K(x, y) is a number that says how alike two examples are. The simplest is the **dot
# product**: multiply the two rows feature by feature, and add up. A kernel gives a distance, by
# the same rule as (x - y)^2 = xx - 2xy + yy:
#
#     distance = sqrt(K(x,x) - 2 K(x,y) + K(y,y))
#
# So kNN works on anything that has a kernel, such as texts or genes, even with no features to
# subtract. All it needs is the **kernel matrix**, the table of K for every pair. Not every table
# will do. It must be **positive semi-definite**, which means that its numbers could be the dot
# products of some set of points. Then the number under the root is never negative.

# %%
import math
import random

from course import DATA, pictures_wanted
from knn_lesson import (
    Kernel,
    kernel_matrix,
    kknn,
    knn_dist,
    read_classes,
    read_examples,
    read_table,
    shrinking_vote,
)

flowers = read_examples(DATA / "iris-examples.rdb")  # an RDB file is a table with tabs in it
classes = read_classes(DATA / "iris-classes.rdb")

matrix = kernel_matrix(flowers[:2], Kernel(constant=0))  # plain dot products
xx, xy, yy = matrix[0][0], matrix[0][1], matrix[1][1]
print(f"For the first two flowers, K(x,x) = {xx:.2f}, K(x,y) = {xy:.2f} and K(y,y) = {yy:.2f}.")
print(f"Their distance from the kernel:   {math.sqrt(xx - 2 * xy + yy):.4f}")
print(f"Their distance from the features: {knn_dist(flowers[0], flowers[1]):.4f}")

# %% [markdown]
# The picture shows a **radial** kernel. It is 1 for identical flowers, and fades towards 0 as their
# distance grows.

# %%
if pictures_wanted():
    from knn_lesson import plot_kernel, show

    print("\nIn the picture: each cell is a pair of flowers, and bright means alike. Setosa is a")
    print("block apart. The other two species run into each other, so expect the mistakes there.")
    species = read_table(DATA / "iris.csv").column("species")
    plot_kernel(kernel_matrix(flowers, Kernel(radial=True), classes), names=species)
    show()

# %% [markdown]
# ## The shrinking vote
#
# kknn asks one question at a time, such as "is this a setosa?". Members of the class are marked 1
# and the others -1. (A flower marked 0 is unclassified: it is predicted, but never votes.) So the
# sum of the votes tells the winner. If the sum is 0, the farthest neighbour loses its vote, and
# the rest are counted again.

# %%
votes = [1, -1, -1, 1]  # nearest first
print(f"\nThe votes {votes} add up to {sum(votes)}. Without the last, to {sum(votes[:-1])}.")
print("The shrinking vote gives", shrinking_vote(votes))

# %% [markdown]
# ## Could it be luck?
#
# kknn predicts each flower from all the others, which is leave-one-out. Few mistakes do not prove
# much, since "not a member" is mostly right about any small class. So kknn draws many random
# classes of the same size, called **permutations**. The **p-value** is the share of them that make
# as few mistakes as the real one, which counts as a draw too.
#
# A small p-value says "this is unlikely to be luck". It does not say that the classifier is good.
# For comparison, we add a class that means nothing, by shuffling a real one.

# %%
random.seed(1)
classes["shuffled"] = list(classes["setosa"])
random.shuffle(classes["shuffled"])
results = kknn(flowers, classes, k=3, permutations=999)

print("\nclass       TP  FN  TN  FP  p-value")
for name, r in results.items():
    print(f"{name:<10} {r.tp:>3} {r.fn:>3} {r.tn:>3} {r.fp:>3}  {r.p_value:>7.3f}")

print("\nThis command, typed in the course's folder, gives the same for the three species:")
print("kknn -examples data/iris-examples.rdb -classes data/iris-classes.rdb -K 3 -permutations 999")

# %% [markdown]
# ## Which options matter?
#
# The command has many options for reshaping the kernel. For each, we count the flowers whose three
# neighbours are no longer the same, and the mistakes on one species.

# %%
options = {
    "no option": Kernel(),
    "-constant 10": Kernel(constant=10),
    "-coefficient 3": Kernel(coefficient=3),
    "-adddiag 5": Kernel(adddiag=5),
    "-radial": Kernel(radial=True),
    "-power 2": Kernel(power=2),
    "-zeromean": Kernel(zeromean=True),
    "-normalize": Kernel(normalize=True),
}


def run(kernel):
    """Return kknn's result for versicolor. One random class will do: we need no p-value."""
    return kknn(flowers, classes, 3, kernel, permutations=1, keep_neighbors=True)["versicolor"]


before = run(Kernel())
print("\noption          flowers with other neighbours  mistakes")
for option, kernel in options.items():
    after = run(kernel)
    changed = 0
    for old, new in zip(before.neighbors, after.neighbors):
        if sorted(old) != sorted(new):
            changed += 1
    print(f"{option:<15} {changed:>29} {after.fn + after.fp:>9}")

# %% [markdown]
# On their own, four options change nothing. The constant, which is added to every K, cancels out
# of the distance. The coefficient, which multiplies every K, stretches all distances alike.
# Adddiag, which is added to every K(x,x), adds the same to all their squares. And the radial step
# bends them without changing their order.
#
# The other three really move the flowers. A power brings in products of features. Normalize keeps
# only a flower's proportions, so it ignores size. Zeromean subtracts the flower's own mean from
# each measurement. That hides an amount added to all four, but a flower twice the size still
# looks different.

# %%
flower = flowers[0]
doubled = [2 * value for value in flower]
plus_one = [value + 1 for value in flower]

print("\nThe squared distance from a flower to a changed copy of it:")
for option in ["-normalize", "-zeromean"]:
    for name, other in [("doubled", doubled), ("plus 1 cm", plus_one)]:
        matrix = kernel_matrix([flower, other], options[option])
        squared = matrix[0][0] - 2 * matrix[0][1] + matrix[1][1]
        print(f"{option:<10}  {name:<9}  {abs(squared):.3f}")  # abs: rounding may give -0.000

# %%
print("""
Things to try:
- Set votes to [-1, 1, 1, -1]. Work out the answer before you run it. Does the nearest vote win?
- Give Kernel(power=2) a constant of 1000 too. Why does the constant matter now?
- Draw 19 permutations instead of 999. Why can no p-value fall below 0.05?""")
