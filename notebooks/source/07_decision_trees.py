# %% [markdown] tags=["slide"]
# # 07 Decision trees
#
# A firm leases out handheld devices, and four in ten fail within a year. Each failure costs 300
# dollars. A service costs 90 dollars, and we will suppose that it prevents the failure.
#
# **Which devices should be serviced?** The workshop wants a rule that is short enough to print on
# a card.

# %% [markdown] tags=["slide"]
# By the end of this lesson you will be able to
#
# - find a tree's best split by hand, and then grow and read a whole tree;
# - choose its depth by cross-validation, and compare it fairly with logistic regression;
# - forecast a quantity with a tree, and improve on one tree with a forest.

# %% [markdown]
# The lesson divides into two sittings. The first ends with the workshop's card, and you can stop
# there for the day. The second starts at "Trees with two predictors". "Going further", at the end,
# is optional.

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
# ## Where a straight cut fails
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
ax = sns.histplot(
    device_train,
    x="daily_usage",
    hue="failure",
    multiple="fill",
    bins=range(25),
)
ax.set(xlabel="Daily usage (hours)", ylabel="Share of devices")
ax.set_title("Failures are common with light use and with heavy use")
sns.move_legend(ax, "upper left", bbox_to_anchor=(1, 1))
plt.show()

# %% [markdown]
# The orange part of each bar is the share that failed. Most devices fail if they are used for under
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
# The plain model can only rise or only fall. The failures at one end pull its curve one way, and
# those at the other end pull it back, so the fitted curve is nearly flat. It never reaches 0.5, so it predicts
# no failures and scores exactly the baseline.
#
# The squared term fixes most of this. However, we had to see the shape in a plot and then think of
# a term to match it, which is hard to do when there are twenty predictors. A decision tree finds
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
# A **split** is a yes-or-no question about one predictor, such as "is usage at most 12 hours?" The
# rows that answer yes go left, and the others go right. A good split leaves each group nearly
# **pure**, which means all of one class. Here are two candidates.

# %% [markdown] tags=["slide"]
# | Cut | Group | Devices | Failed | Share that failed |
# |---|---|---|---|---|
# | 12 hours | left | 355 | 131 | 0.37 |
# | | right | 395 | 168 | 0.43 |
# | 19 hours | left | 590 | 157 | 0.27 |
# | | right | 160 | 142 | 0.89 |

# %% [markdown]
# The cut at 12 hours tells us almost nothing, because about four in ten fail on each side, just as
# in the whole fleet. The cut at 19 hours is more useful, because it finds a group in which nearly
# every device fails. For a computer to make this comparison, it needs a number that says how mixed
# a group is.

# %% [markdown] tags=["slide"]
# If a share $p$ of a group is positive, the group's **Gini impurity**, or Gini index, is
#
# $$G = 2p(1 - p)$$
#
# Imagine that you draw a device from the group, put it back, and draw again. $G$ is the chance that
# one of the two failed and the other did not.

# %% [markdown]
# In a group of ten with one failure, $G = 2 \times 0.1 \times 0.9 = 0.18$. With five failures it
# is 0.5, which is as mixed as two classes can be. With no failures, or with ten, the group is pure
# and $G$ is 0.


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
# Before the split the impurity was 0.48, so this is a real gain. The weights matter because a pure
# group is easy to make if it is tiny. Without them, a split that set one device apart from all the
# others would look excellent.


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
    impurity of this split? You can use your `gini` on each side. Give the score unrounded, or to
    three decimal places."""
    is_left = device_train["daily_usage"] <= 3
    p_left = device_train["failure"][is_left].mean()
    p_right = device_train["failure"][~is_left].mean()
    weight = is_left.mean()
    g_left = 2 * p_left * (1 - p_left)
    g_right = 2 * p_right * (1 - p_right)
    return weight * g_left + (1 - weight) * g_right


# %% [markdown] tags=["slide"]
# To find the best split, we try a cut at every quarter of an hour. For each cut, the function below
# groups the rows into the two sides and applies our formula. It returns a Series that is labelled
# by cut, so `.idxmin()` gives the cut with the lowest score.


# %% tags=["given"]
def score_cuts(rows, cuts):
    """The weighted Gini impurity of each cut in daily usage."""
    scores = {}
    for cut in cuts:
        side = rows["failure"].groupby(rows["daily_usage"] <= cut)
        p = side.mean()  # the share that failed on each side
        scores[cut] = (side.size() * 2 * p * (1 - p)).sum() / len(rows)
    return pd.Series(scores)


quarter_hours = np.arange(0.25, 24, 0.25)
cut_scores = score_cuts(device_train, quarter_hours)
print(f"The best cut is at {cut_scores.idxmin()} hours")

# %% tags=["folded"] alt="Weighted Gini impurity for every cut. It has a dip among the low cuts and a deeper one at 19 hours."
failure_rate = device_train["failure"].mean()

fig, ax = plt.subplots()
ax.plot(cut_scores, label="after the split")
ax.axhline(
    2 * failure_rate * (1 - failure_rate),
    color="C7",
    linestyle="--",
    label="with no split",
)
ax.plot(
    cut_scores.idxmin(),
    cut_scores.min(),
    "*",
    color="C1",
    markersize=15,
    label="best cut",
)
ax.set(
    xlabel="Where we cut daily usage (hours)",
    ylabel="Weighted Gini impurity",
)
ax.set_title("The cut at 19 hours leaves the least impurity")
ax.legend(loc="lower left")
plt.show()

# %% [markdown] tags=["slide"]
# The curve dips at each edge of the safe range, and the deeper dip is at 19 hours. That split still
# leaves the lightly used devices mixed in with the safe ones. So we repeat the search *inside each
# group*, and then inside their groups. The series of questions that results is a **decision tree**.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Keep the rows on the left of the first cut, and pass them to `score_cuts`.",
        "`.min()` gives the lowest score, and `.idxmin()` says where it is.",
    ],
    why="You have grown a small tree by hand. Let us see whether the library finds the same cuts.",
)
def second_cut(device_train, score_cuts, quarter_hours):
    """Take the training devices used for at most 19 hours. Which of the cuts in `quarter_hours`
    splits them best? Give the cut, in hours."""
    left_group = device_train[device_train["daily_usage"] <= 19]
    scores = score_cuts(left_group, quarter_hours)
    return scores.idxmin()


# %% tags=["claims"]
supposes("0.1", "0.9", "0.73", "0.11")
says("0.18", 2 * 0.1 * 0.9)
at_12, at_19 = (
    device_train["failure"]
    .groupby(device_train["daily_usage"] > cut)
    .agg(["size", "sum", "mean"])
    .to_numpy()
    for cut in (12, 19)
)
says("355", at_12[0, 0])
says("131", at_12[0, 1])
says("0.37", at_12[0, 2])
says("395", at_12[1, 0])
says("168", at_12[1, 1])
says("0.43", at_12[1, 2])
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
assert (
    cut_scores.idxmin() == 19
    and abs(cut_scores[:12.0].idxmin() - 5) <= 0.25
)
assert 0.36 < cut_scores[3.0] < 0.47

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
# We create the model with its settings, and `.fit` then takes a table of predictors and the outcome.
# `random_state` decides between splits that tie. `.score` gives the accuracy, which is 0.87 on the
# training rows.
#
# The call below draws the tree, with survival in orange. Our figure swaps its colours, so that
# orange means failure as before.
#
# ```python
# plot_tree(small_tree, feature_names=["daily_usage"],
#           class_names=["survives", "fails"], filled=True)
# ```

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
#
# This way of growing a tree is called recursive binary splitting. It is **greedy**, which means that
# it takes the best split now and never goes back, so it may not find the best possible tree.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=["Follow the device down to its leaf, and look at `value`."],
    why="Every device in that leaf gets the same probability, whether it runs for one hour or four.",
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
# The first device gets the probability that we found by hand, and the second gets 0.90.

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
says("0.90", small_tree.predict_proba(new_devices)[1, 1])
says("0.87", small_tree.score(usage_train, failed_train))

# %% [markdown] tags=["slide"]
# ## Choose the depth
#
# We stopped after two questions, but we did not have to. If we leave out `max_depth`, the tree
# keeps splitting until each leaf is pure, or holds only devices with exactly the same usage.

# %%
full_tree = DecisionTreeClassifier(random_state=1)
full_tree.fit(usage_train, failed_train)
print(f"Leaves: {full_tree.get_n_leaves()}")
print(f"Accuracy: {full_tree.score(usage_train, failed_train):.2f}")

# %% [markdown]
# With many more leaves, the accuracy on the training rows rises from 0.87 to 0.96.

# %% tags=["exercise"]
full_tree_guess = question(
    "Make a guess before you read on. How accurate will the full tree be on new devices?",
    wrong(
        "About 0.96, since they come from the same fleet.",
        "They share the fleet's pattern. Do they share the luck of each training device?",
    ),
    wrong(
        "About 0.87, since the extra splits will do no harm.",
        "An extra split can overrule a large, reliable group because of one unlucky device.",
    ),
    wrong(
        "About 0.60, since an overfitted model learns nothing.",
        "Its first two cuts are still the real ones. It has learnt those as well as the noise.",
    ),
    right(
        "Between 0.60 and 0.87, since it has learnt noise too.",
        "The next figure shows what all those extra splits do.",
    ),
)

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
# Depth is a **hyperparameter**: a setting that we choose, and that fitting does not find for us. We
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
# the others. The deepest tree here is almost the full tree, and its held-out accuracy is only about
# 0.79.
#
# The full tree went wrong by giving single devices their own leaves. The hyperparameter
# `min_samples_leaf` forbids any leaf with fewer than that many rows. Is that enough to cure it?


# %% tags=["exercise"]
@exercise(
    hints=[
        "Make the tree, and pass it to `labkit.cross_validate` as in the loop above.",
        '`.summary.loc["accuracy", "mean"]` is the mean over the held-out folds.',
    ],
    why="That is better than the full tree, but not as good as depth 2. Leaves of five rows can "
    "still follow noise, so try a larger number.",
)
def leafy_accuracy(device_train):
    """Cross-validate a tree with `min_samples_leaf=5`, `random_state=1` and no depth limit on
    `device_train`, with the default folds. What is its mean held-out accuracy, as a fraction?
    Give it unrounded, or to three decimal places."""
    tree = DecisionTreeClassifier(min_samples_leaf=5, random_state=1)
    result = labkit.cross_validate(
        "failure ~ daily_usage", device_train, model=tree
    )
    return result.summary.loc["accuracy", "mean"]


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
def device_cv(formula=plain_formula, **settings):
    model = (
        DecisionTreeClassifier(random_state=1, **settings)
        if settings
        else None
    )
    return labkit.cross_validate(formula, device_train, model=model)


says("0.96", full_tree.score(usage_train, failed_train))
says("0.86", depth_scores.loc[2, "mean"])
assert (
    abs(device_cv(max_depth=None).scores["accuracy"].mean() - 0.78)
    < 0.01
)
supposes("0.79")
assert abs(depth_scores.loc[16, "mean"] - 0.79) < 0.01
assert (
    depth_scores["mean"].idxmax() == 2
    and depth_scores["train_mean"].is_monotonic_increasing
)
assert depth_scores.loc[[3, 4], "mean"].min() > 0.85
assert (
    0.8 < device_cv(min_samples_leaf=5).scores["accuracy"].mean() < 0.85
)

# %% [markdown] tags=["slide"]
# ## Tree against logistic regression
#
# Our models are now fixed, so we may open the test set. We score them as in lesson 05, by accuracy
# at a threshold of 0.5 and by AUC, which measures how well their probabilities rank the devices.

# %%
usage_test = device_test[["daily_usage"]]
failed_test = device_test["failure"]
test_risks = {
    "Plain logistic": device_logit.predict(device_test),
    "Squared logistic": squared_logit.predict(device_test),
    "Tree of depth 2": small_tree.predict_proba(usage_test)[:, 1],
}
for name, risk in test_risks.items():
    accuracy = accuracy_score(failed_test, risk > 0.5)
    auc = roc_auc_score(failed_test, risk)
    print(f"{name:17} accuracy {accuracy:.2f}, AUC {auc:.2f}")

# %% [markdown]
# The tree is far better than the plain model, but we knew that one had the wrong shape. The fair
# rival is the squared model, and its gap from the tree could be luck on 250 devices. Remember too
# that the true risk here moves in steps, which suits a tree. We will meet a smooth risk later.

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
# probability of failure is above 90 / 300, or 0.3. We can price that policy on the test set. In the
# code, `np.where` charges 90 dollars for a serviced device, and 300 for any other that fails.

# %%
service_cost, failure_cost = 90, 300
policies = {"Service none": False, "Service all": True}
for name, risk in test_risks.items():
    policies[name] = risk > service_cost / failure_cost

bills = {}
for name, serviced in policies.items():
    cost = np.where(serviced, service_cost, failure_cost * failed_test)
    bills[name] = cost.mean()

# %% tags=["folded"] alt="Cost per test device of five policies. Servicing none costs the most. Servicing all and the plain logistic model cost 90 dollars. The squared logistic model costs 60 and the tree 56."
fig, ax = plt.subplots(figsize=(8.5, 3.4))
bars = ax.barh(
    list(bills),
    list(bills.values()),
    color=["C7", "C7", "C7", "C2", "C1"],
)
ax.bar_label(bars, fmt="%.0f", padding=4)
ax.set(
    xlabel="Services and failures, per test device (dollars)",
    ylabel="Policy",
)
ax.set_title(
    "The two best policies cost about a third less than servicing all"
)
ax.invert_yaxis()
ax.grid(False)
plt.show()


# %% [markdown]
# The plain logistic regression puts every risk above 0.3, so it services everything. The tree costs
# 56 dollars a device, and the squared model costs 60. Either would give a short rule, but the tree
# needed no help with the shape. Before you read our card, write your own.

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

# %% [markdown] tags=["slide"]
# Three of the tree's leaves have a risk far above 0.3, and one is far below it. With the cuts
# rounded to whole hours, the card reads:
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
says("56", bills["Tree of depth 2"])
says("60", bills["Squared logistic"])
assert bills["Plain logistic"] == 90 < bills["Service none"]
assert np.diff(squared_logit.predict(all_hours) > 0.3).sum() == 2
leaf_risks = small_tree.tree_.value[[2, 3, 5, 6], 0, 1]
assert (
    0.7 < leaf_risks[0] < 0.8 < leaf_risks[2:].min()
    and leaf_risks[1] < 0.15
)


# %% [markdown] tags=["slide"]
# ### The end of the first sitting
#
# You now know that a tree repeatedly takes the split that
# leaves the least impurity, and that each leaf predicts its share of positives. A tree with no limit
# overfits, so we choose its depth by cross-validation.


# %% [markdown] tags=["slide"]
# ## Trees with two predictors
#
# In this sitting we give the tree more predictors, let it forecast a quantity, and then average
# many trees.

# %% [markdown] tags=["slide"]
# With several predictors, the search at each node tries every cut in *every* predictor, and keeps
# the best. So the tree chooses its predictors as well as its cuts. We try this on 500 simulated
# machines, with their `load`, in per cent, and their `temperature`, in °C.

# %% tags=["given"]
from labkit.explore.gallery.tree_depth import simulated_machines

machines = simulated_machines()
machines.columns = ["load", "temperature", "failure"]
conditions = machines[["load", "temperature"]]

machine_tree = DecisionTreeClassifier(max_depth=2, random_state=1)
machine_tree = machine_tree.fit(conditions, machines["failure"])

# %% tags=["slide", "folded"] alt="On the left, a tree whose root asks about temperature. Its cooler branch asks about load, and its hotter branch about temperature again. On the right, the same cuts divide a scatter plot of the machines into four boxes, A to D, one for each leaf."
fig, (left, ax) = plt.subplots(
    1, 2, figsize=(9.5, 4.4), width_ratios=[1.15, 1]
)
grown = machine_tree.tree_
risks, sizes = grown.value[:, 0, 1], grown.n_node_samples
hot, heavy, hotter = grown.threshold[[0, 1, 4]]
places = {
    0: (4, 3),
    1: (2, 2),
    4: (6, 2),
    2: (1, 1),
    3: (3, 1),
    5: (5, 1),
    6: (7, 1),
}
letters = {2: "A", 3: "B", 5: "C", 6: "D"}
for node, (x, y) in places.items():
    if node in letters:
        words = f"{letters[node]}\n{risks[node] * sizes[node]:.0f} of {sizes[node]}\nfailed"
        face = 0.7 + 0.3 * np.array(
            to_rgb("C1" if risks[node] > 0.5 else "C0")
        )
    else:
        words = f"{conditions.columns[grown.feature[node]]}\n≤ {grown.threshold[node]:.1f}?"
        face = "white"
        for child, answer, side in [
            (grown.children_left[node], "yes", -1),
            (grown.children_right[node], "no", 1),
        ]:
            to_x, to_y = places[child]
            left.plot(
                [x, to_x], [y - 0.17, to_y + 0.24], "C7", linewidth=1
            )
            left.text(
                (x + to_x) / 2 + 0.45 * side,
                y - 0.45,
                answer,
                ha="center",
            )
    left.text(
        x,
        y,
        words,
        ha="center",
        va="center",
        bbox={"boxstyle": "round", "facecolor": face},
    )
left.set(
    xlim=(0, 8),
    ylim=(0.5, 3.4),
    title="The tree asks about both predictors",
)
left.axis("off")

for failed, marker, word in [(0, "o", "survived"), (1, "^", "failed")]:
    rows = machines[machines["failure"] == failed]
    ax.scatter(
        rows["load"],
        rows["temperature"],
        s=12,
        marker=marker,
        color=f"C{failed}",
        label=word,
    )
ax.hlines([hot, hotter], 8, 92, color="C6")
ax.vlines(heavy, 18, hot, color="C6")
for letter, x, y in [
    ("A", 40, 40),
    ("B", 82, 40),
    ("C", 50, 62.2),
    ("D", 50, 68),
]:
    ax.text(
        x,
        y,
        letter,
        ha="center",
        va="center",
        weight="bold",
        bbox={"facecolor": "white", "pad": 1.5, "edgecolor": "none"},
    )
ax.set(
    xlabel="Load (%)",
    ylabel="Temperature (°C)",
    xlim=(8, 92),
    ylim=(18, 72),
    title="Each leaf is one box",
)
ax.grid(False)
ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2)
plt.show()

# %% [markdown]
# The two panels show the same model. The root asks about temperature, and its cut is the horizontal
# line at 60.7 °C. For the cooler machines, the best next question is about load, so a vertical line
# divides the lower part alone into boxes A and B. For the hotter machines, the tree asks about
# temperature again. A machine at 50 °C with a load of 80% answers yes and then no, and lands in B,
# where 80 of 90 machines failed.


# %% [markdown]
# Box A still holds many failures near its edges, so two questions may be too few for these
# machines.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Adapt the loop from 'Choose the depth'. The formula now names two predictors.",
        "Put the held-out accuracies in a Series that is labelled by depth, and use `.idxmax()`.",
    ],
    why="The machines need a deeper tree than the devices did, because their safe zone has more "
    "sides. Nearby depths score almost as well, so other folds could choose one of them.",
)
def machine_depth(machines):
    """Choose a depth for a tree that predicts `failure` from `load` and `temperature`, in that
    order. Try each depth from 1 to 8 on `machines`, with `random_state=1` and the default folds of
    `labkit.cross_validate`. Which depth would you choose, going by accuracy?"""
    formula = "failure ~ load + temperature"
    scores = pd.Series(dtype=float)
    for depth in range(1, 9):
        tree = DecisionTreeClassifier(max_depth=depth, random_state=1)
        cv = labkit.cross_validate(formula, machines, model=tree)
        scores.loc[depth] = cv.summary.loc["accuracy", "mean"]
    return scores.idxmax()


# %% [markdown] tags=["slide"]
# ### Boxes or a curve?
#
# As with the devices, we compare the tree with a plain logistic regression, and with one that has a
# squared term for each predictor. The figure is shaded orange where each model predicts failure.

# %%
straight = "failure ~ load + temperature"
curved = straight + " + I(load**2) + I(temperature**2)"

# %% tags=["folded"] alt="The same machines classified three ways. Plain logistic regression draws a straight line, the tree draws boxes, and the squared model draws an oval around the survivors. The oval has the best held-out accuracy."
across, up = np.meshgrid(
    np.linspace(8, 92, 300), np.linspace(18, 72, 300)
)
spots = pd.DataFrame(
    {"load": across.ravel(), "temperature": up.ravel()}
)
best_tree = DecisionTreeClassifier(max_depth=4, random_state=1)

fig, axes = plt.subplots(1, 3, figsize=(9.5, 4.1), sharey=True)
for ax, (name, formula, model) in zip(
    axes,
    [
        ("Plain logistic: a line", straight, None),
        ("Best tree: boxes", straight, best_tree),
        ("Squared logistic: an oval", curved, None),
    ],
    strict=True,
):
    cv = labkit.cross_validate(formula, machines, model=model)
    if model is None:
        risk = (
            smf.logit(formula, machines).fit(disp=False).predict(spots)
        )
    else:
        model.fit(conditions, machines["failure"])
        risk = model.predict_proba(spots)[:, 1]
    risk = np.asarray(risk).reshape(across.shape)
    ax.contourf(
        across, up, risk, [-1, 0.5, 2], colors=["C0", "C1"], alpha=0.15
    )
    ax.contour(across, up, risk, [0.5], colors="C6", linewidths=1.5)
    for failed, marker, word in [
        (0, "o", "survived"),
        (1, "^", "failed"),
    ]:
        rows = machines[machines["failure"] == failed]
        ax.scatter(
            rows["load"],
            rows["temperature"],
            s=8,
            marker=marker,
            color=f"C{failed}",
            label=word,
        )
    ax.set_title(
        f"{name}\nHeld-out accuracy {cv.scores['accuracy'].mean():.2f}"
    )
    ax.set(xlabel="Load (%)", ylabel="Temperature (°C)")
    ax.label_outer()
    ax.grid(False)
fig.legend(
    *ax.get_legend_handles_labels(),
    loc="outside lower center",
    ncols=2,
    markerscale=2,
)
plt.show()

# %% [markdown]
# The machines that survive lie in a round zone, which a straight line cannot surround. The tree does
# better, although its thin strip on the right merely follows a few lucky machines. Each split uses
# one predictor, so all of its edges are horizontal or vertical. The squared model's oval suits this
# smooth zone best.


# %% [markdown] tags=["slide"]
# Logistic regression is a **parametric** model: we fix its shape in advance, and the data supplies
# a few coefficients. It is very good when that shape is right. A tree is **non-parametric**: the
# data decides its shape too. That protects us from choosing the wrong shape, but it usually needs
# more rows.

# %% tags=["claims"]
says("500", len(machines))
says("60.7", hot)
assert list(grown.feature[[0, 1, 4]]) == [1, 0, 1]
assert (
    machine_tree.apply(
        pd.DataFrame({"load": [80], "temperature": [50]})
    )[0]
    == 3
)
supposes("50", "80%")
says("80", risks[3] * sizes[3])
says("90", sizes[3])


def machine_accuracy(formula, model=None):
    return (
        labkit.cross_validate(formula, machines, model=model)
        .scores["accuracy"]
        .mean()
    )


assert (
    machine_accuracy(straight) + 0.1
    < machine_accuracy(straight, best_tree)
    < machine_accuracy(curved) - 0.03
)

# %% [markdown] tags=["slide"]
# ## Trees for quantities
#
# A concrete supplier would like to know how strong a new recipe will be, without waiting weeks for a
# test. Strength is a quantity, so we need a **regression tree**. Each of its leaves forecasts the
# *mean* outcome of its training rows, and squared error takes the place of Gini impurity.

# %% [markdown] tags=["slide"]
# Suppose that four samples, aged 3, 7, 28 and 90 days, have strengths of 10, 20, 45 and 55. There
# are three places to cut.
#
# | Cut in age | Left group | Right group | Their means | Sum of squared residuals |
# |---|---|---|---|---|
# | after 3 days | 10 | 20, 45, 55 | 10 and 40 | 650 |
# | after 7 days | 10, 20 | 45, 55 | 15 and 50 | 100 |
# | after 28 days | 10, 20, 45 | 55 | 25 and 55 | 650 |

# %% [markdown]
# With the middle cut, every sample is 5 away from its group's mean, so the sum is
# $4 \times 5^2 = 100$. That is the smallest of the three, so the tree takes this cut. It then
# forecasts 15 for a young sample and 50 for an old one.

# %% [markdown] tags=["slide"]
# ### The concrete data
#
# We have 1,030 real tests of concrete, collected by I-Cheng Yeh. The outcome is `strength`, in
# megapascals (MPa). The predictors, listed in `mix_columns`, are the sample's age and its recipe of
# seven ingredients, in kg per cubic metre. Here is the first test.

# %% tags=["given"]
concrete = labkit.data.load("concrete")
mix_columns = list(concrete.columns.drop("strength"))
mix_formula = "strength ~ " + " + ".join(mix_columns)
concrete.loc[0]

# %% [markdown]
# This sample reached about 80 MPa after 28 days. Many recipes are nearly alike, so the folded cell
# gives two recipes the same `family` number if no ingredient differs by more than 10 kg. It sets a
# quarter of the families aside for your last task, and puts the rest in `concrete_train`.

# %% tags=["given", "folded"]
# Number the families, and set a quarter of them aside
found = fclusterdata(
    concrete[mix_columns[:7]], 10, "distance", metric="chebyshev"
)
concrete["family"] = pd.factorize(found)[0]
kept, _ = train_test_split(
    concrete["family"].unique(), test_size=0.25, random_state=3
)
concrete_train = concrete[concrete["family"].isin(kept)]

# %% [markdown] tags=["slide"]
# ### Grow a regression tree
#
# We begin with a tree that uses age alone. `DecisionTreeRegressor` has the same `.fit` and
# `.predict` as the classifier.

# %%
age_tree = DecisionTreeRegressor(max_depth=2, random_state=1)
age_tree.fit(concrete_train[["age_days"]], concrete_train["strength"])
age_tree.predict(pd.DataFrame({"age_days": [3, 14, 28, 90]})).round(1)

# %% tags=["folded"] alt="On the left, a regression tree with four leaves, each showing its mean strength. On the right, those four means are steps that rise with age through a wide cloud of points."
ages = pd.DataFrame({"age_days": np.geomspace(1, 365, 800)})
ticks = [1, 3, 7, 14, 28, 90, 365]

fig, (left, ax) = plt.subplots(1, 2, figsize=(9.5, 4.2))
by_age = age_tree.tree_
for node, (x, y) in places.items():
    if node in letters:
        words = f"mean\n{by_age.value[node, 0, 0]:.1f} MPa"
        face = "0.9"
    else:
        words, face = (
            f"age\n≤ {by_age.threshold[node]:.0f} days?",
            "white",
        )
        for child, answer, side in [
            (by_age.children_left[node], "yes", -1),
            (by_age.children_right[node], "no", 1),
        ]:
            to_x, to_y = places[child]
            left.plot(
                [x, to_x], [y - 0.15, to_y + 0.15], "C7", linewidth=1
            )
            left.text(
                (x + to_x) / 2 + 0.45 * side,
                y - 0.45,
                answer,
                ha="center",
            )
    left.text(
        x,
        y,
        words,
        ha="center",
        va="center",
        bbox={"boxstyle": "round", "facecolor": face},
    )
left.set(
    xlim=(0, 8), ylim=(0.6, 3.4), title="Each leaf forecasts a mean"
)
left.axis("off")
ax.scatter(
    concrete_train["age_days"],
    concrete_train["strength"],
    s=12,
    alpha=0.3,
    label="training rows",
)
ax.plot(
    ages, age_tree.predict(ages), color="C1", label="tree of depth 2"
)
ax.set(
    xscale="log",
    xlabel="Age (days, on a log scale)",
    ylabel="Strength (MPa)",
)
ax.set_xticks(ticks, ticks)
ax.minorticks_off()
ax.set_title("The four means form four steps")
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# The four forecasts that we printed are the means in the four leaves, and also the heights of the
# four steps. The tree puts its cuts in the first weeks, when concrete gains most of its strength.
# Samples of the same age still differ widely, so the ingredients must matter too.

# %% tags=["exercise"]
beyond_the_data = question(
    "The oldest sample is 365 days old. What does `age_tree` forecast at 1,000 days?",
    wrong(
        "More than at 365 days.",
        "A line would carry on upwards. Does a leaf have a slope?",
    ),
    wrong(
        "The mean of all the samples.",
        "That is the root's forecast, and no row stops there.",
    ),
    right(
        "The same as at 365 days.",
        "Both ages land in the last leaf. A tree never forecasts beyond the outcomes that it has "
        "seen, so it cannot continue a trend.",
    ),
    wrong(
        "Nothing: it raises an error.",
        "Every question in the tree still has an answer.",
    ),
)


# %% tags=["exercise"]
@exercise(
    hints=[
        "Fit a `DecisionTreeRegressor` to `concrete_train[mix_columns]`, and call `.predict` on the same table.",
        "`sns.scatterplot(x=..., y=...)` takes two columns of values, and `ax.set` adds the labels.",
    ],
    why="Keep the plot in view for the next question. If you also draw this tree with "
    "`plot_tree`, you will see that it asks first about age and then about cement.",
)
def forecast_plot(concrete_train, mix_columns):
    """Now use the ingredients too. Grow a tree on `concrete_train` that forecasts `strength` from
    all of `mix_columns`, with `max_depth=3` and `random_state=1`. For those same rows, draw a
    scatter plot with the forecasts along the bottom and the actual strengths up the side. Label
    both axes, and give the plot's axes."""
    tree = DecisionTreeRegressor(max_depth=3, random_state=1)
    tree.fit(concrete_train[mix_columns], concrete_train["strength"])
    forecast = tree.predict(concrete_train[mix_columns])
    ax = sns.scatterplot(x=forecast, y=concrete_train["strength"])
    ax.set(xlabel="Forecast (MPa)", ylabel="Actual strength (MPa)")
    return ax


# %% tags=["exercise"]
read_stripes = question(
    "The dots in your plot form vertical stripes. Which statements about them are true?",
    wrong(
        "There is one stripe for each of the eight predictors.",
        "A tree of depth 2 on the same predictors would give four stripes. What does it have four of?",
    ),
    right(
        "All the rows in one stripe share a leaf.",
        "A leaf gives one forecast, and three levels of questions make at most eight leaves.",
    ),
    right(
        "A tall stripe means large errors, even on training rows.",
        "Samples of very different strengths get the same forecast, so this tree is too coarse.",
    ),
    wrong(
        "Shorter stripes would prove that a deeper tree is better.",
        "These are training rows. What happens to the training error whenever a tree grows?",
    ),
)

# %% [markdown] tags=["slide"]
# ## Test the tree on new recipes
#
# A deeper tree should do better, and we will judge it by cross-validation. First we must ask whether
# a held-out row would really be new to the tree. Look at these two training rows.

# %%
concrete_train.loc[[843, 1000]].T

# %% [markdown]
# They appear to be one test that was recorded twice, with different rounding. Other recipes were
# tested at several ages. If one such row is held out while its twin is used for training, a deep tree
# can score well just by remembering the twin. This is the leakage of lesson 06.

# %% [markdown] tags=["slide"]
# As in that lesson, the cure is to keep related rows in one fold. We number the groups of related
# rows, and pass each number's remainder after dividing by 5, written `% 5`, as `folds=`. Groups 2, 7
# and 12 then all go to fold 2.


# %% tags=["exercise"]
@exercise(
    within=0.15,
    starter="""
        # The colleague's analysis
        deep = DecisionTreeRegressor(random_state=1)
        ingredients = mix_columns[:7]  # all except the age
        # ngroup gives each row the number of its group
        batch = concrete_train.groupby(ingredients).ngroup()
        trial = labkit.cross_validate(
            mix_formula, concrete_train, model=deep, folds=batch % 5
        )
        print(f"RMSE: {trial.scores['rmse'].mean():.1f} MPa")
    """,
    hints=[
        "`ngroup` gives rows the same number only if all seven ingredients are exactly equal.",
        "Would the two rows that we printed get the same number? Which column gives them one?",
    ],
    why="The colleague kept identical recipes together, but nearly identical ones still crossed "
    "between folds, and a deep tree remembers them. The figure moves with the choice of "
    "folds, but it is well above the one promised.",
)
def corrected_rmse(concrete_train, mix_formula):
    """A colleague has cross-validated a deep tree, and tells the supplier to expect an RMSE of under
    9 MPa on new recipes. Run their code and find the flaw in that estimate. Keep their model and
    their number of folds, correct the analysis, and give the RMSE that the supplier should expect,
    to one decimal place or more."""
    folds_by_family = concrete_train["family"] % 5
    deep = DecisionTreeRegressor(random_state=1)
    trial = labkit.cross_validate(
        mix_formula, concrete_train, model=deep, folds=folds_by_family
    )
    return trial.scores["rmse"].mean()


# %% [markdown] tags=["slide"]
# The colleague kept *identical* recipes together, but our twins differ slightly, and so could still
# fall in different folds. From now on we keep each family in one fold.

# %% tags=["given"]
family_folds = concrete_train["family"] % 5

# %% tags=["folded"] alt="Held-out RMSE of one deep tree under three ways of making folds. It is lowest with random rows, higher with identical recipes kept together, and highest with families kept together."
dealt = {
    "Rows at random": 5,
    "Identical recipes together": (
        concrete_train.groupby(mix_columns[:7]).ngroup() % 5
    ),
    "Families together": family_folds,
}
unlimited = DecisionTreeRegressor(random_state=1)
by_folds = [
    labkit.cross_validate(
        mix_formula, concrete_train, folds, model=unlimited
    )
    .scores["rmse"]
    .mean()
    for folds in dealt.values()
]
fig, ax = plt.subplots(figsize=(8.5, 2.6))
ax.barh(list(dealt), by_folds, color=["C7", "C7", "C1"])
ax.set(xlabel="Held-out RMSE (MPa)", ylabel="How folds are made")
ax.set_title("Leakage makes the same deep tree look better than it is")
ax.invert_yaxis()
ax.grid(False, axis="y")
plt.show()

# %% [markdown]
# The model is the same in all three bars. The supplier will use it on recipes that it has never
# seen, so only the longest bar describes the errors to expect.


# %% tags=["claims"]
supposes("45", "55", "15", "25", "40", "28")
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
assert (
    np.ptp(age_tree.predict(pd.DataFrame({"age_days": [365, 1000]})))
    == 0
)
assert (
    len(
        set(
            age_tree.predict(
                pd.DataFrame({"age_days": [3, 14, 28, 90]})
            )
        )
    )
    == 4
)
assert age_tree.tree_.threshold.max() < 60
assert concrete.loc[843, "family"] == concrete.loc[1000, "family"]
assert (
    concrete.groupby("family")["age_days"].nunique() > 1
).sum() > 100
three = DecisionTreeRegressor(max_depth=3, random_state=1)
assert (
    three.fit(
        concrete_train[mix_columns], concrete_train["strength"]
    ).get_n_leaves()
    == 8
)
assert by_folds[0] < by_folds[1] < 9 and by_folds[2] > 10
assert list(three.tree_.feature[[0, 1, 8]]) == [7, 0, 0]
assert 0.22 < 1 - len(concrete_train) / len(concrete) < 0.28
says("80", concrete.loc[0, "strength"])

# %% [markdown] tags=["slide"]
# ## From one tree to a forest
#
# Your shallow tree was too coarse, but the deep one also makes large errors, because each of its
# leaves rests on very few rows. Would it change if the rows were slightly different? To find out, we
# hold out one fold and grow 30 deep trees on the rest. Each tree gets its own random draw of those
# rows, with repeats allowed, which is called a bootstrap sample.

# %%
known = concrete_train[family_folds != 0]
new = concrete_train[family_folds == 0]

forecasts = pd.DataFrame(index=new.index)  # one column for each tree
for seed in range(30):
    rows = known.sample(frac=1, replace=True, random_state=seed)
    deep_tree = DecisionTreeRegressor(random_state=1)
    deep_tree.fit(rows[mix_columns], rows["strength"])
    forecasts[seed] = deep_tree.predict(new[mix_columns])

# %% tags=["slide", "folded"] alt="On the left, the forecasts of 30 trees for six held-out samples are widely spread, and their mean is marked beside the actual strength. On the right, each tree's RMSE is a grey dot, and the RMSE of their running mean falls below all the dots and then levels off."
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
left.set(xlabel="Held-out sample", ylabel="Strength (MPa)")
left.set_title("The trees disagree about a sample")
left.legend(loc="upper left")
ax.plot(tree_counts, alone, "oC7", label="that tree alone")
ax.plot(tree_counts, averaged, "C1", label="mean of the trees so far")
ax.set(xlabel="Tree number", ylabel="Held-out RMSE (MPa)", ylim=(0, 13))
ax.set_title("Their mean beats a single tree")
ax.legend(loc="lower right")
plt.show()

# %% [markdown]
# The left panel shows six of the held-out samples. The trees' forecasts for one sample can differ by
# more than 20 MPa, so we say that a deep tree is **unstable**. Some trees are too high by chance and
# others too low, and in the mean those errors partly cancel.
#
# The right panel scores the whole held-out fold. The error of the mean falls quickly as we add trees.
# It then levels off, because averaging cannot remove an error that the trees share, as at sample 4.

# %% [markdown] tags=["slide"]
# Averaging trees in this way is called **bagging**. A **random forest** also limits each split to a
# random choice of predictors, so that the trees share fewer errors. Lesson 12 tunes that limit. By
# default `RandomForestRegressor` allows every predictor, so our forest does just what the loop did,
# with `n_estimators` trees.


# %%
def fold_rmses(formula, model=None):
    cv = labkit.cross_validate(
        formula, concrete_train, folds=family_folds, model=model
    )
    return cv.scores["rmse"]


forest = RandomForestRegressor(n_estimators=30, random_state=1)
forest_errors = fold_rmses(mix_formula, forest)
print(f"Forest: RMSE {forest_errors.mean():.1f} MPa")

# %% [markdown] tags=["slide"]
# To judge that score we need strong rivals. One is a single tree, at the best of the depths up to 12.
# The other is a linear regression on the seven ingredients and the logarithm of age, which rises
# quickly at first and slowly later, as strength does.

# %% tags=["folded"] alt="Held-out RMSE of four models as bars, with a dot for each fold. The baseline's is longest, and the best single tree's is next. The linear regression and the forest have the shortest bars, and their dots overlap."
tree_errors = [
    fold_rmses(
        mix_formula,
        DecisionTreeRegressor(max_depth=depth, random_state=1),
    )
    for depth in range(1, 13)
]
log_formula = mix_formula.replace("age_days", "np.log(age_days)")
errors = pd.DataFrame(
    {
        "Baseline: the mean": fold_rmses("strength ~ 1"),
        "One tree, at its best depth": min(tree_errors, key=np.mean),
        "Linear, with log of age": fold_rmses(log_formula),
        "Forest of 30 trees": forest_errors,
    }
)
fig, ax = plt.subplots(figsize=(8.5, 3.2))
ax.barh(
    errors.columns,
    errors.mean(),
    color=["C7", "C7", "C2", "C1"],
    alpha=0.6,
)
for place, name in enumerate(errors):
    (dots,) = ax.plot(errors[name], [place] * 5, "oC6", markersize=4)
    ax.text(0.3, place, f"mean {errors[name].mean():.1f}", va="center")
ax.set(xlabel="Held-out RMSE (MPa)", ylabel="Model")
ax.set_title("The forest and the regression both beat one tree")
ax.legend([dots], ["one fold"], loc="lower right")
ax.invert_yaxis()
ax.grid(False)
plt.show()

# %% [markdown]
# Even at its best depth, one tree has an RMSE of about 10 MPa, while the forest's is below 8. The
# linear regression is about as good, since the gap is small beside the spread of the folds, but we had
# to tell it the shape for age. The forest found that by itself, although it has no rule that we could
# print on a card.

# %% [markdown] tags=["slide"]
# We can now answer the supplier. **On a new recipe, expect the forest to have an RMSE of 7 to 8 MPa,
# which is about a fifth of the average strength.** That is good enough to choose which recipes to try,
# but not to replace the strength test.

# %% tags=["claims"]
assert np.ptp(forecasts.loc[shown.index].to_numpy(), axis=1).max() > 20
assert (forecasts.loc[shown.index[3]] > shown.iloc[3]).mean() > 0.7
assert averaged.iloc[-1] < alone.mean() - 1, (averaged, alone)
assert abs(averaged.iloc[-1] - averaged.iloc[19]) < 0.3
_, tree_error, linear_error, forest_error = errors.mean()
assert 9.5 < tree_error < 10.5
assert 7 < forest_error < 8 and abs(linear_error - forest_error) < 0.5
assert abs(linear_error - forest_error) < np.ptp(forest_errors) / 2
assert 0.18 < forest_error / concrete_train["strength"].mean() < 0.22
other_forest = RandomForestRegressor(n_estimators=30, random_state=2)
assert 7 < fold_rmses(mix_formula, other_forest).mean() < 8

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - A tree repeatedly takes the split that lowers the impurity most.
# - A leaf predicts its mean, or its share of positives. The costs set the threshold.
# - Choose the depth by cross-validation, and keep similar rows in one fold.
# - A tree finds the shape by itself, but a regression with the right terms can match or beat it.
# - A deep tree is unstable, so a forest averages many of them.

# %% [markdown] tags=["slide"]
# ### The same in R
#
# | Python | R |
# |---|---|
# | `DecisionTreeClassifier(max_depth=2)` | `rpart(y ~ x, d, method = "class", maxdepth = 2)` |
# | `DecisionTreeRegressor()` | `rpart(y ~ x, d, method = "anova")` |
# | `plot_tree(tree)` | `rpart.plot(tree)` |
# | `tree.predict_proba(new)` | `predict(tree, new, type = "prob")` |
# | `RandomForestRegressor()` | `randomForest(y ~ ., d, mtry = ncol(d) - 1)` |

# %% [markdown]
# By default `rpart` skips splits that gain little.


# %% [markdown] tags=["slide"]
# ## On your own: is this mix in range?
#
# A builder orders concrete with a strength from 30 to 50 MPa. A weaker mix is rejected, and a
# stronger one wastes cement, so the supplier can miss in either direction. In `range_train`, the
# outcome `in_range` is 1 if the sample met the order. For such an outcome, `RandomForestClassifier`
# averages its trees' probabilities, and by default it does limit the predictors at each split.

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
    three candidates by cross-validation with `family_folds`, fit the best to `range_train`, and give
    the fitted model. On the test families, the baseline AUC is 0.5 and ours is about 0.89."""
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

# %% [markdown]
# So far, every class has been a yes or a no. In [lesson 08](08_multiclass.ipynb) there are three
# classes to choose between. Lesson 12 returns to trees, to prune them and to ask which predictors matter.


# %% [markdown] tags=["slide"]
# ## Going further
#
# These topics are optional. The homework has one short exercise on the first.
#
# ### Nearest neighbours
#
# Another non-parametric model is **k nearest neighbours** (k-NN). To predict for a new case, it
# finds the $k$ training rows that are most like it, and takes their share of positives as $\hat p$.
# Here is a device that is used for 19 hours a day, with $k = 5$.

# %%
gap = (device_train["daily_usage"] - 19).abs()
closest = gap.nsmallest(5).index
device_train.loc[closest]

# %% [markdown]
# Two of the five nearest devices failed, so $\hat p = 2 / 5 = 0.4$. The number $k$ is a hyperparameter.
# A small $k$ follows single rows, as a deep tree does, and a large $k$ averages over many.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        "The distance is the absolute difference in usage.",
        "Look up the nearest rows as above, and then average their `failure`.",
    ],
    why="The neighbours come from both sides of the true step, so k-NN smooths the step into a slope.",
)
def neighbour_vote(device_train):
    """A new device is used for 5 hours a day. What probability of failure do its 21 nearest
    neighbours in `device_train` give it, as a fraction?"""
    distance = (device_train["daily_usage"] - 5).abs()
    nearest = device_train.loc[distance.nsmallest(21).index]
    return nearest["failure"].mean()


# %% [markdown]
# With two predictors, k-NN uses the straight-line or **Euclidean distance**: it squares the gap in
# each column, adds the squares, and takes the square root. Two machines that differ by 4 points of
# load and 3 °C are $\sqrt{4^2 + 3^2} = 5$ apart.

# %% tags=["exercise"]
change_of_units = question(
    "Someone records the machines' load in tenths of a percent, so that column is ten times as "
    "large. We refit on the raw columns. Whose predictions change?",
    right(
        "Those of k-NN, but not the tree's.",
        "Load would dominate the distance. A tree uses only the order of the values.",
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


# %% [markdown]
# In the new units, those two machines are $\sqrt{40^2 + 3^2} = 40.1$ apart, and their temperatures
# hardly count. So always put the columns on the same scale before you use k-NN. `StandardScaler()`
# does this by subtracting each column's mean and dividing by its standard deviation. It learns
# those from the data, so it belongs in a pipeline, as in lesson 06.

# %%
neighbours = make_pipeline(
    StandardScaler(), KNeighborsClassifier(n_neighbors=25)
)
cv = labkit.cross_validate(straight, machines, model=neighbours)
print(f"Held-out accuracy: {cv.scores['accuracy'].mean():.2f}")

# %% [markdown]
# On the machines, 25 neighbours reach 0.84, which lies between the tree and the squared logistic
# regression.

# %% tags=["claims"]
supposes("40", "400")
says("40.1", np.hypot(40, 3))
says("0.84", cv.scores["accuracy"].mean())
says("0.4", device_train.loc[closest, "failure"].mean())
gaps = (device_train["daily_usage"] - 5).abs().nsmallest(22)
assert gaps.iloc[21] - gaps.iloc[20] > 1e-6, (
    "The 21st neighbour is tied."
)
assert 0.2 < failed_train[gaps.index[:21]].mean() < 0.7


# %% [markdown] tags=["slide"]
# **Predict, then try.** The explorer fits three models to three quarters of the machines, and tests
# them on the rest. What will happen to the regions as you raise the tree's depth to 12, and lower $k$
# to 1?

# %% alt="The same points classified three ways: a straight boundary from logistic regression, boxes from a tree, and a curve from nearest neighbours."
labkit.explore.tree_depth()

# %% [markdown]
# The tree and k-NN both draw small regions around single machines, so they overfit in the same way.
# At depth 12 the tree is perfect on the training rows, but has become worse on the test rows.

# %% tags=["claims"]
boxes = labkit.explore.tree_depth()
at_first = dict(boxes.numbers)
at_last = dict(boxes.set(depth=12, k=1).numbers)
assert at_last["tree_train"] == 1
assert at_last["tree_test"] < at_first["tree_test"]
assert at_last["knn_test"] < at_first["knn_test"], (at_first, at_last)

# %% [markdown] tags=["slide"]
# ### Entropy
#
# **Entropy** is another measure of how mixed a group is, which a tree can use in place of Gini impurity.
#
# $$H = -p \log_2 p - (1 - p) \log_2 (1 - p)$$
#
# Our group of ten with one failure has $p = 0.1$. Since $-\log_2 0.1 = 3.32$ and $-\log_2 0.9 = 0.15$,
# its entropy is $0.1 \times 3.32 + 0.9 \times 0.15 = 0.47$. The units are called **bits**.

# %% tags=["folded"] alt="Gini impurity and entropy against the share of positives. Both are arches that peak at one half and fall to zero at the ends."
mix = np.linspace(0.0001, 0.9999, 301)

fig, ax = plt.subplots(figsize=(7.5, 3.6))
ax.plot(
    mix,
    -mix * np.log2(mix) - (1 - mix) * np.log2(1 - mix),
    "--C2",
    label="entropy (bits)",
)
ax.plot(mix, 2 * mix * (1 - mix), color="C1", label="Gini impurity")
ax.set(xlabel="Share of the group that is positive", ylabel="Impurity")
ax.set_title(
    "Both measures peak at an even mix, and are 0 for a pure group"
)
ax.legend(loc="lower center")
plt.show()

# %% [markdown]
# The two curves differ in height but have nearly the same shape, so they usually choose similar
# splits. With `criterion="entropy"`, our tree finds the same two main cuts. The fall in entropy that
# a split brings is called its **information gain**.

# %% [markdown] tags=["slide"]
# ### Naive Bayes
#
# To find the risk at 12 hours, we could count the survivors and the failures with about that usage, and
# take the failures' share. Such counts are small and noisy, so **naive Bayes** smooths them. It draws
# one bell curve for the survivors' usage and another for the failures', and reads the counts from
# the curves. Because it fixes their shape in advance, it is a parametric model.

# %% tags=["folded"] alt="On the left, a tall narrow bell curve for survivors and a low wide one for failures, which is higher at both ends. On the right, the resulting probability is a smooth U beside the true steps."
bayes = GaussianNB().fit(usage_train, failed_train)
bells = (
    len(device_train)
    * bayes.class_prior_
    * norm.pdf(all_hours, bayes.theta_[:, 0], np.sqrt(bayes.var_[:, 0]))
)

fig, (left, ax) = plt.subplots(1, 2, figsize=(9.5, 3.8))
left.plot(all_hours, bells[:, 0], "C0", label="survived")
left.plot(all_hours, bells[:, 1], "--C1", label="failed")
left.plot([12, 12], bells[480], "o", color="C6")
for height in bells[480]:
    left.text(12, height + 1.5, f"{height:.0f}", ha="center")
left.set(
    xlabel="Daily usage (hours)",
    ylabel="Devices per hour of usage",
    ylim=(0, 46),
)
left.set_title("One bell curve for each class")
left.legend(loc="upper left")
ax.plot(
    all_hours,
    bayes.predict_proba(all_hours)[:, 1],
    "C1",
    label="naive Bayes",
)
ax.plot(all_hours, true_risk, "--", color="C6", label="the truth")
ax.set(**usage_axes, title="The failures' share is a smooth U")
ax.legend(loc="upper center")
plt.show()

# %% [markdown]
# At 12 hours the curves give about 36 survivors and 13 failures, so $\hat p = 13 / (36 + 13) = 0.27$.
# The failures' curve is wider, so it is the higher one at both ends, and the probability forms a U.
# That ranks the devices well. However, the true risk at 12 hours is only 0.10, because the failures
# really lie in two clumps and not in a bell.

# %% [markdown] tags=["slide"]
# With two predictors, each class has two bell curves. Suppose that 100 machines failed, and that their
# curves put half of them near a new machine's temperature, and a fifth near its load. We then expect
# $100 \times 0.5 \times 0.2 = 10$ failures like it. If the survivors' curves give 30, then
# $\hat p = 10 / (30 + 10) = 0.25$. Multiplying assumes that the predictors are independent within each
# class, which is the "naive" part. In scikit-learn the model is `GaussianNB()`.


# %% [markdown] tags=["slide"]
# ### All the classifiers together
#
# Finally, we compare the classifiers on the devices and on the machines, by cross-validated AUC.
# The tree has depth 2 for the devices and depth 4 for the machines. We have not tuned k-NN or the
# forest, whose leaves hold at least ten rows.

# %% tags=["folded"]
small_forest = RandomForestClassifier(
    n_estimators=20, min_samples_leaf=10, random_state=1
)
league = pd.DataFrame()
for problem, rows, plain, squared, depth in [
    ("devices", device_train, plain_formula, squared_formula, 2),
    ("machines", machines, straight, curved, 4),
]:
    for name, formula, model in [
        ("Plain logistic", plain, None),
        ("Squared logistic", squared, None),
        ("Naive Bayes", plain, GaussianNB()),
        (
            "Tree",
            plain,
            DecisionTreeClassifier(max_depth=depth, random_state=1),
        ),
        ("k-NN", plain, neighbours),
        ("Forest", plain, small_forest),
    ]:
        cv = labkit.cross_validate(formula, rows, model=model)
        league.loc[name, problem] = cv.scores["auc"].mean()
league.round(2)

# %% [markdown]
# Plain logistic regression is poor on both problems, because its fixed shape is wrong. On the
# devices, all the others are close. On the machines, the squared model has the right shape and does
# best, while k-NN and the forest come near it without being told the shape. The single tree is
# further behind, because a few boxes fit a circle badly.

# %% tags=["claims"]
supposes("100", "0.2")
says("10", 100 * 0.5 * 0.2)
says("0.25", 10 / (30 + 10))
says("3.32", -np.log2(0.1))
says("0.15", -np.log2(0.9))
says("0.47", -0.1 * np.log2(0.1) - 0.9 * np.log2(0.9))
by_entropy = DecisionTreeClassifier(
    criterion="entropy", max_depth=2
).fit(usage_train, failed_train)
assert list(by_entropy.tree_.threshold[:2].round()) == [19, 5]
says("36", bells[480, 0])
says("13", bells[480, 1])
says("0.27", 13 / (36 + 13))
assert list(bayes.predict(all_hours.iloc[[0, 480, 960]])) == [1, 0, 1]
on_devices, on_machines = league["devices"], league["machines"]
assert abs(on_devices["Naive Bayes"] - on_devices["Tree"]) < 0.01
assert (league.idxmin() == "Plain logistic").all()
assert np.ptp(on_devices.iloc[1:]) < 0.025, league
assert on_machines.idxmax() == "Squared logistic", league
assert on_machines[["k-NN", "Forest"]].min() > max(
    on_machines.max() - 0.04, on_machines["Tree"] + 0.03
), league

# %% tags=["skip"]
lab.progress()
