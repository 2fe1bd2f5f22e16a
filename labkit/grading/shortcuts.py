"""Make formulas cheaper in the grader's own processes, without changing any result.

Reading formulas is a third of the cost of grading, and most of that is patsy's search for missing
values, for which it has no setting. So two of its public methods get a quicker path.
"""

from functools import cache
from typing import Any

import numpy as np
from patsy import NAAction


@cache
def speed_up_formulas() -> None:
    in_numbers, in_labels = NAAction.is_numerical_NA, NAAction.is_categorical_NA

    def is_numerical_NA(self: NAAction, values: Any) -> np.ndarray:
        return in_numbers(self, np.asarray(values))  # On a DataFrame, each step costs far more.

    def is_categorical_NA(self: NAAction, value: Any) -> bool:
        # patsy tries each label as a number, and only text with "nan" in it can be NaN.
        return (type(value) is not str or "nan" in value.lower()) and in_labels(self, value)

    NAAction.is_numerical_NA, NAAction.is_categorical_NA = is_numerical_NA, is_categorical_NA
