"""The log-likelihood and the log loss of a two-class model."""

from functools import wraps
from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family

_ABOUT = "For the {}, from the 0/1 outcomes `y` and each row's probability of a 1, `p`."
log_likelihood = Family(_ABOUT.format("log-likelihood"))
log_loss = Family(_ABOUT.format("log loss"))


def _chances(y: Any, p: Any) -> np.ndarray:
    """The probability that each row gave to what happened."""
    return np.where(y == 1, p, 1 - p)


def _in_both(terms: Any) -> Any:
    """Add wrong terms for the rows: the log-likelihood sums them, and the log loss is minus their
    mean."""
    for family, combine in [(log_likelihood, np.sum), (log_loss, lambda x: -np.mean(x))]:
        family.member(_combined(terms, combine))
    return terms


def _combined(terms: Any, combine: Any) -> Any:
    return wraps(terms)(lambda y, p: combine(terms(y, p)))


@log_likelihood.member
def gave_likelihood(y: Any, p: Any) -> float:
    """That is the likelihood itself. Add up logarithms instead of multiplying."""
    return np.prod(_chances(y, p))


@log_loss.member
def gave_log_likelihood(y: Any, p: Any) -> float:
    """That is the log-likelihood. The log loss flips its sign and divides by n."""
    return np.log(_chances(y, p)).sum()


@log_likelihood.member
def gave_log_loss(y: Any, p: Any) -> float:
    """That is the log loss: averaged, with its sign flipped. Do neither here."""
    return -np.log(_chances(y, p)).mean()


@log_likelihood.member
def averaged_the_logs(y: Any, p: Any) -> float:
    """You took the mean. The log-likelihood is a sum."""
    return -gave_log_loss(y, p)


@log_likelihood.member
def gave_minus_log_likelihood(y: Any, p: Any) -> float:
    """That is *minus* the log-likelihood. Logs of probabilities are negative: leave them so."""
    return -gave_log_likelihood(y, p)


@log_loss.member
def summed_the_losses(y: Any, p: Any) -> float:
    """That is the total loss. The log loss is a mean over the rows."""
    return -gave_log_likelihood(y, p)


@log_loss.member
def gave_negative_loss(y: Any, p: Any) -> float:
    """That is the mean log-likelihood. A loss is positive, so flip the sign."""
    return -gave_log_loss(y, p)


@log_likelihood.member
def never_summed_logs(y: Any, p: Any) -> np.ndarray:
    """You gave one value for each row. Add them into a single number."""
    return np.log(_chances(y, p))


@log_loss.member
def never_averaged_losses(y: Any, p: Any) -> np.ndarray:
    """You gave one loss for each row. The log loss is their mean."""
    return -np.log(_chances(y, p))


@_in_both
def ignored_the_zeros(y: Any, p: Any) -> Any:
    """You scored only the rows whose outcome is 1. A 0 is an outcome too, and has a probability."""
    return y * np.log(p)


@_in_both
def ignored_the_outcome(y: Any, p: Any) -> Any:
    """You used the probability of a 1 for every row. Where the outcome is 0, what happened had
    another probability."""
    return np.log(p)


@_in_both
def scored_the_other_outcome(y: Any, p: Any) -> Any:
    """You scored the outcomes that did *not* happen. Where the outcome is 1, use the predicted
    probability itself."""
    return np.log(1 - _chances(y, p))


@_in_both
def never_logged_probabilities(y: Any, p: Any) -> Any:
    """You used the probabilities themselves. Take the logarithm of each first."""
    return _chances(y, p)


@_in_both
def one_minus_the_log(y: Any, p: Any) -> Any:
    """For the zeros you took 1 minus the log. The subtraction belongs inside the logarithm."""
    return np.where(y == 1, np.log(p), 1 - np.log(p))


@_in_both
def subtracted_the_zeros(y: Any, p: Any) -> Any:
    """The term for the zeros has the wrong sign. Add the two terms, and let any minus sign in
    front cover both."""
    return y * np.log(p) - (1 - y) * np.log(1 - p)


@log_loss.member
def negated_only_the_zeros(y: Any, p: Any) -> float:
    """Only the term for the zeros has its sign flipped. Add both terms, then flip the total."""
    return np.mean(subtracted_the_zeros(y, p))


@_in_both
def scored_both_outcomes(y: Any, p: Any) -> Any:
    """Every row got both terms. Let the outcome pick the one that happened."""
    return np.log(p) + np.log(1 - p)


@_in_both
def switched_only_the_ones(y: Any, p: Any) -> Any:
    """Your second term counts for every row. It should count only where the outcome is 0."""
    return y * np.log(p) + np.log(1 - p)


@_in_both
def unbracketed_one_minus_y(y: Any, p: Any) -> Any:
    """`1 - y` needs brackets, or Python multiplies before it subtracts."""
    return y * np.log(p) + 1 - y * np.log(1 - p)


@_in_both
def used_base_ten(y: Any, p: Any) -> Any:
    """You used logarithms to base 10. Use the natural one, `np.log`."""
    return np.log10(_chances(y, p))


@log_likelihood.member
def logged_the_sum(y: Any, p: Any) -> float:
    """You took the log of a sum. Take the logs first, and then add."""
    return np.log(_chances(y, p).sum())


@log_likelihood.member
def multiplied_the_logs(y: Any, p: Any) -> float:
    """You multiplied the logarithms. Taking logs turns a product into a sum."""
    return np.log(_chances(y, p)).prod()


@log_loss.member
def gave_mse(y: Any, p: Any) -> float:
    """That is the MSE. The log loss is built from the log-likelihood."""
    return np.mean((y - p) ** 2)
