# %% [markdown]
# # Lesson 2: Regression
#
# **Objective:** predict a number, a food's price, and see what k does to the prediction.
#
# The neighbours are found just as in lesson 1. Only the last step changes: prices cannot vote,
# so we take their average. The column of numbers to predict is called the **target**.

# %%
from course import DATA, pictures_wanted
from knn_lesson import knn_avg, knn_regression
from knn_lesson.explain import explain
from knn_lesson.tables import read_table

foods = read_table(DATA / "foods.csv")
train = foods.rows(["sweetness", "crunchiness", "saltiness"])
target = foods.column("cost")
u = [3, 1, 2]

price = knn_regression(train, target, u, k=4)
print(f"The four foods nearest to u = {u} set its price:")
print(f"[1] \"food price is '{price:.15g}'\"")  # R prints 15 significant digits

# %% [markdown]
# The four prices are far apart, so their average is only a rough guess.

# %%
print("\nThe working:")
print(explain(train, u, k=4, target=target, names=foods.column("ingredient")))

# %% [markdown]
# With k = 1 we copy one food's price, quirks and all. As k grows, foods that are less and less
# like u get a say, until the prediction is the average of the table and u plays no part in it.

# %%
print("\nA larger k pulls the prediction towards the average of all foods:")
for k in [1, 2, 4, 8, len(train)]:
    print(f"k = {k:>2}: {knn_regression(train, target, u, k):.2f}")
print(f"average: {knn_avg(target):.2f}")

# %% [markdown]
# With a single feature we can draw the prediction for every query. It moves in steps, because it
# changes only where one neighbour gives way to another.

# %%
if pictures_wanted():
    from knn_lesson import plots

    saltiness = foods.rows(["saltiness"])
    plots.plot_regression(saltiness, target, ks=[1, 4, 18], features=["saltiness", "cost"])
    plots.show()

# %%
print("""
Things to try:
- Predict the price of w = [10, 8, 2]. Do its neighbours agree better than those of u?
- Look for a query that is priced above the dearest food. Why is there none?
- Predict [100, 100, 100]. Does anything warn you that it is unlike every known food?""")
