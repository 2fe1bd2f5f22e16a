"""Move one outlier."""

from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import labkit.data
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider
from labkit.explore.drawing import DOTS, HERE, moving_line, rows_to_draw, span
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import least_squares
from labkit.explore.inputs import Columns, read_table
from labkit.style import BLUE, GREY, RED

NEW_POINT: dict[str, Any] = HERE | {"marker": "D", "color": RED, "clip_on": False}


def small_line() -> pd.DataFrame:
    return labkit.data.line(n=25)


class Outlier(Explorer):
    """Add one point to a regression, and see where it pulls the line hardest.

    For your own data, give `data=`, `x=` and `y=`, or `fit=`.

    >>> pulled = labkit.explore.outlier().set(x=15, y=0)
    >>> round(pulled.numbers["slope_without"], 2), round(pulled.numbers["slope_with"], 2)
    (1.96, 0.84)
    """

    description = (
        "Explorer: a regression line with and without one extra point, beside a plot of "
        "standardised residual against leverage. The point drags the line only when it is both "
        "far from the other x values and far from their trend."
    )
    shown = {
        "slope_without": ("Slope without it", ""),
        "slope_with": ("With it", ""),
        "leverage": ("Leverage", ".2f"),
        "residual": ("Residual (SDs)", ".2f"),
        "cooks_distance": ("Cook's distance", ".2f"),
    }
    main = "y"

    def __init__(
        self, *, data: Any = None, x: Columns = None, y: str | None = None, fit: Any = None
    ) -> None:
        self.table = read_table(data, x, y, fit, lecture=(small_line, ["x"], "y"))
        self.x, self.y = self.table.x[:, 0], self.table.numeric_outcome()
        self.intercept, (self.slope,) = least_squares(self.x, self.y)
        left, right = self.x.min(), self.x.max() + 1.5 * np.ptp(self.x)
        heights = span(np.append(self.y, self.intercept + self.slope * right), 0.3)
        super().__init__(
            x=Slider.covering("The extra point's x", left, right, left + 0.8 * (right - left)),
            y=Slider.covering("The extra point's y", *heights, np.quantile(self.y, 0.2)),
        )

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        x, y = np.append(self.x, at.x), np.append(self.y, at.y)
        intercept, (slope,) = least_squares(x, y)
        errors = y - intercept - slope * x
        leverages = (1 + (x - x.mean()) ** 2 / x.var()) / len(x)
        with np.errstate(invalid="ignore"):  # a perfect fit has no residuals to standardise
            residuals = errors / (errors.std(ddof=2) * np.sqrt(1 - leverages))
        return {
            "slope_without": self.slope,
            "slope_with": slope,
            "leverage": leverages[-1],
            "residual": residuals[-1],
            "cooks_distance": residuals[-1] ** 2 / 2 * leverages[-1] / (1 - leverages[-1]),
            "intercept": intercept,
            "leverages": leverages,
            "residuals": residuals,
        }

    def remark(self, now: SimpleNamespace) -> str:
        if now.cooks_distance > 1:
            return "Influential: an unusual x and a y off the trend together drag the line."
        if abs(now.residual) > 2:
            return "An outlier, but with too little leverage to take over the line."
        if now.leverage > 4 / len(now.leverages):
            return "High leverage, but it stays near enough to the trend."
        return "An ordinary point."

    def draw(self, figure: Figure) -> Move:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        rows = rows_to_draw(len(self.x))
        across, up = self.controls["x"].ends, self.controls["y"].ends
        ends = np.array(span(across, 0.03))
        left.set(xlim=ends, ylim=span(up, 0.03), title="One point can drag the line")
        left.set(xlabel=self.table.x_labels[0], ylabel=self.table.y_label)
        left.plot(self.x[rows], self.y[rows], **DOTS | {"ms": 6}, label="Data")
        left.plot(ends, self.intercept + self.slope * ends, "--", color=BLUE, label="Without it")
        line = moving_line(left, color=RED, lw=2.5, label="With it")
        point = moving_line(left, **NEW_POINT, label="Extra point")

        extremes = [
            self.calculate(SimpleNamespace(x=x, y=y)) for x in np.linspace(*across, 5) for y in up
        ]
        widest = min(1, 1.1 * max(state["leverages"].max() for state in extremes))
        tallest = 1.1 * max(abs(state["residuals"]).max() for state in extremes)
        right.set(xlim=(0, widest), ylim=(-tallest, tallest), title="Residual against leverage")
        right.set(xlabel="Leverage", ylabel="Standardised residual")
        h = np.linspace(widest / 200, widest, 200)
        edge = np.sqrt(2 * (1 - h) / h)
        shade: dict[str, Any] = {"color": GREY, "alpha": 0.25, "lw": 0}
        right.fill_between(h, edge, edge + tallest, label="Cook's distance above 1", **shade)
        right.fill_between(h, -edge, -edge - tallest, **shade)
        others, here = moving_line(right, **DOTS), moving_line(right, **NEW_POINT)

        def move(now: SimpleNamespace) -> None:
            line.set_data(ends, now.intercept + now.slope_with * ends)
            point.set_data([now.x], [now.y])
            others.set_data(now.leverages[rows], now.residuals[rows])
            here.set_data([now.leverage], [now.residual])

        return move
