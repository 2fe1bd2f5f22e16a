"""Rows with missing values."""

from typing import Any

from labkit.mistakes.catalogue import Family

row_counts = Family("For the number of rows of a `table` that have no missing value.")


@row_counts.member
def never_dropped_gaps(table: Any) -> int:
    """That is every row. `.dropna()` returns a new table and leaves the old one alone, so count the
    new one."""
    return len(table)


@row_counts.member
def counted_incomplete_rows(table: Any) -> int:
    """Those are the rows *with* a gap. How many are left without them?"""
    return table.isna().any(axis=1).sum()


@row_counts.member
def counted_gaps(table: Any) -> int:
    """That is the number of gaps. The question asks for the rows that have none."""
    return table.isna().sum().sum()


@row_counts.member
def subtracted_every_gap(table: Any) -> int:
    """You took off one row for each gap, but some rows have several gaps."""
    return len(table) - counted_gaps(table)


@row_counts.member
def counted_gaps_left(table: Any) -> int:
    """That is how many gaps are left once you have dropped them. How many *rows* are left?"""
    return counted_gaps(table.dropna())


@row_counts.member
def counted_complete_cells(table: Any) -> int:
    """`.size` counts cells, which is rows times columns. Count rows with `len`."""
    return table.dropna().size


@row_counts.member
def counted_filled_cells(table: Any) -> int:
    """That counts the filled cells of the whole table. Count rows."""
    return table.count().sum()


@row_counts.member
def gave_number_of_columns(table: Any) -> int:
    """That is the number of columns. Rows come first in `.shape`, or use `len`."""
    return table.shape[1]


@row_counts.member
def counted_complete_columns(table: Any) -> int:
    """That counts the *columns* with no gap. The question is about rows."""
    return table.notna().all().sum()


@row_counts.member
def gave_the_shape(table: Any) -> tuple[int, int]:
    """That is the shape: rows, then columns. Give the rows alone."""
    return table.dropna().shape


@row_counts.member
def counted_each_column(table: Any) -> Any:
    """That is a count for each column. Drop the incomplete rows, and take one `len`."""
    return table.count()
