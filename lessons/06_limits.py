# %% [markdown]
# # Lesson 6: Where kNN breaks down
#
# **Objective:** know what kNN costs and when it fails, and carry your model over to scikit-learn.
#
# kNN does no work in training and all of it when predicting: one distance per training row, for
# every query. A **k-d tree** avoids most of them. It cuts the rows into boxes, and skips each box
# that is farther away than the neighbours found so far. Let us count the distances it needs.

# %%
import random

from course import DATA
from knn_lesson import KDTree, knn_neighbors
from knn_lesson.dataset import training_data
from knn_lesson.evaluation import evaluate
from knn_lesson.folds import train_test_split
from knn_lesson.models import KNNClassifier
from knn_lesson.scaling import ZScoreScaler
from knn_lesson.tables import read_table

generator = random.Random(0)


def random_rows(rows, columns):
    """Return points scattered evenly between 0 and 1."""
    return [[generator.random() for _ in range(columns)] for _ in range(rows)]


def distances_per_query(rows, columns):
    """Count the distances that a tree measures to find five neighbours, on average."""
    tree = KDTree(random_rows(rows, columns))
    for query in random_rows(10, columns):
        tree.nearest(query, k=5)
    return tree.measured // 10


print("Distances per query. A plain search measures every row; a tree measures:")
print("  rows  columns  tree")
for rows, columns in [(200, 2), (2000, 2), (20000, 2), (2000, 8), (2000, 20)]:
    print(f"{rows:>6}  {columns:>7}  {distances_per_query(rows, columns):>4}")

# %% [markdown]
# More rows hardly trouble the tree, but more columns defeat it. The cause is known as the **curse
# of dimensionality**: with many columns, all the points are about equally far from each other.
# No box can be ruled out, and "nearest" stops meaning "near".

# %%
print("\nThe nearest of 300 random points, as a share of the distance to the farthest:")
for columns in [2, 10, 100, 500]:
    distances = knn_neighbors(random_rows(300, columns), random_rows(1, columns)[0])
    print(f"{columns:>3} columns: {min(distances) / max(distances):.0%}")

# %% [markdown]
# Useless columns do the damage, because kNN cannot learn to ignore one. Add noise to the four
# measurements of the iris flowers, and the good columns are outvoted.

# %%
iris = training_data(read_table(DATA / "iris.csv"), label="species")
print("\nHeld-out accuracy on iris, with k = 5:")
for extra in [0, 4, 20, 100]:
    noisy = [row + noise for row, noise in zip(iris.rows, random_rows(len(iris.rows), extra))]
    print(
        f"{extra:>3} columns of noise: {evaluate(noisy, labels=iris.outcomes, ks=5).scores[5]:.1%}"
    )

# %% [markdown]
# For large tables, move on to scikit-learn, which does the same arithmetic in compiled code. You
# already know its words. Its scaler divides by n where ours divides by n - 1, which changes no
# neighbour, and it gives a tied vote to the class that comes first in the alphabet.

# %%
train, test, train_labels, test_labels = train_test_split(iris.rows, iris.outcomes)
scaler = ZScoreScaler().fit(train)
model = KNNClassifier(k=5).fit(scaler.transform(train), train_labels)
print(
    f"\nOur model scores {model.score(scaler.transform(test), test_labels):.1%} on the test rows."
)

print("""The same model in scikit-learn's terms (paste it below if you have scikit-learn):

from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=5))
print(model.fit(train, train_labels).score(test, test_labels))""")

# %%
print("""
Things to try:
- With 2,000 rows, how many columns does it take before the tree measures half of them?
- Add 100 copies of one real iris column instead of noise. Is that as harmful?
- Does a larger k win back some of the accuracy that the noise took?""")
