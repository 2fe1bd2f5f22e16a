"""Score the folds of a cross-validation, and show the scores."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from labkit import style
from labkit.analysis.curves import Roc
from labkit.analysis.display import Report, Table, axes, literal, number, share
from labkit.analysis.inputs import listing
from labkit.analysis.learners import Predicted
from labkit.analysis.rates import RATES, class_rates, count_pairs, four_counts, ratio, weighted_mean

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ERRORS = ["rmse", "mae"]  # In the outcome's units. Every other score has none.
TITLES = {name: rate.title for name, rate in RATES.items()}
TITLES |= {"auc": "AUC", "rmse": "RMSE", "mae": "MAE", "r2": "R²"}
TITLES |= {
    f"{average}_{name}": f"{TITLES[name]} ({average})"
    for average in ["macro", "weighted"]
    for name in ["precision", "f1", "auc"]
}
REASONS = {name: rate.undefined_when for name, rate in RATES.items()}
REASONS |= {"r2": "the outcome does not vary"}
REASONS |= dict.fromkeys(["macro_precision", "weighted_precision"], "a class is never predicted")


def score_rows(outcome: np.ndarray, fit: Predicted, rows: np.ndarray) -> dict[str, float]:
    """Every score that suits the outcome, on the chosen rows."""
    actual, predicted = outcome[rows], fit.values[rows]
    if fit.scores is None:
        errors = actual - predicted
        mse = np.mean(errors**2)
        r2 = 1 - ratio(mse, actual.var() if np.ptp(actual) else 0)
        return {"rmse": np.sqrt(mse), "mae": np.abs(errors).mean(), "r2": r2}

    scores, size = fit.scores[rows], fit.scores.shape[1]
    counts = count_pairs(actual, predicted, size)
    support = counts.sum(axis=1)

    def auc(i: int) -> float:
        return Roc(actual == i, scores[:, i], i).auc if 0 < support[i] < len(actual) else np.nan

    if size == 2:
        four = four_counts(counts, 1)
        return {name: RATES[name].compute(*four) for name in RATES if name != "fpr"} | {
            "auc": auc(1)
        }
    per_class = {name: class_rates(counts, name) for name in ["precision", "f1"]}
    per_class["auc"] = np.array([auc(i) for i in range(size)])
    return {
        "accuracy": counts.trace() / len(actual),
        "balanced_accuracy": class_rates(counts, "sensitivity").mean(),
        **{f"macro_{name}": values.mean() for name, values in per_class.items()},
        **{f"weighted_{name}": weighted_mean(per_class[name], support) for name in per_class},
    }


@dataclass(repr=False, eq=False)
class CrossValidation(Report):
    """A model's scores on each held-out fold, beside its scores on the rows it was fitted to."""

    formula: str
    model_name: str
    outcome: str
    classes: list[Any]
    threshold: float | None
    scores: pd.DataFrame
    train_scores: pd.DataFrame
    predictions: pd.DataFrame
    probabilities: pd.DataFrame | None
    notes: list[str]

    @property
    def positive(self) -> Any:
        """The positive class, when there are two."""
        return self.classes[1] if len(self.classes) == 2 else None

    @property
    def summary(self) -> pd.DataFrame:
        """A row per score. One that is undefined in any fold has no mean."""
        return pd.DataFrame(
            {
                "mean": self.scores.mean(skipna=False),
                "sd": self.scores.std(skipna=False),
                "train_mean": self.train_scores.mean(skipna=False),
            }
        )

    def plot(
        self,
        metrics: str | list[str] | None = None,
        *,
        ax: "Axes | None" = None,
        title: str | None = None,
    ) -> "Axes":
        """Draw each fold's score, their mean and SD, and the mean on the training rows."""
        if metrics is None:
            metrics = list(self.scores) if self.classes else ERRORS
        names = [metrics] if isinstance(metrics, str) else list(metrics)
        if not names or not set(names) <= set(self.scores):
            raise ValueError(f"Choose metrics from {listing(self.scores, 10)}, not {metrics!r}.")
        if "r2" in names and len(names) > 1:
            raise ValueError("R² has no units, so it cannot share an axis. Use .plot('r2').")
        ax = axes(ax, (7.5, 1.9 + 0.4 * len(names)))
        rows, summary = np.arange(len(names)), self.summary.loc[names]
        dots = self.scores[names].to_numpy()
        dot_rows = np.tile(rows - 0.2, len(dots))
        ax.plot(dots.ravel(), dot_rows, "o", color=style.RED, alpha=0.35, mew=0, label="One fold")
        look: dict[str, Any] = {"fmt": "D", "color": style.RED, "capsize": 3}
        ax.errorbar(summary["mean"], rows, xerr=summary.sd, label="Held out: mean ± 1 SD", **look)
        ax.plot(summary.train_mean, rows + 0.2, "^", color=style.BLUE, label="Training: mean")
        labels = [TITLES[n] + (" (undefined)" if np.isnan(summary.sd[n]) else "") for n in names]
        ax.set_yticks(rows, labels)
        ax.set_ylim(len(names) - 0.4, -0.6)
        if names[0] in ERRORS:
            ax.set_xlabel(f"Error, in the units of {literal(self.outcome)} (lower is better)")
        else:
            positive = (
                f"; positive class: {literal(self.positive)}" if len(self.classes) == 2 else ""
            )
            ax.set_xlabel(f"Score (1 is perfect{positive})")
        ax.set_ylabel("Measure")
        ax.set_title(self._heading() if title is None else title, wrap=True)
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)
        return ax

    def _heading(self) -> str:
        return f"{len(self.scores)}-fold cross-validation of {self.model_name}"

    def _parts(self) -> list[str | Table]:
        about = f"{self.formula}, on {len(self.predictions):,} rows."
        if len(self.classes) == 2:
            about += f" Positive class: {self.positive}."
        elif self.classes:
            about += f" Classes: {listing(self.classes)}."
        if self.threshold is not None:
            about += f" Threshold: {self.threshold:g}."
        rows = [["", "Held-out mean", "SD of folds", "Training mean"]]
        reasons = []
        for name, values in self.summary.iterrows():
            rows.append([TITLES[name], *map(number if name in ERRORS else share, values)])
            if undefined := self.scores[name].isna().sum():
                reasons.append(
                    f"{TITLES[name]} is undefined in {undefined} of {len(self.scores)} folds, "
                    f"where {REASONS.get(name, 'a class never occurs')}."
                )
        return [self._heading(), about, Table(rows), *reasons, *self.notes]
