"""Fitted models side by side."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from labkit.analysis.display import Report, Table, number
from labkit.analysis.fits import (
    estimates,
    is_a,
    named_fits,
    outcome_name,
    scale_name,
)
from labkit.analysis.likelihoods import likelihood_kind, why_no_likelihood, why_not_the_same_data
from labkit.cases import cases_per_row

STATISTICS = {
    "n": ("Rows", ",.0f"),
    "cases": ("Cases counted", ",.0f"),
    "r2": ("R²", ".4f"),
    "adj_r2": ("Adjusted R²", ".4f"),
    "pseudo_r2": ("Pseudo R² (McFadden)", ".4f"),
    "aic": ("AIC", ",.1f"),
    "bic": ("BIC", ",.1f"),
}
COUNTS = ["n", "cases"]  # The other statistics measure fit, and so invite a comparison.
KEY = "Standard errors in brackets. * p < 0.05, ** p < 0.01, *** p < 0.001."


class ModelComparison(Report):
    """Tables with a column per model. A term that a model lacks is NaN.

    So is a measure of fit that cannot be compared across the models, and `notes` says why.
    """

    def __init__(self, fits: dict[str, Any]) -> None:
        terms = pd.concat({name: estimates(fit) for name, fit in fits.items()}, axis=1, sort=False)
        self.coefficients = terms.xs("coefficient", axis=1, level=1)
        self.std_errors = terms.xs("se", axis=1, level=1)
        self.p_values = terms.xs("p", axis=1, level=1)
        statistics = pd.DataFrame({name: _statistics(fit) for name, fit in fits.items()})
        self.statistics = statistics.reindex(list(STATISTICS)).dropna(how="all")
        self.notes: list[str] = []
        self._withheld: list[str] = []
        self._withhold_what_does_not_compare(fits)
        self._count_variances_alike(fits)
        self.notes += _cautions(fits)
        self._scales = [scale_name(fit) for fit in fits.values()]

    def _withhold_what_does_not_compare(self, fits: dict[str, Any]) -> None:
        has = self.statistics.drop(COUNTS, errors="ignore").notna()
        reasons: dict[str, str] = {}  # One for each model is enough.
        for first, second in combinations(fits, 2):
            shared = list(has.index[has[first] & has[second]])
            reason = why_not_the_same_data({first: fits[first], second: fits[second]})
            kinds = likelihood_kind(fits[first]), likelihood_kind(fits[second])
            if not reason and "aic" in shared and kinds[0] != kinds[1]:
                reason = (
                    f"have likelihoods of different kinds: one is {kinds[0]} and the other "
                    f"{kinds[1]}. Compare held-out errors."
                )
            if reason:
                self._withheld += shared
                reasons.setdefault(second, f"{first} and {second} {reason}")
        self.notes += reasons.values()
        if (rows := self.statistics.index.isin(self._withheld)).any():
            self.statistics.loc[rows] = np.nan
            titles = ", ".join(STATISTICS[name][0] for name in self.statistics.index[rows])
            self.notes.append(
                f"These cannot be compared, and are left out: {titles}. To see them, give "
                "compare_models only the models that do compare, or one alone."
            )

    def _count_variances_alike(self, fits: dict[str, Any]) -> None:
        """statsmodels charges a mixed model for its residual variance, and no other model."""
        scored = list(self.statistics.reindex(["aic"]).dropna(axis="columns"))
        others = [name for name in scored if not is_a(fits[name].model, "MixedLM")]
        if 0 < len(others) < len(scored):
            self.statistics.loc["aic", others] += 2
            self.statistics.loc["bic", others] += np.log(self.statistics.loc["n", others])
            self.notes.append(
                f"The AIC and BIC of {', '.join(others)} count the residual variance as a "
                "parameter, as a mixed model's do, so they are higher than in .summary()."
            )

    def _cell(self, term: str, model: str) -> str:
        if np.isnan(coefficient := self.coefficients.at[term, model]):
            return ""
        stars = "*" * sum(self.p_values.at[term, model] < level for level in [0.05, 0.01, 0.001])
        return f"{number(coefficient)}{stars} ({number(self.std_errors.at[term, model])})"

    def _parts(self) -> list[str | Table]:
        models = list(self.coefficients)
        rows = [["", *models], ["Outcome", *self._scales]]
        rows += [[str(t), *(self._cell(t, m) for m in models)] for t in self.coefficients.index]
        for name, values in self.statistics.drop(self._withheld).iterrows():
            title, spec = STATISTICS[name]
            rows.append([title, *("" if np.isnan(v) else format(v, spec) for v in values)])
        return ["Coefficients and fit", Table(rows), KEY, *self.notes]


def compare_models(*fits: Any, names: Sequence[str] | None = None) -> ModelComparison:
    """Set fitted statsmodels models (OLS, logit, GLM and others) side by side, a column each.

    >>> import statsmodels.formula.api as smf
    >>> markets = labkit.data.advertising()
    >>> alone = smf.ols("sales ~ newspaper", markets).fit()
    >>> adjusted = smf.ols("sales ~ newspaper + facebook", markets).fit()
    >>> table = labkit.compare_models(alone, adjusted, names=["Alone", "Adjusted"])
    >>> table.coefficients.round(3)
                Alone  Adjusted
    term
    Intercept  14.721    11.345
    newspaper   0.064     0.020
    facebook      NaN     0.164
    """
    return ModelComparison(named_fits(fits, names))


def _statistics(fit: Any) -> dict[str, float]:
    found = {"n": float(getattr(fit, "nobs", len(fit.model.endog)))}
    if ((cases := cases_per_row(fit)) != 1).any():
        found["cases"] = cases.sum()
    if hasattr(fit, "rsquared_adj"):
        found |= {"r2": fit.rsquared, "adj_r2": fit.rsquared_adj}
    if why_no_likelihood(fit):
        return found
    found["aic"] = getattr(fit, "aic", np.nan)
    found["bic"] = fit.bic_llf if hasattr(fit, "bic_llf") else getattr(fit, "bic", np.nan)
    is_binary = np.isin(fit.model.endog, [0, 1]).all()
    if is_binary and scale_name(fit).startswith(("log-odds", "probit")):
        found["pseudo_r2"] = 1 - fit.llf / fit.llnull
    return found


def _cautions(fits: dict[str, Any]) -> list[str]:
    """What a reader should know about each column."""
    (first_name, first), notes = next(iter(fits.items())), []
    for name, fit in fits.items():
        if len({scale_name(f).removesuffix(outcome_name(f)) for f in [first, fit]}) > 1:
            notes.append(
                f"{first_name} and {name} are on different scales ({scale_name(first)} and "
                f"{scale_name(fit)}), so their coefficients cannot be compared."
            )
        if reason := why_no_likelihood(fit):
            notes.append(f"{name} {reason}")
        if is_a(fit.model, "MixedLM"):
            notes.append(f"{name} shows its fixed effects. Its variances are in its .summary().")
        if not _converged(fit):
            notes.append(f"{name} did not converge, so its numbers cannot be trusted.")
        if hasattr(fit, "rsquared_adj") and not fit.model.k_constant:
            notes.append(f"{name} has no intercept, so its R² is measured from 0, not the mean.")
    return notes


def _converged(fit: Any) -> bool:
    """Some fits keep the answer only in the optimiser's report, and some have one for each part."""
    report = getattr(fit, "mle_retvals", None) or {}
    return bool(np.all(getattr(fit, "converged", report.get("converged", True))))
