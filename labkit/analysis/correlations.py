"""A correlation matrix, as a picture."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from labkit.analysis.display import axes, heatmap
from labkit.analysis.inputs import column

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_COLUMNS = 50


def plot_correlations(
    data: pd.DataFrame, *, cluster: bool = True, ax: "Axes | None" = None, title: str | None = None
) -> "Axes":
    """Draw Pearson's r for every pair of numeric or boolean columns.

    cluster: put columns that move together side by side. False keeps the table's order.

    >>> ax = labkit.plot_correlations(labkit.data.advertising())
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['youtube', 'sales', 'facebook', 'newspaper']
    """
    if not isinstance(data, pd.DataFrame):
        raise TypeError("Give a DataFrame, such as plot_correlations(table[['x', 'y', 'z']]).")
    numeric = data.select_dtypes(["number", "bool"], exclude="timedelta")
    size = numeric.shape[1]
    if not 2 <= size <= MAX_COLUMNS:
        raise ValueError(
            f"The plot takes 2 to {MAX_COLUMNS} numeric columns, and this table has {size}. "
            "Pick the columns to show, and convert numbers stored as text with pd.to_numeric."
        )
    for name, values in numeric.items():
        numbers = column(f"The column {name!r}", values).to_numpy(dtype=float)
        if np.isinf(numbers).any() or not np.ptp(numbers):
            raise ValueError(
                f"The column {name!r} is constant or has infinite values, so its correlations are "
                "undefined. Leave it out."
            )
    if numeric.index.equals(numeric.columns):
        raise ValueError("This is already a correlation matrix. Give the table, without .corr().")
    matrix = numeric.corr()
    if cluster:
        from scipy.cluster.hierarchy import leaves_list, linkage

        distances = 1 - matrix.to_numpy()[np.triu_indices(size, k=1)]
        order = leaves_list(linkage(distances.clip(0), method="complete"))
        matrix = matrix.iloc[order, order]

    side = min(3.2 + 0.36 * size, 14)
    ax = axes(ax, (side + 1.8, side))
    # Blue to red through white is safe for the common kinds of colour blindness.
    image = heatmap(ax, matrix, "z.2f", min(10, 20 * side / size), cmap="RdBu_r", vmin=-1, vmax=1)
    ax.figure.colorbar(image, ax=ax, label="Correlation (Pearson's r)", ticks=[-1, -0.5, 0, 0.5, 1])
    ax.set_title(f"Correlations in {len(numeric):,} rows" if title is None else title, wrap=True)
    return ax
