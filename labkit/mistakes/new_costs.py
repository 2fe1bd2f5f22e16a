"""A classifier's cost and threshold where the base rate is different."""

from typing import Any

import numpy as np

from labkit.mistakes import counts
from labkit.mistakes.catalogue import Family
from labkit.mistakes.rates import rate_of

cost_at_base_rate = Family(
    """For the cost per case at a new `base_rate`, from the old sample's `matrix`.

    `error_costs` is the pair `(cost of a false positive, cost of a false negative)`.
    """,
    positives="the positives",
    negatives="the negatives",
    alarms="the false positives",
    misses="the false negatives",
    sample="the sample",
)


def _errors(matrix: Any) -> np.ndarray:
    return np.array([rate_of(matrix, "FPR"), 1 - rate_of(matrix, "sensitivity")])


def _weights(base_rate: float, error_costs: Any) -> np.ndarray:
    return np.multiply([1 - base_rate, base_rate], error_costs)


def _old_rate(matrix: Any) -> float:
    tn, fp, fn, tp = counts.of(matrix)
    return (fn + tp) / (tn + fp + fn + tp)


@cost_at_base_rate.member
def kept_old_base_rate(matrix: Any, error_costs: Any) -> float:
    """That is the cost with the mix of classes in {sample}. Weight the errors by the new base
    rate."""
    return _weights(_old_rate(matrix), error_costs) @ _errors(matrix)


@cost_at_base_rate.member
def left_out_the_costs(matrix: Any, base_rate: float) -> float:
    """That is the error rate at the new base rate. The two errors do not cost the same."""
    return _weights(base_rate, 1) @ _errors(matrix)


@cost_at_base_rate.member
def costed_right_decisions(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """Sensitivity and specificity count the *right* decisions. It is the errors that cost."""
    return _weights(base_rate, error_costs) @ (1 - _errors(matrix))


@cost_at_base_rate.member
def left_out_class_shares(matrix: Any, error_costs: Any) -> float:
    """Each error rate applies to one class only. Multiply it by that class's share of cases."""
    return np.dot(error_costs, _errors(matrix))


@cost_at_base_rate.member
def swapped_class_rates(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """The rates have changed places. Sensitivity is about {positives}, and specificity the rest."""
    return _weights(base_rate, error_costs) @ _errors(matrix)[::-1]


@cost_at_base_rate.member
def costs_on_wrong_errors(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """Each cost is on the wrong error. Check which belongs to {alarms}, and which to {misses}."""
    return _weights(base_rate, error_costs[::-1]) @ _errors(matrix)


@cost_at_base_rate.member
def swapped_class_shares(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """The shares have changed places. The base rate belongs to {positives}, not {negatives}."""
    return _weights(1 - base_rate, error_costs) @ _errors(matrix)


@cost_at_base_rate.member
def weighted_the_counts(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """You weighted counts that still hold the mix of classes in {sample}. Start from the rate
    within each class."""
    cells = counts.of(matrix)
    return _weights(base_rate, error_costs) @ [cells.fp, cells.fn] / sum(cells)


@cost_at_base_rate.member
def left_out_negatives_share(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """You applied the false positive rate to everyone. Only {negatives} can be false positives."""
    return np.multiply([1, base_rate], error_costs) @ _errors(matrix)


@cost_at_base_rate.member
def kept_old_negatives_share(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """You changed the share of {positives}, but kept the share that {negatives} have in
    {sample}."""
    return np.multiply([1 - _old_rate(matrix), base_rate], error_costs) @ _errors(matrix)


@cost_at_base_rate.member
def costed_only_misses(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """That is the cost of {misses} alone. Add {alarms}."""
    return (_weights(base_rate, error_costs) * _errors(matrix))[1]


@cost_at_base_rate.member
def costed_only_alarms(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """That is the cost of {alarms} alone. Add {misses}."""
    return (_weights(base_rate, error_costs) * _errors(matrix))[0]


@cost_at_base_rate.member
def specificity_as_error_rate(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """Specificity counts {negatives} that the rule gets *right*. You need {alarms}."""
    fpr, miss_rate = _errors(matrix)
    return _weights(base_rate, error_costs) @ [1 - fpr, miss_rate]


@cost_at_base_rate.member
def sensitivity_as_error_rate(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """Sensitivity counts {positives} that are *caught*. You need {misses}."""
    fpr, miss_rate = _errors(matrix)
    return _weights(base_rate, error_costs) @ [fpr, 1 - miss_rate]


@cost_at_base_rate.member
def scaled_old_cost(matrix: Any, base_rate: float, error_costs: Any) -> float:
    """You scaled the whole cost with the base rate. As {positives} get rarer, {negatives} get
    *more* common."""
    return kept_old_base_rate(matrix, error_costs) * base_rate / _old_rate(matrix)


@cost_at_base_rate.member
def gave_total_cost(matrix: Any, error_costs: Any) -> float:
    """That is the total cost of {sample}. You need a cost per case, at the new base rate."""
    cells = counts.of(matrix)
    return np.dot(error_costs, [cells.fp, cells.fn])


corrected_thresholds = Family(
    """For the model's score at which the corrected probability reaches `threshold`.

    The model learnt from a sample with `old_rate` positive, and will meet `base_rate`.
    """,
    start="the threshold",
)


def _odds(probability: float) -> float:
    return probability / (1 - probability)


def _chance(odds: float) -> float:
    return odds / (1 + odds)


@corrected_thresholds.member
def never_corrected(threshold: float) -> float:
    """That is the threshold on the corrected probabilities. Work back to the model's own."""
    return threshold


@corrected_thresholds.member
def gave_the_correction(old_rate: float, base_rate: float) -> float:
    """That is the correction itself. Use it on the odds of {start}."""
    return _odds(base_rate) / _odds(old_rate)


@corrected_thresholds.member
def corrected_the_wrong_way(threshold: float, old_rate: float, base_rate: float) -> float:
    """You multiplied by the correction, which leads away from the model's odds. Here you must undo
    it."""
    return _chance(_odds(threshold) * gave_the_correction(old_rate, base_rate))


@corrected_thresholds.member
def stopped_at_odds(threshold: float, old_rate: float, base_rate: float) -> float:
    """Those are the model's odds at the threshold. Turn them into a probability."""
    return _odds(threshold) / gave_the_correction(old_rate, base_rate)


@corrected_thresholds.member
def corrected_a_probability(threshold: float, old_rate: float, base_rate: float) -> float:
    """You applied the correction to a probability. It works on odds."""
    return threshold / gave_the_correction(old_rate, base_rate)


@corrected_thresholds.member
def took_probability_for_odds(threshold: float, old_rate: float, base_rate: float) -> float:
    """You treated {start} as odds. Convert it first."""
    return _chance(corrected_a_probability(threshold, old_rate, base_rate))


@corrected_thresholds.member
def corrected_probability_wrong_way(threshold: float, old_rate: float, base_rate: float) -> float:
    """You multiplied a probability by the correction. It works on odds, and here you must undo
    it."""
    return threshold * gave_the_correction(old_rate, base_rate)


@corrected_thresholds.member
def gave_odds_corrected_wrong_way(threshold: float, old_rate: float, base_rate: float) -> float:
    """Those are odds, corrected the wrong way. Work back from {start} to the model."""
    return _odds(threshold) * gave_the_correction(old_rate, base_rate)


@corrected_thresholds.member
def converted_the_correction(old_rate: float, base_rate: float) -> float:
    """You turned the correction alone into a probability. Start from the odds of {start}."""
    return _chance(gave_the_correction(old_rate, base_rate))


@corrected_thresholds.member
def gave_break_even_odds(threshold: float) -> float:
    """Those are the odds of {start}. Now work back to the model's odds."""
    return _odds(threshold)


@corrected_thresholds.member
def gave_base_rate(base_rate: float) -> float:
    """That is the new base rate. The threshold also depends on the costs."""
    return base_rate


@corrected_thresholds.member
def scaled_threshold_by_rates(threshold: float, old_rate: float, base_rate: float) -> float:
    """That scales the threshold by the ratio of the base rates. Use the ratio of their odds."""
    return threshold * old_rate / base_rate


@corrected_thresholds.member
def scaled_odds_by_rates(threshold: float, old_rate: float, base_rate: float) -> float:
    """You scaled the odds by the ratio of the base rates. Use the ratio of their *odds*."""
    return _chance(_odds(threshold) * old_rate / base_rate)


@corrected_thresholds.member
def moved_threshold_with_rate(threshold: float, old_rate: float, base_rate: float) -> float:
    """You scaled the threshold with the base rate. With fewer positives it must go *up*: work on
    odds."""
    return threshold * base_rate / old_rate
