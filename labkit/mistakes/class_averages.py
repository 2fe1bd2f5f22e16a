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
    return np.average(multiclass.gave_f1(table), weights=weights)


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


@averages.member(asked=["macro"])
def took_the_median(rates: Any) -> float:
    """That is the median, which ignores how badly the worst class does. Take the mean."""
    return np.median(rates)


@averages.member(asked=["macro"])
def gave_worst_class(rates: Any) -> float:
    """That is the worst class alone. Average over all of them."""
    return np.min(rates)


@averages.member(asked=["macro"])
def divided_rates_by_cases(rates: Any, table: Any) -> float:
    """You divided by the number of cases. In a macro average each *class* has one vote."""
    return np.sum(rates) / np.asarray(table).sum()


@averages.member(asked=["macro"])
def divided_only_the_last(rates: Any) -> float:
    """Only the last class's rate was divided. Put the sum in brackets."""
    *others, last = rates
    return sum(others) + last / len(rates)


@averages.member(asked=["macro"])
def took_harmonic_mean(rates: Any) -> float:
    """That is a harmonic mean, as inside F1 itself. Across classes, take the plain mean."""
    return 1 / np.mean(1 / np.asarray(rates))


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


@averages.member(asked=["weighted"])
def favoured_rare_classes(rates: Any, table: Any) -> float:
    """You gave the rare classes *more* weight. Each counts in proportion to its support."""
    return np.average(rates, weights=1 / margins(table)[1])


@averages.member(asked=["weighted"])
def took_totals_in_order_of_size(rates: Any, table: Any) -> float:
    """Your weights are in order of size, as `value_counts` gives them. Match them by class."""
    return np.average(rates, weights=np.sort(margins(table)[1])[::-1])


@averages.member(asked=["weighted"])
def swapped_rates_and_weights(rates: Any, table: Any) -> float:
    """You divided by the total of the rates. The supports are the weights."""
    return never_divided_by_support(rates, table) / np.sum(rates)


@averages.member(asked=["weighted"])
def never_multiplied_by_support(rates: Any, table: Any) -> float:
    """You divided by the total support, but never multiplied each rate by its own."""
    return divided_rates_by_cases(rates, table)


@averages.member(asked=["weighted"])
def never_added_weighted_parts(rates: Any, table: Any) -> np.ndarray:
    """Those are the weighted parts, one for each class. Now add them."""
    return np.asarray(rates) * margins(table)[1] / np.asarray(table).sum()
