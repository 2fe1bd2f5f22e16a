"""The wrong routes to the exercises of 10_capstone.py."""

# thin_purposes ------------------------------------------------------------------------------------


def levels_under(column, limit):
    counts = column.value_counts()
    return set(counts[counts < limit].index)


@thin_purposes.mistake
def counted_all_loans(loans):
    """You counted in `loans`. The model will learn from `train` alone, where levels are thinner."""
    return levels_under(loans["purpose"], 20)


@thin_purposes.mistake
def counted_test_loans(test):
    """Those levels are thin in `test`, or have few *defaults*. Count every loan in `train`."""
    return levels_under(test["purpose"], 20)


@thin_purposes.mistake
def kept_common_purposes(train):
    """Those are the common purposes. Turn the comparison round."""
    return set(train["purpose"]) - levels_under(train["purpose"], 20)


@thin_purposes.mistake
def gave_counts_not_names(train):
    """Those are the counts. The names are in their `.index`."""
    counts = train["purpose"].value_counts()
    return counts[counts < 20]


@thin_purposes.mistake
def kept_every_purpose(train):
    """That is every purpose. A comparison only marks the counts: use it in square brackets to keep
    some."""
    return set(train["purpose"])


@thin_purposes.mistake
def gave_rarest_purpose(train):
    """That is only the rarest level. Keep every level under the limit."""
    return {train["purpose"].value_counts().idxmin()}


@thin_purposes.mistake
def counted_thin_purposes(train):
    """That is how many thin levels there are. Give their names."""
    return len(levels_under(train["purpose"], 20))


# account_risk -------------------------------------------------------------------------------------


@account_risk.mistake
def explored_all_loans(loans):
    """Those rates include the test set. What you see while exploring shapes your model, so explore
    `train` only."""
    return loans.groupby("checking_account")["defaulted"].mean()


@account_risk.mistake
def counted_defaults(train):
    """Those are counts of defaults, and the levels differ in size. Turn them into rates."""
    return train.groupby("checking_account")["defaulted"].sum()


@account_risk.mistake
def shared_out_defaults(train):
    """That shares the defaults out among the levels. Divide by the loans *at each level*."""
    return train.groupby("checking_account")["defaulted"].sum() / train["defaulted"].sum()


@account_risk.mistake
def gave_repayment_rates(train):
    """Those are the fractions that repaid. The positive class is a default."""
    return 1 - train.groupby("checking_account")["defaulted"].mean()


@account_risk.mistake
def explored_test_loans(test):
    """Those rates come from `test`, which should still be locked away."""
    return test.groupby("checking_account")["defaulted"].mean()


@account_risk.mistake
def divided_by_all_loans(train):
    """You divided by all the loans. Divide by the loans *at each level*."""
    return train.groupby("checking_account")["defaulted"].sum() / len(train)


@account_risk.mistake
def gave_level_shares(train):
    """That is how common each level is. You need how often its loans defaulted."""
    return train["checking_account"].value_counts(normalize=True)


@account_risk.mistake
def counted_level_loans(train):
    """Those are the numbers of loans. What fraction of each defaulted?"""
    return train["checking_account"].value_counts()


@account_risk.mistake
def gave_default_odds(train):
    """You divided the defaults by the repaid loans, which gives odds. Divide by all the level's
    loans."""
    return train.groupby("checking_account")["defaulted"].agg(lambda d: d.sum() / (1 - d).sum())


@account_risk.mistake
def grouped_by_savings(train):
    """Those are the levels of `savings`. Group by the checking account."""
    return train.groupby("savings")["defaulted"].mean()


@account_risk.mistake
def grouped_by_purpose(train):
    """Those are the levels of `purpose`. Group by the checking account."""
    return train.groupby("purpose")["defaulted"].mean()


@account_risk.mistake
def gave_overall_rate(train):
    """That is the rate for all the loans together. You need one for each level."""
    return train["defaulted"].mean()


# baseline_costs -----------------------------------------------------------------------------------


@baseline_costs.mistake
def gave_error_rates(train):
    """Those are the two error rates. The errors do not cost the same."""
    return [train["defaulted"].mean(), 1 - train["defaulted"].mean()]


@baseline_costs.mistake
def swapped_the_costs(train):
    """You charged 5 for refusing a good client. It is the missed default that costs 5."""
    return [train["defaulted"].mean(), 5 * (1 - train["defaulted"].mean())]


@baseline_costs.mistake
def gave_total_costs(train):
    """Those are totals. Divide by the number of applicants."""
    return [5 * train["defaulted"].sum(), (1 - train["defaulted"]).sum()]


@baseline_costs.mistake
def swapped_the_policies(train):
    """The policies have changed places. Which error can you make if you approve everyone?"""
    return [1 - train["defaulted"].mean(), 5 * train["defaulted"].mean()]


@baseline_costs.mistake
def swapped_the_classes(train):
    """The classes have changed places. `defaulted` is 1 for a bad loan, and most loans were
    repaid."""
    return [5 * (1 - train["defaulted"].mean()), train["defaulted"].mean()]


@baseline_costs.mistake
def copied_the_cost_table():
    """Those are the costs of one error. Only some of the applicants cause each."""
    return [5, 1]


@baseline_costs.mistake
def counted_errors(train):
    """Those are the numbers of errors. Cost them, and divide by the number of applicants."""
    return [train["defaulted"].sum(), (1 - train["defaulted"]).sum()]


@baseline_costs.mistake
def divided_by_whole_file(loans, train):
    """You counted in `train` but divided by all of `loans`."""
    return [5 * train["defaulted"].sum() / len(loans), (1 - train["defaulted"]).sum() / len(loans)]


@baseline_costs.mistake
def charged_every_refusal(train):
    """You charged for every refusal. Refusing someone who would default costs nothing."""
    return [5 * train["defaulted"].mean(), 1.0]


@baseline_costs.mistake
def charged_refused_defaulters(train):
    """You charged for refusing the defaulters. The error is to refuse those who would repay."""
    return [5 * train["defaulted"].mean(), train["defaulted"].mean()]


@baseline_costs.mistake
def charged_five_for_both(train):
    """You charged 5 for both errors. Refusing a good client costs less."""
    return [5 * train["defaulted"].mean(), 5 * (1 - train["defaulted"].mean())]


@baseline_costs.mistake
def gave_accuracies_of_policies(train):
    """Those are the two accuracies. Find each policy's errors, and cost them."""
    return [1 - train["defaulted"].mean(), train["defaulted"].mean()]


# break_even ---------------------------------------------------------------------------------------


@break_even.mistake
def kept_one_half():
    """That threshold suits errors that cost the same. These do not."""
    return 0.5


@break_even.mistake
def gave_break_even_odds():
    """That is the ratio of the costs, which gives the break-even *odds*. Make it a probability."""
    return 1 / 5


@break_even.mistake
def costs_wrong_way_round():
    """That would refuse only near-certain defaults. The dearer a miss, the sooner you refuse."""
    return 5 / 6


@break_even.mistake
def gave_default_rate(train):
    """That is the share of defaults in the file. This threshold depends only on the costs."""
    return train["defaulted"].mean()


@break_even.mistake
def used_baseline_costs(baseline_costs):
    """You used the costs of the two policies, which depend on the file. Use the cost of each
    *error*."""
    return baseline_costs[1] / sum(baseline_costs)


@break_even.mistake
def ratio_of_baseline_costs(baseline_costs):
    """That is the ratio of the two policies' costs. Compare the expected costs for *one*
    applicant."""
    return baseline_costs[1] / baseline_costs[0]


@break_even.mistake
def slipped_a_sign():
    """Check your algebra: when p crosses the equals sign, its sign changes."""
    return 1 / (5 - 1)


@break_even.mistake
def complement_of_cost_ratio():
    """That is 1 minus the ratio of the costs. Set the two expected costs equal, and solve for p."""
    return 1 - 1 / 5


@break_even.mistake
def gave_cost_ratio():
    """That is the ratio of the costs. A probability lies between 0 and 1."""
    return 5


# candidate_aucs -----------------------------------------------------------------------------------


VALIDATED = {}


def validated(formula, rows, **options):
    """A cross-validation, run once however many mistakes read it. `depth` asks for a tree."""
    run = (formula, len(rows), *options.items())
    if run not in VALIDATED:
        if "depth" in options:
            options = {"model": DecisionTreeClassifier(max_depth=options["depth"])}
        VALIDATED[run] = labkit.cross_validate(formula, rows, **options)
    return VALIDATED[run]


def validate_each(candidates, rows, **options):
    return [(name, validated(f, rows, **options)) for name, f in candidates.items()]


def fold_summary(candidates, rows, score, summarise, **options):
    results = validate_each(candidates, rows, **options)
    return {name: summarise(cv.scores[score]) for name, cv in results}


@candidate_aucs.mistake
def gave_training_aucs(candidates, train):
    """Those AUCs come from the rows that each model learnt from, so the largest model wins."""
    fits = {name: smf.logit(f, train).fit(disp=0) for name, f in candidates.items()}
    actual = train["defaulted"]
    return {name: labkit.roc(actual=actual, score=f.predict()).auc for name, f in fits.items()}


@candidate_aucs.mistake
def chose_on_test_set(candidates, train, test):
    """Those are test AUCs. If the test set picks the model, it can no longer judge it."""
    scores = {name: smf.logit(f, train).fit(disp=0).predict(test) for name, f in candidates.items()}
    return {name: labkit.roc(actual=test["defaulted"], score=p).auc for name, p in scores.items()}


@candidate_aucs.mistake
def validated_on_all_loans(candidates, loans):
    """You cross-validated on `loans`, which lets the test set help to choose. Use `train`."""
    return {name: cv.scores["auc"].mean() for name, cv in validate_each(candidates, loans)}


@candidate_aucs.mistake
def gave_accuracies(candidates, train):
    """Those are accuracies at a threshold of 0.5, which the bank will not use. Take the AUC."""
    return {name: cv.scores["accuracy"].mean() for name, cv in validate_each(candidates, train)}


@candidate_aucs.mistake
def gave_fold_training_aucs(candidates, train):
    """Those are the AUCs on each fold's training rows. Use the held-out ones, in `.scores`."""
    return {name: cv.train_scores["auc"].mean() for name, cv in validate_each(candidates, train)}


@candidate_aucs.mistake
def gave_best_folds(candidates, train):
    """Those are each candidate's luckiest fold. Take the mean of the folds."""
    return fold_summary(candidates, train, "auc", np.max)


@candidate_aucs.mistake
def gave_first_folds(candidates, train):
    """Those come from the first fold alone. Take the mean of the folds."""
    return fold_summary(candidates, train, "auc", lambda folds: folds.iloc[0])


@candidate_aucs.mistake
def gave_median_folds(candidates, train):
    """Those are the medians of the folds. Take their mean."""
    return fold_summary(candidates, train, "auc", np.median)


@candidate_aucs.mistake
def gave_fold_spreads(candidates, train):
    """Those are the standard deviations of the folds. Take their mean."""
    return fold_summary(candidates, train, "auc", pd.Series.std)


@candidate_aucs.mistake
def pooled_the_folds(candidates, train):
    """That is one AUC for all the held-out loans together. Average the AUCs of the folds."""
    return {
        name: labkit.roc(actual=train["defaulted"], score=held_out(train, f)).auc
        for name, f in candidates.items()
    }


@candidate_aucs.mistake
def scored_decisions(candidates, train):
    """Those score the decisions at 0.5, as balanced accuracy does. Take the `auc` column."""
    return {
        name: cv.scores[["sensitivity", "specificity"]].mean(axis=None)
        for name, cv in validate_each(candidates, train)
    }


@candidate_aucs.mistake
def used_five_folds(candidates, train):
    """You used five folds. Keep the default, so that every milestone shares the same folds."""
    return fold_summary(candidates, train, "auc", np.mean, folds=5)


@candidate_aucs.mistake
def changed_the_seed(candidates, train):
    """Those folds come from another seed. Keep the default, so that every milestone shares them."""
    return fold_summary(candidates, train, "auc", np.mean, seed=1)


# final_fit ----------------------------------------------------------------------------------------


CHOSEN = "defaulted ~ checking_account + duration"


STAND_IN = "defaulted ~ savings + amount"


@final_fit.mistake
def fitted_all_loans(loans):
    """You fitted to `loans`, so the model has seen the test set."""
    return smf.logit(CHOSEN, loans).fit(disp=0)


@final_fit.mistake
def fitted_everything(candidates, train):
    """That is the largest candidate. It fits the training set best, but did it win on the folds?"""
    return smf.logit(candidates["everything"], train).fit(disp=0)


@final_fit.mistake
def fitted_account_only(candidates, train):
    """That candidate had the lowest AUC. Higher is better."""
    return smf.logit(candidates["account"], train).fit(disp=0)


@final_fit.mistake
def fitted_a_line(train):
    """That is a straight line, whose predictions need not be probabilities. Use `smf.logit`."""
    return smf.ols(CHOSEN, train).fit()


@final_fit.mistake
def fitted_test_set(test):
    """You fitted to `test`, which should still be locked away."""
    return smf.logit(CHOSEN, test).fit(disp=0)


@final_fit.mistake
def fitted_term_only(train):
    """Your formula has lost the account. Take it from `candidates`."""
    return smf.logit("defaulted ~ duration", train).fit(disp=0)


@final_fit.mistake
def fitted_the_stand_in(train):
    """That is the stand-in, which is not a candidate. Take the winner from `candidates`."""
    return smf.logit(STAND_IN, train).fit(disp=0)


# held_out_matrix ----------------------------------------------------------------------------------


def held_out(train, formula=CHOSEN):
    return validated(formula, train).predictions["probability"]


def matrix_of(rows, refused):
    return labkit.confusion_matrix(actual=rows["defaulted"], predicted=refused)


@held_out_matrix.mistake
def refused_above_one_half(train):
    """Those decisions use a threshold of 0.5, as the `predicted` column does. Use your own."""
    return matrix_of(train, held_out(train) > 0.5)


@held_out_matrix.mistake
def rounded_the_threshold(train):
    """Nearly. You rounded `break_even`, and a few loans lie in the gap. Keep it as a division."""
    return matrix_of(train, held_out(train) > 0.167)


@held_out_matrix.mistake
def used_fitted_probabilities(train, break_even):
    """Those probabilities come from a model that saw these loans. Use the held-out ones."""
    return matrix_of(train, smf.logit(CHOSEN, train).fit(disp=0).predict(train) > break_even)


@held_out_matrix.mistake
def opened_test_set_early(train, test, break_even):
    """That is the test set, and you have not finished choosing. Stay with `train`."""
    return matrix_of(test, smf.logit(CHOSEN, train).fit(disp=0).predict(test) > break_even)


@held_out_matrix.mistake
def refused_the_safe_loans(train, break_even):
    """You refused the loans *below* the threshold. A high probability means a likely default."""
    return matrix_of(train, held_out(train) < break_even)


@held_out_matrix.mistake
def judged_the_stand_in(train, break_even):
    """That is the stand-in's matrix. Cross-validate the formula that you chose."""
    return matrix_of(train, held_out(train, STAND_IN) > break_even)


@held_out_matrix.mistake
def judged_everything(candidates, train, break_even):
    """That is the largest candidate's matrix. Use the formula that won on the folds."""
    return matrix_of(train, held_out(train, candidates["everything"]) > break_even)


@held_out_matrix.mistake
def judged_account_only(candidates, train, break_even):
    """That is the smallest candidate's matrix. Use the formula that won on the folds."""
    return matrix_of(train, held_out(train, candidates["account"]) > break_even)


@held_out_matrix.mistake
def refused_above_cost_ratio(train):
    """Those decisions use the ratio of the costs as the threshold. Use `break_even`."""
    return matrix_of(train, held_out(train) > 0.2)


@held_out_matrix.mistake
def refused_above_default_rate(train):
    """Those decisions use the file's default rate as the threshold. Use `break_even`."""
    return matrix_of(train, held_out(train) > 0.3)


@held_out_matrix.mistake
def rounded_to_two_places(train):
    """You rounded `break_even` to two places, and some loans lie in the gap. Keep it as a
    division."""
    return matrix_of(train, held_out(train) > 0.17)


@held_out_matrix.mistake
def refused_on_log_odds(train, break_even, final_fit):
    """`.fittedvalues` holds log-odds, from a model that saw these loans. Use held-out
    probabilities."""
    return matrix_of(train, final_fit.fittedvalues > break_even)


@held_out_matrix.mistake
def swapped_actual_and_predicted(train, break_even):
    """`actual` and `predicted` have changed places. The decisions are the predictions."""
    return labkit.confusion_matrix(
        actual=(held_out(train) > break_even).astype(int), predicted=train["defaulted"]
    )


@held_out_matrix.mistake
def decided_on_all_loans(loans, break_even):
    """That covers all of `loans`, test set included. Stay with `train`."""
    return matrix_of(loans, held_out(loans) > break_even)


# best_tree_auc ------------------------------------------------------------------------------------


DEPTHS = [2, 4, 8, 12]


def tree_cv(candidates, train, depth):
    return validated(candidates["everything"], train, depth=depth)


@best_tree_auc.mistake
def gave_tree_training_auc(candidates, train):
    """That is the deepest tree's score on the rows that it memorised. Use the held-out folds."""
    return tree_cv(candidates, train, 12).train_scores["auc"].mean()


@best_tree_auc.mistake
def kept_deepest_tree(candidates, train):
    """That is a very deep tree's held-out AUC. Compare all four depths: deeper need not be better."""
    return tree_cv(candidates, train, 12).scores["auc"].mean()


@best_tree_auc.mistake
def gave_best_fold(candidates, train):
    """That is one lucky fold. Average each tree's folds before you compare the trees."""
    return tree_cv(candidates, train, 4).scores["auc"].max()


@best_tree_auc.mistake
def gave_best_depth():
    """That is a depth. The milestone asks for the AUC that it reaches."""
    return 4


@best_tree_auc.mistake
def gave_tree_accuracy(candidates, train):
    """That is the best accuracy. Take the `auc` column."""
    return max(tree_cv(candidates, train, d).scores["accuracy"].mean() for d in DEPTHS)


@best_tree_auc.mistake
def averaged_the_trees(candidates, train):
    """That is the mean over the four trees. Give the highest of the four."""
    return np.mean([tree_cv(candidates, train, d).scores["auc"].mean() for d in DEPTHS])


@best_tree_auc.mistake
def listed_the_trees(candidates, train):
    """Those are the four mean AUCs. Give the highest."""
    return [tree_cv(candidates, train, d).scores["auc"].mean() for d in DEPTHS]


@best_tree_auc.mistake
def kept_shallowest_tree(candidates, train):
    """That is the shallowest tree's held-out AUC. Compare all four."""
    return tree_cv(candidates, train, 2).scores["auc"].mean()


@best_tree_auc.mistake
def kept_depth_eight(candidates, train):
    """That is the held-out AUC at a depth of 8. Is it the highest of the four?"""
    return tree_cv(candidates, train, 8).scores["auc"].mean()


@best_tree_auc.mistake
def training_auc_of_best_tree(candidates, train):
    """That is a tree's AUC on its own training rows. Use the held-out folds."""
    return tree_cv(candidates, train, 4).train_scores["auc"].mean()


@best_tree_auc.mistake
def gave_another_depth():
    """That is a depth, and not the best one. Compare the mean held-out AUCs, and give the
    highest."""
    return 2


@best_tree_auc.mistake
def gave_deepest_depth():
    """That is the largest depth. Take the maximum of the AUCs, not of their labels."""
    return 12


@best_tree_auc.mistake
def passed_no_tree(candidates, train):
    """Either you passed no tree as `model=`, or you cross-validated on `loans`. Check both."""
    return validated(candidates["everything"], train).scores["auc"].mean()


@best_tree_auc.mistake
def trees_on_chosen_formula(train):
    """Those trees saw only the account and the term. Give them the `"everything"` formula."""
    return max(validated(CHOSEN, train, depth=d).scores["auc"].mean() for d in DEPTHS[:2])


# cost_at_bank -------------------------------------------------------------------------------------


def miss_rate(matrix):
    return 1 - matrix.sensitivity


def cost_of(matrix, base_rate=0.10):
    return 5 * base_rate * miss_rate(matrix) + (1 - base_rate) * matrix.fpr


@cost_at_bank.mistake
def kept_file_base_rate(held_out_matrix):
    """That is the cost with the file's share of defaults. Weight the errors by the bank's."""
    return cost_of(held_out_matrix, 0.30)


@cost_at_bank.mistake
def left_out_the_five(held_out_matrix):
    """That is the error rate at the bank. A missed default costs more than one unit."""
    return 0.1 * (1 - held_out_matrix.sensitivity) + 0.9 * held_out_matrix.fpr


@cost_at_bank.mistake
def costed_right_decisions(held_out_matrix):
    """Sensitivity and specificity count the *right* decisions. It is the errors that cost."""
    return 0.5 * held_out_matrix.sensitivity + 0.9 * held_out_matrix.specificity


@cost_at_bank.mistake
def left_out_base_rate(held_out_matrix):
    """Each error rate applies to one class only. Multiply it by that class's share of applicants."""
    return 5 * (1 - held_out_matrix.sensitivity) + held_out_matrix.fpr


@cost_at_bank.mistake
def swapped_the_rates(held_out_matrix):
    """The rates have changed places. Sensitivity is about the defaulters, and specificity the
    rest."""
    return 0.5 * held_out_matrix.fpr + 0.9 * miss_rate(held_out_matrix)


@cost_at_bank.mistake
def five_on_false_positives(held_out_matrix):
    """You charged 5 for refusing a good client. It is the missed default that costs 5."""
    return 0.1 * miss_rate(held_out_matrix) + 4.5 * held_out_matrix.fpr


@cost_at_bank.mistake
def swapped_the_shares(held_out_matrix):
    """The shares have changed places. The defaulters are the small group."""
    return cost_of(held_out_matrix, 0.90)


@cost_at_bank.mistake
def weighted_the_counts(train, held_out_matrix):
    """You weighted counts that still hold the file's mix. Start from the rate within each class."""
    return (0.5 * held_out_matrix.fn + 0.9 * held_out_matrix.fp) / len(train)


@cost_at_bank.mistake
def left_out_good_share(held_out_matrix):
    """Your false positive rate applies to everyone. Only those who would repay can be false
    positives."""
    return 0.5 * miss_rate(held_out_matrix) + held_out_matrix.fpr


@cost_at_bank.mistake
def kept_file_good_share(held_out_matrix):
    """You changed the share of defaulters, but kept the file's share of good clients."""
    return 0.5 * miss_rate(held_out_matrix) + 0.7 * held_out_matrix.fpr


@cost_at_bank.mistake
def costed_only_misses(held_out_matrix):
    """That is the cost of the missed defaults alone. Add the good clients refused."""
    return 0.5 * miss_rate(held_out_matrix)


@cost_at_bank.mistake
def costed_only_refusals(held_out_matrix):
    """That is the cost of the good clients refused. Add the missed defaults."""
    return 0.9 * held_out_matrix.fpr


@cost_at_bank.mistake
def specificity_as_error(held_out_matrix):
    """Specificity counts the good clients *approved*. You need those refused."""
    return 0.5 * miss_rate(held_out_matrix) + 0.9 * held_out_matrix.specificity


@cost_at_bank.mistake
def sensitivity_as_error(held_out_matrix):
    """Sensitivity counts the defaults *caught*. You need those missed."""
    return 0.5 * held_out_matrix.sensitivity + 0.9 * held_out_matrix.fpr


@cost_at_bank.mistake
def scaled_the_whole_cost(held_out_matrix):
    """You scaled the whole cost down. With fewer defaulters there are *more* good clients to
    refuse."""
    return cost_of(held_out_matrix, 0.30) / 3


@cost_at_bank.mistake
def costed_approving_everyone():
    """That is the cost of approving everyone. The rule catches some defaults, and refuses some good
    clients."""
    return 0.5


# bank_threshold -----------------------------------------------------------------------------------


CORRECTION = (0.10 / 0.90) / (0.30 / 0.70)


@bank_threshold.mistake
def corrected_the_wrong_way():
    """You multiplied by the correction. The model overstates risk, so its threshold must go up."""
    return 0.2 * CORRECTION / (1 + 0.2 * CORRECTION)


@bank_threshold.mistake
def stopped_at_odds():
    """Those are the model's odds at the threshold. Turn them into a probability."""
    return 0.2 / CORRECTION


@bank_threshold.mistake
def corrected_a_probability(break_even):
    """You applied the correction to a probability. It works on odds."""
    return break_even / CORRECTION


@bank_threshold.mistake
def took_probability_for_odds(break_even):
    """You treated `break_even` as odds. Convert it first."""
    return break_even / (CORRECTION + break_even)


@bank_threshold.mistake
def scaled_by_base_rates(break_even):
    """That scales the threshold by the ratio of the base rates. Use the ratio of their odds."""
    return break_even * 3


@bank_threshold.mistake
def multiplied_a_probability(break_even):
    """You multiplied a probability by the correction. It works on odds, and here you must undo
    it."""
    return break_even * CORRECTION


@bank_threshold.mistake
def stopped_at_multiplied_odds():
    """Those are odds, corrected the wrong way. `break_even` is at the bank, so work back to the
    model."""
    return 0.2 * CORRECTION


@bank_threshold.mistake
def gave_the_correction():
    """That is the correction itself. Use it on the odds of `break_even`."""
    return CORRECTION


@bank_threshold.mistake
def gave_correction_as_probability():
    """You turned the correction alone into a probability. Start from the odds of `break_even`."""
    return CORRECTION / (1 + CORRECTION)


@bank_threshold.mistake
def left_threshold_alone(break_even):
    """That is the threshold on the bank's probabilities. The model's own run higher."""
    return break_even


@bank_threshold.mistake
def gave_bank_odds():
    """Those are the break-even odds at the bank. Now work back to the model's odds."""
    return 0.2


@bank_threshold.mistake
def gave_bank_base_rate():
    """That is the bank's base rate. The threshold also depends on the costs."""
    return 0.1


@bank_threshold.mistake
def odds_by_base_rates():
    """You scaled the odds by the ratio of the base rates. Use the ratio of their *odds*."""
    return 0.6 / 1.6


@bank_threshold.mistake
def shrank_by_base_rates(break_even):
    """You scaled the threshold down with the base rate. With fewer defaults it must go up: work on
    odds."""
    return break_even / 3


@bank_threshold.mistake
def converted_odds_wrongly():
    """Your odds are right. A probability is odds / (1 + odds): check the sign."""
    return (0.2 / CORRECTION) / (1 - 0.2 / CORRECTION)


@bank_threshold.mistake
def odds_as_log_odds():
    """You put odds through the logistic function, which takes *log*-odds. Use odds / (1 + odds)."""
    return 1 / (1 + np.exp(-0.2 / CORRECTION))


# good_but_refused ---------------------------------------------------------------------------------


def by_age(flags, rows, oldest=25):
    young = rows["age"] <= oldest
    return [flags[rows.index][young].mean(), flags[rows.index][~young].mean()]


def wrongly_refused(train, threshold):
    return (held_out(train) > threshold) & (train["defaulted"] == 0)


def refusals_by_age(train, threshold):
    return wrongly_refused(train, threshold).groupby(train["age"] > 25).sum().to_numpy()


@good_but_refused.mistake
def included_defaulters(train, bank_threshold):
    """Those are refusal rates among everyone. Refusing a defaulter is no error: keep the repaid."""
    return by_age(held_out(train) > bank_threshold, train)


@good_but_refused.mistake
def audited_old_threshold(train, break_even):
    """Those rates are at `break_even`. Examine the rule that the bank will really use."""
    return by_age(held_out(train) > break_even, train.query("defaulted == 0"))


@good_but_refused.mistake
def conditioned_on_refusal(train, bank_threshold):
    """That is the share of the refused who repaid. The question runs the other way."""
    return by_age(train["defaulted"] == 0, train[held_out(train) > bank_threshold])


@good_but_refused.mistake
def left_out_age_25(train, bank_threshold):
    """Clients aged exactly 25 belong in the younger group."""
    return by_age(held_out(train) > bank_threshold, train.query("defaulted == 0"), oldest=24)


@good_but_refused.mistake
def older_group_first(train, bank_threshold):
    """The groups have changed places. The younger one comes first."""
    return by_age(held_out(train) > bank_threshold, train.query("defaulted == 0"))[::-1]


@good_but_refused.mistake
def audited_fitted_probabilities(train, final_fit, bank_threshold):
    """Those refusals come from a model that saw these loans. Use the held-out probabilities."""
    return by_age(final_fit.predict(train) > bank_threshold, train.query("defaulted == 0"))


@good_but_refused.mistake
def audited_the_stand_in(train, bank_threshold):
    """Those are the stand-in's refusals. Cross-validate the formula that you chose."""
    return by_age(held_out(train, STAND_IN) > bank_threshold, train.query("defaulted == 0"))


@good_but_refused.mistake
def audited_everything(candidates, train, bank_threshold):
    """Those are the largest candidate's refusals. Use the formula that won on the folds."""
    return by_age(
        held_out(train, candidates["everything"]) > bank_threshold, train.query("defaulted == 0")
    )


@good_but_refused.mistake
def audited_at_one_half(train):
    """Those rates are at a threshold of 0.5. Use `bank_threshold`."""
    return by_age(held_out(train) > 0.5, train.query("defaulted == 0"))


@good_but_refused.mistake
def audited_test_set(test, final_fit, bank_threshold):
    """Those rates come from `test`, which is still shut. Stay with `train`."""
    return by_age(final_fit.predict(test) > bank_threshold, test.query("defaulted == 0"))


@good_but_refused.mistake
def audited_defaulters(train, bank_threshold):
    """Those are the rates among clients who defaulted. A client who repaid has `defaulted` = 0."""
    return by_age(held_out(train) > bank_threshold, train.query("defaulted == 1"))


@good_but_refused.mistake
def gave_approval_rates(train, bank_threshold):
    """Those are the fractions *approved*. A refusal is a probability above the threshold."""
    return by_age(held_out(train) <= bank_threshold, train.query("defaulted == 0"))


@good_but_refused.mistake
def divided_by_age_group(train, bank_threshold):
    """You divided by everyone in the age group. Divide by those in it who repaid."""
    return by_age(wrongly_refused(train, bank_threshold), train)


@good_but_refused.mistake
def counted_good_refused(train, bank_threshold):
    """Those are counts, and the groups differ in size. Divide each by its clients who repaid."""
    return refusals_by_age(train, bank_threshold)


@good_but_refused.mistake
def divided_by_all_repaid(train, bank_threshold):
    """You divided by the good clients of both ages. Each group has its own number."""
    return refusals_by_age(train, bank_threshold) / (train["defaulted"] == 0).sum()


@good_but_refused.mistake
def shared_out_refusals(train, bank_threshold):
    """That shares the wrong refusals out between the ages. Divide by each group's clients who
    repaid."""
    return refusals_by_age(train, bank_threshold) / wrongly_refused(train, bank_threshold).sum()


# test_cost ----------------------------------------------------------------------------------------


@test_cost.mistake
def costed_test_as_it_stands(final_fit, test, bank_threshold):
    """That is the cost on the test rows as they stand, where 30% default. Use the bank's rate."""
    return cost_of(matrix_of(test, final_fit.predict(test) > bank_threshold), 0.30)


@test_cost.mistake
def tested_old_threshold(final_fit, test, break_even):
    """That is the cost at `break_even`, the threshold that we took back."""
    return cost_of(matrix_of(test, final_fit.predict(test) > break_even))


@test_cost.mistake
def tested_at_one_half(final_fit, test):
    """That is the cost at a threshold of 0.5. Use `bank_threshold`."""
    return cost_of(matrix_of(test, final_fit.predict(test) > 0.5))


@test_cost.mistake
def costed_training_rows(final_fit, train, bank_threshold):
    """That is the cost on `train`. It is time for the test set."""
    return cost_of(matrix_of(train, final_fit.predict(train) > bank_threshold))


@test_cost.mistake
def costed_right_test_decisions(test, final_fit, bank_threshold):
    """Sensitivity and specificity count the *right* decisions. It is the errors that cost."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return 0.5 * matrix.sensitivity + 0.9 * matrix.specificity


@test_cost.mistake
def swapped_test_costs(test, final_fit, bank_threshold):
    """You charged 5 for refusing a good client. It is the missed default that costs 5."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return 0.1 * miss_rate(matrix) + 4.5 * matrix.fpr


@test_cost.mistake
def swapped_test_rates(test, final_fit, bank_threshold):
    """The rates have changed places. Sensitivity is about the defaulters, and specificity the
    rest."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return 0.5 * matrix.fpr + 0.9 * miss_rate(matrix)


@test_cost.mistake
def swapped_test_shares(test, final_fit, bank_threshold):
    """The shares have changed places. The defaulters are the small group."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return cost_of(matrix, 0.90)


@test_cost.mistake
def gave_test_error_rate(test, final_fit, bank_threshold):
    """That is the error rate at the bank. A missed default costs more than one unit."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return 0.1 * miss_rate(matrix) + 0.9 * matrix.fpr


@test_cost.mistake
def left_out_test_shares(test, final_fit, bank_threshold):
    """Each error rate applies to one class only. Multiply it by that class's share of
    applicants."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return 5 * miss_rate(matrix) + matrix.fpr


@test_cost.mistake
def left_out_good_test_share(test, final_fit, bank_threshold):
    """Your false positive rate applies to everyone. Only those who would repay can be false
    positives."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return 0.5 * miss_rate(matrix) + matrix.fpr


@test_cost.mistake
def weighted_test_counts(test, final_fit, bank_threshold):
    """You weighted counts that still hold the file's mix. Start from the rate within each class."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return (0.5 * matrix.fn + 0.9 * matrix.fp) / len(test)


@test_cost.mistake
def costed_only_test_misses(test, final_fit, bank_threshold):
    """That is the cost of the missed defaults alone. Add the good clients refused."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return 0.5 * miss_rate(matrix)


@test_cost.mistake
def gave_test_total(test, final_fit, bank_threshold):
    """That is the total cost of the test rows. You need a cost per applicant, at the bank's
    rate."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return 5 * matrix.fn + matrix.fp


@test_cost.mistake
def gave_the_saving(test, final_fit, bank_threshold):
    """That is the saving over approving everyone. Give the rule's own cost."""
    matrix = matrix_of(test, final_fit.predict(test) > bank_threshold)
    return 0.5 - cost_of(matrix)


@test_cost.mistake
def reused_held_out_matrix(cost_at_bank):
    """That is `cost_at_bank` again. Make a new matrix from `test`."""
    return cost_at_bank


@test_cost.mistake
def costed_held_out_folds(train, bank_threshold):
    """That is the cost on the held-out folds of `train`. It is time for the test set."""
    return cost_of(matrix_of(train, held_out(train) > bank_threshold))


@test_cost.mistake
def refitted_on_test(test, bank_threshold):
    """That model was fitted to `test`, so it has seen the answers. Use `final_fit` as it is."""
    return cost_of(
        matrix_of(test, smf.logit(CHOSEN, test).fit(disp=0).predict(test) > bank_threshold)
    )


@test_cost.mistake
def tested_the_stand_in(train, test, bank_threshold):
    """That is the stand-in's cost. Use `final_fit`."""
    return cost_of(
        matrix_of(test, smf.logit(STAND_IN, train).fit(disp=0).predict(test) > bank_threshold)
    )


@test_cost.mistake
def corrected_twice(test, final_fit, bank_threshold):
    """You corrected the probabilities *and* used `bank_threshold`, which has the correction in
    it."""
    odds = final_fit.predict(test) / (1 - final_fit.predict(test)) * CORRECTION
    return cost_of(matrix_of(test, odds / (1 + odds) > bank_threshold))


# longest_term -------------------------------------------------------------------------------------


def last_approved(fit, account, threshold):
    offers = pd.DataFrame({"checking_account": account, "duration": range(4, 73)})
    return offers.loc[fit.predict(offers) <= threshold, "duration"].max()


def term_at(fit, log_odds):
    start = fit.params["Intercept"] + fit.params["checking_account[T.under 200]"]
    return (log_odds - start) / fit.params["duration"]


@longest_term.mistake
def gave_first_refused_term(final_fit, bank_threshold):
    """That is the first term that the rule *refuses*."""
    return last_approved(final_fit, "under 200", bank_threshold) + 1


@longest_term.mistake
def offered_at_one_half(final_fit):
    """That is the limit at a threshold of 0.5. The bank has its own."""
    return last_approved(final_fit, "under 200", 0.5)


@longest_term.mistake
def offered_to_no_account(final_fit, bank_threshold):
    """That is the limit for an applicant with no account. Check the account."""
    return last_approved(final_fit, "no account", bank_threshold)


@longest_term.mistake
def gave_last_term_tried():
    """That is the longest term in the data. Check the account, and the direction of your
    comparison: low scores are approved."""
    return 72


@longest_term.mistake
def offered_to_reference_level(final_fit, bank_threshold):
    """That is the limit for the reference level, `"200 or more"`. Add this account's
    coefficient."""
    return last_approved(final_fit, "200 or more", bank_threshold)


@longest_term.mistake
def offered_to_overdrawn(final_fit, bank_threshold):
    """That is the limit for an overdrawn applicant. Check the account."""
    return last_approved(final_fit, "overdrawn", bank_threshold)


@longest_term.mistake
def tried_only_past_terms(train, final_fit, bank_threshold):
    """Your list of terms has gaps, as past loans do. Try every whole month."""
    past = train[train["checking_account"] == "under 200"]
    return past.loc[final_fit.predict(past) <= bank_threshold, "duration"].max()


@longest_term.mistake
def left_part_of_a_month(final_fit, bank_threshold):
    """That is where the score meets the threshold. Give the last *whole* month that is approved."""
    return term_at(final_fit, np.log(bank_threshold / (1 - bank_threshold)))


@longest_term.mistake
def threshold_as_log_odds(final_fit, bank_threshold):
    """You compared log-odds with a probability. Put both on the same scale."""
    return int(term_at(final_fit, bank_threshold))


@longest_term.mistake
def gave_shortest_term():
    """That is the shortest term in the data. You need the longest that is approved."""
    return 4


@longest_term.mistake
def counted_approved_terms(final_fit, bank_threshold):
    """That is a count of terms, or a row number. Read the term from the `duration` column."""
    return last_approved(final_fit, "under 200", bank_threshold) - 3


@longest_term.mistake
def gave_row_number(final_fit, bank_threshold):
    """That looks like a row number. Read the term from the `duration` column."""
    return last_approved(final_fit, "under 200", bank_threshold) - 4


@longest_term.mistake
def offered_at_break_even(break_even, final_fit):
    """That is the limit at `break_even`, the threshold that we took back."""
    return last_approved(final_fit, "under 200", break_even)
