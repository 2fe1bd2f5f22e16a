# %% [markdown]
# # Homework 06: what is a used car worth?
#
# A dealer wants to forecast what used cars will sell for, and to predict which will sell within a
# week. It has simulated records of past sales. Find out how good its models really are. This
# homework goes with lesson 06.
#
# - Type your student ID below, then run every cell in order. Your ID draws your own data, so a
#   classmate's numbers will not be yours.
# - Replace each `...` with code. Give computed values, without rounding them, and give every rate
#   as a fraction.
# - Here a check confirms only that an answer has the right *form*, not that it is right.
# - Before you hand in, choose *Kernel > Restart Kernel and Run All Cells*, and save.

# %%
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline

import labkit

# %%
lab = labkit.Homework("hw06_cross_validation", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import exercise, question, right, written, wrong

# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It simulates three things.
#
# - `cars` has a row for each sale: `age` in years, `km` driven in thousands, `engine` size in
#   litres, `price` in dollars, and `quick` ("Yes" if it sold within a week). Each row has also been
#   dealt a `fold` from 1 to 4.
# - `sensors` is a numpy array with a row for each of `cars`, and 150 columns of readings from
#   the car's computer.
# - `new_cars` holds later sales. It is the test set: leave it alone until you are asked for it.


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it simulates your data.
def simulate(rng):
    n = rng.randint(180, 361)
    total = n + 120
    age = rng.uniform(1, 12, total).round(1)
    km = (age * rng.uniform(6, 18, total)).round()
    engine = rng.uniform(1, 3, total).round(1)
    price = 32_000 - rng.uniform(500, 1000) * age - rng.uniform(20, 50) * km
    price += rng.uniform(0, 2500) * engine + rng.normal(0, rng.uniform(700, 2600), total)
    log_odds = rng.uniform(-0.8, 0.2) - rng.uniform(0.15, 0.45) * (age - 6.5)
    quick = np.where(rng.uniform(size=total) < 1 / (1 + np.exp(-log_odds)), "Yes", "No")
    sales = pd.DataFrame(
        {"age": age, "km": km, "engine": engine, "price": price.round(-1), "quick": quick}
    )
    past = sales.head(n).assign(fold=rng.permutation(np.arange(n) % 4 + 1))
    readings = rng.normal(size=(n, 150))
    readings[:, rng.randint(150)] += rng.uniform(0, 1.5) * (quick[:n] == "Yes")
    return past, readings.round(2), sales.tail(120)


cars, sensors, new_cars = simulate(lab.rng())
cars.head()

# %% [markdown]
# ## One split, then every fold
#
# Every RMSE in this homework is in dollars.


# %% tags=["exercise"]
@exercise(reteach="06 How much of a score is luck?")
def split_rmse(cars):
    """Split `cars` with `test_size=0.25` and `random_state=1`, without stratifying. Fit
    `price ~ age + km` to the larger part. What is its RMSE on the smaller part?"""
    train, test = train_test_split(cars, test_size=0.25, random_state=1)
    fit = smf.ols("price ~ age + km", data=train).fit()
    return np.sqrt(np.mean((test["price"] - fit.predict(test)) ** 2))


# %% tags=["exercise"]
@exercise(reteach="06 Let every row take a turn")
def third_fold_rmse(cars):
    """Do one round of cross-validation for `price ~ age + km` on `cars`, holding out the rows whose
    `fold` is 3. What is the held-out RMSE?"""
    rest, held_out = cars[cars["fold"] != 3], cars[cars["fold"] == 3]
    fit = smf.ols("price ~ age + km", data=rest).fit()
    return np.sqrt(np.mean((held_out["price"] - fit.predict(held_out)) ** 2))


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="06 Let every row take a turn")
def cv_rmse(cars):
    """Cross-validate `price ~ age + km` on `cars`, using the `fold` column as the folds. Give a
    list: `[the mean of the four held-out RMSEs, the largest of the four]`."""
    cv = labkit.cross_validate("price ~ age + km", cars, folds=cars["fold"])
    return [cv.scores["rmse"].mean(), cv.scores["rmse"].max()]


# %% tags=["exercise"]
@exercise(
    reteach="06 One split beside ten folds",
    tried_on=[([0.61, 0.72, 0.66, 0.78],), ([1510.0, 1320.0, 1785.0, 1404.0, 1650.0],)],
)
def error_bar(scores):
    """Write a function that takes a numpy array of fold scores and returns the list
    `[mean - SD, mean + SD]`. Use the SD that divides by one less than the number of folds, as
    `scores.std(ddof=1)` does."""
    spread = scores.std(ddof=1)
    return [scores.mean() - spread, scores.mean() + spread]


# %% [markdown]
# ## Compare models


# %% tags=["exercise"]
@exercise(part_marks=True, reteach="06 Underfitting and overfitting")
def small_lot_errors(cars):
    """A new branch has few records. Cross-validate `price ~ age * km * engine` on the first 24 rows
    of `cars`, using `labkit.cross_validate` with `folds=4` and its default seed. Give a list:
    `[mean training RMSE, mean held-out RMSE]`."""
    cv = labkit.cross_validate("price ~ age * km * engine", cars.head(24), folds=4)
    return [cv.train_scores["rmse"].mean(), cv.scores["rmse"].mean()]


# %% tags=["exercise"]
both_poor = question(
    "Another model's training RMSE and CV RMSE are almost equal, and both are close to the "
    "baseline's. What does that suggest?",
    wrong(
        "It overfits, so it needs fewer terms.",
        "Overfitting shows as a gap between the two errors, and here there is none.",
    ),
    wrong(
        "It is a good model, as the two agree.",
        "They agree that it does no better than forecasting the mean.",
    ),
    wrong(
        "The held-out rows leaked into the fit.",
        "A leak makes the CV error look good. This one looks poor.",
    ),
    right(
        "It underfits, and needs better terms.",
        "It has not even learnt its own rows, so it is too stiff or lacks useful predictors.",
    ),
    reteach="06 Underfitting and overfitting",
)


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="06 Choose a model")
def engine_gains(cars):
    """Does `engine` help? Using the `fold` column on all of `cars`, find each fold's held-out RMSE
    for `price ~ age + km` minus that for `price ~ age + km + engine`. Give the four differences as
    a list, in fold order."""
    without = labkit.cross_validate("price ~ age + km", cars, folds=cars["fold"])
    with_engine = labkit.cross_validate("price ~ age + km + engine", cars, folds=cars["fold"])
    return list(without.scores["rmse"] - with_engine.scores["rmse"])


# %% [markdown]
# ## Which cars sell quickly?
#
# The positive class is `quick` = "Yes".


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="06 Ten folds, stratified")
def quick_rates(cars):
    """Cross-validate the logistic model `quick ~ age + km` on `cars` at a threshold of 0.4. Use
    `labkit.cross_validate` with `folds=4` and its default seed, so that the folds are stratified.
    Give a list: `[mean held-out sensitivity, mean held-out specificity]`."""
    cv = labkit.cross_validate("quick ~ age + km", cars, folds=4, positive="Yes", threshold=0.4)
    return [cv.scores["sensitivity"].mean(), cv.scores["specificity"].mean()]


# %% tags=["exercise"]
@exercise(points=2, reteach="06 Leakage")
def sensor_auc(cars, sensors):
    """A supplier says that the best 4 columns of `sensors` predict `quick`. Test the recipe
    `SelectKBest(k=4)` followed by `LogisticRegression(C=np.inf)`, with no leakage. What is its mean
    held-out AUC over the folds `StratifiedKFold(3, shuffle=True, random_state=0)`?"""
    steps = make_pipeline(SelectKBest(k=4), LogisticRegression(C=np.inf))
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    return cross_val_score(
        steps, sensors, cars["quick"] == "Yes", cv=folds, scoring="roc_auc"
    ).mean()


# %% tags=["exercise"]
late_predictor = question(
    "The dealer predicts `quick` on the day that a car arrives. Adding the total spent on "
    "advertising each car lifts the CV AUC to 0.99, inside a pipeline. What should the dealer do?",
    wrong(
        "Keep it, as the pipeline prevents leakage.",
        "A pipeline keeps held-out rows out of the fit. It cannot know when a column was recorded.",
    ),
    right(
        "Drop it, as it is not known on arrival.",
        "Advertising adds up for as long as a car is unsold, so it gives the outcome away.",
    ),
    wrong(
        "Keep it, if a test set confirms the score.",
        "A test set of past sales holds the same column, and would be fooled in the same way.",
    ),
    wrong(
        "Drop it, as a high AUC means overfitting.",
        "Overfitting is a gap between training and held-out scores. This held-out score is high.",
    ),
    reteach="06 Leakage",
)

# %% [markdown]
# ## Open the test set


# %% tags=["exercise"]
@exercise(points=2, reteach="06 The final test")
def final_rmse(cars, new_cars):
    """The dealer settles on `price ~ age + km + engine`. Fit it to all of the rows that may be used
    for fitting, and give its RMSE on the test set, `new_cars`."""
    fit = smf.ols("price ~ age + km + engine", data=cars).fit()
    return np.sqrt(np.mean((new_cars["price"] - fit.predict(new_cars)) ** 2))


# %% tags=["exercise"]
advice = written(
    "A colleague wants to try twenty more formulas on `new_cars`, and advertise the lowest RMSE. "
    "In two or three sentences, say what is wrong with that, and what to do instead.",
    model_answer="The lowest of twenty scores is partly the luckiest, so it would understate the "
    "error on future cars: the test set would have made the choice. Compare the "
    "formulas by cross-validation on the same folds of the past sales, refit the "
    "winner, and score it once on sales that had no part in any choice.",
)

# %% tags=["claims"]
assert cars["price"].min() > 0 and cars["quick"].value_counts().min() >= 30
assert small_lot_errors[0] < small_lot_errors[1]
assert all(0 < rate < 1 for rate in quick_rates)

# %%
lab.progress()
