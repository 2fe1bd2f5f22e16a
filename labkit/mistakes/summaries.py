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


@averages.member(asked=["mean"])
def divided_by_all_rows(values: Any, table: Any) -> Any:
    """You divided by the number of rows in the whole table. Divide a total by the number of rows
    that went into it."""
    return took_the_total(values) / len(table)


one_sd = Family("For `[mean - SD, mean + SD]` of the folds' `scores`, with the sample SD.")


def _bar(scores: Any, reach: float) -> list[float]:
    return [np.mean(scores) - reach, np.mean(scores) + reach]


def _sd(scores: Any) -> float:
    return np.std(scores, ddof=1)


@one_sd.member
def divided_by_n(scores: Any) -> list[float]:
    """numpy's `std` divides by the number of folds unless you pass `ddof=1`. This SD divides by
    one fewer, as pandas does."""
    return _bar(scores, np.std(scores))


@one_sd.member
def used_standard_error(scores: Any) -> list[float]:
    """You divided the SD by the root of the number of folds. This bar shows the spread of single
    folds."""
    return _bar(scores, _sd(scores) / np.sqrt(len(scores)))


@one_sd.member
def used_the_variance(scores: Any) -> list[float]:
    """You used the variance. The SD is its square root."""
    return _bar(scores, _sd(scores) ** 2)


@one_sd.member
def reached_95_percent(scores: Any) -> list[float]:
    """Your bar reaches 1.96 SDs each way. This one reaches one."""
    return _bar(scores, 1.96 * _sd(scores))


@one_sd.member
def reached_two_sds(scores: Any) -> list[float]:
    """Your bar reaches two SDs each way. This one reaches one."""
    return _bar(scores, 2 * _sd(scores))


@one_sd.member
def upper_end_first(scores: Any) -> list[float]:
    """The ends have changed places. The lower comes first."""
    return _bar(scores, -_sd(scores))


@one_sd.member
def gave_mean_and_sd(scores: Any) -> list[float]:
    """Those are the mean and the SD. Subtract and add to find the two ends."""
    return [np.mean(scores), _sd(scores)]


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
kept_one_condition = Misconception(
    "kept_one_condition", "You applied only one of the two conditions, so {effect}."
)
joined_with_or = Misconception(
    "joined_with_or",
    "You kept {kept}, as `|` does. A row must meet *both* conditions, so join them with `&`.",
    {"kept": "the rows that meet either condition"},
)
left_distance_signed = Misconception(
    "left_distance_signed",
    "Your distances kept their signs, so {effect}. A distance cannot be negative.",
)
looked_on_one_side = Misconception(
    "looked_on_one_side", "Your neighbours are all {side}. Look on both sides."
)
