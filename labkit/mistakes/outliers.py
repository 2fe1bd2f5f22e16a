"""Rows that sway a fit: leverage, Cook's distance, and dropping a row."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

leverages = Family("For the leverage of every row in a simple regression, from the array `x`.")


def _squares(x: Any) -> np.ndarray:
    return (x - np.mean(x)) ** 2


def _leverage(top: Any, bottom: Any) -> np.ndarray:
    return 1 / len(top) + top / bottom


@leverages.member
def left_out_one_over_n(x: Any) -> np.ndarray:
    """You left out 1/n. Even a row at the centre can lift the whole line a little."""
    return _squares(x) / _squares(x).sum()


@leverages.member
def divided_by_one_fewer(x: Any) -> np.ndarray:
    """The first term is 1/n, and not 1/(n - 1)."""
    return 1 / (len(x) - 1) + left_out_one_over_n(x)


@leverages.member
def divided_by_mean_square(x: Any) -> np.ndarray:
    """You divided by the *mean* of the squares. The formula has their sum."""
    return _leverage(_squares(x), np.var(x))


@leverages.member
def divided_by_variance(x: Any) -> np.ndarray:
    """You divided by the variance. The formula has the sum of the squares."""
    return _leverage(_squares(x), np.var(x, ddof=1))


@leverages.member
def divided_by_sd(x: Any) -> np.ndarray:
    """You divided by the standard deviation. The formula has the sum of the squares."""
    return _leverage(_squares(x), np.std(x))


@leverages.member
def never_centred(x: Any) -> np.ndarray:
    """You measured from zero. The line balances at the mean, like a see-saw."""
    return _leverage(x**2, np.sum(x**2))


@leverages.member
def bottom_not_centred(x: Any) -> np.ndarray:
    """The squares below are measured from zero. Measure them from the mean too."""
    return _leverage(_squares(x), np.sum(x**2))


@leverages.member
def centred_on_median(x: Any) -> np.ndarray:
    """You measured from the median. The line balances at the mean, like a see-saw."""
    return never_centred(x - np.median(x))


@leverages.member
def top_not_squared(x: Any) -> np.ndarray:
    """The distance on top needs squaring too. Leverage is never negative."""
    return _leverage(x - np.mean(x), _squares(x).sum())


@leverages.member
def squared_nothing(x: Any) -> np.ndarray:
    """You used the distances as they are. Square them, on top and below."""
    return _leverage(np.sqrt(_squares(x)), np.sqrt(_squares(x)).sum())


@leverages.member
def bottom_not_summed(x: Any) -> np.ndarray:
    """The bottom of the fraction is one number: the *sum* over all the rows."""
    return np.full(len(x), summed_the_top(x))


@leverages.member
def summed_the_top(x: Any) -> float:
    """You summed the top as well. Each row keeps its own squared distance."""
    return 1 / len(x) + 1


@leverages.member
def divided_both_terms(x: Any) -> np.ndarray:
    """Only the squared distance is divided by the sum. Add 1/n afterwards."""
    return (1 / len(x) + _squares(x)) / _squares(x).sum()


influence_measures = Family(
    """For an answer that is read from Cook's distances, from `influence`: `fit.get_influence()`.

    Each member gives a column of another measure. `then` reads the answer from it, as in
    `then="value.max()"`.
    """
)


@influence_measures.member
def took_leverage_for_influence(influence: Any) -> np.ndarray:
    """You went by leverage, which takes no account of the residual. A row that lies near the fit
    hardly pulls on it."""
    return influence.hat_matrix_diag


@influence_measures.member
def took_outliers_for_influence(influence: Any) -> np.ndarray:
    """You went by the size of the standardised residual, which finds outliers. Influence takes
    leverage as well."""
    return np.abs(influence.resid_studentized_internal)


@influence_measures.member
def took_highest_residuals(influence: Any) -> np.ndarray:
    """You went by the standardised residual, and so by how far a row lies above the fit.
    Influence takes leverage as well."""
    return influence.resid_studentized_internal


@influence_measures.member
def took_raw_residuals(influence: Any) -> np.ndarray:
    """You went by the size of the residual, in the outcome's units. Influence takes leverage as
    well."""
    return np.abs(np.asarray(influence.resid))


@influence_measures.member
def read_cooks_p_values(influence: Any) -> np.ndarray:
    """`cooks_distance[1]` holds p-values. The distances are in `[0]`."""
    return influence.cooks_distance[1]


kept_faulty_row = Misconception(
    "kept_faulty_row",
    "The faulty row is still in{where}. Check which row you dropped, and keep the new table that "
    "`drop` returns.",
    {"where": ""},
)
dropped_other_row = Misconception("dropped_other_row", "You dropped {used}. Drop {wanted}.")
dropped_sound_rows = Misconception(
    "dropped_sound_rows", "You dropped {used}. Only one of them is known to be an error."
)
