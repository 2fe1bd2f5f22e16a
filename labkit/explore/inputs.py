"""Turn a student's own data or model into the arrays that an explorer works on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from labkit.analysis import inputs
from labkit.analysis.fits import design, named_fits, outcome_name, row_weights
from labkit.cases import cases_per_row
from labkit.explore.drawing import CLASS_COLOURS
from labkit.explore.fitting import standardised
from labkit.explore.labels import axis_label

Columns = str | Sequence[str] | None
Lecture = tuple[Callable[[], pd.DataFrame], list[str], str]  # a table's maker, its x and its y


@dataclass
class Table:
    """Numeric predictors, a column each, and an outcome that has yet to be interpreted."""

    x: np.ndarray
    y: pd.Series
    x_names: list[str]
    y_name: str
    x_labels: list[str]  # for the axes
    y_label: str

    def numeric_outcome(self) -> np.ndarray:
        return numbers(self.y_name, self.y)

    def classes(self) -> tuple[np.ndarray, list[str]]:
        """Each row's class number, and the names of the classes."""
        codes, labels = class_codes(self.y_name, self.y, most=len(CLASS_COLOURS))
        return codes.astype(int), class_names(self.y_name, labels)

    def two_classes(self, positive: Any) -> tuple[np.ndarray, list[str]]:
        """Which rows are positive, and the names of the negative and the positive class."""
        codes, labels = class_codes(self.y_name, self.y, most=2)
        pair = inputs.negative_and_positive(labels, positive)
        return codes == labels.index(pair[1]), class_names(self.y_name, pair)


def read_table(
    data: Any,
    x: Columns,
    y: str | None,
    fit: Any,
    lecture: Lecture,
    any_number: bool = False,
    least_rows: int = 5,
) -> Table:
    """The student's table, or the one behind their fit, or else the lecture's.

    It needs as many predictors as the lecture's has, unless `any_number` will do.
    """
    make_data, lecture_x, lecture_y = lecture
    is_lecture_data = data is None and fit is None
    if fit is not None:
        if any(argument is not None for argument in (data, x, y)):
            raise TypeError("Give either fit=, or data= with x= and y=, but not both.")
        data, x, y = table_of(fit)
        if not fit.model.k_constant:
            raise ValueError(
                "This fit has no intercept, so the explorer's numbers would not match it. Fit it "
                "with a formula such as 'y ~ x', or with sm.add_constant(X)."
            )
    elif data is None:
        data = make_data()
    elif not isinstance(data, pd.DataFrame):
        raise TypeError(f"data must be a pandas DataFrame, not of type {type(data).__name__}.")
    x, y = lecture_x if x is None else x, lecture_y if y is None else y
    names = list(x) if isinstance(x, list | tuple | pd.Index) else [x]

    for argument, name in [*(("x", name) for name in names), ("y", y)]:
        if pd.api.types.is_list_like(name):
            raise TypeError(f"{argument}= takes a column's name in quotes, not its values.")
        if name not in data.columns:
            raise ValueError(
                f"The table has no column {name!r}. Set {argument}= from the columns of data=, "
                f"which are {inputs.listing(data.columns, 20)}."
            )
    if not names or (len(names) != len(lecture_x) and not any_number):
        raise ValueError(
            f"This explorer draws {len(lecture_x)} predictor{'s' * (len(lecture_x) > 1)}, and "
            f"you gave {len(names)}. Name them in a list with data=, as in x={lecture_x}."
        )
    if y in names:
        raise ValueError(f"{y!r} is both a predictor and the outcome. Leave it out of x=.")
    if len(data) < (least := least_rows + 2 * (len(names) - 1)):
        raise ValueError(f"This explorer needs at least {least} rows; the table has {len(data)}.")

    values = np.column_stack([numbers(name, data[name]) for name in names])
    if np.linalg.svd(standardised(values), compute_uv=False)[-1] < 1e-7 * np.sqrt(len(values)):
        raise ValueError(
            f"One of {inputs.listing(names)} can be worked out exactly from the rest, so their "
            "slopes cannot be told apart. Choose other predictors."
        )
    outcome = inputs.column(f"The column {y!r}", data[y])
    *x_labels, y_label = [axis_label(str(name), is_lecture_data) for name in [*names, y]]
    return Table(values, outcome, [str(name) for name in names], str(y), x_labels, y_label)


def table_of(fit: Any) -> tuple[pd.DataFrame, list[str], str]:
    """The rows that a statsmodels fit was made from, with the names of its x and y."""
    named_fits([fit], None)
    if np.any(row_weights(fit) != 1) or np.any(cases_per_row(fit) != 1):
        raise ValueError(
            "This fit has weights or grouped counts, and an explorer counts each row once. "
            "Give it a model fitted to one row per case."
        )
    data = design(fit)
    x, y = list(data.columns[(data != 1).any()]), outcome_name(fit)
    return data[x].assign(**{y: fit.model.endog}), x, y


def numbers(name: Any, values: Any) -> np.ndarray:
    """A column of finite numbers that are not all the same."""
    series = inputs.column(f"The column {name!r}", values)
    if series.dtype.kind not in "biuf":
        raise ValueError(
            f"The column {name!r} holds {inputs.listing(series.unique()[:3])}, but numbers are "
            "needed here. Choose a numeric column, or convert this one with pd.to_numeric."
        )
    array = series.to_numpy(dtype=float)
    if np.isinf(array).any():
        raise ValueError(f"The column {name!r} is infinite in some rows. Drop those rows first.")
    if np.ptp(array) == 0:
        raise ValueError(f"The column {name!r} is the same in every row. Choose one that varies.")
    return array


def class_codes(name: str, values: pd.Series, most: int) -> tuple[np.ndarray, list[Any]]:
    codes, labels = inputs.encode(f"The column {name!r}", values)
    if not 2 <= len(labels) <= most:
        raise ValueError(
            f"This explorer draws {'2' if most == 2 else f'2 to {most}'} classes, but {name!r} "
            f"has {len(labels)}: {inputs.listing(labels)}. Choose another outcome or other rows."
        )
    return codes, labels


def class_names(outcome: str, labels: list[Any]) -> list[str]:
    """A word speaks for itself; a number needs its column's name."""
    return [label if isinstance(label, str) else f"{outcome} = {label}" for label in labels]
