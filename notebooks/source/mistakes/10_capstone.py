"""The wrong routes to the exercises of 10_capstone.py."""

from labkit.mistakes import costs, counts, inputs, rows, summaries
from labkit.mistakes.catalogue import Family

# purpose_plot ---------------------------------------------------------


@purpose_plot.mistake
def counted_the_rows(train):
    """Those bars count the loans. Each should show the fraction of its loans that defaulted."""
    return sns.countplot(train, y="purpose")


@purpose_plot.mistake
def gave_count_for_rate(train):
    """Those bars count the defaults, and the levels differ in size. Draw the mean of `defaulted`."""
    return sns.barplot(train, x="defaulted", y="purpose", estimator="sum", errorbar=None)


# break_even -----------------------------------------------------------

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
)


@break_even.mistake
def slipped_a_sign(refusal_cost, default_cost):
    """Check your algebra: when p crosses the equals sign, its sign changes."""
    return refusal_cost / (default_cost - refusal_cost)


@break_even.mistake
def complement_of_cost_ratio(refusal_cost, default_cost):
    """That is 1 minus the ratio of the costs. Set the two expected costs equal, and solve for p."""
    return 1 - refusal_cost / default_cost


# bank_threshold -------------------------------------------------------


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


# practice_matrix ------------------------------------------------------


def matrix_of(loans, refused):
    return labkit.confusion_matrix(actual=loans["defaulted"], predicted=refused)


practice_matrix.knows(
    costs.kept_default_threshold(
        "matrix_of(train, practice_p > 0.5)", wanted="`cutoff`, and not the `predicted` column"
    ),
    costs.used_other_threshold(
        "matrix_of(train, practice_p > break_even)",
        used="`break_even`, which is for probabilities at the bank",
        wanted="`cutoff`",
    ),
    costs.flagged_below_threshold("matrix_of(train, ~refused)", flagged="refused", cases="loans"),
    counts.swapped_actual_and_predicted(
        'labkit.confusion_matrix(actual=refused.astype(int), predicted=train["defaulted"])',
        predictions="The decisions",
    ),
    rows.scored_training_rows(
        "matrix_of(train, practice_fit.predict(train) > cutoff)",
        wanted="the held-out probabilities",
    ),
)

# practice_cost --------------------------------------------------------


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


practice_cost.knows(bank_costs(matrix="practice_matrix", **AT_THE_BANK))


@practice_cost.mistake
def costed_approving_everyone(bank_rate, default_cost):
    """That is the cost of approving everyone. The rule catches some defaults, and refuses some good
    clients."""
    return default_cost * bank_rate


practice_cost.knows(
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
        {"1 - practice_matrix.specificity": "practice_matrix.specificity"},
        used="the specificity, which counts the good clients *approved*",
        wanted="those refused",
    ),
    inputs.used_other_statistic(
        {"1 - practice_matrix.sensitivity": "practice_matrix.sensitivity"},
        used="the sensitivity, which counts the defaults *caught*",
        wanted="those missed",
    ),
)

# corrected_cost -------------------------------------------------------


@corrected_cost.mistake
def corrected_twice(train, risk, cutoff, cost_per_applicant):
    """That is the colleague's own result. Follow one probability through their code, and ask what
    it is compared with."""
    odds = risk / (1 - risk) * (0.10 / 0.90) / (0.30 / 0.70)
    return cost_per_applicant(train["defaulted"], odds / (1 + odds) > cutoff)


corrected_cost.knows(
    costs.used_other_threshold(
        {"cutoff": "break_even"},
        say="That compares uncorrected probabilities with `break_even`, so nothing allows for the base rate. Allow for it exactly once.",
    ),
    inputs.used_other_model(
        {"risk": "practice_p"}, used="the practice model", wanted="the colleague's formula"
    ),
)

# purpose_lead ---------------------------------------------------------


@purpose_lead.mistake
def divided_by_the_sd(gain):
    """You divided by the SD of the ten leads. The standard error of their mean is smaller."""
    return gain.mean() / gain.std()


@purpose_lead.mistake
def left_the_folds_unpaired(gain, simple, larger):
    """You combined the standard errors of the two costs. Subtract fold by fold first, so that the
    luck which the models share cancels."""
    return gain.mean() / np.hypot(simple.sem(), larger.sem())


@purpose_lead.mistake
def divided_by_ten(gain):
    """You divided the SD by the number of folds. A standard error uses its square root."""
    return gain.mean() / (gain.std() / 10)


@purpose_lead.mistake
def used_numpy_sd(gain):
    """`np.std` divides by n. Use the `.std()` of pandas, which divides by n - 1."""
    return gain.mean() / (gain.std(ddof=0) / np.sqrt(10))


purpose_lead.knows(
    inputs.stopped_too_soon(
        "gain.mean()", reached="the mean lead", then="Divide it by its standard error."
    ),
)

# good_refused ---------------------------------------------------------


def by_age(flags, among, age):
    return [flags[among & (age <= 25)].mean(), flags[among & (age > 25)].mean()]


good_refused.knows(
    rows.used_other_rows(
        "by_age(refused, True, age)",
        used="everyone, but refusing a defaulter is no error",
        wanted="only the clients who repaid",
    ),
    rows.used_other_rows(
        "by_age(refused, actual == 1, age)",
        used="the clients who defaulted",
        wanted="those who repaid, where `actual` is 0",
    ),
    costs.flagged_below_threshold(
        "by_age(~refused, actual == 0, age)",
        say="Those are the fractions *approved*. Give the fractions refused.",
    ),
    summaries.left_out_the_ends(
        "by_age(refused, actual == 0, age + 1)",
        ends="the clients aged exactly 25 from the younger group",
    ),
)


@good_refused.mistake
def conditioned_on_refusal(actual, refused, age):
    """That is the share of the refused who repaid. The question runs the other way."""
    return by_age(actual == 0, refused, age)


@good_refused.mistake
def older_group_first(actual, refused, age):
    """The groups have changed places. The younger one comes first."""
    return by_age(refused, actual == 0, age)[::-1]


@good_refused.mistake
def divided_by_age_group(actual, refused, age):
    """You divided by everyone in the age group. Divide by those in it who repaid."""
    return by_age(refused & (actual == 0), True, age)
