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


def matrix_at(trial, threshold=0.5):
    flagged = trial["p_fraud"] > threshold
    return labkit.confusion_matrix(actual=trial["fraud"] == "Yes", predicted=flagged)


def own_split(trial, stratified=True):
    coded = trial.assign(y=(trial["fraud"] == "Yes").astype(int))
    return train_test_split(
        coded, test_size=0.25, random_state=1, stratify=coded["y"] if stratified else None
    )


def own_auc(fitted_to, scored):
    p = smf.logit("y ~ amount + months_insured", data=fitted_to).fit(disp=0).predict(scored)
    return labkit.roc(actual=scored["y"], score=p).auc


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


@baseline_accuracy.mistake
def predicted_minority(trial):
    """That is the score for always predicting the rarer class."""
    return (trial["fraud"] == "Yes").mean()


@baseline_accuracy.mistake
def scored_the_detector(trial):
    """That is the detector's accuracy. The baseline uses no model."""
    return matrix_at(trial).accuracy


@baseline_accuracy.mistake
def counted_right_answers(trial):
    """That is the number of right answers. Divide by the number of claims."""
    return (trial["fraud"] == "No").sum()


@baseline_accuracy.mistake
def tossed_a_coin():
    """That is what a coin would score. With unequal classes, one fixed answer does better."""
    return 0.5


# %% tags=["exercise"]
@exercise(points=2, reteach="05 Two ways to be wrong")
def four_counts(trial):
    """At a threshold of 0.5, count the claims in `trial` of each kind. Give a list in this order:
    `[TN, FP, FN, TP]`."""
    flagged = trial["p_fraud"] > 0.5
    matrix = labkit.confusion_matrix(actual=trial["fraud"], predicted=flagged, positive="Yes")
    return [matrix.tn, matrix.fp, matrix.fn, matrix.tp]


@four_counts.mistake
def swapped_the_errors(trial):
    """The two errors have changed places. A false positive is an honest claim that was flagged."""
    return matrix_at(trial).table.to_numpy().T.ravel()


@four_counts.mistake
def counted_other_class(trial):
    """Your list is back to front, as if honest claims were the positive class."""
    return matrix_at(trial).table.to_numpy().ravel()[::-1]


@four_counts.mistake
def swapped_the_right_answers(trial):
    """TN and TP have changed places. A true positive is a fraud that was flagged."""
    return matrix_at(trial).table.to_numpy().ravel()[[3, 1, 2, 0]]


@four_counts.mistake
def flagged_the_wrong_side(trial):
    """You flagged the claims below the threshold, or paired the flags with `positive="No"`."""
    return matrix_at(trial).table.to_numpy().ravel()[[1, 0, 3, 2]]


# %% tags=["exercise"]
@exercise(reteach="05 Four counts, many rates")
def frauds_caught(trial):
    """At a threshold of 0.5, what fraction of the fraudulent claims in `trial` are flagged?"""
    return (trial.loc[trial["fraud"] == "Yes", "p_fraud"] > 0.5).mean()


@frauds_caught.mistake
def gave_precision(trial):
    """That is the precision: out of the flagged claims. The question is out of the frauds."""
    return matrix_at(trial).precision


@frauds_caught.mistake
def gave_specificity(trial):
    """That is the specificity, which is about the honest claims."""
    return matrix_at(trial).specificity


@frauds_caught.mistake
def out_of_all_claims(trial):
    """You divided the frauds caught by all of the claims. Divide by the frauds."""
    return matrix_at(trial).tp / len(trial)


@frauds_caught.mistake
def gave_accuracy(trial):
    """That is the accuracy, over both classes."""
    return matrix_at(trial).accuracy


# %% tags=["exercise"]
@exercise(reteach="05 Four counts, many rates")
def honest_flagged(trial):
    """At a threshold of 0.3, what fraction of the honest claims in `trial` are flagged?"""
    return (trial.loc[trial["fraud"] == "No", "p_fraud"] > 0.3).mean()


@honest_flagged.mistake
def specificity_for_fpr(trial):
    """That is the specificity: the honest claims that are *not* flagged."""
    return matrix_at(trial, 0.3).specificity


@honest_flagged.mistake
def out_of_flagged_claims(trial):
    """That is 1 - precision: out of the flagged claims. Divide by the honest ones."""
    return 1 - matrix_at(trial, 0.3).precision


@honest_flagged.mistake
def kept_usual_threshold(trial):
    """That is the rate at a threshold of 0.5."""
    return matrix_at(trial).fpr


@honest_flagged.mistake
def alarms_out_of_all_claims(trial):
    """You divided the false alarms by all of the claims. Divide by the honest ones."""
    return matrix_at(trial, 0.3).fp / len(trial)


# %% tags=["exercise"]
@exercise(points=2, reteach="05 Four counts, many rates", tried_on=[(41, 17, 29), (8, 30, 3)])
def f1_from_counts(tp, fp, fn):
    """Write a function that returns F1 from the numbers of true positives, false positives and
    false negatives. All three are above zero."""
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return 2 * precision * recall / (precision + recall)


@f1_from_counts.mistake
def plain_average(tp, fp, fn):
    """That is the plain mean of precision and recall. F1 is pulled towards the smaller."""
    return (tp / (tp + fp) + tp / (tp + fn)) / 2


@f1_from_counts.mistake
def forgot_the_two(tp, fp, fn):
    """That is half of F1. Perfect precision and recall should give 1."""
    return tp / (2 * tp + fp + fn)


@f1_from_counts.mistake
def stopped_at_precision(tp, fp, fn):
    """That is the precision alone. F1 combines it with recall."""
    return tp / (tp + fp)


# %% [markdown]
# ## Let the costs decide


# %% tags=["exercise"]
@exercise(reteach="05 Let the costs decide")
def break_even(alarm_cost, miss_cost):
    """What is the break-even threshold for your `alarm_cost` and `miss_cost`?"""
    return alarm_cost / (alarm_cost + miss_cost)


@break_even.mistake
def swapped_costs(alarm_cost, miss_cost):
    """The costs have changed places. Dear misses should pull the threshold down."""
    return miss_cost / (alarm_cost + miss_cost)


@break_even.mistake
def ratio_of_costs(alarm_cost, miss_cost):
    """That is one cost over the other. The bottom of the fraction is their sum."""
    return alarm_cost / miss_cost


@break_even.mistake
def kept_one_half():
    """That suits equal costs, and yours are not equal."""
    return 0.5


# %% tags=["exercise"]
@exercise(points=2, reteach="05 Let the costs decide")
def money_saved(trial, alarm_cost, miss_cost):
    """Find the total cost of the errors on `trial` at a threshold of 0.5, and again at a threshold
    of 0.2. By how many dollars is the second total lower?"""
    totals = []
    for cut in [0.5, 0.2]:
        flagged = trial["p_fraud"] > cut
        matrix = labkit.confusion_matrix(actual=trial["fraud"], predicted=flagged, positive="Yes")
        totals.append(alarm_cost * matrix.fp + miss_cost * matrix.fn)
    return totals[0] - totals[1]


@money_saved.mistake
def gave_second_total(trial, alarm_cost, miss_cost):
    """That is the total at 0.2. Subtract it from the total at 0.5."""
    return alarm_cost * matrix_at(trial, 0.2).fp + miss_cost * matrix_at(trial, 0.2).fn


@money_saved.mistake
def costs_on_wrong_errors(trial, alarm_cost, miss_cost):
    """Each cost is on the wrong error. A false positive is an honest claim that was flagged."""
    usual, low = matrix_at(trial), matrix_at(trial, 0.2)
    return miss_cost * (usual.fp - low.fp) + alarm_cost * (usual.fn - low.fn)


@money_saved.mistake
def ignored_extra_alarms(trial, miss_cost):
    """That is the saving on missed frauds. The lower threshold also raises more false alarms."""
    return miss_cost * (matrix_at(trial).fn - matrix_at(trial, 0.2).fn)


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
    return list(labkit.roc(actual=trial["fraud"], score=trial["p_fraud"], positive="Yes").ci)


@auc_interval.mistake
def scored_other_class(trial):
    """You took honest claims as the positive class, so the ranking looks backwards."""
    return labkit.roc(actual=trial["fraud"], score=trial["p_fraud"], positive="No").ci


@auc_interval.mistake
def scored_classes(trial):
    """You scored predicted classes. The AUC needs the probabilities."""
    return labkit.roc(actual=trial["fraud"] == "Yes", score=(trial["p_fraud"] > 0.5) * 1.0).ci


@auc_interval.mistake
def gave_auc_alone(trial):
    """That is the AUC itself. Give the two ends of its interval."""
    return labkit.roc(actual=trial["fraud"] == "Yes", score=trial["p_fraud"]).auc


# %% tags=["exercise"]
@exercise(reteach="05 Can we believe the probabilities?")
def promised_and_seen(trial):
    """Take the claims in `trial` whose `p_fraud` is above 0.4. Give a list:
    `[their mean p_fraud, the fraction of them that are fraud]`."""
    group = trial[trial["p_fraud"] > 0.4]
    return [group["p_fraud"].mean(), (group["fraud"] == "Yes").mean()]


@promised_and_seen.mistake
def used_every_claim(trial):
    """Those means are over all of the claims. Pick out the group first."""
    return [trial["p_fraud"].mean(), (trial["fraud"] == "Yes").mean()]


@promised_and_seen.mistake
def used_the_rest(trial):
    """That is the group below the threshold."""
    group = trial[trial["p_fraud"] <= 0.4]
    return [group["p_fraud"].mean(), (group["fraud"] == "Yes").mean()]


@promised_and_seen.mistake
def seen_from_predictions(trial):
    """Your second number is the share predicted to be fraud. Use what actually happened."""
    scores = trial.loc[trial["p_fraud"] > 0.4, "p_fraud"]
    return [scores.mean(), (scores > 0.5).mean()]


# %% tags=["exercise"]
@exercise(points=2, reteach="05 When positives are rare")
def rare_precision(trial):
    """In another branch, only 2% of claims are fraud. Suppose that the sensitivity and specificity
    on `trial` at a threshold of 0.5 hold there too. What would the precision be?"""
    flagged = trial["p_fraud"] > 0.5
    matrix = labkit.confusion_matrix(actual=trial["fraud"], predicted=flagged, positive="Yes")
    hits, false_alarms = 0.02 * matrix.sensitivity, 0.98 * (1 - matrix.specificity)
    return hits / (hits + false_alarms)


@rare_precision.mistake
def ignored_base_rate(trial):
    """That is the precision in the trial, where fraud is far more common."""
    return matrix_at(trial).precision


@rare_precision.mistake
def alarms_from_specificity(trial):
    """You flagged honest claims at the specificity, which is the share that is *not* flagged."""
    hits = 0.02 * matrix_at(trial).sensitivity
    return hits / (hits + 0.98 * matrix_at(trial).specificity)


@rare_precision.mistake
def hits_over_alarms(trial):
    """You divided by the false alarms alone. The flagged claims hold the frauds too."""
    return 0.02 * matrix_at(trial).sensitivity / (0.98 * matrix_at(trial).fpr)


# %% tags=["exercise"]
@exercise(points=2, reteach="05 Training against test")
def home_made_auc(trial):
    """Could the insurer build its own detector? Split `trial` with `test_size=0.25` and
    `random_state=1`, stratified by `fraud`. On the training set, fit an unpenalised logistic model
    of fraud on `amount` and `months_insured`. What is its AUC on the test set?"""
    coded = trial.assign(y=(trial["fraud"] == "Yes").astype(int))
    train, test = train_test_split(coded, test_size=0.25, random_state=1, stratify=coded["y"])
    fit = smf.logit("y ~ amount + months_insured", data=train).fit(disp=0)
    return labkit.roc(actual=test["y"], score=fit.predict(test)).auc


@home_made_auc.mistake
def scored_training_set(trial):
    """That is the AUC on the training set."""
    train, _ = own_split(trial)
    return own_auc(train, train)


@home_made_auc.mistake
def did_not_stratify(trial):
    """Your split is not stratified. Pass `stratify=`."""
    return own_auc(*own_split(trial, stratified=False))


@home_made_auc.mistake
def modelled_honest_claims(trial):
    """Your model gives the chance of an honest claim. Code fraud as 1 yourself."""
    return 1 - own_auc(*own_split(trial))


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
