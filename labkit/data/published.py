"""The published data sets, each a CSV file with its card in datasets/."""

import pandas as pd

from labkit.paths import DATASETS

NAMES = ("anscombe", "bikes", "concrete", "credit", "heart", "penguins", "spam")


def load(name: str) -> pd.DataFrame:
    """Read a published data set into a new table, with its missing values left in.

    The names are "anscombe", "bikes", "concrete", "credit", "heart", "penguins" and "spam".
    Each has a card, datasets/NAME.md, with its origin, licence, columns and units.
    """
    if not isinstance(name, str) or name not in NAMES:
        raise ValueError(
            f"There is no data set called {name!r}. Choose from: {', '.join(NAMES)}. "
            "Simulated data comes from functions instead, such as labkit.data.stores()."
        )
    dates = ["date"] if name == "bikes" else None
    return pd.read_csv(DATASETS / f"{name}.csv", encoding="utf-8", parse_dates=dates)
