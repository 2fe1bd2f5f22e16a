# %% [markdown] tags=["slide"]
# # 12 Ensembles
#
# The manager of a resort hotel wants to spot rooms that were sold unusually cheaply. At the start of
# each month she will fit a model to past stays. As each guest arrives, it will give a guide rate,
# which is what such a stay usually costs. A software firm says that its random forest will do this
# better than any regression.
#
# **Which model should give the guide rates this summer, and how far can she trust them?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - validate a model in time order;
# - prune a tree, and combine many trees by bagging and by boosting;
# - compare these models fairly with a well-made linear regression;
# - find out which predictors a model relies on, and how it uses them.

# %% [markdown]
# The lesson has three sittings. In the first we
# go from one tree to a forest. In the second we meet boosting, and choose a model. In the third we look
# inside that model, and use it to find cheap rooms.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.compose import ColumnTransformer
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    cross_val_predict,
    cross_val_score,
)

import labkit

labkit.use_style()
lab = labkit.Lab("12_ensembles")

# %% tags=["skip"]
# The models of this lesson, and the tools for looking inside them
from sklearn.ensemble import (
    GradientBoostingRegressor,
    HistGradientBoostingRegressor,
    RandomForestRegressor,
)
from sklearn.inspection import (
    PartialDependenceDisplay,
    permutation_importance,
)
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)
from sklearn.tree import DecisionTreeRegressor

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

child_gap = retired()
family_gap = retired()


def held_back_concrete():
    """The families that lesson 07 held back, and this one never loads."""
    from scipy.cluster.hierarchy import fclusterdata
    from sklearn.model_selection import train_test_split

    tests = labkit.data.load("concrete")
    found = fclusterdata(
        tests.iloc[:, :7], 10, "distance", metric="chebyshev"
    )
    numbers = pd.Series(pd.factorize(found)[0])
    _, held_back = train_test_split(
        numbers.unique(), test_size=0.25, random_state=3
    )
    return tests[numbers.isin(held_back)]


# %% [markdown] tags=["slide"]
# ## Validate in time order
#
# We have real bookings from a hotel in Portugal, published by Antonio, de Almeida and Nunes. To keep
# the notebook quick, we use every third row. The 2,872 stays in the year to June 2017 are our training
# set, and July and August 2017 are the test set.

# %% tags=["given"]
bookings = labkit.data.load("hotel_rates").iloc[::3]
train = bookings[bookings["date"] < "2017-07-01"]
test = bookings[bookings["date"] >= "2017-07-01"]
predictors = list(bookings.columns.drop(["date", "rate"]))
train.head(4)

# %% [markdown]
# Each row is one stay, and `date` is its day of arrival. The outcome, `rate`, is the price of one
# night in euros. There are eight predictors.
#
# | Predictor | Meaning |
# |---|---|
# | `season_rate` | the usual rate at that time of year, from the year before our data begins |
# | `lead_days` | how many days ahead the guest booked |
# | `nights`, `adults`, `children` | the length of the stay, and the size of the party |
# | `meals` | how many meals a day are included |
# | `room` | the type of room, as a letter |
# | `channel` | how it was sold: online, direct, or through an agent, a group or a company |

# %% tags=["slide"] alt="Nightly rate against arrival date for one year. Rates peak in August, are low through the winter apart from New Year, and rise again in spring. The season rate follows the same shape."
ax = sns.scatterplot(train, x="date", y="rate", s=8, alpha=0.4)
ax.plot(train["date"], train["season_rate"], "C7", label="season_rate")
ax.set(xlabel="Day of arrival", ylabel="Nightly rate (euros)")
ax.set_title("Rates follow the season, but vary widely on any one day")
ax.legend()
plt.show()

# %% [markdown]
# A night costs about three times as much in August as in November, and there is a brief peak at New
# Year. The grey line follows this, but guests who arrive on the same day still pay very different
# rates, which the other predictors must explain.
#
# To choose between models we need cross-validation. Shuffled folds would let a model learn from the
# very weeks that it forecasts. The manager's model will know only earlier months, so our folds should
# be built in the same way.

# %% [markdown] tags=["slide"]
# In **validation in time order**, also called time-series cross-validation, each fold learns from all
# the months before a certain month, and is scored on that month.

# %% tags=["folded"] alt="Four folds drawn as rows of months. Each trains on all earlier months and holds out the next one, from March to June. July and August are kept for the final test."
calendar = pd.period_range("2016-07", "2017-08", freq="M")

fig, ax = plt.subplots(figsize=(9, 3))
numbers = np.arange(1, 5)
ax.barh(numbers, numbers + 7, 0.6, -0.5, color="C0", label="learn")
ax.barh(numbers, 1, 0.6, numbers + 6.5, color="C1", label="score")
ax.axvspan(11.5, 13.5, color="C7", alpha=0.3, label="test set")
ax.set_xticks(range(14), calendar.strftime("%b"))
ax.set(
    xlabel="Month of arrival, July 2016 to August 2017",
    ylabel="Fold",
    yticks=numbers,
    xlim=(-0.5, 13.5),
    title="Each fold is scored on the month after those it learns from",
)
ax.invert_yaxis()
ax.grid(False)
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# The first fold forecasts March, the second April, and so on. None of them touches the test set.

# %% [markdown] tags=["slide"]
# scikit-learn takes each fold as a pair: the positions of the rows to learn from, and of the rows to
# score. `np.flatnonzero` gives the positions at which a condition is true.

# %% tags=["given"]
month = train["date"].dt.strftime("%Y-%m")  # text such as "2017-03"
held_months = ["2017-03", "2017-04", "2017-05", "2017-06"]
time_folds = []
for held in held_months:
    learn = np.flatnonzero(month < held)
    score = np.flatnonzero(month == held)
    time_folds.append((learn, score))

# %% [markdown]
# The models need numbers, and `room` and `channel` are text. As in lesson 11, a pipeline turns them
# into dummy variables. We put this in a function, because every model will need it.


# %% tags=["slide", "given"]
def with_dummies(model):
    """A pipeline that makes dummy variables and then fits `model`."""
    encoder = OneHotEncoder(sparse_output=False)
    dummies = ColumnTransformer(
        [("text", encoder, ["room", "channel"])],
        remainder="passthrough",  # keep the other columns as they are
    )
    return Pipeline([("dummies", dummies), ("model", model)])


X, y = train[predictors], train["rate"]
by_rmse = "neg_root_mean_squared_error"

# %% [markdown] tags=["slide"]
# A second function scores a model on our four folds. scikit-learn reports an RMSE with a minus sign,
# which we remove. We will call the mean of the four months the *validation RMSE*.


# %%
def validate(model, table):
    """Print the RMSE for each held-out month, and give their mean."""
    monthly = -cross_val_score(
        model, table, y, cv=time_folds, scoring=by_rmse
    )
    print(f"By month {monthly.round(1)}, mean {monthly.mean():.1f}")
    return monthly.mean()


# %% [markdown] tags=["slide"]
# Our baseline is a line on `season_rate` alone. We also try a plain linear regression on all eight
# predictors, and we keep every result in `scores`.

# %%
scores = {}
scores["Baseline"] = validate(LinearRegression(), X[["season_rate"]])
scores["Plain linear"] = validate(with_dummies(LinearRegression()), X)

# %% [markdown]
# The validation RMSE is 33.9 euros for the baseline and 21.8 for the plain regression, so the details
# of a booking tell us a good deal.


# %% tags=["exercise"]
blind_spot = question(
    "Look again at the four folds, and at the first figure. The model is wanted for July and August. "
    "What is the main weakness of our validation RMSE?",
    wrong(
        "Each fold is scored on rows that it has learnt from.",
        "Compare the blue and orange parts of one fold. Do they overlap?",
    ),
    wrong(
        "March is held out in one fold and learnt from in the next.",
        "That is allowed. By the time she forecasts April, the manager does know about March.",
    ),
    wrong(
        "The folds learn from different numbers of rows.",
        "So will the manager, as her records grow. Which months are never scored?",
    ),
    right(
        "No fold is scored on a month of high summer.",
        "Rates vary more in summer, so we should expect larger errors then. With only one year of "
        "data, we have to hope that the best model for spring is also good in summer.",
    ),
)

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("2016", "2017", "11", "12")
says("2,872", len(train))
says("33.9", scores["Baseline"])
says("21.8", scores["Plain linear"])
month_means = y.groupby(month).mean()
assert 3 < month_means["2016-08"] / month_means["2016-11"] < 3.8

# %% [markdown] tags=["slide"]
# ## Prune one tree
#
# In lesson 07 we stopped a tree at a chosen depth, which cuts off useful and useless branches alike.
# **Pruning** grows the whole tree first, and then removes the branches that do too little. In
# **cost-complexity pruning** we add a penalty $\alpha$ ("alpha") for each leaf, and keep the part
# of the tree with the lowest total:
#
# $$\text{training MSE} + \alpha \times \text{number of leaves}$$

# %% [markdown]
# Suppose that a tree can be cut back to these three sizes, and that $\alpha = 20$.
#
# | Leaves | Training MSE | Total |
# |---|---|---|
# | 2 | 900 | 900 + 20 × 2 = 940 |
# | 4 | 600 | 600 + 20 × 4 = 680 |
# | 8 | 560 | 560 + 20 × 8 = 720 |
#
# We keep four leaves. The last four would lower the MSE by 40, but they would add 80 to the
# penalty. As in ridge regression, a more complicated model is kept only if it fits much better.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Write each tree's total with an unknown alpha, and make the two totals equal.",
        "How much MSE do the extra leaves save, and how many extra leaves are there?",
    ],
    why="That is the MSE saved for each extra leaf. Pruning removes first the branch for which this "
    "saving is smallest.",
)
def break_even_alpha():
    """Use the table above. Above what value of $\\alpha$ would pruning prefer the tree with 2 leaves
    to the tree with 4?"""
    return (900 - 600) / (4 - 2)


# %% [markdown] tags=["slide"]
# scikit-learn calls the penalty `ccp_alpha`. To choose it we use `GridSearchCV`, which cross-validates
# every setting in a grid, and then refits the best one to the whole training set. The prefix `model__`
# sends a setting to the pipeline's step called `model`.


# %%
def tune(model, grid):
    """Try each setting in `grid` on our four months."""
    search = GridSearchCV(
        with_dummies(model), grid, cv=time_folds, scoring=by_rmse
    )
    return search.fit(X, y)


# %%
alphas = [0, 1, 3, 10, 30, 100]
pruned = tune(
    DecisionTreeRegressor(random_state=1), {"model__ccp_alpha": alphas}
)
scores["Pruned tree"] = -pruned.best_score_

# %% tags=["folded"] alt="Validation RMSE for six penalties per leaf, with the size of each tree. As the tree shrinks, the RMSE falls and then rises, and at its lowest it is still well above the plain linear regression."
tree_errors = -pruned.cv_results_["mean_test_score"]

fig, ax = plt.subplots()
ax.plot(list(map(str, alphas)), tree_errors, "o-C1", label="one tree")
coded = pruned.best_estimator_["dummies"].transform(X)
for place, alpha in enumerate(alphas):
    cut = DecisionTreeRegressor(ccp_alpha=alpha, random_state=1)
    ax.annotate(
        f"{cut.fit(coded, y).get_n_leaves():,} leaves",
        (place, tree_errors[place]),
        xytext=(0, 9) if place in (0, 5) else (12 * (place - 2), -18),
        textcoords="offset points",
        ha="center",
    )
ax.axhline(
    scores["Plain linear"], color="C7", ls="--", label="plain linear"
)
ax.set(
    xlabel="Penalty per leaf, ccp_alpha (the six that we tried)",
    xlim=(-0.7, 5.6),
    ylabel="Validation RMSE (euros)",
    ylim=(18, 39),
    title="Pruning helps, but one tree still loses to a regression",
)
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The unpruned tree, on the left, has almost a leaf for every row. It overfits, with an RMSE of about
# 32. A small penalty brings that down to about 28, while a large penalty leaves too few leaves. Even
# the best tree is far behind the plain regression.

# %% [markdown] tags=["slide"]
# In the words of lesson 11, a small tree has high **bias**, because it is too simple to follow the
# pattern. A large tree has high **variance**, because its forecasts change greatly from one training
# sample to another. An **ensemble** combines many models, and it can escape this choice in two ways.
# Bagging starts from large trees and lowers their variance, while boosting starts from small trees and
# lowers their bias.

# %% tags=["claims"]
supposes("20", "900", "600", "560", "40", "80")
says("940", 900 + 20 * 2)
says("680", 600 + 20 * 4)
says("720", 560 + 20 * 8)
says("32", tree_errors[0])
says("28", scores["Pruned tree"])

# %% [markdown] tags=["slide"]
# ## Bagging and random forests
#
# Suppose that a room sold for 100 euros, and three trees forecast 70, 110 and 135. They miss by 30,
# 10 and 35. Their average is 105, which misses by only 5, because errors in opposite directions
# partly cancel. To gain from this, we need trees that make different errors.

# %% [markdown] tags=["slide"]
# A **bootstrap sample** draws $n$ rows from our $n$ rows with replacement. From rows A, B, C and D we
# might draw A, C, C and D. **Bagging**, short for bootstrap aggregating, grows an unpruned tree on each
# of many such samples and averages their forecasts.

# %% [markdown]
# To keep the code short while we try this by hand, we use one split in place of our four folds. Each
# tree learns from a sample of `past`, the months up to February, and forecasts `spring`, which is
# March to June.

# %% tags=["given"]
past, spring = train[month < "2017-03"], train[month >= "2017-03"]

# %%
forecasts = []
for seed in range(30):
    sample = past.sample(frac=1, replace=True, random_state=seed)
    tree = with_dummies(DecisionTreeRegressor(random_state=1))
    tree.fit(sample[predictors], sample["rate"])
    forecasts.append(tree.predict(spring[predictors]))
forecasts = np.array(forecasts)  # a row per tree, a column per booking

# %%
alone = [rmse(spring["rate"], row) for row in forecasts]
together = rmse(spring["rate"], forecasts.mean(axis=0))
print(f"Single trees: RMSE from {min(alone):.1f} to {max(alone):.1f}")
print(f"Their average forecast: RMSE {together:.1f}")

# %% [markdown]
# `forecasts.mean(axis=0)` averages the 30 forecasts for each booking. That average is much better than
# even the best single tree, and the next figure shows why.

# %% tags=["slide", "folded"] alt="On the left, thirty trees' forecasts for six bookings are widely scattered, with their average and the actual rate marked. On the right, the RMSE falls quickly as trees are added and then levels off."
picked = np.arange(80, len(spring), 160)
counts = np.arange(1, 31)
running = forecasts.cumsum(axis=0) / counts[:, None]
bagged_errors = [rmse(spring["rate"], row) for row in running]
places = np.arange(1, len(picked) + 1)

fig, (left, ax) = plt.subplots(1, 2, figsize=(9.5, 4.3))
left.scatter(
    places + np.linspace(-0.2, 0.2, 30)[:, None],
    forecasts[:, picked],
    s=10,
    color="C7",
    alpha=0.6,
    label="one tree",
)
left.hlines(
    running[-1, picked],
    places - 0.35,
    places + 0.35,
    "C1",
    lw=2.5,
    label="average",
)
left.plot(
    places,
    spring["rate"].iloc[picked],
    "xC6",
    ms=9,
    mew=2,
    label="actual",
)
left.set(
    xlabel="Six spring bookings",
    ylabel="Nightly rate (euros)",
    title="Single trees disagree widely",
)
left.set_ylim(0, 190)
left.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=3)
ax.plot(counts, bagged_errors, "C1")
ax.set(
    xlabel="Number of trees averaged",
    ylabel="RMSE on spring (euros)",
    title="The error falls, then levels off",
)
plt.show()

# %% [markdown]
# On the left, the trees give very different forecasts for the same booking. Their average is steadier,
# but it cannot remove an error that they share, as for the first booking, where every tree is too low.
#
# On the right, the first ten trees bring most of the gain. More trees only make the average steadier,
# so they do not cause overfitting. We stop at 30 to save time, but a few hundred is usual.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([[70, 50], [110, 80], [135, 56]], [100, 70]),
        ([[40, 90, 150], [60, 70, 120]], [55, 85, 120]),
        ([[80, 60], [95, 30], [60, 45], [85, 41]], [72, 50]),
    ],
    hints=[
        "Find the RMSE of each row, and take the mean of those.",
        "For the ensemble, average the forecasts first and find the RMSE afterwards.",
    ],
    why="This gain can never be negative. It is zero if all the trees agree, which is why we want "
    "them to differ.",
)
def averaging_gain(table, actual):
    """Write a function that measures what averaging gains. `table` is a numpy array of forecasts,
    with a row for each tree and a column for each booking, and `actual` holds the true rates. Return
    the mean of the trees' own RMSEs, minus the RMSE of their average forecast."""
    separate = np.mean([rmse(actual, row) for row in table])
    return separate - rmse(actual, table.mean(axis=0))


# %% [markdown] tags=["slide"]
# ### From bagging to a forest
#
# Averaging gains most when the trees differ, but bagged trees all begin by splitting on the strongest
# predictor, `season_rate`. A **random forest** makes them differ more, by offering each split only a
# random share of the columns.
#
# With the dummy variables we have 18 columns, so a share of 0.33 offers a split five of
# them. If `season_rate` is not among them, the split must use something else, such as `lead_days`. The
# next split gets a new draw, so the tree can still use the season further down.

# %% [markdown] tags=["slide"]
# The share is called `max_features`, and a share of 1.0 is simply bagging. We go back to our four folds
# to choose it. The number of trees is `n_estimators`.

# %%
shares = [1.0, 0.33, 0.1]
forest = tune(
    RandomForestRegressor(n_estimators=30, random_state=1),
    {"model__max_features": shares},
)
scores["Random forest"] = -forest.best_score_
print(forest.best_params_)
print(f"Validation RMSE {scores['Random forest']:.1f}")

# %% [markdown]
# A share of 0.33 does best. The next figure compares each forest with the trees inside it.


# %% tags=["slide", "folded"] alt="Arrows from the RMSE of a typical tree to that of the average, for forests that offer each split all, a third or a tenth of the columns. With fewer columns, the single trees have a higher RMSE, but averaging gains more. The average is best with a third."
def trees_and_average(share, seed=1):
    """The mean RMSE of a forest's trees, and the forest's own RMSE."""
    woods = RandomForestRegressor(
        30, max_features=share, random_state=seed
    )
    monthly = []
    for learn, score in time_folds:
        model = with_dummies(woods).fit(X.iloc[learn], y.iloc[learn])
        table = model["dummies"].transform(X.iloc[score])
        actual = y.iloc[score]
        each = [rmse(actual, one.predict(table)) for one in woods]
        monthly.append(
            (np.mean(each), rmse(actual, woods.predict(table)))
        )
    return np.mean(monthly, axis=0)


single, whole = np.transpose([trees_and_average(s) for s in shares])
names = ["1.0 (bagging)", "0.33", "0.1"]

fig, ax = plt.subplots(figsize=(9, 3.4))
ax.plot(single, names, "oC7", ms=9, label="a typical tree")
ax.plot(whole, names, "sC1", ms=9, label="their average")
for row, (start, end) in enumerate(zip(single, whole, strict=True)):
    arrow = {"arrowstyle": "->", "shrinkA": 8, "shrinkB": 8}
    ax.annotate("", (end, row), (start, row), arrowprops=arrow)
    ax.text(start + 0.5, row, f"{start:.1f}", va="center")
    ax.text(end - 0.5, row, f"{end:.1f}", va="center", ha="right")
    gain = f"averaging gains {start - end:.0f}"
    ax.text((start + end) / 2, row - 0.1, gain, ha="center")
ax.set(
    xlabel="Validation RMSE (euros)",
    ylabel="Share of the columns",
    xlim=(19.5, 43),
    ylim=(2.5, -0.6),
    title="With fewer columns each tree is worse, but averaging gains more",
)
ax.grid(False)
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# Read each arrow from right to left. With fewer columns, a single tree is worse, because it often
# misses the best split. But the trees' errors are less alike and cancel more, so the arrow is longer.
# At 0.33 the two effects nearly balance, so the forest is only slightly better than bagging. At 0.1,
# which is a single column, it is worse.


# %% tags=["exercise"]
@exercise(
    within=0.15,
    hints=[
        "Put the forest inside `with_dummies`, and fit it once, to `past[predictors]` and "
        '`past["rate"]`.',
        "Call `rmse(actual, forecast)` twice, with the same fitted model.",
    ],
    why="The error on the training rows is less than half as large, because unpruned trees nearly "
    "memorise their rows. A forest can still forecast well, but only held-out rows can tell us how well.",
)
def forest_errors(with_dummies, past, spring, predictors):
    """Fit a random forest to `past`, with 30 trees, a share of 0.33 and `random_state=1`. Give a list
    of two RMSEs: first on `past` itself, and then on `spring`. Which of them would the firm like to
    quote, and which should the manager believe?"""
    woods = RandomForestRegressor(30, max_features=0.33, random_state=1)
    model = with_dummies(woods).fit(past[predictors], past["rate"])
    return [
        rmse(rows["rate"], model.predict(rows[predictors]))
        for rows in (past, spring)
    ]


# %% tags=["exercise"]
bagged_stumps = question(
    "Looking back at lesson 11. A colleague bags 1,000 trees that each have only one split, and the "
    "result is hardly better than one such tree. Why?",
    wrong(
        "So many trees have overfitted the training rows.",
        "More trees only make an average steadier. Can trees with two leaves follow noise?",
    ),
    right(
        "Their error is mostly bias, which they all share.",
        "They are all too simple in the same way, and an average keeps any error that is shared.",
    ),
    wrong(
        "Their error is mostly variance, which needs even more trees.",
        "Would the first split change much from one bootstrap sample to another?",
    ),
)

# %% [markdown] tags=["slide"]
# ### End of the first sitting
#
# We scored each model on months later than those it learnt from. One pruned tree had an RMSE of about
# 28 euros, and averaging a forest of large trees brought that down to about 22. So far, the trees have
# only caught up with the plain regression.

# %% tags=["claims"]
says("18", coded.shape[1])
assert forest.best_estimator_["model"][0].max_features_ == 5
assert np.allclose(whole, -forest.cv_results_["mean_test_score"])
bagged = RandomForestRegressor(30, random_state=1).fit(coded, y)
column_names = pruned.best_estimator_["dummies"].get_feature_names_out()
for one in bagged:
    assert column_names[one.tree_.feature[0]].endswith("season_rate")
woods = with_dummies(
    RandomForestRegressor(30, max_features=0.33, random_state=1)
).fit(past[predictors], past["rate"])
seen, fresh = (
    rmse(rows["rate"], woods.predict(rows[predictors]))
    for rows in (past, spring)
)
assert seen < fresh / 2
supposes("70", "110", "135", "35")
says("105", np.mean([70, 110, 135]))
assert together < min(alone) - 3
assert bagged_errors[9] - together < 0.25 * (
    bagged_errors[0] - together
)
assert forecasts[:, picked[0]].max() < spring["rate"].iloc[picked[0]]
for each, average in [
    (single, whole),
    np.transpose([trees_and_average(s, seed=2) for s in shares]),
]:
    assert all(np.diff(each) > 0) and all(np.diff(each - average) > 0)
    assert average.argmin() == 1 and average[0] - average[1] < 1
assert int(0.1 * coded.shape[1]) == 1
assert abs(scores["Random forest"] - scores["Plain linear"]) < 0.7
says("22", scores["Random forest"])

# %% [markdown] tags=["slide"]
# ## Gradient boosting
#
# A forest grows large trees separately, so it cannot mend an error that they all share. **Boosting**
# grows small trees one after another, and each corrects the errors that remain.
#
# 1. Forecast the mean for every row.
# 2. Fit a small tree to the residuals.
# 3. Add a fraction of that tree's forecast to the forecast so far. The fraction is the **learning
#    rate**, also called the shrinkage.
# 4. Go back to step 2.

# %% [markdown]
# Here is one round for four bookings, in order of their only predictor. We use a learning rate of
# 0.5, and a tree with a single split, which is called a **stump**. The best split is in the middle,
# and each leaf forecasts the mean of its two residuals.
#
# | | First | Second | Third | Fourth |
# |---|---|---|---|---|
# | Actual rate | 60 | 80 | 140 | 160 |
# | First forecast, the mean | 110 | 110 | 110 | 110 |
# | Residual | −50 | −30 | 30 | 50 |
# | The stump's forecast of the residual | −40 | −40 | 40 | 40 |
# | New forecast, after adding half of that | 90 | 90 | 130 | 130 |
#
# Every forecast has moved towards its actual rate. We add only part of each correction because a tree
# follows some noise as well as the pattern, and small steps stop any one tree from doing much harm.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Start with the new residuals: each actual rate minus its new forecast.",
        "Each leaf forecasts the mean of its residuals. Add half of that to the new forecasts.",
    ],
    why="The second stump corrects what the first one left. To tell the first booking from the "
    "second, a later stump will have to split between them.",
)
def second_round():
    """Carry out the second round of this example. The best split is again in the middle. Give the
    four forecasts after that round, as a list."""
    actual = np.array([60, 80, 140, 160])
    so_far = np.array([90, 90, 130, 130])
    residual = actual - so_far
    step = np.repeat([residual[:2].mean(), residual[2:].mean()], 2)
    return list(so_far + 0.5 * step)


# %% [markdown] tags=["slide"]
# The same steps make a short loop. We run 50 rounds on `past`, with `season_rate` as the only
# predictor so that we can draw the result.

# %%
season, paid = past[["season_rate"]], past["rate"]
total = np.full(len(past), paid.mean())  # step 1
stages = []
for _ in range(50):
    stump = DecisionTreeRegressor(max_depth=1)
    stump.fit(season, paid - total)  # step 2
    total = total + 0.3 * stump.predict(season)  # step 3
    stages.append(total)

# %% tags=["folded"] alt="Three panels of rate against season rate. After one stump the forecast is one small step, after five it is a rough staircase, and after fifty it follows the cloud of points."
in_order = np.argsort(past["season_rate"].to_numpy())

fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.6), sharey=True)
for ax, count in zip(axes, [1, 5, 50], strict=True):
    ax.scatter(season, paid, s=5, alpha=0.2)
    ax.step(
        season.iloc[in_order],
        stages[count - 1][in_order],
        "C1",
        where="mid",
    )
    ax.set(
        xlabel="Season rate (euros)",
        title=f"After {count} stump{'s' * (count > 1)}",
    )
axes[0].set_ylabel("Nightly rate (euros)")
plt.show()

# %% [markdown]
# After one stump, the model has taken one cautious step away from the mean. Five stumps make a rough
# staircase, and 50 follow the middle of the cloud.

# %% [markdown] tags=["slide"]
# This method is called **gradient boosting**, because the residuals point down the slope, or
# gradient, of the squared error. scikit-learn gives the same forecasts as our loop.

# %%
library = GradientBoostingRegressor(
    n_estimators=50, learning_rate=0.3, max_depth=1
).fit(season, paid)
print("They agree:", np.allclose(total, library.predict(season)))

# %% [markdown] tags=["slide"]
# **Try it.** Here you can boost one tree at a time, on simulated points. Move the number of trees back
# to 0, and then raise it step by step.

# %% alt="A boosted model through simulated points, its residuals with the next stump and the part of it that is added, and the training and held-out errors so far."
labkit.explore.boosting()

# %% [markdown]
# The middle panel shows what the model still misses. The dotted line is the next stump, and
# the solid green line is the part of it that will be added. As the model takes the shape of the wave,
# the residuals flatten and the errors in the last panel fall.

# %% [markdown] tags=["slide"]
# ### How many trees, and how deep?
#
# In a forest, more trees did no harm. We should check whether the same is true of boosting.

# %% tags=["exercise"]
boosting_guess = question(
    "Make a guess before you read on. We boost with a learning rate of 1, and keep adding "
    "hundreds of trees. What happens to the error on held-out rows?",
    wrong(
        "It keeps falling, as the training error does.",
        "Once the pattern has been learnt, what is left in the residuals?",
    ),
    wrong(
        "It falls and then stays level, as in bagging.",
        "Bagged trees are averaged. Here each new tree chases whatever is still unexplained.",
    ),
    right(
        "It falls at first, and then rises again.",
        "Later trees are fitted to residuals that hold little except noise.",
    ),
)

# %% tags=["slide", "folded"] alt="Training and held-out RMSE against the number of trees, for two learning rates. The training error keeps falling. With a learning rate of 1, the held-out error is lowest at about 20 trees and then rises. With 0.1 it reaches a lower point later, and rises only slightly."
runs = labkit.explore.boosting().runs
grown = np.arange(1, 301)

fig, (left, ax) = plt.subplots(1, 2, figsize=(9.5, 3.9))
for step, line in [(1, "-C1"), (0.1, "--C2")]:
    held_out = runs[step].held_out_rmse
    best = held_out.argmin()
    label = f"learning rate {step}"
    left.plot(grown, runs[step].train_rmse[1:], line, label=label)
    ax.plot(grown, held_out[1:], line)
    ax.plot(best, held_out[best], "o", color=line[-2:], ms=8)
    ax.annotate(
        f"lowest at {best} trees",
        (best, held_out[best]),
        (best, 1.38 if step == 1 else 1.32),
        ha="right" if step == 1 else "center",
        arrowprops={"arrowstyle": "->", "shrinkB": 5},
    )
for panel in (left, ax):
    panel.set(xscale="log", xlabel="Number of trees (log scale)")
    panel.set_xticks(ticks := [1, 3, 10, 30, 100, 300], ticks)
    panel.minorticks_off()
left.set(
    ylabel="Training RMSE", title="The training error keeps falling"
)
ax.set(
    ylabel="Held-out RMSE",
    ylim=(1.3, 1.9),
    title="The held-out error falls, then rises",
)
left.legend()
plt.show()

# %% [markdown]
# These are the same simulated points, and the right panel is magnified. With a learning rate of 1, the
# held-out error climbs after about 20 trees, because the later trees are fitted to noise. So boosting
# can overfit. A lower rate needs more trees and overfits more slowly.

# %% [markdown] tags=["slide"]
# The depth of the trees matters too. Suppose that agents get 30 euros off a room in winter, but 80
# euros off in summer. This is an interaction. A stump looks at one predictor, so a sum of stumps must
# give agents the same discount all year. A tree of depth 2 can ask about the season and then about the
# channel, so it can learn both discounts.

# %% [markdown] tags=["slide"]
# We now boost on all eight predictors, and tune the depth. `HistGradientBoostingRegressor` is a faster
# version of the same method. We take a learning rate of 0.3 and keep its default of 100 trees, which it
# calls `max_iter`.

# %%
depths = [1, 2, 4]
boosting = tune(
    HistGradientBoostingRegressor(learning_rate=0.3),
    {"model__max_depth": depths},
)
scores["Boosting"] = -boosting.best_score_
tried = -boosting.cv_results_["mean_test_score"]
for depth, error in zip(depths, tried, strict=True):
    print(f"Depth {depth}: validation RMSE {error:.1f}")

# %% [markdown]
# Trees of depth 2 do best. At about 19 euros, this is our first model to beat the plain regression.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "The number of trees is `max_iter`. Remember the dummy variables.",
        "Pass the model and `X` to `validate`, as we did for the plain regression.",
    ],
    within=0.015,
    why="That is about the same as our best result. Three times as many steps, each a third of the "
    "size, go about as far, so here the extra trees gain little.",
)
def patient_rmse(with_dummies, X, y, time_folds, by_rmse):
    """A colleague prefers smaller steps, and suggests a learning rate of 0.1 with three times as
    many trees as we used. Keep the depth at 2. What is the validation RMSE of this model, in euros?
    Is it worth the extra trees?"""
    model = HistGradientBoostingRegressor(
        learning_rate=0.1, max_depth=2, max_iter=300
    )
    monthly = -cross_val_score(
        with_dummies(model), X, y, cv=time_folds, scoring=by_rmse
    )
    return monthly.mean()


# %% tags=["claims"]
supposes("60", "140", "160", "90", "130")
says("19", scores["Boosting"])
assert np.allclose(total, library.predict(season))
assert tried.argmin() == 1 and tried.argmax() == 0
hasty, slow = runs[1].held_out_rmse, runs[0.1].held_out_rmse
assert 15 < hasty.argmin() < 25 and hasty[-1] > 1.1 * hasty.min()
assert slow.argmin() > 100 and slow[-1] < 1.05 * slow.min()
assert all(np.diff(runs[1].train_rmse) < 1e-9)
assert scores["Boosting"] < scores["Plain linear"] - 2
patient = with_dummies(
    HistGradientBoostingRegressor(max_depth=2, max_iter=300)
)
by_patient = -cross_val_score(
    patient, X, y, cv=time_folds, scoring=by_rmse
)
assert abs(by_patient.mean() - scores["Boosting"]) < 0.4

# %% [markdown] tags=["slide"]
# ## A fair contest
#
# Boosting leads so far, but it can learn interactions, and our plain regression was given none. A fair
# linear rival must have them too. We do not know which ones matter, so we give it all of them and let
# a ridge penalty hold their coefficients back.

# %% [markdown]
# `make_pipeline` joins the three steps.
#
# 1. `StandardScaler` puts the columns on one scale.
# 2. `PolynomialFeatures(2)` adds the square of each column and the product of each pair. One such
#    product is `season_rate` times the dummy for agents, which lets their discount grow with the season.
# 3. `Ridge` fits the regression. We tune its penalty, which is named `model__ridge__alpha` because
#    `ridge` is a step inside `model`.

# %%
products = make_pipeline(
    StandardScaler(), PolynomialFeatures(2), Ridge()
)
rich = tune(products, {"model__ridge__alpha": [1, 10, 100]})
scores["Linear with interactions"] = -rich.best_score_

# %% tags=["slide", "folded"] alt="Bars of validation RMSE for six models. Boosting is lowest, closely followed by the linear model with interactions. Then come the plain linear model, the forest, the pruned tree and the baseline."
ranking = pd.Series(scores).sort_values()
tree_models = ["Boosting", "Random forest", "Pruned tree"]

fig, ax = plt.subplots(figsize=(9, 3.6))
ax.set_yticks(range(6), ranking.index)
for of_trees, colour, label in [
    (True, "C1", "trees"),
    (False, "C7", "linear models"),
]:
    at = np.flatnonzero(ranking.index.isin(tree_models) == of_trees)
    bars = ax.barh(at, ranking.iloc[at], 0.7, color=colour, label=label)
    ax.bar_label(bars, fmt="%.1f", padding=4)
ax.set(
    xlabel="Validation RMSE (euros)",
    ylabel="Model",
    xlim=(0, 37),
    title="Boosting wins, but a well-made regression is close",
)
ax.invert_yaxis()
ax.grid(False)
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# With its interactions, the regression comes within one euro of boosting. Both beat the forest, which
# gains less than a euro from having 200 trees.

# %% tags=["slide"]
for name, search in [("Boosting", boosting), ("Regression", rich)]:
    print(name)
    validate(search.best_estimator_, X)

# %% [markdown]
# We choose boosting, which wins three of the four months, although so small a lead could be luck.

# %% tags=["claims"]
assert 0 < scores["Linear with interactions"] - scores["Boosting"] < 1
assert scores["Linear with interactions"] < scores["Random forest"] - 1
boosted_months, rich_months = (
    np.array(
        [
            -search.cv_results_[f"split{k}_test_score"][
                search.best_index_
            ]
            for k in range(4)
        ]
    )
    for search in (boosting, rich)
)
assert (boosted_months < rich_months).sum() == 3
larger = RandomForestRegressor(200, max_features=0.33, random_state=1)
by_larger = -cross_val_score(
    with_dummies(larger), X, y, cv=time_folds, scoring=by_rmse
).mean()
assert 0 < scores["Random forest"] - by_larger < 1
assert by_larger > scores["Linear with interactions"] + 1

# %% [markdown] tags=["slide"]
# ### End of the second sitting
#
# We have met three ensembles.
#
# | | Bagging | Random forest | Boosting |
# |---|---|---|---|
# | Trees | large | large | small |
# | Each learns from | a bootstrap sample | the same, with random columns at each split | the residuals so far |
# | Forecasts are | averaged | averaged | added |
# | Mainly lowers | variance | variance | bias |

# %% tags=["exercise"]
ensemble_facts = question(
    "Which of these statements about forests and boosting are true?",
    right(
        "A forest's trees could all be grown at the same time, on different computers.",
        "Each needs only its own sample. A boosted tree must wait for the residuals of those before it.",
    ),
    wrong(
        "Each boosted tree is a forecast of the rate, and the trees are averaged.",
        "That describes bagging. What is each boosted tree fitted to?",
    ),
    right(
        "If you halve the learning rate, you will usually need more trees.",
        "Each tree makes a smaller correction, so it takes more of them to go as far.",
    ),
    wrong(
        "The predictors must be standardised before either model is fitted.",
        "Both are made of trees. Does a split depend on the units of its column?",
    ),
)

# %% [markdown] tags=["slide"]
# ## Which predictors matter?
#
# The manager will want to know how boosting makes its forecasts. Nobody can
# read 100 trees, so we study the model by experiment. We shuffle one column of some held-out rows,
# which breaks its link with the outcome, and we forecast again without refitting. The rise in the error
# is that predictor's **permutation importance**.

# %% [markdown]
# We need rows that the model has not seen, so we fit our chosen settings to `past` and experiment on
# `spring`. In the code, `.assign` copies a table with one column replaced.

# %% tags=["given"]
chosen = HistGradientBoostingRegressor(learning_rate=0.3, max_depth=2)
booster = with_dummies(chosen).fit(past[predictors], past["rate"])

# %%
X_spring, y_spring = spring[predictors], spring["rate"]
mixed = np.random.RandomState(1).permutation(X_spring["room"])
before = rmse(y_spring, booster.predict(X_spring))
after = rmse(y_spring, booster.predict(X_spring.assign(room=mixed)))
print(f"RMSE {before:.1f}, and {after:.1f} with the rooms shuffled")

# %% [markdown]
# When each booking is given the room of some other booking, the RMSE rises from about 19 to about 29.
# That rise is the importance of `room`. The function `permutation_importance` does this five times
# for every column, and averages the rises.

# %% tags=["slide"] alt="Bars of permutation importance. Season rate is the largest, followed by room. Nights and children are close to zero."
result = permutation_importance(
    booster, X_spring, y_spring, scoring=by_rmse, random_state=1
)
importance = pd.Series(result.importances_mean, index=predictors)
ax = sns.barplot(importance.sort_values(ascending=False), orient="h")
ax.set(xlabel="Rise in RMSE when shuffled (euros)", ylabel="Predictor")
ax.set_title("The model relies most on the season and the room")
plt.show()

# %% [markdown]
# The bar for `room` is close to our result by hand. The season matters most, while the model makes
# almost no use of `nights` or `children`.

# %% [markdown] tags=["slide"]
# An importance is easy to misread, in three ways.
#
# - **It depends on the rows.** On training rows, it rewards whatever the model has memorised.
# - **Similar predictors share it.** If we had both the type and the size of each room, the model could
#   lean on one while we shuffled the other. So a short bar does not prove that a predictor is useless.
# - **It describes this model, and not the world.** It does not show what causes a rate to change.

# %% tags=["exercise"]
august_importance = question(
    "Suppose that we worked out the importances again for the same model, using only bookings that "
    "arrive in one week of August. What would happen to the bar for `season_rate`?",
    right(
        "It would become far shorter.",
        "Those bookings have nearly the same season rate, so shuffling it changes very little. An "
        "importance depends on how much the predictor varies in the rows that you use.",
    ),
    wrong(
        "It would grow, as August has the highest rates.",
        "Shuffling swaps values among these rows only. How different are their season rates?",
    ),
    wrong(
        "It would stay the same, as the model has not changed.",
        "The model is the same, but the values that we shuffle are not.",
    ),
)

# %% tags=["claims"]
says("19", before)
for first in ("2017-08-01", "2017-08-15"):
    week = test[
        (test["date"] - pd.Timestamp(first)).dt.days.between(0, 6)
    ]
    narrow = permutation_importance(
        booster,
        week[predictors],
        week["rate"],
        scoring=by_rmse,
        n_repeats=2,
        random_state=1,
    )
    assert narrow.importances_mean[0] < 0.25 * importance["season_rate"]
says("29", after)
assert abs(importance["room"] - (after - before)) < 1.2
assert list(importance.nlargest(2).index) == ["season_rate", "room"]
assert importance[["nights", "children"]].max() < 1

# %% [markdown] tags=["slide"]
# ## How does a predictor act?
#
# The bars do not say whether booking far ahead goes with a higher or a lower rate. To find out, we set
# `lead_days` to the same value in every row, leave the other columns alone, and average the forecasts.
# That average is the **partial dependence** at that value.

# %%
by_hand = {}
for days in [0, 100, 200]:
    what_if = past[predictors].assign(lead_days=days)
    by_hand[days] = booster.predict(what_if).mean()
    print(f"Booked {days:3} days ahead: {by_hand[days]:.0f} euros")

# %% [markdown]
# If all these bookings had been made on the day of arrival, the model would forecast about 100 euros on
# average. At 200 days ahead it would forecast about 80. scikit-learn repeats this calculation over a
# grid of values, and draws the curve.

# %% tags=["slide"] alt="Partial dependence of the rate on the days booked ahead. It is highest for bookings made about a month ahead or less, and then falls in steps. The three averages found by hand lie on the curve."
rows = past[predictors].astype({"lead_days": float})  # it needs floats
ax = PartialDependenceDisplay.from_estimator(
    booster, rows, ["lead_days"]
).axes_[0, 0]
ax.plot(pd.Series(by_hand), "oC1", ms=9, label="our three averages")
ax.set(xlabel="Days booked ahead", ylabel="Average forecast (euros)")
ax.set_title("The model forecasts less for bookings made far ahead")
ax.legend()
plt.show()

# %% [markdown]
# The curve passes through our three averages. Read its general fall, and not every small step. The
# marks along the bottom divide the rows into tenths, so the right-hand part rests on few bookings.

# %% tags=["exercise"]
late_sales = question(
    "Looking back at lesson 02. The manager sees the curve for `lead_days`, and says: "
    '"If we refuse bookings made far ahead, those guests will book later and pay more." What do you answer?',
    wrong(
        "She is right, because the other predictors were held fixed.",
        "Only the predictors in our table were. Could guests who plan ahead differ in other ways?",
    ),
    wrong(
        "She is right, because the model did well on later months.",
        "That shows that it forecasts well under the present rules. She wants to change them.",
    ),
    right(
        "The curve shows an association, and cannot tell us that.",
        "Guests who plan ahead may care most about price, and they might go elsewhere. Like an "
        "adjusted slope, the curve is open to confounding.",
    ),
    wrong(
        "She is wrong, because the season is more important.",
        "A predictor need not be the largest to matter. What kind of evidence would show a cause?",
    ),
)

# %% [markdown]
# Now draw such a curve yourself, for a smaller model that is quick to run.

# %% tags=["given"]
small_booster = with_dummies(
    GradientBoostingRegressor(
        n_estimators=30, learning_rate=0.3, max_depth=2, random_state=1
    )
).fit(past[predictors], past["rate"])
season_grid = np.arange(40, 241, 10)


# %% tags=["exercise"]
@exercise(
    hints=[
        "Loop over `season_grid`, and collect one average forecast for each value in a list.",
        "`sns.lineplot(x=..., y=...)` draws the line and returns its axes.",
    ],
    why="The curve is flat beyond the highest season rate in the training rows, because no tree has "
    "a split out there. Like the single tree of lesson 07, an ensemble cannot continue a trend.",
)
def season_curve(small_booster, past, predictors, season_grid):
    """Work out the partial dependence of `small_booster` on `season_rate`, over the rows of `past`,
    at each value in `season_grid`. Draw it as a line, label both axes, and give the plot's axes. No
    booking has a season rate above 167, so guess first what the right-hand end will look like. How
    would this model cope with a summer that is more expensive than any before it?"""
    table = past[predictors]
    heights = [
        small_booster.predict(table.assign(season_rate=value)).mean()
        for value in season_grid
    ]
    ax = sns.lineplot(x=season_grid, y=heights)
    ax.set(xlabel="Season rate (euros)", ylabel="Forecast (euros)")
    return ax


# %% tags=["claims"]
lead_curve = {
    days: booster.predict(
        past[predictors].assign(lead_days=days)
    ).mean()
    for days in (0, 30, 60, 200)
}
says("100", lead_curve[0], nearest=5)
says("80", lead_curve[200])
assert (
    min(lead_curve[0], lead_curve[30])
    > lead_curve[60]
    > lead_curve[200]
)
says("167", bookings["season_rate"].max())

# %% [markdown] tags=["slide"]
# ## The decision
#
# We have made our choice, so we may now open the test set. The searches have already refitted each
# model to the whole training year. We score the rivals too, to see how much the choice mattered.

# %%
finalists = {
    "Random forest": forest.best_estimator_,
    "Linear with interactions": rich.best_estimator_,
    "Boosting": boosting.best_estimator_,
}
baseline = LinearRegression().fit(X[["season_rate"]], y)
summer = {"Baseline": baseline.predict(test[["season_rate"]])}
for name, model in finalists.items():
    summer[name] = model.predict(test[predictors])

# %%
report = pd.DataFrame()
for name, forecast in summer.items():
    report.loc[name, "RMSE"] = rmse(test["rate"], forecast)
    report.loc[name, "mean residual"] = (test["rate"] - forecast).mean()
report.round(1)

# %% [markdown]
# The order is the one that validation predicted. Boosting has an RMSE of about 35 euros, against 58
# for the baseline. That is much more than its 19 in the spring, but summer rates are about twice as
# high, and both errors are about a fifth of the mean rate.
#
# The mean residuals are more worrying. They ought to be near zero, and they are all positive.

# %% tags=["slide", "folded"] alt="Mean nightly rate in each week of July and August 2017. The forecasts of boosting have the right shape, but lie below the actual rates throughout."
weekly = (
    test.assign(**summer)
    .groupby((test["date"] - test["date"].min()).dt.days // 7 + 1)[
        ["rate", *summer]
    ]
    .mean()
)

fig, ax = plt.subplots()
ax.plot(weekly["rate"], "o-C0", label="actual")
ax.plot(weekly["Boosting"], "s-C1", label="boosting")
ax.fill_between(
    weekly.index,
    weekly["Boosting"],
    weekly["rate"],
    color="C7",
    alpha=0.15,
)
ax.set(
    xlabel="Week of the test set, from 1 July 2017",
    ylabel="Mean nightly rate (euros)",
    title="The guide rates are too low all summer",
)
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# Boosting follows the shape of the summer, but it is 15 euros too low on average. The mean rate in July
# and August rose from 174 euros in 2016 to 187 in 2017, and none of our predictors says which year it
# is. Such a change after the training rows is called **drift**. We used one fit for both months, but
# refitting on 1 August would not have closed the gap.

# %% [markdown] tags=["slide"]
# ### Which rooms were sold cheaply?
#
# Guides that are too low will hide cheap rooms. By 1 August the manager knows July's residuals, which
# have a mean of 14 euros and a standard deviation of 28. We add that mean to August's guides, and list
# the stays that fall short by more than two standard deviations, or about 55 euros.

# %%
guided = test.assign(guide=summer["Boosting"])
in_july = guided["date"] < "2017-08-01"
misses = (guided["rate"] - guided["guide"])[in_july]
august = guided[~in_july].copy()
august["guide"] += misses.mean()
limit = 2 * misses.std()
cheap = august[august["rate"] < august["guide"] - limit]
print(f"{len(cheap)} of {len(august)} August stays look cheap")

# %% tags=["folded"] alt="Actual rate against corrected guide rate for August's stays. Most lie near the line on which the two are equal. A handful lie below a second line, about 55 euros lower, and are marked as cheap."
ends = august["guide"].agg(["min", "max"]).to_numpy() + [-8, 8]

fig, ax = plt.subplots()
ax.scatter(august["guide"], august["rate"], s=10, alpha=0.4)
ax.plot(ends, ends, "C7", lw=1.5, label="sold at the guide rate")
ax.plot(
    ends,
    ends - limit,
    "--C1",
    lw=1.5,
    label=f"{limit:.0f} euros below it",
)
ax.plot(cheap["guide"], cheap["rate"], "vC1", ms=8, label="cheap")
ax.set(
    xlabel="Corrected guide rate (euros)",
    ylabel="Actual rate (euros)",
    xlim=ends,
    ylim=(0, None),
    title="Only a few August stays were sold far below their guide",
)
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The manager can look up each marked stay, beginning with the one that sold for 28 euros against a guide
# of about 170. It may be a mistake, or there may be a good reason that our table does not record.

# %% [markdown] tags=["slide"]
# **The hotel should use boosting, and check its mean residual every month.** In August the manager
# should question a rate more than about 55 euros below its corrected guide. The regression with
# interactions would do nearly as well. Our own forest did worse, so the firm should prove its claim on
# later months.

# %% tags=["claims"]
says("35", report.loc["Boosting", "RMSE"])
says("58", report.loc["Baseline", "RMSE"])
says("15", report.loc["Boosting", "mean residual"])
says("174", y[month < "2016-09"].mean())
says("187", test["rate"].mean())
assert report["RMSE"].is_monotonic_decreasing
assert 1.9 < test["rate"].mean() / y_spring.mean() < 2.2
assert 0.18 < 35 / 187 < scores["Boosting"] / y_spring.mean() < 0.22
assert (weekly["rate"] > weekly["Boosting"]).mean() > 0.85
assert 3 <= len(cheap) < 10
lowest = cheap.loc[(cheap["rate"] - cheap["guide"]).idxmin()]
says("28", lowest["rate"])
says("170", lowest["guide"], nearest=10)
assert (report["mean residual"] > 0).all()
says("14", misses.mean())
says("28", misses.std())
says("55", limit, nearest=5)
assert 30 + misses.mean() < limit
uncorrected = rmse(august["rate"], guided["guide"][~in_july])
assert rmse(august["rate"], august["guide"]) < 0.95 * uncorrected
known = bookings[bookings["date"] < "2017-08-01"]
refitted = with_dummies(
    HistGradientBoostingRegressor(learning_rate=0.3, max_depth=2)
).fit(known[predictors], known["rate"])
assert (
    august["rate"] - refitted.predict(august[predictors])
).mean() > 12

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - To forecast later rows, validate on later rows.
# - Bagging and forests average large trees, which lowers variance.
# - Boosting adds up small trees, which lowers bias. Too many can overfit.
# - Give the linear rival its interactions before you declare a winner.
# - Importance and partial dependence describe a model, and not causes.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `ccp_alpha=` | `prune(tree, cp = ...)`, on another scale |
# | `RandomForestRegressor(max_features=)` | `randomForest(y ~ ., d, mtry = ...)` |
# | `GradientBoostingRegressor(learning_rate=)` | `gbm(y ~ ., data = d, shrinkage = ...)` |
# | `permutation_importance` | `vip::vi_permute()` |
# | `PartialDependenceDisplay` | `pdp::partial()` |

# %% [markdown] tags=["slide"]
# ## On your own
#
# The first three tasks stay with the hotel. The last takes you back to the concrete of lesson 07.

# %% tags=["exercise"]
manager_memo = written(
    "In four or five sentences, tell the hotel's manager which model to use, whether the firm's "
    "forest is worth buying, and what she should keep checking. She has also asked whether to question "
    "an August stay that sold for 30 euros below its corrected guide, so answer that too. Use no statistical "
    "terms.",
    hints=[
        "Take the size of the error from the summer, and give it beside a typical summer rate."
    ],
    model_answer="Use the boosting model, which was the most accurate when we tried it on months that "
    "it had not seen, although a carefully built regression was nearly as good. Our own forest did "
    "worse than both, so ask the firm to prove its claim on later months before you pay. In summer a "
    "guide rate is typically out by about 35 euros on a room that costs 187, so a gap of 30 is "
    "ordinary, and I would question only gaps of more than about 55. The guide ran about 15 euros low because prices had risen, so "
    "compare it with the actual rates each month, and correct it by the gap.",
)


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "Copy the code for `time_folds`. Only the first part of each pair changes.",
        "Loop over `zip(starts, held_months)`, where `starts` lists each fold's first month. Learn "
        "from the rows where `(month >= start) & (month < held)`.",
    ],
    why="That is worse than the 21.8 from all the earlier months, so the older bookings are worth "
    "keeping. Three months give fewer rows, and a narrower range of seasons.",
)
def recent_rmse(with_dummies, X, y, month, held_months, by_rmse):
    """The manager suspects that old bookings only mislead a model. Build four new folds that hold
    out the same months, but learn from only the three months before each. The first learns from
    `"2016-12"` to `"2017-02"`. What is the validation RMSE of the plain regression now, in euros?
    Is she right?"""
    starts = ["2016-12", "2017-01", "2017-02", "2017-03"]
    recent_folds = []
    for start, held in zip(starts, held_months, strict=True):
        learn = np.flatnonzero((month >= start) & (month < held))
        recent_folds.append((learn, np.flatnonzero(month == held)))
    linear = with_dummies(LinearRegression())
    errors = -cross_val_score(
        linear, X, y, cv=recent_folds, scoring=by_rmse
    )
    return errors.mean()


# %% tags=["exercise"]
@exercise(
    within=0.5,
    starter="""
        # The colleague's analysis
        their_model = with_dummies(RandomForestRegressor(15, random_state=1))
        their_model.fit(train[predictors], train["rate"])
        their_result = permutation_importance(
            their_model, spring[predictors], spring["rate"],
            scoring=by_rmse, n_repeats=3, random_state=1,
        )
        print(pd.Series(their_result.importances_mean, predictors).round(1))
    """,
    hints=[
        "On which rows should an importance be measured?",
        "Which months are in `train`, and which are in `spring`?",
    ],
    why="The spring rows are part of `train`, so the forest had memorised them, and shuffling any "
    "column spoilt that memory. On new months `lead_days` matters far less, and `nights` hardly at all.",
)
def mended_importance(with_dummies, past, spring, predictors, by_rmse):
    """A colleague reports that, with `lead_days` shuffled, a forest's RMSE on new months would
    rise by about 14 euros. Run their code and find the flaw. Correct it, keeping their kind of model and
    leaving the test set alone, and give the importance of `lead_days` in euros."""
    repaired = with_dummies(RandomForestRegressor(15, random_state=1))
    repaired.fit(past[predictors], past["rate"])
    rises = permutation_importance(
        repaired,
        spring[predictors],
        spring["rate"],
        scoring=by_rmse,
        n_repeats=3,
        random_state=1,
    ).importances_mean
    return rises[predictors.index("lead_days")]


# %% [markdown] tags=["slide"]
# A supplier wants to forecast the `strength` of new concrete recipes, in megapascals (MPa). As in
# lesson 07, similar recipes form a family, and a quarter of the families are held back. Run this cell
# as it is. It loads the others, and makes five folds that keep each family together.


# %% tags=["given", "folded"]
def training_families():
    """The training rows of lesson 07, and the family of each."""
    from scipy.cluster.hierarchy import fclusterdata
    from sklearn.model_selection import train_test_split

    tests = labkit.data.load("concrete")
    found = fclusterdata(
        tests.iloc[:, :7], 10, "distance", metric="chebyshev"
    )
    numbers = pd.Series(pd.factorize(found)[0])
    kept, _ = train_test_split(
        numbers.unique(), test_size=0.25, random_state=3
    )
    return tests[numbers.isin(kept)], numbers[numbers.isin(kept)]


concrete_train, family = training_families()
mix_columns = list(concrete_train.columns.drop("strength"))
family_folds = [
    (np.flatnonzero(family % 5 != k), np.flatnonzero(family % 5 == k))
    for k in range(5)
]

# %% [markdown]
# The training rows are in `concrete_train`. The predictors, `mix_columns`, are seven ingredients and
# the sample's age, so you need no dummy variables. Pass `cv=family_folds` when you cross-validate.


# %% tags=["exercise"]
@exercise(
    tried_on=held_back_concrete(),
    outcome="strength",
    bands=[beats_baseline(credit=0.5), near_ours(0.1, credit=1)],
    hints=[
        "Start with a forest and with boosting at their default settings, and compare their "
        "cross-validated RMSEs.",
        "Tune the depth, the learning rate and the number of trees together. Try many shallow trees.",
    ],
    why="Ours boosts 300 trees of depth 3. Here boosting clearly improves on the forest of lesson 07.",
)
def strength_ensemble(concrete_train, mix_columns):
    """In lesson 07, a random forest was good enough. Can you now do better? Build any model that you
    like to forecast `strength` from `mix_columns`, choosing its settings with `family_folds`. Fit it
    to `concrete_train`, and give the fitted model."""
    model = HistGradientBoostingRegressor(max_depth=3, max_iter=300)
    strength = concrete_train["strength"]
    return model.fit(concrete_train[mix_columns], strength)


# %% tags=["claims"]
def unseen_rmse(model):
    unseen = labkit.data.load("concrete").drop(concrete_train.index)
    model.fit(concrete_train[mix_columns], concrete_train["strength"])
    return rmse(unseen["strength"], model.predict(unseen[mix_columns]))


# A forest reaches the lower band, and several settings of boosting reach the top one.
top_band = 1.1 * unseen_rmse(
    HistGradientBoostingRegressor(max_depth=3, max_iter=300)
)
assert top_band < unseen_rmse(RandomForestRegressor(50, random_state=1))
for route in (
    HistGradientBoostingRegressor(),
    HistGradientBoostingRegressor(max_depth=2, max_iter=400),
):
    assert unseen_rmse(route) < top_band
says("273", 1030 - len(concrete_train))
leaky, honest = (
    permutation_importance(
        with_dummies(RandomForestRegressor(15, random_state=1)).fit(
            rows[predictors], rows["rate"]
        ),
        X_spring,
        y_spring,
        scoring=by_rmse,
        n_repeats=3,
        random_state=1,
    ).importances_mean
    for rows in (train, past)
)
assert round(leaky[1]) == 14 and honest[1] < 5 and honest[2] < 1

# %% [markdown] tags=["slide"]
# ## Going further
#
# This part is optional, and the homework does not need it.

# %% [markdown] tags=["slide"]
# ### What shuffled folds would have said
#
# Why does the software firm believe in its forest? It may have used shuffled folds. `cross_val_predict`
# gives each row's forecast from the fold in which it was held out, so we can try such folds and still
# score the same four months.

# %%
shuffle = KFold(5, shuffle=True, random_state=1)
shuffled = {}
for name, model in finalists.items():
    guess = cross_val_predict(model, X, y, cv=shuffle)
    shuffled[name] = np.mean(
        [rmse(y[month == m], guess[month == m]) for m in held_months]
    )

# %% tags=["folded"] alt="RMSE of three models with shuffled folds and in time order. Shuffling lowers all three, and lowers the forest's by far the most."
places = np.arange(3)

fig, ax = plt.subplots(figsize=(9, 3.6))
for shift, values, colour, label in [
    (-0.19, scores, "C1", "in time order"),
    (0.19, shuffled, "C7", "shuffled folds"),
]:
    widths = [values[name] for name in finalists]
    bars = ax.barh(
        places + shift, widths, 0.36, color=colour, label=label
    )
    ax.bar_label(bars, fmt="%.1f", padding=4)
ax.set_yticks(places, list(finalists))
ax.set(
    xlabel="Mean RMSE over March to June (euros)",
    ylabel="Model",
    xlim=(0, 24.5),
    title="Shuffled folds flatter the forest most",
)
ax.invert_yaxis()
ax.grid(False)
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# Shuffling makes every model look better, but the forest gains about 4 euros and seems to draw level
# with the linear model. It now learns from guests who arrived in the same week, and even from other
# rooms of the same group booking, and deep trees are very good at remembering such rows. A model that
# is fitted only to past stays has no such help.

# %% tags=["claims"]
flattery = {name: scores[name] - shuffled[name] for name in finalists}
assert round(flattery["Random forest"]) == 4
assert all(0 < gain < 2 for gain in list(flattery.values())[1:])
assert (
    abs(
        shuffled["Random forest"] - shuffled["Linear with interactions"]
    )
    < 0.3
)

# %% [markdown] tags=["slide"]
# ### The out-of-bag score
#
# A bootstrap sample misses about 37% of the rows, which are said to be **out of bag** for that tree.
# With `oob_score=True`, a forest forecasts each training row from only the trees that never saw it.
# This gives a held-out score without any refitting.

# %% [markdown]
# However, the rows are left out at random, just as in shuffled folds. For bookings in time order, or
# for recipes in families, the out-of-bag score is too hopeful.
#
# ### Another kind of importance
#
# A fitted forest has an attribute called `feature_importances_`, which adds up how much each column's
# splits lowered the impurity. It is measured on the training rows, and it favours columns with many
# different values, even if they are pure noise. Prefer permutation importance on held-out rows.
#
# ### Classes, and other libraries
#
# `RandomForestClassifier` averages its trees' probabilities, and `HistGradientBoostingClassifier` adds
# up small trees on the log-odds scale of lesson 04. You tune and inspect them in the same way, with a
# score such as the AUC. At work you may meet XGBoost, LightGBM and CatBoost, which are other
# libraries for gradient boosting.
#
# In [lesson 13](13_rare_events.ipynb) we return to classes, and ask what changes when the class that
# we care about is rare.

# %% tags=["claims"]
supposes("13")
says("37%", (1 - 1 / len(train)) ** len(train))

# %% tags=["skip"]
lab.progress()
