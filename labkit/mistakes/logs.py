"""Models with a logged outcome, or a logged predictor."""

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

used_base_ten = Misconception(
    "used_base_ten", "You worked in base 10. The natural log is `np.log`, and `np.exp` undoes it."
)
used_other_transform = Misconception(
    "used_other_transform", "You used {used}. The question asks for the natural log, `np.log`."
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
def gave_slope_as_percent(slope: float) -> float:
    """That is the coefficient, times 100. Allow for every {step}, and undo the log."""
    return 100 * slope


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
def measured_from_the_end(slope: float, steps: float) -> float:
    """That is how much *lower* the smaller forecast is. Measure the rise from the smaller one."""
    return -_percent(-steps * slope)


@percent_changes.member
def kept_the_intercept(intercept: float, slope: float, steps: float) -> float:
    """The intercept is in both forecasts, so it cancels. Leave it out."""
    return _percent(intercept + steps * slope)


@percent_changes.member
def compared_log_forecasts(intercept: float, slope: float, steps: float) -> float:
    """You compared two forecasts that are still in logs. Undo the log first."""
    return 100 * steps * slope / intercept


log_forecasts = Family(
    """For a forecast from `log(y) ~ x`, in the units of y, from `intercept`, `slope` and `x`.

    `variance` is that of the errors. The words `predictor` and `outcome` name x and y.
    """,
    predictor="the predictor",
    outcome="the outcome",
)


@log_forecasts.member
def left_in_logs(intercept: float, slope: float, x: float) -> float:
    """That is the *log* of {outcome}. `predict` does not undo the transform for you."""
    return intercept + slope * x


@log_forecasts.member
def logged_twice(intercept: float, slope: float, x: float) -> float:
    """You took the log again. `np.exp` undoes it."""
    return np.log(intercept + slope * x)


@log_forecasts.member
def undid_each_coefficient(intercept: float, slope: float, x: float) -> float:
    """You undid the log term by term. Make the whole forecast first, and undo it once."""
    return np.exp(intercept) + np.exp(slope) * x


@log_forecasts.member
def added_undone_parts(intercept: float, slope: float, x: float) -> float:
    """You undid the log of each part, and added. Parts that add in logs *multiply* once the log
    is undone."""
    return np.exp(intercept) + np.exp(slope * x)


@log_forecasts.member
def undid_intercept_only(intercept: float, slope: float, x: float) -> float:
    """You undid the log of the intercept alone. Make the whole forecast first, and undo it once."""
    return np.exp(intercept) + slope * x


@log_forecasts.member
def multiplied_after_undoing(intercept: float, slope: float, x: float) -> float:
    """You multiplied by {predictor} after undoing the log. It goes inside."""
    return x * np.exp(intercept + slope)


@log_forecasts.member
def left_out_intercept(slope: float, x: float) -> float:
    """That is the factor for {predictor}. The intercept gives the amount that it multiplies."""
    return np.exp(slope * x)


@log_forecasts.member
def gave_the_intercept(intercept: float) -> float:
    """That is the forecast where {predictor} is zero. Add its effect."""
    return np.exp(intercept)


@log_forecasts.member
def never_multiplied(intercept: float, slope: float) -> float:
    """That is the forecast where {predictor} is 1. Multiply the slope by {predictor}."""
    return np.exp(intercept + slope)


@log_forecasts.member
def logged_the_predictor(intercept: float, slope: float, x: float) -> float:
    """You took the log of {predictor}. Only {outcome} is in logs."""
    return np.exp(intercept + slope * np.log(x))


@log_forecasts.member
def corrected_to_the_mean(intercept: float, slope: float, x: float, variance: float) -> float:
    """That is corrected upwards to a *mean*. Here, just undo the log."""
    return np.exp(intercept + slope * x + variance / 2)


log_predictor_changes = Family(
    """For the change in a forecast from `y ~ log(x)`, from `slope`, `start` and `end`.

    The words `predictor` and `unit` name x and its unit.
    """,
    predictor="the predictor",
    unit="unit",
)


@log_predictor_changes.member
def gave_log_slope(slope: float) -> float:
    """That is the gain when the *log* of {predictor} rises by 1. How much does it rise here?"""
    return slope


@log_predictor_changes.member
def ignored_the_log(slope: float, start: float, end: float) -> float:
    """That coefficient is per unit of the *log* of {predictor}, and not per {unit}."""
    return slope * (end - start)


@log_predictor_changes.member
def logged_the_gap(slope: float, start: float, end: float) -> float:
    """You took the log of the gap. Take the log at each end, and then subtract."""
    return slope * np.log(end - start)


@log_predictor_changes.member
def never_logged_ratio(slope: float, start: float, end: float) -> float:
    """You multiplied by the ratio of the two values. The model sees the *log* of that ratio."""
    return slope * end / start


@log_predictor_changes.member
def divided_the_logs(slope: float, start: float, end: float) -> float:
    """You divided one log by the other. Subtract them."""
    return slope * np.log(end) / np.log(start)


@log_predictor_changes.member
def passed_logs_to_predict(slope: float, start: float, end: float) -> float:
    """You passed logs to `predict`. It takes {unit}s, and applies the log itself."""
    return slope * np.log(np.log(end) / np.log(start))


@log_predictor_changes.member
def gave_term_at_end(slope: float, end: float) -> float:
    """That is the term for {predictor} after the change. Subtract the one before."""
    return slope * np.log(end)


@log_predictor_changes.member
def left_out_the_slope(start: float, end: float) -> float:
    """That is the change in the log of {predictor}. Multiply it by the coefficient."""
    return np.log(end / start)


@log_predictor_changes.member
def gave_change_per_unit(slope: float, start: float, end: float) -> float:
    """That is the change per {unit}. Give the whole change."""
    return slope * np.log(end / start) / (end - start)


@log_predictor_changes.member
def undid_absent_log(slope: float, start: float, end: float) -> float:
    """Only {predictor} is in logs. The outcome is in its own units, so there is nothing to undo."""
    return (end / start) ** slope


@log_predictor_changes.member
def read_change_as_percent(slope: float, start: float, end: float) -> float:
    """The outcome is not in logs, so the change is in its own units, and not a percentage."""
    return _percent(slope * np.log(end / start))
