"""Fit a line by hand."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

import labkit.data
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider, tick_box
from labkit.explore.drawing import DOTS, HERE, SHADES, moving_line, rows_to_draw, segments, span
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import least_squares
from labkit.explore.inputs import Columns, read_table
from labkit.style import GREEN, GREY, RED

MOST_SQUARES = 8


class FitLine(Explorer):
    """Move a line through the points, and watch its squared residuals and its mean squared error.

    For your own data: `fit_line(data=stores, x="fuel_share", y="total_revenue")`, or `fit=`.

    >>> line = labkit.explore.fit_line().set(slope=2, intercept=10)
    >>> round(line.numbers["mse"], 1), round(line.numbers["best_mse"], 1)
    (26.4, 26.0)
    """

    description = (
        "Explorer: a line through a scatter plot, with squares on its residuals, beside a "
        "contour map of mean squared error by slope and intercept. The squares are smallest at "
        "the bottom of the valley, which is the least-squares line."
    )
    shown = {"mse": ("Your mean squared error (MSE)", ""), "best_mse": ("Lowest possible", "")}

    def __init__(
        self, *, data: Any = None, x: Columns = None, y: str | None = None, fit: Any = None
    ) -> None:
        self.table = read_table(data, x, y, fit, lecture=(labkit.data.line, ["x"], "y"))
        self.x, self.y = self.table.x[:, 0], self.table.numeric_outcome()
        self.best_intercept, (self.best_slope,) = least_squares(self.x, self.y)
        self.best_mse = np.mean((self.y - self.best_intercept - self.best_slope * self.x) ** 2)
        self.x_mean, self.x_variance = self.x.mean(), self.x.var()

        # Either way from the best line, far enough to take in the flat line at the mean.
        reach = 1.2 * self.y.std() / self.x.std()
        lift = reach * np.hypot(self.x_mean, self.x.std())
        slope, intercept = self.best_slope, self.best_intercept
        super().__init__(
            slope=Slider.covering("Slope", slope - reach, slope + reach, 0),
            intercept=Slider.covering(
                "Intercept", intercept - lift, intercept + lift, self.y.mean()
            ),
            show_best=tick_box("Show the best line"),
        )

    def mse(self, slope: Any, intercept: Any) -> Any:
        """The best line's error, plus the mean squared gap between that line and this one."""
        tilt, shift = slope - self.best_slope, intercept - self.best_intercept
        return self.best_mse + tilt**2 * self.x_variance + (shift + tilt * self.x_mean) ** 2

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        return {"mse": self.mse(at.slope, at.intercept), "best_mse": self.best_mse}

    def remark(self, now: SimpleNamespace) -> str:
        if now.mse <= 1.01 * now.best_mse:
            return "You are within 1% of the least-squares line's error."
        return "Shrink the squares: the MSE is their average area, over all the points."

    def draw(self, figure: Figure) -> Move:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        rows = rows_to_draw(len(self.x), most=300)
        x, y, ends = self.x[rows], self.y[rows], np.array(span(self.x))
        left.set(xlim=ends, ylim=span(y, 0.15), xlabel=self.table.x_labels[0])
        left.set(ylabel=self.table.y_label, title="Each square is one squared residual")
        squares = PolyCollection([], fc=(RED, 0.1), ec=(RED, 0.7), lw=0.6, animated=True)
        left.add_collection(squares, autolim=False)
        sticks = moving_line(left, color=GREY, lw=0.6, alpha=0.6, zorder=0.5)
        # A square on every point would be a smear, so an evenly spread few get one.
        boxed = np.argsort(x)[:: -(-len(x) // MOST_SQUARES)]
        left.plot(x, y, **DOTS | {"alpha": 1}, animated=True, label="Data")
        line = moving_line(left, color=RED, lw=2.5, label="Your line")
        best_y = self.best_intercept + self.best_slope * ends
        best = left.plot(ends, best_y, "--", color=GREEN, animated=True)
        best += right.plot(
            self.best_slope, self.best_intercept, "*", ms=15, color=GREEN, animated=True
        )

        limits = [self.controls[name].ends for name in ("slope", "intercept")]
        slopes, intercepts = np.meshgrid(*(np.linspace(*pair, 150) for pair in limits))
        levels = self.best_mse + self.y.var() * np.array([0.03, 0.2, 0.6, 1.5, 3, 6, 12])
        errors = self.mse(slopes, intercepts)
        right.contourf(slopes, intercepts, errors, [0, *levels], colors=SHADES, extend="max")
        right.contour(slopes, intercepts, errors, levels, colors=GREY, linewidths=0.5)
        right.set(xlabel="Slope", ylabel="Intercept", title="MSE (darker is lower)")
        right.grid(False)
        here = moving_line(right, **HERE, color=RED, clip_on=False)

        def move(now: SimpleNamespace) -> None:
            fitted = now.intercept + now.slope * x
            # The width, in units of x, that looks as long on the screen as the residual is tall.
            x_pixels, y_pixels = np.diag(left.transData.get_affine().get_matrix())[:2]
            far = x + (fitted - y) * np.copysign(y_pixels / x_pixels, now.slope)
            corners = np.transpose([[x, x, far, far], [y, fitted, fitted, y]])
            squares.set_verts(list(corners[boxed]))
            sticks.set_data(segments(x, y, x, fitted))
            line.set_data(ends, now.intercept + now.slope * ends)
            here.set_data([now.slope], [now.intercept])
            for artist in best:
                artist.set_visible(now.show_best)

        return move
