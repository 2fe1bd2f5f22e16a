"""Thresholds, and what errors cost. A change of base rate is in `base_rates`."""

from typing import Any

from labkit.mistakes import counts
from labkit.mistakes.catalogue import Family, Misconception

kept_default_threshold = Misconception(
    "kept_default_threshold",
    "That comes from the usual threshold of 0.5. Use {wanted}.",
    {"wanted": "the one that the question gives"},
)
used_other_threshold = Misconception(
    "used_other_threshold",
    "That comes from {used}. Use {wanted}.",
    {"used": "another threshold", "wanted": "the one that the question gives"},
)
flagged_below_threshold = Misconception(
    "flagged_below_threshold",
    "You {flagged} the {cases} *below* the threshold. Turn the comparison round.",
    {"flagged": "flagged", "cases": "rows"},
)
flagged_nothing = Misconception(
    "flagged_nothing",
    "None of the {cases} is {flagged}. Compare the probabilities with a threshold between 0 and 1.",
    {"flagged": "flagged", "cases": "rows"},
)
miscosted_an_error = Misconception(
    "miscosted_an_error", "You costed {error} at {used}. What is really lost by that error?"
)

break_even_thresholds = Family(
    """For the break-even threshold, from `fp_cost` and `fn_cost`.

    For a result at that threshold, pass `asked="result"`, and a line for `then` that makes the
    result from the threshold `value`.
    """,
    asked="threshold",
    alarm="a false positive",
    miss="a false negative",
    remedy="Divide the cost of a false positive by the *sum* of the two costs.",
)


@break_even_thresholds.member
def _kept_default_threshold() -> float:
    """You kept a threshold of 0.5. That suits errors that cost the same, and these do not."""
    return 0.5


@break_even_thresholds.member
def swapped_the_costs(fp_cost: float, fn_cost: float) -> float:
    """The costs have changed places in your threshold. The dearer {miss} is beside {alarm}, the
    *lower* the threshold should be."""
    return fn_cost / (fp_cost + fn_cost)


@break_even_thresholds.member
def gave_break_even_odds(fp_cost: float, fn_cost: float) -> float:
    """Your threshold is one cost over the other, which gives the break-even *odds*.
    {remedy}"""
    return fp_cost / fn_cost


@break_even_thresholds.member
def inverted_break_even_odds(fp_cost: float, fn_cost: float) -> float:
    """Your threshold is one cost over the other, and it should be a probability. {remedy}"""
    return fn_cost / fp_cost


@break_even_thresholds.member(asked=["threshold"])
def left_out_brackets(fn_cost: float) -> float:
    """Put the sum of the costs in brackets. Python divides before it adds."""
    return 1.0 + fn_cost


error_costs = Family(
    """For the total cost of the errors, from `matrix`, `fp_cost` and `fn_cost`.

    `matrix` is a `ConfusionMatrix`, or a list `[TN, FP, FN, TP]`. For a cost per case, pass
    `asked="mean"`, and divide both costs by the number of cases.
    """,
    asked="total",
    total="the cost",
    alarms="the false positives",
    misses="the false negatives",
    case="row",
)


def _cost(matrix: Any, fp_cost: float, fn_cost: float) -> float:
    _, fp, fn, _ = counts.of(matrix)
    return fp_cost * fp + fn_cost * fn


@error_costs.member
def _swapped_the_costs(matrix: Any, fp_cost: float, fn_cost: float) -> float:
    """Each cost is on the wrong error. Check which belongs to {alarms}, and which to {misses}."""
    return _cost(matrix, fn_cost, fp_cost)


@error_costs.member
def left_out_the_costs(matrix: Any) -> float:
    """You counted the errors, and left out their costs. Give each kind its own."""
    return _cost(matrix, 1, 1)


@error_costs.member
def costed_only_alarms(matrix: Any, fp_cost: float) -> float:
    """That is {total} from {alarms} alone. Count {misses} too."""
    return _cost(matrix, fp_cost, 0)


@error_costs.member
def costed_only_misses(matrix: Any, fn_cost: float) -> float:
    """That is {total} from {misses} alone. Count {alarms} too."""
    return _cost(matrix, 0, fn_cost)


@error_costs.member
def charged_for_every_flag(matrix: Any, fp_cost: float, fn_cost: float) -> float:
    """You charged for the true positives as well as for {alarms}. A right decision is not an
    error, and adds nothing."""
    return _cost(matrix, fp_cost, fn_cost) + fp_cost * counts.of(matrix).tp


@error_costs.member(asked=["total"])
def gave_cost_per_case(matrix: Any, fp_cost: float, fn_cost: float) -> float:
    """That is {total} per {case}. Give the total."""
    return _cost(matrix, fp_cost, fn_cost) / sum(counts.of(matrix))


@error_costs.member(asked=["mean"])
def gave_total_cost(matrix: Any, fp_cost: float, fn_cost: float) -> float:
    """You gave {total} in total. The question asks for it per {case}."""
    return _cost(matrix, fp_cost, fn_cost) * sum(counts.of(matrix))
