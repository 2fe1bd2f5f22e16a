"""Break one assumption of regression at a time."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.special import ndtri

from labkit.data.draws import random_state
from labkit.explore.canvas import Move
from labkit.explore.controls import Choice, Slider
from labkit.explore.drawing import DOTS, moving_line
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import least_squares, standardised
from labkit.style import BLUE, GREY, RED

ROWS, NOISE = 150, 3
# Each assumption: what breaking it means, and where that shows.
FAULTS = {
    "linearity": ("Linearity (a curve)", "The residuals bend when plotted against the fit."),
    "variance": ("Equal variance (a fan)", "The residuals fan out as the fitted value grows."),
    "normality": ("Normal errors (a skew)", "The Q-Q plot curls away from its line."),
    "independence": ("Independence (runs in time)", "In time order, the residuals come in runs."),
}
HEALTHY = {
    "linearity": "A healthy bend is near 0.",
    "variance": "A healthy ratio of SDs is near 1.",
    "normality": "A healthy skewness is near 0.",
    "independence": "A healthy Durbin-Watson is near 2.",
}


class Assumptions(Explorer):
    """Break one assumption in simulated data, and see which residual plot gives it away.

    >>> fan = labkit.explore.assumptions().set(broken="variance", strength=1)
    >>> round(fan.numbers["spread_ratio"], 1)
    2.5
    """

    description = (
        "Explorer: a simulated regression and three residual plots. A curve or a fan shows in "
        "the residuals against fitted values, skewed errors in the Q-Q plot, and dependent "
        "errors in the residuals in time order."
    )
    shown = {
        "curvature": ("Bend (correlation with a U shape)", ".2f"),
        "spread_ratio": ("SD, right half ÷ left", ".2f"),
        "skewness": ("Skewness", ".2f"),
        "durbin_watson": ("Durbin-Watson", ".2f"),
    }

    # The default seed's errors are typical ones, so that nothing looks broken at strength 0.
    def __init__(self, *, seed: int = 24) -> None:
        random = random_state(ROWS, seed)
        # x comes in no order, so a pattern in x and a pattern in time stay apart.
        self.x = random.permutation(np.linspace(0, 10, ROWS))
        self.shocks = random.normal(size=ROWS)
        menu = {name: words for name, (words, _) in FAULTS.items()}
        super().__init__(
            broken=Choice("Assumption to break", menu, "linearity"),
            strength=Slider("How badly", 0.0, 1.0, 0.02, 0.7),
        )

    def outcome(self, broken: str, strength: float) -> np.ndarray:
        trend, errors = 10 + 2 * self.x, self.shocks.copy()
        if broken == "linearity":
            trend += 0.6 * strength * ((self.x - 5) ** 2 - self.x.var())
        elif broken == "variance":
            errors *= 1 + 0.19 * strength * (self.x - 5)
        elif broken == "normality" and strength > 0:
            errors = np.exp(0.9 * strength * errors)
        elif broken == "independence":
            for t in range(1, ROWS):
                errors[t] += 0.95 * strength * errors[t - 1]
        return trend + NOISE * standardised(errors)

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        y = self.outcome(at.broken, at.strength)
        intercept, (slope,) = least_squares(self.x, y)
        fitted = intercept + slope * self.x
        residuals = y - fitted
        return {
            "curvature": np.corrcoef(residuals, (self.x - 5) ** 2)[0, 1],
            "spread_ratio": residuals[self.x > 5].std() / residuals[self.x < 5].std(),
            "skewness": np.mean(standardised(residuals) ** 3),
            "durbin_watson": np.sum(np.diff(residuals) ** 2) / np.sum(residuals**2),
            "y": y,
            "fitted": fitted,
            "residuals": residuals,
        }

    def remark(self, now: SimpleNamespace) -> str:
        if now.strength == 0:
            return "Nothing is broken: this is what healthy residuals look like."
        return f"{FAULTS[now.broken][1]} {HEALTHY[now.broken]}"

    def draw(self, figure: Figure) -> Move:
        panels = figure.subplot_mosaic("abc;ddd", height_ratios=[5, 2])
        data, against_fit, qq, in_time = (panels[name] for name in "abcd")
        data.set(xlim=(-0.5, 10.5), ylim=(-3, 52), xlabel="x", ylabel="y", title="Simulated data")
        against_fit.set(xlim=(7, 33), ylim=(-18, 18), xlabel="Fitted value", ylabel="Residual")
        against_fit.set_title("Against the fit")
        qq.set(xlim=(-3, 3), ylim=(-6, 6), xlabel="Normal quantile", title="Q-Q plot")
        qq.set_ylabel("Residual (SDs)")
        in_time.set(xlim=(0, ROWS + 1), ylim=(-18, 18), xlabel="Row number", ylabel="Residual")
        in_time.set_title("In time order")
        qq.axline((0, 0), slope=1, color=GREY, lw=1.5, ls="--")
        for axes in (against_fit, in_time):
            axes.axhline(0, color=GREY, lw=1.5, ls="--")
        points, cloud, ranked = (moving_line(axes, **DOTS) for axes in (data, against_fit, qq))
        line, track = moving_line(data, color=RED), moving_line(in_time, color=BLUE, lw=1)
        quantiles = ndtri((np.arange(ROWS) + 0.5) / ROWS)
        ends = [self.x.argmin(), self.x.argmax()]

        def move(now: SimpleNamespace) -> None:
            points.set_data(self.x, now.y)
            line.set_data(self.x[ends], now.fitted[ends])
            cloud.set_data(now.fitted, now.residuals)
            ranked.set_data(quantiles, np.sort(standardised(now.residuals)))
            track.set_data(np.arange(1, ROWS + 1), now.residuals)

        return move
