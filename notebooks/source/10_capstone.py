# %% [markdown] tags=["slide"]
# # 10 Capstone
#
# A bank's head of lending wants a rule for loan applications. A loan that goes bad costs the bank
# five times as much as turning away a client who would have repaid. The bank expects 10% of its
# applicants to default, that is, to fail to repay.
#
# **Whom should the bank refuse, what will that save, and who bears the mistakes?**

# %% [markdown] tags=["slide"]
# This time you are the analyst. We work out together how to judge a rule, and then the model is
# yours to choose. **Your goal is a rule with a low cost per applicant.** It may not use `age`, and of two rules that cost about the same, the bank
# prefers the one that is easier to explain. You will hand in
#
# - this notebook, with your comparison of candidates;
# - a saved rule, which is scored on applicants that you never see;
# - a one-page recommendation.

# %% [markdown]
# The project follows the six steps of lesson 00, in three sittings of about 90 minutes.
#
# 1. In steps 1 to 4, you work out how to judge a rule, and rehearse on a practice model.
# 2. In step 5, you compare rules of your own, and see who bears their errors.
# 3. In step 6, you save your rule, test it and write your page.
#
# Read the rubric, under "The recommendation", before you start. Leave "The decision" until you have
# finished, because it gives our own answer.

# %% tags=["skip"]
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from sklearn.compose import (
    make_column_selector,
    make_column_transformer,
)
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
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
# Each row is one loan, and your rule may use any of **seven predictors**.
#
# - `duration` is the term of the loan in months, and `purpose` is what it was for.
# - `amount` is its size. The sums were altered before publication, in an unknown way that keeps
#   their order, so they are not real money.
# - `checking_account` and `savings` give the client's balances, in bands of Deutsche Mark.
# - `job` and `housing` say how the client works and lives.

# %% [markdown] tags=["slide"]
# We dropped the column for sex, because it is miscoded, and no value is missing. Scrubbing also
# means asking where the rows came from, and two facts will matter.
#
# 1. **Extra bad loans were collected on purpose.** They make up 30% of the file, which is far more
#    than a bank would see. The bank's 10% is our supposition for this project.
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
    binwidth=1500,
    element="step",  # outlines, so that both classes show
)
ax.set(xlabel="Amount (altered scale)", ylabel="Share of the class (%)")
ax.set_title("Bad loans are more often large, but the classes overlap")
plt.show()

# %% [markdown]
# The bad loans have a thicker tail to the right, so the amount carries some information, but no
# cut-off on it would separate the classes. For a categorical predictor, look instead at the rate of
# default at each level, and at the number of loans behind that rate.


# %% tags=["exercise"]
@exercise(
    hints=[
        "The mean of a 0/1 column is a rate, and `sns.barplot` draws a mean for each level."
    ],
    why="The bars differ, but some of their confidence intervals are very wide. The next exercise "
    "shows why.",
)
def purpose_plot(train):
    """Draw a bar chart of the fraction of loans in `train` that defaulted, for each `purpose`. The
    long names are easiest to read on the vertical axis. Give the axes object that
    seaborn returns."""
    return sns.barplot(train, x="defaulted", y="purpose", seed=1)


# %% tags=["exercise"]
@exercise(
    hints=[
        "Count the rows at each level, and keep the labels of the small counts."
    ],
    why="A rate for one of these levels rests on a handful of loans, so it could easily be luck.",
)
def thin_purposes(train):
    """Which levels of `purpose` have fewer than 20 loans in `train`? Give their names as a set or
    a list."""
    counts = train["purpose"].value_counts()
    return set(counts[counts < 20].index)


# %% [markdown]
# Now explore the other predictors in the same ways, and note which of them look useful. You will
# need those notes in step 5.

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
large = (train["amount"] > 5000).groupby(bad).mean()
assert 1.5 * large[False] < large[True] < 0.5

# %% [markdown] tags=["slide"]
# ## Step 2: choose
#
# Before choosing a model, we choose how to judge one. The bank cares about what its errors cost.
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
# The same calculation, for any rule, gives the **cost per applicant** at the bank. It is the score for the
# whole project, and lower is better.
#
# $$\text{cost} = 5 \times 0.10 \times (1 - \text{sensitivity}) + 1 \times 0.90 \times (1 - \text{specificity})$$


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Each policy gets one whole class right, and the whole of the other class wrong."
    ],
    why="The cheaper of the two is the baseline. A rule is worth having only if it costs less.",
)
def bank_baselines(bank_rate, refusal_cost, default_cost):
    """Two policies need no model. Find the cost per applicant of each, at the bank's base rate.
    Give a list: `[approve everyone, refuse everyone]`."""
    return [default_cost * bank_rate, refusal_cost * (1 - bank_rate)]


# %% [markdown] tags=["slide"]
# ### From a probability to a decision
#
# A model gives a probability, and a **threshold** turns it into a decision. We will find the
# threshold in two stages. The first uses only the costs, as in lesson 05.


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
# The second stage allows for the file's extra defaults, which make a model's probabilities too
# high for the bank. The file has 30 bad loans for every 70 good ones. At the bank, 70 good loans
# come with only 7.8 bad ones, which is 0.26 times as many.
#
# Suppose that the same is true of every kind of applicant, and picture one group of similar people.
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
# Both the cost and the threshold rest on one assumption. They carry over to the bank **only if the
# mix of cases within each class stays the same**. If the collectors had picked the most obviously
# hopeless loans, for example, a rule would catch more of those than it will catch at the bank. The
# file cannot tell us whether the assumption holds, so it belongs in your report.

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
# Now that we can judge a rule, we need a model. We will rehearse with a **practice model**, a
# logistic regression on `savings` and `amount`. You should be able to find better predictors.

# %% tags=["given"]
practice_formula = "defaulted ~ savings + amount"
practice_fit = smf.logit(practice_formula, data=train).fit(disp=0)

# %% [markdown] tags=["slide"]
# ## Step 4: evaluate
#
# There are still choices to make, so we evaluate by cross-validation. It gives every training loan
# a **held-out probability**, from a model that was fitted without that loan. We refuse the loan if
# this is above the threshold that you found in step 2. Run the folded cell, which stores it as
# `cutoff`, so that you can go on even if your own answer was wrong.

# %% tags=["given", "folded"]
# The threshold from step 2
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
    `labkit.confusion_matrix` of its decisions on `train`."""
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
# You will need that calculation for every candidate, so here it is as a function. It takes the outcomes,
# and a `True` or `False` for each refusal. We can use it to check our threshold, by costing the
# practice model at many others.


# %% tags=["given"]
def cost_per_applicant(actual, refused):
    missed = 1 - refused[actual == 1].mean()
    turned_away = refused[actual == 0].mean()
    return (
        default_cost * bank_rate * missed
        + refusal_cost * (1 - bank_rate) * turned_away
    )


# %% tags=["folded"] alt="The practice model's held-out cost against its threshold. It starts at 0.9, falls to a shallow dip just under the baseline of 0.5 near our threshold, and then returns to the baseline."
tried = np.linspace(0, 0.8, 81)
tried_costs = [
    cost_per_applicant(train["defaulted"], practice_p > t)
    for t in tried
]

fig, ax = plt.subplots()
ax.plot(tried, tried_costs, color="C1")
ax.axhline(0.5, color="C7", linestyle="--")
ax.text(0, 0.51, "approve everyone", color="C7")
marks = [
    (1 / 6, "threshold from the costs alone", (12, 8)),
    (cutoff, "corrected threshold", (0, 50)),
]
for t, label, offset in marks:
    height = cost_per_applicant(train["defaulted"], practice_p > t)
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
# At the far left the rule refuses everyone, and at the far right it approves almost everyone. Our
# threshold lies close to the bottom of the dip between them. Had we forgotten the correction and
# used `break_even`, the rule would cost 0.76, which is much worse than having no model at all.


# %% tags=["exercise"]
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


# %% tags=["claims"]
says("0.50", default_cost * bank_rate)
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
# **This is the end of the first sitting.** You can score any rule by its cost per applicant at the
# bank, where approving everyone costs 0.50. You have a threshold, `cutoff`, that allows for both
# the costs and the file's extra defaults.

# %% [markdown] tags=["slide"]
# ## Step 5: improve
#
# A candidate is a formula and a model. This function gives its held-out decisions, and with
# `model=None` it fits a logistic regression.


# %%
def held_out_refusals(formula, model=None, seed=0):
    cv = labkit.cross_validate(formula, train, model=model, seed=seed)
    return cv.predictions["probability"] > cutoff


# %% [markdown] tags=["slide"]
# Trees and forests need numbers, and most of our columns are text. Run the folded cell to define
# `prepared(model)`. It puts a **column transformer** in front of any scikit-learn model, to
# standardise the numeric columns and turn the text columns into dummies.


# %% tags=["folded"]
def prepared(model):
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    dummies = OneHotEncoder(
        handle_unknown="ignore", sparse_output=False
    )
    by_type = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (dummies, make_column_selector(dtype_exclude="number")),
    )
    return make_pipeline(by_type, model)


# %% [markdown] tags=["slide"]
# Here are three candidates to copy. For a prepared model, keep the formula to plain column names
# joined by `+`.

# %%
tree = DecisionTreeClassifier(max_depth=3, random_state=0)
forest = RandomForestClassifier(50, min_samples_leaf=5, random_state=0)
candidates = {
    "practice logistic": (practice_formula, None),
    "practice tree": (practice_formula, prepared(tree)),
    "practice forest": (practice_formula, prepared(forest)),
}

# %% [markdown] tags=["slide"]
# We cross-validate each candidate three times, with the loans shuffled into different folds.

# %%
league = pd.DataFrame()
for name, (formula, model) in candidates.items():
    for seed in [0, 1, 2]:
        refusals = held_out_refusals(formula, model, seed)
        cost = cost_per_applicant(train["defaulted"], refusals)
        league.loc[name, f"shuffle {seed}"] = cost
league.assign(mean=league.mean(axis=1)).round(3)

# %% [markdown]
# No mean is far below the baseline of 0.50, and the forest's is above it. We seem to need better
# predictors more than another kind of model.

# %% tags=["exercise"]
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
        "A, because ranking applicants better overall must save more in the long run.",
        "A may rank better only among safe applicants, who are approved either way.",
    ),
    right(
        "B, because the bank will use only one threshold.",
        "The AUC also gives credit for thresholds that the bank will never use. When you know the "
        "costs, compare the costs.",
    ),
)

# %% [markdown] tags=["slide"]
# ### Could a lead be luck?
#
# Every shuffle uses the same loans, so the table cannot show the luck of which loans we were given.
# For that we need a paired comparison, as in lesson 06. This time we pair the decisions loan by
# loan, since only the loans on which two rules disagree can separate them.

# %% [markdown] tags=["slide"]
# Suppose that two rules treat the good clients alike, and disagree on 39 of our 225 bad loans.
#
# | Bad loans caught | by rule A only | by rule B only |
# |---|---|---|
# | Count | 24 | 15 |
#
# Rule A leads by 9 loans. If the rules were equally good, each of the 39 would be like the toss of
# a coin, and the lead would have a standard error of √39 = 6.2. Its **margin of error** is 1.96
# standard errors, or 12 loans, so a lead of 9 could be luck.

# %% [markdown] tags=["slide"]
# The folded cell defines `lead_of(candidate, rival)`. It makes much the same calculation in both
# classes, averaged over the three shuffles, and turns loans into cost per applicant. With no rival,
# it gives the lead over approving everyone.


# %% tags=["folded"]
def three_shuffles(candidate):
    """Each loan's held-out decisions, in one column for each shuffle."""
    return pd.DataFrame(
        {seed: held_out_refusals(*candidate, seed) for seed in range(3)}
    )


def paired_lead(extra_refusals):
    """What is saved by refusing these loans more often, and its margin."""
    by_class = extra_refusals.groupby(train["defaulted"])
    gains = np.array(
        [-refusal_cost * (1 - bank_rate), default_cost * bank_rate]
    )
    error = np.hypot(*(gains * by_class.sem()))
    return pd.Series(
        {"lead": gains @ by_class.mean(), "margin": 1.96 * error}
    )


def lead_of(candidate, rival=None):
    extra_refusals = three_shuffles(candidate).mean(axis=1)
    if rival is not None:
        extra_refusals -= three_shuffles(rival).mean(axis=1)
    return paired_lead(extra_refusals)


# %%
best = candidates["practice logistic"]
leads = pd.DataFrame(
    {
        "over approving everyone": lead_of(best),
        "over the tree": lead_of(best, candidates["practice tree"]),
    }
)
leads.round(3)

# %% tags=["folded"] alt="The practice logistic regression's lead over two rivals, with margins of error. The line for approving everyone lies wholly above zero. The line for the practice tree crosses zero."
fig, ax = plt.subplots(figsize=(7.5, 2.6))
ax.errorbar(
    leads.loc["lead"],
    list(leads),
    xerr=leads.loc["margin"],
    fmt="o",
    color="C1",
    ms=8,
)
ax.axvline(0, color="C7", linestyle="--")
ax.text(-0.001, -0.3, "no lead", color="C7", ha="right")
ax.set(
    xlabel="Lead of the practice logistic (units per applicant)",
    ylim=(1.6, -0.6),
)
ax.set_title("A lead could be luck when its margin reaches zero")
plt.show()

# %% [markdown]
# Each dot is a lead, and its line reaches one margin each way. The upper line stays clear of zero,
# so the practice rule probably does save something. The lower line crosses zero, so these loans
# cannot tell us whether it is better than the tree.

# %% [markdown] tags=["slide"]
# ### Your own candidates
#
# **Add at least four entries to `candidates`, with at least two kinds of model, and run that cell
# and the table again.** If you are unsure how to begin, follow this plan.
#
# 1. Fit a logistic regression to the two predictors that looked best in step 1.
# 2. Add the other predictors one at a time, and watch the mean cost.
# 3. Give all seven to a tree or a forest. Limit its depth or leaf size as we did, because
#    `cutoff` suits only probabilities that are roughly calibrated.
# 4. Use `lead_of` to compare your cheapest candidate with the best simple one. If the lead is less
#    than its margin, the bank would prefer the simple one.

# %% tags=["skip"]
# Your own comparisons go here.

# %% tags=["claims"]
from scipy.stats import binom

supposes("39", "24", "1.96")
says("225", bad.sum())
says("6.2", 2 * binom(39, 0.5).std())
says("12", 1.96 * np.sqrt(39))
means = league.mean(axis=1)
assert means.min() > 0.45 and means["practice forest"] > 0.5
assert np.allclose(
    leads.loc["lead"],
    [0.5 - means.iloc[0], means.iloc[1] - means.iloc[0]],
)
assert (leads.loc["lead"] > leads.loc["margin"]).tolist() == [
    True,
    False,
]

# %% [markdown] tags=["slide"]
# ## Who bears the errors?
#
# Before you choose a candidate, there is one more thing to measure. To the bank, a false positive is
# one unit of cost. To the applicant, it is a loan that they would have repaid and did not get, and
# this may happen to some groups far more often than to others.
#
# Your rule never sees anyone's age. Could it still treat the young differently?

# %% tags=["folded"] alt="Bars of housing by age group. Applicants aged 25 or under are much more likely to live rent-free, and less likely to rent or own."
age_group = np.where(train["age"] <= 25, "25 or under", "over 25")
ax = sns.histplot(
    train.assign(age=age_group),
    x="housing",
    hue="age",
    hue_order=["25 or under", "over 25"],
    palette=["C4", "C0"],
    stat="percent",
    common_norm=False,
    multiple="dodge",  # bars side by side
    shrink=0.8,
)
ax.set(xlabel="Housing", ylabel="Share of the age group (%)")
ax.set_title("An applicant's housing says something about their age")
plt.show()

# %% [markdown]
# Of the applicants aged 25 or under, 44% live rent-free, against 12% of the older ones. A rule that
# counts free housing as a risk will therefore affect the young more. A predictor that carries
# information about another variable in this way is called a **proxy** for it, and other columns may
# be proxies too. The way to find out what your rule does is to measure its errors in each group.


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


# %% [markdown]
# Now apply your function to your favourite candidate, with the decisions from `held_out_refusals`.
#
# Only 82 young clients in `train` repaid, against 443 older ones, so report counts as well as
# rates. If a rule refuses 15% of good clients whatever their age, chance alone can open a gap of
# about **8 percentage points** between groups of these sizes. If your gap is larger than this rough
# margin, see whether a candidate with a similar cost has a smaller one. What gap to accept is a
# question for the bank and the law, and your job is to give them the numbers.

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
        "No, because a real gap could be hidden by the margin.",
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
    "Record your choice before you go on. List at least four candidates of your own, of at least "
    "two kinds, with the mean cross-validated cost of each. Say which you choose and why, "
    "considering its cost, how easy it is to explain, and its gap between the age groups.",
    model_answer="Our own comparison is under 'The decision'. A good answer gives each candidate's "
    "predictors, model and cost, beside the baseline of 0.50. It says whether the cheapest leads by "
    "more than its margin. If not, it chooses on other grounds, such as simplicity or a smaller gap "
    "between the age groups. It makes no use of the test set.",
)

# %% tags=["claims"]
young = train["age"] <= 25
says("44%", (train["housing"] == "free")[young].mean())
says("12%", (train["housing"] == "free")[~young].mean())
says("82", (young & ~bad).sum())
says("8", 196 * np.sqrt(0.15 * 0.85 * (1 / 82 + 1 / 443)))
supposes("15%", "19%")

# %% [markdown]
# **This is the end of the second sitting.** What remains is to save your rule, test it once and
# write your page.

# %% [markdown] tags=["slide"]
# ## Step 6: deploy
#
# To **deploy** a model is to put it to work outside your notebook. A rule is a fitted model
# together with its threshold, so we save both in a **pickle**, which is a file that holds a Python
# object. Loading a pickle can run any code, so load only files that you trust.
#
# Run the two folded cells. `save_rule(model, threshold)` writes a file in the folder
# `capstone_output`. `SavedRule(file)` loads it, and its `.predict` gives `True` for each refusal.


# %% tags=["folded"]
def save_rule(model, threshold):
    folder = Path("capstone_output")
    folder.mkdir(exist_ok=True)
    number = 1
    while (folder / f"rule_{number}.pickle").exists():
        number += 1
    file = folder / f"rule_{number}.pickle"
    pd.to_pickle({"model": model, "threshold": threshold}, file)
    return file


# %% tags=["given", "folded"]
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

monday = pd.DataFrame(
    {
        "savings": ["1000 or more", "under 100", "under 100"],
        "amount": [12_000, 1_500, 12_000],
    }
)
monday.assign(refuse=SavedRule(practice_file).predict(monday))

# %% [markdown]
# The practice rule refuses only the applicant who wants a large loan and has little saved.

# %% [markdown] tags=["slide"]
# The head of lending will want to know what your rule asks of an applicant. To find out, let it
# decide on the loans in `train`, and plot its decisions against its two main predictors.

# %% alt="Loans by amount and level of savings, coloured by the practice rule's decision. Nearly all the refusals are amounts above about 6,000 for clients with savings under 100, or none."
refuse = SavedRule(practice_file).predict(train)
bands = ["none or unknown", "under 100", "100 to 499"]
bands += ["500 to 999", "1000 or more"]

np.random.seed(0)  # the dots are spread out at random
ax = sns.stripplot(
    x=train["amount"],
    y=train["savings"],
    hue=np.where(refuse, "refuse", "approve"),
    hue_order=["approve", "refuse"],
    order=bands,
    jitter=0.3,
    alpha=0.6,
)
ax.set(xlabel="Amount (altered scale)", ylabel="Savings (Mark)")
ax.set_xticks(range(0, 16_000, 3_000))
ax.set_title("Large loans are refused when savings are low")
ax.legend(title="Decision", loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# Each dot is a loan. In plain words, the practice rule refuses amounts above about 6,000 to clients
# with little or no known savings. Your page needs a sentence like that. If it has a limit on
# `amount`, warn that the bank must set it again in real money.

# %% [markdown] tags=["slide"]
# ### The final test
#
# The winner of a comparison has usually had some luck, so its cross-validated cost tends to be too
# hopeful. The figure to report comes from the test set, which played no part in your choice.
#
# The baseline is exactly 0.50, so a rule's cost has the same margin as its saving, which
# `lead_of(your_candidate)` gives. A standard error shrinks with √n, and the test set has a third as
# many loans, so multiply that margin by √3 = 1.7. For the practice rule, this gives
# 0.030 × 1.7 = 0.05.

# %% tags=["exercise"]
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
# Cross-validation does not keep its fitted models, so fit your choice again.
#
# - For a logistic regression, use `smf.logit(formula, data=train).fit()`.
# - For a scikit-learn model, use `prepared(model).fit(train[columns], train["defaulted"])`,
#   where `columns` is a list of the predictors in your formula.
#
# A sound rule can miss the check's target by bad luck, so the rubric gives more marks for how you
# chose than for the score. If you try again, report every attempt.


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
        "Have you tried every column that the bank allows? Add or drop one at a time, and watch the "
        "cross-validated cost.",
    ],
    why="Put this cost in your report, with its margin of error. On so few loans, being a little "
    "above or below ours is mostly luck.",
)
def final_rule(train, cutoff, SavedRule):
    """Fit the candidate that you have chosen to all of `train`, save it with its threshold, and load
    it again. Give the loaded rule, as in `SavedRule(save_rule(your_model, your_threshold))`. A function
    that takes a table of applicants and returns `True` for each refusal also works. The new applicants have every column except `age` and `defaulted`."""
    chosen = "defaulted ~ checking_account + duration"
    chosen_fit = smf.logit(chosen, data=train).fit(disp=0)
    return SavedRule(save_rule(chosen_fit, cutoff))


# %% tags=["claims"]
supposes("50%", "0.02")
practice_margin = leads.loc["margin", "over approving everyone"]
says("0.030", practice_margin)
says("0.05", 1.7 * practice_margin)
says("1.7", np.sqrt(len(train) / len(unseen)))
little = train["savings"].isin(["none or unknown", "under 100"])
says("6,000", train["amount"][little & ~refuse].max(), nearest=1000)
assert train["amount"][little & refuse].min() > 6000
assert refuse[~little].mean() < 0.02
assert SavedRule(practice_file).predict(monday).tolist() == [
    False,
    False,
    True,
]

# %% [markdown] tags=["slide"]
# ## The recommendation
#
# The head of lending will read one page, and will not open your notebook. Begin with the decision.
# Give each number something to be compared with, and use no term that they would have to look up.

# %% [markdown]
# The check gave you the test cost. Take the two error rates, and the figures for each age group,
# from your rule's cross-validated decisions, and say which numbers come from where.
#
# ### Rubric
#
# | Part | Marks | Full marks | Half marks |
# |---|---|---|---|
# | Milestones | 20 | The other exercises and questions are right, from code that runs top to bottom | In proportion |
# | Choice of rule | 20 | Four or more candidates, of two or more kinds, compared by cross-validated cost, with a reason for the choice | Fewer candidates, or no reason |
# | Saved rule | 10 | It loads (or is written out in full), and passes the check | It only beats the baseline |
# | Decision | 10 | Opens with what the bank should do, and what the rule asks of an applicant | Names a model, but no action |
# | Evidence | 15 | Test cost and its margin, beside the baseline, with both kinds of error | A cost with no baseline or no margin |
# | Who bears the errors | 10 | Rates and counts by age group, how sure they are, and what to do | Rates alone |
# | Limits | 10 | What the data cannot show, what was assumed, and what to monitor | General cautions that fit any model |
# | Writing | 5 | One page, in plain words | Too long, or needs the notebook |
#
# A part that is missing or wrong earns no marks. If you are working alone, mark your page against
# this table, and then compare it with ours, which `lab.solution("recommendation")` shows.

# %% tags=["exercise"]
recommendation = written(
    "Write your recommendation to the head of lending, in at most 400 words.",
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
    13% of older ones (58 of 443). That gap could be chance, or real.

    **Limits.** The loans are decades old, and we assumed that today's good and bad clients resemble
    theirs. We know nothing of applicants who were refused, and could not compare women and men. If
    only 5% default, these limits cost more than approving everyone. We costed all loan sizes alike,
    and have not shown that shortening a loan makes it safer.

    **Next.** Run the rule beside the present process first. Confirm the default rate and the costs,
    and review refusals by age every quarter.
    """,
)

# %% [markdown]
# Finish your rule and your page before you read on.

# %% [markdown] tags=["slide"]
# ## The decision
#
# Here are five of our candidates, compared by cross-validation. "Account and term" stands for the
# predictors `checking_account` and `duration`.

# %% tags=["slide", "folded"] alt="On the left, the costs of five candidates, all below the baseline of 0.5. The forest is cheapest, and the logistic regression on account and term is next. On the right, the forest's lead over each of the others. Its lead over account and term is smaller than its margin."
two = "defaulted ~ checking_account + duration"
full = two + " + amount + savings + purpose + housing + job"
woods = prepared(
    RandomForestClassifier(50, min_samples_leaf=5, random_state=0)
)
our_candidates = {
    "Forest: all seven predictors": (full, woods),
    "Logistic: account and term": (two, None),
    "Logistic: all seven": (full, None),
    "Practice logistic": (practice_formula, None),
    "Logistic: account alone": ("defaulted ~ checking_account", None),
}
trials = {name: three_shuffles(c) for name, c in our_candidates.items()}
shares = [trial.mean(axis=1) for trial in trials.values()]
our_costs = [cost_per_applicant(train["defaulted"], s) for s in shares]
behind = pd.DataFrame([paired_lead(shares[0] - s) for s in shares[1:]])

fig, (left, beside) = plt.subplots(
    1, 2, sharey=True, figsize=(9.2, 3.6)
)
left.plot(our_costs, list(trials), "o", color="C1", ms=8)
for row, height in enumerate(our_costs):
    left.text(height, row - 0.2, f"{height:.2f}", ha="center")
left.axvline(0.5, color="C7", linestyle="--")
left.text(0.503, 0.3, "approve\neveryone", color="C7")
left.set(
    xlabel="Cost per applicant (units)",
    xlim=(0.37, 0.55),
    ylim=(4.5, -0.7),
)
left.get_yticklabels()[1].set_fontweight("bold")
beside.errorbar(
    behind["lead"],
    range(1, 5),
    xerr=behind["margin"],
    fmt="o",
    color="C1",
    ms=8,
)
beside.set_xticks([0, 0.04, 0.08, 0.12])
beside.axvline(0, color="C7", linestyle="--")
beside.set(xlabel="The forest's lead (units), with its margin")
fig.suptitle(
    "The forest is cheapest, but its lead over account and term is uncertain"
)
plt.show()

# %% [markdown]
# On the left, the forest is cheapest, at about 0.40, and account and term is next, at 0.43. On the
# right, the forest's lead over that much simpler rule is a little less than its margin, and other
# seeds can put it just beyond. Cost alone does not settle the choice, so we see who bears the errors
# of the top three.

# %% tags=["slide", "folded"] alt="The gap between the refusal rates of young and older good clients, for three candidates and three shuffles. For account and term it is well within the band of chance. The forest's is near the band's edge, and that of the logistic regression on all seven predictors is beyond it."
finalists = list(trials)[:3]
repaid, is_young = train["defaulted"] == 0, train["age"] <= 25
age_gaps = {}
for name in finalists:
    rates = 100 * trials[name][repaid].groupby(is_young).mean()
    age_gaps[name] = rates.loc[True] - rates.loc[False]

fig, ax = plt.subplots(figsize=(9.2, 3.2))
ax.axvspan(-8, 8, color="C7", alpha=0.15)
ax.axvline(0, color="C7", linestyle="--")
ax.text(-7.7, -0.25, "could be chance")
for row, gaps in enumerate(age_gaps.values()):
    ax.plot(gaps, row + np.array([-0.1, 0, 0.1]), "o", color="C1", ms=8)
ax.set_yticks(range(3), finalists)
ax.get_yticklabels()[1].set_fontweight("bold")
ax.set(
    xlabel="Good clients refused: young minus older (percentage points)",
    ylim=(2.5, -0.5),
)
ax.set_title("Account and term has the smallest gap between the ages")
plt.show()

# %% [markdown]
# Each dot is one shuffle. With all seven predictors, the logistic regression refuses young good
# clients more often than chance can explain, and the forest is borderline. We chose account and
# term, because its cost is close to the forest's, its gap is the smallest, and a clerk can explain it.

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
# A clerk finds the applicant's account, and refuses any term beyond the end of its blue bar.

# %% [markdown] tags=["slide"]
# Only now did we use the test set, where the rule cost 0.39. That is 0.11 below the baseline, with a
# margin of 0.07.
# **For every 100 applicants, it saves as much as the profit on 11 good loans, give or take 7.**
# The test cost is below the cross-validated 0.43, but by less than its margin. Our test loans may
# have been lucky ones, so the bank should not count on the upper end.
#
# In the first shuffle of the folds, the rule stopped 40% of the bad loans. It refused 14% of the
# good clients: 14 of the 82 young ones (17%) and 58 of the 443 older ones (13%). The bank should
# keep measuring that gap.

# %% [markdown] tags=["slide"]
# The advice has three limits.
#
# - **The saving depends on the base rate.** If only 5% default, it almost disappears, even with a
#   new threshold. The bank should check its own rate first.
# - **The saving comes from refusing these loans.** People who took long loans defaulted more often,
#   but that does not show that offering them a shorter one would make them safer.
# - **The loans are old, and all were granted.** Today's applicants may differ, so the bank should
#   run the rule beside its present checks before relying on it.

# %% tags=["claims"]
import subprocess
import sys

from scipy.stats import fisher_exact

assert len(full.split(" + ")) == 7 == train.shape[1] - 2
says("0.40", our_costs[0], nearest=0.04)
says("0.43", our_costs[1])
assert (
    np.argsort(our_costs)[:2].tolist() == [0, 1]
    and max(our_costs) < 0.5
)
assert 0 < behind["lead"][0] < behind["margin"][0]
ours = trials["Logistic: account and term"][0]
widest = trials["Logistic: all seven"][0]

our_fit = smf.logit(two, train).fit(disp=0)
tested = our_fit.predict(unseen) > cutoff
tested_cost = cost_per_applicant(unseen["defaulted"], tested)
says("0.39", tested_cost)
says("39", 100 * tested_cost)
says("0.11", 0.5 - tested_cost)
test_margin = 1.7 * paired_lead(shares[1])["margin"]
says("0.07", test_margin)
assert 0 < our_costs[1] - tested_cost < test_margin
says("11", 100 * (0.5 - tested_cost))
says("7", 100 * (0.5 - our_costs[1]))
says("7", 100 * test_margin)
errors = tested.astype(int).groupby(unseen["defaulted"]).sem()
assert (
    abs(1.96 * np.hypot(0.9 * errors[0], 0.5 * errors[1]) - 0.07) < 0.01
)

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
supposes("5%")

caught, offended = ours[bad].mean(), ours[~bad].mean()
says("40%", caught)
says("14%", offended)
assert round(1 / offended) == 7 and 0.9 * offended > 0.1 * caught
assert 0.25 * (1 - caught) + 0.95 * offended > 0.25

by_age = pd.crosstab(young[~bad], ours[~bad])
says("14", by_age.loc[True, True])
says("58", by_age.loc[False, True])
says("443", by_age.loc[False].sum())
says("17%", ours[~bad & young].mean())
says("13%", ours[~bad & ~young].mean())
forest_gaps, our_gaps, widest_gaps = age_gaps.values()
assert max(np.abs(our_gaps)) < 5 and min(widest_gaps) > 10
assert np.mean(our_gaps) < np.mean(forest_gaps) < np.mean(widest_gaps)
assert abs(np.mean(forest_gaps) - 8) < 4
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
says("18", limits["no account"])
says("26", limits["overdrawn"])
says("43", limits["under 200"])
says("63", limits["200 or more"])
assert sorted(limits.values()) == list(longest.values())
supposes("200", "400", "15", "50")
load_elsewhere = f"import pandas as pd; pd.read_pickle({practice_file.as_posix()!r})['model'].params"
subprocess.run([sys.executable, "-c", load_elsewhere], check=True)

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Ask how the rows were collected before you model them.
# - Judge candidates by what the decision costs, at the base rate that it will meet.
# - A wrong threshold can cost more than a wrong kind of model.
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
# | `pd.read_csv(file)` | `read.csv(file)` |

# %% [markdown]
# ## Going further: your own data
#
# This optional section is a template for a file of your own, with one row for each case and an
# outcome of two classes. It needs only numpy, pandas, scikit-learn, `prepared` and `save_rule`, so
# you can use it at work. We first write a file of simulated customers to practise on.

# %% tags=["skip", "folded"]
example_file = Path("capstone_output", "example_customers.csv")
if not example_file.exists():
    example_file.parent.mkdir(exist_ok=True)
    labkit.data.purchases().to_csv(example_file, index=False)

# %% [markdown]
# For your own file, put it beside this notebook and change the next cell. List only predictors that
# are known *before* the outcome, and no names or ID numbers.

# %% tags=["skip"]
own = pd.read_csv("capstone_output/example_customers.csv")
OUTCOME, POSITIVE = "purchase", "Yes"
PREDICTORS = ["age", "gender", "income", "engagement"]
FP_COST, FN_COST = 14, 6  # dollars, as in lesson 05

own = own.dropna(subset=OUTCOME)
print(own[OUTCOME].value_counts().to_dict())
summary = own[PREDICTORS].describe(include="all").T
summary.filter(["count", "unique", "min", "max"])

# %% [markdown]
# **Scrub** before you go on. The first line should show exactly two classes, because to Python
# `"Yes"` and `"YES "` are different. In the table, a low `count` reveals gaps, and `min` and `max`
# reveal impossible values. Only text columns have a `unique`. If a column of numbers has one, it was
# read as text, perhaps because of a currency sign. Fix such faults in the file, and read it again.
#
# Next we **choose, train, evaluate and improve**. `cross_val_predict` is scikit-learn's way to get
# held-out probabilities. The code assumes that your file has the same base rate as your future
# cases. If it does not, correct the threshold and the cost as in step 2.

# %% tags=["skip"]
own_y = (own[OUTCOME] == POSITIVE).astype(int)
if own[OUTCOME].nunique() != 2 or not own_y.any():
    raise ValueError("OUTCOME needs two classes, one of them POSITIVE.")
X_train, X_test, y_train, y_test = train_test_split(
    own[PREDICTORS], own_y, random_state=1, stratify=own_y
)
own_threshold = FP_COST / (FP_COST + FN_COST)


def own_cost(actual, flagged):
    prices = np.where(actual == 1, FN_COST, FP_COST)
    return np.mean(prices * (actual != flagged))


own_forest = RandomForestClassifier(
    50, min_samples_leaf=10, random_state=1
)
own_models = {
    "logistic": prepared(LogisticRegression(max_iter=1000)),
    "forest": prepared(own_forest),
}

# %% tags=["skip"]
from sklearn.model_selection import StratifiedKFold, cross_val_predict

folds = StratifiedKFold(5, shuffle=True, random_state=0)
own_costs = {}
for name, model in own_models.items():
    p = cross_val_predict(
        model, X_train, y_train, cv=folds, method="predict_proba"
    )
    own_costs[name] = own_cost(y_train, p[:, 1] > own_threshold)
pd.Series(own_costs).round(2)

# %% [markdown]
# These are the cross-validated costs for each case, and you can add more candidates to
# `own_models`.
# When you have finished comparing, **deploy**: fit the cheapest candidate, save it,
# load it again, and score it once on the test set, beside the two policies that need no model.

# %% tags=["skip"]
winner = own_models[min(own_costs, key=own_costs.get)]
own_file = save_rule(winner.fit(X_train, y_train), own_threshold)

loaded = pd.read_pickle(own_file)
test_p = loaded["model"].predict_proba(X_test)[:, 1]
policies = {
    "flag nobody": False,
    "flag everybody": True,
    "the saved rule": test_p > loaded["threshold"],
}
for name, flagged in policies.items():
    print(f"{name}: {own_cost(y_test, flagged):.2f} a case")

# %% [markdown]
# On the practice file, the saved rule costs less than either policy. On yours it may not, and that
# would be a finding to report too. If your rows are in time order, or several belong to one
# customer, do not split them at random, but follow lesson 06.
#
# Three more lessons go further. [Lesson 11](11_regularisation.ipynb), on regularisation, deals with
# many and messy predictors. [Lesson 12](12_ensembles.ipynb), on ensembles, explains forests and
# boosting, and [lesson 13](13_rare_events.ipynb) is about predicting rare events.

# %% tags=["claims"]
final_costs = [
    own_cost(y_test, flagged) for flagged in policies.values()
]
assert final_costs[2] < min(final_costs[:2])
supposes("11", "12", "13")

# %% tags=["skip"]
lab.progress()
