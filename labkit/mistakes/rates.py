"""The rates of a confusion matrix, and F1. The majority baseline is in `baselines`."""

from typing import Any

from labkit.mistakes import counts
from labkit.mistakes.catalogue import Family

# For each rate: whom it is out of, and which of them it counts.
_MEANINGS = {
    "sensitivity": ("{positives}", "were flagged"),
    "specificity": ("{negatives}", "were not flagged"),
    "FPR": ("{negatives}", "were flagged"),
    "precision": ("{flagged}", "are really positive"),
    "NPV": ("the {cases} that were not flagged", "are really negative"),
    "accuracy": ("the {cases}", "were predicted rightly"),
}


confusion_rates = Family(
    """For `asked` = "sensitivity", "specificity", "FPR", "precision", "NPV" or "accuracy".

    `matrix` is a `ConfusionMatrix`, a list `[TN, FP, FN, TP]`, or `counts.tally(actual, flags)`.
    For one rate of two, add `yours="Your first number"` and `then="[value, pair[1]]"`.
    """,
    asked="sensitivity",
    yours="That",
    positives="the actual positives",
    negatives="the actual negatives",
    flagged="the predicted positives",
    cases="rows",
    whom={rate: whom for rate, (whom, _) in _MEANINGS.items()},
    wanted={rate: f"the share of {whom} that {did}" for rate, (whom, did) in _MEANINGS.items()},
)
_ONE_CELL = ["sensitivity", "specificity", "FPR", "precision", "NPV"]


def _but(rate: str) -> list[str]:
    return [other for other in _MEANINGS if other != rate]


def _parts(matrix: Any, rate: str) -> tuple[Any, Any]:
    """What a rate counts, and the rest of those whom it is out of."""
    tn, fp, fn, tp = counts.of(matrix)
    parts = [(tp, fn), (tn, fp), (fp, tn), (tp, fp), (tn, fn), (tp + tn, fp + fn)]
    return dict(zip(_MEANINGS, parts, strict=True))[rate]


def rate_of(matrix: Any, rate: str) -> float:
    """One of the six rates, by the name that `asked` gives it."""
    counted, rest = _parts(matrix, rate)
    return counted / (counted + rest)


@confusion_rates.member(asked=_but("precision"))
def gave_precision(matrix: Any) -> float:
    """{yours} is the precision, which is out of {flagged}. You need {wanted}."""
    return rate_of(matrix, "precision")


@confusion_rates.member(asked=_but("sensitivity"))
def gave_sensitivity(matrix: Any) -> float:
    """{yours} is the sensitivity, which is out of {positives}. You need {wanted}."""
    return rate_of(matrix, "sensitivity")


@confusion_rates.member(asked=_but("specificity"))
def gave_specificity(matrix: Any) -> float:
    """{yours} is the specificity: the share of {negatives} that were *not* flagged. You need
    {wanted}."""
    return rate_of(matrix, "specificity")


@confusion_rates.member(asked=_ONE_CELL)
def gave_accuracy(matrix: Any) -> float:
    """{yours} is the accuracy, which is out of all the {cases}. You need {wanted}."""
    return rate_of(matrix, "accuracy")


@confusion_rates.member(asked=["sensitivity", "FPR"])
def gave_miss_rate(matrix: Any) -> float:
    """{yours} is 1 - sensitivity: the share of {positives} that were missed. You need {wanted}."""
    return 1 - rate_of(matrix, "sensitivity")


@confusion_rates.member(asked=["sensitivity", "specificity"])
def gave_fpr(matrix: Any) -> float:
    """{yours} is the FPR: the share of {negatives} that were flagged. You need {wanted}."""
    return rate_of(matrix, "FPR")


@confusion_rates.member(asked=["precision", "FPR"])
def gave_false_discovery_rate(matrix: Any) -> float:
    """{yours} is 1 - precision: the share of {flagged} that are false alarms. You need {wanted}."""
    return 1 - rate_of(matrix, "precision")


@confusion_rates.member(asked=["accuracy", "FPR"])
def gave_error_rate(matrix: Any) -> float:
    """{yours} is 1 - accuracy: the share that the model gets wrong, in either way. You need
    {wanted}."""
    return 1 - rate_of(matrix, "accuracy")


@confusion_rates.member(asked=_ONE_CELL)
def out_of_all_rows(matrix: Any, asked: str) -> float:
    """{yours} is out of all the {cases}. Divide by {whom} alone."""
    return _parts(matrix, asked)[0] / sum(counts.of(matrix))


@confusion_rates.member
def gave_count_for_rate(matrix: Any, asked: str) -> int:
    """{yours} is a count. Divide, to make it a share of {whom}."""
    return _parts(matrix, asked)[0]


@confusion_rates.member(asked=["sensitivity", "FPR", "precision", "accuracy"])
def gave_share_flagged(matrix: Any) -> float:
    """{yours} is the share of all the {cases} that were flagged, rightly or not. You need
    {wanted}."""
    tn, fp, fn, tp = counts.of(matrix)
    return (tp + fp) / (tn + fp + fn + tp)


@confusion_rates.member(asked=["precision", "accuracy"])
def gave_base_rate(matrix: Any) -> float:
    """{yours} is the share of {positives} among all the {cases}, which flagging every one would
    score. You need {wanted}."""
    tn, fp, fn, tp = counts.of(matrix)
    return (tp + fn) / (tn + fp + fn + tp)


@confusion_rates.member(asked=["accuracy"])
def flagged_nothing(matrix: Any) -> float:
    """{yours} is the score for flagging none of the {cases}. Apply the threshold first:
    `.astype(int)` alone cuts a probability down to 0."""
    return 1 - gave_base_rate(matrix)


@confusion_rates.member(asked=["accuracy"])
def left_out_true_negatives(matrix: Any) -> float:
    """You counted only the true positives. True negatives are right answers too."""
    return out_of_all_rows(matrix, "sensitivity")


@confusion_rates.member(asked=["accuracy"])
def gave_balanced_accuracy(matrix: Any) -> float:
    """{yours} is the balanced accuracy. Plain accuracy counts every row alike."""
    return (rate_of(matrix, "sensitivity") + rate_of(matrix, "specificity")) / 2


@confusion_rates.member(asked=["precision", "specificity"])
def gave_npv(matrix: Any) -> float:
    """{yours} is the NPV, which is out of the {cases} that were *not* flagged. You need
    {wanted}."""
    return rate_of(matrix, "NPV")


@confusion_rates.member(asked=_ONE_CELL)
def divided_by_the_rest(matrix: Any, asked: str) -> float:
    """You divided by the rest of the group alone. Divide by all of {whom},
    including those that you counted on top."""
    counted, rest = _parts(matrix, asked)
    return counted / rest


@confusion_rates.member(asked=_ONE_CELL)
def left_out_brackets(matrix: Any, asked: str) -> float:
    """Put the sum underneath in brackets. Python divides before it adds."""
    return 1.0 + _parts(matrix, asked)[1]


@confusion_rates.member(asked=["sensitivity", "FPR"])
def counted_every_flag(matrix: Any, asked: str) -> float:
    """You counted every flag on top. Count only the flags among {whom}."""
    return sum(_parts(matrix, "precision")) / sum(_parts(matrix, asked))


@confusion_rates.member(asked=["FPR"])
def out_of_positives(matrix: Any) -> float:
    """You divided by {positives}. Only {negatives} can be false positives."""
    _, fp, fn, tp = counts.of(matrix)
    return fp / (tp + fn)


@confusion_rates.member(asked=["FPR", "NPV"])
def gave_false_omission_rate(matrix: Any) -> float:
    """{yours} is 1 - NPV, which counts the false *negatives*. You need {wanted}."""
    return 1 - rate_of(matrix, "NPV")


f1_scores = Family("For F1, from `precision` and `recall`.")


@f1_scores.member
def f1_as_plain_mean(precision: float, recall: float) -> float:
    """Your F1 is the plain mean of the two rates. F1 multiplies them on top, which pulls it
    towards the smaller."""
    return (precision + recall) / 2


@f1_scores.member
def halved_f1(precision: float, recall: float) -> float:
    """Your F1 is half of what it should be. Perfect precision and recall should give 1."""
    return precision * recall / (precision + recall)


@f1_scores.member
def _gave_precision(precision: float) -> float:
    """Your F1 is the precision alone. Combine it with recall."""
    return precision


@f1_scores.member
def _left_out_brackets(recall: float) -> float:
    """In F1, put the sum underneath in brackets. Python divides before it adds."""
    return 3 * recall
