# %% [markdown]
# # Lesson 4: Why scaling matters, and how it leaks
#
# **Objective:** give every feature a fair say, without letting the test rows into the training.
#
# The foods were all scored from 0 to 10. Real measurements come in any units. A penguin's bill is
# some 45 mm long and its body weighs some 4,000 g, and a distance just adds up the numbers.

# %%
from course import DATA, pictures_wanted
from knn_lesson.dataset import training_data
from knn_lesson.folds import train_test_split
from knn_lesson.models import KNNClassifier
from knn_lesson.scaling import MinMaxScaler, ZScoreScaler
from knn_lesson.tables import read_table

features = ["bill_length_mm", "body_mass_g"]
penguins = training_data(read_table(DATA / "penguins.csv"), label="species", features=features)

first, second = penguins.rows[:2]
bill = (first[0] - second[0]) ** 2
mass = (first[1] - second[1]) ** 2
print(f"Two penguins, as [bill in mm, mass in g]: {first} and {second}")
print(f"Mass makes up {mass / (bill + mass):.3%} of their squared distance.")

# %% [markdown]
# To judge a model we need rows that it has not seen, so we set a quarter aside as **test rows**.
#
# A **z-score** is a value minus its column's mean, divided by the column's standard deviation.
# **Min-max** scaling maps a column onto 0 to 1. After either, the units no longer matter.

# %%
train, test, train_labels, test_labels = train_test_split(penguins.rows, penguins.outcomes)

print(f"\nAccuracy on {len(test)} test penguins, with k = 5:")
model = KNNClassifier(k=5).fit(train, train_labels)
print(f"not scaled  {model.score(test, test_labels):.1%}")

for name, scaler in [("min-max", MinMaxScaler()), ("z-scores", ZScoreScaler())]:
    scaler.fit(train)
    model = KNNClassifier(k=5).fit(scaler.transform(train), train_labels)
    print(f"{name:<10}  {model.score(scaler.transform(test), test_labels):.1%}")

# %%
if pictures_wanted():
    from knn_lesson import plots

    first_two = [row[:2] for row in penguins.rows]  # a flat picture has room for two features
    plots.plot_regions(first_two, penguins.outcomes, ks=[1, 5, 25], features=features)
    plots.show()

# %% [markdown]
# New rows must be scaled exactly as the training rows were. There are two common ways to get that
# wrong: not scaling them at all, and giving them a scaler of their own. Suppose that today's new
# penguins happen to be all Gentoos, the heavy species.

# %%
scaler = ZScoreScaler().fit(train)
model = KNNClassifier(k=5).fit(scaler.transform(train), train_labels)
gentoos = [row for row, label in zip(test, test_labels) if label == "Gentoo"]
their_own_scaler = ZScoreScaler().fit(gentoos)

scaled_right = model.predict(scaler.transform(gentoos))
scaled_wrong = model.predict(their_own_scaler.transform(gentoos))

print(f"\nOf {len(gentoos)} new Gentoos, we recognise:")
print(scaled_right.count("Gentoo"), "with the training rows' scaler")
print(scaled_wrong.count("Gentoo"), "with a scaler of their own,")
print("   which makes the average Gentoo look like the average penguin")

# %% [markdown]
# A third mistake is harder to see: scaling the whole table first, and splitting it afterwards.
# Then the test rows have helped to build the model. That is a **leak**, and the test no longer
# measures what would happen to new rows. Often the score hardly moves. But let one test penguin's
# mass be typed in milligrams, and watch it change the predictions for the *other* test penguins.

# %%
slip = list(test[0])
slip[1] *= 1000
others = test[1:]
all_rows = train + others
all_rows.append(slip)

print("\nOne test row has a slip of the units. Accuracy on the other test rows:")
for name, learned_from in [("training rows only", train), ("all rows, a leak", all_rows)]:
    scaler = ZScoreScaler().fit(learned_from)
    model = KNNClassifier(k=5).fit(scaler.transform(train), train_labels)
    print(f"scaler from {name:<18}  {model.score(scaler.transform(others), test_labels[1:]):.1%}")
print("Up or down, the score must not depend on what else is in the test. Split first, then scale.")

# %%
print("""
Things to try:
- Turn the masses into kilograms. How does the unscaled accuracy change? And the scaled one?
- Take the slip out of the last experiment. Does the leak still change the score?
- Add "flipper_length_mm" to the features. Does it help without scaling? And with it?""")
