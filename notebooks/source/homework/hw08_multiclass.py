# %% [markdown]
# # Homework 08: which plan will they choose?
#
# A software firm sells four plans: Basic, Enterprise, Free and Team. It has simulated records of
# trial accounts, and of the plan that each went on to choose. It wants to send every new trial the
# right offer. Enterprise accounts are few, and it cannot afford to overlook them. This homework goes
# with lesson 08.
#
# - Type your student ID below, then run every cell in order. Your ID draws your own data, so a
#   classmate's numbers will not be yours.
# - Replace each `...` with code. Give computed values, without rounding them, and rates as fractions.
# - Wherever an answer has one value for each plan, put the plans in alphabetical order.
# - Here a check confirms only that an answer has the right *form*, not that it is right.
# - Before you hand in, choose *Kernel > Restart Kernel and Run All Cells*, and save.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.linear_model import LogisticRegression

import labkit

labkit.use_style()

# %%
lab = labkit.Homework("hw08_multiclass", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import exercise, question, right, written, wrong

# %% [markdown]
# ## Your data
#
# Run the folded cell as it is. It simulates a training set, `train`, and a test set, `test`. Each
# row is one trial: the `users` on the account, the `hours` for which a typical user tried the
# software, and the `plan` chosen. `predictors` lists the first two names.


# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it simulates your data.
def simulate(rng):
    n = 4 * rng.randint(400, 701)
    shares = rng.uniform([0.28, 0.11, 0.3, 0.22], [0.4, 0.15, 0.5, 0.3])
    plan = rng.choice(4, n, p=shares / shares.sum())
    users = rng.uniform([4, 14, 2, 8.5], [6, 17, 4, 10.5])[plan] * rng.gamma(9, 1 / 9, n)
    hours = rng.uniform([12, 13, 5, 9], [17, 20, 9, 15])[plan] * rng.gamma(6, 1 / 6, n)
    names = np.array(["Basic", "Enterprise", "Free", "Team"])
    trials = pd.DataFrame(
        {"users": 1 + rng.poisson(users), "hours": hours.round(1), "plan": names[plan]}
    )
    return trials.iloc[: 3 * n // 4], trials.iloc[3 * n // 4 :].reset_index(drop=True)


train, test = simulate(lab.rng())
predictors = ["users", "hours"]
train.head()

# %% alt="Scatter plot of hours against users for the first trials in the training set, marked by plan."
fig, ax = plt.subplots()
for (name, trials), marker in zip(train.head(400).groupby("plan"), "o^sx", strict=True):
    ax.plot(trials["users"], trials["hours"], marker, alpha=0.6, label=name)
ax.set(xlabel="Users on the account", ylabel="Use in the trial (hours)")
ax.set_title("The four plans overlap")
ax.legend()
plt.show()

# %% [markdown]
# ## Two kinds of model

# %% tags=["given"]
first_trial = {"users": 12, "hours": 10}
second_trial = {"users": 8, "hours": 14}


# %% tags=["exercise"]
@exercise(reteach="08 One against the rest")
def team_against_rest(train, first_trial):
    """On `train`, fit the one-vs-rest logistic regression for Team, from `users` and `hours`, with
    no penalty. What probability of Team does it give `first_trial`, with 12 users and 10 hours? Do
    not rescale it."""
    coded = train.assign(team=(train["plan"] == "Team").astype(int))
    fit = smf.logit("team ~ users + hours", data=coded).fit(disp=0)
    return fit.predict(pd.DataFrame([first_trial]))[0]


# %% tags=["exercise"]
@exercise(
    points=2,
    reteach="08 On your own",
    tried_on=[
        ([[1.0, -0.5, 0.2], [0.3, 2.0, -1.0], [-0.7, 0.4, 1.6]],),
        ([[0.5, 1.5, -2.0, 0.0], [2.2, 0.1, 0.7, -0.4]],),
    ],
)
def softmax_rows(scores):
    """`scores` is a two-dimensional numpy array, with a row for each case and a column for each
    class. Write a function that returns the softmax probabilities, in an array of the same shape."""
    return np.array([np.exp(row) / np.exp(row).sum() for row in scores])


# %% tags=["exercise"]
@exercise(points=2, reteach="08 Multinomial logistic regression")
def plan_model(train, predictors):
    """On `train`, fit a multinomial model of `plan` from `predictors`. Use
    `LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)`, and give the fitted model.
    Every later exercise uses it."""
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
    return model.fit(train[predictors], train["plan"])


# %% tags=["exercise"]
@exercise(reteach="08 Multinomial logistic regression")
def trial_chances(plan_model, second_trial):
    """Give `plan_model`'s four probabilities for `second_trial`, with 8 users and 14 hours, as a
    list."""
    trial = pd.DataFrame([second_trial])
    return list(plan_model.predict_proba(trial)[0])


# %% tags=["exercise"]
@exercise(reteach="08 Multinomial logistic regression")
def five_users_ratio(plan_model):
    """With hours held fixed, by what factor do 5 more users multiply the odds of Enterprise against
    Team?"""
    slopes = pd.DataFrame(
        plan_model.coef_, index=plan_model.classes_, columns=plan_model.feature_names_in_
    )
    step, enterprise, team = 5, slopes.loc["Enterprise", "users"], slopes.loc["Team", "users"]
    return np.exp(step * (enterprise - team))


# %% [markdown]
# ## Judge it on the test set
#
# A prediction is the plan with the highest probability, unless an exercise says otherwise.


# %% tags=["exercise"]
@exercise(points=2, reteach="08 A bigger confusion matrix")
def plan_counts(plan_model, test, predictors):
    """Give the confusion matrix of `plan_model` on `test`, as a table of counts with the actual
    plans in rows and the predicted plans in columns."""
    predicted = plan_model.predict(test[predictors])
    return labkit.confusion_matrix(actual=test["plan"], predicted=predicted).table


# %% tags=["exercise"]
@exercise(part_marks=True, reteach="08 A bigger confusion matrix")
def enterprise_counts(plan_counts):
    """Take Enterprise as the positive class. Give its four counts on `test` as a list:
    `[TP, FN, FP, TN]`."""
    tp = plan_counts.loc["Enterprise", "Enterprise"]
    fn = plan_counts.loc["Enterprise"].sum() - tp
    fp = plan_counts["Enterprise"].sum() - tp
    return [tp, fn, fp, plan_counts.to_numpy().sum() - tp - fn - fp]


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="08 Macro and weighted averages")
def precision_averages(plan_counts):
    """Give the macro and the weighted average of *precision* on `test`, as a list:
    `[macro, weighted]`."""
    precision = np.diag(plan_counts) / plan_counts.sum(axis=0)
    support = plan_counts.sum(axis=1)
    return [precision.mean(), np.average(precision, weights=support)]


# %% tags=["exercise"]
@exercise(points=2, part_marks=True, reteach="08 A ROC curve for each class")
def plan_aucs(plan_model, test, predictors):
    """Give the four one-vs-rest AUCs of `plan_model`'s probabilities on `test`, as a list."""
    chances = pd.DataFrame(plan_model.predict_proba(test[predictors]), columns=plan_model.classes_)
    return list(labkit.roc(actual=test["plan"], score=chances).per_class["auc"])


# %% tags=["given"]
boost = 3  # for the next exercise


# %% tags=["exercise"]
@exercise(points=2, reteach="08 Can we reach the target?")
def boosted_sensitivities(plan_model, test, predictors, boost):
    """To overlook fewer Enterprise accounts, multiply each trial's Enterprise probability by 3
    (`boost`), and then predict the plan with the highest value. Give the four sensitivities on
    `test`, as a list."""
    chances = pd.DataFrame(plan_model.predict_proba(test[predictors]), columns=plan_model.classes_)
    chances["Enterprise"] *= boost
    predicted = chances.idxmax(axis=1)
    is_right = predicted == test["plan"]
    return list(is_right.groupby(test["plan"]).mean())


# %% tags=["exercise"]
after_the_boost = question(
    "Suppose that you rank the test trials by the tripled Enterprise values, without rescaling them. "
    "What happens to Enterprise's one-vs-rest AUC?",
    wrong(
        "It rises, because more Enterprise accounts are found.",
        "That is sensitivity, which depends on the winners. An AUC does not look at them.",
    ),
    wrong(
        "It falls, because there are more false positives.",
        "False positives belong to one threshold. An AUC covers all thresholds at once.",
    ),
    wrong(
        "It cannot be found, because some values are above 1.",
        "An AUC needs only a ranking, so any score will do.",
    ),
    right(
        "It stays the same, because the order is the same.",
        "Tripling a column moves no trial past another.",
    ),
    reteach="08 A ROC curve for each class",
)

# %% tags=["exercise"]
advice = written(
    "In two or three sentences, tell the firm whether to triple the Enterprise probability. Use your "
    "own numbers, say which plan pays for the change, and say what else you would need to know.",
    model_answer="Tripling raises Enterprise's sensitivity (quote it before and after), and lowers "
    "Team's, because those two plans are neighbours. It is worth doing if an overlooked "
    "Enterprise account costs about three times as much as another wrong offer, so the firm needs "
    "to put a price on each kind of error.",
)

# %% tags=["claims"]
assert (plan_counts.sum(axis=0) > 0).all() and plan_counts.sum(axis=1).min() >= 15
assert train["plan"].value_counts().idxmin() == "Enterprise"
change = boosted_sensitivities - np.diag(plan_counts) / plan_counts.sum(axis=1)
assert change["Enterprise"] > 0 > change["Team"]
assert five_users_ratio > 1

# %%
lab.progress()
