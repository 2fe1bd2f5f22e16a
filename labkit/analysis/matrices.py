"""Confusion matrices for two classes and for more."""

import re
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from labkit.analysis.display import Report, Table, axes, heatmap, literal, share
from labkit.analysis.inputs import listing
from labkit.analysis.rates import RATES, class_rates, four_counts, weighted_mean

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CELL_NAMES = [
    ["TN: true negative, rejection", "FP: false positive, Type 1 error"],
    ["FN: false negative, Type 2 error", "TP: true positive, hit"],
]
PER_CLASS = ["sensitivity", "specificity", "precision", "npv", "f1"]


class _Matrix(Report):
    def __init__(self, counts: np.ndarray, classes: list[Any]) -> None:
        self._counts = counts
        self.classes = classes
        self.n = int(counts.sum())
        self.accuracy = int(counts.trace()) / self.n
        self.balanced_accuracy = float(class_rates(counts, "sensitivity").mean())

    @property
    def table(self) -> pd.DataFrame:
        """The counts: a row per actual class and a column per predicted class."""
        rows, columns = (pd.Index(self.classes, name=name) for name in ["actual", "predicted"])
        return pd.DataFrame(self._counts, index=rows, columns=columns)

    def plot(self, *, ax: "Axes | None" = None, title: str | None = None) -> "Axes":
        """Draw the counts as shaded cells."""
        size = len(self.classes)
        side = min(3.2 + 0.4 * size, 12)
        ax = axes(ax, (side + 1.6, side))
        heatmap(ax, self.table, ",", min(15, 90 / size), cmap="Blues", vmin=0)
        ax.set(xlabel="Predicted class", ylabel="Actual class")
        ax.set_title(
            f"{share(self.accuracy)} accuracy on {self.n:,} rows" if title is None else title,
            wrap=True,
        )
        return ax


class ConfusionMatrix(_Matrix):
    """The four counts of a two-class prediction, and the rates that follow from them.

    >>> matrix = labkit.ConfusionMatrix.from_counts(tp=30, tn=40, fp=10, fn=20)
    >>> matrix.accuracy, matrix.sensitivity, matrix.specificity
    (0.7, 0.6, 0.8)
    """

    def __init__(self, counts: np.ndarray, classes: list[Any], note: str = "") -> None:
        super().__init__(counts, classes)
        self._note = note
        self.negative, self.positive = classes
        self.tp, self.tn, self.fp, self.fn = four_counts(counts, 1)
        self.sensitivity = self.recall = self._rate("sensitivity")
        self.specificity = self._rate("specificity")
        self.fpr = self._rate("fpr")
        self.precision = self._rate("precision")
        self.npv = self._rate("npv")
        self.f1 = self._rate("f1")

    @classmethod
    def from_counts(
        cls, *, tp: int, tn: int, fp: int, fn: int, positive: Any = 1, negative: Any = None
    ) -> "ConfusionMatrix":
        """Make the matrix from its four counts. `positive` and `negative` name the classes."""
        for name, count in {"tp": tp, "tn": tn, "fp": fp, "fn": fn}.items():
            if not isinstance(count, Real) or not 0 <= count < 2**53 or count % 1:
                raise ValueError(
                    f"{name} must be a whole number of rows, 0 or more, not {count!r}."
                )
        if not any([tp, tn, fp, fn]):
            raise ValueError("All four counts are 0. A confusion matrix needs at least one row.")
        if negative is None:
            negative = type(positive)(not positive) if positive in (0, 1) else f"not {positive}"
        if negative == positive:
            raise ValueError(f"positive and negative are both {positive!r}. Give two labels.")
        return cls(np.array([[tn, fp], [fn, tp]], dtype=np.int64), [negative, positive])

    def _rate(self, name: str) -> float:
        return RATES[name].compute(self.tp, self.tn, self.fp, self.fn)

    @property
    def rates(self) -> pd.Series:
        """Every rate by name."""
        return pd.Series({name: self._rate(name) for name in RATES})

    def plot(self, *, ax: "Axes | None" = None, title: str | None = None) -> "Axes":
        """Draw the counts as shaded cells, each with its name."""
        ax = super().plot(ax=ax, title=title)
        names = ["true negatives", "false positives", "false negatives", "true positives"]
        for count, name in zip(list(ax.texts)[-4:], names, strict=True):
            below: dict[str, Any] = {"xytext": (0, -12), "textcoords": "offset points", "va": "top"}
            ax.annotate(
                name, count.get_position(), ha="center", c=count.get_color(), size=9, **below
            )
        ax.set_xlabel(f"Predicted class (positive: {literal(self.positive)})")
        return ax

    def _parts(self) -> list[str | Table]:
        cells = [["", *(f"Predicted {label}" for label in self.classes)]]
        for label, counts, names in zip(self.classes, self._counts, CELL_NAMES, strict=True):
            named = (f"{count:,}\n({name})" for count, name in zip(counts, names, strict=True))
            cells.append([f"Actual {label}", *named])
        counted = {"TP": self.tp, "TN": self.tn, "FP": self.fp, "FN": self.fn, "N": self.n}
        known = {symbol: f"{count:,}" for symbol, count in counted.items()}
        known |= {"sens": share(self.sensitivity), "spec": share(self.specificity)}
        rates = [["Rate", "Value", "Also called", "Formula", "With the counts", "Question"]]
        for name, rate in RATES.items():
            value = self._rate(name)
            filled = re.sub("[A-Za-z]+", lambda symbol: known[symbol[0]], rate.formula)
            asks = f"Undefined, as {rate.undefined_when}." if np.isnan(value) else rate.question
            rates.append([rate.title, share(value), rate.synonyms, rate.formula, filled, asks])
        heading = (
            f"Confusion matrix of {self.n:,} rows. Positive class: {self.positive}{self._note}"
        )
        return [heading, Table(cells, "lcc"), Table(rates, "lrllll")]


class MulticlassMatrix(_Matrix):
    """The counts for three or more classes, with each class scored against the rest."""

    def __init__(self, counts: np.ndarray, classes: list[Any]) -> None:
        super().__init__(counts, classes)
        rates = {name: class_rates(counts, name) for name in PER_CLASS}
        support = counts.sum(axis=1)
        self.per_class = pd.DataFrame(rates | {"support": support}, pd.Index(classes, name="class"))
        self.macro = pd.Series({name: values.mean() for name, values in rates.items()})
        self.weighted = pd.Series({name: weighted_mean(rates[name], support) for name in rates})

    def one_vs_rest(self, positive: Any) -> ConfusionMatrix:
        """The two-class matrix of one class against all the others together."""
        if positive not in self.classes:
            raise ValueError(f"{positive!r} is not one of the classes: {listing(self.classes)}.")
        tp, tn, fp, fn = four_counts(self._counts, self.classes.index(positive))
        return ConfusionMatrix(np.array([[tn, fp], [fn, tp]]), [f"not {positive}", positive])

    def __getattr__(self, name: str) -> Any:
        advice = ""
        if name in [*RATES, "recall", "tp", "tn", "fp", "fn"]:
            advice = " Each class has its own: see .per_class, .macro or .one_vs_rest(label)."
        raise AttributeError(f"A matrix of three or more classes has no .{name}.{advice}")

    def _parts(self) -> list[str | Table]:
        cells = [["", *(f"Predicted {label}" for label in self.classes)]]
        rates = [["Class against the rest", *(RATES[name].title for name in PER_CLASS), "Rows"]]
        reasons = []
        for i, label in enumerate(self.classes):
            values = self.per_class[PER_CLASS].iloc[i]
            cells.append([f"Actual {label}", *(f"{count:,}" for count in self._counts[i])])
            rates.append([str(label), *map(share, values), f"{self._counts[i].sum():,}"])
            for rate in (RATES[name] for name in values.index[values.isna()]):
                reasons.append(
                    f"{rate.title} is undefined for {label}: with it as the positive class, "
                    f"{rate.undefined_when}."
                )
        rates.append(["Macro: classes count equally", *map(share, self.macro), ""])
        rates.append(["Weighted: rows count equally", *map(share, self.weighted), ""])
        overall = (
            f"Accuracy: {self._counts.trace():,} / {self.n:,} = {share(self.accuracy)}. "
            f"Balanced accuracy (mean sensitivity): {share(self.balanced_accuracy)}."
        )
        heading = f"Confusion matrix of {self.n:,} rows in {len(self.classes)} classes"
        return [heading, Table(cells), overall, Table(rates), *reasons]
