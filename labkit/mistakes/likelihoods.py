"""The log-likelihood and the log loss of a two-class model."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family

log_likelihood = Family(
    """For the log-likelihood, from the 0/1 outcomes `y` and each row's probability of a 1, `p`.

    For the log loss, add `then="-value / len(y)"`.
    """
)


def _chances(y: Any, p: Any) -> np.ndarray:
    """The probability that each row gave to what happened."""
    return np.where(y == 1, p, 1 - p)


@log_likelihood.member
def flipped_the_sign(y: Any, p: Any) -> float:
    """The sign is flipped. A log-likelihood is negative, and a loss is positive."""
    return -np.log(_chances(y, p)).sum()


@log_likelihood.member
def ignored_the_zeros(y: Any, p: Any) -> float:
    """You scored only the rows whose outcome is 1. A 0 is an outcome too, and has a probability."""
    return np.sum(y * np.log(p))


@log_likelihood.member
def ignored_the_outcome(y: Any, p: Any) -> float:
    """You used the probability of a 1 for every row. Where the outcome is 0, what happened had
    another probability."""
    return np.sum(np.log(p))


@log_likelihood.member
def scored_the_other_outcome(y: Any, p: Any) -> float:
    """You scored the outcomes that did *not* happen. Where the outcome is 1, use the predicted
    probability itself."""
    return np.sum(np.log(1 - _chances(y, p)))


@log_likelihood.member
def never_logged_probabilities(y: Any, p: Any) -> float:
    """You used the probabilities themselves. Take the logarithm of each first."""
    return np.sum(_chances(y, p))


@log_likelihood.member
def one_minus_the_log(y: Any, p: Any) -> float:
    """For the zeros you took 1 minus the log. The subtraction belongs inside the logarithm."""
    return np.sum(np.where(y == 1, np.log(p), 1 - np.log(p)))


@log_likelihood.member
def subtracted_the_zeros(y: Any, p: Any) -> float:
    """The term for the zeros has the wrong sign. Add the two terms, and let any minus sign in
    front cover both."""
    return np.sum(y * np.log(p) - (1 - y) * np.log(1 - p))


@log_likelihood.member
def unbracketed_one_minus_y(y: Any, p: Any) -> float:
    """`1 - y` needs brackets, or Python multiplies before it subtracts."""
    return np.sum(y * np.log(p) + 1 - y * np.log(1 - p))


@log_likelihood.member
def used_base_ten(y: Any, p: Any) -> float:
    """You used logarithms to base 10. Use the natural one, `np.log`."""
    return np.sum(np.log10(_chances(y, p)))
