"""Count the cases behind a statsmodels fit, which can be more than its rows."""

from typing import Any

import numpy as np


def cases_per_row(fit: Any) -> np.ndarray:
    """How many cases each row stands for: 1, unless it is a group or has a frequency weight."""
    model = fit.model
    cases = np.ones(len(model.endog)) * getattr(model, "freq_weights", 1)
    if type(getattr(model, "family", None)).__name__ == "Binomial":
        # A share's variance weight is its group's size. In other families it is only a precision.
        cases = cases * getattr(model, "n_trials", 1) * getattr(model, "var_weights", 1)
    return cases
