"""The wrong routes to the exercises of hw04_logistic_regression.py."""

from scipy.special import logit

from labkit.mistakes import (
    baselines,
    counts,
    fits,
    forecasts,
    formulas,
    inputs,
    likelihoods,
    logistic,
    odds,
    odds_ratios,
    summaries,
)


def capped(subscribers):
    """The late boxes as the chart groups them."""
    return subscribers.assign(late_boxes=subscribers["late_boxes"].clip(upper=6))


def shares_by(column, subscribers):
    return (subscribers["cancelled"] == "Yes").groupby(subscribers[column]).mean()


# overall_log_odds ---------------------------------------------------------------------------------

overall_log_odds.knows(
    odds.log_odds(
        p="p",
        other="*staying*",
        credit={"used_base_ten": 0.5, "used_base_two": 0.5},
    ),
    summaries.averaged_the_groups(
        'logit(shares_by("late_boxes", capped(subscribers)).mean())',
        say="You averaged the bars of the chart, whose groups differ in size. Count every "
        "subscriber.",
    ),
)


@overall_log_odds.mistake
def divided_two_logs(p):
    """You divided two logarithms. Find the odds first, and take one logarithm."""
    return np.log(p) / np.log(1 - p)


@overall_log_odds.mistake
def added_in_the_divisor(p):
    """You divided by 1 + p. Odds divide by the chance of staying."""
    return np.log(p / (1 + p))


# counted_odds_ratio -------------------------------------------------------------------------------

counted_odds_ratio.knows(
    odds_ratios.from_counts(
        table="counts",
        group="subscribers with many late boxes",
        positives="those who cancelled",
    ),
    odds_ratios.any_ratio(ratio="counted_odds_ratio", wanted="many late boxes against few"),
    *(
        inputs.used_other_number(
            {">= 4": cut},
            say=f"The rows with exactly {boxes} late boxes are in the wrong group.",
            credit=0.5,
        )
        for cut, boxes in [("> 4", 4), (">= 3", 3)]
    ),
    *(
        summaries.left_out_the_ends(
            {"subscribers": f'subscribers[subscribers["late_boxes"] != {boxes}]'},
            ends=f"the subscribers with exactly {boxes} late boxes",
        )
        for boxes in (3, 4)
    ),
)


@counted_odds_ratio.mistake
def compared_with_everyone(counts, odds):
    """You divided by the odds for all subscribers. Compare with the other group alone."""
    return odds[True] / (counts["Yes"].sum() / counts["No"].sum())


# log_loss -----------------------------------------------------------------------------------------

log_loss.knows(
    likelihoods.log_likelihood(
        y="y",
        p="p",
        then="-value / len(y)",
        credit={"flipped_the_sign": 0.5, "used_base_ten": 0.5},
    )
)


@log_loss.mistake(credit=0.5)
def summed_the_losses(y, p):
    """That is the total loss. The log loss is a mean over the rows."""
    return -np.log(np.where(y == 1, p, 1 - p)).sum()


@log_loss.mistake
def gave_log_likelihood(y, p):
    """That is the log-likelihood. The log loss flips its sign and divides by n."""
    return np.log(np.where(y == 1, p, 1 - p)).sum()


@log_loss.mistake
def never_averaged_losses(y, p):
    """You gave one loss for each row. The log loss is their mean."""
    return -np.log(np.where(y == 1, p, 1 - p))


@log_loss.mistake
def subtracted_the_zeros(y, p):
    """Your minus sign reaches only the term for the zeros. Add both terms, then flip the total."""
    return np.mean(y * np.log(p) - (1 - y) * np.log(1 - p))


# cancel_fit ---------------------------------------------------------------------------------------

cancel_fit.knows(
    logistic.modelled_other_class({'"Yes"': '"No"'}, other="staying"),
    logistic.fitted_a_line({"logit": "ols", "disp=0": ""}),
    formulas.left_out_predictor(
        {"plan + ": ""},
        term="`plan`",
        then="A formula makes the dummy columns for a text predictor by itself.",
    ),
    formulas.left_out_predictor({" + months": ""}, term="`months`"),
    formulas.numbered_the_categories(
        {"data=coded": 'data=coded.assign(plan=coded["plan"].cat.codes)'}, levels="the plans"
    ),
)


@cancel_fit.mistake
def fitted_capped_boxes(coded):
    """You capped the late boxes at 6, as the chart does. Use the column as it is."""
    return smf.logit("left ~ plan + late_boxes + months", data=capped(coded)).fit(disp=0)


# three_late_ratio ---------------------------------------------------------------------------------

three_late_ratio.knows(
    odds_ratios.for_a_step(
        slope="slope", step="step", intercept='cancel_fit.params["Intercept"]', unit="late box"
    ),
    odds_ratios.any_ratio(
        ratio="three_late_ratio", wanted="*more* late boxes", credit={"left_in_log_odds": 0.5}
    ),
    fits.read_other_row({'"late_boxes"': '"months"'}, used="`months`", wanted="the term"),
)


@three_late_ratio.mistake
def compounded_the_coefficient(slope, step):
    """You cubed the coefficient. Coefficients add up; it is the ratio that compounds."""
    return np.exp(slope**step)


# premium_against_family ---------------------------------------------------------------------------

premium_against_family.knows(
    odds_ratios.between(
        first="premium", second="family", top="Premium", bottom="Family", reference="Basic"
    ),
    odds_ratios.any_ratio(
        ratio="premium_against_family",
        wanted="Premium against Family",
        credit={"left_in_log_odds": 0.5},
    ),
    odds_ratios.compared_other_pair(
        "np.exp(family)",
        used="Family against the reference level, Basic",
        wanted="Premium with Family",
    ),
    odds_ratios.used_raw_odds(
        'np.exp(logit(shares_by("plan", subscribers)[["Premium", "Family"]]) @ [1, -1])',
        others="late boxes and months",
    ),
)

# two_subscribers ----------------------------------------------------------------------------------

two_subscribers.knows(
    odds.probabilities(
        z="logit(two_subscribers)",
        intercept='cancel_fit.params["Intercept"]',
        other="*staying*",
        credit={"log_odds_for_probability": 0.5, "odds_for_probability": 0.5},
    ),
    logistic.two_cases(z="logit(two_subscribers)", first="1 late box"),
    forecasts.used_other_case(
        {"Family": "Basic"},
        used="the reference plan",
        wanted="Family, which has a coefficient of its own",
    ),
    forecasts.used_other_case({"Family": "Premium"}, used="the Premium plan", wanted="Family"),
    forecasts.left_out_a_term({"family_months": "0"}, term="the months"),
    forecasts.swapped_values(
        'list(cancel_fit.predict(pair.assign(months=pair["late_boxes"], late_boxes=family_months)))',
        values="The late boxes and the months",
    ),
    forecasts.entered_other_units(
        {"family_months": "family_months / 12"}, used="2 years", wanted="months"
    ),
    logistic.gave_group_shares(
        'list(shares_by("late_boxes", subscribers)[pair["late_boxes"]])',
        group="two bars of the chart, over all plans and months",
        case="these two subscribers",
    ),
)
two_subscribers.also(
    "list(expit(logit(cancel_fit.predict(pair)[0]) + np.log([1, three_late_ratio])))"
)

# tipping_point ------------------------------------------------------------------------------------

tipping_point.knows(
    logistic.boundary(
        intercept='b["Intercept"]',
        slope='b["late_boxes"]',
        held_slope='b["months"]',
        held_at="basic_months",
        held="the months",
    ),
    forecasts.used_other_case(
        {"basic_months": "family_months"},
        used="24 months, as in the last exercise",
        wanted="this subscriber",
        credit=0.5,
    ),
    forecasts.used_other_case(
        'tipping_point - b["plan[T.Family]"] / b["late_boxes"]',
        say="That is for the Family plan. Basic is the reference level, and adds nothing.",
    ),
    forecasts.left_out_a_term(
        {"basic_months": "1"},
        say="You never multiplied the coefficient of `months` by the number of months.",
    ),
)


@tipping_point.mistake(credit=0.5)
def first_whole_box(tipping_point):
    """That is the first whole number past the point. Solve for the point itself."""
    return np.ceil(tipping_point)


@tipping_point.mistake
def intercept_kept_its_sign(b, basic_months):
    """The intercept has the wrong sign. It crosses the equals sign along with the months term."""
    return (b["Intercept"] - b["months"] * basic_months) / b["late_boxes"]


@tipping_point.mistake
def set_log_odds_to_log_half(b, tipping_point):
    """You took the log of the probability. An even chance has log-odds of zero."""
    return tipping_point + np.log(0.5) / b["late_boxes"]


# right_answers ------------------------------------------------------------------------------------

right_answers.knows(
    logistic.thresholded_log_odds({"cancel_fit.predict(subscribers)": "cancel_fit.fittedvalues"}),
    counts.nothing_matched(
        "[0, baseline]", holds='Apply the threshold, and code "Yes" as 1 before you compare'
    ),
)


@right_answers.mistake
def predicted_rarest_class(model, baseline, left):
    """Your baseline predicts the rarer class. It should back the commoner one."""
    return [model, len(left) - baseline]


@right_answers.mistake(credit=0.5)
def gave_shares_for_counts(right_answers, left):
    """Those are accuracies. The question asks for numbers of rows."""
    return np.divide(right_answers, len(left))


@right_answers.mistake
def counted_predicted_cancellations(cancel_fit, baseline):
    """You counted the predicted cancellations. Compare each prediction with what happened."""
    return [(cancel_fit.predict() > 0.5).sum(), baseline]


@right_answers.mistake
def left_out_true_negatives(cancel_fit, baseline):
    """You counted only the cancellations that it got right. A right 'stays' counts too."""
    return [int(cancel_fit.pred_table()[1, 1]), baseline]


@right_answers.mistake
def counted_wrong_answers(model, baseline, left):
    """You counted the rows that the model gets *wrong*. Is a class or a comparison reversed?"""
    return [len(left) - model, baseline]


@right_answers.mistake
def guessed_at_random(model, left):
    """Your baseline is a coin. The majority baseline always predicts the commoner class."""
    return [model, len(left) / 2]


right_answers.knows(
    baselines.baseline_from_predictions("[model, int(cancel_fit.pred_table().sum(axis=0).max())]")
)

# grouped_coefficients -----------------------------------------------------------------------------

grouped_coefficients.knows(
    logistic.modelled_other_class(
        "[-b for b in grouped_coefficients]",
        other="staying",
        remedy="The positive class's count comes first in the formula.",
        credit=0.5,
    ),
    inputs.used_other_model(
        'list(cancel_fit.params[["Intercept", "late_boxes"]])',
        used="`cancel_fit`, which holds the plan and months fixed",
        wanted="a new model",
    ),
    logistic.fitted_a_line(
        'np.polyfit(counts["late_boxes"], shares_by("late_boxes", subscribers), 1)[::-1]',
        say="That is a straight line through the shares. Give both counts to `glm`, with a "
        "`Binomial()` family.",
    ),
    logistic.fitted_a_line(
        'np.polyfit(subscribers["late_boxes"], subscribers["cancelled"] == "Yes", 1)[::-1]'
    ),
)


@grouped_coefficients.mistake
def grouped_capped_boxes(counts):
    """You capped the late boxes at 6, as the chart does. Keep a group for each value."""
    return list(smf.glm("Yes + No ~ late_boxes", capped(counts), family=Binomial()).fit().params)


@grouped_coefficients.mistake
def gave_total_for_negatives(counts):
    """Your second count is the whole group. It should be those who stayed."""
    return list(smf.glm("Yes + I(Yes + No) ~ late_boxes", counts, family=Binomial()).fit().params)


@grouped_coefficients.mistake
def fitted_the_shares(counts):
    """You fitted each group's share, so a tiny group counted as much as a large one."""
    return list(smf.glm("I(Yes / (Yes + No)) ~ late_boxes", counts, family=Binomial()).fit().params)
