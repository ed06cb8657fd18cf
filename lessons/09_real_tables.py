# %% [markdown]
# # Lesson 9: Real tables
#
# **Objective:** deal with ties, gaps and columns that give the answer away, and try other ways to
# measure and to vote.
#
# ## Row order
#
# Real tables are often sorted, and full of whole numbers. The penguins are listed species by
# species, and their flippers were measured to the millimetre, so many are equally far from a
# query. The seven functions then take the earliest rows. Turn the table upside down, and the
# same penguins give another answer.

# %%
from course import DATA
from knn_lesson import (
    KNNClassifier,
    ZScoreScaler,
    evaluate,
    knn_avg,
    knn_classification,
    knn_dist,
    knn_regression,
    manhattan,
    read_table,
    training_data,
)

table = read_table(DATA / "penguins.csv")
penguins = training_data(table, label="species", features=["flipper_length_mm"])
rows, labels = penguins.rows, penguins.outcomes
query = [195]

print(f"{rows.count(query)} penguins have a flipper of {query[0]} mm. With k = 5:")
print("knn_classification says", knn_classification(rows, labels, query, k=5))
print("and upside down", knn_classification(rows[::-1], labels[::-1], query, k=5))  # reversed

# %% [markdown]
# The models have a fairer rule: rows that tie for the last places **share** the votes that are
# left. If ten rows tie for five places, each has half a vote. So the order cannot matter.

# %%
print("\nKNNClassifier shares the votes:")
print(KNNClassifier(k=5).fit(rows, labels).explain(query))
print("Upside down:", KNNClassifier(k=5).fit(rows[::-1], labels[::-1]).predict([query])[0])

# %% [markdown]
# ## Weighted votes
#
# Should a far neighbour count for as much as a near one? In a **weighted vote** each neighbour's
# vote is worth 1 / distance. Nothing can be divided by 0, so if any neighbours are at distance 0,
# they alone vote. A tie still goes to the class with the nearest member.

# %%
model = KNNClassifier(k=3, weights="distance").fit([[1], [4], [5]], ["red", "blue", "blue"])
print("\nOne near neighbour outweighs two far ones, because 1/1 is more than 1/4 + 1/5:")
print(model.explain([0]))

# %% [markdown]
# ## Manhattan distance
#
# The **Manhattan distance** adds up the differences without their signs, like a walk along a grid
# of streets. Nothing is squared, so one large difference has less of a say.

# %%
print()
for point in [[3, 3], [0, 5]]:
    straight, walk = knn_dist([0, 0], point), manhattan([0, 0], point)
    print(f"From [0, 0] to {point}: Euclidean {straight:.2f}, Manhattan {walk:.2f}")

# %% [markdown]
# So the two can disagree on which point is nearer. Choose between them as you chose k, by
# cross-validation. On the wines, neither the distance nor the weights matter much at k = 5.
# But weights do soften the harm of a k that is far too large.

# %%
wine = training_data(read_table(DATA / "wine.csv"), label="cultivar")
print("\ndistance   weights    k = 5  k = 101")
for distance in ["euclidean", "manhattan"]:
    for weights in ["uniform", "distance"]:  # uniform means one vote each
        scores = evaluate(
            wine.rows, labels=wine.outcomes, ks=[5, 101], weights=weights, distance=distance
        ).scores
        print(f"{distance}  {weights:<8}  {scores[5]:>6.1%}  {scores[101]:>7.1%}")

# %% [markdown]
# ## Gaps
#
# A value that is missing is a **gap**, and is read as `None`. No distance can be measured to it.
# The simplest cure is to leave the row out, as `training_data` does, but that throws away the rest
# of the row too.

# %%
measurements = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]
sizes = training_data(table, target="body_mass_g", features=measurements)
print("\nThe first five masses:", table.column("body_mass_g")[:5])
print(f"Of {len(table)} penguins, {len(sizes.rows)} have all their measurements.")

# %% [markdown]
# The other cure is to **impute** the value: to fill the gap with a guess. The quick guess is the
# column's mean. (`evaluate` does that for you, if you give `training_data` `keep_gaps=True`.)
# A better guess is one that you already know how to make: treat the column as a target, and ask
# the row's neighbours. To see how well that works, we rub out a mass that we know.

# %%
gap = 200
known_rows, known_masses = list(sizes.rows), list(sizes.outcomes)  # copies
row = known_rows.pop(gap)  # pop takes an item out of a list
true_mass = known_masses.pop(gap)

scaler = ZScoreScaler().fit(known_rows)
guess = knn_regression(scaler.transform(known_rows), known_masses, scaler.transform([row])[0], k=5)
print(f"\nThe penguin at position {gap} really weighs {true_mass:.0f} g.")
print(f"The mean would fill in {knn_avg(known_masses):.0f} g, and its neighbours {guess:.0f} g.")

result = evaluate(sizes.rows, target=sizes.outcomes, ks=[5])
print(f"RMSE over all rows: the mean {result.baseline:.0f} g, neighbours {result.scores[5]:.0f} g.")

# %% [markdown]
# ## A column that leaks
#
# Suppose that each penguin was given a numbered tag, in the order of the table. The table is sorted
# by species, so the tag gives the answer away. This is another kind of **leak**: a feature that
# holds the answer in our table, but will not when we need a prediction. Lesson 4's leak carried no
# answers, and lowered the score. This one raises it, so it is far easier to believe.
# Cross-validation cannot catch it, because the held-out rows leak too.

# %%
tags = list(range(1, len(rows) + 1))
tagged = [[*row, tag] for row, tag in zip(rows, tags)]

print("\nHeld-out accuracy for the species:")
print(f"from the flipper          {evaluate(rows, labels=labels, ks=[5]).scores[5]:.1%}")
print(f"from the flipper and tag  {evaluate(tagged, labels=labels, ks=[5]).scores[5]:.1%}")

# %% [markdown]
# Next year, just the same kinds of penguin arrive, and get the next numbers. So when a score looks
# too good, ask of every column: would I know this *before* I knew the answer, and would it still
# mean the same?

# %%
next_year = [[flipper, tag + len(tags)] for flipper, tag in tagged]
scaler = ZScoreScaler().fit(tagged)
model = KNNClassifier(k=5).fit(scaler.transform(tagged), labels)
print(f"with next year's tags     {model.score(scaler.transform(next_year), labels):.1%}")

# %%
print("""
Things to try:
- Set query to [230]. Why does the order of the rows no longer matter?
- Set gap to 8. Do the neighbours beat the mean for every penguin?
- Import random, and shuffle the tags with random.shuffle(tags). Does the tag still help?""")
