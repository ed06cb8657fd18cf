# %% [markdown]
# # Lesson 7: Kernels and p-values
#
# **Objective:** find out which kernel options change the neighbours, and read kknn's p-value.
#
# A **kernel** K(x, y) is a number that says how alike two examples are. The simplest one is the
# dot product: multiply the two rows feature by feature, and add up. Every kernel gives a distance,
# by the same rule as (x - y)^2 = xx - 2xy + yy:
#
#     distance = sqrt(K(x,x) - 2 K(x,y) + K(y,y))
#
# So kNN works on anything that has a kernel, even where there are no features to subtract.

# %%
import random

from course import DATA, pictures_wanted
from knn_lesson import knn_dist
from knn_lesson.kernel import (
    Kernel,
    kernel_distance,
    kernel_matrix,
    kknn,
    read_classes,
    read_examples,
)

flowers = read_examples(DATA / "iris-examples.rdb")
classes = read_classes(DATA / "iris-classes.rdb")

matrix = kernel_matrix(flowers)
print("The distance between the first two flowers:")
print(f"from their features  {knn_dist(flowers[0], flowers[1]):.6f}")
print(f"from the kernel      {kernel_distance(matrix, 0, 1):.6f}")

# %% [markdown]
# kknn has many options for reshaping the kernel. Do they matter? For each, we build the matrix and
# count the flowers that get a different nearest neighbour. A neighbour that is just as near as the
# old one does not count: that is only a tie, settled by rounding.


# %%
def nearest_to(i, matrix):
    """Return every flower that is nearest to flower i, allowing for rounding."""
    distances = {}
    for j in range(len(matrix)):
        if j != i:
            distances[j] = matrix[i][i] - 2 * matrix[i][j] + matrix[j][j]  # squared
    smallest = min(distances.values())
    return {j for j in distances if distances[j] <= smallest + 1e-10}


options = {
    "-constant 10": Kernel(constant=10),
    "-coefficient 3": Kernel(coefficient=3),
    "-adddiag 5": Kernel(adddiag=5),
    "-radial": Kernel(radial=True),
    "-zeromean": Kernel(zeromean=True),
    "-normalize": Kernel(normalize=True),
    "-power 2": Kernel(power=2),
}
before = [nearest_to(i, matrix) for i in range(len(flowers))]
print(f"\nOf {len(flowers)} flowers, this many get another nearest neighbour:")
for option, kernel in options.items():
    reshaped = kernel_matrix(flowers, kernel, classes)
    changed = 0
    for i in range(len(flowers)):
        if not before[i] & nearest_to(i, reshaped):  # no neighbour in common
            changed += 1
    print(f"{option:<15} {changed:>3}")

# %% [markdown]
# The constant cancels out of the distance. The coefficient stretches all distances alike, adddiag
# lengthens them all alike, and the radial step bends them without changing their order. So on their
# own these four change nothing. The other three really do move the examples: zeromean and
# normalize compare a flower's shape and ignore its size, and a power multiplies features.

# %%
if pictures_wanted():
    from knn_lesson import plots

    plots.plot_kernel(kernel_matrix(flowers, Kernel(radial=True), classes))
    plots.show()

# %% [markdown]
# kknn predicts each flower from all the others, one class at a time. Members are marked 1 and
# non-members -1. A flower marked 0 is unclassified: it gets a prediction, but it never votes.
#
# Few errors do not prove much, since a small class is "mostly right" even by chance. So kknn draws
# thousands of random classes of the same size. The **p-value** is the share of them that make as
# few errors as the real one. Let us add a class that means nothing, by shuffling a real one.

# %%
shuffled = list(classes["setosa"])
random.Random(1).shuffle(shuffled)
results = kknn(flowers, classes | {"shuffled": shuffled}, k=3, permutations=999)  # | joins dicts

# tp, fn and fp are short for true positives, false negatives and false positives.
print("\nclass       found  missed  false alarms  p-value")
for name, result in results.items():
    print(f"{name:<10}  {result.tp:>5}  {result.fn:>6}  {result.fp:>12}  {result.p_value:>7.3f}")
print("With 999 random classes, the smallest possible p-value is 1 in 1,000.")

unclassified = [i for i, value in enumerate(classes["setosa"]) if value == 0]
print("\nThe unclassified flowers:")
for i in unclassified:
    print(f"flower {i + 1}:", *[name for name in classes if results[name].predictions[i] == 1])

# %% [markdown]
# A small p-value says "this is unlikely to be luck". It does not say that the classifier is good.
# And luck does happen: up to one meaningless class in twenty falls below 0.05.

# %%
generator = random.Random(2)
nonsense = {f"random {n}": generator.sample(shuffled, len(shuffled)) for n in range(100)}
p_values = [result.p_value for result in kknn(flowers, nonsense, permutations=199).values()]
print(f"\n{sum(p < 0.05 for p in p_values)} of {len(p_values)} meaningless classes have p < 0.05.")

# %%
print("""
Things to try:
- Compare Kernel(power=2) with Kernel(power=2, constant=100). Why does the constant matter now?
- Pass kernel=Kernel(normalize=True) to kknn. Does it miss fewer flowers?
- Make a class of two flowers that are each other's neighbour. What is its p-value at k = 1?""")
