# %% [markdown] tags=["slide"]
# # 02 Multiple regression
#
# A marketing manager has a plan for a new market: 200 thousand dollars on YouTube, 35 thousand on
# Facebook and 50 thousand on newspapers. The newspaper has sent a chart: markets that spend more on
# print sell more.
#
# **Should the manager sign the newspaper contract, and what sales should they expect?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - fit a model with several predictors, and forecast with it;
# - explain why a slope shrinks, or changes sign, when another predictor joins it;
# - test one coefficient, or all of them at once;
# - use a category as a predictor;
# - score a model on rows that it has never seen.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split

import labkit

labkit.use_style()
lab = labkit.Lab("02_multiple_regression")

# %% tags=["key"]
from labkit.exercises import exercise, question, right, wrong


def ols(formula, rows):
    return smf.ols(formula, data=rows).fit()


def split(rows, test_size=0.25, seed=1):
    return train_test_split(rows, test_size=test_size, random_state=seed)


def misses_of(fit, rows):
    return rows[fit.model.endog_names] - fit.predict(rows)


def rmse_of(fit, rows):
    return np.sqrt(np.mean(misses_of(fit, rows) ** 2))


def percent_errors_of(fit, rows):
    return 100 * misses_of(fit, rows) / rows[fit.model.endog_names]


def mape_of(fit, rows):
    return percent_errors_of(fit, rows).abs().mean()


# %% [markdown] tags=["slide"]
# ## One predictor at a time
#
# We have simulated records of 200 markets. The three budgets are in thousands of dollars, and
# `sales` is in thousands of units.

# %% tags=["given"]
ads = labkit.data.advertising()
channels = ["youtube", "facebook", "newspaper"]
ads.head()

# %% [markdown] tags=["slide"]
# The baseline forecasts the mean, 17.0 thousand units, and its RMSE is 6.0 thousand. Lesson 01
# suggests a way to beat it: fit a line for each channel.

# %% alt="Three scatter plots of sales against a budget, each with a rising line. YouTube's cloud is the tightest and the newspaper's the loosest."
fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.6), sharey=True)
for ax, channel in zip(axes, channels, strict=True):
    alone = smf.ols(f"sales ~ {channel}", data=ads).fit()
    ax.scatter(ads[channel], ads["sales"], s=12, alpha=0.5)
    ax.plot(ads[channel], alone.fittedvalues, color="C1")
    ax.set(xlabel=f"{channel} (thousand dollars)", title=f"R² {alone.rsquared:.2f}")
axes[0].set_ylabel("Sales (thousand units)")
fig.suptitle("Taken one at a time, all three channels seem to work")
plt.show()

# %% [markdown] tags=["slide"]
# The right-hand panel is the newspaper's chart. Its slope is positive, and its p-value is far
# below 0.05. Let us make the newspaper's case for it.

# %% tags=["given"]
newspaper_fit = smf.ols("sales ~ newspaper", data=ads).fit()
pd.DataFrame({"coefficient": newspaper_fit.params, "p-value": newspaper_fit.pvalues}).round(4)


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "In a gap between two forecasts, the intercept drops out.",
        "One unit of `newspaper` is a thousand dollars. How many units is the contract?",
    ],
    why="That is the newspaper's promise. Keep the number in mind.",
)
def print_promise(newspaper_fit):
    """By `newspaper_fit`, how much higher are forecast sales with 50 thousand dollars of newspaper
    advertising than with none? Answer in thousands of units."""
    return 50 * newspaper_fit.params["newspaper"]


@print_promise.mistake
def gave_newspaper_slope(newspaper_fit):
    """That is the gap for one thousand dollars. The contract is larger."""
    return newspaper_fit.params["newspaper"]


@print_promise.mistake
def gave_whole_forecast(newspaper_fit):
    """That is the whole forecast. Take away what the line forecasts with no newspaper at all."""
    return newspaper_fit.params @ [1, 50]


@print_promise.mistake
def budget_in_dollars(newspaper_fit):
    """You are out by a thousand. The budget and the answer are both counted in thousands."""
    return 50_000 * newspaper_fit.params["newspaper"]


@print_promise.mistake
def multiplied_the_intercept(newspaper_fit):
    """You multiplied the intercept by the budget. Sales per thousand dollars is the slope."""
    return 50 * newspaper_fit.params["Intercept"]


@print_promise.mistake
def gave_forecast_without_print(newspaper_fit):
    """That is the forecast with no newspaper. How much does the contract add to it?"""
    return newspaper_fit.params["Intercept"]


@print_promise.mistake
def compared_with_mean_sales(ads, newspaper_fit):
    """You compared with average sales. Compare with the forecast for no newspaper."""
    return newspaper_fit.params @ [1, 50] - ads["sales"].mean()


@print_promise.mistake
def divided_the_forecasts(newspaper_fit):
    """That is one forecast divided by the other. Give their difference."""
    return newspaper_fit.params @ [1, 50] / newspaper_fit.params["Intercept"]


@print_promise.mistake
def gave_percent_rise(newspaper_fit):
    """That is the rise in percent. Give it in thousands of units."""
    return 100 * 50 * newspaper_fit.params["newspaper"] / newspaper_fit.params["Intercept"]


@print_promise.mistake
def forecast_in_dollars(newspaper_fit):
    """That is a whole forecast, for a budget in dollars. Count in thousands, and give the gap."""
    return newspaper_fit.params @ [1, 50_000]


@print_promise.mistake
def scaled_both_coefficients(newspaper_fit):
    """You multiplied the intercept by the budget too. It drops out of a gap."""
    return 50 * newspaper_fit.params.sum()


@print_promise.mistake
def used_the_correlation(ads):
    """You used the correlation, which has no units. Use the slope."""
    return 50 * ads["newspaper"].corr(ads["sales"])


@print_promise.mistake
def used_youtube_line(ads):
    """That comes from YouTube's line. Use `newspaper_fit`."""
    return 50 * ols("sales ~ youtube", ads).params["youtube"]


@print_promise.mistake
def adjusted_too_soon(ads):
    """That slope comes from a model with all three channels. For now, use `newspaper_fit`."""
    return 50 * ols("sales ~ youtube + facebook + newspaper", ads).params["newspaper"]


# %% [markdown]
# Something should bother you. The three lines give three different forecasts for the same plan, and
# each ignores two of the budgets. We need one model that sees all the money at once.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

says("200", len(ads))
says("17.0", ads["sales"].mean())
says("6.0", ads["sales"].std(ddof=0))
assert newspaper_fit.pvalues["newspaper"] < 0.001
with_sales = ads[channels].corrwith(ads["sales"])
assert with_sales.is_monotonic_decreasing and with_sales.min() > 0

# %% [markdown] tags=["slide"]
# ## From a line to a plane
#
# **Multiple regression** gives each predictor a slope of its own, and adds up the results:
#
# $$\hat y = b_0 + b_1 x_1 + b_2 x_2$$
#
# One predictor draws a line. Two draw a **plane**: a flat sheet, tilted in two directions.

# %% [markdown] tags=["slide"]
# **Predict, then try.** Hold the Facebook budget fixed, and the plane becomes a line in YouTube. If
# you hold Facebook at a higher value, will that line get steeper, or only higher? Turn the plane,
# then move the "Hold facebook at" slider.

# %% alt="A tilted plane through a cloud of markets in three dimensions, beside parallel slices of it at fixed Facebook budgets."
labkit.explore.plane()

# %% [markdown]
# Only higher. Every slice has the same slope, and that slope is $b_1$: the rise in the forecast for
# one more unit of $x_1$, *with $x_2$ held fixed*. The model cannot do otherwise. Whether sales
# really behave so simply is a question that we will come back to.
#
# Fitting works as before. A residual is now the vertical gap from a market to the sheet, and least
# squares tilts the sheet until the MSE is as small as it can be.

# %% [markdown] tags=["slide"]
# By hand, we lay out one column for each coefficient. The intercept's column is all ones, because
# every forecast contains it once. numpy's `lstsq` ("least squares") finds the best coefficients.

# %%
ad_columns = np.column_stack([np.ones(len(ads)), ads["youtube"], ads["facebook"]])
np.linalg.lstsq(ad_columns, ads["sales"], rcond=None)[0].round(4)

# %% [markdown] tags=["slide"]
# A formula builds those columns for you. Join the predictors with `+`, and statsmodels finds the
# same three numbers.

# %% tags=["given"]
plane_fit = smf.ols("sales ~ youtube + facebook", data=ads).fit()
plane_fit.params.round(4)

# %% [markdown]
# Say the slopes aloud, with their units. Between two markets with the same Facebook budget, another
# thousand dollars on YouTube goes with 46 more units sold. With YouTube held fixed, another thousand
# on Facebook goes with 176 more. Together they reach an R² of 0.89, against 0.60 for YouTube alone.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "Start from the intercept, and add each slope times its own budget.",
        'Pick a coefficient by name: `plane_fit.params["youtube"]`. A position such as `[1]` fails.',
    ],
    why="That is all a forecast is: multiply and add. `predict` only saves you the typing.",
)
def plan_by_hand(plane_fit):
    """The plan has `youtube` = 200 and `facebook` = 35. Use `plane_fit.params` to forecast its
    sales by hand, in thousands of units."""
    b = plane_fit.params
    return b["Intercept"] + b["youtube"] * 200 + b["facebook"] * 35


@plan_by_hand.mistake
def forgot_intercept(plane_fit):
    """You added up what the two budgets contribute. A forecast starts from the intercept."""
    return plane_fit.params @ [0, 200, 35]


@plan_by_hand.mistake
def swapped_budgets(plane_fit):
    """The budgets have changed places. Each slope multiplies its own channel's budget."""
    return plane_fit.params @ [1, 35, 200]


@plan_by_hand.mistake
def left_out_facebook(plane_fit):
    """That is the forecast with nothing spent on Facebook. The plane has two slopes."""
    return plane_fit.params @ [1, 200, 0]


@plan_by_hand.mistake
def left_out_youtube(plane_fit):
    """That is the forecast with nothing spent on YouTube. The plane has two slopes."""
    return plane_fit.params @ [1, 0, 35]


@plan_by_hand.mistake
def budgets_in_dollars(plane_fit):
    """You entered dollars. The model learnt from budgets in thousands of dollars."""
    return plane_fit.params @ [1, 200_000, 35_000]


@plan_by_hand.mistake
def added_print_promise(print_promise, plan_by_hand):
    """You added the newspaper's promise. That comes from another model, and the plane has no place
    for it."""
    return plan_by_hand + print_promise


@plan_by_hand.mistake
def coefficients_out_of_step(plane_fit):
    """You multiplied the intercept by a budget. Pick each coefficient by its name."""
    return plane_fit.params @ [200, 35, 0]


@plan_by_hand.mistake
def added_the_coefficients(plane_fit):
    """You added the coefficients as they stand. Multiply each slope by its budget first."""
    return plane_fit.params.sum()


@plan_by_hand.mistake
def intercept_twice(plane_fit):
    """You counted the intercept once for each channel. A forecast contains it once."""
    return plane_fit.params @ [2, 200, 35]


@plan_by_hand.mistake
def used_print_budget(plane_fit):
    """You put the newspaper's budget in Facebook's place."""
    return plane_fit.params @ [1, 200, 50]


@plan_by_hand.mistake
def one_slope_for_both(plane_fit):
    """You used YouTube's slope for both budgets. Each channel has its own."""
    return plane_fit.params @ [1, 235, 0]


@plan_by_hand.mistake
def used_separate_lines(ads, plane_fit):
    """Your slopes come from the separate lines. Take all three coefficients from `plane_fit`."""
    slopes = [ols(f"sales ~ {c}", ads).params[c] for c in ["youtube", "facebook"]]
    return plane_fit.params["Intercept"] + np.dot(slopes, [200, 35])


@plan_by_hand.mistake
def took_print_intercept(newspaper_fit, plane_fit):
    """Your intercept comes from `newspaper_fit`. Take all three coefficients from `plane_fit`."""
    return newspaper_fit.params["Intercept"] + plane_fit.params @ [0, 200, 35]


# %% [markdown] tags=["slide"]
# `predict` does the same for every row of a table. It finds the predictors by their column names, so
# their order does not matter.

# %%
plane_fit.predict(pd.DataFrame({"facebook": [10, 20], "youtube": [100, 100]})).round(2)

# %% [markdown]
# Online you will also meet `sm.OLS`, which takes columns in place of a formula. It has two traps. It
# adds no intercept unless you supply the column of ones. And its `predict` matches columns by
# position, so the table above would have its budgets swapped, with no warning. Formulas avoid both.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=["Make a DataFrame with a row for each plan and a column for each channel."],
    why="The same money, and a better forecast on Facebook. No market has spent more than 60 "
    "thousand there, so going further would be extrapolation.",
)
def two_plans(plane_fit):
    """Plan A has `youtube` = 220 and `facebook` = 15. Plan B has 180 and 55. Use `plane_fit.predict`
    to forecast both, in thousands of units. Give the two forecasts, A first."""
    plans = pd.DataFrame({"youtube": [220, 180], "facebook": [15, 55]})
    return plane_fit.predict(plans)


@two_plans.mistake
def a_plan_in_each_column(plane_fit):
    """You typed one plan into each *column*. A column holds one channel's budgets for both plans."""
    return plane_fit.predict({"youtube": [220, 15], "facebook": [180, 55]})


@two_plans.mistake
def swapped_channels(plane_fit):
    """The YouTube budgets went into the Facebook column, and the other way round."""
    return plane_fit.predict({"youtube": [15, 55], "facebook": [220, 180]})


@two_plans.mistake
def forecast_the_old_markets(plane_fit):
    """Those are forecasts for the markets in `ads`. Hand `predict` a table of the new plans."""
    return plane_fit.fittedvalues


@two_plans.mistake
def only_plan_a(plane_fit):
    """That is plan A alone. Add a second row for plan B."""
    return plane_fit.params @ [1, 220, 15]


@two_plans.mistake
def plans_without_intercept(plane_fit):
    """Both forecasts lack the intercept. `predict` would have added it."""
    return [plane_fit.params @ [0, 220, 15], plane_fit.params @ [0, 180, 55]]


@two_plans.mistake
def crossed_the_plans(plane_fit):
    """Each plan has the other's Facebook budget. Keep A first in both columns."""
    return plane_fit.predict({"youtube": [220, 180], "facebook": [55, 15]})


@two_plans.mistake
def plans_in_dollars(plane_fit):
    """You entered dollars. The model learnt from budgets in thousands of dollars."""
    return plane_fit.predict({"youtube": [220_000, 180_000], "facebook": [15_000, 55_000]})


@two_plans.mistake
def plan_b_swapped(plane_fit):
    """Plan A is right. Plan B's two budgets have changed places."""
    return plane_fit.predict({"youtube": [220, 55], "facebook": [15, 180]})


@two_plans.mistake
def only_plan_b(plane_fit):
    """That is plan B alone. Give both forecasts, A first."""
    return plane_fit.params @ [1, 180, 55]


@two_plans.mistake
def gap_between_plans(plane_fit):
    """That is the gap between the plans. Give the two forecasts themselves."""
    return plane_fit.params @ [0, -40, 40]


@two_plans.mistake
def forecast_the_example(plane_fit):
    """Those are the forecasts for the example above. Put in the budgets of A and B."""
    return plane_fit.predict({"youtube": [100, 100], "facebook": [10, 20]})


@two_plans.mistake
def plans_without_facebook(plane_fit):
    """Those forecasts spend nothing on Facebook. Each plan has two budgets."""
    return plane_fit.predict({"youtube": [220, 180], "facebook": [0, 0]})


@two_plans.mistake
def same_facebook_twice(plane_fit):
    """Plan A is right. Plan B has a Facebook budget of its own."""
    return plane_fit.predict({"youtube": [220, 180], "facebook": [15, 15]})


# %% tags=["claims"]
assert np.allclose(np.linalg.lstsq(ad_columns, ads["sales"], rcond=None)[0], plane_fit.params)
says("46", 1000 * plane_fit.params["youtube"])
says("176", 1000 * plane_fit.params["facebook"])
says("0.89", plane_fit.rsquared)
says("0.60", with_sales["youtube"] ** 2)
says("60", ads["facebook"].max())
assert ads["facebook"].max() <= 60
assert plane_fit.params @ [1, 180, 55] > plane_fit.params @ [1, 220, 15]

# %% [markdown] tags=["slide"]
# ## Simple and adjusted slopes
#
# A predictor's **simple slope** comes from a model with no other predictor. Its **adjusted slope**
# comes from a model that includes others, and so holds them fixed.
#
# Predict what will happen to the newspaper's slope when all three channels are in one model.


# %% tags=["exercise"]
@exercise(
    hints=["Join the three predictors with `+`, and remember `.fit()`."],
    why="Look at its `params`. Was your prediction right?",
)
def three_channels(ads):
    """Using all of `ads`, fit one model that forecasts `sales` from `youtube`, `facebook` and
    `newspaper`. Give the fitted model."""
    return smf.ols("sales ~ youtube + facebook + newspaper", data=ads).fit()


@three_channels.mistake
def left_out_newspaper(ads):
    """That is the plane again. Add the third channel."""
    return ols("sales ~ youtube + facebook", ads)


@three_channels.mistake
def newspaper_alone(ads):
    """That model has the newspaper alone. To adjust its slope, the others must be in it too."""
    return ols("sales ~ newspaper", ads)


@three_channels.mistake
def no_intercept(ads):
    """Your model has no intercept. A formula adds one; `sm.OLS` does not."""
    return ols("sales ~ youtube + facebook + newspaper - 1", ads)


@three_channels.mistake
def joined_with_stars(ads):
    """In a formula, `*` also adds products of the predictors. Join them with `+`."""
    return ols("sales ~ youtube * facebook * newspaper", ads)


@three_channels.mistake
def summed_the_budgets(ads):
    """You added the budgets into one column, which forces them to share a slope."""
    return ols("sales ~ I(youtube + facebook + newspaper)", ads)


@three_channels.mistake
def forecast_the_newspaper(ads):
    """Your model forecasts the newspaper budget. The outcome, `sales`, goes on the left of `~`."""
    return ols("newspaper ~ youtube + facebook + sales", ads)


@three_channels.mistake
def forecast_youtube(ads):
    """Your model forecasts the YouTube budget. The outcome, `sales`, goes on the left of `~`."""
    return ols("youtube ~ facebook + newspaper + sales", ads)


@three_channels.mistake
def joined_with_colons(ads):
    """In a formula, `:` multiplies the predictors into one column. Join them with `+`."""
    return ols("sales ~ youtube:facebook:newspaper", ads)


# %% [markdown] tags=["slide"]
# `compare_models` sets fits side by side, a column for each. Read along the `newspaper` row.

# %%
channels_fit = smf.ols("sales ~ youtube + facebook + newspaper", data=ads).fit()
labkit.compare_models(newspaper_fit, channels_fit, names=["Newspaper alone", "All three"])

# %% [markdown]
# The slope has collapsed from 0.064 to about zero, and its stars have gone. Stars are shorthand for a
# small p-value, and say nothing of size. The last three rows of the table belong to lesson 03.
#
# So why did the newspaper look so good alone? See what else is different about the markets that
# buy a lot of print.

# %% alt="Left: Facebook budgets rise with newspaper budgets. Right: the sales that the plane leaves unexplained show no trend with the newspaper budget."
panels = [
    (ads["facebook"], "Facebook (thousand dollars)", "Print buyers also buy Facebook"),
    (plane_fit.resid, "Residual of the plane (thousand units)", "Print explains none of the rest"),
]

fig, axes = plt.subplots(1, 2, figsize=(9.5, 3.9))
for ax, (values, label, title) in zip(axes, panels, strict=True):
    trend = smf.ols("values ~ newspaper", data=ads.assign(values=values)).fit()
    ax.scatter(ads["newspaper"], values, s=14, alpha=0.5)
    ax.plot(ads["newspaper"], trend.fittedvalues, color="C1")
    ax.set(xlabel="Newspaper (thousand dollars)", ylabel=label, title=title)
plt.show()

# %% [markdown] tags=["slide"]
# We take the newspaper's promise back. Its simple slope was borrowed, mostly from Facebook.
#
# A **confounder** is something that moves with a predictor and also drives the outcome. Leave it out
# of the model, and the predictor gets the credit.

# %% tags=["exercise"]
two_slopes = question(
    "The newspaper's simple slope is significant, and its adjusted slope is near zero. Which "
    "sentence fits both results?",
    wrong(
        "The simple slope was a fluke, and would vanish in a larger sample of markets.",
        "More markets would show it more clearly still. Print buyers really do sell more. Why?",
    ),
    wrong(
        "Print works well, but a model has room for only two large slopes.",
        "There is no such limit. A third channel that added sales would keep its slope.",
    ),
    right(
        "Print buyers sell more, but no more than their other budgets explain.",
        "The slopes answer different questions. The manager is asking what print adds while the "
        "other budgets stay as they are, and that is the adjusted one.",
    ),
    wrong(
        "Print comes last in the formula, so the others took the credit first.",
        "Try it first in the formula. Least squares chooses all the slopes together.",
    ),
)

# %% tags=["claims"]
says("0.064", newspaper_fit.params["newspaper"])
assert abs(channels_fit.tvalues["newspaper"]) < 0.5
assert abs(ads["newspaper"].corr(plane_fit.resid)) < 0.05
borrowed = {c: channels_fit.params[c] * ads[c].cov(ads["newspaper"]) for c in channels[:2]}
assert borrowed["facebook"] > 2 * borrowed["youtube"] > 0

# %% [markdown] tags=["slide"]
# ## A slope changes sign
#
# A confounder can do worse than invent a slope. Go back to the simulated stores of lesson 01. Beside
# fuel, we know three more shares of last year's sales, each a fraction.

# %% tags=["given"]
stores = labkit.data.stores()
shares = ["fuel_share", "juice_share", "cold_drink_share", "lottery_share"]
stores[["total_revenue", *shares]].head(3)  # the * puts each name from shares into this list

# %% [markdown] tags=["slide"]
# Before you fit, see what moves with what. A **clustered correlation plot** shows the correlation
# of every pair of columns, and puts columns that rise together side by side.

# %% alt="Correlation matrix of revenue and four shares. Revenue and fuel share rise together, and the other three shares fall as they rise."
title = "Where fuel is high, the other shares are low"
labkit.plot_correlations(stores[["total_revenue", *shares]], title=title)
plt.show()


# %% tags=["exercise"]
@exercise(
    hints=["Find revenue's row and column. The sign gives the direction, and not the strength."],
    why="A correlation's strength is its distance from zero, on either side.",
)
def runner_up(stores, shares):
    """`fuel_share` has the strongest correlation with `total_revenue`. Which share has the second
    strongest? Give its column name, in quotes."""
    strength = stores[shares].corrwith(stores["total_revenue"]).abs()
    return strength.drop("fuel_share").idxmax()


@runner_up.mistake
def ranked_by_sign(stores, shares):
    """That is the next *highest* correlation with revenue, and it is the nearest to zero. A
    negative correlation can be strong."""
    return stores[shares[1:]].corrwith(stores["total_revenue"]).idxmax()


@runner_up.mistake
def gave_the_strongest():
    """That one comes first. Which comes second?"""
    return "fuel_share"


@runner_up.mistake
def gave_the_third():
    """One of the other shares has a correlation with revenue that lies further from zero."""
    return "lottery_share"


@runner_up.mistake
def gave_the_outcome():
    """That is the outcome, whose correlation with itself is always 1. Pick a share."""
    return "total_revenue"


@runner_up.mistake
def shortened_juice():
    """Give the whole column name. And judge strength by distance from zero, whatever the sign."""
    return "juice"


@runner_up.mistake
def shortened_lottery():
    """Give the whole column name. And another share's correlation lies further from zero."""
    return "lottery"


@runner_up.mistake
def shortened_the_name():
    """Give the whole column name, as the plot spells it."""
    return "cold_drink"


@runner_up.mistake
def used_everyday_name():
    """Give the column's name, as the plot spells it."""
    return "cold drinks"


# %% [markdown] tags=["slide"]
# Juice has a negative correlation with revenue, so a store manager might clear it off the shelves.
# But it also has a correlation of -0.47 with fuel. Watch its slope when fuel joins the model.

# %% tags=["given"]
juice_fit = smf.ols("total_revenue ~ juice_share", data=stores).fit()
pair_fit = smf.ols("total_revenue ~ juice_share + fuel_share", data=stores).fit()
labkit.compare_models(juice_fit, pair_fit, names=["Juice alone", "With fuel"])

# %% [markdown] tags=["slide"]
# Significantly negative, then significantly positive, on the same rows. To see how, hold fuel
# roughly fixed by hand: sort the stores into three bands of fuel share, and fit a line in each.

# %% alt="Revenue against juice share. One line through all the stores falls, while the lines for low, middle and high fuel share each rise. High-fuel stores sit at the upper left."
fuel_band = pd.qcut(stores["fuel_share"], 3, labels=["low", "middle", "high"])
looks = {"high": ("C2", "^", "-"), "middle": ("C4", "s", "--"), "low": ("C0", "o", "-.")}

fig, ax = plt.subplots(figsize=(8.5, 4.4))
for band, (colour, marker, dashes) in looks.items():
    rows = stores[fuel_band == band].sort_values("juice_share")
    within = smf.ols("total_revenue ~ juice_share", data=rows).fit()
    juice = rows["juice_share"]
    ax.scatter(juice, rows["total_revenue"], c=colour, marker=marker, s=12, alpha=0.35)
    ax.plot(juice, within.fittedvalues, dashes, color=colour, label=f"{band} fuel")
ax.plot(stores["juice_share"], juice_fit.fittedvalues, color="C1", lw=4, label="all stores")
ax.set(xlabel="Juice share (fraction)", ylabel="Revenue (dollars)")
ax.set_title("Juice slopes down overall, and up within every band of fuel")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# Walk from left to right across all the stores, and you leave the high-fuel stores behind. Revenue
# falls, and the simple slope blames the juice. Stay inside one band, and more juice goes with more
# revenue. Multiple regression makes that second comparison for us, with no need for bands.

# %% [markdown] tags=["slide"]
# **Predict, then try.** The slider rebuilds the stores with any correlation between juice and fuel.
# At what correlation will the simple slope equal the adjusted one? Then slide down to the
# stores' own value, -0.47.

# %% alt="Juice share against fuel share and against revenue. As their correlation changes, the simple slope swings while the adjusted slope stays the same."
labkit.explore.sign_flip()

# %% [markdown]
# They agree at zero. A predictor can borrow only from one that it is correlated with:
#
# $$\text{simple slope} = \text{adjusted slope} + \text{what it borrows from the predictor left out}$$
#
# Juice borrows a negative amount, about twice the size of its own slope. The sum comes out negative.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "The fuel share is the same in both stores. Which model holds fuel fixed?",
        "The slope is for a whole unit of share. These stores differ by much less.",
    ],
    why="Always quote an adjusted slope with what was held fixed: here, the fuel share.",
)
def juice_gap(pair_fit):
    """Two stores have the same fuel share. Store A's juice share is 0.02 and store B's is 0.01.
    Choose `juice_fit` or `pair_fit`, and give A's forecast minus B's, in dollars."""
    return pair_fit.params["juice_share"] * 0.01


@juice_gap.mistake
def used_simple_slope(juice_fit):
    """That is the simple slope, which lets fuel fall as juice rises. These stores match on fuel."""
    return juice_fit.params["juice_share"] * 0.01


@juice_gap.mistake
def gave_whole_slope(pair_fit):
    """That is the gap between no juice and nothing but juice. Scale it to these two stores."""
    return pair_fit.params["juice_share"]


@juice_gap.mistake
def gave_whole_simple_slope(juice_fit):
    """That is the simple slope, for a whole unit. Hold fuel fixed, and scale to the stores' gap."""
    return juice_fit.params["juice_share"]


@juice_gap.mistake
def used_fuel_slope(pair_fit):
    """You used fuel's slope. The stores differ in juice."""
    return pair_fit.params["fuel_share"] * 0.01


@juice_gap.mistake
def used_share_of_a(pair_fit):
    """You multiplied by store A's share. Use the *difference* between the two shares."""
    return pair_fit.params["juice_share"] * 0.02


@juice_gap.mistake
def kept_intercept(pair_fit):
    """You included the intercept. Both forecasts contain it, so it drops out of their gap."""
    return pair_fit.params @ [1, 0.01, 0]


@juice_gap.mistake
def simple_slope_backwards(juice_fit):
    """That is the simple slope, with B first. Hold fuel fixed, and start from A."""
    return -0.01 * juice_fit.params["juice_share"]


@juice_gap.mistake
def simple_slope_times_a(juice_fit):
    """You used the simple slope, and A's whole share. Hold fuel fixed, and use the gap in
    shares."""
    return 0.02 * juice_fit.params["juice_share"]


@juice_gap.mistake
def added_the_shares(pair_fit):
    """You added the two stores' shares. Use their difference."""
    return 0.03 * pair_fit.params["juice_share"]


@juice_gap.mistake
def gap_of_a_tenth(pair_fit):
    """That is ten times too large. Check the gap between the two shares."""
    return 0.1 * pair_fit.params["juice_share"]


@juice_gap.mistake
def moved_fuel_too(pair_fit):
    """You raised fuel as well as juice. The stores have the same fuel share."""
    return pair_fit.params @ [0, 0.01, 0.01]


@juice_gap.mistake
def forecast_a_without_fuel(pair_fit):
    """That is A's forecast with no fuel at all. Subtract B's, at the same fuel share."""
    return pair_fit.params @ [1, 0.02, 0]


@juice_gap.mistake
def forecast_a_alone(juice_fit):
    """That is A's forecast by `juice_fit`. Choose the model that holds fuel fixed, and subtract
    B's."""
    return juice_fit.params @ [1, 0.02]


@juice_gap.mistake
def change_in_slope(juice_fit, pair_fit):
    """You compared the two models. Choose one model, and compare the two stores."""
    return 0.01 * (pair_fit.params["juice_share"] - juice_fit.params["juice_share"])


@juice_gap.mistake
def used_all_four_shares(stores, shares):
    """That comes from a model with all four shares. Choose one of the two named."""
    return 0.01 * ols("total_revenue ~ " + " + ".join(shares), stores).params["juice_share"]


# %% tags=["exercise"]
push_juice = question(
    "Suppose that these were a real chain's records. Does the positive adjusted slope show that "
    "promoting juice would raise revenue?",
    wrong(
        "Yes: adjusting for fuel has removed the confounding.",
        "It removed the confounding by fuel. What about everything that nobody recorded?",
    ),
    right(
        "No: something unrecorded may lie behind both.",
        "A wealthy neighbourhood might raise both. One more predictor flipped this slope once, and "
        "another could again. To find out, promote juice in stores picked at random.",
    ),
    wrong(
        "Yes: its p-value is far too small to be chance.",
        "The simple slope's p-value was tiny too, and it pointed the other way.",
    ),
    wrong(
        "No: a slope that changes sign must really be zero.",
        "The two slopes are not rival estimates to be averaged. They make different comparisons.",
    ),
)

# %% tags=["claims"]
says("-0.47", stores["juice_share"].corr(stores["fuel_share"]))
assert juice_fit.tvalues["juice_share"] < -4 and pair_fit.tvalues["juice_share"] > 4
says("2", 1 - juice_fit.params["juice_share"] / pair_fit.params["juice_share"])
for _, rows in stores.groupby(fuel_band):
    assert rows["juice_share"].corr(rows["total_revenue"]) > 0
assert (stores[shares[1:]].corrwith(stores["fuel_share"]) < -0.3).all()
assert (stores[shares[1:]].corrwith(stores["total_revenue"]) < 0).all()
at_zero = labkit.explore.sign_flip().set(correlation=0).numbers
assert np.isclose(at_zero["simple_slope"], at_zero["adjusted_slope"])

# %% [markdown] tags=["slide"]
# ## Which predictors matter?
#
# Now use all four shares. Each gets a **t test**, which asks: does this predictor add anything,
# *given all the others*? As in lesson 01, $t$ counts how many standard errors the coefficient lies
# from zero. Beyond about 2, either way, it is significant.

# %% tags=["given"]
all_four = " + ".join(shares)  # "fuel_share + juice_share + ..."
shares_fit = smf.ols("total_revenue ~ " + all_four, data=stores).fit()
pd.DataFrame({"coefficient": shares_fit.params, "standard error": shares_fit.bse}).round()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Divide one column of the table by the other."],
    why="`shares_fit.tvalues` agrees. That is well within chance: the p-value is 0.74.",
)
def lottery_t(shares_fit):
    """Compute $t$ for `lottery_share` in `shares_fit`, with its sign."""
    return shares_fit.params["lottery_share"] / shares_fit.bse["lottery_share"]


@lottery_t.mistake
def standard_error_on_top(shares_fit):
    """The ratio is upside down. The standard error is the yardstick, so it goes underneath."""
    return 1 / shares_fit.tvalues["lottery_share"]


@lottery_t.mistake
def gave_p_value(shares_fit):
    """That is the p-value, which is worked out from t. Give t itself."""
    return shares_fit.pvalues["lottery_share"]


@lottery_t.mistake
def dropped_the_sign(shares_fit):
    """You dropped the sign. It says on which side of zero the coefficient lies."""
    return -shares_fit.tvalues["lottery_share"]


@lottery_t.mistake
def tested_lottery_alone(stores):
    """That is t for the simple slope. This test holds the other three shares fixed."""
    return ols("total_revenue ~ lottery_share", stores).tvalues["lottery_share"]


@lottery_t.mistake
def read_cold_drink_row(shares_fit):
    """That is t for cold drinks. Use the lottery's row."""
    return shares_fit.tvalues["cold_drink_share"]


@lottery_t.mistake
def divided_by_predictor_sd(stores, shares_fit):
    """You divided by the SD of the column. Use the *coefficient's* standard error, from the
    table."""
    return shares_fit.params["lottery_share"] / stores["lottery_share"].std()


@lottery_t.mistake
def divided_by_root_n(stores, lottery_t):
    """A standard error already allows for the number of rows. Do not divide it by the root of n."""
    return lottery_t * np.sqrt(len(stores))


@lottery_t.mistake
def gave_lottery_coefficient(shares_fit):
    """That is the coefficient. How many standard errors is that?"""
    return shares_fit.params["lottery_share"]


@lottery_t.mistake
def gave_lottery_error(shares_fit):
    """That is the standard error. How many of them fit into the coefficient?"""
    return shares_fit.bse["lottery_share"]


@lottery_t.mistake
def multiplied_by_error(shares_fit):
    """You multiplied. To count standard errors, divide."""
    return shares_fit.params["lottery_share"] * shares_fit.bse["lottery_share"]


@lottery_t.mistake
def divided_by_two_errors(lottery_t):
    """You divided by two standard errors. Two is the bar that t is held to afterwards."""
    return lottery_t / 2


@lottery_t.mistake
def rooted_the_error(shares_fit, lottery_t):
    """You took the root of the standard error. Use it as it stands."""
    return lottery_t * np.sqrt(shares_fit.bse["lottery_share"])


@lottery_t.mistake
def squared_the_error(shares_fit, lottery_t):
    """You squared the standard error. Use it as it stands."""
    return lottery_t / shares_fit.bse["lottery_share"]


@lottery_t.mistake
def read_juice_row(shares_fit):
    """That is t for juice. Use the lottery's row."""
    return shares_fit.tvalues["juice_share"]


@lottery_t.mistake
def read_intercept_row(shares_fit):
    """That is t for the intercept. Use the lottery's row."""
    return shares_fit.tvalues["Intercept"]


@lottery_t.mistake
def gave_every_t(shares_fit):
    """That is t for every row. Pick out the lottery's."""
    return shares_fit.tvalues


# %% [markdown] tags=["slide"]
# A **coefficient plot** shows every t test at a glance. Each dot is a slope, and its whiskers are
# the 95% confidence interval. Whiskers that cross zero mean "not significant".

# %% alt="Four slopes with their intervals. Juice is the largest and least certain, fuel is small and precise, and lottery's interval crosses zero."
title = "Per whole unit of share, juice dwarfs fuel"
ax = labkit.plot_coefficients(shares_fit, title=title)
ax.set_xlabel("Revenue per unit of share (dollars), with 95% interval")
plt.show()

# %% tags=["exercise"]
biggest_slope = question(
    "Juice has the biggest slope. Is it the share that matters most for the forecasts?",
    wrong(
        "Yes: the shares are all fractions, so their slopes can be ranked.",
        "The unit is the same. But do stores differ as much in juice as they do in fuel?",
    ),
    wrong(
        "Yes: its interval lies further from zero than any other.",
        "Measure juice in percent, and that interval would move in close to zero. The forecasts "
        "would not change.",
    ),
    wrong(
        "No: its interval is wide, so its slope is not significant.",
        "A wide interval can still stay clear of zero, and this one does.",
    ),
    right(
        "We cannot tell until we know how much each share varies.",
        "A steep slope moves the forecast little if the predictor hardly moves.",
    ),
)

# %% [markdown] tags=["slide"]
# A **standardised slope** is the slope times its predictor's standard deviation: the change in the
# forecast for a typical difference between stores. Now the slopes can be compared.

# %% alt="The four slopes per standard deviation. Fuel is now by far the largest, then juice, then cold drinks, with lottery at zero."
title = "Per typical difference between stores, fuel matters most"
ax = labkit.plot_coefficients(shares_fit, standardise=True, title=title)
ax.set_xlabel("Revenue per standard deviation of share (dollars), with 95% interval")
plt.show()

# %% [markdown] tags=["slide"]
# The **F test** judges all the slopes at once. It asks: *if every true slope were zero*, how often
# would a model beat the baseline by this much? With $k$ slopes and $n$ rows,
#
# $$F = \frac{R^2 / k}{(1 - R^2) / (n - k - 1)}$$
#
# Useless predictors give an $F$ of about 1.

# %%
explained = shares_fit.rsquared / len(shares)
unexplained = (1 - shares_fit.rsquared) / (len(stores) - len(shares) - 1)
print(f"F by hand:     {explained / unexplained:.1f}")
print(f"F statsmodels: {shares_fit.fvalue:.1f}, p-value {shares_fit.f_pvalue:.0e}")

# %% [markdown]
# `summary()` calls these `F-statistic` and `Prob (F-statistic)`. Why not just scan the t tests?
# Because each useless predictor has a 5% chance of looking significant, so in a long list one
# probably will. The F test allows for the length of the list. Read it first.

# %% tags=["exercise"]
f_test_meaning = question(
    "The F test's p-value is tiny, and lottery's t test has a large one. What can you conclude?",
    right(
        "Some share helps; lottery has not been shown to add to the rest.",
        "F speaks for the team, and t for one player given the others.",
    ),
    wrong(
        "All four shares help, because the F test covers them all.",
        'F rejects "every slope is zero". How many useful slopes does it take to do that?',
    ),
    wrong(
        "Some share helps; lottery's true slope is exactly zero.",
        "A large p-value is a lack of evidence. Lottery's interval holds zero, and other values too.",
    ),
    wrong(
        "Some share helps; lottery is not correlated with revenue at all.",
        "Look at the correlation plot. This t test holds the other shares fixed.",
    ),
)

# %% tags=["claims"]
says("0.74", shares_fit.pvalues["lottery_share"])
assert list(shares_fit.pvalues[shares] < 0.05) == [True, True, True, False]
assert shares_fit.params[shares].abs().idxmax() == "juice_share"
assert shares_fit.bse[shares].idxmax() == "juice_share"
assert (shares_fit.params[shares] * stores[shares].std()).abs().is_monotonic_decreasing
assert np.isclose(explained / unexplained, shares_fit.fvalue) and shares_fit.f_pvalue < 1e-9

# %% [markdown] tags=["slide"]
# ## Categories as predictors
#
# The real penguins of lesson 01 come in three species, and you cannot multiply a slope by "Gentoo".
# So we make **dummy variables**: columns that are 1 for one category, or **level**, and 0 otherwise.

# %% tags=["given"]
penguins = labkit.data.load("penguins").dropna()
one_of_each = pd.Series(["Adelie", "Chinstrap", "Gentoo"])
pd.get_dummies(one_of_each, drop_first=True, dtype=int).set_index(one_of_each)

# %% [markdown] tags=["slide"]
# Three levels need only two dummies: a bird with two zeros must be an Adelie. The level left out is
# the **reference level**. A formula makes the dummies for any text column, and takes the first level
# in the alphabet as the reference.

# %%
groups_fit = smf.ols("body_mass_g ~ species", data=penguins).fit()
groups_fit.params.round()

# %% alt="Body masses of the three species with their means. The Adelie mean is the intercept. The Chinstrap mean is barely above it, and the Gentoo mean far above."
mean_mass = penguins.groupby("species")["body_mass_g"].mean()
jitter = np.random.RandomState(0).uniform(-0.2, 0.2, len(penguins))
place = penguins["species"].map({"Adelie": 0, "Chinstrap": 1, "Gentoo": 2})

fig, ax = plt.subplots()
ax.scatter(place + jitter, penguins["body_mass_g"], s=14, alpha=0.4)
ax.axhline(mean_mass["Adelie"], color="C7", linestyle="--", label="intercept: the Adelie mean")
ax.hlines(mean_mass, np.arange(3) - 0.3, np.arange(3) + 0.3, "C1", lw=3, label="forecast")
for at, gap in enumerate(mean_mass - mean_mass["Adelie"]):
    ax.text(at + 0.32, mean_mass.iloc[at] + 40, f"{gap:+,.0f} g")
ax.set_xticks(range(3), mean_mass.index)
ax.set(xlabel="Species", ylabel="Body mass (g)", xlim=(-0.4, 2.7))
ax.set_title("A dummy's coefficient is a gap from the reference level")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The intercept is the Adelie mean, 3,706 g. `species[T.Gentoo]` says that Gentoos average 1,386 g
# more *than Adelies*, and its t test is about that gap. To compare with Gentoos, write
# `C(species, Treatment("Gentoo"))` in the formula: the coefficients change and the forecasts do not.
#
# `C()` means "treat as categories". You need it whenever levels are stored as numbers, such as
# region 1, 2 and 3. Without it, the formula fits one slope through the codes.

# %% [markdown] tags=["slide"]
# Dummies mix freely with numbers. Here is the depth of a bird's bill, alone and then with species.
# Each species gets a line with its own intercept, and all three share one slope.

# %% tags=["given"]
bill_fit = smf.ols("body_mass_g ~ bill_depth_mm", data=penguins).fit()
bill_species_fit = smf.ols("body_mass_g ~ bill_depth_mm + species", data=penguins).fit()
pd.DataFrame({"alone": bill_fit.params, "with species": bill_species_fit.params}).round(1)

# %% alt="Body mass against bill depth. One line through all the birds falls. Three parallel lines, one for each species, rise; the Gentoo line is far above the other two, which nearly coincide."
looks = {"Adelie": ("C0", "o", "-"), "Chinstrap": ("C1", "s", "--"), "Gentoo": ("C2", "^", "-")}

fig, ax = plt.subplots()
for species, (colour, marker, dashes) in looks.items():
    rows = penguins[penguins["species"] == species].sort_values("bill_depth_mm")
    depth = rows["bill_depth_mm"]
    ax.scatter(depth, rows["body_mass_g"], c=colour, marker=marker, s=16, alpha=0.5, label=species)
    ax.plot(depth, bill_species_fit.predict(rows), dashes, color=colour)
ax.plot(penguins["bill_depth_mm"], bill_fit.fittedvalues, color="C7", lw=3, label="all birds")
ax.set(xlabel="Bill depth (mm)", ylabel="Body mass (g)")
ax.set_title("Deeper bills go with heavier birds, once you know the species")
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# The sign flips again, and this time nobody simulated it. Gentoos are heavy birds with shallow
# bills, so species is the confounder.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "A Gentoo's own dummy is 1, and the Chinstrap dummy is 0.",
        'Pick each coefficient by its whole name: `bill_species_fit.params["species[T.Gentoo]"]`.',
    ],
    why="For an Adelie you would add no dummy at all: the intercept already stands for it.",
)
def gentoo_mass(bill_species_fit):
    """Use `bill_species_fit.params` to forecast the mass of a Gentoo whose bill is 15 mm deep, in
    grams."""
    b = bill_species_fit.params
    return b["Intercept"] + b["species[T.Gentoo]"] + b["bill_depth_mm"] * 15


@gentoo_mass.mistake
def left_out_the_dummy(bill_species_fit):
    """That is the forecast for an Adelie, the reference level. Add this bird's gap from it."""
    return bill_species_fit.params @ [1, 0, 0, 15]


@gentoo_mass.mistake
def dummy_replaced_intercept(bill_species_fit):
    """You left out the intercept. A dummy's coefficient is added to it, and does not replace it."""
    return bill_species_fit.params @ [0, 0, 1, 15]


@gentoo_mass.mistake
def added_both_dummies(bill_species_fit):
    """That is a few grams too heavy. Did you add the Chinstrap dummy too, or round the slope?
    A bird has one species, so the other dummy is 0."""
    return bill_species_fit.params @ [1, 1, 1, 15]


@gentoo_mass.mistake
def used_chinstrap_dummy(bill_species_fit):
    """That is the forecast for a Chinstrap. Pick the dummy by its name."""
    return bill_species_fit.params @ [1, 1, 0, 15]


@gentoo_mass.mistake
def left_out_the_bill(bill_species_fit):
    """That is the height of the Gentoo line at a depth of zero. Add the bill's part."""
    return bill_species_fit.params @ [1, 0, 1, 0]


@gentoo_mass.mistake
def ignored_species(bill_fit):
    """That comes from `bill_fit`, which knows nothing of species."""
    return bill_fit.params @ [1, 15]


@gentoo_mass.mistake
def dummy_from_groups_fit(penguins, bill_species_fit):
    """Your Gentoo gap comes from `groups_fit`. Take every coefficient from `bill_species_fit`."""
    means = penguins.groupby("species")["body_mass_g"].mean()
    return bill_species_fit.params @ [1, 0, 0, 15] + means["Gentoo"] - means["Adelie"]


@gentoo_mass.mistake
def picked_by_position(bill_species_fit):
    """You multiplied the Chinstrap dummy by the depth. `params` lists dummies first, so pick by
    name."""
    return bill_species_fit.params @ [1, 15, 0, 1]


@gentoo_mass.mistake
def slope_by_position(bill_species_fit):
    """You multiplied the Chinstrap dummy by the depth. `params` lists dummies first, so pick by
    name."""
    return bill_species_fit.params @ [1, 15, 1, 0]


@gentoo_mass.mistake
def dummy_times_depth(bill_species_fit):
    """You multiplied the dummy by the depth too. It shifts the line, and is added once."""
    return bill_species_fit.params @ [1, 0, 15, 15]


@gentoo_mass.mistake
def gentoo_coded_as_two(bill_species_fit):
    """You counted the Gentoo dummy twice. A dummy is only ever 0 or 1."""
    return bill_species_fit.params @ [1, 0, 2, 15]


@gentoo_mass.mistake
def gentoo_coded_as_three(bill_species_fit):
    """You counted the Gentoo dummy three times. A dummy is only ever 0 or 1."""
    return bill_species_fit.params @ [1, 0, 3, 15]


@gentoo_mass.mistake
def slope_without_depth(bill_species_fit):
    """You added the bill's slope as it stands. Multiply it by the depth."""
    return bill_species_fit.params @ [1, 0, 1, 1]


@gentoo_mass.mistake
def mixed_the_columns(bill_fit, bill_species_fit):
    """You added the dummy to the line of `bill_fit`. Take every coefficient from one model."""
    return bill_fit.params @ [1, 15] + bill_species_fit.params["species[T.Gentoo]"]


@gentoo_mass.mistake
def took_slope_from_bill_fit(bill_fit, bill_species_fit):
    """Your slope comes from `bill_fit`. Take every coefficient from one model."""
    return bill_species_fit.params @ [1, 0, 1, 0] + 15 * bill_fit.params["bill_depth_mm"]


@gentoo_mass.mistake
def lost_intercept_sign(bill_species_fit):
    """You dropped the intercept's minus sign."""
    return bill_species_fit.params @ [-1, 0, 1, 15]


# %% tags=["exercise"]
dummy_meaning = question(
    "In `bill_species_fit`, the coefficient of `species[T.Gentoo]` is 2,246. A Gentoo is forecast to "
    "be that many grams heavier than what?",
    wrong(
        "The average penguin, of any species.",
        "A dummy compares its level with one other level. Which has no dummy of its own?",
    ),
    wrong(
        "The average Adelie, whatever its bill.",
        "That gap was 1,386 g, in the model with species alone. What else is in this one?",
    ),
    right(
        "An Adelie with the same bill depth.",
        "It is the vertical gap between two parallel lines. Few birds of the two species share a "
        "depth, so this comparison leans on the lines more than on the data.",
    ),
    wrong(
        "A Chinstrap with the same bill depth.",
        "Dummies do not form a ladder, each measured from the last. All start from the same level.",
    ),
)

# %% tags=["claims"]
says("3,706", groups_fit.params["Intercept"])
says("1,386", groups_fit.params["species[T.Gentoo]"])
says("2,246", bill_species_fit.params["species[T.Gentoo]"])
assert np.allclose(groups_fit.predict({"species": list(mean_mass.index)}), mean_mass)
recoded = smf.ols('body_mass_g ~ C(species, Treatment("Gentoo"))', data=penguins).fit()
assert np.allclose(recoded.fittedvalues, groups_fit.fittedvalues)
assert bill_fit.params["bill_depth_mm"] < 0 < bill_species_fit.params["bill_depth_mm"]
depths = penguins.groupby("species")["bill_depth_mm"]
assert depths.quantile(0.9)["Gentoo"] < depths.quantile(0.1)["Adelie"]

# %% [markdown] tags=["slide"]
# ## Test on new rows
#
# Back to the manager, who asks how far off our forecast might be. A rival offers a simpler method:
# find the past market with the most similar budgets, and copy its sales. Let us score it as we have
# scored everything so far.


# %%
def copy_nearest(new, past):
    """For each new market, copy the sales of the past market with the nearest budgets."""
    # You need not follow these two lines: they measure the distance between each pair of markets.
    gaps = new[channels].to_numpy()[:, None] - past[channels].to_numpy()
    return past["sales"].to_numpy()[(gaps**2).sum(axis=2).argmin(axis=1)]


copy_misses = ads["sales"] - copy_nearest(ads, past=ads)
print(f"RMSE of the plane: {np.sqrt(np.mean(plane_fit.resid**2)):.2f}")
print(f"RMSE of copying:   {np.sqrt(np.mean(copy_misses**2)):.2f}")

# %% tags=["exercise"]
perfect_score = question(
    "Copying has an RMSE of zero. What does that say about its forecast for the new market?",
    wrong(
        "It will be exact, since budgets fully decide sales.",
        "Then the score would be earned. Check which past market was nearest to each one scored.",
    ),
    right(
        "Nothing: each market simply copied itself.",
        "We asked it questions whose answers it had already seen.",
    ),
    wrong(
        "It will not be exact, but it must beat the plane.",
        "A list of random sales figures would also score zero in this way. Can such a score rank "
        "two methods?",
    ),
)

# %% [markdown] tags=["slide"]
# That score goes in the bin. A fair exam needs unseen questions, so we split the rows at random:
#
# - the **training set**, 75% of them, is used to fit the model;
# - the **test set**, the other 25%, is kept back and used only to score it.

# %% tags=["given"]
ads_train, ads_test = train_test_split(ads, test_size=0.25, random_state=1)
trained_fit = smf.ols("sales ~ youtube + facebook", data=ads_train).fit()
print(f"{len(ads_train)} training rows and {len(ads_test)} test rows")

# %% alt="The markets by YouTube and Facebook budget. Test markets are scattered among the training markets."
fig, ax = plt.subplots()
ax.scatter(ads_train["youtube"], ads_train["facebook"], s=22, alpha=0.5, label="training set")
ax.scatter(ads_test["youtube"], ads_test["facebook"], s=36, c="C1", marker="^", label="test set")
ax.set(xlabel="YouTube (thousand dollars)", ylabel="Facebook (thousand dollars)")
ax.set_title("A random split tests on the same kinds of market that it trains on")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# `train_test_split` comes from scikit-learn, and returns the training set first. It shuffles the
# rows, which matters: the penguins are sorted by species, so their last quarter would be a strange
# exam. `random_state=1` fixes the shuffle, so that everyone in the room gets the same split.
#
# Notice that we fitted the plane again, as `trained_fit`. `plane_fit` has already seen the test rows.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "`trained_fit.resid` belongs to the training rows. Make new forecasts with `predict`.",
        'Subtract them from `ads_test["sales"]`, then square, average and take the root.',
    ],
    why="This is our estimate of the typical miss in a market that the model has never seen.",
)
def plane_test_rmse(trained_fit, ads_test):
    """What is the RMSE of `trained_fit` on `ads_test`, in thousands of units?"""
    test_misses = ads_test["sales"] - trained_fit.predict(ads_test)
    return np.sqrt(np.mean(test_misses**2))


@plane_test_rmse.mistake
def scored_training_rows(trained_fit, ads_train):
    """That is the RMSE on the training rows, which the model has seen. Forecast the test rows."""
    return rmse_of(trained_fit, ads_train)


@plane_test_rmse.mistake
def refitted_on_test_rows(ads_test):
    """You fitted a new model to the test set, so it saw the answers. Only `predict` may see it."""
    return rmse_of(ols("sales ~ youtube + facebook", ads_test), ads_test)


@plane_test_rmse.mistake
def used_fit_to_all_rows(plane_fit, ads_test):
    """You used `plane_fit`, which was fitted to every row, the test rows included."""
    return rmse_of(plane_fit, ads_test)


@plane_test_rmse.mistake
def gave_mse(trained_fit, ads_test):
    """That is the MSE. One more step brings it back to thousands of units."""
    return rmse_of(trained_fit, ads_test) ** 2


@plane_test_rmse.mistake
def gave_mean_absolute_error(trained_fit, ads_test):
    """That is the mean absolute error. For RMSE the root comes last, after the averaging."""
    return misses_of(trained_fit, ads_test).abs().mean()


@plane_test_rmse.mistake
def gave_sd_of_misses(trained_fit, ads_test):
    """That is the SD of the misses, which ignores any bias. RMSE is a plain mean of the squares."""
    return misses_of(trained_fit, ads_test).std()


@plane_test_rmse.mistake
def scored_every_market(ads, trained_fit):
    """You scored all of `ads`, and most of those rows trained the model. Score `ads_test` alone."""
    return rmse_of(trained_fit, ads)


@plane_test_rmse.mistake
def gave_old_rmse(ads, plane_fit):
    """That is the RMSE of `plane_fit` on its own rows. Score `trained_fit` on the test set."""
    return rmse_of(plane_fit, ads)


@plane_test_rmse.mistake
def averaged_before_squaring(ads_test, trained_fit):
    """You averaged the misses as they stand, so they cancelled. Square each one first."""
    return abs(misses_of(trained_fit, ads_test).mean())


@plane_test_rmse.mistake
def summed_the_squares(ads_test, plane_test_rmse):
    """You summed the squares. Take their mean before the root."""
    return plane_test_rmse * np.sqrt(len(ads_test))


@plane_test_rmse.mistake
def divided_after_the_root(ads_test, plane_test_rmse):
    """You divided by the number of rows after the root. Average first."""
    return plane_test_rmse / np.sqrt(len(ads_test))


@plane_test_rmse.mistake
def divided_by_all_rows(ads, ads_test, plane_test_rmse):
    """You divided by the number of rows in `ads`. Average over the test rows."""
    return plane_test_rmse * np.sqrt(len(ads_test) / len(ads))


@plane_test_rmse.mistake
def gave_numpy_sd(ads_test, trained_fit):
    """That is the SD of the misses, which ignores any bias. RMSE is a plain mean of the squares."""
    return misses_of(trained_fit, ads_test).std(ddof=0)


@plane_test_rmse.mistake
def gave_residual_error(trained_fit):
    """That is statsmodels' residual standard error, from the training rows. Forecast the test
    rows."""
    return np.sqrt(trained_fit.mse_resid)


@plane_test_rmse.mistake
def scored_the_baseline(ads_train, ads_test):
    """That is the baseline's test RMSE. Use the forecasts of `trained_fit`."""
    return np.sqrt(np.mean((ads_test["sales"] - ads_train["sales"].mean()) ** 2))


@plane_test_rmse.mistake
def rows_did_not_match():
    """You got `nan`: the sales and the forecasts belong to different rows. Use
    `predict(ads_test)`."""
    return np.nan


# %% [markdown] tags=["slide"]
# Now give all three methods the same exam. Each learns from the training set alone.

# %% alt="Bars of training and test RMSE. The baseline is worst on both. Copying has no training error, but its test error is larger than the plane's."
rmse_table = pd.DataFrame(index=["baseline", "copying", "plane"])
for name, rows in [("training set", ads_train), ("test set", ads_test)]:
    guesses = [ads_train["sales"].mean(), copy_nearest(rows, ads_train), trained_fit.predict(rows)]
    rmse_table[name] = [np.sqrt(np.mean((rows["sales"] - guess) ** 2)) for guess in guesses]

ax = rmse_table.plot.bar(rot=0, color=["C0", "C1"])
for bars in ax.containers:
    ax.bar_label(bars, fmt="%.1f")
for bar in ax.containers[1]:
    bar.set(hatch="//", edgecolor="white")
ax.set(xlabel="Method", ylabel="RMSE (thousand units)", ylim=(0, 7))
ax.set_title("Copying is perfect on old markets, and loses to the plane on new ones")
ax.legend()
plt.show()

# %% [markdown]
# Doing much better on the training set than on the test set is **overfitting**: the method has
# memorised noise. The plane, with only three coefficients, has little room for that. Here it even
# does better on the test set. That is luck, since 50 markets make a short exam. Lesson 06 measures
# how much luck there is in one split.

# %% [markdown] tags=["slide"]
# Managers often prefer a miss as a percentage of what really happened:
#
# $$\text{percent error} = 100 \times \frac{y - \hat y}{y}$$
#
# Drop the signs and average, and you have the **mean absolute percent error**, or **MAPE**.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([10.0, 25.0, 40.0, 8.0], [12.5, 24.0, 33.0, 9.0]),
        ([200.0, 150.0, 90.0, 310.0, 45.0], [180.0, 171.0, 99.0, 295.0, 30.0]),
    ],
    hints=["Find each row's percent error, drop the signs with `np.abs`, and take the mean."],
    why="MAPE divides by the actual value, so it is no use when outcomes come near zero.",
)
def mape(actual, forecast):
    """Write a function that returns the MAPE in percent, so 12.5 and not 0.125. `actual` and
    `forecast` are numpy arrays of the same length."""
    return np.mean(np.abs(100 * (actual - forecast) / actual))


@mape.mistake
def kept_the_signs(actual, forecast):
    """Misses above and below are cancelling. Drop each sign before you average."""
    return np.mean(100 * (actual - forecast) / actual)


@mape.mistake
def dropped_sign_after_averaging(actual, forecast):
    """You dropped the sign after averaging, when the misses had already cancelled."""
    return abs(np.mean(100 * (actual - forecast) / actual))


@mape.mistake
def divided_by_forecast(actual, forecast):
    """You divided by the forecast. A percent error is a share of what really happened."""
    return np.mean(np.abs(100 * (actual - forecast) / forecast))


@mape.mistake
def gave_a_fraction(actual, forecast):
    """That is a fraction. The answer should be in percent."""
    return np.mean(np.abs((actual - forecast) / actual))


@mape.mistake
def divided_the_totals(actual, forecast):
    """You divided the total miss by the total outcome. Divide row by row, and then average."""
    return 100 * np.abs(actual - forecast).sum() / actual.sum()


@mape.mistake
def never_divided(actual, forecast):
    """That is the mean absolute error, in the outcome's units. Make each miss a percentage."""
    return np.mean(np.abs(actual - forecast))


@mape.mistake
def summed_percent_errors(actual, forecast):
    """You added up the percent errors. Take their mean."""
    return np.sum(np.abs(100 * (actual - forecast) / actual))


@mape.mistake
def never_averaged(actual, forecast):
    """That is one percent error for each row. Return their mean."""
    return np.abs(100 * (actual - forecast) / actual)


@mape.mistake
def divided_before_subtracting(actual, forecast):
    """Python divides before it subtracts. Put brackets round `actual - forecast`."""
    return 100 * np.mean(np.abs(actual - forecast / actual))


@mape.mistake
def mean_miss_times_100(actual, forecast):
    """You multiplied the mean miss by 100. Divide each miss by its actual value too."""
    return 100 * np.mean(np.abs(actual - forecast))


@mape.mistake
def took_the_median(actual, forecast):
    """That is the median percent error. MAPE is the mean."""
    return np.median(np.abs(100 * (actual - forecast) / actual))


@mape.mistake
def root_mean_square_percent(actual, forecast):
    """You squared, averaged and took the root, as for RMSE. Here, just drop the signs."""
    return 100 * np.sqrt(np.mean(((actual - forecast) / actual) ** 2))


@mape.mistake
def squared_percent_errors(actual, forecast):
    """You squared the errors. Drop their signs with `np.abs`."""
    return 100 * np.mean(((actual - forecast) / actual) ** 2)


@mape.mistake
def signs_kept_backwards(actual, forecast):
    """Misses above and below are cancelling. Drop each sign before you average."""
    return np.mean(100 * (forecast - actual) / actual)


@mape.mistake
def averaged_the_ratios(actual, forecast):
    """That is the forecast as a percentage of the actual value. Use the *miss*."""
    return np.mean(100 * forecast / actual)


# %% alt="Left: actual against forecast sales for the test markets, close to the diagonal. Right: their percent errors, most within 20 percent of zero."
test_forecast = trained_fit.predict(ads_test)
percent_error = 100 * (ads_test["sales"] - test_forecast) / ads_test["sales"]

fig, axes = plt.subplots(1, 2, figsize=(9.5, 3.9))
axes[0].scatter(test_forecast, ads_test["sales"], c="C1", marker="^", alpha=0.8)
axes[0].axline((5, 5), slope=1, color="C7", linestyle="--", label="a perfect forecast")
axes[0].set(xlabel="Forecast (thousand units)", ylabel="Actual sales (thousand units)")
axes[0].set_title("Forecasts track the test markets")
axes[0].legend()
axes[1].hist(percent_error, bins=np.arange(-30, 31, 5), color="C1", edgecolor="white")
axes[1].set(xlabel="Percent error", ylabel="Test markets")
axes[1].set_title(f"They miss by {percent_error.abs().mean():.0f}% on average")
plt.show()

# %% [markdown]
# Of the 50 test markets, 43 were forecast to within 20%. The baseline's MAPE is 39%, so the budgets
# tell us a good deal. But look at the two ends of the left panel: the markets there lie above the
# line. A flat plane is missing something, and lesson 03 finds it.

# %% tags=["claims"]
says("75%", len(ads_train) / len(ads))
says("50", len(ads_test))
says("43", (percent_error.abs() <= 20).sum())
supposes("20%", "20", "0.125", "0.75")
says("39%", (1 - ads_train["sales"].mean() / ads_test["sales"]).abs().mean())
assert (copy_misses == 0).all() and rmse_table.loc["copying", "training set"] == 0
assert percent_error.abs().max() < 30  # the histogram leaves no market out
assert rmse_table["test set"].is_monotonic_decreasing
assert rmse_table.loc["plane", "test set"] < rmse_table.loc["plane", "training set"]
in_order = percent_error[test_forecast.sort_values().index]
assert (in_order.iloc[:3] > 0).all() and (in_order.iloc[-3:] > 0).all()
assert (penguins["species"] != penguins["species"].shift()).sum() == 3

# %% [markdown] tags=["slide"]
# ## On your own: weigh a penguin again
#
# In lesson 01 the field team forecast body mass from flipper length. They can also see a bird's
# species. Does that help on birds that the model has never met?
#
# Split `penguins` with `test_size=0.25, random_state=1`, and use that split in all three exercises.
# Fit every model to the training set only.


# %% tags=["exercise"]
@exercise(
    hints=["`train_test_split` returns the training set first. A text column needs no preparing."],
    why="At the same flipper length, a Chinstrap is lighter than an Adelie and a Gentoo is heavier.",
)
def species_fit(penguins):
    """Fit a model that forecasts `body_mass_g` from `flipper_length_mm` and `species` to the
    training set. Give the fitted model."""
    bird_train, _ = train_test_split(penguins, test_size=0.25, random_state=1)
    return smf.ols("body_mass_g ~ flipper_length_mm + species", data=bird_train).fit()


TAPE = "body_mass_g ~ flipper_length_mm"
SPECIES = TAPE + " + species"
SEX = SPECIES + " + sex"


@species_fit.mistake
def fitted_to_all_birds(penguins):
    """You fitted to all the birds, which leaves none for a fair test."""
    return ols(SPECIES, penguins)


@species_fit.mistake
def fitted_to_test_birds(penguins):
    """You fitted to the test set. `train_test_split` returns the training set first."""
    return ols(SPECIES, split(penguins)[1])


@species_fit.mistake
def left_out_species(penguins):
    """That is the flipper alone. Add the species."""
    return ols(TAPE, split(penguins)[0])


@species_fit.mistake
def left_out_flipper(penguins):
    """That is the species alone. Keep the flipper too."""
    return ols("body_mass_g ~ species", split(penguins)[0])


@species_fit.mistake
def numbered_the_species(penguins):
    """You coded the species as numbers, which forces equal steps between them. Leave it as text."""
    codes = penguins["species"].astype("category").cat.codes
    return ols(SPECIES, split(penguins.assign(species=codes))[0])


@species_fit.mistake
def held_out_a_fifth(penguins):
    """You kept back a fifth of the birds. Check `test_size`."""
    return ols(SPECIES, split(penguins, 0.2)[0])


@species_fit.mistake
def used_seed_42(penguins):
    """Those are other training birds. Split with `random_state=1`."""
    return ols(SPECIES, split(penguins, seed=42)[0])


@species_fit.mistake
def used_seed_0(penguins):
    """Those are other training birds. Split with `random_state=1`."""
    return ols(SPECIES, split(penguins, seed=0)[0])


@species_fit.mistake
def never_shuffled(penguins):
    """You took the first rows, which are sorted by species. Let `train_test_split` shuffle."""
    return ols(SPECIES, penguins.head(len(split(penguins)[0])))


@species_fit.mistake
def used_bill_depth(penguins):
    """You used the bill's depth. This team measures the flipper."""
    train, _ = split(penguins)
    return ols("body_mass_g ~ bill_depth_mm + species", train)


@species_fit.mistake
def used_bill_length(penguins):
    """You used the bill's length. This team measures the flipper."""
    train, _ = split(penguins)
    return ols("body_mass_g ~ bill_length_mm + species", train)


@species_fit.mistake
def forecast_the_flipper(penguins):
    """Your model forecasts the flipper. The outcome goes on the left of `~`."""
    train, _ = split(penguins)
    return ols("flipper_length_mm ~ body_mass_g + species", train)


@species_fit.mistake
def slope_for_each_species(penguins):
    """`*` gives each species a slope of its own. Join the predictors with `+`."""
    train, _ = split(penguins)
    return ols(TAPE + " * species", train)


@species_fit.mistake
def used_island(penguins):
    """You used the island. Use the species."""
    train, _ = split(penguins)
    return ols(TAPE + " + island", train)


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=["Fit the flipper-only line to the same training set, and score both on the test set."],
    why="A real gain, and a small one. Long flippers had already given most Gentoos away.",
)
def grams_saved(penguins, species_fit):
    """By how many grams is the test RMSE of `species_fit` lower than that of a line on
    `flipper_length_mm` alone?"""
    bird_train, bird_test = train_test_split(penguins, test_size=0.25, random_state=1)
    tape_fit = smf.ols("body_mass_g ~ flipper_length_mm", data=bird_train).fit()
    tape_misses = bird_test["body_mass_g"] - tape_fit.predict(bird_test)
    species_misses = bird_test["body_mass_g"] - species_fit.predict(bird_test)
    return np.sqrt(np.mean(tape_misses**2)) - np.sqrt(np.mean(species_misses**2))


@grams_saved.mistake
def compared_on_training_birds(penguins, species_fit):
    """That is the gain on the training set. Score both models on the birds that were kept back."""
    train, _ = split(penguins)
    return rmse_of(ols(TAPE, train), train) - rmse_of(species_fit, train)


@grams_saved.mistake
def line_saw_test_birds(penguins, species_fit):
    """Your flipper-only line was fitted to all the birds. Both models get only the training set."""
    _, test = split(penguins)
    return rmse_of(ols(TAPE, penguins), test) - rmse_of(species_fit, test)


@grams_saved.mistake
def never_split(penguins):
    """You fitted and scored on all the birds. Fit to the training set, and score the test set."""
    return rmse_of(ols(TAPE, penguins), penguins) - rmse_of(ols(SPECIES, penguins), penguins)


@grams_saved.mistake
def gave_one_rmse(penguins, species_fit):
    """That is the test RMSE of `species_fit`. How much lower is it than the line's?"""
    return rmse_of(species_fit, split(penguins)[1])


@grams_saved.mistake
def subtracted_mses(penguins, species_fit):
    """That is a difference of MSEs. Take each root before you subtract."""
    train, test = split(penguins)
    return rmse_of(ols(TAPE, train), test) ** 2 - rmse_of(species_fit, test) ** 2


@grams_saved.mistake
def compared_with_baseline(penguins, species_fit):
    """You compared with the mean. The model to beat here is the flipper-only line."""
    train, test = split(penguins)
    return rmse_of(ols("body_mass_g ~ 1", train), test) - rmse_of(species_fit, test)


@grams_saved.mistake
def line_scored_on_training(penguins, species_fit):
    """You scored the line on the training set, where `.resid` comes from. Score both on the test
    set."""
    train, test = split(penguins)
    return rmse_of(ols(TAPE, train), train) - rmse_of(species_fit, test)


@grams_saved.mistake
def species_scored_on_training(penguins, species_fit):
    """You scored `species_fit` on the training set. Score both models on the test set."""
    train, test = split(penguins)
    return rmse_of(ols(TAPE, train), test) - rmse_of(species_fit, train)


@grams_saved.mistake
def took_line_from_lesson_01(penguins, species_fit):
    """Your line was fitted and scored on all the birds. Give it the same split as `species_fit`."""
    _, test = split(penguins)
    return rmse_of(ols(TAPE, penguins), penguins) - rmse_of(species_fit, test)


@grams_saved.mistake
def both_refitted_on_test(penguins):
    """You fitted both models to the test set, so they saw the answers."""
    _, test = split(penguins)
    return rmse_of(ols(TAPE, test), test) - rmse_of(ols(SPECIES, test), test)


@grams_saved.mistake
def line_fitted_to_test(penguins, species_fit):
    """You fitted the line to the test set, so it saw the answers."""
    _, test = split(penguins)
    return rmse_of(ols(TAPE, test), test) - rmse_of(species_fit, test)


@grams_saved.mistake
def scored_all_birds(penguins, species_fit):
    """You scored all the birds, and most of them trained the models. Score the test set alone."""
    train, _ = split(penguins)
    return rmse_of(ols(TAPE, train), penguins) - rmse_of(species_fit, penguins)


@grams_saved.mistake
def gave_line_rmse(penguins, species_fit, grams_saved):
    """That is the line's test RMSE. Subtract that of `species_fit`."""
    _, test = split(penguins)
    return grams_saved + rmse_of(species_fit, test)


@grams_saved.mistake
def root_of_mse_gap(penguins, species_fit, grams_saved):
    """You subtracted the MSEs and then took the root. Take each root first."""
    _, test = split(penguins)
    return np.sqrt(grams_saved * (grams_saved + 2 * rmse_of(species_fit, test)))


@grams_saved.mistake
def gap_in_absolute_error(penguins, species_fit):
    """That is the gap in mean absolute error. For RMSE, square, average and take the root."""
    train, test = split(penguins)
    return (
        misses_of(ols(TAPE, train), test).abs().mean() - misses_of(species_fit, test).abs().mean()
    )


@grams_saved.mistake
def gave_percent_saved(penguins, species_fit, grams_saved):
    """That is the saving in percent. Give it in grams."""
    _, test = split(penguins)
    return 100 * grams_saved / (grams_saved + rmse_of(species_fit, test))


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=["Add one more predictor to the formula, and use your `mape` on the test set."],
    why="The flipper alone missed by 7.6%, and with species by 7.1%. Sex helps more, because it "
    "tells the model something that the flipper had not.",
)
def bird_mape(penguins):
    """Suppose that the team also knows each bird's `sex`. What is the test MAPE, in percent, of a
    model with flipper length, species and sex?"""
    bird_train, bird_test = train_test_split(penguins, test_size=0.25, random_state=1)
    sex_fit = smf.ols("body_mass_g ~ flipper_length_mm + species + sex", data=bird_train).fit()
    mass = bird_test["body_mass_g"]
    return np.mean(np.abs(100 * (mass - sex_fit.predict(bird_test)) / mass))


@bird_mape.mistake
def mape_on_training_birds(penguins):
    """That is the MAPE on the training set. Score the birds that were kept back."""
    train, _ = split(penguins)
    return mape_of(ols(SEX, train), train)


@bird_mape.mistake
def left_out_sex(penguins):
    """That is the model without `sex`. Fit a new one with all three predictors."""
    train, test = split(penguins)
    return mape_of(ols(SPECIES, train), test)


@bird_mape.mistake
def errors_cancelled(penguins):
    """You averaged the percent errors with their signs, so most of them cancelled."""
    train, test = split(penguins)
    return percent_errors_of(ols(SEX, train), test).mean()


@bird_mape.mistake
def model_saw_test_birds(penguins):
    """Your model was fitted to all the birds, so it had seen the test set."""
    return mape_of(ols(SEX, penguins), split(penguins)[1])


@bird_mape.mistake
def gave_rmse(penguins):
    """That is the test RMSE, in grams. The question asks for the miss in percent."""
    train, test = split(penguins)
    return rmse_of(ols(SEX, train), test)


@bird_mape.mistake
def swapped_actual_and_forecast(penguins):
    """You divided by the forecasts. Did the arguments of `mape` change places?"""
    train, test = split(penguins)
    return 100 * (test["body_mass_g"] / ols(SEX, train).predict(test) - 1).abs().mean()


@bird_mape.mistake
def sex_in_place_of_species(penguins):
    """Your model has sex in place of species. Use all three predictors."""
    train, test = split(penguins)
    return mape_of(ols(TAPE + " + sex", train), test)


@bird_mape.mistake
def sex_without_flipper(penguins):
    """Your model lacks the flipper. Use all three predictors."""
    train, test = split(penguins)
    return mape_of(ols("body_mass_g ~ species + sex", train), test)


@bird_mape.mistake
def mape_without_a_split(penguins):
    """You fitted and scored on all the birds. Fit to the training set, and score the test set."""
    return mape_of(ols(SEX, penguins), penguins)


@bird_mape.mistake
def mape_refitted_on_test(penguins):
    """You fitted the model to the test set, so it saw the answers."""
    _, test = split(penguins)
    return mape_of(ols(SEX, test), test)


@bird_mape.mistake
def mape_on_all_birds(penguins):
    """You scored all the birds, and most of them trained the model. Score the test set alone."""
    train, _ = split(penguins)
    return mape_of(ols(SEX, train), penguins)


@bird_mape.mistake
def gave_miss_in_grams(penguins):
    """That is the mean miss in grams. Make each miss a percentage of the bird's mass."""
    train, test = split(penguins)
    return misses_of(ols(SEX, train), test).abs().mean()


@bird_mape.mistake
def sign_dropped_last(penguins):
    """You dropped the sign after averaging, when the errors had already cancelled."""
    train, test = split(penguins)
    return abs(percent_errors_of(ols(SEX, train), test).mean())


@bird_mape.mistake
def mape_with_seed_42(penguins):
    """That comes from another split. Use `random_state=1`."""
    train, test = split(penguins, seed=42)
    return mape_of(ols(SEX, train), test)


# %% tags=["claims"]
learn_birds, exam_birds = train_test_split(penguins, test_size=0.25, random_state=1)
bird_fits = [
    smf.ols("body_mass_g ~ flipper_length_mm" + more, data=learn_birds).fit()
    for more in ["", " + species", " + species + sex"]
]
mapes = [(1 - f.predict(exam_birds) / exam_birds["body_mass_g"]).abs().mean() for f in bird_fits]
says("7.6%", mapes[0])
says("7.1%", mapes[1])
assert mapes[1] - mapes[2] > 2 * (mapes[0] - mapes[1])
assert bird_fits[1].params.iloc[1] < 0 < bird_fits[1].params.iloc[2]
assert ((penguins["flipper_length_mm"] > 206) == (penguins["species"] == "Gentoo")).mean() > 0.9

# %% [markdown] tags=["slide"]
# ## The decision
#
# **Do not sign.** With the other budgets held fixed, the contract's 95% interval runs from about
# 700 fewer units to 500 more. The newspaper's chart promised 3,200.
#
# **Expect about 19 thousand units** from YouTube and Facebook. In markets that it had not seen, the
# model missed by 10% on average.

# %% alt="Extra units for 50 thousand dollars of newspaper advertising, with intervals. The simple slope promises about 3,200; the adjusted slope is near zero."
fig, ax = plt.subplots(figsize=(7.5, 2.8))
for name, result in [
    ("Other budgets held fixed", channels_fit),
    ("Newspaper alone", newspaper_fit),
]:
    low, high = 50 * 1000 * result.conf_int().loc["newspaper"]
    ax.errorbar((low + high) / 2, name, xerr=(high - low) / 2, fmt="o", color="C1", capsize=5)
ax.axvline(0, color="C7", linestyle="--")
ax.set(xlabel="Extra units sold, with 95% interval", ylabel="Model", ylim=(-0.6, 1.6))
ax.set_title("The contract's promise vanishes after adjusting")
plt.show()

# %% [markdown]
# We have not proved that print does nothing: the interval leaves room for a small gain. And nobody
# set these budgets at random. If the manager still believes in print, the way to settle it is to
# buy it in a few markets drawn by lot.

# %% tags=["claims"]
contract = 50_000 * channels_fit.conf_int().loc["newspaper"]
says("700", -contract[0], nearest=100)
says("500", contract[1], nearest=100)
says("3,200", 50_000 * newspaper_fit.params["newspaper"], nearest=100)
says("19", plane_fit.params @ [1, 200, 35])
says("10%", percent_error.abs().mean() / 100)

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - An adjusted slope holds the model's other predictors fixed. Say which.
# - A confounder can invent a slope, or flip its sign.
# - t tests one slope, and F tests them all. Standardise before you compare sizes.
# - A dummy's coefficient is a gap from the reference level.
# - Fit to the training set, and score on the test set.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `smf.ols("y ~ a + b", data=d).fit()` | `lm(y ~ a + b, data = d)` |
# | `fit.predict(new)` | `predict(fit, new)` |
# | `C(g)`, `C(g, Treatment("x"))` | `factor(g)`, `relevel(factor(g), "x")` |
# | `labkit.compare_models(f, g)` | `jtools::export_summs(f, g)` |
# | `labkit.plot_coefficients(f)` | `jtools::plot_summs(f)` |
# | `labkit.plot_correlations(d)` | `corrplot::corrplot(cor(d), order = "hclust")` |
# | `train_test_split(d, test_size=0.25)` | `rsample::initial_split(d, prop = 0.75)` |

# %% [markdown]
# More predictors helped today, so why not add every column that we can find?
# [Lesson 03](03_parsimony.ipynb) shows what that costs, and how to choose.

# %% tags=["skip"]
lab.progress()
