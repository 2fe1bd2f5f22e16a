"""The majority baseline of a classifier."""

from typing import Any

import pandas as pd

from labkit.mistakes.catalogue import Family, Misconception

scored_the_model = Misconception(
    "scored_the_model",
    "That is the accuracy of {model}. The baseline uses no predictors.",
    {"model": "a fitted model"},
)
baseline_from_predictions = Misconception(
    "baseline_from_predictions",
    "Your baseline comes from {used}. It should use only {outcome}.",
    {"used": "the predicted classes", "outcome": "the actual classes"},
)

majority_baseline = Family(
    """For the majority baseline's accuracy, from `actual`, the classes of the rows that it scores.

    `all_rows` is the size of the whole table.
    """,
    cases="rows",
)


def _sizes(actual: Any) -> pd.Series:
    return pd.Series(actual).value_counts()


@majority_baseline.member
def predicted_rarest_class(actual: Any) -> float:
    """That is the score for always predicting the *rarest* class. The baseline backs the
    commonest."""
    return _sizes(actual).min() / len(actual)


@majority_baseline.member
def guessed_at_random(actual: Any) -> float:
    """That is what a random guess, such as a coin's, would score. With unequal classes, one fixed
    answer does better."""
    return 1 / len(_sizes(actual))


@majority_baseline.member
def gave_count_for_rate(actual: Any) -> int:
    """That is the number of right answers. Divide by the number of {cases}."""
    return _sizes(actual).max()


@majority_baseline.member
def gave_every_share(actual: Any) -> pd.Series:
    """Those are the shares of all the classes. Give the one that the baseline gets right."""
    return _sizes(actual) / len(actual)


@majority_baseline.member
def gave_majority_class(actual: Any) -> Any:
    """That is the class that the baseline predicts. How often is it right?"""
    return _sizes(actual).idxmax()


@majority_baseline.member
def divided_by_all_rows(actual: Any, all_rows: int) -> float:
    """You divided by the size of the whole table. Divide by the number of {cases}."""
    return _sizes(actual).max() / all_rows
