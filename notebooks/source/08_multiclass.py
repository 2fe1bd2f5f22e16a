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
from functools import cache

from scipy.special import expit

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


@species_baseline.mistake
def guessed_at_random():
    """That is the accuracy of a random guess. The classes are unequal, so you can do better."""
    return 1 / 3


@species_baseline.mistake
def backed_the_rarest(train):
    """That is the share of the rarest species. The baseline backs the commonest."""
    return train["species"].value_counts(normalize=True).min()


@species_baseline.mistake
def counted_the_commonest(train):
    """That is how many birds it gets right. Turn the count into a fraction."""
    return train["species"].value_counts().max()


@species_baseline.mistake
def took_the_larger_side(train):
    """That is the other two species together. The baseline can name only one."""
    return 1 - train["species"].value_counts(normalize=True).max()


@species_baseline.mistake
def baseline_on_test_set(test):
    """That is for the test set, which stays closed for now. Use `train`."""
    return test["species"].value_counts(normalize=True).max()


@species_baseline.mistake
def baseline_on_all_birds(penguins):
    """That is for all of `penguins`, test set included. Use `train`."""
    return penguins["species"].value_counts(normalize=True).max()


@species_baseline.mistake
def divided_by_all_penguins(train, penguins):
    """You divided a count from `train` by all the penguins. Divide by the birds in `train`."""
    return train["species"].value_counts().max() / len(penguins)


@species_baseline.mistake
def backed_gentoo(train):
    """That is the share of Gentoos. Which species is commoner still?"""
    return (train["species"] == "Gentoo").mean()


@species_baseline.mistake
def assumed_one_half():
    """One half is a coin's accuracy on two classes. Count the birds of each species."""
    return 0.5


@species_baseline.mistake
def divided_by_the_rest(species_baseline):
    """You divided by the other two species. Accuracy is right answers out of *all* birds."""
    return species_baseline / (1 - species_baseline)


@species_baseline.mistake
def guessed_in_proportion(train):
    """That is for guessing each name in proportion. The baseline always gives the same name."""
    return (train["species"].value_counts(normalize=True) ** 2).sum()


@species_baseline.mistake
def gave_every_share(train):
    """Those are the shares of all three species. Pick the one that the baseline gets right."""
    return train["species"].value_counts(normalize=True)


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
def rest_total(rest_fits):
    """A bird has 200 mm flippers. Each of the three `rest_fits` gives it a probability. What is
    their sum? Guess before you compute."""
    bird = pd.DataFrame({"flipper_length_mm": [200]})
    return sum(one_fit.predict(bird)[0] for one_fit in rest_fits.values())


def rest_log_odds(rest_fits):
    return np.array([one_fit.params @ [1, 200] for one_fit in rest_fits.values()])


@rest_total.mistake
def assumed_one():
    """That is what they *ought* to add up to. Compute the three as they are, without rescaling."""
    return 1.0


@rest_total.mistake
def added_log_odds(rest_fits):
    """You added log-odds. Turn each into a probability first."""
    return rest_log_odds(rest_fits).sum()


@rest_total.mistake
def added_odds(rest_fits):
    """You added odds. Turn each into a probability first."""
    return np.exp(rest_log_odds(rest_fits)).sum()


@rest_total.mistake
def gave_the_highest(rest_fits):
    """That is the highest of the three. Add them all."""
    return 1 / (1 + np.exp(-rest_log_odds(rest_fits).max()))


@rest_total.mistake
def never_added(rest_fits):
    """Those are the three probabilities. Now add them."""
    return 1 / (1 + np.exp(-rest_log_odds(rest_fits)))


@rest_total.mistake
def averaged_the_three(rest_total):
    """That is the mean of the three. Give their sum."""
    return rest_total / 3


@rest_total.mistake
def converted_the_sum(rest_fits):
    """You added the log-odds and converted the total. Convert each one, and then add."""
    return expit(rest_log_odds(rest_fits).sum())


@rest_total.mistake
def kept_only_the_last(rest_fits):
    """That is Gentoo's alone. Does your loop replace the total instead of adding to it?"""
    return expit(rest_log_odds(rest_fits)[2])


@rest_total.mistake
def kept_only_chinstrap(rest_fits):
    """That is Chinstrap's alone. Add all three."""
    return expit(rest_log_odds(rest_fits)[1])


@rest_total.mistake
def left_out_gentoo(rest_fits):
    """Gentoo's probability is small, but it belongs in the sum."""
    return expit(rest_log_odds(rest_fits)[:2]).sum()


@rest_total.mistake
def added_the_rests(rest_total):
    """You added each fit's probability of *not* being its species. Check the sign of the log-
    odds."""
    return 3 - rest_total


@rest_total.mistake
def converted_twice(rest_fits):
    """`predict` gives probabilities already, and you converted them again."""
    return expit(expit(rest_log_odds(rest_fits))).sum()


@rest_total.mistake
def multiplied_the_three(rest_fits):
    """You multiplied the three probabilities. Add them."""
    return expit(rest_log_odds(rest_fits)).prod()


@rest_total.mistake
def retyped_rounded_fits(rest_fits):
    """The route is right, but rounded slopes drift when multiplied by 200. Use `predict`."""
    return sum(expit(one_fit.params.round(3) @ [1, 200]) for one_fit in rest_fits.values())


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


@softmax.mistake
def skipped_exp(scores):
    """You shared out the raw scores, so a negative score gives a negative probability."""
    return scores / scores.sum()


@softmax.mistake
def never_divided(scores):
    """These are positive, but they do not add up to 1 yet."""
    return np.exp(scores)


@softmax.mistake
def summed_before_exp(scores):
    """You took the exponential of the sum. The divisor is the sum of the exponentials."""
    return np.exp(scores) / np.exp(scores.sum())


@softmax.mistake
def divided_by_raw_sum(scores):
    """You divided by the sum of the raw scores. Exponentiate them in the divisor too."""
    return np.exp(scores) / scores.sum()


@softmax.mistake
def logistic_of_each(scores):
    """That is the logistic function of each score alone. The classes must share one divisor."""
    return 1 / (1 + np.exp(-scores))


@softmax.mistake
def added_one_to_divisor(scores):
    """Your divisor has an extra 1, as in lesson 04. Here every class is in the sum already."""
    return np.exp(scores) / (1 + np.exp(scores).sum())


@softmax.mistake
def rescaled_logistics(scores):
    """You rescaled separate logistic functions, as one-vs-rest does. Softmax shares out
    `np.exp`."""
    return expit(scores) / expit(scores).sum()


@softmax.mistake
def exponentiated_only_the_divisor(scores):
    """The top of your fraction holds the raw scores. Exponentiate them there too."""
    return scores / np.exp(scores).sum()


@softmax.mistake
def exponentiated_last(scores):
    """You divided first and exponentiated last. Do it the other way round."""
    return np.exp(scores / scores.sum())


@softmax.mistake
def negated_the_scores(scores):
    """Your lowest score gets the highest probability. Softmax has no minus sign."""
    return np.exp(-scores) / np.exp(-scores).sum()


@softmax.mistake
def divided_by_largest(scores):
    """You divided by the largest value, so they add up to more than 1. Divide by the sum."""
    return np.exp(scores) / np.exp(scores).max()


@softmax.mistake
def divided_by_mean(scores):
    """You divided by the mean, so they add up to the number of classes. Divide by the sum."""
    return np.exp(scores) / np.exp(scores).mean()


@softmax.mistake
def divided_by_class_count(scores):
    """You divided by the number of classes. Divide by the total of the exponentials."""
    return np.exp(scores) / len(scores)


@softmax.mistake
def assumed_three_classes(scores):
    """Your divisor adds just three terms. The function should work for any number of classes."""
    return np.exp(scores) / np.exp(scores[:3]).sum()


@softmax.mistake
def shared_absolute_scores(scores):
    """Dropping the minus signs spoils the order. `np.exp` makes scores positive and keeps it."""
    return np.abs(scores) / np.abs(scores).sum()


@softmax.mistake
def gave_top_probability(scores):
    """You return only the winner's probability. Return one for each class."""
    return np.exp(scores).max() / np.exp(scores).sum()


@softmax.mistake
def gave_the_winner(scores):
    """You return the winner's position. Return a probability for each class."""
    return scores.argmax()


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
def bird_chances(score_lines):
    """A bird has 205 mm flippers. From `score_lines`, find its three probabilities, in the order
    Adelie, Chinstrap, Gentoo. Compute with the table itself: its printed slopes are too rounded."""
    scores = score_lines["intercept"] + score_lines["slope"] * 205
    return np.exp(scores) / np.exp(scores).sum()


def shared_out(values):
    return values / values.sum()


def scores_at_205(score_lines):
    return score_lines["intercept"] + score_lines["slope"] * 205


@bird_chances.mistake
def gave_scores(score_lines):
    """Those are the scores. Softmax turns them into probabilities."""
    return scores_at_205(score_lines)


@bird_chances.mistake
def stopped_at_exp(score_lines):
    """You exponentiated the scores. Now make them add up to 1."""
    return np.exp(scores_at_205(score_lines))


@bird_chances.mistake
def converted_one_by_one(score_lines):
    """You used the logistic function on each score alone. Check their sum, then use softmax."""
    return 1 / (1 + np.exp(-scores_at_205(score_lines)))


@bird_chances.mistake
def used_one_vs_rest(rest_fits):
    """Those come from the three separate fits. Use the multinomial model's lines."""
    return [one.predict({"flipper_length_mm": [205]})[0] for one in rest_fits.values()]


@bird_chances.mistake
def used_rounded_lines(score_lines):
    """The route is right, but rounded slopes drift when multiplied by 205. Use the table itself."""
    return shared_out(np.exp(scores_at_205(score_lines.round(3))))


@bird_chances.mistake
def left_out_intercepts(score_lines):
    """Gentoo is not that certain. Did you leave the intercepts out of the scores?"""
    return shared_out(np.exp(score_lines["slope"] * 205))


@bird_chances.mistake
def left_out_the_length(score_lines):
    """Adelie is not that certain. Did you multiply the slopes, and only them, by the length?"""
    return shared_out(np.exp(score_lines.sum(axis=1)))


@bird_chances.mistake
def kept_the_earlier_bird(score_lines):
    """Those are for the earlier bird, whose flippers were 200 mm."""
    return shared_out(np.exp(score_lines @ [1, 200]))


@bird_chances.mistake
def shared_raw_scores(score_lines):
    """You shared out the raw scores. Exponentiate them first."""
    return shared_out(scores_at_205(score_lines))


@bird_chances.mistake
def rescaled_each_logistic(score_lines):
    """You rescaled three logistic functions. Softmax shares out the exponentials of the scores."""
    return shared_out(expit(scores_at_205(score_lines)))


@bird_chances.mistake
def rescaled_one_vs_rest(rest_fits):
    """Those are the three separate fits, rescaled. Use the multinomial model's lines."""
    return shared_out(expit([one_fit.params @ [1, 205] for one_fit in rest_fits.values()]))


@bird_chances.mistake
def softmax_of_rest_fits(rest_fits):
    """Those scores come from `rest_fits`. Use the multinomial model's lines."""
    return shared_out(np.exp([one_fit.params @ [1, 205] for one_fit in rest_fits.values()]))


@bird_chances.mistake
def softmax_twice(bird_chances):
    """You applied softmax to numbers that were probabilities already."""
    return shared_out(np.exp(bird_chances))


@bird_chances.mistake
def gave_the_highest_chance(bird_chances):
    """That is the winner's probability alone. Give all three."""
    return bird_chances.max()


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
    return np.exp(score_lines.loc["Gentoo", "slope"] - score_lines.loc["Chinstrap", "slope"])


@gentoo_odds_ratio.mistake
def used_one_slope(score_lines):
    """You used Gentoo's slope alone. Only a gap between two slopes has a meaning."""
    return np.exp(score_lines.loc["Gentoo", "slope"])


@gentoo_odds_ratio.mistake
def against_adelie(score_lines):
    """That is Gentoo against Adelie, the reference class. Compare it with Chinstrap."""
    return np.exp(score_lines["slope"] @ [-1, 0, 1])


@gentoo_odds_ratio.mistake
def left_as_log_odds(score_lines):
    """That is the step in log-odds. Turn it into a factor for the odds."""
    return score_lines["slope"] @ [0, -1, 1]


@gentoo_odds_ratio.mistake
def chinstrap_against_gentoo(score_lines):
    """That is Chinstrap against Gentoo. Turn it round."""
    return np.exp(score_lines["slope"] @ [0, 1, -1])


@gentoo_odds_ratio.mistake
def added_the_slopes(score_lines):
    """Chinstrap's slope is negative, and subtracting it should widen the gap. Check your signs."""
    return np.exp(score_lines["slope"] @ [0, 1, 1])


@gentoo_odds_ratio.mistake
def subtracted_factors(score_lines):
    """You exponentiated and then subtracted. Subtract the slopes first."""
    return np.exp(score_lines["slope"]) @ [0, -1, 1]


@gentoo_odds_ratio.mistake
def divided_slopes(score_lines):
    """You divided the slopes. They are on a log scale, so compare them by subtracting."""
    return score_lines.loc["Gentoo", "slope"] / score_lines.loc["Chinstrap", "slope"]


@gentoo_odds_ratio.mistake
def exponentiated_a_quotient(score_lines):
    """You divided the slopes before `np.exp`. They are on a log scale, so subtract them."""
    return np.exp(score_lines.loc["Gentoo", "slope"] / score_lines.loc["Chinstrap", "slope"])


@gentoo_odds_ratio.mistake
def chinstrap_against_adelie(score_lines):
    """That is Chinstrap against Adelie, the example above. Compare Gentoo with Chinstrap."""
    return np.exp(score_lines["slope"] @ [-1, 1, 0])


@gentoo_odds_ratio.mistake
def gave_gentoo_slope(score_lines):
    """That is Gentoo's slope. Find its gap from Chinstrap's, and turn that into a factor."""
    return score_lines.loc["Gentoo", "slope"]


@gentoo_odds_ratio.mistake
def used_intercepts(score_lines):
    """You used the intercepts. A step in flipper length changes the scores through the slopes."""
    return np.exp(score_lines["intercept"] @ [0, -1, 1])


@gentoo_odds_ratio.mistake
def gentoo_against_the_rest(rest_fits):
    """That is Gentoo against *both* other species, from `rest_fits`. Use `score_lines`."""
    return np.exp(rest_fits["Gentoo"].params["flipper_length_mm"])


@gentoo_odds_ratio.mistake
def gap_between_rest_fits(rest_fits):
    """Those slopes come from two separate fits. Use `score_lines`."""
    return np.exp((rest_fits["Gentoo"].params - rest_fits["Chinstrap"].params)["flipper_length_mm"])


@gentoo_odds_ratio.mistake
def gave_rise_in_odds(gentoo_odds_ratio):
    """That is the fraction by which the odds rise. Give what they are multiplied by."""
    return gentoo_odds_ratio - 1


@gentoo_odds_ratio.mistake
def gap_to_probability(gentoo_odds_ratio):
    """You turned the gap into a probability. A factor for the odds needs only `np.exp`."""
    return expit(np.log(gentoo_odds_ratio))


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
assert flipper_model.predict_proba(pd.DataFrame({"flipper_length_mm": [205]})).max() < 0.5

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


def four_counts(table, i=1):
    counts = table.to_numpy()
    tp, actual, predicted = counts[i, i], counts[i].sum(), counts[:, i].sum()
    return [tp, actual - tp, predicted - tp, counts.sum() - actual - predicted + tp]


@chinstrap_counts.mistake
def swapped_row_and_column(quick_counts):
    """FN and FP have changed places. A false negative is an actual Chinstrap that was missed."""
    tp, fn, fp, tn = four_counts(quick_counts)
    return [tp, fp, fn, tn]


@chinstrap_counts.mistake
def negatives_from_diagonal(quick_counts):
    """Your TN holds only the diagonal. An Adelie called a Gentoo is still 'not Chinstrap'."""
    return [*four_counts(quick_counts)[:3], np.trace(quick_counts) - four_counts(quick_counts)[0]]


@chinstrap_counts.mistake
def kept_diagonal_in_totals(quick_counts):
    """You used the whole row and column as errors. Take the true positives out of both."""
    tp, fn, fp, tn = four_counts(quick_counts)
    return [tp, fn + tp, fp + tp, tn]


@chinstrap_counts.mistake
def counted_for_adelie(quick_matrix):
    """Those are Adelie's counts, as in the figure. Move to Chinstrap's row and column."""
    adelie = quick_matrix.one_vs_rest("Adelie")
    return [adelie.tp, adelie.fn, adelie.fp, adelie.tn]


@chinstrap_counts.mistake
def ignored_gentoo_errors(quick_counts):
    """You counted only the mix-ups with Adelie. The rest includes Gentoo."""
    tp, _, _, tn = four_counts(quick_counts)
    return [tp, quick_counts.iloc[1, 0], quick_counts.iloc[0, 1], tn]


@chinstrap_counts.mistake
def counted_diagonal_three_times(chinstrap_counts):
    """Your FN and FP both include the true positives, and that spoils TN too."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn + tp, fp + tp, tn - 2 * tp]


@chinstrap_counts.mistake
def removed_diagonal_twice(chinstrap_counts):
    """Your TN is too small. The row and the column share a cell, and you took it away twice."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn, fp, tn - tp]


@chinstrap_counts.mistake
def negatives_from_other_rows(chinstrap_counts):
    """Your TN is every bird that is not a Chinstrap. Some of those are false positives."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn, fp, tn + fp]


@chinstrap_counts.mistake
def negatives_from_other_columns(chinstrap_counts):
    """Your TN is every bird not *called* a Chinstrap. Some of those are false negatives."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn, fp, tn + fn]


@chinstrap_counts.mistake
def negatives_from_all_but_hits(chinstrap_counts):
    """Your TN still holds the errors. The four counts must add up to all the birds."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn, fp, tn + fn + fp]


@chinstrap_counts.mistake
def negatives_include_hits(chinstrap_counts):
    """Your TN still holds the true positives. The four counts must add up to all the birds."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn, fp, tn + tp]


@chinstrap_counts.mistake
def counted_for_gentoo(quick_counts):
    """Those are Gentoo's counts. Positions start from 0, so pick Chinstrap by its name."""
    return four_counts(quick_counts, 2)


@chinstrap_counts.mistake
def dropped_the_gentoos(quick_counts):
    """You used only the Adelie and Chinstrap corner. The rest includes Gentoo."""
    return four_counts(quick_counts.iloc[:2, :2])


@chinstrap_counts.mistake
def gentoo_errors_to_negatives(quick_counts):
    """You counted the mix-ups with Gentoo as true negatives. They are Chinstrap's errors too."""
    tp, fn, fp, _ = four_counts(quick_counts.iloc[:2, :2])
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


@sensitivities.mistake
def divided_by_columns(quick_matrix):
    """Those are precisions: you divided by the birds *given* each name. Use the actual birds."""
    return quick_matrix.per_class["precision"]


@sensitivities.mistake
def divided_by_all_birds(quick_counts):
    """You divided by all the birds. Each species has its own total."""
    return np.diag(quick_counts) / quick_counts.to_numpy().sum()


@sensitivities.mistake
def gave_the_diagonal(quick_counts):
    """Those are the numbers found. Out of how many?"""
    return np.diag(quick_counts)


@sensitivities.mistake
def gave_specificities(quick_matrix):
    """Those are specificities, which are about the birds of the *other* species."""
    return quick_matrix.per_class["specificity"]


@sensitivities.mistake
def gave_miss_rates(sensitivities):
    """Those are the shares that were *missed*. Sensitivity is the share found."""
    return 1 - sensitivities


@sensitivities.mistake
def divided_by_misses(sensitivities):
    """You divided the birds found by the birds missed. Divide by all the birds of the species."""
    return sensitivities / (1 - sensitivities)


@sensitivities.mistake
def counted_hits_twice(sensitivities):
    """Your divisor counts the found birds twice. A row's total includes them already."""
    return sensitivities / (1 + sensitivities)


@sensitivities.mistake
def totals_in_order_of_size(quick_counts):
    """Your totals are in order of size, as `value_counts` gives them. Match them by species."""
    return np.diag(quick_counts) / np.sort(quick_counts.sum(axis=1))[::-1]


@sensitivities.mistake
def gave_f1_scores(quick_matrix):
    """Those are F1 scores, which bring in precision. Use the rows alone."""
    return quick_matrix.per_class["f1"]


@sensitivities.mistake
def gave_each_accuracy(quick_matrix):
    """Those are accuracies against the rest, which count true negatives. Use each species' own
    row."""
    return [quick_matrix.one_vs_rest(name).accuracy for name in quick_matrix.table.index]


@sensitivities.mistake
def divided_by_right_answers(quick_counts):
    """You divided by the total of the diagonal. Each species has its own total, in its row."""
    return np.diag(quick_counts) / np.trace(quick_counts)


@sensitivities.mistake
def divided_by_row_and_column(quick_counts):
    """Your divisor includes the false positives. Only actual birds of the species belong in it."""
    found = np.diag(quick_counts)
    return found / (quick_counts.sum(axis=1) + quick_counts.sum(axis=0) - found)


@sensitivities.mistake
def predicted_over_actual(quick_counts):
    """You counted every bird *given* each name. Only those on the diagonal were found."""
    return quick_counts.sum(axis=0) / quick_counts.sum(axis=1)


@sensitivities.mistake
def gave_one_accuracy(quick_matrix):
    """That is the accuracy over all birds. Give one rate for each species."""
    return quick_matrix.accuracy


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


@macro_f1.mistake
def weighted_the_classes(quick_matrix):
    """That is weighted by support. In a macro average the classes count equally."""
    return quick_matrix.weighted["f1"]


@macro_f1.mistake
def f1_of_the_averages(quick_matrix):
    """You averaged precision and sensitivity first, and combined them after. Average the F1s."""
    precision, sensitivity = quick_matrix.macro[["precision", "sensitivity"]]
    return 2 * precision * sensitivity / (precision + sensitivity)


@macro_f1.mistake
def averaged_sensitivity(quick_rates):
    """That is the macro average of sensitivity. Use the F1 column."""
    return quick_rates["sensitivity"].mean()


@macro_f1.mistake
def summed_the_classes(quick_rates):
    """That is the sum over the classes. An average divides by how many there are."""
    return quick_rates["f1"].sum()


@macro_f1.mistake
def averaged_precision(quick_rates):
    """That is the macro average of precision. Use the F1 column."""
    return quick_rates["precision"].mean()


@macro_f1.mistake
def took_the_median(quick_rates):
    """That is the median, which ignores how badly the worst class does. Take the mean."""
    return quick_rates["f1"].median()


@macro_f1.mistake
def averaged_every_rate(quick_rates):
    """You averaged all three columns of rates. Use the F1 column alone."""
    return quick_rates[["sensitivity", "precision", "f1"]].to_numpy().mean()


@macro_f1.mistake
def divided_by_birds(quick_rates):
    """You divided by the number of birds. In a macro average each *class* has one vote."""
    return quick_rates["f1"].sum() / quick_rates["support"].sum()


@macro_f1.mistake
def divided_by_four(quick_rates):
    """You divided by the number of columns. There is one F1 for each *row*."""
    return quick_rates["f1"].sum() / 4


@macro_f1.mistake
def divided_only_the_last(quick_rates):
    """Only the last F1 was divided. Put the sum in brackets."""
    return quick_rates["f1"] @ [1, 1, 1 / 3]


@macro_f1.mistake
def took_harmonic_mean(quick_rates):
    """That is a harmonic mean, as inside F1 itself. Across classes, take the plain mean."""
    return 1 / (1 / quick_rates["f1"]).mean()


@macro_f1.mistake
def pooled_the_birds(quick_matrix):
    """That is the accuracy, which pools all the birds. Average the three F1s."""
    return quick_matrix.accuracy


@macro_f1.mistake
def gave_lowest_f1(quick_rates):
    """That is Chinstrap's F1 alone. Average all three."""
    return quick_rates["f1"].min()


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


@weighted_sensitivity.mistake
def left_unweighted(quick_rates):
    """That is the macro average. Let each class count in proportion to its support."""
    return quick_rates["sensitivity"].mean()


@weighted_sensitivity.mistake
def weighted_by_predictions(quick_rates, quick_counts):
    """You weighted by how often each name was *predicted*. Support counts the actual birds."""
    return np.average(quick_rates["sensitivity"], weights=quick_counts.sum(axis=0))


@weighted_sensitivity.mistake
def divided_by_three(quick_rates):
    """You divided by the number of classes. Divide by the total of the weights."""
    return (quick_rates["sensitivity"] * quick_rates["support"]).mean()


@weighted_sensitivity.mistake
def never_divided_by_support(quick_rates):
    """That is the number of birds named rightly. Divide by the total of the weights."""
    return (quick_rates["sensitivity"] * quick_rates["support"]).sum()


@weighted_sensitivity.mistake
def weighted_f1_instead(quick_matrix):
    """That is the weighted F1. This time use sensitivity."""
    return quick_matrix.weighted["f1"]


@weighted_sensitivity.mistake
def averaged_after_weighting(weighted_sensitivity):
    """The shares add up to 1 already, so add the products. Do not divide by 3 as well."""
    return weighted_sensitivity / 3


@weighted_sensitivity.mistake
def divided_by_every_penguin(weighted_sensitivity, train, penguins):
    """You divided by all the penguins. The supports add up to the birds in `train`."""
    return weighted_sensitivity * len(train) / len(penguins)


@weighted_sensitivity.mistake
def weighted_precision_instead(quick_matrix):
    """That is the weighted precision. Use the sensitivity column."""
    return quick_matrix.weighted["precision"]


@weighted_sensitivity.mistake
def favoured_rare_classes(quick_rates):
    """You gave the rare classes *more* weight. Each counts in proportion to its support."""
    return np.average(quick_rates["sensitivity"], weights=1 / quick_rates["support"])


@weighted_sensitivity.mistake
def weighted_by_precision(quick_rates):
    """Your weights are the precisions. Weight by the support."""
    return np.average(quick_rates["sensitivity"], weights=quick_rates["precision"])


@weighted_sensitivity.mistake
def weights_in_order_of_size(quick_rates):
    """Your weights are in order of size, as `value_counts` gives them. Match them by species."""
    return np.average(quick_rates["sensitivity"], weights=np.sort(quick_rates["support"])[::-1])


@weighted_sensitivity.mistake
def divided_by_the_rates(quick_rates):
    """You divided by the total of the sensitivities. The supports are the weights."""
    return np.average(quick_rates["support"], weights=quick_rates["sensitivity"])


@weighted_sensitivity.mistake
def never_multiplied(quick_rates):
    """You divided by the total support, but never multiplied each rate by its own."""
    return quick_rates["sensitivity"].sum() / quick_rates["support"].sum()


@weighted_sensitivity.mistake
def never_added_products(quick_rates):
    """Those are the three weighted parts. Now add them."""
    return quick_rates["sensitivity"] * quick_rates["support"] / quick_rates["support"].sum()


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


def auc_of(is_positive, score):
    return labkit.roc(actual=is_positive, score=score).auc


@chinstrap_auc.mistake
def kept_gentoo_column(train, quick_chances):
    """You ranked the birds by their *Gentoo* probability. Each class has its own column."""
    return labkit.roc(actual=train["species"] == "Chinstrap", score=quick_chances["Gentoo"]).auc


@chinstrap_auc.mistake
def kept_gentoo_as_positive(train, quick_chances):
    """The column is right, but your positive class is still Gentoo."""
    return labkit.roc(actual=train["species"] == "Gentoo", score=quick_chances["Chinstrap"]).auc


@chinstrap_auc.mistake
def ranked_by_winner(quick_matrix):
    """You scored the predicted names. An AUC needs the probabilities behind them."""
    return quick_matrix.one_vs_rest("Chinstrap").balanced_accuracy


@chinstrap_auc.mistake
def gave_macro_auc(train, quick_chances):
    """That is the average over all three species. Give Chinstrap's own."""
    return labkit.roc(actual=train["species"], score=quick_chances).macro


@chinstrap_auc.mistake
def kept_gentoo_auc(gentoo_roc):
    """That is still Gentoo's AUC. Change both the positive class and the column."""
    return gentoo_roc.auc


@chinstrap_auc.mistake
def ranked_by_adelie(train, quick_chances):
    """You ranked the birds by their *Adelie* probability. Pick the column by its name."""
    return auc_of(train["species"] == "Chinstrap", quick_chances["Adelie"])


@chinstrap_auc.mistake
def gave_adelie_auc(train, quick_chances):
    """That is Adelie's AUC. Pick the class by its name."""
    return auc_of(train["species"] == "Adelie", quick_chances["Adelie"])


@chinstrap_auc.mistake
def predicted_as_actual(quick_names, quick_chances):
    """You checked the model against its own predictions. `actual` takes the true species."""
    return auc_of(quick_names == "Chinstrap", quick_chances["Chinstrap"])


@chinstrap_auc.mistake
def ranked_by_top_probability(train, quick_chances):
    """You ranked by each bird's *highest* probability, whatever its species. Use one column."""
    return auc_of(train["species"] == "Chinstrap", quick_chances.max(axis=1))


@chinstrap_auc.mistake
def made_the_rest_positive(chinstrap_auc):
    """Your ranking is upside down. Chinstrap is the positive class, and a high score points to
    it."""
    return 1 - chinstrap_auc


@chinstrap_auc.mistake
def against_adelie_alone(train, quick_chances):
    """You left out the Gentoos. The rest means both other species."""
    kept = train["species"] != "Gentoo"
    return auc_of(train["species"][kept] == "Chinstrap", quick_chances["Chinstrap"][kept])


@chinstrap_auc.mistake
def gave_weighted_auc(train, quick_chances):
    """That is the weighted average over all three species. Give Chinstrap's own."""
    return labkit.roc(actual=train["species"], score=quick_chances).weighted


@chinstrap_auc.mistake
def ranked_by_training_fit(train, fit_multinomial):
    """Those probabilities come from a fit to these very birds. Use the held-out `quick_chances`."""
    kit = train[["flipper_length_mm", "body_mass_g"]]
    chances = fit_multinomial(kit, train["species"]).predict_proba(kit)
    return auc_of(train["species"] == "Chinstrap", chances[:, 1])


@chinstrap_auc.mistake
def gave_chinstrap_sensitivity(quick_rates):
    """That is Chinstrap's sensitivity, which looks at the winners. An AUC looks at the ranking."""
    return quick_rates.loc["Chinstrap", "sensitivity"]


@chinstrap_auc.mistake
def averaged_the_probabilities(train, quick_chances):
    """That is the Chinstraps' mean probability. An AUC compares them with the other birds."""
    return quick_chances["Chinstrap"][train["species"] == "Chinstrap"].mean()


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


@cache  # the mistakes share their cross-validations
def calliper_matrix_of(row_numbers):
    rows = labkit.data.load("penguins").loc[list(row_numbers)]
    cv = labkit.cross_validate("species ~ flipper_length_mm + bill_length_mm", rows)
    return labkit.confusion_matrix(actual=rows["species"], predicted=cv.predictions["predicted"])


@calliper_worst.mistake
def kept_quick_kit(quick_rates):
    """That is still the quick kit. Use the new model's predictions."""
    return quick_rates["sensitivity"].min()


@calliper_worst.mistake
def gave_overall_accuracy(train):
    """That is the accuracy over all birds, which can hide a class. Look at each species."""
    return calliper_matrix_of(tuple(train.index)).accuracy


@calliper_worst.mistake
def gave_macro_sensitivity(train):
    """That is the mean of the three. The survey's rule is about the lowest."""
    return calliper_matrix_of(tuple(train.index)).balanced_accuracy


@calliper_worst.mistake
def gave_lowest_precision(train):
    """That is the lowest precision. The rule is about how many of each species are found."""
    return calliper_matrix_of(tuple(train.index)).per_class["precision"].min()


@calliper_worst.mistake
def gave_highest_sensitivity(train):
    """That is the highest of the three. The survey's rule is about the lowest."""
    return calliper_matrix_of(tuple(train.index)).per_class["sensitivity"].max()


@calliper_worst.mistake
def gave_adelie_sensitivity(train):
    """That is Adelie's sensitivity. Another species does worse."""
    return calliper_matrix_of(tuple(train.index)).per_class.loc["Adelie", "sensitivity"]


@calliper_worst.mistake
def gave_lowest_f1_score(train):
    """That is the lowest F1. The rule is about how many of each species are found."""
    return calliper_matrix_of(tuple(train.index)).per_class["f1"].min()


@calliper_worst.mistake
def gave_lowest_specificity(train):
    """That is the lowest specificity. The rule is about how many of each species are found."""
    return calliper_matrix_of(tuple(train.index)).per_class["specificity"].min()


@calliper_worst.mistake
def gave_all_sensitivities(train):
    """Those are all three. Give the lowest."""
    return calliper_matrix_of(tuple(train.index)).per_class["sensitivity"]


@calliper_worst.mistake
def validated_on_all_birds(penguins):
    """You cross-validated all of `penguins`, which opens the test set. Use `train`."""
    return calliper_matrix_of(tuple(penguins.index)).per_class["sensitivity"].min()


@calliper_worst.mistake
def scored_the_training_fit(train, fit_multinomial):
    """Did you score one fit, on `train` or on `test`? Use held-out predictions from the default
    folds."""
    kit = train[["flipper_length_mm", "bill_length_mm"]]
    named = fit_multinomial(kit, train["species"]).predict(kit)
    return (train["species"] == named).groupby(train["species"]).mean().min()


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


def plain_fit(rows, columns, outcome="island", c=np.inf):
    model = LogisticRegression(C=c, solver="newton-cholesky", tol=1e-8)
    return model.fit(rows[columns], rows[outcome])


@island_model.mistake
def fitted_every_bird(penguins, bill_columns):
    """You fitted all the penguins, which leaves none to test on."""
    return plain_fit(penguins, bill_columns)


@island_model.mistake
def used_species_split(train, bill_columns):
    """You used `train`, the split made for species. This outcome has its own."""
    return plain_fit(train, bill_columns)


@island_model.mistake
def fitted_the_test_set(island_test, bill_columns):
    """You fitted the test set. Keep it for scoring."""
    return plain_fit(island_test, bill_columns)


@island_model.mistake
def predicted_species(island_train, bill_columns):
    """That model predicts the species. The outcome is now the island."""
    return plain_fit(island_train, bill_columns, "species")


@island_model.mistake
def left_out_bill_depth(island_train):
    """`bill_depth_mm` is missing. Use both of `bill_columns`."""
    return plain_fit(island_train, ["bill_length_mm"])


@island_model.mistake
def kept_calliper_columns(island_train):
    """Those predictors are the calliper kit's. Use `bill_columns`."""
    return plain_fit(island_train, ["flipper_length_mm", "bill_length_mm"])


@island_model.mistake
def kept_species_model(train, bill_columns):
    """That model predicts the species, from `train`. Change both the outcome and the rows."""
    return plain_fit(train, bill_columns, "species")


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


def island_matrix(model, rows):
    predicted = model.predict(rows[model.feature_names_in_])
    return labkit.confusion_matrix(actual=rows["island"], predicted=predicted)


def both_averages(model, rows, rate):
    matrix = island_matrix(model, rows)
    return [matrix.macro[rate], matrix.weighted[rate]]


@island_f1.mistake
def scored_training_birds(island_model, island_train):
    """Those are scores on the training set. Use the birds that the model has not seen."""
    return both_averages(island_model, island_train, "f1")


@island_f1.mistake
def weighted_first(island_model, island_test):
    """The two averages have changed places. Macro is the plain mean."""
    return both_averages(island_model, island_test, "f1")[::-1]


@island_f1.mistake
def averaged_sensitivities(island_model, island_test):
    """Those are averages of sensitivity. F1 brings in precision too."""
    return both_averages(island_model, island_test, "sensitivity")


@island_f1.mistake
def averaged_precisions(island_model, island_test):
    """Those are averages of precision. F1 brings in sensitivity too."""
    return both_averages(island_model, island_test, "precision")


@island_f1.mistake
def swapped_actual_and_predicted(island_model, island_test, bill_columns):
    """Actual and predicted have changed places, so your weights count the predictions."""
    predicted = island_model.predict(island_test[bill_columns])
    matrix = labkit.confusion_matrix(actual=predicted, predicted=island_test["island"])
    return [matrix.macro["f1"], matrix.weighted["f1"]]


@island_f1.mistake
def scored_species_test_set(island_model, test):
    """You scored `test`, the split made for species. Use `island_test`."""
    return both_averages(island_model, test, "f1")


@island_f1.mistake
def scored_every_bird(island_model, penguins):
    """You scored all the penguins, training birds included. Use `island_test`."""
    return both_averages(island_model, penguins, "f1")


@island_f1.mistake
def refitted_on_test_set(island_test, bill_columns):
    """You refitted the model to the test set. Only predict there."""
    return both_averages(plain_fit(island_test, bill_columns), island_test, "f1")


@island_f1.mistake
def weighted_by_training_birds(island_model, island_test, island_train):
    """Your weights count the training birds. Support counts the birds being scored."""
    f1 = island_matrix(island_model, island_test).per_class["f1"]
    return [f1.mean(), np.average(f1, weights=island_train.groupby("island").size())]


@island_f1.mistake
def averaged_weighted_parts(island_f1):
    """The shares add up to 1 already, so add the products. Do not divide by 3 as well."""
    return [island_f1[0], island_f1[1] / 3]


@island_f1.mistake
def never_weighted(island_f1):
    """Both of yours are the plain mean. Weight the second by each island's support."""
    return [island_f1[0]] * 2


@island_f1.mistake
def accuracy_for_weighted(island_model, island_test, island_f1):
    """Your second number is the accuracy. That equals weighted *sensitivity*, but not weighted
    F1."""
    return [island_f1[0], island_matrix(island_model, island_test).accuracy]


@island_f1.mistake
def combined_the_averages(island_model, island_test):
    """You averaged precision and sensitivity first, and combined them after. Average the F1s."""
    precision = np.array(both_averages(island_model, island_test, "precision"))
    sensitivity = np.array(both_averages(island_model, island_test, "sensitivity"))
    return 2 * precision * sensitivity / (precision + sensitivity)


@island_f1.mistake
def dropped_smallest_island(island_model, island_test):
    """Torgersen is missing from your averages. A class counts, however badly it does."""
    rates = island_matrix(island_model, island_test).per_class.drop("Torgersen")
    return [rates["f1"].mean(), np.average(rates["f1"], weights=rates["support"])]


@island_f1.mistake
def kept_quick_matrix(quick_matrix):
    """Those are the quick kit's scores for species. Make a new matrix for the islands."""
    return [quick_matrix.macro["f1"], quick_matrix.weighted["f1"]]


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


def island_roc(model, rows):
    chances = model.predict_proba(rows[model.feature_names_in_])
    return labkit.roc(actual=rows["island"], score=chances, classes=model.classes_)


def column_auc(model, rows, column):
    chances = model.predict_proba(rows[model.feature_names_in_])
    return labkit.roc(actual=rows["island"] == "Torgersen", score=chances[:, column]).auc


@torgersen_auc.mistake
def took_second_column(island_model, island_test):
    """`[:, 1]` is a habit from two classes. Look up Torgersen's place in `classes_`."""
    return column_auc(island_model, island_test, 1)


@torgersen_auc.mistake
def took_first_column(island_model, island_test):
    """The first column belongs to another island. Look up Torgersen's place in `classes_`."""
    return column_auc(island_model, island_test, 0)


@torgersen_auc.mistake
def auc_on_training_birds(island_model, island_train):
    """That is the AUC on the training set. Use the test set."""
    return column_auc(island_model, island_train, 2)


@torgersen_auc.mistake
def auc_of_predicted_names(island_model, island_test, bill_columns):
    """You scored the predicted islands. An AUC needs the probabilities behind them."""
    predicted = island_model.predict(island_test[bill_columns])
    matrix = labkit.confusion_matrix(actual=island_test["island"], predicted=predicted)
    return matrix.one_vs_rest("Torgersen").balanced_accuracy


@torgersen_auc.mistake
def gave_macro_island_auc(island_model, island_test):
    """That is the macro average over the islands, which happens to be close. Give Torgersen's
    own."""
    return island_roc(island_model, island_test).macro


@torgersen_auc.mistake
def gave_weighted_island_auc(island_model, island_test):
    """That is the weighted average over the islands. Give Torgersen's own."""
    return island_roc(island_model, island_test).weighted


@torgersen_auc.mistake
def gave_biscoe_auc(island_model, island_test):
    """That is Biscoe's AUC. Pick the island by its name."""
    return island_roc(island_model, island_test).per_class.loc["Biscoe", "auc"]


@torgersen_auc.mistake
def gave_dream_auc(island_model, island_test):
    """That is Dream's AUC. Pick the island by its name."""
    return island_roc(island_model, island_test).per_class.loc["Dream", "auc"]


@torgersen_auc.mistake
def ranked_by_raw_score(island_model, island_test, bill_columns):
    """You ranked by the score. An island's probability depends on its rivals' scores as well."""
    scores = island_model.decision_function(island_test[bill_columns])
    return auc_of(island_test["island"] == "Torgersen", scores[:, 2])


@torgersen_auc.mistake
def ranked_by_top_chance(island_model, island_test, bill_columns):
    """You ranked by each bird's *highest* probability, whatever its island. Use one column."""
    chances = island_model.predict_proba(island_test[bill_columns])
    return auc_of(island_test["island"] == "Torgersen", chances.max(axis=1))


@torgersen_auc.mistake
def auc_on_species_test_set(island_model, test):
    """You scored `test`, the split made for species. Use `island_test`."""
    return column_auc(island_model, test, 2)


@torgersen_auc.mistake
def auc_on_every_bird(island_model, penguins):
    """You scored all the penguins, training birds included. Use `island_test`."""
    return column_auc(island_model, penguins, 2)


@torgersen_auc.mistake
def fitted_torgersen_alone(island_train, island_test, bill_columns):
    """That comes from a new two-class fit. Use `island_model`'s own probabilities."""
    coded = island_train.assign(island=island_train["island"] == "Torgersen")
    return column_auc(plain_fit(coded, bill_columns), island_test, 1)


@torgersen_auc.mistake
def made_other_islands_positive(torgersen_auc):
    """Your ranking is upside down. Torgersen is the positive class."""
    return 1 - torgersen_auc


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
