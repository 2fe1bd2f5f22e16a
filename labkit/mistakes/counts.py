"""The four counts of a confusion matrix."""

from typing import Any, NamedTuple

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception


class Counts(NamedTuple):
    """A confusion matrix. Its counts are NumPy's, so that dividing by zero gives NaN."""

    tn: Any
    fp: Any
    fn: Any
    tp: Any


def of(matrix: Any) -> Counts:
    """The counts in a `ConfusionMatrix`, or in a list `[TN, FP, FN, TP]`."""
    cells = [getattr(matrix, cell) for cell in Counts._fields] if hasattr(matrix, "tp") else matrix
    return Counts(*np.ravel(cells))


def tally(actual: Any, predicted: Any) -> Counts:
    """The counts for two columns of 0s and 1s, or of true and false."""
    cells = 2 * np.asarray(actual, dtype=int) + np.asarray(predicted, dtype=int)
    return of(np.bincount(cells, minlength=4))


nothing_matched = Misconception(
    "nothing_matched",
    "Nothing matched, as you compared unlike things. {holds}.",
    {"holds": "Check whether each column holds text, or 1 and 0"},
)
never_thresholded = Misconception(
    "never_thresholded",
    "Nothing matched. Compare predicted classes, not probabilities, with {outcome}.",
    {"outcome": "the 0/1 outcome"},
)
swapped_actual_and_predicted = Misconception(
    "swapped_actual_and_predicted",
    "`actual` and `predicted` have changed places. {predictions} are the predictions.",
    {"predictions": "The model's classes"},
)
other_class_as_positive = Misconception(
    "other_class_as_positive",
    "You took {negatives} as the positive class.",
    {"negatives": "the cases coded 0"},
)

cell_counts = Family(
    """For the list `[TN, FP, FN, TP]`, from `matrix`: that list, or a `ConfusionMatrix`.

    For other cells or another order, add a line such as `then="[value.fn, value.fp]"`.
    """,
    positives="the actual positives",
    negatives="the actual negatives",
    cases="rows",
)


@cell_counts.member
def swapped_the_errors(matrix: Any) -> Counts:
    """The two errors have changed places. A false *positive* is one of {negatives} that the model
    flagged."""
    tn, fp, fn, tp = of(matrix)
    return Counts(tn, fn, fp, tp)


@cell_counts.member
def _other_class_as_positive(matrix: Any) -> Counts:
    """Your list is back to front, as if {negatives} were the positive class."""
    return of(of(matrix)[::-1])


@cell_counts.member
def swapped_the_right_answers(matrix: Any) -> Counts:
    """TN and TP have changed places. A true positive is one of {positives} that the model
    flagged."""
    tn, fp, fn, tp = of(matrix)
    return Counts(tp, fp, fn, tn)


@cell_counts.member
def flagged_below_threshold(matrix: Any) -> Counts:
    """Your predicted classes are reversed. The flagged {cases} are those *above* the threshold,
    with a predicted class of 1."""
    tn, fp, fn, tp = of(matrix)
    return Counts(fp, tn, tp, fn)


@cell_counts.member
def gave_shares_for_counts(matrix: Any) -> Counts:
    """Those are shares of the {cases}. Use `.sum()` for counts."""
    return of(np.divide(of(matrix), sum(of(matrix))))


@cell_counts.member
def counted_every_row(matrix: Any) -> Counts:
    """`len` and `.count()` count every row, true or false. Use `.sum()`."""
    return of([sum(of(matrix))] * 4)


@cell_counts.member
def flagged_nothing(matrix: Any) -> Counts:
    """None of the {cases} is flagged. Apply the threshold first: `.astype(int)` alone cuts a
    probability down to 0."""
    tn, fp, fn, tp = of(matrix)
    return of([tn + fp, 0, fn + tp, 0])
