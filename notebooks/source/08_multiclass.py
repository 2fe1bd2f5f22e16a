# %% [markdown] tags=["slide"]
# # 08 More than two classes
#
# Volunteers will survey three species of penguin, and a model will name each bird from its
# measurements. The survey must correctly name at least 80% of *every* species.
#
# The cheap *quick kit* measures the length of the flipper (the wing) and body mass. The *calliper
# kit* measures the flipper and the bill (the beak). A calliper is a sliding ruler, and volunteers
# must be trained to use it.
#
# **Which kit should the survey's manager order?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - extend logistic regression to three or more classes;
# - turn a model's scores into probabilities with softmax;
# - read a confusion matrix of any size;
# - find a sensitivity and an AUC for each class;
# - choose between a macro and a weighted average, and say what each can hide.

# %% [markdown]
# Businesses meet this kind of problem whenever they send a support ticket to one of several teams,
# or predict which plan a customer will choose. We learn the tools on penguins because the data are
# real and the classes are easy to see. At the end, you will use them for a help desk.
#
# The lesson divides into two sittings. The first, up to "A place to pause", builds a model for
# three classes. The second judges it, one class at a time, and chooses the kit.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report, roc_auc_score
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)

import labkit

labkit.use_style()
lab = labkit.Lab("08_multiclass")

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

species_baseline = retired()
numbering = retired()
middle_class = retired()
sensitivities = retired()
macro_f1 = retired()
chinstrap_auc = retired()
separated = retired()
island_f1 = retired()
torgersen_auc = retired()

# %% [markdown] tags=["slide"]
# ## Three classes, no order
#
# Kristen Gorman measured these penguins near Palmer Station, in Antarctica, and we keep the 333
# whose records are complete. Our outcome, `species`, has three classes. Predicting one of three or
# more classes is called **multiclass classification**.
#
# We first set aside a test set, stratified by species, which we will open only after choosing a
# kit.

# %% tags=["given"]
penguins = labkit.data.load("penguins").dropna()
train, test = train_test_split(
    penguins,
    test_size=0.25,
    random_state=1,
    stratify=penguins["species"],
)
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
train["species"].value_counts()

# %% [markdown]
# Of the 249 training birds, 109 are Adelies and only 51 are Chinstraps. Our baseline gives every
# bird the commonest name, Adelie, so its accuracy is 109 / 249, or 44%.

# %% [markdown] tags=["slide"]
# Let us look at what the quick kit measures. In seaborn's `scatterplot`, `hue` gives each species
# its own colour and `style` gives it its own marker.

# %% alt="Body mass against flipper length. Gentoos form their own cloud at the top right. Adelies and Chinstraps overlap at the bottom left."
ax = sns.scatterplot(
    train,
    x="flipper_length_mm",
    y="body_mass_g",
    hue="species",
    hue_order=SPECIES,
    style="species",
    s=45,
    markers={"Adelie": "o", "Chinstrap": "^", "Gentoo": "s"},
)
ax.set(xlabel="Flipper length (mm)", ylabel="Body mass (g)")
ax.set_title("Gentoos stand apart, while the other two species overlap")
plt.show()

# %% [markdown]
# Gentoos are large birds, and they have the top right of the plot almost to themselves. Adelies
# and Chinstraps are mixed together at the bottom left, so we should expect a model to confuse
# them.

# %% [markdown] tags=["slide"]
# We cannot number the species 0, 1 and 2 and fit a line, because species have no order. What we
# need is three probabilities for each bird, one for each species, that add up to 1.
#
# While we learn how to get them, we will use flipper length alone, so that we can draw each model.
# Here are its box plots.

# %% alt="Box plots of flipper length by species. Adelies have the shortest flippers and Gentoos the longest. Chinstraps lie between, overlapping the Adelies."
ax = sns.boxplot(
    train,
    x="species",
    y="flipper_length_mm",
    order=SPECIES,
    hue="species",
    hue_order=SPECIES,
    fill=False,
)
ax.set(xlabel="Species", ylabel="Flipper length (mm)")
ax.set_title("Chinstraps have flippers of middling length")
plt.show()

# %% [markdown]
# A short flipper suggests an Adelie and a long one suggests a Gentoo, with Chinstraps in between.
# As flippers get longer, then, the probability of Chinstrap should first rise and then fall. We
# will try two ways of building a model, and see how each copes with that.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("80%")
says("333", len(penguins))
says("249", len(train))
says("109", (train["species"] == "Adelie").sum())
says("51", (train["species"] == "Chinstrap").sum())
says("44%", (train["species"] == "Adelie").mean())
assert (
    train.groupby("species")["flipper_length_mm"]
    .median()
    .is_monotonic_increasing
)

# %% [markdown] tags=["slide"]
# ## One against the rest
#
# Logistic regression answers a yes-or-no question, so we can ask it three. Is this bird an Adelie
# or not? A Chinstrap or not? A Gentoo or not?
#
# This method is called **one-vs-rest**, or one-vs-all. It fits a separate model for each class, and
# predicts the class whose model gives the highest probability.

# %% tags=["given"]
rest_fits = {}
for name in SPECIES:
    coded = train.assign(is_it=(train["species"] == name).astype(int))
    rest_fits[name] = smf.logit(
        "is_it ~ flipper_length_mm", data=coded
    ).fit(disp=0)
rest_params = {name: rest_fits[name].params for name in SPECIES}
pd.DataFrame(rest_params).round(3)

# %% [markdown]
# Each turn of the loop makes a column, `is_it`, which is 1 for one species and 0 for the rest, and
# fits lesson 04's model to it. Adelie's slope is negative, so longer flippers make an Adelie less
# likely, and Gentoo's is positive. Let us ask all three fits about a bird with 190 mm flippers.

# %%
small_bird = pd.DataFrame({"flipper_length_mm": [190]})
for name in SPECIES:
    chance = rest_fits[name].predict(small_bird)[0]
    print(f"{name}: {chance:.2f}")

# %% [markdown]
# The fits give 0.78 for Adelie, 0.26 for Chinstrap and almost 0 for Gentoo. The first is the
# highest, so we predict Adelie.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        'Each fit can `predict(pd.DataFrame({"flipper_length_mm": [200]}))`.'
    ],
    why="The bird is certainly one of the three, so the total ought to be 1. The models were fitted "
    "separately, and nothing makes them agree.",
)
def rest_total(rest_fits):
    """Another bird has 200 mm flippers. Each of the three `rest_fits` gives it a probability. What
    is their sum? Make a guess before you compute it."""
    first_bird_mm = 200
    bird = pd.DataFrame({"flipper_length_mm": [first_bird_mm]})
    chances = np.array(
        [one_fit.predict(bird)[0] for one_fit in rest_fits.values()]
    )
    return chances.sum()


# %% [markdown] tags=["slide"]
# The next figure repeats that calculation for every length of flipper.


# %% tags=["folded"] alt="Left: the three one-vs-rest curves. Adelie falls, Gentoo rises, and Chinstrap slopes gently down with no peak. Right: their sum wanders above and below 1."
ruler = pd.DataFrame({"flipper_length_mm": np.linspace(172, 231, 237)})
rest_curves = pd.DataFrame(
    {name: rest_fits[name].predict(ruler) for name in SPECIES}
)


def plot_curves(ax, curves, ylabel):
    for name, dashes in zip(SPECIES, ["-", "--", "-."], strict=True):
        ax.plot(ruler, curves[name], dashes, label=name)
    ax.set(xlabel="Flipper length (mm)", ylabel=ylabel)


fig, axes = plt.subplots(1, 2, figsize=(9.3, 4.2))
plot_curves(axes[0], rest_curves, "Probability")
axes[0].set_title("Chinstrap's curve has no peak")
axes[1].plot(ruler, rest_curves.sum(axis=1), color="black")
axes[1].axhline(1, color="C7", linestyle=":")
axes[1].set(
    xlabel="Flipper length (mm)",
    ylabel="Sum of the three probabilities",
    ylim=(0, 1.5),
    title="The three do not add up to 1",
)
axes[0].legend(loc="center right")
plt.show()

# %% [markdown] tags=["slide"]
# The figure shows two weaknesses. On the left, Chinstrap's curve should peak in the middle, but a
# logistic curve with one straight-line term can only rise or only fall. It is never quite the
# highest curve, so this model never predicts Chinstrap.
# On the right, the three probabilities seldom add
# up to 1, because the fits were made separately.

# %% [markdown]
# We can mend the second weakness by dividing each probability by the sum of the three. The highest
# is still the highest, however, so this model would still never predict Chinstrap.
#
# One-vs-rest remains useful because it works with any two-class model, including ones that can draw
# a peak. Our next method keeps to straight-line terms, and avoids both weaknesses by fitting all
# the classes together.

# %% tags=["claims"]
supposes("190")
at_190 = rest_curves[ruler["flipper_length_mm"] == 190].iloc[0]
says("0.78", at_190["Adelie"])
says("0.26", at_190["Chinstrap"])
assert at_190["Gentoo"] < 0.001
assert "Chinstrap" not in set(rest_curves.idxmax(axis=1))
assert (
    rest_curves.sum(axis=1).min() < 0.7
    and rest_curves.sum(axis=1).max() > 1.2
)

# %% [markdown] tags=["slide"]
# ## Softmax
#
# The second way uses one model for all the classes. Each class $j$ gets a **score** $z_j$, which
# can be any number and is higher when that class is more likely. The **softmax** function turns the
# scores into probabilities:
#
# $$\hat p_j = \frac{e^{z_j}}{e^{z_1} + e^{z_2} + e^{z_3}}$$

# %% [markdown]
# The formula has two steps. Suppose that a bird's three scores are 2, 1 and −0.5. A probability
# cannot be negative, so we first take the exponential of each score, which is always positive.
# That gives 7.39, 2.72 and 0.61, whose total is about 10.7. We then divide each by that total, so
# that the results add up to 1.

# %% tags=["folded"] alt="Three bar charts: scores of 2, 1 and minus 0.5, then their exponentials, then each exponential as a share of the total."
made_up = pd.Series([2.0, 1.0, -0.5], index=SPECIES)
steps = {
    "Start with scores": ("Score", made_up),
    "Take exponentials": ("exp(score)", np.exp(made_up)),
    "Divide by their total": (
        "Probability",
        np.exp(made_up) / np.exp(made_up).sum(),
    ),
}

fig, axes = plt.subplots(1, 3, figsize=(9.3, 3.5))
for ax, (step, (ylabel, values)) in zip(
    axes, steps.items(), strict=True
):
    bars = ax.bar(SPECIES, values, color=["C0", "C1", "C2"])
    ax.bar_label(
        bars, [f"{v:.2f}".replace("-", "−") for v in values], padding=5
    )
    ax.axhline(0, color="C7", linewidth=1)
    ax.set(xlabel="Species", ylabel=ylabel, title=step)
    ax.margins(y=0.2)
    ax.grid(False)
    ax.tick_params(axis="x", labelsize=10)
plt.show()

# %% [markdown]
# Reading from left to right, the negative score becomes a small positive number, and the final
# probabilities are 0.69, 0.25 and 0.06. The order of the bars never changes, so the class with the
# highest score always has the highest probability. That class is the model's prediction.
#
# With only two classes, whose scores are $z$ and 0, softmax gives the first a probability of
# $e^z/(e^z+1)$. That is lesson 04's logistic curve, so softmax extends the model that you know.


# %% tags=["exercise"]
@exercise(
    tried_on=[([1.5, -0.5, 0.3],), ([0.2, 2.4, -1.0, 1.1],)],
    hints=[
        "Apply `np.exp` to the whole array, then divide the result by its own sum."
    ],
    why="With just two classes, whose scores are z and 0, this is lesson 04's logistic function.",
)
def softmax(scores):
    """Write a function that turns one case's `scores`, a numpy array with one number for each
    class, into an array of probabilities. It should work for any number of classes."""
    positive = np.exp(scores)
    return positive / positive.sum()


# %% tags=["exercise"]
shifted_scores = question(
    "Make a guess, then test it with your function. If we add 10 to *all three* scores, what happens "
    "to the probabilities?",
    wrong(
        "All three of them go up.",
        "They have to add up to 1, so they cannot all rise.",
    ),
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
        "The top and the bottom of the fraction are multiplied by the same factor, which cancels. "
        "Only the gaps between the scores matter.",
    ),
)

# %% tags=["claims"]
says("7.39", np.exp(2))
says("2.72", np.exp(1))
says("0.61", np.exp(-0.5))
says("10.7", np.exp(made_up).sum())
shares = np.exp(made_up) / np.exp(made_up).sum()
says("0.69", shares["Adelie"])
says("0.25", shares["Chinstrap"])
says("0.06", shares["Gentoo"])

# %% [markdown] tags=["slide"]
# ## Multinomial logistic regression
#
# Where do the scores come from? In **multinomial logistic regression**, also called softmax
# regression, each class's score is a straight line, $b_0 + b_1 x$, with its own intercept and slope.
# All the lines are fitted together by maximum likelihood, which makes the probabilities of the
# birds' actual species as high as possible.

# %% [markdown]
# scikit-learn's `LogisticRegression` fits this model whenever the outcome has more than two classes.
# We will fit it several times, so we put the settings in a function. `C=np.inf` asks for plain
# maximum likelihood, because by default scikit-learn pulls the coefficients towards 0. The other two
# settings choose an optimiser that copes with columns in very different units, and make it precise.


# %% tags=["given"]
def fit_multinomial(predictors, outcome):
    model = LogisticRegression(
        C=np.inf, solver="newton-cholesky", tol=1e-8
    )
    return model.fit(predictors, outcome)


flipper_model = fit_multinomial(
    train[["flipper_length_mm"]], train["species"]
)
flipper_model.classes_

# %% [markdown]
# The model lists its `classes_` alphabetically, and gives all its results in that order. It has an
# intercept for each class, and a row of slopes in `coef_`, with one slope for each predictor. We
# collect them in a table.

# %% tags=["given"]
score_lines = pd.DataFrame(
    {
        "intercept": flipper_model.intercept_,
        "slope": flipper_model.coef_[:, 0],
    },
    index=flipper_model.classes_,
)
score_lines.round(3)

# %% [markdown]
# Each row is one species' line. For our bird with 190 mm flippers, Adelie's score is its intercept
# plus 190 times its slope, which comes to 3.6. Chinstrap's score is 2.5 and Gentoo's is −6.1. The
# next figure draws the scores for every length, and then the probabilities that softmax makes from
# them.

# %% tags=["folded"] alt="Left: three straight score lines, each highest over one stretch. Right: their probabilities, where Chinstrap's is a hump between two S-curves. A shaded band marks where Chinstrap is highest."
score_curves = pd.DataFrame(
    flipper_model.decision_function(ruler),
    columns=flipper_model.classes_,
)
joint_curves = pd.DataFrame(
    flipper_model.predict_proba(ruler), columns=flipper_model.classes_
)
stretch = ruler["flipper_length_mm"][
    joint_curves.idxmax(axis=1) == "Chinstrap"
]

fig, axes = plt.subplots(1, 2, figsize=(9.3, 4.2))
plot_curves(axes[0], score_curves, "Score")
plot_curves(axes[1], joint_curves, "Probability")
for ax in axes:
    ax.axvspan(
        stretch.min(),
        stretch.max(),
        color="C1",
        alpha=0.12,
        lw=0,
        label="Chinstrap is predicted",
    )
axes[0].set_title("The scores are straight lines")
axes[1].set_title("Chinstrap's probability rises and falls")
fig.legend(
    *axes[0].get_legend_handles_labels(),
    loc="outside lower center",
    ncols=4,
)
plt.show()

# %% [markdown]
# On the left, Chinstrap's score is the highest of the three only in the shaded band, from about 200
# to 206 mm. On the right, its probability rises while its score is catching up with Adelie's, and
# falls once Gentoo's score approaches both. This is the shape that the box plots led us to expect.
#
# For a new bird, `predict_proba` gives the three probabilities and `predict` gives the class.

# %%
print(flipper_model.predict_proba(small_bird).round(2))
print(flipper_model.predict(small_bird))

# %% [markdown]
# Softmax has turned the small bird's scores into probabilities of 0.76, 0.24 and almost 0, which
# add up to 1 without any rescaling.


# %% tags=["exercise", "home"]
@exercise(
    decimals=2,
    hints=[
        "Each score is an intercept plus a slope times the length. Then apply softmax."
    ],
    why="`flipper_model.predict_proba` agrees. Notice that with three classes, the predicted class "
    "can have a probability under 0.5.",
)
def bird_chances(score_lines):
    """A bird has 205 mm flippers. From `score_lines`, find its three probabilities, in the order
    Adelie, Chinstrap, Gentoo. Compute with the table itself, because the printed slopes are rounded
    too far."""
    second_bird_mm = 205
    scores = (
        score_lines["intercept"] + score_lines["slope"] * second_bird_mm
    )
    return np.exp(scores) / np.exp(scores).sum()


# %% [markdown] tags=["slide"]
# What do the slopes mean? Chinstrap's is negative, and yet its probability rises over much of the
# figure. A slope means nothing alone, because only the *gaps* between scores matter. We therefore
# compare two classes. When we divide one softmax probability by another, their shared total
# cancels:
#
# $$\frac{\hat p_\text{Chinstrap}}{\hat p_\text{Adelie}} = e^{z_\text{Chinstrap} - z_\text{Adelie}}$$
#
# This ratio is the odds of Chinstrap against Adelie, so the gap between their scores is a
# log-odds.

# %% [markdown]
# Each extra millimetre lowers Chinstrap's score by 0.138, but it lowers Adelie's by 0.255, so
# Chinstrap gains 0.117 on Adelie. As in lesson 04, the exponential of that gain is an odds ratio.
# One more millimetre multiplies the odds of Chinstrap against Adelie by $e^{0.117} = 1.12$, and
# ten millimetres multiply them by $e^{10 \times 0.117} = 3.2$.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Find the gap between the two species' slopes, then go from log-odds to odds."
    ],
    why="When you report an odds ratio from a multinomial model, always name both classes.",
)
def gentoo_odds_ratio(score_lines):
    """By what factor does one more millimetre of flipper multiply the odds of Gentoo against
    *Chinstrap*? Use `score_lines`."""
    slopes = score_lines["slope"]
    return np.exp(slopes["Gentoo"] - slopes["Chinstrap"])


# %% [markdown] tags=["slide"]
# With two predictors, each score has two slopes, and each class is predicted in one region of the
# scatter plot. Here are the quick kit's regions.
#
# **Predict, then try.** Move the new case to where all three regions meet. What will its
# probabilities be? Then add to Adelie's score. Will the boundary between the *other* two move?

# %% alt="Body mass and flipper length divided by straight boundaries into three regions, with bars for one movable bird's scores and probabilities."
labels = ["Flipper (mm)", "Mass (g)"]
shown = train[["flipper_length_mm", "body_mass_g", "species"]]
shown = shown.set_axis(labels + ["species"], axis=1)
labkit.explore.softmax(data=shown, x=labels, y="species")

# %% [markdown]
# Each boundary is the straight line along which two scores are equal. Where the regions meet, all
# three scores are equal, so each species has a probability of one third. Adding to Adelie's score
# enlarges its region, but what remains of the boundary between Chinstrap and Gentoo stays where it
# was, because it depends only on their two scores.

# %% tags=["claims"]
says("200", stretch.min())
says("206", stretch.max())
says("0.76", flipper_model.predict_proba(small_bird)[0, 0])
says("0.24", flipper_model.predict_proba(small_bird)[0, 1])
says("0.138", -score_lines.loc["Chinstrap", "slope"])
says("0.255", -score_lines.loc["Adelie", "slope"])
small_scores = score_lines @ [1, 190]
says("3.6", small_scores["Adelie"])
says("2.5", small_scores["Chinstrap"])
says("-6.1", small_scores["Gentoo"])
gaps = (score_lines - score_lines.loc["Adelie"]).iloc[1:].T
says("0.117", gaps.loc["slope", "Chinstrap"])
says("1.12", np.exp(gaps.loc["slope", "Chinstrap"]))
says("3.2", np.exp(10 * gaps.loc["slope", "Chinstrap"]))
assert list(joint_curves.idxmax(axis=1).unique()) == SPECIES
assert (
    flipper_model.predict_proba(
        pd.DataFrame({"flipper_length_mm": [205]})
    ).max()
    < 0.5
)

# %% [markdown] tags=["slide"]
# ## A place to pause
#
# You can now predict one of several classes, either with a separate model for each class or with
# one multinomial model. The multinomial model gives each class a score, and softmax turns the
# scores into probabilities that add up to 1. The gap between two classes' slopes gives the odds
# ratio of one against the other.

# %% [markdown]
# The first sitting ends here. In the second, we find out whether the quick kit is good enough.

# %% [markdown] tags=["slide"]
# ## A bigger confusion matrix
#
# Does the quick kit name 80% of every species? We will count its errors, then see whether its
# probabilities can be put to better use, and only then turn to the callipers.
#
# As in lesson 06, we use ten-fold cross-validation on the training set. With three classes,
# `labkit.cross_validate` fits a multinomial model.

# %% tags=["given"]
quick_cv = labkit.cross_validate(
    "species ~ flipper_length_mm + body_mass_g", train
)
quick_names = quick_cv.predictions["predicted"]
quick_matrix = labkit.confusion_matrix(
    actual=train["species"], predicted=quick_names
)
quick_counts = quick_matrix.table
print(f"Held-out accuracy: {quick_matrix.accuracy:.0%}")

# %% [markdown] tags=["slide"]
# An accuracy of 79% is far above the baseline's 44%. But the survey's rule is about every species,
# and accuracy does not say which birds were misnamed. For that we need the confusion matrix. It now
# has a row for each of the three actual classes, and a column for each predicted class.

# %% alt="Confusion matrix for the quick kit. Adelies and Gentoos are mostly on the diagonal, but most Chinstraps are in the Adelie column."
quick_matrix.plot(title="The quick kit calls most Chinstraps Adelies")
plt.show()

# %% [markdown]
# The correct predictions lie on the diagonal, from top left to bottom right. Every other cell is one
# particular kind of error. Read along the middle row: of the 51 actual Chinstraps, 33 were called
# Adelies, 14 were named correctly and 4 were called Gentoos.

# %% [markdown] tags=["slide"]
# Lesson 05's rates all need a positive class. With three classes, we let each one take a turn as the
# positive class, while the other two together are the negative class. The nine cells then reduce to
# the four familiar counts. Here is Adelie's turn.

# %% tags=["folded"] alt="The same matrix coloured for Adelie: one true-positive cell, false negatives along its row, false positives down its column, and four true-negative cells."
roles = np.array(
    [["TP", "FN", "FN"], ["FP", "TN", "TN"], ["FP", "TN", "TN"]]
)
shades = {"TP": "C0", "FN": "C4", "FP": "C3", "TN": "0.75"}

fig, ax = plt.subplots(figsize=(6.8, 4.2))
for (row, column), role in np.ndenumerate(roles):
    ax.add_patch(
        plt.Rectangle(
            (column, row),
            1,
            1,
            fc=shades[role],
            ec="white",
            lw=2,
            alpha=0.35,
        )
    )
    label = f"{role}\n{quick_counts.iloc[row, column]}"
    ax.text(
        column + 0.5,
        row + 0.5,
        label,
        ha="center",
        va="center",
        fontsize=13,
    )
ax.set_xticks([0.5, 1.5, 2.5], SPECIES)
ax.set_yticks([0.5, 1.5, 2.5], SPECIES)
ax.set(
    xlim=(0, 3),
    ylim=(3, 0),
    xlabel="Predicted class",
    ylabel="Actual class",
)
ax.set_title("Adelie's errors lie in its own row and column")
ax.grid(False)
plt.show()

# %% [markdown]
# The true positives (TP) are the 95 Adelies that were called Adelies. The rest of their row holds
# the false negatives (FN), which are the 11 + 3 = 14 Adelies that were missed. The rest of their
# column holds the false positives (FP), which are the 33 + 1 = 34 other birds that were called
# Adelies. The remaining 106 birds are true negatives (TN). They include the Chinstraps that were
# called Gentoos, because "not an Adelie" was the right answer for those birds.
#
# The rates follow as before. Adelie's sensitivity divides by its row total, and is 95 / 109 = 0.87.
# Its precision divides by its column total, and is 95 / 129 = 0.74.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Start from Chinstrap's cell on the diagonal. TN is everything outside its row and column."
    ],
    why='`quick_matrix.one_vs_rest("Chinstrap")` does this for you, and gives all of lesson 05\'s rates.',
)
def chinstrap_counts(quick_counts):
    """Take Chinstrap as the positive class. From the table `quick_counts`, give its four counts as a
    list: `[TP, FN, FP, TN]`."""
    tp = quick_counts.loc["Chinstrap", "Chinstrap"]
    fn = quick_counts.loc["Chinstrap"].sum() - tp
    fp = quick_counts["Chinstrap"].sum() - tp
    return [tp, fn, fp, quick_counts.to_numpy().sum() - tp - fn - fp]


# %% tags=["exercise", "home"]
held_out_birds = question(
    "Looking back at lesson 06. Which statements about the predictions in this matrix are true?",
    wrong(
        "They all come from one fitted model.",
        "Cross-validation fits the model again for each fold.",
    ),
    right(
        "Each training bird is counted exactly once.",
        "Every bird belongs to one fold, and is predicted when that fold is held out.",
    ),
    wrong(
        "They are training scores, since the birds come from `train`.",
        "What matters is whether the model that named a bird had been fitted to that bird.",
    ),
    right(
        "We can choose a kit with them, and still trust the test set.",
        "The test birds have played no part, so they can give a fair score to whichever kit we choose.",
    ),
)

# %% tags=["claims"]
says("79%", quick_matrix.accuracy)
assert quick_counts.to_numpy().tolist() == [
    [95, 11, 3],
    [33, 14, 4],
    [1, 1, 87],
]
adelie = quick_matrix.one_vs_rest("Adelie")
says("95", adelie.tp)
says("14", adelie.fn)
says("34", adelie.fp)
says("106", adelie.tn)
says("129", adelie.tp + adelie.fp)
says("11", quick_counts.loc["Adelie", "Chinstrap"])
says("33", quick_counts.loc["Chinstrap", "Adelie"])
says("0.87", adelie.sensitivity)
says("0.74", adelie.precision)

# %% [markdown] tags=["slide"]
# ## Macro and weighted averages
#
# The matrix's `per_class` table gives every class its turn. Beside the rates is the class's
# **support**, which is the number of rows that actually belong to it.

# %% tags=["given"]
quick_rates = quick_matrix.per_class[
    ["sensitivity", "precision", "f1", "support"]
]
quick_rates.round(3)

# %% [markdown]
# The first column is the one that the survey cares about. The quick kit finds 87% of the Adelies and
# 98% of the Gentoos, but only 27% of the Chinstraps. Its good accuracy was earned on the two common
# species.

# %% [markdown] tags=["slide"]
# There are two usual ways to reduce such a column to one number.
#
# - The **macro average** is the plain mean of the classes' rates, so every class counts equally.
# - The **weighted average** multiplies each rate by the class's share of the rows and adds the
#   results, so large classes count for more.

# %% [markdown]
# Suppose that a class of 90 rows has a rate of 0.9, and a class of 10 rows has a rate of 0.3. The
# macro average is (0.9 + 0.3) / 2 = 0.6. The weighted average is (90 × 0.9 + 10 × 0.3) / 100 = 0.84,
# which is close to the large class's own rate. Use the weighted average when you care about the
# typical row, and the macro average when a small class matters as much as a large one.


# %% tags=["exercise"]
@exercise(
    within=0.001,  # the printed rates will do
    hints=[
        "Multiply each sensitivity by its support, add up, and divide by the total support."
    ],
    why="It is the accuracy. Each sensitivity times its support is one cell of the matrix's diagonal.",
)
def weighted_sensitivity(quick_rates):
    """From `quick_rates`, compute the weighted average of *sensitivity*, as a fraction with at least
    three decimal places. Where have you seen this number before?"""
    support = quick_rates["support"]
    return (quick_rates["sensitivity"] * support).sum() / support.sum()


# %% [markdown] tags=["slide"]
# labkit keeps both averages, in `quick_matrix.macro` and `quick_matrix.weighted`. Here they are,
# beside the three sensitivities that they summarise.

# %% tags=["folded"] alt="Bars of sensitivity for the three species and for their two averages. Chinstrap's bar is far below the target, while both averages are much closer to it."
fig, ax = plt.subplots(figsize=(8, 3.9))
heights = [
    *quick_rates["sensitivity"],
    quick_matrix.macro["sensitivity"],
    quick_matrix.weighted["sensitivity"],
]
bars = ax.bar(
    [0, 1, 2, 3.4, 4.4],
    heights,
    width=0.7,
    color=["C0", "C1", "C2", "0.4", "0.4"],
    tick_label=[*SPECIES, "Macro\naverage", "Weighted\naverage"],
)
ax.bar_label(
    bars,
    fmt="{:.0%}",
    label_type="center",
    color="white",
    weight="bold",
)
ax.axhline(0.8, color="black", ls=":", label="Target of 80%")
ax.set(
    xlabel="Species, or average over the species",
    ylabel="Held-out sensitivity",
    ylim=(0, 1.05),
    title="Neither average shows how badly Chinstraps are missed",
)
ax.yaxis.set_major_formatter("{x:.0%}")
ax.grid(False)
ax.legend(loc="upper right")
plt.show()

# %% [markdown]
# The macro average of sensitivity, 71%, is lesson 05's balanced accuracy, extended to three
# classes. The weighted average, 79%, is higher because the failing class is the smallest. For
# sensitivity, the weighted average always equals the accuracy, since it counts each correctly named
# bird once.
#
# Neither grey bar would lead you to guess that most Chinstraps are missed. Since either average can
# hide a failing class, always show the rate for each class beside it.

# %% tags=["exercise"]
which_average = question(
    "A help desk routes tickets to five teams. Fraud reports are 2% of tickets, and must not be "
    "missed. Which summary would fall furthest if the model began to miss every one of them?",
    wrong(
        "Overall accuracy",
        "Every ticket counts the same there, and these tickets are few.",
    ),
    right(
        "Macro sensitivity",
        "Fraud has a fifth of the weight in that average, however few its tickets are.",
    ),
    wrong(
        "Weighted sensitivity",
        "The weights are the classes' sizes, and not their importance.",
    ),
    wrong(
        "Macro specificity",
        "A model that never says 'fraud' has perfect specificity for that class.",
    ),
)

# %% tags=["exercise", "home"]
rarer_chinstraps = question(
    "Looking back at lesson 05. At a new site Chinstraps are much rarer, but the birds of each species "
    "look just as they do here. We use the same fitted model. What happens to Chinstrap's rates?",
    right(
        "Precision falls, and sensitivity stays about the same.",
        "The same share of Chinstraps is found, but they are now few beside the other birds that are "
        "wrongly given their name.",
    ),
    wrong(
        "Sensitivity falls, and precision stays about the same.",
        "Sensitivity looks only at the actual Chinstraps. Has anything changed for any one of them?",
    ),
    wrong(
        "Both stay about the same, since the model has not changed.",
        "One of the two divides by a column of the matrix, which holds birds of every species.",
    ),
)

# %% tags=["claims"]
supposes("2%", "0.9", "90", "0.6")
says("0.84", (90 * 0.9 + 10 * 0.3) / 100)
says("87%", quick_rates.loc["Adelie", "sensitivity"])
says("98%", quick_rates.loc["Gentoo", "sensitivity"])
says("27%", quick_rates.loc["Chinstrap", "sensitivity"])
says("71%", quick_matrix.macro["sensitivity"])
assert np.isclose(
    quick_matrix.weighted["sensitivity"], quick_matrix.accuracy
)
assert np.isclose(
    quick_matrix.macro["sensitivity"], quick_matrix.balanced_accuracy
)
report = pd.DataFrame(
    classification_report(
        train["species"], quick_names, output_dict=True
    )
).T
assert np.allclose(
    report.loc[SPECIES, ["recall", "precision", "f1-score", "support"]],
    quick_rates,
)

# %% [markdown] tags=["slide"]
# ## A ROC curve for each class
#
# The quick kit misses most Chinstraps. Before we give it up, we should ask whether it knows
# nothing about them, or is only too reluctant to name them. To find out, we look at the
# probabilities behind the names. Cross-validation has kept them, with a row for each bird and a
# column for each species.

# %% tags=["given"]
quick_chances = quick_cv.probabilities
quick_chances.head(3).round(2)

# %% [markdown]
# The model is sure of the first bird and fairly sure of the second, while the third is a close call
# between Adelie and Chinstrap. Let us look down the whole Chinstrap column.


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        'Put the two columns in one table first: `train.assign(chance=quick_chances["Chinstrap"])`.',
        "Then follow the box plot of flipper length, near the start of the lesson.",
    ],
    why="Chinstraps do tend to get higher values than the other birds, although their box overlaps "
    "the Adelies' and most of them are under 0.5.",
)
def chance_plot(train, quick_chances):
    """Do actual Chinstraps get a higher probability of being a Chinstrap than other birds do? Draw
    box plots of that probability, with one box for each actual species in `train`. Label both axes,
    and store what seaborn returns as your answer."""
    birds = train.assign(chance=quick_chances["Chinstrap"])
    ax = sns.boxplot(birds, x="species", y="chance")
    ax.set(xlabel="Actual species", ylabel="Probability of Chinstrap")
    return ax


# %% [markdown] tags=["slide"]
# To measure how well a column ranks the birds, we use lesson 05's AUC. Suppose that we have only
# these four birds.
#
# | Actual species | Probability of Chinstrap |
# |---|---|
# | Chinstrap | 0.6 |
# | Adelie | 0.4 |
# | Chinstrap | 0.3 |
# | Gentoo | 0.1 |

# %% [markdown]
# There are four ways to pair a Chinstrap with a bird of another species. The first Chinstrap ranks
# above both of those birds, and the second ranks above only the Gentoo. Three of the four pairs
# are in the right order, so Chinstrap's **one-vs-rest AUC** is 0.75.
#
# Here "one-vs-rest" describes how we judge the probabilities, which still come from the
# multinomial model. Given the whole table, `labkit.roc` draws a ROC curve for each class, from
# that class's own column.

# %% alt="Three ROC curves. Gentoo's is close to the top left corner, Adelie's is lower, and Chinstrap's is lowest but well above the diagonal."
quick_roc = labkit.roc(actual=train["species"], score=quick_chances)
quick_roc.plot(title="Chinstraps are the hardest to rank")
plt.show()

# %% [markdown]
# Gentoo's curve is almost perfect, with an AUC of 0.985, and Adelie's AUC is 0.909. To report one
# number for the model, we can average the three as before, which gives a **macro AUC** of 0.901
# and a **weighted AUC** of 0.915.
#
# The curve that matters here is Chinstrap's. Its AUC of 0.809 is the lowest, but it is well above
# the 0.5 of guessing, so the quick kit does know something about Chinstraps.

# %% tags=["exercise"]
auc_and_sensitivity = question(
    "Chinstrap's AUC is 0.809, yet its sensitivity is only 27%. How can both be true?",
    wrong(
        "The AUC is the share of birds, of any species, that are named correctly.",
        "That is accuracy. An AUC never looks at the names. What does it look at?",
    ),
    wrong(
        "The AUC is a training score, and the sensitivity is held out.",
        "Both come from the same held-out probabilities.",
    ),
    right(
        "Chinstraps rank high, but their Adelie probability is often higher.",
        "An AUC compares birds within one column. A prediction compares the columns for one bird, and "
        "there the commoner Adelie usually wins.",
    ),
    wrong(
        "They cannot: under 50% is worse than a coin, so one is wrong.",
        "Sensitivity depends on how readily you name a class, so 0.5 is not its chance level.",
    ),
)

# %% tags=["claims"]
aucs = quick_roc.per_class["auc"]
says("0.75", roc_auc_score([1, 0, 1, 0], [0.6, 0.4, 0.3, 0.1]))
says("0.909", aucs["Adelie"])
says("0.809", aucs["Chinstrap"])
says("0.985", aucs["Gentoo"])
says("0.901", quick_roc.macro)
says("0.915", quick_roc.weighted)
assert np.allclose(
    quick_chances.head(3).max(axis=1), [1, 0.96, 0.54], atol=0.01
)
spread = quick_chances["Chinstrap"].groupby(train["species"]).describe()
assert (
    spread["50%"].idxmax() == "Chinstrap" and spread["50%"].max() < 0.5
)
assert spread.loc["Adelie", "75%"] > spread.loc["Chinstrap", "25%"]
assert spread.loc["Gentoo", "75%"] < spread.loc["Chinstrap", "25%"] / 2

# %% [markdown] tags=["slide"]
# ## Can we reach the target?
#
# Since the model ranks Chinstraps fairly well, we can try making it readier to name them. In
# lesson 05 we did that by lowering the threshold. With several classes, we multiply one class's
# probability by a factor before we pick the highest.
#
# With a factor of 2 for Chinstrap, probabilities of 0.6, 0.4 and 0 become 0.6, 0.8 and 0, so the
# prediction changes from Adelie to Chinstrap. That is the right choice if a misnamed Chinstrap
# costs twice as much as any other misnamed bird.

# %%
boosted = quick_chances.copy()
boosted["Chinstrap"] *= 2
boosted_names = boosted.idxmax(axis=1)  # each row's highest column
is_right = boosted_names == train["species"]
is_right.groupby(train["species"]).mean().round(2)

# %% [markdown]
# The last line finds the share of each species that is named correctly, which is its sensitivity.
# Chinstrap's has risen from 0.27 to 0.59, but Adelie's has fallen from 0.87 to 0.73.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Start from a fresh copy of `quick_chances`, and follow the cell above."
    ],
    why="Chinstraps now pass, but more than half of the Adelies are misnamed.",
)
def factor_rates(quick_chances, train):
    """Chinstraps are still short of the target, so try a factor of 4 on their column of
    `quick_chances`. Give the three sensitivities, in the order Adelie, Chinstrap, Gentoo."""
    names = (quick_chances * [1, 4, 1]).idxmax(axis=1)
    hits = names == train["species"]
    return hits.groupby(train["species"]).mean()


# %% [markdown] tags=["slide"]
# Perhaps some other factor brings all three species up to 80%, so we try a whole range.

# %% tags=["folded"] alt="As the factor grows, Chinstrap's sensitivity rises and Adelie's falls. They cross well below the target line."
factors = np.linspace(1, 6, 51)
found = pd.DataFrame(
    [
        (
            (quick_chances * [1, factor, 1]).idxmax(axis=1)
            == train["species"]
        )
        .groupby(train["species"])
        .mean()
        for factor in factors
    ]
)

fig, ax = plt.subplots()
for name, dashes in zip(SPECIES, ["-", "--", "-."], strict=True):
    ax.plot(factors, found[name], dashes, label=name)
ax.axhline(0.8, color="C7", linestyle=":", label="target")
ax.set(
    xlabel="Factor on Chinstrap's probability",
    ylabel="Held-out sensitivity",
    ylim=(0, 1.02),
)
ax.set_title(
    "No factor brings both Adelies and Chinstraps up to the target"
)
ax.legend(loc="lower center", ncols=4)
plt.show()

# %% [markdown]
# As we find more Chinstraps we lose Adelies. Where their curves cross, both are near 0.7, which is
# below the target. A factor enlarges Chinstrap's region, but where two species overlap, the larger
# region takes in birds of both.

# %% [markdown] tags=["slide"]
# To reduce the overlap itself, we need a better predictor. The calliper kit measures bill length
# in place of body mass, so let us draw the two kits side by side.

# %% tags=["folded"] alt="Predicted regions for each kit. With body mass, most Chinstraps lie in Adelie's region. With bill length, each species has a region almost to itself."
from matplotlib.colors import to_rgb

fig, axes = plt.subplots(1, 2, figsize=(9.3, 4.5))
kits = {
    "body_mass_g": "Body mass (g)",
    "bill_length_mm": "Bill length (mm)",
}
for ax, (up, ylabel) in zip(axes, kits.items(), strict=True):
    kit = train[["flipper_length_mm", up]]
    xs, ys = np.meshgrid(
        *np.linspace(kit.min() * 0.98, kit.max() * 1.02, 300).T
    )
    places = pd.DataFrame(
        {"flipper_length_mm": xs.ravel(), up: ys.ravel()}
    )
    winner = (
        fit_multinomial(kit, train["species"])
        .decision_function(places)
        .argmax(axis=1)
    )
    for k, (name, group) in enumerate(kit.groupby(train["species"])):
        ax.contourf(
            xs,
            ys,
            winner.reshape(xs.shape) == k,
            [0.5, 1.5],
            colors=[0.82 + 0.18 * np.array(to_rgb(f"C{k}"))],
        )
        ax.plot(
            *group.to_numpy().T,
            "o^s"[k],
            markersize=4.5,
            alpha=0.75,
            label=name,
        )
    ax.set(xlabel="Flipper length (mm)", ylabel=ylabel)
    ax.grid(False)
axes[0].set_title("Quick kit: two species overlap")
axes[1].set_title("Calliper kit: the bill tells them apart")
fig.legend(
    *axes[0].get_legend_handles_labels(),
    loc="outside lower center",
    ncols=3,
)
plt.show()

# %% [markdown]
# Each region is shaded in the colour of the species that the model predicts there. On the left,
# most of the Chinstraps' triangles lie in Adelie's blue region. On the right they have a region of
# their own, because Chinstraps have much longer bills than Adelies. These are the birds that the
# models were fitted to, however, so the calliper kit must still pass the same held-out check as
# the quick kit.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Repeat the steps that made `quick_cv` and `quick_matrix`, then look at `.per_class`."
    ],
    why="Even the hardest species is above 80%, and we have not yet opened the test set.",
)
def calliper_worst(train):
    """Cross-validate `species ~ flipper_length_mm + bill_length_mm` on `train`, with the default
    folds. From all the held-out predictions together, give the *lowest* of the three sensitivities,
    as a fraction."""
    cv = labkit.cross_validate(
        "species ~ flipper_length_mm + bill_length_mm", train
    )
    matrix = labkit.confusion_matrix(
        actual=train["species"], predicted=cv.predictions["predicted"]
    )
    return matrix.per_class["sensitivity"].min()


# %% tags=["claims"]
supposes("0.4", "0.1")
doubled = is_right.groupby(train["species"]).mean()
says("0.27", quick_rates.loc["Chinstrap", "sensitivity"])
says("0.59", doubled["Chinstrap"])
says("0.73", doubled["Adelie"])
says("0.7", found.min(axis=1).max())
at_four = found.iloc[30]
assert np.isclose(factors[30], 4)
assert at_four["Chinstrap"] > 0.8 and at_four["Adelie"] < 0.5

# %% [markdown] tags=["slide"]
# ## The decision
#
# We have now cross-validated both kits on the same training birds. Here are their held-out
# sensitivities side by side, with no factor applied to either.

# %% tags=["folded"] alt="Bars of held-out sensitivity for each kit. With the quick kit, Chinstrap's bar is far below the target line. With the calliper kit, all three bars are above it."
calliper_cv = labkit.cross_validate(
    "species ~ flipper_length_mm + bill_length_mm", train
)
kit_cvs = {
    "Quick kit: Chinstraps fall short": quick_cv,
    "Calliper kit: every species passes": calliper_cv,
}

fig, axes = plt.subplots(1, 2, figsize=(9.3, 3.6), sharey=True)
for ax, (title, kit_cv) in zip(axes, kit_cvs.items(), strict=True):
    kit_hits = kit_cv.predictions["predicted"] == train["species"]
    kit_rates = kit_hits.groupby(train["species"]).mean()
    ax.bar(SPECIES, kit_rates, width=0.6, color=["C0", "C1", "C2"])
    ax.axhline(0.8, color="black", ls=":", label="Target of 80%")
    ax.set(xlabel="Species", ylim=(0, 1.05), title=title)
    ax.grid(False)
axes[0].set_ylabel("Held-out sensitivity")
axes[0].yaxis.set_major_formatter("{x:.0%}")
axes[0].legend(loc="upper center")
plt.show()

# %% [markdown]
# Both kits find enough Adelies and Gentoos, but only the calliper kit lifts Chinstraps above the
# dotted line, so it is our choice.

# %% [markdown] tags=["slide"]
# We now fit the calliper kit's model to all the training birds, and open the test set for the first
# time.

# %% alt="Test-set confusion matrix for the calliper kit. Every bird is on the diagonal except two Chinstraps that were called Adelies."
calliper_kit = ["flipper_length_mm", "bill_length_mm"]
final_model = fit_multinomial(train[calliper_kit], train["species"])
final_names = final_model.predict(test[calliper_kit])
final_matrix = labkit.confusion_matrix(
    actual=test["species"], predicted=final_names
)
final_matrix.plot(title="With callipers, two test birds are misnamed")
plt.show()

# %% [markdown]
# The model names 82 of the 84 test birds correctly. It finds every Adelie and every Gentoo, and 15
# of the 17 Chinstraps, which is 88%.

# %% [markdown] tags=["slide"]
# That is above the target, but 17 birds are very few. The next figure gives each sensitivity a 95%
# confidence interval, of a kind that suits small counts (the *exact binomial interval*).

# %% tags=["folded"] alt="Test sensitivity of each species with its interval. The intervals for Adelie and Gentoo lie wholly above the target. Chinstrap's is wide, and reaches well below it."
fig, ax = plt.subplots(figsize=(8, 3.3))
for k, name in enumerate(SPECIES):
    row = final_matrix.table.loc[name]
    result = binomtest(row[name], row.sum())
    ax.plot(result.proportion_ci(), [k, k], color=f"C{k}", lw=2.5)
    ax.plot(result.statistic, k, "o^s"[k], color=f"C{k}", ms=10)
    ax.text(
        result.statistic,
        k - 0.2,
        f"{row[name]} of {row.sum()}",
        ha="center",
    )
ax.axvline(0.8, color="black", ls=":", label="Target of 80%")
ax.set_yticks(range(3), SPECIES)
ax.set(
    xlabel="Test sensitivity of the calliper kit, with its 95% interval",
    ylabel="Species",
    xlim=(0.6, 1.04),
    ylim=(2.5, -0.7),
    title="Chinstraps pass, but there are too few to be sure",
)
ax.xaxis.set_major_formatter("{x:.0%}")
ax.grid(False)
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The intervals for Adelies and Gentoos lie wholly above the target. Chinstrap's runs from 64% to
# 99%, so the test set does not prove that the target will be met, although it is reassuring that
# cross-validation gave a similar rate on the 51 training Chinstraps.
#
# The intervals also leave out one risk. A researcher measured all these birds, and volunteers may
# use the callipers less accurately.

# %% [markdown] tags=["slide"]
# **The manager should order the calliper kit**, because it is the only one that reached the target
# for every species. It remains to explain that choice to someone who has not seen our figures.

# %% tags=["exercise"]
kit_memo = written(
    'The survey\'s manager has heard that the cheap quick kit is "79% accurate, which is nearly 80%". '
    "In four or five sentences, say which kit to order and why, how sure you are, and what should be "
    "checked once the survey begins. Use no statistical terms.",
    hints=[
        "Give each kit's result for the species that it finds least often, as a count of birds."
    ],
    model_answer="Please order the calliper kit, and train the volunteers to use it. The quick kit's 79% "
    "comes from the two common species: it named only 14 of 51 Chinstraps correctly, and when we "
    "adjusted it to find more, it misnamed too many Adelies. In a final trial on new birds, the calliper "
    "kit named every Adelie and Gentoo correctly, and 15 of 17 Chinstraps. That meets our target, but "
    "the trial was small and the birds were measured by a researcher. An expert should therefore check "
    "a sample of the volunteers' birds in the first season.",
)

# %% tags=["claims"]
calliper_hits = calliper_cv.predictions["predicted"] == train["species"]
calliper_rates = calliper_hits.groupby(train["species"]).mean()
assert calliper_rates.min() > 0.8
assert abs(calliper_rates["Chinstrap"] - 15 / 17) < 0.03
says("82", np.trace(final_matrix.table))
says("84", len(test))
says("15", final_matrix.table.loc["Chinstrap", "Chinstrap"])
says("17", final_matrix.table.loc["Chinstrap"].sum())
says("88%", final_matrix.per_class["sensitivity"].min())
says("64%", binomtest(15, 17).proportion_ci().low)
says("99%", binomtest(15, 17).proportion_ci().high)
for name in ("Adelie", "Gentoo"):
    row = final_matrix.table.loc[name]
    assert binomtest(row[name], row.sum()).proportion_ci().low > 0.8
assert final_matrix.table.loc["Chinstrap", "Adelie"] == 2

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - One-vs-rest fits a separate model for each class, while a multinomial model fits them together.
# - Softmax turns scores into probabilities. Only the gaps between scores matter.
# - To find a sensitivity, precision or AUC, compare one class with the rest.
# - A macro average counts classes equally, and a weighted average favours large ones. Either can hide
#   a failing class.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `fit_multinomial(X, y)` | `nnet::multinom(y ~ x, data = d)` |
# | `model.predict(new)` | `predict(fit, new)` |
# | `model.predict_proba(new)` | `predict(fit, new, type = "probs")` |
# | `classification_report(actual, predicted)` | `caret::confusionMatrix(predicted, actual)` |
# | `roc_auc_score(y == "a", p["a"])` | `pROC::roc(y == "a", p[, "a"], direction = "<")` |

# %% [markdown]
# `multinom` prints each class's gap from the first class, and not a line for every class. caret
# takes the predictions first, and puts the actual classes in the columns.
#
# In [lesson 09](09_regression_diagnostics.ipynb) we return to regression, and learn how to check
# its assumptions and what to do when one of them fails.

# %% [markdown] tags=["slide", "home"]
# ## On your own
#
# This practice is for after the two sittings. The homework needs its first part.
#
# ### Softmax for many cases
#
# With many cases, the scores form a table with a row for each case. `np.exp` works on every cell,
# but each row must then be divided by *its own* total. `sum(axis=1)` adds along each row, and
# `keepdims=True` keeps those totals in a column.

# %%
amounts = np.exp([[2, 1, -0.5], [0, 0, 0]])  # two cases, three classes
row_totals = amounts.sum(axis=1, keepdims=True)
print(row_totals.round(1))
print((amounts / row_totals).round(2))

# %% [markdown]
# The first row repeats our first example of softmax, and in the second, equal scores give a third
# each. Without `keepdims=True`, this division would stop with an error. With exactly as many cases
# as classes, it would run but divide by the wrong totals, so always check that each row of your
# result adds up to 1.

# %% [markdown]
# ### Would the bill alone be enough?
#
# The next exercise returns to the training birds, with a cheaper idea for the survey.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    starter="""
        # The colleague's analysis
        truth = train["species"]
        held_out = cross_val_predict(
            LogisticRegression(C=np.inf, solver="newton-cholesky"),
            train[["bill_length_mm"]],
            truth,
            cv=StratifiedKFold(10, shuffle=True, random_state=0),
            method="predict_proba",
        )
        bill_chances = pd.DataFrame(
            held_out, index=truth.index, columns=truth.value_counts().index
        )
        calls = bill_chances.idxmax(axis=1)
        hit_rate = (calls[truth == "Chinstrap"] == "Chinstrap").mean()
        print(f"Chinstraps found: {hit_rate:.0%}")
    """,
    hints=[
        "Make a confusion matrix from `truth` and `calls`. Does every row look believable?",
        "In what order does scikit-learn give its columns of probabilities?",
    ],
    why="scikit-learn's columns are in alphabetical order, but the labels were in order of size, so "
    "Chinstrap and Gentoo had changed names. Bill length alone often confuses those two, and the "
    "survey needs the flipper too.",
)
def mended_sensitivity(train):
    """A colleague wonders whether volunteers could measure the bill and nothing else. They use
    scikit-learn's `cross_val_predict`, which returns each bird's held-out probabilities, and report
    that bill length alone finds 57% of Chinstraps. Run their code, find the flaw and fix it. What
    fraction of Chinstraps does their model really find?"""
    truth = train["species"]
    held_out = cross_val_predict(
        LogisticRegression(C=np.inf, solver="newton-cholesky"),
        train[["bill_length_mm"]],
        truth,
        cv=StratifiedKFold(10, shuffle=True, random_state=0),
        method="predict_proba",
    )
    bill_chances = pd.DataFrame(
        held_out, index=truth.index, columns=sorted(truth.unique())
    )
    calls = bill_chances.idxmax(axis=1)
    return (calls[truth == "Chinstrap"] == "Chinstrap").mean()


# %% tags=["claims"]
assert np.allclose((amounts / row_totals)[0], shares)
bill_cv = labkit.cross_validate("species ~ bill_length_mm", train)
bill_calls = bill_cv.predictions["predicted"][
    train["species"] == "Chinstrap"
]
says("57%", (bill_calls == "Gentoo").mean())

# %% [markdown] tags=["slide"]
# ### A help desk
#
# The last task is an open one. A help desk must send each ticket to its billing, fraud or technical
# `team`. It knows the `amount` of the payment concerned, in dollars, the age of the account in `days`,
# and the number of `words` in the message. Run the folded cell, which simulates 1,500 past
# `tickets`.

# %% tags=["given", "folded"]
rng = np.random.RandomState(8)
team = rng.choice(3, 1500, p=[0.55, 0.07, 0.38])
typical = np.array([[55, 400, 45], [150, 135, 40], [25, 270, 90]])
values = rng.lognormal(np.log(typical[team]), [0.7, 0.8, 0.5])
tickets = pd.DataFrame(
    np.ceil(values), columns=["amount", "days", "words"]
)
tickets["team"] = np.array(["billing", "fraud", "technical"])[team]
tickets["team"].value_counts()

# %% [markdown]
# Fraud tickets are rare, but the desk cares about all three teams equally. It will therefore judge
# your model by its *macro miss rate*, which is 1 minus the macro average of sensitivity. Lower is
# better. The baseline sends every ticket to one team, so its macro miss rate is two thirds.
#
# Here is a first attempt. `cross_val_score` calls the macro average of sensitivity
# `"balanced_accuracy"`.

# %%
first_try = LogisticRegression(C=np.inf, solver="newton-cholesky")
facts, teams = tickets[["amount", "days", "words"]], tickets["team"]
fold_scores = cross_val_score(
    first_try, facts, teams, scoring="balanced_accuracy"
)
print(f"Macro miss rate: {1 - fold_scores.mean():.2f}")

# %% [markdown]
# This model's macro miss rate is 0.32, and your task is to lower it. Start by finding which team
# the first attempt misses. Lesson 07's trees also handle several classes, so you may try them too.
#
# To make a model readier to name a class, you can use a factor, as we did for Chinstraps. Or you
# can give `LogisticRegression` the setting `class_weight="balanced"`, which makes each class count
# equally in the fit. Billing tickets are about seven times as common as fraud tickets, so each
# fraud ticket then counts as much as seven billing tickets. Use such a model only to choose a
# team, since its probabilities of fraud will be too high.

# %% [markdown]
# The check tries your model on new tickets, where a model of our own has a macro miss rate of
# 0.26. For full marks, yours may be up to 1.12 times that, which is about 0.29. A model that only
# beats the baseline earns half marks.


# %% tags=["key"]
def new_tickets(n, seed):
    rng = np.random.RandomState(seed)
    team = rng.choice(3, n, p=[0.55, 0.07, 0.38])
    typical = np.array([[55, 400, 45], [150, 135, 40], [25, 270, 90]])
    values = rng.lognormal(np.log(typical[team]), [0.7, 0.8, 0.5])
    table = pd.DataFrame(
        np.ceil(values), columns=["amount", "days", "words"]
    )
    return table.assign(
        team=np.array(["billing", "fraud", "technical"])[team]
    )


def macro_miss_rate(actual, predicted):
    return np.mean(
        [
            np.mean(predicted[actual == c] != c)
            for c in np.unique(actual)
        ]
    )


# %% tags=["exercise"]
@exercise(
    tried_on=new_tickets(3000, seed=88),
    outcome="team",
    score=macro_miss_rate,
    bands=[beats_baseline(credit=0.5), near_ours(0.12)],
    hints=[
        "Cross-validate a plain multinomial model first, and look at each team's sensitivity.",
        "The score gives a third of its weight to fraud. How can you make a model name fraud more readily?",
    ],
    why="A model that aims at accuracy seldom names a rare class. You have matched yours to the score "
    "that the desk cares about.",
)
def ticket_model(tickets):
    """Build any model that you like to predict `team` from the other columns of `tickets`, and use
    cross-validation to compare your ideas. Give a fitted model, or a function that takes a table of
    tickets and returns the name of a team for each."""
    model = LogisticRegression(
        C=np.inf, solver="newton-cholesky", class_weight="balanced"
    )
    return model.fit(
        tickets[["amount", "days", "words"]], tickets["team"]
    )


# %% tags=["claims"]
from sklearn.metrics import balanced_accuracy_score

says("0.32", 1 - fold_scores.mean())
supposes("1.12")
balanced = LogisticRegression(
    C=np.inf, solver="newton-cholesky", class_weight="balanced"
)
balanced_scores = cross_val_score(
    balanced, facts, teams, scoring="balanced_accuracy"
)
# The rows of new_tickets(3000, seed=88): claims cannot call a key cell.
unseen_rng = np.random.RandomState(88)
unseen_team = unseen_rng.choice(3, 3000, p=[0.55, 0.07, 0.38])
unseen_values = unseen_rng.lognormal(
    np.log(typical[unseen_team]), [0.7, 0.8, 0.5]
)
unseen = pd.DataFrame(np.ceil(unseen_values), columns=facts.columns)
our_miss_rate = 1 - balanced_accuracy_score(
    np.array(["billing", "fraud", "technical"])[unseen_team],
    balanced.fit(facts, teams).predict(unseen),
)
says("0.26", our_miss_rate)
says("0.29", 1.12 * our_miss_rate)
assert 1 - balanced_scores.mean() < 1.12 * our_miss_rate
assert round((teams == "billing").sum() / (teams == "fraud").sum()) == 7

# %% [markdown] tags=["slide", "home"]
# ## Going further
#
# This part is optional, and the homework does not need it.
#
# ### The averages in scikit-learn
#
# Outside this course, you will usually meet the rates and their averages in scikit-learn's
# `classification_report`. It takes the actual classes first, and the predicted classes second.
# Here is the quick kit's report.

# %%
print(classification_report(train["species"], quick_names, digits=3))

# %% [markdown]
# The top three rows are `quick_rates`, with sensitivity under its other name, *recall*. The
# `accuracy` row has a single rate, although it is printed under `f1-score`, and the last two rows
# average each column.
#
# For the averaged AUCs, give `roc_auc_score` the probabilities, with their columns in alphabetical
# order. The setting `"ovr"` stands for one-vs-rest.

# %%
for kind in ["macro", "weighted"]:
    area = roc_auc_score(
        train["species"], quick_chances, multi_class="ovr", average=kind
    )
    print(f"{kind} AUC: {area:.3f}")

# %% [markdown]
# These are the two averages that we found from the ROC curves.

# %% tags=["claims"]
assert np.isclose(area, quick_roc.weighted)

# %% [markdown] tags=["slide"]
# ### Which island?
#
# The same penguins came from three islands. Can the size of a bird's bill tell you which island it
# lives on? This is a new outcome, so we make a new split, stratified by island.

# %% tags=["given"]
island_train, island_test = train_test_split(
    penguins,
    test_size=0.25,
    random_state=1,
    stratify=penguins["island"],
)
bill_columns = ["bill_length_mm", "bill_depth_mm"]
island_train["island"].value_counts()

# %% [markdown]
# The classes are unequal again, and Torgersen is much the smallest.


# %% tags=["exercise"]
@exercise(
    hints=[
        "`fit_multinomial` takes a table of predictors and the outcome."
    ],
    why="Its `classes_` gives the order of the columns of `predict_proba`.",
)
def island_model(island_train, bill_columns):
    """With scikit-learn, fit a multinomial model by plain maximum likelihood that predicts `island`
    from `bill_columns`, on `island_train`. Give the fitted model."""
    model = LogisticRegression(
        C=np.inf, solver="newton-cholesky", tol=1e-8
    )
    return model.fit(island_train[bill_columns], island_train["island"])


# %% tags=["exercise"]
@exercise(
    hints=[
        "An AUC needs `predict_proba`, and not `predict`.",
        'Call `roc_auc_score` with `multi_class="ovr"`, once for each kind of average.',
    ],
    why="The two are close, because the three islands are ranked about equally well.",
)
def island_aucs(island_model, island_test, bill_columns):
    """Score `island_model` on `island_test`. Give the two averages of its one-vs-rest AUCs as a list:
    `[macro, weighted]`."""
    chances = island_model.predict_proba(island_test[bill_columns])
    actual = island_test["island"]
    macro = roc_auc_score(actual, chances, multi_class="ovr")
    weighted = roc_auc_score(
        actual, chances, multi_class="ovr", average="weighted"
    )
    return [macro, weighted]


# %% tags=["exercise"]
island_verdict = question(
    "Print a `classification_report` of your model's predictions for `island_test`. Which "
    "sentence should go beside the two AUCs in your report?",
    wrong(
        "The model finds most of the birds from every island.",
        "Read the recall of each island. An AUC measures ranking, and not the names given.",
    ),
    wrong(
        "Most birds that it assigns to Torgersen live elsewhere.",
        "That would be a low precision. Which of Torgersen's two rates is the low one?",
    ),
    right(
        "The model misses most of the birds from Torgersen.",
        "Its recall is a third. Good average AUCs gave no warning of that.",
    ),
    wrong(
        "The model is less accurate than always naming Biscoe.",
        "Compare the accuracy with Biscoe's share of the total support.",
    ),
)

# %% tags=["claims"]
bill_model = fit_multinomial(
    island_train[bill_columns], island_train["island"]
)
bill_names = bill_model.predict(island_test[bill_columns])
by_island = labkit.confusion_matrix(
    actual=island_test["island"], predicted=bill_names
)
assert by_island.per_class["support"].idxmin() == "Torgersen"
assert by_island.per_class.loc["Torgersen", "sensitivity"] < 0.4
island_chances = pd.DataFrame(
    bill_model.predict_proba(island_test[bill_columns]),
    island_test.index,
    bill_model.classes_,
)
assert (
    np.ptp(
        labkit.roc(
            actual=island_test["island"], score=island_chances
        ).per_class["auc"]
    )
    < 0.07
)
assert np.isclose(
    by_island.per_class.loc["Torgersen", "sensitivity"], 1 / 3
)
assert by_island.per_class.loc["Torgersen", "precision"] > 0.5
assert by_island.accuracy > (island_test["island"] == "Biscoe").mean()

# %% [markdown] tags=["slide"]
# ### Standard errors and p-values
#
# scikit-learn gives no standard errors. When you need them, fit the same model with statsmodels'
# `mnlogit`. It wants the classes as numbers, but treats them only as labels. Since only the gaps
# between scores matter, it fixes the first class's score at 0 and calls that class the **reference
# class**. Most textbooks write the model in this way.

# %%
numbered = train.assign(code=train["species"].map(SPECIES.index))
gap_fit = smf.mnlogit("code ~ flipper_length_mm", numbered).fit(disp=0)
pairs = ["Chinstrap against Adelie", "Gentoo against Adelie"]
gap_fit.params.set_axis(pairs, axis=1).round(3)

# %% [markdown]
# These are the rows of `score_lines` with Adelie's row subtracted, and you can see the gap of 0.117
# that we worked out by hand. `gap_fit.summary()` adds a standard error and a p-value to each.

# %% [markdown]
# ### When a class is perfectly separated
#
# If you try other predictors, you may find that bill depth and body mass divide the Gentoos from the
# other training birds without a single error. This is lesson 04's separation. Larger coefficients then
# always fit a little better, so maximum likelihood has no best answer, and the coefficients only record
# where the optimiser stopped. The predicted classes may be good, but the odds ratios mean nothing.
#
# The usual remedy is a **penalty**, which charges the model for large coefficients. That is what
# scikit-learn's default of `C=1` applies, and a smaller `C` makes the penalty stronger. Neither of our
# kits separates a species perfectly, so we did not need one.

# %% tags=["claims"]
assert np.allclose(gaps, gap_fit.params, rtol=1e-4)
cut_off, is_gentoo = (
    train[["bill_depth_mm", "body_mass_g"]],
    train["species"] == "Gentoo",
)
assert (
    LogisticRegression(C=100, solver="newton-cholesky")
    .fit(cut_off, is_gentoo)
    .score(cut_off, is_gentoo)
    == 1
)
for second in ("body_mass_g", "bill_length_mm"):
    for name in SPECIES:
        kit, is_it = (
            train[["flipper_length_mm", second]],
            train["species"] == name,
        )
        assert fit_multinomial(kit, is_it).score(kit, is_it) < 1

# %% tags=["skip"]
lab.progress()
