"""The published data sets, each a CSV file with its card in datasets/."""

import pandas as pd

from labkit.paths import DATASETS

NAMES = sorted(path.stem for path in DATASETS.glob("*.csv"))


def load(name: str) -> pd.DataFrame:
    """Read a published data set into a new table, with its missing values left in.

    Each has a card, datasets/NAME.md, with its origin, licence, columns and units.

    >>> labkit.data.load("penguins")[["species", "island", "body_mass_g"]].head(4)
      species     island  body_mass_g
    0  Adelie  Torgersen       3750.0
    1  Adelie  Torgersen       3800.0
    2  Adelie  Torgersen       3250.0
    3  Adelie  Torgersen          NaN
    """
    if not isinstance(name, str) or name not in NAMES:
        raise ValueError(
            f"There is no data set called {name!r}. Choose from: {', '.join(NAMES)}. "
            "Simulated data comes from functions instead, such as labkit.data.stores()."
        )
    table = pd.read_csv(DATASETS / f"{name}.csv", encoding="utf-8")
    return table.assign(date=pd.to_datetime(table["date"])) if "date" in table else table
