"""The wrong routes to the exercises of 04_logistic_regression.py."""

# grid_baseline ------------------------------------------------------------------------------------


@grid_baseline.mistake
def predicted_the_rarer_class(days):
    """That is the fraction of days with a failure. The baseline backs the *commoner* class."""
    return days["failure"].mean()


@grid_baseline.mistake
def tossed_a_coin():
    """That is a coin's accuracy. These classes are unequal, so one fixed answer does better."""
    return 0.5


@grid_baseline.mistake
def counted_quiet_days(days):
    """That is how many days it gets right. Turn the count into a fraction."""
    return (days["failure"] == 0).sum()


@grid_baseline.mistake
def gave_the_majority_class():
    """That is the class that the baseline predicts. How often is it right?"""
    return 0


@grid_baseline.mistake
def divided_one_class_by_the_other(days):
    """You divided the failures by the quiet days. Accuracy is right answers out of *all* days."""
    return days["failure"].sum() / (days["failure"] == 0).sum()


@grid_baseline.mistake
def quiet_days_per_failure(days):
    """You divided one class by the other. Accuracy is right answers out of *all* days."""
    return (days["failure"] == 0).sum() / days["failure"].sum()


@grid_baseline.mistake
def counted_failures(days):
    """That is the number of failures. On what fraction of days is the commoner class right?"""
    return days["failure"].sum()


@grid_baseline.mistake
def gave_both_shares(days):
    """Those are the shares of both classes. Pick the one that the baseline gets right."""
    return days["failure"].value_counts(normalize=True)


@grid_baseline.mistake
def scored_its_own_predictions():
    """The baseline is not always right. Compare its one fixed answer with every day's outcome."""
    return 1.0


# hot_log_odds -------------------------------------------------------------------------------------


@hot_log_odds.mistake
def used_rounded_share():
    """Your method is right, but the share in the table is rounded. Work from the two counts."""
    return np.log(0.75 / 0.25)


@hot_log_odds.mistake
def stopped_at_odds():
    """Those are the odds. One step remains."""
    return 109 / 37


@hot_log_odds.mistake
def stopped_at_probability():
    """That is the probability. Turn it into odds, and then into log-odds."""
    return 109 / 146


@hot_log_odds.mistake
def logged_the_probability():
    """That is the log of the probability. Odds divide by the days *without* a failure."""
    return np.log(109 / 146)


@hot_log_odds.mistake
def used_base_ten():
    """You used the logarithm to base 10. Log-odds use the natural one."""
    return np.log10(109 / 37)


@hot_log_odds.mistake
def odds_against():
    """Those are the log-odds of *no* failure. The positive class goes on top."""
    return np.log(37 / 109)


@hot_log_odds.mistake
def divided_two_logs():
    """You divided two logarithms. Divide the counts first, and take one logarithm."""
    return np.log(109) / np.log(37)


@hot_log_odds.mistake
def divided_logged_probabilities():
    """You divided two logarithms. Find the odds first, and take one logarithm."""
    return np.log(109 / 146) / np.log(37 / 146)


@hot_log_odds.mistake
def logged_only_the_top():
    """The logarithm covers only the top of your fraction. It should cover all of the odds."""
    return np.log(109 / 146) / (37 / 146)


@hot_log_odds.mistake
def used_base_two():
    """You used the logarithm to base 2. Log-odds use the natural one."""
    return np.log2(109 / 37)


@hot_log_odds.mistake
def exponentiated_the_odds():
    """`np.exp` goes the other way, from log-odds to odds."""
    return np.exp(109 / 37)


@hot_log_odds.mistake
def all_days_over_quiet_days():
    """You put all the days on top. Odds set *failures* against non-failures."""
    return np.log(146 / 37)


@hot_log_odds.mistake
def added_in_the_divisor():
    """You divided by 1 + p, which belongs to the way back. Odds divide by the chance of no
    failure."""
    return np.log(109 / (146 + 109))


@hot_log_odds.mistake
def logged_the_quiet_share():
    """That is the log of the chance of no failure. Set failures against non-failures first."""
    return np.log(37 / 146)


# to_probability -----------------------------------------------------------------------------------


@to_probability.mistake
def returned_odds(z):
    """Those are odds, which can be larger than 1. Take one more step."""
    return np.exp(z)


@to_probability.mistake
def returned_the_other_class(z):
    """Your probability falls as the log-odds rise, so it belongs to class 0. Check the signs."""
    return 1 / (1 + np.exp(z))


@to_probability.mistake
def never_undid_the_log(z):
    """You treated `z` as odds. It holds *log*-odds, so undo the logarithm first."""
    return z / (1 + z)


@to_probability.mistake
def lost_the_brackets(z):
    """Python divided by 1 and then added. Put the whole denominator in brackets."""
    return 2 * np.exp(z)


@to_probability.mistake
def lost_the_brackets_round_minus_z(z):
    """Your results are all above 1: Python divided before it added. Bracket the denominator."""
    return 1 + np.exp(-z)


@to_probability.mistake
def subtracted_in_the_divisor(z):
    """You divided by 1 *minus* the odds. That minus belongs to the way from probability to odds."""
    return np.exp(z) / (1 - np.exp(z))


@to_probability.mistake
def subtracted_exp_of_minus_z(z):
    """Some of your results are negative. Check the sign between the two terms of the
    denominator."""
    return 1 / (1 - np.exp(-z))


@to_probability.mistake
def added_one_inside_exp(z):
    """Your 1 is inside `np.exp`, so every result is the same. Add it to the odds instead."""
    return np.exp(z) / np.exp(1 + z)


@to_probability.mistake
def undid_only_the_top(z):
    """Your denominator still holds log-odds. It needs the odds, just as the top does."""
    return np.exp(z) / (1 + z)


@to_probability.mistake
def undid_only_the_bottom(z):
    """The top of your fraction still holds log-odds. It needs the odds too."""
    return z / (1 + np.exp(z))


@to_probability.mistake
def mixed_two_formulas(z):
    """One exponent is `z` and the other is `-z`. Use the same odds above and below."""
    return np.exp(z) / (1 + np.exp(-z))


@to_probability.mistake
def undid_base_ten(z):
    """You raised 10 to the power `z`. Log-odds are natural logarithms, which `np.exp` undoes."""
    return 10**z / (1 + 10**z)


@to_probability.mistake
def applied_the_logit(z):
    """That formula goes from probability to log-odds. You need the way back."""
    return np.log(z / (1 - z))


@to_probability.mistake
def logged_again(z):
    """`z` is a logarithm already. Undo it with `np.exp`."""
    return np.log(z) / (1 + np.log(z))


@to_probability.mistake
def shared_among_rows(z):
    """You divided by a sum over all the rows. Each row's probability depends on its own odds
    alone."""
    return np.exp(z) / np.exp(z).sum()


@to_probability.mistake
def returned_classes(z):
    """Those are predicted classes. Return the probabilities, with no threshold."""
    return (z > 0).astype(int)


# log_likelihood -----------------------------------------------------------------------------------


@log_likelihood.mistake
def gave_likelihood(y, p):
    """That is the likelihood itself. Add up logarithms instead of multiplying."""
    return np.prod(np.where(y == 1, p, 1 - p))


@log_likelihood.mistake
def ignored_the_zeros(y, p):
    """You scored only the rows where `y` is 1. A 0 is an outcome too, and has a probability."""
    return np.sum(y * np.log(p))


@log_likelihood.mistake
def ignored_the_outcome(y, p):
    """You used `p` for every row. Where `y` is 0, what happened had another probability."""
    return np.sum(np.log(p))


@log_likelihood.mistake
def averaged_the_logs(y, p):
    """You took the mean. The log-likelihood is a sum."""
    return np.mean(np.log(np.where(y == 1, p, 1 - p)))


@log_likelihood.mistake
def gave_log_loss(y, p):
    """That is the log loss: averaged, with its sign flipped. Do neither here."""
    return -np.mean(np.log(np.where(y == 1, p, 1 - p)))


@log_likelihood.mistake
def never_summed(y, p):
    """You return one value per row. Add them into a single number."""
    return np.log(np.where(y == 1, p, 1 - p))


@log_likelihood.mistake
def gave_minus_log_likelihood(y, p):
    """That is *minus* the log-likelihood. Logs of probabilities are negative: leave them so."""
    return -np.sum(np.log(np.where(y == 1, p, 1 - p)))


@log_likelihood.mistake
def swapped_the_switch(y, p):
    """You scored the outcomes that did *not* happen. Where `y` is 1, use `p` itself."""
    return np.sum(np.log(np.where(y == 1, 1 - p, p)))


@log_likelihood.mistake
def added_probabilities(y, p):
    """You added the probabilities themselves. Take the logarithm of each first."""
    return np.sum(np.where(y == 1, p, 1 - p))


@log_likelihood.mistake
def logged_the_sum(y, p):
    """You took the log of a sum. Take the logs first, and then add."""
    return np.log(np.sum(np.where(y == 1, p, 1 - p)))


@log_likelihood.mistake
def multiplied_the_logs(y, p):
    """You multiplied the logarithms. Taking logs turns a product into a sum."""
    return np.prod(np.log(np.where(y == 1, p, 1 - p)))


@log_likelihood.mistake
def one_minus_the_log(y, p):
    """For the zeros you took 1 minus the log. The subtraction belongs inside the logarithm."""
    return np.sum(y * np.log(p) + (1 - y) * (1 - np.log(p)))


@log_likelihood.mistake
def subtracted_the_zeros(y, p):
    """You subtracted the term for the zeros. Both terms are added."""
    return np.sum(y * np.log(p) - (1 - y) * np.log(1 - p))


@log_likelihood.mistake
def left_out_the_switch(y, p):
    """Every row got both terms. Let `y` pick the one that happened."""
    return np.sum(np.log(p) + np.log(1 - p))


@log_likelihood.mistake
def switched_only_the_ones(y, p):
    """Your second term counts for every row. It should count only where `y` is 0."""
    return np.sum(y * np.log(p) + np.log(1 - p))


@log_likelihood.mistake
def unbracketed_switch(y, p):
    """`1 - y` needs brackets, or Python multiplies before it subtracts."""
    return np.sum(y * np.log(p) + 1 - y * np.log(1 - p))


@log_likelihood.mistake
def summed_base_ten_logs(y, p):
    """You used logarithms to base 10. Use the natural one, `np.log`."""
    return np.sum(np.log10(np.where(y == 1, p, 1 - p)))


# risk_at_85 ---------------------------------------------------------------------------------------


@risk_at_85.mistake
def gave_log_odds(grid_fit):
    """Those are the log-odds. They may look like a probability, but they still need converting."""
    return grid_fit.params @ [1, 85]


@risk_at_85.mistake
def gave_odds(grid_fit):
    """Those are the odds. A probability cannot be above 1."""
    return np.exp(grid_fit.params @ [1, 85])


@risk_at_85.mistake
def chance_of_no_failure(grid_fit):
    """That is the probability that the grid does *not* fail."""
    return expit(-grid_fit.params @ [1, 85])


@risk_at_85.mistake
def forgot_intercept(grid_fit):
    """Failure is not that certain. Did you leave the intercept out of the log-odds?"""
    return expit(grid_fit.params["temperature"] * 85)


@risk_at_85.mistake
def used_the_straight_line(straight_fit):
    """That comes from the straight line. Use the logistic fit."""
    return straight_fit.params @ [1, 85]


@risk_at_85.mistake
def retyped_rounded_slope(grid_fit):
    """The route is right, but a rounded slope drifts when multiplied by 85. Use `.params`."""
    return expit(grid_fit.params["Intercept"] + 0.189 * 85)


@risk_at_85.mistake
def converted_twice(risk_at_85):
    """You converted a probability as if it were log-odds. `predict` has done that step already."""
    return expit(risk_at_85)


@risk_at_85.mistake
def exponentiated_the_probability(risk_at_85):
    """You exponentiated a probability. `predict` needs no further step."""
    return np.exp(risk_at_85)


@risk_at_85.mistake
def took_log_odds_for_odds(grid_fit):
    """You treated the log-odds as odds. Undo the logarithm first."""
    z = grid_fit.params @ [1, 85]
    return z / (1 + z)


@risk_at_85.mistake
def gave_the_bands_share():
    """That is the share for a whole band of days. Ask the fitted curve about this temperature."""
    return 109 / 146


@risk_at_85.mistake
def took_row_85(grid_fit):
    """That is the prediction for the day in *row* 85. Make a new case with that temperature."""
    return grid_fit.predict()[85]


@risk_at_85.mistake
def converted_the_straight_line(straight_fit):
    """Those coefficients belong to `straight_fit`, and are not log-odds. Use `grid_fit`."""
    return expit(straight_fit.params @ [1, 85])


@risk_at_85.mistake
def used_the_true_curve():
    """That is the true curve, which only a simulation knows. Use the fitted coefficients."""
    return expit(0.19 * (85 - 80))


# promo_odds_ratio ---------------------------------------------------------------------------------


@promo_odds_ratio.mistake
def divided_probabilities(promo_counts):
    """You divided two probabilities. Odds set buyers against non-buyers, not against everyone."""
    shares = promo_counts[1] / promo_counts.sum(axis=1)
    return shares[1] / shares[0]


@promo_odds_ratio.mistake
def odds_of_one_group(promo_counts):
    """Those are the odds for visitors with a code. Compare them with the other group's."""
    return promo_counts.loc[1, 1] / promo_counts.loc[1, 0]


@promo_odds_ratio.mistake
def groups_upside_down(promo_counts):
    """The ratio is upside down. The odds of buying *with* a code go on top."""
    odds = promo_counts[1] / promo_counts[0]
    return odds[0] / odds[1]


@promo_odds_ratio.mistake
def compared_buyers_only(promo_counts):
    """You compared the numbers of buyers, but the groups differ in size. Find each one's odds."""
    return promo_counts.loc[1, 1] / promo_counts.loc[0, 1]


@promo_odds_ratio.mistake
def subtracted_the_odds(promo_counts):
    """That is the difference between the odds. A ratio divides them."""
    odds = promo_counts[1] / promo_counts[0]
    return odds[1] - odds[0]


@promo_odds_ratio.mistake
def odds_without_a_code(promo_counts):
    """Those are the odds for visitors without a code. Compare the two groups."""
    return promo_counts.loc[0, 1] / promo_counts.loc[0, 0]


@promo_odds_ratio.mistake
def subtracted_probabilities(promo_counts):
    """That is the gap between two probabilities. Find each group's odds, and divide."""
    return (promo_counts[1] / promo_counts.sum(axis=1)).diff()[1]


@promo_odds_ratio.mistake
def share_with_a_code(promo_counts):
    """That is the probability of buying with a code. Find each group's odds, and divide."""
    return promo_counts.loc[1, 1] / promo_counts.loc[1].sum()


@promo_odds_ratio.mistake
def shares_of_columns(promo_counts):
    """You compared how often buyers and non-buyers held a code. Find the odds within each row."""
    shares = promo_counts.loc[1] / promo_counts.sum()
    return shares[1] / shares[0]


@promo_odds_ratio.mistake
def multiplied_the_odds(promo_counts):
    """You multiplied the two groups' odds. Is one of them upside down, or a bracket missing?"""
    return (promo_counts[1] / promo_counts[0]).prod()


@promo_odds_ratio.mistake
def divided_without_brackets(promo_counts):
    """Python divided from left to right. Put each group's odds in brackets."""
    return promo_counts.loc[1, 1] / promo_counts.loc[1, 0] / promo_counts.loc[0].prod()


@promo_odds_ratio.mistake
def divided_log_odds(promo_counts):
    """You divided log-odds. An odds ratio divides the odds themselves."""
    log_odds = np.log(promo_counts[1] / promo_counts[0])
    return log_odds[1] / log_odds[0]


@promo_odds_ratio.mistake
def odds_of_everyone(promo_counts):
    """Those are the odds of buying for all visitors together. Find them for each row."""
    return promo_counts[1].sum() / promo_counts[0].sum()


# hour_odds_ratio ----------------------------------------------------------------------------------


@hour_odds_ratio.mistake
def ratio_for_one_minute(shop_fit):
    """That is the ratio for a single minute."""
    return np.exp(shop_fit.params["time_spent"])


@hour_odds_ratio.mistake
def multiplied_the_ratio(shop_fit):
    """You multiplied the ratio by 60. Scale the coefficient first, and exponentiate last."""
    return 60 * np.exp(shop_fit.params["time_spent"])


@hour_odds_ratio.mistake
def left_in_log_odds(shop_fit):
    """That is the change in log-odds. Turn it into a multiplier for the odds."""
    return 60 * shop_fit.params["time_spent"]


@hour_odds_ratio.mistake
def added_up_percentages(shop_fit):
    """You added up 60 equal drops. Each minute multiplies what the last one left."""
    return 1 + 60 * (np.exp(shop_fit.params["time_spent"]) - 1)


@hour_odds_ratio.mistake
def gave_change_in_odds(shop_fit):
    """That is the relative change in the odds. The ratio is what they are multiplied by."""
    return np.exp(60 * shop_fit.params["time_spent"]) - 1


@hour_odds_ratio.mistake
def gave_fall_in_odds(hour_odds_ratio):
    """That is the fraction by which the odds fall. The ratio is what they are multiplied by."""
    return 1 - hour_odds_ratio


@hour_odds_ratio.mistake
def an_hour_less(hour_odds_ratio):
    """That is the ratio for an hour *less*. Keep the coefficient's sign."""
    return 1 / hour_odds_ratio


@hour_odds_ratio.mistake
def kept_the_intercept(shop_fit, hour_odds_ratio):
    """With the intercept, those are one visitor's odds. It cancels out of a ratio."""
    return np.exp(shop_fit.params["Intercept"]) * hour_odds_ratio


@hour_odds_ratio.mistake
def step_to_probability(shop_fit):
    """You turned the step into a probability. An odds ratio needs only `np.exp`."""
    return expit(60 * shop_fit.params["time_spent"])


@hour_odds_ratio.mistake
def exponentiated_the_ratio(shop_fit):
    """You put the odds ratio inside `np.exp`. It is the *coefficient* that goes there."""
    return np.exp(60 * np.exp(shop_fit.params["time_spent"]))


@hour_odds_ratio.mistake
def added_the_step(shop_fit):
    """You added 60 to the coefficient. Each minute brings the coefficient once more, so
    multiply."""
    return np.exp(60 + shop_fit.params["time_spent"])


@hour_odds_ratio.mistake
def divided_by_sixty(shop_fit):
    """You divided by 60, which gives the ratio for one second."""
    return np.exp(shop_fit.params["time_spent"] / 60)


@hour_odds_ratio.mistake
def hour_of_pages(shop_fit):
    """That uses the coefficient of `pages_viewed`. Pick the term by its name."""
    return np.exp(60 * shop_fit.params["pages_viewed"])


# two_predictions ----------------------------------------------------------------------------------


def visitor_log_odds(shop_fit, pages=10, items=2):
    terms = ["Intercept", "time_spent", "pages_viewed", "items_in_cart", "promo_given"]
    return np.array([shop_fit.params[terms] @ [1, 200, pages, items, code] for code in (0, 1)])


@two_predictions.mistake
def used_as_risk_ratio(shop_fit):
    """You multiplied the first probability by the odds ratio. Predict the second case as well."""
    return expit(visitor_log_odds(shop_fit)[0]) * np.exp([0, shop_fit.params["promo_given"]])


@two_predictions.mistake
def two_log_odds(shop_fit):
    """Those are log-odds. Convert each to a probability."""
    return visitor_log_odds(shop_fit)


@two_predictions.mistake
def two_odds(shop_fit):
    """Those are odds. Convert each to a probability."""
    return np.exp(visitor_log_odds(shop_fit))


@two_predictions.mistake
def code_first(shop_fit):
    """The order is reversed. Put the visitor without a code first."""
    return expit(visitor_log_odds(shop_fit))[::-1]


@two_predictions.mistake
def kept_the_figures_visitor(shop_fit):
    """You kept the pages and items of the visitor in the figure. This one has fewer."""
    return expit(visitor_log_odds(shop_fit, 14, 3))


@two_predictions.mistake
def visitor_without_intercept(shop_fit):
    """You left the intercept out of the log-odds."""
    return expit(visitor_log_odds(shop_fit) - shop_fit.params["Intercept"])


@two_predictions.mistake
def averaged_all_visitors(shop_fit, shoppers):
    """Those are averages over all the visitors. Predict for this one."""
    return [shop_fit.predict(shoppers.assign(promo_given=code)).mean() for code in (0, 1)]


@two_predictions.mistake
def gave_group_shares(shoppers):
    """Those are the shares who bought in each group. Ask the model about this visitor."""
    return list(shoppers.groupby("promo_given")["purchased"].mean())


@two_predictions.mistake
def swapped_pages_and_items(shop_fit):
    """The pages and the items have changed places."""
    return expit(visitor_log_odds(shop_fit, 2, 10))


@two_predictions.mistake
def left_out_the_cart(shop_fit):
    """The items in the cart are missing from your log-odds."""
    return expit(visitor_log_odds(shop_fit, items=0))


@two_predictions.mistake
def converted_both_twice(two_predictions):
    """`predict` gives probabilities already, and you converted them again."""
    return expit(two_predictions)


@two_predictions.mistake
def added_coefficient_to_probability(shop_fit, two_predictions):
    """You added the code's coefficient to a probability. It adds to the *log-odds*."""
    return two_predictions[0] + np.array([0, shop_fit.params["promo_given"]])


@two_predictions.mistake
def doubled_the_probability(two_predictions):
    """You doubled the probability. A code roughly doubles the *odds*: predict the second case
    too."""
    return [two_predictions[0], 2 * two_predictions[0]]


@two_predictions.mistake
def never_gave_the_code(two_predictions):
    """Both of your cases are without a code. Change `promo_given` in the second."""
    return [two_predictions[0]] * 2


@two_predictions.mistake
def always_gave_the_code(two_predictions):
    """Both of your cases have a code. Change `promo_given` in the first."""
    return [two_predictions[1]] * 2


@two_predictions.mistake
def gave_two_classes():
    """Those are predicted classes. Give the probabilities behind them."""
    return [1, 1]


# boundary_minutes ---------------------------------------------------------------------------------


@boundary_minutes.mistake
def set_log_odds_to_half(plane_fit):
    """You set the *log-odds* to 0.5. What are the log-odds of an even chance?"""
    return (0.5 - plane_fit.params @ [1, 0, 20]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def left_out_pages(plane_fit):
    """That is the boundary for a visitor who views no pages."""
    return -plane_fit.params["Intercept"] / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def left_out_intercept(plane_fit):
    """The intercept is part of the log-odds too, and you left it out."""
    return -20 * plane_fit.params["pages_viewed"] / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def moved_only_one_term(plane_fit):
    """The pages term has the wrong sign. It crosses the equals sign along with the intercept."""
    return -(plane_fit.params @ [1, 0, -20]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def negative_minutes(boundary_minutes):
    """A time cannot be negative. Terms change sign when they cross the equals sign."""
    return -boundary_minutes


@boundary_minutes.mistake
def swapped_time_and_pages(plane_fit):
    """You put in 20 *minutes* and solved for pages. Do it the other way round."""
    return -(plane_fit.params @ [1, 20, 0]) / plane_fit.params["pages_viewed"]


@boundary_minutes.mistake
def divided_one_term(plane_fit):
    """Only the pages term was divided. Put brackets round it and the intercept."""
    b = plane_fit.params
    return -b["Intercept"] - 20 * b["pages_viewed"] / b["time_spent"]


@boundary_minutes.mistake
def intercept_kept_its_sign(plane_fit):
    """The intercept has the wrong sign. It crosses the equals sign along with the pages term."""
    return (plane_fit.params @ [1, 0, -20]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def counted_one_page(plane_fit):
    """That is the boundary for one page. Multiply the coefficient by the number of pages."""
    return -(plane_fit.params @ [1, 0, 1]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def set_log_odds_to_one(plane_fit):
    """An even chance has *odds* of 1. What are its log-odds?"""
    return (1 - plane_fit.params @ [1, 0, 20]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def set_log_odds_to_log_half(plane_fit):
    """You took the log of the probability. Turn it into odds first."""
    return (np.log(0.5) - plane_fit.params @ [1, 0, 20]) / plane_fit.params["time_spent"]


@boundary_minutes.mistake
def never_divided_by_slope(plane_fit):
    """Those are log-odds that the minutes must cancel. How many minutes does that take?"""
    return -(plane_fit.params @ [1, 0, 20])


@boundary_minutes.mistake
def boundary_of_shop_fit(shop_fit):
    """Those coefficients are `shop_fit`'s. Use the model with two predictors."""
    b = shop_fit.params
    return -(b["Intercept"] + 20 * b["pages_viewed"]) / b["time_spent"]


# shop_accuracy ------------------------------------------------------------------------------------


@shop_accuracy.mistake
def cut_the_log_odds(shop_fit, shoppers):
    """You compared log-odds with 0.5. For `logit`, `.fittedvalues` are not probabilities."""
    return ((shop_fit.fittedvalues > 0.5) == shoppers["purchased"]).mean()


@shop_accuracy.mistake
def share_predicted_to_buy(shop_fit):
    """That is the share predicted to buy. Compare each prediction with what happened."""
    return (shop_fit.predict() > 0.5).mean()


@shop_accuracy.mistake
def gave_error_rate(shop_fit, shoppers):
    """That is the share of predictions that are wrong."""
    return ((shop_fit.predict() > 0.5) != shoppers["purchased"]).mean()


@shop_accuracy.mistake
def scored_two_predictors(plane_fit, shoppers):
    """That is the accuracy of `plane_fit`. Use the model with all four predictors."""
    return ((plane_fit.predict() > 0.5) == shoppers["purchased"]).mean()


@shop_accuracy.mistake
def never_applied_threshold():
    """No probability is exactly 0 or 1. Turn them into classes before you compare."""
    return 0.0


@shop_accuracy.mistake
def counted_right_answers(shop_accuracy, shoppers):
    """That is how many it gets right. Turn the count into a fraction."""
    return shop_accuracy * len(shoppers)


@shop_accuracy.mistake
def counted_only_buyers(shop_fit):
    """You counted only the buyers that it got right. A right 'no' counts too."""
    return shop_fit.pred_table()[1, 1] / shop_fit.nobs


@shop_accuracy.mistake
def scored_only_buyers(shop_fit):
    """That is its accuracy among buyers alone. Score every visitor."""
    return shop_fit.pred_table()[1, 1] / shop_fit.pred_table()[1].sum()


@shop_accuracy.mistake
def scored_only_predicted_buyers(shop_fit):
    """That is its accuracy among those predicted to buy. Score every visitor."""
    return shop_fit.pred_table()[1, 1] / shop_fit.pred_table()[:, 1].sum()


@shop_accuracy.mistake
def gave_share_of_buyers(shoppers):
    """That is the share who bought, which is also the mean probability. Score each prediction."""
    return shoppers["purchased"].mean()


@shop_accuracy.mistake
def gave_the_baseline(shoppers):
    """That is the majority baseline's accuracy. Now score the model."""
    return 1 - shoppers["purchased"].mean()


@shop_accuracy.mistake
def averaged_the_errors(shop_fit, shoppers):
    """You scored the probabilities themselves. Turn them into classes first."""
    return 1 - (shoppers["purchased"] - shop_fit.predict()).abs().mean()


@shop_accuracy.mistake
def gave_pseudo_r_squared(shop_fit):
    """That is the summary's pseudo R², which compares likelihoods. Count the right predictions."""
    return shop_fit.prsquared


@shop_accuracy.mistake
def scored_codes_for_all(shop_fit, shoppers):
    """Those predictions give every visitor a code. Predict `shoppers` as they are."""
    return (
        (shop_fit.predict(shoppers.assign(promo_given=1)) > 0.5) == shoppers["purchased"]
    ).mean()


# pizza_against_fuel -------------------------------------------------------------------------------


def pizza_and_fuel(loyalty_fit):
    return loyalty_fit.params[["category[T.Pizza]", "category[T.Fuel]"]].to_numpy()


@pizza_against_fuel.mistake
def compared_with_bakery(loyalty_fit):
    """That compares Pizza with the reference level, Bakery. Bring in Fuel's coefficient."""
    return np.exp(pizza_and_fuel(loyalty_fit)[0])


@pizza_against_fuel.mistake
def gap_in_log_odds(loyalty_fit):
    """That is the gap in log-odds. Turn it into a ratio of odds."""
    return pizza_and_fuel(loyalty_fit) @ [1, -1]


@pizza_against_fuel.mistake
def fuel_against_pizza(loyalty_fit):
    """That is Fuel against Pizza. Turn it round."""
    return np.exp(pizza_and_fuel(loyalty_fit) @ [-1, 1])


@pizza_against_fuel.mistake
def subtracted_ratios(loyalty_fit):
    """You subtracted two odds ratios. Log-odds subtract; odds ratios divide."""
    return np.exp(pizza_and_fuel(loyalty_fit)) @ [1, -1]


@pizza_against_fuel.mistake
def divided_coefficients(loyalty_fit):
    """You divided the coefficients. They are logs, so compare them by subtracting."""
    return np.divide(*pizza_and_fuel(loyalty_fit))


@pizza_against_fuel.mistake
def exponentiated_a_quotient(loyalty_fit):
    """You divided the coefficients before `np.exp`. They are logs, so subtract them."""
    return np.exp(np.divide(*pizza_and_fuel(loyalty_fit)))


@pizza_against_fuel.mistake
def added_coefficients(loyalty_fit):
    """You added the coefficients, or multiplied the ratios. A comparison needs their gap."""
    return np.exp(pizza_and_fuel(loyalty_fit).sum())


@pizza_against_fuel.mistake
def fuel_against_bakery(loyalty_fit):
    """That compares Fuel with the reference level, Bakery. Bring in Pizza's coefficient."""
    return np.exp(pizza_and_fuel(loyalty_fit)[1])


@pizza_against_fuel.mistake
def gap_to_probability(loyalty_fit):
    """You turned the gap into a probability. An odds ratio needs only `np.exp`."""
    return expit(pizza_and_fuel(loyalty_fit) @ [1, -1])


@pizza_against_fuel.mistake
def divided_predictions(loyalty_fit):
    """You divided two probabilities, which gives a risk ratio. Compare the odds."""
    return np.divide(*expit(loyalty_fit.params["Intercept"] + pizza_and_fuel(loyalty_fit)))


@pizza_against_fuel.mistake
def divided_raw_shares(kinds):
    """You divided the two shares of members, which gives a risk ratio. Use the model's odds."""
    counts = kinds.groupby("category")[["members", "total"]].sum()
    shares = counts["members"] / counts["total"]
    return shares["Pizza"] / shares["Fuel"]


@pizza_against_fuel.mistake
def divided_raw_odds(kinds):
    """Those odds come from raw counts, which mix quarters and states. Use the coefficients."""
    counts = kinds.groupby("category")[["members", "others"]].sum()
    odds = counts["members"] / counts["others"]
    return odds["Pizza"] / odds["Fuel"]


@pizza_against_fuel.mistake
def used_the_sample(loyalty, count_kinds, by_counts):
    """That comes from a fit to the small sample. Use `loyalty_fit`, which has every row."""
    counts = count_kinds(loyalty.sample(20_000, random_state=1))
    sample_fit = smf.glm(by_counts, data=counts, family=Binomial()).fit()
    return np.exp(pizza_and_fuel(sample_fit) @ [1, -1])


# heart_fit ----------------------------------------------------------------------------------------


@heart_fit.mistake
def fitted_a_line(heart):
    """That is a straight line. `ols` fits one, and so does `glm` without a `family`."""
    return smf.ols("ill ~ sex + max_heart_rate + vessels", data=heart).fit()


@heart_fit.mistake
def left_out_sex(heart):
    """`sex` is missing. A formula makes the dummy column for a text predictor by itself."""
    return smf.logit("ill ~ max_heart_rate + vessels", data=heart).fit(disp=0)


@heart_fit.mistake
def left_out_vessels(heart):
    """`vessels` is missing. A few gaps are no reason to drop the whole column."""
    return smf.logit("ill ~ sex + max_heart_rate", data=heart).fit(disp=0)


@heart_fit.mistake
def vessels_as_labels(heart):
    """You gave each count of vessels a coefficient of its own. Use it as one number."""
    return smf.logit("ill ~ sex + max_heart_rate + C(vessels)", data=heart).fit(disp=0)


@heart_fit.mistake
def left_out_heart_rate(heart):
    """`max_heart_rate` is missing from your formula."""
    return smf.logit("ill ~ sex + vessels", data=heart).fit(disp=0)


@heart_fit.mistake
def filled_gaps_with_zero(heart):
    """You filled the gaps with 0, which invents X-ray results. Let the formula drop those rows."""
    return smf.logit("ill ~ sex + max_heart_rate + vessels", data=heart.fillna({"vessels": 0})).fit(
        disp=0
    )


# ten_beats_interval -------------------------------------------------------------------------------


@ten_beats_interval.mistake
def interval_for_one_beat(heart_fit):
    """That is the interval for one beat a minute."""
    return list(np.exp(heart_fit.conf_int().loc["max_heart_rate"]))


@ten_beats_interval.mistake
def interval_in_log_odds(heart_fit):
    """That interval is still in log-odds. An odds ratio cannot be negative."""
    return list(10 * heart_fit.conf_int().loc["max_heart_rate"])


@ten_beats_interval.mistake
def interval_of_coefficient(heart_fit):
    """That is the coefficient's own interval. Scale it to the step, then convert it."""
    return list(heart_fit.conf_int().loc["max_heart_rate"])


@ten_beats_interval.mistake
def scaled_after_converting(heart_fit):
    """You multiplied the odds ratios by 10. The step belongs inside `np.exp`."""
    return list(10 * np.exp(heart_fit.conf_int().loc["max_heart_rate"]))


@ten_beats_interval.mistake
def widened_for_one_beat(heart_fit):
    """You scaled the coefficient but not its margin. Both ends of the interval take the whole
    step."""
    b = heart_fit.params["max_heart_rate"]
    return list(np.exp(9 * b + heart_fit.conf_int().loc["max_heart_rate"]))


@ten_beats_interval.mistake
def asked_for_five_percent(heart_fit):
    """The argument of `conf_int` is the share left *out*, so that is a 5% interval."""
    return list(np.exp(10 * heart_fit.conf_int(0.95).loc["max_heart_rate"]))


@ten_beats_interval.mistake
def asked_for_ninety_percent(heart_fit):
    """That is a 90% interval. `conf_int()` gives 95% by default."""
    return list(np.exp(10 * heart_fit.conf_int(0.1).loc["max_heart_rate"]))


@ten_beats_interval.mistake
def one_standard_error(heart_fit):
    """That is one standard error each way. A 95% interval is wider: use `conf_int`."""
    b, error = heart_fit.params["max_heart_rate"], heart_fit.bse["max_heart_rate"]
    return np.exp([10 * (b - error), 10 * (b + error)])


@ten_beats_interval.mistake
def ends_to_probabilities(heart_fit):
    """You turned the ends into probabilities. An odds ratio needs only `np.exp`."""
    return list(expit(10 * heart_fit.conf_int().loc["max_heart_rate"]))


@ten_beats_interval.mistake
def ten_beats_lower(ten_beats_interval):
    """That is for a rate 10 beats *lower*. Keep the coefficient's sign."""
    return 1 / np.array(ten_beats_interval[::-1])


@ten_beats_interval.mistake
def added_ten_drops(heart_fit):
    """You added up 10 equal drops. Each beat multiplies what the last one left."""
    return list(1 + 10 * (np.exp(heart_fit.conf_int().loc["max_heart_rate"]) - 1))


@ten_beats_interval.mistake
def interval_of_change(ten_beats_interval):
    """Those are relative changes in the odds. A ratio is what they are multiplied by."""
    return np.array(ten_beats_interval) - 1


@ten_beats_interval.mistake
def interval_for_vessels(heart_fit):
    """That is the row for `vessels`. Pick the term by its name."""
    return list(np.exp(10 * heart_fit.conf_int().loc["vessels"]))


@ten_beats_interval.mistake
def interval_for_sex(heart_fit):
    """That is the row for `sex`. Pick the term by its name."""
    return list(np.exp(10 * heart_fit.conf_int().iloc[1]))


@ten_beats_interval.mistake
def gave_the_ratio_alone(heart_fit):
    """That is the odds ratio itself. Give the two ends of its interval."""
    return np.exp(10 * heart_fit.params["max_heart_rate"])


# heart_gain ---------------------------------------------------------------------------------------


def heart_accuracy(heart_fit, rows, threshold=0.5):
    return ((heart_fit.predict(rows) > threshold) == rows["ill"]).mean()


@heart_gain.mistake
def called_missing_healthy(heart, heart_fit):
    """You kept the patients with a gap. Their NaN is not above 0.5, so they counted as healthy."""
    return heart_accuracy(heart_fit, heart) - (1 - heart["ill"].mean())


@heart_gain.mistake
def baseline_from_all_patients(heart, heart_fit):
    """Your baseline includes patients whom the model cannot score. Use the same rows for both."""
    return heart_accuracy(heart_fit, heart.dropna()) - (1 - heart["ill"].mean())


@heart_gain.mistake
def gave_accuracy_alone(heart, heart_fit):
    """That is the model's accuracy. How far above the baseline is it?"""
    return heart_accuracy(heart_fit, heart.dropna())


@heart_gain.mistake
def baseline_from_ill_share(heart, heart_fit):
    """You subtracted the share who are ill. Is that the commoner class?"""
    return heart_accuracy(heart_fit, heart.dropna()) - heart.dropna()["ill"].mean()


@heart_gain.mistake
def baseline_of_one_half(heart, heart_fit):
    """You subtracted one half. The majority baseline does better than a coin here."""
    return heart_accuracy(heart_fit, heart.dropna()) - 0.5


@heart_gain.mistake
def thresholded_fitted_values(heart, heart_fit):
    """You compared log-odds with 0.5. Get probabilities from `predict`."""
    scored = heart.dropna()
    return heart_accuracy(heart_fit, scored, expit(0.5)) - (1 - scored["ill"].mean())


@heart_gain.mistake
def accuracy_from_all_patients(heart, heart_fit):
    """Your accuracy includes patients whom the model cannot score. Use the same rows for both."""
    return heart_accuracy(heart_fit, heart) - (1 - heart.dropna()["ill"].mean())


@heart_gain.mistake
def gave_baseline_alone(heart):
    """That is the baseline's accuracy. How far above it is the model?"""
    return 1 - heart.dropna()["ill"].mean()


@heart_gain.mistake
def gave_relative_gain(heart, heart_gain):
    """You divided the gain by the baseline. Just subtract."""
    return heart_gain / (1 - heart.dropna()["ill"].mean())


@heart_gain.mistake
def divided_by_baseline(heart, heart_gain):
    """You divided one accuracy by the other. Subtract instead."""
    return 1 + heart_gain / (1 - heart.dropna()["ill"].mean())


@heart_gain.mistake
def counted_extra_patients(heart, heart_gain):
    """That is a number of patients. Turn it into a fraction of those scored."""
    return heart_gain * len(heart.dropna())


@heart_gain.mistake
def share_called_ill(heart, heart_fit):
    """You used the share predicted to be ill. Compare each prediction with what happened."""
    return (heart_fit.predict() > 0.5).mean() - (1 - heart.dropna()["ill"].mean())


@heart_gain.mistake
def baseline_from_predictions(heart, heart_fit):
    """Your baseline comes from the predicted classes. It should come from the actual ones."""
    return heart_accuracy(heart_fit, heart.dropna()) - (heart_fit.predict() <= 0.5).mean()


@heart_gain.mistake
def compared_raw_probabilities(heart):
    """Your model scored zero, as no probability is exactly 0 or 1. Apply the threshold first."""
    return heart.dropna()["ill"].mean() - 1
