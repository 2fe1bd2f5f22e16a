"""Probabilities, odds and log-odds, and the ways from one to another."""

from typing import Any

import numpy as np
from scipy.special import expit, logit

from labkit.mistakes.catalogue import Family

log_odds = Family(
    """For the log-odds of an event whose probability is `p`.

    `total` is the number of cases, if `p` comes from counts. `other` names the opposite outcome.
    """,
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
def divided_the_logs(p: float) -> float:
    """You divided two logarithms. Find the odds first, and take one logarithm."""
    return np.log(p) / np.log(1 - p)


@log_odds.member
def divided_logged_counts(p: float, total: int) -> float:
    """You divided two logarithms. Divide the counts first, and take one logarithm."""
    return np.log(p * total) / np.log((1 - p) * total)


@log_odds.member
def logged_only_the_top(p: float) -> float:
    """The logarithm covers only the top of your fraction. It should cover all of the odds."""
    return np.log(p) / (1 - p)


@log_odds.member
def exponentiated_the_odds(p: float) -> float:
    """You put the odds into `np.exp`, which goes the other way: from log-odds to odds."""
    return np.exp(p / (1 - p))


@log_odds.member
def put_all_cases_on_top(p: float) -> float:
    """You put all the cases on top. Odds set the positive class alone against {other}."""
    return -np.log(1 - p)


@log_odds.member
def added_in_the_divisor(p: float) -> float:
    """You divided by 1 + p, which belongs to the way back. Odds divide by the chance of {other}."""
    return np.log(p / (1 + p))


@log_odds.member
def logged_the_other_share(p: float) -> float:
    """That is the log of the chance of {other}. Set the two outcomes against each other first."""
    return np.log(1 - p)


probabilities = Family(
    """For one probability or several, from the log-odds `z`.

    `asked` is "prediction" for a fit's output, or "formula" if the student writes the conversion.
    `intercept` is the fit's intercept, and `other` names the opposite outcome.
    """,
    asked="prediction",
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


@probabilities.member(asked=["prediction"])
def converted_twice(z: Any) -> Any:
    """You converted a probability as if it were log-odds. The fit's prediction has been through
    that step already."""
    return expit(expit(z))


@probabilities.member(asked=["prediction"])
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


@probabilities.member(asked=["formula"])
def unbracketed_one_plus_odds(z: Any) -> Any:
    """Python divided by 1 and then added. Put the whole denominator in brackets."""
    return 2 * np.exp(z)


@probabilities.member(asked=["formula"])
def unbracketed_logistic(z: Any) -> Any:
    """Your results are all above 1: Python divided before it added. Bracket the denominator."""
    return 1 + np.exp(-z)


@probabilities.member(asked=["formula"])
def subtracted_in_the_divisor(z: Any) -> Any:
    """You divided by 1 *minus* the odds. That minus belongs to the way from probability to odds."""
    return np.exp(z) / (1 - np.exp(z))


@probabilities.member(asked=["formula"])
def subtracted_in_the_logistic(z: Any) -> Any:
    """Your results lie outside 0 to 1. Check the sign between the two terms of the denominator."""
    return 1 / (1 - np.exp(-z))


@probabilities.member(asked=["formula"])
def added_one_inside_exp(z: Any) -> Any:
    """Your 1 is inside `np.exp`, so every result is the same. Add it to the odds instead."""
    return np.exp(z) / np.exp(1 + z)


@probabilities.member(asked=["formula"])
def undid_only_the_top(z: Any) -> Any:
    """Your denominator still holds log-odds. It needs the odds, just as the top does."""
    return np.exp(z) / (1 + z)


@probabilities.member(asked=["formula"])
def undid_only_the_bottom(z: Any) -> Any:
    """The top of your fraction still holds log-odds. It needs the odds too."""
    return z / (1 + np.exp(z))


@probabilities.member(asked=["formula"])
def mixed_two_formulas(z: Any) -> Any:
    """One of your exponents has a minus sign and the other has none. Use the same odds above and
    below."""
    return np.exp(z) / (1 + np.exp(-z))


@probabilities.member(asked=["formula"])
def undid_base_ten(z: Any) -> Any:
    """You raised 10 to the log-odds. They are natural logarithms, which `np.exp` undoes."""
    return 10.0**z / (1 + 10.0**z)


@probabilities.member(asked=["formula"])
def applied_the_logit(z: Any) -> Any:
    """That formula goes from probability to log-odds. You need the way back."""
    return np.log(z / (1 - z))


@probabilities.member(asked=["formula"])
def logged_again(z: Any) -> Any:
    """Log-odds are a logarithm already. Undo it with `np.exp`."""
    return np.log(z) / (1 + np.log(z))


@probabilities.member(asked=["formula"])
def shared_among_rows(z: Any) -> Any:
    """You divided by a sum over all the rows. Each row's probability depends on its own odds
    alone."""
    return np.exp(z) / np.sum(np.exp(z))
