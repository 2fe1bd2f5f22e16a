# %% [markdown]
# # Homework 13: a call list for one branch
#
# A branch of the bank in lesson 13 is planning its own campaign, with its own prices and budget. You
# have a sample of the bank's real records, and must tell the branch whom to call.
#
# - Type your student ID below, then run every cell in order. Your ID draws your own data, so a
#   classmate's numbers will not be yours.
# - Replace each `...` with code. Give computed values, without rounding them.
# - Here a check confirms only that an answer has the right *form*, not that it is right.
# - Before you hand in, choose *Kernel > Restart Kernel and Run All Cells*, and save.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn import metrics
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import labkit

labkit.use_style()

# %%
lab = labkit.Homework("hw13_rare_events", student_id="")  # your ID goes between the quotes

# %% tags=["key"]
from labkit.exercises import beats_baseline, exercise, near_ours, question, right, written, wrong

# Students draw from the first 3,500 rows alone.
unseen = labkit.data.load("bank").iloc[3500:].drop(columns=["month", "calls", "call_seconds"])

# %% [markdown]
# ## Your data
#
# Run the next cell as it is. It draws your `train` and `test` clients, and makes up your branch's
# `call_cost` and `sale_value`, in euros. `budget_calls` is the number of test clients that the
# branch can afford to call. The columns are those of the lesson, and the outcome is `bought`.

# %% tags=["given"]
rng = lab.rng()
clients = labkit.data.load("bank").head(3500).sample(2400, random_state=rng)
train, test = clients.iloc[:1400], clients.iloc[1400:]
call_cost = round(rng.uniform(5, 12), 2)
sale_value = round(call_cost * rng.uniform(4.5, 7), 2)
budget_calls = rng.randint(70, 161)

numbers = ["age", "balance", "housing_loan", "personal_loan"]
texts = ["marital", "earlier_result"]
predictors = numbers + texts
print(f"{call_cost=}, {sale_value=}, {budget_calls=}")
train.head(3)

# %% tags=["exercise"]
too_late = question(
    "The branch draws up its list before the campaign begins. Which of these columns must it leave "
    "out of the model, because they are not yet known?",
    wrong(
        "`earlier_calls`, the number of calls in earlier campaigns", "Those are already on file."
    ),
    right("`calls`, the number of calls in this campaign", "It is known when the calling stops."),
    wrong("`earlier_result`, how the last campaign ended", "That campaign is over."),
    right("`call_seconds`, the length of the last call", "The call has not been made yet."),
    wrong("`personal_loan`, whether the client has a loan", "The bank knows its own loans."),
    part_marks=True,
    reteach="13 Use only what is known in time",
)

# %% [markdown]
# ## Rank the clients


# %% tags=["exercise"]
@exercise(
    points=2,
    tried_on=unseen.head(30).drop(columns="bought"),
    reteach="13 Class weights and resampling",
)
def buy_model(train, numbers, texts, predictors):
    """Fit a pipeline to `train` that predicts `bought` from `predictors`. It should standardise the
    columns in `numbers`, one-hot encode those in `texts` with no level dropped, and end in
    a `LogisticRegression` with balanced class weights and no other setting. Give the fitted
    pipeline."""
    prepare = ColumnTransformer(
        [("number", StandardScaler(), numbers), ("text", OneHotEncoder(), texts)]
    )
    weighted = LogisticRegression(class_weight="balanced")
    return make_pipeline(prepare, weighted).fit(train[predictors], train["bought"])


# %% [markdown]
# The next questions use another model, which head office has fitted to your training set without
# weights. `scored` holds its probability `p` for each of your test clients,
# beside what they did.

# %% tags=["given"] jupyter={"source_hidden": true}
# Run this cell as it is: it fits head office's model.
columns = pd.get_dummies(clients[["earlier_result", "housing_loan", "personal_loan"]], dtype=float)
columns["age_gap"] = (clients["age"] - 42).abs() / 10
columns["balance"] = np.arcsinh(clients["balance"] / 500)
office = LogisticRegression().fit(columns.iloc[:1400], train["bought"])
scored = test[["bought"]].assign(p=office.predict_proba(columns.iloc[1400:])[:, 1])
scored["p"] += np.arange(len(scored)) * 1e-12  # so that no two clients tie
scored.head(3)


# %% tags=["exercise"]
@exercise(part_marks=True, reteach="13 The precision-recall curve")
def ap_and_baseline(scored):
    """Give the average precision of `scored`, and the baseline with which it should be compared on
    these same clients, as a list of two fractions: `[AP, baseline]`."""
    ap = metrics.average_precision_score(scored["bought"], scored["p"])
    return [ap, scored["bought"].mean()]


# %% tags=["exercise"]
rarer_buyers = question(
    "Another branch has the same kinds of buyer and non-buyer as yours, but five times as many "
    "non-buyers for each buyer. It uses the same model and threshold. Which of these should it "
    "expect to be clearly lower than yours?",
    right("The precision", "The same share of a larger class gives more false alarms."),
    wrong("The recall", "That is worked out among the buyers alone."),
    wrong("The AUC", "Both axes of the ROC curve are rates within one class."),
    right("The average precision", "Precision is lower all along the curve."),
    part_marks=True,
    reteach="13 Why accuracy and ROC can look too good",
)


# %% tags=["exercise"]
@exercise(points=2, reteach="13 Gains and lift")
def gains_plot(scored):
    """Draw the gains curve of `scored` as a line, with a point for every client and with both axes
    as fractions from 0 to 1. Label both axes, and give the plot's axes."""
    in_order = scored.sort_values("p", ascending=False)["bought"].to_numpy()
    share_called = np.arange(1, len(scored) + 1) / len(scored)
    gain = in_order.cumsum() / in_order.sum()
    fig, ax = plt.subplots()
    ax.plot(share_called, gain)
    ax.set(xlabel="Share of list called", ylabel="Share of buyers reached")
    return ax


# %% tags=["exercise"]
@exercise(part_marks=True, reteach="13 Gains and lift")
def gain_and_lift(scored, budget_calls):
    """The branch calls the `budget_calls` clients in `scored` with the highest `p`. Give the gain,
    as a fraction, and the cumulative lift, in a list: `[gain, lift]`."""
    top = scored.nlargest(budget_calls, "p")["bought"]
    gain = top.sum() / scored["bought"].sum()
    lift = top.mean() / scored["bought"].mean()
    return [gain, lift]


# %% [markdown]
# ## Count the money


# %% tags=["exercise"]
@exercise(points=2, reteach="13 Profit under a budget")
def plan_profit(scored, budget_calls, call_cost, sale_value):
    """Now the branch calls from the top of `scored`, and stops at `budget_calls` or at the
    break-even threshold, whichever comes first. Every call costs `call_cost`, and every sale brings
    in `sale_value`. What profit do those calls really make, in euros?"""
    affordable = scored.nlargest(budget_calls, "p")
    chosen = affordable[affordable["p"] > call_cost / sale_value]
    return sale_value * chosen["bought"].sum() - call_cost * len(chosen)


# %% tags=["exercise"]
@exercise(
    points=2,
    tried_on=[([0.5, 0.8, 0.35], 0.1), ([0.9, 0.2, 0.6, 0.45], 0.25)],
    reteach="13 Class weights and resampling",
)
def corrected(p, kept):
    """A logistic regression was fitted to all the buyers, and a random fraction `kept` of the
    non-buyers. Write a function that takes its probabilities, the numpy array `p`, and returns
    probabilities that suit the real mix of clients."""
    odds = kept * p / (1 - p)
    return odds / (1 + odds)


# %% [markdown]
# ## Your own model


# %% tags=["exercise"]
@exercise(
    points=3,
    tried_on=unseen,
    outcome="bought",
    score="log_loss",
    bands=[beats_baseline(credit=0.5), near_ours(0.035)],
    reteach="13 Class weights and resampling",
)
def branch_model(train):
    """The branch will compare probabilities with its break-even threshold, so they must rank well
    *and* be calibrated. Log loss, from lesson 04, rewards both, and lower is better. Fit any model
    to `train` that gives the probability of `bought`, using only columns that are known before the
    campaign. Give the fitted model, with its preparation inside it."""
    wanted = ["earlier_result", "job", "housing_loan", "personal_loan"]
    encoder = OneHotEncoder(handle_unknown="ignore")
    model = make_pipeline(encoder, LogisticRegression(C=0.5))
    return model.fit(train[wanted], train["bought"])


# %% tags=["exercise"]
advice = written(
    "A consultant tells the branch manager: 'Your model flags hardly any buyers at 0.5. Balance the "
    "classes, and it will find several times as many.' In three or four sentences, tell the manager "
    "whether this would raise the campaign's profit, and what to do. Use your own numbers.",
    model_answer="Balancing raises every probability, so more clients pass 0.5, but it leaves them "
    "in nearly the same order. With a fixed budget we would call nearly the same people, and the "
    "inflated probabilities would no longer tell us when to stop. We should keep the plain model, "
    "and call from the top until the budget runs out or the probability falls to the cost of a call "
    "divided by the value of a sale. (The threshold, lift and profit differ by student.)",
)

# %% tags=["claims"]
assert clients.index.max() < 3500
assert ap_and_baseline[0] > 1.4 * ap_and_baseline[1]
assert gain_and_lift[1] > 1.4
assert scored.loc[scored["p"] > 0.5, "bought"].sum() < 0.3 * scored["bought"].sum()
assert scored["p"].is_unique

# %%
lab.progress()
