# %% [markdown] tags=["slide"]
# # 04 Logistic regression
#
# A chain of convenience stores wants more members in its loyalty scheme. Cashiers have time to
# mention it to about one customer in five, and they must choose before anyone shows a card. The
# checkout computer knows what is being bought, the time of year and the store's state.
#
# **Which customers should the cashiers invite?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - move between probability, odds and log-odds;
# - fit a curve to a yes-or-no outcome, by hand and with statsmodels;
# - explain an odds ratio to a manager without overstating it;
# - turn probabilities into predicted classes, and score them;
# - fit a model to a million rows by counting them first.

# %% [markdown]
# The lesson has three parts, and you can stop for the day after any of them. First we fit the
# model, on an example that is easy to draw. From "Odds ratios" we learn to explain it and score
# it, and from "A million rows" we answer the cashiers' question.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import chi2
from sklearn.metrics import log_loss
from statsmodels.genmod.families import Binomial

import labkit

labkit.use_style()
lab = labkit.Lab("04_logistic_regression")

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

grid_baseline = retired()
flipped_signs = retired()
hour_odds_ratio = retired()
reading_a_ratio = retired()
shop_accuracy = retired()
million_rows = retired()
heart_gain = retired()
boundary_minutes = retired()

later_bookings = (
    labkit.data.load("hotel_rates")
    .query("date >= '2017-03-01'")
    .assign(direct=lambda d: (d["channel"] == "direct").astype(int))
)[["lead_days", "nights", "rate", "direct"]]

# %% [markdown] tags=["slide"]
# ## Where a line fails
#
# So far our outcomes have been quantities. Now the outcome is a **class**, such as member or
# non-member, and predicting it is called **classification**. We code the class that we are looking
# for, the **positive class**, as 1 and the other as 0.
#
# We begin with a smaller problem than the cashiers': 1,000 simulated days on a power grid.

# %% tags=["given"]
days = labkit.data.power_grid()
days.head(3)

# %% [markdown]
# `temperature` is the day's high in °F (80 °F is about 27 °C), and `failure` is 1 if the grid
# failed. The mean of a 0/1 column is the share of ones, and here it is 0.32. Knowing nothing else,
# we would give every day that **probability** of failure.

# %% [markdown] tags=["slide"]
# Hot days may be riskier than cool ones. To find out, we sort the days into bands of ten degrees
# with `pd.cut`, and count the failures in each band.

# %% tags=["given"]
bands = days.groupby(
    pd.cut(days["temperature"], range(30, 111, 10)), observed=True
).agg(
    temperature=("temperature", "mean"),
    days=("failure", "size"),
    failures=("failure", "sum"),
)
bands["share"] = bands["failures"] / bands["days"]
bands.rename_axis("band").round(2)

# %% [markdown]
# Each row is one band, with its mean temperature. Between 70 and 80 °F the grid failed on 50 of 209
# days, so we estimate the probability for such a day as 0.24. Read down the `share` column: it
# stays near 0 on cool days, climbs quickly, and levels off near 1.

# %% tags=["exercise"]
line_trouble = question(
    "Predict before you run on. We fit a straight line to the zeros and ones in `failure`, and read "
    "its forecasts as probabilities. What goes wrong?",
    wrong(
        "It cannot be fitted, because the outcome has only two values.",
        "Least squares accepts any numbers that you give it.",
    ),
    right(
        "Some of its probabilities fall below 0 or rise above 1.",
        "A sloping line never levels off, and a probability has to.",
    ),
    wrong(
        "It cannot tell the risky days from the safe ones at all.",
        "A rising line still gives hot days the higher values. Think about its two ends.",
    ),
)

# %% tags=["given"]
straight_fit = smf.ols("failure ~ temperature", data=days).fit()


# %% tags=["folded"] alt="Days lie in two rows, at 0 and 1, and the bands' shares make an S between them. A straight line misses the S, and passes below zero on cool days."
def plot_days(title):
    fig, ax = plt.subplots()
    ax.plot(
        "temperature",
        "failure",
        "|",
        data=days,
        markersize=10,
        alpha=0.3,
        label="one day",
    )
    ax.plot(
        "temperature",
        "share",
        "D",
        data=bands,
        color="C0",
        mec="white",
        ms=9,
        zorder=3,
        label="share in a band",
    )
    ax.set(
        xlabel="Temperature (°F)",
        ylabel="Failure (0 or 1) and its probability",
        title=title,
    )
    return ax


degrees = pd.DataFrame({"temperature": np.linspace(30, 110, 161)})

ax = plot_days("A straight line gives cool days a negative probability")
ax.plot(
    degrees,
    straight_fit.predict(degrees),
    color="C1",
    label="fitted line",
)
ax.axhspan(-0.5, 0, color="C7", alpha=0.15, label="impossible")
ax.axhspan(1, 1.2, color="C7", alpha=0.15)
ax.set_ylim(-0.5, 1.2)
ax.legend(loc="center left", bbox_to_anchor=(0, 0.62))
plt.show()

# %% [markdown]
# Each small tick is one day, and the diamonds are the shares from our table. They make the shape of
# an S, which the line cannot follow. The line does put hot days above cool ones, but for 191 of the
# days it runs into the grey areas, where no probability can be. We need a curve that bends.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

says("191", (~straight_fit.fittedvalues.between(0, 1)).sum())
says("0.32", days["failure"].mean())
says("50", bands["failures"].iloc[4])
says("209", bands["days"].iloc[4])
says("0.24", bands["share"].iloc[4])
supposes("70", "80", "90")
says("27", (80 - 32) / 1.8)
assert len(days) == 1000
assert (
    bands["share"].is_monotonic_increasing
    and straight_fit.fittedvalues.max() > 1
)

# %% [markdown] tags=["slide"]
# ## Probability, odds and log-odds
#
# We can keep the straight line if we draw it on a scale that has no limits. The first step is to
# replace a probability $p$ by the **odds**, which compare how often an event happens with how often
# it does not:
#
# $$\text{odds} = \frac{p}{1-p} \qquad\qquad p = \frac{\text{odds}}{1 + \text{odds}}$$

# %% [markdown]
# Suppose that the grid fails on 1 day in 5, so that $p$ is 0.2. There is then 1 failure for every 4
# quiet days, and the odds are 1/4. Odds can be as large as we like, so the upper limit has gone,
# but they still cannot be negative.

# %% [markdown] tags=["slide"]
# The second step is to take the natural logarithm, `np.log`. The result is called the **log-odds**,
# or the **logit**, and it can be any number.
#
# | Probability | 0.1 | 0.2 | 0.5 | 0.8 | 0.9 |
# |---|---|---|---|---|---|
# | Odds | 1/9 | 1/4 | 1 | 4 | 9 |
# | Log-odds | −2.20 | −1.39 | 0 | 1.39 | 2.20 |

# %% [markdown]
# Each column says the same thing in three ways. Log-odds of zero mean an even chance. Negative
# log-odds mean that the event is less likely than not, and positive ones that it is more likely.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "How many of those days had no failure?",
        "Find the odds, then use `np.log`.",
    ],
    why="Positive log-odds mean 'more likely than not'.",
)
def hot_log_odds():
    """Between 80 and 90 °F the grid failed on 109 of 146 days. What are the log-odds of failure?"""
    failures, total = 109, 146
    return np.log(failures / (total - failures))


# %% [markdown] tags=["slide"]
# Let us do the same for the other bands. We must leave out the two coolest, because they had no
# failures, and odds of zero have no logarithm.

# %% tags=["folded"] alt="The same six bands twice. As probabilities they follow an S. As log-odds they lie close to a straight line."
mixed = bands[bands["failures"] > 0]
mixed_log_odds = np.log(mixed["share"] / (1 - mixed["share"]))
reach = np.linspace(52, 106, 100)
guide = np.polyval(
    np.polyfit(mixed["temperature"], mixed_log_odds, 1), reach
)
panels = [
    ("Probability", mixed["share"], expit(guide), 0.5, "an S"),
    ("Log-odds", mixed_log_odds, guide, 0, "a straight line"),
]

fig, axes = plt.subplots(1, 2, figsize=(9, 4))
for ax, (name, values, curve, even, shape) in zip(
    axes, panels, strict=True
):
    ax.plot(reach, curve, color="C7", linewidth=1.5)
    ax.plot(mixed["temperature"], values, "D", mec="white", ms=10)
    ax.axhline(even, color="C7", linestyle=":", linewidth=1)
    ax.annotate(
        "even chance", (52, even), (0, 4), textcoords="offset points"
    )
    example = (mixed["temperature"].iloc[2], values.iloc[2])
    ax.annotate(
        f"70 to 80 °F: {example[1]:.2f}".replace("-", "−"),
        example,
        (12, -10),
        textcoords="offset points",
    )
    ax.set(xlabel="Temperature (°F)", ylabel=f"{name} of failure")
    ax.set_title(f"{name}: {shape}")
plt.show()

# %% [markdown]
# Both panels show the same six bands, with a grey line to guide the eye. The band from 70 to 80 °F
# has a probability of 0.24 on the left and log-odds of −1.16 on the right. Changing the scale has
# stretched the two flat ends of the S, and the points now lie close to a straight line.

# %% [markdown] tags=["slide"]
# **Logistic regression** is the model in which the log-odds, $z$, follow a straight line. The
# **logistic function**, also called the sigmoid, turns $z$ back into a predicted probability,
# $\hat p$:
#
# $$z = b_0 + b_1 x \qquad\qquad \hat p = \frac{e^z}{1 + e^z}$$

# %% [markdown]
# The second formula takes our two steps backwards. First $e^z$, which is `np.exp(z)`, undoes the
# logarithm and gives the odds. Then the odds become a probability. If $z$ is 1.39, the odds are 4
# and the probability is 4/5.


# %% tags=["exercise"]
@exercise(
    tried_on=[([-3.0, -0.4, 0.0, 2.5],), ([1.2, -1.7, 4.0],)],
    hints=[
        "First undo the log with `np.exp`. Then turn the odds into a probability."
    ],
    why="Whatever goes in, the result lies between 0 and 1.",
)
def to_probability(z):
    """Write a function that turns a numpy array of log-odds, `z`, into probabilities."""
    odds = np.exp(z)
    return odds / (1 + odds)


# %% tags=["claims"]
supposes("0.1", "0.2", "0.8", "0.9")
says("2.20", np.log(0.9 / 0.1))
says("1.39", np.log(0.8 / 0.2))
says("-1.16", mixed_log_odds.iloc[2])
assert bands.iloc[5][["failures", "days"]].tolist() == [109, 146]
assert (
    mixed["temperature"].corr(mixed_log_odds) > 0.98 and len(mixed) == 6
)

# %% [markdown] tags=["slide"]
# ## Maximum likelihood
#
# Each choice of $b_0$ and $b_1$ gives a different S, so we need a way to choose between them. We
# score each day by the probability that the curve gave to what really happened: $\hat p$ if the
# grid failed, and $1 - \hat p$ if it did not. Here is one curve, tried on five made-up days.
#
# | Temperature (°F) | 60 | 72 | 78 | 86 | 98 |
# |---|---|---|---|---|---|
# | The curve's $\hat p$ | 0.14 | 0.41 | 0.59 | 0.79 | 0.94 |
# | Did the grid fail? | no | yes | no | yes | yes |
# | Score | 0.86 | 0.41 | 0.41 | 0.79 | 0.94 |

# %% [markdown]
# On the coolest day the curve gave failure a probability of 0.14. The grid did not fail, so that
# day scores 0.86. The product of all the scores is called the **likelihood**, and here it is
# 0.86 × 0.41 × 0.41 × 0.79 × 0.94 = 0.11.

# %% tags=["folded"] alt="Five made-up days under two curves. A stick joins each day to the curve, and the day's score is printed beside it. The steeper curve has mostly shorter sticks, and the higher likelihood."
heat, failed = np.array([60, 72, 78, 86, 98]), np.array([0, 1, 0, 1, 1])

fig, axes = plt.subplots(1, 2, figsize=(9, 3.9), sharey=True)
given_to_outcome = []
for ax, name, slope in zip(
    axes, ["Gentle", "Steeper"], [0.02, 0.12], strict=True
):
    p_failure = expit(slope * (heat - 75))
    p_outcome = np.where(failed == 1, p_failure, 1 - p_failure)
    given_to_outcome.append(p_outcome)
    ax.plot(degrees, expit(slope * (degrees - 75)), color="C1")
    ax.vlines(heat, p_failure, failed, color="C7", linewidth=1.5)
    ax.plot(heat[failed == 0], [0, 0], "o", color="C0", ms=8)
    ax.plot(heat[failed == 1], [1, 1, 1], "^", color="C1", ms=8)
    for at, outcome, chance in zip(
        heat, failed, p_outcome, strict=True
    ):
        height = 1.09 if outcome else -0.1
        ax.text(
            at,
            height,
            f"score {chance:.2f}",
            ha="center",
            va="center",
            fontsize=9,
        )
    ax.set(
        xlabel="Temperature (°F)", xlim=(50, 105), ylim=(-0.18, 1.18)
    )
    ax.set_yticks([0, 0.5, 1])
    ax.grid(False)
    ax.set_title(f"{name} curve: likelihood {p_outcome.prod():.2f}")
axes[0].set_ylabel("Failure (0 or 1) and its probability")
plt.show()

# %% [markdown]
# The curve from our table is on the right. A stick joins each day to the curve, like a residual,
# and the day's score is 1 minus the length of its stick. The gentle curve on the left misses most
# days by more, and its likelihood is only 0.05, so we prefer the steeper one. Choosing the curve
# with the highest likelihood of all is called **maximum likelihood**.

# %% [markdown] tags=["slide"]
# The product of a thousand probabilities is too tiny to work with, so we add their logarithms
# instead. The sum is the **log-likelihood**. It is negative, and closer to zero is better.
#
# $$\sum_{i=1}^{n} \Big[\, y_i \log \hat p_i + (1 - y_i) \log (1 - \hat p_i) \Big]$$

# %% [markdown]
# In this formula the outcome $y_i$ only chooses a term: a 1 keeps the first, and a 0 keeps the
# second. For our five days, the sum is about −2.2.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([1, 0, 0, 1], [0.9, 0.2, 0.6, 0.35]),
        ([0, 1, 1], [0.05, 0.7, 0.45]),
    ],
    hints=[
        "`np.where(y == 1, p, 1 - p)` picks the probability of what happened."
    ],
    why="With this function you can score any curve on any days.",
)
def log_likelihood(y, p):
    """Write a function that returns the log-likelihood. `y` is a numpy array of zeros and ones,
    and `p` holds each row's predicted probability of a 1."""
    return np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


# %% [markdown]
# Software often reports the **log loss**, which is minus the log-likelihood divided by the number
# of rows: here 2.2/5, or 0.44. Like the MSE, it is an average error, so lower is better.

# %% [markdown] tags=["slide"]
# ### Finding the best curve
#
# **Predict, then try.** Will a steeper curve always score better on the 1,000 days? Set the
# midpoint, where the curve crosses 0.5, to about 80. Then raise the slope as far as it goes, and
# watch the log-likelihood.

# %% alt="An adjustable S-curve through the days, beside a contour map of the log-likelihood by midpoint and slope."
labkit.explore.logistic_curve()

# %% [markdown]
# The left panel shows your curve, with the sticks for a sample of the days. On the right, your
# curve is the dot, and the best curves lie in the darkest patch. As the slope rises, the log-likelihood
# improves and then gets worse again. A very steep curve is almost certain that every hot day will
# fail, so it loses heavily on each hot day that did not.

# %% [markdown] tags=["slide"]
# There is no formula for the best curve, so we search with lesson 01's optimiser. It looks for a
# minimum, so we give it minus the log-likelihood. `expit` is SciPy's name for the logistic
# function.


# %%
def minus_log_likelihood(b):
    p = expit(b[0] + b[1] * days["temperature"])
    p_outcome = np.where(days["failure"] == 1, p, 1 - p)
    return -np.sum(np.log(p_outcome))


search = minimize(minus_log_likelihood, [0, 0], method="Nelder-Mead")
print(f"intercept {search.x[0]:.2f}, slope {search.x[1]:.3f}")

# %% [markdown] tags=["slide"]
# The search ends at an intercept of −15.19 and a slope of 0.189. In everyday work we let
# `smf.logit` do it for us. It takes a formula just as `smf.ols` does, and `disp=0` hides its
# progress report.

# %% tags=["given"]
grid_fit = smf.logit("failure ~ temperature", data=days).fit(disp=0)
print(grid_fit.summary().tables[1])

# %% [markdown]
# The coefficients agree with ours, and they are in log-odds: each extra degree adds 0.189 to the
# log-odds of failure. The rest of the table is read as in lesson 01. The column headed `z` does the
# job of `t`, and is unrelated to our $z$ for log-odds.

# %% tags=["folded"] alt="The fitted S-curve passes close to the share in every band and stays between 0 and 1. The true curve is almost on top of it."
ax = plot_days(
    "The logistic curve follows the bands, and stays between 0 and 1"
)
ax.plot(
    degrees,
    grid_fit.predict(degrees),
    color="C1",
    label="logistic regression",
)
ax.plot(
    degrees,
    expit(0.19 * (degrees - 80)),
    ":",
    color="C6",
    label="true curve",
)
ax.legend(loc="center left")
plt.show()

# %% [markdown]
# The fitted curve passes close to every diamond, although it was fitted to the single days and
# never saw our bands. Because the days are simulated, we also know the true curve, and the two can
# hardly be told apart.


# %% tags=["given"]
tomorrow = 85  # °F


# %% tags=["exercise"]
@exercise(
    decimals=2,
    within=0.002,  # the printed coefficients will do
    hints=[
        "Work out the log-odds from `grid_fit.params`, then convert them."
    ],
    why="`grid_fit.predict` takes a table of new cases and does both steps for you.",
)
def risk_at_85(grid_fit, tomorrow):
    """Tomorrow will reach 85 °F, which is in `tomorrow`. Use the coefficients in
    `grid_fit.params` to find the probability of failure."""
    z = (
        grid_fit.params["Intercept"]
        + grid_fit.params["temperature"] * tomorrow
    )
    return np.exp(z) / (1 + np.exp(z))


# %% tags=["claims"]
says("0.189", grid_fit.params["temperature"])
says("-15.19", grid_fit.params["Intercept"])
says("0.14", 1 - p_outcome[0])
says("0.86", p_outcome[0])
says("0.41", p_outcome[1])
says("0.41", p_outcome[2])
says("0.79", p_outcome[3])
says("0.94", p_outcome[4])
says("0.11", p_outcome.prod())
says("0.05", given_to_outcome[0].prod())
says("0.59", p_failure[2])
says("-2.2", np.log(p_outcome).sum())
says("0.44", 2.2 / 5)
assert (given_to_outcome[0] < p_outcome).sum() == 3
assert np.allclose(search.x, grid_fit.params, rtol=1e-4) and np.isclose(
    -search.fun, grid_fit.llf
)
assert (grid_fit.predict(bands) - bands["share"]).abs().max() < 0.06
assert (
    minus_log_likelihood([-80 * 0.45, 0.45])
    > minus_log_likelihood([-80 * 0.19, 0.19]) + 50
)

# %% [markdown] tags=["slide"]
# ### What the model assumes
#
# 1. The log-odds follow a straight line in each numeric predictor, as our bands did.
# 2. The rows are independent of one another.
# 3. No predictor is nearly a copy of the others (lesson 03).
# 4. There are enough rows of each class, and the classes overlap, as our failures and quiet days do.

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
        "No day is on the wrong side, so a steeper curve loses nothing and the slope grows without "
        "limit.",
    ),
)

# %% [markdown]
# Classes that do not overlap are said to show **separation**. The usual sign is a huge coefficient
# with an even larger standard error, and such a coefficient should not be reported.

# %% [markdown] tags=["slide"]
# ## Which class is 1?
#
# Real files often hold "Yes" and "No", which `smf.logit` refuses. The more general `smf.glm`
# (**generalised linear model**) also fits logistic regression, when its family is `Binomial`. It
# accepts text, but it then chooses the positive class for you.

# %%
worded = days.assign(failed=np.where(days["failure"] == 1, "Yes", "No"))
worded_fit = smf.glm(
    "failed ~ temperature", data=worded, family=Binomial()
).fit()
both = {"0/1": grid_fit.params, "Yes/No": worded_fit.params}
pd.DataFrame(both).round(3)

# %% [markdown]
# Both signs have changed, so heat now seems to protect the grid. The reason is that `glm` took the
# first label in the alphabet, "No", as its positive class, and gave no warning. A True/False column
# has the same effect. To be safe, always make the 0/1 column yourself, as in
# `(worded["failed"] == "Yes").astype(int)`.

# %% tags=["claims"]
assert np.allclose(worded_fit.params, -grid_fit.params)
true_false = days.assign(failed=days["failure"] == 1)
true_false_fit = smf.glm(
    "failed ~ temperature", true_false, family=Binomial()
).fit()
assert np.allclose(true_false_fit.params, -grid_fit.params)

# %% [markdown] tags=["slide"]
# ### The end of the first part
#
# You now know that logistic regression is a straight line in log-odds, which makes an S in
# probability. Its coefficients are the ones that make the observed outcomes most likely. This is a
# good place to stop for the day.

# %% [markdown] tags=["slide"]
# ## Odds ratios
#
# Few managers think in log-odds, so we need a better way to report a coefficient. Our example is
# 1,000 simulated visitors to an online shop, some of whom were picked at random to get a discount
# code. `pd.crosstab` counts the visitors by code and by purchase.

# %% tags=["given"]
shoppers = labkit.data.shoppers()
promo_counts = pd.crosstab(
    shoppers["promo_given"], shoppers["purchased"]
)
promo_counts

# %% [markdown]
# The top row holds the visitors without a code. Of these, 252 bought and 336 did not, so their odds
# of buying are 252/336 = 0.75. To compare two groups, we divide the odds of one by the odds of the
# other. The result is an **odds ratio**. It is 1 when the groups are alike, and above 1 when the
# first group has the higher odds.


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
# ### An odds ratio does not multiply the probability
#
# It is tempting to read an odds ratio of 2 as "twice as likely".
#
# **Predict, then try.** If we double the odds, what happens to a probability of 0.5? What about
# 0.05, or 0.9?

# %% alt="Three number lines show one chance as a probability, as odds and as log-odds, before and after the odds are multiplied."
labkit.explore.odds().set(odds_ratio=2)

# %% [markdown]
# A probability of 0.5 has odds of 1. Doubling gives odds of 2, which is a probability of only 0.67.
# Likewise 0.9 goes to 0.95. Only a small probability nearly doubles: 0.05 goes to 0.095.
#
# "Twice as likely" describes a ratio of two probabilities, which is called a **risk ratio**. In our
# shop, 57% bought with a code and 43% without, so the risk ratio is only 1.3. A manager is best
# served by the two percentages themselves.

# %% [markdown] tags=["slide"]
# ### Odds ratios from a model
#
# One more unit of $x$ adds $b_1$ to the log-odds, and so it multiplies the odds by $e^{b_1}$. On
# the power grid, each extra degree has an odds ratio of $e^{0.189} = 1.21$.
#
# For a larger step, multiply the coefficient by the step first. Ten more degrees have an odds ratio
# of $e^{10 \times 0.189} = 6.6$.

# %% tags=["folded"] alt="The fitted S-curve with a staircase of ten-degree steps from 70 to 100 °F. Each step multiplies the odds by 6.6, but the last raises the probability far less than the first two."
stops = np.array([70, 80, 90, 100])
p_stops = grid_fit.predict({"temperature": stops}).to_numpy()

fig, ax = plt.subplots()
ax.plot(degrees, grid_fit.predict(degrees), color="C1")
ax.step(stops, p_stops, where="post", color="C7", linewidth=1.5)
ax.plot(stops, p_stops, "o", color="C1", ms=8)
for at, chance in zip(stops, p_stops, strict=True):
    ax.text(at - 0.7, chance + 0.025, f"{chance:.2f}", ha="right")
for at, low, high in zip(stops[1:], p_stops, p_stops[1:], strict=False):
    ax.text(
        at + 0.8,
        (low + high) / 2 - 0.02,
        "odds × 6.6",
        va="center",
    )
ax.set(
    xlabel="Temperature (°F)",
    ylabel="Probability of failure",
    xlim=(60, 113),
    ylim=(0, 1.08),
    title="The same odds ratio adds less probability where the curve is flat",
)
ax.grid(False)
plt.show()

# %% [markdown]
# Every step of ten degrees multiplies the odds by 6.6. From 80 to 90 °F, where the curve is steep,
# the probability climbs from 0.49 to 0.86. The next step takes it only to 0.98, because failure
# was already likely.

# %% tags=["exercise"]
fair_claims = question(
    "Another shop gives free delivery to visitors picked at random. In its logistic model, free "
    "delivery has an odds ratio of 3. What follows from that model?",
    wrong(
        "Free delivery will triple the number of buyers.",
        "That multiplies the probability, and not the odds. Try it on a shop where half already buy.",
    ),
    right(
        "A visitor with a probability of 0.25 would move to 0.5.",
        "Odds of 1/3 become odds of 1.",
    ),
    wrong(
        "Every visitor's probability rises by the same amount.",
        "The step is the same in log-odds, but the curve is flatter at its ends.",
    ),
    right(
        "The probability rises more for a visitor at 0.5 than for one at 0.9.",
        "The first moves to 0.75. The second has odds of 9, which become 27, a probability of 0.96.",
    ),
)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Use `smf.logit`. Then find the change in log-odds for the whole step, and convert it last."
    ],
    why="Each page multiplies the odds again, so the ratio for ten pages is the ratio for one page to the power of ten.",
)
def ten_pages_ratio(shoppers):
    """In `shoppers`, `pages_viewed` counts the pages that each visitor saw. Fit a logistic
    regression of `purchased` on it alone. What is its odds ratio for 10 more pages?"""
    pages_fit = smf.logit("purchased ~ pages_viewed", shoppers).fit(
        disp=0
    )
    slope = pages_fit.params["pages_viewed"]
    return np.exp(10 * slope)


# %% [markdown] tags=["slide"]
# ### Several predictors
#
# We also know each visitor's minutes on the site over a month, and the items in their cart. With
# several predictors, each odds ratio holds the others fixed, as the slopes did in lesson 02.

# %% tags=["given"]
shop_formula = (
    "purchased ~ time_spent + pages_viewed"
    " + items_in_cart + promo_given"
)
shop_fit = smf.logit(shop_formula, data=shoppers).fit(disp=0)
shop_table = shop_fit.params.to_frame("coefficient")
shop_table["odds ratio"] = np.exp(shop_fit.params)
shop_table.drop("Intercept").round(4)

# %% [markdown]
# Among visitors who are otherwise alike, each extra item goes with odds of buying that are 1.26
# times as high. Time's ratio is near 1 only because a minute is so short. For 100 more minutes it
# is 0.41, so in this shop those who linger buy far less often.
#
# The code's odds ratio is 2.05 among similar visitors, but your count of all visitors gave 1.74.
# Mixing likely and unlikely buyers pulls an odds ratio towards 1, even without confounding, as
# "Going further" shows. Both are right, so say what was held fixed.

# %% [markdown] tags=["slide"]
# A manager will again want two probabilities. To show what cart items mean, we describe two
# visitors who differ in nothing else, and give them to `predict`.

# %%
pair = pd.DataFrame({"items_in_cart": [1, 5]}).assign(
    time_spent=300, pages_viewed=15, promo_given=0
)
pair.assign(p=shop_fit.predict(pair)).round(2)

# %% [markdown]
# We can now say, "Of visitors like these, about 30 in 100 buy when the cart holds one item, and
# 52 in 100 when it holds five."


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Make a table of two rows that differ only in `promo_given`, and call `predict`."
    ],
    why="Divide one by the other and you get far less than 2. Only their odds double.",
)
def two_predictions(shop_fit):
    """A visitor spent 200 minutes, viewed 10 pages and has 2 items in the cart. Give `shop_fit`'s
    probabilities of buying, as a list: `[without a code, with a code]`."""
    visitor = {
        "time_spent": 200,
        "pages_viewed": 10,
        "items_in_cart": 2,
        "promo_given": [0, 1],
    }
    return list(shop_fit.predict(pd.DataFrame(visitor)))


# %% tags=["claims"]
def odds_of(p):
    return p / (1 - p)


shop_ratios = np.exp(shop_fit.params)
says("252", promo_counts.loc[0, 1])
says("336", promo_counts.loc[0, 0])
says("0.75", 252 / 336)
says("1.26", shop_ratios["items_in_cart"])
says("30", 100 * shop_fit.predict(pair)[0])
says("52", 100 * shop_fit.predict(pair)[1])
says("0.49", p_stops[1])
says("0.86", p_stops[2])
says("0.98", p_stops[3])
says("0.41", shop_ratios["time_spent"] ** 100)
says("1.21", np.exp(grid_fit.params["temperature"]))
says("6.6", np.exp(10 * grid_fit.params["temperature"]))
says("2.05", shop_ratios["promo_given"])
says("0.095", expit(np.log(2 * odds_of(0.05))))
says("0.67", expit(np.log(2)))
says("0.95", expit(np.log(18)))
bought = shoppers.groupby("promo_given")["purchased"].mean()
says("43%", bought[0])
says("57%", bought[1])
says("1.3", bought[1] / bought[0])
promo_only = smf.logit("purchased ~ promo_given", shoppers).fit(disp=0)
assert np.isclose(
    promo_only.params.iloc[1],
    np.log(promo_counts[1] / promo_counts[0]).diff()[1],
)
says("1.74", np.exp(promo_only.params.iloc[1]))
supposes("20%", "80%", "35%", "65%", "35", "65", "0.25")
says("3.45", odds_of(0.65) / odds_of(0.35))
says("0.96", 27 / 28)

# %% [markdown] tags=["slide"]
# ## From probabilities to classes
#
# A decision needs a yes or a no. To turn a probability into a class we choose a **threshold**, or
# cut-off. For now we predict a purchase when $\hat p$ is above 0.5. With only two predictors, we
# can draw the result.

# %% tags=["given"]
plane_fit = smf.logit(
    "purchased ~ time_spent + pages_viewed", data=shoppers
).fit(disp=0)
plane_fit.params.round(5)

# %% [markdown] tags=["slide"]
# A probability of 0.5 means log-odds of zero. For a visitor who views 10 pages, that happens when
#
# $$1.948 - 0.00852 \times \text{time} + 0.0442 \times 10 = 0$$
#
# Solving for time gives about 280 minutes. We predict a purchase below that time, and none above
# it. Doing the same for every number of pages traces out the **decision boundary**, on which
# $b_0 + b_1 x_1 + b_2 x_2 = 0$.

# %% tags=["folded"] alt="A sample of visitors by time and pages. A straight boundary has most buyers on its left and most non-buyers on its right."
b0, b_time, b_pages = plane_fit.params
few = shoppers.sample(30, random_state=2)
page_ends = np.array([0, 42])
edge = -(b0 + b_pages * page_ends) / b_time

fig, ax = plt.subplots(figsize=(8.5, 4.4))
ax.fill_betweenx(page_ends, 0, edge, color="C1", alpha=0.08)
ax.fill_betweenx(page_ends, edge, 720, color="C0", alpha=0.08)
for outcome, name, marker in [
    (0, "did not buy", "o"),
    (1, "bought", "^"),
]:
    rows = few[few["purchased"] == outcome]
    ax.plot(
        rows["time_spent"],
        rows["pages_viewed"],
        marker,
        ms=8,
        label=name,
    )
ax.plot(edge, page_ends, color="C1", label="probability 0.5")
is_wrong = (plane_fit.predict(few) > 0.5) != few["purchased"]
ax.plot(
    "time_spent",
    "pages_viewed",
    "o",
    data=few[is_wrong],
    ms=16,
    mfc="none",
    mec="C7",
    label="wrong side",
)
tipping = -(b0 + 10 * b_pages) / b_time
ax.annotate(
    "at 10 pages, the boundary is at 280 minutes",
    (tipping, 0),
    (310, 3),
    arrowprops={"arrowstyle": "->", "color": "C6", "relpos": (0, 0)},
)
ax.plot([0, tipping, tipping], [10, 10, 0], ":", color="C7", zorder=1)
ax.text(15, 39, "Predict a purchase", weight="bold")
ax.text(705, 39, "Predict no purchase", weight="bold", ha="right")
ax.set(
    xlabel="Time on the site (minutes)",
    ylabel="Pages viewed",
    xlim=(0, 720),
    ylim=page_ends,
)
ax.grid(False)
ax.set_title("The decision boundary is a straight line")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# The figure shows 30 of the visitors, and the five with rings are predicted wrongly. Although the
# probabilities follow an S, the boundary is straight. With more predictors it is still flat, and is
# called a **hyperplane**.

# %% [markdown] tags=["slide"]
# **Accuracy** is the share of predicted classes that are right, such as 25 out of 30. To measure it
# well we need many visitors whom the model has not seen. Since this shop is simulated, we can draw
# a test set of 20,000.

# %% tags=["given"]
new_shoppers = labkit.data.shoppers(n=20_000, seed=4)
will_purchase = plane_fit.predict(new_shoppers) > 0.5
is_right = will_purchase == new_shoppers["purchased"]
print(f"test accuracy {is_right.mean():.1%}")
print(f"nobody buys   {1 - new_shoppers['purchased'].mean():.1%}")

# %% [markdown]
# The model is right for 75.2% of the new visitors. That is far ahead of the **majority baseline**,
# which always predicts the commoner class: here, that nobody buys.

# %% tags=["claims"]
says("1.948", b0)
says("0.00852", -b_time)
says("0.0442", b_pages)
says("280", -(b0 + 10 * b_pages) / b_time)
says("75.2%", is_right.mean())
says("25", (~is_wrong).sum())
assert is_wrong.sum() == 5 and few["pages_viewed"].max() < 38
assert shoppers["purchased"].mean() < 0.5
assert abs(new_shoppers["purchased"].mean() - 0.5) < 0.05
own_accuracy = (
    (plane_fit.predict() > 0.5) == shoppers["purchased"]
).mean()
cut = labkit.explore.hyperplane()
assert any(
    cut.set(angle=a, shift=s / 20).numbers["accuracy"] > own_accuracy
    for a in range(160, 182, 2)
    for s in range(-4, 5)
)

# %% [markdown] tags=["slide"]
# ### The end of the second part
#
# You can now turn a coefficient into an odds ratio, explain it with two probabilities, and score
# a model's classes against a baseline. This is another good place to stop.

# %% [markdown] tags=["slide"]
# ## A million rows
#
# We return to the cashiers, who want to invite the customers least likely to be members already.
# We have 1,039,744 simulated transactions, in which `loyal` is 1
# for a member. Exactly half are by members.

# %% tags=["given"]
loyalty = labkit.data.loyalty()
loyalty.head(3)

# %% [markdown] tags=["slide"]
# Fitting so many rows is slow, but there is a faster way. With 20 categories, 4 quarters and 10
# states, there are only 800 kinds of transaction. All the rows of one kind get the same $\hat p$,
# so the likelihood needs only the numbers of members and of others in each kind.


# %% tags=["given"]
def count_kinds(rows):
    columns = ["category", "quarter", "state"]
    groups = rows.groupby(columns, observed=True)["loyal"]
    counts = groups.agg(members="sum", total="size").reset_index()
    return counts.assign(others=counts["total"] - counts["members"])


kinds = count_kinds(loyalty)
kinds.head(3)

# %% [markdown] tags=["slide"]
# The first row stands for 1,091 transactions, of which 609 were by members. `smf.glm` takes the two
# counts on the left of its formula, with the positive class first. There the `+` lists the two
# columns and does not add them. `C(quarter)` treats the quarters as labels.

# %% tags=["given"]
by_counts = "members + others ~ category + C(quarter) + state"
loyalty_fit = smf.glm(by_counts, data=kinds, family=Binomial()).fit()
loyalty_fit.params.head(4).round(3)

# %% [markdown]
# These are the first four of 32 coefficients, and a fit to every row would give the same ones.
# Bakery has none, because it is the **reference level**, as in lesson 02, and the intercept is
# its log-odds in the reference quarter and state. Beer's coefficient of
# −1.087 compares Beer with Bakery in the same quarter and state, so its odds ratio is
# $e^{-1.087} = 0.34$.

# %% tags=["folded"] alt="Odds ratios against Bakery for the other categories, with short confidence intervals. Beer, lottery and cigars are lowest, and cold dispensed drinks are highest."
all_ratios = np.exp(
    loyalty_fit.conf_int().assign(ratio=loyalty_fit.params)
)
ratios = all_ratios.filter(like="category", axis=0).sort_values("ratio")
names = ratios.index.str.removeprefix("category[T.").str.removesuffix(
    "]"
)

fig, ax = plt.subplots(figsize=(7.5, 5))
ax.hlines(
    names,
    ratios[0],
    ratios[1],
    color="C1",
    label="95% interval",
)
ax.plot(ratios["ratio"], names, "o", color="C1", markersize=4)
ax.axvline(1, color="C7", linestyle="--", label="Bakery")
ax.set_xscale("log")
ticks = [0.33, 0.5, 0.75, 1, 1.5, 2]
ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
ax.minorticks_off()
ax.set(
    xlabel="Odds ratio for being a member (logarithmic scale)",
    ylabel="Category",
)
ax.set_title("Beer, lottery and cigars have the lowest odds")
ax.tick_params(axis="y", labelsize=9)
ax.legend(loc="lower right", framealpha=1)
plt.show()

# %% [markdown]
# Each dot is one category's odds ratio against Bakery, and the cashiers should start at the bottom.
# The intervals assume independent rows, so with repeat customers they would be too narrow.
#
# To compare two categories when neither is Bakery, subtract their coefficients first. Beer against
# Bread & Cakes has an odds ratio of $e^{-1.087 - (-0.115)} = 0.38$.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        'The terms have names like `"category[T.Pizza]"`.',
        "Both are measured from Bakery, so Bakery drops out of their difference.",
    ],
    why="Pizza buyers have about twice the odds of fuel buyers, whichever level is the reference.",
)
def pizza_against_fuel(loyalty_fit):
    """In `loyalty_fit`, what is the odds ratio for being a member: Pizza against Fuel, in the same
    quarter and state?"""
    b = loyalty_fit.params
    pizza, fuel = b["category[T.Pizza]"], b["category[T.Fuel]"]
    return np.exp(pizza - fuel)


# %% tags=["exercise"]
beer_memo = written(
    "The marketing manager has seen Beer's odds ratio, and drafts this: \"Beer buyers are only a third "
    'as likely to be members as bakery buyers, so selling beer is costing us members." Find the '
    "share of members in each of the two categories. Then reply in three or four sentences, without "
    "the word 'odds'.",
    hints=[
        "Group `loyalty` by category. Then consider each half of the draft separately."
    ],
    model_answer="About 30 in every 100 beer purchases are made by members, against 58 in every 100 "
    "bakery purchases. Beer buyers are therefore about half as likely to be members, not a third as "
    "likely. Our records cannot show that selling beer causes this, because beer may simply attract "
    "different customers. They do show that a beer purchase is a good moment to offer an invitation.",
)

# %% tags=["claims"]
says("1,039,744", kinds["total"].sum())
says("1,091", kinds["total"][0])
says("609", kinds["members"][0])
says("800", len(kinds))
says("32", len(loyalty_fit.params))
says("-1.087", loyalty_fit.params["category[T.Beer]"])
says("0.34", ratios["ratio"].iloc[0])
says("-0.115", loyalty_fit.params["category[T.Bread & Cakes]"])
says("0.38", np.exp(-1.087 + 0.115))
assert loyalty["loyal"].mean() == 0.5
assert kinds[["category", "quarter", "state"]].nunique().tolist() == [
    20,
    4,
    10,
]
assert (
    list(names[:3]) == ["Beer", "Lottery", "Cigars"]
    and names[-1] == "Cold Dispensed Beverage"
)


def counts_fit(terms):
    return smf.glm(
        f"members + others ~ {terms}", kinds, family=Binomial()
    ).fit()


by_category = kinds.groupby("category", observed=True)[
    ["members", "total"]
].sum()
member_share = by_category["members"] / by_category["total"]
says("30", 100 * member_share["Beer"])
says("58", 100 * member_share["Bakery"])
from_fuel = counts_fit(
    "C(category, Treatment('Fuel')) + C(quarter) + state"
)
assert np.allclose(from_fuel.mu, loyalty_fit.mu)

# %% [markdown] tags=["slide"]
# ## The decision
#
# How far up that list can the cashiers go, with time for a fifth of their customers? We take one
# state and quarter, sort its categories by $\hat p$, and add up their shares of the transactions
# with `cumsum`.

# %%
iowa = kinds[(kinds["state"] == "Iowa") & (kinds["quarter"] == 2)]
iowa = iowa.assign(p=loyalty_fit.predict(iowa)).sort_values("p")
iowa["share"] = iowa["total"] / iowa["total"].sum()
iowa["share_so_far"] = iowa["share"].cumsum()
iowa[["category", "p", "share", "share_so_far"]].head(6).round(2)

# %% [markdown]
# Read down the last column until it passes 0.2. The first four categories ("Smokeless" is chewing
# tobacco) make up about 11% of transactions, so there is time for all of them. Fuel adds another
# 20%, so there is time for only some fuel buyers.

# %% tags=["folded"] alt="One bar for each category, in order of the probability of being a member, and as wide as its share of transactions. The first fifth covers four narrow bars and part of the wide bar for fuel."
starts = 100 * (iowa["share_so_far"] - iowa["share"])
fig, ax = plt.subplots(figsize=(9, 4.2))
ax.bar(
    starts,
    iowa["p"],
    100 * iowa["share"],
    align="edge",
    color="0.8",
    edgecolor="white",
)
first = iowa[starts < 20]
ax.bar(
    starts[first.index],
    first["p"],
    np.minimum(100 * first["share"], 20 - starts[first.index]),
    align="edge",
    color="C0",
    edgecolor="white",
)
ax.axvline(20, color="C7", linestyle="--")
ax.text(
    10,
    0.62,
    "Invite this fifth",
    color="C0",
    ha="center",
    weight="bold",
)
ax.annotate(
    "Beer, lottery,\ncigars, smokeless",
    (5.5, iowa["p"].iloc[1]),
    (1, 0.47),
    arrowprops={"arrowstyle": "-", "color": "C7"},
    fontsize=10,
)
ax.text(15.5, 0.18, "Fuel", color="white", ha="center", weight="bold")
ax.text(25.5, 0.18, "Fuel", ha="center", weight="bold")
ax.set(
    xlabel="Share of transactions in Iowa, quarter 2 (%)",
    ylabel="Probability of being a member",
    xlim=(0, 100),
    ylim=(0, 0.72),
)
ax.grid(False)
ax.set_title("The first fifth ends partway through the fuel buyers")
plt.show()

# %% [markdown]
# Each bar is a category, as wide as its share of transactions. The blue bars fill the cashiers'
# time, and they include about two fifths of Fuel.

# %% [markdown] tags=["slide"]
# Our formula has no interaction, so it assumes this order in every state. We test the rule on
# 500,000 new transactions from the whole chain. `invite` holds the share of each kind that we
# invite: 1 in the first four categories, 0.4 in Fuel and 0 elsewhere.

# %% tags=["given"]
new_kinds = count_kinds(labkit.data.loyalty(n=500_000, seed=2))
first_four = ["Beer", "Lottery", "Cigars", "Smokeless"]
invite = np.where(new_kinds["category"].isin(first_four), 1.0, 0.0)
invite[new_kinds["category"] == "Fuel"] = 0.4

# %% [markdown] tags=["slide"]
# A kind with 1,000 fuel purchases, 600 of them by non-members, would get 400 invitations, and 240
# of those would reach a non-member. We add up both counts over all the kinds.

# %% tags=["given"]
invitations = (invite * new_kinds["total"]).sum()
reached = (invite * new_kinds["others"]).sum() / invitations
share_invited = invitations / new_kinds["total"].sum()
print(f"We invite in {share_invited:.0%} of transactions.")
print(f"Of those invitations, {reached:.0%} reach a non-member.")

# %% [markdown] tags=["slide"]
# **Invite everyone who buys beer, lottery tickets, cigars or smokeless tobacco, and two in five of
# those who buy fuel.** This fits the cashiers' time, and 62% of invitations reach a non-member,
# against 50% if the cashiers choose at random.

# %% [markdown]
# A plain table would pick the same five categories, but beer might have looked low only because it
# sells in states with few members. The model rules that out by holding the state fixed. It would
# take a trial to show how many non-members join when asked.


# %% tags=["exercise"]
@exercise(
    decimals=3,
    hints=[
        "Read down `share_so_far` in the Iowa table, and stop before it passes 0.1.",
        "Keep those categories' rows of `new_kinds`, and compare their `others` with their `total`.",
    ],
    why="With less time the cashiers keep only the best categories, so a larger share of their "
    "invitations reach a non-member, although they reach fewer non-members in all.",
)
def busy_reach(new_kinds):
    """In a busy week, cashiers have time for at most one customer in ten, and want a rule with whole
    categories only. Choose the categories from the Iowa table. On the test set, what fraction of
    these invitations reach a non-member?"""
    chosen = ["Beer", "Lottery", "Cigars"]
    asked = new_kinds[new_kinds["category"].isin(chosen)]
    return asked["others"].sum() / asked["total"].sum()


# %% tags=["claims"]
says("62%", reached)
assert iowa["share_so_far"].iloc[2] < 0.1
says("11%", iowa["share_so_far"].iloc[3])
says("20%", iowa["share"].iloc[4])
lowest = ["Beer", "Lottery", "Cigars", "Smokeless", "Fuel"]
assert list(iowa["category"].head(5)) == lowest
assert set(member_share.nsmallest(5).index) == set(lowest)
assert member_share[lowest].idxmax() == "Fuel"
supposes("600")
says("400", 0.4 * 1000)
says("240", 0.4 * 600)
assert round(5 * (0.2 - iowa["share_so_far"].iloc[3]) / 0.2) == 2
tills = [new_kinds["state"], new_kinds["quarter"]]
workload = (
    (invite * new_kinds["total"]).groupby(tills, observed=True).sum()
)
workload /= new_kinds["total"].groupby(tills, observed=True).sum()
assert workload.between(0.17, 0.22).all() and share_invited < 0.2

# A rival that lets each state rank its own categories does no better.
in_state = kinds.groupby(["state", "category"], observed=True)
own_order = in_state["members"].sum() / in_state["total"].sum()
rival = new_kinds.join(own_order.rename("p"), on=["state", "category"])
rival = rival.sort_values("p")
at_till = rival.groupby(["state", "quarter"], observed=True)["total"]
room = share_invited * at_till.transform("sum") - at_till.cumsum()
rival_invite = (1 + room / rival["total"]).clip(0, 1)
rival_reach = (rival_invite * rival["others"]).sum() / invitations
assert rival_reach < reached + 0.005

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Logistic regression is a straight line in log-odds, fitted by maximum likelihood.
# - Code the positive class as 1 yourself.
# - $e^{b}$ multiplies the odds, and depends on what else is in the model. Explain it with two
#   predictions.
# - A threshold turns probabilities into classes. Report their accuracy on a test set, beside the
#   baseline.
# - When many rows are alike, fit their counts.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `smf.logit("y ~ x", data=d).fit()` | `glm(y ~ x, binomial, d)` |
# | `smf.glm("yes + no ~ x", d, family=Binomial()).fit()` | `glm(cbind(yes, no) ~ x, binomial, d)` |
# | `fit.predict(new)` | `predict(fit, new, type = "response")` |
# | `np.exp(fit.params)`, `expit(z)` | `exp(coef(fit))`, `plogis(z)` |

# %% [markdown]
# Given a No/Yes factor, R models "Yes", unlike statsmodels.
#
# Accuracy treats every mistake alike, and few businesses do. In
# [lesson 05](05_model_evaluation.ipynb) we count the two kinds of mistake separately, and put a
# price on each.

# %% [markdown]
# ## On your own
#
# This practice is for another day.
#
# ### Looking back

# %% tags=["exercise"]
noise_column = question(
    "Looking back at lesson 03. We add a column of random numbers to `shop_fit` and fit it again. "
    "Which score is certain not to get worse?",
    right(
        "The log-likelihood on the training set.",
        "The search could give the new column a coefficient of zero and lose nothing. As with "
        "training R², a rise is therefore no evidence that a predictor is useful.",
    ),
    wrong(
        "The accuracy on the training set.",
        "The fit does not aim at accuracy, so a visitor near the boundary may move to the wrong side.",
    ),
    wrong(
        "The log-likelihood on a large test set.",
        "The new coefficient is fitted to chance patterns, which new visitors do not share.",
    ),
    wrong(
        "The AIC, since it is built from the likelihood.",
        "AIC also charges for each coefficient, and noise seldom pays that charge.",
    ),
)

# %% tags=["exercise"]
new_reference = question(
    "Looking back at lesson 02. We fit `loyalty_fit` again with Fuel as the reference level. What "
    "changes?",
    wrong(
        "The predicted probabilities, though only for Fuel and Bakery.",
        "Each category still has a value of its own. We only describe it from another starting point.",
    ),
    right(
        "The intercept, and the categories' coefficients and p-values.",
        "Each now compares a category with Fuel. The predictions stay exactly as they were. The "
        "formula would say `C(category, Treatment('Fuel'))`.",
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

# %% [markdown]
# ### A fit from counts


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Use `smf.glm` with both counts on the left of the formula, and a new `Binomial()`.",
        'Beer\'s term is called `"category[T.Beer]"`. Convert it with `np.exp`.',
    ],
    why="With one predictor, the model gives the very odds ratio that you would get by counting. "
    "It differs a little from `loyalty_fit`'s, which holds the quarter and state fixed.",
)
def beer_alone(kinds):
    """From the counts in `kinds`, fit a model of membership with `category` as its only predictor.
    What is its odds ratio for Beer against Bakery?"""
    formula = "members + others ~ category"
    fit = smf.glm(formula, data=kinds, family=Binomial()).fit()
    return np.exp(fit.params["category[T.Beer]"])


# %% tags=["claims"]
alone = counts_fit("category").params["category[T.Beer]"]
counted = odds_of(member_share["Beer"]) / odds_of(
    member_share["Bakery"]
)
assert np.isclose(np.exp(alone), counted) and 0.3 < counted < 0.33

# %% [markdown]
# ### A colleague's analysis
#
# In the online shop, `shoppers` is the training set and `new_shoppers` the test set.


# %% tags=["exercise"]
@exercise(
    decimals=3,
    starter="""
        # The colleague's analysis
        past = shoppers.assign(sale=shoppers["purchased"] == 1)
        sale_fit = smf.glm(
            "sale ~ time_spent + items_in_cart", past, family=Binomial()
        ).fit()
        will_buy = sale_fit.predict(past) > 0.5
        score = (will_buy == past["purchased"]).mean()
        print(f"Accuracy on new visitors: {score:.3f}")
    """,
    hints=[
        "Print `sale_fit.params`. Do the signs make sense?",
        "Which visitors has the model already seen?",
    ],
    why="There were two flaws: a True/False outcome made `glm` model *not* buying, and the score "
    "came from the training set. The corrected model is far ahead of the baseline.",
)
def mended_accuracy(shoppers, new_shoppers):
    """A colleague reports that time and cart items are useless for predicting a purchase, since
    their model is right for under a quarter of new visitors. Run their code, and fix every flaw
    that you find. What is the accuracy of a model with these two predictors on new visitors, as a
    fraction?"""
    sale_fit = smf.logit(
        "purchased ~ time_spent + items_in_cart", shoppers
    ).fit(disp=0)
    will_buy = sale_fit.predict(new_shoppers) > 0.5
    return (will_buy == new_shoppers["purchased"]).mean()


# %% [markdown]
# ### Heart disease
#
# These are real records of 303 patients at the Cleveland Clinic, collected by Robert Detrano. `ill`
# is 1 for a narrowed artery, and `max_heart_rate` is the highest rate reached in an exercise test.
# `vessels` counts the heart's major vessels that show up on an X-ray, and more is a worse sign.

# %% tags=["given"]
heart = labkit.data.load("heart")[
    ["ill", "sex", "max_heart_rate", "vessels"]
]
heart.tail(3)

# %% [markdown]
# The last patient has no value for `vessels`, and a formula silently drops such rows.


# %% tags=["exercise"]
@exercise(
    hints=[
        "The call is the one that made `shop_fit`, with another formula and table."
    ],
    why="Look at its `nobs`, the number of rows used: four patients have gone, and nothing told you.",
)
def heart_fit(heart):
    """Fit a logistic regression of `ill` on `sex`, `max_heart_rate` and `vessels` (as a number).
    Give the fitted model."""
    return smf.logit(
        "ill ~ sex + max_heart_rate + vessels", data=heart
    ).fit(disp=0)


# %% [markdown]
# A doctor would like to see probabilities, so here is a table of imaginary patients to predict for.
# seaborn's `lineplot` takes the same arguments as `scatterplot`.

# %% tags=["given"]
imagined = pd.DataFrame(
    [
        {"sex": sex, "max_heart_rate": rate, "vessels": 0}
        for sex in ["female", "male"]
        for rate in range(90, 201, 5)
    ]
)


# %% tags=["exercise"]
@exercise(
    hints=[
        "Add the model's predictions to the table as a new column, with `assign`.",
        "`sns.lineplot` draws one line for each group when you name a column in `hue`.",
    ],
    why="A doctor can read a risk straight from this plot. Use it for the next question.",
)
def risk_curves(heart_fit, imagined):
    """For the patients in `imagined`, plot `heart_fit`'s probability of illness against
    `max_heart_rate`, with one line for each sex (seaborn's `hue`). Label both axes, and give the
    plot's axes as your answer."""
    chances = imagined.assign(p=heart_fit.predict(imagined))
    axes = sns.lineplot(chances, x="max_heart_rate", y="p", hue="sex")
    axes.set(xlabel="Highest heart rate (beats a minute)")
    axes.set(ylabel="Probability of illness")
    return axes


# %% tags=["exercise"]
sex_difference = question(
    "Follow your two curves from left to right. What stays the same at every heart rate?",
    wrong(
        "The gap between the two probabilities.",
        "Compare the gap at the left of your plot with the gap at the right.",
    ),
    wrong(
        "The ratio of the two probabilities.",
        "Divide the upper curve by the lower one at each end of your plot.",
    ),
    right(
        "The ratio of the two odds.",
        "The model adds one fixed amount to the log-odds. The gap in probability shrinks as both curves approach zero.",
    ),
)

# %% [markdown]
# ### A model of your own
#
# A hotel pays no commission on direct bookings, so it would like to predict them. These are real
# bookings at a resort in Portugal, published by Antonio, de Almeida and Nunes. `lead_days` counts
# the days from booking to arrival, `nights` is the length of the stay, and `rate` is the price of
# one night. We fit to the `earlier` rows, and score on the `recent` ones with scikit-learn's
# `log_loss`.

# %% tags=["given"]
hotel = labkit.data.load("hotel_rates").query("date < '2017-03-01'")
hotel = hotel.assign(direct=(hotel["channel"] == "direct").astype(int))
bookings = hotel[["date", "lead_days", "nights", "rate", "direct"]]

earlier = bookings[bookings["date"] < "2017-01-01"]
recent = bookings[bookings["date"] >= "2017-01-01"]
first_try = smf.logit(
    "direct ~ lead_days + nights + rate", data=earlier
).fit(disp=0)
same_for_all = np.full(len(recent), earlier["direct"].mean())
first_p = first_try.predict(recent)
print(f"baseline  {log_loss(recent['direct'], same_for_all):.2f}")
print(f"first try {log_loss(recent['direct'], first_p):.2f}")

# %% [markdown]
# The baseline gives every booking the same probability. Our first try beats it with 0.54, and a
# good model scores about 0.49. To improve it, check whether the log-odds are straight in each
# predictor. The folded cell defines `plot_log_odds`, which draws them in bands.


# %% tags=["folded", "skip"]
def plot_log_odds(predictor):
    band = pd.qcut(earlier[predictor], 8, duplicates="drop")
    groups = earlier.groupby(band, observed=True)
    x, p = groups[predictor].mean(), groups["direct"].mean()
    log_odds = np.log(p / (1 - p))
    margin = 2 / np.sqrt(groups.size() * p * (1 - p))
    ax = sns.regplot(x=x, y=log_odds, ci=None, line_kws={"color": "C1"})
    ax.errorbar(x, log_odds, margin, fmt="none")
    ax.set_ylabel("Log-odds of a direct booking")
    return ax


# %% alt="Log-odds of a direct booking in eight bands of the nightly rate, with intervals. They rise and then level off, and a straight line misses three of the intervals."
ax = plot_log_odds("rate")
ax.set_xlabel("Rate (euros a night)")
ax.set_title("The log-odds rise with the rate, and then level off")
plt.show()

# %% [markdown]
# The line catches the rise, but it misses three of the eight 95% intervals, and the last two bands
# are level. A curve may do better.
#
# | If the log-odds | Try |
# |---|---|
# | make a U or an arch | `x + I(x**2)`, as in lesson 03 |
# | change quickly and then flatten | `np.log1p(x)`, the logarithm of 1 + x |
# | jump at some value, such as 10 | `x + I(x < 10)`, which adds a 0/1 column |


# %% tags=["exercise"]
@exercise(
    tried_on=later_bookings,
    outcome="direct",
    score="log_loss",
    bands=[beats_baseline(credit=0.5), near_ours(0.015, credit=1)],
    hints=[
        "Call `plot_log_odds` for the other two predictors. Which has the strongest bend?",
        "Booking today or next week is a large difference. Is 100 days or 107?",
    ],
    why="Last-minute bookings are far more often direct, and after the first week or two an extra "
    "day matters little. We took logarithms. A 0/1 column for very short lead times works too.",
)
def direct_model(bookings):
    """Predict the probability of `direct` from any of `lead_days`, `nights` and `rate`, with a
    formula of your own. Compare your ideas on `recent`, and then fit the best one to all of
    `bookings`. Give the fitted model."""
    formula = "direct ~ np.log1p(lead_days) + nights + np.log(rate)"
    return smf.logit(formula, data=bookings).fit(disp=0)


# %% tags=["claims"]
clinic_fit = smf.logit(
    "ill ~ sex + max_heart_rate + vessels", heart
).fit(disp=0)
says("303", len(heart))
assert (
    len(heart) - clinic_fit.nobs
    == 4
    == clinic_fit.predict(heart).isna().sum()
)
assert clinic_fit.conf_int().loc["max_heart_rate", 1] < 0 and np.isnan(
    heart["vessels"].iloc[-1]
)
sex_gap = np.diff(
    clinic_fit.predict(imagined).to_numpy().reshape(2, -1), axis=0
)[0]
assert sex_gap[-1] < sex_gap.max() / 4
flagged = shoppers.assign(sale=shoppers["purchased"] == 1)
flawed_fit = smf.glm(
    "sale ~ time_spent + items_in_cart", flagged, family=Binomial()
).fit()
assert (
    0.2
    < ((flawed_fit.predict() > 0.5) == flagged["sale"]).mean()
    < 0.28
)
assert (
    (flawed_fit.predict(new_shoppers) < 0.5)
    == new_shoppers["purchased"]
).mean() > 0.7


def hotel_loss(terms, train, test):
    fit = smf.logit(f"direct ~ {terms}", train).fit(disp=0)
    return log_loss(test["direct"], fit.predict(test))


later = labkit.data.load("hotel_rates").drop(bookings.index)
later["direct"] = (later["channel"] == "direct").astype(int)
logged = "np.log1p(lead_days) + nights + np.log(rate)"
plain = "lead_days + nights + rate"
assert log_loss(recent["direct"], same_for_all) > hotel_loss(
    plain, earlier, recent
)
says("0.54", hotel_loss(plain, earlier, recent))
says("0.49", hotel_loss(logged, earlier, recent))
says("4,356", len(later))
supposes("1.5%")
assert clinic_fit.params["vessels"] > 0
by_rate = earlier.groupby(pd.qcut(earlier["rate"], 8), observed=True)
band_rate, band_p = by_rate["rate"].mean(), by_rate["direct"].mean()
band_z = np.log(odds_of(band_p))
off_line = band_z - np.polyval(
    np.polyfit(band_rate, band_z, 1), band_rate
)
band_margin = 2 / np.sqrt(by_rate.size() * band_p * (1 - band_p))
assert (off_line.abs() > band_margin).sum() == 3
assert abs(band_z.iloc[-1] - band_z.iloc[-2]) < 0.1
pass_mark = 1.015 * hotel_loss(logged, bookings, later)
for rows in (earlier, bookings):
    assert hotel_loss(plain, rows, later) > pass_mark
    jump = f"{plain} + I(lead_days < 3)"
    assert hotel_loss(jump, rows, later) < pass_mark

# %% [markdown]
# ## Going further
#
# These four topics are optional.
#
# ### An interval for an odds ratio
#
# `conf_int()` gives the two ends of a coefficient's 95% interval in log-odds, and `np.exp` converts
# them just as it converts the coefficient.

# %%
item_ends = shop_fit.conf_int().loc["items_in_cart"]
np.exp(item_ends).round(2).tolist()

# %% [markdown]
# The 95% interval for one more item runs from 1.14 to 1.39. For an odds ratio, "no association" is
# 1 and not 0, and this interval lies wholly above 1.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Build the interval in log-odds for the whole step, and convert it last."
    ],
    why="The whole interval is below 1: patients who reach a higher rate are less often ill.",
)
def ten_beats_interval(heart_fit):
    """From `heart_fit`, give the 95% confidence interval of the odds ratio for a `max_heart_rate`
    that is 10 beats a minute higher, as a list: `[low, high]`."""
    step, ends = 10, heart_fit.conf_int().loc["max_heart_rate"]
    return list(np.exp(step * ends))


# %% tags=["claims"]
says("1.14", np.exp(item_ends[0]))
says("1.39", np.exp(item_ends[1]))

# %% [markdown]
# ### Likelihood is not accuracy
#
# **Predict, then try.** Can any straight line be more accurate on the shop's visitors than
# logistic regression's? Turn and shift your line to find out.

# %% alt="Buyers and non-buyers by time and pages, cut by an adjustable line, beside histograms of their distances from it."
labkit.explore.hyperplane()

# %% [markdown]
# The left panel draws a sample, with a ring around each mistake. The right panel shows how far all
# 1,000 visitors lie from your line, in standard deviations (SDs), and a good line separates its two histograms. With patience
# you can get a few more visitors right, because logistic regression maximises the likelihood and not the
# accuracy. But these are all training scores, measured on the rows that were used to choose the
# line, and lesson 02 showed that such scores tend to be too good.

# %% [markdown]
# ### Why the counted and fitted odds ratios differ
#
# For the discount code, counting gave an odds ratio of 1.74 and the model gave 2.05. In lesson 02,
# confounding explained such changes, but these codes were random. To see the reason, imagine two
# equally large groups of visitors.
#
# | Who buys? | Without a code | With a code | Odds ratio |
# |---|---|---|---|
# | Unlikely buyers | 20% | 50% | 4 |
# | Likely buyers | 50% | 80% | 4 |
# | Both together | 35% | 65% | 3.45 |
#
# In the first group a code moves the odds from 1/4 to 1, and in the second from 1 to 4, so the ratio
# is 4 for every visitor. When we mix the groups, it is their probabilities that are averaged. The
# odds then go from 35/65 to 65/35, a ratio of only 3.45. Mixing different kinds of people moves an
# odds ratio towards 1, even when nothing is confounded. Statisticians say that the odds ratio is
# **not collapsible**. They call the ratio for everyone together **marginal**, and the ratio with
# other predictors held fixed **conditional**.

# %% [markdown]
# ### Deviance and the likelihood-ratio test
#
# In lesson 03, the nested F test asked whether several extra terms improve a line by more than
# chance would. Logistic regression has a matching test. It starts from the **deviance**, which for
# rows of zeros and ones is −2 times the log-likelihood. The deviance plays the part of the sum of
# squared residuals: lower is better, and on the training rows it never rises when a term is added.
# With the intercept alone, it is called the **null deviance**.
#
# If the extra terms were useless, then in a large sample the drop in deviance would follow a
# **chi-squared distribution**, with as many degrees of freedom as there are extra coefficients. Two
# useless terms would remove about 2 on average, and more than 6 only one time in twenty. The
# **likelihood-ratio test** makes this comparison. Here we test the two predictors that `shop_fit`
# adds to `plane_fit`. A fit keeps its log-likelihood in `llf`, and `chi2.sf` gives the p-value.

# %%
drop = 2 * (shop_fit.llf - plane_fit.llf)
extra = shop_fit.df_model - plane_fit.df_model
print(f"drop {drop:.1f} for {extra:.0f} extra coefficients")
print(f"p-value {chi2.sf(drop, extra):.0e}")

# %% [markdown]
# The p-value is about 2 in a billion, so we have strong evidence that at least one of the two
# predictors matters. The test rightly uses training rows, because it allows for the gain that chance
# alone would bring. It needs both models to be fitted to the same rows, and the smaller model's terms
# to be among the larger one's. In R, it is `anova(small, large, test = "LRT")`.

# %% tags=["claims"]
shop_drop = 2 * (shop_fit.llf - plane_fit.llf)
assert (
    round(chi2.sf(shop_drop, 2) * 1e9) == 2
    and round(chi2.isf(0.05, 2)) == 6
)
sample = loyalty.sample(20_000, random_state=1)
by_rows = "loyal ~ category + C(quarter) + state"
row_fit = smf.logit(by_rows, data=sample).fit(disp=0)
kind_fit = smf.glm(
    by_counts, count_kinds(sample), family=Binomial()
).fit()
assert np.allclose(row_fit.params, kind_fit.params, rtol=0, atol=1e-9)

# %% tags=["skip"]
lab.progress()
