"""Simulated data whose outcome is a quantity."""

import numpy as np
import pandas as pd

from labkit.data.draws import positive, random_state


def line(n: int = 100, seed: int = 1905) -> pd.DataFrame:
    """Simulated points round a line, with a spread that grows from left to right.

    Columns, neither with a unit: `x`, evenly spaced from 0 to 10, and `y`.

    True model: y = intercept + slope * x, where every row draws its own intercept from
    Normal(10, SD 5) and slope from Normal(2, SD 0.5). So the true line is 10 + 2x, and the SD
    round it is sqrt(25 + 0.25 x²): 5 at the left and 7.1 at the right.

    >>> labkit.data.line().head(3)
           x      y
    0  0.000  4.566
    1  0.101  6.977
    2  0.202  6.325
    """
    rng = random_state(n, seed)
    x = np.linspace(0, 10, n).round(4)
    y = rng.normal(10, 5, n) + rng.normal(2, 0.5, n) * x
    return pd.DataFrame({"x": x, "y": y.round(3)})


def stores(n: int = 564, seed: int = 12228) -> pd.DataFrame:
    """Simulated revenue of a convenience chain, one row per store and quarter.

    Columns:
        store_id          a label; each store has four rows
        quarter           "Q1" to "Q4"
        region            "East", "North", "South" or "West"
        total_revenue     dollars in the quarter
        fuel_share, juice_share, cold_drink_share, lottery_share
                          fractions (0 to 1) of the store's sales a year earlier

    True model: revenue averages
        -14,033 + 36,629 fuel_share + 135,591 juice_share - 57,848 cold_drink_share
    or 1,500 in the rare row where that is less. It is gamma distributed, so it is never negative,
    leans to the right, and has an SD (about 4,260) that grows with the root of its mean.
    Lottery, store, quarter and region have no effect, and the rows are independent.
    Stores that sell more fuel sell less juice (correlation -0.46), so juice alone looks harmful.

    >>> stores = labkit.data.stores()
    >>> stores[["store_id", "quarter", "fuel_share", "total_revenue"]].head(3)
       store_id quarter  fuel_share  total_revenue
    0         1      Q1      0.5536        3916.81
    1         1      Q2      0.7235       10292.93
    2         1      Q3      0.6335        8548.45
    """
    rng = random_state(n, seed)
    fuel = (0.40 + 0.50 * rng.beta(2.69, 2.42, n)).round(4)
    juice = positive(rng, 0.0353 - 0.0278 * fuel, scale=0.00173).round(5)
    usual_cold_drink = np.maximum(0.0488 - 0.0467 * fuel - 0.247 * juice, 0.003)
    cold_drink = positive(rng, usual_cold_drink, scale=0.003).round(5)
    usual_lottery = np.maximum(0.188 - 0.173 * fuel - 2.89 * juice + 1.76 * cold_drink, 0.01)
    lottery = positive(rng, usual_lottery, scale=0.019)
    # The four shares must leave room for everything else in the shop.
    lottery = lottery.clip(0, (0.99 - fuel - juice - cold_drink).clip(0)).round(5)

    usual_revenue = -14_033 + 36_629 * fuel + 135_591 * juice - 57_848 * cold_drink
    revenue = positive(rng, np.maximum(usual_revenue, 1_500), scale=1_545)

    store, quarter = np.divmod(np.arange(n, dtype=np.int64), 4)
    regions = rng.choice(["East", "North", "South", "West"], store[-1] + 1)
    return pd.DataFrame(
        {
            "store_id": store + 1,
            "quarter": np.array(["Q1", "Q2", "Q3", "Q4"])[quarter],
            "region": regions[store],
            "total_revenue": revenue.round(2),
            "fuel_share": fuel,
            "juice_share": juice,
            "cold_drink_share": cold_drink,
            "lottery_share": lottery,
        }
    )


def advertising(n: int = 200, seed: int = 7413) -> pd.DataFrame:
    """Simulated advertising budgets and the sales that followed, one row per market.

    Columns: `youtube` (0 to 356), `facebook` (0 to 60) and `newspaper`, in thousands of dollars;
    `sales`, in thousands of units.

    True model:
        sales = 8.41 + 0.0179 youtube + 0.0166 facebook + 0.00095 youtube * facebook
                + Normal(0, SD 1.1)
    Newspaper has no effect. It rises with facebook (correlation 0.35), so alone it seems to work.

    >>> labkit.data.advertising().head(3)
       youtube  facebook  newspaper  sales
    0    214.0      15.7       17.5  17.19
    1     20.7      49.1       20.6  12.29
    2    167.2      38.9       48.2  18.63
    """
    rng = random_state(n, seed)
    youtube = rng.uniform(0, 356, n).round(1)
    facebook = rng.uniform(0, 60, n).round(1)
    newspaper = positive(rng, 21.2 + 0.526 * facebook, scale=16).round(1)
    sales = 8.41 + 0.0179 * youtube + 0.0166 * facebook + 0.00095 * youtube * facebook
    sales += rng.normal(0, 1.1, n)
    return pd.DataFrame(
        {"youtube": youtube, "facebook": facebook, "newspaper": newspaper, "sales": sales.round(2)}
    )
