"""The precision of a classifier where the base rate is different."""

from typing import Any

from labkit.mistakes.catalogue import Family
from labkit.mistakes.rates import rate_of


def _precision(base_rate: float, sensitivity: float, fpr: float) -> float:
    return base_rate * sensitivity / (base_rate * sensitivity + (1 - base_rate) * fpr)


new_precision = Family(
    "For the precision at a new `base_rate`, from the `matrix` of the old sample.",
    positives="the positives",
    negatives="the negatives",
    sample="the sample",
)


@new_precision.member
def kept_old_precision(matrix: Any) -> float:
    """That is the precision in {sample}, where {positives} have a very different share."""
    return rate_of(matrix, "precision")


@new_precision.member
def gave_sensitivity(matrix: Any) -> float:
    """That is the share of {positives} that get flagged. Precision is out of the flagged."""
    return rate_of(matrix, "sensitivity")


@new_precision.member
def specificity_as_error_rate(matrix: Any, base_rate: float) -> float:
    """You flagged {negatives} at the specificity, which is the share that is *not* flagged."""
    return _precision(base_rate, rate_of(matrix, "sensitivity"), rate_of(matrix, "specificity"))


@new_precision.member
def out_of_all_rows(matrix: Any, base_rate: float) -> float:
    """That is the true positives as a share of all cases. Divide by the share that is flagged."""
    return base_rate * rate_of(matrix, "sensitivity")


@new_precision.member
def divided_by_the_rest(matrix: Any, base_rate: float) -> float:
    """You divided by the false alarms alone. The flagged group holds the true positives too."""
    return out_of_all_rows(matrix, base_rate) / ((1 - base_rate) * rate_of(matrix, "FPR"))


@new_precision.member
def left_out_class_shares(matrix: Any) -> float:
    """That would be the precision if {positives} were half of all cases. Weight each class by its
    size."""
    return _precision(0.5, rate_of(matrix, "sensitivity"), rate_of(matrix, "FPR"))


@new_precision.member
def left_out_negatives_share(matrix: Any, base_rate: float) -> float:
    """You applied the FPR to all cases. Only {negatives} can be false alarms."""
    hits = out_of_all_rows(matrix, base_rate)
    return hits / (hits + rate_of(matrix, "FPR"))


@new_precision.member
def scaled_old_precision(matrix: Any, base_rate: float) -> float:
    """Precision does not scale with the base rate. Work out the true and the false positives."""
    return base_rate * rate_of(matrix, "precision")
