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
# typical distance from the mean, or average: square the n differences from the mean, add them up,
# divide by n - 1, and take the root. A value's **z-score** is how many of those it lies above the
# mean, so the units no longer matter. A column that never varies gets z-scores of 0.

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
# `ZScoreScaler` does that to every column. As in lesson 3, `fit` learns from the training rows,
# and `transform` applies what was learned to any rows. New rows must go through that same scaler.
# With one of their own, a batch of heavy penguins would look just average.

# %%
scaler = ZScoreScaler().fit(train)
model = KNNClassifier(k=5).fit(scaler.transform(train), train_labels)
print(f"Accuracy with z-scores: {model.score(scaler.transform(test), test_labels):.1%}")

# %%
if pictures_wanted():
    from knn_lesson import plot_regions, show

    print("\nIn the picture: each spot is tinted with the species that would be predicted there.")
    print("Not scaled (top), the tints lie in flat stripes, because mass drowns out the bill.")
    print("Scaled (bottom), they follow the three clusters.")
    first_two = [row[:2] for row in train]  # a flat picture has room for two features
    plot_regions(first_two, train_labels, ks=[5], features=features)
    show()

# %% [markdown]
# ## Split first, then scale
#
# It is tempting to scale the whole table first, and split it afterwards. But then the test rows
# have helped to build the model. That is a **leak**: the model has used something that it will not
# have for new rows. Often the score hardly moves. But let one test penguin's mass be typed in
# milligrams, and watch it change the predictions for the *other* test penguins.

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

# %% [markdown]
# Why does this leak *lower* the score? A scaler never sees the labels, so it has no answers to give
# away. All that leaked was the slip. It made the sd of mass huge, so every other penguin's mass got
# nearly the same z-score, and the model was left with little but the bill.
#
# A leak that carries the answers *raises* the score, as one will in lesson 9. Either way, the test
# no longer tells you what would happen to new rows.

# %%
print("""
Things to try:
- Before the split, turn the mass in each of penguins.rows into kilograms. Which accuracies change?
- Take the slip out of the last experiment. Does the leak still change the score?
- Add "flipper_length_mm" as a third feature. Does it help without scaling? And with it?""")
