"""Probabilities for several classes: making them by softmax, and ranking by them."""

from typing import Any

import numpy as np
from scipy.special import expit

from labkit.mistakes.catalogue import Family
from labkit.mistakes.ranking import auc

from_scores = Family(
    """For softmax probabilities, from `scores` with the classes along the last axis.

    `asked` is "prediction" for a model's output, or "formula" if the student writes softmax.
    `intercepts` are the model's.
    """,
    asked="prediction",
)


def _total(values: Any) -> np.ndarray:
    return np.asarray(values).sum(axis=-1, keepdims=True)


def _shares(values: Any) -> Any:
    return values / _total(values)


@from_scores.member
def gave_class_scores(scores: Any) -> Any:
    """Those are the scores. Softmax turns them into probabilities."""
    return scores


@from_scores.member
def shared_raw_scores(scores: Any) -> Any:
    """You shared out the raw scores, which can be negative. Exponentiate them first."""
    return _shares(scores)


@from_scores.member
def stopped_at_exp(scores: Any) -> Any:
    """You exponentiated the scores. Now make each case's values add up to 1."""
    return np.exp(scores)


@from_scores.member
def logistic_of_each(scores: Any) -> Any:
    """That is the logistic function of each score alone, so they do not add up to 1. A case's
    classes must share one divisor."""
    return expit(scores)


@from_scores.member
def left_out_intercept(scores: Any, intercepts: Any) -> Any:
    """You left the intercepts out of the scores."""
    return _shares(np.exp(scores - intercepts))


@from_scores.member(asked=["prediction"])
def softmax_twice(scores: Any) -> Any:
    """You applied softmax to numbers that were probabilities already."""
    return _shares(np.exp(_shares(np.exp(scores))))


@from_scores.member(asked=["formula"])
def summed_before_exp(scores: Any) -> Any:
    """You took the exponential of the sum. The divisor is the sum of the exponentials."""
    return np.exp(scores) / np.exp(_total(scores))


@from_scores.member(asked=["formula"])
def divided_by_raw_sum(scores: Any) -> Any:
    """You divided by the sum of the raw scores. Exponentiate them in the divisor too."""
    return np.exp(scores) / _total(scores)


aucs = Family(
    """For the one-vs-rest AUC of the class `positive`, or of each in a list of them.

    `actual` holds the labels, and `chances` is a table of probabilities with a named column for
    each class. `scores` are the model's scores before softmax. `asked` is "one" or "each".
    """,
    asked="one",
)


@aucs.member
def ranked_by_classes(actual: Any, chances: Any, positive: Any) -> float:
    """You scored the predicted classes. An AUC needs the probabilities behind them."""
    return auc(actual == positive, chances.idxmax(axis=1) == positive)


@aucs.member
def ranked_by_top_probability(actual: Any, chances: Any, positive: Any) -> float:
    """You ranked by each row's *highest* probability, whatever its class. Each class has its own
    column."""
    return auc(actual == positive, chances.max(axis=1))


@aucs.member
def ranked_by_raw_scores(actual: Any, chances: Any, scores: Any, positive: Any) -> float:
    """You ranked by the scores. A class's probability depends on its rivals' scores as well."""
    return auc(actual == positive, np.asarray(scores)[:, chances.columns.get_loc(positive)])


@aucs.member
def took_second_column(actual: Any, chances: Any, positive: Any) -> float:
    """You ranked by the second column. `[:, 1]` is a habit from two classes: here each class has
    its own, in the order of `classes_`."""
    return auc(actual == positive, chances.iloc[:, 1])


@aucs.member
def ranked_other_class(actual: Any, chances: Any, positive: Any) -> float:
    """Your ranking is upside down, as if the rest were the positive class. A high probability
    should point to the class that it belongs to."""
    return auc(actual != positive, chances[positive])


@aucs.member(asked=["one"])
def gave_macro_auc(actual: Any, chances: Any) -> float:
    """That is the macro average over all the classes. Give this class's own AUC."""
    return float(np.mean([auc(actual == name, chances[name]) for name in chances]))
