"""Describe a fitted model as plain data, whichever library fitted it."""

import base64
import zlib
from contextlib import suppress
from typing import Any

import numpy as np

from labkit.cases import cases_per_row
from labkit.exercises.records import Model, Other

MAX_PACKED = 100_000  # numbers

_FAMILIES = {
    **dict.fromkeys(["OLS", "WLS", "GLS", "Gaussian", "LinearRegression"], "linear"),
    **dict.fromkeys(["Ridge", "Lasso", "ElasticNet"], "linear"),
    **dict.fromkeys(["Logit", "Binomial", "LogisticRegression"], "logistic"),
    "MNLogit": "multinomial",
    "DecisionTreeClassifier": "classification tree",
    "DecisionTreeRegressor": "regression tree",
}


def describe_model(value: Any) -> Model | Other | None:
    """The plain description of a statsmodels or scikit-learn model, or None if it is neither."""
    if is_unfitted(value):
        return Other(kind="other", what="a model that has not been fitted", oddity="unfitted")
    if not is_from(value, "statsmodels", "sklearn"):
        return None
    if hasattr(value, "params") and hasattr(value, "model"):
        return _from_statsmodels(value)
    return _from_sklearn(value) if hasattr(value, "fit") else None


def is_unfitted(value: Any) -> bool:
    can_fit = is_from(value, "statsmodels", "sklearn") and hasattr(value, "fit")
    return can_fit and not hasattr(value, "n_features_in_") and not hasattr(value, "params")


def is_from(value: Any, *libraries: str) -> bool:
    """Whether `value` is an object of one of these libraries, without importing them."""
    homes = {kind.__module__.partition(".")[0] for kind in type(value).__mro__}
    return not isinstance(value, type) and not homes.isdisjoint(libraries)


def pack(*columns: Any) -> list[Any] | None:
    """A table of numbers as its width and one short text, so that notebooks stay small."""
    if sum(np.size(column) for column in columns) > MAX_PACKED:
        return None
    table = np.column_stack(columns).astype("<f8")
    return [table.shape[1], base64.b64encode(zlib.compress(table.tobytes(), 1)).decode("ascii")]


def unpack(packed: list[Any] | None) -> np.ndarray:
    """The table that `pack` was given."""
    if packed is None:
        raise ValueError("The table was too large to pack.")
    width, text = packed
    content = zlib.decompressobj().decompress(base64.b64decode(text), 8 * MAX_PACKED)
    return np.frombuffer(content, dtype="<f8").reshape(-1, width).copy()


def _from_statsmodels(fit: Any) -> Model:
    model = fit.model
    name = type(getattr(model, "family", model)).__name__
    described: Model = {
        "kind": "model",
        "family": _FAMILIES.get(name, name),
        "terms": [str(term) for term in model.exog_names],
        "numbers": _flat(fit.params),
        "intercept": bool(model.k_constant),
        "rows": round(cases_per_row(fit).sum()),
        "robust": getattr(fit, "cov_type", "nonrobust"),
        "fitted": _flat(np.quantile(fit.predict(), np.linspace(0, 1, 21))),
    }
    if hasattr(fit, "bse"):
        described["errors"] = _flat(fit.bse)
    elif np.allclose(fit.params, model.fit_regularized(alpha=0).params):
        # With no penalty it is the plain model, though this optimiser often stops well short.
        described["meant"] = _from_statsmodels(model.fit()) | {"data": None}
    else:
        described["penalised"] = True
    if np.ndim(model.endog) == 1:
        # The rows go too, so that the judge can follow a wrong fit into later answers.
        labels = np.asarray(model.data.row_labels)
        labels = labels if labels.dtype.kind == "i" else np.arange(len(model.endog))
        described["data"] = pack(labels, model.endog, model.exog)
    return described


def _from_sklearn(model: Any) -> Model:
    *steps, last = _steps(model)
    name = type(last).__name__.removesuffix("CV")
    terms = [str(term) for term in getattr(model, "feature_names_in_", [])]
    described: Model = {
        "kind": "model",
        "family": _FAMILIES.get(name, name),
        "terms": terms,
        "numbers": [],
    }
    described["columns"] = _columns(steps, terms)
    described["classes"] = [str(label) for label in getattr(last, "classes_", [])]
    scale, shift = _scaling(steps, last.n_features_in_)
    if hasattr(last, "tree_"):
        tree = last.tree_
        cuts = shift[tree.feature.clip(0)] + scale[tree.feature.clip(0)] * tree.threshold
        children = tree.children_left, tree.children_right
        return described | {
            # Node sizes and impurities do not depend on the order or the scale of the columns.
            "numbers": _flat([tree.n_node_samples, tree.impurity]),
            "rows": int(tree.n_node_samples[0]),
            "nodes": pack(*children, tree.feature, cuts, tree.value[:, 0]),
        }
    if not hasattr(last, "coef_"):
        return described
    slopes = np.atleast_2d(last.coef_) / scale
    intercept = np.atleast_1d(last.intercept_) - slopes @ shift
    coefficients = np.column_stack([intercept, slopes]) if last.fit_intercept else slopes
    if name == "LogisticRegression" and len(coefficients) > 1:
        # statsmodels reports each class against the first.
        described["family"], coefficients = "multinomial", coefficients[1:] - coefficients[0]
    looseness = np.min(getattr(last, "C_", getattr(last, "C", np.inf)))
    # Each version of scikit-learn has its own way to switch the penalty off.
    is_off = getattr(last, "penalty", "l2") is None or np.all(getattr(last, "alpha", 1) == 0)
    return described | {
        "numbers": _flat(coefficients),
        "intercept": bool(last.fit_intercept),
        "penalised": bool(looseness != np.inf and not is_off),
    }


def _steps(model: Any) -> list[Any]:
    """What a row passes through, however it is wrapped in pipelines and searches."""
    if hasattr(model, "best_estimator_"):
        return _steps(model.best_estimator_)
    if hasattr(model, "steps"):
        return [inner for _, step in model.steps for inner in _steps(step)]
    return [] if model is None or isinstance(model, str) else [model]


def _columns(steps: list[Any], terms: list[str]) -> list[str]:
    """The names of the columns that reach the last step, if they have names."""
    with suppress(AttributeError, ValueError):  # a step may be unable to name its output
        for step in steps if terms else []:
            terms = [str(name) for name in step.get_feature_names_out(terms)]
        return terms
    return []


def _scaling(steps: list[Any], width: int) -> tuple[np.ndarray, np.ndarray]:
    """How to undo the closing steps' scaling: original = shift + scale * scaled."""
    scale, shift = np.ones(width), np.zeros(width)
    for step in reversed(steps):
        if type(step).__name__.endswith("Scaler"):
            shift, top = step.inverse_transform(np.array([shift, shift + scale]))
            scale = top - shift
            continue
        for name, part, _ in getattr(step, "transformers_", []):
            place = step.output_indices_[name]
            if place.stop > place.start:
                inner_scale, inner_shift = _scaling(_steps(part), place.stop - place.start)
                shift[place] = inner_shift + inner_scale * shift[place]
                scale[place] *= inner_scale
        break
    return scale, shift


def _flat(values: Any) -> list[float]:
    return np.nan_to_num(np.asarray(values, dtype=float)).ravel().tolist()
