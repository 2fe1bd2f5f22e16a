"""Step through the folds of a cross-validation."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

import labkit.data
from labkit.analysis import CrossValidation, cross_validate
from labkit.analysis.fold_scores import ERRORS, TITLES
from labkit.analysis.inputs import listing
from labkit.explore.canvas import Move
from labkit.explore.controls import Slider
from labkit.explore.drawing import HERE, moving_line, rows_to_draw, span
from labkit.explore.explorer import Explorer
from labkit.style import BLUE, GREY, RED

ACROSS, DOWN = 40, 25


class Folds(Explorer):
    """Hold out each fold in turn, and watch the mean of the scores settle.

    For your own model: `folds(labkit.cross_validate("y ~ x", table), metric="mae")`.

    >>> third = labkit.explore.folds().set(fold=3)
    >>> round(third.numbers["score"], 2), round(third.numbers["mean"], 2)
    (0.66, 0.67)
    """

    description = (
        "Explorer: every row of a table as an icon, with one fold held out and the rest used for "
        "training, beside the score of each fold so far and their running mean. Each row is held "
        "out exactly once, and the mean is steadier than any single fold."
    )

    def __init__(self, cv: CrossValidation | None = None, *, metric: str | None = None) -> None:
        if cv is None:
            formula = "purchase ~ age + gender + income + engagement"
            cv = cross_validate(formula, labkit.data.purchases(), positive="Yes")
        if not isinstance(cv, CrossValidation):
            raise TypeError(
                f"folds needs the result of labkit.cross_validate, not a {type(cv).__name__}. "
                "Try folds(labkit.cross_validate('y ~ x', table))."
            )
        metric = metric or ("accuracy" if cv.classes else "rmse")
        usable = list(cv.scores.dropna(axis="columns"))
        if metric not in usable:
            raise ValueError(
                f"metric must be a score that every fold has, not {metric!r}. "
                f"Choose from {listing(usable, 10)}."
            )
        self.title, self.scores = TITLES[metric], cv.scores[metric].to_numpy()
        self.fold_of_row = cv.scores.index.get_indexer(cv.predictions["fold"]) + 1
        spec = "" if metric in ERRORS else ".3f"
        self.shown = {
            "training_rows": ("Trained on", ",.0f"),
            "held_out_rows": ("Scored on", ",.0f"),
            "score": (f"{self.title} of this fold", spec),
            "mean": ("Mean so far", spec),
            "sd": ("SD so far", spec),
        }
        count = len(self.scores)
        super().__init__(fold=Slider("Fold held out", 1, count, 1, (count + 1) // 2))

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        held_out, so_far = int(np.sum(self.fold_of_row == at.fold)), self.scores[: at.fold]
        return {
            "training_rows": len(self.fold_of_row) - held_out,
            "held_out_rows": held_out,
            "score": so_far[-1],
            "mean": so_far.mean(),
            "sd": so_far.std(ddof=1) if at.fold > 1 else np.nan,
        }

    def remark(self, now: SimpleNamespace) -> str:
        if now.fold == len(self.scores):
            return "Every row has now been held out once. The mean is the cross-validated score."
        return "Each fold gets a new model, which has never seen the rows that it is scored on."

    def draw(self, figure: Figure) -> Move:
        left, right = figure.subplots(1, 2)
        folds = np.sort(self.fold_of_row[rows_to_draw(len(self.fold_of_row), ACROSS * DOWN)])
        down = int(np.ceil(np.sqrt(len(folds) * DOWN / ACROSS)))
        places = np.column_stack(np.divmod(np.arange(len(folds)), down))
        which = "The rows" if len(folds) == len(self.fold_of_row) else f"{len(folds):,} of the rows"
        left.set(xlim=(-1, places[-1, 0] + 1), ylim=(down, -1), title=f"{which}, sorted by fold")
        left.set_axis_off()
        size = min(12, 160 / down)
        done = moving_line(left, "o", ms=size, color=BLUE, mew=0, label="Training, had its turn")
        waiting = moving_line(left, "o", ms=size - 1, color=BLUE, mfc="none", label="Training")
        held = moving_line(left, "s", ms=size, color=RED, mew=0, label="Held out")

        numbers = np.arange(1, len(self.scores) + 1)
        right.set(xlim=span(numbers), ylim=span(self.scores, 0.3), xlabel="Fold")
        right.set(ylabel=f"{self.title}, held out", title="Each fold, and the mean so far")
        right.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        running = moving_line(right, "--", color=GREY, label="Mean so far")
        dots = moving_line(right, "s", ms=6, color=RED)
        here = moving_line(right, **HERE | {"marker": "s", "ms": 12}, color=RED)

        def move(now: SimpleNamespace) -> None:
            done.set_data(places[folds < now.fold].T)
            held.set_data(places[folds == now.fold].T)
            waiting.set_data(places[folds > now.fold].T)
            dots.set_data(numbers[: now.fold], self.scores[: now.fold])
            running.set_data(numbers[: now.fold], (self.scores.cumsum() / numbers)[: now.fold])
            here.set_data([now.fold], [now.score])

        return move
