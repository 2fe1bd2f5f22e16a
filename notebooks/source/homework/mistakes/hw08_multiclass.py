"""The wrong routes to the exercises of hw08_multiclass.py."""

# team_against_rest --------------------------------------------------------------------------------


def plain_fit(rows, outcome, c=np.inf):
    model = LogisticRegression(C=c, solver="newton-cholesky", tol=1e-8)
    return model.fit(rows[["users", "hours"]], outcome)


def one_trial(users=12, hours=10):
    return pd.DataFrame({"users": [users], "hours": [hours]})


def team_chance(train):
    return plain_fit(train, train["plan"] == "Team").predict_proba(one_trial())[0, 1]


@team_against_rest.mistake(credit=0.5)
def gave_log_odds(train):
    """Those are the log-odds. Convert them to a probability."""
    return np.log(team_chance(train) / (1 - team_chance(train)))


@team_against_rest.mistake
def modelled_the_rest(train):
    """That is the probability of any plan *but* Team. Check which class is 1, and which column
    of probabilities you took."""
    return 1 - team_chance(train)


@team_against_rest.mistake
def used_multinomial(train):
    """That comes from a multinomial model. One-vs-rest fits a two-class outcome: Team or not."""
    return plain_fit(train, train["plan"]).predict_proba(one_trial())[0, 3]


@team_against_rest.mistake(credit=0.5)
def gave_odds(team_against_rest):
    """Those are the odds. Convert them to a probability."""
    return team_against_rest / (1 - team_against_rest)


@team_against_rest.mistake
def converted_twice(team_against_rest):
    """The fit gave you a probability already, and you converted it again."""
    return 1 / (1 + np.exp(-team_against_rest))


@team_against_rest.mistake
def swapped_the_inputs(train):
    """Users and hours have changed places. An array is read by position, not by name."""
    return plain_fit(train, train["plan"] == "Team").predict_proba(one_trial(10, 12))[0, 1]


@team_against_rest.mistake
def rescaled_the_four(train, team_against_rest):
    """You divided by the sum of the four fits, as `OneVsRestClassifier` does. Give Team's as it
    is."""
    fits = [plain_fit(train, train["plan"] == plan) for plan in train["plan"].unique()]
    return team_against_rest / sum(fit.predict_proba(one_trial())[0, 1] for fit in fits)


@team_against_rest.mistake
def team_from_test_set(test):
    """You fitted the test set. Use `train`."""
    return team_chance(test)


@team_against_rest.mistake
def team_from_both_sets(train, test):
    """You fitted every trial. Use `train` alone."""
    return team_chance(pd.concat([train, test]))


@team_against_rest.mistake
def fitted_a_line(train):
    """That comes from a straight line. `ols` fits one, and so does `glm` without a `family`."""
    coded = train.assign(team=(train["plan"] == "Team").astype(int))
    return smf.ols("team ~ users + hours", data=coded).fit().params @ [1, 12, 10]


@team_against_rest.mistake
def gave_the_class():
    """That is the predicted class. Give the probability behind it."""
    return 0


# softmax_rows -------------------------------------------------------------------------------------


@softmax_rows.mistake
def shared_over_whole_table(scores):
    """Your whole table adds up to 1. Each row should, by itself."""
    return np.exp(scores) / np.exp(scores).sum()


@softmax_rows.mistake
def shared_down_columns(scores):
    """Your columns add up to 1. The classes of one case lie along a row."""
    return np.exp(scores) / np.exp(scores).sum(axis=0)


@softmax_rows.mistake
def skipped_exp(scores):
    """You shared out the raw scores. Exponentiate them first."""
    return scores / scores.sum(axis=1, keepdims=True)


@softmax_rows.mistake
def logistic_of_each(scores):
    """That is the logistic function of each score alone. A row's classes must share one divisor."""
    return 1 / (1 + np.exp(-scores))


@softmax_rows.mistake
def never_divided(scores):
    """These are positive, but each row must also add up to 1."""
    return np.exp(scores)


@softmax_rows.mistake
def summed_before_exp(scores):
    """You took the exponential of the sum. The divisor is the sum of the exponentials."""
    return np.exp(scores) / np.exp(scores.sum(axis=1, keepdims=True))


@softmax_rows.mistake
def divided_by_raw_sum(scores):
    """You divided by the sum of the raw scores. Exponentiate them in the divisor too."""
    return np.exp(scores) / scores.sum(axis=1, keepdims=True)


@softmax_rows.mistake
def added_one_to_divisor(scores):
    """Your divisor has an extra 1, as in lesson 04. Here every class is in the sum already."""
    return np.exp(scores) / (1 + np.exp(scores).sum(axis=1, keepdims=True))


@softmax_rows.mistake
def rescaled_logistics(scores):
    """You rescaled separate logistic functions, as one-vs-rest does. Softmax shares out
    `np.exp`."""
    chances = 1 / (1 + np.exp(-scores))
    return chances / chances.sum(axis=1, keepdims=True)


@softmax_rows.mistake
def divided_by_largest(scores):
    """You divided by each row's largest value. Divide by its sum."""
    return np.exp(scores) / np.exp(scores).max(axis=1, keepdims=True)


# plan_model ---------------------------------------------------------------------------------------


@plan_model.mistake
def fitted_the_test_set(test):
    """You fitted the test set. Keep it for scoring."""
    return plain_fit(test, test["plan"])


@plan_model.mistake
def fitted_both_sets(train, test):
    """You fitted every trial, which leaves none to test on."""
    both = pd.concat([train, test])
    return plain_fit(both, both["plan"])


@plan_model.mistake
def kept_two_classes(train):
    """That is still Team against the rest. Give the model the `plan` column as it is."""
    return plain_fit(train, train["plan"] == "Team")


@plan_model.mistake
def left_out_hours(train):
    """`hours` is missing. Use both of `predictors`."""
    return LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8).fit(
        train[["users"]], train["plan"]
    )


# trial_chances ------------------------------------------------------------------------------------


@trial_chances.mistake
def gave_scores(plan_model):
    """Those are the scores. Softmax turns them into probabilities."""
    return plan_model.decision_function(one_trial(8, 14))[0]


@trial_chances.mistake
def converted_one_by_one(plan_model):
    """You used the logistic function on each score alone, so they do not add up to 1."""
    return 1 / (1 + np.exp(-plan_model.decision_function(one_trial(8, 14))[0]))


@trial_chances.mistake(credit=0.5)
def swapped_users_and_hours(plan_model):
    """Users and hours have changed places. An array is read by position, not by name."""
    return plan_model.predict_proba(one_trial(14, 8))[0]


@trial_chances.mistake(credit=0.5)
def kept_the_earlier_trial(plan_model):
    """Those are for the first exercise's trial, with 12 users and 10 hours."""
    return plan_model.predict_proba(one_trial())[0]


@trial_chances.mistake
def left_out_intercepts(plan_model):
    """You left the intercepts out of the scores."""
    positive = np.exp(plan_model.coef_ @ [8, 14])
    return positive / positive.sum()


@trial_chances.mistake
def stopped_at_exp(plan_model):
    """You exponentiated the scores. Now make them add up to 1."""
    return np.exp(plan_model.decision_function(one_trial(8, 14))[0])


@trial_chances.mistake
def softmax_twice(trial_chances):
    """You applied softmax to numbers that were probabilities already."""
    return np.exp(trial_chances) / np.exp(trial_chances).sum()


@trial_chances.mistake
def took_a_test_row(plan_model, test, predictors):
    """Those are for the first row of `test`. Make a new case."""
    return plan_model.predict_proba(test[predictors].head(1))[0]


# five_users_ratio ---------------------------------------------------------------------------------


def users_gap(plan_model):
    return plan_model.coef_[1, 0] - plan_model.coef_[3, 0]


@five_users_ratio.mistake
def used_one_slope(plan_model):
    """You used Enterprise's slope alone. Only a gap between two plans' slopes has a meaning."""
    return np.exp(5 * plan_model.coef_[1, 0])


@five_users_ratio.mistake(credit=0.5)
def ratio_for_one_user(plan_model):
    """That is the factor for one more user."""
    return np.exp(users_gap(plan_model))


@five_users_ratio.mistake
def multiplied_the_ratio(plan_model):
    """You multiplied one user's ratio by 5. The step belongs inside `np.exp`."""
    return 5 * np.exp(users_gap(plan_model))


@five_users_ratio.mistake(credit=0.5)
def left_in_log_odds(plan_model):
    """That is the change in log-odds. Turn it into a factor for the odds."""
    return 5 * users_gap(plan_model)


@five_users_ratio.mistake
def used_hours_slopes(plan_model):
    """Those slopes are for hours. The columns of `coef_` follow `predictors`."""
    return np.exp(5 * (plan_model.coef_[1, 1] - plan_model.coef_[3, 1]))


@five_users_ratio.mistake
def against_free(plan_model):
    """That is Enterprise against Free. The rows of `coef_` follow `classes_`."""
    return np.exp(5 * (plan_model.coef_[1, 0] - plan_model.coef_[2, 0]))


@five_users_ratio.mistake
def against_basic(plan_model):
    """That is Enterprise against Basic, the first class. Compare it with Team."""
    return np.exp(5 * (plan_model.coef_[1, 0] - plan_model.coef_[0, 0]))


@five_users_ratio.mistake
def subtracted_factors(plan_model):
    """You exponentiated and then subtracted. Subtract the slopes first."""
    return np.exp(5 * plan_model.coef_[:, 0]) @ [0, 1, 0, -1]


@five_users_ratio.mistake
def added_the_slopes(plan_model):
    """You added the two slopes. A comparison needs their gap."""
    return np.exp(5 * (plan_model.coef_[1, 0] + plan_model.coef_[3, 0]))


@five_users_ratio.mistake
def divided_slopes(plan_model):
    """You divided the slopes. They are on a log scale, so subtract them."""
    return np.exp(5 * plan_model.coef_[1, 0] / plan_model.coef_[3, 0])


@five_users_ratio.mistake
def scaled_one_slope(plan_model):
    """Only Enterprise's slope was multiplied by 5. Put the gap in brackets."""
    return np.exp(5 * plan_model.coef_[1, 0] - plan_model.coef_[3, 0])


# plan_counts --------------------------------------------------------------------------------------


def matrix_on(model, rows):
    predicted = model.predict(rows[["users", "hours"]])
    return labkit.confusion_matrix(actual=rows["plan"], predicted=predicted)


@plan_counts.mistake(credit=0.5)
def predicted_in_rows(plan_model, test):
    """Your rows are the predicted plans. Put the actual plans there."""
    return matrix_on(plan_model, test).table.T


@plan_counts.mistake
def counted_training_set(plan_model, train):
    """Those are counts for the training set. Use `test`."""
    return matrix_on(plan_model, train).table


@plan_counts.mistake(credit=0.5)
def gave_row_shares(plan_model, test):
    """Those are shares of each row. Give the counts."""
    counts = matrix_on(plan_model, test).table
    return counts.div(counts.sum(axis=1), axis=0)


@plan_counts.mistake
def counted_both_sets(plan_model, train, test):
    """Those are counts for every trial. Use `test` alone."""
    return matrix_on(plan_model, pd.concat([train, test])).table


@plan_counts.mistake
def refitted_on_test_set(test):
    """You refitted the model to the test set. Only predict there."""
    return matrix_on(plain_fit(test, test["plan"]), test).table


@plan_counts.mistake
def gave_overall_shares(plan_counts):
    """Those are shares of all the trials. Give the counts."""
    return plan_counts / plan_counts.to_numpy().sum()


@plan_counts.mistake
def actual_against_actual(test):
    """Your table has no errors, because both sides are the actual plans."""
    return pd.crosstab(test["plan"], test["plan"])


@plan_counts.mistake
def predicted_against_predicted(plan_counts):
    """Your table has no errors, because both sides are the predicted plans."""
    return np.diag(plan_counts.sum(axis=0))


# enterprise_counts --------------------------------------------------------------------------------


def four_counts(table, i=1):
    counts = table.to_numpy()
    tp, actual, predicted = counts[i, i], counts[i].sum(), counts[:, i].sum()
    return [tp, actual - tp, predicted - tp, counts.sum() - actual - predicted + tp]


@enterprise_counts.mistake
def swapped_row_and_column(plan_counts):
    """FN and FP have changed places. A false negative is an actual Enterprise that was missed."""
    tp, fn, fp, tn = four_counts(plan_counts)
    return [tp, fp, fn, tn]


@enterprise_counts.mistake
def negatives_from_diagonal(plan_counts):
    """Your TN holds only the diagonal. A Free trial called Basic is still 'not Enterprise'."""
    return [*four_counts(plan_counts)[:3], np.trace(plan_counts) - four_counts(plan_counts)[0]]


@enterprise_counts.mistake
def kept_diagonal_in_totals(plan_counts):
    """You used the whole row and column as errors. Take the true positives out of both."""
    tp, fn, fp, tn = four_counts(plan_counts)
    return [tp, fn + tp, fp + tp, tn]


@enterprise_counts.mistake
def counted_for_basic(plan_counts):
    """Those are Basic's counts. Pick Enterprise's row and column by name."""
    return four_counts(plan_counts, 0)


@enterprise_counts.mistake
def counted_for_free(plan_counts):
    """Those are Free's counts. Positions start from 0, so pick Enterprise by name."""
    return four_counts(plan_counts, 2)


@enterprise_counts.mistake
def counted_for_team(plan_counts):
    """Those are Team's counts. The plans are in alphabetical order, so pick Enterprise by name."""
    return four_counts(plan_counts, 3)


@enterprise_counts.mistake
def counted_diagonal_three_times(enterprise_counts):
    """Your FN and FP both include the true positives, and that spoils TN too."""
    tp, fn, fp, tn = enterprise_counts
    return [tp, fn + tp, fp + tp, tn - 2 * tp]


@enterprise_counts.mistake
def removed_diagonal_twice(enterprise_counts):
    """Your TN is too small. The row and the column share a cell, and you took it away twice."""
    tp, fn, fp, tn = enterprise_counts
    return [tp, fn, fp, tn - tp]


@enterprise_counts.mistake
def negatives_from_other_rows(enterprise_counts):
    """Your TN is every trial that is not Enterprise. Some of those are false positives."""
    tp, fn, fp, tn = enterprise_counts
    return [tp, fn, fp, tn + fp]


@enterprise_counts.mistake
def four_counts_in_training(plan_model, train):
    """Those are counts for the training set. Use `test`."""
    return four_counts(matrix_on(plan_model, train).table)


# precision_averages -------------------------------------------------------------------------------


@precision_averages.mistake
def averaged_sensitivities(plan_model, test):
    """Those are averages of sensitivity. Precision divides by the column totals."""
    matrix = matrix_on(plan_model, test)
    return [matrix.macro["sensitivity"], matrix.weighted["sensitivity"]]


@precision_averages.mistake
def weighted_by_predictions(plan_model, test):
    """You weighted by how often each plan was predicted. Support counts the actual rows."""
    matrix = matrix_on(plan_model, test)
    return [matrix.macro["precision"], matrix.accuracy]


@precision_averages.mistake(credit=0.5)
def weighted_first(plan_model, test):
    """The two averages have changed places. Macro is the plain mean."""
    matrix = matrix_on(plan_model, test)
    return [matrix.weighted["precision"], matrix.macro["precision"]]


@precision_averages.mistake
def averaged_weighted_parts(precision_averages):
    """The shares add up to 1 already, so add the products. Do not divide by 4 as well."""
    return [precision_averages[0], precision_averages[1] / 4]


@precision_averages.mistake
def never_weighted(precision_averages):
    """Both of yours are the plain mean. Weight the second by each plan's support."""
    return [precision_averages[0]] * 2


@precision_averages.mistake
def averaged_f1(plan_model, test):
    """Those are averages of F1, which brings in sensitivity. Use precision alone."""
    matrix = matrix_on(plan_model, test)
    return [matrix.macro["f1"], matrix.weighted["f1"]]


@precision_averages.mistake
def precision_in_training(plan_model, train):
    """Those are averages on the training set. Use `test`."""
    matrix = matrix_on(plan_model, train)
    return [matrix.macro["precision"], matrix.weighted["precision"]]


@precision_averages.mistake
def weighted_by_training_set(plan_counts, train):
    """Your weights count the training trials. Support counts the trials being scored."""
    precision = np.diag(plan_counts) / plan_counts.sum(axis=0)
    return [precision.mean(), np.average(precision, weights=train.groupby("plan").size())]


@precision_averages.mistake
def weights_in_order_of_size(plan_counts):
    """Your weights are in order of size, as `value_counts` gives them. Match them by plan."""
    precision = np.diag(plan_counts) / plan_counts.sum(axis=0)
    return [precision.mean(), np.average(precision, weights=np.sort(plan_counts.sum(axis=1))[::-1])]


@precision_averages.mistake
def swapped_actual_and_predicted(plan_counts):
    """Actual and predicted have changed places, so those are sensitivities, weighted by
    predictions."""
    sensitivity = np.diag(plan_counts) / plan_counts.sum(axis=1)
    return [sensitivity.mean(), np.average(sensitivity, weights=plan_counts.sum(axis=0))]


# plan_aucs ----------------------------------------------------------------------------------------


def aucs_of(model, rows, scores):
    return list(labkit.roc(actual=rows["plan"], score=scores, classes=model.classes_).per_class.auc)


@plan_aucs.mistake
def ranked_training_set(plan_model, train, predictors):
    """Those are AUCs on the training set. Use `test`."""
    return aucs_of(plan_model, train, plan_model.predict_proba(train[predictors]))


@plan_aucs.mistake
def ranked_by_raw_scores(plan_model, test, predictors):
    """You ranked by the scores. A plan's probability depends on its rivals' scores as well."""
    return aucs_of(plan_model, test, plan_model.decision_function(test[predictors]))


@plan_aucs.mistake
def ranked_by_winner(plan_model, test):
    """You scored the predicted plans. An AUC needs the probabilities behind them."""
    rates = matrix_on(plan_model, test).per_class
    return list((rates["sensitivity"] + rates["specificity"]) / 2)


@plan_aucs.mistake
def always_second_column(plan_model, test, predictors):
    """`[:, 1]` is a habit from two classes. Each plan has its own column."""
    return aucs_of(plan_model, test, plan_model.predict_proba(test[predictors])[:, [1, 1, 1, 1]])


@plan_aucs.mistake
def always_first_column(plan_model, test, predictors):
    """You ranked by Basic's probability every time. Each plan has its own column."""
    return aucs_of(plan_model, test, plan_model.predict_proba(test[predictors])[:, [0, 0, 0, 0]])


@plan_aucs.mistake
def ranked_by_top_probability(plan_model, test, predictors):
    """You ranked by each trial's *highest* probability. Each plan has its own column."""
    top = plan_model.predict_proba(test[predictors]).max(axis=1)
    return aucs_of(plan_model, test, np.column_stack([top] * 4))


@plan_aucs.mistake
def predicted_as_actual(plan_model, test, predictors):
    """You checked the model against its own predictions. `actual` takes the plans chosen."""
    rows = test.assign(plan=plan_model.predict(test[predictors]))
    return aucs_of(plan_model, rows, plan_model.predict_proba(test[predictors]))


@plan_aucs.mistake
def gave_sensitivities(plan_counts):
    """Those are sensitivities, which look at the winners. An AUC looks at the ranking."""
    return list(np.diag(plan_counts) / plan_counts.sum(axis=1))


# boosted_sensitivities ----------------------------------------------------------------------------


def boosted_rates(model, rows, factors):
    chances = model.predict_proba(rows[["users", "hours"]]) * factors
    predicted = model.classes_[chances.argmax(axis=1)]
    return labkit.confusion_matrix(actual=rows["plan"], predicted=predicted).per_class


@boosted_sensitivities.mistake
def never_boosted(plan_model, test):
    """Those are the sensitivities before the change. Multiply only the one column, then pick the
    winners again."""
    return list(matrix_on(plan_model, test).per_class["sensitivity"])


@boosted_sensitivities.mistake
def gave_precisions(plan_model, test):
    """Those are precisions. Sensitivity divides by the trials that actually chose each plan."""
    return list(boosted_rates(plan_model, test, [1, 3, 1, 1])["precision"])


@boosted_sensitivities.mistake
def boosted_last_column(plan_model, test):
    """You multiplied the last column, which is Team's. The columns follow `classes_`."""
    return list(boosted_rates(plan_model, test, [1, 1, 1, 3])["sensitivity"])


@boosted_sensitivities.mistake
def boosted_first_column(plan_model, test):
    """You multiplied the first column, which is Basic's. The columns follow `classes_`."""
    return list(boosted_rates(plan_model, test, [3, 1, 1, 1])["sensitivity"])


@boosted_sensitivities.mistake
def boosted_third_column(plan_model, test):
    """You multiplied Free's column. Positions start from 0, and follow `classes_`."""
    return list(boosted_rates(plan_model, test, [1, 1, 3, 1])["sensitivity"])


@boosted_sensitivities.mistake
def boosted_training_set(plan_model, train):
    """Those are sensitivities on the training set. Use `test`."""
    return list(boosted_rates(plan_model, train, [1, 3, 1, 1])["sensitivity"])


@boosted_sensitivities.mistake(credit=0.5)
def boosted_twice(plan_model, test):
    """Enterprise's column was tripled twice. Did you rerun a cell that changes it in place?"""
    return list(boosted_rates(plan_model, test, [1, 9, 1, 1])["sensitivity"])


@boosted_sensitivities.mistake
def divided_by_three(plan_model, test):
    """You made Enterprise three times *less* likely. Multiply its column."""
    return list(boosted_rates(plan_model, test, [3, 1, 3, 3])["sensitivity"])


@boosted_sensitivities.mistake
def tripled_the_score(plan_model, test, predictors):
    """You tripled Enterprise's score. It is the *probability* that is multiplied."""
    scores = plan_model.decision_function(test[predictors]) * [1, 3, 1, 1]
    is_right = test["plan"] == plan_model.classes_[scores.argmax(axis=1)]
    return list(is_right.groupby(test["plan"]).mean())


@boosted_sensitivities.mistake
def tripled_the_sensitivity(plan_counts):
    """You tripled the sensitivity itself. Triple the probabilities, and pick the winners again."""
    return list(np.diag(plan_counts) / plan_counts.sum(axis=1) * [1, 3, 1, 1])
