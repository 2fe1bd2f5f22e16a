"""The wrong routes to the exercises of 07_decision_trees.py."""

from labkit.mistakes import (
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


# forecast_plot ------------------------------------------------------------------------------------


@forecast_plot.mistake
def forecasts_up_the_side(concrete_train, forecast):
    """The axes are swapped. Put the forecasts along the bottom."""
    return sns.scatterplot(x=concrete_train["strength"], y=forecast)


@forecast_plot.mistake
def plotted_the_residuals(concrete_train, forecast):
    """Those are the residuals. Put the actual strengths up the side."""
    return sns.scatterplot(x=forecast, y=concrete_train["strength"] - forecast)


# strength_depth -----------------------------------------------------------------------------------


@strength_depth.mistake
def chose_depth_on_training_rows():
    """That is the deepest tree on the list. It always fits the training rows best, and shuffled
    folds favour it too. Compare the held-out RMSEs, with `folds=family_folds`."""
    return 8


@strength_depth.mistake
def took_depth_with_largest_error(scores):
    """That depth has the highest held-out RMSE. For an error, lower is better."""
    return scores.idxmax()


@strength_depth.mistake
def gave_position_of_depth(scores):
    """That is one level short of the best. If you used `argmin`, it counts positions from 0, while
    `idxmin` gives the label."""
    return scores.argmin()


strength_depth.knows(summaries.gave_value_for_label("scores.min()", item="depth", value="RMSE"))

# edge_risks ---------------------------------------------------------------------------------------


@edge_risks.mistake
def gave_chances_of_survival(edge_risks):
    """Those are the probabilities of survival, in column 0. Failure is in column 1."""
    return [1 - risk for risk in edge_risks]


@edge_risks.mistake
def gave_both_predicted_classes(knn, leafy, edge):
    """Those are the predicted classes. Probabilities come from `predict_proba`."""
    return [float(model.predict(edge)[0]) for model in (knn, leafy)]


@edge_risks.mistake
def limited_depth_for_leaf_size(usage_train, failed_train, edge, knn_risk):
    """Your tree is free to make tiny leaves. The setting that stops it is `min_samples_leaf`."""
    tree = DecisionTreeClassifier(max_depth=25, random_state=1).fit(usage_train, failed_train)
    return [knn_risk, tree.predict_proba(edge)[0, 1]]


@edge_risks.mistake
def reused_the_small_tree(small_tree, edge, knn_risk):
    """The second value comes from `small_tree`. Fit a new tree, with no limit on its depth."""
    return [knn_risk, small_tree.predict_proba(edge)[0, 1]]


@edge_risks.mistake
def kept_five_neighbours(usage_train, failed_train, edge, leaf_risk):
    """The first value comes from five neighbours. Set `n_neighbors`, and fit again."""
    five = KNeighborsClassifier(n_neighbors=5).fit(usage_train, failed_train)
    return [five.predict_proba(edge)[0, 1], leaf_risk]


# corrected_rmse -----------------------------------------------------------------------------------


@corrected_rmse.mistake
def kept_both_flaws(concrete_train, mix_formula, deep):
    """That is the colleague's figure. Look at how the folds are made, and at which score is
    printed."""
    return labkit.cross_validate(mix_formula, concrete_train, 5, model=deep).scores["rmse"].min()


@corrected_rmse.mistake
def dealt_rows_at_random(concrete_train, mix_formula, deep):
    """The mean is the right summary, but the rows are still shuffled into folds. Similar recipes
    must stay in one fold."""
    return labkit.cross_validate(mix_formula, concrete_train, 5, model=deep).scores["rmse"].mean()


@corrected_rmse.mistake
def gave_the_best_fold(trial):
    """The folds are right now, but that is the score of the luckiest one. Use all five."""
    return trial.scores["rmse"].min()


@corrected_rmse.mistake
def grouped_only_identical_recipes(concrete_train, mix_columns, mix_formula, deep):
    """You kept identical recipes together, but near copies can still fall in different folds."""
    batch = concrete_train.groupby(mix_columns[:7]).ngroup()
    trial = labkit.cross_validate(mix_formula, concrete_train, batch % 5, model=deep)
    return trial.scores["rmse"].mean()


@corrected_rmse.mistake
def dealt_the_families_afresh(concrete_train, mix_formula, deep):
    """Keeping the families together is right, but you dealt them into new folds, and a deep tree's
    score moves a lot with the folds. Use the same ones as the forest."""
    renumbered = concrete_train.groupby("family").ngroup()
    trial = labkit.cross_validate(mix_formula, concrete_train, renumbered % 5, model=deep)
    return trial.scores["rmse"].mean()


corrected_rmse.knows(
    rows.scored_training_rows('trial.train_scores["rmse"].mean()', wanted="the held-out folds")
)
