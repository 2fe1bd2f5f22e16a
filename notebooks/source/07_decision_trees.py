# %% [markdown] tags=["slide"]
# # 07 Decision trees
#
# A firm leases out handheld devices, and four in ten fail within a year. Each failure costs 300
# dollars. A service costs 90 dollars, and we will suppose that it prevents the failure.
#
# **Which devices should be serviced?** The workshop wants a rule that fits on a card.

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - see when logistic regression has the wrong shape for the job;
# - find a tree's best split by hand, then grow and read a whole tree;
# - choose its depth by cross-validation;
# - compare it with naive Bayes, nearest neighbours and a forest;
# - forecast a quantity with a tree.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy.stats import norm
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, plot_tree

import labkit

labkit.use_style()
lab = labkit.Lab("07_decision_trees")

# %% tags=["key"]

from labkit.exercises import exercise, question, right, wrong

# %% [markdown] tags=["slide"]
# ## Where a straight cut fails
#
# We have simulated records of 1,000 devices. `daily_usage` is in hours, and `failure` is 1 if the
# device failed: our positive class. As always, we put a test set aside before we look.

# %% tags=["given"]
devices = labkit.data.devices()
device_train, device_test = train_test_split(
    devices, test_size=0.25, random_state=1, stratify=devices["failure"]
)
device_train["failure"].value_counts()

# %% [markdown] tags=["slide"]
# Of the 750 training devices, 451 survived. So the baseline, "nothing fails", has an accuracy of
# 0.60. Does usage tell us more?

# %% alt="Share of devices that failed in each hour of daily usage. It is high below 5 hours, low in the middle and high again above 19."
hourly = device_train.groupby(device_train["daily_usage"] // 1 + 0.5)["failure"].mean()
usage_axes = {"xlabel": "Daily usage (hours)", "ylabel": "Chance of failure", "ylim": (-0.05, 1.05)}

fig, ax = plt.subplots()
ax.bar(hourly.index, hourly, width=0.9)
ax.set(xlabel="Daily usage (hours)", ylabel="Share of training devices that failed")
ax.set_title("Devices fail when they stand idle, and when they hardly rest")
plt.show()

# %% tags=["exercise"]
logistic_guess = question(
    "That is a strong pattern. Predict before you run on: how accurate will the logistic "
    "regression `failure ~ daily_usage` be, at a threshold of 0.5?",
    wrong(
        "Far above the baseline, because its curve can bend.",
        "It bends, but only into an S. Can an S go down and then up again?",
    ),
    right(
        "About at the baseline, because its curve goes only one way.",
        "It must rise all the way or fall all the way. The two risky ends pull against each other.",
    ),
    wrong(
        "Far below the baseline, because its shape is the wrong one.",
        "It can always lie flat at the overall failure rate. How accurate would that be?",
    ),
)

# %% tags=["given"]
device_logit = smf.logit("failure ~ daily_usage", data=device_train).fit(disp=False)
logit_calls = device_logit.predict(device_train) > 0.5
print(f"Devices predicted to fail: {logit_calls.sum()}")
print(f"Training accuracy: {(logit_calls == device_train['failure']).mean():.2f}")

# %% alt="The hourly failure rates form a U. The logistic curve is an almost flat line that never reaches the threshold of 0.5."
all_hours = pd.DataFrame({"daily_usage": np.linspace(0, 24, 961)})

fig, ax = plt.subplots()
ax.plot(hourly, "o", label="share that failed")
ax.plot(all_hours, device_logit.predict(all_hours), color="C2", label="logistic regression")
ax.axhline(0.5, color="C7", linestyle="--", label="threshold")
ax.set(**usage_axes, title="The best S-curve misses the pattern, and flags nothing")
ax.legend(loc="upper center")
plt.show()

# %% [markdown]
# Logistic regression makes one straight cut, with the positives on one side. Here they lie on
# both sides. More rows would not help, because the fault is in the model's shape.
#
# Yet you could write a good rule just by looking: *if usage is very low or very high, expect a
# failure*. Try one.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Join two conditions with `|`, which means *or*. Each needs its own brackets.",
        'Compare your predictions with `device_train["failure"]`, and take the mean.',
    ],
    why="Two guessed cuts beat logistic regression easily. Now we need a way to find the best cuts.",
)
def rule_accuracy(device_train):
    """Predict a failure when `daily_usage` is below 4 hours or above 20, and survival otherwise.
    What is this rule's accuracy on `device_train`, as a fraction?"""
    usage = device_train["daily_usage"]
    flagged = (usage < 4) | (usage > 20)
    return (flagged == device_train["failure"]).mean()


# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("300", "90")
says("750", len(device_train))
says("451", (device_train["failure"] == 0).sum())
says("0.60", 1 - device_train["failure"].mean())
assert round(devices["failure"].mean(), 1) == 0.4 and not logit_calls.any()
assert hourly[:5.0].min() > 0.5 and hourly[19.0:].min() > 0.5 and hourly[5.0:19.0].max() < 0.3
assert (~device_train["daily_usage"].between(4, 20) == device_train["failure"]).mean() > 0.75

# %% [markdown] tags=["slide"]
# ## Find the best split
#
# A **split** is a yes-or-no question about one predictor: "is usage at most 12 hours?" The rows
# that answer yes go left, and the others go right. A good split leaves each group nearly **pure**:
# all of one class.

# %% alt="Two pairs of stacked bars. A cut at 12 hours leaves both groups mixed. A cut at 19 hours leaves a small group that nearly all failed."
fig, axes = plt.subplots(1, 2, sharey=True, figsize=(8, 4))
for ax, cut in zip(axes, [12, 19], strict=True):
    counts = pd.crosstab(device_train["daily_usage"] > cut, device_train["failure"])
    groups = [f"at most {cut}", f"over {cut}"]
    ax.bar(groups, counts[0], color="C0", label="survived")
    ax.bar(groups, counts[1], bottom=counts[0], color="C1", hatch="//", label="failed")
    ax.set(xlabel="Daily usage (hours)")
axes[0].set(ylabel="Training devices", title="A cut at 12 sorts almost nothing")
axes[1].set(title="A cut at 19 finds a purer group")
axes[1].legend()
plt.show()

# %% [markdown] tags=["slide"]
# A computer needs a number for "mixed". If a share $p$ of a group is positive, its **Gini
# impurity** is
#
# $$G = 2p(1 - p)$$
#
# Draw a device from the group, put it back, and draw again. $G$ is the chance that their classes
# differ.

# %% [markdown]
# In a group of ten with one failure, $G = 2 \times 0.1 \times 0.9 = 0.18$. With five failures it
# is 0.5, as mixed as two classes can be. With none, or ten, it is 0.


# %% tags=["exercise"]
@exercise(
    tried_on=[([1, 0, 0, 0, 1, 0, 0],), ([1, 1, 1, 0, 1],), ([0, 1, 0, 0, 0, 0, 0, 0, 0],)],
    hints=["The mean of 0s and 1s is the share of 1s."],
    why="Swap the two classes and the impurity is the same. It measures mixing, and not risk.",
)
def gini(labels):
    """Write a function that returns the Gini impurity of `labels`, a numpy array of 0s and 1s."""
    p = labels.mean()
    return 2 * p * (1 - p)


# %% [markdown] tags=["slide"]
# **Entropy** is a rival measure: how surprising a draw from the group is, on average, in units
# called **bits**. A fair coin has 1 bit, and a sure thing has 0.
#
# $$H = -p \log_2 p - (1 - p) \log_2 (1 - p)$$

# %% alt="Gini impurity and entropy against the share of positives. Both are arches that peak at one half and fall to zero at the ends."
mix = np.linspace(0.0001, 0.9999, 301)

fig, ax = plt.subplots()
ax.plot(mix, -mix * np.log2(mix) - (1 - mix) * np.log2(1 - mix), "--C2", label="entropy (bits)")
ax.plot(mix, 2 * mix * (1 - mix), color="C1", label="Gini impurity")
ax.set(xlabel="Share of the group that is positive", ylabel="Impurity")
ax.set_title("Both measures peak at an even mix, and vanish for a pure group")
ax.legend()
plt.show()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Find p first. `np.log2` is the logarithm to base 2."],
    why="Nearly a coin toss. The two arches are so alike that they usually pick similar splits, "
    "so we will stay with Gini.",
)
def start_entropy(device_train):
    """What is the entropy of `device_train["failure"]`, in bits?"""
    p = device_train["failure"].mean()
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)


# %% [markdown] tags=["slide"]
# A split makes two groups. Its score is their average impurity, with each weighted by its share
# of the rows. Lower is better.
#
# $$G_\text{split} = \frac{n_\text{left}}{n}\, G_\text{left} + \frac{n_\text{right}}{n}\, G_\text{right}$$


# %% tags=["exercise"]
@exercise(
    hints=[
        "Pick out the `failure` values on each side, and find each side's impurity.",
        "Multiply each impurity by that side's number of rows, add, and divide by all the rows.",
    ],
    why="Without the weights, peeling off one pure row would look like a triumph.",
)
def split_score(device_train):
    """Split `device_train` into usage of at most 3 hours, and the rest. What is the weighted Gini
    impurity of this split?"""
    is_left = device_train["daily_usage"] <= 3
    p_left = device_train["failure"][is_left].mean()
    p_right = device_train["failure"][~is_left].mean()
    weight = is_left.mean()
    return weight * 2 * p_left * (1 - p_left) + (1 - weight) * 2 * p_right * (1 - p_right)


# %% [markdown] tags=["slide"]
# Now let the computer try every cut, a quarter of an hour apart, and keep the lowest score.


# %% tags=["given"]
def score_cuts(rows, cuts):
    """The weighted Gini impurity of each cut in daily usage."""
    scores = {}
    for cut in cuts:
        side = rows["failure"].groupby(rows["daily_usage"] <= cut)
        p = side.mean()
        scores[cut] = (side.size() * 2 * p * (1 - p)).sum() / len(rows)
    return pd.Series(scores)


quarter_hours = np.arange(0.25, 24, 0.25)

# %% alt="Weighted Gini impurity for every cut. It has a dip near 5 hours and a deeper one at 19."
cut_scores = score_cuts(device_train, quarter_hours)
failure_rate = device_train["failure"].mean()

fig, ax = plt.subplots()
ax.plot(cut_scores, label="after the split")
ax.axhline(2 * failure_rate * (1 - failure_rate), color="C7", linestyle="--", label="no split")
ax.plot(cut_scores.idxmin(), cut_scores.min(), "*", color="C1", markersize=15, label="best")
ax.set(xlabel="Where we cut daily usage (hours)", ylabel="Weighted Gini impurity")
ax.set_title(f"The best single cut is at {cut_scores.idxmin():g} hours")
ax.legend(loc="lower left")
plt.show()

# %% [markdown] tags=["slide"]
# One split leaves the idle devices mixed in with the healthy ones. So we repeat the search
# *inside each group*, and then inside their groups.
#
# The result is a **decision tree**.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Keep the rows on the left of the first cut, and pass them to `score_cuts`.",
        "`.min()` gives the lowest score, and `.idxmin()` says where it is.",
    ],
    why="You have grown a tree by hand. Let us see whether the library finds the same cuts.",
)
def second_cut(device_train, score_cuts, quarter_hours):
    """Take the training devices used for at most 19 hours. Which of the cuts in `quarter_hours`
    splits them best? Give the cut, in hours."""
    left_group = device_train[device_train["daily_usage"] <= 19]
    scores = score_cuts(left_group, quarter_hours)
    return scores.idxmin()


# %% tags=["claims"]
supposes("0.1", "0.9")
says("0.18", 2 * 0.1 * 0.9)
assert cut_scores.idxmin() == 19 and abs(cut_scores[:12.0].idxmin() - 5) <= 0.25
assert cut_scores[12.0] > 0.99 * 2 * failure_rate * (1 - failure_rate)
assert device_train.query("daily_usage > 19")["failure"].mean() > 0.85
assert score_cuts(device_train.query("daily_usage <= 19"), quarter_hours).idxmin() == 5

# %% [markdown] tags=["slide"]
# ## Grow and read a tree
#
# Each group is a **node**. The first is the **root**, and those that are not split again are
# **leaves**. The **depth** is the most questions that any row is asked.
#
# scikit-learn wants a *table* of predictors, even of one: mind the double brackets. A classifier's
# `.score` is its accuracy.

# %% tags=["given"]
usage_train, failed_train = device_train[["daily_usage"]], device_train["failure"]
small_tree = DecisionTreeClassifier(max_depth=2, random_state=1).fit(usage_train, failed_train)
print(f"Leaves: {small_tree.get_n_leaves()}")
print(f"Training accuracy: {small_tree.score(usage_train, failed_train):.2f}")

# %% alt="A tree of depth two. The root cuts at about 19 hours and its left branch at about 5. Three of the four leaves predict failure."
fig, ax = plt.subplots(figsize=(9, 4.6))
names = {"feature_names": ["daily_usage"], "class_names": ["survives", "fails"]}
plot_tree(small_tree, **names, rounded=True, fontsize=11, ax=ax)
ax.set_title("Two questions for each device sort them into four leaves")
plt.show()

# %% [markdown]
# Start at the top, and go left when the answer is yes. `samples` counts the training rows in a
# node, and `value` divides them by class, in sorted order: survivors (0), then failures (1). A leaf
# predicts its commoner class, and its probability $\hat p$ is simply its share of failures.
#
# The library tries a cut midway between every two neighbouring values, so its cuts are a little
# finer than ours. When two predictors tie for the best split it picks one at random, which is why
# we set `random_state`. The search is **greedy**: it takes the best split now, and never goes back.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Follow the device down to its leaf, and look at `value`."],
    why="Every device in that leaf gets the same probability, from the idlest to the busiest.",
)
def idle_risk(small_tree):
    """A device is used for 2 hours a day. Read the drawing: what probability of failure does
    `small_tree` give it, as a fraction?"""
    idle = pd.DataFrame({"daily_usage": [2]})
    return small_tree.predict_proba(idle)[0, 1]


# %% tags=["exercise"]
twin_leaves = question(
    'The two leaves on the right both predict "fails". Why did the tree split them?',
    wrong(
        "The split raises the training accuracy a little.",
        "The same devices are called failures before and after, so the accuracy cannot move.",
    ),
    wrong(
        "A test showed that their risks differ significantly.",
        "A tree computes no p-values. Think of what our own search kept.",
    ),
    right(
        "The split lowers the impurity, if only a little.",
        "A tree takes any gain, however small, until something stops it. This one is pure chance.",
    ),
)

# %% [markdown] tags=["slide"]
# A tree's `predict` gives classes. `predict_proba` gives one column for each class, so `[:, 1]` is
# the probability of failure. Because these devices are simulated, we can lay the tree over the truth.

# %% alt="The tree's probabilities form steps that lie close to the true steps, apart from one small false step at the far right."
true_risk = np.select([all_hours < 5, all_hours > 19], [0.75, 0.90], default=0.10)

fig, ax = plt.subplots()
ax.plot(all_hours, true_risk, "--", color="C6", label="the truth")
ax.plot(all_hours, small_tree.predict_proba(all_hours)[:, 1], color="C1", label="tree of depth 2")
ax.set(**usage_axes, title="The tree finds both true steps, and one that is not there")
ax.legend(loc="upper center")
plt.show()


# %% tags=["exercise"]
@exercise(
    hints=["Copy the line that grew `small_tree`, and change its settings."],
    why="Draw it with `plot_tree`. Entropy finds the same two main cuts as Gini did.",
)
def entropy_tree(device_train):
    """The setting `criterion="entropy"` makes a tree split by entropy. Grow such a tree for
    `failure` from `daily_usage` on `device_train`, with `max_depth=3` and `random_state=1`. Give the
    fitted tree."""
    tree = DecisionTreeClassifier(criterion="entropy", max_depth=3, random_state=1)
    return tree.fit(device_train[["daily_usage"]], device_train["failure"])


# %% tags=["claims"]
assert list(small_tree.tree_.threshold[:2].round()) == [19, 5]
assert list(small_tree.tree_.value[[2, 3, 5, 6], 0].argmax(axis=1)) == [1, 0, 1, 1]
by_entropy = DecisionTreeClassifier(criterion="entropy", max_depth=3).fit(usage_train, failed_train)
assert list(by_entropy.tree_.threshold[:2].round()) == [19, 5]

# %% [markdown] tags=["slide"]
# ## Choose the depth
#
# If two questions are good, why stop? Leave out `max_depth`, and the tree keeps splitting until
# every leaf is pure, or holds only devices with exactly the same usage.

# %%
full_tree = DecisionTreeClassifier(random_state=1).fit(usage_train, failed_train)
print(f"Training accuracy: {full_tree.score(usage_train, failed_train):.2f}")

# %% tags=["exercise"]
full_tree_guess = question(
    "Accuracy has jumped from 0.87 to 0.96. Predict: how will the full tree do on new devices?",
    wrong(
        "About 0.96, since they come from the same fleet.",
        "They share the fleet's pattern. Do they share the luck of each training device?",
    ),
    wrong(
        "About 0.87, since the extra splits will do no harm.",
        "An extra split can overrule a large, reliable group on the word of one unlucky device.",
    ),
    wrong(
        "About 0.60, since an overfitted model learns nothing.",
        "Its first two cuts are still the real ones. It has learnt those as well as the noise.",
    ),
    right(
        "Between 0.60 and 0.87, since it has learnt noise too.",
        "The next figure shows what all those splits were spent on.",
    ),
)

# %% alt="The full tree's probability leaps between zero and one dozens of times, far from the three true steps."
fig, ax = plt.subplots()
ax.plot(all_hours, full_tree.predict_proba(all_hours)[:, 1], "C1", linewidth=0.8, label="full tree")
ax.plot(all_hours, true_risk, "--", color="C6", label="the truth")
ax.set(**usage_axes, title="The full tree builds a leaf round each unlucky device")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown] tags=["slide"]
# We take the 0.96 back: it measured memory. Depth is a tree's flexibility, so we choose it as in
# lesson 06, by cross-validation on the training set. Pass the unfitted tree as `model=`.

# %%
by_depth = {}
for depth in [1, 2, 3, 4, 6, 8, 12, 16, 30]:  # 30 is deep enough to be no limit
    candidate = DecisionTreeClassifier(max_depth=depth, random_state=1)
    checked = labkit.cross_validate("failure ~ daily_usage", device_train, model=candidate)
    by_depth[depth] = checked.summary.loc["accuracy"]
depth_scores = pd.DataFrame(by_depth).T
depth_scores[["train_mean", "mean"]].round(3)

# %% alt="Accuracy against depth. Training accuracy keeps rising, while cross-validated accuracy peaks at depth 2 and then falls."
fig, ax = plt.subplots()
ax.plot(depth_scores["train_mean"], "s--", label="training folds")
ax.plot(depth_scores["mean"], "o-", color="C1", label="held-out folds")
ax.set(xlabel="Greatest depth allowed", ylabel="Accuracy", xticks=depth_scores.index)
ax.set_title("Past depth 2, the tree gains on old rows and loses on new ones")
ax.legend()
plt.show()

# %% [markdown]
# Depth 1 underfits, since one cut cannot catch both ends. Depth 2 scores 0.864 on held-out folds,
# and the full tree only 0.775. When several depths score about the same, take the shallowest.
#
# There is another brake. `min_samples_leaf` forbids any leaf with fewer than that many rows, so no
# single device can have a leaf to itself.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Make the tree, and pass it to `labkit.cross_validate` as in the loop above.",
        '`.summary.loc["accuracy", "mean"]` is the mean over the held-out folds.',
    ],
    why="Far better than the full tree, with no limit on depth at all.",
)
def leafy_accuracy(device_train):
    """Cross-validate a tree with `min_samples_leaf=5`, `random_state=1` and no depth limit on
    `device_train`, with the default folds. What is its mean held-out accuracy, as a fraction?"""
    tree = DecisionTreeClassifier(min_samples_leaf=5, random_state=1)
    result = labkit.cross_validate("failure ~ daily_usage", device_train, model=tree)
    return result.summary.loc["accuracy", "mean"]


# %% tags=["claims"]
says("0.87", small_tree.score(usage_train, failed_train))
says("0.96", full_tree.score(usage_train, failed_train))
says("0.864", depth_scores.loc[2, "mean"])
says(
    "0.775",
    labkit.cross_validate("failure ~ daily_usage", device_train, model=full_tree)
    .scores["accuracy"]
    .mean(),
)
says("0.775", depth_scores.loc[30, "mean"])
assert depth_scores["mean"].idxmax() == 2 and depth_scores["train_mean"].is_monotonic_increasing
leafy = DecisionTreeClassifier(min_samples_leaf=5, random_state=1)
leafy_cv = labkit.cross_validate("failure ~ daily_usage", device_train, model=leafy)
assert leafy_cv.scores["accuracy"].mean() > 0.82

# %% [markdown] tags=["slide"]
# ## Tree against logistic regression
#
# The depth is chosen, so we may open the test set. We judge both models as in lesson 05: by
# accuracy, and by how well they rank the devices.

# %% alt="ROC curves on the test set. The tree's curve climbs steeply towards the top left, while the logistic curve wanders across the diagonal."
usage_test, failed_test = device_test[["daily_usage"]], device_test["failure"]
test_risks = {
    "Tree": small_tree.predict_proba(usage_test)[:, 1],
    "Logistic": device_logit.predict(device_test),
}

fig, ax = plt.subplots(figsize=(6.5, 5))
for (name, risk), look in zip(test_risks.items(), [("C1", "-"), ("C2", "--")], strict=True):
    curve = labkit.roc(actual=failed_test, score=risk)
    curve.plot(ax=ax, label=name, color=look[0], linestyle=look[1])
ax.set_title("The tree ranks the devices far better")
plt.show()

# %% [markdown]
# On the test set the tree has an accuracy of 0.86 and an AUC of 0.88. Logistic regression has 0.60
# and 0.55, which is little better than guessing. The tree's ROC curve is made of four straight
# pieces, because four leaves give only four different probabilities.
#
# So are trees simply better? Go back to the simulated power grid of lesson 04.

# %% tags=["given"]
grid_days = labkit.data.power_grid()
grid_train, grid_test = train_test_split(
    grid_days, test_size=0.25, random_state=1, stratify=grid_days["failure"]
)
grid_logit = smf.logit("failure ~ temperature", data=grid_train).fit(disp=False)
grid_tree = DecisionTreeClassifier(max_depth=2, random_state=1)
grid_tree = grid_tree.fit(grid_train[["temperature"]], grid_train["failure"])

# %% tags=["slide"] alt="Chance of a grid failure against temperature. The logistic curve follows the rising dots smoothly, and the tree follows them in four steps."
heat = pd.DataFrame({"temperature": np.linspace(30, 110, 400)})
by_heat = grid_train.groupby(grid_train["temperature"] // 5 * 5 + 2.5)["failure"].mean()

fig, ax = plt.subplots()
ax.plot(by_heat, "o", label="share of days with a failure")
ax.plot(heat, grid_logit.predict(heat), "--", color="C2", label="logistic regression")
ax.plot(heat, grid_tree.predict_proba(heat)[:, 1], color="C1", label="tree of depth 2")
ax.set(xlabel="Temperature (°F)", ylabel="Chance of failure")
ax.set_title("When the truth is a smooth slope, a tree can only build stairs")
ax.legend()
plt.show()


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "An AUC needs probabilities: column 1 of `predict_proba`.",
        "`labkit.roc(actual=..., score=...).auc`",
    ],
    why="Logistic regression reaches 0.95. Both models have a test accuracy of 0.88, but the tree "
    "cannot rank two days that share a leaf.",
)
def grid_tree_auc(grid_tree, grid_test):
    """What is the AUC of `grid_tree` on `grid_test`, with failure as the positive class?"""
    risk = grid_tree.predict_proba(grid_test[["temperature"]])[:, 1]
    return labkit.roc(actual=grid_test["failure"], score=risk).auc


# %% tags=["claims"]
says("0.86", small_tree.score(usage_test, failed_test))
says("0.88", labkit.roc(actual=failed_test, score=test_risks["Tree"]).auc)
says("0.60", ((test_risks["Logistic"] > 0.5) == failed_test).mean())
says("0.55", labkit.roc(actual=failed_test, score=test_risks["Logistic"]).auc)
says("0.95", labkit.roc(actual=grid_test["failure"], score=grid_logit.predict(grid_test)).auc)
says("0.88", grid_tree.score(grid_test[["temperature"]], grid_test["failure"]))
says("0.88", ((grid_logit.predict(grid_test) > 0.5) == grid_test["failure"]).mean())
assert len(set(test_risks["Tree"])) == grid_tree.get_n_leaves() == 4

# %% [markdown] tags=["slide"]
# ## Other ways to bend
#
# A **parametric** model fixes its shape in advance and estimates a few numbers, as logistic
# regression does. It needs little data, but the shape must be right.
#
# A **non-parametric** model, such as a tree, lets the data set the shape. It needs more rows, and
# a brake.

# %% [markdown] tags=["slide"]
# The simplest non-parametric model is **k nearest neighbours** (k-NN). To predict for a new case,
# find the $k$ training rows most like it. Their share of positives is $\hat p$.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "The distance is the absolute difference in usage.",
        "`distance.nsmallest(21).index` gives the rows to look up with `.loc`.",
    ],
    why="The neighbours come from both sides of the true step, so k-NN blurs it into a slope.",
)
def neighbour_vote(device_train):
    """A new device is used for 5 hours a day. Find the 21 devices in `device_train` whose usage is
    nearest to that. What fraction of them failed?"""
    distance = (device_train["daily_usage"] - 5).abs()
    nearest = device_train.loc[distance.nsmallest(21).index]
    return nearest["failure"].mean()


# %% [markdown] tags=["slide"]
# **Predict, then try.** These simulated machines have two predictors, and fail outside a round
# safe zone. Each split cuts across one axis. What shape can a tree draw? Raise the depth, and watch
# its training and test accuracy. Then guess which is more jagged: k = 1 or k = 51?

# %% alt="The same points classified three ways: a straight boundary from logistic regression, boxes from a tree, and a curve from nearest neighbours."
labkit.explore.tree_depth()

# %% [markdown]
# No straight line can enclose a circle. The tree builds it out of boxes, and by depth 12 it is
# perfect on the training rows and worse on the test rows than at depth 4. For neighbours the dial
# runs the other way: a *small* $k$ is the flexible one.

# %% tags=["exercise"]
change_of_units = question(
    "Someone records the machines' load in tenths of a percent, so that column is ten times as "
    "large. We refit on the raw columns. Whose predictions change?",
    right(
        "Those of k-NN, but not the tree's.",
        "Load would swamp the distance, so standardise the columns before k-NN. A tree uses only "
        "the order of the values.",
    ),
    wrong(
        "The tree's, but not those of k-NN.",
        "A cut at 40 becomes a cut at 400. Does any row change sides?",
    ),
    wrong(
        "Those of both the tree and k-NN.",
        "One of them asks only which values are larger, and never by how much.",
    ),
    wrong(
        "Neither, since no information is lost.",
        "One of them adds up gaps in different columns to decide what is near.",
    ),
)

# %% [markdown] tags=["slide"]
# **Naive Bayes** is parametric. It fits a bell curve to each class, scales it by the size of the
# class, and asks which curve is higher at the new case. With several predictors it naively treats
# them as independent within each class.

# %% alt="Two bell curves over daily usage. The survivors' is tall and narrow. The failures' is low and wide, and is the higher one at both ends."
fig, ax = plt.subplots()
for outcome, name, look in [(0, "survived", "-C0"), (1, "failed", "--C1")]:
    hours = device_train.loc[failed_train == outcome, "daily_usage"]
    ax.hist(hours, bins=np.arange(25), color=f"C{outcome}", alpha=0.25)
    bell = len(hours) * norm.pdf(all_hours, hours.mean(), hours.std(ddof=0))
    ax.plot(all_hours, bell, look, label=name)
ax.set(xlabel="Daily usage (hours)", ylabel="Training devices in each hour")
ax.set_title("The failures are no bell, but their wide curve wins at both ends")
ax.legend(loc="upper center", ncols=2)
ax.margins(y=0.2)
plt.show()

# %% [markdown] tags=["slide"]
# A deep tree is unstable: change a few rows, and it changes. A **random forest** grows many trees
# and averages them, so their accidents partly cancel.
#
# Each tree gets a random redraw of the rows, with repeats allowed. Each split may be limited to a
# random few of the predictors.

# %% [markdown]
# Here are all four. The pipeline for k-NN starts with `StandardScaler`, which measures each column
# in standard deviations, so that no column's units can swamp the distance.

# %%
rivals = {
    "Tree": DecisionTreeClassifier(max_depth=2, random_state=1),
    "Naive Bayes": GaussianNB(),
    "k-NN": make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=25)),
    "Forest": RandomForestClassifier(n_estimators=30, min_samples_leaf=20, random_state=1),
}

# %% alt="Four panels of predicted risk against the true steps. The tree is sharp, naive Bayes is a smooth U, and neighbours and the forest are bumpy steps."
fig, axes = plt.subplots(2, 2, figsize=(8.5, 5), sharex=True, sharey=True)
for ax, (name, rival) in zip(axes.flat, rivals.items(), strict=True):
    rival.fit(usage_train, failed_train)
    ax.plot(all_hours, true_risk, "--", color="C6", linewidth=1)
    ax.plot(all_hours, rival.predict_proba(all_hours)[:, 1], color="C1")
    ax.set(**usage_axes, title=name)
    ax.label_outer()
fig.suptitle("All four can fall and rise again, as the dashed truth does")
plt.show()

# %% [markdown] tags=["slide"]
# Now score them beside logistic regression, on both problems, by cross-validation.

# %%
problems = {"devices": ("daily_usage", device_train), "grid": ("temperature", grid_train)}
league = {}
for name, rival in {"Logistic": None, **rivals}.items():  # None means logistic regression
    league[name] = {}
    for problem, (predictor, rows) in problems.items():
        checked = labkit.cross_validate(f"failure ~ {predictor}", rows, model=rival)
        for metric in ["accuracy", "auc"]:
            league[name][f"{problem} {metric}"] = checked.scores[metric].mean()
league = pd.DataFrame(league).T
league.round(2)

# %% tags=["exercise"]
league_lesson = question(
    "What does this table teach?",
    wrong(
        "Non-parametric models beat parametric ones, given enough rows.",
        "Look at the grid's columns. Does anything beat the simplest model there?",
    ),
    right(
        "A fixed shape does well if it is right, and badly if not.",
        "Logistic regression is unbeaten on the grid and last on the devices. Flexible models are "
        "insurance against a wrong shape.",
    ),
    wrong(
        "A forest is always clearly better than a single small tree.",
        "Compare them on the devices, where the truth really is two cuts.",
    ),
    wrong(
        "Logistic regression should never be used on a U-shaped risk.",
        "This formula fails. Add a squared term, `I(daily_usage**2)`, and it can turn. You just "
        "have to know the shape first.",
    ),
)

# %% tags=["claims"]
supposes("51", "40", "400")
boxes = labkit.explore.tree_depth()
at_four, at_twelve = dict(boxes.set(depth=4).numbers), dict(boxes.set(depth=12).numbers)
assert at_twelve["tree_train"] == 1 and at_twelve["tree_test"] < at_four["tree_test"]
assert (league.loc["Logistic"] >= league.max() - 0.002)[["grid accuracy", "grid auc"]].all()
assert league["devices auc"].idxmin() == league["devices accuracy"].idxmin() == "Logistic"
assert (league.loc["Forest"] - league.loc["Tree"])[:2].max() < 0.01
assert list(rivals["Naive Bayes"].predict(all_hours.iloc[[0, 480, 960]])) == [1, 0, 1]
squared = labkit.cross_validate("failure ~ daily_usage + I(daily_usage**2)", device_train)
assert squared.scores["auc"].mean() > 0.85
gaps = (device_train["daily_usage"] - 5).abs().nsmallest(22)
assert gaps.iloc[21] - gaps.iloc[20] > 1e-6, "The 21st neighbour is tied."
assert 0.2 < failed_train[gaps.index[:21]].mean() < 0.7

# %% [markdown] tags=["slide"]
# ## Trees for quantities
#
# A **regression tree** forecasts the *mean* of each leaf, and picks the splits that most lower the
# MSE. Each leaf is a point model from lesson 01.
#
# Here are 1,030 real tests of concrete, from I-Cheng Yeh. `strength` is in megapascals (MPa).

# %% [markdown]
# The predictors are seven ingredients, in kg per cubic metre, and the sample's age. Many recipes
# were tested at several ages, so a random split of the rows would leak recipes into the test set.
# We want forecasts for *new* recipes, so we split the recipes.

# %% tags=["given"]
concrete = labkit.data.load("concrete")
mix_columns = list(concrete.columns.drop("strength"))
recipe = concrete.groupby(mix_columns[:7]).ngroup()  # one number for each distinct recipe
known_recipes, _ = train_test_split(recipe.unique(), test_size=0.25, random_state=1)
mix_train = concrete[recipe.isin(known_recipes)]
mix_test = concrete[~recipe.isin(known_recipes)]
mix_train.head(3)

# %% alt="Concrete strength against age. A regression tree rises in four steps, quickly at first, and then stays level."
age_tree = DecisionTreeRegressor(max_depth=2, random_state=1)
age_tree = age_tree.fit(mix_train[["age_days"]], mix_train["strength"])
ages = pd.DataFrame({"age_days": np.arange(1, 366)})

fig, ax = plt.subplots()
ax.scatter(mix_train["age_days"], mix_train["strength"], s=12, alpha=0.3)
ax.plot(ages, age_tree.predict(ages), color="C1", label="tree of depth 2")
ax.set(xlabel="Age (days)", ylabel="Strength (MPa)")
ax.set_title("The tree spends its steps on the early weeks, when concrete hardens")
ax.legend()
plt.show()

# %% tags=["exercise"]
beyond_the_data = question(
    "The oldest sample is 365 days old. What does `age_tree` forecast at 1,000 days?",
    wrong("More than at 365 days.", "A line would carry on upwards. Does a leaf have a slope?"),
    wrong("The mean of all the samples.", "That is the root's forecast, and no row stops there."),
    right(
        "The same as at 365 days.",
        "Both ages land in the last leaf. A tree never forecasts beyond the outcomes it has seen, "
        "so it cannot follow a trend.",
    ),
    wrong("Nothing: it raises an error.", "Every question in the tree still has an answer."),
)

# %% tags=["claims"]
says("1,030", len(concrete))
says("365", mix_train["age_days"].max())
assert np.ptp(age_tree.predict(pd.DataFrame({"age_days": [365, 1000]}))) == 0
assert age_tree.get_n_leaves() == 4 and age_tree.tree_.threshold.max() < 60
assert (concrete.groupby(recipe)["age_days"].nunique() > 1).sum() > 100

# %% [markdown] tags=["slide"]
# ## On your own: how strong is this mix?
#
# A supplier would like to know a recipe's strength without waiting weeks for a test. On `mix_test`,
# the baseline misses by an RMSE of 15.5 MPa. How much better can trees do?


# %% tags=["exercise"]
@exercise(
    hints=["Strength is a quantity, so you need `DecisionTreeRegressor`."],
    why="Draw it. The root asks about age, and both of its branches then ask about cement.",
)
def strength_tree(mix_train, mix_columns):
    """Grow a tree that forecasts `strength` from all of `mix_columns`, on `mix_train`, with
    `max_depth=3` and `random_state=1`. Give the fitted tree."""
    tree = DecisionTreeRegressor(max_depth=3, random_state=1)
    return tree.fit(mix_train[mix_columns], mix_train["strength"])


# %% tags=["exercise"]
@exercise(
    decimals=1,
    hints=["Use `.predict` on the test set's predictors, and then work as in lesson 01."],
    why="A linear regression on the same columns also misses by 10.7. Eight leaves match it, and "
    "anyone can read them.",
)
def tree_rmse(strength_tree, mix_test, mix_columns):
    """What is the RMSE of your `strength_tree` on `mix_test`, in MPa?"""
    misses = mix_test["strength"] - strength_tree.predict(mix_test[mix_columns])
    return np.sqrt(np.mean(misses**2))


# %% tags=["exercise"]
@exercise(
    within=0.07,
    hints=["A forest has the same `.fit` and `.predict` as a tree."],
    why="The forest cuts the small tree's error by about two fifths. The price is that nobody "
    "can read it.",
)
def forest_rmse(mix_train, mix_test, mix_columns):
    """Fit `RandomForestRegressor(n_estimators=30, random_state=1)` to `mix_train`, with the same
    predictors. What is its RMSE on `mix_test`, in MPa?"""
    forest = RandomForestRegressor(n_estimators=30, random_state=1)
    forest.fit(mix_train[mix_columns], mix_train["strength"])
    misses = mix_test["strength"] - forest.predict(mix_test[mix_columns])
    return np.sqrt(np.mean(misses**2))


# %% tags=["claims"]
def test_rmse(forecast):
    return np.sqrt(np.mean((mix_test["strength"] - forecast) ** 2))


def fitted(estimator, columns=mix_columns):
    estimator.fit(mix_train[columns], mix_train["strength"])
    return test_rmse(estimator.predict(mix_test[columns]))


says("15.5", test_rmse(mix_train["strength"].mean()))
plane = smf.ols("strength ~ " + " + ".join(mix_columns), data=mix_train).fit()
says("10.7", test_rmse(plane.predict(mix_test)))
three = DecisionTreeRegressor(max_depth=3, random_state=1)
says("10.7", fitted(three))
assert [mix_columns[i] for i in three.tree_.feature[[0, 1, 8]]] == ["age_days", "cement", "cement"]
assert three.get_n_leaves() == 8
# Any right route passes: the order of the columns moves no split, and the forest only a little.
assert np.isclose(fitted(three), fitted(three, mix_columns[::-1]))
thirty = RandomForestRegressor(n_estimators=30, random_state=1)
assert 0.53 < fitted(thirty) / fitted(three) < 0.65
assert np.isclose(fitted(thirty), fitted(thirty, mix_columns[::-1]), rtol=0.05)

# %% [markdown] tags=["slide"]
# ## The decision
#
# A service costs 90 dollars and saves 300 if the device would have failed. So it pays when the risk
# is above 90 / 300, or 0.3. Three of the tree's leaves are far above that, and one is far below.
#
# **Service a device if it runs under 5 or over 19 hours a day.**

# %% alt="Cost per test device of three policies. Servicing none costs the most, servicing all is next, and the tree's rule is the cheapest."
service_cost, failure_cost = 90, 300
on_the_card = ~device_test["daily_usage"].between(5, 19)
policies = {"Service none": False, "Service all": True, "Follow the card": on_the_card}
losses = failure_cost * failed_test
bills = {name: np.where(chosen, service_cost, losses).mean() for name, chosen in policies.items()}

fig, ax = plt.subplots(figsize=(7.5, 3.2))
bars = ax.barh(list(bills), list(bills.values()), color=["C7", "C7", "C1"])
ax.bar_label(bars, fmt="%.0f", padding=4)
ax.set(xlabel="Services and failures, per test device (dollars)", ylabel="Policy")
ax.set_title("The card costs about two fifths less than servicing everything")
ax.invert_yaxis()
plt.show()

# %% [markdown]
# On devices that the tree never saw, the card costs 54 dollars each, against 90 for servicing them
# all. Logistic regression puts every device's risk above 0.3, so it would have serviced the lot.

# %% tags=["claims"]
says("0.3", service_cost / failure_cost)
says("54", bills["Follow the card"])
assert (
    0.57 < bills["Follow the card"] / service_cost < 0.63 and bills["Service none"] > service_cost
)
assert device_logit.predict(devices).min() > 0.3
leaf_risks = np.unique(test_risks["Tree"])
assert leaf_risks[0] < 0.15 and leaf_risks[1] > 0.7

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Logistic regression makes one straight cut, unless you add curves. Plot first.
# - A tree repeats one move: take the split that lowers impurity most.
# - A leaf gives its share of positives, or its mean.
# - Left alone, a tree memorises. Choose its depth by cross-validation.
# - No model wins everywhere. A forest trades readability for steadiness.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `DecisionTreeClassifier(max_depth=2)` | `rpart(y ~ x, d, method = "class", maxdepth = 2)` |
# | `DecisionTreeRegressor()` | `rpart(y ~ x, d, method = "anova")` |
# | `plot_tree(tree)` | `rpart.plot(tree)` |
# | `tree.predict_proba(new)` | `predict(tree, new, type = "prob")` |
# | `GaussianNB()`, `KNeighborsClassifier()` | `e1071::naiveBayes()`, `class::knn()` |
# | `RandomForestClassifier()` | `randomForest(factor(y) ~ x, d)` |

# %% [markdown]
# By default `rpart` skips splits that gain little, so its trees are often smaller than
# scikit-learn's. So far every class has been a yes or a no. In
# [lesson 08](08_multiclass.ipynb) there are three.

# %% tags=["skip"]
lab.progress()
