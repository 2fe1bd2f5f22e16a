"""Add predictors that are pure noise."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.linalg import solve_triangular

import labkit.data
from labkit.data.draws import random_state
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider
from labkit.explore.drawing import HERE, moving_line, span
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import standardised
from labkit.explore.inputs import Columns, read_table
from labkit.style import BLUE, GREEN, GREY, ORANGE, PURPLE, RED

LECTURE = (labkit.data.advertising, ["youtube", "facebook"], "sales")
MOST_NOISE = 60


class NoisePredictors(Explorer):
    """Add columns of random numbers to a regression, and see which scores are fooled.

    A quarter of the rows are held out as a test set. `seed` picks them, and the noise.
    For your own data, give `data=`, `x=[the real predictors]` and `y=`, or `fit=`.

    >>> noisy = labkit.explore.noise_predictors().set(added=60)
    >>> round(noisy.numbers["train_rmse"], 2), round(noisy.numbers["test_rmse"], 2)
    (1.55, 2.66)
    """

    description = (
        "Explorer: three charts against the number of pure-noise predictors in a regression. "
        "R squared rises and training error falls with every one, while adjusted R squared "
        "stays about level, and AIC and test error tend to get worse."
    )
    shown = {
        "r2": ("R²", ".3f"),
        "adjusted_r2": ("Adjusted R²", ".3f"),
        "aic": ("AIC", ",.1f"),
        "train_rmse": ("Training RMSE", ""),
        "test_rmse": ("Test RMSE", ""),
    }

    # With the default seed, the lecture's curves lie close to the median over many seeds.
    def __init__(
        self,
        *,
        data: Any = None,
        x: Columns = None,
        y: str | None = None,
        fit: Any = None,
        seed: int = 15,
    ) -> None:
        self.table = read_table(data, x, y, fit, lecture=LECTURE, any_number=True, least_rows=12)
        self.y = self.table.numeric_outcome()
        rows, self.real = self.table.x.shape
        random = random_state(rows, seed)
        self.test, self.train = np.split(random.permutation(rows), [rows // 4])
        most = min(MOST_NOISE, (len(self.train) - self.real) // 2)
        self.scores = self.score_every_model(random.normal(size=(rows, most)))
        super().__init__(added=Slider("Noise predictors added", 0, most, 1, most // 2))

    def score_every_model(self, noise: np.ndarray) -> dict[str, np.ndarray]:
        """Each score, for 0, 1, 2, ... noise columns. One QR decomposition fits them all."""
        design = np.column_stack([np.ones(len(noise)), standardised(self.table.x), noise])
        y_train, y_test = self.y[self.train], self.y[self.test]
        q, r = np.linalg.qr(design[self.train])
        if np.linalg.matrix_rank(r) < len(r):
            raise ValueError(
                "A predictor varies only in the rows held out for testing, so it cannot be "
                "fitted. Leave out very rare categories, or try another seed, such as seed=1."
            )
        steps = q.T @ y_train
        q_test = solve_triangular(r, design[self.test].T, trans="T").T

        def mse(basis: np.ndarray, y: np.ndarray) -> np.ndarray:
            predictions = np.cumsum(basis * steps, axis=1)[:, self.real :]
            return np.mean((y[:, None] - predictions) ** 2, axis=0)

        n, terms = len(y_train), np.arange(self.real, design.shape[1]) + 1
        train = mse(q, y_train)
        return {
            "r2": 1 - train / y_train.var(),
            "adjusted_r2": 1 - train / y_train.var() * (n - 1) / (n - terms),
            "aic": n * (np.log(2 * np.pi * train) + 1) + 2 * terms,
            "train_rmse": np.sqrt(train),
            "test_rmse": np.sqrt(mse(q_test, y_test)),
        }

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        return {name: values[at.added] for name, values in self.scores.items()}

    def remark(self, now: SimpleNamespace) -> str:
        if now.added == 0:
            return "This model has no noise predictors."
        change = now.test_rmse / self.scores["test_rmse"][0] - 1
        return (
            f"The noise has raised R² by {now.r2 - self.scores['r2'][0]:.3f}, "
            f"and changed the error on new rows by {change:+.1%}."
        )

    def draw(self, figure: Figure) -> Move:
        fit, aic, error = figure.subplots(1, 3)
        fit.set_title("R² and adjusted R²")
        aic.set_title("AIC (lower is better)")
        error.set_title("Error (lower is better)")
        aic.set_xlabel("Noise predictors added")
        counts = np.arange(len(self.scores["r2"]))
        curves = {}
        for axes, styles in (
            (fit, {"r2": (ORANGE, "-"), "adjusted_r2": (GREEN, "--")}),
            (aic, {"aic": (PURPLE, "-")}),
            (error, {"test_rmse": (RED, "-"), "train_rmse": (BLUE, "--")}),
        ):
            low, high = span([self.scores[name] for name in styles])
            # The top of each panel is kept free for its own legend.
            axes.set(xlim=span(counts), ylim=(low, high + 0.28 * (high - low)))
            axes.locator_params(nbins=4)
            axes.grid(False)
            for name, (colour, dash) in styles.items():
                axes.axhline(self.scores[name][0], color=GREY, lw=1, ls=":")
                line = moving_line(axes, color=colour, ls=dash, lw=2.5)
                curves[name] = line, moving_line(axes, **HERE, color=colour)
            lines = [curves[name][0] for name in styles]
            names = [self.shown[name][0] for name in styles]
            axes.legend(lines, names, loc="upper left", borderaxespad=0.1, labelspacing=0.2)

        def move(now: SimpleNamespace) -> None:
            for name, (line, here) in curves.items():
                line.set_data(counts[: now.added + 1], self.scores[name][: now.added + 1])
                here.set_data([now.added], [self.scores[name][now.added]])

        return move
