"""Logistic models: which class is 1, pairs of predictions, and the boundary."""

from typing import Any

import numpy as np
from scipy.special import expit

from labkit.mistakes.catalogue import Family, Misconception

fitted_a_line = Misconception(
    "fitted_a_line",
    "That comes from a straight line, and not a logistic regression. `ols` fits one, and so does "
    "`glm` without a `family`.",
)
modelled_other_class = Misconception(
    "modelled_other_class",
    "Every sign is flipped, so you modelled {other}. {remedy}",
    {
        "other": "the other class",
        "remedy": "Given text or True/False, `glm` models the first label. Make a 0/1 column.",
    },
)
thresholded_log_odds = Misconception(
    "thresholded_log_odds",
    "You compared log-odds with the threshold. For `smf.logit`, `.fittedvalues` are not "
    "probabilities: get those from `predict`.",
)
gave_group_shares = Misconception(
    "gave_group_shares",
    "You gave the observed share for {group}. Ask the fitted model about {case}.",
    {"group": "a whole group", "case": "the case in the question"},
)

two_cases = Family(
    """For the probabilities of two cases that differ in one predictor, from their log-odds `z`.

    `first` says what sets the first case apart.
    """,
    first="the first value",
)


@two_cases.member
def used_as_risk_ratio(z: Any) -> Any:
    """You multiplied the first probability by the odds ratio, which multiplies only odds. Predict
    the second case as well."""
    return expit(z[0]) * np.exp(z - z[0])


@two_cases.member
def added_log_odds_to_probability(z: Any) -> Any:
    """You added a coefficient's effect to a probability. It adds to the *log-odds*."""
    return expit(z[0]) + z - z[0]


@two_cases.member
def reversed_the_cases(z: Any) -> Any:
    """The order is reversed. Put the case with {first} first."""
    return expit(z[::-1])


boundary = Family(
    """For the value of a predictor at which the probability is one half.

    `slope` is its coefficient and `intercept` the fit's. The other predictor has the coefficient
    `held_slope` and is `held_at` a value. `held` names it.
    """,
    held="the other predictor",
)


def _solve(z: float, intercept: float, slope: float, term: float) -> float:
    return (z - intercept - term) / slope


@boundary.member
def set_log_odds_to_half(intercept: float, slope: float, held_slope: float, held_at: float) -> Any:
    """You set the *log-odds* to 0.5. What are the log-odds of an even chance?"""
    return _solve(0.5, intercept, slope, held_slope * held_at)


@boundary.member
def set_log_odds_to_one(intercept: float, slope: float, held_slope: float, held_at: float) -> Any:
    """An even chance has *odds* of 1. What are its log-odds?"""
    return _solve(1, intercept, slope, held_slope * held_at)


@boundary.member
def left_out_a_term(intercept: float, slope: float) -> float:
    """The term for {held} is part of the log-odds too, and you left it out."""
    return -intercept / slope


@boundary.member
def left_out_intercept(slope: float, held_slope: float, held_at: float) -> float:
    """The intercept is part of the log-odds too, and you left it out."""
    return -held_slope * held_at / slope


@boundary.member
def term_kept_its_sign(intercept: float, slope: float, held_slope: float, held_at: float) -> Any:
    """The term for {held} has the wrong sign. It crosses the equals sign along with the
    intercept."""
    return _solve(0, intercept, slope, -held_slope * held_at)


@boundary.member
def both_kept_their_signs(intercept: float, slope: float, held_slope: float, held_at: float) -> Any:
    """The sign is flipped. Terms change sign when they cross the equals sign."""
    return (intercept + held_slope * held_at) / slope


@boundary.member
def divided_one_term(intercept: float, slope: float, held_slope: float, held_at: float) -> Any:
    """Only the term for {held} was divided. Put brackets round it and the intercept."""
    return -intercept - held_slope * held_at / slope
