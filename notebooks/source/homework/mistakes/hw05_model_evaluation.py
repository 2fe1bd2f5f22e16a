"""The wrong routes to the exercises of hw05_model_evaluation.py."""


def matrix_at(trial, threshold=0.5):
    flagged = trial["p_fraud"] > threshold
    return labkit.confusion_matrix(actual=trial["fraud"] == "Yes", predicted=flagged)


def cost_at(trial, threshold, alarm_cost, miss_cost):
    matrix = matrix_at(trial, threshold)
    return alarm_cost * matrix.fp + miss_cost * matrix.fn


def precision_at(base_rate, sensitivity, fpr):
    return base_rate * sensitivity / (base_rate * sensitivity + (1 - base_rate) * fpr)


def own_split(trial, stratified=True, size=0.25):
    coded = trial.assign(y=(trial["fraud"] == "Yes").astype(int))
    return train_test_split(
        coded, test_size=size, random_state=1, stratify=coded["y"] if stratified else None
    )


def own_p(fitted_to, scored, formula="y ~ amount + months_insured"):
    return smf.logit(formula, data=fitted_to).fit(disp=0).predict(scored)


def own_auc(fitted_to, scored, formula="y ~ amount + months_insured"):
    return labkit.roc(actual=scored["y"], score=own_p(fitted_to, scored, formula)).auc


# baseline_accuracy --------------------------------------------------------------------------------


@baseline_accuracy.mistake
def predicted_minority(trial):
    """That is the score for always predicting the rarer class."""
    return (trial["fraud"] == "Yes").mean()


@baseline_accuracy.mistake
def scored_the_detector(trial):
    """That is the detector's accuracy. The baseline uses no model."""
    return matrix_at(trial).accuracy


@baseline_accuracy.mistake
def counted_right_answers(trial):
    """That is the number of right answers. Divide by the number of claims."""
    return (trial["fraud"] == "No").sum()


@baseline_accuracy.mistake
def tossed_a_coin():
    """That is what a coin would score. With unequal classes, one fixed answer does better."""
    return 0.5


@baseline_accuracy.mistake
def share_not_flagged(trial):
    """That is the share of claims that the detector passes. The baseline uses only the column
    `fraud`."""
    return (trial["p_fraud"] <= 0.5).mean()


@baseline_accuracy.mistake
def mean_probability(trial):
    """That comes from the detector's probabilities. The baseline uses only the column `fraud`."""
    return 1 - trial["p_fraud"].mean()


@baseline_accuracy.mistake
def compared_text_with_number():
    """Nothing matched. The column `fraud` holds "Yes" and "No", not 1 and 0."""
    return 0.0


@baseline_accuracy.mistake
def gave_both_shares(trial):
    """Those are the shares of both classes. Give the one that the baseline gets right."""
    return trial["fraud"].value_counts(normalize=True)


# four_counts --------------------------------------------------------------------------------------


@four_counts.mistake
def swapped_the_errors(trial):
    """The two errors have changed places. A false positive is an honest claim that was flagged."""
    return matrix_at(trial).table.to_numpy().T.ravel()


@four_counts.mistake
def counted_other_class(trial):
    """Your list is back to front, as if honest claims were the positive class."""
    return matrix_at(trial).table.to_numpy().ravel()[::-1]


@four_counts.mistake
def swapped_the_right_answers(trial):
    """TN and TP have changed places. A true positive is a fraud that was flagged."""
    return matrix_at(trial).table.to_numpy().ravel()[[3, 1, 2, 0]]


@four_counts.mistake
def flagged_the_wrong_side(trial):
    """You flagged the claims below the threshold, or paired the flags with `positive="No"`."""
    return matrix_at(trial).table.to_numpy().ravel()[[1, 0, 3, 2]]


@four_counts.mistake
def counted_text_as_number():
    """Nothing matched. The column `fraud` holds "Yes" and "No", not 1 and 0."""
    return [0, 0, 0, 0]


@four_counts.mistake(credit=0.5)
def gave_shares(four_counts):
    """Those are shares of the claims. Use `.sum()` for counts."""
    return np.array(four_counts) / sum(four_counts)


@four_counts.mistake
def coded_honest_as_one(four_counts):
    """Your actual classes are reversed. Fraud, "Yes", is the positive class."""
    return np.array(four_counts)[[2, 3, 0, 1]]


@four_counts.mistake
def counted_every_row(trial):
    """`len` counts every row, true or false. Use `.sum()`."""
    return [len(trial)] * 4


@four_counts.mistake
def joined_with_or(four_counts):
    """You joined the conditions with "or". A group needs both to hold: use `&`."""
    return sum(four_counts) - np.array(four_counts)[::-1]


@four_counts.mistake
def nothing_flagged(trial):
    """No claim is flagged. `.astype(int)` cuts a probability down to 0, so apply the threshold
    first."""
    return matrix_at(trial, 1).table.to_numpy().ravel()


# frauds_caught ------------------------------------------------------------------------------------


@frauds_caught.mistake
def gave_precision(trial):
    """That is the precision: out of the flagged claims. The question is out of the frauds."""
    return matrix_at(trial).precision


@frauds_caught.mistake
def gave_specificity(trial):
    """That is the specificity, which is about the honest claims."""
    return matrix_at(trial).specificity


@frauds_caught.mistake
def out_of_all_claims(trial):
    """You divided the frauds caught by all of the claims. Divide by the frauds."""
    return matrix_at(trial).tp / len(trial)


@frauds_caught.mistake
def gave_accuracy(trial):
    """That is the accuracy, over both classes."""
    return matrix_at(trial).accuracy


@frauds_caught.mistake
def flags_over_frauds(trial):
    """You counted every flag on top. Count only the flagged claims that are fraud."""
    return (trial["p_fraud"] > 0.5).sum() / (trial["fraud"] == "Yes").sum()


@frauds_caught.mistake
def mean_fraud_probability(trial):
    """That is the frauds' mean probability. Apply the threshold first."""
    return trial.loc[trial["fraud"] == "Yes", "p_fraud"].mean()


@frauds_caught.mistake
def share_flagged(trial):
    """That is the share of all claims that are flagged. Look at the frauds alone."""
    return (trial["p_fraud"] > 0.5).mean()


@frauds_caught.mistake
def share_missed(frauds_caught):
    """That is the share of the frauds that are missed."""
    return 1 - frauds_caught


@frauds_caught.mistake
def count_caught(trial):
    """That is the number of frauds caught. Divide by the number of frauds."""
    return matrix_at(trial).tp


@frauds_caught.mistake
def caught_over_missed(trial):
    """You divided by the missed frauds alone. Divide by all of the frauds."""
    return matrix_at(trial).tp / matrix_at(trial).fn


@frauds_caught.mistake
def gave_fpr(trial):
    """That is the share of the honest claims that are flagged."""
    return matrix_at(trial).fpr


# honest_flagged -----------------------------------------------------------------------------------


@honest_flagged.mistake
def specificity_for_fpr(trial):
    """That is the specificity: the honest claims that are *not* flagged."""
    return matrix_at(trial, 0.3).specificity


@honest_flagged.mistake
def out_of_flagged_claims(trial):
    """That is 1 - precision: out of the flagged claims. Divide by the honest ones."""
    return 1 - matrix_at(trial, 0.3).precision


@honest_flagged.mistake(credit=0.5)
def kept_usual_threshold(trial):
    """That is the rate at a threshold of 0.5."""
    return matrix_at(trial).fpr


@honest_flagged.mistake
def alarms_out_of_all_claims(trial):
    """You divided the false alarms by all of the claims. Divide by the honest ones."""
    return matrix_at(trial, 0.3).fp / len(trial)


@honest_flagged.mistake
def sensitivity_for_fpr(trial):
    """That is the share of the *frauds* that are flagged."""
    return matrix_at(trial, 0.3).sensitivity


@honest_flagged.mistake
def miss_rate_for_fpr(trial):
    """That is 1 - sensitivity, the share of frauds that are missed. Use the honest claims."""
    return 1 - matrix_at(trial, 0.3).sensitivity


@honest_flagged.mistake
def all_flagged(trial):
    """That is the share of all claims that are flagged. Look at the honest ones alone."""
    return (trial["p_fraud"] > 0.3).mean()


@honest_flagged.mistake
def flags_over_honest(trial):
    """You counted every flag on top. Count only the flagged claims that are honest."""
    return (trial["p_fraud"] > 0.3).sum() / (trial["fraud"] == "No").sum()


@honest_flagged.mistake
def alarms_over_passed(trial):
    """You divided by the true negatives alone. The honest claims include the false alarms."""
    return matrix_at(trial, 0.3).fp / matrix_at(trial, 0.3).tn


@honest_flagged.mistake
def count_of_alarms(trial):
    """That is the number of false alarms. Divide by the number of honest claims."""
    return matrix_at(trial, 0.3).fp


# f1_from_counts -----------------------------------------------------------------------------------


@f1_from_counts.mistake
def plain_average(tp, fp, fn):
    """That is the plain mean of precision and recall. F1 is pulled towards the smaller."""
    return (tp / (tp + fp) + tp / (tp + fn)) / 2


@f1_from_counts.mistake(credit=0.5)
def forgot_the_two(tp, fp, fn):
    """That is half of F1. Perfect precision and recall should give 1."""
    return tp / (2 * tp + fp + fn)


@f1_from_counts.mistake
def stopped_at_precision(tp, fp, fn):
    """That is the precision alone. F1 combines it with recall."""
    return tp / (tp + fp)


@f1_from_counts.mistake
def no_brackets_below(tp, fp, fn):
    """Put `precision + recall` in brackets. Python divides before it adds."""
    return 3 * tp / (tp + fn)


@f1_from_counts.mistake
def doubled_top_only(tp, fp, fn):
    """You doubled the true positives on top, but not underneath."""
    return 2 * tp / (tp + fp + fn)


@f1_from_counts.mistake
def never_doubled(tp, fp, fn):
    """That is the true positives out of all three counts. Work out precision and recall first."""
    return tp / (tp + fp + fn)


@f1_from_counts.mistake
def stopped_at_recall(tp, fp, fn):
    """That is the recall alone. F1 combines it with precision."""
    return tp / (tp + fn)


@f1_from_counts.mistake
def added_on_top(tp, fp, fn):
    """Your fraction is upside down. The product of the two rates goes on top."""
    return 2 * (2 * tp + fp + fn) / tp


# break_even ---------------------------------------------------------------------------------------


@break_even.mistake
def swapped_costs(alarm_cost, miss_cost):
    """The costs have changed places. Dear misses should pull the threshold down."""
    return miss_cost / (alarm_cost + miss_cost)


@break_even.mistake
def ratio_of_costs(alarm_cost, miss_cost):
    """That is one cost over the other. The bottom of the fraction is their sum."""
    return alarm_cost / miss_cost


@break_even.mistake
def kept_one_half():
    """That suits equal costs, and yours are not equal."""
    return 0.5


@break_even.mistake
def no_brackets_round_sum(miss_cost):
    """Put the sum of the costs in brackets. Python divides before it adds."""
    return 1.0 + miss_cost


@break_even.mistake
def miss_over_alarm(alarm_cost, miss_cost):
    """That is how many false alarms one miss is worth. A threshold lies between 0 and 1."""
    return miss_cost / alarm_cost


@break_even.mistake
def difference_below(alarm_cost, miss_cost):
    """You divided by the difference of the costs. The bottom of the fraction is their sum."""
    return alarm_cost / (miss_cost - alarm_cost)


@break_even.mistake
def saving_over_miss(alarm_cost, miss_cost):
    """The top of the fraction is the cost of a false alarm, and the bottom the sum of both
    costs."""
    return (miss_cost - alarm_cost) / miss_cost


@break_even.mistake
def shop_threshold():
    """That is the shop's threshold from the lesson. Use your own two costs."""
    return 0.7


# money_saved --------------------------------------------------------------------------------------


@money_saved.mistake
def gave_second_total(trial, alarm_cost, miss_cost):
    """That is the total at 0.2. Subtract it from the total at 0.5."""
    return alarm_cost * matrix_at(trial, 0.2).fp + miss_cost * matrix_at(trial, 0.2).fn


@money_saved.mistake
def costs_on_wrong_errors(trial, alarm_cost, miss_cost):
    """Each cost is on the wrong error. A false positive is an honest claim that was flagged."""
    usual, low = matrix_at(trial), matrix_at(trial, 0.2)
    return miss_cost * (usual.fp - low.fp) + alarm_cost * (usual.fn - low.fn)


@money_saved.mistake
def ignored_extra_alarms(trial, miss_cost):
    """That is the saving on missed frauds. The lower threshold also raises more false alarms."""
    return miss_cost * (matrix_at(trial).fn - matrix_at(trial, 0.2).fn)


@money_saved.mistake
def gave_first_total(trial, alarm_cost, miss_cost):
    """That is the total at 0.5. Take away the total at 0.2."""
    return cost_at(trial, 0.5, alarm_cost, miss_cost)


@money_saved.mistake(credit=0.5)
def saved_at_break_even(trial, alarm_cost, miss_cost, break_even):
    """Your second total is at the break-even threshold. The question asks for 0.2."""
    costs = alarm_cost, miss_cost
    return cost_at(trial, 0.5, *costs) - cost_at(trial, break_even, *costs)


@money_saved.mistake(credit=0.5)
def saved_at_earlier_threshold(trial, alarm_cost, miss_cost):
    """Your second total is at 0.3. The question asks for 0.2."""
    costs = alarm_cost, miss_cost
    return cost_at(trial, 0.5, *costs) - cost_at(trial, 0.3, *costs)


@money_saved.mistake(credit=0.5)
def saved_per_claim(trial, money_saved):
    """That is the saving per claim. Give the total."""
    return money_saved / len(trial)


@money_saved.mistake
def counted_errors_only(trial):
    """That is the change in the number of errors. Give each kind its cost."""
    return cost_at(trial, 0.5, 1, 1) - cost_at(trial, 0.2, 1, 1)


@money_saved.mistake
def charged_for_every_flag(trial, alarm_cost, miss_cost):
    """You charged `alarm_cost` for the frauds caught too. Right decisions cost nothing."""
    costs = alarm_cost, miss_cost - alarm_cost
    return cost_at(trial, 0.5, *costs) - cost_at(trial, 0.2, *costs)


@money_saved.mistake
def same_matrix_twice():
    """Your two totals are the same. Each threshold needs its own confusion matrix."""
    return 0


# auc_interval -------------------------------------------------------------------------------------


@auc_interval.mistake
def scored_other_class(trial):
    """You took honest claims as the positive class, so the ranking looks backwards."""
    return labkit.roc(actual=trial["fraud"], score=trial["p_fraud"], positive="No").ci


@auc_interval.mistake
def scored_classes(trial):
    """You scored predicted classes. The AUC needs the probabilities."""
    return labkit.roc(actual=trial["fraud"] == "Yes", score=(trial["p_fraud"] > 0.5) * 1.0).ci


@auc_interval.mistake
def gave_auc_alone(trial):
    """That is the AUC itself. Give the two ends of its interval."""
    return labkit.roc(actual=trial["fraud"] == "Yes", score=trial["p_fraud"]).auc


@auc_interval.mistake
def auc_for_low_end(trial, auc_interval):
    """Your first number is the AUC itself. Give both ends of `.ci`."""
    return [labkit.roc(actual=trial["fraud"] == "Yes", score=trial["p_fraud"]).auc, auc_interval[1]]


@auc_interval.mistake
def scored_amount(trial):
    """You ranked the claims by `amount`. The detector's score is `p_fraud`."""
    return labkit.roc(actual=trial["fraud"] == "Yes", score=trial["amount"]).ci


@auc_interval.mistake
def interval_on_a_quarter(trial):
    """You used a quarter of the claims. All of `trial` is a test set for the detector."""
    _, test = own_split(trial)
    return labkit.roc(actual=test["y"], score=test["p_fraud"]).ci


@auc_interval.mistake
def flags_for_actual():
    """You gave the flags as `actual`, so the scores were checked against themselves."""
    return [1.0, 1.0]


@auc_interval.mistake
def plus_or_minus_five_points(trial):
    """A 95% interval is not the AUC plus or minus 0.05. Read it from `.ci`."""
    auc = labkit.roc(actual=trial["fraud"] == "Yes", score=trial["p_fraud"]).auc
    return [auc - 0.05, auc + 0.05]


# promised_and_seen --------------------------------------------------------------------------------


@promised_and_seen.mistake
def used_every_claim(trial):
    """Those means are over all of the claims. Pick out the group first."""
    return [trial["p_fraud"].mean(), (trial["fraud"] == "Yes").mean()]


@promised_and_seen.mistake
def used_the_rest(trial):
    """That is the group below the threshold."""
    group = trial[trial["p_fraud"] <= 0.4]
    return [group["p_fraud"].mean(), (group["fraud"] == "Yes").mean()]


@promised_and_seen.mistake
def seen_from_predictions(trial):
    """Your second number is the share predicted to be fraud. Use what actually happened."""
    scores = trial.loc[trial["p_fraud"] > 0.4, "p_fraud"]
    return [scores.mean(), (scores > 0.5).mean()]


@promised_and_seen.mistake
def mean_of_the_flags(trial, promised_and_seen):
    """Your first number is the share of claims in the group. Average their `p_fraud`."""
    return [(trial["p_fraud"] > 0.4).mean(), promised_and_seen[1]]


@promised_and_seen.mistake
def promised_for_everyone(trial, promised_and_seen):
    """Your first mean is over all of the claims. Use the same group for both."""
    return [trial["p_fraud"].mean(), promised_and_seen[1]]


@promised_and_seen.mistake
def seen_in_everyone(trial, promised_and_seen):
    """Your second number is over all of the claims. Use the same group for both."""
    return [promised_and_seen[0], (trial["fraud"] == "Yes").mean()]


@promised_and_seen.mistake
def seen_out_of_all(trial, promised_and_seen):
    """You divided the group's frauds by all of the claims. Divide by the size of the group."""
    return [promised_and_seen[0], matrix_at(trial, 0.4).tp / len(trial)]


@promised_and_seen.mistake
def seen_out_of_frauds(trial, promised_and_seen):
    """Your second number is out of all the frauds. Divide by the size of the group."""
    return [promised_and_seen[0], matrix_at(trial, 0.4).sensitivity]


@promised_and_seen.mistake
def seen_as_count(trial, promised_and_seen):
    """Your second number is a count. Divide by the size of the group."""
    return [promised_and_seen[0], matrix_at(trial, 0.4).tp]


@promised_and_seen.mistake
def seen_honest(promised_and_seen):
    """Your second number is the share that is honest."""
    return [promised_and_seen[0], 1 - promised_and_seen[1]]


@promised_and_seen.mistake
def seen_text_as_number(promised_and_seen):
    """No claim matched. The column `fraud` holds "Yes" and "No", not 1 and 0."""
    return [promised_and_seen[0], 0.0]


@promised_and_seen.mistake
def used_usual_flags(trial):
    """That is the group above 0.5."""
    return [trial.loc[trial["p_fraud"] > 0.5, "p_fraud"].mean(), matrix_at(trial).precision]


# rare_precision -----------------------------------------------------------------------------------


@rare_precision.mistake
def ignored_base_rate(trial):
    """That is the precision in the trial, where fraud is far more common."""
    return matrix_at(trial).precision


@rare_precision.mistake
def alarms_from_specificity(trial):
    """You flagged honest claims at the specificity, which is the share that is *not* flagged."""
    hits = 0.02 * matrix_at(trial).sensitivity
    return hits / (hits + 0.98 * matrix_at(trial).specificity)


@rare_precision.mistake
def hits_over_alarms(trial):
    """You divided by the false alarms alone. The flagged claims hold the frauds too."""
    return 0.02 * matrix_at(trial).sensitivity / (0.98 * matrix_at(trial).fpr)


@rare_precision.mistake(credit=0.5)
def twenty_percent(trial):
    """You used a base rate of 0.2, which is 20%."""
    return precision_at(0.2, matrix_at(trial).sensitivity, matrix_at(trial).fpr)


@rare_precision.mistake(credit=0.5)
def lesson_base_rate(trial):
    """You used the lesson's base rate of 4%."""
    return precision_at(0.04, matrix_at(trial).sensitivity, matrix_at(trial).fpr)


@rare_precision.mistake
def swapped_base_rates(trial):
    """You gave the 2% to the honest claims. It is fraud that is rare."""
    return precision_at(0.98, matrix_at(trial).sensitivity, matrix_at(trial).fpr)


@rare_precision.mistake
def equal_classes(trial):
    """That would be the precision if half were fraud. Weight each class by its size."""
    return precision_at(0.5, matrix_at(trial).sensitivity, matrix_at(trial).fpr)


@rare_precision.mistake
def fpr_at_earlier_threshold(frauds_caught, honest_flagged):
    """Your FPR is the one at 0.3. Both rates must come from the same threshold."""
    return precision_at(0.02, frauds_caught, honest_flagged)


@rare_precision.mistake
def unweighted_alarms(trial, frauds_caught):
    """You took the FPR of all the claims. Only the honest ones can be false alarms."""
    return 0.02 * frauds_caught / (0.02 * frauds_caught + matrix_at(trial).fpr)


@rare_precision.mistake
def stopped_at_hits(frauds_caught):
    """That is the frauds caught as a share of all claims. Divide by the share that is flagged."""
    return 0.02 * frauds_caught


@rare_precision.mistake
def scaled_old_precision(trial):
    """Precision does not scale with the base rate. Work out the true and the false alarms."""
    return 0.02 * matrix_at(trial).precision


# home_made_auc ------------------------------------------------------------------------------------


@home_made_auc.mistake
def scored_training_set(trial):
    """That is the AUC on the training set."""
    train, _ = own_split(trial)
    return own_auc(train, train)


@home_made_auc.mistake(credit=0.5)
def did_not_stratify(trial):
    """Your split is not stratified. Pass `stratify=`."""
    return own_auc(*own_split(trial, stratified=False))


@home_made_auc.mistake
def modelled_honest_claims(trial):
    """Your model gives the chance of an honest claim. Code fraud as 1 yourself."""
    return 1 - own_auc(*own_split(trial))


@home_made_auc.mistake
def scored_bought_detector(trial):
    """That is the seller's `p_fraud`. Score your own model's probabilities."""
    _, test = own_split(trial)
    return labkit.roc(actual=test["y"], score=test["p_fraud"]).auc


@home_made_auc.mistake
def borrowed_the_detector(trial):
    """Your model uses `p_fraud` as a predictor. The insurer would not have it."""
    return own_auc(*own_split(trial), "y ~ amount + months_insured + p_fraud")


@home_made_auc.mistake
def amount_alone(trial):
    """Your model leaves out `months_insured`."""
    return own_auc(*own_split(trial), "y ~ amount")


@home_made_auc.mistake(credit=0.5)
def held_out_a_fifth(trial):
    """You held out a fifth of the claims. Check `test_size`."""
    return own_auc(*own_split(trial, size=0.2))


@home_made_auc.mistake
def never_split(trial):
    """You fitted and scored on all of `trial`. Nothing was held out."""
    everything = pd.concat(own_split(trial))
    return own_auc(everything, everything)


@home_made_auc.mistake
def accuracy_for_auc(trial):
    """That is the accuracy at 0.5. The AUC uses no threshold."""
    train, test = own_split(trial)
    return ((own_p(train, test) > 0.5) == test["y"]).mean()


@home_made_auc.mistake
def auc_of_classes(trial):
    """You scored predicted classes. The AUC needs the probabilities."""
    train, test = own_split(trial)
    return labkit.roc(actual=test["y"], score=(own_p(train, test) > 0.5) * 1.0).auc
