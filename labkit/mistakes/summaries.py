"""Summarising a column, and choosing which of its rows to keep."""

from typing import Any

import numpy as np
import pandas as pd

from labkit.mistakes.catalogue import Family, Misconception

averages = Family(
    """For `asked` = "mean", "median" or "total" of `values`, a column or a grouped column.

    `table` is the whole table, if `values` comes from only some of its rows, or is grouped.
    """,
    asked="mean",
)


def _column(values: Any) -> Any:
    return values if hasattr(values, "median") else pd.Series(values)


@averages.member(asked=["mean", "total"])
def took_the_median(values: Any) -> Any:
    """You took the median, which is the middle value. The question asks for the {asked}."""
    return _column(values).median()


@averages.member(asked=["median", "total"])
def took_the_mean(values: Any) -> Any:
    """You took the mean. The question asks for the {asked}."""
    return _column(values).mean()


@averages.member(asked=["mean", "median"])
def took_the_total(values: Any) -> Any:
    """You added the values up, and a total grows with every row. The question asks for the
    {asked}."""
    return _column(values).sum()


@averages.member
def counted_the_rows(values: Any) -> Any:
    """You counted the rows. The question asks for the {asked} of the values in them."""
    return _column(values).count()


@averages.member
def took_the_sd(values: Any) -> Any:
    """You took the standard deviation, which says how much the values differ. The question asks
    for their {asked}."""
    return _column(values).std()


@averages.member
def took_the_largest(values: Any) -> Any:
    """You took the largest value. The question asks for the {asked}."""
    return _column(values).max()


@averages.member
def took_the_smallest(values: Any) -> Any:
    """You took the smallest value. The question asks for the {asked}."""
    return _column(values).min()


@averages.member(asked=["mean", "median"])
def took_the_midrange(values: Any) -> Any:
    """You went halfway between the smallest value and the largest. The {asked} depends on the
    other rows too."""
    return (took_the_smallest(values) + took_the_largest(values)) / 2


@averages.member(asked=["mean"])
def divided_by_all_rows(values: Any, table: Any) -> Any:
    """You divided by the number of rows in the whole table. Divide a total by the number of rows
    that went into it."""
    return took_the_total(values) / len(table)


spreads = Family("For the sample SD of `values`, which divides by n - 1.")


@spreads.member
def divided_by_n(values: Any) -> float:
    """You divided by n, as numpy's `std` does unless you pass `ddof=1`. The sample SD divides by
    n - 1."""
    return np.std(np.asarray(values))


@spreads.member
def used_the_variance(values: Any) -> float:
    """You used the variance. The SD is its square root."""
    return np.var(np.asarray(values), ddof=1)


@spreads.member
def used_standard_error(values: Any) -> float:
    """You divided the SD by the root of n. That measures the doubt in the mean, and not the spread
    of single values."""
    return np.sqrt(used_the_variance(values) / len(values))


shares = Family(
    """For the share of rows that pass a test. `passes` is true or false for each row of the table.

    `among` is true for the rows that the share is out of, if that is not all of them. The words
    `rows` and `group` name the table's rows and those few.
    """,
    rows="rows",
    group="the rows that the question names",
)


@shares.member
def gave_count_for_rate(passes: Any, among: Any) -> int:
    """That is how many such {rows} there are. Turn the count into a share."""
    return np.sum(passes & among)


@shares.member
def never_filtered(passes: Any) -> float:
    """That is the share of all the {rows}. Keep only {group} first."""
    return np.mean(passes)


@shares.member
def out_of_all_rows(passes: Any, among: Any) -> float:
    """You found the right {rows}, but divided by all of the {rows} in the table. Out of which
    {rows} is the share?"""
    return np.mean(passes & among)


@shares.member
def reversed_the_condition(passes: Any, among: Any) -> float:
    """Of the {rows} that pass the test, that is the share that are among {group}. The question
    runs the other way."""
    return np.mean(among[passes])


@shares.member
def counted_those_that_fail(passes: Any, among: Any) -> float:
    """Those are the {rows} that do *not* pass the test. Turn the comparison round."""
    return 1 - np.mean(passes[among])


@shares.member
def gave_size_of_group(among: Any) -> float:
    """That is the share of the table taken up by {group}. How many of those pass the test?"""
    return np.mean(among)


@shares.member
def filtered_only_the_divisor(passes: Any, among: Any) -> float:
    """You counted the {rows} that pass in the whole table. Count only among {group}."""
    return np.sum(passes) / np.sum(among)


never_grouped = Misconception(
    "never_grouped", "That is one value for the whole table. Split the rows with `groupby` first."
)
averaged_the_groups = Misconception(
    "averaged_the_groups",
    "That is a mean of the groups' means, which ignores their sizes. Give {wanted}.",
    {"wanted": "the mean of the rows themselves"},
)
gave_label_for_value = Misconception(
    "gave_label_for_value", "You said which {item} it is. Give {wanted}.", {"item": "row"}
)
gave_value_for_label = Misconception(
    "gave_value_for_label", "That is the best {item}'s {value}. Say which {item} it belongs to."
)
took_other_extreme = Misconception(
    "took_other_extreme", "You took {used}, which is at the wrong end. Give {wanted}."
)

# Filters

took_other_side = Misconception(
    "took_other_side", "You kept {used}, on the wrong side of the cut. Check each `<` and `>`."
)
left_out_the_ends = Misconception(
    "left_out_the_ends", "You left out {ends}. The question includes them, so use `<=` or `>=`."
)
kept_the_ends = Misconception(
    "kept_the_ends", "You included {ends}. The question leaves them out, so use `<` or `>`."
)
kept_one_condition = Misconception(
    "kept_one_condition", "You applied only one of the two conditions, so {effect}."
)
joined_with_or = Misconception(
    "joined_with_or",
    "You kept {kept}, as `|` does. A row must meet *both* conditions, so join them with `&`.",
    {"kept": "the rows that meet either condition"},
)
joined_with_and = Misconception(
    "joined_with_and",
    "You kept {kept}, as `&` does. *Either* condition is enough, so join them with `|`.",
    {"kept": "only the rows that meet both conditions"},
)
left_distance_signed = Misconception(
    "left_distance_signed",
    "Your distances kept their signs, so {effect}. A distance cannot be negative.",
)
looked_on_one_side = Misconception(
    "looked_on_one_side", "Your neighbours are all {side}. Look on both sides."
)
