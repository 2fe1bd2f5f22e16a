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


def rmse_of(fitted_to, scored, formula="price ~ age + km"):
    misses = scored["price"] - smf.ols(formula, data=fitted_to).fit().predict(scored)
    return np.sqrt(np.mean(misses**2))


def price_cv(cars, formula="price ~ age + km"):
    return labkit.cross_validate(formula, cars, folds=cars["fold"])


def quick_cv(cars, positive="Yes", threshold=0.4, folds=4):
    formula = "quick ~ age + km"
    return labkit.cross_validate(formula, cars, folds=folds, positive=positive, threshold=threshold)


def sensor_score(table, cars, scoring="roc_auc", shuffle=True):
    steps = make_pipeline(SelectKBest(k=4), LogisticRegression(C=np.inf))
    folds = StratifiedKFold(3, shuffle=True, random_state=0) if shuffle else 3
    return cross_val_score(steps, table, cars["quick"] == "Yes", cv=folds, scoring=scoring).mean()


# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It simulates three things.
#
# - `cars` has a row for each sale: `age` in years, `km` driven in thousands, `engine` size in
#   litres, `price` in dollars, and `quick` ("Yes" if it sold within a week). Each row has also been
#   dealt a `fold` from 1 to 4.
# - `sensors` is a numpy array of 150 readings from each car's computer, in the same row order.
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
@exercise(reteach="06 One split is one draw")
def split_rmse(cars):
    """Split `cars` with `test_size=0.25` and `random_state=1`, without stratifying. Fit
    `price ~ age + km` to the larger part. What is its RMSE on the smaller part?"""
    train, test = train_test_split(cars, test_size=0.25, random_state=1)
    fit = smf.ols("price ~ age + km", data=train).fit()
    return np.sqrt(np.mean((test["price"] - fit.predict(test)) ** 2))


@split_rmse.mistake
def scored_training_set(cars):
    """That is the RMSE on the rows that the model was fitted to."""
    train, _ = train_test_split(cars, test_size=0.25, random_state=1)
    return rmse_of(train, train)


@split_rmse.mistake
def split_mse(cars):
    """That is the MSE, in dollars squared."""
    return rmse_of(*train_test_split(cars, test_size=0.25, random_state=1)) ** 2


@split_rmse.mistake
def fitted_before_splitting(cars):
    """You fitted to all of `cars`, so the model had seen the rows that scored it."""
    return rmse_of(cars, train_test_split(cars, test_size=0.25, random_state=1)[1])


# %% tags=["exercise"]
@exercise(reteach="06 Let every row take a turn")
def third_fold_rmse(cars):
    """Do one round of cross-validation for `price ~ age + km` on `cars`, holding out the rows whose
    `fold` is 3. What is the held-out RMSE?"""
    rest, held_out = cars[cars["fold"] != 3], cars[cars["fold"] == 3]
    fit = smf.ols("price ~ age + km", data=rest).fit()
    return np.sqrt(np.mean((held_out["price"] - fit.predict(held_out)) ** 2))


@third_fold_rmse.mistake
def fitted_to_every_row(cars):
    """You fitted to all of the rows, so the model had already seen fold 3."""
    return rmse_of(cars, cars[cars["fold"] == 3])


@third_fold_rmse.mistake
def scored_the_rest(cars):
    """That is the error on the rows that you fitted to."""
    return rmse_of(cars[cars["fold"] != 3], cars[cars["fold"] != 3])


@third_fold_rmse.mistake
def swapped_roles(cars):
    """You fitted to fold 3 and scored the rest. The larger part is for learning."""
    return rmse_of(cars[cars["fold"] == 3], cars[cars["fold"] != 3])


# %% tags=["exercise"]
@exercise(points=2, reteach="06 Let every row take a turn")
def cv_rmse(cars):
    """Cross-validate `price ~ age + km` on `cars`, using the `fold` column as the folds. What is
    the mean of the four held-out RMSEs?"""
    return labkit.cross_validate("price ~ age + km", cars, folds=cars["fold"]).scores["rmse"].mean()


@cv_rmse.mistake
def mean_training_error(cars):
    """That is the mean error on the training rows."""
    return price_cv(cars).train_scores["rmse"].mean()


@cv_rmse.mistake
def default_folds(cars):
    """You used the default ten folds. Pass the `fold` column as `folds=`."""
    return labkit.cross_validate("price ~ age + km", cars).scores["rmse"].mean()


@cv_rmse.mistake
def best_fold(cars):
    """That is the best fold, which is the luckiest. Average all four."""
    return price_cv(cars).scores["rmse"].min()


@cv_rmse.mistake
def gave_mae(cars):
    """That is the mean absolute error. Use `rmse`."""
    return price_cv(cars).scores["mae"].mean()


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


@error_bar.mistake
def divided_by_k(scores):
    """numpy's `.std()` divides by the number of folds unless you pass `ddof=1`."""
    return [scores.mean() - scores.std(), scores.mean() + scores.std()]


@error_bar.mistake
def used_standard_error(scores):
    """You divided the SD by the root of the number of folds. This bar shows the spread of single
    folds."""
    return scores.mean() + np.array([-1, 1]) * scores.std(ddof=1) / np.sqrt(len(scores))


@error_bar.mistake
def mean_and_sd(scores):
    """Those are the mean and the SD. Subtract and add to find the two ends."""
    return [scores.mean(), scores.std(ddof=1)]


# %% [markdown]
# ## Compare models


# %% tags=["exercise"]
@exercise(reteach="06 Too stiff, too flexible")
def small_lot_errors(cars):
    """A new branch has few records. Cross-validate `price ~ age * km * engine` on the first 24 rows
    of `cars`, using `labkit.cross_validate` with `folds=4` and its default seed. Give a list:
    `[mean training RMSE, mean held-out RMSE]`."""
    cv = labkit.cross_validate("price ~ age * km * engine", cars.head(24), folds=4)
    return [cv.train_scores["rmse"].mean(), cv.scores["rmse"].mean()]


@small_lot_errors.mistake
def held_out_first(cars):
    """The two have changed places. The training error comes first."""
    cv = labkit.cross_validate("price ~ age * km * engine", cars.head(24), folds=4)
    return [cv.scores["rmse"].mean(), cv.train_scores["rmse"].mean()]


@small_lot_errors.mistake
def used_every_car(cars):
    """Those errors are for all of `cars`. Keep only its first rows."""
    cv = labkit.cross_validate("price ~ age * km * engine", cars, folds=4)
    return [cv.train_scores["rmse"].mean(), cv.scores["rmse"].mean()]


@small_lot_errors.mistake
def small_lot_ten_folds(cars):
    """You used the default ten folds. Pass `folds=4`."""
    cv = labkit.cross_validate("price ~ age * km * engine", cars.head(24))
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
    reteach="06 Too stiff, too flexible",
)


# %% tags=["exercise"]
@exercise(points=2, reteach="06 Choose a model")
def engine_gains(cars):
    """Does `engine` help? Using the `fold` column on all of `cars`, find each fold's held-out RMSE
    for `price ~ age + km` minus that for `price ~ age + km + engine`. Give the four differences as
    a list, in fold order."""
    without = labkit.cross_validate("price ~ age + km", cars, folds=cars["fold"])
    with_engine = labkit.cross_validate("price ~ age + km + engine", cars, folds=cars["fold"])
    return list(without.scores["rmse"] - with_engine.scores["rmse"])


@engine_gains.mistake
def subtracted_backwards(cars):
    """The subtraction is the wrong way round. A fold in which `engine` helps should be positive."""
    larger = price_cv(cars, "price ~ age + km + engine")
    return list(larger.scores["rmse"] - price_cv(cars).scores["rmse"])


@engine_gains.mistake
def training_gains(cars):
    """Those are the gains on the training rows, where another term always helps."""
    larger = price_cv(cars, "price ~ age + km + engine")
    return list(price_cv(cars).train_scores["rmse"] - larger.train_scores["rmse"])


@engine_gains.mistake
def averaged_the_gains(cars):
    """That is their mean. Give one difference for each fold."""
    larger = price_cv(cars, "price ~ age + km + engine")
    return (price_cv(cars).scores["rmse"] - larger.scores["rmse"]).mean()


# %% [markdown]
# ## Which cars sell quickly?
#
# The positive class is `quick` = "Yes".


# %% tags=["exercise"]
@exercise(points=2, reteach="06 Ten folds, stratified")
def quick_rates(cars):
    """Cross-validate the logistic model `quick ~ age + km` on `cars` at a threshold of 0.4. Use
    `labkit.cross_validate` with `folds=4` and its default seed, so that the folds are stratified.
    Give a list: `[mean held-out sensitivity, mean held-out specificity]`."""
    cv = labkit.cross_validate("quick ~ age + km", cars, folds=4, positive="Yes", threshold=0.4)
    return [cv.scores["sensitivity"].mean(), cv.scores["specificity"].mean()]


@quick_rates.mistake
def scored_other_class(cars):
    """Those rates take "No" as the positive class."""
    return list(quick_cv(cars, positive="No").scores[["sensitivity", "specificity"]].mean())


@quick_rates.mistake
def default_threshold(cars):
    """Those rates are at the default threshold of 0.5."""
    return list(quick_cv(cars, threshold=0.5).scores[["sensitivity", "specificity"]].mean())


@quick_rates.mistake
def training_rates(cars):
    """Those are the means on the training rows."""
    return list(quick_cv(cars).train_scores[["sensitivity", "specificity"]].mean())


@quick_rates.mistake
def used_fold_column(cars):
    """You used the `fold` column, which is not stratified. Pass `folds=4`."""
    return list(quick_cv(cars, folds=cars["fold"]).scores[["sensitivity", "specificity"]].mean())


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


@sensor_auc.mistake
def picked_before_folding(cars, sensors):
    """You picked the columns on all of the rows. Put the selector inside a pipeline."""
    return sensor_score(SelectKBest(k=4).fit_transform(sensors, cars["quick"]), cars)


@sensor_auc.mistake
def default_scoring(cars, sensors):
    """That is the accuracy, which is what you get without `scoring=`."""
    return sensor_score(sensors, cars, scoring="accuracy")


@sensor_auc.mistake
def unshuffled_folds(cars, sensors):
    """`cv=3` does not shuffle. Pass the folds that the question gives."""
    return sensor_score(sensors, cars, shuffle=False)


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
@exercise(points=2, reteach="06 A test set, touched once")
def final_rmse(cars, new_cars):
    """The dealer settles on `price ~ age + km + engine`. Fit it to all of the rows that may be used
    for fitting, and give its RMSE on the test set, `new_cars`."""
    fit = smf.ols("price ~ age + km + engine", data=cars).fit()
    return np.sqrt(np.mean((new_cars["price"] - fit.predict(new_cars)) ** 2))


@final_rmse.mistake
def fitted_to_test_set(new_cars):
    """You fitted the model to `new_cars`. The test set only scores."""
    return rmse_of(new_cars, new_cars, "price ~ age + km + engine")


@final_rmse.mistake
def fitted_to_both(cars, new_cars):
    """You fitted to both tables, so the model had seen the test set."""
    return rmse_of(pd.concat([cars, new_cars]), new_cars, "price ~ age + km + engine")


@final_rmse.mistake
def final_training_error(cars):
    """That is the RMSE on `cars`, the rows that the model was fitted to."""
    return rmse_of(cars, cars, "price ~ age + km + engine")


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
