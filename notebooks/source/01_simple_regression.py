# %% [markdown] tags=["slide"]
# # 01 Simple regression
#
# A chain of convenience stores may take over one more site. The site needs 10,000 dollars of revenue
# a quarter to cover its costs. Its owner will not show the accounts, but the chain knows one useful
# thing: last year, fuel made up 75% of its sales.
#
# **What revenue should the finance manager budget for, and how sure can they be?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - make a simple first forecast, and measure how far any forecast misses;
# - fit a straight line by hand and with statsmodels;
# - explain a slope, a p-value and R² to a manager;
# - put a range on a forecast;
# - recognise data for which a line is the wrong tool.

# %% [markdown]
# The lesson divides into three sittings. The first fits a line and makes a forecast. The second,
# from "How sure is the slope?", asks whether the slope is real and how much the line helps. The
# third, from "Put a range on the forecast", answers the manager and ends with practice on real
# data.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from scipy.optimize import minimize

import labkit

labkit.use_style()
lab = labkit.Lab("01_simple_regression")

# %% tags=["key"]
from labkit.exercises import (
    exercise,
    question,
    retired,
    right,
    written,
    wrong,
)

averaged_r_squared = retired()
negative_intercept = retired()
wrong_tool = retired()
grams_gained = retired()

# %% [markdown] tags=["slide"]
# ## Start with one number
#
# We have 564 simulated records from the chain. Each row describes one store in one quarter, and
# we can treat the rows as unrelated to each other. The column that we want to forecast, `total_revenue`, is called the **outcome**. Other books call it
# the dependent variable, the response or the target.

# %% tags=["given"]
stores = labkit.data.stores()
revenue = stores["total_revenue"]
stores[["total_revenue", "fuel_share"]].head()

# %% [markdown]
# Revenue is in dollars. The other column, `fuel_share`, is the fraction of the store's sales that
# came from fuel a year earlier. We will leave it aside for a moment, because we first need to know
# how well we can do without it.

# %% [markdown] tags=["slide"]
# Suppose you knew nothing about the new site. You would have to give it the same **forecast**, or
# **prediction**, as any other store. To choose that one number, start by looking at the revenues.
# seaborn's `histplot` takes a table and the name of a column, and counts the rows in each range.

# %% alt="Histogram of quarterly revenue. Most quarters lie between 5,000 and 17,000 dollars, with a long tail to the right."
ax = sns.histplot(stores, x="total_revenue", binwidth=2000)
ax.set(xlabel="Revenue in a quarter (dollars)", ylabel="Quarters")
ax.set_title("Revenue varies widely, with a long tail to the right")
plt.show()

# %% [markdown]
# Most quarters bring in between 5,000 and 17,000 dollars, and a few bring in far more. Notice the
# pattern of the code, because every plot that you draw will follow it: seaborn returns the plot as
# an object, which we store in `ax`, and `ax.set` gives it labels that a reader can understand.
#
# Which one number should we use? The natural choices are the mean (the ordinary average), the
# median (the middle value) and the mode (the commonest value, here the middle of the tallest bar).

# %%
centres = {
    "mode": 10_000,
    "median": revenue.median(),
    "mean": revenue.mean(),
}
pd.Series(centres).round()

# %% [markdown]
# The three disagree because the histogram leans to one side: the few very good quarters pull the
# mean up, while they hardly move the other two. To choose between them, we need a way to say how good
# a forecast is. That starts with how far it misses.

# %% [markdown] tags=["slide"]
# A **residual** is what happened minus what we forecast. We write $y$ for the outcome and $\hat y$
# ("y hat") for the forecast:
#
# $$\text{residual} = y - \hat y$$
#
# If we forecast 12,000 dollars and the store brings in 15,000, the residual is 3,000. If it brings in
# 10,000, the residual is −2,000.

# %% tags=["folded"] alt="Revenue of twelve quarters as dots, each joined by a vertical line to the horizontal line of the mean."
dozen = revenue.iloc[::47].to_numpy()
position = np.arange(1, len(dozen) + 1)

fig, ax = plt.subplots()
ax.axhline(
    revenue.mean(),
    color="C7",
    linestyle="--",
    label="forecast: the mean",
)
ax.vlines(position, revenue.mean(), dozen, color="C1", label="residual")
ax.scatter(position, dozen, s=50, zorder=3, label="actual revenue")
ax.set(
    xlabel="Twelve rows of the table",
    ylabel="Revenue (dollars)",
    xticks=position,
)
ax.set_title(
    "One forecast for every store misses by thousands of dollars"
)
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# Each vertical line is one residual. A dot above the dashed line is a store that beat its forecast,
# so its residual is positive. A dot below it has a negative residual.


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "A residual is the actual value minus the forecast.",
        "Subtracting one number from a Series subtracts it from every row.",
    ],
    why="These residuals add up to zero, because the misses above and below a mean always cancel.",
)
def mean_residuals(revenue):
    """Forecast every row with the mean of `revenue`. Compute the residuals, one for each row."""
    return revenue - revenue.mean()


# %% [markdown] tags=["slide"]
# Averaging residuals is no use as a score, because positive and negative ones cancel. So we square
# them first. Over $n$ rows, the **mean squared error** and the **root mean squared error** are
#
# $$\text{MSE} = \frac{1}{n}\sum_{i=1}^{n} (y_i - \hat y_i)^2 \qquad\qquad \text{RMSE} = \sqrt{\text{MSE}}$$

# %% [markdown]
# The sign $\sum$ means "add up over all the rows". Take three residuals of 1, 1 and −5. Their
# squares are 1, 1 and 25, so the MSE is 27 / 3 = 9 and the RMSE is 3. The MSE of a revenue forecast
# is in dollars squared, which is hard to picture. The square root brings it back to dollars, so you
# can read the RMSE as the size of a typical miss. (It is a little larger than the plain average miss
# that we used in lesson 00.)
#
# Squaring also makes a choice for us: large misses matter much more than small ones. In the
# example, the one miss of 5 supplies nearly all of the total.
#
# You will need this score often, so the next exercise asks you to write it as a **function**. The
# line that starts with `def` names the function and its inputs, and `return` gives back the result.
# In Python, `** 2` squares a number, and numpy supplies `np.mean` and `np.sqrt`. The inputs will be
# numpy **arrays**, which are like Series without row labels: arithmetic works on every value at
# once.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([3.0, 8.5, 4.0, 10.0], [4.0, 6.0, 4.5, 13.5]),
        (
            [120.0, 95.0, 143.0, 101.0, 88.0],
            [110.0, 99.5, 131.0, 108.0, 90.0],
        ),
    ],
    hints=[
        "Work from the inside out: subtract, square with `** 2`, then `np.mean`."
    ],
    why="This one function scores any forecast of a quantity, whatever model made it.",
)
def mse(actual, forecast):
    """Write a function that returns the mean squared error. `actual` and `forecast` are numpy
    arrays of the same length. The check will try it on numbers that you have not seen."""
    return np.mean((actual - forecast) ** 2)


# %% tags=["exercise"]
best_point_model = question(
    "Make a guess before you run the next cell. Which single forecast has the lowest MSE on `revenue`?",
    wrong(
        "The mode, because it is exactly right most often.",
        "MSE gives no prize for being exactly right. It punishes large misses, and the mode is far "
        "from the long right tail.",
    ),
    wrong(
        "The median, because half of the stores lie on each side.",
        "The median wins when every dollar of error counts the same. Squaring makes the far-off "
        "stores count for more.",
    ),
    right(
        "The mean, because it balances the misses.",
        "The next figure tries every forecast, and the lowest point is at the mean.",
    ),
)

# %% tags=["folded"] alt="RMSE against the single forecast is a U-shaped curve whose lowest point is at the mean."
guesses = np.linspace(7_000, 16_000, 181)
guess_rmse = [
    np.sqrt(np.mean((revenue - guess) ** 2)) for guess in guesses
]

fig, ax = plt.subplots()
ax.plot(guesses, guess_rmse)
for (name, value), marker in zip(centres.items(), "^so", strict=True):
    miss = np.sqrt(np.mean((revenue - value) ** 2))
    ax.plot(
        value,
        miss,
        marker,
        color="C7",
        markersize=9,
        label=f"{name}: RMSE {miss:,.0f}",
    )
ax.set(
    xlabel="The one forecast for every store (dollars)",
    ylabel="RMSE (dollars)",
)
ax.set_title("No single number has a lower RMSE than the mean")
ax.legend(loc="upper center")
plt.show()

# %% [markdown] tags=["slide"]
# The curve tries every possible forecast, and it is lowest at the mean. So the mean is our
# **baseline**, the simple forecast that any model must beat: 11,819 dollars, with a typical miss of
# about 5,500. Every lesson starts with a baseline, because a model's score means little until you
# have something to compare it with.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes(
    "75%",
    "10,000",
    "2,000",
    "12,000",
    "15,000",
    "3,000",
    "5,000",
    "17,000",
    "25",
    "27",
)
says("564", len(stores))
says("11,819", revenue.mean())
says("5,500", revenue.std(ddof=0), nearest=100)
assert revenue.between(5000, 17000).mean() > 0.65
counts, edges = np.histogram(revenue, 14)
assert (
    abs(edges[counts.argmax() : counts.argmax() + 2].mean() - 10_000)
    < 200
)
assert centres["mode"] < centres["median"] < centres["mean"]
assert abs(guesses[np.argmin(guess_rmse)] - revenue.mean()) <= 25

# %% [markdown] tags=["slide"]
# ## From a point to a line
#
# To do better, we let the forecast depend on something that we know in advance. That is a
# **predictor**, $x$, also called an independent variable or a feature. The simplest way to use it
# is a straight line:
#
# $$\hat y = b_0 + b_1 x$$

# %% [markdown]
# The **intercept** $b_0$ is the forecast when $x$ is 0. The **slope** $b_1$ is how much the forecast
# rises when $x$ rises by one. Together they are the line's **coefficients**. With $b_0 = 10$ and
# $b_1 = 2$, for example, a case with $x = 3$ gets the forecast $10 + 2 \times 3 = 16$. Using a line
# in this way is called **simple linear regression**, where "simple" means one predictor.
#
# We will learn to find the coefficients on 100 simulated points with small numbers, and then return
# to the stores. The advantage of a simulation is that we know the true answer: these points were
# made by adding random **noise**, a small chance amount up or down, to the line $10 + 2x$.

# %% tags=["given", "skip"]
points = labkit.data.line()
x, y = points["x"], points["y"]

# %% [markdown] tags=["slide"]
# **Predict, then try.** Below, some of the squared residuals are drawn as squares. The MSE is the
# average area of all such squares. Move the sliders to make it as small as you can. If you choose a good slope first
# and then the intercept, will your slope still be the best one?

# %% alt="A line through 100 points with its residuals drawn as squares, beside a contour map of MSE for every slope and intercept."
labkit.explore.fit_line()

# %% [markdown]
# You probably had to go back and forth. A steeper line needs a lower intercept to stay inside the
# cloud of points, so the two must be chosen together. The right-hand panel shows this as a map. Each
# place on it is one pair of slope and intercept, and each ring joins pairs with the same MSE. The
# MSE falls towards the darkest ring, and the best line is at its centre.
#
# What you have just done by hand is called **fitting** a model, or training it. The score that you
# tried to make small is the **objective function**. When that score is the MSE, the method
# is called **least squares**.

# %% [markdown] tags=["slide"]
# For a straight line we do not have to search at all. Calculus gives the best coefficients directly,
# in what is called a **closed form**:
#
# $$b_1 = r \, \frac{\text{SD}(y)}{\text{SD}(x)} \qquad\qquad b_0 = \bar y - b_1 \bar x$$
#
# Here $r$ is the correlation of $x$ and $y$, SD is the standard deviation, and a bar marks a mean.

# %% [markdown]
# Recall that the standard deviation measures how widely a variable is spread. The
# correlation runs from −1 to 1, and measures how closely the points follow a straight line.
# Suppose that $r$ is 0.5, the SD of $y$ is 12, and the SD of $x$ is 2. The slope is then
# $0.5 \times 12 / 2 = 3$ units of $y$ for each unit of $x$. If $r$ were 0 the slope would be 0, and
# the line would be our flat baseline.
#
# The second formula makes the line pass through the centre of the cloud, $(\bar x, \bar y)$. In
# pandas, the ingredients are `x.corr(y)`, `.std()` and `.mean()`.


# %% tags=["exercise"]
@exercise(
    hints=[
        "You need three numbers: `x.corr(y)`, `x.std()` and `y.std()`.",
        "The slope's units are y per x, so the spread of y goes on top.",
    ],
    why="Is that near the slope that you found with the sliders?",
)
def slope_by_hand(x, y):
    """Use the closed form to compute the slope for `x` and `y`."""
    return x.corr(y) * y.std() / x.std()


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "The line passes through the point (mean of x, mean of y). Walk back from there to 0."
    ],
    why="Now let us see whether the library agrees with you.",
)
def intercept_by_hand(x, y, slope_by_hand):
    """Now compute the intercept, using your `slope_by_hand`."""
    return y.mean() - slope_by_hand * x.mean()


# %% [markdown] tags=["slide"]
# In everyday work, statsmodels does this for us. `ols` stands for ordinary least squares. It takes a
# **formula**, `"y ~ x"`, which you can read as "y explained by x", and adds the intercept by itself.
# `.fit()` finds the coefficients, and `.params` holds them.

# %%
line_fit = smf.ols("y ~ x", data=points).fit()
line_fit.params.round(2)

# %% [markdown]
# The library agrees with your formulas: the line is $8.78 + 2.15x$. That is close to the true line,
# $10 + 2x$, but not equal to it, because we have only one noisy sample. Fitted coefficients are
# therefore **estimates**.

# %% tags=["claims"]
supposes("16", "12")
says("8.78", line_fit.params["Intercept"])
says("2.15", line_fit.params["x"])
assert len(points) == 100

# %% [markdown] tags=["slide"]
# ## Read the line
#
# We can now return to the stores, with `fuel_share` as the predictor. Always plot the data before
# you trust a line. seaborn's `regplot` draws a scatter plot and adds the least-squares line. We put
# the predictor along the bottom and the outcome up the side.

# %% alt="Revenue against fuel share for 564 quarters. The fitted line rises through a wide cloud of points."
ax = sns.regplot(
    stores,
    x="fuel_share",
    y="total_revenue",
    ci=None,  # no shaded band
    marker=".",
    line_kws={"color": "C1"},
)
ax.set(xlabel="Fuel share (fraction)", ylabel="Revenue (dollars)")
ax.set_title("Stores with a higher fuel share have higher revenue")
plt.show()

# %% [markdown]
# The cloud rises from left to right without an obvious bend, so a line is a reasonable summary. The
# cloud is also wide: stores with the same fuel share differ by many thousands of dollars. Both facts
# will matter to the manager. To get the line's coefficients, we fit it with statsmodels.

# %% tags=["given"]
site_share = 0.75  # the new site's fuel share
fuel_fit = smf.ols("total_revenue ~ fuel_share", data=stores).fit()
fuel_fit.params.round()

# %% [markdown] tags=["slide"]
# The slope is 35,618 dollars *for one unit of fuel share*. One unit is the whole way from a store
# that sells no fuel to a store that sells nothing else, and no two stores differ by that much. A
# slope is easier to understand when you multiply it by a realistic step.

# %% [markdown]
# The slope describes how stores *differ*. It does not show that a store would earn more by pushing
# fuel. A busy road, for example, could raise both a store's fuel share and its revenue. For a
# forecast that does not matter, but it would matter greatly if the manager wanted to change
# something. Lesson 02 returns to this.
#
# The intercept, −11,737 dollars, is the forecast for a store that sells no fuel. Revenue cannot be
# negative, so that forecast is nonsense. The reason is that our fuel shares run only from 0.41 to
# 0.88, and the data says nothing about stores outside that range. Using a line there is called
# **extrapolation**, and Python gives no warning when you do it. The new site's share of 0.75 is well
# inside the range.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        'The slope is `fuel_fit.params["fuel_share"]`.',
        "Ten percentage points is what fraction of one whole unit?",
    ],
    why="That is a sentence that a manager can use: ten more points of fuel share go with about "
    "3,600 more dollars a quarter.",
)
def ten_point_gap(fuel_fit):
    """One store's fuel share is 10 percentage points higher than another's, say 0.70 against 0.60.
    How many dollars higher is its forecast? Use `fuel_fit`."""
    lower, higher = 0.60, 0.70
    step = higher - lower
    return fuel_fit.params["fuel_share"] * step


# %% [markdown] tags=["slide"]
# To make a forecast, you can put a share into the line yourself. Or you can give `.predict` a table
# of new cases, whose column has the predictor's name. It returns one forecast for each row, and
# `.iloc[0]` picks the first. Here are both ways, for a fuel share of 0.50.

# %%
b = fuel_fit.params
by_hand = b["Intercept"] + b["fuel_share"] * 0.50

new_store = pd.DataFrame({"fuel_share": [0.50]})
by_library = fuel_fit.predict(new_store).iloc[0]
# ":,.0f" prints a number with commas and no decimals.
print(f"by hand: {by_hand:,.0f}, by predict: {by_library:,.0f}")

# %% [markdown]
# The two ways agree. This store's forecast is about half of the baseline, because its fuel share is
# low.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        '`fuel_fit.params` holds `"Intercept"` and `"fuel_share"`. Put them in the line.'
    ],
    why="That is well above what the site needs. The next sections ask how far we can trust it.",
)
def site_forecast(fuel_fit, site_share):
    """The new site's fuel share, `site_share`, is 0.75. What revenue does `fuel_fit` forecast, in
    dollars?"""
    return (
        fuel_fit.params["Intercept"]
        + fuel_fit.params["fuel_share"] * site_share
    )


# %% tags=["claims"]
says("35,618", fuel_fit.params["fuel_share"])
says("3,600", fuel_fit.params["fuel_share"] / 10, nearest=100)
says("0.41", stores["fuel_share"].min())
says("0.88", stores["fuel_share"].max())
says("-11,737", fuel_fit.params["Intercept"])
supposes("0.50", "0.60", "19")
assert (
    np.isclose(by_hand, by_library)
    and 0.45 < by_hand / revenue.mean() < 0.55
)

# %% [markdown]
# This is a good place for a break. You have a baseline and a score, you have fitted a line by least
# squares, and you have used it to forecast the site's revenue. The second sitting asks how sure we
# are of the slope, and how much the line helps.

# %% [markdown] tags=["slide"]
# ## How sure is the slope?
#
# Another sample would give another line. In a simulation we can draw many samples, and watch how
# much the slope varies.
#
# **Predict, then try.** With four times as many points in each sample, will the slopes spread a
# quarter as widely, or half as widely? What will doubling the noise do?

# %% alt="Lines fitted to many simulated samples fan around the true line, beside a dot plot of their slopes."
labkit.explore.resample()

# %% [markdown]
# Each faint line on the left comes from one sample, and the right-hand panel counts those lines'
# slopes. They pile up in a bell shape around the true slope of 2. The standard deviation of that
# pile is called the slope's **standard error**. It doubles when the noise doubles, and it takes four
# times as many points to halve it. The grey band reaches two standard errors to each side of the
# truth, and about 19 slopes in 20 fall inside it.
#
# In real life we have only one sample. But the standard error depends only on the noise, the number of
# points and how widely $x$ is spread, and one sample tells us all three. So statsmodels can estimate
# it, and `summary()` reports it as `std err`.

# %% tags=["slide"]
print(fuel_fit.summary().tables[1])  # only the coefficients' part

# %% [markdown] tags=["slide"]
# In the `fuel_share` row, `3.562e+04` means $3.562 \times 10^4$. The slope is 35,618, and its
# standard error is 1,844. About 19 samples in 20 give a slope within two standard errors of the
# truth. So to look for the truth, we go two standard errors to each side of our slope:
#
# $$35{,}618 \pm 2 \times 1{,}844, \quad \text{or about } 32{,}000 \text{ to } 39{,}000$$

# %% [markdown]
# That range is the slope's 95% **confidence interval**: a range made in this way catches the truth
# in 19 samples out of 20. You can read it as the range of slopes that
# are consistent with our data. The last two columns of the table give it exactly, and so does
# `.conf_int()`, from which `.loc` picks the slope's row.

# %%
fuel_fit.conf_int().loc["fuel_share"].round()

# %% [markdown]
# The label 0 marks the low end, and 1 the high end. Even the low end is a steep slope, so more data
# would not change the manager's picture much.
#
# Before you go on, try one on paper. Another line has a slope of 12, with a standard error of 5.
# What is its rough 95% interval, and is a true slope of zero consistent with the data?
#
# Two standard errors make 10, so the interval runs from 2 to 22. Zero lies outside it, so we have
# evidence that the slope is positive, although we know little about its size. The next section
# looks more closely at a slope of zero.

# %% [markdown] tags=["slide"]
# ## Could the slope be chance?
#
# A doubter might ask whether fuel share matters at all. The claim that the true slope is zero is
# called the **null hypothesis**. If it held, could chance have produced our slope? To find out, we
# shuffle the revenues among the rows, which destroys any real link with fuel share, and fit the
# line again. The figure does that 1,000 times.

# %% tags=["folded"] alt="Histogram of slopes from 1,000 shuffles, all within about 9,000 of zero. Our slope, 35,618, lies far to their right."
rng = np.random.RandomState(0)
shuffled = np.array([rng.permutation(revenue) for _ in range(1000)])
chance_slopes = np.polyfit(stores["fuel_share"], shuffled.T, 1)[0]

fig, ax = plt.subplots(figsize=(7.5, 3.6))
is_beyond = np.abs(chance_slopes) >= 2000
parts = [chance_slopes[~is_beyond], chance_slopes[is_beyond]]
names = [
    "shuffled slopes within 2,000 of zero",
    "shuffled slopes further out",
]
ax.hist(
    parts,
    np.arange(-10_000, 10_001, 1000),
    stacked=True,
    color=["0.75", "0.35"],
    label=names,
)
ax.axvline(fuel_fit.params["fuel_share"], color="C1", label="our slope")
ax.set(
    xlabel="Slope (dollars for one unit of fuel share)",
    ylabel="Shuffles",
)
ax.set_title("No shuffle gives a slope as large as ours")
ax.legend(loc="upper center", bbox_to_anchor=(0.66, 1))
plt.show()

# %% [markdown] tags=["slide"]
# The grey bars are the slopes that chance alone produces. The **p-value** of a slope is the chance
# of one at least that far from zero, *if the true slope were zero*. For example, the dark bars show
# that about 40% of the shuffles land at least 2,000 from zero. Chance could easily explain a slope
# of that size.

# %% [markdown] tags=["slide"]
# Our slope is 35,618, and no shuffle comes near it, so its p-value is almost 0. By convention, a
# slope whose p-value is under 0.05 is called **statistically significant**. That happens when the
# slope is more than about two standard errors from zero, which is also when its confidence interval
# leaves zero out.

# %% [markdown]
# statsmodels gets the p-value from a formula, with no shuffling. In its table, `t` is the slope
# divided by its standard error, here 19.3. The column `P>|t|` is the p-value, and its `0.000` means
# "too small to show". (The shuffled slopes spread more widely than our standard error of 1,844,
# because shuffling turns the pattern that the line explained into extra noise.)
#
# "Significant" means only that chance is a poor explanation. It does not mean that the slope is
# large, or that the forecasts are good.

# %% tags=["exercise"]
p_value_meaning = question(
    "The slope's p-value is far below 0.05. What does that tell the finance manager?",
    wrong(
        "There is less than a 5% chance that the true slope is zero.",
        "That turns the condition round. A p-value *assumes* a zero slope and asks about the data; "
        "it is not the chance that the assumption is true.",
    ),
    right(
        "If the true slope were zero, a result like ours would be very rare.",
        "That is all it says. Size, accuracy and cause each need evidence of their own.",
    ),
    wrong(
        "Fuel share forecasts the revenue of a single store accurately.",
        "Look at the width of the cloud. With enough rows, even a weak predictor gets a tiny p-value.",
    ),
    wrong(
        "Selling more fuel causes a store's total revenue to go up.",
        "Nobody set these shares in an experiment. A busy road could lie behind both numbers.",
    ),
)

# %% tags=["exercise"]
weak_slope = question(
    "In another chain, a line for revenue against parking spaces has a slope of 30 dollars a space, "
    "with a standard error of 40. What can you conclude?",
    wrong(
        "Parking has been shown to make no difference to revenue.",
        "Work out the confidence interval. Is zero the only slope inside it?",
    ),
    wrong(
        "Each space adds 30 dollars, so more parking is sure to pay.",
        "Work out the confidence interval. Are all the slopes inside it positive?",
    ),
    wrong(
        "The slope is significant, because it is above zero.",
        "Significance compares the slope with its standard error. What is `t` here?",
    ),
    right(
        "The data cannot tell whether the slope is positive or not.",
        "The interval runs from about −50 to 110, and includes zero. That is not proof of no link: "
        "we simply need more data.",
    ),
)

# %% tags=["claims"]
says("40%", is_beyond.mean(), nearest=10)
says("0.000", fuel_fit.pvalues["fuel_share"])
supposes("30", "40", "50", "110", "12", "22")
assert chance_slopes.std() > 1.2 * fuel_fit.bse["fuel_share"]
says("3.562", fuel_fit.params["fuel_share"] / 1e4)
says("1,844", fuel_fit.bse["fuel_share"])
says("19.3", fuel_fit.tvalues["fuel_share"])
says("32,000", fuel_fit.conf_int().loc["fuel_share", 0], nearest=1000)
says("39,000", fuel_fit.conf_int().loc["fuel_share", 1], nearest=1000)
says("9,000", np.abs(chance_slopes).max(), nearest=1000)

# %% [markdown] tags=["slide"]
# ## How much does the line help?
#
# We are sure that the slope is not zero. Whether the line gives useful forecasts is a different
# question. To answer it, we compare the line's residuals, which are in `fuel_fit.resid`, with those
# of the baseline.

# %% tags=["folded"] alt="Two histograms of residuals on one scale. Those of the line are somewhat narrower than those of the baseline."
bins = np.arange(-12_000, 19_000, 1_500)
misses = {
    "Baseline": (revenue - revenue.mean(), "C7"),
    "Line": (fuel_fit.resid, "C1"),
}

fig, axes = plt.subplots(2, sharex=True, sharey=True)
for ax, (name, (residuals, colour)) in zip(
    axes, misses.items(), strict=True
):
    ax.hist(
        residuals,
        bins=bins,
        color=colour,
        edgecolor="white",
        label=name,
    )
    ax.set(ylabel="Quarters")
    ax.legend()
axes[0].set_title(
    "The line's misses are smaller, but many are still large"
)
axes[1].set_xlabel("Residual (dollars)")
plt.show()

# %% [markdown] tags=["slide"]
# The line's residuals are gathered more closely around zero. **R²** ("R squared") puts a number on
# that. It is the share of the baseline's squared error that the line removes:
#
# $$R^2 = 1 - \frac{\text{MSE of the line}}{\text{MSE of the baseline}}$$

# %% [markdown]
# If the baseline's MSE is 100 and the line's is 25, then a quarter of the error is left and R² is
# 0.75. An R² of 0 means that the line is no better than the mean, and 1 means that it is perfect.
# You will also hear R² called "the share of the variance explained".
#
# For now we score the line on the same rows that we fitted it to. That flatters a model, though only
# slightly when it has two coefficients and hundreds of rows. Lesson 02 shows how to score it on rows
# that it has not seen.


# %% tags=["exercise", "home"]
@exercise(
    decimals=0,
    hints=[
        "Square the residuals, take their mean, and then take the square root."
    ],
    why="The baseline missed by about 5,500 dollars, so this is a real gain, and a modest one.",
)
def line_rmse(fuel_fit):
    """`fuel_fit.resid` holds the line's residuals. What is the line's RMSE, in dollars?"""
    return np.sqrt(np.mean(fuel_fit.resid**2))


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "You need two MSEs: one from `fuel_fit.resid`, one from `revenue - revenue.mean()`.",
        "Their ratio is the share of the error that is *left*.",
    ],
    why="`fuel_fit.rsquared` agrees. With one predictor, R² is also the correlation squared.",
)
def r_squared(fuel_fit, revenue):
    """Compute R² from the formula above, as a fraction. Use `fuel_fit` and `revenue`."""
    error_left = np.mean(fuel_fit.resid**2)
    error_at_start = np.mean((revenue - revenue.mean()) ** 2)
    return 1 - error_left / error_at_start


# %% [markdown] tags=["slide"]
# statsmodels keeps the answer in `fuel_fit.rsquared`: it is 0.40. The typical miss falls from about
# 5,500 dollars to 4,300. That is a cut of only 22%, because R² is about *squared* errors. So you can
# tell the manager that fuel share is a real help, but that it leaves most of the differences between
# stores unexplained.

# %% tags=["claims"]
says("0.40", fuel_fit.rsquared)
says("4,300", np.sqrt(np.mean(fuel_fit.resid**2)), nearest=100)
says("22%", 1 - np.sqrt(1 - fuel_fit.rsquared))


# %% tags=["exercise"]
@exercise(
    decimals=2,
    starter="""
        # The colleague sorts the rows into ten bands of fuel share,
        # and replaces each band by its average.
        band = pd.qcut(stores["fuel_share"], 10, labels=False)
        tidy = stores.groupby(band)[["fuel_share", "total_revenue"]].mean()
        tidy_fit = smf.ols("total_revenue ~ fuel_share", data=tidy).fit()

        actual = tidy["total_revenue"]
        forecast = tidy_fit.predict(tidy)
        score = 1 - np.mean((actual - forecast) ** 2) / np.var(actual)
        print(f"R² is {score:.2f}, on {len(actual)} rows")
    """,
    hints=[
        "Look at `tidy`. What is one of its rows, and what is the new site?",
        "Keep `tidy_fit`, and score its forecasts on the rows of `stores`.",
    ],
    why="The line is almost the same as ours, and so is its real R². Averaging hid the differences "
    "between stores, which are exactly the manager's risk. Score a model on the kind of case that "
    "it will be used on.",
)
def mended_r_squared(stores):
    """A colleague reports a line with an R² of 0.98, and says that it will forecast the new site's
    revenue almost perfectly. Run their code and find the flaw. Keep their line, `tidy_fit`, but
    correct the way that it is scored. What R² should they have reported? (`np.var(actual)` is the
    baseline's MSE.)"""
    band = pd.qcut(stores["fuel_share"], 10, labels=False)
    tidy = stores.groupby(band)[["fuel_share", "total_revenue"]].mean()
    tidy_fit = smf.ols("total_revenue ~ fuel_share", data=tidy).fit()
    actual, forecast = stores["total_revenue"], tidy_fit.predict(stores)
    return 1 - np.mean((actual - forecast) ** 2) / np.var(actual)


# %% tags=["claims"]
supposes("0.75")
tens = stores.groupby(pd.qcut(stores["fuel_share"], 10, labels=False))[
    ["fuel_share", "total_revenue"]
].mean()
tens_fit = smf.ols("total_revenue ~ fuel_share", data=tens).fit()
says("0.98", tens_fit.rsquared)
assert np.allclose(tens_fit.params, fuel_fit.params, rtol=0.03)
assert np.isclose(
    stores["fuel_share"].corr(revenue) ** 2, fuel_fit.rsquared
)

# %% [markdown]
# An average of many stores varies far less than one store does, so a line can fit averages almost
# perfectly and still miss single stores by thousands of dollars.
#
# This is a good place for a second break. A confidence interval shows which slopes are consistent
# with the data. A p-value asks whether chance could explain the slope. R² says how much of the
# baseline's squared error the line removes.

# %% [markdown] tags=["slide"]
# ## Put a range on the forecast
#
# The manager might ask two different questions, and each has its own interval.
#
# - What do stores like this bring in *on average*? A **confidence interval** covers our doubt about
#   where the line is.
# - What will *this one store* bring in next quarter? A **prediction interval** must also cover the
#   scatter of single stores around the line.

# %% tags=["folded"] alt="A narrow confidence band hugs the fitted line. A much wider prediction band holds nearly all of the points."
shares = pd.DataFrame({"fuel_share": np.linspace(0.42, 0.88, 50)})
bands = fuel_fit.get_prediction(shares).summary_frame()
share = shares["fuel_share"]

fig, ax = plt.subplots()
ax.scatter(stores["fuel_share"], revenue, s=12, alpha=0.4)
ax.plot(share, bands["mean"], color="C1", linewidth=1)
low, high = bands["mean_ci_lower"], bands["mean_ci_upper"]
ax.fill_between(
    share,
    low,
    high,
    color="C1",
    alpha=0.45,
    label="95% confidence interval",
)
ax.plot(
    share,
    bands["obs_ci_lower"],
    "--",
    color="C1",
    label="95% prediction interval",
)
ax.plot(share, bands["obs_ci_upper"], "--", color="C1")
ax.set(xlabel="Fuel share (fraction)", ylabel="Revenue (dollars)")
ax.set_title(
    "We know the average far better than we know any one store"
)
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The shaded confidence band is narrow, because 564 rows fix the line well. Most of the dots lie
# outside it, and that is as it should be, since it is about the average. The dashed prediction band
# is meant to hold 95% of the dots, so it has to be about two RMSEs wide on each side. At the far
# left it even dips below zero, a warning that we will follow up in the next section.

# %% [markdown] tags=["slide"]
# `get_prediction` takes a table of new cases, as `predict` does, and `summary_frame` lays out both
# intervals. Here is a store with a fuel share of 0.60.

# %%
example = pd.DataFrame({"fuel_share": [0.60]})
fuel_fit.get_prediction(example).summary_frame().round()

# %% [markdown]
# The output holds three answers for stores with this fuel share.
#
# | Columns | What they give | In dollars |
# |---|---|---|
# | `mean` | the forecast | about 9,600 |
# | `mean_ci` | the confidence interval, for the average of such stores | 9,200 to 10,100 |
# | `obs_ci` | the prediction interval, for one *obs*ervation | 1,200 to 18,100 |
#
# To pick a single number out of the output, give its row and its column, as in `.loc[0, "mean"]`.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "Copy the cell above, with the site's share.",
        "The site is one store. Which pair of columns is about a single observation?",
    ],
    why="That is below the 10,000 dollars that the site needs. A bad quarter is quite possible.",
)
def site_low(fuel_fit, site_share):
    """How bad could the new site's next quarter plausibly be? Its fuel share, `site_share`, is
    0.75. Choose the 95% interval that suits one store, and give its lower end, in dollars."""
    site = pd.DataFrame({"fuel_share": [site_share]})
    return (
        fuel_fit.get_prediction(site)
        .summary_frame()
        .loc[0, "obs_ci_lower"]
    )


# %% tags=["exercise"]
more_data = question(
    "Suppose that we had a hundred times as many rows. What would happen to the two intervals?",
    right(
        "The confidence interval would shrink; the prediction interval hardly at all.",
        "More rows pin down the line, but stores scatter around it as before. To narrow a "
        "prediction interval you need better predictors.",
    ),
    wrong(
        "Both intervals would shrink, each to about a tenth of its present width.",
        "Would measuring other stores make this store's own ups and downs any smaller?",
    ),
    wrong(
        "The prediction interval would shrink; the confidence interval hardly at all.",
        "Which of the two is only about where the line is? Think of the resampling sliders.",
    ),
    wrong(
        "Neither would change, because both would still be 95% intervals.",
        "The 95% says how often an interval is right. How wide it must be depends on what we know.",
    ),
)

# %% tags=["claims"]
row = fuel_fit.get_prediction(example).summary_frame().loc[0]
says("9,600", row["mean"], nearest=100)
says("9,200", row["mean_ci_lower"], nearest=100)
says("10,100", row["mean_ci_upper"], nearest=100)
says("1,200", row["obs_ci_lower"], nearest=100)
says("18,100", row["obs_ci_upper"], nearest=100)
all_bands = fuel_fit.get_prediction(stores).summary_frame()
assert (
    revenue.between(
        all_bands["obs_ci_lower"], all_bands["obs_ci_upper"]
    ).mean()
    > 0.93
)
assert bands["obs_ci_lower"].iloc[0] < 0

# %% [markdown] tags=["slide"]
# ## When to trust a line
#
# The p-values and intervals rest on four assumptions about the **errors**, which are the gaps
# between the outcomes and the *true* line.
#
# 1. **Linearity:** the average outcome follows a straight line.
# 2. **Independence:** one row's error says nothing about another's.
# 3. **Normality:** the errors are bell-shaped.
# 4. **Equal spread:** they are about the same size all along the line.

# %% [markdown]
# The initials spell LINE. None of the four asks $x$ or $y$ itself to be bell-shaped. We never see
# the true errors, so we check the residuals in their place. A **residual plot** draws them against
# the forecasts, which are in `.fittedvalues`. Here are three simulated examples, so that
# you know what to look for.

# %% tags=["slide", "folded"] alt="Three residual plots: a level band, a U-shaped band, and a funnel that widens to the right."
rng = np.random.RandomState(1)
along, noise = rng.uniform(0, 10, 150), rng.normal(size=150)
patterns = {
    "Healthy: a level band": noise,
    "Not linear: a curve": 0.6 * noise + ((along - 5) ** 2 - 8.3) / 6,
    "Unequal spread: a funnel": noise * along / 5.5,
}
fig, axes = plt.subplots(1, 3, figsize=(9.5, 3), sharey=True)
for ax, (name, pattern) in zip(axes, patterns.items(), strict=True):
    ax.scatter(along, pattern, s=10)
    ax.axhline(0, color="C7")
    ax.set(title=name, xlabel="Forecast (no unit)")
axes[0].set_ylabel("Residual (no unit)")
plt.show()

# %% [markdown]
# If all is well, the residuals form a level band, as on the left. A curve means that the line is too
# high in some places and too low in others. A funnel means that some forecasts are less certain than
# others. Now we can judge our own line. `scatterplot` accepts two Series directly.

# %% tags=["slide"] alt="Residuals against forecasts form a level band that is narrower at the left, and reaches further above zero than below."
ax = sns.scatterplot(x=fuel_fit.fittedvalues, y=fuel_fit.resid, s=15)
ax.axhline(0, color="C7")  # a horizontal line at zero
ax.set(xlabel="Forecast (dollars)", ylabel="Residual (dollars)")
ax.set_title("No curve, but the band is narrower at the left")
plt.show()

# %% [markdown]
# The band does not bend, so linearity looks fine. The other assumptions hold only roughly. The dots
# reach further above zero than below it, so the errors are not quite bell-shaped. The band is also
# narrower where the forecasts are low. Our prediction interval assumes the same spread everywhere,
# and that is why it was too wide for stores with little fuel. We should treat its ends as
# approximate.
#
# A plot like this cannot check independence. For that, ask how the data was collected. In a real
# chain, four quarters of the same store would be
# alike, and the standard errors would then come out too small. Lesson 09 shows what to do when an
# assumption fails.
#
# Our line is still useful, but in three situations a line is the wrong tool altogether.
#
# - **The plot shows a curve.** If ice cream sales rise with warmth and then fall in extreme heat,
#   a line will be too high at both ends and too low in the middle.
# - **One or two unusual points decide the slope.** Squaring gives a large miss great weight, so one
#   huge store among ten small ones can pull the line towards itself. Fit the line without that
#   point, and see whether the slope changes much.
# - **The outcome is a class.** If we write no as 0 and yes as 1, a line can forecast below 0 or
#   above 1, which makes no sense as a probability. Lesson 04 has a model for this.
#
# The coefficients and R² will not warn you of these problems, so always plot the data. "Going
# further" has pictures of the first two.

# %% tags=["claims"]
from scipy.stats import skew

assert skew(fuel_fit.resid) > 0.3
spread = fuel_fit.resid.groupby(
    pd.qcut(fuel_fit.fittedvalues, 2, labels=False)
).std()
assert spread.iloc[1] > 1.2 * spread.iloc[0]
curved = smf.ols(
    "total_revenue ~ fuel_share + I(fuel_share**2)", data=stores
).fit()
assert curved.pvalues.iloc[-1] > 0.05

# %% [markdown] tags=["slide"]
# ## The decision
#
# The manager's main worry is a quarter below 10,000 dollars. Our interval is only approximate, so we
# can also ask the data directly, by picking out the rows that resemble the site.

# %% tags=["given"]
is_similar = stores["fuel_share"].between(0.70, 0.80)
similar = revenue[is_similar]
print(len(similar), "quarters have a fuel share near the site's")


# %% tags=["exercise", "home"]
@exercise(
    decimals=2,
    hints=[
        "The mean of a comparison is the share of rows for which it is true."
    ],
    why="That is about one quarter in six. You now have all that the manager needs.",
)
def shortfall_share(similar):
    """In what fraction of the `similar` quarters was revenue below 10,000 dollars? (Lesson 00
    showed how to find a share.)"""
    return (similar < 10_000).mean()


# %% tags=["exercise", "home"]
site_memo = written(
    "In three or four sentences, tell the finance manager what to budget for the new site, how sure "
    "you are, and what the analysis cannot tell them. Use no statistical terms.",
    hints=[
        "Give one number, then a range for a single quarter, then one caution."
    ],
    model_answer="Budget for about 15,000 dollars a quarter, which is what stores with a similar "
    "share of fuel sales bring in on average. Nine quarters in ten should lie between 6,500 and "
    "23,500 dollars, and about one in six will miss the 10,000 dollar target, so we should keep a "
    "reserve. The forecast uses fuel sales alone, and assumes that the site is like our present "
    "stores. It does not show that selling more fuel would raise revenue.",
)

# %% tags=["folded"] alt="Histogram of revenue for stores like the site. Nearly all of it lies inside the shaded prediction interval, and a minority lies below the 10,000 dollar line."
site = pd.DataFrame({"fuel_share": [site_share]})
low, high = fuel_fit.get_prediction(site).conf_int(obs=True)[0]

fig, ax = plt.subplots()
ax.hist(
    similar,
    bins=np.arange(4_000, 31_000, 2_000),
    alpha=0.6,
    edgecolor="white",
)
ax.axvline(
    10_000, color="C7", linestyle="--", label="what the site needs"
)
ax.axvspan(
    low,
    high,
    color="C1",
    alpha=0.12,
    zorder=0,
    label="95% prediction interval",
)
ax.axvline(fuel_fit.predict(site)[0], color="C1", label="our forecast")
ax.set(xlabel="Revenue in a quarter (dollars)", ylabel="Quarters")
ax.set_title("Stores like the site mostly stay inside its interval")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown] tags=["slide"]
# The shaded interval holds 90% of these quarters. That is a little under the promised 95%, because
# stores with much fuel vary more than others, as the residual plot showed.
#
# **The manager should budget for about 15,000 dollars a quarter, and keep a reserve.** Stores like
# this one average between 14,500 and 15,500. But about nine single quarters in ten lie between
# 6,500 and 23,500, and about one in six falls short of 10,000.

# %% [markdown]
# A reserve covers a bad quarter. It would not cover a site that is weak in every quarter, and fuel
# share alone cannot rule that out. Before buying, the chain should still ask to see the accounts.

# %% tags=["claims"]
at_site = fuel_fit.get_prediction(site).summary_frame().loc[0]
says("15,000", at_site["mean"], nearest=100)
says("14,500", at_site["mean_ci_lower"], nearest=100)
says("15,500", at_site["mean_ci_upper"], nearest=100)
says("6,500", at_site["obs_ci_lower"], nearest=100)
says("23,500", at_site["obs_ci_upper"], nearest=100)
assert round(1 / (similar < 10_000).mean()) == 6
says("90%", similar.between(low, high).mean())

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Start with a baseline. For squared error, the best one is the mean.
# - Fitting a model means finding the coefficients with the best score.
# - Quote a slope with its units. It does not by itself show a cause.
# - A p-value asks whether the slope could be chance. R² asks how much the line helps.
# - A decision about one case needs a prediction interval.
# - Plot the data first, and forecast only within its range.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `fit = smf.ols("y ~ x", data=d).fit()` | `fit <- lm(y ~ x, data = d)` |
# | `fit.summary()` | `summary(fit)` |
# | `fit.params`, `fit.conf_int()`, `fit.resid` | `coef(fit)`, `confint(fit)`, `resid(fit)` |
# | `fit.bse`, `fit.tvalues`, `fit.pvalues` | the columns of `coef(summary(fit))` |
# | `fit.get_prediction(new).summary_frame()` | `predict(fit, new, interval = "prediction")` |

# %% [markdown] tags=["slide", "home"]
# ## On your own: weigh a penguin
#
# These are real measurements of 333 penguins near Palmer Station, Antarctica, collected by Kristen
# Gorman. Suppose that a field team has a tape measure but no scales. Can the length of a bird's
# flipper tell them its body mass?

# %% tags=["given"]
penguins = labkit.data.load("penguins").dropna()
flipper_mm = 210  # for a bird that the team has just caught
penguins[["species", "flipper_length_mm", "body_mass_g"]].head(3)

# %% [markdown]
# Each row is one bird, with its flipper in millimetres and its mass in grams. You will now take the
# lesson's steps yourself: plot the data, fit the line, and say how sure you are of the slope and of
# one forecast.


# %% tags=["exercise"]
@exercise(
    hints=[
        "One seaborn function draws both the points and the line.",
        "The outcome is what the team cannot measure. It goes on the vertical axis.",
    ],
    why="The cloud rises and is fairly straight, with no lone point far from the rest. A line is a "
    "reasonable tool here.",
)
def penguin_plot(penguins):
    """Plot first. Draw a scatter plot of the team's outcome against their predictor, with the
    least-squares line through it. Store what seaborn returns in `penguin_plot`."""
    return sns.regplot(
        penguins, x="flipper_length_mm", y="body_mass_g", ci=None
    )


# %% tags=["exercise"]
@exercise(
    hints=[
        'A formula reads `"outcome ~ predictor"`. Remember `.fit()`.'
    ],
    why="Print its `summary()`, and say the slope aloud with its units.",
)
def penguin_fit(penguins):
    """Fit a line to `penguins` that forecasts `body_mass_g` from `flipper_length_mm`. Give the
    fitted model."""
    return smf.ols(
        "body_mass_g ~ flipper_length_mm", data=penguins
    ).fit()


# %% tags=["exercise"]
@exercise(
    hints=[
        "The forecasts are in `.fittedvalues`, and the residuals in `.resid`."
    ],
    why="The band is about equally wide all along, so the prediction interval can be trusted. It sags "
    "a little in the middle, a hint that the three species do not quite share one line.",
)
def penguin_residuals(penguin_fit):
    """Check the assumptions: draw the residual plot of `penguin_fit`, and label both axes. Decide
    whether you see a funnel before you run the check. Store the plot in `penguin_residuals`."""
    ax = sns.scatterplot(
        x=penguin_fit.fittedvalues, y=penguin_fit.resid
    )
    ax.set(xlabel="Forecast (g)", ylabel="Residual (g)")
    return ax


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "`.conf_int()` has a row for each coefficient.",
        "Then scale both ends to the step.",
    ],
    why="The interval is narrow and far from zero, so the link is clear. That does not yet tell the "
    "team how well they can weigh one bird.",
)
def centimetre_gain(penguin_fit):
    """How much heavier, on average, are birds whose flippers are one *centimetre* longer? Give the
    95% confidence interval in grams, as two numbers: the low end and then the high end."""
    return 10 * penguin_fit.conf_int().loc["flipper_length_mm"]


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        "One bird is one observation.",
        "Pick two columns of `summary_frame()`.",
    ],
    why="A tape measure gives one bird's mass to within about 800 g either way.",
)
def bird_range(penguin_fit, flipper_mm):
    """The team catches one penguin with 210 mm flippers (`flipper_mm`). Give the 95% interval
    for its mass in grams, as a list: `[low, high]`."""
    bird = pd.DataFrame({"flipper_length_mm": [flipper_mm]})
    frame = penguin_fit.get_prediction(bird).summary_frame()
    return [frame.loc[0, "obs_ci_lower"], frame.loc[0, "obs_ci_upper"]]


# %% tags=["exercise"]
penguin_problem = question(
    "A review of lesson 00: next, the team wants to tell a bird's `species` from its flipper. "
    "What kind of problem is that?",
    right(
        "Classification, as the outcome is a class.",
        "The outcome decides the kind of problem. Forecasting the mass is regression.",
    ),
    wrong(
        "Regression, as the flipper length is a number.",
        "The flipper is the predictor. Which column is the outcome?",
    ),
    wrong(
        "Unsupervised learning, as the birds form groups.",
        "The table already records each bird's species, so there is an outcome to learn from.",
    ),
)

# %% tags=["claims"]
says("333", len(penguins))
tape = smf.ols("body_mass_g ~ flipper_length_mm", data=penguins).fit()
thirds = tape.resid.groupby(pd.qcut(tape.fittedvalues, 3, labels=False))
assert (
    thirds.mean().argmin() == 1
    and thirds.std().max() < 1.4 * thirds.std().min()
)
bird = pd.DataFrame({"flipper_length_mm": [flipper_mm]})
says(
    "800",
    np.ptp(tape.get_prediction(bird).conf_int(obs=True)[0]) / 2,
    nearest=100,
)

# %% [markdown] tags=["slide", "home"]
# ## Going further
#
# The rest of the lesson is optional.
#
# ### Why you must plot
#
# Could we skip the plots and rely on the numbers? The statistician Francis Anscombe constructed four
# small data sets to answer that. All four give the line $3 + 0.5x$, and all four have an R² of 0.67.

# %% tags=["slide", "folded"] alt="Four scatter plots with the same line: a loose straight cloud, a smooth arch, a tight line with one outlier, and a vertical stack with one far point."
anscombe = labkit.data.load("anscombe")
ends = pd.DataFrame({"x": [3, 20]})

fig, axes = plt.subplots(
    2, 2, figsize=(7.5, 4.8), sharex=True, sharey=True
)
for ax, (name, rows) in zip(
    axes.flat, anscombe.groupby("dataset"), strict=True
):
    ax.scatter(rows["x"], rows["y"], zorder=3)
    ax.plot(
        ends,
        smf.ols("y ~ x", data=rows).fit().predict(ends),
        color="C1",
    )
    ax.set(
        title=f"Set {name}", xlabel="x (no unit)", ylabel="y (no unit)"
    )
    ax.label_outer()
fig.suptitle("Four very different data sets give the same line")
plt.show()

# %% [markdown]
# Only set I is the kind of data that a line describes well. In each of the other three, the line
# misleads in a way that neither its coefficients nor its R² would reveal.

# %% tags=["exercise"]
one_point_matters = question(
    "In which of Anscombe's sets does a single point break the pattern of all the others?",
    wrong(
        "Set I",
        "No point stands apart here. Ordinary scatter is not a fault.",
    ),
    wrong(
        "Set II",
        "Every point follows the same curve. The fault is the shape of the line.",
    ),
    right(
        "Set III",
        "One outlier tilts the line away from all of the other points.",
    ),
    right(
        "Set IV",
        "Without the far point, every x is the same and no slope can be found.",
    ),
)

# %% tags=["claims"]
for _, rows in anscombe.groupby("dataset"):
    same_fit = smf.ols("y ~ x", data=rows).fit()
    assert np.allclose(same_fit.params, [3, 0.5], atol=0.01)
    says("0.67", same_fit.rsquared)

# %% [markdown]
# ### Fitting by search
#
# Many models later in the course have no closed form, so the computer has
# to search for their coefficients, as you did with the sliders. The program that searches is called
# an **optimiser**. We give it the objective function and a first guess, here an intercept and a
# slope of 0, and it takes small steps until no step lowers the score.


# %% tags=["skip"]
def line_mse(b):
    forecast = b[0] + b[1] * x
    return np.mean((y - forecast) ** 2)


search = minimize(line_mse, [0, 0])
print(f"intercept {search.x[0]:.2f}, slope {search.x[1]:.2f}")

# %% tags=["claims"]
assert np.allclose(search.x, line_fit.params, atol=1e-4)

# %% [markdown]
# The optimiser finds the same line as the closed form. In R it is called `optim`, and you
# will meet it again in lesson 04.
#
# Fuel share is not all that the chain knows about its stores. In
# [lesson 02](02_multiple_regression.ipynb) we add more predictors, and see what that does to the
# meaning of a slope.

# %% tags=["skip"]
lab.progress()
