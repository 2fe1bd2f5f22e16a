"""Decide whether two fits' measures of fit, such as AIC, mean the same thing."""

from typing import Any

import numpy as np
import pandas as pd

from labkit.analysis.fits import is_a, outcome_name, row_weights
from labkit.cases import cases_per_row

PROBABILITY, DENSITY = "a probability", "a density"


def likelihood_kind(fit: Any) -> str:
    """What the likelihood measures. A model that is not known here is a kind of its own."""
    source = getattr(fit.model, "family", fit.model)
    if is_a(source, "DiscreteModel", "OrderedModel", "Binomial", "Poisson", "NegativeBinomial"):
        return PROBABILITY
    if is_a(source, "RegressionModel", "MixedLM", "Gaussian", "Gamma", "InverseGaussian"):
        return DENSITY
    return f"specific to {type(source).__name__}"


def why_no_likelihood(fit: Any) -> str | None:
    """Why the fit has no AIC or BIC worth the name, though statsmodels may print one."""
    model = fit.model
    if getattr(fit, "reml", False):
        return "was fitted by REML, so it has no AIC or BIC. For those, use .fit(reml=False)."
    if hasattr(fit, "nnz_params"):
        return "was fitted with a penalty, so it has no AIC or BIC. For those, use .fit()."
    is_quasi = is_a(model, "GEE") or getattr(getattr(model, "family", None), "eql", False)
    if likelihood_kind(fit) == PROBABILITY:
        # Only whole counts have a probability, and it leaves no scale free to estimate.
        counts = model.endog * getattr(model, "n_trials", 1)
        is_whole = any(np.allclose(c, np.rint(c)) for c in (counts, counts * row_weights(fit)))
        is_quasi = is_quasi or fit.scale != 1 or not is_whole
    if is_quasi:
        return "has only a quasi-likelihood, so it has no AIC or BIC. Compare held-out errors."
    return None


def why_not_the_same_data(pair: dict[str, Any]) -> str | None:
    """How two fits differ in what they were asked to explain, if they do."""
    labelled = all(map(_has_row_labels, pair.values()))  # If not, only the values can be compared.
    first, second = (_rows(fit, labelled) for fit in pair.values())
    outcomes = [outcome_name(fit) for fit in pair.values()]

    def differ(column: str) -> bool:
        return not np.allclose(first[column], second[column], rtol=1e-10, atol=0)

    if (first.cases == 1).all() != (second.cases == 1).all():
        return (
            "count cases differently: only one has grouped counts or frequency weights. Fit both "
            "to the same table, in the same way."
        )
    if not first.index.equals(second.index):
        return (
            f"were fitted to different rows ({len(first):,} and {len(second):,}). Formulas drop "
            "rows with missing values, so fit both to one table that has none."
        )
    if differ("outcome") and outcomes[0] != outcomes[1]:
        return (
            f"have different outcomes ({' and '.join(outcomes)}), so their coefficients do not "
            "compare either. Compare held-out errors in one outcome's units."
        )
    if differ("outcome"):
        return (
            "have different outcome values under one name, so they were fitted to different rows "
            "or units. Fit both to the same table."
        )
    if differ("cases") or differ("weight"):
        return "have different weights. Give both the same weights, or compare held-out errors."
    return None


def _has_row_labels(fit: Any) -> bool:
    """Bare arrays have none, and a truncated model keeps the labels of rows that it dropped."""
    return np.shape(fit.model.data.row_labels) == (len(fit.model.endog),)


def _rows(fit: Any, labelled: bool) -> pd.DataFrame:
    """The rows that the fit used, in an order that does not depend on the fit."""
    table = pd.DataFrame(
        {
            "row": fit.model.data.row_labels if labelled else 0,
            "outcome": np.ravel(fit.model.endog),
            "cases": cases_per_row(fit),
            "weight": row_weights(fit),
        }
    )
    used = int(getattr(fit, "nobs", len(table)))  # GLSAR loses its first rows to the lags.
    return table.tail(used).sort_values(list(table)).set_index("row")
