# %% [markdown] tags=["slide"]
# # 11 Regularisation
#
# Imagine a small mortgage lender in Ames, a town in the USA. Before it lends against a house, it
# needs to know what the house is worth. It has only 150 past sales on file, but it knows 32 facts
# about each house, such as its size, its age and the shape of its roof.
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
    retired,
    right,
    written,
    wrong,
)

scaled_frontage = retired()
shorter_list = retired()
possible_resamples = retired()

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
# feet. We can see two problems: a gap, shown as `NaN`, and a column of text.

# %% [markdown] tags=["slide"]
# Our outcome, `y_train`, is the log of the price, because a miss of 20,000 dollars is serious for a
# small house and minor for a mansion. In logs, a miss of 0.12 is about 12% of the price, a shortcut
# that holds only for small misses. The baseline, which gives every house the mean log price,
# has an RMSE of 0.39.

# %% tags=["exercise"]
log_miss = question(
    "Looking back at lesson 09. A forecast of the log price is 0.40 too high. By how much is the house overvalued?",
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
supposes("20,000", "0.12", "12%", "0.40", "0.4%", "40%")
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
# Each kind of column takes its own route, so we start with three lists.

# %% tags=["given"]
sizes = ["living_area", "first_floor_area", "lot_area", "lot_frontage"]
texts = list(X_train.select_dtypes(exclude="number"))  # not numbers
others = list(X_train.drop(columns=sizes + texts))  # all the rest

# %% [markdown] tags=["slide"]
# ### The numbers
#
# The sizes go through three steps.
#
# 1. We **impute** missing values, which means filling each gap with a guess, here the column's median.
# 2. We take logs, so that a few huge lots do not have great leverage.
# 3. We **standardise**: we subtract the column's mean and divide by its standard deviation (SD).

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
# The `others` have no gaps, and many can be zero, which has no log. So we only standardise them.

# %% [markdown] tags=["slide"]
# ### The text
#
# **One-hot encoding** makes a dummy column for every level of a text column. Lesson 02 left one
# level out as the reference. Here we keep them all, so that no level is special. Many sets of
# coefficients then give the same forecasts, which does no harm, since forecasts are all that we
# want.
#
# Just one of our houses has a flat roof. With a dummy of its own, least squares would fit that
# price exactly, luck included. To make this less common, we pool each column's **rare levels** into
# one dummy.

# %% [markdown] tags=["slide"]
# | Roof | Houses | Gable dummy | Hip dummy | Rare dummy |
# |---|---|---|---|---|
# | gable | 124 | 1 | 0 | 0 |
# | hip | 21 | 0 | 1 | 0 |
# | gambrel or flat | 4 and 1 | 0 | 0 | 1 |
#
# A new shape of roof in a later sale also counts as rare.

# %% tags=["given"]
text_step = OneHotEncoder(
    min_frequency=5,  # pool levels with fewer than five houses
    handle_unknown="infrequent_if_exist",  # allow new levels
    sparse_output=False,  # give an ordinary table
)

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
# `.fit_transform` learns what each step needs from a table, and then
# applies the steps to it. Here is a corner of the result.

# %%
ready = pd.DataFrame(
    prepare.fit_transform(X_train),
    columns=prepare.get_feature_names_out(),
    index=X_train.index,
)
print(ready.shape)
ready[["living_area", "lot_frontage", "roof_hip"]].head().round(2)

# %% [markdown]
# The 32 facts have become 80 predictors, and the gap in the last row has been filled. The 0.96 says
# that the first house's log area is about one SD above the mean.

# %% [markdown] tags=["slide"]
# ### A first model
#
# To prevent leakage, we join the preparation and the model into one `Pipeline`, which learns its
# preparation afresh in every fold. Each model gets the same folds.
# scikit-learn gives the *negative* RMSE, so that higher is better, and a minus sign undoes that.

# %% tags=["given"]
folds = KFold(5, shuffle=True, random_state=0)
scoring = "neg_root_mean_squared_error"

# %% [markdown] tags=["slide"]
# We print the training and cross-validated (CV) errors, starting with least squares.


# %%
def report(model):
    scores = cross_val_score(
        model, X_train, y_train, cv=folds, scoring=scoring
    )
    misses = y_train - model.fit(X_train, y_train).predict(X_train)
    print(f"training RMSE {np.sqrt(np.mean(misses**2)):.3f}")
    print(f"CV RMSE       {-scores.mean():.3f}")


least_squares = make_pipeline(prepare, LinearRegression())
report(least_squares)

# %% [markdown]
# The CV RMSE of 0.170 beats the baseline, but it is more than twice the training RMSE, which shows
# serious overfitting. With fewer than two houses for each predictor, least squares
# can explain almost any lucky price by adjusting some coefficient.

# %% tags=["claims"]
from sklearn.base import clone

says("80", ready.shape[1])
says("0.96", ready["living_area"].iloc[0])
says("59", ready.shape[1] - len(sizes + others))
assert [len(sizes), len(others), len(texts)] == [4, 17, 11]
roofs = train["roof"].value_counts()
says("124", roofs["gable"])
says("21", roofs["hip"])
assert list(roofs.index[2:]) == ["gambrel", "flat"]
assert list(roofs.iloc[2:]) == [4, 1]
roof_step = clone(text_step).fit(train[["roof"]])
shapes = pd.DataFrame({"roof": [*roofs.index, "mansard"]})
assert (roof_step.transform(shapes) == np.eye(3)[[0, 1, 2, 2, 2]]).all()
assert X_train[others].notna().all(axis=None)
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
# Now we try every slope from 0 to 3 in small steps. `argmin` gives the position of the smallest total.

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
        name, spot, (0, -18), textcoords="offset points", ha="center"
    )
ax.set(xlabel="Slope", ylabel="Errors, penalty and total", ylim=(0, 30))
ax.set_title("The penalty pulls the best slope from 2 down to 1")
ax.legend(loc="upper left")
plt.show()

# %% [markdown] tags=["slide"]
# The errors are lowest at 2 and the penalty at 0, so their total is lowest in between.
# scikit-learn's `Ridge` finds the same slope, and keeps it in `.coef_`.

# %%
Ridge(alpha=4).fit(pd.DataFrame({"x": x}), y).coef_.round(2)

# %% [markdown] tags=["slide"]
# ### Ridge for the houses
#
# We standardised because the penalty depends on the units. A slope of 0.5 per thousand square feet
# is the same line as a slope of 0.0005 per square foot, but its penalty is a million times larger.
# Once every number is measured in SDs, the choice of units no longer matters. The dummies have no
# units, so we leave them as 0 or 1. A dummy that marks only five houses can improve only five
# forecasts, so the penalty shrinks it hard. That suits us, because its coefficient rests on little
# evidence.

# %% [markdown] tags=["slide"]
# We change only the pipeline's last step, and try $\alpha = 10$ for now.

# %%
report(make_pipeline(prepare, Ridge(alpha=10)))

# %% [markdown] tags=["slide"]
# The training error has risen, as it must, since least squares makes it as small as possible. But
# the CV error has fallen from 0.170 to 0.136. Each line below is a **coefficient path**, which follows
# one of the 21 numeric predictors as $\alpha$ grows.


# %% tags=["folded"] alt="Ridge coefficients of the 21 numeric predictors against alpha on a log scale. They start widely spread, and all approach zero as alpha grows. Living area falls throughout, while full baths rises at first. A vertical line marks an alpha of 10."
def draw_paths(alphas, path, marked, title, names):
    looks = [("C0", "-"), ("C1", "--"), ("C2", "-.")]
    path = pd.DataFrame(path, index=alphas, columns=ready.columns)
    path = path[sizes + others]
    fig, ax = plt.subplots(figsize=(9, 4.2))
    ax.plot(path, color="C7", linewidth=0.8, alpha=0.35)
    ax.axhline(0, color="C7", linewidth=1)
    for name, (colour, style) in zip(names, looks, strict=False):
        ax.plot(path[name], style, color=colour, lw=2.5, label=name)
    ax.plot([], [], color="C7", linewidth=0.8, label="other numbers")
    ax.axvline(marked, color="C7", ls=":", label=f"alpha = {marked}")
    ax.set(xscale="log", xlabel="Alpha (log scale)", title=title)
    ax.xaxis.set_major_formatter("{x:,g}")
    ax.minorticks_off()
    ax.set_ylabel("Coefficient (log price for one SD)")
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
    "Ridge evens out the coefficients, and shrinks them towards zero",
    ["living_area", "full_baths"],
)

# %% [markdown] tags=["slide"]
# The left edge is almost least squares, and at the right edge all are near zero. Why does
# `full_baths` rise at first? Large houses have more bathrooms, so it can do some of the work of
# `living_area`. The penalty favours such sharing, since $1^2 + 1^2$ is less than $2^2 + 0^2$. This
# is how ridge steadies the collinear predictors of lesson 03.

# %% tags=["key"]
later_houses = (
    labkit.data.load("ames")
    .query("year_sold == 2007")
    .head(60)[["living_area", "lot_frontage", "year_built", "exterior"]]
)


# %% tags=["exercise", "home"]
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
says("21", len(sizes + others))
at_ten = pd.Series(Ridge(10).fit(ready, y_train).coef_, ready.columns)
left_over = at_ten / ridge_path.iloc[0]
assert left_over["living_area"] < 1 and left_over["full_baths"] > 1.2
assert ready["full_baths"].corr(ready["living_area"]) > 0.7
# With living_area held at its unshrunk size, full_baths barely rises.
unshrunk = ridge_path["living_area"].iloc[0] * ready["living_area"]
remaining = ready.drop(columns="living_area")
held = Ridge(10).fit(remaining, y_train - unshrunk).coef_
assert (
    held[remaining.columns.get_loc("full_baths")]
    < 1.15 * ridge_path["full_baths"].iloc[0]
)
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

# %% [markdown] tags=["slide"]
# B misses by 15 and 5, so its mean squared miss is (225 + 25) / 2 = 125. That equals its squared
# bias, 100, plus its variance, 25. For A, the same sum is 0 + 900.
#
# A real sale also has **noise**, or irreducible error: the variance from things that our predictors
# cannot see, such as how keen the buyer was. So for a new sale,
#
# $$\text{expected MSE} = \text{bias}^2 + \text{variance} + \text{noise}$$

# %% [markdown] tags=["slide"]
# Ridge behaves like method B. To see that, we need to know the true value, so we simulate 1,000
# samples, each with 30 houses and 20 predictors. From each sample we value the same house, which is
# worth 200 thousand dollars. The average house is worth 170.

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
# The simulated prices follow a linear formula, so least squares is right on average, but it varies
# widely. Ridge varies less, but it pulls this expensive house towards the price of an average
# house. The next figure adds up the three parts of the error for each $\alpha$, averaged over many
# houses.

# %% tags=["folded"] alt="Against alpha, variance falls, squared bias rises and noise is level. Their total is U-shaped, with overfitting on the left, underfitting on the right, and a dot at the best alpha between them."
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
best = (parts["total"].idxmin(), parts["total"].min())
ax.plot(*best, "o", color="C1", ms=9)
ax.annotate(
    "best alpha", best, (0, 12), textcoords="offset points", ha="center"
)
for place, words in [(0.22, "overfitting"), (0.86, "underfitting")]:
    ax.text(place, 0.92, words, transform=ax.transAxes, ha="center")
ax.set(xscale="log", xlabel="Alpha (log scale)")
ax.xaxis.set_major_formatter("{x:,g}")
ax.minorticks_off()
ax.set_ylabel("Squared error (thousand dollars, squared)")
ax.set_title("The lowest error comes with some bias")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# At first, the penalty removes much variance and adds little bias, so the total falls. Later, the
# growing bias drives it up again. This is the **bias-variance trade-off**, and its two ends are the
# overfitting and underfitting of lesson 06.

# %% tags=["given", "skip"]
valuations = np.array([228, 252, 236, 244, 220])  # thousand dollars
true_value = 250


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "Both parts start from `valuations.mean()`.",
        "Only the bias uses the true value. The variance is about how the valuations differ among themselves.",
    ],
    why="Your two numbers add up to `np.mean((valuations - true_value) ** 2)`. Here the bias is the larger part, so a weaker penalty is worth trying.",
)
def error_parts(valuations, true_value):
    """A ridge model, fitted to five different samples, gives the five `valuations` for a house whose
    `true_value` is 250. Give the list `[bias squared, variance]`."""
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

supposes("170", "1,000", "1,500", "230", "185", "195")
says("190", np.mean([185, 195]))
says("900", np.var([170, 230]))
says("25", np.var([185, 195]))
says("225", (200 - 185) ** 2)
says("125", np.mean((200 - np.array([185, 195])) ** 2))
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

# %% [markdown]
# **This is a good place for a break.** You can now turn a messy table into predictors, and you have
# seen a penalty trade a little bias for much less variance. Next we try a second kind of penalty,
# choose its strength, and test the winner.

# %% [markdown] tags=["slide"]
# ## Lasso: a penalty that drops predictors
#
# Ridge keeps all 80 predictors, and so long a formula is hard to explain to a customer. The **lasso**
# gives a shorter one. Its penalty uses the coefficients' absolute values, their sizes without the sign:
#
# $$\text{penalty} = \alpha \, (|b_1| + |b_2| + \dots + |b_k|)$$
#
# Books call this the L1 penalty, and ridge's the L2 penalty.

# %% [markdown] tags=["slide"]
# To see why it drops predictors, take our four points with a strong penalty, $\alpha = 30$.
# Suppose that the slope is already down to 0.1. Taking the last step to 0 raises the squared errors
# from 18.44 to 20. Does the penalty fall by enough to make that worthwhile?
#
# | Model | The errors rise by | The penalty falls by | Worth it? |
# |---|---|---|---|
# | Ridge | 1.56 | $30 \times 0.1^2 = 0.3$ | no |
# | Lasso | 1.56 | $30 \times 0.1 = 3$ | yes |

# %% [markdown] tags=["slide"]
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
# Ridge's total is a smooth bowl, lowest at a small positive slope. The lasso's has a corner at exactly
# zero, which drops the predictor.


# %% tags=["exercise", "home"]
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
# ### The lasso for the houses
#
# Here are the lasso's paths. scikit-learn's `Lasso` divides the squared errors by twice the number of
# rows, so its alphas cannot be compared with ridge's, or with those of our small example.

# %% tags=["folded"] alt="Lasso coefficients of the 21 numeric predictors against alpha on a log scale. One after another they reach exactly zero. Rooms goes early, and living area and garage cars go last. A vertical line marks an alpha of 0.01."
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
    ["living_area", "garage_cars", "rooms"],
)

# %% [markdown] tags=["slide"]
# This time the lines reach exactly zero: `rooms` early, and `living_area` and `garage_cars` last.
# `garage_cars` grows for a while, as it takes over from related predictors that have been dropped.
# Here are the five largest coefficients at the dotted line. In a pipeline, `[-1]` picks the last
# step.

# %%
lasso = make_pipeline(prepare, Lasso(alpha=0.01)).fit(X_train, y_train)
coefficients = pd.Series(lasso[-1].coef_, index=ready.columns)
kept = coefficients[coefficients != 0]
print(f"{len(kept)} of {len(coefficients)} predictors are kept")
kept.sort_values(key=abs, ascending=False).head().round(3)

# %% [markdown]
# The formula is down to 20 terms. Its coefficients are shrunk on purpose, and do not say what
# extending a house would add to its price.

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
assert abs(len(kept) - 20) <= 1 and kept.abs().idxmax() == "living_area"
lives = (house_path != 0).sum()
assert lives["rooms"] < lives.median()
longest = house_path[house_path.any(axis=1)].iloc[0]
assert set(longest[longest != 0].index) == {
    "living_area",
    "garage_cars",
}
assert "rooms" not in kept and train["rooms"].corr(y_train) > 0.4
assert (house_path["living_area"] != 0).sum() >= (
    house_path != 0
).sum().max() - 1
assert np.isclose(
    slopes[(squared_errors + 20 * slopes**2).argmin()], 0.33
)

# %% [markdown] tags=["slide"]
# ## Tune the penalty
#
# How strong should a penalty be? This explorer fits 12 predictors to just 40 of our houses.
#
# Move the slider, and watch the coefficients and the two errors. Try ridge, and then the lasso.

# %% alt="Twelve regression coefficients as bars, beside training and cross-validated error at each strength of the penalty."
labkit.explore.shrinkage().set(strength=20)

# %% [markdown]
# The training error only rises, so it would always choose no penalty. The CV error falls and then
# rises, like the total in our simulation, so we choose the alpha at which it is lowest.

# %% [markdown] tags=["slide"]
# To tune ridge on all 150 houses, we list a **grid** of values to try. We
# multiply by ten each time, because we do not know even roughly how large alpha should be.

# %%
ridge_grid = {"ridge__alpha": [0.1, 1, 10, 100, 1000]}

# %% [markdown]
# `make_pipeline` names each step after its class, in small letters. So `"ridge__alpha"`, with two
# underscores, means the `alpha` of the `Ridge` step.

# %% [markdown] tags=["slide"]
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
# The scores of all five values are in `cv_results_`. Despite its name,
# `mean_test_score` comes from the held-out folds, and not from our test set.

# %%
ridge_rmses = -search.cv_results_["mean_test_score"]
pd.Series(ridge_rmses, index=ridge_grid["ridge__alpha"]).round(3)

# %% [markdown]
# The error rises on both sides of 10. If the winner is ever the first or last value, extend the
# grid, because a better one may lie beyond it.

# %% [markdown] tags=["slide"]
# The lasso needs smaller alphas, as its paths showed.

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
    """Run a `GridSearchCV` of your own over `lasso_alphas`, for a pipeline of `prepare` and `Lasso`.
    Use the same `folds` and `scoring` that ridge had. Give the five CV RMSEs, in the order of the
    alphas."""
    lasso_search = GridSearchCV(
        make_pipeline(prepare, Lasso()),
        {"lasso__alpha": lasso_alphas},
        cv=folds,
        scoring=scoring,
    ).fit(X_train, y_train)
    return list(-lasso_search.cv_results_["mean_test_score"])


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "Loop over the alphas. Fit the pipeline each time, and count with `(model[-1].coef_ != 0).sum()`.",
        "`sns.lineplot` takes two lists, as `x=` and `y=`. Add `marker='o'` to see the five models.",
    ],
    why="About 20 predictors do almost as well as any longer list. The shortest list has the strongest penalty, and its bias makes it much worse.",
)
def length_plot(prepare, X_train, y_train, lasso_alphas, lasso_rmses):
    """Show what a shorter formula costs in accuracy. For each of the `lasso_alphas`, fit the lasso
    pipeline to the training set and count the predictors that it keeps. Draw a line of your
    `lasso_rmses` against those counts. Label both axes, and give the plot's axes."""
    lengths = []
    for alpha in lasso_alphas:
        model = make_pipeline(prepare, Lasso(alpha=alpha))
        model.fit(X_train, y_train)
        lengths.append((model[-1].coef_ != 0).sum())
    ax = sns.lineplot(x=lengths, y=lasso_rmses, marker="o")
    ax.set(xlabel="Predictors kept", ylabel="CV RMSE (log price)")
    return ax


# %% tags=["claims"]
explored = labkit.explore.shrinkage()
assert explored.x.shape == (40, 12)
for path in explored.paths.values():
    assert (np.diff(path.train) > 0).all()
    assert path.cv.min() < 0.9 * min(path.cv[0], path.cv[-1])
assert search.best_params_ == {"ridge__alpha": 10}
says("0.136", -search.best_score_)
lasso_cv = (
    -GridSearchCV(
        lasso, {"lasso__alpha": lasso_alphas}, cv=folds, scoring=scoring
    )
    .fit(X_train, y_train)
    .cv_results_["mean_test_score"]
)
assert lasso_alphas[lasso_cv.argmin()] == 0.003
assert lasso_cv[2] - lasso_cv.min() < 0.005 < lasso_cv[4] - lasso_cv[3]

# %% [markdown] tags=["slide"]
# ## Choose a model
#
# We compare ridge with least squares, the lasso at its best alpha of 0.003, and the backward selection
# of lesson 03, repeated inside each fold. All get the same predictors and folds. As in lesson 06, we
# make a paired comparison, by subtracting ridge's RMSE in each fold.


# %% tags=["folded"] alt="How far three methods are behind ridge in each of five folds, with the mean and two standard errors either side. The bars of least squares and backward selection lie above zero. The bar of the lasso includes zero."
from scipy import stats
from sklearn.base import clone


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


def held_out_rmses(sample, rest, ridge_fit, lasso_fit):
    """Fit each method to `sample`, and score it on `rest`."""
    steps, outcome = clone(prepare), sample["log_price"].to_numpy()
    inside = steps.fit_transform(sample[X_train.columns])
    outside = steps.transform(rest[X_train.columns])
    everything, selected = slice(None), backward(inside, outcome)
    methods = {
        "Least squares": (LinearRegression(), everything),
        "Backward selection": (LinearRegression(), selected),
        "Lasso": (lasso_fit, everything),
        "Ridge": (ridge_fit, everything),
    }
    found = {}
    for name, (method, used) in methods.items():
        method.fit(inside[:, used], outcome)
        gaps = rest["log_price"] - method.predict(outside[:, used])
        found[name] = np.sqrt(np.mean(gaps**2))
    return found


by_fold = pd.DataFrame(
    held_out_rmses(
        train.iloc[a], train.iloc[b], Ridge(10), Lasso(0.003)
    )
    for a, b in folds.split(train)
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
ax.set(ylabel="Method", ylim=(2.6, -0.5))
ax.set_xlabel("RMSE minus ridge's RMSE (log price)")
ax.set_title("Only the lasso keeps up with ridge (CV RMSE 0.136)")
fig.legend(loc="outside lower center", ncols=3)
plt.show()

# %% [markdown] tags=["slide"]
# A dot to the right of the dashed line is a fold that ridge won. Ridge beats least squares in every
# fold. It also beats backward selection. With so few houses, that choice of predictors is mostly
# luck, and it keeps the lucky ones at their full size.
#
# The lasso's bar crosses zero, so ridge's lead over it could easily be luck. Our lender needs no
# short formula, so we choose ridge, with $\alpha = 10$.

# %% [markdown]
# We chose both alphas on these same folds, which flatters ridge and the lasso a little. For a fair
# score we need new houses.

# %% tags=["claims"]
from sklearn.linear_model import LassoCV, RidgeCV

assert np.isclose(by_fold["Ridge"].mean(), -search.best_score_)
assert np.isclose(by_fold["Lasso"].mean(), lasso_cv.min())
assert list((behind < 0).sum()) == [0, 0, 2]
assert list(behind.mean() > 2 * behind.sem()) == [True, True, False]
year, trials = sales_of(2008), []
numbers_only = make_pipeline(
    clone(prepare).set_params(text="drop"), LinearRegression()
)
numbers_scores = cross_val_score(
    numbers_only, X_train, y_train, cv=folds, scoring=scoring
)
assert round(-numbers_scores.mean(), 3) == 0.155  # in the notes
for seed in range(2, 12):
    sample = year.sample(150, random_state=seed)
    rest = year.drop(sample.index)
    tuned = (
        RidgeCV(ridge_grid["ridge__alpha"]),
        LassoCV(alphas=lasso_alphas, cv=folds),
    )
    numbers_only.fit(sample, sample["log_price"])
    gaps = rest["log_price"] - numbers_only.predict(rest)
    trials.append(
        held_out_rmses(sample, rest, *tuned)
        | {"Numbers": np.sqrt(np.mean(gaps**2))}
    )
trials = pd.DataFrame(trials)
for name in ("Ridge", "Lasso"):
    assert (trials[name] < trials["Backward selection"]).all()
    assert (trials[name] < trials["Least squares"]).all()
    assert 0 < (trials["Numbers"] - trials[name]).mean() < 0.008

# %% [markdown] tags=["slide"]
# ## Test the chosen model
#
# We now use the test set, once. The pipeline
# prepares the houses of 2009 with the medians, scales and levels of the training set.

# %% tags=["given"]
final = make_pipeline(prepare, Ridge(alpha=10)).fit(X_train, y_train)
log_value = final.predict(test[X_train.columns])
log_misses = test["log_price"] - log_value
test_rmse = np.sqrt(np.mean(log_misses**2))
print(f"test RMSE {test_rmse:.3f}")

# %% [markdown]
# The test RMSE is 0.125, or roughly 13% of the price, where the baseline again scores 0.39. Our CV
# estimate of 0.136 came from only 150 houses, so it has luck of its own. It also tends to be a
# little high, because each round learnt from only 120 of them.

# %% [markdown] tags=["slide"]
# A loan can be up to 80% of the valuation, so on a house valued at 250 thousand dollars the lender
# may lend 200. If that house is worth less than 200, the loan exceeds its worth. The danger is
# therefore a valuation of more than 1.25 times the price. To look for such cases, we turn the
# forecasts into dollars with `np.exp`.

# %% tags=["given"]
valued = test[["price"]].assign(value=np.exp(log_value))
ratio = valued["value"] / valued["price"]
print(f"within 10% of the price: {ratio.between(0.9, 1.1).mean():.0%}")
print(f"over 1.25 times the price: {(ratio > 1.25).mean():.1%}")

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
# Most houses lie near the solid line. The 26 triangles, about one house in twenty, sold for less than
# the largest loan. They occur at low, middle and high valuations, so no range of valuations is safe.

# %% [markdown] tags=["slide"]
# ## The bootstrap
#
# Another 561 sales would give somewhat different figures. To see how different, we would like many
# more test sets. We have only one, so the **bootstrap** treats it as a small copy of the town, and
# draws new samples from that.
#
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
# The mean depends heavily on how often the large miss is drawn, which warns us not to trust the 10.

# %% [markdown] tags=["slide"]
# In pandas, `.sample(frac=1, replace=True)` draws a resample. We draw 1,000 from our test misses.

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

# %% [markdown] tags=["slide"]
# The range between the dashed lines, 0.115 to 0.135, is a 95% **bootstrap confidence interval** for
# this model's RMSE on sales like those of 2009. It shows how the score could change with other test
# houses. It does not cover the luck of which houses we trained on.


# %% tags=["exercise", "home"]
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
narrower_interval = question(
    "The lender wants to know the model's RMSE more precisely. What should we do?",
    right(
        "Test the model on more sales.",
        "The width comes from the luck of which houses were in the test set, and that luck matters less with more houses.",
    ),
    wrong(
        "Draw more resamples.",
        "The histogram would be smoother, but just as wide. Do more resamples tell us about any new house?",
    ),
    wrong(
        "Put more rows in each resample.",
        "The interval would look narrower, but it would describe a larger test set than the one we have.",
    ),
    wrong(
        "Draw the rows without replacement.",
        "Every resample would then hold the same houses and give the same RMSE, which would hide the uncertainty.",
    ),
)

# %% [markdown] tags=["slide"]
# ## The decision
#
# **The lender should use the ridge model for a first valuation, and still inspect a house when the
# loan is near 80% of that valuation.** The model values about two houses in three to within 10% of
# their price. It values about one in twenty at more than 1.25 times its price, a share that is
# uncertain by a percentage point or two.

# %% [markdown]
# The median price in Ames barely moved between 2008 and 2009. In a falling market, more valuations
# would be too high.

# %% tags=["claims"]
supposes("80%", "10%")
says("0.125", np.sqrt(np.mean(log_misses**2)))
says("13%", np.expm1(test_rmse))
says(
    "0.39", np.sqrt(np.mean((test["log_price"] - y_train.mean()) ** 2))
)
assert abs(ratio.between(0.9, 1.1).mean() - 2 / 3) < 0.03
assert abs(too_high.mean() - 0.05) < 0.005
thirds = pd.qcut(valued["value"], 3)
assert too_high.groupby(thirds, observed=True).sum().min() >= 5
assert by_fold["Ridge"].mean() - test_rmse < by_fold["Ridge"].sem()
says("26", too_high.sum())
assert (
    abs(test["price"].median() / sales_of(2008)["price"].median() - 1)
    < 0.01
)
supposes("250", "200", "2.5%")
says("120", 0.8 * len(X_train))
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

# %% tags=["exercise", "home"]
lender_memo = written(
    "The lender's manager asks why you did not use the model that fits the past sales best, and whether yours can replace a visit to the house. Reply in four or five sentences, with no statistical terms.",
    hints=[
        "Say what goes wrong with the closest fit, how close your valuations were on new sales, and how often they were dangerously high."
    ],
    model_answer="With only 150 sales, the model that fits them best also copies their accidents, and "
    "it valued other houses less well. Ours is more cautious about how much any one fact can add to a "
    "price. On the next year's sales, it came within 10% of the price for about two houses in three. "
    "But about one house in twenty was valued so highly that our largest loan would have exceeded its "
    "price. Use it as a first estimate, and still send someone to look whenever the loan is near our "
    "limit or the market has changed.",
)

# %% [markdown] tags=["slide", "home"]
# ## On your own
#
# Another firm knows only what can be seen from the street or found in public records. Our test is
# over, so it can train on 100 sales from 2009.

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
# As a guide, our own model for this table has a CV RMSE of about 0.16, with the same `folds`.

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
    bands=[beats_baseline(credit=0.5), near_ours(0.04)],
    hints=[
        "Build a `ColumnTransformer` like `prepare`, from this table's columns. You can use `size_steps` and `text_step` again.",
        "Without the living area, the text columns say much about a house, so keep them and tune a penalty. A fitted `GridSearchCV` can be your answer.",
    ],
    why="If cross-validation made your choices, this is a fair test score. It is worse than the lender's 0.125, probably because the firm has fewer facts and fewer houses. A model without logs can also score well here, since no lot of 2010 is as huge as the one in `street`, but cross-validation shows what it risks.",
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
later_lots = labkit.data.load("ames").query(
    "sale == 'normal' and year_sold == 2010"
)["lot_area"]
assert street["lot_area"].max() > 3 * later_lots.max()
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

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - Impute, scale and encode inside a pipeline.
# - With few rows for each predictor, least squares has a high variance. A penalty lowers it, and adds
#   some bias.
# - Ridge shrinks the coefficients, and the lasso also drops some. Standardise the numbers first.
# - Choose $\alpha$ with a grid search, and then use the test set once.
# - The bootstrap shows how much a result depends on the sample.

# %% [markdown] tags=["slide", "home"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `ColumnTransformer` | `recipes::recipe()` |
# | `Ridge()`, `Lasso()` | `glmnet(x, y, alpha = 0)`, `glmnet(x, y, alpha = 1)` |
# | the strength, `alpha` | `lambda` |
# | `GridSearchCV` over `alpha` | `cv.glmnet(x, y)` |
# | `d.sample(frac=1, replace=True)` | `d[sample(nrow(d), replace = TRUE), ]` |

# %% [markdown] tags=["slide", "home"]
# ## Going further: how firm is the lasso's list?
#
# Would other houses have given our 20-term lasso a different list? To see, we refit it to 100
# resamples of the training rows, and count how often each predictor is kept. For speed we reuse the
# table `ready`, which is safe here because we score no held-out rows.

# %%
times_kept = pd.Series(0, index=ready.columns)
for seed in range(100):
    drawn = ready.sample(frac=1, replace=True, random_state=seed)
    refit = Lasso(alpha=0.01).fit(drawn, y_train.loc[drawn.index])
    times_kept += refit.coef_ != 0  # add 1 for each one that is kept
times_kept[["living_area", "lot_area", "half_baths"]]

# %% [markdown]
# `living_area` stays all 100 times. Our own lasso kept `lot_area` and dropped `half_baths`, but another
# sample could easily do the opposite.

# %% tags=["claims"]
assert times_kept["living_area"] == 100
assert "lot_area" in kept and "half_baths" not in kept
assert times_kept[["lot_area", "half_baths"]].between(25, 75).all()

# %% tags=["skip"]
lab.progress()
