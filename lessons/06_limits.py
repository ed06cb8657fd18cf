# %% [markdown]
# # Lesson 6: Where kNN breaks down
#
# **Objective:** see why more columns can make kNN worse and slower, and carry your model over to
# scikit-learn.
#
# It seems that more measurements could only help. Let us test that on 150 iris flowers of three
# species, whose petals and sepals were measured. We will add columns of **noise**: random numbers,
# which say nothing about a flower.

# %%
import random

from course import DATA, pictures_wanted
from knn_lesson import KDTree, evaluate, knn_neighbors, read_table, training_data

iris = training_data(read_table(DATA / "iris.csv"), label="species")
random.seed(0)  # the same "random" numbers on every run


def noise(columns):
    """Return a row of random numbers between 0 and 1."""
    return [random.random() for _ in range(columns)]


# %% [markdown]
# kNN cannot learn to ignore a column. Once they are scaled, they all have an equal say in the
# distance, and so the four good columns are drowned out.

# %%
print("Held-out accuracy on the flowers:")
for extra in [0, 4, 20, 100]:
    rows = [row + noise(extra) for row in iris.rows]  # + joins two lists
    result = evaluate(rows, labels=iris.outcomes, ks=[5])
    print(f"{extra:>3} more columns: {result.scores[result.best_k]:.1%}")

# %% [markdown]
# ## The curse of dimensionality
#
# Each column is one **dimension** of the space that the rows lie in. To be near a query, a row must
# be close to it in every column at once. With two columns, some rows manage that. With a hundred,
# every row is close in some and far in others, and the totals come out much the same.
#
# So "nearest" stops meaning "near". That is the **curse of dimensionality**.

# %%
print("\nFrom a random query to 300 random rows:")
shares = {}
for columns in [2, 10, 100]:
    rows = [noise(columns) for _ in range(300)]
    distances = knn_neighbors(rows, noise(columns))
    farthest = max(distances)
    shares[columns] = [distance / farthest for distance in distances]
    print(f"{columns:>3} columns: the nearest is {min(shares[columns]):.0%} as far as the farthest")

# %%
if pictures_wanted():
    import matplotlib.pyplot as plt

    from knn_lesson import show

    print("\nIn the picture: each bar counts the rows at one distance from the query. With 2")
    print("columns some rows are really near. With 100 they all crowd together at the far end.")
    figure, panels = plt.subplots(len(shares), sharex=True, sharey=True, layout="constrained")
    for panel, columns in zip(panels, shares):
        panel.hist(shares[columns], bins=40, range=(0, 1))
        panel.set(title=f"{columns} columns", ylabel="rows")
    plt.xlabel("distance from the query, as a share of the largest")
    show()

# %% [markdown]
# ## The cost of a prediction
#
# kNN does no work in training and all of it when predicting: one distance per training row, for
# every query. Yet to find your nearest bakery, you would not measure the way to those in other
# towns. A **k-d tree** has the same idea. It sorts the rows into boxes, and skips each box that is
# farther away than the neighbours found so far.
#
# More rows hardly trouble the tree. But with many columns nothing is much farther than anything
# else, so no box can be skipped. The curse strikes again.

# %%
print("\nHow many rows a tree measures to find 5 neighbours, on average:")
for size, columns in [(200, 2), (2000, 2), (20000, 2), (2000, 5), (2000, 20)]:
    tree = KDTree([noise(columns) for _ in range(size)])
    for _ in range(20):
        tree.nearest(noise(columns), k=5)
    print(f"{size:>5} rows of {columns:>2} columns: {tree.measured / 20:.0f}")

# %% [markdown]
# ## Moving on
#
# For large tables use scikit-learn, which does the same arithmetic in compiled code. You already
# know its words: `fit`, `transform`, `predict` and `score`. A **pipeline** joins a scaler to a
# model, so that the scaler never learns from held-out rows. Its folds and its rule for ties are
# not ours, so expect a score that is close to our first one, but not always the same.

# %%
print("""
If you have scikit-learn, paste this at the end of the lesson:

from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=5))
print(f"scikit-learn: {cross_val_score(model, iris.rows, iris.outcomes, cv=10).mean():.1%}")""")

# %%
print("""
Things to try:
- In place of noise(extra), add [row[3]] * extra: copies of the petal's width. Is that as harmful?
- Set ks to [25]. Does a larger k win back the accuracy that the noise took?
- With 2,000 rows, how many columns does it take before the tree measures half of them?""")
