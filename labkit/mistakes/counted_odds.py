"""Odds ratios that come from a table of counts. Those from a fit are in `odds_ratios`."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family, Misconception

cut_groups_elsewhere = Misconception(
    "cut_groups_elsewhere", "The rows with exactly {cases} are in the wrong group."
)

ratios = Family(
    """For an odds ratio from a 2 by 2 `table`, laid out as `pd.crosstab(in_group, outcome)` is.

    `group` names its second row, `other` its first, and `positives` its second column.
    """,
    group="the first group",
    other="the second group",
    positives="positive cases",
)


def _odds(table: Any) -> np.ndarray:
    return np.asarray(table)[:, 1] / np.asarray(table)[:, 0]


def _risks(table: Any) -> np.ndarray:
    return _odds(table) / (1 + _odds(table))


@ratios.member
def gave_risk_ratio(table: Any) -> float:
    """You divided two probabilities, which gives a risk ratio. Odds set {positives} against the
    rest of their group, and not against all of it."""
    return _risks(table)[1] / _risks(table)[0]


@ratios.member
def gave_odds_of_group(table: Any) -> float:
    """Those are the odds for {group}. Compare them with the other group's."""
    return _odds(table)[1]


@ratios.member
def gave_odds_of_other_group(table: Any) -> float:
    """Those are the odds for {other}. Compare the two groups."""
    return _odds(table)[0]


@ratios.member
def compared_positives_only(table: Any) -> float:
    """You compared the numbers of {positives}, but the groups differ in size. Find each one's
    odds."""
    return np.asarray(table)[1, 1] / np.asarray(table)[0, 1]


@ratios.member
def subtracted_the_odds(table: Any) -> float:
    """That is the difference between the odds. A ratio divides them."""
    return _odds(table) @ [-1, 1]


@ratios.member
def gave_risk_difference(table: Any) -> float:
    """That is the gap between two probabilities. Find each group's odds, and divide."""
    return _risks(table) @ [-1, 1]


@ratios.member
def gave_risk_of_group(table: Any) -> float:
    """That is the probability for {group}. Find each group's odds, and divide."""
    return _risks(table)[1]


@ratios.member
def compared_with_everyone(table: Any) -> float:
    """You divided by the odds for both groups together, or took shares of each outcome, which comes
    to the same. Find the odds within each group, and compare with {other} alone."""
    return gave_risk_ratio(np.transpose(table))


@ratios.member
def multiplied_the_odds(table: Any) -> float:
    """You multiplied the two groups' odds. Is one of them upside down, or a bracket missing?"""
    return _odds(table).prod()


@ratios.member
def divided_left_to_right(table: Any) -> float:
    """Python divided from left to right. Put each group's odds in brackets."""
    return _odds(table)[1] / np.asarray(table)[0].prod()


@ratios.member
def divided_log_odds(table: Any) -> float:
    """You divided log-odds. An odds ratio divides the odds themselves."""
    return np.log(_odds(table)[1]) / np.log(_odds(table)[0])


@ratios.member
def gave_overall_odds(table: Any) -> float:
    """Those are the odds for both groups together. Find them for each group."""
    negatives, positives = np.asarray(table).sum(axis=0)
    return positives / negatives
