# %% [markdown] tags=["slide"]
# # 06 Cross-validation
#
# In lesson 05, an online shop's model of who buys scored 69.5% accuracy on one test set. Now an
# analyst offers three more models, and the manager wants a figure for the business plan.
#
# **Which model should decide who gets a sample box, and what profit can the shop expect from it?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - cross-validate a model, by hand and with a library;
# - recognise overfitting from training and held-out scores;
# - choose between models, and judge whether a lead is luck;
# - find and prevent leakage, which makes a score too good;
# - report a final score that a manager can rely on.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline

import labkit

labkit.use_style()
lab = labkit.Lab("06_cross_validation")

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

another_split = retired()
first_fold_rmse = retired()
auc_bar = retired()
small_sample_errors = retired()
ad_scores = retired()
the_leak = retired()
new_profit = retired()
steps_gain = retired()
five_facts_auc = retired()
second_try = retired()
more_rows = retired()
split_spread = retired()
choosy_precision = retired()
diagnose = retired()
which_fit = retired()

# %% [markdown] tags=["slide"]
# ## How much of a score is luck?
#
# This function splits the 1,000 simulated customers of lesson 05, fits that lesson's logistic
# model, and returns its test accuracy. Its `seed` decides which 200 customers land in the test set.

# %% tags=["given"]
customers = labkit.data.purchases()
customers["bought"] = (customers["purchase"] == "Yes").astype(int)
shop_formula = "bought ~ age + gender + income + engagement"


def split_accuracy(seed):
    train, test = train_test_split(
        customers,
        test_size=0.2,
        random_state=seed,
        stratify=customers["bought"],
    )
    model = smf.logit(shop_formula, data=train).fit(disp=0)
    flags = model.predict(test) > 0.5
    return (flags == test["bought"]).mean()


print(f"Accuracy with seed 1: {split_accuracy(1):.3f}")

# %% [markdown] tags=["slide"]
# That is the score of lesson 05. But another analyst might have typed another seed, so we try 40 of
# them.

# %% alt="Histogram of test accuracy over 40 splits, running from 0.62 to 0.73. The split of lesson 05 lies above the middle, and one split falls below the baseline."
split_scores = [split_accuracy(seed) for seed in range(40)]

ax = sns.histplot(x=split_scores, bins=8, binrange=(0.6125, 0.7325))
ax.axvline(0.63, color="C7", linestyle="--", label="majority baseline")
ax.axvline(0.695, color="C1", label="the split of lesson 05")
ax.set(xlabel="Test accuracy (fraction)", ylabel="Splits")
ax.set_title("The same formula scores anywhere from 0.62 to 0.73")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# Only the split has changed, yet the accuracy runs from 0.62 to 0.73. The unluckiest analyst would
# report that the model is worse than the baseline of 0.63, which we get by predicting that
# everybody buys.

# %% [markdown] tags=["slide"]
# A **standard error** (SE) measures the typical size of this luck. Accuracy is a proportion, like
# the result of an opinion poll, so on $n$ test rows its standard error is
#
# $$\text{SE} = \sqrt{\frac{\text{accuracy} \times (1 - \text{accuracy})}{n}}$$
#
# For lesson 05 that is $\sqrt{0.695 \times 0.305 / 200} = 0.033$.

# %% [markdown]
# A larger test set would have a smaller standard error. But every row that we move into the test
# set is a row that the model cannot learn from, so we would like to use every row for both jobs.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

says("69.5%", split_scores[1])
says("0.305", 1 - split_scores[1])
says("200", 0.2 * len(customers))
says("0.62", min(split_scores))
says("0.73", max(split_scores))
says("0.63", customers["bought"].mean())
split_se = np.sqrt(split_scores[1] * (1 - split_scores[1]) / 200)
says("0.033", split_se)
assert sum(score < 0.63 for score in split_scores) == 1
assert np.median(split_scores) < split_scores[1]

# %% [markdown] tags=["slide"]
# ## Let every row take a turn
#
# **Cross-validation** (CV) does that in three steps.
#
# 1. Shuffle the rows, and divide them into equal groups called **folds**.
# 2. **Hold out** one fold: fit the model to all the other rows, and score it on that fold.
# 3. Repeat for each fold, and average the scores.

# %% tags=["folded"] alt="Five rounds of cross-validation as five bars of five blocks. In each round a different block is held out and the other four are used for training."
fig, ax = plt.subplots(figsize=(7.5, 3.4))
for turn in range(1, 6):
    for block in range(1, 6):
        word, colour = (
            ("score", "C1") if block == turn else ("fit", "C0")
        )
        ax.barh(turn, 0.96, left=block - 0.48, color=colour)
        ax.text(
            block,
            turn,
            word,
            color="white",
            weight="bold",
            ha="center",
            va="center",
        )
ax.set(
    xlabel="Fold",
    ylabel="Round",
    title="Each fold is scored once, by a model that never saw it",
)
ax.invert_yaxis()
ax.grid(False)
plt.show()

# %% [markdown]
# Read across to see one round. Books call the held-out fold the **validation set**, and the method
# **k-fold cross-validation**, where k is the number of folds. Five or ten is usual. Fewer folds
# leave each fit fewer rows to learn from, and more folds take longer. The extreme,
# **leave-one-out**, has one row in each fold, and so needs a fit for every row.

# %% [markdown] tags=["slide"]
# We will do it by hand on the 200 simulated advertising budgets of lesson 02, where `sales` is in
# thousands of units. Each row gets a fold number from a shuffled list.

# %% tags=["given"]
ads = labkit.data.advertising()
fold_numbers = [1, 2, 3, 4, 5] * 40
ads["fold"] = np.random.RandomState(0).permutation(fold_numbers)
ads.head()

# %% [markdown] tags=["slide"]
# In round 1, we fit the model to the 160 rows outside fold 1, and find its RMSE on the 40 rows
# inside it.

# %%
outside = ads[ads["fold"] != 1]
inside = ads[ads["fold"] == 1]
round_fit = smf.ols("sales ~ youtube + facebook", data=outside).fit()
misses = inside["sales"] - round_fit.predict(inside)
print(f"RMSE on fold 1: {np.sqrt(np.mean(misses**2)):.2f}")

# %% [markdown]
# The model typically misses by about 2 thousand units, where the baseline of forecasting the mean
# misses by about 6 thousand.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Start an empty list, loop with `for k in range(1, 6):`, and append each RMSE.",
        "The fit belongs inside the loop.",
    ],
    why="You have written cross-validation. The mean of these five is the CV score.",
)
def fold_rmses(ads):
    """Write a loop that holds out each of folds 1 to 5 of `ads` in turn, with the formula
    `sales ~ youtube + facebook`. Give the five held-out RMSEs as a list, in fold order."""
    errors = []
    for k in range(1, 6):
        rest, held_out = ads[ads["fold"] != k], ads[ads["fold"] == k]
        fit = smf.ols("sales ~ youtube + facebook", data=rest).fit()
        errors.append(
            np.sqrt(
                np.mean(
                    (held_out["sales"] - fit.predict(held_out)) ** 2
                )
            )
        )
    return errors


# %% [markdown] tags=["slide"]
# `labkit.cross_validate` runs that loop for you. The result's `.scores` has a row for each fold.

# %%
ad_cv = labkit.cross_validate(
    "sales ~ youtube + facebook", ads, folds=ads["fold"]
)
print(f"Mean held-out RMSE: {ad_cv.scores['rmse'].mean():.2f}")

# %% [markdown]
# This mean of the five RMSEs is the **cross-validated score**. It estimates how well this *formula*
# forecasts new rows, and does not improve any fit. For real forecasts, we fit the formula again to
# all of the rows.

# %% tags=["claims"]
ad_rmse = ad_cv.scores["rmse"]
says("160", len(outside))
says("40", len(inside))
says("2", ad_rmse[1])
says("6", ads["sales"].std())
assert np.isclose(ad_rmse[1], np.sqrt(np.mean(misses**2)))

# %% [markdown] tags=["slide"]
# ## Ten folds, stratified
#
# Now we return to the shop. It has collected 1,000 new customers, which we keep unopened as our
# final test set. That frees all of the original customers for cross-validation.

# %%
new_customers = labkit.data.purchases(seed=6)  # for the final test

# %% [markdown] tags=["slide"]
# A fold with few buyers would give a misleading score, so we use **stratified folds**, which have
# nearly the same mix of classes. Each of ten folds gets 100 customers, including about 63 buyers.
#
# For a 0/1 outcome, `labkit.cross_validate` stratifies the folds and fits a logistic model. It
# makes ten folds unless you ask for another number, as in `folds=5`.

# %% tags=["given"]
shop_cv = labkit.cross_validate(shop_formula, customers)
shop_cv.summary.loc[
    ["accuracy", "sensitivity", "specificity", "auc"]
].round(3)

# %% [markdown]
# The column `mean` is the CV score. The accuracy is 0.679, so the 0.695 of lesson 05 was slightly
# lucky. `sd` is the standard deviation (SD) of the ten fold scores, and `train_mean` is the mean
# score on the rows that each model was fitted to.
#
# These rates use a threshold of 0.5, which `threshold=` changes. For a text outcome, name the
# positive class with `positive="Yes"`.

# %% tags=["claims"]
says("63", 100 * customers["bought"].mean())
supposes("0.96", "4%")
fold_accuracy = shop_cv.scores["accuracy"]
says("0.679", fold_accuracy.mean())
held_buyers = (
    customers["bought"].groupby(shop_cv.predictions["fold"]).sum()
)
assert ((held_buyers - 63).abs() <= 1).all()

# %% tags=["exercise"]
rare_accuracy = question(
    "Looking back at lesson 05. At another shop, 4% of customers buy. A model has an accuracy of 0.96 in each of ten stratified folds. What does that show?",
    wrong(
        "The model is excellent, and very stable too.",
        "Work out the accuracy of predicting that nobody buys.",
    ),
    wrong(
        "The model finds 96% of those who buy.",
        "That would be its sensitivity. Accuracy is out of all customers.",
    ),
    right(
        "The model only matches the baseline.",
        "Predicting that nobody buys scores 0.96 in every stratified fold. A CV score needs its baseline, like any other score.",
    ),
    wrong(
        "The model has memorised its training rows.",
        "These are held-out scores, and memorising would not help with them.",
    ),
)

# %% [markdown] tags=["slide"]
# ### The same in scikit-learn
#
# At work you will probably use scikit-learn, which needs two objects. One makes the folds. The
# other is an **estimator**, a model that is ready to be fitted. Here `C=np.inf` asks for plain
# logistic regression.

# %%
ten_folds = StratifiedKFold(10, shuffle=True, random_state=0)
logistic = LogisticRegression(C=np.inf)

# %% [markdown] tags=["slide"]
# `cross_val_score` then runs the rounds. It takes the estimator, a table of numeric predictors, the
# outcome, the folds and the name of a score. With two of the shop's predictors, it agrees with
# `labkit` fold for fold.

# %%
sklearn_aucs = cross_val_score(
    logistic,
    customers[["age", "engagement"]],
    customers["bought"],
    cv=ten_folds,
    scoring="roc_auc",
)
same_cv = labkit.cross_validate("bought ~ age + engagement", customers)
print("scikit-learn:", sklearn_aucs.round(2))
print("labkit:      ", same_cv.scores["auc"].to_numpy().round(2))

# %% tags=["claims"]
assert np.allclose(sklearn_aucs, same_cv.scores["auc"], atol=0.002)
assert (sklearn_aucs.round(2) == same_cv.scores["auc"].round(2)).all()

# %% [markdown] tags=["slide"]
# ## One split beside ten folds
#
# Does the CV score depend on the seed as much as one split does? We try 40 seeds again.

# %% tags=["folded"] alt="Two histograms of accuracy on the same scale. The 40 single splits spread from 0.62 to 0.73. The 40 CV scores are bunched between 0.67 and 0.69."
reshuffled = [
    labkit.cross_validate(shop_formula, customers, seed=seed)
    .scores["accuracy"]
    .mean()
    for seed in range(40)
]
fig, axes = plt.subplots(
    2, figsize=(7.5, 3.8), sharex=True, sharey=True
)
for ax, scores, name, colour in [
    (axes[0], split_scores, "One split", "C2"),
    (axes[1], reshuffled, "Ten-fold CV", "C1"),
]:
    ax.hist(
        scores,
        np.linspace(0.6125, 0.7325, 25),
        color=colour,
        edgecolor="white",
    )
    ax.text(0.01, 0.8, name, weight="bold", transform=ax.transAxes)
    ax.set_ylabel("Seeds")
axes[0].set_title("The seed hardly moves the CV accuracy")
axes[1].set_xlabel("Accuracy (fraction)")
plt.show()

# %% [markdown]
# The CV score runs only from 0.67 to 0.69.

# %% [markdown] tags=["slide"]
# A new seed changes the CV score little, because it only reshuffles the same 1,000 people. Another
# 1,000 people would move it more. Our folds hold different customers, so their SD of 0.041 shows
# how much samples of 100 vary.
#
# Their mean varies less, because lucky and unlucky folds partly cancel. The standard error of a
# mean is the SD of its values divided by the square root of their number:
#
# $$\text{SE} \approx \frac{\text{SD of the fold scores}}{\sqrt{\text{number of folds}}}$$
#
# Here that is $0.041/\sqrt{10}=0.013$. The formula is rough, and can come out too small, because
# the rounds share training rows.

# %% [markdown] tags=["slide"]
# An **error bar** is a line that reaches one SE, or one SD, to each side of an estimate.

# %% tags=["folded"] alt="Three error bars for accuracy. One split has a standard error of 0.033. The CV score has a much shorter one, of 0.013. The SD of the folds, 0.041, gives the longest bar, and is drawn over the ten fold scores."
accuracies = shop_cv.scores["accuracy"]
first = split_scores[1]
bars = {
    "One split\n± 1 SE": (
        first,
        np.sqrt(first * (1 - first) / 200),
        "C2o",
    ),
    "CV score\n± 1 SE": (accuracies.mean(), accuracies.sem(), "C1D"),
    "CV score\n± 1 SD of the folds": (
        accuracies.mean(),
        accuracies.std(),
        "C1D",
    ),
}
fig, ax = plt.subplots(figsize=(7.5, 3.6))
for row, (centre, reach, style) in enumerate(bars.values()):
    ax.errorbar(
        centre, row, xerr=reach, fmt=style, capsize=5, markersize=7
    )
    ax.text(
        centre, row - 0.18, f"{centre:.3f} ± {reach:.3f}", ha="center"
    )
ties = accuracies.groupby(accuracies.round(2)).cumcount()
ax.plot(accuracies, 2.25 + 0.12 * ties, "C7o")
ax.set_yticks(range(3), list(bars))
ax.set(
    xlabel="Accuracy (fraction)", ylabel="Error bar", ylim=(2.7, -0.6)
)
ax.set_title("The CV score is more precise than one split or one fold")
ax.text(0.6, 2.5, "the ten folds", color="C7", va="center")
plt.show()

# %% [markdown]
# The top two bars are standard errors. The CV score's is less than half as long, because it scores
# 1,000 customers and not 200. The bottom bar shows the scatter of single folds. Always say which
# kind of bar you have drawn.

# %% tags=["exercise"]
bar_meaning = question(
    'A report gives "mean ± 1.96 SD of the ten folds" for accuracy. What does that range describe?',
    wrong(
        "A 95% confidence interval for the mean accuracy.",
        "A mean of ten scores varies much less than one score does. This range is too wide for "
        "that job.",
    ),
    right(
        "Roughly where the score of one fold may fall.",
        "It is the spread of scores on 100 customers at a time. More folds would mean smaller "
        "folds, and a *wider* range.",
    ),
    wrong(
        "The lowest and the highest of the ten scores.",
        "Those two can be read from the folds. This range is worked out from their SD, and a fold can fall outside it.",
    ),
    wrong(
        "Where the score on a very large test set may fall.",
        "The SD comes from folds of 100 customers. A score on far more rows would vary much less.",
    ),
)

# %% tags=["claims"]
says("0.041", fold_accuracy.std())
says("0.013", fold_accuracy.std() / np.sqrt(10))
assert fold_accuracy.sem() < split_se / 2
says("0.67", min(reshuffled))
says("0.69", max(reshuffled))

# %% [markdown] tags=["slide"]
# ## Underfitting and overfitting
#
# The analyst's models differ in flexibility, and CV can tell us how much of it we need.
#
# A **polynomial** lets a line bend, by adding $x^2$, $x^3$ and so on as predictors. Its **degree**
# is the highest power. Here are three polynomials, fitted to the same 40 simulated points.

# %% tags=["folded"] alt="Three curves through the same forty points. Degree 1 misses the wave, degree 3 follows it, and degree 12 adds wriggles near both ends."
wave_x = np.linspace(0, 10, 40)
wave_y = (
    10
    + 4 * np.sin(0.65 * wave_x)
    + np.random.RandomState(6).normal(0, 1.5, 40)
)
grid = np.linspace(0, 10, 300)
truth = 10 + 4 * np.sin(0.65 * grid)
verdicts = {1: "too stiff", 3: "about right", 12: "too flexible"}

fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.8), sharey=True)
for ax, (degree, verdict) in zip(axes, verdicts.items(), strict=True):
    curve = np.polynomial.Polynomial.fit(wave_x, wave_y, degree)
    ax.scatter(wave_x, wave_y, s=16, alpha=0.7)
    ax.plot(
        grid,
        truth,
        "--",
        color="C6",
        linewidth=1,
        label="truth",
    )
    ax.plot(
        grid, curve(grid), color="C1", linewidth=2.5, label="fitted"
    )
    ax.set(title=f"Degree {degree}: {verdict}", xlabel="Predictor, x")
axes[0].set_ylabel("Outcome, y")
axes[0].legend(loc="upper right")
fig.suptitle("The most flexible curve is not the nearest to the truth")
plt.show()

# %% [markdown]
# The points are the dashed wave plus random noise. The straight line is too simple to follow the
# wave, which is called **underfitting**. Degree 12 adds bends that follow the noise, which is called
# **overfitting**. New points have different noise, so those bends will not help.

# %% [markdown] tags=["slide"]
# With real data we cannot see the true curve, so we cross-validate each degree. The thin grey
# curves are the fits of ten rounds. Watch them as you move the slider from degree 12 down to 1.

# %% alt="A polynomial of degree 12 through 40 points, beside the training and cross-validated error at each degree. Training error keeps falling. Cross-validated error is lowest at degree 3 and then climbs."
labkit.explore.flexibility().set(degree=12)

# %% [markdown]
# At degree 12, holding out a few points makes a grey curve swing far away. A fit that changes so
# much with its rows has high **variance**. At degree 1 the grey lines agree, but all miss the wave
# in the same way, which is high **bias**.
#
# The right panel is a **validation curve**. Adding a power never raises the training error, so that
# error favours the highest degree. The CV error falls to 1.59 at degree 3 and climbs to 3.89 at
# degree 12, so we keep degree 3.

# %% [markdown] tags=["slide"]
# A setting that we choose before fitting, such as the degree, is a **hyperparameter**. Choosing it
# by CV score, as we have just done, is called **tuning**.

# %% [markdown] tags=["slide"]
# Would more data rescue the two poor fits? A **learning curve** plots both errors against the number
# of rows. Here each point averages 20 simulated samples from the wave.


# %% tags=["folded"] alt="Learning curves for two polynomials. At degree 1, training and CV error stay close together and high. At degree 12, CV error starts far above training error, and falls to meet it as rows are added."
def wave_errors(n, degree, seed):
    rng = np.random.RandomState(seed)
    x = np.linspace(0, 10, n)
    y = 10 + 4 * np.sin(0.65 * x) + rng.normal(0, 1.5, n)
    fold = rng.permutation(n) % 10
    rmses = []
    for k in range(10):
        rest = fold != k
        fit = np.polynomial.Polynomial.fit(x[rest], y[rest], degree)
        squares = (y - fit(x)) ** 2
        rmses.append(
            np.sqrt([squares[rest].mean(), squares[~rest].mean()])
        )
    return np.mean(rmses, axis=0)


wave_rows = [40, 60, 100, 200, 400]
titles = {
    1: "Degree 1: both errors stay high",
    12: "Degree 12: the gap closes",
}
learning = {}
fig, axes = plt.subplots(1, 2, figsize=(8.5, 3.6), sharey=True)
for ax, (degree, title) in zip(axes, titles.items(), strict=True):
    runs = [
        [wave_errors(n, degree, seed) for n in wave_rows]
        for seed in range(20)
    ]
    learning[degree] = np.mean(runs, axis=0).T
    ax.plot(
        wave_rows, learning[degree][0], "C0o--", label="training error"
    )
    ax.plot(wave_rows, learning[degree][1], "C1s-", label="CV error")
    ax.set(title=title, xlabel="Rows of data", xlim=(0, 420))
axes[0].set(ylabel="RMSE of y", ylim=(0, None))
axes[0].legend(loc="lower right")
fig.suptitle("More rows cure overfitting, but not underfitting")
plt.show()

# %% [markdown]
# On the left, the errors are close together and both high. That is the sign of underfitting, and it
# calls for better terms. On the right, a wide gap at 40 rows is the sign of overfitting, which calls
# for fewer terms or more rows. Once the lines meet, further rows help little.

# %% tags=["given", "skip"]
rich_formula = "sales ~ youtube * facebook * newspaper"
sizes = [25, 50, 100, 200]


# %% tags=["exercise"]
@exercise(
    hints=[
        "Loop over `sizes`. `ads.head(n)` is the first `n` rows.",
        'Collect `.summary.loc["rmse", "train_mean"]` in one list, and `.summary.loc["rmse", "mean"]` in another.',
        'Call `sns.lineplot(x=sizes, y=..., label="...")` once for each list, in the same cell.',
    ],
    why="With 25 rows, the training error is far below the held-out error, so the formula overfits. With 200 rows, the two nearly meet, so further rows would help little. To lower both lines, the firm needs new information or a better formula.",
)
def learning_plot(ads, rich_formula, sizes):
    """Would more than 200 rows improve `rich_formula`, which has every interaction of the three
    advertising budgets? For each `n` in `sizes`, cross-validate it on the first `n` rows of `ads`,
    with `folds=5`. Draw two lines against `n`: the mean training RMSE and the mean held-out RMSE,
    which are in the `"rmse"` row of the summary.
    Label both axes, and give the plot's axes as your answer."""
    fitted, held = [], []
    for n in sizes:
        cv = labkit.cross_validate(rich_formula, ads.head(n), folds=5)
        fitted.append(cv.summary.loc["rmse", "train_mean"])
        held.append(cv.summary.loc["rmse", "mean"])
    ax = sns.lineplot(x=sizes, y=fitted, label="training")
    sns.lineplot(x=sizes, y=held, label="held out", ax=ax)
    ax.set(xlabel="Rows of data", ylabel="RMSE (thousand units)")
    return ax


# %% tags=["exercise"]
noise_column = question(
    "Looking back at lesson 03. You add a column of random numbers to a linear regression. Which of these scores can get worse?",
    wrong(
        "R² on the training rows.",
        "The fit can always give the new column a coefficient of zero, so training R² never falls.",
    ),
    right(
        "Adjusted R² on the training rows.",
        "It charges for each coefficient, and a useless one often improves the fit too little to cover that.",
    ),
    wrong(
        "RMSE on the training rows.",
        "Least squares makes this as small as it can, and one more column cannot hinder it.",
    ),
    right(
        "Cross-validated RMSE.",
        "The new coefficient is fitted to noise, which the held-out rows do not share.",
    ),
)

# %% tags=["claims"]
says("40", len(wave_x))
explorer = labkit.explore.flexibility()
assert np.allclose([explorer.x, explorer.y], [wave_x, wave_y])
train_error, cv_error = explorer.errors
says("1.59", cv_error[3])
says("3.89", cv_error[12])
says("20", len(runs))
assert np.allclose(*learning[1], rtol=0.05)
assert learning[1].min() > 1.4 * learning[12][1, -1]
assert learning[12][1, 0] > 1.5 * learning[12][0, 0]
assert learning[12][1, -1] < 1.06 * learning[12][0, -1]
assert np.argmin(cv_error) == 3
assert (np.diff(train_error) < 0).all()
curves = [
    np.polynomial.Polynomial.fit(wave_x, wave_y, d) for d in (1, 3, 12)
]
assert np.argmin([np.mean((c(grid) - truth) ** 2) for c in curves]) == 1
few, many = (
    labkit.cross_validate(
        rich_formula, ads.head(n), folds=5
    ).summary.loc["rmse"]
    for n in (25, 200)
)
assert (
    few["mean"] > 1.5 * few["train_mean"]
    and many["mean"] < 1.06 * many["train_mean"]
)

# %% [markdown]
# **This is a good place for a break.** You can now cross-validate a model, put a standard error on
# its score, and tell underfitting from overfitting. In the rest of the lesson we use these tools to
# choose the shop's model, and see how a careless analyst can still be fooled.

# %% [markdown] tags=["slide"]
# ## Choose a model
#
# A fair comparison of the shop's models follows three rules.
#
# 1. Write down the candidates, and the score that will decide, before you see any results.
# 2. Cross-validate them all on the same folds.
# 3. Take the best. If two are close, take the simpler.

# %% [markdown] tags=["slide"]
# We call the formula of lesson 05 the *old model*. The analyst offers one that is simpler, one with
# every interaction, and a *step model*. In the charts of lesson 05, buying seemed to jump at an
# engagement of 0.5 and an income of 55,000 dollars, so the step model cuts those two predictors
# there, making yes/no columns.

# %% tags=["given"]
candidates = {
    "engagement only": "bought ~ engagement",
    "old model": shop_formula,
    "every interaction": "bought ~ age * gender * income * engagement",
    "step model": "bought ~ age + gender + I(income >= 55000)"
    " + I(engagement >= 0.5)",
}
results = {}
for name, formula in candidates.items():
    results[name] = labkit.cross_validate(formula, customers)

# %% [markdown] tags=["slide"]
# A fixed seed gives all four runs the same folds. The deciding score is profit, which we build in
# three steps.
#
# First, we take each customer's probability from the round that held them out. These are in
# `.predictions`.

# %% tags=["given"]
held = results["old model"].predictions
held.loc[[5, 7, 8], ["fold", "probability", "actual"]].round(2)

# %% [markdown] tags=["slide"]
# Second, we work out what each customer earns us. As in lesson 05, a box costs 14 dollars, a sale
# brings in 20, and nobody buys without a box. We send one when the probability is above 14 / 20 =
# 0.7.


# %% tags=["given"]
def earnings(probability, bought):
    payoff = 20 * bought - 14  # if we send a box
    return payoff.where(probability > 0.7, 0)  # otherwise 0


earned = earnings(held["probability"], customers["bought"])
earned.loc[[5, 7, 8]].to_frame("earned")

# %% [markdown]
# Customer 5 gets no box. Customer 7 gets one and does not buy, which loses 14 dollars. Customer 8
# gets one and buys, which earns 6.

# %% [markdown] tags=["slide"]
# Third, we add up the earnings in each fold, and do the same for every model.

# %% tags=["given"]
fold_profit = pd.DataFrame()
for name, result in results.items():
    held = result.predictions
    earned = earnings(held["probability"], customers["bought"])
    fold_profit[name] = earned.groupby(held["fold"]).sum()
fold_profit.head(3)

# %% [markdown] tags=["slide"]
# Each row is one fold's profit in dollars. The figure shows each model's total, beside what it
# earns when fitted and scored on the same 1,000 customers.

# %% tags=["folded"] alt="Training and held-out profit for four models. The step model is highest on both. The model with every interaction beats the old model on its training rows, but not on held-out rows."
train_profit = pd.Series(
    {
        name: earnings(
            smf.logit(formula, customers)
            .fit(disp=0)
            .predict(customers),
            customers["bought"],
        ).sum()
        for name, formula in candidates.items()
    }
)
fig, ax = plt.subplots(figsize=(7.5, 4))
for shift, totals, colour, label in [
    (-0.19, train_profit, "C0", "training rows"),
    (0.19, fold_profit.sum(), "C1", "held-out rows"),
]:
    drawn = ax.barh(
        np.arange(4) + shift, totals, 0.36, color=colour, label=label
    )
    ax.bar_label(drawn, fmt="{:,.0f}", padding=3)
ax.set_yticks(range(4), list(candidates))
ax.set(
    xlabel="Profit from 1,000 customers (dollars)",
    ylabel="Model",
    xlim=(0, 1300),
)
ax.invert_yaxis()
ax.grid(False, axis="y")
ax.text(600, 0, "underfits: both are low", va="center")
ax.text(1020, 2, "overfits:\na wide gap", va="center")
ax.set_title("The step model earns the most on held-out customers")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# We choose by the held-out bars. All four beat the baseline of sending no boxes, and the step model
# wins, with 1,098 dollars against the old model's 788.
#
# Engagement alone underfits, since it earns little even in training. The model with every
# interaction overfits, since its 856 dollars in training shrink to 704. The old model earns
# slightly more on held-out rows than in training, because these folds happen to suit it.
#
# Profit depends on the seed more than accuracy does, so it is wise to **repeat** a close comparison
# with other values of `seed=`. Over ten more seeds, the old model and the one with every
# interaction both average about 700 dollars, which is a tie, and the step model wins every time.

# %% [markdown] tags=["slide"]
# ### Could the lead be luck?
#
# Suppose that two models, A and B, earn the profits below. Fold 2 holds better customers than fold
# 3. Both models earn 100 dollars more there, so their difference is unchanged. A **paired
# comparison** uses only these differences, and so removes the luck that the models share.
#
# | Profit (dollars) | Fold 1 | Fold 2 | Fold 3 | Fold 4 |
# |---|---|---|---|---|
# | Model A | 73 | 143 | 43 | 113 |
# | Model B | 60 | 130 | 30 | 120 |
# | A minus B | 13 | 13 | 13 | −7 |

# %% [markdown] tags=["slide"]
# We treat the four differences like any other fold scores.
#
# 1. Their mean is 8, so A leads by 8 dollars a fold.
# 2. Their SD is 10, so the standard error of that lead is $10 / \sqrt{4} = 5$.
# 3. The lead is therefore $8 / 5 = 1.6$ standard errors.
#
# As a rough rule, a lead of less than two standard errors could easily be luck. We would call A and
# B close, and take the simpler.

# %% [markdown] tags=["slide"]
# Now here are the shop's two best models.

# %% tags=["folded"] alt="The held-out profit of two models in each of ten folds. The step model earns more than the old model in every fold but the first, although three of its leads are very small."
fig, ax = plt.subplots(figsize=(7.5, 3.8))
ax.vlines(
    fold_profit.index,
    fold_profit["old model"],
    fold_profit["step model"],
    color="C7",
    linewidth=1,
)
for name, style in [("old model", "C2s"), ("step model", "C1o")]:
    ax.plot(fold_profit[name], style, markersize=7, label=name)
for fold, pair in fold_profit[["old model", "step model"]].iterrows():
    difference = f"{pair['step model'] - pair['old model']:+d}"
    height = pair["step model"] + (-14 if "-" in difference else 7)
    ax.text(fold, height, difference.replace("-", "−"), ha="center")
ax.set(
    xlabel="Fold held out",
    ylabel="Profit from 100 customers (dollars)",
    xticks=fold_profit.index,
    ylim=(0, 170),
)
ax.set_title("The step model earns more in nine of the ten folds")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# The ten differences vary a good deal, so the lead needs its standard error.


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=[
        "Subtract one column from the other first. That gives ten differences.",
        "Treat the differences as you would ten fold scores. `.std()` gives their SD.",
    ],
    why="That is well over two, so a lucky sample of customers is an unlikely explanation.",
)
def profit_lead(fold_profit):
    """Use `fold_profit` to make a paired comparison of `"step model"` with `"old model"`. By how many standard errors does the step model lead?"""
    gain = fold_profit["step model"] - fold_profit["old model"]
    return gain.mean() / (gain.std() / np.sqrt(10))


# %% tags=["claims"]
supposes("55,000")
cv_profit = fold_profit.sum()
over_seeds = pd.DataFrame(
    {
        name: [
            earnings(
                labkit.cross_validate(
                    formula, customers, seed=seed
                ).predictions["probability"],
                customers["bought"],
            ).sum()
            for seed in range(10, 20)
        ]
        for name, formula in candidates.items()
    }
)
assert (over_seeds.idxmax(axis=1) == "step model").all()
for name in ["old model", "every interaction"]:
    says("700", over_seeds[name].mean(), nearest=100)
seed_gaps = over_seeds["old model"] - over_seeds["every interaction"]
assert (
    abs(seed_gaps.mean()) < 40 and seed_gaps.min() < 0 < seed_gaps.max()
)
says("1,098", cv_profit["step model"])
says("788", cv_profit["old model"])
says("856", train_profit["every interaction"])
says("704", cv_profit["every interaction"])
kept = (cv_profit / train_profit)[["old model", "step model"]]
assert kept.between(0.97, 1.03).all()
supposes("73", "143", "43", "113", "60", "130", "30", "120", "13")
made_up = pd.Series([73, 143, 43, 113]) - [60, 130, 30, 120]
assert list(made_up) == [13, 13, 13, -7]
assert (made_up.mean(), made_up.std(), made_up.sem()) == (8, 10, 5)
says("1.6", made_up.mean() / made_up.sem())
assert cv_profit.min() > 0
assert list(cv_profit.rank()) == [1, 3, 2, 4]
assert list(train_profit.rank()) == [1, 2, 3, 4]
assert list(
    earnings(
        results["old model"].predictions["probability"],
        customers["bought"],
    ).loc[[5, 7, 8]]
) == [0, -14, 6]
for shuffle in range(1, 6):
    old_total, rich_total, step_total = (
        earnings(
            labkit.cross_validate(
                formula, customers, seed=shuffle
            ).predictions["probability"],
            customers["bought"],
        ).sum()
        for formula in list(candidates.values())[1:]
    )
    assert rich_total < old_total + 50 < step_total - 200
    assert rich_total < train_profit["every interaction"] - 80
    assert abs(old_total / train_profit["old model"] - 1) < 0.1
    assert abs(step_total / train_profit["step model"] - 1) < 0.1
lead = fold_profit["step model"] - fold_profit["old model"]
assert (lead > 0).sum() == 9
assert -10 < lead[1] < 0 and lead.mean() > 3 * lead.sem()
assert fold_profit.corr().loc["step model", "old model"] > 0.4

# %% [markdown] tags=["slide"]
# ## Leakage
#
# Even a clear lead can be false. **Leakage** means that a model gets information that it would not
# have in real use, so that its score is too good.
#
# Suppose that a data broker offers the shop 1,000 facts about each of 200 customers. We fill the
# table with random numbers, so the true AUC of any model made from it is 0.5.

# %% tags=["given"]
noise = np.random.RandomState(1).normal(size=(200, 1000))
broker = pd.DataFrame(noise).add_prefix("fact_")
broker_bought = customers["bought"].head(200)
five_folds = StratifiedKFold(5, shuffle=True, random_state=0)

# %% [markdown] tags=["slide"]
# That is too many columns for a logistic model, so an analyst first picks the most promising.
# `SelectKBest(k=20)` finds the 20 columns that differ most between buyers and non-buyers, and its
# `fit_transform` returns them. The analyst then cross-validates a model of those columns.

# %%
best_facts = SelectKBest(k=20).fit_transform(broker, broker_bought)
leaky_aucs = cross_val_score(
    logistic,
    best_facts,
    broker_bought,
    cv=five_folds,
    scoring="roc_auc",
)
print(f"Mean AUC: {leaky_aucs.mean():.2f}")

# %% [markdown] tags=["slide"]
# How can random numbers score 0.84? If 1,000 people each guess ten coin tosses, somebody will
# probably get nine or ten right. Checking that person on two of the *same* tosses proves nothing,
# because those tosses helped us to pick them.
#
# In the same way, some random columns match the 200 outcomes by chance. The selector saw every
# outcome, so its columns match the held-out customers too, but they would not match anybody new.

# %% [markdown] tags=["slide"]
# Picking columns is a kind of learning, so it must be done afresh in every round, without the
# held-out fold. A **pipeline** arranges that. It joins several steps into one estimator, and fits
# each step only to the training rows of the round.

# %%
pipeline = make_pipeline(SelectKBest(k=20), logistic)
honest_aucs = cross_val_score(
    pipeline, broker, broker_bought, cv=five_folds, scoring="roc_auc"
)
print(f"Mean AUC: {honest_aucs.mean():.2f}")

# %% tags=["folded"] alt="AUC in each of five folds. With the columns picked first, all are far above 0.5, with a mean of 0.84. With the pipeline they scatter around 0.5, with a mean of 0.48."
fig, ax = plt.subplots(figsize=(7.5, 3))
for row, aucs in enumerate([leaky_aucs, honest_aucs]):
    ax.plot(
        aucs,
        row + np.linspace(-0.08, 0.08, 5),
        "C1o",
        markersize=8,
        alpha=0.8,
    )
    ax.vlines(aucs.mean(), row - 0.2, row + 0.2, color="C1")
    ax.text(
        aucs.mean(), row - 0.26, f"mean {aucs.mean():.2f}", ha="right"
    )
ax.axvline(0.5, color="C6", linestyle="--", label="the truth")
ax.set_yticks(
    [0, 1], ["Before the\nfolds are made", "Inside\neach round"]
)
ax.set(
    xlabel="Held-out AUC, with one dot for each fold",
    ylabel="Columns picked",
    xlim=(0.3, 1),
    ylim=(1.5, -0.6),
)
ax.set_title("A leak makes random numbers look like good predictors")
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# The leak lifts all five scores. With the pipeline, they scatter around the truth.
# Any step that learns from the data belongs in the pipeline, whether it picks columns, rescales
# them or fills gaps.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    within=0.005,
    hints=[
        "Loop over the three values, and build a new pipeline for each.",
        "Give `cross_val_score` all of `broker`, and keep the mean of its five scores.",
    ],
    why="One value of `k` has to come first, but its lead is luck, since we know that the true AUC is 0.5 for all three. Tuning cannot find a pattern in random numbers.",
)
def tuned_aucs(broker, broker_bought, five_folds):
    """The broker replies that 20 columns overfit, and that fewer would do well. Tune the number of
    columns kept from `broker`, trying 2, 5 and 10, with the same logistic model and no leakage. The
    outcome is `broker_bought`. Give the three mean AUCs over `five_folds`, as a list in that order.
    Is the broker right?"""
    means = []
    for k in [2, 5, 10]:
        steps = make_pipeline(
            SelectKBest(k=k), LogisticRegression(C=np.inf)
        )
        aucs = cross_val_score(
            steps,
            broker,
            broker_bought,
            cv=five_folds,
            scoring="roc_auc",
        )
        means.append(aucs.mean())
    return means


# %% [markdown] tags=["slide"]
# ### Leaks that a pipeline cannot stop
#
# A predictor may arrive too late. A model of which loans will fail looks excellent
# if it may use the number of reminder letters, which are sent only after a missed payment. Ask of
# each predictor whether it will be known at the moment of the prediction.

# %% tags=["exercise"]
late_predictor = question(
    "In June, the shop uses its current records to model who bought after getting a box in March. Which predictor would leak?",
    wrong(
        "How much they had spent by February.",
        "That may be a strong predictor, but strong is not leaky. It is known in time.",
    ),
    wrong(
        "Whether they opened January's email.",
        "That happened before the decision, so the shop can use it.",
    ),
    wrong(
        "How far they live from the depot.",
        "It may be useless, but the shop does know it in time.",
    ),
    right(
        "How many reviews they have written.",
        "Counted in June, it includes reviews of the very purchase that we want to predict. Count only "
        "those written before the box was sent.",
    ),
)

# %% [markdown] tags=["slide"]
# Shuffling can leak too. If a customer has four orders, a model may learn from three and be scored
# on the fourth, which is easier than judging a stranger. If the rows are months, it may learn from
# April and June to "forecast" May.

# %% tags=["folded"] alt="Three ways to make folds of twelve rows. Shuffled folds hold out scattered rows. Grouped folds hold out all the rows of one customer. Folds in time order train on earlier months and hold out the next three."
layouts = {
    "Shuffled": (
        "Row",
        range(1, 13),
        ["fsffsfsfffsf", "sffsfffsfsff", "ffsffsffsffs"],
    ),
    "By group": (
        "Customer",
        "AAAABBBBCCCC",
        ["ssssffffffff", "ffffssssffff", "ffffffffssss"],
    ),
    "In time order": (
        "Month",
        range(1, 13),
        ["fffsss......", "ffffffsss...", "fffffffffsss"],
    ),
}
key = {
    "f": ("C0", "fit"),
    "s": ("C1", "score"),
    ".": ("0.88", "not used"),
}
fig, axes = plt.subplots(1, 3, figsize=(9.5, 2.9), sharey=True)
for ax, (title, (unit, ticks, rounds)) in zip(
    axes, layouts.items(), strict=True
):
    for turn, marks in enumerate(rounds, start=1):
        ax.barh(
            turn,
            0.88,
            left=np.arange(12) - 0.44,
            color=[key[mark][0] for mark in marks],
        )
    ax.set_xticks(range(12), list(ticks), size=9)
    ax.set(
        title=title,
        xlabel=unit,
        yticks=[1, 2, 3],
        ylim=(3.6, 0.4),
        xlim=(-0.6, 11.6),
    )
    ax.grid(False)
axes[0].set_ylabel("Round")
patches = [
    plt.Rectangle((0, 0), 1, 1, color=colour, label=word)
    for colour, word in key.values()
]
fig.legend(handles=patches, loc="outside lower center", ncols=3)
fig.suptitle(
    "Hold out rows that are new in the way that future rows will be"
)
plt.show()

# %% [markdown]
# The shuffled folds on the left suit unrelated rows. To predict for new customers, hold out all of
# a customer's rows together, as in the middle. If `ids` is the column that says whose row it is,
# `folds=ids` makes one fold for each customer in `labkit`. With many numbered customers, `folds=ids
# % 5` makes just five. In `cross_val_score`, write `cv=GroupKFold(5), groups=ids`.
#
# To forecast the future, learn only from earlier months, as on the right. Sort the rows by date,
# and give `cross_val_score` the argument `cv=TimeSeriesSplit(3)`. Both tools are in
# `sklearn.model_selection`. Split off a test set by the same rules.

# %% tags=["claims"]
from sklearn.model_selection import TimeSeriesSplit

assert layouts["In time order"][2] == [
    ("f" * len(past) + "s" * len(ahead)).ljust(12, ".")
    for past, ahead in TimeSeriesSplit(3).split(range(12))
]
says("0.48", honest_aucs.mean())
says("0.84", leaky_aucs.mean())
assert leaky_aucs.min() > 0.65
assert honest_aucs.min() < 0.5 < honest_aucs.max()
assert (
    1 - 11 / 2**10
) ** 1000 < 0.01  # nobody guesses nine or ten tosses

# %% [markdown] tags=["slide"]
# ## The final test
#
# The step model leads by more than two standard errors, so we choose it. But its CV profit may be
# too hopeful for the business plan, for two reasons.
#
# First, it has a mild leak of its own. Its cuts were read from charts of all 1,000 customers, so
# the held-out folds helped to design it. Second, we kept the best of four scores, and the best
# score tends to be a lucky one, like the best of the coin guessers.

# %% [markdown] tags=["slide"]
# That is why we keep a test set out of every choice. Normally you split it off on the first day,
# and then
#
# 1. choose a model by cross-validation within the training set;
# 2. refit the winner to all of the training rows;
# 3. score it once on the test set, and change nothing afterwards.
#
# Now we refit the winner, and open `new_customers`.

# %%
final_fit = smf.logit(candidates["step model"], customers).fit(disp=0)

new_bought = (new_customers["purchase"] == "Yes").astype(int)
profits = earnings(final_fit.predict(new_customers), new_bought)
print(f"Profit per customer: {profits.mean():.2f} dollars")

# %% [markdown] tags=["slide"]
# This is a mean of $n$ profits, so again its standard error is their SD divided by $\sqrt{n}$.
# A 95% confidence interval reaches 1.96 standard errors each way.

# %%
margin = 1.96 * profits.std() / np.sqrt(len(profits))
least, most = profits.mean() - margin, profits.mean() + margin
print(f"95% interval: {least:.2f} to {most:.2f} dollars")

# %% [markdown]
# Cross-validation gave 1.10 dollars per customer, well inside this interval. Even a disappointing
# score would have to stand, since trying other models would let the test set make the choice.

# %% tags=["claims"]
says("1.10", cv_profit["step model"] / 1000)

assert (
    profits.mean() - margin
    < cv_profit["step model"] / 1000
    < profits.mean()
)

# %% [markdown] tags=["slide"]
# ## The decision
#
# **The shop should use the step model, and send a box when its probability is above 0.7.** It
# earned the most in cross-validation, and its profit held up on new customers.
#
# **The plan can expect about 1.14 dollars for each customer considered, with a 95% interval of 0.83
# to 1.44.** For a mailing list's expected profit, multiply these by its length. One mailing's actual
# profit adds luck of its own.

# %% tags=["exercise"]
manager_note = written(
    'The manager writes: "The model with every interaction fits our customers better than the old one, so why not use it? And what profit should I plan for if we consider 10,000 customers next year?" Reply in four or five sentences, without technical terms.',
    model_answer="The larger model fits our past customers a little better because it has learnt some of their accidents, and on customers hidden from it, it earned no more than the old one. I recommend the model with two simple steps, which earned the most in that comparison. We then tried it once on 1,000 new customers, where it made 1.14 dollars for each customer considered. For 10,000 customers, plan for about 11,000 dollars, though anything from about 8,000 to 14,000 would fit our test. This assumes that next year's customers, and our prices, are like this year's.",
)

# %% tags=["claims"]
says("1.14", profits.mean())
says("0.83", profits.mean() - margin)
says("1.44", profits.mean() + margin)
supposes("10,000")
says("11,000", 10000 * profits.mean(), nearest=1000)
says("8,000", 10000 * (profits.mean() - margin), nearest=1000)
says("14,000", 10000 * (profits.mean() + margin), nearest=1000)

# %% [markdown] tags=["slide", "home"]
# ## On your own
#
# ### An analysis to mend
#
# The folded cell simulates the records of a chain of ten cafés.


# %% tags=["given", "folded", "skip"]
def simulate_cafes():
    rng = np.random.RandomState(3)
    sites = pd.DataFrame({"cafe": list("ABCDEFGHIJ")})
    sites["floor_area"] = rng.randint(200, 900, 10)
    sites["parking"] = rng.randint(5, 60, 10)
    sites["rivals"] = rng.randint(0, 7, 10)
    sites["offices"] = rng.randint(5, 40, 10)
    sites["bus_stops"] = rng.randint(10, 40, 10)
    sites["revenue"] = (
        20 + 0.03 * sites["floor_area"] + rng.normal(0, 6, 10)
    )
    cafes = sites.merge(
        pd.DataFrame({"week": range(1, 21)}), how="cross"
    )
    cafes["revenue"] = (cafes["revenue"] + rng.normal(0, 2, 200)).round(
        1
    )
    return cafes


# %% tags=["given"]
cafes = simulate_cafes()
cafes.sample(5, random_state=0)

# %% [markdown]
# `revenue` is for one week, in thousands of dollars, and the five columns before it describe the
# café's site. The baseline, which forecasts the mean, typically misses a new site's revenue by
# about 9 thousand dollars.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    starter="""
        # The colleague's analysis
        site_formula = (
            "revenue ~ floor_area + parking + rivals + offices + bus_stops"
        )
        site_cv = labkit.cross_validate(site_formula, cafes, folds=10)
        print(f"RMSE: {site_cv.scores['rmse'].mean():.2f}")
    """,
    hints=[
        "Look at `cafes.head(25)`. What does the model already know about a held-out row?",
        "A site that has not opened has no rows in the training set. Make folds that imitate that.",
    ],
    why="The real error is more than twice the reported one, and no better than the baseline's. The table has 200 rows but only ten cafés, and the six coefficients were mostly learning to recognise them.",
)
def new_site_rmse(cafes):
    """The chain wants to forecast the weekly revenue of sites where it might open a café. A
    colleague reports that their model will typically miss by about 5 thousand dollars. Run their
    code and find the flaw. Fix it, keeping their formula and their number of folds, and give the
    mean held-out RMSE."""
    site_formula = (
        "revenue ~ floor_area + parking + rivals + offices + bus_stops"
    )
    site_cv = labkit.cross_validate(
        site_formula, cafes, folds=cafes["cafe"]
    )
    return site_cv.scores["rmse"].mean()


# %% tags=["claims"]
cafe_terms = "floor_area + parking + rivals + offices + bus_stops"
mixed, apart, flat = (
    labkit.cross_validate(f"revenue ~ {terms}", cafes, folds=how)
    .scores["rmse"]
    .mean()
    for terms, how in [
        (cafe_terms, 10),
        (cafe_terms, cafes["cafe"]),
        ("1", cafes["cafe"]),
    ]
)
says("5", mixed)
says("9", flat)
assert apart > 2 * mixed and apart > flat

# %% [markdown] tags=["slide"]
# ### Choose, and then test
#
# These are real heart patients from Cleveland, with `ill` = 1 as the positive class. A clinic will
# choose by AUC between a check-up, a check-up with an exercise test, and the second of these with
# an interaction for every pair, written `(...) ** 2`.

# %% tags=["given"]
heart = labkit.data.load("heart").dropna()
heart_train, heart_test = train_test_split(
    heart, test_size=0.25, random_state=1, stratify=heart["ill"]
)
check_up = "age + sex + resting_bp + cholesterol"
exercise_test = (
    f"{check_up} + max_heart_rate + exercise_angina + st_depression"
)
heart_formulas = [
    f"ill ~ {check_up}",
    f"ill ~ {exercise_test}",
    f"ill ~ ({exercise_test}) ** 2",
]


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Only one of the two sets may take part in a choice."],
    why="The exercise test improves the check-up. The pairs overfit: they lead in training and fall "
    "back in CV.",
)
def heart_aucs(heart_train, heart_formulas):
    """Compare the three `heart_formulas` by cross-validation, with `folds=5` and the default seed,
    on the rows that may be used for choosing. Give their mean held-out AUCs as a list, in that
    order."""
    runs = [
        labkit.cross_validate(formula, heart_train, folds=5)
        for formula in heart_formulas
    ]
    return [run.scores["auc"].mean() for run in runs]


# %% tags=["exercise"]
@exercise(
    hints=[
        "Refit the winner to the whole training set. Then open the test set."
    ],
    why="Report it with its interval, from `labkit.roc(...).ci`, which is wide with so few patients, and make no further choices.",
)
def heart_final_auc(heart_train, heart_test, heart_formulas):
    """Take the formula that won, and use `labkit.roc` to work out the one AUC that the clinic
    should publish."""
    fit = smf.logit(heart_formulas[1], data=heart_train).fit(disp=0)
    return labkit.roc(
        actual=heart_test["ill"], score=fit.predict(heart_test)
    ).auc


# %% [markdown] tags=["slide"]
# ### A model of your own
#
# A furniture removal firm needs to forecast how many `hours` a job will take. It has only 60
# records. The folded cell simulates them, so opening it would spoil the task.


# %% tags=["given", "folded", "skip"]
def simulate_jobs(n, seed):
    rng = np.random.RandomState(seed)
    ranges = {
        "volume": (5, 60),
        "floor": (0, 6),
        "distance": (2, 60),
        "carry": (5, 50),
        "fragile": (0, 20),
        "notice": (2, 40),
    }
    table = pd.DataFrame(
        {name: rng.randint(*ends, n) for name, ends in ranges.items()}
    )
    loading = table["volume"] * (0.08 + 0.035 * table["floor"])
    travel = 0.06 * table["distance"] + 0.04 * table["carry"]
    hours = 2 + loading + travel + rng.normal(0, 0.8, n)
    return table.assign(hours=hours.round(1))


# %% tags=["given"]
jobs = simulate_jobs(60, seed=0)
jobs.head()

# %% [markdown]
# `volume` is the furniture in cubic metres, `floor` is the floor of the flat, `distance` is the
# drive in kilometres, and `carry` is the walk from the door to the van in metres. `fragile` counts
# the fragile items, and `notice` is the number of days since the booking.
# Some may be useless, or need an interaction.


# %% tags=["key"]
# The same simulation, since `tried_on` cannot see a given cell.
def unseen_jobs(n, seed):
    rng = np.random.RandomState(seed)
    ranges = {
        "volume": (5, 60),
        "floor": (0, 6),
        "distance": (2, 60),
        "carry": (5, 50),
        "fragile": (0, 20),
        "notice": (2, 40),
    }
    table = pd.DataFrame(
        {name: rng.randint(*ends, n) for name, ends in ranges.items()}
    )
    loading = table["volume"] * (0.08 + 0.035 * table["floor"])
    travel = 0.06 * table["distance"] + 0.04 * table["carry"]
    hours = 2 + loading + travel + rng.normal(0, 0.8, n)
    return table.assign(hours=hours.round(1))


# %% tags=["exercise"]
@exercise(
    tried_on=unseen_jobs(2000, seed=66),
    outcome="hours",
    bands=[beats_baseline(credit=0.5), near_ours(0.15)],
    hints=[
        "Start with all six predictors as they are, and note the CV RMSE. Then change one thing at a time, and keep the change only if that score falls.",
        "Do stairs add the same time to a small job as to a large one? Try single interactions, and compare them with all the pairs at once.",
    ],
    why="The formula with the most terms has the lowest training error, and only held-out rows show that a smaller one forecasts better. If you tried many models on this check, its score is a little too hopeful.",
)
def job_model(jobs):
    """Build a model that forecasts `hours`. Compare at least four formulas of your own by
    cross-validation on `jobs`. Fit the best to all of `jobs`, and give the fitted model. Treat the
    check as your test set, and run it only when you have chosen."""
    return smf.ols(
        "hours ~ volume * floor + distance + carry", jobs
    ).fit()


# %% tags=["claims"]
heart_runs = [
    labkit.cross_validate(f, heart_train, folds=5).summary.loc["auc"]
    for f in heart_formulas
]
assert np.argmax([run["mean"] for run in heart_runs]) == 1
assert np.argmax([run["train_mean"] for run in heart_runs]) == 2
six = " + ".join(jobs.columns[:-1])
job_runs = pd.DataFrame(
    labkit.cross_validate(f"hours ~ {terms}", jobs).summary.loc["rmse"]
    for terms in [six, f"({six}) ** 2", f"{six} + volume:floor"]
)
assert job_runs["train_mean"].argmin() == 1
assert job_runs["mean"].argmin() == 2

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - A score from one split is noisy. Cross-validation steadies it by scoring every row once.
# - Compare models, and tune hyperparameters, on the same folds.
# - Poor scores everywhere suggest underfitting. Good scores only in training suggest overfitting.
# - Refit the winner to all of the training rows, and test it once.
# - Keep every step that learns inside the rounds, and respect groups and time order.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R, with caret |
# |---|---|
# | `StratifiedKFold(10, shuffle=True)` | `createFolds(factor(d$y), k = 10)` |
# | `folds=10` | `ctrl <- trainControl("cv", 10)` |
# | `cv = labkit.cross_validate("y ~ x", d)` | `cv <- train(y ~ x, d, method = "glm", trControl = ctrl)` |
# | `cv.scores`, `cv.summary` | `cv$resample`, `cv$results` |
# | `GroupKFold`, `TimeSeriesSplit` | `groupKFold()`, `createTimeSlices()` |
# | a pipeline | `train(..., preProcess = ...)`, or `sbf()` to pick columns |
#
# To classify, caret needs `y` to be a factor. Its first level, such as "No", is the positive class.

# %% [markdown]
# [Lesson 07](07_decision_trees.ipynb) introduces a model that finds cuts like the step model's for
# itself.

# %% tags=["skip"]
lab.progress()
