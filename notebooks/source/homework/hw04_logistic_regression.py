# %% [markdown]
# # Homework 04: who will cancel?
#
# A meal-kit firm has simulated records of its subscribers, and of who cancelled at the end of the
# year. It wants to know how much late deliveries matter, and whom to ring before they leave. This
# homework goes with lesson 04.
#
# - Type your student ID below, then run every cell in order. Your ID draws your own data, so a
#   classmate's numbers will not be yours.
# - Replace each `...` with code. Give computed values, without rounding them.
# - Cancelling is the positive class throughout. Give probabilities as fractions.
# - Here a check confirms only that an answer has the right *form*, not that it is right.
# - Before you hand in, choose *Kernel > Restart Kernel and Run All Cells*, and save.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy.special import expit
from statsmodels.genmod.families import Binomial

import labkit

labkit.use_style()

# %%
lab = labkit.Homework("hw04_logistic_regression", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import exercise, question, right, written, wrong

# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It simulates `subscribers`, with one row for each: their `plan`
# (Basic, Family or Premium), how many `late_boxes` they had in the year, the `months` for which
# they have subscribed, and whether they `cancelled` ("Yes" or "No").


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it simulates your data.
def simulate(rng):
    n = rng.randint(1000, 2401)
    plan = rng.choice(3, n, p=[0.4, 0.35, 0.25])
    late, months = rng.poisson(rng.uniform(2, 3.5), n), rng.randint(12, 61, n)
    z = rng.uniform(-1.3, -0.2) + rng.uniform(0.25, 0.75) * (late - late.mean())
    z += rng.uniform(-0.06, -0.025) * (months - 36) + rng.uniform(-0.8, 0.6, 3)[plan]
    return pd.DataFrame(
        {
            "plan": pd.Categorical.from_codes(plan, ["Basic", "Family", "Premium"]),
            "late_boxes": late,
            "months": months,
            "cancelled": np.where(rng.uniform(size=n) < expit(z), "Yes", "No"),
        }
    )


subscribers = simulate(lab.rng())
subscribers.head()

# %% alt="Bar chart of the share who cancelled, by the number of late boxes."
bar_of_row = subscribers["late_boxes"].clip(upper=6)  # for this chart only
cancelling = (subscribers["cancelled"] == "Yes").groupby(bar_of_row).mean()

fig, ax = plt.subplots()
ax.bar(cancelling.index, cancelling)
ax.set(xlabel="Late boxes in the year (6 means 6 or more)", ylabel="Cancelled (fraction)")
ax.set_title("More late boxes, more cancellations")
plt.show()

# %% [markdown]
# ## Count first


# %% tags=["exercise"]
@exercise(reteach="04 Probability, odds and log-odds")
def overall_log_odds(subscribers):
    """Over all of `subscribers`, what are the log-odds of cancelling?"""
    p = (subscribers["cancelled"] == "Yes").mean()
    return np.log(p / (1 - p))


# %% tags=["exercise"]
@exercise(reteach="04 Odds ratios")
def counted_odds_ratio(subscribers):
    """From counts alone, find the odds ratio for cancelling: subscribers with 4 or more late boxes
    against those with 3 or fewer."""
    counts = pd.crosstab(subscribers["late_boxes"] >= 4, subscribers["cancelled"])
    odds = counts["Yes"] / counts["No"]
    return odds[True] / odds[False]


# %% tags=["exercise"]
@exercise(
    points=2,
    reteach="04 Maximum likelihood",
    tried_on=[([1, 0, 0, 1, 0], [0.8, 0.3, 0.55, 0.4, 0.1]), ([0, 1, 1], [0.25, 0.95, 0.6])],
)
def log_loss(y, p):
    """Write a function that returns the log loss, as lesson 04 defines it. `y` is a numpy array of
    zeros and ones, and `p` holds each row's predicted probability of a 1."""
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


# %% [markdown]
# ## Fit the model
#
# Use `cancel_fit` in every later exercise that needs a model, unless it asks for a new one.


# %% tags=["exercise"]
@exercise(points=2, reteach="04 Which class is 1?")
def cancel_fit(subscribers):
    """With statsmodels, fit a logistic regression for the probability of cancelling, from `plan`,
    `late_boxes` and `months`, with the last two as numbers. Use every row, and give the fitted model."""
    coded = subscribers.assign(left=(subscribers["cancelled"] == "Yes").astype(int))
    return smf.logit("left ~ plan + late_boxes + months", data=coded).fit(disp=0)


# %% tags=["exercise"]
@exercise(reteach="04 Odds ratios")
def three_late_ratio(cancel_fit):
    """What is the odds ratio for 3 more late boxes, with the plan and months held fixed?"""
    step, slope = 3, cancel_fit.params["late_boxes"]
    return np.exp(step * slope)


# %% tags=["exercise"]
@exercise(reteach="04 A million rows")
def premium_against_family(cancel_fit):
    """What is the odds ratio for Premium against Family, with late boxes and months held fixed?"""
    premium, family = cancel_fit.params["plan[T.Premium]"], cancel_fit.params["plan[T.Family]"]
    return np.exp(premium - family)


# %% tags=["given"]
family_months = 24  # for the next exercise


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="04 Odds ratios")
def two_subscribers(cancel_fit, family_months):
    """Two subscribers have had the Family plan for 24 months (`family_months`). One had 1 late box
    and the other 4. Give their probabilities of cancelling as a list: `[with 1, with 4]`."""
    pair = pd.DataFrame({"plan": "Family", "months": family_months, "late_boxes": [1, 4]})
    return list(cancel_fit.predict(pair))


# %% [markdown]
# ## Whom should the firm ring?

# %% tags=["given"]
basic_months = 36  # for the next exercise


# %% tags=["exercise"]
@exercise(reteach="04 From probabilities to classes")
def tipping_point(cancel_fit, basic_months):
    """For a Basic subscriber of 36 months (`basic_months`), at what value of `late_boxes` is the
    probability of cancelling exactly 0.5? The answer need not be a whole number."""
    b = cancel_fit.params
    return -(b["Intercept"] + b["months"] * basic_months) / b["late_boxes"]


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="04 From probabilities to classes")
def right_answers(subscribers, cancel_fit):
    """Predict a cancellation when its probability is above 0.5. For how many rows of `subscribers`
    is the model right, and for how many is the majority baseline? Give two counts as a list:
    `[model, baseline]`. These are the rows that the model was fitted to, so its count is likely
    to flatter it. A fair test would use new subscribers."""
    left = subscribers["cancelled"] == "Yes"
    model = ((cancel_fit.predict(subscribers) > 0.5) == left).sum()
    baseline = left.value_counts().max()
    return [model, baseline]


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="04 A million rows")
def grouped_coefficients(subscribers):
    """Head office keeps only counts. Count the subscribers who cancelled and who stayed at each
    value of `late_boxes`. From those counts, fit a new logistic regression of cancelling on
    `late_boxes` alone, as a number. Give a list: `[intercept, slope]`."""
    counts = pd.crosstab(subscribers["late_boxes"], subscribers["cancelled"]).reset_index()
    return list(smf.glm("Yes + No ~ late_boxes", counts, family=Binomial()).fit().params)


# %% tags=["exercise"]
who_gains_most = question(
    "Three subscribers have probabilities of cancelling of 0.05, 0.5 and 0.95. According to the "
    "model, whose probability would one late box fewer lower by the most percentage points?",
    wrong(
        "The one at 0.05, because small probabilities change fastest.",
        "It changes by the largest factor, but there is very little of it to lose.",
    ),
    wrong(
        "The one at 0.95, because it has the furthest to fall.",
        "The curve is nearly flat up there: the odds fall, and the probability hardly does.",
    ),
    right(
        "The one at 0.5, because the curve is steepest there.",
        "The same step in log-odds moves a probability most in the middle.",
    ),
    wrong(
        "All three alike, because they share one coefficient.",
        "They share a step in log-odds, which is not a fixed step in probability.",
    ),
    reteach="04 Odds ratios",
)

# %% tags=["exercise"]
advice = written(
    "In two or three sentences, tell the delivery manager how much late boxes matter. Use your "
    "own numbers, avoid the word 'odds', and say what these records cannot prove.",
    model_answer="Quote the two predictions: of Family subscribers of two years' standing, so many "
    "in a hundred cancel after one late box and so many after four. The odds ratio must not be "
    "given as 'times as likely'. Late boxes were not assigned at random, so the records show an "
    "association, and do not prove that punctual boxes would keep those subscribers.",
)

# %% tags=["claims"]
assert cancel_fit.mle_retvals["converged"] and cancel_fit.pvalues["late_boxes"] < 0.001
assert counted_odds_ratio > 1 and two_subscribers[0] < two_subscribers[1]
assert subscribers["late_boxes"].max() > 6
# No prediction is so near the threshold that two right routes could count differently.
assert np.abs(cancel_fit.predict() - 0.5).min() > 1e-8
drops = [
    p - expit(np.log(p / (1 - p)) - cancel_fit.params["late_boxes"]) for p in (0.05, 0.5, 0.95)
]
assert np.argmax(drops) == 1

# %%
lab.progress()
