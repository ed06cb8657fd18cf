# %% [markdown]
# # Lesson 5: Choosing k
#
# **Objective:** choose k by cross-validation, and notice what accuracy hides.
#
# A single test set gives a noisy score. **Cross-validation** deals the rows into ten folds, holds
# out each fold in turn, and predicts it from the other nine. Every row is tested exactly once.
# `evaluate` does that for many values of k, and learns the scaling afresh inside each fold.

# %%
from course import DATA, pictures_wanted
from knn_lesson import knn_mode
from knn_lesson.dataset import training_data
from knn_lesson.evaluation import evaluate
from knn_lesson.models import KNNClassifier
from knn_lesson.scores import accuracy, recall
from knn_lesson.tables import read_table

table = read_table(DATA / "wine.csv")
wine = training_data(table, label="cultivar", features=["alcohol", "malic_acid"])
result = evaluate(wine.rows, labels=wine.outcomes, ks=[1, 3, 5, 9, 15, 25, 50, 100, 150])
training = result.training_scores()

print("Which of three grapes is a wine made from? Accuracy from two measurements:")
print("  k  training  held out")
for k, score in result.scores.items():
    print(f"{k:>3}  {training[k]:>8.1%}  {score:>8.1%}")
print(f"The best held-out score is at k = {result.best_k}.")
print(f"Always answering {result.baseline_answer} would score {result.baseline:.1%}.")

# %% [markdown]
# At k = 1 the training score is perfect and means nothing: each row is its own nearest neighbour.
# The gap down to the held-out score is **overfitting**: the model has memorised noise. At a very
# large k both scores sink, because the model ignores the query. That is **underfitting**.

# %%
if pictures_wanted():
    from knn_lesson import plots

    plots.plot_scores(result)
    plots.show()

# %% [markdown]
# Votes can tie. An odd k rules that out for two classes, but not for three. Here a tie goes to the
# class with the nearest member, so k = 2 always predicts just what k = 1 does. To count
# the ties we use `predict_proba`, which gives each class's share of the vote.

# %%
model_rows, queries = wine.rows[::2], wine.rows[1::2]  # every other row
print(f"\nTied votes among {len(queries)} queries:")
for k in [1, 2, 3, 4, 5]:
    model = KNNClassifier(k).fit(model_rows, wine.outcomes[::2])
    ties = 0
    for shares in model.predict_proba(queries):
        if shares.count(max(shares)) > 1:
            ties += 1
    print(f"k = {k}: {ties}")
print("A tie between B (nearest) and A goes to", knn_mode(["B", "A"]))

# %% [markdown]
# Accuracy can hide a disaster. Keep only six wines of grape C. A large k now outvotes them every
# time, and accuracy barely notices. **Recall**, the share of a class that is found, does.

# %%
common = [i for i, label in enumerate(wine.outcomes) if label != "C"]
rare = [i for i, label in enumerate(wine.outcomes) if label == "C"][:6]
everything = training_data(table, label="cultivar").rows  # 13 features
rows = [everything[i] for i in common + rare]
labels = [wine.outcomes[i] for i in common + rare]

print(f"\nWith {len(rare)} rare wines among {len(rows)}:")
print("  k  accuracy  recall of C")
for k, predicted in evaluate(rows, labels=labels, ks=[1, 5, 9, 15]).predictions.items():
    print(f"{k:>3}  {accuracy(labels, predicted):>8.1%}  {recall(labels, predicted, 'C'):>11.1%}")

# %%
print("""
Things to try:
- Pass seed=1, then seed=2, to evaluate. How firm is the best k?
- Pass folds="loo", which holds out one row at a time. Does the seed still matter?
- Pass weights="distance" in the last experiment. Does it rescue the rare class?""")
