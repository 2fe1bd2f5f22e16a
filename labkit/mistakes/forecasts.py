"""Forecasts from a fit's coefficients, and their residuals."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

Case = Mapping[str, float]

entered_other_units = Misconception(
    "entered_other_units", "You entered {used}. The model learnt from {wanted}."
)
used_other_case = Misconception(
    "used_other_case", "That is for {used}. Put in the values for {wanted}."
)
forecast_old_rows = Misconception(
    "forecast_old_rows",
    "That is for {used}. Give `{method}` a table that holds {wanted}.",
    {"used": "the rows that the model was fitted to", "method": "predict"},
)
left_out_a_term = Misconception(
    "left_out_a_term", "You left out {term}. Each predictor adds its slope times its value."
)
swapped_values = Misconception(
    "swapped_values", "{values} have changed places. Each value goes with its own predictor."
)
gave_one_forecast = Misconception(
    "gave_one_forecast", "That is the forecast for {used} alone. The question asks for {wanted}."
)
gave_the_baseline = Misconception(
    "gave_the_baseline", "That comes from {used}, which ignores the predictors. Use {wanted}."
)

used_other_baseline = Misconception(
    "used_other_baseline",
    "Your baseline forecast is {used}. It should be {wanted}.",
    {"wanted": "the mean"},
)

by_hand = Family(
    """For one forecast, from a fit's `params` and the `case`: a dict of each term's value, with 1
    for the case's own dummy.

    `dummy` names that dummy's term, and `other_dummy` another level's. The words `reference` and
    `other` name the reference level and that other level.
    """,
    reference="the level with no dummy",
    other="another level",
)


def _terms(params: Any, case: Case) -> float:
    return sum(params[term] * value for term, value in case.items())


def _forecast(params: Any, case: Case) -> float:
    return params["Intercept"] + _terms(params, case)


@by_hand.member
def left_out_intercept(params: Any, case: Case) -> float:
    """You left out the intercept. It is the starting point, and every other term is added to it."""
    return _terms(params, case)


@by_hand.member
def lost_intercept_sign(params: Any, case: Case) -> float:
    """The intercept is negative, and you lost its sign."""
    return abs(params["Intercept"]) + _terms(params, case)


@by_hand.member
def never_multiplied(params: Any, case: Case) -> float:
    """You added the coefficients as they stand. Multiply each slope by its predictor's value."""
    return _forecast(params, dict.fromkeys(case, 1))


@by_hand.member
def swapped_coefficients(params: Any, case: Case) -> float:
    """The coefficients have changed places. It is the slope that multiplies the predictor."""
    (term, value), *others = case.items()
    return np.nan if others else params[term] + params["Intercept"] * value


@by_hand.member
def subtracted_negative_slopes(params: Any, case: Case) -> float:
    """You subtracted slopes that are negative already. Add every term, with its own sign."""
    slopes = {term: params[term] if "[" in term else abs(params[term]) for term in case}
    return params["Intercept"] + _terms(slopes, case)


@by_hand.member
def left_out_the_dummy(params: Any, case: Case, dummy: str) -> float:
    """That is for the reference level, which is {reference}. Add this level's gap from it."""
    return _forecast(params, {**case, dummy: 0})


@by_hand.member
def used_other_dummy(params: Any, case: Case, dummy: str, other_dummy: str) -> float:
    """That is for {other}. Pick the dummy by its name."""
    return _forecast(params, {**case, dummy: 0, other_dummy: 1})


@by_hand.member
def added_both_dummies(params: Any, case: Case, other_dummy: str) -> float:
    """You added the dummy for {other} too. A case has one level, so its other dummies are 0."""
    return _forecast(params, {**case, other_dummy: 1})


residuals = Family("For one residual, or one for each row, from `actual` and `forecast`.")


@residuals.member
def forecast_minus_actual(actual: Any, forecast: Any) -> Any:
    """You took the forecast minus the actual value. A value above its forecast has a positive
    residual."""
    return forecast - actual


@residuals.member
def gave_the_forecast(forecast: Any) -> Any:
    """That is the forecast itself. A residual is how far the actual value lies from it."""
    return forecast


@residuals.member
def squared_the_residuals(actual: Any, forecast: Any) -> Any:
    """You squared the miss. A residual keeps its sign and its units."""
    return (actual - forecast) ** 2
