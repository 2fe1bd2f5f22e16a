"""Describe and compare fitted models, whichever library fitted them."""

from typing import Any

import numpy as np

Model = dict[str, Any]

_FAMILIES = {
    "OLS": "linear",
    "WLS": "linear",
    "Gaussian": "linear",
    "LinearRegression": "linear",
    "Logit": "logistic",
    "Binomial": "logistic",
    "LogisticRegression": "logistic",
    "MNLogit": "multinomial",
    "DecisionTreeClassifier": "classification tree",
    "DecisionTreeRegressor": "regression tree",
}


def describe_model(value: Any) -> Model | None:
    """The plain description of a statsmodels or scikit-learn model, or None if it is neither."""
    libraries = {kind.__module__.partition(".")[0] for kind in type(value).__mro__}
    if isinstance(value, type) or not libraries & {"statsmodels", "sklearn"}:
        return None
    if hasattr(value, "params") and hasattr(value, "model"):
        return _from_statsmodels(value)
    if not hasattr(value, "fit"):
        return None
    if hasattr(value, "n_features_in_"):
        return _from_sklearn(value)
    return {"kind": "other", "what": "a model that has not been fitted"}


def _from_statsmodels(fit: Any) -> Model:
    name = type(getattr(fit.model, "family", fit.model)).__name__
    return {
        "kind": "model",
        "family": _FAMILIES.get(name, name),
        "terms": [str(term) for term in fit.model.exog_names],
        "numbers": _flat(fit.params),
        "errors": _flat(fit.bse),
        "intercept": bool(fit.model.k_constant),
        "rows": _cases(fit.model),
        "robust": getattr(fit, "cov_type", "nonrobust"),
        # Enough of the predictions to recognise the same model under another dummy coding.
        "fitted": _flat(np.quantile(fit.predict(), np.linspace(0, 1, 21))),
    }


def _cases(model: Any) -> int:
    """The number of cases, which for grouped counts is more than the number of rows."""
    cases = np.ones(len(model.endog))
    if type(model).__name__ == "GLM" and type(model.family).__name__ == "Binomial":
        cases = cases * model.n_trials * model.freq_weights * model.var_weights
    return round(cases.sum())


def _from_sklearn(model: Any) -> Model:
    *steps, last = [step for _, step in model.steps] if hasattr(model, "steps") else [model]
    name = type(last).__name__
    described: Model = {"kind": "model", "family": _FAMILIES.get(name, name)}
    described["terms"] = [str(term) for term in getattr(model, "feature_names_in_", [])]
    if hasattr(last, "tree_"):
        # Node sizes and impurities do not depend on the order or the scale of the columns.
        numbers = _flat([last.tree_.n_node_samples, last.tree_.impurity])
        return described | {"numbers": numbers, "rows": int(last.tree_.n_node_samples[0])}
    if not hasattr(last, "coef_"):
        return described | {"numbers": []}
    slopes, intercept = np.atleast_2d(last.coef_), np.atleast_1d(last.intercept_)
    if steps and type(steps[-1]).__name__ == "StandardScaler":
        slopes = slopes / (steps[-1].scale_ if steps[-1].with_std else 1)
        intercept = intercept - (slopes @ steps[-1].mean_ if steps[-1].with_mean else 0)
    coefficients = np.column_stack([intercept, slopes]) if last.fit_intercept else slopes
    if name == "LogisticRegression" and len(coefficients) > 1:
        # statsmodels reports each class against the first.
        described["family"], coefficients = "multinomial", coefficients[1:] - coefficients[0]
    return described | {
        "numbers": _flat(coefficients),
        "intercept": bool(last.fit_intercept),
        "penalised": bool(getattr(last, "C", np.inf) != np.inf and getattr(last, "alpha", 1) != 0),
    }


def _flat(values: Any) -> list[float]:
    return np.nan_to_num(np.asarray(values, dtype=float)).ravel().tolist()


def same_coefficients(answer: Model, expected: Model, sign: int = 1) -> bool:
    """Whether two models have the same coefficients, in any order and under any names."""
    if not _alike(answer, expected):
        return False
    wanted = np.array(expected["numbers"])
    slack = np.maximum(1e-5 * np.abs(wanted), 1e-9)
    if expected["family"] in ("logistic", "multinomial"):
        # Optimisers stop at slightly different places, but well within a standard error.
        slack = np.maximum(slack, 0.05 * np.array(expected.get("errors", 0.1)))
    order = np.argsort(wanted)
    given = np.sort(sign * np.array(answer["numbers"], dtype=float))
    return bool(np.all(np.abs(given - wanted[order]) <= slack[order]))


def same_predictions(answer: Model, expected: Model) -> bool:
    """Whether two models are one model, coded differently."""
    if not (_alike(answer, expected) and "fitted" in answer and "fitted" in expected):
        return False
    return bool(np.allclose(answer["fitted"], expected["fitted"], rtol=1e-6, atol=1e-8))


def _alike(answer: Model, expected: Model) -> bool:
    return (
        answer["family"] == expected["family"]
        and len(answer["numbers"]) == len(expected["numbers"]) > 0
        and len({model["rows"] for model in (answer, expected) if "rows" in model}) <= 1
        and expected.get("robust", "nonrobust") in ("nonrobust", answer.get("robust"))
    )
