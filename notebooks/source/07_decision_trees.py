# %% [markdown] tags=["slide"]
# # 07 Decision trees
#
# A firm leases out handheld devices, and four in ten fail within a year. Each failure costs 300
# dollars. A service costs 90 dollars, and we suppose that it prevents the failure.
#
# **Which devices should be serviced?** The workshop wants a rule that is short enough to print on
# a card.

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - score a split by hand, and read a decision tree;
# - choose a tree's depth by cross-validation;
# - compare a tree fairly with other classifiers;
# - forecast a quantity with a tree, and with a forest of trees.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from scipy.cluster.hierarchy import fclusterdata
from scipy.stats import norm
from sklearn.metrics import accuracy_score, roc_auc_score
from sklearn.model_selection import train_test_split

import labkit

labkit.use_style()
lab = labkit.Lab("07_decision_trees")

# %% tags=["skip"]
# The models of this lesson
from sklearn.ensemble import (
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    plot_tree,
)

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

rule_accuracy = retired()
start_entropy = retired()
entropy_tree = retired()
league_lesson = retired()
strength_tree = retired()
tree_rmse = retired()
forest_rmse = retired()
grid_tree_auc = retired()
second_cut = retired()
full_tree_guess = retired()
leafy_accuracy = retired()
machine_depth = retired()
read_stripes = retired()
neighbour_vote = retired()
change_of_units = retired()
shallow_forest_rmse = retired()


def held_back_concrete():
    """The families that the lecture leaves out of `concrete_train`."""
    tests = labkit.data.load("concrete")
    found = fclusterdata(
        tests.iloc[:, :7], 10, "distance", metric="chebyshev"
    )
    numbers = pd.Series(pd.factorize(found)[0])
    _, held_back = train_test_split(
        numbers.unique(), test_size=0.25, random_state=3
    )
    tests["in_range"] = (
        tests.pop("strength").between(30, 50).astype(int)
    )
    return tests[numbers.isin(held_back)]


# %% [markdown] tags=["slide"]
# ## Where logistic regression fails
#
# We have simulated records of 1,000 devices. The predictor, `daily_usage`, is in hours. The
# outcome, `failure`, is 1 if the device failed within a year, so failure is our positive class. We
# put a test set aside before we look at the data.

# %% tags=["given"]
devices = labkit.data.devices()
device_train, device_test = train_test_split(
    devices, test_size=0.25, random_state=1, stratify=devices["failure"]
)
device_train["failure"].value_counts()

# %% [markdown] tags=["slide"]
# Of the 750 training devices, 451 survived, so the baseline "nothing fails" has an accuracy of
# 0.60. To see whether usage tells us more, we draw a histogram. Here `hue` colours each bar by
# class, and `multiple="fill"` stretches the bars to the same height, so that they show shares.

# %% alt="Share of devices that failed in each hour of daily usage. It is high below 5 hours, low in the middle and high again above 19."
outcome = device_train["failure"].map({0: "survived", 1: "failed"})
ax = sns.histplot(
    device_train,
    x="daily_usage",
    hue=outcome,
    hue_order=["survived", "failed"],
    multiple="fill",
    bins=range(25),
    edgecolor="white",
)
ax.set(xlabel="Daily usage (hours)", ylabel="Share of devices")
ax.set_title("Failures are common with light use and with heavy use")
sns.move_legend(ax, "upper left", bbox_to_anchor=(1, 1), title=None)
plt.show()

# %% [markdown]
# Most devices fail if they are used for under
# 5 hours a day, or for over 19, while few fail in between.

# %% tags=["exercise"]
logistic_guess = question(
    "Make a guess before you read on. How accurate will the logistic regression "
    "`failure ~ daily_usage` be, at a threshold of 0.5?",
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

# %% [markdown] tags=["slide"]
# We fit that model, and also a second one. Lesson 03 showed that a squared term lets a line turn,
# and the same works for the log-odds of a logistic regression.

# %% tags=["given"]
plain_formula = "failure ~ daily_usage"
squared_formula = "failure ~ daily_usage + I(daily_usage**2)"
device_logit = smf.logit(plain_formula, device_train).fit(disp=False)
squared_logit = smf.logit(squared_formula, device_train).fit(disp=False)

# %% tags=["folded"] alt="The hourly failure rates form a U. The plain logistic curve slopes gently and stays under 0.5. The curve with a squared term is a smooth U."
all_hours = pd.DataFrame({"daily_usage": np.linspace(0, 24, 961)})
hourly = device_train.groupby(device_train["daily_usage"] // 1 + 0.5)[
    "failure"
].mean()
usage_axes = {
    "xlabel": "Daily usage (hours)",
    "ylabel": "Probability of failure",
    "ylim": (-0.05, 1.05),
}

fig, ax = plt.subplots()
ax.plot(hourly, "o", label="share that failed")
ax.plot(
    all_hours,
    device_logit.predict(all_hours),
    "--C7",
    label="plain logistic",
)
ax.plot(
    all_hours,
    squared_logit.predict(all_hours),
    "C2",
    label="with a squared term",
)
ax.set(
    **usage_axes,
    title="Logistic regression needs a squared term to follow the U",
)
ax.legend(loc="upper center")
plt.show()

# %% [markdown]
# The plain model can only rise or only fall, so the two risky ends leave its curve nearly flat. It
# never reaches 0.5, so it predicts no failures and scores exactly the baseline.
#
# The squared term fixes most of this. However, we had to see the shape and think of a term to match
# it, which is hard with twenty predictors. A decision tree finds
# the shape by itself, and gives it as a rule that the workshop can read.

# %% tags=["claims"]
from labkit.course.claims import says, supposes

supposes("300", "90")
says("750", len(device_train))
says("451", (device_train["failure"] == 0).sum())
says("0.60", 1 - device_train["failure"].mean())
assert round(devices["failure"].mean(), 1) == 0.4
assert device_logit.predict(all_hours).max() < 0.5
assert (
    hourly[:5.0].min() > 0.5
    and hourly[19.0:].min() > 0.5
    and hourly[5.0:19.0].max() < 0.3
)

# %% [markdown] tags=["slide"]
# ## Find the best split
#
# A **split** is a yes-or-no question about one predictor, such as "is usage at most 19 hours?" The
# rows that answer yes go left, and the others go right. A good split leaves each group nearly
# **pure**, which means all of one class.

# %% [markdown] tags=["slide"]
# | Cut at 19 hours | Devices | Failed | Share that failed |
# |---|---|---|---|
# | left | 590 | 157 | 0.27 |
# | right | 160 | 142 | 0.89 |
#
# To compare this cut with others, we need
# a number that says how mixed a group is.

# %% [markdown] tags=["slide"]
# If a share $p$ of a group is positive, the group's **Gini impurity**, or Gini index, is
#
# $$G = 2p(1 - p)$$
#
# Imagine that you draw a device from the group, put it back, and draw again. $G$ is the chance that
# one of the two failed and the other did not.

# %% [markdown]
# In a group of ten with one failure, $G = 2 \times 0.1 \times 0.9 = 0.18$. With five failures it
# is 0.5, which is as mixed as two classes can be. A pure group has $G = 0$.


# %% tags=["exercise"]
@exercise(
    tried_on=[
        ([1, 0, 0, 0, 1, 0, 0],),
        ([1, 1, 1, 0, 1],),
        ([0, 1, 0, 0, 0, 0, 0, 0, 0],),
    ],
    hints=["The mean of 0s and 1s is the share of 1s."],
    why="If you swap the two classes, the impurity stays the same. It measures mixing, and not risk.",
)
def gini(labels):
    """Write a function that returns the Gini impurity of `labels`, a numpy array of 0s and 1s."""
    p = labels.mean()
    return 2 * p * (1 - p)


# %% [markdown] tags=["slide"]
# A split makes two groups. Its score is the average of their impurities, with each group weighted
# by its share of the $n$ rows. A lower score is better.
#
# $$G_\text{split} = \frac{n_\text{left}}{n}\, G_\text{left} + \frac{n_\text{right}}{n}\, G_\text{right}$$

# %% [markdown]
# Take the cut at 19 hours. Its left group has an impurity of $2 \times 0.27 \times 0.73 = 0.39$,
# and its right group has $2 \times 0.89 \times 0.11 = 0.20$. The score is therefore
#
# $$\frac{590}{750} \times 0.39 + \frac{160}{750} \times 0.20 = 0.35$$
#
# Before the split the impurity was 0.48, so this is a real gain. Without the weights, a split that
# set one device apart from all the others would look excellent.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Pick out the `failure` values on each side, and find each side's impurity.",
        "Multiply each impurity by that side's number of rows, add, and divide by all the rows.",
    ],
    why="This cut lowers the impurity too, but by less than the cut at 19 hours.",
)
def split_score(device_train):
    """Split `device_train` into usage of at most 3 hours, and the rest. What is the weighted Gini
    impurity of this split? You can use your `gini` on each side. Give at least three decimal places."""
    is_left = device_train["daily_usage"] <= 3
    p_left = device_train["failure"][is_left].mean()
    p_right = device_train["failure"][~is_left].mean()
    weight = is_left.mean()
    g_left = 2 * p_left * (1 - p_left)
    g_right = 2 * p_right * (1 - p_right)
    return weight * g_left + (1 - weight) * g_right


# %% [markdown] tags=["slide"]
# To find the best split, we score a cut at every quarter of an hour, and keep the one
# with the lowest score. We then search again *inside each of the two groups*.


# %% tags=["folded"] alt="Two curves of weighted Gini impurity against the cut. For all the devices, the lowest point is at 19 hours. For the devices to the left of that cut, it is at 5 hours."
def score_cuts(rows):
    """The weighted Gini impurity of a cut at every quarter hour."""
    scores = {}
    for cut in np.arange(0.25, rows["daily_usage"].max(), 0.25):
        side = rows["failure"].groupby(rows["daily_usage"] <= cut)
        p = side.mean()  # the share that failed on each side
        scores[cut] = (side.size() * 2 * p * (1 - p)).sum() / len(rows)
    return pd.Series(scores)


searches = {
    "All the devices": device_train,
    "The left group": device_train.query("daily_usage <= 19"),
}
fig, axes = plt.subplots(1, 2, figsize=(9.5, 3.9), sharey=True)
for ax, (name, rows) in zip(axes, searches.items(), strict=True):
    curve, p = score_cuts(rows), rows["failure"].mean()
    ax.plot(curve, label="after the split")
    ax.axhline(2 * p * (1 - p), color="C7", ls="--", label="no split")
    ax.plot(curve.idxmin(), curve.min(), "*C1", ms=15, label="best cut")
    ax.set_title(f"{name}: cut at {curve.idxmin():.0f} hours")
    ax.set(xlabel="Where we cut daily usage (hours)", xlim=(0, 24))
axes[0].set_ylabel("Weighted Gini impurity")
axes[0].legend(loc="lower left")
plt.show()

# %% [markdown]
# In the first panel the score dips at each edge of the safe range, and the deeper dip is at 19
# hours. The second panel searches only the 590 devices to the left of that cut. Its best cut, at 5
# hours, separates the lightly used devices from the safe ones. A series of questions like these two
# is a **decision tree**. The search is **greedy**: it takes the best split now and never goes back,
# so it may miss the best possible tree.

# %% tags=["claims"]
supposes("0.1", "0.9", "0.73", "0.11")
cut_scores = score_cuts(device_train)
failure_rate = device_train["failure"].mean()
says("0.18", 2 * 0.1 * 0.9)
at_19 = (
    device_train["failure"]
    .groupby(device_train["daily_usage"] > 19)
    .agg(["size", "sum", "mean"])
    .to_numpy()
)
says("590", at_19[0, 0])
says("157", at_19[0, 1])
says("0.27", at_19[0, 2])
says("160", at_19[1, 0])
says("142", at_19[1, 1])
says("0.89", at_19[1, 2])
says("0.39", 2 * at_19[0, 2] * (1 - at_19[0, 2]))
says("0.20", 2 * at_19[1, 2] * (1 - at_19[1, 2]))
says("0.35", cut_scores[19.0])
says("0.48", 2 * failure_rate * (1 - failure_rate))
assert cut_scores.idxmin() == 19
assert score_cuts(searches["The left group"]).idxmin() == 5
by_entropy = DecisionTreeClassifier(criterion="entropy", max_depth=2)
by_entropy.fit(device_train[["daily_usage"]], device_train["failure"])
assert list(by_entropy.tree_.threshold[:2].round()) == [19, 5]
assert 0.36 < cut_scores[3.0] < 0.47
shares = np.array([failure_rate, *at_19[:, 2]])
bits = -shares * np.log2(shares) - (1 - shares) * np.log2(1 - shares)
bits_after = np.average(bits[1:], weights=at_19[:, 0])
says("0.97", bits[0])
says("0.77", bits_after)
says("0.20", bits[0] - bits_after)

# %% [markdown] tags=["slide"]
# ## Grow and read a tree
#
# Each group in a tree is a **node**. The first node is the **root**, and those that are not split
# again are **leaves**. The tree's **depth** is the largest number of questions that any row is
# asked. Here we ask scikit-learn for a tree of depth 2.

# %% tags=["given"]
usage_train = device_train[["daily_usage"]]
failed_train = device_train["failure"]

small_tree = DecisionTreeClassifier(max_depth=2, random_state=1)
small_tree.fit(usage_train, failed_train)
print(f"Accuracy: {small_tree.score(usage_train, failed_train):.2f}")

# %% [markdown]
# `.score` gives the accuracy, which is 0.87 on the training rows. `random_state` decides between
# splits that tie.

# %% tags=["slide", "folded"] alt="A tree of depth two. The root cuts at about 19 hours and its left branch at about 5. One leaf is blue and predicts survival, and three are orange and predict failure."
from matplotlib.colors import to_rgb

fig, ax = plt.subplots(figsize=(9, 4.8))
drawn = plot_tree(
    small_tree,
    feature_names=["daily_usage"],
    class_names=["survives", "fails"],
    filled=True,
    rounded=True,
    fontsize=11,
    ax=ax,
)
nodes = [box for box in drawn if "samples" in box.get_text()]
for box, share in zip(
    nodes, small_tree.tree_.value[:, 0, 1], strict=True
):
    colour = np.array(to_rgb("C1" if share > 0.5 else "C0"))
    purity = 0.7 * abs(2 * share - 1)
    box.set_text(box.get_text().replace(".0,", ",").replace(".0]", "]"))
    box.get_bbox_patch().set_facecolor(1 - purity * (1 - colour))
ax.set_title("Two questions sort each device into one of four leaves")
plt.show()

# %% [markdown]
# Start at the top, and go left when the answer is true. In each box, `samples` counts the training
# rows, and `value` divides them into survivors and then failures. A stronger colour means a purer
# node. The cuts are almost ours: the library tries a cut midway between every two neighbouring
# values, so it finds 19.065 where we found 19.
#
# Follow a device that is used for 12 hours a day. It goes left at the root, then right, and lands
# in the blue leaf. Of the 443 training devices there, 45 failed, so its predicted probability of
# failure is $\hat p = 45 / 443 = 0.10$. Its predicted class is the commoner one in the leaf,
# "survives".


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Follow the device down to its leaf, and look at `value`."],
    why="Every device in that leaf gets the same probability, whether it runs for one hour or four.",
)
def idle_risk(small_tree):
    """A device is used for 2 hours a day. Read the drawing: what probability of failure does
    `small_tree` give it?"""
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
        "A tree takes any gain, however small, until a limit stops it. This gain is due to chance.",
    ),
)

# %% [markdown] tags=["slide"]
# In code, `.predict` gives the classes of new rows, and `.predict_proba` gives their probabilities.
# It has one column for each class, so `[:, 1]` takes every row of the second column, which is the
# probability of failure.

# %%
new_devices = pd.DataFrame({"daily_usage": [12, 21]})
print(small_tree.predict(new_devices))
print(small_tree.predict_proba(new_devices)[:, 1].round(2))

# %% [markdown]
# The first device gets the 0.10 that we found by hand.

# %% tags=["claims"]
assert list(small_tree.tree_.threshold[:2].round()) == [19, 5]
assert list(small_tree.tree_.value[[2, 3, 5, 6], 0].argmax(axis=1)) == [
    1,
    0,
    1,
    1,
]
says("19.065", small_tree.tree_.threshold[0])
says("443", small_tree.tree_.n_node_samples[3])
says("45", 443 * small_tree.tree_.value[3, 0, 1])
says("0.10", small_tree.predict_proba(new_devices)[0, 1])
says("0.87", small_tree.score(usage_train, failed_train))

# %% [markdown] tags=["slide"]
# ## Choose the depth
#
# If we leave out `max_depth`, the tree keeps splitting until each leaf is pure, or holds only
# devices with exactly the same usage.

# %%
full_tree = DecisionTreeClassifier(random_state=1)
full_tree.fit(usage_train, failed_train)
print(f"Leaves: {full_tree.get_n_leaves()}")
print(f"Accuracy: {full_tree.score(usage_train, failed_train):.2f}")

# %% [markdown]
# The training accuracy rises from 0.87 to 0.96. What have all those extra leaves found?

# %% tags=["slide", "folded"] alt="Two panels of predicted probability against the true steps. The tree of depth 2 lies close to the truth. The full tree leaps between zero and one dozens of times."
true_risk = np.select(
    [all_hours < 5, all_hours > 19], [0.75, 0.90], default=0.10
)

fig, axes = plt.subplots(2, figsize=(8.5, 5), sharex=True)
panels = {
    "The tree of depth 2 is close to the truth": (small_tree, 2),
    "The full tree follows the luck of single devices": (
        full_tree,
        0.7,
    ),
}
for ax, (title, (tree, width)) in zip(
    axes, panels.items(), strict=True
):
    ax.plot(
        all_hours,
        tree.predict_proba(all_hours)[:, 1],
        "C1",
        linewidth=width,
        label="tree",
    )
    ax.plot(all_hours, true_risk, "--", color="C6", label="the truth")
    ax.set(**usage_axes, title=title)
    ax.label_outer()
axes[0].legend(loc="upper center")
plt.show()

# %% [markdown]
# Because the devices are simulated, we can draw their true risk as a dashed line. The small tree
# finds both true steps, and adds one small false step at the far right. The full tree builds a
# narrow leaf around almost every device that was unlucky or lucky, and then treats new devices with
# the same usage as certain to fail, or certain to survive. This is overfitting.

# %% [markdown] tags=["slide"]
# Depth is a hyperparameter, a setting that we choose before fitting. As in lesson 06, we
# choose it by cross-validation on the training set. `labkit.cross_validate` takes an unfitted tree
# as `model=`, and uses the formula only to name the columns.

# %%
by_depth = {}
for depth in [1, 2, 3, 4, 6, 8, 12, 16]:
    tree = DecisionTreeClassifier(max_depth=depth, random_state=1)
    cv = labkit.cross_validate(plain_formula, device_train, model=tree)
    by_depth[depth] = cv.summary.loc["accuracy", ["train_mean", "mean"]]
depth_scores = pd.DataFrame(by_depth).T  # one row for each depth

# %% tags=["folded"] alt="Training accuracy keeps rising with depth, while cross-validated accuracy peaks at depth 2 and then falls."
fig, ax = plt.subplots()
ax.plot(depth_scores["train_mean"], "s--", label="training folds")
ax.plot(depth_scores["mean"], "o-", color="C1", label="held-out folds")
ax.set(
    xlabel="Greatest depth allowed",
    xticks=depth_scores.index,
    ylabel="Accuracy (fraction)",
    title="Held-out accuracy peaks at depth 2",
)
ax.legend()
plt.show()

# %% [markdown]
# Depth 1 underfits, because one cut cannot catch both ends. Depth 2 has the best held-out accuracy,
# about 0.86, so we keep it. Beyond that, the extra splits help on the training rows and do harm on
# the others.
#
# We could instead set `min_samples_leaf=25`, which forbids any leaf with fewer than 25 rows, or grow
# the full tree and *prune* its weak branches, as lesson 12 does.

# %% tags=["exercise"]
after_choosing_depth = question(
    "Looking back at lesson 06. We tried eight depths and kept the best. Which statements are true?",
    right(
        "The winner's cross-validated score may be a little too high.",
        "The best of several scores tends to include some good luck.",
    ),
    wrong(
        "We should now use the tree from the best of the ten folds.",
        "The folds only score a setting. The tree that we use is fitted to the whole training set.",
    ),
    wrong(
        "It would have been safer to choose the depth on the test set.",
        "The test set would then have helped to make the model, and could no longer judge it.",
    ),
    right(
        "The test set can still give a fair score for the chosen tree.",
        "It played no part in the choice.",
    ),
)


# %% tags=["claims"]
says("0.96", full_tree.score(usage_train, failed_train))
says("0.86", depth_scores.loc[2, "mean"])
assert depth_scores.loc[16, "mean"] < depth_scores.loc[2, "mean"] - 0.05
assert (
    depth_scores["mean"].idxmax() == 2
    and depth_scores["train_mean"].is_monotonic_increasing
)

# %% [markdown] tags=["slide"]
# ## Which kind of classifier?
#
# Before we print the card, we should try some rivals. Logistic regression is **parametric**: we fix
# its shape in advance, and the data supplies a few coefficients. A tree is **non-parametric**: the
# data decides its shape too. That protects us from a wrong shape, but it usually needs more rows.

# %% [markdown] tags=["slide"]
# ### Nearest neighbours
#
# The method of **k nearest neighbours** (k-NN) is also non-parametric. It finds the $k$ training rows
# that are most like a new case, and takes their share of positives. Of the five devices whose usage
# is nearest to 19 hours, two failed, so $\hat p = 2 / 5 = 0.4$.

# %%
neighbours = KNeighborsClassifier(n_neighbors=5)
neighbours.fit(usage_train, failed_train)
print(neighbours.predict_proba(pd.DataFrame({"daily_usage": [19]})))

# %% [markdown]
# The second column agrees. With several predictors, scale them first (see "Going further").


# %% tags=["exercise"]
@exercise(
    decimals=2,
    part_marks=True,
    hints=[
        "Create each model with its setting, and fit it to `usage_train` and `failed_train`.",
        "`predict_proba` takes a table. `[0, 1]` picks the first row's probability of failure.",
    ],
    why="The true risk is 0.10. Some of the neighbours lie beyond the step at 19 hours, so k-NN "
    "blurs that step. The tree cuts there, and comes closer, although its small leaf is noisy.",
)
def edge_risks(usage_train, failed_train):
    """Fit k-NN with 25 neighbours, and a tree with `min_samples_leaf=25`. What probability of failure
    does each give at 18.9 hours? Give a list: `[k-NN, tree]`. Which is nearer the truth, and why?"""
    edge = pd.DataFrame({"daily_usage": [18.9]})
    knn = KNeighborsClassifier(n_neighbors=25)
    leafy = DecisionTreeClassifier(min_samples_leaf=25)
    knn.fit(usage_train, failed_train)
    leafy.fit(usage_train, failed_train)
    knn_risk = knn.predict_proba(edge)[0, 1]
    leaf_risk = leafy.predict_proba(edge)[0, 1]
    return [knn_risk, leaf_risk]


# %% [markdown] tags=["slide"]
# **Predict, then try.** The explorer shows simulated machines with two predictors, and shades the
# region where each model predicts failure. What will happen to the regions as you raise the tree's
# depth to 12, and lower $k$ to 1?

# %% alt="The same points classified three ways: a straight boundary from logistic regression, boxes from a tree, and a curve from nearest neighbours."
labkit.explore.tree_depth()

# %% [markdown]
# The survivors lie in a round zone, which plain logistic regression cannot surround with its straight
# line. The tree draws boxes, because each split uses one predictor, while k-NN can follow the curve.
# A large depth and a small $k$ overfit in the same way: both draw small regions around single
# machines, and the test accuracy falls.

# %% tags=["claims"]
boxes = labkit.explore.tree_depth()
at_first = dict(boxes.numbers)
at_last = dict(boxes.set(depth=12, k=1).numbers)
assert at_last["tree_train"] == 1
assert at_last["tree_test"] < at_first["tree_test"]
assert at_last["knn_test"] < at_first["knn_test"], (at_first, at_last)
closest = (device_train["daily_usage"] - 19).abs().nsmallest(5).index
says("0.4", device_train.loc[closest, "failure"].mean())
at_edge = pd.DataFrame({"daily_usage": [18.9]})
gaps = np.sort((device_train["daily_usage"] - 18.9).abs())
assert gaps[25] - gaps[24] > 0.005
knn_edge, tree_edge = (
    model.fit(usage_train, failed_train).predict_proba(at_edge)[0, 1]
    for model in (
        KNeighborsClassifier(25),
        DecisionTreeClassifier(min_samples_leaf=25),
    )
)
assert 0.10 < tree_edge < knn_edge - 0.1
says(
    "0.4",
    neighbours.predict_proba(pd.DataFrame({"daily_usage": [19]}))[0, 1],
)

# %% [markdown] tags=["slide"]
# ### Naive Bayes
#
# **Naive Bayes** is parametric. It describes each class separately, and then asks which class is
# the commoner at a given usage. Imagine one histogram of usage for the survivors, and another for
# the failures. The Gaussian version smooths each of them into a bell curve.

# %% tags=["folded"] alt="On the left, hourly counts with a tall bell curve for survivors and a low wide one for failures, whose counts really lie at both ends. On the right, the resulting probability is a smooth U beside the true steps."
bayes = GaussianNB().fit(usage_train, failed_train)
bells = (
    len(device_train)
    * bayes.class_prior_
    * norm.pdf(all_hours, bayes.theta_[:, 0], np.sqrt(bayes.var_[:, 0]))
)

fig, (left, ax) = plt.subplots(1, 2, figsize=(9.5, 3.8))
counts = pd.crosstab(
    usage_train["daily_usage"] // 1 + 0.5, failed_train
)
left.plot(counts[0], "oC0", alpha=0.45, label="survivors")
left.plot(counts[1], "^C1", alpha=0.7, label="failures")
left.plot(all_hours, bells[:, 0], "C0", label="survivors' bell")
left.plot(all_hours, bells[:, 1], "--C1", label="failures' bell")
left.plot([12, 12], bells[480], "o", color="C6")
for height in bells[480]:
    left.text(12, height + 3, f"{height:.0f}", ha="center")
left.set(
    xlabel="Daily usage (hours)",
    ylabel="Devices per hour of usage",
    ylim=(0, 56),
)
left.set_title("A bell fits the failures badly")
left.legend(loc="upper center", ncols=2)
ax.plot(
    all_hours,
    bayes.predict_proba(all_hours)[:, 1],
    "C1",
    label="naive Bayes",
)
ax.plot(all_hours, true_risk, "--", color="C6", label="the truth")
ax.set(**usage_axes, title="So its probabilities miss the truth")
ax.legend(loc="upper center")
plt.show()

# %% [markdown]
# At 12 hours the bells give about 36 survivors and 13 failures. Bayes' rule takes the failures'
# share, $\hat p = 13 / (36 + 13) = 0.27$. The true risk is only 0.10: the failures lie in two
# clumps, and one bell puts too many of them in the middle.

# %% [markdown] tags=["slide"]
# A second predictor narrows these counts. Suppose that this device has a cracked case, as do 50% of
# all failures and 10% of all survivors. Of our 13 failures we expect 6.5 to be cracked, and of our
# 36 survivors, 3.6. Among such devices, the failures' share is $\hat p = 6.5 / (3.6 + 6.5) = 0.64$.
#
# We could multiply like this only by assuming that, within each class, cracks are equally common at
# every usage. Treating the predictors as *independent* in this way is what makes the method
# "naive".

# %% [markdown] tags=["slide"]
# ### Compare them
#
# For a fair comparison, every model gets the same predictor and the same folds.

# %%
rivals = {
    "Plain logistic": (plain_formula, None),
    "Squared logistic": (squared_formula, None),
    "Naive Bayes": (plain_formula, GaussianNB()),
    "k-NN": (plain_formula, KNeighborsClassifier(n_neighbors=25)),
    "Tree": (plain_formula, small_tree),  # refitted in each fold
}
device_aucs = pd.DataFrame()  # one row for each fold
for name, (formula, model) in rivals.items():
    cv = labkit.cross_validate(formula, device_train, model=model)
    device_aucs[name] = cv.scores["auc"]

# %% [markdown] tags=["slide"]
# The devices' risk jumps at two points, which favours a tree. What if the risk rises smoothly? In
# lesson 04's power grid, the risk of failure rises with temperature in an S.

# %% tags=["folded"] alt="The AUC of five models, with a grey line for each fold and a diamond for the mean. On the devices, plain logistic regression is far behind and the others are level. On the power grid most lines fall at the tree."
# Repeat the loop on the power grid, and draw both results
grid_days = labkit.data.power_grid()
grid_aucs = pd.DataFrame()
for name, (formula, model) in rivals.items():
    formula = formula.replace("daily_usage", "temperature")
    cv = labkit.cross_validate(formula, grid_days, model=model)
    grid_aucs[name] = cv.scores["auc"]

results = {
    "Devices: only plain logistic lags": device_aucs,
    "Power grid: the tree is slightly behind": grid_aucs,
}
names = [name.replace(" ", "\n") for name in rivals]
fig, axes = plt.subplots(1, 2, figsize=(9.5, 3.9))
for ax, (title, aucs) in zip(axes, results.items(), strict=True):
    lines = ax.plot(names, aucs.T.to_numpy(), "C7", lw=1, alpha=0.4)
    (mean,) = ax.plot(names, aucs.mean(), "DC1", markersize=7)
    for spot, auc in enumerate(aucs.mean()):
        ax.annotate(
            f"{auc:.3f}",
            (spot, auc),
            xytext=(0, 9),
            textcoords="offset points",
            ha="center",
            bbox={"fc": "white", "ec": "none", "pad": 1},
        )
    ax.set(title=title, xlabel="Model", ylabel="Held-out AUC")
    ax.set_xlim(-0.4, 4.4)
axes[0].legend(
    [lines[0], mean], ["one fold", "mean"], loc="lower right"
)
plt.show()

# %% [markdown]
# On the devices, plain logistic regression is little better than guessing, and the others *rank*
# the devices about equally well. On the power grid, drawn on a finer scale, nothing beats plain
# logistic regression. The tree trails it in most folds, because it gives only four different risks,
# and so cannot rank the cases within a leaf. A tree with more leaves would close most of the gap,
# but not all of it.

# %% tags=["claims"]
says("36", bells[480, 0])
says("13", bells[480, 1])
says("0.27", 13 / (36 + 13))
assert list(bayes.predict(all_hours.iloc[[0, 480, 960]])) == [1, 0, 1]
says("0.10", true_risk[480, 0])
supposes("50%", "10%")
says("6.5", 13 * 0.5)
says("3.6", 36 * 0.1)
says("0.64", 6.5 / (3.6 + 6.5))
on_devices, on_grid = (
    aucs.mean().to_numpy() for aucs in results.values()
)
assert on_devices[0] < 0.6 and np.ptp(on_devices[1:]) < 0.02, on_devices
assert on_grid[0] > on_grid.max() - 0.003, on_grid
leafier = (
    labkit.cross_validate(
        "failure ~ temperature",
        grid_days,
        model=DecisionTreeClassifier(
            min_samples_leaf=50, random_state=1
        ),
    )
    .scores["auc"]
    .mean()
)
assert (on_grid[0] + on_grid[-1]) / 2 < leafier < on_grid[0]
for depth in (2, 3, 4):
    grid_cv = labkit.cross_validate(
        "failure ~ temperature",
        grid_days,
        model=DecisionTreeClassifier(max_depth=depth, random_state=1),
    )
    behind = grid_aucs["Plain logistic"] - grid_cv.scores["auc"]
    assert 0.005 < behind.mean() < 0.03 and (behind > 0).mean() > 0.6

# %% [markdown] tags=["slide"]
# ## Tree against logistic regression
#
# No rival clearly beat the small tree on the devices, and it is the easiest to read, so we choose
# it. We may now open the test set.

# %%
usage_test = device_test[["daily_usage"]]
failed_test = device_test["failure"]
bayes = GaussianNB().fit(usage_train, failed_train)
test_risks = {
    "Plain logistic": device_logit.predict(device_test),
    "Squared logistic": squared_logit.predict(device_test),
    "Naive Bayes": bayes.predict_proba(usage_test)[:, 1],
    "Tree of depth 2": small_tree.predict_proba(usage_test)[:, 1],
}
for name, risk in test_risks.items():
    accuracy = accuracy_score(failed_test, risk > 0.5)
    auc = roc_auc_score(failed_test, risk)
    print(f"{name:17} accuracy {accuracy:.2f}, AUC {auc:.2f}")

# %% [markdown]
# The plain model only matches the baseline. The tree's small lead over the squared model could be
# luck on 250 devices.

# %% tags=["claims"]
says("250", len(device_test))
tree_auc, squared_auc = (
    roc_auc_score(failed_test, test_risks[name])
    for name in ("Tree of depth 2", "Squared logistic")
)
assert 0 < tree_auc - squared_auc < 0.02

# %% [markdown] tags=["slide"]
# ## The decision
#
# A service costs 90 dollars, and saves 300 if the device would have failed. So it pays when the
# probability of failure is above 90 / 300, or 0.3. We price that policy on the test set. In the
# code, `np.where` charges 90 dollars for a serviced device, and 300 for any other that fails.

# %%
service_cost, failure_cost = 90, 300
policies = {"Service none": False, "Service all": True}
for name, risk in test_risks.items():
    policies[name] = risk > service_cost / failure_cost

for name, serviced in policies.items():
    cost = np.where(serviced, service_cost, failure_cost * failed_test)
    print(f"{name:16} {cost.mean():3.0f} dollars a device")

# %% [markdown]
# Naive Bayes had a good AUC, yet it costs 73 dollars a device. Its probabilities pass 0.3 in much of
# the safe range, so it services many devices needlessly.

# %% [markdown] tags=["slide"]
# Following the tree costs 56 dollars a device, against 90 for servicing them all. Three of its
# leaves have a risk far above 0.3, and one is far below it. With the cuts rounded to whole hours,
# the workshop's card reads:
#
# **Service a device if it runs for under 5 or over 19 hours a day.**

# %% tags=["exercise"]
dearer_service = question(
    "Looking back at lesson 05. The price of a service rises to 240 dollars, and a failure still "
    "costs 300. Going by the leaves of `small_tree`, which devices are now worth servicing?",
    wrong(
        "The same ones, because the tree has not changed.",
        "The probabilities are the same, but the threshold depends on the costs.",
    ),
    right(
        "Only those used for over 19 hours.",
        "The threshold is now 240 / 300 = 0.8, and the lightly used devices fall just below it.",
    ),
    wrong(
        "Only those used for under 5 hours.",
        "Work out each leaf's share of failures. Which end is the riskier?",
    ),
    wrong(
        "None, because no leaf is risky enough.",
        "Find the new threshold, and compare it with each leaf's share of failures.",
    ),
)

# %% tags=["claims"]
supposes("240", "0.8")
says("0.3", service_cost / failure_cost)
says("56", cost.mean())
by_bayes = policies["Naive Bayes"]
says("73", np.where(by_bayes, 90, 300 * failed_test).mean())
assert by_bayes[device_test["daily_usage"].between(5, 19)].mean() > 0.4
assert roc_auc_score(failed_test, test_risks["Naive Bayes"]) > 0.85
assert failure_cost * failed_test.mean() > 90
leaf_risks = small_tree.tree_.value[[2, 3, 5, 6], 0, 1]
assert (
    0.7 < leaf_risks[0] < 0.8 < leaf_risks[2:].min()
    and leaf_risks[1] < 0.15
)

# %% [markdown]
# **This is a good place for a break.** The workshop has its rule, and you can grow a tree, read it,
# and choose its depth. The rest of the lesson uses the same method to forecast a quantity, and then
# averages many trees into a forest.

# %% [markdown] tags=["slide"]
# ## Trees for quantities
#
# A tree can also forecast a quantity. A concrete plant must wait weeks to test a batch, so it wants
# to forecast the strength from the recipe.
#
# For this we need a **regression tree**. Each of its leaves forecasts the *mean*
# outcome of its training rows, and squared error takes the place of Gini impurity.

# %% [markdown] tags=["slide"]
# Suppose that four specimens of concrete, aged 3, 7, 28 and 90 days, have strengths of 10, 20, 45
# and 55. There are three places to cut.
#
# | Cut in age | Left group | Right group | Their means | Sum of squared residuals |
# |---|---|---|---|---|
# | after 3 days | 10 | 20, 45, 55 | 10 and 40 | 650 |
# | after 7 days | 10, 20 | 45, 55 | 15 and 50 | 100 |
# | after 28 days | 10, 20, 45 | 55 | 25 and 55 | 650 |

# %% [markdown]
# With the middle cut, every specimen is 5 away from its group's mean, so the sum is
# $4 \times 5^2 = 100$. That is the smallest, so the tree cuts there, and forecasts 15 or 50.

# %% [markdown] tags=["slide"]
# We have 1,030 real specimens, collected by I-Cheng Yeh. The outcome is `strength`, in megapascals
# (MPa). The predictors, listed in `mix_columns`, are the age and a recipe of seven ingredients, in
# kg per cubic metre. Here are two of the specimens.

# %% tags=["given"]
concrete = labkit.data.load("concrete")
mix_columns = list(concrete.columns.drop("strength"))
mix_formula = "strength ~ " + " + ".join(mix_columns)
concrete.loc[[843, 1000]].T

# %% [markdown] tags=["slide"]
# These two are almost the same, and many other rows have such near copies. If we trained on one and
# tested on the other, a tree could score well just by remembering it. To prevent this leakage,
# the folded cell groups similar recipes into numbered *families*. It sets a quarter of the families
# aside for your last task, and puts the rest in `concrete_train`.

# %% tags=["given", "folded", "skip"]
# Group the recipes into families, and set a quarter aside
# Recipes share a number if every ingredient is within 10 kg
found = fclusterdata(
    concrete[mix_columns[:7]], 10, "distance", metric="chebyshev"
)
concrete["family"] = pd.factorize(found)[0]

# Split the family numbers, and then take their rows
kept, _ = train_test_split(
    concrete["family"].unique(), test_size=0.25, random_state=3
)
concrete_train = concrete[concrete["family"].isin(kept)]

# %% [markdown] tags=["slide"]
# With several predictors, the search at each node tries every cut in *every* predictor, and keeps
# the best. So the tree chooses its predictors as well as its cuts. We offer it all eight, and draw
# the result with `plot_tree`.

# %% alt="A regression tree of depth two. The root asks about age, and both branches then ask about cement. The four leaves forecast from 19 to 58 MPa."
mix_tree = DecisionTreeRegressor(max_depth=2, random_state=1)
mix_tree.fit(concrete_train[mix_columns], concrete_train["strength"])

fig, ax = plt.subplots(figsize=(9, 4))
plot_tree(
    mix_tree,
    feature_names=mix_columns,
    impurity=False,
    precision=1,
    filled=True,
    rounded=True,
)
ax.set_title("The tree asks first about age, and then about cement")
plt.show()

# %% [markdown]
# Here `value` is the node's mean strength, and darker means stronger. A specimen that is 28 days old
# and has 400 kg of cement goes right twice, so its forecast is 58.2 MPa.


# %% tags=["exercise"]
beyond_the_data = question(
    "The oldest specimen is 365 days old. For the same recipe, what does `mix_tree` "
    "forecast at 1,000 days?",
    wrong(
        "More than at 365 days.",
        "A line would carry on upwards. Does a leaf have a slope?",
    ),
    wrong(
        "The mean of all the specimens.",
        "That is the root's forecast, and no row stops there.",
    ),
    right(
        "The same as at 365 days.",
        "Both ages land in the same leaf. A tree never forecasts beyond the outcomes that it has "
        "seen, so it cannot continue a trend.",
    ),
    wrong(
        "Nothing: it raises an error.",
        "Every question in the tree still has an answer.",
    ),
)


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "Fit a `DecisionTreeRegressor` to `concrete_train[mix_columns]`, and call `.predict` on the same table.",
        "`sns.scatterplot(x=..., y=...)` takes two columns of values, and `ax.set` adds the labels.",
    ],
    why="Each vertical stripe is one of the eight leaves. The stripes are tall, so specimens of very "
    "different strengths get the same forecast. This tree is too coarse, even for its training rows.",
)
def forecast_plot(concrete_train, mix_columns):
    """Grow a tree on `concrete_train` that forecasts `strength` from
    all of `mix_columns`, with `max_depth=3` and `random_state=1`. For those same rows, draw a
    scatter plot with the forecasts along the bottom and the actual strengths up the side. Label
    both axes, and give the plot's `ax` as your answer. What causes the pattern?"""
    tree = DecisionTreeRegressor(max_depth=3, random_state=1)
    tree.fit(concrete_train[mix_columns], concrete_train["strength"])
    forecast = tree.predict(concrete_train[mix_columns])
    ax = sns.scatterplot(x=forecast, y=concrete_train["strength"])
    ax.set(xlabel="Forecast (MPa)", ylabel="Actual strength (MPa)")
    return ax


# %% [markdown] tags=["slide"]
# To choose the depth, we need folds that keep each family together. We divide each family's number
# by 5 and use the remainder, written `% 5`, as its fold. Families 2, 7 and 12 all go to fold 2.

# %% tags=["given"]
family_folds = concrete_train["family"] % 5


# %% tags=["exercise"]
@exercise(
    hints=[
        "Adapt the loop from 'Choose the depth'. It needs another kind of tree, and `folds=`.",
        '`cv.scores["rmse"].mean()` is the held-out RMSE. Is a higher or a lower one better?',
    ],
    why="Concrete needs a deeper tree than the devices did, because more things affect it. The deeper "
    "trees are not far behind, so other folds could choose one of them.",
)
def strength_depth(concrete_train, mix_formula, family_folds):
    """Cross-validate regression trees of each depth from 1 to 8, with `random_state=1`. Use
    `mix_formula`, `concrete_train` and `folds=family_folds`. Which depth would you choose, going by
    RMSE?"""
    scores = pd.Series(dtype=float)
    for depth in range(1, 9):
        tree = DecisionTreeRegressor(max_depth=depth, random_state=1)
        cv = labkit.cross_validate(
            mix_formula, concrete_train, folds=family_folds, model=tree
        )
        scores.loc[depth] = cv.scores["rmse"].mean()
    return scores.idxmin()


# %% tags=["claims"]
supposes("20", "45", "55", "15", "25", "40", "28")
toy = np.array([10, 20, 45, 55])
toy_errors = [
    sum(len(side) * side.var() for side in np.split(toy, [cut]))
    for cut in (1, 2, 3)
]
says("650", toy_errors[0])
says("100", toy_errors[1])
says("650", toy_errors[2])
says("1,030", len(concrete))
says("365", concrete_train["age_days"].max())
assert (concrete.loc[843] - concrete.loc[1000]).abs().max() <= 0.5
assert mix_tree.tree_.threshold[0] < 365
assert concrete.loc[843, "family"] == concrete.loc[1000, "family"]
assert (concrete.groupby("family").size() > 1).sum() > 100
three = DecisionTreeRegressor(max_depth=3, random_state=1)
assert (
    three.fit(
        concrete_train[mix_columns], concrete_train["strength"]
    ).get_n_leaves()
    == 8
)
assert list(mix_tree.tree_.feature[[0, 1, 4]]) == [7, 0, 0]
assert mix_tree.tree_.threshold[0] < 28
assert mix_tree.tree_.threshold[4] < 400
supposes("400")
says("19", mix_tree.tree_.value[2, 0, 0])
says("58", mix_tree.tree_.value[6, 0, 0])
says("58.2", mix_tree.tree_.value[6, 0, 0])
assert 0.22 < 1 - len(concrete_train) / len(concrete) < 0.28

# %% [markdown] tags=["slide"]
# ## From one tree to a forest
#
# A shallow tree is too coarse, while a deep one follows the luck of its training rows. However,
# deep trees that were grown on different rows would have different luck, so their *average* could
# be better than any of them.
#
# We have only one training set, so we make new ones by drawing rows from it at random, with repeats
# allowed. From the rows A, B, C and D, we might draw A, C, C and D. This is a **bootstrap sample**.

# %% [markdown] tags=["slide"]
# We grow 30 deep trees on bootstrap samples of four folds, and each tree forecasts the fifth.

# %%
known = concrete_train[family_folds != 0]
new = concrete_train[family_folds == 0]

forecasts = pd.DataFrame(index=new.index)  # one column for each tree
for seed in range(30):
    # A bootstrap sample, with as many rows as `known`
    rows = known.sample(frac=1, replace=True, random_state=seed)
    deep_tree = DecisionTreeRegressor(random_state=1)
    deep_tree.fit(rows[mix_columns], rows["strength"])
    forecasts[seed] = deep_tree.predict(new[mix_columns])

# %% tags=["slide", "folded"] alt="On the left, the forecasts of 30 trees for six held-out specimens are widely spread, and their mean is marked beside the actual strength. On the right, each tree's RMSE is a grey dot, and the RMSE of their running mean falls below all the dots and then levels off."
shown = new.drop_duplicates("family").index[1:7]
shown = new.loc[shown, "strength"].sort_values()
tree_counts = np.arange(1, 31)
running_means = forecasts.cumsum(axis=1) / tree_counts
alone, averaged = (
    np.sqrt((table.sub(new["strength"], axis=0) ** 2).mean())
    for table in (forecasts, running_means)
)

fig, (left, ax) = plt.subplots(1, 2, figsize=(9.5, 4.2))
spots = np.arange(1, 7)
left.plot(
    (spots[:, None] + np.linspace(-0.2, 0.2, 30)).ravel(),
    forecasts.loc[shown.index].to_numpy().ravel(),
    ".C7",
    alpha=0.6,
    label="one tree",
)
left.plot(
    spots,
    forecasts.loc[shown.index].mean(axis=1),
    "DC1",
    markersize=8,
    label="mean of 30 trees",
)
left.hlines(
    shown, spots - 0.35, spots + 0.35, color="C6", label="actual"
)
left.set(xlabel="Held-out specimen", ylabel="Strength (MPa)")
left.set_title("The trees disagree about a specimen")
left.legend(loc="upper left")
ax.plot(tree_counts, alone, "oC7", label="that tree alone")
ax.plot(tree_counts, averaged, "C1", label="mean of the trees so far")
ax.set(xlabel="Tree number", ylabel="Held-out RMSE (MPa)", ylim=(0, 13))
ax.set_title("Their mean beats a single tree")
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# On the left, the trees' forecasts for one specimen can
# differ by more than 20 MPa, so we say that a deep tree is **unstable**. Some trees are too high by
# chance and others too low, and in the mean those errors partly cancel.
#
# The right panel scores the whole held-out fold. The error of the mean falls quickly as we add
# trees. It then levels off, because averaging cannot remove an error that most of the trees share,
# as at specimen 4.

# %% [markdown] tags=["slide"]
# Averaging trees in this way is called bagging. A **random forest** adds one more step: it offers
# each split only a random few of the predictors, so that the trees differ more and share fewer
# errors. Ours has 30 trees, and offers four of the eight predictors.
#
# Its rival is a linear regression on the same predictors. We give that model the logarithm of age,
# because strength rises quickly at first and slowly later.

# %%
forest = RandomForestRegressor(
    n_estimators=30, max_features=4, random_state=1
)
log_formula = mix_formula.replace("age_days", "np.log(age_days)")

for name, formula, model in [
    ("Baseline: the mean", "strength ~ 1", None),
    ("Linear regression", log_formula, None),
    ("Random forest", mix_formula, forest),
]:
    cv = labkit.cross_validate(
        formula, concrete_train, folds=family_folds, model=model
    )
    print(f"{name:19} RMSE {cv.scores['rmse'].mean():4.1f} MPa")

# %% [markdown]
# The best single tree in your search had an RMSE of about 10 MPa, and the forest brings that below
# 8. The linear regression is about as good, but we had to tell it the shape for age. The forest
# found the shape by itself, although it gives no short rule.

# %% tags=["claims"]
assert np.ptp(forecasts.loc[shown.index].to_numpy(), axis=1).max() > 20
assert (forecasts.loc[shown.index[3]] > shown.iloc[3]).mean() > 0.7
assert averaged.iloc[-1] < alone.mean() - 1, (averaged, alone)
assert abs(averaged.iloc[-1] - averaged.iloc[19]) < 0.3


def mix_rmse(model, folds=family_folds, formula=mix_formula):
    cv = labkit.cross_validate(
        formula, concrete_train, folds=folds, model=model
    )
    return cv.scores["rmse"].mean()


def best_tree_rmse(folds):
    return min(
        mix_rmse(
            DecisionTreeRegressor(max_depth=d, random_state=1), folds
        )
        for d in range(3, 9)
    )


assert 9.5 < best_tree_rmse(family_folds) < 10.5
other_folds = concrete_train.groupby("family").ngroup() % 5
for seed, dealt in [(1, family_folds), (2, other_folds)]:
    forest_error = mix_rmse(
        RandomForestRegressor(30, max_features=4, random_state=seed),
        dealt,
    )
    assert forest_error < min(8, best_tree_rmse(dealt) - 1), (
        forest_error
    )
    linear_error = mix_rmse(None, dealt, log_formula)
    assert abs(linear_error - forest_error) < 1, (
        linear_error,
        forest_error,
    )

# %% [markdown] tags=["slide"]
# Would a forest change the workshop's card? `RandomForestClassifier` averages its trees'
# probabilities. The devices have only one predictor to offer, so here it is plain bagging.

# %%
device_forest = RandomForestClassifier(
    n_estimators=15, min_samples_leaf=25, random_state=1
)
cv = labkit.cross_validate(
    plain_formula, device_train, model=device_forest
)
device_aucs["Forest"] = cv.scores["auc"]
device_aucs.mean().round(2)

# %% [markdown]
# The forest's AUC is no better than the tree's, because two cuts describe the whole pattern. The
# card stays as it is.

# %% tags=["claims"]
assert (
    -0.02 < (device_aucs["Forest"] - device_aucs["Tree"]).mean() < 0.005
)

# %% [markdown] tags=["slide", "home"]
# ## On your own

# %% tags=["exercise"]
workshop_memo = written(
    "In three or four sentences, tell the workshop manager which devices to service, what that "
    "should save, and what the analysis cannot tell them. Use no statistical terms.",
    hints=[
        "Give the rule, then a cost beside that of the best simple policy, and then one caution."
    ],
    model_answer="Service every device that is used for under 5 or over 19 hours a day, because "
    "most of those fail within a year. On devices that we kept aside as a check, this cost about 56 "
    "dollars each in services and failures, against 90 for servicing them all. About one in ten of "
    "the other devices will still fail, but that is cheaper than servicing them. The saving assumes "
    "that a service always prevents the failure, and we have not shown that changing a device's "
    "hours would change its risk.",
)


# %% tags=["exercise"]
@exercise(
    within=0.045,  # Versions of scikit-learn break a deep tree's ties differently.
    starter="""
        # The colleague's analysis
        deep = DecisionTreeRegressor(random_state=1)
        trial = labkit.cross_validate(
            mix_formula, concrete_train, folds=5, model=deep
        )
        print(f"RMSE: {trial.scores['rmse'].min():.1f} MPa")
    """,
    hints=[
        "Could a held-out specimen have a near copy among the rows that the tree learns from?",
        "Print `trial.scores`. Which of those five figures did the colleague report?",
    ],
    why="Shuffled folds let the deep tree remember near copies, and the colleague then reported its "
    "luckiest fold. On the same folds as the forest, the single tree is clearly worse.",
)
def corrected_rmse(concrete_train, mix_formula, family_folds):
    """A colleague says that one deep tree forecasts new recipes better than our forest does. Run
    their code, and find its two flaws. Keep their model, and mend the analysis so that it can be
    compared fairly with our forest's result. What is the tree's RMSE, in MPa?"""
    deep = DecisionTreeRegressor(random_state=1)
    trial = labkit.cross_validate(
        mix_formula, concrete_train, folds=family_folds, model=deep
    )
    return trial.scores["rmse"].mean()


# %% tags=["claims"]
unlimited = DecisionTreeRegressor(random_state=1)
assert (
    mix_rmse(unlimited, 5) < mix_rmse(forest) < mix_rmse(unlimited) - 2
)

# %% [markdown] tags=["slide"]
# A builder orders concrete with a strength from 30 to 50 MPa. A weaker mix is rejected, and a
# stronger one wastes cement. In `range_train`, the outcome `in_range` is 1 if the specimen met the
# order.

# %% tags=["given"]
range_train = concrete_train[mix_columns].copy()
met_order = concrete_train["strength"].between(30, 50)
range_train["in_range"] = met_order.astype(int)
range_formula = "in_range ~ " + " + ".join(mix_columns)


# %% tags=["exercise"]
@exercise(
    tried_on=held_back_concrete(),
    outcome="in_range",
    bands=[beats_baseline(credit=0.5), near_ours(0.08, credit=1)],
    hints=[
        "More cement helps a weak mix and harms a strong one. Which models can follow that?",
        'Pass `range_formula`, `folds=family_folds` and `model=` to `labkit.cross_validate`, and compare `.scores["auc"].mean()`.',
        "One tree is either too coarse or too unstable. `RandomForestClassifier` averages many.",
    ],
    why="Ours is a random forest. Whether more cement helps depends on the age and on the other "
    "ingredients, and trees find such interactions by themselves. A plain logistic regression "
    "cannot, and its AUC is below 0.7.",
)
def range_model(range_train, mix_columns):
    """Build any classifier that you like to predict `in_range` from `mix_columns`. Compare at least
    three candidates, with more than one leaf size for any forest, by cross-validation with
    `family_folds`. Fit the best to `range_train`, and give
    the fitted model. Ours has an AUC of about 0.8 in cross-validation, and 0.89 on the families
    that were set aside."""
    model = RandomForestClassifier(n_estimators=50, random_state=1)
    return model.fit(range_train[mix_columns], range_train["in_range"])


# %% tags=["claims"]
unseen = concrete.drop(concrete_train.index)
unseen_met = unseen["strength"].between(30, 50)
says("273", len(unseen))


def range_auc(model):
    model.fit(range_train[mix_columns], range_train["in_range"])
    return roc_auc_score(
        unseen_met, model.predict_proba(unseen[mix_columns])[:, 1]
    )


ours = range_auc(
    RandomForestClassifier(n_estimators=50, random_state=1)
)
assert abs(ours - 0.89) < 0.012 and 0.92 * ours < 0.83
supposes("0.89", "0.7", "30")
our_cv = labkit.cross_validate(
    range_formula,
    range_train,
    folds=family_folds,
    model=RandomForestClassifier(n_estimators=50, random_state=1),
)
says("0.8", our_cv.scores["auc"].mean())
plain_fit = smf.logit(range_formula, range_train).fit(disp=0)
assert 0.5 < roc_auc_score(unseen_met, plain_fit.predict(unseen)) < 0.7
assert (
    0.5
    < range_auc(DecisionTreeClassifier(max_depth=3, random_state=1))
    < 0.8
)
assert (
    range_auc(
        RandomForestClassifier(30, min_samples_leaf=3, random_state=2)
    )
    > 0.83
)

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - A tree repeatedly takes the split that lowers the impurity most.
# - A leaf predicts its share of positives, or its mean.
# - A tree with no limit overfits, so choose its depth by cross-validation.
# - A deep tree is unstable, so a forest averages many of them.
# - Trees and k-NN find the shape by themselves, while naive Bayes treats the predictors as
#   independent within each class. A regression with the right terms can match or beat them.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `DecisionTreeClassifier(max_depth=2)` | `rpart(y ~ x, d, method = "class", maxdepth = 2)` |
# | `DecisionTreeRegressor()` | `rpart(y ~ x, d, method = "anova", cp = 0, minsplit = 2)` |
# | `plot_tree(tree)` | `rpart.plot(tree)` |
# | `tree.predict_proba(new)` | `predict(tree, new, type = "prob")` |
# | `RandomForestRegressor(max_features=4)` | `randomForest(y ~ ., d, mtry = 4)` |

# %% [markdown]
# Unlike scikit-learn, `rpart` stops at small groups and small gains by default.
#
# In [lesson 08](08_multiclass.ipynb) there are three classes to choose between.

# %% [markdown] tags=["slide", "home"]
# ## Going further
#
# ### Entropy
#
# Some trees measure mixing by **entropy** in place of Gini impurity. Its units are called **bits**.
#
# $$H = -p \log_2 p - (1 - p) \log_2 (1 - p)$$
#
# It is 0 for a pure group. For an even mix, $\log_2 0.5 = -1$, so $H = 0.5 + 0.5 = 1$. The cut at 19
# hours lowers it from 0.97 to a weighted 0.77, an **information gain** of 0.20 bits. With
# `criterion="entropy"`, scikit-learn chooses the same two cuts for the devices.

# %% [markdown] tags=["slide"]
# ### Neighbours in several predictors
#
# With several predictors, k-NN finds the nearest rows by straight-line or **Euclidean distance**. Two
# recipes that differ by 4 kg of cement and 3 kg of water are $\sqrt{4^2 + 3^2} = 5$ apart. A column
# with large numbers would dominate that sum, so put the columns on one scale first, with
# `make_pipeline(StandardScaler(), KNeighborsClassifier())`.
#
# To forecast a quantity, k-NN takes the neighbours' mean outcome.

# %% tags=["skip"]
lab.progress()
