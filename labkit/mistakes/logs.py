"""Models with a logged outcome, or a logged predictor."""

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

used_base_ten = Misconception(
    "used_base_ten", "You worked in base 10. The natural log is `np.log`, and `np.exp` undoes it."
)
logged_the_outcome = Misconception(
    "logged_the_outcome", "You took the log of {outcome}. Here the outcome stays in {unit}."
)
never_logged_outcome = Misconception(
    "never_logged_outcome",
    "That is from the model in {unit}, without the log.",
    {"unit": "the outcome's own units"},
)

percent_changes = Family(
    """For the percentage by which a logged outcome's forecast rises, from `slope` and `steps`.

    `intercept` is the model's. The word `step` is one unit of the predictor.
    """,
    step="unit",
)


def _percent(change_in_log: float) -> float:
    return 100 * np.expm1(change_in_log)


@percent_changes.member
def read_log_as_percent(slope: float, steps: float) -> float:
    """That is the change in the log, times 100. The shortcut works only for small changes: undo
    the log first."""
    return 100 * steps * slope


@percent_changes.member
def gave_change_in_log(slope: float, steps: float) -> float:
    """That is the change in the log. Undo the log, and turn the factor into a percentage."""
    return steps * slope


@percent_changes.member
def gave_the_factor(slope: float, steps: float) -> float:
    """That is the factor by which the forecast is multiplied. Turn it into a percentage rise."""
    return np.exp(steps * slope)


@percent_changes.member
def did_not_subtract_one(slope: float, steps: float) -> float:
    """That is the new forecast as a percentage *of* the old. How much of that is the rise?"""
    return 100 * np.exp(steps * slope)


@percent_changes.member
def subtracted_one_too_late(slope: float, steps: float) -> float:
    """Subtract 1 from the factor *before* you multiply by 100."""
    return 100 * np.exp(steps * slope) - 1


@percent_changes.member
def gave_one_step(slope: float) -> float:
    """That is the rise for a single {step}."""
    return _percent(slope)


@percent_changes.member
def added_the_rises(slope: float, steps: float) -> float:
    """You added up one rise for each {step}. Each builds on the last, so they multiply."""
    return steps * _percent(slope)


@percent_changes.member
def multiplied_the_factor(slope: float, steps: float) -> float:
    """You multiplied the factor for one {step} by the number of {step}s. It applies that many
    times over, so use a power."""
    return 100 * (steps * np.exp(slope) - 1)


@percent_changes.member
def compounded_the_coefficient(slope: float, steps: float) -> float:
    """You took the coefficient for the rise per {step}. The factor for one {step} is `np.exp` of
    it."""
    return 100 * ((1 + slope) ** steps - 1)


@percent_changes.member
def kept_the_intercept(intercept: float, slope: float, steps: float) -> float:
    """The intercept is in both forecasts, so it cancels. Leave it out."""
    return _percent(intercept + steps * slope)
