"""The wrong routes to the exercises of 05_model_evaluation.py."""

from labkit.mistakes import (
    base_rates,
    baselines,
    calibration,
    costs,
    counts,
    inputs,
    logistic,
    ranking,
    rates,
    rows,
    summaries,
)

BUYERS = {"positives": "the buyers", "negatives": "the non-buyers"}
SHOP = {**BUYERS, "flagged": "the flagged customers", "cases": "customers"}

# baseline_accuracy --------------------------------------------------------------------------------


@baseline_accuracy.mistake
def test_buyers_out_of_training(shop_train, shop_test, baseline_accuracy):
    """You divided by the number of training rows. Divide by the number of test rows."""
    return baseline_accuracy * len(shop_test) / len(shop_train)


baseline_accuracy.knows(
    baselines.majority_baseline(
        actual='shop_test["bought"]', all_rows="len(customers)", cases="test rows"
    ),
    rows.used_other_rows(
        {"shop_test": "shop_train"},
        used="rows that include the training set",
        wanted="`shop_test` alone",
    ),
    counts.nothing_matched(
        "0.0", holds='`purchase` holds "Yes" and "No", and `bought` holds 1 and 0'
    ),
)


baseline_accuracy.knows(
    baselines.scored_the_model(
        'np.mean((smf.logit("bought ~ age + gender + income + engagement", shop_train)'
        '.fit(disp=0).predict(shop_test) > 0.5) == shop_test["bought"])'
    )
)

# four_counts --------------------------------------------------------------------------------------

four_counts.knows(
    counts.cell_counts(
        matrix="four_counts",
        **BUYERS,
        cases="test customers",
        say={
            "flagged_below_threshold": "Your predicted classes are reversed. A flagged customer "
            "has `test_predicted == 1`.",
            "flagged_nothing": "Nobody is flagged in your counts. Use `test_predicted`, which has "
            "the threshold applied.",
        },
    ),
    counts.nothing_matched(
        "[0, 0, 0, 0]", holds="Use `test_actual` and `test_predicted`, which both hold 0s and 1s"
    ),
    rows.scored_training_rows(
        'counts.tally(shop_train["bought"], shop_fit.predict(shop_train) > 0.5)'
    ),
    summaries.joined_with_or("sum(four_counts) - np.array(four_counts)[::-1]"),
)

# sensitivity --------------------------------------------------------------------------------------

sensitivity.knows(rates.confusion_rates(matrix="counts.tally(actual, predicted)"))


@sensitivity.mistake
def used_the_shop_counts(actual, predicted):
    """Your function always returns the shop's sensitivity. Count from `actual` and `predicted`."""
    return 107 / (107 + 19)


@sensitivity.mistake
def right_answers_over_positives(actual, predicted):
    """`actual == predicted` counts the true negatives too. Count only the true positives."""
    return (actual == predicted).sum() / (actual == 1).sum()


@sensitivity.mistake
def out_of_right_answers(actual, predicted):
    """You divided by TP + TN. The actual positives are the caught and the missed."""
    return (actual * predicted).sum() / (actual == predicted).sum()


# boxes_that_pay -----------------------------------------------------------------------------------

boxes_that_pay.knows(
    rates.confusion_rates(
        matrix="test_matrix", asked="precision", **SHOP, wanted="the share of the boxes that pay"
    )
)


@boxes_that_pay.mistake
def buyers_over_boxes(test_matrix):
    """You counted every buyer on top. Some of them were not sent a box."""
    return (test_matrix.tp + test_matrix.fn) / (test_matrix.tp + test_matrix.fp)


# shop_fpr -----------------------------------------------------------------------------------------

shop_fpr.knows(rates.confusion_rates(matrix="test_matrix", asked="FPR", **SHOP))


@shop_fpr.mistake
def fp_out_of_errors(test_matrix):
    """You divided by all of the errors. Divide by all of the actual negatives."""
    return test_matrix.fp / (test_matrix.fp + test_matrix.fn)


@shop_fpr.mistake
def fp_out_of_unflagged(test_matrix):
    """You divided by the *predicted* negatives. Divide by the actual ones."""
    return test_matrix.fp / (test_matrix.tn + test_matrix.fn)


# two_scores ---------------------------------------------------------------------------------------

two_scores.knows(
    rates.f1_scores(precision="prec", recall="sens", then="[value, two_scores[1]]"),
    inputs.left_out_brackets(
        {"(prec + sens)": "prec + sens", "(sens + spec)": "sens + spec"}, around="both sums"
    ),
)


@two_scores.mistake
def f1_without_recall(prec, spec, two_scores):
    """Your F1 has specificity where sensitivity should be."""
    return [2 * prec * spec / (prec + spec), two_scores[1]]


@two_scores.mistake
def f1_without_precision(sens, spec, two_scores):
    """Your F1 has specificity where precision should be."""
    return [2 * spec * sens / (spec + sens), two_scores[1]]


@two_scores.mistake
def gave_accuracy(test_matrix, two_scores):
    """Your balanced accuracy is the plain accuracy, in which the larger class has more say."""
    return [two_scores[0], test_matrix.accuracy]


@two_scores.mistake
def balanced_without_specificity(prec, sens, two_scores):
    """Your balanced accuracy uses precision. It needs one rate for each actual class."""
    return [two_scores[0], (sens + prec) / 2]


@two_scores.mistake
def halved_one_rate(sens, spec, two_scores):
    """You halved only the specificity. Put the sum in brackets."""
    return [two_scores[0], sens + spec / 2]


@two_scores.mistake
def forgot_to_halve(sens, spec, two_scores):
    """Your balanced accuracy is a sum. Put it in brackets and halve it."""
    return [two_scores[0], sens + spec]


@two_scores.mistake
def balanced_without_sensitivity(prec, spec, two_scores):
    """Your balanced accuracy has precision where sensitivity should be."""
    return [two_scores[0], (prec + spec) / 2]


# training_accuracy --------------------------------------------------------------------------------


@training_accuracy.mistake
def pseudo_r_squared(shop_fit):
    """That is the pseudo R-squared. Accuracy is the share of predictions that are right."""
    return shop_fit.prsquared


training_accuracy.knows(
    rows.used_other_rows("test_matrix.accuracy", used="the test set", wanted="the training set"),
    rates.confusion_rates(
        matrix='counts.tally(shop_train["bought"], flagged)',
        asked="accuracy",
        **BUYERS,
        cases="training rows",
    ),
    logistic.thresholded_log_odds({"predict(shop_train)": "fittedvalues"}),
    counts.never_thresholded("0.0", outcome="the 0/1 column `bought`"),
    rows.scored_all_rows({"shop_train": "customers"}, wanted="`shop_train`"),
)


# post_rates ---------------------------------------------------------------------------------------

POSTS = {
    "positives": "the liked posts",
    "negatives": "the unliked posts",
    "flagged": "the flagged posts",
    "cases": "posts",
}

post_rates.knows(
    rates.confusion_rates(
        matrix="matrix", **POSTS, yours="Your first number", then="[value, post_rates[1]]"
    ),
    rates.confusion_rates(
        matrix="matrix",
        asked="FPR",
        **POSTS,
        yours="Your second number",
        then="[post_rates[0], value]",
    ),
    counts.other_class_as_positive(
        "[matrix.specificity, 1 - matrix.sensitivity]", negatives="`liked` = 0"
    ),
    counts.swapped_actual_and_predicted(
        "[matrix.precision, 1 - matrix.npv]",
        say="You divided by predicted totals. Both rates are out of an *actual* class.",
    ),
    costs.flagged_below_threshold({">": "<"}, cases="posts"),
    costs.flagged_nothing("[0.0, 0.0]", cases="posts"),
    inputs.used_other_model(
        "[test_matrix.sensitivity, test_matrix.fpr]",
        used="the shop's matrix",
        wanted="a new matrix for the posts",
    ),
    rows.scored_training_rows({"post_test": "post_train"}),
    rows.scored_all_rows({"post_test": "posts"}),
    rows.fitted_to_test_rows(
        {"post_fit": "smf.logit(post_formula, post_test).fit(disp=0)"},
        say="You fitted a new model to the test set. Use `post_fit` as it is.",
    ),
)


@post_rates.mistake
def both_out_of_all_rows(matrix):
    """You divided by all of the posts. Each rate is out of one actual class."""
    return [matrix.tp / matrix.n, matrix.fp / matrix.n]


@post_rates.mistake
def gave_counts_for_rates(matrix):
    """Those are counts. Divide each by the size of its actual class."""
    return [matrix.tp, matrix.fp]


@post_rates.mistake
def post_out_of_flags(matrix):
    """Both of your rates are out of the flagged posts. Each should be out of one actual class."""
    return [matrix.precision, 1 - matrix.precision]


# break_even ---------------------------------------------------------------------------------------

break_even.knows(
    costs.break_even_thresholds(
        fp_cost="fp_cost", fn_cost="fn_cost", alarm="a wasted box", miss="a missed buyer"
    ),
    costs.miscosted_an_error(
        {"sale_value - box_cost": "sale_value"},
        say="You costed a missed buyer at the whole sale. Serving them would have taken a box.",
    ),
    inputs.stopped_too_soon(
        "fn_cost", reached="the cost of a miss", then="Put both costs into the formula."
    ),
    costs.miscosted_an_error(
        "fn_cost / (fn_cost + sale_value)",
        say="You costed a wasted box at the profit on a sale. What does the shop lose on it?",
    ),
)


@break_even.mistake
def whole_sale_on_top(box_cost, sale_value):
    """You put the whole sale on top. The top is the cost of a false positive, and a miss costs less
    than the sale."""
    return sale_value / (sale_value + box_cost)


@break_even.mistake
def profit_over_both_prices(fn_cost, box_cost, sale_value):
    """Your top is the profit on a sale. Work out what each error costs, and put the false
    positive's on top."""
    return fn_cost / (sale_value + box_cost)


# error_cost ---------------------------------------------------------------------------------------

ON_TRAINING_ROWS = {"test_actual": 'shop_train["bought"]', "test_p": "shop_fit.predict(shop_train)"}

error_cost.knows(
    costs.kept_default_threshold(
        {"shop_threshold": "0.5"}, wanted="`shop_threshold`, in a new matrix"
    ),
    costs.error_costs(
        matrix="matrix",
        fp_cost="waste_cost",
        fn_cost="miss_cost",
        alarms="the wasted boxes",
        misses="the missed buyers",
        case="customer",
    ),
    costs.miscosted_an_error(
        {"miss_cost": "sale_value"},
        say="You costed a miss at the whole sale. The shop saves the box.",
    ),
    costs.flagged_below_threshold({">": "<"}, cases="customers"),
    rows.scored_training_rows(ON_TRAINING_ROWS),
)


@error_cost.mistake
def gave_profit_for_cost(matrix, miss_cost, waste_cost):
    """That is the profit. Add up what the two kinds of error cost."""
    return miss_cost * matrix.tp - waste_cost * matrix.fp


@error_cost.mistake
def costed_right_answers(matrix, waste_cost, miss_cost):
    """You costed the *true* positives and negatives. Check `>`, and which counts you took."""
    return waste_cost * matrix.tp + miss_cost * matrix.tn


@error_cost.mistake
def costed_rates(matrix, waste_cost, miss_cost):
    """You multiplied the costs by rates. Use the counts."""
    return waste_cost * matrix.fpr + miss_cost * (1 - matrix.sensitivity)


# pair_auc -----------------------------------------------------------------------------------------


def points(first, second):
    return (first > second) + (first == second) / 2


@pair_auc.mistake
def ties_as_losses(positives, negatives):
    """You gave nothing for a tie. It counts half."""
    return np.mean(positives[:, None] > negatives)


@pair_auc.mistake
def ties_as_wins(positives, negatives):
    """You counted a tie as a whole win. It counts half."""
    return np.mean(positives[:, None] >= negatives)


@pair_auc.mistake
def ties_counted_twice(positives, negatives):
    """`>=` already counts a tie as a win, and you added a half on top."""
    return ties_as_wins(positives, negatives) + np.mean(positives[:, None] == negatives) / 2


@pair_auc.mistake
def ranked_other_class(positives, negatives):
    """You counted the pairs in which the *negative* case scores higher."""
    return points(negatives[:, None], positives).mean()


@pair_auc.mistake
def gave_count_for_rate(positives, negatives):
    """That is a count of pairs. Divide by how many pairs there are."""
    return points(positives[:, None], negatives).sum()


@pair_auc.mistake
def divided_pairs_by_cases(positives, negatives):
    """You divided by the number of cases. The number of pairs is a product, not a sum."""
    return gave_count_for_rate(positives, negatives) / (len(positives) + len(negatives))


@pair_auc.mistake
def paired_by_position(positives, negatives):
    """You paired the scores by position. Every positive must meet every negative."""
    return points(positives[:, None], negatives).diagonal().mean()


@pair_auc.mistake
def used_the_shop_pairs(positives, negatives):
    """Your function always returns the shop's AUC. Use `positives` and `negatives`."""
    return 6651 / 9324


@pair_auc.mistake
def halved_everything(positives, negatives):
    """You halved the wins as well as the ties. Check your brackets."""
    return ties_as_wins(positives, negatives) / 2


@pair_auc.mistake
def divided_by_positives(positives, negatives):
    """You divided by the number of positives. Divide by the number of pairs."""
    return gave_count_for_rate(positives, negatives) / len(positives)


@pair_auc.mistake
def only_ties_divided(positives, negatives):
    """You divided only the ties by the number of pairs. Put the sum in brackets."""
    return (positives[:, None] > negatives).sum() + np.mean(positives[:, None] == negatives) / 2


@pair_auc.mistake
def first_positive_only(positives, negatives):
    """Only the first positive is counted. Is your `return` inside the loop?"""
    return points(positives[0], negatives).mean() / len(positives)


# promised_and_seen --------------------------------------------------------------------------------

promised_and_seen.knows(
    calibration.promised_and_seen(
        actual="test_actual",
        score="test_p",
        chosen="chosen",
        cases="test customers",
        positives="buyers",
    ),
    costs.kept_default_threshold({"shop_threshold": "0.5"}),
    rows.scored_training_rows(ON_TRAINING_ROWS),
)


@promised_and_seen.mistake
def promised_for_everyone(test_p, promised_and_seen):
    """Your first mean is over the whole test set. Use the same group for both."""
    return [test_p.mean(), promised_and_seen[1]]


@promised_and_seen.mistake
def promised_the_threshold(shop_threshold, promised_and_seen):
    """Your first number is the threshold. The group's probabilities are all above it."""
    return [shop_threshold, promised_and_seen[1]]


@promised_and_seen.mistake
def seen_share_flagged(chosen, promised_and_seen):
    """Your second number is the share of customers in the group. How many of *them* bought?"""
    return [promised_and_seen[0], chosen.mean()]


# stranger_precision -------------------------------------------------------------------------------

stranger_precision.knows(
    base_rates.new_precision(
        matrix="test_matrix", base_rate="stranger_rate", **BUYERS, sample="the shop's own test set"
    ),
    inputs.used_other_number(
        {"stranger_rate": "0.4"}, used="0.4, which is 40%,", what="the base rate"
    ),
    inputs.used_other_number(
        {"stranger_rate": "0.01"}, used="the fraud example's 1%", what="the base rate"
    ),
    inputs.used_other_number(
        {"test_matrix.sensitivity": "0.9", "test_matrix.specificity": "0.9"},
        say="You used the fraud detector's two rates. Take them from `test_matrix`.",
    ),
    inputs.used_other_statistic(
        {"test_matrix.sensitivity": "test_matrix.precision"},
        used="the old precision as the share of buyers who get flagged",
        wanted="the sensitivity",
    ),
    inputs.used_other_statistic(
        {"test_matrix.specificity": "test_matrix.sensitivity"},
        used="1 - sensitivity as the share of non-buyers who get flagged",
        wanted="a rate that comes from the specificity",
    ),
    inputs.stopped_too_soon(
        "hits + false_alarms",
        reached="the share of strangers who get flagged",
        then="What share of *them* buy?",
    ),
)

# clinic_errors ------------------------------------------------------------------------------------

HEART_ROWS = [
    rows.scored_training_rows({"heart_test": "heart_train"}),
    rows.fitted_to_test_rows({"heart_train": "heart_test"}),
    rows.scored_all_rows({"heart_test": "heart"}),
    rows.fitted_to_all_rows({"heart_train": "heart"}),
]


def errors_at(patients, flagged):
    matrix = counts.tally(patients["ill"], flagged)
    return [matrix.fn, matrix.fp]


clinic_errors.knows(
    costs.flagged_nothing("errors_at(heart_test, p > 1)", cases="patients"),
    costs.used_other_threshold(
        "errors_at(heart_test, p > 1 - fp_cost / fn_cost)",
        say="Your threshold is 0.75. When misses are dear, should you flag more patients or fewer?",
    ),
    costs.break_even_thresholds(
        fp_cost="fp_cost",
        fn_cost="fn_cost",
        asked="result",
        then="errors_at(heart_test, p > value)",
        alarm="a false alarm",
        miss="a missed patient",
    ),
    costs.used_other_threshold(
        "errors_at(heart_test, p > shop_threshold)",
        used="the shop's threshold",
        wanted="the clinic's own costs",
    ),
    costs.flagged_below_threshold("errors_at(heart_test, ~flagged)", cases="patients"),
)


@clinic_errors.mistake
def swapped_the_errors(matrix):
    """The counts have changed places. A missed patient is a false negative."""
    return [matrix.fp, matrix.fn]


@clinic_errors.mistake
def gave_costs_for_counts(matrix, fp_cost, fn_cost):
    """You multiplied the misses by their cost. Give the plain counts."""
    return [fn_cost * matrix.fn, fp_cost * matrix.fp]


@clinic_errors.mistake
def gave_caught_for_missed(matrix):
    """Your first count is the ill patients who were *caught*."""
    return [matrix.tp, matrix.fp]


@clinic_errors.mistake
def gave_rates_for_counts(matrix):
    """Those are rates. Give the two counts."""
    return [1 - matrix.sensitivity, matrix.fpr]


clinic_errors.knows(
    *HEART_ROWS[:-1], logistic.fitted_a_line({"logit": "ols", "disp=0": ""}), HEART_ROWS[-1]
)

# clinic_interval ----------------------------------------------------------------------------------

clinic_interval.knows(
    ranking.auc_intervals(roc="roc", negatives="the healthy patients"),
    ranking.flags_as_actual("[1.0, 1.0]"),
    ranking.ranked_by_classes('labkit.roc(actual=heart_test["ill"], score=(p > 0.5) * 1.0).ci'),
    ranking.ranked_by_classes(
        'labkit.roc(actual=heart_test["ill"], score=(p > 0.2) * 1.0).ci',
        used="the flags of the last exercise",
    ),
    inputs.used_other_model(
        "labkit.roc(actual=test_actual, score=test_p).ci",
        used="the shop's model",
        wanted="the heart model",
    ),
    *HEART_ROWS,
)


# filter_rates -------------------------------------------------------------------------------------

EMAILS = {
    "positives": "the spam emails",
    "negatives": "the real emails",
    "flagged": "the blocked emails",
    "cases": "emails",
}


def rates_at(emails, flagged):
    matrix = labkit.confusion_matrix(actual=emails["spam"], predicted=flagged)
    return [matrix.precision, matrix.recall]


filter_rates.knows(
    costs.flagged_nothing("rates_at(spam_test, p > 1)", cases="emails", flagged="blocked"),
    costs.used_other_threshold(
        "rates_at(spam_test, p > shop_threshold)",
        used="the shop's threshold",
        wanted="the filter's own costs",
    ),
    costs.break_even_thresholds(
        fp_cost="fp_cost",
        fn_cost="fn_cost",
        asked="result",
        then="rates_at(spam_test, p > value)",
        alarm="blocking a real email",
        miss="letting spam through",
        say={
            "swapped_the_costs": "Your threshold is so low that it blocks everything. Which error "
            "is the dear one here?"
        },
    ),
    costs.used_other_threshold(
        "rates_at(spam_test, p > 0.2)",
        used="the clinic's threshold",
        wanted="the filter's own costs",
    ),
    rates.confusion_rates(
        matrix="matrix",
        asked="precision",
        **EMAILS,
        wanted="the share of the blocked emails that are spam",
        yours="Your first number",
        then="[value, matrix.recall]",
    ),
    rates.confusion_rates(
        matrix="matrix", **EMAILS, yours="Your second number", then="[matrix.precision, value]"
    ),
    counts.swapped_actual_and_predicted(
        "filter_rates[::-1]",
        say="The rates have changed places. Precision is out of the blocked emails.",
    ),
    counts.other_class_as_positive("[matrix.npv, matrix.specificity]", negatives="real email"),
    rows.scored_training_rows({"spam_test": "spam_train"}),
    rows.fitted_to_test_rows({"spam_train": "spam_test"}),
    rows.scored_all_rows({"spam_test": "spam"}),
    rows.fitted_to_all_rows({"spam_train": "spam"}),
)
