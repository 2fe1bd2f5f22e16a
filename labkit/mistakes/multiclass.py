"""A confusion matrix with several classes: one class's four counts, and each class's rate.

A `table` holds counts, with the actual classes in rows and the predicted ones in columns.
"""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

used_other_class = Misconception(
    "used_other_class", "That is for {used}. Pick {wanted} by its name, and not by its position."
)
left_out_a_class = Misconception(
    "left_out_a_class", "You left {left_out} out of {of}. The rest means *every* other class."
)

tables = Family("For a confusion matrix, from the right `table`, a DataFrame.")


@tables.member
def transposed(table: Any) -> Any:
    """Your rows are the predicted classes. Put the actual classes there."""
    return table.T


@tables.member
def gave_row_shares(table: Any) -> Any:
    """Those are shares of each row. Give the counts."""
    return table.div(table.sum(axis=1), axis=0)


@tables.member
def gave_shares_for_counts(table: Any) -> Any:
    """Those are shares of the whole table. Give the counts."""
    return table / table.to_numpy().sum()


@tables.member
def actual_against_actual(table: Any) -> Any:
    """Your table has no errors, because both sides are the actual classes."""
    return table * 0 + np.diag(table.sum(axis=1))


@tables.member
def predicted_against_predicted(table: Any) -> Any:
    """Your table has no errors, because both sides are the predicted classes."""
    return table * 0 + np.diag(table.sum(axis=0))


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
def negatives_from_other_columns(counts: Any) -> list[int]:
    """Your TN is every case not *called* {positive}. Some of those are false negatives."""
    tp, fn, fp, tn = counts
    return [tp, fn, fp, tn + fn]


@four_counts.member
def negatives_include_errors(counts: Any) -> list[int]:
    """Your TN still holds the errors. The four counts must add up to all the cases."""
    tp, fn, fp, tn = counts
    return [tp, fn, fp, tn + fn + fp]


@four_counts.member
def negatives_include_hits(counts: Any) -> list[int]:
    """Your TN still holds the true positives. The four counts must add up to all the cases."""
    tp, fn, fp, tn = counts
    return [tp, fn, fp, tn + tp]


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
def gave_miss_rate(table: Any) -> np.ndarray:
    """Those are the shares that were *missed*. Sensitivity is the share found."""
    found, actual, _ = margins(table)
    return 1 - found / actual


@sensitivities.member
def divided_by_the_rest(table: Any) -> np.ndarray:
    """You divided the {cases} found by the {cases} missed. Divide by the whole of each class."""
    found, actual, _ = margins(table)
    return found / (actual - found)


@sensitivities.member
def counted_hits_twice(table: Any) -> np.ndarray:
    """Your divisor counts the {cases} found twice. A row's total includes them already."""
    found, actual, _ = margins(table)
    return found / (actual + found)


@sensitivities.member
def took_totals_in_order_of_size(table: Any) -> np.ndarray:
    """Your totals are in order of size, as `value_counts` gives them. Match them by class."""
    found, actual, _ = margins(table)
    return found / np.sort(actual)[::-1]


@sensitivities.member
def gave_f1(table: Any) -> np.ndarray:
    """Those are F1 scores, which bring in precision. Use the rows alone."""
    found, actual, predicted = margins(table)
    return 2 * found / (actual + predicted)


@sensitivities.member
def gave_accuracy_of_each_class(table: Any) -> np.ndarray:
    """Those are accuracies against the rest, which count true negatives. Use each class's own
    row."""
    found, actual, predicted = margins(table)
    return 1 - (actual + predicted - 2 * found) / actual.sum()


@sensitivities.member
def out_of_right_answers(table: Any) -> np.ndarray:
    """You divided by the total of the diagonal. Each class has its own total, in its row."""
    return np.diag(table) / np.trace(table)


@sensitivities.member
def divided_by_row_and_column(table: Any) -> np.ndarray:
    """Your divisor includes the false positives. Only the actual {cases} of a class belong in
    it."""
    found, actual, predicted = margins(table)
    return found / (actual + predicted - found)


@sensitivities.member
def counted_every_flag(table: Any) -> np.ndarray:
    """You counted all the {cases} *predicted* to be in each class. Only those on the diagonal were
    found."""
    _, actual, predicted = margins(table)
    return predicted / actual


@sensitivities.member
def gave_accuracy(table: Any) -> float:
    """That is the accuracy over all the {cases}, which can hide a class. Find a rate for each."""
    return np.trace(table) / np.asarray(table).sum()
