# %% [markdown] tags=["slide"]
# # 05 Model evaluation
#
# An online shop posts sample boxes to its customers. A box costs 14 dollars. A customer who then
# buys brings in 20 dollars, and nobody buys without a sample. The shop has a model that predicts
# who will buy.
#
# **Is the model any good, and who should get a box?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - count a classifier's two kinds of error, and pick the rate that suits a decision;
# - set a threshold from what each error costs;
# - read a ROC curve, an AUC and a calibration plot;
# - say what happens to a good model when positives are rare.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split

import labkit

labkit.use_style()
lab = labkit.Lab("05_model_evaluation")

# %% tags=["key"]
from labkit.exercises import exercise, question, right, wrong

# %% [markdown] tags=["slide"]
# ## Split, look, and set a baseline
#
# Here are 1,000 simulated customers who were all sent a box. The outcome is text, so we code it as
# 0/1 ourselves. The class that we are trying to find, coded 1, is the **positive class**: here, the
# buyers.

# %% tags=["given"]
customers = labkit.data.purchases()
customers["bought"] = (customers["purchase"] == "Yes").astype(int)
customers.head()

# %% [markdown] tags=["slide"]
# We lock away a fifth of the rows as a test set. A **stratified split** draws from each class
# separately, so both sets get the same mix of classes. An unlucky draw cannot fill the test set
# with buyers.

# %% tags=["given"]
shop_train, shop_test = train_test_split(
    customers, test_size=0.2, random_state=1, stratify=customers["bought"]
)
print(f"{len(shop_train)} training rows, {len(shop_test)} test rows")

# %% alt="Bar charts of the two classes in the training set and the test set. Buyers outnumber non-buyers by the same proportion in both."
fig, axes = plt.subplots(1, 2, figsize=(7.5, 3.4))
for ax, name, part in zip(axes, ["Training", "Test"], [shop_train, shop_test], strict=True):
    ax.bar(["Did not buy", "Bought"], np.bincount(part["bought"]), color=["C0", "C1"])
    ax.set(xlabel=f"{name} set", ylabel="Customers")
fig.suptitle("Buyers are the larger class, in the same proportion in both sets")
plt.show()

# %% [markdown] tags=["slide"]
# Now explore, on the training set only. The mean of a 0/1 column is the share of ones, so a
# `groupby` shows who buys.

# %% alt="Share who bought, by engagement, income and gender. It jumps at an engagement of 0.5 and an income of 55,000 dollars, and is higher for women."
groupings = {
    "Engagement (score)": pd.cut(shop_train["engagement"], [0, 0.25, 0.5, 0.75, 1.1]),
    "Income (thousand dollars)": pd.cut(shop_train["income"] / 1000, [30, 50, 55, 65, 90]),
    "Gender": shop_train["gender"],
}
fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.6), sharey=True, width_ratios=[5, 4, 2])
for ax, (name, groups) in zip(axes, groupings.items(), strict=True):
    shop_train.groupby(groups)["bought"].mean().plot.bar(ax=ax, rot=0, xlabel=name, fontsize=9)
axes[0].set(ylabel="Share who bought", ylim=(0, 1))
fig.suptitle("Engaged customers, richer customers and women buy more often")
plt.show()

# %% [markdown]
# There is something to learn here, but no group is a sure thing. Even the keenest holds people who
# did not buy. Whatever model we fit will make mistakes.

# %% [markdown] tags=["slide"]
# Baseline first. The **majority baseline** finds the commonest class in the training set and
# predicts it for everyone. **Accuracy**, as in lesson 04, is the share of predictions that are
# right.


# %% tags=["exercise"]
@exercise(
    hints=[
        '`shop_train["bought"].value_counts()` shows the commonest class.',
        "If you predict that class for everyone, which test rows do you get right?",
    ],
    why="That score takes no skill at all. A model's accuracy counts only from here upwards.",
)
def baseline_accuracy(shop_train, shop_test):
    """What is the majority baseline's accuracy on `shop_test`, as a fraction?"""
    commonest = shop_train["bought"].mode()[0]
    return (shop_test["bought"] == commonest).mean()


# %% [markdown] tags=["slide"]
# Fit on the training set, and predict for the test set. The model gives each customer a
# probability, $\hat p$. A **threshold** turns it into a class: we **flag** a customer as a buyer
# when $\hat p$ is above 0.5.

# %% tags=["given"]
shop_fit = smf.logit("bought ~ age + gender + income + engagement", data=shop_train).fit(disp=0)
test_actual = shop_test["bought"]
test_p = shop_fit.predict(shop_test)
test_predicted = (test_p > 0.5).astype(int)
print(f"Test accuracy: {(test_predicted == test_actual).mean():.3f}")

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("55,000")
assert len(customers) == 1000
assert abs(shop_train["bought"].mean() - test_actual.mean()) < 0.002 and test_actual.mean() > 0.6
by_group = [shop_train.groupby(g)["bought"].mean() for g in groupings.values()]
assert all(np.diff(shares).argmax() == 1 for shares in by_group[:2])
assert by_group[2]["Female"] > by_group[2]["Male"]
assert max(shares.max() for shares in by_group) < 0.9

# %% [markdown] tags=["slide"]
# ## Two ways to be wrong
#
# Accuracy counts the errors, but not what kind they are. A wasted box is one thing, and a lost sale
# is another. The threshold cuts the test set into four groups.

# %% alt="Test customers as dots in two rows, buyers above and non-buyers below, placed by predicted probability. A threshold line at 0.5 cuts them into four labelled groups."
height = test_actual + np.random.RandomState(0).uniform(-0.22, 0.22, len(test_actual))

fig, ax = plt.subplots()
ax.scatter(test_p, height, c=np.where(test_actual, "C1", "C0"), s=18, alpha=0.7)
ax.axvline(0.5, color="C7", linestyle="--")
ax.text(0.25, 1.33, "false negatives: lost sales", ha="center")
ax.text(0.75, 1.33, "true positives", ha="center")
ax.text(0.25, 0.33, "true negatives", ha="center")
ax.text(0.75, 0.33, "false positives: wasted boxes", ha="center")
ax.set(xlabel="Predicted probability of buying", ylabel="Actual class", xlim=(0, 1))
ax.set_yticks([0, 1], ["Did not buy", "Bought"])
ax.set(ylim=(-0.4, 1.55), title="The classes overlap, so any threshold makes mistakes")
plt.show()

# %% [markdown] tags=["slide"]
# The second word is what the model *said*. The first is whether it was right.
#
# | | Predicted 0 | Predicted 1 |
# |---|---|---|
# | Actual 0 | **true negative** (TN) | **false positive** (FP), or **Type 1 error** |
# | Actual 1 | **false negative** (FN), or **Type 2 error** | **true positive** (TP) |

# %% [markdown]
# A false positive is a false alarm, and a false negative is a miss. To count a group, join two
# conditions with `&`, each in its own brackets, and add up the rows where both hold. Here is the
# idea on another pair of conditions.

# %%
young_buyers = (shop_test["age"] < 30) & (test_actual == 1)
print(young_buyers.sum(), "test customers are under 30 and bought")


# %% tags=["exercise"]
@exercise(
    hints=["A false positive has `test_actual == 0` and `test_predicted == 1`."],
    why="These four counts hold everything that there is to know about this set of predicted "
    "classes.",
)
def four_counts(test_actual, test_predicted):
    """Count the four groups from `test_actual` and `test_predicted`. Give a list in this order:
    `[TN, FP, FN, TP]`."""
    tn = ((test_actual == 0) & (test_predicted == 0)).sum()
    fp = ((test_actual == 0) & (test_predicted == 1)).sum()
    fn = ((test_actual == 1) & (test_predicted == 0)).sum()
    tp = ((test_actual == 1) & (test_predicted == 1)).sum()
    return [tn, fp, fn, tp]


# %% [markdown] tags=["slide"]
# That table of counts is the **confusion matrix**. We always put the actual class in the rows. Some
# books and programs do the opposite, so read the labels first.

# %% tags=["given"]
test_matrix = labkit.confusion_matrix(actual=test_actual, predicted=test_predicted)
test_matrix.table

# %% [markdown]
# With 0/1 or true/false classes, 1 is taken as positive. For a text outcome, name the positive
# class: `positive="Yes"`.

# %% alt="The test confusion matrix: 32 true negatives, 42 false positives, 19 false negatives and 107 true positives."
test_matrix.plot(title="Most errors are wasted boxes")
plt.show()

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

# %% tags=["claims"]
says("32", test_matrix.tn)
says("42", test_matrix.fp)
says("19", test_matrix.fn)
says("107", test_matrix.tp)
assert test_matrix.fp > test_matrix.fn

# %% [markdown] tags=["slide"]
# ## Four counts, many rates
#
# Each rate picks one row or one column of the matrix, and asks what share of it the model got
# right. To tell them apart, ask: **out of whom?**

# %% alt="Four small confusion matrices. Sensitivity shades the row of actual positives, specificity the row of actual negatives, precision the column of predicted positives, and NPV the column of predicted negatives."
shading = {
    "Sensitivity": [[0, 0], [1, 2]],
    "Specificity": [[2, 1], [0, 0]],
    "Precision": [[0, 1], [0, 2]],
    "NPV": [[2, 0], [1, 0]],
}
fig, axes = plt.subplots(1, 4, figsize=(9.5, 3), sharey=True)
for ax, (name, shades) in zip(axes, shading.items(), strict=True):
    ax.imshow(shades, cmap="Blues", vmin=0, vmax=3.6)
    for (row, column), cell in np.ndenumerate([["TN", "FP"], ["FN", "TP"]]):
        ax.text(column, row, cell, ha="center", va="center", size=14)
    ax.set(title=name, xlabel="Predicted", xticks=[0, 1], yticks=[0, 1])
    ax.grid(False)
axes[0].set_ylabel("Actual")
fig.suptitle("Each rate is the darker cell out of the two shaded cells")
plt.show()

# %% [markdown] tags=["slide"]
# | Rate | Out of whom? | Formula |
# |---|---|---|
# | **Sensitivity**, or **recall** | actual positives | TP / (TP + FN) |
# | **Specificity** | actual negatives | TN / (TN + FP) |
# | **Precision** | predicted positives | TP / (TP + FP) |
# | **Negative predictive value** (NPV) | predicted negatives | TN / (TN + FN) |

# %% [markdown]
# The first two start from the truth and look at the model: of the buyers, how many did we catch?
# The last two start from the model and look at the truth: of the boxes we send, how many pay off?
# The counts are `test_matrix.tp`, `.tn`, `.fp` and `.fn`.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0], [1, 1, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0]),
        ([0, 1, 1, 0, 1, 0, 1, 0, 0], [0, 1, 0, 1, 0, 0, 0, 0, 0]),
    ],
    hints=["Count the true positives, then divide by the number of actual positives."],
    why="Sensitivity never looks at the negatives, so flagging everybody earns a perfect score.",
)
def sensitivity(actual, predicted):
    """Write a function that returns the sensitivity, as a fraction. `actual` and `predicted` are
    numpy arrays of 0s and 1s, and 1 is the positive class."""
    return ((actual == 1) & (predicted == 1)).sum() / (actual == 1).sum()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Boxes go to the predicted positives. Which column of the matrix is that?"],
    why="That is the precision. It is the rate that the person paying for the boxes will ask "
    "about.",
)
def boxes_that_pay(test_matrix):
    """The shop sends a box to every flagged customer in `test_matrix`. What fraction of those boxes
    lead to a sale?"""
    return test_matrix.tp / (test_matrix.tp + test_matrix.fp)


# %% [markdown] tags=["slide"]
# Two more names will return when we draw curves. The **true positive rate** (TPR) is just
# sensitivity. The **false positive rate** (FPR) is the share of actual negatives that were flagged:
#
# $$\text{FPR} = \frac{\text{FP}}{\text{FP} + \text{TN}} = 1 - \text{specificity}$$


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Start from the customers who did not buy. How many of them were flagged?"],
    why="More than half of the non-buyers get a box. So decent precision does not mean a low FPR.",
)
def shop_fpr(test_matrix):
    """What is the false positive rate in `test_matrix`, as a fraction?"""
    return test_matrix.fp / (test_matrix.fp + test_matrix.tn)


# %% [markdown] tags=["slide"]
# Two scores squeeze a pair of rates into one number. **F1** is high only if precision and
# sensitivity both are. **Balanced accuracy** gives each class an equal say.
#
# $$F_1 = \frac{2 \times \text{precision} \times \text{sensitivity}}{\text{precision} + \text{sensitivity}}$$
#
# $$\text{balanced accuracy} = \frac{\text{sensitivity} + \text{specificity}}{2}$$


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["`test_matrix.precision` and `test_matrix.sensitivity` are the two ingredients."],
    why="Notice that true negatives appear nowhere in F1. That is about to matter.",
)
def two_scores(test_matrix):
    """Use the formulas to compute `[F1, balanced accuracy]` for `test_matrix`, as fractions. It has
    `.precision`, `.sensitivity` and `.specificity`."""
    prec, sens, spec = test_matrix.precision, test_matrix.sensitivity, test_matrix.specificity
    return [2 * prec * sens / (prec + sens), (sens + spec) / 2]


# %% [markdown] tags=["slide"]
# The library agrees with you, and shows its working. From this we could write a glowing report:
# *the model finds 85% of buyers, with an F1 of 0.78.*

# %%
test_matrix

# %% [markdown]
# Come back to this display whenever a name slips your mind. `.rates` holds the values as a Series.

# %% tags=["exercise"]
baseline_f1 = question(
    "Predict before you run on. What F1 does the baseline get, by flagging every customer?",
    wrong(
        "Zero, because it has no skill.",
        "F1 does not measure skill. Work out this rule's sensitivity and precision.",
    ),
    wrong(
        "About 0.5, like tossing a coin.",
        "F1 has no fixed level for guessing. It depends on how common the positives are.",
    ),
    wrong("Exactly 1, as it misses no buyer.", "Its sensitivity is 1. F1 needs precision too."),
    right(
        "Almost the same as the model.",
        "Its sensitivity is perfect, and its precision is the share of buyers, which is high.",
    ),
)

# %% alt="Paired bars for the model and the flag-everyone baseline. F1 is almost equal, the baseline wins on sensitivity, and the model wins clearly on specificity and balanced accuracy."
flag_everyone = labkit.confusion_matrix(actual=test_actual, predicted=test_p > 0)
contest = pd.DataFrame({"flag everyone": flag_everyone.rates, "model": test_matrix.rates})
shown = ["balanced_accuracy", "specificity", "precision", "accuracy", "sensitivity", "f1"]

ax = contest.loc[shown].plot.barh(color=["C7", "C1"], width=0.8)
for bars in ax.containers:
    ax.bar_label(bars, fmt="%.3f", padding=3, size=9)
ax.set(xlabel="Score on the test set (fraction)", ylabel="Rate", xlim=(0, 1.1))
ax.set_title("On F1, the model barely beats having no model")
ax.legend(loc="lower right", reverse=True)
plt.show()

# %% [markdown] tags=["slide"]
# We take the report back. With no model at all we would find 100% of buyers, with an F1 of 0.77.
#
# The model's real gain is that it rules out some non-buyers, which F1 hardly notices. Balanced
# accuracy shows it: 0.64 against 0.5.
#
# **Never quote a score without its baseline.**

# %% [markdown]
# Flagging everyone also breaks two things. Its NPV is undefined, as there are no predicted
# negatives to divide by. And `pd.crosstab(actual, predicted)`, a popular way to make a confusion
# matrix, would quietly lose a column. `labkit.confusion_matrix` keeps all four cells.

# %% tags=["claims"]
says("85%", test_matrix.sensitivity)
says("0.78", test_matrix.f1)
says("0.77", flag_everyone.f1)
says("0.64", test_matrix.balanced_accuracy)
assert flag_everyone.balanced_accuracy == 0.5 and flag_everyone.sensitivity == 1
assert test_matrix.fpr > 0.5 and np.isnan(flag_everyone.npv)
assert pd.crosstab(test_actual, test_p > 0).shape == (2, 1)

# %% [markdown] tags=["slide"]
# ## Training against test
#
# Would the model look better on the rows that it learnt from? If it looks *much* better, it has
# memorised their accidents: the **overfitting** of lesson 02.


# %% tags=["exercise"]
@exercise(
    hints=["`shop_fit.predict(shop_train)` gives the training probabilities."],
    why="That is close to the test accuracy, so there is no sign of overfitting.",
)
def training_accuracy(shop_fit, shop_train):
    """What is the accuracy of `shop_fit` on `shop_train` at a threshold of 0.5, as a fraction?"""
    flagged = shop_fit.predict(shop_train) > 0.5
    return (flagged == shop_train["bought"]).mean()


# %% alt="Training and test scores for six rates, as pairs of markers. Each pair lies close together."
train_p = shop_fit.predict(shop_train)
train_matrix = labkit.confusion_matrix(actual=shop_train["bought"], predicted=train_p > 0.5)

fig, ax = plt.subplots(figsize=(7.5, 3.6))
ax.plot(train_matrix.rates[shown], shown, "^", markersize=9, label="training set")
ax.plot(test_matrix.rates[shown], shown, "o", markersize=8, label="test set")
ax.set(xlabel="Score (fraction)", ylabel="Rate", xlim=(0, 1))
ax.set_title("The model does about as well on new rows as on old")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# Five coefficients cannot memorise 800 customers. The test set even comes out slightly ahead, which
# is luck: it has only 200 rows. Lesson 06 measures that luck, and meets models that do overfit.

# %% tags=["claims"]
says("800", len(shop_train))
says("200", len(shop_test))
assert len(shop_fit.params) == 5 and 0 < test_matrix.accuracy - train_matrix.accuracy < 0.02
assert (test_matrix.rates - train_matrix.rates).abs().max() < 0.05

# %% [markdown] tags=["slide"]
# ## The threshold is a choice
#
# Every rate so far depends on the threshold. Go back to the simulated loyalty data of lesson 04,
# where we predict from a purchase's category whether the customer is a member. With that one
# predictor, $\hat p$ is simply each category's share of members.

# %% alt="Predicted probability of membership for twenty categories, with dots sized by number of purchases. Pop is a large dot just under the threshold of 0.5."
loyalty = labkit.data.loyalty()
loyal_train, loyal_test = train_test_split(
    loyalty, test_size=0.25, random_state=1, stratify=loyalty["loyal"]
)
categories = loyal_train.groupby("category")["loyal"].agg(["mean", "size"]).sort_values("mean")
colours = np.where(categories.index == "Pop", "C1", "C0")

fig, ax = plt.subplots(figsize=(7.5, 5))
ax.scatter(categories["mean"], list(categories.index), s=categories["size"] / 500, c=colours)
ax.axvline(0.5, color="C7", linestyle="--")
ax.annotate(f"Pop: {categories.loc['Pop', 'mean']:.3f}", (0.515, "Pop"), va="center", color="C1")
ax.set(xlabel="Predicted probability of a member (area: number of purchases)", ylabel="Category")
ax.set_title("Pop, a big seller, falls just short of 0.5")
ax.tick_params(axis="y", labelsize=9)
plt.show()

# %% tags=["exercise"]
nudged_threshold = question(
    "Pop (fizzy drinks) is 9% of all rows. Predict: what happens if the threshold drops from 0.5 "
    "to 0.49?",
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

# %%
loyal_p = loyal_test["category"].map(categories["mean"]).astype(float)
nudge = pd.DataFrame()
for cut in [0.5, 0.49]:
    result = labkit.confusion_matrix(actual=loyal_test["loyal"], predicted=loyal_p > cut)
    nudge[f"threshold {cut}"] = result.rates[["sensitivity", "specificity", "accuracy"]]
nudge.round(3)

# %% [markdown] tags=["slide"]
# Sensitivity leapt from 0.47 to 0.57, and the model did not change at all. We only swapped misses
# for false alarms.
#
# So a sensitivity under 50% is not "worse than a coin". And when a new model boasts higher
# sensitivity, ask what happened to its specificity.

# %% tags=["claims"]
supposes("0.49")
says("9%", (loyalty["category"] == "Pop").mean())
says("0.47", nudge.loc["sensitivity"].iloc[0])
says("0.57", nudge.loc["sensitivity"].iloc[1])
assert list(categories.index[categories["mean"].between(0.49, 0.5)]) == ["Pop"]
assert np.ptp(nudge.loc["accuracy"]) < 0.002 and len(categories) == 20

# %% [markdown] tags=["slide"]
# A social network predicts whether a follower will like a post, and shows the posts that it flags.
# These simulated `posts` give probabilities that are spread more smoothly.

# %% tags=["given"]
posts = labkit.data.posts()
post_train, post_test = train_test_split(
    posts, test_size=0.25, random_state=1, stratify=posts["liked"]
)
post_formula = "liked ~ past_likes + topic_match + has_image + hours_old"
post_fit = smf.logit(post_formula, data=post_train).fit(disp=0)
post_test.head(3)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Predict for `post_test`, apply the threshold, and make a confusion matrix.",
        "The TPR is `.sensitivity`, and the FPR is 1 minus `.specificity`.",
    ],
    why="The TPR is the share of welcome posts that get shown, and the FPR the share of unwelcome "
    "ones.",
)
def post_rates(post_fit, post_test):
    """Score `post_fit` on `post_test` at a threshold of 0.5, with `liked` = 1 as the positive
    class. Give `[TPR, FPR]`, as fractions."""
    flagged = post_fit.predict(post_test) > 0.5
    matrix = labkit.confusion_matrix(actual=post_test["liked"], predicted=flagged)
    return [matrix.sensitivity, 1 - matrix.specificity]


# %% [markdown] tags=["slide"]
# **Predict, then try.** Here are 1,000 new posts. Can any move of the threshold raise sensitivity
# and specificity together? Then set the cost of a false negative to 4. Will the cheapest threshold
# move up or down?

# %% alt="One threshold shown on histograms of each class's scores, as a confusion matrix, as a point on a curve of sensitivity against false positive rate, and on a curve of total cost."
labkit.explore.threshold()

# %% [markdown]
# No move raises both: whatever one class gains, the other pays for. Dearer misses pull the cheapest
# threshold down, so that more posts are flagged. We will come to the curve on the right shortly.

# %% [markdown] tags=["slide"]
# ## Let the costs decide
#
# When misses are dear, lower the threshold and watch **recall**. When false alarms are dear, raise
# it and watch **precision**.
#
# F1 treats the two errors alike. If you know what each costs, use the costs.

# %% tags=["exercise"]
precision_first = question(
    "In which job does precision matter more than recall?",
    wrong(
        "Picking airport bags for a quick second look.",
        "A needless look costs a minute, and a missed weapon far more. Which error does precision "
        "count?",
    ),
    wrong(
        "Choosing patients for a cheap follow-up test.",
        "The follow-up clears false alarms cheaply. A missed illness gets no second chance.",
    ),
    right(
        "Deleting spam before anybody has read it.",
        "A false alarm destroys a real message, while a miss is only a nuisance.",
    ),
    wrong(
        "Finding batches of food that may be unsafe.",
        "Checking a sound batch is cheap beside leaving a bad one on the shelves.",
    ),
)

# %% [markdown] tags=["slide"]
# Flagging a case risks a false positive, with chance $1 - \hat p$. Leaving it risks a false
# negative, with chance $\hat p$. Multiply each chance by its cost, $C$, and take the smaller. The
# two are equal at the **break-even threshold**:
#
# $$\text{threshold} = \frac{C_\text{FP}}{C_\text{FP} + C_\text{FN}}$$

# %% [markdown]
# Equal costs give 0.5, so the usual threshold is a claim that both errors hurt equally. In the
# explorer, costs of 1 and 4 give 0.2. The cheapest threshold on those particular posts is near
# that, but not on it, because any sample is noisy.
#
# Measure each cost against the right decision for that same customer. A wasted box costs the shop
# its price. A missed buyer costs the sale, but the shop does save the box.

# %% tags=["given"]
box_cost, sale_value = 14, 20  # dollars


# %% tags=["exercise"]
@exercise(
    hints=["A missed buyer costs the 20 dollars less the box that was never sent."],
    why="A wasted box hurts more than a lost sale, so the shop should be choosy.",
)
def break_even(box_cost, sale_value):
    """A box costs 14 dollars (`box_cost`), and a sale brings in 20 (`sale_value`) before paying for
    the box. What is the shop's break-even threshold, as a fraction?"""
    fp_cost, fn_cost = box_cost, sale_value - box_cost
    return fp_cost / (fp_cost + fn_cost)


# %% [markdown] tags=["slide"]
# Check the formula by trying every threshold, on the *training* set. Choosing a threshold is part
# of building the model, so the test set must have no say in it.

# %% tags=["given"]
waste_cost, miss_cost = 14, 6  # dollars for a false positive, and for a false negative
shop_threshold = 0.7

# %% alt="Cost of errors per training customer against the threshold. It falls from the left to a flat bottom around 0.7, and then rises again."
cuts = np.linspace(0, 1, 101)
is_buyer = shop_train["bought"] == 1
wasted = np.array([(train_p[~is_buyer] > cut).sum() for cut in cuts])
missed = np.array([(train_p[is_buyer] <= cut).sum() for cut in cuts])
train_costs = (waste_cost * wasted + miss_cost * missed) / len(shop_train)

fig, ax = plt.subplots()
ax.plot(cuts, train_costs)
ax.axvline(0.5, color="C7", linestyle=":", label="the usual threshold")
ax.axvline(shop_threshold, color="C1", linestyle="--", label="the break-even threshold")
ax.set(xlabel="Threshold (probability)", ylabel="Cost of errors (dollars per customer)")
ax.set_title("The costs bottom out near the break-even threshold")
ax.legend(loc="lower left")
plt.show()


# %% tags=["exercise"]
@exercise(
    hints=["Make a new confusion matrix from `test_p > 0.7`, and use its `.fp` and `.fn`."],
    why="At 0.5 the errors cost 702 dollars. Accuracy has *fallen*, to 0.58, and the shop is "
    "better off.",
)
def error_cost(test_actual, test_p, shop_threshold, waste_cost, miss_cost):
    """Flag the test customers whose `test_p` is above 0.7 (`shop_threshold`). A false positive
    costs 14 dollars (`waste_cost`) and a false negative 6 (`miss_cost`). What do the errors cost in
    total, in dollars?"""
    matrix = labkit.confusion_matrix(actual=test_actual, predicted=test_p > shop_threshold)
    return waste_cost * matrix.fp + miss_cost * matrix.fn


# %% tags=["claims"]
choosy = labkit.confusion_matrix(actual=test_actual, predicted=test_p > 0.7)
says("702", waste_cost * test_matrix.fp + miss_cost * test_matrix.fn)
assert (waste_cost, miss_cost) == (box_cost, sale_value - box_cost)
assert shop_threshold == waste_cost / (waste_cost + miss_cost)
says("0.58", choosy.accuracy)
assert 14 * choosy.fp + 6 * choosy.fn < 702 and choosy.accuracy < test_matrix.accuracy
assert abs(cuts[train_costs.argmin()] - 0.7) < 0.07 and train_costs[70] < 1.05 * train_costs.min()
assert 0 < abs(labkit.explore.threshold(fn_cost=4).numbers["cheapest_threshold"] - 0.2) < 0.05

# %% [markdown] tags=["slide"]
# ## Every threshold at once
#
# To judge the model apart from any one threshold, try them all, and plot the TPR against the FPR.
# That is the **ROC curve**. A perfect model reaches the top left corner. Guessing follows the
# diagonal.

# %% alt="The ROC curve of the test set bows above the diagonal. Thresholds of 0.8, 0.7, 0.5 and 0.4 are marked along it from lower left to upper right."
shop_roc = labkit.roc(actual=test_actual, score=test_p)

ax = shop_roc.plot(title="Catching more buyers means more false alarms")
for cut in [0.8, 0.7, 0.5, 0.4]:
    flags = test_p > cut
    point = flags[test_actual == 0].mean(), flags[test_actual == 1].mean()  # FPR, TPR
    ax.plot(*point, "o", color="C6", markersize=7)
    ax.annotate(rf"$\hat p$ > {cut}", point, xytext=(6, -12), textcoords="offset points", size=9)
plt.show()

# %% [markdown]
# The letters stand for "receiver operating characteristic", a leftover from radar. Read the curve
# from the bottom left, where the threshold is 1 and nobody is flagged. As the threshold falls, each
# buyer that we pass is a step up, and each non-buyer a step to the right.

# %% [markdown] tags=["slide"]
# The **area under the curve** (AUC) has a plain meaning. Pick one buyer and one non-buyer at
# random. The AUC is the chance that the buyer has the higher **score**, here $\hat p$, with a tie
# counting half. Guessing gets 0.5, and a perfect ranking 1. Here is every such pair.

# %% alt="A grid with a row for each buyer and a column for each non-buyer, shaded where the buyer has the higher score. The shaded region has the shape of the area under the ROC curve."
buyer_p = np.sort(test_p[test_actual == 1])[::-1]
other_p = np.sort(test_p[test_actual == 0])[::-1]
buyer_wins = buyer_p[:, None] > other_p  # [:, None] makes a column, so each meets each

fig, ax = plt.subplots(figsize=(5.8, 4.6))
ax.imshow(buyer_wins, origin="lower", aspect="auto", cmap="Oranges", vmin=0, vmax=2.5)
ax.text(45, 40, f"buyer scores higher:\n{buyer_wins.sum():,} of {buyer_wins.size:,}", ha="center")
ax.set(xlabel="Non-buyers, highest score first", ylabel="Buyers, highest score first")
ax.set_title("The pairs ranked rightly fill the area under the curve")
ax.grid(False)
plt.show()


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


# %% [markdown] tags=["slide"]
# An AUC comes from a sample, so it needs a confidence interval. Ours is clear of 0.5, so the model
# does rank better than guessing. But 200 rows cannot say just how much better.

# %%
print(f"Share of pairs: {buyer_wins.mean():.3f}")
print(f"Library's AUC:  {shop_roc.auc:.3f}")
print(f"95% interval:   {shop_roc.ci[0]:.2f} to {shop_roc.ci[1]:.2f}")

# %% [markdown]
# Give `labkit.roc` the probabilities, never the predicted classes, which have lost the ranking. If
# an AUC comes out under 0.5, report it as it is, and check that you scored the class that you meant
# to.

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
        "Cubing keeps every pair in the same order. So the AUC cannot tell whether probabilities "
        "are honest.",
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
assert np.isclose(buyer_wins.mean(), shop_roc.auc) and shop_roc.ci[0] > 0.6
assert np.isclose(labkit.roc(actual=test_actual, score=test_p**3).auc, shop_roc.auc)

# %% [markdown] tags=["slide"]
# ## Can we believe the probabilities?
#
# The break-even formula takes $\hat p$ at its word. A model is **calibrated** if, of the cases
# given 0.7, about 70% are positive. To check, sort the test set into five groups by $\hat p$, and
# compare each group's mean with what happened.

# %% alt="Calibration plot. The model's five groups lie near the diagonal. The cubed probabilities lie far above it."
fig, ax = plt.subplots(figsize=(6.5, 4.6))
ax.plot([0, 1], [0, 1], ":", color="C7", label="perfect calibration")
for name, chance, style in [("our model", test_p, "C1o-"), ("cubed", test_p**3, "C2s--")]:
    fifth = pd.qcut(chance, 5)
    ax.plot(chance.groupby(fifth).mean(), test_actual.groupby(fifth).mean(), style, label=name)
ax.set(xlabel="Mean predicted probability", ylabel="Share who actually bought")
ax.set_title("Same AUC, but only one set of probabilities is honest")
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# Each dot holds only 40 customers, so luck alone can put it 0.1 off the diagonal. Look for a
# steady drift to one side. The cubed scores have one: they promise far too few sales, and at the
# break-even threshold the shop would send hardly any boxes.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Pick the rows with `test_p > 0.7`, and take two means over them."],
    why="The two agree closely, just where the shop is going to spend its money.",
)
def promised_and_seen(test_actual, test_p, shop_threshold):
    """Take the test customers whose `test_p` is above 0.7 (`shop_threshold`). Give
    `[their mean predicted probability, the fraction of them who bought]`."""
    chosen = test_p > shop_threshold
    return [test_p[chosen].mean(), test_actual[chosen].mean()]


# %% tags=["claims"]
fifths = pd.qcut(test_p, 5)
says("40", fifths.value_counts().max())
says("0.1", (test_actual - test_p).groupby(fifths).mean().abs().max())
assert ((test_actual - test_p**3).groupby(fifths).mean() > 0.2).all()
assert (test_p**3 > 0.7).mean() < 0.05
assert shop_roc.ci[0] > 0.5 and np.isclose(buyer_wins.mean(), shop_roc.auc)
assert np.isclose(labkit.roc(actual=test_actual, score=test_p**3).auc, shop_roc.auc)
assert abs((test_actual - test_p)[test_p > 0.7].mean()) < 0.02

# %% [markdown] tags=["slide"]
# ## When positives are rare
#
# The **base rate** is the share of all cases that are positive.
#
# **Predict, then try.** A fraud detector has 90% sensitivity and 90% specificity. If 1% of payments
# are fraud, what share of its alarms are real? Guess, then slide the base rate to 1%.

# %% alt="A thousand cases as icons, sorted into true positives, false alarms, misses and true negatives, beside a curve of precision that falls steeply as the base rate nears zero."
labkit.explore.base_rate()

# %% [markdown] tags=["slide"]
# Think in counts. Of 1,000 payments:
#
# | | Payments | Flagged |
# |---|---|---|
# | Fraud | 10 | 9 |
# | Honest | 990 | 99 |
#
# Only 9 of the 108 alarms are real: a precision of 8%. And never flagging anything would be 99%
# accurate.

# %% tags=["exercise"]
half_fraud = question(
    "A fraud model is tested on a sample that was made half fraud. In real use, fraud is rare. "
    "Which score will drop?",
    wrong("Its sensitivity.", "That is worked out among the frauds alone, however few they are."),
    wrong(
        "Its specificity.",
        "That is worked out among the honest payments alone, however many they are.",
    ),
    wrong(
        "Its AUC.",
        "That compares one fraud with one honest payment. The number of each plays no part.",
    ),
    right(
        "Its precision.", "Far more honest payments means far more false alarms for each real one."
    ),
)

# %% [markdown]
# Sensitivity and specificity each look at one class, so a new mix of the same kinds of case does
# not move them. Precision and NPV look across both classes, so it does. The loyalty data, for
# example, is exactly half members. Its precision would not carry over to a chain where members are
# rare.

# %% tags=["given"]
stranger_rate = 0.04  # the share of strangers who would buy


# %% tags=["exercise"]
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
supposes("90%", "1%")
detector = labkit.explore.base_rate().set(base_rate=0.01)
fraud, frauds = detector.numbers, 1000 * detector.now.base_rate
says("990", 1000 - frauds)
says("99", (1000 - frauds) * (1 - detector.now.specificity))
says("108", frauds * detector.now.sensitivity / fraud["precision"])
says("8%", fraud["precision"])
says("99%", fraud["baseline"])
assert loyalty["loyal"].mean() == 0.5
assert stranger_rate * test_matrix.sensitivity < 0.1 * (1 - stranger_rate) * test_matrix.fpr

# %% [markdown] tags=["slide"]
# ## On your own: hearts and spam
#
# Two real data sets, with opposite costs. `heart` holds patients examined at the Cleveland Clinic,
# and `spam` holds emails collected at Hewlett-Packard. The positive classes are `ill` = 1 and
# `spam` = 1.

# %% tags=["given"]
heart = labkit.data.load("heart").dropna()
heart_train, heart_test = train_test_split(
    heart, test_size=0.25, random_state=1, stratify=heart["ill"]
)
heart_formula = "ill ~ age + sex + chest_pain + max_heart_rate"
heart_train[["age", "sex", "chest_pain", "max_heart_rate", "ill"]].head(3)

# %% [markdown]
# We dropped the incomplete rows first, on purpose. A model predicts `NaN` for a row that lacks one
# of its predictors, and `NaN > 0.5` is `False`. That patient would be declared healthy without a
# word.


# %% tags=["exercise"]
@exercise(
    hints=["Find the break-even threshold first. Only the ratio of the costs matters."],
    why="The clinic accepts many false alarms in order to miss few patients. Here recall comes "
    "first.",
)
def clinic_errors(heart_train, heart_test, heart_formula):
    """Fit a logistic model with `heart_formula` to `heart_train`. Missing an ill patient costs four
    times as much as a false alarm. At the break-even threshold, count the errors on `heart_test`:
    `[ill patients missed, false alarms]`."""
    fit = smf.logit(heart_formula, data=heart_train).fit(disp=0)
    p = fit.predict(heart_test)
    fp_cost, fn_cost = 1, 4
    flagged = p > fp_cost / (fp_cost + fn_cost)
    matrix = labkit.confusion_matrix(actual=heart_test["ill"], predicted=flagged)
    return [matrix.fn, matrix.fp]


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Pass the test probabilities to `labkit.roc`, and look at its `.ci`."],
    why="The model clearly beats guessing, but so few patients leave a wide interval.",
)
def clinic_interval(heart_train, heart_test, heart_formula):
    """For the same model, give the 95% interval for the AUC on `heart_test`, as `[low, high]`."""
    fit = smf.logit(heart_formula, data=heart_train).fit(disp=0)
    p = fit.predict(heart_test)
    roc = labkit.roc(actual=heart_test["ill"], score=p)
    return list(roc.ci)


# %% tags=["given"]
spam = labkit.data.load("spam")
spam_train, spam_test = train_test_split(
    spam, test_size=0.25, random_state=1, stratify=spam["spam"]
)
spam_formula = "spam ~ dollar_signs + exclamation_marks + word_money + capital_letters"
spam_train[["dollar_signs", "exclamation_marks", "word_money", "capital_letters", "spam"]].head(3)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Blocking a real email is a false positive. What threshold do the costs give?"],
    why="The filter is nearly always right when it blocks, and lets most spam through. Here "
    "precision comes first.",
)
def filter_rates(spam_train, spam_test, spam_formula):
    """Fit a logistic model with `spam_formula` to `spam_train`. Blocking a real email costs nine
    times as much as letting spam through. At the break-even threshold, give `[precision, recall]`
    on `spam_test`, as fractions."""
    fit = smf.logit(spam_formula, data=spam_train).fit(disp=0)
    p = fit.predict(spam_test)
    fp_cost, fn_cost = 9, 1
    flagged = p > fp_cost / (fp_cost + fn_cost)
    matrix = labkit.confusion_matrix(actual=spam_test["spam"], predicted=flagged)
    return [matrix.precision, matrix.recall]


# %% tags=["claims"]
clinic_p = smf.logit(heart_formula, data=heart_train).fit(disp=0).predict(heart_test)
clinic = labkit.confusion_matrix(actual=heart_test["ill"], predicted=clinic_p > 0.2)
assert clinic.sensitivity > 0.85 and clinic.fp > 3 * clinic.fn
clinic_low, clinic_high = labkit.roc(actual=heart_test["ill"], score=clinic_p).ci
assert clinic_low > 0.7 and clinic_high - clinic_low > 0.14
spam_p = smf.logit(spam_formula, data=spam_train).fit(disp=0).predict(spam_test)
strict = labkit.confusion_matrix(actual=spam_test["spam"], predicted=spam_p > 0.9)
assert strict.precision > 0.9 and strict.recall < 0.5 and spam_p.min() > 0.1

# %% [markdown] tags=["slide"]
# ## The decision
#
# **Send a box when the predicted probability is above 0.7.** On the 200 test customers, that makes
# 140 dollars. Sending one to everybody loses 280.
#
# The model is modest, with an AUC of 0.71, but its probabilities are roughly right, and that turns
# a loss into a profit. The amount is rough, as it rests on 70 boxes.

# %% alt="Profit on the test set for four rules. Boxes for everybody lose 280 dollars, no boxes make nothing, a threshold of 0.5 makes 54 dollars and a threshold of 0.7 makes 140."
rules = {"Everybody": 0, "Nobody": 1, "Above 0.5": 0.5, "Above 0.7": 0.7}
profits = [(20 * test_actual[test_p > cut] - 14).sum() for cut in rules.values()]

fig, ax = plt.subplots()
ax.bar_label(ax.bar(list(rules), profits, color=["C7", "C7", "C2", "C1"]), padding=3)
ax.axhline(0, color="C7", linewidth=1)
ax.set(xlabel="Who gets a box", ylabel="Profit on the test set (dollars)", ylim=(-330, 190))
ax.set_title("Of four rules, the one that comes from the costs earns most")
plt.show()

# %% tags=["claims"]
says("-280", profits[0])
says("54", profits[2])
says("140", profits[3])
says("0.71", shop_roc.auc)
says("70", (test_p > 0.7).sum())
assert max(profits) == profits[3]

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Quote every score beside its baseline, on a test set.
# - Name the positive class. For any rate, ask "out of whom?"
# - The threshold trades one error for the other. Let costs set it.
# - AUC judges the ranking; calibration judges the probabilities.
# - When positives are rare, most alarms can be false.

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
# R's caret prints the predicted class in the rows, and takes the *first* class as positive unless
# you say otherwise.
#
# Every score for the shop came from one test set. Would another 200 customers have told the same
# story? [Lesson 06](06_cross_validation.ipynb) finds out.

# %% tags=["skip"]
lab.progress()
