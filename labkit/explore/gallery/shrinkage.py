"""Shrink a regression's coefficients with a ridge or lasso penalty."""

from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from labkit.data import load
from labkit.data.draws import random_state
from labkit.explore.canvas import Move
from labkit.explore.controls import Choice, Slider
from labkit.explore.drawing import HERE, moving_line, segments, span
from labkit.explore.explorer import Explorer
from labkit.explore.fitting import standardised
from labkit.explore.inputs import Columns, read_table
from labkit.style import BLUE, GREEN, GREY, RED

FOLDS, STEPS, MOST_PREDICTORS = 5, 30, 20
PENALTIES = {"ridge": "Ridge", "lasso": "Lasso"}
PREDICTORS = [
    "living_area",
    "rooms",
    "bedrooms",
    "full_baths",
    "basement_area",
    "garage_area",
    "garage_cars",
    "fireplaces",
    "deck_area",
    "veneer_area",
    "year_built",
    "condition",
]


def few_houses() -> pd.DataFrame:
    """The first 40 of the lecture's training rows."""
    sales = load("ames").query("sale == 'normal' and year_sold == 2008")
    houses = sales.sample(150, random_state=1).head(40)
    return houses.assign(log_price=np.log(houses["price"]))


def slopes_along(penalty: str, alphas: np.ndarray, z: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A row of slopes for each alpha. The alphas rise from 0, and `z` and `y` are centred."""
    if penalty == "ridge":
        gram, identity = z.T @ z, np.eye(z.shape[1])
        shrunk = [np.linalg.solve(gram + alpha * identity, z.T @ y) for alpha in alphas[1:]]
    else:
        from sklearn.linear_model import lasso_path

        path = lasso_path(z, y, alphas=alphas[:0:-1], tol=1e-8, max_iter=100_000)
        shrunk = list(path[1].T[::-1])
    return np.vstack([np.linalg.lstsq(z, y)[0], *shrunk])


def alpha_scale(axes: Axes, alphas: np.ndarray) -> list[Artist]:
    """Ticks where alpha is 0 or a power of ten. They draw far faster than a moving axis."""
    logs = np.log10(alphas[1:])
    powers = np.arange(np.ceil(logs[2]), logs[-1])  # none so early that it would touch the 0
    places = [0, *np.interp(powers, logs, np.arange(1, len(alphas)))]
    edge: dict[str, Any] = {"transform": axes.get_xaxis_transform(), "animated": True}
    marks = axes.plot(places, np.zeros(len(places)), "k|", clip_on=False, **edge)
    labels = [
        axes.text(place, -0.03, f"{alpha:,g}", ha="center", va="top", in_layout=False, **edge)
        for place, alpha in zip(places, [0, *10**powers], strict=True)
    ]
    return [*marks, *labels]


class Shrinkage(Explorer):
    """Strengthen a ridge or lasso penalty, and watch the coefficients and the errors.

    The predictors are standardised, afresh in each of five folds. Strength 0 is least squares, and
    each later step multiplies scikit-learn's `alpha` by the same factor. The lecture's rows are 40
    house sales. For your own data, give `data=`, `x=[up to 20 columns]` and `y=`.

    >>> lasso = labkit.explore.shrinkage().set(penalty="lasso", strength=30)
    >>> lasso.numbers["kept"]
    0
    """

    description = (
        "Explorer: a bar for each coefficient of a ridge or lasso regression, beside its training "
        "and cross-validated error. As the penalty grows, the bars shrink towards zero and "
        "training error rises, while cross-validated error usually falls and then rises."
    )
    shown = {
        "alpha": ("alpha", ""),
        "kept": ("Predictors kept", ".0f"),
        "train_rmse": ("Training RMSE", ""),
        "cv_rmse": ("Cross-validated RMSE", ""),
    }
    main = "strength"

    def __init__(
        self, *, data: Any = None, x: Columns = None, y: str | None = None, seed: int = 0
    ) -> None:
        lecture = (few_houses, PREDICTORS, "log_price")
        self.table = read_table(data, x, y, None, lecture, any_number=True, least_rows=2 * FOLDS)
        self.x, self.y = self.table.x, self.table.numeric_outcome()
        rows, columns = self.x.shape
        if columns > MOST_PREDICTORS:
            raise ValueError(
                f"This explorer has room for {MOST_PREDICTORS} predictors, and you gave {columns}."
            )
        self.shuffler = random_state(rows, seed)
        # From this alpha upwards, the lasso keeps nothing.
        empty = np.abs(standardised(self.x).T @ (self.y - self.y.mean())).max() / rows or 1.0
        self.alphas = {
            "ridge": np.append(0, rows * np.geomspace(0.005, 50, STEPS)),
            "lasso": np.append(0, empty * np.geomspace(0.005, 1.01, STEPS)),
        }
        super().__init__(
            penalty=Choice("Penalty", PENALTIES, "ridge"),
            strength=Slider("Strength of the penalty", 0, STEPS, 1, 0),
        )

    def fit(self, penalty: str, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """At each strength, the slopes fitted to `rows`, and the squared miss of every row."""
        x, centre = self.x[rows], self.y[rows].mean()
        spread = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1)  # a rare dummy may be all 0
        z = (self.x - x.mean(axis=0)) / spread
        slopes = slopes_along(penalty, self.alphas[penalty], z[rows], self.y[rows] - centre)
        return slopes, (self.y - centre - slopes @ z.T) ** 2

    @cached_property
    def paths(self) -> dict[str, SimpleNamespace]:
        """For each penalty, by strength: the slopes from all rows, and the folds' mean errors."""
        from sklearn.model_selection import KFold

        folds = list(KFold(FOLDS, shuffle=True, random_state=self.shuffler).split(self.x))
        paths = {}
        for penalty in PENALTIES:
            errors = []
            for training, held_out in folds:
                squares = self.fit(penalty, training)[1]
                errors.append([squares[:, rows].mean(axis=1) for rows in (training, held_out)])
            train, cv = np.sqrt(errors).mean(axis=0)
            slopes = self.fit(penalty, np.arange(len(self.y)))[0]
            paths[penalty] = SimpleNamespace(slopes=slopes, train=train, cv=cv)
        return paths

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        path = self.paths[at.penalty]
        return {
            "alpha": self.alphas[at.penalty][at.strength],
            "kept": int(np.count_nonzero(path.slopes[at.strength])),
            "train_rmse": path.train[at.strength],
            "cv_rmse": path.cv[at.strength],
            "slopes": path.slopes[at.strength],
        }

    def remark(self, now: SimpleNamespace) -> str:
        if now.strength == 0:
            return "With no penalty, this is least squares."
        cv = self.paths[now.penalty].cv
        if now.cv_rmse <= 1.02 * cv.min():
            return "Within 2% of this penalty's lowest cross-validated error."
        wanted = "stronger" if now.strength < cv.argmin() else "weaker"
        return f"A {wanted} penalty would forecast the held-out rows better."

    def draw(self, figure: Figure) -> Move:
        left, right = figure.subplots(1, 2)
        paths, places = list(self.paths.values()), np.arange(self.x.shape[1])
        left.set_yticks(places, self.table.x_names, size=12 if len(places) <= 12 else 9)
        left.set(xlim=span(np.append(0, [path.slopes for path in paths])))
        left.set(ylim=(len(places) - 0.4, -0.6), title="The coefficients")
        left.set_xlabel(f"Change in {self.table.y_name} for one SD")
        left.locator_params(axis="x", nbins=5)
        left.grid(False)
        left.axvline(0, color=GREY, lw=1)
        bars = moving_line(left, color=GREEN, lw=8, solid_capstyle="butt")
        plain = moving_line(left, "o", color=GREY, mfc="white", ms=6, label="With no penalty")
        plain.set_data(paths[0].slopes[0], places)

        steps = np.arange(STEPS + 1)
        right.set(xlim=span(steps, 0.04), ylim=span([[path.train, path.cv] for path in paths]))
        right.set(xticks=[], ylabel=f"RMSE of {self.table.y_name}")
        right.set_xlabel("Penalty (alpha, log scale)", labelpad=23)
        right.set_title("The errors")
        right.locator_params(axis="y", nbins=4)
        scales = {penalty: alpha_scale(right, alphas) for penalty, alphas in self.alphas.items()}
        train = moving_line(right, "--", color=BLUE, label="Training error")
        cv = moving_line(right, color=RED, label="Cross-validated error")
        dots = [moving_line(right, **HERE, color=colour) for colour in (BLUE, RED)]

        def move(now: SimpleNamespace) -> None:
            bars.set_data(*segments(0, places, now.slopes, places))
            for penalty, scale in scales.items():
                for artist in scale:
                    artist.set_visible(penalty == now.penalty)
            train.set_data(steps, self.paths[now.penalty].train)
            cv.set_data(steps, self.paths[now.penalty].cv)
            for dot, error in zip(dots, (now.train_rmse, now.cv_rmse), strict=True):
                dot.set_data([now.strength], [error])

        return move
