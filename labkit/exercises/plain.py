"""Turn any answer into plain JSON data.

The judge sees only this data, never the student's objects. So an answer is judged alike in a
notebook, from a saved file and outside a sandbox, and no object can claim to equal everything.
"""

import datetime
import dis
import inspect
import json
import math
import numbers
from collections.abc import KeysView, Mapping, Set, ValuesView
from typing import Any

import numpy as np
import pandas as pd

from labkit.exercises.models import describe_model, is_unfitted
from labkit.exercises.plots import describe_plot
from labkit.exercises.predictors import predict
from labkit.exercises.records import Error, Oddity, Other, Plain, Predictions, Several, Table

MAX_VALUES = 100_000
MAX_CHARACTERS = 20_000

_SINGLE = (str, numbers.Number, np.generic, datetime.date, pd.Interval, type(pd.NA), type(None))
_LISTS = (list, tuple, range, KeysView, ValuesView, pd.Index, pd.api.extensions.ExtensionArray)


class _Unusable(Exception):
    """The value cannot be an answer. The message says what it is instead."""

    def __init__(self, what: str, oddity: Oddity = "unreadable", type_name: str = "") -> None:
        self.plain = Other(
            kind="other", what=_text(what), oddity=oddity, type_name=_text(type_name)
        )


def to_plain(value: Any, trials: list[list[Plain]] | None = None) -> Plain:
    """Describe `value` as JSON data. A function is described by its results on `trials`."""
    try:
        if trials and _is_predictor(value) and [t["kind"] for t in trials[0]] == ["table"]:
            plain = _predictions(value, from_plain(trials[0][0]))
        elif trials and callable(value):
            plain = _call(value, trials)
            if plain["kind"] in ("calls", "error") and (name := _notebook_data_read_by(value)):
                plain["reads"] = name
        else:
            plain = _describe(value)
        return json.loads(json.dumps(plain, allow_nan=False))
    except _Unusable as unusable:
        return unusable.plain
    except KeyboardInterrupt:
        raise
    except BaseException:
        return _Unusable("an object that cannot be read").plain


def is_blank(plain: Plain) -> bool:
    """Whether the answer is still the `...` that the notebook came with, or empty text."""
    if plain["kind"] == "single":
        return str(plain["value"]).strip() in ("", "...")
    return plain["kind"] == "blank"


def from_plain(plain: Plain) -> Any:
    """Rebuild a trial input: a number, text, an array, a Series or a DataFrame."""
    if plain["kind"] == "table":
        if plain["columns"] is None:
            return np.array(plain["rows"])
        return pd.DataFrame(plain["rows"], index=plain["labels"], columns=plain["columns"])
    if plain["kind"] == "list":
        values = pd.Series(plain["values"], index=plain["labels"])
        return np.array(values.tolist()) if plain["labels"] is None else values
    if plain["kind"] == "single":
        return plain["value"]
    raise ValueError("A trial input must be a number, text, a list or a table.")


def failure(error: BaseException) -> Error:
    """What a route gives if it raises."""
    what = _text(f"{type(error).__name__}: {error}")[:300]
    return Error(kind="error", what=what, lacks_something=isinstance(error, ImportError | OSError))


def _is_predictor(value: Any) -> bool:
    return hasattr(value, "predict") and not isinstance(value, type) and not is_unfitted(value)


def _predictions(model: Any, rows: pd.DataFrame) -> Plain:
    try:
        values, probabilities = predict(model, rows)
    except Exception as error:
        return failure(error)
    return Predictions(
        kind="predictions",
        values=_list(values)["values"],
        probabilities=None if probabilities is None else _table(probabilities)["rows"],
        model=type(model[-1] if hasattr(model, "steps") else model).__name__,
        outcome=_text(str(getattr(getattr(model, "model", None), "endog_names", ""))),
    )


def _call(function: Any, trials: list[list[Plain]]) -> Plain:
    results = []
    for arguments in trials:
        try:
            with np.errstate(all="ignore"):
                results.append(to_plain(function(*map(from_plain, arguments))))
        except (Exception, SystemExit) as error:
            return failure(error)
    if all(result["kind"] == "blank" for result in results):
        return {"kind": "blank"}
    return {"kind": "calls", "results": results}


def _notebook_data_read_by(function: Any) -> str:
    """Using the lecture's data in place of a parameter is the commonest fault in a function."""
    if not inspect.isfunction(function):
        return ""
    loaded = [i.argval for i in dis.get_instructions(function) if i.opname == "LOAD_GLOBAL"]
    for name in loaded:
        if isinstance(function.__globals__.get(name), pd.DataFrame | pd.Series | np.ndarray):
            return name
    return ""


def _describe(value: Any) -> Plain:
    if value is ... or (isinstance(value, list | tuple | set) and any(v is ... for v in value)):
        return {"kind": "blank"}
    if value is None:
        raise _Unusable("None", "none")
    if isinstance(value, _SINGLE):
        return {"kind": "single", "value": _cell(value)}
    if plot := describe_plot(value):
        if any(mark["data"] is None for panel in plot["panels"] for mark in panel["marks"]):
            raise _Unusable("a plot of far more points than any exercise asks for")
        return plot
    if type(value).__module__.startswith("labkit.") and hasattr(value, "table"):
        value = value.table
    if isinstance(value, pd.DataFrame):
        _check_size(value.size)
        return _table(value.astype(object).to_numpy(), value.index, value.columns)
    if isinstance(value, pd.Series):
        return _list(value, value.index)
    if isinstance(value, Mapping):
        if any(item is ... for item in value.values()):
            return {"kind": "blank"}
        return _list(value.values(), value.keys())
    if isinstance(value, np.ndarray):
        return _array(np.asarray(value))
    if isinstance(value, _LISTS):
        if isinstance(value, list | tuple) and value and all(_is_row(row) for row in value):
            return _table(value)
        return _list(value)
    if isinstance(value, Set):
        return {"kind": "set", "values": sorted(_list(value)["values"], key=str)}
    if model := describe_model(value):
        return model
    if callable(value):
        raise _Unusable("a function", "function")
    raise _Unusable(f"a {type(value).__name__} object", "object", type(value).__name__)


def _is_row(value: Any) -> bool:
    is_array = isinstance(value, np.ndarray | pd.Series) and value.ndim == 1
    return (is_array or isinstance(value, list | tuple)) and len(value) > 1


def _array(array: np.ndarray) -> Plain:
    if array.ndim == 0:
        return {"kind": "single", "value": _cell(array[()])}
    if array.ndim > 2:
        raise _Unusable(f"an array with {array.ndim} dimensions")
    return _list(array) if array.ndim == 1 else _table(array)


def _list(values: Any, labels: Any = None) -> Several:
    _check_size(len(values))
    return {"kind": "list", "values": [_cell(v) for v in values], "labels": _labels(labels)}


def _table(rows: Any, labels: Any = None, columns: Any = None) -> Table:
    _check_size(len(rows))
    _check_size(sum(len(row) for row in rows))
    if len({len(row) for row in rows}) > 1:
        raise _Unusable("rows of unequal length")
    return {
        "kind": "table",
        "rows": [[_cell(value) for value in row] for row in rows],
        "labels": _labels(labels),
        "columns": _labels(columns),
    }


def _labels(labels: Any) -> list | None:
    if labels is None:
        return None
    return [_cell(", ".join(map(str, x)) if isinstance(x, tuple) else x) for x in labels]


def _cell(value: Any) -> Any:
    if isinstance(value, np.ndarray | pd.Series) and value.size == 1:
        value = value.item()
    if not isinstance(value, _SINGLE):
        raise _Unusable(f"a collection that holds a {type(value).__name__} object")
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if pd.isna(value):
        return None
    if isinstance(value, datetime.date | np.datetime64):
        return pd.Timestamp(value).isoformat().removesuffix("T00:00:00")
    if isinstance(value, numbers.Integral) and abs(int(value)) < 2**53:
        return int(value)
    if isinstance(value, numbers.Number) and not isinstance(value, complex):
        number = float(value)  # type: ignore[arg-type]
        return number if math.isfinite(number) else None
    return _text(str(value))


def _text(text: str) -> str:
    return text[:MAX_CHARACTERS].encode("utf-8", "replace").decode("utf-8")


def _check_size(size: int) -> None:
    if size > MAX_VALUES:
        raise _Unusable(f"{size:,} values, far more than any exercise asks for")
