# %% [markdown] tags=["slide"]
# # 06 Cross-validation
#
# In lesson 05 the shop's model of who buys scored 69.5% accuracy on one test set. Now an analyst
# has three more models to offer, and the manager wants a number for the business plan.
#
# **Which model should the shop use, and what score can it honestly promise?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - say how much of a test score is luck;
# - cross-validate a model, by hand and with a library;
# - recognise underfitting and overfitting, and choose between models;
# - spot leakage, and stop it with a pipeline;
# - spend a test set wisely.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline

import labkit

labkit.use_style()
lab = labkit.Lab("06_cross_validation")

# %% tags=["key"]
from labkit.exercises import exercise, question, right, wrong

# %% [markdown] tags=["slide"]
# ## One split is one draw
#
# Here is lesson 05 in a few lines, on the same 1,000 simulated customers. One number in it was
# arbitrary: `random_state=1`, which decides who lands in the test set.

# %% tags=["given"]
customers = labkit.data.purchases()
customers["bought"] = (customers["purchase"] == "Yes").astype(int)
shop_formula = "bought ~ age + gender + income + engagement"

shop_train, shop_test = train_test_split(
    customers, test_size=0.2, random_state=1, stratify=customers["bought"]
)
test_p = smf.logit(shop_formula, data=shop_train).fit(disp=0).predict(shop_test)
test_matrix = labkit.confusion_matrix(actual=shop_test["bought"], predicted=test_p > 0.5)
print(f"Accuracy: {test_matrix.accuracy:.3f}")


# %% tags=["exercise"]
@exercise(
    hints=[
        "Copy the split and the fit, and give the pieces new names, such as `train` and `test`."
    ],
    why="Same customers, same formula, and a different verdict.",
)
def another_split(customers, shop_formula):
    """Split `customers` in the same way, but with `random_state=2`. Fit `shop_formula` to the new
    training set. What is its accuracy on the new test set at a threshold of 0.5, as a fraction?"""
    train, test = train_test_split(
        customers, test_size=0.2, random_state=2, stratify=customers["bought"]
    )
    p = smf.logit(shop_formula, data=train).fit(disp=0).predict(test)
    return ((p > 0.5) == test["bought"]).mean()


# %% tags=["exercise"]
split_spread = question(
    "Predict before you run on. Over 100 such splits, how far apart will the best and worst "
    "accuracy be?",
    wrong(
        "About 5 percentage points.",
        "You may have seen nearly that gap between just two splits. A hundred will reach further.",
    ),
    wrong("Under 1 percentage point.", "With 200 test rows, two customers are a whole point."),
    right(
        "Over 10 percentage points.",
        "A test set of 200 is a small opinion poll, and has a poll's margin of error.",
    ),
    wrong(
        "Over 40 percentage points.",
        "Luck has limits. Each score is still an average over 200 customers.",
    ),
)

# %% alt="Histogram of test accuracy over 100 splits, running from about 0.60 to 0.74. The split of lesson 05 lies a little above the middle, and a few splits fall below the baseline."
split_scores = []
for seed in range(100):
    seen, unseen = train_test_split(
        customers, test_size=0.2, random_state=seed, stratify=customers["bought"]
    )
    flags = smf.logit(shop_formula, data=seen).fit(disp=0).predict(unseen) > 0.5
    split_scores.append((flags == unseen["bought"]).mean())

fig, ax = plt.subplots()
ax.hist(split_scores, bins=np.arange(0.5875, 0.75, 0.01), color="C1", alpha=0.5, edgecolor="white")
ax.axvline(shop_test["bought"].mean(), color="C7", linestyle="--", label="majority baseline")
ax.axvline(test_matrix.accuracy, color="C1", label="the split of lesson 05")
ax.set(xlabel="Test accuracy (fraction)", ylabel="Splits")
ax.set_title(f"One formula scores anywhere from {min(split_scores):.1%} to {max(split_scores):.1%}")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# An unlucky analyst would report that the model is worse than the baseline. A lucky one would
# report a triumph. Neither made a mistake, and anyone who tries a few seeds and keeps the best is
# reporting luck.
#
# A bigger test set would steady the score, but every row that we test on is a row that we cannot
# learn from. We would like to use every row for both.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

says("69.5%", test_matrix.accuracy)
says("200", len(shop_test))
says("0.60", min(split_scores))
says("0.74", max(split_scores))
assert 0.10 < np.ptp(split_scores) < 0.2 and 0.04 < split_scores[1] - split_scores[2] < 0.05
assert min(split_scores) < shop_test["bought"].mean() < np.median(split_scores) < split_scores[1]

# %% [markdown] tags=["slide"]
# ## Let every row take a turn
#
# Shuffle the rows, and deal them into $k$ equal groups called **folds**. **Hold out** one fold: fit
# the model without it, then score the model on it. Do that for each fold, and average the $k$
# scores.
#
# This is **k-fold cross-validation**, or CV.

# %% alt="Five rounds of cross-validation as five bars of five blocks. In each round a different block is held out and the other four are used for training."
fig, ax = plt.subplots(figsize=(7.5, 3.4))
for turn in range(1, 6):
    for block in range(1, 6):
        word, colour = ("score", "C1") if block == turn else ("fit", "C0")
        ax.barh(turn, 0.96, left=block - 0.48, color=colour)
        ax.text(block, turn, word, color="white", weight="bold", ha="center", va="center")
ax.set(
    xlabel="Fold", ylabel="Round", title="Each fold is scored once, by a model that never saw it"
)
ax.invert_yaxis()
ax.grid(False)
plt.show()

# %% [markdown] tags=["slide"]
# We will do it by hand on a small problem: the 200 simulated advertising budgets of lesson 02, with
# `sales` in thousands of units. First, deal each row a fold number from 1 to 5.

# %% tags=["given"]
ads = labkit.data.advertising()
ads["fold"] = np.random.RandomState(0).permutation(np.arange(len(ads)) % 5 + 1)
ads.head()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        '`ads[ads["fold"] != 1]` is every row outside fold 1.',
        "The residuals are the held-out sales minus `fit.predict(held_out)`.",
    ],
    why="That is one round. It is an ordinary split, with fold 1 as the test set.",
)
def first_fold_rmse(ads):
    """Fit `sales ~ youtube + facebook` to the rows of `ads` outside fold 1. What is its RMSE on the
    rows in fold 1, in the units of `sales`?"""
    rest, held_out = ads[ads["fold"] != 1], ads[ads["fold"] == 1]
    fit = smf.ols("sales ~ youtube + facebook", data=rest).fit()
    return np.sqrt(np.mean((held_out["sales"] - fit.predict(held_out)) ** 2))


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
    """Now hold out each of folds 1 to 5 in turn, with the same formula. Give the five RMSEs as a
    list, in fold order."""
    errors = []
    for k in range(1, 6):
        rest, held_out = ads[ads["fold"] != k], ads[ads["fold"] == k]
        fit = smf.ols("sales ~ youtube + facebook", data=rest).fit()
        errors.append(np.sqrt(np.mean((held_out["sales"] - fit.predict(held_out)) ** 2)))
    return errors


# %% [markdown] tags=["slide"]
# `labkit.cross_validate` runs that loop for you. Give it our fold numbers, and it finds the same
# five scores. Its `.scores` table has a row for each fold.

# %%
ad_cv = labkit.cross_validate("sales ~ youtube + facebook", ads, folds=ads["fold"])
ad_cv.scores[["rmse"]].round(2)

# %% alt="Five bars of held-out RMSE, one for each fold, scattered round a line at their mean."
fig, ax = plt.subplots(figsize=(7.5, 3.6))
ax.bar(ad_cv.scores.index, ad_cv.scores["rmse"], color="C1", alpha=0.7)
ax.axhline(ad_cv.scores["rmse"].mean(), color="C7", linestyle="--")
ax.set(xlabel="Fold held out", ylabel="RMSE (thousand units)")
ax.set_title(f"The folds disagree, so we report their mean: {ad_cv.scores['rmse'].mean():.2f}")
plt.show()

# %% tags=["exercise"]
which_fit = question(
    "Cross-validation has just fitted five models. Which one should make next month's forecasts?",
    wrong(
        "The one with the lowest held-out RMSE.",
        "It probably drew the easiest fold. That does not make it a better model.",
    ),
    wrong(
        "The last one, which has learnt the most.",
        "Each round starts from nothing. No round learns from the one before.",
    ),
    wrong(
        "Any, as CV has made all five more accurate.",
        "CV only measures. Each is an ordinary fit, and to fewer rows than we have.",
    ),
    right(
        "None: fit the formula again, to all rows.",
        "CV scores the *recipe*. It does not improve a fit, and the five models are thrown away.",
    ),
)

# %% [markdown] tags=["slide"]
# ## Ten folds, stratified
#
# How you deal the folds matters. The real `spam` emails of lesson 05 are stored with all of the
# spam first. Cut them into blocks as they lie, and most folds hold a single class.
#
# Shuffling cures most of that. **Stratified folds** finish the job: each gets the same mix of
# classes.

# %% alt="Share of spam in each of ten folds. Cut in file order, the first folds are all spam and the last have none. Shuffled folds vary a little. Stratified folds all have the same share."
is_spam = labkit.data.load("spam")["spam"].to_numpy()
dealer = StratifiedKFold(10, shuffle=True, random_state=0)
dealings = {
    "Cut in file order": np.array_split(is_spam, 10),
    "Shuffled": np.array_split(np.random.RandomState(0).permutation(is_spam), 10),
    "Shuffled and stratified": [is_spam[rows] for _, rows in dealer.split(is_spam, is_spam)],
}
fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.5), sharey=True)
for ax, (name, parts) in zip(axes, dealings.items(), strict=True):
    ax.bar(range(1, 11), [part.mean() for part in parts], color="C1")
    ax.set(title=name, xlabel="Fold", xticks=range(1, 11))
axes[0].set_ylabel("Share that is spam")
fig.suptitle("Shuffling evens out the folds, and stratifying makes them match")
plt.show()

# %% [markdown] tags=["slide"]
# Back to the shop. By default, `labkit.cross_validate` shuffles, deals ten folds, and stratifies
# when the outcome is a class. `.summary` gives each score's `mean` and `sd` over the held-out
# folds, and its `train_mean` on the rows that were fitted. `.train_scores` has those fold by fold.

# %% tags=["given"]
box_threshold = 0.7  # the shop's rule, from lesson 05
shop_cv = labkit.cross_validate(shop_formula, customers)
shop_cv.summary.loc[["accuracy", "sensitivity", "specificity"]].round(3)

# %% [markdown]
# Ten is a custom, not a law. With ten folds each model learns from 90% of the rows, so it is much
# like the final one, and ten fits are still quick. Five is common too: pass `folds=5`.
#
# Shuffling assumes that the rows are independent. If one customer has several rows, keep them in
# one fold. If you forecast the future, train on earlier rows and score on later ones.

# %% [markdown] tags=["slide"]
# **Predict, then try.** Each fold holds 100 customers. Which will jump about more as you step
# through the folds: the score of each fold, or the mean so far? Move the slider from fold 1 to fold
# 10.

# %% alt="A thousand customers as icons with one fold held out, beside the accuracy of each fold so far and their running mean."
labkit.explore.folds().set(fold=3)

# %% [markdown]
# Single folds run from 0.60 to 0.75, while the mean settles at 0.68. By the end, every customer has
# been predicted exactly once.

# %% [markdown] tags=["slide"]
# `threshold=` sets the threshold, which is 0.5 by default. A text outcome needs `positive=`, and
# the choice matters. Some programs, such as R's caret, silently take the first label in the
# alphabet, here "No". Compare two scores only if they are about the same class.

# %%
for label in ["Yes", "No"]:
    text_cv = labkit.cross_validate(
        "purchase ~ age + gender + income + engagement", customers, positive=label, threshold=0.5
    )
    print(f"Sensitivity for {label}: {text_cv.scores['sensitivity'].mean():.2f}")


# %% tags=["exercise"]
@exercise(
    hints=["Pass `threshold=`, and take the mean of one column of `.scores`."],
    why="The boxes break even when 70% of them lead to a sale, so the rule of lesson 05 holds up.",
)
def choosy_precision(customers, shop_formula, box_threshold):
    """The shop sends a box above a threshold of 0.7 (`box_threshold`). Cross-validate
    `shop_formula` on `customers` at that threshold, with the default folds. What is the mean
    held-out precision for buyers, as a fraction?"""
    cv = labkit.cross_validate(shop_formula, customers, threshold=box_threshold)
    return cv.scores["precision"].mean()


# %% tags=["claims"]
supposes("90%")
says("0.75", shop_cv.scores["accuracy"].max())
says("0.60", shop_cv.scores["accuracy"].min())
says("0.68", shop_cv.scores["accuracy"].mean())
assert np.isclose(
    labkit.explore.folds().set(fold=10).numbers["mean"], shop_cv.scores["accuracy"].mean()
)
assert sum(part.mean() in (0, 1) for part in dealings["Cut in file order"]) == 9
assert 0.03 < np.ptp([part.mean() for part in dealings["Shuffled"]]) < 0.12
assert np.ptp([part.mean() for part in dealings["Shuffled and stratified"]]) < 0.005
choosy_cv = labkit.cross_validate(shop_formula, customers, threshold=box_threshold)
assert choosy_cv.scores["precision"].mean() > 0.75

# %% [markdown] tags=["slide"]
# ## One split beside ten folds
#
# Put the scores of lesson 05 beside the cross-validated ones. An **error bar** is a line that shows
# uncertainty or spread, and you must always say which. These reach one standard deviation (SD) of
# the folds either side of their mean.

# %% alt="For five rates, the cross-validated mean with a bar of one standard deviation, and the score of the single split. The single split lies within every bar."
rates = ["accuracy", "sensitivity", "specificity", "precision", "f1"]
means, spreads = shop_cv.scores[rates].mean(), shop_cv.scores[rates].std()
places = np.arange(len(rates))

fig, ax = plt.subplots()
ax.errorbar(places - 0.08, means, spreads, fmt="D", color="C1", capsize=4, label="CV: mean ± 1 SD")
ax.plot(places + 0.08, test_matrix.rates[rates], "o", color="C2", markersize=7, label="one split")
ax.set_xticks(places, rates)
ax.set(xlabel="Rate", ylabel="Score (fraction)", ylim=(0.25, 1))
ax.set_title("The single split was typical, but only CV shows the spread")
ax.legend(loc="lower right")
plt.show()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=['`shop_cv.summary.loc["auc"]` holds the mean and the SD.'],
    why="Most single folds fall in this range. Their mean is known more closely than that.",
)
def auc_bar(shop_cv):
    """Give the ends of such a bar for the held-out `auc` in `shop_cv`: `[mean - SD, mean + SD]`.
    Use the SD that pandas or `.summary` gives."""
    aucs = shop_cv.scores["auc"]
    return [aucs.mean() - aucs.std(), aucs.mean() + aucs.std()]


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
        "The chance that one customer is classed rightly.",
        "Each score here belongs to a whole fold. It says nothing of a particular customer.",
    ),
    wrong(
        "The accuracy at different thresholds.",
        "The threshold is the same in every round. Only the rows change.",
    ),
)

# %% [markdown] tags=["slide"]
# Cross-validation shuffles too, so it has a seed of its own. Does its answer swing as a single
# split's did? Deal the folds afresh ten times, with `seed=`.

# %% alt="Accuracy from 100 single splits is spread widely. Ten cross-validated means, each from a different shuffle, sit in a tight cluster at the centre."
cv_means = [
    labkit.cross_validate(shop_formula, customers, seed=seed).scores["accuracy"].mean()
    for seed in range(10)
]
jitter = np.random.RandomState(0).uniform(-0.2, 0.2, 100)

fig, ax = plt.subplots(figsize=(7.5, 3.2))
ax.plot(split_scores, 1 + jitter, "o", color="C2", alpha=0.5)
ax.plot(cv_means, jitter[:10], "D", color="C1", alpha=0.7)
ax.set_yticks([0, 1], ["10-fold CV", "One split"])
ax.set(xlabel="Accuracy, one dot for each seed (fraction)", ylabel="Method", ylim=(-0.5, 1.5))
ax.set_title("The seed hardly moves a cross-validated score")
plt.show()

# %% [markdown]
# The ten answers lie within about one percentage point. Do not read too much into that. CV removes
# most of the luck of the split, but not the luck of the sample: another 1,000 customers would still
# give a somewhat different score.

# %% tags=["claims"]
assert ((test_matrix.rates[rates] - means).abs() < spreads).all()
assert 0.005 < np.ptp(cv_means) < 0.015
fold_aucs = shop_cv.scores["auc"]
assert ((fold_aucs - fold_aucs.mean()).abs() < fold_aucs.std()).mean() > 0.5

# %% [markdown] tags=["slide"]
# ## Too stiff, too flexible
#
# A **polynomial** bends a line by adding $x^2$, $x^3$ and so on as predictors. Its **degree** is
# the highest power. Here are three, fitted to the same simulated points.

# %% alt="Three curves through the same twenty points. Degree 1 misses the wave, degree 3 follows it, and degree 12 wriggles after the noise."
wave_x, grid = np.linspace(0, 10, 20), np.linspace(0, 10, 200)
wave_y = 10 + 4 * np.sin(0.65 * wave_x) + np.random.RandomState(3).normal(0, 1.5, 20)

fig, axes = plt.subplots(1, 3, figsize=(9.5, 3.6), sharey=True)
for ax, degree in zip(axes, [1, 3, 12], strict=True):
    curve = np.polynomial.Polynomial.fit(wave_x, wave_y, degree)
    ax.scatter(wave_x, wave_y, zorder=3)
    ax.plot(grid, 10 + 4 * np.sin(0.65 * grid), "--", color="C6", linewidth=1, label="truth")
    ax.plot(grid, curve(grid), color="C1", label="fitted")
    ax.set(title=f"Degree {degree}", xlabel="x (no unit)")
axes[0].set_ylabel("y (no unit)")
axes[0].legend(loc="lower left")
fig.suptitle("The curve nearest to the points is not the nearest to the truth")
plt.show()

# %% [markdown] tags=["slide"]
# A model that is too stiff for the pattern is **underfitting**. It does badly on training rows and
# held-out rows alike.
#
# A model so flexible that it learns the noise is **overfitting**. It does much better on training
# rows than on held-out rows.

# %% [markdown] tags=["slide"]
# **Predict, then try.** Here are 40 points from the same wave. Each thin grey curve is fitted
# without one fold. As the degree rises from 1 to 12, will those curves agree more, or less? Move
# the slider, and watch the two errors as you go.

# %% alt="A polynomial through 40 points, beside its training and cross-validated error at each degree. Training error keeps falling. Cross-validated error is lowest at degree 3 and then climbs."
labkit.explore.flexibility()

# %% [markdown]
# Training error falls at every step, so it would always choose the wildest curve. Cross-validated
# error is lowest at degree 3, and then climbs. The grey curves show why: at a high degree, leaving
# out a few points swings the fit, most of all near the ends.

# %% tags=["exercise"]
diagnose = question(
    "A classifier has an AUC of 0.99 on its training rows and 0.62 in CV. What should you try "
    "first?",
    right(
        "A simpler model, or more rows.",
        "The gap is the mark of overfitting. Both changes make noise harder to memorise.",
    ),
    wrong(
        "More terms, to lift the CV score.",
        "That helps when both scores are poor. This model already fits its own rows almost "
        "perfectly.",
    ),
    wrong(
        "More folds, to close the gap.",
        "Folds are how we measure the gap. They do not change the model.",
    ),
    wrong("A lower threshold, to flag more.", "The AUC does not depend on any threshold."),
)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "`ads.head(20)` is the first 20 rows.",
        "`.summary` has the columns `train_mean` and `mean`.",
    ],
    why="Eight coefficients from so few rows: the training error is far too hopeful.",
)
def small_sample_errors(ads):
    """Cross-validate `sales ~ youtube * facebook * newspaper`, which has every interaction, on the
    first 20 rows of `ads`, with the default folds. Give
    `[mean training RMSE, mean held-out RMSE]`."""
    cv = labkit.cross_validate("sales ~ youtube * facebook * newspaper", ads.head(20))
    return [cv.summary.loc["rmse", "train_mean"], cv.summary.loc["rmse", "mean"]]


# %% [markdown] tags=["slide"]
# "Too flexible" always means too flexible *for this much data*. Give the same formula more rows,
# and the gap closes.

# %% alt="Training and cross-validated RMSE against the number of rows. They are far apart with 20 rows and nearly meet with 200."
sizes = [20, 30, 50, 100, 200]
by_size = pd.DataFrame(
    labkit.cross_validate("sales ~ youtube * facebook * newspaper", ads.head(n)).summary.loc["rmse"]
    for n in sizes
)
fig, ax = plt.subplots()
ax.plot(sizes, by_size["mean"], "s-", color="C1", label="cross-validated")
ax.plot(sizes, by_size["train_mean"], "^--", color="C0", label="training")
ax.set(xlabel="Rows of data", ylabel="RMSE (thousand units)", ylim=(0, None))
ax.set_title("With more rows, the same formula stops overfitting")
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# The first point is the roughest. With 20 rows, each fold holds only two, and a mean of RMSEs from
# such tiny folds tends to come out low.

# %% tags=["claims"]
supposes("0.99", "0.62")
tiny = labkit.cross_validate("sales ~ youtube * facebook * newspaper", ads.head(20)).scores["rmse"]
assert tiny.mean() < 0.9 * np.sqrt((tiny**2).mean())
wave = labkit.explore.flexibility()
says("40", len(wave.x))
assert wave.numbers["best_degree"] == 3 and (np.diff(wave.errors[0]) < 0).all()
curves = [np.polynomial.Polynomial.fit(wave_x, wave_y, d) for d in (1, 3, 12)]
assert np.argmin([np.mean((c(wave_x) - wave_y) ** 2) for c in curves]) == 2
assert np.argmin([np.mean((c(grid) - 10 - 4 * np.sin(0.65 * grid)) ** 2) for c in curves]) == 1
ratios = (by_size["mean"] / by_size["train_mean"]).to_numpy()
assert ratios[0] > 1.5 and ratios[-1] < 1.05

# %% [markdown] tags=["slide"]
# ## Choose a model
#
# 1. Write down the candidates and the score *before* you look.
# 2. Cross-validate them all on the same folds.
# 3. Take the best. If two are close, take the simpler.
#
# With the same rows and the same seed, you get the same folds.

# %% tags=["given"]
ad_formulas = [
    "sales ~ youtube + facebook",
    "sales ~ youtube * facebook",
    "sales ~ youtube * facebook * newspaper",
]


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Loop over `ad_formulas`, and keep the mean of each `rmse` column."],
    why="One interaction nearly halves the error. Four more terms add nothing, so take the second "
    "formula.",
)
def ad_scores(ads, ad_formulas):
    """Cross-validate each of `ad_formulas` on all of `ads`, with the default ten folds and not the
    `fold` column. Give the three mean held-out RMSEs as a list, in that order."""
    runs = [labkit.cross_validate(formula, ads) for formula in ad_formulas]
    return [run.scores["rmse"].mean() for run in runs]


# %% [markdown] tags=["slide"]
# Now the shop's four candidates. In lesson 05, buying seemed to jump at an engagement of 0.5 and an
# income of 55,000 dollars, so the last model uses yes/no steps. As in lesson 03, `I(...)` makes a
# column from the Python inside it.
#
# We will compare AUCs, which need no threshold.

# %% tags=["given"]
candidates = {
    "engagement only": "bought ~ engagement",
    "lesson 05": shop_formula,
    "every interaction": "bought ~ age * gender * income * engagement",
    "steps": "bought ~ age + gender + I(income >= 55000) + I(engagement >= 0.5)",
}
results = {name: labkit.cross_validate(text, customers) for name, text in candidates.items()}
fold_auc = pd.DataFrame({name: result.scores["auc"] for name, result in results.items()})
fold_auc.head(3).round(3)

# %% alt="Cross-validated and training AUC for four models. Engagement alone is lowest. Every interaction beats the lesson 05 model in training but not in cross-validation. The steps model is highest."
train_auc = [result.train_scores["auc"].mean() for result in results.values()]
bars = {"fmt": "D", "color": "C1", "capsize": 4, "label": "CV: mean ± 1 SD"}

fig, ax = plt.subplots()
ax.errorbar(np.arange(4) - 0.06, fold_auc.mean(), fold_auc.std(), **bars)
ax.plot(np.arange(4) + 0.06, train_auc, "^", markersize=8, label="training")
ax.set_xticks(range(4), list(candidates))
ax.set(xlabel="Model", ylabel="AUC", title="The right shape helps; piling on terms does not")
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# Engagement alone underfits: both of its scores are low. Every interaction overfits a little: it
# beats the model of lesson 05 in training, and not in CV. The steps come first, with no more
# coefficients than we had before.
#
# Their bar overlaps that of lesson 05, so could the lead be luck? Overlap is a poor guide. Some
# folds are hard for *every* model, which lengthens all the bars. As the folds are the same, compare
# the models fold by fold.


# %% tags=["exercise"]
@exercise(
    hints=["Subtract one column of `fold_auc` from another, then summarise the ten differences."],
    why="Even in its worst fold, the steps model is ahead.",
)
def steps_gain(fold_auc):
    """In each fold of `fold_auc`, find the AUC of `"steps"` minus that of `"lesson 05"`. Give
    `[the mean difference, the smallest difference]`."""
    gain = fold_auc["steps"] - fold_auc["lesson 05"]
    return [gain.mean(), gain.min()]


# %% alt="The difference in AUC from the lesson 05 model in each of ten folds. The steps model is above zero in every fold. The model with every interaction falls on both sides of zero."
fig, ax = plt.subplots(figsize=(7.5, 3.8))
ax.axhline(0, color="C7", linestyle="--")
for name, style in [("steps", "C1o"), ("every interaction", "C2s")]:
    ax.plot(fold_auc[name] - fold_auc["lesson 05"], style, markersize=8, label=name)
ax.set(xlabel="Fold held out", ylabel="AUC minus that of lesson 05", xticks=fold_auc.index)
ax.set_title("The steps win in all ten folds")
ax.legend(loc="lower right")
plt.show()

# %% tags=["claims"]
supposes("55,000")
ad_means = [labkit.cross_validate(f, ads).scores["rmse"].mean() for f in ad_formulas]
assert 0.5 < ad_means[1] / ad_means[0] < 0.6 and ad_means[2] > ad_means[1]
assert list(fold_auc.mean().rank()) == [1, 3, 2, 4] and train_auc[0] < train_auc[1] < train_auc[2]
assert (fold_auc["steps"] > fold_auc["lesson 05"]).all()
assert 3 < (fold_auc["every interaction"] > fold_auc["lesson 05"]).sum() < 7
pair = fold_auc[["lesson 05", "steps"]]
assert np.ptp(pair.mean()) < pair.std().sum() and pair.corr().iloc[0, 1] > 0.5
assert len(smf.logit(candidates["steps"], data=customers).fit(disp=0).params) == 5

# %% [markdown] tags=["slide"]
# ## Leakage
#
# A data broker offers the shop 1,000 facts about each of 200 customers. We will play the broker,
# and fill the table with random numbers. No honest method can get an AUC much above 0.5 from it.

# %% tags=["given"]
broker = pd.DataFrame(np.random.RandomState(1).normal(size=(200, 1000))).add_prefix("fact_")
broker_bought = customers["bought"].head(200)
broker.iloc[:3, :6].round(2)

# %% [markdown] tags=["slide"]
# That is too many columns for a formula, so we turn to **scikit-learn**. It takes a table of
# predictors and an outcome, separately. Its tools are called **estimators**, and each learns
# through `.fit(predictors, outcome)`.
#
# `SelectKBest(k=20)` learns which 20 columns differ most between the classes. `.transform` then
# keeps only those.

# %% tags=["given"]
selector = SelectKBest(k=20).fit(broker, broker_bought)
best_facts = selector.transform(broker)
print(f"{broker.shape[1]:,} columns in, {best_facts.shape[1]} out")

# %% [markdown] tags=["slide"]
# `LogisticRegression(C=np.inf)` is the model of lesson 04. Without `C=np.inf`, scikit-learn shrinks
# the coefficients towards zero. (Versions newer than ours write `alpha=0` instead.)
#
# `cross_val_score` is its CV loop, and returns one score for each fold. Tell it which score, and
# which folds: `StratifiedKFold` deals them.

# %% tags=["given"]
five_folds = StratifiedKFold(5, shuffle=True, random_state=0)
leaky_aucs = cross_val_score(
    LogisticRegression(C=np.inf), best_facts, broker_bought, cv=five_folds, scoring="roc_auc"
)
print(f"Cross-validated AUC: {leaky_aucs.mean():.2f}")

# %% [markdown]
# Mind the defaults. Leave out `scoring=`, and you get accuracy. Write `cv=5`, and the rows are not
# shuffled.
#
# Now look at that score. It is cross-validated, it beats every model that we have built, and it
# came from random numbers.

# %% tags=["exercise"]
the_leak = question(
    "Pure noise has beaten the shop's best model. What went wrong?",
    wrong(
        "Five folds are too few to be trusted.",
        "More folds would tell the same lie. Think about what happened before the folds were "
        "dealt.",
    ),
    wrong(
        "The logistic model saw its held-out fold.",
        "It was refitted in each round, without that fold. But was it the only thing that learnt?",
    ),
    right(
        "The held-out rows helped to pick the columns.",
        "The selector saw every outcome, and kept the columns that happened to match them, "
        "held-out rows included.",
    ),
    wrong(
        "Nothing: some of the columns really do predict.",
        "We drew them at random. They match these customers by chance, and would not match new "
        "ones.",
    ),
)

# %% [markdown] tags=["slide"]
# This is **leakage**: information reaches the model that it would not have in real use. Choosing
# columns is learning, so it must happen inside each round.
#
# A **pipeline** joins steps into one estimator. Fitting it fits each step in order, on whatever
# rows it is given.

# %% alt="Two flow charts. In the leaky one, columns are picked on all rows before a fold is held out. In the pipeline, the fold is held out first, and picking and fitting use only the rest."
orders = {
    "Pipeline": [
        "hold out\na fold",
        "pick columns\non the rest",
        "fit on\nthe rest",
        "score\nthe fold",
    ],
    "Leaky": [
        "pick columns\non ALL rows",
        "hold out\na fold",
        "fit on\nthe rest",
        "score\nthe fold",
    ],
}
fig, ax = plt.subplots(figsize=(8, 2.8))
for row, stages in enumerate(orders.values()):
    ax.plot([1, 4], [row, row], color="C7")
    for place, stage in enumerate(stages, start=1):
        box = {"boxstyle": "round", "fc": "white", "ec": "C1" if "pick" in stage else "C7", "lw": 2}
        ax.text(place, row, stage, ha="center", va="center", bbox=box)
ax.set_yticks([0, 1], list(orders))
ax.set(xlabel="Step", ylabel="Method", xticks=[1, 2, 3, 4], xlim=(0.5, 4.5), ylim=(-0.6, 1.6))
ax.set_title("Hold out first, and learn afterwards")
ax.grid(False)
plt.show()

# %% [markdown] tags=["slide"]
# `make_pipeline` takes the steps in order. We hand it the *whole* table, and `cross_val_score` now
# picks the columns afresh in every round.

# %%
pick_then_fit = make_pipeline(SelectKBest(k=20), LogisticRegression(C=np.inf))
honest_aucs = cross_val_score(
    pick_then_fit, broker, broker_bought, cv=five_folds, scoring="roc_auc"
)
print(f"Cross-validated AUC: {honest_aucs.mean():.2f}")

# %% alt="AUC in each of five folds. With the leak, all are well above 0.5. With the pipeline they scatter round 0.5."
fig, ax = plt.subplots(figsize=(7.5, 3.8))
ax.plot(range(1, 6), leaky_aucs, "s", color="C2", markersize=9, label="columns picked first")
ax.plot(range(1, 6), honest_aucs, "o", color="C1", markersize=9, label="pipeline")
ax.axhline(0.5, color="C6", linestyle="--", label="the truth: guessing")
ax.set(xlabel="Fold held out", ylabel="AUC", xticks=range(1, 6), ylim=(0.2, 1))
ax.set_title("We take it back: the broker's facts are worthless")
ax.legend(loc="lower center", ncols=3)
plt.show()


# %% tags=["key"]


# %% tags=["exercise"]
@exercise(
    decimals=2,
    within=0.005,
    hints=["Build a new pipeline, and give `cross_val_score` all of `broker`."],
    why="Still no better than guessing, which is the right answer.",
)
def five_facts_auc(broker, broker_bought, five_folds):
    """Would a model with only the best 5 columns of `broker` do better? Give its mean AUC over
    `five_folds`, with no leakage. The outcome is `broker_bought`."""
    steps = make_pipeline(SelectKBest(k=5), LogisticRegression(C=np.inf))
    return cross_val_score(steps, broker, broker_bought, cv=five_folds, scoring="roc_auc").mean()


# %% [markdown]
# Any step that learns from the data belongs in the pipeline: picking columns, rescaling them, or
# filling gaps with a mean. Steps that look at the outcome leak the most. `labkit.cross_validate`
# takes an estimator or a pipeline too, as `model=`.
#
# A pipeline cannot stop every leak. For each predictor, ask: will we know this *at the moment of
# the prediction*?

# %% tags=["exercise"]
late_predictor = question(
    "The shop predicts who will buy, before it sends a box. Which predictor would leak?",
    wrong(
        "How much they spent last year.",
        "That may be a strong predictor, but strong is not leaky. It is known in time.",
    ),
    wrong(
        "Whether they opened last month's email.",
        "That happened before the decision, so the shop can use it.",
    ),
    wrong(
        "How far they live from the depot.", "It may be useless, but the shop does know it in time."
    ),
    right(
        "Whether they reviewed the product.",
        "The review comes after the purchase. CV would look superb, and the column would be empty "
        "when it was needed.",
    ),
)

# %% tags=["claims"]
assert leaky_aucs.mean() > fold_auc.mean().max() + 0.05 and leaky_aucs.min() > 0.65
assert abs(honest_aucs.mean() - 0.5) < 0.06 and honest_aucs.min() < 0.5 < honest_aucs.max()
five = make_pipeline(SelectKBest(k=5), LogisticRegression(C=np.inf))
assert cross_val_score(five, broker, broker_bought, cv=five_folds, scoring="roc_auc").mean() < 0.55

# %% [markdown] tags=["slide"]
# ## A test set, touched once
#
# We have leaked a little ourselves. We spotted the steps by looking at these customers, and then
# chose the best of four scores. A winner's CV score tends to flatter it.
#
# So keep a test set out of *every* choice. Choose by CV, refit the winner, and test it once.

# %% [markdown]
# Normally you split off the test set on the first day, and cross-validate within the training set.
# Our old test set is spent, because its rows have been in every fold since. Luckily the shop has
# 1,000 new customers that nobody has looked at. (We simulate them with a new seed.)

# %% tags=["given"]
new_customers = labkit.data.purchases(seed=6)
new_customers["bought"] = (new_customers["purchase"] == "Yes").astype(int)
box_cost, sale_value = 14, 20  # dollars

final_fit = smf.logit(candidates["steps"], data=customers).fit(disp=0)
final_p = final_fit.predict(new_customers)
final_roc = labkit.roc(actual=new_customers["bought"], score=final_p)
print(f"Test AUC {final_roc.auc:.2f}, 95% interval {final_roc.ci[0]:.2f} to {final_roc.ci[1]:.2f}")

# %% alt="The ROC curve of the steps model on the new customers bows well above the diagonal."
final_roc.plot(label="Steps", title="The chosen model holds up on new customers")
plt.show()

# %% [markdown]
# This time the test score is a little *above* the CV score of 0.74, which lies inside its interval.
# Any flattery was lost in the luck of the sample. With hundreds of candidates it can be large.
#
# "Once" means that no choice may follow. You can work out as many scores as you like for the model
# and threshold that you have already fixed.


# %% tags=["exercise"]
@exercise(
    hints=["Pick the rows with `final_p > 0.7`. Each costs a box, and each buyer among them pays."],
    why="No choice depended on these customers, so this figure can go in the plan.",
)
def new_profit(new_customers, final_p, box_threshold, box_cost, sale_value):
    """Send a box, costing 14 dollars (`box_cost`), to each of `new_customers` whose `final_p` is
    above 0.7 (`box_threshold`). Each of those who buys brings in 20 dollars (`sale_value`). What is
    the total profit, in dollars?"""
    sent = new_customers[final_p > box_threshold]
    sales = sent["bought"].sum()
    return sale_value * sales - box_cost * len(sent)


# %% tags=["exercise"]
second_try = question(
    "Suppose the test score disappoints. You try five more models on the test set, and report the "
    "best. What is that score?",
    wrong(
        "Fair, as no model was fitted to the test set.",
        "No coefficient was. But which rows decided the model that you report?",
    ),
    right(
        "Too hopeful, as the test set made the choice.",
        "The best of several scores is partly the luckiest. An honest figure now needs new rows.",
    ),
    wrong(
        "Too gloomy, as the test set has been worn out.",
        "The rows have not changed. Ask which way picking the best pushes a score.",
    ),
    wrong(
        "Fair, provided that the test set was stratified.",
        "Stratifying fixes the mix of classes. It does nothing about picking a winner.",
    ),
)

# %% tags=["claims"]
says("0.74", fold_auc["steps"].mean())
assert final_roc.ci[0] < fold_auc["steps"].mean() < final_roc.auc

# %% [markdown] tags=["slide"]
# ## On your own: choose a heart model
#
# The real Cleveland patients of lesson 05, with `ill` = 1 as the positive class. The clinic has
# three candidates: a check-up, a check-up with an exercise test, and the latter with an interaction
# for every pair, which is written `(...) ** 2`.

# %% tags=["given"]
heart = labkit.data.load("heart").dropna()
heart_train, heart_test = train_test_split(
    heart, test_size=0.25, random_state=1, stratify=heart["ill"]
)
check_up = "age + sex + resting_bp + cholesterol"
exercise_test = f"{check_up} + max_heart_rate + exercise_angina + st_depression"
heart_formulas = [f"ill ~ {check_up}", f"ill ~ {exercise_test}", f"ill ~ ({exercise_test}) ** 2"]
print(f"{len(heart_train)} training patients, {len(heart_test)} test patients")


# %% tags=["key"]


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Only one of the two sets may take part in a choice."],
    why="The exercise test earns its place. The pairs overfit: they lead in training and fall "
    "back in CV.",
)
def heart_aucs(heart_train, heart_formulas):
    """Compare the three `heart_formulas` by cross-validation, with `folds=5` and the default seed,
    on the rows that may be used for choosing. Give their mean held-out AUCs as a list, in that
    order."""
    runs = [labkit.cross_validate(formula, heart_train, folds=5) for formula in heart_formulas]
    return [run.scores["auc"].mean() for run in runs]


# %% tags=["exercise"]
@exercise(
    hints=["Refit the winner to the whole training set. Then open the test set."],
    why="Report it with its interval, which is wide with so few patients. Then stop.",
)
def heart_final_auc(heart_train, heart_test, heart_formulas):
    """Finish the job. Take the formula that won, and give the one AUC that the clinic should
    publish."""
    fit = smf.logit(heart_formulas[1], data=heart_train).fit(disp=0)
    return labkit.roc(actual=heart_test["ill"], score=fit.predict(heart_test)).auc


# %% tags=["claims"]
heart_runs = [
    labkit.cross_validate(f, heart_train, folds=5).summary.loc["auc"] for f in heart_formulas
]
assert np.argmax([run["mean"] for run in heart_runs]) == 1
assert np.argmax([run["train_mean"] for run in heart_runs]) == 2

# %% [markdown] tags=["slide"]
# ## The decision
#
# **Use the steps model.** It beat the model of lesson 05 in all ten folds, and is no more
# complicated.
#
# **Quote an AUC of 0.76, with a 95% interval of 0.73 to 0.79.** That comes from 1,000 customers who
# had no part in any choice. And do not pay the broker.

# %% tags=["claims"]
says("0.76", final_roc.auc)
says("0.73", final_roc.ci[0])
says("0.79", final_roc.ci[1])

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - One split is one draw. CV scores every row once.
# - CV measures a recipe. Refit the winner to all the training rows.
# - Poor everywhere is underfitting. Good only in training is overfitting.
# - Compare models on the same folds.
# - Whatever learns from the data goes inside the loop.
# - Touch the test set once.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R, with caret |
# |---|---|
# | `StratifiedKFold(10, shuffle=True)` | `createFolds(factor(d$y), k = 10)` |
# | `folds=10` | `ctrl <- trainControl(method = "cv", number = 10)` |
# | `cv = labkit.cross_validate("y ~ x", d)` | `cv <- train(y ~ x, data = d, method = "glm", trControl = ctrl)` |
# | `cv.scores`, `cv.summary` | `cv$resample`, `cv$results` |
# | a pipeline | `train(..., preProcess = ...)`, or `sbf()` to pick columns |

# %% [markdown]
# The steps won because somebody looked at a chart and guessed where to cut. In [lesson
# 07](07_decision_trees.ipynb) we meet a model that finds such cuts for itself, and use CV to decide
# how many it may make.

# %% tags=["skip"]
lab.progress()
