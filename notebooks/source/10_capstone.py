# %% [markdown] tags=["slide"]
# # 10 Capstone
#
# A bank's head of lending wants a rule for loan applications. A loan that goes bad costs the bank
# five times as much as turning away a client who would have repaid. The bank expects 10% of its
# applicants to default, that is, to fail to repay.
#
# **Whom should the bank refuse, what will that save, and who bears the mistakes?**

# %% [markdown] tags=["slide"]
# This time the method is yours to choose. **Your goal is a rule with a low
# cost per applicant.** It may not use `age`, and of two rules that cost about the same, the bank
# prefers the one that is easier to explain. Following the six steps of lesson 00, you will
#
# - turn the bank's costs into a score and a threshold;
# - choose a rule by its cross-validated cost;
# - measure who bears its errors;
# - save it, and have it scored on applicants that you have not used;
# - recommend it in one page.

# %% tags=["skip"]
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import labkit

labkit.use_style()
lab = labkit.Lab("10_capstone")

# %% tags=["key"]
# ruff: noqa: F811
from io import BytesIO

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

account_risk = retired()
baseline_costs = retired()
candidate_aucs = retired()
final_fit = retired()
held_out_matrix = retired()
best_tree_auc = retired()
cost_at_bank = retired()
good_but_refused = retired()
test_cost = retired()
longest_term = retired()
low_accuracy = retired()
thin_purposes = retired()
bank_baselines = retired()


def unseen_applicants():
    """The loans that are left out of `train`, without the column that no rule may use."""
    loans = labkit.data.load("credit")
    _, unseen = train_test_split(
        loans,
        test_size=0.25,
        random_state=1,
        stratify=loans["defaulted"],
    )
    return unseen.drop(columns=["published_sex", "age"])


def unseen_cost(actual, forecast):
    """The cost at the bank's base rate. Any forecast above one half is a refusal."""
    refused, bad = forecast > 0.5, actual == 1
    return 5 * 0.1 * (~refused[bad]).mean() + 0.9 * refused[~bad].mean()


unseen_cost.__name__ = "cost per applicant"


def save_rule(model, threshold):
    """Stands in for the notebook's function, so that a check leaves no file in the student's folder."""
    file = BytesIO()
    pd.to_pickle({"model": model, "threshold": threshold}, file)
    file.seek(0)
    return file


# %% [markdown] tags=["slide"]
# ## Step 1: scrub
#
# The data describes 1,000 real loans made in southern Germany in the 1970s, and was published by
# Hans Hofmann. The outcome is `defaulted`, which is 1 for a loan that went bad. So to predict 1 is
# to refuse the applicant.
#
# You get 750 of the loans. The other 250 are the test set, and only the final check uses them.


# %% tags=["given"]
def training_loans():
    loans = labkit.data.load("credit").drop(columns="published_sex")
    kept, _ = train_test_split(
        loans,
        test_size=0.25,
        random_state=1,
        stratify=loans["defaulted"],
    )
    return kept


train = training_loans()
train.head(3)

# %% [markdown]
# Each row is one loan, and no value is missing. We dropped the column for sex, because it is
# miscoded. Your rule may use any of **seven predictors**.
#
# - `duration` is the term of the loan in months, and `purpose` is what it was for.
# - `amount` is its size. The sums were altered before publication, so they put the loans in the
#   right order but are not real money.
# - `checking_account` and `savings` give the client's balances, in bands of Deutsche Mark.
# - `job` and `housing` say how the client works and lives.

# %% [markdown] tags=["slide"]
# Scrubbing also means asking where the rows came from, and two facts will matter.
#
# 1. **Extra bad loans were collected on purpose.** They make up 30% of the file, while our bank
#    expects only 10%.
# 2. **Every row is a loan that was granted.** We know nothing of the people who were turned away,
#    so our "applicants" are those who pass the bank's existing checks.

# %% [markdown] tags=["slide"]
# To explore a numeric predictor, compare its histograms in the two classes. The classes differ in
# size, so we ask for percentages, and `common_norm=False` makes each class add up to 100 by itself.

# %% alt="Histograms of loan amount for repaid and defaulted loans. They overlap heavily, and the defaults have a thicker tail of large loans."
ax = sns.histplot(
    x=train["amount"],
    hue=train["defaulted"].map({0: "no", 1: "yes"}),
    hue_order=["no", "yes"],
    stat="percent",
    common_norm=False,
    bins=range(0, 16_001, 2000),
    element="step",
    fill=False,  # outlines, so that both classes show
)
ax.set(xlabel="Amount (altered scale)", ylabel="Share of the class (%)")
ax.set_title("Bad loans are more often large, but the classes overlap")
plt.show()

# %% [markdown]
# The bad loans have a thicker tail to the right, so the amount carries some information, but no
# limit on it would separate the classes. For a categorical predictor, look instead at the rate of
# default at each level.


# %% tags=["exercise"]
@exercise(
    hints=[
        "The mean of a 0/1 column is a rate, and `sns.barplot` draws a mean for each level."
    ],
    why="The bars differ, but some purposes have only a handful of loans, so their rates could easily "
    "be luck.",
)
def purpose_plot(train):
    """Draw a bar chart of the fraction of loans in `train` that defaulted, for each `purpose`. The
    long names are easiest to read on the vertical axis. Give the axes object that seaborn
    returns."""
    return sns.barplot(train, x="defaulted", y="purpose", seed=1)


# %% [markdown]
# Explore the other predictors too, and note the two that look most useful.

# %% tags=["skip"]
# Your own plots and tables go here.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("1970")
every_loan = labkit.data.load("credit")
unseen = every_loan.drop(index=train.index)
bad = train["defaulted"] == 1
says("30%", every_loan["defaulted"].mean())
says("1,000", len(every_loan))
says("750", len(train))
says("250", len(unseen))
assert not every_loan.isna().any().any()
assert train["purpose"].value_counts().min() < 10
large = (train["amount"] > 5000).groupby(bad).mean()
assert 1.5 * large[False] < large[True] < 0.5

# %% [markdown] tags=["slide"]
# ## Step 2: choose
#
# Before choosing a model, we choose how to judge one: by what its errors cost.
#
# | Cost, in units | Approved | Refused |
# |---|---|---|
# | **Would repay** | 0 | 1 (a false positive) |
# | **Would default** | 5 (a false negative) | 0 |
#
# How often each error occurs depends on the **base rate**, the share of applicants who would default.

# %% tags=["given"]
refusal_cost, default_cost = 1, 5  # in units
file_rate, bank_rate = 0.30, 0.10  # the two base rates

# %% [markdown]
# A unit is the profit that the bank loses by refusing one good client. For simplicity, we treat
# small and large loans alike.
#
# If we simply added up the errors in the file, we would give the bad loans too much weight, because
# the file has three times the bank's share of them. Instead, we measure a rule's error rate *within
# each class*, and then weight the two classes as the bank will meet them.

# %% [markdown] tags=["slide"]
# Imagine a rule with a sensitivity of 0.6 and a specificity of 0.8, and give it 100 of the bank's
# applicants.
#
# | Class | Applicants | Error rate | Errors | Cost, in units |
# |---|---|---|---|---|
# | Would default | 10 | 0.4 | 4 approved | 4 × 5 = 20 |
# | Would repay | 90 | 0.2 | 18 refused | 18 × 1 = 18 |
#
# That is 38 units in all, or 0.38 for each applicant.

# %% [markdown] tags=["slide"]
# The same calculation, for any rule, gives its **cost per applicant**. This is the score for the
# whole project.
#
# $$\text{cost} = 5 \times 0.10 \times (1 - \text{sensitivity}) + 1 \times 0.90 \times (1 - \text{specificity})$$
#
# Approving everyone misses every default and refuses no good client, so it costs 5 × 0.10 = 0.50.
# That is our **baseline**, and a rule is worth having only if it costs less.

# %% [markdown] tags=["slide"]
# ### From a probability to a decision
#
# We will find the **threshold** for refusing an applicant in two stages. The first uses only the costs, as in lesson 05.
#
# Suppose that an applicant has a probability of default of 0.3. On average, approving them costs
# 5 × 0.3 = 1.5, and refusing them costs 1 × 0.7 = 0.7, so the bank should refuse.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Write the expected cost of approving, and that of refusing, in terms of p.",
        "Approving costs 5 with probability p. Refusing costs 1 with probability 1 - p.",
    ],
    why="The bank should refuse some applicants who will probably repay, because a default is so "
    "much more expensive.",
)
def break_even(refusal_cost, default_cost):
    """An applicant at the bank will default with probability $p$. Above what value of $p$ is it
    cheaper, on average, to refuse? Give a probability, unrounded."""
    return refusal_cost / (refusal_cost + default_cost)


# %% [markdown] tags=["slide"]
# The second stage allows for the file's extra defaults, which make a model's probabilities too high
# for the bank. The bank has 1 bad loan for every 9 good ones, so 70 good loans come with 70 / 9 =
# 7.8 bad ones. In the file they come with 30. So to turn the file into the bank, we would keep
# every good loan, and a share of 7.8 / 30 = 0.26 of the bad ones.
#
# Suppose that this share is the same for every kind of applicant, and picture one group of similar
# people.
#
# | The group | Good loans | Bad loans | Odds of default | Probability |
# |---|---|---|---|---|
# | In the file | 100 | 100 | 1 | 0.5 |
# | At the bank | 100 | 26 | 0.26 | 26 / 126 = 0.21 |

# %% [markdown] tags=["slide"]
# The model says 0.5 for this group, but at the bank its risk is only 0.21. Notice that it was the
# *odds* that were multiplied by 0.26. That factor is the bank's overall odds of default divided by
# the file's, so the correction for any applicant is
#
# $$\text{odds at the bank} = \text{model's odds} \times \frac{0.10 / 0.90}{0.30 / 0.70}$$

# %% tags=["folded"] alt="The probability at the bank against the model's probability. The curve rises from 0 to 1, below the diagonal. One arrow leads from the model's 0.5 to 0.21 at the bank. Another leads back from 0.40 at the bank to the model's 0.72."
model_p = np.linspace(0, 1, 101)
shrink = (0.1 / 0.9) / (0.3 / 0.7)
bank_p = shrink * model_p / (shrink * model_p + 1 - model_p)

fig, ax = plt.subplots()
ax.plot([0, 1], [0, 1], "--", color="C7", label="with no correction")
ax.plot(model_p, bank_p, color="C1", label="corrected")
back = 0.4 / (0.4 + 0.6 * shrink)
routes = [
    ([(0.5, 0), (0.5, bank_p[50]), (0, bank_p[50])], "C0"),
    ([(0, 0.4), (back, 0.4), (back, 0)], "C2"),
]
for (start, corner, end), colour in routes:
    arrow = {"arrowstyle": "->", "color": colour, "linewidth": 2}
    ax.annotate("", corner, start, arrowprops=arrow)
    ax.annotate("", end, corner, arrowprops=arrow)
ax.text(0.51, 0.03, "0.5 becomes\n0.21", color="C0")
ax.text(0.02, 0.43, "0.40 comes from 0.72", color="C2")
ax.set(xlim=(0, 1), ylim=(0, 1))
ax.set(
    xlabel="The model's probability of default",
    ylabel="Probability at the bank",
)
ax.set_title(
    "The correction lowers the probabilities, and keeps their order"
)
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The blue arrows follow our group. The curve rises all the way, so the correction keeps the
# applicants in the same order. We can therefore leave the model's probabilities alone, and move the
# threshold once, by reading the curve backwards.

# %% [markdown] tags=["slide"]
# The green arrows do this for a bank that wants to refuse above 0.40. It takes three steps.
#
# 1. Turn the bank's threshold into odds: 0.40 / 0.60 = 0.667.
# 2. Undo the correction, by dividing: 0.667 / 0.26 = 2.57.
# 3. Turn those odds back into a probability: 2.57 / 3.57 = 0.72.
#
# That bank should refuse whenever the model says more than 0.72. Now do the same for ours.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Turn `break_even` into odds. Those are the odds *at the bank*.",
        "Solve the formula for the model's odds, and turn them back into a probability.",
    ],
    why="This threshold suits any model whose probabilities are well calibrated for the file.",
)
def bank_threshold(break_even, file_rate, bank_rate):
    """The bank should refuse when the probability *at the bank* is above `break_even`. What
    threshold is that on the model's own, uncorrected probabilities? The two base rates are
    `bank_rate` and `file_rate`. Give it unrounded."""
    correction = (bank_rate / (1 - bank_rate)) / (
        file_rate / (1 - file_rate)
    )
    model_odds = break_even / (1 - break_even) / correction
    return model_odds / (1 + model_odds)


# %% [markdown] tags=["slide"]
# Both the cost and the threshold carry over from the file to the bank **only if the mix of cases
# within each class stays the same**. If the collectors had picked the most obviously hopeless loans,
# for example, a rule would catch more of those than it will catch at the bank. The file cannot tell
# us whether this assumption holds.

# %% tags=["exercise"]
carries_over = question(
    "In which of these cases could a rule's sensitivity at the bank differ from that in the file, "
    "by more than chance?",
    wrong(
        "The file took one in two of the bank's bad loans and one in eight of its good ones, each at random.",
        "That changes the base rate, but a random sample of the bad loans has the same mix as all of them.",
    ),
    right(
        "The file took its extra bad loans from court cases, which were mostly about large amounts.",
        "The file's defaulters then have larger loans than the bank's, and a rule may catch those more easily.",
    ),
    right(
        "A recession comes, and clients who look safe on paper begin to default.",
        "The base rate rises, and the mix changes too: the new defaulters are harder to catch.",
    ),
    wrong(
        "The bank attracts more good clients, while its defaulters stay the same.",
        "Sensitivity is measured among the defaulters alone, and they have not changed.",
    ),
)

# %% tags=["claims"]
says("0.72", back)
supposes(
    "0.40", "20", "0.6", "0.8", "18", "90", "0.60", "30", "70", "126"
)
says("0.50", default_cost * bank_rate)
says("1.5", default_cost * 0.3)
says("0.7", refusal_cost * (1 - 0.3))
supposes("0.2")
says("7.8", 70 * 0.1 / 0.9)
says("26", 100 * shrink)
says("0.667", 0.4 / 0.6)
says("2.57", 0.4 / 0.6 / shrink)
says("3.57", 1 + 0.4 / 0.6 / shrink)
says("0.38", 5 * 0.1 * 0.4 + 0.9 * 0.2)
says("38", 4 * 5 + 18)
says("0.90", 1 - bank_rate)
says("0.70", 1 - file_rate)
says("0.26", shrink)
says("0.21", bank_p[50])
assert np.isclose(file_rate, bad.mean()) and (np.diff(bank_p) > 0).all()

# %% [markdown] tags=["slide"]
# ## Step 3: train
#
# We rehearse with a **practice model**, a logistic regression on `savings` and `amount`. You
# will look for a better one in step 5.

# %% tags=["given"]
practice_formula = "defaulted ~ savings + amount"
practice_fit = smf.logit(practice_formula, data=train).fit(disp=0)

# %% [markdown] tags=["slide"]
# ## Step 4: evaluate
#
# The test set must wait until you have chosen a rule, so we evaluate by cross-validation. It gives
# every training loan a **held-out probability**, from a model that was fitted without that loan. We
# refuse the loan if this is above `cutoff`, the corrected threshold from step 2.
#
# Run every folded cell, although you need not read its code. The next one sets `cutoff`.

# %% tags=["given", "folded", "skip"]
# This cell sets `cutoff`, which is the answer to an exercise in step 2.
cutoff = 27 / 62

# %% tags=["given"]
practice_cv = labkit.cross_validate(practice_formula, train)
practice_p = practice_cv.predictions["probability"]


# %% tags=["exercise"]
@exercise(
    hints=[
        "Compare the probabilities with `cutoff`. A refusal is a prediction of 1."
    ],
    why="The practice rule refuses few good clients, but it also lets most of the bad loans through.",
)
def practice_matrix(train, practice_p, cutoff):
    """Apply the practice rule to its held-out probabilities, `practice_p`. Give the
    confusion matrix of its decisions on `train`, from
    `labkit.confusion_matrix(actual=..., predicted=...)`."""
    refused = practice_p > cutoff
    return labkit.confusion_matrix(
        actual=train["defaulted"], predicted=refused
    )


# %% tags=["exercise"]
@exercise(
    decimals=3,
    hints=[
        "Picture 100 applicants: 10 bad and 90 good. How many of each does the rule get wrong?",
        "The matrix has a `.sensitivity` and a `.specificity`.",
    ],
    why="That is a little below the 0.50 of approving everyone.",
)
def practice_cost(
    practice_matrix, bank_rate, refusal_cost, default_cost
):
    """From `practice_matrix`, what would the practice rule cost per applicant at the bank?"""
    missed = bank_rate * (1 - practice_matrix.sensitivity)
    turned_away = (1 - bank_rate) * (1 - practice_matrix.specificity)
    return default_cost * missed + refusal_cost * turned_away


# %% [markdown] tags=["slide"]
# We found the threshold by reasoning alone. To check it, we can repeat your calculation at many
# other thresholds.

# %% tags=["folded"] alt="The practice model's held-out cost against its threshold. It starts at 0.9, falls to a shallow dip just under the baseline of 0.5 near our threshold, and then returns to the baseline."
tried = np.linspace(0, 0.8, 81)


def cost_at(threshold):
    rates = (practice_p > threshold).groupby(train["defaulted"]).mean()
    return 5 * 0.1 * (1 - rates[1]) + 0.9 * rates[0]


tried_costs = [cost_at(t) for t in tried]

fig, ax = plt.subplots()
ax.plot(tried, tried_costs, color="C1")
ax.axhline(0.5, color="C7", linestyle="--")
ax.text(0, 0.51, "approve everyone", color="C7")
marks = [
    (1 / 6, "threshold from the costs alone", (12, 8)),
    (cutoff, "corrected threshold", (0, 50)),
]
for t, label, offset in marks:
    height = cost_at(t)
    ax.plot(t, height, "o", color="black", markersize=8)
    ax.annotate(
        label,
        (t, height),
        offset,
        textcoords="offset points",
        arrowprops={"arrowstyle": "-"},
    )
ax.set(
    xlabel="Threshold on the model's probability",
    ylabel="Cost per applicant (units)",
)
ax.set_title("The corrected threshold is close to the cheapest")
plt.show()

# %% [markdown]
# At the far left the rule refuses everyone, and at the far right almost no one. Our threshold lies
# near the bottom of the dip. Without the correction, the rule would cost 0.76, which is much worse
# than having no model.

# %% [markdown] tags=["slide"]
# `cost_per_applicant(actual, refused)` repeats your calculation for any outcomes and decisions.


# %% tags=["given", "folded", "skip"]
def cost_per_applicant(actual, refused):
    missed = 1 - refused[actual == 1].mean()
    turned_away = refused[actual == 0].mean()
    return (
        default_cost * bank_rate * missed
        + refusal_cost * (1 - bank_rate) * turned_away
    )


# %% tags=["exercise", "home"]
@exercise(
    decimals=3,
    starter="""
        # The colleague's analysis
        their_formula = "defaulted ~ savings + amount + housing"
        their_cv = labkit.cross_validate(their_formula, train)
        risk = their_cv.predictions["probability"]
        odds = risk / (1 - risk) * (0.10 / 0.90) / (0.30 / 0.70)
        turned_down = odds / (1 + odds) > cutoff
        their_cost = cost_per_applicant(train["defaulted"], turned_down)
        print(f"cost per applicant: {their_cost:.3f}")
    """,
    hints=[
        "Count how many loans their rule refuses. Does that seem reasonable?",
        "Which kind of probability was `cutoff` made for?",
    ],
    why="They allowed for the base rate twice, and so refused almost nobody. Either correct the "
    "probabilities and use `break_even`, or leave them alone and use `cutoff`.",
)
def corrected_cost(train, cutoff, cost_per_applicant):
    """A colleague adds `housing` to the practice model. They report that it then saves almost
    nothing over approving everyone. Run their code and find the flaw. Fix it, and give their
    model's real cost per applicant, on the same folds."""
    their_formula = "defaulted ~ savings + amount + housing"
    their_cv = labkit.cross_validate(their_formula, train)
    risk = their_cv.predictions["probability"]
    return cost_per_applicant(train["defaulted"], risk > cutoff)


# %% tags=["exercise", "home"]
auc_or_cost = question(
    "Looking back at lesson 05. Candidate A has the higher AUC, but candidate B has a clearly lower "
    "cross-validated cost, even when each has its best threshold. Which should the bank use?",
    wrong(
        "A, because a higher AUC means a lower cost at every threshold.",
        "Two ROC curves can cross. The one with more area under it may be the lower one in places.",
    ),
    wrong(
        "A, because the AUC does not depend on the base rate.",
        "That is true of the AUC, but the bank's decision does depend on the base rate.",
    ),
    wrong(
        "B, because the file's extra defaults inflate the AUC.",
        "The AUC is built from rates within each class, so the number of defaults does not inflate it.",
    ),
    right(
        "B, because the bank will use only one threshold.",
        "The AUC also gives credit for thresholds that the bank will never use. When you know the "
        "costs, compare the costs.",
    ),
)

# %% tags=["claims"]
says("0.76", cost_per_applicant(bad, practice_p > 1 / 6))
assert np.isclose(
    cutoff / (1 - cutoff) * shrink, refusal_cost / default_cost
)
practice_refused = practice_p > cutoff
caught, offended = (
    practice_refused[bad].mean(),
    practice_refused[~bad].mean(),
)
assert caught < 0.25 and offended < 0.1
assert cost_per_applicant(bad, practice_refused) < min(
    min(tried_costs) + 0.015, 0.48
)
assert (practice_p > 0.8).mean() < 0.01

# %% [markdown]
# **This is a good place for a break.** The machinery is now in place: a cost to minimise, a
# threshold that allows for the bank's base rate, and a way to score any rule on held-out loans.
# From here on the choices are yours.

# %% [markdown] tags=["slide"]
# ## Step 5: improve
#
# Now we look for a cheaper rule. Each **candidate** is a formula and a model. This function repeats
# step 4 and gives a candidate's decisions. If you give it no model, it fits a logistic regression.


# %% tags=["given"]
def held_out_refusals(formula, model=None):
    cv = labkit.cross_validate(formula, train, model=model)
    return cv.predictions["probability"] > cutoff


# %% [markdown] tags=["slide"]
# Next, `fold_costs` finds the cost of those decisions in each of the ten folds, which are the same
# for every candidate. We keep each candidate's ten costs in a column of the table `costs`.


# %% tags=["given", "folded", "skip"]
def fold_costs(refused):
    costs = {}
    for fold, rows in practice_cv.predictions.groupby("fold"):
        actual = train["defaulted"][rows.index]
        costs[fold] = cost_per_applicant(actual, refused[rows.index])
    return pd.Series(costs)


# %%
decisions = held_out_refusals(practice_formula)

costs = pd.DataFrame()
costs["logistic"] = fold_costs(decisions)
costs.T.round(2)  # .T prints the column as a row

# %% [markdown]
# The cost varies, because a fold holds only 75 loans. The mean of the ten is the candidate's
# **cross-validated cost**.

# %% [markdown] tags=["slide"]
# Would a tree do better with the same two predictors? A scikit-learn model needs numbers, and
# `savings` is text. So `prepared(model)` puts a **column transformer** in front of any model, to
# turn text into dummies and standardise the numeric columns.

# %% tags=["folded", "skip"]
# This cell defines `prepared`.
from sklearn.compose import (
    make_column_selector,
    make_column_transformer,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def prepared(model):
    numbers = make_column_selector(dtype_include="number")
    text = make_column_selector(dtype_exclude="number")
    dummies = OneHotEncoder(
        handle_unknown="ignore", sparse_output=False
    )
    by_type = make_column_transformer(
        (StandardScaler(), numbers), (dummies, text)
    )
    return make_pipeline(by_type, model)


# %%
tree = prepared(DecisionTreeClassifier(max_depth=3, random_state=0))

decisions = held_out_refusals(practice_formula, tree)
costs["tree"] = fold_costs(decisions)
costs.mean().round(4)

# %% [markdown]
# Both are only a little below the baseline of 0.50, so we need better predictors.

# %% [markdown] tags=["slide"]
# ### Your own candidates
#
# **Add at least four candidates to `costs`, with at least two kinds of model.** A good one costs
# less than 0.45.
#
# 1. Fit a logistic regression to your two predictors from step 1. Your first pair may well lose, so
#    then swap or add predictors, one at a time.
# 2. Give a formula with all seven to `tree`, or to `forest`, which averages 50 trees.
#
# Keep the leaves from getting too small. A leaf with one loan gives a probability of 0 or 1, and
# `cutoff` suits only probabilities that are roughly calibrated.

# %% tags=["skip"]
forest = prepared(
    RandomForestClassifier(50, min_samples_leaf=5, random_state=0)
)
# Add your own candidates, following this pattern:
# decisions = held_out_refusals("defaulted ~ job + amount", forest)
# costs["forest: job, amount"] = fold_costs(decisions)

# %% [markdown] tags=["slide"]
# ### Could a lead be luck?
#
# As in lesson 06, we make a **paired comparison**, which subtracts one candidate's cost from the
# other's in each fold. In fold 1 our tree costs 0.477 and the logistic regression 0.460, so the
# logistic regression leads by 0.017. Here are all ten leads.

# %% tags=["folded"] alt="The logistic regression's lead over the tree in each of ten folds. Some bars point up and some down, and most are far longer than the mean lead, which lies just above zero."
fold_leads = costs["tree"] - costs["logistic"]

fig, ax = plt.subplots(figsize=(7.5, 3.6))
ax.bar(fold_leads.index, fold_leads, color="C1")
ax.axhline(0, color="C7", linewidth=1)
ax.axhline(fold_leads.mean(), color="C6", ls="--", label="mean lead")
ax.set_xticks(fold_leads.index)
ax.set(xlabel="Fold", ylabel="Tree's cost minus logistic's (units)")
ax.set_title("Each model is the cheaper one in some folds")
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# A bar above zero is a fold in which the logistic regression is cheaper. The bars swing so widely
# that other loans could easily change the winner.

# %% [markdown] tags=["slide"]
# To put a number on this, compare the mean lead with its standard error, which is the SD of the ten
# leads divided by √10. Twice a standard error is called the **margin of error**. As a rough rule, a
# lead that is smaller than its margin could be luck.

# %%
lead = costs["tree"] - costs["logistic"]
standard_error = lead.std() / np.sqrt(10)
print(f"lead {lead.mean():.3f}, standard error {standard_error:.3f}")

# %% [markdown]
# The lead is only 0.3 standard errors, so we cannot tell which is the cheaper.


# %% tags=["exercise", "home"]
@exercise(
    decimals=2,
    hints=[
        "Get the ten costs of each formula from `fold_costs(held_out_refusals(...))`.",
        "Subtract the practice model's costs from the new ones. Then divide the mean of those ten "
        "leads by their standard error.",
    ],
    why="The lead could be luck, but `purpose` has shown no saving, so the bank would "
    "keep the simpler rule. Bars that differ in a plot do not always make a cheaper rule.",
)
def purpose_lead(practice_formula, held_out_refusals, fold_costs):
    """Add `purpose` to the practice model, and make a paired comparison. By how many standard errors
    does the practice model lead the new one? (If it is behind, its lead is negative.)"""
    simple = fold_costs(held_out_refusals(practice_formula))
    larger = fold_costs(
        held_out_refusals(practice_formula + " + purpose")
    )
    gain = larger - simple
    return gain.mean() / (gain.std() / np.sqrt(10))


# %% [markdown]
# Now compare your own cheapest candidate with your best simple one.

# %% tags=["skip"]
# Your own paired comparison goes here.

# %% tags=["claims"]
says("0.477", costs["tree"][1])
says("0.460", costs["logistic"][1])
says(
    "0.017", round(costs["tree"][1], 3) - round(costs["logistic"][1], 3)
)
says("0.3", lead.mean() / standard_error)
assert (practice_cv.predictions["fold"].value_counts() == 75).all()
assert np.ptp(costs["logistic"]) > 0.1
assert costs.mean().between(0.45, 0.48).all()
assert min((lead > 0).sum(), (lead < 0).sum()) >= 3
assert (lead.abs() > 2 * lead.mean()).sum() > 5


def reshuffled(formula, model, seed):
    """A candidate's decisions and its ten costs, on other folds."""
    held_out = labkit.cross_validate(
        formula, train, model=model, seed=seed
    ).predictions
    refused = held_out["probability"] > cutoff
    by_fold = refused.groupby(held_out["fold"])
    return refused, by_fold.apply(
        lambda r: cost_per_applicant(bad[r.index], r)
    )


tree_leads = []
for seed in range(5):
    plain = reshuffled(practice_formula, None, seed)[1]
    behind = reshuffled(practice_formula, tree, seed)[1] - plain
    tree_leads.append(behind.mean() / behind.sem())
    behind = (
        reshuffled(practice_formula + " + purpose", None, seed)[1]
        - plain
    )
    assert -0.5 < behind.mean() / behind.sem() < 2
assert min(tree_leads) > 0 and np.median(tree_leads) < 2

# %% [markdown] tags=["slide"]
# ### Who bears the errors?
#
# Each false positive denies a loan to someone who would have repaid it. Your rule never sees
# anyone's age, but could it still do this more often to the young?

# %% tags=["folded"] alt="Bars of housing by age group. Applicants aged 25 or under are much more likely to live rent-free, and less likely to rent or own."
age_group = np.where(train["age"] <= 25, "25 or under", "over 25")
homes = pd.crosstab(train["housing"], age_group, normalize="columns")
ax = (100 * homes.loc[["free", "rent", "own"]]).plot.bar(
    color=["C4", "C3"], width=0.7, rot=0, figsize=(7.5, 3.6)
)
for bars in ax.containers:
    ax.bar_label(bars, fmt="%.0f%%", padding=2)
ax.set(xlabel="Housing", ylabel="Share of the age group (%)")
ax.margins(y=0.12)
ax.legend(title="Age")
ax.set_title("The young are far more likely to live rent-free")
plt.show()

# %% [markdown]
# Of the applicants aged 25 or under, 44% live rent-free, against 12% of the older ones. So a rule that
# counts free housing as a risk may refuse the young more often. A predictor that carries
# information about another variable in this way is called a **proxy** for it. Any column may be a
# proxy, so you have to measure your rule's errors in each group.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        (
            [0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1],
            [
                True,
                False,
                True,
                True,
                False,
                True,
                False,
                False,
                True,
                False,
                False,
                True,
            ],
            [22, 25, 19, 24, 40, 31, 58, 26, 45, 33, 37, 50],
        ),
        (
            [0, 1, 0, 0, 0, 1, 0, 0, 0, 0],
            [
                True,
                False,
                False,
                False,
                False,
                True,
                True,
                True,
                False,
                True,
            ],
            [25, 21, 23, 20, 24, 47, 29, 64, 35, 41],
        ),
    ],
    hints=[
        "Make one mask for the clients who repaid and one for the young, and join them with `&`.",
        "The mean of `refused` within a group is the fraction of it that is refused.",
    ],
    why="These are the rule's false positive rates in the two groups.",
)
def good_refused(actual, refused, age):
    """Write a function that finds, among the clients who *repaid*, the fraction refused in each age
    group. Its inputs are arrays with one value for each loan: `actual` is 1 for a default, `refused`
    is `True` or `False`, and `age` is in years. Return a list: `[aged 25 or under, over 25]`."""
    repaid, young = actual == 0, age <= 25
    return [
        refused[repaid & young].mean(),
        refused[repaid & ~young].mean(),
    ]


# %% [markdown] tags=["slide"]
# A gap between the groups could also be luck. A rate $r$ among $n$ people has a standard error of
# $\sqrt{r(1 - r)/n}$. Imagine a rule that gives these rates.
#
# | Good clients in `train` | Number | Refused | Standard error |
# |---|---|---|---|
# | 25 or under | 82 | 25% | 4.8 points |
# | Over 25 | 443 | 10% | 1.4 points |
#
# The gap's standard error combines the two, as √(4.8² + 1.4²) = 5 percentage points. So the margin
# is 10 points, and luck cannot easily explain this gap of 15.

# %% [markdown]
# Find the gap and its margin from the `held_out_refusals` of your favourite candidate. Report both,
# even if the gap is small. Between rules of similar cost, prefer the one with the smaller gap.

# %% tags=["skip"]
# Your own rule's errors, by age group, go here.

# %% tags=["exercise"]
blind_to_age = question(
    "A rule that does not use age refuses 19% of the young good clients in `train`, and 14% of the "
    "older ones. The head of lending wants to announce: 'Our rule treats all ages alike.' Is that "
    "justified?",
    wrong(
        "Yes, because age is not one of the model's predictors.",
        "Look at the last figure. What else could a model see that differs with age?",
    ),
    wrong(
        "Yes, because the gap is smaller than its margin.",
        "With too few rows to be sure of a gap, we also have too few to rule one out.",
    ),
    right(
        "No, because the groups are too small to rule out a large gap.",
        "The true gap could be zero, or over 10 points, and proxies could cause it. The bank has to "
        "keep measuring the errors in each group.",
    ),
    wrong(
        "No, because any gap between two groups proves unfair treatment.",
        "Two groups of this size would rarely have equal rates, even under a fair rule.",
    ),
)

# %% tags=["exercise"]
my_choice = written(
    "Record your choice before you go on. List your candidates, with the cross-validated cost of "
    "each. Say which you choose and why, considering its cost, how easy it is to explain, and its "
    "gap between the age groups.",
    model_answer="Our own comparison is under 'The decision'. A good answer gives each candidate's "
    "predictors, model and cost, beside the baseline of 0.50. It says whether the cheapest leads by "
    "more than two standard errors. If not, it chooses on other grounds, such as simplicity or a "
    "smaller gap between the age groups. It makes no use of the test set.",
)

# %% tags=["claims"]
young = train["age"] <= 25
says("44%", (train["housing"] == "free")[young].mean())
says("12%", (train["housing"] == "free")[~young].mean())
says("82", (young & ~bad).sum())
says("4.8", 100 * np.sqrt(0.25 * 0.75 / 82))
says("1.4", 100 * np.sqrt(0.10 * 0.90 / 443))
says("5", np.hypot(4.8, 1.4))
supposes("25%", "19%")
assert 2 * np.sqrt(0.19 * 0.81 / 82 + 0.14 * 0.86 / 443) > 0.19 - 0.14

# %% [markdown] tags=["slide"]
# ## Step 6: deploy
#
# To **deploy** a model is to put it to work outside your notebook. A rule is a fitted model
# together with its threshold, so we must save both.
#
# - `save_rule(model, threshold)` uses `pd.to_pickle` to write them to a new **pickle**, which is a
#   file that holds a Python object.
# - `SavedRule(file)` loads that file, and its `.predict` gives `True` for a refusal. Loading a pickle
#   can run any code, so load only files that you trust.


# %% tags=["folded", "skip"]
def save_rule(model, threshold):
    folder = Path("capstone_output")
    folder.mkdir(exist_ok=True)
    number = 1
    while (folder / f"rule_{number}.pickle").exists():
        number += 1
    file = folder / f"rule_{number}.pickle"
    pd.to_pickle({"model": model, "threshold": threshold}, file)
    return file


# %% tags=["given", "folded", "skip"]
class SavedRule:
    def __init__(self, file):
        self.saved = pd.read_pickle(file)

    def predict(self, applicants):
        if applicants.isna().any(axis=None):
            raise ValueError("Pass incomplete forms to a person.")
        model = self.saved["model"]
        if hasattr(model, "predict_proba"):  # scikit-learn
            columns = applicants[model.feature_names_in_]
            risk = model.predict_proba(columns)[:, 1]
        else:  # statsmodels
            risk = model.predict(applicants)
        return risk > self.saved["threshold"]


# %% [markdown] tags=["slide"]
# Here we save the practice rule, load it as the bank would, and give it three new applications.

# %%
practice_file = save_rule(practice_fit, cutoff)
practice_rule = SavedRule(practice_file)

monday = pd.DataFrame(
    {
        "savings": ["1000 or more", "under 100", "under 100"],
        "amount": [12_000, 1_500, 12_000],
    }
)
monday.assign(refuse=practice_rule.predict(monday))

# %% [markdown]
# The practice rule refuses only the applicant who wants a large loan and has little saved.

# %% [markdown] tags=["slide"]
# ### The final test
#
# The winner of a comparison has usually had some luck, so its cross-validated cost tends to be too
# hopeful. We report the cost on the test set, which played no part in your choice.
#
# That cost has a margin too. The test set has 75 bad loans and 175 good ones. Suppose that a rule
# misses 60% of the bad ones, a rate with a standard error of $\sqrt{0.6 \times 0.4 / 75} = 0.057$.
# It also refuses 14% of the good ones, with a standard error of 0.026. The cost multiplies these
# rates by $5 \times 0.10$ and $1 \times 0.90$, so the margin for your report is about
#
# $$2 \sqrt{(0.5 \times 0.057)^2 + (0.9 \times 0.026)^2} = 0.07$$

# %% tags=["exercise", "home"]
second_look = question(
    "Looking back at lesson 06. Suppose that you choose a model by cross-validation, and test it. "
    "A colleague then tests a candidate that you rejected, and its test cost is 0.02 lower. What now?",
    right(
        "Keep your model, and report its own test cost.",
        "The folds scored three times as many loans. Also, a test set that picks the winner no "
        "longer gives an honest score for it.",
    ),
    wrong(
        "Switch, and report the lower cost, since neither was fitted to the test set.",
        "If you pick the better of two scores on the same rows, part of what you report is luck.",
    ),
    wrong(
        "Test all the other candidates too, so that the comparison is fair.",
        "The test set would then make the choice, and the more you try, the luckier the winner.",
    ),
)

# %% [markdown] tags=["slide"]
# Cross-validation keeps no fitted model, so fit your choice again.
#
# - For a logistic regression, use `smf.logit(formula, data=train).fit()`.
# - For a prepared model, use `model.fit(train[columns], train["defaulted"])`, where `columns` is a
#   list of the predictors in your formula.
#
# **Test one rule, once.** The check gives its tick to a cost below about 0.43, which a sound rule
# can miss by bad luck. Your project's mark follows the table at the end of the lesson, and not the
# tick.


# %% tags=["exercise"]
@exercise(
    tried_on=unseen_applicants(),
    outcome="defaulted",
    score=unseen_cost,
    bands=[beats_baseline(credit=0.5), near_ours(0.10, credit=1)],
    points=3,
    hints=[
        "Cross-validation throws its fits away, so fit your chosen candidate again, to all of "
        "`train`. Then follow what we did with `practice_fit`.",
        "If your rule costs more than the baseline, check its threshold first. Is it the one for "
        "uncorrected probabilities?",
        "Before you test, try every column that the bank allows. Add or drop one at a time, and "
        "choose by the cross-validated cost.",
    ],
    why="Put this cost in your report, with its margin of error. On so few loans, being a little "
    "above or below ours is mostly luck.",
)
def final_rule(train, cutoff, SavedRule):
    """Fit the candidate that you have chosen to all of `train`, save it with its threshold, and load
    it again. Give the loaded rule, as in `SavedRule(save_rule(your_model, your_threshold))`."""
    chosen = "defaulted ~ checking_account + duration"
    chosen_fit = smf.logit(chosen, data=train).fit(disp=0)
    return SavedRule(save_rule(chosen_fit, cutoff))


# %% tags=["claims"]
supposes("50%", "0.02")
supposes("60%", "14%")
says("0.057", np.sqrt(0.6 * 0.4 / 75))
says("0.026", np.sqrt(0.14 * 0.86 / 175))
says("0.07", 2 * np.hypot(0.5 * 0.057, 0.9 * 0.026))
says("75", unseen["defaulted"].sum())
says("175", (1 - unseen["defaulted"]).sum())
assert SavedRule(practice_file).predict(monday).tolist() == [
    False,
    False,
    True,
]

# %% [markdown] tags=["slide"]
# ## The decision
#
# This section gives our own choice, so test your rule before you read on. Here are three of our
# candidates. "Account and term" stands for `checking_account` and `duration`.

# %% tags=["folded"] alt="Three candidates, with margins of error. On the left, the forest leads account and term a little, and the logistic regression on all seven predictors is a little behind, but both margins cross zero. On the right, all three refuse more of the young good clients. Only for the logistic regression on all seven does the margin stay above zero."
two = "defaulted ~ checking_account + duration"
full = two + " + amount + savings + purpose + housing + job"
woods = prepared(
    RandomForestClassifier(50, min_samples_leaf=5, random_state=0)
)
finalists = pd.DataFrame(
    {
        "Forest: all seven": held_out_refusals(full, woods),
        "Logistic: account and term": held_out_refusals(two),
        "Logistic: all seven": held_out_refusals(full),
    }
)
our_costs = finalists.apply(fold_costs)
good_clients = finalists[train["defaulted"] == 0]
by_group = (100 * good_clients).groupby(train["age"] <= 25)
age_rates, age_errors = by_group.mean(), by_group.sem()
age_gaps = age_rates.loc[True] - age_rates.loc[False]
gap_margins = 2 * np.hypot(age_errors.loc[True], age_errors.loc[False])
our_leads = our_costs.rsub(our_costs.iloc[:, 1], axis=0)

fig, (left, beside) = plt.subplots(
    1, 2, sharey=True, figsize=(9.2, 3.8)
)
dots = {"fmt": "o", "color": "C1", "ms": 8}
rivals = our_leads.iloc[:, [0, 2]]
left.errorbar(rivals.mean(), [0, 2], xerr=2 * rivals.sem(), **dots)
centred = {"ha": "center", "va": "center", "backgroundcolor": "white"}
left.text(0, 1, "our choice", color="C7", **centred)
beside.errorbar(age_gaps, range(3), xerr=gap_margins, **dots)
for ax in (left, beside):
    ax.axvline(0, color="C7", linestyle="--", zorder=1)
left.set(
    title="The forest's lead could be luck",
    xlabel="Lead over account and term\n(units saved per applicant)",
    xlim=(-0.065, 0.065),
    xticks=[-0.06, -0.03, 0, 0.03, 0.06],
    ylim=(2.5, -0.5),
)
names = [f"{n}\n(cost {c:.2f})" for n, c in our_costs.mean().items()]
left.set_yticks(range(3), names)
left.get_yticklabels()[1].set_fontweight("bold")
beside.set(
    title="All refuse more of the young",
    xlabel="Good clients refused, young minus\nolder (percentage points)",
)
plt.show()

# %% [markdown]
# The costs are cross-validated, and each line shows a margin of error. If it crosses zero, the
# difference could be luck. The forest leads by 0.02, but the margin is 0.03. (A forest is random,
# so even the order of its columns can move its cost that far, and its age gap too.) The logistic
# regression on all seven is no cheaper, and its gap between young and older clients is too large to
# be luck.
#
# The forest may well be a little cheaper, but these loans cannot prove it, so we chose account and
# term, which a clerk can explain. A bank that did not have to explain its refusals could reasonably
# choose the forest.

# %% [markdown] tags=["slide"]
# **The bank should try out a rule that refuses long loans to applicants with a weak checking
# account, or none.**

# %% tags=["folded"] alt="The terms that our rule approves and refuses. It approves up to 18 months with no account, 26 if overdrawn, 43 with under 200 Mark, and 63 with 200 or more."
longest = {
    "no account": 18,
    "overdrawn": 26,
    "under 200 Mark": 43,
    "200 Mark or more": 63,
}
months = np.array(list(longest.values()))

fig, ax = plt.subplots(figsize=(7.5, 3.2))
bars = ax.barh(list(longest), months, color="C0")
labels = [f"approve\nup to {m}" for m in months]
ax.bar_label(bars, labels, label_type="center", color="white")
bars = ax.barh(list(longest), 72 - months, left=months, color="C1")
ax.bar_label(bars, ["refuse"] * 4, label_type="center", color="white")
ax.set(xlabel="Term requested (months)", ylabel="Checking account")
ax.set_xticks(range(0, 73, 12))
ax.invert_yaxis()
ax.set_title("The better the account, the longer the term approved")
plt.show()

# %% [markdown]
# A clerk finds the applicant's account, and refuses any term beyond the end of its blue bar. The
# two longest limits are extrapolations, since no training loan with such an account ran for so
# long.

# %% [markdown] tags=["slide"]
# Only now did we use the test set, where the rule cost 0.39, against the baseline's 0.50. **For
# every 100 applicants, it saves as much as the profit on 11 good loans, give or take 7.** The
# cross-validated cost was 0.43, and the luck of 250 loans can easily explain the difference.
#
# In cross-validation the rule stopped 40% of the bad loans. The price is borne by the good clients
# whom it refused: 14 of the 82 young ones (17%) and 58 of the 443 older ones (13%). That gap is 4
# points, give or take 9, so it could be zero or large, and the bank should keep measuring it.

# %% [markdown] tags=["slide"]
# The advice has three limits.
#
# - **The saving depends on the base rate.** If only 5% default, it falls to about 1 good loan's
#   profit with a new threshold, and with ours the rule loses money. The bank should check its own
#   rate first.
# - **The saving comes from refusing these loans.** People who took long loans defaulted more often,
#   but that does not show that offering them a shorter one would make them safer.
# - **The loans are old, and all were granted.** Today's applicants may differ, so the bank should
#   run the rule beside its present checks before relying on it.

# %% tags=["claims"]
import subprocess
import sys

from scipy.stats import fisher_exact

assert len(full.split(" + ")) == 7 == train.shape[1] - 2
for seed in range(3):
    trials = [
        reshuffled(*candidate, seed)
        for candidate in [(full, woods), (two, None), (full, None)]
    ]
    means = [by_fold.mean() for _, by_fold in trials]
    assert means == sorted(means) and max(means) < 0.5
    behind = trials[1][1] - trials[0][1]
    assert behind.mean() < 2 * behind.sem()
    gaps, beyond = [], []
    for r, _ in trials:
        groups = r[~bad].astype(int).groupby(young)
        gaps.append(abs(groups.mean().diff().iloc[1]))
        beyond.append(gaps[-1] > 2 * np.hypot(*groups.sem()))
    assert gaps[1] == min(gaps) and beyond[2] and not beyond[1]
assert (age_gaps > gap_margins).tolist() == [False, False, True]
assert (age_gaps > 0).all()
assert (our_leads.mean().abs() <= 2 * our_leads.sem()).all()
says("0.02", our_leads.mean().iloc[0])
says("0.03", 2 * our_leads.sem().iloc[0])
says("4", age_gaps.iloc[1])
says("9", gap_margins.iloc[1])
_, ours, widest = (finalists[name] for name in finalists)
our_cost = fold_costs(ours).mean()

our_fit = smf.logit(two, train).fit(disp=0)
tested = our_fit.predict(unseen) > cutoff
tested_cost = cost_per_applicant(unseen["defaulted"], tested)
says("0.43", our_cost)
says("0.39", tested_cost)
says("0.43", 1.1 * tested_cost)
supposes("0.45")
assert our_cost < 0.45 < costs.mean().min()
says("39", 100 * tested_cost)
for refused in [
    tested,
    smf.logit(full, train).fit(disp=0).predict(unseen) > cutoff,
]:
    errors = refused.astype(int).groupby(unseen["defaulted"]).sem()
    test_margin = 2 * np.hypot(0.9 * errors[0], 0.5 * errors[1])
    says("0.07", test_margin, nearest=0.02)
assert 0 < our_cost - tested_cost < 0.07
says("11", 100 * (0.5 - tested_cost))
says("7", 100 * (0.5 - our_cost))

two_p = [
    labkit.cross_validate(two, train, seed=seed).predictions[
        "probability"
    ]
    for seed in range(3)
]


def at_base_rate(rate):
    odds = 0.2 * (0.3 / 0.7) / (rate / (1 - rate))
    t = odds / (1 + odds)
    return t, np.mean(
        [
            5 * rate * (q <= t)[bad].mean()
            + (1 - rate) * (q > t)[~bad].mean()
            for q in two_p
        ]
    )


assert 0 < 5 * 0.05 - at_base_rate(0.05)[1] < 0.015
says("1", 100 * (5 * 0.05 - at_base_rate(0.05)[1]))
supposes("5%")

caught, offended = ours[bad].mean(), ours[~bad].mean()
says("40%", caught)
says("14%", offended)
assert 0.25 * (1 - caught) + 0.95 * offended > 0.25

by_age = pd.crosstab(young[~bad], ours[~bad])
says("14", by_age.loc[True, True])
says("58", by_age.loc[False, True])
says("443", by_age.loc[False].sum())
says("17%", ours[~bad & young].mean())
says("13%", ours[~bad & ~young].mean())
assert fisher_exact(by_age).pvalue > 0.2
assert (
    fisher_exact(pd.crosstab(young[~bad], widest[~bad])).pvalue < 0.01
)

limits = {}
for level in train["checking_account"].unique():
    terms = pd.DataFrame(
        {"checking_account": level, "duration": range(4, 73)}
    )
    limits[level] = terms["duration"][
        our_fit.predict(terms) <= cutoff
    ].max()
seen = train.groupby("checking_account", observed=True)[
    "duration"
].max()
assert all(seen[k] < limits[k] for k in ["under 200", "200 or more"])
says("18", limits["no account"])
says("26", limits["overdrawn"])
says("43", limits["under 200"])
says("63", limits["200 or more"])
assert sorted(limits.values()) == list(longest.values())
supposes("200", "400", "15", "50")
load_elsewhere = f"import pandas as pd; pd.read_pickle({practice_file.as_posix()!r})['model'].params"
subprocess.run([sys.executable, "-c", load_elsewhere], check=True)


# %% [markdown] tags=["slide", "home"]
# ## On your own: the recommendation
#
# The head of lending will read only one page about *your* rule. Take the cost from the final test,
# and the error rates from cross-validation.
#
# | Part | Marks | For full marks |
# |---|---|---|
# | Milestones | 20 | The other exercises and questions are right |
# | Choice of rule | 20 | Four or more candidates, of two or more kinds, and a reason for the choice |
# | Saved rule | 10 | It loads, is well chosen, and beats the baseline |
# | Decision | 10 | The page opens with whom the bank should refuse |
# | Evidence | 15 | Test cost and its margin, beside the baseline, with both kinds of error |
# | Who bears the errors | 10 | Rates and counts by age group, and how sure they are |
# | Limits | 10 | What was assumed, what the data cannot show, and what to monitor |
# | Writing | 5 | One page, in plain words |

# %% tags=["exercise"]
recommendation = written(
    "Write your recommendation to the head of lending, in at most 400 words. Afterwards, "
    'compare it with ours, which `lab.solution("recommendation")` shows.',
    hints=[
        "Write five short paragraphs: the rule, the saving, the errors, who bears them, limits."
    ],
    model_answer="""
    **Recommendation.** Try out a rule based on the checking account and the term requested. Refuse
    a request for over 18 months from an applicant with no account, over 26 if overdrawn, over 43
    with under 200 Mark, and over 63 with more. Pass incomplete forms to a person.

    **What it saves.** Count a refused good client as 1 unit and a bad loan as 5, and suppose that
    10% of applicants would default. Approving everyone then costs 50 units per 100 applicants. On
    250 loans that played no part in our choice, the rule cost 39. That is a saving of 11, give or
    take 7, or the profit on 11 good loans. Our earlier trials on 750 loans saved 7, so do not count
    on the upper end.

    **Its errors.** In those trials it stopped 40% of the bad loans, and refused 14% of the good
    clients. It does not use age, but refused 17% of good clients aged 25 or under (14 of 82), and
    13% of older ones (58 of 443). That gap of 4 points, give or take 9, could be chance or real.

    **Limits.** The loans are decades old, and we assumed that today's good and bad clients resemble
    theirs. We know nothing of applicants who were refused, and could not compare women and men. If
    only 5% default, these limits cost more than approving everyone. We costed all loan sizes alike,
    and have not shown that shortening a loan makes it safer.

    **Next.** Run the rule beside the present process first. Confirm the default rate and the costs,
    and review refusals by age every quarter.
    """,
)

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - Ask how the rows were collected before you model them.
# - Set the threshold and judge candidates by what the errors cost, at the base rate that the rule
#   will meet.
# - Choose by cross-validation, test once, and report the margin of error.
# - Measure who bears the errors, and state the limits of your advice.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `smf.logit("y ~ x", data=d).fit()` | `glm(y ~ x, binomial, d)` |
# | `fit.predict(new) > cutoff` | `predict(fit, new, type = "response") > cutoff` |
# | `pd.to_pickle`, `pd.read_pickle` | `saveRDS`, `readRDS` |

# %% tags=["skip"]
lab.progress()
