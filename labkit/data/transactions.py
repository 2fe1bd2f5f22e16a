"""A million simulated till transactions."""

from pathlib import Path

import numpy as np
import pandas as pd

from labkit.data.draws import random_state, sigmoid

MODEL = Path(__file__).with_name("loyalty_model.csv")
INTERCEPT = 0.254291


def loyalty(n: int = 1_039_744, seed: int = 1) -> pd.DataFrame:
    """Simulated transactions of a convenience chain, half of them by loyalty-scheme members.

    Columns:
        category   what was bought: 20 levels, from "Bakery" (categorical)
        quarter    1 to 4; write C(quarter) in a formula
        state      10 levels, from "Alabama" (categorical)
        loyal      1 for a member; exactly half of the rows, rounded down

    True model: the log-odds of `loyal` are about 0.254 plus one coefficient each for category,
    quarter and state. loyalty_model.csv, beside this file, lists them with each level's share of
    rows. Quarter is independent of the other two. A category with a positive `tilt` sells a
    little more in states with many members, so its effect alone differs from its adjusted effect.

    >>> labkit.data.loyalty(n=1000).head(3)
                      category  quarter     state  loyal
    0                   Energy        4  Oklahoma      0
    1                Smokeless        3  Missouri      0
    2  Cold Dispensed Beverage        3   Wyoming      1
    """
    rng = random_state(n, seed)
    cells = _cells()
    members = cells.share * cells.chance
    others = cells.share - members
    loyal = rng.permutation(np.arange(n) < n // 2)
    cell = np.empty(n, dtype=np.intp)
    for rows, weight in [(loyal, members), (~loyal, others)]:
        cell[rows] = rng.choice(len(cells), rows.sum(), p=weight / weight.sum())
    table = cells[["category", "quarter", "state"]].take(cell).reset_index(drop=True)
    # A level that a small draw lacks would give a formula a column of zeros.
    for name in ("category", "state"):
        table[name] = table[name].cat.remove_unused_categories()
    # int8 would be smaller, but a student's sum over it would overflow.
    return table.assign(loyal=loyal.astype(np.int32))


def _cells() -> pd.DataFrame:
    """All 800 kinds of transaction, with each one's share of rows and chance of being loyal."""
    model = pd.read_csv(MODEL, encoding="utf-8")
    levels = [model[model.variable == name] for name in ("category", "quarter", "state")]
    positions = np.indices([len(table) for table in levels]).reshape(3, -1)
    category, quarter, state = (
        table.take(rows).reset_index() for table, rows in zip(levels, positions, strict=True)
    )
    mix = quarter.share * state.share * np.exp(category.tilt * state.coefficient)
    log_odds = INTERCEPT + category.coefficient + quarter.coefficient + state.coefficient
    return pd.DataFrame(
        {
            "category": category.level.astype("category"),
            "quarter": quarter.level.astype(np.int32),
            "state": state.level.astype("category"),
            "share": category.share * mix / mix.groupby(category.level).transform("sum"),
            "chance": sigmoid(log_odds.to_numpy()),
        }
    )
