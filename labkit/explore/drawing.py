"""Small pieces that several explorers draw."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from labkit.analysis.curves import CLASS_COLOURS
from labkit.style import BLUE

MOST_POINTS = 600
CLASS_MARKERS = "o^sDvP"
SHADES = ["0.55", "0.65", "0.73", "0.8", "0.86", "0.91", "0.96", "1"]  # for a map, best to worst

DOTS: dict[str, Any] = {"ls": "", "marker": "o", "ms": 4, "mew": 0, "alpha": 0.7, "color": BLUE}
HERE: dict[str, Any] = {"ls": "", "marker": "o", "ms": 10, "mec": "white", "zorder": 5}


def moving_line(axes: Axes, *style: Any, **options: Any) -> Line2D:
    """An empty line, or set of markers, for a move to fill in."""
    return axes.plot([], [], *style, animated=True, in_layout=False, **options)[0]


def class_dots(index: int) -> dict[str, Any]:
    return DOTS | {
        "color": CLASS_COLOURS[index],
        "marker": CLASS_MARKERS[index],
        "ms": 4.5,
        "alpha": 0.85,
    }


def span(values: Any, margin: float = 0.05) -> tuple[float, float]:
    """Axis limits that hold all the values, with a margin on each side."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    room = margin * (high - low or abs(high) or 1)
    return low - room, high + room


def rows_to_draw(count: int, most: int = MOST_POINTS) -> np.ndarray:
    """Every row of a small table, or a fixed sample of a large one. Numbers always use them all."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.RandomState(0).choice(count, most, replace=False))


def segments(x0: Any, y0: Any, x1: Any, y1: Any) -> tuple[np.ndarray, np.ndarray]:
    """Many separate strokes as the data of one line, which draws far faster than many lines."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    return np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel()
