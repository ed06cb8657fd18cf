# %% [markdown]
# # Lesson 3: Frequency encoding
#
# **Objective:** turn a category into a number, so that it can take part in a distance, and learn
# where that goes wrong.
#
# A food's type says something about its price, but "fruit" minus "protein" is not a number.
# **Frequency encoding** replaces each category by the share of the training rows that have it.
#
# The R lesson stops one step short of that. It adds a type column, but fills it with zeros.

# %%
from course import DATA
from knn_lesson import FrequencyEncoder, k_closest, knn_neighbors, knn_regression, read_table

foods = read_table(DATA / "foods.csv")
tastes = foods.rows(["sweetness", "crunchiness", "saltiness"])
types = foods.column("type")
target = foods.column("cost")
names = foods.column("ingredient")

train = [[*row, 0] for row in tastes]  # *row stands for the row's three tastes
price = knn_regression(train, target, [3, 1, 2, 0], k=4)
print("A column of zeros adds 0 to every distance, so the price is that of lesson 2:")
print(f"[1] \"food price is '{price:.15g}'\"")

# %% [markdown]
# Now the real thing: count, and divide. A category that the training rows never had, such as
# grain, gets 0. It lands nearest to the rarest category, whether or not the two are alike.

# %%
print("\nThe real encoding gives each type its share of the rows:")
for food_type in ["fruit", "vegetable", "protein", "grain"]:
    count = types.count(food_type)
    print(f"{food_type:<9}  {count} of {len(types)} = {count / len(types):.3f}")

# %% [markdown]
# `FrequencyEncoder` does that in two steps, which you will meet again and again. `fit` learns the
# shares from the training rows. `transform` applies those same shares to any list of categories,
# the query's included. Suppose that we know u is a fruit.

# %%
encoder = FrequencyEncoder().fit(types)
shares = encoder.transform(types)

u_type = "fruit"
u_share = encoder.transform([u_type])[0]

# %% [markdown]
# That should pull u towards the other fruits. But the shares differ by about 0.1, and the tastes
# by up to 10, so the new column is drowned out until we stretch it. The wider a feature's range,
# the greater its say in the distance. Lesson 4 makes that fair.

# %%
print(f"\nThe price of u = [3, 1, 2] as a {u_type}. The type counts only once it is stretched:")
for stretch in [1, 10, 100]:
    train = []
    for row, share in zip(tastes, shares):  # zip walks through two lists side by side
        train.append([*row, share * stretch])
    u = [3, 1, 2, u_share * stretch]

    neighbours = [names[position] for position in k_closest(knn_neighbors(train, u), k=4)]
    price = knn_regression(train, target, u, k=4)
    print(f"share x {stretch:<3}  price {price:.2f}  from {', '.join(neighbours)}")

# %% [markdown]
# The encoding knows only how common a category is. Two that are equally common get the same
# number, and no distance can tell them apart again. That happens in the first four foods.
#
# **One-hot encoding** is the usual cure. It gives each category a column of its own, which holds 1
# for the rows in that category and 0 for the rest.

# %%
small_encoder = FrequencyEncoder().fit(types[:4])
print("\nEach type's code, learned from the first four foods alone:")
for food_type in ["fruit", "vegetable", "protein"]:
    print(f"{food_type:<9}  {small_encoder.transform([food_type])[0]}")

# %%
print("""
Things to try:
- Call u a vegetable instead. Do its neighbours all become vegetables?
- Loop over range(1, 101). What is the smallest stretch at which all four neighbours are fruits?
- Import OneHotEncoder from knn_lesson, and make small_encoder one. Do two types still collide?""")
