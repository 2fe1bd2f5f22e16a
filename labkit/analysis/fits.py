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
            elif hasattr(fit, "model"):
                raise TypeError(
                    f"Model {position} has no standard errors, as happens with a penalty. Read "
                    "its .params, or fit it again with .fit()."
                )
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
        if getattr(fit.model, "exog", None) is None:
            raise TypeError(f"Model {position} has no table of predictors. Use its .summary().")
    if names is None:
        names = [f"Model {position}" for position in range(1, len(fits) + 1)]
    names = [names] if isinstance(names, str) else [str(name) for name in names]
    if not len(fits) == len(names) == len(set(names)):
        raise ValueError(f"names must give each of the {len(fits)} models a name of its own.")
    return dict(zip(names, fits, strict=True))


def is_a(thing: Any, *kinds: str) -> bool:
    """`isinstance` by the class's name, which saves importing statsmodels."""
    return any(kind.__name__ in kinds for kind in type(thing).__mro__)


def estimates(fit: Any) -> pd.DataFrame:
    """A row per term: the coefficient, its standard error, p-value and 95% interval."""
    values = np.column_stack([fit.params, fit.bse, fit.pvalues, fit.conf_int(alpha=0.05)])
    terms = pd.Index(_term_names(fit), name="term")
    # A mixed model's variances follow its named terms, in units of their own, and are left out.
    return pd.DataFrame(values[: len(terms)], terms, ["coefficient", "se", "p", "low", "high"])


def design(fit: Any) -> pd.DataFrame:
    """The columns that the coefficients multiply. An extra parameter, such as alpha, has none."""
    columns = np.asarray(fit.model.exog)
    # A model with a separate part for zeros lists that part first.
    is_hurdle = hasattr(fit, "results_zero")
    first = len(fit.results_zero.params) if is_hurdle else getattr(fit.model, "k_inflate", 0)
    return pd.DataFrame(columns, columns=_term_names(fit)[first : first + columns.shape[1]])


def _term_names(fit: Any) -> list[str]:
    names: list[str] = []
    for term in fit.model.exog_names:
        name = "Intercept" if term == "const" else term
        names.append(f"{name} ({len(names) + 1})" if name in names else name)
    return names


def outcome_name(fit: Any) -> str:
    """Of two outcome columns, as a Yes/No outcome gives, a binomial GLM models the first."""
    names = fit.model.endog_names
    return names if isinstance(names, str) else names[0]


def scale_name(fit: Any) -> str:
    """What the coefficients add up to."""
    model = fit.model
    link = getattr(getattr(model, "family", model), "link", None)
    kind = "log" if is_a(model, "CountModel") else type(link or model).__name__.lower()
    if kind == "identity" or is_a(model, "RegressionModel", "RLM", "MixedLM"):
        return outcome_name(fit)
    scale = {"logit": "log-odds", "log": "log mean"}.get(kind, kind)
    return f"{scale} of {outcome_name(fit)}"


def row_weights(fit: Any) -> np.ndarray:
    """How precise each row was said to be: 1 unless the fit was given weights."""
    model = fit.model
    if is_a(model, "GLS") and model.sigma is not None:
        weights = 1 / (model.sigma if model.sigma.ndim == 1 else model.sigma.diagonal())
    elif is_a(model, "WLS", "GEE") and model.weights is not None:
        weights = model.weights  # Other models keep working values under this name.
    else:
        weights = getattr(model, "var_weights", 1)
    return np.ones(len(model.endog)) * weights
