# %% [markdown] tags=["slide"]
# # 09 Regression diagnostics
#
# A heatwave is coming to a city with a bike-share scheme. Above 5,000 rentals a day, the
# operations manager needs extra crews. An analyst's regression, with a tiny p-value, forecasts
# 5,300 rentals at 31 °C.
#
# **Should the manager book the crews?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - check each of the four assumptions with the right plot;
# - say what goes wrong when each one fails;
# - mend a model with a curve, a logarithm or better standard errors;
# - find the rows that sway a fit, and decide what to do with them.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.stats import norm
from statsmodels.stats.stattools import durbin_watson

import labkit

labkit.use_style()
lab = labkit.Lab("09_regression_diagnostics")

# %% tags=["key"]
from labkit.exercises import exercise, question, right, wrong

# %% [markdown] tags=["slide"]
# ## Look at the residuals
#
# These are the real daily rentals of lesson 03, from Washington, D.C., in 2011, collected by
# Hadi Fanaee-T and João Gama. `temperature` is the day's mean, in °C. Here is the analyst's model.

# %% tags=["given"]
bikes = labkit.data.load("bikes")
straight_fit = smf.ols("rentals ~ temperature", data=bikes).fit()
print(f"Slope: {straight_fit.params['temperature']:.0f} rentals per degree")
print(f"t: {straight_fit.tvalues['temperature']:.0f},  R²: {straight_fit.rsquared:.2f}")

# %% alt="Daily rentals against temperature. A rising line runs through the cloud and crosses the level for extra crews on the hottest days."
degrees = pd.DataFrame({"temperature": np.linspace(-5, 32, 149)})
bike_axes = {"xlabel": "Mean temperature (°C)", "ylabel": "Rentals in a day"}

fig, ax = plt.subplots()
ax.scatter(bikes["temperature"], bikes["rentals"], s=14, alpha=0.5)
ax.plot(degrees, straight_fit.predict(degrees), color="C1", label="the analyst's line")
ax.axhline(bikes["rentals"].mean(), color="C7", linestyle="--", label="baseline: the mean")
ax.axhline(5_000, color="C7", linestyle=":", label="extra crews needed")
ax.set(**bike_axes, title="The line says that the hottest days are the busiest")
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# The line removes 59% of the baseline's squared error, and its t value is huge. But that t
# takes the assumptions for granted. **Diagnostics** are the plots and numbers that check
# them, and nearly all are made from the residuals.

# %% [markdown] tags=["slide"]
# The four assumptions of lesson 01 do not matter equally.
#
# | If this fails | You cannot trust |
# |---|---|
# | Linearity | the forecasts and coefficients themselves |
# | Equal spread | standard errors, p-values and intervals |
# | Normality | prediction intervals; with few rows, p-values too |
# | Independence | standard errors, p-values and intervals |

# %% [markdown] tags=["slide"]
# As in lesson 01, a **residual plot** shows each residual against its forecast, or **fitted
# value**. A healthy one is a level band. To guide the eye, we add the mean residual in each of
# twelve slices.


# %%
def residual_plot(fit, ax, unit):
    slices = pd.cut(fit.fittedvalues, 12)
    across = fit.fittedvalues.groupby(slices, observed=True).mean()
    ax.scatter(fit.fittedvalues, fit.resid, s=12, alpha=0.4)
    ax.axhline(0, color="C7", linestyle="--")
    ax.plot(across, fit.resid.groupby(slices, observed=True).mean(), "o-", color="C1")
    ax.set(xlabel=f"Forecast ({unit})", ylabel=f"Residual ({unit})")


# %% alt="Residuals against forecasts for the straight line. Their means form an arch that plunges at the highest forecasts."
fig, ax = plt.subplots()
residual_plot(straight_fit, ax, "rentals")
ax.set_title("The residuals arch, and plunge on the hottest days")
plt.show()


# %% tags=["given"]
hot_from = 30  # °C


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "`straight_fit.resid` has the same rows as `bikes`, so a condition on one picks from both."
    ],
    why="The line is far too high on just the days that the manager is asking about.",
)
def hot_day_miss(bikes, straight_fit, hot_from):
    """What is the mean residual of `straight_fit` on the days with a `temperature` of 30 °C
    (`hot_from`) or more, in rentals? Keep its sign."""
    is_hot = bikes["temperature"] >= hot_from
    return straight_fit.resid[is_hot].mean()


# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("2011")
says("5,300", straight_fit.predict({"temperature": [31]})[0], nearest=100)
says("59%", straight_fit.rsquared)
assert straight_fit.pvalues["temperature"] < 1e-20
assert straight_fit.resid[bikes["temperature"] >= 30].max() < -1_000

# %% [markdown] tags=["slide"]
# ## Linearity: bend the line
#
# People like warmth, up to a point. In lesson 03 you let the line turn with a squared term,
# written `I(x**2)`:
#
# $$\hat y = b_0 + b_1 x + b_2 x^2$$
#
# But did it mend the fault? **After every repair, look again.**


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=["Keep `temperature`, add its square inside `I(...)`, and use the new fit's `.resid`."],
    why="Better than the line, but still far too high on the days that matter.",
)
def squared_miss(bikes, hot_from):
    """Fit `rentals` on `temperature` and its square, using all of `bikes`. What is this model's
    mean residual on the days of 30 °C (`hot_from`) or more, in rentals? Keep its sign."""
    squared_fit = smf.ols("rentals ~ temperature + I(temperature**2)", data=bikes).fit()
    is_hot = bikes["temperature"] >= hot_from
    return squared_fit.resid[is_hot].mean()


# %% [markdown] tags=["slide"]
# A squared term makes a symmetrical arch. These rentals climb slowly and fall fast, so try a
# **cubic**: the polynomial of degree 3 from lesson 06.

# %% tags=["given"]
cubic_formula = "rentals ~ temperature + I(temperature**2) + I(temperature**3)"
cubic_fit = smf.ols(cubic_formula, data=bikes).fit()
print(f"AIC of the line: {straight_fit.aic:,.0f}   AIC of the cubic: {cubic_fit.aic:,.0f}")

# %% alt="Left: the cubic follows the cloud over a peak near 24 °C and down, while the squared curve only levels off. Right: the cubic's mean residuals stay near zero."
arch_fit = smf.ols("rentals ~ temperature + I(temperature**2)", data=bikes).fit()

fig, (curves, after) = plt.subplots(1, 2, figsize=(9.5, 4))
curves.scatter(bikes["temperature"], bikes["rentals"], s=12, alpha=0.3)
curves.plot(degrees, arch_fit.predict(degrees), "--", color="C2", label="with the square")
curves.plot(degrees, cubic_fit.predict(degrees), color="C1", label="cubic")
curves.set(**bike_axes, title="The cubic peaks near 24 °C")
curves.legend(loc="upper left")
residual_plot(cubic_fit, after, "rentals")
after.set_title("The arch has gone")
plt.show()

# %% [markdown]
# On a curve there is no single slope. You cannot change $x$ and hold $x^2$ fixed, so do not read
# these coefficients one at a time. Compare two forecasts instead: `predict` takes a table of
# temperatures, and works out the powers for you.


# %% tags=["given"]
warm_degrees, hot_degrees = 25, 31


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=['Give `cubic_fit.predict` a DataFrame with a `"temperature"` column, and subtract.'],
    why="The line promised about 700 *more* rentals. A wrong shape gave the wrong sign.",
)
def heat_change(cubic_fit, warm_degrees, hot_degrees):
    """By how many rentals does the forecast of `cubic_fit` change from a 25 °C day (`warm_degrees`)
    to a 31 °C day (`hot_degrees`)? Give a fall as a negative number."""
    warm, hot = cubic_fit.predict(pd.DataFrame({"temperature": [warm_degrees, hot_degrees]}))
    return hot - warm


# %% tags=["exercise"]
cubic_far_out = question(
    "Our hottest day was about 32 °C. At 45 °C the cubic forecasts negative rentals. What follows?",
    wrong(
        "The cubic is wrong, so go back to the straight line.",
        "The line forecasts record demand at that heat, and fails even on days that we have seen.",
    ),
    wrong(
        "We should add powers until the forecast is positive.",
        "Higher powers swing even more wildly at the edges, and no data there can guide them.",
    ),
    right(
        "The cubic is for use only within the range of the data.",
        "Powers are a way to bend, and no law of nature. They extrapolate very badly.",
    ),
)

# %% tags=["claims"]
supposes("45")
says("24", degrees["temperature"][cubic_fit.predict(degrees).idxmax()])
says("32", bikes["temperature"].max())
says("700", 6 * straight_fit.params["temperature"], nearest=100)
hot_misses = [m.resid[bikes["temperature"] >= 30].mean() for m in (straight_fit, arch_fit)]
assert hot_misses[0] < hot_misses[1] < -900
assert cubic_fit.aic < arch_fit.aic < straight_fit.aic and arch_fit.params.iloc[2] < 0
assert cubic_fit.predict(pd.DataFrame({"temperature": [45]}))[0] < 0
assert abs(cubic_fit.resid[bikes["temperature"] >= 30].mean()) < 400
assert cubic_fit.resid.groupby(pd.qcut(cubic_fit.fittedvalues, 5)).mean().abs().max() < 200

# %% [markdown] tags=["slide"]
# ## Equal spread: robust standard errors
#
# The simulated points of lesson 01 had a secret: their noise grows with $x$. Unequal spread is
# called **heteroscedasticity**, and in a residual plot it looks like a fan.

# %% tags=["given"]
points = labkit.data.line()
fan_fit = smf.ols("y ~ x", data=points).fit()

# %% alt="Residuals of the simulated line form a level band that widens to the right."
fig, ax = plt.subplots()
residual_plot(fan_fit, ax, "no unit")
ax.set_title("The band is level, but it widens to the right")
plt.show()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Split `fan_fit.resid` with a condition on `points`, and use `.std()` on each part."],
    why="Equal spread would give about 1. This is a mild fan.",
)
def spread_ratio(points, fan_fit):
    """Put a number on the fan. Divide the standard deviation of the residuals of `fan_fit` where
    `x` is above 5 by their standard deviation in the other rows."""
    is_high = points["x"] > 5
    return fan_fit.resid[is_high].std() / fan_fit.resid[~is_high].std()


# %% [markdown] tags=["slide"]
# The usual standard error pools the residuals, as if every row were equally noisy. A **robust
# standard error** lets each row's residual $e_i$ speak for that row. With $d_i = x_i - \bar x$,
#
# $$\text{robust SE}(b_1) = \frac{\sqrt{\sum d_i^2\, e_i^2}}{\sum d_i^2}$$

# %%
from_centre = points["x"] - points["x"].mean()
by_hand = np.sqrt(np.sum(from_centre**2 * fan_fit.resid**2)) / np.sum(from_centre**2)
print(f"by hand    {by_hand:.3f}")
for kind in ["HC0", "HC3", "nonrobust"]:
    refit = smf.ols("y ~ x", data=points).fit(cov_type=kind)
    print(f"{kind:<10} {refit.bse['x']:.3f}   (slope {refit.params['x']:.3f})")

# %% [markdown]
# Our formula is the library's `"HC0"`. In practice use `cov_type="HC3"`, which adds a correction
# for small samples. `"nonrobust"` is the default. With this mild fan they hardly differ.
#
# A fan does real harm when the noisiest rows are also the furthest out in $x$, as when a few very
# large customers vary the most. Let us simulate that many times, and count how often each 95%
# interval holds the true slope.

# %% tags=["slide"]
rng = np.random.RandomState(1)
sizes = rng.exponential(1, 200)  # many small customers, and a few large ones
design = sm.add_constant(sizes)  # sm.OLS is quick, but adds no intercept of its own
intervals = {"nonrobust": [], "HC3": []}
for _ in range(400):
    spending = 10 + 2 * sizes + rng.normal(0, sizes)  # the noise grows with size
    for kind, found in intervals.items():
        found.append(sm.OLS(spending, design).fit(cov_type=kind).conf_int()[1])  # the slope's

# %% alt="Forty intervals for the slope, made in two ways. Many of the usual intervals miss the true slope. The robust ones are wider, and few miss."
fig, axes = plt.subplots(1, 2, figsize=(9, 4), sharey=True)
coverage = {}
for ax, (kind, found) in zip(axes, intervals.items(), strict=True):
    low, high = np.transpose(found)
    holds = (low < 2) & (high > 2)
    coverage[kind] = holds.mean()
    ax.vlines(range(40), low[:40], high[:40], colors=np.where(holds[:40], "C0", "C1"))
    ax.axhline(2, color="C6", linestyle="--", linewidth=1)
    ax.set(xlabel="The first 40 of 400 samples", title=f"{kind}: {holds.mean():.0%} hold the truth")
axes[0].set_ylabel("95% interval for the slope")
plt.show()

# %% tags=["exercise"]
what_robust_changes = question(
    'You refit a model with `cov_type="HC3"`. What changes?',
    right(
        "The standard errors, but not the line.",
        "The line was not the problem: our confidence in it was. Prediction intervals still assume "
        "one spread, so they are not mended.",
    ),
    wrong(
        "The line, since noisy rows count for less.",
        "That is another method, weighted least squares. Compare the slopes that we printed.",
    ),
    wrong(
        "The residuals, which no longer fan out.",
        "A residual is actual minus forecast. Has either of those moved?",
    ),
    wrong(
        "The R², which is corrected downwards.",
        "R² is made from the residuals and the baseline. Look at what the robust formula is for.",
    ),
)

# %% tags=["claims"]
assert np.isclose(by_hand, fan_fit.HC0_se["x"]) and fan_fit.HC3_se["x"] / fan_fit.bse["x"] < 1.1
assert 1.2 < fan_fit.resid[points["x"] > 5].std() / fan_fit.resid[points["x"] <= 5].std() < 1.7
assert coverage["nonrobust"] < 0.7 and coverage["HC3"] > 0.9

# %% [markdown] tags=["slide"]
# ## Normality: Q-Q plots and logs
#
# Here are 200 simulated repair bills. Like many amounts of money, they vary by a *percentage*,
# so a few are very large. A long tail on one side is called **skew**.

# %% tags=["given"]
repair_rng = np.random.RandomState(3)
repairs = pd.DataFrame({"age": repair_rng.uniform(0, 8, 200).round(1)})  # of the bike, in years
repairs["bill"] = (30 * np.exp(0.15 * repairs["age"] + repair_rng.normal(0, 0.6, 200))).round(2)
dollar_fit = smf.ols("bill ~ age", data=repairs).fit()

# %% [markdown] tags=["slide"]
# A **Q-Q plot** sorts the residuals, and plots them against the sorted values that a perfect bell
# would give, its **quantiles**. Normal residuals follow the diagonal.


# %% alt="Left: a histogram of residuals with a long right tail. Right: their Q-Q plot curves upwards away from the diagonal."
def qq_plot(fit, ax):
    n = len(fit.resid)
    bell = norm.ppf(np.arange(1, n + 1) / (n + 1))  # cuts a bell into n + 1 equal shares
    ax.scatter(bell, np.sort(fit.resid / fit.resid.std()), s=14)
    ax.axline((0, 0), slope=1, color="C7", linestyle="--")
    ax.set(xlabel="Expected from a bell (SDs)", ylabel="Sorted residual (SDs)")


fig, (bars, ranked) = plt.subplots(1, 2, figsize=(9, 4))
bars.hist(dollar_fit.resid, bins=25, edgecolor="white")
bars.set(xlabel="Residual (dollars)", ylabel="Repairs", title="A long right tail")
qq_plot(dollar_fit, ranked)
ranked.set_title("The tail lifts off the diagonal")
plt.show()

# %% [markdown]
# Read the ends. At the top right, the largest residuals are far larger than a bell allows. At the
# bottom left, the smallest are not as low as it expects. A prediction interval is symmetrical, so
# here it would reach too low and not high enough. The library draws this plot with
# `sm.qqplot(fit.resid, line="s")`.

# %% [markdown] tags=["slide"]
# A **transform** changes the scale of a variable. The logarithm turns equal percentages into equal
# steps: 10 to 20 is as far as 100 to 200. So it can mend a skew and a fan at once. It needs values
# above zero.

# %% tags=["given"]
log_fit = smf.ols("np.log(bill) ~ age", data=repairs).fit()

# %% alt="Four panels. In dollars, the residuals fan out and the Q-Q plot curves. In logs, the band is even and the Q-Q plot is straight."
fig, axes = plt.subplots(2, 2, figsize=(9, 5))
for row, shown, unit in zip(axes, [dollar_fit, log_fit], ["dollars", "log dollars"], strict=True):
    residual_plot(shown, row[0], unit)
    qq_plot(shown, row[1])
axes[0, 0].set_title("In dollars: a lopsided fan")
axes[1, 0].set_title("In logs: an even band")
axes[0, 1].set(title="Skewed", ylabel="Residual (SDs)")
axes[1, 1].set(title="Close to a bell", ylabel="Residual (SDs)")
plt.show()

# %% [markdown] tags=["slide"]
# The model now speaks in logs, and `np.exp` translates back. One more unit of $x$ *multiplies* the
# forecast by $e^{b_1}$, just as it multiplied the odds in lesson 04. A factor of 1.5 is a rise
# of 50%.

# %%
log_fit.params.round(4)


# %% tags=["given"]
extra_years, bike_age = 5, 6  # for the next two exercises


# %% tags=["exercise"]
@exercise(
    decimals=0,
    within=0.01,
    hints=["Find the change in the log over five years, and then undo the log."],
    why="Percentages compound, so this is more than five times the rise for one year.",
)
def percent_dearer(log_fit, extra_years):
    """One bike is 5 years (`extra_years`) older than another. By what percentage is its forecast
    bill higher, according to `log_fit`? Give 30 for 30%."""
    return 100 * (np.exp(extra_years * log_fit.params["age"]) - 1)


# %% tags=["exercise"]
@exercise(
    decimals=0,
    within=0.01,
    hints=["`predict` answers on the scale of the formula's left side."],
    why="That is a *median* bill: half are higher. The long tail makes the mean higher still, so "
    "adding up such forecasts would leave a budget short.",
)
def typical_bill(log_fit, bike_age):
    """Use `log_fit` to forecast the bill for a 6-year-old bike (`bike_age`). Undo the log to give
    dollars."""
    return np.exp(log_fit.predict(pd.DataFrame({"age": [bike_age]}))[0])


# %% tags=["exercise"]
skewed_predictor = question(
    "In another model, a *predictor* is strongly skewed. The residual and Q-Q plots look healthy. "
    "What does the normality assumption require?",
    wrong(
        "Take the log of that predictor.",
        "A log may straighten a curve, but these residuals show no curve to straighten.",
    ),
    wrong(
        "Take the log of the outcome.",
        "That would reshape residuals which are healthy already.",
    ),
    wrong(
        "Drop the rows in the long tail.",
        "Those rows are real, and they tell you the most about the slope.",
    ),
    right(
        "Nothing: it concerns the errors.",
        "Predictors may have any shape. A dummy is only 0s and 1s, after all.",
    ),
)

# %% tags=["claims"]
from scipy.stats import skew

supposes("20", "1.5")
assert skew(dollar_fit.resid) > 1 and abs(skew(log_fit.resid)) < 0.3
is_old = repairs["age"] > 4
assert dollar_fit.resid[is_old].std() > 1.4 * dollar_fit.resid[~is_old].std()
assert 0.8 < log_fit.resid[is_old].std() / log_fit.resid[~is_old].std() < 1.25
assert np.exp(log_fit.fittedvalues).sum() < 0.9 * repairs["bill"].sum()

# %% [markdown] tags=["slide"]
# ## Independence: rows that echo
#
# Here is a cheap way to get more data: paste the bike table under itself, to make four copies.

# %% tags=["exercise"]
four_copies = question(
    "Predict before you run on. What will happen to the reported standard error of the slope?",
    wrong(
        "It will stay the same, as nothing new was learnt.",
        "It ought to. But can the formula tell a copy from a new day?",
    ),
    right(
        "It will halve, as if we had four years of data.",
        "The formula counts rows, and trusts you that each one is news.",
    ),
    wrong(
        "It will double, as the errors now add up four times.",
        "There are four times as many residuals, but their typical size is unchanged.",
    ),
)

# %%
copied_fit = smf.ols("rentals ~ temperature", data=pd.concat([bikes] * 4)).fit()
print(f"One copy:    standard error {straight_fit.bse['temperature']:.1f}")
print(f"Four copies: standard error {copied_fit.bse['temperature']:.1f}")

# %% [markdown] tags=["slide"]
# Nobody would do that on purpose. But rows that *partly* repeat each other do the same harm, and a
# residual plot will not show it. Put the cubic's residuals in date order.

# %% alt="Left: residuals through the year run below zero for weeks and then above it for weeks. Right: each residual against the previous day's forms a rising cloud."
fig, (runs, echo) = plt.subplots(1, 2, figsize=(9.5, 3.8), width_ratios=[2, 1])
runs.plot(bikes.index + 1, cubic_fit.resid, linewidth=1)
runs.axhline(0, color="C7", linestyle="--")
runs.set(xlabel="Day of the year", ylabel="Residual (rentals)", title="The misses come in runs")
echo.scatter(cubic_fit.resid.shift(1), cubic_fit.resid, s=10, alpha=0.5)
echo.set(xlabel="Yesterday's residual", ylabel="Today's residual", title="Today echoes yesterday")
plt.show()

# %% [markdown]
# Whatever the model leaves out, such as a wet spell or a growing membership, lasts longer than a
# day. The correlation of a series with its own past is its **autocorrelation**, and the number of
# steps back is the **lag**. `.shift(1)` moves a Series down one row, so that each day sits beside
# the day before.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    within=0.01,
    hints=["`a.corr(b)` skips the first row, which has no yesterday."],
    why="Independent errors would give about 0. Each day is partly a copy of the one before.",
)
def residual_echo(cubic_fit):
    """What is the correlation between each residual of `cubic_fit` and the previous day's?"""
    return cubic_fit.resid.corr(cubic_fit.resid.shift(1))


# %% [markdown] tags=["slide"]
# `summary()` reports this as the **Durbin-Watson** statistic, which is about $2(1 - r)$ for an
# autocorrelation $r$. Near 2 is healthy.
#
# The repair is a **HAC** standard error (heteroscedasticity and autocorrelation consistent). It
# allows rows up to `maxlags` apart to be related. The rows must be in time order.

# %%
fortnight_fit = smf.ols(cubic_formula, data=bikes).fit(cov_type="HAC", cov_kwds={"maxlags": 14})
print(f"Durbin-Watson: {durbin_watson(cubic_fit.resid):.2f}")
print(pd.DataFrame({"usual": cubic_fit.bse, "HAC": fortnight_fit.bse}).round(2))


# %% tags=["exercise"]
@exercise(
    within=0.01,
    hints=["Refit the straight line with the two settings shown above, and read `.bse`."],
    why="The analyst reported 5.2, so their interval was about half as wide as it should be.",
)
def honest_error(bikes):
    """Go back to the analyst's line, `rentals ~ temperature`. What is the HAC standard error of
    its slope, with `maxlags` of 14?"""
    line = smf.ols("rentals ~ temperature", data=bikes)
    hac_fit = line.fit(cov_type="HAC", cov_kwds={"maxlags": 14})
    return hac_fit.bse["temperature"]


# %% [markdown]
# There is no single right `maxlags`. Cover the runs that you can see, and check that your
# conclusion survives a longer setting.

# %% [markdown] tags=["slide"]
# To forecast tomorrow, put the echo *into* the model, with yesterday's rentals as a predictor. The
# first day has no yesterday, so we drop it.

# %%
with_past = bikes.assign(yesterday=bikes["rentals"].shift(1)).dropna()
for name, extra in {"cubic": "", "with yesterday": " + yesterday"}.items():
    echo_fit = smf.ols(cubic_formula + extra, data=with_past).fit()
    miss = np.sqrt(np.mean(echo_fit.resid**2))
    print(f"{name:<15} RMSE {miss:.0f}, autocorrelation {echo_fit.resid.autocorr():.2f}")

# %% [markdown]
# The echo has nearly gone. Those RMSEs are on the training rows; to test such a model, hold out the
# *last* weeks, since a random split would let it learn from the future.

# %% [markdown] tags=["slide"]
# Rows also echo within groups, such as four quarters of one store. **Clustered** standard errors
# allow any likeness within a group. They need a few dozen groups or more.
#
# Tell the model which pasted rows are the same day, and the false precision goes. These errors are
# robust to unequal spread too, so we compare them with HC3.

# %%
copies = pd.concat([bikes.assign(day=bikes.index)] * 4)
by_day = {"groups": copies["day"]}
day_fit = smf.ols("rentals ~ temperature", data=copies).fit(cov_type="cluster", cov_kwds=by_day)
print(f"Four copies, clustered by day: standard error {day_fit.bse['temperature']:.1f}")
print(f"One copy, with HC3:            standard error {straight_fit.HC3_se['temperature']:.1f}")

# %% [markdown] tags=["slide"]
# **Predict, then try.** You have now met all four faults. Pick an assumption to break, and say
# first which of the three residual plots will give it away. Then slide "How badly" down to 0, to
# learn what healthy looks like.

# %% alt="A simulated regression beside its residuals against the fit, a Q-Q plot and the residuals in time order."
labkit.explore.assumptions()

# %% [markdown]
# Even healthy residuals wobble, so look for strong patterns. And mend linearity first: a missed
# curve ends up in the residuals, where it can pass for the other faults.

# %% tags=["exercise"]
name_the_repair = question(
    "A model uses 20 receipts from each of 50 shops. Its residual and Q-Q plots look healthy, but "
    "some shops lie mostly above the line and others mostly below. Which repair fits?",
    wrong("None, since both plots look healthy.", "Neither plot knows which rows share a shop."),
    right(
        "Standard errors clustered by shop.",
        "Receipts from one shop partly repeat each other, so there is less evidence than the "
        "number of rows suggests.",
    ),
    wrong(
        "HC3 standard errors for the slopes.", "HC3 still takes every receipt to be independent."
    ),
    wrong("A log transform of the outcome.", "A log mends a skew or a fan, and there is neither."),
)

# %% tags=["claims"]
supposes("50")
says("5.2", straight_fit.bse["temperature"])
assert np.isclose(copied_fit.bse["temperature"] / straight_fit.bse["temperature"], 0.5, atol=0.01)
wide = straight_fit.model.fit(cov_type="HAC", cov_kwds={"maxlags": 14}).bse["temperature"]
assert 1.9 < wide / straight_fit.bse["temperature"] < 2.2
assert cubic_fit.resid.autocorr() > 0.4 and abs(echo_fit.resid.autocorr()) < 0.1
assert np.isclose(durbin_watson(cubic_fit.resid), 2 * (1 - cubic_fit.resid.autocorr()), atol=0.02)
assert np.isclose(day_fit.bse["temperature"], straight_fit.HC3_se["temperature"], rtol=0.02)

# %% [markdown] tags=["slide"]
# ## Rows that sway the fit
#
# - An **outlier** has a large residual: its $y$ is unusual.
# - A row has high **leverage** when its predictors are unusual.
# - A row is **influential** if leaving it out moves the fit. **Cook's distance** measures how far.

# %% [markdown] tags=["slide"]
# **Predict, then try.** Which tilts the line more: a point far below the trend at x = 5, in the
# middle of the data, or one as far below it at x = 20? Then move the far point on to the trend.
# The **standardised residual** on the right is the residual in standard deviations.

# %% alt="A line with and without one extra point, beside standardised residuals against leverage."
labkit.explore.outlier().set(x=5, y=-10)

# %% [markdown] tags=["slide"]
# The line is a see-saw balanced at $\bar x$. Influence takes both weight (a residual) and distance
# (leverage). With one predictor, a row's leverage is
#
# $$h_i = \frac{1}{n} + \frac{(x_i - \bar x)^2}{\sum_j (x_j - \bar x)^2}$$


# %% tags=["exercise"]
@exercise(
    tried_on=[([1.0, 2.0, 3.0, 4.0, 15.0],), ([20.0, 3.0, 22.0, 25.0, 19.0, 28.0],)],
    hints=["Compute the squared distances from the mean once, and use them twice."],
    why="The outcome appears nowhere. Leverage is a row's power to pull, used or not.",
)
def leverage(x):
    """Write a function that takes a numpy array `x` and returns the leverage of every row."""
    squares = (x - x.mean()) ** 2
    return 1 / len(x) + squares / squares.sum()


# %% [markdown] tags=["slide"]
# Add humidity to the bike model. `get_influence()` gives every row's leverage, standardised
# residual and Cook's distance, for any number of predictors.

# %% tags=["given"]
humid_formula = cubic_formula + " + humidity"
humid_fit = smf.ols(humid_formula, data=bikes).fit()
influence = humid_fit.get_influence()
sway = pd.DataFrame({"hat_diag": influence.hat_matrix_diag})  # the library's name for leverage
sway["standard_resid"] = influence.resid_studentized_internal
sway["cooks_d"] = influence.cooks_distance[0]  # the [1] holds p-values
sway.head(3).round(4)

# %% alt="Standardised residual against leverage, with bubbles sized by Cook's distance. One large bubble has both a very negative residual and high leverage."
fig, ax = plt.subplots()
ax.scatter(sway["hat_diag"], sway["standard_resid"], s=8 + 1_500 * sway["cooks_d"], alpha=0.5)
ax.axhline(0, color="C7", linestyle="--")
ax.set(xlabel="Leverage", ylabel="Standardised residual (SDs)", ylim=(-6, 3))
ax.set_title("One day has both leverage and a large residual (area: Cook's distance)")
plt.show()


# %% tags=["exercise"]
@exercise(
    hints=["`.nlargest(2)` keeps the two largest values, and `.index` gives their labels."],
    why="Look at those rows with `bikes.loc[...]` before you read on. Can you see what is odd?",
)
def swaying_rows(sway):
    """Which two rows have the most influence on `humid_fit`? Give their row labels in `sway` as a
    list, with the more influential first."""
    return list(sway["cooks_d"].nlargest(2).index)


# %% [markdown] tags=["slide"]
# A Cook's distance above 1 is alarming. Below that, look at any row that stands far above the
# rest. Here are the top three.

# %%
suspects = bikes.join(sway.round(2)).loc[sway["cooks_d"].nlargest(3).index]
print(suspects[["date", "weather", "humidity", "rentals", "cooks_d"]].to_string(index=False))

# %% [markdown]
# On 10 March it rained, and the humidity was 0%. That is impossible, so it is a fault in the
# record. 27 August is different: Hurricane Irene was coming up the coast, and the low count is
# real.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=['Keep the rows where `bikes["humidity"] > 0`, and fit again.'],
    why="With that row the coefficient was -19.5. One faulty day had hidden about a sixth of it.",
)
def humidity_slope(bikes, humid_formula):
    """Refit `humid_formula` without the one day whose humidity is 0. What is the coefficient of
    `humidity` now?"""
    sound_days = bikes[bikes["humidity"] > 0]
    sound_fit = smf.ols(humid_formula, data=sound_days).fit()
    return sound_fit.params["humidity"]


# %% [markdown] tags=["slide"]
# That refit lets us check the day's Cook's distance by hand. Add up the squared shifts in
# all the forecasts. Then divide by the number of coefficients and by the residual variance, which
# statsmodels calls `scale`.

# %%
without_it = smf.ols(humid_formula, data=bikes.drop(suspects.index[0])).fit()
shifts = without_it.predict(bikes) - humid_fit.fittedvalues
cooks_by_hand = np.sum(shifts**2) / (len(humid_fit.params) * humid_fit.scale)
print(f"Cook's distance by hand: {cooks_by_hand:.2f}")


# %% [markdown] tags=["slide"]
# It was right to drop that awkward row. So why not drop the 40 days that fit worst?

# %%
awkward = humid_fit.resid.abs().nlargest(40).index
tidy_fit = smf.ols(humid_formula, data=bikes.drop(awkward)).fit()
print(f"RMSE with every day: {np.sqrt(np.mean(humid_fit.resid**2)):.0f}")
print(f"RMSE after tidying:  {np.sqrt(np.mean(tidy_fit.resid**2)):.0f}")

# %% tags=["exercise"]
after_tidying = question(
    "The RMSE has fallen by more than a quarter. Will next year's forecasts be that much better?",
    wrong(
        "Yes: outliers are errors, and the model is rid of them.",
        "We found a fault in one of those days. What evidence is there against the others?",
    ),
    wrong(
        "Yes: plenty of days remain, so the fit is still reliable.",
        "The number of rows is not the trouble. How were the remaining rows chosen?",
    ),
    right(
        "No: next year will have awkward days of its own.",
        "Deleting the worst misses improves any score, and the storms come all the same.",
    ),
)

# %% [markdown] tags=["slide"]
# We take that number back. On all the days, the tidied model is no better.
#
# **Drop a row only for a reason that you can state**, and report the result with and without it.

# %%
all_misses = bikes["rentals"] - tidy_fit.predict(bikes)
print(f"RMSE of the tidied model on every day: {np.sqrt(np.mean(all_misses**2)):.0f}")

# %% tags=["claims"]
supposes("27")
assert np.isclose(cooks_by_hand, sway["cooks_d"].max())
says("0%", suspects["humidity"].iloc[0])
says("-19.5", humid_fit.params["humidity"])
assert list(suspects["date"].dt.strftime("%m-%d").iloc[[0, 2]]) == ["03-10", "08-27"]
assert suspects["weather"].iloc[0] == "rain or snow"
sound_fit = smf.ols(humid_formula, data=bikes.query("humidity > 0")).fit()
assert round(1 / (1 - humid_fit.params["humidity"] / sound_fit.params["humidity"])) == 6
assert 0.66 < tidy_fit.resid.std() / humid_fit.resid.std() < 0.75
assert np.mean(all_misses**2) > np.mean(humid_fit.resid**2)
assert sway["cooks_d"][sway["hat_diag"].nlargest(2).index].max() < 0.03

# %% [markdown] tags=["slide"]
# ## On your own: audit a concrete model
#
# These are the real tests of concrete from lesson 07. An engineer's model of `strength` (MPa) is
# below. With several predictors, plot the residuals against each in turn. Here is the plot for age.

# %% tags=["given"]
concrete = labkit.data.load("concrete")
concrete["recipe"] = concrete.groupby(list(concrete.columns[:7])).ngroup()  # a number for each mix
engineer_formula = "strength ~ cement + slag + fly_ash + water + age_days"
engineer_fit = smf.ols(engineer_formula, data=concrete).fit()

# %% alt="Residuals of the engineer's model against age. Their means rise steeply over the first weeks and then fall steadily."
fig, ax = plt.subplots()
ax.scatter(concrete["age_days"], engineer_fit.resid, s=12, alpha=0.3)
ax.plot(engineer_fit.resid.groupby(concrete["age_days"]).mean(), "o-C1", label="mean at each age")
ax.axhline(0, color="C7", linestyle="--")
ax.set(xlabel="Age (days)", ylabel="Residual (MPa)")
ax.set_title("The model is too high for young concrete, and for old")
ax.legend()
plt.show()


# %% tags=["exercise"]
@exercise(
    hints=["A transform can go on the right of `~` as well as on the left."],
    why="R² rises from 0.61 to 0.81, with no more coefficients than before.",
)
def mended_fit(concrete):
    """Concrete hardens quickly and then ever more slowly. Refit the engineer's model with the
    natural log of the age in place of the age. Give the fitted model."""
    formula = "strength ~ cement + slag + fly_ash + water + np.log(age_days)"
    return smf.ols(formula, data=concrete).fit()


# %% tags=["given"]
young_age, old_age = 28, 56  # days


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=["Forecast any one mix at both ages, or work out how much the log of the age changes."],
    why="With a logged predictor, every doubling adds the same amount.",
)
def second_month(mended_fit, young_age, old_age):
    """According to `mended_fit`, how many MPa does a mix gain between 28 days (`young_age`) and 56
    days (`old_age`)?"""
    return mended_fit.params["np.log(age_days)"] * (np.log(old_age) - np.log(young_age))


# %% tags=["exercise"]
@exercise(
    within=0.01,
    hints=[
        "These rows echo within groups, and not through time.",
        "Look at how we repaired the four pasted copies.",
    ],
    why="That is about twice the usual standard error. The 1,030 rows hold only 427 recipes.",
)
def water_error(concrete):
    """Many rows test the same `recipe` at different ages. For the model in `mended_fit`, give the
    standard error of the `water` coefficient that allows for this."""
    formula = "strength ~ cement + slag + fly_ash + water + np.log(age_days)"
    groups = {"groups": concrete["recipe"]}
    clustered_fit = smf.ols(formula, data=concrete).fit(cov_type="cluster", cov_kwds=groups)
    return clustered_fit.bse["water"]


# %% tags=["claims"]
aged = smf.ols(engineer_formula.replace("age_days", "np.log(age_days)"), data=concrete)
says("0.61", engineer_fit.rsquared)
says("0.81", aged.fit().rsquared)
says("1,030", len(concrete))
says("427", concrete["recipe"].nunique())
grouped = aged.fit(cov_type="cluster", cov_kwds={"groups": concrete["recipe"]})
assert round(grouped.bse["water"] / aged.fit().bse["water"]) == 2
assert (engineer_fit.resid.groupby(concrete["age_days"]).mean()[[3, 365]] < -5).all()

# %% [markdown] tags=["slide"]
# ## The decision
#
# **Do not book the crews.** At 31 °C, expect about 4,000 rentals, fewer than on a pleasant day.
# Allowing for the echo between days, the average for such days lies between about 3,600 and 4,300.

# %% alt="Rentals on warm days. The analyst's line climbs past the level for extra crews, while the cubic, its band and the hottest days all fall below it."
warm = degrees[degrees["temperature"] >= 15]
band = fortnight_fit.get_prediction(warm).summary_frame()

fig, ax = plt.subplots()
ax.scatter("temperature", "rentals", data=bikes.query("temperature >= 15"), s=14, label="_days")
ax.plot(warm, straight_fit.predict(warm), "--", color="C2", label="the analyst's line")
ax.plot(warm, band["mean"], color="C1", label="cubic, with 95% HAC confidence band")
low, high = band["mean_ci_lower"], band["mean_ci_upper"]
ax.fill_between(warm["temperature"], low, high, color="C1", alpha=0.2)
ax.axhline(5_000, color="C7", linestyle=":", label="extra crews needed")
ax.set(**bike_axes, ylim=(0, 6_300), title="Demand peaks on warm days, and falls in a heatwave")
ax.legend(loc="lower left")
plt.show()

# %% [markdown]
# That band is for the average, and single days scatter more widely. But all six days at 30 °C or
# more had under 4,000 rentals. Tell the manager how thin the evidence is, too: four of the six came
# from one heatwave, and we have only one year.

# %% tags=["claims"]
hot = fortnight_fit.get_prediction(pd.DataFrame({"temperature": [31]})).summary_frame().loc[0]
says("4,000", hot["mean"], nearest=100)
says("3,600", hot["mean_ci_lower"], nearest=100)
says("4,300", hot["mean_ci_upper"], nearest=100)
hottest = bikes[bikes["temperature"] >= 30]
assert len(hottest) == 6 and hottest["rentals"].max() < 4_000
assert (np.diff(hottest.index) == 1).sum() == 3 and hottest.index[4] - hottest.index[1] == 3

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# | Fault | Seen as | Repair |
# |---|---|---|
# | A curve | an arch in the residual plot | powers, or a log |
# | Unequal spread | a fan | HC3 errors, or log the outcome |
# | Skewed errors | a bent Q-Q plot | log the outcome |
# | Related rows | runs, or groups | HAC or clustered errors; a lag |
# | An influential row | Cook's distance | find out why |

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | residual plot, `sm.qqplot(fit.resid)` | `plot(fit)` |
# | `y ~ x + I(x**2)`, `np.log(y) ~ x` | `y ~ x + I(x^2)`, `log(y) ~ x` |
# | `fit.get_influence()` | `hatvalues(fit)`, `cooks.distance(fit)` |
# | `cov_type="HC3"` | `sandwich::vcovHC(fit)` |
# | `cov_type="HAC"` | `sandwich::NeweyWest(fit, lag = 14, prewhite = FALSE)` |
# | `cov_type="cluster"` | `sandwich::vcovCL(fit, cluster = ~group)` |

# %% [markdown]
# You can now fit a model, judge it and find its faults. In [lesson 10](10_capstone.ipynb) you take
# one decision all the way from raw data to a recommendation.

# %% tags=["skip"]
lab.progress()
