"""Odds ratios: from counts, for a step in a predictor, and between two levels or classes."""

from typing import Any

import numpy as np
from scipy.special import expit

from labkit.mistakes.catalogue import Family, Misconception

used_raw_odds = Misconception(
    "used_raw_odds",
    "Those odds come from raw counts, which do not hold {others} fixed. Use the coefficients.",
    {"others": "the other predictors"},
)
compared_other_pair = Misconception("compared_other_pair", "That is {used}. Compare {wanted}.")

any_ratio = Family(
    "For any odds ratio, or the two ends of its interval: the right `ratio` in another form.",
    wanted="the comparison that the question makes",
)


@any_ratio.member
def left_in_log_odds(ratio: Any) -> Any:
    """That is still a difference in log-odds. Turn it into a factor that multiplies the odds."""
    return np.log(ratio)


@any_ratio.member
def upside_down(ratio: Any) -> Any:
    """That is the wrong way round. Give the odds ratio for {wanted}."""
    return 1 / np.flip(ratio)


@any_ratio.member
def gave_change_in_odds(ratio: Any) -> Any:
    """That is the relative change in the odds. The ratio is what they are multiplied by."""
    return np.subtract(ratio, 1)


@any_ratio.member
def made_ratio_a_probability(ratio: Any) -> Any:
    """You turned a difference in log-odds into a probability. An odds ratio needs only `np.exp`."""
    return expit(np.log(ratio))


from_counts = Family(
    """For an odds ratio from a 2 by 2 `table`, laid out as `pd.crosstab(in_group, outcome)` is.

    `group` names its second row, and `positives` its second column.
    """,
    group="the first group",
    positives="positive cases",
)


def _odds(table: Any) -> np.ndarray:
    return np.asarray(table)[:, 1] / np.asarray(table)[:, 0]


@from_counts.member
def gave_risk_ratio(table: Any) -> float:
    """You divided two probabilities, which gives a risk ratio. Odds set {positives} against the
    rest of their group, and not against all of it."""
    risks = _odds(table) / (1 + _odds(table))
    return risks[1] / risks[0]


@from_counts.member
def gave_odds_of_group(table: Any) -> float:
    """Those are the odds for {group}. Compare them with the other group's."""
    return _odds(table)[1]


@from_counts.member
def compared_positives_only(table: Any) -> float:
    """You compared the numbers of {positives}, but the groups differ in size. Find each one's
    odds."""
    return np.asarray(table)[1, 1] / np.asarray(table)[0, 1]


@from_counts.member
def subtracted_the_odds(table: Any) -> float:
    """That is the difference between the odds. A ratio divides them."""
    return _odds(table) @ [-1, 1]


@from_counts.member
def divided_left_to_right(table: Any) -> float:
    """Python divided from left to right. Put each group's odds in brackets."""
    return _odds(table)[1] / np.asarray(table)[0].prod()


for_a_step = Family(
    """For the odds ratio of a `step` in a predictor, from its `slope` or the ends of its interval.

    `intercept` is the fit's intercept, and `unit` names one unit of the predictor.
    """,
    unit="unit",
)


@for_a_step.member
def gave_one_step(slope: Any) -> Any:
    """That is for a single {unit}. The question asks about a larger step."""
    return np.exp(slope)


@for_a_step.member
def gave_coefficient(slope: Any) -> Any:
    """That is in log-odds, and for a single {unit}. Scale it to the step, and then convert it."""
    return slope


@for_a_step.member
def multiplied_the_factor(slope: Any, step: float) -> Any:
    """You multiplied the ratio for one {unit} by the step. Ratios compound: scale the coefficient
    first, and exponentiate last."""
    return step * np.exp(slope)


@for_a_step.member
def added_the_rises(slope: Any, step: float) -> Any:
    """You added up equal changes in the odds. Each {unit} multiplies what the last one left."""
    return 1 + step * (np.exp(slope) - 1)


@for_a_step.member
def kept_the_intercept(slope: Any, step: float, intercept: float) -> Any:
    """With the intercept, those are the odds of one case. It cancels out of a ratio."""
    return np.exp(intercept + step * slope)


between = Family(
    """For the odds ratio of `first` against `second`, from those two coefficients.

    `asked` is "levels" for two levels of a predictor, or "classes" for two classes of the outcome.
    `top` and `bottom` are their names, and `reference` is the reference level's.
    """,
    asked="levels",
    top="the first",
    bottom="the second",
    reference="which has no coefficient",
)


@between.member(asked=["levels"])
def gave_first_dummy(first: float) -> float:
    """That compares {top} with the reference level, {reference}. Bring in {bottom} too."""
    return np.exp(first)


@between.member(asked=["classes"])
def used_one_class_slope(first: float) -> float:
    """You used the slope of {top} alone. Only a gap between two classes' slopes has a meaning."""
    return np.exp(first)


@between.member
def subtracted_odds_ratios(first: float, second: float) -> float:
    """You exponentiated and then subtracted. Log-odds subtract, but odds ratios divide."""
    return np.exp(first) - np.exp(second)


@between.member
def divided_coefficients(first: float, second: float) -> float:
    """You divided the coefficients. They are on a log scale, so compare them by subtracting."""
    return first / second


@between.member
def exponentiated_a_quotient(first: float, second: float) -> float:
    """You divided the coefficients before `np.exp`. They are on a log scale, so subtract them."""
    return np.exp(first / second)


@between.member
def added_coefficients(first: float, second: float) -> float:
    """You added the coefficients, or multiplied the ratios. A comparison needs their gap, with
    each coefficient's own sign."""
    return np.exp(first + second)
