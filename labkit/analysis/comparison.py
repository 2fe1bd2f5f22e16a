"""Fitted models side by side."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from labkit.analysis.display import Report, Table, number
from labkit.analysis.fits import cases_per_row, estimates, named_fits, outcome_name, scale_name

STATISTICS = {
    "n": ("Rows", ",.0f"),
    "cases": ("Cases counted", ",.0f"),
    "r2": ("R²", ".4f"),
    "adj_r2": ("Adjusted R²", ".4f"),
    "pseudo_r2": ("Pseudo R² (McFadden)", ".4f"),
    "aic": ("AIC", ",.1f"),
    "bic": ("BIC", ",.1f"),
}
KEY = "Standard errors in brackets. * p < 0.05, ** p < 0.01, *** p < 0.001."


class ModelComparison(Report):
    """Tables with a column per model. A term that a model lacks is NaN."""

    def __init__(self, fits: dict[str, Any]) -> None:
        terms = pd.concat({name: estimates(fit) for name, fit in fits.items()}, axis=1, sort=False)
        self.coefficients = terms.xs("coefficient", axis=1, level=1)
        self.std_errors = terms.xs("se", axis=1, level=1)
        self.p_values = terms.xs("p", axis=1, level=1)
        statistics = pd.DataFrame({name: _statistics(fit) for name, fit in fits.items()})
        self.statistics = statistics.reindex(list(STATISTICS)).dropna(how="all")
        self.notes = _cautions(fits)
        self._scales = [scale_name(fit) for fit in fits.values()]

    def _cell(self, term: str, model: str) -> str:
        if np.isnan(coefficient := self.coefficients.at[term, model]):
            return ""
        stars = "*" * sum(self.p_values.at[term, model] < level for level in [0.05, 0.01, 0.001])
        return f"{number(coefficient)}{stars} ({number(self.std_errors.at[term, model])})"

    def _parts(self) -> list[str | Table]:
        models = list(self.coefficients)
        rows = [["", *models], ["Outcome", *self._scales]]
        rows += [[str(t), *(self._cell(t, m) for m in models)] for t in self.coefficients.index]
        for name, values in self.statistics.iterrows():
            title, spec = STATISTICS[name]
            rows.append([title, *("" if np.isnan(v) else format(v, spec) for v in values)])
        return ["Coefficients and fit", Table(rows), KEY, *self.notes]


def compare_models(*fits: Any, names: Sequence[str] | None = None) -> ModelComparison:
    """Set fitted statsmodels models (OLS, logit or GLM) side by side, a column for each."""
    return ModelComparison(named_fits(fits, names))


def _statistics(fit: Any) -> dict[str, float]:
    found = {"n": float(fit.nobs), "aic": getattr(fit, "aic", np.nan)}
    found["bic"] = fit.bic_llf if hasattr(fit, "bic_llf") else getattr(fit, "bic", np.nan)
    if (cases := cases_per_row(fit).sum()) != fit.nobs:
        found["cases"] = cases
    if hasattr(fit, "rsquared_adj"):
        found |= {"r2": fit.rsquared, "adj_r2": fit.rsquared_adj}
    elif (
        scale_name(fit).startswith(("log-odds", "probit"))
        and np.isin(fit.model.endog, [0, 1]).all()
    ):
        found["pseudo_r2"] = 1 - fit.llf / fit.llnull
    return found


def _outcomes(fit: Any, labelled: bool) -> pd.Series:
    """The outcome of each row that the fit used, in an order that does not depend on the fit."""
    rows = fit.model.data.row_labels if labelled else 0
    table = pd.DataFrame({"row": rows, "outcome": fit.model.endog})
    return table.sort_values(["row", "outcome"]).set_index("row").outcome


def _cautions(fits: dict[str, Any]) -> list[str]:
    """Say why the columns cannot be compared, if they cannot."""
    (first_name, first), *others = fits.items()
    # A fit to bare arrays has no row labels, which leaves only the outcomes to compare.
    labelled = all(fit.model.data.row_labels is not None for fit in fits.values())
    reference, notes = _outcomes(first, labelled), []
    for name, fit in others:
        own, pair = _outcomes(fit, labelled), f"{first_name} and {name}"
        same_rows = own.index.equals(reference.index)
        same_values = same_rows and np.allclose(own, reference, rtol=1e-10, atol=0)
        if not same_rows:
            notes.append(
                f"{pair} were fitted to different rows ({len(reference):,} and {len(own):,}), so "
                "their R², AIC and BIC cannot be compared. Formulas drop rows with missing values."
            )
        if not same_values and outcome_name(fit) != outcome_name(first):
            notes.append(
                f"{pair} have different outcomes ({outcome_name(first)} and {outcome_name(fit)}), "
                "so their coefficients, R², AIC and BIC cannot be compared."
            )
        elif same_rows and not same_values:
            notes.append(
                f"{pair} have different outcome values under one name, so they were fitted to "
                "different rows or units. Their R², AIC and BIC cannot be compared."
            )
        elif len({scale_name(f).removesuffix(outcome_name(f)) for f in [first, fit]}) > 1:
            notes.append(
                f"{pair} are on different scales ({scale_name(first)} and {scale_name(fit)}), so "
                "their coefficients cannot be compared, nor can AIC or BIC across families."
            )
    for name, fit in fits.items():
        if not getattr(fit, "converged", True):
            notes.append(f"{name} did not converge, so its numbers cannot be trusted.")
        if hasattr(fit, "rsquared_adj") and not fit.model.k_constant:
            notes.append(f"{name} has no intercept, so its R² is measured from 0, not the mean.")
    return notes
