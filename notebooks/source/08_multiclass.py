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
# Kristen Gorman measured these 333 penguins near Palmer Station, in Antarctica. Our outcome,
# `species`, has three classes. Predicting one of three or more classes is called **multiclass
# classification**.
#
# We first set aside a test set, stratified by species, which we will open only after choosing a kit.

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
# bird the commonest name, Adelie, so its accuracy is 109 / 249, or 44%. With more than two classes,
# the baseline can be wrong more often than it is right.

# %% [markdown] tags=["slide"]
# Let us look at what the quick kit measures. In seaborn's `scatterplot`, `hue` gives each species
# its own colour and `style` gives it its own marker. `hue_order` and `markers` say which species gets
# which, and `s` sets their size.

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
# Gentoos are large birds, and they have the top right of the plot almost to themselves. Adelies and
# Chinstraps are mixed together at the bottom left, so we should expect a model to confuse them.
#
# It may seem natural to number the species 0, 1 and 2 and fit a line, as in lesson 01. But those
# numbers would tell the model that one species lies exactly halfway between the other two, and
# numbering them in another order would give other predictions. Species have no order. What we need
# is three probabilities for each bird, one for each species, that add up to 1.

# %% [markdown] tags=["slide"]
# While we learn how to get those probabilities, we will use flipper length alone, so that we can
# draw each model. seaborn's `boxplot` compares a number across classes. Each box covers the middle
# half of one class, and the line inside it is the median. The whiskers reach the other birds,
# except for unusual ones, which are drawn as circles.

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
first_bird_mm = 200  # for the next exercise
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
# fits lesson 04's model to it. The table has one column for each fit. Adelie's slope is negative,
# so longer flippers make an Adelie less likely, and Gentoo's is positive. Chinstrap's is
# gently negative.
#
# For a bird with 190 mm flippers, the three fits give 0.78 for Adelie, 0.26 for Chinstrap and almost
# 0 for Gentoo. The first is the highest, so we predict Adelie.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        'Each fit can `predict(pd.DataFrame({"flipper_length_mm": [200]}))`.'
    ],
    why="The bird is certainly one of the three, so the total ought to be 1. The models were fitted "
    "separately, and nothing makes them agree.",
)
def rest_total(rest_fits, first_bird_mm):
    """Another bird has 200 mm flippers (`first_bird_mm`). Each of the three `rest_fits` gives it a
    probability. What is their sum? Make a guess before you compute it."""
    bird = pd.DataFrame({"flipper_length_mm": [first_bird_mm]})
    chances = np.array(
        [one_fit.predict(bird)[0] for one_fit in rest_fits.values()]
    )
    return chances.sum()


# %% tags=["folded"] alt="One-vs-rest curves. Adelie falls, Gentoo rises, and Chinstrap slopes gently down without ever being highest. Their sum wanders above and below 1."
ruler = pd.DataFrame({"flipper_length_mm": np.linspace(172, 231, 237)})
rest_curves = pd.DataFrame(
    {name: rest_fits[name].predict(ruler) for name in SPECIES}
)


def plot_curves(ax, curves, ylabel):
    for name, dashes in zip(SPECIES, ["-", "--", "-."], strict=True):
        ax.plot(ruler, curves[name], dashes, label=name)
    ax.set(xlabel="Flipper length (mm)", ylabel=ylabel)


fig, ax = plt.subplots(figsize=(8.5, 4.2))
plot_curves(ax, rest_curves, "Probability")
ax.plot(
    ruler,
    rest_curves.sum(axis=1),
    ":",
    color="C7",
    label="sum of the three",
)
ax.set_title(
    "The three fits do not add up to 1, and Chinstrap is never highest"
)
ax.axhline(1, color="black", lw=0.8, zorder=1)
ax.annotate(
    "Even here, Chinstrap\nis just below the others",
    (204.8, 0.19),
    (212, 0.45),
    arrowprops={"arrowstyle": "->", "color": "black"},
    fontsize=10,
)
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown] tags=["slide"]
# The figure shows two weaknesses. First, the dotted total is sometimes above 1 and sometimes below
# it. Second, with only a straight-line term, a logistic curve can only rise or only fall, so
# Chinstrap's cannot have a peak in the middle. It is never the highest curve, and this model never
# predicts Chinstrap.

# %% [markdown]
# We can correct the total by dividing each of a bird's three probabilities by their sum, as
# scikit-learn's `OneVsRestClassifier` does. That cannot change a prediction, however, because the
# largest of the three is still the largest.
#
# One-vs-rest is still a useful method, since it works with any two-class model. With straight-line
# terms, it struggles when one class lies between the others, as it does here. A squared term would
# allow a peak, as in lesson 07, but the next method needs none.

# %% tags=["claims"]
from sklearn.multiclass import OneVsRestClassifier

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
unpenalised = LogisticRegression(
    C=np.inf, solver="newton-cholesky", tol=1e-8
)
wrapped = OneVsRestClassifier(unpenalised).fit(
    train[["flipper_length_mm"]], train["species"]
)
rescaled = rest_curves.div(rest_curves.sum(axis=1), axis=0)
assert np.allclose(wrapped.predict_proba(ruler), rescaled, atol=1e-4)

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
# cannot be negative, so we first take the exponential of each score, which is always positive. That
# gives 7.39, 2.72 and 0.61. We then divide each of these by their total (10.71, from the unrounded
# values), so that the results add up to 1.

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
says("10.71", np.exp(made_up).sum())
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


second_bird_mm = 205  # for the next exercise
flipper_model = fit_multinomial(
    train[["flipper_length_mm"]], train["species"]
)
score_lines = pd.DataFrame(
    {
        "intercept": flipper_model.intercept_,
        "slope": flipper_model.coef_[:, 0],
    },
    index=flipper_model.classes_,
)
score_lines.round(3)

# %% [markdown]
# Each row of the table is one species' line. The model keeps its slopes in `coef_`, which has a row
# for each class and a column for each predictor. The rows follow `classes_`, which lists the classes
# alphabetically, so we take our labels from there. The next figure draws the three lines, and then the
# probabilities that softmax makes from them.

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
small_bird = pd.DataFrame({"flipper_length_mm": [190]})
print(flipper_model.classes_)
print(flipper_model.predict_proba(small_bird).round(2))
print(flipper_model.predict(small_bird))

# %% [markdown]
# The bird with 190 mm flippers now has probabilities of 0.76, 0.24 and almost 0, which add up to 1
# without any correction. In the next exercise you do the same calculation yourself.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Each score is an intercept plus a slope times the length. Then apply softmax."
    ],
    why="`flipper_model.predict_proba` agrees. Notice that with three classes, the predicted class "
    "can have a probability under 0.5.",
)
def bird_chances(score_lines, second_bird_mm):
    """A bird has 205 mm flippers (`second_bird_mm`). From `score_lines`, find its three
    probabilities, in the order Adelie, Chinstrap, Gentoo. Compute with the table itself, because
    the printed slopes are rounded too far."""
    scores = (
        score_lines["intercept"] + score_lines["slope"] * second_bird_mm
    )
    return np.exp(scores) / np.exp(scores).sum()


# %% [markdown] tags=["slide"]
# Adding the same amount to every score changes no probability, so only the *gaps* between scores
# matter. To interpret the coefficients, we therefore compare two classes. When we divide one softmax probability by
# another, their shared total cancels:
#
# $$\frac{\hat p_\text{Chinstrap}}{\hat p_\text{Adelie}} = e^{z_\text{Chinstrap} - z_\text{Adelie}}$$
#
# This ratio is the odds of Chinstrap against Adelie. So the *gap* between two scores is a log-odds,
# and the gap between two slopes gives an odds ratio.

# %% [markdown]
# Chinstrap's slope is −0.138 and Adelie's is −0.255, so the gap is 0.117. Each extra millimetre of
# flipper therefore multiplies the odds of Chinstrap against Adelie by $e^{0.117} = 1.12$, and ten
# millimetres multiply them by $e^{10 \times 0.117} = 3.2$. Those odds rise even though Chinstrap's
# own slope is negative, which is why you should never interpret one class's slope alone.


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
says("-0.138", score_lines.loc["Chinstrap", "slope"])
says("-0.255", score_lines.loc["Adelie", "slope"])
gaps = (score_lines - score_lines.loc["Adelie"]).iloc[1:].T
says("0.117", gaps.loc["slope", "Chinstrap"])
says("1.12", np.exp(gaps.loc["slope", "Chinstrap"]))
says("3.2", np.exp(10 * gaps.loc["slope", "Chinstrap"]))
assert list(joint_curves.idxmax(axis=1).unique()) == SPECIES
assert (
    flipper_model.predict_proba(
        pd.DataFrame({"flipper_length_mm": [second_bird_mm]})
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
# We can now judge the quick kit. As in lesson 06, we use ten-fold cross-validation on the training
# set, so each bird is named by a model that was fitted without it. With three classes,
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


# %% tags=["exercise"]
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
# To compare many models, people like to reduce such a column to one number. There are two usual
# ways to do it.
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
    why="It is the accuracy, and it always will be, because a class's sensitivity times its support "
    "is the number of its rows that were named correctly.",
)
def weighted_sensitivity(quick_rates):
    """From `quick_rates`, compute the weighted average of *sensitivity*, as a fraction. Where have
    you seen this number before?"""
    support = quick_rates["support"]
    return (quick_rates["sensitivity"] * support).sum() / support.sum()


# %% [markdown] tags=["slide"]
# labkit keeps these averages in `quick_matrix.macro` and `quick_matrix.weighted`. Outside this
# course you will usually meet them in scikit-learn's `classification_report`, which takes the actual
# classes first and the predicted classes second.

# %%
print(classification_report(train["species"], quick_names, digits=3))

# %% [markdown]
# The top three rows hold the same numbers as `quick_rates`, except that precision comes first and
# sensitivity has its other name, *recall*. The `accuracy` row has a single rate, which is printed
# under `f1-score` although it is not an F1. The last two rows average each column.
#
# The macro average of recall, 0.708, is lesson 05's balanced accuracy. The weighted average of
# recall, 0.787, **always equals the accuracy**, because each sensitivity times its support counts
# the rows of that class that were named correctly. (Weighted precision and F1 have no such
# shortcut.) Both averages are far above Chinstrap's own 27%. Since either can hide a failing class,
# always show the rate for each class beside it.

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

# %% tags=["exercise"]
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
says("0.708", quick_matrix.macro["sensitivity"])
says("0.787", quick_matrix.weighted["sensitivity"])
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
# So far we have judged only the name that each bird was given. The probabilities behind those names
# may hold more information about Chinstraps. Cross-validation has kept them, with a row for
# each bird and a column for each species.

# %% tags=["given"]
quick_chances = quick_cv.probabilities
quick_chances.head(3).round(2)

# %% [markdown]
# The model is sure of the first bird and fairly sure of the second, while the third is a close call
# between Adelie and Chinstrap. Let us look down the whole Chinstrap column.


# %% tags=["exercise"]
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
# To measure how well one column ranks the birds, we draw lesson 05's ROC curve for that class against
# the rest. Its area is the class's **one-vs-rest AUC**. For Chinstrap, it is the chance that a random
# Chinstrap has a higher value in the Chinstrap column than a random bird of another species.

# %% alt="Three ROC curves. Gentoo's is close to the top left corner, Adelie's is lower, and Chinstrap's is lowest but well above the diagonal."
quick_roc = labkit.roc(actual=train["species"], score=quick_chances)
quick_roc.plot(title="Chinstraps are the hardest to rank")
plt.show()

# %% [markdown]
# Given the whole table of probabilities, `labkit.roc` draws a curve for each class. Gentoo's is
# almost perfect, with an AUC of 0.985. Adelie's AUC is 0.909, and Chinstrap's is 0.809, which is
# well above the 0.5 of guessing. Here "one-vs-rest" describes only how we score the model. The
# probabilities still come from the multinomial fit.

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

# %% [markdown] tags=["slide"]
# To report one AUC for the whole model, we average the three in the same two ways as before. The
# **macro AUC** is their plain mean, and the **weighted AUC** weights each by its support. The code
# shows that scikit-learn's `roc_auc_score` does just this, where `"ovr"` stands for one-vs-rest.

# %%
aucs = quick_roc.per_class["auc"]
supports = quick_roc.per_class["support"]
print(f"By hand, macro: {aucs.mean():.3f}")
print(f"By hand, weighted: {np.average(aucs, weights=supports):.3f}")

for kind in ["macro", "weighted"]:
    area = roc_auc_score(
        train["species"], quick_chances, multi_class="ovr", average=kind
    )
    print(f"scikit-learn, {kind}: {area:.3f}")

# %% [markdown]
# The macro AUC is 0.901. The weighted AUC is a little higher, at 0.915, because the hardest class
# is also the smallest. (`roc_auc_score` expects the columns in alphabetical order, as
# `predict_proba` gives them.)
#
# Both sound excellent, but they include some easy comparisons. Look again at the box plots that
# you drew. The Gentoos' box lies well below the Chinstraps', so a Chinstrap nearly always ranks
# above a Gentoo, and all those pairs raise Chinstrap's AUC. The Adelies' box overlaps the
# Chinstraps'. If we leave out the Gentoos and rank Chinstraps against Adelies alone, the AUC falls
# from 0.809 to 0.71.
#
# That is the comparison that matters for the survey. Given one Chinstrap and one Adelie, the quick
# kit puts them in the right order only about seven times in ten, where guessing would manage five.

# %% tags=["claims"]
says("0.909", aucs["Adelie"])
says("0.809", aucs["Chinstrap"])
says("0.985", aucs["Gentoo"])
says("0.901", quick_roc.macro)
says("0.915", quick_roc.weighted)
assert np.isclose(area, quick_roc.weighted) and np.isclose(
    aucs.mean(), quick_roc.macro
)
small = train["species"] != "Gentoo"
says(
    "0.71",
    roc_auc_score(
        train["species"][small] == "Chinstrap",
        quick_chances["Chinstrap"][small],
    ),
)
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
# In lesson 05 we found more positives by lowering the threshold. With several classes, we get the
# same effect by multiplying one class's probability by a factor before we pick the highest. With a
# factor of 2 for Chinstrap, probabilities of 0.6, 0.4 and 0 become 0.6, 0.8 and 0, so the prediction
# changes from Adelie to Chinstrap.

# %%
boosted = quick_chances.copy()
boosted["Chinstrap"] *= 2
boosted_names = boosted.idxmax(axis=1)  # each row's highest column
is_right = boosted_names == train["species"]
is_right.groupby(train["species"]).mean().round(2)

# %% [markdown]
# The last line finds the share of each species that is named correctly, which is its sensitivity.
# Chinstrap's has risen from 0.27 to 0.59, but Adelie's has fallen from 0.87 to 0.73. Using a factor
# of 2 amounts to saying that a misnamed Chinstrap costs twice as much as any other misnamed bird.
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

# %% [markdown] tags=["slide"]
# As we find more Chinstraps we lose Adelies, and the curves cross at a factor of about 2.3. Both
# are then near 0.7, below the target. A factor can only move the boundary between two overlapping
# species. To reduce the overlap itself, we need a better predictor, so let us compare the two
# kits.

# %% tags=["folded"] alt="Predicted regions for each kit. With body mass, most Chinstraps lie in Adelie's region. With bill length, each species has a region almost to itself."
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
            colors=f"C{k}",
            alpha=0.15,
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
# The shading shows which species each model predicts. On the left, most of the Chinstraps' triangles
# lie in Adelie's region. On the right they have moved into a region of their own, because Chinstraps
# have much longer bills than Adelies. These are the birds that the models were fitted to, however, so
# the calliper kit must still pass the same held-out check as the quick kit.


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


# %% [markdown] tags=["slide"]
# Here are the held-out sensitivities of both kits, beside the survey's target.

# %% tags=["folded"] alt="Held-out sensitivity of each species with each kit. The quick kit's Chinstrap bar is far below the target of 80%, and all three of the calliper kit's bars are above it."
fig, axes = plt.subplots(1, 2, figsize=(9.3, 3.8), sharey=True)
kit_titles = [
    "Quick kit: Chinstraps fall far short",
    "Calliper kit: every species passes",
]
for ax, up, title in zip(axes, kits, kit_titles, strict=True):
    kit_cv = labkit.cross_validate(
        f"species ~ flipper_length_mm + {up}", train
    )
    hits = (
        kit_cv.predictions["predicted"] == train["species"]
    ).groupby(train["species"])
    bars = ax.bar(
        SPECIES, hits.mean(), color=["C0", "C1", "C2"], width=0.6
    )
    ax.bar_label(
        bars, [f"{h.sum()} of {len(h)}" for _, h in hits], padding=3
    )
    ax.axhline(0.8, color="black", ls=":", label="Target of 80%")
    ax.set(xlabel="Species", title=title, ylim=(0, 1.1))
    ax.grid(False)
axes[0].set(ylabel="Held-out sensitivity")
axes[0].yaxis.set_major_formatter("{x:.0%}")
fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center")
plt.show()

# %% [markdown]
# With the calliper kit, all three bars are above the dotted line, and no factor was needed.
# Chinstraps are still the hardest species, but the model now finds 44 of the 51, where the quick
# kit found 14.

# %% tags=["claims"]
supposes("0.4")
doubled = is_right.groupby(train["species"]).mean()
says("0.27", quick_rates.loc["Chinstrap", "sensitivity"])
says("0.59", doubled["Chinstrap"])
says("0.73", doubled["Adelie"])
says("0.7", found.min(axis=1).max())
says("2.3", factors[found["Adelie"] > found["Chinstrap"]].max())
calliper_cv = labkit.cross_validate(
    "species ~ flipper_length_mm + bill_length_mm", train
)
calliper_hits = calliper_cv.predictions["predicted"] == train["species"]
assert calliper_hits.groupby(train["species"]).mean().min() > 0.8
says("44", calliper_hits[train["species"] == "Chinstrap"].sum())

# %% [markdown] tags=["slide"]
# ## The decision
#
# Cross-validation has chosen the calliper kit. We now fit its model to all the training birds, and
# open the test set for the first time.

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
# of the 17 Chinstraps, which is 88%. That is above the target, but 17 birds are very few, so we
# want a confidence interval. The rule of two standard errors fails for so small a count, and would
# reach above 100%. SciPy's `binomtest` gives an *exact binomial interval*, which does not.

# %%
low, high = binomtest(15, 17).proportion_ci()
print(f"95% interval: {low:.0%} to {high:.0%}")

# %% [markdown]
# The interval, from 64% to 99%, includes values below the target, so the test set does not prove
# that the target will be met. Nor does cross-validation. Its 44 of 51 gives an interval of roughly
# 74% to 94%, and those birds helped us to choose the kit, so their result may be a little too
# good.
#
# There is also a risk that no interval covers. A researcher measured all these birds, and
# volunteers may use the callipers less accurately.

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

# %% [markdown] tags=["slide"]
# **The manager should order the calliper kit.** The quick kit finds about a quarter of the Chinstraps,
# and no factor brings every species up to the target. The calliper kit passes in cross-validation
# and on the test set, but on few Chinstraps, all measured by a researcher. An expert should
# therefore check a sample of the volunteers' birds in the first season.

# %% tags=["claims"]
says("82", np.trace(final_matrix.table))
says("84", len(test))
says("15", final_matrix.table.loc["Chinstrap", "Chinstrap"])
says("17", final_matrix.table.loc["Chinstrap"].sum())
says("88%", final_matrix.per_class["sensitivity"].min())
says("64%", binomtest(15, 17).proportion_ci().low)
says("99%", binomtest(15, 17).proportion_ci().high)
says("74%", binomtest(44, 51).proportion_ci().low)
says("94%", binomtest(44, 51).proportion_ci().high)
assert final_matrix.table.loc["Chinstrap", "Adelie"] == 2
assert 15 / 17 + 2 * np.sqrt(15 * 2 / 17**3) > 1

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
# | `LogisticRegression(C=np.inf).fit(X, y)` | `nnet::multinom(y ~ x, data = d)` |
# | `model.predict(new)` | `predict(fit, new)` |
# | `model.predict_proba(new)` | `predict(fit, new, type = "probs")` |
# | `classification_report(actual, predicted)` | `caret::confusionMatrix(predicted, actual)` |
# | `roc_auc_score(y == "a", p["a"])` | `pROC::roc(y == "a", p[, "a"], direction = "<")` |

# %% [markdown]
# Notice that caret takes the predictions first, and prints its matrix with the actual classes in the
# columns.
#
# In [lesson 09](09_regression_diagnostics.ipynb) we return to regression, and learn how to check its
# assumptions and what to do when one of them fails.

# %% [markdown] tags=["slide"]
# ## On your own
#
# This practice is for after the two sittings. The homework needs its first part.
#
# ### Softmax for many cases
#
# With many cases, the scores form a table with a row for each case. The first step of softmax does
# not change, because `np.exp` works on every cell. Suppose that it gives the `amounts` below. Each
# row must now be divided by *its own* total. `sum(axis=1)` adds along each row, and
# `keepdims=True` keeps those totals in a column.

# %%
amounts = np.array([[1, 1, 2], [2, 3, 5]])  # two cases, three classes
row_totals = amounts.sum(axis=1, keepdims=True)
print(row_totals)
print(amounts / row_totals)

# %% [markdown]
# The totals are 4 and 10, and numpy divides the first row by 4 and the second by 10. The result is
# the softmax of each case. The first had scores of 0, 0 and 0.69, whose exponentials are 1, 1 and
# 2, and its probabilities are 0.25, 0.25 and 0.5.
#
# Without `keepdims=True`, the totals lie in a row, and numpy tries to divide the first *column* by
# the first total, and so on. Here that raises an error, because there are three columns and only
# two totals. With three cases and three classes it would give wrong numbers and no error, so
# always check that each row of your result adds up to 1.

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
assert row_totals.tolist() == [[4], [10]]
says("0.69", np.log(amounts[0, 2]))
bill_cv = labkit.cross_validate("species ~ bill_length_mm", train)
bill_calls = bill_cv.predictions["predicted"][
    train["species"] == "Chinstrap"
]
says("57%", (bill_calls == "Gentoo").mean())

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
# This model's macro miss rate is 0.32. Your task is to lower it. Start by plotting each predictor
# for each team, and by finding which team the first attempt misses.
#
# Lesson 07's trees and forests handle several classes with no change to the code, so you may try
# them too. Logistic models, trees and forests all accept a setting, as in
# `LogisticRegression(class_weight="balanced")`, that makes each class count equally in the fit.
# Its effect is much like that of a factor on the rare class's probability. In both cases, the
# resulting numbers are meant for choosing a class, and should no longer be read as probabilities.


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
says("0.32", 1 - fold_scores.mean())

# %% [markdown]
# ## Going further
#
# This part is optional, and the homework does not need it.
#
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
#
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
