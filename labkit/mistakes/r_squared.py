"""R²: the share of the baseline's squared error that a model removes."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family
from labkit.mistakes.errors import gave_mse as _mse

plain_r_squared = Family("For R² as a fraction, from `actual` and `forecast`.")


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
    return 1 - np.sqrt(gave_share_left(actual, forecast))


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
def divided_by_spread_of_forecasts(actual: Any, forecast: Any) -> float:
    """You divided by the spread of the forecasts. The baseline's error comes from the actual
    values."""
    return 1 - _mse(actual, forecast) / np.var(forecast)


@plain_r_squared.member
def gave_explained_over_total(actual: Any, forecast: Any) -> float:
    """The spread of the forecasts gives R² only for a least-squares fit. Use their misses."""
    return _mse(forecast, np.mean(actual)) / np.var(actual)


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
def sum_over_mean(actual: Any, forecast: Any) -> float:
    """You have a sum of squares on top and a mean underneath. Use the same for both."""
    return 1 - gave_share_left(actual, forecast) * len(actual)


@plain_r_squared.member
def sample_variance_underneath(actual: Any, forecast: Any) -> float:
    """Your baseline's error divides by n - 1. Both MSEs are plain means."""
    return 1 - _mse(actual, forecast) / np.var(actual, ddof=1)
