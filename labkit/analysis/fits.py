"""Read what tables and plots need from fitted statsmodels models."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd


def named_fits(fits: Sequence[Any], names: Sequence[str] | None) -> dict[str, Any]:
    """Each fit under its name, once it is known to have one list of coefficients."""
    if not fits:
        raise TypeError("Give at least one fitted model, such as smf.ols('y ~ x', table).fit().")
    for position, fit in enumerate(fits, start=1):
        if not hasattr(fit, "conf_int") or not hasattr(fit, "model"):
            if isinstance(fit, list | tuple | dict):
                advice = "Give the fits one by one, or unpack a list with *fits."
            elif hasattr(fit, "exog"):
                advice = "Add .fit() to it."
            else:
                advice = "Fit it with smf.ols, smf.logit or smf.glm, which give standard errors."
            raise TypeError(
                f"Model {position} is of type {type(fit).__name__}, not a fitted statsmodels "
                f"model. {advice}"
            )
        if np.ndim(fit.params) != 1:
            raise TypeError(
                f"Model {position} has coefficients for each class. Use its .summary()."
            )
    if names is None:
        names = [f"Model {position}" for position in range(1, len(fits) + 1)]
    names = [names] if isinstance(names, str) else [str(name) for name in names]
    if not len(fits) == len(names) == len(set(names)):
        raise ValueError(f"names must give each of the {len(fits)} models a name of its own.")
    return dict(zip(names, fits, strict=True))


def estimates(fit: Any) -> pd.DataFrame:
    """A row per term: the coefficient, its standard error, p-value and 95% interval."""
    values = np.column_stack([fit.params, fit.bse, fit.pvalues, fit.conf_int(alpha=0.05)])
    terms = pd.Index(
        ["Intercept" if t == "const" else t for t in fit.model.exog_names], name="term"
    )
    return pd.DataFrame(values, terms, ["coefficient", "se", "p", "low", "high"])


def outcome_name(fit: Any) -> str:
    """Of two outcome columns, as a Yes/No outcome gives, a binomial GLM models the first."""
    names = fit.model.endog_names
    return names if isinstance(names, str) else names[0]


def scale_name(fit: Any) -> str:
    """What the coefficients add up to."""
    family = getattr(fit.model, "family", None)
    kind = type(family.link if family else fit.model).__name__.lower()
    if kind in ["ols", "wls", "gls", "glsar", "rlm", "quantreg", "identity"]:
        return outcome_name(fit)
    scale = {"logit": "log-odds", "log": "log mean", "poisson": "log mean"}.get(kind, kind)
    return f"{scale} of {outcome_name(fit)}"


def cases_per_row(fit: Any) -> np.ndarray:
    """A row of grouped counts stands for many cases."""
    model = fit.model
    return (
        np.ones(len(model.endog))
        * getattr(model, "freq_weights", 1)
        * getattr(model, "n_trials", 1)
    )
