"""The wrong routes to the exercises of 10_capstone.py."""

from labkit.mistakes import (
    costs,
    counts,
    folds,
    forecasts,
    formulas,
    inputs,
    logistic,
    rows,
    summaries,
    trees,
)
from labkit.mistakes.catalogue import Family

STAND_IN = '"defaulted ~ savings + amount"'
CHOSEN = 'candidates["account and term"]'
ERRORS = {"alarms": "the good clients refused", "misses": "the missed defaults"}

# thin_purposes ------------------------------------------------------------------------------------

thin_purposes.knows(
    rows.used_other_rows(
        {"train": "loans"}, used="`loans`", wanted="`train` alone, where levels are thinner"
    ),
    rows.used_other_rows(
        {"train": "test"},
        used="`test`, or from counting only the *defaults*",
        wanted="every loan in `train`",
    ),
    summaries.took_other_side({"<": ">="}, used="the common purposes"),
    inputs.stopped_too_soon(
        "counts[list(thin_purposes)].sort_values(ascending=False)",
        reached="the list of counts",
        then="The names are in their `.index`.",
    ),
)


@thin_purposes.mistake
def kept_every_purpose(counts):
    """That is every purpose. A comparison only marks the counts: use it in square brackets to keep
    some."""
    return set(counts.index)


@thin_purposes.mistake
def counted_thin_purposes(thin_purposes):
    """That is how many thin levels there are. Give their names."""
    return len(thin_purposes)


@thin_purposes.mistake
def gave_rarest_purpose(counts):
    """That is only the rarest level. Keep every level under the limit."""
    return {counts.idxmin()}


# account_risk -------------------------------------------------------------------------------------

account_risk.knows(
    rows.used_other_rows(
        {"train": "loans"},
        used="rows that include the test set",
        wanted="`train` only, as what you see while exploring shapes your model",
    ),
    rows.used_other_rows(
        {"train": "test"}, used="`test`, which should still be locked away", wanted="`train`"
    ),
    counts.other_class_as_positive("1 - account_risk", negatives="the repaid loans, coded 0,"),
    summaries.never_grouped('train["defaulted"].mean()'),
    inputs.used_other_column({"checking_account": "savings"}, {"checking_account": "purpose"}),
)


@account_risk.mistake
def gave_count_for_rate(train):
    """Those are counts of defaults, and the levels differ in size. Turn them into rates."""
    return train.groupby("checking_account")["defaulted"].sum()


@account_risk.mistake
def reversed_the_condition(train):
    """That shares the defaults out among the levels. Divide by the loans *at each level*."""
    return gave_count_for_rate(train) / train["defaulted"].sum()


@account_risk.mistake
def out_of_all_rows(train):
    """You divided by all the loans. Divide by the loans *at each level*."""
    return gave_count_for_rate(train) / len(train)


@account_risk.mistake
def gave_size_of_group(train):
    """That is how common each level is. You need how often its loans defaulted."""
    return train["checking_account"].value_counts(normalize=True)


@account_risk.mistake
def counted_the_rows(train):
    """Those are the numbers of loans. What fraction of each defaulted?"""
    return train["checking_account"].value_counts()


@account_risk.mistake
def gave_default_odds(account_risk):
    """You divided the defaults by the repaid loans, which gives odds. Divide by all the level's
    loans."""
    return account_risk / (1 - account_risk)


# baseline_costs -----------------------------------------------------------------------------------

baseline_costs.knows(
    costs.error_costs(
        matrix=[f'counts.tally(train["defaulted"], {refused})' for refused in [False, True]],
        fp_cost="refusal_cost / len(train)",
        fn_cost="default_cost / len(train)",
        asked="mean",
        **ERRORS,
        case="applicant",
        say={
            "left_out_the_costs": "Those are the numbers of errors. Cost them, and divide by the "
            "number of applicants.",
            "charged_for_every_flag": "You charged for every refusal. Refusing someone who would "
            "default costs nothing.",
        },
    ),
    counts.other_class_as_positive(
        {"default_rate": "(1 - default_rate)"}, negatives="the repaid loans, coded 0,"
    ),
    costs.miscosted_an_error(
        {"refusal_cost": "default_cost"}, error="a good client refused", used="5, like a default"
    ),
    inputs.stopped_too_soon(
        "[default_rate, 1 - default_rate]",
        reached="the pair of error rates",
        then="The errors do not cost the same.",
    ),
    inputs.stopped_too_soon(
        "[default_cost, refusal_cost]",
        reached="the cost of one error of each kind",
        then="Only some of the applicants cause each.",
    ),
)


@baseline_costs.mistake
def swapped_the_policies(baseline_costs):
    """The policies have changed places. Which error can you make if you approve everyone?"""
    return baseline_costs[::-1]


@baseline_costs.mistake
def divided_by_all_rows(loans, train, baseline_costs):
    """You counted in `train` but divided by all of `loans`."""
    return np.multiply(baseline_costs, len(train) / len(loans))


@baseline_costs.mistake
def charged_refused_defaulters(baseline_costs, default_rate, refusal_cost):
    """You charged for refusing the defaulters. The error is to refuse those who would repay."""
    return [baseline_costs[0], refusal_cost * default_rate]


@baseline_costs.mistake
def gave_accuracies_of_policies(default_rate):
    """Those are the two accuracies. Find each policy's errors, and cost them."""
    return [1 - default_rate, default_rate]


# break_even ---------------------------------------------------------------------------------------

break_even.knows(
    costs.break_even_thresholds(
        fp_cost="refusal_cost",
        fn_cost="default_cost",
        alarm="a good client refused",
        miss="a missed default",
        remedy="Set the two expected costs equal, and solve for p.",
    ),
    costs.used_other_threshold(
        'train["defaulted"].mean()', used="the file's share of defaults", wanted="only the costs"
    ),
    costs.miscosted_an_error(
        "baseline_costs[1] / sum(baseline_costs)",
        "baseline_costs[1] / baseline_costs[0]",
        say="You used the costs of the two policies, which depend on the file. Use the cost of "
        "each *error*, for one applicant.",
    ),
)


@break_even.mistake
def slipped_a_sign(refusal_cost, default_cost):
    """Check your algebra: when p crosses the equals sign, its sign changes."""
    return refusal_cost / (default_cost - refusal_cost)


@break_even.mistake
def complement_of_cost_ratio(refusal_cost, default_cost):
    """That is 1 minus the ratio of the costs. Set the two expected costs equal, and solve for p."""
    return 1 - refusal_cost / default_cost


# candidate_aucs -----------------------------------------------------------------------------------

RESULTS = {"cv": "list(results.values())", "score": "'auc'", "then": "dict(zip(results, value))"}


def fitted_aucs(candidates, train, scored):
    fits = {name: smf.logit(formula, train).fit(disp=0) for name, formula in candidates.items()}
    return {
        name: labkit.roc(actual=scored["defaulted"], score=fit.predict(scored)).auc
        for name, fit in fits.items()
    }


candidate_aucs.knows(
    folds.mean_scores(**RESULTS, without=["listed_the_folds"]),
    folds.other_scores(
        asked="auc", then="{name: run.scores[value].mean() for name, run in results.items()}"
    ),
)


@candidate_aucs.mistake
def pooled_the_folds(results, train):
    """That is one AUC for all the held-out loans together. Average the AUCs of the folds."""
    return {
        name: labkit.roc(actual=train["defaulted"], score=run.predictions["probability"]).auc
        for name, run in results.items()
    }


candidate_aucs.knows(
    rows.never_split("fitted_aucs(candidates, train, train)", remedy="Cross-validate."),
    folds.chose_on_test_rows("fitted_aucs(candidates, train, test)"),
    folds.folded_in_test_rows({"train": "loans"}, table="loans"),
    folds.another_number_of_folds({"train": "train, folds=5"}, used="five"),
    folds.another_fold_seed({"train": "train, seed=1"}),
)

# final_fit ----------------------------------------------------------------------------------------


def other_formulas(right, *others):
    """The mistakes of putting each of `others` where the solution has the `right` formula."""
    known = {
        "stand-in": (STAND_IN, "the stand-in, which is not a candidate"),
        "largest": ('candidates["everything"]', "the largest candidate"),
        "smallest": ('candidates["account"]', "the smallest candidate, whose AUC was the lowest"),
    }
    return [
        inputs.used_other_model(
            {right: formula}, used=used, wanted="the formula that won on the folds"
        )
        for formula, used in map(known.get, others)
    ]


final_fit.knows(
    rows.fitted_to_all_rows({"train": "loans"}),
    rows.fitted_to_test_rows({"train": "test"}),
    *other_formulas("candidates[winner]", "largest", "smallest", "stand-in"),
    logistic.fitted_a_line({"logit": "ols", "disp=0": ""}),
    formulas.left_out_predictor(
        {"candidates[winner]": '"defaulted ~ duration"'},
        term="the account",
        then="Take its formula from `candidates`.",
    ),
)

# held_out_matrix ----------------------------------------------------------------------------------


def matrix_of(loans, refused):
    return labkit.confusion_matrix(actual=loans["defaulted"], predicted=refused)


held_out_matrix.knows(
    costs.kept_default_threshold(
        "matrix_of(train, p > 0.5)", wanted="your own, and not the `predicted` column"
    ),
    costs.used_other_threshold(
        *(f"matrix_of(train, p > round(break_even, {places}))" for places in [3, 2]),
        used="a rounded threshold, and a few loans lie in the gap",
        wanted="`break_even` as it is",
    ),
    costs.used_other_threshold(
        "matrix_of(train, p > refusal_cost / default_cost)",
        used="taking the ratio of the costs as the threshold",
        wanted="`break_even`",
    ),
    costs.used_other_threshold(
        'matrix_of(train, p > train["defaulted"].mean())',
        used="taking the file's default rate as the threshold",
        wanted="`break_even`",
    ),
    costs.flagged_below_threshold("matrix_of(train, ~refused)", flagged="refused", cases="loans"),
    counts.swapped_actual_and_predicted(
        'labkit.confusion_matrix(actual=refused.astype(int), predicted=train["defaulted"])',
        predictions="The decisions",
    ),
    rows.scored_training_rows(
        "matrix_of(train, final_fit.predict(train) > break_even)",
        wanted="the held-out probabilities",
    ),
    logistic.thresholded_log_odds(
        "matrix_of(train, final_fit.fittedvalues > break_even)",
        say="`.fittedvalues` holds log-odds, from a model that saw these loans. Use held-out "
        "probabilities.",
    ),
    folds.chose_on_test_rows("matrix_of(test, final_fit.predict(test) > break_even)"),
    *other_formulas(CHOSEN, "stand-in", "largest", "smallest"),
    folds.folded_in_test_rows({"train": "loans"}, table="loans"),
)

# best_tree_auc ------------------------------------------------------------------------------------

best_tree_auc.knows(
    summaries.gave_label_for_value(
        "depths[np.argmax(mean_aucs)]", item="depth", wanted="the AUC that it reaches"
    ),
    summaries.gave_label_for_value(
        "min(depths)",
        "max(depths)",
        say="That is a depth, and not the best one. Take the maximum of the mean held-out AUCs, "
        "and not of their labels.",
    ),
    inputs.stopped_too_soon(
        "mean_aucs", reached="the list of four mean AUCs", then="Give the highest."
    ),
    *(
        trees.another_depth(
            f"mean_aucs[{place}]",
            say=f"That is the held-out AUC of {tree}. Compare all four depths: is it the highest?",
        )
        for place, tree in [
            (-1, "a very deep tree"),
            (0, "the shallowest tree"),
            (2, "a fairly deep tree"),
        ]
    ),
    folds.mean_scores(
        cv="results[np.argmax(mean_aucs)]", score="'auc'", without=["averaged_summary_row"]
    ),
    folds.other_scores(asked="auc", then="max(run.scores[value].mean() for run in results)"),
)


@best_tree_auc.mistake
def took_the_mean(mean_aucs):
    """That is the mean over the four trees. Give the highest of the four."""
    return np.mean(mean_aucs)


best_tree_auc.knows(
    rows.scored_training_rows(
        'max(run.train_scores["auc"].mean() for run in results)', wanted="the held-out folds"
    ),
    folds.left_out_model(
        'candidate_aucs["everything"]',
        say="Either you passed no tree as `model=`, or you cross-validated on `loans`. Check both.",
    ),
    trees.grew_on_too_few_columns(
        {'candidates["everything"]': CHOSEN},
        used="the account and the term",
        wanted='the `"everything"` formula',
    ),
)

# cost_at_bank -------------------------------------------------------------------------------------


bank_costs = Family("For the cost per applicant at the bank's base rate.", sample="the file")
AT_THE_BANK = {
    "shares": "np.array([1 - bank_rate, bank_rate])",
    "prices": "np.array([refusal_cost, default_cost])",
}


def error_rates(matrix):
    """Among the good clients and then the defaulters, as in `shares` and `prices`."""
    return np.array([matrix.fpr, 1 - matrix.sensitivity])


@bank_costs.member
def kept_old_base_rate(matrix, prices):
    """That is the cost with the mix of classes in {sample}. Weight the errors by the new base
    rate."""
    return prices @ [matrix.fp, matrix.fn] / matrix.n


@bank_costs.member
def left_out_the_costs(matrix, shares):
    """That is the error rate at the new base rate. The two errors do not cost the same."""
    return shares @ error_rates(matrix)


@bank_costs.member
def costed_right_decisions(matrix, shares, prices):
    """Sensitivity and specificity count the *right* decisions. It is the errors that cost."""
    return (shares * prices) @ (1 - error_rates(matrix))


@bank_costs.member
def left_out_class_shares(matrix, prices):
    """Each error rate applies to one class only. Multiply it by that class's share of cases."""
    return prices @ error_rates(matrix)


@bank_costs.member
def swapped_class_rates(matrix, shares, prices):
    """The rates have changed places. Sensitivity is about the defaulters, and specificity the
    rest."""
    return (shares * prices) @ error_rates(matrix)[::-1]


@bank_costs.member
def swapped_the_costs(matrix, shares, prices):
    """Each cost is on the wrong error. Check which belongs to the good clients refused, and which
    to the missed defaults."""
    return (shares * prices[::-1]) @ error_rates(matrix)


@bank_costs.member
def weighted_the_counts(matrix, shares, prices):
    """You weighted counts that still hold the mix of classes in {sample}. Start from the rate
    within each class."""
    return kept_old_base_rate(matrix, shares * prices)


@bank_costs.member
def left_out_good_share(matrix, shares, prices):
    """Your false positive rate applies to everyone. Only those who would repay can be false
    positives."""
    return (prices * [1, shares[1]]) @ error_rates(matrix)


@bank_costs.member
def swapped_the_shares(matrix, shares, prices):
    """The shares have changed places. The defaulters are the small group."""
    return (shares[::-1] * prices) @ error_rates(matrix)


cost_at_bank.knows(bank_costs(matrix="held_out_matrix", **AT_THE_BANK))


@cost_at_bank.mistake
def costed_approving_everyone(bank_rate, default_cost):
    """That is the cost of approving everyone. The rule catches some defaults, and refuses some good
    clients."""
    return default_cost * bank_rate


cost_at_bank.knows(
    inputs.stopped_too_soon(
        "default_cost * missed",
        reached="the cost of the missed defaults",
        then="Add the good clients refused.",
    ),
    inputs.used_other_number(
        {"1 - bank_rate": '1 - train["defaulted"].mean()'},
        say="You changed the share of defaulters, but kept the file's share of good clients.",
    ),
    inputs.used_other_statistic(
        {"1 - held_out_matrix.specificity": "held_out_matrix.specificity"},
        used="the specificity, which counts the good clients *approved*",
        wanted="those refused",
    ),
    inputs.used_other_statistic(
        {"1 - held_out_matrix.sensitivity": "held_out_matrix.sensitivity"},
        used="the sensitivity, which counts the defaults *caught*",
        wanted="those missed",
    ),
)

# bank_threshold -----------------------------------------------------------------------------------


@bank_threshold.mistake
def never_corrected(break_even):
    """That is the threshold on the corrected probabilities. Work back to the model's own."""
    return break_even


@bank_threshold.mistake
def corrected_the_wrong_way(break_even, correction):
    """You multiplied by the correction, which leads away from the model's odds. Here you must undo
    it."""
    odds = break_even / (1 - break_even) * correction
    return odds / (1 + odds)


@bank_threshold.mistake
def stopped_at_odds(model_odds):
    """Those are the model's odds at the threshold. Turn them into a probability."""
    return model_odds


@bank_threshold.mistake
def corrected_a_probability(break_even, correction):
    """You applied the correction to a probability. It works on odds."""
    return break_even / correction


@bank_threshold.mistake
def took_probability_for_odds(break_even, correction):
    """You treated `break_even` as odds. Convert it first."""
    return break_even / (break_even + correction)


@bank_threshold.mistake
def scaled_threshold_by_rates(break_even, file_rate, bank_rate):
    """That scales the threshold by the ratio of the base rates. Use the ratio of their odds."""
    return break_even * file_rate / bank_rate


@bank_threshold.mistake
def took_odds_for_log_odds(model_odds):
    """You put odds through the logistic function, which takes *log*-odds. Use odds / (1 + odds)."""
    return 1 / (1 + np.exp(-model_odds))


bank_threshold.knows(
    inputs.stopped_too_soon(
        "correction", reached="the correction itself", then="Use it on the odds of `break_even`."
    ),
    inputs.stopped_too_soon(
        "model_odds * correction",
        reached="the break-even point as odds at the bank",
        then="Now work back to the model's odds.",
    ),
)


@bank_threshold.mistake
def multiplied_a_probability(break_even, correction):
    """You multiplied a probability by the correction. It works on odds, and here you must undo
    it."""
    return break_even * correction


@bank_threshold.mistake
def odds_by_base_rates(break_even, file_rate, bank_rate):
    """You scaled the odds by the ratio of the base rates. Use the ratio of their *odds*."""
    return break_even * file_rate / (break_even * file_rate + (1 - break_even) * bank_rate)


@bank_threshold.mistake
def shrank_by_base_rates(break_even, file_rate, bank_rate):
    """You scaled the threshold down with the base rate. With fewer defaults it must go up: work on
    odds."""
    return break_even * bank_rate / file_rate


# good_but_refused ---------------------------------------------------------------------------------


@good_but_refused.mistake
def shared_out_refusals(refused, repaid, young):
    """That shares the wrong refusals out between the ages. Divide by each group's clients who
    repaid."""
    return [young[refused & repaid].mean(), (~young)[refused & repaid].mean()]


def by_age(flags, among, young):
    return [flags[among & young].mean(), flags[among & ~young].mean()]


good_but_refused.knows(
    rows.used_other_rows(
        "by_age(refused, True, young)",
        used="everyone, but refusing a defaulter is no error",
        wanted="only the clients who repaid",
    ),
    rows.used_other_rows(
        "by_age(refused, ~repaid, young)",
        used="the clients who defaulted",
        wanted="those who repaid, with `defaulted` = 0",
    ),
    costs.used_other_threshold(
        "by_age(p > break_even, repaid, young)",
        used="`break_even`",
        wanted="the threshold that the bank will really apply",
    ),
    costs.kept_default_threshold("by_age(p > 0.5, repaid, young)", wanted="`bank_threshold`"),
    costs.flagged_below_threshold(
        "by_age(~refused, repaid, young)",
        say="Those are the fractions *approved*. A refusal is a probability above the threshold.",
    ),
    summaries.left_out_the_ends(
        'by_age(refused, repaid, train["age"] < 25)',
        ends="the clients aged exactly 25 from the younger group",
    ),
    rows.scored_training_rows(
        "by_age(final_fit.predict(train) > bank_threshold, repaid, young)",
        wanted="the held-out probabilities",
    ),
    rows.used_other_rows(
        'by_age(final_fit.predict(test) > bank_threshold, test["defaulted"] == 0, test.age <= 25)',
        used="`test`, which is still shut",
        wanted="`train`",
    ),
)


@good_but_refused.mistake
def conditioned_on_refusal(refused, repaid, young):
    """That is the share of the refused who repaid. The question runs the other way."""
    return by_age(repaid, refused, young)


@good_but_refused.mistake
def older_group_first(good_but_refused):
    """The groups have changed places. The younger one comes first."""
    return good_but_refused[::-1]


@good_but_refused.mistake
def divided_by_age_group(refused, repaid, young):
    """You divided by everyone in the age group. Divide by those in it who repaid."""
    return by_age(refused & repaid, True, young)


@good_but_refused.mistake
def counted_good_refused(refused, repaid, young):
    """Those are counts, and the groups differ in size. Divide each by its clients who repaid."""
    return np.array([refused[repaid & young].sum(), refused[repaid & ~young].sum()])


@good_but_refused.mistake
def divided_by_all_repaid(refused, repaid, young):
    """You divided by the good clients of both ages. Each group has its own number."""
    return counted_good_refused(refused, repaid, young) / repaid.sum()


good_but_refused.knows(*other_formulas(CHOSEN, "stand-in", "largest"))

# test_cost ----------------------------------------------------------------------------------------


@test_cost.mistake
def gave_test_total(matrix, refusal_cost, default_cost):
    """That is the total cost of the test rows. You need a cost per applicant, at the bank's
    rate."""
    return refusal_cost * matrix.fp + default_cost * matrix.fn


test_cost.knows(
    bank_costs(matrix="matrix", **AT_THE_BANK, sample="the test set"),
    costs.used_other_threshold(
        {"bank_threshold": "break_even"},
        used="`break_even`, the threshold that we took back",
        wanted="`bank_threshold`",
    ),
    costs.kept_default_threshold({"bank_threshold": "0.5"}, wanted="`bank_threshold`"),
    rows.scored_training_rows({"test": "train"}),
    rows.used_other_rows(
        "cost_at_bank", used="`cost_at_bank` again", wanted="a new matrix, from `test`"
    ),
)


@test_cost.mistake
def gave_the_saving(test_cost, bank_rate, default_cost):
    """That is the saving over approving everyone. Give the rule's own cost."""
    return default_cost * bank_rate - test_cost


def corrected(p, file_rate, bank_rate):
    bank_odds = p / (1 - p) * bank_rate / (1 - bank_rate) * (1 - file_rate) / file_rate
    return bank_odds / (1 + bank_odds)


TEST_P = "final_fit.predict(test)"

test_cost.knows(
    costs.used_other_threshold(
        {TEST_P: f"corrected({TEST_P}, file_rate, bank_rate)"},
        say="You corrected the probabilities *and* used `bank_threshold`, which has the correction "
        "in it.",
    ),
    rows.fitted_to_test_rows(
        {"final_fit": f"smf.logit({CHOSEN}, test).fit(disp=0)"},
        say="That model was fitted to `test`, so it has seen the answers. Use `final_fit` as it is.",
    ),
    inputs.used_other_model(
        {"final_fit": f"smf.logit({STAND_IN}, train).fit(disp=0)"},
        used="the stand-in",
        wanted="`final_fit`",
    ),
    folds.gave_cv_score(
        {
            TEST_P: f'labkit.cross_validate({CHOSEN}, train).predictions["probability"]',
            "test": "train",
        }
    ),
)

# longest_term -------------------------------------------------------------------------------------

longest_term.knows(
    costs.kept_default_threshold({"bank_threshold": "0.5"}, wanted="`bank_threshold`"),
    costs.used_other_threshold(
        {"bank_threshold": "break_even"},
        used="`break_even`, the threshold that we took back",
        wanted="`bank_threshold`",
    ),
    *(
        forecasts.used_other_case({"under 200": account}, used=used, wanted="this applicant")
        for account, used in [
            ("no account", "an applicant with no account"),
            ("overdrawn", "an overdrawn applicant"),
            ("200 or more", 'the reference level, `"200 or more"`, which adds no coefficient'),
        ]
    ),
    summaries.took_other_extreme(
        'offers["duration"].min()', used="the shortest term", wanted="the longest that is approved"
    ),
    logistic.thresholded_log_odds(
        {"predict(offers)": 'predict(offers, which="linear")'},
        say="You compared log-odds with a probability. Put both on the same scale.",
    ),
    summaries.gave_label_for_value(
        "approved.sum()",
        "approved.sum() - 1",
        say="That is a count of terms, or a row number. Read the term from the `duration` column.",
    ),
)


@longest_term.mistake
def gave_first_refused_term(longest_term):
    """That is the first term that the rule *refuses*."""
    return longest_term + 1


@longest_term.mistake
def gave_last_term_tried(offers):
    """That is the longest term in the data. Check the account, and the direction of your
    comparison: low scores are approved."""
    return offers["duration"].max()


@longest_term.mistake
def tried_only_past_terms(train, final_fit, bank_threshold):
    """Your list of terms has gaps, as past loans do. Try every whole month."""
    past = train[train["checking_account"] == "under 200"]
    return past.loc[final_fit.predict(past) <= bank_threshold, "duration"].max()


@longest_term.mistake
def left_part_of_a_month(final_fit, offers, bank_threshold):
    """That is where the score meets the threshold. Give the last *whole* month that is approved."""
    log_odds = final_fit.predict(offers, which="linear")
    return np.interp(np.log(bank_threshold / (1 - bank_threshold)), log_odds, offers["duration"])
