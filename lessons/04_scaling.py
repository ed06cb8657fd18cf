# %% [markdown]
# # Lesson 4: Why scaling matters, and how it leaks
#
# **Objective:** give every feature a fair say, without letting the test rows into the training.
#
# The foods were all scored from 0 to 10. Real measurements come in any units. A penguin's bill is
# some 45 mm long and its body weighs some 4,000 g, and a distance just adds up the numbers.
#
# We will predict a penguin's species. `training_data` takes a table apart: `.rows` holds the
# features and `.outcomes` the labels. It leaves out any row with a missing value.

# %%
import math

from course import DATA, pictures_wanted
from knn_lesson import KNNClassifier, ZScoreScaler, read_table, train_test_split, training_data

features = ["bill_length_mm", "body_mass_g"]
penguins = training_data(read_table(DATA / "penguins.csv"), label="species", features=features)

first, second = penguins.rows[:2]
bill = (first[0] - second[0]) ** 2
mass = (first[1] - second[1]) ** 2
print(f"The features of two penguins: {first} and {second}")
print(f"Mass makes up {mass / (bill + mass):.3%} of their squared distance.")

# %% [markdown]
# ## Testing a model
#
# Does that do harm? To find out, we need questions whose answers we know, but have kept back.
# `train_test_split` sets a random quarter of the rows aside as **test rows**. Its `seed` fixes
# the shuffle, so that every run gives the same split.
#
# `KNNClassifier` is lesson 1's method as a **model**: an object whose `fit` remembers the training
# rows, and whose `predict` answers a whole list of queries. Its `score` is the **accuracy**, the
# share of those answers that are right.

# %%
train, test, train_labels, test_labels = train_test_split(penguins.rows, penguins.outcomes, seed=0)

model = KNNClassifier(k=5).fit(train, train_labels)
print(f"\nAccuracy on {len(test)} test penguins, not scaled: {model.score(test, test_labels):.1%}")

# %% [markdown]
# ## Scaling
#
# The cure is to measure each feature against its own spread. The **standard deviation** (sd) is a
# typical distance from the **mean**, or average: square the n differences from the mean, add them
# up, divide by n - 1, and take the root. A value's **z-score** is how many of those it lies above
# the mean, so the units no longer matter. A column that never varies gets z-scores of 0.

# %%
masses = [row[1] for row in train]
mean = sum(masses) / len(masses)
total = 0
for mass in masses:
    total += (mass - mean) ** 2
sd = math.sqrt(total / (len(masses) - 1))

print(f"\nThe training masses have a mean of {mean:.1f} and an sd of {sd:.1f}.")
print(f"So a mass of {masses[0]} has a z-score of {(masses[0] - mean) / sd:.2f}.")

# %% [markdown]
# That is called **standardising**, and `ZScoreScaler` does it to every column. As in lesson 3,
# `fit` learns from the training rows, and `transform` applies what was learned to any rows.
#
# The other common choice is **min-max** scaling, (value - smallest) / (largest - smallest), which
# maps a column onto 0 to 1. `MinMaxScaler` is used in just the same way.

# %%
scaler = ZScoreScaler().fit(train)
model = KNNClassifier(k=5).fit(scaler.transform(train), train_labels)
print(f"Accuracy with z-scores: {model.score(scaler.transform(test), test_labels):.1%}")

# %% [markdown]
# ## Decision boundaries
#
# With two features, every possible query is a point on a map. Predict each point, tint it with the
# colour of its answer, and the map falls into regions. A line where two regions meet is a
# **decision boundary**: step across it, and the prediction changes.

# %%
if pictures_wanted():
    from knn_lesson import plot_regions, show

    print("\nIn the picture: the tint is the predicted species, and the lines are the boundaries.")
    print("Not scaled (top), the regions are flat stripes, because mass drowns out the bill.")
    print("Scaled (bottom), they follow the three clusters. A larger k smooths the boundaries.")
    first_two = [row[:2] for row in train]  # a flat picture has room for two features
    plot_regions(first_two, train_labels, ks=[1, 5, 25], features=features)
    show()

# %% [markdown]
# ## Two ways to get it wrong
#
# New rows must be scaled exactly as the training rows were, not by a scaler of their own. Suppose
# that today's new penguins are all Gentoos, the heavy species. Their own scaler would make the
# average Gentoo look like the average penguin.

# %%
gentoos = [row for row, label in zip(test, test_labels) if label == "Gentoo"]
scaled_right = model.predict(scaler.transform(gentoos))
scaled_wrong = model.predict(ZScoreScaler().fit(gentoos).transform(gentoos))

print(f"\nOf {len(gentoos)} new Gentoos, we recognise:")
print(scaled_right.count("Gentoo"), "with the training rows' scaler")
print(scaled_wrong.count("Gentoo"), "with a scaler of their own")

# %% [markdown]
# The second mistake is harder to see: scaling the whole table first, and splitting it afterwards.
# Then the test rows have helped to build the model. That is a **leak**, and the test no longer
# measures what would happen to new rows. Often the score hardly moves. But let one test penguin's
# mass be typed in milligrams, and watch it change the predictions for the *other* test penguins.

# %%
slip = list(test[0])  # a copy of the first test row
slip[1] *= 1000
others = test[1:]
all_rows = [*train, *others, slip]

print("\nOne test row has a slip of the units. Accuracy on the other test rows:")
for name, learned_from in [("training rows only", train), ("all rows, a leak", all_rows)]:
    scaler = ZScoreScaler().fit(learned_from)
    model = KNNClassifier(k=5).fit(scaler.transform(train), train_labels)
    print(f"scaler from {name:<18}  {model.score(scaler.transform(others), test_labels[1:]):.1%}")
print("A prediction must not depend on what else is in the test. Split first, then scale.")

# %%
print("""
Things to try:
- Before the split, divide the mass in each of penguins.rows by 1000, to make it kilograms.
  How does the unscaled accuracy change? And the scaled one?
- Take the slip out of the last experiment. Does the leak still change the score?
- Add "flipper_length_mm" as a third feature. Does it help without scaling? And with it?""")
