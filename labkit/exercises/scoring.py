"""Score a model of the student's own choosing on rows whose outcomes they never see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from labkit.exercises.compare import token
from labkit.exercises.records import Predictions
from labkit.exercises.verdict import Verdict, correct, four_figures, mistaken, quoted

Measure = Callable[[np.ndarray, np.ndarray], float]


@dataclass(frozen=True)
class Band:
    """A level that a model may reach, and the share of the points that it earns."""

    words: str
    credit: float
    margin: float = np.inf  # how much worse than the key's model it may be, as a share


def beats_baseline(credit: float = 0.5) -> Band:
    """The band of a model that does better than any one prediction made for every row.

    >>> from labkit.exercises import beats_baseline
    >>> beats_baseline(credit=0.25).words
    'beats the baseline'
    """
    return Band("beats the baseline", credit)


def near_ours(share: float = 0.05, credit: float = 1) -> Band:
    """The band of a model that beats the baseline, and is at most `share` worse than the key's.

    >>> from labkit.exercises import near_ours
    >>> near_ours(0.1).words
    'scores at most 10% worse than our own model'
    """
    return Band(f"scores at most {100 * share:g}% worse than our own model", credit, share)


def _metric(name: str) -> Measure:
    def measure(actual: np.ndarray, forecast: np.ndarray) -> float:
        from sklearn import metrics

        return getattr(metrics, name)(actual, forecast)

    return measure


# Each score's words, its function, and 1 if lower is better or -1 if higher is.
_SCORES: dict[str, tuple[str, Measure, int]] = {
    "rmse": ("RMSE", _metric("root_mean_squared_error"), 1),
    "mae": ("MAE", _metric("mean_absolute_error"), 1),
    "auc": ("AUC", _metric("roc_auc_score"), -1),
    "average_precision": ("average precision", _metric("average_precision_score"), -1),
    "log_loss": ("log loss", lambda actual, p: _metric("log_loss")(actual, p.clip(0, 1)), 1),
    "accuracy": ("accuracy", lambda actual, forecast: np.mean(actual == forecast.round()), -1),
}


class Scoring:
    """The hidden outcomes, the score and the bands. Classes are numbered in sorted order."""

    def __init__(self, outcome: pd.Series, score: str | Measure | None, bands: Sequence[Band]):
        self.outcome, self._bands = outcome.name, sorted(bands, key=lambda band: band.credit)
        if not bands or self._bands[-1].credit != 1 or self._bands[0].credit <= 0:
            raise ValueError("Each band's credit is a share above 0, and the best one's is 1.")
        if outcome.isna().any():
            raise ValueError(f"The outcome {outcome.name} has missing values. Drop those rows.")
        is_quantity = pd.api.types.is_numeric_dtype(outcome) and outcome.nunique() > 2
        is_quantity &= score != "accuracy"
        self._classes = [] if is_quantity else [token(c) for c in sorted(outcome.unique())]
        self._actual = self._numbers(outcome)
        score = score or {0: "rmse", 2: "auc"}.get(len(self._classes), "accuracy")
        if callable(score):
            self._words, self._measure, self._sign = score.__name__.replace("_", " "), score, 1
        elif score in _SCORES:
            self._words, self._measure, self._sign = _SCORES[score]
        else:
            raise ValueError(f"score must be a function, or one of {', '.join(_SCORES)}.")

    @property
    def terms(self) -> str:
        """What the prompt says of the scoring."""
        *lower, top = self._bands
        others = "".join(
            f" One that only {b.words} earns {b.credit:.0%} of the points." for b in reversed(lower)
        )
        return (
            f"Your model is scored by its {self._words} on {len(self._actual):,} rows that you "
            f"have not seen. It passes if it {top.words}.{others}"
        )

    def judge(self, answer: Predictions, expected: Predictions, why: str) -> Verdict:
        forecast = self._forecast(answer)
        if forecast.shape != self._actual.shape or not np.isfinite(forecast).all():
            return mistaken(
                "unusable_predictions",
                f"Your model must give one prediction of {quoted(self.outcome)} for each new row. "
                "Some of its predictions are missing, or are of something else.",
            )
        yours, ours = self._loss(forecast), self._loss(self._forecast(expected))
        constants = {self._actual.mean(), np.median(self._actual), *range(len(self._classes))}
        baseline = min(self._loss(np.full(len(forecast), constant)) for constant in constants)
        scores = (
            f"On the unseen rows your {self._words} is {four_figures(self._sign * yours)}. The "
            f"baseline's is {four_figures(self._sign * baseline)}, and ours is "
            f"{four_figures(self._sign * ours)}."
        )
        reached = [
            band
            for band in self._bands
            if yours < baseline - 1e-9 * abs(baseline)
            and (yours <= ours or yours - ours <= band.margin * max(abs(ours), 1e-12))
        ]
        if reached and reached[-1].credit == 1:
            return correct(f"{scores} {why}".strip())
        if reached:
            aim = f"Yours {reached[-1].words}. To pass, find one that {self._bands[-1].words}."
            return mistaken("short_of_the_top_band", f"{scores} {aim}", reached[-1].credit)
        advice = "Yours does not beat the baseline."
        if answer["outcome"] not in ("", "y", self.outcome):
            advice = (
                f"Your model predicts {quoted(answer['outcome'])}, not {quoted(self.outcome)}. You "
                "may answer with a function that takes a table and returns its predictions."
            )
        return mistaken("no_better_than_baseline", f"{scores} {advice}")

    def _loss(self, forecast: np.ndarray) -> float:
        return self._sign * float(self._measure(self._actual, forecast))

    def _forecast(self, answer: Predictions) -> np.ndarray:
        """A quantity, the probability of the second of two classes, or the number of a class."""
        chances = np.array(answer["probabilities"] or [[]], dtype=float)
        if len(self._classes) == chances.shape[1] > 0:
            return chances[:, 1] if len(self._classes) == 2 else chances.argmax(axis=1)
        return self._numbers(answer["values"])

    def _numbers(self, values: Any) -> np.ndarray:
        codes = {label: code for code, label in enumerate(self._classes)}
        numbers = (codes.get(value, value) for value in map(token, values))
        return np.array([np.nan if isinstance(n, str) else n for n in numbers], dtype=float)
