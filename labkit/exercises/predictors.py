"""Ask any fitted model for its predictions on a table, whichever library fitted it."""

from typing import Any

import numpy as np
import pandas as pd


def predict(model: Any, rows: pd.DataFrame) -> tuple[Any, Any]:
    """One prediction for each row, and each class's probability where the model gives those."""
    inputs = _inputs(model, rows)
    values = np.asarray(model.predict(inputs))
    if hasattr(model, "predict_proba"):
        return values, model.predict_proba(inputs)
    if values.ndim == 2 and values.shape[1] > 1:  # a multinomial fit from statsmodels
        return values.argmax(axis=1), values
    return values.ravel(), None


def _inputs(model: Any, rows: pd.DataFrame) -> Any:
    """The columns that the model was fitted to, in its own order."""
    if hasattr(getattr(model, "model", None), "formula"):
        return rows
    if hasattr(model, "model"):
        names, rows = model.model.exog_names, rows.assign(const=1.0)
    elif hasattr(model, "feature_names_in_"):
        names = list(model.feature_names_in_)
    elif getattr(model, "n_features_in_", rows.shape[1]) == rows.shape[1]:
        return rows.to_numpy() if hasattr(model, "n_features_in_") else rows
    else:
        raise ValueError(
            "it was fitted to an array. Fit it to a DataFrame, which names its columns"
        )
    dummies = pd.get_dummies(rows, dtype=float)
    rows = rows.join(dummies.drop(columns=rows.columns, errors="ignore"))
    texts = tuple(f"{name}_" for name in rows.columns.difference(dummies.columns))
    # A level that the new rows happen to lack is a dummy of zeros.
    if missing := [n for n in names if n not in rows and not str(n).startswith(texts)]:
        raise ValueError(
            f"they have no column {missing[0]!r}. Leave out the outcome, and make any new "
            "column inside the formula or the pipeline"
        )
    return rows.reindex(columns=names, fill_value=0.0)
