"""Slips in the code of an error measure, for exercises in which students write the function."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family

in_mse = Family("For a function that returns the MSE of two arrays, `actual` and `forecast`.")


@in_mse.member
def squared_only_forecast(actual: Any, forecast: Any) -> float:
    """Only the forecast is squared. Put brackets round the difference."""
    return np.mean(actual - forecast**2)


@in_mse.member
def doubled_the_misses(actual: Any, forecast: Any) -> float:
    """`* 2` doubles. To square, write `** 2`."""
    return np.mean((actual - forecast) * 2)


@in_mse.member
def subtracted_the_squares(actual: Any, forecast: Any) -> float:
    """You squared each side and then subtracted. Subtract first."""
    return np.mean(actual**2 - forecast**2)


@in_mse.member
def squared_the_total(actual: Any, forecast: Any) -> float:
    """You added up the misses and then squared, so they cancelled first. Square each one."""
    return np.sum(actual - forecast) ** 2 / len(actual)


@in_mse.member
def ignored_the_forecast(actual: Any) -> float:
    """You measured the misses from the mean of the actual values. Use the forecasts that are
    passed in."""
    return np.var(actual)


@in_mse.member
def averaged_the_forecasts(actual: Any, forecast: Any) -> float:
    """You averaged the forecasts first. Each row has a forecast of its own."""
    return np.mean((actual - forecast.mean()) ** 2)


@in_mse.member
def divided_without_adding(actual: Any, forecast: Any) -> np.ndarray:
    """You divided each squared error by n, but never added them up."""
    return (actual - forecast) ** 2 / len(actual)


@in_mse.member
def returned_inside_loop(actual: Any, forecast: Any) -> float:
    """That is the first row's squared error alone. Is your `return` inside a loop?"""
    return (actual[0] - forecast[0]) ** 2


@in_mse.member
def kept_last_square(actual: Any, forecast: Any) -> float:
    """Only the last row counts. In a loop, add each square to the total with `+=`."""
    return (actual[-1] - forecast[-1]) ** 2 / len(actual)


in_mape = Family("For a function that returns the MAPE of two arrays, `actual` and `forecast`.")


@in_mape.member
def never_averaged(actual: Any, forecast: Any) -> np.ndarray:
    """That is one percent error for each row. Return their mean."""
    return np.abs(100 * (actual - forecast) / actual)


@in_mape.member
def divided_before_subtracting(actual: Any, forecast: Any) -> float:
    """Python divides before it subtracts. Put brackets round the difference."""
    return 100 * np.mean(np.abs(actual - forecast / actual))


@in_mape.member
def only_multiplied_by_100(actual: Any, forecast: Any) -> float:
    """You multiplied the mean miss by 100. Divide each miss by its actual value too."""
    return 100 * np.mean(np.abs(actual - forecast))


@in_mape.member
def squared_percent_errors(actual: Any, forecast: Any) -> float:
    """You squared the errors. Drop their signs with `np.abs`."""
    return 100 * np.mean(((actual - forecast) / actual) ** 2)


@in_mape.member
def gave_root_mean_square_percent(actual: Any, forecast: Any) -> float:
    """You squared, averaged and took the root, as for RMSE. Here, just drop the signs."""
    return 100 * np.sqrt(np.mean(((actual - forecast) / actual) ** 2))


@in_mape.member
def kept_the_signs(actual: Any, forecast: Any) -> float:
    """Misses above and below are cancelling. Drop each sign before you average."""
    return np.mean(100 * (forecast - actual) / actual)


@in_mape.member
def averaged_the_ratios(actual: Any, forecast: Any) -> float:
    """That is the forecast as a percentage of the actual value. Use the *miss*."""
    return np.mean(100 * forecast / actual)
