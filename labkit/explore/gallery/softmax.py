"""Softmax: from a score for each class to a probability for each."""

from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.special import softmax

import labkit.data
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider
from labkit.explore.drawing import CLASS_COLOURS, moving_line, span
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import logistic
from labkit.explore.inputs import Columns, read_table
from labkit.explore.regions import Regions, grid_over
from labkit.style import BLACK, GREY

MEASUREMENTS = ["bill_length_mm", "flipper_length_mm"]
MOST_BOOST = 10.0


def measured_penguins() -> pd.DataFrame:
    return labkit.data.load("penguins").dropna(subset=MEASUREMENTS)


class Softmax(Explorer):
    """Move a new case across a multinomial logistic regression's regions, and see its chances.

    `x1` and `x2` place the case, and `boost` is added to the first class's score. For your own
    data, give `data=`, `x=[across, up]` and `y=`, with two to six classes.

    >>> penguin = labkit.explore.softmax().set(x1=45, x2=195)
    >>> round(penguin.numbers["Adelie"], 2), round(penguin.numbers["Chinstrap"], 2)
    (0.28, 0.72)
    """

    description = (
        "Explorer: a scatter plot divided by straight lines into one region per class, with a "
        "movable new case, beside bars of that case's score and probability for each class. The "
        "highest score wins, and the probabilities always add up to 1."
    )

    def __init__(self, *, data: Any = None, x: Columns = None, y: str | None = None) -> None:
        self.table = read_table(data, x, y, None, (measured_penguins, MEASUREMENTS, "species"))
        self.y, self.names = self.table.classes()
        intercepts, slopes = logistic(self.table.x, self.y)
        self.weights = np.column_stack([intercepts, slopes])
        if len(self.names) == 2:  # the one log-odds, shared out as a score for each class
            self.weights = np.vstack([-self.weights, self.weights]) / 2
        self.shown = {name: (f"P({name})", ".3f") for name in self.names}

        # Start near where the model is least sure, so that every bar has something to show.
        grid = grid_over(self.table.x, 60)
        start = grid[softmax(self.scores(grid, 0), axis=1).max(axis=1).argmin()]
        start = start - [0.1, 0.02] * np.ptp(self.table.x, axis=0)
        first, second = (
            Slider.covering(f"New case's {name}", *span(column, 0), at)
            for name, column, at in zip(self.table.x_names, self.table.x.T, start, strict=True)
        )
        boost = Slider(f"Add to the score of {self.names[0]}", -MOST_BOOST, MOST_BOOST, 0.1, 0.0)
        super().__init__(x1=first, x2=second, boost=boost)

    def scores(self, places: np.ndarray, boost: float) -> np.ndarray:
        scores = self.weights[:, 0] + places @ self.weights[:, 1:].T
        scores[..., 0] += boost
        return scores

    @property
    def numbers(self) -> dict[str, float]:
        """Each class's probability, under the class's own name."""
        return dict(zip(self.names, self.now.probabilities.tolist(), strict=True))

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        scores = self.scores(np.array([at.x1, at.x2]), at.boost)
        return {"scores": scores, "probabilities": softmax(scores)}

    def remark(self, now: SimpleNamespace) -> str:
        return (
            f"Predict {self.names[now.scores.argmax()]}. Each probability is exp(score), divided "
            "by the sum of exp(score) over the classes."
        )

    def draw(self, figure: Figure) -> Move:
        axes = figure.subplot_mosaic([["map", "score"], ["map", "p"]], width_ratios=[3, 2])
        regions = Regions(axes["map"], self.table, self.y, self.names, np.arange(len(self.y)))
        axes["map"].set_title("Each class wins where its score is highest")
        case = moving_line(axes["map"], "*", ms=20, color=BLACK, mec="white", label="New case")
        grid = grid_over(self.table.x, 200)
        plain = self.scores(grid, 0)

        reach = max(float(np.quantile(abs(plain), 0.99)), MOST_BOOST)
        axes["score"].set(xlim=(-reach, reach), xlabel="Score", title="Scores: any number")
        axes["score"].axvline(0, color=GREY, lw=1)
        axes["p"].set(xlim=(0, 1), xlabel="Probability", title="Softmax: shares of 1")
        bars = {}
        for name in ("score", "p"):
            bars[name] = axes[name].barh(self.names, 0, color=CLASS_COLOURS, animated=True)
            axes[name].invert_yaxis()
            axes[name].grid(False, axis="y")

        def move(now: SimpleNamespace) -> None:
            regions.show((plain + now.boost * np.eye(len(self.names))[0]).argmax(axis=1))
            case.set_data([now.x1], [now.x2])
            for name, lengths in (("score", now.scores), ("p", now.probabilities)):
                for bar, length in zip(bars[name], lengths, strict=True):
                    bar.set_width(length)

        return move
