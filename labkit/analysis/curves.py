"""ROC curves, the area under them, and DeLong's interval for that area."""

from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from labkit import style
from labkit.analysis.display import Report, Table, axes, literal, share

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MODEL_COLOURS = [style.RED, style.GREEN, style.BLUE, style.PURPLE, style.ORANGE, style.SKY]
CLASS_COLOURS = [style.BLUE, style.RED, style.GREEN, style.PURPLE, style.ORANGE, style.SKY]
DASHES = ["-", "--", "-.", (0, (1, 1)), (0, (5, 1, 1, 1, 1, 1))]


class Roc(Report):
    """How well a score ranks the positive rows above the negative ones."""

    def __init__(self, is_positive: np.ndarray, score: np.ndarray, positive: Any) -> None:
        order = np.argsort(score)[::-1]
        ranked = score[order]
        # Tied scores cross the threshold together, so keep the last row of each run.
        ends = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
        self._thresholds = ranked[ends]
        self._tp = tp = np.append(0, np.cumsum(is_positive[order])[ends])
        self._fp = fp = np.append(0, ends + 1) - tp
        self.positive = positive
        self.positives, self.negatives = int(tp[-1]), int(fp[-1])

        # At each score: the share of negatives below it and of positives above it. Ties count half.
        below = 1 - (fp[1:] + fp[:-1]) / (2 * self.negatives)
        above = (tp[1:] + tp[:-1]) / (2 * self.positives)
        self.auc = float(np.diff(tp) @ below / self.positives)
        variance = sum(
            rows @ (shares - self.auc) ** 2 / (total * (total - 1)) if total > 1 else np.nan
            for rows, shares, total in [
                (np.diff(tp), below, self.positives),
                (np.diff(fp), above, self.negatives),
            ]
        )
        self.se = float(np.sqrt(variance))
        margin = NormalDist().inv_cdf(0.975) * self.se
        low, high = np.clip([self.auc - margin, self.auc + margin], 0, 1)
        self.ci = (float(low), float(high))

    @property
    def curve(self) -> pd.DataFrame:
        """The rates when every row with score >= threshold is called positive."""
        fpr, tpr = self._fp / self.negatives, self._tp / self.positives
        # The first row flags nothing. An infinite score would reach infinity, but none reaches NaN.
        unreached = np.nan if self._thresholds[0] == np.inf else np.inf
        thresholds = np.append(unreached, self._thresholds)
        return pd.DataFrame({"threshold": thresholds, "fpr": fpr, "tpr": tpr})

    def plot(
        self,
        *,
        ax: "Axes | None" = None,
        label: str | None = None,
        title: str | None = None,
        **line: Any,
    ) -> "Axes":
        """Draw the curve. Pass the same `ax` again to add another; `line` goes to `ax.plot`."""
        from matplotlib.cbook import normalize_kwargs
        from matplotlib.lines import Line2D

        ax = axes(ax, (5.8, 5))
        drawn = sum(artist.get_gid() == "roc" for artist in ax.lines)
        if not drawn:
            ax.plot([0, 1], [0, 1], color=style.GREY, ls=":", lw=1.5, label="Guessing: AUC 0.500")
            ax.set_xlabel("False positive rate (1 − specificity)")
            ax.set_ylabel("True positive rate (sensitivity)")
            ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
        if title is not None:
            ax.set_title(title, wrap=True)
        elif not any(ax.get_title(side) for side in ("left", "center")):
            ax.set_title(f"ROC curve (positive class: {literal(self.positive)})")
        look: dict[str, Any] = {"color": MODEL_COLOURS[drawn % 6], "linestyle": DASHES[drawn % 5]}
        name = f"{literal('Model' if label is None else label)}: AUC {share(self.auc)}"
        curve = self.curve
        ax.plot(
            curve.fpr, curve.tpr, label=name, gid="roc", **look | normalize_kwargs(line, Line2D)
        )
        ax.legend(loc="lower right", title=f"Positive class: {literal(self.positive)}")
        return ax

    def _interval(self) -> str:
        if np.isnan(self.se):
            return "undefined, as a class has only one row"
        caveat = " (too narrow: these rows show no variation to measure)" if self.se < 1e-12 else ""
        return f"{share(self.ci[0])} to {share(self.ci[1])}{caveat}"

    def _parts(self) -> list[str | Table]:
        parts: list[str | Table] = [
            f"AUC {share(self.auc)}, 95% interval (DeLong) {self._interval()}",
            f"Positive class: {self.positive}, with {self.positives:,} rows against "
            f"{self.negatives:,}. A random positive row outscores a random negative one "
            f"{self.auc:.1%} of the time, counting ties as half.",
        ]
        if self.auc < 0.5:
            parts.append("That is below 0.5. Is the score the probability of the other class?")
        return parts


class MulticlassRoc(Report):
    """A ROC curve for each class against the rest."""

    def __init__(self, curves: dict[Any, Roc]) -> None:
        self.curves = curves
        self.per_class = pd.DataFrame(
            [(curve.auc, *curve.ci, curve.positives) for curve in curves.values()],
            index=pd.Index(list(curves), name="class"),
            columns=["auc", "low", "high", "support"],
        )
        self.macro = float(self.per_class.auc.mean())
        self.weighted = float(np.average(self.per_class.auc, weights=self.per_class.support))

    def __getattr__(self, name: str) -> Any:
        advice = " See .per_class, .macro, .weighted or .curves[label]."
        raise AttributeError(f"A ROC result for three or more classes has no .{name}.{advice}")

    def plot(self, *, ax: "Axes | None" = None, title: str | None = None) -> "Axes":
        """Draw every class's curve."""
        ax = axes(ax, (5.8, 5))
        title = f"ROC curves: macro AUC {share(self.macro)}" if title is None else title
        for i, (label, curve) in enumerate(self.curves.items()):
            curve.plot(ax=ax, label=str(label), title=title, color=CLASS_COLOURS[i % 6])
        ax.legend(loc="lower right", title="Each class against the rest")
        return ax

    def _parts(self) -> list[str | Table]:
        rows = [["Class against the rest", "AUC", "95% interval (DeLong)", "Rows"]]
        for label, curve in self.curves.items():
            rows.append([str(label), share(curve.auc), curve._interval(), f"{curve.positives:,}"])
        rows.append(["Macro: classes count equally", share(self.macro), "", ""])
        rows.append(["Weighted: rows count equally", share(self.weighted), "", ""])
        return [f"One-vs-rest AUC for {len(self.curves)} classes", Table(rows, "lrlr")]
