# %% [markdown] tags=["slide"]
# # 02 Multiple regression
#
# A marketing manager plans to enter a new market with 200 thousand dollars of advertising on
# YouTube, 35 thousand on Facebook and 50 thousand in a newspaper. The newspaper has sent a chart,
# which shows that markets that spend more on print sell more.
#
# **Should the manager sign the newspaper contract, and what sales should they expect?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - fit a model with several predictors, and forecast with it;
# - explain why a slope can change when another predictor is added;
# - read a regression summary;
# - use a category as a predictor;
# - score a model on rows that it has never seen.

# %% [markdown]
# The lesson divides into two sittings. The first, up to "A place to pause", is about what a slope
# means when there are several predictors. The second adds categories, tests the forecasts and
# answers the manager.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsRegressor

import labkit

labkit.use_style()
lab = labkit.Lab("02_multiple_regression")

# %% tags=["key"]
from labkit.exercises import (
    exercise,
    question,
    retired,
    right,
    written,
    wrong,
)

print_promise = retired()
three_channels = retired()
runner_up = retired()
lottery_t = retired()
bird_mape = retired()
two_plans = retired()

# %% [markdown] tags=["slide"]
# ## One predictor at a time
#
# We have simulated records of 200 markets, with one row for each. The three budgets are in
# thousands of dollars, and the outcome, `sales`, is in thousands of units.

# %% tags=["given"]
ads = labkit.data.advertising()
channels = ["youtube", "facebook", "newspaper"]
plan = {"youtube": 200, "facebook": 35, "newspaper": 50}
ads.head(3)

# %% [markdown]
# The first market spent 214 thousand dollars on YouTube, and sold about 17 thousand units. As
# always, we start from the baseline. It forecasts the mean, 17.0 thousand units, for every market,
# and its RMSE is 6.0 thousand.


# %% [markdown] tags=["slide"]
# With the tools of lesson 01, we can fit a separate line for each channel. `plt.subplots` makes
# three panels side by side, and the loop draws one `regplot` in each of them.

# %% alt="Three scatter plots of sales against a budget, each with a rising line. YouTube's cloud is the tightest and the newspaper's the loosest."
fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.4), sharey=True)
for i, channel in enumerate(channels):
    sns.regplot(
        ads,
        x=channel,
        y="sales",
        ci=None,
        marker=".",
        line_kws={"color": "C1"},
        ax=axes[i],
    )
    axes[i].set(xlabel=f"{channel} (thousand dollars)", ylabel="")
axes[0].set(ylabel="Sales (thousand units)")
fig.suptitle("Taken alone, each budget goes with higher sales")
plt.show()

# %% [markdown]
# All three lines rise. The right-hand panel is the chart that the newspaper sent, and its slope is
# 0.064. For a contract of 50 thousand dollars, that suggests 50 × 0.064 = 3.2 thousand extra units.
#
# However, each line ignores two of the three budgets. If the markets that buy a lot of print also
# spend more elsewhere, the newspaper's line cannot tell us which spending brought the sales. For
# that we need one model that uses several budgets at once.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

alone = smf.ols("sales ~ newspaper", data=ads).fit()
says("200", len(ads))
says("214", ads["youtube"][0])
says("17", ads["sales"][0])
says("17.0", ads["sales"].mean())
says("6.0", ads["sales"].std(ddof=0))
says("0.064", alone.params["newspaper"])
says("3.2", 50 * alone.params["newspaper"])
says("0.07", alone.rsquared)
supposes("0.001", "7%")
assert alone.pvalues["newspaper"] < 0.001
with_sales = ads[channels].corrwith(ads["sales"])
assert with_sales.is_monotonic_decreasing and with_sales.min() > 0

# %% [markdown] tags=["slide"]
# ## From a line to a plane
#
# **Multiple regression** gives each predictor (also called an independent variable or a feature) a
# slope of its own, and adds up the results. With two predictors, the forecast is
#
# $$\hat y = b_0 + b_1 x_1 + b_2 x_2$$
#
# The forecasts from one predictor lie on a line. Those from two lie on a **plane**, which is a flat
# sheet that can tilt in two directions.

# %% [markdown]
# Suppose, for example, that $\hat y = 4 + 0.05 x_1 + 0.2 x_2$, where $x_1$ is the YouTube budget and
# $x_2$ is the Facebook budget. A market with budgets of 100 and 10 has a forecast of
# 4 + 5 + 2 = 11 thousand units. To choose the three coefficients we use least squares, exactly as
# before: we take the values that make the MSE as small as possible.

# %% [markdown] tags=["slide"]
# **Predict, then try.** If we hold the Facebook budget fixed, the plane becomes a line in YouTube.
# If we hold it at a higher value, will that line be steeper, higher, or both? Turn the plane, and
# then move the "Hold facebook at" slider.

# %% alt="A tilted plane through a cloud of markets in three dimensions, beside slices of it at fixed Facebook budgets."
labkit.explore.plane()

# %% [markdown]
# The line moves up, but its slope stays the same. That slope is $b_1$, the change in the forecast
# for one more unit of $x_1$ *with $x_2$ held fixed*. By using a plane, we are assuming that YouTube
# has the same slope at every Facebook budget. We will see later whether the data agree.

# %% [markdown] tags=["slide"]
# To fit the plane with statsmodels, we join the predictors with `+` in the formula.

# %% tags=["given"]
plane_fit = smf.ols("sales ~ youtube + facebook", data=ads).fit()
plane_fit.params.round(5)

# %% [markdown]
# Sales are counted in thousands, so a slope of 0.046 means 46 units. Among markets with the same
# Facebook budget, each extra thousand dollars on YouTube goes with 46 more units sold. Among markets
# with the same YouTube budget, each extra thousand on Facebook goes with 176 more. The intercept is
# the forecast when both budgets are zero. The plane's R² is 0.89, against 0.60 for YouTube alone.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "Start from the intercept, and add each slope times its own budget.",
        'Pick a coefficient by name: `plane_fit.params["youtube"]`. A position such as `[1]` fails.',
    ],
    why="Every forecast from a linear model is made in this way, however many predictors it has.",
)
def plan_by_hand(plane_fit, plan):
    """The `plan` has `youtube` = 200 and `facebook` = 35. Use `plane_fit.params` to forecast its
    sales by hand, in thousands of units."""
    b = plane_fit.params
    return (
        b["Intercept"]
        + b["youtube"] * plan["youtube"]
        + b["facebook"] * plan["facebook"]
    )


# %% [markdown] tags=["slide"]
# `predict` does this arithmetic for every row of a table. It finds each predictor by its column
# name, so the order of the columns does not matter.

# %%
examples = pd.DataFrame({"facebook": [10, 20], "youtube": [100, 100]})
plane_fit.predict(examples).round(2)

# %% [markdown]
# These two markets differ only by 10 thousand dollars on Facebook, so their forecasts differ by ten
# times the Facebook slope, which is 1.76 thousand units.


# %% tags=["claims"]
says("11", 4 + 0.05 * 100 + 0.2 * 10)
supposes("0.2")
says("0.046", plane_fit.params["youtube"])
says("46", 1000 * plane_fit.params["youtube"])
says("176", 1000 * plane_fit.params["facebook"])
says("1.76", 10 * plane_fit.params["facebook"])
says("0.89", plane_fit.rsquared)
says("0.60", with_sales["youtube"] ** 2)

# %% [markdown] tags=["slide"]
# ## Simple and adjusted slopes
#
# A predictor's **simple slope** comes from a model with no other predictor. Its **adjusted slope**
# (or partial slope) comes from a model that includes others, and so holds them fixed. We also say
# that the model *adjusts for*, or *controls for*, those others.
#
# `compare_models` sets fitted models side by side, so that we can see both of the newspaper's slopes.

# %%
newspaper_fit = smf.ols("sales ~ newspaper", data=ads).fit()
formula = "sales ~ youtube + facebook + newspaper"
channels_fit = smf.ols(formula, data=ads).fit()
names = ["Newspaper alone", "All three"]
labkit.compare_models(newspaper_fit, channels_fit, names=names)

# %% [markdown]
# Each column is a model, and each entry is a coefficient with its standard error in brackets. Stars
# mark a small p-value, and say nothing about size. (The last three rows belong to lesson 03.)
#
# Read along the `newspaper` row. The simple slope is 0.064, but the adjusted slope is -0.002, which
# is well within one standard error of zero. Among markets with the same online budgets, we see no
# sign that those which buy more print sell more.


# %% tags=["exercise"]
@exercise(
    decimals=3,
    hints=[
        "Each formula has two predictors, joined with `+`, and one of them is `newspaper`.",
        'Take `.params["newspaper"]` from each fit, and put the two numbers in a list.',
    ],
    why="Holding YouTube fixed leaves most of the slope, and holding Facebook fixed removes most of it.",
)
def print_slopes(ads):
    """Which online budget makes the newspaper's slope disappear? Fit two models of `sales` to `ads`:
    one on `newspaper` and `youtube`, and one on `newspaper` and `facebook`. Give the newspaper's
    slope in each, in that order."""
    with_youtube = smf.ols(
        "sales ~ newspaper + youtube", data=ads
    ).fit()
    with_facebook = smf.ols(
        "sales ~ newspaper + facebook", data=ads
    ).fit()
    return [
        with_youtube.params["newspaper"],
        with_facebook.params["newspaper"],
    ]


# %% tags=["claims"]
says("-0.002", channels_fit.params["newspaper"])
says("0.37", ads["newspaper"].corr(ads["facebook"]))
assert abs(channels_fit.tvalues["newspaper"]) < 0.5
kept = [
    smf.ols(f"sales ~ newspaper + {c}", data=ads)
    .fit()
    .params["newspaper"]
    for c in channels[:2]
]
assert kept[0] > alone.params["newspaper"] / 2 > abs(kept[1])

# %% tags=["exercise"]
two_slopes = question(
    "The newspaper's simple slope is significant, and its adjusted slope is near zero. Which "
    "sentence fits both results?",
    wrong(
        "The simple slope was a fluke, and would vanish in a larger sample of markets.",
        "More markets would show it more clearly still. Markets with more print do sell more. Why?",
    ),
    wrong(
        "Print works well, but a model has room for only two large slopes.",
        "There is no such limit. A third channel that added sales would keep its slope.",
    ),
    right(
        "Markets with more print sell more, but their other budgets explain it.",
        "The slopes answer different questions. The manager is asking what print adds while the "
        "other budgets stay as they are, and that is the adjusted one.",
    ),
    wrong(
        "Print comes last in the formula, so the other two were fitted before it.",
        "Try it first in the formula. Least squares chooses all the slopes together.",
    ),
)

# %% [markdown]
# ### Confounders and mediators
#
# The two slopes differ because the budgets are related: the newspaper budget has a correlation of
# 0.37 with the Facebook budget. In this simulation, markets with a large Facebook campaign are
# given more print to go with it, and print itself has no effect on sales.

# %% [markdown] tags=["slide"]
# Whether we should adjust for a third variable depends on what causes what.
#
# - A **confounder** is a common cause: it affects both the predictor and the outcome.
# - A **mediator** is a step on the way: the predictor affects it, and it then affects the outcome.

# %% tags=["folded"] alt="Two diagrams. Left: arrows lead from the Facebook budget, a confounder, to both the newspaper budget and sales. Right: an arrow leads from the YouTube budget to brand awareness, a mediator, and another from awareness to sales."
fig, axes = plt.subplots(1, 2, figsize=(9.5, 2.7))
spots = [(0.17, 0.17), (0.5, 0.78), (0.85, 0.17)]
diagrams = {
    "A confounder causes both": (
        [
            "Newspaper budget\n(predictor)",
            "Facebook budget\n(confounder)",
            "Sales\n(outcome)",
        ],
        [(1, 0), (1, 2)],
    ),
    "A mediator passes the effect on": (
        [
            "YouTube budget\n(predictor)",
            "Brand awareness\n(mediator)",
            "Sales\n(outcome)",
        ],
        [(0, 1), (1, 2)],
    ),
}
for ax, (title, (words, arrows)) in zip(
    axes, diagrams.items(), strict=True
):
    boxes = []
    for spot, word, edge in zip(
        spots, words, ["C0", "C2", "C0"], strict=True
    ):
        frame = {
            "boxstyle": "round,pad=0.4",
            "fc": "white",
            "ec": edge,
            "lw": 2,
        }
        boxes.append(
            ax.text(*spot, word, ha="center", va="center", bbox=frame)
        )
    for start, end in arrows:
        ends = {
            "patchA": boxes[start].get_bbox_patch(),
            "patchB": boxes[end].get_bbox_patch(),
        }
        look = {
            "arrowstyle": "-|>",
            "color": "C6",
            "lw": 2,
            "mutation_scale": 20,
        }
        ax.annotate(
            "",
            spots[end],
            spots[start],
            arrowprops=look | ends,
            zorder=4,
        )
    ax.set_title(title, loc="center")
    ax.set_axis_off()
plt.show()

# %% [markdown]
# Each arrow points from a cause to its effect. On the left, no arrow joins print to sales, yet the
# two rise together because Facebook raises both. To learn what a predictor does, **we should adjust
# for confounders**, since otherwise their effects are mixed into its slope.
#
# On the right, imagine that YouTube works only by making people aware of the brand. A thousand
# dollars makes 500 more people aware, and one in ten of them buys, so the money sells 50 units. If we
# put awareness into the model, we would compare markets that have different budgets but the *same*
# awareness. They sell the same amount, so YouTube's slope would be about zero, although the
# advertising works. To learn a predictor's total effect, **we should not adjust for mediators**.
#
# Adding either kind of variable can shrink a slope, enlarge it or reverse it, so the regression
# output cannot tell you which kind you have. You must know the business. It helps to ask which came
# first, because something that was settled before the predictor cannot be a mediator. A variable
# that is a *result* of the outcome is not a confounder either, and should stay out.

# %% tags=["exercise"]
which_confounders = question(
    "A firm wants the total effect of a training course on its salespeople's yearly sales. Which of "
    "these variables are confounders, and so belong in the model?",
    right(
        "Years of experience: senior staff are sent on the course more often, and sell more anyway.",
        "Experience affects both who is trained and how much they sell.",
    ),
    wrong(
        "Calls made after the course: it teaches staff to call more, and calls bring sales.",
        "The course changes the number of calls. Holding them fixed would hide part of its effect.",
    ),
    right(
        "Office: city offices offer the course to more staff, and have richer customers.",
        "The office is a common cause of training and of sales.",
    ),
    wrong(
        "Year-end bonus: it is a share of sales, and trained staff tend to get larger ones.",
        "The bonus is correlated with both, but it is a result of sales and a cause of neither.",
    ),
)

# %% tags=["claims"]
supposes("500")

# %% [markdown] tags=["slide"]
# ## A slope changes sign
#
# Adjusting can even reverse a slope. To see this, we return to the simulated convenience stores of
# lesson 01. Besides fuel, we know the shares of last year's sales that came from juice, cold drinks
# and lottery tickets. Each share is a fraction.
#
# A **clustered correlation plot** shows the correlation of every pair of columns, and places
# similar columns side by side.

# %% tags=["given"]
stores = labkit.data.stores()
shares = [
    "fuel_share",
    "juice_share",
    "cold_drink_share",
    "lottery_share",
]

# %% alt="Correlation matrix of revenue and four shares. Revenue and fuel share rise together, and the other three shares fall as they rise."
title = "Where fuel is high, the other shares are low"
columns = stores[["total_revenue"] + shares]
labkit.plot_correlations(columns, title=title)
plt.show()

# %% [markdown]
# Find the squares for `juice_share`. Its correlation with revenue is -0.17, so a store manager might
# be tempted to clear juice off the shelves. But its correlation with fuel is -0.47, and fuel is
# strongly related to revenue, at 0.63. In other words, the stores that sell a lot of juice tend to be
# the ones that sell little fuel.

# %% [markdown] tags=["slide"]
# Let us compare the simple slope of juice with its slope when fuel is held fixed.

# %% tags=["given"]
juice_fit = smf.ols("total_revenue ~ juice_share", data=stores).fit()
formula = "total_revenue ~ juice_share + fuel_share"
pair_fit = smf.ols(formula, data=stores).fit()
labkit.compare_models(juice_fit, pair_fit, names=["Alone", "With fuel"])


# %% [markdown]
# The slope of juice is about -151,000 alone and about +147,000 with fuel, and both are significant.
# They are so large because one unit of share is the whole way from no juice to nothing but juice.
#
# Shares are parts of one total, so if juice rises while fuel stays fixed, the share of other goods
# must fall. The adjusted slope therefore describes juice *in place of those other goods*. Four
# made-up stores show how both signs can be right.

# %% [markdown] tags=["slide"]
# | Store | Fuel share | Juice share | Revenue (dollars) |
# |---|---|---|---|
# | P | high | 1% | 15,000 |
# | Q | high | 2% | 16,000 |
# | R | low | 3% | 7,000 |
# | S | low | 4% | 8,000 |
#
# At the same fuel share, more juice goes with more revenue: Q earns more than P, and S more than R. Yet the two
# stores with the most juice have the lowest revenue, because they are the low-fuel stores.

# %% [markdown] tags=["slide"]
# When a trend within every group is reversed once the groups are combined, we have **Simpson's
# paradox**. To look for it in our data, we sort the rows into three equal bands by fuel share, and
# fit a line within each band.

# %% tags=["folded"] alt="Two scatter plots of revenue against juice share. Left: one falling line through all the stores. Right: the same points in three bands of fuel share, each with a rising line. The high-fuel line is at the upper left and the low-fuel line at the lower right."
fuel_band = pd.qcut(
    stores["fuel_share"], 3, labels=["Low", "Middle", "High"]
)
fig, axes = plt.subplots(
    1, 2, figsize=(9.5, 4.3), sharex=True, sharey=True
)

groups = [
    (axes[0], stores, "All stores", "C1", "o"),
    (axes[1], stores[fuel_band == "High"], "High fuel", "C2", "^"),
    (axes[1], stores[fuel_band == "Middle"], "Middle fuel", "C3", "s"),
    (axes[1], stores[fuel_band == "Low"], "Low fuel", "C0", "o"),
]

for ax, members, name, colour, marker in groups:
    juice, revenue = members["juice_share"], members["total_revenue"]
    dots = "C7" if members is stores else colour
    ax.plot(
        juice, revenue, marker, color=dots, ms=3.5, alpha=0.3, mew=0
    )
    reach = np.array([juice.min(), juice.max()])
    height = np.polyval(np.polyfit(juice, revenue, 1), reach)
    ax.plot(reach, height, color=colour, lw=3)
    ax.text(
        reach[1] + 0.0008, height[1], name, va="center", fontsize=10
    )
    ax.set(xlabel="Juice share (fraction)", xlim=(0, 0.051))
axes[0].set(
    title="All together, revenue falls with juice",
    ylabel="Revenue (dollars)",
)
axes[0].set_xticks([0.01, 0.02, 0.03, 0.04])
axes[0].yaxis.set_major_formatter("{x:,.0f}")
axes[1].set(title="Within each band of fuel, it rises")
plt.show()

# %% [markdown]
# Both panels show the same points, which scatter widely. On the right, all three lines rise. Notice
# also where they lie: the high-fuel line is high up and to the left, and the low-fuel line is low
# down and to the right. A single line through all the stores has to run from the first group to the
# second, and so it falls, as in the left panel.
#
# The three slopes are only rough, since each rests on a third of the rows and fuel still varies
# within a band. Multiple regression needs no bands, and uses all the rows to estimate one adjusted
# slope. In this simulation fuel is a confounder: it lowers the juice share and raises revenue.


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
    share_a, share_b = 0.02, 0.01
    return pair_fit.params["juice_share"] * (share_a - share_b)


# %% tags=["exercise"]
push_juice = question(
    "Suppose that these were the records of a real chain. Does the positive adjusted slope show that "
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
        "The two slopes answer different questions, so they do not cancel each other.",
    ),
)

# %% tags=["claims"]
says("-0.47", stores["juice_share"].corr(stores["fuel_share"]))
says("-0.17", stores["juice_share"].corr(stores["total_revenue"]))
says("0.63", stores["fuel_share"].corr(stores["total_revenue"]))
says("-151,000", juice_fit.params["juice_share"], nearest=1000)
says("+147,000", pair_fit.params["juice_share"], nearest=1000)
supposes("1%", "2%", "3%", "4%", "15,000", "16,000", "7,000", "8,000")
assert (
    juice_fit.tvalues["juice_share"] < -4
    and pair_fit.tvalues["juice_share"] > 4
)
for _, members in stores.groupby(fuel_band):
    assert members["juice_share"].corr(members["total_revenue"]) > 0
assert (
    stores.groupby(fuel_band)["juice_share"]
    .mean()
    .is_monotonic_decreasing
)
assert (stores[shares[1:]].corrwith(stores["fuel_share"]) < -0.3).all()

# %% [markdown] tags=["slide"]
# ## Reading the summary
#
# We now fit all four shares, and print the full `summary()`. First we multiply the shares by 100,
# so that each slope is in dollars per percentage point, which is easier to read.

# %% tags=["given"]
in_points = stores.copy()
in_points[shares] = 100 * stores[shares]
all_four = " + ".join(shares)  # "fuel_share + juice_share + ..."
shares_fit = smf.ols("total_revenue ~ " + all_four, in_points).fit()

# %% tags=["skip"]
print(shares_fit.summary())

# %% [markdown]
# The summary has three blocks. The first is about the model as a whole, the second is about each
# coefficient, and the third is about the residuals. Here we read the lines that you will use every
# time, and "Going further" reads all the others.

# %% [markdown] tags=["slide"]
# | First block | Here | Meaning |
# |---|---|---|
# | `Dep. Variable` | `total_revenue` | the outcome |
# | `No. Observations` | 564 | the number of rows used |
# | `R-squared` | 0.426 | the share of the baseline's squared error removed |
# | `F-statistic` | 103.8 | a test of all the slopes together |
# | `Prob (F-statistic)` | 4.60e-66 | the p-value of that test |

# %% [markdown]
# Always check the number of rows, because a formula silently drops any row with a missing value in
# the columns that it uses.
#
# The **F test** asks whether the model does better than the baseline by more than luck would. If
# every true slope were zero, $F$ would usually be near 1. Ours is 103.8, and its p-value is
# $4.60 \times 10^{-66}$, so we conclude that at least one of the shares is related to revenue.

# %% [markdown] tags=["slide"]
# The second block has one row for each coefficient. Each row holds a **t test**, which asks whether
# that predictor adds anything *when all the others are already in the model*.
#
# As in lesson 01, `t` is `coef` divided by `std err`, and `P>|t|` is its p-value. The last two
# columns are the ends of the 95% confidence interval.

# %% [markdown]
# Each slope compares stores that match on the other three shares, so its extra point comes out of
# the goods that are not in the model.
#
# - **`Intercept`** is the forecast when all four shares are zero. No store is anywhere near that,
#   so its negative value has no business meaning.
# - **`fuel_share`**: one more point goes with 370 dollars more revenue. The interval, from 320 to
#   420 dollars, is narrow.
# - **`juice_share`**: one more point goes with 1,279 dollars more. The sign is clear, since $t$ is
#   3.5, but the size is not: the interval runs from about 570 to 1,990 dollars.
# - **`cold_drink_share`**: one more point goes with 612 dollars less. With a p-value of 0.030 this
#   is significant, although the interval comes close to zero.
# - **`lottery_share`**: the slope is -17 and its standard error is 53, so $t$ is only -0.33 and the
#   p-value is 0.744. The data are consistent with a slope of either sign, or with none.
#
# These tests assume equal spread, which lesson 01 found doubtful for these stores, and more rows do
# not cure that. Lesson 09 teaches standard errors that allow for it. With them, the same three
# shares are significant.

# %% tags=["exercise"]
f_test_meaning = question(
    "The F test's p-value is tiny, and lottery's t test has a large one. What can you conclude?",
    right(
        "Some share helps; lottery has not been shown to add to the rest.",
        "The F test is about all four slopes together, and a t test is about one slope, given the others.",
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
from scipy import stats
from statsmodels.stats.stattools import durbin_watson

says("564", shares_fit.nobs)
says("559", shares_fit.df_resid)
says("0.426", shares_fit.rsquared)
says("103.8", shares_fit.fvalue)
says("4.60", shares_fit.f_pvalue * 1e66)
supposes("66")

per_point, point_ends = shares_fit.params, shares_fit.conf_int()
says("370", per_point["fuel_share"])
says("320", point_ends.loc["fuel_share", 0])
says("420", point_ends.loc["fuel_share", 1])
says("1,279", per_point["juice_share"])
says("3.5", shares_fit.tvalues["juice_share"])
says("570", point_ends.loc["juice_share", 0], nearest=10)
says("1,990", point_ends.loc["juice_share", 1], nearest=10)
says("612", -per_point["cold_drink_share"])
says("0.030", shares_fit.pvalues["cold_drink_share"])
says("-17", per_point["lottery_share"])
says("53", shares_fit.bse["lottery_share"])
says("-0.33", shares_fit.tvalues["lottery_share"])
says("0.744", shares_fit.pvalues["lottery_share"])
says("0.653", stats.skew(shares_fit.resid))
says("3.786", stats.kurtosis(shares_fit.resid, fisher=False))
says("1.886", durbin_watson(shares_fit.resid))
says("886", shares_fit.condition_number)
assert stats.jarque_bera(shares_fit.resid).pvalue < 0.001
for tested in shares_fit, shares_fit.model.fit(cov_type="HC3"):
    assert list(tested.pvalues[shares] < 0.05) == [
        True,
        True,
        True,
        False,
    ]

# %% [markdown] tags=["slide"]
# ## A place to pause
#
# You can now fit a model with several predictors, in which each slope holds the others fixed. You
# know that a slope can change when a predictor is added, and that a total effect needs adjusting
# for confounders but not for mediators. In a summary, you can find the F test of the whole model
# and the t test of each slope.

# %% [markdown]
# The first sitting ends here. When you return, begin with this question about the advertising
# markets.

# %% tags=["exercise"]
significant_but_weak = question(
    "Looking back at lesson 01. The newspaper's slope has a p-value below 0.001, and its line has "
    "an R² of 0.07. How can both be true?",
    right(
        "The trend is hard to explain by chance, but markets scatter widely around it.",
        "A p-value measures the evidence for a slope, and R² measures how much of the baseline's "
        "squared error the line removes.",
    ),
    wrong(
        "The line forecasts sales correctly in 7% of markets, which is more than chance would.",
        "R² does not count correct forecasts. It compares the line's MSE with the baseline's.",
    ),
    wrong(
        "They cannot both be true, because a significant slope always gives a high R².",
        "With enough rows, even a weak relationship has a small p-value.",
    ),
)

# %% [markdown] tags=["slide"]
# ## Categories as predictors
#
# Many useful predictors are categories, such as a region or a brand. Our example is the real penguin
# data of lesson 01, where each bird belongs to one of three species. We cannot multiply a slope by a
# name, so we make **dummy variables** (or indicators). Each is 1 for one category, or **level**, and
# 0 for the others.

# %% tags=["given"]
penguins = labkit.data.load("penguins").dropna()
levels = ["Adelie", "Chinstrap", "Gentoo"]
one_of_each = pd.Series(levels, index=levels)
pd.get_dummies(one_of_each, drop_first=True, dtype=int)

# %% [markdown]
# Each row shows how one species is coded. Three levels need only two dummies, because a bird with
# two zeros must be an Adelie. The level that has no dummy is the **reference level**.

# %% [markdown] tags=["slide"]
# A formula makes the dummies for any text column by itself, and it takes the first level in the
# alphabet as the reference.

# %%
groups_fit = smf.ols("body_mass_g ~ species", data=penguins).fit()
groups_fit.params.round()

# %% [markdown]
# For an Adelie both dummies are 0, so the forecast is the intercept, 3,706 g. That is simply the
# mean mass of the Adelies. For a Gentoo we add its coefficient, and get 3,706 + 1,386 = 5,092 g, which
# is the mean of the Gentoos. So a dummy's coefficient is a *difference from the reference level*, and
# its t test is about that difference. To compare two other levels, subtract their coefficients.
#
# You can choose another reference by writing `C(species, Treatment("Gentoo"))` in the formula. The
# intercept and the dummies' coefficients then change, but no forecast does. `C()` means "treat as
# categories", and you also need it when levels are stored as numbers, such as regions 1, 2 and 3.

# %% [markdown] tags=["slide"]
# Dummies and numbers can be used together. Here we forecast a bird's mass from the depth of its
# bill, first alone and then with its species.

# %% tags=["given"]
formula = "body_mass_g ~ bill_depth_mm"
bill_fit = smf.ols(formula, data=penguins).fit()
bill_species_fit = smf.ols(formula + " + species", data=penguins).fit()
both = {"alone": bill_fit.params, "with": bill_species_fit.params}
pd.DataFrame(both).round(1)

# %% [markdown]
# Alone, each extra millimetre of bill depth goes with 193 g *less* mass. Within a species, it goes with
# 257 g *more*. (`NaN` only means that the first model has no such coefficient.)


# %% [markdown] tags=["slide"]
# A plot shows why. In seaborn, `hue=` gives each level its own colour. `lineplot` adds the
# forecasts of each model, and `**look` passes a dictionary of settings that two calls share.

# %% alt="Body mass against bill depth. A dashed line for all the birds falls, while three parallel lines, one for each species, rise. Gentoos are at the upper left. The Adelie and Chinstrap lines nearly coincide at the lower right."
depth = penguins["bill_depth_mm"]
look = {"x": depth, "hue": penguins["species"], "hue_order": levels}
ax = sns.scatterplot(y=penguins["body_mass_g"], alpha=0.5, **look)
sns.lineplot(y=bill_species_fit.fittedvalues, legend=False, **look)
sns.lineplot(
    x=depth,
    y=bill_fit.fittedvalues,
    color="C7",
    ls="--",
    label="All birds",
)
ax.set(xlabel="Bill depth (mm)", ylabel="Body mass (g)")
ax.set(title="Mass falls with depth overall, but rises in each species")
plt.show()

# %% [markdown]
# The model gives each species its own intercept but the same slope, so the solid lines are parallel.
# Those for Adelies and Chinstraps almost coincide. Gentoos are heavy birds with shallow bills, so
# the dashed line, which ignores species, falls. This is Simpson's paradox again, now in real data.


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
    b, depth = bill_species_fit.params, 15
    return (
        b["Intercept"]
        + b["species[T.Gentoo]"]
        + b["bill_depth_mm"] * depth
    )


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
        "depth, so this comparison relies on the lines more than on the data.",
    ),
    wrong(
        "A Chinstrap with the same bill depth.",
        "Dummies do not form a ladder, each measured from the last. All start from the same level.",
    ),
)

# %% tags=["claims"]
mean_mass = penguins.groupby("species")["body_mass_g"].mean()
says("3,706", groups_fit.params["Intercept"])
says("1,386", groups_fit.params["species[T.Gentoo]"])
says("5,092", mean_mass["Gentoo"])
says("2,246", bill_species_fit.params["species[T.Gentoo]"])
says("193", -bill_fit.params["bill_depth_mm"])
says("257", bill_species_fit.params["bill_depth_mm"])
assert np.allclose(groups_fit.predict({"species": levels}), mean_mass)
recoded = smf.ols(
    'body_mass_g ~ C(species, Treatment("Gentoo"))', data=penguins
).fit()
assert np.allclose(recoded.fittedvalues, groups_fit.fittedvalues)
for _, members in penguins.groupby("species"):
    assert members["bill_depth_mm"].corr(members["body_mass_g"]) > 0.5
depths = penguins.groupby("species")["bill_depth_mm"]
assert depths.quantile(0.9)["Gentoo"] < depths.quantile(0.1)["Adelie"]

# %% [markdown] tags=["slide"]
# ## Test on new rows
#
# The marketing manager also wants to know how far off our forecast might be. So far, we have scored
# every model on the rows that it was fitted to. That tends to make a model look better than it is,
# because its coefficients were chosen to suit those very rows.

# %% [markdown] tags=["slide"]
# To measure how a model does on new cases, we split the rows at random into two parts.
#
# - The **training set**, here 75% of the rows, is used to fit the model.
# - The **test set** (or hold-out set), the other 25%, is kept back and used only to score it.

# %% tags=["given"]
ads_train, ads_test = train_test_split(
    ads, test_size=0.25, random_state=1
)
formula = "sales ~ youtube + facebook"
trained_fit = smf.ols(formula, data=ads_train).fit()
print(f"{len(ads_train)} training rows and {len(ads_test)} test rows")

# %% [markdown]
# `train_test_split` shuffles the rows and returns two tables, with the training set first.
# `random_state=1` fixes the shuffle, so that you get the same split as we do. The choice of 25% is
# a compromise, since a larger test set gives a steadier score but leaves fewer rows to learn from.
#
# We had to fit the plane again, as `trained_fit`, because `plane_fit` has already used the test rows.
# The test set should play no part in building a model. In a real project you would therefore split
# at the very start, before you choose the predictors.
#
# A random split suits rows that are separate cases, as these markets are. If the rows are in time
# order and you want to forecast the future, train on the earlier rows and test on the later ones.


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


# %% tags=["exercise"]
@exercise(
    hints=[
        "Make the forecasts with `trained_fit.predict(ads_test)`. A residual is actual minus forecast.",
        "`sns.scatterplot(x=..., y=...)` takes two Series and returns the axes. Label them with `.set`.",
    ],
    why="If the plane had the right shape, these points would form a level band around zero.",
)
def held_out_plot(trained_fit, ads_test):
    """One score can hide a pattern. For the markets in `ads_test`, draw a scatter plot with the
    forecasts of `trained_fit` on the x axis and their residuals on the y axis. Label both axes, and
    give the plot's axes as your answer. The next question asks about its shape."""
    held_forecast = trained_fit.predict(ads_test)
    held_residual = ads_test["sales"] - held_forecast
    ax = sns.scatterplot(x=held_forecast, y=held_residual)
    ax.set(
        xlabel="Forecast (thousand units)",
        ylabel="Residual (thousand units)",
    )
    return ax


# %% tags=["exercise"]
residual_shape = question(
    "Look at the plot that you have just drawn. What does it say about the plane?",
    wrong(
        "Its misses show no pattern, so a flat plane suits these markets.",
        "Cover the middle of the plot. On which side of zero are the points that remain?",
    ),
    wrong(
        "It forecasts too much at both ends, and too little in the middle.",
        "A residual is actual minus forecast. What does a positive one say about the forecast?",
    ),
    wrong(
        "It forecasts too little everywhere, so its intercept is too low.",
        "Then nearly all the residuals would be positive. Look at the middle of the plot.",
    ),
    right(
        "It forecasts too little at both ends, and too much in the middle.",
        "The residuals form a U, so a flat plane is missing some pattern in these data.",
    ),
)

# %% [markdown] tags=["slide"]
# We assumed earlier that YouTube has the same slope at every Facebook budget. To check this, we
# divide the markets into two halves by their Facebook budget, and estimate YouTube's slope in each
# half.

# %% tags=["folded"] alt="Sales against the YouTube budget, with one line for the markets that spend less on Facebook and one for those that spend more. The second line is nearly twice as steep."
fig, ax = plt.subplots(figsize=(7.5, 4))
is_high = ads["facebook"] > ads["facebook"].median()
half_slopes = []
for members, name, colour, marker in [
    (ads[is_high], "High Facebook budget", "C2", "^"),
    (ads[~is_high], "Low Facebook budget", "C0", "o"),
]:
    line = np.polyfit(members["youtube"], members["sales"], 1)
    half_slopes.append(line[0])
    ax.plot(
        members["youtube"],
        members["sales"],
        marker,
        color=colour,
        ms=4,
        alpha=0.5,
    )
    ax.plot(
        [0, 356],
        np.polyval(line, [0, 356]),
        color=colour,
        lw=3,
        label=f"{name}: slope {line[0]:.2f}",
    )
ax.set(
    xlabel="YouTube budget (thousand dollars)",
    ylabel="Sales (thousand units)",
)
ax.set_title(
    "YouTube's slope is steeper where Facebook spending is high"
)
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The lines are not parallel: the slope is about 0.03 in one half and 0.06 in the other. The two
# channels strengthen each other, which a plane cannot describe, and this causes the pattern in your
# residuals. The plane is still a useful approximation for budgets near the middle of the data, such
# as the manager's. Lesson 03 shows how to improve on it.

# %% [markdown] tags=["slide"]
# ### Why the training score can mislead
#
# Suppose that we give the model 75 more predictors, which are only columns of random numbers. They
# cannot help to forecast a new market. We score this model, the plane and the baseline on both
# sets. One test set may be easy or hard by chance, so we repeat this for 30 random splits.

# %% tags=["folded"] alt="Training and test RMSE over 30 splits. The baseline scores about 6 on both, and the plane about 2 on both. With 75 random columns, the training RMSE falls to 1.5 and the test RMSE rises to 2.8."
noise = np.random.RandomState(0).normal(size=(len(ads), 75))
wide = np.column_stack([np.ones(len(ads)), ads[channels[:2]], noise])
widths = {"Baseline": 1, "Plane": 3, "Plane + random columns": 78}
sold, records = ads["sales"].to_numpy(), []
for seed in range(1, 31):
    learn, held = train_test_split(
        ads.index, test_size=0.25, random_state=seed
    )
    guesses = {
        method: wide[:, :k]
        @ np.linalg.lstsq(wide[learn, :k], sold[learn], rcond=None)[0]
        for method, k in widths.items()
    }
    for part, markets in [("Training set", learn), ("Test set", held)]:
        scores = {
            m: np.sqrt(np.mean((sold - g)[markets] ** 2))
            for m, g in guesses.items()
        }
        records.append({"part": part, **scores})
split_scores = pd.DataFrame(records)

fig, ax = plt.subplots(figsize=(8, 4.2))
spread = np.linspace(-0.09, 0.09, 30)
for part, shift, colour, marker in [
    ("Training set", -0.2, "C0", "o"),
    ("Test set", 0.2, "C1", "^"),
]:
    for at, method in enumerate(guesses):
        values = split_scores.loc[split_scores["part"] == part, method]
        label = part if at == 0 else None
        ax.plot(
            at + shift + spread,
            values,
            marker,
            color=colour,
            alpha=0.6,
            ms=4.5,
            label=label,
        )
        ax.text(
            at + shift,
            values.max() + 0.2,
            f"mean {values.mean():.1f}",
            ha="center",
        )
ax.set_xticks(range(3), list(guesses))
ax.set(
    xlabel="Model (one mark for each split)",
    ylabel="RMSE (thousand units)",
    ylim=(-0.3, 7.8),
)
ax.set_title(
    "Random columns improve the training score and harm the test score"
)
ax.grid(False, axis="x")
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# Compare the two models on the right. On the training sets, the random columns lower the average
# RMSE from 2.0 to 1.5, so they seem to help. On the test sets they raise it from 2.0 to 2.8, and
# the plane wins in all 30 splits.
#
# With so many coefficients, least squares can match some of the random noise in the
# training markets, and that noise does not repeat in new ones. This is called **overfitting**. Its sign is
# a test error well above the training error, and it is why **we compare models by their test
# scores**.
#
# Notice also that the plane's test scores run from 1.6 to 2.4, and our first split happened to be
# an easy one. A single test score is only an estimate, as lesson 06 will explain.

# %% tags=["claims"]
on_test = split_scores[split_scores["part"] == "Test set"]
on_train = split_scores[split_scores["part"] == "Training set"]
says("75%", len(ads_train) / len(ads))
says("50", len(ads_test))
padded = "Plane + random columns"
says("1.5", on_train[padded].mean())
says("2.8", on_test[padded].mean())
says("30", (on_test["Plane"] < on_test[padded]).sum())
says("0.06", half_slopes[0])
says("0.03", half_slopes[1])
says("2.0", on_test["Plane"].mean())
says("2.0", on_train["Plane"].mean())
says("1.6", on_test["Plane"].min())
says("2.4", on_test["Plane"].max())
assert on_test["Plane"].iloc[0] < on_test["Plane"].quantile(0.25)
held_out = trained_fit.predict(ads_test).sort_values()
in_order = (ads_test["sales"] - held_out)[held_out.index]
assert (in_order.iloc[:6] > 0).all() and (in_order.iloc[-5:] > 0).all()
assert in_order.iloc[12:38].mean() < 0
bent = smf.ols("sales ~ youtube * facebook", data=ads).fit()
assert abs(bent.predict(plan) - plane_fit.predict(plan)).max() < 0.5

# %% [markdown] tags=["slide"]
# ## The decision
#
# We can now return to the marketing manager. First, here is the plane's forecast for the plan, in
# thousands of units.

# %%
outlook = plane_fit.get_prediction(pd.DataFrame([plan]))
outlook.summary_frame().round(1)

# %% [markdown] tags=["slide"]
# The forecast is 19.0 thousand units, and it comes with two 95% intervals. Next, we multiply the
# confidence interval for the newspaper's adjusted slope by the size of the contract, and by 1,000 to
# get single units.

# %%
extra_units = 1000 * plan["newspaper"] * channels_fit.conf_int()
extra_units.loc[["newspaper"]].set_axis(["low", "high"], axis=1).round()

# %% [markdown]
# The interval for the contract includes both losses and gains. Before you read our answer, choose a
# range for sales and write your own advice.

# %% tags=["exercise"]
range_for_one_market = question(
    "Looking back at lesson 01. The manager asks for a range that is likely to hold the sales of "
    "this one new market. Which do you give, in thousands of units?",
    wrong(
        "18.7 to 19.3, because the narrower interval is the more accurate.",
        "That is the confidence interval for the *average* of all markets with these budgets.",
    ),
    wrong(
        "18.7 to 19.3, because only the doubt about the coefficients matters.",
        "Even if we knew the coefficients exactly, would every market lie on the plane?",
    ),
    wrong(
        "15.0 to 23.1, because the plan lies outside the range of our data.",
        "These budgets are near the middle of the data. The interval is wide for another reason.",
    ),
    right(
        "15.0 to 23.1, because single markets scatter around the plane.",
        "A decision about one case needs the prediction interval.",
    ),
)

# %% tags=["exercise"]
manager_note = written(
    "Write a paragraph of four or five sentences for the marketing manager, with no statistical "
    "terms. Say whether to sign the contract, why the newspaper's chart does not settle the matter, "
    "what sales to expect, and what we still do not know.",
    hints=[
        "Start with your advice. Then say what else differs in markets that buy more print."
    ],
    model_answer="I recommend that we do not sign. Markets that buy more print do sell more, as the "
    "chart shows, but they also spend more on Facebook. When we compare markets with the same online "
    "budgets, print brings no gain that we can detect, and at best about 500 units for our 50 "
    "thousand dollars. With the planned online budgets we should expect about 19 thousand units, "
    "and very probably between 15 and 23 thousand. These figures come from past records and not "
    "from an experiment, so if you still favour print, we could try it in markets chosen at random.",
)

# %% tags=["claims"]
ranges = outlook.summary_frame().iloc[0]
says("19.0", ranges["mean"])
says("18.7", ranges["mean_ci_lower"])
says("19.3", ranges["mean_ci_upper"])
says("15.0", ranges["obs_ci_lower"])
says("23.1", ranges["obs_ci_upper"])

# %% [markdown] tags=["slide"]
# **The manager should not sign.** The newspaper's chart suggested 3,200 extra units. With the other
# budgets held fixed, the 95% interval runs from about 700 fewer units to 500 more.
#
# **They should expect about 19 thousand units** from YouTube and Facebook, and plan for anything
# from 15 to 23 thousand.

# %% [markdown]
# We have not proved that print does nothing. But even at the top of its interval, each extra unit
# would cost about 100 dollars in advertising, against about 6 dollars on Facebook. The range for
# sales is approximate, since the plane ignores how the two channels work together. With real
# records, we would also worry about confounders that nobody recorded. The surest way to rule those
# out is an experiment, in which the markets that get print are chosen at random.

# %% tags=["claims"]
contract = extra_units.loc["newspaper"]
says("700", -contract[0], nearest=100)
says("500", contract[1], nearest=100)
says(
    "3,200",
    plan["newspaper"] * 1000 * newspaper_fit.params["newspaper"],
    nearest=100,
)
says("19", ranges["mean"])
says("15", ranges["obs_ci_lower"])
says("23", ranges["obs_ci_upper"])
says("100", 50_000 / contract[1], nearest=10)
says("6", 1 / channels_fit.params["facebook"])

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - An adjusted slope holds the other predictors fixed, so say what they are.
# - To estimate a total effect, adjust for confounders but not for mediators.
# - A t test judges one slope, and the F test judges them all together.
# - A dummy's coefficient is a difference from the reference level.
# - Fit a model to the training set, and score it on the test set.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `smf.ols("y ~ a + b", data=d).fit()` | `lm(y ~ a + b, data = d)` |
# | `fit.summary()`, `fit.predict(new)` | `summary(fit)`, `predict(fit, new)` |
# | `C(g)`, `C(g, Treatment("x"))` | `factor(g)`, `relevel(factor(g), "x")` |
# | `labkit.compare_models(f, g)` | `jtools::export_summs(f, g)` |
# | `labkit.plot_coefficients(f)` | `jtools::plot_summs(f)` |
# | `labkit.plot_correlations(d)` | `corrplot::corrplot(cor(d), order = "hclust")` |
# | `train_test_split(d, test_size=0.25)` | `rsample::initial_split(d, prop = 0.75)` |

# %% tags=["claims"]
supposes("0.75")

# %% [markdown]
# More predictors helped us today, so you may wonder whether to add every column that you can find.
# [Lesson 03](03_parsimony.ipynb) shows what that costs, and how to choose.

# %% [markdown] tags=["slide"]
# ## On your own
#
# A shop sent a coupon to some of its customers on the first day of the year, and wants to know how
# much it raised their spending. The records below are simulated. `member` is 1 for someone who had
# joined the loyalty club before that day, and `coupon` is 1 if they were sent the coupon. `visits`
# and `spend` (in dollars) cover the year.

# %% [markdown]
# The next cell only creates the records from random numbers. Run it, and treat `customers` as if
# the shop had sent it to you.

# %% tags=["given"]
rng = np.random.RandomState(3)
member = rng.binomial(1, 0.4, 800)
coupon = rng.binomial(1, 0.2 + 0.5 * member)
visits = rng.poisson(3 + 2 * member + 2 * coupon)
spend = rng.normal(20 + 30 * member + 15 * visits, 8).round(2)
customers = pd.DataFrame(
    {
        "member": member,
        "coupon": coupon,
        "visits": visits,
        "spend": spend,
    }
)
customers.head(3)

# %% [markdown]
# Each row is one customer.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    starter="""
        # The colleague's analysis
        coupon_formula = "spend ~ coupon + member + visits"
        coupon_fit = smf.ols(coupon_formula, data=customers).fit()
        gain = coupon_fit.params["coupon"]
        print(f"R² is {coupon_fit.rsquared:.2f}")
        print(f"The coupon adds {gain:.2f} dollars")
    """,
    hints=[
        "Sketch the four variables, with an arrow from each cause to its effect.",
        "Which was settled before the coupon was sent, and which could the coupon have changed?",
    ],
    why="The coupon works by bringing people in, so `visits` is a mediator and must stay out. `member` "
    "is a confounder and must stay in. The true effect is 30 dollars. R² falls when `visits` goes, so "
    "the best-fitting model is not always the one that answers the question.",
)
def coupon_effect(customers):
    """A colleague wrote the code below, and reports: "My model fits extremely well, and it shows that
    the coupon adds almost nothing." Run it, find the flaw and fix it. What is your estimate of the coupon's
    total effect on a customer's spending, in dollars?"""
    fixed_fit = smf.ols("spend ~ coupon + member", data=customers).fit()
    return fixed_fit.params["coupon"]


# %% [markdown] tags=["slide"]
# The next two exercises use the real penguins. Does knowing a bird's species improve on a forecast of
# its mass from flipper length alone?
#
# Split `penguins` with `test_size=0.25, random_state=1`, and use that split in both exercises. Fit
# every model to the training set only.


# %% tags=["exercise"]
@exercise(
    hints=[
        "`train_test_split` returns the training set first. A text column needs no preparing."
    ],
    why="At the same flipper length, a Chinstrap is lighter than an Adelie and a Gentoo is heavier.",
)
def species_fit(penguins):
    """Fit a model that forecasts `body_mass_g` from `flipper_length_mm` and `species` to the
    training set. Give the fitted model."""
    bird_train, _ = train_test_split(
        penguins, test_size=0.25, random_state=1
    )
    return smf.ols(
        "body_mass_g ~ flipper_length_mm + species", data=bird_train
    ).fit()


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "Fit the flipper-only line to the same training set, and score both on the test set."
    ],
    why="The gain is small, because long flippers already identify most of the Gentoos.",
)
def grams_saved(penguins, species_fit):
    """By how many grams is the test RMSE of `species_fit` lower than that of a line on
    `flipper_length_mm` alone?"""
    bird_train, bird_test = train_test_split(
        penguins, test_size=0.25, random_state=1
    )
    tape_fit = smf.ols(
        "body_mass_g ~ flipper_length_mm", data=bird_train
    ).fit()
    tape_misses = bird_test["body_mass_g"] - tape_fit.predict(bird_test)
    species_misses = bird_test["body_mass_g"] - species_fit.predict(
        bird_test
    )
    return np.sqrt(np.mean(tape_misses**2)) - np.sqrt(
        np.mean(species_misses**2)
    )


# %% tags=["claims"]
learn_birds, exam_birds = train_test_split(
    penguins, test_size=0.25, random_state=1
)
bird_fit = smf.ols(
    "body_mass_g ~ flipper_length_mm + species", data=learn_birds
).fit()
assert bird_fit.params.iloc[1] < 0 < bird_fit.params.iloc[2]
assert (
    (penguins["flipper_length_mm"] > 206)
    == (penguins["species"] == "Gentoo")
).mean() > 0.9
flawed = smf.ols(
    "spend ~ coupon + member + visits", data=customers
).fit()
mended = smf.ols("spend ~ coupon + member", data=customers).fit()
assert (
    abs(flawed.params["coupon"]) < 1
    and flawed.rsquared > 0.95 > mended.rsquared
)
says("30", 2 * 15)
assert abs(mended.params["coupon"] - 30) < mended.bse["coupon"]

# %% [markdown]
# ## Going further
#
# This part is optional on a first reading, and each topic can be read separately. The homework uses
# the first two, so read those before you start it.

# %% [markdown]
# ### Which predictors matter?
#
# A **coefficient plot** draws the second block of the stores' summary. Each dot is a slope, and the line
# through it is its 95% confidence interval.

# %% tags=["skip"] alt="Four slopes with their intervals. Juice is the largest and least certain, fuel is small and precise, and lottery's interval crosses zero."
title = "Per percentage point, juice has the largest slope"
ax = labkit.plot_coefficients(shares_fit, title=title)
ax.set(xlabel="Dollars per percentage point, with 95% interval")
plt.show()

# %% [markdown]
# Only the interval for lottery crosses zero, which agrees with the t tests. The slope of juice is
# more than three times that of fuel, and it is also the least certain.

# %% tags=["exercise"]
biggest_slope = question(
    "Juice has the biggest slope. Is it the share that matters most for the forecasts?",
    wrong(
        "Yes: the shares are all in points, so their slopes can be ranked.",
        "The unit is the same. But do stores differ as much in juice as they do in fuel?",
    ),
    wrong(
        "Yes: its interval lies further from zero than any other.",
        "Measure juice in hundredths of a point, and that interval would move in close to zero. The forecasts "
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

# %% [markdown]
# A **standardised slope** is the slope multiplied by its predictor's standard deviation (SD). It is
# the change in the forecast when that predictor rises by one SD and the others stay fixed.

# %% tags=["skip"] alt="The four slopes per standard deviation. Fuel is now by far the largest, then juice, then cold drinks, with lottery at zero."
title = "Per standard deviation, fuel has the largest slope"
ax = labkit.plot_coefficients(shares_fit, standardise=True, title=title)
ax.set(xlabel="Dollars per SD of share, with 95% interval")
plt.show()

# %% [markdown]
# Fuel now comes first, because stores differ far more in fuel than in juice. The SD of fuel,
# `in_points["fuel_share"].std()`, is 9.8 percentage points, so its standardised slope is about
# 9.8 × 370, or 3,600 dollars. The SD of juice is only 0.62 points, which gives 0.62 × 1,279, or
# about 800 dollars. Use standardised slopes when you compare predictors that have different
# units or spreads.

# %% tags=["claims"]
per_sd = shares_fit.params[shares] * in_points[shares].std()
says("9.8", 100 * stores["fuel_share"].std())
says("0.62", 100 * stores["juice_share"].std())
says("3,600", per_sd["fuel_share"], nearest=100)
says("800", per_sd["juice_share"], nearest=100)
assert (
    shares_fit.params["juice_share"]
    > 3 * shares_fit.params["fuel_share"]
)
assert shares_fit.bse[shares].idxmax() == "juice_share"
assert per_sd.abs().is_monotonic_decreasing

# %% [markdown]
# ### Percent errors
#
# Managers often prefer to see a miss as a percentage of what really happened:
#
# $$\text{percent error} = 100 \times \frac{y - \hat y}{y}$$
#
# If we drop the signs and take the average, we get the **mean absolute percent error**, or **MAPE**.

# %% [markdown]
# For example, a market that sold 20 against a forecast of 18 has a percent error of +10%. One that
# sold 10 against a forecast of 12 has an error of -20%. Their MAPE is (10 + 20) / 2 = 15%.
# Because it divides by $y$, MAPE is useless when outcomes can be zero or close to it.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([10.0, 25.0, 40.0, 8.0], [12.5, 24.0, 33.0, 9.0]),
        (
            [200.0, 150.0, 90.0, 310.0, 45.0],
            [180.0, 171.0, 99.0, 295.0, 30.0],
        ),
    ],
    hints=[
        "Find each row's percent error, drop the signs with `np.abs`, and take the mean."
    ],
    why="The same miss counts for more in a small market than in a large one.",
)
def mape(actual, forecast):
    """Write a function that returns the MAPE in percent, so 12.5 and not 0.125. `actual` and
    `forecast` are numpy arrays of the same length."""
    return np.mean(np.abs(100 * (actual - forecast) / actual))


# %% tags=["folded", "skip"] alt="Histogram of the plane's percent errors in the 50 test markets. They are centred near zero, and most are within 20 percent of it."
held_percent = 100 * (
    1 - trained_fit.predict(ads_test) / ads_test["sales"]
)

fig, ax = plt.subplots(figsize=(7.5, 3.4))
ax.hist(
    held_percent,
    bins=np.arange(-30, 31, 10),
    color="C1",
    edgecolor="white",
)
ax.set(
    xlabel="Percent error (positive if sales beat the forecast)",
    ylabel="Test markets",
)
ax.set_title("The plane forecasts most test markets to within 20%")
ax.locator_params(axis="y", integer=True)
plt.show()

# %% [markdown]
# These are the percent errors of `trained_fit` on `ads_test`. They fall on both sides of zero, and 43
# of the 50 are within 20% of it. The plane's MAPE is 10%, where the baseline's is 39%.

# %% tags=["claims"]
says("43", (held_percent.abs() <= 20).sum())
says("10%", held_percent.abs().mean() / 100)
says(
    "39%",
    (1 - ads_train["sales"].mean() / ads_test["sales"]).abs().mean(),
)
supposes("20%", "18", "12", "15%", "0.125")
assert (
    held_percent.abs().max() < 30
)  # the histogram leaves no market out

# %% [markdown]
# ### The rest of the summary
#
# Return to the summary of `shares_fit`. These are the remaining lines of its first block.
#
# | Line | Meaning |
# |---|---|
# | `Model`, `Method` | We used ordinary least squares. |
# | `Date`, `Time` | These record when the cell was run. |
# | `Df Model` | There are $k = 4$ slopes. |
# | `Df Residuals` | There are $n - k - 1 = 559$ more rows than coefficients. |
# | `Covariance Type` | `nonrobust` means the usual standard errors, which assume independent errors with equal spread. The note under the summary is a reminder of this. |
# | `Adj. R-squared` | This is R² with a penalty for each predictor (lesson 03). |
# | `Log-Likelihood` | This is another measure of fit, and higher is better (lesson 04). |
# | `AIC`, `BIC` | These combine the log-likelihood with a penalty, and lower is better (lesson 03). |
#
# `Df` stands for **degrees of freedom**. A line can pass exactly through any two points, so only a
# third point tells us anything about the size of its errors. In the same way, five coefficients use
# up five of our 564 rows, which leaves 559 for measuring the scatter.
#
# The third block gives warnings about the residuals and the predictors.
#
# | Third block | Here | What it checks |
# |---|---|---|
# | `Skew` | 0.653 | It is 0 if the residuals are symmetric. |
# | `Kurtosis` | 3.786 | It is 3 if their tails are like a normal curve's. |
# | `Omnibus`, `Jarque-Bera` | `Prob` near 0 | A small p-value says that the errors are not normal. |
# | `Durbin-Watson` | 1.886 | It is near 2 if neighbouring rows' residuals are uncorrelated. |
# | `Cond. No.` | 886 | It grows if predictors overlap, or differ in scale. |
#
# Our residuals are not normal: they have a longer tail on the right. With 564 rows, that does
# little harm to the t and F tests, although it would matter for a prediction interval.
# Durbin-Watson is mainly of use when the rows are in time order. statsmodels adds a warning when
# the condition number passes 1,000, but a change of units alone can cause that, so lesson 03 gives
# a better measure of overlap.

# %% tags=["claims"]
supposes("1,000")

# %% [markdown]
# ### A model with no training error
#
# Consider a method that we will call *copying*: find the past market with the most similar YouTube
# and Facebook budgets, and use its sales as the forecast. Its proper name is one nearest neighbour,
# and the scikit-learn library provides it. There, `fit` takes a table of predictors and then the
# outcome. We score it and the plane on the 200 past markets.

# %% tags=["skip"]
online = ["youtube", "facebook"]
copier = KNeighborsRegressor(1).fit(ads[online], ads["sales"])
copy_misses = ads["sales"] - copier.predict(ads[online])
print(f"RMSE of the plane: {np.sqrt(np.mean(plane_fit.resid**2)):.2f}")
print(f"RMSE of copying:   {np.sqrt(np.mean(copy_misses**2)):.2f}")

# %% [markdown]
# The plane typically misses by about 2 thousand units, while copying makes no error on any of
# these markets.

# %% tags=["exercise"]
perfect_score = question(
    "Copying has an RMSE of zero on the past markets. What does that say about a new market?",
    wrong(
        "The forecast will be exact, since budgets fully decide sales.",
        "Markets with similar budgets still differ. Check which past market was nearest to each one scored.",
    ),
    right(
        "Nothing: each market simply copied itself.",
        "The market nearest to each one is that market itself, so any data at all would score zero.",
    ),
    wrong(
        "The forecast will not be exact, but it must beat the plane.",
        "A list of random sales figures would also score zero in this way. Can such a score rank "
        "two methods?",
    ),
)

# %% [markdown]
# Over our 30 splits, the test RMSE of copying averages 1.8, far above its training score. That is
# slightly better than the plane's 2.0, because copying can follow a surface that is not flat, but
# only a test set could have told us so. We used the plane for the decision because copying has no
# slopes, and so cannot say what one budget adds. The improved regression of lesson 03 beats both.

# %% tags=["claims"]
assert (copy_misses == 0).all()
rivals = []
for seed in range(1, 31):
    learn, held = train_test_split(
        ads, test_size=0.25, random_state=seed
    )
    near = KNeighborsRegressor(1).fit(learn[online], learn["sales"])
    bent = smf.ols("sales ~ youtube * facebook", data=learn).fit()
    both = [near.predict(held[online]), bent.predict(held)]
    rivals.append(
        [np.sqrt(np.mean((held["sales"] - g) ** 2)) for g in both]
    )
says("1.8", np.mean(rivals, axis=0)[0])
assert np.mean(rivals, axis=0)[1] < 1.3

# %% [markdown]
# ### How far apart are the simple and adjusted slopes?
#
# **Predict, then try.** This explorer rebuilds the stores with any correlation between juice and fuel.
# At what correlation will the simple slope of juice equal its adjusted slope? When you have found it,
# move the slider to the stores' own value, -0.47.

# %% tags=["skip"] alt="Juice share against fuel share and against revenue. As their correlation changes, the simple slope swings while the adjusted slope stays the same."
labkit.explore.sign_flip()

# %% [markdown]
# The two slopes agree when the correlation is zero. In general, if $b_1$ and $b_2$ are the adjusted
# slopes of juice and fuel, and $d$ is the slope of a line that forecasts fuel from juice, then
#
# $$\text{simple slope of juice} = b_1 + b_2 \, d$$
#
# In our stores, one more point of juice goes with 7.45 points less fuel. The point of juice adds
# 1,473 dollars to the forecast, and the lost fuel takes away 7.45 × 400, or about 2,980 dollars. The
# result is a fall of about 1,500 dollars, which is the simple slope. When the variable left out is a
# confounder, $b_2 \, d$ is called **omitted-variable bias**.
#
# ### The plane and the F statistic by hand
#
# A formula builds a table with one column for each coefficient, called the **design matrix**. The
# intercept's column is all ones, because every forecast contains the intercept once. numpy's `lstsq`
# ("least squares") finds the coefficients from that table.

# %% tags=["skip"]
ones = np.ones(len(ads))
design = np.column_stack([ones, ads["youtube"], ads["facebook"]])
np.linalg.lstsq(design, ads["sales"], rcond=None)[0].round(5)

# %% [markdown]
# These are the three numbers in `plane_fit.params`. In other books you will meet `sm.OLS`, which also
# takes such a table. Be careful with it, because it fits no intercept unless you supply the ones.
#
# The F statistic compares the share of the error that is removed, per slope, with the share that is
# left, per residual degree of freedom. For the four shares of the stores,
#
# $$F = \frac{R^2 / k}{(1 - R^2) / (n - k - 1)} = \frac{0.426 / 4}{0.574 / 559} \approx 104$$
#
# We need it as well as the t tests because each useless predictor has a 5% chance of looking
# significant. In a long list of them, some probably will, and the F test allows for the list's length.

# %% tags=["claims"]
at_zero = labkit.explore.sign_flip().set(correlation=0).numbers
assert np.isclose(at_zero["simple_slope"], at_zero["adjusted_slope"])
d = (
    smf.ols("fuel_share ~ juice_share", data=stores)
    .fit()
    .params["juice_share"]
)
b1, b2 = pair_fit.params[["juice_share", "fuel_share"]] / 100
says("7.45", -d)
says("1,473", b1)
says("400", b2)
says("2,980", -b2 * d)
says("1,500", -(b1 + b2 * d), nearest=100)
assert np.isclose(100 * (b1 + b2 * d), juice_fit.params["juice_share"])
assert np.allclose(
    np.linalg.lstsq(design, ads["sales"], rcond=None)[0],
    plane_fit.params,
)
says("0.574", 1 - shares_fit.rsquared)
says("104", (0.426 / 4) / (0.574 / 559))

# %% tags=["skip"]
lab.progress()
