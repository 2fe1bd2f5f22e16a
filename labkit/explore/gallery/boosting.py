"""Add small trees one at a time, each fitted to what the others have missed."""

from functools import cached_property
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from labkit.data.draws import random_state
from labkit.explore.canvas import Move
from labkit.explore.controls import Choice, Slider
from labkit.explore.drawing import DOTS, HERE, moving_line, rows_to_draw, span
from labkit.explore.explorer import Explorer
from labkit.explore.inputs import Columns, read_table
from labkit.style import BLACK, BLUE, GREEN, GREY, RED

MOST_TREES, RATES = 300, (0.03, 0.1, 0.3, 1.0)
TICKS = (0, 3, 30, MOST_TREES)


def hill(x: np.ndarray) -> np.ndarray:
    return 10 + 4 * np.sin(0.6 * x)


def simulated_hill() -> pd.DataFrame:
    random = np.random.RandomState(13)
    x = random.uniform(0, 10, 160).round(2)
    return pd.DataFrame({"x": x, "y": hill(x) + random.normal(0, 1.5, len(x))})


class Run(NamedTuple):
    """Boosting at one learning rate."""

    stumps: np.ndarray  # a row for each tree: its cut, and its left and right leaves
    train_rmse: np.ndarray  # after no trees, one tree, and so on
    held_out_rmse: np.ndarray


class Boosting(Explorer):
    """Boost trees of one split, and follow the error on the training rows and on held-out rows.

    Half of the rows, picked by `seed`, are held out and are not drawn. The lecture's points are
    simulated. For your own data, give `data=`, `x=` and `y=`.

    >>> hasty = labkit.explore.boosting().set(learning_rate=1, trees=300)
    >>> round(hasty.numbers["train_rmse"], 2), round(hasty.numbers["held_out_rmse"], 2)
    (0.67, 1.67)
    """

    description = (
        "Explorer: a boosted model drawn through a scatter plot, beside its residuals with the "
        "next tree that will be fitted to them, and its training and held-out error for each "
        "number of trees."
    )
    shown = {
        "train_rmse": ("Training RMSE", ""),
        "held_out_rmse": ("Held-out RMSE", ""),
    }
    main_stops = (0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 75, 100, 150, 200, MOST_TREES)

    def __init__(
        self, *, data: Any = None, x: Columns = None, y: str | None = None, seed: int = 0
    ) -> None:
        self.table = read_table(data, x, y, None, (simulated_hill, ["x"], "y"), least_rows=10)
        self.x, self.y = self.table.x[:, 0], self.table.numeric_outcome()
        self.simulated = data is None
        order = random_state(len(self.y), seed).permutation(len(self.y))
        self.held_out, self.train = np.split(order, [len(order) // 2])
        if np.ptp(self.x[self.train]) == 0:
            raise ValueError(
                f"{self.table.x_names[0]!r} is the same in every training row, so no tree can "
                "split it. Choose a predictor that takes many values."
            )
        self.start = self.y[self.train].mean()
        super().__init__(
            trees=Slider("Number of trees", 0, MOST_TREES, 1, 3),
            learning_rate=Choice("Learning rate", {rate: f"{rate:g}" for rate in RATES}, 0.3),
        )

    @cached_property
    def runs(self) -> dict[float, Run]:
        return {rate: self.boost(rate) for rate in RATES}

    def boost(self, rate: float) -> Run:
        rows = self.train[np.argsort(self.x[self.train])]
        x, residual = self.x[rows], self.y[rows] - self.start
        new_x, missed = self.x[self.held_out], self.y[self.held_out] - self.start
        on_left = np.flatnonzero(np.diff(x)) + 1  # how many rows each possible cut sends left
        on_right, cuts = len(x) - on_left, (x[on_left - 1] + x[on_left]) / 2
        stumps, errors = [], []
        for _ in range(MOST_TREES + 1):  # the last tree is drawn as the next one, and never added
            errors.append((residual @ residual / len(x), missed @ missed / len(missed)))
            sums = residual.cumsum()[on_left - 1]
            left, right = sums / on_left, (residual.sum() - sums) / on_right
            best = np.argmax(on_left * left**2 + on_right * right**2)
            stumps.append((cuts[best], left[best], right[best]))
            residual -= rate * np.where(x <= cuts[best], left[best], right[best])
            missed -= rate * np.where(new_x <= cuts[best], left[best], right[best])
        return Run(np.array(stumps), *np.sqrt(errors).T)

    def forecast(self, x: np.ndarray, at: SimpleNamespace) -> np.ndarray:
        cut, left, right = self.runs[at.learning_rate].stumps[: at.trees].T
        return self.start + at.learning_rate * np.sum(np.where(x[:, None] <= cut, left, right), 1)

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        run = self.runs[at.learning_rate]
        return {
            "train_rmse": run.train_rmse[at.trees],
            "held_out_rmse": run.held_out_rmse[at.trees],
            "run": run,
        }

    def remark(self, now: SimpleNamespace) -> str:
        return (
            f"The next tree is fitted to the residuals, and {now.learning_rate:.0%} of it will be "
            "added to the model."
        )

    def draw(self, figure: Figure) -> Move:
        left, middle, right = figure.subplots(1, 3)
        rows = self.train[rows_to_draw(len(self.train))]
        x, y, ends = self.x[rows], self.y[rows], span(self.x, 0)
        grid = np.linspace(*ends, 400)
        for axes in (left, middle):
            axes.set(xlim=span(self.x, 0.03), xlabel=self.table.x_labels[0])

        left.set(ylim=span(y, 0.1), ylabel=self.table.y_label, title="The model so far")
        left.plot(x, y, **DOTS)
        if self.simulated:
            left.plot(grid, hill(grid), "--", color=BLACK, lw=1.2, label="Truth (simulated)")
        model = moving_line(left, color=RED, lw=2, label="Model")

        reach = 1.1 * np.abs(y - self.start).max() or 1
        middle.set(ylim=(-reach, reach), ylabel="Residual", title="The next tree")
        middle.axhline(0, color=GREY, lw=1)
        residuals = moving_line(middle, **DOTS)
        stump = moving_line(middle, ":", color=GREEN, lw=2, label="Next tree")
        added = moving_line(middle, color=GREEN, lw=2.5, label="The part that is added")

        top = max(max(run.train_rmse[0], run.held_out_rmse.max()) for run in self.runs.values())
        # Most of the fall comes in the first few trees, which an even scale would squeeze together.
        right.set_xscale("symlog", linthresh=1, linscale=0.4)
        right.set_xticks(TICKS, [str(tick) for tick in TICKS])
        right.minorticks_off()
        right.set(xlim=(-0.2, 1.3 * MOST_TREES), ylim=(0, 1.08 * top), title="Error so far")
        right.set(xlabel="Trees (log scale)", ylabel=f"RMSE of {self.table.y_name}")
        curves = [moving_line(right, "--", color=BLUE, zorder=3), moving_line(right, color=RED)]
        # A legend of its own, because red is the model in the legend below the picture.
        right.legend(curves, ["Training rows", "Held-out rows"], loc="lower left")
        dots = [moving_line(right, **HERE | {"ms": 8}, color=colour) for colour in (BLUE, RED)]

        def move(now: SimpleNamespace) -> None:
            model.set_data(grid, self.forecast(grid, now))
            residuals.set_data(x, y - self.forecast(x, now))
            cut, low, high = now.run.stumps[now.trees]
            corners, leaves = [ends[0], cut, cut, ends[1]], np.array([low, low, high, high])
            stump.set_data(corners, leaves)
            added.set_data(corners, now.learning_rate * leaves)
            errors = (now.run.train_rmse, now.run.held_out_rmse)
            for curve, dot, error in zip(curves, dots, errors, strict=True):
                curve.set_data(np.arange(now.trees + 1), error[: now.trees + 1])
                dot.set_data([now.trees], [error[now.trees]])

        return move
