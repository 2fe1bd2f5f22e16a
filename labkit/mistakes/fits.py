"""Reading a fit: the wrong row or column of its summary, its slope, and steps along it."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

read_other_row = Misconception(
    "read_other_row", "That comes from the row for {used}. Pick out {wanted} by its name."
)
picked_by_position = Misconception(
    "picked_by_position",
    "You used {used}. `params` lists dummies first, so pick each coefficient by its name.",
    {"used": "a dummy's coefficient as a slope"},
)
used_simple_slope = Misconception(
    "used_simple_slope", "That comes from the simple slope, which holds nothing fixed. {then}"
)
used_adjusted_slope = Misconception(
    "used_adjusted_slope",
    "That slope is adjusted for {others}. A simple slope has the model to itself.",
    {"others": "the other predictors"},
)
mixed_two_models = Misconception(
    "mixed_two_models", "You took {part} from {used}. Take every coefficient from {wanted}."
)
used_true_value = Misconception(
    "used_true_value",
    "You used the true {what}. Use the estimate from this sample, which lands a little off.",
)

readings = Family(
    """For `asked` = "coefficient", "standard error", "t value" or "p-value", from the row of a
    `fit` that `term` names.

    `column` is the Series that holds the answer, such as `fit.bse`. For a t value, `x` is the
    predictor's own column.
    """,
    asked="coefficient",
)


def _all_but(asked: str) -> set[str]:
    return {"coefficient", "standard error", "t value", "p-value"} - {asked}


@readings.member(asked=_all_but("coefficient"))
def gave_coefficient(fit: Any, term: str) -> float:
    """That is the coefficient itself. The question asks for its {asked}."""
    return fit.params[term]


@readings.member(asked=_all_but("standard error"))
def gave_standard_error(fit: Any, term: str) -> float:
    """That is the standard error, from `.bse`. The question asks for the {asked}."""
    return fit.bse[term]


@readings.member(asked=_all_but("t value"))
def gave_t_value(fit: Any, term: str) -> float:
    """That is the t value: the coefficient over its standard error. The question asks for the
    {asked}."""
    return fit.tvalues[term]


@readings.member(asked=_all_but("p-value"))
def gave_p_value(fit: Any, term: str) -> float:
    """That matches the p-value, which is worked out from t. The question asks for the {asked}."""
    return fit.pvalues[term]


@readings.member
def read_the_intercept(column: Any) -> float:
    """That is the {asked} of the intercept. Pick out the predictor's by its name."""
    return column.get("Intercept", np.nan)


@readings.member
def gave_every_row(column: Any) -> Any:
    """That is the {asked} of every term. Pick out one by its name."""
    return column


@readings.member(asked=["t value"])
def standard_error_on_top(fit: Any, term: str) -> float:
    """The ratio is upside down. The standard error is the yardstick, so it goes underneath."""
    return 1 / fit.tvalues[term]


@readings.member(asked=["t value"])
def divided_error_by_root_n(fit: Any, term: str) -> float:
    """A standard error already allows for the number of rows. Do not divide it by the root of n."""
    return fit.tvalues[term] * np.sqrt(fit.nobs)


@readings.member(asked=["t value"])
def divided_by_predictor_sd(fit: Any, term: str, x: Any) -> float:
    """You divided by the SD of the column. Use the *coefficient's* standard error, in `.bse`."""
    return fit.params[term] / x.std()


@readings.member(asked=["t value"])
def divided_by_error_of_mean(fit: Any, term: str, x: Any) -> float:
    """You divided by the standard error of the column's mean. Use the *coefficient's*, in
    `.bse`."""
    return fit.params[term] / x.sem()


steps = Family(
    """For the `gap` between two forecasts that lie one `step` apart, from `slope` and `intercept`.

    `start` and `end` are the predictor's two values. The word `unit` says what one unit of the
    predictor is.
    """,
    unit="one whole unit of the predictor",
)


@steps.member
def gave_whole_slope(slope: float) -> float:
    """That is the gap for {unit}. Scale it to the change that the question describes."""
    return slope


@steps.member
def kept_the_intercept(intercept: float, gap: float) -> float:
    """You included the intercept. Both forecasts contain it, so it drops out of their gap."""
    return intercept + gap


@steps.member
def scaled_the_intercept(intercept: float, step: float) -> float:
    """You multiplied the intercept. The slope is the coefficient named after the predictor."""
    return intercept * step


@steps.member
def scaled_both_coefficients(intercept: float, slope: float, step: float) -> float:
    """You multiplied the intercept too. It is in both forecasts, so it drops out of their gap."""
    return (intercept + slope) * step


@steps.member
def used_value_as_step(slope: float, end: float) -> float:
    """You multiplied the slope by one of the predictor's two values. Use their *difference*."""
    return slope * end


@steps.member
def added_the_values(slope: float, start: float, end: float) -> float:
    """You added the predictor's two values. Use their difference."""
    return slope * (start + end)


simple_slopes = Family("For the least-squares slope of `y` on `x`, two Series.")


@simple_slopes.member
def used_correlation_as_slope(x: Any, y: Any) -> float:
    """That is the correlation, which has no units. A slope is in units of the outcome for each
    unit of the predictor."""
    return x.corr(y)


@simple_slopes.member
def swapped_sides(x: Any, y: Any) -> float:
    """That is the slope for forecasting the predictor from the outcome. The two have changed
    places."""
    return x.corr(y) * x.std() / y.std()


@simple_slopes.member
def used_means_as_slope(x: Any, y: Any) -> float:
    """One mean over the other is the slope of a line from zero to the centre of the cloud. The
    least-squares line need not pass through zero."""
    return y.mean() / x.mean()


@simple_slopes.member
def gave_the_intercept(x: Any, y: Any) -> float:
    """That is the intercept: the forecast where the predictor is zero. Give the slope."""
    return np.polyfit(x, y, 1)[1]
