"""The wrong routes to the exercises of hw04_logistic_regression.py."""

# overall_log_odds ---------------------------------------------------------------------------------


def with_ones(subscribers):
    return subscribers.assign(left=(subscribers["cancelled"] == "Yes").astype(int))


def odds_in(rows):
    return (rows["cancelled"] == "Yes").sum() / (rows["cancelled"] == "No").sum()


def share_in(rows):
    return (rows["cancelled"] == "Yes").mean()


@overall_log_odds.mistake
def stopped_at_odds(subscribers):
    """Those are the odds. Their natural logarithm is the last step."""
    return odds_in(subscribers)


@overall_log_odds.mistake
def stopped_at_probability(subscribers):
    """That is the probability. Turn it into odds, and then into log-odds."""
    return share_in(subscribers)


@overall_log_odds.mistake
def logged_the_probability(subscribers):
    """That is the log of the probability. Odds divide by those who did *not* cancel."""
    return np.log(share_in(subscribers))


@overall_log_odds.mistake(credit=0.5)
def used_base_ten(subscribers):
    """You used the logarithm to base 10. Log-odds use the natural one."""
    return np.log10(odds_in(subscribers))


@overall_log_odds.mistake
def log_odds_of_staying(overall_log_odds):
    """Those are the log-odds of *staying*. The positive class goes on top."""
    return -overall_log_odds


@overall_log_odds.mistake
def divided_two_logs(subscribers):
    """You divided two logarithms. Find the odds first, and take one logarithm."""
    return np.log(share_in(subscribers)) / np.log(1 - share_in(subscribers))


@overall_log_odds.mistake
def logged_only_the_top(subscribers):
    """The logarithm covers only the top of your fraction. It should cover all of the odds."""
    return np.log(share_in(subscribers)) / (1 - share_in(subscribers))


@overall_log_odds.mistake
def added_in_the_divisor(subscribers):
    """You divided by 1 + p. Odds divide by the chance of staying."""
    return np.log(share_in(subscribers) / (1 + share_in(subscribers)))


@overall_log_odds.mistake
def averaged_the_bars(subscribers):
    """You averaged the bars of the chart, whose groups differ in size. Count every subscriber."""
    bars = with_ones(subscribers).groupby(subscribers["late_boxes"].clip(upper=6))["left"].mean()
    return np.log(bars.mean() / (1 - bars.mean()))


# counted_odds_ratio -------------------------------------------------------------------------------


@counted_odds_ratio.mistake
def divided_probabilities(subscribers):
    """That is a risk ratio. Odds set those who cancelled against those who stayed."""
    many = subscribers["late_boxes"] >= 4
    return share_in(subscribers[many]) / share_in(subscribers[~many])


@counted_odds_ratio.mistake
def odds_of_one_group(subscribers):
    """Those are the odds for the group with many late boxes. Divide by the other group's."""
    return odds_in(subscribers[subscribers["late_boxes"] >= 4])


@counted_odds_ratio.mistake(credit=0.5)
def cut_above_four(subscribers):
    """Subscribers with exactly 4 late boxes are in the wrong group."""
    many = subscribers["late_boxes"] > 4
    return odds_in(subscribers[many]) / odds_in(subscribers[~many])


@counted_odds_ratio.mistake
def left_out_threes(subscribers):
    """Subscribers with exactly 3 late boxes are in neither of your groups."""
    late = subscribers["late_boxes"]
    return odds_in(subscribers[late >= 4]) / odds_in(subscribers[late < 3])


@counted_odds_ratio.mistake
def left_out_fours(subscribers):
    """Subscribers with exactly 4 late boxes are in neither of your groups."""
    late = subscribers["late_boxes"]
    return odds_in(subscribers[late > 4]) / odds_in(subscribers[late <= 3])


@counted_odds_ratio.mistake(credit=0.5)
def cut_at_three(subscribers):
    """Subscribers with exactly 3 late boxes are in the wrong group."""
    many = subscribers["late_boxes"] >= 3
    return odds_in(subscribers[many]) / odds_in(subscribers[~many])


@counted_odds_ratio.mistake
def subtracted_the_odds(subscribers):
    """That is the difference between the odds. A ratio divides them."""
    many = subscribers["late_boxes"] >= 4
    return odds_in(subscribers[many]) - odds_in(subscribers[~many])


@counted_odds_ratio.mistake
def compared_cancellers_only(subscribers):
    """You compared the numbers who cancelled, but the groups differ in size. Find each one's
    odds."""
    many = subscribers.loc[subscribers["cancelled"] == "Yes", "late_boxes"] >= 4
    return many.sum() / (~many).sum()


@counted_odds_ratio.mistake
def compared_with_everyone(subscribers):
    """You divided by the odds for all subscribers. Compare with the other group alone."""
    return odds_in(subscribers[subscribers["late_boxes"] >= 4]) / odds_in(subscribers)


# log_loss -----------------------------------------------------------------------------------------


@log_loss.mistake
def gave_log_likelihood(y, p):
    """That is the log-likelihood. The log loss flips its sign and divides by n."""
    return np.sum(np.log(np.where(y == 1, p, 1 - p)))


@log_loss.mistake(credit=0.5)
def summed_the_losses(y, p):
    """That is the total loss. The log loss is a mean over the rows."""
    return -np.sum(np.log(np.where(y == 1, p, 1 - p)))


@log_loss.mistake
def ignored_the_zeros(y, p):
    """You scored only the rows where `y` is 1. A 0 has a probability too."""
    return -np.mean(y * np.log(p))


@log_loss.mistake(credit=0.5)
def kept_the_sign(y, p):
    """That is the mean log-likelihood. A loss is positive, so flip the sign."""
    return np.mean(np.log(np.where(y == 1, p, 1 - p)))


@log_loss.mistake
def flipped_one_term(y, p):
    """Your minus sign covers only the first term. Put both in brackets."""
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


@log_loss.mistake
def subtracted_the_zeros(y, p):
    """The term for the zeros has the wrong sign. Add both terms, then flip the total."""
    return np.mean(y * np.log(p) - (1 - y) * np.log(1 - p))


@log_loss.mistake
def swapped_the_switch(y, p):
    """You scored the outcomes that did *not* happen. Where `y` is 1, use `p` itself."""
    return -np.mean(np.log(np.where(y == 1, 1 - p, p)))


@log_loss.mistake
def ignored_the_outcome(y, p):
    """You used `p` for every row. Where `y` is 0, what happened had probability 1 - p."""
    return -np.mean(np.log(p))


@log_loss.mistake
def one_minus_the_log(y, p):
    """For the zeros you took 1 minus the log. The subtraction belongs inside the logarithm."""
    return -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p)))


@log_loss.mistake
def never_averaged(y, p):
    """You return one loss per row. The log loss is their mean."""
    return -np.log(np.where(y == 1, p, 1 - p))


@log_loss.mistake(credit=0.5)
def averaged_base_ten_logs(y, p):
    """You used logarithms to base 10. Use the natural one, `np.log`."""
    return -np.mean(np.log10(np.where(y == 1, p, 1 - p)))


@log_loss.mistake
def gave_squared_error(y, p):
    """That is the MSE. The log loss is built from the log-likelihood."""
    return np.mean((y - p) ** 2)


# cancel_fit ---------------------------------------------------------------------------------------


@cancel_fit.mistake
def modelled_staying(subscribers):
    """Every sign is flipped: this is the probability of staying. Given text or True/False, `glm`
    models the first label. Make a 0/1 column yourself."""
    formula = "cancelled ~ plan + late_boxes + months"
    return smf.glm(formula, data=subscribers, family=Binomial()).fit()


@cancel_fit.mistake
def fitted_a_line(subscribers):
    """That is a straight line. `ols` fits one, and so does `glm` without a `family`."""
    return smf.ols("left ~ plan + late_boxes + months", data=with_ones(subscribers)).fit()


@cancel_fit.mistake
def left_out_plan(subscribers):
    """`plan` is missing. A formula makes the dummy columns for a text predictor by itself."""
    return smf.logit("left ~ late_boxes + months", data=with_ones(subscribers)).fit(disp=0)


@cancel_fit.mistake
def left_out_months_term(subscribers):
    """`months` is missing from your formula."""
    return smf.logit("left ~ plan + late_boxes", data=with_ones(subscribers)).fit(disp=0)


@cancel_fit.mistake
def numbered_the_plans(subscribers):
    """You turned the plans into one number, which invents equal steps. Leave `plan` as it is."""
    coded = with_ones(subscribers).assign(plan=subscribers["plan"].cat.codes)
    return smf.logit("left ~ plan + late_boxes + months", data=coded).fit(disp=0)


@cancel_fit.mistake
def fitted_capped_boxes(subscribers):
    """You capped the late boxes at 6, as the chart does. Use the column as it is."""
    coded = with_ones(subscribers).assign(late_boxes=subscribers["late_boxes"].clip(upper=6))
    return smf.logit("left ~ plan + late_boxes + months", data=coded).fit(disp=0)


# three_late_ratio ---------------------------------------------------------------------------------


@three_late_ratio.mistake
def ratio_for_one_box(cancel_fit):
    """That is the ratio for one late box."""
    return np.exp(cancel_fit.params["late_boxes"])


@three_late_ratio.mistake
def multiplied_the_ratio(cancel_fit):
    """You multiplied the ratio by 3. Ratios compound: scale the coefficient, then exponentiate."""
    return 3 * np.exp(cancel_fit.params["late_boxes"])


@three_late_ratio.mistake(credit=0.5)
def left_in_log_odds(cancel_fit):
    """That is the change in log-odds. Turn it into a multiplier for the odds."""
    return 3 * cancel_fit.params["late_boxes"]


@three_late_ratio.mistake
def added_up_percentages(cancel_fit):
    """You added up three equal rises. Each box multiplies what the last one left."""
    return 1 + 3 * (np.exp(cancel_fit.params["late_boxes"]) - 1)


@three_late_ratio.mistake
def kept_the_intercept(cancel_fit, three_late_ratio):
    """With the intercept, those are one subscriber's odds. It cancels out of a ratio."""
    return np.exp(cancel_fit.params["Intercept"]) * three_late_ratio


@three_late_ratio.mistake
def step_to_probability(cancel_fit):
    """You turned the step into a probability. An odds ratio needs only `np.exp`."""
    return expit(3 * cancel_fit.params["late_boxes"])


@three_late_ratio.mistake
def cubed_the_coefficient(cancel_fit):
    """You cubed the coefficient. Coefficients add up; it is the ratio that compounds."""
    return np.exp(cancel_fit.params["late_boxes"] ** 3)


@three_late_ratio.mistake
def added_the_step(cancel_fit):
    """You added 3 to the coefficient. Each box brings the coefficient once more, so multiply."""
    return np.exp(cancel_fit.params["late_boxes"] + 3)


@three_late_ratio.mistake
def gave_rise_in_odds(three_late_ratio):
    """That is the relative rise in the odds. The ratio is what they are multiplied by."""
    return three_late_ratio - 1


@three_late_ratio.mistake
def three_more_months(cancel_fit):
    """That uses the coefficient of `months`. Pick the term by its name."""
    return np.exp(3 * cancel_fit.params["months"])


# premium_against_family ---------------------------------------------------------------------------


@premium_against_family.mistake
def compared_with_basic(cancel_fit):
    """That compares Premium with the reference level, Basic."""
    return np.exp(cancel_fit.params["plan[T.Premium]"])


@premium_against_family.mistake(credit=0.5)
def gap_in_log_odds(cancel_fit):
    """That is the gap in log-odds. Turn it into a ratio of odds."""
    return cancel_fit.params["plan[T.Premium]"] - cancel_fit.params["plan[T.Family]"]


@premium_against_family.mistake
def subtracted_ratios(cancel_fit):
    """You subtracted two odds ratios. Log-odds subtract; odds ratios divide."""
    ratios = np.exp(cancel_fit.params)
    return ratios["plan[T.Premium]"] - ratios["plan[T.Family]"]


@premium_against_family.mistake
def divided_coefficients(cancel_fit):
    """You divided the coefficients. They are logs, so compare them by subtracting."""
    return cancel_fit.params["plan[T.Premium]"] / cancel_fit.params["plan[T.Family]"]


@premium_against_family.mistake
def exponentiated_a_quotient(cancel_fit):
    """You divided the coefficients before `np.exp`. They are logs, so subtract them."""
    return np.exp(cancel_fit.params["plan[T.Premium]"] / cancel_fit.params["plan[T.Family]"])


@premium_against_family.mistake
def added_coefficients(cancel_fit):
    """You added the coefficients, or multiplied the ratios. A comparison needs their gap."""
    return np.exp(cancel_fit.params["plan[T.Premium]"] + cancel_fit.params["plan[T.Family]"])


@premium_against_family.mistake
def family_against_basic(cancel_fit):
    """That compares Family with the reference level, Basic."""
    return np.exp(cancel_fit.params["plan[T.Family]"])


@premium_against_family.mistake
def divided_raw_odds(subscribers):
    """Those odds come from raw counts, which hold nothing fixed. Use the coefficients."""
    plan = subscribers["plan"]
    return odds_in(subscribers[plan == "Premium"]) / odds_in(subscribers[plan == "Family"])


# two_subscribers ----------------------------------------------------------------------------------


def log_odds_of(cancel_fit, late, months, family=1):
    b = cancel_fit.params
    start = b["Intercept"] + family * b["plan[T.Family]"]
    return start + b["late_boxes"] * np.array(late) + b["months"] * months


@two_subscribers.mistake(credit=0.5)
def two_log_odds(cancel_fit):
    """Those are log-odds. Convert each to a probability."""
    return log_odds_of(cancel_fit, [1, 4], 24)


@two_subscribers.mistake(credit=0.5)
def two_odds(cancel_fit):
    """Those are odds. Convert each to a probability."""
    return np.exp(log_odds_of(cancel_fit, [1, 4], 24))


@two_subscribers.mistake
def used_as_risk_ratio(cancel_fit, three_late_ratio):
    """You multiplied the first probability by the odds ratio, which multiplies only odds."""
    return expit(log_odds_of(cancel_fit, 1, 24)) * np.array([1, three_late_ratio])


@two_subscribers.mistake
def left_out_the_plan(cancel_fit):
    """Those are for the reference plan. Family has a coefficient of its own."""
    return expit(log_odds_of(cancel_fit, [1, 4], 24, family=0))


@two_subscribers.mistake
def converted_twice(two_subscribers):
    """`predict` gives probabilities already, and you converted them again."""
    return expit(two_subscribers)


@two_subscribers.mistake
def pair_without_intercept(cancel_fit):
    """You left the intercept out of the log-odds."""
    return expit(log_odds_of(cancel_fit, [1, 4], 24) - cancel_fit.params["Intercept"])


@two_subscribers.mistake
def pair_without_months(cancel_fit):
    """You left the months out of the log-odds."""
    return expit(log_odds_of(cancel_fit, [1, 4], 0))


@two_subscribers.mistake
def gave_years_for_months(cancel_fit):
    """You put in 2 years. The predictor is in months."""
    return expit(log_odds_of(cancel_fit, [1, 4], 2))


@two_subscribers.mistake
def swapped_boxes_and_months(cancel_fit):
    """The late boxes and the months have changed places."""
    return expit(log_odds_of(cancel_fit, 24, np.array([1, 4])))


@two_subscribers.mistake
def predicted_for_premium(cancel_fit):
    """Those are for the Premium plan. Use Family's coefficient."""
    return expit(
        log_odds_of(cancel_fit, [1, 4], 24, family=0) + cancel_fit.params["plan[T.Premium]"]
    )


@two_subscribers.mistake
def read_off_the_chart(subscribers):
    """Those are the chart's shares, over all plans and months. Ask the model."""
    return [share_in(subscribers[subscribers["late_boxes"] == late]) for late in (1, 4)]


# tipping_point ------------------------------------------------------------------------------------


@tipping_point.mistake
def set_log_odds_to_half(cancel_fit):
    """You set the *log-odds* to 0.5. An even chance has log-odds of zero."""
    return (0.5 - log_odds_of(cancel_fit, 0, 36, family=0)) / cancel_fit.params["late_boxes"]


@tipping_point.mistake
def left_out_months(cancel_fit):
    """The months are part of the log-odds too, and you left them out."""
    return -cancel_fit.params["Intercept"] / cancel_fit.params["late_boxes"]


@tipping_point.mistake
def left_out_intercept(cancel_fit):
    """You left out the intercept, which is where the Basic plan's log-odds start."""
    return -36 * cancel_fit.params["months"] / cancel_fit.params["late_boxes"]


@tipping_point.mistake
def moved_only_one_term(cancel_fit):
    """The months term has the wrong sign. It crosses the equals sign along with the intercept."""
    return -log_odds_of(cancel_fit, 0, -36, family=0) / cancel_fit.params["late_boxes"]


@tipping_point.mistake
def intercept_kept_its_sign(cancel_fit):
    """The intercept has the wrong sign. It crosses the equals sign along with the months term."""
    return log_odds_of(cancel_fit, 0, -36, family=0) / cancel_fit.params["late_boxes"]


@tipping_point.mistake
def terms_kept_their_signs(tipping_point):
    """The sign is flipped. Terms change sign when they cross the equals sign."""
    return -tipping_point


@tipping_point.mistake
def tipping_point_for_family(cancel_fit):
    """That is for the Family plan. Basic is the reference level, and adds nothing."""
    return -log_odds_of(cancel_fit, 0, 36) / cancel_fit.params["late_boxes"]


@tipping_point.mistake(credit=0.5)
def kept_24_months(cancel_fit):
    """That is for 24 months, as in the last exercise."""
    return -log_odds_of(cancel_fit, 0, 24, family=0) / cancel_fit.params["late_boxes"]


@tipping_point.mistake
def counted_one_month(cancel_fit):
    """You never multiplied the coefficient of `months` by the number of months."""
    return -log_odds_of(cancel_fit, 0, 1, family=0) / cancel_fit.params["late_boxes"]


@tipping_point.mistake
def divided_one_term(cancel_fit):
    """Only the months term was divided. Put brackets round it and the intercept."""
    b = cancel_fit.params
    return -b["Intercept"] - 36 * b["months"] / b["late_boxes"]


@tipping_point.mistake
def set_log_odds_to_one(cancel_fit, tipping_point):
    """An even chance has *odds* of 1, so its log-odds are zero."""
    return tipping_point + 1 / cancel_fit.params["late_boxes"]


@tipping_point.mistake
def set_log_odds_to_log_half(cancel_fit, tipping_point):
    """You took the log of the probability. An even chance has log-odds of zero."""
    return tipping_point + np.log(0.5) / cancel_fit.params["late_boxes"]


@tipping_point.mistake(credit=0.5)
def first_whole_box(tipping_point):
    """That is the first whole number past the point. Solve for the point itself."""
    return np.ceil(tipping_point)


# right_answers ------------------------------------------------------------------------------------


def hits_of(subscribers, cancel_fit):
    left = subscribers["cancelled"] == "Yes"
    return [((cancel_fit.predict() > 0.5) == left).sum(), left.value_counts().max()]


@right_answers.mistake
def cut_the_log_odds(subscribers, cancel_fit):
    """You compared log-odds with 0.5. For `logit`, `.fittedvalues` are not probabilities."""
    left = subscribers["cancelled"] == "Yes"
    return [((cancel_fit.fittedvalues > 0.5) == left).sum(), left.value_counts().max()]


@right_answers.mistake
def baseline_from_rarer_class(subscribers, cancel_fit):
    """Your baseline predicts the rarer class. It should back the commoner one."""
    model, baseline = hits_of(subscribers, cancel_fit)
    return [model, len(subscribers) - baseline]


@right_answers.mistake(credit=0.5)
def gave_accuracies(subscribers, cancel_fit):
    """Those are accuracies. The question asks for numbers of rows."""
    return np.array(hits_of(subscribers, cancel_fit)) / len(subscribers)


@right_answers.mistake
def never_matched_a_row(right_answers):
    """No row matched. Compare like with like: apply the threshold, and code "Yes" as 1."""
    return [0, right_answers[1]]


@right_answers.mistake
def counted_predicted_cancellations(cancel_fit, right_answers):
    """You counted the predicted cancellations. Compare each prediction with what happened."""
    return [(cancel_fit.predict() > 0.5).sum(), right_answers[1]]


@right_answers.mistake
def counted_only_cancellers(cancel_fit, right_answers):
    """You counted only the cancellations that it got right. A right 'stays' counts too."""
    return [int(cancel_fit.pred_table()[1, 1]), right_answers[1]]


@right_answers.mistake
def counted_wrong_answers(subscribers, right_answers):
    """You counted the rows that the model gets *wrong*. Is a class or a comparison reversed?"""
    return [len(subscribers) - right_answers[0], right_answers[1]]


@right_answers.mistake
def baseline_of_one_half(subscribers, right_answers):
    """Your baseline is a coin. The majority baseline always predicts the commoner class."""
    return [right_answers[0], len(subscribers) / 2]


@right_answers.mistake
def baseline_from_predictions(cancel_fit, right_answers):
    """Your baseline counts predicted classes. It should count the actual ones."""
    return [right_answers[0], int(cancel_fit.pred_table().sum(axis=0).max())]


# grouped_coefficients -----------------------------------------------------------------------------


def fit_counts(subscribers, outcome):
    counts = pd.crosstab(subscribers["late_boxes"], subscribers["cancelled"]).reset_index()
    counts = counts.assign(
        total=counts["Yes"] + counts["No"], share=lambda c: c["Yes"] / c["total"]
    )
    fit = smf.glm(f"{outcome} ~ late_boxes", counts, family=Binomial()).fit()
    return list(fit.params)


@grouped_coefficients.mistake(credit=0.5)
def stayers_first(subscribers):
    """Both signs are flipped. The positive class's count comes first in the formula."""
    return fit_counts(subscribers, "No + Yes")


@grouped_coefficients.mistake
def total_for_stayers(subscribers):
    """Your second count is the whole group. It should be those who stayed."""
    return fit_counts(subscribers, "Yes + total")


@grouped_coefficients.mistake
def fitted_the_shares(subscribers):
    """You fitted each group's share, so a tiny group counted as much as a large one."""
    return fit_counts(subscribers, "share")


@grouped_coefficients.mistake
def grouped_capped_boxes(subscribers):
    """You capped the late boxes at 6, as the chart does. Keep a group for each value."""
    return fit_counts(
        subscribers.assign(late_boxes=subscribers["late_boxes"].clip(upper=6)), "Yes + No"
    )


@grouped_coefficients.mistake
def kept_the_full_model(cancel_fit):
    """Those are `cancel_fit`'s, with the plan and months held fixed. Fit a new model."""
    return list(cancel_fit.params[["Intercept", "late_boxes"]])


@grouped_coefficients.mistake
def line_through_shares(subscribers):
    """That is a straight line through the shares. Give both counts to `glm`, with a `Binomial()`
    family."""
    shares = with_ones(subscribers).groupby("late_boxes")["left"].mean()
    return np.polyfit(shares.index, shares, 1)[::-1]


@grouped_coefficients.mistake
def line_through_rows(subscribers):
    """That is a straight line through the zeros and ones. Fit a logistic regression."""
    return np.polyfit(subscribers["late_boxes"], with_ones(subscribers)["left"], 1)[::-1]
