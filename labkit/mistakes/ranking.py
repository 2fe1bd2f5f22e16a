"""How well scores rank: ROC and AUC. Whether they can be believed is in `calibration`."""

from typing import Any

import numpy as np
from scipy import stats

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
gave_auc = Misconception("gave_auc", "That is the AUC, which uses no threshold. You need {wanted}.")

aucs = Family(
    "For the AUC, from `actual`, which holds 0s and 1s, and the probabilities in `score`.",
    yours="That",
    negatives="the cases coded 0",
)


def _auc(actual: Any, score: Any) -> float:
    is_positive = np.asarray(actual, dtype=bool)
    size = is_positive.sum()
    wins = stats.rankdata(score)[is_positive].sum() - size * (size + 1) / 2
    return wins / (size * (~is_positive).sum())


@aucs.member
def ranked_other_class(actual: Any, score: Any) -> float:
    """Your scores favour {negatives}, so the ranking looks backwards. Check which class your
    probabilities are for."""
    return 1 - _auc(actual, score)


def _ranked_by_classes(actual: Any, score: Any) -> float:
    """You scored predicted classes, which have lost the ranking. The AUC needs the
    probabilities."""
    return _auc(actual, np.asarray(score) > 0.5)


_ranked_by_classes.__name__ = ranked_by_classes.name  # one idea, counted under one name
aucs.member(_ranked_by_classes)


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
def interval_for_other_class(roc: Any) -> list[float]:
    """You took {negatives} as the positive class, so the ranking looks backwards."""
    return [1 - roc.ci[1], 1 - roc.ci[0]]


@auc_intervals.member
def gave_auc_as_low_end(roc: Any) -> list[float]:
    """Your first number is the AUC itself. Give both ends of `.ci`."""
    return [roc.auc, roc.ci[1]]


@auc_intervals.member
def plus_or_minus_five_points(roc: Any) -> list[float]:
    """A 95% interval is not the AUC plus or minus 0.05. Read it from `.ci`."""
    return [roc.auc - 0.05, roc.auc + 0.05]


pair_counts = Family(
    "For the AUC as a share of pairs, from the arrays of scores `positives` and `negatives`."
)


def _points(positives: Any, negatives: Any, tie: float = 0.5) -> np.ndarray:
    """A row for each positive, and a column for each negative."""
    gaps = np.subtract.outer(np.asarray(positives), np.asarray(negatives))
    return (gaps > 0) + tie * (gaps == 0)


@pair_counts.member
def ties_as_losses(positives: Any, negatives: Any) -> float:
    """You gave nothing for a tie. It counts half."""
    return _points(positives, negatives, tie=0).mean()


@pair_counts.member
def ties_as_wins(positives: Any, negatives: Any) -> float:
    """You counted a tie as a whole win. It counts half."""
    return _points(positives, negatives, tie=1).mean()


@pair_counts.member
def ties_counted_twice(positives: Any, negatives: Any) -> float:
    """`>=` already counts a tie as a win, and you added a half on top."""
    return _points(positives, negatives, tie=1.5).mean()


@pair_counts.member
def ties_left_out(positives: Any, negatives: Any) -> float:
    """You left the ties out of the pairs altogether. Keep them, and count each as a half."""
    points = _points(positives, negatives)
    return (points == 1).sum() / (points != 0.5).sum()


@pair_counts.member
def halved_wins_too(positives: Any, negatives: Any) -> float:
    """You halved the wins as well as the ties. Check your brackets."""
    return ties_as_wins(positives, negatives) / 2


@pair_counts.member
def negatives_on_top(positives: Any, negatives: Any) -> float:
    """You counted the pairs in which the *negative* case scores higher."""
    return _points(negatives, positives).mean()


@pair_counts.member
def gave_count_of_pairs(positives: Any, negatives: Any) -> float:
    """That is a count of pairs. Divide by how many pairs there are."""
    return _points(positives, negatives).sum()


@pair_counts.member
def divided_pairs_by_cases(positives: Any, negatives: Any) -> float:
    """You divided by the number of cases. The number of pairs is a product, not a sum."""
    return gave_count_of_pairs(positives, negatives) / (len(positives) + len(negatives))


@pair_counts.member
def divided_pairs_by_positives(positives: Any, negatives: Any) -> float:
    """You divided by the number of positives. Divide by the number of pairs."""
    return gave_count_of_pairs(positives, negatives) / len(positives)


@pair_counts.member
def divided_only_ties(positives: Any, negatives: Any) -> float:
    """You divided only the ties by the number of pairs. Put the sum in brackets."""
    points = _points(positives, negatives)
    return (points == 1).sum() + (points == 0.5).mean() / 2


@pair_counts.member
def paired_by_position(positives: Any, negatives: Any) -> float:
    """You paired the scores by position. Every positive must meet every negative."""
    return _points(positives, negatives).diagonal().mean()


@pair_counts.member
def returned_inside_loop(positives: Any, negatives: Any) -> float:
    """Only the first positive is counted. Is your `return` inside the loop?"""
    return _points(positives, negatives)[0].mean() / len(positives)


@pair_counts.member
def compared_with_mean_score(positives: Any, negatives: Any) -> float:
    """You compared each positive with the negatives' mean. Compare it with each of them."""
    return np.mean(np.asarray(positives) > np.mean(negatives))


@pair_counts.member
def gave_gap_in_mean_scores(positives: Any, negatives: Any) -> float:
    """That is the gap between the mean scores. The AUC asks only who wins each pair."""
    return np.mean(positives) - np.mean(negatives)
