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
# - forecast from several predictors;
# - explain why a slope changes when a predictor is added, and choose what to add;
# - use a category as a predictor;
# - read a regression summary;
# - score a model on rows that it has never seen.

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
gentoo_mass = retired()
species_fit = retired("It is now a step of `grams_saved`.")
mape = retired()
push_juice = retired()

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

# %% [markdown] tags=["slide"]
# Our baseline forecasts the mean, 17.0 thousand units, for every market. As in lesson 01, we can
# improve on it with a line for each channel.

# %% tags=["folded"] alt="Three scatter plots of sales against a budget, each with a rising line. YouTube's cloud is the tightest and the newspaper's the loosest."
fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.4), sharey=True)
for ax, name in zip(
    axes, ["YouTube", "Facebook", "Newspaper"], strict=True
):
    sns.regplot(
        ads,
        x=name.lower(),
        y="sales",
        ci=None,
        marker=".",
        line_kws={"color": "C1"},
        ax=ax,
    )
    ax.set(xlabel=f"{name} (thousand dollars)", ylabel="")
axes[0].set(ylabel="Sales (thousand units)")
fig.suptitle("Taken alone, each budget goes with higher sales")
plt.show()

# %% [markdown]
# All three lines rise. The right-hand panel is the chart that the newspaper sent, and its slope is
# 0.064. For a contract of 50 thousand dollars, that suggests 50 × 0.064 = 3.2 thousand extra units,
# which would pay for it.
#
# However, each line ignores two of the three budgets. To tell which spending brought the sales, we
# need one model that uses several budgets at once.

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

# %% tags=["claims"]
from labkit.course.claims import says, supposes

alone = smf.ols("sales ~ newspaper", data=ads).fit()
says("200", len(ads))
says("17.0", ads["sales"].mean())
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
# **Multiple regression** gives each predictor a slope of its own, and adds up the results. We begin
# with the two online budgets, $x_1$ for YouTube and $x_2$ for Facebook.
#
# $$\hat y = b_0 + b_1 x_1 + b_2 x_2$$
#
# If $\hat y = 4 + 0.05 x_1 + 0.2 x_2$, a market with budgets of 100 and 10 has a forecast of
# 4 + 5 + 2 = 11 thousand units.

# %% [markdown] tags=["slide"]
# The forecasts from two predictors lie on a **plane**, which is a flat sheet that can tilt in two
# directions. The explorer shows our markets around their plane, with each axis labelled by its largest
# value. Holding the Facebook budget fixed cuts a line, or slice, out of the plane. On the right, the
# shaded band is the plane seen from the side. Move the "Hold facebook at" slider, and watch the slice.

# %% alt="A tilted plane through a cloud of markets in three dimensions, beside slices of it at fixed Facebook budgets."
labkit.explore.plane()

# %% [markdown]
# The slice moves up and down, but its slope stays the same. That slope is $b_1$, the change in the
# forecast for one more unit of $x_1$ *with $x_2$ held fixed*.

# %% [markdown] tags=["slide"]
# As before, least squares chooses the coefficients that make the MSE smallest. In the formula, we
# join the predictors with `+`.

# %% tags=["given"]
plane_fit = smf.ols("sales ~ youtube + facebook", data=ads).fit()
plane_fit.params.round(5)

# %% [markdown]
# Sales are counted in thousands, so a slope of 0.046 means 46 units. Among markets with the same
# Facebook budget, each extra thousand dollars on YouTube goes with 46 more units sold. Among markets
# with the same YouTube budget, each extra thousand on Facebook goes with 176 more.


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
    """The `plan` has `youtube` = 200 and `facebook` = 35. Use the unrounded `plane_fit.params` to
    forecast its sales without `predict`, in thousands of units."""
    b = plane_fit.params
    return (
        b["Intercept"]
        + b["youtube"] * plan["youtube"]
        + b["facebook"] * plan["facebook"]
    )


# %% [markdown] tags=["slide"]
# `predict` does this arithmetic for every row of a table, and finds each predictor by its column
# name.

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

# %% [markdown] tags=["slide"]
# ## Simple and adjusted slopes
#
# A predictor's **simple slope** comes from a model with no other predictor. Its **adjusted slope**
# (or partial slope) comes from a model that includes others, and so holds them fixed, or *controls
# for* them. We now fit both for the newspaper, and set the models side by side.

# %%
newspaper_fit = smf.ols("sales ~ newspaper", data=ads).fit()
formula = "sales ~ youtube + facebook + newspaper"
channels_fit = smf.ols(formula, data=ads).fit()
names = ["Newspaper alone", "All three"]
table = labkit.compare_models(newspaper_fit, channels_fit, names=names)
table.coefficients.round(3)

# %% [markdown]
# `NaN` means that a model has no such coefficient. The newspaper's simple slope is 0.064, but its
# adjusted slope is -0.002. Among markets with the same online budgets, we see no sign that those
# which buy more print sell more.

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
#
# Does print seem to work if you cover the Facebook column? What if you compare only A with B?

# %% tags=["slide", "folded"] alt="Sales against the newspaper budget in the four imaginary markets. One line through all four rises, but the line within each pair is level."
fig, ax = plt.subplots(figsize=(7, 3.9))
toy_print = np.array([10, 30, 30, 50])
toy_sales = np.array([12, 12, 18, 18])
through_all = np.polyval(np.polyfit(toy_print, toy_sales, 1), [5, 55])
ax.plot([5, 55], through_all, "C1", lw=2.5, label="Simple slope")
for pair, words, height, label in [
    (slice(0, 2), "Facebook 10", 11.2, "Adjusted slope"),
    (slice(2, 4), "Facebook 40", 18.4, None),
]:
    across, up = toy_print[pair], toy_sales[pair]
    ax.plot(across, up, "C2--", lw=2.5, label=label)
    ax.text(across.mean(), height, words, ha="center")
ax.plot(toy_print, toy_sales, "C0o", ms=17)
for name, x, y in zip("ABCD", toy_print, toy_sales, strict=True):
    ax.text(x, y, name, color="white", ha="center", va="center")
ax.legend(loc="lower right")
ax.set(
    title="At the same Facebook budget, print adds nothing",
    xlabel="Newspaper budget (thousand dollars)",
    ylabel="Sales (thousand units)",
    ylim=(9, 20),
)
plt.show()

# %% [markdown]
# The simple slope compares all four markets, and it rises because C and D buy more print and sell
# more. But they also spend more on Facebook. The adjusted slope compares A with B, and C with D.
# Within each pair the Facebook budget is the same, and the extra print brings no extra sales.

# %% [markdown] tags=["slide"]
# Do our 200 markets also buy print together with another channel? A **clustered correlation plot**
# shows the correlation of every pair of columns, and puts columns that move together side by side.

# %% alt="Correlations of the three budgets and sales. The newspaper budget has a correlation of 0.37 with Facebook's, and only 0.10 with YouTube's."
title = "Print tends to go with Facebook"
ax = labkit.plot_correlations(ads, title=title)
ax.add_patch(plt.Rectangle((1.5, 2.5), 1, 1, fill=False, lw=3))
plt.show()

# %% [markdown]
# Print has a correlation of 0.37 with Facebook (in the black box), and only 0.10 with
# YouTube. So we suspect that print's simple slope includes sales that Facebook brought.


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
    """Test this suspicion by holding one online budget fixed at a time. Fit two models of `sales` to `ads`:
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
says("0.10", ads["newspaper"].corr(ads["youtube"]))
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
# Suppose that our markets bought *more* print where they spent *less* on Facebook. Would the
# newspaper's chart rise or fall? Decide, and then move the explorer's correlation from 0.37 to
# -0.5. It rebuilds the markets with that correlation. It leaves YouTube out, so its adjusted slope
# is the second one that you have just found.

# %% alt="Three panels: Facebook against print, sales against print with two lines, and their slopes. The simple slope moves with the budgets' correlation, and the adjusted slope stays the same."
shown = ads.rename(columns=str.capitalize)
labkit.explore.sign_flip(
    data=shown, x=["Facebook", "Newspaper"], y="Sales"
).set(correlation=0.37)

# %% [markdown]
# Watch the solid line in the middle, whose slope is traced on the right. At a correlation of zero,
# the simple slope equals the adjusted one. At -0.5 it is negative, because the markets with more
# print now have less Facebook, and so sell less.
#
# The dashed line never moves. Its slope stays above zero because print also happens to go slightly
# with YouTube.

# %% tags=["claims"]
supposes("-0.5")
flip = labkit.explore.sign_flip(
    data=ads, x=["facebook", "newspaper"], y="sales"
)
at = flip.set(correlation=0).numbers
assert np.isclose(at["simple_slope"], at["adjusted_slope"])
at = flip.set(correlation=-0.5).numbers
assert at["simple_slope"] < 0 < at["adjusted_slope"]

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
# Each arrow points from a cause to its effect. The left diagram shows how our markets were simulated:
# the firm backs up each Facebook campaign with some print. No arrow joins print to sales, yet the
# two rise together because Facebook raises both. To learn what a predictor does, **we should adjust
# for confounders**, since otherwise their effects are mixed into its slope.
#
# On the right, imagine that YouTube works only by making people aware of the brand. If we put
# awareness into the model, we would compare markets that have different budgets but the *same*
# awareness. They sell the same amount, so YouTube's slope would be about zero, although the
# advertising works. To learn a predictor's total effect, **we should not adjust for mediators**.
#
# The regression output cannot tell these two cases apart, so we must know how the business works.
# Timing helps: whatever happens after the predictor cannot have caused it, and so is not a
# confounder.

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
# ## Categories as predictors
#
# The variable that we need to hold fixed is often a category, such as a market's region. We cannot
# multiply a slope by a name, so we make **dummy variables** (or indicators). Each is 1 for one
# category, or **level**, and 0 for the others.
#
# | Region | Dummy for South | Dummy for West |
# |---|---|---|
# | North | 0 | 0 |
# | South | 1 | 0 |
# | West | 0 | 1 |
#
# Three levels need only two dummies, because two zeros must mean North. The level that has no dummy
# is the **reference level**.

# %% [markdown] tags=["slide"]
# Dummies enter a model like any other predictor, as in this made-up example.
#
# $$\hat y = 8 + 0.05 \times \text{youtube} + 3 \times \text{South} - 2 \times \text{West}$$

# %% tags=["folded"] alt="Forecast sales against the YouTube budget, as three parallel lines. At a budget of 100, the forecast is 16 in the South, 13 in the North and 11 in the West."
fig, ax = plt.subplots(figsize=(7, 3.6))
budget = np.array([0, 100, 200])
for region, shift, look in [
    ("North (reference)", 0, "C0-"),
    ("South: 3 higher", 3, "C1--"),
    ("West: 2 lower", -2, "C2-."),
]:
    line = 8 + 0.05 * budget + shift
    ax.plot(budget, line, look, lw=2.5, marker="o", markevery=[1])
    ax.text(204, line[2], region, va="center")
    ax.text(98, line[1] + 0.35, f"{line[1]:.0f}", ha="right")
ax.set(
    title="Each dummy shifts the line, and leaves its slope alone",
    xlabel="YouTube budget (thousand dollars)",
    ylabel="Forecast (thousand units)",
    xlim=(0, 265),
    xticks=range(0, 201, 50),
    yticks=range(5, 21, 5),
)
plt.show()

# %% [markdown]
# With a YouTube budget of 100, the forecast is 8 + 5 = 13 in the North, 13 + 3 = 16 in the South and
# 13 - 2 = 11 in the West. So a dummy's coefficient is a *difference from the reference level*, with
# the other predictors held fixed. The South is therefore 3 - (-2) = 5 above the West.

# %% [markdown] tags=["slide"]
# Our advertising records have no categories, so we practise on the three species of real penguins
# from lesson 01. A formula makes the dummies for any text column, and takes the first level in the
# alphabet, here Adelie, as the reference.

# %% tags=["given"]
penguins = labkit.data.load("penguins").dropna()
smf.ols("body_mass_g ~ species", data=penguins).fit().params.round()

# %% [markdown]
# `species[T.Gentoo]` is the dummy for Gentoos. For an Adelie both dummies are 0, so the forecast is
# the intercept, 3,706 g. For a Gentoo it is 3,706 + 1,386 = 5,092 g. Choosing another reference, with
# `C(species, Treatment('Gentoo'))`, would change these coefficients but no forecast. `C()` means
# "treat as categories", and you also need it when levels are stored as numbers.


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
# In the explorer, a simple slope could take the opposite sign from the adjusted one. Real data can do
# this too. Here is each penguin's mass against the depth of its bill (its beak).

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
# Within each species, those with deeper bills are heavier. (The lines for Adelies and Chinstraps
# almost coincide.) But Gentoos are heavy birds with shallow bills, so they lie at the upper left. A
# single line has to run from them down to the other two species, and so it falls. When a trend
# within every group is reversed once the groups are combined, we have **Simpson's paradox**.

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
# with 257 g *more*. (The model gives all three species the same slope.) Both slopes are correct,
# but they compare different birds, so whenever you quote a slope, say what is held fixed.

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
groups_fit = smf.ols("body_mass_g ~ species", data=penguins).fit()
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

# %% [markdown]
# **This is a good place for a break.** You can now fit a model with several predictors, including
# categories, and say what each slope holds fixed. You have also seen why a slope can vanish or
# change sign. Next we ask how far the slopes and the forecasts can be trusted.

# %% [markdown] tags=["slide"]
# ## Reading the summary
#
# We return to the manager. The newspaper's adjusted slope is only an estimate, so we need to know how
# precise it is. We start with the middle block of the three-budget model's `summary()`.

# %%
summary = channels_fit.summary()
print(summary.tables[1])

# %% [markdown] tags=["slide"]
# Each row holds a **t test**, which asks whether that predictor adds anything *when all the others
# are already in the model*. In the newspaper's row:
#
# - `coef` is the adjusted slope, -0.0022, and `std err` is its standard error, 0.006.
# - `t` is the slope divided by its standard error, -0.354.
# - `P>|t|` is the p-value, 0.724. If the true slope were zero, chance would usually give a `t` at
#   least this far from zero.
# - The last two columns are the 95% confidence interval, -0.015 to 0.010. It includes small gains as
#   well as zero, so we have not proved that print does nothing.

# %% [markdown]
# In code, these columns are `.params`, `.bse`, `.tvalues`, `.pvalues` and `.conf_int()`.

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
# On average over these markets, only the newspaper fails to pay for itself. Even at the top of its
# interval, the contract would sell only 50 × 0.010 = 0.5 thousand units, so we leave print out of
# our forecast.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "Join the two predictors with `+`, fit, and print `.summary()`.",
        "Find the `bill_length_mm` row. You need its first column and its last two.",
    ],
    why="Keep this summary on the screen, because a question below asks what it means.",
)
def bill_interval(penguins):
    """Now read a summary of your own. Fit a model to `penguins` that forecasts `body_mass_g` from
    `flipper_length_mm` and `bill_length_mm`, and print its `summary()`. Give the slope of bill length and
    the ends of its 95% interval, as a list: `[slope, low, high]`."""
    mass_fit = smf.ols(
        "body_mass_g ~ flipper_length_mm + bill_length_mm",
        data=penguins,
    ).fit()
    low, high = mass_fit.conf_int().loc["bill_length_mm"]
    return [mass_fit.params["bill_length_mm"], low, high]


# %% [markdown] tags=["slide"]
# ### The model as a whole
#
# The summary's top block judges all the predictors together.

# %%
print(summary.tables[0])

# %% [markdown]
# `R-squared` says that the model removes 88.5% of the baseline's squared error. The `Df` lines count
# **degrees of freedom**: the model has 3 slopes, and 200 rows minus 4 coefficients leave 196 for the
# residuals. A table at the end of the lesson explains the other lines.

# %% [markdown] tags=["slide"]
# The `F-statistic` belongs to the **F test**, which asks whether the predictors *together* beat the
# baseline by more than luck would. We need it because, among 20 useless predictors, we expect one
# to get a p-value under 0.05 by chance.
#
# 1. The squared residuals add up to 7,152 for the baseline, and 820 for our model.
# 2. So the model removes 6,332, which is 2,111 for each of its 3 slopes.
# 3. A line can fit any two points, and 200 coefficients can fit all 200. So 196 more columns of
#    random numbers would remove the other 820 by luck, which is 4.18 each.
# 4. F compares the amount removed per slope with luck: 2,111 / 4.18 = 505.

# %% [markdown]
# Useless predictors give an F of about 1 on average. Ours is far larger, and its p-value,
# `Prob (F-statistic)`, is tiny, so at least one budget is related to sales.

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
ends = channels_fit.conf_int()
says("88.5%", channels_fit.rsquared)
supposes("0.05")
says("1", 20 * 0.05)
says("196", channels_fit.df_resid)
says("7,152", channels_fit.centered_tss)
says("820", channels_fit.ssr)
says("6,332", channels_fit.ess)
says("2,111", channels_fit.ess / 3)
says("4.18", channels_fit.mse_resid)
says("505", channels_fit.fvalue)
assert channels_fit.f_pvalue < 1e-50
says("-0.0022", channels_fit.params["newspaper"])
says("0.006", channels_fit.bse["newspaper"])
says("-0.354", channels_fit.tvalues["newspaper"])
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

# %% tags=["claims"]
says("40", 1000 / 25)
says("0.04", 1 / 25)
says("0.5", 50 * ends.loc["newspaper", 1])
assert ends.loc["newspaper", 1] < 0.04 < ends.loc[channels[:2], 0].min()

# %% [markdown] tags=["slide"]
# ## Test on new rows
#
# How far off will the plane be in a new market? Its own rows tend to flatter it, because it was
# chosen to suit them. To see how far this can go, we fit planes to only three markets at a time,
# and try each on the other 197.

# %%
for seed in range(4):
    three = ads.sample(3, random_state=seed)
    tiny_fit = smf.ols("sales ~ youtube + facebook", data=three).fit()
    squares = (ads["sales"] - tiny_fit.predict(ads)) ** 2
    own = np.sqrt(squares[three.index].mean())
    new = np.sqrt(squares.drop(three.index).mean())
    print(f"RMSE {own:.1f} on its own markets, {new:.1f} on the others")

# %% [markdown] tags=["slide"]
# Each plane passes exactly through its own three markets, yet it misses the others, sometimes
# badly. Fitting the noise in this way is called **overfitting**. To detect it, we split the rows at
# random.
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
# `random_state=1` fixes the shuffle, so that you get our split. We fit the plane again,
# because `plane_fit` has already seen the test rows. In your own work, split before you choose the
# predictors too.

# %% [markdown] tags=["slide"]
# Next we forecast the test markets. A **percent error** is a residual as a percentage of actual sales.

# %%
scored = ads_test[["sales"]].copy()
scored["forecast"] = trained_fit.predict(ads_test)
scored["residual"] = scored["sales"] - scored["forecast"]
scored["percent_error"] = 100 * scored["residual"] / scored["sales"]
scored.head(3).round(2)

# %% [markdown]
# The first market sold 6.95 thousand units against a forecast of 6.01. Its residual is 0.94, which
# is about 14% of its sales.

# %% [markdown] tags=["slide"]
# If we drop the signs and take the average, we get the **mean absolute percent error**, or **MAPE**.
# For example, errors of 10% and -20% give a MAPE of 15%.

# %%
for label, part in [("Training", ads_train), ("Test", ads_test)]:
    misses = part["sales"] - trained_fit.predict(part)
    print(f"{label} MAPE: {(misses / part['sales']).abs().mean():.0%}")

# %% [markdown]
# The plane misses a test market by 10% on average, where the baseline misses by 39%. It does no
# worse than on its training rows, so we see no sign of overfitting, although 50 test markets can be
# easy by chance. MAPE divides by the actual value, so use it only when outcomes are well above
# zero.

# %% tags=["claims"]
assert own < 1e-6 and new > 2
first = scored.iloc[0]
says("6.95", first["sales"])
says("6.01", first["forecast"])
says("0.94", first["residual"])
says("14%", abs(first["percent_error"]) / 100)
says("15%", np.abs([0.1, -0.2]).mean())
supposes("-20%", "20%")
says("10%", scored["percent_error"].abs().mean() / 100)
says(
    "39%",
    (1 - ads_train["sales"].mean() / ads_test["sales"]).abs().mean(),
)
says("75%", len(ads_train) / len(ads))
says("50", len(ads_test))
says("197", len(ads) - 3)
on_training_only = smf.ols(
    "sales ~ youtube + facebook + newspaper", data=ads_train
).fit()
assert on_training_only.conf_int().loc["newspaper", 1] < 0.04
assert on_training_only.pvalues["newspaper"] > 0.05
split_rmse, mape_gaps = [], []
for seed in range(1, 31):
    learn, held = train_test_split(
        ads, test_size=0.25, random_state=seed
    )
    refit = smf.ols("sales ~ youtube + facebook", data=learn).fit()
    split_rmse.append(
        np.sqrt(np.mean((held["sales"] - refit.predict(held)) ** 2))
    )
    mape_gaps.append(
        (1 - refit.predict(held) / held["sales"]).abs().mean()
        - (refit.resid / learn["sales"]).abs().mean()
    )
assert mape_gaps[0] < 0 and abs(np.mean(mape_gaps)) < 0.01
says("2.0", np.mean(split_rmse))
assert split_rmse[0] < np.quantile(split_rmse, 0.25)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "`trained_fit.resid` belongs to the training rows. Make new forecasts with `predict`.",
        'Subtract them from `ads_test["sales"]`, then square, average and take the root.',
    ],
    why="This estimates the typical miss in a new market. One small test set can be easy or hard by "
    "chance, and this one is easy: over many splits, the average is 2.0.",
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
    store what seaborn returns as your answer."""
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
        "The residuals form a U, so a flat plane is not quite the right shape for these markets.",
    ),
)

# %% tags=["claims"]
held_out = trained_fit.predict(ads_test).sort_values()
in_order = (ads_test["sales"] - held_out)[held_out.index]
assert (in_order.iloc[:6] > 0).all() and (in_order.iloc[-5:] > 0).all()
assert in_order.iloc[12:38].mean() < 0
bent = smf.ols("sales ~ youtube * facebook", data=ads).fit()
assert abs(bent.predict(plan) - plane_fit.predict(plan)).max() < 0.5
assert bent.tvalues["youtube:facebook"] > 10

# %% [markdown] tags=["slide"]
# ## The decision
#
# Your residual plot bends because YouTube sells more where Facebook spending is high, while a plane
# gives it one slope everywhere. Lesson 03 adds a term for this, called an interaction. Can we still
# trust the plane at the manager's budgets? We check `plane_fit`, which has learnt from all 200 markets.

# %% tags=["folded"] alt="Sales against the YouTube budget for markets whose Facebook budget is near the plan's. They follow the plane's slice, and all but one lie within its prediction band. A diamond marks the plan."
near = ads[ads["facebook"].between(25, 45)].sort_values("youtube")
band = plane_fit.get_prediction(
    near.assign(facebook=35)
).summary_frame()
fig, ax = plt.subplots(figsize=(7.5, 3.9))
ax.plot(near["youtube"], near["sales"], "C0.", ms=8)
ax.plot(
    near["youtube"], band["mean"], "C1", label="Plane at Facebook 35"
)
ax.fill_between(
    near["youtube"],
    band["obs_ci_lower"],
    band["obs_ci_upper"],
    color="C1",
    alpha=0.15,
    label="95% prediction interval",
)
ax.plot(200, plane_fit.predict(plan), "kD", ms=9, label="The plan")
ax.legend(loc="upper left")
ax.set(
    title="The plane suits markets with Facebook budgets of 25 to 45",
    xlabel="YouTube budget (thousand dollars)",
    ylabel="Sales (thousand units)",
)
plt.show()

# %% [markdown]
# The dots are the 71 markets with Facebook budgets near the plan's. They follow the line, and all
# but one lie within the band, so we can forecast the plan with the plane. The band is wider than
# these markets need, because the plane's worst misses are at other budgets.

# %% tags=["slide"]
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
        "One case needs the prediction interval, and an average needs the confidence interval. "
        "Both assume that the plane has the right shape.",
    ),
)

# %% tags=["claims"]
ranges = outlook.summary_frame().iloc[0]
says("19.0", ranges["mean"])
says("18.7", ranges["mean_ci_lower"])
says("19.3", ranges["mean_ci_upper"])
says("15.0", ranges["obs_ci_lower"])
says("23.1", ranges["obs_ci_upper"])
says("71", len(near))
inside = near["sales"].between(
    band["obs_ci_lower"].to_numpy(), band["obs_ci_upper"].to_numpy()
)
assert (~inside).sum() == 1
assert plane_fit.resid[near.index].std() < 0.7 * plane_fit.resid.std()
for draw in [labkit.data.advertising(seed=k) for k in range(5)]:
    flat = smf.ols("sales ~ youtube + facebook", data=draw).fit()
    alike = draw[draw["facebook"].between(25, 45)]
    limits = flat.get_prediction(alike.assign(facebook=35))
    lowest, highest = limits.conf_int(obs=True).T
    assert alike["sales"].between(lowest, highest).mean() > 0.95
    assert abs(flat.resid[alike.index].mean()) < 0.5
    full = smf.ols("sales ~ youtube * facebook + newspaper", draw).fit()
    assert full.conf_int().loc["newspaper", 1] < 0.04

# %% [markdown] tags=["slide"]
# **The manager should not sign.** The contract needs 2,000 extra units, and the chart suggested
# 3,200. But most of that was credit for sales that Facebook brought. With the online budgets held
# fixed, we find no gain, and more than about 500 units is unlikely.
#
# **They should expect about 19 thousand units**, and very probably between 15 and 23 thousand.

# %% [markdown]
# With real records, we would also worry about confounders that nobody recorded. The surest way to
# rule those out is an experiment, in which the markets that get print are chosen at random.

# %% tags=["claims"]
says(
    "3,200",
    plan["newspaper"] * 1000 * newspaper_fit.params["newspaper"],
    nearest=100,
)
says("500", 50_000 * ends.loc["newspaper", 1], nearest=100)
says("19", ranges["mean"])
says("15", ranges["obs_ci_lower"])
says("23", ranges["obs_ci_upper"])

# %% [markdown] tags=["slide", "home"]
# ## On your own
#
# These tasks prepare you for the homework.

# %% tags=["exercise"]
manager_note = written(
    "The newspaper now offers the same advertising at half the price. Write four or five sentences "
    "for the manager, with no statistical terms. Say whether to sign, why the chart does not settle "
    "the matter, what sales to expect, and what we still do not know.",
    hints=[
        "Work out how many units the contract must now sell. Then start with your advice."
    ],
    model_answer="I recommend that we do not sign, even at half the price. Markets that buy more print "
    "do sell more, as the chart shows, but they also spend more on Facebook. When we compare markets "
    "with the same online budgets, print brings no gain that we can detect, and is unlikely to sell "
    "more than 500 of the 1,000 units "
    "that would pay for it. With the planned online budgets we should expect about 19 thousand units, "
    "and very probably between 15 and 23 thousand. These figures come from past records and not "
    "from an experiment, so if you still favour print, we could try it in markets chosen at random.",
)

# %% [markdown] tags=["slide"]
# ### Did the coupon work?
#
# A shop chose some customers to get a coupon on the first day of the year. In the simulated table
# `customers`, `coupon` is 1 for them, and `member` is 1 for anyone who was already in the loyalty club.
# `visits` and `spend` (in dollars) cover the whole year.

# %% tags=["given", "folded"]
rng = np.random.RandomState(3)
member = rng.binomial(1, 0.4, 800)
coupon = rng.binomial(1, 0.2 + 0.5 * member)
visits = rng.poisson(3 + 2 * member + 2 * coupon)
spend = rng.normal(20 + 30 * member + 15 * visits, 8).round(2)
customers = pd.DataFrame({"member": member, "coupon": coupon})
customers = customers.assign(visits=visits, spend=spend)
customers.head(3)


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
# A biologist forecasts a penguin's `body_mass_g` from its `flipper_length_mm`, and asks whether it is
# worth recording the `species` too.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "You need two models, one with `species` and one without. Fit both to the training set.",
        "Find each model's RMSE on the test set, and round only after you subtract.",
    ],
    why="The gain is small beside a typical miss of 360 g, because long flippers already identify "
    "most of the Gentoos.",
)
def grams_saved(penguins):
    """By how many grams does adding `species` lower the RMSE for birds that the models have never
    seen? Split `penguins` with `test_size=0.25, random_state=1`."""
    bird_train, bird_test = train_test_split(
        penguins, test_size=0.25, random_state=1
    )
    tape_fit = smf.ols(
        "body_mass_g ~ flipper_length_mm", data=bird_train
    ).fit()
    both_fit = smf.ols(
        "body_mass_g ~ flipper_length_mm + species", data=bird_train
    ).fit()
    tape_misses = bird_test["body_mass_g"] - tape_fit.predict(bird_test)
    both_misses = bird_test["body_mass_g"] - both_fit.predict(bird_test)
    tape_rmse = np.sqrt(np.mean(tape_misses**2))
    both_rmse = np.sqrt(np.mean(both_misses**2))
    return tape_rmse - both_rmse


# %% tags=["claims"]
learn_birds, exam_birds = train_test_split(
    penguins, test_size=0.25, random_state=1
)
bird_fit = smf.ols(
    "body_mass_g ~ flipper_length_mm + species", data=learn_birds
).fit()
bird_misses = exam_birds["body_mass_g"] - bird_fit.predict(exam_birds)
says("360", np.sqrt(np.mean(bird_misses**2)))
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

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - An adjusted slope holds the other predictors fixed, so say what they are.
# - To estimate a total effect, adjust for confounders but not for mediators.
# - A dummy's coefficient is a difference from the reference level.
# - A t test judges one slope, and the F test judges them all together.
# - Fit a model to the training set, and score it on the test set.

# %% [markdown]
# [Lesson 03](03_parsimony.ipynb) asks how many predictors a model should have.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `smf.ols("y ~ a + b", data=d).fit()` | `lm(y ~ a + b, data = d)` |
# | `fit.summary()`, `fit.predict(new)` | `summary(fit)`, `predict(fit, new)` |
# | `C(g, Treatment('x'))` | `relevel(factor(g), "x")` |
# | `labkit.compare_models(f, g)` | `jtools::export_summs(f, g)` |
# | `labkit.plot_coefficients(f)` | `jtools::plot_summs(f)` |
# | `train_test_split(d, test_size=0.25)` | `rsample::initial_split(d, prop = 0.75)` |

# %% [markdown] tags=["slide", "home"]
# ## Going further
#
# ### Which slope is the largest?
#
# A slope depends on its predictor's units, so we cannot compare one for dollars with one for
# millimetres. A **standardised slope** removes the units, by multiplying the slope by its
# predictor's standard deviation (SD). One SD more on YouTube goes with 0.0465 × 100.2 = 4.7 thousand
# more units, and on Facebook with 0.1773 × 18.3 = 3.2. Facebook sells more per dollar, but YouTube
# budgets vary far more.

# %% [markdown] tags=["slide", "home"]
# ### The rest of the summary
#
# | Line | Meaning |
# |---|---|
# | `Adj. R-squared`, `AIC`, `BIC`, `Log-Likelihood` | Other measures of fit (lessons 03 and 04) |
# | `nonrobust` | The usual standard errors |
# | `Skew`, `Kurtosis` | How lopsided and heavy-tailed the residuals are: 0 and 3 for a normal curve |
# | `Omnibus`, `Jarque-Bera` | Tests of normal errors: a small `Prob` is a warning |
# | `Durbin-Watson` | Near 2 if neighbouring rows' errors are uncorrelated |
# | `Cond. No.` | Large if predictors overlap or differ in scale |

# %% tags=["claims"]
supposes("0.75")
says("0.0465", channels_fit.params["youtube"])
says("0.1773", channels_fit.params["facebook"])
says("18.3", ads["facebook"].std())
says("3.2", channels_fit.params["facebook"] * ads["facebook"].std())
says("100.2", ads["youtube"].std())
says("4.7", channels_fit.params["youtube"] * ads["youtube"].std())

# %% tags=["skip"]
lab.progress()
