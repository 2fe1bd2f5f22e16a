# %% [markdown]
# # Homework 12: guide rates from a small sample
#
# The hotel of lesson 12 has given you a few hundred of its real bookings. You will combine trees to
# forecast their nightly rates, look inside the result, and then build a model for the summer.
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
import seaborn as sns
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.tree import DecisionTreeRegressor

import labkit

labkit.use_style()

# %%
lab = labkit.Homework("hw12_ensembles", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import beats_baseline, exercise, near_ours, question, right, written, wrong

# Students draw only from the months before these, and the lesson uses other rows.
summer = labkit.data.load("hotel_rates").iloc[1::3].query("date >= '2017-07-01'")
summer = summer.assign(
    basic_room=(summer["room"] == "A").astype(int),
    by_agent=(summer["channel"] == "agent").astype(int),
).drop(columns=["date", "nights", "children", "room", "channel"])

# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It draws `stays`, your own sample of the arrivals from July 2016 to
# June 2017. It also splits them by date: `early` runs to the end of February, and `spring` is the rest.
#
# | Column | Meaning |
# |---|---|
# | `season_rate` | the usual rate at that time of year, in euros |
# | `lead_days` | how many days ahead the guest booked |
# | `adults` | number of adults |
# | `meals` | meals a day that are included |
# | `basic_room` | 1 for the commonest type of room, and otherwise 0 |
# | `by_agent` | 1 if an offline travel agent sold the stay, and otherwise 0 |
# | `rate` | the price of one night in euros: the outcome |
#
# The list `predictors` names the first six. Use them in that order. They are all numbers, so you need
# no pipeline. `rmse(actual, forecast)` gives an RMSE.


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it draws your data.
def draw_stays(rng):
    table = labkit.data.load("hotel_rates")
    table = table[table["date"] < "2017-07-01"]
    table = table.iloc[np.sort(rng.choice(len(table), 600, replace=False))]
    return table.assign(
        basic_room=(table["room"] == "A").astype(int),
        by_agent=(table["channel"] == "agent").astype(int),
    )


predictors = ["season_rate", "lead_days", "adults", "meals", "basic_room", "by_agent"]
stays = draw_stays(lab.rng())[["date", *predictors, "rate"]].reset_index(drop=True)
early, spring = stays[stays["date"] < "2017-03-01"], stays[stays["date"] >= "2017-03-01"]
stays.head()

# %% [markdown]
# ## Prune and bag


# %% tags=["exercise"]
@exercise(part_marks=True, reteach="12 Prune one tree")
def pruned_errors(early, spring, predictors):
    """Grow a regression tree on `early` that forecasts `rate` from `predictors`, with `ccp_alpha=10`,
    `min_samples_leaf=10` and `random_state=1`. Give its RMSEs in euros, as a list: `[on early, on spring]`."""
    tree = DecisionTreeRegressor(ccp_alpha=10, min_samples_leaf=10, random_state=1)
    tree.fit(early[predictors], early["rate"])
    return [rmse(part["rate"], tree.predict(part[predictors])) for part in (early, spring)]


# %% tags=["exercise"]
@exercise(points=2, reteach="12 Bagging and random forests")
def bagged_rmse(early, spring, predictors):
    """Bag three trees by hand. For each `seed` of 0, 1 and 2, draw a bootstrap sample of `early` with its
    `.sample` method and `random_state=seed`, and fit to it a
    `DecisionTreeRegressor(min_samples_leaf=20, random_state=1)`. What is the RMSE of the bagged model on `spring`, in euros?"""
    forecasts = []
    for seed in range(3):
        sample = early.sample(frac=1, replace=True, random_state=seed)
        tree = DecisionTreeRegressor(min_samples_leaf=20, random_state=1)
        tree.fit(sample[predictors], sample["rate"])
        forecasts.append(tree.predict(spring[predictors]))
    return rmse(spring["rate"], np.mean(forecasts, axis=0))


# %% [markdown]
# ## Boost


# %% tags=["exercise"]
@exercise(
    points=2,
    reteach="12 Gradient boosting",
    tried_on=[
        ([50, 70, 120, 200], [100, 100, 110, 130], [1, 1, 0, 0], 0.5),
        ([90, 40, 65, 150, 80], [70, 60, 60, 95, 95], [0, 1, 1, 0, 1], 0.1),
    ],
)
def boost_once(actual, so_far, goes_left, learning_rate):
    """Write a function that carries out one round of boosting with a stump, and returns the new
    forecasts. The first three arguments are numpy arrays with one value for each row: the outcomes,
    the forecasts so far, and 1 if the stump sends the row left or 0 if it sends it right."""
    residual = actual - so_far
    left = goes_left == 1
    step = np.where(left, residual[left].mean(), residual[~left].mean())
    return so_far + learning_rate * step


# %% tags=["exercise"]
@exercise(points=2, tried_on=summer.drop(columns="rate").iloc[::5], reteach="12 Gradient boosting")
def booster(early, predictors):
    """Fit a `GradientBoostingRegressor` to `early`, to forecast `rate` from `predictors`. Use 15 trees
    of depth 2, a learning rate of 0.3, `min_samples_leaf=20` and `random_state=1`. Give the fitted
    model."""
    model = GradientBoostingRegressor(
        n_estimators=15, max_depth=2, learning_rate=0.3, min_samples_leaf=20, random_state=1
    )
    return model.fit(early[predictors], early["rate"])


# %% tags=["exercise"]
overfitting_cures = question(
    "A boosted model has a very low training error, and its error on later months began to rise long "
    "before its last tree. Which changes are likely to help?",
    right("Use fewer trees.", "The later trees were fitted mostly to noise."),
    wrong("Use deeper trees.", "Deeper trees follow the noise even faster."),
    right("Lower the learning rate.", "The same number of smaller steps does not go as far."),
    wrong("Score it with shuffled folds.", "The score would look better, but not the model."),
    wrong("Standardise the predictors.", "A tree uses only the order of a column's values."),
    part_marks=True,
    reteach="12 Gradient boosting",
)

# %% [markdown]
# ## Look inside
#
# So that everyone shuffles in the same way, `shuffled_season` holds the season rates of `spring` in a
# random order. `lead_grid` holds some values of `lead_days`.

# %% tags=["given"]
shuffled_season = np.random.RandomState(1).permutation(spring["season_rate"])
lead_grid = [0, 60, 120, 180, 240]


# %% tags=["exercise"]
@exercise(points=2, reteach="12 Which predictors matter?")
def season_importance(booster, spring, predictors, shuffled_season):
    """Using that one shuffle, what is the permutation importance of `season_rate` for `booster` on
    `spring`? Measure it by the RMSE, in euros."""
    table = spring[predictors]
    before = rmse(spring["rate"], booster.predict(table))
    after = rmse(spring["rate"], booster.predict(table.assign(season_rate=shuffled_season)))
    return after - before


# %% tags=["exercise"]
@exercise(points=2, reteach="12 How does a predictor act?")
def lead_plot(booster, early, predictors, lead_grid):
    """Work out the partial dependence of `booster` on `lead_days`, over the rows of `early`, at each
    value in `lead_grid`. Draw it as a line with the days along the bottom, label both axes, and give
    the plot's axes."""
    table = early[predictors]
    heights = [booster.predict(table.assign(lead_days=days)).mean() for days in lead_grid]
    _, ax = plt.subplots()
    ax.plot(lead_grid, heights)
    ax.set(xlabel="Days booked ahead", ylabel="Average forecast (euros)")
    return ax


# %% tags=["exercise"]
fair_estimate = question(
    "The hotel will use a forest to forecast next month's rates. Which is the best guide to its error?",
    wrong("Its RMSE on the rows that it was fitted to.", "Deep trees memorise their rows."),
    wrong("Its RMSE over ten shuffled folds.", "It would learn from the weeks that it forecasts."),
    right("Its RMSE on months after those it learnt from.", "That copies how it will be used."),
    wrong("The mean RMSE of its separate trees.", "Their average is better than they are."),
    reteach="12 Validate in time order",
)

# %% [markdown]
# ## A model for the summer


# %% tags=["exercise"]
@exercise(
    points=3,
    tried_on=summer,
    outcome="rate",
    bands=[beats_baseline(credit=0.5), near_ours(0.05, credit=1)],
    reteach="12 A fair contest",
)
def summer_model(stays, predictors):
    """Build any model that you like to forecast `rate` from `predictors`. Compare your candidates in
    time order, fit the best to all of `stays` and to no other rows, and give the fitted model. It will
    be tried on arrivals in July and August 2017."""
    model = GradientBoostingRegressor(
        n_estimators=15, max_depth=2, learning_rate=0.4, random_state=1
    )
    return model.fit(stays[predictors], stays["rate"])


# %% tags=["exercise"]
advice = written(
    "In three or four sentences, tell the hotel's manager how you chose your summer model, and give "
    "two reasons why its errors may be larger in the summer than they were in the spring.",
    model_answer="I fitted several models to the months up to February, and kept the one that "
    "forecast March to June best (the model differs by student). Summer rates are about twice as high "
    "and vary more, so the errors in euros will be larger. The model also knows only last summer's "
    "prices, so it will forecast too little if they have risen.",
)

# %% tags=["claims"]
assert stays["date"].max() < pd.Timestamp("2017-07-01")
assert len(spring) > 100
assert season_importance > 1
assert pruned_errors[0] < pruned_errors[1]

# %%
lab.progress()
