"""Loops that should collect one value for each fold, formula or setting."""

from typing import Any

import numpy as np

from labkit.mistakes.catalogue import Family

collected = Family(
    "For a list made in a loop. `values` is the right list, and the word `item` is what varies.",
    item="fold",
)


@collected.member
def kept_only_the_last(values: Any) -> Any:
    """That is the last {item} alone. Start the list before the loop, and append inside it."""
    return values[-1]


@collected.member
def repeated_the_first(values: Any) -> list[Any]:
    """Every value is for the first {item}. Use the loop's variable inside the loop."""
    return [values[0]] * len(values)


@collected.member
def repeated_the_last(values: Any) -> list[Any]:
    """Every value is for the last {item}. Work out each one, and append it, inside the loop."""
    return [values[-1]] * len(values)


@collected.member
def stopped_one_short(values: Any) -> list[Any]:
    """The last {item} is missing. `range` stops one short of its second number."""
    return list(values[:-1])


@collected.member
def averaged_the_list(values: Any) -> float:
    """That is their mean. Give one value for each {item}."""
    return np.mean(values)
