# %% [markdown]
# # Lesson 1: Classification
#
# **Objective:** write k-nearest neighbours (kNN) yourself, and use it to predict a food's type.
#
# Things that are alike in what we can measure tend to be alike in other ways too. So to name a
# new food, find the few known foods that taste most like it, and let them vote. They are its
# **neighbours**, and **k** is how many of them we ask.
#
# The code in this course is for learning: it is written to be read. For real work on large
# tables, use a library such as scikit-learn.

# %%
import math

from course import DATA, pictures_wanted
from knn_lesson import k_closest, knn, knn_classification, knn_mode, knn_neighbors, read_table, step
from knn_lesson.explain import explain

foods = read_table(DATA / "foods.csv")
print(f"We know {len(foods)} foods. The first six, numbered from 1 as R prints them:")
print(foods.head())

# %% [markdown]
# The columns that we measure are the **features**. The column that we want to predict holds the
# **labels**, and each kind of label, such as "fruit", is a **class**. The known rows are the
# **training data**, and a new case is a **query**.

# %%
train = foods.rows(["sweetness", "crunchiness", "saltiness"])
labels = foods.column("type")
names = foods.column("ingredient")

u = [3, 1, 2]  # a query: a little sweet, soft, a little salty
w = [10, 8, 2]  # another: very sweet and crunchy
k = 4  # how many neighbours vote

# %% [markdown]
# ## Step 1: measure
#
# Think of each food as a point, with its features as coordinates. The length of the straight line
# between two points is their **Euclidean distance**. It is Pythagoras' rule, with one square for
# each feature: subtract, square, add up, and take the square root. From the apple to u:
#
#     sqrt((10 - 3)^2 + (9 - 1)^2 + (0 - 2)^2) = sqrt(49 + 64 + 4) = 10.82
#
# Squaring keeps a difference of -2 from cancelling one of +2. The root undoes the squaring, so
# that the distance is in the same units as the features.

# %%
distances = []
for row in train:
    total = 0
    for i in range(len(u)):
        total += (row[i] - u[i]) ** 2
    distances.append(math.sqrt(total))

print(f"\n1. Measure. From u = {u}, the {names[0]} is {distances[0]:.2f} away, and so on.")

# %% [markdown]
# ## Step 2: choose
#
# Sort the distances and keep the k smallest. We pair each one with its row's position, counting
# from 0, so that we still know whose it is. Pairs sort by distance, and then by position.

# %%
pairs = []
for position in range(len(train)):
    pairs.append((distances[position], position))
pairs.sort()
nearest = pairs[:k]

print(f"2. Choose. The {k} nearest neighbours:")
for distance, position in nearest:
    print(f"   {distance:.2f}  {names[position]} ({labels[position]})")

# %% [markdown]
# ## Step 3: vote
#
# The most common label among the neighbours, their **mode**, is the prediction. If two labels
# have as many votes, the one that was counted first wins. It has the nearest member.

# %%
counts = {}
for _distance, position in nearest:
    label = labels[position]
    counts[label] = counts.get(label, 0) + 1  # get gives 0 for a label that is new

winner = max(counts, key=counts.get)  # the label with the largest count
print(f"3. Vote. {counts} elects {winner}.")

# %% [markdown]
# ## The seven functions
#
# That is the whole algorithm. The file `knn.py` holds those same loops as seven functions:
#
# | Step | Function | Returns |
# |---|---|---|
# | Measure | `knn_dist(p, q)` | the distance between two points |
# | | `knn_neighbors(train, u)` | the distance from u to every row |
# | Choose | `k_closest(distances, k)` | the positions of the k smallest |
# | Vote | `knn_mode(votes)` | the most common value |
# | | `knn_avg(values)` | the average (lesson 2) |
# | All three | `knn_classification(train, labels, u, k)` | a label |
# | | `knn_regression(train, target, u, k)` | a number (lesson 2) |

# %%
closest = k_closest(knn_neighbors(train, u), k)
votes = [labels[position] for position in closest]  # a loop in one line, which builds a list
print(f"\nThe functions agree: the rows at {closest} elect {knn_mode(votes)}.")
print(f"Python counts positions from 0, so the {names[0]}, in R's row 1, is at 0.")

print("In one call, for u and then for w, printed as the R lesson prints it:")
for query in [u, w]:
    food_type = knn_classification(train, labels, query, k)
    print(f"[1] \"food type is '{food_type}'\"")

# %% [markdown]
# Now open `knn.py`, and find each of your three loops in it. It takes five minutes. Then watch it
# run. `step` calls a function, and records a **walk**: each line that ran, and what it changed.

# %%
print("\nRead the seven functions in", knn.__file__)
print(f"\nOne of them at work, from the {names[0]} to u:")
print(step(knn.knn_dist, train[0], u))

# %% [markdown]
# In a notebook a walk shows as a page, with a picture that moves with the code. Press **Forward**
# a few times, and then **Next turn**. Elsewhere, `walk.save("walk.html")` writes that page.

# %%
walk = step(knn_classification, train, labels, u, k, names=names)
print("\nTo watch a whole prediction in your browser, run: knn-lesson step")
walk

# %% [markdown]
# `explain` shows the working of any prediction. The vote for w is not unanimous: a carrot is sweet
# and crunchy too.

# %%
print(f"\nThe working for w = {w}:")
print(explain(train, w, k, labels=labels, names=names))

# %%
if pictures_wanted():
    from knn_lesson import plot_neighbors, show

    print("\nIn the picture: the star is w, and a line joins it to each neighbour.")
    print("Foods of one type lie close together, which is why asking the neighbours works.")
    plot_neighbors(train, labels, w, k, names=names, features=["sweetness", "crunchiness"])
    show()

# %%
print("""
Things to try:
- A tomato tastes like [6, 4, 1]. Make that u. Is it a fruit? Should you trust the vote?
- Set k to 18, the whole table. Why do u and w now get the same answer?
- Make w [6, 7, 0] and set k to 2. The vote is tied: what settles it?""")
