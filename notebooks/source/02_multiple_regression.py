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

# %% [markdown] tags=["slide"]
# ## One predictor at a time
#
# We have simulated records of 200 markets. The three budgets are in thousands of dollars, and
# `sales` is in thousands of units.

# %% tags=["given"]
ads = labkit.data.advertising()
channels = ["youtube", "facebook", "newspaper"]
plan = {"youtube": 200, "facebook": 35, "newspaper": 50}  # the manager's budgets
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
def print_promise(newspaper_fit, plan):
    """By `newspaper_fit`, how much higher are forecast sales with 50 thousand dollars of newspaper
    advertising, as in `plan`, than with none? Answer in thousands of units."""
    return plan["newspaper"] * newspaper_fit.params["newspaper"]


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
def plan_by_hand(plane_fit, plan):
    """The `plan` has `youtube` = 200 and `facebook` = 35. Use `plane_fit.params` to forecast its
    sales by hand, in thousands of units."""
    b = plane_fit.params
    return b["Intercept"] + b["youtube"] * plan["youtube"] + b["facebook"] * plan["facebook"]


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
    share_a, share_b = 0.02, 0.01
    return pair_fit.params["juice_share"] * (share_a - share_b)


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
    b, depth = bill_species_fit.params, 15
    return b["Intercept"] + b["species[T.Gentoo]"] + b["bill_depth_mm"] * depth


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
    low, high = plan["newspaper"] * 1000 * result.conf_int().loc["newspaper"]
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
contract = plan["newspaper"] * 1000 * channels_fit.conf_int().loc["newspaper"]
says("700", -contract[0], nearest=100)
says("500", contract[1], nearest=100)
says("3,200", plan["newspaper"] * 1000 * newspaper_fit.params["newspaper"], nearest=100)
says("19", plane_fit.params @ [1, plan["youtube"], plan["facebook"]])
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
