"""A model answer to lessons/assignment.md. Run it from the folder that holds data/."""

from knn_lesson import (
    KNNClassifier,
    ZScoreScaler,
    confusion_matrix,
    evaluate,
    read_table,
    train_test_split,
    training_data,
)


def main():
    table = read_table("data/penguins.csv")
    features = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
    penguins = training_data(table, label="sex", features=features)

    # 1. Look
    sexes = penguins.outcomes
    print(f"{len(table)} rows, {len(sexes)} to learn from")
    print(f"{sexes.count('female')} female, {sexes.count('male')} male")

    # 2. Split
    train, test, train_labels, test_labels = train_test_split(
        penguins.rows, sexes, stratify=True, seed=0
    )
    print(f"{len(train)} training rows, {len(test)} test rows")

    # 3. Choose
    unscaled = evaluate(train, labels=train_labels, ks=range(1, 26, 2), scale="none")
    scaled = evaluate(train, labels=train_labels, ks=range(1, 26, 2), scale="zscore")
    print()
    for name, result in [("not scaled", unscaled), ("z-scores", scaled)]:
        k = result.best_k
        print(f"{name}: k = {k} scores {result.scores[k]:.1%} +/- {result.standard_errors[k]:.1%}")
    print(f"baseline: {scaled.baseline:.1%}")

    # 4. Test
    scaler = ZScoreScaler().fit(train)
    model = KNNClassifier(scaled.best_k).fit(scaler.transform(train), train_labels)
    print(f"\ntest accuracy: {model.score(scaler.transform(test), test_labels):.1%}")
    print(confusion_matrix(test_labels, model.predict(scaler.transform(test))))

    # 5. Predict
    print()
    for line, row, sex in zip(table.lines, table.rows(features), table.column("sex")):
        if sex is None and None not in row:
            query = scaler.transform([row])
            share = max(model.predict_proba(query)[0])
            print(f"line {line}: {model.predict(query)[0]}, {share:.0%} of the vote")


if __name__ == "__main__":
    main()
