# %% [markdown] tags=["slide"]
# # 03 Parsimony
#
# The convenience chain forecasts each store's revenue from four of last year's sales shares. A data
# vendor offers it 60 "local market indicators" for 20,000 dollars a year, and demonstrates that R²
# goes up when they are added to the model.
#
# **Should the finance manager buy the vendor's data, and which predictors belong in the model?**

# %% [markdown] tags=["slide"]
# **Parsimony** means using no more predictors than the job needs. By the end of this lesson you
# will be able to
#
# - judge whether a bigger model is better, with penalised scores and an F test;
# - spot predictors that duplicate each other;
# - select predictors, and test the result fairly;
# - let one predictor's slope depend on another, and judge whether that helps.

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
adjusted_r2 = retired()
vendor_p = retired()
vendor_harm = retired()
main_effect = retired()
judges_disagree = retired()
patchy_column = retired()
peak_temperature = retired()

# %% [markdown] tags=["slide"]
# ## The vendor's demonstration
#
# We use the simulated stores again, and we simulate the vendor too: all 60 indicators are random
# numbers. The manager does not know this, but because we do, we can see which ways of judging a
# model give the right answer.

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

# %% [markdown] tags=["slide"]
# Each row is one store in one quarter, simulated independently of the other rows. We split the rows
# as in lesson 02. **The 423 training rows will make every choice**, and the test set stays closed
# until we have chosen a model.

# %% tags=["given"]
store_train, store_test = train_test_split(
    stores, test_size=0.25, random_state=1
)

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
# terms into a formula and fits it.


# %% tags=["given"]
def fit_revenue(terms, rows):
    formula = "total_revenue ~ " + " + ".join(terms)
    return smf.ols(formula, data=rows).fit()


shares_fit = fit_revenue(shares, store_train)
vendor_fit = fit_revenue(shares + indicators, store_train)
print(f"R² with the four shares: {shares_fit.rsquared:.3f}")
print(f"R² with the indicators too: {vendor_fit.rsquared:.3f}")

# %% [markdown]
# The vendor has told the truth: R² rises from 0.44 to 0.52.

# %% tags=["folded"] alt="R squared climbs from 0.44 to 0.52 as 60 random columns are added to the four shares, and never drops."
design = sm.add_constant(store_train[shares + indicators]).to_numpy()
revenue = store_train["total_revenue"].to_numpy()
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
# No step goes down, because least squares can always keep the old fit by giving the new column a
# slope of zero. By chance, each random column matches the residuals a little, so the fit improves.
# A rise in R² therefore does not show that a predictor is useful.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("20,000")
says("423", len(store_train))
says("0.44", shares_fit.rsquared)
says("0.52", vendor_fit.rsquared)
assert (np.diff(climb) >= 0).all()

# %% [markdown] tags=["slide"]
# ## What chance alone removes
#
# To earn its place, a predictor must remove clearly more error than a random column would, so we
# need to know how much that is. We measure error by the **SSE**, the sum of squared residuals. The
# four shares leave an SSE of 7,407 million, and the figure shows how much each random column then
# removed.

# %% tags=["folded"] alt="A bar for each of the 60 random columns shows how much it lowers the SSE. Most bars are short and a few are tall. A line marks their average, 17.5 million."
drops = np.diff(climb) * shares_fit.centered_tss / 1e6

fig, ax = plt.subplots(figsize=(7.5, 3.4))
ax.bar(range(1, 61), drops, color="C0")
ax.axhline(
    drops.mean(),
    color="C6",
    linestyle="--",
    label=f"average: {drops.mean():.1f} million",
)
ax.set(
    xlabel="Random column, in the order added",
    ylabel="Fall in SSE (million dollars²)",
    ylim=(0, 1.2 * drops.max()),
)
ax.set_title("Even a useless column removes some error")
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# Some columns were luckier than others, but on average each removed 17.5 million.

# %% [markdown] tags=["slide"]
# We could have predicted that average. A line has two coefficients and can pass exactly through two
# points. In the same way, a model with 423 coefficients could fit our 423 rows exactly. Ours has 5,
# so 418 more random columns would remove the whole SSE. On average each does an equal part of that
# work, and 7,407 million / 418 is 17.7 million.

# %% [markdown] tags=["slide"]
# This 418, the rows minus the coefficients, is called the **residual degrees of freedom**. With $n$
# rows, $k$ slopes and an intercept,
#
# $$\text{error that a useless slope removes, on average} = \frac{\text{SSE}}{n - k - 1}$$

# %% tags=["claims"]
says("7,407", shares_fit.ssr / 1e6)
says("418", shares_fit.df_resid)
says("17.5", drops.mean())
says("17.7", shares_fit.ssr / shares_fit.df_resid / 1e6)

# %% [markdown] tags=["slide"]
# ## Scores with a penalty
#
# **Adjusted R²** takes back the gain that chance would give. Suppose that we have 21 rows. The
# baseline has one coefficient, its mean, so it has 20 residual degrees of freedom. Four useless
# slopes would remove about $4/20$ of its error, and leave $16/20$.
#
# Now suppose that our model has four slopes and an R² of 0.68, so it leaves 0.32 of the baseline's
# error. Chance alone shrinks an error to $16/20 = 0.8$ of its size, so to undo its help we divide
# by that, and get $0.32 / 0.8 = 0.40$. Its adjusted R² is therefore $1 - 0.40 = 0.60$.

# %% [markdown] tags=["slide"]
# In general,
#
# $$R^2_{\text{adj}} = 1 - (1 - R^2)\,\frac{n - 1}{n - k - 1}$$
#
# Each extra slope makes the fraction larger. This **penalty** means that adjusted R² falls when a
# new term removes less error than chance would.

# %%
print(f"Four shares: {shares_fit.rsquared_adj:.3f}")
print(f"With the indicators too: {vendor_fit.rsquared_adj:.3f}")

# %% [markdown]
# The vendor's gain has gone, and the two models are almost level.

# %% [markdown] tags=["slide"]
# ### Useless terms do harm
#
# A level score might suggest that the indicators do no harm. To find out, we fit the model with 30
# different sets of random indicators, and each time we forecast 2,000 newly simulated rows.


# %% tags=["folded"] alt="The change in RMSE from adding the indicators, in 30 repeats. On the training rows every change is negative. On new rows every change is positive, and of about the same size."
def new_stores(rows, seed):
    """Draw more rows from the simulation, with random indicators of their own."""
    random = np.random.RandomState(100 + seed).normal(size=(rows, 60))
    drawn = labkit.data.stores(n=rows, seed=seed)
    return drawn.join(pd.DataFrame(random, columns=indicators))


new_rows = new_stores(2_000, seed=0)
new_design = sm.add_constant(new_rows[shares + indicators]).to_numpy()


def both_rmses(columns):
    best = np.linalg.lstsq(columns, revenue, rcond=None)[0]
    old = revenue - columns @ best
    new = new_rows["total_revenue"] - new_design[:, : len(best)] @ best
    return np.sqrt([np.mean(old**2), np.mean(new**2)])


fresh = np.random.RandomState(7).normal(size=(30, len(revenue), 60))
changes = np.array(
    [both_rmses(np.hstack([design[:, :5], each])) for each in fresh]
) - both_rmses(design[:, :5])

jitter = np.random.RandomState(0).uniform(-0.2, 0.2, 30)
fig, ax = plt.subplots(figsize=(7.5, 3.2))
ax.scatter(changes[:, 0], 1 + jitter, color="C0", alpha=0.8)
ax.scatter(changes[:, 1], jitter, color="C1", marker="^", alpha=0.8)
ax.axvline(0, color="C7", linestyle="--")
ax.set_yticks([1, 0], ["training rows", "new rows"])
ax.set(
    xlabel="Change in RMSE when the indicators are added (dollars)",
    ylabel="Rows scored",
    ylim=(-0.5, 1.5),
)
ax.set_title("The indicators help the fit and harm new forecasts")
plt.show()

# %% [markdown]
# Each mark is one repeat. The indicators' slopes describe accidents of the training rows, so on new
# rows they only add error. This is **overfitting**. The two clouds lie about equally far from zero,
# so with plenty of rows, a useless term adds about as much error on new rows as it removed on the
# old ones.

# %% [markdown] tags=["slide"]
# ### AIC and BIC
#
# Every slope, useful or not, also fits some noise. With 100 rows, that lowers the training error by
# about 1%, and raises the error on new rows by about 1%. So a term that removes 5% of the SSE
# improves our forecasts by only 3%, and one that removes 2% just breaks even. With $n$ rows, a term
# must remove $2/n$ of the SSE.

# %% [markdown] tags=["slide"]
# The **Akaike information criterion**, **AIC**, turns this rule into a score, and **lower is
# better**.
#
# $$\text{AIC} = n \ln(\text{MSE}) + \underbrace{2\,(k + 1)}_{\text{penalty}} + \text{constant}$$
#
# MSE is SSE / $n$. When it falls by 1%, its natural logarithm, $\ln$, falls by about 0.01. So with
# 100 rows, each 1% removed takes 1 off AIC, while each coefficient adds 2. On average a useless
# term changes AIC by $-1 + 2 = +1$, and is rejected.

# %% [markdown] tags=["slide"]
# About one useless column in six is lucky enough to beat a penalty of 2. The **Bayesian information
# criterion**, **BIC**, is stricter. It charges $\ln(n)$ for each coefficient, which is 4.6 with 100
# rows. Prefer BIC when you want a short model, and AIC when you would rather risk a useless term
# than lose a real one.

# %% tags=["exercise"]
weak_term = question(
    "A small model has 100 rows, and one new term removes 3% of its training error. Which "
    "scores prefer the bigger model?",
    wrong(
        "Adjusted R² only.",
        "The 3% takes about 3 off AIC. How much does one coefficient add?",
    ),
    right(
        "Adjusted R² and AIC.",
        "Adjusted R² asks for about 1%, AIC for 2% and BIC for 4.6%, so only BIC rejects the term.",
    ),
    wrong(
        "AIC and BIC.",
        "Adjusted R² asks only that a term beats chance. Which score has the largest penalty?",
    ),
    wrong(
        "All three of the scores.",
        "The 3% takes about 3 off BIC. Compare that with its charge for one coefficient.",
    ),
)

# %% [markdown] tags=["slide"]
# One AIC or BIC means nothing by itself. We read only the gap between two models of the **same
# outcome on the same rows**, and a gap of under 2 is nearly a tie.

# %%
print(f"Change in AIC: {vendor_fit.aic - shares_fit.aic:+.0f}")
print(f"Change in BIC: {vendor_fit.bic - shares_fit.bic:+.0f}")

# %% [markdown]
# The indicators raise both scores, so both reject them.

# %% [markdown] tags=["slide"]
# This explorer adds random columns. Its "test" rows are a quarter of our training rows, so the real
# test set stays closed, and its scores differ from ours. It starts with all 60. Which of R²,
# adjusted R² and AIC has warned us that the forecasts are worse? Then move the slider back to 10,
# and ask again.

# %% alt="Three panels trace R squared and adjusted R squared, AIC, and training and test error as random columns are added. With all 60 columns, R squared has risen, and so have AIC and the test error."
labkit.explore.noise_predictors(
    data=store_train, x=shares, y="total_revenue"
).set(added=60)

# %% [markdown]
# The dotted lines mark the scores of the four shares alone. With 60 columns, R² has climbed,
# adjusted R² is about where it began, and only AIC has got worse along with the test RMSE. But the
# first ten columns are lucky enough to fool all three, so no score is a guarantee.

# %% tags=["claims"]
supposes("21", "0.68", "0.32", "20", "16", "5%", "4%")
says("0.8", 16 / 20)
says("0.60", 1 - 0.32 * 20 / 16)
says("0.40", 0.32 * 20 / 16)
assert abs(vendor_fit.rsquared_adj - shares_fit.rsquared_adj) < 0.002
assert (changes[:, 0] < 0).all() and (changes[:, 1] > 0).all()
assert 0.8 < -changes[:, 1].mean() / changes[:, 0].mean() < 1.25
says("1", -423 * np.diff(np.log(1 - np.array(climb))).mean())
supposes("1%", "2%", "3%")
says("0.01", -np.log(0.99))
says("4.6", np.log(100))
assert round(1 / stats.chi2.sf(2, 1)) == 6
assert round(100 * (1 - 1 / (1 + stats.f.isf(0.05, 1, 95) / 95))) == 4
says("4.6%", np.log(100) / 100)
assert 2 < -100 * np.log(0.97) < np.log(100) and 0.97 * 95 / 94 < 1
assert np.isclose(
    423 * (np.log(2 * np.pi * shares_fit.ssr / 423) + 1) + 2 * 5,
    shares_fit.aic,
)
assert vendor_fit.aic > shares_fit.aic + 50
assert vendor_fit.bic > shares_fit.bic + 50
explorer = labkit.explore.noise_predictors(
    data=store_train, x=shares, y="total_revenue"
)
none, most = (explorer.set(added=k).numbers for k in (0, 60))
assert all(
    most[score] > none[score] for score in ["r2", "aic", "test_rmse"]
)
opening = explorer.set(added=10).numbers
assert opening["aic"] < none["aic"]
assert opening["adjusted_r2"] > none["adjusted_r2"]
assert abs(most["adjusted_r2"] - none["adjusted_r2"]) < 0.02

# %% [markdown] tags=["slide"]
# ## Dropping a term
#
# Our own model may also be too large. Each of our rules keeps a term if it removes enough of the
# SSE.
#
# | Rule | Share needed, with 100 rows | With our 423 rows |
# |---|---|---|
# | Adjusted R² rises | 1% | 0.2% |
# | AIC falls | 2% | 0.5% |
# | The p-value is under 0.05 | 4% | 0.9% |
# | BIC falls | 4.6% | 1.4% |

# %% [markdown] tags=["slide"]
# The rules can disagree, so we choose one before we look. The manager wants evidence for each
# predictor, so **we keep a term only if its p-value is under 0.05**. We try leaving out
# `lottery_share`.

# %% tags=["given"]
lean_terms = ["fuel_share", "juice_share", "cold_drink_share"]
lean_fit = fit_revenue(lean_terms, store_train)
labkit.compare_models(
    shares_fit, lean_fit, names=["Four shares", "Without lottery"]
)

# %% [markdown]
# With four shares, lottery and cold drinks have no stars, since their p-values are 0.12 and 0.11.
# We drop only the weaker and fit again, because that changes the other's p-value. The three shares
# of `lean_fit` then all pass. Lottery removes 0.6% of the SSE, so as the last three rows confirm,
# BIC would drop it too, while adjusted R² and AIC would just keep it.


# %% tags=["exercise", "home"]
@exercise(
    decimals=1,
    hints=[
        "Call `fit_revenue` with the two shares that remain, and the training rows.",
        "Subtract the `.aic` of `lean_fit` from that of your new model, and do the same with `.bic`.",
    ],
    why="Both scores rise, and higher is worse, so juice has earned its place. BIC rises by less, "
    "because dropping a slope saves more of its penalty.",
)
def juice_gaps(store_train, lean_fit, fit_revenue):
    """The manager asks whether juice can go too. Fit the model that would result. How do AIC and BIC change, going from `lean_fit` to your model? Give a list,
    `[change in AIC, change in BIC]`."""
    terms = ["fuel_share", "cold_drink_share"]
    smaller_fit = fit_revenue(terms, store_train)
    aic_change = smaller_fit.aic - lean_fit.aic
    return [aic_change, smaller_fit.bic - lean_fit.bic]


# %% tags=["claims"]
says("0.12", shares_fit.pvalues["lottery_share"])
says("0.11", shares_fit.pvalues["cold_drink_share"])
says("0.6%", 1 - shares_fit.ssr / lean_fit.ssr)
says("0.2%", 1 / 419)
says("0.5%", 1 - np.exp(-2 / 423))
says("0.9%", 1 - 1 / (1 + stats.f.isf(0.05, 1, 418) / 418))
says("1.4%", 1 - np.exp(-np.log(423) / 423))
assert 0 < shares_fit.rsquared_adj - lean_fit.rsquared_adj < 0.002
assert 0 < lean_fit.aic - shares_fit.aic < 0.5
assert lean_fit.bic < shares_fit.bic
no_juice = fit_revenue(["fuel_share", "cold_drink_share"], store_train)
assert no_juice.aic - lean_fit.aic > no_juice.bic - lean_fit.bic > 5

# %% [markdown] tags=["slide"]
# ## Testing a group of terms
#
# A t test judges one slope, but the vendor is selling 60 together.
#
# A small model is **nested** in a big one if we can get it by deleting terms. The **nested F
# test**, or partial F test, asks whether the big model's extra slopes could all be zero. It makes
# the same assumptions as the t test.

# %% [markdown] tags=["slide"]
# Suppose that 3 extra slopes lower an SSE from 260 to 200, and that the big model has 50 residual
# degrees of freedom.
#
# | Step | Calculation |
# |---|---|
# | Error removed per extra slope | (260 − 200) / 3 = 20 |
# | Error that one more, useless slope would remove | 200 / 50 = 4 |
# | Their ratio, called $F$ | 20 / 4 = 5 |
#
# These slopes removed 5 times as much error as useless ones, whose $F$ is about 1 on average.

# %% [markdown] tags=["slide"]
# In general, with $q$ extra slopes,
#
# $$F = \frac{(\text{SSE}_\text{small} - \text{SSE}_\text{big}) / q}{\text{SSE}_\text{big} / (n - k_\text{big} - 1)}$$
#
# We apply this to the 60 indicators. statsmodels calls the SSE `.ssr`, and the
# residual degrees of freedom `.df_resid`.

# %%
removed = (shares_fit.ssr - vendor_fit.ssr) / 60
by_chance = vendor_fit.ssr / vendor_fit.df_resid
print(f"Removed per indicator: {removed / 1e6:.1f} million")
print(f"Expected by chance: {by_chance / 1e6:.1f} million")
print(f"F = {removed / by_chance:.2f}")

# %% [markdown] tags=["slide"]
# The indicators removed no more than chance would. The big model's `compare_f_test` gives the same
# $F$, with its p-value and $q$.

# %%
f_value, p_value, q = vendor_fit.compare_f_test(shares_fit)
print(f"F = {f_value:.2f}, p = {p_value:.2f}, q = {q:.0f}")

# %% tags=["folded"] alt="The distribution of F for 60 useless slopes is a hill centred near 1. The observed value of 0.98 lies in its middle, and 51% of the area is to its right."
f_values = np.linspace(0.3, 2, 600)
chance = stats.f(q, vendor_fit.df_resid)

fig, ax = plt.subplots(figsize=(7.5, 3.6))
ax.plot(
    f_values,
    chance.pdf(f_values),
    color="C0",
    label="F for 60 useless slopes",
)
ax.fill_between(
    f_values,
    chance.pdf(f_values),
    where=f_values >= f_value,
    color="C1",
    alpha=0.3,
    label=f"p-value: {p_value:.0%} of the area",
)
ax.axvline(f_value, color="C1", label=f"the vendor's F: {f_value:.2f}")
ax.set(
    xlabel="F statistic",
    ylabel="Probability density",
    xlim=(0.3, 2),
    ylim=(0, None),
)
ax.set_title("The vendor's F is typical of useless columns")
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# The curve shows the values of $F$ that 60 useless columns would give, and the shaded area is the
# p-value. They would do at least as well as the vendor's columns in 51% of samples, so we have no
# evidence that the indicators help.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        'The big model has the terms `lean_terms + ["region"]`, and the small one is `lean_fit`.',
        "A category with four levels enters a model as dummy variables. Count them in `.params`.",
    ],
    why="The three dummies remove about twice as much as useless ones would on average. With so few "
    "slopes that can easily be luck: `compare_f_test` gives a p-value of 0.09, so region stays out.",
)
def region_f_value(store_train, lean_terms, lean_fit, fit_revenue):
    """Each store is in one of four regions. Does the text column `region` add anything to the three
    shares? Fit the bigger model to `store_train`, and compute $F$ from the two SSEs, taking care
    over $q$. Check it with `compare_f_test`."""
    region_fit = fit_revenue(lean_terms + ["region"], store_train)
    per_slope = (lean_fit.ssr - region_fit.ssr) / 3
    return per_slope / (region_fit.ssr / region_fit.df_resid)


# %% tags=["claims"]
supposes("260", "200", "50")
says("0.98", f_value)
says("51%", p_value)
assert np.isclose(removed / by_chance, f_value) and q == 60
with_region = fit_revenue(lean_terms + ["region"], store_train)
says("2", with_region.compare_f_test(lean_fit)[0])
says("0.09", with_region.compare_f_test(lean_fit)[1])

# %% [markdown]
# **This is a good place for a break.** So far we have had one idea: a useless term still removes
# some error, so a term must remove more than chance would. Adjusted R², AIC, BIC and the F test are
# four ways of saying how much more. Next come two traps in choosing terms, and then some terms that
# are worth adding.

# %% [markdown] tags=["slide"]
# ## Collinearity
#
# The vendor now offers a column that really does predict revenue. It is `card_fuel`, an estimate of
# each store's fuel share from card payments, which we simulate as the true share plus a small
# error.

# %%
card_error = np.random.RandomState(0).normal(0, 0.005, len(store_train))
with_card = store_train.copy()
with_card["card_fuel"] = with_card["fuel_share"] + card_error

# %% [markdown] tags=["slide"]
# We add it to our model. Watch what it does to the standard error of `fuel_share`.

# %%
card_fit = fit_revenue(lean_terms + ["card_fuel"], with_card)
labkit.compare_models(
    lean_fit, card_fit, names=["Three shares", "With card_fuel"]
)

# %% [markdown]
# Fuel was our strongest predictor. Now its standard error is 15 times as large, and neither fuel
# column is significant, although R² has hardly changed. Predictors that nearly duplicate one
# another are **collinear**, and the problem is called **collinearity** or multicollinearity.

# %% [markdown] tags=["slide"]
# To see why it happens, imagine two identical columns. Slopes of 40 and 0, or 20 and 20, or 90 and
# −50 would all give the same forecasts, so the data could tell us only their sum. Our two columns
# are almost like that. The figure shows their slopes in 30 new samples of 423 rows.

# %% tags=["folded"] alt="The slope of card_fuel against the slope of fuel_share in 30 samples. Each slope ranges widely and is sometimes negative, but the points lie close to one falling line, on which the two slopes have the same sum."
pairs = []
for seed in range(30):
    sample = labkit.data.stores(n=423, seed=seed)
    slip = np.random.RandomState(200 + seed).normal(0, 0.005, 423)
    columns = np.column_stack(
        [np.ones(423), sample[lean_terms], sample["fuel_share"] + slip]
    )
    best = np.linalg.lstsq(columns, sample["total_revenue"], rcond=None)
    pairs.append(best[0][[1, 4]] / 1000)
pairs = np.array(pairs)
total = pairs.sum(axis=1).mean()

fig, ax = plt.subplots()
ax.axhline(0, color="C7", linewidth=1)
ax.axvline(0, color="C7", linewidth=1)
ax.axline(
    (0, total),
    slope=-1,
    color="C7",
    linestyle="--",
    linewidth=1.5,
    label=f"their average sum, {total:.0f} thousand",
)
ax.scatter(*pairs.T, color="C1", zorder=3, label="one sample")
ax.set(
    xlabel="Slope of fuel_share (thousand dollars)",
    ylabel="Slope of card_fuel (thousand dollars)",
)
ax.set_title("The two slopes swing widely, but their sum stays steady")
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# Either slope can come out very large, or even with the wrong sign. But when one is too high the
# other is too low, so the points stay near the dashed line. Collinearity therefore harms the
# separate slopes much more than the forecasts.

# %% [markdown] tags=["slide"]
# A predictor can also duplicate a combination of several others, which no single scatter plot
# would show. So we fit a model that predicts it from all the other predictors, and take that
# model's R². The predictor's **variance inflation factor** is
#
# $$\text{VIF} = \frac{1}{1 - R^2}$$

# %% [markdown]
# If the others explain 75% of a predictor's variation, only a quarter of it is left to measure its
# own slope, and its VIF is $1/0.25 = 4$. That slope's standard error is then $\sqrt{4} = 2$ times
# what it would be with no overlap. A common rule of thumb is to look into any VIF above 5 or 10.

# %% [markdown] tags=["slide"]
# For the VIF of `fuel_share`, we predict it from the other three columns. Revenue plays no part.

# %%
card_formula = "fuel_share ~ card_fuel + juice_share + cold_drink_share"
card_r2 = smf.ols(card_formula, data=with_card).fit().rsquared
print(f"R² = {card_r2:.4f}, VIF = {1 / (1 - card_r2):.0f}")

# %% [markdown] tags=["slide"]
# The same calculation without `card_fuel` gives a VIF of 1.6, which is why the standard error grew
# $\sqrt{383 / 1.6} \approx 15$ times. statsmodels computes a VIF from a table of the predictors and
# the position of one column. `sm.add_constant` adds a column of ones, for the intercept.

# %%
predictors = sm.add_constant(with_card[lean_terms + ["card_fuel"]])
place = predictors.columns.get_loc("fuel_share")
vif = outliers_influence.variance_inflation_factor(predictors, place)
print(f"VIF = {vif:.0f}")

# %% tags=["exercise"]
twin_remedy = question(
    "The manager wants to know how much fuel matters, but both fuel columns have a large p-value. "
    "What should you do?",
    right(
        "Drop one of them, and fit the model again.",
        "The other then has a precise slope, and the forecasts hardly change. Keep the one that is "
        "cheaper to collect.",
    ),
    wrong(
        "Drop both, since neither is significant.",
        "Each t test assumes that the other column stays. What would happen to R² with both gone?",
    ),
    wrong(
        "Report that the data cannot show whether fuel matters.",
        "The data cannot divide the effect between the two columns. Can they measure its total?",
    ),
    wrong(
        "Standardise both, to remove the overlap.",
        "Changing a column's units leaves its correlations just as they were.",
    ),
)

# %% tags=["claims"]
supposes("40", "90", "75%", "0.25")
says("15", card_fit.bse["fuel_share"] / lean_fit.bse["fuel_share"])
assert lean_fit.tvalues[lean_terms].abs().idxmax() == "fuel_share"
assert (card_fit.pvalues[["fuel_share", "card_fuel"]] > 0.05).all()
assert card_fit.rsquared - lean_fit.rsquared < 0.001
assert fit_revenue(["card_fuel"], with_card).rsquared > 0.4
assert (pairs.min(axis=0) < 0).all()
assert pairs.std(axis=0).min() > 10 * pairs.sum(axis=1).std()
assert (
    card_fit.fittedvalues - lean_fit.fittedvalues
).abs().mean() < 100
assert np.isclose(vif, 1 / (1 - card_r2)) and vif > 100
vif_before = outliers_influence.variance_inflation_factor(
    predictors.drop(columns="card_fuel"), place
)
says("383", vif)
says("1.6", vif_before)
says("15", np.sqrt(vif / vif_before))

# %% [markdown] tags=["slide"]
# ## Backward selection
#
# The vendor's last suggestion is to buy only the best of the 60 indicators. We cannot just drop
# every term with a large p-value, because, as the two fuel columns showed, one term's p-value
# depends on the others. So **backward selection**, a kind of feature selection, drops them one at a
# time.
#
# 1. Fit the model with every candidate predictor.
# 2. If the largest p-value is 0.05 or more, drop that term.
# 3. Fit again, and repeat until every remaining term is significant.

# %% [markdown]
# This function follows those steps. Its `sm.OLS` takes a table in place of a
# formula. We try it first on the four shares.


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
# It drops lottery, as we did, and keeps the three shares that the simulation really uses, although
# cold drinks pass only narrowly.

# %% [markdown] tags=["slide"]
# Now we give it the 60 indicators alone, so that anything it finds must be an accident. Before you
# run the cell, predict how many will survive.

# %%
picked = backward(store_train, "total_revenue", indicators)
picked_fit = fit_revenue(picked, store_train)
print(picked_fit.pvalues[picked].round(3).to_string())

# %% [markdown]
# Five random columns survive.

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
# If the five were real predictors, their slopes would come out much the same in other rows. So we
# estimate them again from 423 newly simulated rows.

# %% tags=["folded"] alt="Slopes of the five chosen indicators with intervals. In the training rows all are clear of zero. In new rows, every slope is much closer to zero and its interval includes zero."
retest_fit = fit_revenue(picked, new_stores(423, seed=1))

fig, ax = plt.subplots()
for result, shift, colour, marker, label in [
    (picked_fit, -0.14, "C0", "o", "training rows"),
    (retest_fit, 0.14, "C1", "^", "new rows"),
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
# Every training interval misses zero, if only just, because that is how we chose them. In the new
# rows, all five slopes fall back towards zero.

# %% [markdown] tags=["slide"]
# A useless column passes a t test 5% of the time, so we expect about 3 of 60 to pass, and getting 5
# is not unusual. Selection keeps exactly those lucky columns, so **the p-values of selected terms
# tend to be too small**. After a search, judge the model by its error on new rows instead.

# %% tags=["claims"]
assert backward(store_train, "total_revenue", shares) == lean_terms
assert 0.03 < lean_fit.pvalues["cold_drink_share"] < 0.05
assert len(picked) == 5 and stats.binom.sf(4, 60, 0.05) > 0.15
assert (retest_fit.pvalues[picked] > 0.05).all()
assert (
    (retest_fit.params / picked_fit.params)[picked].abs() < 0.5
).all()

# %% [markdown] tags=["slide"]
# ## Interactions
#
# Our model may also be too *small*, because it gives fuel the same slope in every store. The
# advertising data of lesson 02 show how such an assumption can fail. We sort the training markets
# into three bands of Facebook budget, and fit a line to each.

# %% tags=["given", "skip"]
ads = labkit.data.advertising()
ads_train, ads_test = train_test_split(
    ads, test_size=0.25, random_state=1
)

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
# If YouTube had one slope, the three lines would be roughly parallel. Instead they spread apart.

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
# is 2. Where $x_2 = 4$, it is $2 + 0.5 \times 4 = 4$.

# %% [markdown] tags=["slide"]
# In a formula, `a:b` is the product, and `a * b` is short for `a + b + a:b`. The plain terms `a`
# and `b` are called **main effects**. We fit the model without and with the product.

# %% tags=["given"]
plane_fit = smf.ols("sales ~ youtube + facebook", data=ads_train).fit()
synergy_fit = smf.ols(
    "sales ~ youtube * facebook", data=ads_train
).fit()
pd.DataFrame(
    {"coefficient": synergy_fit.params, "p-value": synergy_fit.pvalues}
).round(5)

# %% [markdown]
# The product's coefficient, in the last row, says that each extra thousand dollars on Facebook adds
# about 0.001 to YouTube's slope.
#
# Facebook's own p-value is 0.79, but that does not mean that Facebook is useless. A main effect is
# one predictor's slope *where the other is zero*. Dropping it would force that slope to be exactly
# zero, so we keep both main effects with their product, whatever their p-values.

# %% tags=["given", "skip"]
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


# %% [markdown] tags=["slide"]
# The product's p-value passes our rule easily. We also check how much it helps.

# %%
for name, fit in [("Without", plane_fit), ("With", synergy_fit)]:
    ad_misses = ads_test["sales"] - fit.predict(ads_test)
    ad_rmse = np.sqrt(np.mean(ad_misses**2))
    print(f"{name}: AIC {fit.aic:.0f}, test RMSE {ad_rmse:.2f}")

# %% [markdown]
# This one term lowers AIC by 189, and the test RMSE by over a third.

# %% [markdown] tags=["slide"]
# Now we return to the stores. When one of the two predictors is a category, `a * b` multiplies the
# other by each dummy variable, so that every level gets its own slope.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "The small model has the three shares and `region`. The big one has those, and the product too.",
        "Call `compare_f_test` on the big model. The p-value is the second of its three numbers.",
    ],
    why="There is no evidence that fuel's slope differs between regions, so one slope will do.",
)
def region_slopes_p(store_train, lean_terms, fit_revenue):
    """A director believes that fuel's slope differs from region to region. On `store_train`, fit a
    model that has the three shares and lets this happen. Test its product terms as a group, against
    a model that lacks only them. What is the p-value?"""
    plain = lean_terms + ["region"]
    small_fit = fit_revenue(plain, store_train)
    big_fit = fit_revenue(plain + ["fuel_share:region"], store_train)
    return big_fit.compare_f_test(small_fit)[1]


# %% [markdown] tags=["slide"]
# ### Squared terms
#
# Multiplying a predictor by itself gives a **squared term**, which lets a line bend. In a formula it
# needs `I()`, or statsmodels leaves it out with no warning. We try it on points scattered around
# the curve $y = 6x - x^2$.

# %%
hill = pd.DataFrame({"x": np.linspace(0, 5, 60)})
scatter = np.random.RandomState(0).normal(0, 0.7, 60)
hill["y"] = 6 * hill["x"] - hill["x"] ** 2 + scatter
line_fit = smf.ols("y ~ x", data=hill).fit()
square_fit = smf.ols("y ~ x + I(x**2)", data=hill).fit()
print(square_fit.params.round(1).to_string())

# %% tags=["folded"] alt="On the left, points rise and then fall. A straight line misses them, and the fit with a square follows them. On the right, the straight line's residuals form an arch."
fig, (fits_ax, arch_ax) = plt.subplots(1, 2, figsize=(8, 3.4))
fits_ax.scatter(hill["x"], hill["y"], color="C0", s=14)
fits_ax.plot(hill["x"], line_fit.fittedvalues, "C1--", label="line")
fits_ax.plot(
    hill["x"], square_fit.fittedvalues, "C2", label="with a square"
)
fits_ax.set(xlabel="x", ylabel="y", title="A square follows the bend")
fits_ax.legend(loc="lower right")
arch_ax.scatter(hill["x"], line_fit.resid, color="C0", s=14)
arch_ax.axhline(0, color="C1", linestyle="--")
arch_ax.set(
    xlabel="x",
    ylabel="Residual from the line",
    title="The line's residuals form an arch",
)
plt.show()

# %% [markdown]
# The coefficients are near the true 6 and −1, and the negative one bends the curve down. The straight
# line is too high at both ends, so its residuals form an arch. An arch or a U is the sign to try a
# square.

# %% tags=["claims"]
assert np.allclose(square_fit.params.iloc[1:], [6, -1], rtol=0.1)
assert line_fit.resid[:5].mean() < 0 and line_fit.resid[-5:].mean() < 0
says("0.79", synergy_fit.pvalues["facebook"])
says("0.001", synergy_fit.params["youtube:facebook"])
assert synergy_fit.pvalues["youtube:facebook"] < 0.001
says("189", plane_fit.aic - synergy_fit.aic)
plane_misses = ads_test["sales"] - plane_fit.predict(ads_test)
assert ad_rmse / np.sqrt(np.mean(plane_misses**2)) < 2 / 3
assert bands.notna().all()
assert (
    synergy_fit.params @ [0, 1, 0, 40]
    > 3 * synergy_fit.params["youtube"]
)
own_slopes = fit_revenue(
    lean_terms + ["fuel_share * region"], store_train
)
assert own_slopes.compare_f_test(with_region)[1] > 0.5
assert (
    len(smf.ols("sales ~ youtube + youtube**2", data=ads).fit().params)
    == 2
)

# %% [markdown] tags=["slide"]
# ## The decision
#
# The training rows have chosen the three shares, so we can now open the test set.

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
# with the three shares, changes little with lottery, and rises with the indicators.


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


# %% [markdown] tags=["slide"]
# **The manager should not buy the vendor's data.** The indicators raise R² only as much as random
# columns would, and they raise the test RMSE. The card estimate repeats what the chain already
# knows.
#
# **The model should keep fuel, juice and cold drinks.** Its test RMSE is about 4,200 dollars,
# against 5,350 for the baseline.

# %% tags=["exercise", "home"]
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


# %% tags=["claims"]
def store_rmse(terms):
    forecast = fit_revenue(terms, store_train).predict(store_test)
    return np.sqrt(
        np.mean((store_test["total_revenue"] - forecast) ** 2)
    )


says("5,350", store_rmse(["1"]), nearest=10)
says("4,234", store_rmse(lean_terms))
leaky, fair = (
    backward(part, "total_revenue", shares + indicators)
    for part in (stores, store_train)
)
assert store_rmse(leaky) < store_rmse(lean_terms) < store_rmse(fair)
new_errors = [
    new_rows["total_revenue"]
    - fit_revenue(terms, store_train).predict(new_rows)
    for terms in (lean_terms, fair)
]
assert np.mean(new_errors[0] ** 2) < np.mean(new_errors[1] ** 2)
says("4,200", verdict.loc["three shares", "test set"], nearest=100)
says("4,300", verdict["test set"].iloc[2], nearest=100)
says("4,600", verdict["test set"].iloc[3], nearest=100)
assert verdict["training set"].is_monotonic_decreasing

# %% [markdown] tags=["slide"]
# ## On your own
#
# Capital Bikeshare in Washington, D.C., wants a short model that forecasts its daily `rentals`. We
# have its real records for 2011, prepared by Hadi Fanaee-T and João Gama.
#
# The operator cares about days still to come, so **we split the rows by date**. A random split
# would put most test days between two similar training days, unlike a real forecast. We
# train on January to October, and test on November and December.

# %% tags=["given"]
bikes = labkit.data.load("bikes")
readings = ["temperature", "feels_like", "humidity", "wind_speed"]
past_days = bikes[bikes["month"] <= 10]
later_days = bikes[bikes["month"] > 10]
past_days[["date", "rentals", "weather"] + readings].head(3)

# %% [markdown]
# Temperatures are in °C, and `weather` is clear, cloudy, or rain or snow.


# %% tags=["exercise", "home"]
@exercise(
    decimals=0,
    hints=[
        "`temperature` goes on the left of the formula, and `rentals` does not appear at all."
    ],
    why="That is far above 10, because `feels_like` is almost a copy of `temperature`. The next two "
    "exercises keep only one of them.",
)
def temperature_vif(bikes):
    """Compute the VIF of `temperature` among the four `readings`. A VIF does not use the outcome,
    so take all of `bikes`. Before you check, decide whether to keep all four."""
    formula = "temperature ~ feels_like + humidity + wind_speed"
    overlap = smf.ols(formula, data=bikes).fit()
    return 1 / (1 - overlap.rsquared)


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "Fit the model first. Its `.resid` holds one residual for each training day.",
        '`sns.scatterplot` also accepts whole columns, as in `x=past_days["temperature"]`.',
    ],
    why="The residuals form an arch. The straight line forecasts too many rentals on cool days and, "
    "above all, on the hottest, and too few on mild ones.",
)
def residual_plot(past_days):
    """On `past_days`, fit `rentals` to `temperature`,
    `humidity` and `wind_speed`. Draw a scatter plot with `temperature` along the bottom and the
    model's residuals up the side. Label both axes, and give the plot's axes as your answer. Before
    you check, decide on which days the forecasts are too high."""
    formula = "rentals ~ temperature + humidity + wind_speed"
    straight_fit = smf.ols(formula, data=past_days).fit()
    axis = sns.scatterplot(
        x=past_days["temperature"], y=straight_fit.resid
    )
    axis.set(xlabel="Temperature (°C)", ylabel="Residual (rentals)")
    return axis


# %% tags=["exercise", "home"]
@exercise(
    decimals=0,
    points=2,
    hints=[
        "The arch calls for `I(temperature**2)`, beside `temperature`, `humidity` and `wind_speed`.",
        "Fit three bigger models to `past_days`, and compare each one's `.bic` with that of the model you began with.",
        "Lower is better. Fit one last model with the columns that helped, and forecast `later_days`.",
    ],
    why="Season and weather lower BIC, and weekday's six dummies do not.",
)
def later_rmse(past_days, later_days):
    """The operator wants a short model, so we choose by BIC. To the model that you just fitted, add the one term that its residuals
    call for. From there, try each of the text columns `season`, `weather` and `weekday` separately.
    Add all those that improve BIC on `past_days`, and fit this final model
    to `past_days`. What is its RMSE on `later_days`, in rentals? The baseline's is about 980."""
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
# In daily use your model would do less well, because we gave it each day's actual weather, while
# the operator will have only a weather forecast.

# %% tags=["claims"]
says("2011", bikes["date"].dt.year.mean())
assert bikes["temperature"].corr(bikes["feels_like"]) > 0.99
straight = "rentals ~ temperature + humidity + wind_speed"
curved = straight + " + I(temperature**2)"
bent = smf.ols(curved, data=past_days).fit()
assert bent.bic < smf.ols(straight, data=past_days).fit().bic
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
    smf.ols(straight, data=past_days)
    .fit()
    .resid.groupby(warmth, observed=True)
    .mean()
)
assert arch.iloc[0] < 0 < arch.iloc[2] and arch.iloc[-1] < 0

# %% [markdown] tags=["slide", "home"]
# ### Two questions on earlier lessons

# %% tags=["exercise"]
lottery_interval = question(
    "Looking back at lesson 01. Suppose that a predictor's slope has a p-value of 0.74 and a 95% "
    "confidence interval from -12,100 to 8,700. Which statements are right?",
    right(
        "The data are consistent with a true slope of zero.",
        "Zero lies well inside the interval, which is what the large p-value also tells us.",
    ),
    wrong(
        "There is a 74% chance that the true slope is zero.",
        "A p-value assumes that the slope is zero. It is not the chance that this is so.",
    ),
    wrong(
        "The test has shown that the predictor has no effect at all.",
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

# %% tags=["claims"]
supposes("0.74", "74%", "12,100", "8,700", "5,000")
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
# ## Takeaways
#
# - Training R² never falls when we add a term, and useless terms make new forecasts worse.
# - Adjusted R², AIC and BIC charge for each term, and BIC charges most. The nested F test asks
#   whether chance could explain the gain from a group of terms.
# - Collinear predictors have unreliable slopes. If they measure the same thing, drop one.
# - Selection makes p-values too small, and must never see the test set.
# - An interaction lets one slope depend on another predictor, and a square lets a line bend.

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
# In [lesson 04](04_logistic_regression.ipynb) the outcome is a yes or a no, and we forecast its
# probability.

# %% tags=["skip"]
lab.progress()
