"""The precision of a classifier where the base rate is different. Its cost is in `new_costs`."""

from typing import Any

from labkit.mistakes import counts
from labkit.mistakes.catalogue import Family
from labkit.mistakes.rates import rate_of

_WORDS = {"positives": "the positives", "negatives": "the negatives", "sample": "the sample"}


def _rates(matrix: Any) -> tuple[float, float]:
    return rate_of(matrix, "sensitivity"), rate_of(matrix, "FPR")


def _precision(base_rate: float, sensitivity: float, fpr: float) -> float:
    return base_rate * sensitivity / (base_rate * sensitivity + (1 - base_rate) * fpr)


new_precision = Family(
    "For the precision at a new `base_rate`, from the `matrix` of the old sample.", **_WORDS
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
    return _precision(0.5, *_rates(matrix))


@new_precision.member
def swapped_class_shares(matrix: Any, base_rate: float) -> float:
    """The shares have changed places. The base rate belongs to {positives}, not {negatives}."""
    return _precision(1 - base_rate, *_rates(matrix))


@new_precision.member
def left_out_negatives_share(matrix: Any, base_rate: float) -> float:
    """You applied the FPR to all cases. Only {negatives} can be false alarms."""
    hits = out_of_all_rows(matrix, base_rate)
    return hits / (hits + rate_of(matrix, "FPR"))


@new_precision.member
def scaled_old_precision(matrix: Any, base_rate: float) -> float:
    """Precision does not scale with the base rate. Work out the true and the false positives."""
    return base_rate * rate_of(matrix, "precision")


@new_precision.member
def precision_as_hit_rate(matrix: Any, base_rate: float) -> float:
    """You flagged {positives} at the old precision. The share of them that get flagged is the
    sensitivity."""
    return _precision(base_rate, rate_of(matrix, "precision"), rate_of(matrix, "FPR"))


@new_precision.member
def miss_rate_as_fpr(matrix: Any, base_rate: float) -> float:
    """You flagged {negatives} at 1 - sensitivity. Their rate comes from the specificity."""
    sensitivity, _ = _rates(matrix)
    return _precision(base_rate, sensitivity, 1 - sensitivity)


@new_precision.member
def swapped_class_rates(matrix: Any, base_rate: float) -> float:
    """Sensitivity and specificity have changed places. Sensitivity belongs to {positives}."""
    return _precision(base_rate, *_rates(counts.counted_back_to_front(matrix)))


@new_precision.member
def gave_share_flagged(matrix: Any, base_rate: float) -> float:
    """That is the share of all cases that get flagged. What share of *them* are positive?"""
    return out_of_all_rows(matrix, base_rate) + (1 - base_rate) * rate_of(matrix, "FPR")


@new_precision.member
def gave_base_rate(base_rate: float) -> float:
    """That is the base rate: the precision of flagging every case."""
    return base_rate
