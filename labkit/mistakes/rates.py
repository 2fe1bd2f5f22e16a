"""The rates of a confusion matrix. F1 is in `f1`, and the majority baseline in `baselines`."""

from typing import Any

from labkit.mistakes import counts
from labkit.mistakes.catalogue import Family, Fitting

# For each rate: whom it is out of, and which of them it counts.
_MEANINGS = {
    "sensitivity": ("{positives}", "were flagged"),
    "specificity": ("{negatives}", "were not flagged"),
    "FPR": ("{negatives}", "were flagged"),
    "precision": ("{flagged}", "are really positive"),
    "NPV": ("the {cases} that were not flagged", "are really negative"),
    "accuracy": ("the {cases}", "were predicted rightly"),
}


class _Rates(Family):
    """Here `asked` decides the formulas and the advice too, so it is passed on to both."""

    def __call__(self, **given: Any) -> Fitting:
        words = self.words | given
        whom, did = _MEANINGS[words["asked"]]
        whom = whom.format(**words)
        advice: dict[str, Any] = {"whom": whom, "wanted": f"the share of {whom} that {did}"}
        return super().__call__(**advice | given, rate=repr(words["asked"]))


confusion_rates = _Rates(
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
    whom="the actual positives",
    wanted="the share of the actual positives that were flagged",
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
def out_of_all_rows(matrix: Any, rate: str) -> float:
    """{yours} is out of all the {cases}. Divide by {whom} alone."""
    return _parts(matrix, rate)[0] / sum(counts.of(matrix))


@confusion_rates.member
def gave_count_for_rate(matrix: Any, rate: str) -> int:
    """{yours} is a count. Divide, to make it a share of {whom}."""
    return _parts(matrix, rate)[0]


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
def divided_by_the_rest(matrix: Any, rate: str) -> float:
    """You divided by the rest of the group alone. Divide by all of {whom},
    including those that you counted on top."""
    counted, rest = _parts(matrix, rate)
    return counted / rest


@confusion_rates.member(asked=_ONE_CELL)
def left_out_brackets(matrix: Any, rate: str) -> float:
    """Put the sum underneath in brackets. Python divides before it adds."""
    return 1.0 + _parts(matrix, rate)[1]


@confusion_rates.member(asked=["sensitivity", "FPR"])
def counted_every_flag(matrix: Any, rate: str) -> float:
    """You counted every flag on top. Count only the flags among {whom}."""
    return sum(_parts(matrix, "precision")) / sum(_parts(matrix, rate))


@confusion_rates.member(asked=["precision"])
def counted_every_positive(matrix: Any) -> float:
    """You counted all of {positives} on top. Some of them were not flagged."""
    return 1 / counted_every_flag(matrix, "sensitivity")


@confusion_rates.member(asked=["sensitivity"])
def counted_true_negatives_too(matrix: Any) -> float:
    """`actual == predicted` counts the true negatives too. Count only the true positives."""
    tn, _, fn, tp = counts.of(matrix)
    return (tp + tn) / (tp + fn)


@confusion_rates.member(asked=["sensitivity", "precision"])
def out_of_right_answers(matrix: Any) -> float:
    """You divided by TP + TN. Divide by all of {whom}, whether the model was right or wrong."""
    tn, _, _, tp = counts.of(matrix)
    return tp / (tp + tn)


@confusion_rates.member(asked=["FPR"])
def out_of_errors(matrix: Any) -> float:
    """You divided by all of the errors. Divide by all of {negatives}."""
    _, fp, fn, _ = counts.of(matrix)
    return fp / (fp + fn)


@confusion_rates.member(asked=["FPR"])
def out_of_positives(matrix: Any) -> float:
    """You divided by {positives}. Only {negatives} can be false positives."""
    _, fp, fn, tp = counts.of(matrix)
    return fp / (tp + fn)


@confusion_rates.member(asked=["FPR"])
def out_of_unflagged(matrix: Any) -> float:
    """You divided by the *predicted* negatives. Divide by the actual ones."""
    tn, fp, fn, _ = counts.of(matrix)
    return fp / (tn + fn)


@confusion_rates.member(asked=["FPR", "NPV"])
def gave_false_omission_rate(matrix: Any) -> float:
    """{yours} is 1 - NPV, which counts the false *negatives*. You need {wanted}."""
    return 1 - rate_of(matrix, "NPV")
