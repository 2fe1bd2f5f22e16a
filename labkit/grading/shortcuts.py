"""Make formulas cheaper in the grader's own processes, without changing any result.

Reading formulas is a third of the cost of grading. Most of that is patsy's search for missing
values, and the table that it wraps each column in. It has a setting for neither, so two of its
public methods get a quicker path.
"""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from patsy import EvalFactor, NAAction


@cache
def speed_up_formulas() -> None:
    evaluate, in_labels = EvalFactor.eval, NAAction.is_categorical_NA

    def eval(self: EvalFactor, state: Any, data: Any) -> Any:
        values = evaluate(self, state, data)
        # A column with the table's own index needs no lining up, so its bare numbers will do.
        is_column = isinstance(values, pd.Series) and isinstance(data, pd.DataFrame)
        if is_column and values.dtype in (np.float64, np.int64) and values.index.is_(data.index):
            return values.to_numpy()
        return values

    def is_categorical_NA(self: NAAction, value: Any) -> bool:
        # patsy tries each label as a number, and only text with "nan" in it can be NaN.
        return (type(value) is not str or "nan" in value.lower()) and in_labels(self, value)

    EvalFactor.eval, NAAction.is_categorical_NA = eval, is_categorical_NA
