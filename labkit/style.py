"""One look for every figure in the course."""

from typing import Any

import matplotlib
from cycler import cycler

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
BLUE = "#0072B2"  # C0: the data, the negative class, the training set
RED = "#D55E00"  # C1: the model, the positive class, held-out data
GREEN = "#009E73"  # C2: a second model or a third class
PURPLE = "#CC79A7"  # C3
ORANGE = "#E69F00"  # C4
SKY = "#56B4E9"  # C5
BLACK = "#222222"  # C6: the truth, where a simulation lets us know it
GREY = "#7F7F7F"  # C7: baselines and guide lines

STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.prop_cycle": cycler(color=[BLUE, RED, GREEN, PURPLE, ORANGE, SKY, BLACK, GREY]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 12,
    "axes.titleweight": "bold",
    "figure.constrained_layout.use": True,
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.figsize": (7.5, 4.2),
    "figure.titlesize": 12,
    "figure.titleweight": "bold",
    "font.size": 11,
    "grid.color": "#E8E8E8",
    "legend.edgecolor": "none",
    "legend.fontsize": 10,
    "legend.framealpha": 0.85,
    "lines.linewidth": 2,
    "lines.markersize": 5,
}


def use_style() -> None:
    """Give every figure from now on the course's colours, sizes and layout.

    >>> import matplotlib.pyplot as plt
    >>> labkit.use_style()
    >>> plt.rcParams["axes.titlelocation"]
    'left'
    """
    matplotlib.rcParams.update(STYLE)
