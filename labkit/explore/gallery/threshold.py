"""Move the threshold."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from labkit.analysis.rates import RATES
from labkit.explore.canvas import Move
from labkit.explore.cutoffs import threshold_slider
from labkit.explore.drawing import HERE, moving_line
from labkit.explore.explorer import Explorer
from labkit.explore.scores import read_scores
from labkit.explore.sliders import check_prices, price_slider
from labkit.style import BLACK, BLUE, GREEN, GREY, RED


class Threshold(Explorer):
    """Flag every row whose score is above the threshold, and count and cost the mistakes.

    For your own model, give `actual=` and `score=` (with `positive=` for text labels), or `fit=`
    for a statsmodels fit on its own training rows. `fp_cost=` and `fn_cost=` start the costs.

    >>> flags = labkit.explore.threshold().set(threshold=0.3)
    >>> round(flags.numbers["sensitivity"], 2), round(flags.numbers["specificity"], 2)
    (0.85, 0.56)
    """

    description = (
        "Explorer: one threshold shown four ways: on histograms of each class's scores, as a "
        "confusion matrix, as a point on the ROC curve and on a curve of total cost. Raising it "
        "trades false alarms for misses, and the cheapest threshold depends on what each costs."
    )
    shown = {
        "sensitivity": ("Sensitivity", ".1%"),
        "specificity": ("Specificity", ".1%"),
        "precision": ("Precision", ".1%"),
        "accuracy": ("Accuracy", ".1%"),
        "cost": ("Total cost", ",.10g"),
    }

    def __init__(
        self,
        *,
        actual: Any = None,
        score: Any = None,
        positive: Any = None,
        fit: Any = None,
        fp_cost: float = 1,
        fn_cost: float = 1,
    ) -> None:
        curve, self.classes = read_scores(actual, score, positive, fit)
        self.negatives, self.positives = curve.negatives, curve.positives
        # The counts at every distinct score, so a move is one binary search however many rows.
        table = curve.curve[::-1]
        self.scores = np.ascontiguousarray(table.threshold)[:-1]
        self.fp = np.rint(table.fpr.to_numpy() * self.negatives).astype(int)
        self.fn = np.rint((1 - table.tpr.to_numpy()) * self.positives).astype(int)

        threshold = threshold_slider(
            self.scores, negatives=-np.diff(self.fp), positives=np.diff(self.fn)
        )
        self.stops = np.array(threshold.stops)
        self.stop_fp, self.stop_fn = self.errors(self.stops)
        check_prices(fp_cost=fp_cost, fn_cost=fn_cost)
        dearest = max(20, 2 * fp_cost, 2 * fn_cost)
        super().__init__(
            threshold=threshold,
            fp_cost=price_slider("Cost of a false positive", fp_cost, dearest),
            fn_cost=price_slider("Cost of a false negative", fn_cost, dearest),
        )

    def errors(self, threshold: Any) -> tuple[Any, Any]:
        """False positives and false negatives."""
        first_flagged = np.searchsorted(self.scores, threshold, side="right")
        return self.fp[first_flagged], self.fn[first_flagged]

    @property
    def numbers(self) -> dict[str, float]:
        extra = ("tp", "fp", "fn", "tn", "cheapest_threshold", "lowest_cost")
        return super().numbers | {name: getattr(self.now, name) for name in extra}

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        fp, fn = map(int, self.errors(at.threshold))
        tp, tn = self.positives - fn, self.negatives - fp
        costs = at.fp_cost * self.stop_fp + at.fn_cost * self.stop_fn
        rates = {name: rate.compute(tp, tn, fp, fn) for name, rate in RATES.items()}
        return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, **rates} | {
            "cost": at.fp_cost * fp + at.fn_cost * fn,
            "cheapest_threshold": float(self.stops[costs.argmin()]),
            "lowest_cost": float(costs.min()),
            "costs": costs,
        }

    def remark(self, now: SimpleNamespace) -> str:
        cheapest = self.controls["threshold"].show(now.cheapest_threshold)
        if now.cheapest_threshold < self.scores[0]:
            cheapest += " (flag every row)"
        elif now.cheapest_threshold >= self.scores[-1]:
            cheapest += " (flag no row)"
        return f"The cheapest threshold is {cheapest}, which costs {now.lowest_cost:,.10g}."

    def draw(self, figure: Figure) -> Move:
        layout: Any = [["scores", "matrix", "roc"], ["cost", "matrix", "roc"]]
        axes = figure.subplot_mosaic(layout, width_ratios=[4, 3, 3])
        scores, cost, rates = axes["scores"], axes["cost"], axes["roc"]
        low, high = self.controls["threshold"].ends
        edges = np.linspace(low, high, 26)
        fp, fn = self.errors([-np.inf, *edges[1:]])
        for counts, colour, dash, name in (
            (-np.diff(fp), BLUE, "--", self.classes[0]),
            (np.diff(fn), RED, "-", self.classes[1]),
        ):
            scores.stairs(counts, edges, fill=True, color=colour, alpha=0.25)
            scores.stairs(counts, edges, color=colour, ls=dash, lw=1.5, label=f"Actual: {name}")
        scores.set(xlim=(low, high), ylabel="Rows", title="Scores: the right side is flagged")
        scores.tick_params(labelbottom=False)
        flagged = scores.axvspan(low, high, color=GREY, alpha=0.15, lw=0, animated=True)
        cuts = [panel.axvline(low, color=BLACK, animated=True) for panel in (scores, cost)]

        cost.set(xlim=(low, high), ylim=(0, 1.05), xlabel="Threshold", ylabel="Cost ÷ highest")
        cost.set_title("Total cost")
        cost_curve = moving_line(cost, color=GREY)
        cheapest = moving_line(cost, "*", ms=14, color=GREEN, label="Cheapest", clip_on=False)
        here: dict[str, Any] = HERE | {"color": BLACK, "ms": 9, "clip_on": False}
        on_cost, on_roc = (
            moving_line(cost, **here),
            moving_line(rates, **here, label="Your threshold"),
        )

        rates.plot(self.fp / self.negatives, 1 - self.fn / self.positives, color=RED, clip_on=False)
        rates.plot([0, 1], [0, 1], ":", color=GREY, lw=1)
        rates.set(xlim=(0, 1), ylim=(0, 1), xlabel="1 - specificity", ylabel="Sensitivity")
        rates.set(title="ROC curve", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        cells = draw_matrix(axes["matrix"], self.classes)

        def move(now: SimpleNamespace) -> None:
            flagged.set(x=now.threshold, width=high - now.threshold)
            for cut in cuts:
                cut.set_xdata([now.threshold])
            worst = now.costs.max() or 1
            cost_curve.set_data(self.stops, now.costs / worst)
            cheapest.set_data([now.cheapest_threshold], [now.lowest_cost / worst])
            on_cost.set_data([now.threshold], [now.cost / worst])
            on_roc.set_data([1 - now.specificity], [now.sensitivity])
            for name, (tile, text) in cells.items():
                count = getattr(now, name)
                text.set_text(f"{count:,}")
                tile.set_alpha(0.35 * count / max(self.negatives, self.positives))

        return move


def draw_matrix(axes: Axes, classes: list[str]) -> dict[str, tuple[Rectangle, Text]]:
    """An empty confusion matrix: each cell's tile and count."""
    axes.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="Predicted", ylabel="Actual")
    axes.set_title("Confusion matrix")
    axes.set_xticks([0, 1], classes, size=10)
    axes.set_yticks([0, 1], classes, size=10, rotation=90, va="center")
    axes.grid(False)
    axes.axhline(0.5, color=GREY, lw=1)
    axes.axvline(0.5, color=GREY, lw=1)
    cells = {}
    for name, words, row, column in (
        ("tn", "True\nnegative", 0, 0),
        ("fp", "False\npositive", 0, 1),
        ("fn", "False\nnegative", 1, 0),
        ("tp", "True\npositive", 1, 1),
    ):
        corner, colour = (column - 0.5, row - 0.5), (BLUE, RED)[row]
        tile = Rectangle(corner, 1, 1, color=colour, lw=0, animated=True)
        axes.add_patch(tile)
        axes.text(column, row + 0.1, words, ha="center", va="top", size=10)
        count = axes.text(column, row, "", ha="center", size=13, weight="bold", animated=True)
        cells[name] = tile, count
    return cells
