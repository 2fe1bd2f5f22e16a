"""Making a 0/1 column from a text column."""

from typing import Any

from labkit.mistakes.catalogue import Family

zero_or_one = Family(
    """For a `flag` that is 1 in the rows where a text `column` has one value, and otherwise 0.

    The word `flagged` names those rows.
    """,
    flagged="matching rows",
)


@zero_or_one.member
def flagged_the_others(flag: Any) -> Any:
    """Your 1s and 0s have changed places. The {flagged} should get the 1."""
    return 1 - flag


@zero_or_one.member
def nothing_matched(flag: Any) -> Any:
    """Every value is 0, so nothing matched. Check the column, the spelling and the capitals."""
    return 0 * flag


@zero_or_one.member
def summed_the_flags(flag: Any) -> int:
    """That counts the {flagged}. Stop before the sum, and keep one value for each row."""
    return flag.sum()


@zero_or_one.member
def averaged_the_flags(flag: Any) -> float:
    """That is the share of {flagged}. Stop before the mean, and keep one value for each row."""
    return flag.mean()


@zero_or_one.member
def kept_only_flagged_rows(flag: Any, column: Any) -> Any:
    """You kept only the {flagged}. Every row should stay, with a 1 or a 0."""
    return column[flag == 1]


@zero_or_one.member
def numbered_the_categories(column: Any) -> Any:
    """You gave each category its own number. You need only 1 for the {flagged} and 0 for the
    rest."""
    return column.astype("category").cat.codes
