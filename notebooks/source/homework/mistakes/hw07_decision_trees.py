"""The wrong routes to the exercises of hw07_decision_trees.py."""


def grow(rows, columns, depth=2, **settings):
    tree = DecisionTreeClassifier(max_depth=depth, random_state=1, **settings)
    return tree.fit(rows[columns], rows["spoiled"])


def gini_of(labels):
    return 2 * labels.mean() * (1 - labels.mean())


def sides(rows):
    return [side for _, side in rows["spoiled"].groupby(rows["temperature"] > 8)]


def risk_of(tree, rows):
    return tree.predict_proba(rows[tree.feature_names_in_])[:, 1]


# side_impurities ----------------------------------------------------------------------------------


@side_impurities.mistake
def gave_shares(train):
    """Those are the shares that spoiled. Turn each into an impurity."""
    return [side.mean() for side in sides(train)]


@side_impurities.mistake(credit=0.5)
def left_out_the_two(train):
    """Each is p(1 - p). Two draws can differ in either order, so a factor is missing."""
    return [gini_of(side) / 2 for side in sides(train)]


@side_impurities.mistake
def split_all_shipments(shipments):
    """You used all the shipments. A tree is grown on the training set."""
    return [gini_of(side) for side in sides(shipments)]


@side_impurities.mistake
def weighted_each_side(train):
    """You weighted each side by its size. That is the next step, for scoring the whole split."""
    return [gini_of(side) * len(side) / len(train) for side in sides(train)]


@side_impurities.mistake
def split_the_test_set(test):
    """You used the test set. A tree is grown on the training set."""
    return [gini_of(side) for side in sides(test)]


@side_impurities.mistake
def gave_chance_of_a_match(train):
    """Those are the chances that two draws *agree*. A pure group scores 0."""
    return [1 - gini_of(side) for side in sides(train)]


@side_impurities.mistake
def gave_entropies(train):
    """Those are entropies. Gini impurity needs no logarithm."""
    p = np.array([side.mean() for side in sides(train)])
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)


@side_impurities.mistake
def used_side_sizes(train):
    """You took p to be each side's share of the rows. It is the share that spoiled."""
    return [gini_of(train["temperature"] <= 8)] * 2


@side_impurities.mistake
def divided_by_all_rows(train):
    """You divided each side's spoiled shipments by all the rows. Divide by that side's."""
    p = np.array([side.sum() for side in sides(train)]) / len(train)
    return 2 * p * (1 - p)


@side_impurities.mistake
def split_on_hours(train):
    """You split on `hours`. The cut is in `temperature`."""
    return [gini_of(side) for _, side in train["spoiled"].groupby(train["hours"] > 8)]


# weighted_gini ------------------------------------------------------------------------------------


@weighted_gini.mistake
def averaged_without_weights(left, right):
    """You gave both sides equal weight, whatever their sizes."""
    return (gini_of(left) + gini_of(right)) / 2


@weighted_gini.mistake
def weighted_by_counts(left, right):
    """You weighted by the numbers of rows, and did not divide by their total."""
    return len(left) * gini_of(left) + len(right) * gini_of(right)


@weighted_gini.mistake
def pooled_the_sides(left, right):
    """That is the impurity before the split. Score each side separately."""
    return gini_of(np.concatenate([left, right]))


@weighted_gini.mistake
def added_the_sides(left, right):
    """You added the two impurities. Weight each by its share of the rows first."""
    return gini_of(left) + gini_of(right)


@weighted_gini.mistake
def swapped_the_weights(left, right):
    """Each side has the other side's weight."""
    return np.average([gini_of(left), gini_of(right)], weights=[len(right), len(left)])


@weighted_gini.mistake
def weighted_by_positives(left, right):
    """You weighted each side by its number of 1s. Weight it by all of its rows."""
    return np.average([gini_of(left), gini_of(right)], weights=[left.sum(), right.sum()])


@weighted_gini.mistake(credit=0.5)
def gave_half_the_score(left, right):
    """That is half the score. Keep the 2 in each impurity, and add the weighted sides without
    averaging."""
    return np.average([gini_of(left), gini_of(right)], weights=[len(left), len(right)]) / 2


@weighted_gini.mistake
def gave_the_drop(left, right):
    """That is how far the impurity *fell*. Give the impurity that is left."""
    after = np.average([gini_of(left), gini_of(right)], weights=[len(left), len(right)])
    return gini_of(np.concatenate([left, right])) - after


@weighted_gini.mistake
def divided_only_one_side(left, right):
    """Only the right side was divided by the total. Check your brackets."""
    return len(left) * gini_of(left) + len(right) * gini_of(right) / (len(left) + len(right))


@weighted_gini.mistake
def unweighted_over_total(left, right):
    """You divided by the total, but did not multiply each side by its number of rows."""
    return (gini_of(left) + gini_of(right)) / (len(left) + len(right))


# spoil_tree ---------------------------------------------------------------------------------------


@spoil_tree.mistake
def grew_on_all_shipments(shipments, predictors):
    """You grew it on all the shipments, so it has seen the test set."""
    return grow(shipments, predictors)


@spoil_tree.mistake
def set_no_depth(train, predictors):
    """That tree has no limit on its depth."""
    return grow(train, predictors, None)


@spoil_tree.mistake
def outcome_among_predictors(train):
    """`spoiled` is among your predictors, so the tree just reads off the answer."""
    return grow(train, list(train))


@spoil_tree.mistake
def grew_on_test_set(test, predictors):
    """You grew it on the test set. A tree learns from the training set."""
    return grow(test, predictors)


@spoil_tree.mistake
def grew_to_depth_three(train, predictors):
    """That tree has a depth of 3."""
    return grow(train, predictors, 3)


@spoil_tree.mistake
def used_hours_alone(train):
    """That tree knows only the hours. Give it both predictors."""
    return grow(train, ["hours"])


@spoil_tree.mistake
def weight_loss_among_predictors(train, predictors):
    """`weight_loss` is among your predictors, but nobody knows it before the journey."""
    return grow(train, [*predictors, "weight_loss"])


# new_risks ----------------------------------------------------------------------------------------


PLANNED = pd.DataFrame({"temperature": [0, 7], "hours": [30, 30]})


@new_risks.mistake
def took_column_zero(spoil_tree):
    """Column 0 is the probability of arriving sound."""
    return spoil_tree.predict_proba(PLANNED)[:, 0]


@new_risks.mistake
def gave_classes(spoil_tree):
    """Those are predicted classes. Probabilities come from `predict_proba`."""
    return spoil_tree.predict(PLANNED)


@new_risks.mistake
def took_a_row(spoil_tree):
    """Those are both classes for one shipment. You need one column, and not one row."""
    return spoil_tree.predict_proba(PLANNED)[1]


@new_risks.mistake
def swapped_the_columns(spoil_tree):
    """You gave the hours as the temperature. Keep the columns in the order of `predictors`."""
    return spoil_tree.predict_proba(
        PLANNED.set_axis(["hours", "temperature"], axis=1)[list(PLANNED)]
    )[:, 1]


@new_risks.mistake
def took_first_row(spoil_tree):
    """Those are both classes for the first shipment. You need one column, and not one row."""
    return spoil_tree.predict_proba(PLANNED)[0]


@new_risks.mistake
def gave_both_columns(spoil_tree):
    """That holds both classes. Keep the column for spoiling."""
    return spoil_tree.predict_proba(PLANNED)


@new_risks.mistake
def read_gini_as_risk(spoil_tree):
    """Those are the leaves' impurities. A probability comes from the counts in `value`."""
    return spoil_tree.tree_.impurity[spoil_tree.apply(PLANNED)]


# overfit_check ------------------------------------------------------------------------------------


def checked(rows, folds=3, depth=6, metric="accuracy"):
    tree = DecisionTreeClassifier(max_depth=depth, random_state=1) if depth else None
    result = labkit.cross_validate("spoiled ~ temperature + hours", rows, model=tree, folds=folds)
    return list(result.summary.loc[metric, ["train_mean", "mean"]])


@overfit_check.mistake
def folded_in_the_test_set(shipments):
    """You cross-validated on all the shipments. The test set must take no part in a choice."""
    return checked(shipments)


@overfit_check.mistake(credit=0.5)
def kept_ten_folds(train):
    """You used the default of ten folds."""
    return checked(train, folds=10)


@overfit_check.mistake
def left_out_model(train):
    """Without `model=`, `cross_validate` fits a logistic regression."""
    return checked(train, depth=None)


@overfit_check.mistake(credit=0.5)
def kept_depth_two(train):
    """Those are for a tree of depth 2. Make a new tree."""
    return checked(train, depth=2)


@overfit_check.mistake
def used_train_and_test(train, test, predictors):
    """Those are one tree's scores on `train` and `test`. Cross-validate within `train`."""
    tree = grow(train, predictors, 6)
    return [tree.score(rows[predictors], rows["spoiled"]) for rows in (train, test)]


@overfit_check.mistake
def gave_auc_of_folds(train):
    """Those are the AUCs. Read the row for accuracy."""
    return checked(train, metric="auc")


# test_scores --------------------------------------------------------------------------------------


def scores_of(tree, rows, score):
    accuracy = tree.score(rows[tree.feature_names_in_], rows["spoiled"])
    return [accuracy, labkit.roc(actual=rows["spoiled"], score=score).auc]


@test_scores.mistake
def scored_training_set(spoil_tree, train):
    """Those are the scores on the rows that the tree was grown on."""
    return scores_of(spoil_tree, train, risk_of(spoil_tree, train))


@test_scores.mistake
def ranked_by_class(spoil_tree, test):
    """Your AUC ranks the shipments by predicted class. It needs the probabilities."""
    return scores_of(spoil_tree, test, (risk_of(spoil_tree, test) > 0.5).astype(float))


@test_scores.mistake
def ranked_upside_down(spoil_tree, test):
    """Your AUC uses column 0, the probability of arriving sound."""
    return scores_of(spoil_tree, test, 1 - risk_of(spoil_tree, test))


@test_scores.mistake
def refitted_on_test_set(test, predictors):
    """You fitted the tree again on the test set. Only predict there."""
    tree = grow(test, predictors)
    return scores_of(tree, test, risk_of(tree, test))


@test_scores.mistake
def scored_all_shipments(spoil_tree, shipments):
    """Those are the scores on all the shipments, most of which the tree has seen."""
    return scores_of(spoil_tree, shipments, risk_of(spoil_tree, shipments))


@test_scores.mistake
def gave_training_accuracy(spoil_tree, train, predictors, test_scores):
    """Your accuracy is on the training set. Score both on `test`."""
    return [spoil_tree.score(train[predictors], train["spoiled"]), test_scores[1]]


@test_scores.mistake
def gave_error_rate(test_scores):
    """Your first number is the share of predictions that are *wrong*."""
    return [1 - test_scores[0], test_scores[1]]


@test_scores.mistake
def gave_accuracy_as_percent(test_scores):
    """Your accuracy is a percentage. Give a fraction."""
    return [100 * test_scores[0], test_scores[1]]


# policy_cost --------------------------------------------------------------------------------------


@policy_cost.mistake
def counted_packing_only(spoil_tree, test):
    """That is the packing alone. Some unpacked shipments still spoil."""
    return 130 * (risk_of(spoil_tree, test) > 0.3171).sum()


@policy_cost.mistake
def charged_for_saved_shipments(spoil_tree, test):
    """You charged for every spoiled shipment, including those that packing would have saved."""
    return 130 * (risk_of(spoil_tree, test) > 0.3171).sum() + 410 * test["spoiled"].sum()


@policy_cost.mistake
def charged_only_for_errors(spoil_tree, test):
    """You paid for packing only when it was wasted. It is paid for every packed shipment."""
    packed, spoiled = risk_of(spoil_tree, test) > 0.3171, test["spoiled"] == 1
    return 130 * (packed & ~spoiled).sum() + 410 * (spoiled & ~packed).sum()


@policy_cost.mistake
def costed_training_set(spoil_tree, train):
    """That is the cost over the training set."""
    return np.where(risk_of(spoil_tree, train) > 0.3171, 130, 410 * train["spoiled"]).sum()


@policy_cost.mistake(credit=0.5)
def gave_cost_per_shipment(test, policy_cost):
    """That is the cost per shipment. Give the total."""
    return policy_cost / len(test)


@policy_cost.mistake
def charged_every_unpacked(spoil_tree, test):
    """You charged for every unpacked shipment. Only those that spoil cost anything."""
    return np.where(risk_of(spoil_tree, test) > 0.3171, 130, 410).sum()


@policy_cost.mistake
def used_expected_losses(spoil_tree, test):
    """You charged by each shipment's probability. Use what really happened to it."""
    risk = risk_of(spoil_tree, test)
    return np.where(risk > 0.3171, 130, 410 * risk).sum()


@policy_cost.mistake
def counted_losses_only(spoil_tree, test):
    """That is the spoilage alone. The packing costs money too."""
    return 410 * test["spoiled"][risk_of(spoil_tree, test) <= 0.3171].sum()


@policy_cost.mistake
def swapped_the_costs(spoil_tree, test):
    """The costs of packing and spoiling are swapped."""
    return np.where(risk_of(spoil_tree, test) > 0.3171, 410, 130 * test["spoiled"]).sum()


@policy_cost.mistake
def packed_the_safe_ones(spoil_tree, test):
    """You packed the shipments *below* the threshold."""
    return np.where(risk_of(spoil_tree, test) < 0.3171, 130, 410 * test["spoiled"]).sum()


@policy_cost.mistake
def packed_by_column_zero(spoil_tree, test):
    """You packed by column 0, the probability of arriving sound."""
    return np.where(1 - risk_of(spoil_tree, test) > 0.3171, 130, 410 * test["spoiled"]).sum()


# neighbours_loss ----------------------------------------------------------------------------------


@neighbours_loss.mistake
def forgot_absolute_value(train):
    """You kept all the short journeys too. A distance cannot be negative."""
    return train["weight_loss"][train["hours"] - 30 <= 2].mean()


@neighbours_loss.mistake
def searched_all_shipments(shipments):
    """You searched all the shipments. Neighbours come from the training set."""
    return shipments["weight_loss"][(shipments["hours"] - 30).abs() <= 2].mean()


@neighbours_loss.mistake
def averaged_the_class(train):
    """That is the share of the neighbours that spoiled. This outcome is `weight_loss`."""
    return train["spoiled"][(train["hours"] - 30).abs() <= 2].mean()


@neighbours_loss.mistake(credit=0.5)
def left_out_the_ends(train):
    """You left out journeys of exactly 28 or 32 hours."""
    return train["weight_loss"][(train["hours"] - 30).abs() < 2].mean()


@neighbours_loss.mistake
def averaged_every_shipment(train):
    """That is the mean of every shipment. A neighbour meets *both* conditions, so join them with
    `&`."""
    return train["weight_loss"].mean()


@neighbours_loss.mistake
def searched_the_test_set(test):
    """You searched the test set. Neighbours come from the training set."""
    return test["weight_loss"][test["hours"].between(28, 32)].mean()


@neighbours_loss.mistake
def looked_only_above(train):
    """Those journeys all took 30 hours or more. Look on both sides."""
    return train["weight_loss"][train["hours"].between(30, 32)].mean()


@neighbours_loss.mistake
def kept_all_long_journeys(train):
    """You kept all the long journeys too. Set an upper limit."""
    return train["weight_loss"][train["hours"] >= 28].mean()


@neighbours_loss.mistake
def gave_median_loss(train):
    """That is the median. Give the mean."""
    return train["weight_loss"][train["hours"].between(28, 32)].median()


@neighbours_loss.mistake
def gave_total_loss(train):
    """That is the neighbours' total. Give their mean."""
    return train["weight_loss"][train["hours"].between(28, 32)].sum()


@neighbours_loss.mistake
def averaged_the_hours(train):
    """That is the neighbours' mean journey. Average their `weight_loss`."""
    return train["hours"][train["hours"].between(28, 32)].mean()


# loss_rmse ----------------------------------------------------------------------------------------


def misses(train, rows, predictors, depth=3, outcome="weight_loss"):
    tree = DecisionTreeRegressor(max_depth=depth, random_state=1)
    tree.fit(train[predictors], train[outcome])
    return rows["weight_loss"] - tree.predict(rows[predictors])


def rms(values):
    return np.sqrt(np.mean(values**2))


@loss_rmse.mistake
def gave_training_rmse(train, predictors):
    """That is the RMSE on the rows that the tree was grown on."""
    return np.sqrt(np.mean(misses(train, train, predictors) ** 2))


@loss_rmse.mistake(credit=0.5)
def gave_mse(train, test, predictors):
    """That is the MSE. The RMSE is its square root."""
    return np.mean(misses(train, test, predictors) ** 2)


@loss_rmse.mistake
def gave_r_squared(train, test, predictors):
    """For a regression tree, `.score` is R². Work from the residuals."""
    return 1 - np.mean(misses(train, test, predictors) ** 2) / test["weight_loss"].var(ddof=0)


@loss_rmse.mistake(credit=0.5)
def regressed_to_depth_two(train, test, predictors):
    """That is for a tree of depth 2."""
    return rms(misses(train, test, predictors, 2))


@loss_rmse.mistake
def regressed_without_limit(train, test, predictors):
    """That is for a tree with no limit on its depth."""
    return rms(misses(train, test, predictors, None))


@loss_rmse.mistake
def gave_mean_absolute_error(train, test, predictors):
    """That is the mean absolute error. For RMSE the root comes after the averaging."""
    return misses(train, test, predictors).abs().mean()


@loss_rmse.mistake
def regressed_on_all_shipments(shipments, test, predictors):
    """You grew it on all the shipments, so it has seen the test set."""
    return rms(misses(shipments, test, predictors))


@loss_rmse.mistake
def regressed_on_test_set(test, predictors):
    """You grew it on the test set. A tree learns from the training set."""
    return rms(misses(test, test, predictors))


@loss_rmse.mistake
def regressed_on_hours_alone(train, test):
    """That tree knows only the hours. Give it both predictors."""
    return rms(misses(train, test, ["hours"]))


@loss_rmse.mistake
def forecast_the_class(train, test, predictors):
    """Your tree forecasts `spoiled`. This outcome is `weight_loss`."""
    return rms(misses(train, test, predictors, outcome="spoiled"))


@loss_rmse.mistake
def summed_the_squares(test, loss_rmse):
    """You added up the squared misses. Take their mean before the root."""
    return loss_rmse * np.sqrt(len(test))
