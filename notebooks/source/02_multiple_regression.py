# %% [markdown] tags=["slide"]
# # 02 Multiple regression
#
# A marketing manager plans to enter a new market with 200 thousand dollars of advertising on
# YouTube, 35 thousand on Facebook and 50 thousand in a newspaper. The newspaper has sent a chart,
# which shows that markets that spend more on print (newspaper advertising) sell more. Each unit sold
# earns 25 dollars of profit, so the contract must sell 2,000 extra units to pay for itself.
#
# **Should the manager sign the contract, and what sales should they expect?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - fit a model with several predictors, and forecast with it;
# - explain why a slope can change when another predictor is added;
# - read a regression summary;
# - use a category as a predictor;
# - score a model on rows that it has never seen.

# %% [markdown]
# The lesson divides into two sittings. The first settles the contract, and you can stop for the day
# at "A place to pause". The second adds categories to our models, and then tests the sales forecast.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split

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
juice_gap = retired()
f_test_meaning = retired()
biggest_slope = retired()
perfect_score = retired()
two_slopes = retired()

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
# The first market spent 214 thousand dollars on YouTube, and sold about 17 thousand units. Our
# baseline forecasts the mean, 17.0 thousand units, for every market, and its RMSE is 6.0 thousand.


# %% [markdown] tags=["slide"]
# With the tools of lesson 01, we can fit a separate line for each channel.

# %% tags=["folded"] alt="Three scatter plots of sales against a budget, each with a rising line. YouTube's cloud is the tightest and the newspaper's the loosest."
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
# 0.064. For a contract of 50 thousand dollars, that suggests 50 × 0.064 = 3.2 thousand extra units,
# which would pay for it.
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
supposes("0.001", "7%", "25")
says("2,000", 50_000 / 25)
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
# The explorer shows our markets around their plane, with the largest value marked at the end of each
# axis. If we hold the Facebook budget fixed, we cut a line, or slice, out of the plane. Move the
# "Hold facebook at" slider. Does the slice become steeper, higher, or both?

# %% alt="A tilted plane through a cloud of markets in three dimensions, beside slices of it at fixed Facebook budgets."
labkit.explore.plane()

# %% [markdown]
# The slice moves up, but its slope stays the same. That slope is $b_1$, the change in the forecast
# for one more unit of $x_1$ *with $x_2$ held fixed*. A plane therefore assumes that each channel has
# the same slope whatever is spent on the other. We will see later whether the data agree.

# %% [markdown] tags=["slide"]
# To fit the plane with statsmodels, we join the predictors with `+` in the formula.

# %% tags=["given"]
plane_fit = smf.ols("sales ~ youtube + facebook", data=ads).fit()
plane_fit.params.round(5)

# %% [markdown]
# Sales are counted in thousands, so a slope of 0.046 means 46 units. Among markets with the same
# Facebook budget, each extra thousand dollars on YouTube goes with 46 more units sold. Among markets
# with the same YouTube budget, each extra thousand on Facebook goes with 176 more. The intercept is
# the forecast when both budgets are zero. The plane's R² is 0.885.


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
# These markets differ only by 10 thousand dollars on Facebook, so their forecasts differ by ten
# times its slope, or 1.76 thousand units.


# %% tags=["claims"]
says("11", 4 + 0.05 * 100 + 0.2 * 10)
supposes("0.2")
says("0.046", plane_fit.params["youtube"])
says("46", 1000 * plane_fit.params["youtube"])
says("176", 1000 * plane_fit.params["facebook"])
says("1.76", 10 * plane_fit.params["facebook"])
says("0.885", plane_fit.rsquared)

# %% [markdown] tags=["slide"]
# ## Simple and adjusted slopes
#
# A predictor's **simple slope** comes from a model with no other predictor. Its **adjusted slope**
# (or partial slope) comes from a model that includes others, and so holds them fixed. We also say
# that the model *adjusts for*, or *controls for*, those others.
#
# We fit one model for each of the newspaper's slopes, and `compare_models` sets them side by side.

# %%
newspaper_fit = smf.ols("sales ~ newspaper", data=ads).fit()
formula = "sales ~ youtube + facebook + newspaper"
channels_fit = smf.ols(formula, data=ads).fit()
names = ["Newspaper alone", "All three"]
table = labkit.compare_models(newspaper_fit, channels_fit, names=names)
table.coefficients.round(3)

# %% [markdown]
# Each column is a model, and `NaN` means that the model has no such coefficient. Read along the
# `newspaper` row. The simple slope is 0.064, but the adjusted slope is -0.002, which is almost
# zero. Among markets with the same online budgets, we see no sign that those which buy more print
# sell more.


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
    slope in each, as a list in that order."""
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
assert ads["newspaper"].corr(ads["facebook"]) > 0.3
supposes("12", "18", "30", "40")
assert abs(channels_fit.tvalues["newspaper"]) < 0.5
kept = [
    smf.ols(f"sales ~ newspaper + {c}", data=ads)
    .fit()
    .params["newspaper"]
    for c in channels[:2]
]
assert kept[0] > alone.params["newspaper"] / 2 > abs(kept[1])

# %% [markdown] tags=["slide"]
# ### Why the slope disappears
#
# Four imaginary markets show how this can happen. They all have the same YouTube budget.
#
# | Market | Facebook | Newspaper | Sales |
# |---|---|---|---|
# | A | 10 | 10 | 12 |
# | B | 10 | 30 | 12 |
# | C | 40 | 30 | 18 |
# | D | 40 | 50 | 18 |

# %% [markdown]
# Cover the Facebook column, and print seems to work, because D buys more print than A and sells more.
# That is the comparison that the simple slope makes. Now compare A with B, or C with D. Within each
# pair the Facebook budget is the same, and the extra print brings no extra sales. That is the
# comparison that the adjusted slope makes.

# %% [markdown] tags=["slide"]
# The figure draws both comparisons, and then the two budgets in our 200 markets.

# %% tags=["folded"] alt="Left: sales against the newspaper budget in the four imaginary markets. One line through all four rises, but the line within each pair is level. Right: in the 200 markets, the newspaper budget rises with the Facebook budget."
fig, axes = plt.subplots(1, 2, figsize=(9.5, 3.9))
toy_print = np.array([10, 30, 30, 50])
toy_sales = np.array([12, 12, 18, 18])
through_all = np.polyval(np.polyfit(toy_print, toy_sales, 1), [5, 55])
axes[0].plot([5, 55], through_all, "C1", lw=2.5, label="Simple slope")
for pair, words, height, label in [
    (slice(0, 2), "Facebook 10", 11.2, "Adjusted slope"),
    (slice(2, 4), "Facebook 40", 18.4, None),
]:
    across, up = toy_print[pair], toy_sales[pair]
    axes[0].plot(across, up, "C2--", lw=2.5, label=label)
    axes[0].text(across.mean(), height, words, ha="center")
axes[0].plot(toy_print, toy_sales, "C0o", ms=17)
for name, x, y in zip("ABCD", toy_print, toy_sales, strict=True):
    axes[0].text(x, y, name, color="white", ha="center", va="center")
axes[0].legend(loc="lower right")
axes[0].set(
    title="Within each pair, print adds nothing",
    xlabel="Newspaper budget (thousand dollars)",
    ylabel="Sales (thousand units)",
    ylim=(9, 20),
)
sns.regplot(
    ads,
    x="facebook",
    y="newspaper",
    ci=None,
    line_kws={"color": "C7"},
    scatter_kws={"s": 16, "alpha": 0.6},
    ax=axes[1],
)
axes[1].set(
    title="Our markets: more Facebook, more print",
    xlabel="Facebook budget (thousand dollars)",
    ylabel="Newspaper budget (thousand dollars)",
)
plt.show()

# %% [markdown]
# On the left, the solid line rises only because C and D spend more on Facebook. On the right, our
# markets also tend to buy Facebook and print together, so print's simple slope includes sales that
# Facebook brought.

# %% [markdown] tags=["slide"]
# ### Confounders and mediators
#
# Adjusting gave the manager the better answer here, but it does not always do so. Whether we should
# adjust for a third variable depends on what causes what.
#
# - A **confounder** is a common cause: it affects both the predictor and the outcome.
# - A **mediator** is a step on the way: the predictor affects it, and it then affects the outcome.

# %% tags=["folded"] alt="Two diagrams. Left: arrows lead from the Facebook budget, a confounder, to both the newspaper budget and sales. Right: an arrow leads from the YouTube budget to brand awareness, a mediator, and another from awareness to sales."
fig, axes = plt.subplots(1, 2, figsize=(9.5, 2.7))
fig.get_layout_engine().set(wspace=0.1)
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
# Each arrow points from a cause to its effect. The left diagram shows how our markets were simulated,
# as if each Facebook campaign were backed up with some print. No arrow joins print to sales, yet the
# two rise together because Facebook raises both. To learn what a predictor does, **we should adjust
# for confounders**, since otherwise their effects are mixed into its slope.
#
# On the right, imagine that YouTube works only by making people aware of the brand. If we put
# awareness into the model, we would compare markets that have different budgets but the *same*
# awareness. They sell the same amount, so YouTube's slope would be about zero, although the
# advertising works. To learn a predictor's total effect, **we should not adjust for mediators**.
#
# The regression output cannot tell these two cases apart, so we must know how the business works. Here
# we would ask whether the firm buys print to back up Facebook, or the other way round. Timing can
# help, because anything that comes after the predictor cannot be a confounder.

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

# %% [markdown] tags=["slide"]
# ## Reading the summary
#
# The newspaper's adjusted slope is only an estimate. To see how precise it is, we print the full
# `summary()` of the model with all three budgets.

# %% tags=["skip"]
print(channels_fit.summary())

# %% [markdown]
# The summary's three blocks describe the whole model, each coefficient and the residuals. We leave
# the last for "Going further".

# %% [markdown] tags=["slide"]
# Each row of the middle block holds a **t test**, which asks whether that predictor adds anything
# *when all the others are already in the model*. Here is the newspaper's row.
#
# | Column | Here | Meaning | In code |
# |---|---|---|---|
# | `coef` | -0.0022 | the adjusted slope | `.params` |
# | `std err` | 0.006 | its standard error | `.bse` |
# | `t` | -0.354 | the slope divided by its standard error | `.tvalues` |
# | `P>\|t\|` | 0.724 | the p-value | `.pvalues` |
# | `[0.025 0.975]` | -0.015 to 0.010 | the 95% confidence interval | `.conf_int()` |

# %% [markdown]
# The newspaper's slope lies less than one standard error from zero, where YouTube's lies 32 above it.
# This does not prove that print does nothing, because its interval includes small gains as well as
# zero. The manager needs to know whether such a gain could pay for the contract.

# %% [markdown] tags=["slide"]
# ### Would the contract pay?
#
# At 25 dollars a unit, a thousand dollars of advertising must sell 40 units to pay for itself, which
# is a slope of 0.04. A **coefficient plot** draws each slope as a dot and its 95% interval as a line,
# so we can compare all three with that target.

# %% alt="The three adjusted slopes with their intervals, and a line at the break-even slope of 0.04. Facebook is far above it and YouTube just above it. The newspaper's whole interval is below it, around zero."
title = "The newspaper's whole interval is below break-even"
ax = labkit.plot_coefficients(channels_fit, title=title)
target = ax.axvline(0.04, color="black", ls=":")
ax.set(xlabel="Thousand units per thousand dollars", ylabel="Channel")
ax.legend([target], ["Break-even"], loc="lower right")
plt.show()

# %% [markdown]
# Both online channels lie to the right of the break-even line, and the newspaper lies to its left.
# Even at the top of its interval, the contract would sell only 50 × 0.010 = 0.5 thousand units, or 500
# of the 2,000 that it needs. So we leave the newspaper out of the plan, and out of our model.

# %% tags=["claims"]
ends = channels_fit.conf_int()
says("40", 1000 / 25)
says("0.04", 1 / 25)
says("0.5", 50 * ends.loc["newspaper", 1])
says("500", 50_000 * ends.loc["newspaper", 1], nearest=100)
assert ends.loc["newspaper", 1] < 0.04 < ends.loc[channels[:2], 0].min()

# %% [markdown] tags=["slide"]
# ### The model as a whole
#
# The top block gives an R² of 0.885, with or without print. It also holds the **F test**, which asks
# whether the predictors *together* beat the baseline by more than luck would. We need it because,
# among 20 useless predictors, we expect one to pass its own t test by chance.

# %% [markdown]
# Our model removes 6,332 of the baseline's total squared error, or 2,111 for each of its three slopes.
# A useless predictor would remove about 4.2 by luck, which is roughly the model's MSE. The
# `F-statistic` is the ratio of these amounts, so useless predictors give about 1 on average. Ours is
# 504.7, and its p-value, `Prob (F-statistic)`, is tiny, so at least one budget is related to sales.
#
# Now read a summary of your own, on the real penguins of lesson 01. A formula silently drops rows with
# missing values, so we remove them first, and every model then uses the same birds.

# %% tags=["given"]
penguins = labkit.data.load("penguins").dropna()


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "Join the two predictors with `+`, fit, and print `.summary()`.",
        "Find the `bill_length_mm` row. You need its first column and its last two.",
    ],
    why="Keep this summary on the screen, because the next question asks what it means.",
)
def bill_interval(penguins):
    """Fit a model to `penguins` that forecasts `body_mass_g` from `flipper_length_mm` and
    `bill_length_mm` (the bill is the beak), and print its summary. Give the slope of bill length and
    the ends of its 95% interval, as a list: `[slope, low, high]`."""
    mass_fit = smf.ols(
        "body_mass_g ~ flipper_length_mm + bill_length_mm",
        data=penguins,
    ).fit()
    low, high = mass_fit.conf_int().loc["bill_length_mm"]
    return [mass_fit.params["bill_length_mm"], low, high]


# %% tags=["exercise"]
bill_verdict = question(
    "Which conclusions does your penguin summary support?",
    right(
        "At least one of the two lengths is related to mass.",
        "The F test is about both slopes together, and its p-value is tiny.",
    ),
    wrong(
        "The true adjusted slope of bill length is zero.",
        "A large p-value is a lack of evidence. The interval holds zero, and other values too.",
    ),
    wrong(
        "Birds with longer bills are no heavier on average.",
        "That is a claim about the simple slope. What does this model hold fixed?",
    ),
    right(
        "Bill length has not been shown to add to flipper length.",
        "Its t test asks what it adds to the other predictor, and its interval includes zero.",
    ),
)

# %% tags=["claims"]
says("0.885", channels_fit.rsquared)
says("504.7", channels_fit.fvalue)
says("1", 20 * 0.05)
says("6,332", channels_fit.ess)
says("2,111", channels_fit.ess / 3)
says("4.2", channels_fit.mse_resid)
says("504.7", channels_fit.ess / 3 / channels_fit.mse_resid)
assert abs(np.mean(channels_fit.resid**2) - 4.2) < 0.15
assert channels_fit.f_pvalue < 1e-50
says("32", channels_fit.tvalues["youtube"])
says("-0.0022", channels_fit.params["newspaper"])
says("0.006", channels_fit.bse["newspaper"])
says("-0.354", channels_fit.tvalues["newspaper"])
supposes("0.025", "0.975")
says("0.724", channels_fit.pvalues["newspaper"])
says("-0.015", ends.loc["newspaper", 0])
says("0.010", ends.loc["newspaper", 1])
lengths = smf.ols(
    "body_mass_g ~ flipper_length_mm + bill_length_mm", penguins
).fit()
assert (
    lengths.f_pvalue < 0.001 and lengths.pvalues["bill_length_mm"] > 0.3
)
assert penguins["bill_length_mm"].corr(penguins["body_mass_g"]) > 0.5

# %% [markdown] tags=["slide"]
# ## A place to pause
#
# Each slope in a multiple regression holds the other predictors fixed, so it can change when one of
# them is added. That is why the newspaper looked useful alone, but adds nothing that we can detect
# once we know the online budgets.

# %% [markdown]
# The first sitting ends here. When you return, run the cells above again and begin with this question.

# %% tags=["exercise"]
significant_but_weak = question(
    "Looking back at lesson 01. The newspaper's simple slope has a p-value below 0.001, and its line has "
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
# Suppose that each market lay in one of three regions. We cannot multiply a slope by a name, so we
# make **dummy variables** (or indicators). Each is 1 for one category, or **level**, and 0 for the
# others.
#
# | Region | Dummy for South | Dummy for West |
# |---|---|---|
# | North | 0 | 0 |
# | South | 1 | 0 |
# | West | 0 | 1 |

# %% [markdown] tags=["slide"]
# Three levels need only two dummies, because a market with two zeros must be in the North. The level
# that has no dummy is the **reference level**. Dummies enter a model like any other predictor, as in
#
# $$\hat y = 8 + 0.05 \times \text{youtube} + 3 \times \text{South} - 2 \times \text{West}$$
#
# With a YouTube budget of 100, the forecast is 8 + 5 = 13 in the North, 13 + 3 = 16 in the South and
# 13 - 2 = 11 in the West.

# %% [markdown]
# So a dummy's coefficient is a *difference from the reference level*, with the other predictors held
# fixed. To compare two other levels, subtract their coefficients: the South is 3 - (-2) = 5 above the
# West.

# %% [markdown] tags=["slide"]
# Our advertising records have no categories, so we practise on the three species of penguin. A formula
# makes the dummies for any text column, and takes the first level in the alphabet, here Adelie, as
# the reference.

# %%
groups_fit = smf.ols("body_mass_g ~ species", data=penguins).fit()
groups_fit.params.round()

# %% [markdown]
# `species[T.Gentoo]` is the dummy for Gentoos. For an Adelie both dummies are 0, so the forecast is
# the intercept, 3,706 g. For a Gentoo it is 3,706 + 1,386 = 5,092 g. With no other predictor in the
# model, these are simply the mean masses of the two species.
#
# You can choose another reference by writing `C(species, Treatment("Gentoo"))` in the formula. The
# intercept and the dummies' coefficients then change, but no forecast does. `C()` means "treat as
# categories", and you also need it when levels are stored as numbers.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "To compare birds with the same flipper length, put that length in the model too.",
        "Print `.params`, and see which level of `sex` has the dummy.",
    ],
    why="Females are the reference level, so the dummy's coefficient is the gap that we want.",
)
def male_gap(penguins):
    """By how many grams is a male penguin forecast to be heavier than a female with the same
    `flipper_length_mm`? Fit one model of `body_mass_g` to find out, using the text column `sex`."""
    sex_fit = smf.ols(
        "body_mass_g ~ flipper_length_mm + sex", data=penguins
    ).fit()
    return sex_fit.params["sex[T.male]"]


# %% [markdown] tags=["slide"]
# ## A slope changes sign
#
# Adjusting made the newspaper's slope disappear, and it can even reverse a slope. Here is each
# penguin's mass against the depth of its bill, first for all the birds together and then by
# species.

# %% tags=["folded"] alt="Two scatter plots of body mass against bill depth. Left: one line through all the birds falls. Right: three parallel lines, one for each species, rise. Gentoos are at the upper left, and Adelies and Chinstraps at the lower right."
fig, axes = plt.subplots(
    1, 2, figsize=(9.5, 4.2), sharex=True, sharey=True
)
depth, mass = penguins["bill_depth_mm"], penguins["body_mass_g"]
levels = ["Adelie", "Chinstrap", "Gentoo"]
sns.regplot(
    x=depth,
    y=mass,
    ci=None,
    color="C7",
    scatter_kws={"s": 18, "alpha": 0.6},
    line_kws={"color": "black"},
    ax=axes[0],
)
parallel = smf.ols(
    "body_mass_g ~ bill_depth_mm + species", penguins
).fit()
for k, name in enumerate(levels):
    birds = depth[penguins["species"] == name].sort_values().index
    axes[1].plot(
        depth[birds],
        mass[birds],
        "o^s"[k],
        color=f"C{k}",
        ms=4.5,
        alpha=0.6,
        mew=0,
        label=name,
    )
    axes[1].plot(
        depth[birds],
        parallel.fittedvalues[birds],
        ["-", "--", "-"][k],
        color=f"C{k}",
        lw=2.5,
    )
axes[0].set(
    title="All together, mass falls with depth",
    xlabel="Bill depth (mm)",
    ylabel="Body mass (g)",
)
axes[1].set(
    title="Within each species, it rises", xlabel="Bill depth (mm)"
)
axes[1].legend(loc="upper right", markerscale=1.6)
plt.show()

# %% [markdown]
# Both panels show the same birds. Within each species, those with deeper bills are heavier. But
# Gentoos are heavy birds with shallow bills, so they lie at the upper left. A single line has to
# run from them down to the other two species, and so it falls. When a trend within every group is
# reversed once the groups are combined, we have **Simpson's paradox**.

# %% [markdown] tags=["slide"]
# The lines in the two panels come from these two models.

# %% tags=["given"]
formula = "body_mass_g ~ bill_depth_mm"
bill_fit = smf.ols(formula, data=penguins).fit()
bill_species_fit = smf.ols(formula + " + species", data=penguins).fit()
table = labkit.compare_models(
    bill_fit, bill_species_fit, names=["Alone", "With species"]
)
table.coefficients.round(1)

# %% [markdown]
# Alone, each extra millimetre of bill depth goes with 193 g *less* mass. Within a species, it goes
# with 257 g *more*. The dummies give each species its own intercept, while all three share that
# slope, so their lines are parallel. Chinstrap's line almost covers Adelie's.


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
says("13", 8 + 0.05 * 100)
says("16", 8 + 0.05 * 100 + 3)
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
# We return to the manager's second question, about sales. Before we give a forecast, we should find
# out how far off the plane is likely to be in a new market. Its RMSE on our 200 markets may be too
# good, because its coefficients were chosen to suit them.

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
# `random_state=1` fixes the shuffle, so that you get the same split as we do. We had to fit the
# plane again, as `trained_fit`, because `plane_fit` has already used the test rows.

# %% [markdown] tags=["slide"]
# Next we forecast the test markets with `predict`, and compare each forecast with what was really
# sold. The last column is the **percent error**, which is the residual as a percentage of actual sales.

# %%
scored = ads_test[["sales"]].copy()
scored["forecast"] = trained_fit.predict(ads_test)
scored["residual"] = scored["sales"] - scored["forecast"]
scored["percent_error"] = 100 * scored["residual"] / scored["sales"]
scored.head(3).round(2)

# %% [markdown]
# The first market sold 6.95 thousand units against a forecast of 6.01. Its residual is 0.94, which
# is about 14% of its sales. The test RMSE combines all 50 residuals, as in lesson 01.

# %% tags=["claims"]
first = scored.iloc[0]
says("6.95", first["sales"])
says("6.01", first["forecast"])
says("0.94", first["residual"])
says("14%", abs(first["percent_error"]) / 100)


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


# %% [markdown] tags=["slide"]
# ### Why the training score can mislead
#
# To see why the split matters, we give the plane 75 more predictors, which are only columns of random
# numbers. We score both models on both sets, and repeat this for 30 random splits, because one test
# set may be easy or hard by chance. What do you expect the random columns to do to each score?

# %% tags=["folded"] alt="Training and test RMSE over 30 splits. The plane scores about 2 on both. With 75 random columns, the training RMSE falls to 1.5 and the test RMSE rises to 2.8."
noise = np.random.RandomState(0).normal(size=(len(ads), 75))
wide = np.column_stack([np.ones(len(ads)), ads[channels[:2]], noise])
widths = {"Plane": 3, "Plane + random columns": 78}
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
            values.max() + 0.12,
            f"mean {values.mean():.1f}",
            ha="center",
        )
ax.set_xticks(range(2), list(guesses))
ax.set(
    xlabel="Model (one mark for each split)",
    ylabel="RMSE (thousand units)",
    ylim=(0, 3.8),
)
ax.set_title(
    "Random columns improve the training score and harm the test score"
)
ax.grid(False, axis="x")
ax.legend(loc="lower left")
plt.show()

# %% [markdown]
# The plane has only three coefficients, so it scores about 2.0 on both sets. The random columns lower
# the training RMSE to 1.5, and seem to help, but they raise the test RMSE to 2.8. With so many
# coefficients, least squares can match some of the noise in the training markets, and that noise does
# not repeat in new ones. This is called **overfitting**, and it is why we **judge forecasts on rows
# that the model was not fitted to**.
#
# The test rows helped us to drop the newspaper. One clear choice hardly matters, but many would make
# the test score too good, so in your own work, split first.

# %% tags=["claims"]
on_test = split_scores[split_scores["part"] == "Test set"]
on_train = split_scores[split_scores["part"] == "Training set"]
says("75%", len(ads_train) / len(ads))
says("50", len(ads_test))
padded = "Plane + random columns"
says("1.5", on_train[padded].mean())
says("2.8", on_test[padded].mean())
says("30", (on_test["Plane"] < on_test[padded]).sum())
says("2.0", on_test["Plane"].mean())
says("2.0", on_train["Plane"].mean())
on_training_only = smf.ols(
    "sales ~ youtube + facebook + newspaper", data=ads_train
).fit()
assert on_training_only.conf_int().loc["newspaper", 1] < 0.04
assert on_training_only.pvalues["newspaper"] > 0.05
assert on_test["Plane"].iloc[0] < on_test["Plane"].quantile(0.25)

# %% [markdown] tags=["slide"]
# ## Where the plane misses
#
# We now know that the plane typically misses a new market by about 2 thousand units. One score can
# hide a pattern, however, so our last check is to plot the residuals.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Make the forecasts with `trained_fit.predict(ads_test)`. A residual is actual minus forecast.",
        "`sns.scatterplot(x=..., y=...)` takes two Series and returns the axes. Label them with `.set`.",
    ],
    why="If the plane had the right shape, these points would form a level band around zero.",
)
def held_out_plot(trained_fit, ads_test):
    """For the markets in `ads_test`, draw a scatter plot with the
    forecasts of `trained_fit` on the x axis and their residuals on the y axis. Label both axes, and
    store what seaborn returns as your answer. The next question asks about its shape."""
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
# The plane assumes that YouTube has the same slope at every Facebook budget. To check, we sort all 200
# markets into three groups by that budget, and compare each group's own line with a slice of the plane.

# %% tags=["folded"] alt="Sales against the YouTube budget for low, medium and high Facebook budgets. The plane has the same slope in all three panels. The markets' own line is flatter than the plane on the left, matches it in the middle, where the plan lies, and is steeper on the right."
groups = np.digitize(ads["facebook"], [20, 40])
headings = ["under 20", "20 to 40", "40 or more"]
reach = np.array([0, ads["youtube"].max()])
fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.9), sharey=True)
for k, ax in enumerate(axes):
    group = ads[groups == k]
    cut = pd.DataFrame(
        {"youtube": reach, "facebook": group["facebook"].mean()}
    )
    own = smf.ols("sales ~ youtube", data=group).fit()
    ax.plot(group["youtube"], group["sales"], "C0.", alpha=0.6)
    ax.plot(reach, plane_fit.predict(cut), "C1", lw=2.5, label="Plane")
    ax.plot(reach, own.predict(cut), "C2--", lw=2.5, label="Own line")
    ax.set_title(f"Facebook {headings[k]} thousand", weight="normal")
    ax.set(xlabel="YouTube (thousand dollars)")
axes[0].set(ylabel="Sales (thousand units)")
axes[0].legend(loc="upper left")
fig.suptitle("The plane's slope suits only the middle group")
plt.show()

# %% [markdown]
# YouTube's own slope grows from 0.029 on the left to 0.068 on the right, so the channels work better
# together, which is called an **interaction** (lesson 03). The plane must use 0.046 everywhere. That
# is too steep on the left, so it forecasts too little where both budgets are low. It is too flat on
# the right, so it also forecasts too little where both are high.
#
# In the middle group the two lines agree. The manager's Facebook budget of 35 belongs there, so the
# plane will serve for this plan.

# %% tags=["claims"]
held_out = trained_fit.predict(ads_test).sort_values()
in_order = (ads_test["sales"] - held_out)[held_out.index]
assert (in_order.iloc[:6] > 0).all() and (in_order.iloc[-5:] > 0).all()
assert in_order.iloc[12:38].mean() < 0
bent = smf.ols("sales ~ youtube * facebook", data=ads).fit()
assert abs(bent.predict(plan) - plane_fit.predict(plan)).max() < 0.5
assert bent.tvalues["youtube:facebook"] > 10
assert np.digitize(plan["facebook"], [20, 40]) == 1
for draw in [labkit.data.advertising(seed=k) for k in range(5)] + [ads]:
    flat = smf.ols("sales ~ youtube + facebook", data=draw).fit()
    band = np.digitize(draw["facebook"], [20, 40])
    left, middle, last = (
        np.polyfit(rows["youtube"], rows["sales"], 1)[0]
        for _, rows in draw.groupby(band)
    )
    assert left + 0.01 < flat.params["youtube"] < last - 0.01
    assert abs(middle - flat.params["youtube"]) < 0.005
    miss, video = flat.resid, draw["youtube"]
    assert miss[band == 1].std() < 0.6 * miss[band != 1].std()
    assert miss[(band == 0) & (video < 120)].mean() > 1
    assert miss[(band == 2) & (video > 240)].mean() > 1
    full = smf.ols("sales ~ youtube * facebook + newspaper", draw).fit()
    assert full.conf_int().loc["newspaper", 1] < 0.04
says("0.029", left)
says("0.068", last)

# %% [markdown] tags=["slide"]
# ## The decision
#
# Now that the testing is done, we forecast the plan with `plane_fit`, which has learnt from all 200
# markets.

# %%
outlook = plane_fit.get_prediction(pd.DataFrame([plan]))
outlook.summary_frame().round(1)

# %% [markdown]
# The forecast is 19.0 thousand units. As in lesson 01, it comes with two 95% intervals, in the
# `mean_ci` and `obs_ci` columns.

# %% tags=["exercise"]
range_for_one_market = question(
    "Looking back at lesson 01. The warehouse asks how much this one market might sell. The finance "
    "team asks for the average sales of all markets with such budgets. Which range does each need?",
    wrong(
        "Both need 18.7 to 19.3.",
        "Even if we knew the coefficients exactly, would every market lie on the plane?",
    ),
    wrong(
        "Both need 15.0 to 23.1.",
        "In an average of many markets, the lucky and unlucky ones cancel.",
    ),
    wrong(
        "The warehouse needs 18.7 to 19.3, and finance 15.0 to 23.1.",
        "Which is harder to forecast, one market or the average of many?",
    ),
    right(
        "The warehouse needs 15.0 to 23.1, and finance 18.7 to 19.3.",
        "One case needs the prediction interval, and an average needs the confidence interval.",
    ),
)

# %% [markdown]
# You now have both answers for the manager. Write your own advice before you read ours.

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
    "budgets, print brings no gain that we can detect, and is unlikely to sell more than 500 of the 2,000 units "
    "that would pay for it. With the planned online budgets we should expect about 19 thousand units, "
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
# **The manager should not sign.** The contract needs 2,000 extra units, and the chart suggested
# 3,200. But the chart gave print the credit for Facebook's sales. With the online budgets held fixed,
# we find no gain, and more than about 500 units is unlikely.
#
# **They should expect about 19 thousand units**, and very probably between 15 and 23 thousand. That
# range is cautious, because it allows for the large misses of markets with extreme budgets.

# %% [markdown]
# With real records, we would also worry about confounders that nobody recorded. The surest way to
# rule those out is an experiment, in which the markets that get print are chosen at random.

# %% tags=["claims"]
says(
    "3,200",
    plan["newspaper"] * 1000 * newspaper_fit.params["newspaper"],
    nearest=100,
)
says("19", ranges["mean"])
says("15", ranges["obs_ci_lower"])
says("23", ranges["obs_ci_upper"])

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
# | `train_test_split(d, test_size=0.25)` | `rsample::initial_split(d, prop = 0.75)` |

# %% tags=["claims"]
supposes("0.75")

# %% [markdown]
# More predictors helped us today, so you may wonder whether to add every column that you can find.
# [Lesson 03](03_parsimony.ipynb) shows what that costs, and how to choose.

# %% [markdown] tags=["slide"]
# ## On your own
#
# These tasks are for another day. They prepare you for this lesson's homework, on the rents of flats.
#
# ### Did the coupon work?
#
# A shop sent a coupon to some customers on the first day of the year, and wants to know how much it
# raised their spending. Run the folded cell, which simulates the shop's records as `customers`.

# %% tags=["given", "folded"]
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
# Each row is one customer. `member` is 1 for someone who had joined the loyalty club before that
# day, and `coupon` is 1 if they were sent the coupon. `visits` and `spend` (in dollars) cover the
# year.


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
# ### Does species improve a forecast?
#
# A biologist forecasts a penguin's mass from its flipper length, and asks whether it is worth
# recording the species too. Split `penguins` with `test_size=0.25, random_state=1`, and use that
# split in both exercises. Fit every model to the training set only.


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
# ### Score in percent
#
# If we drop the signs of the percent errors and take their average, we get the **mean absolute percent
# error**, or **MAPE**. For example, errors of 10% and -20% give a MAPE of 15%. On our test markets the
# plane's MAPE is 10%, where the baseline's is 39%. MAPE divides by the actual value, so use it only
# when outcomes are well above zero.

# %% tags=["claims"]
says("15%", np.abs([0.1, -0.2]).mean())
supposes("-20%", "20%")
says("10%", scored["percent_error"].abs().mean() / 100)
says(
    "39%",
    (1 - ads_train["sales"].mean() / ads_test["sales"]).abs().mean(),
)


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


# %% [markdown]
# ### Compare slopes in different units
#
# A slope per square metre cannot be compared with a slope per year. The homework therefore multiplies
# each slope by its predictor's standard deviation (SD). This **standardised slope** is the change in
# the forecast when that predictor rises by one SD. Some books also divide it by the outcome's SD.

# %% tags=["skip"]
slopes, sds = channels_fit.params[channels], ads[channels].std()
per_sd = slopes * sds
pd.DataFrame({"slope": slopes, "SD": sds, "per SD": per_sd}).round(3)

# %% [markdown]
# Facebook has the larger slope per dollar, but YouTube budgets vary much more. So one SD of YouTube
# goes with 4.7 thousand more units, and one SD of Facebook with only 3.2 thousand.

# %% tags=["claims"]
says("4.7", per_sd["youtube"])
says("3.2", per_sd["facebook"])
supposes("0.125")

# %% [markdown]
# ## Going further
#
# This part is optional, and each of its two topics can be read separately.
#
# ### Juice and fuel: a sign change in a business
#
# We return to the simulated convenience stores of lesson 01. Besides fuel, we know the shares of
# last year's sales that came from juice, cold drinks and lottery tickets, and we turn them all into
# percentages. A **clustered correlation plot** shows the correlation of every pair of columns, and
# places similar columns side by side.

# %% tags=["skip"] alt="Correlation matrix of revenue and four shares. Revenue and fuel share rise together, and the other three shares fall as they rise."
stores = labkit.data.stores()
shares = [
    "fuel_share",
    "juice_share",
    "cold_drink_share",
    "lottery_share",
]
in_points = stores[["total_revenue"] + shares].copy()
in_points[shares] = 100 * in_points[shares]
title = "Where fuel is high, the other shares are low"
labkit.plot_correlations(in_points, title=title)
plt.show()

# %% [markdown]
# Find the squares for `juice_share`. Its correlation with revenue is -0.17, so a store manager might
# be tempted to clear juice off the shelves. But its correlation with fuel is -0.47, and fuel is
# strongly related to revenue, at 0.63. In other words, the stores with a high share of juice tend to
# be the ones with a low share of fuel.

# %% tags=["skip"]
formula = "total_revenue ~ juice_share"
juice_fit = smf.ols(formula, data=in_points).fit()
fuel_fit = smf.ols(formula + " + fuel_share", data=in_points).fit()
labkit.compare_models(juice_fit, fuel_fit, names=["Alone", "With fuel"])

# %% [markdown]
# This is the whole table of `compare_models`, whose last three rows belong to lesson 03. Alone, one
# more percentage point of juice goes with 1,506 dollars less revenue. Among stores with the same fuel
# share, it goes with 1,473 dollars more.
#
# The explorer shows how the gap between these slopes depends on the correlation between juice and
# fuel. It makes artificial stores that have the correlation you choose, and is built to keep the
# adjusted slope at 1,473. Move the correlation towards zero, and watch the solid line in the middle.

# %% tags=["skip"] alt="Juice share against fuel share and against revenue. As their correlation changes, the simple slope swings while the adjusted slope stays the same."
labels = ["Revenue (dollars)", "Fuel (%)", "Juice (%)"]
shown = in_points.iloc[:, :3].set_axis(labels, axis=1)
labkit.explore.sign_flip(
    data=shown, x=["Fuel (%)", "Juice (%)"], y="Revenue (dollars)"
).set(correlation=-0.47)

# %% [markdown]
# At first, the stores with more juice have less fuel (left), so the simple line falls (middle). At a
# correlation of zero, juice tells us nothing about fuel, and the two slopes meet (right, in dollars
# per percentage point). When the variable left out is a confounder, the gap between the slopes is
# called **omitted-variable bias**.

# %% tags=["exercise"]
push_juice = question(
    "Suppose that these were the records of a real chain. Does juice's positive adjusted slope show that "
    "promoting juice would raise revenue?",
    wrong(
        "Yes: adjusting for fuel has removed the confounding.",
        "At best it deals with fuel. What about everything that nobody recorded?",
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

# %% [markdown]
# Finally we fit all four shares, and draw their coefficient plot.

# %% tags=["skip"] alt="Four slopes with their intervals. Juice is the largest and least certain, fuel is small and precise, and lottery's interval crosses zero."
all_four = " + ".join(shares)  # "fuel_share + juice_share + ..."
shares_fit = smf.ols("total_revenue ~ " + all_four, in_points).fit()
title = "Only lottery's interval includes zero"
ax = labkit.plot_coefficients(shares_fit, title=title)
ax.set(xlabel="Dollars per percentage point, with 95% interval")
plt.show()

# %% [markdown]
# Juice has the largest slope, but also the widest interval.
# Lottery's interval crosses zero and its p-value is 0.744, so lesson 03 will ask whether to drop it.

# %% tags=["claims"]
says("-0.47", stores["juice_share"].corr(stores["fuel_share"]))
says("-0.17", stores["juice_share"].corr(stores["total_revenue"]))
says("0.63", stores["fuel_share"].corr(stores["total_revenue"]))
says("1,506", -juice_fit.params["juice_share"])
says("1,473", fuel_fit.params["juice_share"])
says("0.744", shares_fit.pvalues["lottery_share"])
assert list(shares_fit.pvalues[shares] < 0.05) == [
    True,
    True,
    True,
    False,
]
assert shares_fit.bse[shares].idxmax() == "juice_share"
interval_widths = shares_fit.bse[shares]
assert interval_widths.idxmax() == "juice_share"
at_zero = labkit.explore.sign_flip().set(correlation=0).numbers
assert np.isclose(at_zero["simple_slope"], at_zero["adjusted_slope"])

# %% [markdown]
# ### The rest of the summary
#
# These are the other lines in the summary of `channels_fit` that you may want to look up.
#
# | Line | Meaning |
# |---|---|
# | `Df Model`, `Df Residuals` | The **degrees of freedom** are the 3 slopes, and the 196 rows that remain after counting 4 coefficients. |
# | `Covariance Type` | `nonrobust` means the usual standard errors, which assume independent errors with equal spread. |
# | `Adj. R-squared`, `AIC`, `BIC` | These measure fit with a penalty for each predictor (lesson 03). |
# | `Log-Likelihood` | This is another measure of fit, and higher is better (lesson 04). |
# | `Skew`, `Kurtosis` | They are near 0 and 3 if the residuals follow a normal curve. |
# | `Omnibus`, `Jarque-Bera` | A small p-value (`Prob`) is evidence that the errors are not normal. |
# | `Durbin-Watson` | It is near 2 if neighbouring rows' residuals are uncorrelated. |
# | `Cond. No.` | It grows if predictors overlap, or differ in scale. |
#
# None of these gives a warning for our model, and yet we found a clear pattern in the plane's
# residuals. They are therefore no substitute for a plot.

# %% tags=["claims"]
from scipy import stats
from statsmodels.stats.stattools import durbin_watson

left = channels_fit.resid
says("196", channels_fit.df_resid)
assert abs(durbin_watson(left) - 2) < 0.1
assert stats.normaltest(left).pvalue > 0.5
assert stats.jarque_bera(left).pvalue > 0.5

# %% tags=["skip"]
lab.progress()
