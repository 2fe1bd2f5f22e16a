# %% [markdown] tags=["slide"]
# # 12 Ensembles
#
# The manager of a resort hotel wants a **guide rate** for every stay this summer. This is what such a
# stay usually costs, and she will compare it with the price that her staff really charged. At the end
# of June she will fit a model to the stays so far. A software firm says that its random forest will
# do this better than any regression.
#
# **Which model should give the guide rates, and how far can she trust them?**

# %% [markdown] tags=["slide"]
# A forest is an **ensemble**, which is a model that combines many simpler ones. By the end of this
# lesson you will be able to
#
# - validate a model in time order;
# - prune a tree, and combine many trees by bagging and by boosting;
# - build a linear regression that is a fair rival to them;
# - find out which predictors a model relies on, and how it uses them.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)
from sklearn.tree import DecisionTreeRegressor

import labkit

labkit.use_style()
lab = labkit.Lab("12_ensembles")

# %% tags=["skip"]
# New in this lesson: ensembles, and tools for looking inside them
from sklearn.ensemble import (
    GradientBoostingRegressor,
    HistGradientBoostingRegressor,
    RandomForestRegressor,
)
from sklearn.inspection import (
    PartialDependenceDisplay,
    permutation_importance,
)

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
averaging_gain = retired()
patient_rmse = retired()
ensemble_facts = retired()


def held_back_concrete():
    """The families that are held back, which the lesson never loads."""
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
# We use a third of the real bookings of a hotel in Portugal, published by Antonio, de Almeida and
# Nunes. The 2,872 stays in the year to June 2017 are our training set, and July and August 2017 are
# the test set.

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

# %% [markdown] tags=["slide"]
# To choose between models, we must hold out some of the training rows. If we picked them at random, a
# model would learn from other guests of the very weeks that it forecasts, and it would look too good.
# The manager's model will know only earlier stays, so we **validate in time order**. Each model
# learns from `past`, which ends in February, and is scored on `spring`, which is March to June.

# %% tags=["given"]
past = train[train["date"] < "2017-03-01"]
spring = train[train["date"] >= "2017-03-01"]

# %% tags=["folded"] alt="Nightly rate against arrival date. The past runs from July to February, the spring from March to June, and the test months are left blank. Rates peak in August, are low through the winter apart from New Year, and rise again in spring. The season rate follows the same shape."
fig, ax = plt.subplots(figsize=(9, 4.2))
for part, colour, label, middle in [
    (past, "C0", "past: learn", "2016-10-25"),
    (spring, "C1", "spring: score", "2017-05-01"),
]:
    ax.scatter(part["date"], part["rate"], s=8, alpha=0.35, c=colour)
    ax.text(pd.Timestamp(middle), 375, label, c=colour, ha="center")
ax.plot(train["date"], train["season_rate"], "C6", label="season_rate")
ax.axvspan(
    test["date"].min(), test["date"].max(), color="C7", alpha=0.2
)
ax.text(pd.Timestamp("2017-08-01"), 375, "test: closed", ha="center")
ticks = pd.date_range("2016-07", "2017-09", freq="2MS")
ax.set_xticks(ticks, ticks.strftime("%b\n%Y"))
ax.set(
    xlabel="Day of arrival",
    ylabel="Nightly rate (euros)",
    ylim=(0, 400),
    title="Rates follow the season, but vary widely on any one day",
)
fig.legend(loc="outside lower right")
plt.show()

# %% [markdown]
# A night costs nearly four times as much in August as in November, with a brief peak at New Year.
# The black line, `season_rate`, has the same shape. But guests who arrive on one day pay very
# different rates, which the other predictors must explain.

# %% [markdown] tags=["slide"]
# The models need numbers, and `room` and `channel` are text. As in lesson 11, a pipeline turns them
# into dummy variables.


# %% tags=["given"]
def with_dummies(model):
    """A pipeline that makes dummy variables and then fits `model`."""
    encoder = OneHotEncoder(sparse_output=False)
    dummies = ColumnTransformer(
        [("text", encoder, ["room", "channel"])],
        remainder="passthrough",  # keep the other columns as they are
    )
    return make_pipeline(dummies, model)


# %% [markdown] tags=["slide"]
# A second function fits a model to `past` and gives its RMSE on `spring`. This **validation RMSE**
# will choose every setting.


# %%
def validate(model):
    fitted = with_dummies(model).fit(past[predictors], past["rate"])
    return rmse(spring["rate"], fitted.predict(spring[predictors]))


# %% [markdown] tags=["slide"]
# Our baseline is a regression on `season_rate` alone. We also try one on all eight predictors.

# %%
baseline = smf.ols("rate ~ season_rate", past).fit()
scores = pd.Series(dtype=float)
scores["Baseline"] = rmse(spring["rate"], baseline.predict(spring))
scores["Plain linear"] = validate(LinearRegression())
scores.round(1)

# %% [markdown]
# The details of a booking bring the error down from 34.3 euros to 22.4.

# %% tags=["exercise"]
blind_spot = question(
    "Look again at the figure. For the manager's purpose, what is the main "
    "weakness of our validation RMSE?",
    wrong(
        "It comes from rows that the model has seen.",
        "Compare the blue points with the orange ones. Do their dates overlap?",
    ),
    wrong(
        "It comes from later rows than the model learns from.",
        "That is what we want, because the manager will also forecast later stays.",
    ),
    wrong(
        "It comes from fewer rows than the model learns from.",
        "That is usual, and there are plenty of both. Which months are never scored?",
    ),
    right(
        "It leaves out July and August.",
        "Rates vary more in summer, so we should expect larger errors then. With only one year of "
        "data, we have to hope that the best model for spring is also good in summer.",
    ),
)

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("2017", "11", "12")
says("2,872", len(train))
says("34.3", scores["Baseline"])
says("22.4", scores["Plain linear"])
month_means = train["rate"].groupby(train["date"].dt.month).mean()
assert 3.6 < month_means[8] / month_means[11] < 4

# %% [markdown] tags=["slide"]
# ## Prune one tree
#
# In lesson 07 we stopped a tree at a chosen depth, which cuts off useful and useless branches alike.
# **Pruning** grows the whole tree first, and then removes the branches that do too little. In
# **cost-complexity pruning** we add a penalty $\alpha$ ("alpha") for each leaf, and keep the part of
# the tree with the lowest total:
#
# $$\text{training MSE} + \alpha \times \text{number of leaves}$$

# %% [markdown] tags=["slide"]
# Suppose that a tree can be cut back to these three sizes, and that $\alpha = 20$.
#
# | Leaves | Training MSE | Total |
# |---|---|---|
# | 2 | 900 | 900 + 20 × 2 = 940 |
# | 4 | 600 | 600 + 20 × 4 = 680 |
# | 8 | 560 | 560 + 20 × 8 = 720 |
#
# We keep four leaves. Four more would lower the MSE by 40, but they would add 80 to the penalty.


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
    """Above what value of $\\alpha$ would pruning prefer the tree with 2 leaves (MSE 900) to the
    tree with 4 (MSE 600)?"""
    return (900 - 600) / (4 - 2)


# %% [markdown] tags=["slide"]
# scikit-learn calls the penalty `ccp_alpha`. We try several values on the hotel's bookings.

# %%
pruning = pd.DataFrame()
for alpha in [0, 1, 3, 10, 30, 100]:
    tree = DecisionTreeRegressor(ccp_alpha=alpha, random_state=1)
    pruning.loc[alpha, "RMSE"] = validate(tree)  # this fits `tree`
    pruning.loc[alpha, "leaves"] = tree.get_n_leaves()
scores["Pruned tree"] = pruning["RMSE"].min()

# %% tags=["folded"] alt="Validation RMSE against the number of leaves, for six penalties. The RMSE is high for the smallest tree, lowest for a tree of middle size, and higher again for the unpruned tree. Every tree is well above the plain linear regression."
fig, ax = plt.subplots()
ax.plot(pruning["leaves"], pruning["RMSE"], "o-C1", label="one tree")
for alpha, (error, leaves) in pruning.iterrows():
    ax.annotate(
        f"α = {alpha}",
        (leaves, error),
        xytext=(-12, -17) if alpha == 30 else (0, 9),
        textcoords="offset points",
        ha="center",
    )
ax.axhline(
    scores["Plain linear"], color="C7", ls="--", label="plain linear"
)
ax.set(
    xscale="log",
    xlabel="Leaves left after pruning (log scale)",
    xlim=(2.7, 2300),
    ylabel="Validation RMSE (euros)",
    ylim=(20, 41),
    title="Pruning helps, but one tree still loses to a regression",
)
ax.set_xticks(ticks := [3, 10, 30, 100, 300, 1000], ticks)
ax.minorticks_off()
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# The unpruned tree, on the right, overfits and has an RMSE of about 32. A penalty of 10 cuts it to 26
# leaves and brings the RMSE down to 29.5, which is still far behind the plain regression.

# %% [markdown] tags=["slide"]
# In the words of lesson 11, a small tree has high **bias**, because it is too simple to follow the
# pattern. A large tree has high **variance**, because its forecasts change greatly from one training
# sample to another. Pruning can only trade one for the other, but an ensemble can do better.

# %% tags=["claims"]
supposes("20", "900", "600", "560", "40", "80")
says("940", 900 + 20 * 2)
says("680", 600 + 20 * 4)
says("720", 560 + 20 * 8)
says("32", pruning.loc[0, "RMSE"])
says("29.5", scores["Pruned tree"])
says("26", pruning.loc[10, "leaves"])
assert pruning["RMSE"].idxmin() == 10

# %% [markdown] tags=["slide"]
# ## Bagging and random forests
#
# Suppose that a room sold for 100 euros, and three trees forecast 70, 110 and 135. They miss by 30,
# 10 and 35. Their average is 105, which misses by only 5, because errors in opposite directions
# partly cancel. To gain from this, we need trees that make different errors.

# %% [markdown] tags=["slide"]
# We get different trees by giving them different rows. A **bootstrap sample** draws $n$ rows from
# our $n$ rows with replacement. From rows A, B, C and D we might draw A, C, C and D, which leaves B
# *out of bag*. **Bagging**, short for bootstrap aggregating, grows an unpruned tree on each of many
# such samples and averages their forecasts. Forecasting each row from the trees that missed it
# gives a free estimate of the error, but that ignores the time order, so we keep to `spring`.

# %%
forecasts = []
for seed in range(30):
    sample = past.sample(frac=1, replace=True, random_state=seed)
    tree = with_dummies(DecisionTreeRegressor(random_state=1))
    tree.fit(sample[predictors], sample["rate"])
    forecasts.append(tree.predict(spring[predictors]))
forecasts = np.array(forecasts)  # a row per tree, a column per booking
average = forecasts.mean(axis=0)
print(f"The first tree: RMSE {rmse(spring['rate'], forecasts[0]):.1f}")
print(f"The average:    RMSE {rmse(spring['rate'], average):.1f}")

# %% tags=["folded"] alt="On the left, the forecasts of 30 trees for six bookings are widely scattered, and their average is usually nearer to the actual rate. On the right, the validation RMSE starts above the best pruned tree, falls quickly as trees are added, and then levels off."
counts = np.arange(1, 31)
running = forecasts.cumsum(axis=0) / counts[:, None]
bagged_errors = [rmse(spring["rate"], row) for row in running]
six = np.linspace(0, len(spring) - 1, 8).astype(int)[1:-1]
six_paid = spring["rate"].to_numpy()[six]
places = np.arange(1, 7)

fig, (left, ax) = plt.subplots(1, 2, figsize=(9.5, 3.9))
across = places + np.linspace(-0.2, 0.2, 30)[:, None]
left.scatter(
    across, forecasts[:, six], s=12, c="C7", alpha=0.5, label="one tree"
)
left.plot(places, average[six], "sC1", ms=8, label="their average")
left.hlines(
    six_paid, places - 0.35, places + 0.35, "C0", label="actual rate"
)
left.set(
    xlabel="Six bookings from across the spring",
    ylabel="Nightly rate (euros)",
    title="Single trees disagree widely",
)
left.legend(loc="upper left")
ax.plot(counts, bagged_errors, "o-C1", ms=4, label="bagging")
ax.axhline(
    scores["Pruned tree"], color="C7", ls="--", label="best pruned tree"
)
ax.set(
    xlabel="Number of trees averaged",
    ylabel="Validation RMSE (euros)",
    title="Averaging them lowers the error",
)
ax.legend()
plt.show()

# %% [markdown]
# On the left, the trees' errors largely cancel for booking 6. For booking 1 every tree is too low, and
# so is their average. On the right, ten trees already beat the pruned tree easily. Further trees only
# steady the average, so they do not cause overfitting.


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
# ### From bagging to a forest
#
# Averaging gains most when the trees differ, but bagged trees all begin by splitting on the strongest
# predictor, `season_rate`. A **random forest** makes them differ more, by offering each split only a
# random share of the columns.
#
# With the dummy variables we have 18 columns, so a share of 0.33, rounded down, offers a split five
# of them. If `season_rate` is not among them, the split must use something else, such as `lead_days`.
# The next split gets a new draw, so the tree can still use the season further down.

# %% [markdown] tags=["slide"]
# The share is called `max_features`, and 1.0 is simply bagging. We try three shares, each with 100
# trees (`n_estimators`).

# %%
forests = {}
for share in [1.0, 0.33, 0.1]:
    forests[share] = RandomForestRegressor(
        n_estimators=100, max_features=share, random_state=1
    )
errors = {share: validate(forests[share]) for share in forests}
scores["Random forest"] = min(errors.values())


# %% tags=["folded"] alt="Arrows from the RMSE of a typical tree to that of the forest, for forests that offer each split all, a third or a tenth of the columns. With fewer columns, the single trees have a higher RMSE, but averaging gains more. The forest is best with a third."
def typical_tree(forest):
    """The mean validation RMSE of a fitted forest's trees."""
    each = np.array([one.predict(coded) for one in forest])
    misses = each - spring["rate"].to_numpy()
    return np.sqrt((misses**2).mean(axis=1)).mean()


encoding = with_dummies(None)[0].fit(past[predictors])
coded = encoding.transform(spring[predictors])
single = [typical_tree(forest) for forest in forests.values()]
whole = list(errors.values())
names = ["1.0 (bagging)", "0.33", "0.1"]

fig, ax = plt.subplots(figsize=(9, 3.4))
ax.plot(single, names, "oC7", ms=9, label="a typical tree")
ax.plot(whole, names, "sC1", ms=9, label="the whole forest")
for row, (start, end) in enumerate(zip(single, whole, strict=True)):
    arrow = {"arrowstyle": "->", "shrinkA": 8, "shrinkB": 8}
    ax.annotate("", (end, row), (start, row), arrowprops=arrow)
    ax.text(start + 0.5, row, f"{start:.1f}", va="center")
    ax.text(end - 0.5, row, f"{end:.1f}", va="center", ha="right")
    gain = f"averaging gains {round(start, 1) - round(end, 1):.1f}"
    ax.text((start + end) / 2, row - 0.1, gain, ha="center")
ax.set(
    xlabel="Validation RMSE (euros)",
    ylabel="Share of the columns",
    xlim=(19, 44),
    ylim=(2.5, -0.6),
    title="With fewer columns each tree is worse, but averaging gains more",
)
ax.grid(False)
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# With fewer columns, a single tree is worse, because it often misses the best split. But the trees'
# errors are less alike and cancel more, so the arrow from tree to forest is longer.
# A share of 0.33 does best, at about 22 euros, like the plain regression.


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
    of two RMSEs: first on `past` itself, and then on `spring`."""
    woods = RandomForestRegressor(30, max_features=0.33, random_state=1)
    model = with_dummies(woods).fit(past[predictors], past["rate"])
    return [
        rmse(rows["rate"], model.predict(rows[predictors]))
        for rows in (past, spring)
    ]


# %% tags=["claims"]
says("18", coded.shape[1])
assert forests[0.33][0].max_features_ == 5
column_names = encoding.get_feature_names_out()
for one in forests[1.0]:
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
assert bagged_errors[9] < scores["Pruned tree"] - 4
assert (
    abs(average[six] - six_paid)
    < abs(forecasts[:, six] - six_paid).mean(axis=0) - 0.01
).sum() >= 4
assert bagged_errors[0] > scores["Pruned tree"]
assert forecasts[:, six[0]].max() < six_paid[0]
last_misses = forecasts[:, six[5]] - six_paid[5]
assert abs(last_misses.mean()) < 0.5 * abs(last_misses).mean()
assert bagged_errors[9] - bagged_errors[-1] < 0.25 * (
    bagged_errors[0] - bagged_errors[-1]
)
reseeded = [
    RandomForestRegressor(100, max_features=share, random_state=2)
    for share in forests
]
other_whole = [validate(forest) for forest in reseeded]
other_single = [typical_tree(forest) for forest in reseeded]
for each, joint in np.array(
    [(single, whole), (other_single, other_whole)]
):
    assert all(np.diff(each) > 0) and all(np.diff(each - joint) > 0)
    assert joint.argmin() == 1
    assert abs(joint[1] - scores["Plain linear"]) < 1
says("22", scores["Random forest"])

# %% [markdown] tags=["slide"]
# ## Gradient boosting
#
# A forest grows large trees separately, to lower their variance. **Boosting** starts from the other
# end, with small trees, and lowers their bias. It grows them one after another, and each corrects the
# errors that remain.
#
# 1. Forecast the mean for every row.
# 2. Fit a small tree to the residuals.
# 3. Add a fraction of that tree's forecast to the forecast so far. The fraction is the **learning
#    rate**, also called the shrinkage.
# 4. Go back to step 2.

# %% [markdown] tags=["slide"]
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

# %% [markdown]
# For the first booking, the new forecast is 110 + 0.5 × (−40) = 90. We add only part of each
# correction, because every tree follows some noise as well as the pattern.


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
    """The actual rates are 60, 80, 140 and 160, and the forecasts so far are 90, 90, 130 and 130.
    Carry out the second round, in which the best split is again in the middle, and add half of its
    correction. Give the four new
    forecasts, as a list."""
    actual = np.array([60, 80, 140, 160])
    so_far = np.array([90, 90, 130, 130])
    residual = actual - so_far
    step = np.repeat([residual[:2].mean(), residual[2:].mean()], 2)
    return list(so_far + 0.5 * step)


# %% [markdown] tags=["slide"]
# The same steps make a short loop. We run 50 rounds on `past` with a learning rate of 0.3, and use
# only `season_rate` so that we can draw the result.

# %%
season, paid = past[["season_rate"]], past["rate"]
so_far = np.full(len(past), paid.mean())  # step 1
stages = []
for _ in range(50):
    stump = DecisionTreeRegressor(max_depth=1)
    stump.fit(season, paid - so_far)  # step 2
    so_far = so_far + 0.3 * stump.predict(season)  # step 3
    stages.append(so_far)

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
# The larger a booking's residual, the faster its squared error falls as we move its forecast. That
# rate of fall is called the gradient, and it gives **gradient boosting** its name: fitting the
# residuals moves the forecasts downhill.
#
# scikit-learn's version agrees with our loop.

# %%
stumps = GradientBoostingRegressor(
    n_estimators=50, learning_rate=0.3, max_depth=1
).fit(season, paid)
print("They agree:", np.allclose(so_far, stumps.predict(season)))

# %% [markdown] tags=["slide"]
# ### How deep should the trees be?
#
# Suppose that a room has these four rates, in euros.
#
# | | Booked direct | Through an agent | The agent's discount |
# |---|---|---|---|
# | Winter | 80 | 50 | 30 |
# | Summer | 200 | 120 | 80 |
#
# The discount depends on the season, which is an interaction. A stump on the channel takes the same
# amount off in both rows, and a stump on the season adds the same amount in both columns. So no sum
# of stumps can give both discounts. A tree of depth 2 can, because it asks about the season and then
# about the channel.

# %% [markdown] tags=["slide"]
# We now boost 100 trees on all eight predictors, and try three depths.

# %%
by_depth = pd.Series(dtype=float)
for depth in [1, 2, 4]:
    model = GradientBoostingRegressor(
        n_estimators=100,
        learning_rate=0.3,
        max_depth=depth,
        random_state=1,
    )
    by_depth[f"depth {depth}"] = validate(model)
scores["Boosting"] = by_depth.min()
by_depth.round(1)

# %% [markdown]
# With 100 trees each, depth 2 does best, with a validation RMSE of 19.5 euros. Stumps would need
# many more trees, and even then they would miss the interactions.

# %% [markdown] tags=["slide"]
# ### How many trees?
#
# In bagging, more trees did no harm.

# %% tags=["exercise"]
boosting_guess = question(
    "Now make a guess. We boost with a learning rate of 1, and keep adding "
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

# %% [markdown] tags=["slide"]
# **Try it.** Here we boost stumps on simulated points. Add trees one at a time, and then test your
# guess with a learning rate of 1 and 300 trees.

# %% alt="A boosted model through simulated points, its residuals with the next stump and the part of it that is added, and the training and held-out errors so far."
labkit.explore.boosting()

# %% [markdown]
# The middle panel fits the next stump to the residuals. On the right, the held-out error starts lower
# only by chance, so watch where each line goes.

# %% [markdown] tags=["slide"]
# Now we run the same experiment on the hotel's bookings, with trees of depth 2.

# %% tags=["folded"] alt="Training and validation RMSE against the number of trees, for learning rates of 1 and 0.3. The training error keeps falling. With a rate of 1, the validation error falls quickly and later climbs steeply. With 0.3 it falls more slowly, reaches a lower point at about 100 trees, and rises only slightly."
grown = np.arange(1, 301)
curves = {}

fig, axes = plt.subplots(1, 2, figsize=(9.5, 3.9), sharey=True)
for step, line in [(1, "--C2"), (0.3, "-C1")]:
    model = GradientBoostingRegressor(
        n_estimators=300,
        learning_rate=step,
        max_depth=2,
        random_state=1,
    )
    validate(model)
    staged = np.array(list(model.staged_predict(coded)))
    misses = staged - spring["rate"].to_numpy()
    curves[step] = np.sqrt(
        [model.train_score_, (misses**2).mean(axis=1)]
    )
    for ax, curve in zip(axes, curves[step], strict=True):
        ax.plot(grown, curve, line, label=f"learning rate {step}")
        ax.set(xscale="log", xlabel="Number of trees (log scale)")
        ax.set_xticks([1, 10, 100, 300], ["1", "10", "100", "300"])
ax.annotate(
    "our model: 100 trees",
    (100, curves[0.3][1, 99]),
    (70, 14),
    ha="center",
    arrowprops={"arrowstyle": "->", "shrinkB": 4},
)
axes[0].set(
    ylabel="RMSE (euros)",
    ylim=(10, 40),
    title="The training error keeps falling",
)
axes[1].set(title="The validation error falls, then rises")
axes[0].legend()
plt.show()

# %% [markdown]
# With a learning rate of 1, the validation error climbs again, because the later trees are fitted
# to residuals that are mostly noise. So boosting can overfit, and the training error gives no
# warning. The lower learning rate needs more trees to bring the error down, but it gets lower and
# overfits more slowly. At that rate 100 trees are about right, so we keep our model. Deeper trees
# start to follow noise sooner, so the best number also depends on the depth.

# %% tags=["claims"]
supposes("60", "140", "160", "90", "130", "120")
says("19.5", scores["Boosting"])
assert np.allclose(so_far, stumps.predict(season))
assert by_depth.idxmin() == "depth 2"
deep = GradientBoostingRegressor(
    n_estimators=100, learning_rate=0.3, max_depth=4, random_state=1
)
validate(deep)
deep_errors = [
    rmse(spring["rate"], row) for row in deep.staged_predict(coded)
]
assert np.argmin(deep_errors) < curves[0.3][1].argmin() / 2
assert min(deep_errors) > scores["Boosting"]
hasty, slow = curves[1][1], curves[0.3][1]
assert hasty[-1] > hasty.min() + 3 and hasty[9] < slow[9]
assert slow.min() < hasty.min() and slow[99] < slow.min() + 0.2
assert 0.5 < slow[-1] - slow.min() < 1.5
assert all(np.diff(curves[1][0]) < 1e-9)
simulated = labkit.explore.boosting().runs[1].held_out_rmse
assert simulated[-1] > 1.1 * simulated.min()

# %% [markdown] tags=["slide"]
# ## A fair contest
#
# Boosting leads so far, but trees can learn curves and interactions, so a fair linear rival must have
# both. The square of a column gives a curve, and the product of two gives an interaction. For example,
# `season_rate` times the dummy for agents lets their discount grow with the season.

# %% [markdown] tags=["slide"]
# `PolynomialFeatures(2)` adds every square and product. From two columns $a$ and $b$, it makes six:
#
# $$1, \quad a, \quad b, \quad a^2, \quad a \times b, \quad b^2$$
#
# From our 18 it makes 190, which could easily overfit. As in lesson 11, we standardise the predictors
# and hold the coefficients back with a ridge penalty.


# %%
def with_products(penalty):
    """A ridge regression on the columns, their products and squares."""
    return make_pipeline(
        StandardScaler(), PolynomialFeatures(2), Ridge(penalty)
    )


# %%
by_penalty = pd.Series(dtype=float)
for penalty in [1, 10, 100]:
    by_penalty[f"penalty {penalty}"] = validate(with_products(penalty))
scores["Linear with interactions"] = by_penalty.min()
by_penalty.round(2)

# %% [markdown]
# A penalty of 10 is narrowly best.

# %% tags=["slide", "folded"] alt="Bars of validation RMSE for six models. Boosting is lowest, closely followed by the linear model with interactions. Then come the forest, the plain linear model, the pruned tree and the baseline."
ranking = scores.sort_values()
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
    xlim=(0, 38),
    title="Boosting leads, but a well-made regression is close",
)
ax.invert_yaxis()
ax.grid(False)
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# With both squares and products, the regression overtakes the forest and comes close to boosting.
# Boosting beat the plain regression by nearly 3 euros, but it beats this fairer rival by little
# more than 1.


# %% tags=["exercise", "home"]
@exercise(
    decimals=1,
    hints=[
        "In a formula, `a * (b + c)` gives `a`, `b` and `c`, and the products of `a` with each of the "
        "other two. A formula makes its own dummy variables.",
        "Fit to `past` and score on `spring`, as we did for the baseline.",
    ],
    why="That is about level with the forest. So the products with the season recover part of "
    "boosting's lead, in a model whose coefficients we can still read.",
)
def season_rival(past, spring):
    """Use `smf.ols` to build a rival that is easier to explain, with the
    eight predictors and only the interactions of `season_rate` with each of the other seven. What is
    its validation RMSE, in euros?"""
    others = "lead_days + nights + adults + children + meals + room + channel"
    rival = smf.ols(f"rate ~ season_rate * ({others})", past).fit()
    return rmse(spring["rate"], rival.predict(spring))


# %% [markdown] tags=["slide"]
# The two leaders are close, and one split can mislead. **Time-series cross-validation** gives us
# several scores, while keeping the time order.

# %% tags=["folded"] alt="Four rounds on a line of twelve months. The first learns from July to February and scores March. Each later round learns from one more month and scores the next, ending with June."
fig, ax = plt.subplots(figsize=(9, 2.6))
rounds = np.arange(1, 5)
learning = ax.barh(rounds, rounds + 7, 0.7, left=-0.5, color="C0")
scored_bars = ax.barh(rounds, 1, 0.7, left=rounds + 6.5, color="C1")
for bars, word in [(learning, "learn"), (scored_bars, "score")]:
    ax.bar_label(bars, [word] * 4, label_type="center", color="white")
months = pd.date_range("2016-07", periods=12, freq="MS")
ax.set_xticks(range(12), months.strftime("%b"))
ax.set(
    xlabel="Month of arrival, July 2016 to June 2017",
    ylabel="Round",
    yticks=rounds,
    xlim=(-0.5, 11.5),
    title="Each round learns only from earlier months",
)
ax.invert_yaxis()
ax.grid(False)
plt.show()

# %% [markdown]
# Each round scores one spring month, after learning from all the months before it.

# %% tags=["given", "skip"]
month = train["date"].dt.strftime("%Y-%m")  # text such as "2017-03"
held_months = ["2017-03", "2017-04", "2017-05", "2017-06"]

# %%
finalists = {
    "Boosting": GradientBoostingRegressor(
        n_estimators=100, learning_rate=0.3, max_depth=2, random_state=1
    ),
    "Linear with interactions": with_products(10),
}

monthly = pd.DataFrame()
for held in held_months:
    earlier, now = train[month < held], train[month == held]
    for name, model in finalists.items():
        fitted = with_dummies(model)
        fitted.fit(earlier[predictors], earlier["rate"])
        forecast = fitted.predict(now[predictors])
        monthly.loc[name, held] = rmse(now["rate"], forecast)
monthly.round(1)

# %% [markdown]
# Boosting has the lower RMSE in three of the four months, so we choose it. But its lead is small, and
# these same months chose our settings, so only the test set can give a fresh score.

# %% tags=["claims"]
assert list(scores.sort_values().index[:4]) == [
    "Boosting",
    "Linear with interactions",
    "Random forest",
    "Plain linear",
]
assert scores["Linear with interactions"] < other_whole[1]
assert by_penalty.idxmin() == "penalty 10"
assert 2.6 < scores["Plain linear"] - scores["Boosting"] < 3
assert 1 < scores["Linear with interactions"] - scores["Boosting"] < 1.4
for penalty in [1, 10, 100]:
    no_squares = with_products(penalty).set_params(
        polynomialfeatures__interaction_only=True
    )
    assert validate(no_squares) > by_penalty.min() + 0.5
says("190", finalists["Linear with interactions"][1].n_output_features_)
assert (monthly.iloc[0] < monthly.iloc[1]).sum() == 3
assert 0 < monthly.iloc[1].mean() - monthly.iloc[0].mean() < 1
smaller = smf.ols(
    f"rate ~ season_rate * ({' + '.join(predictors[1:])})", past
).fit()
by_smaller = rmse(spring["rate"], smaller.predict(spring))
assert abs(by_smaller - scores["Random forest"]) < 0.5

# %% [markdown]
# **This is a good place for a break.** You have met two ways to combine trees. A forest averages
# large trees, and boosting adds up small ones. Boosting has won our contest, narrowly, so next we
# look inside it and then give it a final test.

# %% [markdown] tags=["slide"]
# ## Which predictors matter?
#
# The manager will want to know what boosting relies on. Nobody can read 100
# trees, so we experiment. We shuffle one column of some held-out rows, which
# breaks its link with the outcome, and we forecast again without refitting. The rise in the error is
# that predictor's **permutation importance**.

# %% [markdown] tags=["slide"]
# We fit our chosen settings to `past`, and shuffle the rooms in `spring`. In the code, `.assign`
# copies a table with one column replaced.

# %%
booster = with_dummies(
    GradientBoostingRegressor(
        n_estimators=100, learning_rate=0.3, max_depth=2, random_state=1
    )
).fit(past[predictors], past["rate"])

X_spring, y_spring = spring[predictors], spring["rate"]
mixed = np.random.RandomState(1).permutation(X_spring["room"])
before = rmse(y_spring, booster.predict(X_spring))
after = rmse(y_spring, booster.predict(X_spring.assign(room=mixed)))
print(f"RMSE {before:.1f}, and {after:.1f} with the rooms shuffled")

# %% [markdown]
# The RMSE rises by about 9 euros, which is the importance of `room`. The function
# `permutation_importance` averages five such shuffles for every column. We name the score as in
# lesson 11.

# %% tags=["given", "skip"]
by_rmse = "neg_root_mean_squared_error"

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
# The bar for `room` is close to our result by hand. The season matters most, and `nights` and
# `children` hardly at all.

# %% [markdown] tags=["slide"]
# An importance is easy to misread, in two ways.
#
# - **It depends on the rows.** A forest can use even a useless column to memorise its training rows.
#   On those rows, the column would look important.
# - **Similar predictors share it.** If we had both the type and the size of each room, some splits
#   would use one and some the other. Shuffling either spoils only its own splits. So a short bar
#   does not prove that a predictor is useless.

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
says("9", after - before)
assert abs(importance["room"] - (after - before)) < 1.2
assert list(importance.nlargest(2).index) == ["season_rate", "room"]
assert importance[["nights", "children"]].max() < 1

# %% [markdown] tags=["slide"]
# ## How does a predictor act?
#
# The bars do not say whether booking far ahead goes with a higher or a lower rate. To find out, we
# forecast three bookings as if they were made on the day of arrival, and then 200 days ahead. Their
# other columns stay as they are.

# %%
three = past[predictors].head(3)
what_if = pd.DataFrame(index=["first", "second", "third"])
for days in [0, 200]:
    changed = three.assign(lead_days=days)
    what_if[f"{days} days ahead"] = booster.predict(changed)
what_if.loc["average"] = what_if.mean()
what_if.round(0)

# %% [markdown]
# Each forecast is lower at 200 days, and their average falls from 172 euros to 124.

# %% [markdown] tags=["slide"]
# If we take this average over all the rows, we get the **partial dependence** of the forecast on
# `lead_days` at that value. scikit-learn works it out for a grid of values, and draws the curve.

# %% alt="Partial dependence of the rate on the days booked ahead. It is about 100 euros for bookings made at short notice, and falls in uneven steps to about 80 at 200 days."
rows = past[predictors].astype({"lead_days": float})  # it needs floats
PartialDependenceDisplay.from_estimator(
    booster, rows, ["lead_days"], grid_resolution=30
)
plt.xlabel("Days booked ahead (the marks cut the rows into tenths)")
plt.ylabel("Average forecast (euros)")
plt.title("The model forecasts less for bookings made far ahead")
plt.show()

# %% [markdown]
# The average forecast falls from about 100 euros to about 80. Both the level and the fall are
# smaller than for our three summer bookings, because the rows now include the winter. An average
# hides such differences between bookings. The line is jagged because each split adds a jump of its
# own. Few bookings lie on the right, so trust only the general fall.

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

# %% [markdown] tags=["slide", "home"]
# Now draw such a curve yourself, for a smaller model.

# %% tags=["given"]
small_booster = with_dummies(
    GradientBoostingRegressor(
        n_estimators=30, learning_rate=0.3, max_depth=2, random_state=1
    )
).fit(past[predictors], past["rate"])
season_grid = np.arange(40, 241, 10)


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "Loop over `season_grid`, and collect one average forecast for each value in a list.",
        "`sns.lineplot(x=..., y=...)` draws the line and returns its axes.",
    ],
    why="The curve is flat beyond the highest season rate in the training rows, because no tree has "
    "a split out there. Like the single tree of lesson 07, an ensemble cannot continue a trend, "
    "so it would fall short if the season rate itself rose above 167.",
)
def season_curve(small_booster, past, predictors, season_grid):
    """Work out the partial dependence of `small_booster` on `season_rate`, over the rows of `past`,
    at each value in `season_grid`. Draw it as a line, label both axes, and give the plot's axes. No
    booking has a season rate above 167, so guess first what the right-hand end will look like."""
    table = past[predictors]
    heights = [
        small_booster.predict(table.assign(season_rate=value)).mean()
        for value in season_grid
    ]
    ax = sns.lineplot(x=season_grid, y=heights)
    ax.set(xlabel="Season rate (euros)", ylabel="Forecast (euros)")
    return ax


# %% tags=["claims"]
says("172", what_if.iloc[-1, 0])
says("124", what_if.iloc[-1, 1])
assert (what_if.iloc[:, 1] < what_if.iloc[:, 0]).all()
assert (past["date"].head(3).dt.month == 7).all()
for text, days in [("100", 0), ("80", 200), ("80", 300)]:
    height = booster.predict(rows.assign(lead_days=days)).mean()
    says(text, height, nearest=5)
says("167", bookings["season_rate"].max())

# %% [markdown] tags=["slide"]
# ## The decision
#
# Having chosen, we may open the test set. We refit boosting and its rivals to the whole training
# year, and forecast July and August.

# %%
baseline = smf.ols("rate ~ season_rate", train).fit()
guides = {"Baseline": baseline.predict(test)}
finalists["Random forest"] = RandomForestRegressor(
    n_estimators=100, max_features=0.33, random_state=1
)
for name, model in finalists.items():
    fitted = with_dummies(model).fit(train[predictors], train["rate"])
    guides[name] = fitted.predict(test[predictors])

# %%
report = pd.DataFrame()
for name, guide in guides.items():
    report.loc[name, "RMSE"] = rmse(test["rate"], guide)
    report.loc[name, "mean residual"] = (test["rate"] - guide).mean()
report.sort_values("RMSE").round(1)

# %% [markdown]
# Boosting and the regression are practically level at 36 euros, and the forest is behind at 40.
#
# Boosting's RMSE has nearly doubled from the spring's 19.5. But the mean rate has also risen, from
# 88 euros to 187, so in both seasons the error is about a fifth of the price.
#
# The mean residuals ought to be near zero, but they are all positive.

# %% tags=["slide", "folded"] alt="Mean nightly rate in each week of July and August 2017. The forecasts of boosting have the right shape, but lie below the actual rates throughout."
weekly = (
    test.assign(**guides)
    .groupby((test["date"] - test["date"].min()).dt.days // 7 + 1)[
        ["rate", *guides]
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
# Boosting follows the shape of the summer, but it is about 16 euros too low. The mean rate in July
# and August rose from 174 euros in 2016 to 187 in 2017, and none of our predictors says which year it
# is. Such a change after the training rows is called **drift**.

# %% [markdown] tags=["slide"]
# By the end of July, the manager would know July's mean residual, and could add it to August's guides.

# %%
gaps = test["rate"] - guides["Boosting"]
in_july = test["date"] < "2017-08-01"
for added in [0, gaps[in_july].mean()]:
    corrected = guides["Boosting"][~in_july] + added
    error = rmse(test["rate"][~in_july], corrected)
    print(f"Adding {added:4.1f} euros: August's RMSE is {error:.1f}")

# %% [markdown]
# The correction helps a little. But we thought of it after seeing the test set, and it may be too
# large for a cheaper month.

# %% [markdown] tags=["slide"]
# **The hotel should use boosting, and expect a typical summer error of about 36 euros, before any
# correction.** The ridge regression with squares and products would do about as well. Our own
# forest did worse than both, so the firm should prove its claim on later months. The manager should
# check the model's mean residual every month, and keep a correction only if it goes on helping.

# %% tags=["claims"]
supposes("2016")
says("36", report.loc["Boosting", "RMSE"])
says("36", report.loc["Linear with interactions", "RMSE"])
says("40", report.loc["Random forest", "RMSE"])
says("16", report.loc["Boosting", "mean residual"])
says("174", train["rate"][month < "2016-09"].mean())
says("187", test["rate"].mean())
says("88", y_spring.mean())
assert 1.8 < report.loc["Boosting", "RMSE"] / scores["Boosting"] < 2
assert 0.18 < 36 / 187 < scores["Boosting"] / y_spring.mean() < 0.23
assert (weekly["rate"] > weekly["Boosting"]).all()
assert (report["mean residual"] > 0).all()
assert 2 < np.sqrt(np.mean(gaps[~in_july] ** 2)) - error < 4

# %% [markdown] tags=["slide", "home"]
# ## On your own

# %% tags=["exercise"]
manager_memo = written(
    "The manager writes with three questions. Should she buy the firm's forest? Should she question "
    "an August stay that sold for 30 euros below its corrected guide? And can she use the same model "
    "next summer without looking at it again? Answer her in four or five sentences, with no "
    "statistical terms.",
    hints=[
        "Take the size of the error from the summer, and give it beside a typical summer rate."
    ],
    model_answer="Do not buy the forest yet: ours did worse than two other methods on months that it "
    "had not seen, so ask the firm to pass the same test. In summer a guide rate is typically out by "
    "about 36 euros on a room that costs 187, so a gap of 30 is ordinary, and I would question only "
    "much larger ones. The model knows only the prices that it was shown, and this summer it ran about "
    "16 euros low because prices had risen. Give it the newest stays before next summer, and compare "
    "its guides with the actual rates every month.",
)


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "Start from the loop that made `monthly`. You need only one model, and `earlier` changes.",
        "Loop over `zip(starts, held_months)`, where `starts` lists the first month to learn from. "
        "Keep the rows where `(month >= start) & (month < held)`.",
    ],
    why="That is worse than the 21.8 from all the earlier months, so the older bookings are worth "
    "keeping. Three months give fewer rows, and a narrower range of seasons.",
)
def recent_rmse(with_dummies, train, predictors, month, held_months):
    """The manager suspects that old bookings only mislead a model. In our time-series
    cross-validation, the plain regression's four monthly RMSEs would have a mean of 21.8 euros. What
    is that mean if it learns from only the three months before each held-out month? For March, these
    are `"2016-12"` to `"2017-02"`."""
    starts = ["2016-12", "2017-01", "2017-02", "2017-03"]
    recent_errors = []
    for start, held in zip(starts, held_months, strict=True):
        recent = train[(month >= start) & (month < held)]
        scored = train[month == held]
        linear = with_dummies(LinearRegression())
        linear.fit(recent[predictors], recent["rate"])
        predicted = linear.predict(scored[predictors])
        recent_errors.append(rmse(scored["rate"], predicted))
    return np.mean(recent_errors)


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
# ### Your own model for concrete
#
# We return to the concrete of lesson 07, and forecast its `strength`, in megapascals (MPa), from
# seven ingredients and its age. Nearly identical recipes form a family. A quarter of the families are
# held back to score your model, and the folded function loads the others.


# %% tags=["given", "folded"]
def training_families():
    """The training rows of the concrete tests, and the family of each."""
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


# %% [markdown] tags=["slide"]
# As in lesson 07, `family % 5` gives each family one fold, so that a model is never scored on near
# copies of its training rows. We try the folds on a plain regression.

# %% tags=["given"]
concrete_train, family = training_families()
mix_columns = list(concrete_train.columns.drop("strength"))
family_folds = []
for k in range(5):
    learn = np.flatnonzero(family % 5 != k)  # the rows' positions
    score = np.flatnonzero(family % 5 == k)
    family_folds.append((learn, score))

# %%
fold_scores = cross_val_score(
    LinearRegression(),
    concrete_train[mix_columns],
    concrete_train["strength"],
    cv=family_folds,
    scoring=by_rmse,
)
print(f"Cross-validated RMSE {-fold_scores.mean():.1f} MPa")


# %% tags=["exercise"]
@exercise(
    tried_on=held_back_concrete(),
    outcome="strength",
    bands=[beats_baseline(credit=0.5), near_ours(0.1, credit=1)],
    hints=[
        "Start with a forest and with boosting at their default settings, and compare their "
        "cross-validated RMSEs.",
        "Tune the depth, the learning rate and the number of trees together. Try a few hundred trees "
        "at a low learning rate.",
    ],
    why="Ours boosts 300 trees of depth 3. On these data, boosting clearly improves on a forest.",
)
def strength_ensemble(concrete_train, mix_columns):
    """Build any model that you like to forecast `strength` from `mix_columns`, choosing its settings
    with `family_folds`. Fit it to `concrete_train`, and give the fitted model. For a quicker search,
    try `HistGradientBoostingRegressor`, a faster version of boosting that calls its number of trees
    `max_iter`. A good model has a cross-validated RMSE of about 7, and ours does better
    than that on the unseen families."""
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
    GradientBoostingRegressor(
        n_estimators=500, max_depth=4, random_state=1
    ),
):
    assert unseen_rmse(route) < top_band
says("273", 1030 - len(concrete_train))
our_rmse = -cross_val_score(
    HistGradientBoostingRegressor(max_depth=3, max_iter=300),
    concrete_train[mix_columns],
    concrete_train["strength"],
    cv=family_folds,
    scoring=by_rmse,
).mean()
says("7", our_rmse)
assert top_band < our_rmse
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
says("14", leaky[1])
assert honest[1] < 5 and honest[2] < 1

all_months = [
    rmse(
        train["rate"][month == held],
        with_dummies(LinearRegression())
        .fit(
            train[predictors][month < held], train["rate"][month < held]
        )
        .predict(train[predictors][month == held]),
    )
    for held in held_months
]
says("21.8", np.mean(all_months))
supposes("13")

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - To forecast later rows, validate on later rows, and keep watching for drift.
# - Pruning cuts a large tree back, by charging a penalty for each leaf.
# - Bagging and forests average large trees, which lowers variance. More trees do no harm.
# - Boosting adds up small trees, which lowers bias. Too many trees can overfit.
# - Give the linear rival curves and interactions before you declare a winner.
# - Importance and partial dependence describe a model, and not causes.

# %% [markdown]
# Like one tree, these ensembles cannot continue a trend beyond their training rows. In
# [lesson 13](13_rare_events.ipynb) they will predict classes, with `Classifier` in place of `Regressor`.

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

# %% tags=["skip"]
lab.progress()
