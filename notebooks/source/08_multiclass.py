# %% [markdown] tags=["slide"]
# # 08 More than two classes
#
# Suppose that volunteers will survey three species of penguin, and a model will name each bird from
# its measurements. The survey must find at least 80% of *every* species.
#
# The **quick kit** takes flipper length and weight. The **calliper kit** takes flipper and bill
# length, and needs training.
#
# **Will the quick kit do?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - extend logistic regression to many classes, in two ways;
# - turn scores into probabilities with softmax;
# - read a confusion matrix of any size;
# - choose between a macro and a weighted average;
# - draw a ROC curve for each class.

# %% [markdown]
# The same tools route a support ticket to one of five teams, or predict which plan a customer will
# pick. We learn them on penguins because the data are real and the classes are easy to see.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

import labkit

labkit.use_style()
lab = labkit.Lab("08_multiclass")

# %% tags=["key"]

from labkit.exercises import exercise, question, right, wrong

# %% [markdown] tags=["slide"]
# ## Three classes, no order
#
# Kristen Gorman measured these 333 penguins near Palmer Station, Antarctica. Predicting one of
# three or more classes is **multiclass** classification.
#
# We set a test set aside now, and will open it once, at the end.

# %% tags=["given"]
penguins = labkit.data.load("penguins").dropna()
train, test = train_test_split(
    penguins, test_size=0.25, random_state=1, stratify=penguins["species"]
)
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
train["species"].value_counts()

# %% alt="Body mass against flipper length. Gentoos form their own cloud at the top right. Adelies and Chinstraps overlap at the bottom left."
LABELS = {
    "flipper_length_mm": "Flipper length (mm)",
    "body_mass_g": "Body mass (g)",
    "bill_length_mm": "Bill length (mm)",
    "bill_depth_mm": "Bill depth (mm)",
}


def plot_birds(ax, across, up):
    for (name, birds), marker in zip(train.groupby("species"), "o^s", strict=True):
        ax.plot(birds[across], birds[up], marker, markersize=4.5, alpha=0.75, label=name)
    ax.set(xlabel=LABELS[across], ylabel=LABELS[up])


fig, ax = plt.subplots()
plot_birds(ax, "flipper_length_mm", "body_mass_g")
ax.set_title("With the quick kit, Gentoos stand apart and the other two overlap")
ax.legend()
plt.show()


# %% tags=["exercise"]
@exercise(
    hints=["The baseline gives every bird the same name. Which name is right most often?"],
    why="With three classes the commonest need not be a majority, so the baseline can be under 50%.",
)
def species_baseline(train):
    """The majority baseline always predicts the commonest class. What is its accuracy on `train`,
    as a fraction?"""
    return train["species"].value_counts(normalize=True).max()


# %% [markdown] tags=["slide"]
# Here is a tempting shortcut. Number the species 0, 1 and 2, and fit a line as in lesson 01. The
# numbering is up to us, so try it in two orders.

# %% alt="Species codes against flipper length with a fitted line. In one order the line fits well, and in another it fits badly."
orders = [["Adelie", "Chinstrap", "Gentoo"], ["Adelie", "Gentoo", "Chinstrap"]]

fig, axes = plt.subplots(1, 2, figsize=(9, 3.6))
for ax, order in zip(axes, orders, strict=True):
    numbered = train.assign(code=train["species"].map(order.index)).sort_values("flipper_length_mm")
    code_fit = smf.ols("code ~ flipper_length_mm", data=numbered).fit()
    ax.plot("flipper_length_mm", "code", "o", data=numbered, alpha=0.25)
    ax.plot(numbered["flipper_length_mm"], code_fit.fittedvalues, color="C1")
    ax.set_yticks([0, 1, 2], [f"{name} = {code}" for code, name in enumerate(order)])
    ax.set(xlabel="Flipper length (mm)", ylabel="Code", title=f"R² = {code_fit.rsquared:.2f}")
fig.suptitle("Same birds, another numbering, another answer")
plt.show()

# %% tags=["exercise"]
numbering = question(
    "R² is 0.71 in one order and 0.12 in the other. What should you conclude?",
    wrong(
        "The first order is the true one, so we should keep it.",
        "It suits flippers by luck. Would it suit bills? And what bird is a forecast of 1.5?",
    ),
    wrong(
        "Flipper length says very little about the species.",
        "Look at where the Gentoos lie. Flipper length picks them out well in both pictures.",
    ),
    right(
        "The codes invent an order and distances that species lack.",
        "A line treats one species as halfway between the others. We need a probability for each.",
    ),
    wrong(
        "We should average the forecasts over every possible order.",
        "Each species would take each code equally often, and every bird would get the same forecast.",
    ),
)

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("80%", "1.5")
says("333", len(penguins))
code_r2 = [train["species"].map(o.index).corr(train["flipper_length_mm"]) ** 2 for o in orders]
says("0.71", code_r2[0])
says("0.12", code_r2[1])
assert train["species"].value_counts(normalize=True).max() < 0.5

# %% [markdown] tags=["slide"]
# ## One against the rest
#
# We already know how to answer a yes-or-no question. So ask three: Adelie or not? Chinstrap or not?
# Gentoo or not?
#
# **One-vs-rest** fits a logistic regression for each class, and predicts the class with the highest
# probability. Begin with flipper length alone.

# %% tags=["given"]
first_bird_mm = 200  # for the next exercise
rest_fits = {}
for name in SPECIES:
    coded = train.assign(is_it=(train["species"] == name).astype(int))
    rest_fits[name] = smf.logit("is_it ~ flipper_length_mm", data=coded).fit(disp=0)
pd.DataFrame({name: rest_fits[name].params for name in SPECIES}).round(3)


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=['Each fit can `predict(pd.DataFrame({"flipper_length_mm": [200]}))`.'],
    why="The bird is certainly one of the three, so that should be 1. Nothing ties the fits together.",
)
def rest_total(rest_fits, first_bird_mm):
    """A bird has 200 mm flippers (`first_bird_mm`). Each of the three `rest_fits` gives it a
    probability. What is their sum? Guess before you compute."""
    bird = pd.DataFrame({"flipper_length_mm": [first_bird_mm]})
    chances = np.array([one_fit.predict(bird)[0] for one_fit in rest_fits.values()])
    return chances.sum()


# %% alt="One-vs-rest curves. Adelie falls, Gentoo rises, and Chinstrap slopes gently down without ever being highest. Their sum wanders above and below 1."
ruler = pd.DataFrame({"flipper_length_mm": np.linspace(172, 231, 237)})
rest_curves = pd.DataFrame({name: rest_fits[name].predict(ruler) for name in SPECIES})


def plot_curves(ax, curves, ylabel):
    for name, dashes in zip(SPECIES, ["-", "--", "-."], strict=True):
        ax.plot(ruler, curves[name], dashes, label=name)
    ax.set(xlabel="Flipper length (mm)", ylabel=ylabel)


fig, ax = plt.subplots()
plot_curves(ax, rest_curves, "Probability")
ax.plot(ruler, rest_curves.sum(axis=1), ":", color="C7", label="sum of the three")
ax.set_title("Three separate fits do not add up, and Chinstrap never wins")
ax.legend(loc="center right", bbox_to_anchor=(1, 0.42))
plt.show()

# %% [markdown]
# The total is easy to patch: divide each probability by the sum. scikit-learn's
# `OneVsRestClassifier` runs our loop round any two-class model, and does just that.

# %% tags=["exercise"]
middle_class = question(
    "Would dividing each curve by the sum make the model predict Chinstrap for some birds?",
    right(
        "No: the same divisor leaves the same class on top.",
        "Rescaling mends the total and keeps the order. To change the winner we need another fit.",
    ),
    wrong(
        "Yes: where the sum is low, Chinstrap's probability goes up.",
        "It does go up. What happens to the other two at that flipper length?",
    ),
    wrong(
        "No: the rarest class can never have the top probability.",
        "A rare class wins wherever it is the commonest *locally*. Rarity alone does not bar it.",
    ),
)

# %% [markdown] tags=["slide"]
# The second fault goes deeper. Chinstraps have *middling* flippers, with shorter Adelies on one side
# and longer Gentoos on the other. Their chance should rise and then fall. An S-curve only goes one
# way.

# %% tags=["claims"]
from sklearn.multiclass import OneVsRestClassifier

assert "Chinstrap" not in set(rest_curves.idxmax(axis=1))
assert rest_curves.sum(axis=1).min() < 0.7 and rest_curves.sum(axis=1).max() > 1.2
assert train.groupby("species")["flipper_length_mm"].mean().is_monotonic_increasing
wrapped = OneVsRestClassifier(LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8))
wrapped.fit(train[["flipper_length_mm"]], train["species"])
rescaled = rest_curves.div(rest_curves.sum(axis=1), axis=0)
assert np.allclose(wrapped.predict_proba(ruler), rescaled, atol=1e-4)

# %% [markdown] tags=["slide"]
# ## Softmax
#
# Better to make the classes compete. Give each class $k$ its own line, called its **score**, $z_k$.
# **Softmax** makes the scores positive with $e^z$, then shares out a total of 1:
#
# $$\hat p_k = \frac{e^{z_k}}{e^{z_1} + e^{z_2} + e^{z_3}}$$

# %% alt="Three bar charts: scores of 2, 1 and minus 0.5, then their exponentials, then each exponential as a share of the total."
made_up = pd.Series([2.0, 1.0, -0.5], index=SPECIES)
steps = {
    "Score": made_up,
    "exp(score)": np.exp(made_up),
    "Probability": np.exp(made_up) / np.exp(made_up).sum(),
}

fig, axes = plt.subplots(1, 3, figsize=(9.3, 3.4))
for ax, (step, values) in zip(axes, steps.items(), strict=True):
    ax.bar_label(ax.bar(SPECIES, values, color=["C0", "C1", "C2"]), fmt="%.2f")
    ax.set(xlabel="Species", ylabel=step)
    ax.margins(y=0.15)
    ax.tick_params(axis="x", labelsize=10)
fig.suptitle("Softmax keeps the order of the scores, and makes them add up to 1")
plt.show()


# %% tags=["exercise"]
@exercise(
    tried_on=[([1.5, -0.5, 0.3],), ([0.2, 2.4, -1.0, 1.1],)],
    hints=["Exponentiate the whole array, then divide it by its own sum."],
    why="With two classes and scores z and 0, this is lesson 04's logistic function.",
)
def softmax(scores):
    """Write a function that turns one case's `scores`, a numpy array with one number for each
    class, into an array of probabilities."""
    positive = np.exp(scores)
    return positive / positive.sum()


# %% tags=["exercise"]
shifted_scores = question(
    "Predict, then test it with your function. We add 10 to *all three* scores. What happens to the "
    "probabilities?",
    wrong("All three of them go up.", "They have to add up to 1, so they cannot all rise."),
    wrong(
        "They move closer to a third each.",
        "That would happen if we shared out the raw scores. What does adding 10 do to each exp(z)?",
    ),
    wrong(
        "The largest moves closer to 1.",
        "That happens when the scores are *multiplied*, which widens the gaps between them.",
    ),
    right(
        "They stay just as they were.",
        "Top and bottom are multiplied by the same factor. Only the gaps between scores matter.",
    ),
)

# %% [markdown] tags=["slide"]
# **Multinomial logistic regression** fits all the lines at once, by maximum likelihood: it makes
# the softmax probabilities of the actual species as high as it can.
#
# scikit-learn does this whenever the outcome has more than two classes. By default it also shrinks
# the coefficients, which `C=np.inf` turns off.


# %% tags=["given"]
def fit_multinomial(predictors, outcome):
    # The solver is the optimiser. This one copes with unscaled columns, and tol makes it precise.
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
    return model.fit(predictors, outcome)


second_bird_mm = 205  # for the next exercise
flipper_model = fit_multinomial(train[["flipper_length_mm"]], train["species"])
score_lines = pd.DataFrame(
    {"intercept": flipper_model.intercept_, "slope": flipper_model.coef_[:, 0]},
    index=flipper_model.classes_,
)
score_lines.round(3)

# %% alt="Left: three straight score lines, each highest over one stretch. Right: their probabilities, where Chinstrap's is a hump between two S-curves."
score_curves = pd.DataFrame(flipper_model.decision_function(ruler), columns=flipper_model.classes_)
joint_curves = pd.DataFrame(flipper_model.predict_proba(ruler), columns=flipper_model.classes_)

fig, axes = plt.subplots(1, 2, figsize=(9.3, 3.9))
plot_curves(axes[0], score_curves, "Score")
plot_curves(axes[1], joint_curves, "Probability")
axes[0].set_title("The scores are straight lines")
axes[1].set_title("Softmax gives Chinstrap its hump")
axes[0].legend(loc="lower right")
plt.show()

# %% [markdown]
# Chinstrap's score is still a straight line. Its *probability* rises while it gains on Adelie, and
# falls when Gentoo overtakes both. For a short stretch in between, it wins.
#
# `decision_function` gives the scores, `predict_proba` the probabilities and `predict` the winner.
# The columns follow `classes_`, which is sorted. Always label them from there.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Find the three scores from `score_lines`, then apply softmax."],
    why="They add up to 1, and `flipper_model.predict_proba` agrees. Even the winner is under 0.5.",
)
def bird_chances(score_lines, second_bird_mm):
    """A bird has 205 mm flippers (`second_bird_mm`). From `score_lines`, find its three
    probabilities, in the order Adelie, Chinstrap, Gentoo. Compute with the table itself: its
    printed slopes are too rounded."""
    scores = score_lines["intercept"] + score_lines["slope"] * second_bird_mm
    return np.exp(scores) / np.exp(scores).sum()


# %% [markdown] tags=["slide"]
# Only gaps between scores matter, so one slope alone means nothing. The gap between two classes'
# scores is the log-odds of one against the other.
#
# statsmodels' `mnlogit` reports just those gaps, from the first class: the **reference class**.

# %%
numbered = train.assign(code=train["species"].map(SPECIES.index))  # mere labels to mnlogit
gap_fit = smf.mnlogit("code ~ flipper_length_mm", data=numbered).fit(disp=0)
gap_fit.params.set_axis(["Chinstrap against Adelie", "Gentoo against Adelie"], axis=1).round(3)

# %% [markdown]
# It is the same model: subtract Adelie's row of `score_lines` from the other two and you get this
# table. So although Chinstrap's own slope was negative, each millimetre multiplies the odds of
# Chinstrap against Adelie by $e^{0.117}$, which is 1.12. Use `mnlogit` when you want standard
# errors and p-values.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Find the gap between the two species' slopes, then go from log-odds to odds."],
    why="An odds ratio in a multinomial model always names two classes.",
)
def gentoo_odds_ratio(score_lines):
    """By what factor does one more millimetre of flipper multiply the odds of Gentoo against
    *Chinstrap*? Use `score_lines`."""
    slopes = score_lines["slope"]
    return np.exp(slopes["Gentoo"] - slopes["Chinstrap"])


# %% [markdown] tags=["slide"]
# With two predictors, each class wins a region of the map.
#
# **Predict, then try.** Move the new case to where all three regions meet: what will its
# probabilities be? Then add to Adelie's score. Will the border between the *other* two move?

# %% alt="Bill and flipper length divided by straight borders into three regions, with bars for one movable bird's scores and probabilities."
labkit.explore.softmax(data=train, x=["bill_length_mm", "flipper_length_mm"], y="species")

# %% [markdown]
# Where the regions meet, the scores tie and each class gets a third. A boost lets Adelie take
# ground from both neighbours, but what is left of their shared border stays put. That border is
# where *their* two scores are equal, which is a hyperplane, as in lesson 04.

# %% tags=["claims"]
gaps = (score_lines - score_lines.loc["Adelie"]).iloc[1:].T
assert np.allclose(gaps, gap_fit.params, rtol=1e-4)
says("0.117", gaps.loc["slope", "Chinstrap"])
says("1.12", np.exp(gaps.loc["slope", "Chinstrap"]))
assert score_lines.loc["Chinstrap", "slope"] < 0
assert list(joint_curves.idxmax(axis=1).unique()) == SPECIES
assert (
    flipper_model.predict_proba(pd.DataFrame({"flipper_length_mm": [second_bird_mm]})).max() < 0.5
)

# %% [markdown] tags=["slide"]
# ## A bigger confusion matrix
#
# Now try the quick kit. Ten-fold cross-validation, from lesson 06, fits a multinomial model and
# predicts each training bird while that bird is held out.

# %% tags=["given"]
quick_cv = labkit.cross_validate("species ~ flipper_length_mm + body_mass_g", train)
quick_names = quick_cv.predictions["predicted"]
print(f"Held-out accuracy: {(quick_names == train['species']).mean():.0%}")

# %% [markdown] tags=["slide"]
# That is far above the baseline, and within a whisker of our 80%. Shall we order the quick kit?
#
# First, count. With $k$ classes the confusion matrix is $k$ by $k$. Rows are actual, columns are
# predicted, and the diagonal is right.

# %% tags=["given"]
quick_matrix = labkit.confusion_matrix(actual=train["species"], predicted=quick_names)
quick_counts = quick_matrix.table

# %% alt="Confusion matrix for the quick kit. Adelies and Gentoos are mostly on the diagonal, but most Chinstraps are in the Adelie column."
quick_matrix.plot(title="The quick kit calls most Chinstraps Adelies")
plt.show()

# %% [markdown] tags=["slide"]
# No class is *the* positive class now, so each takes a turn against the rest. That folds the matrix
# back into lesson 05's four counts. Here is Adelie's turn.

# %% alt="The same matrix coloured for Adelie: one true-positive cell, false negatives along its row, false positives down its column, and four true-negative cells."
roles = np.array([["TP", "FN", "FN"], ["FP", "TN", "TN"], ["FP", "TN", "TN"]])
shades = {"TP": "C1", "FN": "C4", "FP": "C3", "TN": "C0"}

fig, ax = plt.subplots(figsize=(6, 4.2))
for (row, column), role in np.ndenumerate(roles):
    ax.add_patch(plt.Rectangle((column, row), 1, 1, color=shades[role], alpha=0.35))
    label = f"{role}\n{quick_counts.iloc[row, column]}"
    ax.text(column + 0.5, row + 0.5, label, ha="center", va="center", fontsize=13)
ax.set_xticks([0.5, 1.5, 2.5], SPECIES)
ax.set_yticks([0.5, 1.5, 2.5], SPECIES)
ax.set(xlim=(0, 3), ylim=(3, 0), xlabel="Predicted class", ylabel="Actual class")
ax.set_title("Misses in the row, false alarms in the column")
ax.grid(False)
plt.show()

# %% [markdown]
# Notice the block of true negatives. A Chinstrap that was called a Gentoo is a mistake, but it is
# not *Adelie's* mistake: it was rightly called "not Adelie".


# %% tags=["exercise"]
@exercise(
    hints=["Start from Chinstrap's cell on the diagonal. TN is all outside its row and column."],
    why='`quick_matrix.one_vs_rest("Chinstrap")` does this, and gives all of lesson 05\'s rates.',
)
def chinstrap_counts(quick_counts):
    """Take Chinstrap as the positive class. From `quick_counts`, give its four counts as a list:
    `[TP, FN, FP, TN]`."""
    tp = quick_counts.loc["Chinstrap", "Chinstrap"]
    fn = quick_counts.loc["Chinstrap"].sum() - tp
    fp = quick_counts["Chinstrap"].sum() - tp
    return [tp, fn, fp, quick_counts.to_numpy().sum() - tp - fn - fp]


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["`np.diag(quick_counts)` is the diagonal. `.sum(axis=1)` adds along each row."],
    why="The survey asked for 80% of every species. One of these is nowhere near.",
)
def sensitivities(quick_counts):
    """From `quick_counts`, find the sensitivity of each species, as fractions, in the order Adelie,
    Chinstrap, Gentoo."""
    return np.diag(quick_counts) / quick_counts.sum(axis=1)


# %% [markdown] tags=["slide"]
# We take back "within a whisker". The 79% was earned on Adelies and Gentoos. The quick kit finds
# only 14 of 51 Chinstraps, and would report a collapse in their numbers that never happened.

# %% alt="Actual and predicted numbers of each species. The quick kit reports too many Adelies and only about half of the Chinstraps."
fig, ax = plt.subplots()
places = np.arange(3)
ax.bar_label(ax.bar(places - 0.2, quick_counts.sum(axis=1), 0.4, label="actual"))
ax.bar_label(ax.bar(places + 0.2, quick_counts.sum(axis=0), 0.4, hatch="/", label="predicted"))
ax.set_xticks(places, SPECIES)
ax.set(xlabel="Species", ylabel="Birds", title="The survey would report half the Chinstraps")
ax.margins(y=0.1)
ax.legend(loc="upper center")
plt.show()

# %% [markdown]
# If you build such a table with `pd.crosstab`, beware. A class that is never predicted gets no
# column, so the table shrinks and its diagonal pairs the wrong names. That would happen to our
# one-vs-rest model. `labkit.confusion_matrix` keeps the empty column.

# %% tags=["claims"]
says("79%", quick_matrix.accuracy)
says("14", quick_counts.loc["Chinstrap", "Chinstrap"])
says("51", quick_counts.loc["Chinstrap"].sum())
assert quick_counts.loc["Chinstrap", "Adelie"] > 51 / 2
assert abs(quick_counts["Chinstrap"].sum() / 51 - 0.5) < 0.03
assert quick_counts["Adelie"].sum() > quick_counts.loc["Adelie"].sum()
rest_names = wrapped.predict(train[["flipper_length_mm"]])
assert pd.crosstab(train["species"], rest_names).shape == (3, 2)
assert labkit.confusion_matrix(actual=train["species"], predicted=rest_names).table.shape == (3, 3)

# %% [markdown] tags=["slide"]
# ## Macro and weighted averages
#
# Each class has its own rates. Its **support** is the number of rows that actually belong to it.

# %% tags=["given"]
quick_rates = quick_matrix.per_class[["sensitivity", "precision", "f1", "support"]]
quick_rates.round(3)

# %% [markdown] tags=["slide"]
# To boil a column down to one number, decide who gets a vote.
#
# - The **macro average** is the plain mean. Every *class* counts equally.
# - The **weighted average** multiplies each rate by the class's share of the support, and adds.
#   Every *row* counts equally.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["It is the plain mean of one column."],
    why="Chinstrap has a full third of the vote here. `quick_matrix.macro` holds every such mean.",
)
def macro_f1(quick_rates):
    """From `quick_rates`, compute the macro average of F1, as a fraction."""
    return quick_rates["f1"].mean()


# %% tags=["exercise"]
@exercise(
    within=0.001,  # the printed rates will do
    hints=["Multiply each sensitivity by its support, add up, and divide by the total support."],
    why="That is the accuracy again, and always will be: sensitivity times support is the number "
    "that a class got right.",
)
def weighted_sensitivity(quick_rates):
    """Now compute the weighted average of *sensitivity*, as a fraction. Have you met it before?"""
    support = quick_rates["support"]
    return (quick_rates["sensitivity"] * support).sum() / support.sum()


# %% [markdown] tags=["slide"]
# Weighted sensitivity is plain accuracy. Macro sensitivity is lesson 05's balanced accuracy.
#
# Suppose that Chinstraps became rarer, while the model found the same share of each species.
# Predict what each average would do.

# %% alt="As Chinstraps become rarer, weighted sensitivity climbs above 0.9. Macro sensitivity stays level, far above Chinstrap's own."
rarity = np.linspace(0.01, 0.4, 40)
common = quick_rates.drop("Chinstrap")
common_rate = np.average(common["sensitivity"], weights=common["support"])
rare_rate = quick_rates.loc["Chinstrap", "sensitivity"]

fig, ax = plt.subplots()
ax.plot(rarity, rarity * rare_rate + (1 - rarity) * common_rate, color="C3", label="weighted")
ax.axhline(quick_rates["sensitivity"].mean(), color="C5", linestyle="-.", label="macro")
ax.axhline(rare_rate, color="C1", linestyle="--", label="Chinstrap alone")
ax.set(xlabel="Chinstraps' share of the birds (fraction)", ylabel="Sensitivity", ylim=(0, 1))
ax.set_title("The rarer the missed class, the better the weighted average")
ax.legend(loc="lower right", ncols=3)
plt.show()

# %% tags=["exercise"]
which_average = question(
    "A help desk routes tickets to five teams. Fraud reports are 2% of tickets, and must not go "
    "astray. Which summary would fall furthest if the model missed every one of them?",
    wrong("Overall accuracy", "Every ticket counts the same there, and these tickets are few."),
    right(
        "Macro sensitivity",
        "Fraud has a fifth of that vote. Even so, print the class's own rate beside any average.",
    ),
    wrong("Weighted sensitivity", "The weights are the classes' sizes, and not their importance."),
    wrong(
        "Macro specificity",
        "A model that never says 'fraud' has perfect specificity for that class.",
    ),
)

# %% tags=["claims"]
supposes("2%", "0.9")
assert np.isclose(quick_matrix.weighted["sensitivity"], quick_matrix.accuracy)
assert np.isclose(quick_matrix.macro["sensitivity"], quick_matrix.balanced_accuracy)
assert 0.01 * rare_rate + 0.99 * common_rate > 0.9

# %% [markdown] tags=["slide"]
# ## A ROC curve for each class
#
# Perhaps the model knows more about Chinstraps than its winners show. Rank the birds by their
# Chinstrap probability, and draw the ROC curve for Chinstrap against the rest. Its area is that
# class's **one-vs-rest AUC**.

# %% tags=["given"]
quick_chances = quick_cv.probabilities  # held out, with a column for each species
gentoo_roc = labkit.roc(actual=train["species"] == "Gentoo", score=quick_chances["Gentoo"])
print(f"Gentoo against the rest: AUC {gentoo_roc.auc:.3f}")

# %% [markdown]
# As in lesson 05, the AUC is the chance that a random bird of the class gets a higher
# probability than a random bird from the rest.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Both the actual class and the column of probabilities have to change."],
    why="Well above 0.5, although the model finds so few Chinstraps. How can both be true?",
)
def chinstrap_auc(train, quick_chances):
    """Find Chinstrap's one-vs-rest AUC from `quick_chances` and `train`."""
    return labkit.roc(actual=train["species"] == "Chinstrap", score=quick_chances["Chinstrap"]).auc


# %% [markdown] tags=["slide"]
# Give `labkit.roc` the whole table of probabilities, and each class takes its turn. The result has
# `.per_class`, `.macro` and `.weighted`, like the matrix.

# %% alt="Three ROC curves. Gentoo's hugs the top left corner, Adelie's is lower, and Chinstrap's is lowest but well above the diagonal."
quick_roc = labkit.roc(actual=train["species"], score=quick_chances)
quick_roc.plot(title="Chinstraps are the hardest to rank")
plt.show()

# %% tags=["exercise"]
auc_and_sensitivity = question(
    "Chinstrap's AUC is respectable, yet its sensitivity is only 27%. How can both be true?",
    wrong(
        "The AUC is the share of birds, of any species, that are named rightly.",
        "That is accuracy. An AUC never looks at the names. What does it look at?",
    ),
    wrong(
        "The AUC is a training score, and the sensitivity is held out.",
        "Both come from the same held-out probabilities.",
    ),
    right(
        "Chinstraps rank high, but their Adelie probability is often higher.",
        "AUC compares birds within one column. A prediction compares columns within one bird, and "
        "there the commoner Adelie usually wins.",
    ),
    wrong(
        "They cannot: under 50% is worse than a coin, so one is wrong.",
        "Sensitivity depends on how readily you name a class. Only AUC has 0.5 as its chance level.",
    ),
)

# %% [markdown] tags=["slide"]
# So name Chinstrap more readily. Multiply its probability by a factor before picking the winner:
# the multiclass way to lower a threshold. Can any factor get all three species to 80%?


# %% alt="As the factor grows, Chinstrap's sensitivity rises and Adelie's falls. They cross well below the target line."
def found_with(factor):
    named = (quick_chances * [1, factor, 1]).idxmax(axis=1)
    return (named == train["species"]).groupby(train["species"]).mean()


factors = np.linspace(1, 6, 51)
found = pd.DataFrame([found_with(factor) for factor in factors])

fig, ax = plt.subplots()
for name, dashes in zip(SPECIES, ["-", "--", "-."], strict=True):
    ax.plot(factors, found[name], dashes, label=name)
ax.axhline(0.8, color="C7", linestyle=":", label="target")
ax.set(xlabel="Factor on Chinstrap's probability", ylabel="Held-out sensitivity", ylim=(0, 1.02))
ax.set_title("Finding more Chinstraps means losing Adelies")
ax.legend(loc="lower center", ncols=4)
plt.show()

# %% tags=["claims"]
says("27%", rare_rate)
assert found.min(axis=1).max() < 0.75
assert found["Chinstrap"].iloc[-1] > 0.8 > found["Adelie"].iloc[-1]
assert quick_roc.per_class["auc"].sort_values().index.tolist() == ["Chinstrap", "Adelie", "Gentoo"]
assert quick_roc.per_class["auc"].min() > 0.7

# %% [markdown] tags=["slide"]
# ## Better measurements
#
# No rule for picking winners can pull apart two clouds that overlap. That takes a better
# predictor. Here is what each kit's model makes of the map.


# %% alt="Predicted regions for each kit. With body mass, most Chinstraps lie in Adelie's region. With bill length, each species has a region to itself."
def plot_regions(ax, across, up):
    model = fit_multinomial(train[[across, up]], train["species"])
    sides = [np.linspace(train[c].min() * 0.98, train[c].max() * 1.02, 200) for c in (across, up)]
    xs, ys = np.meshgrid(*sides)
    scores = model.decision_function(pd.DataFrame({across: xs.ravel(), up: ys.ravel()}))
    winner = scores.argmax(axis=1).reshape(xs.shape)
    for k in range(3):
        ax.contourf(xs, ys, winner == k, [0.5, 1.5], colors=f"C{k}", alpha=0.15)
    plot_birds(ax, across, up)


fig, axes = plt.subplots(1, 2, figsize=(9.3, 4.2))
plot_regions(axes[0], "flipper_length_mm", "body_mass_g")
plot_regions(axes[1], "flipper_length_mm", "bill_length_mm")
axes[0].set_title("Quick kit: two species share a region")
axes[1].set_title("Calliper kit: the bill tells them apart")
axes[0].legend(loc="upper left")
plt.show()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Repeat the steps that made `quick_cv` and `quick_matrix`, then look at `.per_class`."],
    why="Even the worst-served species clears 80%. We have chosen a kit without opening the test set.",
)
def calliper_worst(train):
    """Cross-validate `species ~ flipper_length_mm + bill_length_mm` on `train`, with the default
    folds. From all the held-out predictions together, give the *lowest* of the three sensitivities,
    as a fraction."""
    cv = labkit.cross_validate("species ~ flipper_length_mm + bill_length_mm", train)
    matrix = labkit.confusion_matrix(actual=train["species"], predicted=cv.predictions["predicted"])
    return matrix.per_class["sensitivity"].min()


# %% [markdown] tags=["slide"]
# A predictor can also be *too* good. With bill depth and body mass, a straight line cuts off every
# Gentoo. That is lesson 04's separation: steeper is always better, so no best fit exists.
#
# A **penalty** charges the model for large coefficients. In scikit-learn, a larger `C` means a
# weaker penalty.

# %% alt="Left: a clear gap between Gentoos and the rest in bill depth and body mass. Right: as the penalty weakens, the slope for bill depth grows steeper without levelling off."
apart = train[["bill_depth_mm", "body_mass_g"]]
strengths, slopes = [0.01, 0.1, 1, 10, 100, 1000], []
for c in strengths:
    penalised = LogisticRegression(C=c, solver="newton-cholesky", tol=1e-10)
    slopes.append(penalised.fit(apart, train["species"] == "Gentoo").coef_[0, 0])

fig, axes = plt.subplots(1, 2, figsize=(9.3, 3.9))
plot_birds(axes[0], "bill_depth_mm", "body_mass_g")
axes[0].set_title("No overlap with the Gentoos")
axes[0].legend(loc="upper right", handletextpad=0)
axes[1].semilogx(strengths, slopes, "o-", color="C1")
axes[1].set(xlabel="C (larger is a weaker penalty)", ylabel="Gentoo log-odds per mm of depth")
axes[1].set_title("The slope never settles")
plt.show()

# %% tags=["exercise"]
separated = question(
    "With `C=np.inf` on these two columns, scikit-learn still returns coefficients. What are they "
    "good for?",
    wrong(
        "Odds ratios, which are very precise because no bird is misplaced.",
        "Look at the right-hand panel. Which of those slopes would you quote?",
    ),
    right(
        "Picking out Gentoos, but not odds ratios or probabilities.",
        "The boundary lies in the gap, but its steepness only records where the search stopped. "
        "Keep a penalty, such as the default `C=1`, for a stable fit.",
    ),
    wrong(
        "Nothing, because separation shows that the outcome has leaked.",
        "It is worth checking for a leak. But these are honest measurements of very different birds.",
    ),
)

# %% tags=["claims"]
assert penalised.score(apart, train["species"] == "Gentoo") == 1
assert (np.diff(slopes) < -0.3).all()
calliper_cv = labkit.cross_validate("species ~ flipper_length_mm + bill_length_mm", train)
calliper_hits = calliper_cv.predictions["predicted"] == train["species"]
assert calliper_hits.groupby(train["species"]).mean().min() > 0.8
# Neither kit is separated: each species' own logistic fit misplaces some birds.
for second in ("body_mass_g", "bill_length_mm"):
    for name in SPECIES:
        kit, is_it = train[["flipper_length_mm", second]], train["species"] == name
        assert fit_multinomial(kit, is_it).score(kit, is_it) < 1

# %% [markdown] tags=["slide"]
# ## On your own: which island?
#
# A harder question, on the same real birds: can the shape of a bill tell you which of three islands
# it came from? A new outcome needs a new stratified split.

# %% tags=["given"]
island_train, island_test = train_test_split(
    penguins, test_size=0.25, random_state=1, stratify=penguins["island"]
)
bill_columns = ["bill_length_mm", "bill_depth_mm"]
island_train["island"].value_counts()


# %% tags=["exercise"]
@exercise(
    hints=["`fit_multinomial` takes a table of predictors and the outcome."],
    why="Its `classes_` gives the order of the columns of `predict_proba`.",
)
def island_model(island_train, bill_columns):
    """With scikit-learn, fit a multinomial model with no penalty that predicts `island` from
    `bill_columns`, on `island_train`. Give the fitted model."""
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
    return model.fit(island_train[bill_columns], island_train["island"])


# %% tags=["exercise"]
@exercise(
    hints=["Predict the test birds, make a confusion matrix, and take `.macro` and `.weighted`."],
    why="The macro average is lower, so a small class is faring badly. Find it in `.per_class`.",
)
def island_f1(island_model, island_test, bill_columns):
    """Score `island_model` on `island_test`. Give two averages of F1 as a list of fractions:
    `[macro, weighted]`."""
    predicted = island_model.predict(island_test[bill_columns])
    matrix = labkit.confusion_matrix(actual=island_test["island"], predicted=predicted)
    return [matrix.macro["f1"], matrix.weighted["f1"]]


# %% tags=["exercise"]
@exercise(
    hints=["Put `predict_proba` in a DataFrame with `columns=island_model.classes_`."],
    why="Torgersen has the worst F1 and yet a good AUC. You have met that pattern before.",
)
def torgersen_auc(island_model, island_test, bill_columns):
    """On `island_test`, what is the one-vs-rest AUC of `island_model`'s probabilities for
    Torgersen?"""
    chances = island_model.predict_proba(island_test[bill_columns])
    column = list(island_model.classes_).index("Torgersen")
    return labkit.roc(actual=island_test["island"] == "Torgersen", score=chances[:, column]).auc


# %% tags=["claims"]
bill_model = fit_multinomial(island_train[bill_columns], island_train["island"])
bill_names = bill_model.predict(island_test[bill_columns])
by_island = labkit.confusion_matrix(actual=island_test["island"], predicted=bill_names)
assert by_island.macro["f1"] < by_island.weighted["f1"]
assert by_island.per_class["f1"].idxmin() == by_island.per_class["support"].idxmin() == "Torgersen"
torgersen = bill_model.predict_proba(island_test[bill_columns])[:, 2]
assert labkit.roc(actual=island_test["island"] == "Torgersen", score=torgersen).auc > 0.8

# %% [markdown] tags=["slide"]
# ## The decision
#
# **The quick kit will not do. Train the volunteers to use callipers.**
#
# Opened at last, the test set agrees: the calliper kit names 82 of 84 birds rightly, and finds 15
# of 17 Chinstraps. That clears 80%, but on few birds, so have an expert check a sample in the first
# season.

# %% alt="Test-set confusion matrix for the calliper kit. Every bird is on the diagonal except two Chinstraps that were called Adelies."
calliper_kit = ["flipper_length_mm", "bill_length_mm"]
final_model = fit_multinomial(train[calliper_kit], train["species"])
final_names = final_model.predict(test[calliper_kit])
final_matrix = labkit.confusion_matrix(actual=test["species"], predicted=final_names)
final_matrix.plot(title="With callipers, only two birds are misnamed")
plt.show()

# %% tags=["claims"]
says("82", np.trace(final_matrix.table))
says("84", len(test))
says("15", final_matrix.table.loc["Chinstrap", "Chinstrap"])
says("17", final_matrix.table.loc["Chinstrap"].sum())
assert final_matrix.table.loc["Chinstrap", "Adelie"] == 2
assert final_matrix.per_class["sensitivity"].min() > 0.8

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Never fit a line to class codes.
# - One-vs-rest fits each class apart; a multinomial model fits them together.
# - Softmax turns scores into probabilities. Only gaps matter.
# - Judge each class against the rest.
# - Macro counts classes equally; weighted counts rows. Either can hide a failing class.
# - AUC judges the ranking, not the winners.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `smf.mnlogit("code ~ x", data=d).fit()` | `nnet::multinom(y ~ x, data = d)` |
# | `model.predict(new)` | `predict(fit, new)` |
# | `model.predict_proba(new)` | `predict(fit, new, type = "probs")` |
# | `labkit.confusion_matrix(...).per_class` | `caret::confusionMatrix(predicted, actual)` |
# | `labkit.roc(actual=y == "a", score=p["a"])` | `pROC::roc(y == "a", p[, "a"], direction = "<")` |

# %% [markdown]
# caret prints its matrix the other way round, with the actual classes in columns.
#
# That completes our tour of classifiers. In [lesson 09](09_regression_diagnostics.ipynb) we return
# to regression, break each of its assumptions on purpose, and mend it.

# %% tags=["skip"]
lab.progress()
