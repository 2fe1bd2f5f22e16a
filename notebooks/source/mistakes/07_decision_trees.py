"""The wrong routes to the exercises of 07_decision_trees.py."""

from sklearn.model_selection import cross_val_score

from labkit.mistakes import (
    folds,
    inputs,
    rows,
    summaries,
    trees,
)

ALL_DEVICES = rows.used_other_rows(
    {"device_train": "devices"}, used="all the devices", wanted="the training set alone"
)
TEST_DEVICES = rows.used_other_rows(
    {"device_train": "device_test"},
    used="the test set, which we are saving for later",
    wanted="the training set",
)

# gini ---------------------------------------------------------------------------------------------

gini.knows(trees.impurities(labels="labels"))


@gini.mistake
def used_labels_as_share(labels):
    """You put each label in the formula. p is one number: the share of 1s in the group."""
    return 2.0 * labels * (1 - labels)


@gini.mistake
def gave_zero_impurity(labels):
    """Your function gives 0 for a mixed group. Find the share p first, with `/`, and then use the
    formula."""
    return 0.0


@gini.mistake
def ignored_the_labels(labels):
    """Your function always gives the training set's impurity. Work from `labels`."""
    return 2 * (299 / 750) * (451 / 750)  # A function's mistakes see only its parameters.


@gini.mistake
def gave_minority_share(labels):
    """That is the share of the rarer class. The formula multiplies both shares."""
    return min(labels.mean(), 1 - labels.mean())


@gini.mistake
def multiplied_the_counts(labels):
    """You multiplied the numbers of 1s and 0s. Turn each into a share first."""
    return 2 * labels.sum() * (1 - labels).sum()


# split_score --------------------------------------------------------------------------------------

split_score.knows(
    trees.split_scores(
        left='device_train["failure"][is_left]', right='device_train["failure"][~is_left]'
    ),
    ALL_DEVICES,
    TEST_DEVICES,
    inputs.used_other_column(
        {'"failure"': '"daily_usage"'},
        say="You took the impurity of the usage. Usage decides the side, and `failure` holds the "
        "labels.",
    ),
)


@split_score.mistake
def divided_by_all_rows(devices, device_train, split_score):
    """You divided by all the devices. Here n is the number of training rows."""
    return split_score * len(device_train) / len(devices)


@split_score.mistake
def scored_left_side_only(p_left):
    """That is the impurity of the left group alone. The score covers both."""
    return 2 * p_left * (1 - p_left)


@split_score.mistake
def swapped_the_weights(weight, p_left, p_right):
    """Each side has the other side's weight."""
    return 2 * ((1 - weight) * p_left * (1 - p_left) + weight * p_right * (1 - p_right))


# second_cut ---------------------------------------------------------------------------------------

second_cut.knows(
    rows.kept_every_row(
        {"left_group": "device_train"},
        say="Three slips lead here: searching all the devices again, `idxmax` (the worst cut), or "
        "`argmin` (a position in the list). Search the devices on the left, and use `idxmin`.",
    ),
    summaries.gave_value_for_label("scores.min()", item="cut", value="impurity"),
    inputs.stopped_too_soon(
        "scores", reached="the score of every cut", then="Which cut has the lowest?"
    ),
    summaries.took_other_side(
        {"<=": ">", "quarter_hours": "quarter_hours[quarter_hours > 19]"},
        used="the devices used for *more* than 19 hours",
    ),
)


@second_cut.mistake
def gave_the_librarys_cut(left_group):
    """That is the library's finer cut. Choose among `quarter_hours`."""
    stump = DecisionTreeClassifier(max_depth=1)
    return stump.fit(left_group[["daily_usage"]], left_group["failure"]).tree_.threshold[0]


@second_cut.mistake
def took_first_cut_listed(scores):
    """That is just the first cut in the list. Find the one with the lowest *score*."""
    return scores.index[0]


# idle_risk ----------------------------------------------------------------------------------------


idle_risk.knows(
    trees.leaf_risks(tree="small_tree", cases="idle", positive="failure", negative="survival"),
    inputs.used_other_model(
        "device_logit.predict(idle)[0]", used="the logistic regression", wanted="the tree"
    ),
)


@idle_risk.mistake
def took_wrong_branch(small_tree):
    """That is the leaf next door. When the answer to a question is yes, go left."""
    return small_tree.tree_.value[3, 0, 1]


@idle_risk.mistake
def stopped_above_the_leaf(small_tree):
    """You stopped one question too soon. Carry on down to a leaf."""
    return small_tree.tree_.value[1, 0, 1]


@idle_risk.mistake
def read_impurity_as_risk(idle_risk):
    """You read the leaf's impurity. Its probability comes from the counts in `value`."""
    return 2 * idle_risk * (1 - idle_risk)


@idle_risk.mistake
def out_of_all_rows(small_tree, idle, idle_risk):
    """You divided by all the training rows. Divide by those in the leaf."""
    sizes = small_tree.tree_.n_node_samples
    return idle_risk * sizes[small_tree.apply(idle)[0]] / sizes[0]


@idle_risk.mistake
def divided_by_all_failures(small_tree, idle, idle_risk):
    """That is the leaf's share of all the failures. Divide by the devices in the leaf."""
    return out_of_all_rows(small_tree, idle, idle_risk) / small_tree.tree_.value[0, 0, 1]


@idle_risk.mistake
def gave_leaf_count(small_tree, idle, idle_risk):
    """That is the number that failed in the leaf. Give their share."""
    return idle_risk * small_tree.tree_.n_node_samples[small_tree.apply(idle)[0]]


@idle_risk.mistake
def gave_leaf_odds(idle_risk):
    """Those are the odds: failures over survivors. Divide by everything in the leaf."""
    return idle_risk / (1 - idle_risk)


@idle_risk.mistake
def went_right_twice(small_tree):
    """That leaf is for the heaviest use of all. When the answer is yes, go left."""
    return small_tree.tree_.value[-1, 0, 1]


# leafy_accuracy -----------------------------------------------------------------------------------

LEAF_LIMIT = "min_samples_leaf=5"
SCORE_ON = (
    'tree.fit(device_train[["daily_usage"]], device_train["failure"])'
    '.score({0}[["daily_usage"]], {0}["failure"])'
)

leafy_accuracy.knows(
    folds.mean_scores(cv="result", score="'accuracy'"),
    folds.other_scores(asked="accuracy", then="result.scores[value].mean()"),
    rows.never_split(SCORE_ON.format("device_train"), remedy="Cross-validate."),
    folds.chose_on_test_rows(SCORE_ON.format("device_test")),
    folds.folded_in_test_rows({"device_train": "devices"}, table="devices"),
    folds.left_out_model({"model=tree": "model=None"}),
    inputs.used_other_model(
        {LEAF_LIMIT: "min_samples_leaf=1"},
        used="the full tree",
        wanted="a new tree that has `min_samples_leaf`",
    ),
    trees.set_another_limit(
        {LEAF_LIMIT: "min_samples_split=5"},
        used="the rows in a split, which still allows tiny leaves",
        wanted="min_samples_leaf",
    ),
    trees.another_depth({LEAF_LIMIT: f"{LEAF_LIMIT}, max_depth=2"}, used="2"),
    trees.set_another_limit(
        {LEAF_LIMIT: "max_depth=5"}, used="the depth to 5", wanted="min_samples_leaf"
    ),
    folds.unshuffled_folds(
        'cross_val_score(tree, device_train[["daily_usage"]], device_train["failure"]).mean()',
        remedy="Use `labkit.cross_validate`.",
    ),
)

# neighbour_vote -----------------------------------------------------------------------------------

NEAREST = "distance.nsmallest(21)"
SIGNED = '(device_train["daily_usage"] - 5)'

neighbour_vote.knows(
    summaries.left_distance_signed({".abs()": ""}, effect="you found the least used devices"),
    summaries.took_other_extreme(
        {"nsmallest": "nlargest"},
        say="Those are the devices *furthest* from the new one.",
    ),
    inputs.stopped_too_soon(
        f"{NEAREST}.mean()",
        reached="the neighbours' mean distance",
        then="Look up whether each of them failed.",
    ),
    inputs.used_other_column(
        'nearest["daily_usage"].mean()',
        say="That is the neighbours' mean usage. Average their `failure`.",
    ),
    inputs.used_other_number(
        {"21": "5"}, used="5, the library's default,", what="the number of neighbours"
    ),
    ALL_DEVICES,
    TEST_DEVICES,
    summaries.looked_on_one_side({"distance": f"distance[{SIGNED} >= 0]"}, side="above 5 hours"),
    summaries.looked_on_one_side({"distance": f"distance[{SIGNED} <= 0]"}, side="below 5 hours"),
    rows.used_other_rows(
        {"nsmallest": "head"},
        used="just the first rows of the table",
        wanted="them sorted by distance, so keep the result of your sort",
    ),
    summaries.shares(
        passes='device_train["failure"] == 1',
        among="device_train.index.isin(nearest.index)",
        rows="devices",
        group="the neighbours",
        without=["reversed_the_condition"],
        say={"counted_those_that_fail": "That is the share of the neighbours that *survived*."},
    ),
)


@neighbour_vote.mistake
def gave_predicted_class(neighbour_vote):
    """That is the class that wins the vote. Give the share that failed."""
    return round(neighbour_vote)


# machine_depth ------------------------------------------------------------------------------------


@machine_depth.mistake
def chose_depth_on_training_rows():
    """That is the deepest tree on the list, which always fits the training rows best. Compare the
    accuracies on the held-out folds."""
    return 8


@machine_depth.mistake
def took_least_accurate_depth(scores):
    """That depth has the lowest held-out accuracy. For accuracy, higher is better."""
    return scores.idxmin()


@machine_depth.mistake
def gave_position_of_depth(scores):
    """That is one level short of the best. If you used `argmax`, it counts positions from 0, while
    `idxmax` gives the label."""
    return scores.argmax()


machine_depth.knows(summaries.gave_value_for_label("scores.max()", item="depth", value="accuracy"))

# forecast_plot ------------------------------------------------------------------------------------


@forecast_plot.mistake
def forecasts_up_the_side(concrete_train, forecast):
    """The axes are swapped. Put the forecasts along the bottom."""
    return sns.scatterplot(x=concrete_train["strength"], y=forecast)


@forecast_plot.mistake
def plotted_the_residuals(concrete_train, forecast):
    """Those are the residuals. Put the actual strengths up the side."""
    return sns.scatterplot(x=forecast, y=concrete_train["strength"] - forecast)


# corrected_rmse -----------------------------------------------------------------------------------


@corrected_rmse.mistake
def grouped_only_identical_recipes(concrete_train, mix_columns, mix_formula, deep):
    """That is the colleague's figure, or close to it. Which rows can still fall in different
    folds?"""
    batch = concrete_train.groupby(mix_columns[:7]).ngroup()
    trial = labkit.cross_validate(mix_formula, concrete_train, batch % 5, model=deep)
    return trial.scores["rmse"].mean()


@corrected_rmse.mistake
def dealt_rows_at_random(concrete_train, mix_formula, deep):
    """That is about what random folds give, and it is even lower than the colleague's figure.
    Similar recipes must stay in one fold."""
    trial = labkit.cross_validate(mix_formula, concrete_train, model=deep)
    return trial.scores["rmse"].mean()


corrected_rmse.knows(
    rows.scored_training_rows('trial.train_scores["rmse"].mean()', wanted="the held-out folds")
)
