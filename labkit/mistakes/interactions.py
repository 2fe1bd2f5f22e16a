"""Slopes that are not constant: interactions, and polynomials."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family

interaction_slopes = Family(
    """For the slope of one predictor where its partner equals `at`, in a model `y ~ a * b`.

    `own`, `other`, `product` and `intercept` are the coefficients. The words `predictor` and
    `partner` name the two. For the effect of a larger step, multiply with `then`.
    """,
    predictor="the predictor",
    partner="its partner",
)


@interaction_slopes.member
def ignored_the_interaction(own: float) -> float:
    """You used only the coefficient of {predictor}, which is its slope where {partner} is zero.
    Here it is not."""
    return own


@interaction_slopes.member
def used_only_the_product(product: float, at: float) -> float:
    """That is the product's part. There is a coefficient for {predictor} itself too."""
    return product * at


@interaction_slopes.member
def gave_product_coefficient(product: float) -> float:
    """You used only the product's coefficient, which is how much the slope rises per unit of
    {partner}. Build the slope itself from it."""
    return product


@interaction_slopes.member
def left_out_partners_value(own: float, product: float) -> float:
    """You added the two coefficients as they stand. Multiply the product's by the value of
    {partner}."""
    return own + product


@interaction_slopes.member
def started_from_partner(other: float, product: float, at: float) -> float:
    """You started from the coefficient of {partner}. Gather only the terms that contain
    {predictor}."""
    return other + product * at


@interaction_slopes.member
def added_partners_term(own: float, other: float, product: float, at: float) -> float:
    """The term for {partner} itself lifts the line, and does not tilt it. Leave it out of the
    slope."""
    return own + (other + product) * at


@interaction_slopes.member
def scaled_both_terms(own: float, product: float, at: float) -> float:
    """You multiplied the coefficient of {predictor} by the value of {partner} too. Only the
    product contains {partner}."""
    return (own + product) * at


@interaction_slopes.member
def kept_the_intercept(intercept: float, own: float, product: float, at: float) -> float:
    """You included the intercept. It lifts the line, and is no part of a slope."""
    return intercept + own + product * at


curve_changes = Family(
    """For the change in a polynomial's forecast, as its predictor goes from `start` to `end`.

    `powers` holds the coefficients of x, x² and so on. `level` is the rest of the forecast: the
    intercept, and any other terms. The word `unit` is the predictor's.
    """,
    unit="unit",
)


def _curve(powers: Any, x: float) -> float:
    return float(np.polyval([*np.asarray(powers)[::-1], 0], x))


def _change(powers: Any, start: float, end: float) -> float:
    return _curve(powers, end) - _curve(powers, start)


@curve_changes.member
def used_plain_term_alone(powers: Any, start: float, end: float) -> float:
    """You used the plain term alone. The square changes too, as does any higher power."""
    return _change(np.asarray(powers)[:1], start, end)


@curve_changes.member
def used_powers_alone(powers: Any, start: float, end: float) -> float:
    """You left out the plain term. It changes too."""
    return _change(powers, start, end) - used_plain_term_alone(powers, start, end)


@curve_changes.member
def left_out_highest_power(powers: Any, start: float, end: float) -> float:
    """You left out the highest power. `predict` works out every term for you."""
    return _change(np.asarray(powers)[:-1], start, end)


@curve_changes.member
def raised_gap_to_powers(powers: Any, start: float, end: float) -> float:
    """You raised the gap itself to a power. Make the forecast at each end, and then subtract."""
    return _curve(powers, end - start)


@curve_changes.member
def gave_change_per_unit(powers: Any, start: float, end: float) -> float:
    """That is the change per {unit}. Give the whole change."""
    return _change(powers, start, end) / (end - start)


@curve_changes.member
def gave_both_forecasts(powers: Any, level: float, start: float, end: float) -> list[float]:
    """Those are the two forecasts. Now subtract."""
    return [level + _curve(powers, x) for x in (start, end)]


@curve_changes.member
def forecast_at_the_gap(powers: Any, level: float, start: float, end: float) -> float:
    """You made one forecast, with the gap as its input. On a curve, make both forecasts and then
    subtract."""
    return level + _curve(powers, end - start)
