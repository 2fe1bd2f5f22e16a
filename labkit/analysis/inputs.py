"""Read columns of labels, and refuse whatever would give a wrong number."""

from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

MAX_CLASSES = 100


def listing(labels: Iterable[Any], most: int = 6) -> str:
    """The first few labels, spelt as they would be typed."""
    shown = [repr(plain(label)) for label in labels]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")


def plain(label: Any) -> Any:
    """A label as an ordinary Python value, with 1.0 as 1."""
    if isinstance(label, np.generic):
        label = label.item()
    return int(label) if isinstance(label, float) and label.is_integer() else label


def column(name: str, values: Any) -> pd.Series:
    """One value per row, with none missing."""
    is_ordered = pd.api.types.is_list_like(values, allow_sets=False)
    if not is_ordered or isinstance(values, dict | Iterator):
        raise TypeError(
            f"{name} must hold one value per row, such as a column of your table, "
            f"but it is of type {type(values).__name__}."
        )
    if not hasattr(values, "shape"):
        values = np.array(list(values), dtype=object)
    if values.ndim == 2 and values.shape[1] == 1:
        values = values.iloc[:, 0] if isinstance(values, pd.DataFrame) else values[:, 0]
    if values.ndim != 1:
        raise ValueError(f"{name} has shape {values.shape}. Pick the one column that you mean.")
    if np.ma.is_masked(values):
        values = np.where(values.mask, None, values.data)
    series = pd.Series(values, copy=False).infer_objects()
    if series.empty:
        raise ValueError(f"{name} is empty. Did a filter remove every row?")
    if missing := np.count_nonzero(series.isna()):
        raise ValueError(
            f"{name} is missing {missing:,} of its {len(series):,} values. "
            "Drop those rows from the table with .dropna(), or fill them in, and try again."
        )
    return series


def with_numpy_types(table: pd.DataFrame) -> pd.DataFrame:
    """Nullable columns as ordinary ones, with NaN for pd.NA, which patsy and scikit-learn need."""
    types: dict[Any, Any] = {}
    texts: dict[Any, Any] = {}
    for name, values in table.items():
        if getattr(values.dtype, "na_value", None) is not pd.NA:
            continue
        if values.dtype.kind in "biuf":
            types[name] = float if values.hasnans else values.dtype.numpy_dtype
        elif pd.api.types.is_string_dtype(values.dtype):
            texts[name] = values.to_numpy(dtype=object, na_value=np.nan)
    table = table.astype(types) if types else table.copy(deep=False)
    for name, values in texts.items():
        table[name] = values
    return table


def check_same_rows(**pair: Any) -> None:
    """Two inputs must describe the same rows in the same order."""
    (first, left), (second, right) = pair.items()
    if len(left) != len(right):
        raise ValueError(
            f"{first} has {len(left):,} rows but {second} has {len(right):,}: the lengths must "
            "match. Do both come from the same rows, such as one test set?"
        )
    indexed = all(isinstance(side, pd.Series | pd.DataFrame) for side in (left, right))
    if indexed and not left.index.equals(right.index):
        raise ValueError(
            f"{first} and {second} have different indexes, so their rows may not line up. "
            "Take both from the same table. If you are sure that they are in the same order, "
            f"add .to_numpy() to {second}."
        )


def encode(name: str, values: pd.Series) -> tuple[np.ndarray, list[Any]]:
    """The distinct labels in sorted order, and each row's position in that list."""
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "biu":
        array = values.to_numpy()
        low, high = int(array.min()), int(array.max())
        if low >= 0 and high < MAX_CLASSES:  # Small whole numbers, the usual case, need no hashing.
            codes = array.astype(np.int8)
            seen = [label for label in range(low, high + 1) if (codes == label).any()]
            if len(seen) <= high:
                codes = np.searchsorted(seen, range(high + 1))[codes]
            return codes, [bool(label) for label in seen] if array.dtype == bool else seen
    codes, distinct = pd.factorize(values)
    labels = [plain(label) for label in distinct[: MAX_CLASSES + 1]]
    if fractions := [label for label in labels if isinstance(label, float)]:
        advice = (
            "If these are probabilities, choose a threshold: predicted=probability > 0.5."
            if name == "predicted"
            else "It should hold each row's true class, not a probability or a measurement."
        )
        raise ValueError(f"{name} holds numbers such as {fractions[0]:.4g}, not classes. {advice}")
    if len(distinct) > MAX_CLASSES:
        raise ValueError(
            f"{name} has {len(distinct):,} different values, and the limit is {MAX_CLASSES} "
            "classes. Is it an identifier, a quantity, or numbers stored as text?"
        )
    ordered = sorted_labels(name, labels)
    return recode(codes, labels, ordered), ordered


def recode(codes: np.ndarray, labels: list[Any], classes: list[Any]) -> np.ndarray:
    """Turn positions in `labels` into positions in `classes`."""
    if labels == classes:
        return codes
    return np.array([classes.index(label) for label in labels])[codes]


def sorted_labels(name: str, labels: Iterable[Any]) -> list[Any]:
    """Distinct labels in order, provided that no class is spelt in two ways."""
    distinct = list(dict.fromkeys(labels))
    if len({isinstance(label, Real) for label in distinct}) > 1:
        raise ValueError(
            f"The labels in {name} mix text and numbers: {listing(distinct)}. Spell each class "
            "one way throughout, for example with .map({0: 'No', 1: 'Yes'})."
        )
    spellings: dict[str, Any] = {}
    for label in distinct:
        bare = str(label).strip().casefold()
        if not bare:
            raise ValueError(f"Some labels in {name} are blank. Drop or fill those missing values.")
        if spellings.setdefault(bare, label) != label:
            raise ValueError(
                f"The labels {spellings[bare]!r} and {label!r} in {name} differ only in capitals "
                "or spaces. Spell each class one way, for example with .str.strip().str.lower()."
            )
    return sorted(distinct)


def listed_classes(classes: Iterable[Any], seen: list[Any]) -> list[Any]:
    """The user's own list of classes, which must cover every label that occurs."""
    listed = [plain(label) for label in column("classes", classes)]
    if len(sorted_labels("classes", listed)) < len(listed):
        raise ValueError(f"classes names a class twice: {listing(listed)}. List each one once.")
    if len(listed) > MAX_CLASSES:
        raise ValueError(f"classes has {len(listed):,} entries, and the limit is {MAX_CLASSES}.")
    if absent := [label for label in seen if label not in listed]:
        raise ValueError(f"classes leaves out {listing(absent)}. List every class that occurs.")
    return listed


def is_zero_one(labels: Iterable[Any]) -> bool:
    return set(labels) <= {0, 1}


def is_boolean(labels: list[Any]) -> bool:
    return all(isinstance(label, bool) for label in labels)


def negative_and_positive(classes: list[Any], positive: Any) -> list[Any]:
    """Order one or two classes. The positive one is guessed only for 0/1 and booleans."""
    if is_zero_one(classes):
        classes = [False, True] if is_boolean(classes[:1]) else [0, 1]
        positive = 1 if positive is None else positive
    if positive is None:
        raise ValueError(
            f"Which class counts as positive? The classes are {listing(classes)}. Name the one "
            f"that you are trying to detect, as in positive={classes[-1]!r}."
        )
    if pd.api.types.is_list_like(positive) or positive not in classes:
        raise ValueError(
            f"positive={positive!r} is not one of the classes, which are {listing(classes)}. "
            "Check its spelling, capitals and quotation marks."
        )
    others = [label for label in classes if label != positive]
    return [others[0] if others else f"not {positive}", classes[classes.index(positive)]]


def refuse_positive(classes: list[Any], positive: Any, instead: str) -> None:
    """Merging the other classes unasked would hide a stray label and change the accuracy."""
    if positive is not None:
        raise ValueError(
            f"positive= is for two classes, but there are {len(classes)}: {listing(classes)}. "
            f"Leave it out to score every class. For one class against the rest, {instead}."
        )
