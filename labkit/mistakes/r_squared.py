"""R², and adjusted R²."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

gave_plain_r_squared = Misconception(
    "gave_plain_r_squared",
    "That uses plain R²{where}, which charges nothing for extra terms. Use `.rsquared_adj`.",
    {"where": ""},
)

plain_r_squared = Family("For R² as a fraction, from `actual` and `forecast`.")


def _mse(actual: Any, forecast: Any) -> float:
    return np.mean((np.asarray(actual, dtype=float) - np.asarray(forecast, dtype=float)) ** 2)


@plain_r_squared.member
def gave_share_left(actual: Any, forecast: Any) -> float:
    """That is the share of the error that remains. R² is the share that was removed."""
    return _mse(actual, forecast) / np.var(actual)


@plain_r_squared.member
def gave_correlation(actual: Any, forecast: Any) -> float:
    """That is r, the correlation. R² compares the squared misses with the baseline's."""
    return np.corrcoef(actual, forecast)[0, 1]


@plain_r_squared.member
def squared_the_correlation(actual: Any, forecast: Any) -> float:
    """The squared correlation equals R² only for a least-squares fit. It would not notice
    forecasts that were all too high by the same amount."""
    return gave_correlation(actual, forecast) ** 2


@plain_r_squared.member
def compared_rmses(actual: Any, forecast: Any) -> float:
    """You compared RMSEs. R² compares the errors while they are still squared."""
    return 1 - gave_ratio_of_rmses(actual, forecast)


@plain_r_squared.member
def gave_ratio_of_rmses(actual: Any, forecast: Any) -> float:
    """That is a ratio of RMSEs. Use MSEs, and subtract their ratio from 1."""
    return np.sqrt(gave_share_left(actual, forecast))


@plain_r_squared.member
def compared_absolute_errors(actual: Any, forecast: Any) -> float:
    """You compared absolute errors. R² compares squared ones."""
    actual = np.asarray(actual, dtype=float)
    return 1 - np.abs(actual - np.asarray(forecast)).mean() / np.abs(actual - actual.mean()).mean()


@plain_r_squared.member
def baseline_on_top(actual: Any, forecast: Any) -> float:
    """The ratio is upside down. The baseline's error is the yardstick, so it goes underneath."""
    return 1 - 1 / gave_share_left(actual, forecast)


@plain_r_squared.member
def baseline_of_zero(actual: Any, forecast: Any) -> float:
    """Your baseline forecasts zero. It should forecast the mean of the actual values."""
    return 1 - _mse(actual, forecast) / _mse(actual, 0)


@plain_r_squared.member
def baseline_from_forecasts(actual: Any, forecast: Any) -> float:
    """Your baseline is the mean of the forecasts. It should be the mean of the actual values."""
    return 1 - _mse(actual, forecast) / _mse(actual, np.mean(forecast))


@plain_r_squared.member
def divided_by_baseline_forecast(actual: Any, forecast: Any) -> float:
    """You divided by the baseline's forecast. You need the MSE of that forecast."""
    return 1 - _mse(actual, forecast) / np.mean(actual)


@plain_r_squared.member
def divided_by_spread_of_forecasts(actual: Any, forecast: Any) -> float:
    """You divided by the spread of the forecasts. The baseline's error comes from the actual
    values."""
    return 1 - _mse(actual, forecast) / np.var(forecast)


@plain_r_squared.member
def gave_explained_over_total(actual: Any, forecast: Any) -> float:
    """The spread of the forecasts gives R² only for a least-squares fit. Use their misses."""
    return _mse(forecast, np.mean(actual)) / np.var(actual)


@plain_r_squared.member
def gave_ratio_of_variances(actual: Any, forecast: Any) -> float:
    """A ratio of variances gives R² only for a least-squares fit. Use the misses."""
    return np.var(forecast) / np.var(actual)


@plain_r_squared.member
def used_variance_of_misses(actual: Any, forecast: Any) -> float:
    """A variance forgives forecasts that are all too high or all too low. Use the mean squared
    miss."""
    return 1 - np.var(np.asarray(actual) - np.asarray(forecast)) / np.var(actual)


@plain_r_squared.member
def rmse_over_mse(actual: Any, forecast: Any) -> float:
    """The error on top of your ratio is too small, as an RMSE would be. Put an MSE on top and an
    MSE underneath: no root, and no sum."""
    return 1 - np.sqrt(_mse(actual, forecast)) / np.var(actual)


@plain_r_squared.member
def mse_over_rmse(actual: Any, forecast: Any) -> float:
    """The baseline's error underneath is an RMSE. Both parts must be MSEs."""
    return 1 - _mse(actual, forecast) / np.std(actual)


@plain_r_squared.member
def sum_over_mean(actual: Any, forecast: Any) -> float:
    """You have a sum of squares on top and a mean underneath. Use the same for both."""
    return 1 - gave_share_left(actual, forecast) * len(actual)


@plain_r_squared.member
def mean_over_sum(actual: Any, forecast: Any) -> float:
    """You have a mean on top and a sum of squares underneath. Use the same for both."""
    return 1 - gave_share_left(actual, forecast) / len(actual)


@plain_r_squared.member
def sample_variance_underneath(actual: Any, forecast: Any) -> float:
    """Your baseline's error divides by n - 1. Both MSEs are plain means."""
    return 1 - _mse(actual, forecast) / np.var(actual, ddof=1)


@plain_r_squared.member
def scored_residuals_as_forecasts(actual: Any, forecast: Any) -> float:
    """You scored the residuals as if they were forecasts. They are the misses already."""
    return 1 - _mse(forecast, 0) / np.var(actual)


@plain_r_squared.member
def gave_error_removed(actual: Any, forecast: Any) -> float:
    """That is the error removed, in the outcome's units squared. Make it a share of the
    baseline's."""
    return np.var(actual) - _mse(actual, forecast)


@plain_r_squared.member
def divided_by_model_error(actual: Any, forecast: Any) -> float:
    """You divided the gain by the model's error. The yardstick is the baseline's."""
    return gave_error_removed(actual, forecast) / _mse(actual, forecast)


@plain_r_squared.member
def subtracted_before_dividing(actual: Any, forecast: Any) -> float:
    """Check your brackets: divide first, and then subtract from 1."""
    return (1 - _mse(actual, forecast)) / np.var(actual)


@plain_r_squared.member
def squared_r_squared(actual: Any, forecast: Any) -> float:
    """You squared once too often. The formula gives R² as it stands."""
    return (1 - gave_share_left(actual, forecast)) ** 2


adjusted_r_squared = Family("For adjusted R², from plain `r2`, `n` rows and `k` slopes.")


def _adjusted(r2: float, top: float, bottom: float) -> float:
    return 1 - (1 - r2) * top / bottom


@adjusted_r_squared.member
def left_intercept_uncounted(r2: float, n: int, k: int) -> float:
    """You divided by n - k. The intercept uses up one more degree of freedom."""
    return _adjusted(r2, n - 1, n - k)


@adjusted_r_squared.member
def counted_intercept_twice(r2: float, n: int, k: int) -> float:
    """You counted the intercept twice. k is the slopes, and the formula's - 1 is the intercept."""
    return _adjusted(r2, n - 1, n - k - 2)


@adjusted_r_squared.member
def added_intercept_back(r2: float, n: int, k: int) -> float:
    """You divided by n - k + 1. The intercept is one more coefficient to *subtract*."""
    return _adjusted(r2, n - 1, n - k + 1)


@adjusted_r_squared.member
def left_mean_uncounted(r2: float, n: int, k: int) -> float:
    """You have n on top of the fraction. The baseline has a coefficient too: its mean."""
    return _adjusted(r2, n, n - k - 1)


@adjusted_r_squared.member
def left_out_both_ones(r2: float, n: int, k: int) -> float:
    """Your fraction is n over n - k. Both top and bottom lose one more, for the intercept."""
    return _adjusted(r2, n, n - k)


@adjusted_r_squared.member
def adjustment_upside_down(r2: float, n: int, k: int) -> float:
    """Your fraction is upside down, so it rewards extra slopes."""
    return _adjusted(r2, n - k - 1, n - 1)


@adjusted_r_squared.member
def swapped_rows_and_slopes(r2: float, n: int, k: int) -> float:
    """n and k have changed places. n counts the rows, and k the slopes."""
    return _adjusted(r2, k - 1, k - n - 1)


@adjusted_r_squared.member
def gave_adjusted_share_left(r2: float, n: int, k: int) -> float:
    """That is the adjusted share of the error that is left. One step remains."""
    return 1 - _adjusted(r2, n - 1, n - k - 1)


@adjusted_r_squared.member
def inflated_r_squared(r2: float, n: int, k: int) -> float:
    """You scaled R² itself. The fraction multiplies the share that is *left*."""
    return r2 * (n - 1) / (n - k - 1)


@adjusted_r_squared.member
def shrank_r_squared(r2: float, n: int, k: int) -> float:
    """You shrank R² itself. The formula inflates the share that is *left*."""
    return r2 * (n - k - 1) / (n - 1)


@adjusted_r_squared.member
def took_r_squared_for_share_left(r2: float, n: int, k: int) -> float:
    """You used R² where the formula has the share that is left, 1 - R²."""
    return _adjusted(1 - r2, n - 1, n - k - 1)


@adjusted_r_squared.member
def took_r_squared_for_r(r2: float, n: int, k: int) -> float:
    """You squared R², which is squared already."""
    return _adjusted(r2**2, n - 1, n - k - 1)


@adjusted_r_squared.member
def never_adjusted(r2: float) -> float:
    """That is R² unchanged, with no charge for the slopes."""
    return r2
