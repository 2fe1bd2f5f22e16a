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
# - check each assumption of a regression with the right plot;
# - fix a model with a curve, a missing predictor or a log;
# - find the rows that sway a fit, and decide what to do with them;
# - choose standard errors that suit your data.

# %% [markdown]
# The lesson has three parts, and you can stop for the day after any of them. In the first we
# improve the forecast, ending with "Rows that sway the fit". In the second we ask how far to trust
# it, and make the decision. The short third part has two repairs for other kinds of data.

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
# line was the right shape to fit. For that we need **diagnostics**, the plots and numbers that check a model's
# assumptions.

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
# We begin with the shape, since the forecast itself depends on it. A **residual plot** shows each
# residual, actual minus forecast, against a predictor. If the shape is right, the residuals form a
# level band around zero, with no pattern left for a model to use.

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
# `lineplot` averages the `y` values that share an `x`, so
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
says("119", straight_fit.params["temperature"])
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

# %% tags=["folded"] alt="Left: the cubic follows the rentals over a peak near 24 °C and down, while the line keeps rising and the square only flattens. Right: on the hottest days, the cubic's mean residual is much nearer to zero than the other two."
degrees = pd.DataFrame({"temperature": np.linspace(-5, 32, 149)})
arch_fit = smf.ols(
    "rentals ~ temperature + I(temperature**2)", data=bikes
).fit()
fig, (curves, means) = plt.subplots(1, 2, figsize=(9.5, 4))
curves.scatter(heat, bikes["rentals"], s=12, alpha=0.3)
for shown, name, colour, dashes in [
    (straight_fit, "line", "C1", "--"),
    (arch_fit, "square", "C3", ":"),
    (cubic_fit, "cubic", "C2", "-"),
]:
    style = {"color": colour, "label": name, "linestyle": dashes}
    curves.plot(degrees, shown.predict(degrees), **style)
    means.plot(shown.resid.groupby(band).mean(), marker="o", **style)
curves.set(xlabel="Temperature (°C)", ylabel="Rentals in a day")
curves.set_title("Only the cubic turns down in the heat")
curves.legend(loc="upper left")
means.axhline(0, color="C7", linewidth=1)
means.set(xlabel="Temperature (°C)", ylabel="Mean residual (rentals)")
means.set_title("Its mean residuals are nearer to zero")
means.legend(loc="lower left")
plt.show()

# %% [markdown]
# On the left, the square only flattens, while the cubic peaks near 24 °C and follows the hottest
# days down. On the right are the mean residuals in each band, where the plunge has shrunk to a small dip.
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
print(f"slope of day: {trend_fit.params['day']:.1f}")

# %% [markdown]
# With temperature and weather held fixed, each day brings about 3 more rentals than the day
# before, so daily demand rises by 1,100 over a year. We will call this the **growth model**.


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
    give the `ax` that seaborn returns. Before you check it, decide from your plot: what pattern
    is left, and which day would you investigate?"""
    day_ax = sns.scatterplot(x=dated["day"], y=trend_fit.resid)
    day_ax.set(xlabel="Day of the year", ylabel="Residual (rentals)")
    return day_ax


# %% [markdown] tags=["slide"]
# ### Growth, or the season?
#
# There is another explanation for the drift. Suppose that a mild day brought 4,000 rentals in April
# and 4,500 in October. If the scheme is growing by 500 every six months, next April will bring
# 5,000. If people simply prefer to ride in autumn, next April will bring 4,000 again. Both stories
# fit the records, but their forecasts differ.

# %% [markdown] tags=["slide"]
# To allow for the second story, we keep `day` and add the category `season`. We will call this the
# **season model**.

# %% tags=["given"]
season_formula = trend_formula + " + season"
season_fit = smf.ols(season_formula, data=dated).fit()
print(f"slope of day: {season_fit.params['day']:.1f}")

# %% [markdown] tags=["slide"]
# The slope has fallen from 3.0 to 0.6. This is the collinearity of lesson 03: within one year, a
# later day nearly always means a later season, so a model can give the rise to either. The figure
# follows a clear 15 °C day to the heatwave's date, day 565.

# %% tags=["folded"] alt="The growth model is a steady slope, and the season model is a set of steps. Both rise from spring to autumn. Then the slope keeps rising, while the steps drop back in late December and start again, so that they are far apart at the heatwave."
calendar = pd.concat([dated, dated.head(245)], ignore_index=True)
calendar = calendar.assign(
    day=calendar.index + 1, temperature=15, weather="clear"
)
fig, ax = plt.subplots(figsize=(9, 4.2))
by_date = {}
for name, shown, colour, dashes in [
    ("growth", trend_fit, "C1", "-"),
    ("season", season_fit, "C2", "--"),
]:
    by_date[name] = part = shown.predict(calendar)
    ax.plot(
        calendar["day"],
        part,
        dashes,
        color=colour,
        label=f"{name} model",
    )
    ax.plot(565, part[564], "o", color=colour, markersize=9)
ax.axvspan(365, 610, color="C7", alpha=0.12, label="2012: no data")
ends = [part[564] for part in by_date.values()]
ax.vlines(565, *ends, color="C7", linewidth=1)
ax.text(559, np.mean(ends), "day 565", ha="right", va="center")
seasons = ["winter", "spring", "summer", "autumn"] * 2
for step, name in enumerate(seasons[:7]):
    ax.text(35 + 90 * step, 2_780, name, ha="center")
ax.set(
    xlabel="Day, counted from 1 January 2011",
    ylabel="Forecast for a clear 15 °C day (rentals)",
    xlim=(0, 610),
    ylim=(2_700, None),
)
ax.set_title(
    "The growth model keeps climbing, and the season model starts again"
)
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The models are close from spring to autumn, but the season model drops when winter returns. By
# July, an extrapolation in time, they are about 800 rentals apart.
#
# Rentals did drop in the last 11 days of December, but Christmas could explain that as well as
# winter. Without those days, the season model's slope is 2.7. So these records cannot tell us
# which line to follow, and we will forecast with both.

# %% tags=["claims"]
says("400", -monthly["miss"].iloc[:4].mean(), nearest=100)
says("400", monthly["miss"].iloc[-3:].mean(), nearest=100)
says("1,100", 365 * trend_fit.params["day"], nearest=100)
supposes("565")
says("3", trend_fit.params["day"])
supposes("4,000", "4,500", "500")
says("3.0", trend_fit.params["day"])
says("0.6", season_fit.params["day"])
shorter_fit = smf.ols(season_formula, data=dated.iloc[:-11]).fit()
says("2.7", shorter_fit.params["day"])
says("11", (dated["season"].iloc[300:] == "winter").sum())
assert list(dated["season"].iloc[-12:]) == ["autumn"] + ["winter"] * 11
assert trend_fit.resid.iloc[-11:].mean() < -500
says("800", ends[0] - ends[1], nearest=100)
assert season_fit.aic < trend_fit.aic < cubic_fit.aic - 100
assert season_fit.params["day"] < trend_fit.params["day"] / 2
assert cubic_fit.resid[wet].mean() < -1_500
assert dated["month"][trend_fit.resid.idxmin()] == 8

# %% [markdown] tags=["slide"]
# ## Rows that sway the fit
#
# Before we rely on a formula, we should check that its fit does not rest on one or two odd rows.
# Three terms help us to find such rows.
#
# - An **outlier** has a large residual, so its outcome is unusual.
# - A row has high **leverage** when its predictors are unusual. Leverage runs from 0 to 1.
# - A row is **influential** if leaving it out changes the fit. **Cook's distance** measures how far
#   the **fitted values**, which are the forecasts for the training rows, would move.

# %% [markdown] tags=["slide"]
# **Predict, then try.** The orange point below is far to the right of the others, and far below
# their line. Will it still tilt the line if you move it to x = 5 and y = −10? What if it stays at
# x = 20, but lies on the dashed line?

# %% alt="One extra point, far to the right and too low, drags the line down. Beside it, a plot of standardised residuals against leverage puts that point in the region of large Cook's distances."
labkit.explore.outlier().set(x=20, y=20)

# %% [markdown]
# Far to the right, the point has high leverage and drags the line towards itself. In the middle of
# the data it hardly tilts the line, and on the line it changes almost nothing. So a row needs both
# leverage and a residual to be influential.
#
# The right-hand panel plots the two together, using **standardised residuals**, which are measured
# in standard deviations (SDs). A residual beyond about 3 SDs marks an outlier. In the grey corners
# Cook's distance is above 1, which is a common sign that one row controls the fit.

# %% [markdown] tags=["slide"]
# For practice on the bikes, we add `humidity` to the growth model, in this section only.
# `get_influence()` measures every row, and we print the four days with the largest Cook's distances.

# %% tags=["given"]
damp_formula = trend_formula + " + humidity"
damp_fit = smf.ols(damp_formula, data=dated).fit()
influence = damp_fit.get_influence()
distances = influence.cooks_distance[0]  # [1] holds p-values
audit = dated[["date", "humidity", "rentals"]].assign(cook=distances)
print(audit.nlargest(4, "cook").to_string(float_format="%.2f"))

# %% [markdown] tags=["slide"]
# No distance is near 1, so no single day controls this model. To see why these four come top, we
# add each day's leverage and standardised residual to the table, and plot one against the other.

# %% tags=["given"]
audit = audit.assign(
    leverage=influence.hat_matrix_diag,
    residual=influence.resid_studentized_internal,
)

# %% tags=["folded"] alt="Standardised residuals against leverage for every day. Most days crowd together at low leverage. 27 August is far below them, 10 March and 22 January are far to the right, and 31 March is above and to the right."
fig, ax = plt.subplots()
ax.scatter(audit["leverage"], audit["residual"], s=14, alpha=0.4)
for row in audit.nlargest(4, "cook").itertuples():
    ax.plot(row.leverage, row.residual, "D", color="C1")
    ax.annotate(
        f"{row.date.day} {row.date.month_name()}",
        (row.leverage, row.residual),
        xytext=(0, -17 if row.leverage > 0.2 else 8),
        textcoords="offset points",
        ha="center",
    )
ax.axhline(0, color="C7", linestyle="--")
ax.set(xlabel="Leverage", ylabel="Standardised residual (SDs)")
ax.set(xlim=(-0.01, 0.25), ylim=(-6, 4.2))
ax.set_title(
    "The four most influential days stand out in different ways"
)
plt.show()

# %% [markdown]
# 27 August is an outlier with little leverage. 10 March and 22 January have modest residuals, but
# about ten times the average leverage of 0.02. 31 March has some of each.

# %% [markdown] tags=["slide"]
# A large distance is a reason to investigate a row. **Drop a row only if it is wrong, or is not
# the kind of case that you want to forecast.**
#
# | Day | What we find |
# |---|---|
# | 31 March | It was cold and wet. The formula subtracts so much for both that it forecasts below zero. |
# | 10 March | It rained, and the record gives a humidity of 0%. |
# | 22 January | It was the coldest day of the year. |
# | 27 August | A hurricane was coming up the coast. |


# %% tags=["exercise"]
@exercise(
    decimals=1,
    starter="""
        # The colleague's analysis
        unusual = audit.nlargest(4, "cook").index
        kept_days = dated.drop(unusual)
        tidy_fit = smf.ols(damp_formula, data=kept_days).fit()
        print(f"humidity {tidy_fit.params['humidity']:.1f}")
    """,
    hints=[
        "Read the notes on the four days. Which of them could really have happened?",
        "`dated.drop(label)` returns the table without one row.",
    ],
    why="Air cannot be perfectly dry in the rain, so only 10 March is an error. With that row the "
    "coefficient was -9.5. A careful report gives both numbers, and the reason.",
)
def sound_slope(dated, damp_formula):
    """The manager wants a model for days of every kind, in good weather and bad. A colleague has
    cleaned the data and estimated the coefficient of `humidity`. Run their code, find the flaw and
    fix it. What should the coefficient be?"""
    sound_days = dated[dated["humidity"] > 0]
    sound_fit = smf.ols(damp_formula, data=sound_days).fit()
    return sound_fit.params["humidity"]


# %% [markdown]
# Dropping the days that fit badly makes the training RMSE smaller and the intervals narrower. But
# next year will have storms of its own, so the model only appears to be more accurate.

# %% tags=["claims"]
supposes("27", "22")
suspects = audit.join(dated["weather"]).nlargest(4, "cook")
says("0.02", audit["leverage"].mean())
times_average = suspects["leverage"] / audit["leverage"].mean()
assert times_average.iloc[1:3].between(8, 12).all()
assert list(suspects["date"].dt.strftime("%m-%d")) == [
    "03-31",
    "03-10",
    "01-22",
    "08-27",
]
says("0%", suspects["humidity"].iloc[1])
says("-9.5", damp_fit.params["humidity"])
assert damp_fit.fittedvalues[suspects.index[0]] < 0
assert audit["cook"].max() < 0.2 and suspects.index[2] == heat.idxmin()
assert (
    round(suspects["residual"].iloc[3]) == -5
    and suspects["residual"].iloc[0] > 2
)
assert (suspects["weather"].iloc[:2] == "rain or snow").all() and heat[
    suspects.index[0]
] < 6

# %% [markdown] tags=["slide"]
# ### End of the first part
#
# The residuals led us to a curve, the weather and the date. We have two models, because one year
# cannot separate growth from season. Before you stop, think about how we might test them.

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

# %% [markdown] tags=["slide"]
# ## Equal spread: robust standard errors
#
# In this second part the forecasts stay as they are, and we ask how far to trust them. Three
# assumptions remain, and the first is that all rows are equally noisy. Unequal spread is called
# **heteroscedasticity**.
#
# To study it where we know the truth, we simulate 200 business customers. Their `spending` has a
# true slope of 2 on their `size`, and large customers vary more. We fit a line, `fan_fit`, and plot
# its residuals against its fitted values, which works with any number of predictors.

# %% tags=["folded"]
rng = np.random.RandomState(1)
sizes = rng.exponential(1, 200)  # many small, a few large
spending = 10 + 2 * sizes + rng.normal(0, sizes)
customers = pd.DataFrame({"size": sizes, "spending": spending})
fan_fit = smf.ols("spending ~ size", data=customers).fit()

# %% alt="Residuals against fitted values open out like a fan, from almost no spread on the left to a wide spread on the right."
ax = sns.scatterplot(x=fan_fit.fittedvalues, y=fan_fit.resid)
ax.axhline(0, color="C7", linestyle="--")
ax.set_xlabel("Fitted value (thousands of dollars)")
ax.set_ylabel("Residual (thousands of dollars)")
ax.set_title("The residuals fan out to the right")
plt.show()

# %% [markdown]
# The residuals open out like a fan. The few large customers have the most leverage on the slope,
# and they are also the noisiest. The usual standard error gives them only average noise, so it
# makes the slope look more certain than it is.

# %% [markdown] tags=["slide"]
# A **robust standard error** is one that stays about right when an assumption fails. The kind for
# unequal spread is **HC3** (heteroscedasticity consistent, version 3). It judges each row's noise
# from that row's own residual.

# %%
hc3_fit = smf.ols("spending ~ size", customers).fit(cov_type="HC3")
print(f"usual standard error {fan_fit.bse['size']:.2f}")
print(f"HC3 standard error   {hc3_fit.bse['size']:.2f}")

# %% [markdown] tags=["slide"]
# The HC3 error is much larger. To find out which to believe, we simulate 400 more samples, and
# make the slope's 95% confidence interval in both ways. About 95% of the intervals should contain
# the true slope.

# %% tags=["folded"] alt="Forty intervals for the slope, made in two ways. Many of the usual intervals miss the true slope. The HC3 intervals are wider, and few miss."
found = {"usual": [], "HC3": []}
for _ in range(400):
    drawn = 10 + 2 * sizes + rng.normal(0, sizes)
    sample = sm.OLS(drawn, sm.add_constant(sizes))
    found["usual"].append(sample.fit().conf_int()[1])
    found["HC3"].append(sample.fit(cov_type="HC3").conf_int()[1])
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
    ax.set_title(f"{kind}: {holds.sum()} of 400 contain the truth")
axes[0].set_ylabel("95% interval for the slope")
plt.show()

# %% [markdown]
# Each vertical line is one interval, and the thick orange ones miss the true slope of 2. The usual
# intervals are too short, and only about six in ten succeed. The HC3 intervals are longer, and 93%
# succeed, which is close to the promised 95%.

# %% tags=["exercise"]
what_robust_changes = question(
    'You refit a model with `cov_type="HC3"`. What changes?',
    right(
        "The standard errors, but not the line.",
        "The coefficients, forecasts and residuals stay as they were.",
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

# %% [markdown] tags=["slide"]
# Back at the bikes, we can check a category such as `weather` by comparing the SD of the growth
# model's residuals in each group.

# %%
by_weather = trend_fit.resid.groupby(dated["weather"])
spread = by_weather.agg(["std", "count"])
print(spread.to_string(float_format="%.0f"))

# %% [markdown]
# The misses are smallest on clear days. The 15 wet days seem the noisiest, and the coefficient for
# rain or snow rests on those few days, so its usual standard error may be too small.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "Fit `trend_formula` twice, and print `.bse` to find the name of the term."
    ],
    why="The HC3 error is about a quarter larger, mainly because wet days are harder to forecast than dry ones.",
)
def rain_errors(dated, trend_formula):
    """The manager asks how precisely we know the effect of rain or snow on rentals. Find the standard
    error of that coefficient in the growth model, in both ways. Give `[usual, HC3]`."""
    model = smf.ols(trend_formula, data=dated)
    term = "weather[T.rain or snow]"
    return [model.fit().bse[term], model.fit(cov_type="HC3").bse[term]]


# %% tags=["claims"]
assert round(coverage["usual"], 1) == 0.6
assert hc3_fit.bse["size"] > 2 * fan_fit.bse["size"]
wet_term = "weather[T.rain or snow]"
assert trend_fit.HC3_se[wet_term] > 1.2 * trend_fit.bse[wet_term]
assert trend_fit.resid[wet].std() > 1.15 * trend_fit.resid[~wet].std()
says("93%", coverage["HC3"])
assert spread["std"].is_monotonic_increasing
says("15", spread["count"]["rain or snow"])
assert (
    fan_fit.resid[sizes > 1.5].std()
    > 4 * fan_fit.resid[sizes < 0.5].std()
)

# %% [markdown] tags=["slide"]
# ## Independence: rows that echo
#
# Both the usual and the HC3 standard errors assume that every row brings new information. To see
# why that matters, suppose that someone stacked four copies of the bike table by accident, and
# then fitted the growth model.

# %% tags=["exercise"]
four_copies = question(
    "Make a guess before you run the next cell. What will happen to the reported standard error of `day`?",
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
# `regplot` adds a fitted line to the dots. Independent errors would give a level line. This one
# rises, so a day that beats its forecast tends to be followed by another. The correlation of a
# series with its own past is called **autocorrelation**.

# %% [markdown] tags=["slide"]
# For rows in time order, the robust standard error is called **HAC** (heteroscedasticity and
# autocorrelation consistent). It measures how alike nearby residuals are, so that a run of similar
# days counts for less than the same number of separate ones. `maxlags` says how many rows apart
# still counts as nearby. A spell of weather or a holiday lasts a week or two, so we choose 14.

# %% tags=["given"]
hac_fit = smf.ols(trend_formula, data=dated).fit(
    cov_type="HAC", cov_kwds={"maxlags": 14}
)
print(f"usual standard error {trend_fit.bse['day']:.2f}")
print(f"HAC standard error   {hac_fit.bse['day']:.2f}")

# %% [markdown]
# The standard error has more than doubled, so our days hold much less evidence than their number
# suggests. Even so, the slope of 3.0 is more than three standard errors above zero. That conclusion
# assumes that we were right to leave out `season`, because **robust standard errors cannot fix a
# wrong formula**.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "Fit with HAC errors, and take the row `day` of `.conf_int()`.",
        "The coefficient is the growth in one day, so multiply both ends.",
    ],
    why="This interval includes zero, and the growth model's does not. Neither interval warns you "
    "that another formula would tell a different story.",
)
def yearly_growth(dated, season_formula):
    """The growth model says that daily rentals clearly rise over a year. Does the season model
    agree? Fit `season_formula` with the same HAC errors, over 14 days. Find the 95%
    confidence interval for the growth in daily rentals over 365 days. Give `[lower, upper]`."""
    model = smf.ols(season_formula, data=dated)
    robust_fit = model.fit(cov_type="HAC", cov_kwds={"maxlags": 14})
    return list(365 * robust_fit.conf_int().loc["day"])


# %% tags=["claims"]
assert today.corr(yesterday) > 0.3
assert hac_fit.tvalues["day"] > 3
assert np.isclose(
    copied_fit.bse["day"] / trend_fit.bse["day"], 0.5, atol=0.01
)
assert hac_fit.bse["day"] > 2 * trend_fit.bse["day"]
assert np.allclose(hac_fit.resid, trend_fit.resid)
longer = trend_fit.model.fit(cov_type="HAC", cov_kwds={"maxlags": 28})
assert np.isclose(longer.bse["day"], hac_fit.bse["day"], rtol=0.1)
longer = season_fit.model.fit(cov_type="HAC", cov_kwds={"maxlags": 14})
assert longer.conf_int().loc["day"].prod() < 0

# %% [markdown] tags=["slide"]
# ## Normality: the Q-Q plot
#
# The last assumption is that the errors follow the bell-shaped normal curve, on which a prediction
# interval relies. A **Q-Q plot** checks this. It sorts the residuals, and compares each with the
# value that the normal curve would put in that position.
# Let us build one from five residuals: −3, −2, −1, 0 and 6.

# %% tags=["folded"] alt="Left: five cuts divide the normal curve into six parts of equal area. Right: the five sorted residuals against the positions of those cuts. The largest residual is far above the dashed line."
from scipy.stats import norm

five = np.array([-3, -2, -1, 0, 6])
cuts = norm.ppf(np.arange(1, 6) / 6)
fig, (curve, ranked) = plt.subplots(1, 2, figsize=(9.5, 4))
grid = np.linspace(-2.6, 2.6, 200)
curve.plot(grid, norm.pdf(grid), color="C7")
curve.fill_between(grid, norm.pdf(grid), color="C7", alpha=0.15)
curve.vlines(cuts, 0, norm.pdf(cuts), color="C0")
curve.set_xticks(cuts, [f"{cut:.1f}" for cut in cuts], fontsize=9)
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
    "on the line: 3.4",
    (cuts[-1], expected),
    xytext=(0.6, 3.9),
    ha="right",
    arrowprops={"arrowstyle": "->", "color": "C7"},
)
ranked.set_xticks(cuts, [f"{cut:.1f}" for cut in cuts])
ranked.set(xlabel="Normal quantile (SDs)", ylabel="Sorted residual")
ranked.set(ylim=(-4, 7), title="Each residual is paired with a cut")
plt.show()

# %% [markdown]
# On the left, five cuts divide the normal curve into six equally likely parts. The cuts are called
# **quantiles**, and they show roughly where five sorted normal values would fall. The highest is
# about one SD above the mean.
#
# On the right, the smallest residual is plotted against the lowest cut, the next against the
# second cut, and so on. Normal residuals would lie near the dashed line. Our five have an SD of
# 3.5, so at the highest cut the line is at about that height. The largest residual is 6, and so
# its dot is well above the line.

# %% [markdown] tags=["slide"]
# Five residuals are too few to judge a model, so here are all those of the growth model.
# `sm.qqplot` draws the dots, and `axline` adds the line, whose slope is the residuals' SD.

# %% alt="The Q-Q plot of the bike residuals. The dots fall far below the line at the left, and lie a little below it through most of the upper tail."
fig, ax = plt.subplots()
sm.qqplot(trend_fit.resid, ax=ax, markersize=3)
ax.axline((0, 0), slope=trend_fit.resid.std(), color="C7", ls="--")
ax.set_xlabel("Normal quantile (SDs)")
ax.set_ylabel("Sorted residual (rentals)")
ax.set_title("The worst days are far lower than a normal curve expects")
plt.show()

# %% [markdown]
# At the left, the dots fall far below the line, so the worst days are much worse than the normal
# curve expects. A long tail on one side is called **skew**. Ours is on the left, because a storm
# can remove more riders than a fine day can add.

# %% tags=["claims"]
from scipy.stats import skew

says("3.5", five.std(ddof=1))
assert round(expected, 1) == 3.4 and skew(trend_fit.resid) < -0.5

# %% [markdown] tags=["slide"]
# ## The decision
#
# We can now answer the manager. Crews are booked for single days, so we need a 95% prediction
# interval. It combines our doubt about the coefficients, which we measure with HAC errors, and
# the noise of one day.

# %%
season_hac = smf.ols(season_formula, data=dated).fit(
    cov_type="HAC", cov_kwds={"maxlags": 14}
)
models = {"season": season_hac, "growth": hac_fit}

# %% [markdown] tags=["slide"]
# We ask each about a clear July day at 31 °C. `conf_int(obs=True)` gives the prediction interval.

# %%
heatwave = pd.DataFrame({"temperature": [31], "day": [565]})
heatwave = heatwave.assign(weather="clear", season="summer")
for name, fit in models.items():
    result = fit.get_prediction(heatwave)
    middle = result.predicted_mean[0]
    low, high = result.conf_int(obs=True)[0]
    print(f"{name}: {middle:,.0f}, from {low:,.0f} to {high:,.0f}")

# %% tags=["folded"] alt="Two prediction intervals for the heatwave. The season model's forecast is well below the level for extra crews, and only the top of its interval passes it. The growth model's forecast is at that level."
fig, ax = plt.subplots(figsize=(8.5, 3))
for (name, fit), colour in zip(
    models.items(), ["C2", "C1"], strict=True
):
    result = fit.get_prediction(heatwave)
    label = f"{name} model"
    ax.plot(
        result.conf_int(obs=True)[0],
        [label] * 2,
        color=colour,
        linewidth=3,
    )
    ax.plot(
        result.predicted_mean, [label], "o", color=colour, markersize=11
    )
ax.axvline(5_000, color="C7", linestyle="--")
ax.axvspan(5_000, 6_700, color="C7", alpha=0.12, zorder=0)
ax.text(5_750, 0.5, "extra crews needed", ha="center", va="center")
ax.set(xlim=(2_800, 6_700), ylim=(-0.5, 1.5), ylabel="Forecast from")
ax.set_xlabel(
    "Rentals on the heatwave day, with a 95% prediction interval"
)
ax.set_title("Neither model rules out a day above 5,000")
plt.show()

# %% [markdown]
# The season model forecasts about 4,200 rentals. A 95% interval reaches about two SDs each way, so
# one SD here is about 640. The threshold of 5,000 is then 1.2 SDs above the forecast, and a normal
# curve has about one day in ten beyond that point.
#
# Our errors are skewed, so that chance and the ends of both intervals are only rough. But the growth
# model's forecast is on the threshold itself, which makes its chance of needing crews about even.


# %% tags=["exercise"]
crews_memo = written(
    "In four or five sentences, tell the manager whether to book the crews for the heatwave, what "
    "was wrong with the analyst's reasoning, and what information would settle your main doubt. Use "
    "no statistical terms, and write your answer before you read on.",
    hints=[
        "Give the advice first. Then give a range for one day, and say what it depends on."
    ],
    model_answer="Book the crews, because we cannot rule out a day above 5,000 rentals. If the "
    "scheme has kept growing as it seemed to last year, expect about 5,000 on a heatwave day, give or "
    "take 1,500; if that rise was mostly seasonal, expect about 4,200, and the crews will probably be idle. The "
    "analyst assumed that hotter always means busier, but demand falls in extreme heat, so ordinary "
    "summer days are more likely to need crews. We have only one year of records, with six very hot "
    "days. Comparing this spring with last spring will show how much we have grown.",
)

# %% [markdown] tags=["slide"]
# **Book the crews, but not for the analyst's reason.** Extreme heat lowers demand, and it is
# growth that may carry it past 5,000. The chance is small if last year's rise was mostly seasonal,
# and about even if it was growth. We cannot tell which is true, so we cannot call such a day very
# unlikely. By June, a second spring of records will show how much the scheme has grown.

# %% tags=["claims"]
flat, grown = (
    m.get_prediction(heatwave).summary_frame().iloc[0]
    for m in models.values()
)
says("4,200", flat["mean"], nearest=100)
says("5,000", grown["mean"], nearest=100)
says("1,500", grown["obs_ci_upper"] - grown["mean"], nearest=100)
season_sd = np.sqrt(flat["mean_se"] ** 2 + season_fit.scale)
says("640", season_sd, nearest=10)
says("1.2", (5_000 - flat["mean"]) / season_sd)
assert 0.08 < norm.sf(5_000, flat["mean"], season_sd) < 0.12
assert 0.45 < (grown["mean"] + trend_fit.resid > 5_000).mean() < 0.6
assert skew(season_fit.resid) < -0.5
assert dated["month"][565 - 366] == 7 and (heat >= 30).sum() == 6

# %% [markdown]
# ## Two more repairs
#
# The manager has an answer, and this is another good place to stop. The third part takes two
# faults that are common in business data, and the homework needs both.
#
# ### A long right tail: take logs
#
# Amounts of money are often skewed to the right. The table `repairs` holds 200 simulated repair
# bills, in dollars, for bikes of different ages. We begin with a straight line.

# %% tags=["given", "folded"]
repair_rng = np.random.RandomState(3)
repairs = pd.DataFrame({"age": repair_rng.uniform(0, 8, 200).round(1)})
luck = repair_rng.normal(0, 0.6, 200)
repairs["bill"] = (30 * np.exp(0.15 * repairs["age"] + luck)).round(2)
dollar_fit = smf.ols("bill ~ age", data=repairs).fit()


# %% tags=["folded"] alt="Left: bills in dollars spread out as bikes get older, and a few are far above the line. Right: the Q-Q plot of the residuals curves upwards, far above its line at the right end."
def qq_panel(residuals, ax, label):
    n = len(residuals)
    ax.scatter(
        norm.ppf(np.arange(1, n + 1) / (n + 1)),
        np.sort(residuals),
        s=12,
    )
    ax.axline((0, 0), slope=residuals.std(), color="C7", linestyle="--")
    ax.set(xlabel="Normal quantile (SDs)", ylabel=label)


def show_bills(fit, unit, titles):
    _, (dots, qq) = plt.subplots(1, 2, figsize=(9.5, 3.6))
    dots.scatter(repairs["age"], fit.model.endog, s=12, alpha=0.6)
    ages = pd.DataFrame({"age": [0, 8]})
    dots.plot(ages, fit.predict(ages), color="C1")
    dots.set(xlabel="Age of bike (years)", ylabel=f"Bill ({unit})")
    qq_panel(fit.resid, qq, f"Sorted residual ({unit})")
    dots.set_title(titles[0])
    qq.set_title(titles[1])
    plt.show()


show_bills(
    dollar_fit,
    "dollars",
    [
        "A few bills are far above the line",
        "The Q-Q plot curves upwards",
    ],
)

# %% [markdown]
# The bills fan out with age, and the Q-Q plot shows a long right tail. Both faults have one cause:
# bills vary by a percentage, so large bills vary by more dollars.
#
# The repair is a **transformation**, a change of scale. The logarithm, or log, turns equal
# percentages into equal steps, so that from 10 to 20 is as far as from 100 to 200. It needs an
# outcome that is always positive.

# %% tags=["given"]
log_fit = smf.ols("np.log(bill) ~ age", data=repairs).fit()
print(f"slope {log_fit.params['age']:.3f}")

# %% tags=["folded"] alt="Left: the logs of the bills form an even band around the line. Right: the Q-Q plot of the residuals keeps close to its line."
show_bills(
    log_fit,
    "log dollars",
    ["In logs, the band is even", "The Q-Q plot is nearly straight"],
)

# %% [markdown]
# The fan and the long tail have both gone. A little wandering at the ends of a Q-Q plot is to be
# expected.

# %% [markdown]
# The model now forecasts the log of the bill, and `np.exp` undoes the log. Adding $b_1$ to a log
# *multiplies* the amount by $e^{b_1}$, just as it multiplied the odds in lesson 04. Our slope is
# 0.162 and $e^{0.162} = 1.18$, so each year of age makes the forecast bill 18% higher.

# %% tags=["given"]
extra_years, bike_age = 5, 6  # for the exercises on bills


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


# %% tags=["claims"]
says("0.162", log_fit.params["age"])
says("1.18", np.exp(log_fit.params["age"]))
says("18%", np.exp(log_fit.params["age"]) - 1)
assert skew(dollar_fit.resid) > 1 and abs(skew(log_fit.resid)) < 0.3
is_old = repairs["age"] > 4
assert (
    0.8
    < log_fit.resid[is_old].std() / log_fit.resid[~is_old].std()
    < 1.25
)

# %% [markdown]
# ### Rows in groups: clustered standard errors
#
# Rows can echo each other within groups, as well as in time. The table `trips` holds ten simulated
# trips by each of 40 riders. We fit a line, `trip_fit`, for a trip's `minutes` on the rider's `age`,
# and plot the residuals by rider.

# %% tags=["folded"] alt="Residuals for the first twelve riders. Each rider's ten dots sit together, and for most riders they are nearly all on one side of zero."
trip_rng = np.random.RandomState(2)
rider = np.repeat(np.arange(40), 10)
trips = pd.DataFrame(
    {"rider": rider + 1, "age": trip_rng.randint(18, 66, 40)[rider]}
)
habit = trip_rng.normal(0, 4, 40)[rider]
trips["minutes"] = (
    20 + 0.1 * trips["age"] + habit + trip_rng.normal(0, 2, 400)
)
trip_fit = smf.ols("minutes ~ age", data=trips).fit()

fig, ax = plt.subplots(figsize=(8, 3.6))
ax.scatter(trips["rider"][:120], trip_fit.resid[:120], s=18, alpha=0.6)
ax.axhline(0, color="C7", linestyle="--")
ax.set(xlabel="Rider (the first 12 are drawn)", xticks=range(1, 13))
ax.set(ylabel="Residual (minutes)")
ax.set_title("Trips by the same rider miss in the same direction")
plt.show()

# %% [markdown]
# Independent errors would scatter around zero for every rider. Here each rider's trips sit
# together, so they partly repeat each other, like our four copies of the bike table. **Clustered
# standard errors** allow for this, once we say which rows belong together. They need at least a few
# dozen independent groups.

# %%
cluster_fit = smf.ols("minutes ~ age", data=trips).fit(
    cov_type="cluster", cov_kwds={"groups": trips["rider"]}
)
print(f"usual standard error     {trip_fit.bse['age']:.3f}")
print(f"clustered standard error {cluster_fit.bse['age']:.3f}")

# %% [markdown]
# The clustered error is more than twice as large. Our evidence about age is closer to 40 riders
# than to 400 separate trips.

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

# %% tags=["claims"]
supposes("40")
says("400", len(trips))
assert cluster_fit.bse["age"] > 2 * trip_fit.bse["age"]
rider_means = trips.groupby("rider").mean()
by_rider = smf.ols("minutes ~ age", data=rider_means).fit(
    cov_type="HC1"
)
assert np.isclose(
    cluster_fit.bse["age"], by_rider.bse["age"], rtol=0.05
)

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# | What you see | What to do |
# |---|---|
# | A curve in the residual plot | add powers of the predictor |
# | A drift over time | put the trend in the model |
# | A large Cook's distance | find out why before you drop the row |
# | A fan | use HC3 errors for coefficients, and distrust prediction intervals |
# | Autocorrelation | look for a missing predictor, then use HAC errors |
# | Rows in groups | use clustered errors |
# | A bent Q-Q plot | distrust the ends of prediction intervals; for a long right tail, try a log |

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

# %% [markdown]
# ## On your own
#
# ### Three plots without labels
#
# These plots come from three different models, each fitted to simulated data.

# %% tags=["folded"] alt="A: residuals against fitted values form a level band that is wide on the left and narrow on the right. B: a band of constant width is low at both ends and high in the middle. C: a Q-Q plot is below its line at the left end and above it at the right end."
quiz_rng = np.random.RandomState(4)
along = quiz_rng.uniform(0, 10, 150)
noise = quiz_rng.normal(size=(3, 150))
faults = {
    "A": noise[0] * (4.5 - 0.4 * along),
    "B": noise[2] * 1.8 - 0.25 * (along - 5) ** 2,
    "C": noise[1] * (1 + 0.5 * noise[1] ** 2),
}
fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.3))
for ax, (letter, errors) in zip(axes, faults.items(), strict=True):
    quiz = sm.OLS(20 + 3 * along + errors, sm.add_constant(along)).fit()
    if letter == "C":
        qq_panel(quiz.resid, ax, "Sorted residual")
    else:
        ax.scatter(quiz.fittedvalues, quiz.resid, s=12)
        ax.axhline(0, color="C7", linestyle="--")
        ax.set(xlabel="Fitted value", ylabel="Residual")
    ax.set_title(f"Model {letter}")
plt.show()

# %% [markdown]
# In a residual plot, ask whether the middle of the band stays at zero, and whether its width stays
# the same. In a Q-Q plot, look at each end in turn.

# %% tags=["exercise"]
three_plots = question(
    "Which of these conclusions do the three plots support?",
    right(
        "Model A needs HC3 standard errors.",
        "Its band is level but narrows. Spread can be unequal in either direction.",
    ),
    wrong(
        "Model A needs a squared term.",
        "A square moves the middle of the band. Does the middle of this one leave zero?",
    ),
    wrong(
        "Model B needs only robust standard errors.",
        "Those would leave its forecasts as they are. Are they right at both ends?",
    ),
    right(
        "Model B forecasts too high at both ends.",
        "Its residuals are mostly negative there, so the formula needs a curve.",
    ),
    wrong(
        "Model C's errors have a long tail on the right only.",
        "That would be skew. What happens at the left end?",
    ),
    right(
        "Model C has more very large misses than a normal curve expects.",
        "Its lowest residuals are too low and its highest too high, so both tails are long.",
    ),
)

# %% [markdown]
# ### A concrete mix
#
# These two tasks use I-Cheng Yeh's real tests of concrete, from lesson 07. An engineer has fitted
# the model below for `strength`, in megapascals (MPa). The `query` keeps back about a fifth of the
# tests, on which your model will be scored.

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
    `engineer_fit`, with a dot for each row of `mixes`. Label both axes, and give the `ax` that
    seaborn returns."""
    age_ax = sns.scatterplot(x=mixes["age_days"], y=engineer_fit.resid)
    age_ax.set(xlabel="Age (days)", ylabel="Residual (MPa)")
    return age_ax


# %% [markdown]
# Powers are not the only way to bend a line. A log can go on a predictor, as in `y ~ np.log(x)`,
# and every doubling of $x$ then adds the same amount to the forecast. The figure compares it with
# a square.

# %% tags=["folded"] alt="Left: a square rises to a peak and falls again. Right: a log rises steeply and then flattens. Dots at x = 1, 2, 4, 8 and 16 are equal steps apart in height."
steps = np.linspace(1, 16, 200)
doublings = 2 ** np.arange(5)
fig, (arch, bend) = plt.subplots(1, 2, figsize=(9.5, 3.3), sharey=True)
arch.plot(steps, 40 - 40 * ((steps - 10) / 9) ** 2, color="C1")
arch.set(xlabel="x", ylabel="Forecast", title="A square turns back")
bend.plot(steps, 10 * np.log2(steps), color="C1")
bend.plot(doublings, 10 * np.log2(doublings), "o", color="C1")
bend.set(xlabel="x", title="A log flattens, but keeps rising")
for ax in (arch, bend):
    ax.set_xticks(doublings)
plt.show()

# %% [markdown]
# On the right, going from 1 to 2 adds 10 to the forecast, and so does going from 8 to 16. A log
# therefore suits an effect that is strong at first and then fades.


# %% tags=["exercise"]
@exercise(
    tried_on=unseen_mixes,
    outcome="strength",
    bands=[beats_baseline(credit=0.5), near_ours(0.1, credit=1)],
    hints=[
        "Fix the pattern in your plot, and then draw the plot again for the new model.",
        "A predictor can have powers, or a log. Which curve rises fast and then flattens?",
    ],
    why="Ours replaces the age with its log, which cuts the engineer's RMSE on the unseen tests from "
    "9.4 to 6.0 MPa. A cubic in age also does well.",
)
def strength_model(mixes):
    """Use your residual plot to build a better regression for `strength`, from the rows of `mixes`
    only. It must forecast in MPa. Give the fitted model. Ours has an RMSE of 6.0 MPa, and the
    baseline forecasts the same strength for every test."""
    formula = "strength ~ cement + slag + fly_ash + water"
    return smf.ols(formula + " + np.log(age_days)", data=mixes).fit()


# %% tags=["claims"]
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

# %% [markdown]
# You can now fit a model, judge it and find its faults. In [lesson 10](10_capstone.ipynb) you take
# one decision all the way from raw data to a recommendation.

# %% [markdown]
# ## Going further
#
# These topics are optional, and the homework does not need them.
#
# ### Break an assumption yourself
#
# **Predict, then try.** The explorer starts with a missed curve. Before you choose each of the
# other faults, say which plot will reveal it. Then slide "How badly" to 0.

# %% alt="A simulated regression with its residuals against the fit, a Q-Q plot, and the residuals in time order."
labkit.explore.assumptions()

# %% [markdown]
# A curve or a fan shows against the fitted values, skew in the Q-Q plot, and autocorrelation as
# long runs in time order. Even with nothing broken the plots are a little uneven, so act on strong
# patterns only. The **Durbin-Watson** statistic in the readout is near 2 for independent errors,
# and falls towards 0 as their autocorrelation rises.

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

# %% [markdown]
# ### A chance without the normal curve
#
# Since the bikes' errors are not normal, we can let last year's residuals take the place of the
# normal curve. A residual of 300, added to a forecast of 4,200, gives one possible heatwave day of
# 4,500 rentals. We do this for each of the 66 clear summer days, whose spread should be like that
# of our day, and count the results above 5,000.

# %%
is_like = (dated["season"] == "summer") & (dated["weather"] == "clear")
possible = {}
for name, fit in models.items():
    possible[name] = fit.predict(heatwave)[0] + fit.resid[is_like]
    busy = (possible[name] > 5_000).sum()
    print(f"{name}: {busy} of {is_like.sum()} days need crews")

# %% [markdown]
# Crews are needed on 2 of the 66 days under the season model, and on 36 under the growth model, so
# the choice of formula matters far more than the shape of the errors. The first count is below our
# earlier one in ten, because clear days vary less than others, and because counting treats the
# forecast as exact.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Make the forecast for the new day, and add the residuals of the clear summer days to it."
    ],
    why="Even the more cautious model needs crews on about half of such days. The manager should "
    "plan for the whole summer, and not only for the heatwave.",
)
def ordinary_chance(dated, season_fit):
    """The manager assumes that no crews are needed if the heatwave does not come. Check this with the
    season model. If day 565 is a clear summer day of only 25 °C, what fraction of its possible days
    are above 5,000 rentals?"""
    mild = pd.DataFrame({"temperature": [25], "day": [565]})
    mild = mild.assign(weather="clear", season="summer")
    similar = dated.query("season == 'summer' and weather == 'clear'")
    misses = season_fit.resid[similar.index]
    forecast = season_fit.predict(mild)[0]
    return (forecast + misses > 5_000).mean()


# %% tags=["claims"]
says("66", is_like.sum())
says("36", (possible["growth"] > 5_000).sum())
supposes("300", "4,500")
assert (possible["season"] > 5_000).sum() == 2
assert season_fit.resid[is_like].std() < season_fit.resid.std()
ordinary = season_fit.predict(heatwave.assign(temperature=25))[0]
assert (
    0.4 < (ordinary + season_fit.resid[is_like] > 5_000).mean() < 0.62
)

# %% [markdown]
# ### Undoing a log gives the median
#
# Take three bills of 25, 50 and 100 dollars. Their logs are evenly spaced, so averaging the logs
# and undoing the log gives 50, the middle bill, although the mean bill is 58. In the same way, when
# the errors in logs are symmetrical, undoing the log of a forecast gives the **median**, which is
# below the mean.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    within=0.01,
    hints=[
        "`predict` answers on the scale of the formula's left side."
    ],
    why="About half of such bikes will have a higher bill, and half a lower one.",
)
def typical_bill(log_fit, bike_age):
    """Use `log_fit` to forecast the bill for a 6-year-old bike (`bike_age`). Undo the log to give
    dollars."""
    bike = pd.DataFrame({"age": [bike_age]})
    return np.exp(log_fit.predict(bike)[0])


# %% tags=["claims"]
supposes("50")
says("58", np.mean([25, 50, 100]))

# %% [markdown]
# ### Logs on both sides: price elasticity
#
# Businesses often ask by what percentage sales change when the price rises by 1%. That number is
# the **price elasticity** of demand. It is the slope of a **log-log model**, in which both the
# outcome and the predictor are in logs:
#
# $$\log(\text{sales}) = b_0 + b_1 \log(\text{price})$$

# %% [markdown]
# Multiplying the price by some factor then multiplies sales by that factor to the power $b_1$. If
# $b_1 = -2$, a price rise of 1% multiplies sales by $1.01^{-2} = 0.98$, which is a fall of 2%.
#
# Here is real data, from the economist Badi Baltagi, on cigarettes in 45 American states and the
# capital in 1992. `packs` is the yearly number per person, and we adjust for `income`, since richer
# states tend to have higher prices.

# %% tags=["given"]
cigarettes = labkit.data.load("cigarettes")
demand_formula = "np.log(packs) ~ np.log(price) + np.log(income)"
demand_fit = smf.ols(demand_formula, cigarettes).fit(cov_type="HC3")
elasticity = demand_fit.params["np.log(price)"]
least, most = demand_fit.conf_int().loc["np.log(price)"]
print(f"elasticity {elasticity:.2f}, from {least:.2f} to {most:.2f}")

# %% tags=["folded"] alt="Packs per person against price, on log scales. The states scatter widely around a falling straight line."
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
# Between states with the same income, a price that is 1% higher goes with about 1.3% fewer packs.
# This is an association, since the prices were not set in an experiment. An elasticity below −1
# means that revenue falls as the price rises, but our interval, from −2.08 to −0.60, leaves that
# open. The lone dot at the top left is Kentucky.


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


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "`get_influence().cooks_distance[0]` has one value for each row, in the table's order.",
        'The condition `cigarettes["state"] == "KY"` picks from it, and `!=` picks the other rows.',
    ],
    why="Without Kentucky the elasticity is nearer to -1, but well inside our interval. Its sales "
    "are real, so keep the row and report both results.",
)
def kentucky_check(cigarettes, demand_formula):
    """Does our elasticity depend on Kentucky, whose `state` is `"KY"`? Find its Cook's distance in
    the usual fit of `demand_formula`, and the elasticity without it. Give `[distance, elasticity]`."""
    is_kentucky = cigarettes["state"] == "KY"
    all_fit = smf.ols(demand_formula, cigarettes).fit()
    distances = all_fit.get_influence().cooks_distance[0]
    rest_fit = smf.ols(demand_formula, cigarettes[~is_kentucky]).fit()
    return [distances[is_kentucky][0], rest_fit.params["np.log(price)"]]


# %% tags=["claims"]
assert cigarettes["state"][cigarettes["price"].idxmin()] == "KY"
supposes("1992", "45", "1%", "2%", "1.01", "10%")
says("0.98", 1.01**-2)
assert len(cigarettes) == 46
others = smf.ols(
    demand_formula, cigarettes.query("state != 'KY'")
).fit()
assert elasticity < others.params["np.log(price)"] < -1
says("1.3%", 1 - 1.01**elasticity)
says("-2.08", least)
says("-0.60", most)
assert cigarettes["price"].corr(cigarettes["income"]) > 0.3

# %% tags=["skip"]
lab.progress()
