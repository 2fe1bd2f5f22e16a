"""Change the base rate."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from labkit.analysis.rates import ratio
from labkit.explore.canvas import Move
from labkit.explore.drawing import HERE, moving_line
from labkit.explore.explorer import Explorer
from labkit.explore.sliders import Share
from labkit.style import BLUE, GREY, RED

ACROSS, DOWN = 40, 25
CASES = ACROSS * DOWN


class BaseRate(Explorer):
    """Make the positive class rarer while the test stays the same, and watch precision fall.

    For your own model: `base_rate(sensitivity=matrix.sensitivity, specificity=matrix.specificity)`.

    >>> rare = labkit.explore.base_rate().set(base_rate=0.01)
    >>> round(rare.numbers["accuracy"], 2), round(rare.numbers["precision"], 2)
    (0.9, 0.08)
    """

    description = (
        "Explorer: 1,000 cases as icons, sorted into true positives, false alarms, misses and "
        "true negatives, beside a curve of precision against base rate. When positives are rare, "
        "most of the cases that a good test flags are false alarms."
    )
    shown = {
        "precision": ("Precision", ".1%"),
        "npv": ("NPV", ".1%"),
        "accuracy": ("Accuracy", ".1%"),
        "baseline": ("Accuracy of never flagging", ".1%"),
    }
    main_stops = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7)

    def __init__(self, *, sensitivity: float = 0.9, specificity: float = 0.9) -> None:
        super().__init__(
            base_rate=Share("Base rate (share truly positive)", 0.001, 0.7, 0.001, 0.05),
            sensitivity=Share("Sensitivity", 0.0, 1.0, 0.005, 0.9),
            specificity=Share("Specificity", 0.0, 1.0, 0.005, 0.9),
        )
        self.set(sensitivity=sensitivity, specificity=specificity)

    def calculate(self, at: SimpleNamespace) -> dict[str, Any]:
        tp, fn = at.base_rate * at.sensitivity, at.base_rate * (1 - at.sensitivity)
        tn, fp = (1 - at.base_rate) * at.specificity, (1 - at.base_rate) * (1 - at.specificity)
        positives = round(CASES * at.base_rate)
        hits, alarms = round(CASES * tp), round(CASES * fp)
        return {
            "precision": ratio(tp, tp + fp),
            "npv": ratio(tn, tn + fn),
            "accuracy": tp + tn,
            "baseline": 1 - at.base_rate,
            "icons": [hits, alarms, max(positives - hits, 0)],  # the rest are true negatives
        }

    def remark(self, now: SimpleNamespace) -> str:
        hits, alarms, misses = now.icons
        return (
            f"Of {CASES:,} cases, about {hits + alarms:,} are flagged: {hits:,} rightly and "
            f"{alarms:,} wrongly. Positives missed: about {misses:,}."
        )

    def draw(self, figure: Figure) -> Move:
        crowd, chart = figure.subplots(1, 2, width_ratios=[3, 2])
        crowd.set(xlim=(-0.7, ACROSS - 0.3), ylim=(DOWN - 0.3, -0.7))
        crowd.set_title(f"{CASES:,} cases: filled icons are flagged")
        crowd.set_axis_off()
        groups = [
            moving_line(crowd, "^", ms=7.5, color=RED, label="True positive"),
            moving_line(crowd, "o", ms=7, color=BLUE, label="False positive"),
            moving_line(crowd, "^", ms=7, color=RED, mfc="none", label="False negative"),
            moving_line(crowd, "o", ms=5.5, color=BLUE, mfc="none", mew=0.4, label="True negative"),
        ]
        places = np.column_stack(np.divmod(np.arange(CASES), DOWN))

        rates = np.geomspace(*self.controls["base_rate"].ends, 200)
        chart.set(xlim=(0, rates[-1]), ylim=(0, 1), xlabel="Base rate")
        chart.set(
            ylabel="Precision (flags that are right)", title="Precision follows the base rate"
        )
        for axis in (chart.xaxis, chart.yaxis):
            axis.set_major_formatter(PercentFormatter(1, decimals=0))
        curve = moving_line(chart, color=GREY, clip_on=False)
        here = moving_line(chart, **HERE, color=RED, clip_on=False)

        def move(now: SimpleNamespace) -> None:
            for group, icons in zip(groups, np.split(places, np.cumsum(now.icons)), strict=True):
                group.set_data(icons.T)
            hits, alarms = rates * now.sensitivity, (1 - rates) * (1 - now.specificity)
            with np.errstate(invalid="ignore"):  # a test that flags nobody has no precision
                curve.set_data(rates, hits / (hits + alarms))
            here.set_data([now.base_rate], [now.precision])

        return move
