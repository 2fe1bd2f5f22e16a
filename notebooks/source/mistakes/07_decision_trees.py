"""The wrong routes to the exercises of 07_decision_trees.py."""

from sklearn.model_selection import StratifiedKFold


def grow(rows, depth, **settings):
    tree = DecisionTreeClassifier(max_depth=depth, random_state=1, **settings)
    return tree.fit(rows[["daily_usage"]], rows["failure"])


def sides(rows, cut):
    is_left = rows["daily_usage"] <= cut
    return rows["failure"][is_left], rows["failure"][~is_left]


def gini_of(labels):
    return 2 * labels.mean() * (1 - labels.mean())


def entropy_of(labels):
    shares = pd.Series(labels).value_counts(normalize=True)
    return -(shares * np.log2(shares)).sum()


def weighted(groups, impurity=gini_of):
    return np.average([impurity(side) for side in groups], weights=[len(side) for side in groups])


def flagged_in(rows):
    return ~rows["daily_usage"].between(4, 20)


def auc_of(rows, score):
    return labkit.roc(actual=rows["failure"], score=np.asarray(score, dtype=float)).auc


def rmse_of(forecaster, rows, columns):
    return np.sqrt(np.mean((rows["strength"] - forecaster.predict(rows[columns])) ** 2))


# rule_accuracy ------------------------------------------------------------------------------------


@rule_accuracy.mistake
def joined_with_and(device_train):
    """Your rule flags nothing, so you have the baseline. No device is below 4 *and* above 20."""
    return 1 - device_train["failure"].mean()


@rule_accuracy.mistake
def gave_share_flagged(device_train):
    """That is the share of devices flagged. Compare each prediction with what happened."""
    return (~device_train["daily_usage"].between(4, 20)).mean()


@rule_accuracy.mistake
def gave_rule_precision(device_train):
    """That is the precision. Accuracy also counts the devices that the rule left alone."""
    return device_train["failure"][~device_train["daily_usage"].between(4, 20)].mean()


@rule_accuracy.mistake
def kept_only_heavy_use(device_train):
    """Your rule flags only heavy use. It should flag the idle devices too."""
    return ((device_train["daily_usage"] > 20) == device_train["failure"]).mean()


@rule_accuracy.mistake
def scored_rule_on_test_set(device_test):
    """That is the accuracy on the test set, which we are saving for later."""
    return (~device_test["daily_usage"].between(4, 20) == device_test["failure"]).mean()


@rule_accuracy.mistake
def scored_rule_on_all_devices(devices):
    """That is the accuracy on all the devices. Use the training set alone."""
    return (flagged_in(devices) == devices["failure"]).mean()


@rule_accuracy.mistake
def kept_only_idle_use(device_train):
    """Your rule flags only the idle devices. It should flag heavy use too."""
    return ((device_train["daily_usage"] < 4) == device_train["failure"]).mean()


@rule_accuracy.mistake
def counted_only_caught_failures(device_train):
    """You counted only the failures that were caught. A survivor left alone is right too."""
    return (flagged_in(device_train) * device_train["failure"]).mean()


@rule_accuracy.mistake
def gave_rule_sensitivity(device_train):
    """That is the sensitivity. Accuracy counts the survivors too."""
    return flagged_in(device_train)[device_train["failure"] == 1].mean()


@rule_accuracy.mistake
def counted_right_calls(device_train):
    """That is the number of right predictions. Give their share."""
    return (flagged_in(device_train) == device_train["failure"]).sum()


@rule_accuracy.mistake
def compared_half_the_rule(device_train):
    """Only one condition was compared with `failure`. Save the whole rule in a variable first."""
    usage = device_train["daily_usage"]
    return ((usage < 4) | ((usage > 20) == device_train["failure"])).mean()


@rule_accuracy.mistake
def flagged_everything(device_train):
    """That is the share that failed, which is the accuracy of flagging every device. Check each `<`
    and `>`."""
    return device_train["failure"].mean()


@rule_accuracy.mistake
def turned_rule_round(device_train):
    """That is the share that the rule gets *wrong*. It should predict failure at the two ends."""
    return (flagged_in(device_train) != device_train["failure"]).mean()


@rule_accuracy.mistake
def used_other_cuts(device_train):
    """That is for cuts at 5 and 19 hours. Use the two in the question."""
    return (~device_train["daily_usage"].between(5, 19) == device_train["failure"]).mean()


# gini ---------------------------------------------------------------------------------------------


@gini.mistake
def left_out_the_two(labels):
    """That is the chance of a failure and then a survivor. They can come in the other order too."""
    return labels.mean() * (1 - labels.mean())


@gini.mistake
def gave_chance_of_a_match(labels):
    """That is the chance that the two draws *agree*. A pure group should score 0."""
    return 1 - gini_of(labels)


@gini.mistake
def gave_positive_share(labels):
    """That is p, the share of 1s. Put it in the formula, and keep its brackets."""
    return labels.mean()


@gini.mistake
def used_a_count(labels):
    """You used the number of 1s. In the formula, p is their share."""
    return 2.0 * labels.sum() * (1 - labels.sum())


@gini.mistake
def squared_one_class(labels):
    """In the form "1 minus the squared shares", both classes have a share to subtract."""
    return 1 - labels.mean() ** 2


@gini.mistake
def used_sample_variance(labels):
    """That divides by n - 1 somewhere. The share p is the number of 1s over n."""
    return 2 * labels.var(ddof=1)


@gini.mistake
def gave_entropy_for_gini(labels):
    """That is the entropy. Gini impurity needs no logarithm."""
    return entropy_of(labels)


@gini.mistake
def gave_minority_share(labels):
    """That is the share of the rarer class. The formula multiplies both shares."""
    return min(labels.mean(), 1 - labels.mean())


@gini.mistake
def left_out_second_share(labels):
    """That is 2p. Multiply by the other class's share too."""
    return 2 * labels.mean()


@gini.mistake
def left_out_first_share(labels):
    """That is 2(1 - p). Multiply by the share of 1s too."""
    return 2 * (1 - labels.mean())


@gini.mistake
def multiplied_the_counts(labels):
    """You multiplied the numbers of 1s and 0s. Turn each into a share first."""
    return 2.0 * labels.sum() * (len(labels) - labels.sum())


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
def squared_the_share(labels):
    """You multiplied p by itself. The second draw must be of the *other* class."""
    return 2 * labels.mean() ** 2


@gini.mistake
def ignored_the_labels(labels):
    """Your function always gives the training set's impurity. Work from `labels`."""
    return 2 * (299 / 750) * (451 / 750)


# start_entropy ------------------------------------------------------------------------------------


@start_entropy.mistake
def used_natural_log(device_train):
    """`np.log` is the natural logarithm. Bits need base 2."""
    shares = device_train["failure"].value_counts(normalize=True)
    return -(shares * np.log(shares)).sum()


@start_entropy.mistake
def used_base_ten(device_train):
    """You took logarithms to base 10. Bits need base 2."""
    shares = device_train["failure"].value_counts(normalize=True)
    return -(shares * np.log10(shares)).sum()


@start_entropy.mistake
def counted_one_class(device_train):
    """That is the failures' term alone. The survivors have one too."""
    return -device_train["failure"].mean() * np.log2(device_train["failure"].mean())


@start_entropy.mistake
def gave_gini_for_entropy(device_train):
    """That is the Gini impurity. Entropy is the formula with logarithms."""
    return gini_of(device_train["failure"])


@start_entropy.mistake
def counted_only_survivors(device_train):
    """That is the survivors' term alone. The failures have one too."""
    q = 1 - device_train["failure"].mean()
    return -q * np.log2(q)


@start_entropy.mistake
def added_second_term(device_train):
    """The second term has the wrong sign. Both are subtracted."""
    p = device_train["failure"].mean()
    return -p * np.log2(p) + (1 - p) * np.log2(1 - p)


@start_entropy.mistake
def added_first_term(device_train):
    """The first term has lost its minus sign. Both are subtracted."""
    p = device_train["failure"].mean()
    return p * np.log2(p) - (1 - p) * np.log2(1 - p)


@start_entropy.mistake
def lost_both_minus_signs(device_train):
    """The logarithm of a share is negative, which is why each term has a minus sign."""
    return -entropy_of(device_train["failure"])


@start_entropy.mistake
def left_logs_unweighted(device_train):
    """Multiply each logarithm by its own share before you add them."""
    return -np.log2(device_train["failure"].value_counts(normalize=True)).sum()


@start_entropy.mistake
def crossed_the_shares(device_train):
    """Each logarithm is multiplied by the other class's share."""
    p = device_train["failure"].mean()
    return -(1 - p) * np.log2(p) - p * np.log2(1 - p)


@start_entropy.mistake
def entropy_of_counts(device_train):
    """You used the numbers of devices. The formula needs their shares."""
    counts = device_train["failure"].value_counts()
    return -(counts * np.log2(counts)).sum()


@start_entropy.mistake
def passed_labels_as_shares(device_train):
    """You passed the labels themselves. Entropy is made from the two classes' shares."""
    return np.log2(device_train["failure"].sum())


@start_entropy.mistake
def gave_failure_share(device_train):
    """That is p, the share that failed. Now put it in the formula."""
    return device_train["failure"].mean()


# split_score --------------------------------------------------------------------------------------


@split_score.mistake
def averaged_without_weights(device_train):
    """You gave the two sides equal weight, but one holds far more devices."""
    return np.mean([gini_of(side) for side in sides(device_train, 3)])


@split_score.mistake
def added_the_sides(device_train):
    """You added the two impurities. Weight each by its share of the rows first."""
    return sum(gini_of(side) for side in sides(device_train, 3))


@split_score.mistake
def scored_left_side_only(device_train):
    """That is the impurity of the left group alone. The score covers both."""
    return gini_of(sides(device_train, 3)[0])


@split_score.mistake
def swapped_the_weights(device_train):
    """Each side has the other side's weight."""
    low, high = sides(device_train, 3)
    return (len(high) * gini_of(low) + len(low) * gini_of(high)) / len(device_train)


@split_score.mistake
def gave_the_drop(device_train):
    """That is how far the impurity *fell*. Give the impurity that is left."""
    left_over = sum(len(side) * gini_of(side) for side in sides(device_train, 3))
    return gini_of(device_train["failure"]) - left_over / len(device_train)


@split_score.mistake
def scored_right_side_only(device_train):
    """That is the impurity of the right group alone. The score covers both."""
    return gini_of(sides(device_train, 3)[1])


@split_score.mistake
def weighted_by_counts(device_train, split_score):
    """You weighted by the numbers of rows. Divide by their total."""
    return split_score * len(device_train)


@split_score.mistake
def divided_by_all_devices(devices, device_train, split_score):
    """You divided by all the devices. Here n is the number of training rows."""
    return split_score * len(device_train) / len(devices)


@split_score.mistake
def gave_half_the_score(split_score):
    """That is half the score. Keep the 2 in each impurity, and add the weighted sides without
    averaging."""
    return split_score / 2


@split_score.mistake
def scored_before_the_split(device_train):
    """That is the impurity before the split. Score each side separately."""
    return gini_of(device_train["failure"])


@split_score.mistake
def split_all_devices(devices):
    """You split all the devices. A tree sees only the training set."""
    return weighted(sides(devices, 3))


@split_score.mistake
def split_the_test_set(device_test):
    """You split the test set. A tree sees only the training set."""
    return weighted(sides(device_test, 3))


@split_score.mistake
def scored_split_by_entropy(device_train):
    """That is the weighted entropy. Use Gini impurity."""
    return weighted(sides(device_train, 3), entropy_of)


@split_score.mistake
def impurity_of_usage(device_train):
    """You took the impurity of the usage. Usage decides the side, and `failure` holds the
    labels."""
    usage = device_train["daily_usage"]
    return weighted([usage[usage <= 3], usage[usage > 3]])


@split_score.mistake
def weighted_by_failures(device_train):
    """You weighted each side by its failures. Weight it by all of its rows."""
    low, high = sides(device_train, 3)
    return np.average([gini_of(low), gini_of(high)], weights=[low.sum(), high.sum()])


@split_score.mistake
def weighted_left_side_only(device_train):
    """That is the left group's part of the score. Add the right group's."""
    low, _ = sides(device_train, 3)
    return gini_of(low) * len(low) / len(device_train)


# second_cut ---------------------------------------------------------------------------------------


@second_cut.mistake
def searched_all_rows_again():
    """Three slips lead here: searching all the devices again, `idxmax` (the worst cut), or `argmin`
    (a position in the list). Search the devices on the left, and use `idxmin`."""
    return 19.0


@second_cut.mistake
def gave_score_not_cut(device_train, score_cuts, quarter_hours):
    """That is the best cut's impurity. Give the number of hours at which it occurs."""
    return score_cuts(device_train.query("daily_usage <= 19"), quarter_hours).min()


@second_cut.mistake
def searched_right_group(device_train, score_cuts, quarter_hours):
    """That cut is for the devices used for *more* than 19 hours."""
    return score_cuts(device_train.query("daily_usage > 19"), quarter_hours[76:]).idxmin()


@second_cut.mistake
def gave_every_score(device_train, score_cuts, quarter_hours):
    """Those are the scores of all the cuts. Which cut has the lowest?"""
    return score_cuts(device_train.query("daily_usage <= 19"), quarter_hours)


@second_cut.mistake
def filtered_cuts_not_rows(device_train, score_cuts, quarter_hours):
    """You left out the later *cuts*, but kept all the devices. Filter the rows."""
    return score_cuts(device_train, quarter_hours[72:75]).idxmin()


@second_cut.mistake
def gave_first_cuts_score(device_train):
    """That is the first cut's impurity. Search the devices on its left, and give a number of
    hours."""
    return weighted(sides(device_train, 19))


@second_cut.mistake
def gave_the_librarys_cut(device_train):
    """That is the library's finer cut. Choose among `quarter_hours`."""
    return grow(device_train, 2).tree_.threshold[1]


@second_cut.mistake
def took_first_cut_listed(quarter_hours):
    """That is just the first cut in the list. Find the one with the lowest *score*."""
    return quarter_hours[0]


# idle_risk ----------------------------------------------------------------------------------------


def failures_in(tree, node):
    return round(tree.tree_.value[node, 0, 1] * tree.tree_.n_node_samples[node])


@idle_risk.mistake
def gave_chance_of_survival(small_tree):
    """That is its chance of surviving. Class 0 comes first, and failures second."""
    return small_tree.tree_.value[2, 0, 0]


@idle_risk.mistake
def stopped_above_the_leaf(small_tree):
    """You stopped after one question. Carry on down to a leaf."""
    return small_tree.tree_.value[1, 0, 1]


@idle_risk.mistake
def took_the_wrong_branch(small_tree):
    """That is the leaf next door. When the answer is yes, go left."""
    return small_tree.tree_.value[3, 0, 1]


@idle_risk.mistake
def read_gini_as_risk(small_tree):
    """That is the leaf's impurity. Its probability comes from the counts in `value`."""
    return small_tree.tree_.impurity[2]


@idle_risk.mistake
def gave_class_not_risk():
    """That is the predicted class. What share of the leaf's devices failed?"""
    return 1


@idle_risk.mistake
def gave_leaf_size(small_tree):
    """That is the leaf's share of all the devices. What share of *its own* devices failed?"""
    return small_tree.tree_.n_node_samples[2] / small_tree.tree_.n_node_samples[0]


@idle_risk.mistake
def divided_by_all_rows(small_tree):
    """You divided by all the training devices. Divide by those in the leaf."""
    return failures_in(small_tree, 2) / small_tree.tree_.n_node_samples[0]


@idle_risk.mistake
def divided_by_all_failures(small_tree):
    """That is the leaf's share of all the failures. Divide by the devices in the leaf."""
    return failures_in(small_tree, 2) / failures_in(small_tree, 0)


@idle_risk.mistake
def gave_leaf_count(small_tree):
    """That is the number that failed in the leaf. Give their share."""
    return failures_in(small_tree, 2)


@idle_risk.mistake
def gave_leaf_odds(small_tree):
    """Those are the odds: failures over survivors. Divide by everything in the leaf."""
    return small_tree.tree_.value[2, 0, 1] / small_tree.tree_.value[2, 0, 0]


@idle_risk.mistake
def read_the_root(small_tree):
    """That is the root, which holds every device. Follow the questions down to a leaf."""
    return small_tree.tree_.value[0, 0, 1]


@idle_risk.mistake
def went_right_at_root(small_tree):
    """That leaf is for heavy use. When the answer is yes, go left."""
    return small_tree.tree_.value[5, 0, 1]


@idle_risk.mistake
def went_right_twice(small_tree):
    """That leaf is for the heaviest use of all. When the answer is yes, go left."""
    return small_tree.tree_.value[6, 0, 1]


@idle_risk.mistake
def gave_both_classes(small_tree):
    """Those are the probabilities of both classes. Pick out the one for failure."""
    return small_tree.tree_.value[2, 0]


@idle_risk.mistake
def asked_the_logit(device_logit):
    """That is from the logistic regression. Use the tree."""
    return device_logit.predict({"daily_usage": [2]})[0]


# entropy_tree -------------------------------------------------------------------------------------


@entropy_tree.mistake
def kept_default_criterion(device_train):
    """That tree splits by Gini impurity, which is the default."""
    return grow(device_train, 3)


@entropy_tree.mistake
def kept_depth_two(device_train):
    """That tree still has a depth of 2."""
    return grow(device_train, 2, criterion="entropy")


@entropy_tree.mistake
def set_no_depth(device_train):
    """With no `max_depth`, the tree grows until it cannot split any more."""
    return grow(device_train, None, criterion="entropy")


@entropy_tree.mistake
def grew_on_all_devices(devices):
    """You grew it on all the devices, so it has seen the test set."""
    return grow(devices, 3, criterion="entropy")


@entropy_tree.mistake
def left_outcome_in_table(device_train):
    """`failure` is among your predictors, so the tree just reads off the answer."""
    tree = DecisionTreeClassifier(criterion="entropy", max_depth=3, random_state=1)
    return tree.fit(device_train, device_train["failure"])


@entropy_tree.mistake
def gave_small_tree_again(small_tree):
    """That is `small_tree` again. Change both the criterion and the depth."""
    return small_tree


@entropy_tree.mistake
def grew_on_test_devices(device_test):
    """You grew it on the test set. A tree learns from the training set."""
    return grow(device_test, 3, criterion="entropy")


@entropy_tree.mistake
def limited_leaves_not_depth(device_train):
    """You limited the number of leaves. The setting for depth is `max_depth`."""
    return grow(device_train, None, criterion="entropy", max_leaf_nodes=3)


# leafy_accuracy -----------------------------------------------------------------------------------


def folds_of(rows, splitter=None, **settings):
    """Mean accuracy on training and held-out folds. Plain arrays keep a wrong answer quick."""
    splitter = splitter or StratifiedKFold(10, shuffle=True, random_state=0)
    usage, failed = rows[["daily_usage"]].to_numpy(), rows["failure"].to_numpy()
    tree, scores = DecisionTreeClassifier(random_state=1, **settings), []
    for parts in splitter.split(usage, failed):
        is_right = tree.fit(usage[parts[0]], failed[parts[0]]).predict(usage) == failed
        scores.append([is_right[part].mean() for part in parts])
    return np.mean(scores, axis=0)


@leafy_accuracy.mistake
def skipped_cross_validation(device_train):
    """That is the accuracy on the rows that the tree was grown on. Cross-validate it."""
    tree = grow(device_train, None, min_samples_leaf=5)
    return tree.score(device_train[["daily_usage"]], device_train["failure"])


@leafy_accuracy.mistake
def read_training_folds(device_train):
    """That is the mean on the training folds. You need the held-out folds."""
    return folds_of(device_train, min_samples_leaf=5)[0]


@leafy_accuracy.mistake
def folded_in_the_test_set(devices):
    """You cross-validated on all the devices. The test set must take no part in a choice."""
    return folds_of(devices, min_samples_leaf=5)[1]


@leafy_accuracy.mistake
def left_out_model(device_train):
    """Without `model=`, `cross_validate` fits a logistic regression."""
    return 1 - device_train["failure"].mean()  # it flags nothing in any fold


@leafy_accuracy.mistake
def left_out_leaf_limit(device_train):
    """That is the full tree's score. Pass a new tree that has `min_samples_leaf`."""
    return folds_of(device_train)[1]


@leafy_accuracy.mistake
def limited_splits_not_leaves(device_train):
    """You set `min_samples_split`, which still allows tiny leaves."""
    return folds_of(device_train, min_samples_split=5)[1]


@leafy_accuracy.mistake
def kept_a_depth_limit(device_train):
    """That tree still has a depth of 2. Leave out `max_depth`."""
    return folds_of(device_train, min_samples_leaf=5, max_depth=2)[1]


@leafy_accuracy.mistake
def took_five_for_depth(device_train):
    """You limited the depth to 5. The limit is on the rows in a leaf."""
    return folds_of(device_train, max_depth=5)[1]


@leafy_accuracy.mistake
def used_other_folds(device_train):
    """Those are scikit-learn's default folds. Use `labkit.cross_validate`."""
    return folds_of(device_train, StratifiedKFold(5), min_samples_leaf=5)[1]


@leafy_accuracy.mistake
def scored_leafy_on_test_set(device_train, device_test):
    """That is the accuracy on the test set, which must take no part in a choice. Cross-validate."""
    tree = grow(device_train, None, min_samples_leaf=5)
    return tree.score(device_test[["daily_usage"]], device_test["failure"])


# grid_tree_auc ------------------------------------------------------------------------------------


@grid_tree_auc.mistake
def ranked_by_class(grid_tree, grid_test):
    """You ranked the days by `predict`, which gives only classes. An AUC needs probabilities."""
    return auc_of(grid_test, grid_tree.predict(grid_test[["temperature"]]))


@grid_tree_auc.mistake
def took_column_zero(grid_tree, grid_test):
    """Column 0 is the probability of *no* failure, so your ranking is upside down."""
    return auc_of(grid_test, grid_tree.predict_proba(grid_test[["temperature"]])[:, 0])


@grid_tree_auc.mistake
def gave_accuracy_for_auc(grid_tree, grid_test):
    """`.score` gives the accuracy. The AUC comes from `labkit.roc`."""
    return grid_tree.score(grid_test[["temperature"]], grid_test["failure"])


@grid_tree_auc.mistake
def ranked_training_days(grid_tree, grid_train):
    """That is the AUC on the days that the tree was grown on."""
    return auc_of(grid_train, grid_tree.predict_proba(grid_train[["temperature"]])[:, 1])


@grid_tree_auc.mistake
def scored_the_logit(grid_logit, grid_test):
    """That is the AUC of the logistic regression, or of the temperature itself."""
    return auc_of(grid_test, grid_logit.predict(grid_test))


@grid_tree_auc.mistake
def scored_the_device_tree(device_test, small_tree):
    """That is the AUC for the devices. Use the grid's tree and test set."""
    return auc_of(device_test, small_tree.predict_proba(device_test[["daily_usage"]])[:, 1])


# neighbour_vote -----------------------------------------------------------------------------------


def vote(rows, distance, k=21):
    return rows.loc[distance.nsmallest(k).index, "failure"].mean()


@neighbour_vote.mistake
def forgot_absolute_value(device_train):
    """Those are the least used devices. A distance cannot be negative."""
    return vote(device_train, device_train["daily_usage"] - 5)


@neighbour_vote.mistake
def took_the_furthest(device_train):
    """Those are the devices *furthest* from the new one."""
    return vote(device_train, -(device_train["daily_usage"] - 5).abs())


@neighbour_vote.mistake
def counted_the_votes(device_train):
    """That is the number of neighbours that failed. Give their share."""
    return 21 * vote(device_train, (device_train["daily_usage"] - 5).abs())


@neighbour_vote.mistake
def averaged_the_distances(device_train):
    """That is the neighbours' mean distance. Look up whether each of them failed."""
    return (device_train["daily_usage"] - 5).abs().nsmallest(21).mean()


@neighbour_vote.mistake
def gave_survivors_share(device_train):
    """That is the share of the neighbours that *survived*."""
    return 1 - vote(device_train, (device_train["daily_usage"] - 5).abs())


@neighbour_vote.mistake
def kept_five_neighbours(device_train):
    """That is the vote of only 5 neighbours, the library's default."""
    return vote(device_train, (device_train["daily_usage"] - 5).abs(), k=5)


@neighbour_vote.mistake
def searched_all_devices(devices):
    """You searched all the devices. Neighbours come from the training set."""
    return vote(devices, (devices["daily_usage"] - 5).abs())


@neighbour_vote.mistake
def searched_the_test_set(device_test):
    """You searched the test set. Neighbours come from the training set."""
    return vote(device_test, (device_test["daily_usage"] - 5).abs())


@neighbour_vote.mistake
def looked_only_above(device_train):
    """Those neighbours are all above 5 hours. Look on both sides."""
    return vote(device_train, device_train.query("daily_usage >= 5")["daily_usage"])


@neighbour_vote.mistake
def looked_only_below(device_train):
    """Those neighbours are all below 5 hours. Look on both sides."""
    return vote(device_train, -device_train.query("daily_usage <= 5")["daily_usage"])


@neighbour_vote.mistake
def never_sorted_by_distance(device_train):
    """Those are just the first rows of the table. Sort by distance, and keep the result."""
    return device_train["failure"].head(21).mean()


@neighbour_vote.mistake
def gave_winning_class():
    """That is the class that wins the vote. Give the share that failed."""
    return 0


@neighbour_vote.mistake
def averaged_the_usage(device_train):
    """That is the neighbours' mean usage. Average their `failure`."""
    usage = device_train["daily_usage"]
    return usage[(usage - 5).abs().nsmallest(21).index].mean()


@neighbour_vote.mistake
def divided_vote_by_all_rows(device_train):
    """You divided by all the training devices. Only the neighbours vote."""
    return 21 * vote(device_train, (device_train["daily_usage"] - 5).abs()) / len(device_train)


# strength_tree ------------------------------------------------------------------------------------


def grow_mix(rows, columns, depth=3):
    tree = DecisionTreeRegressor(max_depth=depth, random_state=1)
    return tree.fit(rows[columns], rows["strength"])


@strength_tree.mistake
def grew_on_all_recipes(concrete, mix_columns):
    """You grew it on all of `concrete`, so no recipe is left to test it on."""
    return grow_mix(concrete, mix_columns)


@strength_tree.mistake
def used_age_alone(mix_train):
    """That tree knows only the age. Give it the ingredients too."""
    return grow_mix(mix_train, ["age_days"])


@strength_tree.mistake
def strength_among_predictors(mix_train):
    """`strength` is among your predictors, so the tree forecasts it from itself."""
    return grow_mix(mix_train, list(mix_train))


@strength_tree.mistake
def grew_without_limit(mix_train, mix_columns):
    """That tree has no limit on its depth."""
    return grow_mix(mix_train, mix_columns, None)


@strength_tree.mistake
def copied_depth_two(mix_train, mix_columns):
    """That tree has a depth of 2, like the example."""
    return grow_mix(mix_train, mix_columns, 2)


@strength_tree.mistake
def grew_on_test_recipes(mix_test, mix_columns):
    """You grew it on the test set. A tree learns from the training set."""
    return grow_mix(mix_test, mix_columns)


@strength_tree.mistake
def left_out_the_age(mix_train, mix_columns):
    """That tree knows only the ingredients. `mix_columns` holds the age too."""
    return grow_mix(mix_train, mix_columns[:7])


@strength_tree.mistake
def gave_age_tree_again(mix_train):
    """That is `age_tree` again. Change both the predictors and the depth."""
    return grow_mix(mix_train, ["age_days"], 2)


# tree_rmse ----------------------------------------------------------------------------------------


@tree_rmse.mistake
def gave_training_rmse(strength_tree, mix_train, mix_columns):
    """That is the RMSE on the recipes that the tree has seen."""
    return rmse_of(strength_tree, mix_train, mix_columns)


@tree_rmse.mistake
def gave_mse(strength_tree, mix_test, mix_columns):
    """That is the MSE. One more step brings it back to MPa."""
    return rmse_of(strength_tree, mix_test, mix_columns) ** 2


@tree_rmse.mistake
def gave_r_squared(strength_tree, mix_test, mix_columns):
    """For a regression tree, `.score` is R². Work from the residuals."""
    return strength_tree.score(mix_test[mix_columns], mix_test["strength"])


@tree_rmse.mistake
def gave_mean_absolute_error(strength_tree, mix_test, mix_columns):
    """That is the mean absolute error. For RMSE the root comes last, after the averaging."""
    return (mix_test["strength"] - strength_tree.predict(mix_test[mix_columns])).abs().mean()


@tree_rmse.mistake
def scored_the_age_tree(mix_train, mix_test):
    """That is the RMSE of `age_tree`. Use your own tree."""
    return rmse_of(grow_mix(mix_train, ["age_days"], 2), mix_test, ["age_days"])


@tree_rmse.mistake
def scored_all_recipes(strength_tree, concrete, mix_columns):
    """That is the RMSE on all of `concrete`, most of which the tree has seen."""
    return rmse_of(strength_tree, concrete, mix_columns)


@tree_rmse.mistake
def refitted_on_test_recipes(mix_test, mix_columns):
    """You fitted the tree again on the test set. Only predict there."""
    return rmse_of(grow_mix(mix_test, mix_columns), mix_test, mix_columns)


@tree_rmse.mistake
def averaged_before_squaring(strength_tree, mix_test, mix_columns):
    """Misses of opposite signs have cancelled. Square each one before you average."""
    return abs((mix_test["strength"] - strength_tree.predict(mix_test[mix_columns])).mean())


@tree_rmse.mistake
def gave_mean_residual(strength_tree, mix_test, mix_columns):
    """That is the mean miss, in which opposite signs cancel. Square, average, and take the root."""
    return -abs((mix_test["strength"] - strength_tree.predict(mix_test[mix_columns])).mean())


@tree_rmse.mistake
def summed_the_squares(mix_test, tree_rmse):
    """You added up the squared misses. Take their mean before the root."""
    return tree_rmse * np.sqrt(len(mix_test))


@tree_rmse.mistake
def divided_after_the_root(mix_test, tree_rmse):
    """You divided by the number of rows after the root. The mean goes inside it."""
    return tree_rmse / np.sqrt(len(mix_test))


@tree_rmse.mistake
def gave_baseline_rmse(mix_train, mix_test):
    """That is the baseline's RMSE. Use the tree's forecasts."""
    return np.sqrt(np.mean((mix_test["strength"] - mix_train["strength"].mean()) ** 2))


# forest_rmse --------------------------------------------------------------------------------------


def plant(rows, columns, **settings):
    forest = RandomForestRegressor(n_estimators=30, random_state=1, **settings)
    return forest.fit(rows[columns], rows["strength"])


@forest_rmse.mistake
def forest_scored_on_seen_rows(mix_train, mix_columns):
    """That is an error on rows that the forest was fitted to. Fit on one set, score on the other."""
    return rmse_of(plant(mix_train, mix_columns), mix_train, mix_columns)


@forest_rmse.mistake
def forest_kept_depth_limit(mix_train, mix_test, mix_columns):
    """That is the error of one tree, or of shallow ones. Use the forest, with no `max_depth`."""
    return rmse_of(plant(mix_train, mix_columns, max_depth=3), mix_test, mix_columns)


@forest_rmse.mistake
def gave_forest_r_squared(forest_rmse, mix_test):
    """A forest's `.score` is R². Work from the residuals."""
    return 1 - forest_rmse**2 / mix_test["strength"].var(ddof=0)


@forest_rmse.mistake
def gave_forest_mse(forest_rmse):
    """That is the forest's MSE. Take its square root."""
    return forest_rmse**2


@forest_rmse.mistake
def forest_saw_test_recipes(concrete, mix_test, mix_columns):
    """The forest has seen the test recipes. Fit it to `mix_train` alone."""
    return rmse_of(plant(concrete, mix_columns), mix_test, mix_columns)


@forest_rmse.mistake
def forest_knew_only_age(mix_train, mix_test):
    """That is the error from the age alone, or near it. Use all of `mix_columns`."""
    return rmse_of(grow_mix(mix_train, ["age_days"], None), mix_test, ["age_days"])


@forest_rmse.mistake
def gave_forest_absolute_error(mix_train, mix_test, mix_columns):
    """That looks like the mean absolute error. For RMSE the root comes after the averaging."""
    return (
        (mix_test["strength"] - plant(mix_train, mix_columns).predict(mix_test[mix_columns]))
        .abs()
        .mean()
    )


@forest_rmse.mistake
def summed_forest_squares(mix_test, forest_rmse):
    """You added up the squared misses. Take their mean before the root."""
    return forest_rmse * np.sqrt(len(mix_test))
