"""The wrong routes to the exercises of 08_multiclass.py."""

from functools import cache

from scipy.special import expit

# species_baseline ---------------------------------------------------------------------------------


@species_baseline.mistake
def guessed_at_random():
    """That is the accuracy of a random guess. The classes are unequal, so you can do better."""
    return 1 / 3


@species_baseline.mistake
def backed_the_rarest(train):
    """That is the share of the rarest species. The baseline backs the commonest."""
    return train["species"].value_counts(normalize=True).min()


@species_baseline.mistake
def counted_the_commonest(train):
    """That is how many birds it gets right. Turn the count into a fraction."""
    return train["species"].value_counts().max()


@species_baseline.mistake
def took_the_larger_side(train):
    """That is the other two species together. The baseline can name only one."""
    return 1 - train["species"].value_counts(normalize=True).max()


@species_baseline.mistake
def baseline_on_test_set(test):
    """That is for the test set, which stays closed for now. Use `train`."""
    return test["species"].value_counts(normalize=True).max()


@species_baseline.mistake
def baseline_on_all_birds(penguins):
    """That is for all of `penguins`, test set included. Use `train`."""
    return penguins["species"].value_counts(normalize=True).max()


@species_baseline.mistake
def divided_by_all_penguins(train, penguins):
    """You divided a count from `train` by all the penguins. Divide by the birds in `train`."""
    return train["species"].value_counts().max() / len(penguins)


@species_baseline.mistake
def backed_gentoo(train):
    """That is the share of Gentoos. Which species is commoner still?"""
    return (train["species"] == "Gentoo").mean()


@species_baseline.mistake
def assumed_one_half():
    """One half is a coin's accuracy on two classes. Count the birds of each species."""
    return 0.5


@species_baseline.mistake
def divided_by_the_rest(species_baseline):
    """You divided by the other two species. Accuracy is right answers out of *all* birds."""
    return species_baseline / (1 - species_baseline)


@species_baseline.mistake
def guessed_in_proportion(train):
    """That is for guessing each name in proportion. The baseline always gives the same name."""
    return (train["species"].value_counts(normalize=True) ** 2).sum()


@species_baseline.mistake
def gave_every_share(train):
    """Those are the shares of all three species. Pick the one that the baseline gets right."""
    return train["species"].value_counts(normalize=True)


# rest_total ---------------------------------------------------------------------------------------


def rest_log_odds(rest_fits):
    return np.array([one_fit.params @ [1, 200] for one_fit in rest_fits.values()])


@rest_total.mistake
def assumed_one():
    """That is what they *ought* to add up to. Compute the three as they are, without rescaling."""
    return 1.0


@rest_total.mistake
def added_log_odds(rest_fits):
    """You added log-odds. Turn each into a probability first."""
    return rest_log_odds(rest_fits).sum()


@rest_total.mistake
def added_odds(rest_fits):
    """You added odds. Turn each into a probability first."""
    return np.exp(rest_log_odds(rest_fits)).sum()


@rest_total.mistake
def gave_the_highest(rest_fits):
    """That is the highest of the three. Add them all."""
    return 1 / (1 + np.exp(-rest_log_odds(rest_fits).max()))


@rest_total.mistake
def never_added(rest_fits):
    """Those are the three probabilities. Now add them."""
    return 1 / (1 + np.exp(-rest_log_odds(rest_fits)))


@rest_total.mistake
def averaged_the_three(rest_total):
    """That is the mean of the three. Give their sum."""
    return rest_total / 3


@rest_total.mistake
def converted_the_sum(rest_fits):
    """You added the log-odds and converted the total. Convert each one, and then add."""
    return expit(rest_log_odds(rest_fits).sum())


@rest_total.mistake
def kept_only_the_last(rest_fits):
    """That is Gentoo's alone. Does your loop replace the total instead of adding to it?"""
    return expit(rest_log_odds(rest_fits)[2])


@rest_total.mistake
def kept_only_chinstrap(rest_fits):
    """That is Chinstrap's alone. Add all three."""
    return expit(rest_log_odds(rest_fits)[1])


@rest_total.mistake
def left_out_gentoo(rest_fits):
    """Gentoo's probability is small, but it belongs in the sum."""
    return expit(rest_log_odds(rest_fits)[:2]).sum()


@rest_total.mistake
def added_the_rests(rest_total):
    """You added each fit's probability of *not* being its species. Check the sign of the log-
    odds."""
    return 3 - rest_total


@rest_total.mistake
def converted_twice(rest_fits):
    """`predict` gives probabilities already, and you converted them again."""
    return expit(expit(rest_log_odds(rest_fits))).sum()


@rest_total.mistake
def multiplied_the_three(rest_fits):
    """You multiplied the three probabilities. Add them."""
    return expit(rest_log_odds(rest_fits)).prod()


@rest_total.mistake
def retyped_rounded_fits(rest_fits):
    """The route is right, but rounded slopes drift when multiplied by 200. Use `predict`."""
    return sum(expit(one_fit.params.round(3) @ [1, 200]) for one_fit in rest_fits.values())


# softmax ------------------------------------------------------------------------------------------


@softmax.mistake
def skipped_exp(scores):
    """You shared out the raw scores, so a negative score gives a negative probability."""
    return scores / scores.sum()


@softmax.mistake
def never_divided(scores):
    """These are positive, but they do not add up to 1 yet."""
    return np.exp(scores)


@softmax.mistake
def summed_before_exp(scores):
    """You took the exponential of the sum. The divisor is the sum of the exponentials."""
    return np.exp(scores) / np.exp(scores.sum())


@softmax.mistake
def divided_by_raw_sum(scores):
    """You divided by the sum of the raw scores. Exponentiate them in the divisor too."""
    return np.exp(scores) / scores.sum()


@softmax.mistake
def logistic_of_each(scores):
    """That is the logistic function of each score alone. The classes must share one divisor."""
    return 1 / (1 + np.exp(-scores))


@softmax.mistake
def added_one_to_divisor(scores):
    """Your divisor has an extra 1, as in lesson 04. Here every class is in the sum already."""
    return np.exp(scores) / (1 + np.exp(scores).sum())


@softmax.mistake
def rescaled_logistics(scores):
    """You rescaled separate logistic functions, as one-vs-rest does. Softmax shares out
    `np.exp`."""
    return expit(scores) / expit(scores).sum()


@softmax.mistake
def exponentiated_only_the_divisor(scores):
    """The top of your fraction holds the raw scores. Exponentiate them there too."""
    return scores / np.exp(scores).sum()


@softmax.mistake
def exponentiated_last(scores):
    """You divided first and exponentiated last. Do it the other way round."""
    return np.exp(scores / scores.sum())


@softmax.mistake
def negated_the_scores(scores):
    """Your lowest score gets the highest probability. Softmax has no minus sign."""
    return np.exp(-scores) / np.exp(-scores).sum()


@softmax.mistake
def divided_by_largest(scores):
    """You divided by the largest value, so they add up to more than 1. Divide by the sum."""
    return np.exp(scores) / np.exp(scores).max()


@softmax.mistake
def divided_by_mean(scores):
    """You divided by the mean, so they add up to the number of classes. Divide by the sum."""
    return np.exp(scores) / np.exp(scores).mean()


@softmax.mistake
def divided_by_class_count(scores):
    """You divided by the number of classes. Divide by the total of the exponentials."""
    return np.exp(scores) / len(scores)


@softmax.mistake
def assumed_three_classes(scores):
    """Your divisor adds just three terms. The function should work for any number of classes."""
    return np.exp(scores) / np.exp(scores[:3]).sum()


@softmax.mistake
def shared_absolute_scores(scores):
    """Dropping the minus signs spoils the order. `np.exp` makes scores positive and keeps it."""
    return np.abs(scores) / np.abs(scores).sum()


@softmax.mistake
def gave_top_probability(scores):
    """You return only the winner's probability. Return one for each class."""
    return np.exp(scores).max() / np.exp(scores).sum()


@softmax.mistake
def gave_the_winner(scores):
    """You return the winner's position. Return a probability for each class."""
    return scores.argmax()


# bird_chances -------------------------------------------------------------------------------------


def shared_out(values):
    return values / values.sum()


def scores_at_205(score_lines):
    return score_lines["intercept"] + score_lines["slope"] * 205


@bird_chances.mistake
def gave_scores(score_lines):
    """Those are the scores. Softmax turns them into probabilities."""
    return scores_at_205(score_lines)


@bird_chances.mistake
def stopped_at_exp(score_lines):
    """You exponentiated the scores. Now make them add up to 1."""
    return np.exp(scores_at_205(score_lines))


@bird_chances.mistake
def converted_one_by_one(score_lines):
    """You used the logistic function on each score alone. Check their sum, then use softmax."""
    return 1 / (1 + np.exp(-scores_at_205(score_lines)))


@bird_chances.mistake
def used_one_vs_rest(rest_fits):
    """Those come from the three separate fits. Use the multinomial model's lines."""
    return [one.predict({"flipper_length_mm": [205]})[0] for one in rest_fits.values()]


@bird_chances.mistake
def used_rounded_lines(score_lines):
    """The route is right, but rounded slopes drift when multiplied by 205. Use the table itself."""
    return shared_out(np.exp(scores_at_205(score_lines.round(3))))


@bird_chances.mistake
def left_out_intercepts(score_lines):
    """Gentoo is not that certain. Did you leave the intercepts out of the scores?"""
    return shared_out(np.exp(score_lines["slope"] * 205))


@bird_chances.mistake
def left_out_the_length(score_lines):
    """Adelie is not that certain. Did you multiply the slopes, and only them, by the length?"""
    return shared_out(np.exp(score_lines.sum(axis=1)))


@bird_chances.mistake
def kept_the_earlier_bird(score_lines):
    """Those are for the earlier bird, whose flippers were 200 mm."""
    return shared_out(np.exp(score_lines @ [1, 200]))


@bird_chances.mistake
def shared_raw_scores(score_lines):
    """You shared out the raw scores. Exponentiate them first."""
    return shared_out(scores_at_205(score_lines))


@bird_chances.mistake
def rescaled_each_logistic(score_lines):
    """You rescaled three logistic functions. Softmax shares out the exponentials of the scores."""
    return shared_out(expit(scores_at_205(score_lines)))


@bird_chances.mistake
def rescaled_one_vs_rest(rest_fits):
    """Those are the three separate fits, rescaled. Use the multinomial model's lines."""
    return shared_out(expit([one_fit.params @ [1, 205] for one_fit in rest_fits.values()]))


@bird_chances.mistake
def softmax_of_rest_fits(rest_fits):
    """Those scores come from `rest_fits`. Use the multinomial model's lines."""
    return shared_out(np.exp([one_fit.params @ [1, 205] for one_fit in rest_fits.values()]))


@bird_chances.mistake
def softmax_twice(bird_chances):
    """You applied softmax to numbers that were probabilities already."""
    return shared_out(np.exp(bird_chances))


@bird_chances.mistake
def gave_the_highest_chance(bird_chances):
    """That is the winner's probability alone. Give all three."""
    return bird_chances.max()


# gentoo_odds_ratio --------------------------------------------------------------------------------


@gentoo_odds_ratio.mistake
def used_one_slope(score_lines):
    """You used Gentoo's slope alone. Only a gap between two slopes has a meaning."""
    return np.exp(score_lines.loc["Gentoo", "slope"])


@gentoo_odds_ratio.mistake
def against_adelie(score_lines):
    """That is Gentoo against Adelie, the reference class. Compare it with Chinstrap."""
    return np.exp(score_lines["slope"] @ [-1, 0, 1])


@gentoo_odds_ratio.mistake
def left_as_log_odds(score_lines):
    """That is the step in log-odds. Turn it into a factor for the odds."""
    return score_lines["slope"] @ [0, -1, 1]


@gentoo_odds_ratio.mistake
def chinstrap_against_gentoo(score_lines):
    """That is Chinstrap against Gentoo. Turn it round."""
    return np.exp(score_lines["slope"] @ [0, 1, -1])


@gentoo_odds_ratio.mistake
def added_the_slopes(score_lines):
    """Chinstrap's slope is negative, and subtracting it should widen the gap. Check your signs."""
    return np.exp(score_lines["slope"] @ [0, 1, 1])


@gentoo_odds_ratio.mistake
def subtracted_factors(score_lines):
    """You exponentiated and then subtracted. Subtract the slopes first."""
    return np.exp(score_lines["slope"]) @ [0, -1, 1]


@gentoo_odds_ratio.mistake
def divided_slopes(score_lines):
    """You divided the slopes. They are on a log scale, so compare them by subtracting."""
    return score_lines.loc["Gentoo", "slope"] / score_lines.loc["Chinstrap", "slope"]


@gentoo_odds_ratio.mistake
def exponentiated_a_quotient(score_lines):
    """You divided the slopes before `np.exp`. They are on a log scale, so subtract them."""
    return np.exp(score_lines.loc["Gentoo", "slope"] / score_lines.loc["Chinstrap", "slope"])


@gentoo_odds_ratio.mistake
def chinstrap_against_adelie(score_lines):
    """That is Chinstrap against Adelie, the example above. Compare Gentoo with Chinstrap."""
    return np.exp(score_lines["slope"] @ [-1, 1, 0])


@gentoo_odds_ratio.mistake
def gave_gentoo_slope(score_lines):
    """That is Gentoo's slope. Find its gap from Chinstrap's, and turn that into a factor."""
    return score_lines.loc["Gentoo", "slope"]


@gentoo_odds_ratio.mistake
def used_intercepts(score_lines):
    """You used the intercepts. A step in flipper length changes the scores through the slopes."""
    return np.exp(score_lines["intercept"] @ [0, -1, 1])


@gentoo_odds_ratio.mistake
def gentoo_against_the_rest(rest_fits):
    """That is Gentoo against *both* other species, from `rest_fits`. Use `score_lines`."""
    return np.exp(rest_fits["Gentoo"].params["flipper_length_mm"])


@gentoo_odds_ratio.mistake
def gap_between_rest_fits(rest_fits):
    """Those slopes come from two separate fits. Use `score_lines`."""
    return np.exp((rest_fits["Gentoo"].params - rest_fits["Chinstrap"].params)["flipper_length_mm"])


@gentoo_odds_ratio.mistake
def gave_rise_in_odds(gentoo_odds_ratio):
    """That is the fraction by which the odds rise. Give what they are multiplied by."""
    return gentoo_odds_ratio - 1


@gentoo_odds_ratio.mistake
def gap_to_probability(gentoo_odds_ratio):
    """You turned the gap into a probability. A factor for the odds needs only `np.exp`."""
    return expit(np.log(gentoo_odds_ratio))


# chinstrap_counts ---------------------------------------------------------------------------------


def four_counts(table, i=1):
    counts = table.to_numpy()
    tp, actual, predicted = counts[i, i], counts[i].sum(), counts[:, i].sum()
    return [tp, actual - tp, predicted - tp, counts.sum() - actual - predicted + tp]


@chinstrap_counts.mistake
def swapped_row_and_column(quick_counts):
    """FN and FP have changed places. A false negative is an actual Chinstrap that was missed."""
    tp, fn, fp, tn = four_counts(quick_counts)
    return [tp, fp, fn, tn]


@chinstrap_counts.mistake
def negatives_from_diagonal(quick_counts):
    """Your TN holds only the diagonal. An Adelie called a Gentoo is still 'not Chinstrap'."""
    return [*four_counts(quick_counts)[:3], np.trace(quick_counts) - four_counts(quick_counts)[0]]


@chinstrap_counts.mistake
def kept_diagonal_in_totals(quick_counts):
    """You used the whole row and column as errors. Take the true positives out of both."""
    tp, fn, fp, tn = four_counts(quick_counts)
    return [tp, fn + tp, fp + tp, tn]


@chinstrap_counts.mistake
def counted_for_adelie(quick_matrix):
    """Those are Adelie's counts, as in the figure. Move to Chinstrap's row and column."""
    adelie = quick_matrix.one_vs_rest("Adelie")
    return [adelie.tp, adelie.fn, adelie.fp, adelie.tn]


@chinstrap_counts.mistake
def ignored_gentoo_errors(quick_counts):
    """You counted only the mix-ups with Adelie. The rest includes Gentoo."""
    tp, _, _, tn = four_counts(quick_counts)
    return [tp, quick_counts.iloc[1, 0], quick_counts.iloc[0, 1], tn]


@chinstrap_counts.mistake
def counted_diagonal_three_times(chinstrap_counts):
    """Your FN and FP both include the true positives, and that spoils TN too."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn + tp, fp + tp, tn - 2 * tp]


@chinstrap_counts.mistake
def removed_diagonal_twice(chinstrap_counts):
    """Your TN is too small. The row and the column share a cell, and you took it away twice."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn, fp, tn - tp]


@chinstrap_counts.mistake
def negatives_from_other_rows(chinstrap_counts):
    """Your TN is every bird that is not a Chinstrap. Some of those are false positives."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn, fp, tn + fp]


@chinstrap_counts.mistake
def negatives_from_other_columns(chinstrap_counts):
    """Your TN is every bird not *called* a Chinstrap. Some of those are false negatives."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn, fp, tn + fn]


@chinstrap_counts.mistake
def negatives_from_all_but_hits(chinstrap_counts):
    """Your TN still holds the errors. The four counts must add up to all the birds."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn, fp, tn + fn + fp]


@chinstrap_counts.mistake
def negatives_include_hits(chinstrap_counts):
    """Your TN still holds the true positives. The four counts must add up to all the birds."""
    tp, fn, fp, tn = chinstrap_counts
    return [tp, fn, fp, tn + tp]


@chinstrap_counts.mistake
def counted_for_gentoo(quick_counts):
    """Those are Gentoo's counts. Positions start from 0, so pick Chinstrap by its name."""
    return four_counts(quick_counts, 2)


@chinstrap_counts.mistake
def dropped_the_gentoos(quick_counts):
    """You used only the Adelie and Chinstrap corner. The rest includes Gentoo."""
    return four_counts(quick_counts.iloc[:2, :2])


@chinstrap_counts.mistake
def gentoo_errors_to_negatives(quick_counts):
    """You counted the mix-ups with Gentoo as true negatives. They are Chinstrap's errors too."""
    tp, fn, fp, _ = four_counts(quick_counts.iloc[:2, :2])
    return [tp, fn, fp, quick_counts.to_numpy().sum() - tp - fn - fp]


# sensitivities ------------------------------------------------------------------------------------


@sensitivities.mistake
def divided_by_columns(quick_matrix):
    """Those are precisions: you divided by the birds *given* each name. Use the actual birds."""
    return quick_matrix.per_class["precision"]


@sensitivities.mistake
def divided_by_all_birds(quick_counts):
    """You divided by all the birds. Each species has its own total."""
    return np.diag(quick_counts) / quick_counts.to_numpy().sum()


@sensitivities.mistake
def gave_the_diagonal(quick_counts):
    """Those are the numbers found. Out of how many?"""
    return np.diag(quick_counts)


@sensitivities.mistake
def gave_specificities(quick_matrix):
    """Those are specificities, which are about the birds of the *other* species."""
    return quick_matrix.per_class["specificity"]


@sensitivities.mistake
def gave_miss_rates(sensitivities):
    """Those are the shares that were *missed*. Sensitivity is the share found."""
    return 1 - sensitivities


@sensitivities.mistake
def divided_by_misses(sensitivities):
    """You divided the birds found by the birds missed. Divide by all the birds of the species."""
    return sensitivities / (1 - sensitivities)


@sensitivities.mistake
def counted_hits_twice(sensitivities):
    """Your divisor counts the found birds twice. A row's total includes them already."""
    return sensitivities / (1 + sensitivities)


@sensitivities.mistake
def totals_in_order_of_size(quick_counts):
    """Your totals are in order of size, as `value_counts` gives them. Match them by species."""
    return np.diag(quick_counts) / np.sort(quick_counts.sum(axis=1))[::-1]


@sensitivities.mistake
def gave_f1_scores(quick_matrix):
    """Those are F1 scores, which bring in precision. Use the rows alone."""
    return quick_matrix.per_class["f1"]


@sensitivities.mistake
def gave_each_accuracy(quick_matrix):
    """Those are accuracies against the rest, which count true negatives. Use each species' own
    row."""
    return [quick_matrix.one_vs_rest(name).accuracy for name in quick_matrix.table.index]


@sensitivities.mistake
def divided_by_right_answers(quick_counts):
    """You divided by the total of the diagonal. Each species has its own total, in its row."""
    return np.diag(quick_counts) / np.trace(quick_counts)


@sensitivities.mistake
def divided_by_row_and_column(quick_counts):
    """Your divisor includes the false positives. Only actual birds of the species belong in it."""
    found = np.diag(quick_counts)
    return found / (quick_counts.sum(axis=1) + quick_counts.sum(axis=0) - found)


@sensitivities.mistake
def predicted_over_actual(quick_counts):
    """You counted every bird *given* each name. Only those on the diagonal were found."""
    return quick_counts.sum(axis=0) / quick_counts.sum(axis=1)


@sensitivities.mistake
def gave_one_accuracy(quick_matrix):
    """That is the accuracy over all birds. Give one rate for each species."""
    return quick_matrix.accuracy


# macro_f1 -----------------------------------------------------------------------------------------


@macro_f1.mistake
def weighted_the_classes(quick_matrix):
    """That is weighted by support. In a macro average the classes count equally."""
    return quick_matrix.weighted["f1"]


@macro_f1.mistake
def f1_of_the_averages(quick_matrix):
    """You averaged precision and sensitivity first, and combined them after. Average the F1s."""
    precision, sensitivity = quick_matrix.macro[["precision", "sensitivity"]]
    return 2 * precision * sensitivity / (precision + sensitivity)


@macro_f1.mistake
def averaged_sensitivity(quick_rates):
    """That is the macro average of sensitivity. Use the F1 column."""
    return quick_rates["sensitivity"].mean()


@macro_f1.mistake
def summed_the_classes(quick_rates):
    """That is the sum over the classes. An average divides by how many there are."""
    return quick_rates["f1"].sum()


@macro_f1.mistake
def averaged_precision(quick_rates):
    """That is the macro average of precision. Use the F1 column."""
    return quick_rates["precision"].mean()


@macro_f1.mistake
def took_the_median(quick_rates):
    """That is the median, which ignores how badly the worst class does. Take the mean."""
    return quick_rates["f1"].median()


@macro_f1.mistake
def averaged_every_rate(quick_rates):
    """You averaged all three columns of rates. Use the F1 column alone."""
    return quick_rates[["sensitivity", "precision", "f1"]].to_numpy().mean()


@macro_f1.mistake
def divided_by_birds(quick_rates):
    """You divided by the number of birds. In a macro average each *class* has one vote."""
    return quick_rates["f1"].sum() / quick_rates["support"].sum()


@macro_f1.mistake
def divided_by_four(quick_rates):
    """You divided by the number of columns. There is one F1 for each *row*."""
    return quick_rates["f1"].sum() / 4


@macro_f1.mistake
def divided_only_the_last(quick_rates):
    """Only the last F1 was divided. Put the sum in brackets."""
    return quick_rates["f1"] @ [1, 1, 1 / 3]


@macro_f1.mistake
def took_harmonic_mean(quick_rates):
    """That is a harmonic mean, as inside F1 itself. Across classes, take the plain mean."""
    return 1 / (1 / quick_rates["f1"]).mean()


@macro_f1.mistake
def pooled_the_birds(quick_matrix):
    """That is the accuracy, which pools all the birds. Average the three F1s."""
    return quick_matrix.accuracy


@macro_f1.mistake
def gave_lowest_f1(quick_rates):
    """That is Chinstrap's F1 alone. Average all three."""
    return quick_rates["f1"].min()


# weighted_sensitivity -----------------------------------------------------------------------------


@weighted_sensitivity.mistake
def left_unweighted(quick_rates):
    """That is the macro average. Let each class count in proportion to its support."""
    return quick_rates["sensitivity"].mean()


@weighted_sensitivity.mistake
def weighted_by_predictions(quick_rates, quick_counts):
    """You weighted by how often each name was *predicted*. Support counts the actual birds."""
    return np.average(quick_rates["sensitivity"], weights=quick_counts.sum(axis=0))


@weighted_sensitivity.mistake
def divided_by_three(quick_rates):
    """You divided by the number of classes. Divide by the total of the weights."""
    return (quick_rates["sensitivity"] * quick_rates["support"]).mean()


@weighted_sensitivity.mistake
def never_divided_by_support(quick_rates):
    """That is the number of birds named rightly. Divide by the total of the weights."""
    return (quick_rates["sensitivity"] * quick_rates["support"]).sum()


@weighted_sensitivity.mistake
def weighted_f1_instead(quick_matrix):
    """That is the weighted F1. This time use sensitivity."""
    return quick_matrix.weighted["f1"]


@weighted_sensitivity.mistake
def averaged_after_weighting(weighted_sensitivity):
    """The shares add up to 1 already, so add the products. Do not divide by 3 as well."""
    return weighted_sensitivity / 3


@weighted_sensitivity.mistake
def divided_by_every_penguin(weighted_sensitivity, train, penguins):
    """You divided by all the penguins. The supports add up to the birds in `train`."""
    return weighted_sensitivity * len(train) / len(penguins)


@weighted_sensitivity.mistake
def weighted_precision_instead(quick_matrix):
    """That is the weighted precision. Use the sensitivity column."""
    return quick_matrix.weighted["precision"]


@weighted_sensitivity.mistake
def favoured_rare_classes(quick_rates):
    """You gave the rare classes *more* weight. Each counts in proportion to its support."""
    return np.average(quick_rates["sensitivity"], weights=1 / quick_rates["support"])


@weighted_sensitivity.mistake
def weighted_by_precision(quick_rates):
    """Your weights are the precisions. Weight by the support."""
    return np.average(quick_rates["sensitivity"], weights=quick_rates["precision"])


@weighted_sensitivity.mistake
def weights_in_order_of_size(quick_rates):
    """Your weights are in order of size, as `value_counts` gives them. Match them by species."""
    return np.average(quick_rates["sensitivity"], weights=np.sort(quick_rates["support"])[::-1])


@weighted_sensitivity.mistake
def divided_by_the_rates(quick_rates):
    """You divided by the total of the sensitivities. The supports are the weights."""
    return np.average(quick_rates["support"], weights=quick_rates["sensitivity"])


@weighted_sensitivity.mistake
def never_multiplied(quick_rates):
    """You divided by the total support, but never multiplied each rate by its own."""
    return quick_rates["sensitivity"].sum() / quick_rates["support"].sum()


@weighted_sensitivity.mistake
def never_added_products(quick_rates):
    """Those are the three weighted parts. Now add them."""
    return quick_rates["sensitivity"] * quick_rates["support"] / quick_rates["support"].sum()


# chinstrap_auc ------------------------------------------------------------------------------------


def auc_of(is_positive, score):
    return labkit.roc(actual=is_positive, score=score).auc


@chinstrap_auc.mistake
def kept_gentoo_column(train, quick_chances):
    """You ranked the birds by their *Gentoo* probability. Each class has its own column."""
    return labkit.roc(actual=train["species"] == "Chinstrap", score=quick_chances["Gentoo"]).auc


@chinstrap_auc.mistake
def kept_gentoo_as_positive(train, quick_chances):
    """The column is right, but your positive class is still Gentoo."""
    return labkit.roc(actual=train["species"] == "Gentoo", score=quick_chances["Chinstrap"]).auc


@chinstrap_auc.mistake
def ranked_by_winner(quick_matrix):
    """You scored the predicted names. An AUC needs the probabilities behind them."""
    return quick_matrix.one_vs_rest("Chinstrap").balanced_accuracy


@chinstrap_auc.mistake
def gave_macro_auc(train, quick_chances):
    """That is the average over all three species. Give Chinstrap's own."""
    return labkit.roc(actual=train["species"], score=quick_chances).macro


@chinstrap_auc.mistake
def kept_gentoo_auc(gentoo_roc):
    """That is still Gentoo's AUC. Change both the positive class and the column."""
    return gentoo_roc.auc


@chinstrap_auc.mistake
def ranked_by_adelie(train, quick_chances):
    """You ranked the birds by their *Adelie* probability. Pick the column by its name."""
    return auc_of(train["species"] == "Chinstrap", quick_chances["Adelie"])


@chinstrap_auc.mistake
def gave_adelie_auc(train, quick_chances):
    """That is Adelie's AUC. Pick the class by its name."""
    return auc_of(train["species"] == "Adelie", quick_chances["Adelie"])


@chinstrap_auc.mistake
def predicted_as_actual(quick_names, quick_chances):
    """You checked the model against its own predictions. `actual` takes the true species."""
    return auc_of(quick_names == "Chinstrap", quick_chances["Chinstrap"])


@chinstrap_auc.mistake
def ranked_by_top_probability(train, quick_chances):
    """You ranked by each bird's *highest* probability, whatever its species. Use one column."""
    return auc_of(train["species"] == "Chinstrap", quick_chances.max(axis=1))


@chinstrap_auc.mistake
def made_the_rest_positive(chinstrap_auc):
    """Your ranking is upside down. Chinstrap is the positive class, and a high score points to
    it."""
    return 1 - chinstrap_auc


@chinstrap_auc.mistake
def against_adelie_alone(train, quick_chances):
    """You left out the Gentoos. The rest means both other species."""
    kept = train["species"] != "Gentoo"
    return auc_of(train["species"][kept] == "Chinstrap", quick_chances["Chinstrap"][kept])


@chinstrap_auc.mistake
def gave_weighted_auc(train, quick_chances):
    """That is the weighted average over all three species. Give Chinstrap's own."""
    return labkit.roc(actual=train["species"], score=quick_chances).weighted


@chinstrap_auc.mistake
def ranked_by_training_fit(train, fit_multinomial):
    """Those probabilities come from a fit to these very birds. Use the held-out `quick_chances`."""
    kit = train[["flipper_length_mm", "body_mass_g"]]
    chances = fit_multinomial(kit, train["species"]).predict_proba(kit)
    return auc_of(train["species"] == "Chinstrap", chances[:, 1])


@chinstrap_auc.mistake
def gave_chinstrap_sensitivity(quick_rates):
    """That is Chinstrap's sensitivity, which looks at the winners. An AUC looks at the ranking."""
    return quick_rates.loc["Chinstrap", "sensitivity"]


@chinstrap_auc.mistake
def averaged_the_probabilities(train, quick_chances):
    """That is the Chinstraps' mean probability. An AUC compares them with the other birds."""
    return quick_chances["Chinstrap"][train["species"] == "Chinstrap"].mean()


# calliper_worst -----------------------------------------------------------------------------------


@cache  # the mistakes share their cross-validations
def calliper_matrix_of(row_numbers):
    rows = labkit.data.load("penguins").loc[list(row_numbers)]
    cv = labkit.cross_validate("species ~ flipper_length_mm + bill_length_mm", rows)
    return labkit.confusion_matrix(actual=rows["species"], predicted=cv.predictions["predicted"])


@calliper_worst.mistake
def kept_quick_kit(quick_rates):
    """That is still the quick kit. Use the new model's predictions."""
    return quick_rates["sensitivity"].min()


@calliper_worst.mistake
def gave_overall_accuracy(train):
    """That is the accuracy over all birds, which can hide a class. Look at each species."""
    return calliper_matrix_of(tuple(train.index)).accuracy


@calliper_worst.mistake
def gave_macro_sensitivity(train):
    """That is the mean of the three. The survey's rule is about the lowest."""
    return calliper_matrix_of(tuple(train.index)).balanced_accuracy


@calliper_worst.mistake
def gave_lowest_precision(train):
    """That is the lowest precision. The rule is about how many of each species are found."""
    return calliper_matrix_of(tuple(train.index)).per_class["precision"].min()


@calliper_worst.mistake
def gave_highest_sensitivity(train):
    """That is the highest of the three. The survey's rule is about the lowest."""
    return calliper_matrix_of(tuple(train.index)).per_class["sensitivity"].max()


@calliper_worst.mistake
def gave_adelie_sensitivity(train):
    """That is Adelie's sensitivity. Another species does worse."""
    return calliper_matrix_of(tuple(train.index)).per_class.loc["Adelie", "sensitivity"]


@calliper_worst.mistake
def gave_lowest_f1_score(train):
    """That is the lowest F1. The rule is about how many of each species are found."""
    return calliper_matrix_of(tuple(train.index)).per_class["f1"].min()


@calliper_worst.mistake
def gave_lowest_specificity(train):
    """That is the lowest specificity. The rule is about how many of each species are found."""
    return calliper_matrix_of(tuple(train.index)).per_class["specificity"].min()


@calliper_worst.mistake
def gave_all_sensitivities(train):
    """Those are all three. Give the lowest."""
    return calliper_matrix_of(tuple(train.index)).per_class["sensitivity"]


@calliper_worst.mistake
def validated_on_all_birds(penguins):
    """You cross-validated all of `penguins`, which opens the test set. Use `train`."""
    return calliper_matrix_of(tuple(penguins.index)).per_class["sensitivity"].min()


@calliper_worst.mistake
def scored_the_training_fit(train, fit_multinomial):
    """Did you score one fit, on `train` or on `test`? Use held-out predictions from the default
    folds."""
    kit = train[["flipper_length_mm", "bill_length_mm"]]
    named = fit_multinomial(kit, train["species"]).predict(kit)
    return (train["species"] == named).groupby(train["species"]).mean().min()


# island_model -------------------------------------------------------------------------------------


def plain_fit(rows, columns, outcome="island", c=np.inf):
    model = LogisticRegression(C=c, solver="newton-cholesky", tol=1e-8)
    return model.fit(rows[columns], rows[outcome])


@island_model.mistake
def fitted_every_bird(penguins, bill_columns):
    """You fitted all the penguins, which leaves none to test on."""
    return plain_fit(penguins, bill_columns)


@island_model.mistake
def used_species_split(train, bill_columns):
    """You used `train`, the split made for species. This outcome has its own."""
    return plain_fit(train, bill_columns)


@island_model.mistake
def fitted_the_test_set(island_test, bill_columns):
    """You fitted the test set. Keep it for scoring."""
    return plain_fit(island_test, bill_columns)


@island_model.mistake
def predicted_species(island_train, bill_columns):
    """That model predicts the species. The outcome is now the island."""
    return plain_fit(island_train, bill_columns, "species")


@island_model.mistake
def left_out_bill_depth(island_train):
    """`bill_depth_mm` is missing. Use both of `bill_columns`."""
    return plain_fit(island_train, ["bill_length_mm"])


@island_model.mistake
def kept_calliper_columns(island_train):
    """Those predictors are the calliper kit's. Use `bill_columns`."""
    return plain_fit(island_train, ["flipper_length_mm", "bill_length_mm"])


@island_model.mistake
def kept_species_model(train, bill_columns):
    """That model predicts the species, from `train`. Change both the outcome and the rows."""
    return plain_fit(train, bill_columns, "species")


# island_f1 ----------------------------------------------------------------------------------------


def island_matrix(model, rows):
    predicted = model.predict(rows[model.feature_names_in_])
    return labkit.confusion_matrix(actual=rows["island"], predicted=predicted)


def both_averages(model, rows, rate):
    matrix = island_matrix(model, rows)
    return [matrix.macro[rate], matrix.weighted[rate]]


@island_f1.mistake
def scored_training_birds(island_model, island_train):
    """Those are scores on the training set. Use the birds that the model has not seen."""
    return both_averages(island_model, island_train, "f1")


@island_f1.mistake
def weighted_first(island_model, island_test):
    """The two averages have changed places. Macro is the plain mean."""
    return both_averages(island_model, island_test, "f1")[::-1]


@island_f1.mistake
def averaged_sensitivities(island_model, island_test):
    """Those are averages of sensitivity. F1 brings in precision too."""
    return both_averages(island_model, island_test, "sensitivity")


@island_f1.mistake
def averaged_precisions(island_model, island_test):
    """Those are averages of precision. F1 brings in sensitivity too."""
    return both_averages(island_model, island_test, "precision")


@island_f1.mistake
def swapped_actual_and_predicted(island_model, island_test, bill_columns):
    """Actual and predicted have changed places, so your weights count the predictions."""
    predicted = island_model.predict(island_test[bill_columns])
    matrix = labkit.confusion_matrix(actual=predicted, predicted=island_test["island"])
    return [matrix.macro["f1"], matrix.weighted["f1"]]


@island_f1.mistake
def scored_species_test_set(island_model, test):
    """You scored `test`, the split made for species. Use `island_test`."""
    return both_averages(island_model, test, "f1")


@island_f1.mistake
def scored_every_bird(island_model, penguins):
    """You scored all the penguins, training birds included. Use `island_test`."""
    return both_averages(island_model, penguins, "f1")


@island_f1.mistake
def refitted_on_test_set(island_test, bill_columns):
    """You refitted the model to the test set. Only predict there."""
    return both_averages(plain_fit(island_test, bill_columns), island_test, "f1")


@island_f1.mistake
def weighted_by_training_birds(island_model, island_test, island_train):
    """Your weights count the training birds. Support counts the birds being scored."""
    f1 = island_matrix(island_model, island_test).per_class["f1"]
    return [f1.mean(), np.average(f1, weights=island_train.groupby("island").size())]


@island_f1.mistake
def averaged_weighted_parts(island_f1):
    """The shares add up to 1 already, so add the products. Do not divide by 3 as well."""
    return [island_f1[0], island_f1[1] / 3]


@island_f1.mistake
def never_weighted(island_f1):
    """Both of yours are the plain mean. Weight the second by each island's support."""
    return [island_f1[0]] * 2


@island_f1.mistake
def accuracy_for_weighted(island_model, island_test, island_f1):
    """Your second number is the accuracy. That equals weighted *sensitivity*, but not weighted
    F1."""
    return [island_f1[0], island_matrix(island_model, island_test).accuracy]


@island_f1.mistake
def combined_the_averages(island_model, island_test):
    """You averaged precision and sensitivity first, and combined them after. Average the F1s."""
    precision = np.array(both_averages(island_model, island_test, "precision"))
    sensitivity = np.array(both_averages(island_model, island_test, "sensitivity"))
    return 2 * precision * sensitivity / (precision + sensitivity)


@island_f1.mistake
def dropped_smallest_island(island_model, island_test):
    """Torgersen is missing from your averages. A class counts, however badly it does."""
    rates = island_matrix(island_model, island_test).per_class.drop("Torgersen")
    return [rates["f1"].mean(), np.average(rates["f1"], weights=rates["support"])]


@island_f1.mistake
def kept_quick_matrix(quick_matrix):
    """Those are the quick kit's scores for species. Make a new matrix for the islands."""
    return [quick_matrix.macro["f1"], quick_matrix.weighted["f1"]]


# torgersen_auc ------------------------------------------------------------------------------------


def island_roc(model, rows):
    chances = model.predict_proba(rows[model.feature_names_in_])
    return labkit.roc(actual=rows["island"], score=chances, classes=model.classes_)


def column_auc(model, rows, column):
    chances = model.predict_proba(rows[model.feature_names_in_])
    return labkit.roc(actual=rows["island"] == "Torgersen", score=chances[:, column]).auc


@torgersen_auc.mistake
def took_second_column(island_model, island_test):
    """`[:, 1]` is a habit from two classes. Look up Torgersen's place in `classes_`."""
    return column_auc(island_model, island_test, 1)


@torgersen_auc.mistake
def took_first_column(island_model, island_test):
    """The first column belongs to another island. Look up Torgersen's place in `classes_`."""
    return column_auc(island_model, island_test, 0)


@torgersen_auc.mistake
def auc_on_training_birds(island_model, island_train):
    """That is the AUC on the training set. Use the test set."""
    return column_auc(island_model, island_train, 2)


@torgersen_auc.mistake
def auc_of_predicted_names(island_model, island_test, bill_columns):
    """You scored the predicted islands. An AUC needs the probabilities behind them."""
    predicted = island_model.predict(island_test[bill_columns])
    matrix = labkit.confusion_matrix(actual=island_test["island"], predicted=predicted)
    return matrix.one_vs_rest("Torgersen").balanced_accuracy


@torgersen_auc.mistake
def gave_macro_island_auc(island_model, island_test):
    """That is the macro average over the islands, which happens to be close. Give Torgersen's
    own."""
    return island_roc(island_model, island_test).macro


@torgersen_auc.mistake
def gave_weighted_island_auc(island_model, island_test):
    """That is the weighted average over the islands. Give Torgersen's own."""
    return island_roc(island_model, island_test).weighted


@torgersen_auc.mistake
def gave_biscoe_auc(island_model, island_test):
    """That is Biscoe's AUC. Pick the island by its name."""
    return island_roc(island_model, island_test).per_class.loc["Biscoe", "auc"]


@torgersen_auc.mistake
def gave_dream_auc(island_model, island_test):
    """That is Dream's AUC. Pick the island by its name."""
    return island_roc(island_model, island_test).per_class.loc["Dream", "auc"]


@torgersen_auc.mistake
def ranked_by_raw_score(island_model, island_test, bill_columns):
    """You ranked by the score. An island's probability depends on its rivals' scores as well."""
    scores = island_model.decision_function(island_test[bill_columns])
    return auc_of(island_test["island"] == "Torgersen", scores[:, 2])


@torgersen_auc.mistake
def ranked_by_top_chance(island_model, island_test, bill_columns):
    """You ranked by each bird's *highest* probability, whatever its island. Use one column."""
    chances = island_model.predict_proba(island_test[bill_columns])
    return auc_of(island_test["island"] == "Torgersen", chances.max(axis=1))


@torgersen_auc.mistake
def auc_on_species_test_set(island_model, test):
    """You scored `test`, the split made for species. Use `island_test`."""
    return column_auc(island_model, test, 2)


@torgersen_auc.mistake
def auc_on_every_bird(island_model, penguins):
    """You scored all the penguins, training birds included. Use `island_test`."""
    return column_auc(island_model, penguins, 2)


@torgersen_auc.mistake
def fitted_torgersen_alone(island_train, island_test, bill_columns):
    """That comes from a new two-class fit. Use `island_model`'s own probabilities."""
    coded = island_train.assign(island=island_train["island"] == "Torgersen")
    return column_auc(plain_fit(coded, bill_columns), island_test, 1)


@torgersen_auc.mistake
def made_other_islands_positive(torgersen_auc):
    """Your ranking is upside down. Torgersen is the positive class."""
    return 1 - torgersen_auc
