"""Move a straight boundary between two classes."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

import labkit.data
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider, tick_box
from labkit.explore.drawing import class_dots, moving_line, rows_to_draw, span
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import logistic, standardised
from labkit.explore.inputs import Columns, read_table
from labkit.explore.picture import number
from labkit.style import BLACK, BLUE, GREEN, RED

LECTURE = (labkit.data.shoppers, ["time_spent", "pages_viewed"], "purchased")


class Hyperplane(Explorer):
    """Turn and shift the line that splits two classes, and count the rows on the wrong side.

    `angle` points towards the positive side (0 is right, 90 is up), and `shift` moves the line
    that way, both measured on standardised predictors. For your own data, give `data=`,
    `x=[across, up]` and `y=` (with `positive=` for text labels), or `fit=`.

    >>> cut = labkit.explore.hyperplane().set(angle=180, shift=0)
    >>> round(cut.numbers["accuracy"], 2), round(cut.numbers["baseline"], 2)
    (0.78, 0.52)
    """

    description = (
        "Explorer: two classes on a scatter plot of two predictors, split by a straight line, "
        "beside histograms of each class's distance from that line. A good direction pulls the "
        "two histograms apart, and a good position cuts between them."
    )
    shown = {
        "mistakes": ("Wrong side, of all rows", ",.0f"),
        "accuracy": ("Your accuracy", ".1%"),
        "logistic_accuracy": ("Logistic regression", ".1%"),
        "baseline": ("Majority baseline", ".1%"),
    }

    def __init__(
        self,
        *,
        data: Any = None,
        x: Columns = None,
        y: str | None = None,
        fit: Any = None,
        positive: Any = None,
    ) -> None:
        self.table = read_table(data, x, y, fit, lecture=LECTURE)
        self.y, self.classes = self.table.two_classes(positive)
        self.centre, self.scale = self.table.x.mean(axis=0), self.table.x.std(axis=0)
        self.z = standardised(self.table.x)
        (self.intercept,), (self.slopes,) = logistic(self.z, self.y)
        self.logistic_accuracy = np.mean((self.intercept + self.z @ self.slopes >= 0) == self.y)
        super().__init__(
            angle=Slider("Turn the line (degrees)", 0, 360, 2, 130),
            shift=Slider("Shift it (SDs)", -3.0, 3.0, 0.05, 0.0),
            show_best=tick_box("Show logistic regression's line"),
        )

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        direction = np.array([np.cos(np.radians(at.angle)), np.sin(np.radians(at.angle))]).round(15)
        distance = self.z @ direction - at.shift
        wrong = (distance >= 0) != self.y
        return {
            "mistakes": int(wrong.sum()),
            "accuracy": 1 - wrong.mean(),
            "logistic_accuracy": self.logistic_accuracy,
            "baseline": max(self.y.mean(), 1 - self.y.mean()),
            "direction": direction,
            "distance": distance,
            "wrong": wrong,
        }

    def remark(self, now: SimpleNamespace) -> str:
        weights = now.direction / self.scale
        terms = "".join(
            f" {'-' if weight < 0 else '+'} {number(abs(weight))} × {name}"
            for weight, name in zip(weights, self.table.x_names, strict=True)
        )
        constant = number(-now.shift - weights @ self.centre)
        return f"Predict {self.classes[1]} where {constant}{terms} ≥ 0."

    def half_plane(self, direction: np.ndarray, shift: float) -> np.ndarray:
        """A rectangle, larger than the picture, whose first two corners are on the boundary."""
        along = np.array([-direction[1], direction[0]])
        corners = np.array([along, -along, direction - along, direction + along])
        far = 3 * abs(self.z).max() + 10
        return self.centre + self.scale * (shift * direction + far * corners)

    def draw(self, figure: Figure) -> Move:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        rows = rows_to_draw(len(self.y), most=40)
        points, y = self.table.x[rows], self.y[rows]
        left.set(xlim=span(points[:, 0]), ylim=span(points[:, 1]), xlabel=self.table.x_labels[0])
        left.set(ylabel=self.table.x_labels[1], title="The shaded side is predicted positive")
        side = left.add_patch(Polygon([[0, 0]], color=RED, alpha=0.08, lw=0, animated=True))
        for k, name in enumerate(self.classes):
            left.plot(*points[y == k].T, **class_dots(k) | {"ms": 7}, label=name)
        rings = moving_line(left, "o", ms=13, mfc="none", mec=BLACK, mew=0.8, label="Wrong side")
        line = moving_line(left, color=BLACK, label="Your line")
        length = np.hypot(*self.slopes) or 1
        edge = self.half_plane(self.slopes / length, -self.intercept / length)[:2]
        (best,) = left.plot(*edge.T, "--", color=GREEN, lw=2.5, animated=True)

        edges = np.linspace(-5, 5, 21)

        def counts(distance: np.ndarray, k: int) -> np.ndarray:
            return np.histogram(distance[self.y == k], len(edges) - 1, (-5, 5))[0]

        views = [self.calculate(SimpleNamespace(angle=a, shift=0)) for a in range(0, 180, 15)]
        tallest = max(counts(view["distance"], k).max() for view in views for k in (0, 1))
        right.set(xlim=(-5, 5), ylim=(0, 1.1 * tallest), ylabel="Rows")
        right.set(xlabel="Distance from your line (SDs)", title="Pull the classes apart")
        right.axvspan(0, 5, color=RED, alpha=0.08, lw=0)
        right.axvline(0, color=BLACK, animated=True)
        humps = [
            right.add_patch(
                Polygon([[0, 0]], fc=(colour, 0.35), ec=colour, ls=dash, lw=1.5, animated=True)
            )
            for colour, dash in ((BLUE, "--"), (RED, "-"))
        ]
        for axes in (left, right):
            axes.locator_params(nbins=5)
            axes.grid(False)

        def move(now: SimpleNamespace) -> None:
            corners = self.half_plane(now.direction, now.shift)
            side.set_xy(corners)
            line.set_data(corners[:2].T)
            rings.set_data(points[now.wrong[rows]].T)
            best.set_visible(now.show_best)
            for k, hump in enumerate(humps):
                heights = np.pad(counts(now.distance, k).repeat(2), 1)
                hump.set_xy(np.column_stack([edges.repeat(2), heights]))

        return move
