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


@grid_baseline.mistake
def predicted_the_rarer_class(days):
    """That is the fraction of days with a failure. The baseline backs the *commoner* class."""
    return days["failure"].mean()


@grid_baseline.mistake
def tossed_a_coin():
    """That is a coin's accuracy. These classes are unequal, so one fixed answer does better."""
    return 0.5


@grid_baseline.mistake
def counted_quiet_days(days):
    """That is how many days it gets right. Turn the count into a fraction."""
    return (days["failure"] == 0).sum()


@grid_baseline.mistake
def gave_the_majority_class():
    """That is the class that the baseline predicts. How often is it right?"""
    return 0


@grid_baseline.mistake
def divided_one_class_by_the_other(days):
    """You divided the failures by the quiet days. Accuracy is right answers out of *all* days."""
    return days["failure"].sum() / (days["failure"] == 0).sum()


@grid_baseline.mistake
def quiet_days_per_failure(days):
    """You divided one class by the other. Accuracy is right answers out of *all* days."""
    return (days["failure"] == 0).sum() / days["failure"].sum()


@grid_baseline.mistake
def counted_failures(days):
    """That is the number of failures. On what fraction of days is the commoner class right?"""
    return days["failure"].sum()


@grid_baseline.mistake
def gave_both_shares(days):
    """Those are the shares of both classes. Pick the one that the baseline gets right."""
    return days["failure"].value_counts(normalize=True)


@grid_baseline.mistake
def scored_its_own_predictions():
    """The baseline is not always right. Compare its one fixed answer with every day's outcome."""
    return 1.0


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
    return np.log(109 / (146 - 109))


@hot_log_odds.mistake
def used_rounded_share():
    """Your method is right, but the share in the table is rounded. Work from the two counts."""
    return np.log(0.75 / 0.25)


@hot_log_odds.mistake
def stopped_at_odds():
    """Those are the odds. One step remains."""
    return 109 / 37


@hot_log_odds.mistake
def stopped_at_probability():
    """That is the probability. Turn it into odds, and then into log-odds."""
    return 109 / 146


@hot_log_odds.mistake
def logged_the_probability():
    """That is the log of the probability. Odds divide by the days *without* a failure."""
    return np.log(109 / 146)


@hot_log_odds.mistake
def used_base_ten():
    """You used the logarithm to base 10. Log-odds use the natural one."""
    return np.log10(109 / 37)


@hot_log_odds.mistake
def odds_against():
    """Those are the log-odds of *no* failure. The positive class goes on top."""
    return np.log(37 / 109)


@hot_log_odds.mistake
def divided_two_logs():
    """You divided two logarithms. Divide the counts first, and take one logarithm."""
    return np.log(109) / np.log(37)


@hot_log_odds.mistake
def divided_logged_probabilities():
    """You divided two logarithms. Find the odds first, and take one logarithm."""
    return np.log(109 / 146) / np.log(37 / 146)


@hot_log_odds.mistake
def logged_only_the_top():
    """The logarithm covers only the top of your fraction. It should cover all of the odds."""
    return np.log(109 / 146) / (37 / 146)


@hot_log_odds.mistake
def used_base_two():
    """You used the logarithm to base 2. Log-odds use the natural one."""
    return np.log2(109 / 37)


@hot_log_odds.mistake
def exponentiated_the_odds():
    """`np.exp` goes the other way, from log-odds to odds."""
    return np.exp(109 / 37)


@hot_log_odds.mistake
def all_days_over_quiet_days():
    """You put all the days on top. Odds set *failures* against non-failures."""
    return np.log(146 / 37)


@hot_log_odds.mistake
def added_in_the_divisor():
    """You divided by 1 + p, which belongs to the way back. Odds divide by the chance of no
    failure."""
    return np.log(109 / (146 + 109))


@hot_log_odds.mistake
def logged_the_quiet_share():
    """That is the log of the chance of no failure. Set failures against non-failures first."""
    return np.log(37 / 146)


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


@to_probability.mistake
def returned_odds(z):
    """Those are odds, which can be larger than 1. Take one more step."""
    return np.exp(z)


@to_probability.mistake
def returned_the_other_class(z):
    """Your probability falls as the log-odds rise, so it belongs to class 0. Check the signs."""
    return 1 / (1 + np.exp(z))


@to_probability.mistake
def never_undid_the_log(z):
    """You treated `z` as odds. It holds *log*-odds, so undo the logarithm first."""
    return z / (1 + z)


@to_probability.mistake
def lost_the_brackets(z):
    """Python divided by 1 and then added. Put the whole denominator in brackets."""
    return 2 * np.exp(z)


@to_probability.mistake
def lost_the_brackets_round_minus_z(z):
    """Your results are all above 1: Python divided before it added. Bracket the denominator."""
    return 1 + np.exp(-z)


@to_probability.mistake
def subtracted_in_the_divisor(z):
    """You divided by 1 *minus* the odds. That minus belongs to the way from probability to odds."""
    return np.exp(z) / (1 - np.exp(z))


@to_probability.mistake
def subtracted_exp_of_minus_z(z):
    """Some of your results are negative. Check the sign between the two terms of the
    denominator."""
    return 1 / (1 - np.exp(-z))


@to_probability.mistake
def added_one_inside_exp(z):
    """Your 1 is inside `np.exp`, so every result is the same. Add it to the odds instead."""
    return np.exp(z) / np.exp(1 + z)


@to_probability.mistake
def undid_only_the_top(z):
    """Your denominator still holds log-odds. It needs the odds, just as the top does."""
    return np.exp(z) / (1 + z)


@to_probability.mistake
def undid_only_the_bottom(z):
    """The top of your fraction still holds log-odds. It needs the odds too."""
    return z / (1 + np.exp(z))


@to_probability.mistake
def mixed_two_formulas(z):
    """One exponent is `z` and the other is `-z`. Use the same odds above and below."""
    return np.exp(z) / (1 + np.exp(-z))


@to_probability.mistake
def undid_base_ten(z):
    """You raised 10 to the power `z`. Log-odds are natural logarithms, which `np.exp` undoes."""
    return 10**z / (1 + 10**z)


@to_probability.mistake
def applied_the_logit(z):
    """That formula goes from probability to log-odds. You need the way back."""
    return np.log(z / (1 - z))


@to_probability.mistake
def logged_again(z):
    """`z` is a logarithm already. Undo it with `np.exp`."""
    return np.log(z) / (1 + np.log(z))


@to_probability.mistake
def shared_among_rows(z):
    """You divided by a sum over all the rows. Each row's probability depends on its own odds
    alone."""
    return np.exp(z) / np.exp(z).sum()


@to_probability.mistake
def returned_classes(z):
    """Those are predicted classes. Return the probabilities, with no threshold."""
    return (z > 0).astype(int)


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


@log_likelihood.mistake
def gave_likelihood(y, p):
    """That is the likelihood itself. Add up logarithms instead of multiplying."""
    return np.prod(np.where(y == 1, p, 1 - p))


@log_likelihood.mistake
def ignored_the_zeros(y, p):
    """You scored only the rows where `y` is 1. A 0 is an outcome too, and has a probability."""
    return np.sum(y * np.log(p))


@log_likelihood.mistake
def ignored_the_outcome(y, p):
    """You used `p` for every row. Where `y` is 0, what happened had another probability."""
    return np.sum(np.log(p))


@log_likelihood.mistake
def averaged_the_logs(y, p):
    """You took the mean. The log-likelihood is a sum."""
    return np.mean(np.log(np.where(y == 1, p, 1 - p)))


@log_likelihood.mistake
def gave_log_loss(y, p):
    """That is the log loss: averaged, with its sign flipped. Do neither here."""
    return -np.mean(np.log(np.where(y == 1, p, 1 - p)))


@log_likelihood.mistake
def never_summed(y, p):
    """You return one value per row. Add them into a single number."""
    return np.log(np.where(y == 1, p, 1 - p))


@log_likelihood.mistake
def gave_minus_log_likelihood(y, p):
    """That is *minus* the log-likelihood. Logs of probabilities are negative: leave them so."""
    return -np.sum(np.log(np.where(y == 1, p, 1 - p)))


@log_likelihood.mistake
def swapped_the_switch(y, p):
    """You scored the outcomes that did *not* happen. Where `y` is 1, use `p` itself."""
    return np.sum(np.log(np.where(y == 1, 1 - p, p)))


@log_likelihood.mistake
def added_probabilities(y, p):
    """You added the probabilities themselves. Take the logarithm of each first."""
    return np.sum(np.where(y == 1, p, 1 - p))


@log_likelihood.mistake
def logged_the_sum(y, p):
    """You took the log of a sum. Take the logs first, and then add."""
    return np.log(np.sum(np.where(y == 1, p, 1 - p)))


@log_likelihood.mistake
def multiplied_the_logs(y, p):
    """You multiplied the logarithms. Taking logs turns a product into a sum."""
    return np.prod(np.log(np.where(y == 1, p, 1 - p)))


@log_likelihood.mistake
def one_minus_the_log(y, p):
    """For the zeros you took 1 minus the log. The subtraction belongs inside the logarithm."""
    return np.sum(y * np.log(p) + (1 - y) * (1 - np.log(p)))


@log_likelihood.mistake
def subtracted_the_zeros(y, p):
    """You subtracted the term for the zeros. Both terms are added."""
    return np.sum(y * np.log(p) - (1 - y) * np.log(1 - p))


@log_likelihood.mistake
def left_out_the_switch(y, p):
    """Every row got both terms. Let `y` pick the one that happened."""
    return np.sum(np.log(p) + np.log(1 - p))


@log_likelihood.mistake
def switched_only_the_ones(y, p):
    """Your second term counts for every row. It should count only where `y` is 0."""
    return np.sum(y * np.log(p) + np.log(1 - p))


@log_likelihood.mistake
def unbracketed_switch(y, p):
    """`1 - y` needs brackets, or Python multiplies before it subtracts."""
    return np.sum(y * np.log(p) + 1 - y * np.log(1 - p))


@log_likelihood.mistake
def summed_base_ten_logs(y, p):
    """You used logarithms to base 10. Use the natural one, `np.log`."""
    return np.sum(np.log10(np.where(y == 1, p, 1 - p)))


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
def risk_at_85(grid_fit):
    """Tomorrow will reach 85 °F. What probability of failure does `grid_fit` give, as a fraction?"""
    z = grid_fit.params["Intercept"] + grid_fit.params["temperature"] * 85
    return np.exp(z) / (1 + np.exp(z))


@risk_at_85.mistake
def gave_log_odds(grid_fit):
    """Those are the log-odds. They may look like a probability, but they still need converting."""
    return grid_fit.params @ [1, 85]


@risk_at_85.mistake
def gave_odds(grid_fit):
    """Those are the odds. A probability cannot be above 1."""
    return np.exp(grid_fit.params @ [1, 85])


@risk_at_85.mistake
def chance_of_no_failure(grid_fit):
    """That is the probability that the grid does *not* fail."""
    return expit(-grid_fit.params @ [1, 85])


@risk_at_85.mistake
def forgot_intercept(grid_fit):
    """Failure is not that certain. Did you leave the intercept out of the log-odds?"""
    return expit(grid_fit.params["temperature"] * 85)


@risk_at_85.mistake
def used_the_straight_line(straight_fit):
    """That comes from the straight line. Use the logistic fit."""
    return straight_fit.params @ [1, 85]


@risk_at_85.mistake
def retyped_rounded_slope(grid_fit):
    """The route is right, but a rounded slope drifts when multiplied by 85. Use `.params`."""
    return expit(grid_fit.params["Intercept"] + 0.189 * 85)


@risk_at_85.mistake
def converted_twice(risk_at_85):
    """You converted a probability as if it were log-odds. `predict` has done that step already."""
    return expit(risk_at_85)


@risk_at_85.mistake
def exponentiated_the_probability(risk_at_85):
    """You exponentiated a probability. `predict` needs no further step."""
    return np.exp(risk_at_85)


@risk_at_85.mistake
def took_log_odds_for_odds(grid_fit):
    """You treated the log-odds as odds. Undo the logarithm first."""
    z = grid_fit.params @ [1, 85]
    return z / (1 + z)


@risk_at_85.mistake
def gave_the_bands_share():
    """That is the share for a whole band of days. Ask the fitted curve about this temperature."""
    return 109 / 146


@risk_at_85.mistake
def took_row_85(grid_fit):
    """That is the prediction for the day in *row* 85. Make a new case with that temperature."""
    return grid_fit.predict()[85]


@risk_at_85.mistake
def converted_the_straight_line(straight_fit):
    """Those coefficients belong to `straight_fit`, and are not log-odds. Use `grid_fit`."""
    return expit(straight_fit.params @ [1, 85])


@risk_at_85.mistake
def used_the_true_curve():
    """That is the true curve, which only a simulation knows. Use the fitted coefficients."""
    return expit(0.19 * (85 - 80))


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


@promo_odds_ratio.mistake
def divided_probabilities(promo_counts):
    """You divided two probabilities. Odds set buyers against non-buyers, not against everyone."""
    shares = promo_counts[1] / promo_counts.sum(axis=1)
    return shares[1] / shares[0]


@promo_odds_ratio.mistake
def odds_of_one_group(promo_counts):
    """Those are the odds for visitors with a code. Compare them with the other group's."""
    return promo_counts.loc[1, 1] / promo_counts.loc[1, 0]


@promo_odds_ratio.mistake
def groups_upside_down(promo_counts):
    """The ratio is upside down. The odds of buying *with* a code go on top."""
    odds = promo_counts[1] / promo_counts[0]
    return odds[0] / odds[1]


@promo_odds_ratio.mistake
def compared_buyers_only(promo_counts):
    """You compared the numbers of buyers, but the groups differ in size. Find each one's odds."""
    return promo_counts.loc[1, 1] / promo_counts.loc[0, 1]


@promo_odds_ratio.mistake
def subtracted_the_odds(promo_counts):
    """That is the difference between the odds. A ratio divides them."""
    odds = promo_counts[1] / promo_counts[0]
    return odds[1] - odds[0]


@promo_odds_ratio.mistake
def odds_without_a_code(promo_counts):
    """Those are the odds for visitors without a code. Compare the two groups."""
    return promo_counts.loc[0, 1] / promo_counts.loc[0, 0]


@promo_odds_ratio.mistake
def subtracted_probabilities(promo_counts):
    """That is the gap between two probabilities. Find each group's odds, and divide."""
    return (promo_counts[1] / promo_counts.sum(axis=1)).diff()[1]


@promo_odds_ratio.mistake
def share_with_a_code(promo_counts):
    """That is the probability of buying with a code. Find each group's odds, and divide."""
    return promo_counts.loc[1, 1] / promo_counts.loc[1].sum()


@promo_odds_ratio.mistake
def shares_of_columns(promo_counts):
    """You compared how often buyers and non-buyers held a code. Find the odds within each row."""
    shares = promo_counts.loc[1] / promo_counts.sum()
    return shares[1] / shares[0]


@promo_odds_ratio.mistake
def multiplied_the_odds(promo_counts):
    """You multiplied the two groups' odds. Is one of them upside down, or a bracket missing?"""
    return (promo_counts[1] / promo_counts[0]).prod()


@promo_odds_ratio.mistake
def divided_without_brackets(promo_counts):
    """Python divided from left to right. Put each group's odds in brackets."""
    return promo_counts.loc[1, 1] / promo_counts.loc[1, 0] / promo_counts.loc[0].prod()


@promo_odds_ratio.mistake
def divided_log_odds(promo_counts):
    """You divided log-odds. An odds ratio divides the odds themselves."""
    log_odds = np.log(promo_counts[1] / promo_counts[0])
    return log_odds[1] / log_odds[0]


@promo_odds_ratio.mistake
def odds_of_everyone(promo_counts):
    """Those are the odds of buying for all visitors together. Find them for each row."""
    return promo_counts[1].sum() / promo_counts[0].sum()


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
    return np.exp(60 * shop_fit.params["time_spent"])


@hour_odds_ratio.mistake
def ratio_for_one_minute(shop_fit):
    """That is the ratio for a single minute."""
    return np.exp(shop_fit.params["time_spent"])


@hour_odds_ratio.mistake
def multiplied_the_ratio(shop_fit):
    """You multiplied the ratio by 60. Scale the coefficient first, and exponentiate last."""
    return 60 * np.exp(shop_fit.params["time_spent"])


@hour_odds_ratio.mistake
def left_in_log_odds(shop_fit):
    """That is the change in log-odds. Turn it into a multiplier for the odds."""
    return 60 * shop_fit.params["time_spent"]


@hour_odds_ratio.mistake
def added_up_percentages(shop_fit):
    """You added up 60 equal drops. Each minute multiplies what the last one left."""
    return 1 + 60 * (np.exp(shop_fit.params["time_spent"]) - 1)


@hour_odds_ratio.mistake
def gave_change_in_odds(shop_fit):
    """That is the relative change in the odds. The ratio is what they are multiplied by."""
    return np.exp(60 * shop_fit.params["time_spent"]) - 1


@hour_odds_ratio.mistake
def gave_fall_in_odds(hour_odds_ratio):
    """That is the fraction by which the odds fall. The ratio is what they are multiplied by."""
    return 1 - hour_odds_ratio


@hour_odds_ratio.mistake
def an_hour_less(hour_odds_ratio):
    """That is the ratio for an hour *less*. Keep the coefficient's sign."""
    return 1 / hour_odds_ratio


@hour_odds_ratio.mistake
def kept_the_intercept(shop_fit, hour_odds_ratio):
    """With the intercept, those are one visitor's odds. It cancels out of a ratio."""
    return np.exp(shop_fit.params["Intercept"]) * hour_odds_ratio


@hour_odds_ratio.mistake
def step_to_probability(shop_fit):
    """You turned the step into a probability. An odds ratio needs only `np.exp`."""
    return expit(60 * shop_fit.params["time_spent"])


@hour_odds_ratio.mistake
def exponentiated_the_ratio(shop_fit):
    """You put the odds ratio inside `np.exp`. It is the *coefficient* that goes there."""
    return np.exp(60 * np.exp(shop_fit.params["time_spent"]))


@hour_odds_ratio.mistake
def added_the_step(shop_fit):
    """You added 60 to the coefficient. Each minute brings the coefficient once more, so
    multiply."""
    return np.exp(60 + shop_fit.params["time_spent"])


@hour_odds_ratio.mistake
def divided_by_sixty(shop_fit):
    """You divided by 60, which gives the ratio for one second."""
    return np.exp(shop_fit.params["time_spent"] / 60)


@hour_odds_ratio.mistake
def hour_of_pages(shop_fit):
    """That uses the coefficient of `pages_viewed`. Pick the term by its name."""
    return np.exp(60 * shop_fit.params["pages_viewed"])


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


def visitor_log_odds(shop_fit, pages=10, items=2):
    terms = ["Intercept", "time_spent", "pages_viewed", "items_in_cart", "promo_given"]
    return np.array([shop_fit.params[terms] @ [1, 200, pages, items, code] for code in (0, 1)])


@two_predictions.mistake
def used_as_risk_ratio(shop_fit):
    """You multiplied the first probability by the odds ratio. Predict the second case as well."""
    return expit(visitor_log_odds(shop_fit)[0]) * np.exp([0, shop_fit.params["promo_given"]])


@two_predictions.mistake
def two_log_odds(shop_fit):
    """Those are log-odds. Convert each to a probability."""
    return visitor_log_odds(shop_fit)


@two_predictions.mistake
def two_odds(shop_fit):
    """Those are odds. Convert each to a probability."""
    return np.exp(visitor_log_odds(shop_fit))


@two_predictions.mistake
def code_first(shop_fit):
    """The order is reversed. Put the visitor without a code first."""
    return expit(visitor_log_odds(shop_fit))[::-1]


@two_predictions.mistake
def kept_the_figures_visitor(shop_fit):
    """You kept the pages and items of the visitor in the figure. This one has fewer."""
    return expit(visitor_log_odds(shop_fit, 14, 3))


@two_predictions.mistake
def visitor_without_intercept(shop_fit):
    """You left the intercept out of the log-odds."""
    return expit(visitor_log_odds(shop_fit) - shop_fit.params["Intercept"])


@two_predictions.mistake
def averaged_all_visitors(shop_fit, shoppers):
    """Those are averages over all the visitors. Predict for this one."""
    return [shop_fit.predict(shoppers.assign(promo_given=code)).mean() for code in (0, 1)]


@two_predictions.mistake
def gave_group_shares(shoppers):
    """Those are the shares who bought in each group. Ask the model about this visitor."""
    return list(shoppers.groupby("promo_given")["purchased"].mean())


@two_predictions.mistake
def swapped_pages_and_items(shop_fit):
    """The pages and the items have changed places."""
    return expit(visitor_log_odds(shop_fit, 2, 10))


@two_predictions.mistake
def left_out_the_cart(shop_fit):
    """The items in the cart are missing from your log-odds."""
    return expit(visitor_log_odds(shop_fit, items=0))


@two_predictions.mistake
def converted_both_twice(two_predictions):
    """`predict` gives probabilities already, and you converted them again."""
    return expit(two_predictions)


@two_predictions.mistake
def added_coefficient_to_probability(shop_fit, two_predictions):
    """You added the code's coefficient to a probability. It adds to the *log-odds*."""
    return two_predictions[0] + np.array([0, shop_fit.params["promo_given"]])


@two_predictions.mistake
def doubled_the_probability(two_predictions):
    """You doubled the probability. A code roughly doubles the *odds*: predict the second case
    too."""
    return [two_predictions[0], 2 * two_predictions[0]]


@two_predictions.mistake
def never_gave_the_code(two_predictions):
    """Both of your cases are without a code. Change `promo_given` in the second."""
    return [two_predictions[0]] * 2


@two_predictions.mistake
def always_gave_the_code(two_predictions):
    """Both of your cases have a code. Change `promo_given` in the first."""
    return [two_predictions[1]] * 2


@two_predictions.mistake
def gave_two_classes():
    """Those are predicted classes. Give the probabilities behind them."""
    return [1, 1]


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
def boundary_minutes(plane_fit):
    """For a visitor who views 20 pages, at how many minutes does `plane_fit` give a probability of
    exactly 0.5?"""
    b = plane_fit.params
    return -(b["Intercept"] + b["pages_viewed"] * 20) / b["time_spent"]


@boundary_minutes.mistake
def set_log_odds_to_half(plane_fit):
    """You set the *log-odds* to 0.5. What are the log-odds of an even chance?"""
    return (0.5 - plane_fit.params @ [1, 0, 20]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def left_out_pages(plane_fit):
    """That is the boundary for a visitor who views no pages."""
    return -plane_fit.params["Intercept"] / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def left_out_intercept(plane_fit):
    """The intercept is part of the log-odds too, and you left it out."""
    return -20 * plane_fit.params["pages_viewed"] / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def moved_only_one_term(plane_fit):
    """The pages term has the wrong sign. It crosses the equals sign along with the intercept."""
    return -(plane_fit.params @ [1, 0, -20]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def negative_minutes(boundary_minutes):
    """A time cannot be negative. Terms change sign when they cross the equals sign."""
    return -boundary_minutes


@boundary_minutes.mistake
def swapped_time_and_pages(plane_fit):
    """You put in 20 *minutes* and solved for pages. Do it the other way round."""
    return -(plane_fit.params @ [1, 20, 0]) / plane_fit.params["pages_viewed"]


@boundary_minutes.mistake
def divided_one_term(plane_fit):
    """Only the pages term was divided. Put brackets round it and the intercept."""
    b = plane_fit.params
    return -b["Intercept"] - 20 * b["pages_viewed"] / b["time_spent"]


@boundary_minutes.mistake
def intercept_kept_its_sign(plane_fit):
    """The intercept has the wrong sign. It crosses the equals sign along with the pages term."""
    return (plane_fit.params @ [1, 0, -20]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def counted_one_page(plane_fit):
    """That is the boundary for one page. Multiply the coefficient by the number of pages."""
    return -(plane_fit.params @ [1, 0, 1]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def set_log_odds_to_one(plane_fit):
    """An even chance has *odds* of 1. What are its log-odds?"""
    return (1 - plane_fit.params @ [1, 0, 20]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def set_log_odds_to_log_half(plane_fit):
    """You took the log of the probability. Turn it into odds first."""
    return (np.log(0.5) - plane_fit.params @ [1, 0, 20]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def never_divided_by_slope(plane_fit):
    """Those are log-odds that the minutes must cancel. How many minutes does that take?"""
    return -(plane_fit.params @ [1, 0, 20])


@boundary_minutes.mistake
def boundary_of_shop_fit(shop_fit):
    """Those coefficients are `shop_fit`'s. Use the model with two predictors."""
    b = shop_fit.params
    return -(b["Intercept"] + 20 * b["pages_viewed"]) / b["time_spent"]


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


@shop_accuracy.mistake
def cut_the_log_odds(shop_fit, shoppers):
    """You compared log-odds with 0.5. For `logit`, `.fittedvalues` are not probabilities."""
    return ((shop_fit.fittedvalues > 0.5) == shoppers["purchased"]).mean()


@shop_accuracy.mistake
def share_predicted_to_buy(shop_fit):
    """That is the share predicted to buy. Compare each prediction with what happened."""
    return (shop_fit.predict() > 0.5).mean()


@shop_accuracy.mistake
def gave_error_rate(shop_fit, shoppers):
    """That is the share of predictions that are wrong."""
    return ((shop_fit.predict() > 0.5) != shoppers["purchased"]).mean()


@shop_accuracy.mistake
def scored_two_predictors(plane_fit, shoppers):
    """That is the accuracy of `plane_fit`. Use the model with all four predictors."""
    return ((plane_fit.predict() > 0.5) == shoppers["purchased"]).mean()


@shop_accuracy.mistake
def never_applied_threshold():
    """No probability is exactly 0 or 1. Turn them into classes before you compare."""
    return 0.0


@shop_accuracy.mistake
def counted_right_answers(shop_accuracy, shoppers):
    """That is how many it gets right. Turn the count into a fraction."""
    return shop_accuracy * len(shoppers)


@shop_accuracy.mistake
def counted_only_buyers(shop_fit):
    """You counted only the buyers that it got right. A right 'no' counts too."""
    return shop_fit.pred_table()[1, 1] / shop_fit.nobs


@shop_accuracy.mistake
def scored_only_buyers(shop_fit):
    """That is its accuracy among buyers alone. Score every visitor."""
    return shop_fit.pred_table()[1, 1] / shop_fit.pred_table()[1].sum()


@shop_accuracy.mistake
def scored_only_predicted_buyers(shop_fit):
    """That is its accuracy among those predicted to buy. Score every visitor."""
    return shop_fit.pred_table()[1, 1] / shop_fit.pred_table()[:, 1].sum()


@shop_accuracy.mistake
def gave_share_of_buyers(shoppers):
    """That is the share who bought, which is also the mean probability. Score each prediction."""
    return shoppers["purchased"].mean()


@shop_accuracy.mistake
def gave_the_baseline(shoppers):
    """That is the majority baseline's accuracy. Now score the model."""
    return 1 - shoppers["purchased"].mean()


@shop_accuracy.mistake
def averaged_the_errors(shop_fit, shoppers):
    """You scored the probabilities themselves. Turn them into classes first."""
    return 1 - (shoppers["purchased"] - shop_fit.predict()).abs().mean()


@shop_accuracy.mistake
def gave_pseudo_r_squared(shop_fit):
    """That is the summary's pseudo R², which compares likelihoods. Count the right predictions."""
    return shop_fit.prsquared


@shop_accuracy.mistake
def scored_codes_for_all(shop_fit, shoppers):
    """Those predictions give every visitor a code. Predict `shoppers` as they are."""
    return (
        (shop_fit.predict(shoppers.assign(promo_given=1)) > 0.5) == shoppers["purchased"]
    ).mean()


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
    return np.exp(b["category[T.Pizza]"] - b["category[T.Fuel]"])


def pizza_and_fuel(loyalty_fit):
    return loyalty_fit.params[["category[T.Pizza]", "category[T.Fuel]"]].to_numpy()


@pizza_against_fuel.mistake
def compared_with_bakery(loyalty_fit):
    """That compares Pizza with the reference level, Bakery. Bring in Fuel's coefficient."""
    return np.exp(pizza_and_fuel(loyalty_fit)[0])


@pizza_against_fuel.mistake
def gap_in_log_odds(loyalty_fit):
    """That is the gap in log-odds. Turn it into a ratio of odds."""
    return pizza_and_fuel(loyalty_fit) @ [1, -1]


@pizza_against_fuel.mistake
def fuel_against_pizza(loyalty_fit):
    """That is Fuel against Pizza. Turn it round."""
    return np.exp(pizza_and_fuel(loyalty_fit) @ [-1, 1])


@pizza_against_fuel.mistake
def subtracted_ratios(loyalty_fit):
    """You subtracted two odds ratios. Log-odds subtract; odds ratios divide."""
    return np.exp(pizza_and_fuel(loyalty_fit)) @ [1, -1]


@pizza_against_fuel.mistake
def divided_coefficients(loyalty_fit):
    """You divided the coefficients. They are logs, so compare them by subtracting."""
    return np.divide(*pizza_and_fuel(loyalty_fit))


@pizza_against_fuel.mistake
def exponentiated_a_quotient(loyalty_fit):
    """You divided the coefficients before `np.exp`. They are logs, so subtract them."""
    return np.exp(np.divide(*pizza_and_fuel(loyalty_fit)))


@pizza_against_fuel.mistake
def added_coefficients(loyalty_fit):
    """You added the coefficients, or multiplied the ratios. A comparison needs their gap."""
    return np.exp(pizza_and_fuel(loyalty_fit).sum())


@pizza_against_fuel.mistake
def fuel_against_bakery(loyalty_fit):
    """That compares Fuel with the reference level, Bakery. Bring in Pizza's coefficient."""
    return np.exp(pizza_and_fuel(loyalty_fit)[1])


@pizza_against_fuel.mistake
def gap_to_probability(loyalty_fit):
    """You turned the gap into a probability. An odds ratio needs only `np.exp`."""
    return expit(pizza_and_fuel(loyalty_fit) @ [1, -1])


@pizza_against_fuel.mistake
def divided_predictions(loyalty_fit):
    """You divided two probabilities, which gives a risk ratio. Compare the odds."""
    return np.divide(*expit(loyalty_fit.params["Intercept"] + pizza_and_fuel(loyalty_fit)))


@pizza_against_fuel.mistake
def divided_raw_shares(kinds):
    """You divided the two shares of members, which gives a risk ratio. Use the model's odds."""
    counts = kinds.groupby("category")[["members", "total"]].sum()
    shares = counts["members"] / counts["total"]
    return shares["Pizza"] / shares["Fuel"]


@pizza_against_fuel.mistake
def divided_raw_odds(kinds):
    """Those odds come from raw counts, which mix quarters and states. Use the coefficients."""
    counts = kinds.groupby("category")[["members", "others"]].sum()
    odds = counts["members"] / counts["others"]
    return odds["Pizza"] / odds["Fuel"]


@pizza_against_fuel.mistake
def used_the_sample(loyalty, count_kinds, by_counts):
    """That comes from a fit to the small sample. Use `loyalty_fit`, which has every row."""
    counts = count_kinds(loyalty.sample(20_000, random_state=1))
    sample_fit = smf.glm(by_counts, data=counts, family=Binomial()).fit()
    return np.exp(pizza_and_fuel(sample_fit) @ [1, -1])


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


@heart_fit.mistake
def fitted_a_line(heart):
    """That is a straight line. `ols` fits one, and so does `glm` without a `family`."""
    return smf.ols("ill ~ sex + max_heart_rate + vessels", data=heart).fit()


@heart_fit.mistake
def left_out_sex(heart):
    """`sex` is missing. A formula makes the dummy column for a text predictor by itself."""
    return smf.logit("ill ~ max_heart_rate + vessels", data=heart).fit(disp=0)


@heart_fit.mistake
def left_out_vessels(heart):
    """`vessels` is missing. A few gaps are no reason to drop the whole column."""
    return smf.logit("ill ~ sex + max_heart_rate", data=heart).fit(disp=0)


@heart_fit.mistake
def vessels_as_labels(heart):
    """You gave each count of vessels a coefficient of its own. Use it as one number."""
    return smf.logit("ill ~ sex + max_heart_rate + C(vessels)", data=heart).fit(disp=0)


@heart_fit.mistake
def left_out_heart_rate(heart):
    """`max_heart_rate` is missing from your formula."""
    return smf.logit("ill ~ sex + vessels", data=heart).fit(disp=0)


@heart_fit.mistake
def filled_gaps_with_zero(heart):
    """You filled the gaps with 0, which invents X-ray results. Let the formula drop those rows."""
    return smf.logit("ill ~ sex + max_heart_rate + vessels", data=heart.fillna({"vessels": 0})).fit(
        disp=0
    )


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Build the interval in log-odds for the whole step, and convert it last."],
    why="The whole interval is below 1: patients whose hearts can race are less often ill.",
)
def ten_beats_interval(heart_fit):
    """Give the 95% confidence interval of the odds ratio for a `max_heart_rate` that is 10 beats a
    minute higher, as a list: `[low, high]`."""
    return list(np.exp(10 * heart_fit.conf_int().loc["max_heart_rate"]))


@ten_beats_interval.mistake
def interval_for_one_beat(heart_fit):
    """That is the interval for one beat a minute."""
    return list(np.exp(heart_fit.conf_int().loc["max_heart_rate"]))


@ten_beats_interval.mistake
def interval_in_log_odds(heart_fit):
    """That interval is still in log-odds. An odds ratio cannot be negative."""
    return list(10 * heart_fit.conf_int().loc["max_heart_rate"])


@ten_beats_interval.mistake
def interval_of_coefficient(heart_fit):
    """That is the coefficient's own interval. Scale it to the step, then convert it."""
    return list(heart_fit.conf_int().loc["max_heart_rate"])


@ten_beats_interval.mistake
def scaled_after_converting(heart_fit):
    """You multiplied the odds ratios by 10. The step belongs inside `np.exp`."""
    return list(10 * np.exp(heart_fit.conf_int().loc["max_heart_rate"]))


@ten_beats_interval.mistake
def widened_for_one_beat(heart_fit):
    """You scaled the coefficient but not its margin. Both ends of the interval take the whole
    step."""
    b = heart_fit.params["max_heart_rate"]
    return list(np.exp(9 * b + heart_fit.conf_int().loc["max_heart_rate"]))


@ten_beats_interval.mistake
def asked_for_five_percent(heart_fit):
    """The argument of `conf_int` is the share left *out*, so that is a 5% interval."""
    return list(np.exp(10 * heart_fit.conf_int(0.95).loc["max_heart_rate"]))


@ten_beats_interval.mistake
def asked_for_ninety_percent(heart_fit):
    """That is a 90% interval. `conf_int()` gives 95% by default."""
    return list(np.exp(10 * heart_fit.conf_int(0.1).loc["max_heart_rate"]))


@ten_beats_interval.mistake
def one_standard_error(heart_fit):
    """That is one standard error each way. A 95% interval is wider: use `conf_int`."""
    b, error = heart_fit.params["max_heart_rate"], heart_fit.bse["max_heart_rate"]
    return np.exp([10 * (b - error), 10 * (b + error)])


@ten_beats_interval.mistake
def ends_to_probabilities(heart_fit):
    """You turned the ends into probabilities. An odds ratio needs only `np.exp`."""
    return list(expit(10 * heart_fit.conf_int().loc["max_heart_rate"]))


@ten_beats_interval.mistake
def ten_beats_lower(ten_beats_interval):
    """That is for a rate 10 beats *lower*. Keep the coefficient's sign."""
    return 1 / np.array(ten_beats_interval[::-1])


@ten_beats_interval.mistake
def added_ten_drops(heart_fit):
    """You added up 10 equal drops. Each beat multiplies what the last one left."""
    return list(1 + 10 * (np.exp(heart_fit.conf_int().loc["max_heart_rate"]) - 1))


@ten_beats_interval.mistake
def interval_of_change(ten_beats_interval):
    """Those are relative changes in the odds. A ratio is what they are multiplied by."""
    return np.array(ten_beats_interval) - 1


@ten_beats_interval.mistake
def interval_for_vessels(heart_fit):
    """That is the row for `vessels`. Pick the term by its name."""
    return list(np.exp(10 * heart_fit.conf_int().loc["vessels"]))


@ten_beats_interval.mistake
def interval_for_sex(heart_fit):
    """That is the row for `sex`. Pick the term by its name."""
    return list(np.exp(10 * heart_fit.conf_int().iloc[1]))


@ten_beats_interval.mistake
def gave_the_ratio_alone(heart_fit):
    """That is the odds ratio itself. Give the two ends of its interval."""
    return np.exp(10 * heart_fit.params["max_heart_rate"])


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
    return accuracy - scored["ill"].value_counts(normalize=True).max()


def heart_accuracy(heart_fit, rows, threshold=0.5):
    return ((heart_fit.predict(rows) > threshold) == rows["ill"]).mean()


@heart_gain.mistake
def called_missing_healthy(heart, heart_fit):
    """You kept the patients with a gap. Their NaN is not above 0.5, so they counted as healthy."""
    return heart_accuracy(heart_fit, heart) - (1 - heart["ill"].mean())


@heart_gain.mistake
def baseline_from_all_patients(heart, heart_fit):
    """Your baseline includes patients whom the model cannot score. Use the same rows for both."""
    return heart_accuracy(heart_fit, heart.dropna()) - (1 - heart["ill"].mean())


@heart_gain.mistake
def gave_accuracy_alone(heart, heart_fit):
    """That is the model's accuracy. How far above the baseline is it?"""
    return heart_accuracy(heart_fit, heart.dropna())


@heart_gain.mistake
def baseline_from_ill_share(heart, heart_fit):
    """You subtracted the share who are ill. Is that the commoner class?"""
    return heart_accuracy(heart_fit, heart.dropna()) - heart.dropna()["ill"].mean()


@heart_gain.mistake
def baseline_of_one_half(heart, heart_fit):
    """You subtracted one half. The majority baseline does better than a coin here."""
    return heart_accuracy(heart_fit, heart.dropna()) - 0.5


@heart_gain.mistake
def thresholded_fitted_values(heart, heart_fit):
    """You compared log-odds with 0.5. Get probabilities from `predict`."""
    scored = heart.dropna()
    return heart_accuracy(heart_fit, scored, expit(0.5)) - (1 - scored["ill"].mean())


@heart_gain.mistake
def accuracy_from_all_patients(heart, heart_fit):
    """Your accuracy includes patients whom the model cannot score. Use the same rows for both."""
    return heart_accuracy(heart_fit, heart) - (1 - heart.dropna()["ill"].mean())


@heart_gain.mistake
def gave_baseline_alone(heart):
    """That is the baseline's accuracy. How far above it is the model?"""
    return 1 - heart.dropna()["ill"].mean()


@heart_gain.mistake
def gave_relative_gain(heart, heart_gain):
    """You divided the gain by the baseline. Just subtract."""
    return heart_gain / (1 - heart.dropna()["ill"].mean())


@heart_gain.mistake
def divided_by_baseline(heart, heart_gain):
    """You divided one accuracy by the other. Subtract instead."""
    return 1 + heart_gain / (1 - heart.dropna()["ill"].mean())


@heart_gain.mistake
def counted_extra_patients(heart, heart_gain):
    """That is a number of patients. Turn it into a fraction of those scored."""
    return heart_gain * len(heart.dropna())


@heart_gain.mistake
def share_called_ill(heart, heart_fit):
    """You used the share predicted to be ill. Compare each prediction with what happened."""
    return (heart_fit.predict() > 0.5).mean() - (1 - heart.dropna()["ill"].mean())


@heart_gain.mistake
def baseline_from_predictions(heart, heart_fit):
    """Your baseline comes from the predicted classes. It should come from the actual ones."""
    return heart_accuracy(heart_fit, heart.dropna()) - (heart_fit.predict() <= 0.5).mean()


@heart_gain.mistake
def compared_raw_probabilities(heart):
    """Your model scored zero, as no probability is exactly 0 or 1. Apply the threshold first."""
    return heart.dropna()["ill"].mean() - 1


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
