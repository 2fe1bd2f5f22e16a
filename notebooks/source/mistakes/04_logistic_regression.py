"""The wrong routes to the exercises of 04_logistic_regression.py."""

from scipy.special import logit

from labkit.mistakes import (
    baselines,
    comparisons,
    counted_odds,
    counts,
    fits,
    forecasts,
    formulas,
    inputs,
    intervals,
    likelihoods,
    logistic,
    odds,
    odds_ratios,
    rates,
)

# grid_baseline ------------------------------------------------------------------------------------

grid_baseline.knows(baselines.majority_baseline(actual='days["failure"]', cases="days"))


@grid_baseline.mistake
def divided_one_class_by_the_other(grid_baseline):
    """You divided the failures by the quiet days. Accuracy is right answers out of *all* days."""
    return (1 - grid_baseline) / grid_baseline


@grid_baseline.mistake
def counted_failures(days):
    """That is the number of failures. On what fraction of days is the commoner class right?"""
    return days["failure"].sum()


@grid_baseline.mistake
def scored_its_own_predictions():
    """The baseline is not always right. Compare its one fixed answer with every day's outcome."""
    return 1.0


# hot_log_odds -------------------------------------------------------------------------------------


@hot_log_odds.mistake
def used_rounded_share(failures, total):
    """Your method is right, but the share in the table is rounded. Work from the two counts."""
    return logit(round(failures / total, 2))


hot_log_odds.knows(odds.log_odds(p="failures / total", total="total", other="*no* failure"))

# to_probability -----------------------------------------------------------------------------------

to_probability.knows(odds.probabilities(z="z", asked="formula"))

# log_likelihood -----------------------------------------------------------------------------------

log_likelihood.knows(likelihoods.log_likelihood(y="y", p="p"))

# risk_at_85 ---------------------------------------------------------------------------------------

risk_at_85.knows(
    odds.probabilities(z="z", intercept='grid_fit.params["Intercept"]', other="*no* failure"),
    inputs.used_other_model(
        "straight_fit.params @ [1, tomorrow]", used="the straight line", wanted="the logistic fit"
    ),
    inputs.used_other_model(
        {"grid_fit": "straight_fit"},
        used="the coefficients of `straight_fit`, which are not log-odds",
        wanted="`grid_fit`",
    ),
    logistic.gave_group_shares(
        'bands["share"].loc[tomorrow]', group="a whole band of days", case="this temperature"
    ),
    forecasts.forecast_old_rows(
        "grid_fit.predict()[tomorrow]", used="the day in *row* 85", wanted="that temperature"
    ),
)


@risk_at_85.mistake
def retyped_rounded_slope(grid_fit, tomorrow):
    """The route is right, but a rounded slope drifts when multiplied by 85. Use `.params`."""
    intercept, slope = grid_fit.params
    return expit(intercept + round(slope, 3) * tomorrow)


@risk_at_85.mistake
def used_the_true_curve(tomorrow):
    """That is the true curve, which only a simulation knows. Use the fitted coefficients."""
    return expit(0.19 * (tomorrow - 80))


# promo_odds_ratio ---------------------------------------------------------------------------------

promo_odds_ratio.knows(
    counted_odds.ratios(
        table="promo_counts",
        group="visitors with a code",
        other="visitors without a code",
        positives="buyers",
    ),
    odds_ratios.any_ratio(
        ratio="promo_odds_ratio", wanted="visitors *with* a code against those without"
    ),
)

# hour_odds_ratio ----------------------------------------------------------------------------------

hour_odds_ratio.knows(
    odds_ratios.for_a_step(
        slope="slope", step="step", intercept='shop_fit.params["Intercept"]', unit="minute"
    ),
    odds_ratios.any_ratio(
        ratio="hour_odds_ratio", wanted="an hour *more*, keeping the coefficient's sign"
    ),
    fits.read_other_row(
        {'"time_spent"': '"pages_viewed"'}, used="`pages_viewed`", wanted="the term"
    ),
)

# two_predictions ----------------------------------------------------------------------------------

two_predictions.knows(
    logistic.two_cases(z="logit(two_predictions)", first="no code", second="a code"),
    odds.probabilities(
        z="logit(two_predictions)", intercept='shop_fit.params["Intercept"]', other="*not* buying"
    ),
    forecasts.used_other_case(
        {"10": "14", "2": "3"},
        used="the pages and items of the visitor in the figure",
        wanted="this visitor, who has fewer",
    ),
    forecasts.swapped_values({"10": "2", "2": "10"}, values="The pages and the items"),
    forecasts.left_out_a_term({"2": "0"}, term="the items in the cart"),
    logistic.gave_group_shares(
        'list(shoppers.groupby("promo_given")["purchased"].mean())',
        group="each group",
        case="this visitor",
    ),
)


@two_predictions.mistake
def doubled_the_probability(two_predictions):
    """You doubled the probability. A code roughly doubles the *odds*: predict the second case
    too."""
    return [two_predictions[0], 2 * two_predictions[0]]


@two_predictions.mistake
def averaged_all_visitors(shop_fit, shoppers):
    """Those are averages over all the visitors. Predict for this one."""
    return [shop_fit.predict(shoppers.assign(promo_given=code)).mean() for code in (0, 1)]


# boundary_minutes ---------------------------------------------------------------------------------

boundary_minutes.knows(
    logistic.boundary(
        intercept='b["Intercept"]',
        slope='b["time_spent"]',
        held_slope='b["pages_viewed"]',
        held_at="visit_pages",
        solved="the minutes",
        held="the pages",
    ),
    inputs.used_other_model(
        {"plane_fit": "shop_fit"}, used="`shop_fit`", wanted="the model with two predictors"
    ),
)

# shop_accuracy ------------------------------------------------------------------------------------

shop_accuracy.knows(
    logistic.thresholded_log_odds({"shop_fit.predict(shoppers)": "shop_fit.fittedvalues"}),
    inputs.used_other_model(
        {"shop_fit": "plane_fit"}, used="`plane_fit`", wanted="the model with all four predictors"
    ),
    counts.never_thresholded("0.0"),
    forecasts.gave_the_baseline(
        '1 - shoppers["purchased"].mean()',
        used="the majority baseline",
        wanted="the model's predictions",
    ),
    rates.confusion_rates(
        asked="accuracy",
        matrix='counts.tally(shoppers["purchased"], predicted)',
        cases="visitors",
        positives="the buyers",
        negatives="the non-buyers",
        flagged="those predicted to buy",
        # The lesson has not yet named these rates, or spoken of flagging.
        without=["gave_specificity", "gave_balanced_accuracy", "flagged_nothing"],
        say={
            "gave_sensitivity": "That is its accuracy among buyers alone. Score every visitor.",
            "gave_precision": "That is its accuracy among those predicted to buy. Score every "
            "visitor.",
            "left_out_true_negatives": "You counted only the buyers that it got right. A right "
            "'no' counts too.",
            "gave_share_flagged": "That is the share predicted to buy. Compare each prediction "
            "with what happened.",
            "gave_base_rate": "That is the share who bought, which is also the mean probability. "
            "Score each prediction.",
        },
    ),
)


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
    predicted = shop_fit.predict(shoppers.assign(promo_given=1)) > 0.5
    return (predicted == shoppers["purchased"]).mean()


# pizza_against_fuel -------------------------------------------------------------------------------


def raw_odds(kinds, category):
    chosen = kinds[kinds["category"] == category]
    return chosen["members"].sum() / chosen["others"].sum()


pizza_against_fuel.knows(
    odds_ratios.between(
        first="pizza", second="fuel", top="Pizza", bottom="Fuel", reference="Bakery"
    ),
    odds_ratios.any_ratio(ratio="pizza_against_fuel", wanted="Pizza against Fuel"),
    odds_ratios.used_raw_odds(
        'raw_odds(kinds, "Pizza") / raw_odds(kinds, "Fuel")', others="the quarter and state"
    ),
)


@pizza_against_fuel.mistake
def gave_risk_ratio(b, pizza, fuel):
    """You divided two probabilities, which gives a risk ratio. Compare the odds."""
    return expit(b["Intercept"] + pizza) / expit(b["Intercept"] + fuel)


@pizza_against_fuel.mistake
def divided_raw_shares(kinds):
    """You divided the two shares of members, which gives a risk ratio. Use the model's odds."""
    totals = kinds.groupby("category")[["members", "total"]].sum()
    shares = totals["members"] / totals["total"]
    return shares["Pizza"] / shares["Fuel"]


SAMPLE_COUNTS = "count_kinds(loyalty.sample(20_000, random_state=1))"
pizza_against_fuel.knows(
    inputs.used_other_model(
        {"loyalty_fit": f"smf.glm(by_counts, {SAMPLE_COUNTS}, family=Binomial()).fit()"},
        used="a fit to the small sample",
        wanted="`loyalty_fit`, which has every row",
    )
)

# heart_fit ----------------------------------------------------------------------------------------

heart_fit.knows(
    logistic.fitted_a_line({"logit": "ols", "disp=0": ""}),
    formulas.left_out_predictor(
        {"sex + ": ""},
        term="`sex`",
        then="A formula makes the dummy column for a text predictor by itself.",
    ),
    formulas.left_out_predictor(
        {" + vessels": ""},
        term="`vessels`",
        then="A few gaps are no reason to drop the whole column.",
    ),
    formulas.left_out_predictor({" + max_heart_rate": ""}, term="`max_heart_rate`"),
)


@heart_fit.mistake
def vessels_as_labels(heart):
    """You gave each count of vessels a coefficient of its own. Use it as one number."""
    return smf.logit("ill ~ sex + max_heart_rate + C(vessels)", data=heart).fit(disp=0)


@heart_fit.mistake
def filled_gaps_with_zero(heart, heart_fit):
    """You filled the gaps with 0, which invents X-ray results. Let the formula drop those rows."""
    return smf.logit(heart_fit.model.formula, data=heart.fillna({"vessels": 0})).fit(disp=0)


# ten_beats_interval -------------------------------------------------------------------------------

ten_beats_interval.knows(
    odds_ratios.for_a_step(slope="ends.to_numpy()", step="step", unit="beat"),
    odds_ratios.any_ratio(
        ratio="ten_beats_interval", wanted="a *higher* rate, keeping the coefficient's sign"
    ),
    intervals.levels(
        at='lambda alpha: list(np.exp(step * heart_fit.conf_int(alpha).loc["max_heart_rate"]))'
    ),
    intervals.for_a_coefficient(
        fit="heart_fit",
        term='"max_heart_rate"',
        then="np.exp(step * value)",
        without=["two_standard_errors"],
    ),
    intervals.ends(
        estimate='np.exp(step * heart_fit.params["max_heart_rate"])',
        middle="the odds ratio",
    ),
    fits.read_other_row({'"max_heart_rate"': '"vessels"'}, used="`vessels`", wanted="the term"),
    fits.read_other_row({'.loc["max_heart_rate"]': ".iloc[1]"}, used="`sex`", wanted="the term"),
)


@ten_beats_interval.mistake
def widened_for_one_beat(step, ends):
    """You scaled the coefficient but not its margin. Both ends of the interval take the whole
    step."""
    return list(np.exp((step - 1) * ends.mean() + ends))


# heart_gain ---------------------------------------------------------------------------------------

heart_gain.knows(
    comparisons.score_gaps(
        first="accuracy",
        second="baseline",
        score="accuracy",
        of_first="the model",
        of_second="the baseline",
    ),
    logistic.thresholded_log_odds({"heart_fit.predict(scored)": "heart_fit.fittedvalues"}),
    counts.never_thresholded("-baseline"),
    baselines.baseline_from_predictions("accuracy - (heart_fit.predict() <= 0.5).mean()"),
)


def accuracy_on_all(heart_fit, heart):
    return ((heart_fit.predict(heart) > 0.5) == heart["ill"]).mean()


@heart_gain.mistake
def called_missing_healthy(heart, heart_fit):
    """You kept the patients with a gap. Their NaN is not above 0.5, so they counted as healthy."""
    return accuracy_on_all(heart_fit, heart) - (1 - heart["ill"].mean())


@heart_gain.mistake
def baseline_from_all_patients(heart, accuracy):
    """Your baseline includes patients whom the model cannot score. Use the same rows for both."""
    return accuracy - (1 - heart["ill"].mean())


@heart_gain.mistake
def accuracy_from_all_patients(heart, heart_fit, baseline):
    """Your accuracy includes patients whom the model cannot score. Use the same rows for both."""
    return accuracy_on_all(heart_fit, heart) - baseline


@heart_gain.mistake
def predicted_rarest_class(accuracy, baseline):
    """You subtracted the share who are ill. Is that the commoner class?"""
    return accuracy - (1 - baseline)


@heart_gain.mistake
def guessed_at_random(accuracy):
    """You subtracted one half. The majority baseline does better than a coin here."""
    return accuracy - 0.5


@heart_gain.mistake
def gave_count_for_rate(heart_gain, scored):
    """That is a number of patients. Turn it into a fraction of those scored."""
    return heart_gain * len(scored)


@heart_gain.mistake
def gave_share_flagged(heart_fit, baseline):
    """You used the share predicted to be ill. Compare each prediction with what happened."""
    return (heart_fit.predict() > 0.5).mean() - baseline
