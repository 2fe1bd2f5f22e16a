"""Match scores to classes, for ROC curves."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from labkit.analysis import inputs
from labkit.analysis.curves import MulticlassRoc, Roc
from labkit.analysis.inputs import listing


def roc(
    *, actual: Any, score: Any, positive: Any = None, classes: Iterable[Any] | None = None
) -> Any:
    """Measure how well scores rank the classes, over every threshold at once.

    actual: the true class of each row.
    score: a number per row, higher for the positive class. For three or more classes, a
        DataFrame with a column named after each class, or an array together with `classes`.
    positive: the class to detect, of two. It is guessed only for 0/1 and booleans.
    classes: the class of each column of `score`, such as `model.classes_`.

    Gives a Roc for two classes and a MulticlassRoc for more.

    >>> curve = labkit.roc(actual=[0, 0, 1, 1], score=[0.2, 0.6, 0.5, 0.9])
    >>> curve.auc  # the positive row scores higher in three of the four pairs
    0.75
    """
    codes, labels = inputs.encode("actual", inputs.column("actual", actual))
    if len(labels) < 2:
        raise ValueError(
            f"actual holds only one class, {labels[0]!r}. A ROC curve compares classes, so it "
            "needs rows of each. A stratified split keeps them all."
        )
    has_columns = np.ndim(score) == 2 and np.shape(score)[1] > 1
    if len(labels) > 2:
        inputs.refuse_positive(labels, positive, f"give actual=labels == {positive!r}")
        if not has_columns:
            raise ValueError(
                f"actual has {len(labels)} classes ({listing(labels)}), so score needs a column "
                "for each: score=model.predict_proba(X), classes=model.classes_."
            )
        wanted = labels
    else:
        wanted = inputs.negative_and_positive(labels, positive)[1:]
    columns = _columns_by_class(score, classes, labels) if has_columns else {wanted[0]: score}
    curves = {}
    for label in wanted:
        values = _numbers(columns[label])
        inputs.check_same_rows(actual=actual, score=score)
        curves[label] = Roc(codes == labels.index(label), values, label)
    return MulticlassRoc(curves) if len(labels) > 2 else curves[wanted[0]]


def _columns_by_class(score: Any, classes: Iterable[Any] | None, labels: list[Any]) -> dict:
    """Match columns to classes by name. Their order is never guessed."""
    table = pd.DataFrame(score)
    if classes is None and not isinstance(score, pd.DataFrame):
        raise ValueError(
            f"score has {table.shape[1]} columns. Say which class each belongs to, with "
            "classes=model.classes_."
        )
    own = [inputs.plain(name) for name in table.columns]
    names = own if classes is None else inputs.listed_classes(classes, labels)
    if not (len(names) == len(own) == len(labels) and set(names) == set(labels)):
        raise ValueError(
            f"score has {len(own)} columns, named {listing(names)}, but the classes in actual are "
            f"{listing(labels)}. Give one column for each, named after it or listed in classes=."
        )
    if set(own) == set(labels) and own != names and not isinstance(table.columns, pd.RangeIndex):
        raise ValueError("classes= disagrees with the column names of score. Leave classes= out.")
    return {name: table.iloc[:, i] for i, name in enumerate(names)}


def _numbers(score: Any) -> np.ndarray:
    values = inputs.column("score", score)
    kind = values.dtype.kind
    if kind not in "iuf" or (kind != "f" and values.min() == 0 and values.max() == 1):
        raise ValueError(
            f"score holds {listing(values.unique()[:4])}, which look like classes. Give the "
            "probabilities from before the threshold, such as fit.predict(test) in statsmodels "
            "or model.predict_proba(X)[:, 1] in scikit-learn. "
            "If these really are your scores, convert them with .astype(float)."
        )
    return values.to_numpy()
