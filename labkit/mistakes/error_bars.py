"""A bar that shows how much the folds' scores differ."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family

one_sd = Family("For `[mean - SD, mean + SD]` of the folds' `scores`, with the sample SD.")


def _bar(scores: Any, reach: float) -> list[float]:
    return [np.mean(scores) - reach, np.mean(scores) + reach]


def _sd(scores: Any) -> float:
    return np.std(scores, ddof=1)


@one_sd.member
def divided_by_n(scores: Any) -> list[float]:
    """numpy's `std` divides by the number of folds unless you pass `ddof=1`. This SD divides by
    one fewer, as pandas does."""
    return _bar(scores, np.std(scores))


@one_sd.member
def used_standard_error(scores: Any) -> list[float]:
    """You divided the SD by the root of the number of folds. This bar shows the spread of single
    folds."""
    return _bar(scores, _sd(scores) / np.sqrt(len(scores)))


@one_sd.member
def used_the_variance(scores: Any) -> list[float]:
    """You used the variance. The SD is its square root."""
    return _bar(scores, _sd(scores) ** 2)


@one_sd.member
def reached_95_percent(scores: Any) -> list[float]:
    """Your bar reaches 1.96 SDs each way. This one reaches one."""
    return _bar(scores, 1.96 * _sd(scores))


@one_sd.member
def reached_two_sds(scores: Any) -> list[float]:
    """Your bar reaches two SDs each way. This one reaches one."""
    return _bar(scores, 2 * _sd(scores))


@one_sd.member
def reached_half_an_sd(scores: Any) -> list[float]:
    """Your bar is one SD long in all. It should reach one SD each way."""
    return _bar(scores, _sd(scores) / 2)


@one_sd.member
def upper_end_first(scores: Any) -> list[float]:
    """The ends have changed places. The lower comes first."""
    return _bar(scores, -_sd(scores))


@one_sd.member
def gave_mean_and_sd(scores: Any) -> list[float]:
    """Those are the mean and the SD. Subtract and add to find the two ends."""
    return [np.mean(scores), _sd(scores)]


@one_sd.member
def gave_the_range(scores: Any) -> list[float]:
    """Those are the lowest and the highest score. Start from the mean."""
    return [np.min(scores), np.max(scores)]
