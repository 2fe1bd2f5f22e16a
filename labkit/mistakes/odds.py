"""Probabilities, odds and log-odds, and the ways from one to another."""

from typing import Any

import numpy as np
from scipy.special import expit, logit

from labkit.mistakes.catalogue import Family

log_odds = Family(
    "For the log-odds of an event whose probability is `p`. `other` names the opposite outcome.",
    other="the other outcome",
)


@log_odds.member
def stopped_at_odds(p: float) -> float:
    """Those are the odds. One step remains to make them *log*-odds."""
    return p / (1 - p)


@log_odds.member
def stopped_at_probability(p: float) -> float:
    """That is the probability. Turn it into odds, and then into log-odds."""
    return p


@log_odds.member
def logged_the_probability(p: float) -> float:
    """That is the log of the probability. Odds divide it by the chance of {other} first."""
    return np.log(p)


@log_odds.member
def used_base_ten(p: float) -> float:
    """You used the logarithm to base 10. Log-odds use the natural one."""
    return np.log10(p / (1 - p))


@log_odds.member
def used_base_two(p: float) -> float:
    """You used the logarithm to base 2. Log-odds use the natural one."""
    return np.log2(p / (1 - p))


@log_odds.member
def gave_odds_against(p: float) -> float:
    """Those are the log-odds of {other}. The positive class goes on top."""
    return -logit(p)


@log_odds.member
def logged_only_the_top(p: float) -> float:
    """The logarithm covers only the top of your fraction. It should cover all of the odds."""
    return np.log(p) / (1 - p)


probabilities = Family(
    """For one probability or several, from the log-odds `z`.

    `intercept` is the fit's intercept, and `other` names the opposite outcome.
    """,
    other="class 0",
)


@probabilities.member
def log_odds_for_probability(z: Any) -> Any:
    """Those are log-odds. They still need converting to the probability scale."""
    return z


@probabilities.member
def odds_for_probability(z: Any) -> Any:
    """Those are odds, which can be larger than 1. One more step turns odds into a probability."""
    return np.exp(z)


@probabilities.member
def gave_other_class_probability(z: Any) -> Any:
    """You gave the probability of {other}. Check which class is 1, the sign of the log-odds, and
    any column that you picked."""
    return expit(-z)


@probabilities.member
def left_out_intercept(z: Any, intercept: float) -> Any:
    """You left the intercept out of the log-odds."""
    return expit(z - intercept)


@probabilities.member
def converted_twice(z: Any) -> Any:
    """You converted a probability as if it were log-odds. The fit's prediction has been through
    that step already."""
    return expit(expit(z))


@probabilities.member
def exponentiated_the_probability(z: Any) -> Any:
    """You exponentiated a probability. The fit's prediction needs no further step."""
    return np.exp(expit(z))


@probabilities.member
def took_log_odds_for_odds(z: Any) -> Any:
    """You treated the *log*-odds as odds. Undo the logarithm first."""
    return z / (1 + z)


@probabilities.member
def gave_predicted_class(z: Any) -> Any:
    """You gave the predicted class. Give the probability behind it, with no threshold."""
    return (np.asarray(z) > 0).astype(int)
