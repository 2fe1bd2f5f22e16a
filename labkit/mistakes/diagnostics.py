"""Patterns in residuals: a bias in some rows, unequal spread, and runs."""

from typing import Any

import numpy as np
import pandas as pd

from labkit.mistakes.catalogue import Family, Misconception

filtered_on_residual = Misconception(
    "filtered_on_residual",
    "You picked the rows by their *residuals*. The condition is on {wanted}.",
)


def _outcome(fit: Any) -> pd.Series:
    return fit.fittedvalues + fit.resid


group_residuals = Family(
    """For the mean residual of some rows, from `fit` and the true-or-false column `chosen`.

    The word `rows` is what the rows are, and `outcome` names the outcome.
    """,
    rows="rows",
    outcome="outcome",
)


@group_residuals.member
def forecast_minus_actual(fit: Any, chosen: Any) -> float:
    """Check the sign. A residual is actual minus forecast, and not the other way round."""
    return -fit.resid[chosen].mean()


@group_residuals.member
def averaged_every_residual() -> float:
    """Over the rows that were fitted, least-squares residuals always average zero. Fit to all the
    {rows}, and average the residuals of only those that the question picks."""
    return 0.0


@group_residuals.member
def averaged_the_outcome(fit: Any, chosen: Any) -> float:
    """That is the mean {outcome} for those {rows}. Compare each with its forecast."""
    return _outcome(fit)[chosen].mean()


@group_residuals.member
def averaged_the_forecasts(fit: Any, chosen: Any) -> float:
    """That is the mean forecast for those {rows}. How far off was it?"""
    return fit.fittedvalues[chosen].mean()


@group_residuals.member
def took_other_side(fit: Any, chosen: Any) -> float:
    """That is for the {rows} that do *not* meet the condition. Turn the comparison round."""
    return fit.resid[~chosen].mean()


@group_residuals.member
def took_the_total(fit: Any, chosen: Any) -> float:
    """That is the total of the residuals. Give their mean."""
    return fit.resid[chosen].sum()


@group_residuals.member
def took_the_median(fit: Any, chosen: Any) -> float:
    """That is the median residual. Give the mean."""
    return fit.resid[chosen].median()


@group_residuals.member
def gave_rmse(fit: Any, chosen: Any) -> float:
    """That is the RMSE on those {rows}. Average the residuals as they are, with their signs."""
    return np.sqrt(np.mean(fit.resid[chosen] ** 2))


@group_residuals.member
def divided_by_all_rows(fit: Any, chosen: Any) -> float:
    """You divided by the number of {rows} in the whole table. Average over the chosen ones
    alone."""
    return fit.resid[chosen].sum() / fit.nobs


@group_residuals.member
def scored_the_baseline(fit: Any, chosen: Any) -> float:
    """You compared those {rows} with the overall mean. Compare them with the model's forecasts."""
    return averaged_the_outcome(fit, chosen) - _outcome(fit).mean()


spread_ratios = Family(
    """For the SD of the residuals of `fit` in the rows `chosen`, over their SD in the others.

    The word `top` describes the chosen rows.
    """,
    top="the chosen rows",
)


def _ratio(values: Any, chosen: Any, summary: str = "std") -> float:
    return values[chosen].agg(summary) / values[~chosen].agg(summary)


@spread_ratios.member
def upside_down(fit: Any, chosen: Any) -> float:
    """The ratio is upside down. Put {top} on top."""
    return _ratio(fit.resid, ~chosen)


@spread_ratios.member
def compared_variances(fit: Any, chosen: Any) -> float:
    """That is a ratio of variances. Use standard deviations."""
    return _ratio(fit.resid, chosen, "var")


@spread_ratios.member
def used_outcome_for_residuals(fit: Any, chosen: Any) -> float:
    """That is the spread of the outcome, which includes the trend. The assumption is about the
    errors."""
    return _ratio(_outcome(fit), chosen)


@spread_ratios.member
def used_forecasts_for_residuals(fit: Any, chosen: Any) -> float:
    """That is the spread of the forecasts, or of the predictor behind them. Use the residuals."""
    return _ratio(fit.fittedvalues, chosen)


@spread_ratios.member
def gave_one_spread(fit: Any, chosen: Any) -> float:
    """That is the standard deviation for {top}. Now divide."""
    return fit.resid[chosen].std()


@spread_ratios.member
def divided_by_overall_spread(fit: Any, chosen: Any) -> float:
    """You divided by the spread of all the rows. Use only the other rows."""
    return fit.resid[chosen].std() / fit.resid.std()


@spread_ratios.member
def subtracted_the_spreads(fit: Any, chosen: Any) -> float:
    """That is the difference between the spreads. Divide them."""
    return fit.resid[chosen].std() - fit.resid[~chosen].std()


@spread_ratios.member
def used_sizes_of_residuals(fit: Any, chosen: Any) -> float:
    """You dropped the residuals' signs first. Take the standard deviation of them as they are."""
    return _ratio(fit.resid.abs(), chosen)


@spread_ratios.member
def compared_mean_sizes(fit: Any, chosen: Any) -> float:
    """That compares the mean sizes of the residuals. Use standard deviations."""
    return _ratio(fit.resid.abs(), chosen, "mean")


@spread_ratios.member
def compared_mean_residuals(fit: Any, chosen: Any) -> float:
    """That compares the means of the residuals. Use standard deviations."""
    return _ratio(fit.resid, chosen, "mean")
