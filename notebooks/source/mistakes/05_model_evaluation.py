"""The wrong routes to the exercises of 05_model_evaluation.py."""

from labkit.mistakes import (
    base_rates,
    baselines,
    costs,
    counts,
    inputs,
    logistic,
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
        say="Those are the colleague's figures. Each divides by a *predicted* class. Where do "
        "the actual and the predicted classes change places?",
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


# repair_threshold ---------------------------------------------------------------------------------

repair_threshold.knows(
    costs.break_even_thresholds(
        fp_cost="fp_cost", fn_cost="fn_cost", alarm="a needless repair", miss="a missed breakdown"
    ),
    costs.miscosted_an_error(
        {"breakdown_cost - repair_cost": "breakdown_cost"},
        say="You costed a miss at the whole breakdown. Preventing it would have needed a repair.",
    ),
    inputs.stopped_too_soon(
        "fn_cost", reached="the cost of a miss", then="Put both costs into the formula."
    ),
)


@repair_threshold.mistake
def whole_breakdown_on_top(repair_cost, breakdown_cost):
    """You put the whole breakdown on top. The top is the cost of a false positive, and a miss costs
    less than the breakdown."""
    return breakdown_cost / (breakdown_cost + repair_cost)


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
        "errors_at(heart_test, p > 0.7)",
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


# trade_off_plot -----------------------------------------------------------------------------------


def two_lines(actual, p, cutoffs, names):
    made = [labkit.confusion_matrix(actual=actual, predicted=p > level) for level in cutoffs]
    for name in names:
        ax = sns.lineplot(x=cutoffs, y=[getattr(matrix, name) for matrix in made], label=name)
    ax.set(xlabel="Threshold", ylabel="Rate (fraction)")
    return ax


@trade_off_plot.mistake
def plotted_the_test_set(test_actual, test_p, cutoffs):
    """Those are the test set's rates. A plot that helps to choose a threshold should use the
    training set."""
    return two_lines(test_actual, test_p, cutoffs, ["precision", "recall"])


@trade_off_plot.mistake
def specificity_for_precision(train_actual, train_p, cutoffs):
    """Your rising line is the specificity. Precision is out of the flagged customers."""
    return two_lines(train_actual, train_p, cutoffs, ["specificity", "recall"])
