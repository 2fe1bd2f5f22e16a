"""The one redraw that every explorer shares.

Axes, ticks, titles and the legend take most of a figure's drawing time, and they never change.
They are drawn once and kept as pixels. A move pastes those pixels back and draws only the artists
that were made with `animated=True`.
"""

import textwrap
from collections.abc import Callable
from io import BytesIO
from types import SimpleNamespace
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from labkit.style import STYLE

WIDTH, HEIGHT = 900, 380
LOOK: list[Any] = [
    "default",
    STYLE,
    # Larger than the course's other figures, because these are worked on a projector.
    {"font.size": 12, "axes.titlesize": 12.5, "legend.fontsize": 12},
    {"figure.constrained_layout.wspace": 0.05},
    # A "$" in a column's name is a dollar, not the start of a formula.
    {"text.parse_math": False},
]

Move = Callable[[SimpleNamespace], None]


class Canvas:
    """A figure that pyplot knows nothing of, so it is never shown twice or left open."""

    def __init__(self, draw: Callable[[Figure], Move]) -> None:
        with matplotlib.style.context(LOOK):
            self.figure = Figure(figsize=(WIDTH / 100, HEIGHT / 100))
            self._agg = FigureCanvasAgg(self.figure)
            self._move = draw(self.figure)
            add_legend(self.figure)
            self._agg.draw()
        self.figure.set_layout_engine("none")
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        moving = [a for axes in self.figure.axes for a in axes.get_children() if a.get_animated()]
        self._moving = sorted(moving, key=lambda artist: artist.get_zorder())

    def redraw(self, now: SimpleNamespace) -> np.ndarray:
        """The picture's pixels, with the moving parts where `now` puts them."""
        self._move(now)
        self._agg.restore_region(self._background)
        for artist in self._moving:
            self.figure.draw_artist(artist)
        return np.asarray(self._agg.buffer_rgba())

    def frame(self, now: SimpleNamespace) -> bytes:
        """One frame of a drag, as a JPEG: a PNG takes longer to encode than the frame to draw."""
        image = Image.frombuffer("RGBX", (WIDTH, HEIGHT), self.redraw(now), "raw", "RGBX", 0, 1)
        return _encode(image, format="jpeg", quality=95, subsampling=0)

    def small_frame(self, now: SimpleNamespace) -> bytes:
        """One frame for a page that must hold them all."""
        return _encode(Image.fromarray(self.redraw(now)[..., :3]), format="webp", method=2)

    def still(self, now: SimpleNamespace, caption: list[str]) -> bytes:
        """A PNG with lines of text below it, which stand in for the controls and the read-out."""
        lines = [textwrap.fill(line, 98, break_on_hyphens=False) for line in caption]
        with matplotlib.style.context(LOOK):
            strip = Figure(figsize=(WIDTH / 100, 2))
            strip.set_layout_engine("none")
            agg = FigureCanvasAgg(strip)
            text = strip.text(0.01, 0.96, "\n".join(lines), va="top", size=12)
            text.set_linespacing(1.4)
            agg.draw()
            below = np.asarray(agg.buffer_rgba())[: int(text.get_window_extent().height) + 14]
        pixels = np.vstack([self.redraw(now), below])
        return _encode(Image.fromarray(pixels).convert("RGB"), format="png")


def add_legend(figure: Figure) -> None:
    """One legend below the picture, where nothing that moves can cover it."""
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    if not entries:
        return
    for size in (12, 11, 10):  # the largest that fits
        legend = figure.legend(
            list(entries.values()),
            list(entries),
            loc="outside lower center",
            ncols=len(entries),
            fontsize=size,
            borderpad=0.2,
            columnspacing=1.2,
            handlelength=1.6,
            handletextpad=0.4,
        )
        if size == 10 or legend.get_window_extent().width < WIDTH - 10:
            return
        legend.remove()


def _encode(image: Image.Image, **options: Any) -> bytes:
    file = BytesIO()
    image.save(file, **options)
    return file.getvalue()
