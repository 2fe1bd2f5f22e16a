# %% [markdown] tags=["slide"]
# # 09 Regression diagnostics
#
# A bike-share scheme needs extra crews on any day with more than 5,000 rentals. Being caught short
# costs far more than an idle crew, so the manager books them unless such a day is very unlikely.
# The manager is planning for a heatwave in July. From last year's records, an analyst forecasts
# 5,300 rentals at 31 °C, "because heat brings riders".
#
# **Can we trust that forecast, and should the manager book the crews?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - check a regression's assumptions with residual plots and a Q-Q plot;
# - repair a model with a curve or a log;
# - find the rows that sway a fit, and decide what to do with them;
# - choose standard errors that suit your data.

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
leverage = retired()
hot_day_miss = retired()
heat_change = retired()
what_robust_changes = retired()
four_copies = retired()
yearly_growth = retired()
three_plots = retired()
age_residuals = retired()
skewed_predictor = retired()
ordinary_chance = retired()
typical_bill = retired()
revenue_change = retired()

unseen_mixes = labkit.data.load("concrete").query(
    "cement.round() % 4 == 1"
)

# %% [markdown] tags=["slide"]
# ## Look at the residuals
#
# The records are the real daily rentals of lesson 03, from Washington, D.C., in 2011, collected by
# Hadi Fanaee-T and João Gama. Imagine that 2012 has just begun. The analyst fitted a
# straight line to `temperature`, the day's mean in °C.

# %% tags=["given"]
bikes = labkit.data.load("bikes")
straight_fit = smf.ols("rentals ~ temperature", data=bikes).fit()
print(f"slope {straight_fit.params['temperature']:.0f}")
print(f"R² {straight_fit.rsquared:.2f}")

# %% [markdown]
# The line adds 119 rentals for each degree, and its R² is 59%. Neither number tells us whether a
# line was the right shape. For that we need **diagnostics**, the plots and numbers that check a
# model's assumptions.

# %% [markdown] tags=["slide"]
# Lesson 01 listed four assumptions.
#
# | Assumption | If it fails, you cannot trust |
# |---|---|
# | Linearity: the formula has the right shape | the forecasts, coefficients and all that is listed below |
# | Equal spread of the errors | standard errors, p-values and intervals |
# | Independence of the errors | standard errors, p-values and intervals |
# | Normality of the errors | prediction intervals and, with few rows, p-values |

# %% [markdown] tags=["slide"]
# We begin with the shape. A **residual plot** shows each residual, actual minus forecast, against a
# predictor. If the shape is right, the residuals form a level band around zero.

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
# `lineplot` averages the `y` values that share an `x`, so the orange line joins the mean residual in
# each band of temperature. It should stay close to zero. Instead it dives on the hottest days, where
# every forecast is far too high. The manager is asking about those days.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("2011", "2012")
says(
    "5,300", straight_fit.predict({"temperature": [31]})[0], nearest=100
)
says("59%", straight_fit.rsquared)
says("119", straight_fit.params["temperature"])
assert straight_fit.resid[heat >= 30].max() < -1_000

# %% [markdown] tags=["slide"]
# ## Linearity: bend the line
#
# We can let the line bend by adding the square of the predictor, which a formula writes as
# `I(x**2)`:
#
# $$\hat y = b_0 + b_1 x + b_2 x^2$$
#
# This is still a linear regression, because "linear" refers to the coefficients. On the hottest
# days, the straight line's mean residual was about −1,700 rentals. Does a square do better?

# %% tags=["given", "skip"]
hot_from = 30  # °C


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "Keep `temperature`, add its square inside `I(...)`, and use the new fit's `.resid`.",
        "The residuals have the same rows as `bikes`, so a condition on one picks from both.",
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
# A curve with a square is symmetrical, so it cannot climb slowly and then fall quickly, as our
# rentals do. Adding the cube as well gives a **cubic**, whose two sides can differ.

# %% tags=["given"]
cubic_formula = (
    "rentals ~ temperature + I(temperature**2) + I(temperature**3)"
)
cubic_fit = smf.ols(cubic_formula, data=bikes).fit()

# %% tags=["folded"] alt="Left: the cubic follows the rentals over a peak near 24 °C and down, while the line keeps rising and the square only flattens. Right: the cubic's mean residuals stay near zero at every temperature."
degrees = pd.DataFrame({"temperature": np.linspace(-5, 32, 149)})
arch_fit = smf.ols(
    "rentals ~ temperature + I(temperature**2)", data=bikes
).fit()
fig, (curves, means) = plt.subplots(1, 2, figsize=(9.5, 4))
curves.scatter(heat, bikes["rentals"], s=12, alpha=0.3)
for shown, name, colour, dashes in [
    (straight_fit, "line", "C7", "--"),
    (arch_fit, "square", "C2", ":"),
    (cubic_fit, "cubic", "C1", "-"),
]:
    style = {"color": colour, "label": name, "linestyle": dashes}
    curves.plot(degrees, shown.predict(degrees), **style)
curves.set(xlabel="Temperature (°C)", ylabel="Rentals in a day")
curves.set_title("Only the cubic turns down in the heat")
curves.legend(loc="upper left")
means.scatter(heat, cubic_fit.resid, s=12, alpha=0.3)
means.plot(cubic_fit.resid.groupby(band).mean(), color="C1")
means.axhline(0, color="C7", linestyle="--")
means.set(xlabel="Temperature (°C)", ylabel="Residual (rentals)")
means.set_title("Its residuals form a nearly level band")
plt.show()

# %% [markdown]
# On the left, the cubic peaks near 24 °C and follows the hottest days down. After any repair we
# check the residuals again, and on the right the plunge has shrunk to a small dip.

# %% [markdown] tags=["slide"]
# You cannot change $x$ while holding $x^2$ fixed, so do not read a curve's coefficients one at a
# time. Compare two forecasts instead.

# %%
pair = pd.DataFrame({"temperature": [25, 31]})
warm, hot = cubic_fit.predict(pair)
print(f"25 °C: {warm:,.0f} rentals, 31 °C: {hot:,.0f} rentals")

# %% [markdown]
# The hotter day has *fewer* rentals, so heat brings riders only up to a point. The size of the fall
# is uncertain, because only six days reached 30 °C.

# %% tags=["claims"]
says("24", degrees["temperature"][cubic_fit.predict(degrees).idxmax()])
hot_misses = [
    m.resid[heat >= 30].mean() for m in (straight_fit, arch_fit)
]
says("-1,700", hot_misses[0], nearest=100)
assert hot_misses[0] < hot_misses[1] < -900 and hot < warm - 500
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
# temperature, then, more people rode in autumn than in spring. A long drift like this is called a
# **trend**. The triangles show a second omission, since wet days fall far below their forecasts.

# %% [markdown] tags=["slide"]
# When the residuals follow something that we can measure, the repair is to put that thing in the
# model. We add `day` for the trend, and the category `weather`.

# %% tags=["given"]
trend_formula = cubic_formula + " + day + weather"
trend_fit = smf.ols(trend_formula, data=dated).fit()
print(f"slope of day: {trend_fit.params['day']:.1f}")

# %% [markdown]
# With temperature and weather held fixed, rentals rose by about 3 a day, or 1,100 over the year.
# That is an average, since most of the rise came in one jump in the spring. We call this the
# **trend model**.


# %% tags=["exercise"]
@exercise(
    hints=[
        "`sns.scatterplot` accepts a Series for `x` and another for `y`, and returns the axes."
    ],
    why="A fit always removes a straight climb in its own predictor, but long runs above and below "
    "zero remain. One day in late August lies far below the rest. We will return to both.",
)
def growth_residuals(dated, trend_fit):
    """Draw a scatter plot of the residuals of `trend_fit` against `day`. Label both axes, and
    give the `ax` that seaborn returns. What pattern is left, and which day would you
    investigate?"""
    day_ax = sns.scatterplot(x=dated["day"], y=trend_fit.resid)
    day_ax.set(xlabel="Day of the year", ylabel="Residual (rentals)")
    return day_ax


# %% [markdown] tags=["slide"]
# The scheme was new, so the trend may be growth, but it need not be. Suppose that
# a mild day brought 4,000 rentals in April and 4,500 in October.
#
# - If the scheme grows by 500 every six months, next April will bring 5,000.
# - If people simply prefer to ride in autumn, next April will bring 4,000 again.
#
# Both explanations fit those records. With only one year we cannot separate growth from season, so
# our decision must allow for both.

# %% tags=["claims"]
says("400", -monthly["miss"].iloc[:4].mean(), nearest=100)
says("400", monthly["miss"].iloc[-3:].mean(), nearest=100)
says("1,100", 365 * trend_fit.params["day"], nearest=100)
says("3", trend_fit.params["day"])
supposes("4,000", "4,500", "500")
assert cubic_fit.resid[wet].mean() < -1_500
assert dated["month"][trend_fit.resid.idxmin()] == 8
# With the seasons in the model, the slope rests on late December.
rival = trend_formula + " + season"
assert smf.ols(rival, dated).fit().params["day"] < 1
assert smf.ols(rival, dated.iloc[:-11]).fit().params["day"] > 2.5

# %% [markdown] tags=["slide"]
# ## Rows that sway the fit
#
# A model should not rest on one or two odd rows, and a row can be odd in two ways.
#
# - An **outlier** has an unusual outcome, given its predictors. Its **standardised residual**, the
#   residual divided by its own standard deviation (SD), is beyond about 3.
# - A row with high **leverage** has unusual predictors. Leverage runs from 0 to 1, and over three
#   times the average is high.

# %% [markdown] tags=["slide"]
# **Predict, then try.** The orange point is odd in both ways. Will it still tilt the line if you
# move it to x = 5 and y = −10? What if it stays at x = 20, but lies on the dashed line?

# %% alt="One extra point, far to the right and too low, drags the line down. Beside it, a plot of standardised residuals against leverage puts that point in the region of large Cook's distances."
labkit.explore.outlier().set(x=20, y=20)

# %% [markdown] tags=["slide"]
# Where it starts, the point pulls the slope from 1.96 down to 1.07. At x = 5 it has little
# leverage, and on the dashed line it is no outlier, so in both places the slope stays near 1.96.
#
# A row is **influential** if leaving it out changes the fit a lot. **Cook's distance** measures how
# far the **fitted values**, the forecasts for the training rows, would move. It is large when the
# residual and the leverage are both large. Above 1, in the grey corners of the right-hand panel,
# one row may control the fit.

# %% [markdown] tags=["slide"]
# `get_influence()` measures every row. Here are the trend model's three largest Cook's distances.

# %%
influence = trend_fit.get_influence()
audit = dated[["date", "rentals"]].assign(
    leverage=influence.hat_matrix_diag,
    residual=influence.resid_studentized_internal,  # in SDs
    cook=influence.cooks_distance[0],
)
print(audit.nlargest(3, "cook").to_string(float_format="%.2f"))

# %% [markdown]
# No distance is near 1, so no single day controls the model. 27 August is an outlier with little
# leverage. 22 January has a modest residual, but about ten times the average leverage of 0.02.
# 31 March has some of each.

# %% [markdown] tags=["slide"]
# We investigate all three days before deciding whether to keep them.
#
# - On 27 August a hurricane was coming up the coast.
# - 22 January was the coldest day of the year.
# - 31 March was cold and wet. Our formula subtracts so much for both that it forecasts below zero.
#   That is the formula's fault, but it concerns days very unlike the manager's.
#
# **Drop a row only if it is wrong, or is not the kind of case that you want to forecast.**

# %% tags=["given", "skip"]
damp_formula = trend_formula + " + humidity"  # for the next exercise


# %% tags=["exercise"]
@exercise(
    decimals=1,
    starter="""
        # The colleague's analysis
        first_try = smf.ols(damp_formula, data=dated).fit()
        cook = first_try.get_influence().cooks_distance[0]
        unusual = dated.assign(cook=cook).nlargest(5, "cook")
        kept_days = dated.drop(unusual.index)
        second_try = smf.ols(damp_formula, data=kept_days).fit()
        print(f"humidity {second_try.params['humidity']:.1f}")
    """,
    hints=[
        "Look at the weather and the humidity in `unusual`. Could all five days really have happened?",
        "`dated.drop(label)` returns the table without one row.",
    ],
    why="Air cannot be perfectly dry in the rain, so only 10 March is an error. With that row the "
    "coefficient was -9.5, and a careful report gives both numbers. Dropping real days makes a "
    "model look more accurate than it is, because next year will have storms too.",
)
def sound_slope(dated, damp_formula):
    """The manager asks how `humidity` (in %) relates to rentals, on days of every kind. A colleague
    has added it to the model and cleaned the data. Inspect the rows that they dropped, and mend the
    analysis. (Many real days have `hours_recorded` below 24, so pass over that column.) What should the coefficient of `humidity` be?"""
    sound_days = dated[dated["humidity"] > 0]
    sound_fit = smf.ols(damp_formula, data=sound_days).fit()
    return sound_fit.params["humidity"]


# %% tags=["claims"]
supposes("27", "22")
pulled = labkit.explore.outlier().set(x=20, y=20).numbers
says("1.96", pulled["slope_without"])
says("1.07", pulled["slope_with"])
assert pulled["cooks_distance"] > 1
for moved_x, moved_y in [(5, -10), (20, 47)]:
    moved = labkit.explore.outlier().set(x=moved_x, y=moved_y).numbers
    assert abs(moved["slope_with"] - 1.96) < 0.02
top = audit.nlargest(3, "cook")
march, august, january = top.index
assert list(top["date"].dt.strftime("%m-%d")) == [
    "03-31",
    "08-27",
    "01-22",
]
says("0.02", audit["leverage"].mean())
assert 8 < top["leverage"][january] / audit["leverage"].mean() < 12
assert top["residual"][august] < -5 and top["leverage"][august] < 0.02
assert top["cook"].max() < 0.2 and january == heat.idxmin()
assert (
    trend_fit.fittedvalues[march] < 0 and wet[march] and heat[march] < 6
)
damp = smf.ols(damp_formula, data=dated).fit()
says("-9.5", damp.params["humidity"])
dropped = np.argsort(damp.get_influence().cooks_distance[0])[-5:]
faulty = dated["humidity"].idxmin()
assert set(dropped) > {march, august, january, faulty}
flawed, sound = (
    smf.ols(damp_formula, dated.drop(rows)).fit().params["humidity"]
    for rows in (dropped, faulty)
)
assert flawed < sound - 1
assert dated["humidity"][faulty] == 0 and wet[faulty]
assert dated["date"][faulty].strftime("%m-%d") == "03-10"

# %% [markdown]
# **This is a good place for a break.** So far we have mended the *formula*, with a curve and a
# trend, and checked that no single day controls it. Those repairs changed the forecast. The next
# three assumptions are about the *errors*, and they change only how sure we can be.

# %% [markdown] tags=["slide"]
# ## Equal spread: robust standard errors
#
# We now keep the formula, and check the other three assumptions. The first is that all rows are
# equally noisy. Unequal spread is called **heteroscedasticity**. To look for it, plot a fit's
# `.resid` against its `.fittedvalues`. Here are two simulated fits beside ours.

# %% tags=["folded"] alt="Three plots of residuals against fitted values, each with a shaded band that shows their spread. The first band keeps its width, the second widens like a fan, and the trend model's is widest in the middle."
draws = np.random.RandomState(1)
level = pd.Series(np.linspace(500, 5_000, 365))
noise = pd.Series(draws.normal(0, 1, 365))
panels = {
    "Equal spread: an even band": (level, 600 * noise),
    "Unequal spread: a fan": (level, 0.2 * level * noise),
    "Ours is widest in the middle": (
        trend_fit.fittedvalues,
        trend_fit.resid,
    ),
}
fig, axes = plt.subplots(1, 3, figsize=(10, 3.7), sharey=True)
for ax, (title, (fitted, misses)) in zip(
    axes, panels.items(), strict=True
):
    quarters, edges = pd.qcut(fitted, 4, labels=False, retbins=True)
    widths = 2 * misses.groupby(quarters).std()
    ax.stairs(
        widths,
        edges,
        baseline=-widths,
        fill=True,
        color="C1",
        alpha=0.2,
    )
    ax.scatter(fitted, misses, s=8, alpha=0.6, zorder=3)
    ax.axhline(0, color="C7", linestyle="--")
    ax.set(xlabel="Fitted value (rentals)", title=title)
axes[0].set_ylabel("Residual (rentals)")
plt.show()

# %% [markdown]
# The shading reaches two SDs each way, for each quarter of the rows. The first plot is healthy, and
# the second has the most common fault, a fan. Ours is also uneven, being widest in the middle.

# %% [markdown] tags=["slide"]
# The usual standard errors use one SD for all rows, so unequal spread can make them too small or
# too large. A **robust standard error** allows for such a fault. The kind that we need is **HC3**
# (heteroscedasticity consistent, version 3), which judges each row's noise from its own residual.
# We try it on the slope of `day`, on which our decision will rest. `.bse` holds the standard errors.

# %%
trend_model = smf.ols(trend_formula, data=dated)
for kind in ["nonrobust", "HC3"]:  # "nonrobust" is the usual kind
    fit = trend_model.fit(cov_type=kind)
    slope, error = fit.params["day"], fit.bse["day"]
    print(f"{kind}: slope {slope:.2f}, standard error {error:.2f}")

# %% [markdown]
# Robust errors never change the coefficients or the forecasts. Here the standard error has grown,
# so the usual one made us a little too sure of the trend.

# %% [markdown] tags=["slide"]
# The usual standard error is too small when a coefficient rests on the noisier rows. For example,
# the effect of rain rests on our 15 wet days, whose residuals have an SD of about 750. The usual
# formula gives them the SD of all days, which is only about 630.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "Fit `trend_formula` twice, and print `.bse` to find the name of the term."
    ],
    why="The HC3 error is about a quarter larger, mainly because wet days are harder to forecast than dry ones.",
)
def rain_errors(dated, trend_formula):
    """How precisely do we know the effect of rain or snow? Find the standard
    error of that coefficient in the trend model, in both ways. Give `[usual, HC3]`."""
    model = smf.ols(trend_formula, data=dated)
    term = "weather[T.rain or snow]"
    return [model.fit().bse[term], model.fit(cov_type="HC3").bse[term]]


# %% tags=["claims"]
says("15", wet.sum())
says("750", trend_fit.resid[wet].std(), nearest=10)
wet_term = "weather[T.rain or snow]"
assert 1.2 < trend_fit.HC3_se[wet_term] / trend_fit.bse[wet_term] < 1.3
assert 1.1 < trend_fit.HC3_se["day"] / trend_fit.bse["day"] < 1.3
by_weather = trend_fit.resid.groupby(dated["weather"])
assert by_weather.std().is_monotonic_increasing
quarters = pd.qcut(trend_fit.fittedvalues, 4, labels=False)
widths = trend_fit.resid.groupby(quarters).std()
assert widths.iloc[1:3].min() > 1.3 * widths.iloc[[0, 3]].max()

# %% [markdown] tags=["slide"]
# ## Independence: rows that echo
#
# Both the usual and the HC3 standard errors assume that every row brings new information.
# Suppose that someone stacked four copies of the bike table by accident.

# %%
copies = pd.concat([dated] * 4, ignore_index=True)
copied_model = smf.ols(trend_formula, data=copies)
print(f"one copy:    {trend_fit.bse['day']:.2f}")
print(f"four copies: {copied_model.fit().bse['day']:.2f}")

# %% [markdown] tags=["slide"]
# The standard error of `day` has halved, although we have learnt nothing new. **Clustered standard
# errors** repair this. We say which rows belong together, and only the groups need to be
# independent. Here a group is the four copies of a day.

# %%
clustered = copied_model.fit(
    cov_type="cluster", cov_kwds={"groups": copies["day"]}
)
print(f"four copies, clustered: {clustered.bse['day']:.2f}")

# %% [markdown]
# Clustering also allows for unequal spread, so we are back near the HC3 error for one copy. It
# suits real groups, such as orders from one customer, if there are at least a few dozen groups.

# %% [markdown] tags=["slide"]
# Neighbouring days partly repeat each other too, as the long runs in your plot against `day`
# showed. We measure this by the **autocorrelation**, the correlation of each residual with
# an earlier one. The gap is called the lag, so `trend_fit.resid.autocorr(lag=1)` compares today
# with yesterday.

# %% tags=["folded"] alt="Left: each day's residual against the previous day's, in a cloud that rises. Right: bars of the autocorrelation at each lag. They are tallest for the first three days, and stay in or near a grey band after that."
today, yesterday = trend_fit.resid, trend_fit.resid.shift(1)
echoes = pd.Series({lag: today.autocorr(lag) for lag in range(1, 29)})
chance = 2 / np.sqrt(len(today))

fig, (pairs, lags) = plt.subplots(1, 2, figsize=(9.5, 4))
sns.regplot(
    x=yesterday,
    y=today,
    ci=None,
    marker=".",
    line_kws={"color": "C1"},
    ax=pairs,
)
pairs.set_xlabel("Yesterday's residual (rentals)")
pairs.set_ylabel("Today's residual (rentals)")
pairs.set_title(f"Misses carry over: r = {echoes[1]:.2f}")
lags.axhspan(
    -chance,
    chance,
    color="C7",
    alpha=0.2,
    label="usual range of chance",
)
lags.bar(echoes.index, echoes)
lags.set(xlabel="Lag (days)", ylabel="Autocorrelation")
lags.set(
    xticks=[1, 7, 14, 21, 28],
    title="The link is strongest in the first days",
)
lags.legend(loc="upper right")
plt.show()

# %% [markdown]
# On the left, a day that beats its forecast tends to be followed by another. The right panel repeats
# that correlation for longer lags. With independent errors, nearly every bar would end inside the
# grey band, but our first few are far above it.

# %% [markdown] tags=["slide"]
# Errors that come in runs cancel each other less than the usual formula expects. **HAC** standard
# errors (heteroscedasticity and autocorrelation consistent) allow for this by measuring how alike
# the residuals are, at every lag up to `maxlags`. After a week most of our bars are inside the
# band, so we try 14.

# %% tags=["given"]
hac_fit = smf.ols(trend_formula, data=dated).fit(
    cov_type="HAC", cov_kwds={"maxlags": 14}
)
print(f"usual standard error {trend_fit.bse['day']:.2f}")
print(f"HAC standard error   {hac_fit.bse['day']:.2f}")

# %% [markdown]
# The standard error has more than doubled, but the slope of 3.0 is still over three standard errors
# above zero. The runs may come from seasons that we left out, however, and **robust standard errors
# cannot fix a wrong formula**. We still do not know whether the rise is growth or season.


# %% tags=["exercise"]
@exercise(
    decimals=3,
    hints=[
        "Fit `trend_formula` to `dated` twice, with a different `cov_type` and `cov_kwds` each time.",
        'The groups are `dated["day"] // 7`, which gives seven days in a row the same number.',
    ],
    why="Both are more than twice the usual error, and close to the one for 14 days. The "
    "slope stays over three standard errors above zero, so the rise is unlikely to be luck. Whether it will go on is another matter.",
)
def growth_errors(dated, trend_formula):
    """A colleague suspects that we chose 14 days to make the trend look real. Find the standard error of
    `day` with HAC over 28 days, and clustered by week (`dated["day"] // 7`). Give
    `[HAC, clustered]`, and decide whether the trend survives."""
    model = smf.ols(trend_formula, data=dated)
    longer = model.fit(cov_type="HAC", cov_kwds={"maxlags": 28})
    weeks = dated["day"] // 7
    weekly = model.fit(cov_type="cluster", cov_kwds={"groups": weeks})
    return [longer.bse["day"], weekly.bse["day"]]


# %% tags=["claims"]
says("3.0", hac_fit.params["day"])
jump = smf.ols(trend_formula + " + I(day > 120)", dated).fit()
assert (
    jump.params["I(day > 120)[T.True]"] > 550
    and jump.aic < trend_fit.aic
)
usual = trend_fit.bse["day"]
assert set(echoes.nlargest(3).index) == {1, 2, 3}
assert echoes.loc[4:].abs().max() < 1.5 * chance < echoes[3]
assert today.corr(yesterday) > 0.3 and hac_fit.tvalues["day"] > 3
assert np.isclose(copied_model.fit().bse["day"] / usual, 0.5, atol=0.01)
assert np.isclose(
    clustered.bse["day"], trend_fit.HC3_se["day"], rtol=0.05
)
assert hac_fit.bse["day"] > 2 * usual
by_28 = trend_model.fit(cov_type="HAC", cov_kwds={"maxlags": 28})
by_week = trend_model.fit(
    cov_type="cluster", cov_kwds={"groups": dated["day"] // 7}
)
for other in (by_28, by_week):
    assert other.bse["day"] > 2 * usual and other.tvalues["day"] > 3

# %% [markdown] tags=["slide"]
# ## Normality: the Q-Q plot
#
# The last assumption is that the errors follow the bell-shaped normal curve. The manager's
# prediction interval will rely on it. A **Q-Q plot** sorts the residuals, and compares each with
# what the normal curve would put in that position. Let us build one from five residuals: −3, −2, −1,
# 0 and 6.

# %% tags=["folded"] alt="Left: five cuts divide the normal curve into six parts of equal area. Right: the five sorted residuals against the positions of those cuts. The largest residual is far above the dashed line."
from scipy.stats import norm

five = np.array([-3, -2, -1, 0, 6])
cuts = norm.ppf(np.arange(1, 6) / 6)
fig, (curve, ranked) = plt.subplots(
    1, 2, figsize=(9.5, 4), width_ratios=[5, 4]
)
grid = np.linspace(-2.4, 2.4, 200)
curve.margins(x=0)
curve.plot(grid, norm.pdf(grid), color="C7")
curve.fill_between(grid, norm.pdf(grid), color="C7", alpha=0.15)
curve.vlines(cuts, 0, norm.pdf(cuts), color="C0")
curve.set_xticks(cuts, [f"{cut:.2f}" for cut in cuts], fontsize=9)
curve.set(xlabel="Normal quantile (SDs)", yticks=[], ylim=(0, 0.43))
curve.set(ylabel="How common", title="Five cuts make six equal areas")
curve.grid(False)
ranked.scatter(cuts, five, s=50, zorder=3)
ranked.axline(
    (0, 0), slope=five.std(ddof=1), color="C7", linestyle="--"
)
expected = cuts[-1] * five.std(ddof=1)
ranked.vlines(cuts[-1], expected, 6, color="C1")
ranked.text(0.88, 6, "largest residual: 6", ha="right", va="center")
ranked.annotate(
    "0.97 × 3.5 = 3.4",
    (cuts[-1], expected),
    xytext=(0.6, 3.9),
    ha="right",
    arrowprops={"arrowstyle": "->", "color": "C7"},
)
ranked.set_xticks(cuts, [f"{cut:.2f}" for cut in cuts])
ranked.set(xlabel="Normal quantile (SDs)", ylabel="Sorted residual")
ranked.set(ylim=(-4, 7), title="Each residual is paired with a cut")
plt.show()

# %% [markdown]
# On the left, five cuts divide the normal curve into six equally likely parts. The cuts are called
# **quantiles**, and they show roughly where five sorted normal values would fall.
#
# On the right, the smallest residual is plotted against the lowest cut, the next against the
# second cut, and so on. Normal residuals would lie near the dashed line, whose slope is their SD,
# here 3.5. Our largest is well above it, although with only five that could be chance.

# %% [markdown] tags=["slide"]
# For a full-sized example, we simulate 200 repair bills, and fit a line to the age of the bike.

# %% tags=["given", "skip"]
rng = np.random.RandomState(3)
repairs = pd.DataFrame({"age": rng.uniform(0, 8, 200).round(1)})
luck = rng.normal(0, 0.6, 200)
repairs["bill"] = (30 * np.exp(0.15 * repairs["age"] + luck)).round(2)
dollar_fit = smf.ols("bill ~ age", data=repairs).fit()

# %% alt="The Q-Q plot of the bills' residuals curves upwards. It is far above its line at the right end, and also above it at the left end."
fig, ax = plt.subplots()
sm.qqplot(dollar_fit.resid, ax=ax, markersize=3)
ax.axline((0, 0), slope=dollar_fit.resid.std(), color="C7", ls="--")
ax.set_xlabel("Normal quantile (SDs)")
ax.set_ylabel("Sorted residual (dollars)")
ax.margins(y=0.2)
ax.set_title("The highest residuals are far above the line")
plt.show()

# %% [markdown] tags=["slide"]
# Read each end in turn. At the right, the dots are far above the line, so the highest residuals are
# more extreme than a normal curve expects: that tail is long. At the left they are also above the
# line, so the lowest residuals are *less* extreme: that tail is short.
#
# A long tail on one side is called **skew**. A prediction interval for these bills would reach too
# low, and not high enough.

# %% tags=["claims"]
from scipy.stats import skew

says("3.5", five.std(ddof=1))
assert round(expected, 1) == 3.4 and skew(dollar_fit.resid) > 1
reach = 1.96 * dollar_fit.resid.std()
lowest, highest = dollar_fit.resid.quantile([0.025, 0.975])
assert lowest > -reach and highest > reach


# %% tags=["exercise"]
@exercise(
    hints=[
        "Start a figure with `plt.subplots()`, and pass its `ax` to `sm.qqplot` with the residuals."
    ],
    why="Now compare each end with the dashed line, and answer the next question.",
)
def rentals_qq(trend_fit):
    """Use `sm.qqplot` to draw the Q-Q plot of the residuals of `trend_fit`, in rentals. Add the
    dashed line, and give the plot's `ax`."""
    _, qq_ax = plt.subplots()
    sm.qqplot(trend_fit.resid, ax=qq_ax)
    spread = trend_fit.resid.std()
    qq_ax.axline((0, 0), slope=spread, color="C7", ls="--")
    return qq_ax


# %% tags=["exercise"]
reading_tails = question(
    "What does your Q-Q plot say about the trend model's largest misses?",
    wrong(
        "They are about as large as a normal curve expects.",
        "The middle dots are near the line. How far from it are those at each end?",
    ),
    wrong(
        "The largest surges in rentals are more extreme than a normal curve expects.",
        "That would put the dots at the right end far above the line, as it did for the bills.",
    ),
    wrong(
        "The largest shortfalls in rentals are less extreme than a normal curve expects.",
        "That would put the dots at the left end above the line. Which side are they on?",
    ),
    right(
        "The largest shortfalls in rentals are more extreme than a normal curve expects.",
        "The left tail is long, because a storm can remove more riders than a fine day can add. "
        "The manager's interval will be rough at its ends.",
    ),
)

# %% [markdown] tags=["slide"]
# ## The decision
#
# We return to the heatwave, a clear 31 °C day. Crews are booked for single days, so the manager
# needs a prediction interval, which we take from `hac_fit`. We take a date in July, which last year
# was day 200.
#
# - If the scheme grows by as much again, we extrapolate to day 200 + 365 = 565.
# - If the rise was only seasonal, this July will be like the last, so we use day 200 again.

# %% tags=["given"]
heatwave = pd.DataFrame({"day": [565, 200]})
heatwave = heatwave.assign(temperature=31, weather="clear")
ranges = hac_fit.get_prediction(heatwave).summary_frame()
ranges.index = ["growth continues", "no growth"]
ranges[["mean", "mean_se", "obs_ci_lower", "obs_ci_upper"]].round()

# %% [markdown] tags=["slide"]
# The last two columns are the 95% prediction interval, which combines two doubts. In the first row,
# the forecast itself has a HAC standard error of about 390 (`mean_se`). A single day also varies
# around its forecast, with an SD of about 630, which HAC does not change. Independent doubts add as
# squares, so together they make $\sqrt{390^2 + 630^2} \approx 740$, and the interval reaches about
# twice that far each way.

# %% tags=["folded"] alt="Two prediction intervals for the heatwave. If growth continues, the forecast is at the level for extra crews. With no growth it is well below, and only the top of the interval passes that level."
fig, ax = plt.subplots(figsize=(8.5, 3))
for name, row in ranges[::-1].iterrows():
    ends = row[["obs_ci_lower", "obs_ci_upper"]]
    ax.plot(ends, [name] * 2, color="C1", linewidth=3)
    ax.plot(row["mean"], name, "o", color="C1", markersize=11)
ax.axvline(5_000, color="C7", linestyle="--")
ax.axvspan(5_000, 6_700, color="C7", alpha=0.12, zorder=0)
ax.text(5_850, 0.4, "extra crews needed", ha="center", va="center")
ax.set(xlim=(2_400, 6_700), ylim=(-0.5, 1.5), ylabel="Assumption")
ax.set_xlabel(
    "Rentals on the heatwave day, with a 95% prediction interval"
)
ax.set_title(
    "If growth continues, a day above 5,000 is about as likely as not"
)
plt.show()

# %% [markdown]
# With no growth, only the top of the interval passes 5,000, which a normal curve makes a chance of
# about 5%. Hot days vary less than most, so the true chance is probably smaller. If growth
# continues, the forecast itself is on the threshold, and the chance is about even however wide the
# interval is.

# %% [markdown] tags=["slide"]
# **Book the crews, but not for the analyst's reason.** The forecast of 5,300 came from a line that
# fails in the heat. It is growth that may carry demand past 5,000: the chance is at most about 5%
# without growth, and about even with it. We cannot rule growth out, so we cannot call such a day
# very unlikely.

# %% tags=["claims"]
grown, flat = ranges.iloc[0], ranges.iloc[1]
says("5,000", grown["mean"], nearest=100)
says("390", grown["mean_se"], nearest=10)
says("630", np.sqrt(hac_fit.scale), nearest=10)
says("740", np.hypot(390, 630), nearest=10)
assert abs(grown["obs_ci_upper"] - grown["mean"] - 1.96 * 740) < 10
says("3,900", flat["mean"], nearest=100)
says("1,500", grown["obs_ci_upper"] - grown["mean"], nearest=100)
supposes("365")
assert trend_fit.resid[heat >= 28].std() < trend_fit.resid.std() / 2
flat_sd = np.sqrt(flat["mean_se"] ** 2 + hac_fit.scale)
says("5%", norm.sf(5_000, flat["mean"], flat_sd))
assert 5_000 < flat["obs_ci_upper"] < 5_300
assert 0.45 < (grown["mean"] + trend_fit.resid > 5_000).mean() < 0.6
assert (flat["mean"] + trend_fit.resid > 5_000).mean() < 0.05
assert dated["month"][200 - 1] == 7 and (heat >= 30).sum() == 6
assert skew(trend_fit.resid) < -0.5
assert trend_fit.resid.min() < -5 * trend_fit.resid.std()
assert trend_fit.resid.max() < 3.1 * trend_fit.resid.std()
logged = smf.ols(
    trend_formula.replace("rentals", "np.log(rentals)"), dated
)
assert skew(logged.fit().resid) < skew(trend_fit.resid)
# A model with the seasons as well lands between our two cases.
summer_day = heatwave.assign(season="summer")
between = smf.ols(rival, dated).fit().predict(summer_day)[0]
assert flat["mean"] < between < grown["mean"]

# %% [markdown] tags=["slide"]
# ## Two more repairs
#
# That settles the crews, but we have not yet mended the model of the skewed repair bills. Models of
# sales and costs often need a **transformation**, which is a change of scale. The commonest is a
# logarithm.
#
# ### A log on the outcome
#
# A bill may double or halve, and doubling adds more dollars than halving removes, so the right tail
# is long. The logarithm, or log, turns equal percentages into equal steps: from 10 to 20 is as far
# as from 100 to 200. It needs positive values.

# %% tags=["given"]
log_fit = smf.ols("np.log(bill) ~ age", data=repairs).fit()
print(f"slope {log_fit.params['age']:.3f}")

# %% tags=["folded"] alt="Left: bills in dollars fan out as bikes get older. Middle: their logs form an even band around a line. Right: the Q-Q plot of the log model's residuals keeps close to its line."
fig, axes = plt.subplots(1, 3, figsize=(10, 3.5))
ages = pd.DataFrame({"age": [0, 8]})
for ax, shown, label, title in [
    (axes[0], dollar_fit, "Bill (dollars)", "Dollars fan out"),
    (axes[1], log_fit, "Log of the bill", "Logs form an even band"),
]:
    ax.scatter(repairs["age"], shown.model.endog, s=12, alpha=0.6)
    ax.plot(ages, shown.predict(ages), color="C1")
    ax.set(xlabel="Age of bike (years)", ylabel=label, title=title)
sm.qqplot(log_fit.resid, ax=axes[2], markersize=3)
axes[2].axline((0, 0), slope=log_fit.resid.std(), color="C7", ls="--")
axes[2].set(
    xlabel="Normal quantile (SDs)",
    ylabel="Sorted residual (logs)",
    title="Their Q-Q plot is straighter",
)
plt.show()

# %% [markdown]
# In dollars the bills fan out with age, but in logs the spread is even and the Q-Q plot is healthy.
# A log would make a long *left* tail, like that of our rentals, worse.

# %% [markdown] tags=["slide"]
# The model now forecasts the log of the bill, and `np.exp` undoes the log. Adding $b_1$ to a log
# *multiplies* the amount by $e^{b_1}$. Our slope is 0.162 and $e^{0.162} = 1.18$, so each year of
# age makes the forecast bill 18% higher.

# %% [markdown] tags=["slide"]
# If the errors in logs are symmetrical, undoing the log of a forecast gives the **median** bill, which
# is below the mean. For bills of 25, 50 and 100 dollars, averaging the logs and undoing the log
# gives 50, although the mean is 58.

# %% tags=["given", "skip"]
extra_years = 5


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
    """One bike is 5 years (`extra_years`) older than another. By what percentage is its median
    bill higher, according to `log_fit`? Give 30 for 30%."""
    return 100 * (np.exp(extra_years * log_fit.params["age"]) - 1)


# %% tags=["claims"]
says("0.162", log_fit.params["age"])
says("1.18", np.exp(log_fit.params["age"]))
says("18%", np.exp(log_fit.params["age"]) - 1)
supposes("50")
says("58", np.mean([25, 50, 100]))
assert np.isclose(np.exp(np.log([25, 50, 100]).mean()), 50)
assert abs(skew(log_fit.resid)) < 0.3
is_old = repairs["age"] > 4
assert (
    0.8
    < log_fit.resid[is_old].std() / log_fit.resid[~is_old].std()
    < 1.25
)

# %% [markdown] tags=["slide"]
# ### A log on a predictor
#
# A log on a predictor suits an effect that fades. We simulate new members against the number of
# adverts, and fit `members ~ np.log(adverts)`.

# %% tags=["folded"] alt="Left: new members rise quickly with the first adverts and then slowly, and a log curve follows them. Middle: a straight line's residuals form an arch. Right: the log curve's residuals form a level band."
draws = np.random.RandomState(2)
campaigns = pd.DataFrame({"adverts": np.repeat(np.arange(1, 33), 3)})
adverts = campaigns["adverts"]
campaigns["members"] = (
    20 + 30 * np.log(adverts) + draws.normal(0, 5, 96)
)
advert_line = smf.ols("members ~ adverts", campaigns).fit()
advert_curve = smf.ols("members ~ np.log(adverts)", campaigns).fit()

fig, axes = plt.subplots(1, 3, figsize=(10, 3.5))
axes[0].scatter(adverts, campaigns["members"], s=12, alpha=0.6)
axes[0].plot(adverts, advert_line.fittedvalues, "C7--", label="line")
axes[0].plot(adverts, advert_curve.fittedvalues, "C1", label="log")
axes[0].set(xlabel="Adverts", ylabel="New members")
axes[0].set_title("Each advert adds less")
axes[0].legend(loc="lower right")
for ax, shown, title in [
    (axes[1], advert_line, "The line leaves an arch"),
    (axes[2], advert_curve, "The log leaves a level band"),
]:
    ax.scatter(adverts, shown.resid, s=12, alpha=0.6)
    ax.axhline(0, color="C7", linestyle="--")
    ax.set(xlabel="Adverts", ylabel="Residual (members)", title=title)
axes[2].sharey(axes[1])
plt.show()

# %% [markdown] tags=["slide"]
# A straight line leaves an arch in the residuals, and the log removes it. The coefficient is
# about 30, and doubling any number adds 0.69 to its log. So each doubling of the adverts, from 1 to
# 2 or from 8 to 16, adds $30 \times 0.69 \approx 21$ members.

# %% tags=["claims"]
says("30", advert_curve.params["np.log(adverts)"], nearest=10)
assert abs(advert_curve.params["np.log(adverts)"] - 30) < 1
says("0.69", np.log(2))
says("21", advert_curve.params["np.log(adverts)"] * np.log(2))
supposes("16")
thirds = pd.cut(adverts, [0, 4, 20, 32])
first, middle, last = advert_line.resid.groupby(
    thirds, observed=True
).mean()
assert max(first, last) < 0 < middle
assert (
    advert_curve.resid.groupby(thirds, observed=True).mean().abs().max()
    < 3
)

# %% [markdown] tags=["slide", "home"]
# ## On your own
#
# ### More on the bike forecast


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "Make a table of one row, with a `temperature`, a `weather` and a `day`, for `hac_fit`.",
        "With no growth, this July is like last July. One day needs the `obs_ci` columns.",
    ],
    why="Even with no growth, 5,000 is near the middle of this interval. An ordinary summer day is "
    "more likely to need crews than the heatwave is.",
)
def mild_interval(hac_fit):
    """The manager plans to cancel the crews if the heatwave does not come. Is that safe, even with no
    growth? Use `hac_fit` to find a 95% interval for the rentals on that one July day, if it is clear
    and 25 °C. Give `[lower, upper]`."""
    mild = pd.DataFrame({"temperature": [25], "day": [200]})
    mild = mild.assign(weather="clear")
    row = hac_fit.get_prediction(mild).summary_frame().iloc[0]
    return [row["obs_ci_lower"], row["obs_ci_upper"]]


# %% tags=["exercise"]
crews_memo = written(
    "In four or five sentences, tell the manager what to do about the crews, with or without a "
    "heatwave, and what information would settle your main doubt. Use no statistical terms.",
    hints=[
        "Give the advice first. Then give a range for one day, and say what it depends on."
    ],
    model_answer="Book the crews, and keep them even if the heatwave does not come. If the scheme "
    "keeps growing, expect about 5,000 rentals on a heatwave day, give or take 1,500; if last "
    "year's rise was only seasonal, expect about 3,900, and the crews will probably be idle. Demand "
    "fell in last year's extreme heat, so an ordinary summer day is even more likely to need them. We have "
    "only one year of records, and comparing this spring with last spring will show how much we "
    "have grown.",
)

# %% tags=["claims"]
ordinary = hac_fit.predict(heatwave.assign(temperature=25))
assert 4_700 < ordinary[1] < 5_000 < ordinary[0]
supposes("45", "36")
says("32", heat.max())
assert cubic_fit.predict(pd.DataFrame({"temperature": [45]}))[0] < 0

# %% tags=["exercise"]
cubic_far_out = question(
    "Looking back at lesson 01. Our hottest day was about 32 °C. What should you give a manager "
    "who asks about 36 °C?",
    wrong(
        "The line's forecast, since lines extrapolate more safely.",
        "The line forecasts record demand at that heat, and fails even on days that we have seen.",
    ),
    wrong(
        "The cubic's forecast, with a prediction interval to cover the doubt.",
        "The interval assumes that the cubic is still the right shape there. Which rows could show that?",
    ),
    right(
        "A warning that neither model can say.",
        "That is an extrapolation, and no residual can check it. By 45 °C the cubic forecasts negative rentals.",
    ),
)

# %% tags=["exercise"]
testing_in_time = question(
    "Looking back at lesson 03. You want to know how well a formula forecasts the months ahead. "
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

# %% [markdown] tags=["slide", "home"]
# ### Break an assumption yourself
#
# **Predict, then try.** This simulated regression starts with a missed curve. Which of its three
# residual plots will reveal each of the other faults in the menu? Choose each in turn, and then
# slide "How badly" to 0.

# %% alt="A straight line fitted to curved data. Its residuals form a U against the fitted values, while the Q-Q plot and the residuals in time order show little."
labkit.explore.assumptions()

# %% [markdown]
# A curve or a fan shows against the fitted values, skew in the Q-Q plot, and dependence as long runs
# in time order. No single plot reveals every fault, so draw all three. Even with nothing broken
# they are a little uneven, so act only on clear patterns. The readout's **Durbin-Watson** statistic
# is near 2 for independent errors, and falls towards 0 as their autocorrelation rises.

# %% tags=["claims"]
breaker = labkit.explore.assumptions()
assert breaker.numbers["curvature"] > 0.5
assert breaker.set(broken="variance").numbers["spread_ratio"] > 1.5
assert breaker.set(broken="normality").numbers["skewness"] > 1
assert breaker.set(broken="independence").numbers["durbin_watson"] < 1
says("2", breaker.set(strength=0).numbers["durbin_watson"])

# %% [markdown] tags=["slide"]
# ### Other people's models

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
        "A log fixes a skew or a fan, and there is neither.",
    ),
)

# %% [markdown] tags=["slide"]
# A **log-log model** has logs on both sides, so both move in percentages. Its slope is roughly the
# percentage change in $y$ when $x$ rises by 1%. For sales and price, that is the **price
# elasticity**. Here it is for Badi Baltagi's real data on cigarette packs per person in American states.

# %% tags=["given"]
cigarettes = labkit.data.load("cigarettes")
demand_formula = "np.log(packs) ~ np.log(price) + np.log(income)"
slopes = smf.ols(demand_formula, data=cigarettes).fit().params
print(f"elasticity {slopes['np.log(price)']:.2f}")

# %% [markdown]
# Between states with the same income, a price that is 1% higher goes with about 1.3% fewer packs.
# This is an association, since the prices were not set in an experiment.

# %% tags=["claims"]
supposes("1%")
says("1.3%", 1 - 1.01 ** slopes["np.log(price)"])


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "`get_influence().cooks_distance[0]` has one value for each row, in the table's order.",
        'The condition `cigarettes["state"] == "KY"` picks from it, and `!=` picks the other rows.',
    ],
    why="Without Kentucky the elasticity is nearer to -1, but moves by less than one standard error. Its sales "
    "are real, so keep the row and report both results.",
)
def kentucky_check(cigarettes, demand_formula):
    """Kentucky, whose `state` in `cigarettes` is `"KY"`, has the lowest price. Does our elasticity
    depend on it? Find its Cook's distance in the fit of `demand_formula`, and the elasticity without
    it. Give `[distance, elasticity]`."""
    is_kentucky = cigarettes["state"] == "KY"
    all_fit = smf.ols(demand_formula, cigarettes).fit()
    distances = all_fit.get_influence().cooks_distance[0]
    rest_fit = smf.ols(demand_formula, cigarettes[~is_kentucky]).fit()
    return [distances[is_kentucky][0], rest_fit.params["np.log(price)"]]


# %% tags=["claims"]
assert cigarettes["state"][cigarettes["price"].idxmin()] == "KY"
others = smf.ols(
    demand_formula, cigarettes.query("state != 'KY'")
).fit()
shift = others.params["np.log(price)"] - slopes["np.log(price)"]
assert 0 < shift < others.bse["np.log(price)"]
assert others.params["np.log(price)"] < -1

# %% [markdown] tags=["slide"]
# The last task uses I-Cheng Yeh's real tests of concrete, with `strength` in megapascals (MPa). The
# `query` keeps back some whole recipes, to score your model.

# %% tags=["given"]
mixes = labkit.data.load("concrete").query("cement.round() % 4 != 1")
engineer_formula = (
    "strength ~ cement + slag + fly_ash + water + age_days"
)


# %% tags=["exercise"]
@exercise(
    tried_on=unseen_mixes,
    outcome="strength",
    bands=[beats_baseline(credit=0.5), near_ours(0.1, credit=1)],
    hints=[
        "Plot the residuals against each predictor in turn. Which plot is furthest from a level band?",
        "A predictor can have powers, or a log. Which curve rises fast and then flattens?",
    ],
    why="Ours replaces the age with its log, which cuts the engineer's RMSE on the unseen tests from "
    "9.4 to 6.0 MPa. A cubic in age also does well.",
)
def strength_model(mixes):
    """Fit `engineer_formula` to `mixes`, find its fault with residual plots, and build a better
    regression that forecasts in MPa. Give the fitted model. Ours has an RMSE of 6.0 MPa, and the
    baseline forecasts the same strength for every test."""
    formula = "strength ~ cement + slag + fly_ash + water"
    return smf.ols(formula + " + np.log(age_days)", data=mixes).fit()


# %% tags=["claims"]
says("228", 1_030 - len(mixes))
kept_back = labkit.data.load("concrete").drop(mixes.index)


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
engineer_fit = smf.ols(engineer_formula, data=mixes).fit()
by_age = engineer_fit.resid.groupby(mixes["age_days"]).mean()
assert by_age[3] < -5 and by_age[56] > 3 and by_age[365] < -5

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# | What you see | What to do |
# |---|---|
# | A curve in the residual plot | add powers of the predictor, or take its log |
# | A drift over time | put the trend in the model, and ask whether it will continue |
# | A large Cook's distance | find out why before you drop the row |
# | Unequal spread | use HC3 errors for coefficients, and treat prediction intervals as rough |
# | Rows in groups, or autocorrelation | use clustered or HAC errors |
# | A bent Q-Q plot | distrust the ends of prediction intervals; for a long right tail, try a log |

# %% [markdown]
# In [lesson 10](10_capstone.ipynb) you take one decision from raw data to a recommendation.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | residual plot, `sm.qqplot(fit.resid)` | `plot(fit)` |
# | `I(x**2)`, `np.log(y) ~ x` | `I(x^2)`, `log(y) ~ x` |
# | `fit.get_influence()` | `hatvalues(fit)`, `cooks.distance(fit)` |
# | `cov_type="HC3"` | `lmtest::coeftest(fit, vcov = sandwich::vcovHC(fit))` |
# | `cov_type="HAC"` | the same, with `sandwich::NeweyWest(fit, lag = 14, prewhite = FALSE)` |
# | `cov_type="cluster"` | the same, with `sandwich::vcovCL(fit, cluster = ~group)` |

# %% tags=["skip"]
lab.progress()
