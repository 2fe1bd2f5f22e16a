"""The wrong routes to the exercises of 05_model_evaluation.py."""


def matrix_at(actual, p, threshold=0.5):
    return labkit.confusion_matrix(actual=actual, predicted=p > threshold)


def precision_at(base_rate, sensitivity, fpr):
    return base_rate * sensitivity / (base_rate * sensitivity + (1 - base_rate) * fpr)


# baseline_accuracy --------------------------------------------------------------------------------


@baseline_accuracy.mistake
def predicted_minority(shop_test):
    """That is the score for always predicting the *rarer* class."""
    return 1 - shop_test["bought"].mean()


@baseline_accuracy.mistake
def tossed_a_coin():
    """That is what a coin would score. With unequal classes, one fixed answer does better."""
    return 0.5


@baseline_accuracy.mistake
def baseline_on_training_rows(shop_train):
    """You scored it on rows that include the training set. Score it on `shop_test` alone."""
    return shop_train["bought"].mean()


@baseline_accuracy.mistake
def counted_right_answers(shop_test):
    """That is the number of right answers. Divide by the number of test rows."""
    return shop_test["bought"].sum()


@baseline_accuracy.mistake
def test_buyers_out_of_all(shop_test, customers):
    """You divided by all of the customers. Divide by the number of test rows."""
    return shop_test["bought"].sum() / len(customers)


@baseline_accuracy.mistake
def test_buyers_out_of_training(shop_test, shop_train):
    """You divided by the number of training rows. Divide by the number of test rows."""
    return shop_test["bought"].sum() / len(shop_train)


@baseline_accuracy.mistake
def gave_both_shares(shop_test):
    """Those are the shares of both classes. Give the one that the baseline gets right."""
    return shop_test["bought"].value_counts(normalize=True)


@baseline_accuracy.mistake
def gave_the_class():
    """That is the class that the baseline predicts. How often is it right on `shop_test`?"""
    return 1


@baseline_accuracy.mistake
def baseline_text_against_number():
    """Nothing matched. `purchase` holds "Yes" and "No", and `bought` holds 1 and 0."""
    return 0.0


@baseline_accuracy.mistake
def buyers_over_others(shop_test):
    """That is the odds: buyers over non-buyers. Divide by all of the test rows."""
    return shop_test["bought"].sum() / (shop_test["bought"] == 0).sum()


@baseline_accuracy.mistake
def scored_the_model(shop_train, shop_test):
    """That is the accuracy of a fitted model. The baseline uses no predictors."""
    fit = smf.logit("bought ~ age + gender + income + engagement", data=shop_train).fit(disp=0)
    return matrix_at(shop_test["bought"], fit.predict(shop_test)).accuracy


# four_counts --------------------------------------------------------------------------------------


@four_counts.mistake
def swapped_the_errors(test_actual, test_predicted):
    """The two errors have changed places. A false *positive* is one where the model *said* 1."""
    return pd.crosstab(test_predicted, test_actual).to_numpy().ravel()


@four_counts.mistake
def counted_other_class(test_actual, test_predicted):
    """Your list is back to front, as if not buying were the positive class."""
    return pd.crosstab(test_actual, test_predicted).to_numpy().ravel()[::-1]


@four_counts.mistake
def swapped_the_right_answers(test_actual, test_predicted):
    """TN and TP have changed places. A true positive is a buyer whom the model flagged."""
    return pd.crosstab(test_actual, test_predicted).to_numpy().ravel()[[3, 1, 2, 0]]


@four_counts.mistake
def counted_training_rows(shop_train, shop_fit):
    """Those counts are for the training set. Use the test set."""
    return matrix_at(shop_train["bought"], shop_fit.predict(shop_train)).table.to_numpy().ravel()


@four_counts.mistake
def gave_shares(test_actual, test_predicted):
    """Those are shares of the test set. Use `.sum()` for counts."""
    return pd.crosstab(test_actual, test_predicted, normalize=True).to_numpy().ravel()


@four_counts.mistake
def joined_with_or(four_counts):
    """You joined the conditions with "or". A group needs both to hold: use `&`."""
    return sum(four_counts) - np.array(four_counts)[::-1]


@four_counts.mistake
def counted_every_row(test_actual):
    """`len` and `.count()` count every row, true or false. Use `.sum()`."""
    return [len(test_actual)] * 4


@four_counts.mistake
def nothing_matched():
    """Nothing matched. Compare `test_actual` and `test_predicted`, which both hold 0s and 1s."""
    return [0, 0, 0, 0]


@four_counts.mistake
def counted_actual_classes(four_counts):
    """Those are the sizes of the actual classes. Each count needs a condition on the prediction
    too."""
    tn, fp, fn, tp = four_counts
    return [tn + fp, tn + fp, fn + tp, fn + tp]


@four_counts.mistake
def counted_margins(four_counts):
    """Those are the totals of each actual and each predicted class. Each count needs both
    conditions."""
    tn, fp, fn, tp = four_counts
    return [tn + fp, fp + tp, tn + fn, fn + tp]


@four_counts.mistake
def reversed_predictions(four_counts):
    """Your predicted classes are reversed. A flagged customer has `test_predicted == 1`."""
    return np.array(four_counts)[[1, 0, 3, 2]]


@four_counts.mistake
def nobody_flagged(test_actual, test_p):
    """Nobody is flagged in your counts. Use `test_predicted`, which has the threshold applied."""
    return matrix_at(test_actual, test_p, 1).table.to_numpy().ravel()


# sensitivity --------------------------------------------------------------------------------------


@sensitivity.mistake
def precision_for_sensitivity(actual, predicted):
    """You divided by the *predicted* positives, which gives precision."""
    return actual[predicted == 1].mean()


@sensitivity.mistake
def specificity_for_sensitivity(actual, predicted):
    """That is the specificity, which is about the actual negatives."""
    return 1 - predicted[actual == 0].mean()


@sensitivity.mistake
def accuracy_for_sensitivity(actual, predicted):
    """That is the accuracy. Look only at the rows that are actually positive."""
    return (actual == predicted).mean()


@sensitivity.mistake
def divided_by_all_rows(actual, predicted):
    """You divided the true positives by all of the rows. Out of whom?"""
    return (actual * predicted).mean()


@sensitivity.mistake
def never_divided(actual, predicted):
    """That is the count of true positives. A rate needs something underneath."""
    return (actual * predicted).sum()


@sensitivity.mistake
def share_missed(actual, predicted):
    """That is the share of the positives that were missed, not caught."""
    return 1 - predicted[actual == 1].mean()


@sensitivity.mistake
def sensitivity_without_brackets(actual, predicted):
    """Put `tp + fn` in brackets. Python divides before it adds."""
    return 1.0 + (actual * (1 - predicted)).sum()


@sensitivity.mistake
def flags_over_positives(actual, predicted):
    """You counted every flag on top. Count only the flags that are right."""
    return predicted.sum() / actual.sum()


@sensitivity.mistake
def right_answers_over_positives(actual, predicted):
    """`actual == predicted` counts the true negatives too. Count only the true positives."""
    return (actual == predicted).sum() / actual.sum()


@sensitivity.mistake
def out_of_right_answers(actual, predicted):
    """You divided by TP + TN. The actual positives are the caught and the missed."""
    return (actual * predicted).sum() / (actual == predicted).sum()


@sensitivity.mistake
def caught_over_missed(actual, predicted):
    """You divided by the misses alone. Divide by all of the actual positives."""
    return (actual * predicted).sum() / (actual * (1 - predicted)).sum()


@sensitivity.mistake
def fpr_for_sensitivity(actual, predicted):
    """That is the share of the actual *negatives* that were flagged."""
    return predicted[actual == 0].mean()


@sensitivity.mistake
def share_of_flags(actual, predicted):
    """That is the share of all rows that were flagged. Look only at the actual positives."""
    return predicted.mean()


@sensitivity.mistake
def used_the_shop_counts(actual, predicted):
    """Your function always returns the shop's sensitivity. Count from `actual` and `predicted`."""
    return 107 / (107 + 19)


# boxes_that_pay -----------------------------------------------------------------------------------


@boxes_that_pay.mistake
def out_of_buyers(test_matrix):
    """That is the sensitivity: out of the *buyers*. The question is out of the boxes sent."""
    return test_matrix.sensitivity


@boxes_that_pay.mistake
def all_right_answers(test_matrix):
    """That is the accuracy, which also counts customers who got no box."""
    return test_matrix.accuracy


@boxes_that_pay.mistake
def out_of_everyone(test_matrix):
    """You divided by all of the customers, but only some were sent a box."""
    return test_matrix.tp / test_matrix.n


@boxes_that_pay.mistake
def share_sent_a_box(test_matrix):
    """That is the share of customers who get a box. How many of *them* buy?"""
    return (test_matrix.tp + test_matrix.fp) / test_matrix.n


@boxes_that_pay.mistake
def share_wasted(test_matrix):
    """That is the share of the boxes that are wasted."""
    return 1 - test_matrix.precision


@boxes_that_pay.mistake
def buyers_over_boxes(test_matrix):
    """You counted every buyer on top. Some of them were not sent a box."""
    return (test_matrix.tp + test_matrix.fn) / (test_matrix.tp + test_matrix.fp)


@boxes_that_pay.mistake
def share_of_buyers(test_matrix):
    """That is the share of all customers who buy. Look only at the flagged ones."""
    return (test_matrix.tp + test_matrix.fn) / test_matrix.n


@boxes_that_pay.mistake
def count_of_sales(test_matrix):
    """That is the number of boxes that pay. Divide by the number sent."""
    return test_matrix.tp


@boxes_that_pay.mistake
def sales_over_wasted(test_matrix):
    """You divided by the wasted boxes alone. Divide by all of the boxes sent."""
    return test_matrix.tp / test_matrix.fp


@boxes_that_pay.mistake
def precision_without_brackets(test_matrix):
    """Put the sum underneath in brackets. Python divides before it adds."""
    return 1.0 + test_matrix.fp


@boxes_that_pay.mistake
def specificity_for_precision(test_matrix):
    """That is the specificity, which is out of the non-buyers."""
    return test_matrix.specificity


@boxes_that_pay.mistake
def sales_out_of_right_answers(test_matrix):
    """You divided by TP + TN. The boxes go to the flagged customers, right or wrong."""
    return test_matrix.tp / (test_matrix.tp + test_matrix.tn)


@boxes_that_pay.mistake
def npv_for_precision(test_matrix):
    """That is the NPV, which is about the customers who were *not* flagged."""
    return test_matrix.npv


# shop_fpr -----------------------------------------------------------------------------------------


@shop_fpr.mistake
def specificity_for_fpr(test_matrix):
    """That is the specificity: the non-buyers who were rightly left alone."""
    return test_matrix.specificity


@shop_fpr.mistake
def fp_out_of_flags(test_matrix):
    """You divided by the flagged customers, which gives 1 - precision. The FPR is out of the actual
    negatives."""
    return 1 - test_matrix.precision


@shop_fpr.mistake
def fp_out_of_everyone(test_matrix):
    """You divided by all of the customers. Only a non-buyer can be a false positive."""
    return test_matrix.fp / test_matrix.n


@shop_fpr.mistake
def miss_rate_for_fpr(test_matrix):
    """That is 1 - sensitivity, the share of buyers who were missed. Use the other row."""
    return 1 - test_matrix.sensitivity


@shop_fpr.mistake
def fp_out_of_errors(test_matrix):
    """You divided by all of the errors. Divide by all of the actual negatives."""
    return test_matrix.fp / (test_matrix.fp + test_matrix.fn)


@shop_fpr.mistake
def fpr_without_brackets(test_matrix):
    """Put the sum underneath in brackets. Python divides before it adds."""
    return 1.0 + test_matrix.tn


@shop_fpr.mistake
def fp_over_tn(test_matrix):
    """You divided by the true negatives alone. The actual negatives include the false positives."""
    return test_matrix.fp / test_matrix.tn


@shop_fpr.mistake
def fp_out_of_buyers(test_matrix):
    """You divided by the buyers. Only a non-buyer can be a false positive."""
    return test_matrix.fp / (test_matrix.tp + test_matrix.fn)


@shop_fpr.mistake
def fp_out_of_unflagged(test_matrix):
    """You divided by the *predicted* negatives. Divide by the actual ones."""
    return test_matrix.fp / (test_matrix.tn + test_matrix.fn)


@shop_fpr.mistake
def fn_for_fp(test_matrix):
    """You used the false negatives. A false positive is a non-buyer who was flagged."""
    return 1 - test_matrix.npv


@shop_fpr.mistake
def tpr_for_fpr(test_matrix):
    """That is the *true* positive rate, which is out of the buyers."""
    return test_matrix.sensitivity


@shop_fpr.mistake
def error_rate_for_fpr(test_matrix):
    """That is 1 - accuracy, which counts both kinds of error."""
    return 1 - test_matrix.accuracy


@shop_fpr.mistake
def count_of_false_positives(test_matrix):
    """That is the number of false positives. Divide by the actual negatives."""
    return test_matrix.fp


# two_scores ---------------------------------------------------------------------------------------


@two_scores.mistake
def forgot_the_two(test_matrix):
    """Your F1 is half of what it should be. Look at the top of the fraction."""
    return [test_matrix.f1 / 2, test_matrix.balanced_accuracy]


@two_scores.mistake
def plain_accuracy(test_matrix):
    """Your F1 is right, but the second score is plain accuracy, in which the larger class has more
    say."""
    return [test_matrix.f1, test_matrix.accuracy]


@two_scores.mistake
def f1_from_specificity(test_matrix):
    """Your F1 has specificity where precision should be."""
    sens, spec = test_matrix.sensitivity, test_matrix.specificity
    return [2 * sens * spec / (sens + spec), (sens + spec) / 2]


@two_scores.mistake
def balanced_from_precision(test_matrix):
    """Your balanced accuracy uses precision. It needs one rate for each actual class."""
    return [test_matrix.f1, (test_matrix.precision + test_matrix.sensitivity) / 2]


@two_scores.mistake
def forgot_to_halve(test_matrix):
    """Your balanced accuracy is a sum. Put it in brackets and halve it."""
    return [test_matrix.f1, 2 * test_matrix.balanced_accuracy]


@two_scores.mistake
def f1_without_brackets(test_matrix, two_scores):
    """In F1, put the sum underneath in brackets. Python divides before it adds."""
    return [3 * test_matrix.sensitivity, two_scores[1]]


@two_scores.mistake
def balanced_without_brackets(test_matrix, two_scores):
    """You halved only the specificity. Put the sum in brackets."""
    return [two_scores[0], test_matrix.sensitivity + test_matrix.specificity / 2]


@two_scores.mistake
def neither_with_brackets(test_matrix):
    """Both sums need brackets. Python divides before it adds."""
    return [3 * test_matrix.sensitivity, test_matrix.sensitivity + test_matrix.specificity / 2]


@two_scores.mistake
def f1_without_sensitivity(test_matrix, two_scores):
    """Your F1 has specificity where sensitivity should be."""
    prec, spec = test_matrix.precision, test_matrix.specificity
    return [2 * prec * spec / (prec + spec), two_scores[1]]


@two_scores.mistake
def f1_as_plain_mean(test_matrix, two_scores):
    """Your F1 is the plain mean of the two rates. The formula multiplies them on top."""
    return [(test_matrix.precision + test_matrix.sensitivity) / 2, two_scores[1]]


@two_scores.mistake
def balanced_without_sensitivity(test_matrix, two_scores):
    """Your balanced accuracy has precision where sensitivity should be."""
    return [two_scores[0], (test_matrix.precision + test_matrix.specificity) / 2]


@two_scores.mistake
def f1_never_divided(test_matrix, two_scores):
    """Your F1 is only the top of the fraction."""
    return [2 * test_matrix.precision * test_matrix.sensitivity, two_scores[1]]


# training_accuracy --------------------------------------------------------------------------------


@training_accuracy.mistake
def gave_test_accuracy(test_matrix):
    """That is the accuracy on the test set. This time we want the training set."""
    return test_matrix.accuracy


@training_accuracy.mistake
def thresholded_log_odds(shop_train, shop_fit):
    """For `smf.logit`, `.fittedvalues` holds log-odds. Use `.predict` for probabilities."""
    return ((shop_fit.fittedvalues > 0.5) == shop_train["bought"]).mean()


@training_accuracy.mistake
def gave_share_flagged(shop_train, shop_fit):
    """That is the share who were flagged. Compare each flag with what happened."""
    return (shop_fit.predict(shop_train) > 0.5).mean()


@training_accuracy.mistake
def compared_unlike_things():
    """Nothing matched. Compare predicted classes, not probabilities, with the 0/1 column
    `bought`."""
    return 0.0


@training_accuracy.mistake
def scored_all_customers(customers, shop_fit):
    """That is for all of the customers. Leave out the test set."""
    return matrix_at(customers["bought"], shop_fit.predict(customers)).accuracy


@training_accuracy.mistake
def cut_down_to_zero(shop_train):
    """You flagged nobody. `.astype(int)` cuts a probability down to 0, so apply the threshold
    first."""
    return 1 - shop_train["bought"].mean()


@training_accuracy.mistake
def training_baseline(shop_train):
    """That is the share who bought, which is the baseline. Compare the model's flags with what
    happened."""
    return shop_train["bought"].mean()


@training_accuracy.mistake
def training_error_rate(training_accuracy):
    """That is the share that the model gets wrong. Check your `>` and your `==`."""
    return 1 - training_accuracy


@training_accuracy.mistake
def training_count(shop_train, training_accuracy):
    """That is the number of right answers. Divide by the number of training rows."""
    return round(training_accuracy * len(shop_train))


@training_accuracy.mistake
def training_true_positives(shop_train, shop_fit):
    """You counted only the true positives. True negatives are right answers too."""
    return matrix_at(shop_train["bought"], shop_fit.predict(shop_train)).tp / len(shop_train)


@training_accuracy.mistake
def training_sensitivity(shop_train, shop_fit):
    """That is the sensitivity. Accuracy is out of all the rows."""
    return matrix_at(shop_train["bought"], shop_fit.predict(shop_train)).sensitivity


@training_accuracy.mistake
def training_balanced_accuracy(shop_train, shop_fit):
    """That is the balanced accuracy. Plain accuracy counts every row alike."""
    return matrix_at(shop_train["bought"], shop_fit.predict(shop_train)).balanced_accuracy


@training_accuracy.mistake
def pseudo_r_squared(shop_fit):
    """That is the pseudo R-squared. Accuracy is the share of predictions that are right."""
    return shop_fit.prsquared


# post_rates ---------------------------------------------------------------------------------------


@post_rates.mistake
def post_specificity(post_test, post_fit):
    """Your second number is the specificity. The FPR is the rest of that row."""
    matrix = matrix_at(post_test["liked"], post_fit.predict(post_test))
    return [matrix.sensitivity, matrix.specificity]


@post_rates.mistake
def post_training_rates(post_train, post_fit):
    """Those rates are for `post_train`. Use the test set."""
    matrix = matrix_at(post_train["liked"], post_fit.predict(post_train))
    return [matrix.sensitivity, matrix.fpr]


@post_rates.mistake
def post_columns_for_rows(post_test, post_fit):
    """You divided by predicted totals. Both rates are out of an *actual* class."""
    matrix = matrix_at(post_test["liked"], post_fit.predict(post_test))
    return [matrix.precision, 1 - matrix.npv]


@post_rates.mistake
def post_out_of_flags(post_test, post_fit):
    """Both of your rates are out of the flagged posts. Each should be out of one actual class."""
    matrix = matrix_at(post_test["liked"], post_fit.predict(post_test))
    return [matrix.precision, 1 - matrix.precision]


@post_rates.mistake
def post_out_of_everything(post_test, post_fit):
    """You divided by all of the posts. Each rate is out of one actual class."""
    matrix = matrix_at(post_test["liked"], post_fit.predict(post_test))
    return [matrix.tp / matrix.n, matrix.fp / matrix.n]


@post_rates.mistake
def post_miss_rate(post_test, post_fit):
    """The FPR is not 1 minus the TPR. It comes from the posts that were *not* liked."""
    matrix = matrix_at(post_test["liked"], post_fit.predict(post_test))
    return [matrix.sensitivity, 1 - matrix.sensitivity]


@post_rates.mistake
def shop_rates_again(test_matrix):
    """Those are the shop's rates. Make a new matrix for the posts."""
    return [test_matrix.sensitivity, test_matrix.fpr]


@post_rates.mistake
def post_precision_for_tpr(post_test, post_fit):
    """Your first number is the precision. The TPR is out of the liked posts."""
    matrix = matrix_at(post_test["liked"], post_fit.predict(post_test))
    return [matrix.precision, matrix.fpr]


@post_rates.mistake
def post_fpr_out_of_flags(post_test, post_fit):
    """Your second number is out of the flagged posts. The FPR is out of those that were not
    liked."""
    matrix = matrix_at(post_test["liked"], post_fit.predict(post_test))
    return [matrix.sensitivity, 1 - matrix.precision]


@post_rates.mistake
def post_fpr_out_of_all(post_test, post_fit):
    """Your second number is out of all the posts. The FPR is out of those that were not liked."""
    matrix = matrix_at(post_test["liked"], post_fit.predict(post_test))
    return [matrix.sensitivity, matrix.fp / matrix.n]


@post_rates.mistake
def post_other_class(post_rates):
    """Those rates take `liked` = 0 as the positive class."""
    return [1 - post_rates[1], 1 - post_rates[0]]


@post_rates.mistake
def post_flagged_below(post_rates):
    """You flagged the posts *below* the threshold."""
    return [1 - post_rates[0], 1 - post_rates[1]]


@post_rates.mistake
def post_counts(post_test, post_fit):
    """Those are counts. Divide each by the size of its actual class."""
    matrix = matrix_at(post_test["liked"], post_fit.predict(post_test))
    return [matrix.tp, matrix.fp]


@post_rates.mistake
def post_every_row(posts, post_fit):
    """Those rates are for all of `posts`. Use the test set."""
    matrix = matrix_at(posts["liked"], post_fit.predict(posts))
    return [matrix.sensitivity, matrix.fpr]


@post_rates.mistake
def post_nothing_flagged():
    """No post is flagged. Compare the probabilities with the threshold first."""
    return [0.0, 0.0]


@post_rates.mistake
def post_fitted_to_test(post_test, post_formula):
    """You fitted a new model to the test set. Use `post_fit` as it is."""
    p = smf.logit(post_formula, data=post_test).fit(disp=0).predict(post_test)
    matrix = matrix_at(post_test["liked"], p)
    return [matrix.sensitivity, matrix.fpr]


# break_even ---------------------------------------------------------------------------------------


@break_even.mistake
def miss_costs_whole_sale():
    """You costed a missed buyer at the whole sale. Serving them would have taken a box."""
    return 14 / (14 + 20)


@break_even.mistake
def swapped_costs():
    """The costs have changed places. Dear false positives should push the threshold *up*."""
    return 6 / (6 + 14)


@break_even.mistake
def whole_sale_on_top():
    """You put the whole sale on top. The top is the cost of a false positive, and a miss costs less
    than the sale."""
    return 20 / (14 + 20)


@break_even.mistake
def ratio_of_costs():
    """That is one cost over the other. The bottom of the fraction is their sum."""
    return 14 / 6


@break_even.mistake
def kept_one_half():
    """That suits equal costs, and these two errors cost different amounts."""
    return 0.5


@break_even.mistake
def miss_over_waste():
    """That is one cost over the other. Put the false positive's on top, and their sum
    underneath."""
    return 6 / 14


@break_even.mistake
def sale_over_box():
    """That is the sale over the box. Work out what each *error* costs first."""
    return 20 / 14


@break_even.mistake
def sum_without_brackets():
    """Put the sum of the costs in brackets. Python divides before it adds."""
    return 14 / 14 + 6


@break_even.mistake
def whole_sale_without_brackets():
    """Put the sum in brackets. Also, a miss costs less than the whole sale."""
    return 14 / 14 + 20


@break_even.mistake
def profit_for_waste():
    """You costed a wasted box at the profit on a sale. What does the shop lose on it?"""
    return 6 / (6 + 20)


@break_even.mistake
def miss_costs_sale_and_box():
    """You added the box to the cost of a miss. A missed buyer is sent no box, so the shop saves
    it."""
    return 14 / (14 + 34)


@break_even.mistake
def profit_over_both_prices():
    """Your top is the profit on a sale. Work out what each error costs, and put the false
    positive's on top."""
    return 6 / (14 + 20)


@break_even.mistake
def gave_cost_of_a_miss():
    """That is the cost of a miss. Put both costs into the formula."""
    return 20 - 14


# error_cost ---------------------------------------------------------------------------------------


@error_cost.mistake
def cost_at_one_half(test_matrix):
    """That is the cost at a threshold of 0.5. A new threshold needs a new matrix."""
    return 14 * test_matrix.fp + 6 * test_matrix.fn


@error_cost.mistake
def costs_on_wrong_errors(test_actual, test_p):
    """Each cost is on the wrong error. A false positive is a wasted box."""
    matrix = matrix_at(test_actual, test_p, 0.7)
    return 6 * matrix.fp + 14 * matrix.fn


@error_cost.mistake
def counted_errors_only(test_actual, test_p):
    """That is the number of errors. Give each kind its cost."""
    matrix = matrix_at(test_actual, test_p, 0.7)
    return matrix.fp + matrix.fn


@error_cost.mistake
def cost_per_customer(test_actual, test_p):
    """That is the cost per customer. Give the total."""
    matrix = matrix_at(test_actual, test_p, 0.7)
    return (14 * matrix.fp + 6 * matrix.fn) / matrix.n


@error_cost.mistake
def cost_on_training_rows(shop_train, shop_fit):
    """That is the cost on the training set. Use the test set."""
    matrix = matrix_at(shop_train["bought"], shop_fit.predict(shop_train), 0.7)
    return 14 * matrix.fp + 6 * matrix.fn


@error_cost.mistake
def only_wasted_boxes(test_actual, test_p):
    """That is the cost of the false positives alone. Add the missed buyers."""
    return 14 * matrix_at(test_actual, test_p, 0.7).fp


@error_cost.mistake
def miss_at_whole_sale(test_actual, test_p):
    """You costed a miss at the whole sale. The shop saves the box."""
    matrix = matrix_at(test_actual, test_p, 0.7)
    return 14 * matrix.fp + 20 * matrix.fn


@error_cost.mistake
def paid_for_every_box(test_actual, test_p):
    """You charged for every box. A box that leads to a sale is not an error."""
    matrix = matrix_at(test_actual, test_p, 0.7)
    return 14 * (matrix.fp + matrix.tp) + 6 * matrix.fn


@error_cost.mistake
def only_missed_buyers(test_actual, test_p):
    """That is the cost of the false negatives alone. Add the wasted boxes."""
    return 6 * matrix_at(test_actual, test_p, 0.7).fn


@error_cost.mistake
def profit_for_cost(test_actual, test_p):
    """That is the profit on the boxes. Add up what the two kinds of error cost."""
    matrix = matrix_at(test_actual, test_p, 0.7)
    return 6 * matrix.tp - 14 * matrix.fp


@error_cost.mistake
def costed_right_answers(test_actual, test_p):
    """You costed the *true* positives and negatives. Check `>`, and which counts you took."""
    matrix = matrix_at(test_actual, test_p, 0.7)
    return 14 * matrix.tp + 6 * matrix.tn


@error_cost.mistake
def flagged_below_threshold(test_actual, test_p):
    """You flagged the customers *below* the threshold."""
    matrix = matrix_at(test_actual, test_p, 0.7)
    return 14 * matrix.tn + 6 * matrix.tp


@error_cost.mistake
def costed_rates(test_actual, test_p):
    """You multiplied the costs by rates. Use the counts."""
    matrix = matrix_at(test_actual, test_p, 0.7)
    return 14 * matrix.fpr + 6 * (1 - matrix.sensitivity)


@error_cost.mistake
def subtracted_the_costs(test_actual, test_p):
    """You took one cost from the other. Both errors lose money."""
    matrix = matrix_at(test_actual, test_p, 0.7)
    return 14 * matrix.fp - 6 * matrix.fn


@error_cost.mistake
def training_cost_per_customer(shop_train, shop_fit):
    """That is the height of the curve: the cost per *training* customer. Count the errors in the
    test set."""
    matrix = matrix_at(shop_train["bought"], shop_fit.predict(shop_train), 0.7)
    return (14 * matrix.fp + 6 * matrix.fn) / matrix.n


# pair_auc -----------------------------------------------------------------------------------------


@pair_auc.mistake
def ties_as_losses(positives, negatives):
    """You gave nothing for a tie. It counts half."""
    return (positives[:, None] > negatives).mean()


@pair_auc.mistake
def ties_as_wins(positives, negatives):
    """You counted a tie as a whole win. It counts half."""
    return (positives[:, None] >= negatives).mean()


@pair_auc.mistake
def negatives_on_top(positives, negatives):
    """You counted the pairs in which the *negative* case scores higher."""
    return (positives[:, None] < negatives).mean() + (positives[:, None] == negatives).mean() / 2


@pair_auc.mistake
def counted_pairs(positives, negatives):
    """That is a count of pairs. Divide by how many pairs there are."""
    return (positives[:, None] > negatives).sum() + (positives[:, None] == negatives).sum() / 2


@pair_auc.mistake
def divided_by_cases(positives, negatives):
    """You divided by the number of cases. The number of pairs is a product, not a sum."""
    wins = (positives[:, None] > negatives).sum() + (positives[:, None] == negatives).sum() / 2
    return wins / (len(positives) + len(negatives))


@pair_auc.mistake
def paired_by_position(positives, negatives):
    """You paired the scores by position. Every positive must meet every negative."""
    return np.mean([(p > n) + (p == n) / 2 for p, n in zip(positives, negatives, strict=False)])


@pair_auc.mistake
def ties_counted_twice(positives, negatives):
    """`>=` already counts a tie as a win, and you added a half on top."""
    return (positives[:, None] >= negatives).mean() + (positives[:, None] == negatives).mean() / 2


@pair_auc.mistake
def ties_left_out(positives, negatives):
    """You left the ties out of the pairs altogether. Keep them, and count each as a half."""
    return (positives[:, None] > negatives).sum() / (positives[:, None] != negatives).sum()


@pair_auc.mistake
def halved_everything(positives, negatives):
    """You halved the wins as well as the ties. Check your brackets."""
    return (positives[:, None] >= negatives).mean() / 2


@pair_auc.mistake
def divided_by_positives(positives, negatives):
    """You divided by the number of positives. Divide by the number of pairs."""
    return ((positives[:, None] > negatives) + (positives[:, None] == negatives) / 2).sum() / len(
        positives
    )


@pair_auc.mistake
def only_ties_divided(positives, negatives):
    """You divided only the ties by the number of pairs. Put the sum in brackets."""
    return (positives[:, None] > negatives).sum() + (positives[:, None] == negatives).mean() / 2


@pair_auc.mistake
def first_positive_only(positives, negatives):
    """Only the first positive is counted. Is your `return` inside the loop?"""
    return ((positives[0] > negatives) + (positives[0] == negatives) / 2).mean() / len(positives)


@pair_auc.mistake
def against_mean_negative(positives, negatives):
    """You compared each positive with the negatives' mean. Compare it with each of them."""
    return (positives > negatives.mean()).mean()


@pair_auc.mistake
def difference_of_means(positives, negatives):
    """That is the gap between the mean scores. The AUC asks only who wins each pair."""
    return positives.mean() - negatives.mean()


@pair_auc.mistake
def used_the_shop_pairs(positives, negatives):
    """Your function always returns the shop's AUC. Use `positives` and `negatives`."""
    return 6651 / 9324


# promised_and_seen --------------------------------------------------------------------------------


@promised_and_seen.mistake
def calibrated_everyone(test_actual, test_p):
    """Those means are over the whole test set. Pick out the group first."""
    return [test_p.mean(), test_actual.mean()]


@promised_and_seen.mistake
def calibrated_usual_flags(test_actual, test_p):
    """That is the group above 0.5. This one is choosier."""
    return [test_p[test_p > 0.5].mean(), test_actual[test_p > 0.5].mean()]


@promised_and_seen.mistake
def calibrated_the_rest(test_actual, test_p):
    """That is the group *below* the threshold."""
    return [test_p[test_p <= 0.7].mean(), test_actual[test_p <= 0.7].mean()]


@promised_and_seen.mistake
def seen_in_everyone(test_actual, test_p):
    """Your second mean is over the whole test set. Use the same group for both."""
    return [test_p[test_p > 0.7].mean(), test_actual.mean()]


@promised_and_seen.mistake
def seen_from_predictions(test_p):
    """Your second mean is of the predicted classes. Use what actually happened."""
    return [test_p[test_p > 0.7].mean(), 1.0]


@promised_and_seen.mistake
def mean_of_the_flags(test_p, promised_and_seen):
    """Your first number is the share of customers in the group. Average their probabilities."""
    return [(test_p > 0.7).mean(), promised_and_seen[1]]


@promised_and_seen.mistake
def promised_for_everyone(test_p, promised_and_seen):
    """Your first mean is over the whole test set. Use the same group for both."""
    return [test_p.mean(), promised_and_seen[1]]


@promised_and_seen.mistake
def promised_the_threshold(promised_and_seen):
    """Your first number is the threshold. The group's probabilities are all above it."""
    return [0.7, promised_and_seen[1]]


@promised_and_seen.mistake
def seen_out_of_everyone(test_actual, test_p, promised_and_seen):
    """You divided the group's buyers by the whole test set. Divide by the size of the group."""
    return [promised_and_seen[0], matrix_at(test_actual, test_p, 0.7).tp / len(test_p)]


@promised_and_seen.mistake
def seen_out_of_buyers(test_actual, test_p, promised_and_seen):
    """Your second number is out of all the buyers. Divide by the size of the group."""
    return [promised_and_seen[0], matrix_at(test_actual, test_p, 0.7).sensitivity]


@promised_and_seen.mistake
def seen_as_count(test_actual, test_p, promised_and_seen):
    """Your second number is a count. Divide by the size of the group."""
    return [promised_and_seen[0], matrix_at(test_actual, test_p, 0.7).tp]


@promised_and_seen.mistake
def seen_non_buyers(promised_and_seen):
    """Your second number is the share who did *not* buy."""
    return [promised_and_seen[0], 1 - promised_and_seen[1]]


@promised_and_seen.mistake
def seen_share_flagged(test_p, promised_and_seen):
    """Your second number is the share of customers in the group. How many of *them* bought?"""
    return [promised_and_seen[0], (test_p > 0.7).mean()]


@promised_and_seen.mistake
def calibrated_training_rows(shop_train, shop_fit):
    """That group comes from the training set. Use the test set."""
    p = shop_fit.predict(shop_train)
    return [p[p > 0.7].mean(), shop_train["bought"][p > 0.7].mean()]


@promised_and_seen.mistake
def calibrated_the_cubes(test_actual, test_p):
    """You picked the group by the cubed scores. Use `test_p` itself."""
    chosen = test_p**3 > 0.7
    return [(test_p**3)[chosen].mean(), test_actual[chosen].mean()]


# stranger_precision -------------------------------------------------------------------------------


@stranger_precision.mistake
def ignored_base_rate(test_matrix):
    """That is the precision among the shop's own customers, most of whom buy."""
    return test_matrix.precision


@stranger_precision.mistake
def alarms_from_specificity(test_matrix):
    """You flagged the non-buyers at the specificity, which is the share that is *not* flagged."""
    hits = 0.04 * test_matrix.sensitivity
    return hits / (hits + 0.96 * test_matrix.specificity)


@stranger_precision.mistake
def stopped_at_hits(test_matrix):
    """That is the true positives as a share of everyone. Divide by the share that is flagged."""
    return 0.04 * test_matrix.sensitivity


@stranger_precision.mistake
def hits_over_alarms(test_matrix):
    """You divided by the false alarms alone. The flagged group holds the true positives too."""
    return 0.04 * test_matrix.sensitivity / (0.96 * test_matrix.fpr)


@stranger_precision.mistake
def equal_classes(test_matrix):
    """That would be the precision if half of them bought. Weight each class by its size."""
    return test_matrix.sensitivity / (test_matrix.sensitivity + test_matrix.fpr)


@stranger_precision.mistake
def sensitivity_carried_over(test_matrix):
    """That is the share of buyers who get flagged. Precision is the share of the flagged who
    buy."""
    return test_matrix.sensitivity


@stranger_precision.mistake
def forty_percent(test_matrix):
    """You used a base rate of 0.4, which is 40%."""
    return precision_at(0.4, test_matrix.sensitivity, test_matrix.fpr)


@stranger_precision.mistake
def swapped_base_rates(test_matrix):
    """You gave the 4% to the non-buyers. It is the buyers who are rare."""
    return precision_at(0.96, test_matrix.sensitivity, test_matrix.fpr)


@stranger_precision.mistake
def fraud_base_rate(test_matrix):
    """You used the fraud example's base rate of 1%."""
    return precision_at(0.01, test_matrix.sensitivity, test_matrix.fpr)


@stranger_precision.mistake
def fraud_detector_rates():
    """You used the fraud detector's two rates. Take them from `test_matrix`."""
    return precision_at(0.04, 0.9, 0.1)


@stranger_precision.mistake
def unweighted_alarms(test_matrix):
    """You took the FPR of all the strangers. Only the non-buyers can be false alarms."""
    hits = 0.04 * test_matrix.sensitivity
    return hits / (hits + test_matrix.fpr)


@stranger_precision.mistake
def scaled_old_precision(test_matrix):
    """Precision does not scale with the base rate. Work out the true and the false positives."""
    return 0.04 * test_matrix.precision


@stranger_precision.mistake
def precision_for_hit_rate(test_matrix):
    """You flagged the buyers at the old precision. The share of buyers who get flagged is the
    sensitivity."""
    return precision_at(0.04, test_matrix.precision, test_matrix.fpr)


@stranger_precision.mistake
def alarms_from_miss_rate(test_matrix):
    """You flagged the non-buyers at 1 - sensitivity. Their rate comes from the specificity."""
    return precision_at(0.04, test_matrix.sensitivity, 1 - test_matrix.sensitivity)


@stranger_precision.mistake
def swapped_the_two_rates(test_matrix):
    """Sensitivity and specificity have changed places. Sensitivity belongs to the buyers."""
    return precision_at(0.04, test_matrix.specificity, 1 - test_matrix.sensitivity)


@stranger_precision.mistake
def share_of_strangers_flagged(test_matrix):
    """That is the share of strangers who get flagged. What share of *them* buy?"""
    return 0.04 * test_matrix.sensitivity + 0.96 * test_matrix.fpr


@stranger_precision.mistake
def gave_base_rate():
    """That is the base rate: the precision of flagging everybody."""
    return 0.04


HEART = "ill ~ age + sex + chest_pain + max_heart_rate"


PREDICTIONS = {}  # Many mistakes share one fit.


def predictions_of(formula, fitted_to, scored):
    task = formula, tuple(fitted_to.index), tuple(scored.index)
    if task not in PREDICTIONS:
        PREDICTIONS[task] = smf.logit(formula, data=fitted_to).fit(disp=0).predict(scored)
    return PREDICTIONS[task]


def heart_p(fitted_to, scored):
    return predictions_of(HEART, fitted_to, scored)


def heart_counts(fitted_to, scored, threshold):
    matrix = matrix_at(scored["ill"], heart_p(fitted_to, scored), threshold)
    return [matrix.fn, matrix.fp]


def heart_interval(fitted_to, scored):
    return labkit.roc(actual=scored["ill"], score=heart_p(fitted_to, scored)).ci


# clinic_errors ------------------------------------------------------------------------------------


@clinic_errors.mistake
def clinic_at_one_half(heart_train, heart_test):
    """Those are the errors at 0.5, which treats a miss and a false alarm alike."""
    return heart_counts(heart_train, heart_test, 0.5)


@clinic_errors.mistake
def clinic_raised_threshold(heart_train, heart_test):
    """You raised the threshold. When misses are dear, should you flag more patients or fewer?"""
    return heart_counts(heart_train, heart_test, 0.8)


@clinic_errors.mistake
def clinic_at_one_quarter(heart_train, heart_test):
    """Your threshold is one cost over the other. Divide by their sum."""
    return heart_counts(heart_train, heart_test, 0.25)


@clinic_errors.mistake
def clinic_training_rows(heart_train):
    """Those are the errors on the training set."""
    return heart_counts(heart_train, heart_train, 0.2)


@clinic_errors.mistake
def clinic_swapped_errors(heart_train, heart_test):
    """The counts have changed places. A missed patient is a false negative."""
    return heart_counts(heart_train, heart_test, 0.2)[::-1]


@clinic_errors.mistake
def clinic_shop_threshold(heart_train, heart_test):
    """That is the shop's threshold. The clinic has costs of its own."""
    return heart_counts(heart_train, heart_test, 0.7)


@clinic_errors.mistake
def clinic_three_quarters(heart_train, heart_test):
    """Your threshold is 0.75. When misses are dear, should you flag more patients or fewer?"""
    return heart_counts(heart_train, heart_test, 0.75)


@clinic_errors.mistake
def clinic_nobody_flagged(heart_train, heart_test):
    """Nobody is flagged. A threshold lies between 0 and 1."""
    return heart_counts(heart_train, heart_test, 1)


@clinic_errors.mistake
def clinic_costs_for_counts(clinic_errors):
    """You multiplied the misses by their cost. Give the plain counts."""
    return [4 * clinic_errors[0], clinic_errors[1]]


@clinic_errors.mistake
def clinic_caught_for_missed(heart_test, clinic_errors):
    """Your first count is the ill patients who were *caught*."""
    return [heart_test["ill"].sum() - clinic_errors[0], clinic_errors[1]]


@clinic_errors.mistake
def clinic_flagged_below(heart_test, clinic_errors):
    """Those are the right answers, TP and TN. Did you flag the patients *below* the threshold?"""
    return [
        heart_test["ill"].sum() - clinic_errors[0],
        (heart_test["ill"] == 0).sum() - clinic_errors[1],
    ]


@clinic_errors.mistake
def clinic_rates_for_counts(heart_train, heart_test):
    """Those are rates. Give the two counts."""
    matrix = matrix_at(heart_test["ill"], heart_p(heart_train, heart_test), 0.2)
    return [1 - matrix.sensitivity, matrix.fpr]


@clinic_errors.mistake
def clinic_fitted_to_test(heart_test):
    """You fitted the model to the test set. Fit to one set, and score on the other."""
    return heart_counts(heart_test, heart_test, 0.2)


@clinic_errors.mistake
def clinic_scored_everyone(heart, heart_train):
    """Those are the errors on all of `heart`. Score the test set alone."""
    return heart_counts(heart_train, heart, 0.2)


@clinic_errors.mistake
def clinic_straight_line(heart_train, heart_test):
    """Those errors are what a straight line gives. Use `smf.logit`."""
    p = smf.ols(HEART, data=heart_train).fit().predict(heart_test)
    matrix = matrix_at(heart_test["ill"], p, 0.2)
    return [matrix.fn, matrix.fp]


@clinic_errors.mistake
def clinic_fitted_to_all(heart, heart_test):
    """That is what fitting to all of `heart` gives. Fit to the training set alone."""
    return heart_counts(heart, heart_test, 0.2)


# clinic_interval ----------------------------------------------------------------------------------


@clinic_interval.mistake
def interval_on_training_rows(heart_train):
    """That interval is for the training set, which the model has already seen."""
    return heart_interval(heart_train, heart_train)


@clinic_interval.mistake
def fitted_to_test_rows(heart_test):
    """You fitted the model to the test set. Fit to one set, and score on the other."""
    return heart_interval(heart_test, heart_test)


@clinic_interval.mistake
def fitted_to_all_rows(heart, heart_test):
    """You fitted the model to all of `heart`, so it had seen the test patients."""
    return heart_interval(heart, heart_test)


@clinic_interval.mistake
def auc_without_interval(heart_train, heart_test):
    """That is the AUC itself. Give the two ends of its interval."""
    return labkit.roc(actual=heart_test["ill"], score=heart_p(heart_train, heart_test)).auc


@clinic_interval.mistake
def interval_from_classes(heart_train, heart_test):
    """You scored predicted classes. The AUC needs the probabilities."""
    classes = (heart_p(heart_train, heart_test) > 0.5).astype(float)
    return labkit.roc(actual=heart_test["ill"], score=classes).ci


@clinic_interval.mistake
def shop_interval_again(test_actual, test_p):
    """That is the shop's interval. Call `labkit.roc` for the heart model."""
    return labkit.roc(actual=test_actual, score=test_p).ci


@clinic_interval.mistake
def interval_on_everyone(heart, heart_train):
    """That interval is for all of `heart`. Score the test set alone."""
    return heart_interval(heart_train, heart)


@clinic_interval.mistake
def interval_for_healthy(clinic_interval):
    """You scored the healthy class, so the ranking looks backwards."""
    return [1 - clinic_interval[1], 1 - clinic_interval[0]]


@clinic_interval.mistake
def auc_for_low_end(clinic_interval):
    """Your first number is the AUC itself. Give both ends of `.ci`."""
    return [np.mean(clinic_interval), clinic_interval[1]]


@clinic_interval.mistake
def plus_or_minus_five_points(clinic_interval):
    """A 95% interval is not the AUC plus or minus 0.05. Read it from `.ci`."""
    return np.mean(clinic_interval) + np.array([-0.05, 0.05])


@clinic_interval.mistake
def interval_from_clinic_flags(heart_train, heart_test):
    """You scored the flags of the last exercise. The AUC needs the probabilities."""
    classes = (heart_p(heart_train, heart_test) > 0.2).astype(float)
    return labkit.roc(actual=heart_test["ill"], score=classes).ci


@clinic_interval.mistake
def flags_for_actual():
    """You gave the flags as `actual`, so the scores were checked against themselves."""
    return [1.0, 1.0]


@clinic_interval.mistake
def range_of_probabilities(heart_train, heart_test):
    """That range holds 95% of the patients' probabilities. We want the interval for the AUC."""
    return list(heart_p(heart_train, heart_test).quantile([0.025, 0.975]))


def spam_matrix(formula, fitted_to, scored, threshold):
    return matrix_at(scored["spam"], predictions_of(formula, fitted_to, scored), threshold)


def spam_rates(formula, fitted_to, scored, threshold):
    matrix = spam_matrix(formula, fitted_to, scored, threshold)
    return [matrix.precision, matrix.recall]


# filter_rates -------------------------------------------------------------------------------------


@filter_rates.mistake
def filter_at_one_half(spam_train, spam_test, spam_formula):
    """Those rates are at 0.5, which treats the two errors alike."""
    matrix = spam_matrix(spam_formula, spam_train, spam_test, 0.5)
    return [matrix.precision, matrix.recall]


@filter_rates.mistake
def filter_lowered_threshold(spam_train, spam_test, spam_formula):
    """Your threshold is so low that it blocks everything. Which error is the dear one here?"""
    matrix = spam_matrix(spam_formula, spam_train, spam_test, 0.1)
    return [matrix.precision, matrix.recall]


@filter_rates.mistake
def filter_training_rows(spam_train, spam_formula):
    """Those rates are for the training set."""
    matrix = spam_matrix(spam_formula, spam_train, spam_train, 0.9)
    return [matrix.precision, matrix.recall]


@filter_rates.mistake
def filter_swapped_rates(spam_train, spam_test, spam_formula):
    """The rates have changed places. Precision is out of the blocked emails."""
    matrix = spam_matrix(spam_formula, spam_train, spam_test, 0.9)
    return [matrix.recall, matrix.precision]


@filter_rates.mistake
def filter_specificity(spam_train, spam_test, spam_formula):
    """Your first rate is the specificity. Precision is out of the blocked emails."""
    matrix = spam_matrix(spam_formula, spam_train, spam_test, 0.9)
    return [matrix.specificity, matrix.recall]


@filter_rates.mistake
def filter_clinic_threshold(spam_train, spam_test, spam_formula):
    """That is the clinic's threshold. The filter has costs of its own."""
    return spam_rates(spam_formula, spam_train, spam_test, 0.2)


@filter_rates.mistake
def filter_shop_threshold(spam_train, spam_test, spam_formula):
    """That is the shop's threshold. The filter has costs of its own."""
    return spam_rates(spam_formula, spam_train, spam_test, 0.7)


@filter_rates.mistake
def filter_specificity_for_recall(spam_train, spam_test, spam_formula):
    """Your second rate is the specificity. Recall is another name for sensitivity."""
    matrix = spam_matrix(spam_formula, spam_train, spam_test, 0.9)
    return [matrix.precision, matrix.specificity]


@filter_rates.mistake
def filter_accuracy_for_precision(spam_train, spam_test, spam_formula):
    """Your first rate is the accuracy. Precision is out of the blocked emails."""
    matrix = spam_matrix(spam_formula, spam_train, spam_test, 0.9)
    return [matrix.accuracy, matrix.recall]


@filter_rates.mistake
def filter_other_class(spam_train, spam_test, spam_formula):
    """Those rates take real email as the positive class."""
    matrix = spam_matrix(spam_formula, spam_train, spam_test, 0.9)
    return [matrix.npv, matrix.specificity]


@filter_rates.mistake
def filter_fitted_to_test(spam_test, spam_formula):
    """You fitted the model to the test set. Fit to one set, and score on the other."""
    return spam_rates(spam_formula, spam_test, spam_test, 0.9)


@filter_rates.mistake
def filter_scored_everything(spam, spam_train, spam_formula):
    """Those rates are for all of `spam`. Score the test set alone."""
    return spam_rates(spam_formula, spam_train, spam, 0.9)


@filter_rates.mistake
def filter_eight_ninths(spam_train, spam_test, spam_formula):
    """Your threshold is 1 - 1/9. Divide one cost by the *sum* of the two."""
    return spam_rates(spam_formula, spam_train, spam_test, 8 / 9)


@filter_rates.mistake
def filter_fitted_to_all(spam, spam_test, spam_formula):
    """You fitted the model to all of `spam`, so it had seen the test emails."""
    return spam_rates(spam_formula, spam, spam_test, 0.9)


@filter_rates.mistake
def filter_blocked_nothing():
    """Nothing is blocked, so precision is undefined. A threshold lies between 0 and 1."""
    return [np.nan, 0.0]
