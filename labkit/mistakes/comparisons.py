"""Comparing two models: gaps between their scores, AIC and BIC, and the nested F test."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

compared_different_rows = Misconception(
    "compared_different_rows",
    "That uses {model}, fitted to {used}. Models compare only on the same rows.",
)
compared_other_scores = Misconception(
    "compared_other_scores", "That compares the models by {used}. The question asks for {wanted}."
)
tested_terms_alone = Misconception(
    "tested_terms_alone",
    "That tests {terms} with nothing else in the model. Ask what is gained over {small}.",
    {"terms": "the new terms", "small": "the small model"},
)
miscounted_extra_slopes = Misconception(
    "miscounted_extra_slopes", "You took q to be {used}. Count the slopes that the big model adds."
)

score_gaps = Family(
    """For one model's score minus another's, from the scores `first` and `second`.

    The words `score`, `of_first` and `of_second` name the score and the two models.
    """,
    score="score",
    of_first="the big model",
    of_second="the small model",
)


@score_gaps.member
def subtracted_backwards(first: Any, second: Any) -> Any:
    """You subtracted the other way round, or dropped a sign. Start from the {score} of
    {of_first}."""
    return second - first


@score_gaps.member
def gave_first_score(first: Any) -> Any:
    """You gave only the {score} of {of_first}. Subtract the {score} of {of_second}."""
    return first


@score_gaps.member
def gave_second_score(second: Any) -> Any:
    """You gave only the {score} of {of_second}. Start from {of_first}, and subtract."""
    return second


@score_gaps.member
def divided_the_scores(first: Any, second: Any) -> Any:
    """You took a ratio. The models are compared by their difference in {score}."""
    return first / second


@score_gaps.member
def gave_relative_gap(first: Any, second: Any) -> Any:
    """You divided the gap by the {score} of {of_second}. Give the plain difference."""
    return (first - second) / second


rmse_gaps = Family(
    "For the RMSE of the misses `first`, minus that of `second`. Use it with `score_gaps`."
)


def _mse(misses: Any) -> float:
    return np.mean(np.square(misses))


@rmse_gaps.member
def subtracted_mses(first: Any, second: Any) -> float:
    """That is a difference of MSEs, in squared units. Take each root before you subtract."""
    return _mse(first) - _mse(second)


@rmse_gaps.member
def root_of_difference(first: Any, second: Any) -> float:
    """You subtracted the MSEs and then took the root. Take each root first."""
    return np.sqrt(subtracted_mses(first, second))


@rmse_gaps.member
def subtracted_maes(first: Any, second: Any) -> float:
    """You compared mean absolute errors. For RMSE, square, average, and then take the root."""
    return np.mean(np.abs(first)) - np.mean(np.abs(second))


@rmse_gaps.member
def subtracted_sds(first: Any, second: Any) -> float:
    """Both your errors come from `.std()`, which divides by n - 1. Use plain means of the
    squares."""
    return np.std(first, ddof=1) - np.std(second, ddof=1)


criterion_gaps = Family(
    """For the gap in AIC or BIC, from the least-squares fits `big` and `small`.

    `fee` is what the criterion charges for each coefficient. Use it with `score_gaps`.
    """
)


@criterion_gaps.member
def gave_aic_gap(big: Any, small: Any) -> float:
    """You used the AIC where the question asks for the BIC, whose fee is higher."""
    return big.aic - small.aic


@criterion_gaps.member
def gave_bic_gap(big: Any, small: Any) -> float:
    """You used the BIC where the question asks for the AIC, whose fee is lower."""
    return big.bic - small.bic


@criterion_gaps.member
def subtracted_aic_from_bic(big: Any, small: Any) -> float:
    """You subtracted an AIC from a BIC. Use the same criterion on both sides."""
    return big.bic - small.aic


@criterion_gaps.member
def subtracted_bic_from_aic(big: Any, small: Any) -> float:
    """You subtracted a BIC from an AIC. Use the same criterion on both sides."""
    return big.aic - small.bic


@criterion_gaps.member
def counted_only_the_fees(big: Any, small: Any, fee: float) -> float:
    """You counted only the extra fees. The bigger model's lower MSE counts too."""
    return fee * (big.df_model - small.df_model)


@criterion_gaps.member
def counted_only_the_misfit(big: Any, small: Any) -> float:
    """You counted only the change in misfit. Add the fees for the extra slopes."""
    return -2 * (big.llf - small.llf)


nested_tests = Family(
    """For `asked` = "F" or "the p-value" of the nested F test, from the fits `big` and `small`.""",
    asked="F",
)
_F, _P = ["F"], ["the p-value"]


def _f(big: Any, small: Any) -> float:
    return big.compare_f_test(small)[0]


def _q(big: Any, small: Any) -> float:
    return small.df_resid - big.df_resid


@nested_tests.member(asked=_F)
def gave_p_value(big: Any, small: Any) -> float:
    """That is the p-value. The question asks for F, which comes first in the test's result."""
    return big.compare_f_test(small)[1]


@nested_tests.member(asked=_P)
def gave_f_statistic(big: Any, small: Any) -> float:
    """That is F itself. The p-value comes next in the result."""
    return _f(big, small)


@nested_tests.member
def gave_extra_slopes(big: Any, small: Any) -> float:
    """That is q, the number of extra slopes. The result holds F, the p-value and q, and Python
    counts positions from 0."""
    return _q(big, small)


@nested_tests.member
def gave_whole_result(big: Any, small: Any) -> list[float]:
    """That is the whole result: F, the p-value and q. Pick out {asked}."""
    return list(big.compare_f_test(small))


@nested_tests.member
def gave_overall_f(big: Any) -> float:
    """That F compares the big model with the baseline. Compare it with the small model, and give
    {asked}."""
    return big.fvalue


@nested_tests.member(asked=_P)
def gave_overall_p_value(big: Any) -> float:
    """That matches the p-value of the overall F test, where the small model's terms get credit
    too. Compare the big model with the small one."""
    return big.f_pvalue


@nested_tests.member(asked=_F)
def swapped_the_models(big: Any, small: Any) -> float:
    """The small model is in your denominator. Use the big one's SSE, or call `compare_f_test` on
    the big one."""
    return _f(small, big)


@nested_tests.member(asked=_F)
def never_divided_by_q(big: Any, small: Any) -> float:
    """You did not divide the fall in SSE by q, the number of extra slopes."""
    return _f(big, small) * _q(big, small)


@nested_tests.member(asked=_F)
def counted_every_slope(big: Any, small: Any) -> float:
    """You divided by all of the big model's slopes. q counts only the extra ones."""
    return never_divided_by_q(big, small) / big.df_model


@nested_tests.member(asked=_F)
def used_small_degrees_of_freedom(big: Any, small: Any) -> float:
    """You used the small model's degrees of freedom. The denominator is all about the big one."""
    return _f(big, small) * small.df_resid / big.df_resid


@nested_tests.member(asked=_F)
def divided_sse_by_n(big: Any, small: Any) -> float:
    """You divided the big model's SSE by n. Use its residual degrees of freedom."""
    return _f(big, small) * big.nobs / big.df_resid
