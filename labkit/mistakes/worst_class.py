"""The class that a model finds least often."""

from typing import Any

import numpy as np

from labkit.mistakes import multiclass
from labkit.mistakes.catalogue import Family

lowest_sensitivity = Family(
    "For the lowest of the classes' sensitivities, from a `table` with the actual classes in rows."
)


@lowest_sensitivity.member
def gave_every_class(table: Any) -> np.ndarray:
    """Those are the sensitivities of all the classes. Give the lowest."""
    found, actual, _ = multiclass.margins(table)
    return found / actual


@lowest_sensitivity.member
def gave_accuracy(table: Any) -> float:
    """That is the accuracy over all the rows, which can hide a class. Look at each class."""
    return multiclass.gave_accuracy(table)


@lowest_sensitivity.member
def gave_macro_average(table: Any) -> float:
    """That is the mean of the sensitivities. The question is about the lowest."""
    return gave_every_class(table).mean()


@lowest_sensitivity.member
def gave_precision(table: Any) -> float:
    """That is the lowest precision. The question is about how much of each class is found."""
    return multiclass.gave_precision(table).min()


@lowest_sensitivity.member
def gave_f1(table: Any) -> float:
    """That is the lowest F1. The question is about how much of each class is found."""
    return multiclass.gave_f1(table).min()


@lowest_sensitivity.member
def gave_specificity(table: Any) -> float:
    """That is the lowest specificity. The question is about how much of each class is found."""
    return multiclass.gave_specificity(table).min()
