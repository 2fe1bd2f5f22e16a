"""Macro and weighted averages of a rate over several classes.

A `table` holds counts, with the actual classes in rows and the predicted ones in columns.
"""

from typing import Any

import numpy as np

from labkit.mistakes import multiclass
from labkit.mistakes.catalogue import Family, Misconception
from labkit.mistakes.multiclass import margins

swapped_the_averages = Misconception(
    "swapped_the_averages", "The two averages have changed places. Macro is the plain mean."
)
weighted_by_training_rows = Misconception(
    "weighted_by_training_rows",
    "Your weights count the training rows. Support counts the rows being scored.",
)

other_rates = Family(
    """For an average of the rate that is `asked`: "sensitivity", "precision" or "F1".

    It needs the `table`, and `weights`: "None" for a macro average, or the supports.
    """,
    asked="F1",
)


@other_rates.member(asked=["precision", "F1"])
def gave_sensitivity(table: Any, weights: Any) -> float:
    """You averaged sensitivity, which divides by the row totals. The question is about {asked}."""
    found, actual, _ = margins(table)
    return np.average(found / actual, weights=weights)


@other_rates.member(asked=["sensitivity", "F1"])
def gave_precision(table: Any, weights: Any) -> float:
    """You averaged precision, which divides by the column totals. The question is about {asked}."""
    return np.average(multiclass.gave_precision(table), weights=weights)


@other_rates.member(asked=["sensitivity", "precision"])
def gave_f1(table: Any, weights: Any) -> float:
    """You averaged F1, which combines sensitivity and precision. Use {asked} alone."""
    found, actual, predicted = margins(table)
    return np.average(2 * found / (actual + predicted), weights=weights)


@other_rates.member(asked=["F1"])
def f1_of_the_averages(table: Any, weights: Any) -> float:
    """You averaged precision and sensitivity first, and combined them after. Average the F1s."""
    return 2 / (1 / gave_precision(table, weights) + 1 / gave_sensitivity(table, weights))


averages = Family(
    """For the average that is `asked`, "macro" or "weighted", of the classes' `rates`.

    The supports come from the `table`.
    """,
    asked="macro",
)


@averages.member(asked=["macro"])
def gave_weighted_average(rates: Any, table: Any) -> float:
    """That is weighted by support. In a macro average the classes count equally."""
    return np.average(rates, weights=margins(table)[1])


@averages.member(asked=["weighted"])
def gave_macro_average(rates: Any) -> float:
    """Your weighted average is the plain mean, or macro average. Let each class count in proportion
    to its support."""
    return np.mean(rates)


@averages.member(asked=["macro"])
def summed_the_classes(rates: Any) -> float:
    """That is the sum over the classes. An average divides by how many there are."""
    return np.sum(rates)


@averages.member(asked=["weighted"])
def weighted_by_predictions(rates: Any, table: Any) -> float:
    """You weighted by how often each class was *predicted*. Support counts the actual cases."""
    return np.average(rates, weights=margins(table)[2])


@averages.member
def gave_accuracy(table: Any) -> float:
    """Your {asked} average is the accuracy, which pools all the cases. Average the classes'
    own rates."""
    return multiclass.gave_accuracy(table)


@averages.member(asked=["weighted"])
def never_divided_by_support(rates: Any, table: Any) -> float:
    """You multiplied each rate by its support and added them. Now divide by the total of the
    weights."""
    return np.dot(rates, margins(table)[1])


@averages.member(asked=["weighted"])
def divided_by_class_count(rates: Any, table: Any) -> float:
    """You divided by the number of classes. Divide by the total of the weights."""
    return never_divided_by_support(rates, table) / len(rates)


@averages.member(asked=["weighted"])
def averaged_weighted_parts(rates: Any, table: Any) -> float:
    """The shares add up to 1 already, so add the products. Do not divide by the number of classes
    as well."""
    return gave_weighted_average(rates, table) / len(rates)
