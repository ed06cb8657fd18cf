# %% [markdown]
# # Lesson 2: Regression
#
# **Objective:** predict a number, and see what k does to the prediction.
#
# Predicting a number is called **regression**, and the column to predict is the **target**. We
# measure and choose just as in lesson 1. Only the last step changes: prices cannot vote, so we
# take their average. `knn_avg` adds them up and divides by how many there are.

# %%
from course import DATA, pictures_wanted
from knn_lesson import k_closest, knn_avg, knn_neighbors, knn_regression, read_table

foods = read_table(DATA / "foods.csv")
train = foods.rows(["sweetness", "crunchiness", "saltiness"])
target = foods.column("cost")
names = foods.column("ingredient")
u = [3, 1, 2]

print(f"The four foods nearest to u = {u}, and their prices:")
prices = []
for position in k_closest(knn_neighbors(train, u), k=4):
    prices.append(target[position])
    print(f"   {target[position]:.2f}  {names[position]}")
print(f"Their average is {knn_avg(prices):.2f}.")

# %% [markdown]
# Those prices are far apart, so their average is only a rough guess. `knn_regression` takes all
# three steps in one call.

# %%
price = knn_regression(train, target, u, k=4)
print("\nIn one call, printed as the R lesson prints it:")
print(f"[1] \"food price is '{price:.15g}'\"")  # R's paste0 gives up to 15 digits

# %% [markdown]
# ## What k does
#
# Eighteen foods are too few to show a pattern, so here are real measurements. We predict a
# penguin's mass from one feature, the length of its flipper. We keep only one penguin of each
# length, so that the nearest one is easy to see in the picture.

# %%
penguins = read_table(DATA / "penguins.csv")
flippers = []
masses = []
for flipper, mass in penguins.rows(["flipper_length_mm", "body_mass_g"]):
    if flipper is not None and [flipper] not in flippers:  # None means "not measured"
        flippers.append([flipper])  # a row is a list, even with one feature
        masses.append(mass)

# %% [markdown]
# With k = 1 we copy one penguin, quirks and all: a slightly longer flipper may get a much lighter
# bird. A middling k averages the quirks away. With every row as a neighbour, the query plays no
# part, and the prediction is just the average of the table.

# %%
ks = [1, 9, len(masses)]
print(
    f"\nMass in g, predicted from {len(masses)} penguins, whose average is {knn_avg(masses):.0f}:"
)
for flipper in [180, 200, 221, 222]:
    line = f"flipper {flipper} mm"
    for k in ks:
        line += f"   k = {k}: {knn_regression(flippers, masses, [flipper], k):.0f}"
    print(line)

# %%
if pictures_wanted():
    from knn_lesson import plot_regression, show

    print("\nIn the picture: k = 1 jumps to every dot, k = 9 follows the trend, and the largest k")
    print("is flat. The lines move in steps, where one neighbour gives way to another.")
    plot_regression(flippers, masses, ks, features=["flipper length (mm)", "mass (g)"])
    show()

# %%
print("""
Things to try:
- Make u [10, 8, 2]. Do its neighbours agree on the price better than before?
- Make u [100, 100, 100]. Does anything warn you that it is unlike every known food?
- Add flippers of 250 and 500 mm to the last loop. Why does the mass stop growing?""")
