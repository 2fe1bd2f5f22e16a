# %% [markdown] tags=["slide"]
# # 03 Parsimony
#
# The convenience chain forecasts revenue from four sales shares. A data vendor offers 60 "local
# market indicators" for 20,000 dollars a year, and has a demonstration: add them to the model, and
# R² goes up.
#
# **Should the finance manager buy them, and which predictors belong in the model?**

# %% [markdown] tags=["slide"]
# **Parsimony** means using no more predictors than the job needs. By the end of this lesson you will
# be able to
#
# - compare models with adjusted R², AIC, BIC and an F test;
# - spot predictors that duplicate each other;
# - prune a model, and say why that flatters what is left;
# - let one predictor change the slope of another.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split
from statsmodels.stats.outliers_influence import variance_inflation_factor

import labkit

labkit.use_style()
lab = labkit.Lab("03_parsimony")

# %% tags=["key"]
from labkit.exercises import exercise, question, right, wrong

# %% [markdown] tags=["slide"]
# ## The vendor's demonstration
#
# We have the simulated stores again, and we will simulate the vendor too. That lets you in on a
# secret which the manager does not know: all 60 indicators are random numbers.

# %% tags=["given"]
shares = ["fuel_share", "juice_share", "cold_drink_share", "lottery_share"]
indicators = [f"v{number}" for number in range(1, 61)]

stores = labkit.data.stores()
noise = np.random.RandomState(2).normal(size=(len(stores), len(indicators))).round(2)
stores = stores.join(pd.DataFrame(noise, columns=indicators))
stores[["total_revenue", "fuel_share", "v1", "v2", "v60"]].head(3)

# %% tags=["exercise"]
noise_and_r2 = question(
    "Predict before you run on. We add the random columns one at a time. Can any of them *lower* "
    "R², on the rows used for fitting?",
    wrong(
        "Yes: most will, because noise confuses the fit.",
        "Least squares could give the new column a slope of zero. Would it ever choose worse?",
    ),
    wrong(
        "Yes: any column whose slope comes out negative.",
        "A negative slope removes error just as well as a positive one.",
    ),
    right(
        "No: the old fit is always still on offer.",
        "A slope of zero would keep the old fit, so the best slope can only match it or beat it.",
    ),
    wrong(
        "No: each gets a slope of exactly zero.",
        "Their *true* slopes are zero. In one sample, each lines up with the residuals a little.",
    ),
)

# %% [markdown] tags=["slide"]
# Each piece of a formula is called a **term**. We will fit many models today, so here is a helper
# that takes a list of terms. The first model has the four shares, and the second is the vendor's.


# %% tags=["given"]
def fit_revenue(terms, rows):
    return smf.ols("total_revenue ~ " + " + ".join(terms), data=rows).fit()


shares_fit = fit_revenue(shares, stores)
vendor_fit = fit_revenue(shares + indicators, stores)
print(f"R² with the shares: {shares_fit.rsquared:.3f}")
print(f"R² with the vendor: {vendor_fit.rsquared:.3f}")

# %% alt="R squared climbs steadily as random columns are added to the four shares, and never drops."
counts = range(0, 61, 5)
climb = [fit_revenue(shares + indicators[:count], stores).rsquared for count in counts]

fig, ax = plt.subplots()
ax.plot(counts, climb, "o-", label="with random columns")
ax.axhline(shares_fit.rsquared, color="C7", linestyle="--", label="the four shares alone")
ax.set(xlabel="Random columns added", ylabel="R² on the rows used for fitting")
ax.set_title("R² never falls, even when the new columns are pure noise")
ax.legend(loc="upper left")
plt.show()

# %% [markdown] tags=["slide"]
# The demonstration is true, and it is worthless. With as many coefficients as rows, noise would
# reach an R² of 1.
#
# Lesson 02 gave us a fair exam. Fit both models again, to a training set.

# %% tags=["given"]
store_train, store_test = train_test_split(stores, test_size=0.25, random_state=1)
shares_trained = fit_revenue(shares, store_train)
vendor_trained = fit_revenue(shares + indicators, store_train)
print(f"Training RMSE with the shares: {np.sqrt(np.mean(shares_trained.resid**2)):,.0f} dollars")
print(f"Training RMSE with the vendor: {np.sqrt(np.mean(vendor_trained.resid**2)):,.0f} dollars")


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=["Forecast `store_test` with each model's `predict`, and find the two RMSEs."],
    why="The noise is worse than useless. Its slopes fit accidents of the training rows, and on new "
    "rows they only add error. That is overfitting.",
)
def vendor_harm(shares_trained, vendor_trained, store_test):
    """Now score both on `store_test`. Give the RMSE of `vendor_trained` minus the RMSE of
    `shares_trained`, in dollars."""
    vendor_misses = store_test["total_revenue"] - vendor_trained.predict(store_test)
    shares_misses = store_test["total_revenue"] - shares_trained.predict(store_test)
    vendor_rmse = np.sqrt(np.mean(vendor_misses**2))
    shares_rmse = np.sqrt(np.mean(shares_misses**2))
    return vendor_rmse - shares_rmse


# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("20,000", "1.2")
says("60", len(indicators))
assert (np.diff(climb) > 0).all()
assert np.isclose(fit_revenue(indicators[:9], stores.head(10)).ssr, 0, atol=1e-3)

# %% [markdown] tags=["slide"]
# ## Charge for each term
#
# A test set costs rows. Can we judge a model from its own fit? We can, if we charge for every slope.
# With $n$ rows and $k$ slopes, **adjusted R²** is
#
# $$R^2_{\text{adj}} = 1 - (1 - R^2)\,\frac{n - 1}{n - k - 1}$$

# %% [markdown]
# $1 - R^2$ is the share of the error that is left. The fraction after it inflates that share by
# about as much as $k$ useless columns would have shrunk it. So on average, noise gains nothing.
# The number $n - k - 1$, rows minus coefficients, is called the **residual degrees of freedom**.


# %% tags=["exercise"]
@exercise(
    tried_on=[(0.62, 20, 6), (0.35, 14, 3)],
    hints=["Follow the formula, with brackets round `1 - r2`, `n - 1` and `n - k - 1`."],
    why="statsmodels keeps it in `.rsquared_adj`. The charge is heaviest when rows are few.",
)
def adjusted_r2(r2, n, k):
    """Write a function that returns adjusted R² from R² (a fraction), `n` rows and `k` slopes."""
    return 1 - (1 - r2) * (n - 1) / (n - k - 1)


# %% [markdown] tags=["slide"]
# Two **information criteria** add a fee for each coefficient to a measure of misfit. **Lower is
# better.**
#
# $$\text{AIC} = n \ln(\text{MSE}) + 2\,(k + 1) + \text{constant}$$
#
# $$\text{BIC} = n \ln(\text{MSE}) + \ln(n)\,(k + 1) + \text{constant}$$

# %%
n_rows = len(stores)
constant = n_rows * (1 + np.log(2 * np.pi))  # the same for every model of these rows
misfit = n_rows * np.log(np.mean(shares_fit.resid**2)) + constant
print(f"AIC by hand: {misfit + 2 * (len(shares) + 1):,.1f}")
print(f"statsmodels: {shares_fit.aic:,.1f}")

# %% [markdown]
# The A is for Akaike and the B for Bayesian; $\ln$ is the natural logarithm, `np.log`. AIC aims at
# the best forecasts. BIC aims to find the true terms, and charges more: with 564 rows its fee is 6.3
# against AIC's 2.
#
# One AIC alone means nothing. Only gaps count, and only between models of the **same outcome on the
# same rows**. A gap under about 2 is close to a tie. A fit's `.nobs` says how many rows it used.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=["A fitted model has `.aic` and `.bic`."],
    why="Higher is worse, and this is no tie. BIC saw through the vendor with no test set at all.",
)
def bic_gap(shares_fit, vendor_fit):
    """Give the BIC of `vendor_fit` minus the BIC of `shares_fit`."""
    return vendor_fit.bic - shares_fit.bic


# %% [markdown] tags=["slide"]
# **Predict, then try.** Here is the same trick on the advertising plane of lesson 02. Slide the
# number of noise predictors down to 0, then up to 60. Which will be fooled: R², adjusted R², AIC,
# training RMSE or test RMSE?

# %% alt="As noise predictors are added, R squared rises and training error falls, adjusted R squared stays level, and AIC and test error get worse."
labkit.explore.noise_predictors()

# %% [markdown]
# R² and training RMSE are fooled. AIC and test RMSE get worse, as they should. Adjusted R² stays
# about level: it takes back what the noise gained, but does not punish it. That makes it the most
# lenient of the three charges. (The explorer makes its own split, so its RMSEs differ from ours.)

# %% tags=["exercise"]
patchy_column = question(
    "A colleague adds a column to the stores' model. It is missing for 100 of the rows, and AIC "
    "falls by 2,000. What is the likeliest reason?",
    wrong(
        "The new column is an outstanding predictor.",
        "Check `.nobs` for both fits before you believe that. What multiplies the log of the MSE?",
    ),
    right(
        "The new model was fitted to fewer rows.",
        "A formula silently drops rows with missing values, and here every row adds to AIC. Drop the "
        "incomplete rows first, and fit both models to what is left.",
    ),
    wrong(
        "The new column has made the model overfit.",
        "One more coefficient can fit only a little noise, and AIC charges for that.",
    ),
    wrong(
        "The missing values were counted as zeros.",
        "A formula fills nothing in. What does it do with a row that it cannot use?",
    ),
)

# %% [markdown]
# Make that a habit. A formula silently drops any row with a missing value, so check `.nobs` before
# you compare two fits.

# %% tags=["claims"]
says("2,000", shares_fit.aic - fit_revenue(shares, stores.iloc[100:]).aic, nearest=1000)
says("564", n_rows)
says("6.3", np.log(n_rows))
assert np.isclose(misfit + 2 * 5, shares_fit.aic)
assert np.isclose(misfit + np.log(n_rows) * 5, shares_fit.bic)
none, most = (labkit.explore.noise_predictors().set(added=k).numbers for k in (0, 60))
assert all(most[score] > none[score] for score in ["r2", "aic", "test_rmse"])
assert abs(most["adjusted_r2"] - none["adjusted_r2"]) < 0.005

# %% [markdown] tags=["slide"]
# ## Drop a term
#
# Now turn the same eye on our own model. In lesson 02, `lottery_share` failed its t test. Drop it,
# and compare the last four rows.

# %% tags=["given"]
lean_terms = ["fuel_share", "juice_share", "cold_drink_share"]
lean_fit = fit_revenue(lean_terms, stores)
labkit.compare_models(shares_fit, lean_fit, names=["Four shares", "Without lottery"])

# %% [markdown]
# R² slips in the fourth decimal place, since it can never rise when a term goes. Adjusted R² rises,
# and AIC and BIC both fall. The standard errors shrink a little too, because lottery overlapped
# with the other shares. Lottery goes.
#
# Our three judges, adjusted R², AIC and BIC, do not always agree. Build the model up one share at a
# time, and see where each of them would stop.

# %% alt="Three scores as shares are added. Adjusted R squared peaks at cold drinks and AIC is lowest there. BIC is nearly tied between juice and cold drinks. All three worsen with lottery."
ladder = [fit_revenue(shares[:size], stores) for size in range(1, 5)]
steps = ["fuel", "+ juice", "+ cold\ndrinks", "+ lottery"]
judges = {
    "rsquared_adj": "Adjusted R² (higher is better)",
    "aic": "AIC (lower is better)",
    "bic": "BIC (lower is better)",
}

fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.7))
for ax, (score, label) in zip(axes, judges.items(), strict=True):
    values = [getattr(rung, score) for rung in ladder]
    best = np.argmax(values) if score == "rsquared_adj" else np.argmin(values)
    ax.plot(steps, values, "o-", color="C2")
    ax.plot(best, values[best], "*", color="C1", markersize=16)
    ax.set(xlabel="Terms in the model", ylabel=label)
    ax.tick_params(labelsize=9)
fig.suptitle("Each judge's favourite (starred) has juice, and none has lottery")
plt.show()

# %% [markdown] tags=["slide"]
# Each judge keeps a single term if its $t$ is far enough from zero. They differ only in the bar.
#
# | Judge | Keeps the term if the size of $t$ is above |
# |---|---|
# | adjusted R² | 1 |
# | AIC | about 1.4 |
# | p-value under 0.05 | about 2 |
# | BIC, with 564 rows | about 2.5 |

# %% tags=["exercise"]
judges_disagree = question(
    "A new term has $t = 1.2$. What happens when you add it to the stores' model?",
    wrong(
        "Adjusted R² falls, because the term is not significant.",
        "Adjusted R² does not use the 0.05 convention. Find its bar in the table.",
    ),
    wrong(
        "Adjusted R² rises, which shows that the term is real.",
        "A column of pure noise clears that bar about one time in three.",
    ),
    wrong(
        "Adjusted R² and AIC both rise, so both favour the term.",
        "They do both rise. But which direction is good for AIC?",
    ),
    right(
        "Adjusted R² favours the term, but AIC and BIC do not.",
        "A rise in adjusted R² is weak evidence. Cold drinks, with a t of -2.4, is a closer call: "
        "only BIC would drop it, and only just.",
    ),
)

# %% [markdown] tags=["slide"]
# Some terms come as a group: the stores' `region` has four levels, and so three dummies. A small
# model is **nested** in a big one if you get it by deleting terms. The **nested F test** asks whether
# the $q$ extra slopes could all be zero. With **SSE** for the sum of squared residuals,
#
# $$F = \frac{(\text{SSE}_\text{small} - \text{SSE}_\text{big}) / q}{\text{SSE}_\text{big} / (n - k_\text{big} - 1)}$$

# %% [markdown]
# The top is the error removed per extra slope. The bottom is what a useless slope would remove
# by luck. So an $F$ near 1 is just luck. Lesson 02's F test was the special case in which the small
# model is the baseline. statsmodels calls the SSE `.ssr`, and $n - k - 1$ `.df_resid`.
#
# First by hand, for the regions. Then with `compare_f_test`, which you call on the *big* model.

# %% tags=["slide"]
region_fit = fit_revenue([*lean_terms, "region"], stores)
removed_per_slope = (lean_fit.ssr - region_fit.ssr) / 3
print(f"By hand:     F = {removed_per_slope / (region_fit.ssr / region_fit.df_resid):.2f}")

region_f, region_p, region_q = region_fit.compare_f_test(lean_fit)
print(f"statsmodels: F = {region_f:.2f}, p = {region_p:.2f}, q = {region_q:.0f}")

# %% [markdown]
# Three useless dummies would do this well in 30% of samples, so region stays out. Keep or drop a
# category's dummies together: their separate t tests depend on which level is the reference.


# %% tags=["exercise"]
@exercise(
    decimals=3,
    hints=[
        'Fit the big model with `fit_revenue([*lean_terms, "quarter"], stores)`.',
        "How many dummies do four quarters need?",
    ],
    why="That is even less than luck usually gives. These stores have no seasons.",
)
def quarter_f(lean_fit, lean_terms, stores, fit_revenue):
    """Does the time of year matter? Using all of `stores`, compute the nested $F$ for adding
    `quarter` (Q1 to Q4) to `lean_fit`."""
    quarter_fit = fit_revenue([*lean_terms, "quarter"], stores)
    return ((lean_fit.ssr - quarter_fit.ssr) / 3) / (quarter_fit.ssr / quarter_fit.df_resid)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Call `compare_f_test` on the big model, and hand it the small one.",
        "It returns three numbers: F, the p-value and q.",
    ],
    why="All the indicators together remove just what luck would. This is the test to ask of a vendor.",
)
def vendor_p(shares_fit, vendor_fit):
    """Do the 60 indicators, as a group, add anything to the four shares? Give the p-value of the
    nested F test of `shares_fit` and `vendor_fit`."""
    return vendor_fit.compare_f_test(shares_fit)[1]


# %% tags=["claims"]
assert 0 < shares_fit.rsquared - lean_fit.rsquared < 0.0005
assert (lean_fit.bse < shares_fit.bse[lean_fit.bse.index]).all()
assert np.argmax([f.rsquared_adj for f in ladder]) == np.argmin([f.aic for f in ladder]) == 2
assert np.argmin([f.bic for f in ladder]) == 1 and ladder[2].bic - ladder[1].bic < 1
assert ladder[3].bic > ladder[2].bic
says("1.4", np.sqrt(lean_fit.df_resid * np.expm1(2 / n_rows)))
says("2.5", np.sqrt(lean_fit.df_resid * np.expm1(np.log(n_rows) / n_rows)))
says("-2.4", lean_fit.tvalues["cold_drink_share"])
says("30%", region_p)
assert fit_revenue([*lean_terms, "quarter"], stores).compare_f_test(lean_fit)[0] < 0.5
assert np.isclose(removed_per_slope / region_fit.scale, region_f) and region_q == 3
says("1", vendor_fit.compare_f_test(shares_fit)[0], nearest=0.1)

# %% [markdown] tags=["slide"]
# ## Collinearity
#
# A term can also be useless because another one says the same thing. These are real daily rentals
# from Capital Bikeshare in Washington, D.C. in 2011, prepared by Hadi Fanaee-T and João Gama. Both
# `temperature` and `feels_like` are in °C.

# %% tags=["given"]
bikes = labkit.data.load("bikes")
readings = ["temperature", "feels_like", "humidity", "wind_speed"]
bikes[["season", "weather", *readings, "rentals"]].head(3)

# %% alt="Left: rentals rise with temperature. Right: the feels-like temperature against the temperature is almost a perfect line."
fig, axes = plt.subplots(1, 2, figsize=(9.5, 3.8))
axes[0].scatter(bikes["temperature"], bikes["rentals"], s=12, alpha=0.5)
axes[0].set(xlabel="Temperature (°C)", ylabel="Rentals in a day", title="Warm days are busy")
axes[1].scatter(bikes["temperature"], bikes["feels_like"], s=12, alpha=0.5)
axes[1].set(xlabel="Temperature (°C)", ylabel="Feels like (°C)", title="Two columns, one fact")
plt.show()

# %% [markdown] tags=["slide"]
# Predictors that nearly duplicate one another are **collinear**. Predict what happens to the slope
# of `temperature` when `feels_like` joins it.

# %%
single_fit = smf.ols("rentals ~ temperature + humidity + wind_speed", data=bikes).fit()
twins_fit = smf.ols("rentals ~ temperature + feels_like + humidity + wind_speed", data=bikes).fit()
labkit.compare_models(single_fit, twins_fit, names=["One temperature", "Both"])

# %% [markdown]
# Its standard error is 12 times as large, and neither temperature is significant. Read carelessly,
# the table says that warmth does not matter to cyclists.
#
# An adjusted slope asks what happens when `temperature` rises and `feels_like` stays put. Such days
# hardly exist, so the data cannot say. To see the doubt, we make 200 look-alike years by drawing
# days at random, with repeats allowed, and fit each one.

# %% alt="The two temperature slopes from 200 redrawn years lie along a long, thin, falling line. Each can be negative, but when one is low the other is high."
bike_columns = sm.add_constant(bikes[readings])  # adds the intercept's column of ones
draws = np.random.RandomState(0).randint(len(bikes), size=(200, len(bikes)))
table, rentals = bike_columns.to_numpy(), bikes["rentals"].to_numpy()
redrawn = np.array([np.linalg.lstsq(table[days], rentals[days], rcond=None)[0] for days in draws])

fig, ax = plt.subplots()
ax.axhline(0, color="C7", linewidth=1)
ax.axvline(0, color="C7", linewidth=1)
ax.scatter(redrawn[:, 1], redrawn[:, 2], s=14, alpha=0.5, color="C1")
ax.set(
    xlabel="Slope of temperature (rentals per °C)", ylabel="Slope of feels_like (rentals per °C)"
)
ax.set_title("Each slope is wild, but what one loses the other gains")
plt.show()

# %% [markdown] tags=["slide"]
# To measure collinearity, forecast one *predictor* from all the other predictors, and take that
# model's R². Its **variance inflation factor** is
#
# $$\text{VIF} = \frac{1}{1 - R^2}$$
#
# A VIF of 1 means no overlap. Above 5 or 10, take a look. The overlap multiplies the slope's
# standard error by $\sqrt{\text{VIF}}$.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=["`temperature` goes on the left of the formula, and `rentals` does not appear at all."],
    why="Its square root is about 12: the jump that we saw in the standard error.",
)
def temperature_vif(bikes):
    """Compute by hand the VIF of `temperature` among the four `readings`, on all of `bikes`."""
    overlap = smf.ols("temperature ~ feels_like + humidity + wind_speed", data=bikes).fit()
    return 1 / (1 - overlap.rsquared)


# %% [markdown] tags=["slide"]
# statsmodels has a function for it, which takes a table and a column's position. Include the column
# of ones, which is at position 0: without it, some versions give wrong answers.

# %% alt="Bars of VIF for four readings. Both temperatures are far above the guide line at 10, and humidity and wind speed are near 1."
vifs = [variance_inflation_factor(bike_columns.to_numpy(), place) for place in range(1, 5)]

fig, ax = plt.subplots(figsize=(7.5, 3.2))
ax.barh(readings, vifs)
ax.axvline(10, color="C7", linestyle="--", label="a VIF of 10")
ax.invert_yaxis()
ax.set(xlabel="Variance inflation factor", ylabel="Predictor")
ax.set_title("Only the two temperatures are collinear")
ax.legend(loc="lower right")
plt.show()

# %% tags=["exercise"]
twin_remedy = question(
    "Both temperatures have a huge VIF and a large p-value. What should you do?",
    right(
        "Drop one of them, and fit the model again.",
        "The other gets its precise slope back, and the forecasts hardly change. Collinearity "
        "spoils the separate slopes far more than the forecasts.",
    ),
    wrong(
        "Drop both, since neither is significant.",
        "Each t test assumes that the other twin stays. With both gone, R² falls from 66% to 8%.",
    ),
    wrong(
        "Distrust all the forecasts of this model.",
        "The slopes' errors cancel, as long as the two temperatures keep moving together.",
    ),
    wrong(
        "Standardise both, to remove the overlap.",
        "Changing a column's units leaves its correlations just as they were.",
    ),
)

# %% tags=["claims"]
says("2011", bikes["date"].dt.year.mean())
says("12", twins_fit.bse["temperature"] / single_fit.bse["temperature"])
says("12", np.sqrt(vifs[0]))
assert (twins_fit.pvalues[readings[:2]] > 0.05).all()
assert np.corrcoef(redrawn[:, 1], redrawn[:, 2])[0, 1] < -0.98
assert (redrawn[:, 1:3].min(axis=0) < 0).all()
assert min(vifs[:2]) > 100 and max(vifs[2:]) < 1.2
says("66%", twins_fit.rsquared)
says("8%", smf.ols("rentals ~ humidity + wind_speed", data=bikes).fit().rsquared)
assert twins_fit.fittedvalues.corr(single_fit.fittedvalues) > 0.99

# %% [markdown] tags=["slide"]
# ## Backward selection
#
# The twins teach us to drop one term at a time. **Backward selection** makes that a routine:
#
# 1. Fit the model with every candidate.
# 2. If the largest p-value is 0.05 or more, drop that one term.
# 3. Fit again, and repeat until every term left is significant.


# %% tags=["given"]
def backward(rows, outcome, candidates):
    """Return the numeric columns that survive backward selection."""
    kept = list(candidates)
    while kept:
        p_values = sm.OLS(rows[outcome], sm.add_constant(rows[kept])).fit().pvalues[kept]
        if p_values.max() < 0.05:
            break
        kept.remove(p_values.idxmax())
    return kept


backward(stores, "total_revenue", shares)

# %% [markdown]
# It drops lottery and stops, as we did. Those are the three shares that the simulation really uses.
# Some people drop terms by AIC in place of the p-value; the routine is otherwise the same.


# %% tags=["exercise"]
@exercise(
    hints=["Call `backward` with the table, the outcome's name and a list of the six columns."],
    why="One twin survives. Run it on a training set and you may get the other: the routine does "
    "not know which one is the cause.",
)
def bike_survivors(bikes, readings, backward):
    """Run backward selection for `rentals` on all of `bikes`. The candidates are the four
    `readings` and two dummy columns, `working_day` and `holiday`. Give the list of names that
    survive."""
    return set(backward(bikes, "rentals", [*readings, "working_day", "holiday"]))


# %% [markdown] tags=["slide"]
# The vendor calls back: "Of course not *all* 60 matter. Let your own routine pick the good ones."
#
# So we give it the training set and nothing but the indicators. Predict how many will survive.

# %%
picked = backward(store_train, "total_revenue", indicators)
picked_fit = fit_revenue(picked, store_train)
print(picked_fit.pvalues[picked].round(3).to_string())
print(f"F test of the whole model: p = {picked_fit.f_pvalue:.4f}")

# %% tags=["exercise"]
significant_noise = question(
    "Five random columns are significant, and so is the F test. How can that be?",
    wrong(
        "By chance, these five really do drive revenue.",
        "They were drawn with no regard to revenue. Would they line up with it in new rows?",
    ),
    wrong(
        "The columns are collinear, which shrinks p-values.",
        "They were drawn independently. And collinearity tends to make p-values larger.",
    ),
    right(
        "The same rows both chose them and tested them.",
        "Each had a 5% chance, so about three of 60 should pass. We kept the lucky ones, and the "
        "final table knows nothing of the rest.",
    ),
    wrong(
        "The training set is too small for a valid t test.",
        "With a million rows, a useless column would still pass 5% of the time.",
    ),
)

# %% [markdown] tags=["slide"]
# We take those p-values back. A p-value is honest only for a model chosen *before* looking at the
# rows. Ask the test set, which had no say in the choice.

# %% alt="Slopes of the five chosen indicators with intervals. In the training set all are clear of zero. Fitted to the test set, their intervals cross zero."
retest_fit = fit_revenue(picked, store_test)
names = ["fresh rows", "rows that chose them"]
title = "The chosen five do not hold up on fresh rows"
ax = labkit.plot_coefficients(retest_fit, picked_fit, names=names, title=title)
ax.set_xlabel("Revenue per unit of indicator (dollars), with 95% interval")
plt.show()

# %%
picked_misses = store_test["total_revenue"] - picked_fit.predict(store_test)
mean_misses = store_test["total_revenue"] - store_train["total_revenue"].mean()
print(f"Test RMSE of the chosen five: {np.sqrt(np.mean(picked_misses**2)):,.0f} dollars")
print(f"Test RMSE of the baseline:    {np.sqrt(np.mean(mean_misses**2)):,.0f} dollars")

# %% [markdown]
# On fresh rows, four of the five slopes even change sign, and the "significant" model loses to the
# mean.
#
# Backward selection is still a handy way to shorten a sensible list. Start from candidates that
# have a reason to be there, select on the training set only, and report the test score, never the
# survivors' p-values.

# %% tags=["claims"]
assert backward(stores, "total_revenue", shares) == lean_terms
assert len(picked) == 5 and picked_fit.f_pvalue < 0.001
assert (retest_fit.pvalues[picked] > 0.05).all()
assert (retest_fit.params * picked_fit.params < 0).sum() == 4
assert np.mean(picked_misses**2) > np.mean(mean_misses**2)
six = [*readings, "working_day", "holiday"]
assert backward(bikes, "rentals", six) == readings[1:]
some_days = train_test_split(bikes, test_size=0.25, random_state=1)[0]
assert backward(some_days, "rentals", six) == ["temperature", "humidity", "wind_speed"]

# %% [markdown] tags=["slide"]
# ## An interaction that earns its place
#
# Parsimony does not mean that smaller is always better. In lesson 02 the advertising plane was
# missing something. Look at YouTube's slope in the simulated markets that spend little on Facebook,
# and in those that spend a lot.

# %% tags=["given"]
ads = labkit.data.advertising()
ads_train, ads_test = train_test_split(ads, test_size=0.25, random_state=1)
plane_fit = smf.ols("sales ~ youtube + facebook", data=ads_train).fit()
plane_fit.params.round(4)

# %% alt="Sales against YouTube budget for markets with low and high Facebook budgets. The high group rises much more steeply, while the plane's two slices are parallel and miss both groups."
groups = {
    "Facebook under 15": (ads_train[ads_train["facebook"] < 15], "C0", "o"),
    "Facebook over 45": (ads_train[ads_train["facebook"] > 45], "C2", "^"),
}


def plot_slices(fitted, title):
    _, ax = plt.subplots()
    for name, (rows, colour, marker) in groups.items():
        ax.scatter(rows["youtube"], rows["sales"], c=colour, marker=marker, alpha=0.7, label=name)
        ends = pd.DataFrame({"youtube": [0, 356], "facebook": rows["facebook"].mean()})
        ax.plot(ends["youtube"], fitted.predict(ends), color=colour)
    ax.set(xlabel="YouTube (thousand dollars)", ylabel="Sales (thousand units)", title=title)
    ax.legend(title="Thousand dollars", loc="upper left")
    plt.show()


plot_slices(plane_fit, "The plane's slices are parallel, but the markets fan out")

# %% [markdown] tags=["slide"]
# In an **interaction**, one predictor's slope depends on another. We add their product as a term:
#
# $$\hat y = b_0 + b_1 x_1 + b_2 x_2 + b_3 x_1 x_2$$
#
# Gather the terms in $x_1$, and its slope is $b_1 + b_3 x_2$. In a formula, `a:b` is the product,
# and `a * b` is short for `a + b + a:b`.

# %% tags=["given"]
synergy_fit = smf.ols("sales ~ youtube * facebook", data=ads_train).fit()
pd.DataFrame({"coefficient": synergy_fit.params, "p-value": synergy_fit.pvalues}).round(5)

# %% alt="The same two groups of markets with the interaction model's lines, which fan out and follow both."
plot_slices(synergy_fit, "With an interaction, Facebook makes YouTube's slope steeper")


# %% tags=["given"]
facebook_budget = 40  # thousands of dollars


# %% tags=["exercise"]
@exercise(
    decimals=3,
    within=0.005,  # the table rounds the product's coefficient to three figures
    hints=['The product\'s coefficient is `synergy_fit.params["youtube:facebook"]`.'],
    why="That is more than three times the slope with no Facebook. The channels help each other.",
)
def youtube_slope(synergy_fit, facebook_budget):
    """By `synergy_fit`, what is the slope of `youtube` where `facebook` = 40 (`facebook_budget`)?
    Answer in the model's units: thousands of units per thousand dollars."""
    return synergy_fit.params["youtube"] + synergy_fit.params["youtube:facebook"] * facebook_budget


# %% tags=["exercise"]
main_effect = question(
    "In `synergy_fit`, the term `facebook` has a p-value of 0.79. What does that tell you?",
    wrong(
        "Facebook makes little difference, so its budget can go.",
        "Facebook is in the product too. Look at the gap between the lines when YouTube is high.",
    ),
    right(
        "Facebook shows no clear effect where YouTube is zero.",
        "That is all this coefficient now measures. Keep both plain terms whenever you keep their "
        "product, or you force that slope to be exactly zero.",
    ),
    wrong(
        "Facebook shows no clear effect in the average market.",
        "Facebook's slope is its own coefficient plus the product's times YouTube. When is the "
        "second part absent?",
    ),
    wrong(
        "The product has overfitted, and so it should be dropped.",
        "The product has a test of its own, on the next row of the table.",
    ),
)

# %% [markdown] tags=["slide"]
# Does the new term pay its fee? AIC falls by 189 and BIC by 186. The test set has the last word.

# %% alt="Test residuals against forecasts. The plane's are widely spread and curve up at both ends. The interaction model's form a narrower, level band."
ad_misses = {}
fig, axes = plt.subplots(1, 2, figsize=(9.5, 3.8), sharex=True, sharey=True)
for ax, name, fitted in zip(axes, ["Plane", "Interaction"], [plane_fit, synergy_fit], strict=True):
    ad_misses[name] = ads_test["sales"] - fitted.predict(ads_test)
    ax.scatter(fitted.predict(ads_test), ad_misses[name], c="C1", marker="^", alpha=0.8)
    ax.axhline(0, color="C7")
    ax.set_xlabel("Forecast (thousand units)")
    ax.set_title(f"{name}: test RMSE {np.sqrt(np.mean(ad_misses[name] ** 2)):.2f}")
axes[0].set_ylabel("Residual (thousand units)")
fig.suptitle("One well-chosen term cuts the test error by over a third")
plt.show()

# %% [markdown]
# Sixty terms with no reason behind them made forecasts worse. One term, suggested by a picture, made
# them much better.

# %% [markdown] tags=["slide"]
# A predictor can even interact with itself, which bends the line into a curve. Write that as
# `x + I(x**2)`. The `I()` means "do this arithmetic". Without it, the square silently vanishes.

# %%
for attempt in ["sales ~ youtube + youtube**2", "sales ~ youtube + I(youtube**2)"]:
    print(f"{attempt:33}", list(smf.ols(attempt, data=ads_train).fit().params.index))

# %% [markdown]
# The curved model is still called linear, because it is still a sum of coefficients times columns.

# %% tags=["claims"]
says("0.79", synergy_fit.pvalues["facebook"])
says("189", plane_fit.aic - synergy_fit.aic)
says("186", plane_fit.bic - synergy_fit.bic)
assert synergy_fit.params @ [0, 1, 0, 40] > 3 * synergy_fit.params["youtube"]
assert np.sqrt(np.mean(ad_misses["Interaction"] ** 2) / np.mean(ad_misses["Plane"] ** 2)) < 2 / 3
assert len(smf.ols("sales ~ youtube + youtube**2", data=ads).fit().params) == 2

# %% [markdown] tags=["slide"]
# ## On your own: forecast bike rentals
#
# The operator wants a small model of daily `rentals`. Choose it on `bike_train`, and score it once
# on `bike_test`. Leave `casual` and `registered` alone: they add up to the outcome, and nobody knows
# them in advance.

# %% tags=["given"]
bike_train, bike_test = train_test_split(bikes, test_size=0.25, random_state=1)
print(f"{len(bike_train)} training days and {len(bike_test)} test days")


# %% tags=["exercise"]
@exercise(
    hints=["A square needs `I()` round it, and the plain term stays in."],
    why="The square's coefficient is negative: rentals rise with warmth, then dip in the heat.",
)
def curve_fit(bike_train):
    """On `bike_train`, fit `rentals` to `temperature`, the square of `temperature`, `humidity` and
    `wind_speed`. Give the fitted model."""
    formula = "rentals ~ temperature + I(temperature**2) + humidity + wind_speed"
    return smf.ols(formula, data=bike_train).fit()


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=["Fit three bigger models, each with one extra term, and subtract `curve_fit.bic`."],
    why="Season and weather lower BIC, and earn their place. Weekday's six dummies do not.",
)
def bic_changes(bike_train, curve_fit):
    """Fit three models to `bike_train`: each has the terms of `curve_fit` and one more. The extra
    terms are `season`, `weather` and `weekday`. List each model's BIC minus that of `curve_fit`, in
    that order."""
    formula = "rentals ~ temperature + I(temperature**2) + humidity + wind_speed + "
    extras = ["season", "weather", "weekday"]
    wider_fits = [smf.ols(formula + term, data=bike_train).fit() for term in extras]
    return [wider.bic - curve_fit.bic for wider in wider_fits]


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "A term lowers BIC if its change is negative. Fit to the training days, then `predict`."
    ],
    why="The baseline misses by about 1,280 rentals. These days are scattered through one year, so "
    "next year would be a harder test.",
)
def bike_rmse(bike_train, bike_test):
    """Add to `curve_fit` every one of those three terms that lowered BIC, and fit to `bike_train`.
    What is that model's RMSE on `bike_test`, in rentals?"""
    formula = "rentals ~ temperature + I(temperature**2) + humidity + wind_speed + season + weather"
    final_fit = smf.ols(formula, data=bike_train).fit()
    return np.sqrt(np.mean((bike_test["rentals"] - final_fit.predict(bike_test)) ** 2))


# %% tags=["claims"]
curved = "rentals ~ temperature + I(temperature**2) + humidity + wind_speed"
bent = smf.ols(curved, data=bike_train).fit()
assert 0 < -bent.params.iloc[1] / (2 * bent.params.iloc[2]) < bikes["temperature"].max()
assert bent.params.iloc[2] < 0
for term, helps in {"season": True, "weather": True, "weekday": False}.items():
    assert (smf.ols(f"{curved} + {term}", data=bike_train).fit().bic < bent.bic) == helps
day_misses = bike_test["rentals"] - bike_train["rentals"].mean()
says("1,280", np.sqrt(np.mean(day_misses**2)), nearest=10)
assert (bikes["casual"] + bikes["registered"] == bikes["rentals"]).all()

# %% [markdown] tags=["slide"]
# ## The decision
#
# **Do not buy the indicators.** They raise R² from 0.43 to 0.49, about what any 60 random columns
# would do, and they make forecasts for new rows worse.
#
# **Keep fuel, juice and cold drinks.** That model misses by about 4,200 dollars a quarter, with three
# slopes that the manager can explain.

# %% alt="Training and test RMSE for four models. Training error is lowest with the vendor's indicators, but test error is lowest with three shares."
finalists = {"baseline": ["1"], "three shares": lean_terms, "four shares": shares}
finalists["four shares\n+ 60 indicators"] = shares + indicators
verdict = pd.DataFrame(index=list(finalists), columns=["training set", "test set"], dtype=float)
for name, terms in finalists.items():
    misses = stores["total_revenue"] - fit_revenue(terms, store_train).predict(stores)
    verdict.loc[name] = [np.sqrt(np.mean(misses[r.index] ** 2)) for r in (store_train, store_test)]

ax = verdict.plot.bar(rot=0, color=["C0", "C1"], width=0.75)
for bars in ax.containers:
    ax.bar_label(bars, fmt="{:,.0f}", fontsize=9)
for bar in ax.containers[1]:
    bar.set(hatch="//", edgecolor="white")
ax.set(xlabel="Model", ylabel="RMSE (dollars)", ylim=(0, 6_500))
ax.set_title("The biggest model fits best, and a small one forecasts best")
ax.legend(ncols=2, loc="upper right")
plt.show()

# %% [markdown]
# One confession. We dropped lottery while looking at every row, the test rows included, so the small
# gap between three shares and four is not a clean test. The verdict on the vendor is clean. In your
# own work, split first and choose afterwards, as you did with the bikes.

# %% tags=["claims"]
says("0.43", shares_fit.rsquared)
says("0.49", vendor_fit.rsquared)
says("0.49", 1 - (1 - shares_fit.rsquared) * vendor_fit.df_resid / shares_fit.df_resid)
says("4,200", verdict.loc["three shares", "test set"], nearest=100)
assert verdict["training set"].is_monotonic_decreasing
assert verdict["test set"].iloc[1:].is_monotonic_increasing
assert verdict["test set"].idxmin() == "three shares"

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Training R² never falls, so it cannot choose a model.
# - Adjusted R², AIC and BIC charge for terms. Compare on the same rows.
# - Test a group of terms with a nested F test.
# - Collinear predictors blur each other's slopes. Drop one at a time.
# - Selection flatters the survivors. Trust the test set.
# - With an interaction, a slope depends on another predictor.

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
# So far every outcome has been a quantity. In [lesson 04](04_logistic_regression.ipynb) it is a yes
# or a no, and the straight line has to bend.

# %% tags=["skip"]
lab.progress()
