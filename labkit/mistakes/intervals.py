"""Intervals: the wrong kind, the wrong level and the wrong end."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

_EITHER_SIDE = np.array([-1, 1])

interval_for_slope = Misconception(
    "interval_for_slope",
    "That comes from the interval for the *slope*. You need one for a forecast.",
)

ends = Family(
    """For `asked` = "lower end", "upper end" or "two ends" of the right `interval`, a pair.

    `estimate` is the value in its middle, and the word `middle` says what that is.
    """,
    asked="two ends",
    middle="the forecast",
)
_ONE_END = ["lower end", "upper end"]


@ends.member(asked=["lower end"])
def gave_upper_end(interval: Any) -> float:
    """You have the right interval, but that is its upper end."""
    return list(interval)[1]


@ends.member(asked=["upper end"])
def gave_lower_end(interval: Any) -> float:
    """You have the right interval, but that is its lower end."""
    return next(iter(interval))


@ends.member(asked=_ONE_END)
def gave_both_ends(interval: Any) -> list[float]:
    """That is the right interval. Give only its {asked}."""
    return list(interval)


@ends.member
def gave_the_middle(estimate: float) -> float:
    """That is {middle} itself. Give the {asked} of the interval round it."""
    return estimate


for_one_case = Family(
    """For a 95% prediction interval, from `prediction`, the result of `get_prediction` on one row.

    Each value is a pair, so pass `then="value[0]"` for the lower end. `fit` is the model, and for
    a simple line `x` is the case's value. The word `case` says what one row is.
    """,
    case="case",
)


@for_one_case.member
def used_confidence_interval(prediction: Any) -> np.ndarray:
    """That is for the *average* {case} of this kind. A single {case} varies far more."""
    return prediction.conf_int()[0]


def _round_forecast(prediction: Any, fit: Any, rmses: float) -> np.ndarray:
    return prediction.predicted_mean[0] + _EITHER_SIDE * rmses * np.sqrt(np.mean(fit.resid**2))


@for_one_case.member
def went_two_rmses(prediction: Any, fit: Any) -> np.ndarray:
    """Two RMSEs is a fair rule of thumb. `get_prediction` gives the exact interval."""
    return _round_forecast(prediction, fit, 2)


@for_one_case.member
def ignored_doubt_about_line(prediction: Any, fit: Any) -> np.ndarray:
    """That allows for the scatter, but not for doubt about the line. Use `get_prediction`."""
    return _round_forecast(prediction, fit, 1.96)


@for_one_case.member
def went_one_rmse(prediction: Any, fit: Any) -> np.ndarray:
    """One RMSE is only a typical miss. A 95% interval reaches further: use `get_prediction`."""
    return _round_forecast(prediction, fit, 1)


@for_one_case.member
def used_ends_of_coefficients(fit: Any, x: float) -> np.ndarray:
    """You put the ends of the coefficients' intervals in the line. Those are not about one {case}:
    use `get_prediction`."""
    return np.array([1, x]) @ np.asarray(fit.conf_int())


@for_one_case.member
def used_ends_of_slope(fit: Any, x: float) -> np.ndarray:
    """You allowed only for doubt about the slope. Use `get_prediction`, which adds the scatter
    round the line."""
    return fit.params.iloc[0] + x * np.asarray(fit.conf_int())[1]


for_a_coefficient = Family(
    """For the 95% confidence interval of one coefficient, from a `fit` and the name of its `term`.

    Each value is a pair, which `then` may scale or convert.
    """
)


@for_a_coefficient.member
def interval_for_intercept(fit: Any) -> np.ndarray:
    """That is the interval for the intercept. Pick out the slope's row by its name."""
    return np.asarray(fit.conf_int())[0]


@for_a_coefficient.member
def one_standard_error(fit: Any, term: str) -> np.ndarray:
    """That is one standard error either side, which covers the truth only about 68% of the time.
    Use `.conf_int()`."""
    return fit.params[term] + _EITHER_SIDE * fit.bse[term]


@for_a_coefficient.member
def two_standard_errors(fit: Any, term: str) -> np.ndarray:
    """Two standard errors is only a rule of thumb. `.conf_int()` gives the exact ends."""
    return fit.params[term] + 2 * _EITHER_SIDE * fit.bse[term]


@for_a_coefficient.member
def took_lower_column(fit: Any) -> np.ndarray:
    """Those are the lower ends for every coefficient. Take the slope's *row*, with `.loc`."""
    return np.asarray(fit.conf_int())[:, 0]


@for_a_coefficient.member
def took_upper_column(fit: Any) -> np.ndarray:
    """Those are the upper ends for every coefficient. Take the slope's *row*, with `.loc`."""
    return np.asarray(fit.conf_int())[:, 1]


levels = Family(
    """For any 95% interval, or one end of it, from `at`: a function that gives the answer for an
    `alpha`, such as `lambda alpha: fit.conf_int(alpha).loc["x"]`.
    """
)


@levels.member
def alpha_as_coverage(at: Any) -> Any:
    """That comes from a 5% interval. `alpha` is the share left *outside*, and its default is
    right."""
    return at(0.95)


@levels.member
def doubled_alpha(at: Any) -> Any:
    """That comes from a 90% interval. `alpha` is the share left outside in both tails together."""
    return at(0.1)


@levels.member
def halved_alpha(at: Any) -> Any:
    """That comes from a 97.5% interval. `alpha` covers both tails together, so do not halve it."""
    return at(0.025)
