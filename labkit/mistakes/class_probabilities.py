"""Probabilities for several classes: making them by softmax, and ranking by them."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from labkit.mistakes.catalogue import Family, Misconception

ranked_by_other_column = Misconception(
    "ranked_by_other_column",
    "You ranked by the probability of *{used}*. Each class has its own column: pick it by name.",
)

from_scores = Family(
    """For softmax probabilities, from `scores` with the classes along the last axis.

    `asked` is "prediction" for a model's output, or "formula" if the student writes softmax for one
    case, or "table" for a row of scores for each case. `intercepts` are the model's.
    """,
    asked="prediction",
)
_WRITTEN = ["formula", "table"]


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
def rescaled_logistics(scores: Any) -> Any:
    """You rescaled separate logistic functions, as one-vs-rest does. Softmax shares out the
    exponentials of the scores."""
    return _shares(expit(scores))


@from_scores.member
def left_out_intercept(scores: Any, intercepts: Any) -> Any:
    """You left the intercepts out of the scores."""
    return _shares(np.exp(scores - intercepts))


@from_scores.member(asked=["prediction"])
def softmax_twice(scores: Any) -> Any:
    """You applied softmax to numbers that were probabilities already."""
    return _shares(np.exp(_shares(np.exp(scores))))


@from_scores.member
def gave_top_probability(scores: Any) -> Any:
    """You gave only the winner's probability. Give one for each class."""
    return np.asarray(_shares(np.exp(scores))).max(axis=-1)


@from_scores.member(asked=_WRITTEN)
def gave_predicted_class(scores: Any) -> Any:
    """You gave the winner's position. Give a probability for each class."""
    return np.argmax(scores, axis=-1)


@from_scores.member(asked=["table"])
def shared_over_whole_table(scores: Any) -> Any:
    """Your whole table adds up to 1. Each row should, by itself."""
    return np.exp(scores) / np.exp(scores).sum()


@from_scores.member(asked=["table"])
def shared_down_columns(scores: Any) -> Any:
    """Your columns add up to 1. The classes of one case lie along a row."""
    return np.exp(scores) / np.exp(scores).sum(axis=0)


@from_scores.member(asked=_WRITTEN)
def summed_before_exp(scores: Any) -> Any:
    """You took the exponential of the sum. The divisor is the sum of the exponentials."""
    return np.exp(scores) / np.exp(_total(scores))


@from_scores.member(asked=_WRITTEN)
def divided_by_raw_sum(scores: Any) -> Any:
    """You divided by the sum of the raw scores. Exponentiate them in the divisor too."""
    return np.exp(scores) / _total(scores)


@from_scores.member(asked=_WRITTEN)
def added_one_to_divisor(scores: Any) -> Any:
    """Your divisor has an extra 1, as in the formula for two classes. Here every class is in the
    sum already."""
    return np.exp(scores) / (1 + _total(np.exp(scores)))


@from_scores.member(asked=_WRITTEN)
def exponentiated_only_the_divisor(scores: Any) -> Any:
    """The top of your fraction holds the raw scores. Exponentiate them there too."""
    return scores / _total(np.exp(scores))


@from_scores.member(asked=_WRITTEN)
def exponentiated_last(scores: Any) -> Any:
    """You divided first and exponentiated last. Do it the other way round."""
    return np.exp(_shares(scores))


@from_scores.member(asked=_WRITTEN)
def negated_the_scores(scores: Any) -> Any:
    """Your lowest score gets the highest probability. Softmax has no minus sign."""
    return _shares(np.exp(-scores))


@from_scores.member(asked=_WRITTEN)
def divided_by_largest(scores: Any) -> Any:
    """You divided by a case's largest value, so they add up to more than 1. Divide by its sum."""
    return np.exp(scores) / np.exp(scores).max(axis=-1, keepdims=True)


@from_scores.member(asked=_WRITTEN)
def divided_by_mean_exp(scores: Any) -> Any:
    """You divided by the mean, so they add up to the number of classes. Divide by the sum."""
    return _shares(np.exp(scores)) * scores.shape[-1]


@from_scores.member(asked=_WRITTEN)
def divided_exp_by_class_count(scores: Any) -> Any:
    """You divided by the number of classes. Divide by the total of the exponentials."""
    return np.exp(scores) / scores.shape[-1]


@from_scores.member(asked=_WRITTEN)
def shared_absolute_scores(scores: Any) -> Any:
    """Dropping the minus signs spoils the order. `np.exp` makes scores positive and keeps it."""
    return _shares(np.abs(scores))


aucs = Family(
    """For the one-vs-rest AUC of the class `positive`, or of each in a list of them.

    `actual` holds the labels, and `chances` is a table of probabilities with a named column for
    each class. `scores` are the model's scores before softmax. `asked` is "one" or "each".
    """,
    asked="one",
)


def auc_of(is_positive: Any, score: Any) -> float:
    """The chance that a positive case outranks a negative one, with ties counting a half."""
    is_positive, ranks = np.asarray(is_positive), pd.Series(np.asarray(score)).rank().to_numpy()
    return (ranks[is_positive].mean() - (is_positive.sum() + 1) / 2) / (~is_positive).sum()


def _winners(chances: Any) -> np.ndarray:
    return chances.idxmax(axis=1).to_numpy()


@aucs.member
def ranked_by_classes(actual: Any, chances: Any, positive: Any) -> float:
    """You scored the predicted classes. An AUC needs the probabilities behind them."""
    return auc_of(actual == positive, _winners(chances) == positive)


@aucs.member
def ranked_by_top_probability(actual: Any, chances: Any, positive: Any) -> float:
    """You ranked by each row's *highest* probability, whatever its class. Each class has its own
    column."""
    return auc_of(actual == positive, chances.max(axis=1))


@aucs.member
def ranked_by_raw_scores(actual: Any, chances: Any, scores: Any, positive: Any) -> float:
    """You ranked by the scores. A class's probability depends on its rivals' scores as well."""
    return auc_of(actual == positive, np.asarray(scores)[:, chances.columns.get_loc(positive)])


@aucs.member
def took_second_column(actual: Any, chances: Any, positive: Any) -> float:
    """You ranked by the second column. `[:, 1]` is a habit from two classes: here each class has
    its own, in the order of `classes_`."""
    return auc_of(actual == positive, chances.iloc[:, 1])


@aucs.member
def took_first_column(actual: Any, chances: Any, positive: Any) -> float:
    """You ranked by the first column of probabilities. Each class has its own, in the order of
    `classes_`."""
    return auc_of(actual == positive, chances.iloc[:, 0])


@aucs.member
def flags_as_actual(chances: Any, positive: Any) -> float:
    """You checked the model against its own predictions. `actual` takes the true classes."""
    return auc_of(_winners(chances) == positive, chances[positive])


@aucs.member
def ranked_other_class(actual: Any, chances: Any, positive: Any) -> float:
    """Your ranking is upside down, as if the rest were the positive class. A high probability
    should point to the class that it belongs to."""
    return auc_of(actual != positive, chances[positive])


@aucs.member(asked=["one"])
def gave_macro_auc(actual: Any, chances: Any) -> float:
    """That is the macro average over all the classes. Give this class's own AUC."""
    return float(np.mean([auc_of(actual == name, chances[name]) for name in chances]))


@aucs.member(asked=["one"])
def gave_weighted_auc(actual: Any, chances: Any) -> float:
    """That is the weighted average over all the classes. Give this class's own AUC."""
    return sum(np.mean(actual == name) * auc_of(actual == name, chances[name]) for name in chances)


@aucs.member
def gave_sensitivity(actual: Any, chances: Any, positive: Any) -> float:
    """You gave sensitivity, which looks at the winners. An AUC looks at the ranking."""
    return np.mean(_winners(chances)[np.asarray(actual == positive)] == positive)


@aucs.member
def averaged_the_probabilities(actual: Any, chances: Any, positive: Any) -> float:
    """You gave the mean probability within the class. An AUC compares its rows with the others."""
    return chances[positive].to_numpy()[np.asarray(actual == positive)].mean()
