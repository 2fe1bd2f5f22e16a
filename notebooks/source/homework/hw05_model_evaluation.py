# %% [markdown]
# # Homework 05: which claims should be investigated?
#
# An insurer is offered a fraud detector. For a trial, it investigated every one of a few thousand
# simulated claims, and recorded the detector's probability beside the truth. Work out what the
# detector is worth, and how to use it. This homework goes with lesson 05.
#
# - Type your student ID below, then run every cell in order. Your ID draws your own data, so a
#   classmate's numbers will not be yours.
# - Replace each `...` with code. Give computed values, without rounding them, and give every rate
#   as a fraction.
# - Here a check confirms only that an answer has the right *form*, not that it is right.
# - Before you hand in, choose *Kernel > Restart Kernel and Run All Cells*, and save.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split

import labkit

labkit.use_style()

# %%
lab = labkit.Homework("hw05_model_evaluation", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import exercise, question, right, written, wrong

# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It simulates `trial`, with one row for each claim: its `amount` in
# dollars, the customer's `months_insured`, the detector's probability `p_fraud`, and `fraud` ("Yes"
# or "No"). The detector was built on other claims, so all of `trial` is a test set for it.
#
# The cell also sets your two costs, in dollars: `alarm_cost` for flagging an honest claim, and
# `miss_cost` for paying a fraudulent one. Right decisions cost nothing.
#
# Throughout, **fraud is the positive class**, and a claim is flagged when `p_fraud` is strictly
# *above* the threshold.


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it simulates your data.
def simulate(rng):
    n = rng.randint(2000, 5001)
    size, tenure, hidden = rng.normal(size=(3, n))
    log_odds = rng.uniform(-2.4, -0.7) + rng.uniform(0.6, 2.0) * hidden
    log_odds += rng.uniform(0.2, 1.4) * size - rng.uniform(0.2, 1.0) * tenure
    chance = 1 / (1 + np.exp(-log_odds))
    return pd.DataFrame(
        {
            "amount": (2000 * np.exp(0.4 * size)).round(),
            "months_insured": (36 * np.exp(0.4 * tenure)).round(),
            "p_fraud": chance.round(6),
            "fraud": np.where(rng.uniform(size=n) < chance, "Yes", "No"),
        }
    )


draws = lab.rng()
trial = simulate(draws)
alarm_cost, miss_cost = draws.randint(120, 400), draws.randint(900, 2400)
print(f"{len(trial):,} claims; alarm_cost = {alarm_cost}, miss_cost = {miss_cost}")

# %% alt="Histograms of the detector's probability for honest and fraudulent claims. They overlap, with fraud further to the right."
fig, ax = plt.subplots()
for label, name, dashes in [("No", "honest", "--"), ("Yes", "fraud", "-")]:
    scores = trial.loc[trial["fraud"] == label, "p_fraud"]
    ax.hist(scores, np.linspace(0, 1, 21), histtype="step", lw=2, ls=dashes, label=name)
ax.set(xlabel="Detector's probability of fraud", ylabel="Claims")
ax.set_title("Fraud scores higher, but the classes overlap")
ax.legend()
plt.show()

# %% [markdown]
# ## At the usual threshold


# %% tags=["exercise"]
@exercise(reteach="05 Split, look, and set a baseline")
def baseline_accuracy(trial):
    """What accuracy would you get on `trial` by predicting its commonest class for every claim?"""
    return trial["fraud"].value_counts(normalize=True).max()


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="05 Two ways to be wrong")
def four_counts(trial):
    """At a threshold of 0.5, count the claims in `trial` of each kind. Give a list in this order:
    `[TN, FP, FN, TP]`."""
    flagged = trial["p_fraud"] > 0.5
    matrix = labkit.confusion_matrix(actual=trial["fraud"], predicted=flagged, positive="Yes")
    return [matrix.tn, matrix.fp, matrix.fn, matrix.tp]


# %% tags=["exercise"]
@exercise(reteach="05 Four counts, many rates")
def frauds_caught(four_counts):
    """At a threshold of 0.5, what fraction of the fraudulent claims in `trial` are flagged?"""
    tn, fp, fn, tp = four_counts
    return tp / (tp + fn)


# %% tags=["exercise"]
@exercise(reteach="05 Four counts, many rates")
def honest_flagged(trial):
    """At a threshold of 0.3, what fraction of the honest claims in `trial` are flagged?"""
    threshold = 0.3
    flagged = trial["p_fraud"] > threshold
    return flagged[trial["fraud"] == "No"].mean()


# %% tags=["exercise"]
@exercise(points=2, reteach="05 Four counts, many rates", tried_on=[(41, 17, 29), (8, 30, 3)])
def f1_from_counts(tp, fp, fn):
    """Write a function that returns F1 from the numbers of true positives, false positives and
    false negatives. All three are above zero."""
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return 2 * precision * recall / (precision + recall)


# %% [markdown]
# ## Let the costs decide


# %% tags=["exercise"]
@exercise(reteach="05 Let the costs decide")
def break_even(alarm_cost, miss_cost):
    """What is the break-even threshold for your `alarm_cost` and `miss_cost`?"""
    return alarm_cost / (alarm_cost + miss_cost)


# %% tags=["exercise"]
@exercise(points=2, reteach="05 Let the costs decide")
def money_saved(trial, alarm_cost, miss_cost, four_counts):
    """Find the total cost of the errors on `trial` at a threshold of 0.5, and again at a threshold
    of 0.2. By how many dollars is the second total lower?"""
    tn, fp, fn, tp = four_counts
    threshold = 0.2
    flagged = trial["p_fraud"] > threshold
    lower = labkit.confusion_matrix(actual=trial["fraud"], predicted=flagged, positive="Yes")
    return alarm_cost * (fp - lower.fp) + miss_cost * (fn - lower.fn)


# %% tags=["exercise"]
lower_threshold = question(
    "The insurer lowers its threshold. Which of these can *not* happen on the same claims?",
    wrong(
        "The accuracy falls.",
        "It often does, as false alarms come in faster than frauds are caught.",
    ),
    wrong(
        "The precision falls.",
        "It usually does, because the extra flags are the more doubtful ones.",
    ),
    right(
        "The sensitivity falls.",
        "Every claim that was flagged is still flagged, so no fraud is lost.",
    ),
    wrong(
        "The specificity falls.", "More honest claims are flagged, which is just what lowers it."
    ),
    reteach="05 The threshold is a choice",
)

# %% [markdown]
# ## Beyond one threshold


# %% tags=["exercise"]
@exercise(reteach="05 Every threshold at once")
def auc_interval(trial):
    """Give the 95% interval from `labkit.roc` for the detector's AUC on `trial`, as a list:
    `[low, high]`."""
    roc = labkit.roc(actual=trial["fraud"], score=trial["p_fraud"], positive="Yes")
    return list(roc.ci)


# %% tags=["exercise"]
@exercise(part_marks=True, reteach="05 Can we believe the probabilities?")
def promised_and_seen(trial):
    """Take the claims in `trial` whose `p_fraud` is above 0.4. Give a list:
    `[their mean p_fraud, the fraction of them that are fraud]`."""
    threshold = 0.4
    chosen = trial["p_fraud"] > threshold
    group = trial[chosen]
    return [group["p_fraud"].mean(), (group["fraud"] == "Yes").mean()]


# %% tags=["given"]
branch_rate = 0.02  # the share of claims that are fraud in another branch


# %% tags=["exercise"]
@exercise(points=2, reteach="05 When positives are rare")
def rare_precision(four_counts, branch_rate):
    """In another branch, only 2% of claims are fraud (`branch_rate`). Suppose that the sensitivity
    and specificity on `trial` at a threshold of 0.5 hold there too. What would the precision be?"""
    tn, fp, fn, tp = four_counts
    hits, false_alarms = branch_rate * tp / (tp + fn), (1 - branch_rate) * fp / (fp + tn)
    return hits / (hits + false_alarms)


# %% tags=["exercise"]
@exercise(points=2, reteach="05 Training against test")
def home_made_auc(trial):
    """Could the insurer build its own detector? Split `trial` with `test_size=0.25` and
    `random_state=1`, stratified by `fraud`. On the training set, use `smf.logit` to model the
    chance of fraud from `amount` and `months_insured` alone. What is its AUC on the test set?"""
    coded = trial.assign(y=(trial["fraud"] == "Yes").astype(int))
    train, test = train_test_split(coded, test_size=0.25, random_state=1, stratify=coded["y"])
    fit = smf.logit("y ~ amount + months_insured", data=train).fit(disp=0)
    p = fit.predict(test)
    return labkit.roc(actual=test["y"], score=p).auc


# %% tags=["exercise"]
advice = written(
    "The seller says: 'Our detector is most accurate at a threshold of 0.5, so use that.' In two "
    "or three sentences, tell the insurer which threshold to use, and why.",
    model_answer="Use the break-even threshold, which is well below 0.5 because a missed fraud "
    "costs several times as much as a false alarm. Accuracy counts the two errors "
    "alike, so it may fall while the total cost falls too. The formula relies on "
    "calibrated probabilities, which the trial supports.",
)

# %% tags=["claims"]
assert (trial["fraud"] == "Yes").mean() < 0.45
assert min(four_counts) > 0 and four_counts[1] != four_counts[2]
assert break_even < 0.35 and money_saved > 0
assert auc_interval[0] > 0.6
assert abs(promised_and_seen[0] - promised_and_seen[1]) < 0.15

# %%
lab.progress()
