# %% [markdown] tags=["slide"]
# # 05 Model evaluation
#
# An online shop sends sample boxes to its customers, and nobody buys without trying a sample first.
# A box costs 14 dollars. A customer who then buys brings in 20 dollars, before the box is paid for.
# The shop wants to use a model to predict who will buy.
#
# **Is the model any good, and who should get a box?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - count a classifier's two kinds of error, and pick the rate that suits a decision;
# - explain why most alarms can be false when positives are rare;
# - set a threshold from what each error costs;
# - read a ROC curve and an AUC;
# - check whether predicted probabilities can be believed.

# %% [markdown]
# The lesson divides into two sittings. In the first, we count a model's errors. In the second, which
# starts at "The threshold is a choice", we use their costs to decide who gets a box.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from sklearn import metrics
from sklearn.model_selection import train_test_split
from statsmodels.genmod.families import Binomial

import labkit

labkit.use_style()
lab = labkit.Lab("05_model_evaluation")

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

two_scores = retired()
training_accuracy = retired()
precision_first = retired()
error_cost = retired()
promised_and_seen = retired()
half_fraud = retired()
clinic_interval = retired()
filter_rates = retired()
break_even = retired()

# %% [markdown] tags=["slide"]
# ## Split, look, and set a baseline
#
# We have 1,000 simulated customers who were all sent a box. The outcome, `purchase`, is text, so we
# code it as 0 or 1 ourselves. The class that we want to find is coded 1 and is called the
# **positive class**. Here the buyers are the positives, and everyone else is a negative.

# %% tags=["given"]
customers = labkit.data.purchases()
customers["bought"] = (customers["purchase"] == "Yes").astype(int)
customers.head(3)

# %% [markdown] tags=["slide"]
# Income is in dollars a year, and `engagement` scores how much the customer uses the website,
# from 0 to 1.1.
#
# The model will be used on new customers, so we put a fifth of the rows aside as a test set. A
# **stratified split** takes that fifth from each class separately, which gives both sets the same
# mix of buyers and non-buyers.

# %% tags=["given"]
shop_train, shop_test = train_test_split(
    customers,
    test_size=0.2,
    random_state=1,
    stratify=customers["bought"],
)
print(len(shop_train), "training rows,", len(shop_test), "test rows")

# %% [markdown] tags=["slide"]
# We explore the 800 training rows only, so that the 200 test rows cannot influence our choices.
# `pd.cut` sorts a number into bands, and seaborn's `barplot` draws the mean of `y` in each band. The
# mean of a 0/1 column is the share of ones. `hue` gives each gender a bar of its own.

# %% alt="Share who bought in four bands of engagement, for women and men. It steps up at an engagement of 0.5, and is higher for women in every band."
bands = pd.cut(shop_train["engagement"], [0, 0.25, 0.5, 0.75, 1.1])
ax = sns.barplot(shop_train, x=bands, y="bought", hue="gender", seed=1)
ax.set(xlabel="Engagement (score)", ylabel="Share who bought")
ax.set_title("Engaged customers and women buy more often")
plt.show()

# %% [markdown]
# The label `(0.25, 0.5]` means above 0.25, up to and including 0.5. The share who bought steps up
# at an engagement of about 0.5, and women buy more often than men.
# The line on each bar is a 95% confidence interval for its height. seaborn finds it by resampling,
# and `seed` makes the result repeatable. The same code, with other bands, shows income.

# %% tags=["slide"] alt="Share who bought in five bands of income. It is about 0.4 up to 55,000 dollars, and about 0.7 above that."
bands = pd.cut(shop_train["income"] / 1000, [30, 50, 55, 60, 65, 90])
ax = sns.barplot(shop_train, x=bands, y="bought", seed=1)
ax.set(xlabel="Income (thousand dollars)", ylabel="Share who bought")
ax.set_title("Buying steps up at an income of about 55,000 dollars")
plt.show()

# %% [markdown]
# About 40% of customers buy when their income is under 55,000 dollars, and about 70% when it is
# higher. So the predictors do tell us something. But every band holds both buyers and non-buyers,
# and we should expect any model to make many mistakes.
#
# We will fit an ordinary logistic regression, whose smooth curve can only approximate these two
# steps. It is enough for learning how to judge a model, and lesson 06 improves on it.

# %% [markdown] tags=["slide"]
# **Accuracy** is the share of predictions that are right. To know whether an accuracy is good, we
# need a baseline. The **majority baseline** finds the commonest class in the training set, and
# predicts that class for everyone.


# %% tags=["exercise"]
@exercise(
    hints=[
        '`shop_train["bought"].value_counts()` shows the commonest class.',
        "If you predict that class for everyone, which test rows do you get right?",
    ],
    why="We get that score without looking at any predictor, so a model's accuracy should be "
    "compared with it.",
)
def baseline_accuracy(shop_train, shop_test):
    """What is the majority baseline's accuracy on `shop_test`, as a fraction?"""
    commonest = shop_train["bought"].mode()[0]
    return (shop_test["bought"] == commonest).mean()


# %% [markdown] tags=["slide"]
# Now we fit a logistic regression to the training set. It gives each test customer a probability of
# buying, $\hat p$. A **threshold**, or cut-off, turns that into a predicted class. For now we use
# 0.5, and we say that a customer is **flagged** when $\hat p$ is above it.

# %% tags=["given"]
shop_fit = smf.logit(
    "bought ~ age + gender + income + engagement", data=shop_train
).fit(disp=0)
test_actual = shop_test["bought"]
test_p = shop_fit.predict(shop_test)
test_predicted = (test_p > 0.5).astype(int)
print(f"Test accuracy: {(test_predicted == test_actual).mean():.3f}")

# %% [markdown]
# The model is right about 139 of the 200 test customers, which is a modest gain on your baseline.
# That does not yet tell the shop whether it will make money. To find out, we need to look more
# closely at the other 61.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("55,000")
says("800", len(shop_train))
says("200", len(shop_test))
says("139", (test_predicted == test_actual).sum())
says("61", (test_predicted != test_actual).sum())
richer = shop_train.groupby(shop_train["income"] > 55_000)[
    "bought"
].mean()
says("40%", richer[False], nearest=10)
says("70%", richer[True], nearest=10)
assert len(customers) == 1000
assert abs(shop_train["bought"].mean() - test_actual.mean()) < 0.002
by_band = (
    shop_train.groupby(
        [
            pd.cut(shop_train["engagement"], [0, 0.25, 0.5, 0.75, 1.1]),
            "gender",
        ],
        observed=True,
    )["bought"]
    .mean()
    .unstack()
)
assert (by_band["Female"] > by_band["Male"]).all()
assert (
    by_band.diff().iloc[2] > 0.2
).all() and by_band.max().max() < 0.95

# %% [markdown] tags=["slide"]
# ## Two ways to be wrong
#
# If the shop flags someone who does not buy, it wastes a box. If it fails to flag someone who would
# have bought, it loses a sale. Accuracy adds these two errors together, although they do not cost
# the same. We will count them separately.

# %% tags=["folded"] alt="Test customers as dots in two rows, non-buyers above and buyers below, placed by predicted probability. A threshold line at 0.5 cuts them into four labelled groups."
height = test_actual + np.random.RandomState(0).uniform(
    -0.22, 0.22, len(test_actual)
)

fig, ax = plt.subplots()
ax.scatter(
    test_p, height, c=np.where(test_actual, "C1", "C0"), s=18, alpha=0.7
)
ax.axvline(0.5, color="C7", linestyle="--")
ax.text(0.25, 0.68, "false negatives: lost sales", ha="center")
ax.text(0.75, 0.68, "true positives: sales", ha="center")
ax.text(0.25, -0.32, "true negatives: boxes saved", ha="center")
ax.text(0.75, -0.32, "false positives: wasted boxes", ha="center")
ax.set(
    xlabel="Predicted probability of buying",
    ylabel="Actual class",
    xlim=(0, 1),
)
ax.set_yticks([0, 1], ["Did not buy", "Bought"])
ax.set(
    ylim=(1.4, -0.55),
    title="The classes overlap, so any threshold makes mistakes",
)
plt.show()

# %% [markdown]
# Each dot is one test customer, and those to the right of the dashed line are flagged. The buyers
# lie further to the right on the whole, but no position of the line would separate the two rows.
# The line makes four groups, and the next table names them in the same positions.

# %% [markdown] tags=["slide"]
# "Positive" or "negative" is what the model predicted. "True" or "false" says whether it was right.
#
# | | Predicted 0 | Predicted 1 |
# |---|---|---|
# | Actual 0 | **true negative** (TN) | **false positive** (FP), or **Type 1 error** |
# | Actual 1 | **false negative** (FN), or **Type 2 error** | **true positive** (TP) |

# %% [markdown]
# In everyday words, a false positive is a false alarm and a false negative is a miss. To count a
# group, join two conditions with `&`, each in its own brackets, and add up the rows where both
# hold. Here is the method on another pair of conditions.

# %%
young_buyers = (shop_test["age"] < 30) & (test_actual == 1)
print(young_buyers.sum(), "test customers are under 30 and bought")


# %% tags=["exercise"]
@exercise(
    hints=[
        "A false positive has `test_actual == 0` and `test_predicted == 1`."
    ],
    why="Every rate in the next section is made from these four counts.",
)
def four_counts(test_actual, test_predicted):
    """Count the four groups from `test_actual` and `test_predicted`. Give a list in this order:
    `[TN, FP, FN, TP]`."""
    tn = ((test_actual == 0) & (test_predicted == 0)).sum()
    fp = ((test_actual == 0) & (test_predicted == 1)).sum()
    fn = ((test_actual == 1) & (test_predicted == 0)).sum()
    tp = ((test_actual == 1) & (test_predicted == 1)).sum()
    return [tn, fp, fn, tp]


# %% tags=["exercise"]
which_error = question(
    "A bank's model flags fraud, its positive class. It blocks an honest payment. What is that?",
    wrong(
        "A false negative, which is a Type 2 error.",
        "The news is bad for the customer, but negative is not about bad news. What did the model "
        "say?",
    ),
    right(
        "A false positive, which is a Type 1 error.",
        "The model said fraud, and it was wrong: a false alarm.",
    ),
    wrong(
        "A false positive, which is a Type 2 error.",
        "The name is right and the number is not. A Type 2 error is a miss.",
    ),
    wrong(
        "A true negative, as the payment was honest.",
        "The payment is an actual negative, but true means that the model got it right.",
    ),
)

# %% [markdown] tags=["slide"]
# The table of these four counts is called the **confusion matrix**. `labkit` makes it from the
# actual and the predicted classes.

# %% tags=["given"]
test_matrix = labkit.confusion_matrix(
    actual=test_actual, predicted=test_predicted
)
test_matrix.table

# %% [markdown]
# The model is right about 32 non-buyers and 107 buyers. It wastes 42 boxes and loses 19 sales. The
# counts are also available as `test_matrix.tn`, `.fp`, `.fn` and `.tp`. If your outcome is text,
# name the positive class by adding an argument such as `positive="Yes"`.

# %% [markdown] tags=["slide"]
# `labkit` belongs to this course. At work you are more likely to use scikit-learn, whose scoring
# functions are in `sklearn.metrics`. They all take the actual classes first.

# %%
metrics.confusion_matrix(test_actual, test_predicted)

# %% [markdown]
# These are the same four counts without their labels. The actual classes are again in the rows,
# with 0 first. Some books and programs put them in the columns, so always check before you read a
# confusion matrix that someone else has made.

# %% tags=["claims"]
says("32", test_matrix.tn)
says("42", test_matrix.fp)
says("19", test_matrix.fn)
says("107", test_matrix.tp)
assert (
    metrics.confusion_matrix(test_actual, test_predicted)
    == test_matrix.table.to_numpy()
).all()

# %% [markdown] tags=["slide"]
# ## Four counts, many rates
#
# Counts grow with the size of the test set, so we turn them into rates. Each rate takes one row or
# one column of the matrix, and asks what share of it the model got right. The rates differ in which
# group they divide by.

# %% tags=["folded"] alt="Four small confusion matrices. Sensitivity shades the row of actual positives, specificity the row of actual negatives, precision the column of predicted positives, and NPV the column of predicted negatives."
shading = {
    "Sensitivity": [[0, 0], [1, 2]],
    "Specificity": [[2, 1], [0, 0]],
    "Precision": [[0, 1], [0, 2]],
    "NPV": [[2, 0], [1, 0]],
}
fig, axes = plt.subplots(1, 4, figsize=(9.5, 3.4), sharey=True)
for ax, (name, shades) in zip(axes, shading.items(), strict=True):
    ax.imshow(shades, cmap="Blues", vmin=0, vmax=3.6)
    for (row, column), cell in np.ndenumerate(
        [["TN", "FP"], ["FN", "TP"]]
    ):
        ax.text(column, row, cell, ha="center", va="center", size=14)
    ax.set(title=name, xlabel="Predicted", xticks=[0, 1], yticks=[0, 1])
    ax.grid(False)
axes[0].set_ylabel("Actual")
fig.suptitle("Each rate is the darker cell out of the two shaded cells")
plt.show()

# %% [markdown]
# The first two rates use a row, so they start from what really happened and ask what the model said.
# The last two use a column, so they start from what the model said and ask what really happened.

# %% [markdown] tags=["slide"]
# | Rate | Out of which group? | Formula |
# |---|---|---|
# | **Sensitivity**, or **recall** | actual positives | TP / (TP + FN) |
# | **Specificity** | actual negatives | TN / (TN + FP) |
# | **Precision** | predicted positives | TP / (TP + FP) |
# | **Negative predictive value** (NPV) | predicted negatives | TN / (TN + FN) |

# %% [markdown]
# Here is a small example, with ten customers.
#
# | | Not flagged | Flagged | Total |
# |---|---|---|---|
# | Did not buy | 4 | 2 | 6 |
# | Bought | 1 | 3 | 4 |
# | Total | 5 | 5 | 10 |
#
# - Along the buyers' row, the sensitivity is 3 / 4 = 0.75.
# - Along the non-buyers' row, the specificity is 4 / 6 = 0.67.
# - Down the flagged column, the precision is 3 / 5 = 0.6.
# - Down the other column, the NPV is 4 / 5 = 0.8.


# %% tags=["exercise", "home"]
@exercise(
    tried_on=[
        (
            [1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0],
            [1, 1, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0],
        ),
        ([0, 1, 1, 0, 1, 0, 1, 0, 0], [0, 1, 0, 1, 0, 0, 0, 0, 0]),
    ],
    hints=[
        "Count the true positives, then divide by the number of actual positives."
    ],
    why="Sensitivity never looks at the negatives, so flagging everybody earns a perfect score.",
)
def sensitivity(actual, predicted):
    """Write a function that returns the sensitivity, as a fraction. `actual` and `predicted` are
    numpy arrays of 0s and 1s, and 1 is the positive class."""
    return ((actual == 1) & (predicted == 1)).sum() / (
        actual == 1
    ).sum()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Boxes go to the predicted positives. Which column of the matrix is that?"
    ],
    why="That is the precision. It is the rate that the person paying for the boxes will ask "
    "about.",
)
def boxes_that_pay(test_matrix):
    """The shop sends a box to every flagged customer in `test_matrix`. What fraction of those boxes
    lead to a sale?"""
    return test_matrix.tp / (test_matrix.tp + test_matrix.fp)


# %% [markdown] tags=["slide"]
# Two more names are in common use. The **true positive rate** (TPR) is another name for
# sensitivity. The **false positive rate** (FPR) is the share of the actual negatives that were
# flagged by mistake. Every negative is either flagged or not, so
#
# $$\text{FPR} = 1 - \text{specificity}$$


# %% tags=["exercise", "home"]
@exercise(
    decimals=2,
    hints=[
        "Start from the customers who did not buy. How many of them were flagged?"
    ],
    why="More than half of the non-buyers get a box, although most boxes pay. A good precision "
    "does not mean a low FPR.",
)
def shop_fpr(test_matrix):
    """What is the false positive rate in `test_matrix`, as a fraction?"""
    return test_matrix.fp / (test_matrix.fp + test_matrix.tn)


# %% [markdown] tags=["slide"]
# Reports often combine two rates into one score. **F1** is high only if precision and sensitivity
# are both high. **Balanced accuracy** gives the two classes equal weight, whatever their sizes.
#
# $$F_1 = \frac{2 \times \text{precision} \times \text{sensitivity}}{\text{precision} + \text{sensitivity}}$$
#
# $$\text{balanced accuracy} = \frac{\text{sensitivity} + \text{specificity}}{2}$$

# %% [markdown]
# In the small example, F1 is 2 × 0.6 × 0.75 / (0.6 + 0.75) = 0.67, and balanced accuracy is the
# mean of 0.75 and 0.67, which is 0.71. For the shop's model, F1 is 0.78. Like accuracy, these
# scores mean little until we know what the baseline gets.

# %% tags=["exercise"]
baseline_f1 = question(
    "Predict before you run the next cell. What F1 does the baseline get, by flagging every customer?",
    wrong(
        "Zero, because it has no skill.",
        "F1 does not measure skill. Work out this rule's sensitivity and precision.",
    ),
    wrong(
        "About 0.5, like tossing a coin.",
        "F1 has no fixed level for guessing. It depends on how common the positives are.",
    ),
    wrong(
        "Exactly 1, as it misses no buyer.",
        "Its sensitivity is 1. F1 needs precision too.",
    ),
    right(
        "Almost the same as the model.",
        "Its sensitivity is perfect, and its precision is the share of buyers, which is high.",
    ),
)

# %% [markdown] tags=["slide"]
# `.rates` holds all of a matrix's rates. We put the model's beside those of the majority baseline,
# which flags everyone. Every probability is above 0, so `test_p > 0` does just that.

# %%
everyone = labkit.confusion_matrix(
    actual=test_actual, predicted=test_p > 0
)
both = {"baseline": everyone.rates, "model": test_matrix.rates}
pd.DataFrame(both).round(3)

# %% [markdown]
# The baseline finds every buyer, and its F1 of 0.77 is almost as high as the model's. What the model
# adds is that it rules out some of the non-buyers, and F1 gives no direct credit for true
# negatives. Balanced accuracy does, and it shows the gain: 0.64 against 0.50. The baseline's NPV is
# `NaN`, or undefined, because it predicts no negatives.

# %% tags=["claims"]
small = labkit.confusion_matrix(tp=3, fp=2, fn=1, tn=4)
says("0.75", small.sensitivity)
says("0.6", small.precision)
says("0.8", small.npv)
says("0.67", small.specificity)
says("0.67", small.f1)
says("0.71", small.balanced_accuracy)
says("0.78", test_matrix.f1)
says("0.77", everyone.f1)
says("0.64", test_matrix.balanced_accuracy)
says("0.50", everyone.balanced_accuracy)
assert everyone.sensitivity == 1 and np.isnan(everyone.npv)
assert test_matrix.fpr > 0.5

# %% [markdown] tags=["slide"]
# ## When positives are rare
#
# Most of the shop's customers buy. In many businesses, such as fraud detection, the positives are
# rare. The share of all cases that are positive is called the **base rate**, or prevalence.
#
# **Predict, then try.** A fraud detector has 90% sensitivity and 90% specificity. If 1% of payments
# are fraud, what share of its alarms are real? Guess, and then slide the base rate to 1%.

# %% alt="A thousand cases as icons, sorted into true positives, false alarms, misses and true negatives, beside a curve of precision that falls steeply as the base rate nears zero."
labkit.explore.base_rate()

# %% [markdown] tags=["slide"]
# The filled circles are false alarms, and the filled triangles are real ones. The curve shows that
# precision falls with the base rate. To see why, imagine 1,000 payments with a base rate of 1%.
#
# | | Payments | Share flagged | Flagged |
# |---|---|---|---|
# | Fraud | 10 | 90% | 9 |
# | Honest | 990 | 10% | 99 |
#
# Only 9 of the 108 alarms are real, which is a precision of 8%.

# %% [markdown]
# The detector is wrong about only a small share of the honest payments, but there are so many of
# them that its false alarms outnumber the frauds. Accuracy is no guide here. The detector is 90%
# accurate, while never flagging anything would be 99% accurate.
#
# So precision changes when a model moves to a place with another base rate. Sensitivity and
# specificity are each worked out within one class. They stay the same, provided that the new
# positives resemble the old positives, and the new negatives resemble the old negatives.

# %% tags=["given", "skip"]
stranger_rate = 0.04  # the share of strangers who would buy


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "Imagine 1,000 strangers. How many would buy, and how many would not?",
        "Flag the first group at the sensitivity, and the second at the FPR.",
    ],
    why="Nearly every box would be wasted. Before you move a model, ask about the base rate there.",
)
def stranger_precision(test_matrix, stranger_rate):
    """The shop could send boxes to strangers, of whom only 4% (`stranger_rate`) would buy. If the
    sensitivity and specificity in `test_matrix` held for them, what would the precision be, as a
    fraction?"""
    hits = stranger_rate * test_matrix.sensitivity
    false_alarms = (1 - stranger_rate) * (1 - test_matrix.specificity)
    return hits / (hits + false_alarms)


# %% tags=["claims"]
supposes("90%", "1%", "10%")
detector = labkit.explore.base_rate().set(base_rate=0.01)
fraud, frauds = detector.numbers, 1000 * detector.now.base_rate
says("990", 1000 - frauds)
says("99", (1000 - frauds) * (1 - detector.now.specificity))
says("108", frauds * detector.now.sensitivity / fraud["precision"])
says("8%", fraud["precision"])
says("99%", fraud["baseline"])
assert (
    stranger_rate * test_matrix.sensitivity
    < 0.1 * (1 - stranger_rate) * test_matrix.fpr
)

# %% [markdown] tags=["slide"]
# ## Training against test
#
# So far we have scored the model on the test set only. Scoring the training set too lets us check
# for **overfitting**. A model that does clearly better on its training rows has learnt patterns
# that are there only by chance.

# %% tags=["given"]
train_actual = shop_train["bought"]
train_p = shop_fit.predict(shop_train)
train_matrix = labkit.confusion_matrix(
    actual=train_actual, predicted=train_p > 0.5
)
print(f"Training accuracy: {train_matrix.accuracy:.3f}")
print(f"Test accuracy:     {test_matrix.accuracy:.3f}")

# %% [markdown]
# The two are close, so there is no sign of overfitting. That is what we would expect from five
# coefficients fitted to 800 rows. The test score is even a little higher, which can easily happen
# by chance: the difference amounts to two of the 200 test customers.

# %% tags=["exercise"]
noise_columns = question(
    "Looking back at lesson 03. We add a hundred columns of random numbers to the shop's model, "
    "which has 800 training rows. What should we expect of its accuracy?",
    wrong(
        "It rises on both sets, as the model has more information.",
        "Random numbers hold no information about customers whom the model has not seen.",
    ),
    wrong(
        "It stays the same, as the new coefficients will be zero.",
        "Their true values are zero. Their estimates are not, as each fits a little of the noise.",
    ),
    right(
        "It rises on the training set and falls on the test set.",
        "The new coefficients fit accidents of the training rows, which the test rows do not share.",
    ),
    wrong(
        "It falls on both sets, as the noise hides the pattern.",
        "Remember what useless predictors did to R² on the rows that the model was fitted to.",
    ),
)

# %% tags=["claims"]
from sklearn.linear_model import LogisticRegression

assert len(shop_fit.params) == 5
assert round(200 * (test_matrix.accuracy - train_matrix.accuracy)) == 2
columns = pd.get_dummies(
    customers[["age", "gender", "income", "engagement"]],
    drop_first=True,
).astype(float)
columns, changes = (columns - columns.mean()) / columns.std(), []
for seed in range(10):
    noisy = np.c_[
        columns, np.random.RandomState(seed).normal(size=(1000, 100))
    ]
    noisy_fit = LogisticRegression(C=np.inf).fit(
        noisy[shop_train.index], shop_train["bought"]
    )
    changes.append(
        [
            noisy_fit.score(noisy[s.index], s["bought"])
            - ((shop_fit.predict(s) > 0.5) == s["bought"]).mean()
            for s in (shop_train, shop_test)
        ]
    )
assert (
    np.mean(changes, axis=0)[0] > 0.02
    and np.mean(changes, axis=0)[1] < -0.02
)

# %% [markdown]
# **This is a good place for a break.** You can now count a model's two kinds of error, and turn
# the counts into rates. You know that a rate needs a baseline beside it, and that precision depends
# on the base rate. In the second sitting, we use the errors and their costs to decide who gets a box.

# %% [markdown] tags=["slide"]
# ## The threshold is a choice
#
# Every rate so far came from a threshold of 0.5, but we are free to choose another. Let us try
# three, with the same model. We use the *training* set, because choosing a threshold is part of
# building the model, and the test set must play no part in that.

# %%
for cutoff in [0.3, 0.5, 0.7]:
    m = labkit.confusion_matrix(
        actual=train_actual, predicted=train_p > cutoff
    )
    print(f"{cutoff}: {m.fp} wasted boxes, {m.fn} lost sales")

# %% [markdown]
# At 0.3 we flag nearly everyone, so we lose few sales and waste many boxes. At 0.7 we waste far
# fewer boxes, but we lose many more sales. Raising the threshold can only remove customers from the
# flagged group. So the specificity can only rise or stay the same, and the sensitivity can only
# fall or stay the same.
#
# A plot shows this trade-off for many thresholds at once. seaborn's
# `sns.lineplot(x=..., y=..., label="...")` draws a line through two lists of numbers, and a second
# call adds a second line. Here are the thresholds to try.

# %% tags=["given", "skip"]
cutoffs = np.linspace(0.2, 0.85, 14)  # 0.20, 0.25, ..., 0.85


# %% tags=["exercise"]
@exercise(
    hints=[
        "Loop over `cutoffs`, and collect each matrix's `.precision` and `.recall` in two lists.",
        "Call `sns.lineplot` twice, each time with a `label`. Both lines go on the same axes.",
    ],
    why="As the threshold rises, recall falls a long way, while precision rises only slowly. Precision "
    "can also dip, as it does at the far right, where few customers are flagged.",
)
def trade_off_plot(train_actual, train_p, cutoffs):
    """Show the manager what a higher threshold gains and loses. On one plot, draw a line for
    precision and a line for recall, as fractions, against the thresholds in `cutoffs`. Use
    `train_actual` and `train_p`, label both axes, and give the plot's axes as your answer."""
    precisions, recalls = [], []
    for level in cutoffs:
        matrix = labkit.confusion_matrix(
            actual=train_actual, predicted=train_p > level
        )
        precisions.append(matrix.precision)
        recalls.append(matrix.recall)
    ax = sns.lineplot(x=cutoffs, y=precisions, label="precision")
    sns.lineplot(x=cutoffs, y=recalls, label="recall", ax=ax)
    ax.set(xlabel="Threshold", ylabel="Rate (fraction)")
    return ax


# %% tags=["exercise"]
read_trade_off = question(
    "Use your plot. The manager wants at least 80% of the boxes to lead to a sale, and also wants "
    "to reach at least 60% of the buyers. What do you tell her?",
    wrong(
        "A threshold of 0.65 meets both targets.",
        "The recall is high enough there. Now read the precision at the same threshold.",
    ),
    wrong(
        "A threshold of 0.8 meets both targets.",
        "The precision is high enough there. Now read the recall at the same threshold.",
    ),
    right(
        "None of these thresholds meets both.",
        "By the time precision reaches 0.8, recall is under a half. She must lower one target, or "
        "find a better model.",
    ),
    wrong(
        "The point where the lines cross meets both.",
        "The two rates are equal there, but how high is the precision?",
    ),
)

# %% tags=["claims"]
swept = [
    labkit.confusion_matrix(actual=train_actual, predicted=train_p > c)
    for c in cutoffs
]
assert all(x.recall < 0.5 for x in swept if x.precision >= 0.8)
assert swept[9].recall > 0.6 and swept[9].precision < 0.8
assert swept[13].precision < swept[11].precision
assert swept[12].precision > 0.8 and (train_p > 0.3).mean() > 0.95

# %% [markdown] tags=["slide"]
# ## Let the costs decide
#
# To choose a threshold, we need to know what each error costs. We start from the shop's profit on
# one customer, in each cell of the confusion matrix.
#
# | Profit (dollars) | No box | Box |
# |---|---|---|
# | Would not buy | 0 | −14 |
# | Would buy | 0 | 20 − 14 = 6 |

# %% [markdown]
# The cost of an error is how much better the right decision would have been *for that same
# customer*, so we compare the two cells in a row. In the top row, sending a box is the error, and
# it leaves us 14 dollars worse off. We write this cost of a false positive as $C_\text{FP} = 14$.
#
# In the bottom row, sending no box is the error. It costs $C_\text{FN} = 6$ dollars, and not the
# whole 20, because we would have had to pay for a box in order to make the sale.

# %% [markdown] tags=["slide"]
# We do not know which row a new customer is in, but we have a probability. Suppose that
# $\hat p = 0.6$.
#
# - Sending a box is wrong with probability 0.4. On average it costs 0.4 × 14 = 5.60 dollars.
# - Sending none is wrong with probability 0.6. On average it costs 0.6 × 6 = 3.60 dollars.

# %% [markdown]
# These averages are called **expected costs**. Sending no box has the lower one, so this customer
# should not get a box, even though they will probably buy. The figure repeats the calculation for
# every value of $\hat p$.

# %% tags=["slide", "folded"] alt="Expected cost against the probability of buying. The line for sending a box falls from 14 dollars to 0, and the line for sending none rises from 0 to 6. They cross at 0.7."
fig, ax = plt.subplots()
ax.plot([0, 1], [14, 0], color="C1")
ax.plot([0, 1], [0, 6], color="C0")
ax.text(0.2, 11.7, "send a box", color="C1")
ax.text(0.2, 2.1, "send none", color="C0")
ax.plot(0.6, 5.6, "o", color="C1")
ax.plot(0.6, 3.6, "o", color="C0")
ax.text(0.6, 6.3, "5.60", color="C1", ha="center")
ax.text(0.6, 2.4, "3.60", color="C0", ha="center")
ax.axvline(0.7, color="C7", linestyle="--")
ax.axvspan(0.7, 1, color="C1", alpha=0.08, linewidth=0)
ax.text(0.85, 11.7, "here a box is the\ncheaper choice", ha="center")
ax.set(
    xlabel="The customer's probability of buying",
    ylabel="Expected cost (dollars)",
    xlim=(0, 1),
    ylim=(0, 14.5),
    xticks=np.linspace(0, 1, 11),
    title="Above a probability of 0.7, sending a box costs less",
)
plt.show()

# %% [markdown]
# The two dots mark the expected costs that we have just worked out. The more likely a customer is to buy,
# the less we risk by sending a box, and the more we risk by sending none. For each customer we
# choose the lower line, so our decision changes where the lines cross.

# %% [markdown] tags=["slide"]
# The lines cross where $(1 - \hat p)\,C_\text{FP} = \hat p\,C_\text{FN}$. Solving for $\hat p$ gives
# the **break-even threshold**:
#
# $$\text{threshold} = \frac{C_\text{FP}}{C_\text{FP} + C_\text{FN}} = \frac{14}{14 + 6} = 0.7$$
#
# Equal costs would give 0.5, so the usual threshold assumes that both errors are equally bad.

# %% [markdown] tags=["slide"]
# We can check the formula on the training set, by adding up the cost of all the errors at each
# threshold.

# %% alt="Total cost of the errors on the training set against the threshold. It falls to a flat bottom between 0.65 and 0.75, and then rises again."
total_costs = []
for cutoff in cutoffs:
    m = labkit.confusion_matrix(
        actual=train_actual, predicted=train_p > cutoff
    )
    total_costs.append(14 * m.fp + 6 * m.fn)

ax = sns.lineplot(x=cutoffs, y=total_costs, marker="o")
ax.axvline(0.7, color="C7", linestyle="--")  # break-even
ax.set(xlabel="Threshold", ylabel="Cost of the errors (dollars)")
ax.set_title("The cost is lowest around the break-even threshold")
plt.show()

# %% [markdown]
# The errors cost 2,968 dollars at 0.5, and 2,444 at the dashed line, which is the break-even
# threshold of 0.7. The curve is almost flat from 0.65 to 0.75, and which of those points is lowest
# depends on the luck of the sample. So we keep the 0.7 that the formula gave.
#
# Even without exact costs, you can often say which error is worse. In screening for a disease, a
# miss is worse, so we use a low threshold and pay most attention to recall. In a spam filter, a
# false alarm hides a real message, so we use a high threshold and pay most attention to precision.

# %% tags=["given", "skip"]
repair_cost, breakdown_cost = 30, 200  # dollars


# %% tags=["exercise"]
@exercise(
    hints=[
        "Write a table like the shop's. What does the firm pay in each of the four cells?",
        "For a van that would break down, compare the breakdown with the repair that prevents it.",
    ],
    why="A miss costs 170 dollars more than the repair would have. That is far more than a false "
    "alarm costs, so the firm repairs even vans that will probably not break down.",
)
def repair_threshold(repair_cost, breakdown_cost):
    """A delivery firm predicts which vans will break down. Each flagged van gets a repair for 30
    dollars (`repair_cost`), which always prevents the breakdown. A breakdown costs 200 dollars
    (`breakdown_cost`). What is the break-even threshold, as a fraction?"""
    fp_cost, fn_cost = repair_cost, breakdown_cost - repair_cost
    return fp_cost / (fp_cost + fn_cost)


# %% tags=["exercise", "home"]
moved_boundary = question(
    "Looking back at lesson 04. With two predictors, a logistic model's decision boundary is a "
    "straight line. What happens to it when the threshold rises from 0.5 to 0.7?",
    right(
        "It shifts, and stays parallel to the old line.",
        "The coefficients are the same. The boundary just joins the cases with a higher log-odds.",
    ),
    wrong(
        "It bends, following the S shape of the probabilities.",
        "One fixed probability means one fixed log-odds, and the log-odds are linear.",
    ),
    wrong(
        "It turns, because the coefficients change.",
        "The threshold is applied after fitting, so it cannot change a coefficient.",
    ),
    wrong(
        "It stays where it was, as the model is the same.",
        "The probabilities are the same, but fewer cases are now on the flagged side.",
    ),
)

# %% tags=["claims"]
says("5.60", 0.4 * 14)
says("3.60", 0.6 * 6)
says("0.7", 14 / (14 + 6))
says("170", breakdown_cost - repair_cost)
supposes("20")
says("2,968", total_costs[6])
says("2,444", total_costs[10])
says("0.65", cutoffs[9])
assert np.allclose(cutoffs[[6, 10, 11]], [0.5, 0.7, 0.75])
assert set(np.argsort(total_costs)[:3]) == {9, 10, 11}
assert max(total_costs[9:12]) < 1.03 * min(total_costs)

# %% [markdown] tags=["slide"]
# ## Every threshold at once
#
# Sometimes we must judge a model before anyone knows the costs. We then try every threshold, and
# plot the true positive rate against the false positive rate. The result is the **ROC curve**. The
# letters stand for "receiver operating characteristic", a name that comes from radar.

# %% [markdown]
# Take four customers, sorted by $\hat p$. We lower the threshold so that they become flagged one at
# a time, and work out both rates after each.
#
# | Next to be flagged | Buyers flagged (TPR) | Non-buyers flagged (FPR) | The curve moves |
# |---|---|---|---|
# | a buyer, at 0.9 | 1 of 2 | 0 of 2 | up |
# | a non-buyer, at 0.7 | 1 of 2 | 1 of 2 | right |
# | a buyer, at 0.6 | 2 of 2 | 1 of 2 | up |
# | a non-buyer, at 0.3 | 2 of 2 | 2 of 2 | right |
#
# `labkit.roc` does the same with all 200 test customers.

# %%
shop_roc = labkit.roc(actual=test_actual, score=test_p)

# %% tags=["folded"] alt="The ROC curve of the test set bows above the diagonal. Thresholds of 0.8, 0.7, 0.5 and 0.4 are marked along it from lower left to upper right."
ax = shop_roc.plot(title="Finding more buyers means more false alarms")
for cut in [0.8, 0.7, 0.5, 0.4]:
    flags = test_p > cut
    point = (
        flags[test_actual == 0].mean(),
        flags[test_actual == 1].mean(),
    )
    ax.plot(*point, "o", color="C6", markersize=7)
    ax.annotate(
        f"{cut}",
        point,
        xytext=(7, -14),
        textcoords="offset points",
        ha="left",
    )
plt.show()

# %% [markdown]
# `shop_roc.plot()` draws this curve, and we have marked four thresholds on it. It starts at the
# bottom left, where nobody is flagged, and ends at the top right, where everybody is. The dot marked
# 0.5 is our test confusion matrix: it finds 85% of the buyers, and flags 57% of the non-buyers.
#
# A perfect model would flag all the buyers first, and so pass through the top left corner. Random
# guessing flags both classes at the same rate, and follows the diagonal.

# %% [markdown] tags=["slide"]
# The **area under the curve** (AUC) sums this up in one number, which is 0.5 for guessing and 1 for
# a perfect model. It measures how well the model ranks. If we pick one buyer and one non-buyer at
# random, the AUC is the chance that the buyer has the higher $\hat p$, with a tie counting half.

# %% [markdown]
# Among the four customers above, there are four ways to pair a buyer with a non-buyer. The buyer is
# higher in every pair except 0.6 against 0.7, so their AUC is 3 / 4 = 0.75.

# %% [markdown] tags=["slide"]
# `labkit` gives the AUC with a confidence interval. In scikit-learn, `roc_auc_score` gives the area
# alone, and `roc_curve` gives the points of the curve as three arrays.

# %%
low, high = shop_roc.ci
print(
    f"labkit: {shop_roc.auc:.2f}, 95% interval {low:.2f} to {high:.2f}"
)

area = metrics.roc_auc_score(test_actual, test_p)
fprs, tprs, thresholds = metrics.roc_curve(test_actual, test_p)
print(f"scikit-learn: {area:.2f}, from a curve of {len(fprs)} points")

# %% [markdown]
# The model puts a buyer above a non-buyer in 71% of pairs. The interval, 0.64 to 0.79, is well above
# 0.5, so the model does rank better than guessing. It is wide because we have only 200 test
# customers. Always give these functions the probabilities, because predicted classes have lost most
# of the ranking.

# %% tags=["exercise"]
cubed_scores = question(
    "Suppose that we cube every probability, so that 0.8 becomes about 0.5. What happens to the "
    "AUC?",
    wrong(
        "It falls, as fewer buyers are above 0.5.",
        "That lowers the sensitivity at one threshold. The AUC uses no threshold.",
    ),
    right(
        "It stays exactly as it was before.",
        "Cubing keeps every pair in the same order. So the AUC cannot tell whether the probabilities themselves are right.",
    ),
    wrong(
        "It rises, as there are fewer false alarms.",
        "Fewer at 0.5, yes. But has any buyer overtaken any non-buyer?",
    ),
    wrong(
        "It is cubed, like the probabilities.",
        "The AUC is not an average of the probabilities. It counts pairs.",
    ),
)

# %% tags=["claims"]
supposes("0.9")
says("0.75", metrics.roc_auc_score([1, 1, 0, 0], [0.9, 0.6, 0.7, 0.3]))
says("71%", shop_roc.auc)
says("85%", test_matrix.sensitivity)
says("57%", test_matrix.fpr)
says("0.64", low)
says("0.79", high)
assert np.isclose(area, shop_roc.auc)
assert np.isclose(metrics.roc_auc_score(test_actual, test_p**3), area)

# %% [markdown] tags=["slide"]
# **Predict, then try.** This explorer brings together the matrix, the costs and the ROC curve, for
# the training customers. If you raise the threshold, which way will the dot move along the ROC
# curve? If a lost sale cost 14 dollars too, where would the cheapest threshold be?

# %% alt="One threshold shown on histograms of each class's scores, as a confusion matrix, as a point on a curve of sensitivity against false positive rate, and on a curve of total cost."
labkit.explore.threshold(fit=shop_fit, fp_cost=14, fn_cost=6)

# %% [markdown]
# Start at the top left, where the black line cuts the buyers and the non-buyers into the four
# counts of the matrix. Below it is the cost curve, drawn as a share of its highest value, with a
# star at the cheapest threshold for these customers, close to our 0.7.
#
# A higher threshold moves the dot down and to the left, because fewer customers of both classes are
# flagged. Equal costs move the star to about 0.5. Neither change alters the ROC curve itself, which
# depends only on how the model ranks the customers.

# %% tags=["claims"]
shop_costs = labkit.explore.threshold(
    fit=shop_fit, fp_cost=14, fn_cost=6
)
assert abs(shop_costs.numbers["cheapest_threshold"] - 0.7) < 0.03
equal_costs = labkit.explore.threshold(
    fit=shop_fit, fp_cost=14, fn_cost=14
)
assert abs(equal_costs.numbers["cheapest_threshold"] - 0.5) < 0.05

# %% [markdown] tags=["slide"]
# ## Can we believe the probabilities?
#
# The break-even formula needs more than a good ranking. It assumes that, of the customers who are
# given a probability of 0.7, about 70% really buy. A model for which this holds at every
# probability is **calibrated**. We check first on the test customers who would get a box.

# %%
gets_box = test_p > 0.7
print(f"Mean predicted probability: {test_p[gets_box].mean():.2f}")
print(f"Share who really bought:    {test_actual[gets_box].mean():.2f}")

# %% [markdown] tags=["slide"]
# The two agree. A **calibration plot**, or reliability diagram, repeats this check across the whole
# range. We sort the test customers by $\hat p$ into five equal groups, and draw a dot for each. For
# comparison, we do the same with the cubed probabilities.

# %% tags=["folded"] alt="Calibration plot. The model's five groups lie near the diagonal, which crosses each one's error bar. The cubed probabilities lie far above it."
fig, ax = plt.subplots(figsize=(6.5, 4.6))
ax.plot([0, 1], [0, 1], ":", color="C7", label="perfect calibration")
for name, chance, style in [
    ("our model, with 95% intervals", test_p, "C1o-"),
    ("cubed probabilities", test_p**3, "C2s--"),
]:
    fifth = pd.qcut(chance, 5)
    ax.plot(
        chance.groupby(fifth, observed=True).mean(),
        test_actual.groupby(fifth, observed=True).mean(),
        style,
        label=name,
    )
fifth = pd.qcut(test_p, 5)
seen = test_actual.groupby(fifth, observed=True)
ax.errorbar(
    test_p.groupby(fifth, observed=True).mean(),
    seen.mean(),
    yerr=1.96 * seen.sem(),
    fmt="none",
    color="C1",
    linewidth=1,
    capsize=3,
)
ax.set(
    xlabel="Mean predicted probability",
    ylabel="Share who really bought",
)
ax.set_title(
    "The AUC is the same, but only our model is near the diagonal"
)
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# For our model, the diagonal passes through all five intervals, so we see no sign of a fault. The
# intervals are wide, because each dot holds only 40 customers, and a small fault could go unnoticed.
# The cubed probabilities have a large one. In every group far more people buy than they predict, and
# a shop that used them with a threshold of 0.7 would send hardly any boxes.
#
# To get the dots for a model of your own, import `calibration_curve` from `sklearn.calibration`,
# and call `calibration_curve(actual, p, n_bins=5, strategy="quantile")`.

# %% tags=["exercise"]
overconfident_model = question(
    "Another shop has the same costs as ours, and a model with an AUC of 0.85. In a large test "
    "set, only 60% of the customers who were given a probability near 0.8 bought. What follows?",
    right(
        "On a calibration plot, this group lies below the diagonal.",
        "The share who bought is lower than the predicted probability.",
    ),
    wrong(
        "The AUC must have been calculated wrongly.",
        "A model can rank customers well while all of its probabilities are too high.",
    ),
    right(
        "Sending boxes to this group loses money.",
        "The boxes break even when 70% of the group really buy, whatever the model predicts.",
    ),
    wrong(
        "That shop should use a threshold below 0.7.",
        "That would flag even more customers, who are less likely to buy than this group.",
    ),
)

# %% tags=["claims"]
fifths = pd.qcut(test_p, 5)
says("40", fifths.value_counts().max())
gaps = (test_actual - test_p).groupby(fifths, observed=True).mean()
assert gaps.min() < 0 < gaps.max() and gaps.abs().max() < 0.12
assert (
    gaps.abs() < 1.96 * test_actual.groupby(fifths, observed=True).sem()
).all()
assert (
    (test_actual - test_p**3).groupby(fifths, observed=True).mean()
    > 0.15
).all()
assert (test_p**3 > 0.7).mean() < 0.05
assert abs((test_actual - test_p)[gets_box].mean()) < 0.02

# %% [markdown] tags=["slide"]
# ## The decision
#
# We chose the model and its threshold without using the test set, so the test set can now give a
# fair estimate of the profit. We compare four rules. Each box that leads to a sale earns 6 dollars,
# and each wasted box loses 14.

# %%
rules = {
    "everybody": 0,
    "nobody": 1,
    "above 0.5": 0.5,
    "above 0.7": 0.7,
}
results = {}
for name, cutoff in rules.items():
    m = labkit.confusion_matrix(
        actual=test_actual, predicted=test_p > cutoff
    )
    results[name] = {
        "boxes": m.tp + m.fp,
        "accuracy": m.accuracy,
        "profit": 6 * m.tp - 14 * m.fp,
    }
pd.DataFrame.from_dict(results, orient="index")

# %% [markdown]
# Sending a box to everybody loses 280 dollars. The threshold of 0.5 has the best accuracy, and makes
# 54 dollars. The threshold of 0.7 makes 140 dollars, although its accuracy of 0.58 is below the
# baseline's. Most of its errors are missed buyers, and those are the cheap kind.
#
# How sure is that profit? Each of the 200 customers earned us 6 dollars, lost us 14, or got no box.
# The mean of those amounts is 0.70 dollars per customer, and its standard error is 0.34. A 95%
# interval reaches about two standard errors to each side, from almost nothing to about 1.4 dollars.
#
# So the size of the profit is uncertain. Our reason for choosing 0.7 does not depend on it, though.
# That threshold follows from the two costs, as long as the probabilities are calibrated, and our
# check found no sign that they are not.

# %% tags=["exercise", "home"]
box_memo = written(
    "The shop's manager writes: 'I hear that your rule is right only 58% of the time, and that "
    "sending a box to everyone is right more often. Why should I use it?' Reply in three or four "
    "sentences, with no statistical terms. Say what to do, why, and how sure you are.",
    hints=[
        "Start from what each kind of mistake costs, and compare the rules in dollars."
    ],
    model_answer="Send a box only when we rate the customer's chance of buying above 70%. A wasted "
    "box costs us 14 dollars and a missed buyer only 6, so our rule accepts many cheap mistakes in "
    "order to avoid the expensive ones. On 200 customers whom we kept aside as a trial, it made 140 "
    "dollars, while a box for everyone lost 280. The trial was small, so the profit could be a good "
    "deal higher or lower, and we should revisit the rule if our prices change.",
)

# %% [markdown] tags=["slide"]
# **The shop should send a box when the predicted probability is above 0.7.** The model is a modest
# one, with an AUC of 0.71. But its probabilities are about right, and with a threshold that comes
# from the costs it turns a loss into a small profit.

# %% tags=["claims"]
says("-280", results["everybody"]["profit"])
says("54", results["above 0.5"]["profit"])
says("140", results["above 0.7"]["profit"])
says("0.58", results["above 0.7"]["accuracy"])
says("0.71", shop_roc.auc)
assert (
    max(results, key=lambda rule: results[rule]["accuracy"])
    == "above 0.5"
)
assert (
    results["above 0.7"]["accuracy"] < results["everybody"]["accuracy"]
    and m.fn > m.fp
)
earned = (20 * test_actual - 14) * gets_box
says("0.70", earned.mean())
says("0.34", earned.sem())
says("1.4", earned.mean() + 2 * earned.sem())
assert 0 < earned.mean() - 2 * earned.sem() < 0.1

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Score a model on a test set, and quote its baseline beside it.
# - Name the positive class, and ask which group each rate divides by.
# - When positives are rare, accuracy misleads, and even a good model can have a low precision.
# - Moving the threshold trades one kind of error for the other. Set it from their costs.
# - The AUC measures how well a model ranks. Calibration asks whether its probabilities are right.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `train_test_split(d, test_size=0.2, stratify=d["y"])` | `caret::createDataPartition(factor(d$y), p = 0.8)` |
# | `p = fit.predict(test)` | `p <- predict(fit, test, type = "response")` |
# | `labkit.confusion_matrix(actual=y, predicted=k)` | `caret::confusionMatrix(factor(k), factor(y), positive = "1")` |
# | `r = labkit.roc(actual=y, score=p)` | `r <- pROC::roc(y, p, direction = "<")` |
# | `r.auc`, `r.ci` | `pROC::auc(r)`, `pROC::ci.auc(r)` |

# %% [markdown]
# R's caret prints the predicted classes in the rows, and takes the *first* class as positive unless
# you say otherwise.

# %% [markdown] tags=["slide", "home"]
# ## On your own: posts, hearts and spam
#
# A social network shows a follower the posts that it predicts they will like. In the simulated
# `posts`, `liked` is 1 for a post that the follower liked. The model below has been fitted
# correctly, and a colleague has been asked to score it.

# %% tags=["given"]
posts = labkit.data.posts()
post_train, post_test = train_test_split(
    posts, test_size=0.25, random_state=1, stratify=posts["liked"]
)
post_formula = (
    "liked ~ past_likes + topic_match + has_image + hours_old"
)
post_fit = smf.logit(post_formula, data=post_train).fit(disp=0)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    starter="""
    # Your colleague's code
    is_shown = (post_fit.predict(post_test) > 0.5).astype(int)
    tally = metrics.confusion_matrix(is_shown, post_test["liked"])
    (n_tn, n_fp), (n_fn, n_tp) = tally
    print(f"TPR: {n_tp / (n_tp + n_fn):.2f}")
    print(f"FPR: {n_fp / (n_fp + n_tn):.2f}")
    """,
    hints=[
        "Count the liked posts in `post_test`. Does the colleague's TPR divide by that number?",
        "Check what belongs in the rows of `tally`, and what the colleague has put there.",
    ],
    why="The colleague gave scikit-learn the predictions first, which swaps the false positives with "
    "the false negatives. Their TPR was really the precision. The network shows only 58% of the "
    "posts that followers would like.",
)
def post_rates(post_fit, post_test):
    """Your colleague reports: "At a threshold of 0.5, we show 70% of the posts that followers would
    like." Their code runs, but its results are wrong. Find the fault and fix it. Give the right
    `[TPR, FPR]` on `post_test`, as fractions."""
    flagged = post_fit.predict(post_test) > 0.5
    matrix = labkit.confusion_matrix(
        actual=post_test["liked"], predicted=flagged
    )
    return [matrix.sensitivity, 1 - matrix.specificity]


# %% [markdown] tags=["slide"]
# The next data is real. `heart` holds patients who were examined at the Cleveland Clinic, and `ill`
# is 1 for those with heart disease. We drop the few patients with a missing value.

# %% tags=["given"]
heart = labkit.data.load("heart").dropna()
heart_train, heart_test = train_test_split(
    heart, test_size=0.25, random_state=1, stratify=heart["ill"]
)
heart_formula = "ill ~ age + sex + chest_pain + max_heart_rate"


# %% tags=["exercise"]
@exercise(
    hints=[
        "Find the break-even threshold first. Only the ratio of the costs matters."
    ],
    why="The clinic accepts many false alarms in order to miss few patients. Here recall matters most.",
)
def clinic_errors(heart_train, heart_test, heart_formula):
    """Fit a logistic model with `heart_formula` to `heart_train`. Missing an ill patient costs four
    times as much as a false alarm. At the break-even threshold, count the errors on `heart_test`:
    `[ill patients missed, false alarms]`."""
    fit = smf.logit(heart_formula, data=heart_train).fit(disp=0)
    p = fit.predict(heart_test)
    fp_cost, fn_cost = 1, 4
    flagged = p > fp_cost / (fp_cost + fn_cost)
    matrix = labkit.confusion_matrix(
        actual=heart_test["ill"], predicted=flagged
    )
    return [matrix.fn, matrix.fp]


# %% [markdown] tags=["slide"]
# The last task uses real emails collected at Hewlett-Packard, where `spam` is 1 for spam. We remove
# repeated rows, and give you half of the rest. Your model will be scored on the other half. Most of
# the columns are percentages of an email's words or characters, and `capital_letters` is a count.

# %% tags=["given"]
emails = labkit.data.load("spam").drop_duplicates()
emails = emails.sample(frac=0.5, random_state=1)
emails.describe().loc[["min", "50%", "max"]].T

# %% [markdown]
# Compare each predictor's median, marked `50%`, with its largest value. A few emails are very far
# from the rest. A formula can change a predictor before the model uses it: `np.sqrt(x)` takes its
# square root, `np.log(x + 1)` takes a logarithm, and `I(x > 0)` only asks whether it is above zero.
#
# Each user of a spam filter has their own costs and will choose their own threshold, so the filter
# needs good probabilities. We therefore score it by the log loss of lesson 04, for which lower is
# better. `metrics.log_loss(actual, p)` computes it. The baseline gives every email the same
# probability, and the percentages that a model "earns" below are shares of this task's marks.

# %% tags=["key"]
other_emails = labkit.data.load("spam").drop_duplicates()
other_emails = other_emails.drop(
    other_emails.sample(frac=0.5, random_state=1).index
)


# %% tags=["exercise"]
@exercise(
    tried_on=other_emails,
    outcome="spam",
    score="log_loss",
    bands=[beats_baseline(credit=0.5), near_ours(0.1, credit=1)],
    hints=[
        "Start with all six predictors as they are, and use that model as the one to beat.",
        "Does the hundredth exclamation mark say as much as the first? Try changing the predictors "
        "so that their largest values count for less.",
    ],
    why="With the predictors as they are, one extreme value makes the model almost certain, and log "
    "loss punishes a confident mistake heavily. Roots, logarithms and yes-or-no versions all help.",
)
def spam_filter(emails):
    """Build a model of your own choosing from `emails` that gives the probability of `spam`. Split
    `emails` yourself to compare your ideas, and then give your best fitted model."""
    roots = [f"np.sqrt({x})" for x in emails.columns.drop("spam")]
    return smf.logit("spam ~ " + " + ".join(roots), data=emails).fit(
        disp=0
    )


# %% tags=["claims"]
shown_posts = labkit.confusion_matrix(
    actual=post_test["liked"],
    predicted=post_fit.predict(post_test) > 0.5,
)
says("58%", shown_posts.sensitivity)
says("70%", shown_posts.precision)
clinic_p = (
    smf.logit(heart_formula, data=heart_train)
    .fit(disp=0)
    .predict(heart_test)
)
clinic = labkit.confusion_matrix(
    actual=heart_test["ill"], predicted=clinic_p > 0.2
)
assert clinic.sensitivity > 0.85 and clinic.fp > 3 * clinic.fn
unseen = labkit.data.load("spam").drop_duplicates().drop(emails.index)
says("1,519", len(unseen))
losses = []
for form in ["{}", "np.sqrt({})", "np.log({} + 1)", "I({} > 0)"]:
    terms = [form.format(x) for x in emails.columns.drop("spam")]
    terms = [
        t.replace("I(capital_letters > 0)", "capital_letters")
        for t in terms
    ]
    tried = smf.logit("spam ~ " + " + ".join(terms), data=emails).fit(
        disp=0
    )
    losses.append(
        metrics.log_loss(unseen["spam"], tried.predict(unseen))
    )
assert max(losses[1:]) < 1.1 * losses[1] < losses[0] < 0.65

# %% [markdown] tags=["slide", "home"]
# ## Going further
#
# These three topics are optional, and the homework does not need them.

# %% [markdown] tags=["slide"]
# ### All the rates in one report
#
# scikit-learn prints most of the shop's rates in one report, with a row for each class.

# %%
print(
    metrics.classification_report(test_actual, test_predicted, digits=3)
)

# %% [markdown]
# Row `1` has the precision, recall and F1 that we have just seen. Row `0` treats the non-buyers as
# the class to find, so its "recall" is our specificity and its "precision" is our NPV. `support` is
# the number of test rows in each class. The last two rows average over the classes, as lesson 08
# explains.

# %% [markdown] tags=["slide"]
# ### Comparing two models of loyalty
#
# We return to the million simulated transactions of lesson 04, where `loyal` is 1 for a member of
# the loyalty scheme. How well does the `category` of a purchase predict membership, and what do
# `quarter` and `state` add?

# %%
loyalty = labkit.data.loyalty()
loyal_train, loyal_test = train_test_split(
    loyalty, test_size=0.25, random_state=1, stratify=loyalty["loyal"]
)
groups = loyal_train.groupby(
    ["category", "quarter", "state"], observed=True
)["loyal"]
kinds = groups.agg(members="sum", total="size").reset_index()
kinds["others"] = kinds["total"] - kinds["members"]

# %% [markdown] tags=["slide"]
# As in lesson 04, we have counted the members and the others for each kind of transaction, this
# time in the training set only. We fit both models to those counts, and store each model's
# probability for each kind.

# %%
formulas = {
    "category": "members + others ~ category",
    "all three": "members + others ~ category + C(quarter) + state",
}
for name, formula in formulas.items():
    loyal_fit = smf.glm(formula, data=kinds, family=Binomial()).fit()
    kinds[f"p {name}"] = loyal_fit.predict(kinds)
kinds.head(3).round(3)

# %% [markdown] tags=["slide"]
# These three kinds share a category, so only the second model tells them apart. To score a model,
# each transaction needs the probability for its kind. `merge` looks that up, by matching the three
# columns named in `on`. We put these steps in a function, since we need them several times.


# %%
def loyal_matrix(rows, model, cutoff=0.5):
    rows = rows.merge(kinds, on=["category", "quarter", "state"])
    return labkit.confusion_matrix(
        actual=rows["loyal"], predicted=rows[f"p {model}"] > cutoff
    )


alone_train = loyal_matrix(loyal_train, "category")
alone_test = loyal_matrix(loyal_test, "category")
three_train = loyal_matrix(loyal_train, "all three")
three_test = loyal_matrix(loyal_test, "all three")

# %% tags=["folded"] alt="Test confusion matrices for the two loyalty models. With all three predictors there are more true positives, and also more false positives."
fig, axes = plt.subplots(1, 2, figsize=(9, 3.9))
alone_test.plot(ax=axes[0], title="Category alone")
three_test.plot(ax=axes[1], title="All three predictors")
for ax in axes:
    ax.images[0].set_clim(0, alone_test.tn)
fig.suptitle(
    "On the test set, the larger model finds more members and raises more false alarms"
)
plt.show()

# %% [markdown]
# Category alone finds 61,574 of the members in the test set. With all three predictors we find
# 74,152, but the false positives also rise, from 41,060 to 49,306. The rates make this easier to
# compare, and let us put the larger training set beside the test set.

# %% tags=["slide"]
wanted = ["accuracy", "sensitivity", "specificity", "precision"]
loyal_rates = {
    "category, training": alone_train.rates[wanted],
    "category, test": alone_test.rates[wanted],
    "all three, training": three_train.rates[wanted],
    "all three, test": three_test.rates[wanted],
}
pd.DataFrame(loyal_rates).T.round(3)  # .T swaps rows and columns

# %% [markdown]
# Each model scores almost the same on both sets, so neither overfits. The larger one has only 32
# coefficients, and about 780,000 rows to estimate them from.
#
# Now compare the two test rows. Half of the transactions are by members, so the baseline's
# accuracy is 0.5. Category alone reaches 0.579, and adding quarter and state raises that to 0.596.
# The gain is small, but with about 260,000 test rows it is far more than luck would give.

# %% tags=["claims"]
alone, three = alone_test, three_test
says("61,574", alone.tp)
says("74,152", three.tp)
says("41,060", alone.fp)
says("49,306", three.fp)
says("0.579", alone.accuracy)
says("0.596", three.accuracy)
says("32", len(loyal_fit.params))
says("780,000", len(loyal_train), nearest=10_000)
says("260,000", len(loyal_test), nearest=10_000)
assert alone.n == len(loyal_test) and loyalty["loyal"].mean() == 0.5
assert kinds["category"].head(3).nunique() == 1
assert three.accuracy - alone.accuracy > 5 / np.sqrt(len(loyal_test))
assert (alone_train.rates - alone.rates).abs().max() < 0.005
assert (three_train.rates - three.rates).abs().max() < 0.005

# %% [markdown] tags=["slide"]
# The largest difference between the two models is in test sensitivity: 0.47 against 0.57. But
# sensitivity also depends on the threshold, so the new predictors may not be the whole reason. Here
# are the probabilities from category alone, beside the threshold of 0.5.

# %% tags=["folded"] alt="Predicted probability of membership for twenty categories, with dots sized by number of transactions. Pop is a large dot just under the threshold of 0.5."
categories = (
    kinds.groupby("category", observed=True)
    .agg(p=("p category", "first"), size=("total", "sum"))
    .sort_values("p")
)
colours = np.where(categories.index == "Pop", "C1", "C0")

fig, ax = plt.subplots(figsize=(7.5, 4.8))
ax.scatter(
    categories["p"],
    list(categories.index),
    s=categories["size"] / 500,
    c=colours,
)
ax.axvline(0.5, color="C7", linestyle="--")
ax.annotate(
    f"Pop: {categories.loc['Pop', 'p']:.3f}",
    (0.515, "Pop"),
    va="center",
    color="C1",
)
ax.set(xlabel="Predicted probability of a member", ylabel="Category")
ax.set_title("Pop, a big seller, falls just short of the threshold")
ax.tick_params(axis="y", labelsize=9)
plt.show()

# %% [markdown]
# Each dot is a category, and its area shows the number of transactions. All of a category's
# transactions share one probability, so they are flagged together or not at all. Pop, which means
# fizzy drinks, has a probability of 0.498, so none of its transactions is flagged.

# %% tags=["exercise"]
nudged_threshold = question(
    "Predict before you run the next cell. Pop is 9% of all rows. What happens to this model's rates if "
    "the threshold drops from 0.5 to 0.49?",
    right(
        "Sensitivity jumps, and accuracy hardly moves.",
        "Every Pop row is now flagged. About half are members, so we gain as many right answers "
        "as we lose.",
    ),
    wrong(
        "Sensitivity and accuracy both jump together.",
        "We do catch the members who bought Pop. What happens to the non-members who bought it?",
    ),
    wrong(
        "Neither moves much, as the change is so small.",
        "What counts is how many rows lie between the two thresholds, and all Pop rows share one "
        "probability.",
    ),
    wrong(
        "Specificity jumps, and sensitivity falls away.",
        "A lower threshold flags more rows. Can that ever catch fewer members?",
    ),
)

# %% [markdown] tags=["slide"]
# We are trying out a threshold, so we go back to the training set.

# %%
nudged = loyal_matrix(loyal_train, "category", cutoff=0.49)
comparison = {
    "category at 0.5": alone_train.rates[wanted],
    "category at 0.49": nudged.rates[wanted],
    "all three at 0.5": three_train.rates[wanted],
}
pd.DataFrame(comparison).round(2)

# %% [markdown]
# At a threshold of 0.49, category alone also has a sensitivity of 0.57, and pays for it with a lower
# specificity. So a low sensitivity does not by itself mean a poor model: we can always raise it by
# flagging more cases.
#
# The last two columns now give a fair comparison, because their sensitivities match. The larger
# model finds as many members with fewer false alarms, as its specificity is 0.62 against 0.59. That
# is what quarter and state really add. When you compare two models, match one rate and then compare
# the other, or compare their whole ROC curves.

# %% tags=["claims"]
supposes("0.49")
says("9%", (loyalty["category"] == "Pop").mean())
says("0.498", categories.loc["Pop", "p"])
says("0.47", alone.sensitivity)
says("0.57", three.sensitivity)
says("0.57", nudged.sensitivity)
says("0.57", three_train.sensitivity)
says("0.62", three_train.specificity)
says("0.59", nudged.specificity)
assert (three.rates - alone.rates)[
    wanted
].abs().idxmax() == "sensitivity"
assert list(categories.index[categories["p"].between(0.49, 0.5)]) == [
    "Pop"
]
assert (
    abs(nudged.accuracy - alone_train.accuracy) < 0.002
    and len(categories) == 20
)

# %% [markdown] tags=["slide"]
# ### Why the area counts pairs
#
# Why should an area be the chance of ranking a pair correctly? Make a grid with a row for each test
# buyer and a column for each non-buyer, both sorted by $\hat p$. Each small cell is then one pair,
# and we shade it if the buyer has the higher probability.

# %% tags=["folded"] alt="A grid with a row for each buyer and a column for each non-buyer, shaded where the buyer has the higher probability. The edge of the shaded region is the ROC curve."
buyer_p = np.sort(test_p[test_actual == 1])[::-1]
other_p = np.sort(test_p[test_actual == 0])[::-1]
buyer_wins = buyer_p[:, None] > other_p
size = buyer_wins.shape

fig, ax = plt.subplots(figsize=(5.8, 4.6))
ax.imshow(
    buyer_wins,
    origin="lower",
    aspect="auto",
    cmap="Oranges",
    vmin=0,
    vmax=3.5,
    extent=(0, size[1], 0, size[0]),
)
ax.plot(
    fprs * size[1], tprs * size[0], color="C1", label="the ROC curve"
)
ax.text(
    45,
    40,
    f"buyer is higher in\n{buyer_wins.sum():,} of {buyer_wins.size:,} pairs",
    ha="center",
)
ax.set(
    xlabel="Non-buyers, highest probability first",
    ylabel="Buyers, highest probability first",
)
ax.set_title("The shaded pairs fill the area under the curve")
ax.grid(False)
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The edge of the shaded region is the ROC curve. When the falling threshold reaches a non-buyer, the
# curve's height is the number of buyers who are already flagged, and those are exactly the buyers
# who rank above that non-buyer. So the shaded share of the grid, 6,651 of 9,324 pairs, is the AUC.
#
# To compare every pair in code, you can use one loop inside another. numpy also has a short way:
# `a[:, None] > b` makes a table that compares each value of the array `a` with each value of `b`.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([0.9, 0.6, 0.35], [0.6, 0.3, 0.1, 0.7]),
        ([0.2, 0.45, 0.4, 0.8], [0.4, 0.55, 0.1, 0.8, 0.9]),
    ],
    hints=[
        "`positives[:, None] > negatives` compares every pair, and its `.mean()` is a share.",
        "Do the same with `==` for the ties.",
    ],
    why="Only the order of the scores matters. No threshold appears anywhere.",
)
def pair_auc(positives, negatives):
    """Write a function that returns the AUC by comparing every pair. The two numpy arrays hold the
    scores of the positive cases and of the negative cases. A tie counts half."""
    wins = positives[:, None] > negatives
    ties = positives[:, None] == negatives
    return wins.mean() + ties.mean() / 2


# %% tags=["claims"]
says("6,651", buyer_wins.sum())
says("9,324", buyer_wins.size)
assert np.isclose(buyer_wins.mean(), shop_roc.auc)

# %% [markdown]
# The shop's scores came from one test set of 200 customers, and another split would give somewhat
# different ones. [Lesson 06](06_cross_validation.ipynb) measures how much they vary, and shows how to
# test a model on every row.

# %% tags=["skip"]
lab.progress()
