# %% [markdown] tags=["slide"]
# # 02 Multiple regression
#
# A marketing manager plans to enter a new market with 200 thousand dollars of advertising on
# YouTube, 35 thousand on Facebook and 50 thousand in a newspaper. The newspaper has sent a chart,
# which shows that markets that spend more on print (newspaper advertising) sell more.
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
# Each unit sold earns 25 dollars before advertising costs, so the contract must sell 2,000 extra
# units to pay for itself.
#
# The lesson divides into two sittings. The first, up to "A place to pause", asks what the newspaper
# adds. The second uses categories as predictors, tests the forecasts and answers the manager.
# After that, "On your own" teaches two short topics that the homework needs, and "Going further"
# is optional.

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
# the forecast when both budgets are zero. The plane's R² is 0.885, against 0.60 for YouTube alone.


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
says("0.885", plane_fit.rsquared)
says("0.60", with_sales["youtube"] ** 2)

# %% [markdown] tags=["slide"]
# ## Simple and adjusted slopes
#
# A predictor's **simple slope** comes from a model with no other predictor. Its **adjusted slope**
# (or partial slope) comes from a model that includes others, and so holds them fixed. We also say
# that the model *adjusts for*, or *controls for*, those others.
#
# `compare_models` sets fitted models side by side, so that we can see both of the newspaper's
# slopes.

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
says("0.37", ads["newspaper"].corr(ads["facebook"]))
assert abs(channels_fit.tvalues["newspaper"]) < 0.5
kept = [
    smf.ols(f"sales ~ newspaper + {c}", data=ads)
    .fit()
    .params["newspaper"]
    for c in channels[:2]
]
assert kept[0] > alone.params["newspaper"] / 2 > abs(kept[1])

# %% [markdown] tags=["slide"]
# It is holding Facebook fixed that removes most of the newspaper's slope. To see why, the next
# figure relates print to the Facebook budget, and then to the residuals of our plane. Those
# residuals are the part of sales that the two online budgets do not explain.

# %% tags=["folded"] alt="Left: the newspaper budget rises with the Facebook budget. Right: the plane's residuals against the newspaper budget, with a level line through them."
fig, axes = plt.subplots(1, 2, figsize=(9.5, 3.9))
look = {
    "ci": None,
    "line_kws": {"color": "C1"},
    "scatter_kws": {"s": 16, "alpha": 0.6},
}
sns.regplot(ads, x="facebook", y="newspaper", ax=axes[0], **look)
sns.regplot(x=ads["newspaper"], y=plane_fit.resid, ax=axes[1], **look)
axes[0].set(
    title="More Facebook comes with more print",
    xlabel="Facebook budget (thousand dollars)",
    ylabel="Newspaper budget (thousand dollars)",
)
axes[1].set(
    title="Print does not explain what is left",
    xlabel="Newspaper budget (thousand dollars)",
    ylabel="Plane's residual (thousand units)",
)
plt.show()

# %% [markdown]
# On the left, markets that spend more on Facebook tend to buy more print too, with a correlation of
# 0.37. The newspaper's simple slope therefore includes sales that Facebook brought. On the right,
# the line is level: markets with a lot of print sell no more than their online budgets would lead
# us to expect.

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
# Each arrow points from a cause to its effect. The left diagram shows part of how our markets were
# simulated. No arrow joins print to sales, yet the two rise together because Facebook raises both.
# To learn what a predictor does, **we should adjust for confounders**, since otherwise their
# effects are mixed into its slope.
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
# ## Reading the summary
#
# The newspaper's adjusted slope is only an estimate. To see how precise it is, we print the full
# `summary()` of the model with all three budgets.

# %% tags=["skip"]
print(channels_fit.summary())

# %% [markdown]
# The summary has three blocks. The first is about the model as a whole, the second is about each
# coefficient, and the third is about the residuals. Here we read the lines that you will use every
# time, and "Going further" reads all the others.

# %% [markdown] tags=["slide"]
# | First block | Here | Meaning |
# |---|---|---|
# | `Dep. Variable` | `sales` | the outcome |
# | `No. Observations` | 200 | the number of rows used |
# | `R-squared` | 0.885 | the share of the baseline's squared error removed |
# | `F-statistic` | 504.7 | a test of all the slopes together |
# | `Prob (F-statistic)` | 6.77e-92 | the p-value of that test |

# %% [markdown]
# Always check the number of rows, because a formula silently drops any row with a missing value in
# the columns that it uses. R² is the same as the plane's to three decimal places, so adding the
# newspaper has explained almost nothing more.
#
# The **F test** asks whether the model does better than the baseline by more than luck would. If
# every true slope were zero, $F$ would usually be near 1. Ours is 504.7, and its p-value is $6.77
# \times 10^{-92}$, so we conclude that at least one budget is related to sales.

# %% [markdown] tags=["slide"]
# The second block has one row for each coefficient. Each row holds a **t test**, which asks whether
# that predictor adds anything *when all the others are already in the model*.
#
# As in lesson 01, `t` is `coef` divided by `std err`, and `P>|t|` is its p-value. The last two
# columns are the ends of the 95% confidence interval.

# %% [markdown]
# - **`youtube`** and **`facebook`** have slopes that lie 32 and 21 standard errors above zero, so
#   each clearly adds to the other budgets. Facebook's interval runs from 160 to 194 units for each
#   thousand dollars.
# - **`newspaper`** has a $t$ of only -0.35 and a p-value of 0.724. Its interval, from -0.015 to
#   0.010, includes zero. This does not prove that its true slope is zero, but it does rule out
#   anything near the 0.064 of the chart.
#
# In code, these columns are `.params`, `.bse`, `.tvalues`, `.pvalues` and `.conf_int()`. Now try a
# summary of your own, on the real penguins of lesson 01.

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
says("6.77", channels_fit.f_pvalue * 1e92)
supposes("92")
ends = channels_fit.conf_int()
says("32", channels_fit.tvalues["youtube"])
says("21", channels_fit.tvalues["facebook"])
says("160", 1000 * ends.loc["facebook", 0])
says("194", 1000 * ends.loc["facebook", 1])
says("-0.35", channels_fit.tvalues["newspaper"])
says("0.724", channels_fit.pvalues["newspaper"])
says("-0.015", ends.loc["newspaper", 0])
says("0.010", ends.loc["newspaper", 1])
assert abs(plane_fit.resid.corr(ads["newspaper"])) < 0.05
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
# You can now fit a model with several predictors, in which each slope holds the others fixed. You
# know that a slope can change when a predictor is added, and that a total effect needs adjusting
# for confounders but not for mediators. In a summary, you can find the F test of the whole model
# and the t test of each slope.

# %% [markdown]
# The first sitting ends here. When you return, begin with this question about the advertising
# markets.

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
# Many useful predictors are categories, such as a region, a brand or a penguin's species. We cannot
# multiply a slope by a name, so we make **dummy variables** (or indicators). Each is 1 for one
# category, or **level**, and 0 for the others.

# %% tags=["given"]
levels = ["Adelie", "Chinstrap", "Gentoo"]
one_of_each = pd.Series(levels, index=levels)
pd.get_dummies(one_of_each, drop_first=True, dtype=int)

# %% [markdown]
# We leave the manager for two sections, because categories are easiest to see among the penguins.
# Each row of the table shows how one species is coded. Three levels need only two dummies, because
# a bird with two zeros must be an Adelie. The level that has no dummy is the **reference level**.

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
    """Dummies and numbers can share a formula. By how many grams is a male penguin forecast to be
    heavier than a female with the same `flipper_length_mm`? Fit one model to find out, using the
    text column `sex`."""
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
# slope, so their lines are parallel. Chinstrap's coefficient is so small that its line almost
# covers Adelie's.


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
# We return to the manager, who wants to know how far off our forecast might be. So far, we have
# scored every model on the rows that it was fitted to. That tends to make a model look better than it is,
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
# `random_state=1` fixes the shuffle, so that you get the same split as we do. We had to fit the
# plane again, as `trained_fit`, because `plane_fit` has already used the test rows.
#
# To score a model on the test set, we forecast those rows with `predict` and subtract the
# forecasts from the actual sales. The RMSE then follows as in lesson 01.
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
# To see where this pattern comes from, we place all 200 markets by their two budgets, and mark
# which way the plane misses each one. The dotted lines are the average budgets.

# %% tags=["folded"] alt="Markets placed by YouTube and Facebook budget. Those that sold more than forecast fill the lower left and upper right corners, and those that sold less fill the other two. The manager's plan is near the centre, where the misses are small."
fig, ax = plt.subplots(figsize=(8.5, 4.8))
miss = plane_fit.resid
for rows, name, colour, marker in [
    (miss > 0, "Sold more than forecast", "C1", "^"),
    (miss <= 0, "Sold less than forecast", "C0", "v"),
]:
    ax.scatter(
        ads["youtube"][rows],
        ads["facebook"][rows],
        s=8 + 32 * miss[rows].abs(),
        color=colour,
        marker=marker,
        alpha=0.75,
        lw=0,
        label=name,
    )
ax.plot(
    plan["youtube"],
    plan["facebook"],
    "*",
    color="black",
    ms=18,
    mec="white",
    label="The manager's plan",
)
ax.set(
    xlabel="YouTube budget (thousand dollars)",
    ylabel="Facebook budget (thousand dollars)",
)
ax.set_title(
    "The plane misses most in the corners (larger marks are larger misses)"
)
ax.axvline(ads["youtube"].mean(), color="C7", ls=":", lw=1)
ax.axhline(ads["facebook"].mean(), color="C7", ls=":", lw=1)
ax.grid(False)
fig.legend(loc="outside lower center", ncols=3)
plt.show()

# %% [markdown]
# The plane forecasts too little in the lower left and upper right corners, and too much in the
# other two. The reason is that the channels strengthen each other. Among markets to the left of
# the dotted vertical line, a thousand dollars on Facebook goes with about 100 more units. Among
# those to the right, it goes with about 260. The plane has to use one slope, 176, for them all. On
# the right that is too gentle, so it forecasts too little at the top and too much at the bottom.
# On the left it is too steep, and the misses are reversed.
#
# This also explains your U. The lowest forecasts are in the lower left corner and the highest are
# in the upper right, and both have positive residuals. The other two corners have medium forecasts
# and negative residuals. Lesson 03 shows how to let one slope depend on another predictor.
#
# The manager's plan is in none of the corners. Both of its budgets are moderate, and around the
# star the misses are smaller and go both ways, so the plane will serve for this forecast.

# %% [markdown] tags=["slide"]
# ### Why the training score can mislead
#
# Suppose that we give the plane 75 more predictors, which are only columns of random numbers. They
# cannot help to forecast a new market. We score both models on both sets, and repeat this for 30
# random splits, because one test set may be easy or hard by chance.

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
# On the training sets, the random columns lower the average RMSE from 2.0 to 1.5, so they seem to
# help. On the test sets they raise it from 2.0 to 2.8. With so many coefficients, least squares can
# match some of the noise in the training markets, and that noise does not repeat in new ones. This
# is called **overfitting**, and it is why we **judge forecasts on rows that the model was not
# fitted to**.
#
# If you use such rows to choose among many models, the winner's score will be a little too good,
# since it may have won by luck. A final test set should therefore play no part in any choice, even
# the choice of predictors. Lesson 06 shows how to compare models without using it.
#
# We did not keep that rule today, because we dropped the newspaper after looking at all 200
# markets. One clear choice between two models leaves little room for luck, so our test scores are
# hardly affected. In your own work, set the test set aside first.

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
assert on_test["Plane"].iloc[0] < on_test["Plane"].quantile(0.25)
held_out = trained_fit.predict(ads_test).sort_values()
in_order = (ads_test["sales"] - held_out)[held_out.index]
assert (in_order.iloc[:6] > 0).all() and (in_order.iloc[-5:] > 0).all()
assert in_order.iloc[12:38].mean() < 0
bent = smf.ols("sales ~ youtube * facebook", data=ads).fit()
assert abs(bent.predict(plan) - plane_fit.predict(plan)).max() < 0.5
high = ads[channels[:2]] > ads[channels[:2]].median()
corners = miss.groupby([high["youtube"], high["facebook"]]).mean()
assert list(corners > 0) == [True, False, False, True]
nearby = ((ads["youtube"] - 200).abs() < 60) & (
    (ads["facebook"] - 35).abs() < 10
)
assert (
    abs(miss[nearby].mean()) < 0.5
    and miss[nearby].std() < 0.7 * miss.std()
)
assert bent.tvalues["youtube:facebook"] > 10
on_right = ads["youtube"] > ads["youtube"].mean()
gentle, steep = (
    smf.ols("sales ~ youtube + facebook", ads[side]).fit().params
    for side in (~on_right, on_right)
)
says("100", 1000 * gentle["facebook"], nearest=10)
says("260", 1000 * steep["facebook"], nearest=10)

# %% [markdown] tags=["slide"]
# ## The decision
#
# We can now return to the marketing manager. First, here is the plane's forecast for the plan, in
# thousands of units.

# %%
outlook = plane_fit.get_prediction(pd.DataFrame([plan]))
outlook.summary_frame().round(1)

# %% [markdown]
# The forecast is 19.0 thousand units, and as in lesson 01 it comes with two 95% intervals.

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

# %% [markdown] tags=["slide"]
# For the contract, we multiply the confidence interval of the newspaper's adjusted slope by the
# budget of 50, and by 1,000 to get single units.

# %%
extra_units = 1000 * plan["newspaper"] * channels_fit.conf_int()
extra_units.loc[["newspaper"]].set_axis(["low", "high"], axis=1).round()

# %% [markdown]
# The interval includes both losses and gains. Compare it with the 2,000 units that the contract
# must sell, and write your own advice before you read ours.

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
    "budgets, print brings no gain that we can detect, and at best about 500 of the 2,000 units "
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
# 3,200. With the other budgets held fixed, the 95% interval runs from about 700 fewer units to 500
# more.
#
# **They should expect about 19 thousand units** from YouTube and Facebook, and plan for anything
# from 15 to 23 thousand.

# %% [markdown]
# The test scores give a rough check on that range. About 95% of misses lie within two RMSEs, and
# twice the average test RMSE of 2.0 gives the same margin of 4 thousand units. The range is a
# little cautious, since the plane misses least for moderate budgets.
#
# With real records, we would also worry about confounders that nobody recorded. The surest way to
# rule those out is an experiment, in which the markets that get print are chosen at random.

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
says("4", 2 * on_test["Plane"].mean())
assert 0.92 < (miss.abs() < 4).mean() < 0.98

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
# This practice is for after the two sittings. The homework needs its last two parts, on
# standardised slopes and percent errors.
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
# Does knowing a bird's species improve on a forecast of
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
# ### Standardised slopes
#
# Facebook's slope is nearly four times YouTube's, so a dollar on Facebook goes with more sales. But
# which budget does more to explain why markets differ? That also depends on how much each budget
# varies. A **standardised slope** is the slope multiplied by its predictor's standard deviation
# (SD). It is the change in the forecast when that predictor rises by one SD and the others stay
# fixed.

# %% tags=["skip"]
slopes, sds = channels_fit.params[channels], ads[channels].std()
per_sd = slopes * sds
pd.DataFrame({"slope": slopes, "SD": sds, "per SD": per_sd}).round(3)

# %% [markdown]
# YouTube budgets have an SD of 100 thousand dollars, against only 18 thousand for Facebook. So one
# SD of YouTube goes with 4.7 thousand more units, and one SD of Facebook with 3.2 thousand.
# Standardised slopes are most useful when predictors have different units, such as square metres
# and years.

# %% tags=["claims"]
says("100", sds["youtube"])
says("18", sds["facebook"])
says("4.7", per_sd["youtube"])
says("3.2", per_sd["facebook"])
assert 3.5 < slopes["facebook"] / slopes["youtube"] < 4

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
# strongly related to revenue, at 0.63. In other words, the stores that sell a lot of juice tend to be
# the ones that sell little fuel.

# %% tags=["skip"]
formula = "total_revenue ~ juice_share"
juice_fit = smf.ols(formula, data=in_points).fit()
fuel_fit = smf.ols(formula + " + fuel_share", data=in_points).fit()
labkit.compare_models(juice_fit, fuel_fit, names=["Alone", "With fuel"])

# %% [markdown]
# This is the whole table of `compare_models`. Standard errors are in brackets, stars mark a small
# p-value, and the last three rows belong to lesson 03. Alone, one more percentage point of juice
# goes with 1,506 dollars less revenue. Among stores with the same fuel share, it goes with 1,473
# dollars more.
#
# The shares are parts of one total, so when one rises, another must fall. With fuel held fixed,
# the extra point of juice must replace other goods in the shop. Without fuel in the model, it
# often replaces fuel.
#
# The explorer below makes artificial stores with any correlation between juice and fuel, and starts
# at the stores' own. Move it towards zero, and watch the two lines in the middle panel.

# %% tags=["skip"] alt="Juice share against fuel share and against revenue. As their correlation changes, the simple slope swings while the adjusted slope stays the same."
labels = ["Revenue (dollars)", "Fuel (%)", "Juice (%)"]
shown = in_points.iloc[:, :3].set_axis(labels, axis=1)
labkit.explore.sign_flip(
    data=shown, x=["Fuel (%)", "Juice (%)"], y="Revenue (dollars)"
).set(correlation=-0.47)

# %% [markdown]
# The adjusted slope never moves, while the simple slope swings with the correlation. At zero the
# two agree, because stores with more juice then sell the same amount of fuel on average.
#
# If the variable left out is a confounder, the gap between the two slopes is called
# **omitted-variable bias**. These records show only that the slope changes. To call fuel a
# confounder, we would need to know from the business what causes what.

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
# Finally we fit all four shares. A **coefficient plot** draws the second block of a summary, with a
# dot for each slope and a line for its 95% confidence interval.

# %% tags=["skip"] alt="Four slopes with their intervals. Juice is the largest and least certain, fuel is small and precise, and lottery's interval crosses zero."
all_four = " + ".join(shares)  # "fuel_share + juice_share + ..."
shares_fit = smf.ols("total_revenue ~ " + all_four, in_points).fit()
title = "Only lottery's interval includes zero"
ax = labkit.plot_coefficients(shares_fit, title=title)
ax.set(xlabel="Dollars per percentage point, with 95% interval")
plt.show()

# %% [markdown]
# Juice has the largest slope and the least certain one. Lottery's interval crosses zero and its
# p-value is 0.744, so lesson 03 will ask whether to drop it. Add `standardise=True` to draw the
# standardised slopes, and you will find that fuel comes first, because stores differ far more in
# fuel than in juice.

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
assert (
    shares_fit.params[shares] * in_points[shares].std()
).abs().idxmax() == "fuel_share"
at_zero = labkit.explore.sign_flip().set(correlation=0).numbers
assert np.isclose(at_zero["simple_slope"], at_zero["adjusted_slope"])

# %% [markdown]
# ### The rest of the summary
#
# Return to the summary of `channels_fit`. These are the remaining lines of its first block.
#
# | Line | Meaning |
# |---|---|
# | `Model`, `Method` | We used ordinary least squares. |
# | `Date`, `Time` | These record when the cell was run. |
# | `Df Model` | There are $k = 3$ slopes. |
# | `Df Residuals` | There are $n - k - 1 = 196$ more rows than coefficients. |
# | `Covariance Type` | `nonrobust` means the usual standard errors, which assume independent errors with equal spread. The note under the summary is a reminder of this. |
# | `Adj. R-squared` | This is R² with a penalty for each predictor (lesson 03). |
# | `Log-Likelihood` | This is another measure of fit, and higher is better (lesson 04). |
# | `AIC`, `BIC` | These combine the log-likelihood with a penalty, and lower is better (lesson 03). |
#
# `Df` stands for **degrees of freedom**. A line can pass exactly through any two points, so only a
# third point tells us anything about the size of its errors. In the same way, four coefficients use
# up four of our 200 rows, which leaves 196 for measuring the scatter.
#
# The third block gives warnings about the residuals and the predictors.
#
# | Third block | Here | What it checks |
# |---|---|---|
# | `Skew` | -0.013 | It is 0 if the residuals are symmetric. |
# | `Kurtosis` | 3.260 | It is 3 if their tails are like a normal curve's. |
# | `Omnibus`, `Jarque-Bera` | `Prob` 0.639, 0.753 | A small p-value says that the errors are not normal. |
# | `Durbin-Watson` | 2.033 | It is near 2 if neighbouring rows' residuals are uncorrelated. |
# | `Cond. No.` | 557 | It grows if predictors overlap, or differ in scale. |
#
# Nothing here gives a warning, and yet we found a clear pattern in the plane's residuals. These
# checks are therefore no substitute for a plot. statsmodels adds a note when the condition number
# passes 1,000, but a change of units alone can cause that, so lesson 03 gives a better measure of
# overlap.

# %% tags=["claims"]
from scipy import stats
from statsmodels.stats.stattools import durbin_watson

supposes("1,000")
left = channels_fit.resid
says("196", channels_fit.df_resid)
says("-0.013", stats.skew(left))
says("3.260", stats.kurtosis(left, fisher=False))
says("2.033", durbin_watson(left))
says("557", channels_fit.condition_number)
says("0.639", stats.normaltest(left).pvalue)
says("0.753", stats.jarque_bera(left).pvalue)

# %% tags=["skip"]
lab.progress()
