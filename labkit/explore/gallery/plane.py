"""Turn the regression plane."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

import labkit.data
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider
from labkit.explore.drawing import DOTS, moving_line, rows_to_draw, segments, span
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import least_squares
from labkit.explore.inputs import Columns, read_table
from labkit.style import BLACK, GREY, RED

LECTURE = (labkit.data.advertising, ["youtube", "facebook"], "sales")
CARD = {"fc": "white", "alpha": 0.7, "lw": 0, "pad": 1}
FAINT = DOTS | {"color": GREY, "alpha": 0.35}
NEAR = DOTS | {"ms": 6, "alpha": 1}


def project(points: np.ndarray, turn: float, tilt: float) -> np.ndarray:
    """Where points in space (in the last axis) fall on the screen, as across and up."""
    turn, tilt = np.radians([turn, tilt])
    across = [np.cos(turn), -np.sin(turn), 0]
    up = [np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt)]
    return np.array([points @ across, points @ up])


class Plane(Explorer):
    """Walk round the plane that two predictors fit, and slice it with the second one held fixed.

    For your own data, give `data=`, `x=[first, held]` and `y=`, or `fit=`.

    >>> cut = labkit.explore.plane().set(held=30)
    >>> round(cut.numbers["slope"], 3), round(cut.numbers["slice_intercept"], 3)
    (0.046, 8.847)
    """

    description = (
        "Explorer: a regression plane through a cloud of points in three dimensions, beside a "
        "slice of it with the second predictor held fixed. Every slice is a line with the same "
        "slope; holding the second predictor elsewhere only lifts or lowers it."
    )
    shown = {
        "slope": ("Slope of the slice", ""),
        "slice_intercept": ("Intercept of the slice", ""),
        "held_slope": ("Slope of the held predictor", ""),
    }
    main = "held"

    def __init__(
        self, *, data: Any = None, x: Columns = None, y: str | None = None, fit: Any = None
    ) -> None:
        self.table = read_table(data, x, y, fit, lecture=LECTURE)
        self.y = self.table.numeric_outcome()
        self.intercept, self.slopes = least_squares(self.table.x, self.y)
        held = self.table.x[:, 1]
        super().__init__(
            turn=Slider("Turn (degrees)", -180, 180, 2, 24),
            tilt=Slider("Look down (degrees)", 0, 90, 1, 14),
            held=Slider.covering(f"Hold {self.table.x_names[1]} at", *span(held, 0), held.mean()),
        )

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        return {
            "slope": self.slopes[0],
            "slice_intercept": self.intercept + self.slopes[1] * at.held,
            "held_slope": self.slopes[1],
        }

    def remark(self, now: SimpleNamespace) -> str:
        first, held = self.table.x_names
        return f"With {held} held fixed, the plane is a line in {first}."

    def on_plane(self, first: Any, held: Any) -> np.ndarray:
        height = self.intercept + self.slopes[0] * first + self.slopes[1] * held
        return np.stack(np.broadcast_arrays(first, held, height), axis=-1)

    def draw(self, figure: Figure) -> Move:
        room, cut = figure.subplots(1, 2, width_ratios=[3, 2])
        names = [*self.table.x_names, self.table.y_name]
        rows = rows_to_draw(len(self.y), most=300)
        points = np.column_stack([self.table.x, self.y])[rows]
        firsts, helds = (np.linspace(*span(column, 0), 2) for column in self.table.x.T)
        mesh = self.on_plane(*np.meshgrid(firsts, helds))
        corners = mesh[[0, 0, -1, -1], [0, -1, -1, 0]]
        everything = np.vstack([points, corners])
        low, size = everything.min(axis=0), np.ptp(everything, axis=0)
        floor = low + size * np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])

        room.set(title="Two predictors fit a plane")
        room.set_axis_off()
        ground = room.add_patch(Polygon([[0, 0]], color=GREY, alpha=0.12, lw=0, animated=True))
        edges = moving_line(room, color=GREY, lw=1.5)
        sheet = Polygon([[0, 0]], fc=(RED, 0.15), ec=(RED, 0.6), animated=True, label="Plane")
        room.add_patch(sheet)
        slice_3d = moving_line(room, color=RED, lw=3.5, label="Slice", zorder=3)
        near_3d = moving_line(room, **NEAR, label="Rows near the slice", zorder=2.5)
        cloud = moving_line(room, **FAINT, label="Other rows")
        tops = [np.format_float_positional(v, 3, fractional=False, trim="-") for v in low + size]
        tie = {"arrowstyle": "-", "color": BLACK, "lw": 0.8, "shrinkA": 0, "shrinkB": 0}
        look: Any = {"ha": "center", "animated": True, "zorder": 6, "bbox": CARD, "arrowprops": tie}
        labels = [
            room.annotate(f"{n} = {top}", (0, 0), (0, 0), va=side, **look)
            for n, top, side in zip(names, tops, ("top", "top", "bottom"), strict=True)
        ]

        cut.set(xlim=span(firsts), ylim=span(everything[:, 2]))
        cut.set(xlabel=self.table.x_labels[0], ylabel=self.table.y_label)
        cut.set_title("A slice through the plane")
        cut.fill_between(firsts, *mesh[..., 2], fc=(RED, 0.15), ec=(RED, 0.6))
        near_2d, slice_2d = moving_line(cut, **NEAR), moving_line(cut, color=RED, lw=3.5)

        def move(now: SimpleNamespace) -> None:
            def view(places: np.ndarray) -> np.ndarray:
                return project((places - low) / size - 0.5, now.turn, now.tilt)

            # The upright axis stands on the leftmost corner, clear of the points.
            starts = np.array([low, low, floor[view(floor)[0].argmin()]])
            stops = starts + np.diag(size)
            # Zoom to fit, with room for the labels. These axes have no ticks to go stale.
            outline = view(np.vstack([everything, floor, stops]))
            room.set(xlim=(-1.1, 1.1), ylim=span(outline[1], 0.1))
            ground.set_xy(view(floor).T)
            sheet.set_xy(view(corners).T)
            edges.set_data(segments(*view(starts), *view(stops)))
            cloud.set_data(view(points))
            ends = zip(labels, view(starts).T, view(stops).T, (-0.1, -0.2, 0.02), strict=True)
            for label, start, stop, rise in ends:
                label.xy = stop
                label.set_position((1.15 * stop[0], stop[1] + rise))
                label.set_visible(np.hypot(*(stop - start)) > 0.15)  # unless end on

            near = points[abs(points[:, 1] - now.held) <= 0.07 * size[1]]
            line = self.on_plane(firsts, now.held)
            near_3d.set_data(view(near))
            slice_3d.set_data(view(line))
            near_2d.set_data(near[:, 0], near[:, 2])
            slice_2d.set_data(line[:, 0], line[:, 2])

        return move
