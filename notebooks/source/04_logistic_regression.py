# %% [markdown] tags=["slide"]
# # 04 Logistic regression
#
# A chain of convenience stores wants more members in its loyalty scheme. Cashiers have time to
# mention it to about one customer in five, and they must choose before anyone shows a card.
#
# **From what the till knows, whom should they invite?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - move between probability, odds and log-odds;
# - fit an S-shaped curve to a yes-or-no outcome, by hand and with statsmodels;
# - explain an odds ratio without overselling it;
# - draw the boundary between two predicted classes;
# - fit a million rows in a blink.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy.optimize import minimize
from scipy.special import expit
from statsmodels.genmod.families import Binomial

import labkit

labkit.use_style()
lab = labkit.Lab("04_logistic_regression")

# %% tags=["key"]
from labkit.exercises import exercise, question, right, wrong

# %% [markdown] tags=["slide"]
# ## Where a line fails
#
# So far our outcomes were quantities. Now the outcome is a **class**: member or not, failed or
# not. We code the class that we are looking for, the **positive class**, as 1 and the other as 0.
#
# Start small, with 1,000 simulated days on a power grid.

# %% tags=["given"]
days = labkit.data.power_grid()  # the day's top temperature in °F, and 1 if the grid failed
days.head(3)

# %% [markdown] tags=["slide"]
# **Accuracy** is the fraction of predicted classes that are right. The **majority baseline**
# ignores every predictor and always predicts the commoner class. A model has to beat that.


# %% tags=["exercise"]
@exercise(
    hints=["The mean of a 0/1 column is the fraction of ones. Which class is commoner?"],
    why="Saying 'all will be well' is right on two days in three, and never warns anyone.",
)
def grid_baseline(days):
    """What is the accuracy of the majority baseline for `failure` in `days`, as a fraction?"""
    return 1 - days["failure"].mean()


# %% [markdown] tags=["slide"]
# Count before you model. Sort the days into bands of temperature. In each band, the share of days
# with a failure estimates the **probability** of failure, $p$.

# %% tags=["given"]
bands = days.groupby(pd.cut(days["temperature"], range(30, 111, 10))).agg(
    temperature=("temperature", "mean"), days=("failure", "size"), failures=("failure", "sum")
)
bands["share"] = bands["failures"] / bands["days"]
bands.rename_axis("band").round(2)


# %% alt="Days lie in two rows, at 0 and 1. The share that failed in each band rises from 0 to nearly 1 in an S shape."
def plot_days(title):
    fig, ax = plt.subplots()
    ax.plot("temperature", "failure", "|", data=days, markersize=10, alpha=0.3, label="one day")
    ax.plot(
        "temperature", "share", "D", data=bands, color="C5", mec="C6", ms=7, label="share of a band"
    )
    ax.set(xlabel="Temperature (°F)", ylabel="Failure (0 or 1) and its probability", title=title)
    return ax


plot_days("The chance of failure climbs in an S").legend(loc="center left")
plt.show()

# %% tags=["exercise"]
line_trouble = question(
    "Predict before you run on. We fit a straight line to these zeros and ones. What goes wrong?",
    wrong(
        "It cannot be fitted, because the outcome has only two values.",
        "Least squares takes any numbers that you give it, without complaint.",
    ),
    right(
        "Some of its probabilities fall below 0 or rise above 1.",
        "A sloping line never levels off, and a probability has to.",
    ),
    wrong(
        "Its predicted classes are no better than the baseline's.",
        "A rising line can still tell hot days from cool ones. Think about its two ends.",
    ),
)

# %% tags=["given"]
straight_fit = smf.ols("failure ~ temperature", data=days).fit()
straight_fit.params.round(3)

# %% alt="A straight line through the days passes below zero on cool days and just above one on the hottest."
thermometer = pd.DataFrame({"temperature": np.linspace(30, 110, 161)})

ax = plot_days("A line gives cool days a negative chance of failure")
ax.plot(thermometer, straight_fit.predict(thermometer), color="C1", label="fitted line")
ax.axhspan(-0.5, 0, color="C7", alpha=0.15, label="impossible")
ax.axhspan(1, 1.2, color="C7", alpha=0.15)
ax.set_ylim(-0.5, 1.2)
ax.legend(loc="center left", bbox_to_anchor=(0, 0.6))
plt.show()

# %% [markdown]
# The line gives an impossible probability to 191 of the days. It is not useless: predict a failure
# wherever it is above 0.5, and you are right 88.7% of the time. But nobody can plan round a
# negative chance. We need a scale on which a line can run for ever.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

says("191", (~straight_fit.fittedvalues.between(0, 1)).sum())
says("88.7%", ((straight_fit.fittedvalues > 0.5) == days["failure"]).mean())
assert len(days) == 1000 and abs(days["failure"].mean() - 1 / 3) < 0.02
assert bands["share"].is_monotonic_increasing and straight_fit.fittedvalues.max() > 1

# %% [markdown] tags=["slide"]
# ## Probability, odds and log-odds
#
# Suppose that the grid fails on 1 day in 5. The probability is 1/5. The **odds** set failures
# against *non*-failures: 1 to 4. The **log-odds** are their natural logarithm, `np.log`.
#
# $$\text{odds} = \frac{p}{1-p} \qquad\qquad p = \frac{\text{odds}}{1 + \text{odds}}$$

# %% [markdown] tags=["slide"]
# | Probability | 0.1 | 0.2 | 0.5 | 0.8 | 0.9 |
# |---|---|---|---|---|---|
# | Odds | 1/9 | 1/4 | 1 | 4 | 9 |
# | Log-odds | -2.20 | -1.39 | 0 | 1.39 | 2.20 |
#
# Odds have no ceiling. Log-odds have no floor either, and zero means an even chance.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["How many of those days had no failure?", "Find the odds, then use `np.log`."],
    why="Positive log-odds mean 'more likely than not'. Now do the same for the other bands.",
)
def hot_log_odds():
    """Between 80 and 90 °F the grid failed on 109 of 146 days. What are the log-odds of failure?"""
    failures, total = 109, 146
    return np.log(failures / (total - failures))


# %% alt="The bands on three scales. Probability makes an S, odds shoot upwards, and log-odds lie close to a straight line."
mixed = bands[bands["failures"] > 0]  # odds of zero have no logarithm
band_odds = mixed["share"] / (1 - mixed["share"])
scales = {"Probability": mixed["share"], "Odds": band_odds, "Log-odds": np.log(band_odds)}

fig, axes = plt.subplots(1, 3, figsize=(9, 3.4))
for ax, (name, values) in zip(axes, scales.items(), strict=True):
    ax.plot(mixed["temperature"], values, "D-")
    ax.set(xlabel="Temperature (°F)", ylabel=f"{name} of failure")
fig.suptitle("On the log-odds scale, the S straightens out")
plt.show()

# %% [markdown] tags=["slide"]
# So put the line there. **Logistic regression** makes the *log-odds* a straight line, $z$. The
# **logistic function** turns $z$ back into a predicted probability, $\hat p$:
#
# $$z = b_0 + b_1 x \qquad\qquad \hat p = \frac{e^z}{1 + e^z}$$

# %% [markdown]
# There is nothing new in the second formula. $e^z$, or `np.exp(z)`, undoes the logarithm and gives
# the odds, and you already know the way from odds to probability. Another name for log-odds is the
# **logit**, so SciPy calls the way back `expit`. First, write it yourself.


# %% tags=["exercise"]
@exercise(
    tried_on=[([-3.0, -0.4, 0.0, 2.5],), ([1.2, -1.7, 4.0],)],
    hints=["First undo the log with `np.exp`. Then turn the odds into a probability."],
    why="Whatever goes in, the result lies between 0 and 1. From here on we use `expit`.",
)
def to_probability(z):
    """Write a function that turns a numpy array of log-odds, `z`, into probabilities."""
    odds = np.exp(z)
    return odds / (1 + odds)


# %% tags=["claims"]
supposes("0.1", "0.2", "0.8", "0.9", "90")
says("2.20", np.log(0.9 / 0.1))
says("1.39", np.log(0.8 / 0.2))
assert bands.iloc[5][["failures", "days"]].tolist() == [109, 146]
assert mixed["temperature"].corr(scales["Log-odds"]) > 0.98

# %% [markdown] tags=["slide"]
# ## Maximum likelihood
#
# Which S-curve is best? The one that makes *what actually happened* most probable.
#
# For each day, take the probability that the curve gave to that day's outcome: $\hat p$ if the grid
# failed, $1 - \hat p$ if not. Their product is the **likelihood**.

# %% alt="Five made-up days under two curves, each marked with the probability given to its outcome. The steeper curve has the higher product."
heat, failed = np.array([60, 72, 78, 86, 98]), np.array([0, 1, 0, 1, 1])  # five made-up days

fig, axes = plt.subplots(1, 2, figsize=(9, 3.9), sharey=True)
for ax, slope in zip(axes, [0.02, 0.12], strict=True):
    p_failure = expit(slope * (heat - 75))
    p_outcome = np.where(failed == 1, p_failure, 1 - p_failure)
    ax.plot(thermometer, expit(slope * (thermometer - 75)), color="C1")
    ax.vlines(heat, p_failure, failed, color="C7", linestyle=":")
    ax.scatter(heat, failed, s=50, zorder=3)
    for at, outcome, chance in zip(heat, failed, p_outcome, strict=True):
        ax.text(at, 1.06 if outcome else -0.11, f"{chance:.2f}", ha="center")
    ax.set(xlabel="Temperature (°F)", xlim=(50, 105), ylim=(-0.17, 1.17))
    ax.set_title(f"Slope {slope}: likelihood {p_outcome.prod():.3f}")
axes[0].set_ylabel("Probability of failure")
fig.suptitle("The steeper curve makes these five outcomes more likely")
plt.show()

# %% [markdown] tags=["slide"]
# A product of many probabilities is too tiny to work with, so we add their logarithms instead.
# That is the **log-likelihood**. It is negative, and higher is better.
#
# $$\sum_{i=1}^{n} \Big[\, y_i \log \hat p_i + (1 - y_i) \log (1 - \hat p_i) \Big]$$

# %% [markdown]
# The $y_i$ is only a switch: a 1 keeps the first term, and a 0 keeps the second. Flip the sign and
# divide by $n$, and you have the **log loss**, which does for classes what MSE did for quantities.
# It punishes a confident mistake far more than a hesitant one.


# %% tags=["exercise"]
@exercise(
    tried_on=[([1, 0, 0, 1], [0.9, 0.2, 0.6, 0.35]), ([0, 1, 1], [0.05, 0.7, 0.45])],
    hints=["`np.where(y == 1, p, 1 - p)` picks the probability of what happened."],
    why="The curve with the highest value is the **maximum likelihood** fit.",
)
def log_likelihood(y, p):
    """Write a function that returns the log-likelihood. `y` is a numpy array of zeros and ones,
    and `p` holds each row's predicted probability of a 1."""
    return np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


# %% [markdown] tags=["slide"]
# **Predict, then try.** Will a steeper curve always score better? Set the midpoint to about 80,
# then raise the slope as far as it goes and watch the log-likelihood.

# %% alt="An adjustable S-curve through the days, beside a contour map of the log-likelihood with a single peak."
labkit.explore.logistic_curve()

# %% [markdown] tags=["slide"]
# Too steep a curve is sure of itself, and pays dearly for each hot day without a failure.
#
# No closed form finds the peak, so we call lesson 01's optimiser. It walks downhill, so we give it
# *minus* the log-likelihood.


# %%
def minus_log_likelihood(b):
    z = b[0] + b[1] * days["temperature"]
    return -np.sum(np.log(np.where(days["failure"] == 1, expit(z), expit(-z))))  # p, or 1 - p


search = minimize(minus_log_likelihood, [0, 0], method="Nelder-Mead")
print(f"intercept {search.x[0]:.2f}, slope {search.x[1]:.3f}, log-likelihood {-search.fun:.1f}")

# %% [markdown] tags=["slide"]
# `smf.logit` finds the same peak. (`disp=0` silences its progress report.) Read the table as in
# lesson 01. Its `z` column does the job of `t`, and is not our $z$. The coefficients are in
# **log-odds**: each degree adds 0.189 to them.

# %% tags=["given"]
tomorrow = 85  # °F, for the next exercise
grid_fit = smf.logit("failure ~ temperature", data=days).fit(disp=0)
print(grid_fit.summary().tables[1])

# %% alt="The fitted S-curve passes close to the share in every band and stays between 0 and 1."
ax = plot_days("The logistic curve follows the bands, and stays between 0 and 1")
ax.plot(thermometer, grid_fit.predict(thermometer), color="C1", label="logistic regression")
ax.plot(thermometer, expit(0.19 * (thermometer - 80)), ":", color="C6", label="true curve")
ax.legend(loc="center left")
plt.show()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    within=0.002,  # the printed coefficients will do
    hints=["Work out the log-odds from `grid_fit.params`, then convert them."],
    why="`grid_fit.predict` takes a table of new cases and does both steps for you.",
)
def risk_at_85(grid_fit, tomorrow):
    """Tomorrow will reach 85 °F, which is in `tomorrow`. What probability of failure does
    `grid_fit` give, as a fraction?"""
    z = grid_fit.params["Intercept"] + grid_fit.params["temperature"] * tomorrow
    return np.exp(z) / (1 + np.exp(z))


# %% tags=["claims"]
says("0.189", grid_fit.params["temperature"])
assert np.allclose(search.x, grid_fit.params, rtol=1e-4) and np.isclose(-search.fun, grid_fit.llf)
assert p_outcome.prod() > np.prod(expit((2 * failed - 1) * 0.02 * (heat - 75)))
assert (grid_fit.predict(bands) - bands["share"]).abs().max() < 0.06
assert minus_log_likelihood([-80 * 0.45, 0.45]) > minus_log_likelihood([-80 * 0.19, 0.19]) + 50

# %% [markdown] tags=["slide"]
# ## Which class is 1?
#
# Real files often say "Yes" and "No". `smf.logit` refuses text. Its more general cousin `smf.glm`
# (**generalised linear model**) fits the same model when its family is `Binomial`, and accepts text
# without a murmur.

# %%
worded = days.assign(failed=np.where(days["failure"] == 1, "Yes", "No"))
worded_fit = smf.glm("failed ~ temperature", data=worded, family=Binomial()).fit()
pd.DataFrame({"0/1 outcome": grid_fit.params, "Yes/No outcome": worded_fit.params}).round(3)

# %% tags=["exercise"]
flipped_signs = question(
    "The days are the same, yet both signs have flipped. Why?",
    wrong(
        "The second fit stopped before it reached the peak.",
        "An unfinished search would hardly land on the very same digits.",
    ),
    wrong(
        "`glm` reports odds, whereas `logit` reports log-odds.",
        "Odds cannot be negative, and each column has a negative entry.",
    ),
    right(
        'The second fit gives the probability of "No".',
        "It took the first label in the alphabet as its positive class. Swapping the classes turns "
        "the odds upside down, which flips the sign of their log.",
    ),
    wrong(
        "The second fit shows that heat protects the grid.",
        "Respelling a column cannot change what heat does. What is each model the probability *of*?",
    ),
)

# %% alt="Two mirror-image S-curves. The fit to the 0/1 outcome rises with temperature and the fit to the text outcome falls."
fig, ax = plt.subplots()
ax.plot(thermometer, grid_fit.predict(thermometer), color="C1", label="0/1 outcome")
ax.plot(thermometer, worded_fit.predict(thermometer), "--", color="C2", label="Yes/No outcome")
ax.set(xlabel="Temperature (°F)", ylabel="What predict returns (probability)")
ax.set_title("Given text, glm models the other class")
ax.legend(loc="center left")
plt.show()

# %% [markdown] tags=["slide"]
# A True/False column falls into the same trap. **Make the 0/1 column yourself:**
#
# `(worded["failed"] == "Yes").astype(int)`
#
# And get probabilities from `.predict()`. The `.fittedvalues` of `glm` are probabilities, but those
# of `logit` are log-odds.

# %% tags=["claims"]
assert np.allclose(worded_fit.params, -grid_fit.params)
true_false = days.assign(failed=days["failure"] == 1)
true_false_fit = smf.glm("failed ~ temperature", true_false, family=Binomial()).fit()
assert np.allclose(true_false_fit.params, -grid_fit.params)
assert np.allclose(expit(grid_fit.fittedvalues), 1 - worded_fit.fittedvalues)

# %% [markdown] tags=["slide"]
# ## Odds ratios
#
# Nobody thinks in log-odds, so how do we report a coefficient? Here are 1,000 simulated visitors
# to an online shop. Some, picked at random, were given a discount code.
#
# An **odds ratio** is the odds in one group divided by the odds in another.

# %% tags=["given"]
shoppers = labkit.data.shoppers()
promo_counts = pd.crosstab(shoppers["promo_given"], shoppers["purchased"])
promo_counts


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["In each row, the odds are buyers divided by non-buyers."],
    why="Fit `purchased ~ promo_given` and take `np.exp` of the slope: you get this very number.",
)
def promo_odds_ratio(promo_counts):
    """From `promo_counts`, find the odds ratio for buying: visitors with a code against those
    without."""
    odds = promo_counts[1] / promo_counts[0]
    return odds[1] / odds[0]


# %% [markdown] tags=["slide"]
# Adding $b_1$ to the log-odds *multiplies* the odds by $e^{b_1}$. So $e^{b_1}$ is the odds ratio for
# one more unit of $x$. Above 1 the odds rise, and below 1 they fall.
#
# With several predictors, each ratio holds the others fixed, as in lesson 02.

# %% tags=["given"]
shop_formula = "purchased ~ time_spent + pages_viewed + items_in_cart + promo_given"
shop_fit = smf.logit(shop_formula, data=shoppers).fit(disp=0)
pd.DataFrame({"coefficient": shop_fit.params, "odds ratio": np.exp(shop_fit.params)}).round(4)

# %% [markdown]
# Each item in the cart multiplies the odds of buying by 1.26, a rise of 26%. `time_spent` is in
# minutes over a month, and its ratio of 0.9912 looks like nothing. But a minute is a tiny step.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    within=0.004,  # the printed coefficient or ratio will do
    hints=["Each of the 60 minutes adds the coefficient to the log-odds once more."],
    why="An extra hour goes with about 41% lower odds. Ratios compound, like interest.",
)
def hour_odds_ratio(shop_fit):
    """In `shop_fit`, what is the odds ratio for 60 more minutes on the site?"""
    step, slope = 60, shop_fit.params["time_spent"]
    return np.exp(step * slope)


# %% [markdown] tags=["slide"]
# The code's odds ratio is just over 2. What a headline: **"Discount codes double our buyers!"**

# %%
no_code_rate = shoppers.loc[shoppers["promo_given"] == 0, "purchased"].mean()
print(f"Without a code, {no_code_rate:.0%} buy.")
print(f"So with codes for all, {no_code_rate * np.exp(shop_fit.params['promo_given']):.0%} will!")

# %% [markdown] tags=["slide"]
# **Predict, then try.** Set the multiplier to 2. Does that double a probability of 0.05? Of 0.5?
# Of 0.9?

# %% alt="One chance shown as a probability, as odds and as log-odds, before and after the odds are multiplied."
labkit.explore.odds()

# %% [markdown] tags=["slide"]
# We take the headline back. It multiplied a *probability* by an *odds* ratio. A ratio of
# probabilities is a **risk ratio**, and the two are close only for rare outcomes.
#
# Ask the model properly: predict for every visitor twice, without a code and with one.

# %%
without_code = shop_fit.predict(shoppers.assign(promo_given=0))
with_code = shop_fit.predict(shoppers.assign(promo_given=1))
print(f"No codes: {without_code.mean():.0%} buy. Codes for all: {with_code.mean():.0%} buy.")

# %% alt="Probability of buying falls with time on the site. The curve with a code lies above the one without, and the gap is widest in the middle."
typical = pd.DataFrame({"time_spent": np.arange(0, 721), "pages_viewed": 14, "items_in_cart": 3})
curves = [shop_fit.predict(typical.assign(promo_given=code)) for code in (0, 1)]

fig, ax = plt.subplots()
ax.plot(typical["time_spent"], curves[1], color="C1", label="with a code")
ax.plot(typical["time_spent"], curves[0], "--", color="C2", label="without")
for minutes in (30, 300, 600):
    low, high = curves[0][minutes], curves[1][minutes]
    ax.vlines(minutes, low, high, color="C7")
    ax.text(minutes + 5, high + 0.02, f"{low:.2f} to {high:.2f}")
ax.set(xlabel="Time on the site (minutes)", ylabel="Probability of buying", ylim=(0, 1.05))
ax.set_title("One odds ratio, but the gain is largest in the middle")
ax.legend(title="14 pages, 3 items")
plt.show()

# %% [markdown]
# The honest gain is from 44% to 55%: a quarter more buyers. Whenever you report an odds ratio,
# **show it through two predictions** for a case that your listener can picture.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Make a table of two rows that differ only in `promo_given`, and call `predict`."],
    why="Divide one by the other and you get far less than 2. Only their odds double.",
)
def two_predictions(shop_fit):
    """A visitor spent 200 minutes, viewed 10 pages and has 2 items in the cart. Give `shop_fit`'s
    probabilities of buying, as a list of fractions: `[without a code, with a code]`."""
    visitor = {"time_spent": 200, "pages_viewed": 10, "items_in_cart": 2, "promo_given": [0, 1]}
    return list(shop_fit.predict(pd.DataFrame(visitor)))


# %% tags=["exercise"]
reading_a_ratio = question(
    "Another shop reports an odds ratio of 1.4 for each review read. Other things equal, one more "
    "review goes with",
    right(
        "odds of buying that are 40% higher, for any visitor.",
        "The factor on the odds is the same for all. The change in probability depends on where "
        "the visitor starts.",
    ),
    wrong(
        "a probability of buying that is 40% higher, for any visitor.",
        "That is a risk ratio. Try it on a visitor whose probability is already 0.9.",
    ),
    wrong(
        "a probability of buying that is 40 percentage points higher.",
        "Then three more reviews would take anyone past certainty.",
    ),
    wrong(
        "log-odds of buying that are higher by 1.4.",
        "The step in log-odds is the coefficient, before it was exponentiated.",
    ),
)

# %% tags=["claims"]
shop_ratios = np.exp(shop_fit.params)
says("1.26", shop_ratios["items_in_cart"])
says("26%", shop_ratios["items_in_cart"] - 1)
supposes("1.4", "40%", "40")
says("0.9912", shop_ratios["time_spent"])
says("41%", 1 - shop_ratios["time_spent"] ** 60)
assert 2 < shop_ratios["promo_given"] < 2.1
says("44%", without_code.mean())
says("55%", with_code.mean())
assert abs(with_code.mean() / without_code.mean() - 1.25) < 0.01
gains = curves[1] - curves[0]
assert gains[300] > 2.5 * max(gains[30], gains[600])
promo_only = smf.logit("purchased ~ promo_given", shoppers).fit(disp=0)
assert np.isclose(promo_only.params.iloc[1], np.log(promo_counts[1] / promo_counts[0]).diff()[1])

# %% [markdown] tags=["slide"]
# ## The hyperplane
#
# To turn a probability into a class, pick a **threshold**. Today we predict 1 when $\hat p > 0.5$.
#
# **Predict, then try.** Which matters more for buying: time or pages? Turn and shift the line to
# put the fewest visitors on the wrong side. Then show logistic regression's line.

# %% alt="Buyers and non-buyers by time and pages, cut by an adjustable line, beside histograms of their distances from it."
labkit.explore.hyperplane()

# %% [markdown] tags=["slide"]
# A probability of 0.5 is log-odds of zero. So the **decision boundary**, where the predicted class
# changes, is
#
# $$b_0 + b_1 x_1 + b_2 x_2 = 0$$
#
# With two predictors that is a straight line, and with three a plane. In general it is called a
# **hyperplane**.

# %% tags=["given"]
visit_pages = 20  # for the next exercise
plane_fit = smf.logit("purchased ~ time_spent + pages_viewed", data=shoppers).fit(disp=0)
plane_fit.params.round(4)

# %% alt="Buyers gather at short times and non-buyers at long ones. Lines of equal probability are straight and parallel, with the boundary in the middle."
b0, b_time, b_pages = plane_fit.params
minute_grid, page_grid = np.meshgrid(np.linspace(0, 720, 50), np.linspace(0, 58, 50))
chances = expit(b0 + b_time * minute_grid + b_pages * page_grid)

fig, ax = plt.subplots(figsize=(8.5, 4.4))
for outcome, name, marker in [(0, "did not buy", "o"), (1, "bought", "^")]:
    rows = shoppers[shoppers["purchased"] == outcome]
    ax.plot(rows["time_spent"], rows["pages_viewed"], marker, alpha=0.45, ms=4, label=name)
levels, widths = [0.1, 0.25, 0.5, 0.75, 0.9], [1, 1, 3, 1, 1]
lines = ax.contour(minute_grid, page_grid, chances, levels, colors="C1", linewidths=widths)
ax.clabel(lines, colors="C6", manual=[(190, 42), (320, 42), (450, 42), (580, 42), (680, 37)])
ax.set(xlabel="Time on the site (minutes)", ylabel="Pages viewed")
ax.set_title("Lines of equal probability are straight, and so is the boundary")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# You may have beaten logistic regression by a few visitors. That is no fault: it maximises the
# likelihood, not the number of right answers.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    within=0.006,  # the printed coefficients will do
    hints=["Set the log-odds to zero, put in the pages, and solve for the time."],
    why="Find that point on the thick line. To its left we predict a purchase.",
)
def boundary_minutes(plane_fit, visit_pages):
    """For a visitor who views 20 pages (`visit_pages`), at how many minutes does `plane_fit` give a
    probability of exactly 0.5?"""
    b = plane_fit.params
    return -(b["Intercept"] + b["pages_viewed"] * visit_pages) / b["time_spent"]


# %% tags=["exercise"]
@exercise(
    hints=["Compare `shop_fit.predict(shoppers) > 0.5` with `purchased`, and take the mean."],
    why="The baseline gets 51.5%. Two more predictors raised the likelihood but not the accuracy, "
    "which notices only rows that cross the threshold. Lesson 05 scores on a test set.",
)
def shop_accuracy(shop_fit, shoppers):
    """Back to `shop_fit`, with four predictors. What is its accuracy on all of `shoppers`, at a
    threshold of 0.5? Give a fraction."""
    predicted = shop_fit.predict(shoppers) > 0.5
    return (predicted == shoppers["purchased"]).mean()


# %% tags=["claims"]
says("51.5%", 1 - shoppers["purchased"].mean())
assert b_time < 0 < b_pages and shop_fit.llf > plane_fit.llf
assert np.trace(shop_fit.pred_table()) <= np.trace(plane_fit.pred_table())

# %% [markdown] tags=["slide"]
# ## What the model assumes
#
# 1. **Straight log-odds:** each numeric predictor moves them at a steady rate.
# 2. **Independent rows,** as for a line.
# 3. **No predictor copies the others** (lesson 03).
# 4. **Enough of each class,** and the classes overlap.
#
# Normal errors and equal spread are *not* on the list.

# %% alt="Log-odds in eight bands. For shoppers they fall along a line. For devices they make a U, high at both ends."
devices = labkit.data.devices()  # simulated: hours of use a day, and whether the device failed
checks = [
    (shoppers["time_spent"], shoppers["purchased"], "Time on the site (minutes)", "buying"),
    (devices["daily_usage"], devices["failure"], "Daily use (hours)", "failure"),
]

fig, axes = plt.subplots(1, 2, figsize=(9, 3.7))
for ax, (predictor, outcome, label, event) in zip(axes, checks, strict=True):
    band = pd.qcut(predictor, 8)
    share = outcome.groupby(band).mean()
    ax.plot(predictor.groupby(band).mean(), np.log(share / (1 - share)), "D-")
    ax.set(xlabel=label, ylabel=f"Log-odds of {event}")
axes[0].set_title("Shoppers: straight enough")
axes[1].set_title("Devices: no line will do")
plt.show()

# %% [markdown]
# Check the first assumption as we did here: cut the predictor into bands and plot their log-odds.
# Lesson 07 has a model for the devices. As for the fourth, a rough guide is ten rows of the rarer
# class for each coefficient. Data whose classes do not overlap at all are said to show
# **separation**.

# %% tags=["exercise"]
no_overlap = question(
    "Suppose that the grid had failed on every day above 80 °F and on no other. Which slope would "
    "have the highest likelihood?",
    wrong(
        "A slope of 1, because the relation is perfect.",
        "That is how a correlation behaves. A slope is in log-odds per degree, and has no ceiling.",
    ),
    wrong(
        "A slope of 0, because each side of the cut is flat.",
        "A flat curve gives hot and cool days the same probability.",
    ),
    wrong(
        "The same as now, because the midpoint has not moved.",
        "What stopped you from making the curve steeper in the explorer? Are such days still there?",
    ),
    right(
        "None, because a steeper curve always scores better.",
        "No day punishes overconfidence, so the slope runs off towards infinity. A category with "
        "only one class does the same, and `glm` may not warn you. Distrust a huge coefficient "
        "with a huger standard error.",
    ),
)

# %% tags=["claims"]
assert min(share.iloc[0], share.iloc[-1]) > 0.5 > share.iloc[2:6].max()
shop_bands = shoppers.groupby(pd.qcut(shoppers["time_spent"], 8)).mean()
assert shop_bands["time_spent"].corr(np.log(1 / shop_bands["purchased"] - 1)) > 0.98

# %% [markdown] tags=["slide"]
# ## A million rows
#
# Back to the cashiers. We have 1,039,744 simulated transactions, and `loyal` is 1 for a member.
# Exactly half are by members, so the baseline is 50%.

# %% tags=["given"]
loyalty = labkit.data.loyalty()
loyalty.head(3)

# %% alt="Share of transactions by members in each of 20 categories, from beer at the bottom to cold dispensed drinks at the top."
member_share = loyalty.groupby("category")["loyal"].mean().sort_values()

fig, ax = plt.subplots(figsize=(7.5, 5))
ax.plot(member_share, member_share.index.astype(str), "o")
ax.axvline(0.5, color="C7", linestyle="--", label="all transactions")
ax.set(xlabel="Transactions by members (fraction)", ylabel="Category")
ax.set_title("Beer, cigars and lottery have the lowest share of members")
ax.tick_params(axis="y", labelsize=9)
ax.legend(loc="lower right")
plt.show()

# %% [markdown] tags=["slide"]
# With 20 categories, 4 quarters and 10 states, there are only 800 *kinds* of transaction. Rows of
# one kind share one $\hat p$, so the likelihood needs only each kind's two counts.


# %% tags=["given"]
def count_kinds(rows):
    groups = rows.groupby(["category", "quarter", "state"])["loyal"]
    counts = groups.agg(members="sum", total="size").reset_index()
    return counts.assign(others=counts["total"] - counts["members"])


kinds = count_kinds(loyalty)
kinds.head(3)

# %% [markdown] tags=["slide"]
# `glm` takes both counts on the left of the formula, **positive class first**. `C(quarter)` treats
# the quarters as labels, not as amounts.

# %% tags=["given"]
by_counts = "members + others ~ category + C(quarter) + state"
loyalty_fit = smf.glm(by_counts, data=kinds, family=Binomial()).fit()
loyalty_fit.params.head(4).round(3)

# %% [markdown] tags=["slide"]
# Is that an approximation? Take a sample small enough to fit row by row, and fit it both ways.

# %%
sample = loyalty.sample(20_000, random_state=1)
by_row = smf.logit("loyal ~ category + C(quarter) + state", data=sample).fit(disp=0)
by_kind = smf.glm(by_counts, data=count_kinds(sample), family=Binomial()).fit()

print("All coefficients agree:   ", np.allclose(by_row.params, by_kind.params))
print("All standard errors agree:", np.allclose(by_row.bse, by_kind.bse))

# %% [markdown]
# It is the same fit. The trick works whenever the predictors take few values. Two cautions. The
# log-likelihoods differ by a constant, so never compare a grouped AIC with a row-by-row one. And
# write a fresh `Binomial()` for each fit, because it remembers the group sizes.

# %% [markdown] tags=["slide"]
# Bakery has no coefficient. As in lesson 02, the first level of each predictor is its **reference
# level**, and every other level is compared with it.
#
# The intercept is the log-odds with *all* predictors at their reference: Bakery, in quarter 1, in
# Alabama.

# %% alt="Odds ratios against Bakery for the other categories, with short confidence intervals. Most lie below 1, and beer is lowest."
ratios = np.exp(loyalty_fit.conf_int().assign(ratio=loyalty_fit.params))
ratios = ratios.filter(like="category", axis=0).sort_values("ratio")
names = ratios.index.str.removeprefix("category[T.").str.removesuffix("]")

fig, ax = plt.subplots(figsize=(7.5, 5))
ax.hlines(names, ratios[0], ratios[1], color="C1", label="95% confidence interval")
ax.plot(ratios["ratio"], names, "o", color="C1", markersize=4)
ax.axvline(1, color="C7", linestyle="--", label="Bakery, the reference")
ax.set(xlabel="Odds ratio for being a member", ylabel="Category")
ax.set_title("Beer has a third of Bakery's odds")
ax.tick_params(axis="y", labelsize=9)
ax.legend(loc="lower right")
plt.show()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        'The terms have names like `"category[T.Pizza]"`.',
        "Both are measured from Bakery, so Bakery drops out of their difference.",
    ],
    why="To make Fuel the reference, write `C(category, Treatment('Fuel'))` in the formula.",
)
def pizza_against_fuel(loyalty_fit):
    """In `loyalty_fit`, what is the odds ratio for being a member: Pizza against Fuel, in the same
    quarter and state?"""
    b = loyalty_fit.params
    pizza, fuel = b["category[T.Pizza]"], b["category[T.Fuel]"]
    return np.exp(pizza - fuel)


# %% tags=["exercise"]
new_reference = question(
    "We refit with Fuel as the reference level. What changes?",
    wrong(
        "The predicted probabilities, though only for Fuel and Bakery.",
        "Measuring heights from another floor does not move the building.",
    ),
    right(
        "The intercept, and the categories' coefficients and p-values.",
        "Each now compares a category with Fuel. The predictions stay exactly as they were.",
    ),
    wrong(
        "The accuracy, which rises because Fuel has many more rows.",
        "The model still has one free value for each category, and sees the same rows.",
    ),
    wrong(
        "Nothing in the table, except the order in which it is printed.",
        "Pizza's coefficient was its gap from Bakery. What is it a gap from now?",
    ),
)

# %% tags=["exercise"]
million_rows = question(
    "Predict before you run on. With a million rows, the intervals are narrow and most p-values are "
    "tiny. How accurate will the predicted classes be?",
    wrong(
        "Nearly 100%, because the coefficients are known so precisely.",
        "Knowing precisely that a coin is slightly bent does not tell you the next toss.",
    ),
    wrong(
        "About 95%, because these are 95% confidence intervals.",
        "That 95% is about capturing a coefficient, not about classifying a customer.",
    ),
    right(
        "Not far above 50%, because every category is a mixture.",
        "Even among beer buyers, three in ten are members. More rows cannot change that.",
    ),
)

# %% [markdown] tags=["slide"]
# How often is the model right? For each kind it predicts one class, and so gets that class's count
# right.

# %%
category_fit = smf.glm("members + others ~ category", data=kinds, family=Binomial()).fit()
for name, candidate in {"Category alone": category_fit, "All three": loyalty_fit}.items():
    hits = np.where(candidate.predict(kinds) > 0.5, kinds["members"], kinds["others"])
    print(f"{name + ':':16} {hits.sum() / len(loyalty):.1%}")

# %% [markdown]
# About 60%, against a baseline of 50%. A million rows pin the odds ratios down tightly, but they
# cannot make a purchase say much about one customer.

# %% tags=["claims"]
says("1,039,744", kinds["total"].sum())
says("800", len(kinds))
says("60%", hits.sum() / len(loyalty))
assert loyalty["loyal"].mean() == 0.5
assert loyalty[["category", "quarter", "state"]].nunique().tolist() == [20, 4, 10]
assert set(member_share.index[:3]) == {"Beer", "Cigars", "Lottery"}
assert member_share.index[[0, -1]].tolist() == ["Beer", "Cold Dispensed Beverage"]
assert names[0] == "Beer" and abs(ratios["ratio"].iloc[0] - 1 / 3) < 0.01
assert (ratios["ratio"] < 1).mean() > 0.5 and (loyalty_fit.pvalues < 1e-6).mean() > 0.5
assert round(member_share["Beer"], 1) == 0.3
assert np.allclose(by_row.params, by_kind.params, rtol=0, atol=1e-9)
assert np.allclose(by_row.bse, by_kind.bse) and not np.isclose(by_row.llf, by_kind.llf)
from_fuel = "members + others ~ C(category, Treatment('Fuel')) + C(quarter) + state"
assert np.allclose(smf.glm(from_fuel, kinds, family=Binomial()).fit().mu, loyalty_fit.mu)

# %% [markdown] tags=["slide"]
# ## On your own: heart disease
#
# These are real records of 303 patients at the Cleveland Clinic, collected by Robert Detrano.
# `ill` is 1 for a narrowed artery, and `vessels` counts the major blood vessels seen on an X-ray.
#
# Real data have gaps. A formula silently drops such rows, and `predict` gives them NaN.

# %% tags=["given"]
heart = labkit.data.load("heart")[["ill", "sex", "max_heart_rate", "vessels"]]
heart.tail(3)


# %% tags=["exercise"]
@exercise(
    hints=["The call is the one that made `shop_fit`, with another formula and table."],
    why="Look at its `nobs`: four patients have gone, and nothing told you.",
)
def heart_fit(heart):
    """Fit a logistic regression of `ill` on `sex`, `max_heart_rate` and `vessels` (as a number).
    Give the fitted model."""
    return smf.logit("ill ~ sex + max_heart_rate + vessels", data=heart).fit(disp=0)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Build the interval in log-odds for the whole step, and convert it last."],
    why="The whole interval is below 1: patients whose hearts can race are less often ill.",
)
def ten_beats_interval(heart_fit):
    """Give the 95% confidence interval of the odds ratio for a `max_heart_rate` that is 10 beats a
    minute higher, as a list: `[low, high]`."""
    step, ends = 10, heart_fit.conf_int().loc["max_heart_rate"]
    return list(np.exp(step * ends))


# %% tags=["exercise"]
@exercise(
    hints=["`NaN > 0.5` is False, which would quietly call a patient healthy. Use `dropna()`."],
    why="From 54% to 79% with three predictors. Lesson 05 asks *which* patients it gets wrong.",
)
def heart_gain(heart, heart_fit):
    """Keep only the patients whom `heart_fit` can score. On them, give its accuracy at a threshold
    of 0.5 minus the majority baseline's accuracy, as a fraction."""
    scored = heart.dropna()
    accuracy = ((heart_fit.predict(scored) > 0.5) == scored["ill"]).mean()
    baseline = scored["ill"].value_counts(normalize=True).max()
    return accuracy - baseline


# %% tags=["claims"]
clinic_fit = smf.logit("ill ~ sex + max_heart_rate + vessels", heart).fit(disp=0)
says("303", len(heart))
says("54%", 1 - heart.dropna()["ill"].mean())
says("79%", ((clinic_fit.predict() > 0.5) == heart.dropna()["ill"]).mean())
assert len(heart) - clinic_fit.nobs == 4 == clinic_fit.predict(heart).isna().sum()
assert clinic_fit.conf_int().loc["max_heart_rate", 1] < 0

# %% [markdown] tags=["slide"]
# ## The decision
#
# **Have the till prompt an invitation when the probability of being a member is under 0.4.** That
# picks 21% of transactions, mostly fuel, lottery and beer.
#
# Of those invitations, 66% reach a non-member, against 50% at random. Whether they then *join* is
# a question for a trial.

# %% alt="Transactions by predicted probability of being a member. The fifth below 0.4 is marked for invitation."
p_member = loyalty_fit.predict(kinds)
invited = kinds[p_member < 0.4]
reached = invited["others"].sum() / invited["total"].sum()
edges = np.linspace(0.15, 0.8, 27)

fig, ax = plt.subplots()
ax.hist(p_member, edges, weights=kinds["total"] / 1000, edgecolor="white")
ax.axvspan(0.15, 0.4, color="C1", alpha=0.15, zorder=0, label="invite")
ax.set(xlabel="Predicted probability of being a member", ylabel="Transactions (thousands)")
ax.set_title(f"In the shaded fifth, {reached:.0%} of transactions are by non-members")
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# Both figures rest on half of all transactions being by members, as they are here. A chain with
# another share of members would need to refit, and to choose its own threshold.

# %% tags=["claims"]
says("21%", invited["total"].sum() / len(loyalty))
says("66%", reached)
commonest = invited.groupby("category")["total"].sum().nlargest(3)
assert list(commonest.index) == ["Fuel", "Lottery", "Beer"]
assert commonest.sum() > 0.7 * invited["total"].sum()

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Logistic regression is a straight line in log-odds, fitted by maximum likelihood.
# - Code the positive class as 1 yourself, and know your reference levels.
# - $e^{b}$ multiplies the odds, not the probability. Show two predictions.
# - The decision boundary is straight.
# - Quote accuracy beside its baseline.
# - When rows repeat, fit their counts.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `smf.logit("y ~ x", data=d).fit()` | `glm(y ~ x, binomial, d)` |
# | `smf.glm("yes + no ~ x", d, family=Binomial()).fit()` | `glm(cbind(yes, no) ~ x, binomial, d)` |
# | `fit.predict(new)` | `predict(fit, new, type = "response")` |
# | `np.exp(fit.params)`, `expit(z)` | `exp(coef(fit))`, `plogis(z)` |
# | `C(x, Treatment("Fuel"))` | `relevel(x, ref = "Fuel")` |

# %% [markdown]
# Given a No/Yes factor, R models "Yes": the opposite of statsmodels' choice.
#
# Accuracy treats every mistake alike, and few businesses do. In
# [lesson 05](05_model_evaluation.ipynb) we count the two kinds of mistake separately, and put a
# price on each.

# %% tags=["skip"]
lab.progress()
