"""Say what holds back a model of the student's own choosing, by comparing it with ours."""

import re
from typing import Any

import numpy as np
import pandas as pd

from labkit.exercises.predictors import predict
from labkit.exercises.verdict import listed, quoted


def weakness(model: Any, ours: Any, rows: pd.DataFrame) -> str:
    """`rows` are the unseen ones. Nothing here names what our model uses."""
    if not (hasattr(model, "predict") and hasattr(ours, "predict")):
        return ""
    if np.ptp(_forecasts(model, rows)) == 0:
        return (
            "It predicts the same for every row, so it has learnt nothing. Is a penalty or "
            "another setting far too strong?"
        )
    used, needed = _columns(model, rows), _columns(ours, rows)
    if used and len(needed - used) > len(needed) / 3:
        return f"It uses only {listed(sorted(used)[:8])}. Useful columns are still left out."
    formula, our_formula = _formula(model), _formula(ours)
    if formula and not our_formula:
        return (
            f"It has one fixed shape, {quoted(formula)}. Try a kind of model from this lesson, "
            "and compare the two on held-out rows."
        )
    if formula:
        return _formula_weakness(model, ours, needed - used)
    kind, our_kind = _last_step(model), _last_step(ours)
    if not hasattr(kind, "get_params") or not hasattr(our_kind, "get_params"):
        return ""
    if type(kind) is not type(our_kind):
        return (
            f"Yours is a `{type(kind).__name__}`. Compare other kinds with it on held-out rows"
            f"{', and other ways to prepare its columns' * (kind is not model)}."
        )
    settings, our_settings = kind.get_params(), our_kind.get_params()
    free = settings.keys() - {"random_state", "n_jobs", "max_iter", "solver"}
    if different := sorted(
        name for name in free if repr(settings[name]) != repr(our_settings[name])
    ):
        return f"It is our kind of model. Try other values of {listed(different)} on held-out rows."
    return "Its kind and settings are sound. Look at its columns, and at how they are prepared."


def _formula_weakness(model: Any, ours: Any, missing: set[str]) -> str:
    right, our_right = (_formula(fit).partition("~")[2] for fit in (model, ours))
    if "^" in right:
        return "Inside `I(...)`, `^` is not a power, so that term is not a square. Write `**`."
    if len(model.params) > 2 * len(ours.params):
        return f"It has {len(model.params)} coefficients, which is enough to overfit. Try fewer."
    bends, our_bends = (len(re.findall(r"\b(?!C\()[\w.]+\(", text)) for text in (right, our_right))
    if our_bends > bends:
        entering = "Some" if bends else "All"
        return (
            f"{entering} of its numbers enter as straight lines. Plot the outcome against each: "
            "which of them bend?"
        )
    if re.search(r"[^*]\*[^*]|:", our_right) and not re.search(r"[^*]\*[^*]|:", right):
        return "It has no interaction. Does the effect of one column depend on another?"
    if missing:
        return "It leaves out a column that helps. Try adding each, and compare on held-out rows."
    return "It has the useful columns. Try other terms for them, and compare on held-out rows."


def _forecasts(model: Any, rows: pd.DataFrame) -> np.ndarray:
    values, probabilities = predict(model, rows)
    return pd.factorize(values if probabilities is None else np.asarray(probabilities)[:, 0])[0]


def _formula(model: Any) -> str:
    return str(getattr(getattr(model, "model", None), "formula", ""))


def _columns(model: Any, rows: pd.DataFrame) -> set[str]:
    names = re.findall(r"\w+", _formula(model)) or getattr(model, "feature_names_in_", [])
    return set(names) & set(rows.columns)


def _last_step(model: Any) -> Any:
    model = getattr(model, "best_estimator_", model)
    return _last_step(model[-1]) if hasattr(model, "steps") else model
