"""Draw the sample again."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from labkit.data.draws import random_state
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider
from labkit.explore.drawing import DOTS, HERE, moving_line, segments
from labkit.explore.explorer import Explorer
from labkit.style import BLACK, GREY, RED

INTERCEPT, SLOPE = 10, 2
MOST_SAMPLES, MOST_POINTS, TRAIL = 200, 200, 25
PILE_WIDTH, TALLEST_PILE = 0.1, 32


class Resample(Explorer):
    """Draw sample after sample from y = 10 + 2x + noise, and watch the fitted slope vary.

    >>> samples = labkit.explore.resample().set(n=50, samples=200)
    >>> round(samples.numbers["standard_error"], 2), round(samples.numbers["sd_of_slopes"], 2)
    (0.27, 0.29)
    """

    description = (
        "Explorer: lines fitted to many simulated samples from one true line, beside a dot for "
        "each sample's slope. The slopes scatter around the true slope of 2: more widely with "
        "more noise, and less widely with more points."
    )
    shown = {
        "slope": ("Latest slope", ".2f"),
        "standard_error": ("Its standard error", ".3f"),
        "sd_of_slopes": ("SD of all the slopes", ".3f"),
        "true_standard_error": ("SD in theory", ".3f"),
    }

    def __init__(self, *, seed: int = 0) -> None:
        self.errors = random_state(MOST_POINTS, seed).normal(size=(MOST_SAMPLES, MOST_POINTS))
        super().__init__(
            n=Slider("Points in a sample", 10, MOST_POINTS, 1, 25),
            noise=Slider("Noise (SD)", 0.0, 10.0, 0.1, 6.0),
            samples=Slider("Samples drawn", 1, MOST_SAMPLES, 1, 100),
        )

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        x = np.linspace(0, 10, at.n)
        y = INTERCEPT + SLOPE * x + at.noise * self.errors[: at.samples, : at.n]
        slopes, intercepts = np.polyfit(x, y.T, 1)
        residuals = y[-1] - intercepts[-1] - slopes[-1] * x
        spread = np.sqrt(at.n * x.var())
        return {
            "slope": slopes[-1],
            "standard_error": residuals.std(ddof=2) / spread,
            "sd_of_slopes": slopes.std(ddof=1) if at.samples > 1 else np.nan,
            "true_standard_error": at.noise / spread,
            "x": x,
            "y": y[-1],
            "slopes": slopes,
            "intercepts": intercepts,
        }

    def remark(self, now: SimpleNamespace) -> str:
        return "One sample's standard error estimates how much the slope varies between samples."

    def draw(self, figure: Figure) -> Move:
        left, right = figure.subplots(1, 2)
        left.set(xlim=(-0.3, 10.3), ylim=(-5, 45), xlabel="x", ylabel="y")
        left.set_title("Each simulated sample gives another line")
        trail = moving_line(left, color=RED, lw=1, alpha=0.25, label="Earlier fits")
        points = moving_line(left, **DOTS, label="Latest sample")
        line = moving_line(left, color=RED, lw=2.5, label="Latest fit")
        ends = np.array([0, 10])
        left.plot(ends, INTERCEPT + SLOPE * ends, "--", color=BLACK, animated=True, label="Truth")

        right.set(xlim=(0, 4), ylim=(0, TALLEST_PILE), title="One dot for each sample's slope")
        right.set(xlabel="Fitted slope", ylabel="Samples")
        band = Rectangle((0, -4), 0, 2 * MOST_SAMPLES, color=GREY, alpha=0.2, lw=0, animated=True)
        right.add_patch(band).set_label("Truth ± 2 SD")
        right.axvline(SLOPE, ls="--", color=BLACK, animated=True)
        slopes = moving_line(right, **DOTS | {"color": RED})
        latest = moving_line(right, **HERE, color=RED)

        def move(now: SimpleNamespace) -> None:
            heights = now.intercepts[-TRAIL:] + np.outer(ends, now.slopes[-TRAIL:])
            trail.set_data(segments(ends[0], heights[0], ends[1], heights[1]))
            line.set_data(ends, heights[:, -1])
            points.set_data(now.x, now.y)
            band.set(x=SLOPE - 2 * now.true_standard_error, width=4 * now.true_standard_error)
            piles = np.round(now.slopes / PILE_WIDTH) * PILE_WIDTH
            places = np.tril(piles[:, None] == piles).sum(axis=1)
            slopes.set_data(piles, places)
            latest.set_data(piles[-1:], places[-1:])

        return move
