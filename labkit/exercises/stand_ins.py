"""Rebuild a student's plain answer as an object that a later solution can work on.

A solution may put what it is given into a formula. So no text of the student's gets into a
stand-in: each name is looked up, and replaced by the key's own.
"""

import copy
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from labkit.exercises.compare import grid, has_values, labels_of, line_up, rows_of, token
from labkit.exercises.forms import as_series, form_of, wrong_form
from labkit.exercises.models import unpack
from labkit.exercises.plain import to_plain
from labkit.exercises.records import Model, Plain
from labkit.exercises.stand_in_fit import StandInFit
from labkit.exercises.terms import INTERCEPT, coefficient_names, spelling


def stand_in(answer: Plain, right: Any, givens: Iterable[Any]) -> Any:
    """`answer` as the same kind of object as `right`. Raises an error where that cannot be."""
    expected = to_plain(right)
    if wrong_form(answer, form_of(expected)):
        raise ValueError("The answer has another form.")
    if expected["kind"] != "model" or answer["kind"] != "model":
        return _values(answer, expected, right, givens)
    if "fitted" in expected:
        return StandInFit(answer, right, _names(answer, expected))
    if answer["family"] != expected["family"]:
        raise ValueError("The answer is another kind of model.")
    return (_tree if "tree" in expected["family"] else _linear)(answer, expected, right)


def is_degenerate(answer: Plain) -> bool:
    """Zeros, or a model that forecasts one value: what follows from those takes no work."""
    if has_values(answer):
        values = set(grid(answer).ravel())
        is_truth = isinstance(answer.get("value"), bool)
        return not is_truth and (values <= {0} or len(values) == 1 < grid(answer).size)
    if answer["kind"] != "model":
        return False
    if "tree" in answer["family"]:
        return len(answer["numbers"]) <= 2
    if "fitted" in answer:
        return bool(np.ptp(answer["fitted"]) <= 1e-9 * np.abs(answer["fitted"]).max())
    pairs = zip(coefficient_names(answer), answer["numbers"], strict=True)
    return all(name == INTERCEPT or abs(value) < 1e-12 for name, value in pairs)


def _values(answer: Plain, expected: Plain, right: Any, givens: Iterable[Any]) -> Any:
    words = {token(word): word for word in _words([*givens, expected])}
    wanted = grid(expected)
    types = {type(value) for row in rows_of(expected) for value in row}
    is_counted = all(isinstance(value, int) for value in wanted.ravel())
    # A solution may use a count as a size, and must not be made to run for ever.
    largest = 100 * np.abs(wanted).max(initial=10) if is_counted else np.inf

    def trusted(value: Any) -> Any:
        # "Yes" and True are compared as 1, but a solution needs them in the key's own form.
        if isinstance(value, str) or (types == {str} and value in words):
            return words[value]
        if types == {bool} and value in (0, 1):
            return bool(value)
        if is_counted and abs(value) > largest:
            raise ValueError("The count is far too large.")
        return round(value) if is_counted and abs(value - round(value)) < 1e-6 else value

    answer = as_series(answer) if expected["kind"] == "list" else answer
    rows = [[trusted(value) for value in row] for row in line_up(answer, expected)[0]]
    values = [value for row in rows for value in row]
    if expected["kind"] in ("single", "set"):
        return values[0] if expected["kind"] == "single" else set(values)
    if hasattr(right, "table") and not isinstance(right, pd.DataFrame):  # a confusion matrix
        return type(right)(np.array(rows), right.classes)
    if isinstance(right, pd.DataFrame):
        return pd.DataFrame(rows, index=right.index, columns=right.columns)
    if isinstance(right, pd.Series):
        if len(values) == len(right):
            return pd.Series(values, index=right.index)
        labels = [
            words[x] if isinstance(x, str) else x for x in map(token, labels_of(answer)[0] or [])
        ]
        return pd.Series(values, index=labels)
    if isinstance(right, Mapping):
        return dict(zip(right, values, strict=True))
    values = rows if expected["kind"] == "table" else values
    return np.array(values) if isinstance(right, np.ndarray) else values


def _words(value: Any) -> Iterator[str]:
    """The text in the key's own data: names of columns, categories, items and keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, pd.DataFrame):
        yield from _words([list(value), *(column for _, column in value.items())])
    elif isinstance(value, pd.Series) and not pd.api.types.is_numeric_dtype(value):
        yield from _words(list(value.unique()))
    elif isinstance(value, Mapping | list | tuple | set):
        for item in value.items() if isinstance(value, Mapping) else value:
            yield from _words(item)


def _names(answer: Model, expected: Model) -> list[str]:
    """Each coefficient's term. Columns with no names are taken to be in the key's order."""
    if "columns" not in answer and "fitted" not in answer:  # saved in format 1
        answer = answer | {"columns": answer["terms"]}
    names = coefficient_names(answer)
    return coefficient_names(expected) if "" in names else names


def _linear(answer: Model, expected: Model, right: Any) -> Any:
    columns = [INTERCEPT, *(spelling(column) for column in expected["columns"])]
    values: dict[str, list[float]] = {}
    for name, value in zip(_names(answer, expected), answer["numbers"], strict=True):
        values.setdefault(name, []).append(value)
    if not values.keys() <= set(columns):
        raise ValueError("The model has a column that the key's has not.")
    zeros = [0.0] * (len(right.coef_) - 1 if answer["family"] == "multinomial" else 1)
    table = np.array([values.get(column, zeros) for column in columns], dtype=float).T
    if answer["family"] == "multinomial":
        table = np.vstack([np.zeros(len(columns)), table])
        table -= table.mean(axis=0)
    model = copy.deepcopy(right)
    model.coef_ = table[:, 1:].reshape(right.coef_.shape)
    model.intercept_ = table[:, 0].reshape(np.shape(right.intercept_))
    return model


def _tree(answer: Model, expected: Model, right: Any) -> Any:
    table = unpack(answer["nodes"])
    left, other, feature = table[:, :3].astype(int).T
    places, splits = np.arange(len(table)), left != -1
    # scikit-learn follows these numbers without checking them.
    children = np.array([left, other])[:, splits]
    if not len(table) or not np.all((children > places[splits]) & (children < len(table))):
        raise ValueError("The nodes are no tree.")
    columns = [spelling(column) for column in expected["columns"]] or range(right.n_features_in_)
    own = [spelling(column) for column in answer["columns"] if expected["columns"]] or columns
    feature[splits] = [columns.index(own[column]) for column in feature[splits]]

    # This is how pickle rebuilds a tree. The state must go into an empty one.
    empty, arguments, state = right.tree_.__reduce__()
    tree = copy.copy(right)
    tree.tree_ = empty(*arguments)
    nodes = np.zeros(len(table), dtype=state["nodes"].dtype)
    sizes, nodes["impurity"] = np.reshape(answer["numbers"], (2, len(table)))
    nodes["left_child"], nodes["right_child"], nodes["feature"] = left, other, feature
    nodes["n_node_samples"] = nodes["weighted_n_node_samples"] = sizes
    nodes["threshold"] = table[:, 3]
    depths = np.zeros(len(table), dtype=int)
    for place in places[splits]:
        depths[[left[place], other[place]]] = depths[place] + 1
    values = np.ascontiguousarray(table[:, None, 4:])
    shape = {"node_count": len(table), "max_depth": depths.max()}
    tree.tree_.__setstate__(state | shape | {"nodes": nodes, "values": values})
    return tree
