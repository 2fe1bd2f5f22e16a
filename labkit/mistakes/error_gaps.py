"""How much lower one model's error is than another's."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family

rmse_gaps = Family(
    """For the RMSE of the misses `before`, minus that of the misses `after`.

    The words `old` and `new` name the two models.
    """,
    old="the simpler model",
    new="the better model",
)


def _mse(misses: Any) -> float:
    return np.mean(np.square(misses))


@rmse_gaps.member
def gave_second_score(after: Any) -> float:
    """That is the RMSE of {new}. How much lower is it than that of {old}?"""
    return np.sqrt(_mse(after))


@rmse_gaps.member
def gave_first_score(before: Any) -> float:
    """That is the RMSE of {old}. How much lower is that of {new}?"""
    return np.sqrt(_mse(before))


@rmse_gaps.member
def subtracted_mses(before: Any, after: Any) -> float:
    """That is a difference of MSEs, in squared units. Take each root before you subtract."""
    return _mse(before) - _mse(after)


@rmse_gaps.member
def root_of_difference(before: Any, after: Any) -> float:
    """You subtracted the MSEs and then took the root. Take each root first."""
    return np.sqrt(subtracted_mses(before, after))


@rmse_gaps.member
def subtracted_maes(before: Any, after: Any) -> float:
    """You compared mean absolute errors. For RMSE, square, average, and then take the root."""
    return np.mean(np.abs(before)) - np.mean(np.abs(after))


@rmse_gaps.member
def subtracted_sds(before: Any, after: Any) -> float:
    """Both your errors come from `.std()`, which divides by n - 1. Use plain means of the
    squares."""
    return np.std(before, ddof=1) - np.std(after, ddof=1)


@rmse_gaps.member
def divided_the_scores(before: Any, after: Any) -> float:
    """That is the ratio of the two RMSEs. Give their difference, in the outcome's own units."""
    return np.sqrt(_mse(after) / _mse(before))


@rmse_gaps.member
def gave_relative_gap(before: Any, after: Any) -> float:
    """That is the gain as a share of the RMSE of {old}. Give it in the outcome's own units."""
    return 1 - divided_the_scores(before, after)


@rmse_gaps.member
def gave_percent_gained(before: Any, after: Any) -> float:
    """That is the gain in percent. Give it in the outcome's own units."""
    return 100 * gave_relative_gap(before, after)


@rmse_gaps.member
def scaled_rmse_by_r_squared(before: Any, after: Any) -> float:
    """R² is a share of the *squared* error, so it cannot scale an RMSE. Find both RMSEs."""
    return (1 - _mse(after) / _mse(before)) * gave_first_score(before)
