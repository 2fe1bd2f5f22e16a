"""Make a model more flexible."""

from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.polynomial import Legendre

from labkit.data.draws import random_state
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider
from labkit.explore.drawing import DOTS, HERE, moving_line, rows_to_draw, span
from labkit.explore.explorer import Explorer
from labkit.explore.inputs import Columns, read_table
from labkit.style import BLACK, BLUE, GREY, RED

FOLDS, HIGHEST_DEGREE = 10, 12


def wave(x: np.ndarray) -> np.ndarray:
    return 10 + 4 * np.sin(0.65 * x)


def simulated_wave() -> pd.DataFrame:
    x = np.linspace(0, 10, 40)
    return pd.DataFrame({"x": x, "y": wave(x) + np.random.RandomState(6).normal(0, 1.5, len(x))})


class Flexibility(Explorer):
    """Raise a polynomial's degree, and compare its training error with its cross-validated error.

    Each error is the mean RMSE over ten folds, the same ones as `cross_validate` uses with this
    `seed`. The lecture's points are simulated.
    For your own data, give `data=`, `x=` and `y=`.

    >>> wiggly = labkit.explore.flexibility().set(degree=12)
    >>> round(wiggly.numbers["train_rmse"], 2), round(wiggly.numbers["cv_rmse"], 2)
    (1.35, 3.89)
    """

    description = (
        "Explorer: a polynomial fitted to a scatter plot, beside its training and "
        "cross-validated error at each degree. Training error keeps falling, while "
        "cross-validated error falls and then rises as the curve starts to follow the noise."
    )
    shown = {
        "train_rmse": ("Training RMSE", ""),
        "cv_rmse": ("Cross-validated RMSE", ""),
        "best_degree": ("Degree with the lowest cross-validated RMSE", ".0f"),
    }

    def __init__(
        self, *, data: Any = None, x: Columns = None, y: str | None = None, seed: int = 0
    ) -> None:
        from sklearn.model_selection import KFold

        self.table = read_table(
            data, x, y, None, lecture=(simulated_wave, ["x"], "y"), least_rows=FOLDS
        )
        self.x, self.y, self.simulated = (
            self.table.x[:, 0],
            self.table.numeric_outcome(),
            data is None,
        )
        self.fold = np.empty(len(self.x), dtype=int)
        splitter = KFold(FOLDS, shuffle=True, random_state=random_state(len(self.x), seed))
        for k, (_, rows) in enumerate(splitter.split(self.x)):
            self.fold[rows] = k
        # A polynomial needs more distinct values of x than its degree, in every training set.
        distinct = min(len(np.unique(self.x[self.fold != k])) for k in range(FOLDS))
        if distinct < 3:
            raise ValueError(
                f"{self.table.x_names[0]!r} has too few different values to fit a curve to. "
                "Choose a predictor that takes many values."
            )
        self.degrees = range(min(HIGHEST_DEGREE, distinct - 1) + 1)
        super().__init__(degree=Slider("Degree of the polynomial", 0, self.degrees[-1], 1, 1))

    def fit(self, rows: np.ndarray) -> list[Legendre]:
        """A curve of each degree. Legendre terms fit what powers would, with less rounding."""
        domain = span(self.x, 0)
        scaled = np.interp(self.x[rows], domain, (-1, 1))
        q, r = np.linalg.qr(np.polynomial.legendre.legvander(scaled, self.degrees[-1]))
        steps = q.T @ self.y[rows]
        return [
            Legendre(np.linalg.lstsq(r[: d + 1, : d + 1], steps[: d + 1])[0], domain)
            for d in self.degrees
        ]

    @cached_property
    def fold_curves(self) -> list[list[Legendre]]:
        return [self.fit(self.fold != k) for k in range(FOLDS)]

    @cached_property
    def errors(self) -> np.ndarray:
        """Training errors and held-out errors, by degree."""
        rmse = np.empty((FOLDS, 2, len(self.degrees)))
        for k, curves in enumerate(self.fold_curves):
            for degree, curve in enumerate(curves):
                squares, held = (self.y - curve(self.x)) ** 2, self.fold == k
                rmse[k, :, degree] = np.sqrt([squares[~held].mean(), squares[held].mean()])
        return rmse.mean(axis=0)

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        train, cv = self.errors
        return {
            "train_rmse": train[at.degree],
            "cv_rmse": cv[at.degree],
            "best_degree": int(cv.argmin()),
        }

    def remark(self, now: SimpleNamespace) -> str:
        if now.cv_rmse <= 1.05 * self.errors[1].min():
            return "Within 5% of the lowest cross-validated error."
        if now.degree < now.best_degree:
            return "Underfitting: the curve is too stiff to follow the pattern."
        return "Overfitting: the curve follows noise that the held-out rows do not share."

    def draw(self, figure: Figure) -> Move:
        left, right = figure.subplots(1, 2, width_ratios=[6, 5])
        rows, grid = rows_to_draw(len(self.x)), np.linspace(*span(self.x, 0), 150)
        left.set(xlim=span(self.x, 0.03), ylim=span(self.y[rows], 0.25), ylabel=self.table.y_label)
        left.set(xlabel=self.table.x_labels[0], title="Fits with and without each fold")
        if self.simulated:
            left.plot(grid, wave(grid), "--", color=BLACK, lw=1.5, label="Truth (simulated)")
        folds = [moving_line(left, color=GREY, lw=0.8, alpha=0.6) for _ in range(FOLDS)]
        folds[0].set_label("Fit without one fold")
        left.plot(self.x[rows], self.y[rows], **DOTS | {"ms": 5, "alpha": 1}, animated=True)
        line = moving_line(left, color=RED, lw=2.5, label="Fit to all rows")
        curves = self.fit(np.arange(len(self.x)))

        train, cv = self.errors
        top = min(1.1 * cv.max(), 2 * cv[0])  # a wild fit's error would flatten all the rest
        right.plot(train, "o--", color=BLUE, label="Training error")
        right.plot(cv, "s-", color=RED, label="Cross-validated error")
        right.set(ylim=(0, top), xlabel="Degree", ylabel=f"RMSE of {self.table.y_name}")
        right.set_title("Held-out rows reveal overfitting")
        right.xaxis.set_major_locator(MaxNLocator(integer=True))
        guide = right.axvline(0, color=GREY, lw=1, animated=True)
        dots = [moving_line(right, **HERE, color=colour) for colour in (BLUE, RED)]

        def move(now: SimpleNamespace) -> None:
            line.set_data(grid, curves[now.degree](grid))
            for thin, fitted in zip(folds, self.fold_curves, strict=True):
                thin.set_data(grid, fitted[now.degree](grid))
            guide.set_xdata([now.degree])
            for dot, error in zip(dots, (now.train_rmse, now.cv_rmse), strict=True):
                dot.set_data([now.degree], [error])

        return move
