# %% [markdown] tags=["slide"]
# # 01 Simple regression
#
# A chain of convenience stores may take over one more site. Last year, fuel made up 75% of that
# site's sales. It needs revenue of 10,000 dollars a quarter to pay its way.
#
# **What revenue should the finance manager budget for, and how sure can they be?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - make a baseline forecast, and measure how far any forecast misses;
# - fit a line by hand, with an optimiser and with statsmodels;
# - read a slope, a p-value and R², and say what each does *not* tell you;
# - put an honest range round a forecast;
# - see when a line is the wrong tool.

# %% [markdown]
# Run each cell with Shift+Enter, starting with the one below. In an exercise, replace `...` with
# your answer and run the cell. If you are stuck, `lab.hint("name")` gives a hint and
# `lab.solution("name")` shows a solution. You can skip any exercise and carry on.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy.optimize import minimize

import labkit

labkit.use_style()
lab = labkit.Lab("01_simple_regression")

# %% tags=["key"]
from labkit.exercises import exercise, question, right, wrong

# %% [markdown] tags=["slide"]
# ## Start with one number
#
# The chain has simulated records of 564 store-quarters. Each row is one store in one quarter.
# We want to forecast `total_revenue`, in dollars: that is our **outcome**.

# %% tags=["given"]
stores = labkit.data.stores()
revenue = stores["total_revenue"]
stores[["store_id", "quarter", "total_revenue", "fuel_share"]].head()

# %% [markdown] tags=["slide"]
# Suppose you knew nothing about the new site. You could only give the same forecast that you would
# give for any store: a **point model**. Three numbers compete for the job: the **mean**, the
# **median** (the middle value) and the **mode** (the commonest value).

# %% alt="Histogram of quarterly revenue with a long right tail. The mode is lowest, then the median, then the mean."
# No two revenues are exactly equal, so round to the nearest thousand to find a mode.
centres = {"mode": revenue.round(-3).mode()[0], "median": revenue.median(), "mean": revenue.mean()}

fig, ax = plt.subplots()
ax.hist(revenue, bins=np.arange(500, 31_000, 1_000), alpha=0.45, edgecolor="white")
for (name, value), dashes in zip(centres.items(), [":", "--", "-"], strict=True):
    ax.axvline(value, color="C7", linestyle=dashes, label=f"{name}: {value:,.0f}")
ax.set(xlabel="Revenue in a quarter (dollars)", ylabel="Store-quarters")
ax.set_title("A few very good quarters pull the mean above the median")
ax.legend()
plt.show()

# %% [markdown]
# The three disagree because the histogram has a long right tail. To choose between them we need to
# agree on what makes a forecast *good*, and that starts with how far it misses.

# %% [markdown] tags=["slide"]
# A **residual** is what happened minus what you forecast. We write $y$ for the outcome and
# $\hat y$ ("y hat") for the forecast:
#
# $$\text{residual} = y - \hat y$$
#
# A positive residual is a store that beat its forecast.

# %% alt="Revenue of twelve store-quarters as dots, each joined by a vertical line to the horizontal line of the mean."
dozen = revenue.iloc[::47].to_numpy()
position = np.arange(1, len(dozen) + 1)

fig, ax = plt.subplots()
ax.axhline(revenue.mean(), color="C7", linestyle="--", label="forecast: the mean")
ax.vlines(position, revenue.mean(), dozen, color="C1", label="residual")
ax.scatter(position, dozen, s=50, zorder=3, label="actual revenue")
ax.set(xlabel="Twelve of the store-quarters", ylabel="Revenue (dollars)", xticks=position)
ax.set_title("One forecast for every store misses by thousands of dollars")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()


# %% tags=["exercise"]
@exercise(
    hints=[
        "A residual is the actual value minus the forecast.",
        "Subtracting one number from a Series subtracts it from every row.",
    ],
    why="These residuals add up to zero: round the mean, the misses above and below always cancel.",
)
def mean_residuals(revenue):
    """Forecast every row with the mean of `revenue`. Compute the residuals, one for each row."""
    return revenue - revenue.mean()


# %% [markdown] tags=["slide"]
# Averaging residuals is no use, because misses above and below cancel. So we square them first.
# Over $n$ rows, the **mean squared error** and its square root are
#
# $$\text{MSE} = \frac{1}{n}\sum_{i=1}^{n} (y_i - \hat y_i)^2 \qquad\qquad \text{RMSE} = \sqrt{\text{MSE}}$$

# %% [markdown]
# Squaring also makes a choice for us: one miss of 2,000 dollars counts as much as four misses of
# 1,000. MSE comes out in dollars squared, which nobody can picture. The **root mean squared
# error** is back in dollars, and you can read it as the size of a typical miss.
#
# In Python, `** 2` squares, and the numpy library supplies `np.mean` and `np.sqrt`. A numpy
# **array** is a column of numbers without row labels. As with a Series, arithmetic works on all of
# it at once.
#
# A **function** is a named recipe. The line that starts with `def` names it and its inputs, and
# `return` gives back the result. In the next cell, write the formula after `return`.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([3.0, 8.5, 4.0, 10.0], [4.0, 6.0, 4.5, 13.5]),
        ([120.0, 95.0, 143.0, 101.0, 88.0], [110.0, 99.5, 131.0, 108.0, 90.0]),
    ],
    hints=["Work from the inside out: subtract, square with `** 2`, then `np.mean`."],
    why="This one function scores any forecast of a quantity, whatever model made it.",
)
def mse(actual, forecast):
    """Write a function that returns the mean squared error. `actual` and `forecast` are numpy
    arrays of the same length. The check will try it on numbers that you have not seen."""
    return np.mean((actual - forecast) ** 2)


# %% tags=["exercise"]
best_point_model = question(
    "Predict before you run on. Which single forecast has the lowest MSE on `revenue`?",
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

# %% alt="RMSE against the single forecast is a U-shaped curve whose lowest point is at the mean."
guesses = np.linspace(7_000, 16_000, 181)
guess_rmse = [np.sqrt(np.mean((revenue - guess) ** 2)) for guess in guesses]

fig, ax = plt.subplots()
ax.plot(guesses, guess_rmse)
for (name, value), marker in zip(centres.items(), "^so", strict=True):
    miss = np.sqrt(np.mean((revenue - value) ** 2))
    ax.plot(value, miss, marker, color="C7", markersize=9, label=f"{name}: RMSE {miss:,.0f}")
ax.set(xlabel="The one forecast for every store (dollars)", ylabel="RMSE (dollars)")
ax.set_title("No single number beats the mean on squared error")
ax.legend(loc="upper center")
plt.show()

# %% [markdown] tags=["slide"]
# The mean is our **baseline**: forecast 11,819 dollars, and expect to miss by about 5,500.
#
# A model earns its keep only by beating that. Always find the baseline first, or you will not
# know whether a model's score is good.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("75%", "10,000", "2,000")
says("564", len(stores))
says("11,819", revenue.mean())
says("5,500", revenue.std(ddof=0), nearest=100)
assert centres["mode"] < centres["median"] < centres["mean"]
assert abs(guesses[np.argmin(guess_rmse)] - revenue.mean()) <= 25
assert abs((revenue - revenue.mean()).sum()) < 1e-6

# %% [markdown] tags=["slide"]
# ## From a point to a line
#
# To do better, let the forecast depend on something we know: a **predictor**, $x$.
#
# $$\hat y = b_0 + b_1 x$$
#
# The **intercept** $b_0$ is the forecast at $x = 0$. The **slope** $b_1$ is how much the forecast
# rises when $x$ rises by one. Together they are the line's **coefficients**.

# %% [markdown]
# We will learn to fit a line on 100 simulated points with small, friendly numbers, and then go
# back to the stores. Simulation has one great advantage: we know the truth. These points were
# scattered round the line $10 + 2x$.

# %% tags=["given"]
points = labkit.data.line()
x, y = points["x"], points["y"]
points.head(3)

# %% [markdown] tags=["slide"]
# **Predict, then try.** A squared residual is the area of a square, and the MSE is their average.
# If you set a good slope first and then the intercept, will the slope still be the best one?
# Move the sliders to make the MSE as small as you can.

# %% alt="A line through 100 points with its residuals drawn as squares, beside a contour map of MSE for every slope and intercept."
labkit.explore.fit_line()

# %% [markdown]
# You probably had to go back and forth. A steeper line needs a lower start to stay inside the
# cloud, so the two coefficients have to be chosen together.
#
# What you just did by hand is all that *fitting* means. You had a family of models (all straight
# lines) and an **objective function** that scores each one (the MSE), and you searched for the
# best score. Choosing the line with the smallest MSE is called **least squares**.

# %% [markdown] tags=["slide"]
# An **optimiser** does the same search for us. Give it the objective and a first guess, and it
# walks downhill until no step helps.


# %%
def line_mse(b):
    return np.mean((y - (b[0] + b[1] * x)) ** 2)


path = [np.array([0.0, 0.0])]  # the first guess, then each step
search = minimize(line_mse, path[0], callback=path.append)
print(f"intercept {search.x[0]:.3f}, slope {search.x[1]:.3f}, MSE {search.fun:.2f}")

# %% alt="Contours of MSE form a long tilted valley. The optimiser's path drops into the valley and follows it to the lowest point."
b0_grid, b1_grid = np.meshgrid(np.linspace(-2, 18, 60), np.linspace(-0.5, 4.5, 60))
forecasts = b0_grid[..., None] + b1_grid[..., None] * x.to_numpy()
surface = ((y.to_numpy() - forecasts) ** 2).mean(axis=-1)

fig, ax = plt.subplots()
contours = ax.contour(b1_grid, b0_grid, surface, [30, 40, 70, 150, 300], colors="C7", linewidths=1)
label_spots = [(2.1, 11), (1.5, 8.8), (3.3, 8.8), (0.2, 8.8), (4, 15.4)]
ax.clabel(contours, fmt="MSE %d", fontsize=9, manual=label_spots)
b0_steps, b1_steps = np.transpose(path)
ax.plot(b1_steps, b0_steps, "o-", color="C1", label="the optimiser's steps")
ax.plot(search.x[1], search.x[0], "*", color="C6", markersize=15, label="the best line")
ax.set(xlabel="Slope", ylabel="Intercept", title="The optimiser walks downhill to one lowest point")
ax.grid(False)
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown] tags=["slide"]
# For a line, calculus finds the bottom of that valley with no search at all. This is the
# **closed form**:
#
# $$b_1 = r \, \frac{\text{SD}(y)}{\text{SD}(x)} \qquad\qquad b_0 = \bar y - b_1 \bar x$$
#
# Here $r$ is the correlation of $x$ and $y$, SD is the standard deviation, and a bar marks a mean.

# %% [markdown]
# Read the first formula as an exchange rate: move one SD along $x$, and the forecast moves $r$ SDs
# along $y$. The second says that the line passes through the centre of the cloud,
# $(\bar x, \bar y)$. In pandas, the ingredients are `x.corr(y)`, `.std()` and `.mean()`.


# %% tags=["exercise"]
@exercise(
    hints=[
        "You need three numbers: `x.corr(y)`, `x.std()` and `y.std()`.",
        "The slope's units are y per x, so the spread of y goes on top.",
    ],
    why="The formula lands where the optimiser did.",
)
def slope_by_hand(x, y):
    """Use the closed form to compute the slope for `x` and `y`."""
    return x.corr(y) * y.std() / x.std()


# %% tags=["exercise"]
@exercise(
    hints=["The line passes through the point (mean of x, mean of y). Walk back from there to 0."],
    why="Now let us see whether the library agrees with you.",
)
def intercept_by_hand(x, y, slope_by_hand):
    """Now compute the intercept, using your `slope_by_hand`."""
    return y.mean() - slope_by_hand * x.mean()


# %% [markdown] tags=["slide"]
# In practice statsmodels does it. `ols` stands for ordinary least squares. Read the **formula**
# `"y ~ x"` as "y explained by x": the outcome goes on the left, and the intercept comes free.
# `.fit()` finds the coefficients, and `.params` holds them.

# %%
line_fit = smf.ols("y ~ x", data=points).fit()
line_fit.params.round(3)

# %% alt="The 100 points with the fitted line and the true line, which lie close together."
fig, ax = plt.subplots()
ax.scatter(x, y, alpha=0.6)
ax.plot(x, line_fit.predict(points), color="C1", label="fitted line")
ax.plot(x, 10 + 2 * x, color="C6", linestyle="--", label="true line")
ax.set(xlabel="x (no unit)", ylabel="y (no unit)")
ax.set_title("The fitted line is near the truth, but it is not the truth")
ax.legend()
plt.show()

# %% [markdown]
# Optimiser, formula and library all give $8.78 + 2.15x$. None of them gives $10 + 2x$, because
# they see only one noisy sample. Coefficients are *estimates*. We write $\beta_0$ and $\beta_1$
# ("beta") for the true values that $b_0$ and $b_1$ are aiming at.

# %% tags=["claims"]
says("8.78", line_fit.params["Intercept"])
says("2.15", line_fit.params["x"])
assert len(points) == 100
assert np.allclose(search.x, line_fit.params, atol=1e-4)

# %% [markdown] tags=["slide"]
# ## Read the line
#
# Back to the stores. The predictor is `fuel_share`: the fraction of a store's sales that came
# from fuel a year earlier. We know it for the new site, which is what makes it useful.

# %% tags=["given"]
site_share = 0.75  # the new site's fuel share
fuel_fit = smf.ols("total_revenue ~ fuel_share", data=stores).fit()
fuel_fit.params.round()

# %% alt="Revenue against fuel share for 564 store-quarters. The fitted line rises through a wide cloud, crossing the flat baseline."
shares = pd.DataFrame({"fuel_share": np.linspace(0.42, 0.88, 50)})

fig, ax = plt.subplots()
ax.scatter(stores["fuel_share"], revenue, s=14, alpha=0.45)
ax.axhline(revenue.mean(), color="C7", linestyle="--", label="baseline: the mean")
ax.plot(shares, fuel_fit.predict(shares), color="C1", label="fitted line")
ax.set(xlabel="Fuel share of last year's sales (fraction)", ylabel="Revenue (dollars)")
ax.set_title("Stores that lean on fuel take more money")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The slope is 35,618 dollars *per unit of fuel share*. Before you quote a slope, ask what one unit
# is. Here it is the whole way from a store that sells no fuel to one that sells nothing else. No
# two stores differ by that much, so rescale it to a step that someone can picture.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        'The slope is `fuel_fit.params["fuel_share"]`.',
        "Ten percentage points is what fraction of one whole unit?",
    ],
    why="That is a difference *between* stores. It does not promise that a store which pushes fuel "
    "will gain as much: busy roads might raise both fuel share and revenue.",
)
def ten_point_gap(fuel_fit):
    """One store's fuel share is 10 percentage points higher than another's, say 0.70 against 0.60.
    How many dollars higher is its forecast? Use `fuel_fit`."""
    lower, higher = 0.60, 0.70
    step = higher - lower
    return fuel_fit.params["fuel_share"] * step


# %% [markdown] tags=["slide"]
# To forecast, put a share into the line yourself, or give `.predict` a table of new cases. Its
# column must have the predictor's name. You get one forecast for each row, and `[0]` picks the
# first. Here are both ways, for a fuel share of 0.50.

# %%
by_hand = fuel_fit.params["Intercept"] + fuel_fit.params["fuel_share"] * 0.50
by_library = fuel_fit.predict(pd.DataFrame({"fuel_share": [0.50]}))[0]
print(f"by hand: {by_hand:,.0f} dollars, by predict: {by_library:,.0f} dollars")


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=['`fuel_fit.params` holds `"Intercept"` and `"fuel_share"`. Put them in the line.'],
    why="That is well above the baseline, and above what the site needs. But how sure is it?",
)
def site_forecast(fuel_fit, site_share):
    """The new site's fuel share, `site_share`, is 0.75. What revenue does `fuel_fit` forecast, in
    dollars?"""
    return fuel_fit.params["Intercept"] + fuel_fit.params["fuel_share"] * site_share


# %% tags=["claims"]
says("35,618", fuel_fit.params["fuel_share"])
supposes("0.50", "0.60")
assert np.isclose(by_hand, by_library)
assert stores["fuel_share"].max() - stores["fuel_share"].min() < 0.5

# %% [markdown] tags=["slide"]
# ## How sure is the slope?
#
# Another sample would give another line.
#
# **Predict, then try.** With four times as many points, will the slopes spread a quarter as
# widely, or half as widely? And what does doubling the noise do?

# %% alt="Lines fitted to many simulated samples fan round the true line, beside a dot plot of their slopes."
labkit.explore.resample()

# %% [markdown]
# The spread of the slope from sample to sample is its **standard error**. It doubles when the noise
# doubles, and it takes four times the data to halve it. In real life we get one sample only, but
# the scatter round our one line is enough to estimate the standard error. `summary()` reports it.

# %% tags=["slide"]
print(fuel_fit.summary(slim=True))

# %% [markdown] tags=["slide"]
# Read the `fuel_share` row from left to right. (`3.562e+04` means $3.562 \times 10^4$.)
#
# | Column | Here | Meaning |
# |---|---|---|
# | `coef` | 35,618 | the estimated slope |
# | `std err` | 1,844 | its spread from sample to sample |
# | `t` | 19.3 | how many standard errors it lies from zero |
# | P>\|t\| | 0.000 | the **p-value** |
# | `[0.025 0.975]` | 32,000 to 39,200 | its 95% **confidence interval** |

# %% [markdown]
# The p-value answers one narrow question: *if the true slope were zero*, how often would a sample
# give a `t` this far from zero? Here, almost never. By convention a coefficient with a p-value
# under 0.05 is called **significant**. The word means "hard to put down to chance". It does not
# mean large, or important.
#
# The confidence interval tells you more, because it comes in dollars. It is the estimate plus or
# minus about two standard errors, a recipe that captures the true slope in 95% of samples. In
# code, these columns are `.params`, `.bse`, `.tvalues`, `.pvalues` and `.conf_int()`. The last
# is a table with a row for each coefficient: `.conf_int().loc["fuel_share"]` picks the slope's.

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

# %% tags=["claims"]
says("3.562", fuel_fit.params["fuel_share"] / 1e4)
says("1,844", fuel_fit.bse["fuel_share"])
says("19.3", fuel_fit.tvalues["fuel_share"])
says("0.000", fuel_fit.pvalues["fuel_share"])
says("32,000", fuel_fit.conf_int().loc["fuel_share", 0], nearest=100)
says("39,200", fuel_fit.conf_int().loc["fuel_share", 1], nearest=100)
supposes("0.025", "0.975")

# %% [markdown] tags=["slide"]
# ## How much does the line help?
#
# Compare its misses with the baseline's. **R²** ("R squared") is the share of the baseline's
# squared error that the line removes:
#
# $$R^2 = 1 - \frac{\text{MSE of the line}}{\text{MSE of the baseline}}$$

# %% alt="Two histograms of residuals on one scale. Those of the line are somewhat narrower than those of the baseline."
bins = np.arange(-12_000, 19_000, 1_000)
misses = {"Baseline": (revenue - revenue.mean(), "C7"), "Line": (fuel_fit.resid, "C1")}

fig, axes = plt.subplots(2, sharex=True, sharey=True)
for ax, (name, (residuals, colour)) in zip(axes, misses.items(), strict=True):
    ax.hist(residuals, bins=bins, color=colour, edgecolor="white", label=name)
    ax.set(ylabel="Store-quarters")
    ax.legend()
axes[0].set_title("The line narrows the misses, but wide misses remain")
axes[1].set_xlabel("Residual (dollars)")
plt.show()


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=["Square the residuals, take their mean, and then take the square root."],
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
# An R² of 0.40 will not dazzle anyone. Here is a tempting way to tidy up: sort the rows into ten
# groups by fuel share, average each group, and fit the line to the averages.

# %% alt="Ten group averages lie almost exactly on a line, in front of the wide cloud of single stores."
group = pd.qcut(stores["fuel_share"], 10)
averages = stores.groupby(group)[["fuel_share", "total_revenue"]].mean()
averages_fit = smf.ols("total_revenue ~ fuel_share", data=averages).fit()

fig, ax = plt.subplots()
ax.scatter(stores["fuel_share"], revenue, s=14, alpha=0.15, label="single store-quarters")
ax.plot(shares, averages_fit.predict(shares), color="C1")
ax.plot("fuel_share", "total_revenue", "D", data=averages, color="C0", label="group averages")
ax.set(xlabel="Fuel share (fraction)", ylabel="Revenue (dollars)")
ax.set_title(f"Fitted to ten averages, the line has an R² of {averages_fit.rsquared:.2f}")
ax.legend(loc="upper left")
plt.show()

# %% tags=["exercise"]
averaged_r_squared = question(
    "R² has leapt from 0.40 to 0.98. Is the forecast for the new site now more accurate?",
    wrong(
        "Yes: averaging took the noise out, so the line is much nearer the truth.",
        "Least squares was averaging the noise already. Compare the two lines: they hardly differ.",
    ),
    wrong(
        "No: ten points are too few for R² to be calculated properly.",
        "The arithmetic is sound. Ask what those ten points are, and whether the site is like them.",
    ),
    right(
        "No: that R² scores forecasts of averages, and the site is one store.",
        "Averaging hid the differences between stores, and those are the manager's whole risk.",
    ),
)

# %% [markdown] tags=["slide"]
# We take that number back. Score the same line on single store-quarters, which is what we must
# forecast, and the gain vanishes. **Judge a model on the kind of case it will be used on.**

# %%
single_misses = revenue - averages_fit.predict(stores)
honest_r_squared = 1 - np.mean(single_misses**2) / np.mean((revenue - revenue.mean()) ** 2)
print(f"R² on group averages:        {averages_fit.rsquared:.2f}")
print(f"R² on single store-quarters: {honest_r_squared:.2f}")

# %% tags=["claims"]
says("0.40", fuel_fit.rsquared)
says("0.98", averages_fit.rsquared)
assert 0.39 < honest_r_squared <= fuel_fit.rsquared
assert np.allclose(averages_fit.params, fuel_fit.params, rtol=0.03)
assert np.isclose(stores["fuel_share"].corr(revenue) ** 2, fuel_fit.rsquared)

# %% [markdown] tags=["slide"]
# ## Put a range on the forecast
#
# There are two questions here, and each has its own interval.
#
# - What do stores like this take *on average*? A **confidence interval** covers our doubt about
#   the line.
# - What will *this one* take next quarter? A **prediction interval** adds the scatter round the line.

# %% alt="A narrow confidence band hugs the fitted line. A much wider prediction band holds nearly all of the points."
bands = fuel_fit.get_prediction(shares).summary_frame()
share = shares["fuel_share"]

fig, ax = plt.subplots()
ax.scatter(stores["fuel_share"], revenue, s=12, alpha=0.4)
ax.plot(share, bands["mean"], color="C1", linewidth=1)
low, high = bands["mean_ci_lower"], bands["mean_ci_upper"]
ax.fill_between(share, low, high, color="C1", alpha=0.45, label="95% confidence interval")
ax.plot(share, bands["obs_ci_lower"], "--", color="C1", label="95% prediction interval")
ax.plot(share, bands["obs_ci_upper"], "--", color="C1")
ax.set(xlabel="Fuel share (fraction)", ylabel="Revenue (dollars)")
ax.set_title("We know the average store well, and any one store badly")
ax.legend(loc="upper left")
plt.show()

# %% [markdown] tags=["slide"]
# `get_prediction` takes a table of new cases and gives both. The `mean_ci` columns are the
# confidence interval, and the `obs_ci` columns (for one *obs*ervation) are the prediction interval.
# Here is a store with a fuel share of 0.60.

# %%
example = pd.DataFrame({"fuel_share": [0.60]})
fuel_fit.get_prediction(example).summary_frame().round()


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
    return fuel_fit.get_prediction(site).summary_frame().loc[0, "obs_ci_lower"]


# %% tags=["exercise"]
more_data = question(
    "Suppose that we had a hundred times as many rows. What would happen to the two intervals?",
    right(
        "The confidence interval would shrink; the prediction interval hardly at all.",
        "More rows pin down the line, but stores scatter round it as before. To narrow a "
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

# %% [markdown] tags=["slide"]
# Both intervals trust the line. Our fuel shares run from 0.41 to 0.88, and using the line outside
# that range is **extrapolation**. Python will do it without a murmur.

# %% alt="The fitted line extended to a fuel share of zero falls below zero revenue, far to the left of all the data."
everywhere = pd.DataFrame({"fuel_share": np.linspace(0, 1, 50)})

fig, ax = plt.subplots()
ax.scatter(stores["fuel_share"], revenue, s=12, alpha=0.4)
ax.plot(everywhere, fuel_fit.predict(everywhere), ":", color="C1", label="extrapolation")
ax.plot(shares, fuel_fit.predict(shares), color="C1", label="where we have data")
ax.axhline(0, color="C7", linewidth=1)
ax.set(xlabel="Fuel share (fraction)", ylabel="Revenue (dollars)")
ax.set_title("Far from the data, the line forecasts negative revenue")
ax.legend(loc="upper left")
plt.show()

# %% tags=["exercise"]
negative_intercept = question(
    "The intercept is -11,737 dollars. What should you conclude?",
    wrong(
        "A store that sells no fuel loses about that much each quarter.",
        "The outcome is revenue, which cannot be negative. And how many such stores did we see?",
    ),
    wrong(
        "The model is broken, so its forecast for the site cannot be used.",
        "The site's share lies well inside the data, where the line runs through the cloud.",
    ),
    wrong(
        "We should refit the line and force it through zero revenue.",
        "That would bend the fit where we do have stores, to please a place where we have none.",
    ),
    right(
        "Nothing about stores without fuel: we have no data near there.",
        "Here the intercept only sets the line's height. It has a meaning of its own when x = 0 is "
        "within the data.",
    ),
)

# %% tags=["claims"]
says("0.41", stores["fuel_share"].min())
says("0.88", stores["fuel_share"].max())
says("-11,737", fuel_fit.params["Intercept"])
all_bands = fuel_fit.get_prediction(stores).summary_frame()
assert revenue.between(all_bands["obs_ci_lower"], all_bands["obs_ci_upper"]).mean() > 0.93

# %% [markdown] tags=["slide"]
# ## When to trust a line
#
# The p-values and intervals rest on four assumptions about the **errors**, the gaps between the
# outcomes and the *true* line.
#
# 1. **Linearity:** the average outcome follows a straight line.
# 2. **Independence:** one row's error says nothing of another's.
# 3. **Normality:** the errors are bell-shaped.
# 4. **Equal spread:** their size is the same all along the line.

# %% [markdown]
# Their initials spell LINE. Notice that none of them asks $x$ or $y$ to be bell-shaped. We never
# see the true errors, so we look at their stand-ins, the residuals. Plotted against the forecasts,
# which are in `.fittedvalues`, they should form a level band with no pattern.

# %% alt="Left: residuals against forecasts form a level band that widens a little to the right. Right: their histogram has a longer tail on the right."
fig, (left, right_ax) = plt.subplots(1, 2, figsize=(9, 3.8), width_ratios=[3, 2])
left.scatter(fuel_fit.fittedvalues, fuel_fit.resid, s=12, alpha=0.45)
left.axhline(0, color="C7")
left.set(xlabel="Forecast (dollars)", ylabel="Residual (dollars)")
left.set_title("No curve, but the spread grows a little")
right_ax.hist(fuel_fit.resid, bins=25, edgecolor="white")
right_ax.set(xlabel="Residual (dollars)", ylabel="Store-quarters", title="A long right tail")
right_ax.set_xticks([-10_000, 0, 10_000])
plt.show()

# %% [markdown]
# Linearity looks fine. Normality and equal spread hold only roughly: the residuals have a long
# right tail, and they fan out. The prediction band assumes one spread everywhere, so it is too wide
# for stores with little fuel, where it even dips below zero. Treat the ends of the interval as approximate.
#
# This plot cannot vouch for independence; for that, ask how the data were collected. Our simulation
# draws each row separately. In a real chain, four quarters of one store would be alike, and the
# standard errors would come out too small. Lesson 09 shows how to mend each assumption.

# %% [markdown] tags=["slide"]
# Could you skip the pictures and rely on the numbers? The statistician Francis Anscombe
# constructed four small data sets to settle that. Look at their fits, and predict what their
# scatter plots look like.

# %%
anscombe = labkit.data.load("anscombe")
quartet = {name: smf.ols("y ~ x", data=rows).fit() for name, rows in anscombe.groupby("dataset")}
for name, fit in quartet.items():
    b0, b1 = fit.params
    print(f"{name:>3}:  y = {b0:.2f} + {b1:.2f} x,  R² = {fit.rsquared:.2f}")

# %% alt="Four scatter plots with the same line: a loose straight cloud, a smooth arch, a tight line with one outlier, and a vertical stack with one far point."
ends = pd.DataFrame({"x": [3, 20]})

fig, axes = plt.subplots(2, 2, figsize=(7.5, 5), sharex=True, sharey=True)
for ax, (name, rows) in zip(axes.flat, anscombe.groupby("dataset"), strict=True):
    ax.scatter(rows["x"], rows["y"], zorder=3)
    ax.plot(ends, quartet[name].predict(ends), color="C1")
    ax.set(title=f"Set {name}", xlabel="x (no unit)", ylabel="y (no unit)")
    ax.label_outer()
fig.suptitle("Same line, same R², and only one of them should be trusted")
plt.show()

# %% tags=["exercise"]
wrong_tool = question(
    "Which set shows clearly that the true relation is not a straight line?",
    wrong("Set I", "That is what a line with ordinary noise looks like. Noise is not a fault."),
    right(
        "Set II",
        "The relation is almost perfect, and it is a curve. No straight line can follow it.",
    ),
    wrong(
        "Set III",
        "All but one of its points lie on a line. The trouble is one outlier, which you should "
        "investigate.",
    ),
    wrong(
        "Set IV",
        "One far point decides the slope alone. With only two values of x we cannot tell what the "
        "shape is.",
    ),
)

# %% [markdown] tags=["slide"]
# A line is the wrong tool when
#
# - the pattern is a curve (set II);
# - one or two points decide the answer (sets III and IV);
# - you need a forecast far outside the data;
# - the outcome is a class, such as yes or no (lesson 04).
#
# **Plot first, then fit.**

# %% tags=["claims"]
from scipy.stats import skew

assert skew(fuel_fit.resid) > 0.3
spread = fuel_fit.resid.groupby(pd.qcut(fuel_fit.fittedvalues, 2)).std()
assert spread.iloc[1] > 1.2 * spread.iloc[0]
curved = smf.ols("total_revenue ~ fuel_share + I(fuel_share**2)", data=stores).fit()
assert curved.pvalues.iloc[-1] > 0.05
assert bands["obs_ci_lower"].iloc[0] < 0
assert fuel_fit.resid[stores["fuel_share"] < 0.55].std() < 0.85 * fuel_fit.resid.std()
assert all(
    np.allclose([*f.params, f.rsquared], [3, 0.5, 0.67], atol=0.01) for f in quartet.values()
)

# %% [markdown] tags=["slide"]
# ## On your own: weigh a penguin
#
# These are real measurements of 333 penguins near Palmer Station, Antarctica, collected by Kristen
# Gorman. Suppose that a field team has a tape measure and no scales. Can flipper length stand in
# for body mass?

# %% tags=["given"]
penguins = labkit.data.load("penguins").dropna()
flipper_mm = 210  # for a bird that the team has just caught
penguins[["species", "flipper_length_mm", "body_mass_g"]].head(3)

# %% alt="Body mass against flipper length for 333 penguins: a rising, fairly straight cloud."
fig, ax = plt.subplots()
ax.scatter(penguins["flipper_length_mm"], penguins["body_mass_g"], s=18, alpha=0.55)
ax.set(xlabel="Flipper length (mm)", ylabel="Body mass (g)")
ax.set_title("Penguins with longer flippers are heavier")
plt.show()


# %% tags=["exercise"]
@exercise(
    hints=['A formula reads `"outcome ~ predictor"`. Remember `.fit()`.'],
    why="Print its `summary()`, and say the slope aloud with its units.",
)
def penguin_fit(penguins):
    """Fit a line to `penguins` that forecasts `body_mass_g` from `flipper_length_mm`. Give the
    fitted model."""
    return smf.ols("body_mass_g ~ flipper_length_mm", data=penguins).fit()


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=["One bird is one observation.", "Pick two columns of `summary_frame()`."],
    why="A tape measure gives one bird's mass to within about 800 g either way.",
)
def bird_range(penguin_fit, flipper_mm):
    """The team catches one penguin with 210 mm flippers (`flipper_mm`). Give the 95% interval
    for its mass in grams, as a list: `[low, high]`."""
    bird = pd.DataFrame({"flipper_length_mm": [flipper_mm]})
    frame = penguin_fit.get_prediction(bird).summary_frame()
    return [frame.loc[0, "obs_ci_lower"], frame.loc[0, "obs_ci_upper"]]


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=["The baseline forecasts the mean mass for every bird. Find both RMSEs."],
    why="The tape measure halves the typical miss. Lesson 02 does better by adding the species.",
)
def grams_gained(penguins, penguin_fit):
    """Is the tape measure worth carrying? On `penguins`, by how many grams is the RMSE of
    `penguin_fit` lower than that of the baseline for body mass?"""
    mass = penguins["body_mass_g"]
    baseline_error = np.sqrt(np.mean((mass - mass.mean()) ** 2))
    line_error = np.sqrt(np.mean(penguin_fit.resid**2))
    return baseline_error - line_error


# %% tags=["claims"]
says("333", len(penguins))
tape = smf.ols("body_mass_g ~ flipper_length_mm", data=penguins).fit()
one_bird = tape.get_prediction({"flipper_length_mm": [flipper_mm]}).conf_int(obs=True)[0]
says("800", np.ptp(one_bird) / 2, nearest=100)
assert 0.45 < np.sqrt(1 - tape.rsquared) < 0.55

# %% [markdown] tags=["slide"]
# ## The decision
#
# **Budget for about 15,000 dollars a quarter.** Stores like this one average between 14,500 and
# 15,500, comfortably above the 10,000 that the site needs.
#
# **Keep a reserve.** Any one quarter could fall between roughly 6,500 and 23,500. Among stores
# with a similar fuel share, about one quarter in six fell short.

# %% alt="Histogram of revenue for stores with a fuel share near the site's. Most quarters lie above the break-even line and a minority below it."
similar = revenue[stores["fuel_share"].between(0.70, 0.80)]

fig, ax = plt.subplots()
ax.hist(similar, bins=np.arange(4_000, 31_000, 1_000), alpha=0.6, edgecolor="white")
ax.axvline(10_000, color="C7", linestyle="--", label="what the site needs")
ax.axvline(fuel_fit.predict({"fuel_share": [site_share]})[0], color="C1", label="our forecast")
ax.set(xlabel="Revenue at fuel shares of 0.70 to 0.80 (dollars)", ylabel="Store-quarters")
ax.set_yticks([0, 5, 10, 15, 20])
ax.set_title(f"Similar stores fell short in {(similar < 10_000).sum()} of {len(similar)} quarters")
ax.legend()
plt.show()

# %% tags=["claims"]
at_site = fuel_fit.get_prediction({"fuel_share": [site_share]}).summary_frame().loc[0]
says("15,000", at_site["mean"], nearest=100)
says("14,500", at_site["mean_ci_lower"], nearest=100)
says("15,500", at_site["mean_ci_upper"], nearest=100)
says("6,500", at_site["obs_ci_lower"], nearest=100)
says("23,500", at_site["obs_ci_upper"], nearest=100)
assert round(1 / (similar < 10_000).mean()) == 6

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Start with a baseline. For squared error, it is the mean.
# - Fitting is a search for the coefficients with the best score.
# - Quote a slope with its units. It shows association, not cause.
# - A p-value asks whether the slope could be chance; R² asks how much it helps.
# - One case needs a prediction interval.
# - Plot the data, and stay inside it.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `fit = smf.ols("y ~ x", data=d).fit()` | `fit <- lm(y ~ x, data = d)` |
# | `fit.summary()` | `summary(fit)` |
# | `fit.params`, `fit.conf_int()`, `fit.resid` | `coef(fit)`, `confint(fit)`, `resid(fit)` |
# | `fit.get_prediction(new).summary_frame()` | `predict(fit, new, interval = "prediction")` |
# | `minimize(objective, start)` | `optim(start, objective)` |

# %% [markdown]
# Fuel share leaves most of the variation between stores unexplained. In
# [lesson 02](02_multiple_regression.ipynb) we add more predictors, and watch one of them change
# its sign.

# %% tags=["skip"]
lab.progress()
