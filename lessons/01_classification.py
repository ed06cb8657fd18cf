# %% [markdown]
# # Lesson 1: Classification
#
# **Objective:** predict a food's type from its taste, and follow every step of the prediction.
#
# Things that are alike in what we can measure tend to be alike in other ways too. So to name a
# new food, find the k known foods that taste most like it, and let them vote.

# %%
from course import DATA, pictures_wanted
from knn_lesson import k_closest, knn_classification, knn_mode, knn_neighbors
from knn_lesson.explain import explain
from knn_lesson.tables import read_table

foods = read_table(DATA / "foods.csv")
print(f"We know {len(foods)} foods. The first six:")
print(foods.head())

# %% [markdown]
# The columns that we measure are the **features**. The column that we want to predict holds the
# **labels**. The known rows are the **training data**, and a new case is a **query**.

# %%
train = foods.rows(["sweetness", "crunchiness", "saltiness"])
labels = foods.column("type")
names = foods.column("ingredient")

u = [3, 1, 2]  # a little sweet, soft, a little salty
w = [10, 8, 2]  # very sweet and crunchy

# %% [markdown]
# One call makes a prediction. We print it the way R does, so that you can compare the two.

# %%
print(f"\nThe four nearest foods vote on u = {u}, and then on w = {w}:")
for query in [u, w]:
    food_type = knn_classification(train, labels, query, k=4)
    print(f"[1] \"food type is '{food_type}'\"")

# %% [markdown]
# That call takes three steps: measure, choose, vote. Here they are one at a time.

# %%
distances = knn_neighbors(train, u)
closest = k_closest(distances, k=4)
votes = [labels[position] for position in closest]

print("\nThe same prediction for u, in three steps:")
print("1. Measure. The first distances:", [round(distance, 2) for distance in distances[:6]])
print("2. Choose. The positions of the four smallest:", closest)
print("3. Vote.", votes, "elects", knn_mode(votes))

# %% [markdown]
# `explain` shows all of the working. Notice that the vote for w is not unanimous: a carrot is
# sweet and crunchy too.

# %%
print("\nThe working for w:")
print(explain(train, w, k=4, labels=labels, names=names))

# %%
if pictures_wanted():
    from knn_lesson import plots

    axes = ["sweetness", "crunchiness"]
    plots.plot_neighbors(train, labels, w, k=4, names=names, features=axes)
    plots.show()

# %%
print("""
Things to try:
- Score a food that you know from 0 to 10 on each feature. Is its type predicted correctly?
- Set k to 18, the whole table. Why does every query now get the same answer?
- Explain [6, 7, 0] with k = 2. The vote is tied: what settles it?""")
