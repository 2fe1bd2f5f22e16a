# %% [markdown]
# # Homework 11: an estate agent's price guide
#
# An estate agent in Ames wants to suggest asking prices, but has records of only a few sales. Build
# a model that makes the most of them. The sales are real, and were collected by Dean De Cock. This
# homework goes with lesson 11.
#
# - Type your student ID below, then run every cell in order. Your ID draws your own sample, so a
#   classmate's numbers will not be yours.
# - Replace each `...` with code. Give computed values, without rounding them.
# - Here a check confirms only that an answer has the right *form*, not that it is right.
# - Before you hand in, choose *Kernel > Restart Kernel and Run All Cells*, and save.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

import labkit

# %%
lab = labkit.Homework("hw11_regularisation", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import beats_baseline, exercise, near_ours, question, right, written, wrong

# Students draw from 2006 and 2007, so nobody holds these rows.
unseen = labkit.data.load("ames").query("sale == 'normal' and year_sold == 2008").tail(300)
unseen = unseen.assign(log_price=np.log(unseen["price"]))
unseen = unseen.drop(columns=["price", "year_sold", "sale"])

# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It makes four things.
#
# - `houses` is your training set of 70 ordinary sales from 2006. It has the columns of the lesson,
#   with `price` in dollars and its log, `log_price`.
# - `later` is your test set of 100 sales from 2007.
# - `facts` lists ten numeric predictors. One of them, `lot_frontage`, has gaps.
# - `resamples` holds 1,000 bootstrap resamples. Each is an array of 70 row positions, so
#   `houses.iloc[resamples[0]]` is the first resample of your table.


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it draws your sample.
def draw(rng):
    ames = labkit.data.load("ames")
    ames["log_price"] = np.log(ames["price"])
    year = ames.pop("year_sold").where(ames.pop("sale") == "normal")
    first = ames[year == 2006].sample(70, random_state=rng)
    second = ames[year == 2007].sample(100, random_state=rng)
    return first, second, rng.randint(70, size=(1000, 70))


houses, later, resamples = draw(lab.rng())
facts = ["living_area", "lot_frontage", "basement_area", "garage_area", "garage_cars"]
facts += ["rooms", "full_baths", "fireplaces", "year_built", "condition"]
houses.head()

# %% [markdown]
# ## Look and prepare


# %% tags=["exercise"]
@exercise(reteach="11 Few houses, many facts")
def lot_plot(houses):
    """Draw a scatter plot of `log_price` against the natural log of `lot_area`, for `houses`. Give
    the plot's axes."""
    ax = plt.subplot()
    ax.scatter(np.log(houses["lot_area"]), houses["log_price"])
    return ax


# %% tags=["exercise"]
@exercise(within=1e-4, reteach="11 From messy columns to predictors")
def filled_mean(houses, later):
    """Fill the gaps in the `lot_frontage` of `later` as a pipeline would, if it imputes the median
    and was fitted to `houses`. What is the mean of the filled column, in feet?"""
    return later["lot_frontage"].fillna(houses["lot_frontage"].median()).mean()


# %% [markdown]
# ## Two penalties
#
# In this section, every pipeline has three steps: fill gaps with the median, standardise, and fit the
# model. The predictors are the columns in `facts`, without logs, and the outcome is `log_price`.


# %% tags=["exercise"]
@exercise(
    points=2,
    tried_on=unseen.select_dtypes("number").drop(columns="log_price").head(40),
    reteach="11 Ridge: a penalty on large coefficients",
)
def ridge_model(houses, facts):
    """Fit such a pipeline to `houses`, ending in ridge with an alpha of 20. Give the fitted
    pipeline."""
    steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), Ridge(alpha=20))
    return steps.fit(houses[facts], houses["log_price"])


# %% tags=["exercise"]
@exercise(points=2, reteach="11 Lasso: a penalty that drops predictors")
def lasso_list(houses, facts):
    """Fit such a pipeline to `houses`, ending in the lasso with an alpha of 0.04. Give the names of
    the predictors that it keeps."""
    steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), Lasso(alpha=0.04))
    steps.fit(houses[facts], houses["log_price"])
    return set(np.array(facts)[steps[-1].coef_ != 0].tolist())


# %% tags=["exercise"]
stronger_penalty = question(
    "You raise ridge's alpha from 1 to 1,000, and refit it to the same rows. What happens?",
    right("The training RMSE rises.", "The fit gives up some closeness to keep its penalty down."),
    wrong(
        "Most of the coefficients become exactly zero.",
        "Ridge brings them near zero. It is the lasso that sets them to zero.",
    ),
    right(
        "The sum of the squared coefficients falls.",
        "That sum is what the penalty charges for.",
    ),
    wrong(
        "The forecasts move towards a log price of zero.",
        "The intercept is not penalised, so the forecasts move towards the mean.",
    ),
    part_marks=True,
    reteach="11 Ridge: a penalty on large coefficients",
)

# %% tags=["exercise"]
steady_but_low = question(
    "Fitted to many different samples, a ridge model gives almost the same valuation of one large "
    "house every time, and that valuation is far too low. Which change is most likely to help?",
    wrong(
        "A larger alpha, to lower the variance.",
        "The valuations already agree, so the variance is small.",
    ),
    wrong(
        "A larger alpha, to lower the bias.",
        "A stronger penalty pulls the valuation further towards the average house.",
    ),
    right(
        "A smaller alpha, to lower the bias.",
        "The same miss in every sample is bias, and a weaker penalty trades some for variance.",
    ),
    wrong(
        "A smaller alpha, to lower the variance.",
        "A weaker penalty lets the valuations vary more.",
    ),
    reteach="11 Bias and variance",
)


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="11 Tune the penalty")
def grid_rmses(houses, facts):
    """Compare alphas of 10 and 300 for the ridge pipeline on `houses`, with the folds
    `KFold(3, shuffle=True, random_state=0)`. Give the two CV RMSEs as a list, in that order."""
    # `GridSearchCV` gives the same numbers. This loop prepares each fold only once.
    x, y, rmses = houses[facts].to_numpy(), houses["log_price"].to_numpy(), []
    for fit, held in KFold(3, shuffle=True, random_state=0).split(x):
        prepare = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
        inside, outside = prepare.fit_transform(x[fit]), prepare.transform(x[held])
        models = [Ridge(alpha).fit(inside, y[fit]) for alpha in (10, 300)]
        rmses.append([np.sqrt(np.mean((y[held] - m.predict(outside)) ** 2)) for m in models])
    return list(np.mean(rmses, axis=0))


# %% tags=["exercise"]
@exercise(reteach="11 Test the chosen model")
def later_rmse(ridge_model, later, facts):
    """What is the RMSE of your `ridge_model` on the test set, `later`? Keep it in logs."""
    forecast = ridge_model.predict(later[facts])
    return np.sqrt(np.mean((later["log_price"] - forecast) ** 2))


# %% [markdown]
# ## How sure can the agent be?


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="11 The bootstrap")
def foot_interval(houses, resamples):
    """The agent quotes the median price per square foot, which is `price` divided by `living_area`
    for each house. Use `resamples` to give a 95% bootstrap interval for that median, as a list of
    two numbers."""
    per_foot = (houses["price"] / houses["living_area"]).to_numpy()
    medians = np.median(per_foot[resamples], axis=1)
    return list(np.percentile(medians, [2.5, 97.5]))


# %% [markdown]
# ## Your own model


# %% tags=["exercise"]
@exercise(
    points=3,
    tried_on=unseen,
    outcome="log_price",
    bands=[beats_baseline(credit=0.5), near_ours(0.1)],
    reteach="11 Tune the penalty",
)
def price_guide(houses):
    """Build the best model of `log_price` that you can from `houses`, using any columns except
    `price`. Make your choices by cross-validation, and give the fitted model, with its preparation
    inside it. It will be tried on sales from 2008, which have gaps and new levels too."""
    numbers = houses.select_dtypes("number").drop(columns=["price", "log_price"])
    is_size = numbers.columns.isin(["living_area", "first_floor_area", "lot_area", "lot_frontage"])
    logs = FunctionTransformer(lambda table: np.where(is_size, np.log1p(table), table))
    steps = make_pipeline(SimpleImputer(strategy="median"), logs, StandardScaler(), Ridge(alpha=15))
    return steps.fit(numbers, houses["log_price"])


# %% tags=["exercise"]
advice = written(
    "The agent sees your `lasso_list`, and wants to tell sellers that buyers do not care about the "
    "facts that are missing from it. In two or three sentences, say why the list does not show that, "
    "and how you could check how firm it is.",
    model_answer="The lasso drops a fact when it adds little to the others, so the number of rooms "
    "can go simply because the living area already says much the same. The list also depends on the "
    "strength of the penalty and on which 70 houses we happened to have. I would refit it to many "
    "resamples of those houses, and count how often each fact is kept.",
)

# %% tags=["claims"]
assert later["lot_frontage"].isna().any()
assert 0 < len(lasso_list) < len(facts)
assert later_rmse < later["log_price"].std()
assert foot_interval[0] < foot_interval[1]

# %%
lab.progress()
