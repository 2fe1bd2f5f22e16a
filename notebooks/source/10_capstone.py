# %% [markdown] tags=["slide"]
# # 10 Capstone
#
# A bank's head of lending wants a rule for loan applications. A loan that goes bad costs the bank
# five times as much as turning away a client who would have repaid.
#
# **Whom should the bank refuse, what will that save, and who pays for the mistakes?**

# %% [markdown] tags=["slide"]
# This time you are the analyst. You will go through the six steps and hand in
#
# - this notebook, with its milestones checked;
# - a saved model that scores new applicants;
# - a one-page recommendation.
#
# The last section repeats the six steps on a file of your own.

# %% [markdown]
# Each exercise is a milestone. It says what to find and leaves the method to you, so keep the
# earlier lessons open, and add cells as you need them. Later milestones build on earlier ones: if
# one defeats you, try `lab.hint("name")`, then copy from `lab.solution("name")` and carry on. The
# other cells run whatever you skip. Read the rubric, under "The recommendation", before you start.

# %% tags=["skip"]
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import labkit

labkit.use_style()
lab = labkit.Lab("10_capstone")

# %% tags=["key"]
from labkit.exercises import exercise, question, right, written, wrong

# %% [markdown] tags=["slide"]
# ## Step 1: scrub
#
# These are 1,000 real loans made in southern Germany in the 1970s, published by Hans Hofmann. The
# positive class is `defaulted` = 1, a loan that went bad. To predict 1 is to **refuse**.
#
# We lock the test set away before we look at anything.

# %% tags=["given"]
loans = labkit.data.load("credit").drop(columns="published_sex")
train, test = train_test_split(loans, test_size=0.25, random_state=1, stratify=loans["defaulted"])
train.head(3)

# %% [markdown]
# `amount` is in Deutsche Mark, as are the bands of `checking_account` and `savings`. `duration` is
# the term of the loan in months. No value is missing, but scrubbing also means asking where the
# rows came from. Three facts about these will matter.
#
# 1. Bad loans were collected on purpose. They are 30% of the file, far more than a bank would see.
# 2. Every row is a loan that was *granted*. We know nothing of the people who were turned away.
# 3. The published column for sex is miscoded: its "female" includes single men. That cannot be
#    mended, so we dropped it.
#
# The bank adds a rule of its own: `age` may not be a predictor. We keep it to see whom the errors
# fall on.

# %% tags=["slide"] alt="Histograms of loan term and amount for repaid and defaulted loans. They overlap heavily, and defaults lean towards longer and larger loans."
fig, axes = plt.subplots(1, 2, figsize=(9, 3.8), sharey=True)
edges = {"duration": np.arange(0.5, 73, 6), "amount": np.arange(0, 19_501, 1_500)}
for ax, (column, bins) in zip(axes, edges.items(), strict=True):
    for outcome, label, dashes in [(0, "repaid", "-"), (1, "defaulted", "--")]:
        counts, _ = np.histogram(train.loc[train["defaulted"] == outcome, column], bins)
        ax.stairs(counts / counts.sum(), bins, label=label, linestyle=dashes, linewidth=2)
axes[0].set(xlabel="Term (months)", ylabel="Share of the class")
axes[1].set(xlabel="Amount (Deutsche Mark)", xticks=[0, 5_000, 10_000, 15_000])
axes[1].legend()
fig.suptitle("Bad loans lean longer and larger, but the classes overlap")
plt.show()


# %% tags=["exercise"]
@exercise(
    hints=["Count the rows at each level, and keep the labels of the small counts."],
    why="A coefficient for one of these would rest on a handful of loans. Remember that when a "
    "model with every column looks tempting.",
)
def thin_purposes(train):
    """Which levels of `purpose` have fewer than 20 loans in `train`? Give their names as a set or
    a list."""
    counts = train["purpose"].value_counts()
    return set(counts[counts < 20].index)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["The mean of a 0/1 column is a rate. You need one for each group."],
    why="One question to the applicant already separates the risks more than threefold.",
)
def account_risk(train):
    """In `train`, what fraction of loans defaulted at each level of `checking_account`? Give a
    Series labelled by level."""
    return train.groupby("checking_account")["defaulted"].mean()


# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("1970")
says("30%", loans["defaulted"].mean())
assert len(loans) == 1000 and not loans.isna().any().any()
assert (train.groupby("defaulted")[["duration", "amount"]].mean().diff().loc[1] > 0).all()
account_rates = train.groupby("checking_account")["defaulted"].mean()
assert account_rates.max() > 3 * account_rates.min()

# %% [markdown] tags=["slide"]
# ## Step 2: choose
#
# Choose how to judge a model before you fit one. We use the **cost per applicant**: the total of
# these costs, divided by the number of applicants.
#
# | Cost, in units | Approved | Refused |
# |---|---|---|
# | **Would repay** | 0 | 1 (a false positive) |
# | **Would default** | 5 (a false negative) | 0 |

# %% tags=["given"]
refusal_cost, default_cost = 1, 5  # for a false positive, and for a false negative


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Each policy makes only one kind of error. On what share of the rows does it make it?"],
    why="On this file the baseline to beat is to refuse everybody. A bank that lends to no one "
    "should make you suspicious, and we shall come back to it.",
)
def baseline_costs(train, refusal_cost, default_cost):
    """With a `refusal_cost` of 1 and a `default_cost` of 5, find the cost per applicant in `train`
    of two policies that need no model. Give a list: `[approve everyone, refuse everyone]`."""
    default_rate = train["defaulted"].mean()
    return [default_cost * default_rate, refusal_cost * (1 - default_rate)]


# %% tags=["exercise"]
@exercise(
    hints=[
        "Write the expected cost of approving, and that of refusing, in terms of p.",
        "Approving costs 5 with probability p. Refusing costs 1 with probability 1 - p.",
    ],
    why="The threshold comes from the costs alone. Keep it unrounded for the later milestones.",
)
def break_even(refusal_cost, default_cost):
    """An applicant will default with probability $p$. Above what value of $p$ is it cheaper, on
    average, to refuse? Give a probability, unrounded."""
    return refusal_cost / (refusal_cost + default_cost)


# %% tags=["slide"] alt="The expected cost of approving rises steeply with the probability of default, and that of refusing falls gently. The lines cross at a low probability."
chance = np.linspace(0, 0.6, 61)

fig, ax = plt.subplots()
ax.plot(chance, 5 * chance, label="approve")
ax.plot(chance, 1 - chance, "--", label="refuse")
ax.set(xlabel="Probability of default", ylabel="Expected cost (units)")
ax.set_title("Refusing is cheaper long before a default is likely")
ax.legend()
plt.show()

# %% [markdown] tags=["slide"]
# Now the model. Here are three candidates for a logistic regression. In every cross-validation in
# this project, use `labkit.cross_validate` on `train` with its default ten folds and seed, so that
# all the scores come from the same folds.

# %% tags=["given"]
candidates = {
    "account": "defaulted ~ checking_account",
    "account and term": "defaulted ~ checking_account + duration",
    "everything": "defaulted ~ checking_account + duration + amount + savings + purpose + housing + job",
}


# %% tags=["exercise"]
@exercise(
    hints=["Loop over `candidates.items()`. Each result's `.scores` has a row for each fold."],
    why="Five more predictors buy nothing on held-out loans. The top two are well within the "
    "spread of the folds, and the winner is also the easier one to explain.",
)
def candidate_aucs(candidates, train):
    """Find each candidate's cross-validated AUC: the mean over the held-out folds. Give a dict with
    the same keys as `candidates`, to at least three decimal places."""
    results = {name: labkit.cross_validate(formula, train) for name, formula in candidates.items()}
    return {name: result.scores["auc"].mean() for name, result in results.items()}


# %% [markdown] tags=["slide"]
# ## Step 3: train
#
# Cross-validation chose a formula, and threw its ten fits away. The model that the bank will use
# has still to be fitted.


# %% tags=["exercise"]
@exercise(
    hints=["`max(candidate_aucs, key=candidate_aucs.get)` names the winner."],
    why="Look at `np.exp(final_fit.params)`. Could you explain each number to a refused client?",
)
def final_fit(candidates, candidate_aucs, train):
    """Fit the candidate with the highest cross-validated AUC to `train`, with `smf.logit`. Give the
    fitted model."""
    winner = max(candidate_aucs, key=candidate_aucs.get)
    return smf.logit(candidates[winner], data=train).fit(disp=0)


# %% [markdown] tags=["slide"]
# So as not to give your results away, the figures use a weaker **stand-in** model, built on savings
# and amount. Draw the same figures for your own model as you go.

# %% alt="The stand-in's probability of default rises with the amount of the loan, and is lower at every amount for a client with large savings."
stand_in = smf.logit("defaulted ~ savings + amount", data=train).fit(disp=0)
amounts = np.linspace(250, 15_000, 50)

fig, ax = plt.subplots()
for level, colour, dashes in [("none or unknown", "C1", "-"), ("1000 or more", "C2", "--")]:
    cases = pd.DataFrame({"savings": level, "amount": amounts})
    ax.plot(amounts, stand_in.predict(cases), dashes, color=colour, label=f"savings: {level}")
ax.set(xlabel="Amount (Deutsche Mark)", ylabel="Predicted probability of default", ylim=(0, 1))
ax.set_title("The stand-in sees more risk in large loans and small savings")
ax.legend(loc="upper left")
plt.show()

# %% tags=["claims"]
runs = {name: labkit.cross_validate(formula, train) for name, formula in candidates.items()}
aucs = {name: run.scores["auc"].mean() for name, run in runs.items()}
assert aucs["account"] < aucs["everything"] < aucs["account and term"]
assert aucs["account and term"] - aucs["everything"] < runs["everything"].scores["auc"].std() / 2
assert stand_in.params["amount"] > 0
assert stand_in.params["savings[T.none or unknown]"] > stand_in.params["savings[T.1000 or more]"]

# %% [markdown] tags=["slide"]
# ## Step 4: evaluate
#
# There are choices still to make, so the test set stays shut. Cross-validation gives each training
# loan a **held-out probability**, from a model that never saw it. They are in
# `.predictions["probability"]`.

# %% alt="The stand-in's ROC curve on held-out probabilities lies only a little above the diagonal."
stand_in_cv = labkit.cross_validate("defaulted ~ savings + amount", train)
stand_in_p = stand_in_cv.predictions["probability"]

stand_in_roc = labkit.roc(actual=train["defaulted"], score=stand_in_p)
stand_in_roc.plot(label="stand-in", title="The stand-in beats chance, but not by much")
plt.show()

# %% [markdown] tags=["slide"]
# **Predict, then try.** With a false negative costing 5, will the stand-in's cheapest threshold
# refuse a few applicants or most of them? Move the threshold to find out. Then make the two costs
# equal.

# %% alt="The stand-in's probabilities for repaid and defaulted loans, with a movable threshold and the errors and cost that follow from it."
labkit.explore.threshold(actual=train["defaulted"], score=stand_in_p, fn_cost=5)

# %% [markdown]
# It refuses most of them: when a miss is dear and the model is weak, few applicants are safe enough.
# With equal costs it refuses only a few. Now see what your own model does.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Cross-validate the winning formula again, and compare its probabilities with `break_even`."
    ],
    why="That costs 0.625 units per applicant, against the baseline's 0.70. It looks like a "
    "saving of 11%. Hold the celebration until step 5.",
)
def held_out_matrix(candidates, train, break_even):
    """Refuse each loan in `train` whose held-out probability, under your chosen formula, is above
    `break_even`. Give the `labkit.confusion_matrix` of those decisions."""
    chosen_cv = labkit.cross_validate(candidates["account and term"], train)
    p = chosen_cv.predictions["probability"]
    refused = p > break_even
    return labkit.confusion_matrix(actual=train["defaulted"], predicted=refused)


# %% tags=["exercise"]
low_accuracy = question(
    "Your rule is right less often than approving everyone would be. What should you make of that?",
    wrong(
        "The model has overfitted, and it needs fewer predictors.",
        "Overfitting is a gap between training and held-out scores. This compares two policies.",
    ),
    right(
        "It makes many cheap errors to avoid a few dear ones.",
        "Accuracy counts every error as 1. The bank does not, which is why we chose cost first.",
    ),
    wrong(
        "The threshold should go back to 0.5, where accuracy is higher.",
        "Accuracy would rise. Work out what would happen to the cost.",
    ),
)

# %% tags=["claims"]
bad = train["defaulted"] == 1
chosen_p = runs["account and term"].predictions["probability"]
sample_cost = (5 * (bad & (chosen_p <= 1 / 6)) + (~bad & (chosen_p > 1 / 6))).mean()
says("0.625", sample_cost)
says("0.70", (~bad).mean())
says("11%", 1 - sample_cost / 0.7)
assert ((chosen_p > 1 / 6) == bad).mean() < 0.7 < ((chosen_p > 0.5) == bad).mean()
assert (5 * (bad & (chosen_p <= 0.5)) + (~bad & (chosen_p > 0.5))).mean() > sample_cost
for fn_cost, low, high in [(5, 0.5, 1), (1, 0, 0.1)]:
    points = stand_in_roc.curve
    best = points.loc[(fn_cost * 0.3 * (1 - points["tpr"]) + 0.7 * points["fpr"]).idxmin()]
    assert low < 0.3 * best["tpr"] + 0.7 * best["fpr"] < high
assert stand_in_roc.ci[0] > 0.5 and stand_in_roc.auc < 0.65 < aucs["account"]

# %% [markdown] tags=["slide"]
# ## Step 5: improve
#
# There are two places to look for a gain: a more flexible model, and a better use of the model that
# you have. Try the model first.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    within=0.005,
    hints=["`cross_validate` takes `model=DecisionTreeClassifier(max_depth=depth)`."],
    why="That is a tie with your logistic regression, and the tree had four tries. Keep "
    "`final_fit`: it asks the applicant only two questions.",
)
def best_tree_auc(candidates, train):
    """Cross-validate decision trees with a `max_depth` of 2, 4, 8 and 12 on the `"everything"`
    formula, each with `random_state=0`. What is the highest of their four mean held-out AUCs?"""
    depths = [2, 4, 8, 12]
    trees = [DecisionTreeClassifier(max_depth=depth, random_state=0) for depth in depths]
    results = [labkit.cross_validate(candidates["everything"], train, model=t) for t in trees]
    mean_aucs = [result.scores["auc"].mean() for result in results]
    return max(mean_aucs)


# %% [markdown] tags=["slide"]
# Now the use of it. Every cost so far assumed that 30% of applicants default, because 30% of the
# file did. But the file was *built* that way.
#
# Suppose that the bank expects **10%** of its applicants to default. That is the **base rate** that
# the rule will meet.

# %% tags=["given"]
file_rate, bank_rate = 0.30, 0.10  # the share who default

# %% alt="Two grids of 100 applicants. In the file 30 are marked as defaults; at the bank only 10 are."
row, seat = np.divmod(np.arange(100), 10)

fig, axes = plt.subplots(1, 2, figsize=(8.5, 3.8), gridspec_kw={"wspace": 0.15})
for ax, (place, defaults) in zip(axes, {"In the file": 30, "At the bank": 10}.items(), strict=True):
    ax.scatter(seat[defaults:], row[defaults:], s=110, label="repays")
    ax.scatter(seat[:defaults], row[:defaults], s=110, marker="X", label="defaults")
    ax.set(title=f"{place}: {defaults} in 100", aspect="equal")
    ax.axis("off")
axes[1].legend(loc="upper left", bbox_to_anchor=(1, 1))
fig.suptitle("At the bank, defaults are rarer and there are more good clients to offend")
plt.show()

# %% [markdown]
# Sensitivity and specificity are each measured within one class, so they carry over to the bank, as
# long as the loans of each class were picked at random. Accuracy, precision and cost mix the two
# classes, and do not carry over.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Picture 100 applicants: 10 bad and 90 good. How many of each does the rule get wrong?",
        "It misses 1 - sensitivity of the bad, and refuses 1 - specificity of the good.",
    ],
    why="At the bank, approving everyone costs only 0.50. The rule that seemed to save 11% would "
    "*lose* money, so we take that saving back.",
)
def cost_at_bank(held_out_matrix, bank_rate, refusal_cost, default_cost):
    """Keep the sensitivity and specificity of `held_out_matrix`. What would that rule cost per
    applicant if 10% of applicants (`bank_rate`) were going to default?"""
    missed = bank_rate * (1 - held_out_matrix.sensitivity)
    turned_away = (1 - bank_rate) * (1 - held_out_matrix.specificity)
    return default_cost * missed + refusal_cost * turned_away


# %% [markdown] tags=["slide"]
# The model learnt from too many defaults, so all its probabilities are too high for the bank. Their
# order is fine, and the mend is one multiplication, done on the odds:
#
# $$\text{odds at the bank} = \text{model's odds} \times \frac{0.10 / 0.90}{0.30 / 0.70}$$
#
# The fraction is the bank's odds of default over the file's.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Turn `break_even` into odds. Those are the odds *at the bank*.",
        "Solve the formula for the model's odds, and turn them back into a probability.",
    ],
    why="The model has not changed at all. Only the line that we draw through its scores has.",
)
def bank_threshold(break_even, file_rate, bank_rate):
    """The bank should refuse when the probability *at the bank* is above `break_even`. What
    threshold is that on the model's own, uncorrected probabilities? The two base rates are
    `bank_rate` and `file_rate`. Give it unrounded."""
    correction = (bank_rate / (1 - bank_rate)) / (file_rate / (1 - file_rate))
    model_odds = break_even / (1 - break_even) / correction
    return model_odds / (1 + model_odds)


# %% tags=["slide"] alt="The stand-in's cost against its threshold. With the file's base rate a low threshold is cheapest. With the bank's, that threshold is dear and a higher one is cheapest."
curve = stand_in_roc.curve.query("threshold <= 0.8")

fig, ax = plt.subplots()
for base_rate, colour, dashes in [(0.30, "C0", "--"), (0.10, "C1", "-")]:
    cost = 5 * base_rate * (1 - curve["tpr"]) + (1 - base_rate) * curve["fpr"]
    ax.plot(curve["threshold"], cost, dashes, color=colour, label=f"{base_rate:.0%} default")
    ax.plot(curve["threshold"][cost.idxmin()], cost.min(), "o", color=colour, markersize=9)
ax.set(xlabel="Threshold on the stand-in's probability", ylabel="Cost per applicant (units)")
ax.set(ylim=(0, 1.6), title="When defaults are rarer, the cheapest threshold is higher")
ax.legend(loc="upper left", title="Dots mark the cheapest")
plt.show()


# %% tags=["claims"]
def bank_cost(is_bad, refused):
    return 0.5 * (~refused[is_bad]).mean() + 0.9 * refused[~is_bad].mean()


says("0.50", default_cost * bank_rate)
says("0.90", 1 - bank_rate)
assert np.isclose(file_rate, bad.mean())
assert bank_cost(bad, chosen_p > 1 / 6) > default_cost * bank_rate
tree_aucs = [
    labkit.cross_validate(
        candidates["everything"], train, model=DecisionTreeClassifier(max_depth=d)
    )
    .scores["auc"]
    .mean()
    for d in [2, 4, 8, 12]
]
assert np.argmax(tree_aucs) == 1 and abs(max(tree_aucs) - aucs["account and term"]) < 0.005
cheapest = [(5 * b * (1 - curve["tpr"]) + (1 - b) * curve["fpr"]).idxmin() for b in (0.3, 0.1)]
assert curve["threshold"][cheapest[0]] < curve["threshold"][cheapest[1]]

# %% [markdown] tags=["slide"]
# ## Who bears the errors?
#
# To the bank, a false positive is one unit. To the applicant, it is a loan that they would have
# repaid and did not get. An average can hide a group that meets this far more often.
#
# Your model never sees age. Can it still treat the young differently?

# %% alt="Bars of checking account status by age group. Applicants aged 25 or under more often have no account or are overdrawn, and less often hold 200 or more."
age_group = np.where(train["age"] <= 25, "25 or under", "over 25")
account_mix = pd.crosstab(train["checking_account"], age_group, normalize="columns")
account_mix = account_mix.loc[["no account", "overdrawn", "under 200", "200 or more"]]

ax = account_mix.plot.bar(rot=0, color=["C4", "C0"], edgecolor="white")
ax.set(xlabel="Checking account (Deutsche Mark)", ylabel="Share of the age group")
ax.set_title("An applicant's account says something about their age")
ax.legend(title="Age")
plt.show()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Keep the loans that were repaid. Within each age group, take the mean of the refusals."
    ],
    why="The first rate is 14 refusals among only 82 people, so the gap could be chance. Report it "
    "with its counts, as something to watch.",
)
def good_but_refused(candidates, train, bank_threshold):
    """Refuse the loans in `train` whose held-out probability, under your chosen formula, is above
    `bank_threshold`. Among clients who *repaid*, what fraction is refused in each age group? Give
    a list: `[aged 25 or under, over 25]`."""
    chosen_cv = labkit.cross_validate(candidates["account and term"], train)
    p = chosen_cv.predictions["probability"]
    refused = p > bank_threshold
    repaid, young = train["defaulted"] == 0, train["age"] <= 25
    return [refused[repaid & young].mean(), refused[repaid & ~young].mean()]


# %% tags=["exercise"]
blind_to_age = question(
    "The head of lending wants to announce that the rule cannot disadvantage the young. Can they?",
    wrong(
        "Yes, because age is not one of the model's predictors.",
        "Look at the last figure. What else does the model see that differs with age?",
    ),
    wrong(
        "Yes, because the gap that we found could well be chance.",
        "Too few rows to be sure of a gap is also too few to rule one out.",
    ),
    right(
        "No, because other predictors can carry age with them.",
        "Such a predictor is called a **proxy**. Leaving a column out does not settle the matter; "
        "you have to measure the errors in each group.",
    ),
    wrong(
        "No, because any gap between two groups proves unfair treatment.",
        "Two groups of this size would rarely have equal rates, even under an even-handed rule.",
    ),
)

# %% tags=["claims"]
from scipy.stats import fisher_exact

cut = 27 / 62
assert np.isclose(cut / (1 - cut) * (0.1 / 0.9) / (0.3 / 0.7), refusal_cost / default_cost)
good_by_age = pd.crosstab((train["age"] <= 25)[~bad], (chosen_p > cut)[~bad])
says("14", good_by_age.loc[True, True])
says("82", good_by_age.loc[True].sum())
assert fisher_exact(good_by_age).pvalue > 0.2
younger_more = account_mix["25 or under"] > account_mix["over 25"]
assert younger_more.tolist() == [True, True, False, False]

# %% [markdown] tags=["slide"]
# ## Step 6: deploy
#
# The formula and the threshold are now fixed. Open the test set, once, for the number that goes in
# the report.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Make the test set's confusion matrix, and cost it as you did for `cost_at_bank`."],
    why="Set that beside the 0.50 of approving everyone. This saving is one that you can report, "
    "with a warning that it rests on one small test set.",
)
def test_cost(final_fit, test, bank_threshold, bank_rate, refusal_cost, default_cost):
    """Apply `final_fit` and `bank_threshold` to `test`. From the sensitivity and specificity there,
    what is the cost per applicant at the bank's base rate of 10% (`bank_rate`)?"""
    refused = final_fit.predict(test) > bank_threshold
    matrix = labkit.confusion_matrix(actual=test["defaulted"], predicted=refused)
    missed = bank_rate * (1 - matrix.sensitivity)
    turned_away = (1 - bank_rate) * (1 - matrix.specificity)
    return default_cost * missed + refusal_cost * turned_away


# %% tags=["exercise"]
second_look = question(
    'A colleague tries the `"account"` candidate on the test set too, and its cost there is a '
    "little lower than yours. Cross-validation had favoured yours. What now?",
    right(
        "Keep your model: a small gap on one small test set is weak evidence.",
        "The folds scored three times as many loans. And a test set that picks the winner no "
        "longer gives an honest score for it.",
    ),
    wrong(
        "Switch, and report the lower cost, since the test set has the last word.",
        "Pick the better of two scores on the same rows, and part of what you report is luck.",
    ),
    wrong(
        "Split the data again with new seeds until the two methods agree.",
        "Stopping when you like the answer is one more way of choosing on the test set.",
    ),
)

# %% [markdown] tags=["slide"]
# To **deploy** a model is to let someone use it without your notebook. Save the fit *and* its
# threshold: one is no use without the other. A **pickle** is a file that holds a Python object.

# %% [markdown]
# The next cell takes your `final_fit` and `bank_threshold`, or the stand-in if you have not reached
# them. Files go in a folder called `capstone_output`, beside this notebook. Each save gets the next
# free number, so nothing is ever overwritten; delete old ones when you like.

# %%
your_fit, your_threshold = globals().get("final_fit"), globals().get("bank_threshold")
has_formula = hasattr(getattr(your_fit, "model", None), "formula")
if has_formula and isinstance(your_threshold, float):
    credit_rule = {"name": "your model", "fit": your_fit, "threshold": your_threshold}
else:
    credit_rule = {"name": "the stand-in", "fit": stand_in, "threshold": 0.5}


def save_new(thing, name):
    """Pickle `thing` to a new file in capstone_output, and return the file's path."""
    Path("capstone_output").mkdir(exist_ok=True)
    number = 1
    while (path := Path("capstone_output", f"{name}_{number}.pickle")).exists():
        number += 1
    pd.to_pickle(thing, path)
    return path


rule_file = save_new(credit_rule, "credit_rule")
f"Saved {credit_rule['name']} as {rule_file.as_posix()}"

# %% [markdown] tags=["slide"]
# On Monday morning, four made-up applications arrive. Load the file and score them. One form has
# blanks, and a missing probability is never "above the threshold", so careless code would
# *approve* it. We refer it to a person.

# %%
applicants = pd.DataFrame(
    {
        "checking_account": ["200 or more", "overdrawn", "no account", None],
        "savings": ["1000 or more", "under 100", "none or unknown", None],
        "amount": [1_500, 3_000, 12_000, 4_000],
        "duration": [12, 18, 48, 24],
    }
).assign(age=35, purpose="furniture", housing="rent", job="skilled")

loaded_rule = pd.read_pickle(rule_file)
applicants["score"] = loaded_rule["fit"].predict(applicants)
applicants["decision"] = np.where(
    applicants["score"] > loaded_rule["threshold"], "refuse", "approve"
)
applicants.loc[applicants["score"].isna(), "decision"] = "refer"
applicants.drop(columns=["age", "purpose", "housing", "job"]).round(2)

# %% [markdown]
# We call it a score because it is not the probability at the bank: do not quote it to a client.
#
# Take three precautions with a pickle. Loading one can run any code, so load only files that you
# trust. Load it with the same library versions that saved it. And a statsmodels fit carries its
# training rows inside it, so guard the file as you would guard the data.


# %% tags=["exercise"]
@exercise(
    hints=["Score a table with one row for each term from 4 to 72 months, and keep the approved."],
    why="Do that for each kind of account, and the whole model fits on a card at the counter.",
)
def longest_term(final_fit, bank_threshold):
    """An applicant whose account is `"under 200"` asks what they *could* get. Any whole number of
    months is on offer. What is the longest term that `final_fit` and `bank_threshold` approve?"""
    offers = pd.DataFrame({"checking_account": "under 200", "duration": range(4, 73)})
    approved = final_fit.predict(offers) <= bank_threshold
    return offers.loc[approved, "duration"].max()


# %% [markdown] tags=["slide"]
# ## The recommendation
#
# The head of lending will read one page, and will not open your notebook. Lead with the decision.
# Give each number something to be compared with, and use no term that they would have to look up.

# %% [markdown]
# ### Rubric
#
# | Part | Marks | Full marks | Half marks |
# |---|---|---|---|
# | Milestones | 40 | Every exercise and question is right, from code that runs top to bottom | In proportion |
# | Decision | 15 | Opens with a rule that a clerk could apply | Names a model, but gives no rule |
# | Evidence | 15 | Test cost at the bank's base rate, beside the best baseline, with both kinds of error | A score with no baseline, or at the file's base rate |
# | Who bears the errors | 10 | Rates and counts by age group, how sure they are, and what to do | Rates alone |
# | Limits | 10 | What the data cannot show, what was assumed, and what to monitor | General cautions that fit any model |
# | Saved model | 5 | Your own model and threshold load and score new applicants | The file loads, but lacks the threshold |
# | Writing | 5 | One page, in plain words | Too long, or needs the notebook |
#
# A part that is missing or wrong earns no marks. If you are working alone, mark your page against
# this table before you read ours.

# %% tags=["exercise"]
recommendation = written(
    "Write your recommendation to the head of lending, in at most 400 words.",
    hints=[
        "Write five short paragraphs: the rule, the saving, the errors, who bears them, limits."
    ],
    model_answer="""
    **Recommendation.** Pilot a rule that asks two questions: the state of the checking account,
    and the term of the loan. Approve up to 18 months for an applicant with no account, 26 if
    overdrawn, 43 with under 200 Mark, and 63 with more. Refuse longer terms, and pass incomplete
    forms to a person.

    **What it saves.** Count a refused good client as 1 unit and a bad loan as 5, and suppose that
    10% of applicants would default. Approving everyone then costs 50 units per 100 applicants. On
    250 past loans that played no part in building it, the rule costs 39, a saving of 22%. With so
    few loans, the true cost could be anywhere from about 32 to 46. Asking more questions did not
    help.

    **What it gets wrong.** It stops 47% of the bad loans, and turns away 14% of the good clients.
    Most of the people whom it refuses would have repaid.

    **Who bears that.** The rule does not use age, but the young have weaker accounts. In our
    trials it refused 17% of good clients aged 25 or under (14 of 82), and 13% of older ones (58 of
    443). That gap could be chance, and it could be real. We could not compare women and men,
    because that column is miscoded.

    **Limits.** The loans are decades old, and all of them were granted, so we know nothing of the
    applicants whom the bank already refuses. The costs and the default rate are assumptions, and
    the limits above move with them. We treated large and small loans alike. We have not shown that
    shortening a loan makes it safer.

    **Next.** Run the rule beside the present process before it decides anything. Confirm the
    default rate and the costs, and review defaults and refusals by age every quarter.
    """,
)

# %% tags=["claims"]
import subprocess
import sys

ours = smf.logit(candidates["account and term"], train).fit(disp=0)
test_bad, test_refused = test["defaulted"] == 1, ours.predict(test) > cut
caught, offended = test_refused[test_bad].mean(), test_refused[~test_bad].mean()
our_cost = bank_cost(test_bad, test_refused)
margin = 1.96 * np.sqrt(0.25 * caught * (1 - caught) / 75 + 0.81 * offended * (1 - offended) / 175)
limits = {}
for account in account_mix.index:
    terms = pd.DataFrame({"checking_account": account, "duration": range(4, 73)})
    limits[account] = terms["duration"][ours.predict(terms) <= cut].max()
says("18", limits["no account"])
says("26", limits["overdrawn"])
says("43", limits["under 200"])
says("63", limits["200 or more"])
says("250", len(test))
says("39", 100 * our_cost)
says("22%", 1 - our_cost / 0.5)
says("32", 100 * (our_cost - margin))
says("46", 100 * (our_cost + margin))
says("47%", caught)
says("14%", offended)
says("17%", good_by_age.loc[True, True] / good_by_age.loc[True].sum())
says("13%", good_by_age.loc[False, True] / good_by_age.loc[False].sum())
says("58", good_by_age.loc[False, True])
says("443", good_by_age.loc[False].sum())
supposes("200", "400", "40", "15", "50")
assert 0.9 * offended > 0.1 * caught and test_bad.sum() == 75 and len(train) == 3 * len(test)
rival = smf.logit(candidates["account"], train).fit(disp=0)
assert 0 < our_cost - bank_cost(test_bad, rival.predict(test) > cut) < 0.03
rival_p = runs["account"].predictions["probability"]
assert bank_cost(bad, chosen_p > cut) < bank_cost(bad, rival_p > cut)
load_elsewhere = f"import pandas as pd; pd.read_pickle({rule_file.as_posix()!r})['fit'].params"
subprocess.run([sys.executable, "-c", load_elsewhere], check=True)
assert applicants["decision"].tolist() == ["approve", "approve", "refuse", "refer"]

# %% [markdown] tags=["slide"]
# ## Your own data
#
# Here are the six steps again, for a CSV or Excel file with one row per case and an outcome of two
# classes. They use only pandas and scikit-learn, so you can take them to work.
#
# First we write a simulated file to practise on, as untidy as real ones are.

# %%
example_file = Path("capstone_output", "example_customers.csv")

if not example_file.exists():  # you may have edited it
    untidy = labkit.data.purchases()
    untidy.columns = ["Age", "Gender", "Annual income ", "Engagement score", "Made a purchase"]
    untidy.loc[::20, "Annual income "] = np.nan
    untidy.loc[5::40, "Gender"] = np.nan
    untidy.loc[3::100, "Made a purchase"] = np.nan
    untidy.loc[::7, "Made a purchase"] = untidy["Made a purchase"].str.upper() + " "
    example_file.parent.mkdir(exist_ok=True)
    untidy.to_csv(example_file, index=False)

# %% [markdown] tags=["slide"]
# For your own file, put it beside this notebook and change only this cell. List only predictors
# that are known *before* the outcome, and no names or ID numbers.

# %%
FILE = "capstone_output/example_customers.csv"  # or "my_data.xlsx"
READ_OPTIONS = {}  # see the table below
OUTCOME, POSITIVE = "Made a purchase", "Yes"
NUMBERS = ["Age", "Annual income", "Engagement score"]
CATEGORIES = ["Gender"]
FP_COST, FN_COST = 1, 1

# %% [markdown]
# Open the file in a text editor or a spreadsheet first, and see which of these it needs. You can
# combine them.
#
# | Your file has | `READ_OPTIONS` |
# |---|---|
# | semicolons between the columns | `{"sep": ";"}` |
# | semicolons and decimal commas, as in `3,5` | `{"sep": ";", "decimal": ","}` |
# | thousands marked, as in `1,200` or `1.200` | `{"thousands": ","}` or `{"thousands": ".", "decimal": ","}` |
# | a space after each comma | `{"skipinitialspace": True}` |
# | a title above the header | `{"skiprows": 2}`, for two lines above it, counting empty ones |
# | its own marks for a missing value | `{"na_values": ["?", "-", -999]}` |
# | accents that give a `UnicodeDecodeError` | `{"encoding": "cp1252"}`, or save it as "CSV UTF-8" |
# | its data on another Excel sheet | `{"sheet_name": "Sales"}` |
#
# pandas cannot know that `1.200` means twelve hundred, or that `-999` means "unknown", and will
# read both without complaint. So check the smallest and largest values below. Check `unique` too:
# a misspelt category counts as a new one, and so do the gaps.

# %% [markdown] tags=["slide"]
# **Scrub.** To Python, `"Yes"` and `"YES "` are different classes, so we trim spaces and lower the
# case. The cleaning goes in a function, because new cases will need exactly the same.


# %%
def read_table(file):
    read = pd.read_excel if str(file).lower().endswith(".xlsx") else pd.read_csv
    table = read(file, **READ_OPTIONS).dropna(how="all")
    return table.rename(columns=lambda name: str(name).strip())


def as_labels(column):
    labels = column.convert_dtypes().astype("str").str.strip().str.lower()
    return labels.mask(labels == "")


def predictors_of(table):
    if absent := [name for name in NUMBERS + CATEGORIES if name not in table]:
        raise ValueError(f"No column {absent} in {list(table)}. Check the names and READ_OPTIONS.")
    numbers = {name: pd.to_numeric(table[name]) for name in NUMBERS}
    labels = {name: as_labels(table[name]).fillna("missing") for name in CATEGORIES}
    return pd.DataFrame(numbers | labels)


own_table = read_table(FILE)
own_predictors = predictors_of(own_table)
own_predictors.describe(include="all").T.filter(["count", "unique", "min", "max"])

# %% [markdown]
# A `ParserError` means that the separator or the header line is not where pandas expects: see the
# table above. `Unable to parse string` means that a column in `NUMBERS` holds something else: a
# decimal comma, a currency sign or a word. The message quotes it. Mend it in the file or in
# `READ_OPTIONS`.
#
# A row with no outcome can teach nothing, so it goes. A row with a gap in a predictor stays. We
# turn the text outcome into 0 and 1 ourselves, so that no library picks the positive class for us.

# %% tags=["slide"]
if OUTCOME not in own_table or OUTCOME in own_predictors:
    raise ValueError(f"OUTCOME must be one of {list(own_table)}, and not also a predictor.")

own_labels = as_labels(own_table[OUTCOME]).dropna()
positive_label = str(POSITIVE).strip().lower()
if own_labels.nunique() != 2 or positive_label not in set(own_labels):
    found = sorted(set(own_labels))[:10]
    raise ValueError(f"The outcome needs two classes, one of them {POSITIVE!r}. It has {found}.")

own_y = (own_labels == positive_label).astype(int)
own_X = own_predictors.loc[own_y.index]
print(f"{len(own_y)} rows kept, {len(own_table) - len(own_y)} dropped for having no outcome")
print(f"{own_y.mean():.0%} positive; {own_table.duplicated().sum()} repeated rows to look into")

# %% [markdown] tags=["slide"]
# **Choose.** Split first. Each candidate is a **pipeline**: it fills gaps with the median, scales
# the numbers, gives each category a column, and then fits. It learns all of that from training rows
# alone, so nothing leaks.

# %%
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

own_X_train, own_X_test, own_y_train, own_y_test = train_test_split(
    own_X, own_y, test_size=0.25, random_state=1, stratify=own_y
)
prepare = make_column_transformer(
    (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), NUMBERS),
    (OneHotEncoder(handle_unknown="ignore"), CATEGORIES),
)
forest = RandomForestClassifier(n_estimators=50, min_samples_leaf=10, random_state=1)
pipelines = {
    "logistic": make_pipeline(prepare, LogisticRegression(max_iter=1000)),
    "forest": make_pipeline(prepare, forest),
}

# %% [markdown]
# We leave scikit-learn's penalty on, because we want predictions here and will not read the
# coefficients. Spaces in column names do not trouble a pipeline. In a statsmodels formula they do:
# write `Q("Annual income")` there, or rename the column.

# %% [markdown] tags=["slide"]
# **Train, evaluate, improve.** Cross-validate on the training set, and keep the best candidate. To
# try another idea, add it to `pipelines`.

# %% alt="Cross-validated AUC of the two pipelines: a dot for each of five folds, a diamond at their mean, and a dashed line at chance."
from sklearn.model_selection import cross_val_score

own_aucs = pd.DataFrame()
for name, pipeline in pipelines.items():
    own_aucs[name] = cross_val_score(pipeline, own_X_train, own_y_train, cv=5, scoring="roc_auc")
own_winner = own_aucs.mean().idxmax()

fig, ax = plt.subplots(figsize=(7.5, 3))
ax.scatter("value", "variable", data=own_aucs.melt(), color="C1", alpha=0.6, label="one fold")
ax.scatter(own_aucs.mean(), own_aucs.columns, color="C6", marker="D", s=60, label="mean")
ax.axvline(0.5, color="C7", linestyle="--", label="chance")
ax.set(xlabel="Held-out AUC", ylabel="Candidate", ymargin=0.5)
ax.set_title(f"The {own_winner} model has the highest mean AUC")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown] tags=["slide"]
# When you have finished improving, fit the winner and open the test set. The threshold assumes that
# your file has the same base rate as your future cases. If it does not, correct it as in step 5.

# %%
own_model = pipelines[own_winner].fit(own_X_train, own_y_train)
own_threshold = FP_COST / (FP_COST + FN_COST)
policies = {
    "always no": np.zeros(len(own_y_test), dtype=bool),
    "always yes": np.ones(len(own_y_test), dtype=bool),
    "the model": own_model.predict_proba(own_X_test)[:, 1] > own_threshold,
}
for name, flagged in policies.items():
    fp, fn = (flagged & (own_y_test == 0)).sum(), (~flagged & (own_y_test == 1)).sum()
    per_case = (FP_COST * fp + FN_COST * fn) / len(own_y_test)
    print(f"{name:>10}: {fp:3} false positives, {fn:3} false negatives, cost {per_case:.2f} a case")

# %% [markdown]
# Compare the model with the *cheaper* baseline. On the practice file it barely beats "always yes",
# by a gap that another test set could reverse. That is a finding too, and belongs in the report.

# %% [markdown] tags=["slide"]
# **Deploy.** Save, load and score. Three rows of the same file play the new cases here. For real
# ones, give `read_table` a file with the same predictor columns.

# %%
own_file = save_new({"model": own_model, "threshold": own_threshold}, "own_model")

own_rule = pd.read_pickle(own_file)
new_cases = predictors_of(read_table(FILE).head(3))
new_cases["probability"] = own_rule["model"].predict_proba(new_cases)[:, 1]
new_cases["flagged"] = new_cases["probability"] > own_rule["threshold"]
new_cases.round(2)

# %% [markdown]
# To score cases in another notebook, copy the settings and the three scrubbing functions with the
# file. A category that the model never met is scored as none of the known ones, so watch for new
# spellings.
#
# If your outcome is a quantity, the steps are the same. Read it with `pd.to_numeric`, drop
# `stratify`, use `LinearRegression` and `RandomForestRegressor` with
# `scoring="neg_root_mean_squared_error"`, and compare the test RMSE of `.predict` with that of the
# training mean. If your rows are in time order, test on the latest rows instead of a random quarter.

# %% tags=["claims"]
supposes("1,200", "1.200", "999")
model_gain = (policies["the model"] == own_y_test).astype(int) - own_y_test
assert own_y_test.mean() > 0.5 and 0 < model_gain.mean() < 1.96 * model_gain.sem()
assert len(own_y) == 990 and own_X["Annual income"].isna().any()
assert (own_y == (labkit.data.purchases()["purchase"] == "Yes")[own_y.index]).all()

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Ask how the rows were collected before you model them.
# - Choose the score first, and give it a baseline.
# - The threshold and the base rate can matter more than the kind of model.
# - Choose by cross-validation. Open the test set once.
# - Measure who bears the errors.
# - Deliver a decision, with its limits.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `pd.read_csv(file)` | `read.csv(file)` |
# | `pd.read_csv(file, sep=";", decimal=",")` | `read.csv2(file)` |
# | `smf.logit("y ~ x", data=d).fit()` | `glm(y ~ x, binomial, d)` |
# | `fit.predict(new)` | `predict(fit, new, type = "response")` |
# | `pd.to_pickle`, `pd.read_pickle` | `saveRDS`, `readRDS` |

# %% tags=["skip"]
lab.progress()
