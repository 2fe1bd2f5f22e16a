# %% [markdown]
# # Homework 07: which shipments will spoil?
#
# A fruit wholesaler loses shipments that travel too cold, too warm or for too long. It has
# simulated records, and wants a rule for which shipments to send in protective packing. This
# homework goes with lesson 07.
#
# - Type your student ID below, then run every cell in order. Your ID draws your own data, so a
#   classmate's numbers will not be yours.
# - Replace each `...` with code. Give computed values, without rounding them.
# - Here a check confirms only that an answer has the right *form*, not that it is right.
# - Before you hand in, choose *Kernel > Restart Kernel and Run All Cells*, and save.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import labkit

labkit.use_style()

# %%
lab = labkit.Homework("hw07_decision_trees", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import exercise, question, right, written, wrong

# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It simulates `shipments`, and splits them into `train` and `test`.
#
# | Column | Meaning |
# |---|---|
# | `temperature` | mean temperature in the lorry, °C |
# | `hours` | time on the road |
# | `spoiled` | 1 if the buyer rejected the shipment: the positive class |
# | `weight_loss` | kg lost to drying on the way |
#
# Every model uses the two columns in the list `predictors`, in that order: `temperature`, `hours`.


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it simulates your data.
def simulate(rng):
    n = rng.randint(1200, 2601)
    temperature, hours = rng.uniform(-2, 18, n).round(2), rng.uniform(4, 72, n).round(1)
    is_cold, is_warm = temperature < rng.uniform(1, 4), temperature > rng.uniform(11, 15)
    risk = np.where(is_cold | is_warm, rng.uniform(0.5, 0.85), rng.uniform(0.02, 0.14))
    risk = risk + rng.uniform(0.03, 0.12) * (hours > 48)
    loss = rng.uniform(2, 9) * np.sqrt(hours) * (1 + temperature / 20)
    table = pd.DataFrame({"temperature": temperature, "hours": hours})
    table["spoiled"] = (rng.uniform(size=n) < risk).astype(int)
    table["weight_loss"] = (loss * np.exp(rng.normal(0, rng.uniform(0.1, 0.3), n))).round(1)
    return table


shipments = simulate(lab.rng())
predictors = ["temperature", "hours"]
train, test = train_test_split(
    shipments, test_size=0.25, random_state=1, stratify=shipments["spoiled"]
)
train.head()

# %% alt="Share of training shipments that spoiled at each temperature. It is high at both ends."
shares = train.groupby(train["temperature"] // 1 + 0.5)["spoiled"].mean()
fig, ax = plt.subplots()
ax.bar(shares.index, shares)
ax.set(xlabel="Temperature (°C)", ylabel="Share spoiled", title="Fruit spoils at both extremes")
plt.show()

# %% [markdown]
# ## Splits by hand


# %% tags=["exercise"]
@exercise(part_marks=True, reteach="07 Find the best split")
def side_impurities(train):
    """Split `train` into shipments with a `temperature` of at most 8 °C, and the rest. Give the
    Gini impurity of `spoiled` on each side, as a list: `[colder, warmer]`."""
    is_colder = train["temperature"] <= 8
    shares = [train["spoiled"][is_colder].mean(), train["spoiled"][~is_colder].mean()]
    return [2 * p * (1 - p) for p in shares]


# %% tags=["exercise"]
@exercise(
    points=2,
    reteach="07 Find the best split",
    tried_on=[([0, 0, 1, 0, 0, 0, 1], [1, 1, 0]), ([1, 0, 1, 1], [0, 0, 0, 0, 1, 0, 0, 0, 0])],
)
def weighted_gini(left, right):
    """Write a function that returns the weighted Gini impurity of a split. `left` and `right` are
    numpy arrays of 0s and 1s: the outcomes on each side."""
    total = sum(len(side) * 2 * side.mean() * (1 - side.mean()) for side in [left, right])
    return total / (len(left) + len(right))


# %% [markdown]
# ## Grow a tree


# %% tags=["exercise"]
@exercise(points=2, reteach="07 Grow and read a tree")
def spoil_tree(train, predictors):
    """Grow a tree on `train` that predicts `spoiled` from `predictors`, with `max_depth=2`,
    `random_state=1` and no other setting. Give the fitted tree."""
    tree = DecisionTreeClassifier(max_depth=2, random_state=1)
    return tree.fit(train[predictors], train["spoiled"])


# %% tags=["exercise"]
@exercise(part_marks=True, reteach="07 Grow and read a tree")
def new_risks(spoil_tree):
    """Two shipments will each take 30 hours, the first at 0 °C and the second at 7 °C. What
    probability of spoiling does `spoil_tree` give each? Give a list of two fractions."""
    planned = pd.DataFrame({"temperature": [0, 7], "hours": [30, 30]})
    return list(spoil_tree.predict_proba(planned)[:, 1])


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="07 Choose the depth")
def overfit_check(train, predictors):
    """Cross-validate a tree with `max_depth=6` and `random_state=1` on `train`. Use
    `labkit.cross_validate` with the formula `"spoiled ~ temperature + hours"`, `folds=3` and its
    default seed. Give the mean accuracies as fractions, in a list: `[training folds, held-out
    folds]`."""
    tree = DecisionTreeClassifier(max_depth=6, random_state=1)
    result = labkit.cross_validate("spoiled ~ temperature + hours", train, model=tree, folds=3)
    return list(result.summary.loc["accuracy", ["train_mean", "mean"]])


# %% [markdown]
# ## Judge it


# %% tags=["exercise"]
@exercise(part_marks=True, reteach="07 Tree against logistic regression")
def test_scores(spoil_tree, test, predictors):
    """Score `spoil_tree` on `test`. Give a list of two fractions: `[accuracy, AUC]`. For the
    accuracy, use the tree's own predicted classes."""
    risk = spoil_tree.predict_proba(test[predictors])[:, 1]
    accuracy = spoil_tree.score(test[predictors], test["spoiled"])
    return [accuracy, labkit.roc(actual=test["spoiled"], score=risk).auc]


# %% tags=["given"]
packing_cost, spoilage_cost = 130, 410  # dollars a shipment
pack_above = 0.3171


# %% tags=["exercise"]
@exercise(points=2, reteach="07 The decision")
def policy_cost(spoil_tree, test, predictors, packing_cost, spoilage_cost, pack_above):
    """Protective packing costs 130 dollars a shipment (`packing_cost`), and a packed shipment never
    spoils. An unpacked shipment costs 410 dollars if it spoils (`spoilage_cost`), and nothing
    otherwise. Pack each shipment in `test` whose probability of spoiling, from `spoil_tree`, is
    above 0.3171 (`pack_above`, about 130 / 410). What is the total cost over `test`, in dollars?"""
    risk = spoil_tree.predict_proba(test[predictors])[:, 1]
    packed = risk > pack_above
    return packing_cost * packed.sum() + spoilage_cost * test["spoiled"][~packed].sum()


# %% [markdown]
# ## Neighbours, and a quantity


# %% tags=["exercise"]
@exercise(reteach="07 Going further")
def neighbours_loss(train):
    """Nearest neighbours can forecast a quantity too. Using `hours` alone, find the shipments in
    `train` whose journey was within 2 hours of 30 (from 28 to 32, inclusive). What is their mean
    `weight_loss`, in kg?"""
    near = train[(train["hours"] - 30).abs() <= 2]
    return near["weight_loss"].mean()


# %% tags=["exercise"]
@exercise(points=2, reteach="07 Trees for quantities")
def loss_rmse(train, test, predictors):
    """Grow a regression tree on `train` that forecasts `weight_loss` from `predictors`, with
    `max_depth=3` and `random_state=1`. What is its RMSE on `test`, in kg?"""
    tree = DecisionTreeRegressor(max_depth=3, random_state=1)
    tree.fit(train[predictors], train["weight_loss"])
    forecast = tree.predict(test[predictors])
    return np.sqrt(np.mean((test["weight_loss"] - forecast) ** 2))


# %% tags=["exercise"]
long_haul = question(
    "A new route takes 200 hours, far longer than any in the data. At a given temperature, what "
    "weight loss will your regression tree forecast for it?",
    wrong("More than for any journey in the data.", "A leaf has a mean, and no slope to follow."),
    wrong("The mean of all the training rows.", "That is the root's mean, and no row stops there."),
    right("The same as for a 72-hour journey.", "Both are above every cut, so they share a leaf."),
    wrong("Zero, since no leaf covers that case.", "The outer leaves have no outer edge."),
    reteach="07 Trees for quantities",
)

# %% tags=["exercise"]
advice = written(
    "Draw `spoil_tree`. In two or three sentences, give the loading bay a rule for which shipments "
    "to pack, and say why the logistic regression `spoiled ~ temperature + hours` would not find it.",
    model_answer="Pack a shipment if the lorry runs below the tree's lower temperature cut or "
    "above its upper one (the cuts differ by student). The risk falls and then rises with "
    "temperature, and that logistic regression can only rise or only fall.",
)

# %% tags=["claims"]
assert train["hours"].max() <= 72
assert new_risks[0] > pack_above > new_risks[1]
assert overfit_check[0] > overfit_check[1]
assert test_scores[1] > 0.6
assert (spoil_tree.tree_.feature == 0).sum() >= 2
assert not np.isclose(spoil_tree.tree_.value[:, 0, 1], pack_above, rtol=0, atol=1e-9).any()

# %%
lab.progress()
