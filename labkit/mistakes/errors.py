"""Measures of how far forecasts miss."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family

error_measures = Family(
    """For `asked` = "RMSE", "MSE" or "MAE", from `actual` and `forecast`.

    `all_rows` is the size of the whole table, and `baseline` the baseline's one forecast.
    """,
    asked="RMSE",
)
_SQUARED = ["RMSE", "MSE"]


def _misses(actual: Any, forecast: Any) -> np.ndarray:
    return np.asarray(actual, dtype=float) - np.asarray(forecast, dtype=float)


def _sse(actual: Any, forecast: Any) -> float:
    return float(np.sum(_misses(actual, forecast) ** 2))


@error_measures.member(asked=["RMSE", "MAE"])
def gave_mse(actual: Any, forecast: Any) -> float:
    """That is the MSE, which is in the outcome's units *squared*. The {asked} is in the outcome's
    own units."""
    return _sse(actual, forecast) / len(actual)


@error_measures.member(asked=["MSE", "MAE"])
def gave_rmse(actual: Any, forecast: Any) -> float:
    """That is the RMSE. The {asked} takes no square root."""
    return np.sqrt(gave_mse(actual, forecast))


@error_measures.member(asked=_SQUARED)
def gave_mae(actual: Any, forecast: Any) -> float:
    """That is the mean *absolute* error. The {asked} squares each miss, and averages the squares
    before it does anything else."""
    return np.abs(_misses(actual, forecast)).mean()


@error_measures.member
def gave_sum_of_squares(actual: Any, forecast: Any) -> float:
    """That is the *sum* of the squared misses, which grows with every row. The {asked} is built
    on an average."""
    return _sse(actual, forecast)


@error_measures.member(asked=["RMSE"])
def root_of_sum(actual: Any, forecast: Any) -> float:
    """You took the root of the *sum* of the squares. Take their mean before the root."""
    return np.sqrt(_sse(actual, forecast))


@error_measures.member(asked=["RMSE"])
def divided_after_root(actual: Any, forecast: Any) -> float:
    """You divided by the number of rows after the root. Average first: the root comes last."""
    return root_of_sum(actual, forecast) / len(actual)


@error_measures.member(asked=["RMSE"])
def root_of_mae(actual: Any, forecast: Any) -> float:
    """You took the root of the mean *absolute* miss. Square the misses first."""
    return np.sqrt(gave_mae(actual, forecast))


@error_measures.member
def let_misses_cancel(actual: Any, forecast: Any) -> float:
    """You averaged the misses with their signs, so they cancelled. Each miss must lose its sign
    *before* you average."""
    return _misses(actual, forecast).mean()


@error_measures.member(asked=["RMSE", "MAE"])
def averaged_too_soon(actual: Any, forecast: Any) -> float:
    """You averaged the misses first, so they had cancelled before they lost their signs. Check
    your brackets."""
    return abs(let_misses_cancel(actual, forecast))


@error_measures.member(asked=["MSE"])
def squared_the_mean(actual: Any, forecast: Any) -> float:
    """You averaged and then squared, so the misses cancelled first. Check your brackets."""
    return let_misses_cancel(actual, forecast) ** 2


@error_measures.member(asked=["RMSE"])
def gave_sd_of_misses(actual: Any, forecast: Any) -> float:
    """That is the SD of the misses. pandas' `.std()` removes their average and divides by n - 1,
    where the RMSE uses a plain mean of the squares."""
    return _misses(actual, forecast).std(ddof=1)


@error_measures.member(asked=["RMSE"])
def gave_numpy_sd_of_misses(actual: Any, forecast: Any) -> float:
    """That is the SD of the misses, which ignores any bias. The RMSE uses a plain mean of the
    squares."""
    return _misses(actual, forecast).std()


@error_measures.member(asked=["MSE"])
def gave_variance_of_misses(actual: Any, forecast: Any) -> float:
    """A variance first removes the average miss, which should count too. Average the squares."""
    return _misses(actual, forecast).var()


@error_measures.member(asked=["MSE"])
def divided_by_one_fewer(actual: Any, forecast: Any) -> float:
    """You divided by n - 1, as for a sample variance. The MSE is a plain mean."""
    return _sse(actual, forecast) / (len(actual) - 1)


@error_measures.member(asked=["RMSE", "MAE"])
def never_averaged(actual: Any, forecast: Any) -> np.ndarray:
    """That is the size of each row's miss. The {asked} is one number for all of the rows."""
    return np.abs(_misses(actual, forecast))


@error_measures.member(asked=["MSE"])
def never_averaged_squares(actual: Any, forecast: Any) -> np.ndarray:
    """That is one squared error for each row. Average them into a single number."""
    return _misses(actual, forecast) ** 2


@error_measures.member
def gave_r_squared(actual: Any, forecast: Any) -> float:
    """That is R², which is also what scikit-learn's `.score` gives. Work from the misses."""
    return 1 - _sse(actual, forecast) / _sse(actual, np.mean(actual))


@error_measures.member(asked=["RMSE"])
def divided_by_all_rows(actual: Any, forecast: Any, all_rows: int) -> float:
    """You divided by the number of rows in the whole table. Average over the rows that you
    scored."""
    return np.sqrt(_sse(actual, forecast) / all_rows)


@error_measures.member(asked=["RMSE"])
def scored_the_baseline(actual: Any, baseline: float) -> float:
    """That is the RMSE of the baseline, which gives every row the same forecast. Use the model's
    forecasts."""
    return gave_rmse(actual, baseline)


fit_errors = Family("For any RMSE, the look-alikes that a statsmodels `fit` offers.")


@fit_errors.member
def gave_residual_standard_error(fit: Any) -> float:
    """That is the residual standard error, from the rows that the model was fitted to: `mse_resid`
    and `scale` divide by n less the number of coefficients. The RMSE uses a plain mean."""
    return np.sqrt(fit.mse_resid)


@fit_errors.member
def scored_residuals_as_forecasts(fit: Any) -> float:
    """You scored the residuals as if they were forecasts. They are the misses already."""
    return np.sqrt(np.mean(fit.fittedvalues**2))


percent_errors = Family("For the MAPE in percent, from `actual` and `forecast`.")


def _percents(actual: Any, forecast: Any) -> np.ndarray:
    return 100 * _misses(actual, forecast) / np.asarray(actual, dtype=float)


@percent_errors.member
def kept_the_signs(actual: Any, forecast: Any) -> float:
    """You averaged the percent errors with their signs, so most of them cancelled."""
    return _percents(actual, forecast).mean()


@percent_errors.member
def dropped_sign_last(actual: Any, forecast: Any) -> float:
    """You dropped the sign after averaging, when the errors had already cancelled."""
    return abs(kept_the_signs(actual, forecast))


@percent_errors.member
def divided_by_forecast(actual: Any, forecast: Any) -> float:
    """You divided by the forecast. A percent error is a share of the *actual* value."""
    return np.abs(_percents(forecast, actual)).mean()


@percent_errors.member
def gave_a_fraction(actual: Any, forecast: Any) -> float:
    """That is a fraction. The answer should be in percent."""
    return np.abs(_percents(actual, forecast)).mean() / 100


@percent_errors.member
def never_made_percent(actual: Any, forecast: Any) -> float:
    """That is the mean miss in the outcome's own units. Make each miss a percentage of the actual
    value."""
    return gave_mae(actual, forecast)


@percent_errors.member
def divided_the_means(actual: Any, forecast: Any) -> float:
    """You divided the mean miss by the mean outcome. Divide row by row, and then average."""
    return 100 * gave_mae(actual, forecast) / np.mean(actual)


@percent_errors.member
def summed_percent_errors(actual: Any, forecast: Any) -> float:
    """You added up the percent errors. Take their mean."""
    return np.abs(_percents(actual, forecast)).sum()


@percent_errors.member
def gave_rmse_for_mape(actual: Any, forecast: Any) -> float:
    """That is the RMSE, in the outcome's own units. The question asks for the miss in percent."""
    return gave_rmse(actual, forecast)
