"""A matplotlib backend that builds figures, but paints one only when it is saved or read."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.backends.backend_agg import FigureCanvasAgg


class FigureCanvas(FigureCanvasAgg):
    def draw(self) -> None:
        """A seaborn heatmap calls this, only to see whether its labels overlap."""
        self.figure.stale = False

    def buffer_rgba(self) -> memoryview:
        super().draw()
        return super().buffer_rgba()


def show(*args: Any, **kwargs: Any) -> None:
    plt.close("all")
