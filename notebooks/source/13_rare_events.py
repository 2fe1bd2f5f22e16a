# %% [markdown] tags=["slide"]
# # 13 Rare events
#
# A bank sells a savings account by telephone, and only about one client in nine buys it. Calling a
# client costs 8 euros, and a sale is worth 50. The next campaign has a list of 10,000 clients, but
# the budget pays for calls to only 1,000 of them.
#
# **Whom should the bank call, and what profit should it expect?**

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - leave out predictors that are known too late;
# - judge a model of a rare event by its precision and recall;
# - turn a ranked list into gains, lift and profit;
# - say what class weights and resampling change, and what they do not.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn import metrics
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_predict,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import labkit

labkit.use_style()
lab = labkit.Lab("13_rare_events")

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

later_stays = labkit.data.load("hotel_rates").query(
    "date >= '2017-03-01'"
)
later_stays = later_stays.assign(
    family=(later_stays["children"] > 0).astype(int)
)[
    [
        "season_rate",
        "lead_days",
        "nights",
        "adults",
        "meals",
        "channel",
        "family",
    ]
]
lift_limit = retired()
where_to_stop = retired()
weights_guess = retired()

# %% [markdown] tags=["slide"]
# ## Use only what is known in time
#
# We have real records of 3,500 clients whom a Portuguese bank called, although the two prices are
# our own invention. The 8 euros covers every attempt to reach one client.
# The outcome, `bought`, is 1 if the client opened the account. We work with
# 2,500 of the clients, and keep the rest as a test set until the decision.

# %% tags=["given"]
bank = labkit.data.load("bank").head(3500)
train, test = train_test_split(
    bank, test_size=1000, random_state=1, stratify=bank["bought"]
)
bought = train["bought"]
print(f"{bought.sum()} of {len(train):,} bought: {bought.mean():.1%}")
train.head(3).T  # .T turns the table, so that each client is a column

# %% [markdown]
# The share who buy, 11.4%, is the **base rate**, or prevalence. Data with one class so much smaller
# than the other is called **imbalanced**.

# %% [markdown] tags=["slide"]
# The columns `month`, `calls` and `call_seconds` describe this campaign's calls. We plot buying
# against the length of the last call. The black lines are 95% confidence intervals.

# %% alt="Share who bought, by the length of the last call. It rises from none for calls under a minute to more than a third for calls over eight minutes."
bands = ["up to 1", "1 to 2", "2 to 4", "4 to 8", "over 8"]
edges = [0, 1, 2, 4, 8, np.inf]
minutes = pd.cut(train["call_seconds"] / 60, edges, labels=bands)
ax = sns.barplot(train, x=minutes, y="bought", seed=1)
ax.set(xlabel="Length of the call (minutes)", ylabel="Share who bought")
ax.set_title("Long calls end in a sale far more often")
plt.show()

# %% [markdown] tags=["slide"]
# Nobody bought in a call of a minute or less, while 37% bought in calls of over eight minutes. Yet
# we cannot use this column. The bank must choose its clients *before* it calls them, and at that
# moment the call has no length. Using it would be **leakage**, as in lesson 06: the model would be
# scored with information that it will not have.

# %% [markdown]
# A test set cannot reveal this kind of leak, because its rows have the column filled in too. We must
# ask of each column, "Will we know this at the moment of the decision?" So `calls` and `month` must
# also go, since both depend on when the calling stopped.

# %% tags=["exercise"]
known_in_time = question(
    "An insurer wants to decide, on the day that a claim arrives, whether to investigate it for "
    "fraud. Which of these columns in its old records may the model use?",
    right(
        "The number of earlier claims by the same customer.",
        "Those are on file when the claim arrives.",
    ),
    wrong(
        "The number of days that the claim took to settle.",
        "That is known only at the end, and an investigation makes it longer.",
    ),
    wrong(
        "The amount that the insurer paid.",
        "Payment comes after the decision, and a fraud that is found is paid nothing.",
    ),
    right(
        "The amount that the customer asked for.",
        "It is written on the claim itself.",
    ),
)

# %% [markdown] tags=["slide"]
# ### A probability for every client
#
# We are left with nine predictors. As in lesson 11, a pipeline scales the numbers, turns the text
# into dummies, and passes them to a classifier.

# %% tags=["given"]
numbers = ["age", "balance", "housing_loan", "personal_loan"]
numbers += ["earlier_calls"]
texts = ["job", "marital", "education", "earlier_result"]
predictors = numbers + texts


def bank_pipeline(classifier):
    prepare = ColumnTransformer(
        [
            ("number", StandardScaler(), numbers),
            ("text", OneHotEncoder(sparse_output=False), texts),
        ]
    )
    return make_pipeline(prepare, classifier)


# %% [markdown] tags=["slide"]
# To judge a model without using the test set, we use `cross_val_predict`. It splits the training
# set into folds, and predicts each fold with a model that was fitted to the other folds. Every
# client gets one **out-of-fold prediction**, from a model that has never seen them.


# %% tags=["given"]
def out_of_fold(classifier):
    both_classes = cross_val_predict(
        bank_pipeline(classifier),
        train[predictors],
        bought,
        cv=StratifiedKFold(5, shuffle=True, random_state=0),
        method="predict_proba",
    )
    return both_classes[:, 1]  # the probability of buying


p = out_of_fold(LogisticRegression())
p[:5].round(2)

# %% [markdown]
# These are the first five clients' probabilities of buying.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("50", "10,000", "11", "12", "13")
says("11.4%", bought.mean())
assert (train["call_seconds"] <= 60).any() and not bought[
    train["call_seconds"] <= 60
].any()
says("37%", bought[train["call_seconds"] > 480].mean())

# %% [markdown] tags=["slide"]
# ## Why accuracy and ROC can look too good
#
# We begin with the scores of lesson 05, at the usual threshold of 0.5. The baseline is to predict
# that nobody buys.

# %%
print(f"Accuracy of the model:    {((p > 0.5) == bought).mean():.3f}")
print(f"Accuracy of the baseline: {(bought == 0).mean():.3f}")
pd.crosstab(bought, p > 0.5, colnames=["flagged"])

# %% [markdown]
# An accuracy of 89% sounds good, but the baseline is right almost as often without finding a single
# buyer. Accuracy counts every client equally, so it mostly describes the large class.
#
# The model flags only 28 of the 286 buyers, because few clients reach a probability of 0.5. So we
# will set that threshold aside, and *rank* the clients from the most likely buyer to the least.

# %% [markdown] tags=["slide"]
# In lesson 05 we judged a ranking by its ROC curve. That plots the **recall** (sensitivity), the
# share of buyers who are flagged, against the **false positive rate**, the share of non-buyers who
# are flagged. But the bank cares about the **precision**, the share of flagged clients who buy.

# %% [markdown] tags=["slide"]
# To see the difference, take a rule that flags 80% of buyers and 10% of non-buyers, which is a
# very good point on an ROC curve. We use it on two lists.
#
# | List | Buyers | Non-buyers | Buyers flagged | Non-buyers flagged | Precision |
# |---|---|---|---|---|---|
# | Balanced | 100 | 100 | 80 | 10 | 80 / 90 = 89% |
# | Imbalanced | 100 | 10,000 | 80 | 1,000 | 80 / 1,080 = 7% |

# %% [markdown]
# On the second list nearly every call is wasted, because a small share of a very large class is a
# large number of people. Yet both lists give the same point on the ROC curve, since each of its
# rates is worked out within one class. So ROC alone cannot tell us how many calls will succeed.


# %% tags=["exercise"]
@exercise(
    decimals=3,
    hints=[
        "Count the frauds and the honest payments first. Then count how many of each are flagged.",
        "Precision divides the flagged frauds by all the flagged payments.",
    ],
    why="A false positive rate of 2% sounded small, but the investigators will open about twelve "
    "cases for each fraud that they find.",
)
def alarm_precision():
    """A card company handles 200,000 payments a day, of which 400 are frauds. A supplier offers a
    detector with a recall of 90% and a false positive rate of 2%. What will its precision be, as a
    fraction?"""
    caught = 0.90 * 400
    false_alarms = 0.02 * (200_000 - 400)
    return caught / (caught + false_alarms)


# %% tags=["claims"]
says("89%", ((p > 0.5) == bought).mean())
says("28", bought[p > 0.5].sum())
says("286", bought.sum())
supposes("80%", "10%", "80", "90", "1,080")
says("7%", 80 / 1080)
assert round((360 + 0.02 * 199_600) / 360) == 12

# %% [markdown] tags=["slide"]
# ## The precision-recall curve
#
# Imagine calling down the list, from the highest probability to the lowest. After each call we can
# work out the precision so far and the recall so far. Here is a made-up list of six clients, of whom
# three buy.
#
# | Call | 1 | 2 | 3 | 4 | 5 | 6 |
# |---|---|---|---|---|---|---|
# | Buys? | **yes** | no | **yes** | no | no | **yes** |
# | Precision so far | **1/1** | 1/2 | **2/3** | 2/4 | 2/5 | **3/6** |
# | Recall so far | 1/3 | 1/3 | 2/3 | 2/3 | 2/3 | 3/3 |

# %% [markdown]
# After five calls we have found two of the three buyers, so the precision is 2/5 and the recall is
# 2/3. A plot of precision against recall is the **precision-recall curve**.

# %% [markdown] tags=["slide"]
# To sum up the curve in one number, we take the precision at each call that finds a buyer, shown
# in bold, and average those: (1/1 + 2/3 + 3/6) / 3 = 0.72. This is the **average precision** (AP),
# which some books call PR AUC. It is 1 if all the buyers come first.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "Sort the clients first, with the highest probability at the top. At which calls do you find a buyer?",
        "Work out the precision so far at each of those three calls, and take the mean.",
    ],
    why="Only the order of the probabilities mattered. The same is true of the AUC.",
)
def ap_by_hand():
    """Seven clients have the probabilities 0.05, 0.40, 0.10, 0.30, 0.02, 0.20 and 0.15. The buyers
    are those with 0.30, 0.20 and 0.05. Work out the average precision by hand."""
    return (1 / 2 + 2 / 3 + 3 / 6) / 3


# %% [markdown] tags=["slide"]
# Now we make the same list for our 2,500 clients. `cumsum` keeps a running total, so `found` goes
# up by one whenever a client bought.

# %% tags=["given"]
ranked = pd.DataFrame({"p": p, "bought": bought})
ranked = ranked.sort_values("p", ascending=False)
ranked["called"] = np.arange(1, len(ranked) + 1)
ranked["found"] = ranked["bought"].cumsum()
ranked.head(6).round(2)

# %% [markdown] tags=["slide"]
# The first six calls find three buyers. Dividing `found` by `called` gives the precision so far,
# and its mean over the buyers' rows is the AP. scikit-learn agrees.

# %%
so_far = ranked["found"] / ranked["called"]
by_hand = so_far[ranked["bought"] == 1].mean()
ap = metrics.average_precision_score(bought, p)
print(f"AP by hand: {by_hand:.2f}, by scikit-learn: {ap:.2f}")

# %% [markdown] tags=["slide"]
# To draw the curve, `precision_recall_curve` gives the precision and the recall at every threshold.

# %% alt="The precision-recall curve. Precision is around 0.6 at a recall of 0.1, and falls towards the base rate of 0.11 as recall rises to 1."
precision, recall, _ = metrics.precision_recall_curve(bought, p)

fig, ax = plt.subplots()
ax.plot(recall, precision, color="C1", label=f"model: AP {ap:.2f}")
ax.axhline(bought.mean(), color="C7", ls="--", label="random order")
ax.plot([0.1, 0.5], [0.6, 0.2], "o", color="black")
ax.text(0.13, 0.62, "a tenth of buyers found: 6 calls in 10 succeed")
ax.text(0.5, 0.25, "half found: 2 calls in 10 succeed")
ax.set(xlabel="Recall", ylabel="Precision", ylim=(0, 1))
ax.set_title("The more buyers we want, the more calls we waste")
ax.legend()
plt.show()

# %% [markdown]
# Read the curve from left to right, as if you were calling down the list. It jumps about at first,
# because it rests on only a few calls, and then it falls.
#
# In random order, we expect the precision to equal the base rate all the way, as the dashed line
# shows. So **the baseline for AP is the base rate**, and not 0.5. Our AP of 0.28 is well above its
# baseline of 0.11.

# %% [markdown] tags=["slide"]
# What if buyers were much rarer? We count every non-buyer ten times, which lowers the base rate to
# 1.3% and leaves the ranking as it was.

# %% tags=["folded"] alt="Two panels. The ROC curves for base rates of 11.4% and 1.3% lie exactly on top of each other. The precision-recall curve for 1.3% lies far below the other."
fig, (left, right_panel) = plt.subplots(1, 2, figsize=(9.2, 4.2))
rarer_ap = {}
for copies, look in {
    1: {"color": "C1", "lw": 4, "alpha": 0.55},
    10: {"color": "black", "ls": "--", "lw": 1.3},
}.items():
    counted = np.where(bought == 1, 1, copies)
    name = f"base rate {bought.sum() / counted.sum():.1%}"
    fpr, tpr, _ = metrics.roc_curve(bought, p, sample_weight=counted)
    left.plot(
        fpr,
        tpr,
        label=f"{name}: AUC {metrics.auc(fpr, tpr):.2f}",
        **look,
    )
    up, along, _ = metrics.precision_recall_curve(
        bought, p, sample_weight=counted
    )
    rarer_ap[copies] = metrics.average_precision_score(
        bought, p, sample_weight=counted
    )
    right_panel.plot(
        along[:-1],
        up[:-1],
        label=f"{name}: AP {rarer_ap[copies]:.2f}",
        **look,
    )
    base_rate = bought.sum() / counted.sum()
    right_panel.axhline(
        base_rate,
        color="C7",
        ls=":",
        zorder=1,
        label="random order, on each list" if copies == 10 else None,
    )
left.plot([0, 1], [0, 1], ":", color="C7", label="random order")
left.set(
    xlabel="False positive rate",
    ylabel="Recall",
    title="The ROC curve does not move",
)
right_panel.set(
    xlabel="Recall",
    ylabel="Precision",
    title="Precision falls a long way",
)
left.legend(loc="lower right")
right_panel.legend(loc="upper right")
plt.show()

# %% [markdown]
# On the left the two ROC curves are the same, with an AUC of 0.69. On the right the AP falls from
# 0.28 to 0.05, because the callers now meet ten times as many refusals for each sale. Only the list
# has changed, so always give the base rate beside an AP.

# %% tags=["exercise"]
two_teams = question(
    "One team's model has an AP of 0.30, on clients of whom 25% buy. Another team's has an AP of "
    "0.20, on clients of whom 2% buy. Which conclusion is safe?",
    wrong(
        "The first model ranks better, because its AP is higher.",
        "The two APs have different baselines. What would a random order score for each team?",
    ),
    wrong(
        "Both are worse than guessing, as both are under 0.5.",
        "0.5 is the baseline of the AUC. The AP has another one.",
    ),
    right(
        "Both beat random order, but their APs are not comparable.",
        "Each is above its own baseline, but the AP depends on the base rate. Score both models on the same clients.",
    ),
    wrong(
        "Only the first beats random order, as only it is above 0.25.",
        "0.25 is the baseline for the first team's clients. What is it for the second team's?",
    ),
)

# %% tags=["claims"]
supposes("0.40", "0.10", "0.30", "0.02", "0.20", "0.15", "25%")
supposes("0.1", "0.6")
six = [1, 0, 1, 0, 0, 1]
says("0.72", metrics.average_precision_score(six, range(6, 0, -1)))
says("0.11", bought.mean())
assert ranked["found"].iloc[5] == 3 and np.isclose(by_hand, ap)
says("2,500", len(train))
says("0.28", ap)
says("0.05", rarer_ap[10])
says("0.69", metrics.auc(fpr, tpr))
says("1.3%", bought.sum() / counted.sum())
assert round(precision[recall >= 0.1][-1], 1) == 0.6
assert round(precision[recall >= 0.5][-1], 1) == 0.2

# %% [markdown] tags=["slide"]
# ## Gains and lift
#
# A manager plans in numbers of calls. The bank can afford to call the top tenth of its list, so
# among our 2,500 training clients **the budget is 250 calls**.
#
# The **gain** is the share of all the buyers that we have reached so far. It is the recall, under
# the name that marketing teams use.

# %% alt="The gains curve rises above the diagonal. Calling 10% of the list reaches 28% of the buyers, and calling half reaches 73%."
share_called = ranked["called"] / len(ranked)
gain = ranked["found"] / bought.sum()

fig, ax = plt.subplots()
ax.plot(share_called, gain, color="C1", label="highest p first")
ax.plot([0, 1], [0, 1], "--", color="C7", label="random order")
ax.plot([0.1, 0.5], gain.iloc[[249, 1249]], "o", color="black")
ax.text(0.115, 0.25, "28%")
ax.text(0.51, 0.67, "73%")
ax.set(xlabel="Share of list called", ylabel="Share of buyers reached")
ax.set_title("The top of the list holds more than its share of buyers")
ax.legend()
plt.show()

# %% [markdown]
# This is the **gains curve**. In random order, calling 10% of the clients would reach about 10% of
# the buyers, as the diagonal shows. Our top 250 clients include 80 buyers, which is 28% of the 286.

# %% [markdown] tags=["slide"]
# The **lift**, or cumulative lift, says how many times better than random our calls so far are:
#
# $$\text{lift} = \frac{\text{share of the called clients who buy}}{\text{base rate}}$$
#
# In the top tenth, 80 / 250 = 32% buy. The lift is 32% / 11.4% = 2.8, so the same number of calls
# makes 2.8 times as many sales.

# %% [markdown] tags=["slide"]
# Random order is easy to beat, so we also try a **simple rule** that needs no model. It calls first
# those who bought in an earlier campaign, then the others who were called before. `nlargest` picks
# the 250 highest scores, and takes tied clients in row order.

# %%
# "other" means that the earlier campaign ended with no clear answer
priority = {"success": 3, "other": 2, "failure": 1, "none": 0}
by_rule = train.assign(score=train["earlier_result"].map(priority))
print(by_rule.nlargest(250, "score")["bought"].sum(), "buyers")

# %% [markdown]
# The rule's top 250 hold 69 buyers, a lift of 2.4, so it already gives most of the benefit. The
# model's small lead could be luck, and we will compare them again on the test set.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        (
            [0, 1, 0, 0, 1, 0, 1, 0, 0, 0],
            [0.1, 0.7, 0.3, 0.05, 0.2, 0.6, 0.45, 0.15, 0.02, 0.08],
            4,
        ),
        (
            [1, 0, 0, 0, 0, 1, 0],
            [0.12, 0.3, 0.04, 0.2, 0.01, 0.5, 0.07],
            2,
        ),
    ],
    hints=[
        "Put the two arrays in a DataFrame, sort it, and keep `.head(calls)`.",
        "The mean of a 0/1 column is a share. You need it for the top rows, and for all the rows.",
    ],
    why="When the number of calls is fixed, this is the score by which to compare models.",
)
def top_lift(actual, score, calls):
    """Write a function that returns the cumulative lift of the `calls` clients with the highest
    `score`. `actual` is a numpy array of 0s and 1s, `score` is an array of the same length, and
    they are not sorted."""
    table = pd.DataFrame({"actual": actual, "score": score})
    top = table.sort_values("score", ascending=False).head(calls)
    return top["actual"].mean() / actual.mean()


# %% tags=["claims"]
says("80", ranked["found"].iloc[249])
says("28%", gain.iloc[249])
says("73%", gain.iloc[1249])
says("32%", 80 / 250)
says("2.8", 80 / 250 / bought.mean())
rule_buyers = by_rule.nlargest(250, "score")["bought"].sum()
says("69", rule_buyers)
says("2.4", rule_buyers / 250 / bought.mean())

# %% [markdown] tags=["slide"]
# ## Profit under a budget
#
# We must now decide where to stop. On our made-up list of six
# clients, the profit so far is 50 euros for each buyer found, minus 8 for each client called.
#
# | Call | 1 | 2 | 3 | 4 | 5 | 6 |
# |---|---|---|---|---|---|---|
# | Buys? | yes | no | yes | no | no | yes |
# | Profit so far | 42 | 34 | 76 | 68 | 60 | 102 |

# %% tags=["given"]
call_cost, sale_value = 8, 50  # euros


# %% tags=["exercise"]
@exercise(
    hints=[
        "The profit so far is the value of the buyers found, minus the cost of the clients called.",
        "Give `sns.lineplot` an `x` and a `y`, and then use `ax.set` for the labels.",
    ],
    why="The profit peaks after about 400 calls, and calling everybody would lose 5,700 euros.",
)
def profit_plot(ranked, call_cost, sale_value):
    """Draw the **profit curve** for `ranked`: a line of the profit so far, in euros, against the
    number of clients called. Add an x label and a y label. Your answer is the plot's `ax`."""
    profit = sale_value * ranked["found"] - call_cost * ranked["called"]
    ax = sns.lineplot(x=ranked["called"], y=profit)
    ax.set(xlabel="Clients called", ylabel="Profit (euros)")
    return ax


# %% [markdown] tags=["slide"]
# The bank cannot draw that curve for new clients, because it knows only their probabilities. Take
# ten clients who each have a probability of 0.3. We expect three sales, worth 150 euros, and the
# calls cost 80. The **expected profit** is therefore 7 euros a call.
#
# In general it is $50\hat{p}-8$, which is positive when
#
# $$\hat p > \frac{\text{cost of a call}}{\text{value of a sale}} = \frac{8}{50} = 0.16$$

# %% [markdown] tags=["slide"]
# This is the break-even threshold of lesson 05, and it gives us a rule. **Call from the top of the
# list. Stop when the budget runs out, or when the probability falls to the break-even threshold,
# whichever comes first.**

# %% tags=["slide", "folded"] alt="The probability of buying down the ranked list. The first 250 clients are called. The probability stays above the threshold of 0.16 until client 406, and later calls are expected to lose money."
head = ranked.head(700)
worth_calling = (p > 0.16).sum()

fig, ax = plt.subplots()
ax.plot(head["called"], head["p"], color="C1")
ax.axvspan(0, 250, color="C1", alpha=0.12, linewidth=0)
ax.axhline(0.16, color="C7", linestyle="--")
ax.text(8, 0.11, "break-even threshold: 0.16")
for x in (250, worth_calling):
    ax.axvline(x, color="black", linestyle=":")
for x, words in [
    (150, "called"),
    (328, "worth calling,\nbut beyond\nthe budget"),
    (553, "expected to\nlose money"),
]:
    ax.text(x, 0.68, words, ha="center", va="center")
ax.set(
    xlabel="Place in the list",
    ylabel="Probability of buying",
    xlim=(0, 700),
    ylim=(0, 0.9),
    xticks=[0, 100, 250, worth_calling, 550, 700],
)
ax.grid(False)
ax.set_title("The budget stops us before the probability falls to 0.16")
plt.show()

# %% [markdown]
# The first 406 clients are worth calling, but the budget stops us at 250. The profit is then
# 80 × 50 − 250 × 8 = 2,000 euros.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Find the new break-even threshold, and count the clients above it. Does the budget pay for them all?",
        "Keep the rows of `ranked` that are called, and use their `bought` column.",
    ],
    why="This time the threshold stops the calls, long before the money runs out. A budget is a "
    "limit, and there is no need to spend all of it.",
)
def agency_plan(ranked, sale_value):
    """Suppose that the bank hires an agency, which charges 14 euros a call. It has 3,500 euros to
    spend on the clients in `ranked`, and a sale is still worth 50. Follow the stopping rule. How many
    clients are called, and what profit do they really bring? Give a list: `[calls, profit]`."""
    affordable = ranked.head(3500 // 14)
    chosen = affordable[affordable["p"] > 14 / sale_value]
    profit = sale_value * chosen["bought"].sum() - 14 * len(chosen)
    return [len(chosen), profit]


# %% [markdown] tags=["slide"]
# **Predict, then try.** If a sale is worth only 25 euros, which of gains, lift and profit will
# change? Will it still pay to spend the whole budget?

# %% alt="Gains, lift and profit against the share of the list that is called, with a marker at the budget of 10%."
labkit.explore.call_list(actual=bought, score=p)

# %% [markdown]
# The black dots mark the budget, and the green triangle marks the best stop within it, which we know
# only afterwards. Lift falls to 1 as we call everyone. Prices move only the profit curve, and at
# 25 euros it pays to stop early.

# %% tags=["claims"]
supposes("0.3", "25", "150")
six = np.cumsum(50 * np.array([1, 0, 1, 0, 0, 1]) - 8)
says("42", six[0])
says("34", six[1])
says("76", six[2])
says("68", six[3])
says("60", six[4])
says("102", six[5])
running = (
    sale_value * ranked["found"].to_numpy()
    - call_cost * ranked["called"].to_numpy()
)
says("0.16", call_cost / sale_value)
says("406", (p > 0.16).sum())
says("2,000", running[249])
says("5,700", -running[-1])
says("400", running.argmax(), nearest=100)
cheaper = (25 * ranked["found"] - 8 * ranked["called"]).to_numpy()
assert (p > 8 / 25).sum() < 250
assert cheaper[(p > 8 / 25).sum() - 1] > cheaper[249]

# %% [markdown] tags=["slide"]
# ## Class weights and resampling
#
# You will often be advised to "balance the classes" before fitting a model of a rare event. Would
# that help the bank? Here are three ways, for 10 buyers and 90 non-buyers. The last two are called
# **resampling**.
#
# | Method | What it does | Buyers count as | Non-buyers count as |
# |---|---|---|---|
# | **Class weights** | Counts each buyer's error nine times | 90 | 90 |
# | **Oversampling** | Puts in nine copies of each buyer | 90 | 90 |
# | **Undersampling** | Keeps one non-buyer in nine | 10 | 10 |

# %% [markdown] tags=["slide"]
# In all three cases, the model is fitted as if half of the clients were buyers. We try weights
# first, and `class_weight="balanced"` chooses them for us.
#
# **Predict:** will the weighted model rank the clients better than our plain one?

# %% tags=["slide"]
p_weighted = out_of_fold(LogisticRegression(class_weight="balanced"))
both = {"plain": p, "weighted": p_weighted}

scores = {}
for name, chance in both.items():
    flagged = chance > 0.5
    scores[name] = {
        "recall at 0.5": metrics.recall_score(bought, flagged),
        "precision at 0.5": metrics.precision_score(bought, flagged),
        "AP": metrics.average_precision_score(bought, chance),
        "mean probability": chance.mean(),
    }
pd.DataFrame(scores).round(2)

# %% [markdown]
# Recall at a threshold of 0.5 jumps from 0.10 to 0.56, which is why the advice is popular. But
# precision falls and the AP stays the same, so the ranking is no better. To see what has changed,
# we plot each client's two probabilities.

# %% tags=["slide", "folded"] alt="Each client's weighted probability against their plain one. The points follow a narrow rising curve, far above the diagonal, which reaches 0.5 where the plain probability is about 0.11."
fig, ax = plt.subplots()
ax.scatter(
    p, p_weighted, s=8, alpha=0.4, color="C2", label="one client"
)
ax.plot([0, 1], [0, 1], "--", color="C7", label="no change")
ax.plot(
    [0, bought.mean(), bought.mean()],
    [0.5, 0.5, 0],
    ":",
    color="black",
    label="weighted 0.5 is about plain 0.11",
)
ax.set(
    xlabel="Probability from the plain model",
    ylabel="Probability from the weighted model",
    xlim=(0, 1),
    ylim=(0, 1),
)
ax.set_title(
    "Weights raise every probability, and keep nearly the same order"
)
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# Every point is above the diagonal, and the points lie close to one rising curve. Follow the dotted
# line: the clients above 0.5 in the weighted model are roughly those above 0.11 in the plain one. So
# we could have had the same recall just by lowering the threshold.

# %% [markdown] tags=["slide"]
# ### What weights do to calibration
#
# Our stopping rule needs probabilities that are **calibrated**, as in lesson 05. If three clients
# are given 0.5, 0.3 and 0.2, we should expect 0.5 + 0.3 + 0.2 = 1 sale among them. So the sum of a
# group's probabilities is the number of sales that the model promises. We follow it down each
# model's top 250.

# %% alt="Running totals of sales promised and made over each model's first 250 calls. The plain model's two lines stay together, and end at 84 and 80. The weighted model's part, and end at 192 and 81."
fig, axes = plt.subplots(1, 2, sharey=True)
calls = np.arange(1, 251)
for ax, name in zip(axes, both, strict=True):
    best = train.assign(p=both[name]).nlargest(250, "p")
    ax.plot(calls, best["p"].cumsum(), "C1--", label="promised")
    ax.plot(calls, best["bought"].cumsum(), "C0", label="made")
    ax.set(xlabel="Clients called", title=f"The {name} model")
axes[0].set_ylabel("Sales so far")
axes[0].legend()
fig.suptitle("The weighted model promises far more sales than it gets")
plt.show()

# %% [markdown]
# The plain model promises 84 sales and makes 80, while the weighted model promises 192 and makes 81.
# It also puts 2,441 of the 2,500 clients above the break-even threshold, so a bank with no budget to
# stop it would call nearly everyone, and lose money.


# %% tags=["exercise"]
@exercise(
    within=0.01,
    decimals=2,
    hints=[
        "Pass a `LogisticRegression` with those weights to `out_of_fold`, and keep its probabilities.",
        "The AP needs `bought` and the probabilities. The promised sales are a sum over all the clients.",
    ],
    why="The AP is still about 0.28, but the model promises more than twice the 286 real sales. "
    "Mild weights also spoil the calibration, and do not improve this ranking.",
)
def mild_weights(out_of_fold, bought):
    """Would milder weights be safe? Find the out-of-fold probabilities of a logistic regression
    with `class_weight={0: 1, 1: 3}`, which counts each buyer three times. Give their AP, and the
    sales that they promise among *all* the training clients, as a list: `[AP, promised]`."""
    mild = LogisticRegression(class_weight={0: 1, 1: 3})
    p_mild = out_of_fold(mild)
    mild_ap = metrics.average_precision_score(bought, p_mild)
    return [mild_ap, p_mild.sum()]


# %% [markdown] tags=["slide"]
# ### Undersampling
#
# We first set some training clients aside for scoring. From the rest we keep every buyer, and draw
# the same number of non-buyers.

# %%
uneven, aside = train_test_split(
    train, test_size=1000, random_state=1, stratify=bought
)
buyers = uneven["bought"].sum()
even = uneven.groupby("bought").sample(buyers, random_state=1)
print(f"{buyers} buyers in {len(uneven):,} rows, then in {len(even)}")

# %% [markdown] tags=["slide"]
# We fit a model to each table, and score both on the clients that we set aside.

# %%
for name, rows in {"plain": uneven, "undersampled": even}.items():
    model = bank_pipeline(LogisticRegression())
    model.fit(rows[predictors], rows["bought"])
    chance = model.predict_proba(aside[predictors])[:, 1]
    score = metrics.average_precision_score(aside["bought"], chance)
    print(f"{name}: AP {score:.2f}, mean p {chance.mean():.2f}")

# %% [markdown]
# Undersampling saves time on millions of rows. But as with weights, the AP is no better, and the
# probabilities are far too high.

# %% [markdown] tags=["slide"]
# ### Correcting the probabilities
#
# We kept 172 of the 1,328 non-buyers, or one in 7.7. Every kind of client lost about the same share
# of its non-buyers, so all the odds of buying became 7.7 times too large.
#
# To undo this, we divide the odds by 7.7. A probability of 0.9 has odds of 0.9 / 0.1 = 9. These
# become 9 / 7.7 = 1.17, which is a probability of 1.17 / (1 + 1.17) = 0.54.

# %%
factor = (len(uneven) - buyers) / buyers
odds = chance / (1 - chance) / factor  # of the undersampled model
corrected = odds / (1 + odds)
print(f"mean p {chance.mean():.2f}, corrected {corrected.mean():.2f}")

# %% [markdown]
# The mean is back at the base rate. For a logistic regression, the same steps roughly undo a class
# weight of 7.7.

# %% [markdown] tags=["slide"]
# ### Oversampling
#
# Oversampling copies rows, and a variant called SMOTE invents new buyers between similar real ones.
# Both need care when we score the model.


# %% tags=["exercise"]
@exercise(
    within=0.12,
    starter="""
        # The colleague's analysis
        def add_copies(rows):
            return pd.concat([rows] + 7 * [rows[rows["bought"] == 1]])


        pool = add_copies(train)
        learn, check = train_test_split(
            pool, test_size=0.3, random_state=1, stratify=pool["bought"]
        )
        trees = RandomForestClassifier(30, random_state=1)
        forest = bank_pipeline(trees)
        forest.fit(learn[predictors], learn["bought"])
        check_p = forest.predict_proba(check[predictors])[:, 1]
        print(metrics.average_precision_score(check["bought"], check_p))
    """,
    hints=[
        "Think of one buyer in `check`. Has the forest seen that client before? And what is the base rate in `check`?",
        "Split `train` first. Add copies only to the rows that the forest learns from.",
    ],
    why="The table held eight copies of each buyer, so the split might send six to `learn` and two "
    "to `check`, and the forest only had to remember them. The copies also raised the AP's baseline "
    "to about a half. Resample after splitting, and never resample the rows that you score.",
)
def honest_ap(train, bank_pipeline, predictors):
    """A colleague says that a random forest with oversampling has raised the AP from 0.28 to 0.99.
    Run their code, find the flaw and correct it. What AP should they have reported? Keep all their
    settings, and do not use `test`."""
    learn, check = train_test_split(
        train, test_size=0.3, random_state=1, stratify=train["bought"]
    )
    more = pd.concat([learn] + 7 * [learn[learn["bought"] == 1]])
    forest = bank_pipeline(RandomForestClassifier(30, random_state=1))
    forest.fit(more[predictors], more["bought"])
    check_p = forest.predict_proba(check[predictors])[:, 1]
    return metrics.average_precision_score(check["bought"], check_p)


# %% tags=["claims"]
supposes("0.2", "0.9", "0.25", "0.99", "5%")
says("0.10", scores["plain"]["recall at 0.5"])
says("0.56", scores["weighted"]["recall at 0.5"])
says("2,441", (p_weighted > 0.16).sum())
assert (50 * bought - 8)[p_weighted > 0.16].sum() < 0
assert abs(scores["plain"]["AP"] - scores["weighted"]["AP"]) < 0.01
assert (p_weighted > p).all()
assert ((p_weighted > 0.5) == (p > bought.mean())).mean() > 0.9
top_plain, top_weighted = (
    train.assign(p=values).nlargest(250, "p")
    for values in both.values()
)
says("84", top_plain["p"].sum())
says("192", top_weighted["p"].sum())
says("80", top_plain["bought"].sum())
says("81", top_weighted["bought"].sum())
says("172", buyers)
says("1,328", len(uneven) - buyers)
says("7.7", factor)
says("1.17", 9 / factor)
says("0.54", 9 / (9 + factor))
says("0.11", corrected.mean())
assert abs(corrected.mean() - bought.mean()) < 0.005
weighted_odds = p_weighted / (1 - p_weighted) / factor
undone = weighted_odds / (1 + weighted_odds)
assert abs(undone.mean() - bought.mean()) < 0.005
milder = out_of_fold(LogisticRegression(class_weight={0: 1, 1: 3}))
says("0.28", metrics.average_precision_score(bought, milder))
assert milder.sum() > 2 * bought.sum()
assert (
    round(chance.mean() / bought.mean())
    == round(p_weighted.mean() / bought.mean())
    == 4
)
changes = []
for seed in range(10):
    whole, unseen = train_test_split(
        train, test_size=1000, random_state=seed, stratify=bought
    )
    fewer = whole.groupby("bought").sample(buyers, random_state=1)
    before, after = (
        metrics.average_precision_score(
            unseen["bought"],
            bank_pipeline(LogisticRegression())
            .fit(rows[predictors], rows["bought"])
            .predict_proba(unseen[predictors])[:, 1],
        )
        for rows in (whole, fewer)
    )
    changes.append(after - before)
assert changes[1] < 0 and np.mean(changes) < 0 and max(changes) < 0.01

# %% [markdown] tags=["slide"]
# ## The decision
#
# Balancing did not help, so we fit the plain model to the whole training set, and use the test set
# once. The budget pays for its top tenth, which is 100 calls.

# %%
final = bank_pipeline(LogisticRegression())
final.fit(train[predictors], bought)
tested = test.assign(
    model=final.predict_proba(test[predictors])[:, 1],
    rule=test["earlier_result"].map(priority),
)
print((tested["model"] > 0.16).sum(), "clients are worth calling")
for method in ["model", "rule"]:
    made = tested.nlargest(100, method)["bought"].sum()
    print(f"{method}: {made} sales in 100 calls")

# %% [markdown]
# More than 100 clients are worth calling, so we spend the whole budget. The model makes 39 sales,
# and is again a little ahead of the simple rule.

# %% [markdown] tags=["slide"]
# A forecast from only 100 calls would be rough, so we add the 250 training calls. This is fair
# because their predictions were out-of-fold, and we kept the first model that we tried. Had we
# picked the best of many models on those clients, we could trust only the test set.
#
# | Top tenth of | Calls | Sales | Share |
# |---|---|---|---|
# | Training set | 250 | 80 | 32% |
# | Test set | 100 | 39 | 39% |
# | **Both** | **350** | **119** | **34%** |

# %% [markdown] tags=["slide"]
# If 34% of the real campaign's 1,000 calls succeed, the bank makes 340 sales, and its profit is
# 340 × 50 − 1,000 × 8 = 9,000 euros.
#
# The standard error of that share is $\sqrt{0.34\times 0.66/350}$, or about 0.025. Two standard
# errors either way give 29% to 39%, which puts the expected profit between 6,500 and 11,500 euros.

# %% [markdown] tags=["slide"]
# **The bank should call the 1,000 clients with the highest probabilities, and expect about 9,000
# euros of profit**. One campaign has its own luck too, so allow about 3,000 either way. Random calls
# would lose money. The simple rule's 69 + 34 = 103 sales would mean about 6,700 euros, so the
# model's advantage is modest and uncertain.

# %% [markdown]
# We have assumed that the next campaign will be like the old ones, and that nobody buys without a
# call. To measure what the calls really add, the bank should leave a random few of the chosen
# clients uncalled, and compare.

# %% [markdown] tags=["slide", "home"]
# ## On your own
#
# ### More on the bank

# %% tags=["exercise"]
campaign_memo = written(
    "The marketing manager writes: 'I hear that two out of three of your calls will fail, and that "
    "your list misses most of the buyers. Would it not be better to pay for calls to all 10,000?' "
    "Reply in four or five sentences, with no statistical terms. Say what to do, why, and what "
    "could make you wrong.",
    model_answer="Both things are true, but a call pays for itself if about one in six succeeds, and "
    "on our list about one in three does. I expect the 1,000 calls to make about 9,000 euros, "
    "give or take a few thousand. Among "
    "all clients only one in nine buys, so calling everybody would lose about 23,000 euros. There is "
    "a small gain from extending the list to about 1,600 names, and none beyond that. These figures "
    "come from old campaigns and count every sale as due to the call, so I suggest that we leave a "
    "few of the chosen clients uncalled, to check.",
)

# %% tags=["exercise"]
lucky_peak = question(
    "Looking back at lesson 06. An analyst tries every stopping point on the *test* set, and reports "
    "the highest profit that they find. What should the bank expect from new clients?",
    right(
        "Somewhat less, on average.",
        "The stopping point was chosen to suit the luck of those rows, so they no longer give a fair test.",
    ),
    wrong(
        "The same, as the model was not fitted to the test set.",
        "The coefficients were not, but the stopping point was. It is part of the plan too.",
    ),
    wrong(
        "The same, provided that the test set was drawn at random.",
        "Random rows are a fair test of a plan made beforehand. This plan was picked to suit their luck.",
    ),
)


# %% tags=["exercise"]
@exercise(
    decimals=3,
    hints=[
        "The bank kept one non-buyer in how many? The odds are too large by that factor.",
        "Turn 0.6 into odds, correct them, and turn the result back into a probability.",
    ],
    why="A client who seemed more likely to buy than not is in fact well below the break-even "
    "threshold of 0.16.",
)
def true_chance():
    """A much larger bank undersamples. It keeps all its buyers, and a random 5% of its
    non-buyers. The logistic regression that it fits to those rows gives a client a probability of
    0.6. What is the corrected probability?"""
    odds = 0.6 / (1 - 0.6) / 20
    return odds / (1 + odds)


# %% tags=["exercise"]
shifted_coefficient = question(
    "Looking back at lesson 04. Balancing multiplies every client's odds by about the same number. "
    "What does that do to a logistic regression's coefficients?",
    wrong(
        "It multiplies every slope by that number.",
        "That would change different clients' odds by different factors.",
    ),
    right(
        "It raises the intercept, and hardly changes the slopes.",
        "Multiplying the odds adds the same amount to every log-odds. The odds ratios stay, and so does the ranking.",
    ),
    wrong(
        "It raises the slopes, and hardly changes the intercept.",
        "A slope's effect depends on the client's predictors. Which coefficient acts on all clients equally?",
    ),
)
# %% tags=["claims"]
says("1,600", 4 * (p > 0.16).sum(), nearest=100)
says("23,000", -4 * running[-1], nearest=1000)
model_sales, rule_sales = (
    tested.nlargest(100, method)["bought"].sum()
    for method in ["model", "rule"]
)
says("39", model_sales)
says("39%", model_sales / 100)
assert 0 < model_sales - rule_sales < 8
assert (tested["model"] > 0.16).sum() > 100
says("350", 250 + 100)
says("119", ranked["found"].iloc[249] + model_sales)
share = (ranked["found"].iloc[249] + model_sales) / 350
says("34%", share)
says("0.34", share)
says("0.66", 1 - share)
says("340", 1000 * share)
says("9,000", 1000 * (50 * share - 8))
error = np.sqrt(share * (1 - share) / 350)
says("0.025", error)
low, high = share - 2 * error, share + 2 * error
says("29%", low)
says("39%", high)
says("6,500", 1000 * (50 * low - 8), nearest=100)
says("11,500", 1000 * (50 * high - 8), nearest=100)
one_campaign = np.sqrt(error**2 + share * (1 - share) / 1000)
says("3,000", 1000 * 50 * 2 * one_campaign, nearest=500)
says("103", rule_buyers + rule_sales)
rule_share = (rule_buyers + rule_sales) / 350
says("6,700", 1000 * (50 * rule_share - 8), nearest=100)
assert 50 * bought.mean() < 8

# %% [markdown] tags=["slide"]
# ### Which guests bring children?
#
# The hotel of lesson 12 wants to offer its children's club to families, before it knows which
# guests have children. It has no budget yet, so we judge the whole ranking by its AP.

# %% tags=["given"]
stays = labkit.data.load("hotel_rates").query("date < '2017-03-01'")
stays = stays.assign(family=(stays["children"] > 0).astype(int))
stays = stays.drop(columns=["children", "room", "rate"])
stay_columns = ["season_rate", "lead_days", "nights", "adults"]
stay_columns += ["meals", "channel"]
print(f"{len(stays):,} stays, {stays['family'].mean():.1%} families")
stays.head(3)

# %% [markdown]
# `season_rate` is the usual price for that time of year, and `lead_days` counts the days from
# booking to arrival. The check uses later stays, so compare your models by fitting to the earlier
# rows and scoring on the later ones.
#
# **You need an AP of about 0.23** on the check's stays, where random order scores 0.10. Your own
# held-out AP may be lower, if your rows hold fewer families. You could try logistic regression, a
# forest, or boosting with `HistGradientBoostingClassifier`. Expect to tune the trees, as in lesson
# 12.


# %% tags=["exercise"]
@exercise(
    tried_on=later_stays,
    outcome="family",
    score="average_precision",
    bands=[beats_baseline(credit=0.5), near_ours(0.1)],
    hints=[
        "Copy the code of `bank_pipeline`, and change its lists of columns. Start with logistic regression, and note its AP.",
        "Plot the share of families against `adults` and `season_rate`. Does it follow a straight line?",
        "With few positives, deep trees learn noise. Try boosting with small trees, or a forest with large leaves.",
    ],
    why="With few positives to learn from, a model needs enough freedom to bend, and not much more. "
    "If you tried many models on this check, its score is a little too hopeful.",
)
def family_model(stays, stay_columns):
    """Build a model that ranks stays by their chance of being a `family`, from any of
    `stay_columns`. Fit your choice to all of `stays`, and give the fitted model, with its
    preparation inside a pipeline of your own."""
    encoder = OneHotEncoder(sparse_output=False)
    dummies = ColumnTransformer(
        [("text", encoder, ["channel"])], remainder="passthrough"
    )
    trees = HistGradientBoostingClassifier(
        max_depth=3, learning_rate=0.05
    )
    model = make_pipeline(dummies, trees)
    return model.fit(stays[stay_columns], stays["family"])


# %% tags=["claims"]
supposes("4,356")
later = labkit.data.load("hotel_rates").query("date >= '2017-03-01'")
says("0.10", (later["children"] > 0).mean())
our_model = make_pipeline(
    ColumnTransformer(
        [("text", OneHotEncoder(sparse_output=False), ["channel"])],
        remainder="passthrough",
    ),
    HistGradientBoostingClassifier(max_depth=3, learning_rate=0.05),
).fit(stays[stay_columns], stays["family"])
our_ap = metrics.average_precision_score(
    later["children"] > 0,
    our_model.predict_proba(later[stay_columns])[:, 1],
)
says("0.23", 0.9 * our_ap, nearest=0.02)

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - Use only the predictors that are known at the moment of the decision.
# - For a rare event, report precision and recall, with the base rate beside them.
# - Call from the top, until the budget or the break-even threshold stops you.
# - Balancing the classes raises the probabilities, and often leaves the ranking no better.
# - Split before you resample, or copies of one client will be both learnt from and scored.

# %% [markdown] tags=["slide", "home"]
# ### The same in R
#
# Here `y` is a factor whose first level is the positive class, and `d` is a table of `y` and `p`.
#
# | Python | R |
# |---|---|
# | `metrics.precision_recall_curve(y, p)` | `yardstick::pr_curve(d, y, p)` |
# | `metrics.average_precision_score(y, p)` | `yardstick::average_precision(d, y, p)` |
# | sorting, then `cumsum()` | `yardstick::gain_curve(d, y, p)`, `yardstick::lift_curve(d, y, p)` |
# | `class_weight="balanced"` | `weights =` in `glm`, with one weight for each row |
# | `pd.concat` with copies, or `.sample` | `caret::upSample(x, y)`, `caret::downSample(x, y)` |

# %% tags=["skip"]
lab.progress()
