"""The wrong routes to the exercises of hw07_decision_trees.py."""

from labkit.mistakes import (
    costs,
    counts,
    errors,
    folds,
    formulas,
    inputs,
    ranking,
    rows,
    summaries,
    trees,
)

ALL_SHIPMENTS = rows.used_other_rows(
    {"train": "shipments"}, used="all the shipments", wanted="the training set alone"
)
TEST_SHIPMENTS = rows.used_other_rows(
    {"train": "test"}, used="the test set", wanted="the training set"
)

# side_impurities ----------------------------------------------------------------------------------

side_impurities.knows(
    trees.impurities(
        labels=['train["spoiled"][is_colder]', 'train["spoiled"][~is_colder]'],
        credit={"left_out_the_two": 0.5},
    ),
    ALL_SHIPMENTS,
    TEST_SHIPMENTS,
    inputs.used_other_column(
        {"temperature": "hours"}, say="You split on `hours`. The cut is in `temperature`."
    ),
)


@side_impurities.mistake
def weighted_each_side(is_colder, side_impurities):
    """You weighted each side by its size. That is the next step, for scoring the whole split."""
    return np.multiply(side_impurities, [is_colder.mean(), 1 - is_colder.mean()])


@side_impurities.mistake
def divided_by_all_rows(is_colder, shares):
    """You divided each side's spoiled shipments by all the rows. Divide by that side's."""
    p = np.multiply(shares, [is_colder.mean(), 1 - is_colder.mean()])
    return 2 * p * (1 - p)


@side_impurities.mistake
def used_side_sizes(is_colder):
    """You took p to be each side's share of the rows. It is the share that spoiled."""
    return [2 * is_colder.mean() * (1 - is_colder.mean())] * 2


@side_impurities.mistake
def gave_entropies(shares):
    """Those are entropies. Gini impurity needs no logarithm."""
    return [-p * np.log2(p) - (1 - p) * np.log2(1 - p) for p in shares]


# weighted_gini ------------------------------------------------------------------------------------

weighted_gini.knows(
    trees.split_scores(left="left", right="right", credit={"halved_the_split_score": 0.5})
)


@weighted_gini.mistake
def divided_only_one_side(left, right):
    """Only the right side was divided by the total. Check your brackets."""
    gini = [2 * side.mean() * (1 - side.mean()) for side in (left, right)]
    return len(left) * gini[0] + len(right) * gini[1] / (len(left) + len(right))


@weighted_gini.mistake
def unweighted_over_total(left, right):
    """You divided by the total, but did not multiply each side by its number of rows."""
    gini = [2 * side.mean() * (1 - side.mean()) for side in (left, right)]
    return sum(gini) / (len(left) + len(right))


@weighted_gini.mistake
def swapped_the_weights(left, right):
    """Each side has the other side's weight."""
    gini = [2 * side.mean() * (1 - side.mean()) for side in (left, right)]
    return np.average(gini, weights=[len(right), len(left)])


# spoil_tree ---------------------------------------------------------------------------------------

spoil_tree.knows(
    rows.fitted_to_all_rows({"train": "shipments"}),
    trees.left_depth_unlimited({"max_depth=2": "max_depth=None"}),
    folds.outcome_among_predictors({"[predictors]": ""}, outcome="spoiled"),
    rows.fitted_to_test_rows({"train": "test"}),
    trees.another_depth({"max_depth=2": "max_depth=3"}, used="3"),
    trees.grew_on_too_few_columns(
        {"predictors": '["hours"]'}, used="the hours", wanted="both predictors"
    ),
    folds.predictor_known_too_late(
        {"predictors": '[*predictors, "weight_loss"]'},
        column="weight_loss",
        when="before the journey",
    ),
)

# new_risks ----------------------------------------------------------------------------------------

new_risks.knows(
    trees.leaf_risks(
        tree="spoil_tree", cases="planned", positive="spoiling", negative="arriving sound"
    ),
)


@new_risks.mistake
def swapped_values(spoil_tree, planned):
    """You gave the hours as the temperature. Keep the columns in the order of `predictors`."""
    return spoil_tree.predict_proba(planned.iloc[:, ::-1].set_axis(planned.columns, axis=1))[:, 1]


@new_risks.mistake
def took_row_for_column(spoil_tree, planned):
    """Those are both classes for one shipment. You need one column, and not one row."""
    return spoil_tree.predict_proba(planned)[1]


@new_risks.mistake
def took_first_row(spoil_tree, planned):
    """Those are both classes for the first shipment. You need one column, and not one row."""
    return spoil_tree.predict_proba(planned)[0]


@new_risks.mistake
def read_gini_as_risk(spoil_tree, planned):
    """Those are the leaves' impurities. A probability comes from the counts in `value`."""
    return spoil_tree.tree_.impurity[spoil_tree.apply(planned)]


# overfit_check ------------------------------------------------------------------------------------

overfit_check.knows(
    folds.other_scores(
        asked="accuracy", then='list(result.summary.loc[value, ["train_mean", "mean"]])'
    ),
    folds.chose_on_test_rows(
        '[tree.fit(train[predictors], train["spoiled"]).score(part[predictors], part["spoiled"]) '
        "for part in (train, test)]",
        say="Those are one tree's scores on `train` and `test`. Cross-validate within `train`.",
    ),
    folds.folded_in_test_rows({"train": "shipments"}, table="shipments"),
    folds.left_out_model({"model=tree": "model=None"}),
    trees.another_depth({"max_depth=6": "max_depth=2"}, used="2", credit=0.5),
    folds.kept_default_folds({"folds=3": "folds=10"}, wanted="`folds=3`", credit=0.5),
)

# test_scores --------------------------------------------------------------------------------------

test_scores.knows(
    ranking.aucs(
        actual='test["spoiled"]',
        score="risk",
        then="[accuracy, value]",
        yours="Your second number",
        negatives="the sound shipments (column 0)",
    ),
    rows.scored_training_rows({"test": "train"}),
    rows.scored_all_rows({"test": "shipments"}),
    rows.scored_training_rows(
        '[spoil_tree.score(train[predictors], train["spoiled"]), test_scores[1]]',
        say="Your accuracy is on the training set. Score both on `test`.",
    ),
    rows.fitted_to_test_rows({"spoil_tree": 'spoil_tree.fit(test[predictors], test["spoiled"])'}),
)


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
def left_out_the_losses(packed, packing_cost):
    """That is the packing alone. There is still some spoilage where you did not pack."""
    return packing_cost * packed.sum()


@policy_cost.mistake
def costed_only_misses(test, packed, spoilage_cost):
    """That is the spoilage alone. The packing costs money too."""
    return spoilage_cost * test["spoiled"][~packed].sum()


@policy_cost.mistake
def charged_for_prevented_losses(test, packed, spoilage_cost, policy_cost):
    """You charged for all of the spoilage, including what packing would have prevented."""
    return policy_cost + spoilage_cost * test["spoiled"][packed].sum()


@policy_cost.mistake
def costed_only_errors(test, packed, packing_cost, policy_cost):
    """You paid for packing only when it was wasted. It is paid for every packed shipment."""
    return policy_cost - packing_cost * test["spoiled"][packed].sum()


@policy_cost.mistake(credit=0.5)
def gave_cost_per_case(test, policy_cost):
    """That is the cost per shipment. Give the total."""
    return policy_cost / len(test)


policy_cost.knows(
    rows.scored_training_rows({"test": "train"}),
    costs.flagged_below_threshold({">": "<"}, flagged="packed", cases="shipments"),
)


@policy_cost.mistake
def used_expected_outcomes(risk, packed, packing_cost, spoilage_cost):
    """You charged by each shipment's probability. Use what really happened to it."""
    return np.where(packed, packing_cost, spoilage_cost * risk).sum()


@policy_cost.mistake
def took_column_zero(test, risk, pack_above, packing_cost, spoilage_cost):
    """You packed by column 0, the probability of arriving sound."""
    return np.where(1 - risk > pack_above, packing_cost, spoilage_cost * test["spoiled"]).sum()


@policy_cost.mistake
def charged_every_unpacked(packed, packing_cost, spoilage_cost):
    """You charged for every unpacked shipment. Only those that spoil cost anything."""
    return np.where(packed, packing_cost, spoilage_cost).sum()


@policy_cost.mistake
def swapped_the_costs(test, packed, packing_cost, spoilage_cost):
    """The costs of packing and spoiling are swapped."""
    return np.where(packed, spoilage_cost, packing_cost * test["spoiled"]).sum()


# neighbours_loss ----------------------------------------------------------------------------------

WINDOW = '(train["hours"] - 30).abs() <= 2'

neighbours_loss.knows(
    summaries.left_distance_signed({".abs()": ""}, effect="you kept all the short journeys too"),
    ALL_SHIPMENTS,
    inputs.used_other_column({"weight_loss": "spoiled"}),
    inputs.used_other_column(
        {"weight_loss": "hours"},
        say="That is the neighbours' mean journey. Average their `weight_loss`.",
    ),
    summaries.left_out_the_ends({"<=": "<"}, ends="journeys of exactly 28 or 32 hours", credit=0.5),
    summaries.joined_with_or('train["weight_loss"].mean()', kept="every shipment"),
    TEST_SHIPMENTS,
    summaries.looked_on_one_side(
        {WINDOW: 'train["hours"].between(30, 32)'}, side="at 30 hours or more"
    ),
    summaries.kept_one_condition(
        {WINDOW: 'train["hours"] >= 28'}, effect="you kept all the long journeys too"
    ),
    summaries.averages(values='near["weight_loss"]', table="train"),
)

# loss_rmse ----------------------------------------------------------------------------------------

loss_rmse.knows(
    errors.error_measures(
        actual='test["weight_loss"]', forecast="forecast", credit={"gave_mse": 0.5}
    ),
    rows.scored_training_rows({"test": "train"}),
    trees.another_depth({"max_depth=3": "max_depth=2"}, used="2", credit=0.5),
    trees.left_depth_unlimited({"max_depth=3": "max_depth=None"}),
    rows.fitted_to_all_rows({"train": "shipments"}),
    rows.fitted_to_test_rows({"train": "test"}),
    trees.grew_on_too_few_columns(
        {"predictors": '["hours"]'}, used="the hours", wanted="both predictors"
    ),
    formulas.used_other_outcome(
        {'train["weight_loss"]': 'train["spoiled"]'}, old="weight_loss", new="spoiled"
    ),
)
