"""A map of the class that a model predicts at each place on a scatter plot."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba_array
from PIL import Image

from labkit.explore.drawing import CLASS_COLOURS, class_dots, rows_to_draw, span
from labkit.explore.inputs import Table

TINTS = (255 * (0.25 * to_rgba_array(CLASS_COLOURS) + 0.75)).round().astype(np.uint8)


def grid_over(x: np.ndarray, side: int) -> np.ndarray:
    """The centres of side × side cells that cover the plot, row by row from the bottom."""
    centres = (np.arange(side) + 0.5) / side
    across, up = np.meshgrid(*(np.interp(centres, (0, 1), span(column)) for column in x.T))
    return np.column_stack([across.ravel(), up.ravel()])


class Regions(Artist):
    """Tints the whole of its axes, without the resampling that makes `imshow` slow."""

    def __init__(
        self, axes: Axes, table: Table, classes: np.ndarray, names: list[str], rows: np.ndarray
    ) -> None:
        super().__init__()
        self.set(animated=True, in_layout=False)
        self.box = axes.bbox
        axes.add_artist(self)
        axes.set(xlim=span(table.x[:, 0]), ylim=span(table.x[:, 1]))
        axes.set(xlabel=table.x_labels[0], ylabel=table.x_labels[1])
        rows = rows[rows_to_draw(len(rows), most=400)]
        for k, name in enumerate(names):
            points = table.x[rows][classes[rows] == k]
            axes.plot(*points.T, **class_dots(k), animated=True, label=name)

    def show(self, predicted: np.ndarray) -> None:
        """Take the class number predicted for each row of `grid_over`."""
        side = round(len(predicted) ** 0.5)
        self.cells = Image.fromarray(TINTS[predicted].reshape(side, side, 4))

    def draw(self, renderer: RendererBase) -> None:
        left, bottom, width, height = (round(edge) for edge in self.box.bounds)
        pixels = np.array(self.cells.resize((width - 1, height), Image.Resampling.NEAREST))
        renderer.draw_image(renderer.new_gc(), left + 1, bottom, pixels)
