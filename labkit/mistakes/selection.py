"""Choosing among predictors: how far they overlap (the VIF), and which of them survive."""

from collections.abc import Collection
from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

vifs = Family(
    """For one predictor's VIF, from `overlap`: the fit of that predictor to the others.

    `outcome` is the outcome's column, and `twin` that of the predictor that is most like it. The
    words `predictor` and `like` name the predictor and its twin.
    """,
    predictor="the predictor",
    like="its twin",
)


def _sse(target: Any, *columns: Any) -> float:
    design, target = np.column_stack(columns), np.asarray(target, dtype=float)
    return np.sum((target - design @ np.linalg.lstsq(design, target)[0]) ** 2)


def _vif(target: Any, *columns: Any) -> float:
    ones = np.ones(len(target))
    return _sse(target, ones) / _sse(target, ones, *columns)


def _others(overlap: Any) -> np.ndarray:
    return np.delete(overlap.model.exog, overlap.model.data.const_idx, axis=1)


@vifs.member
def stopped_at_r_squared(overlap: Any) -> float:
    """That is the right R². It still has to go into the formula."""
    return overlap.rsquared


@vifs.member
def gave_tolerance(overlap: Any) -> float:
    """That is 1 - R². Divide 1 by it, with brackets round the whole denominator."""
    return 1 - overlap.rsquared


@vifs.member
def took_r_squared_for_r(overlap: Any) -> float:
    """You squared `.rsquared`, which is squared already."""
    return 1 / (1 - overlap.rsquared**2)


@vifs.member
def used_adjusted_r_squared(overlap: Any) -> float:
    """You used adjusted R². The formula takes plain `.rsquared`."""
    return 1 / (1 - overlap.rsquared_adj)


@vifs.member
def used_r_squared_of_outcome(overlap: Any, outcome: Any) -> float:
    """You used the R² for the outcome. A VIF is about the predictors only: forecast {predictor}
    from the others."""
    return _vif(outcome, overlap.model.endog, _others(overlap))


@vifs.member
def counted_outcome_in_vif(overlap: Any, outcome: Any) -> float:
    """You counted the outcome among the predictors. It plays no part in a VIF."""
    return _vif(overlap.model.endog, _others(overlap), outcome)


@vifs.member
def used_only_the_twin(overlap: Any, twin: Any) -> float:
    """You used {like} alone. Forecast {predictor} from all of the other predictors."""
    return _vif(overlap.model.endog, twin)


@vifs.member
def no_intercept(overlap: Any) -> float:
    """Your model for {predictor} has no intercept. Use a formula, or `sm.add_constant`."""
    return np.sum(overlap.model.endog**2) / _sse(overlap.model.endog, _others(overlap))


@vifs.member
def gave_vif_of_constant() -> float:
    """That is the VIF of the column of ones, at position 0. The predictors come after it."""
    return 1.0  # what statsmodels gives for a column with no spread


gave_vif_of_other_predictor = Misconception(
    "gave_vif_of_other_predictor",
    "That is the VIF of {used}. Put {wanted} on the left of the formula, or check its position, "
    "counting from 0.",
)

selections = Family("For the set of names that a selection keeps, from `kept` and `candidates`.")


@selections.member
def gave_the_dropped(kept: Collection[str], candidates: Collection[str]) -> set[str]:
    """Those are the terms that were dropped. Give the ones that stay."""
    return set(candidates) - set(kept)


@selections.member
def gave_every_candidate(candidates: Collection[str]) -> set[str]:
    """Those are all of the candidates, and the selection should drop some of them."""
    return set(candidates)


left_out_candidates = Misconception(
    "left_out_candidates", "You offered only {used}. Start from {wanted}."
)
