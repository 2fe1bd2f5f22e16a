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
# - fit a curve to a yes-or-no outcome by maximum likelihood;
# - explain an odds ratio to a manager without overstating it;
# - turn probabilities into predicted classes, and score them;
# - fit a model to a million rows by counting them first.

# %% [markdown]
# We first build the model on two smaller examples, which are easier to plot.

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
line_trouble = retired()
to_probability = retired()
no_overlap = retired()
promo_odds_ratio = retired()
busy_reach = retired()
sex_difference = retired()
ten_beats_interval = retired()
pizza_against_fuel = retired()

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
# Our first example is 1,000 simulated days on a power grid.

# %% tags=["given"]
days = labkit.data.power_grid()
days.head(3)

# %% [markdown]
# `temperature` is the day's high in °F (80 °F is about 27 °C), and `failure` is 1 if the grid
# failed. Its mean, 0.32, is the share of ones, and estimates the **probability** of failure.

# %% [markdown] tags=["slide"]
# Are hot days riskier? We sort the days into bands of ten degrees with `pd.cut`, and count the
# failures in each band.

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
# Between 70 and 80 °F the grid failed on 50 of 209 days, so we estimate the probability for such a
# day as 0.24. The `share` column stays near 0 on cool days, climbs quickly, and levels off near 1.

# %% [markdown] tags=["slide"]
# Could we fit a straight line to the zeros and ones, and read its forecasts as probabilities?
# Before you look, think about what it would forecast for the coolest days.

# %% tags=["given", "skip"]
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
# Each tick is one day, and the diamonds are the shares from our table. The line cannot follow their
# S shape, and for 191 of the days it runs into the grey areas, where no probability can be. We need
# a curve that levels off at 0 and at 1.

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
# Log-odds of zero mean an even chance, and positive log-odds mean more likely than not.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "How many of those days had no failure?",
        "Find the odds, then use `np.log`.",
    ],
    why="The log-odds are positive, because the grid failed on most of these days.",
)
def hot_log_odds():
    """Between 80 and 90 °F the grid failed on 109 of 146 days. What are the log-odds of failure?"""
    failures, total = 109, 146
    return np.log(failures / (total - failures))


# %% [markdown] tags=["slide"]
# We do the same for every band except the two coolest, whose odds of zero have no logarithm.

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
# The band from 70 to 80 °F has a probability of 0.24 on the left and log-odds of −1.16 on the
# right. Changing the scale has stretched the flat ends of the S, and the points now lie close to a
# straight line. The grey S is that same line, drawn as probabilities.

# %% [markdown] tags=["slide"]
# **Logistic regression** is the model in which the log-odds, $z$, follow a straight line. The
# **logistic function**, also called the sigmoid, turns $z$ back into a predicted probability,
# $\hat p$:
#
# $$z = b_0 + b_1 x \qquad\qquad \hat p = \frac{e^z}{1 + e^z}$$

# %% [markdown]
# The second formula takes our two steps backwards. First $e^z$, which is `np.exp(z)`, undoes the
# logarithm and gives the odds. Then the odds become a probability. If $z$ is 1.39, the odds are 4
# and the probability is 4/5. SciPy's `expit(z)` does both steps.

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
# Each choice of $b_0$ and $b_1$ gives a different S. To judge one, we ask what probability it gave
# to what really happened on each day: $\hat p$ if the grid failed, and $1 - \hat p$ if it did not.
# Here is one curve, tried on five made-up days.
#
# | Temperature (°F) | 60 | 72 | 78 | 86 | 98 |
# |---|---|---|---|---|---|
# | The curve's $\hat p$ | 0.14 | 0.41 | 0.59 | 0.79 | 0.94 |
# | Did the grid fail? | no | yes | no | yes | yes |
# | Probability of what happened | 0.86 | 0.41 | 0.41 | 0.79 | 0.94 |

# %% [markdown]
# On the coolest day the curve gave failure a probability of 0.14. The grid did not fail, and the
# probability of that was 0.86. If the days are independent, the probability of all five outcomes
# together is the product 0.86 × 0.41 × 0.41 × 0.79 × 0.94 = 0.11. This is the curve's
# **likelihood**.

# %% tags=["folded"] alt="Five made-up days under two curves. A stick joins each day to the curve, and the probability of what happened is printed beside it. The steeper curve has mostly shorter sticks, and the higher likelihood."
heat, failed = np.array([60, 72, 78, 86, 98]), np.array([0, 1, 0, 1, 1])

fig, axes = plt.subplots(1, 2, figsize=(9, 4.4), sharey=True)
given_to_outcome = []
for ax, name, slope in zip(
    axes, ["Gentle", "Steeper"], [0.02, 0.12], strict=True
):
    p_failure = expit(slope * (heat - 75))
    p_outcome = np.where(failed == 1, p_failure, 1 - p_failure)
    given_to_outcome.append(p_outcome)
    ax.plot(degrees, expit(slope * (degrees - 75)), color="C1")
    ax.vlines(heat, p_failure, failed, color="C7", linewidth=1.5)
    ax.plot(
        heat[failed == 0],
        [0, 0],
        "o",
        color="C0",
        ms=8,
        label="did not fail",
    )
    ax.plot(
        heat[failed == 1],
        [1, 1, 1],
        "^",
        color="C1",
        ms=8,
        label="failed",
    )
    for at, outcome, chance in zip(
        heat, failed, p_outcome, strict=True
    ):
        height = 1.09 if outcome else -0.1
        ax.text(
            at,
            height,
            f"{chance:.2f}",
            ha="center",
            va="center",
        )
    ax.set(
        xlabel="Temperature (°F)", xlim=(50, 105), ylim=(-0.18, 1.18)
    )
    ax.set_yticks([0, 0.5, 1])
    ax.grid(False)
    ax.set_title(f"{name} curve: likelihood {p_outcome.prod():.2f}")
axes[0].set_ylabel("Failure (0 or 1) and its probability")
fig.legend(
    *ax.get_legend_handles_labels(),
    title="Each number is the probability of what happened",
    loc="outside lower center",
    ncols=2,
)
plt.show()

# %% [markdown]
# The curve from our table is on the right. The sticks are like residuals. Each number is 1 minus
# its stick's length, so a short stick means that the curve gave a high probability to what
# happened. The gentle curve has a likelihood of only 0.05, so we prefer the steeper one. Choosing
# the curve with the highest likelihood of all is called **maximum likelihood**.

# %% [markdown] tags=["slide"]
# The product of a thousand probabilities is too tiny to work with, so we add their logarithms
# instead. The sum is the **log-likelihood**. For our five days it is
#
# $$\log 0.86 + \log 0.41 + \log 0.41 + \log 0.79 + \log 0.94 = -2.23$$
#
# A perfect prediction would add $\log 1 = 0$, so closer to zero is better.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([1, 0, 0, 1], [0.9, 0.2, 0.6, 0.35]),
        ([0, 1, 1], [0.05, 0.7, 0.45]),
    ],
    hints=[
        "Follow the five days: find each row's probability of what happened, take logs, and add.",
        "`np.where(y == 1, p, 1 - p)` picks the probability of what happened.",
    ],
    why="With this function you can judge any curve on any days.",
)
def log_likelihood(y, p):
    """Write a function that returns the log-likelihood. `y` is a numpy array of zeros and ones,
    and `p` holds each row's predicted probability of a 1."""
    return np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


# %% [markdown] tags=["slide"]
# ### Finding the best curve
#
# **Predict, then try.** Will a steeper curve always do better on the 1,000 days? Set the midpoint,
# where $b_0 + b_1 x$ is zero and $\hat p$ is 0.5, to about 80. Then raise the slope, and watch the
# log-likelihood.

# %% alt="An adjustable S-curve through the days, beside a contour map of the log-likelihood by midpoint and slope."
labkit.explore.logistic_curve()

# %% [markdown]
# The left panel draws a sample of the days. On the right, your curve is the dot, and the best curve
# lies in the darkest patch. As the slope rises, the log-likelihood improves and then gets worse,
# because a very steep curve loses heavily on each hot day that did not fail.

# %% [markdown] tags=["slide"]
# There is no formula for the best curve, so we search with lesson 01's optimiser.
#
# It needs an error to minimise, so we change the log-likelihood's sign and divide by the number of
# rows. This is the **log loss**, and for our five days it is 2.23/5 = 0.45.


# %%
def curve_loss(b):
    z = b[0] + b[1] * days["temperature"]
    return log_loss(days["failure"], expit(z))


search = minimize(curve_loss, [0, 0], method="Nelder-Mead")
print(f"intercept {search.x[0]:.2f}, slope {search.x[1]:.3f}")

# %% [markdown] tags=["slide"]
# In everyday work we let `smf.logit` do the search. It takes a formula just as `smf.ols` does, and
# `disp=0` hides its progress report.

# %% tags=["given"]
grid_fit = smf.logit("failure ~ temperature", data=days).fit(disp=0)
print(grid_fit.summary().tables[1])

# %% [markdown]
# The coefficients agree with ours. Each extra degree adds 0.189 to the log-odds of failure, with a
# 95% interval of 0.165 to 0.214, well clear of zero. The column headed `z` is not the log-odds: it
# does the job of lesson 01's `t`.

# %% tags=["folded"] alt="The fitted S-curve passes close to the share in every band and stays between 0 and 1."
ax = plot_days(
    "The logistic curve follows the bands, and stays between 0 and 1"
)
ax.plot(
    degrees,
    grid_fit.predict(degrees),
    color="C1",
    label="logistic regression",
)
ax.legend(loc="center left")
plt.show()

# %% [markdown]
# The curve passes close to every diamond, although it was fitted to the single days.

# %% tags=["given", "skip"]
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
    """Tomorrow will reach 85 °F, which is in `tomorrow`. Use `grid_fit.params`
    to find the probability of failure."""
    z = (
        grid_fit.params["Intercept"]
        + grid_fit.params["temperature"] * tomorrow
    )
    return np.exp(z) / (1 + np.exp(z))


# %% tags=["claims"]
says("0.189", grid_fit.params["temperature"])
says("0.165", grid_fit.conf_int().loc["temperature", 0])
says("0.214", grid_fit.conf_int().loc["temperature", 1])
says("0.14", 1 - p_outcome[0])
says("0.86", p_outcome[0])
says("0.41", p_outcome[1])
says("0.41", p_outcome[2])
says("0.79", p_outcome[3])
says("0.94", p_outcome[4])
says("0.11", p_outcome.prod())
says("0.05", given_to_outcome[0].prod())
says("0.59", p_failure[2])
says("-2.23", np.log(p_outcome).sum())
says("0.45", log_loss(failed, p_failure))
assert np.allclose(search.x, grid_fit.params, rtol=1e-4)
assert np.isclose(-search.fun * len(days), grid_fit.llf)
assert (grid_fit.predict(bands) - bands["share"]).abs().max() < 0.06
assert curve_loss([-80 * 0.45, 0.45]) > search.fun + 0.05

# %% [markdown] tags=["slide"]
# ### What the model assumes
#
# 1. The log-odds follow a straight line in each numeric predictor, as our bands did.
# 2. The rows are independent, since we multiplied their probabilities.
# 3. No predictor is nearly a copy of the others (lesson 03).
# 4. The classes overlap.

# %% [markdown]
# To see why overlap matters, suppose that the grid had failed on every day above 80 °F and on no
# other. A steeper curve would then always do better, so there would be no best slope. This is
# called **separation**, and its usual sign is a huge coefficient with an even larger standard
# error.

# %% [markdown] tags=["slide"]
# ## Odds ratios
#
# Few managers think in log-odds, so we need a better way to report a slope. Suppose that we count
# the failures of two grids on 40 hot days.
#
# | | Failures | Quiet days | Odds | Probability |
# |---|---|---|---|---|
# | Old grid | 20 | 20 | 1 | 0.5 |
# | New grid | 8 | 32 | 1/4 | 0.2 |
#
# One group's odds divided by the other's is an **odds ratio**. For the old grid against the new, it
# is 4.

# %% [markdown]
# A ratio of 1 would mean no difference. It is tempting to read 4 as "four times as likely", but
# those words describe a ratio of probabilities, called a **risk ratio**, and that is only
# 0.5/0.2 = 2.5.

# %% [markdown] tags=["slide"]
# **Predict, then try.** If we double the odds, what happens to a probability of 0.5? What about
# 0.05, or 0.9?

# %% alt="Three number lines show one chance as a probability, as odds and as log-odds, before and after the odds are multiplied."
labkit.explore.odds().set(odds_ratio=2)

# %% [markdown]
# A probability of 0.5 has odds of 1. Doubling gives odds of 2, which is a probability of only 0.67.
# Likewise 0.9 goes to 0.95. Only a small probability nearly doubles: 0.05 goes to 0.095.

# %% [markdown] tags=["slide"]
# ### From a slope to an odds ratio
#
# One more unit of $x$ adds $b_1$ to the log-odds. The odds go from $e^z$ to $e^{z+b_1}$, so they
# are multiplied by $e^{b_1}$. On our grid, each extra degree has an odds ratio of
# $e^{0.189} = 1.21$.
#
# Ten more degrees add ten times as much to the log-odds, so their odds ratio is
# $e^{10 \times 0.189} = 6.6$.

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
# At 80 °F the odds are about 1, and at 90 °F they are 6.6 times as high. That lifts the probability
# from 0.49 to 0.86. The next step multiplies the odds by 6.6 again, but the probability rises only
# to 0.98, because failure was already likely.

# %% tags=["exercise"]
fair_claims = question(
    "A shop gives free delivery to visitors picked at random. In its logistic model, free "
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

# %% [markdown] tags=["slide"]
# Our second example is 1,000 simulated visitors to an online shop. `time_spent` is their minutes
# on the site in a month, `promo_given` is 1 for a discount code, and `purchased` is 1 for a buyer.

# %% tags=["given"]
shoppers = labkit.data.shoppers()
shoppers.head(3)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Use `smf.logit`. Then find the change in log-odds for the whole step, and convert it last."
    ],
    why="Each page multiplies the odds again, so the ratio for ten pages is the ratio for one page to the power of ten.",
)
def ten_pages_ratio(shoppers):
    """Fit a logistic regression of `purchased` on `pages_viewed` alone.
    What is its odds ratio for 10 more pages?"""
    pages_fit = smf.logit("purchased ~ pages_viewed", shoppers).fit(
        disp=0
    )
    slope = pages_fit.params["pages_viewed"]
    return np.exp(10 * slope)


# %% [markdown] tags=["slide"]
# ### Several predictors
#
# Each further predictor adds a term to the log-odds, $z = b_0 + b_1 x_1 + b_2 x_2 + \dots$, and
# each odds ratio then holds the other predictors fixed, as the slopes did in lesson 02.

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
# times as high. A ratio below 1 means lower odds, so in this made-up shop those who linger buy less
# often. Time's ratio is close to 1 only because a minute is so short: for 100 more minutes it is
# 0.41.

# %% [markdown] tags=["slide"]
# The clearest way to explain an odds ratio is with two predictions. We describe two visitors who
# differ only in their carts, and `predict` gives their probabilities.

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


supposes("40", "20", "32", "0.25")
says("2.5", (20 / 40) / (8 / 40))
assert abs(odds_of(p_stops[1]) - 1) < 0.05
says("0.75", expit(np.log(3)))
shop_ratios = np.exp(shop_fit.params)
says("1.26", shop_ratios["items_in_cart"])
says("30", 100 * shop_fit.predict(pair)[0])
says("52", 100 * shop_fit.predict(pair)[1])
says("0.49", p_stops[1])
says("0.86", p_stops[2])
says("0.98", p_stops[3])
says("0.41", shop_ratios["time_spent"] ** 100)
says("1.21", np.exp(grid_fit.params["temperature"]))
says("6.6", np.exp(10 * grid_fit.params["temperature"]))
says("0.095", expit(np.log(2 * odds_of(0.05))))
says("0.67", expit(np.log(2)))
says("0.95", expit(np.log(18)))
says("0.96", 27 / 28)

# %% [markdown]
# **This is a good place for a break.** You now have the whole model. The log-odds follow a straight
# line, maximum likelihood chooses that line, and each coefficient gives an odds ratio. In the rest
# of the lesson we put it to work, first on the shop's visitors and then for the cashiers.

# %% [markdown] tags=["slide"]
# ## From probabilities to classes
#
# A decision needs a yes or a no. To turn a probability into a class we choose a **threshold**, or
# cut-off. For now we predict a purchase when $\hat p$ is above 0.5. To draw the result, we keep
# only two of the shop's predictors.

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
# The figure shows 30 of the visitors, with rings on the five who are on the wrong side. Although
# the probabilities follow an S, the boundary is a straight line. With three predictors it is a flat
# plane, and in general it is called a **hyperplane**.

# %% [markdown] tags=["slide"]
# **Accuracy** is the share of predicted classes that are right, such as 25 out of those 30. A fair
# score needs visitors who did not help to choose the line, so we simulate a test set of 20,000. We
# also score the **majority baseline**, which always predicts the commoner class: here, that nobody
# buys.

# %% tags=["given"]
new_shoppers = labkit.data.shoppers(n=20_000, seed=4)
will_purchase = plane_fit.predict(new_shoppers) > 0.5
is_right = will_purchase == new_shoppers["purchased"]
print(f"test accuracy {is_right.mean():.1%}")
print(f"nobody buys   {1 - new_shoppers['purchased'].mean():.1%}")

# %% [markdown]
# The model is right for 75.2% of the new visitors, well ahead of the baseline's 51.6%.

# %% tags=["claims"]
says("1.948", b0)
says("0.00852", -b_time)
says("0.0442", b_pages)
says("280", -(b0 + 10 * b_pages) / b_time)
says("75.2%", is_right.mean())
says("51.6%", 1 - new_shoppers["purchased"].mean())
says("25", (~is_wrong).sum())
assert is_wrong.sum() == 5 and few["pages_viewed"].max() < 38
assert shoppers["purchased"].mean() < 0.5

# %% [markdown] tags=["slide"]
# ## Which class is 1?
#
# A model predicts the class that is coded 1, so we must know which that is. For the cashiers we
# shall need `smf.glm` (**generalised linear model**), which fits a logistic regression when
# `family=Binomial()` tells it that each case is a yes or a no. Given zeros and ones, it agrees with
# `smf.logit`. But see what happens when we refit `plane_fit` with it, writing the outcome as "Yes"
# and "No".

# %%
words = np.where(shoppers["purchased"] == 1, "Yes", "No")
worded = shoppers.assign(bought=words)
smf.glm(
    "bought ~ time_spent + pages_viewed", worded, family=Binomial()
).fit().params.round(5)

# %% [markdown] tags=["slide"]
# Every sign has changed, so viewing pages now seems to put buyers off. The reason is that `glm`
# took the first label in the alphabet, "No", as its positive class, and gave no warning. A
# True/False column has the same effect. Always make the 0/1 column yourself, as in
# `(worded["bought"] == "Yes").astype(int)`.

# %% tags=["claims"]
for labels in (words, words == "Yes"):
    flipped = smf.glm(
        "bought ~ time_spent + pages_viewed",
        shoppers.assign(bought=labels),
        family=Binomial(),
    ).fit()
    assert np.allclose(flipped.params, -plane_fit.params)

# %% [markdown] tags=["slide"]
# ## A million rows
#
# The cashiers want to invite the customers least likely to be members already. We have 1,039,744
# simulated transactions, and `loyal` is 1 for the half made by members.

# %% tags=["given"]
loyalty = labkit.data.loyalty()
loyalty.head(3)

# %% [markdown] tags=["slide"]
# Fitting so many rows is slow, but with 20 categories, 4 quarters and 10 states, there are only 800
# kinds of transaction. All the rows of one kind get the same $\hat p$. A kind with 3 members and 2
# others adds $3 \log \hat p + 2 \log (1 - \hat p)$ to the log-likelihood, so its two counts are all
# that we need.

# %% tags=["given"]
predictors = ["category", "quarter", "state"]
groups = loyalty.groupby(predictors, observed=True)["loyal"]
kinds = groups.agg(members="sum", total="size").reset_index()
kinds["others"] = kinds["total"] - kinds["members"]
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
# Bakery has none, because it is the **reference level**, as in lesson 02. The intercept is its
# log-odds in the reference quarter and state. Beer's coefficient compares Beer with Bakery in the
# same quarter and state, and its odds ratio is $e^{-1.087} = 0.34$.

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
# The short lines are 95% intervals, from `np.exp(loyalty_fit.conf_int())`. They assume independent
# rows, so with repeat customers they would be too narrow.

# %% [markdown] tags=["slide"]
# To compare two other categories, subtract their coefficients first. Beer against Bread & Cakes has
# an odds ratio of $e^{-1.087 - (-0.115)} = 0.38$.

# %% [markdown] tags=["slide"]
# Why not simply count the members in each category? Members make 38% of purchases in Oklahoma and
# 59% in Missouri. If beer sold mostly in Oklahoma, it would look low for that reason alone, and the
# state would be a confounder. As a rough check, leave out the state and the quarter, and see
# whether Beer's odds ratio moves far from 0.34.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Use `smf.glm` with both counts on the left of the formula, and a new `Binomial()`.",
        'Beer\'s term is called `"category[T.Beer]"`. Convert it with `np.exp`.',
    ],
    why="This is the odds ratio that you would get by counting. Holding the quarter and state fixed "
    "moves it only from 0.32 to 0.34, so they explain little of Beer's low membership. Counting "
    "would have served here, and the model let us check that.",
)
def beer_alone(kinds):
    """From the counts in `kinds`, fit a model of membership with `category` as its only predictor.
    What is its odds ratio for Beer against Bakery?"""
    formula = "members + others ~ category"
    fit = smf.glm(formula, data=kinds, family=Binomial()).fit()
    return np.exp(fit.params["category[T.Beer]"])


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
alone = counts_fit("category").params["category[T.Beer]"]
counted = odds_of(member_share["Beer"]) / odds_of(
    member_share["Bakery"]
)
assert np.isclose(np.exp(alone), counted)
says("0.32", counted)
state_share = loyalty.groupby("state", observed=True)["loyal"].mean()
says("38%", state_share["Oklahoma"])
says("59%", state_share["Missouri"])
sample = loyalty.sample(20_000, random_state=1)
sample["other"] = 1 - sample["loyal"]
terms = "category + C(quarter) + state"
row_fit = smf.logit(f"loyal ~ {terms}", data=sample).fit(disp=0)
sums = sample.groupby(predictors, observed=True).sum().reset_index()
kind_fit = smf.glm(
    f"loyal + other ~ {terms}", sums, family=Binomial()
).fit()
assert np.allclose(row_fit.params, kind_fit.params, rtol=0, atol=1e-9)

# %% [markdown] tags=["slide"]
# ## The decision
#
# How far up that list can the cashiers go, with time for a fifth of their customers? Everyone in
# one queue shares a state and a quarter, and our model adds the same amount for those to every
# category's log-odds. So it gives the same order in every queue, and we can take Iowa's in the
# second quarter. We sort its categories by $\hat p$, and add up their shares of the transactions
# with `cumsum`.

# %%
iowa = kinds[(kinds["state"] == "Iowa") & (kinds["quarter"] == 2)]
iowa = iowa.assign(p=loyalty_fit.predict(iowa)).sort_values("p")
iowa["share"] = iowa["total"] / iowa["total"].sum()
iowa["share_so_far"] = iowa["share"].cumsum()
iowa[["category", "p", "share", "share_so_far"]].head(6).round(2)

# %% [markdown]
# The first four categories ("Smokeless" is chewing tobacco) make up about 11% of transactions, so
# there is time for all of them. That leaves time for another 9%. Fuel makes up 20%, so they can
# invite about two in five of its buyers.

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
# Each bar is a category, as wide as its share of transactions, and the blue bars fill the cashiers'
# time.

# %% [markdown] tags=["slide"]
# Our rule is therefore to invite the first four categories, and about two in five fuel buyers,
# picked at random. We try it on 200,000 new transactions from all the states.

# %% tags=["given"]
new_sales = labkit.data.loyalty(n=200_000, seed=2)
first_four = ["Beer", "Lottery", "Cigars", "Smokeless"]
always = new_sales["category"].isin(first_four)
is_fuel = new_sales["category"] == "Fuel"
two_in_five = np.random.RandomState(0).rand(len(new_sales)) < 0.4
is_invited = always | (is_fuel & two_in_five)  # | is or, & is and

reached = 1 - new_sales.loc[is_invited, "loyal"].mean()
print(f"non-members among those invited: {reached:.0%}")

# %% [markdown] tags=["slide"]
# Most invitations reach a non-member. A state that sold much more fuel than Iowa would have too
# many to make, so we also find the share invited in each state.

# %%
tried = new_sales.assign(invited=is_invited)
by_state = tried.groupby("state", observed=True)["invited"].mean()
print(f"from {by_state.min():.0%} to {by_state.max():.0%}")

# %% [markdown]
# The rule invites about a fifth in every state. Would a threshold do the same?


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Keep Oklahoma's rows of `new_sales`, and pass them to `loyalty_fit.predict`.",
        "Compare each probability with the threshold. The mean of True/False values is a share.",
    ],
    why="That is three times what the cashiers can manage. The threshold invites about a fifth of "
    "the whole chain, but Oklahoma has few members. This is why we ranked within one queue.",
)
def oklahoma_invited(loyalty_fit, new_sales):
    """Head office would rather invite everyone whose probability of being a member is below 0.4.
    What share of Oklahoma's customers in `new_sales` would that invite, between 0 and 1?"""
    oklahoma = new_sales[new_sales["state"] == "Oklahoma"]
    p_member = loyalty_fit.predict(oklahoma)
    return (p_member < 0.4).mean()


# %% [markdown] tags=["slide"]
# One threshold would swamp the cashiers in states with few members, so we keep our rule.
#
# **Invite everyone who buys beer, lottery tickets, cigars or smokeless tobacco, and two in five of
# those who buy fuel.** Then 62% of invitations reach a non-member, against 50% if the cashiers
# choose at random. It would take a trial to learn how many of them join.

# %% tags=["claims"]
share_invited = is_invited.mean()
assert by_state.between(0.18, 0.21).all()
below = loyalty_fit.predict(new_sales) < 0.4
in_oklahoma = new_sales["state"] == "Oklahoma"
assert round(5 * below.mean()) == 1
assert round(5 * below[in_oklahoma].mean()) == 3
assert new_sales.loc[in_oklahoma, "loyal"].mean() < 0.4
says("62%", reached)
assert 0.18 < share_invited < 0.2 and new_sales["loyal"].mean() == 0.5
says("11%", iowa["share_so_far"].iloc[3])
says("20%", iowa["share"].iloc[4])
says("9%", 0.2 - iowa["share_so_far"].iloc[3])
lowest = ["Beer", "Lottery", "Cigars", "Smokeless", "Fuel"]
assert list(iowa["category"].head(5)) == lowest
assert round(5 * (0.2 - iowa["share_so_far"].iloc[3]) / 0.2) == 2

# A rival that lets each state rank its own categories does no better.
in_state = kinds.groupby(["state", "category"], observed=True)
own_order = in_state["members"].sum() / in_state["total"].sum()
new_groups = new_sales.groupby(predictors, observed=True)["loyal"]
new_kinds = new_groups.agg(share="mean", total="size").reset_index()
rival = new_kinds.join(own_order.rename("p"), on=["state", "category"])
rival = rival.sort_values("p")
at_till = rival.groupby(["state", "quarter"], observed=True)["total"]
room = share_invited * at_till.transform("sum") - at_till.cumsum()
asked = (1 + room / rival["total"]).clip(0, 1) * rival["total"]
assert 1 - np.average(rival["share"], weights=asked) < reached + 0.005

# %% [markdown] tags=["slide", "home"]
# ## On your own
#
# ### The loyalty scheme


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
# ### The online shop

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
    that you find. What is the accuracy of a model with these two predictors on the test set,
    `new_shoppers`, between 0 and 1?"""
    sale_fit = smf.logit(
        "purchased ~ time_spent + items_in_cart", shoppers
    ).fit(disp=0)
    will_buy = sale_fit.predict(new_shoppers) > 0.5
    return (will_buy == new_shoppers["purchased"]).mean()


# %% [markdown] tags=["slide"]
# ### Real patients
#
# Robert Detrano collected these records of 303 patients at the Cleveland Clinic. `ill` is 1 for
# heart disease, and `max_heart_rate` is the highest rate reached in an exercise test. `vessels`
# counts the major blood vessels, from 0 to 3, in which an X-ray showed signs of disease.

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
        "The call is the one that made `shop_fit`, with another formula and table.",
        "Apply `np.exp` to its `params` and to its `conf_int()`.",
    ],
    why="Among patients otherwise alike, each affected vessel goes with odds of illness 3.2 times as "
    "high, with a 95% interval of 2.2 to 4.7. Look at `nobs` too: four patients were dropped.",
)
def heart_fit(heart):
    """Fit a logistic regression of `ill` on `sex`, `max_heart_rate` and `vessels` (as a number).
    Find the odds ratio for `vessels` and its 95% interval, then give the fitted model as your answer."""
    return smf.logit(
        "ill ~ sex + max_heart_rate + vessels", data=heart
    ).fit(disp=0)


# %% [markdown] tags=["slide"]
# A doctor would like to see probabilities, so here are some imaginary patients.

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
    why="The odds ratio between the sexes is the same at every heart rate, but the gap in "
    "probability shrinks as both curves approach zero.",
)
def risk_curves(heart_fit, imagined):
    """For the patients in `imagined`, plot `heart_fit`'s probability of illness against
    `max_heart_rate`, with one `sns.lineplot` line for each sex. Label both axes, and give the
    plot's axes as your answer."""
    chances = imagined.assign(p=heart_fit.predict(imagined))
    axes = sns.lineplot(chances, x="max_heart_rate", y="p", hue="sex")
    axes.set(xlabel="Highest heart rate (beats a minute)")
    axes.set(ylabel="Probability of illness")
    return axes


# %% [markdown] tags=["slide"]
# ### A model of your own
#
# A hotel pays no commission on direct bookings, so it would like to predict them. Antonio, de
# Almeida and Nunes published these real bookings. `lead_days` counts the days from booking to
# arrival, and `rate` is the price of one night. We fit to the `earlier` rows, and find the log loss
# on the `recent` ones.

# %% tags=["given"]
hotel = labkit.data.load("hotel_rates").query("date < '2017-03-01'")
hotel = hotel.assign(direct=(hotel["channel"] == "direct").astype(int))
bookings = hotel[["date", "lead_days", "nights", "rate", "direct"]]

earlier = bookings[bookings["date"] < "2017-01-01"]
recent = bookings[bookings["date"] >= "2017-01-01"]

# %%
first_try = smf.logit(
    "direct ~ lead_days + nights + rate", data=earlier
).fit(disp=0)
same_for_all = np.full(len(recent), earlier["direct"].mean())
first_p = first_try.predict(recent)
print(f"baseline  {log_loss(recent['direct'], same_for_all):.2f}")
print(f"first try {log_loss(recent['direct'], first_p):.2f}")

# %% [markdown] tags=["slide"]
# Our first try beats the baseline, but a good model scores about 0.49. Are the log-odds straight in
# each predictor? We check `rate` and `np.log1p(rate)`, the logarithm of 1 + `rate`, in five bands
# of similar size.

# %% alt="The log-odds of a direct booking in five bands of price. Against the price they bend, and against its logarithm they lie along a line."
fifths = pd.qcut(earlier["rate"], 5, duplicates="drop")
in_bands = earlier.groupby(fifths, observed=True)
means = in_bands[["rate", "direct"]].mean()
log_odds = np.log(means["direct"] / (1 - means["direct"]))

fig, (left, other) = plt.subplots(1, 2, figsize=(9, 3.6), sharey=True)
sns.regplot(x=means["rate"], y=log_odds, ci=None, ax=left)
sns.regplot(x=np.log1p(means["rate"]), y=log_odds, ci=None, ax=other)
left.set(title="The bands bend", xlabel="Price of one night (euros)")
left.set(ylabel="Log-odds of a direct booking")
other.set(title="A logarithm straightens them")
other.set(xlabel="log(1 + price)", ylabel="")
plt.show()

# %% [markdown]
# The logarithm straightens the bend. To use it in a model, write `np.log1p(rate)` in the formula in
# place of `rate`. Bands are only a rough guide, however, and this mild bend makes no useful
# difference on `recent`. Try the logarithm of each predictor in turn, and let the log loss decide.


# %% tags=["exercise"]
@exercise(
    tried_on=later_bookings,
    outcome="direct",
    score="log_loss",
    bands=[beats_baseline(credit=0.5), near_ours(0.015, credit=1)],
    hints=[
        "Draw the same plot for `lead_days`, and compare its first band with the next few.",
        "Booking today or next week is a large difference. Is 100 days or 107?",
    ],
    why="Last-minute bookings are far more often direct, and after the first week or two an extra "
    "day matters little. We took logarithms. A 0/1 term such as `I(lead_days < 3)` works too.",
)
def direct_model(bookings):
    """Predict the probability of `direct` from all three of `lead_days`, `nights` and `rate`,
    each in a form of your choosing. Compare your ideas on `recent`, and then fit the best one to all of
    `bookings`. Give the fitted model."""
    formula = "direct ~ np.log1p(lead_days) + nights + np.log(rate)"
    return smf.logit(formula, data=bookings).fit(disp=0)


# %% tags=["claims"]
clinic_fit = smf.logit(
    "ill ~ sex + max_heart_rate + vessels", heart
).fit(disp=0)
says("303", len(heart))
says("3.2", np.exp(clinic_fit.params["vessels"]))
says("2.2", np.exp(clinic_fit.conf_int().loc["vessels", 0]))
says("4.7", np.exp(clinic_fit.conf_int().loc["vessels", 1]))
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
says("0.49", hotel_loss(logged, earlier, recent))
says("4,356", len(later))
assert means["rate"].corr(log_odds) < 0.97
assert np.log1p(means["rate"]).corr(log_odds) > 0.99
log_rate = "lead_days + nights + np.log1p(rate)"
for rows, is_better in [(earlier, True), (recent, False)]:
    gain = hotel_loss(plain, earlier, rows) - hotel_loss(
        log_rate, earlier, rows
    )
    assert (gain > 0) == is_better
assert hotel_loss(
    "np.log1p(lead_days) + nights + rate", bookings, later
) < 1.015 * hotel_loss(logged, bookings, later)
supposes("1.5%")
assert clinic_fit.params["vessels"] > 0
pass_mark = 1.015 * hotel_loss(logged, bookings, later)
for rows in (earlier, bookings):
    assert hotel_loss(plain, rows, later) > pass_mark
    jump = f"{plain} + I(lead_days < 3)"
    assert hotel_loss(jump, rows, later) < pass_mark

# %% [markdown] tags=["slide", "home"]
# ## Going further
#
# ### A boundary of your own
#
# **Try it.** Turn and shift the line. Can you match `plane_fit`'s accuracy on its 1,000 visitors?

# %% alt="Buyers and non-buyers by time and pages, cut by an adjustable line, beside histograms of their distances from it."
labkit.explore.hyperplane()

# %% [markdown]
# The left panel rings your mistakes in a sample. The right shows how far each visitor is from your
# line, and a good line puts most buyers above zero and most others below. You may even beat
# `plane_fit`'s 78.9%, because logistic regression maximises the likelihood and not the accuracy.

# %% tags=["claims"]
own_accuracy = (
    (plane_fit.predict() > 0.5) == shoppers["purchased"]
).mean()
says("78.9%", own_accuracy)
cut = labkit.explore.hyperplane()
assert any(
    cut.set(angle=a, shift=s / 20).numbers["accuracy"] > own_accuracy
    for a in range(160, 182, 2)
    for s in range(-4, 5)
)

# %% [markdown] tags=["slide"]
# ### Do extra predictors help?
#
# Lesson 03's nested F test has a counterpart here. In place of the sum of squared residuals it uses
# the **deviance**, which for 0/1 rows is −2 times the log-likelihood, `llf`. With the intercept
# alone, this is called the **null deviance**.
#
# Even useless terms lower the deviance, by about 1 each on average. In a large sample their drop
# follows a **chi-squared distribution**, with one degree of freedom for each. The
# **likelihood-ratio test** uses `chi2.sf` to find the chance of a drop as large as ours. We try it
# on the two predictors that `shop_fit` adds to `plane_fit`.

# %%
small, large = -2 * plane_fit.llf, -2 * shop_fit.llf
print(f"the deviance falls from {small:.0f} to {large:.0f}")
print(f"p-value {chi2.sf(small - large, df=2):.0e}")

# %% [markdown]
# The drop is 40 and the p-value is tiny, so we have strong evidence that at least one of them
# matters.

# %% tags=["claims"]
says("40", small - large)
assert chi2.sf(small - large, 2) < 1e-8
assert shop_fit.df_model - plane_fit.df_model == 2

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - Logistic regression is a straight line in log-odds, fitted by maximum likelihood.
# - $e^{b}$ multiplies the odds, with the other predictors held fixed. Explain it with two
#   predictions.
# - A threshold turns probabilities into classes. Report their accuracy on a test set, beside the
#   baseline. [Lesson 05](05_model_evaluation.ipynb) adds other scores.
# - Code the positive class as 1 yourself.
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
#
# Given a No/Yes factor, R models "Yes", unlike statsmodels. Its likelihood-ratio test is
# `anova(small, large, test = "LRT")`.

# %% tags=["skip"]
lab.progress()
