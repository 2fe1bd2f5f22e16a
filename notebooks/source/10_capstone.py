# %% [markdown] tags=["slide"]
# # 10 Capstone
#
# A bank's head of lending wants a rule for loan applications. A loan that goes bad costs the bank
# five times as much as turning away a client who would have repaid. The bank expects 10% of its
# applicants to default, that is, to fail to repay.
#
# **Whom should the bank refuse, what will that save, and who bears the mistakes?**

# %% [markdown] tags=["slide"]
# This time you are the analyst, and the method is yours to choose. **Your goal is a rule with a low
# cost per applicant.** It may not use `age`, and of two rules that cost about the same, the bank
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
# Each row is one loan. Its `amount` is in Deutsche Mark, as are the bands of `checking_account` and
# `savings`, and `duration` is its term in months. The other columns give the client's age, job and
# housing, and the purpose of the loan.
#
# We dropped the published column for sex, because it is miscoded. No value is missing, but
# scrubbing also means asking where the rows came from, and two facts will matter.
#
# 1. **Extra bad loans were collected on purpose.** They make up 30% of the file, which is far more
#    than a bank would see. The file does not give the bank's true rate, so the 10% is our supposition.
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
ax.set(xlabel="Amount (Deutsche Mark)", ylabel="Share of the class (%)")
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
    long names are easiest to read on the vertical axis. Give the plot's axes."""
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

# %% [markdown]
# This rests on an assumption. Sensitivity and specificity carry over to a new base rate **only if
# the mix of cases within each class stays the same**. If the collectors had picked the most
# obviously hopeless loans, for example, a rule would catch more of those than it will catch at the
# bank. The file cannot tell us whether the assumption holds, so it belongs in your report.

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
# A model gives a probability, and a **threshold** turns it into a decision. We will find the
# threshold in two stages. The first uses only the costs, as in lesson 05, and the second allows for
# the file's extra defaults.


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
# A model fitted to the file learns that defaults are common, so its probabilities are too high for
# the bank. We correct them on the scale of odds, where one multiplication is enough:
#
# $$\text{odds at the bank} = \text{model's odds} \times \frac{0.10 / 0.90}{0.30 / 0.70}$$
#
# The fraction is the bank's overall odds of default divided by the file's, which is about 0.26.

# %% [markdown]
# To see why this works, picture a group of similar applicants. In the file, the group holds 10 bad
# loans and 10 good ones, so its odds are 1 and the model gives it a probability of 0.5. For each
# good loan, the bank meets only 0.26 times as many bad loans as the file holds. If the mix within
# each class is the same, that is true in this group too. Its 10 good loans then come with 2.6 bad
# ones, so the odds at the bank are 0.26 and the probability is 0.26 / 1.26, or about 0.21.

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
# The blue arrows follow that example. The curve rises all the way, so the correction keeps the
# applicants in the same order. We can therefore leave the model's probabilities alone, and move the
# threshold once, by reading the curve backwards.
#
# The green arrows show how. If the bank wanted to refuse above 0.40, it would have to refuse
# whenever the model said more than 0.72. Now do the same for the real threshold, using the formula.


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


# %% tags=["claims"]
says("0.72", back)
supposes("0.40", "20", "0.6", "0.8", "18", "90", "2.6", "1.26")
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
# You may prefer a model from scikit-learn, such as a tree, a forest or k-NN. Those need numbers, and
# most of our columns are text. The function below puts any such model into a pipeline that prepares
# the columns first.


# %%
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
# A **column transformer** treats different columns in different ways. This one fills any gaps in
# the numeric columns and standardises them, and turns the text columns into dummies. You never need
# to change it. Just put your model inside `prepared`, and fit it to the columns that you want.

# %%
practice_tree = prepared(
    DecisionTreeClassifier(max_depth=3, random_state=0)
).fit(train[["savings", "amount"]], train["defaulted"])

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
ax.plot(tried, tried_costs, color="C1", label="practice model")
ax.axhline(0.5, color="C7", linestyle="--", label="approve everyone")
ax.axvline(
    cutoff, color="C7", linestyle=":", label="our threshold, cutoff"
)
uncorrected = cost_per_applicant(train["defaulted"], practice_p > 1 / 6)
ax.plot(1 / 6, uncorrected, "o", color="black", markersize=8)
ax.text(0.185, uncorrected, "break_even, uncorrected", va="center")
ax.set(
    xlabel="Threshold on the model's probability",
    ylabel="Cost per applicant (units)",
)
ax.set_title("Our threshold lies in the shallow dip below the baseline")
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# At the far left the rule refuses everyone, and at the far right it approves almost everyone. Our
# threshold lies close to the bottom of the dip between them. Had we forgotten the correction and
# used `break_even`, the rule would cost 0.76, which is much worse than having no model at all.

# %% tags=["exercise"]
low_accuracy = question(
    "At the bank, the practice rule would be right about 87% of applicants. Approving everyone "
    "would be right about 90%. What should you make of that?",
    wrong(
        "A rule that is less accurate than the baseline cannot save money.",
        "That would be true if both errors cost the same. Compare the two policies' costs per applicant.",
    ),
    right(
        "It makes more cheap errors to avoid some expensive ones.",
        "Accuracy counts every error as 1. The bank does not, which is why we judge by cost.",
    ),
    wrong(
        "The threshold should be raised until the accuracy is as high as possible.",
        "The rule would then approve almost everyone. What would happen to the cost?",
    ),
)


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
says("87%", 0.1 * caught + 0.9 * (1 - offended))
assert caught < 0.25 and offended < 0.1
assert cost_per_applicant(bad, practice_refused) < min(
    min(tried_costs) + 0.015, 0.48
)
assert (practice_p > 0.8).mean() < 0.01

# %% [markdown]
# **This is the end of the first sitting.** You can score any rule by its cost per applicant at the
# bank, where approving everyone costs 0.50. You have a threshold, `cutoff`, that allows for both
# the costs and the file's extra defaults. You have also seen that the practice model saves only a
# little, so there is room to do better.

# %% [markdown] tags=["slide"]
# ## Step 5: improve
#
# The project is now yours. You will try other predictors and other kinds of model, and **compare
# them by their cross-validated cost**. This function gives any candidate's held-out decisions.


# %%
def held_out_refusals(formula, model=None, seed=0):
    cv = labkit.cross_validate(formula, train, model=model, seed=seed)
    return cv.predictions["probability"] > cutoff


# %% [markdown] tags=["slide"]
# A candidate is a formula and a model. `None` stands for a logistic regression. For any other
# model, the formula should be plain column names joined by `+`. Here are three candidates to copy,
# including a forest like that of lesson 07.

# %%
trees = RandomForestClassifier(50, min_samples_leaf=5, random_state=0)
candidates = {
    "practice logistic": (practice_formula, None),
    "practice tree": (practice_formula, practice_tree),
    "practice forest": (practice_formula, prepared(trees)),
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
# Compare the means. None is far below the baseline of 0.50, which suggests that we need better
# predictors more than another kind of model.
#
# **Add at least four candidates of your own, of at least two kinds, and run both cells again.** If
# you are unsure how to begin, follow this plan.
#
# 1. Fit a logistic regression to the two predictors that looked best in step 1.
# 2. Add the others one at a time, and keep those that lower the mean cost.
# 3. Give your best predictors to a tree or a forest, and then give it all seven.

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
        "A, because the AUC uses every loan, and the cost uses only those refused.",
        "Both use every loan. An approved loan that goes bad is part of the cost.",
    ),
    right(
        "B, because the bank will use only one threshold.",
        "The AUC also gives credit for thresholds that the bank will never use. When you know the "
        "costs, compare the costs.",
    ),
)

# %% [markdown] tags=["slide"]
# ### How large a gap is real?
#
# Every shuffle uses the same loans, so the table cannot show the luck of which loans we were given.
# A simulation can. `rng.binomial(75, 0.4)` counts the misses among 75 bad loans, when each is missed
# with probability 0.4. This function draws both kinds of error for 10,000 imaginary samples, and
# costs each sample.


# %%
def simulated_costs(miss_rate, refusal_rate, n_bad, n_good):
    rng = np.random.RandomState(0)
    missed = rng.binomial(n_bad, miss_rate, 10_000) / n_bad
    turned_away = rng.binomial(n_good, refusal_rate, 10_000) / n_good
    return 5 * 0.10 * missed + 1 * 0.90 * turned_away


# %% [markdown] tags=["slide"]
# We try it on the imaginary rule whose cost we worked out as 0.38, with samples the size of our test
# set and of `train`. The margin of error is 1.96 times the SD of the simulated costs.

# %%
like_test = simulated_costs(0.4, 0.2, n_bad=75, n_good=175)
like_train = simulated_costs(0.4, 0.2, n_bad=225, n_good=525)
print(f"margin on 250 loans: {1.96 * like_test.std():.2f}")
print(f"margin on 750 loans: {1.96 * like_train.std():.2f}")

# %% tags=["folded"] alt="Two histograms of one rule's cost on simulated samples, both centred on 0.38. On 250 loans most costs lie between 0.30 and 0.46. On 750 loans the spread is little more than half as wide."
fig, axes = plt.subplots(2, sharex=True, sharey=True)
samples = [
    (like_test, "250 loans,\nlike the test set", "C1"),
    (like_train, "750 loans,\nlike train", "C0"),
]
for ax, (drawn, label, colour) in zip(axes, samples, strict=True):
    ax.hist(drawn, np.arange(0.24, 0.53, 0.01), color=colour, alpha=0.7)
    ax.axvline(0.38, color="C6", label="true cost")
    ax.axvline(0.5, color="C7", ls="--", label="approve everyone")
    ax.text(0.02, 0.6, label, transform=ax.transAxes)
    ax.set(ylabel="Samples")
axes[1].set(xlabel="Measured cost per applicant (units)")
axes[0].set_title(
    "On few loans, one rule can look much better or worse"
)
axes[0].legend(loc="upper right", bbox_to_anchor=(0.87, 1))
plt.show()

# %% [markdown]
# The rule never changes, yet its cost on 250 loans runs from about 0.30 to 0.46. Cross-validation
# scores 750 loans, so its margin is smaller, at roughly 0.04. Even so, a gap of 0.02 between two
# of your candidates is weak evidence. For your report, put your own rule's two error rates into
# `simulated_costs`.

# %% tags=["exercise"]
second_look = question(
    "Looking back at lesson 06. Suppose that you choose a model by cross-validation, and test it. "
    "A colleague then tests a candidate that you rejected, and its test cost is 0.02 lower. What now?",
    right(
        "Keep your model: a small gap on one small test set is weak evidence.",
        "The folds scored three times as many loans. Also, a test set that picks the winner no "
        "longer gives an honest score for it.",
    ),
    wrong(
        "Switch, and report the lower cost, since the test set has the last word.",
        "If you pick the better of two scores on the same rows, part of what you report is luck.",
    ),
    wrong(
        "Switch, but report the mean of the two test costs, to be cautious.",
        "That mean is the cost of neither rule, and the test set would still have made the choice.",
    ),
)

# %% tags=["claims"]
simulated = like_test
says("0.30", np.quantile(simulated, 0.025))
says("0.46", np.quantile(simulated, 0.975))
says("0.08", 1.96 * simulated.std())
says("0.04", 1.96 * like_train.std())
supposes("10,000", "1.96")
assert (bad.sum(), (~bad).sum()) == (225, 525)
assert unseen["defaulted"].value_counts().to_dict() == {0: 175, 1: 75}
assert league.mean(axis=1).min() > 0.45

# %% [markdown] tags=["slide"]
# ## Who bears the errors?
#
# Before you choose a candidate, there is one more thing to measure. To the bank, a false positive is
# one unit of cost. To the applicant, it is a loan that they would have repaid and did not get, and
# this may happen to some groups far more often than to others.
#
# Your rule never sees anyone's age. Could it still treat the young differently?

# %% alt="Bars of housing by age group. Applicants aged 25 or under are much more likely to live rent-free, and less likely to rent or own."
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
# Only 82 young clients in `train` repaid, against 443 older ones, so the young clients' rate is
# uncertain. If a rule refuses 15% of good clients whatever their age, chance alone can open a gap of
# about **8 percentage points** between the two groups. Use that as a rough margin, and report the
# counts as well as the rates.
#
# If your gap is larger, see whether a candidate with a similar cost has a smaller one. Equal false
# positive rates are only one meaning of fairness, so what to accept is a question for the bank and
# the law. Your job is to give them the numbers.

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
    "more than about 0.02. If not, it chooses on other grounds, such as simplicity or a smaller gap "
    "between the age groups. It makes no use of the test set.",
)

# %% tags=["claims"]
young = train["age"] <= 25
says("44%", (train["housing"] == "free")[young].mean())
says("12%", (train["housing"] == "free")[~young].mean())
says("82", (young & ~bad).sum())
says("0.08", 1.96 * np.sqrt(0.15 * 0.85 * (1 / 82 + 1 / 443)))
supposes("15%", "19%")

# %% [markdown]
# **This is the end of the second sitting.** You have chosen a candidate by its cross-validated cost,
# and you know who bears its errors. What remains is to save it, test it once and write your page.

# %% [markdown] tags=["slide"]
# ## Step 6: deploy
#
# To **deploy** a model is to put it to work outside your notebook. A rule is a fitted model
# together with its threshold, so we save both in a **pickle**, which is a file that holds a Python
# object. Run the folded cell to define `save_rule(model, threshold)`, which writes a numbered file in the
# folder `capstone_output`.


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


# %%
practice_file = save_rule(practice_fit, cutoff)

# %% [markdown] tags=["slide"]
# The bank's side of the job is to load that file and make decisions. Run the next folded cell to define
# `SavedRule(file)`, which does the loading. Its `.predict` returns `True` for each applicant to
# refuse, and stops with an error if a form has a blank in it.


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
# Here the saved practice rule decides on three made-up applications, using nothing but the saved file.

# %%
monday = pd.DataFrame(
    {
        "savings": ["1000 or more", "under 100", "under 100"],
        "amount": [12_000, 1_500, 12_000],
    }
)
monday.assign(refuse=SavedRule(practice_file).predict(monday))

# %% [markdown]
# The practice rule refuses only the applicant who wants a large loan and has little saved.
#
# Take care with pickles outside this course. Loading one can run any code, so load only files that you
# trust, and guard your own, because a fitted model may carry its training rows inside it.

# %% [markdown] tags=["slide"]
# The head of lending will want to know what your rule asks of an applicant. To find out, let it
# decide on the loans in `train`, and plot its decisions against its two main predictors.

# %% alt="Loans by amount and level of savings, coloured by the practice rule's decision. Nearly all the refusals are loans above about 6,000 Mark to clients with savings under 100, or none."
refuse = SavedRule(practice_file).predict(train)
ax = sns.stripplot(
    x=train["amount"],
    y=train["savings"],
    hue=np.where(refuse, "refuse", "approve"),
    hue_order=["approve", "refuse"],
    order=[
        "none or unknown",
        "under 100",
        "100 to 499",
        "500 to 999",
        "1000 or more",
    ],
    jitter=False,
    alpha=0.6,
)
ax.set(
    xlabel="Amount (Deutsche Mark)", ylabel="Savings (Deutsche Mark)"
)
ax.set_title("Large loans are refused when savings are low")
ax.legend(title="Decision", loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# Each dot is a loan. In plain words, the practice rule refuses loans above about 6,000 Mark to
# clients with little or no known savings, and approves almost all others. Your page needs a sentence
# like that for your own rule.

# %% [markdown] tags=["slide"]
# You are ready for the test set. Its cost is an honest estimate only if it plays no part in your
# choice, so if you change your rule after seeing it, report every attempt.

# %% [markdown]
# Cross-validation does not keep its fitted models, so fit your choice again, as in step 3.
#
# - For a logistic regression, use `smf.logit(formula, data=train).fit()`.
# - For a scikit-learn model, use `prepared(model).fit(train[columns], train["defaulted"])`,
#   where `columns` is a list of the predictors in your formula.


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
    it again. Give the loaded rule, as in `SavedRule(save_rule(your_model, your_threshold))`. For a
    rule made by hand, you may instead give a function that takes a table of applicants and returns
    `True` for each refusal. The new applicants have every column except `age` and `defaulted`."""
    chosen = "defaulted ~ checking_account + duration"
    chosen_fit = smf.logit(chosen, data=train).fit(disp=0)
    return SavedRule(save_rule(chosen_fit, cutoff))


# %% [markdown]
# "Ours" is the cost of the rule under "The decision", and 50% means half of this exercise's marks.
# On so few loans a sound rule can just miss, so the rubric gives more marks for how you chose your
# rule than for its score.

# %% tags=["claims"]
supposes("50%")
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
    10% of applicants would default. Approving everyone then costs 50 units per 100 applicants. In
    trials on 750 loans the rule cost 43, give or take 4, so plan on a saving of about 14%. A final
    check on 250 other loans gave 39, give or take 8, which agrees with that.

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
# The next section gives our own results, so finish your rule and your page before you read on.

# %% [markdown] tags=["slide"]
# ## The decision
#
# Here are six of our candidates. We compared them by their cross-validated costs, each a mean
# of three shuffles. We added the test costs only afterwards, to show how much they vary.

# %% tags=["slide", "folded"] alt="Costs of six candidates, with margins of error, beside the baseline of 0.5. In cross-validation the forest is cheapest, and the logistic regression on account and term is next. The test costs have margins twice as wide, and come in a different order."
our_results = {  # cross-validated cost, test cost
    "Forest: all seven predictors": (0.40, 0.36),
    "Logistic: account and term": (0.43, 0.39),
    "Logistic: all seven": (0.45, 0.40),
    "Practice logistic": (0.46, 0.46),
    "Logistic: account alone": (0.48, 0.37),
    "Unpruned tree: all seven": (0.48, 0.48),
}
panels = [
    ("Cross-validation: 750 loans", 0.04, "C0"),
    ("Test set: 250 loans", 0.08, "C1"),
]

fig, axes = plt.subplots(
    1, 2, sharex=True, sharey=True, figsize=(9.2, 3.9)
)
for side, (title, width, colour) in enumerate(panels):
    dots = [pair[side] for pair in our_results.values()]
    axes[side].errorbar(
        dots, list(our_results), xerr=width, fmt="o", color=colour
    )
    axes[side].axvline(0.5, color="C7", linestyle="--")
    axes[side].set(title=title, xlabel="Cost per applicant (units)")
axes[0].invert_yaxis()
axes[0].get_yticklabels()[1].set_fontweight("bold")
fig.suptitle(
    "The best candidates beat the baseline, but are hard to rank"
)
plt.show()

# %% [markdown]
# The line through each dot is the rough margin from step 5, and the dashed line is the cost of
# approving everyone. On the left, the forest is cheapest, at about 0.40, and the logistic regression
# on `checking_account` and `duration` is next, at 0.43. That gap could be chance. On the right, the
# margins are twice as wide and the order changes, which is why we do not choose by the test set.
#
# Next we see who bears the errors of the top three.

# %% tags=["slide", "folded"] alt="The gap between the refusal rates of young and older good clients, for three candidates and three shuffles. For account and term it is well within the band of chance. The forest's is near the band's edge, and that of the logistic regression on all seven predictors is beyond it."
two = "defaulted ~ checking_account + duration"
full = two + " + amount + savings + purpose + housing + job"
woods = prepared(
    RandomForestClassifier(50, min_samples_leaf=5, random_state=0)
)
finalists = {
    "Forest: all seven predictors": (full, woods),
    "Logistic: account and term": (two, None),
    "Logistic: all seven": (full, None),
}
repaid, is_young = train["defaulted"] == 0, train["age"] <= 25
age_gaps = {name: [] for name in finalists}
for name, (formula, model) in finalists.items():
    for seed in [0, 1, 2]:
        refusals = held_out_refusals(formula, model, seed)
        rates = 100 * refusals[repaid].groupby(is_young).mean()
        age_gaps[name].append(rates.loc[True] - rates.loc[False])

fig, ax = plt.subplots(figsize=(9.2, 3.2))
ax.axvspan(-8, 8, color="C7", alpha=0.15)
ax.axvline(0, color="C7", linestyle="--")
ax.text(-7.7, -0.25, "could be chance")
for row, gaps in enumerate(age_gaps.values()):
    ax.plot(gaps, row + np.array([-0.1, 0, 0.1]), "o", color="C1", ms=8)
ax.set_yticks(range(3), list(finalists))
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

# %% [markdown] tags=["slide"]
# **It should plan on saving about 70 units per 1,000 applicants,** from a cost of 500 to one of
# 430, with a margin of about 40. These figures come from cross-validation, and the test cost of
# 0.39 per applicant, give or take 0.08, agrees with them.
#
# The rule stops 40% of the bad loans, and refuses 14% of the good clients. In the first shuffle, it
# refused 14 of the 82 young ones (17%) and 58 of the 443 older ones (13%). The bank should keep
# measuring that gap.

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

seven = [
    "checking_account",
    "duration",
    "amount",
    "savings",
    "purpose",
    "housing",
    "job",
]
assert set(full.split(" ~ ")[1].split(" + ")) == set(seven)


def both_costs(formula, model=None):
    trials = [
        held_out_refusals(formula, model, seed) for seed in range(3)
    ]
    if model is None:
        fitted = smf.logit(formula, train).fit(disp=0)
    else:
        fitted = model.fit(train[seven], train["defaulted"])
    file = save_rule(fitted, cutoff)
    refused = SavedRule(file).predict(unseen)
    file.unlink()
    return (
        np.mean([cost_per_applicant(bad, trial) for trial in trials]),
        cost_per_applicant(
            unseen["defaulted"].to_numpy(), np.asarray(refused)
        ),
        trials[0],
    )


rehearsal = both_costs(practice_formula)
account = both_costs("defaulted ~ checking_account")
ours = both_costs(two)
says("0.43", ours[0])
says("0.39", ours[1])
widest = both_costs(full)
unpruned = both_costs(
    full, prepared(DecisionTreeClassifier(random_state=0))
)
forest = both_costs(full, woods)
says("0.40", forest[0], nearest=0.04)
for drawn, found, allowed in zip(
    our_results.values(),
    [forest, ours, widest, rehearsal, account, unpruned],
    [
        0.04,
        0.005,
        0.005,
        0.005,
        0.005,
        0.04,
    ],  # trees vary with the library's version
    strict=True,
):
    assert np.allclose(drawn, found[:2], rtol=0, atol=allowed), (
        drawn,
        found[:2],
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
supposes("5%", "500")
says("70", 1000 * (0.5 - ours[0]), nearest=10)
says("430", 1000 * ours[0], nearest=10)
says("40", 1960 * simulated.std() / np.sqrt(3), nearest=10)
assert max(account[1], widest[1]) < 1.1 * ours[1] < rehearsal[1]

gap = ours[2].astype(int) - forest[2].astype(int)
gap_error = np.hypot(0.5 * gap[bad].sem(), 0.9 * gap[~bad].sem())
assert (
    1.96 * gap_error > 0.02
    and 0 < ours[0] - forest[0] < 1.96 * gap_error
)

caught, offended = ours[2][bad].mean(), ours[2][~bad].mean()
margin = 1.96 * np.sqrt(
    0.25 * caught * (1 - caught) / 75
    + 0.81 * offended * (1 - offended) / 175
)
assert 0.07 < margin < 0.08 and 0.1 * ours[1] < margin
says("39", 100 * ours[1])
says("43", 100 * ours[0])
says("14%", 1 - ours[0] / 0.5)
says("40%", caught)
says("14%", offended)
assert round(1 / offended) == 7 and 0.9 * offended > 0.1 * caught
assert 0.25 * (1 - caught) + 0.95 * offended > 0.25

by_age = pd.crosstab(young[~bad], ours[2][~bad])
says("14", by_age.loc[True, True])
says("58", by_age.loc[False, True])
says("443", by_age.loc[False].sum())
says("17%", ours[2][~bad & young].mean())
says("13%", ours[2][~bad & ~young].mean())
forest_gaps, our_gaps, widest_gaps = age_gaps.values()
assert max(np.abs(our_gaps)) < 5 and min(widest_gaps) > 10
assert np.mean(our_gaps) < np.mean(forest_gaps) < np.mean(widest_gaps)
assert abs(np.mean(forest_gaps) - 8) < 4
assert fisher_exact(by_age).pvalue > 0.2
assert (
    fisher_exact(pd.crosstab(young[~bad], widest[2][~bad])).pvalue
    < 0.01
)

our_fit, limits = smf.logit(two, train).fit(disp=0), {}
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
# | `rng.binomial(75, 0.4, 10_000)` | `rbinom(10000, 75, 0.4)` |
# | `pd.to_pickle`, `pd.read_pickle` | `saveRDS`, `readRDS` |
# | `pd.read_csv(file)` | `read.csv(file)` |

# %% [markdown]
# ## Going further: your own data
#
# This optional section is a template for a file of your own, with one row for each case and an
# outcome of two classes. It needs only numpy, pandas, scikit-learn, `prepared` and `save_rule`, so
# you can use it at work. We first write a file of simulated customers to practise on.

# %% tags=["skip"]
example_file = Path("capstone_output", "example_customers.csv")
if not example_file.exists():
    example_file.parent.mkdir(exist_ok=True)
    labkit.data.purchases().to_csv(example_file, index=False)

# %% [markdown]
# For your own file, put it beside this notebook and change the next cell. List only predictors that
# are known *before* the outcome, and no names or ID numbers. Use `pd.read_excel` for a spreadsheet.
# If a CSV file has semicolons and decimal commas, add `sep=";", decimal=","`, and if it has its own
# marks for a missing value, add something like `na_values=["?", -999]`.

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
# `own_models`. We left scikit-learn's penalty on in the logistic regression, since we want only its
# predictions. When you have finished comparing, **deploy**: fit the cheapest candidate, save it,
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
# You have now taken a decision all the way from raw rows to a saved rule and a recommendation.
# Three more lessons go further. [Lesson 11](11_regularisation.ipynb), on regularisation, deals with
# many and messy predictors. [Lesson 12](12_ensembles.ipynb), on ensembles, explains forests and
# boosting, and [lesson 13](13_rare_events.ipynb) is about predicting rare events.

# %% tags=["claims"]
final_costs = [
    own_cost(y_test, flagged) for flagged in policies.values()
]
assert final_costs[2] < min(final_costs[:2])
supposes("11", "12", "13", "999")

# %% tags=["skip"]
lab.progress()
