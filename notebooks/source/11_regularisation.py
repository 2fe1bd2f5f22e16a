# %% [markdown] tags=["slide"]
# # 11 Regularisation
#
# Imagine a small mortgage lender in Ames, a town in the USA. Before it lends against a house, it
# needs to know what the house is worth. It has only 150 past sales on file, but it knows 32 facts
# about each house.
#
# **Which model should value the houses, and how often will it value one far too highly?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - turn messy columns into predictors, inside a pipeline;
# - fit ridge and lasso regressions, which cope with many predictors;
# - explain why they work, in terms of bias and variance;
# - tune a model with `GridSearchCV`;
# - use the bootstrap to say how much a result depends on the sample.

# %% [markdown]
# The lesson takes two sittings. In the first we prepare the data and build one good model, with
# ridge regression. You can stop for the day after "Tune the penalty". In the second we try a rival,
# the lasso, and then test our choice and answer the lender.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    StandardScaler,
)

import labkit

labkit.use_style()
lab = labkit.Lab("11_regularisation")

# %% tags=["key"]
from labkit.exercises import (
    beats_baseline,
    exercise,
    near_ours,
    question,
    right,
    written,
    wrong,
)

# %% [markdown] tags=["slide"]
# ## Few houses, many facts
#
# The lender is imaginary, but the sales are real. Dean De Cock collected them from the town's tax
# assessor. We draw the lender's 150 from the ordinary sales of 2008. The model will be used on later
# sales, so all 561 ordinary sales of 2009 are our test set, which we leave alone until the end.


# %% tags=["given"]
def sales_of(year):
    ames = labkit.data.load("ames")
    sold = ames[
        (ames["year_sold"] == year) & (ames["sale"] == "normal")
    ]
    sold = sold.drop(columns=["year_sold", "sale"])
    return sold.assign(log_price=np.log(sold["price"]))


train = sales_of(2008).sample(150, random_state=1)
test = sales_of(2009)
X_train = train.drop(columns=["price", "log_price"])
y_train = train["log_price"]
train[["price", "living_area", "lot_frontage", "neighbourhood"]].head()

# %% [markdown]
# A *lot* is the land that a house stands on, and `lot_frontage` is its width along the street, in
# feet. The other facts include the numbers of rooms and fireplaces, the year of building and the
# shape of the roof. Already we can see two problems: a gap, shown as `NaN`, and a column of text.

# %% [markdown] tags=["slide"]
# Our outcome, `y_train`, is the log of the price, because a miss of 20,000 dollars is serious for a
# small house and minor for a mansion. In logs, equal percentages count equally, and a small miss of
# 0.12 is about 12% of the price.
#
# We will score models by the RMSE of the log price. The baseline, which gives every house the mean
# log price, has an RMSE of 0.39.

# %% tags=["exercise"]
log_miss = question(
    "Looking back at lesson 09. For large misses, a difference in logs is no longer close to a percentage. A forecast of the log price is 0.40 too high. By how much is the house overvalued?",
    wrong(
        "By 0.4% of its price.",
        "A step in logs multiplies the price. Use `np.exp` to find the factor.",
    ),
    wrong(
        "By 40% of its price.",
        "That shortcut is close only for small misses. Use `np.exp` to find the factor.",
    ),
    right(
        "By 49% of its price.",
        "Adding 0.40 to the log multiplies the price by `np.exp(0.40)`, which is 1.49.",
    ),
    wrong(
        "By 149% of its price.",
        "The valuation is 149% of the price. How much of that is too much?",
    ),
)

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("11")  # the lesson's number
supposes("20,000", "0.12", "12%", "0.40", "0.4%")
says("49%", np.exp(0.4) - 1)
says("32", X_train.shape[1])
says("561", len(test))
says("0.39", y_train.std(ddof=0))
says("1.49", np.exp(0.4))
says("149%", np.exp(0.4))
assert X_train["lot_frontage"].head().isna().any()

# %% [markdown] tags=["slide"]
# ## From messy columns to predictors
#
# A scikit-learn regression needs a table of numbers with no gaps. Making one is called
# **preprocessing**, and this is our plan for it.

# %% tags=["folded"] alt="Diagram of three routes that join in one table of 80 predictors. Four sizes are filled, logged and standardised. Seventeen other numbers are standardised. Eleven text columns become 59 dummies."
routes = [
    (
        "sizes\n4 columns",
        "fill gaps, take logs,\nstandardise",
        "4 predictors",
    ),
    ("others\n17 columns", "standardise", "17 predictors"),
    (
        "texts\n11 columns",
        "pool rare levels,\nmake dummies",
        "59 predictors",
    ),
]
fig, ax = plt.subplots(figsize=(9, 3))
for row, route in enumerate(routes):
    for place, words in enumerate(route):
        edge = "C1" if place == 1 else "C0"
        box = {"boxstyle": "round,pad=0.5", "fc": "white", "ec": edge}
        ax.text(place, row, words, ha="center", va="center", bbox=box)
    for start in (0.27, 1.37):
        arrow = {"arrowstyle": "->", "color": "C7", "lw": 1.5}
        ax.annotate(
            "", (start + 0.36, row), (start, row), arrowprops=arrow
        )
    ax.annotate(
        "", (2.72, 0.8 + 0.2 * row), (2.32, row), arrowprops=arrow
    )
box = {"boxstyle": "round,pad=0.8", "fc": "white", "ec": "C0", "lw": 2}
ax.text(
    3.05,
    1,
    "one table of\n80 predictors",
    ha="center",
    va="center",
    bbox=box,
)
ax.set(xlim=(-0.35, 3.4), ylim=(2.5, -0.6))
ax.set_title(
    "Three groups of columns become one table of 80 predictors"
)
ax.axis("off")
plt.show()

# %% [markdown] tags=["slide"]
# Each kind of column takes its own route, so we start with three lists of columns.

# %% tags=["given"]
sizes = ["living_area", "first_floor_area", "lot_area", "lot_frontage"]
texts = list(X_train.select_dtypes(exclude="number"))  # not numbers
others = list(X_train.drop(columns=sizes + texts))  # all the rest

# %% [markdown] tags=["slide"]
# ### The numbers
#
# The four sizes go through three steps.
#
# 1. We **impute** the missing values, which means filling them with a reasonable guess. The frontage
#    is missing for 24 houses, and we use the median of the others, 63 feet.
# 2. We take logs, so that a few huge lots do not have great leverage.
# 3. We **standardise**: we subtract the column's mean and divide by its standard deviation (SD).
#    Today's models need this, as we will soon see.

# %% [markdown] tags=["slide"]
# `make_pipeline` joins the steps in order. `FunctionTransformer` turns a function such as `np.log`
# into a step.

# %% tags=["given"]
size_steps = make_pipeline(
    SimpleImputer(strategy="median"),
    # "one-to-one" lets each logged column keep its name
    FunctionTransformer(np.log, feature_names_out="one-to-one"),
    StandardScaler(),
)

# %% [markdown]
# The `others` have no gaps, and many of them can be zero, which has no log. So we only standardise
# them. If the mean year of building is 1970 and the SD is 30 years, a house from 2000 gets the
# value 1.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    within=0.005,
    hints=[
        "First put the training column through the first two steps: `.fillna(...)` with its median, then `np.log`.",
        "Subtract that column's mean from the log of 100, and divide by that column's SD.",
    ],
    why="Every number that you needed came from the training set. A new house is measured against the old ones, so the model can value one house at a time.",
)
def scaled_frontage(X_train):
    """A new house has a `lot_frontage` of 100 feet. What number do the `size_steps` turn that into,
    once they have learnt from `X_train`? Take the training column through the three steps yourself,
    with `.fillna(value)`, `np.log` and `np.std`. Then use that column's mean and SD for the new house."""
    known = X_train["lot_frontage"]
    logs = np.log(known.fillna(known.median()))
    return (np.log(100) - logs.mean()) / np.std(logs)


# %% [markdown] tags=["slide"]
# ### The text
#
# Text needs a dummy column for each level, but some levels have very few houses.

# %% tags=["folded"] alt="Bar chart of houses in each of 22 neighbourhoods. North Ames has 22 houses. Nine neighbourhoods with fewer than five are grey, and marked as pooled."
counts = train["neighbourhood"].value_counts()
common, rare = counts[counts >= 5], counts[counts < 5]
fig, ax = plt.subplots(figsize=(7.5, 5))
ax.barh(common.index, common, color="C0", label="a dummy each")
ax.barh(rare.index, rare, color="C7", label="pooled into one dummy")
ax.set(xlabel="Houses in the training set", ylabel="Neighbourhood")
ax.set_ylim(len(counts) - 0.4, -0.6)
ax.set_title("Nine neighbourhoods have fewer than five houses")
ax.legend(loc="lower right")
plt.show()

# %% [markdown] tags=["slide"]
# Veenker has a single house. With a dummy of its own, least squares would fit that one price
# exactly, luck included. So we pool the **rare levels**, in grey, into one dummy.
#
# `OneHotEncoder` does the pooling and makes the dummies.

# %% tags=["given"]
text_step = OneHotEncoder(
    min_frequency=5,  # pool levels with fewer than five houses
    handle_unknown="infrequent_if_exist",  # allow new levels
    sparse_output=False,  # give an ordinary table
)

# %% [markdown]
# **One-hot encoding** keeps a dummy for every level, whereas lesson 02 left out a reference level.
# One dummy is therefore spare: we could add 1 to every neighbourhood's coefficient, take 1 from the
# intercept, and get the same fit. That does little harm, since we want only forecasts. A level that
# was not in the training set joins the pool, if its column has one.

# %% [markdown] tags=["slide"]
# ### Put the pieces together
#
# A `ColumnTransformer` joins the three routes of our diagram. It takes one entry for each route: a
# name of our choice, the steps, and the list of columns.

# %% tags=["given"]
prepare = ColumnTransformer(
    [
        ("size", size_steps, sizes),
        ("other", StandardScaler(), others),
        ("text", text_step, texts),
    ],
    verbose_feature_names_out=False,  # keep the column names short
)

# %% [markdown] tags=["slide"]
# Nothing has been calculated yet. `.fit_transform` learns the medians, means, SDs and levels from a
# table, and then applies them to it. Here is a corner of the result.

# %%
ready = pd.DataFrame(
    prepare.fit_transform(X_train),
    columns=prepare.get_feature_names_out(),
    index=X_train.index,
)
print(ready.shape)
ready[["living_area", "lot_frontage", "roof_hip"]].head().round(2)

# %% [markdown]
# The 32 facts have become 80 predictors, because each text column makes several dummies. These are
# the five houses that we saw before, and the gap in the last row has been filled. Dummies such as
# `roof_hip`, for one shape of roof, stay as 0 or 1.

# %% tags=["exercise"]
steps_that_learn = question(
    "Looking back at lesson 06. Which of these steps would let held-out rows influence the model, if we did it to the whole table before making folds?",
    right(
        "Filling gaps with the median.",
        "The median is learnt from the rows, so it must come from the training rows alone.",
    ),
    wrong(
        "Taking the log of an area.",
        "The log of one house's area does not depend on any other house.",
    ),
    right(
        "Standardising a column.",
        "The mean and the SD are learnt from the rows.",
    ),
    right(
        "Pooling the rare levels.",
        "Which levels count as rare is learnt from the rows.",
    ),
)

# %% [markdown] tags=["slide"]
# ### A first model
#
# To prevent leakage, we join the preparation and the model into one `Pipeline`, which learns its
# preparation afresh in every fold. Our first model is ordinary least squares, which scikit-learn
# calls `LinearRegression`.

# %%
least_squares = make_pipeline(prepare, LinearRegression())

# %% [markdown] tags=["slide"]
# We will give each model the same folds, and print its training and cross-validated (CV) errors.
# scikit-learn gives the *negative* RMSE, so that higher is better, and a minus sign undoes that.

# %% tags=["given"]
folds = KFold(5, shuffle=True, random_state=0)
scoring = "neg_root_mean_squared_error"


# %%
def report(model):
    scores = cross_val_score(
        model, X_train, y_train, cv=folds, scoring=scoring
    )
    misses = y_train - model.fit(X_train, y_train).predict(X_train)
    print(f"training RMSE {np.sqrt(np.mean(misses**2)):.3f}")
    print(f"CV RMSE       {-scores.mean():.3f}")


report(least_squares)

# %% [markdown]
# The CV RMSE of 0.170 is far better than the baseline's, but it is more than twice the training
# RMSE. This is serious overfitting. With fewer than two houses for each predictor, least squares
# can explain almost any lucky price by adjusting some coefficient.

# %% tags=["claims"]
supposes("1970", "30", "2000")
says("24", train["lot_frontage"].isna().sum())
says("63", train["lot_frontage"].median())
says("22", len(counts))
says("22", counts["North Ames"])
says("80", ready.shape[1])
says("59", ready.shape[1] - len(sizes + others))
assert [len(sizes), len(others), len(texts)] == [4, 17, 11]
assert (counts < 5).sum() == 9 and counts["Veenker"] == 1
assert abs(ready["lot_frontage"].iloc[0] - 1) < 0.1
assert abs(ready["lot_frontage"].iloc[4]) < 0.2
plain_cv = -cross_val_score(
    least_squares, X_train, y_train, cv=folds, scoring=scoring
).mean()
says("0.170", plain_cv)
assert plain_cv > 2 * (y_train - least_squares.predict(X_train)).std()

# %% [markdown] tags=["slide"]
# ## Ridge: a penalty on large coefficients
#
# Lesson 03 fought overfitting by dropping predictors. **Regularisation** instead adds a **penalty**
# for large coefficients to the objective function. **Ridge regression** finds the coefficients that
# minimise
#
# $$\underbrace{\sum (y_i - \hat y_i)^2}_{\text{squared errors}} \;+\; \underbrace{\alpha \, (b_1^2 + b_2^2 + \dots + b_k^2)}_{\text{penalty}}$$

# %% [markdown]
# The hyperparameter $\alpha$ ("alpha", or $\lambda$ in many books) sets the penalty's strength. With
# $\alpha = 0$ we have least squares. The intercept is not penalised, so a huge $\alpha$ leaves us
# with the baseline.

# %% [markdown] tags=["slide"]
# Take four made-up points, with $x$ = −1, −1, 1, 1 and $y$ = −3, −1, 1, 3. The intercept is 0, so
# only the slope is left to choose. Here are three candidates, with $\alpha = 4$.
#
# | Slope $b$ | Squared errors | Penalty, $4b^2$ | Total |
# |---|---|---|---|
# | 2 | 4 | 16 | 20 |
# | 1 | 8 | 4 | 12 |
# | 0 | 20 | 0 | 20 |
#
# Least squares looks only at the errors, and chooses a slope of 2. Ridge looks at the total, and
# prefers 1. This pull towards zero is called **shrinkage**.
# %% [markdown] tags=["slide"]
# To be sure that no other slope is better, we try every slope from 0 to 3 in small steps. `argmin`
# gives the position of the smallest total.

# %% tags=["given"]
x, y = np.array([-1, -1, 1, 1]), np.array([-3, -1, 1, 3])
slopes = np.linspace(0, 3, 301)
squared_errors = np.array([np.sum((y - b * x) ** 2) for b in slopes])

totals = squared_errors + 4 * slopes**2
print(f"best slope {slopes[totals.argmin()]:.2f}")

# %% tags=["folded"] alt="Squared errors, penalty and their total against the slope. The errors are lowest at a slope of 2, the penalty at 0, and the total at 1."
fig, ax = plt.subplots()
ax.plot(slopes, totals, color="C1", linewidth=3, label="total")
ax.plot(slopes, squared_errors, "--", c="C0", label="squared errors")
ax.plot(slopes, 4 * slopes**2, "-.", c="C2", label="penalty")
for spot, name, colour in [
    ((1, 12), "ridge", "C1"),
    ((2, 4), "least squares", "C0"),
]:
    ax.plot(*spot, "o", color=colour, ms=9)
    ax.annotate(
        name, spot, (0, 10), textcoords="offset points", ha="center"
    )
ax.set(xlabel="Slope", ylabel="Errors, penalty and total", ylim=(0, 30))
ax.set_title("The penalty pulls the best slope from 2 down to 1")
ax.legend(loc="upper left")
plt.show()

# %% [markdown] tags=["slide"]
# The errors are lowest at 2 and the penalty is lowest at 0, so their total is lowest in between.
# scikit-learn's `Ridge` finds the same slope, and keeps it in `.coef_`.

# %%
Ridge(alpha=4).fit(pd.DataFrame({"x": x}), y).coef_.round(2)

# %% [markdown]
# You can now see why we standardised. A slope of 0.5 per thousand square feet is the same line as a
# slope of 0.0005 per square foot, but its penalty is a million times larger. Putting the numbers on
# one scale stops their units from deciding which are shrunk.

# %% [markdown] tags=["slide"]
# ### Ridge for the houses
#
# We change only the last step of the pipeline, and try $\alpha = 10$ for now.

# %%
report(make_pipeline(prepare, Ridge(alpha=10)))

# %% [markdown]
# The training error has risen, as it must, since least squares makes that error as small as
# possible. But the CV error has fallen from 0.170 to 0.136. To see what the penalty did, we can fit
# the model with many values of $\alpha$ and follow each coefficient. Such a plot is called a
# **coefficient path**.


# %% tags=["folded"] alt="Ridge coefficients of 80 predictors against alpha on a log scale. They start widely spread, and all approach zero as alpha grows. Two are highlighted, and a vertical line marks an alpha of 10."
def draw_paths(alphas, path, marked, title):
    named = {
        "living_area": ("C0", "-"),
        "neighbourhood_Railroad": ("C1", "--"),
    }
    path = pd.DataFrame(path, index=alphas, columns=ready.columns)
    fig, ax = plt.subplots(figsize=(9, 4.2))
    ax.plot(path, color="C7", linewidth=0.6, alpha=0.4)
    for name, (colour, style) in named.items():
        ax.plot(path[name], style, color=colour, lw=2.5, label=name)
    ax.plot([], [], color="C7", linewidth=0.6, label="other predictors")
    ax.axvline(marked, color="C7", ls=":", label=f"alpha = {marked}")
    ax.set(xscale="log", xlabel="Alpha (log scale)", title=title)
    ax.set_ylabel("Coefficient (log price)")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()
    return path


path_alphas = np.geomspace(0.01, 10_000, 40)
ridge_path = draw_paths(
    path_alphas,
    [
        Ridge(a).fit(ready.to_numpy(), y_train).coef_
        for a in path_alphas
    ],
    10,
    "Ridge shrinks the coefficients smoothly towards zero",
)

# %% [markdown]
# Each line is one predictor. At the left edge, $\alpha$ is 0.01 and the model is almost least
# squares. At the right edge every coefficient is close to zero, though none is exactly zero.
#
# At $\alpha = 10$, `living_area` keeps about two thirds of its coefficient, but the dummy for the
# Railroad neighbourhood keeps less than a quarter. A coefficient must lower the errors by enough to
# pay its penalty, and Railroad's helps with only five houses. This is why we did not standardise the
# dummies, which already share a scale of 0 to 1. Dividing a rare dummy by its small SD would stretch
# it, so it would need a smaller coefficient and escape most of the penalty.

# %% tags=["key"]
later_houses = (
    labkit.data.load("ames")
    .query("year_sold == 2007")
    .head(60)[["living_area", "lot_frontage", "year_built", "exterior"]]
)


# %% tags=["exercise"]
@exercise(
    tried_on=later_houses,
    hints=[
        "Make a `ColumnTransformer` with two entries: one for the three numbers, and one for the text. Each entry ends with a *list* of columns.",
        "The numbers need a small pipeline of their own. Join the transformer to `Ridge` with `make_pipeline`, and fit it to `X_train[four]`.",
    ],
    starter="""
        four = ["living_area", "lot_frontage", "year_built", "exterior"]
    """,
    why="Your pipeline has just valued new houses straight from a messy table, gaps and all.",
)
def small_ridge(X_train, y_train, text_step):
    """Build a pipeline of your own for the `four` columns below. Fill gaps in the three numbers with
    the median and standardise them, without logs. Use `text_step` for `exterior`, the material of the
    walls. End with ridge at an alpha of 5. Fit it to those columns of `X_train`, and give the fitted
    pipeline."""
    four = ["living_area", "lot_frontage", "year_built", "exterior"]
    filler = SimpleImputer(strategy="median")
    number_steps = make_pipeline(filler, StandardScaler())
    both = ColumnTransformer(
        [
            ("number", number_steps, four[:3]),
            ("text", text_step, four[3:]),
        ]
    )
    return make_pipeline(both, Ridge(alpha=5)).fit(
        X_train[four], y_train
    )


# %% tags=["claims"]
supposes("16", "20", "12", "0.5", "0.0005")
assert np.allclose(squared_errors[[200, 100, 0]], [4, 8, 20])
tiny_ridge = Ridge(alpha=4).fit(pd.DataFrame({"x": x}), y)
assert np.isclose(tiny_ridge.coef_[0], 1) and totals.argmin() == 100
at_ten = pd.Series(Ridge(10).fit(ready, y_train).coef_, ready.columns)
left_over = at_ten / ridge_path.iloc[0]
assert 0 < left_over["neighbourhood_Railroad"] < 0.25
assert abs(left_over["living_area"] - 2 / 3) < 0.03
all_scaled = StandardScaler().fit_transform(ready)
railroad = ready.columns.get_loc("neighbourhood_Railroad")
weak, firm = (
    Ridge(a).fit(all_scaled, y_train).coef_[railroad]
    for a in (0.01, 10)
)
assert firm / weak > 0.7
assert counts["Railroad"] == 5
assert ridge_path.iloc[-1].abs().between(1e-12, 0.01).all()

# %% [markdown] tags=["slide"]
# ## Bias and variance
#
# Why should coefficients that are deliberately too small forecast better? Imagine fitting the same
# model to many different samples, and valuing the same house each time.
#
# - The **bias** is the average of those valuations minus the true value.
# - The **variance** is their mean squared distance from their own average.

# %% [markdown] tags=["slide"]
# Suppose that a house is worth 200 thousand dollars, and that we fit two methods to two samples.
#
# | Method | Valuations | Average | Bias | Variance |
# |---|---|---|---|---|
# | A | 170 and 230 | 200 | 0 | 30² = 900 |
# | B | 185 and 195 | 190 | −10 | 5² = 25 |
#
# Method B is wrong on average, and yet it is closer both times.

# %% [markdown]
# Ridge behaves like method B. To see that, we need to know the true value, so we use a simulation.
# Each simulated sample has 30 houses and 20 predictors, and the average house is worth 170 thousand
# dollars. We fit each model to 1,000 samples, and value one house that is worth 200.

# %% tags=["folded"] alt="Valuations of one simulated house from 1,000 samples, as three histograms. Least squares is centred on the truth and very wide. Moderate ridge is narrower and a little low. Strong ridge is narrowest, and close to the price of the average house."
rng = np.random.RandomState(0)
facts = rng.normal(size=(1000, 30, 20))
prices = 170 + 5 * facts.sum(axis=2) + rng.normal(0, 20, (1000, 30))
fact_means, mean_prices = facts.mean(axis=1), prices.mean(axis=1)
centred = facts - fact_means[:, None]
gram = centred.transpose(0, 2, 1) @ centred
moments = centred.transpose(0, 2, 1) @ prices[..., None]


def simulated_values(alpha, houses):
    """Each sample's ridge forecast (rows) of each house (columns)."""
    b = np.linalg.solve(gram + alpha * np.eye(20), moments)[..., 0]
    intercepts = mean_prices - (fact_means * b).sum(axis=1)
    return intercepts[:, None] + b @ houses.T


one_house = np.array([[1.0] * 13 + [-1.0] * 7])
fig, axes = plt.subplots(3, sharex=True, sharey=True, figsize=(8, 5))
for ax, strength in zip(axes, [0, 15, 300], strict=True):
    values = simulated_values(strength, one_house)[:, 0]
    ax.hist(values, np.arange(100, 301, 5), edgecolor="white")
    ax.axvline(200, color="C6", label="true value")
    ax.axvline(
        values.mean(), color="C1", ls="--", label="average valuation"
    )
    ax.axvline(170, color="C7", ls=":", lw=2, label="average house")
    name = f"Ridge, alpha {strength}" if strength else "Least squares"
    ax.text(0.01, 0.8, name, transform=ax.transAxes)
    ax.set_ylabel("Samples")
axes[0].legend(loc="upper right")
axes[0].set_title("A penalty narrows the valuations, and shifts them")
axes[2].set_xlabel(
    "Valuation of one simulated house (thousand dollars)"
)
plt.show()

# %% [markdown] tags=["slide"]
# Least squares, at the top, is right on average but varies widely. Ridge varies less, but it pulls
# this expensive house towards the price of an average house. Both faults count. For a new sale, the
# mean squared error is made of three parts:
#
# $$\text{expected MSE} = \text{bias}^2 + \text{variance} + \text{noise}$$

# %% [markdown]
# The **noise**, or irreducible error, is the variance of the part of a price that our predictors
# cannot explain, such as how keen the buyer was. No choice of $\alpha$ affects it. In our small
# example, bias² plus variance is 0 + 900 for method A, and 100 + 25 for method B. The next
# figure works out all three parts in the simulation, averaged over many houses.

# %% tags=["folded"] alt="Against alpha, variance falls, squared bias rises and noise is level. Their total is U-shaped, and lowest at a moderate alpha."
many_houses = np.random.RandomState(1).normal(size=(300, 20))
true_values = 170 + 5 * many_houses.sum(axis=1)
parts = {}
for strength in np.geomspace(0.1, 1000, 21):
    values = simulated_values(strength, many_houses)
    parts[strength] = {
        "bias²": np.mean((values.mean(axis=0) - true_values) ** 2),
        "variance": values.var(axis=0).mean(),
        "noise": 20**2,
    }
parts = pd.DataFrame(parts).T
parts["total"] = parts.sum(axis=1)

fig, ax = plt.subplots()
ax.plot(parts["total"], color="C1", linewidth=3, label="total")
ax.plot(parts["variance"], "--", color="C0", label="variance")
ax.plot(parts["bias²"], "-.", color="C2", label="bias²")
ax.plot(parts["noise"], ":", color="C7", label="noise")
ax.set(xscale="log", xlabel="Alpha (log scale)")
ax.set_ylabel("Squared error (thousand dollars, squared)")
ax.set_title("The lowest error comes with some bias")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# Read from the left. At first, the penalty removes much variance and adds little bias, so the total
# falls. Later there is little variance left to remove, and the growing bias drives the total up
# again. This is the **bias-variance trade-off**. Its two ends are the overfitting and underfitting
# of lesson 06.

# %% tags=["given"]
valuations = np.array([228, 252, 236, 244, 220])  # thousand dollars
true_value = 250


# %% tags=["exercise"]
@exercise(
    hints=[
        "Both parts start from `valuations.mean()`.",
        "Only the bias uses the true value. The variance is about how the valuations differ among themselves.",
    ],
    why="Your two numbers add up to `np.mean((valuations - true_value) ** 2)`. Here the bias is the larger part, so a weaker penalty is worth trying.",
)
def error_parts(valuations, true_value):
    """A ridge model, fitted to five different samples, gives the five `valuations` for a house whose
    `true_value` is 250. Use the definitions above to give the list `[bias squared, variance]`."""
    bias = valuations.mean() - true_value
    variance = np.mean((valuations - valuations.mean()) ** 2)
    return [bias**2, variance]


# %% tags=["exercise"]
more_houses = question(
    "Suppose that the lender had 1,500 sales, with the same predictors. What would happen to ridge's lead over least squares?",
    wrong(
        "It would grow, as the penalty has more rows to work on.",
        "Ridge gains by removing variance. How much would least squares vary with so many rows?",
    ),
    right(
        "It would shrink, as least squares would vary less.",
        "More rows lower the variance without adding bias. Regularisation matters most when there are few rows for each predictor.",
    ),
    wrong(
        "It would shrink, as the noise would be smaller.",
        "The noise belongs to each new sale. More training rows do not change it.",
    ),
    wrong(
        "It would stay, as it depends only on alpha.",
        "The variance also depends on the size of the sample, like the standard errors of lesson 01.",
    ),
)

# %% tags=["claims"]
from copy import deepcopy

supposes(
    "170", "1,000", "1,500", "230", "900", "185", "195", "25", "190"
)
spreads = [simulated_values(a, one_house)[:, 0] for a in (0, 15, 300)]
assert 170 + 5 * one_house.sum() == 200
assert abs(spreads[0].mean() - 200) < 2 * spreads[0].std() / 1000**0.5
assert spreads[0].std() > spreads[1].std() > spreads[2].std()
assert spreads[0].mean() > spreads[1].mean() > spreads[2].mean()
assert 5 < parts["total"].idxmin() < 50
assert np.isclose(
    Ridge(15).fit(facts[0], prices[0]).predict(one_house)[0],
    spreads[1][0],
)
large = pd.concat(map(sales_of, [2006, 2007, 2008])).head(1500)
large_rmse = [
    (
        m.fit(large[X_train.columns], large["log_price"]).predict(
            test[X_train.columns]
        )
        - test["log_price"]
    ).std()
    for m in (
        make_pipeline(deepcopy(prepare), last)
        for last in (LinearRegression(), Ridge(10))
    )
]
assert abs(large_rmse[0] - large_rmse[1]) < 0.004

# %% [markdown] tags=["slide"]
# ## Tune the penalty
#
# With real houses we cannot measure the bias, but cross-validation estimates the total error, and
# that is enough to choose $\alpha$. First we list the values to try, which is called a **grid**. We
# multiply by ten each time, because we do not know even roughly how large it should be.

# %%
ridge_grid = {"ridge__alpha": [0.1, 1, 10, 100, 1000]}

# %% [markdown] tags=["slide"]
# `make_pipeline` names each step after its class, in small letters. So `"ridge__alpha"`, with two
# underscores, means the `alpha` of the `Ridge` step.
#
# `GridSearchCV` cross-validates each value on the same folds, and then refits the winner to all of
# the training rows.

# %%
search = GridSearchCV(
    make_pipeline(prepare, Ridge()),
    ridge_grid,
    cv=folds,
    scoring=scoring,
).fit(X_train, y_train)
search.best_params_

# %% [markdown] tags=["slide"]
# The winner is 10. The scores of all five values are in `cv_results_`. Despite its name,
# `mean_test_score` comes from the held-out folds, and not from our test set.

# %%
ridge_rmses = -search.cv_results_["mean_test_score"]
ridge_rmses.round(3)

# %% tags=["folded"] alt="Cross-validated RMSE of ridge at five values of alpha. It starts just under that of least squares, is lowest at 10, and climbs steeply at 1,000."
plain_rmse = -cross_val_score(
    least_squares, X_train, y_train, cv=folds, scoring=scoring
).mean()
fig, ax = plt.subplots()
ax.plot(
    ridge_grid["ridge__alpha"], ridge_rmses, "o-", c="C1", label="ridge"
)
ax.axhline(plain_rmse, color="C7", ls="--", label="least squares")
ax.set(xscale="log", xlabel="Alpha (log scale)")
ax.set_ylabel("CV RMSE (log price)")
ax.set_title("The CV error is lowest at an alpha of 10")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The error falls and then rises, like the total in our simulation. If the winner is ever the first
# or last value, extend the grid, because a better one may lie beyond it.

# %% [markdown] tags=["slide"]
# ### The end of the first sitting
#
# You can now turn a messy table into predictors inside a pipeline, and fit and tune ridge
# regression. With few rows for each predictor, it beats least squares by accepting a little bias
# for much less variance.

# %% [markdown] tags=["slide"]
# ## Lasso: a penalty that drops predictors
#
# Ridge keeps all 80 predictors, and a formula with 80 terms is hard to explain to a customer. The
# **lasso** is a second kind of penalty, which gives a shorter formula. It uses the coefficients'
# absolute values, which are their sizes without the sign, in place of their squares:
#
# $$\text{penalty} = \alpha \, (|b_1| + |b_2| + \dots + |b_k|)$$

# %% [markdown]
# Books call this the L1 penalty, and ridge's the L2 penalty. Try it on our four points.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Copy the line that made `totals`, and change the penalty. `np.abs` gives absolute values.",
        "The best slope is `slopes[...]` at the position that `argmin` gives. Loop over the three alphas.",
    ],
    why="With the strongest penalty the slope is exactly zero. Ridge, with the same alpha, would still give a third.",
)
def lasso_slopes(slopes, squared_errors):
    """For ridge, we added a penalty to `squared_errors` and picked the best of the `slopes` with
    `argmin`. Do the same with the lasso's penalty, using `np.abs`. Give the best slopes for an alpha of
    4, 12 and 20, as a list."""
    best = []
    for alpha in [4, 12, 20]:
        total = squared_errors + alpha * np.abs(slopes)
        best.append(slopes[total.argmin()])
    return best


# %% [markdown] tags=["slide"]
# To see why the two penalties differ, take our four points with a strong penalty, $\alpha = 30$.
# Suppose that the slope is already down to 0.1. Taking the last step to 0 raises the squared errors
# from 18.44 to 20. Does the penalty fall by enough to make that worthwhile?
#
# | Model | The errors rise by | The penalty falls by | Worth it? |
# |---|---|---|---|
# | Ridge | 1.56 | $30 \times 0.1^2 = 0.3$ | no |
# | Lasso | 1.56 | $30 \times 0.1 = 3$ | yes |

# %% [markdown]
# The square of a small number is tiny, so near zero ridge has almost nothing left to save. The lasso
# saves as much on the last step as on any other.

# %% tags=["folded"] alt="Two plots of the total against the slope. Ridge's is a smooth bowl, lowest a little above zero. The lasso's has a sharp corner, and is lowest at exactly zero."
near = np.arange(-50, 101) / 100
near_errors = np.array([np.sum((y - b * x) ** 2) for b in near])
fig, axes = plt.subplots(1, 2, sharey=True, figsize=(8, 3.6))
lowest = {}
for ax, name, power in zip(
    axes, ["Ridge", "Lasso"], [2, 1], strict=True
):
    curve = near_errors + 30 * np.abs(near) ** power
    lowest[name] = near[curve.argmin()]
    ax.axvline(0, color="C7", ls=":")
    colour = "C1" if name == "Ridge" else "C2"
    ax.plot(near, curve, color=colour)
    ax.plot(lowest[name], curve.min(), "o", color=colour, ms=9)
    ax.set_title(f"{name}, alpha 30: lowest at {lowest[name]:g}")
    ax.set_xlabel("Slope")
axes[0].set_ylabel("Squared errors plus penalty")
plt.show()

# %% [markdown]
# Ridge's total is a smooth bowl, whose bottom stays a little above a slope of zero. The lasso's has
# a corner at exactly zero, and a coefficient of zero drops its predictor from the model.

# %% [markdown] tags=["slide"]
# ### The lasso for the houses
#
# Here is the lasso's path. Do not compare its alphas with ridge's, or with those of our small
# example. scikit-learn's `Lasso` divides the squared errors by twice the number of rows, so a much
# smaller alpha is enough.

# %% tags=["folded"] alt="Lasso coefficients against alpha on a log scale. One after another they reach exactly zero and stay there. Living area is among the last."
from sklearn.linear_model import lasso_path

path_alphas, path_slopes, _ = lasso_path(
    ready - ready.mean(),
    y_train - y_train.mean(),
    alphas=np.geomspace(0.5, 0.0001, 50),
    max_iter=20_000,
)
house_path = draw_paths(
    path_alphas,
    path_slopes.T,
    0.01,
    "The lasso sets one coefficient after another to zero",
)

# %% [markdown] tags=["slide"]
# Railroad reaches zero just before the dotted line, and `living_area` is among the last to go. Here
# is the model at that line, where $\alpha = 0.01$. In a pipeline, `[-1]` picks the last step.

# %%
lasso = make_pipeline(prepare, Lasso(alpha=0.01)).fit(X_train, y_train)
coefficients = pd.Series(lasso[-1].coef_, index=ready.columns)
kept = coefficients[coefficients != 0]
print(f"{len(kept)} of {len(coefficients)} predictors are kept")
kept.sort_values(ascending=False).head().round(3)

# %% [markdown]
# The formula has 20 terms, which come from 19 of the 32 facts. The largest coefficient belongs to
# `living_area`, and `rooms` has been dropped. These coefficients are shrunk on purpose, so use them to
# see how the model forecasts, and not to say what extending a house would add to its price.

# %% tags=["exercise"]
dropped_rooms = question(
    "The lasso gives `rooms` a coefficient of zero. What may the lender conclude?",
    wrong(
        "Houses with more rooms do not sell for more.",
        "They do sell for more. Which other predictor carries that information?",
    ),
    wrong(
        "The true coefficient of `rooms` is exactly zero.",
        "The lasso also sets small true coefficients to zero, and another sample might keep this one.",
    ),
    wrong(
        "The p-value of `rooms` must be above 0.05.",
        "The lasso runs no tests. With a large enough alpha, it drops every predictor.",
    ),
    right(
        "It adds little to the predictors that were kept.",
        "In this sample and at this alpha, it did not reduce the errors by enough to pay its penalty.",
    ),
)


# %% tags=["exercise"]
@exercise(
    starter="""
        # The colleague's analysis
        offered = ["living_area", "lot_area", "basement_area", "deck_area"]
        offered += ["year_built", "fireplaces", "garage_cars"]
        picker = Lasso(alpha=0.05).fit(train[offered], train["log_price"])
        weights = pd.Series(picker.coef_, index=offered)
        print("Worth measuring:", list(weights[weights != 0].index))
    """,
    hints=[
        "Look at `train[offered].std()`. What do the dropped columns have in common?",
        "One more fireplace needs a far larger coefficient than one more square foot. Which step removes that difference?",
    ],
    why="Counts such as `fireplaces` need large coefficients only because their numbers are small. Once the columns share a scale, they stay, and the lot and the deck go.",
)
def corrected_list(train):
    """A colleague wants a short list of facts that are worth measuring. They report that fireplaces
    and garages are of no use in valuing a house. Run their code, and find the flaw. Fix it, keeping
    their seven columns (without logs) and their alpha, and give the names of the columns that the
    lasso then keeps."""
    offered = ["living_area", "lot_area", "basement_area", "deck_area"]
    offered += ["year_built", "fireplaces", "garage_cars"]
    picker = make_pipeline(StandardScaler(), Lasso(alpha=0.05))
    picker.fit(train[offered], train["log_price"])
    weights = pd.Series(picker[-1].coef_, index=offered)
    return set(weights[weights != 0].index)


# %% tags=["claims"]
supposes("0.1")
says("1.56", squared_errors[0] - squared_errors[10])
says("18.44", squared_errors[10])
says("0.3", 30 * 0.1**2)
assert lowest["Lasso"] == 0 and 0.1 < lowest["Ridge"] < 0.3
says(
    "19", sum(kept.index.str.startswith(fact).any() for fact in X_train)
)
last_alpha = house_path.index[
    house_path["neighbourhood_Railroad"] != 0
].max()
assert 0.005 < last_alpha < 0.01
assert abs(len(kept) - 20) <= 1 and kept.abs().idxmax() == "living_area"
assert "rooms" not in kept and train["rooms"].corr(y_train) > 0.4
assert (house_path["living_area"] != 0).sum() >= (
    house_path != 0
).sum().max() - 1
assert np.isclose(
    slopes[(squared_errors + 20 * slopes**2).argmin()], 0.33
)

# %% [markdown] tags=["slide"]
# ### Tune the lasso
#
# The lasso's alpha needs choosing too. Here is a grid that spans the middle of its path.

# %% tags=["given"]
lasso_alphas = [0.001, 0.003, 0.01, 0.03, 0.1]


# %% tags=["exercise"]
@exercise(
    decimals=3,
    hints=[
        "Start from the ridge search. The model changes, and so does the step's name in the grid.",
        "The scores are in `cv_results_`, with a minus sign.",
    ],
    why="The lowest lies inside the grid, so the grid is wide enough.",
)
def lasso_rmses(
    prepare, X_train, y_train, folds, scoring, lasso_alphas
):
    """Give the lasso the same care that ridge had. Search over `lasso_alphas` for a pipeline of
    `prepare` and `Lasso`, with the same `folds` and `scoring`. Give the five CV RMSEs, in the order
    of the alphas."""
    lasso_search = GridSearchCV(
        make_pipeline(prepare, Lasso()),
        {"lasso__alpha": lasso_alphas},
        cv=folds,
        scoring=scoring,
    ).fit(X_train, y_train)
    return list(-lasso_search.cv_results_["mean_test_score"])


# %% tags=["exercise"]
@exercise(
    hints=[
        "Loop over the alphas. Fit the pipeline each time, and count with `(model[-1].coef_ != 0).sum()`.",
        "`sns.lineplot` takes two lists, as `x=` and `y=`. Add `marker='o'` to see the five models.",
    ],
    why="Each point is one model, and the strongest penalty is at the left. Use the plot for the next question.",
)
def length_plot(prepare, X_train, y_train, lasso_alphas, lasso_rmses):
    """What does a shorter list of predictors cost in accuracy? For each of the `lasso_alphas`, fit
    the lasso pipeline to the training set and count the predictors that it keeps. Draw a line of your
    `lasso_rmses` against those counts. Label both axes, and give the plot's axes as your answer."""
    lengths = []
    for alpha in lasso_alphas:
        model = make_pipeline(prepare, Lasso(alpha=alpha))
        model.fit(X_train, y_train)
        lengths.append((model[-1].coef_ != 0).sum())
    ax = sns.lineplot(x=lengths, y=lasso_rmses, marker="o")
    ax.set(xlabel="Predictors kept", ylabel="CV RMSE (log price)")
    return ax


# %% tags=["exercise"]
shorter_list = question(
    "Another lender wants a formula with few terms. What does your plot tell it?",
    right(
        "About 20 predictors do almost as well as any longer list.",
        "The line is nearly level from there to the right, and it climbs steeply for the shortest list.",
    ),
    wrong(
        "Every predictor that is added lowers the CV error a little.",
        "Compare the two longest lists. Which has the lower error?",
    ),
    wrong(
        "Fewer than ten predictors do almost as well as any longer list.",
        "Compare the height of the point at the far left with the others.",
    ),
    wrong(
        "The shortest list does badly because it overfits.",
        "The shortest list has the strongest penalty. Does that raise the variance or the bias?",
    ),
)

# %% [markdown] tags=["slide"]
# ## Choose a model
#
# We now have two tuned models. They should also beat a simple rival, which ignores the text and
# fits least squares to the 21 numeric columns. All have the same folds, so we can make the paired
# comparison of lesson 06: in each fold, we subtract ridge's RMSE from the other model's.

# %% tags=["folded"] alt="How far three models are behind ridge in each of five folds, with the mean and two standard errors either side. The bars of both least-squares models lie above zero. The bar of the lasso includes zero."
numbers_only = ColumnTransformer(
    [("size", size_steps, sizes), ("other", StandardScaler(), others)]
)
candidates = {
    "Least squares, all predictors": least_squares,
    "Least squares, numbers only": make_pipeline(
        numbers_only, LinearRegression()
    ),
    "Lasso": make_pipeline(prepare, Lasso(alpha=0.003)),
    "Ridge": search.best_estimator_,
}
by_fold = pd.DataFrame(
    {
        name: -cross_val_score(
            model, X_train, y_train, cv=folds, scoring=scoring
        )
        for name, model in candidates.items()
    }
)
behind = by_fold.drop(columns="Ridge").sub(by_fold["Ridge"], axis=0)
rows = np.arange(3)
fig, ax = plt.subplots(figsize=(9, 3.8))
ax.axvline(0, color="C7", ls="--", label="level with ridge")
ax.plot(
    behind.to_numpy().ravel(),
    np.tile(rows + 0.22, 5),
    "o",
    alpha=0.6,
    label="one fold",
)
ax.errorbar(
    behind.mean(),
    rows,
    xerr=2 * behind.sem(),
    fmt="D",
    color="C1",
    capsize=4,
    label="mean ± 2 standard errors",
)
names = [
    f"{name}\n(CV RMSE {by_fold[name].mean():.3f})" for name in behind
]
ax.set_yticks(rows, names)
ax.set(ylabel="Model", ylim=(2.6, -0.5))
ax.set_xlabel("RMSE minus ridge's RMSE (log price)")
ax.set_title("On these folds, only the lasso keeps up with ridge")
fig.legend(loc="outside lower center", ncols=3)
plt.show()

# %% [markdown] tags=["slide"]
# A dot to the right of the dashed line is a fold that ridge won. It beats both least-squares models
# in every fold. The lasso wins two folds and its bar crosses zero, so ridge's lead over it could
# easily be luck.
#
# Our lender needs no short formula, so we choose ridge, with $\alpha = 10$. The bars are only rough,
# since we tuned on these same five folds, and in other samples the simple rival comes much closer.

# %% tags=["claims"]
assert search.best_params_ == {"ridge__alpha": 10}
says("0.136", -search.best_score_)
assert by_fold.mean().is_monotonic_decreasing
assert list((behind < 0).sum()) == [0, 0, 2]
assert list(behind.mean() > 2 * behind.sem()) == [True, True, False]
assert ridge_rmses[0] < plain_rmse < ridge_rmses[-1]

# %% [markdown] tags=["slide"]
# ## Test the chosen model
#
# We used the CV scores to choose the model, so we judge it on the test set. The
# pipeline prepares the houses of 2009 with the medians, scales and levels of the training set.

# %% tags=["given"]
final = make_pipeline(prepare, Ridge(alpha=10)).fit(X_train, y_train)
log_value = final.predict(test[X_train.columns])
log_misses = test["log_price"] - log_value
test_rmse = np.sqrt(np.mean(log_misses**2))
print(f"test RMSE {test_rmse:.3f}")

# %% [markdown] tags=["slide"]
# The test RMSE is 0.125, far below the baseline's 0.39. A search tends to flatter its winner, yet
# this beats the CV score of 0.136. The gap could easily be luck, because that score rests on only 150
# houses and has a standard error of about 0.02.

# %% [markdown] tags=["slide"]
# A loan can be up to 80% of the valuation, so on a house valued at 250 thousand dollars the lender
# may lend 200. If that house is worth less than 200, the loan exceeds its worth. The danger is
# therefore a valuation of more than 1.25 times the price. To look for such cases, we turn the
# forecasts into dollars with `np.exp`.

# %% tags=["given"]
valued = test[["price"]].assign(value=np.exp(log_value))

# %% tags=["folded"] alt="Price against valuation for 561 test houses, on log scales. Most lie near the diagonal. A few, at low and high valuations alike, lie below a dashed line where the price equals the largest loan."
too_high = valued["value"] > 1.25 * valued["price"]
thousands, ends = valued[["value", "price"]] / 1000, np.array([30, 650])

fig, ax = plt.subplots(figsize=(7.5, 4.8))
ax.plot(*thousands[~too_high].to_numpy().T, "o", ms=3, alpha=0.5)
ax.plot(
    *thousands[too_high].to_numpy().T,
    "^",
    c="C1",
    label="valued far too highly",
)
ax.plot(
    ends,
    0.8 * ends,
    "--",
    c="C7",
    lw=1.2,
    label="largest loan, 80% of the valuation",
)
ax.plot(ends, ends, c="C7", lw=1.2, label="price equals valuation")
ax.set(xscale="log", yscale="log", xlim=(50, 560), ylim=(40, 680))
ticks = [50, 100, 200, 400]
ax.set_xticks(ticks, ticks)
ax.set_yticks(ticks, ticks)
ax.minorticks_off()
ax.set(
    ylabel="Price (thousand dollars, log scale)",
    xlabel="Valuation (thousand dollars, log scale)",
)
ax.set_title("Most valuations are close, but a few are far too high")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# Most houses lie near the solid line, and 64% are valued to within 10% of their price. The 26
# triangles, about one house in twenty, sold for less than the largest loan. They occur at low, middle
# and high valuations, so the lender cannot pick them out by valuation alone.

# %% [markdown] tags=["slide"]
# ## The bootstrap
#
# The lender has its figures, but another 561 sales would give somewhat different ones. How
# different? Ideally we would collect many more test sets and compare them. We have only one, so the
# **bootstrap** treats it as a small copy of the town, and draws new samples from that.

# %% [markdown] tags=["slide"]
# 1. Draw $n$ rows from our $n$ rows **with replacement**, so that a row can be drawn again.
# 2. Calculate the result on this **resample**.
# 3. Repeat many times, and look at the spread of the results.

# %% [markdown] tags=["slide"]
# Suppose that five valuations miss by these amounts, in thousands of dollars.
#
# | Rows | Misses | Mean miss |
# |---|---|---|
# | The sample | 2, 4, 6, 8, 30 | 10 |
# | One resample | 2, 2, 4, 4, 8 | 4 |
# | Another resample | 4, 8, 8, 30, 30 | 16 |

# %% [markdown]
# The first resample happens to leave out the large miss, and the second draws it twice. Their means
# are far apart, which warns us not to trust a mean of 10 from these five houses.

# %% tags=["exercise"]
possible_resamples = question(
    "A sample holds the four values 2, 3, 5 and 9. Which of these could be a bootstrap resample of it?",
    right(
        "3, 3, 3, 9",
        "A value may be drawn several times, and others not at all.",
    ),
    wrong(
        "2, 5, 9",
        "A resample has as many rows as the sample, because the spread of a result depends on the number of rows.",
    ),
    wrong(
        "2, 4, 5, 9",
        "A resample can hold only values that are in the sample.",
    ),
    right(
        "9, 2, 5, 3",
        "By chance, each value may be drawn exactly once. In a large sample that almost never happens.",
    ),
)

# %% [markdown] tags=["slide"]
# Now for the test set. In pandas, `.sample(frac=1, replace=True)` draws a resample as large as the
# original. Here is the RMSE of one resample of our misses.

# %%
drawn = log_misses.sample(frac=1, replace=True, random_state=0)
print(f"RMSE of one resample {np.sqrt(np.mean(drawn**2)):.3f}")

# %% [markdown] tags=["slide"]
# It differs a little from 0.125. A loop repeats the draw 1,000 times, with a new seed each time.

# %%
rmses = []
for seed in range(1000):
    drawn = log_misses.sample(frac=1, replace=True, random_state=seed)
    rmses.append(np.sqrt(np.mean(drawn**2)))

# %% [markdown] tags=["slide"]
# `np.percentile` finds the values that cut off the lowest and the highest 2.5% of these RMSEs.

# %%
low, high = np.percentile(rmses, [2.5, 97.5])
print(f"interval {low:.3f} to {high:.3f}")

# %% tags=["folded"] alt="Histogram of the RMSE in 1,000 resamples, centred on the test RMSE of 0.125. Dashed lines at 0.115 and 0.135 enclose the middle 95%."
ax = sns.histplot(x=rmses, bins=25, edgecolor="white")
ax.axvline(test_rmse, color="C1", linewidth=2.5, label="our test RMSE")
ax.axvline(low, color="C7", linestyle="--", label="middle 95%")
ax.axvline(high, color="C7", linestyle="--")
ax.set(xlabel="RMSE in a resample (log price)", ylabel="Resamples")
ax.set_title(
    f"95% of the resamples' RMSEs lie from {low:.3f} to {high:.3f}"
)
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# The range between the dashed lines, 0.115 to 0.135, is a 95% **bootstrap confidence interval** for
# this model's RMSE on all such sales. It measures the luck of the test set, and not that of the 150
# training houses, since we never refitted. More test houses would narrow it, but more resamples
# would not.
#
# The same loop works for a median or a share, provided that the rows are independent.


# %% tags=["exercise"]
@exercise(
    decimals=3,
    hints=[
        "Make a Series that is `True` where `value` is more than 1.25 times `price`. Its mean is the share.",
        "Start from the loop for the RMSE. Resample that Series, and keep its mean each time.",
    ],
    why="The model was not refitted, so this interval is for our one model. It shows how far the luck of the test set could move the share.",
)
def risk_interval(valued):
    """The lender cares most about the share of houses that are valued at more than 1.25 times their
    price. The table `valued` holds each test house's `price` and `value`. Give a 95% bootstrap
    interval for that share, as a list of two fractions. Use 1,000 resamples, with the seeds in
    `range(1000)`."""
    risky = valued["value"] > 1.25 * valued["price"]
    shares = []
    for seed in range(1000):
        again = risky.sample(frac=1, replace=True, random_state=seed)
        shares.append(again.mean())
    return list(np.percentile(shares, [2.5, 97.5]))


# %% tags=["exercise"]
lender_memo = written(
    "The lender's manager asks why you did not use the model that fits the past sales best, and whether yours can replace a visit to the house. Reply in four or five sentences, with no statistical terms.",
    hints=[
        "Say what goes wrong with the closest fit, how close your valuations were on new sales, and how often they were dangerously high."
    ],
    model_answer="With only 150 sales, the model that fits them best also copies their accidents, and "
    "it valued other houses less well. Ours is more cautious about any fact that rests on only a few "
    "houses. On the next year's sales, it came within 10% of the price for about two houses in three. "
    "But about one house in twenty was valued so highly that our largest loan would have exceeded its "
    "price. Use it as a first estimate, and still send someone to look whenever the loan is near our "
    "limit or the market has changed.",
)

# %% [markdown] tags=["slide"]
# ## The decision
#
# **The lender should use the ridge model for a first valuation, and still inspect a house when the
# loan is near 80% of that valuation.** The model values about two houses in three to within 10% of
# their price. It values about one in twenty at more than 1.25 times its price, and the bootstrap shows
# that this share is uncertain by a percentage point or two.

# %% [markdown]
# The median price in Ames barely moved between 2008 and 2009. In a falling market more valuations
# would be too high, so the lender should check the model each year.

# %% tags=["claims"]
supposes("80%", "10%")
says("0.125", np.sqrt(np.mean(log_misses**2)))
says("12%", np.sqrt(np.mean(log_misses**2)))
says(
    "0.39", np.sqrt(np.mean((test["log_price"] - y_train.mean()) ** 2))
)
says(
    "64%", ((valued["value"] / valued["price"] - 1).abs() < 0.1).mean()
)
assert abs(too_high.mean() - 0.05) < 0.005
thirds = pd.qcut(valued["value"], 3)
assert too_high.groupby(thirds, observed=True).sum().min() >= 5
says("0.02", by_fold["Ridge"].sem())
assert 0 < by_fold["Ridge"].mean() - test_rmse < by_fold["Ridge"].sem()
says("26", too_high.sum())
assert (
    abs(test["price"].median() / sales_of(2008)["price"].median() - 1)
    < 0.01
)
supposes("250", "200", "2.5%")
says("0.115", low)
says("0.135", high)
risk_ends = np.percentile(
    [
        too_high.sample(frac=1, replace=True, random_state=s).mean()
        for s in range(1000)
    ],
    [2.5, 97.5],
)
assert all(
    0.01 < abs(end - too_high.mean()) < 0.02 for end in risk_ends
)

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Impute, scale and encode inside a pipeline.
# - With few rows for each predictor, least squares has a high variance. A penalty lowers it, and adds
#   some bias.
# - Ridge shrinks the coefficients, and the lasso also drops some. Standardise the numbers first.
# - Choose $\alpha$ by cross-validation, and then use the test set once.
# - The bootstrap shows how much a result depends on the sample.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `ColumnTransformer` | `recipes::recipe()` and its `step_` functions |
# | `Ridge()`, `Lasso()` | `glmnet(x, y, alpha = 0)`, `glmnet(x, y, alpha = 1)` |
# | the strength, `alpha` | `lambda`, on its own scale |
# | we leave dummies as 0 or 1 | glmnet standardises them too |
# | `GridSearchCV` over `alpha` | `cv.glmnet(x, y)` |
# | `d.sample(frac=1, replace=True)` | `d[sample(nrow(d), replace = TRUE), ]` |

# %% [markdown] tags=["slide"]
# ## On your own: a valuation from the street
#
# Another firm values houses without going inside. It has 100 sales from 2009, and only the facts
# that can be seen from outside or found in public records.

# %% tags=["given"]
street_numbers = ["first_floor_area", "lot_area", "lot_frontage"]
street_numbers += ["garage_cars", "deck_area", "open_porch_area"]
street_numbers += ["veneer_area", "year_built"]
street_texts = ["neighbourhood", "building", "storeys", "exterior"]
street_texts += ["roof", "foundation", "garage_type"]
street_texts += ["lot_position", "next_to"]
street = test.sample(100, random_state=1)
street = street[[*street_numbers, *street_texts, "log_price"]]
street[street_numbers].describe().loc[["count", "min", "max"]].T

# %% [markdown]
# *Veneer* is a brick or stone facing. Among the text columns, `lot_position` marks corner lots and
# the like, and `next_to` says whether a road, railway or park is near.
#
# One column has gaps, and several can be zero, so they have no log. Our `prepare` asks for columns
# that this table lacks, so you will need to build your own. As a guide, our model has a CV RMSE of
# about 0.16 on `street`, with the same `folds`.

# %% tags=["key"]
unseen_houses = labkit.data.load("ames").query(
    "sale == 'normal' and year_sold == 2010"
)
unseen_houses["log_price"] = np.log(unseen_houses["price"])
unseen_houses = unseen_houses[
    ["first_floor_area", "lot_area", "lot_frontage", "garage_cars"]
    + ["deck_area", "open_porch_area", "veneer_area", "year_built"]
    + ["neighbourhood", "building", "storeys", "exterior", "roof"]
    + ["foundation", "garage_type", "lot_position", "next_to"]
    + ["log_price"]
]


# %% tags=["exercise"]
@exercise(
    tried_on=unseen_houses,
    outcome="log_price",
    bands=[beats_baseline(credit=0.5), near_ours(0.03)],
    hints=[
        "Build a `ColumnTransformer` like `prepare`, from this table's columns. You can use `size_steps` and `text_step` again.",
        "Without the living area, the text columns say much about a house, so keep them and tune a penalty. A fitted `GridSearchCV` can be your answer.",
    ],
    why="If cross-validation made your choices, this is a fair test score. It is worse than the lender's 0.125, as the firm has fewer facts and fewer houses.",
)
def street_model(
    street, street_numbers, street_texts, size_steps, text_step
):
    """Build a model that forecasts `log_price` from any of the other columns of `street`. Make your
    choices by cross-validation, and give the fitted model, with its preparation inside it. The check
    tries it on the sales of 2010, which have gaps and new levels too."""
    street_steps = ColumnTransformer(
        [
            ("size", size_steps, street_numbers[:3]),
            ("other", StandardScaler(), street_numbers[3:]),
            ("text", text_step, street_texts),
        ]
    )
    return GridSearchCV(
        make_pipeline(street_steps, Ridge()),
        {"ridge__alpha": [0.1, 1, 10, 100]},
        cv=KFold(5, shuffle=True, random_state=0),
        scoring="neg_root_mean_squared_error",
    ).fit(street.drop(columns="log_price"), street["log_price"])


# %% tags=["claims"]
supposes("2010")
assert street.isna().any().sum() == 1
our_steps = ColumnTransformer(
    [
        ("size", size_steps, street_numbers[:3]),
        ("other", StandardScaler(), street_numbers[3:]),
        ("text", text_step, street_texts),
    ]
)
our_scores = cross_val_score(
    make_pipeline(our_steps, Ridge(1)),
    street,
    street["log_price"],
    cv=folds,
    scoring=scoring,
)
says("0.16", -our_scores.mean())

# %% [markdown]
# ## Going further
#
# This section is optional.
#
# ### Would backward selection have done as well?
#
# One sample cannot settle how the penalties compare with the backward selection of lesson 03, so
# we run an experiment that the lender could not. We draw ten new samples of 150 sales from 2008.
# Each method does all of its selecting and tuning within a sample, and is scored on that year's
# other 383 sales.

# %% tags=["folded"] alt="Held-out RMSE of five methods in ten samples. Least squares and backward selection are highest and most spread out. Least squares on the numbers alone, ridge and the lasso are lower and close together."
from scipy import stats
from sklearn.base import clone
from sklearn.linear_model import LassoCV, RidgeCV


def backward(table, outcome):
    """Lesson 03's routine, after dropping each spare dummy."""
    design = np.column_stack([np.ones(len(table)), table])
    is_new = np.abs(np.diag(np.linalg.qr(design, mode="r"))) > 1e-8
    chosen = list(np.flatnonzero(is_new))
    while len(chosen) > 1:
        terms, spare = design[:, chosen], len(table) - len(chosen)
        inverse = np.linalg.inv(terms.T @ terms)
        b = inverse @ terms.T @ outcome
        noise = np.sum((outcome - terms @ b) ** 2) / spare
        t = np.abs(b / np.sqrt(noise * np.diag(inverse)))[1:]
        if 2 * stats.t.sf(t.min(), spare) < 0.05:
            break
        chosen.pop(1 + t.argmin())
    return [column - 1 for column in chosen[1:]]


year, trials = sales_of(2008), []
for seed in range(2, 12):
    sample = year.sample(150, random_state=seed)
    rest, outcome = (
        year.drop(sample.index),
        sample["log_price"].to_numpy(),
    )
    steps = clone(prepare).fit(sample)
    inside, outside = steps.transform(sample), steps.transform(rest)
    everything, numbers = slice(None), slice(len(sizes + others))
    methods = {
        "Least squares, all predictors": (
            LinearRegression(),
            everything,
        ),
        "Backward selection": (
            LinearRegression(),
            backward(inside, outcome),
        ),
        "Least squares, numbers only": (LinearRegression(), numbers),
        "Ridge": (RidgeCV(ridge_grid["ridge__alpha"]), everything),
        "Lasso": (LassoCV(alphas=lasso_alphas, cv=folds), everything),
    }
    trials.append({})
    for name, (method, used) in methods.items():
        method.fit(inside[:, used], outcome)
        gaps = rest["log_price"] - method.predict(outside[:, used])
        trials[-1][name] = np.sqrt(np.mean(gaps**2))
trials = pd.DataFrame(trials)

fig, ax = plt.subplots(figsize=(8.5, 3.8))
for place, name in enumerate(trials):
    heights = place + np.linspace(-0.15, 0.15, len(trials))
    (dots,) = ax.plot(trials[name], heights, "o", c="C0", alpha=0.7)
    (bar,) = ax.plot(
        trials[name].mean(), place, "|", c="C1", ms=26, mew=3
    )
ax.set_yticks(range(5), trials.columns)
ax.set(
    ylim=(4.6, -0.6),
    xlabel="Held-out RMSE (log price)",
    ylabel="Method",
)
ax.set_title("Ridge and the lasso beat backward selection")
ax.legend(
    [dots, bar],
    ["one sample", "mean"],
    loc="upper left",
    bbox_to_anchor=(1, 1),
    markerscale=0.7,
)
plt.show()

# %% [markdown]
# Backward selection improves on least squares on average, but both penalties beat it in all ten
# samples. Selection makes a yes-or-no choice about each predictor, and keeps the lucky ones at
# their full size. The lasso selects too, but it also shrinks what it keeps.
#
# Least squares on the numbers alone is close behind, so a well-chosen short list can work well. A
# penalty is most useful when you do not know which list to choose. In general, the lasso tends to
# do better when a few predictors matter greatly, and ridge when many matter a little.

# %% tags=["claims"]
says("383", len(rest))
says("21", len(sizes + others))
for name in ("Ridge", "Lasso"):
    assert (trials[name] < trials["Backward selection"]).all()
every, selected, numeric, shrunk, lassoed = trials.mean()
assert 0 < every - selected < selected - shrunk
assert 0 < numeric - max(shrunk, lassoed) < 0.008
assert abs(shrunk - lassoed) < 0.004

# %% [markdown]
# ### Two predictors that say the same thing
#
# **Predict, then try.** The explorer fits 12 predictors to just 40 of our houses. Two of them,
# `living_area` and `rooms`, say much the same thing: their correlation is 0.88. As the penalty grows,
# will their bars become more alike, or will one take all the weight? Try ridge, and then the lasso.

# %% alt="Twelve regression coefficients as bars, beside training and cross-validated error at each strength of the penalty."
labkit.explore.shrinkage()

# %% [markdown]
# With no penalty, `rooms` and `garage_area` have negative coefficients, the odd signs that lesson 03
# traced to collinearity. Ridge soon makes both positive, and shares the weight between related
# predictors, because two medium coefficients have a smaller sum of squares than one large one. The
# lasso drops `rooms` and lets `living_area` do the work of both.

# %% tags=["claims"]
from labkit.explore.gallery.shrinkage import PREDICTORS

says("0.88", train.head(40)["rooms"].corr(train["living_area"]))
supposes("40")
explored = labkit.explore.shrinkage().paths
by_ridge, by_lasso = (
    pd.DataFrame(explored[kind].slopes, columns=PREDICTORS)
    for kind in ("ridge", "lasso")
)
assert (by_ridge.loc[0, ["rooms", "garage_area"]] < 0).all()
assert (by_ridge.loc[9:, ["rooms", "garage_area"]] > 0).all(axis=None)
assert (by_lasso.loc[6:, "rooms"] == 0).all()

# %% [markdown]
# ### How firm is the lasso's list?
#
# Here we fit the lasso, with $\alpha = 0.01$, to 100 resamples of the prepared training table, and
# count how often it keeps each numeric predictor.

# %% tags=["folded"] alt="Bars show how many of 100 resamples keep each of 21 numeric predictors. Six are kept every time, rooms hardly ever, and many lie in between."
rng, times_kept = np.random.RandomState(0), pd.Series(0, ready.columns)
for _ in range(100):
    picks = rng.randint(150, size=150)
    refit = Lasso(0.01).fit(
        ready.to_numpy()[picks], y_train.to_numpy()[picks]
    )
    times_kept += refit.coef_ != 0
times_kept = times_kept[sizes + others].sort_values()

fig, ax = plt.subplots(figsize=(8.5, 5))
ax.barh(times_kept.index, times_kept)
ax.set(
    xlabel="Resamples that keep the predictor (out of 100)",
    ylabel="Predictor",
)
ax.margins(y=0.01)
ax.set_title("Part of the lasso's list changes with the sample")
plt.show()

# %% [markdown]
# A few predictors, such as the living area and the year of building, are kept every time, and `rooms`
# hardly ever is. Others, such as the porches and the size of the lot, come and go. The counts are only
# a rough guide, but they warn us not to present one lasso's list as *the* facts that matter.

# %% tags=["claims"]
assert (times_kept == 100).sum() == 6 and times_kept["rooms"] < 10
assert times_kept[["living_area", "year_built"]].min() == 100
assert (
    times_kept[["open_porch_area", "closed_porch_area", "lot_area"]]
    .between(25, 75)
    .all()
)

# %% [markdown]
# ### Other choices
#
# **Both penalties at once.** The **elastic net**, `ElasticNet`, mixes the two penalties. It can drop
# predictors as the lasso does, while it tends to keep related ones together as ridge does.
#
# **Classes.** `LogisticRegression` has a ridge penalty unless you turn it off, which is what
# `C=np.inf` did in lesson 06. Its `C` works the opposite way to `alpha`: a small `C` is a strong
# penalty. Standardise the predictors, and tune `C` with `GridSearchCV`.
#
# In the next lesson, [12 Ensembles](12_ensembles.ipynb), the bootstrap returns as another way to lower
# variance: we grow a tree on each resample, and average their forecasts.

# %% tags=["skip"]
lab.progress()
