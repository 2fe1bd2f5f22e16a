"""Checking a fit: a bias in its residuals, robust standard errors, and rows that sway it."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

filtered_on_residual = Misconception(
    "filtered_on_residual",
    "You picked the rows by their *residuals*. The condition is on {wanted}.",
)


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
    return (fit.fittedvalues + fit.resid)[chosen].mean()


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
def gave_rmse(fit: Any, chosen: Any) -> float:
    """That is the RMSE on those {rows}. Average the residuals as they are, with their signs."""
    return np.sqrt(np.mean(fit.resid[chosen] ** 2))


@group_residuals.member
def divided_by_all_rows(fit: Any, chosen: Any) -> float:
    """You divided by the number of {rows} in the whole table. Average over the chosen ones
    alone."""
    return fit.resid[chosen].sum() / fit.nobs


robust_errors = Family(
    """For a standard error of the kind `asked` = "HC3", "HAC" or "clustered".

    `fit` is the least-squares fit with that kind of error, and `term` the coefficient's name. Use
    it with `fits.readings`.
    """,
    asked="HC3",
)
_DEPENDENT = ["HAC", "clustered"]


@robust_errors.member
def gave_usual_error(fit: Any, term: str) -> float:
    """You gave the usual standard error, which takes the rows to be independent and equally spread.
    The settings for the {asked} error go inside `.fit(...)`."""
    return np.sqrt(fit.normalized_cov_params.loc[term, term] * fit.mse_resid)


@robust_errors.member(asked=_DEPENDENT)
def used_hc3_for_dependence(fit: Any, term: str) -> float:
    """You used HC3, which allows for unequal spread, but still takes the rows to be
    independent."""
    return fit.HC3_se[term]


@robust_errors.member(asked=["HC3"])
def used_hc0(fit: Any, term: str) -> float:
    """That is HC0, without the correction for small samples."""
    return fit.HC0_se[term]


@robust_errors.member(asked=["HC3"])
def used_hc1(fit: Any, term: str) -> float:
    """That is HC1, a different correction for small samples."""
    return fit.HC1_se[term]


used_hac_for_groups = Misconception(
    "used_hac_for_groups",
    "HAC is for rows in time order. These {rows} belong to groups.",
    {"rows": "rows"},
)
used_other_lags = Misconception(
    "used_other_lags", "Your HAC error has `maxlags` of {new}. Check the value in the question."
)
clustered_by_other_column = Misconception(
    "clustered_by_other_column", "You grouped the rows by {used}. It is {wanted} that they share."
)

influence_measures = Family(
    """For an answer that is read from Cook's distances, from `influence`: `fit.get_influence()`.

    Each member gives a column of another measure. `then` reads the answer from it, as in
    `then="value.max()"`.
    """
)


@influence_measures.member
def took_leverage_for_influence(influence: Any) -> np.ndarray:
    """You went by leverage, which takes no account of the residual. A row that lies near the fit
    hardly pulls on it."""
    return influence.hat_matrix_diag


@influence_measures.member
def took_outliers_for_influence(influence: Any) -> np.ndarray:
    """You went by the size of the standardised residual, which finds outliers. Influence takes
    leverage as well."""
    return np.abs(influence.resid_studentized_internal)


@influence_measures.member
def took_highest_residuals(influence: Any) -> np.ndarray:
    """You went by the standardised residual, and so by how far a row lies above the fit.
    Influence takes leverage as well."""
    return influence.resid_studentized_internal


@influence_measures.member
def took_raw_residuals(influence: Any) -> np.ndarray:
    """You went by the size of the residual, in the outcome's units. Influence takes leverage as
    well."""
    return np.abs(np.asarray(influence.resid))


@influence_measures.member
def read_cooks_p_values(influence: Any) -> np.ndarray:
    """`cooks_distance[1]` holds p-values. The distances are in `[0]`."""
    return influence.cooks_distance[1]


kept_faulty_row = Misconception(
    "kept_faulty_row",
    "The faulty row is still in{where}. Drop that row, and keep the new table that `drop` returns.",
    {"where": ""},
)
dropped_other_row = Misconception("dropped_other_row", "You dropped {used}. Drop {wanted}.")
