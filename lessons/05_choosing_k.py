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
from knn_lesson import accuracy, evaluate, read_table, train_test_split, training_data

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
# remembers. And since the folds' scores differ, we can tell roughly how far luck moves the held-out
# score. That is its **standard error**, printed after "+/-".

# %%
ks = [1, 3, 5, 9, 15, 25, 45, 120]
result = evaluate(train, labels=train_labels, ks=ks, seed=0)
training_scores = result.training_scores()

print("\n  k  training  held out")
for k in ks:
    error = result.standard_errors[k]
    print(f"{k:>3}  {training_scores[k]:>8.1%}  {result.scores[k]:>8.1%} +/- {error:.1%}")
print(f"The best held-out score is first reached at k = {result.best_k}.")

# %% [markdown]
# At k = 1 the training score is perfect and means nothing, because each row is its own nearest
# neighbour. The held-out score is far lower. That is **overfitting**: the model has memorised the
# quirks of its rows, and new rows have other quirks.
#
# At k = 120 nearly the whole table votes on every query, and *even the training score* is poor.
# That is **underfitting**: the model is too blunt to follow the pattern. So read the training score
# first. A gap between the two scores is a sign of overfitting only when that one is high.
#
# From k = 5 to 45 the held-out scores differ by less than a standard error. Any of them will do.

# %%
if pictures_wanted():
    from knn_lesson import plot_regions, plot_scores, show

    print("\nIn the picture: on the left only the training score is high, which is overfitting.")
    print("On the right both are low, which is underfitting. The bars are standard errors.")
    plot_scores(result)
    show()

# %% [markdown]
# We can also see both faults on a map like lesson 4's. A line where two tints meet is a **decision
# boundary**: step across it, and the prediction changes.

# %%
if pictures_wanted():
    print("\nIn the picture: at k = 1 the boundaries bend around single wines, and at k = 15 they")
    print("follow the clusters. At k = 120 the rarest grape, C, is outvoted everywhere.")
    first_two = [row[:2] for row in train]
    plot_regions(first_two, train_labels, [1, 15, 120], scales=["zscore"], features=features)
    show()

# %% [markdown]
# ## The final test
#
# Now we use the test rows, once. `result.predict` fits the best k on all the training rows, and
# scales the new rows as it scaled those. This is the score to report. It means little without a
# **baseline** beside it: the score for ignoring the features and giving the commonest answer.

# %%
score = accuracy(test_labels, result.predict(test))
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
