"""Errors that are not independent, or not alike: autocorrelation, and robust standard errors."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

autocorrelations = Family(
    "For the correlation of each residual of `fit` with the one before. The word `step` is a row.",
    step="row",
)


@autocorrelations.member
def used_outcome_for_residuals(fit: Any) -> float:
    """That is for the outcome, which follows its predictors through time. The assumption is about
    the errors."""
    return (fit.fittedvalues + fit.resid).autocorr()


@autocorrelations.member
def used_forecasts_for_residuals(fit: Any) -> float:
    """That is for the forecasts, which follow the predictors. Use the residuals."""
    return fit.fittedvalues.autocorr()


@autocorrelations.member
def used_sizes_of_residuals(fit: Any) -> float:
    """You dropped the residuals' signs. Keep them."""
    return fit.resid.abs().autocorr()


@autocorrelations.member
def never_shifted() -> float:
    """Each residual was paired with itself. pandas lines Series up by row label, even after
    slicing, so use `.shift`."""
    return 1.0


@autocorrelations.member
def shifted_twice(fit: Any) -> float:
    """That looks two {step}s back. The lag here is one {step}."""
    return fit.resid.autocorr(2)


@autocorrelations.member
def gave_durbin_watson(fit: Any) -> float:
    """That is the Durbin-Watson statistic, which is on another scale. Give the correlation."""
    return np.sum(np.diff(fit.resid) ** 2) / fit.ssr


@autocorrelations.member
def gave_covariance(fit: Any) -> float:
    """That is the covariance. Use `.corr`."""
    return fit.resid.cov(fit.resid.shift())


@autocorrelations.member
def paired_with_outcome(fit: Any) -> float:
    """You paired each residual with that {step}'s outcome. Use the previous {step}'s residual."""
    return fit.resid.corr(fit.fittedvalues + fit.resid)


@autocorrelations.member
def paired_with_past_outcome(fit: Any) -> float:
    """You paired each residual with the previous {step}'s *outcome*. Use its residual."""
    return fit.resid.corr((fit.fittedvalues + fit.resid).shift())


@autocorrelations.member
def paired_with_change(fit: Any) -> float:
    """`.diff()` gives the change since the previous {step}. You need that residual itself."""
    return fit.resid.corr(fit.resid.diff())


@autocorrelations.member
def paired_with_time(fit: Any) -> float:
    """That is the residuals' trend through time. Pair each with the one before."""
    return np.corrcoef(fit.resid, np.arange(len(fit.resid)))[0, 1]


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
