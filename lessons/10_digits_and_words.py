# %% [markdown]
# # Lesson 10: Digits and words
#
# **Objective:** turn pictures and sentences into rows of numbers, and choose a distance that suits
# them.
#
# This lesson is optional. Take it after lesson 9.
#
# ## A picture is a row
#
# Here are digits that people wrote by hand. Each is a grid of 8 by 8 small squares, or **pixels**,
# and each pixel holds its amount of ink, from 0 to 16. Lay the eight lines end to end, and the
# picture is a row of 64 features.

# %%
import re

from course import DATA, pictures_wanted
from knn_lesson import (
    KNNClassifier,
    accuracy,
    cosine,
    evaluate,
    knn_avg,
    knn_dist,
    read_table,
    train_test_split,
    training_data,
)

digits = training_data(read_table(DATA / "digits.csv"), label="digit")
train, test, train_labels, test_labels = train_test_split(digits.rows, digits.outcomes, seed=0)


def grid(row):
    """Cut a row of 64 pixels back into 8 lines of 8."""
    return [row[start : start + 8] for start in range(0, 64, 8)]


print(f"To the computer, this is a {test_labels[0]} (a dot stands for 0):")
for line in grid(test[0]):
    print("".join(f"{ink:3.0f}" if ink else "  ." for ink in line))

# %% [markdown]
# Two pictures are near if they have ink in the same places. We do not scale, because every pixel
# has the same units already. Nor does lesson 6's curse strike: these columns are not noise, and
# pixels that lie side by side vary together.

# %%
model = KNNClassifier(k=3).fit(train, train_labels)
predicted = model.predict(test)
print(f"\nAccuracy on {len(test)} test digits: {accuracy(test_labels, predicted):.1%}")

right = [i for i in range(len(test)) if predicted[i] == test_labels[i]]
wrong = [i for i in range(len(test)) if predicted[i] != test_labels[i]]
examples = right[:1] + wrong[:1]  # the first of each
neighbours = model.kneighbors(test)[1]  # for each test digit, its neighbours' positions
for i in examples:
    votes = [train_labels[position] for position in neighbours[i]]
    print(f"A test digit is {test_labels[i]}. Its neighbours {votes} elect {predicted[i]}.")

# %%
if pictures_wanted():
    from knn_lesson import show
    from knn_lesson.drawing import pyplot

    print("\nIn the picture: two test digits in blue, each beside its neighbours. The second fools")
    print("the model, which knows nothing of loops and strokes. It only sees where the ink is.")
    figure, strips = pyplot().subplots(2, model.k + 1, figsize=(8, 5), layout="constrained")
    for i, strip in zip(examples, strips):
        strip[0].imshow(grid(test[i]), cmap="Blues")
        strip[0].set_title(f"{test_labels[i]}, read as {predicted[i]}")
        for panel, position in zip(strip[1:], neighbours[i]):
            panel.imshow(grid(train[position]), cmap="Greys")
            panel.set_title(f"neighbour: {train_labels[position]}")
    for panel in figure.axes:
        panel.set(xticks=[], yticks=[])
    show()

# %% [markdown]
# ## A sentence is a row
#
# Is a sentence about the weather, cooking or football? Give every word a column, and count how
# often the sentence uses it. That is a **bag of words**: it keeps the words, and loses their order.
# We pass over **stop words** such as "the", which turn up whatever the topic.

# %%
table = read_table(DATA / "sentences.csv")
sentences, topics = table.column("sentence"), table.column("topic")
stop_words = ["a", "an", "and", "at", "for", "in", "is", "it", "of", "on", "the", "to", "was"]

bags = []
vocabulary = set()  # a set holds each word once
for sentence in sentences:
    words = re.findall("[a-z]+", sentence.lower())  # each run of letters
    bags.append([word for word in words if word not in stop_words])
    vocabulary.update(bags[-1])

columns = sorted(vocabulary)
rows = []
for bag in bags:
    rows.append([bag.count(word) for word in columns])
print(f"\n{len(rows)} sentences make a table of {len(columns)} columns, nearly all of it zeros.")

# %% [markdown]
# ## Length misleads
#
# Every word that two sentences do not share adds to their Euclidean distance. A short sentence has
# few words to differ by, so it is fairly near to everything, whatever it is about.
#
# Think of a row as an arrow from zero instead. Its direction says *which* words it uses, and its
# length only how many. The **cosine distance** compares directions alone: it is 1 minus the cosine
# of the angle between two arrows. That is 0 for the same words in the same proportions, and 1 for
# no word in common. Here it is with just two columns, which count "rain" and "goal".

# %%
print("\nFrom 'rain' to      Euclidean  cosine")
for text, counts in [("'rain, rain, rain'", [3, 0]), ("'goal'", [0, 1])]:
    print(f"{text:<18}  {knn_dist([1, 0], counts):>9.2f}  {cosine([1, 0], counts):>6.2f}")

# %% [markdown]
# Euclidean distance puts "rain" nearer to "goal" than to more rain. Does that happen to whole
# sentences too? We predict each one from all the others, and see how long its neighbours are.

# %%
lengths = [len(bag) for bag in bags]
print(f"\nThe average sentence has {knn_avg(lengths):.1f} words in its bag.")
print("distance   accuracy  words in a neighbour")
for distance in ["euclidean", "cosine"]:
    result = evaluate(rows, labels=topics, ks=[3], folds="loo", scale="none", distance=distance)

    chosen = []
    for positions in KNNClassifier(k=4, distance=distance).fit(rows, topics).kneighbors(rows)[1]:
        for position in positions[1:]:  # the nearest of the four is the sentence itself
            chosen.append(lengths[position])
    print(f"{distance:<9}  {result.scores[3]:>8.1%}  {knn_avg(chosen):>20.1f}")

# %% [markdown]
# Euclidean distance keeps asking the shortest sentences, and cosine asks those that share words
# with the query. Do not expect so high a score on real text: a language model wrote and labelled
# these sentences for the lesson, and each topic keeps returning to a few words.

# %%
print("""
Things to try:
- Move each test digit one pixel to the right, with [0, *row[:-1]]. Can the model still read them?
- Make stop_words an empty list. Why does the cosine distance do worse?
- Import math, and divide each word row by its length, math.hypot(*row). Which distance wins?""")
