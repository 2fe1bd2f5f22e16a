"""The rates that come from four counts: what each is called, asks and equals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np


class Rate(NamedTuple):
    title: str
    synonyms: str
    formula: str  # Both shown with its letters and filled in with the counts.
    question: str
    undefined_when: str
    compute: Callable[[int, int, int, int], float]


def ratio(top: float, bottom: float) -> float:
    """A share of nothing is undefined, not zero."""
    return top / bottom if bottom else float("nan")


RATES = {
    "accuracy": Rate(
        "Accuracy",
        "share correct",
        "(TP + TN) / N",
        "How often is the prediction right?",
        "there are no rows",
        lambda tp, tn, fp, fn: ratio(tp + tn, tp + tn + fp + fn),
    ),
    "sensitivity": Rate(
        "Sensitivity",
        "recall, true positive rate",
        "TP / (TP + FN)",
        "What share of positives is caught?",
        "no row is actually positive",
        lambda tp, tn, fp, fn: ratio(tp, tp + fn),
    ),
    "specificity": Rate(
        "Specificity",
        "true negative rate",
        "TN / (TN + FP)",
        "What share of negatives is cleared?",
        "no row is actually negative",
        lambda tp, tn, fp, fn: ratio(tn, tn + fp),
    ),
    "fpr": Rate(
        "FPR",
        "false positive rate",
        "FP / (FP + TN)",
        "What share of negatives is flagged?",
        "no row is actually negative",
        lambda tp, tn, fp, fn: ratio(fp, fp + tn),
    ),
    "precision": Rate(
        "Precision",
        "positive predictive value",
        "TP / (TP + FP)",
        "Predicted positive: how often right?",
        "no row is predicted positive",
        lambda tp, tn, fp, fn: ratio(tp, tp + fp),
    ),
    "npv": Rate(
        "NPV",
        "negative predictive value",
        "TN / (TN + FN)",
        "Predicted negative: how often right?",
        "no row is predicted negative",
        lambda tp, tn, fp, fn: ratio(tn, tn + fn),
    ),
    "f1": Rate(
        "F1",
        "F-score, F-measure",
        "2×TP / (2×TP + FP + FN)",
        "Are precision and recall both high?",
        "no row is positive or predicted positive",
        lambda tp, tn, fp, fn: ratio(2 * tp, 2 * tp + fp + fn),
    ),
    "balanced_accuracy": Rate(
        "Balanced accuracy",
        "mean recall",
        "(sens + spec) / 2",
        "How accurate, with equal classes?",
        "one class never occurs",
        lambda tp, tn, fp, fn: (ratio(tp, tp + fn) + ratio(tn, tn + fp)) / 2,
    ),
}


def count_pairs(actual: np.ndarray, predicted: np.ndarray, size: int) -> np.ndarray:
    """The table of counts for classes numbered from 0: rows actual, columns predicted."""
    if size == 2:  # Three quick counts settle all four cells.
        tp = np.count_nonzero(actual & predicted)
        fn, fp = np.count_nonzero(actual) - tp, np.count_nonzero(predicted) - tp
        return np.array([[len(actual) - tp - fn - fp, fp], [fn, tp]])
    cells = actual.astype(np.intp) * size + predicted
    return np.bincount(cells, minlength=size * size).reshape(size, size)


def four_counts(counts: np.ndarray, positive: int) -> tuple[int, int, int, int]:
    """TP, TN, FP and FN for one class against all the others."""
    tp = int(counts[positive, positive])
    fp, fn = int(counts[:, positive].sum()) - tp, int(counts[positive].sum()) - tp
    return tp, int(counts.sum()) - tp - fp - fn, fp, fn


def class_rates(counts: np.ndarray, name: str) -> np.ndarray:
    """One rate for each class in turn."""
    return np.array([RATES[name].compute(*four_counts(counts, i)) for i in range(len(counts))])


def weighted_mean(values: np.ndarray, support: np.ndarray) -> float:
    """A class with no rows has no weight, even when its rate is undefined."""
    return float(np.average(values[support > 0], weights=support[support > 0]))
