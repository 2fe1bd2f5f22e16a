"""Correlate two predictors until a slope changes sign."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import labkit.data
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider
from labkit.explore.drawing import DOTS, HERE, moving_line, rows_to_draw, span
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import least_squares, standardised
from labkit.explore.inputs import Columns, read_table
from labkit.style import GREEN, GREY, RED

LECTURE = (labkit.data.stores, ["fuel_share", "juice_share"], "total_revenue")


class SignFlip(Explorer):
    """Change the correlation of two predictors, and compare the second one's two slopes.

    The rows are rebuilt at each correlation with the same means, predictor SDs, residuals and
    adjusted slopes. At the data's own correlation they are the data. For your own data, give
    `data=`, `x=[other, watched]` and `y=`, or `fit=`.

    >>> slopes = labkit.explore.sign_flip().set(correlation=-0.5)
    >>> round(slopes.numbers["simple_slope"]), round(slopes.numbers["adjusted_slope"])
    (-169724, 147347)
    """

    description = (
        "Explorer: two predictors whose correlation you set. The second one's adjusted slope "
        "stays the same, while its simple slope moves with the correlation and can change sign."
    )
    shown = {
        "simple_slope": ("Simple slope", ""),
        "adjusted_slope": ("Adjusted slope", ""),
        "data_correlation": ("Correlation in the original data", ".2f"),
    }

    def __init__(
        self, *, data: Any = None, x: Columns = None, y: str | None = None, fit: Any = None
    ) -> None:
        self.table = read_table(data, x, y, fit, lecture=LECTURE)
        x_values, y_values = self.table.x, self.table.numeric_outcome()
        _, (self.other_slope, self.slope) = least_squares(x_values, y_values)
        self.other, self.watched = x_values.T
        self.y_without_watched = y_values - self.slope * self.watched
        self.data_correlation = np.corrcoef(x_values.T)[0, 1]
        self.shared, z = standardised(x_values).T
        self.own = standardised(z - self.data_correlation * self.shared)
        super().__init__(
            correlation=Slider("Correlation of the predictors", -0.95, 0.95, 0.01, 0.2)
        )

    def simple_slope(self, correlation: Any) -> Any:
        """Its own slope, plus the credit it takes for the predictor that is left out."""
        return self.slope + self.other_slope * correlation * self.other.std() / self.watched.std()

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        z = at.correlation * self.shared + np.sqrt(1 - at.correlation**2) * self.own
        watched = self.watched.mean() + self.watched.std() * z
        return {
            "simple_slope": self.simple_slope(at.correlation),
            "adjusted_slope": self.slope,
            "data_correlation": self.data_correlation,
            "watched": watched,
            "y": self.y_without_watched + self.slope * watched,
        }

    def remark(self, now: SimpleNamespace) -> str:
        other, watched = self.table.x_names
        if now.simple_slope * now.adjusted_slope < 0:
            return f"The sign has flipped: alone, {watched} also stands in for {other}."
        return "The two slopes have the same sign."

    def draw(self, figure: Figure) -> Move:
        pair, scatter, slopes = figure.subplots(1, 3, width_ratios=[3, 3.5, 3])
        rows = rows_to_draw(len(self.other), most=150)
        on_pair = moving_line(pair, **DOTS | {"alpha": 0.5})
        on_scatter = moving_line(scatter, **DOTS | {"alpha": 0.25})

        stops = np.linspace(-0.95, 0.95, 5)
        states = [self.calculate(SimpleNamespace(correlation=r)) for r in stops]
        ends = np.array(span([state["watched"][rows] for state in states], 0.02))
        pair.set(xlim=ends, ylim=span(self.other[rows]), xlabel=self.table.x_labels[1])
        pair.set(ylabel=self.table.x_labels[0])
        pair.set_title("The two predictors")
        scatter.set(xlim=ends, ylim=span([state["y"][rows] for state in states]))
        scatter.set(xlabel=self.table.x_labels[1])
        scatter.set(ylabel=self.table.y_label, title="Two fitted lines")
        simple = moving_line(scatter, color=RED, lw=3.5, label="Simple slope")
        held = f"Adjusted slope, with {self.table.x_names[0]} held fixed"
        adjusted = moving_line(scatter, "--", color=GREEN, lw=3, label=held)

        slopes.axhline(0, color=GREY, lw=1)
        slopes.axhline(self.slope, color=GREEN, ls="--")
        slopes.plot(stops, self.simple_slope(stops), color=RED)
        slopes.set(
            xlim=(-1, 1), xticks=[-1, 0, 1], xlabel="Correlation", ylabel="Slope of the line"
        )
        slopes.set_title("Their slopes")
        for axes in (pair, scatter, slopes):
            axes.locator_params(axis="y", nbins=5)
            axes.grid(False)
        here = moving_line(slopes, **HERE, color=RED)

        def move(now: SimpleNamespace) -> None:
            on_pair.set_data(now.watched[rows], self.other[rows])
            on_scatter.set_data(now.watched[rows], now.y[rows])
            run = ends - self.watched.mean()
            simple.set_data(ends, now.y.mean() + now.simple_slope * run)
            adjusted.set_data(ends, now.y.mean() + now.adjusted_slope * run)
            here.set_data([now.correlation], [now.simple_slope])

        return move
