# %% [markdown]
# # Lesson 5: Choosing k
#
# **Objective:** choose k by cross-validation, and then test that choice fairly.
#
# Which of three kinds of grape, A, B or C, is a wine made from? We could try every k on the test
# rows and keep the best. But then the test rows would have helped to build the model, which is a
# leak. So we lock them away first, and do not look at them until k is chosen.
#
# `stratify=True` gives each class its fair share of the test rows.

# %%
from course import DATA, pictures_wanted
from knn_lesson import (
    KNNClassifier,
    ZScoreScaler,
    evaluate,
    read_table,
    train_test_split,
    training_data,
)

features = ["alcohol", "malic_acid"]
wine = training_data(read_table(DATA / "wine.csv"), label="cultivar", features=features)
train, test, train_labels, test_labels = train_test_split(
    wine.rows, wine.outcomes, stratify=True, seed=0
)
print(f"We have {len(train)} wines to choose k with, and lock {len(test)} away.")

# %% [markdown]
# ## Cross-validation
#
# The training rows must now test themselves. **Cross-validation** deals them into ten piles, called
# **folds**. It holds out one fold, and predicts its rows from the other nine. Then it does the same
# for each other fold, so that every row is predicted once, by a model that never saw it.
#
# `evaluate` does that for each k, and learns the z-scores afresh from each set of nine folds. For
# comparison, we also ask for the **training score**: the accuracy on the very rows that the model
# remembers.

# %%
ks = [1, 3, 5, 9, 15, 25, 45, 99]
result = evaluate(train, labels=train_labels, ks=ks, seed=0)
training_scores = result.training_scores()

print("\n  k  training  held out")
for k in ks:
    print(f"{k:>3}  {training_scores[k]:>8.1%}  {result.scores[k]:>8.1%}")
print(f"The best held-out score is first reached at k = {result.best_k}.")

# %% [markdown]
# At k = 1 the training score is perfect and means nothing, because each row is its own nearest
# neighbour. The held-out score is far lower. That is **overfitting**: the model has memorised the
# quirks of its rows, and new rows have other quirks. By k = 15 the two scores are close.
#
# At k = 99 most of the table votes on every query, and *both* scores sink. That is
# **underfitting**. (A small gap opens there too, but only because holding out a fold leaves fewer
# rows, so that 99 of them are an even larger share.)

# %%
if pictures_wanted():
    from knn_lesson import plot_scores, show

    print("\nIn the picture: on the left the lines are far apart, which is overfitting. On the")
    print("right both fall, which is underfitting. Any k on the level stretch between will do.")
    plot_scores(result)
    show()

# %% [markdown]
# ## The final test
#
# Now we fit the chosen k on all the training rows, and use the test rows, once. This is the score
# to report. It means little without a **baseline** beside it: the score for ignoring the features,
# and always giving the commonest answer.

# %%
scaler = ZScoreScaler().fit(train)
model = KNNClassifier(result.best_k).fit(scaler.transform(train), train_labels)
score = model.score(scaler.transform(test), test_labels)
baseline = test_labels.count(result.baseline_answer) / len(test)

print(f"\nOn the test rows, k = {result.best_k} scores {score:.1%}.")
print(f"Always answering {result.baseline_answer} scores {baseline:.1%}.")
print(f"One wine is worth {100 / len(test):.1f} points, so do not trust small differences.")

# %%
print("""
Things to try:
- Give evaluate seed=1, which deals other folds. How firm is the best k?
- Add 2 to ks. Why does it score just what k = 1 does? Remember what settles a tied vote.
- Set features to None, which uses all 13 measurements. Which matters more, k or the features?""")
