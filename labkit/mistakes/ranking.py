"""How well scores rank: ROC and AUC. Whether they can be believed is in `calibration`."""

from typing import Any

import numpy as np
import pandas as pd

from labkit.mistakes.catalogue import Family, Misconception

ranked_by_classes = Misconception(
    "ranked_by_classes",
    "You scored {used}, which have lost the ranking. The AUC needs the probabilities.",
    {"used": "predicted classes"},
)
flags_as_actual = Misconception(
    "flags_as_actual",
    "You gave the flags as `actual`, so the scores were checked against themselves.",
)

aucs = Family(
    "For the AUC, from `actual`, which holds 0s and 1s, and the probabilities in `score`.",
    yours="That",
    negatives="the cases coded 0",
)


def auc(actual: Any, score: Any) -> float:
    """The chance that a positive case outranks a negative one, with ties counting a half."""
    is_positive = np.asarray(actual, dtype=bool)
    ranks = pd.Series(np.asarray(score)).rank().to_numpy()
    return (ranks[is_positive].mean() - (is_positive.sum() + 1) / 2) / (~is_positive).sum()


@aucs.member
def ranked_other_class(actual: Any, score: Any) -> float:
    """Your scores favour {negatives}, so the ranking looks backwards. Check which class your
    probabilities are for."""
    return 1 - auc(actual, score)


@aucs.member
def _ranked_by_classes(actual: Any, score: Any) -> float:
    """You scored predicted classes, which have lost the ranking. The AUC needs the
    probabilities."""
    return auc(actual, np.asarray(score) > 0.5)


@aucs.member
def gave_accuracy(actual: Any, score: Any) -> float:
    """{yours} is the accuracy at 0.5, which is also what `.score` gives. The AUC uses no
    threshold."""
    return np.mean((np.asarray(score) > 0.5) == np.asarray(actual))


auc_intervals = Family(
    "For the interval `[low, high]` of an AUC, from `roc`, a result of `labkit.roc`.",
    negatives="the cases coded 0",
)


@auc_intervals.member
def gave_auc_without_interval(roc: Any) -> float:
    """That is the AUC itself. Give the two ends of its interval."""
    return roc.auc


@auc_intervals.member
def _ranked_other_class(roc: Any) -> list[float]:
    """You took {negatives} as the positive class, so the ranking looks backwards."""
    return [1 - roc.ci[1], 1 - roc.ci[0]]
