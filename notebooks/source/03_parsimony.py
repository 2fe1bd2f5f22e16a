# %% [markdown] tags=["slide"]
# # 03 Parsimony
#
# The convenience chain forecasts each store's revenue from four of last year's sales shares. A data
# vendor offers it 60 "local market indicators" for 20,000 dollars a year, and demonstrates that R²
# goes up when they are added to the model.
#
# **Should the finance manager buy the indicators, and which predictors belong in the model?**

# %% [markdown] tags=["slide"]
# **Parsimony** means using no more predictors than the job needs. By the end of this lesson you
# will be able to
#
# - compare models with adjusted R², AIC, BIC and an F test;
# - select predictors, and test the result fairly;
# - let one predictor's slope depend on another;
# - spot duplicate predictors, let a line bend, and test it on later dates.

# %% [markdown]
# The lesson takes two sittings. The first answers the manager, and the second covers the last two
# aims.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from sklearn.model_selection import train_test_split
from statsmodels.stats import outliers_influence

import labkit

labkit.use_style()
lab = labkit.Lab("03_parsimony")

# %% tags=["key"]
from labkit.exercises import (
    exercise,
    question,
    retired,
    right,
    written,
    wrong,
)

bic_gap = retired()
bike_survivors = retired()
curve_fit = retired()
bic_changes = retired()
bike_rmse = retired()
quarter_f = retired()

# %% [markdown] tags=["slide"]
# ## The vendor's demonstration
#
# We use the simulated stores again, and we simulate the vendor too. All 60 of our indicators are
# random numbers that have nothing to do with revenue. The manager does not know this, but because
# we do, we can see which ways of judging a model give the right answer.

# %% tags=["given"]
stores = labkit.data.stores()
shares = [
    "fuel_share",
    "juice_share",
    "cold_drink_share",
    "lottery_share",
]
indicators = [f"v{number}" for number in range(1, 61)]

noise = np.random.RandomState(2).normal(size=(len(stores), 60))
stores = stores.join(pd.DataFrame(noise.round(2), columns=indicators))
stores[["total_revenue", "fuel_share", "v1", "v2", "v60"]].head(3)

# %% [markdown]
# Each row is one store in one quarter, simulated independently of the other rows. The indicators
# are the columns `v1` to `v60`.

# %% tags=["exercise"]
noise_and_r2 = question(
    "Predict before you run on. We add the random columns to the model one at a time. Can any of "
    "them *lower* R², on the rows used for fitting?",
    wrong(
        "Yes: most will, because noise confuses the fit.",
        "Least squares could give the new column a slope of zero. Would it ever choose a worse fit?",
    ),
    wrong(
        "Yes: any column whose slope comes out negative.",
        "A negative slope removes error just as well as a positive one.",
    ),
    right(
        "No: the old fit is always still available.",
        "A slope of zero would keep the old fit, so the best slope can only match it or beat it.",
    ),
    wrong(
        "No: each gets a slope of exactly zero.",
        "Their *true* slopes are zero, but in one sample each matches the residuals a little.",
    ),
)

# %% [markdown] tags=["slide"]
# Each piece of a formula between the plus signs is called a **term**. This function joins a list of
# terms into a formula and fits it, so that we can repeat the vendor's demonstration.


# %% tags=["given"]
def fit_revenue(terms, rows):
    formula = "total_revenue ~ " + " + ".join(terms)
    return smf.ols(formula, data=rows).fit()


shares_fit = fit_revenue(shares, stores)
vendor_fit = fit_revenue(shares + indicators, stores)
print(f"R² with the four shares: {shares_fit.rsquared:.3f}")
print(f"R² with the indicators too: {vendor_fit.rsquared:.3f}")

# %% [markdown]
# The vendor has told the truth: R² rises from 0.43 to 0.49. The figure shows how it gets there.

# %% tags=["folded"] alt="R squared climbs from 0.43 to 0.49 as 60 random columns are added to the four shares, and never drops."
design = sm.add_constant(stores[shares + indicators]).to_numpy()
revenue = stores["total_revenue"].to_numpy()
climb = [
    sm.OLS(revenue, design[:, : 5 + added]).fit().rsquared
    for added in range(61)
]

fig, ax = plt.subplots()
ax.plot(
    climb,
    "o-",
    markersize=3,
    label="the four shares and random columns",
)
ax.axhline(
    shares_fit.rsquared,
    color="C7",
    linestyle="--",
    label="the four shares alone",
)
ax.set(
    xlabel="Random columns added",
    ylabel="R² on the rows used for fitting",
)
ax.set_title("R² never falls, even when the new columns are pure noise")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# Some steps are almost flat, but none goes down. Least squares can always keep the old fit by
# giving the new column a slope of zero. By chance, each random column matches the residuals a
# little, so the fit improves. A rise in R² therefore does not show that a predictor is useful.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("20,000")
says("0.43", shares_fit.rsquared)
says("0.49", vendor_fit.rsquared)
assert (np.diff(climb) >= 0).all()

# %% [markdown] tags=["slide"]
# ## What chance alone removes
#
# A predictor is useful only if it removes more error than a random column would, so we need to know
# how much that is. We measure error by the **SSE**, the sum of squared residuals. The four shares
# leave an SSE of 9,959 million, and the figure shows how much each random column then removed.

# %% tags=["folded"] alt="A bar for each of the 60 random columns shows how much it lowers the SSE. Most bars are short and a few are tall. A line marks their average, about 18 million."
drops = np.diff(climb) * shares_fit.centered_tss / 1e6

fig, ax = plt.subplots(figsize=(7.5, 3.4))
ax.bar(range(1, 61), drops, color="C0")
ax.axhline(
    drops.mean(),
    color="C6",
    linestyle="--",
    label=f"average: {drops.mean():.0f} million",
)
ax.set(
    xlabel="Random column, in the order added",
    ylabel="Fall in SSE (million squared dollars)",
)
ax.set_title("Even a useless column removes some error")
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# Some columns were luckier than others, but on average each removed about 18 million.

# %% [markdown] tags=["slide"]
# We could have predicted that average. A line has two coefficients and can pass exactly through two
# points. In the same way, a model with 564 coefficients could fit our 564 rows exactly. Ours has 5,
# so 559 more random columns would remove the whole SSE. On average each does an equal part of that
# work, and 9,959 million / 559 is about 18 million.

# %% [markdown] tags=["slide"]
# This 559, the rows minus the coefficients, is called the **residual degrees of freedom**. With $n$
# rows, $k$ slopes and an intercept,
#
# $$\text{error that a useless slope removes, on average} = \frac{\text{SSE}}{n - k - 1}$$

# %% [markdown] tags=["slide"]
# ## Scores with a penalty
#
# **Adjusted R²** takes back the gain that chance would give. Suppose that we have 21 rows. The
# baseline has one coefficient, its mean, so it has 20 residual degrees of freedom. Four useless
# slopes would remove about $4/20$ of its error, and leave $16/20$.
#
# A model with four slopes and an R² of 0.68 leaves 0.32 of the baseline's error. To undo the help
# from chance, we multiply that by $20/16$, which gives 0.40. So its adjusted R² is 0.60.

# %% [markdown] tags=["slide"]
# In general,
#
# $$R^2_{\text{adj}} = 1 - (1 - R^2)\,\frac{n - 1}{n - k - 1}$$
#
# Each extra slope makes the fraction larger. This **penalty** means that adjusted R² falls when a
# new term removes less error than chance would.


# %% tags=["exercise"]
@exercise(
    tried_on=[(0.62, 20, 6), (0.35, 14, 3)],
    hints=[
        "Follow the formula, with brackets around `1 - r2`, `n - 1` and `n - k - 1`."
    ],
    why="statsmodels keeps this score in `.rsquared_adj`. The penalty is heaviest when rows are few.",
)
def adjusted_r2(r2, n, k):
    """Write a function that returns adjusted R² from R² (a fraction), `n` rows and `k` slopes."""
    return 1 - (1 - r2) * (n - 1) / (n - k - 1)


# %% [markdown] tags=["slide"]
# Adjusted R² treats a useless term as harmless, but it is not. Its slope is an accident of the
# training rows, so it adds about as much error on new rows as it removed on the old ones. The
# **Akaike information criterion**, **AIC**, aims to rank models by their error on new rows, so it
# charges for both effects. **Lower is better.**
#
# $$\text{AIC} = n \ln(\text{MSE}) + 2\,(k + 1) + \text{constant}$$

# %% [markdown]
# Here MSE is SSE / $n$, and the constant depends only on $n$. A useless term removes about $1/n$ of
# the MSE. That lowers its natural logarithm, $\ln$, by about $1/n$, and so lowers the first part by
# about 1. The penalty is 2 for each coefficient: 1 to undo that fall, and 1 for the harm on new rows.

# %% [markdown] tags=["slide"]
# Some lucky columns beat a penalty of 2, however many rows we have. The **Bayesian information
# criterion**, **BIC**, charges $\ln(n)$ instead, so fewer get through as the rows increase. Suppose
# that we have 100 rows, and a new term lowers the MSE from 50 to 48.5.
#
# | Change in | AIC | BIC |
# |---|---|---|
# | the error part, $100 \ln(48.5/50)$ | −3.0 | −3.0 |
# | the penalty | +2 | $+\ln(100) = +4.6$ |
# | the score | −1.0, slightly better | +1.6, slightly worse |

# %% [markdown]
# AIC keeps this weak term, and BIC drops it. Prefer BIC when you want a short model, and AIC when
# you would rather risk a useless term than lose a real one.

# %% [markdown] tags=["slide"]
# Every fitted model holds the three scores.

# %%
for name, fit in [("Shares", shares_fit), ("Vendor", vendor_fit)]:
    print(f"{name}: adjusted R² {fit.rsquared_adj:.3f}", end=", ")
    print(f"AIC {fit.aic:,.0f}, BIC {fit.bic:,.0f}")

# %% [markdown]
# Adjusted R² has taken back nearly all of the vendor's gain, but it still puts the random columns
# slightly ahead, so it is a weak guard. AIC and BIC both reject them clearly.
#
# One AIC or BIC means nothing by itself. We read only the gap between two models of the **same
# outcome on the same rows**.

# %% tags=["claims"]
supposes("21", "0.68", "0.32", "20", "16", "50", "48.5")
says("0.60", 1 - 0.32 * 20 / 16)
says("0.40", 0.32 * 20 / 16)
says("1", -564 * np.diff(np.log(1 - np.array(climb))).mean())
assert vendor_fit.rsquared_adj > shares_fit.rsquared_adj
says("3.0", 100 * np.log(50 / 48.5))
says("1.0", 100 * np.log(50 / 48.5) - 2)
says("4.6", np.log(100))
says("1.6", np.log(100) - 100 * np.log(50 / 48.5))
says(
    "2,000",
    shares_fit.aic - fit_revenue(shares, stores.iloc[100:]).aic,
    nearest=1000,
)
assert np.isclose(
    564 * (np.log(2 * np.pi * shares_fit.ssr / 564) + 1) + 2 * 5,
    shares_fit.aic,
)
assert abs(vendor_fit.rsquared_adj - shares_fit.rsquared_adj) < 0.002
assert (
    vendor_fit.aic > shares_fit.aic + 50
    and vendor_fit.bic > shares_fit.bic + 50
)
none, most = (
    labkit.explore.noise_predictors(
        data=stores, x=shares, y="total_revenue"
    )
    .set(added=k)
    .numbers
    for k in (0, 60)
)
assert all(
    most[score] > none[score] for score in ["r2", "aic", "test_rmse"]
)
assert abs(most["adjusted_r2"] - none["adjusted_r2"]) < 0.01

# %% [markdown] tags=["slide"]
# ## Dropping a term
#
# Our own model may also be too large. In lesson 02, `lottery_share` had a large p-value, so we fit
# the model without it and compare the two.

# %% tags=["given"]
lean_terms = ["fuel_share", "juice_share", "cold_drink_share"]
lean_fit = fit_revenue(lean_terms, stores)
labkit.compare_models(
    shares_fit, lean_fit, names=["Four shares", "Without lottery"]
)

# %% [markdown]
# Read the last four rows. Without lottery, R² hardly moves and the other three scores improve.
# Dropping one slope can lower AIC by at most its penalty of 2, and here AIC falls by 1.9, so lottery
# was removing almost no error. We take the simpler model.

# %% tags=["claims"]
supposes("1.2", "5,000")
says("1.9", shares_fit.aic - lean_fit.aic)
assert shares_fit.bic - lean_fit.bic > 5
assert 0 < shares_fit.rsquared - lean_fit.rsquared < 0.0005
assert lean_fit.rsquared_adj > shares_fit.rsquared_adj
assert lean_fit.aic < shares_fit.aic and lean_fit.bic < shares_fit.bic
assert np.allclose(
    lean_fit.params, shares_fit.params[lean_fit.params.index], rtol=0.1
)
says("0.74", shares_fit.pvalues["lottery_share"])
says("74%", shares_fit.pvalues["lottery_share"])
says(
    "-12,100",
    shares_fit.conf_int().loc["lottery_share", 0],
    nearest=100,
)
says(
    "8,700", shares_fit.conf_int().loc["lottery_share", 1], nearest=100
)
says("564", len(stores))
aic_cut, bic_cut = np.sqrt(
    lean_fit.df_resid * np.expm1(np.array([2, np.log(564)]) / 564)
)
says("1.4", aic_cut)
says("2.5", bic_cut)
says("32%", 2 * stats.t.sf(1, 560))
says("16%", 2 * stats.t.sf(aic_cut, 560))
says("1%", 2 * stats.t.sf(bic_cut, 560))
says("-2.4", lean_fit.tvalues["cold_drink_share"])
assert 0 < lean_fit.bic - fit_revenue(lean_terms[:2], stores).bic < 1

# %% [markdown] tags=["slide"]
# ## Testing a group of terms
#
# The scores rank models, but they do not say how easily chance could explain a gain. For one slope,
# the t test tells us. For several we need another test: `region`, for example, has four levels, so
# it enters a model as three dummy variables, which we keep or drop together.
#
# A small model is **nested** in a big one if we can get it by deleting terms. The **nested F
# test**, or partial F test, asks whether the big model's extra slopes could all be zero.

# %% [markdown] tags=["slide"]
# The test compares the error that the extra slopes removed with what useless ones would remove.
# Suppose that 3 extra slopes lower an SSE from 260 to 200, and that the big model has 50 residual
# degrees of freedom.
#
# | Step | Calculation |
# |---|---|
# | Error removed per extra slope | (260 − 200) / 3 = 20 |
# | Error that one more, useless slope would remove | 200 / 50 = 4 |
# | Their ratio, called $F$ | 20 / 4 = 5 |
#
# These slopes removed 5 times as much error as useless ones would. Useless slopes give an $F$ of
# about 1 on average.

# %% [markdown] tags=["slide"]
# In general, with $q$ extra slopes,
#
# $$F = \frac{(\text{SSE}_\text{small} - \text{SSE}_\text{big}) / q}{\text{SSE}_\text{big} / (n - k_\text{big} - 1)}$$
#
# Now we take the same steps for region. statsmodels calls the SSE `.ssr`, and the residual degrees
# of freedom `.df_resid`.

# %%
region_fit = fit_revenue(lean_terms + ["region"], stores)
removed = (lean_fit.ssr - region_fit.ssr) / 3
by_chance = region_fit.ssr / region_fit.df_resid
print(f"F = {removed / by_chance:.2f}")

# %% [markdown] tags=["slide"]
# Region removes only a little more than chance would. The big model's `compare_f_test` gives the
# same $F$, with its p-value and the number of extra slopes.

# %%
region_f, region_p, region_q = region_fit.compare_f_test(lean_fit)
print(f"F = {region_f:.2f}, p = {region_p:.2f}")

# %% tags=["folded"] alt="The distribution of F for three useless slopes. The observed value of 1.22 lies in its main part, and 30% of the area is to its right."
f_values = np.linspace(0.001, 5, 300)
chance = stats.f(region_q, region_fit.df_resid)

fig, ax = plt.subplots(figsize=(7.5, 3.6))
ax.plot(
    f_values,
    chance.pdf(f_values),
    color="C0",
    label="F when the three slopes are truly zero",
)
ax.fill_between(
    f_values,
    chance.pdf(f_values),
    where=f_values >= region_f,
    color="C1",
    alpha=0.3,
    label=f"p-value: {region_p:.0%} of the area",
)
ax.axvline(region_f, color="C1", label=f"F for region: {region_f:.2f}")
ax.set(
    xlabel="F statistic",
    ylabel="Probability density",
    xlim=(0, 5),
    ylim=(0, None),
)
ax.set_title("Region does no better than useless dummies often do")
ax.legend(loc="upper right", framealpha=1, fontsize=9)
plt.show()

# %% [markdown]
# The curve shows the values of $F$ that three useless dummies would give, and the shaded area is
# the p-value. If region had no effect, 30% of samples would still give an $F$ at least as large as
# ours. We have no evidence that region helps, so we leave it out.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Which two of our fitted models differ only by the indicators, and use the same rows?",
        "`compare_f_test` returns three numbers: F, the p-value and the number of extra slopes.",
    ],
    why="Together, the indicators remove about as much error as 60 useless columns would.",
)
def vendor_p(shares_fit, vendor_fit):
    """The manager asks whether the 60 indicators, as a group, add anything to the four shares.
    Using the models fitted to all of `stores`, give the p-value that answers this question."""
    return vendor_fit.compare_f_test(shares_fit)[1]


# %% tags=["claims"]
supposes("260")
says("1.22", region_f)
says("18", drops.mean())
says("18", shares_fit.ssr / shares_fit.df_resid / 1e6)
says("9,959", shares_fit.ssr / 1e6)
says("559", shares_fit.df_resid)
says("30%", region_p)
assert np.isclose(removed / by_chance, region_f) and region_q == 3
says("1", vendor_fit.compare_f_test(shares_fit)[0], nearest=0.1)

# %% [markdown] tags=["slide"]
# ## Forecasting new rows
#
# The direct check on the indicators is to forecast rows that the model has not seen, so we split
# the stores as in lesson 02. For a fair test, **the training set must make every choice**. Region
# fails its F test on the training set too, so it stays out. We put lottery back, and judge it again
# below.

# %% tags=["given"]
store_train, store_test = train_test_split(
    stores, test_size=0.25, random_state=1
)
shares_trained = fit_revenue(shares, store_train)
vendor_trained = fit_revenue(shares + indicators, store_train)


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "Forecast `store_test` with each model's `predict`, and find the two RMSEs."
    ],
    why="The gap is positive, so the model with the higher R² makes the worse forecasts.",
)
def vendor_harm(shares_trained, vendor_trained, store_test):
    """What do the indicators do to forecasts of rows that neither model has seen? Give the RMSE of
    `vendor_trained` minus that of `shares_trained` on those rows, in dollars."""
    actual = store_test["total_revenue"]
    vendor_misses = actual - vendor_trained.predict(store_test)
    shares_misses = actual - shares_trained.predict(store_test)
    vendor_rmse = np.sqrt(np.mean(vendor_misses**2))
    shares_rmse = np.sqrt(np.mean(shares_misses**2))
    return vendor_rmse - shares_rmse


# %% [markdown] tags=["slide"]
# One split could be unlucky, so we repeat the experiment 30 times, with new random indicators and
# a new split each time.


# %% tags=["folded"] alt="The change in RMSE from adding the indicators, in 30 repeats. On the training set every change is negative. On the test set nearly every change is positive."
def rmse_by_set(columns, train_rows, test_rows):
    best = np.linalg.lstsq(
        columns[train_rows], revenue[train_rows], rcond=None
    )[0]
    squares = (revenue - columns @ best) ** 2
    return np.sqrt(
        [squares[train_rows].mean(), squares[test_rows].mean()]
    )


changes = []
for seed in range(30):
    fresh = np.random.RandomState(100 + seed).normal(
        size=(len(stores), 60)
    )
    sets = train_test_split(
        np.arange(len(stores)), test_size=0.25, random_state=seed
    )
    wide = np.column_stack([design[:, :5], fresh])
    changes.append(
        rmse_by_set(wide, *sets) - rmse_by_set(design[:, :5], *sets)
    )
changes = np.array(changes)

jitter = np.random.RandomState(0).uniform(-0.2, 0.2, 30)
fig, ax = plt.subplots(figsize=(7.5, 3.2))
ax.scatter(changes[:, 0], 1 + jitter, color="C0", alpha=0.8)
ax.scatter(changes[:, 1], jitter, color="C1", marker="^", alpha=0.8)
ax.axvline(0, color="C7", linestyle="--")
ax.set_yticks([1, 0], ["training set", "test set"])
ax.set(
    xlabel="Change in RMSE when the indicators are added (dollars)",
    ylabel="Rows scored",
    ylim=(-0.5, 1.5),
)
ax.set_title("The indicators lower training error and raise test error")
plt.show()

# %% [markdown]
# Each mark is one repeat, and a mark to the right of the dashed line means that the indicators made
# the error larger. They lower the training RMSE every time, and raise the test RMSE in 29 of the 30
# repeats. This is **overfitting**: the extra coefficients describe accidents of the training rows,
# and on new rows they only add error. The loss is about as large as the gain, as AIC assumed.

# %% tags=["claims"]
region_trained = fit_revenue(shares + ["region"], store_train)
assert region_trained.compare_f_test(shares_trained)[1] > 0.05
assert (changes[:, 0] < 0).all()
assert 0.8 < -changes[:, 1].mean() / changes[:, 0].mean() < 1.2
says("29", (changes[:, 1] > 0).sum())

# %% [markdown] tags=["slide"]
# ## Backward selection
#
# The vendor replies that we need not use all 60 indicators, and could pick out the best. Dropping
# one term changes the p-values of the others, so **backward selection**, a kind of feature
# selection, drops them one at a time.
#
# 1. Fit the model with every candidate predictor.
# 2. If the largest p-value is 0.05 or more, drop that term.
# 3. Fit again, and repeat until every remaining term is significant.

# %% [markdown]
# The function below follows those steps, using `sm.OLS`, which takes columns in place of a formula.
# It needs `sm.add_constant` to add a column of ones for the intercept. We try it first on the four
# shares.


# %% tags=["given"]
def backward(rows, outcome, candidates):
    """Return the numeric columns that survive backward selection."""
    kept = list(candidates)
    while kept:
        fit = sm.OLS(rows[outcome], sm.add_constant(rows[kept])).fit()
        p_values = fit.pvalues[kept]
        if p_values.max() < 0.05:
            break
        kept.remove(p_values.idxmax())
    return kept


backward(store_train, "total_revenue", shares)

# %% [markdown]
# The training set also drops lottery. The three shares that remain are the ones that the simulation
# really uses, so with a short list of sensible candidates the routine has done well.

# %% [markdown] tags=["slide"]
# Now we give it the 60 indicators alone, so that anything it finds must be an accident. Before you
# run the cell, predict how many will survive.

# %%
picked = backward(store_train, "total_revenue", indicators)
picked_fit = fit_revenue(picked, store_train)
print(picked_fit.pvalues[picked].round(3).to_string())

# %% [markdown]
# Five random columns survive, each with a p-value under 0.05.

# %% tags=["exercise"]
significant_noise = question(
    "How can five columns of random numbers all be significant?",
    wrong(
        "By chance, these five really do drive revenue.",
        "They were drawn with no regard to revenue. Would they match it in new rows?",
    ),
    wrong(
        "The columns copy each other, which shrinks p-values.",
        "They were drawn independently, and overlap between columns tends to make p-values larger.",
    ),
    right(
        "The same rows both chose them and tested them.",
        "We kept the luckiest of 60, and the final p-values take no account of that search.",
    ),
    wrong(
        "The training set is too small for a valid t test.",
        "With a million rows, a useless column would still pass 5% of the time.",
    ),
)

# %% [markdown] tags=["slide"]
# A useless column passes a t test 5% of the time, so we expect about 3 of 60 to pass, and getting 5
# is not unusual. Selection keeps exactly those lucky columns, so **the p-values of selected terms
# tend to be too small**. To check them, we estimate the same five slopes from the test set, which
# took no part in the choice.

# %% tags=["folded"] alt="Slopes of the five chosen indicators with intervals. In the training set all are clear of zero. Fitted to the test set, their intervals include zero and four slopes change sign."
retest_fit = fit_revenue(picked, store_test)

fig, ax = plt.subplots()
for result, shift, colour, marker, label in [
    (picked_fit, -0.14, "C0", "o", "training set"),
    (retest_fit, 0.14, "C1", "^", "test set"),
]:
    reach = result.conf_int().loc[picked, 1] - result.params[picked]
    ax.errorbar(
        result.params[picked],
        np.arange(5) + shift,
        xerr=reach,
        fmt=marker,
        color=colour,
        capsize=3,
        label=label,
    )
ax.axvline(0, color="C7", linestyle="--")
ax.set_yticks(range(5), picked)
ax.invert_yaxis()
ax.set(
    xlabel="Slope (dollars per unit of indicator), with 95% interval",
    ylabel="Indicator",
)
ax.set_title("The five selected slopes do not repeat on new rows")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# Every training interval misses zero, because that is how we chose them. The test intervals all
# include zero. They are wider, having fewer rows, but four of the five slopes have also changed
# sign. So after selection, report the error on new rows, and not the survivors' p-values.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    starter="""
    # The colleague's analysis
    offered = shares + indicators
    best_terms = backward(stores, "total_revenue", offered)
    best_fit = fit_revenue(best_terms, store_train)
    guesses = best_fit.predict(store_test)
    gaps = store_test["total_revenue"] - guesses
    print("Selected:", best_terms)
    print(f"Test RMSE: {np.sqrt(np.mean(gaps**2)):,.0f} dollars")
    """,
    hints=[
        "Go through the lines, and ask which rows each one is allowed to see.",
        "Fitting is not the only step that learns from the data.",
    ],
    why="The selection had seen the test rows, so it chose indicators that happened to suit them. "
    "This is called leakage. Done fairly, the selected model is worse than the three shares alone.",
)
def mended_rmse(
    store_train, store_test, shares, indicators, backward, fit_revenue
):
    """The three shares of `lean_terms` have a test RMSE of 4,234 dollars. A colleague runs backward
    selection on the shares and the indicators together, gets a lower RMSE, and concludes that a few
    indicators are worth buying. Find the flaw and fix it, keeping the same candidates and the same
    split. What test RMSE should your colleague have reported, in dollars?"""
    offered = shares + indicators
    fair_terms = backward(store_train, "total_revenue", offered)
    fair_fit = fit_revenue(fair_terms, store_train)
    gaps = store_test["total_revenue"] - fair_fit.predict(store_test)
    return np.sqrt(np.mean(gaps**2))


# %% tags=["claims"]
def store_rmse(terms):
    forecast = fit_revenue(terms, store_train).predict(store_test)
    return np.sqrt(
        np.mean((store_test["total_revenue"] - forecast) ** 2)
    )


assert backward(store_train, "total_revenue", shares) == lean_terms
assert len(picked) == 5 and stats.binom.sf(4, 60, 0.05) > 0.15
assert (retest_fit.pvalues[picked] > 0.05).all()
assert (retest_fit.params * picked_fit.params < 0).sum() == 4
says("5,350", store_rmse(["1"]), nearest=10)
says("4,234", store_rmse(lean_terms))
leaky, fair = (
    backward(part, "total_revenue", shares + indicators)
    for part in (stores, store_train)
)
assert store_rmse(leaky) < store_rmse(lean_terms) < store_rmse(fair)

# %% [markdown] tags=["slide"]
# ## The decision
#
# We can now answer the finance manager. Here are the baseline and three models, each fitted to the
# training set.

# %% tags=["folded"] alt="Training and test RMSE for the baseline and three models. The model with the indicators has the lowest training error, and a higher test error than three or four shares."
finalists = {
    "baseline": ["1"],
    "three shares": lean_terms,
    "four shares": shares,
}
finalists["four shares\n+ 60 indicators"] = shares + indicators
verdict = pd.DataFrame(
    index=list(finalists),
    columns=["training set", "test set"],
    dtype=float,
)
for name, terms in finalists.items():
    left = stores["total_revenue"] - fit_revenue(
        terms, store_train
    ).predict(stores)
    verdict.loc[name] = [
        np.sqrt(np.mean(left[part.index] ** 2))
        for part in (store_train, store_test)
    ]

ax = verdict.plot.bar(rot=0, color=["C0", "C1"], width=0.75)
for bars in ax.containers:
    ax.bar_label(bars, fmt="{:,.0f}", fontsize=9)
for bar in ax.containers[1]:
    bar.set(hatch="//", edgecolor="white")
ax.set(xlabel="Model", ylabel="RMSE (dollars)", ylim=(0, 6_500))
ax.set_title(
    "The indicators give the best fit, but not the best forecasts"
)
ax.legend(ncols=2, loc="upper right")
plt.show()

# %% [markdown]
# From left to right, the training error falls with every addition. The test error falls sharply
# with the three shares that selection chose, changes little with lottery, and rises with the
# indicators.

# %% tags=["exercise"]
manager_note = written(
    "The finance manager has seen the vendor's demonstration, and does not know that the indicators "
    "are random. In four or five sentences with no jargon, say whether to buy them, why the "
    "demonstration is not convincing, and how accurate your recommended model is.",
    hints=[
        "Give the advice first. Then compare errors on rows that were kept aside, in dollars."
    ],
    model_answer="I recommend that we do not buy the indicators. The demonstration shows only that "
    "they help to describe the records from which the model was built, and any 60 columns of random "
    "numbers would do that about as well. When we tried them on records that we had kept aside, our "
    "typical forecast error grew from about 4,300 dollars to about 4,600. A simple model that uses "
    "the fuel, juice and cold drink shares typically misses a store's quarterly revenue by about "
    "4,200 dollars, and needs no new data. If the vendor offers other indicators, we should test "
    "them in the same way before we pay.",
)

# %% [markdown] tags=["slide"]
# **The manager should not buy the indicators.** They raise R² by about as much as any 60 random
# columns would, and they make the forecasts for new rows worse.
#
# **The model should keep fuel, juice and cold drinks.** It typically misses a store's quarterly
# revenue by about 4,200 dollars, against 5,350 for the baseline.

# %% tags=["claims"]
says(
    "0.49",
    1
    - (1 - shares_fit.rsquared)
    * vendor_fit.df_resid
    / shares_fit.df_resid,
)
says("4,200", verdict.loc["three shares", "test set"], nearest=100)
says("4,300", verdict["test set"].iloc[2], nearest=100)
says("4,600", verdict["test set"].iloc[3], nearest=100)
assert verdict["training set"].is_monotonic_decreasing
lottery_gaps = []
for seed in range(2, 32):
    sets = train_test_split(
        np.arange(len(stores)), test_size=0.25, random_state=seed
    )
    lottery_gaps.append(
        rmse_by_set(design[:, :5], *sets)
        - rmse_by_set(design[:, :4], *sets)
    )
assert abs(np.mean(lottery_gaps, axis=0)[1]) < 20

# %% [markdown] tags=["slide"]
# ### The end of the first sitting
#
# Even a useless term removes some error, and the penalised scores and the F test allow for that.
# Selection keeps lucky terms, so we score its result on rows that had no part in the choice.
#
# You can stop here for the day.

# %% [markdown] tags=["slide"]
# ## The second sitting
#
# So far we have only taken terms out. We now build models up, for two clients. An advertiser asks
# whether YouTube and Facebook work better together, and a bike hire scheme wants to forecast its
# rentals from the weather. First, here are two questions on earlier lessons.

# %% tags=["exercise"]
lottery_interval = question(
    "Looking back at lesson 01. In the model with four shares, lottery's slope has a p-value of "
    "0.74 and a 95% confidence interval from about -12,100 to 8,700. Which statements are right?",
    right(
        "The data are consistent with a true slope of zero.",
        "Zero lies well inside the interval, which is what the large p-value also tells us.",
    ),
    wrong(
        "There is a 74% chance that the true slope is zero.",
        "A p-value assumes that the slope is zero. It is not the chance that this is so.",
    ),
    wrong(
        "The test has shown that lottery has no effect at all.",
        "A test can fail to find a slope that exists. Look at what else the interval contains.",
    ),
    right(
        "The data are consistent with a true slope of 5,000.",
        "That value is in the interval too. We drop a term for lack of evidence that it helps.",
    ),
)

# %% tags=["exercise"]
newspaper_again = question(
    "Looking back at lesson 02. In the advertising data, `newspaper` on its own has a significant positive slope, yet adding "
    "it to a model with YouTube and Facebook makes BIC worse. What explains both facts?",
    right(
        "Markets that spend more on newspapers also spend more on Facebook.",
        "The simple slope credits newspapers with Facebook's sales. A predictor's value depends on "
        "what is already in the model.",
    ),
    wrong(
        "Newspaper comes last in the formula, so the others take the credit first.",
        "Least squares fits all the slopes together, so their order makes no difference.",
    ),
    wrong(
        "The simple slope was a fluke that a larger sample would remove.",
        "A larger sample would show it even more clearly. What else differs between those markets?",
    ),
)

# %% [markdown] tags=["slide"]
# ## Interactions
#
# In lesson 02, our model of the simulated advertising markets gave YouTube the same slope at every
# Facebook budget. If the two work better together, that model is too small. To check, we sort the
# training markets into three bands of Facebook budget, and fit a line to each. Budgets are in
# thousands of dollars, and sales in thousands of units.

# %% tags=["given"]
ads = labkit.data.advertising()
ads_train, ads_test = train_test_split(
    ads, test_size=0.25, random_state=1
)
plane_fit = smf.ols("sales ~ youtube + facebook", data=ads_train).fit()

# %% tags=["folded"] alt="Sales against YouTube budget, with a line for each of three bands of Facebook budget. The lines start close together and fan out, and the highest band has the steepest."
names = ["up to 20", "20 to 40", "over 40"]
bands = pd.cut(ads_train["facebook"], [0, 20, 40, 60], labels=names)
markers = {"up to 20": "o", "20 to 40": "s", "over 40": "^"}
for band, marker in markers.items():
    group = ads_train[bands == band]
    ax = sns.regplot(
        group,
        x="youtube",
        y="sales",
        ci=None,
        marker=marker,
        label=band,
    )
ax.set_xlabel("YouTube (thousand dollars)")
ax.set_ylabel("Sales (thousand units)")
ax.set_title("YouTube's slope is steeper where Facebook is high")
ax.legend(title="Facebook (thousand dollars)")
plt.show()

# %% [markdown]
# If YouTube had one slope, the three lines would be roughly parallel. Instead they spread apart. A
# thousand dollars on YouTube goes with more extra sales in the markets that also spend heavily on
# Facebook.

# %% [markdown] tags=["slide"]
# When the slope of one predictor depends on another, the two have an **interaction**. We model it
# by adding their product as a new term:
#
# $$\hat y = b_0 + b_1 x_1 + b_2 x_2 + b_3 x_1 x_2$$
#
# Two of the terms contain $x_1$. Collecting them shows that
#
# $$\text{slope of } x_1 = b_1 + b_3 x_2$$

# %% [markdown]
# For example, take $\hat y = 10 + 2x_1 + x_2 + 0.5\,x_1 x_2$. Where $x_2 = 0$, the slope of $x_1$
# is 2. Where $x_2 = 4$, it is $2 + 0.5 \times 4 = 4$. The rule works both ways, and the slope of
# $x_2$ is $b_2 + b_3 x_1$.
#
# In a formula, `a:b` is the product, and `a * b` is short for `a + b + a:b`. The plain terms `a`
# and `b` are called **main effects**.

# %% tags=["given", "slide"]
synergy_fit = smf.ols(
    "sales ~ youtube * facebook", data=ads_train
).fit()
pd.DataFrame(
    {"coefficient": synergy_fit.params, "p-value": synergy_fit.pvalues}
).round(5)

# %% [markdown]
# The product's coefficient, in the last row, is positive. Each extra thousand dollars on Facebook
# adds about 0.001 to YouTube's slope. That looks small, but Facebook budgets run up to 60, and the
# slope starts from only 0.018.

# %% tags=["given"]
facebook_budget = 40  # thousands of dollars


# %% tags=["exercise"]
@exercise(
    decimals=3,
    within=0.005,  # the table rounds the product's coefficient
    hints=[
        'The product\'s coefficient is `synergy_fit.params["youtube:facebook"]`.'
    ],
    why="That is more than three times YouTube's slope in a market with no Facebook advertising.",
)
def youtube_slope(synergy_fit, facebook_budget):
    """A market spends 40 thousand dollars on Facebook (`facebook_budget`). By how much does its
    forecast from `synergy_fit` rise with one more thousand dollars on YouTube? Answer in thousands
    of units."""
    return (
        synergy_fit.params["youtube"]
        + synergy_fit.params["youtube:facebook"] * facebook_budget
    )


# %% tags=["exercise"]
main_effect = question(
    "In `synergy_fit`, the term `facebook` has a p-value of 0.79. What does that tell you?",
    wrong(
        "Facebook makes little difference, so its budget can go.",
        "Facebook is in the product too. Look at the gaps between the lines when YouTube is high.",
    ),
    right(
        "Facebook has no clear slope where YouTube is zero.",
        "With the product in the model, that is all that this coefficient measures.",
    ),
    wrong(
        "Facebook has no clear slope in the average market.",
        "Facebook's slope is its own coefficient plus the product's times YouTube. When is the "
        "second part absent?",
    ),
    wrong(
        "The product has overfitted, and so it should be dropped.",
        "The product has a test of its own, on the next row of the table.",
    ),
)

# %% [markdown] tags=["slide"]
# A main effect is one predictor's slope where the other is zero. Dropping it would force that slope
# to be exactly zero, so we keep both main effects with their product, whatever their p-values.

# %%
print(f"AIC without the product: {plane_fit.aic:.0f}")
print(f"AIC with the product: {synergy_fit.aic:.0f}")

# %% [markdown] tags=["slide"]
# The product lowers AIC by 189, so we keep it and turn to the test set.

# %% tags=["folded"] alt="Test residuals against forecasts. Without the interaction they are widely spread and curve up at both ends. With it they are smaller and the curve has gone, but they are widest at the lowest forecasts."
ad_rmse = []
fig, axes = plt.subplots(
    1, 2, figsize=(9.5, 3.8), sharex=True, sharey=True
)
for ax, name, fitted in zip(
    axes, ["Without", "With"], [plane_fit, synergy_fit], strict=True
):
    ad_misses = ads_test["sales"] - fitted.predict(ads_test)
    ad_rmse.append(np.sqrt(np.mean(ad_misses**2)))
    ax.scatter(
        fitted.predict(ads_test),
        ad_misses,
        c="C1",
        marker="^",
        alpha=0.8,
    )
    ax.axhline(0, color="C7")
    ax.set(
        xlabel="Forecast (thousand units)",
        title=f"{name} the product: RMSE {ad_rmse[-1]:.2f}",
    )
axes[0].set_ylabel("Residual (thousand units)")
fig.suptitle("The interaction cuts the test error by over a third")
plt.show()

# %% [markdown]
# On the left, the residuals form a U, which is a sign that a term is missing. On the right the U
# has gone, and the test RMSE has fallen from 1.69 to 1.07 thousand units. The advertiser can expect
# more from YouTube where it also spends on Facebook.

# %% tags=["claims"]
says("0.79", synergy_fit.pvalues["facebook"])
says("0.001", synergy_fit.params["youtube:facebook"])
says("0.018", synergy_fit.params["youtube"])
says("189", plane_fit.aic - synergy_fit.aic)
says("1.69", ad_rmse[0])
says("1.07", ad_rmse[1])
ad_forecast = synergy_fit.predict(ads_test)
assert (
    ad_misses[ad_forecast < 13].std()
    > 1.3 * ad_misses[ad_forecast >= 13].std()
)
assert (ad_misses[ad_forecast > 25] < 0).mean() > 0.7
assert (
    synergy_fit.params @ [0, 1, 0, 40]
    > 3 * synergy_fit.params["youtube"]
)
assert ad_rmse[1] / ad_rmse[0] < 2 / 3 and bands.notna().all()
assert (
    smf.ols("sales ~ youtube + facebook + newspaper", data=ads_train)
    .fit()
    .bic
    > plane_fit.bic
)
assert (
    smf.ols("sales ~ newspaper", data=ads).fit().tvalues["newspaper"]
    > 2
)
assert ads["newspaper"].corr(ads["facebook"]) > 0.3

# %% [markdown] tags=["slide"]
# ## Collinearity
#
# Our second client is Capital Bikeshare in Washington, D.C. We have its real daily `rentals` for
# 2011, prepared by Hadi Fanaee-T and João Gama. Before we can forecast them, we must decide which
# weather readings to use, because the records hold both the `temperature` and what it `feels_like`.

# %% tags=["given"]
bikes = labkit.data.load("bikes")
readings = ["temperature", "feels_like", "humidity", "wind_speed"]

# %% alt="The feels-like temperature against the temperature on each day is almost a perfect line."
ax = sns.scatterplot(bikes, x="temperature", y="feels_like", alpha=0.6)
ax.set(xlabel="Temperature (°C)", ylabel="Feels like (°C)")
ax.set_title("The two temperatures are almost copies of each other")
plt.show()

# %% [markdown] tags=["slide"]
# The days lie almost on one line, with a correlation of 0.996. Predictors that nearly duplicate one
# another are **collinear**, and the problem is called **collinearity** or multicollinearity. Watch
# the slope of `temperature`, and its standard error, when `feels_like` joins the model.

# %%
one_reading = "rentals ~ temperature + humidity + wind_speed"
single_fit = smf.ols(one_reading, data=bikes).fit()
both_fit = smf.ols(one_reading + " + feels_like", data=bikes).fit()
labkit.compare_models(single_fit, both_fit, names=["One", "Both"])

# %% [markdown]
# In the first model, each extra degree goes with 119 more rentals. In the second, the standard
# error of that slope is 12 times as large and neither temperature is significant, although R² has
# hardly changed.
#
# To see why, imagine that the two columns were identical. Slopes of 100 and 0, or 50 and 50, or 200
# and -100 would all give the same forecasts, so the data could tell us only their sum. Our columns
# are so alike that a small change in the data can move both slopes a long way.

# %% [markdown] tags=["slide"]
# We can see this by fitting both models 12 times, leaving out a different month each time. From
# each fit we take the slope of `temperature`, and the forecast for a typical warm day.

# %% tags=["folded"] alt="Two panels show 12 fits, each without one month. The slope of temperature is steady in the model with one temperature, and runs from about minus 100 to over 100 in the model with both. The two models' forecasts for a warm day are steady and almost the same."
warm = bikes[bikes["temperature"].between(20, 25)]
warm_day = warm[readings].mean().to_frame().T
months = range(1, 13)
slopes, warm_forecasts = {}, {}

fig, axes = plt.subplots(1, 2, figsize=(9.5, 4))
for label, model, style in [
    ("one temperature", single_fit.model, "C2s"),
    ("both temperatures", both_fit.model, "C1o"),
]:
    refits = [
        smf.ols(model.formula, bikes[bikes["month"] != month]).fit()
        for month in months
    ]
    slopes[label] = [each.params["temperature"] for each in refits]
    warm_forecasts[label] = [
        each.predict(warm_day).iloc[0] for each in refits
    ]
    size = 9 if model is single_fit.model else 6
    axes[0].plot(months, slopes[label], style, markersize=size)
    axes[1].plot(
        months, warm_forecasts[label], style, ms=size, label=label
    )
axes[0].axhline(0, color="C7", linewidth=1)
axes[0].set(
    ylabel="Slope of temperature (rentals per °C)",
    title="With both, the slope swings",
)
axes[1].set(
    ylabel="Forecast for a warm day (rentals)",
    ylim=(0, 5_500),
    title="The forecast hardly moves",
)
for ax in axes:
    ax.set(xlabel="Month left out", xticks=months)
axes[1].legend(loc="lower right")
plt.show()

# %% [markdown]
# With one temperature, the slope stays between 107 and 132. With both, it runs from -105 to 108.
# Yet the two models make almost the same forecast every time, because when one slope falls the
# other rises. Collinearity harms the separate slopes much more than the forecasts.

# %% [markdown] tags=["slide"]
# A predictor can also duplicate a combination of several others, which no single scatter plot
# would show. So we fit a model that predicts it from all the other predictors, and take that
# model's R². The predictor's **variance inflation factor** is
#
# $$\text{VIF} = \frac{1}{1 - R^2}$$

# %% [markdown]
# If the others explain 75% of a predictor's variation, its VIF is $1/0.25 = 4$. Its slope's
# standard error is then $\sqrt{4} = 2$ times what it would be with no overlap. A VIF of 1 is the
# lowest possible, and a common rule of thumb is to look into any above 5 or 10.

# %% [markdown] tags=["slide"]
# For the VIF of `humidity`, we predict it from the other three readings.

# %%
humidity_formula = "humidity ~ temperature + feels_like + wind_speed"
humidity_fit = smf.ols(humidity_formula, data=bikes).fit()
print(f"VIF of humidity: {1 / (1 - humidity_fit.rsquared):.2f}")

# %% [markdown] tags=["slide"]
# statsmodels does the same from a table of the predictors and the position of one column.

# %%
bike_columns = sm.add_constant(bikes[readings])
place = bike_columns.columns.get_loc("humidity")
vif = outliers_influence.variance_inflation_factor(bike_columns, place)
print(f"VIF of humidity: {vif:.2f}")

# %% [markdown]
# Both give 1.07, so humidity hardly overlaps with the other readings.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "`temperature` goes on the left of the formula, and `rentals` does not appear at all."
    ],
    why="Its square root is about 12, which matches the jump that we saw in the standard error.",
)
def temperature_vif(bikes):
    """Compute the VIF of `temperature` among the four `readings`, on all of `bikes`."""
    formula = "temperature ~ feels_like + humidity + wind_speed"
    overlap = smf.ols(formula, data=bikes).fit()
    return 1 / (1 - overlap.rsquared)


# %% tags=["exercise"]
twin_remedy = question(
    "The operator wants to know how much warmth matters, but both temperatures have a large "
    "p-value. What should you do?",
    right(
        "Drop one of them, and fit the model again.",
        "The other then has a precise slope, which stands for warmth in general, and the forecasts "
        "hardly change.",
    ),
    wrong(
        "Drop both, since neither is significant.",
        "Each t test assumes that the other column stays. With both gone, R² falls from 66% to 8%.",
    ),
    wrong(
        "Report that the data cannot show whether warmth matters.",
        "The data cannot divide the effect between the two columns. Can they measure its total?",
    ),
    wrong(
        "Standardise both, to remove the overlap.",
        "Changing a column's units leaves its correlations just as they were.",
    ),
)

# %% tags=["claims"]
supposes("200", "75%")
says("2011", bikes["date"].dt.year.mean())
says("0.996", bikes["temperature"].corr(bikes["feels_like"]))
says("119", single_fit.params["temperature"])
says("12", both_fit.bse["temperature"] / single_fit.bse["temperature"])
overlaps = [
    outliers_influence.variance_inflation_factor(
        sm.add_constant(bikes[readings]), column
    )
    for column in (1, 3)
]
says("12", np.sqrt(overlaps[0]))
says("1.07", overlaps[1])
assert np.isclose(overlaps[1], 1 / (1 - humidity_fit.rsquared))
says("107", min(slopes["one temperature"]))
says("132", max(slopes["one temperature"]))
says("108", max(slopes["both temperatures"]))
says("-105", min(slopes["both temperatures"]))
assert np.allclose(*warm_forecasts.values(), rtol=0.02)
twin_slopes = [each.params["feels_like"] for each in refits]
assert (
    np.corrcoef(slopes["both temperatures"], twin_slopes)[0, 1] < -0.98
)
assert (
    both_fit.pvalues[readings[:2]] > 0.05
).all() and single_fit.resid.autocorr() > 0.5
assert np.isclose(
    single_fit.bse["humidity"], both_fit.bse["humidity"], rtol=0.01
)
says("66%", both_fit.rsquared)
says(
    "8%",
    smf.ols("rentals ~ humidity + wind_speed", data=bikes)
    .fit()
    .rsquared,
)
assert both_fit.fittedvalues.corr(single_fit.fittedvalues) > 0.99

# %% [markdown] tags=["slide"]
# ## Curves
#
# We keep `temperature`, drop its near copy, and turn to forecasting. The operator cares about days
# still to come, so **we split the rows by date**. A random split would put most test days between
# two similar training days, and so would not show how the model copes with a new period. We train
# on January to October, and test on November and December.

# %% tags=["given"]
past_days = bikes[bikes["month"] <= 10]
later_days = bikes[bikes["month"] > 10]

# %% [markdown]
# Our model adds the same number of rentals for every degree, however hot the day is already. A
# residual plot will show whether that is good enough.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Fit the model first. Its `.resid` holds one residual for each training day.",
        '`sns.scatterplot` also accepts whole columns, as in `x=past_days["temperature"]`.',
    ],
    why="The residuals form an arch. The straight line forecasts too many rentals on the coldest "
    "and hottest days, and too few on mild ones.",
)
def residual_plot(past_days):
    """On `past_days`, fit `rentals` to `temperature`, `humidity` and `wind_speed`. Draw a scatter
    plot with `temperature` along the bottom and the model's residuals up the side. Label both axes,
    and give the plot's axes as your answer."""
    formula = "rentals ~ temperature + humidity + wind_speed"
    straight_fit = smf.ols(formula, data=past_days).fit()
    axis = sns.scatterplot(
        x=past_days["temperature"], y=straight_fit.resid
    )
    axis.set(xlabel="Temperature (°C)", ylabel="Residual (rentals)")
    return axis


# %% [markdown] tags=["slide"]
# Your residuals should form an arch, because rentals do not go on rising in the heat. We can let
# the line bend by adding a **squared term**:
#
# $$\hat y = b_0 + b_1 x + b_2 x^2$$
#
# In a formula we write `x + I(x**2)`. Without the `I()`, statsmodels leaves the square out with no
# warning. We try it with temperature alone, so that we can draw the result.

# %%
curve_formula = "rentals ~ temperature + I(temperature**2)"
warmth_fit = smf.ols(curve_formula, data=past_days).fit()
warmth_fit.params.round(2)

# %% [markdown] tags=["slide"]
# The fitted curve is about $\hat y = 965 + 234x - 3.68x^2$. Because $b_2$ is negative, each extra
# degree adds less than the one before.

# %% tags=["folded"] alt="Daily rentals against temperature on the training days. A straight line keeps rising, while the curve with a squared term rises steeply on cold days and levels off on hot ones."
line_fit = smf.ols("rentals ~ temperature", data=past_days).fit()
span = past_days[["temperature"]].sort_values("temperature")
fig, ax = plt.subplots()
ax.scatter(
    past_days["temperature"], past_days["rentals"], s=16, alpha=0.3
)
ax.plot(
    span["temperature"],
    line_fit.predict(span),
    "--",
    color="C7",
    label="straight line",
)
ax.plot(
    span["temperature"],
    warmth_fit.predict(span),
    color="C1",
    linewidth=2.5,
    label="with the squared term",
)
for start, label_at in [(0, (3, 3_900)), (20, (27, 2_000))]:
    ends = pd.DataFrame({"temperature": [start, start + 10]})
    low, high = warmth_fit.predict(ends)
    ax.plot(
        [start, start + 10, start + 10],
        [low, low, high],
        color="C6",
        linewidth=1.5,
    )
    ax.annotate(
        f"{start} to {start + 10} °C:\n+{round(high - low, -2):,.0f} rentals",
        (start + 10, high if start == 0 else low),
        label_at,
        ha="center",
        arrowprops={"arrowstyle": "->", "color": "C6"},
    )
ax.set(xlabel="Temperature (°C)", ylabel="Rentals in a day")
ax.set_title("A squared term lets the forecast level off in the heat")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# On the curve, warming from 0 to 10 °C adds about 2,000 rentals, but warming from 20 to 30 °C adds
# only about 500. The square lowers BIC by 30, so we keep it. Do not trust the ends of the curve: it
# goes negative on the coldest day, and misses the fall in rentals on the hottest. Lesson 09
# improves on it.

# %% [markdown] tags=["slide"]
# ## Choose a model and test it
#
# You can now build the operator's model. Three text columns might help: `season`, `weekday` and
# `weather` (clear, cloudy, or rain or snow). The operator wants a short model, so we judge them by
# BIC. The baseline, which always forecasts the training mean, has an RMSE of about 980 rentals on
# the test days.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    points=2,
    hints=[
        "Fit three bigger models to `past_days`, and compare each one's `.bic` with that of the model you began with.",
        "Lower is better. Fit one last model with the columns that helped, and forecast `later_days`.",
    ],
    why="Season and weather lower BIC, and weekday's six dummies do not.",
)
def later_rmse(past_days, later_days):
    """Begin with a model of `rentals` that has `temperature`, its square, `humidity` and
    `wind_speed`. Try adding `season`, `weather` and `weekday`, each separately, and note which of
    them improve BIC on `past_days`. Add all those that did, and fit this final model to
    `past_days`. What is its RMSE on `later_days`, in rentals?"""
    base = "rentals ~ temperature + I(temperature**2)"
    base += " + humidity + wind_speed"
    base_bic = smf.ols(base, data=past_days).fit().bic
    chosen = base
    for column in ["season", "weather", "weekday"]:
        wider = smf.ols(f"{base} + {column}", data=past_days).fit()
        if wider.bic < base_bic:
            chosen += f" + {column}"
    final_fit = smf.ols(chosen, data=past_days).fit()
    misses = later_days["rentals"] - final_fit.predict(later_days)
    return np.sqrt(np.mean(misses**2))


# %% [markdown]
# Your model should cut the baseline's error by more than a third. In daily use it would do less
# well, because we gave it each day's actual weather, while the operator will have only a weather
# forecast. Neighbouring days are also alike, which makes BIC and the standard errors only rough
# guides for these data. Lesson 09 deals with that.

# %% tags=["claims"]
curved = (
    "rentals ~ temperature + I(temperature**2) + humidity + wind_speed"
)
bent = smf.ols(curved, data=past_days).fit()
assert bent.params.iloc[2] < 0
b0, b1, b2 = warmth_fit.params
assert warmth_fit.fittedvalues.min() < 0
assert -b1 / (2 * b2) > 30
hot_days = past_days[past_days["temperature"] > 25]
assert hot_days["temperature"].corr(hot_days["rentals"]) < -0.3
assert (
    warmth_fit.resid[past_days["temperature"] > 30] < 0
).mean() > 0.7
assert past_days["temperature"].corr(past_days["feels_like"]) > 0.99
says("965", b0)
says("234", b1)
says("3.68", -b2)
says("2,000", 10 * b1 + 100 * b2, nearest=100)
says("500", 10 * b1 + 500 * b2, nearest=100)
says("30", line_fit.bic - warmth_fit.bic)
assert line_fit.resid[past_days["temperature"] > 29].mean() < -500
assert (
    0
    < -bent.params.iloc[1] / (2 * bent.params.iloc[2])
    < past_days["temperature"].max()
)
for term, helps in {
    "season": True,
    "weather": True,
    "weekday": False,
}.items():
    assert (
        smf.ols(f"{curved} + {term}", data=past_days).fit().bic
        < bent.bic
    ) == helps
day_misses = later_days["rentals"] - past_days["rentals"].mean()
says("980", np.sqrt(np.mean(day_misses**2)), nearest=10)
final = smf.ols(curved + " + season + weather", data=past_days).fit()
assert (
    np.sqrt(
        np.mean(
            (later_days["rentals"] - final.predict(later_days)) ** 2
        )
    )
    < 980 * 2 / 3
)
assert final.resid.autocorr() > 0.3
warmth = pd.cut(past_days["temperature"], [-20, 3, 15, 25, 30, 50])
arch = (
    smf.ols(one_reading, data=past_days)
    .fit()
    .resid.groupby(warmth, observed=True)
    .mean()
)
assert arch.iloc[0] < 0 < arch.iloc[2] and arch.iloc[-1] < 0
assert (
    len(smf.ols("sales ~ youtube + youtube**2", data=ads).fit().params)
    == 2
)

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - Training R² never falls when we add a term, so compare models with AIC, BIC or a nested F test.
#   Adjusted R² is a weaker guard.
# - Selection makes p-values too small, and must never see the test set.
# - An interaction lets one slope depend on another predictor, and a square lets a line bend.
# - Collinear predictors have unreliable slopes. If they measure the same thing, drop one.
# - To test a forecast of the future, train on earlier rows and test on later ones.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `fit.rsquared_adj` | `summary(fit)$adj.r.squared` |
# | `fit.aic`, `fit.bic` | `AIC(fit)`, `BIC(fit)`: other constants, the same gaps |
# | `big.compare_f_test(small)` | `anova(small, big)` |
# | `variance_inflation_factor(columns, i)` | `car::vif(fit)` |
# | our `backward` | `step(fit, direction = "backward")`, which uses AIC |
# | `"y ~ a * b + I(a**2)"` | `y ~ a * b + I(a^2)` |

# %% [markdown]
# So far every outcome has been a quantity. In [lesson 04](04_logistic_regression.ipynb) the outcome
# is a yes or a no, and we forecast its probability.

# %% [markdown]
# ## Going further
#
# This section is optional.

# %% [markdown]
# ### When the scores disagree
#
# The scores do not always agree. For one slope, each amounts to a cut-off for the size of its $t$
# value.
#
# | Rule | Keeps the term if the size of $t$ is above | Useless terms kept |
# |---|---|---|
# | adjusted R² | 1 | 32% |
# | AIC | about 1.4 | 16% |
# | p-value under 0.05 | about 2 | 5% |
# | BIC, with 564 rows | about 2.5 | 1% |

# %% [markdown]
# A stricter rule keeps fewer useless terms, but it also loses more of the weak, real ones. Cold
# drinks are an example: the simulation does give them an effect, but their $t$ value is only -2.4,
# so BIC would narrowly drop them while the other three rules keep them. When the rules disagree,
# the evidence is thin, and it is sensible to decide by what the predictor costs and whether it
# makes business sense.

# %% tags=["exercise"]
judges_disagree = question(
    "A new term has $t = 1.2$. What happens when you add it to the stores' model?",
    wrong(
        "Adjusted R² falls, because the term is not significant.",
        "Adjusted R² does not use the 0.05 convention. Find its cut-off in the table.",
    ),
    wrong(
        "Adjusted R² rises, which shows that the term is real.",
        "A column of pure noise passes that cut-off about one time in three.",
    ),
    wrong(
        "Adjusted R² and AIC both rise, so both favour the term.",
        "They do both rise. But which direction is good for AIC?",
    ),
    right(
        "Adjusted R² favours the term, but AIC and BIC do not.",
        "This is why a small rise in adjusted R² is only weak evidence for a term.",
    ),
)

# %% [markdown]
# ### When the scores cannot be compared
#
# The next question is about a trap in real data, which often have blanks.

# %% tags=["exercise"]
patchy_column = question(
    "A colleague adds one column to the stores' model, and AIC falls by about 2,000. The column is "
    "blank in 100 of the rows, and a formula leaves out such rows without warning. What is the "
    "likeliest reason for the fall?",
    wrong(
        "The new column is an outstanding predictor.",
        "Look at the formula for AIC. Apart from the MSE and k, what else has changed?",
    ),
    right(
        "The two AICs have different values of n.",
        "Here every row adds to AIC, so fewer rows give a lower score. Check each fit's `.nobs`, "
        "its number of rows, and fit both models to the complete rows.",
    ),
    wrong(
        "The new column has let the model fit noise.",
        "One more coefficient can fit only a little noise, and AIC has a penalty for that.",
    ),
    wrong(
        "A column with blanks carries a smaller penalty.",
        "Every coefficient has the same penalty, 2, which is far too small to explain this fall.",
    ),
)

# %% [markdown]
# ### Watch the scores as noise is added
#
# This explorer adds random columns to the stores' model, with a split of its own. Move the slider
# from 0 to 60, and see which score follows the test error.

# %% alt="As noise predictors are added, R squared rises and training error falls, adjusted R squared stays about level, and AIC and test error get worse."
labkit.explore.noise_predictors(
    data=stores, x=shares, y="total_revenue"
)

# %% [markdown]
# AIC rises with the test error, although it sees only the training rows. Adjusted R² stays about
# level, so it gives no clear warning of the harm.

# %% [markdown]
# ### The top of a curve
#
# A curve with a negative $b_2$ is highest at $x = -b_1 / (2 b_2)$. For example, $\hat y = 6x - x^2$
# is highest at $x = 6/2 = 3$. The position depends on the shape that we assumed, so treat it as a
# rough guide.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    within=0.005,
    hints=[
        "Add the two columns to `curve_formula`, and fit it to `past_days`.",
        "Read the two temperature coefficients from `.params`, and use the formula for the highest point.",
    ],
    why="Among days with the same humidity and wind, the peak lies inside the data, so the model expects fewer rentals on the hottest days than on warm ones.",
)
def peak_temperature(past_days):
    """The operator asks which temperature brings the most rentals, when humidity and wind stay the
    same. On `past_days`, fit a model with a curve for `temperature` and plain terms for `humidity`
    and `wind_speed`. At what temperature, in °C, is its forecast highest?"""
    formula = "rentals ~ temperature + I(temperature**2)"
    formula += " + humidity + wind_speed"
    b = smf.ols(formula, data=past_days).fit().params
    return -b["temperature"] / (2 * b["I(temperature ** 2)"])


# %% tags=["skip"]
lab.progress()
