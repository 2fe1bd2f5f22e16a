"""A confusion matrix with several classes: one class's four counts, and each class's rate.

A `table` holds counts, with the actual classes in rows and the predicted ones in columns.
"""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

used_other_class = Misconception(
    "used_other_class", "That is for {used}. Pick {wanted} by its name, and not by its position."
)


four_counts = Family(
    """For one class against the rest, as `[TP, FN, FP, TN]`, from those right `counts`.

    `table` is the whole matrix, and `positive` names the class.
    """,
    positive="the positive class",
)


@four_counts.member
def swapped_the_errors(counts: Any) -> list[int]:
    """FN and FP have changed places. A false negative really is {positive}, and was missed."""
    tp, fn, fp, tn = counts
    return [tp, fp, fn, tn]


@four_counts.member
def negatives_from_diagonal(counts: Any, table: Any) -> list[int]:
    """Your TN holds only the diagonal. A mix-up between two other classes is still rightly 'not
    {positive}'."""
    tp, fn, fp, _ = counts
    return [tp, fn, fp, np.trace(table) - tp]


@four_counts.member
def kept_diagonal_in_errors(counts: Any) -> list[int]:
    """You used the whole row and column as errors. Take the true positives out of both."""
    tp, fn, fp, tn = counts
    return [tp, fn + tp, fp + tp, tn]


@four_counts.member
def counted_diagonal_three_times(counts: Any) -> list[int]:
    """Your FN and FP both include the true positives, and that spoils TN too."""
    tp, fn, fp, tn = counts
    return [tp, fn + tp, fp + tp, tn - 2 * tp]


@four_counts.member
def removed_diagonal_twice(counts: Any) -> list[int]:
    """Your TN is too small. The row and the column share a cell, and you took it away twice."""
    tp, fn, fp, tn = counts
    return [tp, fn, fp, tn - tp]


@four_counts.member
def negatives_from_other_rows(counts: Any) -> list[int]:
    """Your TN is every case that is not {positive}. Some of those are false positives."""
    tp, fn, fp, tn = counts
    return [tp, fn, fp, tn + fp]


@four_counts.member
def negatives_include_errors(counts: Any) -> list[int]:
    """Your TN still holds the errors. The four counts must add up to all the cases."""
    tp, fn, fp, tn = counts
    return [tp, fn, fp, tn + fn + fp]


sensitivities = Family(
    "For the sensitivity of each class, from the `table`. `cases` names what it counts.",
    cases="cases",
)


def margins(table: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each class, the numbers of cases found, actually in it, and predicted to be in it."""
    counts = np.asarray(table)
    return np.diag(counts), counts.sum(axis=1), counts.sum(axis=0)


@sensitivities.member
def gave_precision(table: Any) -> np.ndarray:
    """Those are precisions: you divided by the {cases} *predicted* to be in each class. Use the
    {cases} that are actually in it."""
    found, _, predicted = margins(table)
    return found / predicted


@sensitivities.member
def out_of_all_rows(table: Any) -> np.ndarray:
    """You divided by all the {cases}. Each class has its own total."""
    return np.diag(table) / np.asarray(table).sum()


@sensitivities.member
def gave_count_for_rate(table: Any) -> np.ndarray:
    """Those are the numbers found. Out of how many?"""
    return np.diag(table)


@sensitivities.member
def gave_specificity(table: Any) -> np.ndarray:
    """Those are specificities, which are about the {cases} of the *other* classes."""
    found, actual, predicted = margins(table)
    return 1 - (predicted - found) / (actual.sum() - actual)


@sensitivities.member
def divided_by_the_rest(table: Any) -> np.ndarray:
    """You divided the {cases} found by the {cases} missed. Divide by the whole of each class."""
    found, actual, _ = margins(table)
    return found / (actual - found)


@sensitivities.member
def took_totals_in_order_of_size(table: Any) -> np.ndarray:
    """Your totals are in order of size, as `value_counts` gives them. Match them by class."""
    found, actual, _ = margins(table)
    return found / np.sort(actual)[::-1]


@sensitivities.member
def gave_accuracy(table: Any) -> float:
    """That is the accuracy over all the {cases}, which can hide a class. Find a rate for each."""
    return np.trace(table) / np.asarray(table).sum()
