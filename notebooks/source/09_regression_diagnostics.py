# %% [markdown] tags=["slide"]
# # 09 Regression diagnostics
#
# A bike-share scheme needs extra crews on any day with more than 5,000 rentals. Being caught short
# costs far more than an idle crew, so the manager books them unless such a day is very unlikely.
# A heatwave is coming this July. From last year's records, an analyst forecasts 5,300 rentals at
# 31 °C, "because heat brings riders".
#
# **Can we trust that forecast, and should the manager book the crews?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - check each assumption of a regression with the right plot;
# - mend a model with a curve, a missing predictor or a logarithm;
# - choose standard errors that suit your data;
# - estimate a price elasticity;
# - find the rows that sway a fit, and decide what to do with them.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
import statsmodels.formula.api as smf

import labkit

labkit.use_style()
lab = labkit.Lab("09_regression_diagnostics")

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

spread_ratio = retired()
residual_echo = retired()
honest_error = retired()
swaying_rows = retired()
humidity_slope = retired()
after_tidying = retired()
mended_fit = retired()
second_month = retired()
water_error = retired()

unseen_mixes = labkit.data.load("concrete").query(
    "cement.round() % 4 == 1"
)

# %% [markdown] tags=["slide"]
# ## Look at the residuals
#
# The records are the real daily rentals of lesson 03, from Washington, D.C., in 2011, collected by
# Hadi Fanaee-T and João Gama. We will imagine that it is now 2012. The analyst fitted a straight
# line to `temperature`, the day's mean in °C.

# %% tags=["given"]
bikes = labkit.data.load("bikes")
straight_fit = smf.ols("rentals ~ temperature", data=bikes).fit()
print(
    f"slope {straight_fit.params['temperature']:.0f} rentals a degree"
)
print(f"p-value {straight_fit.pvalues['temperature']:.3f}")
print(f"R² {straight_fit.rsquared:.2f}")

# %% [markdown]
# The p-value is tiny, and the line removes 59% of the squared error of the baseline, which is the
# mean. Neither number tells us whether a line was the right shape to fit. **Diagnostics** are the
# plots and numbers that check a model's assumptions. In this lesson we make them from the training
# rows, because we are looking for faults in a model and not estimating its accuracy on new data.

# %% [markdown] tags=["slide"]
# Lesson 01 listed four assumptions, and each one protects something different.
#
# | Assumption | If it fails, you cannot trust |
# |---|---|
# | Linearity: the formula has the right shape | the forecasts and coefficients |
# | Independence of the errors | standard errors, p-values and intervals |
# | Equal spread of the errors | standard errors, p-values and intervals |
# | Normality of the errors | prediction intervals and, with few rows, p-values |

# %% [markdown] tags=["slide"]
# We begin with the shape, since the forecast itself depends on it. A **residual plot** shows each
# residual, actual minus forecast, against a predictor. If the shape is right, the residuals form a
# level band round zero, with no pattern left for a model to use.

# %% alt="Residuals of the straight line against temperature. Their means rise above zero on mild days, and plunge on the hottest days."
heat = bikes["temperature"]
band = 4 * (heat / 4).round()  # to the nearest 4 degrees

ax = sns.scatterplot(x=heat, y=straight_fit.resid, alpha=0.4)
sns.lineplot(x=band, y=straight_fit.resid, errorbar=None, color="C1")
ax.axhline(0, color="C7", linestyle="--")
ax.set(xlabel="Temperature (°C)", ylabel="Residual (rentals)")
ax.set_title("The line's residuals plunge on the hottest days")
plt.show()

# %% [markdown]
# `scatterplot` draws a dot for each day. `lineplot` averages the `y` values that share an `x`, so
# the orange line joins the mean residual in each band of temperature. It should stay close to the
# dashed zero. Instead it is above zero near 16 °C, where the forecasts are too low, and then dives.
# On the hottest days, every forecast is far too high.

# %% tags=["given"]
hot_from = 30  # °C


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "`straight_fit.resid` has the same rows as `bikes`, so a condition on one picks from both."
    ],
    why="The line is far too high on just the kind of day that the manager is asking about.",
)
def hot_day_miss(bikes, straight_fit, hot_from):
    """What is the mean residual of `straight_fit` on the days with a `temperature` of 30 °C
    (`hot_from`) or more, in rentals? Keep its sign."""
    is_hot = bikes["temperature"] >= hot_from
    return straight_fit.resid[is_hot].mean()


# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("2011", "2012", "16")
says(
    "5,300", straight_fit.predict({"temperature": [31]})[0], nearest=100
)
says("59%", straight_fit.rsquared)
assert straight_fit.pvalues["temperature"] < 1e-20
assert straight_fit.resid[heat >= 30].max() < -1_000
assert straight_fit.resid[band == 16].mean() > 200

# %% [markdown] tags=["slide"]
# ## Linearity: bend the line
#
# People like warmth, but only up to a point. We can let the line bend by adding the square of the
# predictor, which a formula writes as `I(x**2)`:
#
# $$\hat y = b_0 + b_1 x + b_2 x^2$$
#
# This is still a linear regression, because "linear" refers to the coefficients. After any repair,
# we check the residuals again.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "Keep `temperature`, add its square inside `I(...)`, and use the new fit's `.resid`."
    ],
    why="That is better than the line, but still far too high on the days that matter.",
)
def squared_miss(bikes, hot_from):
    """Fit `rentals` on `temperature` and its square, using all of `bikes`. What is this model's
    mean residual on the days of 30 °C (`hot_from`) or more, in rentals? Keep its sign."""
    formula = "rentals ~ temperature + I(temperature**2)"
    squared_fit = smf.ols(formula, data=bikes).fit()
    is_hot = bikes["temperature"] >= hot_from
    return squared_fit.resid[is_hot].mean()


# %% [markdown] tags=["slide"]
# A square makes a symmetrical arch, which must fall as gently as it rose. Our rentals climb slowly
# and then fall quickly. Adding the cube as well gives a **cubic**, whose two sides can differ.

# %% tags=["given"]
cubic_formula = (
    "rentals ~ temperature + I(temperature**2) + I(temperature**3)"
)
cubic_fit = smf.ols(cubic_formula, data=bikes).fit()

# %% tags=["folded"] alt="Left: the cubic follows the rentals over a peak near 24 °C and down, while the line keeps rising. Right: by temperature, the cubic's mean residuals stay much nearer to zero than the line's."
degrees = pd.DataFrame({"temperature": np.linspace(-5, 32, 149)})
fig, (curves, means) = plt.subplots(1, 2, figsize=(9.5, 4))
curves.scatter(heat, bikes["rentals"], s=12, alpha=0.3)
for shown, name, colour in [
    (straight_fit, "line", "C1"),
    (cubic_fit, "cubic", "C2"),
]:
    style = {
        "color": colour,
        "label": name,
        "linestyle": "-" if name == "cubic" else "--",
    }
    curves.plot(degrees, shown.predict(degrees), **style)
    means.plot(shown.resid.groupby(band).mean(), marker="o", **style)
curves.set(xlabel="Temperature (°C)", ylabel="Rentals in a day")
curves.set_title("The cubic turns down in the heat")
curves.legend(loc="upper left")
means.axhline(0, color="C7", linewidth=1)
means.set(xlabel="Temperature (°C)", ylabel="Mean residual (rentals)")
means.set_title("Its mean residuals are nearer to zero")
means.legend(loc="lower left")
plt.show()

# %% [markdown]
# On the left, the cubic peaks near 24 °C and follows the hottest days down. On the right are the
# mean residuals in each band, where the plunge has shrunk to a small dip.
#
# A curve has no single slope, and you cannot change $x$ while holding $x^2$ fixed. So do not read
# these coefficients one at a time. Compare two forecasts instead: `predict` takes a table of
# temperatures and works out the powers for you.

# %% tags=["given"]
warm_degrees, hot_degrees = 25, 31


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        'Give `cubic_fit.predict` a DataFrame with a `"temperature"` column, and subtract.'
    ],
    why="The line promised about 700 *more* rentals, so its wrong shape gave even the wrong sign.",
)
def heat_change(cubic_fit, warm_degrees, hot_degrees):
    """By how many rentals does the forecast of `cubic_fit` change from a 25 °C day (`warm_degrees`)
    to a 31 °C day (`hot_degrees`)? Give a fall as a negative number."""
    pair = pd.DataFrame({"temperature": [warm_degrees, hot_degrees]})
    warm, hot = cubic_fit.predict(pair)
    return hot - warm


# %% tags=["exercise"]
cubic_far_out = question(
    "Looking back at lesson 01. Our hottest day was about 32 °C, and at 45 °C the cubic forecasts "
    "negative rentals. What follows?",
    wrong(
        "The cubic is wrong, so go back to the straight line.",
        "The line forecasts record demand at that heat, and fails even on days that we have seen.",
    ),
    wrong(
        "We should add powers until the forecast is positive.",
        "Higher powers swing even more wildly at the edges, and no data there can guide them.",
    ),
    right(
        "Use the cubic only within the range of the data.",
        "That forecast is an extrapolation, and powers extrapolate even worse than lines do.",
    ),
)

# %% tags=["claims"]
supposes("45")
says("24", degrees["temperature"][cubic_fit.predict(degrees).idxmax()])
says("32", heat.max())
says("700", 6 * straight_fit.params["temperature"], nearest=100)
arch_fit = smf.ols(
    "rentals ~ temperature + I(temperature**2)", data=bikes
).fit()
hot_misses = [
    m.resid[heat >= 30].mean() for m in (straight_fit, arch_fit)
]
assert hot_misses[0] < hot_misses[1] < -900
assert cubic_fit.predict(pd.DataFrame({"temperature": [45]}))[0] < 0
assert cubic_fit.resid.groupby(band).mean().abs().max() < 400

# %% [markdown] tags=["slide"]
# ## A missing predictor: growth
#
# Residuals can also reveal a predictor that we left out. Whenever rows have dates, plot the
# residuals in time order. We number the days of the year, and look at the cubic's residuals again.

# %% tags=["given"]
dated = bikes.assign(day=np.arange(1, len(bikes) + 1))

# %% tags=["folded"] alt="The cubic's residuals through the year. Their monthly means are below zero in the first four months and above zero in the last three. Many of the deepest dips are days of rain or snow."
fig, ax = plt.subplots(figsize=(9, 4.2))
wet = dated["weather"] == "rain or snow"
ax.scatter(
    dated["day"][~wet],
    cubic_fit.resid[~wet],
    s=14,
    alpha=0.45,
    label="clear or cloudy",
)
ax.scatter(
    dated["day"][wet],
    cubic_fit.resid[wet],
    color="C2",
    marker="v",
    label="rain or snow",
)
monthly = (
    dated.assign(miss=cubic_fit.resid)
    .groupby("month")[["day", "miss"]]
    .mean()
)
ax.plot(
    monthly["day"],
    monthly["miss"],
    "o-",
    color="C1",
    label="monthly mean",
)
ax.axhline(0, color="C7", linestyle="--")
ax.set(xlabel="Day of the year", ylabel="Residual (rentals)")
ax.set_title(
    "The cubic is too high early in the year, and too low late in it"
)
ax.legend(
    loc="upper left", ncols=3, columnspacing=0.8, handletextpad=0.3
)
ax.set_ylim(top=2_500)
plt.show()

# %% [markdown]
# The monthly means start about 400 rentals below zero and end about 400 above it. At the same
# temperature, then, more people rode in autumn than in spring. The scheme was new, so the natural
# explanation is that it was growing. A long drift like this is called a **trend**. The triangles
# show a second omission, since wet days fall far below their forecasts.

# %% [markdown] tags=["slide"]
# When the residuals follow something that we can measure, the repair is to put that thing in the
# model. We add `day` for the trend, and the category `weather`.

# %% tags=["given"]
trend_formula = cubic_formula + " + day + weather"
trend_fit = smf.ols(trend_formula, data=dated).fit()
print(f"growth {trend_fit.params['day']:.1f} rentals a day")
print(
    f"AIC: cubic {cubic_fit.aic:,.0f}, new model {trend_fit.aic:,.0f}"
)

# %% [markdown]
# The AIC of lesson 03 falls sharply, so the new terms earn their place. With temperature and
# weather held fixed, demand rises by about 3 rentals each day. Over a year that comes to 1,100,
# which matters greatly for a forecast of the following summer.
#
# One caution is needed. With a single year of data, we cannot tell lasting growth from a liking for
# autumn that returns every year. Indeed, if we add `season`, the fit improves again and most of the
# trend goes. We will therefore make the final forecast both with and without further growth.

# %% [markdown] tags=["slide"]
# As after every repair, we look at the residuals again. This time `lineplot` has only one value for
# each day, so it simply joins the days in order.

# %% alt="Residuals of the model with trend and weather, through the year. They no longer drift upwards, but stay above or below zero for days or weeks together. One day in late August is far below the rest."
ax = sns.lineplot(x=dated["day"], y=trend_fit.resid, linewidth=1)
ax.axhline(0, color="C7", linestyle="--")
ax.set(xlabel="Day of the year", ylabel="Residual (rentals)")
ax.set_title("The drift has gone, but the misses come in runs")
plt.show()

# %% [markdown]
# The residuals no longer climb through the year. Two things remain, and we will take them in turn.
# The misses stay on one side of zero for days or weeks together, as at Christmas on the far right.
# And one day in late August lies far below all the others.

# %% tags=["exercise"]
testing_in_time = question(
    "Looking back at lesson 03. You want to know how well this formula forecasts the months ahead. "
    "Which of these would be a fair test?",
    wrong(
        "Ten-fold cross-validation, with the days shuffled.",
        "Each held-out day would have its neighbours, and later months, among the training rows.",
    ),
    right(
        "Fit to January to September, and score October to December.",
        "As in real use, the model sees only the past.",
    ),
    wrong(
        "The RMSE of the residuals of `trend_fit`.",
        "Those are the training rows, so nothing has been forecast.",
    ),
    right(
        "For each of the last six months, fit to all earlier days and score that month.",
        "This keeps the time order, and gives several scores to compare.",
    ),
)

# %% tags=["claims"]
says("400", -monthly["miss"].iloc[:4].mean(), nearest=100)
says("400", monthly["miss"].iloc[-3:].mean(), nearest=100)
says("1,100", 365 * trend_fit.params["day"], nearest=100)
says("3", trend_fit.params["day"])
seasonal = smf.ols(trend_formula + " + season", data=dated).fit()
assert seasonal.aic < trend_fit.aic < cubic_fit.aic - 100
assert seasonal.params["day"] < trend_fit.params["day"] / 2
assert cubic_fit.resid[wet].mean() < -1_500
assert (trend_fit.resid.iloc[-9:-2] < 0).all()
assert dated["month"][trend_fit.resid.idxmin()] == 8

# %% [markdown] tags=["slide"]
# ## Independence: rows that echo
#
# With a better formula in hand, we turn to the standard errors. They assume that every row brings
# fresh information. To see why that matters, suppose that someone pasted the bike table under
# itself by accident, so that every day appeared four times.

# %% tags=["exercise"]
four_copies = question(
    "Make a guess before you run on. What will happen to the reported standard error of `day`?",
    wrong(
        "It will stay the same, as nothing new was learnt.",
        "It ought to. But can the formula tell a copy from a new day?",
    ),
    right(
        "It will halve, as if we had four times the evidence.",
        "The formula counts rows, and assumes that each one is new.",
    ),
    wrong(
        "It will double, as the errors now add up four times.",
        "There are four times as many residuals, but their typical size is unchanged.",
    ),
)

# %%
copies = pd.concat([dated] * 4)
copied_fit = smf.ols(trend_formula, data=copies).fit()
print(f"one copy:    standard error {trend_fit.bse['day']:.2f}")
print(f"four copies: standard error {copied_fit.bse['day']:.2f}")

# %% [markdown] tags=["slide"]
# The standard error has halved, although we have learnt nothing. Rows that *partly* repeat each
# other do the same kind of harm. To look for that, we plot each day's residual against the one
# before. `.shift(1)` moves a Series down by one row, so that yesterday sits beside today.

# %% alt="Each day's residual against the previous day's. The cloud rises from left to right."
today, yesterday = trend_fit.resid, trend_fit.resid.shift(1)

ax = sns.regplot(
    x=yesterday, y=today, ci=None, marker=".", line_kws={"color": "C1"}
)
ax.set_xlabel("Yesterday's residual (rentals)")
ax.set_ylabel("Today's residual (rentals)")
ax.set_title(f"Misses carry over: r = {today.corr(yesterday):.2f}")
plt.show()

# %% [markdown]
# Independent errors would give a level line. This one rises, so a day that beats its forecast tends
# to be followed by another. That is natural, since school holidays and tourist weeks last longer
# than a day. The correlation of a series with its own past is its **autocorrelation**, here 0.37,
# and the number of steps back is the **lag**. `summary()` reports it as the **Durbin-Watson**
# statistic, which is about $2(1 - r)$ and so is near 2 for independent errors.

# %% [markdown] tags=["slide"]
# A **robust standard error** is one that stays about right when an assumption fails. For rows in
# time order we use the **HAC**, or Newey-West, kind. It lets rows up to `maxlags` apart be related,
# and we allow a fortnight.

# %% tags=["given"]
hac_fit = smf.ols(trend_formula, data=dated).fit(
    cov_type="HAC", cov_kwds={"maxlags": 14}
)
for name, fit in {"usual": trend_fit, "HAC": hac_fit}.items():
    growth, error = fit.params["day"], fit.bse["day"]
    print(f"{name:<5} growth {growth:.2f}, standard error {error:.2f}")

# %% [markdown]
# HAC stands for "heteroscedasticity and autocorrelation consistent", and we meet that long first
# word in the next section. The standard error has more than doubled, while the coefficient has not
# moved. The forecasts and residuals have not moved either. HAC errors correct only our claim to
# precision, so they could never have made up for the missing trend. **Mend the formula first, and
# the standard errors afterwards.**


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "Refit with the new `maxlags`, and take the row `day` of `.conf_int()`.",
        "The coefficient is the growth in one day, so multiply both ends.",
    ],
    why="A fortnight gives much the same answer. Even if the trend is all growth, we know its size "
    "only roughly.",
)
def yearly_growth(dated, trend_formula):
    """There is no single right `maxlags`, so it is wise to try another. Using HAC errors with
    `maxlags` of 28, find the 95% confidence interval for the growth in daily rentals over 365 days.
    Give `[lower, upper]`."""
    model = smf.ols(trend_formula, data=dated)
    month_fit = model.fit(cov_type="HAC", cov_kwds={"maxlags": 28})
    return list(365 * month_fit.conf_int().loc["day"])


# %% [markdown] tags=["slide"]
# Rows can also be related within groups, such as orders from one customer. **Clustered standard
# errors** allow any likeness within a group, and need a few dozen independent groups or more. To
# see them work, we tell the model which of the pasted rows belong to the same day.

# %%
cluster_fit = smf.ols(trend_formula, data=copies).fit(
    cov_type="cluster", cov_kwds={"groups": copies["day"]}
)
print(f"clustered: standard error {cluster_fit.bse['day']:.2f}")

# %% [markdown]
# The false precision of the four copies has gone. The result is even a little above the one-copy
# figure of 0.36, because clustered errors also allow for unequal spread, which is our next topic.

# %% tags=["claims"]
from statsmodels.stats.stattools import durbin_watson

says("0.37", today.corr(yesterday))
says("0.36", trend_fit.bse["day"])
assert np.isclose(
    copied_fit.bse["day"] / trend_fit.bse["day"], 0.5, atol=0.01
)
assert np.isclose(
    durbin_watson(today), 2 * (1 - today.autocorr()), atol=0.03
)
assert hac_fit.bse["day"] > 2 * trend_fit.bse["day"]
assert np.allclose(hac_fit.resid, trend_fit.resid)
assert np.isclose(
    cluster_fit.bse["day"], trend_fit.HC1_se["day"], rtol=0.02
)
assert 1 < cluster_fit.bse["day"] / trend_fit.bse["day"] < 1.4
longer = trend_fit.model.fit(cov_type="HAC", cov_kwds={"maxlags": 28})
assert np.isclose(longer.bse["day"], hac_fit.bse["day"], rtol=0.1)

# %% [markdown] tags=["slide"]
# ## Equal spread: robust standard errors
#
# The usual standard error also assumes that all rows are equally noisy. Unequal spread is called
# **heteroscedasticity**. To study it where we know the truth, we simulate 200 business customers,
# whose spending, in thousands of dollars, has a true slope of 2 on their size.
# Large customers vary more than small ones.

# %%
rng = np.random.RandomState(1)
sizes = rng.exponential(1, 200)  # many small, a few large
design = sm.add_constant(sizes)  # a column of 1s for the intercept


def new_sample():
    spending = 10 + 2 * sizes + rng.normal(0, sizes)
    return sm.OLS(spending, design)  # like smf.ols, but for arrays


fan_fit = new_sample().fit()

# %% alt="Residuals against fitted values open out like a fan, from almost no spread on the left to a wide spread on the right."
ax = sns.scatterplot(x=fan_fit.fittedvalues, y=fan_fit.resid)
ax.axhline(0, color="C7", linestyle="--")
ax.set_xlabel("Fitted value (thousands of dollars)")
ax.set_ylabel("Residual (thousands of dollars)")
ax.set_title("The residuals fan out to the right")
plt.show()

# %% [markdown]
# This time the horizontal axis shows the forecasts, or **fitted values**, which is the usual choice
# because it works with any number of predictors. The residuals are centred on zero, so the shape is
# right, but they open out like a fan. The few large customers have the most say in the slope, and
# they are also the noisiest. The usual standard error assumes that they have only average noise.

# %% [markdown] tags=["slide"]
# The robust standard error for unequal spread is called **HC3**. It judges each row's noise from
# that row's own residual. To test it, we draw 400 samples, and record the slope's 95% confidence
# interval from each. About 95% of them should contain the true slope.

# %%
found = {"usual": [], "HC3": []}
for _ in range(400):
    sample = new_sample()
    found["usual"].append(sample.fit().conf_int()[1])
    found["HC3"].append(sample.fit(cov_type="HC3").conf_int()[1])

# %% tags=["folded"] alt="Forty intervals for the slope, made in two ways. Many of the usual intervals miss the true slope. The HC3 intervals are wider, and few miss."
fig, axes = plt.subplots(1, 2, figsize=(9.5, 4), sharey=True)
coverage = {}
for ax, (kind, ends) in zip(axes, found.items(), strict=True):
    low, high = np.transpose(ends)
    holds = (low < 2) & (high > 2)
    coverage[kind] = holds.mean()
    ax.vlines(
        range(1, 41),
        low[:40],
        high[:40],
        colors=np.where(holds[:40], "C0", "C1"),
        linewidths=np.where(holds[:40], 1.5, 3),
    )
    ax.axhline(2, color="C6", linestyle="--", linewidth=1)
    ax.set_xlabel("Sample (the first 40 are drawn)")
    ax.set_title(f"{kind}: {holds.mean():.0%} of 400 contain the truth")
axes[0].set_ylabel("95% interval for the slope")
plt.show()

# %% [markdown]
# Each vertical line is one interval, and the thick orange ones miss the true slope of 2. The usual
# intervals are too short, and only 59% of them succeed. The HC3 intervals are longer, and at 93%
# they nearly keep their promise. When the spread is equal the two kinds are usually close, so many
# analysts use HC3 as a matter of routine.

# %% tags=["exercise"]
what_robust_changes = question(
    'You refit a model with `cov_type="HC3"`. What changes?',
    right(
        "The standard errors, but not the line.",
        "Prediction intervals still assume one spread for every row, so HC3 does not mend them.",
    ),
    wrong(
        "The line, since noisy rows count for less.",
        "That is another method, weighted least squares. Compare the middles of the intervals in "
        "the two panels.",
    ),
    wrong(
        "The residuals, which no longer fan out.",
        "A residual is actual minus forecast. Has either of those moved?",
    ),
    wrong(
        "The R², which is corrected downwards.",
        "R² is made from the residuals and the baseline. Has either of those moved?",
    ),
)

# %% tags=["claims"]
says("59%", coverage["usual"])
says("93%", coverage["HC3"])
assert (
    fan_fit.resid[sizes > 1.5].std()
    > 4 * fan_fit.resid[sizes < 0.5].std()
)

# %% [markdown] tags=["slide"]
# ## Normality: Q-Q plots and logs
#
# A prediction interval assumes that the errors follow a bell-shaped, or normal, curve. Amounts of
# money often have a long tail on one side instead, which is called **skew**. Here are 200 simulated
# repair bills, in dollars, for bikes of different ages, in years.

# %% tags=["given"]
repair_rng = np.random.RandomState(3)
repairs = pd.DataFrame({"age": repair_rng.uniform(0, 8, 200).round(1)})
luck = repair_rng.normal(0, 0.6, 200)
repairs["bill"] = (30 * np.exp(0.15 * repairs["age"] + luck)).round(2)
dollar_fit = smf.ols("bill ~ age", data=repairs).fit()

# %% [markdown] tags=["slide"]
# A **Q-Q plot** compares the residuals with a bell. It sorts them, and plots each against the value
# that a bell would put in that position, which is called a **quantile**. Normal residuals follow a
# straight line. `sm.qqplot(dollar_fit.resid, line="s")` draws one.

# %% tags=["folded"] alt="Left: a histogram of residuals with a long right tail. Right: their Q-Q plot curves upwards, above the straight line at both ends."
from scipy.stats import norm


def qq_panel(fit, ax, unit):
    n = len(fit.resid)
    ax.scatter(
        norm.ppf(np.arange(1, n + 1) / (n + 1)),
        np.sort(fit.resid),
        s=14,
    )
    ax.axline((0, 0), slope=fit.resid.std(), color="C7", linestyle="--")
    ax.set(
        xlabel="Quantile of a bell (SDs)",
        ylabel=f"Sorted residual ({unit})",
    )


fig, (bars, ranked) = plt.subplots(1, 2, figsize=(9.5, 4))
bars.hist(dollar_fit.resid, bins=25, edgecolor="white")
bars.set(xlabel="Residual (dollars)", ylabel="Repairs")
bars.set_title("The residuals have a long right tail")
qq_panel(dollar_fit, ranked, "dollars")
ranked.set_title("So their Q-Q plot curves upwards")
plt.show()

# %% [markdown]
# In a bell, about one value in 40 lies more than two standard deviations above the mean. So among
# 200 residuals, the fifth largest is drawn near 2 on the horizontal axis, and the dashed line shows
# how large it ought to be. At the top right, our largest residuals are far above the line. At the
# bottom left, the smallest are not as low as a bell expects. A symmetrical prediction interval
# would therefore reach too low, and not high enough.

# %% [markdown] tags=["slide"]
# A **transformation** changes the scale of a variable. The logarithm, or log, turns equal
# percentages into equal steps: from 10 to 20 is as far as from 100 to 200. It suits an outcome that
# is always positive and varies by a percentage, as these bills do.

# %% tags=["given"]
log_fit = smf.ols("np.log(bill) ~ age", data=repairs).fit()
print(f"slope {log_fit.params['age']:.3f}")

# %% tags=["folded"] alt="For the log model, the residuals form an even band against the fitted values, and the Q-Q plot is close to straight."
fig, (cloud, ranked) = plt.subplots(1, 2, figsize=(9.5, 4))
cloud.scatter(log_fit.fittedvalues, log_fit.resid, s=14)
cloud.axhline(0, color="C7", linestyle="--")
cloud.set(
    xlabel="Fitted value (log dollars)", ylabel="Residual (log dollars)"
)
cloud.set_title("In logs, the band is even")
qq_panel(log_fit, ranked, "log dollars")
ranked.set_title("And the Q-Q plot is nearly straight")
plt.show()

# %% [markdown]
# This is what healthy residuals look like: an even band on the left, and dots that keep close to
# the line on the right. A little wandering at the ends is to be expected.
#
# A log can also go on the right of a formula, as in `y ~ np.log(x)`. There it is another way to
# bend the line, in which every doubling of $x$ adds the same amount to the forecast.

# %% [markdown] tags=["slide"]
# The model now forecasts the log of the bill, and `np.exp` undoes the log. Adding $b_1$ to a log
# *multiplies* the amount by $e^{b_1}$, just as it multiplied the odds in lesson 04. Our slope is
# 0.162 and $e^{0.162} = 1.18$, so each year of age makes the forecast bill 18% higher.

# %% tags=["given"]
extra_years, bike_age = 5, 6  # for the next two exercises


# %% tags=["exercise"]
@exercise(
    decimals=0,
    within=0.01,
    hints=[
        "Find the change in the log over five years, and then undo the log."
    ],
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
    hints=[
        "`predict` answers on the scale of the formula's left side."
    ],
    why="That is a typical bill. The next paragraph explains why it is not the average one.",
)
def typical_bill(log_fit, bike_age):
    """Use `log_fit` to forecast the bill for a 6-year-old bike (`bike_age`). Undo the log to give
    dollars."""
    bike = pd.DataFrame({"age": [bike_age]})
    return np.exp(log_fit.predict(bike)[0])


# %% [markdown] tags=["slide"]
# When the errors in logs are symmetrical, undoing the log forecasts the **median**, which is below
# the mean. Take three bills of 25, 50 and 100 dollars. Their logs are evenly spaced, so averaging
# the logs and undoing the log gives 50, the middle bill. The mean bill is 58.

# %% [markdown] tags=["slide"]
# To forecast a mean, we multiply the median forecast by the average of
# `np.exp(residual)`, which is called the **smearing factor**.

# %%
medians = np.exp(log_fit.fittedvalues)
smearing = np.exp(log_fit.resid).mean()
smeared = smearing * medians
print(f"smearing factor {smearing:.2f}")
print(f"mean of the actual bills      {repairs['bill'].mean():.0f}")
print(f"mean of the plain forecasts   {medians.mean():.0f}")
print(f"mean of the smeared forecasts {smeared.mean():.0f}")

# %% [markdown]
# The plain forecasts are 19% below the mean bill, and smearing closes the gap. The method assumes
# an equal spread in logs, which we have just checked.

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
        "Nothing: it is about errors.",
        "Predictors may have any shape. A dummy is only 0s and 1s, after all.",
    ),
)

# %% [markdown] tags=["slide"]
# **Predict, then try.** You have now met all four faults. The explorer starts with a missed curve.
# Before you choose each of the others, say which plot will reveal it. Then slide "How badly" to 0.

# %% alt="A simulated regression with its residuals against the fit, a Q-Q plot, and the residuals in time order."
labkit.explore.assumptions()

# %% [markdown]
# A curve or a fan shows against the fitted values, and skew shows in the Q-Q plot. Autocorrelation
# shows only in time order, as long runs above and below zero. Even with nothing broken the plots
# wobble, so act on strong patterns only.

# %% tags=["exercise"]
name_the_repair = question(
    "A model uses 20 receipts from each of 50 shops. Its residual and Q-Q plots look healthy, but "
    "some shops lie mostly above the line and others mostly below. Which repair fits?",
    wrong(
        "None, since both plots look healthy.",
        "Neither plot knows which rows share a shop.",
    ),
    right(
        "Standard errors clustered by shop.",
        "Receipts from one shop partly repeat each other, so there is less evidence than the "
        "number of rows suggests.",
    ),
    wrong(
        "HC3 standard errors for the slopes.",
        "HC3 still takes every receipt to be independent.",
    ),
    wrong(
        "A log transform of the outcome.",
        "A log mends a skew or a fan, and there is neither.",
    ),
)

# %% tags=["claims"]
from scipy.stats import skew

supposes("50")
says("40", 1 / norm.sf(2), nearest=10)
says("58", np.mean([25, 50, 100]))
says("0.162", log_fit.params["age"])
says("1.18", np.exp(log_fit.params["age"]))
says("18%", np.exp(log_fit.params["age"]) - 1)
says("19%", 1 - medians.mean() / repairs["bill"].mean())
assert np.isclose(
    smearing * medians.mean(), repairs["bill"].mean(), rtol=0.02
)
assert skew(dollar_fit.resid) > 1 and abs(skew(log_fit.resid)) < 0.3
is_old = repairs["age"] > 4
assert (
    0.8
    < log_fit.resid[is_old].std() / log_fit.resid[~is_old].std()
    < 1.25
)

# %% [markdown] tags=["slide"]
# ## Logs on both sides: price elasticity
#
# Businesses often ask by what percentage sales change when the price rises by 1%. That number is
# the **price elasticity** of demand. It is the slope of a **log-log model**, in which both the
# outcome and the predictor are in logs:
#
# $$\log(\text{sales}) = b_0 + b_1 \log(\text{price})$$

# %% [markdown]
# In this model, multiplying the price by some factor multiplies sales by that factor to the power
# $b_1$. Suppose that $b_1 = -2$. A price rise of 1% multiplies sales by $1.01^{-2} = 0.98$, which
# is a fall of 2%. For larger changes you need the power itself: doubling the price multiplies sales
# by $2^{-2}$, and leaves a quarter of them.

# %% [markdown] tags=["slide"]
# Here is real data, from the economist Badi Baltagi, on cigarettes in 46 parts of the USA in 1992:
# 45 states and the capital. `packs` is the yearly number per person over 16, and `price` is
# adjusted for inflation. We adjust for `income` too, since richer states tend to have higher
# prices.

# %% tags=["given"]
cigarettes = labkit.data.load("cigarettes")
demand_formula = "np.log(packs) ~ np.log(price) + np.log(income)"
demand_fit = smf.ols(demand_formula, cigarettes).fit(cov_type="HC3")
elasticity = demand_fit.params["np.log(price)"]
least, most = demand_fit.conf_int().loc["np.log(price)"]
print(f"elasticity {elasticity:.2f}, from {least:.2f} to {most:.2f}")

# %% tags=["folded"] alt="Packs per person against price, on log scales. The states scatter widely round a falling straight line."
prices = pd.DataFrame(
    {"price": [0.95, 1.46], "income": cigarettes["income"].median()}
)
fig, ax = plt.subplots()
ax.scatter(cigarettes["price"], cigarettes["packs"], label="one state")
ax.plot(
    prices["price"],
    np.exp(demand_fit.predict(prices)),
    color="C1",
    label="model, at the median income",
)
ax.set(xscale="log", yscale="log")
ax.minorticks_off()
for axis, ticks in [
    (ax.xaxis, [1.0, 1.1, 1.2, 1.3, 1.4]),
    (ax.yaxis, [80, 100, 125, 160, 200]),
]:
    axis.set_ticks(ticks, labels=map(str, ticks))
ax.set(
    xlabel="Price, adjusted for inflation (log scale)",
    ylabel="Packs per person (log scale)",
)
ax.set_title("Fewer packs are sold where the price is higher")
ax.legend()
plt.show()

# %% [markdown]
# On log scales the model is a straight line. Between states with the same income, a price that is
# 1% higher goes with about 1.3% fewer packs. When an elasticity is below −1, sales fall faster than
# the price rises, so revenue falls. Our 95% interval runs from −2.08 to −0.60, and so leaves that
# question open. Notice also the lone dot at the top left, which is Kentucky. The next section shows
# how to judge whether one such row is steering a fit.
#
# These prices were not set in an experiment. States that tax tobacco heavily may also discourage
# smoking in other ways, and smokers can shop across a border. A price rise might therefore have a
# smaller effect than this association suggests.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "The price is multiplied by 1.1. What does that multiply the packs by?",
        "Revenue is price times packs, so multiply the two factors.",
    ],
    why="At the other end of the interval, revenue would be higher, so do not promise this result.",
)
def revenue_change(elasticity):
    """Two states have the same income, but the price is 10% higher in the second. According to
    `elasticity`, by what percentage does its *revenue* per person (price times packs) differ? Use
    the power, and give -5 for 5% lower."""
    packs_factor = 1.1**elasticity
    return 100 * (1.1 * packs_factor - 1)


# %% tags=["claims"]
assert cigarettes["state"][cigarettes["price"].idxmin()] == "KY"
supposes("1992", "16", "45", "1%", "2%", "1.01", "10%")
says("0.98", 1.01**-2)
says("46", len(cigarettes))
says("1.3%", 1 - 1.01**elasticity)
says("-2.08", least)
says("-0.60", most)
assert cigarettes["price"].corr(cigarettes["income"]) > 0.3

# %% [markdown] tags=["slide"]
# ## Rows that sway the fit
#
# Sometimes the trouble lies in one or two rows, and three terms describe them.
#
# - An **outlier** has a large residual, so its outcome is unusual.
# - A row has high **leverage** when its predictors are unusual.
# - A row is **influential** if leaving it out changes the fit. **Cook's distance** measures how far
#   all the fitted values would move.

# %% [markdown] tags=["slide"]
# **Predict, then try.** Which tilts the line more: a point far below the others at x = 5, or one
# equally far below the line at x = 20? What if the distant point lies on the line? The right-hand
# panel shows **standardised residuals**, which are measured in standard deviations.

# %% alt="A line with and without one extra point, beside standardised residuals against leverage."
labkit.explore.outlier().set(x=5, y=-10)

# %% [markdown]
# In the middle of the data, the outlier lowers the line a little and hardly tilts it. Far to the
# right it has high leverage, and drags the line towards itself. If it lies on the line, it changes
# almost nothing. A row therefore needs both some leverage and a residual to be influential, and
# Cook's distance combines the two.

# %% [markdown] tags=["slide"]
# Suppose that the manager asks whether humidity matters too. We add it to the bike model, and call
# `get_influence()` to get these measures for every row. A Cook's distance above 1 is alarming, but
# it is worth looking at the largest few in any case.

# %% tags=["given"]
damp_formula = trend_formula + " + humidity"
damp_fit = smf.ols(damp_formula, data=dated).fit()
influence = damp_fit.get_influence()
audit = dated[["date", "weather", "humidity", "rentals"]].assign(
    leverage=influence.hat_matrix_diag,
    residual=influence.resid_studentized_internal,  # standardised
    cook=influence.cooks_distance[0],  # [1] holds p-values
)
print(audit.nlargest(4, "cook").to_string(float_format="%.2f"))

# %% [markdown]
# The first column holds the row labels, and the last holds Cook's distance. No distance is near 1,
# so no single day controls this model. A plot shows why these four stand out from the rest.

# %% tags=["folded"] alt="Standardised residual against leverage for every day. 27 August has a very negative residual and little leverage. 10 March and 22 January have the highest leverage. 31 March has a good deal of both."
fig, ax = plt.subplots()
ax.scatter(audit["leverage"], audit["residual"], s=14, alpha=0.5)
for _, row in audit.nlargest(4, "cook").iterrows():
    place = (row["leverage"], row["residual"])
    ax.scatter(*place, s=55, color="C1")
    ax.annotate(
        f"{row['date'].day} {row['date'].month_name()}",
        place,
        xytext=(0, 7),
        textcoords="offset points",
        ha="center",
    )
ax.axhline(0, color="C7", linestyle="--")
ax.set(xlabel="Leverage (0 to 1)", ylabel="Standardised residual (SDs)")
ax.set(xlim=(-0.005, 0.25), ylim=(-6, 4.2))
ax.set_title(
    "The four most influential days stand out in different ways"
)
plt.show()

# %% [markdown]
# Outliers lie far above or below the dashed line, and days with high leverage lie to the right. 31
# March was simply busy for a cold, wet day, and 22 January has high leverage because it was the
# coldest day. 27 August is a true outlier, five standard deviations low: Hurricane Irene was coming
# up the coast. All three are real. On 10 March, however, it rained and the humidity is recorded as
# 0%. That is impossible, so this row is a fault in the record.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "`dated.drop(label)` returns the table without that row. The labels are on the left."
    ],
    why="With that row the coefficient was -9.5. A careful report gives both, and the reason.",
)
def sound_slope(dated, damp_formula):
    """Refit `damp_formula` to `dated`, leaving out only what we have good reason to leave out. What
    is the coefficient of `humidity` now?"""
    sound_days = dated[dated["humidity"] > 0]
    sound_fit = smf.ols(damp_formula, data=sound_days).fit()
    return sound_fit.params["humidity"]


# %% [markdown]
# It is tempting to go further, and drop every day that fits badly. That always improves the
# training RMSE and narrows the intervals, but next year will have storms of its own, so the gain is
# false. **Drop a row only for a reason that you can state**, and report the result with and without
# it.

# %% tags=["claims"]
supposes("27", "22")
suspects = audit.nlargest(4, "cook")
assert list(suspects["date"].dt.strftime("%m-%d")) == [
    "03-31",
    "03-10",
    "01-22",
    "08-27",
]
says("0%", suspects["humidity"].iloc[1])
says("-9.5", damp_fit.params["humidity"])
assert audit["cook"].max() < 0.2 and suspects.index[2] == heat.idxmin()
assert (
    round(suspects["residual"].iloc[3]) == -5
    and suspects["residual"].iloc[0] > 2
)
assert (suspects["weather"].iloc[:2] == "rain or snow").all() and heat[
    suspects.index[0]
] < 6

# %% [markdown] tags=["slide"]
# ## On your own: a budget and a concrete mix
#
# These three tasks come without step-by-step help. The first returns to the simulated repair bills.

# %% tags=["given"]
fleet = pd.DataFrame({"age": np.repeat([1, 3, 5, 7], 30)})


# %% tags=["exercise"]
@exercise(
    within=0.03,
    starter="""
        # The colleague's analysis
        cost_fit = smf.ols("np.log(bill) ~ age", data=repairs).fit()
        each_bike = np.exp(cost_fit.predict(fleet))
        total = each_bike.sum()
        print(f"Budget {total:,.0f} dollars")
    """,
    hints=[
        "Try the colleague's method on `repairs` itself, where you know the true total.",
        "A total is a number of bikes times their *mean* bill. What does `each_bike` hold?",
    ],
    why="The colleague added up medians. The occasional very large bill must be paid too, so a "
    "total needs means.",
)
def repair_budget(repairs, fleet):
    """Each of the 120 bikes in `fleet` will need one repair. A colleague has checked that their
    model's residuals are healthy, and has worked out the total cost to expect. Run their code, find
    the flaw and mend it. What total should they expect, in dollars?"""
    cost_fit = smf.ols("np.log(bill) ~ age", data=repairs).fit()
    each_bike = np.exp(cost_fit.predict(fleet))
    return each_bike.sum() * np.exp(cost_fit.resid).mean()


# %% [markdown] tags=["slide"]
# The other two use I-Cheng Yeh's real tests of concrete, from lesson 07. An engineer has fitted the
# model below for `strength`, in megapascals (MPa). We have kept back about a fifth of the tests,
# chosen by their amount of cement so that tests of one recipe stay together.

# %% tags=["given"]
mixes = labkit.data.load("concrete").query("cement.round() % 4 != 1")
engineer_formula = (
    "strength ~ cement + slag + fly_ash + water + age_days"
)
engineer_fit = smf.ols(engineer_formula, data=mixes).fit()


# %% tags=["exercise"]
@exercise(
    hints=[
        "`sns.scatterplot` accepts a Series for `x` and another for `y`, and returns the axes."
    ],
    why="The residuals climb steeply over the first weeks, and then fall. Concrete hardens quickly "
    "at first and then ever more slowly, which a straight line cannot follow.",
)
def age_residuals(mixes, engineer_fit):
    """Draw the residual plot that shows whether a straight line in `age_days` suits
    `engineer_fit`, with a dot for each row of `mixes`. Label both axes, and give the plot's axes."""
    age_ax = sns.scatterplot(x=mixes["age_days"], y=engineer_fit.resid)
    age_ax.set(xlabel="Age (days)", ylabel="Residual (MPa)")
    return age_ax


# %% tags=["exercise"]
@exercise(
    tried_on=unseen_mixes,
    outcome="strength",
    bands=[beats_baseline(credit=0.5), near_ours(0.1, credit=1)],
    hints=[
        "Mend the pattern in your plot, and then draw the plot again for the new model.",
        "A predictor can have powers, or a log. Which curve rises fast and then flattens?",
    ],
    why="Ours replaces the age with its log, which cuts the engineer's RMSE on the unseen tests from "
    "9.4 to 6.0 MPa. A cubic in age, or a forest, also does well.",
)
def strength_model(mixes):
    """Build a better model of `strength`, of any kind, using only the rows of `mixes`. It must
    forecast in MPa. Give the fitted model."""
    formula = "strength ~ cement + slag + fly_ash + water"
    return smf.ols(formula + " + np.log(age_days)", data=mixes).fit()


# %% tags=["claims"]
says("120", len(fleet))
says("228", 1_030 - len(mixes))
kept_back = labkit.data.load("concrete").drop(mixes.index)
assert 0.17 < len(kept_back) / (len(kept_back) + len(mixes)) < 0.23


def unseen_rmse(age_terms):
    refit = smf.ols(
        engineer_formula.replace("age_days", age_terms), mixes
    ).fit()
    return np.sqrt(
        np.mean((kept_back["strength"] - refit.predict(kept_back)) ** 2)
    )


says("9.4", unseen_rmse("age_days"))
says("6.0", unseen_rmse("np.log(age_days)"))
assert unseen_rmse(
    "age_days + I(age_days**2) + I(age_days**3)"
) < 1.1 * unseen_rmse("np.log(age_days)")
by_age = engineer_fit.resid.groupby(mixes["age_days"]).mean()
assert by_age[3] < -5 and by_age[56] > 3 and by_age[365] < -5

# %% [markdown] tags=["slide"]
# ## The decision
#
# Crews are booked for single days, so we need a prediction interval. We forecast a clear day at
# 31 °C in mid-July under two assumptions. If the trend was only seasonal, this July will be like
# last July, which was day 200. If growth has continued, we are at day 565.

# %% tags=["given"]
heatwave = pd.DataFrame(
    {"temperature": 31, "weather": "clear", "day": [200, 565]},
    index=["no growth", "growth continues"],
)
ranges = hac_fit.get_prediction(heatwave).summary_frame()
ranges.index = heatwave.index
ranges.drop(columns="mean_se").round(-2).astype(int)

# %% [markdown]
# As in lesson 01, the `mean_ci` columns are for the average of many such days, and the `obs_ci`
# columns are for one day. Without growth, the average is safely below 5,000, but a single day could
# reach 5,200. With growth, the forecast itself is about 5,000.

# %% tags=["folded"] alt="Forecasts for a clear July day against temperature, with prediction bands. At 31 °C the band just reaches the level for extra crews without growth, and is centred on it with growth."
fig, axes = plt.subplots(1, 2, figsize=(9.5, 4.2), sharey=True)
summer = degrees[degrees["temperature"] >= 22].assign(weather="clear")
titles = {
    200: "No growth: 5,000 is unlikely at 31 °C",
    565: "With growth: it is an even chance",
}
for ax, (day_number, title) in zip(axes, titles.items(), strict=True):
    bands = hac_fit.get_prediction(
        summer.assign(day=day_number)
    ).summary_frame()
    across = summer["temperature"].to_numpy()
    ax.fill_between(
        across,
        bands["obs_ci_lower"],
        bands["obs_ci_upper"],
        color="C1",
        alpha=0.18,
        linewidth=0,
        label="95% prediction interval",
    )
    ax.plot(across, bands["mean"], color="C1", label="forecast")
    ax.axhline(
        5_000, color="C7", linestyle="--", label="extra crews needed"
    )
    at_31 = bands[across == 31].iloc[0]
    ax.errorbar(
        31,
        at_31["mean"],
        at_31["obs_ci_upper"] - at_31["mean"],
        fmt="o",
        color="C1",
        capsize=4,
    )
    ax.set(xlabel="Temperature (°C)", title=title, ylim=(2_000, 7_600))
axes[0].set_ylabel("Rentals in a day")
axes[1].legend(loc="lower left")
plt.show()

# %% [markdown]
# The vertical bars are the two prediction intervals, and both cross the dashed line. Both curves
# also fall to the right, so a heatwave is quieter than an ordinary summer day.
#
# Treat the ends of these intervals as rough. The bike residuals are skewed to the left by days such
# as the hurricane: last year, 12 days fell below their intervals and only 4 above, where a bell
# would put 9 on each side. Only six days reached 30 °C. Day 565 is also an extrapolation, which no
# forecast of next summer can avoid, and that is why we show two assumptions. Adding humidity, or
# leaving out the hurricane, would hardly move either forecast.

# %% tags=["exercise"]
crews_memo = written(
    "In four or five sentences, tell the manager whether to book the crews for the heatwave, what "
    "was wrong with the analyst's reasoning, and what information would settle your main doubt. Use "
    "no statistical terms.",
    hints=[
        "Give the advice first. Then give a range for one day, and say what it depends on."
    ],
    model_answer="Book the crews, because we cannot rule out a day above 5,000 rentals. If the "
    "scheme has kept growing as it seemed to last year, expect about 5,000 on a heatwave day, give or "
    "take 1,500; if it has not grown, expect about 3,900, and the crews will probably be idle. The "
    "analyst assumed that hotter always means busier, but demand falls in extreme heat, so ordinary "
    "summer days are more likely to need crews. We have only one year of records, with six very hot "
    "days. Comparing the last few weeks with the same weeks last year would show how much we have "
    "grown.",
)

# %% [markdown] tags=["slide"]
# **Book the crews, but not for the analyst's reason.** Extreme heat lowers demand, and it is growth
# that may carry it past 5,000. If last year's growth has continued, the chance is about even, which
# is far too high for this manager to risk. If this summer's counts turn out to be no higher than
# last summer's, the chance is roughly 5%, and the manager may choose to cancel.

# %% tags=["claims"]
flat, grown = ranges.iloc[0], ranges.iloc[1]
says("3,900", flat["mean"], nearest=100)
says("5,200", flat["obs_ci_upper"], nearest=100)
says("5,000", grown["mean"], nearest=100)
says("1,500", grown["obs_ci_upper"] - grown["mean"], nearest=100)
assert flat["mean_ci_upper"] < 4_500 and dated["date"][199].month == 7
assert (
    0.04
    < norm.sf(
        (5_000 - flat["mean"])
        / (flat["obs_ci_upper"] - flat["mean"])
        * 1.96
    )
    < 0.06
)
past = hac_fit.get_prediction(dated).summary_frame()
says("12", (dated["rentals"] < past["obs_ci_lower"]).sum())
says("4", (dated["rentals"] > past["obs_ci_upper"]).sum())
says("9", 0.025 * len(dated))
assert skew(trend_fit.resid) < -0.5 and (heat >= 30).sum() == 6
calm_fit = smf.ols(
    trend_formula, dated.drop(trend_fit.resid.idxmin())
).fit()
for rival in (damp_fit, calm_fit):
    moved = rival.predict(heatwave.assign(humidity=55)) - ranges["mean"]
    assert moved.abs().max() < 100
# Other fair formulas also leave 5,000 inside the prediction interval.
next_july = heatwave.iloc[[1]].assign(season="summer", humidity=55)
for rival in (seasonal, damp_fit, cubic_fit):
    low, high = rival.get_prediction(next_july).conf_int(obs=True)[0]
    assert low < 5_000 < high

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# | What you see | What to do |
# |---|---|
# | A curve in the residual plot | add powers, or take a log |
# | A drift over time | put the trend in the model |
# | Runs in time, or related groups | use HAC or clustered errors |
# | A fan | use HC3 errors, or log the outcome |
# | A long right tail | log the outcome, and smear for a mean |
# | A large Cook's distance | find out why before you drop the row |

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | residual plot, `sm.qqplot(fit.resid)` | `plot(fit)` |
# | `I(x**2)`, `np.log(y) ~ np.log(x)` | `I(x^2)`, `log(y) ~ log(x)` |
# | `fit.get_influence()` | `hatvalues(fit)`, `cooks.distance(fit)` |
# | `cov_type="HC3"` | `sandwich::vcovHC(fit)` |
# | `cov_type="HAC"` | `sandwich::NeweyWest(fit, lag = 14, prewhite = FALSE)` |
# | `cov_type="cluster"` | `sandwich::vcovCL(fit, cluster = ~group)` |

# %% [markdown]
# You can now fit a model, judge it and find its faults. In [lesson 10](10_capstone.ipynb) you take
# one decision all the way from raw data to a recommendation.

# %% [markdown]
# ## Going further
#
# Leverage and Cook's distance are both short calculations. With one predictor, the leverage of row
# $i$ grows with its squared distance from the mean of $x$:
#
# $$h_i = \frac{1}{n} + \frac{(x_i - \bar x)^2}{\sum_j (x_j - \bar x)^2}$$
#
# If $x$ is 1, 2 and 6, the mean is 3 and the squared distances are 4, 1 and 9. The last row's
# leverage is $1/3 + 9/14 = 0.98$. That is close to the maximum of 1, so the line must pass almost
# through that point, whatever its outcome is.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([1.0, 2.0, 3.0, 4.0, 15.0],),
        ([20.0, 3.0, 22.0, 25.0, 19.0, 28.0],),
    ],
    hints=[
        "Compute the squared distances from the mean once, and use them twice."
    ],
    why="The outcome appears nowhere in the formula, because leverage depends only on the predictors.",
)
def leverage(x):
    """Write a function that takes a numpy array `x` and returns the leverage of every row."""
    squares = (x - x.mean()) ** 2
    return 1 / len(x) + squares / squares.sum()


# %% [markdown]
# For a row's Cook's distance, refit without that row and add up the squared shifts in all the
# fitted values. Then divide by the number of coefficients and by the variance of the errors, which
# statsmodels calls `scale`. Here is the most influential day.

# %%
top_row = audit["cook"].idxmax()
without_it = smf.ols(damp_formula, data=dated.drop(top_row)).fit()
shifts = without_it.predict(dated) - damp_fit.fittedvalues
by_hand = np.sum(shifts**2) / (len(damp_fit.params) * damp_fit.scale)
print(f"by hand {by_hand:.3f}, library {audit['cook'].max():.3f}")

# %% [markdown]
# The two agree. The library gets there without refitting, from each row's leverage and residual.

# %% tags=["claims"]
says("0.98", 1 / 3 + 9 / 14)
assert np.isclose(by_hand, audit["cook"].max())

# %% tags=["skip"]
lab.progress()
