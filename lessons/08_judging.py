# %% [markdown]
# # Lesson 8: Judging a model
#
# **Objective:** see what one score hides, and tell a good result from a lucky one.
#
# One penguin in five is a Chinstrap. Suppose that we want to find them, and can measure only
# flippers and masses. The class that we look for is called **positive**, and the rest **negative**.

# %%
import random
import statistics

from course import DATA, pictures_wanted
from knn_lesson import (
    KNNClassifier,
    ZScoreScaler,
    confusion_matrix,
    evaluate,
    f1_score,
    knn_regression,
    mae,
    precision,
    read_table,
    recall,
    rmse,
    train_test_split,
    training_data,
)

table = read_table(DATA / "penguins.csv")
penguins = training_data(table, label="species", features=["flipper_length_mm", "body_mass_g"])
labels = ["Chinstrap" if species == "Chinstrap" else "other" for species in penguins.outcomes]
train, test, train_labels, actual = train_test_split(
    penguins.rows, labels, test_share=0.5, stratify=True, seed=0
)

# %% [markdown]
# ## What accuracy hides
#
# We cross-validate on the training rows, as in lesson 5, and look at a large k. Its accuracy sounds
# respectable, until you see the baseline. When a class is rare, a model can score well and hardly
# ever find it.

# %%
ks = [1, 3, 5, 9, 15, 25, 45]
by_accuracy = evaluate(train, labels=train_labels, ks=ks)

print(f"Held-out accuracy at k = 45: {by_accuracy.scores[45]:.1%}")
print(f"Always answering '{by_accuracy.baseline_answer}': {by_accuracy.baseline:.1%}")

# %% [markdown]
# A **confusion matrix** counts each kind of answer. Its rows are the truth, and its columns the
# prediction:
#
# | | Predicted Chinstrap | Predicted other |
# |---|---|---|
# | **Chinstrap** | true positives (TP): found | false negatives (FN): missed |
# | **Other** | false positives (FP): false alarms | true negatives (TN) |
#
# **Recall** is TP / (TP + FN): of the Chinstraps, how many did we find? **Precision** is
# TP / (TP + FP): when we said "Chinstrap", how often were we right? Work out both from the counts,
# and check them against the edges of the table.

# %%
print()
print(confusion_matrix(train_labels, by_accuracy.predictions[45]))

# %% [markdown]
# ## Choosing k by F1
#
# To choose k we need one number. **F1** is 2 x precision x recall / (precision + recall), a kind of
# average that is high only if both are. It gives no credit for true negatives, so a model that
# finds no Chinstraps scores 0. Compare k = 1 with k = 45: which does each score prefer?

# %%
by_f1 = evaluate(train, labels=train_labels, ks=ks, score="f1", positive="Chinstrap")

print("\n  k  accuracy     F1")
for k in ks:
    error = by_f1.standard_errors[k]
    print(f"{k:>3}  {by_accuracy.scores[k]:>8.1%}  {by_f1.scores[k]:>5.1%} +/- {error:.1%}")
print(f"F1 chooses k = {by_f1.best_k}.")

test_f1 = f1_score(actual, by_f1.predict(test), "Chinstrap")
print(f"On the test rows its F1 is {test_f1:.1%}.")
print(f"Always answering '{by_f1.baseline_answer}' has an F1 of {by_f1.baseline:.1%}.")

# %% [markdown]
# The test score is well below the held-out one. F1 rests on the few Chinstraps, so luck moves it a
# long way, and we picked the k that did best. The honest verdict is that flippers and masses are a
# poor way to find Chinstraps.
#
# ## Moving the threshold
#
# Nothing forces us to wait for half of the votes. `predict_proba` gives each class's share of the
# vote, and we can say "Chinstrap" whenever its share reaches a **threshold** of our choosing. A
# lower threshold finds more of them, and raises more false alarms. Which is better depends on what
# each mistake costs. (To choose one in earnest, use held-out training rows, as you did for k.)

# %%
scaler = ZScoreScaler().fit(train)
model = KNNClassifier(k=15).fit(scaler.transform(train), train_labels)
vote_shares = model.predict_proba(scaler.transform(test))  # each is [Chinstrap, other]


def answers(threshold):
    """Say "Chinstrap" of each test penguin whose share of the vote reaches the threshold."""
    return ["Chinstrap" if shares[0] >= threshold else "other" for shares in vote_shares]


print("\nthreshold  recall  precision")
for threshold in [0.5, 0.3, 0.1]:
    found = recall(actual, answers(threshold), "Chinstrap")
    right = precision(actual, answers(threshold), "Chinstrap")
    print(f"{threshold:>9}  {found:>6.1%}  {right:>9.1%}")

# %%
if pictures_wanted():
    from knn_lesson import show
    from knn_lesson.drawing import pyplot

    print("\nIn the picture: move the threshold left, and we miss fewer Chinstraps but raise more")
    print("false alarms. No threshold gets rid of both kinds of mistake.")
    thresholds = [step / 20 for step in range(21)]
    matrices = [confusion_matrix(actual, answers(threshold)) for threshold in thresholds]
    missed = [matrix["Chinstrap"]["other"] for matrix in matrices]
    false_alarms = [matrix["other"]["Chinstrap"] for matrix in matrices]

    figure, panel = pyplot().subplots(layout="constrained")
    panel.plot(thresholds, missed, "o-", label="Chinstraps missed (lowers recall)")
    panel.plot(thresholds, false_alarms, "s--", label="false alarms (lowers precision)")
    panel.axvline(0.5, color="grey", linestyle=":", label="the usual threshold")
    panel.set(xlabel="threshold", ylabel="test penguins", title="What moving the threshold trades")
    panel.legend(framealpha=1)
    show()

# %% [markdown]
# ## Errors in a regression
#
# A predicted number is hardly ever exactly right, so we ask how far off it is. The **mean absolute
# error** (MAE) is the average size of the errors. The **root mean squared error** (RMSE) squares
# them, takes the average and then its root, so one large error counts for more than several small
# ones. Both are in the target's units, and lower is better.

# %%
truth = [10, 10, 10, 10]
print(f"\nThe truth is {truth}.")
for guesses in [[12, 8, 12, 8], [10, 10, 10, 18]]:
    print(f"{guesses}: MAE {mae(truth, guesses):.1f}, RMSE {rmse(truth, guesses):.1f}")

# %% [markdown]
# ## Leave-one-out
#
# Let us measure those errors for lesson 2's task, mass from flipper length. **Leave-one-out** is
# cross-validation with one row in each fold: take a row out, predict it from all the others, put it
# back, and go on to the next. Nothing is shuffled, so there is no luck in the folds. The row must
# really be taken out, or it would be its own nearest neighbour.

# %%
sizes = training_data(table, target="body_mass_g", features=["flipper_length_mm"])
flippers, masses = sizes.rows, sizes.outcomes

guess = knn_regression(flippers[1:], masses[1:], flippers[0], k=15)  # [1:] leaves out row 0
print(f"\nThe first penguin weighs {masses[0]:.0f} g. The others predict {guess:.0f} g.")

result = evaluate(flippers, target=masses, ks=[15], folds="loo")  # the same for every row
guesses = result.predictions[15]
print(f"Over all the rows: MAE {mae(masses, guesses):.0f} g, RMSE {rmse(masses, guesses):.0f} g.")
print(f"Always guessing the mean: RMSE {result.baseline:.0f} g.")

# %% [markdown]
# ## Bias and variance
#
# Had we caught other penguins, we would have made another prediction. Let us draw 100 training
# sets of 40, and ask each about the same flipper. **Variance** is how much the answers scatter,
# which we show as their standard deviation. **Bias** is how far their average is from the truth.
#
# A small k has little bias and much variance: that is lesson 5's overfitting. A large k scatters
# less, but always errs the same way, towards the average penguin: that is underfitting.

# %%
query = 220
similar = [mass for row, mass in zip(flippers, masses) if abs(row[0] - query) <= 2]
true_mass = statistics.mean(similar)
print(f"\nPenguins with flippers of about {query} mm weigh {true_mass:.0f} g on average.")

random.seed(0)
for k in [1, 5, 30]:
    guesses = []
    for _ in range(100):
        caught = random.sample(range(len(masses)), 40)  # 40 different positions
        rows = [flippers[i] for i in caught]
        target = [masses[i] for i in caught]
        guesses.append(knn_regression(rows, target, [query], k))
    bias = statistics.mean(guesses) - true_mass
    print(f"k = {k:>2}: bias {bias:>5.0f} g, scatter {statistics.stdev(guesses):>3.0f} g")

# %% [markdown]
# ## The lucky best score
#
# Here is a table with nothing to learn: random features, and labels that are half heads and half
# tails. No model can expect more than 50% on new rows. Yet try 25 values of k, and one of them will
# have been lucky. The best of many scores is too high *because* it was picked for being high.
# That is why lesson 5 kept its test rows locked away.

# %%
coins = ["heads", "tails"] * 20
best_scores = []
new_scores = []
for _ in range(10):
    rows = [[random.random(), random.random()] for _ in coins]
    new_rows = [[random.random(), random.random()] for _ in coins]
    result = evaluate(rows, labels=coins, ks=range(1, 26), scale="none")
    best_scores.append(result.scores[result.best_k])
    new_scores.append(KNNClassifier(result.best_k).fit(rows, coins).score(new_rows, coins))

print(f"\nOn {len(best_scores)} tables of noise, the best k scores on average:")
print(f"{statistics.mean(best_scores):.1%} in the cross-validation that chose it")
print(f"{statistics.mean(new_scores):.1%} on new rows")

# %%
print("""
Things to try:
- Add a threshold of 0. The recall is perfect: why is the model useless?
- Set query to 200, a middling flipper. What happens to the bias at k = 30, and why?
- Give the last evaluate only one k, with ks=[5]. Is the "best" score still too high?""")
