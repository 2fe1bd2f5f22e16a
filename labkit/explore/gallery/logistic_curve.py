"""Shape the logistic curve."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.special import expit, log_expit

import labkit.data
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider, tick_box
from labkit.explore.drawing import (
    HERE,
    SHADES,
    class_dots,
    moving_line,
    rows_to_draw,
    segments,
    span,
)
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import logistic
from labkit.explore.inputs import Columns, read_table
from labkit.style import BLACK, GREEN, GREY, RED

LECTURE = (labkit.data.power_grid, ["temperature"], "failure")


class LogisticCurve(Explorer):
    """Slide and steepen the curve p = 1 / (1 + exp(-slope * (x - midpoint))) to fit 0/1 data.

    For your own data, give `data=`, `x=` and `y=` (with `positive=` for text labels), or `fit=`.

    >>> curve = labkit.explore.logistic_curve().set(midpoint=75, slope=0.1)
    >>> round(curve.numbers["log_likelihood"], 1), round(curve.numbers["best_log_likelihood"], 1)
    (-359.9, -283.5)
    """

    description = (
        "Explorer: an S-shaped curve through outcomes of 0 and 1, beside a contour map of the "
        "log-likelihood by midpoint and slope. The best curve is the one at the top of the hill."
    )
    shown = {
        "log_likelihood": ("Your log-likelihood", ",.1f"),
        "best_log_likelihood": ("The best curve's", ",.1f"),
        "intercept": ("Your intercept", ""),
    }
    main = "slope"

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
        self.x = self.table.x[:, 0]
        self.y, self.classes = self.table.two_classes(positive)
        ones, zeros = self.x[self.y], self.x[~self.y]
        if ones.min() >= zeros.max() or zeros.min() >= ones.max():
            raise ValueError(
                f"One cut in {self.table.x_names[0]!r} separates the two classes, so a steeper "
                "curve is always better and none is best. Choose another predictor or more rows."
            )
        (intercept,), ((slope,),) = logistic(self.table.x, self.y)
        self.best_log_likelihood = log_expit((2 * self.y - 1) * (intercept + slope * self.x)).sum()
        # A flat curve has no midpoint, so one that is all but flat gets a distant one.
        self.best_slope = np.copysign(max(abs(slope), 1e-6 / self.x.std()), slope)
        self.best_midpoint = -intercept / self.best_slope

        low, high = span(np.append(self.x, self.best_midpoint), 0.02)
        steep = np.copysign(max(2.5 * abs(slope), 4 / (high - low)), slope)
        super().__init__(
            midpoint=Slider.covering("Midpoint (where p = 0.5)", low, high, self.x.mean()),
            slope=Slider.covering("Slope", *span([-steep / 4, steep], 0), steep / 8),
            show_best=tick_box("Show the best curve"),
        )

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        log_odds = at.slope * (self.x - at.midpoint)
        return {
            "log_likelihood": log_expit(np.where(self.y, log_odds, -log_odds)).sum(),
            "best_log_likelihood": self.best_log_likelihood,
            "intercept": -at.slope * at.midpoint,
        }

    def remark(self, now: SimpleNamespace) -> str:
        if now.log_likelihood >= now.best_log_likelihood - 1:
            return "You are within 1 of the maximum, which logistic regression finds."
        return "Each stick is the probability given to the wrong outcome. Long ones cost the most."

    def surface(self, midpoints: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        """The log-likelihood on a grid. Close values of x are pooled: it is only for the map."""
        total = np.zeros(midpoints.shape)
        for sign, values in ((1, self.x[self.y]), (-1, self.x[~self.y])):
            counts, sums = (np.histogram(values, 100, weights=w)[0] for w in (None, values))
            centres = sums / np.maximum(counts, 1)
            total += log_expit(sign * slopes[..., None] * (centres - midpoints[..., None])) @ counts
        return total

    def draw(self, figure: Figure) -> Move:
        left, right = figure.subplots(1, 2, width_ratios=[4, 3])
        rows = rows_to_draw(len(self.x), most=40)
        x, y, grid = self.x[rows], self.y[rows], np.linspace(*span(self.x, 0.03), 200)
        left.set(xlim=grid[[0, -1]], ylim=(-0.06, 1.06), xlabel=self.table.x_labels[0])
        left.set(ylabel=f"P({self.classes[1]})", title="Make what happened likely")
        left.set_yticks([0, 0.5, 1])
        left.grid(False)
        sticks = moving_line(left, color=GREY, lw=1, alpha=0.6)
        for k, name in enumerate(self.classes):
            left.plot(x[y == k], y[y == k], **class_dots(k) | {"ms": 7}, animated=True, label=name)
        curve = moving_line(left, color=RED, lw=3, label="Your curve")
        middle = moving_line(left, **HERE, color=RED)
        best_p = expit(self.best_slope * (grid - self.best_midpoint))
        best = left.plot(grid, best_p, "--", color=GREEN, animated=True)
        best += right.plot(
            self.best_midpoint, self.best_slope, "*", ms=15, color=GREEN, mec=BLACK, animated=True
        )

        limits = [self.controls[name].ends for name in ("midpoint", "slope")]
        midpoints, slopes = np.meshgrid(*(np.linspace(*pair, 60) for pair in limits))
        drop = (self.best_log_likelihood - self.surface(midpoints, slopes)) / len(self.x)
        levels = [0.01, 0.04, 0.1, 0.2, 0.4, 0.8, 1.6]
        right.contourf(midpoints, slopes, drop, [-1, *levels], colors=SHADES, extend="max")
        right.set(xlabel="Midpoint", ylabel="Slope", title="Log-likelihood (dark is high)")
        right.grid(False)
        here = moving_line(right, **HERE, color=RED, clip_on=False)

        def move(now: SimpleNamespace) -> None:
            curve.set_data(grid, expit(now.slope * (grid - now.midpoint)))
            sticks.set_data(segments(x, y, x, expit(now.slope * (x - now.midpoint))))
            middle.set_data([now.midpoint], [0.5])
            here.set_data([now.midpoint], [now.slope])
            for artist in best:
                artist.set_visible(now.show_best)

        return move
