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
import warnings

from course import DATA
from knn_lesson import k_closest, knn_neighbors, knn_regression
from knn_lesson.encoding import FrequencyEncoder
from knn_lesson.tables import read_table

foods = read_table(DATA / "foods.csv")
tastes = foods.rows(["sweetness", "crunchiness", "saltiness"])
types = foods.column("type")
target = foods.column("cost")
names = foods.column("ingredient")

train = [[*row, 0] for row in tastes]  # each row's three tastes, and then a 0
price = knn_regression(train, target, [3, 1, 2, 0], k=4)
print("A column of zeros adds 0 to every distance, so the price is that of lesson 2:")
print(f"[1] \"food price is '{price:.15g}'\"")

# %% [markdown]
# Now the real thing. `fit` learns the shares from the training rows. `transform` applies those
# same shares to anything, the query included.

# %%
encoder = FrequencyEncoder().fit(types)
print("\nThe real encoding gives each type its share of the rows:")
for food_type in ["fruit", "vegetable", "protein"]:
    share = encoder.transform([food_type])[0]
    print(f"{food_type:<9}  {types.count(food_type)} of {len(types)} = {share:.3f}")

# %% [markdown]
# Suppose that we know u is a fruit. That should pull it towards the other fruits. But the shares
# differ by about 0.1, and the tastes by up to 10, so the new column is drowned out until we
# stretch it. A feature's scale is its say in the distance; lesson 4 makes that fair.

# %%
print("\nThe price of u = [3, 1, 2] as a fruit. The type counts only once it is stretched:")
for stretch in [1, 10, 100]:
    train = []
    for row, share in zip(tastes, encoder.transform(types)):
        train.append([*row, share * stretch])
    u = [3, 1, 2, encoder.transform(["fruit"])[0] * stretch]

    neighbours = [names[position] for position in k_closest(knn_neighbors(train, u), k=4)]
    price = knn_regression(train, target, u, k=4)
    print(f"share x {stretch:<3}  price {price:.2f}  from {', '.join(neighbours)}")

# %% [markdown]
# The encoding knows only how common a category is. Two that are equally common get the same
# number, and no distance can tell them apart again. That happens in the first six foods.

# %%
small_encoder = FrequencyEncoder().fit(types[:6])
print("\nEqually common types collide. Learned from the first six foods alone:")
for food_type in ["fruit", "vegetable", "protein"]:
    print(f"{food_type:<9}  {small_encoder.transform([food_type])[0]:.3f}")

# %% [markdown]
# A category that the training rows never had makes up none of them, so it gets 0, and the encoder
# warns us. It lands nearest to the rarest category, whether or not the two are alike.

# %%
with warnings.catch_warnings(record=True) as caught:  # keep the warning, to print it below
    warnings.simplefilter("always")
    share = encoder.transform(["grain"])[0]
print(f"\nA type that was never seen: grain becomes {share}")
print("Warning:", caught[0].message)

# %%
print("""
Things to try:
- Call u a vegetable instead. At which stretch do its neighbours change?
- Find the smallest whole stretch at which all four of u's neighbours are fruits.
- Import OneHotEncoder from the same module, and print OneHotEncoder().fit(types).transform(types).
  It gives each type a column of its own. Can two types still collide?""")
